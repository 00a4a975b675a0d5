/* Preconditions, effects and influences as sentences: "settlement" "has any label". */
#include <glib/gi18n.h>

#include "app/forms/events/offers.h"
#include "app/forms/events/rows.h"

/* Translators: these follow the name of a tag or a variable, as in “harbour has deep”. */
static const char *const verb_texts[NORN_N_VERBS] = {
  [NORN_VERB_HAS] = NC_ ("tag", "has"),
  [NORN_VERB_LACKS] = NC_ ("tag", "has a label, but not"),
  [NORN_VERB_HAS_ANY] = NC_ ("tag", "has any label"),
  [NORN_VERB_HAS_NONE] = NC_ ("tag", "has no label"),
  [NORN_VERB_AT_LEAST] = NC_ ("tag", "is at least"),
  [NORN_VERB_AT_MOST] = NC_ ("tag", "is at most"),
  [NORN_VERB_ABOVE] = NC_ ("tag", "is above"),
  [NORN_VERB_BELOW] = NC_ ("tag", "is below"),
  [NORN_VERB_EQUALS] = NC_ ("tag", "is"),
  [NORN_VERB_DIFFERS] = NC_ ("tag", "is not"),
  [NORN_VERB_BECOMES] = NC_ ("tag", "becomes"),
  [NORN_VERB_GAINS] = NC_ ("tag", "gains"),
  [NORN_VERB_LOSES] = NC_ ("tag", "loses"),
  [NORN_VERB_IS_CLEARED] = NC_ ("tag", "is cleared"),
  [NORN_VERB_RISES] = NC_ ("tag", "rises by"),
  [NORN_VERB_FALLS] = NC_ ("tag", "falls by"),
  [NORN_VERB_IS_SET] = NC_ ("tag", "is set to"),
};

/* No tag that can be typed or picked is this. */
#define ENDING "<END>"

/* What a row's fields share. */
typedef struct
{
  const NornForm *form;
  NornSection section;
  const NornEntry *entry; /* NULL for the pick that adds one */
} Subject;

static const Subject *
subject_of (const NornField *field)
{
  return ((const NornSpot *) field->subject)->data;
}

static const char *
describe_verb (NornVerb verb)
{
  return g_dpgettext2 (NULL, "tag", verb_texts[verb]);
}

/* What a verb is given until the designer picks. */
static char *
guess_object (const NornForm *form, const char *tag)
{
  g_autoptr (GPtrArray) labels = norn_field_list_offers (&(NornField){ 0 });

  if (norn_ruleset_text_has_variable (form->reading, tag))
    return g_strdup ("1");
  norn_offer_labels (form, tag, labels);
  for (guint i = 0; i < labels->len; i++)
    {
      char *label = norn_typed_spell (NORN_TYPED_LABEL,
                                      ((NornOffer *) g_ptr_array_index (labels, i))->value, NULL);

      if (label != NULL)
        return label;
    }
  return g_strdup (C_ ("a new tag's label", "yes"));
}

/* ---- Offers ---- */

static void
offer_tags (const NornField *field, GPtrArray *offers)
{
  const Subject *subject = subject_of (field);
  gboolean is_effect = subject->section == NORN_EFFECTS;

  norn_offer_tags (field->form,
                   NORN_OFFER_VARIABLES | (is_effect ? 0 : NORN_OFFER_DERIVED)
                       | (subject->entry == NULL ? NORN_OFFER_PAIRS : 0),
                   offers);
  if (!is_effect || subject->entry != NULL)
    return;
  norn_offer (offers, ENDING, _ ("End the history"), NULL);
  g_ptr_array_insert (offers, 0, g_ptr_array_steal_index (offers, offers->len - 1));
}

static void
offer_verbs (const NornField *field, GPtrArray *offers)
{
  const NornEntry *entry = subject_of (field)->entry;
  NornVerb last;

  for (NornVerb verb =
           norn_list_verbs (field->form->reading, entry->section, entry->phrase.tag, &last);
       verb <= last; verb++)
    norn_offer (offers, describe_verb (verb), NULL,
                verb == NORN_VERB_BECOMES ? _ ("in place of its labels")
                : verb == NORN_VERB_GAINS ? _ ("beside its labels")
                                          : NULL);
}

static void
offer_labels (const NornField *field, GPtrArray *offers)
{
  norn_offer_labels (field->form, subject_of (field)->entry->phrase.tag, offers);
}

/* ---- Edits ---- */

static gboolean
add_entry (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const Subject *subject = spot->data;
  g_autofree char *object = NULL, *tag = norn_split_pair (subject->form, value, &object);
  NornVerb last, verb = norn_list_verbs (spot->text, subject->section, tag, &last);

  if (subject->section == NORN_EFFECTS && g_str_equal (value, ENDING))
    verb = NORN_VERB_ENDS;
  else if (verb == NORN_VERB_HAS && object == NULL)
    verb = NORN_VERB_HAS_ANY;
  else if (verb == NORN_VERB_BECOMES
           && norn_json_get (norn_json_get (spot->owner, "effects"), tag) != NULL)
    verb = NORN_VERB_GAINS;
  if (object == NULL)
    object = guess_object (subject->form, tag);
  return norn_add_entry (spot->text, editor, spot->owner, subject->section,
                         (NornTagPhrase){ tag, verb, object }, "1", error);
}

static gboolean
set_tag (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const Subject *subject = spot->data;
  NornTagPhrase phrase = subject->entry->phrase;
  NornVerb last, first = norn_list_verbs (spot->text, subject->section, value, &last);
  g_autofree char *object = guess_object (subject->form, value);

  phrase.tag = value;
  if (phrase.verb < first || phrase.verb > last)
    phrase = (NornTagPhrase){ value, first, object };
  return norn_change_entry (spot->text, editor, subject->entry, phrase, error);
}

static gboolean
set_verb (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const Subject *subject = spot->data;
  NornTagPhrase phrase = subject->entry->phrase;
  g_autofree char *object = guess_object (subject->form, phrase.tag);
  NornVerb last;

  if (!norn_verb_takes_object (phrase.verb))
    phrase.object = object;
  phrase.verb = norn_list_verbs (spot->text, subject->section, phrase.tag, &last);
  while (phrase.verb < last && !g_str_equal (describe_verb (phrase.verb), value))
    phrase.verb++;
  return norn_change_entry (spot->text, editor, subject->entry, phrase, error);
}

static gboolean
set_object (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const NornEntry *entry = ((const Subject *) spot->data)->entry;

  return norn_change_entry (spot->text, editor, entry,
                            (NornTagPhrase){ entry->phrase.tag, entry->phrase.verb, value }, error);
}

static gboolean
remove_entry (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  norn_remove_entry (spot->text, editor, ((const Subject *) spot->data)->entry);
  return TRUE;
}

static gboolean
narrow (const NornSpot *spot, NornJsonEditor *editor, const char *value, GError **error)
{
  const Subject *subject = spot->data;
  NornTagPhrase phrase = { subject->entry->phrase.tag };
  g_autofree char *object = guess_object (subject->form, phrase.tag);
  NornVerb last;

  phrase.verb = norn_list_verbs (spot->text, NORN_INFLUENCES, phrase.tag, &last);
  phrase.object = object;
  return norn_narrow_influence (spot->text, editor, subject->entry, phrase, error);
}

/* ---- Rows ---- */

static NornSpot
make_spot (NornForm *form, NornSpotEditFunc edit, const NornEntry *entry)
{
  Subject subject = { form, entry->section, entry };

  return (NornSpot){ edit, entry->owner,
                     .data = norn_form_keep (form, g_memdup2 (&subject, sizeof subject), g_free) };
}

static void
add_sentence (NornForm *form, const NornEntry *entry, gboolean goes_on)
{
  NornTagPhrase phrase = entry->phrase;

  if (goes_on)
    norn_form_add_words (form, C_ ("another test of the same tag", "and"));
  else
    norn_form_add_spot (form,
                        (NornField){ NORN_FIELD_PICK, _ ("Tag"), phrase.tag, .offer = offer_tags,
                                     .takes_new = TRUE },
                        make_spot (form, set_tag, entry));
  norn_form_add_spot (form,
                      (NornField){ NORN_FIELD_PICK,
                                   entry->section == NORN_EFFECTS ? _ ("Change") : _ ("Test"),
                                   describe_verb (phrase.verb), .offer = offer_verbs },
                      make_spot (form, set_verb, entry));
  if (norn_verb_takes_object (phrase.verb))
    norn_form_add_spot (form,
                        norn_ruleset_text_has_variable (form->reading, phrase.tag)
                            ? (NornField){ NORN_FIELD_NUMBER, _ ("Amount"), phrase.object,
                                           .offer = norn_offer_entish }
                            : (NornField){ NORN_FIELD_PICK, _ ("Label"), phrase.object,
                                           .offer = offer_labels, .takes_new = TRUE },
                        make_spot (form, set_object, entry));
}

static void
add_weight (NornForm *form, const char *key, const NornEntry *entry)
{
  form->depth++;
  norn_form_add_row_for (form, norn_form_print (form, "%s/weight", key), entry->string + 1);
  norn_form_add_words (form, C_ ("to the weight", "adds"));
  norn_form_add_spot (form, (NornField){ NORN_FIELD_WEIGHT, _ ("Weight That It Adds") },
                      (NornSpot){ norn_spot_set, .child = entry->string + 1, NORN_TYPED_NUMBER });
  norn_form_add_spot (
      form,
      (NornField){ NORN_FIELD_BUTTON, _ ("Add a Test of the Same Tag"), .icon = NORN_ICON_ADD },
      make_spot (form, narrow, entry));
  form->depth--;
}

static void
add_entry_row (NornForm *form, const char *key, const NornEntry *entry, gboolean goes_on)
{
  static const char *const removals[] = { N_ ("Remove Precondition"), N_ ("Remove Effect"),
                                          N_ ("Remove Influence") };
  NornFormRow *row = norn_form_add_row_for (
      form, key, entry->section == NORN_INFLUENCES ? entry->string : entry->key);
  guint start = entry->string->span.start + 1 + entry->start;

  if (entry->start > 0)
    row->start = MIN (start, row->end);
  if (entry->phrase.verb == NORN_VERB_ENDS)
    norn_form_add_words (form, _ ("The history ends"));
  else
    add_sentence (form, entry, goes_on && entry->section == NORN_INFLUENCES);
  norn_form_add_spot (
      form,
      (NornField){ NORN_FIELD_BUTTON, _ (removals[entry->section]), .icon = NORN_ICON_REMOVE },
      make_spot (form, remove_entry, entry));
}

/* A tag counts its own rows, so that a new row is the one with a new key. */
guint
norn_form_add_entries (NornForm *form, const char *prefix, const NornJson *owner,
                       NornSection section)
{
  GArray *entries = norn_form_keep (form, norn_list_entries (form->reading, owner, section),
                                    (GDestroyNotify) g_array_unref);
  const NornJson *tags = norn_json_get (owner, norn_section_key (section));
  guint tag = 0, piece = 0;

  for (guint i = 0; i < entries->len; i++, piece++)
    {
      const NornEntry *entry = &g_array_index (entries, NornEntry, i);
      gboolean goes_on = i > 0 && entry[-1].string == entry->string;
      const char *key;

      if (i > 0 && entry[-1].key != entry->key)
        {
          tag++;
          piece = 0;
        }
      if (piece == 0 && !norn_form_has_room (form, tags, entry->key))
        break;
      key = norn_form_print (form, "%s%s/%u/%u", prefix, norn_section_key (section), tag, piece);
      if (entry->is_unread)
        norn_form_add_misfit (form, entry->string == entry->key + 1 ? entry->key : entry->string);
      else
        add_entry_row (form, key, entry, goes_on && !entry[-1].is_unread);
      if (section == NORN_INFLUENCES && !entry->is_unread
          && (i + 1 == entries->len || entry[1].string != entry->string))
        add_weight (form, key, entry);
    }
  return entries->len;
}

void
norn_form_add_entry_adder (NornForm *form, NornField field, const NornJson *owner,
                           NornSection section)
{
  Subject subject = { form, section };

  field.kind = NORN_FIELD_PICK;
  field.offer = offer_tags;
  field.takes_new = TRUE;
  norn_form_add_spot (
      form, field,
      (NornSpot){ add_entry, owner,
                  .data = norn_form_keep (form, g_memdup2 (&subject, sizeof subject), g_free) });
}
