/* Editing on the event canvas, with real drags and keys. */
#include <string.h>

#include "app/canvas/canvas-private.h"
#include "app/network/network-view-private.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/worlds.h"

#define PAIR "{'events': [\n  {'name': 'Sow'},\n  {'name': 'Reap'}\n]}\n"

enum
{
  SOW,
  REAP
};

typedef struct
{
  char *path, *places;
  NornWindow *window;
  NornNetworkView *view;
  NornCanvas *canvas;
} Fixture;

static void
open_window (Fixture *self)
{
  self->window = test_open (self->path);
  self->view = self->window->network;
  self->canvas = self->view->canvas;
  test_wait_for (norn_network_view_count_nodes (self->view) > 0 && !self->canvas->needs_first_view);
}

static void
set_up (Fixture *self, gconstpointer name)
{
  self->path = test_write_project (name, PAIR);
  self->places = norn_places_locate (self->path);
  open_window (self);
}

static void
tear_down (Fixture *self, gconstpointer name)
{
  norn_editor_save_all (self->window->editor);
  test_wait_for (!norn_editor_is_modified (self->window->editor, self->path));
  test_close (self->window);
  g_free (self->places);
  g_free (self->path);
}

/* From a fraction of one node's width to another node, or so far below it. */
static void
drag (Fixture *self, guint from, float across, guint to, float below)
{
  graphene_rect_t start = norn_canvas_locate (self->canvas, from),
                  end = norn_canvas_locate (self->canvas, to);
  GtkWidget *canvas = GTK_WIDGET (self->canvas);

  test_hold (canvas, start.origin.x + start.size.width * across,
             start.origin.y + start.size.height / 2);
  test_point (canvas, end.origin.x + end.size.width / 2,
              end.origin.y + end.size.height / 2 + below);
  test_wait_for (self->canvas->is_dragging);
  test_release ();
  test_wait_for (!self->canvas->is_dragging);
}

static guint
count_edges (Fixture *self)
{
  return self->canvas->layout->graph->edges->len;
}

static float
drop_of (Fixture *self, guint node)
{
  return self->canvas->layout->boxes[node].top - self->canvas->layout->boxes[SOW].top;
}

static gboolean
places_have (Fixture *self, const char *part)
{
  g_autofree char *text = NULL;

  return g_file_get_contents (self->places, &text, NULL, NULL) && strstr (text, part) != NULL;
}

static void
test_a_link_is_dragged_and_removed (Fixture *self, gconstpointer name)
{
  NornBox reap = self->canvas->layout->boxes[REAP];

  drag (self, SOW, 1, REAP, 0);
  test_wait_for (test_shows (self->view, "“Sow” will set “sow” to “done”. “Reap” will need that."));
  test_keys ("Return");
  test_wait_for (count_edges (self) == 1);
  g_assert_false (
      norn_world_is_eligible (norn_playback_get_world (self->window->playback), NORN_MAIN, REAP));
  g_assert_cmpmem (&reap, sizeof reap, &self->canvas->layout->boxes[REAP], sizeof reap);

  test_keys ("Left e Delete");
  test_wait_for (count_edges (self) == 0);
  test_wait_for (test_shows (self->window, "Removed “sow: done” from “Reap”."));
  gtk_widget_activate (test_find (self->window->toasts, GTK_TYPE_BUTTON, "Undo"));
  test_wait_for (count_edges (self) == 1);
  g_assert_false (g_file_test (self->places, G_FILE_TEST_EXISTS));
}

static void
test_moves_are_undone_in_turn_and_kept (Fixture *self, gconstpointer name)
{
  float drop;

  drag (self, REAP, 0.5F, SOW, 120);
  g_assert_cmpfloat (drop = drop_of (self, REAP), >, 90);
  test_wait_for (places_have (self, "event \"Reap\""));
  test_keys ("Insert");
  test_enter ("Feast");
  test_wait_for (norn_canvas_get_selected (self->canvas) == 2);

  test_keys ("ctrl+z");
  test_wait_for (norn_network_view_count_nodes (self->view) == 2);
  g_assert_cmpfloat_with_epsilon (drop_of (self, REAP), drop, 0.01);
  test_keys ("ctrl+z");
  test_wait_for (drop_of (self, REAP) == 0 && !g_file_test (self->places, G_FILE_TEST_EXISTS));
  test_keys ("ctrl+shift+z ctrl+a ctrl+g");
  test_enter ("Farm");
  test_wait_for (places_have (self, " in \"Farm\""));

  norn_editor_save_all (self->window->editor);
  test_wait_for (!norn_editor_is_modified (self->window->editor, self->path));
  test_close (self->window);
  open_window (self);
  g_assert_cmpfloat_with_epsilon (drop_of (self, REAP), drop, 1);
  g_assert_cmpuint (self->canvas->frames->len, ==, 1);
}

static void
test_events_are_duplicated_and_deleted (Fixture *self, gconstpointer name)
{
  norn_playback_select_event (self->window->playback, SOW);
  test_keys ("ctrl+2 ctrl+d");
  test_wait_for (norn_canvas_get_selected (self->canvas) == 1);
  g_assert_cmpstr (self->canvas->source->node_look (self->canvas->source_data, 1).title, ==,
                   "Sow 2");
  test_keys ("ctrl+a Delete");
  test_wait_for (test_shows (self->view, "No Events Yet"));
  test_keys ("ctrl+z");
  test_wait_for (norn_network_view_count_nodes (self->view) == 3);
}

static void
test_places_are_never_written_through_a_link (Fixture *self, gconstpointer name)
{
  g_autofree char *other = test_write_project ("other.txt", "kept\n"), *text = NULL;
  g_autoptr (GFile) places = g_file_new_for_path (self->places);

  g_assert_true (g_file_make_symbolic_link (places, other, NULL, NULL));
  drag (self, REAP, 0.5F, SOW, 120);
  test_wait_for (test_shows (self->window, "The places are not saved in “linked.json.places”. "
                                           "It is a symbolic link, or not an ordinary file."));
  g_assert_true (g_file_get_contents (other, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "kept\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/network-editing/a-link-is-dragged-and-removed", Fixture, "links.json", set_up,
              test_a_link_is_dragged_and_removed, tear_down);
  g_test_add ("/network-editing/moves-are-undone-in-turn-and-kept", Fixture, "moves.json", set_up,
              test_moves_are_undone_in_turn_and_kept, tear_down);
  g_test_add ("/network-editing/events-are-duplicated-and-deleted", Fixture, "copies.json", set_up,
              test_events_are_duplicated_and_deleted, tear_down);
  g_test_add ("/network-editing/places-are-never-written-through-a-link", Fixture, "linked.json",
              set_up, test_places_are_never_written_through_a_link, tear_down);
  return g_test_run ();
}
