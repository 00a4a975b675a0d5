/* Gives the rules and the store their shares of a save that has been read. */
#include "runtime/events/effects.h"
#include "runtime/events/occurrence.h"
#include "runtime/rules/facts.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"

bool
norn_origin_copy (const NornAllocator *allocator, NornOrigin *copy, const NornOrigin *origin)
{
  bool ok = true;

  *copy = *origin;
  memset (&copy->standings, 0, sizeof copy->standings);
  copy->cues = (NornPool){ 0 };
  for (uint32_t i = 0; i < NORN_N_SAVED; i++)
    {
      copy->lists[i] = (NornIndices){ 0 };
      ok = ok && norn_array_copy (allocator, &copy->lists[i], &origin->lists[i]);
    }
  return ok && norn_pool_copy (allocator, &copy->cues, &origin->cues)
         && norn_array_copy (allocator, &copy->standings, &origin->standings);
}

void
norn_origin_free (const NornAllocator *allocator, NornOrigin *origin)
{
  for (uint32_t i = 0; i < NORN_N_SAVED; i++)
    norn_array_free (allocator, &origin->lists[i]);
  norn_pool_free (allocator, &origin->cues);
  norn_array_free (allocator, &origin->standings);
}

/* ---- The rules ---- */

/* What the world states by itself, and so is in no later save's changes. */
static void
state_own_facts (NornWorld *world, NornEditing *editing)
{
  const NornIndices *lists = world->origin.lists;
  const NornTies *ties = &world->program->ties;
  NornValue fields[2 + NORN_MAX_BINDING];

  for (uint32_t at = 4; at < lists[NORN_SAVED_STORYLINES].count; at += 4)
    norn_sequel_begin_once (world, lists[NORN_SAVED_STORYLINES].at[at], editing);
  for (uint32_t at = 0; ties->happened != NORN_NONE && at < lists[NORN_SAVED_HAPPENINGS].count;
       at += 3)
    norn_edits_state (editing, ties->happened, fields,
                      norn_happened_fields (world, lists[NORN_SAVED_HAPPENINGS].at + at, fields));
  for (uint32_t i = 0; ties->quest_status != NORN_NONE && i < world->origin.standings.count; i++)
    {
      NornStanding standing = world->origin.standings.at[i];

      if (standing.since != NORN_NONE
          && norn_mirror_status_values (
              world, i,
              standing.grounds == NORN_GROUNDS_WAITING ? NORN_QUEST_REACHABLE : standing.status,
              fields))
        norn_edits_replace (editing, (NornShelf){ ties->quest_status, 1, false, { fields[0] } },
                            fields[1]);
    }
}

/* A patched start may have another number in its variable, or another card in its draw. */
static void
withdraw_rivals (NornWorld *world, NornEditing *editing, const uint32_t *entry)
{
  const NornRelation *shape = &world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]];
  const NornTie *tie = norn_ties_of (&world->program->ties, shape);
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;
  uint32_t count = entry[NORN_ENTRY_COUNT];

  if (count == 3 && strcmp (norn_name_text (&world->rules.values, shape->name), "drawn") == 0)
    norn_edits_withdraw (editing, entry[NORN_ENTRY_RELATION],
                         (NornValue[]){ fields[0], NORN_UNBOUND, fields[2] }, 3);
  else if (entry[NORN_ENTRY_FLAGS] == 0 && tie != NULL && tie->is_variable
           && norn_tie_has_binding (tie, count - 1))
    norn_edits_remove_copy (
        editing,
        norn_mirror_shelf (world, entry[NORN_ENTRY_RELATION], (NornBound){ fields, count - 1 }),
        NORN_UNBOUND);
}

static void
clear_fact (NornWorld *world, NornEditing *editing, const uint32_t *entry)
{
  NornRules *rules = &world->rules;
  uint32_t relation = entry[NORN_ENTRY_RELATION], first = editing->log->count;
  bool is_roll = entry[NORN_ENTRY_FLAGS] & NORN_FLAG_ROLL;
  const NornValue *roll = is_roll ? norn_rules_find_result (rules, entry) : NULL;
  NornValue row[NORN_MAX_FIELDS];

  norn_pad_fields (row, rules->relations.all.at[relation].width, entry + NORN_ENTRY_FIELDS,
                   entry[NORN_ENTRY_COUNT]);
  if (roll != NULL)
    norn_log_add (rules, editing->log, NORN_FLAG_ROLL | NORN_FLAG_WENT, relation, roll, true);
  else if (!is_roll && norn_rules_is_stated (rules, relation, row, entry[NORN_ENTRY_COUNT]))
    norn_edits_log_withdrawal (editing, relation, row);
  norn_edits_apply (rules, editing->log, (NornRange){ first, editing->log->count }, false);
  if (world->origin.is_stale && !is_roll)
    withdraw_rivals (world, editing, entry);
}

static void
add_fact (NornRules *rules, NornIndices *log, const uint32_t *entry)
{
  uint32_t first = log->count;

  if (!norn_net_need (rules->net, norn_array_append (rules->values.allocator, log, entry,
                                                     norn_entry_size (entry, true))))
    return;
  if (entry[NORN_ENTRY_FLAGS] == 0
      && norn_rules_is_stated (rules, entry[NORN_ENTRY_RELATION], entry + NORN_ENTRY_FIELDS,
                               entry[NORN_ENTRY_COUNT]))
    log->at[first + NORN_ENTRY_FLAGS] = NORN_FLAG_SPARE;
  norn_edits_apply (rules, log, (NornRange){ first, log->count }, false);
}

void
norn_origin_tell_rules (NornWorld *world)
{
  const NornIndices *facts = &world->origin.lists[NORN_SAVED_FACTS];
  NornRules *rules = &world->rules;
  NornEditing editing = { rules, .log = &rules->script.log };

  rules->script.has_save = true;
  rules->script.save = editing.log->count;
  state_own_facts (world, &editing);
  editing.log->count = rules->script.save;
  for (uint32_t at = 0; at < facts->count && !rules->values.lacks_memory;
       at += norn_entry_size (facts->at + at, true))
    clear_fact (world, &editing, facts->at + at);
  for (uint32_t at = 0; at < facts->count && !rules->values.lacks_memory;
       at += norn_entry_size (facts->at + at, true))
    if (!(facts->at[at + NORN_ENTRY_FLAGS] & NORN_FLAG_WENT))
      add_fact (rules, editing.log, facts->at + at);
  norn_past_resume (world);
}

/* ---- The store ---- */

/* False means no memory. Any count can be reached, though one change is only so large. */
static bool
set_count (NornWorld *world, NornTerm term, uint32_t count)
{
  NornHand hand = { world, &world->history.start_changes, NORN_MAIN_LENS, true };

  for (uint32_t held; (held = world->store.at[term].count) != count;)
    if (norn_hand_change (hand, norn_catalog_relation (world->catalog, term), term,
                          held < count ? (int32_t) norn_min (count - held, INT32_MAX)
                                       : -(int32_t) norn_min (held - count, INT32_MAX))
        != NORN_OK)
      return false;
  return true;
}

static bool
add_copy (NornWorld *world, NornTerm label)
{
  return set_count (world, label, world->store.at[label].count + 1);
}

static bool
remove_copy (NornWorld *world, NornTerm label)
{
  return set_count (world, label, norn_max (world->store.at[label].count, 1) - 1);
}

/* The oldest copy always goes first (labels.c), so to add and then remove is to put in order. Moves
 * `*at` past the tag. */
static bool
set_tag (NornWorld *world, const uint32_t **at)
{
  const uint32_t *start = *at + 2, *labels = start + 1 + *start;
  NornSavedTagUse use = (*at)[0];
  NornTerm tag = (*at)[1];
  bool ok = true;

  *at = labels + 1 + *labels;
  while (ok && use == NORN_TAG_USE_REPLACE && world->store.at[tag].count > 0)
    ok = set_count (world, world->store.at[tag].next, 0);
  for (uint32_t i = 1; ok && i <= *labels; i++)
    if (use != NORN_TAG_USE_ORDER)
      ok = add_copy (world, labels[i]);
    else if (world->store.at[labels[i]].count > 0)
      ok = add_copy (world, labels[i]) && remove_copy (world, labels[i]);
  for (uint32_t i = 1; ok && use == NORN_TAG_USE_MERGE && i <= *start; i++)
    ok = remove_copy (world, start[i]);
  return ok;
}

static bool
set_storyline (NornWorld *world, const uint32_t saved[4])
{
  const NornRuleset *ruleset =
      &world->program->rulesets.at[world->storylines.all.at[saved[0]].ruleset];
  NornLens lens = norn_storyline_lens (world, saved[0]);

  return set_count (world, norn_lens_term (lens, ruleset->draws), saved[1])
         && set_count (world, norn_lens_term (lens, ruleset->autos), saved[2])
         && set_count (world, norn_lens_term (lens, ruleset->ended), saved[3])
         && (saved[0] != NORN_MAIN || set_count (world, ruleset->plays, world->origin.plays));
}

/* Marks follow from what has happened, so an event that a patch makes unique is used up. */
static bool
set_all (NornWorld *world)
{
  const NornIndices *lists = world->origin.lists, *list = &lists[NORN_SAVED_TAGS];
  bool ok = true;

  for (const uint32_t *at = list->at; ok && list->count > 0 && at < list->at + list->count;)
    ok = set_tag (world, &at);
  list = &lists[NORN_SAVED_QUEST_FACTS];
  for (uint32_t at = 0; ok && at < list->count; at += 2)
    ok = set_count (world, list->at[at], list->at[at + 1]);
  list = &lists[NORN_SAVED_STORYLINES];
  for (uint32_t at = 0; ok && world->program->has_rounds && at < list->count; at += 4)
    ok = set_storyline (world, list->at + at);
  list = &lists[NORN_SAVED_HAPPENINGS];
  for (uint32_t at = 0; ok && at < list->count; at += 3)
    {
      const NornEvent *event = &world->program->events.at[list->at[at]];

      if (norn_event_occurs_once (event, world->config.no_repeat))
        ok = set_count (world, norn_storyline_term (world, list->at[at + 1], event->mark), 1);
    }
  return ok;
}

NornStatus
norn_origin_tell_store (NornWorld *world)
{
  NornChanges *log = &world->history.start_changes;
  uint32_t first = log->count;

  if (!world->origin.is_save || world->origin.is_in_store)
    return NORN_OK;
  world->origin.is_in_store = set_all (world) && norn_world_keep_start (world, first);
  if (!world->origin.is_in_store)
    norn_roll_back (world, log, first);
  world->origin.changes = (NornRange){ first, log->count };
  norn_world_settle_odds (world);
  norn_world_note_end (world, NORN_NONE, NORN_NONE);
  return world->origin.is_in_store ? NORN_OK : NORN_NO_MEMORY;
}

bool
norn_origin_has_set (const NornWorld *world, NornTerm term)
{
  const NornChange *changes = world->history.start_changes.at;

  for (NornRange own = world->origin.changes; world->origin.is_in_store && own.start < own.end;
       own.start++)
    if (changes[own.start].fact == term
        || norn_catalog_relation (world->catalog, changes[own.start].fact) == term)
      return true;
  return false;
}

uint32_t
norn_world_count_earlier_steps (const NornWorld *world)
{
  return world->origin.steps;
}
