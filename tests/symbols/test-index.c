/* In each project, «…» is around all the mentions of one symbol, and of no other. */
#include <string.h>

#include "support/scratch.h"
#include "symbols/sheets.h"

static char *
mark_mentions (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  GString *text = g_string_new (NULL);
  guint next = 0;

  for (guint file = 0; file < index->sources->len; file++)
    {
      const char *source = norn_source_text (index->sources->pdata[file]);
      guint copied = 0;

      g_string_append_printf (text, "== %s\n", norn_source_path (index->sources->pdata[file]));
      for (; next < symbol->count && index->mentions[symbol->mentions[next]].file == file; next++)
        {
          const NornMention *at = &index->mentions[symbol->mentions[next]];

          g_string_append_printf (text, "%.*s«%.*s»", (int) (at->start - copied), source + copied,
                                  (int) (at->end - at->start), source + at->start);
          copied = at->end;
        }
      g_string_append (text, source + copied);
    }
  return g_strdelimit (g_string_free (text, FALSE), "\"", '\'');
}

static void
assert_symbol (NornSymbolKind kind, const char *marked)
{
  g_autoptr (GString) plain = g_string_new (marked);
  g_auto (TestSheet) sheet = { 0 };
  g_autoptr (NornSymbolIndex) index = NULL;
  g_autofree char *found = NULL;
  const NornMention *mention;

  g_string_replace (plain, "«", "‸", 1);
  g_string_replace (plain, "«", "", 0);
  g_string_replace (plain, "»", "", 0);
  sheet = test_sheet_read (plain->str);
  index = norn_symbol_index_new (sheet.sources);
  mention = norn_symbol_index_at (index, sheet.file, sheet.byte);
  g_assert_nonnull (mention);
  found = mark_mentions (index, norn_mention_symbol (index, mention));
  g_assert_cmpstr (found, ==, marked);
  g_assert_cmpint (norn_mention_symbol (index, mention)->kind, ==, kind);
}

static void
test_tags_reach_every_language (void)
{
  assert_symbol (
      NORN_KIND_TAG,
      "== a.json\n{'starting_state': {'«trade route»': 'trade route'}, // trade route\n"
      "'events': [{'name': 'trade route', 'preconditions': {'«trade\\u0020route»': '*'},"
      "'influences': {'«trade route»': {'!': 1}}, 'when': '«trade_route»(trade_route)',"
      "'do': '-«trade_route»(?)', 'text': 'A trade route: #«TradeRoute».a#'}]}\n"
      "== b.md\ntrade_route(X).\n```entish\nbusy :- «trade_route» & trade_routes(TradeRoute).\n```\n"
      "== c.quest\nrel «TradeRoute»(Road) # TradeRoute\naction Go:\n  add «TradeRoute»(x)\n");
}

static void
test_the_clock_has_a_display_name (void)
{
  assert_symbol (NORN_KIND_VARIABLE,
                 "== a.json\n{'clock': '«year»', 'names': {'«year»': 'Year'}}\n");
}

static void
test_labels_are_constants_and_objects (void)
{
  assert_symbol (
      NORN_KIND_OBJECT,
      "== a.json\n{'starting_state': {'way': ['«salt road»', 'salt roads']}, 'events': [{"
      "'preconditions': {'way': 'x;! «salt road» '}, 'effects': {'way': '-«salt road»; +y'},"
      "'influences': {'way': {'z; «salt road»': 1}}, 'when': 'way(«\\'SaltRoad\\'»)'}],"
      "'names': {'«SaltRoad»': 'the salt road'}}\n"
      "== b.ent\nload('SaltRoad').\nlong(«SaltRoad»). /* SaltRoad */ draw «SaltRoad».\n"
      "== c.quest\nobject «salt_road» : Road\naction Go:\n  salt_road : Road\n  add Way(salt_road)\n"
      "quest Q:\n  goal: Way(«salt_road»)\n  objects: «salt_road»\n"
      "== d.qsf\ninit:\n  Go(«salt_road»)\nonAction Go(«salt_road»):\n ACT A:\n  print salt_road\n"
      "== norn.json\n{'init': ['[game] Go(x, «Salt Road»)']}\n");
}

static void
test_twins_stay_apart (void)
{
  assert_symbol (NORN_KIND_LABEL, "== a.json\n{'starting_state': {'a': ['«Unified»', 'unified']}}\n"
                                  "== b.ent\nx :- a(«'Unified'») & a('unified').\n");
  assert_symbol (NORN_KIND_CONSTANT, "== b.ent\na(«Auric», AURIC, «'Auric'»).\n");
}

static void
test_events_and_outcomes (void)
{
  assert_symbol (
      NORN_KIND_EVENT,
      "== a.json\n{'events': [{'name': '«Big war»', 'effects': {'a': 'big war'}}],"
      "'names': {'«Big war»': 'x'}}\n"
      "== b.ent\nsad :- happened(«BigWar», ?) & a(BigWar).\n"
      "== lang/es.json\n{'text': {'«Big war»': 'x', '«Big war»/1': 'y', 'Big wars': 'z'}}\n");
  assert_symbol (NORN_KIND_EVENT, "== a.json\n{'events': [{'name': '«War»'}]}\n"
                                  "== b.ent\ngrim(«War»). sad :- grim(e) & happened(e).\n");
  assert_symbol (NORN_KIND_OUTCOME,
                 "== a.json\n{'events': [{'outcomes': [{'name': '«Won»'}], 'name': 'A/B'},"
                 "{'name': 'C', 'outcomes': [{'name': 'Won'}]}]}\n"
                 "== lang/es.json\n{'text': {'A/B/«Won»': 'x', 'C/Won': 'y'}}\n");
}

static void
test_names_of_quests (void)
{
  assert_symbol (
      NORN_KIND_QUEST,
      "== a.quest\nquest «Find»:\n goal: A()\nmain_quest B:\n subquests: «Find»\n"
      "action Find:\n status «Find» DONE 0 PARENT B 0\n"
      "== b.qsf\nonNewSubQuest [w] «Find» B _:\n ACT Find:\n  expect UNREACHABLE «Find»\n"
      "== c.ent\nwon :- quest_status(«Find», Done).\n");
  assert_symbol (NORN_KIND_TYPE, "== a.quest\ntype «T»\ntype U : «T»\nobject t : «T»\nrel T(«T»)\n"
                                 "action A:\n x : «T»\nquest Q:\n objects: t, «T»\n");
  assert_symbol (NORN_KIND_GROUP, "== a.quest\nagroup «g»\naction A {«g»}:\n"
                                  "quest Q:\n actions: «g», -A\n");
  assert_symbol (NORN_KIND_LIST, "== a.quest\nrlist «Map»:\n R(a)\naction A:\n add «Map»()\n"
                                 "== b.ent\nmap(1).\n");
}

static void
test_local_names (void)
{
  assert_symbol (
      NORN_KIND_LOCAL,
      "== a.ent\na(«x») :- x(«x») & («x») > 2 * («x») & x & Was(«x», x).\nb(x) :- a(x).\n");
  assert_symbol (
      NORN_KIND_LOCAL,
      "== a.json\n{'variables': {'gold': 0}, 'grammar': {'line': '#«who»#', 'other': '#who#'},"
      "'events': [{'name': 'A', 'when': 'at(«who»)', 'params': ['«who»'], 'text': '#line#',"
      "'effects': {'gold': '+= «who»'}, 'modifiers': [{'when': 'at(who)'}],"
      "'outcomes': [{'do': '+b(«who»)'}]},"
      "{'name': 'B', 'roll': {'«who»': '1d6'}, 'text': '#line#'},"
      "{'name': 'C', 'when': 'at(who)', 'text': '#other#'}]}\n"
      "== lang/es.json\n{'text': {'A/1': '#«who».capitalize#', 'C': '#who#'}}\n");
  assert_symbol (NORN_KIND_LOCAL, "== a.json\n{'each': 'isle(«i»)', 'events': [{'when': 'a(«i»)'}],"
                                  "'grammar': {'origin': '#«i»#'}}\n");
  assert_symbol (NORN_KIND_LOCAL, "== a.quest\naction Go:\n «to» : P\n add At(«to»)\n"
                                  "action Run:\n to : P\n"
                                  "== b.json\n{'names': {'Go': 'go to #«to»#', 'Run': '#to#'}}\n");
}

static void
test_symbols_of_the_grammar (void)
{
  assert_symbol (
      NORN_KIND_GRAMMAR,
      "== a.json\n{'grammar': {'«hero»': ['a hero \\\\#hero\\\\#'],"
      "'b': ['\\u00e9#[«hero»:#«hero»#]c#[«hero»:POP]', {'when': 'a(«hero»)', 'text': 'x',"
      "'forms': {'plural': '#«hero».s#'}}]}}\n"
      "== lang/es.json\n{'grammar': {'«hero»': 'x'}}\n");
}

static void
test_text_with_errors (void)
{
  assert_symbol (NORN_KIND_TAG,
                 "== a.json\n{'events': [{'name': 'A' 'effects': {'«sea»': 'x', 'b': }, 'when': "
                 "'«sea»(('}\n"
                 "== b.ent\ncalm :- «sea»(X) &&\n«sea»(Y\n"
                 "== c.quest\nrel «Sea»(\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/index/tags-reach-every-language", test_tags_reach_every_language);
  g_test_add_func ("/index/clock", test_the_clock_has_a_display_name);
  g_test_add_func ("/index/labels", test_labels_are_constants_and_objects);
  g_test_add_func ("/index/twins", test_twins_stay_apart);
  g_test_add_func ("/index/events", test_events_and_outcomes);
  g_test_add_func ("/index/quests", test_names_of_quests);
  g_test_add_func ("/index/locals", test_local_names);
  g_test_add_func ("/index/grammar", test_symbols_of_the_grammar);
  g_test_add_func ("/index/errors", test_text_with_errors);
  return g_test_run ();
}
