/* What a step of the history was: its kind, its time, its occurrences and its changes. */
#include "runtime/events/occurrence.h"

static uint32_t
find_storyline (const NornWorld *world, NornPlace place)
{
  return world->program->has_rounds ? norn_history_round (&world->history, place).storyline
                                    : NORN_MAIN;
}

NornValue
norn_step_time (const NornWorld *world, NornPlace place)
{
  return world->program->clock != NORN_NONE
             ? norn_history_scene (&world->history, place).time
             : norn_small ((int32_t) (world->origin.steps + place.step));
}

static bool
has_own_event (const NornWorld *world, NornPlace place)
{
  return norn_history_changes (&world->history, place).event != NORN_NONE;
}

/* It has no outcome and no `auto` events, unless it is the step's own. */
static NornScene
find_scene (const NornWorld *world, NornPlace place)
{
  NornScene scene = norn_history_scene (&world->history, place);

  return scene.step == place.step ? scene : (NornScene){ .outcome = NORN_NONE };
}

uint32_t
norn_world_count_occurrences (const NornWorld *world, NornPlace place)
{
  return has_own_event (world, place) + norn_range_length (find_scene (world, place).autos);
}

NornHappening
norn_step_happening (const NornWorld *world, NornPlace place, uint32_t index)
{
  NornStepView step = norn_history_changes (&world->history, place);
  NornScene scene = find_scene (world, place);
  NornPlace before = { place.branch, place.step - (world->program->clock != NORN_NONE) };

  if (index > 0 || step.event == NORN_NONE)
    return world->autos.at[scene.autos.start + index - (step.event != NORN_NONE)];
  return (NornHappening){ step.event, find_storyline (world, place),  scene.outcome,
                          scene.cast, norn_step_time (world, before), step.stream };
}

NornBeat
norn_step_beat (const NornWorld *world, NornPlace place, uint32_t index)
{
  const NornProgram *program = world->program;
  NornHappening happening = norn_step_happening (world, place, index);
  NornBound bound = norn_storyline_binding (world, happening.storyline);
  const NornEventOutcome *outcome =
      happening.outcome != NORN_NONE ? &program->outcomes.at[happening.outcome] : NULL;
  NornRange names =
      outcome != NULL ? outcome->variables : program->events.at[happening.event].variables;
  NornBeat beat = { happening.event, happening.storyline, outcome, .stream = happening.stream };

  /* A step that needed no rules has kept no cast. */
  if (norn_range_length (names) > 0)
    beat.cast =
        (NornCast){ program->variables.at + names.start,
                    norn_range_length (names) > bound.count ? world->casts.at + happening.cast
                                                            : bound.values,
                    norn_range_length (names) };
  return beat;
}

bool
norn_step_begins (const NornWorld *world, NornPlace place, uint32_t storyline)
{
  const NornProgram *program = world->program;
  NornStepView step = norn_history_changes (&world->history, place);

  for (uint32_t i = 0; i < step.count && program->rulesets.count > 1; i++)
    {
      NornTerm term = step.changes[i].fact, original = norn_term_find_original (world, term).term;

      for (uint32_t ruleset = 1; ruleset < program->rulesets.count; ruleset++)
        if (original == program->rulesets.at[ruleset].begun
            && (storyline == NORN_NONE
                || (world->storylines.all.at[storyline].ruleset == ruleset
                    && norn_storyline_term (world, storyline, original) == term)))
          return true;
    }
  return false;
}

const NornEventOutcome *
norn_step_outcome (const NornWorld *world, NornPlace place)
{
  return world->program->outcomes.count > 0 && has_own_event (world, place)
             ? norn_step_beat (world, place, 0).outcome
             : NULL;
}

static const char *
name_outcome (const NornWorld *world, const NornEventOutcome *outcome)
{
  return outcome != NULL ? norn_catalog_text (world->catalog, outcome->name) : NULL;
}

NornOccurrence
norn_world_occurrence (const NornWorld *world, NornPlace place, uint32_t index)
{
  NornBeat beat = norn_step_beat (world, place, index);

  return (NornOccurrence){ beat.event, beat.storyline, name_outcome (world, beat.outcome) };
}

NornStatus
norn_world_list_cast (const NornWorld *world, NornPlace place, uint32_t index,
                      NornFacts **out_facts)
{
  NornCast cast = index < norn_world_count_occurrences (world, place)
                      ? norn_step_beat (world, place, index).cast
                      : (NornCast){ 0 };
  NornFacts *facts = norn_facts_new (&world->rules);

  for (uint32_t i = 0; i < cast.count; i++)
    norn_facts_add_result (facts, cast.names[i], cast.values[i]);
  return norn_facts_finish (facts, NORN_OK, out_facts);
}

NornEdit
norn_world_read_edit (const NornWorld *world, const NornChoice *choice)
{
  return (NornEdit){
    .kind = choice->effect,
    .tag = norn_catalog_text (world->catalog, choice->name),
    .label = choice->effect != NORN_EFFECT_CLEAR ? norn_catalog_text (world->catalog, choice->label)
                                                 : NULL,
  };
}

static void
read_choice (const NornWorld *world, const NornChoice *choice, NornStepInfo *info)
{
  bool is_move = choice->kind == NORN_STEP_MOVED || choice->kind == NORN_STEP_PLAYED;

  info->kind = choice->kind;
  if (norn_choice_is_edit (choice))
    {
      info->edit = norn_world_read_edit (world, choice);
      info->edit.storyline = info->storyline;
    }
  if (choice->kind == NORN_STEP_PROPOSED)
    info->statement =
        norn_name_text (&world->rules.values, world->rules.requests.at[choice->request].text);
  else if (is_move || choice->is_void)
    info->statement = norn_catalog_text (
        world->catalog, choice->kind == NORN_STEP_PLAYED ? choice->request : choice->name);
  if (choice->is_void)
    info->kind = is_move ? NORN_STEP_VOID_MOVE : NORN_STEP_VOID;
  if (NORN_FOR_TOOLS && info->kind == NORN_STEP_FORCED
      && (world->program->events.at[info->event].name != choice->name
          || norn_storyline_mark (&world->storylines, info->storyline) != choice->storyline))
    {
      info->kind = NORN_STEP_REFUSED;
      info->refused = norn_catalog_text (world->catalog, choice->name);
    }
}

NornStepInfo
norn_world_step_info (const NornWorld *world, NornPlace place)
{
  const NornChoice *choice = norn_history_choice (&world->history, place);
  uint32_t event = norn_history_step (&world->history, place).event;
  NornStepInfo info = {
    .kind = event != NORN_NONE ? NORN_STEP_DRAWN : NORN_STEP_TICK,
    .event = event,
    .outcome = name_outcome (world, norn_step_outcome (world, place)),
    .storyline = find_storyline (world, place),
  };

  if (choice != NULL && (choice->kind != NORN_STEP_DRAWN || choice->is_void))
    read_choice (world, choice, &info);
  return info;
}

void
norn_world_visit_changes (const NornWorld *world, NornPlace place, NornChangeVisitor visit,
                          void *data)
{
  NornStepView step = norn_history_changes (&world->history, place);
  const NornCatalog *catalog = world->catalog;

  for (uint32_t i = 0; i < step.count; i++)
    {
      NornTerm fact = step.changes[i].fact;

      if (norn_catalog_is_label (catalog, fact))
        visit (data, norn_term_find_original (world, fact).storyline,
               norn_catalog_name (catalog, norn_catalog_relation (catalog, fact)),
               norn_catalog_name (catalog, fact), step.changes[i].copies);
    }
}
