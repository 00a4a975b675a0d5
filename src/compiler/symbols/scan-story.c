/* Texts, grammars, `names` and translations. */
#include <string.h>

#include "compiler/events/phrase.h"
#include "compiler/story/writing.h"
#include "compiler/symbols/scan.h"

/* The name of a push or a pop runs from its bracket to its colon. */
static NornRange
find_pushed_name (const char *rule, guint bracket)
{
  NornRange name = { bracket + 1, bracket + 1 };

  while (rule[name.end] != ':' && rule[name.end] != '\0')
    name.end += rule[name.end] == '\\' && rule[name.end + 1] != '\0' ? 2 : 1;
  return name;
}

static void
scan_node (NornScan *scan, const NornStoryNode *node)
{
  const char *rule = scan->text->string->string;
  NornMention mention =
      norn_new_mention (NORN_KIND_GRAMMAR, NORN_MENTION_TELLS, NORN_NOTATION_TRACERY);
  NornRange range = { node->span.start - 1, node->span.end - 1 };

  if (node->kind == NORN_STORY_PUSH || (node->kind == NORN_STORY_POP && rule[range.start] == '['))
    {
      mention.role = node->kind == NORN_STORY_PUSH ? NORN_MENTION_SETS : NORN_MENTION_REMOVES;
      range = find_pushed_name (rule, range.start);
    }
  else if (node->kind != NORN_STORY_SYMBOL)
    return;
  mention.start = range.start;
  mention.end = range.end;
  mention.name = norn_scan_name (scan, norn_story_symbol_name (&scan->build, node->symbol), -1);
  norn_scan_add (scan, mention);
  if (node->kind == NORN_STORY_SYMBOL)
    norn_scan_nest (scan, norn_scan_scope_of (scan, NORN_KIND_GRAMMAR, mention.name), scan->scope);
}

static void
scan_rule (NornScan *scan, const NornJson *string)
{
  NornGrammar *grammar = &scan->build.program->grammar;
  g_auto (NornJsonText) text = { 0 };
  NornJson bare = *string;

  if (string->kind != NORN_JSON_STRING || strpbrk (string->string, "#[") == NULL)
    return;
  text = norn_json_text (&scan->build, string);
  scan->text = &text;
  /* As if it stood at the start of a file without escapes, so that spans are of its value. */
  bare.span = (NornSpan){ scan->file, string->span.line, 0, text.length + 2 };
  for (NornRange left = norn_tracery_read (&scan->build, &bare); left.start < left.end;
       left.start++)
    scan_node (scan, &grammar->nodes.at[left.start]);
  grammar->nodes.count = grammar->words.count = 0;
  scan->text = NULL;
}

static void
scan_forms (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    scan_rule (scan, key + 1);
}

static void
scan_alternative (NornScan *scan, const NornJson *value)
{
  static const NornScannedMember members[] = { { "when", "\"\"", norn_scan_clause },
                                               { "text", "\"\"", scan_rule },
                                               { "forms", "{}", scan_forms },
                                               { NULL } };
  guint32 outer = scan->scope;

  if (value->kind != NORN_JSON_OBJECT)
    {
      scan_rule (scan, value);
      return;
    }
  scan->scope = norn_scan_new_scope (scan, outer);
  norn_scan_members (scan, value, members);
  scan->scope = outer;
}

void
norn_scan_text (NornScan *scan, const NornJson *value)
{
  scan->is_in_story = TRUE;
  norn_scan_items (scan, value, scan_alternative);
  scan->is_in_story = FALSE;
}

/* A translation calls a ruleset's own "colonies/origin". */
static guint32
scope_of_symbol (NornScan *scan, const char *name)
{
  gboolean is_origin = g_str_equal (name, NORN_ORIGIN) || g_str_has_suffix (name, "/" NORN_ORIGIN);
  guint32 scope = norn_scan_scope_of (scan, NORN_KIND_GRAMMAR, is_origin ? NORN_ORIGIN : name);

  if (is_origin)
    norn_scan_nest (scan, scope, scan->file_scope);
  return scope;
}

void
norn_scan_grammar (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    {
      guint32 symbol = norn_scan_add_string (
          scan, key,
          norn_new_mention (NORN_KIND_GRAMMAR, NORN_MENTION_DEFINES, NORN_NOTATION_STRING));

      if (symbol == NORN_NONE)
        continue;
      scan->scope = scope_of_symbol (scan, norn_scan_mention (scan, symbol)->name);
      norn_scan_text (scan, key + 1);
      scan->scope = scan->file_scope;
    }
}

static void
scan_name_key (NornScan *scan, const NornJson *key)
{
  g_auto (NornJsonText) text = norn_json_text (&scan->build, key);
  const char *opening = strrchr (key->string, '(');
  g_auto (GStrv) parameters = norn_story_split_parameters (key->string, opening);
  NornMention named =
      norn_new_mention (NORN_KIND_NAMED, NORN_MENTION_TELLS, NORN_NOTATION_NAME_KEY);
  NornMention local =
      norn_new_mention (NORN_KIND_LOCAL, NORN_MENTION_DEFINES, NORN_NOTATION_ENTISH);

  named.has_brackets = parameters != NULL;
  local.end = named.end = named.has_brackets ? (guint) (opening - key->string) : text.length;
  named.name = norn_scan_name (scan, key->string, named.end);
  scan->scope = norn_scan_scope_of (scan, NORN_KIND_NAMED, norn_scan_key (scan, named.name));
  scan->text = &text;
  local.owner = norn_scan_add (scan, named);
  for (; named.has_brackets && parameters[local.field] != NULL && local.field < G_MAXUINT8;
       local.field++)
    {
      local.start = strstr (key->string + local.end, parameters[local.field]) - key->string;
      local.end = local.start + strlen (parameters[local.field]);
      norn_scan_add (scan, local);
    }
  scan->text = NULL;
}

void
norn_scan_names (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    if (key->kind == NORN_JSON_STRING)
      {
        scan_name_key (scan, key);
        norn_scan_text (scan, key + 1);
        scan->scope = scan->file_scope;
      }
}

guint32
norn_scan_outcome_scope (NornScan *scan, const char *outcome)
{
  g_autofree char *title = g_strconcat (scan->event_name, "/", outcome, NULL);

  return norn_scan_scope_of (scan, NORN_KIND_OUTCOME, title);
}

/* Where the event's name ends in "Event/outcome". Either name may have a slash of its own. */
static guint
measure_event (NornScan *scan, const char *key)
{
  guint length = strlen (key);

  for (guint end = length; end > 0; end--)
    if ((end == length || key[end] == '/')
        && g_hash_table_contains (scan->events, norn_scan_name (scan, key, end)))
      return end;
  return length;
}

static void
scan_text_key (NornScan *scan, const NornJson *key)
{
  g_auto (NornJsonText) text = norn_json_text (&scan->build, key);
  NornMention mention =
      norn_new_mention (NORN_KIND_EVENT, NORN_MENTION_TELLS, NORN_NOTATION_TEXT_KEY);

  scan->text = &text;
  mention.end = measure_event (scan, key->string);
  scan->event_name = norn_scan_name (scan, key->string, mention.end);
  scan->scope = norn_scan_scope_of (scan, NORN_KIND_EVENT, scan->event_name);
  mention.owner = norn_scan_add (scan, mention);
  if (mention.end < text.length)
    {
      mention.kind = NORN_KIND_OUTCOME;
      mention.start = mention.end + 1;
      mention.end = text.length;
      scan->scope =
          norn_scan_outcome_scope (scan, norn_scan_name (scan, key->string + mention.start, -1));
      norn_scan_add (scan, mention);
    }
  scan->text = NULL;
}

static void
scan_texts (NornScan *scan, const NornJson *value)
{
  norn_scan_for_keys (key, value)
    if (key->kind == NORN_JSON_STRING)
      {
        scan_text_key (scan, key);
        norn_scan_text (scan, key + 1);
        scan->scope = scan->file_scope;
      }
}

void
norn_scan_translation (NornScan *scan, const NornJson *root)
{
  static const NornScannedMember members[] = {
    { "text", "{}", scan_texts },
    { "grammar", "{}", norn_scan_grammar },
    { "names", "{}", norn_scan_names },
    { "language", "\"\"" },
    { "model_made", "" },
    { NULL },
  };

  norn_scan_members (scan, root, members);
}
