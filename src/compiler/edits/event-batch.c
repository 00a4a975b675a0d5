#include "compiler/edits/event-batch.h"

#include <glib/gi18n-lib.h>

#include "runtime/program.h"

typedef struct
{
  NornSource *source;
  NornRulesetText *text;
  NornJsonEditor *editor;
} File;

struct NornEventBatch
{
  const NornCompilation *compilation;
  NornReadFunc read;
  gpointer data;
  File *files; /* by the compilation's source; all NULL until it is read */
};

NornEventBatch *
norn_event_batch_new (const NornCompilation *compilation, NornReadFunc read, gpointer data)
{
  NornEventBatch batch = { compilation, read, data, g_new0 (File, compilation->sources->len) };

  return g_memdup2 (&batch, sizeof batch);
}

void
norn_event_batch_free (NornEventBatch *batch)
{
  for (guint i = 0; i < batch->compilation->sources->len; i++)
    {
      g_clear_pointer (&batch->files[i].editor, norn_json_editor_free);
      g_clear_pointer (&batch->files[i].text, norn_ruleset_text_free);
      g_clear_pointer (&batch->files[i].source, norn_source_free);
    }
  g_free (batch->files);
  g_free (batch);
}

gboolean
norn_event_batch_open (NornEventBatch *batch, guint32 event, NornOpenEvent *out_event,
                       GError **error)
{
  const NornProgram *program = batch->compilation->program;
  guint number = program->events.at[event].span.file;
  const char *path = norn_source_path (norn_compilation_source (batch->compilation, number));
  File *file = &batch->files[number];

  if (file->source == NULL && (file->source = batch->read (batch->data, path)) != NULL)
    {
      file->text = norn_ruleset_text_read (file->source, program);
      file->editor = norn_ruleset_text_edit (file->text);
    }
  *out_event = (NornOpenEvent){ file->text, file->editor };
  if (file->text != NULL)
    out_event->event =
        norn_ruleset_text_find_event (file->text, norn_program_event_name (program, event));
  if (out_event->event != NULL)
    return TRUE;
  norn_refuse_stale_edit (error);
  return FALSE;
}

NornPatch *
norn_event_batch_finish (NornEventBatch *batch, GError **error)
{
  g_autoptr (NornPatch) patch = norn_patch_new ();

  for (guint i = 0; i < batch->compilation->sources->len; i++)
    if (batch->files[i].editor != NULL
        && !norn_json_editor_finish (batch->files[i].editor, patch, error))
      return NULL;
  return g_steal_pointer (&patch);
}

gboolean
norn_refuse_stale_edit (GError **error)
{
  return norn_refuse_edit (error,
                           _ ("Nothing was changed, since the text is newer than the graph."));
}
