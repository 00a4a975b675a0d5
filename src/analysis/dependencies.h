/* Which relations of a program's rules depend on which. It never changes, so threads may share it.
 */
#pragma once

#include "compiler/compilation.h"

typedef enum
{
  NORN_DEPENDENCY_PLAIN,
  NORN_DEPENDENCY_NEGATED,
  NORN_DEPENDENCY_AGGREGATED,
  NORN_DEPENDENCY_OVERRIDING,
  NORN_N_DEPENDENCY_KINDS,
} NornDependencyKind;

/* A rule for the relation `to` reads `from`, which may be the same. */
typedef struct
{
  guint from, to;
  NornDependencyKind kind;
  NornSpan source;  /* the first such rule */
  gboolean is_past; /* all such rules read it through `Was` */
} NornDependency;

typedef struct
{
  const char *name;
  gboolean is_stated, is_derived;
  gboolean is_hidden; /* it only keeps track of events' clauses, and has no links */
  NornSpan source;    /* its first rule, or else its first fact, or else where it is first read */
} NornDependent;

typedef struct
{
  NornCompilation *compilation;
  GArray *relations; /* of NornDependent, numbered as norn_world_relation() has them */
  GArray *links;     /* of NornDependency, each once, in order of `to`, `from` and `kind` */
} NornDependencies;

/* The compilation must have a program. */
NornDependencies *norn_dependencies_new (NornCompilation *compilation);
void norn_dependencies_free (NornDependencies *self);
/* The first relation that a fact or other clause names: its name or NULL, and its number or
 * NORN_NONE. */
char *norn_clause_find_relation (const char *clause);
guint32 norn_dependencies_find (const NornDependencies *self, const char *clause);

static inline NornDependent *
norn_dependencies_relation (const NornDependencies *self, guint relation)
{
  return &g_array_index (self->relations, NornDependent, relation);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornDependencies, norn_dependencies_free)
