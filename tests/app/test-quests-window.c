/* The Quests view and the inspector's part in it, driven by real keys and clicks. */
#include <string.h>

#include "app/quests/plan-view.h"
#include "app/quests/quest-tree.h"
#include "app/rules/diagram-view.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/scratch.h"
#include "support/stories.h"
#include "support/worlds.h"

static const NornWorld *
world_of (NornWindow *window)
{
  return norn_playback_get_world (window->playback);
}

static gboolean
shows (gpointer root, const char *text)
{
  return test_find (root, GTK_TYPE_LABEL, text) != NULL;
}

static gboolean
has_rows (gpointer root, GType view, const char *part)
{
  g_autofree char *rows = test_rows (root, view);

  return strstr (rows, part) != NULL;
}

static gboolean
has_draft (const char *path)
{
  g_auto (GStrv) drafts = norn_drafts_list ();

  return g_strv_contains ((const char *const *) drafts, path);
}

static const NornDiagram *
diagram_of (NornWindow *window)
{
  NornDiagramView *view = test_find (window->quests_view, NORN_TYPE_DIAGRAM_VIEW, NULL);

  return view != NULL ? norn_diagram_view_get_diagram (view) : NULL;
}

/* Whether the graph has so many nodes, the first of which has this title. */
static gboolean
draws (NornWindow *window, guint nodes, const char *first)
{
  const NornDiagram *diagram = diagram_of (window);

  return diagram != NULL && diagram->nodes->len == nodes
         && g_str_equal (norn_diagram_node (diagram, 0)->title, first);
}

static graphene_rect_t
locate (NornWindow *window, guint node)
{
  GtkWidget *canvas = test_find (window->quests_view, NORN_TYPE_CANVAS, NULL);

  test_wait_for_frame (canvas);
  return norn_canvas_locate (NORN_CANVAS (canvas), node);
}

static void
click_node (NornWindow *window, guint node)
{
  graphene_rect_t place = locate (window, node);

  test_click (test_find (window->quests_view, NORN_TYPE_CANVAS, NULL),
              place.origin.x + place.size.width / 2, place.origin.y + place.size.height / 2);
}

static void
pick_move (NornWindow *window, const char *search)
{
  GtkWidget *picker;

  test_keys ("ctrl+m");
  test_wait_for ((picker = test_find (window, GTK_TYPE_POPOVER, NULL)) != NULL);
  test_wait_for_frame (picker);
  test_type (search);
  test_keys ("Return");
}

static NornWindow *
open_text (const char *name, const char *text)
{
  g_autofree char *path = test_write_project (name, text);
  NornWindow *window = test_open (path);

  test_wait_for (world_of (window) != NULL);
  return window;
}

static void
test_a_detour_heads_the_plan_and_scrubbing_back_restores_it (void)
{
  NornWindow *window = open_text ("a well/detour.quest", test_well);

  test_wait_for (draws (window, 7, "Walk(yard, shed)"));
  g_assert_true (has_rows (window, NORN_TYPE_QUEST_TREE, "FetchWater (reachable · 6 steps)"));
  g_assert_cmpfloat_with_epsilon (locate (window, 1).origin.y, locate (window, 2).origin.y, 1);
  g_assert_null (test_find (window, GTK_TYPE_BUTTON, "Reroll This Step (Shift+F7)"));

  pick_move (window, "walk well");
  test_wait_for (draws (window, 8, "Walk(well, yard)"));
  g_assert_true (shows (window, "Replanned. 1 step added: Walk(well, yard)"));
  g_assert_true (has_rows (window, NORN_TYPE_WORLD_PANE, "At (1) | At(well)"));

  test_keys ("alt+Left");
  test_wait_for (draws (window, 7, "Walk(yard, shed)"));
  g_assert_false (shows (window, "Replanned. 1 step added: Walk(well, yard)"));

  test_keys ("F7");
  test_wait_for (norn_world_place (world_of (window)).branch == 1);
  test_press (test_find (window, GTK_TYPE_BUTTON, "Whole Plan"));
  test_wait_for (has_rows (window, NORN_TYPE_QUEST_TREE, "FetchWater (done)"));
  g_assert_cmpuint (norn_world_place (world_of (window)).step, ==, 6);
  test_close (window);
}

static void
test_the_princess_is_saved_after_a_detour (void)
{
  g_autofree char *path = test_shared_path ("corpus/mozok/quests/save_princess.quest");
  NornWindow *window;

  if (path == NULL)
    return;
  window = test_open (path);
  test_wait_for (draws (window, 11, "TravelTo(knight, town, castle)"));
  pick_move (window, "travel forest");
  test_wait_for (draws (window, 12, "TravelTo(knight, forest, town)"));
  test_keys ("alt+Left");
  test_wait_for (draws (window, 11, "TravelTo(knight, town, castle)"));
  test_close (window);
}

static void
test_a_step_previews_its_world_and_shows_its_source (void)
{
  NornWindow *window = open_text ("preview.quest", test_well);

  test_wait_for (draws (window, 7, "Walk(yard, shed)"));
  click_node (window, 0);
  test_wait_for (shows (window, "Preview: after step 1 of the plan"));
  g_assert_true (has_rows (window, NORN_TYPE_WORLD_PANE, "At (1) | At(shed) | At(yard) | Lies"));
  g_assert_cmpint (test_cursor_line (window, norn_session_get_path (window->session)), ==, 32);

  test_keys ("Escape");
  test_wait_for (!shows (window, "Preview: after step 1 of the plan"));
  g_assert_true (has_rows (window, NORN_TYPE_WORLD_PANE, "At (1) | At(yard) | Lies"));
  test_press (test_find (window->world_pane, GTK_TYPE_LABEL, "At(yard)"));
  test_wait_for (has_rows (window->inspector, NORN_TYPE_WHY_PANE,
                           "at(Yard) holds | at(Yard) was added at the start by Init()"));
  test_close (window);
}

static void
test_a_refused_move_and_a_lost_quest_are_explained (void)
{
  NornWindow *window = open_text ("lost.quest", test_well);

  pick_move (window, "Draw()");
  test_wait_for (has_rows (window->inspector, NORN_TYPE_WHY_PANE,
                           "Draw() cannot be applied | at(Well) does not hold"));
  pick_move (window, "smash");
  test_wait_for (has_rows (window, NORN_TYPE_QUEST_TREE, "FetchWater (unreachable)"));
  test_wait_for (has_rows (window->quests_view, NORN_TYPE_WHY_PANE, "Smash() put its goal out"));
  g_assert_true (has_rows (window->quests_view, NORN_TYPE_WHY_PANE, "lies(Bucket, Shed)"));
  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "step"));

  gtk_drop_down_set_selected (test_find (window->quests_view, GTK_TYPE_DROP_DOWN, NULL), 1);
  test_wait_for (draws (window, 2, "Draw()"));
  test_press (test_find (window, GTK_TYPE_BUTTON, "Undo"));
  test_wait_for (has_rows (window, NORN_TYPE_QUEST_TREE, "FetchWater (unreachable)"));
  g_assert_cmpuint (
      gtk_drop_down_get_selected (test_find (window->quests_view, GTK_TYPE_DROP_DOWN, NULL)), ==,
      0);
  test_close (window);
}

static void
test_an_abstract_step_opens_into_its_subquest (void)
{
  NornWindow *window = open_text ("tea.quest", test_tea);

  test_wait_for (draws (window, 3, "Heat()"));
  test_assert_text (
      test_rows (window, NORN_TYPE_QUEST_TREE),
      "MakeTea (reachable · 2 steps) | HeatWater (reachable · 2 steps) | BrewLeaves (inactive)");
  g_assert_true (shows (window, "Next: Fill(), in HeatWater"));
  click_node (window, 0);
  test_keys ("Return");
  test_wait_for (draws (window, 3, "Fill()"));
  test_keys ("ctrl+F5");
  test_wait_for (has_rows (window, NORN_TYPE_QUEST_TREE,
                           "HeatWater (done) | BrewLeaves (reachable · 1 step)"));
  test_keys ("ctrl+1 ctrl+End Up Up Up Up Up End");
  test_wait_for (draws (window, 2, "Steep()"));
  test_close (window);
}

static void
test_a_long_plan_is_drawn_in_pages_and_listed_whole (void)
{
  g_autofree char *road = test_long_road (800, FALSE);
  NornWindow *window = open_text ("road.quest", road);

  test_wait_for (draws (window, 61, "Go(s0, s1)"));
  test_press (test_find (window, GTK_TYPE_TOGGLE_BUTTON, "Show the Plan as a List"));
  test_wait_for (has_rows (window, NORN_TYPE_PLAN_VIEW, "800.  Go(s799, s800)"));
  test_keys ("ctrl+9 End Return");
  test_wait_for (shows (window, "Preview: after step 800 of the plan"));
  test_press (test_find (window, GTK_TYPE_TOGGLE_BUTTON, "Show the Plan as a List"));
  test_wait_for (draws (window, 22, "Go(s780, s781)"));
  test_close (window);
}

static void
test_the_window_types_and_stops_during_a_search (void)
{
  g_autofree char *puzzle = test_unsolvable_puzzle ();
  NornWindow *window = open_text ("puzzle.quest", puzzle);
  const NornCompilation *first = norn_playback_get_compilation (window->playback);

  test_wait_for (shows (window, "Planning Solve…"));
  g_assert_true (has_rows (window, NORN_TYPE_QUEST_TREE, "Solve (planning…)"));
  test_keys ("ctrl+1 ctrl+End");
  test_type ("# x");
  test_wait_for (norn_playback_get_compilation (window->playback) != first);
  test_keys ("ctrl+s");
  test_wait_for (g_str_has_suffix (norn_source_text (norn_compilation_source (
                                       norn_playback_get_compilation (window->playback), 0)),
                                   "# x")
                 && shows (window, "Planning Solve…"));

  test_press (test_find (window, GTK_TYPE_BUTTON, "Stop"));
  test_wait_for (has_rows (window->quests_view, NORN_TYPE_WHY_PANE, "The search was stopped"));
  test_press (test_find (window, GTK_TYPE_BUTTON, "Search Again"));
  test_wait_for (shows (window, "Planning Solve…"));
  test_close (window);
}

static void
test_a_script_takes_over_unsaved_quests_from_their_own_window (void)
{
  g_autofree char *path = test_write_project ("two windows/well.quest", test_well);
  g_autofree char *script =
      test_write_project ("two windows/play.qsf", "version 1 0\nscript play\nworlds:\n    w\n"
                                                  "projects:\n    [w] well.quest\n"
                                                  "init:\n    [w] Init()\n");
  NornWindow *alone = test_open (path), *scripted;
  GtkTextBuffer *buffer;

  test_wait_for ((buffer = norn_editor_get_buffer (alone->editor, path)) != NULL);
  test_keys ("ctrl+1 ctrl+End");
  test_type ("type Kept");
  test_wait_for (has_rows (alone, NORN_TYPE_OUTLINE, "Kept") && has_draft (path));

  scripted = test_open (script);
  test_wait_for (has_rows (scripted, NORN_TYPE_OUTLINE, "Kept"));
  g_assert_true (norn_editor_get_buffer (scripted->editor, path) == buffer);
  g_assert_false (norn_editor_is_open (alone->editor, path));
  test_wait_for (shows (alone, "“well.quest” has moved to another window"));
  test_close (alone);
  g_assert_true (has_draft (path));

  norn_editor_save_all (scripted->editor);
  test_wait_for (!norn_editor_is_modified (scripted->editor, path) && !has_draft (path));
  test_close (scripted);
}

static void
test_an_empty_quest_file_speaks_of_quests (void)
{
  g_autofree char *path = test_write_project ("empty.quest", "");
  NornWindow *window = test_open (path);

  test_wait_for (shows (window, "Quests, actions and objects appear here as you declare them"));
  test_close (window);
}

static void
test_no_move_can_be_picked_before_the_text_first_compiles (void)
{
  g_autofree char *path = test_write_project ("broken.quest", "broken\n");
  NornWindow *window = test_open (path);
  GtkWidget *button;

  test_wait_for (shows (window, "Mend the errors in the text to see what follows from it."));
  button = test_find (window->quests_view, GTK_TYPE_MENU_BUTTON, NULL);
  g_assert_false (gtk_widget_is_sensitive (button));
  g_free (test_write_project ("broken.quest", test_well));
  test_wait_for (gtk_widget_is_sensitive (button));
  test_close (window);
}

static void
test_typed_moves_and_starts_keep_to_their_world (void)
{
  g_autofree char *path = test_write_project ("twins/well.quest", test_well);
  NornWindow *window =
      open_text ("twins/play.qsf", "version 1 0\nscript play\nworlds:\n    a\n    b\n"
                                   "projects:\n    [a] well.quest\n    [b] well.quest\n"
                                   "init:\n    [a] Init()\n    [b] Init()\n");
  GtkDropDown *worlds = test_find (window->quests_view, GTK_TYPE_DROP_DOWN, NULL);
  GtkDropDown *starts =
      test_find (gtk_widget_get_next_sibling (gtk_widget_get_parent (GTK_WIDGET (worlds))),
                 GTK_TYPE_DROP_DOWN, NULL);
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (starts));

  g_assert_true (g_str_has_prefix (gtk_string_list_get_string (names, 1), "[a] "));
  g_assert_true (g_str_has_prefix (gtk_string_list_get_string (names, 2), "[b] "));
  gtk_drop_down_set_selected (worlds, 1);
  pick_move (window, "Walk(yard, well)");
  test_wait_for (norn_world_place (world_of (window)).step == 1);
  g_assert_cmpstr (norn_world_step_info (world_of (window), (NornPlace){ 0, 1 }).statement, ==,
                   "[b] Walk(yard, well)");
  test_close (window);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quests/detour", test_a_detour_heads_the_plan_and_scrubbing_back_restores_it);
  g_test_add_func ("/quests/princess", test_the_princess_is_saved_after_a_detour);
  g_test_add_func ("/quests/preview", test_a_step_previews_its_world_and_shows_its_source);
  g_test_add_func ("/quests/lost", test_a_refused_move_and_a_lost_quest_are_explained);
  g_test_add_func ("/quests/subquest", test_an_abstract_step_opens_into_its_subquest);
  g_test_add_func ("/quests/long", test_a_long_plan_is_drawn_in_pages_and_listed_whole);
  g_test_add_func ("/quests/search", test_the_window_types_and_stops_during_a_search);
  g_test_add_func ("/quests/two-windows",
                   test_a_script_takes_over_unsaved_quests_from_their_own_window);
  g_test_add_func ("/quests/empty", test_an_empty_quest_file_speaks_of_quests);
  g_test_add_func ("/quests/broken", test_no_move_can_be_picked_before_the_text_first_compiles);
  g_test_add_func ("/quests/two-worlds", test_typed_moves_and_starts_keep_to_their_world);
  return g_test_run ();
}
