/* Fields that reach beyond their form: links, and names that other files use. */
#include <glib/gi18n.h>

#include "app/forms/events/rows.h"
#include "compiler/symbols/rename.h"

void
norn_form_add_link (NornForm *form, const char *key, const char *text, const NornJson *value)
{
  norn_form_add_row_for (form, key, value);
  norn_form_add (form, (NornField){ NORN_FIELD_BUTTON, .value = text, .edit = norn_field_go_to,
                                    .index = value->span.start });
}

void
norn_offer_place (GPtrArray *offers, const char *label, const NornJson *value)
{
  g_autofree char *byte = g_strdup_printf ("%u", value->span.start);

  norn_offer (offers, byte, label, NULL);
}

gboolean
norn_field_go_to_offer (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornSource *source = field->form->scene.source;

  norn_patch_go_to (patch, source,
                    MIN (g_ascii_strtoull (value, NULL, 10), norn_source_length (source)), 0);
  return TRUE;
}

/* Of the project as it last compiled, but with the form's own text. NULL if that is no part of it.
 */
static NornSymbolIndex *
index_project (const NornFormScene *scene)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  gboolean is_read = FALSE;

  for (guint file = 0; scene->latest != NULL && file < scene->latest->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (scene->latest, file);
      gboolean is_own = g_str_equal (norn_source_path (source), norn_source_path (scene->source));

      g_ptr_array_add (sources, (gpointer) (is_own ? scene->source : source));
      is_read |= is_own;
    }
  return is_read ? norn_symbol_index_new (sources) : NULL;
}

static const NornMention *
find_shared_name (const NornSymbolIndex *index, const NornSpot *spot)
{
  guint file = norn_sources_find (index->sources, norn_source_path (spot->text->source));
  const NornMention *mention = norn_symbol_index_at (index, file, spot->child->span.start + 1);

  return mention != NULL && norn_mention_symbol (index, mention)->count > 1 ? mention : NULL;
}

gboolean
norn_rename_spot (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornSpot *spot = field->subject;
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (spot->text);
  g_autofree char *name = norn_typed_trim (value);
  g_autoptr (NornSymbolIndex) index = NULL;
  g_autoptr (NornRename) rename = NULL;
  const NornMention *mention = NULL;
  GPtrArray *no_files = patch->files;

  if (spot->child != NULL && g_str_equal (spot->child->string, name))
    return TRUE;
  if (!spot->edit (spot, editor, value, error))
    return FALSE;
  if (spot->child != NULL && (index = index_project (&field->form->scene)) != NULL)
    mention = find_shared_name (index, spot);
  if (mention == NULL)
    return norn_json_editor_finish (editor, patch, error);
  if ((rename = norn_rename_new (index, mention, name, field->form->scene.folder, error)) == NULL)
    return FALSE;
  patch->files = rename->patch->files;
  rename->patch->files = no_files;
  return TRUE;
}
