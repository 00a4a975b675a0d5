/* What knots.c and shadows.c share. */
#pragma once

#include "runtime/rules/weave.h"

typedef struct
{
  uint32_t links; /* by stratum, for a knot; else 0, like the rest where there is none */
  bool negates;
  uint32_t twin, gate, asked; /* by table */
} NornKnotEntry;

typedef struct
{
  NornNet *net;
  const uint32_t *stratum;
  NORN_ARRAY (NornKnotEntry) entries;
  NornBody body; /* of the joins in hand */
  NornJoin like;
} NornTying;

typedef struct
{
  uint32_t table;
  NornRange operands;
} NornKnotRow;

/* Makes a join of the body, and then keeps its first literals. */
void norn_knot_conclude (NornTying *self, uint32_t head, NornRange operands, uint32_t kept);
/* Makes a join by which, wherever the body holds, one row depends on another. */
void norn_knot_link (NornTying *self, uint32_t links, NornKnotRow from, NornKnotRow to);
/* Pushes the body of a join as it might hold, but for the literal `skipped`. */
void norn_knot_push_possible (NornTying *self, const NornJoin *join, uint32_t skipped);
/* For the first `joins`, which have yet to be tied. */
void norn_knot_cast_shadows (NornTying *tying, uint32_t joins);

static inline bool
norn_knot_has (const NornTying *self, const NornLiteral *literal, uint32_t head)
{
  return literal->kind == NORN_LITERAL_ATOM && self->stratum[literal->table] == self->stratum[head];
}
