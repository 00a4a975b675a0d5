#include "compiler/story/story.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/clause.h"
#include "compiler/story/writing.h"

#define RULE_EXAMPLE "\"The #beast# wakes.\""

static gboolean
tells_singly (const NornGrammar *grammar, NornRange nodes, guint32 symbol)
{
  for (guint32 i = nodes.start; i < nodes.end; i++)
    {
      const NornStoryNode *node = &grammar->nodes.at[i];
      gboolean is_single = node->kind == NORN_STORY_SYMBOL && node->symbol == symbol;

      for (guint32 modifier = i + 1; is_single && modifier < node->end; modifier++)
        is_single = grammar->nodes.at[modifier].kind != NORN_STORY_LIST;
      if (is_single)
        return TRUE;
    }
  return FALSE;
}

static guint32
read_condition (NornBuild *build, const NornJson *when, NornRange nodes)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (NornValue));
  guint needed = 0, bound = 0, start = grammar->variables.count;
  guint32 phrase = norn_read_open_clause (build, when, names, &needed, &bound);

  if (phrase == NORN_NONE)
    return NORN_NONE;
  for (guint slot = 0; slot < names->len; slot++)
    {
      guint32 symbol = norn_story_symbol (build, g_array_index (names, NornValue, slot) >> 2);

      norn_story_add (build, variables,
                      ((NornStoryVariable){ symbol, slot, slot < needed,
                                            tells_singly (grammar, nodes, symbol) }));
    }
  norn_story_add (build, conditions,
                  ((NornStoryCondition){ phrase,
                                         { start, grammar->variables.count },
                                         { start + needed, start + needed + bound },
                                         NORN_NONE }));
  return grammar->conditions.count - 1;
}

/* alternative = rule | {"when": clause, "text": rule} */
static void
read_alternative (NornBuild *build, const NornJson *value)
{
  static const char *const keys[] = { "when", "text", NULL };
  const NornJson *values[] = { NULL, value };
  NornStoryRule rule = { .condition = NORN_NONE, .whole_span = value->span };

  if (value->kind == NORN_JSON_OBJECT && norn_json_expect (build, value, NORN_JSON_OBJECT, ""))
    {
      values[1] = NULL;
      norn_json_sort_members (build, value, keys, values);
      if (value->is_whole && (values[0] == NULL || values[1] == NULL))
        norn_error (&build->diagnostics, norn_json_opening (value),
                    _ ("Write it like this: {\"when\": \"season(Winter)\", \"text\": \"snow\"}"),
                    _ ("This alternative has no “%s”"), keys[values[0] != NULL]);
    }
  if (!norn_json_expect (build, values[1], NORN_JSON_STRING, RULE_EXAMPLE))
    return;
  rule.span = values[1]->span;
  rule.nodes = norn_tracery_read (build, values[1]);
  if (norn_json_expect (build, values[0], NORN_JSON_STRING, "\"season(Winter)\""))
    rule.condition = read_condition (build, values[0], rule.nodes);
  norn_story_add (build, rules, rule);
}

/* One stands for a list of one. */
static void
read_alternatives (NornBuild *build, const NornJson *value, gboolean conditional)
{
  gboolean is_list = value->kind == NORN_JSON_ARRAY;

  for (const NornJson *item = is_list ? norn_json_first (value) : value; item != NULL;
       item = is_list ? norn_json_next (value, item) : NULL)
    if ((item->kind == NORN_JSON_OBJECT) == conditional)
      read_alternative (build, item);
}

/* `value` is that of a key. */
static guint32
read_text (NornBuild *build, const NornJson *value, NornStoryText text)
{
  const NornGrammar *grammar = &build->program->grammar;

  text.span = value[-1].span;
  text.span.end = value->span.end;
  text.rules.start = grammar->rules.count;
  read_alternatives (build, value, TRUE);
  text.first_plain = grammar->rules.count;
  read_alternatives (build, value, FALSE);
  text.rules.end = grammar->rules.count;
  norn_story_add (build, texts, text);
  return grammar->texts.count - 1;
}

void
norn_read_text (NornBuild *build, const NornJson *value, guint32 event, guint32 outcome)
{
  NornGrammar *grammar = &build->program->grammar;
  NornStoryText text = { .symbol = NORN_NONE, .event = event, .outcome = outcome };

  if (value != NULL)
    norn_story_file_under (build, outcome != NORN_NONE ? &grammar->by_outcome : &grammar->by_event,
                           outcome != NORN_NONE ? outcome : event, read_text (build, value, text));
}

/* A key that one file repeats has been reported. */
static void
report_repeated_symbol (NornBuild *build, const NornJson *key, NornSpan earlier)
{
  if (earlier.file != key->span.file)
    norn_error (&build->diagnostics, key->span,
                _ ("All files share one grammar. Keep its rules in one of them, or rename it."),
                _ ("There is already a symbol named “%s”, in %s on line %u"), key->string,
                norn_source_name (norn_build_source (build, earlier.file)), earlier.line);
}

/* grammar = {symbol: alternative | [alternative, ...], ...} */
void
norn_read_grammar (NornBuild *build, const NornJson *value)
{
  const NornGrammar *grammar = &build->program->grammar;

  if (!norn_json_expect (build, value, NORN_JSON_OBJECT, "{\"beast\": [\"wolf\", \"owl\"]}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (value, key)) != NULL;)
    {
      guint32 symbol = norn_story_symbol_named (build, key->string, strlen (key->string));
      guint32 earlier = grammar->symbols.at[symbol].text, text;

      if (earlier != NORN_NONE)
        report_repeated_symbol (build, key, grammar->texts.at[earlier].span);
      text =
          read_text (build, key + 1,
                     (NornStoryText){ .symbol = symbol, .event = NORN_NONE, .outcome = NORN_NONE });
      grammar->symbols.at[symbol].text = text;
    }
}

void
norn_finish_story (NornBuild *build)
{
  if (build->program->grammar.texts.count == 0)
    return;
  norn_story_cast_texts (build);
  norn_story_link_tags (build);
  norn_story_check (build);
}
