#include "analysis/audit/intended.h"

#include <glib/gi18n-lib.h>

#include "compiler/edits/manifest-edit.h"
#include "compiler/names.h"

#define INTENDED "intended"

/* The words of a call's name and of each argument, without any `[world]`. */
static GStrv
split_call (const char *call)
{
  const char *world_end = *call == '[' ? strchr (call, ']') : NULL;
  g_auto (GStrv) pieces = g_strsplit_set (world_end != NULL ? world_end + 1 : call, "(,)", -1);
  g_autoptr (GStrvBuilder) keys = g_strv_builder_new ();

  for (guint i = 0; pieces[i] != NULL; i++)
    {
      const char *piece = g_strstrip (g_strdelimit (pieces[i], "\"", ' '));
      g_autofree char *key =
          g_unichar_isalpha (g_utf8_get_char (piece)) ? norn_name_key (piece) : g_strdup (piece);

      if (*piece != '\0')
        g_strv_builder_add (keys, key);
    }
  return g_strv_builder_end (keys);
}

static gboolean
matches (const char *pattern, const char *call)
{
  g_auto (GStrv) wanted = split_call (pattern), found = split_call (call);
  guint count = g_strv_length (wanted);

  if (count != 1 && count != g_strv_length (found))
    return FALSE;
  for (guint i = 0; i < count; i++)
    if (g_strcmp0 (wanted[i], found[i]) != 0 && !g_str_equal (wanted[i], "?"))
      return FALSE;
  return TRUE;
}

gboolean
norn_is_intended (const NornJsonDocument *manifest, const char *quest, const char *move)
{
  const NornJson *intended =
      manifest != NULL ? norn_json_get (norn_json_root (manifest), INTENDED) : NULL;

  for (const NornJson *key = NULL; intended != NULL && intended->kind == NORN_JSON_OBJECT
                                   && (key = norn_json_next_key (intended, key)) != NULL;)
    for (const NornJson *item = key + 1, *end = item + item->size; item < end; item++)
      if (item->kind == NORN_JSON_STRING && matches (key->string, quest)
          && matches (item->string, move))
        return TRUE;
  return FALSE;
}

NornJsonDocument *
norn_read_intentions (const NornCompilation *compilation)
{
  g_auto (NornDiagnostics) ignored = { 0 };

  norn_diagnostics_init (&ignored);
  if (compilation->manifest.file == NORN_NONE)
    return NULL;
  return norn_json_read (norn_compilation_source (compilation, compilation->manifest.file), 0,
                         &ignored);
}

gboolean
norn_mark_intended (const GPtrArray *sources, const char *folder, const char *quest,
                    const char *move, NornPatch *patch, GError **error)
{
  g_auto (NornManifestEdit) edit = { 0 };
  g_autofree char *key = norn_json_quote (quest), *item = norn_json_quote (move);
  g_autofree char *list = g_strdup_printf ("[%s]", item);
  g_autofree char *object = g_strdup_printf ("{%s: %s}", key, list);

  if (!norn_manifest_edit_begin (&edit, sources, folder, INTENDED, patch))
    return norn_refuse_edit (error, _ ("Mend norn.json first, since it lists what is intended."));
  if (edit.member == NULL)
    norn_json_put (edit.editor, edit.root, INTENDED, object);
  else if (norn_json_get (edit.member, quest) == NULL)
    norn_json_put (edit.editor, edit.member, quest, list);
  else
    norn_json_append (edit.editor, norn_json_get (edit.member, quest), item);
  return norn_json_editor_finish (edit.editor, patch, error);
}
