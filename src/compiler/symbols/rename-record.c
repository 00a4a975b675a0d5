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
  for (const NornJson *key = NULL; (key = norn_json_next_key (renamed, key)) != NULL;)
    if (is_string (key, name))
      norn_json_remove (editor, renamed, key);
    else if (is_string (key + 1, old_name) && !g_str_equal (key->string, old_name))
      norn_json_set_string (editor, key + 1, name);
}

static gboolean
record (const NornSource *source, const char *old_name, const char *name, NornRename *rename,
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
    return !rename->is_recorded || norn_refuse_edit (error, _ ("Mend norn.json first, since it must keep the old name."));
  editor = norn_json_editor_new (source, root);
  if (renamed != NULL)
    update (editor, renamed, old_name, name);
  if (rename->is_recorded && renamed != NULL)
    norn_json_put (editor, renamed, old_name, value);
  else if (rename->is_recorded)
    norn_json_put (editor, root, RENAMED, first);
  return norn_json_editor_finish (editor, rename->patch, error);
}

/* A file that cannot be read counts as it is in the index. */
static GPtrArray *
load_saved (const NornSymbolIndex *index)
{
  g_autoptr (NornPatch) none = norn_patch_new ();
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint file = 0; file < index->sources->len; file++)
    {
      const NornSource *source = g_ptr_array_index (index->sources, file);
      g_autoptr (NornSource) saved = norn_source_load (norn_source_path (source));

      if (norn_source_is_translation (source))
        norn_source_mark_translation (saved);
      g_ptr_array_add (sources, norn_source_fault (saved, NULL) == NULL ? g_steal_pointer (&saved) : norn_patch_apply (none, source));
    }
  return sources;
}

gboolean
norn_symbol_is_saved (const NornSymbolIndex *index, const NornIndexedSymbol *symbol)
{
  g_autoptr (GPtrArray) sources = load_saved (index);
  g_autoptr (NornSymbolIndex) saved = NULL;

  if (norn_sources_equal (sources, index->sources))
    return TRUE;
  saved = norn_symbol_index_new (sources);
  for (guint i = 0; i < saved->n_symbols; i++)
    if (norn_symbol_kind_group (saved->symbols[i].kind) == norn_symbol_kind_group (symbol->kind)
        && g_str_equal (saved->symbols[i].key, symbol->key))
      return TRUE;
  return FALSE;
}

gboolean
norn_rename_record (const NornSymbolIndex *index, const char *folder, const char *old_name,
                    const char *name, NornRename *rename, GError **error)
{
  static const char blank[] = "{\n  \"format\": " G_STRINGIFY (NORN_PROJECT_FORMAT) "\n}\n";
  g_autofree char *path = g_build_filename (folder, NORN_MANIFEST_NAME, NULL);
  g_autoptr (GBytes) text = g_bytes_new_static (blank, strlen (blank));
  g_autoptr (NornSource) source = NULL;

  for (guint file = 0; file < index->sources->len; file++)
    if (norn_is_manifest (norn_source_path (g_ptr_array_index (index->sources, file))))
      return record (g_ptr_array_index (index->sources, file), old_name, name, rename, error);
  if (!rename->is_recorded)
    return TRUE;
  source = norn_source_new (path, text);
  norn_patch_mark_new (rename->patch, source);
  return record (source, old_name, name, rename, error);
}
