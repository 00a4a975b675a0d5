#include <string.h>

#include "compiler/symbols/complete.h"
#include "support/scratch.h"
#include "symbols/sheets.h"

#define WORLD                                                                                      \
  "== a.json\n{'starting_state': {'trade route': ['salt road', 'sea lane'], 'sky': 'sunny'},"      \
  "'variables': {'gold': 0}, 'grammar': {'beast': 'owl'},"                                         \
  "'events': [{'name': 'First snow', 'outcomes': [{'name': 'Deep'}]}]}\n"                          \
  "== b.ent\nnear(Ann, Town). safe(who, place) :- near(who, place).\n"                             \
  "== c.quest\ntype Place\ntype Cave : Place\ntype Item\nobject town : Place\n"                    \
  "object sea_cave : Cave\nobject sword : Item\nrel Lies(Item, Place)\nagroup travel\n"            \
  "action Take:\n  it : Item\n  add Lies(it, town)\nquest Arm:\n  goal: Lies(sword, town)\n"

static GPtrArray *
match (const TestSheet *sheet, const NornCompletion *completion)
{
  const char *text = norn_source_text (sheet->sources->pdata[sheet->file]);
  g_autofree char *typed = g_strndup (text + completion->start, sheet->byte - completion->start);

  return norn_completion_match (completion, typed, 5);
}

static void
assert_offers (const char *file, const char *expected)
{
  g_autofree char *text = g_strconcat (WORLD "== ", file, NULL);
  g_auto (TestSheet) sheet = test_sheet_read (text);
  g_autoptr (NornCompletion) completion =
      norn_completion_new (sheet.sources, sheet.file, sheet.byte);
  g_autoptr (GPtrArray) offers = match (&sheet, completion);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < offers->len; i++)
    g_string_append_printf (names, "%s%s%s", i > 0 ? " | " : "",
                            ((NornOffer *) offers->pdata[i])->name,
                            ((NornOffer *) offers->pdata[i])->shape);
  g_assert_cmpstr (names->str, ==, expected);
}

/* By taking the first offer. */
static void
assert_becomes (const char *name, const char *before, const char *after)
{
  g_autofree char *text = g_strconcat (WORLD "== ", name, "\n", before, NULL);
  g_auto (TestSheet) sheet = test_sheet_read (text);
  g_autoptr (NornCompletion) completion =
      norn_completion_new (sheet.sources, sheet.file, sheet.byte);
  g_autoptr (GPtrArray) offers = match (&sheet, completion);
  g_autoptr (GString) result = g_string_new (norn_source_text (sheet.sources->pdata[sheet.file]));
  const NornOffer *offer;

  g_assert_cmpuint (offers->len, >, 0);
  offer = offers->pdata[0];
  g_string_erase (result, completion->start, sheet.byte - completion->start + completion->extra);
  g_string_insert (result, completion->start, offer->text);
  g_string_insert (result, (gssize) (completion->start + strlen (offer->text) - offer->back), "‸");
  g_assert_cmpstr (g_strdelimit (result->str, "\"", '\''), ==, after);
}

static void
test_rulesets (void)
{
  assert_offers ("d.json\n{'events': [{'weight': 1, 'w‸'}]}", "when");
  assert_offers ("d.json\n{'events': [{'effects': {'s‸'}}]}", "sky | safe(who, place)");
  assert_offers ("d.json\n{'events': [{'effects': {'trade route': '-x; +s‸'}}]}",
                 "salt road | sea lane");
  assert_offers ("d.json\n{'events': [{'influences': {'trade route': {'!la‸': 1}}}]}", "sea lane");
  assert_offers ("d.json\n{'events': [{'name': 'Fi‸'}]}", "");
  assert_offers ("d.json\n{'events': [] // s‸\n}", "");
  assert_becomes ("d.json", "{'events': [{'pre‸'}]}", "{'events': [{'preconditions': {‸}}]}");
  assert_becomes ("d.json", "{'events': [{'pre‸\n}]}", "{'events': [{'preconditions': {‸}\n}]}");
  assert_becomes ("d.json", "{'ev‸ts': []}", "{'events'‸: []}");
  assert_becomes ("d.json", "{'events': [{'effects': {'trade r‸\n}}]}",
                  "{'events': [{'effects': {'trade route‸\n}}]}");
}

static void
test_entish (void)
{
  assert_offers ("d.ent\nx :- sa‸", "safe(who, place)");
  assert_offers ("d.ent\nx :- trade_route(S‸", "SaltRoad | SeaLane | Sunny | SeaCave : Cave | "
                                               "Sword : Item");
  assert_offers ("d.ent\nx(step) :- lies(s‸", "step | Sword : Item | Sum(…) | Sqrt(…)");
  assert_offers ("d.ent\nx :- happened(Fi‸", "FirstSnow");
  assert_offers ("d.ent\ner‸", "ergo");
  assert_offers ("d.md\nsa‸\n", "");
  assert_offers ("d.json\n{'events': [{'when': 'near(whom, ?)', 'do': '+near(wh‸'}]}", "whom");
  assert_becomes ("d.ent", "x :- tra‸.", "x :- trade_route(‸).");
  assert_becomes ("d.json", "{'each': 'sky(\\'su‸\\')'}", "{'each': 'sky(\\'Sunny\\'‸)'}");
}

static void
test_quests (void)
{
  assert_offers ("d.quest\naction A:\n  spot : Cave\n  pre Lies(sword, s‸",
                 "spot : Cave | sea_cave : Cave");
  assert_offers ("d.quest\naction A:\n  pre L‸", "Lies(Item, Place)");
  assert_offers ("d.quest\nobject x : ‸", "Place | Cave : Place | Item");
  assert_offers ("d.quest\nobject sw‸", "");
  assert_offers ("d.quest\nquest Q:\n  actions: t‸", "Take(it) | travel");
  assert_offers ("d.qsf\nonInit:\n  ACT A:\n    push Take(‸", "sword : Item");
  assert_becomes ("d.quest", "ma‸", "main_quest ‸");
  assert_becomes ("d.quest", "quest Q:\n  go‸", "quest Q:\n  goal:‸");
  assert_becomes ("d.quest", "action A:\n  add Li‸", "action A:\n  add Lies(‸)");
}

static void
test_texts (void)
{
  assert_offers ("d.json\n{'events': [{'roll': {'bonus': '1d6'}, 'text': '#b‸#'}]}",
                 "bonus | beast");
  assert_offers ("d.json\n{'events': [{'text': '#beast# be‸ #sky#'}]}", "");
  assert_offers ("lang/es.json\n{'text': {'F‸': ''}}", "First snow");
  assert_offers ("lang/es.json\n{'text': {'First snow/‸': ''}}", "Deep");
  assert_becomes ("d.json", "{'grammar': {'a': 'An #be‸.'}}", "{'grammar': {'a': 'An #beast#‸.'}}");
  assert_becomes ("d.json", "{'grammar': {'a': '#be‸ and #sky#'}}",
                  "{'grammar': {'a': '#beast#‸ and #sky#'}}");
}

/* Wherever the text stops, as it does while it is typed. */
static void
test_any_place_is_safe (void)
{
  g_auto (TestSheet) whole = test_sheet_read (WORLD);

  for (guint file = 0; file < whole.sources->len; file++)
    for (guint byte = 0; byte <= norn_source_length (whole.sources->pdata[file]); byte++)
      {
        const NornSource *source = whole.sources->pdata[file];
        g_autofree char *text = g_strdup_printf ("== %s\n%.*s", norn_source_path (source),
                                                 (int) byte, norn_source_text (source));
        g_auto (TestSheet) cut = test_sheet_read (text);
        g_autoptr (NornCompletion) at_end = norn_completion_new (cut.sources, 0, byte);
        g_autoptr (NornCompletion) within = norn_completion_new (whole.sources, file, byte);

        g_assert_cmpuint (MAX (at_end->start, within->start), <=, byte);
        g_assert_cmpuint (at_end->extra, ==, 0);
        g_assert_cmpuint (byte + within->extra, <=, norn_source_length (source));
      }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/complete/rulesets", test_rulesets);
  g_test_add_func ("/complete/entish", test_entish);
  g_test_add_func ("/complete/quests", test_quests);
  g_test_add_func ("/complete/texts", test_texts);
  g_test_add_func ("/complete/any-place", test_any_place_is_safe);
  return g_test_run ();
}
