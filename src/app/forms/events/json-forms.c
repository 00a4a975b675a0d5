#include "app/forms/events/json-forms.h"

#include <glib/gi18n.h>

#include "app/forms/events/offers.h"
#include "app/forms/events/rows.h"
#include "compiler/events/ruleset.h"

static const NornShape project_shapes[] = {
  { "format", NORN_A_NUMBER },    { "name", NORN_A_STRING },
  { "sources", NORN_STRINGS },    { "init", NORN_STRINGS },
  { "seed", NORN_A_NUMBER },      { "renamed", NORN_AN_OBJECT },
  { "intended", NORN_AN_OBJECT }, { NULL },
};
static const NornShape language_shapes[] = {
  { "language", NORN_A_STRING }, { "model_made", NORN_A_BOOLEAN }, { "text", NORN_AN_OBJECT },
  { "grammar", NORN_AN_OBJECT }, { "names", NORN_AN_OBJECT },      { NULL },
};

static void
add_list (NornForm *form, const char *title, NornField field, NornSpot spot)
{
  norn_form_add_heading (form, spot.key, title, norn_json_get (spot.owner, spot.key));
  norn_form_add_items (form, "", field, spot);
  norn_form_add_item (form, "", field, spot);
}

static void
add_renamed (NornForm *form, const NornJson *root)
{
  const NornJson *renamed = norn_json_get_as (root, "renamed", NORN_AN_OBJECT);
  NornSpot spot = { norn_spot_set_key, root, "renamed", .usual = "\"\"" };
  guint index = 0;

  norn_form_add_heading (form, "renamed", _ ("Old Names"), renamed);
  norn_form_add_spot (
      form,
      (NornField){ NORN_FIELD_PICK, _ ("Add Old Name"), .icon = NORN_ICON_ADD, .takes_new = TRUE },
      spot);
  norn_form_add_note (form, "renamed", _ ("Renaming lists them here, for the sake of old saves."));
  for (spot.child = renamed != NULL ? norn_json_first (renamed) : NULL;
       spot.child != NULL && norn_form_has_room (form, renamed, spot.child);
       spot.child = norn_json_next (renamed, spot.child))
    {
      if (spot.child->kind != NORN_JSON_STRING || spot.child[1].kind != NORN_JSON_STRING)
        {
          norn_form_add_misfit (form, spot.child);
          continue;
        }
      norn_form_add_row_for (form, norn_form_print (form, "renamed/%u", index++), spot.child);
      norn_form_add_spot (form, (NornField){ NORN_FIELD_LINE, _ ("Old Name") }, spot);
      norn_form_add_words (form, _ ("is now"));
      norn_form_add_spot (form, (NornField){ NORN_FIELD_LINE, _ ("New Name") },
                          (NornSpot){ norn_spot_set, .child = spot.child + 1 });
      norn_form_add_remover (form, _ ("Remove Old Name"), spot);
    }
}

static void
describe_project (NornForm *form, const NornJson *root)
{
  norn_form_add_setting (
      form, _ ("Name"),
      (NornField){ NORN_FIELD_LINE, _ ("Name of the Project"), .hint = _ ("that of its folder") },
      (NornSpot){ NULL, root, "name" });
  norn_form_add_setting (
      form, _ ("Seed"),
      (NornField){ NORN_FIELD_LINE, _ ("Seed"), .hint = _ ("a fresh one each time") },
      (NornSpot){ NULL, root, "seed", .kind = NORN_TYPED_WHOLE_NUMBER });
  add_list (form, _ ("Sources"),
            (NornField){ NORN_FIELD_LINE, _ ("File, Folder or Pattern"),
                         .hint = norn_form_example (form, "rules/*.ent") },
            (NornSpot){ NULL, root, "sources" });
  norn_form_add_note (form, "sources",
                      _ ("They are read in this order. With none, the whole folder is."));
  add_list (form, _ ("Starting Actions"),
            (NornField){ NORN_FIELD_LINE, _ ("Action"), .hint = norn_form_example (form, "Init"),
                         .offer = norn_offer_actions },
            (NornSpot){ NULL, root, "init" });
  add_renamed (form, root);
  norn_form_add_strays (form, root, project_shapes);
}

static void
describe_language (NornForm *form, const NornJson *root)
{
  norn_form_add_setting (form, _ ("Name"),
                         (NornField){ NORN_FIELD_LINE, _ ("The Language’s Own Name") },
                         (NornSpot){ NULL, root, "language" });
  norn_form_add_setting (form, NULL,
                         (NornField){ NORN_FIELD_SWITCH, _ ("Made by a language model") },
                         (NornSpot){ NULL, root, "model_made", NULL, NORN_TYPED_BOOLEAN, "false" });
  norn_form_add_words_index (form, "text");
  norn_form_add_words_index (form, "grammar");
  norn_form_add_words_index (form, "names");
  norn_form_add_strays (form, root, language_shapes);
}

static void
describe_file (NornForm *form, const NornJson *root, const char *title)
{
  form->is_of_file = TRUE;
  norn_form_add_row (form, NORN_ROW_TITLE, "title")->end = root->span.start + 1;
  norn_form_add_words (form, title);
  if (root->kind != NORN_JSON_OBJECT)
    norn_form_add_misfit (form, root);
  else if (norn_is_manifest (norn_source_path (form->scene.source)))
    describe_project (form, root);
  else if (norn_source_is_translation (form->scene.source))
    describe_language (form, root);
  else
    norn_form_describe_ruleset (form);
}

void
norn_form_describe_json (NornForm *form)
{
  const NornSource *source = form->scene.source;
  NornRulesetText *text =
      norn_ruleset_text_skim (source, norn_form_program (form), form->scene.cursor);
  const NornJson *event = norn_ruleset_text_event_at (text, form->scene.cursor);

  form->reading = norn_form_keep (form, text, (GDestroyNotify) norn_ruleset_text_free);
  if (norn_is_manifest (norn_source_path (source)))
    describe_file (form, text->root, _ ("Project"));
  else if (norn_source_is_translation (source))
    {
      if (!norn_form_describe_words (form))
        describe_file (form, text->root, _ ("Language"));
    }
  else if (event != NULL)
    norn_form_describe_event (form, event);
  else if ((text->root->size == 1 || norn_ruleset_recognize (source))
           && !norn_form_describe_words (form))
    describe_file (form, text->root, _ ("Ruleset"));
}
