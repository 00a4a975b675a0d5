/* What happened in a step, read from the history alone. */
#include "runtime/events/occurrence.h"
#include "runtime/game/detour.h"
#include "runtime/game/ledger.h"
#include "runtime/game/moves.h"
#include "runtime/quests/facts.h"
#include "runtime/rules/past.h"
#include "runtime/ties/mirror.h"

typedef struct
{
  NornParcel *parcel;
  NornWorld *world;
  NornPlace place;
  NORN_ARRAY (NornNewsInfo) news;
  NornLedger ledger;
  bool has_loose_tag; /* among the rules' changes */
} Reporter;

static void
report (Reporter *self, const NornNewsInfo *news)
{
  NornNewsInfo packed = *news;

  packed.name = norn_parcel_text (self->parcel, packed.name);
  packed.outcome = packed.outcome != NULL ? norn_parcel_text (self->parcel, packed.outcome) : "";
  norn_parcel_gather (self->parcel, &self->news, packed);
}

static NORN_APART void
report_move_or_tick (Reporter *self)
{
  const NornWorld *world = self->world;
  const NornQuestbook *book = &world->program->questbook;
  const NornChapter *chapter = norn_saga_find_chapter (world, self->place);

  if (chapter != NULL && chapter->move != NORN_NONE)
    {
      NornMove move = norn_chapter_move (world, chapter, 0);

      report (self,
              &(NornNewsInfo){
                  NORN_NEWS_ACTION,
                  norn_catalog_text (world->catalog, book->actions.at[move.action].declared.name),
                  norn_parcel_objects (self->parcel, &move),
                  norn_action_arity (book, move.action) });
    }
  else if (world->program->clock != NORN_NONE
           && norn_world_step_info (world, self->place).kind == NORN_STEP_TICK)
    report (self, &(NornNewsInfo){
                      NORN_NEWS_TICK, norn_program_clock (world->program),
                      norn_parcel_values (self->parcel,
                                          (NornValue[]){ norn_step_time (world, self->place) }, 1),
                      1 });
}

static NORN_APART void
report_event (Reporter *self, uint32_t index)
{
  const NornWorld *world = self->world;
  NornBeat beat = norn_step_beat (world, self->place, index);
  NornValueInfo *cast = norn_parcel_values (self->parcel, beat.cast.values, beat.cast.count);

  for (uint32_t i = 0; cast != NULL && i < beat.cast.count; i++)
    cast[i].variable =
        norn_parcel_text (self->parcel, norn_name_text (&world->rules.values, beat.cast.names[i]));
  report (self, &(NornNewsInfo){
                    NORN_NEWS_EVENT, norn_program_event_name (world->program, beat.event), cast,
                    beat.cast.count, norn_world_occurrence (world, self->place, index).outcome,
                    beat.storyline });
}

/* Events and statuses are news of their own, and what the store has is read from there. */
static void
note_entry (void *data, const uint32_t *entry, int sign)
{
  Reporter *self = data;
  const NornRelation *shape = &self->world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]];
  const NornTie *tie = norn_ties_of (&self->world->program->ties, shape);
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;

  if (!shape->is_hidden && (tie == NULL || tie->kind == NORN_TIE_STATED)
      && (tie == NULL || tie->relation != NORN_NONE
          || !norn_loan_has (self->world, tie, fields, entry[NORN_ENTRY_COUNT])))
    norn_ledger_add (&self->ledger, shape->name, fields, entry[NORN_ENTRY_COUNT], sign);
}

/* The loose tie of which a term is a fact, or NULL. */
static const NornTie *
find_loose_tie (const NornWorld *world, NornTerm term)
{
  const NornTies *ties = &world->program->ties;
  const NornTie *tie = NULL;
  NornQuestFact fact;

  if (norn_catalog_is_label (world->catalog, term))
    tie = norn_ties_find (ties, &ties->by_tag, norn_term_find_original (world, term).tag);
  else if (norn_quest_fact_read (world, term, &fact))
    tie = norn_ties_find (ties, &ties->by_quest_relation, fact.relation);
  return tie != NULL && tie->relation == NORN_NONE ? tie : NULL;
}

static void
note_term (Reporter *self, NornTerm term, int32_t sign)
{
  NornWorld *world = self->world;
  NornValue fields[NORN_MAX_PARAMETERS];
  NornQuestFact fact;
  uint32_t count;

  if (norn_quest_fact_read (world, term, &fact))
    count = norn_mirror_fact_values (world->program, &fact, fields);
  else
    count = norn_mirror_label_values (world, norn_term_find_original (world, term).storyline, term,
                                      fields);
  norn_ledger_add (&self->ledger, norn_name (find_loose_tie (world, term)->name), fields, count,
                   sign);
}

/* Only the first copy of a label comes, and only the last goes. Each row has what its term gained
 * in this step, and in those since. */
static NORN_APART void
note_loose_changes (Reporter *self)
{
  const NornWorld *world = self->world;
  const NornAllocator *allocator = &world->config.allocator;
  NornRows terms = norn_rows_new (1, 2);

  for (NornPlace place = self->place;
       place.step <= world->place.step && (place.step == self->place.step || terms.count > 0);
       place.step++)
    {
      NornStepView step = norn_history_step (&world->history, place);
      bool is_later = place.step > self->place.step;

      for (const NornChange *change = step.changes; step.count-- > 0; change++)
        {
          uint32_t row = NORN_NONE;

          if (is_later)
            row = norn_rows_find (&terms, &change->fact);
          else if (find_loose_tie (world, change->fact) != NULL)
            self->parcel->has_failed |=
                (row = norn_rows_add (allocator, &terms, &change->fact)) == NORN_NONE;
          if (row != NORN_NONE)
            norn_rows_extra (&terms, row)[is_later] += (uint32_t) change->copies;
        }
    }
  for (uint32_t row = 0; row < terms.count; row++)
    {
      NornTerm term = *norn_rows_at (&terms, row);
      const uint32_t *gained = norn_rows_extra (&terms, row);
      uint32_t after = world->store.at[term].count - gained[1];

      note_term (self, term, (after != 0) - (after != gained[0]));
    }
  norn_rows_free (allocator, &terms);
}

static void
visit_entries (Reporter *self, void (*visit) (void *data, const uint32_t *entry, int sign))
{
  for (const NornAct *act = norn_rules_find_act (self->world, self->place); act != NULL;
       act = norn_rules_previous_act (&self->world->rules, act))
    norn_act_visit_changes (self->world, act, visit, self);
}

static void
look_for_loose_tag (void *data, const uint32_t *entry, int sign)
{
  Reporter *self = data;
  const NornTie *tie =
      norn_ties_of (&self->world->program->ties,
                    &self->world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]]);

  self->has_loose_tag |= tie != NULL && tie->relation == NORN_NONE && tie->tag != NORN_NONE;
}

static void
report_facts (Reporter *self)
{
  const NornRules *rules = &self->world->rules;

  visit_entries (self, note_entry);
  note_loose_changes (self);
  norn_ledger_close (&self->ledger);
  for (NornNewsKind kind = NORN_NEWS_FACT_WENT; kind <= NORN_NEWS_FACT_CAME; kind++)
    for (uint32_t i = 0; i < self->ledger.entries.count; i++)
      {
        NornLedgerLine line = norn_ledger_line (&self->ledger, i);

        if ((line.sum > 0) == (kind == NORN_NEWS_FACT_CAME))
          report (self, &(NornNewsInfo){ kind, norn_name_text (&rules->values, line.name),
                                         norn_parcel_values (self->parcel, line.fields, line.count),
                                         line.count });
      }
}

/* What a save had of a quest is no news. */
static NornStanding
find_known_standing (const Reporter *self, const NornQuestNews *first)
{
  const NornOrigin *origin = &self->world->origin;

  return self->place.step == 0 && first->quest < origin->standings.count
                 && origin->standings.at[first->quest].since != NORN_NONE
             ? origin->standings.at[first->quest]
             : first->before;
}

/* A quest may have had several standings within the step. Each row has its first and last. */
static NORN_APART void
report_quests (Reporter *self)
{
  const NornAllocator *allocator = &self->world->config.allocator;
  uint32_t count;
  const NornQuestNews *news = norn_world_quest_news (self->world, self->place, &count);
  NornRows quests = norn_rows_new (1, 2);

  for (uint32_t i = 0; i < count; i++)
    {
      uint32_t known = quests.count, row = norn_rows_add (allocator, &quests, &news[i].quest);

      self->parcel->has_failed |= row == NORN_NONE;
      if (row == known)
        norn_rows_extra (&quests, row)[0] = i;
      if (row != NORN_NONE)
        norn_rows_extra (&quests, row)[1] = i;
    }
  for (uint32_t row = 0; row < quests.count; row++)
    {
      NornStanding before = find_known_standing (self, &news[norn_rows_extra (&quests, row)[0]]);
      const NornQuestNews *last = &news[norn_rows_extra (&quests, row)[1]];

      if (before.status != last->after.status || before.goal != last->after.goal)
        report (self, &(NornNewsInfo){ NORN_NEWS_QUEST,
                                       norn_program_quest_name (self->world->program, last->quest),
                                       .status = last->after.status });
    }
  norn_rows_free (allocator, &quests);
}

static void
report_step (Reporter *self)
{
  if (self->place.step > 0)
    report_move_or_tick (self);
  for (uint32_t i = 0; i < norn_world_count_occurrences (self->world, self->place); i++)
    report_event (self, i);
  if (self->place.step > 0)
    report_facts (self);
  report_quests (self);
}

NornStatus
norn_world_list_news (NornWorld *world, uint32_t step, NornNewsList **out_news)
{
  NornParcel parcel = norn_parcel_new (world);
  NornNewsList *list = norn_parcel_take (&parcel, 1, sizeof *list);
  NornStatus status = norn_world_find_settled (world, &step);
  Reporter self = { &parcel, world, { world->place.branch, step }, .ledger = { &parcel } };
  NornDetour detour = { world };

  /* Else an earlier lack of memory would pass for one of this call's. */
  if (world->rules.values.lacks_memory)
    norn_rules_drop_net (world);
  if (status == NORN_OK && step > 0)
    visit_entries (&self, look_for_loose_tag);
  if (self.has_loose_tag && norn_world_has_new_storyline (world, step))
    status = norn_detour_begin (&detour, world, step);
  if (status == NORN_OK && list != NULL)
    {
      report_step (&self);
      *list = (NornNewsList){ norn_parcel_copy (&parcel, self.news.at, self.news.count,
                                                sizeof *self.news.at),
                              self.news.count };
    }
  norn_array_free (&world->config.allocator, &self.news);
  norn_ledger_free (&self.ledger);
  parcel.has_failed |= world->rules.values.lacks_memory;
  status = norn_detour_end (&detour, status);
  *out_news = norn_parcel_finish (&parcel, &status);
  return status;
}
