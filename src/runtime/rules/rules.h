/* A world's rules: its net, and what has been stated to that, by the rule files and by steps.
 *
 * What a step does to the stated facts is an *act*, or several. Acts form a tree, like the history
 * that names them, and the net is moved from one to another by undoing and redoing their edits.
 * Only the net is ever thrown away, when memory runs out or a relation changes shape; it is then
 * made again from the sources and the acts, so all that is kept apart from it is written without
 * its tables.
 */
#pragma once

#include "runtime/draft.h"
#include "runtime/rules/net.h"
#include "runtime/rules/roster.h"

/* An entry of a log is these words and then a fact's fields. A roll has its result's after them. */
enum
{
  NORN_ENTRY_FLAGS,
  NORN_ENTRY_RELATION,
  NORN_ENTRY_COUNT,
  NORN_ENTRY_FIELDS,
};

enum
{
  NORN_FLAG_WENT = 1,
  NORN_FLAG_ROLL = 2, /* an edit of a roll; or a fact that stands in for one with dice */
  NORN_FLAG_STATED = 4,
  NORN_FLAG_SPARE = 8, /* an edit of a further copy of a label, which the net does not see */
};

typedef struct
{
  NornSyntax syntax; /* of one statement */
  NornValue text;
} NornKeptRequest;

/* Acts are numbered from 1. */
typedef struct
{
  uint32_t parent, depth;
  uint32_t step;
  bool is_draw;
  NornRange edits, changes; /* in the log: what it stated and withdrew, and all that followed */
  uint32_t came, went;
} NornAct;

typedef enum
{
  NORN_PROPOSAL_NONE,
  NORN_PROPOSAL_WAITING,
  NORN_PROPOSAL_BEGUN, /* as the next, but its last event has yet to get an outcome */
  NORN_PROPOSAL_MADE,  /* its edits so far are in the net, and at the end of the log */
} NornProposalState;

/* The edits that a statement of the rule files made. */
typedef struct
{
  uint32_t statement;
  NornRange edits;
} NornDeed;

/* How far the start has been carried to the store (mirror.h). All zero before and after. */
typedef struct
{
  uint32_t stage, relation, row;
} NornMirroring;

/* How far the rule files have been read, and what came of them. */
typedef struct
{
  uint32_t statement, fact; /* the next of each; the latter is 0 between statements */
  uint32_t verified;        /* how many verdicts the `verify` in hand has been through */
  bool owes_verdict;        /* on its last deed, once that has settled */
  bool is_read, has_stopped, has_past, is_done;
  NornStream stream;
  NORN_ARRAY (NornVerdict) verdicts;
  NornIndices asked; /* by verdict: its statement */
  NORN_ARRAY (NornDeed) deeds;
  NornIndices log;
  uint32_t last_asked; /* the statement at which it stops, if it is to */
  uint32_t explained, prepared;
  NornMirroring mirroring;
  NORN_ARRAY (bool) has_begun; /* by storyline; it may stop short */
  uint64_t inputs;             /* the net's, when that was last brought up to date */
  uint32_t waves;
  bool has_save;       /* the world's has been stated */
  uint32_t save;       /* where its edits start in the log */
  NornIndices resumed; /* a log of the facts that then held, as far as `Was` reads them */
} NornScript;

/* What a question has recalled (past.h) is these tables, and then the spans of each `relation`. */
enum
{
  NORN_RECALLED_TIMES,
  NORN_RECALLED_ENDS,
  NORN_RECALLED_SPANS,
};

typedef struct
{
  NornNet *net; /* or NULL */
  NORN_ARRAY (NornAct) acts;
  NornIndices log;
  NornValues values;
  NornRelations relations;
  NORN_ARRAY (NornKeptRequest) requests;

  NornScript script;
  NornPool spares; /* a relation and a label's fact, with how many copies it has after the first */
  NornRows rostered; /* the terms of clauses, numbered as their rosters are */
  NORN_ARRAY (NornRoster) rosters;
  NORN_ARRAY (NornTable) recalled;
  uint32_t applied;          /* the act that the net has */
  uint32_t tentative;        /* where the log has edits that the net has but no act, or NORN_NONE */
  uint32_t rolled;           /* how many rolls the net has */
  int64_t saved, lent, cost; /* a question cannot be resumed, so budgets are saved up for it */
  bool is_settled;
  bool has_settled;  /* ever */
  bool needs_counts; /* a net has lacked them */

  struct
  {
    NornProposalState state;
    uint32_t step; /* that it is to follow */
    NornDraft draft;
  } proposal;

  NornValue fault;
  NornSpan fault_span;
  bool is_stuck;         /* the rule files themselves have that fault */
  bool starts_by_chance; /* they have rolled or drawn */
} NornRules;

/* ---- For the world. After a failure, the rules must still be freed. ---- */

void norn_rules_init (NornWorld *world);
bool norn_rules_begin (NornRules *rules, const NornRulebook *rulebook);
bool norn_rules_copy (NornRules *copy, const NornRules *rules);
void norn_rules_free (NornWorld *world);
void norn_rules_notice_seek (NornWorld *world);
/* Takes the net to an act, so that it needs none that are to be forgotten. */
void norn_rules_go_back (NornWorld *world, uint32_t act);
void norn_rules_restart (NornWorld *world);
/* `request` is numbered by `from`. Gives its number, or NORN_NONE for lack of memory. */
uint32_t norn_rules_keep_request (NornWorld *world, const NornValues *from,
                                  const NornKeptRequest *request);
void norn_rules_propose (NornWorld *world, const NornDraft *draft);
/* As norn_world_settle(), but it takes what it uses from `*budget`. */
NornStatus norn_rules_catch_up (NornWorld *world, int64_t *budget);
/* The same for steps that change the same facts, in any world. */
uint64_t norn_rules_fingerprint (const NornWorld *world, NornPlace place);

/* ---- Among the rules' own files ---- */

/* Frees the net, and all that the rule files gave. */
void norn_rules_drop_net (NornWorld *world);
/* Notes a fault, whose node is in `syntax`. Returns NORN_FAULT. */
NornStatus norn_rules_fail (NornRules *rules, const NornSyntax *syntax, NornValue fault);
NornStatus norn_rules_settle_net (NornRules *rules, int64_t *budget);
/* Settles the net, and drops the rolls whose facts are gone, as edits in `log`. */
NornStatus norn_rules_quiet (NornRules *rules, NornIndices *log, int64_t *budget);
/* Gives a question all that has been saved, if that is twice what it last ran out of. Else false.
 */
bool norn_rules_afford (NornRules *rules, int64_t *budget, int64_t *out_allowance);
void norn_rules_pay (NornRules *rules, NornStatus status, int64_t *budget, int64_t left);
/* Whether the world can be asked a question: NORN_OK, or why not. */
NornStatus norn_rules_check_settled (const NornRules *rules);
/* The last act of a step from 1, and the one before it in that step; or NULL. */
const NornAct *norn_rules_find_act (const NornWorld *world, NornPlace place);
const NornAct *norn_rules_previous_act (const NornRules *rules, const NornAct *act);
/* Undoes any edits that are of no act, and then goes there. The net has yet to settle. */
void norn_rules_move_net (NornRules *rules, uint32_t act);
/* Finds or adds a relation that can hold facts of `least` to `most` fields. Else it gives
 * NORN_NONE, and the net is worn out or lacks memory. */
uint32_t norn_rules_make_room (NornRules *rules, NornValue name, uint32_t least, uint32_t most);
/* The same without a net. False if it lacked the room. */
bool norn_relations_widen (NornRelations *relations, uint32_t index, uint32_t least, uint32_t most);
/* The row of the roll whose fact with dice is that of an entry, or NULL. */
const NornValue *norn_rules_find_result (const NornRules *rules, const uint32_t *entry);
/* Whether that very fact is, even if the net has yet to settle. */
bool norn_rules_is_stated (const NornRules *rules, uint32_t relation, const NornValue *fields,
                           uint32_t count);
uint32_t norn_rules_count_spares (const NornRules *rules, uint32_t relation,
                                  const NornValue *fields, uint32_t count);
/* Takes a proposal through its next stage. One that waits needs a settled net. */
NornStatus norn_proposal_advance (NornWorld *world, int64_t *budget);
/* Gives NORN_REFUSED; or NORN_BUDGET_SPENT, once a replayed one has become a void step. */
NornStatus norn_proposal_refuse (NornWorld *world);
/* Reads on in the rule files. */
NornStatus norn_script_run (NornWorld *world, int64_t *budget);
void norn_script_free (NornWorld *world);

static inline uint32_t
norn_entry_size (const uint32_t *entry, bool is_edit)
{
  return NORN_ENTRY_FIELDS
         + entry[NORN_ENTRY_COUNT]
               * (is_edit && (entry[NORN_ENTRY_FLAGS] & NORN_FLAG_ROLL) ? 2 : 1);
}

/* Makes a row of a fact: the fields that it lacks are absent. */
static inline void
norn_pad_fields (NornValue *row, uint32_t width, const NornValue *fields, uint32_t count)
{
  for (uint32_t i = 0; i < width; i++)
    row[i] = i < count ? fields[i] : NORN_ABSENT;
}

/* How many of a row's fields its fact has. */
static inline uint32_t
norn_count_fields (const NornValue *fields, uint32_t width)
{
  while (width > 0 && fields[width - 1] == NORN_ABSENT)
    width--;
  return width;
}

static inline uint32_t
norn_rules_depth (const NornRules *rules, uint32_t act)
{
  return act > 0 ? rules->acts.at[act - 1].depth : 0;
}

static inline NornTable *
norn_rules_table (const NornRules *rules, uint32_t table)
{
  return &rules->net->tables.at[table];
}
