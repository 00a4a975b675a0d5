#include "app/export/export-job.h"

#include <glib/gi18n.h>

#include "analysis/catch-up.h"
#include "app/model/worker.h"
#include "compiler/export/destination.h"
#include "compiler/language.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"

#define WORK_SLICE 1000000

typedef struct
{
  NornCompileJob *compiling;
  const NornExportFormat *format;
  gboolean has_seed;
  guint64 seed;
  char *init; /* by name, since the text may be newer than the playback; or NULL */
} Making;

typedef struct
{
  NornExport *export;
  char *destination;
} Writing;

static void
free_making (gpointer data)
{
  Making *making = data;

  norn_compile_job_free (making->compiling);
  g_free (making->init);
  g_free (making);
}

static void
clear_export (gpointer data)
{
  NornExport *export = data;

  g_free (export->project);
  g_free (export->file_name);
  g_clear_pointer (&export->compilation, norn_compilation_unref);
  g_clear_pointer (&export->output, norn_output_free);
}

void
norn_export_unref (NornExport *export)
{
  g_atomic_rc_box_release_full (export, clear_export);
}

/* What the world finds wrong with the sources joins the export's compilation. */
static NornStatus
start_world (NornExport *export, const Making *making, GCancellable *cancellable,
             NornWorld **out_world)
{
  g_autoptr (NornCompilation) compiled = norn_compilation_ref (export->compilation);
  NornWorldConfig config = { .seed =
                                 making->has_seed ? making->seed : norn_compilation_seed (compiled),
                             .translate = norn_translate };
  NornStatus status;

  config.has_init = making->init != NULL
                    && norn_look_up_move (compiled->program, making->init, &config.init, NULL);
  if ((status = norn_world_new (compiled->program, &config, out_world)) != NORN_OK)
    return status;
  while ((status = norn_world_settle (*out_world, WORK_SLICE)) == NORN_BUDGET_SPENT)
    if (g_cancellable_is_cancelled (cancellable))
      return status;
  norn_compilation_unref (export->compilation);
  export->compilation = norn_compilation_review (compiled, *out_world, status);
  return export->compilation->errors == 0 && status == NORN_OK
                 && norn_program_is_joined (compiled->program)
             ? norn_catch_up_until_cancelled (*out_world, cancellable)
             : status;
}

static gboolean
make (NornExport *export, const Making *making, GCancellable *cancellable, GError **error)
{
  g_autoptr (NornWorld) world = NULL;
  g_autoptr (NornOutput) namer = norn_output_new ();
  g_autofree char *name = NULL, *stem = NULL, *fault = NULL;
  NornStatus status = NORN_OK;

  if ((export->compilation = norn_compile_job_run (making->compiling, cancellable, error)) == NULL)
    return FALSE;
  if (export->compilation->program != NULL)
    status = start_world (export, making, cancellable, &world);
  if (export->compilation->errors > 0)
    return TRUE;
  if (status != NORN_OK)
    {
      fault = status == NORN_FAULT || status == NORN_REFUSED
                  ? norn_describe_fault (world)
                  : g_strdup (_ ("There is not enough memory."));
      g_set_error_literal (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_FAILED, fault);
      return FALSE;
    }
  name = norn_export_name_project (export->compilation, export->project);
  stem = norn_output_make_name (namer, name);
  export->file_name = g_strconcat (stem, export->format->suffix, NULL);
  export->output = norn_export_make (
      export->format, &(NornExportRequest){ export->compilation, world, name, cancellable }, error);
  return export->output != NULL;
}

static void
make_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Making *making = data;
  NornExport *export = g_atomic_rc_box_new0 (NornExport);
  GError *error = NULL;

  *export = (NornExport){ making->format, g_strdup (making->compiling->path) };
  if (make (export, making, cancellable, &error))
    g_task_return_pointer (task, export, (GDestroyNotify) norn_export_unref);
  else
    {
      norn_export_unref (export);
      g_task_return_error (task, error);
    }
}

void
norn_export_make_async (NornSession *session, const NornExportFormat *format,
                        GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  const NornWorld *world = norn_playback_get_world (norn_session_get_playback (session));
  NornWorldConfig config = world != NULL ? norn_world_config (world) : (NornWorldConfig){ 0 };
  Making making = { norn_session_make_job (session), format, world != NULL, config.seed,
                    config.has_init ? norn_move_text (norn_world_program (world), &config.init)
                                    : NULL };

  g_task_set_task_data (task, g_memdup2 (&making, sizeof making), free_making);
  norn_run_on_worker (task, make_in_thread);
}

NornExport *
norn_export_make_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

gboolean
norn_export_can_be_written (const NornExport *export)
{
  return export->output != NULL && export->output->refusals.errors == 0;
}

static void
free_writing (gpointer data)
{
  Writing *writing = data;

  norn_export_unref (writing->export);
  g_free (writing->destination);
  g_free (writing);
}

static void
write_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Writing *writing = data;
  const NornExport *export = writing->export;
  GError *error = NULL;

  if (norn_output_write (export->output, writing->destination, export->project,
                         export->compilation->sources, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

void
norn_export_write_async (NornExport *export, const char *destination, GAsyncReadyCallback callback,
                         gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);
  Writing writing = { g_atomic_rc_box_acquire (export), g_strdup (destination) };

  g_task_set_task_data (task, g_memdup2 (&writing, sizeof writing), free_writing);
  norn_run_on_worker (task, write_in_thread);
}
