/* What the actions of a questbook could ever bring about, whoever applies them and in any order,
 * with the help of events and rules. A "no" is certain. Where an answer would take long, it is
 * "perhaps". */
#pragma once

#include "compiler/quests/linker.h"

typedef struct NornSupply NornSupply;

/* An atom, and the action whose parameters it has, or NORN_NONE. */
typedef struct
{
  guint32 atom, action;
} NornPattern;

NornSupply *norn_supply_new (const NornLinker *linker, const NornCensus *census);
void norn_supply_free (NornSupply *supply);

/* The first of an action's parameters that no object fits, or NORN_NONE. */
guint32 norn_supply_find_unfit (NornSupply *supply, guint32 action);
/* Whether a quest's objects can give each parameter one of its own. */
gboolean norn_supply_may_cast (NornSupply *supply, guint32 action, const NornQuest *quest);
gboolean norn_supply_may_coincide (NornSupply *supply, NornPattern one, NornPattern other);
/* Whether any action or wait adds such a fact, even one that can never apply. */
gboolean norn_supply_may_add (NornSupply *supply, NornPattern wanted);
/* The same, but a wait does not count. */
gboolean norn_supply_may_provide (NornSupply *supply, NornPattern wanted);
/* An action's first precondition that no action which can apply adds, or NORN_NONE. */
guint32 norn_supply_find_unmet (const NornSupply *supply, guint32 action);
/* Takes from the work that is allowed. FALSE once that is spent. */
gboolean norn_supply_afford (NornSupply *supply, guint work);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornSupply, norn_supply_free)
