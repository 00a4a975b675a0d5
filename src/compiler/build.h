/* What the passes of one compilation share. */
#pragma once

#include "compiler/diagnostics.h"
#include "runtime/program.h"

typedef struct
{
  NornProgram *program;
  NornDiagnostics diagnostics;
  GArray *mentions;   /* of NornSpan, by term: where it was first named */
  gboolean *is_taken; /* by file: it belongs to the quests, whatever its suffix */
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

static inline NornSymbol
norn_build_symbol (NornBuild *build, const char *text)
{
  NornSymbol symbol =
      norn_catalog_add_symbol (&build->program->allocator, &build->program->catalog, text);

  norn_need_memory (symbol != NORN_NONE);
  return symbol;
}

static inline const char *
norn_build_name (const NornBuild *build, NornTerm term)
{
  return norn_catalog_name (&build->program->catalog, term);
}
