#include "compiler/compilation.h"
#include "compiler/symbols/fixes.h"
#include "support/scratch.h"
#include "symbols/sheets.h"

#define QUESTS "== a.quest\nversion 1 0\ntype Place\nobject town : Place\nrel At(Place)\n"

/* The fix must leave no error, and fewer problems. */
static void
assert_fixes (const char *text, const char *title)
{
  g_auto (TestSheet) sheet = test_sheet_read (text);
  g_autoptr (NornCompilation) before = norn_compile (sheet.sources), after = NULL;
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sheet.sources);
  g_autoptr (GArray) fixes = norn_list_fixes (index, before->diagnostics, sheet.file, sheet.byte);
  g_autoptr (GPtrArray) sources = NULL;

  for (guint i = 0; i < fixes->len; i++)
    if (g_str_equal (g_array_index (fixes, NornFix, i).title, title))
      sources = norn_patch_apply_to_all (g_array_index (fixes, NornFix, i).patch, sheet.sources);
  if (sources == NULL)
    g_error ("No fix is “%s” in %s", title, text);
  after = norn_compile (sources);
  g_assert_cmpuint (after->errors, ==, 0);
  g_assert_true (before->errors > 0 || after->warnings < before->warnings);
}

static void
test_rulesets (void)
{
  const char *unset = "== a.json\n{'starting_state': {'sky': 'sunny'}, 'events': [{'name': 'A',"
                      "'preconditions': {'sea': '‸calm'}}]}";

  assert_fixes ("== a.json\n{'events': [{'name': 'A', 'efe‸cts': {}}]}", "Change to “effects”");
  assert_fixes ("== a.json\n‸{'events': [{'name': 'A' 'weight': 1}]}", "Insert “,”");
  assert_fixes ("== a.json\n‸{'events': [{'name' 'A'}]}", "Insert “:”");
  assert_fixes ("== a.json\n‸{'events': [{'name': 'A'}]", "Insert “}”");
  assert_fixes ("== a.json\n‸{'events': [,{'name': 'A'}]}", "Remove “,”");
  assert_fixes ("== a.json\n{'starting_state': {'sky': 'sunny'}, 'events': [{'name': 'A',"
                "'preconditions': {'sky': 'su‸ny'}}]}",
                "Change to “sunny”");
  assert_fixes ("== a.json\n{'starting_state': {'season': 'dry'}, 'events': [{'name': 'A',"
                "'preconditions': {'seasn': '‸dry'}}]}",
                "Change to “season”");
  assert_fixes ("== a.json\n{'starting_state': {'sky': 'sunny'}, 'events': [{'name': 'A',"
                "'effects': {'sky': '-su‸ny'}}]}",
                "Change to “-sunny”");
  assert_fixes (unset, "Start With “sea: calm”");
  assert_fixes ("== a.json\n{'events': [{'name': 'A', 'preconditions': {'gold': '‸>= 0'}}]}",
                "Make “gold” a Variable");
  assert_fixes ("== a.json\n{'events': [{'name': 'A', 'text': '#be‸ast#'}]}",
                "Add “beast” to the Grammar");
}

static void
test_rules (void)
{
  assert_fixes ("== a.ent\n‸a(1)\nb(2).", "Insert “.”");
  assert_fixes ("== a.ent\n‸a(1.", "Change to “).”");
  assert_fixes ("== a.ent\na(1). ‸b(x) :- a(x) && x > 0.", "Change to “&”");
  assert_fixes ("== a.ent\na(1). b(Su‸mm(x)) :- a(x).", "Change to “Sum”");
  assert_fixes ("== a.ent\na(1). b(pl‸ase) :- a(place).", "Change to “place”");
  assert_fixes ("== a.ent\nnear(1). b(x) :- ne‸er(x).", "Change to “near”");
  assert_fixes ("== a.json\n{'events': [{'name': 'First snow'}]}\n"
                "== a.ent\ncold :- happened(First‸Snaw).",
                "Change to “FirstSnow”");
}

static void
test_quests (void)
{
  assert_fixes (QUESTS "action Init:\n  add At(to‸wm)\n", "Change to “town”");
  assert_fixes (QUESTS "action Init:\n  add At(c‸ave)\n", "Declare “object cave : Place”");
  assert_fixes (QUESTS "action Go:\n  to : Place\n  add Ro‸ad(town, to)\n",
                "Declare “rel Road(Place, Place)”");
  assert_fixes (QUESTS "object key : It‸em\n", "Declare “type Item”");
  assert_fixes (QUESTS "action Go {tra‸vel}:\n  add At(town)\n", "Declare “agroup travel”");
  assert_fixes (QUESTS "‸action Go\n  add At(town)\n", "Insert “:”");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/fixes/rulesets", test_rulesets);
  g_test_add_func ("/fixes/rules", test_rules);
  g_test_add_func ("/fixes/quests", test_quests);
  return g_test_run ();
}
