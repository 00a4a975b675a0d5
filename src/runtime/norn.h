/* The Norn runtime: a program of events, the worlds that run it, and their histories.
 *
 * A program never changes, so worlds on different threads may share one. A world belongs to one
 * thread at a time. A call that does not return NORN_OK leaves its world as it was, unless it
 * says otherwise. Text is UTF-8.
 */
#ifndef NORN_H
#define NORN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define NORN_BEGIN_DECLS extern "C" {
#define NORN_END_DECLS }
#else
#define NORN_BEGIN_DECLS
#define NORN_END_DECLS
#endif
/* clang-format on */

NORN_BEGIN_DECLS

typedef struct NornProgram NornProgram;
typedef struct NornWorld NornWorld;
typedef struct NornReplay NornReplay;

/* Stands for "no event", "no branch" or "no step". */
#define NORN_NONE UINT32_MAX

/* The most steps that one branch of a history holds. */
#define NORN_MAX_STEPS 100000000U

typedef enum
{
  NORN_OK,
  NORN_ENDED,        /* an <END> has occurred, so nothing more can */
  NORN_STALLED,      /* no event is eligible; an edit may change that */
  NORN_NOT_ELIGIBLE, /* the event that was asked for is blocked */
  NORN_BUDGET_SPENT, /* there is more to do: call again */
  NORN_NO_MEMORY,
  NORN_PAST_LIMIT,
  NORN_INVALID, /* an argument names something that does not exist */
} NornStatus;

/* `resize` works as realloc does, is told the block's old size, and frees when `new_size` is 0.
 * If it is NULL, the C library's allocator is used. */
typedef struct
{
  void *(*resize) (void *data, void *block, size_t old_size, size_t new_size);
  void *data;
} NornAllocator;

/* A stretch of a source file, in bytes after any byte-order mark. Lines count from 1, and line 0
 * means that there is no such place. */
typedef struct
{
  uint32_t file, line, start, end;
} NornSpan;

/* ---- Programs. Events are numbered from 0, in source order. ---- */

/* Free a program only after its worlds. */
void norn_program_free (NornProgram *program);
uint32_t norn_program_count_events (const NornProgram *program);
const char *norn_program_event_name (const NornProgram *program, uint32_t event);
/* NORN_NONE if no event has exactly this name. */
uint32_t norn_program_find_event (const NornProgram *program, const char *name);
/* What an event of `earlier` is in `program`: the one of its name, or one that stands in its place
 * under a new name while the number of events is the same. Else NORN_NONE. */
uint32_t norn_program_follow_event (const NornProgram *program, const NornProgram *earlier,
                                    uint32_t event);
const char *norn_program_file_name (const NornProgram *program, uint32_t file);

/* ---- Worlds ---- */

/* All zero is a good default. */
typedef struct
{
  NornAllocator allocator;
  uint64_t seed;
  bool no_repeat; /* each event occurs at most once, unless it says `"unique": false` */
} NornWorldConfig;

NornStatus norn_world_new (const NornProgram *program, const NornWorldConfig *config,
                           NornWorld **out_world);
/* The copy has the whole history, and the same allocator. */
NornStatus norn_world_copy (const NornWorld *world, NornWorld **out_world);
void norn_world_free (NornWorld *world);
/* Forgets the history and begins again. It keeps its memory, so it cannot fail. */
void norn_world_restart (NornWorld *world, uint64_t seed);

const NornProgram *norn_world_program (const NornWorld *world);
NornWorldConfig norn_world_config (const NornWorld *world);

/* ---- Steps. One taken anywhere but at the end of a branch begins a new branch. ---- */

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
} NornEdit;

/* Draws one event. */
NornStatus norn_world_step (NornWorld *world);
/* Draws up to `steps` events, and keeps those drawn before any that failed. `out_taken` may be
 * NULL. */
NornStatus norn_world_run (NornWorld *world, uint32_t steps, uint32_t *out_taken);
/* Draws one event after turning the random stream aside: each `luck` leads to a future of its
 * own, and luck 0 to the one that norn_world_step() gives. */
NornStatus norn_world_reroll (NornWorld *world, uint32_t luck);
/* The event that norn_world_reroll() would draw, or NORN_NONE. */
uint32_t norn_world_peek (const NornWorld *world, uint32_t luck);
/* Makes an eligible event occur in place of the next draw. */
NornStatus norn_world_force (NornWorld *world, uint32_t event);
/* Changes a tag by hand. The tag and the label may be new to the program. */
NornStatus norn_world_edit (NornWorld *world, const NornEdit *edit);

/* ---- The present. Names from a world last until it is next edited or freed. ---- */

/* NORN_OK if an event can be drawn, else NORN_ENDED or NORN_STALLED. */
NornStatus norn_world_status (const NornWorld *world);
bool norn_world_is_eligible (const NornWorld *world, uint32_t event);
/* The chance that `event` is drawn next. It can round to 0 for an eligible event. */
double norn_world_probability (const NornWorld *world, uint32_t event);
uint32_t norn_world_count_label (const NornWorld *world, const char *tag, const char *label);

typedef struct
{
  const char *tag, *label;
  uint32_t copies;
  uint32_t step; /* the step that set the oldest of them; 0 for the starting state */
} NornLabel;

typedef struct
{
  NornLabel *at;
  size_t count;
} NornLabels;

/* Lists every copy of every label. Those of one tag come together, oldest first. */
NornStatus norn_world_list_labels (const NornWorld *world, NornLabels *out_labels);
/* The same, but with all copies of a label in one entry, and a tag's labels in no set order. */
NornStatus norn_world_count_labels (const NornWorld *world, NornLabels *out_labels);
void norn_world_free_labels (const NornWorld *world, NornLabels *labels);

/* ---- History. Steps count from 1, and step 0 is the starting world. A branch shares the steps
 * up to its fork with its parent. Branches are indexed from 0, parents before children. ---- */

typedef struct
{
  uint32_t branch, step;
} NornPlace;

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
} NornStepKind;

typedef struct
{
  NornStepKind kind;
  uint32_t event;      /* NORN_NONE for an edit */
  NornEdit edit;       /* for NORN_STEP_EDITED */
  const char *refused; /* for NORN_STEP_REFUSED, the name of the event that had been forced */
} NornStepInfo;

NornPlace norn_world_place (const NornWorld *world);
/* Shows the world as it stood after a step. It never allocates. */
NornStatus norn_world_seek (NornWorld *world, NornPlace place);
uint32_t norn_world_count_branches (const NornWorld *world);
/* These two need a branch, and a step from 1, that exist. */
NornBranchInfo norn_world_branch (const NornWorld *world, uint32_t branch);
NornStepInfo norn_world_step_info (const NornWorld *world, NornPlace place);
/* The last step that two branches share. */
uint32_t norn_world_last_shared_step (const NornWorld *world, uint32_t branch, uint32_t other);
/* Drops a branch other than the first, with all that grew from it. A world that stood on one of
 * them goes back to the fork. */
NornStatus norn_world_drop_branch (NornWorld *world, uint32_t branch);

/* Calls `visit` for each change that a step made, in order. `copies` is negative for a loss. */
typedef void (*NornChangeVisitor) (void *data, const char *tag, const char *label, int32_t copies);
void norn_world_visit_changes (const NornWorld *world, NornPlace place, NornChangeVisitor visit,
                               void *data);

/* ---- Replay: the same history, with the same choices, under other sources or another seed. ----
 */

/* `original` must stay unchanged until the replay is freed. */
NornStatus norn_replay_new (const NornWorld *original, const NornProgram *program,
                            const NornWorldConfig *config, NornReplay **out_replay);
/* Takes up to `budget` steps. On NORN_OK the caller owns `*out_world`, which stands where the
 * original does. After NORN_BUDGET_SPENT or NORN_NO_MEMORY, call it again. */
NornStatus norn_replay_run (NornReplay *replay, uint32_t budget, NornWorld **out_world);
void norn_replay_free (NornReplay *replay);
/* Seeks to where another playing of the same history stands. The end of a branch stays its end.
 */
void norn_world_follow (NornWorld *world, const NornWorld *other);

/* ---- Explanations ---- */

typedef struct NornReason NornReason;
struct NornReason
{
  bool holds;
  char *text;
  NornSpan source;
  uint32_t step;  /* the step that it tells of, or NORN_NONE */
  uint32_t event; /* the event that it tells of, or NORN_NONE */
  NornReason *first_child, *next;
};

/* Gives the user's wording for an English sentence, keeping its {1} and {2}. NULL keeps English.
 */
typedef const char *(*NornTranslator) (const char *sentence);

/* The sum behind an event's odds, or what blocks it. */
NornStatus norn_why_event (const NornWorld *world, uint32_t event, NornTranslator translate,
                           NornReason **out_reason);
/* Where a label came from; or where it went, and what could set it. With a NULL `label`, the same
 * of the whole tag. */
NornStatus norn_why_label (const NornWorld *world, const char *tag, const char *label,
                           NornTranslator translate, NornReason **out_reason);
void norn_reason_free (const NornWorld *world, NornReason *reason);

NORN_END_DECLS

#endif
