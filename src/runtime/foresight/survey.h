/* Finds the rows that could come to hold under a quest's moves, and how each depends on others.
 *
 * It works from the top down, and remembers each *demand*, a pattern of a table's rows, with its
 * answers. So it reads only those of the world's rows that a wanted fact can depend on. No negation
 * of what can change is taken to fail, and nothing to be removed. A *node* is a row without its
 * vague columns, and an *instance* is a match of a join that may give a node.
 *
 * A fault anywhere makes the world refuse a move. So what a move changes is also followed upward,
 * as far as the joins that can fail, and a node that may be in trouble is a *hazard*.
 *
 * The world's rows are sorted as they are read, so nothing here depends on their order.
 */
#pragma once

#include "runtime/foresight/scope.h"
#include "runtime/planner/effort.h"

/* Lists are linked by numbers plus one. */
typedef struct
{
  uint32_t key; /* in `node_keys`: its table, and its values with NORN_UNBOUND for the vague */
  uint32_t first_instance, next_of_table;
  bool is_stirred; /* a move may change it */
  bool is_hazard;
  bool is_in_knot; /* then it is a hazard if it depends on itself */
  bool is_sighted; /* it is a wanted fact */
  bool is_needed;  /* by one of those three */
} NornSurveyNode;

/* A row that is stated now, or that a move may state. */
typedef struct
{
  uint32_t key; /* in `row_keys`: its table, and its values */
  bool is_stated;
  uint32_t input; /* plus one, if moves can change it */
} NornSurveyRow;

/* How an instance uses a node. A term of its body is four times the node, plus one of these. */
typedef enum
{
  NORN_USE_MATCH,
  NORN_USE_NEGATION,
  NORN_USE_VAGUE_NEGATION,
} NornNodeUse;

typedef struct
{
  uint32_t join; /* NORN_NONE for a row */
  uint32_t key;  /* in `instance_keys`: its join, its node and its matched slots. Or that row */
  uint32_t next;
  NornRange body;   /* in `terms`. Until it is closed, the node or demand of each literal */
  NornValue member; /* what it gives its first aggregate, if that is crisp; else NORN_UNBOUND */
} NornInstance;

typedef struct
{
  uint32_t first_answer, first_waiter;
  bool is_begun, is_wanted;
} NornSurveyDemand;

typedef struct
{
  uint32_t item, next;
} NornSurveyLink;

/* Some columns by which a table's nodes are filed under demands. */
typedef struct
{
  uint64_t columns;
  uint32_t next;
} NornSurveyFiling;

typedef struct
{
  uint32_t first_node, first_filing;
} NornSurveyTable;

/* It must not move. After a lack of memory it can only be freed. */
typedef struct
{
  NornWorld *world; /* NULL once it is closed */
  NornEffort *effort;
  bool is_preview;
  /* Scans and indexes depend on the world's past, so they stay out of the effort. A survey that
   * `pauses` counts them here, and ends the effort's allowance. */
  bool pauses;
  int64_t aside;

  NORN_ARRAY (NornSurveyNode) nodes;
  NornScope scope;
  NORN_ARRAY (NornSurveyRow) rows;
  NORN_ARRAY (NornInstance) instances;
  NornPool node_keys, row_keys, instance_keys; /* the notes of the first two are their numbers */
  NornIndices terms;
  NornIndices sighted; /* nodes */
  /* What it has read of the world, as patterns of a watch (quests/watches.h). */
  NornIndices watched;

  /* Once it is closed. */
  NornIndices needed; /* nodes */
  NornIndices inputs; /* rows */

  NORN_ARRAY (NornSurveyTable) tables;
  NORN_ARRAY (NornSurveyDemand) demands;
  NORN_ARRAY (NornSurveyFiling) filings;
  NORN_ARRAY (NornSurveyLink) links;
  NornPool demand_keys; /* as for nodes */
  NornPool effects;     /* a table and a fact's values; the note says what moves do to it */
  /* Matches under way (matches.c). */
  NornIndices ready, waiting, hand;
  uint32_t advances;
  NornIndices key, scratch;
} NornSurvey;

/* The world must stand where it does now, and be settled, for each call until the survey is closed.
 * After a failure, `survey` must still be freed. */
bool norn_survey_init (NornSurvey *survey, NornWorld *world, uint32_t quest, bool is_preview,
                       NornEffort *effort);
void norn_survey_free (NornSurvey *survey);

/* These only note what is to be done. NORN_NONE in a fact, or a parameter without `objects`, stands
 * for each object of the quest. */
void norn_survey_want (NornSurvey *survey, const NornQuestFact *fact);
void norn_survey_want_atoms (NornSurvey *survey, NornRange atoms, const uint32_t *objects);
void norn_survey_want_subquests (NornSurvey *survey);
void norn_survey_add_move (NornSurvey *survey, uint32_t action, const uint32_t *objects);
/* It can go on after NORN_BUDGET_SPENT, and be run again when there is more to do. NORN_PAST_LIMIT
 * if it grows too large. */
NornStatus norn_survey_run (NornSurvey *survey);
/* Finds what is needed, and lets go of the world. False means no memory. */
bool norn_survey_close (NornSurvey *survey);

/* The fact that a sighted node is. False if it is none. */
bool norn_survey_read_node (const NornSurvey *survey, uint32_t node, NornQuestFact *out_fact);
/* The fact whose effects change an input. Only `rem` changes one that has further fields. */
void norn_survey_read_input (const NornSurvey *survey, uint32_t input, NornQuestFact *out_fact,
                             bool *out_is_longer);
/* NORN_NONE if there is none. */
uint32_t norn_survey_find_node (NornSurvey *survey, uint32_t table, const NornValue *row);

/* ---- Among the survey's own files ---- */

enum
{
  NORN_EFFECT_STATES = 1,
  NORN_EFFECT_WITHDRAWS = 2,
};

/* These two give NORN_NONE for lack of memory. */
uint32_t norn_survey_add_node (NornSurvey *survey, uint32_t table, const NornValue *row);
uint32_t norn_survey_demand (NornSurvey *survey, uint32_t table, const NornValue *pattern);
void norn_survey_add_instance (NornSurvey *survey, uint32_t node, NornInstance instance);
/* Adds a row of a source, or one that a move states. */
void norn_survey_add_row (NornSurvey *survey, uint32_t table, const NornValue *row, bool is_stated);
/* Makes each of its answers sighted, whenever that comes. */
void norn_survey_sight (NornSurvey *survey, uint32_t demand);
/* Returns what moves were known to do to the fact that a stated row begins with. */
uint32_t norn_survey_note_effect (NornSurvey *survey, uint32_t table, const NornValue *row,
                                  uint32_t effect);
bool norn_survey_link (NornSurvey *survey, uint32_t *list, uint32_t item);
/* sources.c: adds the rows of a table's source that match. */
void norn_survey_fetch (NornSurvey *survey, uint32_t table, const NornValue *pattern);
/* matches.c: begins the matches of a table's joins that may give a pattern. */
void norn_survey_ask_joins (NornSurvey *survey, uint32_t table, const NornValue *pattern);
/* Goes on from a match that waits, with a node for its atom. */
void norn_survey_answer (NornSurvey *survey, uint32_t waiter, uint32_t node);
void norn_survey_stir (NornSurvey *survey, uint32_t node);
/* Takes one match as far as it goes. */
void norn_survey_advance (NornSurvey *survey);

#define norn_survey_push(survey, array, item) norn_scope_push (&(survey)->scope, (array), (item))

#define norn_for_instances(instance, survey, node)                                                 \
  for (const NornInstance *(instance) =                                                            \
           norn_survey_instance ((survey), (survey)->nodes.at[node].first_instance);               \
       (instance) != NULL; (instance) = norn_survey_instance ((survey), (instance)->next))

static inline const NornInstance *
norn_survey_instance (const NornSurvey *survey, uint32_t link)
{
  return link > 0 ? &survey->instances.at[link - 1] : NULL;
}

static inline bool
norn_survey_lacks_memory (const NornSurvey *survey)
{
  return survey->scope.values.lacks_memory;
}

/* Its table, and then its values. They move when a node is added. */
static inline const uint32_t *
norn_survey_node_key (const NornSurvey *survey, uint32_t node)
{
  return survey->node_keys.words.at + survey->nodes.at[node].key;
}

static inline const uint32_t *
norn_survey_row_key (const NornSurvey *survey, uint32_t row)
{
  return survey->row_keys.words.at + survey->rows.at[row].key;
}

/* Whether its terms say exactly when it gives its node. */
static inline bool
norn_instance_is_exact (const NornSurvey *survey, const NornInstance *instance)
{
  return instance->join == NORN_NONE || survey->scope.joins.at[instance->join].is_exact;
}

/* `out_op` is that of its first aggregate. */
static inline bool
norn_instance_is_member (const NornSurvey *survey, const NornInstance *instance, NornOp *out_op)
{
  const NornNet *net = &survey->scope.draft;
  const NornTable *head =
      instance->join != NORN_NONE ? &net->tables.at[net->joins.at[instance->join].head] : NULL;

  if (head == NULL || head->kind != NORN_TABLE_GROUPS)
    return false;
  *out_op = head[NORN_GROUPS_TALLIES].op;
  return true;
}

/* Whether it has a vague column. */
static inline bool
norn_survey_is_vague (const NornSurvey *survey, uint32_t node)
{
  uint32_t table = *norn_survey_node_key (survey, node);

  return survey->scope.tables.at[table].crisp
             != norn_first_columns (norn_scope_width (&survey->scope, table))
         || norn_scope_width (&survey->scope, table) > 64;
}
