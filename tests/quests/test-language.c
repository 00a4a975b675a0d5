/* What .quest files mean, case by case. */
#include <string.h>

#include "compiler/quests/outline.h"
#include "quests/transcript.h"

#define PLACES "type Place\nobject a : Place\nobject b : Place\nrel At(Place)\nrel Lit()\n"

static const char whole[] = "# A comment.\n"
                            "version 1 0\n"
                            "project whole # another\n"
                            "type Place\n"
                            "type Dark\n"
                            "type Cave:Place,Dark\n"
                            "object town : Place\n"
                            "  object pit : Cave\n"
                            "object cellar : Place, Dark\n"
                            "rel At( Place )\n"
                            "rel Road(Place, Place)\n"
                            "rlist Both:\n"
                            "\tx : Place\n"
                            "\ty : Place\n"
                            "\tRoad(x, y)\n"
                            "\n"
                            "\tRoad(y, x)\n"
                            "agroup moves\n"
                            "action Walk {moves}:\n"
                            "    from : Place\n"
                            "    to : Place, Dark\n"
                            "    pre At(from)\n"
                            "        Road(from, to)\n"
                            "    rem At(from)\n"
                            "    add # below\n"
                            "        At(to)\n"
                            "action N/A Descend:\n"
                            "    to : Cave\n"
                            "    pre # none\n"
                            "    rem # none\n"
                            "    add At(to)\n"
                            "action Init:\n"
                            "    pre\n"
                            "    rem\n"
                            "    add At(town)\n"
                            "        Both(town, pit)\n"
                            "quest Descend:\n"
                            "    preconditions:\n"
                            "        At(town)\n"
                            "    goal:\n"
                            "        At(pit)\n"
                            "    actions:\n"
                            "        moves\n"
                            "    objects:\n"
                            "        Dark\n"
                            "        town\n"
                            "    subquests:\n"
                            "main_quest Main:\n"
                            "    options:\n"
                            "        searchLimit 100\n"
                            "        omega 2\n"
                            "        heuristic HSP\n"
                            "        strategy DFS\n"
                            "        use_atree\n"
                            "    preconditions:\n"
                            "    goal:\n"
                            "        At(pit)\n"
                            "    goal:\n"
                            "    actions:\n"
                            "        Descend\n"
                            "    objects:\n"
                            "        Cave\n"
                            "    subquests:\n"
                            "        Descend";

static const char whole_meaning[] =
    "action Walk from:Place to:Place Dark; pre At(0) Road(0,1); rem At(0); add At(1)\n"
    "N/A Descend to:Cave; add At(0)\n"
    "action Init; add At(town) Road(town,pit) Road(pit,town)\n"
    "quest Descend; pre At(town); goal At(pit); actions Walk; objects town pit cellar\n"
    "main Main; goal At(pit); goal; actions Descend; objects pit; subquests Descend\n"
    "init Init()\n";

static const char *const cases[][2] = {
  { whole, whole_meaning },
  { "", "" },
  /* No word is reserved. */
  { "type T\nobject goal : T\nobject type : T\nobject objects : T\nrel T(T)\n"
    "action T:\n status : T\n pre : T\n action:T\n pre T(status)\n rem T(pre)\n add T(action)\n"
    "quest T:\n goal:\n  T(goal)\n objects:\n  goal\n  type\n  objects\n",
    "action T status:T pre:T action:T; pre T(0); rem T(1); add T(2)\n"
    "quest T; goal T(goal); objects goal type objects\n" },
  /* Exclusions act in order. */
  { "agroup g\nagroup h\naction A {g}:\naction B {g, h}:\naction C {g}:\n"
    "quest P:\n goal:\n actions:\n  -A\n  g\n  -B\n"
    "quest Q:\n goal:\n actions:\n  g\n  -A\n  A\n  C\n"
    "quest R:\n goal:\n actions: g, -h\n",
    "action A\naction B\naction C\nquest P; goal; actions A C\nquest Q; goal; actions B C A\n"
    "quest R; goal; actions A C\n" },
  /* Later members count only for a quest that itself looks ahead. */
  { PLACES "agroup g\naction A {g}:\n"
           "quest P:\n goal: At(a)\n actions: g\n objects: Place\n"
           "quest Q:\n goal: At(c)\n actions: g\n objects: Place\n"
           "object c : Place\naction B {g}:\n",
    "action A\naction B\nquest P; goal At(a); actions A; objects a b\n"
    "quest Q; goal At(c); actions A B; objects a b c\n" },
  { "main_quest M:\n subquests: S\n objects: Place\n actions: g\n goal: Home()\n"
    "quest S:\n goal: Home()\naction Go {g}:\n p : Cave\n add Here(p)\nagroup g\n"
    "rlist Home:\n Here(pit)\nrlist Here:\n p : Place\n At(p)\n"
    "rel At(Place)\nobject pit : Cave\ntype Cave : Place\ntype Place\n",
    "action Go p:Cave; add At(0)\nmain M; goal At(pit); actions Go; objects pit; subquests S\n"
    "quest S; goal At(pit)\n" },
  /* A save. */
  { PLACES "quest S:\n goal:\n goal:\nmain_quest M:\n goal:\n goal:\n"
           "action Load:\n status M ACTIVE 1\n status S DONE 0 PARENT M 1\n"
           " status S UNREACHABLE  PARENT M 0\n status M INACTIVE \n"
           " pre # none\n rem # none\n add # state\n  At(a)\n  Lit()\n  ",
    "action Load; status M active 1 _ 0; status S done 0 M 1; status S unreachable 0 M 0; "
    "status M inactive 0 _ 0; add At(a) Lit()\nquest S; goal; goal\nmain M; goal; goal\n" },
  { PLACES "rlist Away:\n p : Place\n ~At(p), Lit()\n"
           "action Go:\nx : Place, y : Place,\nadd: At(b,),\npre ~Lit(), Away(y)\n"
           "quest Q:\npreconditions: ~ At(a)\ngoal:\nAway(b)\nactions:\nGo\nobjects:\nb, a,\nb\n",
    "action Go x:Place y:Place; pre ~Lit() ~At(1) Lit(); add At(b)\n"
    "quest Q; pre ~At(a); goal ~At(b) Lit(); actions Go; objects a b\n" },
  /* A parameter hides an object, and the later of two parameters the earlier. */
  { PLACES "action Go:\n c : Place\n c : Place\n add At(c)\nobject c : Place\n",
    "action Go c:Place c:Place; add At(1)\n" },
  { PLACES "rlist Same:\n At(a)\naction One:\n add Same()\nrel Same()\naction Two:\n add Same()\n",
    "action One; add At(a)\naction Two; add Same()\n" },
  { "action Init:\n p : Place\n" PLACES, "action Init p:Place\n" },
  { "type 場所\nobject 村 : 場所\nobject cafe\xcc\x81 : 場所\nrel いる(場所)\nagroup 移動\n"
    "action 歩く {移動}:\n\xe3\x80\x80先 : 場所\n add いる(先)\n"
    "main_quest Поход:\n goal: いる(café)\n actions: 移動\n objects: 場所\n",
    "action 歩く 先:場所; add いる(0)\nmain Поход; goal いる(café); actions 歩く; objects 村 café\n" },
  { "type ადგილი\nobject სახლი : ადგილი\nquest გზა:\n goal:\n objects: ადგილი\n",
    "quest გზა; goal; objects სახლი\n" },
};

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (test_questbook (norn_compile_text ("w.quest", cases[i][0])), cases[i][1]);
}

static void
test_any_line_ending_will_do (void)
{
  static const char *const endings[] = { "\r\n", "\r", " \t\n\n" };
  g_auto (GStrv) lines = g_strsplit (whole, "\n", -1);

  for (guint i = 0; i < G_N_ELEMENTS (endings); i++)
    {
      g_autofree char *joined = g_strjoinv (endings[i], lines);
      g_autofree char *text = g_strconcat ("\xef\xbb\xbf", joined, NULL);

      test_assert_text (test_questbook (norn_compile_text ("w.QUEST", text)), whole_meaning);
    }
}

static void
test_limits_are_twenty_times_what_is_written (void)
{
  g_autoptr (NornCompilation) compilation =
      norn_compile_text ("w.quest", "quest A:\n goal:\n options: searchLimit 5, reopens\n"
                                    "quest B:\n options:\n  spaceLimit 99999999999999999999999\n"
                                    " goal:\n");
  const NornQuest *quests = compilation->program->questbook.quests.at;

  g_assert_cmpuint (quests[0].max_expanded, ==, 100);
  g_assert_cmpuint (quests[0].max_stored, ==, 2000000);
  g_assert_cmpuint (quests[1].max_expanded, ==, 2000000);
  g_assert_cmpuint (quests[1].max_stored, ==, G_MAXUINT32);
  g_assert_true (quests[0].reopens && !quests[1].reopens);
}

static void
test_a_statement_is_placed_where_its_objects_are_named (void)
{
  g_autoptr (NornCompilation) compilation = norn_compile_text (
      "w.quest", PLACES "rlist Here:\n p : Place\n At(p)\nrlist Start:\n Here(a)\n Lit()\n"
                        "action Init:\n add Start()\n  Here(b)\n");
  const NornAtom *atoms = compilation->program->questbook.atoms.at;

  g_assert_cmpuint (atoms[0].span.line, ==, 10);
  g_assert_cmpuint (atoms[1].span.line, ==, 11);
  g_assert_cmpuint (atoms[2].span.line, ==, 14);
}

static void
test_names_have_entish_spellings (void)
{
  static const char *const names[][2] = { { "TradeRoute", "trade_route" },
                                          { "troll_1", "Troll1" },
                                          { "cell_0_1", "Cell_0_1" },
                                          { "bigKey", NULL },
                                          { "big_key", NULL } };
  g_autoptr (NornCompilation) compilation = norn_compile_text (
      "w.quest", "type T\nrel TradeRoute(T)\nobject troll_1 : T\nobject cell_0_1 : T\n"
                 "object bigKey : T\nobject big_key : T\n");
  const NornProgram *program = compilation->program;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      NornSpelling both =
          program->spellings.at[norn_catalog_find_symbol (&program->catalog, names[i][0])];
      NornSymbol spelling = i == 0 ? both.as_relation : both.as_constant;

      g_assert_cmpstr (spelling != NORN_NONE ? norn_catalog_text (&program->catalog, spelling)
                                             : NULL,
                       ==, names[i][1]);
    }
}

/* Each line has a kind, a name, and the whole text with / for its line breaks. */
static char *
outline_of (const char *path, const char *text)
{
  static const char *const kinds[] = { "type",   "object", "relation", "list",   "group",
                                       "action", "quest",  "main",     "handler" };
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (NornSource) source = norn_source_new (path, bytes);
  g_autoptr (GArray) outline = norn_quest_outline (source);
  GString *written = g_string_new (NULL);

  for (guint i = 0; i < outline->len; i++)
    {
      const NornOutlineEntry *entry = &g_array_index (outline, NornOutlineEntry, i);
      g_autofree char *all =
          g_strndup (text + entry->span.start, entry->span.end - entry->span.start);

      g_assert_cmpmem (entry->name, strlen (entry->name), text + entry->name_span.start,
                       entry->name_span.end - entry->name_span.start);
      g_string_append_printf (written, "%s %s: %s\n", kinds[entry->kind], entry->name,
                              g_strdelimit (all, "\n", '/'));
    }
  return g_string_free (written, FALSE);
}

static void
test_an_outline_survives_errors (void)
{
  test_assert_text (
      outline_of ("w.quest", "type T # c\nobject o T\nrel R(T\n?\nrlist L:\n R(o)\n\nagroup g\n"
                             "action N/A A\n pre R(o\n add R(o) # c\n# c\nquest Q:\nmain_quest M:\n"
                             " goal:\naction :\n pre R(o)\n"),
      "type T: type T\nobject o: object o\nrelation R: rel R(T\nlist L: rlist L:/ R(o)\n"
      "group g: agroup g\naction A: action N/A A/ pre R(o/ add R(o)\nquest Q: quest Q:\n"
      "main M: main_quest M:/ goal:\n");
  test_assert_text (
      outline_of ("w.qsf", "worlds: w\nonInit:\nACT A:\n print Hello \n\nonAction [w] Go(a:\n"),
      "handler onInit: onInit:/ACT A:/ print Hello\nhandler onAction [w] Go(a: onAction [w] Go(a:\n");
}

/* Whatever is cut off or overwritten, there is a program or else an error within the text. */
static void
test_damaged_text_is_survived (void)
{
  static const char signs[] = "\n\r :,(){}~-#aA1_";
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint i = 0; i < 4 * sizeof whole; i++)
    {
      g_autofree char *text = g_strndup (whole, MIN (i, sizeof whole));
      g_autoptr (NornCompilation) compilation = NULL;

      for (guint j = 0; j < i / sizeof whole; j++)
        text[g_rand_int_range (rand, 0, sizeof whole - 1)] =
            signs[g_rand_int_range (rand, 0, sizeof signs - 1)];
      compilation = norn_compile_text ("w.quest", text);
      g_assert_cmpint (compilation->program == NULL, ==, compilation->errors > 0);
      for (guint j = 0; j < compilation->diagnostics->len; j++)
        {
          NornSpan span = g_array_index (compilation->diagnostics, NornDiagnostic, j).span;

          g_assert_true (span.start <= span.end && span.end <= strlen (text));
          g_assert_cmpuint (
              span.line, ==,
              norn_source_line (norn_compilation_source (compilation, 0), span.start));
        }
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quest-language/cases", test_cases);
  g_test_add_func ("/quest-language/any-line-ending-will-do", test_any_line_ending_will_do);
  g_test_add_func ("/quest-language/limits-are-twenty-times-what-is-written",
                   test_limits_are_twenty_times_what_is_written);
  g_test_add_func ("/quest-language/a-statement-is-placed-where-its-objects-are-named",
                   test_a_statement_is_placed_where_its_objects_are_named);
  g_test_add_func ("/quest-language/names-have-entish-spellings", test_names_have_entish_spellings);
  g_test_add_func ("/quest-language/an-outline-survives-errors", test_an_outline_survives_errors);
  g_test_add_func ("/quest-language/damaged-text-is-survived", test_damaged_text_is_survived);
  return g_test_run ();
}
