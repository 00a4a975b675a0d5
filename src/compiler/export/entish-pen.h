/* Writes one statement in the grammar of Entish itself, which is narrower than Norn's.
 *
 * What that grammar cannot spell, or spells only with a meaning that Norn added, is refused. What
 * it can spell, but Entish's interpreter works out in another way, is written with a warning.
 */
#pragma once

#include "compiler/diagnostics.h"
#include "runtime/program.h"

#define NORN_ENTISH "Entish"

typedef struct
{
  const NornRulebook *rulebook;
  NornDiagnostics *problems;
  GString *text;
  GHashTable *reported; /* names that have been refused */
} NornEntishPen;

/* A stated fact, from its words in the rulebook. */
void norn_entish_write_fact (const NornEntishPen *pen, const guint32 *words, NornSpan span);
/* Any statement but a run of facts. */
void norn_entish_write_statement (const NornEntishPen *pen, const NornStatement *statement);
void norn_entish_warn (const NornEntishPen *pen, NornSpan span, const char *message);
