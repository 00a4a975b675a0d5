/* The runtime trusts a program to be as the compiler makes them. A loaded one has only its indices
 * and ranges in bounds (layout.h), and these check the rest. Each may rely on those before it. */
#pragma once

#include "runtime/program.h"

/* NORN_UNREADABLE if it is not sound. */
NornStatus norn_program_check_and_seal (NornProgram *program);

/* `marks` is scratch: a zero for each node, or two for each quest. */
bool norn_check_relations (const NornProgram *program);
bool norn_check_syntax (const NornProgram *program, const NornSyntax *syntax, uint32_t *marks);
bool norn_check_quests (const NornQuestbook *book, uint32_t *marks);
bool norn_check_events (const NornProgram *program);
bool norn_check_rules (const NornProgram *program);
bool norn_check_ties (const NornProgram *program);
bool norn_check_story (const NornProgram *program);
/* These read the indexes that sealing makes. */
bool norn_check_sealed_quests (const NornQuestbook *book);
bool norn_check_sealed_events (const NornProgram *program);

/* Whether a statement, with values in the slots that are `given`, never reads a slot that has none,
 * and gives one to all that are `wanted`. */
bool norn_statement_binds (const NornSyntax *syntax, const NornStatement *statement,
                           const NornSlots *given, const NornSlots *wanted);

/* Whether a fact may have so many fields. */
static inline bool
norn_relation_takes (const NornRelation *relation, uint32_t fields)
{
  return relation->least_width <= fields && fields <= relation->width;
}

/* NULL if there is none. */
static inline const NornRelation *
norn_relation_named (const NornProgram *program, NornValue name)
{
  uint32_t index = norn_relations_find (&program->rulebook.relations, name);

  return index != NORN_NONE ? &program->rulebook.relations.all.at[index] : NULL;
}

static inline uint32_t
norn_ruleset_width (const NornProgram *program, uint32_t ruleset)
{
  return norn_range_length (program->rulesets.at[ruleset].variables);
}

static inline bool
norn_range_has (NornRange range, uint32_t item)
{
  return range.start <= item && item < range.end;
}
