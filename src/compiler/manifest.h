/* A project's norn.json. It is one of the compilation's sources, so its problems are listed with
 * the others. */
#pragma once

#include "compiler/json-members.h"

#define NORN_MANIFEST_NAME "norn.json"
#define NORN_PROJECT_FORMAT 1

/* A compilation has this even when it has errors, as far as it could be read. */
typedef struct
{
  guint file; /* among the sources, or NORN_NONE if there is no norn.json */
  char *name; /* to show in place of the folder's, or NULL */
  gboolean has_seed;
  guint64 seed;        /* for a world whose user has chosen none */
  GHashTable *renamed; /* from an old name to its new one, or NULL */
} NornManifest;

/* By its file's name. */
gboolean norn_is_manifest (const char *path);
/* The paths and globs under `sources`, or NULL for the default sources. A project of a newer format
 * has none. */
GPtrArray *norn_manifest_list_sources (const NornSource *source);

/* Reads the one among the sources, if there is one. Gives its document, or NULL. */
NornJsonDocument *norn_manifest_read (NornBuild *build, NornManifest *out_manifest);
/* Gives the program its name, seed and renamed names. */
void norn_manifest_add_settings (NornBuild *build, const NornManifest *manifest);
/* Puts its `init` in place of the init actions of the worlds that it names. The program must be
 * sealed. */
void norn_manifest_link_inits (NornBuild *build, const NornJsonDocument *document);
void norn_manifest_clear (NornManifest *manifest);
