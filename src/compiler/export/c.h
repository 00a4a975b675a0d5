/* The `c` format: a folder with the runtime, the project's bundle as an array, and its names. */
#pragma once

#include "compiler/export/output.h"

gboolean norn_export_c (const NornExportRequest *request, NornOutput *output, GError **error);
