/* Entish that a user has typed, outside any file. The last period may be left out. An error's
 * message says what is wrong and then how to mend it. */
#pragma once

#include <gio/gio.h>

#include "runtime/studio.h"

typedef enum
{
  NORN_REQUEST_STEP,  /* for norn_world_propose() */
  NORN_REQUEST_CLAIM, /* these two are clauses, for questions */
  NORN_REQUEST_QUERY,
  NORN_REQUEST_SOURCE, /* a rule, an override, or load, set or verify: it belongs in a rule file */
} NornRequestKind;

/* A clause, which may begin with `?` or `ergo`. */
NornRequest *norn_request_parse_clause (const char *text, GError **error);
/* The same. After an error, `out_span` has the bytes at fault. */
NornRequest *norn_request_locate_clause (const char *text, NornSpan *out_span, GError **error);
/* Any one statement. What is no statement but is a clause, such as `wearing(Auric, x)`, is taken as
 * a query. */
NornRequest *norn_request_parse (const char *text, GError **error);
NornRequestKind norn_request_kind (const NornRequest *request);
/* Without the last period, on one line. */
const char *norn_request_text (const NornRequest *request);
/* A warning that names the first of its relations that a world does not know, and the nearest that
 * it does; or NULL. */
char *norn_request_check_relations (const NornRequest *request, const NornWorld *world);
/* Whether it names `quest_status`, in any spelling. */
gboolean norn_request_reads_statuses (const NornRequest *request, const NornProgram *program);
/* Whether a clause is one pattern of a tag or a relation of quests that the rules have no part in.
 */
gboolean norn_request_is_loose (const NornRequest *clause, const NornProgram *program);

typedef struct
{
  double value, probability;
} NornOutcome;

typedef struct
{
  char *dice, *exact_mean; /* in Entish */
  double mean;
  GArray *outcomes; /* of NornOutcome, the least first */
} NornDistribution;

/* Of dice, any arithmetic on them, or a comparison, which gives 1 or 0. It can take seconds. */
NornDistribution *norn_distribution_new (const char *text, GError **error);
void norn_distribution_free (NornDistribution *distribution);
/* The dice at a byte of one line, with any whole numbers and other dice that are added to them. */
gboolean norn_find_dice (const char *line, guint index, guint *out_start, guint *out_end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornRequest, norn_request_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornFacts, norn_facts_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornDistribution, norn_distribution_free)
