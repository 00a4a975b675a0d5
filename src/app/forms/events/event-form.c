/* The form of one event, with its outcomes. */
#include <glib/gi18n.h>

#include "app/forms/events/cast-rows.h"
#include "app/model/step-text.h"
#include "compiler/names.h"

/* clang-format off */
#define OUTCOME_SHAPES \
  { "name", NORN_A_STRING }, { "weight", NORN_A_NUMBER }, { "when", NORN_A_STRING }, \
  { "effects", NORN_AN_OBJECT }, { "do", NORN_STRINGS }, { "text", NORN_RULES }
static const NornShape outcome_shapes[] = { OUTCOME_SHAPES, { NULL } };
static const NornShape event_shapes[] = {
  OUTCOME_SHAPES,
  { "preconditions", NORN_AN_OBJECT }, { "influences", NORN_AN_OBJECT },
  { "unique", NORN_A_BOOLEAN }, { "roll", NORN_AN_OBJECT }, { "modifiers", NORN_A_LIST },
  { "outcomes", NORN_A_LIST }, { "trigger", NORN_A_STRING }, { "params", NORN_STRINGS },
  { NULL },
};
/* clang-format on */

typedef struct
{
  const char *value, *label;
} Choice;

static const Choice triggers[] = { { "chance", N_ ("Happens by chance") },
                                   { "player", N_ ("Is the player’s move") },
                                   { "auto", N_ ("Happens as soon as it can") },
                                   { NULL } };
static const Choice repeats[] = { { "", N_ ("Repeats as the ruleset says") },
                                  { "true", N_ ("Happens at most once") },
                                  { "false", N_ ("Can happen again") },
                                  { NULL } };

static void
offer_choices (const NornField *field, GPtrArray *offers)
{
  for (const Choice *choice = ((const NornSpot *) field->subject)->data; choice->value != NULL;
       choice++)
    norn_offer (offers, choice->value, _ (choice->label), NULL);
}

static void
add_choice (NornForm *form, const char *name, const char *value, NornSpot spot)
{
  const Choice *choice = spot.data;

  while (choice->value != NULL && !g_str_equal (choice->value, value))
    choice++;
  norn_form_add_row_for (form, spot.key, norn_json_find_key (spot.owner, spot.key));
  norn_form_add_member (form,
                        (NornField){ NORN_FIELD_PICK, name,
                                     choice->value != NULL ? _ (choice->label) : value,
                                     .offer = offer_choices },
                        spot);
}

static void
add_repeats (NornForm *form, const NornJson *event, gboolean is_blank)
{
  const NornJson *unique = norn_json_get_as (event, "unique", NORN_A_BOOLEAN);

  if ((unique == NULL) == is_blank)
    add_choice (form, _ ("Repeats"), repeats[unique == NULL ? 0 : 2 - !!unique->boolean].value,
                (NornSpot){ NULL, event, "unique", .kind = NORN_TYPED_BOOLEAN, .data = repeats });
}

/* ---- The title. Its edits need the names of all events, which a skim lacks. ---- */

static gboolean
set_name (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autoptr (NornRulesetText) whole =
      norn_ruleset_text_read (spot->text->source, spot->text->program);
  g_autofree char *name = norn_typed_spell (NORN_TYPED_NAME, value, error);

  return name != NULL
         && norn_check_event_name (
             whole, norn_ruleset_text_event_at (whole, spot->owner->span.start + 1), name, error)
         && norn_spot_set (spot, editor, value, error);
}

static gboolean
duplicate_event (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornRulesetText *skimmed = field->form->reading;
  g_autoptr (NornRulesetText) text = norn_ruleset_text_read (skimmed->source, skimmed->program);
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (text);

  return norn_duplicate_event (text, editor, norn_ruleset_text_event_at (text, field->index), NULL,
                               error)
         && norn_json_editor_finish (editor, patch, error);
}

static gboolean
delete_event (const NornField *field, const char *value, NornPatch *patch, GError **error)
{
  const NornRulesetText *text = field->form->reading;
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (text);

  norn_delete_event (text, editor, norn_ruleset_text_event_at (text, field->index));
  if (!norn_json_editor_finish (editor, patch, error))
    return FALSE;
  norn_patch_go_to (patch, text->source, text->events[-1].span.start, 0);
  return TRUE;
}

static void
add_title (NornForm *form, const NornJson *event)
{
  norn_form_add_row_for (form, "title", event)->kind = NORN_ROW_TITLE;
  norn_form_add_member (form,
                        (NornField){ NORN_FIELD_LINE, _ ("Name of the Event"), .hint = _ ("Name"),
                                     .edit = norn_rename_spot },
                        (NornSpot){ set_name, event, "name" });
  norn_form_add (form, (NornField){ NORN_FIELD_BUTTON, _ ("Duplicate Event"),
                                    .icon = "edit-copy-symbolic", duplicate_event,
                                    .index = event->span.start + 1 });
  norn_form_add (form,
                 (NornField){ NORN_FIELD_BUTTON, _ ("Delete Event"), .icon = "user-trash-symbolic",
                              delete_event, .index = event->span.start + 1 });
}

/* ---- Odds ---- */

static const char *
describe_odds (NornForm *form, const NornJson *object)
{
  NornPlayback *playback = form->scene.playback;
  const NornWorld *world = playback != NULL ? norn_playback_get_world (playback) : NULL;
  const char *written = norn_json_get_string (object, "name");
  g_autofree char *name = norn_name_normalize (written != NULL ? written : "", -1), *chance = NULL;
  guint32 event =
      world != NULL ? norn_program_find_event (norn_world_program (world), name) : NORN_NONE;
  guint32 storyline =
      event != NORN_NONE ? norn_playback_find_storyline_for (playback, event) : NORN_NONE;

  form->is_live = TRUE;
  if (storyline == NORN_NONE)
    return "";
  if (!norn_world_is_eligible (world, storyline, event))
    return _ ("blocked now");
  if (norn_program_event_trigger (norn_world_program (world), event) != NORN_TRIGGER_CHANCE)
    return _ ("possible now");
  chance = norn_chance_text (norn_world_probability (world, storyline, event));
  /* Translators: %s is a chance, such as 12%. */
  return norn_form_print (form, _ ("%s to be next"), chance);
}

static void
add_weight (NornForm *form, const char *prefix, const NornJson *owner)
{
  gboolean is_written = norn_json_get (owner, "weight") != NULL;

  norn_form_add_row_for (form, norn_form_print (form, "%sweight", prefix),
                         norn_json_find_key (owner, "weight"));
  norn_form_add_words (form, _ ("Weight"));
  norn_form_add_member (
      form, (NornField){ NORN_FIELD_WEIGHT, _ ("Weight"), is_written ? NULL : "0" },
      (NornSpot){ NULL, owner, "weight", .kind = NORN_TYPED_NUMBER, is_written ? NULL : "0" });
}

/* ---- Sections ---- */

static void
add_section (NornForm *form, const NornJson *event, NornSection section)
{
  static const char *const texts[][3] = {
    { N_ ("Preconditions"), N_ ("Add Precondition"), N_ ("None, so it can always happen.") },
    { N_ ("Effects"), N_ ("Add Effect"),
      N_ ("None yet. Add one as a tag and a label, such as “sky: cloudy”.") },
    { N_ ("Influences"), N_ ("Add Influence"),
      N_ ("None. An influence makes it more or less likely while a tag has a label.") },
  };
  const char *key = norn_section_key (section);
  guint rows;

  norn_form_add_heading (form, key, _ (texts[section][0]), norn_json_get (event, key));
  norn_form_add_entry_adder (
      form, (NornField){ .name = _ (texts[section][1]), .icon = NORN_ICON_ADD }, event, section);
  rows = form->rows->len;
  if (section == NORN_EFFECTS)
    norn_form_add_rolls (form, event, FALSE);
  norn_form_add_entries (form, "", event, section);
  if (section == NORN_PRECONDITIONS)
    norn_form_add_when (form, "", event, FALSE);
  else if (section == NORN_EFFECTS)
    norn_form_add_changes (form, "", event, FALSE);
  else
    norn_form_add_modifiers (form, event, FALSE);
  if (form->rows->len == rows)
    norn_form_add_note (form, key, _ (texts[section][2]));
}

static gboolean
has_outcome (const NornJson *event, const NornJson *except, const char *name)
{
  const NornJson *outcomes = norn_json_get_as (event, "outcomes", NORN_A_LIST);

  for (const NornJson *outcome = NULL; (outcome = norn_json_next_item (outcomes, outcome)) != NULL;)
    if (outcome != except && g_strcmp0 (norn_json_get_string (outcome, "name"), name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
add_outcome (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *name = NULL, *quoted = NULL, *json = NULL;

  for (guint number = norn_json_count (norn_json_get (spot->owner, "outcomes")) + 1;
       name == NULL || has_outcome (spot->owner, NULL, name); number++)
    {
      g_free (name);
      name = g_strdup_printf (_ ("Outcome %u"), number);
    }
  quoted = norn_json_quote (name);
  json = norn_json_make_object ("name", quoted);
  norn_json_add_to_list (editor, spot->owner, "outcomes", json);
  return TRUE;
}

static gboolean
name_outcome (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  g_autofree char *name = norn_typed_trim (value);

  if (has_outcome (spot->data, spot->owner, name))
    return norn_refuse_edit (error, _ ("This event already has an outcome named “%s”."), name);
  return norn_spot_set (spot, editor, value, error);
}

static void
add_outcome_rows (NornForm *form, const NornJson *event, const NornJson *outcome, guint index)
{
  const char *prefix = norn_form_print (form, "outcomes/%u/", index);

  norn_form_add_row_for (form, norn_form_print (form, "%sname", prefix), outcome);
  norn_form_add_member (form,
                        (NornField){ NORN_FIELD_LINE, _ ("Name of the Outcome"),
                                     .hint = norn_form_print (form, "%u", index + 1),
                                     .edit = norn_rename_spot },
                        (NornSpot){ name_outcome, outcome, "name", .data = event });
  norn_form_add_mover (form, _ ("Move or Remove"), (NornSpot){ NULL, event, "outcomes", outcome });
  form->depth++;
  add_weight (form, prefix, outcome);
  norn_form_add_when (form, prefix, outcome, FALSE);
  norn_form_add_entries (form, prefix, outcome, NORN_EFFECTS);
  norn_form_add_changes (form, prefix, outcome, FALSE);
  norn_form_add_row (form, NORN_ROW_PLAIN, "%seffects", prefix);
  norn_form_add_entry_adder (form, (NornField){ .name = _ ("Add Effect") }, outcome, NORN_EFFECTS);
  norn_form_add_rules (form, prefix, outcome, "text", FALSE);
  if (norn_form_add_fold (form, norn_form_print (form, "%smore", prefix), _ ("More"), FALSE))
    {
      norn_form_add_when (form, prefix, outcome, TRUE);
      norn_form_add_changes (form, prefix, outcome, TRUE);
      norn_form_add_rule_adder (form, prefix, outcome, "text");
    }
  norn_form_add_strays (form, outcome, outcome_shapes);
  form->depth--;
}

static void
add_outcomes (NornForm *form, const NornJson *event)
{
  const NornJson *outcomes = norn_json_get_as (event, "outcomes", NORN_A_LIST);
  guint index = 0;

  norn_form_add_heading (form, "outcomes", _ ("Outcomes"), outcomes);
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_BUTTON, _ ("Add Outcome"), .icon = NORN_ICON_ADD },
                      (NornSpot){ add_outcome, event });
  for (const NornJson *outcome = NULL; (outcome = norn_json_next_item (outcomes, outcome)) != NULL
                                       && norn_form_has_room (form, outcomes, outcome);
       index++)
    if (outcome->kind == NORN_JSON_OBJECT)
      add_outcome_rows (form, event, outcome, index);
    else
      norn_form_add_misfit (form, outcome);
}

void
norn_form_describe_event (NornForm *form, const NornJson *event)
{
  const char *written = norn_json_get_string (event, "trigger");
  const char *trigger = written != NULL ? written : "chance";
  gboolean is_drawn = g_str_equal (trigger, "chance");

  add_title (form, event);
  add_choice (form, _ ("Trigger"), trigger,
              (NornSpot){ NULL, event, "trigger", .usual = "\"chance\"", triggers });
  norn_form_add (form, (NornField){ NORN_FIELD_ASIDE, .value = describe_odds (form, event) });
  norn_form_add_params (form, event, FALSE);
  if (g_str_equal (trigger, "player"))
    norn_form_add_params (form, event, TRUE);
  add_repeats (form, event, FALSE);
  if (is_drawn || norn_json_get (event, "weight") != NULL)
    add_weight (form, "", event);

  add_section (form, event, NORN_PRECONDITIONS);
  add_section (form, event, NORN_EFFECTS);
  if (is_drawn || norn_json_get (event, "influences") != NULL
      || norn_json_get (event, "modifiers") != NULL)
    add_section (form, event, NORN_INFLUENCES);
  norn_form_add_heading (form, "text", _ ("Text"), NULL);
  norn_form_add_rules (form, "", event, "text", FALSE);
  add_outcomes (form, event);

  if (norn_form_add_fold (form, "more", _ ("Repeats, Clauses and Dice"), FALSE))
    {
      add_repeats (form, event, TRUE);
      norn_form_add_when (form, "", event, TRUE);
      norn_form_add_rolls (form, event, TRUE);
      norn_form_add_changes (form, "", event, TRUE);
      if (is_drawn)
        norn_form_add_modifiers (form, event, TRUE);
      norn_form_add_rule_adder (form, "", event, "text");
    }
  norn_form_add_strays (form, event, event_shapes);
}
