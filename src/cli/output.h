/* What the command line prints. It is UTF-8 in every locale, like the sources that it quotes. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "compiler/compilation.h"

/* One line, on which the user's control characters cannot act. */
void norn_print_line (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* The same for text as it is, after a `prefix` of the program's own. */
void norn_print_text (FILE *stream, const char *prefix, const char *text);
/* That text as it would be printed. */
char *norn_make_printable (const char *text);
guint norn_count_columns (const char *text);
/* To standard error, after the program's name. */
void norn_print_note (const char *format, ...) G_GNUC_PRINTF (1, 2);
void norn_print_diagnostic (const NornCompilation *compilation, const NornDiagnostic *diagnostic);
void norn_print_diagnostics (const NornCompilation *compilation);
/* The same for others, whose places are in its sources. */
void norn_print_some_diagnostics (const NornCompilation *compilation, const NornDiagnostics *some);
/* Those that are shown. It gives the number of the rest. */
guint norn_print_first_diagnostics (const NornCompilation *compilation,
                                    const NornDiagnostics *some);
void norn_print_reason (FILE *stream, const NornProgram *program, const NornReason *reason);

/* A builder with one object open; and the call that closes and prints it. */
JsonBuilder *norn_begin_json (void);
void norn_print_json (JsonBuilder *builder);
/* NULL is null. */
void norn_add_string (JsonBuilder *builder, const char *key, const char *value);
void norn_add_int (JsonBuilder *builder, const char *key, gint64 value);
/* A whole one has no decimals. */
void norn_add_number (JsonBuilder *builder, const char *key, double value);
void norn_add_boolean (JsonBuilder *builder, const char *key, gboolean value);
/* `facts` may be NULL. */
void norn_add_answers (JsonBuilder *builder, guint count, NornFacts *facts);
void norn_add_diagnostics (JsonBuilder *builder, const NornCompilation *compilation);
/* `list` may be NULL. */
void norn_add_some_diagnostics (JsonBuilder *builder, const char *key,
                                const NornCompilation *compilation, const GArray *list);
