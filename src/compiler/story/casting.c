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

static NornRange
add_castings (NornBuild *build, const NornStoryText *text)
{
  const NornProgram *program = build->program;
  const NornEvent *event = &program->events.at[text->event];
  const NornEventOutcome *outcome =
      text->outcome != NORN_NONE ? &program->outcomes.at[text->outcome] : NULL;
  guint32 start = program->grammar.conditions.count;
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
  return (NornRange){ start, program->grammar.conditions.count };
}

static gboolean
is_origin (const NornBuild *build, const NornStoryText *text)
{
  return g_str_equal (norn_story_symbol_name (build, text->symbol), NORN_ORIGIN);
}

/* Hands a text's cast on to all that it leads to and that have none. */
static void
hand_on (NornBuild *build, guint32 root)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof root);

  g_array_append_val (agenda, root);
  for (guint i = 0; i < agenda->len; i++)
    {
      const NornStoryText *text = &grammar->texts.at[g_array_index (agenda, guint32, i)];

      for (guint32 rule = text->rules.start; rule < text->rules.end; rule++)
        for (NornRange left = grammar->rules.at[rule].nodes; left.start < left.end; left.start++)
          {
            const NornStoryNode *node = &grammar->nodes.at[left.start];
            guint32 next = node->kind == NORN_STORY_SYMBOL ? grammar->symbols.at[node->symbol].text
                                                           : NORN_NONE;

            if (next == NORN_NONE || grammar->texts.at[next].event != NORN_NONE
                || is_origin (build, &grammar->texts.at[next]))
              continue;
            grammar->texts.at[next].event = text->event;
            grammar->texts.at[next].outcome = text->outcome;
            grammar->texts.at[next].casting = text->casting;
            g_array_append_val (agenda, next);
          }
    }
}

void
norn_story_cast_texts (NornBuild *build)
{
  const NornGrammar *grammar = &build->program->grammar;

  for (guint32 i = 0; i < grammar->texts.count; i++)
    {
      NornStoryText *text = &grammar->texts.at[i];

      if (text->symbol == NORN_NONE)
        text->casting = add_castings (build, text);
      if (text->symbol == NORN_NONE && norn_range_length (text->casting) > 0)
        hand_on (build, i);
    }
}
