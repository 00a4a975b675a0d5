#include "analysis/forecast/fingerprint.h"

struct NornFingerprinter
{
  const NornPilot *pilot;
  NornFactSummer *summer;
  gboolean has_step, has_plans;
  gboolean has_past; /* a followed clause reads the history itself, so no two states are alike */
  guint64 serial;
};

NornFingerprinter *
norn_fingerprinter_new (const NornStudy *study, const NornPilot *pilot)
{
  const NornProgram *program = study->program;
  NornFingerprinter *self = g_new0 (NornFingerprinter, 1);

  self->pilot = pilot;
  self->summer = norn_fact_summer_new (program);
  self->has_step = norn_program_counts_steps (program)
                   || (program->clock == NORN_NONE && program->ties.happened != NORN_NONE);
  /* A plan opens subquests. */
  self->has_plans = pilot->player == NORN_PLAYER_PLANS;
  for (guint32 i = 0; i < program->questbook.quests.count; i++)
    self->has_plans |= norn_range_length (program->questbook.quests.at[i].subquests) > 0;
  for (guint i = 0; i < study->clauses->len; i++)
    self->has_past |= norn_clause_reads_history (program, study->clauses->pdata[i]);
  return self;
}

void
norn_fingerprinter_free (NornFingerprinter *self)
{
  norn_fact_summer_free (self->summer);
  g_free (self);
}

NornFingerprint
norn_fingerprinter_follow (NornFingerprinter *self, NornFingerprint facts)
{
  return norn_fact_summer_follow (self->summer, self->pilot->world, facts);
}

static void
mix_standing (const NornFingerprinter *self, NornFingerprint *print, NornStanding standing)
{
  norn_fingerprint_mix (print,
                        (guint64) standing.goal << 32 | standing.status << 8 | standing.grounds);
  norn_fingerprint_mix (print, (guint64) standing.parent << 32 | standing.parent_goal);
  if (self->has_plans)
    norn_fingerprint_mix (print, norn_plan_hash (self->pilot->world, standing.plan));
}

NornFingerprint
norn_fingerprinter_finish (NornFingerprinter *self, NornFingerprint facts)
{
  const NornWorld *world = self->pilot->world;

  norn_fingerprint_mix (&facts, (guint64) world->last_drawer << 2
                                    | (guint64) self->pilot->has_moved << 1 | world->ended);
  if (self->has_step || self->has_past)
    norn_fingerprint_mix (&facts, self->has_past ? self->serial++ : world->place.step);
  for (guint32 quest = 0; quest < world->saga.standings.count; quest++)
    mix_standing (self, &facts, world->saga.standings.at[quest]);
  return facts;
}
