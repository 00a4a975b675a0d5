/* The names that each field of each relation may come to hold, and so each variable of a clause.
 * Fields are followed one by one, so a name may be among them that no match ever has. */
#pragma once

#include "compiler/build.h"

/* All zero is the empty set. */
typedef struct
{
  guint64 *bits;    /* by the symbol of a constant; NULL while there is none */
  gboolean is_open; /* it may have others, of which nothing is known */
} NornNameSet;

typedef struct NornFlow NornFlow;

/* After linking. */
NornFlow *norn_flow_new (NornBuild *build);
void norn_flow_free (NornFlow *self);

/* Adds the names that a variable may have where all of some phrases hold. False if none of those
 * binds it. */
gboolean norn_flow_add_variable (const NornFlow *self, NornNameSet *set, NornSymbol variable,
                                 const guint32 *phrases, guint count);
void norn_flow_add_labels (const NornFlow *self, NornNameSet *set, NornTerm tag);
/* Those that have all of some types, which are in the questbook's `indices`. */
void norn_flow_add_objects (const NornFlow *self, NornNameSet *set, NornRange types);

static inline gboolean
norn_name_set_has (const NornNameSet *set, NornSymbol name)
{
  return set->bits != NULL && (set->bits[name / 64] >> name % 64 & 1);
}

static inline void
norn_name_set_clear (NornNameSet *set)
{
  g_clear_pointer (&set->bits, g_free);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornFlow, norn_flow_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornNameSet, norn_name_set_clear)
