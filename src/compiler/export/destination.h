/* Putting an export on disk. Errors are sentences for a user. */
#pragma once

#include "compiler/export/output.h"

#define NORN_EXPORT_ERROR (norn_export_error_quark ())
GQuark norn_export_error_quark (void);

typedef enum
{
  NORN_EXPORT_ERROR_FAILED,
  NORN_EXPORT_ERROR_PLACE, /* it would replace a source, or become one */
} NornExportError;

/* Writes all of its files or none: one file as `destination`, or several below that. Folders are
 * made as needed, and whatever else is in them stays. `sources` are those of the project whose file
 * or folder is `project`. */
gboolean norn_output_write (const NornOutput *output, const char *destination, const char *project,
                            const GPtrArray *sources, GError **error);
