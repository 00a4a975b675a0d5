/* An action can apply once each of its preconditions could be a fact that such an action adds.
 * Atoms are compared field by field and nothing is ever removed, so this errs towards "can". */
#include "compiler/quests/supply.h"

#define LEAST_BUDGET 2000000
#define BUDGET_PER_ATOM 16

/* An added atom. Links are an atom's number plus one. */
typedef struct
{
  guint32 action, next_of_relation, next_of_object;
} Added;

typedef struct
{
  guint32 named, open; /* its added atoms whose first argument is an object, and the rest */
  guint32 waiting;     /* an action that waits for it, plus one */
} Relation;

typedef struct
{
  guint32 unmet, next_waiting;
  gboolean can_apply;
} Action;

struct NornSupply
{
  const NornLinker *linker;
  const NornCensus *census;
  const NornQuestbook *book;
  Added *added;
  Relation *relations;
  Action *actions;
  guint32 *by_first_object;
  gint64 budget;
  gboolean ignores_waits;
};

/* As many objects for each parameter as there are parameters: more could not help. */
typedef struct
{
  guint32 objects[NORN_MAX_PARAMETERS][NORN_MAX_PARAMETERS];
  guint counts[NORN_MAX_PARAMETERS];
  guint32 cast[NORN_MAX_PARAMETERS];
} Casting;

gboolean
norn_supply_afford (NornSupply *supply, guint work)
{
  return (supply->budget -= work) >= 0;
}

static const NornParameter *
parameter_of (const NornSupply *self, guint32 action, guint32 argument)
{
  return &self->book->parameters
              .at[self->book->actions.at[action].parameters.start + (argument & ~NORN_PARAMETER)];
}

/* In the linker's `type_members`: the objects of a parameter's first type. */
static NornRange
candidates_for (const NornSupply *self, const NornParameter *parameter)
{
  return norn_membership_range (&self->linker->type_members,
                                self->book->indices.at[parameter->types.start]);
}

static gboolean
may_share_object (NornSupply *self, const NornParameter *one, const NornParameter *other)
{
  NornRange range = candidates_for (self, one);

  if (norn_range_length (candidates_for (self, other)) < norn_range_length (range))
    range = candidates_for (self, other);
  for (guint32 i = range.start; i < range.end; i++)
    {
      guint32 object = self->linker->type_members.members.at[i];

      if (!norn_supply_afford (self, 1)
          || (norn_parameter_accepts (self->book, one, object)
              && norn_parameter_accepts (self->book, other, object)))
        return TRUE;
    }
  return FALSE;
}

guint32
norn_supply_find_unfit (NornSupply *supply, guint32 action)
{
  for (guint32 i = 0; i < norn_action_arity (supply->book, action); i++)
    if (!may_share_object (supply, parameter_of (supply, action, i),
                           parameter_of (supply, action, i)))
      return i;
  return NORN_NONE;
}

/* Gives a parameter an object, moving those before it to other ones if it must. */
static gboolean
cast_parameter (Casting *casting, guint parameter, guint count, guint32 *moved)
{
  for (guint i = 0; i < casting->counts[parameter]; i++)
    {
      guint32 object = casting->objects[parameter][i];
      guint holder = 0;

      while (holder < count && casting->cast[holder] != object)
        holder++;
      if (holder < count && (*moved >> holder & 1))
        continue;
      if (holder < count)
        *moved |= 1U << holder;
      if (holder == count || cast_parameter (casting, holder, count, moved))
        {
          casting->cast[parameter] = object;
          return TRUE;
        }
    }
  return FALSE;
}

gboolean
norn_supply_may_cast (NornSupply *supply, guint32 action, const NornQuest *quest)
{
  const NornQuestbook *book = supply->book;
  guint arity = norn_action_arity (book, action);
  Casting casting;

  for (guint i = 0; i < arity; i++)
    {
      const NornParameter *parameter = parameter_of (supply, action, i);
      NornRange range = candidates_for (supply, parameter);
      const guint32 *objects = supply->linker->type_members.members.at;

      if (norn_range_length (quest->objects) < norn_range_length (range))
        {
          range = quest->objects;
          objects = book->indices.at;
        }
      casting.counts[i] = 0;
      for (guint32 j = range.start; j < range.end && casting.counts[i] < arity; j++)
        if (!norn_supply_afford (supply, 1))
          return TRUE;
        else if (norn_parameter_accepts (book, parameter, objects[j])
                 && norn_quest_lists_object (book, quest, objects[j]))
          casting.objects[i][casting.counts[i]++] = objects[j];
      if (!cast_parameter (&casting, i, i, &(guint32){ 0 }))
        return FALSE;
    }
  return TRUE;
}

gboolean
norn_supply_may_coincide (NornSupply *supply, NornPattern one, NornPattern other)
{
  const NornQuestbook *book = supply->book;
  const NornAtom *left = &book->atoms.at[one.atom], *right = &book->atoms.at[other.atom];
  gboolean may = left->relation == right->relation;

  if (!norn_supply_afford (supply, 1))
    return TRUE;
  for (guint i = 0; may && i < norn_relation_arity (book, left->relation); i++)
    {
      guint32 a = book->indices.at[left->arguments + i], b = book->indices.at[right->arguments + i];

      if (a & b & NORN_PARAMETER)
        may = may_share_object (supply, parameter_of (supply, one.action, a),
                                parameter_of (supply, other.action, b));
      else if (a & NORN_PARAMETER)
        may = norn_parameter_accepts (book, parameter_of (supply, one.action, a), b);
      else if (b & NORN_PARAMETER)
        may = norn_parameter_accepts (book, parameter_of (supply, other.action, b), a);
      else
        may = a == b;
    }
  return may;
}

static guint32
first_object (const NornQuestbook *book, guint32 atom)
{
  guint32 first = norn_relation_arity (book, book->atoms.at[atom].relation) > 0
                      ? book->indices.at[book->atoms.at[atom].arguments]
                      : NORN_PARAMETER;

  return first & NORN_PARAMETER ? NORN_NONE : first;
}

static gboolean
search_chain (NornSupply *self, guint32 link, gboolean is_of_object, NornPattern wanted,
              gboolean must_apply)
{
  while (link > 0)
    {
      const Added *added = &self->added[link - 1];

      if ((must_apply && !self->actions[added->action].can_apply)
                  || (self->ignores_waits && self->book->actions.at[added->action].is_wait)
              ? !norn_supply_afford (self, 1)
              : norn_supply_may_coincide (self, wanted, (NornPattern){ link - 1, added->action }))
        return TRUE;
      link = is_of_object ? added->next_of_object : added->next_of_relation;
    }
  return FALSE;
}

static gboolean
is_added (NornSupply *self, NornPattern wanted, gboolean must_apply)
{
  const Relation *relation = &self->relations[self->book->atoms.at[wanted.atom].relation];
  guint32 object = first_object (self->book, wanted.atom);

  return (norn_census_find_atom (self->census, &self->book->atoms.at[wanted.atom])
          & ~NORN_GIVER_ACTIONS)
             != 0
         || search_chain (self, relation->open, FALSE, wanted, must_apply)
         || search_chain (self,
                          object != NORN_NONE ? self->by_first_object[object] : relation->named,
                          object != NORN_NONE, wanted, must_apply);
}

gboolean
norn_supply_may_add (NornSupply *supply, NornPattern wanted)
{
  return is_added (supply, wanted, FALSE);
}

gboolean
norn_supply_may_provide (NornSupply *supply, NornPattern wanted)
{
  gboolean may;

  supply->ignores_waits = TRUE;
  may = is_added (supply, wanted, FALSE);
  supply->ignores_waits = FALSE;
  return may;
}

guint32
norn_supply_find_unmet (const NornSupply *supply, guint32 action)
{
  guint32 unmet = supply->actions[action].unmet;

  return unmet < supply->book->actions.at[action].pre.end ? unmet : NORN_NONE;
}

static void
index_added (NornSupply *self, guint32 action)
{
  NornRange range = self->book->actions.at[action].add;

  for (guint32 atom = range.start; atom < range.end; atom++)
    {
      Relation *relation = &self->relations[self->book->atoms.at[atom].relation];
      guint32 object = first_object (self->book, atom);
      guint32 *chain = object != NORN_NONE ? &relation->named : &relation->open;

      self->added[atom] = (Added){ action, *chain };
      *chain = atom + 1;
      if (object == NORN_NONE)
        continue;
      self->added[atom].next_of_object = self->by_first_object[object];
      self->by_first_object[object] = atom + 1;
    }
}

/* An action goes on from its first unmet precondition. Either it comes to wait for another, or it
 * can apply, and those that wait for what it adds join the `queue`. */
static void
try_action (NornSupply *self, guint32 index, GArray *queue)
{
  const NornQuestbook *book = self->book;
  const NornAction *written = &book->actions.at[index];
  Action *action = &self->actions[index];

  for (; action->unmet < written->pre.end; action->unmet++)
    if (!book->atoms.at[action->unmet].is_negated
        && !is_added (self, (NornPattern){ action->unmet, index }, TRUE))
      {
        Relation *awaited = &self->relations[book->atoms.at[action->unmet].relation];

        action->next_waiting = awaited->waiting;
        awaited->waiting = index + 1;
        return;
      }
  action->can_apply = TRUE;
  for (guint32 atom = written->add.start; atom < written->add.end; atom++)
    for (guint32 *waiting = &self->relations[book->atoms.at[atom].relation].waiting; *waiting > 0;)
      {
        guint32 woken = *waiting - 1;

        *waiting = self->actions[woken].next_waiting;
        g_array_append_val (queue, woken);
      }
}

NornSupply *
norn_supply_new (const NornLinker *linker, const NornCensus *census)
{
  const NornQuestbook *book = linker->book;
  NornSupply *self = g_new (NornSupply, 1);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (guint32));

  *self = (NornSupply){ linker,
                        census,
                        book,
                        g_new0 (Added, book->atoms.count),
                        g_new0 (Relation, book->relations.count),
                        g_new0 (Action, book->actions.count),
                        g_new0 (guint32, book->objects.count),
                        LEAST_BUDGET + (gint64) book->atoms.count * BUDGET_PER_ATOM };
  for (guint32 action = 0; action < book->actions.count; action++)
    {
      index_added (self, action);
      self->actions[action].unmet = book->actions.at[action].pre.start;
      if (norn_supply_find_unfit (self, action) == NORN_NONE)
        g_array_append_val (queue, action);
    }
  for (guint next = 0; next < queue->len; next++)
    try_action (self, g_array_index (queue, guint32, next), queue);
  return self;
}

void
norn_supply_free (NornSupply *supply)
{
  g_free (supply->added);
  g_free (supply->relations);
  g_free (supply->actions);
  g_free (supply->by_first_object);
  g_free (supply);
}
