#include "analysis/moves.h"

#include "runtime/program.h"

gboolean
norn_action_is_init (const NornWorld *world, guint32 action)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  NornWorldConfig config = norn_world_config (world);

  for (guint32 i = 0; i < book->inits.count; i++)
    if (book->inits.at[i].move.action == action)
      return TRUE;
  return config.has_init && config.init.action == action;
}
