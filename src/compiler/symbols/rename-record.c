/* Each old name under `renamed` leads straight to a name that is in use, so there are no chains and
 * no loops. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/manifest.h"
#include "compiler/names.h"
#include "compiler/symbols/rename-checks.h"

#define RENAMED "renamed"

static gboolean
is_string (const NornJson *value, const char *name)
{
  g_autofree char *normal =
      value->kind == NORN_JSON_STRING ? norn_name_normalize (value->string, -1) : NULL;

  return g_strcmp0 (normal, name) == 0;
}

static void
update (NornJsonEditor *editor, const NornJson *renamed, const char *old_name, const char *name)
{
  g_autofree char *quoted = norn_json_quote (name);

  for (const NornJson *key = NULL; (key = norn_json_next_key (renamed, key)) != NULL;)
    if (is_string (key, name))
      norn_json_remove (editor, renamed, key);
    else if (is_string (key + 1, old_name) && !g_str_equal (key->string, old_name))
      norn_json_set_string (editor, key + 1, name);
  norn_json_put (editor, renamed, old_name, quoted);
}

static gboolean
record (const NornSource *source, const char *old_name, const char *name, NornPatch *patch,
        GError **error)
{
  g_auto (NornDiagnostics) problems = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  g_autoptr (NornJsonEditor) editor = NULL;
  g_autofree char *key = norn_json_quote (old_name), *value = norn_json_quote (name);
  g_autofree char *first = g_strdup_printf ("{%s: %s}", key, value);
  const NornJson *root, *renamed;

  norn_diagnostics_init (&problems);
  document = norn_json_read (source, 0, &problems);
  root = norn_json_root (document);
  renamed = norn_json_get (root, RENAMED);
  if (problems.errors > 0 || root->kind != NORN_JSON_OBJECT
      || (renamed != NULL && renamed->kind != NORN_JSON_OBJECT))
    return norn_refuse_edit (error, _ ("Mend norn.json first, since it must keep the old name."));
  editor = norn_json_editor_new (source, root);
  if (renamed != NULL)
    update (editor, renamed, old_name, name);
  else
    norn_json_put (editor, root, RENAMED, first);
  return norn_json_editor_finish (editor, patch, error);
}

gboolean
norn_rename_record (const NornSymbolIndex *index, const char *folder, const char *old_name,
                    const char *name, NornPatch *patch, GError **error)
{
  static const char blank[] = "{\n  \"format\": " G_STRINGIFY (NORN_PROJECT_FORMAT) "\n}\n";
  g_autofree char *path = g_build_filename (folder, NORN_MANIFEST_NAME, NULL);
  g_autoptr (GBytes) text = g_bytes_new_static (blank, strlen (blank));
  g_autoptr (NornSource) source = NULL;

  for (guint file = 0; file < index->sources->len; file++)
    if (norn_is_manifest (norn_source_path (g_ptr_array_index (index->sources, file))))
      return record (g_ptr_array_index (index->sources, file), old_name, name, patch, error);
  source = norn_source_new (path, text);
  norn_patch_mark_new (patch, source);
  return record (source, old_name, name, patch, error);
}
