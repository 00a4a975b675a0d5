/* Rulesets and norn.json. A cast is seen throughout its event, and a binding throughout its file.
 */
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/events/phrase.h"
#include "compiler/symbols/scan.h"

static guint32
add_tag (NornScan *scan, const NornJson *key, NornMentionRole role)
{
  guint32 tag = norn_scan_add_string (scan, key,
                                      norn_new_mention (NORN_KIND_TAG, role, NORN_NOTATION_STRING));

  if (tag != NORN_NONE
      && g_hash_table_contains (scan->variables, norn_scan_mention (scan, tag)->name))
    norn_scan_mention (scan, tag)->kind = NORN_KIND_VARIABLE;
  return tag;
}

static void
add_label (NornScan *scan, guint32 tag, NornRange range, NornMentionRole role)
{
  NornMention label = norn_new_mention (NORN_KIND_LABEL, role, NORN_NOTATION_LABEL);

  range = norn_trim_piece (scan->text->string->string, range);
  label.start = range.start;
  label.end = range.end;
  label.owner = tag;
  norn_scan_add (scan, label);
}

static void
scan_piece (NornScan *scan, guint32 tag, NornRange piece, NornMentionRole role)
{
  char sign = scan->text->string->string[piece.start];

  if (tag != NORN_NONE && norn_scan_mention (scan, tag)->kind == NORN_KIND_VARIABLE)
    norn_scan_phrase (scan, piece, NORN_PHRASE_EXPRESSION);
  else if (role == NORN_MENTION_SETS)
    add_label (scan, tag, (NornRange){ piece.start + (sign == '+' || sign == '-'), piece.end },
               sign == '-' ? NORN_MENTION_REMOVES : role);
  else if (sign != '*' || norn_range_length (piece) > 1)
    add_label (scan, tag, (NornRange){ piece.start + (sign == '!'), piece.end }, role);
}

/* Tests or effects, as `role` says. */
static void
scan_pieces (NornScan *scan, guint32 tag, const NornJson *string, NornMentionRole role)
{
  g_auto (NornJsonText) text = { 0 };

  if (string->kind != NORN_JSON_STRING)
    return;
  text = norn_json_text (&scan->build, string);
  scan->text = &text;
  for (NornRange piece = { 0 }; norn_next_piece (string->string, &piece);)
    scan_piece (scan, tag, piece, role);
  scan->text = NULL;
}

static void
scan_preconditions (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    scan_pieces (scan, add_tag (scan, key, NORN_MENTION_READS), key + 1, NORN_MENTION_READS);
}

static void
scan_effects (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    if (key->kind == NORN_JSON_STRING && !g_str_equal (key->string, "<END>"))
      scan_pieces (scan, add_tag (scan, key, NORN_MENTION_SETS), key + 1, NORN_MENTION_SETS);
}

static void
scan_influences (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    {
      guint32 tag = add_tag (scan, key, NORN_MENTION_READS);

      norn_scan_for_keys (tests, key + 1)
        scan_pieces (scan, tag, tests, NORN_MENTION_READS);
    }
}

static void
scan_local (NornScan *scan, const NornJson *string)
{
  norn_scan_add_string (
      scan, string, norn_new_mention (NORN_KIND_LOCAL, NORN_MENTION_DEFINES, NORN_NOTATION_ENTISH));
}

static void
scan_params (NornScan *scan, const NornJson *value)
{
  norn_scan_items (scan, value, scan_local);
}

static void
scan_rolls (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    {
      scan_local (scan, key);
      norn_scan_entish (scan, key + 1, NORN_PHRASE_EXPRESSION);
    }
}

static void
scan_change (NornScan *scan, const NornJson *value)
{
  norn_scan_entish (scan, value, NORN_PHRASE_CHANGE);
}

static void
scan_changes (NornScan *scan, const NornJson *value)
{
  norn_scan_items (scan, value, scan_change);
}

static void
scan_in_scope (NornScan *scan, const NornJson *object, const NornScannedMember *members,
               guint32 scope)
{
  guint32 outer = scan->scope;

  scan->scope = scope;
  norn_scan_members (scan, object, members);
  scan->scope = outer;
}

static void
scan_modifier (NornScan *scan, const NornJson *object)
{
  static const NornScannedMember members[] = { { "when", "\"\"", norn_scan_clause },
                                               { "weight", "" },
                                               { NULL } };

  scan_in_scope (scan, object, members, norn_scan_new_scope (scan, scan->file_scope));
}

static void
scan_modifiers (NornScan *scan, const NornJson *value)
{
  norn_scan_items (scan, value, scan_modifier);
}

/* NULL if it has none. */
static const char *
find_name (NornScan *scan, const NornJson *object)
{
  const NornJson *name = norn_json_get (object, "name");

  return name != NULL && name->kind == NORN_JSON_STRING && *name->string != '\0'
             ? norn_scan_name (scan, name->string, -1)
             : NULL;
}

static void
scan_outcome_name (NornScan *scan, const NornJson *value)
{
  norn_scan_add_string (
      scan, value,
      norn_new_mention (NORN_KIND_OUTCOME, NORN_MENTION_DEFINES, NORN_NOTATION_STRING));
}

static void
scan_outcomes (NornScan *scan, const NornJson *list)
{
  static const NornScannedMember members[] = {
    { "name", "\"\"", scan_outcome_name },
    { "weight", "" },
    { "when", "\"\"", norn_scan_clause },
    { "effects", "{}", scan_effects },
    { "do", "[]", scan_changes },
    { "text", "\"\"", norn_scan_text },
    { NULL },
  };
  guint number = 0;

  for (const NornJson *outcome = list->kind == NORN_JSON_ARRAY ? norn_json_first (list) : NULL;
       outcome != NULL; outcome = norn_json_next (list, outcome))
    {
      g_autofree char *numeral = g_strdup_printf ("%u", ++number);
      const char *name = find_name (scan, outcome);
      guint32 scope = norn_scan_outcome_scope (scan, name != NULL ? name : numeral);

      norn_scan_nest (scan, scope, scan->scope);
      scan_in_scope (scan, outcome, members, scope);
    }
}

static void
scan_event_name (NornScan *scan, const NornJson *value)
{
  scan->event = norn_scan_add_string (
      scan, value, norn_new_mention (NORN_KIND_EVENT, NORN_MENTION_DEFINES, NORN_NOTATION_STRING));
}

static void
scan_event (NornScan *scan, const NornJson *object)
{
  static const NornScannedMember members[] = {
    { "name", "\"\"", scan_event_name },
    { "weight", "" },
    { "preconditions", "{}", scan_preconditions },
    { "effects", "{}", scan_effects },
    { "influences", "{}", scan_influences },
    { "text", "\"\"", norn_scan_text },
    { "when", "\"\"", norn_scan_clause },
    { "do", "[]", scan_changes },
    { "roll", "{}", scan_rolls },
    { "outcomes", "[]", scan_outcomes },
    { "modifiers", "[]", scan_modifiers },
    { "unique", "" },
    { "trigger", "\"\"" },
    { "params", "[]", scan_params },
    { NULL },
  };
  const char *name = find_name (scan, object);
  guint32 first = scan->mentions->len;
  guint32 scope = name != NULL ? norn_scan_scope_of (scan, NORN_KIND_EVENT, name)
                               : norn_scan_new_scope (scan, NORN_NONE);

  scan->event = NORN_NONE;
  scan->event_name = name != NULL ? name : "";
  g_hash_table_add (scan->events, (gpointer) scan->event_name);
  norn_scan_nest (scan, scope, scan->file_scope);
  if (name != NULL)
    norn_scan_nest (scan, norn_scan_scope_of (scan, NORN_KIND_NAMED, norn_scan_key (scan, name)),
                    scope);
  scan_in_scope (scan, object, members, scope);
  for (guint32 i = first; i < scan->mentions->len; i++)
    if (norn_scan_mention (scan, i)->kind == NORN_KIND_OUTCOME)
      norn_scan_mention (scan, i)->owner = scan->event;
}

static void
scan_events (NornScan *scan, const NornJson *value)
{
  norn_scan_items (scan, value, scan_event);
}

static void
scan_starting_state (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    {
      guint32 tag = add_tag (scan, key, NORN_MENTION_DEFINES);

      for (const NornJson *label = key + 1; label < key + 1 + key[1].size; label++)
        if (label->kind == NORN_JSON_STRING)
          {
            g_auto (NornJsonText) text = norn_json_text (&scan->build, label);

            scan->text = &text;
            add_label (scan, tag, (NornRange){ 0, text.length }, NORN_MENTION_DEFINES);
            scan->text = NULL;
          }
    }
}

static void
scan_variable (NornScan *scan, const NornJson *string)
{
  add_tag (scan, string, NORN_MENTION_DEFINES);
}

static void
scan_variables (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    scan_variable (scan, key);
}

static void
declare_variable (NornScan *scan, const NornJson *string)
{
  if (string != NULL && string->kind == NORN_JSON_STRING)
    g_hash_table_add (scan->variables, (gpointer) norn_scan_name (scan, string->string, -1));
}

void
norn_scan_declare_variables (NornScan *scan, const NornJson *root)
{
  const NornJson *variables = norn_json_get (root, "variables");
  const NornJson *clock = norn_json_get (root, "clock");

  declare_variable (scan, clock);
  if (clock != NULL && clock->kind == NORN_JSON_STRING)
    scan->clock = norn_scan_name (scan, clock->string, -1);
  if (variables != NULL)
    norn_scan_for_keys (key, variables)
      declare_variable (scan, key);
}

void
norn_scan_ruleset (NornScan *scan, const NornJson *root)
{
  static const NornScannedMember members[] = {
    { "events", "[]", scan_events },
    { "starting_state", "{}", scan_starting_state },
    { "variables", "{}", scan_variables },
    { "grammar", "{}", norn_scan_grammar },
    { "names", "{}", norn_scan_names },
    { "each", "\"\"", norn_scan_clause },
    { "clock", "\"\"", scan_variable },
    { "stability", "" },
    { "repeating_events", "" },
    { NULL },
  };

  scan->scope = scan->file_scope = norn_scan_new_scope (scan, NORN_NONE);
  norn_scan_members (scan, root, members);
}

/* move = ["[" world "]"] action ["(" object {"," object} ")"] */
static void
scan_move (NornScan *scan, const NornJson *string)
{
  NornMention mention = norn_new_mention (NORN_KIND_ACTION, NORN_MENTION_READS, NORN_NOTATION_MOVE);
  g_auto (NornJsonText) text = { 0 };

  if (string->kind != NORN_JSON_STRING)
    return;
  text = norn_json_text (&scan->build, string);
  scan->text = &text;
  for (guint at = 0, end; at < text.length; at = end + 1)
    {
      NornRange name;
      guint32 added;

      end = at + strcspn (string->string + at, "[](,)");
      name = norn_trim_piece (string->string, (NornRange){ at, end });
      mention.start = name.start;
      mention.end = name.end;
      mention.kind = string->string[end] == ']'   ? NORN_KIND_WORLD
                     : mention.owner == NORN_NONE ? NORN_KIND_ACTION
                                                  : NORN_KIND_OBJECT;
      /* `?` and numbers name nothing. */
      added = mention.kind == NORN_KIND_OBJECT
                      && strchr ("?-0123456789", string->string[name.start]) != NULL
                  ? NORN_NONE
                  : norn_scan_add (scan, mention);
      mention.field += mention.owner != NORN_NONE;
      if (mention.kind == NORN_KIND_ACTION)
        mention.owner = added;
    }
  scan->text = NULL;
}

static void
scan_moves (NornScan *scan, const NornJson *value)
{
  norn_scan_items (scan, value, scan_move);
}

static void
scan_intended (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    {
      norn_scan_add_string (
          scan, key, norn_new_mention (NORN_KIND_QUEST, NORN_MENTION_READS, NORN_NOTATION_MOVE));
      scan_moves (scan, key + 1);
    }
}

void
norn_scan_manifest (NornScan *scan, const NornJson *root)
{
  static const NornScannedMember members[] = {
    { "name", "\"\"" },
    { "seed", "" },
    { "sources", "[]" },
    { "init", "[]", scan_moves },
    { "format", "" },
    { "renamed", "{}" },
    { "intended", "{}", scan_intended },
    { NULL },
  };

  norn_scan_members (scan, root, members);
}
