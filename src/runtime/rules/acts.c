/* What a world keeps of its rules apart from the net: its values, relations, requests and acts. */
#include "runtime/world.h"

void
norn_rules_init (NornWorld *world)
{
  world->rules.values = (NornValues){ &world->config.allocator, &world->program->catalog };
  world->rules.tentative = NORN_NONE;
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

  for (uint32_t i = 0; i < rules->requests.count; i++)
    if (!keep_request (copy, NULL, &rules->requests.at[i]))
      return false;
  return norn_values_copy (&copy->values, &rules->values)
         && norn_relations_copy (allocator, &copy->relations, &rules->relations)
         && norn_array_copy (allocator, &copy->acts, &rules->acts)
         && norn_array_copy (allocator, &copy->log, &rules->log);
}

static void
forget_acts (NornRules *rules)
{
  while (rules->requests.count > 0)
    norn_syntax_free (rules->values.allocator, &rules->requests.at[--rules->requests.count].syntax);
  rules->acts.count = rules->log.count = 0;
}

void
norn_rules_free (NornWorld *world)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornRules *rules = &world->rules;

  norn_rules_drop_net (world);
  forget_acts (rules);
  norn_array_free (allocator, &rules->requests);
  norn_array_free (allocator, &rules->acts);
  norn_array_free (allocator, &rules->log);
  norn_relations_free (allocator, &rules->relations);
  norn_values_free (&rules->values);
}

void
norn_rules_notice_seek (NornWorld *world)
{
  NornRules *rules = &world->rules;

  rules->proposal.state = NORN_PROPOSAL_NONE;
  if (rules->is_settled && rules->acts.count > 0)
    rules->is_settled = norn_history_act (&world->history, world->place) == rules->applied;
}

/* The net can stay if no act is in it, and the rule files do not depend on the seed. */
void
norn_rules_restart (NornWorld *world)
{
  NornRules *rules = &world->rules;

  if (rules->applied > 0 || rules->tentative != NORN_NONE || rules->script.deeds.count > 0
      || (rules->net != NULL && !rules->script.is_done))
    norn_rules_drop_net (world);
  forget_acts (rules);
}

NornStatus
norn_rules_propose (NornWorld *world, const NornValues *from, const NornKeptRequest *request,
                    uint32_t luck, bool is_replayed)
{
  NornRules *rules = &world->rules;

  if (world->ended && !is_replayed)
    return NORN_ENDED;
  if (rules->values.lacks_memory)
    norn_rules_drop_net (world);
  rules->proposal.state = NORN_PROPOSAL_NONE;
  if (!keep_request (rules, from, request))
    return NORN_NO_MEMORY;
  if (world->ended)
    return NORN_ENDED;
  rules->proposal.state = NORN_PROPOSAL_WAITING;
  rules->proposal.luck = luck;
  rules->proposal.is_replayed = is_replayed;
  rules->proposal.step = world->place.step;
  rules->is_settled = false;
  return NORN_OK;
}

NornStatus
norn_world_propose (NornWorld *world, const NornRequest *request, uint32_t luck)
{
  NornStatementKind kind = request->syntax.statements.at[0].kind;

  if (kind != NORN_STATEMENT_STATE && kind != NORN_STATEMENT_WITHDRAW
      && (kind < NORN_STATEMENT_ROLL || kind > NORN_STATEMENT_SHUFFLE))
    return NORN_INVALID;
  return norn_rules_propose (world, &request->values,
                             &(NornKeptRequest){ request->syntax, request->text }, luck, false);
}

bool
norn_world_has_proposal (const NornWorld *world)
{
  return world->rules.proposal.state != NORN_PROPOSAL_NONE
         && world->rules.proposal.step == world->place.step;
}

const NornAct *
norn_rules_find_act (const NornWorld *world, NornPlace place)
{
  const NornChoice *choice = world->rules.acts.count > 0 && place.step > 0
                                 ? norn_history_choice (&world->history, place)
                                 : NULL;

  return choice != NULL && choice->kind == NORN_STEP_PROPOSED
             ? &world->rules.acts.at[choice->act - 1]
             : NULL;
}

uint64_t
norn_rules_fingerprint (const NornWorld *world, NornPlace place)
{
  const NornRules *rules = &world->rules;
  const NornAct *act = norn_rules_find_act (world, place);
  uint64_t sum = 0;

  if (act == NULL)
    return 0;
  for (uint32_t at = act->changes.start; at < act->changes.end;
       at += norn_entry_size (rules->log.at + at, false))
    {
      const uint32_t *entry = rules->log.at + at;
      uint64_t hash = norn_value_hash (&rules->values,
                                       rules->relations.all.at[entry[NORN_ENTRY_RELATION]].name);

      for (uint32_t i = 0; i < entry[NORN_ENTRY_COUNT]; i++)
        hash =
            norn_mix (hash * 31 + norn_value_hash (&rules->values, entry[NORN_ENTRY_FIELDS + i]));
      sum += entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT ? -hash : hash;
    }
  return sum + act->is_void;
}

void
norn_world_count_changes (const NornWorld *world, NornPlace place, uint32_t *out_came,
                          uint32_t *out_went)
{
  const NornAct *act = norn_rules_find_act (world, place);

  *out_came = act != NULL ? act->came : 0;
  *out_went = act != NULL ? act->went : 0;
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
  bool is_known = norn_world_is_settled (world) && relation < rules->net->layers.count;

  return (NornRelationInfo){
    norn_name_text (&rules->values, shape->name),
    is_known ? norn_rules_table (rules, rules->net->layers.at[relation].shown)->holding : 0,
    shape->width,
  };
}
