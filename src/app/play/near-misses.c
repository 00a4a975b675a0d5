#include "app/play/near-misses.h"

#include "runtime/program.h"

#define MAX_MISSES 6
#define MAX_TRIES 200000

typedef struct
{
  const NornWorld *world;
  const NornQuestbook *book;
  const NornAction *action;
  NornMove move;
  guint tries, fewest;
  GArray *misses;
} Search;

static void
judge (Search *self)
{
  guint unmet = 0;

  for (guint32 i = self->action->pre.start; i < self->action->pre.end; i++)
    {
      const NornAtom *atom = &self->book->atoms.at[i];
      NornQuestFact fact;

      norn_atom_bind (self->book, atom, self->move.objects, &fact);
      unmet += norn_world_has_quest_fact (self->world, &fact) == atom->is_negated;
    }
  if (unmet == 0 || unmet > self->fewest)
    return;
  if (unmet < self->fewest)
    g_array_set_size (self->misses, 0);
  self->fewest = unmet;
  if (self->misses->len < MAX_MISSES)
    g_array_append_val (self->misses, self->move);
}

static gboolean
is_taken (const NornMove *move, guint32 count, guint32 object)
{
  for (guint32 i = 0; i < count; i++)
    if (move->objects[i] == object)
      return TRUE;
  return FALSE;
}

static void
choose (Search *self, guint32 index)
{
  guint32 parameter = self->action->parameters.start + index;

  if (parameter == self->action->parameters.end)
    {
      judge (self);
      return;
    }
  for (guint32 object = 0; object < self->book->objects.count && self->tries++ < MAX_TRIES;
       object++)
    if (norn_parameter_accepts (self->book, &self->book->parameters.at[parameter], object)
        && !is_taken (&self->move, index, object))
      {
        self->move.objects[index] = object;
        choose (self, index + 1);
      }
}

GArray *
norn_list_near_misses (const NornWorld *world, guint32 action)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  Search self = { world,
                  book,
                  &book->actions.at[action],
                  { action },
                  .fewest = G_MAXUINT,
                  .misses = g_array_new (FALSE, FALSE, sizeof (NornMove)) };

  choose (&self, 0);
  return self.misses;
}
