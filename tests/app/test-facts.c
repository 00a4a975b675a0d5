/* The rules' steps, the index of facts and the console, below the widgets. */
#include "app/console/completion.h"
#include "app/console/console.h"
#include "app/model/fact-index.h"
#include "app/model/fact-steps.h"
#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

#define GEAR                                                                                       \
  "weight(Axe, 3). weight(Rope, 1). holds(Ann, Axe).\n"                                            \
  "load(c, Sum(w)) :- holds(c, g) & weight(g, w).\n"

typedef struct
{
  NornSession *session;
  NornPlayback *playback;
  NornConsole *console;
  GString *printed;
} Table;

static void
print (gpointer printed, const NornPrinted *line)
{
  static const char *const marks[NORN_PRINT_CLEAR + 1] = { [NORN_PRINT_CAME] = "+",
                                                           [NORN_PRINT_WENT] = "-",
                                                           [NORN_PRINT_WARNING] = "warning: ",
                                                           [NORN_PRINT_ERROR] = "error: " };

  if (line->kind == NORN_PRINT_ODDS)
    g_string_append_printf (printed, "mean %s | ", line->odds->exact_mean);
  else if (line->kind != NORN_PRINT_INPUT)
    g_string_append_printf (printed, "%s%s | ", marks[line->kind] != NULL ? marks[line->kind] : "",
                            line->text);
}

static Table
open_table (const char *text)
{
  g_autofree char *path = test_write ("game/game.ent", text, -1);
  Table self = { test_session_new (path), .printed = g_string_new (NULL) };

  self.playback = norn_session_get_playback (self.session);
  self.console = norn_console_new (self.session, (NornTranscript){ print, self.printed });
  test_wait_for (norn_session_has_caught_up (self.session));
  g_assert_nonnull (norn_playback_get_world (self.playback));
  return self;
}

static void
close_table (Table *self)
{
  g_object_unref (self->console);
  g_object_run_dispose (G_OBJECT (self->session));
  g_object_unref (self->session);
  g_string_free (self->printed, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Table, close_table)

static const NornWorld *
world_of (const Table *self)
{
  return norn_playback_get_world (self->playback);
}

/* Submits the lines all at once, and gives what they printed. */
static const char *
enter (Table *self, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  g_string_truncate (self->printed, 0);
  for (char **line = lines; *line != NULL; line++)
    norn_console_submit (self->console, *line);
  test_wait_for (!norn_console_is_busy (self->console) && norn_world_is_settled (world_of (self)));
  return g_string_truncate (self->printed, MAX (self->printed->len, 3) - 3)->str;
}

#define assert_prints(table, lines, expected) g_assert_cmpstr (enter (table, lines), ==, expected)

static void
assert_prints_like (Table *self, const char *lines, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, enter (self, lines)))
    g_error ("“%s” printed “%s”", lines, self->printed->str);
}

static char *
title_of (const Table *self, guint32 step)
{
  return norn_step_title (world_of (self),
                          norn_world_step_info (world_of (self), (NornPlace){ 0, step }));
}

static void
test_steps_have_their_changes (void)
{
  g_auto (Table) table = open_table (GEAR "hit(Ann, 1d1+4). card(Omens, Crow).");

  assert_prints (
      &table, "holds(Ann, Rope)",
      "Step 1: 2 facts came, 1 went | +holds(Ann, Rope) | +load(Ann, 4) | -load(Ann, 3)");
  assert_prints (&table, "~holds(Ann, Axe).",
                 "Step 2: 1 fact came, 2 went | +load(Ann, 1) | -holds(Ann, Axe) | -load(Ann, 4)");
  assert_prints (&table, "roll hit(Ann, ?)",
                 "Step 3: 1 fact came, 1 went | +hit(Ann, 5) | -hit(Ann, 1d1+4)");
  assert_prints (&table, "draw Omens", "Step 4: 1 fact came | +drawn(Omens, Crow, 1)");
  assert_prints_like (&table, "draw Omens", "error: *");
  assert_prints (&table, "shuffle Omens", "Step 5: 1 fact went | -drawn(Omens, Crow, 1)");
  test_assert_text (title_of (&table, 1), "State holds(Ann, Rope)");
  test_assert_text (title_of (&table, 2), "Withdraw holds(Ann, Axe)");
  test_assert_text (title_of (&table, 3), "Roll hit(Ann, ?)");
  test_assert_text (title_of (&table, 4), "Draw from Omens");
  test_assert_text (title_of (&table, 5), "Shuffle Omens");
  test_assert_text (norn_step_changes_text (world_of (&table), (NornPlace){ 0, 2 }, 2),
                    "+ load(Ann, 1)\n− holds(Ann, Axe)\nand 1 more");
}

static void
test_questions_see_the_playhead (void)
{
  g_auto (Table) table = open_table (GEAR);

  enter (&table, "holds(Ann, Rope)");
  assert_prints (&table, "load(Ann, w) & twice = 2 * w", "load(Ann, 4) | twice = 8");
  norn_playback_move (table.playback, -1);
  assert_prints (&table, "? load(Ann, ?)\nergo load(Ann, 3)\nergo load(Ann, 4).",
                 "load(Ann, 3) | Holds | Fails");
  g_assert_cmpstr (norn_playback_get_selected_clause (table.playback), ==, "load(Ann, 4)");
  enter (&table, "why holds(Ann, Rope)");
  g_assert_cmpstr (norn_playback_get_selected_clause (table.playback), ==, "holds(Ann, Rope)");
  assert_prints_like (&table, "? hlods(Ann, ?)", "warning: *“holds”* | No match");
  assert_prints (&table, "odds 2d6+1", "mean 8");
  assert_prints_like (&table, "odds 2d\nholds(Ann", "error: * | error: *");
}

static void
test_branches_differ_by_their_net_changes (void)
{
  g_auto (Table) table = open_table (GEAR);
  g_autoptr (NornFactTable) first = NULL, second = NULL;

  enter (&table, "holds(Ann, Rope)\nholds(Bo, Rope)");
  norn_playback_move (table.playback, -2);
  enter (&table, "holds(Bo, Rope)");
  first = norn_fact_table_list_surplus (world_of (&table), 0, 1);
  second = norn_fact_table_list_surplus (world_of (&table), 1, 0);
  g_assert_cmpuint (norn_fact_table_count (first), ==, 2);
  g_assert_cmpuint (norn_fact_table_find (first, "load(Ann, 4)"), ==, 1);
  g_assert_cmpuint (norn_fact_table_count (second), ==, 1);
  g_assert_cmpuint (norn_fact_table_find (second, "load(Ann, 3)"), ==, 0);
}

#define TRAPS "a(X) :- trap(Knot) & ~a(X).\nn(x + 1) :- n(x).\n"

static void
test_a_paradox_or_a_runaway_is_refused (void)
{
  g_auto (Table) table = open_table (GEAR TRAPS);

  assert_prints_like (&table, "trap(Knot)", "error: *a(X)*");
  assert_prints_like (&table, "n(0)\n? n(?)", "error: * | No match");
  assert_prints_like (&table, "holds(Ann, Rope)", "Step 1: *");
}

static void
test_a_slow_step_can_be_dropped (void)
{
  g_auto (Table) table = open_table (GEAR "n(x + 1) :- n(x).\npair(x, y) :- n(x) & n(y).");
  g_autoptr (NornRequest) request = norn_request_parse ("n(0)", NULL);

  norn_playback_propose (table.playback, request);
  g_assert_true (norn_playback_has_proposal (table.playback));
  norn_playback_drop_proposal (table.playback);
  assert_prints (&table, "? n(?)", "No match");
  g_assert_cmpuint (norn_world_branch (world_of (&table), 0).length, ==, 0);
}

static void
edit (Table *self, const char *text)
{
  g_autoptr (NornCompilation) old =
      norn_compilation_ref (norn_session_get_compilation (self->session));

  g_free (test_write ("game/game.ent", text, -1));
  test_wait_for (norn_session_get_compilation (self->session)->sources != old->sources
                 && norn_session_has_caught_up (self->session));
}

static void
test_steps_survive_an_edit (void)
{
  g_auto (Table) table = open_table (GEAR);

  enter (&table, "holds(Ann, Rope)\n~holds(Ann, Axe)");
  edit (&table, "weight(Rope, 2). load(c, Sum(w)) :- holds(c, g) & weight(g, w).");
  assert_prints (&table, "? load(?, ?)", "load(Ann, 2)");
  g_assert_cmpint (norn_world_step_info (world_of (&table), (NornPlace){ 0, 2 }).kind, ==,
                   NORN_STEP_VOID);
  edit (&table, GEAR);
  assert_prints (&table, "? load(?, ?)", "load(Ann, 1)");
}

static char *
reseed (Table *self, guint64 seed)
{
  norn_playback_set_seed (self->playback, seed);
  test_wait_for (norn_world_config (world_of (self)).seed == seed);
  return g_strdup (enter (self, "? luck(?)"));
}

static void
test_the_seed_governs_the_files_rolls (void)
{
  g_auto (Table) table = open_table ("luck(1d10000). roll luck(?).");
  g_autofree char *first = reseed (&table, 1), *second = reseed (&table, 2);

  g_assert_cmpstr (first, !=, second);
  edit (&table, "a(X) :- ~a(X).");
  g_assert_true (norn_session_is_unplayable (table.session));
  test_assert_text (reseed (&table, 1), first);
}

/* Acts on a fact of the first relation, as the World pane lists it. */
static void
press (Table *self, void (*act) (NornPlayback *, NornFact), guint index)
{
  g_autoptr (NornFactTable) facts = norn_fact_table_list (world_of (self), 0, NORN_MAIN);

  act (self->playback, norn_fact_table_read (facts, index));
  test_wait_for (!norn_playback_has_proposal (self->playback));
}

static void
test_a_roll_names_one_fact_under_any_seed (void)
{
  g_auto (Table) table = open_table ("hit(\"A, (d\", 1, 1d1). hit(\"A, (d\", 2, 1d1).");

  press (&table, norn_roll_fact, 1);
  press (&table, norn_roll_fact, 1);
  test_assert_text (title_of (&table, 1), "Roll hit(\"A, (d\", 2, ?)");
  test_assert_text (title_of (&table, 2), "Roll hit(\"A, (d\", 2, ?)");
}

static void
test_a_result_is_told_from_its_siblings_by_its_dice (void)
{
  g_auto (Table) table = open_table ("hit(Ann, 1d4). hit(Ann, 1d4+10). roll hit(Ann, ?).");

  press (&table, norn_roll_fact, 0);
  press (&table, norn_withdraw_fact, 1);
  test_assert_text (title_of (&table, 1), "Roll hit(Ann, 1d4)");
  test_assert_text (title_of (&table, 2), "Withdraw hit(Ann, 1d4+10)");
  g_assert_cmpuint (norn_world_relation (world_of (&table), 0).facts, ==, 1);
}

static void
test_a_roll_or_a_draw_is_taken_again_on_a_new_branch (void)
{
  g_auto (Table) table = open_table ("luck(1d10000000). card(Omens, Crow).");
  g_autofree char *first = NULL;

  enter (&table, "roll luck(?)");
  first = g_strdup (enter (&table, "? luck(?)"));
  norn_playback_reroll (table.playback);
  g_assert_cmpstr (enter (&table, "? luck(?)"), !=, first);
  g_assert_cmpuint (norn_world_place (world_of (&table)).branch, ==, 1);
  g_assert_cmpuint (norn_world_place (world_of (&table)).step, ==, 1);

  enter (&table, "draw Omens");
  norn_playback_reroll (table.playback);
  assert_prints (&table, "? drawn(?)", "drawn(Omens, Crow, 1)");
  g_assert_cmpuint (norn_world_count_branches (world_of (&table)), ==, 3);
  enter (&table, "card(Omens, Owl)");
  g_assert_false (norn_playback_can_reroll (table.playback));
  norn_playback_seek (table.playback, (NornPlace){ 0, 1 });
  assert_prints (&table, "? luck(?)", first);
}

static void
test_console_rules_hold_until_forgotten (void)
{
  g_auto (Table) table = open_table (GEAR);

  enter (&table, "holds(Ann, Rope)");
  assert_prints_like (&table, "slow(c) :- load(c, w) & w > 2\n? slow(?)",
                      "*Added as rule 1* | slow(Ann)");
  norn_playback_move (table.playback, -1);
  assert_prints_like (&table, "? slow(?)\n~slow(c) :- holds(c, Axe).\n? slow(?)",
                      "slow(Ann) | *Added as rule 2* | No match");
  assert_prints_like (&table, "forget 2\n? slow(?)\nrules",
                      "Forgotten* | slow(Ann) | 1  slow(c) :- load(c, w) & w > 2.");
  g_free (test_write ("game/more.ent", "weight(Anvil, 90).", -1));
  assert_prints_like (&table, "load(\"more.ent\")\n? weight(Anvil, ?)", "* | weight(Anvil, 90)");
  assert_prints_like (&table, "forget 9\nforget\n? weight(Anvil, ?)", "error: * | No match");
  g_assert_cmpuint (norn_session_get_compilation (table.session)->sources->len, ==, 1);
}

static void
test_a_rule_that_brings_an_error_is_taken_out (void)
{
  g_auto (Table) table = open_table (GEAR);

  assert_prints_like (&table, "odd(c) :- holds(c, ?) & ~odd(c)", "error: *taken out again.");
  assert_prints_like (&table, "weight(g, w + 1) :- weight(g, w)", "error: *taken out again.");
  assert_prints_like (&table, "load(\"absent.ent\")", "error: *taken out again.");
  assert_prints (&table, "rules\n? load(?, ?)", "The console has no rules. | load(Ann, 3)");
  g_assert_cmpuint (norn_session_get_compilation (table.session)->errors, ==, 0);
}

static char *
complete (const Table *self, const char *prefix)
{
  g_auto (GStrv) words = norn_complete_word (world_of (self), prefix);

  return g_strjoinv (" ", words);
}

static void
test_completion_knows_the_world (void)
{
  g_auto (Table) table = open_table (GEAR);

  enter (&table, "holds(Abe, Rope)");
  test_assert_text (complete (&table, "A"), "Abe Abs Ann Axe");
  test_assert_text (complete (&table, "w"), "watch weight why");
}

static const NornFactGroup *
list (NornFactIndex *index, const char *search, guint group)
{
  norn_fact_index_update (index, search);
  test_wait_for (!norn_fact_index_is_working (index));
  return norn_fact_index_get_group (index, group);
}

static void
test_a_large_relation_is_listed_on_demand (void)
{
  g_auto (Table) table = open_table (
      "n(1). n(x + 1) :- n(x) & x < 200.\npair(x, y) :- n(x) & n(y) & ~skip(x). skip(0).");
  g_autoptr (NornFactIndex) index = norn_fact_index_new (table.playback);

  g_assert_true (list (index, "", 0)->is_open);
  g_assert_cmpuint (list (index, "", 1)->total, ==, 40000);
  g_assert_null (list (index, "", 1)->facts);
  g_assert_cmpuint (norn_fact_table_count (list (index, "(7, ", 1)->facts), ==, 200);
  norn_fact_index_set_open (index, "pair", TRUE);
  enter (&table, "skip(1)");
  g_assert_cmpstr (norn_fact_table_read (list (index, "", 1)->facts, 0).text, ==, "pair(2, 1)");
  g_assert_cmpuint (norn_fact_table_count (norn_fact_index_get_changes (index)), ==, 201);
  norn_playback_move (table.playback, -1);
  test_wait_for (norn_world_is_settled (world_of (&table)));
  g_assert_cmpstr (norn_fact_table_read (list (index, "", 1)->facts, 0).text, ==, "pair(1, 1)");
  assert_prints_like (&table, "? pair(?, ?)", "pair(1, 1) | * | and 39980 more, 40000 in all");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/facts/steps-have-their-changes", test_steps_have_their_changes);
  g_test_add_func ("/facts/questions-see-the-playhead", test_questions_see_the_playhead);
  g_test_add_func ("/facts/branches-differ-by-their-net-changes",
                   test_branches_differ_by_their_net_changes);
  g_test_add_func ("/facts/a-paradox-or-a-runaway-is-refused",
                   test_a_paradox_or_a_runaway_is_refused);
  g_test_add_func ("/facts/a-slow-step-can-be-dropped", test_a_slow_step_can_be_dropped);
  g_test_add_func ("/facts/steps-survive-an-edit", test_steps_survive_an_edit);
  g_test_add_func ("/facts/the-seed-governs-the-files-rolls",
                   test_the_seed_governs_the_files_rolls);
  g_test_add_func ("/facts/a-roll-names-one-fact-under-any-seed",
                   test_a_roll_names_one_fact_under_any_seed);
  g_test_add_func ("/facts/a-result-is-told-from-its-siblings-by-its-dice",
                   test_a_result_is_told_from_its_siblings_by_its_dice);
  g_test_add_func ("/facts/a-roll-or-a-draw-is-taken-again-on-a-new-branch",
                   test_a_roll_or_a_draw_is_taken_again_on_a_new_branch);
  g_test_add_func ("/facts/console-rules-hold-until-forgotten",
                   test_console_rules_hold_until_forgotten);
  g_test_add_func ("/facts/a-rule-that-brings-an-error-is-taken-out",
                   test_a_rule_that_brings_an_error_is_taken_out);
  g_test_add_func ("/facts/completion-knows-the-world", test_completion_knows_the_world);
  g_test_add_func ("/facts/a-large-relation-is-listed-on-demand",
                   test_a_large_relation_is_listed_on_demand);
  return g_test_run ();
}
