/* Chooses the form for the cursor's place, and gives it its title and the text that it must keep.
 */
#include <glib/gi18n.h>

#include "app/forms/quests/parts.h"
#include "compiler/project.h"

#define MAX_KEPT 10

static const struct
{
  const char *noun, *remover;
  void (*describe) (NornForm *form, NornQuestSpot spot);
} kinds[NORN_N_NAMESPACES] = {
  { N_ ("Type"), N_ ("Delete This Type"), norn_describe_type },
  { N_ ("Object"), N_ ("Delete This Object"), norn_describe_object },
  { N_ ("Relation"), N_ ("Delete This Relation"), norn_describe_quest_relation },
  { N_ ("List"), N_ ("Delete This List"), norn_describe_list },
  { N_ ("Group"), N_ ("Delete This Group"), norn_describe_group },
  { N_ ("Action"), N_ ("Delete This Action"), norn_describe_action },
  { N_ ("Quest"), N_ ("Delete This Quest"), norn_describe_quest },
};

/* The lines that could not be read: those of one definition or, for NULL, of none. */
static void
add_misread_lines (NornForm *form, const NornDefinition *owner)
{
  const NornQuestDraft *draft = form->reading;
  const char *text = norn_source_text (form->scene.source);
  guint line = 0;

  for (guint i = 0, kept = 0; i < draft->misreading.list->len && kept < MAX_KEPT; i++)
    {
      NornSpan span = g_array_index (draft->misreading.list, NornDiagnostic, i).span;

      if (span.line == line || norn_draft_find_at (draft, draft->file, span.start) != owner)
        continue;
      line = span.line;
      kept++;
      norn_form_add_kept (form, norn_skip_blanks (text, norn_line_start (text, span.start)),
                          norn_line_end (text, span.start), _ ("This line cannot be read"));
    }
}

static gboolean
delete_and_leave (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  if (!norn_quest_undeclare (spot, value, patch, error))
    return FALSE;
  norn_patch_go_to (patch, norn_draft_source (spot->draft, spot->owner), 0, 0);
  return TRUE;
}

static void
add_title (NornForm *form, NornQuestSpot spot)
{
  NornEntryKind kind = spot.owner->entry->kind;
  NornFormRow *row = norn_form_add_row (form, NORN_ROW_TITLE, "title");

  row->start = spot.owner->entry->span.start;
  row->end = spot.owner->entry->span.end;
  norn_add_quest_aside (form, _ (kinds[kind].noun));
  norn_add_quest_field (
      form, spot,
      (NornField){ NORN_FIELD_LINE, _ ("Name"), norn_draft_name (spot.draft, spot.owner) },
      norn_quest_rename, NULL);
  norn_add_quest_field (
      form, spot,
      (NornField){ NORN_FIELD_BUTTON, _ (kinds[kind].remover), .icon = "user-trash-symbolic" },
      delete_and_leave, NULL);
}

static void
add_file_title (NornForm *form)
{
  g_autofree char *title = g_path_get_basename (norn_source_name (form->scene.source));

  form->is_of_file = TRUE;
  norn_form_add_row (form, NORN_ROW_TITLE, "title");
  norn_form_add_words (form, title);
}

void
norn_describe_quests (NornForm *form)
{
  NornQuestDraft *draft = form->reading = norn_form_keep (
      form, norn_quest_draft_new (form->scene.source, form->scene.latest, form->scene.good),
      (GDestroyNotify) norn_quest_draft_free);
  guint cursor = form->scene.cursor;
  NornQuestSpot spot = { draft };

  /* A file opens with the cursor at its start, where nothing has been chosen yet. */
  if (cursor > 0 && cursor != NORN_NONE)
    spot.owner = norn_draft_find_at (draft, draft->file, cursor);
  if (spot.owner != NULL)
    add_title (form, spot);
  else
    add_file_title (form);
  add_misread_lines (form, spot.owner);
  if (norn_source_fault (form->scene.source, NULL) != NULL)
    return;
  if (spot.owner == NULL)
    norn_describe_overview (form);
  else if (!spot.owner->entry->is_broken)
    kinds[spot.owner->entry->kind].describe (form, spot);
}

static gboolean
open_file (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  norn_patch_go_to (patch, field->subject, 0, 0);
  return TRUE;
}

void
norn_describe_script (NornForm *form)
{
  const NornCompilation *latest = form->scene.latest;

  add_file_title (form);
  norn_form_add_kept (form, 0, norn_source_length (form->scene.source),
                      _ ("Scripts are edited as text"));
  norn_add_quest_heading (form, "files", _ ("Quest Files"));
  for (guint i = 0; latest != NULL && i < latest->sources->len; i++)
    {
      const NornSource *source = norn_compilation_source (latest, i);
      g_autofree char *name = g_path_get_basename (norn_source_name (source));

      if (norn_language_of (name) != NORN_LANGUAGE_QUEST)
        continue;
      norn_form_add_row (form, NORN_ROW_PLAIN, "files/%u", i);
      norn_form_add (form, (NornField){ NORN_FIELD_BUTTON, _ ("Open"), name, .edit = open_file,
                                        .subject = source });
    }
}
