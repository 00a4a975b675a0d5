/* What a world keeps of its rules apart from the net: its values, relations, requests and acts. */
#include "runtime/world.h"

void
norn_rules_init (NornWorld *world)
{
  world->rules.values = (NornValues){ &world->config.allocator, &world->program->catalog };
  world->rules.tentative = NORN_NONE;
  norn_rules_drop_net (world);
}

bool
norn_rules_begin (NornRules *rules, const NornRulebook *rulebook)
{
  return norn_values_copy (&rules->values, &rulebook->values)
         && norn_relations_copy (rules->values.allocator, &rules->relations, &rulebook->relations);
}

/* `from` is NULL if the request is numbered as the rules' own are. */
static bool
keep_request (NornRules *rules, const NornValues *from, const NornKeptRequest *request)
{
  NornKeptRequest kept = { .text = from != NULL
                                       ? norn_values_import (&rules->values, from, request->text)
                                       : request->text };

  if (norn_syntax_import (&rules->values, &kept.syntax, from, &request->syntax)
      && norn_array_push (rules->values.allocator, &rules->requests, kept))
    return true;
  norn_syntax_free (rules->values.allocator, &kept.syntax);
  return false;
}

bool
norn_rules_copy (NornRules *copy, const NornRules *rules)
{
  const NornAllocator *allocator = copy->values.allocator;

  copy->starts_by_chance = rules->starts_by_chance;
  for (uint32_t i = 0; i < rules->requests.count; i++)
    if (!keep_request (copy, NULL, &rules->requests.at[i]))
      return false;
  return norn_values_copy (&copy->values, &rules->values)
         && norn_relations_copy (allocator, &copy->relations, &rules->relations)
         && norn_array_copy (allocator, &copy->acts, &rules->acts)
         && norn_array_copy (allocator, &copy->log, &rules->log);
}

static void
forget_acts (NornRules *rules, uint32_t kept)
{
  while (rules->requests.count > 0)
    norn_syntax_free (rules->values.allocator, &rules->requests.at[--rules->requests.count].syntax);
  rules->acts.count = kept;
  rules->log.count = kept > 0 ? rules->acts.at[kept - 1].changes.end : 0;
}

void
norn_rules_free (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornRules *rules = &world->rules;

  norn_rules_drop_net (world);
  forget_acts (rules, 0);
  norn_arrays_free (allocator, NornRules, rules, requests, acts, log);
  norn_relations_free (allocator, &rules->relations);
  norn_values_free (&rules->values);
}

void
norn_rules_notice_seek (NornWorld *world)
{
  NornRules *rules = &world->rules;

  rules->proposal.state = NORN_PROPOSAL_NONE;
  if (rules->is_settled && rules->acts.count > 0)
    rules->is_settled = norn_history_scene (&world->history, world->place).act == rules->applied;
}

void
norn_rules_go_back (NornWorld *world, uint32_t act)
{
  NornRules *rules = &world->rules;

  if (rules->net != NULL
      && (!rules->script.is_done || rules->net->is_worn_out || rules->values.lacks_memory))
    norn_rules_drop_net (world);
  else if (rules->net != NULL && (rules->applied != act || rules->tentative != NORN_NONE))
    {
      norn_rules_move_net (rules, act);
      rules->is_settled = false;
    }
}

/* The net can stay if the rule files do not depend on the seed. */
void
norn_rules_restart (NornWorld *world)
{
  NornRules *rules = &world->rules;

  if (rules->net != NULL && rules->starts_by_chance)
    norn_rules_drop_net (world);
  rules->script.mirroring = (NornMirroring){ 0 };
  norn_rules_go_back (world, world->history.start.act);
  forget_acts (rules, world->history.start.act);
}

uint32_t
norn_rules_keep_request (NornWorld *world, const NornValues *from, const NornKeptRequest *request)
{
  NornRules *rules = &world->rules;

  if (rules->values.lacks_memory)
    norn_rules_drop_net (world);
  return keep_request (rules, from, request) ? rules->requests.count - 1 : NORN_NONE;
}

void
norn_rules_propose (NornWorld *world, const NornDraft *draft)
{
  NornRules *rules = &world->rules;

  rules->proposal.state = NORN_PROPOSAL_WAITING;
  rules->proposal.step = world->place.step;
  rules->proposal.draft = *draft;
  rules->is_settled = false;
}

bool
norn_world_has_proposal (const NornWorld *world)
{
  return world->rules.proposal.state != NORN_PROPOSAL_NONE
         && world->rules.proposal.step == world->place.step && !world->rules.proposal.draft.amends;
}

static const NornAct *
find_act (const NornRules *rules, uint32_t act, uint32_t step)
{
  return act > 0 && rules->acts.at[act - 1].step == step ? &rules->acts.at[act - 1] : NULL;
}

const NornAct *
norn_rules_find_act (const NornWorld *world, NornPlace place)
{
  return world->rules.acts.count > 0 && place.step > 0
             ? find_act (&world->rules, norn_history_scene (&world->history, place).act, place.step)
             : NULL;
}

const NornAct *
norn_rules_previous_act (const NornRules *rules, const NornAct *act)
{
  return find_act (rules, act->parent, act->step);
}

/* The facts of ties are left to the store, which has them whether they are joined or not. */
uint64_t
norn_rules_fingerprint (const NornWorld *world, NornPlace place)
{
  const NornRules *rules = &world->rules;
  uint64_t sum = 0;

  for (const NornAct *act = norn_rules_find_act (world, place); act != NULL;
       act = norn_rules_previous_act (rules, act))
    for (uint32_t at = act->changes.start; at < act->changes.end;
         at += norn_entry_size (rules->log.at + at, false))
      {
        const uint32_t *entry = rules->log.at + at;
        const NornRelation *shape = &rules->relations.all.at[entry[NORN_ENTRY_RELATION]];
        uint64_t hash = norn_value_hash (&rules->values, shape->name);

        for (uint32_t i = 0; i < entry[NORN_ENTRY_COUNT]; i++)
          hash =
              norn_mix (hash * 31 + norn_value_hash (&rules->values, entry[NORN_ENTRY_FIELDS + i]));
        if (shape->tie == 0)
          sum += entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT ? -hash : hash;
      }
  return sum;
}

void
norn_world_count_changes (const NornWorld *world, NornPlace place, uint32_t *out_came,
                          uint32_t *out_went)
{
  *out_came = *out_went = 0;
  for (const NornAct *act = norn_rules_find_act (world, place); act != NULL;
       act = norn_rules_previous_act (&world->rules, act))
    {
      *out_came += act->came;
      *out_went += act->went;
    }
}

uint32_t
norn_world_count_relations (const NornWorld *world)
{
  return world->rules.relations.all.count;
}

NornRelationInfo
norn_world_relation (const NornWorld *world, uint32_t relation)
{
  const NornRules *rules = &world->rules;
  const NornRelation *shape = &rules->relations.all.at[relation];
  const NornTie *tie = norn_ties_of (&world->program->ties, shape);
  bool is_known = norn_world_is_settled (world) && relation < rules->net->layers.count;

  return (NornRelationInfo){
    norn_name_text (&rules->values, shape->name),
    is_known ? norn_rules_table (rules, rules->net->layers.at[relation].shown)->holding : 0,
    shape->width,
    shape->is_hidden || (tie != NULL && tie->relation == NORN_NONE),
    tie != NULL && tie->tag != NORN_NONE ? norn_catalog_name (world->catalog, tie->tag) : NULL,
    tie != NULL ? tie->quest_relation : NORN_NONE,
  };
}
