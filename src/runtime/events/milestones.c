#include "runtime/events/milestones.h"

#include "runtime/world.h"

void
norn_world_visit_milestones (const NornWorld *world, NornPlace place, NornMilestoneVisitor visit,
                             void *data)
{
  const NornProgram *program = world->program;
  NornStepView step = norn_history_changes (&world->history, place);

  for (uint32_t i = 0; i < step.count; i++)
    {
      NornOriginal original = norn_term_find_original (world, step.changes[i].fact);
      const NornOwner *owner = norn_storyline_owner (&world->storylines, original.storyline);
      NornIndices rulesets =
          owner != NULL ? program->moulds.at[owner->mould].rulesets : (NornIndices){ 0 };

      for (uint32_t j = 0; j < rulesets.count; j++)
        {
          const NornRuleset *ruleset = &program->rulesets.at[rulesets.at[j]];

          if (original.term == ruleset->ended)
            visit (data, original.storyline + j, NORN_MILESTONE_ENDS);
          else if (original.term == program->ties.clauses.at[ruleset->clause].term)
            visit (data, original.storyline + j,
                   step.changes[i].copies > 0 ? NORN_MILESTONE_BINDS : NORN_MILESTONE_UNBINDS);
        }
    }
}
