/* The Why pane, the graphs of rules and the editor's results, in the real window. */
#include <time.h>

#include "app/editor/dice-hover.h"
#include "app/editor/highlighting.h"
#include "app/rules/diagram-view.h"
#include "app/widgets/histogram.h"
#include "app/window/window-private.h"
#include "compiler/rules/request.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/worlds.h"

/* In the main thread's own CPU time, so that a busy machine does not count. */
#define MAX_STALL_SECONDS 1.0

#define MULE                                                                                       \
  "carries(Mule, Anvil). carries(Mule, Tent). carries(Mule, Pot).\n"                               \
  "mass(Anvil, 4). mass(Tent, 2). mass(Pot, 1). limit(Mule, 11).\n"                                \
  "burden(who, Sum(m)) :- carries(who, thing) & mass(thing, m).\n"                                 \
  "tired(who) :- burden(who, b) & limit(who, most) & b > most.\n"                                  \
  "noisy(who) :- carries(who, Pot).\n"                                                             \
  "~noisy(who) :- knack(who, SoftStep).\n"                                                         \
  "knack(Mule, SoftStep).\n"

typedef struct
{
  guint source;
  double last, longest;
} Watch;

static double
thread_seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static gboolean
on_watch_tick (gpointer data)
{
  Watch *watch = data;
  double now = thread_seconds ();

  watch->longest = MAX (watch->longest, now - watch->last);
  watch->last = now;
  return G_SOURCE_CONTINUE;
}

static void
start_watch (Watch *watch)
{
  *watch = (Watch){ g_timeout_add (5, on_watch_tick, watch), thread_seconds () };
}

static void
assert_no_stall (Watch *watch)
{
  on_watch_tick (watch);
  g_source_remove (watch->source);
  g_test_message ("The longest stall was %.3f s", watch->longest);
  g_assert_cmpfloat (watch->longest, <, MAX_STALL_SECONDS);
}

static NornWindow *
open_rules (const char *path)
{
  NornWindow *window = test_open (path);

  test_wait_for (norn_playback_get_world (window->playback) != NULL
                 && norn_editor_get_buffer (window->editor, path) != NULL);
  return window;
}

static void
save_and_close (NornWindow *window)
{
  test_keys ("ctrl+s");
  test_wait_for (!g_str_has_prefix (gtk_window_get_title (GTK_WINDOW (window)), "•"));
  test_close (window);
}

static gboolean
explains (NornWindow *window, const char *part)
{
  g_autofree char *rows = test_rows (window, NORN_TYPE_WHY_PANE);

  return strstr (rows, part) != NULL;
}

static void
ask (const char *clause)
{
  test_keys ("ctrl+5 ctrl+a");
  test_type (clause);
  test_keys ("Return");
}

static void
press_row (NornWindow *window, const char *text)
{
  test_wait_for (test_find (window->why_pane, GTK_TYPE_LABEL, text) != NULL);
  test_press (test_find (window->why_pane, GTK_TYPE_LABEL, text));
}

static void
propose (NornWindow *window, const char *statement)
{
  g_autoptr (NornRequest) request = norn_request_parse (statement, NULL);

  norn_playback_propose (window->playback, request);
}

static const NornDiagramNode *
find_node (gpointer view, const char *key, guint *out_number)
{
  const NornDiagram *diagram =
      norn_diagram_view_get_diagram (test_find (view, NORN_TYPE_DIAGRAM_VIEW, NULL));

  *out_number = norn_diagram_find (diagram, key);
  return *out_number != NORN_CANVAS_NO_NODE ? norn_diagram_node (diagram, *out_number) : NULL;
}

static gboolean
has_node (gpointer view, const char *key, const char *badge)
{
  guint number;
  const NornDiagramNode *node = find_node (view, key, &number);

  return node != NULL && g_strcmp0 (node->right_badge, badge) == 0;
}

static void
click_node (gpointer view, const char *key)
{
  NornCanvas *canvas = test_find (view, NORN_TYPE_CANVAS, NULL);
  graphene_rect_t place;
  guint number;

  g_assert_nonnull (find_node (view, key, &number));
  test_wait_for_frame (GTK_WIDGET (canvas));
  place = norn_canvas_locate (canvas, number);
  test_click (GTK_WIDGET (canvas), place.origin.x + place.size.width / 2,
              place.origin.y + place.size.height / 2);
}

static void
test_the_readme_is_explained (void)
{
  static const char *const items[][2] = {
    { "Member: gear = FullPlate, weight = 4", "wearing(Auric, FullPlate) holds" },
    { "Member: gear = TwoHandedSword, weight = 2", "wielding(Auric, TwoHandedSword) holds" },
    { "Member: gear = RoundShield, weight = 1", "wielding(Auric, RoundShield) holds" },
  };
  g_autofree char *path = test_shared_path ("corpus/entish/readme.ent");
  g_autofree char *whole = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  NornWindow *window;

  if (path == NULL)
    return;
  window = open_rules (whole);
  ask ("load(Auric, 7)");
  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    {
      press_row (window, items[i][0]);
      test_wait_for (explains (window, items[i][1]));
    }
  ask ("tag(Auric, Encumbered)");
  test_wait_for (explains (window, "7 is not above 11"));
  ask ("tag(Auric, Clumsy)");
  test_wait_for (explains (window, "Overridden by")
                 && explains (window, "move(Auric, FullPlateAndPackingSteel) holds"));
  test_close (window);
}

static void
test_the_tree_opens_and_stays_open (void)
{
  g_autofree char *path = test_write_project ("tree.ent", MULE);
  NornWindow *window = open_rules (path);

  ask ("noisy(Mule)");
  test_wait_for (explains (window, "(line 6) | knack(Mule, SoftStep) holds"));
  ask ("tired(Mule)");
  test_wait_for (explains (window, "7 is not above 11"));
  g_assert_false (explains (window, "Member"));

  test_keys ("Down Down Down Right");
  test_wait_for (explains (window, "thing = Anvil") && explains (window, "thing = Tent")
                 && explains (window, "thing = Pot"));
  press_row (window, "Member: thing = Tent, m = 2");
  press_row (window, "mass(Tent, 2) holds");
  press_row (window, "line 2");
  test_wait_for (test_cursor_line (window, path) == 2);

  propose (window, "~carries(Mule, Pot)");
  test_wait_for (explains (window, "6 is not above 11"));
  g_assert_true (explains (window, "mass(Tent, 2) holds | Stated here (line 2)"));
  test_keys ("ctrl+1 ctrl+Home Return");
  test_wait_for (explains (window, "mass(Tent, 2) holds | Stated here (line 3)"));

  test_keys ("ctrl+5 Down Down Down Down Left Left");
  test_wait_for (!explains (window, "Member"));
  test_keys ("shift+Return");
  test_wait_for (explains (window, "Member") && !explains (window, "tired"));
  g_assert_cmpstr (norn_playback_get_selected_clause (window->playback), ==, "burden(Mule, 6)");
  test_keys ("BackSpace");
  test_wait_for (explains (window, "tired(Mule) does not hold"));
  save_and_close (window);
}

static void
test_the_entry_tells_of_mistakes (void)
{
  g_autofree char *path = test_write_project ("entry.ent", MULE);
  NornWindow *window = open_rules (path);
  g_autoptr (NornRequest) misspelt = norn_request_parse_clause ("tierd(Mule)", NULL);
  g_autofree char *warning =
      norn_request_check_relations (misspelt, norn_playback_get_world (window->playback));
  g_autoptr (GError) error = NULL;

  ask ("tierd(Mule)");
  test_wait_for (test_find (window->why_pane, GTK_TYPE_LABEL, warning) != NULL);
  g_assert_null (norn_request_parse_clause ("tired(<b>", &error));
  ask ("tired(<b>");
  test_wait_for (test_find (window->why_pane, GTK_TYPE_LABEL, error->message) != NULL);
  g_assert_true (explains (window, "tierd(Mule) does not hold"));
  test_close (window);
}

static void
test_the_graphs_follow_the_selection (void)
{
  g_autofree char *path = test_write_project ("graphs.ent", MULE);
  NornWindow *window = open_rules (path);
  guint number;

  g_assert_false (gtk_widget_get_mapped (GTK_WIDGET (window->network)));
  g_assert_null (test_find (window->graph_bar, GTK_TYPE_BUTTON, "Events"));
  test_wait_for (has_node (window->rules_view, "carries", "3"));
  propose (window, "carries(Mule, Rope)");
  test_wait_for (has_node (window->rules_view, "carries", "4"));
  click_node (window->rules_view, "burden");
  test_wait_for (explains (window, "burden(Mule, 7) holds"));
  test_keys ("Return");
  test_wait_for (test_cursor_line (window, path) == 3);

  ask ("tired(Mule)");
  find_node (window->rules_view, "tired", &number);
  g_assert_cmpuint (
      norn_canvas_get_selected (test_find (window->rules_view, NORN_TYPE_CANVAS, NULL)), ==,
      number);
  test_keys ("ctrl+8");
  test_wait_for (has_node (window->proof_view, "tired(Mule)", "absent"));
  g_assert_true (has_node (window->proof_view, "mass(Pot, 1)", "stated"));
  test_keys ("ctrl+2 shift+Tab");
  test_wait_for (gtk_widget_get_focus_child (GTK_WIDGET (window->proof_view)) == NULL);
  test_close (window);
}

static void
test_a_project_of_both_kinds_has_all_graphs (void)
{
  g_autofree char *rules = test_write_project ("both/mule.ent", MULE);
  g_autofree char *events = test_write_project ("both/road.json", "{'events': [{'name': 'Rest'}]}");
  g_autofree char *folder = g_path_get_dirname (rules);
  NornWindow *window = test_open (folder);

  test_wait_for (norn_network_view_count_nodes (window->network) == 1);
  g_assert_true (gtk_widget_get_mapped (GTK_WIDGET (window->network)));
  test_press (test_find (window->graph_bar, GTK_TYPE_BUTTON, "Rules"));
  test_wait_for (has_node (window->rules_view, "mass", "3"));
  test_keys ("ctrl+8");
  norn_playback_select_event (window->playback, 0);
  test_wait_for (explains (window, "“Rest”")
                 && test_find (window->proof_view, GTK_TYPE_LABEL, "Select a Fact") != NULL);
  test_keys ("ctrl+k");
  test_wait_for (gtk_widget_get_mapped (GTK_WIDGET (window->network)));
  test_close (window);
}

static void
test_a_proof_opens_further (void)
{
  g_autofree char *path = test_write_project (
      "further.ent", "n(0). n(x + 1) :- n(x) & x < 19. all(Count(x)) :- n(x). ok(c) :- all(c).");
  NornWindow *window = open_rules (path);

  ask ("ok(20)");
  test_keys ("ctrl+8");
  test_wait_for (has_node (window->proof_view, "all(20)", NULL));
  g_assert_false (has_node (window->proof_view, "n(0)", "stated"));
  click_node (window->proof_view, "all(20)");
  test_keys ("Return");
  test_wait_for (has_node (window->proof_view, "n(0)", "stated"));
  test_close (window);
}

static guint
height_of_node (gpointer view, const char *key)
{
  const NornDiagram *diagram =
      norn_diagram_view_get_diagram (test_find (view, NORN_TYPE_DIAGRAM_VIEW, NULL));

  return norn_graph_node (diagram->graph, norn_diagram_find (diagram, key))->height;
}

static void
test_a_node_has_room_for_a_long_name (void)
{
  g_autofree char *path =
      test_write_project ("long.ent", "tag(TwoHandedSword, Close). near(Ann) :- tag(?, Close).");
  NornWindow *window = open_rules (path);

  ask ("near(Ann)");
  test_keys ("ctrl+8");
  test_wait_for (has_node (window->proof_view, "tag(TwoHandedSword, Close)", "stated"));
  g_assert_cmpuint (height_of_node (window->proof_view, "tag(TwoHandedSword, Close)"), >,
                    height_of_node (window->proof_view, "near(Ann)"));
  test_close (window);
}

static gboolean
is_reviewed (NornWindow *window, const char *part)
{
  const NornCompilation *latest = norn_session_get_compilation (window->session);

  return window->review == latest
         && strstr (norn_source_text (norn_compilation_source (latest, 0)), part) != NULL;
}

static void
test_results_follow_typing (void)
{
  g_autofree char *path = test_write_project ("claims.ent", MULE);
  NornWindow *window = open_rules (path);

  test_keys ("ctrl+1 ctrl+End");
  test_type ("ergo burden(Mule, 8).");
  test_wait_for (is_reviewed (window, "8)."));
  g_assert_false (gtk_widget_get_visible (window->stale_mark));
  test_keys ("ctrl+i");
  test_wait_for (explains (window, "burden(Mule, 8) does not hold"));
  g_assert_nonnull (
      test_find (window->why_pane, GTK_TYPE_LABEL,
                 "The claim on line 8, as things stand there in the text, not at the playhead."));
  test_keys ("Left Left BackSpace 7");
  test_wait_for (explains (window, "burden(Mule, 7) holds | By the rule"));

  /* The selection stays with its claim. */
  test_keys ("Home");
  test_type ("? limit(x, y). ");
  test_wait_for (is_reviewed (window, "y). ergo"));
  g_assert_cmpuint (norn_playback_get_selected_verdict (window->playback), ==, 1);

  test_keys ("End");
  test_type (" ~carries(Mule, Pot). verify.");
  test_wait_for (is_reviewed (window, "verify."));
  norn_playback_select_verdict (window->playback, NORN_NONE);
  test_keys ("ctrl+i");
  test_wait_for (explains (window, "burden(Mule, 7) does not hold"));

  /* With an error in the text there is no result to explain. */
  test_type (" (");
  test_wait_for (gtk_widget_get_visible (window->stale_mark));
  norn_playback_select_verdict (window->playback, NORN_NONE);
  test_keys ("ctrl+i");
  g_assert_cmpuint (norn_playback_get_selected_verdict (window->playback), ==, NORN_NONE);
  save_and_close (window);
}

static void
test_a_runaway_rule_is_a_located_error (gconstpointer rule)
{
  g_autofree char *path = test_write_project ("runaway.ent", MULE);
  NornWindow *window = open_rules (path);
  const NornCompilation *latest;
  Watch watch;

  ask ("tired(Mule)");
  test_keys ("ctrl+1 ctrl+End");
  start_watch (&watch);
  test_type (rule);
  test_wait_for ((latest = norn_session_get_compilation (window->session))->findings != NULL
                 && latest->errors > 0);
  assert_no_stall (&watch);
  g_assert_cmpuint (g_array_index (latest->diagnostics, NornDiagnostic, 0).span.line, ==, 8);
  g_assert_true (gtk_widget_get_visible (window->stale_mark));
  g_assert_true (explains (window, "7 is not above 11"));
  save_and_close (window);
}

static void
test_an_endless_rule_can_be_taken_back (void)
{
  g_autofree char *path = test_write_project ("endless.ent", MULE);
  NornWindow *window = open_rules (path);
  Watch watch;

  test_keys ("ctrl+1 ctrl+End");
  start_watch (&watch);
  test_type ("n(1). n(x + y) :- n(x) & n(y) & x + y < 90000.");
  test_wait_for (
      gtk_widget_get_visible (window->notice)
      && g_str_has_prefix (gtk_label_get_text (window->notice_text), "The rules are still"));
  test_keys ("Left BackSpace BackSpace BackSpace BackSpace");
  test_wait_for (is_reviewed (window, "9.") && has_node (window->rules_view, "n", "8"));
  assert_no_stall (&watch);
  g_assert_false (gtk_widget_get_visible (window->notice));
  save_and_close (window);
}

static void
test_a_huge_sum_does_not_stall (void)
{
  g_autofree char *path = test_write_project (
      "huge.ent",
      "d(0). d(x + 1) :- d(x) & x < 9.\n"
      "n(a + 10 * b + 100 * c + 1000 * e + 10000 * f) :- d(a) & d(b) & d(c) & d(e) & d(f).\n"
      "all(Count(x)) :- n(x).\n"
      "m(x) :- n(x) & x < 700. pairs(Count(a)) :- m(a) & m(b).\n"
      "ok(c) :- pairs(c).\n");
  NornWindow *window = open_rules (path);
  NornRowList *list;
  Watch watch;

  start_watch (&watch);
  ask ("all(100000)");
  list = test_find (window->why_pane, NORN_TYPE_ROW_LIST, NULL);
  test_wait_for (norn_row_list_count (list) == 100003);
  test_keys ("Down End Right");
  test_wait_for (norn_row_list_count (list) == 100004);
  test_keys ("ctrl+8");
  test_wait_for (has_node (window->proof_view, "all(100000)", NULL));

  ask ("ok(490000)");
  press_row (window, "pairs(490000) holds");
  press_row (window, "Too much to work out here. Press to make it the subject.");
  test_wait_for (norn_row_list_count (list) > 100000);
  assert_no_stall (&watch);
  test_close (window);
}

static void
test_dice_show_their_odds_only_in_entish (void)
{
  g_autofree char *path =
      test_write_project ("book.md", "Roll 2d6.\n\n```entish\nhit(2d6 + 1).\n```\n");
  NornWindow *window = open_rules (path);
  GtkTextBuffer *buffer = norn_editor_get_buffer (window->editor, path);
  g_autoptr (GtkWidget) hover = NULL;
  guint start, end;
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_line_offset (buffer, &iter, 3, 5);
  test_wait_for (norn_highlighting_is_entish (&iter));
  gtk_text_buffer_get_iter_at_line_offset (buffer, &iter, 0, 6);
  g_assert_false (norn_highlighting_is_entish (&iter));

  g_assert_null (norn_dice_hover (NULL, path, "hit(2d6 + 1).", 1, &start, &end));
  hover = g_object_ref_sink (norn_dice_hover (NULL, path, "hit(2d6 + 1).", 5, &start, &end));
  g_assert_cmpuint (end - start, ==, strlen ("2d6 + 1"));
  g_assert_false (NORN_IS_HISTOGRAM (adw_bin_get_child (ADW_BIN (hover))));
  test_wait_for (NORN_IS_HISTOGRAM (adw_bin_get_child (ADW_BIN (hover))));
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/why/the-readme-is-explained", test_the_readme_is_explained);
  g_test_add_func ("/why/the-tree-opens-and-stays-open", test_the_tree_opens_and_stays_open);
  g_test_add_func ("/why/the-entry-tells-of-mistakes", test_the_entry_tells_of_mistakes);
  g_test_add_func ("/why/the-graphs-follow-the-selection", test_the_graphs_follow_the_selection);
  g_test_add_func ("/why/a-project-of-both-kinds-has-all-graphs",
                   test_a_project_of_both_kinds_has_all_graphs);
  g_test_add_func ("/why/a-proof-opens-further", test_a_proof_opens_further);
  g_test_add_func ("/why/a-node-has-room-for-a-long-name", test_a_node_has_room_for_a_long_name);
  g_test_add_func ("/why/results-follow-typing", test_results_follow_typing);
  g_test_add_func ("/why/a-huge-sum-does-not-stall", test_a_huge_sum_does_not_stall);
  g_test_add_func ("/why/dice-show-their-odds-only-in-entish",
                   test_dice_show_their_odds_only_in_entish);
  g_test_add_data_func ("/why/a-long-runaway-rule-is-a-located-error", "n(0). n(x + 1) :- n(x).",
                        test_a_runaway_rule_is_a_located_error);
  g_test_add_data_func ("/why/a-wide-runaway-rule-is-a-located-error",
                        "d(0). d(1). d(2). d(3). n(1). n(1000 * x + y) :- n(x) & d(y).",
                        test_a_runaway_rule_is_a_located_error);
  g_test_add_func ("/why/an-endless-rule-can-be-taken-back",
                   test_an_endless_rule_can_be_taken_back);
  return g_test_run ();
}
