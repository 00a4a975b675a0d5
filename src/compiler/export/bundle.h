/* Bundles, as the tools make and open them. The format is in runtime/bundle/layout.h. */
#pragma once

#include "compiler/export/output.h"

#define NORN_BUNDLE_SUFFIX ".bundle"

/* The same bytes for the same sources, wherever they are and however their lines end. It fails
 * only if the runtime would not load them. */
GBytes *norn_bundle_make (const NornCompilation *compilation, GError **error);
gboolean norn_export_bundle (const NornExportRequest *request, NornOutput *output, GError **error);

/* By its suffix, unless it is a folder. */
gboolean norn_is_bundle (const char *path);
/* A compilation whose sources have their names, but no text. `name` is for the error. */
NornCompilation *norn_bundle_open (GBytes *bytes, const char *name, GError **error);
