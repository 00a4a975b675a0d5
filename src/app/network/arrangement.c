#include "app/network/arrangement.h"

#include <glib/gi18n.h>

#include "app/start/portal.h"
#include "compiler/edits/files.h"

#define SAVE_DELAY_MS 300
#define MAX_STEPS 100
#define STEP_PATIENCE G_TIME_SPAN_SECOND

/* A board as it was on the other side of a step. */
typedef struct
{
  char *view;
  NornBoard *board;
  guint stamp;
} Step;

struct _NornArrangement
{
  GObject parent_instance;

  GFile *file;
  GFileMonitor *monitor;
  GBytes *contents; /* as last read or written; NULL if there was no file */
  NornPlaces *places;
  NornBoard *passing;

  GQueue steps[2]; /* to redo and to undo, the next first */
  gint64 goes_on_until;
  guint save_source;
  gboolean has_renames, has_failed;
};

G_DEFINE_FINAL_TYPE (NornArrangement, norn_arrangement, G_TYPE_OBJECT)

static void
free_step (gpointer data)
{
  Step *step = data;

  g_free (step->view);
  norn_board_free (step->board);
  g_free (step);
}

static void
drop_steps (GQueue *steps, gboolean only_passing)
{
  for (guint i = steps->length; i-- > 0;)
    if (!only_passing || ((Step *) g_queue_peek_nth (steps, i))->view == NULL)
      free_step (g_queue_pop_nth (steps, i));
}

static gboolean
are_equal (GBytes *one, GBytes *other)
{
  return one != NULL && other != NULL ? g_bytes_equal (one, other) : one == other;
}

/* It is written unasked, so a link that came with the project must not choose where. */
static gboolean
is_plain_file (NornArrangement *self)
{
  GFileType type = g_file_query_file_type (self->file, G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL);

  return type == G_FILE_TYPE_REGULAR || type == G_FILE_TYPE_UNKNOWN;
}

static void
load (NornArrangement *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents =
      is_plain_file (self) ? g_file_load_bytes (self->file, NULL, NULL, &error) : NULL;

  if (contents == NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    {
      self->places->is_foreign = TRUE;
      return;
    }
  if (are_equal (contents, self->contents))
    return;
  g_bytes_unref (self->contents);
  self->contents = g_steal_pointer (&contents);
  norn_places_read (self->places, self->contents);
  drop_steps (&self->steps[FALSE], FALSE);
  drop_steps (&self->steps[TRUE], FALSE);
  g_signal_emit_by_name (self, "changed");
}

static void
on_file_changed (NornArrangement *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
    load (self);
}

/* Gives why it could not, or NULL. */
static char *
write_file (NornArrangement *self, GBytes *contents)
{
  const char *path = g_file_peek_path (self->file);
  g_autoptr (GString) text = NULL;
  g_autoptr (GError) error = NULL;
  GStatBuf status;
  gboolean exists = g_stat (path, &status) == 0;

  if (!is_plain_file (self))
    return g_strdup (_ ("It is a symbolic link, or not an ordinary file."));
  if (self->places->is_foreign)
    return g_strdup (_ ("This version of Norn cannot read all of it."));
  if (exists && norn_explain_unwritable (path, &status) != NULL)
    return g_strdup (norn_explain_unwritable (path, &status));
  if (contents == NULL)
    return g_file_delete (self->file, NULL, &error) ? NULL : g_strdup (error->message);
  text = g_string_new_len (g_bytes_get_data (contents, NULL), (gssize) g_bytes_get_size (contents));
  return norn_write_file (path, text, exists ? &status : NULL);
}

static void
save (gpointer data)
{
  NornArrangement *self = data;
  g_autoptr (GBytes) contents = norn_places_write (self->places);
  g_autofree char *name = g_filename_display_basename (g_file_peek_path (self->file));
  g_autofree char *failure = NULL;

  g_clear_handle_id (&self->save_source, g_source_remove);
  self->has_renames = FALSE;
  if (are_equal (contents, self->contents))
    return;
  if ((failure = write_file (self, contents)) == NULL)
    {
      g_bytes_unref (self->contents);
      self->contents = g_steal_pointer (&contents);
    }
  else if (!self->has_failed)
    {
      g_autofree char *message =
          g_strdup_printf (_ ("The places are not saved in “%s”. %s"), name, failure);

      g_signal_emit_by_name (self, "failed", message);
    }
  self->has_failed = failure != NULL;
}

static void
norn_arrangement_dispose (GObject *object)
{
  NornArrangement *self = NORN_ARRANGEMENT (object);

  self->has_failed = TRUE;
  if (self->save_source != 0)
    save (self);
  g_clear_object (&self->monitor);
  G_OBJECT_CLASS (norn_arrangement_parent_class)->dispose (object);
}

static void
norn_arrangement_finalize (GObject *object)
{
  NornArrangement *self = NORN_ARRANGEMENT (object);

  drop_steps (&self->steps[FALSE], FALSE);
  drop_steps (&self->steps[TRUE], FALSE);
  g_object_unref (self->file);
  g_bytes_unref (self->contents);
  norn_places_free (self->places);
  norn_board_free (self->passing);
  G_OBJECT_CLASS (norn_arrangement_parent_class)->finalize (object);
}

static void
norn_arrangement_class_init (NornArrangementClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_arrangement_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_arrangement_finalize;
  g_signal_new ("changed", NORN_TYPE_ARRANGEMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("failed", NORN_TYPE_ARRANGEMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_arrangement_init (NornArrangement *self)
{
  self->places = norn_places_new ();
  self->passing = norn_board_new ();
}

NornArrangement *
norn_arrangement_new (const char *project)
{
  NornArrangement *self = g_object_new (NORN_TYPE_ARRANGEMENT, NULL);
  g_autofree char *shadow =
      norn_portal_is_alone (project) ? norn_portal_make_shadow (project) : NULL;
  g_autofree char *path = norn_places_locate (shadow != NULL ? shadow : project);

  self->file = g_file_new_for_path (path);
  self->monitor = g_file_monitor_file (self->file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor != NULL)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_file_changed), self,
                             G_CONNECT_SWAPPED);
  load (self);
  return self;
}

NornBoard *
norn_arrangement_get_board (NornArrangement *self, const char *view)
{
  return view != NULL ? norn_places_board (self->places, view) : self->passing;
}

void
norn_arrangement_forget_passing (NornArrangement *self)
{
  norn_board_free (self->passing);
  self->passing = norn_board_new ();
  drop_steps (&self->steps[FALSE], TRUE);
  drop_steps (&self->steps[TRUE], TRUE);
}

void
norn_arrangement_begin_step (NornArrangement *self, const char *view, guint stamp, gboolean goes_on)
{
  const Step *last = g_queue_peek_head (&self->steps[TRUE]);
  gint64 now = g_get_monotonic_time ();

  if (!goes_on || now > self->goes_on_until || last == NULL || last->stamp != stamp
      || g_strcmp0 (last->view, view) != 0)
    {
      Step step = { g_strdup (view), norn_board_copy (norn_arrangement_get_board (self, view)),
                    stamp };

      g_queue_push_head (&self->steps[TRUE], g_memdup2 (&step, sizeof step));
    }
  if (self->steps[TRUE].length > MAX_STEPS)
    free_step (g_queue_pop_tail (&self->steps[TRUE]));
  drop_steps (&self->steps[FALSE], FALSE);
  self->goes_on_until = goes_on ? now + STEP_PATIENCE : 0;
  if (view != NULL)
    norn_arrangement_save_soon (self);
}

gboolean
norn_arrangement_replay (NornArrangement *self, gboolean is_undo, guint stamp, gboolean is_forced)
{
  Step *step = g_queue_peek_head (&self->steps[is_undo]);
  NornBoard *board, present;

  if (step == NULL || (step->stamp != stamp && !is_forced))
    return FALSE;
  board = norn_arrangement_get_board (self, step->view);
  present = *board;
  *board = *step->board;
  *step->board = present;
  step->stamp = stamp;
  g_queue_push_head (&self->steps[!is_undo], g_queue_pop_head (&self->steps[is_undo]));
  self->goes_on_until = 0;
  if (step->view != NULL)
    norn_arrangement_save_soon (self);
  g_signal_emit_by_name (self, "changed");
  return TRUE;
}

void
norn_arrangement_save_soon (NornArrangement *self)
{
  g_clear_handle_id (&self->save_source, g_source_remove);
  self->save_source = g_timeout_add_once (SAVE_DELAY_MS, save, self);
}

void
norn_arrangement_follow_edit (NornArrangement *self, const NornProgram *before,
                              const NornProgram *after)
{
  g_autoptr (GList) boards = g_hash_table_get_values (self->places->boards);

  norn_board_follow_edit (self->passing, before, after);
  for (GList *board = boards; board != NULL; board = board->next)
    self->has_renames |= norn_board_follow_edit (board->data, before, after);
}

void
norn_arrangement_follow_renaming (NornArrangement *self, const NornRenaming *renaming)
{
  g_autoptr (GList) boards = g_hash_table_get_values (self->places->boards);

  norn_board_follow_renaming (self->passing, renaming);
  for (GList *board = boards; board != NULL; board = board->next)
    self->has_renames |= norn_board_follow_renaming (board->data, renaming);
}

void
norn_arrangement_follow_save (NornArrangement *self)
{
  if (self->has_renames)
    norn_arrangement_save_soon (self);
}
