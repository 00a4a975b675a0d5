/* Each old name under `renamed` leads straight to a name that is in use, so there are no chains and
 * no loops. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/manifest-edit.h"
#include "compiler/json-members.h"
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

/* A file that cannot be read counts as it is in the index. */
static GPtrArray *
load_saved (const NornSymbolIndex *index)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint file = 0; file < index->sources->len; file++)
    {
      const NornSource *source = g_ptr_array_index (index->sources, file);
      g_autoptr (NornSource) saved = norn_source_load (norn_source_path (source));

      if (norn_source_is_translation (source))
        norn_source_mark_translation (saved);
      g_ptr_array_add (sources, norn_source_fault (saved, NULL) == NULL
                                    ? g_steal_pointer (&saved)
                                    : norn_source_copy (source));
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
  g_auto (NornManifestEdit) edit = { 0 };
  g_autofree char *key = norn_json_quote (old_name), *value = norn_json_quote (name);
  g_autofree char *first = g_strdup_printf ("{%s: %s}", key, value);

  if (!norn_manifest_edit_begin (&edit, index->sources, rename->is_recorded ? folder : NULL,
                                 RENAMED, rename->patch))
    return !rename->is_recorded
           || norn_refuse_edit (error,
                                _ ("Mend norn.json first, since it must keep the old name."));
  if (edit.member != NULL)
    update (edit.editor, edit.member, old_name, name);
  if (rename->is_recorded && edit.member != NULL)
    norn_json_put (edit.editor, edit.member, old_name, value);
  else if (rename->is_recorded)
    norn_json_put (edit.editor, edit.root, RENAMED, first);
  return norn_json_editor_finish (edit.editor, rename->patch, error);
}
