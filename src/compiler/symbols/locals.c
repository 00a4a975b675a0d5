/* A local name is one symbol wherever a value can flow: from a scope that binds it to every scope
 * within that one. A symbol of the grammar is within all that tell it, so two events whose `who`
 * reaches the same `#who#` share it.
 *
 * For each name, one flood goes outwards from its mentions to find the scopes that matter, and one
 * comes back inwards from those that bind it. So a name costs only the scopes around its mentions.
 */
#include "compiler/symbols/scan.h"

typedef struct
{
  guint32 target, next; /* the latter plus one */
} Link;

typedef struct
{
  guint32 outwards, inwards; /* the first link of each list, plus one */
  guint32 round;             /* in which `inwards` and `binder` were last set */
  guint32 binder;            /* a mention, or NORN_NONE */
  gboolean is_own;           /* that mention is in this scope */
} Scope;

typedef struct
{
  NornScan *scan;
  Scope *scopes;
  GArray *links, *agenda;
  guint32 round;
} Flood;

static void
add_link (Flood *self, guint32 *first, guint32 target)
{
  g_array_append_val (self->links, ((Link){ target, *first }));
  *first = self->links->len;
}

static Link
get_link (const Flood *self, guint32 number)
{
  return g_array_index (self->links, Link, number - 1);
}

static Scope *
reach (Flood *self, guint32 scope)
{
  Scope *at = &self->scopes[scope];

  if (at->round != self->round)
    {
      *at = (Scope){ at->outwards, 0, self->round, NORN_NONE };
      g_array_append_val (self->agenda, scope);
    }
  return at;
}

static void
flood_outwards (Flood *self)
{
  for (guint i = 0; i < self->agenda->len; i++)
    {
      guint32 scope = g_array_index (self->agenda, guint32, i);

      for (guint32 link = self->scopes[scope].outwards; link > 0; link = get_link (self, link).next)
        add_link (self, &reach (self, get_link (self, link).target)->inwards, scope);
    }
  g_array_set_size (self->agenda, 0);
}

static void
bind (Flood *self, guint32 scope, guint32 mention)
{
  if (self->scopes[scope].binder != NORN_NONE)
    norn_join_mentions (self->scan, self->scopes[scope].binder, mention);
  else
    {
      self->scopes[scope].binder = mention;
      g_array_append_val (self->agenda, scope);
    }
}

static void
flood_inwards (Flood *self)
{
  for (guint i = 0; i < self->agenda->len; i++)
    {
      const Scope *at = &self->scopes[g_array_index (self->agenda, guint32, i)];

      for (guint32 link = at->inwards; link > 0; link = get_link (self, link).next)
        bind (self, get_link (self, link).target, at->binder);
    }
  g_array_set_size (self->agenda, 0);
}

/* Where a text is reached in other ways too, a push or a rule of the grammar may give the name
 * instead, and so must keep the same one. */
static void
join_texts (Flood *self, const GArray *mentions)
{
  guint32 pushed = NORN_NONE, defined = NORN_NONE;

  for (guint i = 0; i < mentions->len; i++)
    {
      guint32 mention = g_array_index (mentions, guint32, i);
      const NornMention *at = norn_scan_mention (self->scan, mention);

      if (at->kind == NORN_KIND_GRAMMAR && at->role <= NORN_MENTION_SETS)
        *(at->role == NORN_MENTION_SETS ? &pushed : &defined) = mention;
    }
  for (guint i = 0; i < mentions->len; i++)
    {
      guint32 mention = g_array_index (mentions, guint32, i);
      NornMention *at = norn_scan_mention (self->scan, mention);
      const Scope *scope = at->scope != NORN_NONE ? &self->scopes[at->scope] : NULL;

      if (at->is_in_story && pushed != NORN_NONE)
        norn_join_mentions (self->scan, mention, pushed);
      if (at->kind != NORN_KIND_GRAMMAR || at->role != NORN_MENTION_TELLS || scope == NULL
          || scope->binder == NORN_NONE)
        continue;
      at->kind = NORN_KIND_LOCAL;
      norn_join_mentions (self->scan, mention, scope->binder);
      if (defined != NORN_NONE && !scope->is_own)
        norn_join_mentions (self->scan, mention, defined);
    }
}

static void
resolve_name (Flood *self, const GArray *mentions)
{
  guint links = self->links->len;

  self->round++;
  for (guint i = 0; i < mentions->len; i++)
    {
      const NornMention *at = norn_scan_mention (self->scan, g_array_index (mentions, guint32, i));

      if (at->scope != NORN_NONE)
        reach (self, at->scope)->is_own |= at->kind == NORN_KIND_LOCAL;
    }
  flood_outwards (self);
  for (guint i = 0; i < mentions->len; i++)
    {
      guint32 mention = g_array_index (mentions, guint32, i);

      if (norn_scan_mention (self->scan, mention)->kind == NORN_KIND_LOCAL)
        bind (self, norn_scan_mention (self->scan, mention)->scope, mention);
    }
  flood_inwards (self);
  join_texts (self, mentions);
  g_array_set_size (self->links, links);
}

/* From each local name to the mentions of it, with those in texts. */
static GHashTable *
gather_names (NornScan *scan)
{
  GHashTable *names = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);

  for (guint kind = NORN_KIND_LOCAL; kind >= NORN_KIND_GRAMMAR; kind--)
    for (guint32 i = 0; i < scan->mentions->len; i++)
      {
        const NornMention *at = norn_scan_mention (scan, i);
        GArray *mentions = at->kind == kind ? g_hash_table_lookup (names, at->name) : NULL;

        if (mentions == NULL && at->kind == kind && kind == NORN_KIND_LOCAL)
          g_hash_table_insert (names, (gpointer) at->name,
                               mentions = g_array_new (FALSE, FALSE, sizeof i));
        if (mentions != NULL)
          g_array_append_val (mentions, i);
      }
  return names;
}

void
norn_resolve_locals (NornScan *scan)
{
  g_autofree Scope *scopes = g_new0 (Scope, scan->n_scopes + 1);
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (Link));
  g_autoptr (GArray) agenda = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GHashTable) names = gather_names (scan);
  Flood self = { scan, scopes, links, agenda };
  GHashTableIter rest;
  gpointer mentions;

  for (guint i = 0; i < scan->nestings->len; i++)
    {
      NornNesting nesting = g_array_index (scan->nestings, NornNesting, i);

      add_link (&self, &scopes[nesting.inner].outwards, nesting.outer);
    }
  g_hash_table_iter_init (&rest, names);
  while (g_hash_table_iter_next (&rest, NULL, &mentions))
    resolve_name (&self, mentions);
}
