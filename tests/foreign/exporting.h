/* Short ways to export a project and to look at what comes out. */
#pragma once

#include "compiler/export/output.h"
#include "support/project.h"

/* From a world that has settled. */
NornOutput *test_export_world (const char *format, NornCompilation *compilation, NornWorld *world);
NornOutput *test_export (const char *format, NornCompilation *compilation);
/* One of its files, which it must have; NULL for its only one. */
char *test_output_text (const NornOutput *output, const char *path);
/* The text of an export that must not be refused. */
char *test_export_text (const char *format, NornCompilation *compilation);
/* Lines of "error: message [the text that it points at]". It takes the compilation. */
char *test_refusals (const char *format, NornCompilation *compilation);
/* A sample of the project's, or with "corpus/" one of the shared files. NULL if that is absent. */
NornCompilation *test_load_sample (const char *name);
