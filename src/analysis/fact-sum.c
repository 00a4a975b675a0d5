#include "analysis/fact-sum.h"

#include "runtime/world.h"

/* How much of a term's count can matter. */
typedef enum
{
  WEIGHT_PRESENCE, /* further copies do not, where no effect takes just one away */
  WEIGHT_COPIES,
  WEIGHT_NONE, /* it counts what a stream has given */
} Weight;

struct NornFactSummer
{
  guint8 *weights; /* by the program's term */
  GArray *gains;   /* by the world's; 0 between calls */
};

gboolean
norn_clause_reads_history (const NornProgram *program, const NornRequest *clause)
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

NornFactSummer *
norn_fact_summer_new (const NornProgram *program)
{
  NornFactSummer *self = g_new (NornFactSummer, 1);

  self->gains = g_array_new (FALSE, TRUE, sizeof (guint32));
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
  return self;
}

void
norn_fact_summer_free (NornFactSummer *self)
{
  g_free (self->weights);
  g_array_unref (self->gains);
  g_free (self);
}

static Weight
weigh (const NornFactSummer *self, const NornWorld *world, NornTerm term)
{
  NornTerm original = norn_term_find_original (world, term).term;

  return original < world->program->catalog.terms.count ? self->weights[original] : WEIGHT_COPIES;
}

gboolean
norn_fact_summer_ignores (const NornFactSummer *self, const NornWorld *world, guint32 term)
{
  return weigh (self, world, term) == WEIGHT_NONE;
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
add_term (const NornFactSummer *self, const NornWorld *world, NornFingerprint *sum, NornTerm term,
          guint32 gain)
{
  Weight weight = weigh (self, world, term);
  guint32 after = world->store.at[term].count;
  NornFingerprint part = { 0 };

  norn_fingerprint_mix (&part, term);
  if (weight != WEIGHT_NONE)
    add (sum, part, weight == WEIGHT_COPIES ? (gint32) gain : (after > 0) - (after != gain));
}

static void
add_changes (NornFactSummer *self, const NornWorld *world, NornFingerprint *sum)
{
  NornStepView step = norn_history_step (&world->history, world->place);
  guint32 *gains = (guint32 *) (void *) g_array_set_size (self->gains, world->store.count)->data;

  for (guint32 i = 0; i < step.count; i++)
    gains[step.changes[i].fact] += (guint32) step.changes[i].copies;
  for (guint32 i = 0; i < step.count; i++)
    {
      NornTerm term = step.changes[i].fact;

      if (gains[term] != 0)
        add_term (self, world, sum, term, gains[term]);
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
norn_fact_summer_follow (NornFactSummer *self, const NornWorld *world, NornFingerprint facts)
{
  add_changes (self, world, &facts);
  for (const NornAct *act = norn_rules_find_act (world, world->place); act != NULL;
       act = norn_rules_previous_act (&world->rules, act))
    add_edits (&world->rules, act, &facts);
  return facts;
}

guint64
norn_plan_hash (const NornWorld *world, NornPlan plan)
{
  guint64 hash = plan.length;

  for (guint32 i = 0; i < plan.length; i++)
    {
      const guint32 *words = norn_saga_plan_step (&world->saga, plan, i);

      for (guint32 word = 0; word <= norn_action_arity (&world->program->questbook, *words); word++)
        hash = norn_mix (hash + words[word] + 1);
    }
  return hash;
}
