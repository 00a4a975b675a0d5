#include "analysis/forecast/fingerprint.h"

/* How much of a term's count can matter. */
typedef enum
{
  WEIGHT_PRESENCE, /* further copies do not, where no effect takes just one away */
  WEIGHT_COPIES,
  WEIGHT_NONE, /* it counts what a stream has given */
} Weight;

struct NornFingerprinter
{
  const NornPilot *pilot;
  guint8 *weights; /* by the program's term */
  GArray *gains;   /* by the world's; 0 between calls */
  gboolean has_step, has_plans;
  gboolean has_past; /* a followed clause reads the history itself, so no two states are alike */
  guint64 serial;
};

static gboolean
reads_history (const NornProgram *program, const NornRequest *clause)
{
  for (guint32 i = 0; i < clause->syntax.nodes.count; i++)
    {
      const NornNode *node = &clause->syntax.nodes.at[i];

      if (node->kind == NORN_NODE_PATTERN
          && (norn_node_is_past (node)
              || (program->ties.happened == NORN_NONE
                  && g_ascii_strcasecmp (norn_name_text (&clause->values, node->value), "happened")
                         == 0)))
        return TRUE;
    }
  return FALSE;
}

static void
weigh_terms (NornFingerprinter *self, const NornProgram *program)
{
  self->weights = g_new0 (guint8, program->catalog.terms.count);
  for (guint32 i = 0; i < program->effects.count; i++)
    if (program->effects.at[i].kind == NORN_EFFECT_REMOVE)
      self->weights[program->effects.at[i].fact] = WEIGHT_COPIES;
  for (guint32 i = 0; program->has_rounds && i < program->rulesets.count; i++)
    {
      const NornRuleset *ruleset = &program->rulesets.at[i];

      self->weights[ruleset->draws] = self->weights[ruleset->autos] = WEIGHT_NONE;
      if (i == NORN_MAIN)
        self->weights[ruleset->plays] = WEIGHT_NONE;
    }
}

NornFingerprinter *
norn_fingerprinter_new (const NornStudy *study, const NornPilot *pilot)
{
  const NornProgram *program = study->program;
  NornFingerprinter *self = g_new0 (NornFingerprinter, 1);

  self->pilot = pilot;
  self->gains = g_array_new (FALSE, TRUE, sizeof (guint32));
  weigh_terms (self, program);
  self->has_step = norn_program_counts_steps (program)
                   || (program->clock == NORN_NONE && program->ties.happened != NORN_NONE);
  /* A plan opens subquests. */
  self->has_plans = pilot->player == NORN_PLAYER_PLANS;
  for (guint32 i = 0; i < program->questbook.quests.count; i++)
    self->has_plans |= norn_range_length (program->questbook.quests.at[i].subquests) > 0;
  for (guint i = 0; i < study->clauses->len; i++)
    self->has_past |= reads_history (program, study->clauses->pdata[i]);
  return self;
}

void
norn_fingerprinter_free (NornFingerprinter *self)
{
  g_free (self->weights);
  g_array_unref (self->gains);
  g_free (self);
}

void
norn_fingerprint_mix (NornFingerprint *self, guint64 word)
{
  self->halves[0] = norn_mix (norn_stream_advance (self->halves[0] ^ word));
  self->halves[1] = norn_mix (norn_stream_skip (self->halves[1] + 1, word) ^ self->halves[0]);
}

static void
add (NornFingerprint *sum, NornFingerprint part, gint64 times)
{
  sum->halves[0] += part.halves[0] * (guint64) times;
  sum->halves[1] += part.halves[1] * (guint64) times;
}

static void
add_term (const NornFingerprinter *self, NornFingerprint *sum, NornTerm term, guint32 gain)
{
  const NornWorld *world = self->pilot->world;
  NornTerm original = norn_term_find_original (world, term).term;
  Weight weight =
      original < world->program->catalog.terms.count ? self->weights[original] : WEIGHT_COPIES;
  guint32 after = world->store.at[term].count;
  NornFingerprint part = { 0 };

  norn_fingerprint_mix (&part, term);
  if (weight != WEIGHT_NONE)
    add (sum, part, weight == WEIGHT_COPIES ? (gint32) gain : (after > 0) - (after != gain));
}

static void
add_changes (NornFingerprinter *self, NornFingerprint *sum)
{
  const NornWorld *world = self->pilot->world;
  NornStepView step = norn_history_step (&world->history, world->place);
  guint32 *gains = (guint32 *) (void *) g_array_set_size (self->gains, world->store.count)->data;

  for (guint32 i = 0; i < step.count; i++)
    gains[step.changes[i].fact] += (guint32) step.changes[i].copies;
  for (guint32 i = 0; i < step.count; i++)
    {
      NornTerm term = step.changes[i].fact;

      if (gains[term] != 0)
        add_term (self, sum, term, gains[term]);
      gains[term] = 0;
    }
}

static void
add_edits (const NornRules *rules, const NornAct *act, NornFingerprint *sum)
{
  for (guint32 at = act->edits.start; at < act->edits.end;
       at += norn_entry_size (rules->log.at + at, true))
    {
      const guint32 *entry = rules->log.at + at;
      NornFingerprint part = {
        { 1 + (entry[NORN_ENTRY_FLAGS] & (NORN_FLAG_ROLL | NORN_FLAG_SPARE)) }
      };

      norn_fingerprint_mix (&part, G_MAXUINT64);
      for (guint32 i = NORN_ENTRY_RELATION; i < norn_entry_size (entry, true); i++)
        norn_fingerprint_mix (&part, entry[i]);
      add (sum, part, entry[NORN_ENTRY_FLAGS] & NORN_FLAG_WENT ? -1 : 1);
    }
}

NornFingerprint
norn_fingerprinter_follow (NornFingerprinter *self, NornFingerprint facts)
{
  const NornWorld *world = self->pilot->world;

  add_changes (self, &facts);
  for (const NornAct *act = norn_rules_find_act (world, world->place); act != NULL;
       act = norn_rules_previous_act (&world->rules, act))
    add_edits (&world->rules, act, &facts);
  return facts;
}

static void
mix_standing (const NornFingerprinter *self, NornFingerprint *print, NornStanding standing)
{
  const NornWorld *world = self->pilot->world;

  norn_fingerprint_mix (print,
                        (guint64) standing.goal << 32 | standing.status << 8 | standing.grounds);
  norn_fingerprint_mix (print, (guint64) standing.parent << 32 | standing.parent_goal);
  for (guint32 i = 0; self->has_plans && i < standing.plan.length; i++)
    {
      const guint32 *words = norn_saga_plan_step (&world->saga, standing.plan, i);

      for (guint32 word = 0; word <= norn_action_arity (&world->program->questbook, *words); word++)
        norn_fingerprint_mix (print, words[word]);
    }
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
