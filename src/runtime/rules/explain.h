/* Explanations of facts and clauses. Nothing is kept for them: each level of one is searched for
 * when it is opened. */
#pragma once

#include "runtime/rules/search.h"
#include "runtime/why/reason.h"

typedef struct
{
  NornWorld *world;
  NornRules *rules;
  int64_t budget;
  NornStatus status;
  NornWriter writer;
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

NornExplainer norn_explainer_begin (NornWorld *world, int64_t budget, NornTranslator translate);
NornStatus norn_explainer_end (NornExplainer *explainer);
/* The same, for one that has made a new tree. */
NornStatus norn_explainer_finish (NornExplainer *explainer, NornReason **out_reason);
/* A search on the explainer's budget, or NULL; and its end. */
NornSearch *norn_explainer_search (NornExplainer *explainer, const NornSyntax *syntax,
                                   const NornStatement *statement);
void norn_explainer_end_search (NornExplainer *explainer, NornSearch *search);
NornTopic norn_topic_new (const NornRules *rules, NornValue name, const NornValue *fields,
                          uint32_t count);
/* A reason that can be opened, whose sentence has the topic for {1}. */
NornReason *norn_tell_topic (NornExplainer *explainer, NornReason *parent, NornReasonKind kind,
                             bool holds, const char *sentence, const NornTopic *topic);
/* The children of such a reason. One that is only a note does not know whether its fact holds. */
void norn_tell_grounds (NornExplainer *explainer, NornReason *reason);
/* The parts of a phrase's first match, or of its nearest miss. */
void norn_tell_claim (NornExplainer *explainer, NornReason *parent, const NornLead *lead);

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

/* ---- explain-past.c ---- */

/* A `Was` that is met or missed. Unless it `is_topic`, `?` cannot stand for what it lacks. */
void norn_tell_past (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                     const NornGoal *goal, bool is_topic);

/* ---- explain-fact.c ---- */

/* Why a fact holds; or, if it `is_hidden`, why it is stated or derived. */
void norn_tell_support (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                        bool is_hidden);
void norn_tell_absence (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern);
/* Either of those; or the facts that match, unless that is only the pattern itself. */
void norn_tell_pattern (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern);

/* ---- explain-ties.c. Those that give false have told nothing. ---- */

/* The event, move, tick, edit of a tag or start that stated or withdrew a fact at a step. `entry`
 * is its place in the log, or NORN_NONE. */
bool norn_tell_author (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                       uint32_t step, uint32_t entry, bool states);
/* The events and actions that would state it. */
bool norn_tell_staters (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern);
/* The reasons for a fact or an absence that the rules only copy: a status, an event's occurring,
 * or what they have borrowed. */
bool norn_tell_kept (NornExplainer *explainer, NornReason *parent, const NornTopic *topic,
                     bool holds);
/* Of a label or a fact of quests. */
void norn_tell_joined (NornExplainer *explainer, NornReason *parent, const NornLead *lead);
