/* The window's memory through an hour's edits of Old News, as Markdown: bench-hour [EDITS]
 *
 * Each edit is compiled, replayed and drawn. Each minute has another file, place and view. */
#include <stdlib.h>

#include "app/commands.h"
#include "app/start/projects.h"
#include "app/window/window-private.h"
#include "support/driver.h"
#include "support/footprint.h"

#define EDITS_PER_MINUTE 60
#define REPORTS 6

typedef struct
{
  NornWindow *window;
  GRand *rand;
  guint edits, length;
} Hour;

static void
command (Hour *self, const char *action)
{
  norn_activate_detailed (GTK_WIDGET (self->window), action, NULL);
}

static void
report (const Hour *self)
{
  TestFootprint footprint = test_measure_footprint ();

  g_print ("| %u | %.0f | %.0f | %.1f |\n", self->edits, footprint.resident, footprint.own,
           footprint.allocated);
}

static void
await_edit (Hour *self)
{
  NornSession *session = self->window->session;
  g_autoptr (NornCompilation) before =
      norn_compilation_ref (norn_session_get_compilation (session));

  test_wait_for (norn_session_get_compilation (session)->sources != before->sources
                 && norn_session_has_caught_up (session));
  test_wait_for_frame (GTK_WIDGET (self->window));
  if (++self->edits % MAX (self->length / REPORTS, 1) == 0)
    report (self);
}

/* Opens a file, with the cursor just after any one `part`. */
static GtkTextBuffer *
go_after (Hour *self, const char *name, const char *part)
{
  g_autofree char *path =
      g_build_filename (norn_session_get_path (self->window->session), name, NULL);
  GtkTextBuffer *buffer;
  GtkTextIter from, found;

  norn_editor_open (self->window->editor, path);
  test_wait_for ((buffer = norn_editor_get_buffer (self->window->editor, path)) != NULL);
  gtk_text_buffer_get_iter_at_offset (
      buffer, &from, g_rand_int_range (self->rand, 0, gtk_text_buffer_get_char_count (buffer)));
  g_assert_true (gtk_text_iter_forward_search (&from, part, 0, NULL, &found, NULL)
                 || gtk_text_iter_backward_search (&from, part, 0, NULL, &found, NULL));
  gtk_text_buffer_place_cursor (buffer, &found);
  gtk_text_view_scroll_mark_onscreen (norn_editor_get_view (self->window->editor),
                                      gtk_text_buffer_get_insert (buffer));
  return buffer;
}

/* It is then deleted, key by key. */
static void
type (Hour *self, GtkTextBuffer *buffer, const char *text)
{
  GtkTextIter cursor;

  for (const char *key = text; *key != '\0'; key++)
    {
      gtk_text_buffer_insert_interactive_at_cursor (buffer, key, 1, TRUE);
      await_edit (self);
    }
  for (const char *key = text; *key != '\0'; key++)
    {
      gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
      gtk_text_buffer_backspace (buffer, &cursor, TRUE, TRUE);
      await_edit (self);
    }
}

static void
weigh_in_form (Hour *self, guint times)
{
  GtkWidget *entry;

  go_after (self, "colony.json", "\"weight\": ");
  command (self, "win.edit");
  test_wait_for_frame (GTK_WIDGET (self->window));
  while (times-- > 0)
    {
      g_autofree char *weight = g_strdup_printf ("0.%u1", self->edits);

      test_wait_for ((entry = test_find (self->window->edit_pane, GTK_TYPE_ENTRY, "Weight"))
                     != NULL);
      gtk_editable_set_text (GTK_EDITABLE (entry), weight);
      norn_window_commit_typing (self->window);
      await_edit (self);
    }
}

static void
pass_minute (Hour *self)
{
  static const char *const rulesets[] = { "trade.json", "fight.json", "ship.json", "tern.json" };
  static const char *const rules[] = { "map.ent", "market.ent", "news.ent" };
  static const char *const graphs[] = { "win.graph::events", "win.graph::rules",
                                        "win.graph::quests" };
  static const char *const panes[] = { "win.inspect::world", "win.inspect::why" };
  guint minute = self->edits / EDITS_PER_MINUTE;

  command (self, graphs[minute % G_N_ELEMENTS (graphs)]);
  command (self, panes[minute % G_N_ELEMENTS (panes)]);
  type (self, go_after (self, rulesets[minute % G_N_ELEMENTS (rulesets)], "\"text\": \""),
        "It rains all day.");
  type (self, go_after (self, rules[minute % G_N_ELEMENTS (rules)], ").\n"), "wet(Tern).");
  weigh_in_form (self, 6);
  command (self, "win.save");
}

int
main (int argc, char **argv)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree char *path = NULL;
  Hour self = { .rand = rand, .length = argc > 1 ? strtoul (argv[1], NULL, 10) : 3600 };

  test_application ();
  path = norn_projects_copy_sample ("data/examples/old-news", NULL);
  g_assert_nonnull (path);
  self.window = test_open (path);
  test_wait_for (norn_session_has_caught_up (self.window->session));
  norn_playback_set_seed (self.window->playback, 1);
  command (&self, "win.rounds(uint32 10)");
  test_wait_for (test_playhead (self.window) > 0
                 && !norn_playback_is_stepping (self.window->playback));
  test_wait_for_frame (GTK_WIDGET (self.window));
  g_print (
      "| Edits | Resident, MB | Not from files, MB | Allocated, MB |\n| ---: | ---: | ---: | ---: |\n");
  report (&self);
  while (self.edits < self.length)
    pass_minute (&self);
  return 0;
}
