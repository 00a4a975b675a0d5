/* Finds the matches of a statement's body among the facts that hold, from the top down. Claims,
 * queries, rolls and explanations all use it; the net keeps nothing for them. */
#pragma once

#include "runtime/rules/cursor.h"
#include "runtime/rules/rules.h"

typedef enum
{
  NORN_GOAL_OPEN,
  NORN_GOAL_MET,
  NORN_GOAL_MISSED,
  NORN_GOAL_PASSED_OVER, /* in a near miss, it has no value, as a division by a guarded zero */
  NORN_GOAL_SPLIT,       /* a group, whose way has been added as further goals */
} NornGoalState;

typedef struct
{
  NornPart part;
  NornGoalState state;
  bool is_of_head; /* it asks that a computed field of the head has the value in its slot */
  uint32_t relation, row;
  const NornValue *past; /* for a `Was`, the fields that it has met, in place of `row` */
  NornValue fault;
  NornSlots needs, binds;
} NornGoal;

typedef struct NornSearch NornSearch;

/* Is told of a match, which is in the search's slots and goals. It may set `is_stopped`. */
typedef void (*NornMatchVisitor) (NornSearch *search, void *data);

struct NornSearch
{
  NornRules *rules;
  const NornStatement *statement;
  NornFrame frame;
  NORN_ARRAY (NornGoal) goals;
  int64_t budget;

  /* Rows of this stratum count only if they are older than `ceiling`, unless that is 0. */
  uint32_t stratum, ceiling;
  /* How many goals a match may miss, and how many the one in hand does. */
  uint32_t leeway, misses;
  bool needs_every_match; /* else a group that binds nothing new is only checked once */

  bool is_stopped;
  NornValue fault;

  NornValue slots[NORN_MAX_SLOTS];
};

/* NULL means no memory. Slots may be given values before a search is run. */
NornSearch *norn_search_new (NornRules *rules, const NornSyntax *syntax,
                             const NornStatement *statement, int64_t budget);
/* Makes one that is not running as good as new, for another statement of its syntax. */
void norn_search_reset (NornSearch *search, const NornStatement *statement, int64_t budget);
void norn_search_free (NornSearch *search);
/* NORN_OK, or what stopped it short. A fault is noted in the rules. */
NornStatus norn_search_status (const NornSearch *search);

/* Binds the head's variables to a fact's fields, some of which may be unbound, and adds a goal for
 * each computed field. False if the head cannot be that fact. */
bool norn_search_aim (NornSearch *search, const NornValue *fields, uint32_t count);
/* Matches some ways, together with the open goals from `first_goal`. */
void norn_search_ways (NornSearch *search, NornRange ways, uint32_t first_goal,
                       NornMatchVisitor visit, void *data);
/* A pattern's fields, as far as they are known. Returns their number, which leaves out the time of
 * a `Was`, though that follows them. */
uint32_t norn_search_read_pattern (const NornSearch *search, uint32_t pattern, NornValue *fields);

/* ---- Whole bodies, with their aggregates (members.c) ---- */

/* The distinct bindings of one group. Each is a copy of the slots. */
typedef struct
{
  const NornValue *const *bindings;
  uint32_t count;
  uint32_t current;       /* the one that is in the search's slots */
  const NornValue *aimed; /* the slots as they were before the search */
} NornMembers;

/* `members` has none unless the statement has aggregates. The search's goals are then only those
 * of its checks. */
typedef void (*NornBodyVisitor) (NornSearch *search, NornMembers members, void *data);

void norn_search_body (NornSearch *search, NornBodyVisitor visit, void *data);
/* Finds again the goals that a member met, and tells of them once. */
void norn_search_member (NornSearch *search, const NornValue *binding, NornMatchVisitor visit,
                         void *data);
