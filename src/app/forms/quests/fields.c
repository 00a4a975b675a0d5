/* Ties the edits of quests to a form's fields. */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"

#define PAGE 40
#define PAGE_IN_OVERVIEW 12

typedef struct
{
  NornQuestSpot spot;
  NornQuestEdit *edit;
  NornQuestOffers *offers;
} Binding;

/* If the cursor's line loses text, the cursor could end up outside what the form is of. */
static void
hold_cursor (const NornForm *form, const NornQuestSpot *spot, NornPatch *patch)
{
  const NornSource *source = form->scene.source;
  const NornFilePatch *file = norn_patch_find (patch, norn_source_path (source));
  guint start = norn_line_start (norn_source_text (source), form->scene.cursor);
  guint end = norn_line_end (norn_source_text (source), form->scene.cursor);
  const NornItem *first = spot->owner->syntax->items.at, *item = spot->item;

  for (guint i = 0; file != NULL && i < file->splices->len; i++)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      if (*splice->text == '\0' && splice->start <= end && splice->end > start)
        norn_patch_go_to (patch, source,
                          item != NULL && item - first > spot->owner->entry->items.start
                              ? item[-1].span.start
                              : norn_definition_words (spot->owner)->start,
                          0);
    }
}

static gboolean
edit_field (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const Binding *binding = field->subject;
  const NornQuestSpot *spot = &binding->spot;

  if (!binding->edit (spot, value, patch, error)
      || (patch->rename.name == NULL && !norn_draft_check (spot->draft, patch, NULL, error)))
    return FALSE;
  /* The overview stays while its facts are edited. */
  if (field->form->is_of_file && binding->edit == norn_quest_add_statement)
    patch->goal.path = NULL;
  else if (!field->form->is_of_file && patch->goal.path == NULL && spot->owner != NULL
           && norn_draft_find_at (spot->draft, spot->draft->file, field->form->scene.cursor)
                  == spot->owner)
    hold_cursor (field->form, spot, patch);
  return TRUE;
}

static void
offer_for_field (const NornField *field, GPtrArray *offers)
{
  const Binding *binding = field->subject;

  binding->offers (&binding->spot, offers);
  if (binding->offers == norn_offer_targets)
    norn_offer_conclusions (&binding->spot, &field->form->scene, offers);
}

void
norn_add_quest_field (NornForm *form, NornQuestSpot spot, NornField field, NornQuestEdit *edit,
                      NornQuestOffers *offers)
{
  Binding binding = { spot, edit, offers };

  field.subject = norn_form_keep (form, g_memdup2 (&binding, sizeof binding), g_free);
  field.edit = edit_field;
  field.offer = offers != NULL ? offer_for_field : NULL;
  norn_form_add (form, field);
}

void
norn_add_quest_adder (NornForm *form, NornQuestSpot spot, const char *name, NornQuestEdit *edit,
                      NornQuestOffers *offers)
{
  norn_add_quest_field (
      form, spot, (NornField){ NORN_FIELD_PICK, name, .icon = NORN_ICON_ADD, .takes_new = TRUE },
      edit, offers);
}

void
norn_add_quest_remover (NornForm *form, NornQuestSpot spot, const char *name, NornQuestEdit *edit)
{
  norn_add_quest_field (
      form, spot, (NornField){ NORN_FIELD_BUTTON, name, .icon = NORN_ICON_REMOVE }, edit, NULL);
}

void
norn_add_quest_switch (NornForm *form, NornQuestSpot spot, const char *name, gboolean is_on,
                       NornQuestEdit *edit)
{
  norn_add_quest_field (
      form, spot, (NornField){ NORN_FIELD_SWITCH, name, is_on ? "true" : "false" }, edit, NULL);
}

gboolean
norn_quest_visit (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  norn_patch_go_to (
      patch, norn_draft_source (spot->draft, spot->owner),
      spot->item != NULL ? spot->item->span.start : norn_definition_words (spot->owner)->start, 0);
  return TRUE;
}

void
norn_add_quest_link (NornForm *form, const NornDefinition *definition, const char *label)
{
  norn_add_quest_field (
      form, (NornQuestSpot){ form->reading, definition },
      (NornField){ NORN_FIELD_BUTTON, _ ("Open"),
                   label != NULL ? label : norn_draft_name (form->reading, definition) },
      norn_quest_visit, NULL);
}

void
norn_add_quest_row (NornForm *form, const NornQuestSpot *spot, const char *section, guint number)
{
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_PLAIN, "%s/%u", section, number);
  NornSpan span = spot->item != NULL ? spot->item->span : spot->owner->entry->span;

  if (span.file == spot->draft->file)
    {
      row->start = span.start;
      row->end = span.end;
    }
}

void
norn_add_quest_heading (NornForm *form, const char *key, const char *title)
{
  norn_form_add_row (form, NORN_ROW_HEADING, "%s", key);
  norn_form_add_words (form, title);
}

void
norn_add_quest_note (NornForm *form, const char *key, const char *text)
{
  norn_form_add_row (form, NORN_ROW_NOTE, "%s/note", key);
  norn_form_add_words (form, text);
}

void
norn_add_quest_aside (NornForm *form, const char *text)
{
  norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = text });
}

static void
add_page_turner (NornForm *form, NornQuestSpot spot, const char *key, const char *side,
                 const char *label)
{
  norn_form_add_row (form, NORN_ROW_PLAIN, "%s/%s", key, side);
  norn_add_quest_field (form, spot, (NornField){ NORN_FIELD_BUTTON, .value = label },
                        norn_quest_visit, NULL);
}

guint
norn_add_quest_items (NornForm *form, NornQuestSpot spot, const char *key,
                      void (*add_row) (NornForm *form, NornQuestSpot spot))
{
  g_autoptr (GPtrArray) items = norn_spot_list_items (&spot);
  const NornItem *const *at = (const NornItem *const *) items->pdata;
  guint first = form->is_of_file ? items->len - MIN (items->len, PAGE_IN_OVERVIEW) : 0, end;

  while (!form->is_of_file && first + PAGE < items->len
         && at[first + PAGE]->span.start <= form->scene.cursor)
    first += PAGE;
  end = MIN (first + PAGE, items->len);
  if (first > 0)
    add_page_turner (form, (NornQuestSpot){ spot.draft, spot.owner, at[first - MIN (first, PAGE)] },
                     key, "earlier",
                     norn_form_print (form, ngettext ("%u Earlier…", "%u Earlier…", first), first));
  for (guint i = first; i < end; i++)
    if (!(spot.item = at[i])->is_broken)
      {
        norn_add_quest_row (form, &spot, key, i);
        add_row (form, spot);
      }
  if (end < items->len)
    add_page_turner (form, (NornQuestSpot){ spot.draft, spot.owner, at[end] }, key, "later",
                     norn_form_print (form, ngettext ("%u More…", "%u More…", items->len - end),
                                      items->len - end));
  return items->len;
}
