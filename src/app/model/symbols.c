#include "app/model/symbols.h"

#include "app/model/contents.h"
#include "app/model/worker.h"

#define INDEX_KEY "norn-symbol-index"

typedef struct
{
  GPtrArray *sources;
  NornSymbolIndex *last; /* may be NULL */
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_ptr_array_unref (job->sources);
  g_clear_pointer (&job->last, norn_symbol_index_unref);
  g_free (job);
}

GPtrArray *
norn_session_read_sources (NornSession *session)
{
  const NornCompilation *compilation = norn_session_get_compilation (session);
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint file = 0; compilation != NULL && file < compilation->sources->len; file++)
    {
      const NornSource *compiled = norn_compilation_source (compilation, file);
      const char *path = norn_source_path (compiled), *repair;
      const char *fault = norn_source_fault (compiled, &repair);

      if (!norn_is_console_path (path))
        g_ptr_array_add (sources, fault != NULL ? norn_source_new_missing (path, fault, repair)
                                                : norn_session_read (session, path));
    }
  return sources;
}

static void
index_in_thread (GTask *task, gpointer session, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;

  g_task_return_pointer (task,
                         job->last != NULL && norn_sources_equal (job->last->sources, job->sources)
                             ? norn_symbol_index_ref (job->last)
                             : norn_symbol_index_new (job->sources),
                         (GDestroyNotify) norn_symbol_index_unref);
}

void
norn_session_index_async (NornSession *session, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (session, cancellable, callback, data);
  NornSymbolIndex *last = g_object_get_data (G_OBJECT (session), INDEX_KEY);
  Job job = { norn_session_read_sources (session),
              last != NULL ? norn_symbol_index_ref (last) : NULL };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  norn_run_on_worker (task, index_in_thread);
}

NornSymbolIndex *
norn_session_index_finish (GAsyncResult *result)
{
  NornSymbolIndex *index = g_task_propagate_pointer (G_TASK (result), NULL);

  if (index != NULL)
    g_object_set_data_full (g_task_get_source_object (G_TASK (result)), INDEX_KEY,
                            norn_symbol_index_ref (index),
                            (GDestroyNotify) norn_symbol_index_unref);
  return index;
}
