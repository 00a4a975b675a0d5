#include "analysis/chance.h"

static gboolean
is_small_number (const NornNode *node)
{
  return node->kind == NORN_NODE_VALUE && norn_is_small (node->value);
}

gboolean
norn_event_has_own_chance (const NornProgram *program, guint32 event)
{
  const NornEvent *subject = &program->events.at[event];

  if (norn_range_length (subject->variables) > 0 || norn_range_length (subject->outcomes) > 0)
    return TRUE;
  /* Without a cast, only dice that are written in a change of a variable are rolled. */
  for (guint32 i = subject->doings.start; i < subject->doings.end; i++)
    if (program->doings.at[i].kind >= NORN_DOING_SET
        && !is_small_number (
            &program->phrases.nodes
                 .at[program->phrases.statements.at[program->doings.at[i].phrase].head]))
      return TRUE;
  return FALSE;
}
