#include <string.h>

#include "runtime/program.h"

typedef struct Sealer Sealer;
typedef bool (*TermVisitor) (Sealer *self, NornTerm term);

struct Sealer
{
  NornProgram *program;
  uint32_t ruleset;    /* in hand */
  NornIndices leaders; /* by ruleset: an earlier one that shares its mould, or itself */
  NornIndices users;   /* by tag: a ruleset that has it, among those of one width; or 0 */
};

static bool
visit_tests (Sealer *self, NornRange tests, TermVisitor visit)
{
  for (uint32_t i = tests.start; i < tests.end; i++)
    {
      const NornTest *test = &self->program->tests.at[i];

      if (!visit (self, test->fact != NORN_NONE ? test->fact : test->tag))
        return false;
    }
  return true;
}

static bool
visit_effects (Sealer *self, const NornEffect *effects, NornRange range, TermVisitor visit)
{
  for (uint32_t i = range.start; i < range.end; i++)
    if (!visit (self, effects[i].fact != NORN_NONE ? effects[i].fact : effects[i].tag))
      return false;
  return true;
}

static bool
visit_event (Sealer *self, const NornEvent *event, TermVisitor visit)
{
  const NornProgram *program = self->program;
  bool ok = visit_tests (self, event->preconditions, visit)
            && visit_effects (self, program->effects.at, event->effects, visit);

  for (uint32_t i = event->influences.start; ok && i < event->influences.end; i++)
    ok = visit_tests (self, program->influences.at[i].tests, visit);
  for (uint32_t i = event->outcomes.start; ok && i < event->outcomes.end; i++)
    ok = visit_effects (self, program->effects.at, program->outcomes.at[i].effects, visit);
  return ok;
}

/* Those that the ruleset in hand names. A fact stands for its relation too. */
static bool
visit_terms (Sealer *self, TermVisitor visit)
{
  const NornProgram *program = self->program;
  const NornRuleset *ruleset = &program->rulesets.at[self->ruleset];
  bool ok = visit_effects (self, program->starting_state.at, ruleset->starting_state, visit);

  for (uint32_t i = ruleset->events.start; ok && i < ruleset->events.end; i++)
    ok = visit_event (self, &program->events.at[i], visit);
  return ok;
}

static uint32_t
find_leader (const Sealer *self, uint32_t ruleset)
{
  while (self->leaders.at[ruleset] != ruleset)
    ruleset = self->leaders.at[ruleset];
  return ruleset;
}

static bool
share_tag (Sealer *self, NornTerm term)
{
  NornTerm tag = norn_catalog_relation (&self->program->catalog, term);
  uint32_t own = find_leader (self, self->ruleset);
  uint32_t other = self->users.at[tag] != 0 ? find_leader (self, self->users.at[tag]) : own;

  if (norn_catalog_is_tag (&self->program->catalog, tag))
    self->users.at[tag] = self->leaders.at[norn_max (own, other)] = norn_min (own, other);
  return true;
}

static void
find_sharers (Sealer *self)
{
  const NornProgram *program = self->program;

  for (uint32_t i = 0; i < program->rulesets.count; i++)
    self->leaders.at[i] = i;
  for (uint32_t width = 1; width <= NORN_MAX_BINDING; width++)
    {
      memset (self->users.at, 0, self->users.count * sizeof *self->users.at);
      for (self->ruleset = 1; self->ruleset < program->rulesets.count; self->ruleset++)
        if (norn_range_length (program->rulesets.at[self->ruleset].variables) == width)
          visit_terms (self, share_tag);
    }
}

static bool
give_slot (Sealer *self, NornTerm term)
{
  NornProgram *program = self->program;
  NornMould *mould = &program->moulds.at[program->rulesets.at[self->ruleset].mould];
  NornTerm relation = norn_catalog_relation (&program->catalog, term);

  if (mould->slots.at[term] != NORN_NONE)
    return true;
  if (relation != term && !give_slot (self, relation))
    return false;
  mould->slots.at[term] = mould->terms.count;
  return norn_array_push (&program->allocator, &mould->terms, term);
}

static bool
add_mould (NornProgram *program, uint32_t width)
{
  NornMould *mould;

  if (!norn_array_push (&program->allocator, &program->moulds, (NornMould){ width }))
    return false;
  mould = &program->moulds.at[program->moulds.count - 1];
  if (!norn_array_append (&program->allocator, &mould->slots, NULL, program->catalog.terms.count))
    return false;
  memset (mould->slots.at, 0xff, mould->slots.count * sizeof *mould->slots.at);
  return true;
}

/* What every turn reads comes first, and the marks, which few use, last. */
static bool
fill_mould (Sealer *self)
{
  NornProgram *program = self->program;
  NornRuleset *ruleset = &program->rulesets.at[self->ruleset];
  uint32_t leader = find_leader (self, self->ruleset);
  bool ok;

  if (leader == self->ruleset && !add_mould (program, norn_range_length (ruleset->variables)))
    return false;
  ruleset->mould =
      leader == self->ruleset ? program->moulds.count - 1 : program->rulesets.at[leader].mould;
  ok = norn_array_push (&program->allocator, &program->moulds.at[ruleset->mould].rulesets,
                        self->ruleset)
       && give_slot (self, ruleset->draws) && visit_terms (self, give_slot)
       && give_slot (self, ruleset->begun) && give_slot (self, ruleset->ended)
       && give_slot (self, ruleset->autos)
       && give_slot (self, program->ties.clauses.at[ruleset->clause].term);
  for (uint32_t i = ruleset->events.start; ok && i < ruleset->events.end; i++)
    ok = give_slot (self, program->events.at[i].mark);
  return ok;
}

static bool
make_moulds (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  Sealer self = { program };
  bool ok = norn_array_append (allocator, &self.leaders, NULL, program->rulesets.count)
            && norn_array_append (allocator, &self.users, NULL, program->catalog.terms.count);

  if (ok)
    find_sharers (&self);
  for (self.ruleset = 1; ok && self.ruleset < program->rulesets.count; self.ruleset++)
    ok = fill_mould (&self);
  norn_array_free (allocator, &self.leaders);
  norn_array_free (allocator, &self.users);
  return ok;
}

static bool
add_bookkeeping (NornProgram *program, uint32_t index)
{
  static const char words[][6] = { "begun", "ended", "draws", "autos", "plays" };
  const NornAllocator *allocator = &program->allocator;
  NornCatalog *catalog = &program->catalog;
  NornRuleset *ruleset = &program->rulesets.at[index];
  NornTerm *terms[] = { &ruleset->begun, &ruleset->ended, &ruleset->draws, &ruleset->autos,
                        &ruleset->plays };
  NornTerm relation =
      norn_catalog_add_relation (allocator, catalog, NORN_TERM_BOOKKEEPING,
                                 norn_catalog_add_symbol (allocator, catalog, "storyline"));

  for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
    {
      NornSymbol fields[] = { norn_catalog_add_symbol (allocator, catalog, words[i]),
                              ruleset->name };

      *terms[i] = norn_catalog_add_fact (allocator, catalog, relation, fields, 1 + (index > 0));
      if (*terms[i] == NORN_NONE)
        return false;
    }
  return true;
}

static int
compare_rulesets (void *data, const void *a, const void *b)
{
  return norn_compare_indices (data, &((const NornEffect *) a)->ruleset,
                               &((const NornEffect *) b)->ruleset);
}

static bool
sort_starting_state (NornProgram *program)
{
  if (program->rulesets.count > 1
      && !norn_array_sort (&program->allocator, &program->starting_state, compare_rulesets, NULL))
    return false;
  for (uint32_t i = 0, at = 0; i < program->rulesets.count; i++)
    {
      program->rulesets.at[i].starting_state.start = at;
      while (at < program->starting_state.count && program->starting_state.at[at].ruleset == i)
        at++;
      program->rulesets.at[i].starting_state.end = at;
    }
  return true;
}

static bool
is_loose (const NornProgram *program, const NornEvent *event)
{
  for (uint32_t i = event->effects.start; i < event->effects.end; i++)
    if (norn_ties_join_tag (&program->ties, program->effects.at[i].tag) != NORN_NONE)
      return false;
  return event->trigger == NORN_TRIGGER_CHANCE && event->clause == NORN_NONE
         && program->ties.happened == NORN_NONE && !norn_program_counts_steps (program)
         && norn_range_length (event->doings) + norn_range_length (event->rolls)
                    + norn_range_length (event->outcomes)
                == 0;
}

bool
norn_rulesets_seal (NornProgram *program)
{
  bool ok = sort_starting_state (program);

  program->rulesets.at[NORN_MAIN].events = (NornRange){ 0, program->events.count };
  program->has_rounds = program->rulesets.count > 1 || program->clock != NORN_NONE;
  for (uint32_t i = 0; i < program->events.count; i++)
    program->has_rounds |= program->events.at[i].trigger != NORN_TRIGGER_CHANCE;
  program->is_joined |= program->has_rounds || norn_program_counts_steps (program);
  for (uint32_t i = 0; i < program->events.count; i++)
    program->events.at[i].is_loose =
        !program->is_joined || (program->has_rounds && is_loose (program, &program->events.at[i]));

  for (uint32_t i = 0; ok && program->has_rounds && i < program->rulesets.count; i++)
    ok = add_bookkeeping (program, i);
  ok = ok && (program->rulesets.count == 1 || make_moulds (program));
  for (uint32_t i = 0; ok && i < program->rulesets.count; i++)
    ok = norn_wiring_build (program, i);
  return ok;
}

void
norn_rulesets_free (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;

  for (uint32_t i = 0; i < program->rulesets.count; i++)
    norn_wiring_free (allocator, &program->rulesets.at[i].wiring);
  for (uint32_t i = 0; i < program->moulds.count; i++)
    {
      norn_array_free (allocator, &program->moulds.at[i].rulesets);
      norn_array_free (allocator, &program->moulds.at[i].terms);
      norn_array_free (allocator, &program->moulds.at[i].slots);
    }
  norn_array_free (allocator, &program->rulesets);
  norn_array_free (allocator, &program->moulds);
}

uint32_t
norn_program_count_rulesets (const NornProgram *program)
{
  return program->rulesets.count;
}

const char *
norn_program_ruleset_name (const NornProgram *program, uint32_t ruleset)
{
  return ruleset != NORN_MAIN
             ? norn_catalog_text (&program->catalog, program->rulesets.at[ruleset].name)
             : "";
}

uint32_t
norn_program_event_ruleset (const NornProgram *program, uint32_t event)
{
  return program->events.at[event].ruleset;
}

const char *
norn_program_clock (const NornProgram *program)
{
  return program->clock != NORN_NONE ? norn_catalog_name (&program->catalog, program->clock) : NULL;
}
