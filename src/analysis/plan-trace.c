#include "analysis/plan-trace.h"

#include <string.h>

/* Objects past a fact's last are zero here. */
static guint
hash_fact (gconstpointer key)
{
  const NornQuestFact *fact = key;
  guint hash = fact->relation;

  for (guint i = 0; i < NORN_MAX_PARAMETERS; i++)
    hash = hash * 1000003 + fact->objects[i];
  return hash;
}

static gboolean
facts_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (NornQuestFact)) == 0;
}

/* What a move both adds and removes is added, so additions are written first. */
static void
write_effects (NornPlanTrace *self, NornRange atoms, const NornMove *move, gboolean holds)
{
  for (guint32 i = atoms.start; i < atoms.end; i++)
    {
      NornTracedFact *traced =
          norn_plan_trace_look_up (self, &self->book->atoms.at[i], move->objects);

      if (traced->written == self->moves)
        continue;
      traced->written = self->moves;
      traced->since = traced->holds != holds ? self->moves : traced->since;
      traced->holds = holds;
      g_ptr_array_add (self->effects, traced);
    }
}

NornPlanTrace *
norn_plan_trace_new (const NornWorld *world)
{
  NornPlanTrace *self = g_new (NornPlanTrace, 1);

  *self = (NornPlanTrace){
    .world = world,
    .book = &norn_world_program (world)->questbook,
    .facts = g_ptr_array_new_with_free_func (g_free),
    .effects = g_ptr_array_new (),
    .known = g_hash_table_new (hash_fact, facts_equal),
  };
  return self;
}

void
norn_plan_trace_free (NornPlanTrace *self)
{
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->effects);
  g_ptr_array_unref (self->facts);
  g_free (self);
}

NornTracedFact *
norn_plan_trace_look_up (NornPlanTrace *self, const NornAtom *atom, const guint32 *objects)
{
  NornQuestFact fact = { 0 };
  NornTracedFact *traced;
  gboolean holds;

  norn_atom_bind (self->book, atom, objects, &fact);
  traced = g_hash_table_lookup (self->known, &fact);
  if (traced != NULL)
    return traced;
  holds = norn_world_has_quest_fact (self->world, &fact);
  traced = g_new (NornTracedFact, 1);
  *traced = (NornTracedFact){ fact, self->facts->len, holds, holds, NORN_NONE, NORN_NONE };
  g_ptr_array_add (self->facts, traced);
  g_hash_table_insert (self->known, &traced->fact, traced);
  return traced;
}

gboolean
norn_plan_trace_meets (NornPlanTrace *self, NornRange atoms, const guint32 *objects)
{
  for (guint32 i = atoms.start; i < atoms.end; i++)
    if (norn_plan_trace_look_up (self, &self->book->atoms.at[i], objects)->holds
        == self->book->atoms.at[i].is_negated)
      return FALSE;
  return TRUE;
}

void
norn_plan_trace_apply (NornPlanTrace *self, const NornMove *move)
{
  const NornAction *action = &self->book->actions.at[move->action];

  g_ptr_array_set_size (self->effects, 0);
  write_effects (self, action->add, move, TRUE);
  write_effects (self, action->rem, move, FALSE);
  self->moves++;
}
