#include "analysis/moves.h"

#include "compiler/quests/lookup.h"
#include "runtime/quests/facts.h"

static gboolean
adds_most_of (const NornQuestbook *book, guint32 action, const NornMove *init)
{
  NornRange added = book->actions.at[init->action].add, own = book->actions.at[action].add;
  guint needed = MAX (norn_range_length (added) / 2, 1) + 1, shared = 0;

  if (norn_action_arity (book, action) > 0 || norn_range_length (own) < needed)
    return FALSE;
  for (guint32 i = added.start; i < added.end; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], init->objects, &fact);
      shared += norn_atoms_find (book, own, NULL, &fact) != NULL;
    }
  return shared >= needed;
}

static gboolean
stands_for (const NornProgram *program, guint32 action, const NornMove *init)
{
  g_autoptr (GArray) starts = NULL;

  if (action == init->action || !adds_most_of (&program->questbook, action, init))
    return action == init->action;
  starts = norn_list_init_actions (program);
  return norn_ascending_has ((const guint32 *) (gconstpointer) starts->data,
                             (NornRange){ 0, starts->len }, action);
}

gboolean
norn_action_is_init (const NornWorld *world, guint32 action)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  NornWorldConfig config = norn_world_config (world);

  for (guint32 i = 0; i < book->inits.count; i++)
    if (stands_for (world->program, action, &book->inits.at[i].move))
      return TRUE;
  return config.has_init && stands_for (world->program, action, &config.init);
}
