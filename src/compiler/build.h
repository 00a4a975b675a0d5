/* What the passes of one compilation share. */
#pragma once

#include "compiler/diagnostics.h"
#include "runtime/program.h"

/* A clause that an event tests: its phrase, and how many of that one's slots it casts. */
typedef struct
{
  guint32 phrase, cast, ruleset;
} NornTestedClause;

/* What the rulesets do with a tag. The first two have a bit for each length of binding. */
typedef struct
{
  guint16 bindings, declared; /* that use it, and that list it under `variables` */
  gboolean is_cued;           /* an `auto` event tests it */
  guint32 relation;           /* its tie's, once that is linked */
} NornTagUse;

typedef struct
{
  GPtrArray *sources;
  NornProgram *program;
  NornDiagnostics diagnostics;
  GArray *mentions;   /* of NornSpan, by term: where it was first named */
  gboolean *is_taken; /* by file: it belongs to the quests, whatever its suffix */
  GArray *tags;       /* of NornTagUse, by term. It may stop short */
  GArray *watches;    /* of NornTestedClause */
  GHashTable *keys;   /* scratch for one JSON object: a normalized key to its NornJson */

  guint32 ruleset;          /* the one that is being read */
  gboolean lacks_binding;   /* an error has lost that of some `each` */
  GHashTable *declarations; /* of variables, by ruleset and tag */
  guint8 *bindings;         /* by file: the length of its ruleset's */
  GArray *param_spans;      /* of NornSpan, as the program's `params` */
} NornBuild;

/* Like GLib itself, the compiler gives up when memory runs out. */
static inline void
norn_need_memory (gboolean had_enough)
{
  if (!had_enough)
    g_error ("Out of memory");
}

#define norn_build_add(build, array, item)                                                         \
  norn_need_memory (norn_array_push (&(build)->program->allocator, &(build)->program->array, item))

static inline const NornSource *
norn_build_source (const NornBuild *build, guint file)
{
  return g_ptr_array_index (build->sources, file);
}

static inline NornSymbol
norn_build_symbol (NornBuild *build, const char *text)
{
  NornSymbol symbol =
      norn_catalog_add_symbol (&build->program->allocator, &build->program->catalog, text);

  norn_need_memory (symbol != NORN_NONE);
  return symbol;
}

static inline const char *
norn_build_text (const NornBuild *build, NornSymbol symbol)
{
  return norn_catalog_text (&build->program->catalog, symbol);
}

static inline const char *
norn_build_name (const NornBuild *build, NornTerm term)
{
  return norn_catalog_name (&build->program->catalog, term);
}
