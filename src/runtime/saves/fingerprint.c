/* A hash of what plans depend on, so that a save's are trusted only under the same sources. */
#include "runtime/random.h"
#include "runtime/saves/format.h"

typedef struct
{
  const NornProgram *program;
  uint64_t sum;
} Tally;

static void
add (Tally *self, uint64_t word)
{
  self->sum = (self->sum ^ self->sum >> 29) * UINT64_C (0x9e3779b97f4a7c15) + word + 1;
}

static void
add_range (Tally *self, NornRange range)
{
  add (self, (uint64_t) range.start << 32 | range.end);
}

static void
add_name (Tally *self, NornSymbol name)
{
  add (self, name != NORN_NONE ? self->program->catalog.symbols.at[name].hash : 0);
}

static void
add_value (Tally *self, NornValue value)
{
  if (norn_is_name (value) && value >> 2 < self->program->catalog.symbols.count)
    add_name (self, value >> 2);
  else
    add (self, norn_value_hash (&self->program->rulebook.values, value));
}

static void
add_rules (Tally *self, const NornRulebook *book)
{
  for (uint32_t i = 0; i < book->syntax.nodes.count; i++)
    {
      const NornNode *node = &book->syntax.nodes.at[i];

      add (self, node->kind | (uint32_t) node->op << 8 | (uint32_t) node->joint << 16);
      add_range (self, (NornRange){ node->first, node->next });
      if (node->kind <= NORN_NODE_VARIABLE || node->kind == NORN_NODE_PATTERN)
        add_value (self, node->value);
    }
  for (uint32_t i = 0; i < book->syntax.statements.count; i++)
    add (self, book->syntax.statements.at[i].kind);
  for (uint32_t i = 0; i < book->relations.all.count; i++)
    add_value (self, book->relations.all.at[i].name);
  for (uint32_t at = 0, count; at < book->facts.count; at += NORN_FACT_FIELDS + count)
    {
      add (self, book->facts.at[at + NORN_FACT_HEAD]);
      count = book->facts.at[at + NORN_FACT_HEAD] % 256;
      for (uint32_t i = 0; i < count; i++)
        add_value (self, book->facts.at[at + NORN_FACT_FIELDS + i]);
    }
}

static void
add_quests (Tally *self, const NornQuestbook *book)
{
  for (uint32_t i = 0; i < book->indices.count; i++)
    add (self, book->indices.at[i]);
  for (uint32_t i = 0; i < book->objects.count; i++)
    add_name (self, book->objects.at[i].declared.name);
  for (uint32_t i = 0; i < book->relations.count; i++)
    add_name (self, book->relations.at[i].declared.name);
  for (uint32_t i = 0; i < book->atoms.count; i++)
    add (self, 2 * book->atoms.at[i].relation + book->atoms.at[i].is_negated);
  for (uint32_t i = 0; i < book->goals.count; i++)
    add_range (self, book->goals.at[i].atoms);
  for (uint32_t i = 0; i < book->inits.count; i++)
    add (self, book->inits.at[i].move.action);
  for (uint32_t i = 0; i < book->actions.count; i++)
    {
      const NornAction *action = &book->actions.at[i];

      add_name (self, action->declared.name);
      add (self, action->is_abstract);
      add_range (self, action->pre);
      add_range (self, action->add);
    }
  for (uint32_t i = 0; i < book->quests.count; i++)
    {
      const NornQuest *quest = &book->quests.at[i];

      add_name (self, quest->declared.name);
      add (self, 2 * quest->is_main + quest->reopens);
      add_range (self, quest->goals);
      add_range (self, quest->actions);
      add_range (self, (NornRange){ quest->max_expanded, quest->max_stored });
    }
}

uint64_t
norn_program_fingerprint (const NornProgram *program)
{
  Tally self = { program };

  add_rules (&self, &program->rulebook);
  add_quests (&self, &program->questbook);
  for (uint32_t i = 0; i < program->starting_state.count; i++)
    add (&self, program->catalog.terms.at[program->starting_state.at[i].fact].hash);
  for (uint32_t i = 0; i < program->settings.renamed.count; i++)
    {
      add_name (&self, program->settings.renamed.at[i].before[NORN_AS_WRITTEN]);
      add_name (&self, program->settings.renamed.at[i].after[NORN_AS_WRITTEN]);
    }
  return norn_mix (self.sum);
}
