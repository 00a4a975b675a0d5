/* Who reads and who writes the relations through which a joined program's parts act on each other.
 *
 * A *channel* is a relation of the rulebook or, numbered on from those, a loose tag that an outcome
 * changes. Any other tag is only between events' own effects and tests, which network.c links.
 */
#pragma once

#include "analysis/network/network.h"

/* Later fields are taken to match. */
#define NORN_USE_FIELDS 4

typedef struct
{
  guint32 node, channel;
  NornValue fields[NORN_USE_FIELDS]; /* NORN_UNBOUND for any */
  guint32 bindings;                  /* a bit for each length of binding whose facts it may meet */
} NornUse;

typedef enum
{
  NORN_WRITE_STATES,
  NORN_WRITE_WITHDRAWS,
  NORN_WRITE_REPLACES, /* it states this one, and withdraws all others */
  NORN_WRITE_RAISES,   /* these two are of a variable */
  NORN_WRITE_LOWERS,
} NornWriteKind;

typedef struct
{
  NornUse use;
  NornWriteKind kind;
  gboolean is_effect; /* one of an event's own */
  gboolean is_action;
  NornValue number; /* that replaces a variable's; it may be unbound */
} NornWrite;

typedef struct
{
  NornUse use;
  NornLinkKind when_true, when_false;
  guint32 test; /* of the program's, or NORN_NONE */
  NornReading reading;
  /* For a variable: how its value is compared with `bound`, which may be unbound. */
  NornOp comparison;
  NornValue bound;
} NornRead;

typedef struct
{
  GArray *writes;  /* of NornWrite */
  GArray *reads;   /* of NornRead */
  guint32 *nodes;  /* by channel: the node of a relation that rules decide, or 0 */
  NornTerm *tags;  /* by channel, or NORN_NONE */
  guint32 *by_tag; /* by term: its channel, plus one */
  guint32 n_channels;
} NornUses;

/* It gives the network a node for each quest, each relation that rules decide, each `each`, and the
 * clock. */
NornUses *norn_uses_new (NornNetwork *network);
void norn_uses_free (NornUses *uses);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornUses, norn_uses_free)
