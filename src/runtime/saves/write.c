/* Writes a save: its names and values, its storylines, what has happened, and its quests. */
#include <string.h>

#include "runtime/events/occurrence.h"
#include "runtime/quests/watches.h"
#include "runtime/saves/scribe.h"

/* ---- Names and values. A name is spelt where it first comes, and numbered from then on. ---- */

static void
put_reference (NornSaveScribe *self, uint32_t key)
{
  const NornValues *values = &self->world->rules.values;
  const char *text;
  uint32_t flags = 0;

  norn_save_put (self, (uint64_t) self->names.at[key] << 2 | NORN_CODE_NAME);
  if (self->names.at[key] > 0)
    return;
  self->names.at[key] = ++self->name_count;
  text = key % 2 ? norn_catalog_text (self->world->catalog, key / 2)
                 : norn_name_text (values, norn_name (key / 2));
  self->has_bad_text |= !norn_is_utf8 (text, strlen (text));
  if (key % 2 == 0 && norn_name_is_quoted (values, norn_name (key / 2)))
    flags |= NORN_SPELT_IN_QUOTES;
  if (norn_program_follow_name (self->program, text, NORN_AS_WRITTEN) != NULL)
    flags |= NORN_SPELT_AFTER_RENAMING;
  norn_save_put (self, flags);
  norn_encode_text (&self->out, text);
}

void
norn_save_put_name (NornSaveScribe *self, NornSymbol name)
{
  put_reference (self, 2 * name + (name >= self->program->catalog.symbols.count));
}

static void
put_form (NornSaveScribe *self, NornValue value)
{
  const NornValues *values = &self->world->rules.values;
  NornValueKind kind = norn_value_kind (values, value);

  norn_save_put (self, (value == NORN_UNBOUND ? NORN_FORM_ANY : kind) << 2 | NORN_CODE_FORM);
  if (kind == NORN_VALUE_NUMBER)
    {
      norn_encode_word (&self->out, (uint64_t) norn_value_number (values, value).numerator);
      norn_save_put (self, (uint64_t) norn_value_number (values, value).denominator);
    }
  else if (kind != NORN_VALUE_ABSENT)
    norn_save_put_values (self, values->pool.words.at + (value >> 2) + 1,
                          norn_value_count_parts (values, value));
}

void
norn_save_put_value (NornSaveScribe *self, NornValue value)
{
  int32_t number = norn_small_number (value);

  if (norn_is_name (value))
    put_reference (self, 2 * (value >> 2));
  else if (norn_is_small (value))
    norn_save_put (self, number >= 0 ? (uint32_t) number << 2 | NORN_CODE_WHOLE
                                     : (uint32_t) (-1 - number) << 2 | NORN_CODE_NEGATIVE);
  else
    put_form (self, value);
}

void
norn_save_put_values (NornSaveScribe *self, const NornValue *values, uint32_t count)
{
  norn_save_put (self, count);
  for (uint32_t i = 0; i < count; i++)
    norn_save_put_value (self, values[i]);
}

/* ---- Quests ---- */

static void
put_declared (NornSaveScribe *self, const NornDeclaration *declared)
{
  norn_save_put_name (self, self->program->questbook.realms.at[declared->realm]);
  norn_save_put_name (self, declared->name);
}

static void
put_call (NornSaveScribe *self, const NornDeclaration *declared, const uint32_t *objects,
          uint32_t count)
{
  put_declared (self, declared);
  norn_save_put (self, count);
  for (uint32_t i = 0; i < count; i++)
    norn_save_put_name (self, self->program->questbook.objects.at[objects[i]].declared.name);
}

void
norn_save_put_quest_fact (NornSaveScribe *self, const NornQuestFact *fact)
{
  const NornQuestbook *book = &self->program->questbook;

  put_call (self, &book->relations.at[fact->relation].declared, fact->objects,
            norn_relation_arity (book, fact->relation));
}

static void
put_move (NornSaveScribe *self, const NornMove *move)
{
  const NornQuestbook *book = &self->program->questbook;

  put_call (self, &book->actions.at[move->action].declared, move->objects,
            norn_action_arity (book, move->action));
}

static void
put_plan (NornSaveScribe *self, NornPlan plan)
{
  for (uint32_t i = 0; i < plan.length; i++)
    {
      NornMove move = norn_world_plan_move (self->world, plan, i);
      NornQuestFact fact;
      bool is_wait = norn_program_move_awaits (self->program, &move, &fact);

      norn_save_put (self, NORN_ITEM_PRESENT | (is_wait ? NORN_ITEM_IS_WAIT : 0));
      if (is_wait)
        norn_save_put_quest_fact (self, &fact);
      else
        put_move (self, &move);
    }
  norn_save_put (self, 0);
}

static void
put_pattern (void *data, uint32_t relation, bool is_roll, const NornValue *fields, uint32_t count)
{
  NornSaveScribe *self = data;

  norn_save_put (self, NORN_ITEM_PRESENT | (is_roll ? NORN_ITEM_IS_ROLL : 0));
  norn_save_put_value (self, self->world->rules.relations.all.at[relation].name);
  norn_save_put_values (self, fields, count);
}

static void
put_quests (NornSaveScribe *self)
{
  const NornQuestbook *book = &self->program->questbook;

  norn_save_put (self, book->quests.count);
  for (uint32_t quest = 0; quest < book->quests.count; quest++)
    {
      NornStanding standing = norn_world_standing (self->world, quest);

      put_declared (self, &book->quests.at[quest].declared);
      norn_save_put (self, standing.status);
      norn_save_put (self, standing.grounds);
      norn_save_put (self, standing.goal);
      norn_save_put (self, standing.is_shortest);
      norn_save_put (self, standing.parent != NORN_NONE);
      if (standing.parent != NORN_NONE)
        put_declared (self, &book->quests.at[standing.parent].declared);
      norn_save_put (self, standing.parent_goal);
      put_plan (self, standing.plan);
      norn_watch_visit_patterns (self->world, standing.watch, put_pattern, self);
      norn_save_put (self, 0);
    }
}

/* ---- Events ---- */

static uint32_t
read_count (const NornSaveScribe *self, uint32_t storyline, NornTerm term)
{
  return self->program->has_rounds
             ? self->world->store.at[norn_storyline_term (self->world, storyline, term)].count
             : 0;
}

static void
put_storylines (NornSaveScribe *self)
{
  const NornWorld *world = self->world;
  uint32_t count = 0;

  for (uint32_t i = 0; i < world->storylines.all.count; i++)
    {
      NornStorylineInfo info = norn_world_storyline (world, i);
      const NornRuleset *ruleset = &self->program->rulesets.at[info.ruleset];
      NornBound bound = norn_storyline_binding (world, i);

      self->storylines.at[i] = info.has_begun ? count++ : NORN_NONE;
      if (!info.has_begun)
        continue;
      if (i != NORN_MAIN)
        {
          norn_save_put (self, NORN_ITEM_PRESENT);
          norn_save_put_name (self, ruleset->name);
          norn_save_put_values (self, bound.values, bound.count);
        }
      norn_save_put (self, read_count (self, i, ruleset->draws));
      norn_save_put (self, read_count (self, i, ruleset->autos));
      norn_save_put (self, info.has_ended);
    }
  norn_save_put (self, 0);
  norn_save_put (self, read_count (self, NORN_MAIN, self->program->rulesets.at->plays));
  norn_encode_index (&self->out, world->last_drawer != NORN_NONE
                                     ? self->storylines.at[world->last_drawer]
                                     : NORN_NONE);
}

/* `seen` is NULL, or has the events and storylines that are to come no more. */
static void
put_happening (NornSaveScribe *self, NornRows *seen, const uint32_t happening[3])
{
  uint32_t known = seen != NULL ? seen->count : 0;

  if (seen != NULL
      && (!norn_save_need (self, norn_rows_add (self->allocator, seen, happening) != NORN_NONE)
          || seen->count == known))
    return;
  norn_encode_index (&self->out, self->storylines.at[happening[1]]);
  norn_save_put_name (self, self->program->events.at[happening[0]].name);
  norn_save_put_value (self, happening[2]);
}

static void
put_happenings (NornSaveScribe *self, bool is_brief)
{
  const NornWorld *world = self->world;
  const NornIndices *earlier = &world->origin.lists[NORN_SAVED_HAPPENINGS];
  NornRows rows = norn_rows_new (2, 0);
  NornRows *seen = is_brief && self->program->ties.happened == NORN_NONE ? &rows : NULL;

  for (NornPlace place = world->place;; place = norn_history_previous (&world->history, place))
    {
      for (uint32_t i = norn_world_count_occurrences (world, place); i-- > 0;)
        {
          NornHappening one = norn_step_happening (world, place, i);

          put_happening (self, seen, (uint32_t[]){ one.event, one.storyline, one.time });
        }
      if (place.step == 0)
        break;
    }
  for (uint32_t at = 0; at < earlier->count; at += 3)
    put_happening (self, seen, earlier->at + at);
  norn_save_put (self, 0);
  norn_rows_free (self->allocator, &rows);
}

/* ---- The whole ---- */

static void
put_head (NornSaveScribe *self, uint32_t turns)
{
  const NornWorld *world = self->world;

  norn_encode_word (&self->out, world->config.seed);
  norn_save_put (self, (world->config.no_repeat ? NORN_SAVE_NO_REPEAT : 0)
                           | (world->config.has_init ? NORN_SAVE_HAS_INIT : 0));
  norn_encode_word (&self->out, norn_world_first_seed (world));
  norn_encode_word (&self->out, world->stream);
  norn_save_put (self, world->fortune);
  norn_save_put (self, norn_world_count_earlier_steps (world) + world->place.step);
  norn_save_put (self, turns);
  norn_encode_word (&self->out, norn_program_fingerprint (self->program));
  if (world->config.has_init)
    put_move (self, &world->config.init);
}

NornStatus
norn_save_write (NornWorld *world, bool is_brief, NornSave *out_save)
{
  const NornAllocator *allocator = &world->config.allocator;
  NornSaveScribe self = { { 0 }, world, world->program, allocator };
  uint32_t turns = world->origin.turns + norn_history_turn (&world->history, world->place);
  size_t names =
      (size_t) world->catalog->symbols.count + world->rules.values.new_names.symbols.count;
  NornStatus status = norn_rules_check_settled (&world->rules);

  *out_save = (NornSave){ 0 };
  if (status != NORN_OK || !norn_world_is_ready (world))
    return status != NORN_OK ? status : NORN_UNSETTLED;
  if (turns > NORN_MAX_SAVED_STEPS)
    return NORN_PAST_LIMIT;
  self.out = norn_encoder_begin (allocator);
  if (norn_save_need (&self, norn_array_append (allocator, &self.names, NULL, 2 * names)
                                 && norn_array_append (allocator, &self.storylines, NULL,
                                                       world->storylines.all.count)))
    {
      put_head (&self, turns);
      put_storylines (&self);
      norn_save_put_cues (&self);
      put_happenings (&self, is_brief);
      norn_save_put_store (&self);
      norn_save_put_rules (&self);
      norn_save_put_past (&self);
      put_quests (&self);
    }
  norn_array_free (allocator, &self.names);
  norn_array_free (allocator, &self.storylines);
  status = self.has_bad_text ? NORN_INVALID : norn_encoder_finish (&self.out, NORN_SAVE_FORMAT);
  if (status == NORN_OK)
    *out_save =
        (NornSave){ self.out.bytes.at, self.out.bytes.count, self.out.bytes.capacity, *allocator };
  else
    norn_array_free (allocator, &self.out.bytes);
  return status;
}

NornStatus
norn_world_save (NornWorld *world, NornSave *out_save)
{
  return norn_save_write (world, false, out_save);
}

void
norn_save_free (NornSave *save)
{
  norn_release (&save->allocator, save->bytes, save->capacity);
  *save = (NornSave){ 0 };
}
