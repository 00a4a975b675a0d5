#include "compiler/story/story.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/clause.h"
#include "compiler/names.h"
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

/* forms = {form: rule, ...} */
static void
read_forms (NornBuild *build, const NornJson *forms)
{
  NornGrammar *grammar = &build->program->grammar;

  if (!norn_json_expect (build, forms, NORN_JSON_OBJECT, "{\"plural\": \"oxen\"}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (forms, key)) != NULL;)
    if (norn_json_expect (build, key + 1, NORN_JSON_STRING, RULE_EXAMPLE))
      {
        g_autofree char *name = norn_name_normalize (key->string, -1);
        NornStoryNode form = { NORN_STORY_FORM, .symbol = NORN_NONE, .span = key[1].span,
                               .form = norn_build_symbol (build, name) + 1 };
        guint32 node = grammar->nodes.count, end;

        norn_story_add (build, nodes, form);
        end = norn_tracery_read (build, key + 1).end;
        grammar->nodes.at[node].end = end;
      }
}

static gboolean
is_conditional (const NornJson *value)
{
  if (value->kind == NORN_JSON_OBJECT)
    for (const NornJson *key = NULL; (key = norn_json_next_key (value, key)) != NULL;)
      if (g_str_equal (key->string, "when"))
        return TRUE;
  return FALSE;
}

/* alternative = rule | {"when": clause, "text": rule, "forms": forms} */
static void
read_alternative (NornBuild *build, const NornJson *value)
{
  static const char *const keys[] = { "when", "text", "forms", NULL };
  const NornJson *values[] = { NULL, value, NULL };
  NornStoryRule rule = { .condition = NORN_NONE, .whole_span = value->span };

  if (value->kind == NORN_JSON_OBJECT && norn_json_expect (build, value, NORN_JSON_OBJECT, ""))
    {
      values[1] = NULL;
      norn_json_sort_members (build, value, keys, values);
      if (value->is_whole && (values[1] == NULL || (values[0] == NULL && values[2] == NULL)))
        norn_error (&build->diagnostics, norn_json_opening (value),
                    _ ("Write it like this: {\"when\": \"season(Winter)\", \"text\": \"snow\"}"),
                    _ ("This alternative has no “%s”"),
                    keys[values[0] != NULL || values[2] != NULL]);
    }
  if (!norn_json_expect (build, values[1], NORN_JSON_STRING, RULE_EXAMPLE))
    return;
  rule.span = values[1]->span;
  rule.nodes = norn_tracery_read (build, values[1]);
  rule.first_form = rule.nodes.end;
  read_forms (build, values[2]);
  rule.nodes.end = build->program->grammar.nodes.count;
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
    if (is_conditional (item) == conditional)
      read_alternative (build, item);
}

NornStoryText *
norn_story_read_text (NornBuild *build, const NornJson *value, guint32 language, NornTextRole role,
                      guint32 of)
{
  const NornGrammar *grammar = &build->program->grammar;
  NornStoryText text = { .role = role,
                         .of = of,
                         .language = language,
                         .symbol = role == NORN_TEXT_OF_SYMBOL ? of : NORN_NONE,
                         .key = NORN_NONE,
                         .ruleset = NORN_NONE,
                         .event = NORN_NONE,
                         .outcome = NORN_NONE,
                         .span = value[-1].span };

  text.span.end = value->span.end;
  text.rules.start = grammar->rules.count;
  read_alternatives (build, value, TRUE);
  text.first_plain = grammar->rules.count;
  read_alternatives (build, value, FALSE);
  text.rules.end = grammar->rules.count;
  if (of != NORN_NONE)
    norn_story_file_under (build, &norn_story_tongue (build, language)->texts[role], of,
                           grammar->texts.count);
  norn_story_add (build, texts, text);
  return &grammar->texts.at[grammar->texts.count - 1];
}

NornRange
norn_story_nodes (const NornGrammar *grammar, const NornStoryText *text)
{
  if (text->rules.start == text->rules.end)
    return (NornRange){ 0 };
  return (NornRange){ grammar->rules.at[text->rules.start].nodes.start,
                      grammar->rules.at[text->rules.end - 1].nodes.end };
}

NornSpan
norn_story_locate_key (const NornBuild *build, const NornStoryText *text)
{
  const char *source = norn_source_text (norn_build_source (build, text->span.file));
  NornSpan span = text->span;

  for (span.end = span.start + 1; source[span.end] != '"' && span.end < text->span.end;)
    span.end += source[span.end] == '\\' ? 2 : 1;
  span.end++;
  return span;
}

void
norn_story_offer_key (NornBuild *build, NornSpan span, const char *key)
{
  g_autofree char *quoted = NULL;

  if (key == NULL || strpbrk (key, "\"\\") != NULL)
    return;
  quoted = g_strconcat ("\"", key, "\"", NULL);
  norn_diagnostics_offer_fix (&build->diagnostics, span, quoted);
}

void
norn_story_read_happening (NornBuild *build, const NornJson *value, guint32 language, guint32 event,
                           guint32 outcome)
{
  NornStoryText *text = norn_story_read_text (
      build, value, language, outcome != NORN_NONE ? NORN_TEXT_OF_OUTCOME : NORN_TEXT_OF_EVENT,
      outcome != NORN_NONE ? outcome : event);

  text->event = event;
  text->outcome = outcome;
}

void
norn_read_text (NornBuild *build, const NornJson *value, guint32 event, guint32 outcome)
{
  if (value != NULL)
    norn_story_read_happening (build, value, 0, event, outcome);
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
norn_story_read_grammar (NornBuild *build, const NornJson *value, guint32 language)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autofree char *origin = norn_story_name_origin (build, build->ruleset);

  if (!norn_json_expect (build, value, NORN_JSON_OBJECT, "{\"beast\": [\"wolf\", \"owl\"]}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (value, key)) != NULL;)
    {
      const char *name = g_str_equal (key->string, NORN_ORIGIN) ? origin : key->string;
      guint32 symbol = norn_story_symbol_named (build, name, strlen (name));
      guint32 earlier = norn_grammar_find (
          &norn_grammar_tongue (grammar, language)->texts[NORN_TEXT_OF_SYMBOL], symbol);

      if (earlier != NORN_NONE)
        report_repeated_symbol (build, key, grammar->texts.at[earlier].span);
      norn_story_read_text (build, key + 1, language, NORN_TEXT_OF_SYMBOL, symbol);
    }
}

void
norn_read_grammar (NornBuild *build, const NornJson *value)
{
  norn_story_read_grammar (build, value, 0);
}

void
norn_read_names (NornBuild *build, const NornJson *value)
{
  norn_story_read_names (build, value, 0);
}

/* A mistake in the sources would come up again in each language that falls back on them. */
void
norn_finish_story (NornBuild *build)
{
  const NornProgram *program = build->program;
  g_autoptr (NornFlow) flow = NULL;

  if (program->grammar.texts.count == 0)
    return;
  for (guint32 i = 0; i < program->variables.count; i++)
    norn_story_symbol (build, program->variables.at[i] >> 2);
  norn_story_link_built_ins (build);
  norn_story_link_names (build);
  norn_story_link_tags (build);
  for (guint32 language = 0; language < norn_program_count_languages (program)
                             && (language == 0 || build->diagnostics.errors == 0);
       language++)
    {
      g_autofree gboolean *is_told = norn_story_cast_texts (build, language);

      norn_story_check (build, language, is_told);
      if (language == 1)
        flow = norn_flow_new (build);
      if (language > 0)
        norn_story_check_coverage (build, flow, language, is_told);
    }
}
