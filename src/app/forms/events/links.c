/* Fields that reach beyond their form: links, and names that other files use. */
#include <glib/gi18n.h>

#include "app/forms/events/rows.h"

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

gboolean
norn_rename_spot (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornSpot *spot = field->subject;
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (spot->text);
  g_autofree char *name = norn_typed_trim (value);

  if (spot->child != NULL && g_str_equal (spot->child->string, name))
    return TRUE;
  if (!spot->edit (spot, editor, value, error) || !norn_json_editor_finish (editor, patch, error))
    return FALSE;
  if (spot->child != NULL && !norn_patch_is_empty (patch))
    {
      patch->rename.name = g_steal_pointer (&name);
      patch->rename.byte = spot->child->span.start + 1;
    }
  return TRUE;
}
