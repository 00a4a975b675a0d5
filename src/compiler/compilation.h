/* Sources compiled together: their problems and, if none is an error, their program. A compilation
 * never changes, so threads may share it. */
#pragma once

#include "compiler/manifest.h"

typedef struct NornCompilation NornCompilation;
struct NornCompilation
{
  GPtrArray *sources;  /* of NornSource; a span's `file` is an index here */
  GArray *diagnostics; /* of NornDiagnostic, in source order */
  guint errors, warnings;
  NornProgram *program;  /* NULL if the compiler found errors */
  GArray *handlers;      /* of NornHandler (quests/script.h) */
  GArray *findings;      /* of NornFinding (review.h), or NULL if it has not been reviewed */
  NornCompilation *base; /* the one that this extends and whose program it shares, or NULL */
  NornManifest manifest; /* the project's name, seed and renamed names */
};

NornCompilation *norn_compile (GPtrArray *sources);
/* Compiles one text, as if it were the file `path`. */
NornCompilation *norn_compile_text (const char *path, const char *text);
/* For a program that was loaded, which it takes. Its sources have names, but no text. */
NornCompilation *norn_compilation_adopt (NornProgram *program);
/* The same, with more problems. It clears `more`. */
NornCompilation *norn_compilation_extend (NornCompilation *compilation, NornDiagnostics *more);
NornCompilation *norn_compilation_ref (NornCompilation *compilation);
void norn_compilation_unref (NornCompilation *compilation);
/* "2 errors, 1 warning", or "No problems". */
char *norn_compilation_summarize (const NornCompilation *compilation);

static inline NornSource *
norn_compilation_source (const NornCompilation *compilation, guint file)
{
  return g_ptr_array_index (compilation->sources, file);
}

/* NORN_NONE if it has no source with that path, or is NULL. */
static inline guint
norn_compilation_find_file (const NornCompilation *compilation, const char *path)
{
  return compilation != NULL ? norn_sources_find (compilation->sources, path) : NORN_NONE;
}

/* The largest seed that users may give: JSON is written with signed integers. */
#define NORN_MAX_SEED G_MAXINT64

/* Short enough to read out and type in. */
static inline guint64
norn_fresh_seed (void)
{
  return g_random_int_range (1, 1000000);
}

/* For a world whose user has chosen none: the project's, or else a fresh one. */
static inline guint64
norn_compilation_seed (const NornCompilation *compilation)
{
  return compilation->manifest.has_seed ? compilation->manifest.seed : norn_fresh_seed ();
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornCompilation, norn_compilation_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornWorld, norn_world_free)
