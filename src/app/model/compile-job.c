#include "app/model/compile-job.h"

#include "app/model/project-files.h"
#include "compiler/events/ruleset.h"
#include "compiler/project.h"

void
norn_compile_job_free (NornCompileJob *job)
{
  g_free (job->path);
  g_hash_table_unref (job->unsaved);
  g_clear_pointer (&job->previous, norn_compilation_unref);
  g_clear_pointer (&job->console, norn_source_free);
  g_clear_pointer (&job->files, g_ptr_array_unref);
  g_free (job);
}

/* The compiler reads any file that is open, lest it drop out halfway through an edit. Merely
 * looking at some other JSON must not make it a ruleset. */
static gboolean
is_bystander (gpointer path, gpointer text, gpointer data)
{
  const NornCompileJob *job = data;
  g_autoptr (NornSource) source = NULL;

  if (!job->is_folder || job->previous == NULL || norn_language_of (path) != NORN_LANGUAGE_JSON
      || norn_is_manifest (path) || norn_sources_find (job->previous->sources, path) != NORN_NONE)
    return FALSE;
  source = norn_source_new (path, text);
  return !norn_ruleset_recognize (source);
}

NornCompilation *
norn_compile_job_run (NornCompileJob *job, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) sources = NULL;

  g_hash_table_foreach_remove (job->unsaved, is_bystander, job);
  if ((sources = norn_project_load (job->path, job->unsaved, cancellable, error)) == NULL)
    return NULL;
  if (job->console != NULL)
    {
      g_ptr_array_add (sources, g_steal_pointer (&job->console));
      norn_project_add_loaded (sources, sources->len - 1, job->unsaved, cancellable);
    }
  job->files = norn_list_project_files (job->is_folder ? job->path : NULL, sources, cancellable);
  return job->previous != NULL && norn_sources_equal (job->previous->sources, sources)
             ? norn_compilation_ref (job->previous)
             : norn_compile (sources);
}
