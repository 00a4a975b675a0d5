/* A preview casts its text without taking a step, by matching the event's `when` and rolling its
 * rolls as conditions of the grammar. A phrase's first slots are those of the cast. */
#include "compiler/story/writing.h"

/* It binds the cast from `known` up to `end`, or is a roll if those are the same. */
static void
add_casting (NornBuild *build, guint32 phrase, NornRange cast, guint32 known, guint32 end)
{
  const NornProgram *program = build->program;
  const NornStatement *statement = &program->phrases.statements.at[phrase];
  gboolean is_roll = statement->body == NORN_NONE;
  NornSlots used =
      is_roll ? norn_node_slots (&program->phrases, statement->head) : (NornSlots){ 0 };
  NornStoryCondition condition = { phrase,
                                   { program->grammar.variables.count },
                                   .result = NORN_NONE };

  for (guint32 slot = 0; slot < end; slot++)
    {
      guint32 symbol = norn_story_symbol (build, program->variables.at[cast.start + slot] >> 2);

      norn_story_add (
          build, variables,
          ((NornStoryVariable){ symbol, slot,
                                slot < known && (!is_roll || norn_slots_have (&used, slot)) }));
    }
  condition.variables.end = program->grammar.variables.count;
  condition.bound = (NornRange){ condition.variables.start + known, condition.variables.end };
  if (is_roll)
    condition.result = norn_story_symbol (build, program->variables.at[cast.start + end] >> 2);
  norn_story_add (build, conditions, condition);
}

static void
cast_binding (NornBuild *build, guint32 index)
{
  const NornProgram *program = build->program;
  const NornRuleset *ruleset = &program->rulesets.at[index];

  if (index != NORN_MAIN)
    add_casting (build, program->ties.clauses.at[ruleset->clause].phrase, ruleset->variables, 0,
                 norn_range_length (ruleset->variables));
}

static void
cast_event (NornBuild *build, const NornStoryText *text)
{
  const NornProgram *program = build->program;
  const NornEvent *event = &program->events.at[text->event];
  const NornEventOutcome *outcome =
      text->outcome != NORN_NONE ? &program->outcomes.at[text->outcome] : NULL;
  guint32 known = norn_range_length (event->variables) - norn_range_length (event->rolls);
  guint32 given =
      norn_range_length (program->rulesets.at[event->ruleset].variables) + event->open_params;

  if (known > given)
    add_casting (build,
                 event->open_params > 0 ? event->open_when
                                        : program->ties.clauses.at[event->clause].phrase,
                 event->variables, given, known);
  for (guint32 roll = event->rolls.start; roll < event->rolls.end; roll++, known++)
    add_casting (build, program->rolls.at[roll], event->variables, known, known);
  if (outcome != NULL && norn_range_length (outcome->variables) > known)
    add_casting (build, outcome->when, outcome->variables, known,
                 norn_range_length (outcome->variables));
}

static void
cast_text (NornBuild *build, NornStoryText *text)
{
  const NornProgram *program = build->program;

  if (text->event != NORN_NONE)
    text->ruleset = program->events.at[text->event].ruleset;
  text->casting.start = program->grammar.conditions.count;
  if (text->ruleset != NORN_NONE)
    cast_binding (build, text->ruleset);
  if (text->event != NORN_NONE)
    cast_event (build, text);
  text->casting.end = program->grammar.conditions.count;
}

/* Marks all that a text leads to, and hands its cast on to those of them that are new. */
static void
hand_on (NornBuild *build, guint32 language, guint32 root, gboolean *is_told)
{
  const NornGrammar *grammar = &build->program->grammar;
  const NornStoryText *giver = &grammar->texts.at[root];
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof root);

  is_told[root] = TRUE;
  g_array_append_val (agenda, root);
  for (guint i = 0; i < agenda->len; i++)
    for (NornRange left =
             norn_story_nodes (grammar, &grammar->texts.at[g_array_index (agenda, guint32, i)]);
         left.start < left.end; left.start++)
      {
        const NornStoryNode *node = &grammar->nodes.at[left.start];
        guint32 next =
            node->kind == NORN_STORY_SYMBOL
                ? norn_grammar_text (grammar, language, NORN_TEXT_OF_SYMBOL, node->symbol)
                : NORN_NONE;
        NornStoryText *text = next != NORN_NONE ? &grammar->texts.at[next] : NULL;

        if (text == NULL || is_told[next] || norn_story_is_root (text))
          continue;
        is_told[next] = TRUE;
        g_array_append_val (agenda, next);
        if (text->language != language || giver->casting.start == giver->casting.end)
          continue;
        text->event = giver->event;
        text->outcome = giver->outcome;
        text->casting = giver->casting;
      }
}

gboolean *
norn_story_cast_texts (NornBuild *build, guint32 language)
{
  const NornGrammar *grammar = &build->program->grammar;
  gboolean *is_told = g_new0 (gboolean, grammar->texts.count);

  for (guint32 i = 0; i < grammar->texts.count; i++)
    if (grammar->texts.at[i].language == language && norn_story_is_root (&grammar->texts.at[i]))
      cast_text (build, &grammar->texts.at[i]);
  /* Those that have a cast to give go first. */
  for (int has_cast = 1; has_cast >= 0; has_cast--)
    for (guint32 i = 0; i < grammar->texts.count; i++)
      {
        const NornStoryText *text = &grammar->texts.at[i];

        if (norn_story_is_root (text) && (text->casting.start < text->casting.end) == has_cast
            && norn_grammar_text (grammar, language, text->role, text->of) == i)
          hand_on (build, language, i, is_told);
      }
  return is_told;
}
