/* Lists the moves that could ever apply if no action removed anything.
 *
 * Each action is first matched against the starting facts. After that, each new fact is matched
 * only against the preconditions that it fits, its *triggers*, so every move is found once.
 * The starting facts are sorted first, so nothing later depends on their order.
 */
#pragma once

#include "runtime/planner/lists.h"
#include "runtime/planner/matcher.h"

typedef struct
{
  uint32_t schema, atom;
  uint32_t next; /* of the same chain, plus one */
} NornSchemaTrigger;

typedef struct
{
  NornEffort *effort;
  const NornQuestbook *book;
  const NornQuest *quest;
  NornRange goal; /* its atoms */
  NornIndices given_facts;
  bool has_given_moves;
  /* It may be set, and is called whenever nothing is left to match, to add the facts that rules
   * could give. A move that was not given is led by its schema until the end. */
  NornStatus (*consult) (void *consultant);
  void *consultant;
  NornIndices move_words; /* an action, and then its objects */
  NornIndices moves;      /* where each starts, in the order of the source or as given */

  NornFactIndex index;

  NornPasses progress, reaching;
  uint32_t width, read;
  NornIndices fact_starts;
  NornSorter sorter;
  NORN_ARRAY (NornSchemaTrigger) triggers;
  NornIndices pending; /* triggers of the fact in hand */
  bool is_matching, is_consulting;
  NornMatcher matcher;
} NornGrounder;

/* It takes `facts`, and `moves` unless that is NULL. Given moves, it looks for no others. */
void norn_grounder_init (NornGrounder *grounder, NornEffort *effort, const NornQuestbook *book,
                         uint32_t quest, NornRange goal, NornIndices *facts, NornIndices *moves);
/* NORN_PAST_LIMIT if the quest is too large. */
NornStatus norn_grounder_run (NornGrounder *grounder);
/* The same without sorting the moves, and as if every `~` were met. */
NornStatus norn_grounder_reach (NornGrounder *grounder);
/* One that no action or goal can name is passed over. */
NornStatus norn_grounder_add_fact (NornGrounder *grounder, const NornQuestFact *fact);
void norn_grounder_free (NornGrounder *grounder);
