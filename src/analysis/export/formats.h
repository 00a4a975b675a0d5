/* The formats that a project can be exported to. */
#pragma once

#include "compiler/export/output.h"

typedef struct
{
  const char *name;                /* after --to */
  const char *title, *description; /* not yet translated */
  const char *suffix;              /* with its period; NULL for a folder */
  NornExportFunc make;
  gboolean starts_from_world; /* so --init, --steps and --do change what it gives */
} NornExportFormat;

/* In the order in which they are offered. The last has no name. */
extern const NornExportFormat norn_export_formats[];

/* NULL if there is none. */
const NornExportFormat *norn_export_find_format (const char *name);
/* "bundle, c, …" */
char *norn_export_list_formats (void);

/* What the project at `path` is called. */
char *norn_export_name_project (const NornCompilation *compilation, const char *path);
/* Its refusals are in source order. */
NornOutput *norn_export_make (const NornExportFormat *format, const NornExportRequest *request,
                              GError **error);
