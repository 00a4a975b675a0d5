/* The exports to other systems. Each is a NornExportFunc. */
#pragma once

#include "compiler/export/output.h"

gboolean norn_export_mainsequence (const NornExportRequest *request, NornOutput *output,
                                   GError **error);
gboolean norn_export_entish (const NornExportRequest *request, NornOutput *output, GError **error);
gboolean norn_export_quest (const NornExportRequest *request, NornOutput *output, GError **error);
gboolean norn_export_pddl (const NornExportRequest *request, NornOutput *output, GError **error);
