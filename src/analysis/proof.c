/* A rule that succeeds and the members of an aggregate are no nodes: their parts lead straight to
 * the conclusion. A rule that fails is one, since an absent fact may have several.
 */
#include "analysis/proof.h"

#include "compiler/build.h"
#include "compiler/language.h"

/* The share of the budget for a look at a node that nobody has asked for. */
#define GLANCES_PER_BUDGET 25

typedef struct
{
  NornProof *proof;
  NornWorld *world;
  GHashTable *numbers; /* from key to node */
  gint64 budget;
} Builder;

static void
clear_node (gpointer node)
{
  g_free (((NornProofNode *) node)->key);
}

static gboolean
open_reason (const Builder *self, NornReason *reason, gint64 budget)
{
  if (reason->can_open)
    norn_need_memory (norn_reason_open (self->world, reason, budget, norn_translate)
                      != NORN_NO_MEMORY);
  return !reason->can_open;
}

/* A rule that is not as its conclusion needs it, though none of its parts fails. */
static gboolean
is_override (const NornReason *reason)
{
  if (reason->kind != NORN_REASON_RULE || reason->holds)
    return FALSE;
  for (const NornReason *part = reason->first_child; part != NULL; part = part->next)
    if (!part->holds)
      return FALSE;
  return TRUE;
}

static guint
add_node (Builder *self, NornReason *reason, const char *owner)
{
  char *key = reason->fact != NULL ? g_strdup (reason->fact)
                                   : g_strdup_printf ("%u\n%s", g_str_hash (owner), reason->text);
  gpointer number;

  if (g_hash_table_lookup_extended (self->numbers, key, NULL, &number))
    g_free (key);
  else
    {
      number = GUINT_TO_POINTER (self->proof->nodes->len);
      g_hash_table_insert (self->numbers, key, number);
      g_array_append_val (self->proof->nodes, ((NornProofNode){ key, reason }));
    }
  norn_proof_node (self->proof, GPOINTER_TO_UINT (number))->fails |=
      !reason->holds && !is_override (reason);
  return GPOINTER_TO_UINT (number);
}

static void
gather_premises (const Builder *self, NornProofNode *node, const NornReason *parent,
                 GPtrArray *premises)
{
  for (NornReason *part = parent->first_child; part != NULL; part = part->next)
    if (part->kind == NORN_REASON_ORIGIN || (part->kind == NORN_REASON_RULE && part->holds))
      node->ground = node->ground != NULL ? node->ground : part;
    else if (part->kind == NORN_REASON_MEMBER)
      gather_premises (self, node, part, premises);
    else if (part->kind == NORN_REASON_HIDDEN && g_strcmp0 (part->fact, node->reason->fact) == 0)
      {
        open_reason (self, part, self->budget / GLANCES_PER_BUDGET);
        gather_premises (self, node, part, premises);
      }
    else if (part->kind != NORN_REASON_NOTE)
      g_ptr_array_add (premises, part);
}

/* The facts that are listed right under an absence are not its premises but its lookalikes. */
static NornProofLinkKind
classify (const NornReason *conclusion, const NornReason *premise)
{
  if (conclusion->kind == NORN_REASON_ABSENCE && premise->kind == NORN_REASON_FACT)
    for (const NornReason *part = conclusion->first_child; part != NULL; part = part->next)
      if (part == premise)
        return NORN_PROOF_REPLACES;
  return premise->holds ? NORN_PROOF_SUPPORTS : NORN_PROOF_HINDERS;
}

static void
add_premise (Builder *self, guint conclusion, NornReason *reason)
{
  NornProofNode owner = *norn_proof_node (self->proof, conclusion);
  NornProofLink link = { add_node (self, reason, owner.key), conclusion,
                         classify (owner.reason, reason), reason };
  GArray *links = self->proof->links;

  for (guint i = links->len;
       i-- > 0 && g_array_index (links, NornProofLink, i).conclusion == conclusion;)
    if (g_array_index (links, NornProofLink, i).premise == link.premise)
      return;
  if (link.premise != conclusion)
    g_array_append_val (links, link);
}

static void
open_node (Builder *self, guint number, GHashTable *opened)
{
  NornProofNode *node = norn_proof_node (self->proof, number);
  gboolean is_wanted = number == 0 || g_hash_table_contains (opened, node->key);
  g_autoptr (GPtrArray) premises = g_ptr_array_new ();
  guint shown;

  node->is_closed =
      !open_reason (self, node->reason, self->budget / (is_wanted ? 1 : GLANCES_PER_BUDGET));
  gather_premises (self, node, node->reason, premises);
  if (premises->len > 0 && !is_wanted
      && self->proof->nodes->len + premises->len > NORN_PROOF_EASY_NODES)
    node->is_closed = TRUE;
  if (node->is_closed)
    return;
  shown = MIN (premises->len, NORN_PROOF_MAX_PREMISES);
  node->left_out = premises->len - shown;
  for (guint i = 0; i < shown; i++)
    add_premise (self, number, g_ptr_array_index (premises, i));
}

NornProof *
norn_proof_new (NornWorld *world, NornReason *root, GHashTable *opened, gint64 budget)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  NornProof *proof = g_new (NornProof, 1);
  Builder builder = { proof, world, numbers, budget };

  proof->nodes = g_array_new (FALSE, FALSE, sizeof (NornProofNode));
  proof->links = g_array_new (FALSE, FALSE, sizeof (NornProofLink));
  g_array_set_clear_func (proof->nodes, clear_node);
  add_node (&builder, root, "");
  for (guint node = 0; node < proof->nodes->len; node++)
    open_node (&builder, node, opened);
  return proof;
}

void
norn_proof_free (NornProof *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->links);
  g_free (self);
}
