#include "analysis/forecast/observer.h"

#include "runtime/events/occurrence.h"

void
norn_observer_init (NornObserver *self, NornStudy *study, GCancellable *cancellable)
{
  *self = (NornObserver){ study, .matters = g_array_new (FALSE, FALSE, sizeof (guint32)) };
  norn_pilot_init (&self->pilot, NULL, study->request.player, cancellable);
  if (study->request.covers_words)
    self->coverage = norn_coverage_new (study->program);
  norn_observer_renew (self);
}

void
norn_observer_clear (NornObserver *self)
{
  g_clear_pointer (&self->coverage, norn_coverage_free);
  norn_world_free (self->pilot.world);
  norn_pilot_clear (&self->pilot);
  g_array_unref (self->matters);
  g_clear_error (&self->error);
}

void
norn_observer_renew (NornObserver *self)
{
  NornWorld *old = self->pilot.world;

  self->pilot.world = norn_study_copy_world (self->study);
  if (self->coverage != NULL)
    norn_coverage_watch (self->coverage, self->pilot.world);
  norn_world_free (old);
}

static void
add (NornObserver *self, guint32 matter)
{
  g_array_append_val (self->matters, matter);
}

static void
read_occurrence (NornObserver *self, NornHappening happening)
{
  const NornProgram *program = self->study->program;
  const GArray *storylines = self->study->storylines;
  guint32 first = happening.storyline < storylines->len
                      ? g_array_index (storylines, guint32, happening.storyline)
                      : NORN_NONE;

  add (self, happening.event);
  if (happening.outcome != NORN_NONE)
    add (self, program->events.count + happening.outcome);
  if (first != NORN_NONE)
    add (self,
         first + happening.event
             - program->rulesets.at[program->events.at[happening.event].ruleset].events.start);
}

/* A quest that opens on its fallback has lost nothing. */
static gboolean
is_loss (NornStanding before, NornStanding after)
{
  if (after.status == NORN_QUEST_UNREACHABLE)
    return before.status != NORN_QUEST_UNREACHABLE;
  return before.status != NORN_QUEST_INACTIVE && after.goal > before.goal;
}

static void
read_breaks (NornObserver *self)
{
  const NornWorld *world = self->pilot.world;
  guint32 count;
  const NornQuestNews *news = norn_world_quest_news (world, world->place, &count);

  for (guint32 i = 0; i < count; i++)
    {
      gboolean is_first = TRUE;

      if (!is_loss (news[i].before, norn_world_standing (world, news[i].quest)))
        continue;
      for (guint32 earlier = 0; earlier < i; earlier++)
        is_first &= news[earlier].quest != news[i].quest;
      if (is_first)
        add (self, norn_study_find_break (self->study, news[i].quest, self->pilot.deed));
    }
}

void
norn_observer_read_step (NornObserver *self, gboolean is_start)
{
  const NornWorld *world = self->pilot.world;
  guint32 count =
      !is_start || world->place.step == 0 ? norn_world_count_occurrences (world, world->place) : 0;

  for (guint32 i = 0; i < count; i++)
    read_occurrence (self, norn_step_happening (world, world->place, i));
  if (!is_start)
    read_breaks (self);
  if (self->coverage != NULL && is_start)
    norn_coverage_read_rules (self->coverage);
  if (self->coverage != NULL && count > 0)
    norn_coverage_read_texts (self->coverage);
}

gboolean
norn_observer_read_clauses (NornObserver *self)
{
  const NornStudy *study = self->study;

  for (guint i = 0; i < study->clauses->len; i++)
    {
      if (!norn_clause_value_read (self->pilot.world, study->clauses->pdata[i], &self->values[i],
                                   self->pilot.cancellable, &self->error))
        {
          g_prefix_error (&self->error, "%s: ", study->clause_texts[i]);
          return FALSE;
        }
      if (self->values[i].holds)
        add (self, study->first_clause + i);
    }
  return TRUE;
}

static void
read_ending (NornObserver *self)
{
  const NornWorld *world = self->pilot.world;
  const GArray *endings = self->study->endings;

  for (guint32 i = 0; i < norn_world_count_occurrences (world, world->place); i++)
    {
      NornHappening happening = norn_step_happening (world, world->place, i);
      guint32 ending = g_array_index (endings, guint32, happening.event);

      if (ending == NORN_NONE && happening.outcome != NORN_NONE)
        ending = g_array_index (endings, guint32, world->program->events.count + happening.outcome);
      if (ending != NORN_NONE)
        add (self, ending);
    }
}

void
norn_observer_read_close (NornObserver *self, NornCourse course)
{
  const NornStudy *study = self->study;

  if (course == NORN_COURSE_ENDED)
    read_ending (self);
  else
    add (self, study->first_stop + course);
  for (guint32 quest = 0; quest < study->program->questbook.quests.count; quest++)
    add (self, study->first_quest + quest * NORN_N_QUEST_STATUSES
                   + norn_world_standing (self->pilot.world, quest).status);
}
