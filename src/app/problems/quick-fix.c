#include "app/problems/quick-fix.h"

#include "app/editor/buffer.h"

/* The editor does not say when a file has loaded. */
#define RETRY_MS 20
#define MAX_TRIES 250

typedef struct
{
  GWeakRef editor;
  NornCompilation *compilation;
  const NornDiagnostic *problem;
  guint tries;
} Fix;

static void
free_fix (gpointer data)
{
  Fix *fix = data;

  g_weak_ref_clear (&fix->editor);
  norn_compilation_unref (fix->compilation);
  g_free (fix);
}

static void
replace (NornEditorBuffer *buffer, const NornSource *source, const NornDiagnostic *problem)
{
  GtkTextBuffer *text = GTK_TEXT_BUFFER (buffer);
  GtkTextIter start, end;

  norn_editor_buffer_get_iter (buffer, &start,
                               norn_source_position (source, problem->span.start).offset);
  norn_editor_buffer_get_iter (buffer, &end,
                               norn_source_position (source, problem->span.end).offset);
  gtk_text_buffer_begin_user_action (text);
  gtk_text_buffer_delete (text, &start, &end);
  gtk_text_buffer_insert (text, &start, problem->fix, -1);
  gtk_text_buffer_end_user_action (text);
}

static gboolean
try_fix (gpointer data)
{
  Fix *fix = data;
  g_autoptr (NornEditor) editor = g_weak_ref_get (&fix->editor);
  const NornSource *source = norn_compilation_source (fix->compilation, fix->problem->span.file);
  g_autoptr (NornSource) present = NULL;
  NornEditorBuffer *buffer;

  if (editor == NULL || fix->tries++ == MAX_TRIES)
    return G_SOURCE_REMOVE;
  buffer = NORN_EDITOR_BUFFER (norn_editor_get_buffer (editor, norn_source_path (source)));
  if (buffer == NULL || norn_editor_buffer_is_filling (buffer))
    return G_SOURCE_CONTINUE;
  present = norn_source_new (norn_source_path (source), norn_editor_buffer_get_bytes (buffer));
  if (norn_source_equal (source, present))
    replace (buffer, source, fix->problem);
  return G_SOURCE_REMOVE;
}

void
norn_apply_fix (NornEditor *editor, NornCompilation *compilation, const NornDiagnostic *problem)
{
  const NornSource *source = norn_compilation_source (compilation, problem->span.file);
  guint offset = norn_source_position (source, problem->span.start).offset;
  Fix *fix = g_new0 (Fix, 1);

  g_weak_ref_init (&fix->editor, editor);
  fix->compilation = norn_compilation_ref (compilation);
  fix->problem = problem;
  norn_editor_reveal (editor, norn_source_path (source), offset, offset, TRUE);
  g_timeout_add_full (G_PRIORITY_DEFAULT, RETRY_MS, try_fix, fix, free_fix);
}
