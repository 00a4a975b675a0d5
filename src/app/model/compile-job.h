/* Reading a project with the editors' text, and compiling it. It is made on the main thread, and
 * run on any. */
#pragma once

#include "compiler/compilation.h"

typedef struct
{
  char *path;
  GHashTable *unsaved;       /* as norn_project_load() takes it */
  NornCompilation *previous; /* given again if the sources are the same; or NULL */
  NornSource *console;       /* NULL if it has no text */
  gboolean is_folder;
  GPtrArray *files; /* what it finds, as norn_list_project_files() gives them */
} NornCompileJob;

NornCompilation *norn_compile_job_run (NornCompileJob *job, GCancellable *cancellable,
                                       GError **error);
void norn_compile_job_free (NornCompileJob *job);
