#include "compiler/edits/manifest-edit.h"

#include <string.h>

#include "compiler/manifest.h"

static const NornSource *
find_source (NornManifestEdit *edit, const GPtrArray *sources, const char *folder, NornPatch *patch)
{
  static const char blank[] = "{\n  \"format\": " G_STRINGIFY (NORN_PROJECT_FORMAT) "\n}\n";
  g_autofree char *path = NULL;
  g_autoptr (GBytes) text = g_bytes_new_static (blank, strlen (blank));

  for (guint file = 0; file < sources->len; file++)
    if (norn_is_manifest (norn_source_path (g_ptr_array_index (sources, file))))
      return g_ptr_array_index (sources, file);
  if (folder == NULL)
    return NULL;
  path = g_build_filename (folder, NORN_MANIFEST_NAME, NULL);
  edit->blank = norn_source_new (path, text);
  norn_patch_mark_new (patch, edit->blank);
  return edit->blank;
}

gboolean
norn_manifest_edit_begin (NornManifestEdit *edit, const GPtrArray *sources, const char *folder,
                          const char *key, NornPatch *patch)
{
  const NornSource *source = find_source (edit, sources, folder, patch);
  g_auto (NornDiagnostics) problems = { 0 };

  norn_diagnostics_init (&problems);
  if (source == NULL)
    return FALSE;
  edit->document = norn_json_read (source, 0, &problems);
  edit->root = norn_json_root (edit->document);
  edit->member = norn_json_get (edit->root, key);
  if (problems.errors > 0 || edit->root->kind != NORN_JSON_OBJECT
      || (edit->member != NULL && edit->member->kind != NORN_JSON_OBJECT))
    return FALSE;
  edit->editor = norn_json_editor_new (source, edit->root);
  return TRUE;
}

void
norn_manifest_edit_clear (NornManifestEdit *edit)
{
  G_GNUC_UNUSED g_autoptr (NornSource) blank = edit->blank;
  G_GNUC_UNUSED g_autoptr (NornJsonDocument) document = edit->document;
  G_GNUC_UNUSED g_autoptr (NornJsonEditor) editor = edit->editor;

  *edit = (NornManifestEdit){ 0 };
}
