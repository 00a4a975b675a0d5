/* What the editor and the command line need of the runtime beyond norn.h: branches, replay, choices
 * by hand, verdicts, previews and the parts that a game's calls are made of. It is not installed.
 *
 * The rules at the top of norn.h hold here too, but these calls read the world where it stands,
 * settled or not.
 */
#pragma once

#include "runtime/norn.h"

/* False in the one-file build for games. It guards what nothing in norn.h can ask for, so that a
 * game does not link it. */
#ifdef NORN_FOR_GAMES
#define NORN_FOR_TOOLS false
#else
#define NORN_FOR_TOOLS true
#endif

typedef struct NornReplay NornReplay;
/* One Entish statement, as the compiler makes it from text. It serves any world of any program. */
typedef struct NornRequest NornRequest;
typedef struct NornFacts NornFacts;
typedef struct NornReason NornReason;
typedef struct NornPlanning NornPlanning;
typedef struct NornTeller NornTeller;

/* The most steps that one branch of a history holds. */
#define NORN_MAX_STEPS 100000000U
#define NORN_MAX_FACTS 100000000U
#define NORN_MAX_STORYLINES 1000000U
/* In one step. */
#define NORN_MAX_AUTO_EVENTS 10000U

/* A stretch of a source file, in bytes after any byte-order mark. Lines count from 1, and line 0
 * means that there is no such place. */
typedef struct
{
  uint32_t file, line, start, end;
} NornSpan;

/* ---- Programs. Events are numbered from 0, in source order. ---- */

uint32_t norn_program_count_events (const NornProgram *program);
const char *norn_program_event_name (const NornProgram *program, uint32_t event);
/* NORN_NONE if no event has exactly this name. */
uint32_t norn_program_find_event (const NornProgram *program, const char *name);
/* What an event of `earlier` is in `program`: the one of its name, or one that stands in its place
 * under a new name while the number of events is the same. Else NORN_NONE. */
uint32_t norn_program_follow_event (const NornProgram *program, const NornProgram *earlier,
                                    uint32_t event);
const char *norn_program_file_name (const NornProgram *program, uint32_t file);

typedef enum
{
  NORN_TRIGGER_CHANCE,
  NORN_TRIGGER_PLAYER,
  NORN_TRIGGER_AUTO,
} NornEventTrigger;

NornEventTrigger norn_program_event_trigger (const NornProgram *program, uint32_t event);
uint32_t norn_program_count_params (const NornProgram *program, uint32_t event);
const char *norn_program_param_name (const NornProgram *program, uint32_t event, uint32_t param);
/* Rulesets with `each` are numbered from 1, and named after their files. */
uint32_t norn_program_count_rulesets (const NornProgram *program);
const char *norn_program_ruleset_name (const NornProgram *program, uint32_t ruleset);
uint32_t norn_program_event_ruleset (const NornProgram *program, uint32_t event);
/* The variable that counts the rounds, or NULL. */
const char *norn_program_clock (const NornProgram *program);

/* A player's event, with an argument for each of its `params`. An argument is written as a label
 * is: `Food`, `salt road`, `12`, `7/12` or `2d6`. */
typedef struct
{
  uint32_t event;
  const char *arguments[NORN_MAX_PARAMETERS];
} NornPlay;

/* Writes `Sell(Food, Tau)` as snprintf() does. An argument of NULL is written as `?`. */
size_t norn_program_write_play (const NornProgram *program, const NornPlay *play, char *text,
                                size_t size);

/* Quests, actions, objects and the relations of quests are numbered from 0 too. */
typedef struct
{
  uint32_t relation;
  uint32_t objects[NORN_MAX_PARAMETERS];
} NornQuestFact;

/* These write `Walk(town, forest)` as snprintf() does. An object of NORN_NONE
 * is written as `?`. */
size_t norn_program_write_move (const NornProgram *program, const NornMove *move, char *text,
                                size_t size);
size_t norn_program_write_quest_fact (const NornProgram *program, const NornQuestFact *fact,
                                      char *text, size_t size);

/* ---- Worlds ---- */

/* A step of a branch; see "History". */
typedef struct
{
  uint32_t branch, step;
} NornPlace;

/* With `stops_at_verdict` there is no history: it is the world that a claim or a query saw.
 * The `save` is the world's own copy, and lasts as long. */
NornWorldConfig norn_world_config (const NornWorld *world);
/* Whether two give a program the same start and streams. Neither's `save` is read. */
bool norn_configs_agree (const NornWorldConfig *one, const NornWorldConfig *other);
/* Gives a configuration a save, with its seed and `no_repeat`, which may then be changed. Only the
 * header and the checksum are looked at, so norn_world_new() may yet find it NORN_UNREADABLE. */
NornStatus norn_save_configure (const void *bytes, size_t size, NornWorldConfig *config,
                                NornFlaw *out_flaw);

/* ---- Storylines. Their numbers serve every branch. ---- */

/* In the order of a round: the main one, and then by name. */
uint32_t norn_world_storyline_at (const NornWorld *world, uint32_t rank);
/* The one that draws next; NORN_NONE if the clock ticks next, or nothing can happen. */
uint32_t norn_world_next_storyline (const NornWorld *world);
/* What the clock read after a step, or else the step's number. */
double norn_world_time (const NornWorld *world, NornPlace place);

/* ---- Steps. One taken anywhere but at the end of a branch begins a new branch.
 *
 * A program is *joined* if its languages share a relation, or its events use Entish. Its steps need
 * the rules, so a call below, or norn_world_move(), may only propose one, and norn_world_settle()
 * takes it or refuses it. Until then, events and quests are read as they were. ---- */

bool norn_program_is_joined (const NornProgram *program);

typedef enum
{
  NORN_EFFECT_ADD,     /* "+label" */
  NORN_EFFECT_REMOVE,  /* "-label": its oldest copy */
  NORN_EFFECT_REPLACE, /* "label" */
  NORN_EFFECT_CLEAR,   /* "" */
} NornEffectKind;

typedef struct
{
  NornEffectKind kind;
  const char *tag;
  const char *label; /* not read by NORN_EFFECT_CLEAR */
  uint32_t storyline;
} NornEdit;

/* Takes up to `steps` turns, and keeps those taken before any that failed. A joined world catches
 * up before and after each, however long that takes. `out_taken` may be NULL. */
NornStatus norn_world_run (NornWorld *world, uint32_t steps, uint32_t *out_taken);
/* Takes a turn after turning its storyline's stream aside: each `luck` leads to a future of its
 * own, and luck 0 to the one that norn_world_step() gives. */
NornStatus norn_world_reroll (NornWorld *world, uint32_t luck);
/* The event that norn_world_reroll() would draw, or NORN_NONE. */
uint32_t norn_world_peek (const NornWorld *world, uint32_t luck);
/* Makes an eligible event of chance occur in place of its storyline's next draw. Out of turn, it
 * leaves the round where it is. */
NornStatus norn_world_force (NornWorld *world, uint32_t storyline, uint32_t event);
/* Changes a tag by hand. The label may be new to the program, and so may a tag of the main
 * storyline. */
NornStatus norn_world_edit (NornWorld *world, const NornEdit *edit);

/* Applies a player's event as a step, which is no turn of the round. Its other variables are cast
 * as for any event, and each `luck` gives other dice. These two need settled rules. */
NornStatus norn_world_play (NornWorld *world, const NornPlay *play, uint32_t luck);
/* Visits the ways to play an event now, in name order, until `visit` returns false. Arguments last
 * for the visit. An event with a parameter that its `when` does not bind is visited once, with all
 * its arguments NULL. It is not resumed after NORN_BUDGET_SPENT. */
typedef bool (*NornPlayVisitor) (void *data, const NornPlay *play);
NornStatus norn_world_visit_plays (NornWorld *world, uint32_t event, int64_t *budget,
                                   NornPlayVisitor visit, void *data);

/* ---- The present. Names from a world last until it is next edited or freed. ---- */

/* NORN_OK if an event can be drawn or the clock can tick, else NORN_ENDED or NORN_STALLED; or
 * NORN_UNSETTLED for a joined world that has never settled. */
NornStatus norn_world_status (const NornWorld *world);
/* False for an event of another ruleset than the storyline's. */
bool norn_world_is_eligible (const NornWorld *world, uint32_t storyline, uint32_t event);
/* The chance that the storyline draws `event` next. It can round to 0 for an eligible event. */
double norn_world_probability (const NornWorld *world, uint32_t storyline, uint32_t event);
uint32_t norn_world_count_label (const NornWorld *world, uint32_t storyline, const char *tag,
                                 const char *label);

typedef struct
{
  const char *tag, *label;
  uint32_t copies;
  uint32_t step;      /* the step that set the oldest of them; 0 for the starting state */
  uint32_t storyline; /* the first, where storylines of one binding share the tag */
} NornLabel;

typedef struct
{
  NornLabel *at;
  size_t count;
} NornLabels;

/* Lists every copy of every label of a storyline, or of all for NORN_NONE. Those of one tag come
 * together, oldest first. */
NornStatus norn_world_list_labels (const NornWorld *world, uint32_t storyline,
                                   NornLabels *out_labels);
/* The same, but with all copies of a label in one entry, and a tag's labels in no set order. */
NornStatus norn_world_count_labels (const NornWorld *world, uint32_t storyline,
                                    NornLabels *out_labels);
void norn_world_free_labels (const NornWorld *world, NornLabels *labels);

/* ---- Rules. They catch up with a new world, a seek or a proposed step only when they are told to,
 * and can be read only then. How the work is sliced never changes a result. ---- */

/* After NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it again. After NORN_REFUSED, do so to get back
 * to the world as it was. */
NornStatus norn_world_settle (NornWorld *world, int64_t budget);
bool norn_world_is_settled (const NornWorld *world);
/* Asks for a step that states, withdraws, rolls, draws or shuffles. It is taken once the rules have
 * settled on it. A seek or any other choice before then drops it. Each `luck` gives other
 * dice. */
NornStatus norn_world_propose (NornWorld *world, const NornRequest *request, uint32_t luck);
bool norn_world_has_proposal (const NornWorld *world);

/* The facts that match a clause's patterns, wherever the whole clause holds. A question is not
 * resumed: after NORN_BUDGET_SPENT, ask again with more. */
NornStatus norn_world_query (NornWorld *world, const NornRequest *clause, int64_t budget,
                             NornFacts **out_facts);
/* How many facts that would give. */
NornStatus norn_world_count (NornWorld *world, const NornRequest *clause, int64_t budget,
                             uint32_t *out_count);
void norn_request_free (NornRequest *request);

typedef struct
{
  const char *name;
  uint32_t facts;  /* that hold; 0 while the world is unsettled */
  uint32_t fields; /* the most that it is written with */
  bool is_hidden;  /* it is the world's own, or was only borrowed for a question: do not list it */
  const char *tag; /* the tag that it is too, or NULL */
  uint32_t quest_relation; /* likewise, or NORN_NONE */
} NornRelationInfo;

/* In the order in which the sources first name them, and then the steps. */
uint32_t norn_world_count_relations (const NornWorld *world);
NornRelationInfo norn_world_relation (const NornWorld *world, uint32_t relation);

/* Facts are in the order of their relations' names and then of their fields: numbers by size, then
 * dice, then names. A list stays as it is when its world changes, but must be freed before it. */
typedef struct
{
  const char *text; /* in Entish. It lasts until the list is next read; NULL means no memory */
  bool is_stated;   /* else it is only derived */
  bool has_dice;
  bool is_rolled;   /* it stands in for a fact with dice */
  const char *dice; /* that fact, which lasts as `text` does; NULL among a step's changes */
  bool went;        /* among a step's changes: it ceased to hold */
} NornFact;

uint32_t norn_facts_count (const NornFacts *facts);
NornFact norn_facts_read (NornFacts *facts, uint32_t index);
/* For a query: whether it has a match, which need not involve a fact; and what its equations came
 * to, each as "x = 5". */
bool norn_facts_matched (const NornFacts *facts);
uint32_t norn_facts_count_results (const NornFacts *facts);
const char *norn_facts_read_result (NornFacts *facts, uint32_t index);
void norn_facts_free (NornFacts *facts);

/* What came of a statement in the rule files that acts at its place in the text. */
typedef enum
{
  NORN_VERDICT_CLAIM,
  NORN_VERDICT_QUERY,
  NORN_VERDICT_CHANGE, /* a roll, a draw, or a withdrawal or shuffle that did nothing */
} NornVerdictKind;

#define NORN_MAX_VERDICT_FACTS 1000

typedef struct
{
  NornVerdictKind kind;
  NornSpan source;
  NornSpan verified_at; /* for a claim that failed at a later `verify` */
  bool holds;
  bool is_strict;           /* a failure is an error, not a warning */
  uint32_t count;           /* of a query's facts, or those that a roll or draw made */
  NornFacts *facts;         /* the first of those, or NULL. The world owns them */
  const NornReason *reason; /* why it failed, or NULL. It cannot be opened */
} NornVerdict;

/* As far as the rule files have been read. They last until the world next settles or restarts. */
uint32_t norn_world_count_verdicts (const NornWorld *world);
NornVerdict norn_world_verdict (const NornWorld *world, uint32_t verdict);

/* ---- Quests. They catch up with a new world or a move only when they are told to. What they came
 * to is kept with each step, so a seek never searches again. ---- */

typedef enum
{
  NORN_GROUNDS_NONE,
  NORN_GROUNDS_COMMAND, /* an action's `status` line */
  NORN_GROUNDS_PROOF,   /* unreachable */
  NORN_GROUNDS_WAITING, /* unknown, as are the rest: it has yet to be planned */
  NORN_GROUNDS_SEARCH_LIMIT,
  NORN_GROUNDS_SPACE_LIMIT,
  NORN_GROUNDS_TOO_LARGE, /* it has too many moves, or matches of rules, to list */
  NORN_GROUNDS_STOPPED,
} NornGrounds;

/* It serves the world that gave it and that world's later copies, until a restart. */
typedef struct
{
  uint32_t start, length;
} NornPlan;

typedef struct
{
  NornQuestStatus status;
  NornGrounds grounds;
  uint32_t since;               /* the step at which it took this status and goal */
  uint32_t goal;                /* from 0 */
  uint32_t parent, parent_goal; /* what opened it; NORN_NONE and 0 for a main quest */
  NornPlan plan;                /* empty unless it is reachable */
  bool is_shortest;             /* as far as that is proved */
  uint32_t watch;               /* the world's own: what it depends on among the rules' facts */
} NornStanding;

/* After NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it again. NORN_UNSETTLED means that the search
 * that it waits for is lent out. */
NornStatus norn_world_plan (NornWorld *world, int64_t budget);
bool norn_world_is_planned (const NornWorld *world);
/* While a quest waits for norn_world_plan(), its standing is that of the step before. */
bool norn_world_quest_waits (const NornWorld *world, uint32_t quest);
NornStanding norn_world_standing (const NornWorld *world, uint32_t quest);
NornMove norn_world_plan_move (const NornWorld *world, NornPlan plan, uint32_t index);

/* Whether a plan's step is no action, but waits for a fact that its quest `assumes`. It is written
 * `Await(CanAfford(drive))`, and is never a legal move. `out_fact` may be NULL. */
bool norn_program_move_awaits (const NornProgram *program, const NornMove *move,
                               NornQuestFact *out_fact);

/* Applies an action as a step. Its objects may repeat. NORN_NOT_ELIGIBLE if a precondition fails
 * or the action is N/A. */
NornStatus norn_world_move (NornWorld *world, const NornMove *move);
bool norn_world_allows_move (const NornWorld *world, const NornMove *move);
/* The move that plays a quest on: that of a subquest that is under way, or else its plan's first.
 * For NORN_NONE, that of the first main quest that has one. A quest that waits has none.
 * `out_quest` may be NULL. */
bool norn_world_next_move (const NornWorld *world, uint32_t quest, NornMove *out_move,
                           uint32_t *out_quest);
/* The same, but it may be a step that awaits. */
bool norn_world_next_plan_step (const NornWorld *world, uint32_t quest, NornMove *out_move,
                                uint32_t *out_quest);
/* For a simulation: a step that states the fact which `wait` awaits. A rule may still override it.
 * NORN_NOT_ELIGIBLE if it holds already. */
NornStatus norn_world_grant (NornWorld *world, const NornMove *wait);
/* Visits an action's legal moves in no set order, until `visit` returns false. It is not resumed
 * after NORN_BUDGET_SPENT. */
typedef bool (*NornMoveVisitor) (void *data, const NornMove *move);
NornStatus norn_world_visit_moves (const NornWorld *world, uint32_t action, int64_t *budget,
                                   NornMoveVisitor visit, void *data);
/* Whether an action sets a world up, and so is no move for a player. That includes any other that
 * could start the world, and adds most of what an init action does. */
bool norn_action_is_init (const NornWorld *world, uint32_t action);
/* Whether no quest lists it, and it only adds facts and needs none. */
bool norn_action_could_start (const NornProgram *program, uint32_t action);
/* The program's init action that the world had to start without, or NORN_NONE. One past the last
 * stands for the `init` of its configuration. */
uint32_t norn_world_refused_init (const NornWorld *world);

bool norn_world_has_quest_fact (const NornWorld *world, const NornQuestFact *fact);
/* In no set order, and with `holds` true. */
typedef void (*NornQuestFactVisitor) (void *data, const NornQuestFact *fact, bool holds);
void norn_world_visit_quest_facts (const NornWorld *world, uint32_t relation,
                                   NornQuestFactVisitor visit, void *data);

typedef struct
{
  uint32_t quest; /* NORN_NONE if nothing is being searched */
  uint32_t expanded, stored;
  double share; /* of the nearer of the quest's two limits */
} NornPlanningProgress;

NornPlanningProgress norn_world_planning_progress (const NornWorld *world);
/* Gives up every search that the world waits for here. norn_world_plan() then ends quickly. */
void norn_world_stop_planning (NornWorld *world);

/* Hands out the search at which norn_world_plan() last spent its budget, or NULL. It needs only
 * the program and the allocator, so another thread may run it while the world is used. */
NornPlanning *norn_world_lend_planning (NornWorld *world);
/* After NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it again. */
NornStatus norn_planning_run (NornPlanning *planning, int64_t budget);
NornPlanningProgress norn_planning_progress (const NornPlanning *planning);
/* Takes it back, ended or not, wherever the world now stands; norn_world_plan() goes on from it.
 * One that the world has no more use for is freed. */
void norn_world_return_planning (NornWorld *world, NornPlanning *planning);
/* For one whose world is gone. */
void norn_planning_free (NornPlanning *planning);

/* ---- History. Steps count from 1, and step 0 is the starting world. A branch shares the steps
 * up to its fork with its parent. Branches are indexed from 0, parents before children. ---- */

typedef struct
{
  uint32_t number;           /* from 1, for display: it stays when other branches are dropped */
  uint32_t parent;           /* NORN_NONE for the first branch */
  uint32_t fork;             /* the last step shared with the parent */
  uint32_t length;           /* the last step */
  uint32_t first_difference; /* the first step that the replay changed, or NORN_NONE */
} NornBranchInfo;

typedef enum
{
  NORN_STEP_DRAWN,
  NORN_STEP_REROLLED,
  NORN_STEP_FORCED,
  NORN_STEP_EDITED,
  NORN_STEP_REFUSED, /* drawn, because a replay found the forced event gone or blocked */
  NORN_STEP_PROPOSED,
  NORN_STEP_VOID, /* it was proposed, but a replay found it refused, so it changes nothing */
  NORN_STEP_MOVED,
  NORN_STEP_VOID_MOVE, /* likewise, of a move or a play */
  NORN_STEP_PLAYED,
  NORN_STEP_TICK,
} NornStepKind;

typedef struct
{
  NornStepKind kind;
  uint32_t event;        /* NORN_NONE for an edit, a proposal, a move or a tick */
  NornEdit edit;         /* for NORN_STEP_EDITED */
  const char *refused;   /* for NORN_STEP_REFUSED, the name of the event that had been forced */
  const char *statement; /* for a proposal, as it was written; or a move or a play */
  const char *outcome;   /* the name of the event's outcome, or NULL */
  uint32_t storyline;    /* of its event or edit; else the main one */
} NornStepInfo;

/* An event within a step. The step's own comes first, if it has one, and then the `auto` events. */
typedef struct
{
  uint32_t event, storyline;
  const char *outcome;
} NornOccurrence;

NornPlace norn_world_place (const NornWorld *world);
/* Shows the world as it stood after a step. It never allocates. */
NornStatus norn_world_seek (NornWorld *world, NornPlace place);
uint32_t norn_world_count_branches (const NornWorld *world);
/* These two need a branch, and a step from 1, that exist. */
NornBranchInfo norn_world_branch (const NornWorld *world, uint32_t branch);
NornStepInfo norn_world_step_info (const NornWorld *world, NornPlace place);
/* Step 0 may have some too. */
uint32_t norn_world_count_occurrences (const NornWorld *world, NornPlace place);
NornOccurrence norn_world_occurrence (const NornWorld *world, NornPlace place, uint32_t index);
/* An occurrence's cast and rolls, as the results of a list without facts. */
NornStatus norn_world_list_cast (const NornWorld *world, NornPlace place, uint32_t index,
                                 NornFacts **out_facts);
/* For a step of NORN_STEP_PLAYED. Its arguments last until the next step. */
NornPlay norn_world_step_play (const NornWorld *world, NornPlace place);
/* The last step that two branches share. */
uint32_t norn_world_last_shared_step (const NornWorld *world, uint32_t branch, uint32_t other);
/* Drops a branch other than the first, with all that grew from it. A world that stood on one of
 * them goes back to the fork. */
NornStatus norn_world_drop_branch (NornWorld *world, uint32_t branch);

/* Calls `visit` for each change that a step made, in order. `copies` is negative for a loss. */
typedef void (*NornChangeVisitor) (void *data, uint32_t storyline, const char *tag,
                                   const char *label, int32_t copies);
void norn_world_visit_changes (const NornWorld *world, NornPlace place, NornChangeVisitor visit,
                               void *data);

/* The facts of the rules that a step made hold or cease to, stated or derived. Those that are
 * labels or facts of quests too come from the visitors as well. */
NornStatus norn_world_list_changes (const NornWorld *world, NornPlace place, NornFacts **out_facts);
/* How many of those came, and how many went. It is quick. */
void norn_world_count_changes (const NornWorld *world, NornPlace place, uint32_t *out_came,
                               uint32_t *out_went);

/* The facts of quests that a step made hold or cease to. */
void norn_world_visit_quest_changes (const NornWorld *world, NornPlace place,
                                     NornQuestFactVisitor visit, void *data);

typedef struct
{
  uint32_t quest;
  NornStanding before, after;
} NornQuestNews;

/* The standings that a step changed, step 0 too, in order; a quest may come more than once. They
 * last until the world next plans. */
const NornQuestNews *norn_world_quest_news (const NornWorld *world, NornPlace place,
                                            uint32_t *out_count);

/* ---- Replay: the same history, with the same choices, under other sources or another seed. ----
 */

/* `original` must stay unchanged until the replay is freed. */
NornStatus norn_replay_new (const NornWorld *original, const NornProgram *program,
                            const NornWorldConfig *config, NornReplay **out_replay);
/* Takes up to `budget` steps. On NORN_OK the caller owns `*out_world`, which stands where the
 * original does and may have yet to settle. After NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it
 * again. */
NornStatus norn_replay_run (NornReplay *replay, uint32_t budget, NornWorld **out_world);
void norn_replay_free (NornReplay *replay);
/* Quests are planned before each move. The second gives up those searches from now on. */
NornPlanningProgress norn_replay_planning_progress (const NornReplay *replay);
void norn_replay_stop_planning (NornReplay *replay);
/* Seeks to where another playing of the same history stands. The end of a branch stays its end.
 */
void norn_world_follow (NornWorld *world, const NornWorld *other);

/* ---- Narration. It is a function of the history: a step reads the same whenever it is told, and
 * telling it changes nothing. To tell a past step, seek to it. ---- */

/* A stretch of prose, in bytes, and the rule that wrote it. */
typedef struct
{
  uint32_t start, end;
  NornSpan source;
} NornPiece;

/* It lasts until its teller is next used. */
typedef struct
{
  const char *text; /* empty if there is nothing to tell */
  size_t length;
  const NornPiece *pieces; /* each comes before those within it */
  uint32_t piece_count;
  bool is_written;    /* there is a text for it, though that may come to no words */
  bool has_stand_ins; /* a preview had to write ‹who›, or to pass over a condition */
} NornProse;

/* The text of an event, an outcome or a symbol; and one of its rules, or NORN_NONE for any. */
typedef struct
{
  uint32_t text, rule;
} NornWording;

/* Whether any event or outcome has a text. */
bool norn_program_has_story (const NornProgram *program);
/* These two give a `text` of NORN_NONE if there is none: a grammar's symbol by its name; and the
 * rule or text at a byte of a source, or else that of the outcome or event there. */
NornWording norn_program_find_symbol (const NornProgram *program, const char *name);
NornWording norn_program_find_wording (const NornProgram *program, uint32_t file, uint32_t byte);

/* A teller serves one world, and must be freed before it. */
NornStatus norn_teller_new (NornWorld *world, NornTeller **out_teller);
void norn_teller_free (NornTeller *teller);

/* Each `variant` is another wording, and 0 is the history's own. Only conditions need settled rules
 * and use the budget: after NORN_UNSETTLED, catch up and ask again, and after NORN_BUDGET_SPENT,
 * ask again with more. NORN_FAULT means that the text is at fault. */

/* The step at which the world stands: each occurrence's text, and then its outcome's. */
NornStatus norn_teller_tell (NornTeller *teller, uint32_t variant, int64_t budget,
                             NornProse *out_prose);
/* One of its occurrences. If that has no text, this is its display name, and not `is_written`. */
NornStatus norn_teller_tell_occurrence (NornTeller *teller, uint32_t index, uint32_t variant,
                                        int64_t budget, NornProse *out_prose);
/* The storyline that the next two see. At first it is the main one. */
NornStatus norn_teller_set_storyline (NornTeller *teller, uint32_t storyline);
/* The present, by its ruleset's symbol `origin`. The wording changes only where the facts do. */
NornStatus norn_teller_describe (NornTeller *teller, uint32_t variant, int64_t budget,
                                 NornProse *out_prose);
/* Any text in the present, with a cast that is possible now or that the world's step had. What has
 * no value reads as ‹its name›. */
NornStatus norn_teller_preview (NornTeller *teller, NornWording wording, uint32_t variant,
                                int64_t budget, NornProse *out_prose);
NornStatus norn_teller_set_language (NornTeller *teller, uint32_t language);

/* Display names, by `names` or else in words: `NewKyiv` reads "New Kyiv". The first takes that of
 * an object, a constant, a quest or an event. Only one from `names` `is_written`, and its wording
 * changes only where the facts do. A move may be a plan's wait, and a missing argument reads "…".
 */
NornStatus norn_teller_name (NornTeller *teller, const char *name, int64_t budget,
                             NornProse *out_prose);
NornStatus norn_teller_name_move (NornTeller *teller, const NornMove *move, int64_t budget,
                                  NornProse *out_prose);
NornStatus norn_teller_name_play (NornTeller *teller, const NornPlay *play, int64_t budget,
                                  NornProse *out_prose);
NornStatus norn_teller_name_quest (NornTeller *teller, uint32_t quest, int64_t budget,
                                   NornProse *out_prose);
NornStatus norn_teller_name_quest_fact (NornTeller *teller, const NornQuestFact *fact,
                                        int64_t budget, NornProse *out_prose);
/* Its binding, which is empty for the main one. */
NornStatus norn_teller_name_storyline (NornTeller *teller, uint32_t storyline, int64_t budget,
                                       NornProse *out_prose);
/* The last NORN_FAULT, with a repair as its last child. */
NornStatus norn_teller_why_fault (const NornTeller *teller, NornTranslator translate,
                                  NornReason **out_reason);

/* ---- Explanations. A tree ends wherever the rules would have to be searched, in a reason that can
 * be opened. So only clauses, and opening, need a settled world. ---- */

typedef enum
{
  NORN_REASON_NOTE,
  NORN_REASON_FACT,     /* `fact` holds */
  NORN_REASON_ABSENCE,  /* nothing matches `fact` */
  NORN_REASON_HIDDEN,   /* `fact` is stated or derived, but overridden or rolled */
  NORN_REASON_ORIGIN,   /* the line or step that stated, withdrew or rolled a fact */
  NORN_REASON_RULE,     /* with its variables filled in */
  NORN_REASON_TEST,     /* a comparison, a calculation or an aggregate */
  NORN_REASON_MEMBER,   /* of an aggregate */
  NORN_REASON_PROSPECT, /* what may yet be, such as an event that would state a fact: no cause */
} NornReasonKind;

struct NornReason
{
  NornReasonKind kind;
  bool holds;    /* whether it is as its parent needs it: a required absence holds */
  bool can_open; /* it has children that norn_reason_open() has yet to find */
  char *fact;    /* in Entish, or NULL */
  char *text;
  NornSpan source;
  uint32_t step;  /* the step that it tells of, or NORN_NONE */
  uint32_t event; /* the event that it tells of, or NORN_NONE */
  uint32_t quest; /* likewise */
  uint32_t as_of; /* `fact` is told as it stood after this step */
  NornReason *first_child, *next;
  uint32_t storyline; /* of its event; NORN_NONE for all that have it */
};

/* The sum behind an event's odds, or what blocks it. For NORN_NONE, or a storyline that lacks the
 * event, it sums up those that have it; and likewise for a tag. */
NornStatus norn_why_event (const NornWorld *world, uint32_t storyline, uint32_t event,
                           NornTranslator translate, NornReason **out_reason);
/* The same for a binding that no storyline has. It has an argument, as a play's, for each variable
 * of the event's `each`. */
NornStatus norn_why_no_storyline (NornWorld *world, uint32_t event, const char *const *binding,
                                  NornTranslator translate, NornReason **out_reason);
/* Where a label came from; or where it went, and what could set it. With a NULL `label`, the same
 * of the whole tag. */
NornStatus norn_why_label (const NornWorld *world, uint32_t storyline, const char *tag,
                           const char *label, NornTranslator translate, NornReason **out_reason);
/* Why a fact or any other clause holds, or comes nearest to holding. Only the root is opened. */
NornStatus norn_why_clause (NornWorld *world, const NornRequest *clause, int64_t budget,
                            NornTranslator translate, NornReason **out_reason);
/* The same of the claim or query at which the world stops; see NornWorldConfig. */
NornStatus norn_why_verdict (NornWorld *world, int64_t budget, NornTranslator translate,
                             NornReason **out_reason);
/* How a quest came by its status: its plan, or what is missing and the step that made it so. It is
 * not resumed after NORN_BUDGET_SPENT. */
NornStatus norn_why_quest (const NornWorld *world, uint32_t quest, int64_t budget,
                           NornTranslator translate, NornReason **out_reason);
NornStatus norn_why_move (const NornWorld *world, const NornMove *move, NornTranslator translate,
                          NornReason **out_reason);
/* What a play needs, with what it lacks first. An argument of NULL stands for any. It needs settled
 * rules, and is not resumed after NORN_BUDGET_SPENT. */
NornStatus norn_why_play (NornWorld *world, const NornPlay *play, int64_t budget,
                          NornTranslator translate, NornReason **out_reason);
NornStatus norn_why_quest_fact (const NornWorld *world, const NornQuestFact *fact,
                                NornTranslator translate, NornReason **out_reason);
/* Finds a reason's children, in the world that gave it, which must stand where it did then. A proof
 * never leads back to itself, but the reasons for an absence may. For one of an earlier step,
 * the world goes there and back; after NORN_NO_MEMORY it may have to settle again. */
NornStatus norn_reason_open (NornWorld *world, NornReason *reason, int64_t budget,
                             NornTranslator translate);
/* Opens the nearest few dozen reasons of a tree on the way to its causes, each fact once. What it
 * opened before a failure stays open. */
NornStatus norn_reason_trace (NornWorld *world, NornReason *reason, int64_t budget,
                              NornTranslator translate);
/* The last NORN_FAULT or NORN_REFUSED. Its last child is a repair, and any others a paradox's
 * cycle.
 */
NornStatus norn_why_fault (const NornWorld *world, NornTranslator translate,
                           NornReason **out_reason);
void norn_reason_free (const NornWorld *world, NornReason *reason);
