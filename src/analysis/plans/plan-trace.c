#include "analysis/plans/plan-trace.h"

#include <string.h>

#include "compiler/build.h"
#include "runtime/quests/facts.h"
#include "runtime/quests/outlook.h"

#define OUTLOOK_BUDGET 4000000

typedef struct
{
  guint32 step;
  NornQuestFact fact;
  gboolean holds;
} Foreseen;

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

static NornTracedFact *
find_traced (NornPlanTrace *self, const NornQuestFact *fact)
{
  NornTracedFact *traced = g_hash_table_lookup (self->known, fact);
  gboolean holds;

  if (traced != NULL)
    return traced;
  holds = norn_world_has_quest_fact (self->world, fact);
  traced = g_new (NornTracedFact, 1);
  *traced = (NornTracedFact){ *fact, self->facts->len, holds, holds, NORN_NONE, NORN_NONE };
  g_ptr_array_add (self->facts, traced);
  g_hash_table_insert (self->known, &traced->fact, traced);
  return traced;
}

static void
write_fact (NornPlanTrace *self, NornTracedFact *traced, gboolean holds)
{
  if (traced->written == self->moves)
    return;
  traced->written = self->moves;
  traced->since = traced->holds != holds ? self->moves : traced->since;
  traced->holds = holds;
  g_ptr_array_add (self->effects, traced);
}

static gboolean
derives (const NornPlanTrace *self, guint32 relation)
{
  return norn_quest_derives (self->book, &self->book->quests.at[self->quest], relation);
}

/* What a move both adds and removes is added, so additions are written first. */
static void
write_effects (NornPlanTrace *self, NornRange atoms, const NornMove *move, gboolean holds)
{
  for (const NornAtom *atom = self->book->atoms.at + atoms.start; atoms.start++ < atoms.end; atom++)
    if (self->outlook == NULL || !derives (self, atom->relation))
      write_fact (self, norn_plan_trace_look_up (self, atom, move->objects), holds);
}

static void
write_derived (NornPlanTrace *self, const NornMove *move)
{
  const NornAction *action = &self->book->actions.at[move->action];

  for (; self->outlook != NULL && self->foreseen < self->outlook->len; self->foreseen++)
    {
      const Foreseen *change = &g_array_index (self->outlook, Foreseen, self->foreseen);
      NornTracedFact *traced;

      if (change->step > self->moves)
        return;
      traced = find_traced (self, &change->fact);
      write_fact (self, traced, change->holds);
      traced->is_derived = norn_atoms_find (self->book, change->holds ? action->add : action->rem,
                                            move->objects, &change->fact)
                           == NULL;
    }
}

static void
foresee (void *data, uint32_t step, const NornQuestFact *fact, bool holds)
{
  NornPlanTrace *self = data;
  Foreseen change = { step, { fact->relation }, holds };

  memcpy (change.fact.objects, fact->objects,
          norn_relation_arity (self->book, fact->relation) * sizeof *fact->objects);
  if (derives (self, fact->relation))
    g_array_append_val (self->outlook, change);
}

NornPlanTrace *
norn_plan_trace_new (NornWorld *world, guint32 quest)
{
  NornPlanTrace *self = g_new (NornPlanTrace, 1);
  NornStatus status;

  *self = (NornPlanTrace){
    .world = world,
    .book = &norn_world_program (world)->questbook,
    .quest = quest,
    .facts = g_ptr_array_new_with_free_func (g_free),
    .effects = g_ptr_array_new (),
    .known = g_hash_table_new (hash_fact, facts_equal),
  };
  if (norn_range_length (self->book->quests.at[quest].derives) == 0)
    return self;
  self->outlook = g_array_new (FALSE, FALSE, sizeof (Foreseen));
  status = norn_world_visit_outlook (world, quest, norn_world_standing (world, quest).plan,
                                     &(int64_t){ OUTLOOK_BUDGET }, foresee, self);
  norn_need_memory (status != NORN_NO_MEMORY);
  if (status != NORN_OK)
    g_clear_pointer (&self->outlook, g_array_unref);
  return self;
}

void
norn_plan_trace_free (NornPlanTrace *self)
{
  g_clear_pointer (&self->outlook, g_array_unref);
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->effects);
  g_ptr_array_unref (self->facts);
  g_free (self);
}

NornTracedFact *
norn_plan_trace_look_up (NornPlanTrace *self, const NornAtom *atom, const guint32 *objects)
{
  NornQuestFact fact = { 0 };

  norn_atom_bind (self->book, atom, objects, &fact);
  return find_traced (self, &fact);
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
norn_plan_trace_advance (NornPlanTrace *self)
{
  NornMove move = norn_world_plan_move (
      self->world, norn_world_standing (self->world, self->quest).plan, self->moves);
  const NornAction *action = &self->book->actions.at[move.action];

  g_ptr_array_set_size (self->effects, 0);
  write_effects (self, action->add, &move, TRUE);
  write_effects (self, action->rem, &move, FALSE);
  write_derived (self, &move);
  self->moves++;
}

static gboolean
atoms_sway (const NornPlanTrace *self, NornRange atoms)
{
  const NornProgram *program = norn_world_program (self->world);

  for (; atoms.start < atoms.end; atoms.start++)
    {
      guint32 relation = self->book->atoms.at[atoms.start].relation;
      guint32 joined = norn_ties_join_quest_relation (&program->ties, relation);

      if (joined != NORN_NONE
          && (derives (self, relation)
              || norn_range_length (norn_sway_arcs (&program->sway.onward, joined)) > 0))
        return TRUE;
    }
  return FALSE;
}

gboolean
norn_plan_trace_sways (const NornPlanTrace *self, const NornMove *move)
{
  const NornAction *action = &self->book->actions.at[move->action];

  return self->book->quests.at[self->quest].is_ruled
         && (self->outlook == NULL || atoms_sway (self, action->add)
             || atoms_sway (self, action->rem));
}
