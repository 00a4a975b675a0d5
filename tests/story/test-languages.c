/* Display names, forms, and telling a game of storylines, plays and quests in other languages. */
#include <string.h>

#include "compiler/lookup.h"
#include "story/telling.h"
#include "support/heap.h"

#define GAME                                                                                       \
  "{'clock': 'year', 'variables': {'year': 0, 'credits': 10},"                                     \
  "'starting_state': {'hold': ['Food', 'iron ore']}, 'events': ["                                  \
  "{'name': 'Sell', 'trigger': 'player', 'params': ['good', 'port'],"                              \
  " 'when': 'hold(good) & colony(port) & price(good, p)', 'effects': {'credits': '+= p'},"         \
  " 'text': 'You sold #good# at #port# for #p#.'},"                                                \
  "{'name': 'Rich', 'trigger': 'auto', 'when': 'credits(n) & n > 12', 'unique': true,"             \
  " 'text': 'You are rich.'},"                                                                     \
  "{'name': 'TakeRest', 'trigger': 'player', 'params': ['port'], 'when': 'colony(port)'}],"        \
  "'grammar': {'origin': 'You hold #hold.list#.'},"                                                \
  "'names': {'Sell': 'Sell #good# at #port# for #p#', 'Tau': 'Tau Ceti', 'Fly': 'Fly to #to#',"    \
  " 'At(place)': 'you are at #place#',"                                                            \
  " 'Trip': [{'when': 'credits(n) & n > 12', 'text': 'A cruise'}, 'A trip']}}"                     \
  "\n== colony.json\n"                                                                             \
  "{'each': 'colony(c)', 'variables': {'people': 3}, 'events': ["                                  \
  "{'name': 'Famine', 'effects': {'people': '-= 1'}, 'text': '#c# has #people# left.',"            \
  " 'outcomes': [{'name': 'Riot', 'text': 'They rioted.'}]},"                                      \
  "{'name': 'GoodHarvest'}], 'grammar': {'origin': '#people# live on #c#.'}}"

#define UKRAINIAN                                                                                                    \
  "{'language': 'Українська', 'model_made': true,\r\n"                                                     \
  "'text': {'Sell': 'Продано #good.form(acc)# на #port.form(loc)# за #p# #coins#.',\r\n"                  \
  " 'Famine': 'На #c.form(loc)# лишилося #people#.', 'Famine/Riot': 'Бунт.'},\r\n"                     \
  "'grammar': {'origin': 'У трюмі #hold.list#.', '<and>': ' і ',\r\n"                                         \
  " 'coins': [{'when': 'p = 1', 'text': 'кредит'}, {'when': 'p > 1 & p < 5', 'text': 'кредити'},"       \
  "  'кредитів']},\r\n"                                                                                      \
  "'names': {'Food': {'text': 'їжа', 'forms': {'acc': 'їжу'}}, 'IronOre': 'залізо',\r\n"                 \
  " 'new kyiv': {'text': 'Новий Київ', 'forms': {'loc': 'Новому Києві'}}, 'year': 'Рік',\r\n" \
  " 'Sell(what, where)': 'Продати #what.form(acc)#', 'At': 'ви на #place.form(loc)#',\r\n"                \
  " 'GoodHarvest': 'Врожай на #c.form(loc)#'}}\r\n"

#define MAP "colony(Tau). colony(NewKyiv). price(Food, 5). price(IronOre, 2)."

#define QUESTS                                                                                     \
  "type Place\nobject tau: Place\nobject new_kyiv: Place\nrel At(Place)\n"                         \
  "action Init:;pre;rem;add At(tau)\n"                                                             \
  "action Fly:;from: Place;to: Place;pre At(from);rem At(from);add At(to)\n"                       \
  "main_quest Trip:;preconditions:;goal:;  At(new_kyiv);actions:;  Fly;objects:;  Place;subquests:\n"

#define BILINGUAL GAME "\n== lang/uk.json\n\xef\xbb\xbf" UKRAINIAN

static void
take (NornWorld *world, const char *text)
{
  g_autofree NornPlay *play = norn_look_up_play (world, text, FALSE, NULL);
  NornOccurrence wanted;

  g_assert_true (norn_look_up_occurrence (world, text, &wanted, NULL));
  g_assert_cmpint (play != NULL ? norn_world_play (world, play, 0)
                                : norn_world_force (world, wanted.storyline, wanted.event),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
}

static NornTeller *
speak (NornWorld *world, const char *code)
{
  NornTeller *teller = test_teller (world);

  g_assert_cmpint (norn_teller_set_language (
                       teller, norn_program_find_language (norn_world_program (world), code)),
                   ==, NORN_OK);
  return teller;
}

/* The occurrences of the world's step, with | between them. */
static char *
tell (NornWorld *world, const char *code)
{
  g_autoptr (NornTeller) teller = speak (world, code);
  GString *text = g_string_new (NULL);
  NornProse prose;

  for (guint32 i = 0; i < norn_world_count_occurrences (world, norn_world_place (world)); i++)
    {
      g_assert_cmpint (norn_teller_tell_occurrence (teller, i, 0, NORN_UNLIMITED, &prose), ==,
                       NORN_OK);
      test_assert_pieces (&prose);
      g_string_append_printf (text, "%s%s", i > 0 ? "|" : "", prose.text);
    }
  return g_string_free (text, FALSE);
}

static void
test_each_occurrence_is_told_in_each_language (void)
{
  static const char *const cases[][3] = {
    { "Sell(IronOre, Tau)", "You sold iron ore at Tau Ceti for 2.",
      "Продано залізо на Tau Ceti за 2 кредити." },
    { "Sell(Food, NewKyiv)", "You sold Food at New Kyiv for 5.|You are rich.",
      "Продано їжу на Новому Києві за 5 кредитів.|You are rich." },
    { "Famine(NewKyiv)", "New Kyiv has 2 left. They rioted.", "На Новому Києві лишилося 2. Бунт." },
    { "Famine(NewKyiv)", "New Kyiv has 1 left. They rioted.", "На Новому Києві лишилося 1. Бунт." },
    { "Famine(Tau)", "Tau Ceti has 2 left. They rioted.", "На Tau Ceti лишилося 2. Бунт." },
    { "GoodHarvest(NewKyiv)", "Good Harvest (New Kyiv)", "Врожай на Новому Києві" },
    { "TakeRest(NewKyiv)", "Take Rest (New Kyiv)", "Take Rest (Новий Київ)" },
  };
  g_auto (TestRules) game = test_project_start (BILINGUAL, MAP, QUESTS);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      take (game.world, cases[i][0]);
      test_assert_text (tell (game.world, ""), cases[i][1]);
    }
  for (guint i = G_N_ELEMENTS (cases); i > 0; i--)
    {
      g_assert_cmpint (norn_world_seek (game.world, (NornPlace){ 0, i }), ==, NORN_OK);
      g_assert_cmpint (test_catch_up (game.world, NORN_UNLIMITED), ==, NORN_OK);
      test_assert_text (tell (game.world, "uk"), cases[i - 1][2]);
    }
}

enum
{
  N_QUESTIONS = 13
};

/* One of each thing that a teller can be asked. */
static NornStatus
ask (NornWorld *world, NornTeller *teller, guint question, NornProse *prose)
{
  const NornProgram *program = norn_world_program (world);
  guint32 sell = norn_program_find_event (program, "Sell");
  guint32 kyiv = norn_world_find_storyline (world, 1, "NewKyiv");
  const NornPlay plays[] = { { sell, { "Food", "Tau" } }, { sell, { NULL, "Tau" } } };
  const char *const words[] = { "NewKyiv", "year", "NoSuchThing" };
  NornMove move;

  g_assert_true (norn_program_read_move (program, "Fly(tau, new_kyiv)", &move));
  g_assert_cmpint (norn_teller_set_storyline (teller, question == 10 ? kyiv : NORN_MAIN), ==,
                   NORN_OK);
  switch (question)
    {
    case 0:
    case 1:
      return norn_teller_name_play (teller, &plays[question], NORN_UNLIMITED, prose);
    case 2:
    case 3:
    case 4:
      return norn_teller_name (teller, words[question - 2], NORN_UNLIMITED, prose);
    case 5:
      return norn_teller_name_move (teller, &move, NORN_UNLIMITED, prose);
    case 6:
      return norn_teller_name_quest (teller, 0, NORN_UNLIMITED, prose);
    case 7:
      return norn_teller_name_quest_fact (
          teller, &(NornQuestFact){ .relation = 0, .objects = { move.objects[1] } }, NORN_UNLIMITED,
          prose);
    case 8:
      return norn_teller_name_storyline (teller, kyiv, NORN_UNLIMITED, prose);
    case 9:
    case 10:
      return norn_teller_describe (teller, 0, NORN_UNLIMITED, prose);
    case 11:
      return norn_teller_tell (teller, 0, NORN_UNLIMITED, prose);
    default:
      return norn_teller_name (teller, "Trip", NORN_UNLIMITED, prose);
    }
}

/* It asks again after a lack of memory. */
static char *
ask_all (NornWorld *world, NornTeller *teller)
{
  GString *text = g_string_new (NULL);
  NornProse prose;

  for (guint i = 0; i < N_QUESTIONS; i++)
    {
      NornStatus status = ask (world, teller, i, &prose);

      if (status == NORN_NO_MEMORY)
        {
          g_assert_cmpstr (prose.text, ==, "");
          g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
          status = ask (world, teller, i, &prose);
        }
      g_assert_cmpint (status, ==, NORN_OK);
      test_assert_pieces (&prose);
      g_string_append_printf (text, "%s|", prose.text);
    }
  return g_string_free (text, FALSE);
}

#define ANSWERS_AFTER_A_SALE                                                                                                    \
  "Продати їжу|Продати …|Новий Київ|Рік|No Such Thing|Fly to Новий Київ|A cruise|"      \
  "ви на Новому Києві|Новий Київ|У трюмі їжа і залізо.|3 live on Новий Київ.|" \
  "Продано їжу на Новому Києві за 5 кредитів. You are rich.|A cruise|"

static void
test_everything_has_a_display_name (void)
{
  g_auto (TestRules) game = test_project_start (BILINGUAL, MAP, QUESTS);
  g_autoptr (NornTeller) own = speak (game.world, ""), other = speak (game.world, "uk");

  test_assert_text (
      ask_all (game.world, own),
      "Sell Food at Tau Ceti for 5|Sell … at Tau Ceti for …|New Kyiv|year|No Such Thing|"
      "Fly to New Kyiv|A trip|you are at New Kyiv|New Kyiv|You hold Food and iron ore.|"
      "3 live on New Kyiv.||A trip|");
  take (game.world, "Sell(Food, NewKyiv)");
  test_assert_text (ask_all (game.world, other), ANSWERS_AFTER_A_SALE);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = test_project (BILINGUAL, MAP, QUESTS);
  guint failure = 0;

  for (gboolean has_failed = TRUE; has_failed;)
    {
      TestHeap heap = { 0 };
      NornTeller *teller;
      NornWorld *world;

      g_assert_cmpint (norn_world_new (compilation->program,
                                       &(NornWorldConfig){ test_heap_allocator (&heap), 1 },
                                       &world),
                       ==, NORN_OK);
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      take (world, "Sell(Food, NewKyiv)");
      teller = speak (world, "uk");
      heap.failing_request = heap.requests + ++failure;
      test_assert_text (ask_all (world, teller), ANSWERS_AFTER_A_SALE);
      has_failed = heap.requests >= heap.failing_request;
      norn_teller_free (teller);
      norn_world_free (world);
      g_assert_cmpuint (heap.in_use, ==, 0);
    }
  g_assert_cmpuint (failure, >, 10);
}

static void
test_a_language_changes_no_history (void)
{
  g_auto (TestRules) plain = test_project_start (GAME, MAP, QUESTS);
  g_auto (TestRules) bilingual = test_project_start (BILINGUAL, MAP, QUESTS);

  for (guint i = 0; i < 60; i++)
    {
      g_autofree char *expected = NULL;

      g_assert_cmpint (norn_world_run (plain.world, 1, NULL), ==, NORN_OK);
      g_assert_cmpint (norn_world_run (bilingual.world, 1, NULL), ==, NORN_OK);
      expected = tell (plain.world, "");
      g_free (tell (bilingual.world, "uk"));
      test_assert_text (tell (bilingual.world, ""), expected);
    }
}

static void
test_languages_are_known_by_their_files (void)
{
  g_autoptr (NornCompilation) compilation = test_project (
      BILINGUAL "\n== lang/pt-BR.json\n{}\n== lang/old norse.v2.JSON\n{'language': ''}"
                "\n== lang/e\xcc\x81.json\n{}",
      MAP, QUESTS);
  const NornProgram *program = compilation->program;
  const char *const codes[] = { "", "uk", "pt-BR", "old norse.v2", "é" };

  g_assert_cmpuint (norn_program_count_languages (program), ==, G_N_ELEMENTS (codes));
  for (guint32 i = 0; i < G_N_ELEMENTS (codes); i++)
    {
      g_assert_cmpuint (norn_program_find_language (program, codes[i]), ==, i);
      g_assert_cmpstr (norn_program_language_code (program, i), ==, codes[i]);
      g_assert_cmpstr (norn_program_language_name (program, i), ==,
                       i == 1 ? "Українська" : codes[i]);
      g_assert_cmpint (norn_program_language_is_model_made (program, i), ==, i == 1);
    }
  g_assert_cmpuint (norn_program_find_language (program, "pt"), ==, NORN_NONE);
}

static void
test_words_take_their_forms (void)
{
  static const char *const cases[][3] = {
    { "de", "'Go': '#ox.form(pl)#, #ox.form(dat)#, #ox#'", "Ochsen, Ochse, Ochse" },
    { "de", "'Go': '#beast.form(pl).capitalize#'", "Alte Ochsen" },
    { "de", "'Go': '[it:#beast#]#it#; #it.form(pl)#'", "alte Ochse; alte Ochsen" },
    { "de", "'Go': '[n:2]#count# [n:1]#count# [n:#gold#]#count#'", "Münzen Münze Münze" },
    { "de", "'Go': '#ox.a.s# #crew.list#'", "Ochse Ann, Bo" },
    { "en-GB", "'Go': '#ox.a# #crew.list#'", "an Ochse Ann and Bo" },
    { "enm", "'Go': '#ox.a#'", "Ochse" },
    { "de", "'Go': 'Weg mit #gone#.'", "Two oxen." },
    { "de", "", "Two Ochse." },
    { "de", "'Go': ''", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *source = g_strdup_printf (
          "{'variables': {'gold': 1}, 'starting_state': {'crew': ['Ann', 'Bo']},"
          "'events': [{'name': 'Go', 'text': 'Two #ox.s#.'}], 'grammar': {'ox': 'ox'}}"
          "\n== lang/%s.json\n{'text': {%s}, 'grammar': {'beast': 'alte #ox#',"
          "'ox': {'text': 'Ochse', 'forms': {'pl': 'Ochsen'}},"
          "'count': [{'when': 'n = 1', 'text': 'Münze'}, 'Münzen']}}",
          cases[i][0], cases[i][1]);
      g_auto (TestRules) game = test_project_start (source, NULL, NULL);

      test_play (game.world, "Go");
      test_assert_text (tell (game.world, cases[i][0]), cases[i][2]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/languages/occurrences", test_each_occurrence_is_told_in_each_language);
  g_test_add_func ("/languages/names", test_everything_has_a_display_name);
  g_test_add_func ("/languages/memory", test_any_allocation_may_fail);
  g_test_add_func ("/languages/history", test_a_language_changes_no_history);
  g_test_add_func ("/languages/codes", test_languages_are_known_by_their_files);
  g_test_add_func ("/languages/forms", test_words_take_their_forms);
  return g_test_run ();
}
