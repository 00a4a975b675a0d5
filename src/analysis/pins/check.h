/* Runs a project's pinned histories as tests. */
#pragma once

#include "compiler/compilation.h"
#include "compiler/histories/pin.h"

typedef enum
{
  NORN_PIN_PASSES,
  NORN_PIN_BREAKS,  /* a step is no longer possible */
  NORN_PIN_MISSES,  /* an expectation no longer holds */
  NORN_PIN_DAMAGED, /* its file cannot be read */
} NornPinVerdict;

typedef struct
{
  guint file;   /* among the compilation's sources */
  char *name;   /* its own, or else its file's */
  NornPin *pin; /* with names as the sources now have them; NULL if it is damaged */
  NornPinVerdict verdict;
  guint32 step;  /* that broke */
  char *message; /* the first error's, or NULL */
  NornSpan span;
} NornPinResult;

/* Of NornPinResult, in the order of the sources. The compilation must have a program. What it gives
 * once it is cancelled means nothing. */
GPtrArray *norn_check_pins (const NornCompilation *compilation, NornDiagnostics *diagnostics,
                            GCancellable *cancellable);
/* For one that is yet to be saved: the error is the first reason why it fails. */
gboolean norn_pin_verify (const NornPin *pin, const NornProgram *program, GError **error);
