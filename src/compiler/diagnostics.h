/* Errors and warnings: each has a place, says what is wrong, and suggests a repair. */
#pragma once

#include "compiler/source.h"

/* Of each severity. Reading stops at this many errors. */
#define NORN_MAX_DIAGNOSTICS 10000

typedef enum
{
  NORN_SEVERITY_ERROR,
  NORN_SEVERITY_WARNING,
} NornSeverity;

typedef struct
{
  NornSeverity severity;
  NornSpan span;
  char *message, *repair;
  char *fix; /* text that mends it in place of the span, or NULL */
} NornDiagnostic;

typedef struct
{
  GArray *list; /* of NornDiagnostic */
  guint errors, warnings;
  gint suggestion_budget; /* see nearest.h */
} NornDiagnostics;

void norn_diagnostics_init (NornDiagnostics *diagnostics);
void norn_diagnostics_clear (NornDiagnostics *diagnostics);
void norn_diagnostics_copy (NornDiagnostics *diagnostics, const GArray *from);
/* Leaves `from` empty. */
void norn_diagnostics_move (NornDiagnostics *diagnostics, NornDiagnostics *from);
void norn_diagnostics_sort (NornDiagnostics *diagnostics);

void norn_report (NornDiagnostics *diagnostics, NornSeverity severity, NornSpan span,
                  const char *repair, const char *format, ...) G_GNUC_PRINTF (5, 6);

/* Gives a fix to the problem that has just been reported at `span`. */
void norn_diagnostics_offer_fix (NornDiagnostics *diagnostics, NornSpan span, const char *fix);
/* Reports why a source's text stops short. False if it does not. */
gboolean norn_report_source_fault (NornDiagnostics *diagnostics, const NornSource *source,
                                   guint file);

#define norn_error(diagnostics, ...) norn_report ((diagnostics), NORN_SEVERITY_ERROR, __VA_ARGS__)
#define norn_warning(diagnostics, ...)                                                             \
  norn_report ((diagnostics), NORN_SEVERITY_WARNING, __VA_ARGS__)

/* Text on one line, with control characters written as JSON writes them. */
char *norn_escape_controls (const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornDiagnostics, norn_diagnostics_clear)
