/* An explanation as a graph, in which each fact comes once and premises lead to conclusions. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Nodes are opened unasked, nearest first, while there are no more than this. */
#define NORN_PROOF_EASY_NODES 14
/* Of one conclusion. Any more are only counted. */
#define NORN_PROOF_MAX_PREMISES 40

typedef struct
{
  char *key;                /* the same for the same node of another proof */
  NornReason *reason;       /* its first mention: a fact, an absence, a test or a rule that fails */
  const NornReason *ground; /* the origin or the rule that it rests on, or NULL */
  gboolean fails;           /* it is not as a conclusion needs it, and is no override */
  gboolean is_closed;       /* it has premises that are not shown, or may have */
  guint left_out;           /* premises past the limit */
} NornProofNode;

typedef enum
{
  NORN_PROOF_SUPPORTS,
  NORN_PROOF_HINDERS,
  NORN_PROOF_REPLACES, /* it holds in place of the other */
} NornProofLinkKind;

typedef struct
{
  guint premise, conclusion;
  NornProofLinkKind kind;
  const NornReason *reason;
} NornProofLink;

typedef struct
{
  GArray *nodes; /* of NornProofNode; the first is the subject */
  GArray *links; /* of NornProofLink */
} NornProof;

/* It borrows `root`, and opens parts of it as norn_reason_open() does, on `budget` for each node
 * whose key is in the set `opened` and on about as much again for all the others. */
NornProof *norn_proof_new (NornWorld *world, NornReason *root, GHashTable *opened, gint64 budget);
void norn_proof_free (NornProof *self);

static inline NornProofNode *
norn_proof_node (const NornProof *self, guint node)
{
  return &g_array_index (self->nodes, NornProofNode, node);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornProof, norn_proof_free)
