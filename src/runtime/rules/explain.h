/* Explanations of facts and clauses. Nothing is kept for them: each level of one is searched for
 * when it is opened. */
#pragma once

#include "runtime/reason.h"
#include "runtime/rules/search.h"

typedef struct
{
  NornWorld *world;
  NornRules *rules;
  NornWriter writer;
  int64_t budget;
  NornStatus status;
} NornExplainer;

/* A fact or a pattern of a relation, which is NORN_NONE if the world does not know it. */
typedef struct
{
  NornValue name;
  uint32_t relation, count;
  NornValue fields[NORN_MAX_FIELDS]; /* absent after `count` */
} NornTopic;

/* How near a body comes to holding. */
typedef struct
{
  uint32_t misses, met;
  uint32_t ties; /* how many are known to be as near */
} NornNearness;

NornStatus norn_explain_clause (NornWorld *world, const NornSyntax *syntax,
                                const NornStatement *statement, int64_t budget,
                                NornTranslator translate, NornReason **out_reason);

/* ---- explain.c ---- */

/* A search on the explainer's budget, or NULL; and its end. */
NornSearch *norn_explainer_search (NornExplainer *explainer, const NornSyntax *syntax,
                                   const NornStatement *statement);
void norn_explainer_end_search (NornExplainer *explainer, NornSearch *search);
NornTopic norn_topic_new (const NornRules *rules, NornValue name, const NornValue *fields,
                          uint32_t count);
/* A reason that can be opened, whose sentence has the topic for {1}. */
NornReason *norn_tell_topic (NornExplainer *explainer, NornReason *parent, NornReasonKind kind,
                             bool holds, const char *sentence, const NornTopic *topic);

/* ---- explain-match.c ---- */

/* The statement with its variables filled in, as {1} of a sentence. */
NornReason *norn_tell_rule (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                            bool holds, const char *sentence);
/* Each part of a match, or of a near miss. */
void norn_tell_match (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                      NornMembers members);
/* `misses` is NORN_NONE if the search found none. The search's open goals are the head's. */
NornNearness norn_measure_miss (NornSearch *search);
/* Up to `most` misses that are that near: each under its rule if there is a sentence for that. */
void norn_tell_misses (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                       NornNearness nearness, uint32_t most, const char *sentence);

/* ---- explain-fact.c ---- */

/* Why a fact holds; or, if it `is_hidden`, why it is stated or derived. */
void norn_tell_support (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                        bool is_hidden);
void norn_tell_absence (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern);
