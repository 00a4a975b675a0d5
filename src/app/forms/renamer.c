#include "app/forms/renamer.h"

#include "app/model/symbols.h"
#include "app/playback/playback-renames.h"

/* A project of more bytes would stall the window. */
#define MAX_BYTES_AT_ONCE 100000

typedef struct
{
  GPtrArray *sources;
  NornPatch *patch;
  char *folder;
  GSource *ended; /* a worker attaches it */

  NornRename *rename; /* this or the error is the result */
  GError *error;
} Job;

struct NornRenamer
{
  NornSession *session;
  NornRenamedFunc done;
  gpointer data;
  GThread *worker;
};

static void
free_job (Job *job)
{
  if (job->ended != NULL)
    g_source_destroy (job->ended);
  g_clear_pointer (&job->ended, g_source_unref);
  g_ptr_array_unref (job->sources);
  norn_patch_free (job->patch);
  g_free (job->folder);
  g_clear_pointer (&job->rename, norn_rename_free);
  g_clear_error (&job->error);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, free_job)

static Job *
make_job (NornSession *session, NornPatch *patch)
{
  Job *job = g_new0 (Job, 1);

  job->sources = norn_session_read_sources (session);
  job->patch = norn_patch_ref (patch);
  if (norn_session_is_folder (session))
    job->folder = g_strdup (norn_session_get_path (session));
  return job;
}

static gboolean
is_large (const Job *job)
{
  gsize bytes = 0;

  for (guint file = 0; file < job->sources->len; file++)
    bytes += norn_source_length (g_ptr_array_index (job->sources, file));
  return bytes > MAX_BYTES_AT_ONCE;
}

static gpointer
work (gpointer data)
{
  Job *job = data;

  job->rename = norn_rename_from_patch (job->sources, job->patch, job->folder, &job->error);
  if (job->ended != NULL)
    g_source_attach (job->ended, NULL);
  return job;
}

static gboolean
on_ended (gpointer self)
{
  norn_renamer_finish (self);
  return G_SOURCE_REMOVE;
}

NornRenamer *
norn_renamer_new (NornSession *session, NornRenamedFunc done, gpointer data)
{
  return g_memdup2 (&(NornRenamer){ g_object_ref (session), done, data }, sizeof (NornRenamer));
}

void
norn_renamer_free (NornRenamer *self)
{
  if (self->worker != NULL)
    free_job (g_thread_join (self->worker));
  g_object_unref (self->session);
  g_free (self);
}

gboolean
norn_renamer_start (NornRenamer *self, NornPatch *patch, GError **error)
{
  g_autoptr (Job) job = NULL;

  norn_renamer_finish (self);
  job = make_job (self->session, patch);
  if (is_large (job))
    {
      job->ended = g_idle_source_new ();
      g_source_set_callback (job->ended, on_ended, self, NULL);
      self->worker = g_thread_new ("rename", work, g_steal_pointer (&job));
      return TRUE;
    }
  work (job);
  if (job->rename != NULL)
    norn_session_apply_rename (self->session, job->rename);
  else
    g_propagate_error (error, g_steal_pointer (&job->error));
  return job->rename != NULL;
}

gboolean
norn_renamer_is_busy (const NornRenamer *self)
{
  return self->worker != NULL;
}

void
norn_renamer_finish (NornRenamer *self)
{
  g_autoptr (Job) job = NULL;

  if (self->worker == NULL)
    return;
  job = g_thread_join (g_steal_pointer (&self->worker));
  if (job->rename != NULL)
    norn_session_apply_rename (self->session, job->rename);
  self->done (self->data, job->error != NULL ? job->error->message : NULL);
}
