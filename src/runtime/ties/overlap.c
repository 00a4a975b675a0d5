#include "runtime/ties/overlap.h"

#include "runtime/rules/facts.h"
#include "runtime/ties/mirror.h"

const NornTie *
norn_overlap_find_tag (const NornProgram *program, const char *tag)
{
  return norn_ties_find (&program->ties, &program->ties.by_tag,
                         norn_catalog_find_relation (&program->catalog, tag));
}

bool
norn_overlap_is_label (const NornProgram *program, const NornQuestFact *fact)
{
  const NornTie *tie =
      norn_ties_find (&program->ties, &program->ties.by_quest_relation, fact->relation);

  return tie != NULL && tie->tag != NORN_NONE;
}

static const NornTie *
tie_of (const NornWorld *world, uint32_t relation)
{
  return norn_ties_of (&world->program->ties, &world->rules.relations.all.at[relation]);
}

/* The first storyline that would have a fact as its label, or NORN_NONE. */
static uint32_t
find_owner (const NornWorld *world, const NornTie *tie, const NornValue *fields, uint32_t count)
{
  return tie != NULL && tie->tag != NORN_NONE && count > 0 && norn_tie_has_binding (tie, count - 1)
             ? norn_storyline_find_by_tag (world, tie->tag, fields, count - 1)
             : NORN_NONE;
}

static bool
is_of_quests (const NornProgram *program, const NornTie *tie, const NornValue *fields,
              uint32_t count)
{
  NornQuestFact fact;

  return tie != NULL && tie->quest_relation != NORN_NONE
         && count == norn_relation_arity (&program->questbook, tie->quest_relation)
         && norn_mirror_read_fact (program, tie->quest_relation, fields, &fact);
}

/* `facts` may be NULL. */
static uint32_t
gather_facts (const NornWorld *world, uint32_t relation, uint32_t shown, NornFacts *facts)
{
  const NornRules *rules = &world->rules;
  const NornTable *table = norn_rules_table (rules, rules->net->layers.at[relation].shown);
  const NornTie *tie = tie_of (world, relation);
  NornBound bound = norn_storyline_binding (world, shown);
  bool shows_tag = shown != NORN_MAIN && tie != NULL && tie->tag != NORN_NONE
                   && norn_storyline_term (world, shown, tie->tag) != NORN_NONE
                   && norn_world_storyline (world, shown).has_begun;
  bool has_own = false;
  uint32_t listed = 0;

  for (uint32_t row = 0; row < table->rows.words.count; row++)
    {
      const NornValue *fields = norn_rows_at (&table->rows, row);
      uint32_t count = norn_count_fields (fields, table->rows.width);
      bool is_main = count == 1 && find_owner (world, tie, fields, count) == NORN_MAIN;

      if (!norn_table_holds (table, row) || (is_main && tie->is_variable)
          || (shows_tag && count == bound.count + 1
              && norn_words_equal (fields, bound.values, bound.count)))
        continue;
      has_own = has_own || (!is_main && !is_of_quests (world->program, tie, fields, count));
      listed++;
      if (facts != NULL)
        norn_facts_add_row (facts, rules, relation, row);
      else if (has_own && !shows_tag && (tie == NULL || !tie->is_variable))
        return table->holding;
    }
  return has_own ? listed : 0;
}

uint32_t
norn_overlap_count_facts (const NornWorld *world, uint32_t relation, uint32_t shown)
{
  return norn_world_relation (world, relation).facts > 0
             ? gather_facts (world, relation, shown, NULL)
             : 0;
}

NornStatus
norn_overlap_list_facts (const NornWorld *world, uint32_t relation, uint32_t shown,
                         NornFacts **out_facts)
{
  NornFacts *facts = norn_facts_new (&world->rules);

  if (facts != NULL && norn_world_relation (world, relation).facts > 0)
    gather_facts (world, relation, shown, facts);
  return norn_facts_finish (facts, norn_rules_check_settled (&world->rules), out_facts);
}

bool
norn_overlap_derives_label (NornWorld *world, uint32_t storyline, const char *tag,
                            const char *label)
{
  const NornTie *tie = norn_overlap_find_tag (world->program, tag);
  NornBound bound = norn_storyline_binding (world, storyline);
  NornValue fields[NORN_MAX_BINDING + 1];

  if (tie == NULL || tie->relation == NORN_NONE || !norn_world_is_settled (world)
      || norn_world_count_label (world, storyline, tag, label) == 0)
    return false;
  norn_pad_fields (fields, bound.count, bound.values, bound.count);
  fields[bound.count] =
      norn_mirror_label_value (world, norn_catalog_find_symbol (world->catalog, label));
  return !norn_rules_is_stated (&world->rules, tie->relation, fields, bound.count + 1);
}

bool
norn_overlap_derives_quest_fact (const NornWorld *world, const NornQuestFact *fact)
{
  uint32_t relation = norn_ties_join_quest_relation (&world->program->ties, fact->relation);
  NornValue fields[NORN_MAX_PARAMETERS];

  return relation != NORN_NONE && norn_world_is_settled (world)
         && norn_world_has_quest_fact (world, fact)
         && !norn_rules_is_stated (&world->rules, relation, fields,
                                   norn_mirror_fact_values (world->program, fact, fields));
}

uint32_t
norn_overlap_find_live_storyline (const NornWorld *world, uint32_t storyline)
{
  const NornOwner *owner = norn_storyline_owner (&world->storylines, storyline);

  if (owner == NULL || norn_world_storyline (world, storyline).has_begun)
    return storyline;
  for (uint32_t i = 0; i < world->program->moulds.at[owner->mould].rulesets.count; i++)
    if (norn_world_storyline (world, owner->first + i).has_begun)
      return owner->first + i;
  return storyline;
}

/* A fact about a binding is no label until its storyline begins. */
static bool
is_own (const NornWorld *world, const NornTie *tie, const NornValue *fields, uint32_t width,
        uint32_t step)
{
  uint32_t count = norn_count_fields (fields, width),
           owner = find_owner (world, tie, fields, count);

  return (owner == NORN_NONE
          || (step <= world->place.step
              && !norn_world_storyline (world, norn_overlap_find_live_storyline (world, owner))
                      .has_begun))
         && !is_of_quests (world->program, tie, fields, count);
}

/* `facts` may be NULL. `counts` is of those that came, and then of those that went. */
static void
gather_changes (const NornWorld *world, NornPlace place, NornFacts *facts, uint32_t counts[2])
{
  const NornRules *rules = &world->rules;

  for (const NornAct *act = norn_rules_find_act (world, place); act != NULL;
       act = norn_rules_previous_act (rules, act))
    for (uint32_t at = act->changes.start; at < act->changes.end;
         at += norn_entry_size (rules->log.at + at, false))
      {
        const uint32_t *entry = rules->log.at + at, *fields = entry + NORN_ENTRY_FIELDS;
        const NornTie *tie = tie_of (world, entry[NORN_ENTRY_RELATION]);

        if ((tie != NULL && tie->kind != NORN_TIE_STATED)
            || !is_own (world, tie, fields, entry[NORN_ENTRY_COUNT], place.step))
          continue;
        counts[(entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT) != 0]++;
        if (facts != NULL)
          norn_facts_add (facts, rules, entry[NORN_ENTRY_RELATION], fields, entry[NORN_ENTRY_COUNT],
                          entry[NORN_ENTRY_FLAGS]);
      }
}

NornStatus
norn_overlap_list_changes (const NornWorld *world, NornPlace place, NornFacts **out_facts)
{
  NornFacts *facts = norn_facts_new (&world->rules);

  gather_changes (world, place, facts, (uint32_t[2]){ 0 });
  return norn_facts_finish (facts, NORN_OK, out_facts);
}

void
norn_overlap_count_changes (const NornWorld *world, NornPlace place, uint32_t *out_came,
                            uint32_t *out_went)
{
  uint32_t counts[2] = { 0 };

  gather_changes (world, place, NULL, counts);
  *out_came = counts[0];
  *out_went = counts[1];
}
