/* Each buffer has its own undo history. A step of several files is known by their texts before and
 * after it: when an undo takes one of them from after to before, the others follow, or it is put
 * back. */
#include "app/editor/scribe.h"

#include <glib/gi18n.h>

#include "app/editor/splicing.h"
#include "compiler/edits/files.h"

typedef struct
{
  char *path;
  GBytes *texts[2]; /* before and after */
  GWeakRef buffer;  /* whose history has the step */
} Share;

/* A patch to apply, or a joint step to take the files of to one side. */
typedef struct
{
  NornPatch *patch;
  GPtrArray *step; /* of Share */
  guint side;
} Job;

struct _NornScribe
{
  GObject parent_instance;

  NornEditor *editor;
  GQueue jobs;
  GPtrArray *steps; /* the joint ones, oldest first */
  GBytes *left;     /* the text that an undo or redo is leaving */
  gboolean is_writing;
};

G_DEFINE_FINAL_TYPE (NornScribe, norn_scribe, G_TYPE_OBJECT)

static guint refused_signal, arrived_signal, done_signal;

static void work (NornScribe *self);

static void
free_share (gpointer data)
{
  Share *share = data;

  g_free (share->path);
  g_bytes_unref (share->texts[0]);
  g_bytes_unref (share->texts[1]);
  g_weak_ref_clear (&share->buffer);
  g_free (share);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->patch, norn_patch_free);
  g_ptr_array_unref (job->step);
  g_free (job);
}

static void
add_job (NornScribe *self, Job job)
{
  g_queue_push_tail (&self->jobs, g_memdup2 (&job, sizeof job));
  work (self);
}

static NornEditorBuffer *
buffer_of (NornScribe *self, const Share *share)
{
  return NORN_EDITOR_BUFFER (norn_editor_get_buffer (self->editor, share->path));
}

static void
replay (NornEditorBuffer *buffer, guint side)
{
  (side == 0 ? gtk_text_buffer_undo : gtk_text_buffer_redo) (GTK_TEXT_BUFFER (buffer));
}

static void
before_replay (NornScribe *self, NornEditorBuffer *buffer)
{
  g_bytes_unref (self->left);
  self->left = g_bytes_ref (norn_editor_buffer_get_bytes (buffer));
}

static gboolean
has_crossed (NornScribe *self, const GPtrArray *step, NornEditorBuffer *buffer, guint side)
{
  for (guint i = 0; i < step->len; i++)
    {
      const Share *share = g_ptr_array_index (step, i);

      if (buffer_of (self, share) == buffer)
        return g_bytes_equal (self->left, share->texts[!side])
               && norn_editor_buffer_equals (buffer, share->texts[side]);
    }
  return FALSE;
}

static void
after_replay (NornScribe *self, NornEditorBuffer *buffer, guint side)
{
  for (guint i = self->steps->len; i-- > 0 && !self->is_writing;)
    if (has_crossed (self, g_ptr_array_index (self->steps, i), buffer, side))
      {
        self->is_writing = TRUE;
        replay (buffer, !side);
        self->is_writing = FALSE;
        add_job (self, (Job){ NULL, g_ptr_array_ref (g_ptr_array_index (self->steps, i)), side });
        return;
      }
}

static void
after_undo (NornScribe *self, NornEditorBuffer *buffer)
{
  after_replay (self, buffer, 0);
}

static void
after_redo (NornScribe *self, NornEditorBuffer *buffer)
{
  after_replay (self, buffer, 1);
}

static void
follow (NornScribe *self, NornEditorBuffer *buffer)
{
  g_signal_handlers_disconnect_by_data (buffer, self);
  g_signal_connect_object (buffer, "undo", G_CALLBACK (before_replay), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "redo", G_CALLBACK (before_replay), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "undo", G_CALLBACK (after_undo), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (buffer, "redo", G_CALLBACK (after_redo), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

/* Opens a job's files. False while any is loading. */
static gboolean
is_ready (NornScribe *self, const Job *job)
{
  gboolean has_all = TRUE;

  for (guint i = 0; i < job->step->len; i++)
    {
      NornDocument *document = norn_editor_open_behind (
          self->editor, ((Share *) g_ptr_array_index (job->step, i))->path);
      const NornDocumentStatus *status = norn_document_get_status (document);

      g_signal_handlers_disconnect_by_data (document, self);
      if ((status->is_loaded || status->load_error != NULL)
          && !norn_editor_buffer_is_filling (norn_document_get_buffer (document)))
        continue;
      g_signal_connect_object (document, "status-changed", G_CALLBACK (work), self,
                               G_CONNECT_SWAPPED);
      has_all = FALSE;
    }
  return has_all;
}

static void
refuse (NornScribe *self, const char *format, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *message = g_strdup_printf (format, name);

  g_signal_emit (self, refused_signal, 0, message);
}

static gboolean
check (NornScribe *self, const Job *job)
{
  for (guint i = 0; i < job->step->len; i++)
    {
      const Share *share = g_ptr_array_index (job->step, i);
      NornEditorBuffer *buffer = buffer_of (self, share);

      if (buffer != NULL && norn_editor_buffer_equals (buffer, share->texts[!job->side]))
        continue;
      refuse (self,
              buffer == NULL
                  ? _ ("Nothing was changed, since “%s” cannot be edited. Its tab says why.")
              : job->patch != NULL
                  ? _ ("Nothing was changed, since “%s” has changed meanwhile. Try again.")
                  : _ ("That step changed “%s” too. Undo the later edits there first."),
              share->path);
      return FALSE;
    }
  return TRUE;
}

/* Edits that cancel out may lie between. A tab that was closed has lost its history, and one that
 * was edited has lost what it could redo. */
static void
cross (Share *share, NornEditorBuffer *buffer, guint side)
{
  g_autoptr (NornEditorBuffer) holder = g_weak_ref_get (&share->buffer);
  gboolean (*can_replay) (GtkTextBuffer *) =
      side == 0 ? gtk_text_buffer_get_can_undo : gtk_text_buffer_get_can_redo;

  while (holder == buffer && can_replay (GTK_TEXT_BUFFER (buffer))
         && !norn_editor_buffer_equals (buffer, share->texts[side]))
    replay (buffer, side);
  if (norn_editor_buffer_equals (buffer, share->texts[side]))
    return;
  g_weak_ref_set (&share->buffer, NULL);
  norn_editor_buffer_fill (buffer, share->texts[side], TRUE);
}

static void
arrive (NornScribe *self, const NornPatch *patch)
{
  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);

      if (file->path == patch->goal.path)
        {
          g_autoptr (GBytes) text = norn_file_patch_apply (file);

          g_signal_emit (self, arrived_signal, 0, file->path,
                         (guint) g_utf8_strlen (g_bytes_get_data (text, NULL), patch->goal.byte),
                         !norn_patch_is_empty (patch));
        }
    }
}

static void
write_patch (NornScribe *self, const Job *job)
{
  for (guint i = 0; i < job->step->len; i++)
    {
      Share *share = g_ptr_array_index (job->step, i);
      NornEditorBuffer *buffer = buffer_of (self, share);

      norn_splice_buffer (buffer, norn_patch_find (job->patch, share->path));
      share->texts[1] = g_bytes_ref (norn_editor_buffer_get_bytes (buffer));
      g_weak_ref_set (&share->buffer, buffer);
    }
  if (job->step->len > 1)
    g_ptr_array_add (self->steps, g_ptr_array_ref (job->step));
  arrive (self, job->patch);
}

static void
do_job (NornScribe *self, const Job *job)
{
  if (job->patch != NULL)
    write_patch (self, job);
  for (guint i = 0; i < job->step->len && job->step->len > 1; i++)
    {
      Share *share = g_ptr_array_index (job->step, i);

      follow (self, buffer_of (self, share));
      if (job->patch == NULL)
        cross (share, buffer_of (self, share), job->side);
    }
}

static void
work (NornScribe *self)
{
  if (self->is_writing)
    return;
  self->is_writing = TRUE;
  while (!g_queue_is_empty (&self->jobs) && is_ready (self, g_queue_peek_head (&self->jobs)))
    {
      Job *job = g_queue_pop_head (&self->jobs);

      if (check (self, job))
        do_job (self, job);
      free_job (job);
    }
  self->is_writing = FALSE;
  if (!norn_scribe_is_waiting (self))
    g_signal_emit (self, done_signal, 0);
}

static gboolean
make_file (NornScribe *self, const NornFilePatch *file)
{
  g_autoptr (GString) text = g_string_new_len (g_bytes_get_data (file->base, NULL),
                                               (gssize) g_bytes_get_size (file->base));
  g_autofree char *name = g_filename_display_basename (file->path), *failure = NULL,
                  *message = NULL;

  if (g_file_test (file->path, G_FILE_TEST_EXISTS)
      || (failure = norn_write_file (file->path, text, NULL)) == NULL)
    return TRUE;
  message = g_strdup_printf (_ ("No file was changed, since “%s” cannot be. %s"), name, failure);
  g_signal_emit (self, refused_signal, 0, message);
  return FALSE;
}

static void
norn_scribe_finalize (GObject *object)
{
  NornScribe *self = NORN_SCRIBE (object);

  g_queue_clear_full (&self->jobs, free_job);
  g_ptr_array_unref (self->steps);
  g_bytes_unref (self->left);
  G_OBJECT_CLASS (norn_scribe_parent_class)->finalize (object);
}

static void
norn_scribe_class_init (NornScribeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_scribe_finalize;
  refused_signal = g_signal_new ("refused", NORN_TYPE_SCRIBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  done_signal = g_signal_new ("done", NORN_TYPE_SCRIBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  arrived_signal = g_signal_new ("arrived", NORN_TYPE_SCRIBE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_UINT, G_TYPE_BOOLEAN);
}

static void
norn_scribe_init (NornScribe *self)
{
  self->steps = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
}

NornScribe *
norn_scribe_new (NornEditor *editor)
{
  NornScribe *self = g_object_new (NORN_TYPE_SCRIBE, NULL);

  self->editor = editor;
  return self;
}

void
norn_scribe_apply (NornScribe *self, NornPatch *patch)
{
  g_autoptr (GPtrArray) step = g_ptr_array_new_with_free_func (free_share);
  const char *current = norn_editor_get_current_path (self->editor);

  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);
      Share share = { .texts = { file->base } };

      if (file->is_new && !make_file (self, file))
        return;
      if (file->splices->len == 0)
        continue;
      share.path = g_strdup (file->path);
      g_bytes_ref (file->base);
      g_ptr_array_add (step, g_memdup2 (&share, sizeof share));
    }
  if (step->len > 0 && (current == NULL || norn_patch_find (patch, current) == NULL))
    norn_editor_open (self->editor, ((Share *) g_ptr_array_index (step, 0))->path);
  add_job (self, (Job){ norn_patch_ref (patch), g_steal_pointer (&step), 1 });
}

gboolean
norn_scribe_is_waiting (NornScribe *self)
{
  return !g_queue_is_empty (&self->jobs);
}
