/* Following causes across the three languages, under real keys and clicks. */
#include "app/canvas/canvas-private.h"
#include "app/rules/diagram-view.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"
#include "support/storm.h"

/* The network's nodes. */
enum
{
  STORM,
  CLEARING,
  RESCUE,
  UNSAFE,
  DELIVER,
  N_NODES
};

typedef struct
{
  char *path;
  NornWindow *window;
  NornCanvas *canvas;
} Fixture;

static guint32
playhead (const Fixture *self)
{
  return norn_world_place (norn_playback_get_world (self->window->playback)).step;
}

static NornNodeLook
node_look (const Fixture *self, guint node)
{
  return self->canvas->source->node_look (self->canvas->source_data, node);
}

static void
click_node (const Fixture *self, guint node)
{
  graphene_rect_t place = norn_canvas_locate (self->canvas, node);

  test_click (GTK_WIDGET (self->canvas), place.origin.x + place.size.width / 2,
              place.origin.y + place.size.height / 2);
  test_wait_for (norn_canvas_get_selected (self->canvas) == node);
}

static GtkWidget *
await_row (const Fixture *self, const char *text)
{
  GtkWidget *label;

  test_wait_for ((label = test_find (self->window->why_pane, GTK_TYPE_LABEL, text)) != NULL);
  test_wait_for_frame (label);
  return label;
}

static int
cursor_line (const Fixture *self, const char *file)
{
  g_autofree char *path = g_build_filename (self->path, file, NULL);

  return norn_editor_get_buffer (self->window->editor, path) != NULL
             ? test_cursor_line (self->window, path)
             : 0;
}

/* The storm has come and gone, and the lost quest is selected. */
static void
set_up (Fixture *self, gconstpointer data)
{
  self->path = test_write_world ("ford", STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""));
  self->window = test_open (self->path);
  test_wait_for (norn_network_view_count_nodes (self->window->network) == N_NODES);
  norn_window_focus_graph (self->window, "events");
  test_wait_for ((self->canvas = test_find (self->window->network, NORN_TYPE_CANVAS, NULL)) != NULL
                 && !self->canvas->needs_first_view);
  for (guint event = STORM; event <= CLEARING; event++)
    {
      click_node (self, event);
      test_keys ("Return");
      test_wait_for (playhead (self) == event + 1);
    }
  test_wait_for (node_look (self, DELIVER).fails
                 && node_look (self, RESCUE).state == NORN_NODE_LIVE);
  click_node (self, DELIVER);
  await_row (self, "Deliver is unreachable");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  test_close (self->window);
  g_free (self->path);
}

static void
await_storm (const Fixture *self)
{
  test_wait_for (norn_playback_get_selected_event (self->window->playback) == STORM);
  g_assert_cmpuint (playhead (self), ==, 1);
  g_assert_cmpuint (norn_canvas_get_selected (self->canvas), ==, STORM);
  await_row (self, "It made Deliver unreachable");
  test_wait_for (cursor_line (self, "events.json") == 2);
}

static void
test_one_click_leads_from_the_failed_quest_to_the_storm (Fixture *self, gconstpointer data)
{
  await_row (self, "By the rule unsafe(Ford) :- crossing(Ford) & weather(Storm)");
  test_press (await_row (self, "Stated at step 1 by “Storm”"));
  test_wait_for (cursor_line (self, "events.json") == 3);
  g_assert_cmpuint (playhead (self), ==, 2);

  test_press (await_row (self, "Go to “Storm” at Step 1"));
  await_storm (self);

  test_press (
      test_find (self->window->why_pane, GTK_TYPE_BUTTON, "Back to the Last Subject (Backspace)"));
  await_row (self, "Deliver is unreachable");
  g_assert_cmpuint (playhead (self), ==, 2);
}

static void
test_so_does_a_key_on_its_reason (Fixture *self, gconstpointer data)
{
  test_keys ("ctrl+5 Down Down shift+Return");
  await_storm (self);
}

static void
test_a_rule_in_the_network_leads_to_its_source (Fixture *self, gconstpointer data)
{
  g_assert_cmpint (node_look (self, DELIVER).shape, ==, NORN_SHAPE_BANNER);
  g_assert_cmpint (node_look (self, UNSAFE).shape, ==, NORN_SHAPE_HEXAGON);
  g_assert_cmpint (node_look (self, UNSAFE).state, ==, NORN_NODE_DIM);
  norn_playback_move (self->window->playback, -1);
  test_wait_for (node_look (self, UNSAFE).state == NORN_NODE_LIVE);
  click_node (self, UNSAFE);
  await_row (self, "unsafe(Ford) holds");
  test_wait_for (cursor_line (self, "rules.ent") == 2);
}

static void
test_a_part_that_holds_is_no_cause_of_an_absence (Fixture *self, gconstpointer data)
{
  norn_playback_move (self->window->playback, -1);
  test_keys ("ctrl+5 ctrl+a");
  test_type ("unsafe(Hill)");
  test_keys ("Return");
  await_row (self, "unsafe(Hill) does not hold");
  await_row (self, "weather(Storm) holds");
  g_assert_false (test_shows (self->window->why_pane, "Go to “Storm” at Step 1"));
}

static guint
count_proof_nodes (const Fixture *self)
{
  const NornDiagram *diagram = norn_diagram_view_get_diagram (
      test_find (self->window->proof_view, NORN_TYPE_DIAGRAM_VIEW, NULL));

  return diagram != NULL ? diagram->nodes->len : 0;
}

static void
test_a_fact_of_quests_and_a_label_have_proofs (Fixture *self, gconstpointer data)
{
  test_keys ("alt+Left ctrl+8 ctrl+5 ctrl+a");
  test_type ("Unsafe(ford)");
  test_keys ("Return");
  test_wait_for (count_proof_nodes (self) == 3);
  norn_playback_select_label (self->window->playback, "weather", "storm");
  test_wait_for (count_proof_nodes (self) == 1);
}

static gboolean
is_in_sight (const Fixture *self, guint node)
{
  graphene_rect_t place = norn_canvas_locate (self->canvas, node);

  return place.origin.y >= 0
         && place.origin.y + place.size.height
                <= (float) gtk_widget_get_height (GTK_WIDGET (self->canvas));
}

static void
test_the_network_stays_whole_as_the_timeline_grows (Fixture *self, gconstpointer data)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->canvas));

  gtk_widget_set_size_request (GTK_WIDGET (self->window->timeline), -1,
                               gtk_widget_get_height (GTK_WIDGET (self->window->timeline)) + 150);
  test_wait_for (gtk_widget_get_height (GTK_WIDGET (self->canvas)) < height);
  for (guint node = 0; node < N_NODES; node++)
    g_assert_true (is_in_sight (self, node));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/causes/one-click-leads-from-the-failed-quest-to-the-storm", Fixture, NULL, set_up,
              test_one_click_leads_from_the_failed_quest_to_the_storm, tear_down);
  g_test_add ("/causes/so-does-a-key-on-its-reason", Fixture, NULL, set_up,
              test_so_does_a_key_on_its_reason, tear_down);
  g_test_add ("/causes/a-rule-in-the-network-leads-to-its-source", Fixture, NULL, set_up,
              test_a_rule_in_the_network_leads_to_its_source, tear_down);
  g_test_add ("/causes/a-part-that-holds-is-no-cause-of-an-absence", Fixture, NULL, set_up,
              test_a_part_that_holds_is_no_cause_of_an_absence, tear_down);
  g_test_add ("/causes/a-fact-of-quests-and-a-label-have-proofs", Fixture, NULL, set_up,
              test_a_fact_of_quests_and_a_label_have_proofs, tear_down);
  g_test_add ("/causes/the-network-stays-whole-as-the-timeline-grows", Fixture, NULL, set_up,
              test_the_network_stays_whole_as_the_timeline_grows, tear_down);
  return g_test_run ();
}
