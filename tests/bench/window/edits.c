/* Times edits of one ruleset, each until the end of the first frame whose problems, inspector and
 * graph all show it. */
#include <string.h>

#include "scenes.h"

#define EDITS 21
#define HISTORY 200
#define PAUSE_MS 150

typedef struct
{
  NornWindow *window;
  const char *path;
  NornCompilation *before;
  gboolean is_ready; /* as the frame in hand began */
  double shown_at;
} Bench;

static void
on_before_paint (Bench *self)
{
  NornCompilation *latest = norn_session_get_compilation (self->window->session);
  NornCompilation *played = norn_playback_get_compilation (self->window->playback);

  self->is_ready = self->before != NULL && latest->sources != self->before->sources
                   && (latest->program == NULL
                       || (played->program == latest->program
                           && norn_network_view_shows (self->window->network, played)));
}

static void
on_after_paint (Bench *self)
{
  if (self->is_ready && self->shown_at == 0)
    self->shown_at = meter_now ();
}

/* The end of the first `part` from a fraction of the way through the text. */
static guint
find_after (const NornSource *source, double fraction, const char *part)
{
  const char *text = norn_source_text (source);
  const char *found = strstr (text + (guint) (norn_source_length (source) * fraction), part);

  g_assert_nonnull (found);
  return (guint) (found - text + strlen (part));
}

static void
type_at (Bench *self, const NornSource *source, guint byte, const char *key)
{
  GtkTextBuffer *buffer = norn_editor_get_buffer (self->window->editor, self->path);
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset (buffer, &start,
                                      (int) norn_source_position (source, byte).offset);
  end = start;
  gtk_text_iter_forward_char (&end);
  if (key != NULL)
    gtk_text_buffer_insert_interactive (buffer, &start, key, -1, TRUE);
  else
    gtk_text_buffer_delete_interactive (buffer, &start, &end, TRUE);
}

static void
type_name (Bench *self, const NornSource *source, guint turn)
{
  type_at (self, source, find_after (source, 0.5, "\"name\": \""), "x");
}

static void
type_mistake (Bench *self, const NornSource *source, guint turn)
{
  type_at (self, source, find_after (source, 0.5, "\"name\": "), turn % 2 == 0 ? "@" : NULL);
}

static void
patch_weight (Bench *self, const NornSource *source, guint turn)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();
  guint start = find_after (source, 0.5, "\"weight\": ");

  norn_patch_replace (patch, source, start,
                      start + (guint) strcspn (norn_source_text (source) + start, ",\n}"),
                      turn % 2 == 0 ? "1.25" : "-1.25");
  norn_session_apply (self->window->session, patch);
}

static void
patch_link (Bench *self, const NornSource *source, guint turn)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autofree char *member = g_strdup_printf ("\"link %u\": \"made\", ", turn);
  guint from = find_after (source, 0.5, "\"effects\": {");
  guint to = find_after (source, 0.6 + turn * 0.01, "\"preconditions\": {");

  norn_patch_replace (patch, source, from, from, member);
  norn_patch_replace (patch, source, to, to, member);
  norn_session_apply (self->window->session, patch);
}

static void
time_edits (Bench *self, const char *name, void (*edit) (Bench *, const NornSource *, guint))
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (self->window));
  double times[EDITS + 1];

  for (guint turn = 0; turn <= EDITS; turn++)
    {
      g_autoptr (NornSource) source = norn_session_read (self->window->session, self->path);

      meter_pause (PAUSE_MS);
      self->before = norn_compilation_ref (norn_session_get_compilation (self->window->session));
      self->shown_at = 0;
      times[turn] = meter_now ();
      edit (self, source, turn);
      test_wait_for ((on_before_paint (self), self->is_ready));
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      test_wait_for (self->shown_at != 0);
      times[turn] = self->shown_at - times[turn];
      g_clear_pointer (&self->before, norn_compilation_unref);
    }
  meter_print_median (name, times + 1, EDITS);
}

void
scene_edits (NornWindow *window)
{
  g_autofree char *path = g_strdup (norn_editor_get_current_path (window->editor));
  g_autoptr (NornSource) source = NULL;
  Bench self = { window, path };
  GdkFrameClock *clock;
  guint middle;

  norn_playback_run (self.window->playback, HISTORY);
  source = norn_session_read (self.window->session, path);
  middle = norn_source_position (source, find_after (source, 0.5, "\"name\": ")).offset;
  g_action_group_activate_action (G_ACTION_GROUP (self.window), "edit", NULL);
  g_action_group_activate_action (G_ACTION_GROUP (self.window), "go-to",
                                  g_variant_new ("(^ayuu)", path, middle, middle));

  clock = gtk_widget_get_frame_clock (GTK_WIDGET (self.window));
  g_signal_connect_swapped (clock, "before-paint", G_CALLBACK (on_before_paint), &self);
  g_signal_connect_data (clock, "after-paint", G_CALLBACK (on_after_paint), &self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  time_edits (&self, "mistake", type_mistake);
  time_edits (&self, "weight", patch_weight);
  time_edits (&self, "name", type_name);
  time_edits (&self, "link", patch_link);
  g_signal_handlers_disconnect_by_data (clock, &self);
  meter_print_stall ("edits");
}
