#include "runtime/bundle/check.h"

#include <string.h>

static uint32_t *
clear (NornIndices *marks)
{
  return memset (marks->at, 0, marks->count * sizeof *marks->at);
}

static bool
check_stated (const NornProgram *program, NornIndices *marks)
{
  return norn_check_relations (program)
         && norn_check_syntax (program, &program->rulebook.syntax, clear (marks))
         && norn_check_syntax (program, &program->phrases, clear (marks))
         && norn_check_quests (&program->questbook, clear (marks)) && norn_check_events (program)
         && norn_check_rules (program) && norn_check_ties (program) && norn_check_story (program);
}

NornStatus
norn_program_check_and_seal (NornProgram *program)
{
  uint32_t nodes = norn_max (program->rulebook.syntax.nodes.count, program->phrases.nodes.count);
  NornIndices marks = { 0 };
  NornStatus status;

  if (!norn_array_append (&program->allocator, &marks, NULL,
                          (size_t) norn_max (nodes, 2 * program->questbook.quests.count) + 1))
    return NORN_NO_MEMORY;
  status = check_stated (program, &marks) ? NORN_OK : NORN_UNREADABLE;
  norn_array_free (&program->allocator, &marks);
  if (status != NORN_OK || (status = norn_program_seal (program)) != NORN_OK)
    return status;
  return norn_check_sealed_quests (&program->questbook) && norn_check_sealed_events (program)
             ? NORN_OK
             : NORN_UNREADABLE;
}
