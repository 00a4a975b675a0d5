/* What a world makes of its sources: faults, failed claims and a refused start, as problems. */
#pragma once

#include "compiler/compilation.h"

/* A verdict in words. It has the verdict's own number. */
typedef struct
{
  NornVerdictKind kind;
  NornSpan span;
  gboolean holds;
  gboolean is_recheck; /* a claim that failed at a later `verify` */
  char *summary;       /* on one line */
  char *detail;        /* its facts or the parts of its reason, one a line; or NULL */
} NornFinding;

/* The same sources and program, with findings, and with those problems beside the compiler's.
 * `status` is what settling the world last gave. Its errors do not take its program away. */
NornCompilation *norn_compilation_review (NornCompilation *compilation, const NornWorld *world,
                                          NornStatus status);
/* Reports what a world's teller last found at fault, as an error. */
void norn_report_story_fault (NornDiagnostics *diagnostics, const NornWorld *world,
                              const NornTeller *teller);
/* The world's last fault or refusal, as a sentence or two. */
char *norn_describe_fault (const NornWorld *world);
/* Where it is in the sources. Its line is 0 if it is not there. */
NornSpan norn_locate_fault (const NornWorld *world);
/* The part of a failing reason that tells most, as a sentence with the place of its source. */
char *norn_describe_crux (const NornWorld *world, const NornReason *reason);
