/* What an export is made from, and what it gives. All of it is made in memory before any of it is
 * written (destination.h). */
#pragma once

#include "compiler/compilation.h"

typedef struct
{
  NornCompilation *compilation; /* it has no errors */
  /* Of that program, with its rules settled, but perhaps not its quests. It is at its start, unless
   * the command line has taken steps. The export may change it. */
  NornWorld *world;
  const char *name;          /* the project's, or else its folder's or file's; any UTF-8 */
  GCancellable *cancellable; /* may be NULL */
} NornExportRequest;

typedef struct
{
  char *path; /* within the folder, with slashes; NULL in a format of one file */
  GBytes *bytes;
} NornOutputFile;

typedef struct
{
  GArray *files; /* of NornOutputFile */
  /* An error is something that the format cannot hold, and then nothing is written. A warning is
   * only shown. The line of a span is 0 if the sources have no place for it. */
  NornDiagnostics refusals;
  GHashTable *names; /* given by norn_output_make_name() */
} NornOutput;

/* Fills `output` with files or refusals. It fails only for a cause outside the sources, such as
 * being cancelled. It may be called on any thread. */
typedef gboolean (*NornExportFunc) (const NornExportRequest *request, NornOutput *output,
                                    GError **error);

NornOutput *norn_output_new (void);
void norn_output_free (NornOutput *output);

/* Both take the contents. A part of `path` that comes from the project must be made by the next. */
void norn_output_add (NornOutput *output, const char *path, GBytes *bytes);
void norn_output_add_text (NornOutput *output, const char *path, GString *text);
/* A name for a file or folder that is safe on every system, and as like `name` as can be. It
 * differs from all that this output gave before, even where case is ignored. */
char *norn_output_make_name (NornOutput *output, const char *name);

/* norn_output_refuse (output, span, repair, format, ...) */
#define norn_output_refuse(output, ...) norn_error (&(output)->refusals, __VA_ARGS__)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornOutput, norn_output_free)
