#include "compiler/edits/event-entries.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/typed-values.h"
#include "compiler/events/phrase.h"

#define END_KEY "<END>"

static const char *const signs[NORN_N_VERBS] = {
  [NORN_VERB_HAS] = "",       [NORN_VERB_LACKS] = "!",     [NORN_VERB_HAS_ANY] = "*",
  [NORN_VERB_HAS_NONE] = "!", [NORN_VERB_AT_LEAST] = ">=", [NORN_VERB_AT_MOST] = "<=",
  [NORN_VERB_ABOVE] = ">",    [NORN_VERB_BELOW] = "<",     [NORN_VERB_EQUALS] = "=",
  [NORN_VERB_DIFFERS] = "!=", [NORN_VERB_BECOMES] = "",    [NORN_VERB_GAINS] = "+",
  [NORN_VERB_LOSES] = "-",    [NORN_VERB_IS_CLEARED] = "", [NORN_VERB_RISES] = "+=",
  [NORN_VERB_FALLS] = "-=",   [NORN_VERB_IS_SET] = "=",    [NORN_VERB_ENDS] = "",
};

const char *
norn_section_key (NornSection section)
{
  return section == NORN_PRECONDITIONS ? "preconditions"
         : section == NORN_EFFECTS     ? "effects"
                                       : "influences";
}

gboolean
norn_verb_takes_object (NornVerb verb)
{
  return verb != NORN_VERB_HAS_ANY && verb != NORN_VERB_HAS_NONE && verb != NORN_VERB_IS_CLEARED
         && verb != NORN_VERB_ENDS;
}

static gboolean
takes_amount (NornVerb verb)
{
  return (verb >= NORN_VERB_AT_LEAST && verb <= NORN_VERB_DIFFERS)
         || (verb >= NORN_VERB_RISES && verb <= NORN_VERB_IS_SET);
}

NornVerb
norn_list_verbs (const NornRulesetText *text, NornSection section, const char *tag,
                 NornVerb *out_last)
{
  static const NornVerb firsts[] = { NORN_VERB_HAS, NORN_VERB_AT_LEAST, NORN_VERB_BECOMES,
                                     NORN_VERB_RISES, NORN_VERB_ENDS };
  guint group = 2 * (section == NORN_EFFECTS) + norn_ruleset_text_has_variable (text, tag);

  *out_last = firsts[group + 1] - 1;
  return firsts[group];
}

/* ---- Reading ---- */

static void
clear_entry (gpointer entry)
{
  g_free ((char *) ((NornEntry *) entry)->phrase.object);
}

/* The verb with the longest sign that fits. A variable's bare number is compared or set. */
static void
read_phrase (const NornRulesetText *text, NornEntry *entry)
{
  g_autofree char *piece =
      g_strndup (entry->string->string + entry->start, entry->end - entry->start);
  NornVerb last, first = norn_list_verbs (text, entry->section, entry->phrase.tag, &last);
  NornVerb best = NORN_N_VERBS;
  gboolean is_effect = entry->section == NORN_EFFECTS;

  for (NornVerb verb = first; verb <= last && verb < NORN_VERB_ENDS; verb++)
    if (g_str_has_prefix (piece, signs[verb])
        && (piece[strlen (signs[verb])] != '\0') == norn_verb_takes_object (verb)
        && (best == NORN_N_VERBS || strlen (signs[verb]) > strlen (signs[best])))
      best = verb;
  entry->phrase.object = norn_typed_trim (piece + (best < NORN_N_VERBS ? strlen (signs[best]) : 0));
  if (takes_amount (first) && g_ascii_isdigit (piece[*piece == '-' && !is_effect]))
    best = is_effect ? NORN_VERB_IS_SET : NORN_VERB_EQUALS;
  entry->phrase.verb = best;
  entry->is_unread = best == NORN_N_VERBS;
}

static void
add_pieces (const NornRulesetText *text, GArray *entries, NornEntry entry)
{
  NornRange piece = { 0 };
  guint count = entries->len;

  while (norn_next_piece (entry.string->string, &piece))
    {
      entry.start = piece.start;
      entry.end = piece.end;
      read_phrase (text, &entry);
      g_array_append_val (entries, entry);
    }
  if (entries->len > count)
    return;
  read_phrase (text, &entry);
  entry.is_unread |= !norn_typed_is_blank (entry.string->string);
  entry.end = strlen (entry.string->string);
  g_array_append_val (entries, entry);
}

static void
add_unread (GArray *entries, NornEntry entry)
{
  entry.is_unread = TRUE;
  g_array_append_val (entries, entry);
}

static void
add_influences (const NornRulesetText *text, GArray *entries, NornEntry entry)
{
  const NornJson *weights = entry.key + 1;

  for (entry.string = norn_json_first (weights); entry.string != NULL;
       entry.string = norn_json_next (weights, entry.string))
    if (entry.string->kind == NORN_JSON_STRING && entry.string[1].kind == NORN_JSON_NUMBER)
      add_pieces (text, entries, entry);
    else
      add_unread (entries, entry);
}

GArray *
norn_list_entries (const NornRulesetText *text, const NornJson *owner, NornSection section)
{
  const NornJson *tags = norn_json_get (owner, norn_section_key (section));
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (NornEntry));

  g_array_set_clear_func (entries, clear_entry);
  for (const NornJson *key = NULL;
       norn_json_is (tags, NORN_JSON_OBJECT) && (key = norn_json_next_key (tags, key)) != NULL;)
    {
      NornEntry entry = { { key->string, NORN_VERB_ENDS }, section, owner, key, key + 1 };

      if (section == NORN_EFFECTS && g_str_equal (key->string, END_KEY))
        g_array_append_val (entries, entry);
      else if (key[1].kind != (section == NORN_INFLUENCES ? NORN_JSON_OBJECT : NORN_JSON_STRING))
        add_unread (entries, entry);
      else if (section == NORN_INFLUENCES)
        add_influences (text, entries, entry);
      else
        add_pieces (text, entries, entry);
    }
  return entries;
}

/* ---- Writing ---- */

/* Whether a space follows a mark where the file's preconditions and effects first have it. */
static gboolean
is_spaced (const NornRulesetText *text, const char *mark)
{
  const NornJson *end = text->root + text->root->size;

  for (const NornJson *key = text->root; key + 1 < end; key++)
    if (key->kind == NORN_JSON_STRING && key[1].kind == NORN_JSON_OBJECT
        && (g_str_equal (key->string, "effects") || g_str_equal (key->string, "preconditions")))
      for (const NornJson *value = key + 2; value <= key + key[1].size; value++)
        if (value->kind == NORN_JSON_STRING && strstr (value->string, mark) != NULL)
          return strstr (value->string, mark)[1] == ' ';
  return TRUE;
}

static char *
spell_phrase (const NornRulesetText *text, NornSection section, NornTagPhrase phrase,
              GError **error)
{
  gboolean is_amount = takes_amount (phrase.verb);
  g_autofree char *object = NULL;
  NornVerb last, first = norn_list_verbs (text, section, phrase.tag, &last);

  if (phrase.verb < first || phrase.verb > last)
    {
      norn_refuse_edit (error,
                        takes_amount (first) ? _ ("“%s” holds a number, not labels.")
                                             : _ ("“%s” holds labels, not a number."),
                        phrase.tag);
      return NULL;
    }
  if (!norn_verb_takes_object (phrase.verb))
    return g_strdup (signs[phrase.verb]);
  object =
      norn_typed_spell (is_amount ? NORN_TYPED_AMOUNT : NORN_TYPED_LABEL, phrase.object, error);
  if (object == NULL)
    return NULL;
  return g_strconcat (signs[phrase.verb], is_amount && is_spaced (text, "=") ? " " : "", object,
                      NULL);
}

static gboolean
check_tag (const char *tag, GError **error)
{
  g_autofree char *spelt = norn_typed_spell (NORN_TYPED_TAG, tag, error);

  return spelt != NULL;
}

static char *
replace_piece (const char *string, guint start, guint end, const char *piece)
{
  return g_strdup_printf ("%.*s%s%s", (int) start, string, piece, string + end);
}

static char *
join_piece (const NornRulesetText *text, const char *string, const char *piece)
{
  NornRange last = { 0 };

  for (NornRange next = { 0 }; norn_next_piece (string, &next);)
    last = next;
  if (last.end == 0)
    return g_strdup (piece);
  return g_strdup_printf ("%.*s;%s%s%s", (int) last.end, string, is_spaced (text, ";") ? " " : "",
                          piece, string + last.end);
}

static gboolean
has_piece (const char *string, const char *piece)
{
  for (NornRange at = { 0 }; norn_next_piece (string, &at);)
    if (at.end - at.start == strlen (piece) && g_str_has_prefix (string + at.start, piece))
      return TRUE;
  return FALSE;
}

static gboolean
is_alone (const NornEntry *entry)
{
  NornRange first = { 0 }, second;

  if (entry->phrase.verb == NORN_VERB_ENDS || !norn_next_piece (entry->string->string, &first))
    return TRUE;
  second = first;
  return !norn_next_piece (entry->string->string, &second);
}

static gboolean
refuse_clearing (const char *tag, GError **error)
{
  return norn_refuse_edit (
      error, _ ("“%s” cannot be both cleared and changed. “Becomes” replaces all of its labels."),
      tag);
}

/* For a precondition or an effect. */
static gboolean
add_piece (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *owner,
           NornSection section, const char *tag, const char *piece, GError **error)
{
  const NornJson *string = norn_json_get (norn_json_get (owner, norn_section_key (section)), tag);
  g_autofree char *result = NULL;

  if (string == NULL)
    {
      result = norn_json_quote (piece);
      norn_json_add_to_map (editor, owner, norn_section_key (section), tag, result);
      return TRUE;
    }
  if (string->kind != NORN_JSON_STRING)
    return norn_refuse_edit (error, _ ("“%s” has a mistake on line %u. Mend that first."), tag,
                             string->span.line);
  if (section == NORN_EFFECTS && (*piece == '\0' || norn_typed_is_blank (string->string)))
    return refuse_clearing (tag, error);
  if (section == NORN_PRECONDITIONS && has_piece (string->string, piece))
    return norn_refuse_edit (error, _ ("The event already needs that."));
  result = join_piece (text, string->string, piece);
  norn_json_set_string (editor, string, result);
  return TRUE;
}

static void
add_influence (NornJsonEditor *editor, const NornJson *owner, const char *tag, const char *tests,
               const char *weight)
{
  const NornJson *weights = norn_json_get (norn_json_get (owner, "influences"), tag);
  g_autofree char *json = norn_json_make_object (tests, weight);

  if (weights != NULL)
    norn_json_insert (editor, weights, NULL, tests, weight);
  else
    norn_json_add_to_map (editor, owner, "influences", tag, json);
}

gboolean
norn_add_entry (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *owner,
                NornSection section, NornTagPhrase phrase, const char *weight, GError **error)
{
  g_autofree char *piece = NULL, *number = NULL;

  if (phrase.verb == NORN_VERB_ENDS)
    {
      norn_json_add_to_map (editor, owner, "effects", END_KEY, "\"\"");
      return TRUE;
    }
  if (!check_tag (phrase.tag, error)
      || (piece = spell_phrase (text, section, phrase, error)) == NULL)
    return FALSE;
  if (section != NORN_INFLUENCES)
    return add_piece (text, editor, owner, section, phrase.tag, piece, error);
  if ((number = norn_typed_spell (NORN_TYPED_NUMBER, weight, error)) != NULL)
    add_influence (editor, owner, phrase.tag, piece, number);
  return number != NULL;
}

static void
set_string (NornJsonEditor *editor, const NornEntry *entry, const char *string)
{
  if (entry->section == NORN_INFLUENCES)
    norn_json_rename (editor, entry->key + 1, entry->string, string);
  else
    norn_json_set_string (editor, entry->string, string);
}

gboolean
norn_narrow_influence (const NornRulesetText *text, NornJsonEditor *editor, const NornEntry *entry,
                       NornTagPhrase phrase, GError **error)
{
  g_autofree char *piece = spell_phrase (text, NORN_INFLUENCES, phrase, error), *tests = NULL;

  if (piece == NULL)
    return FALSE;
  tests = join_piece (text, entry->string->string, piece);
  set_string (editor, entry, tests);
  return TRUE;
}

/* With the semicolon after it, or else the one before. */
static void
remove_piece (NornJsonEditor *editor, const NornEntry *entry)
{
  const char *string = entry->string->string;
  NornRange cut = { entry->start, entry->end }, next = cut;
  g_autofree char *rest = NULL;

  if (norn_next_piece (string, &next))
    cut.end = next.start;
  else
    for (next = (NornRange){ 0 }; norn_next_piece (string, &next) && next.end < entry->end;)
      cut.start = next.end;
  rest = replace_piece (string, cut.start, cut.end, "");
  set_string (editor, entry, rest);
}

static gboolean
move_influence (const NornRulesetText *text, NornJsonEditor *editor, const NornEntry *entry,
                const char *tag, const char *tests, GError **error)
{
  const NornJson *tags = norn_json_get (entry->owner, "influences"), *weights = entry->key + 1;
  NornSpan span = entry->string[1].span;
  g_autofree char *weight =
      g_strndup (norn_source_text (text->source) + span.start, span.end - span.start);

  if (!is_alone (entry)
      && norn_ruleset_text_has_variable (text, tag) != takes_amount (entry->phrase.verb))
    return norn_refuse_edit (error, _ ("The other tests of this influence do not suit “%s”."), tag);
  if (norn_json_count (weights) == 1 && norn_json_get (tags, tag) == NULL)
    {
      norn_json_rename (editor, tags, entry->key, tag);
      set_string (editor, entry, tests);
      return TRUE;
    }
  if (norn_json_holds_only (text->source, weights, entry->string))
    norn_json_remove (editor, tags, entry->key);
  else
    norn_json_remove (editor, weights, entry->string);
  add_influence (editor, entry->owner, tag, tests, weight);
  return TRUE;
}

gboolean
norn_change_entry (const NornRulesetText *text, NornJsonEditor *editor, const NornEntry *entry,
                   NornTagPhrase phrase, GError **error)
{
  const NornJson *tags = norn_json_get (entry->owner, norn_section_key (entry->section));
  const NornJson *key = norn_json_find_key (tags, phrase.tag);
  g_autofree char *piece = spell_phrase (text, entry->section, phrase, error), *string = NULL;
  gboolean stays = key == entry->key || g_str_equal (phrase.tag, entry->phrase.tag);

  if (piece == NULL || (!stays && !check_tag (phrase.tag, error)))
    return FALSE;
  if (stays && phrase.verb == entry->phrase.verb
      && (!norn_verb_takes_object (phrase.verb)
          || g_str_equal (phrase.object, entry->phrase.object)))
    return TRUE;
  if (stays && *piece == '\0' && !is_alone (entry))
    return refuse_clearing (phrase.tag, error);
  string = *piece != '\0' ? replace_piece (entry->string->string, entry->start, entry->end, piece)
                          : g_strdup ("");
  norn_json_spare_comments (editor);
  if (!stays && entry->section == NORN_INFLUENCES)
    return move_influence (text, editor, entry, phrase.tag, string, error);
  if (!stays && (key != NULL || !is_alone (entry)))
    {
      norn_remove_entry (text, editor, entry);
      return add_piece (text, editor, entry->owner, entry->section, phrase.tag, piece, error);
    }
  if (!stays)
    norn_json_rename (editor, tags, entry->key, phrase.tag);
  set_string (editor, entry, string);
  return TRUE;
}

void
norn_remove_influence (const NornRulesetText *text, NornJsonEditor *editor, const NornEntry *entry)
{
  if (norn_json_holds_only (text->source, entry->key + 1, entry->string))
    norn_json_take_from (editor, text->source, entry->owner, "influences", entry->key);
  else
    norn_json_remove (editor, entry->key + 1, entry->string);
}

void
norn_remove_entry (const NornRulesetText *text, NornJsonEditor *editor, const NornEntry *entry)
{
  if (!is_alone (entry))
    remove_piece (editor, entry);
  else if (entry->section == NORN_INFLUENCES)
    norn_remove_influence (text, editor, entry);
  else
    norn_json_take_from (editor, text->source, entry->owner, norn_section_key (entry->section),
                         entry->key);
}
