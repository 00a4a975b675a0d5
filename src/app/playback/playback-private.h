#pragma once

#include "app/model/search-watch.h"
#include "app/model/storylines.h"
#include "app/model/subject.h"

/* What one piece of work may take of a frame. */
#define NORN_FRAME_SHARE_MICROSECONDS 8000

typedef struct NornSearchJob NornSearchJob;

typedef enum
{
  NORN_ORDER_NONE,
  NORN_ORDER_DRAW,
  NORN_ORDER_FOLLOW, /* a quest's plan */
  NORN_ORDER_ROUND,
  NORN_ORDER_REDRAW,
  NORN_ORDER_FORCE,
  NORN_ORDER_EDIT,
  NORN_ORDER_STATEMENT,
  NORN_ORDER_MOVE,
  NORN_ORDER_PLAY,
} NornOrderKind;

/* Steps that the designer has asked for. It goes by names, since the program may change while it
 * waits. */
typedef struct
{
  NornOrderKind kind;
  guint32 count; /* of the steps yet to be begun, or the rounds yet to end */
  char *text;    /* the event, statement or move, or the edit in words; NULL for a draw or a plan */
  NornSubject *subject; /* of a forced event, an edit or a play */
  guint32 quest, luck;
  NornEffectKind effect;
  gboolean watches; /* the rounds end early, once the player's prospects are not `digest` */
  guint64 digest;
  gboolean may_stop;   /* running out of events or moves needs no message */
  gboolean is_blocked; /* until the world is settled and planned */
} NornOrder;

/* What the rules have yet to take or refuse. */
typedef enum
{
  NORN_AWAITED_NONE,
  NORN_AWAITED_STATEMENT,
  NORN_AWAITED_STEP, /* any other, in a joined world */
} NornAwaited;

struct _NornPlayback
{
  GObject parent_instance;

  NornHeldWorld *held;
  NornCompilation *compilation; /* these two are its */
  NornWorld *world;
  NornHeldWorld *baseline; /* NULL while `world` is the baseline */
  NornHeldWorld *discarded;
  gboolean shows_differences, is_restoring, is_disposed;
  guint revision, edition;

  NornCompilation *wanted; /* what `world` will be for, once `replay` is done */
  NornWorldConfig config;  /* but for its init action */
  gboolean has_chosen_seed;
  char *init, *realm;     /* as the designer chose them, or NULL */
  char *language;         /* likewise */
  GHashTable *save_names; /* by their checksums */
  GCancellable *replay;
  GPtrArray *expected_renames; /* or NULL */
  GPtrArray *renamings;        /* of NornRenaming, between the baseline and `wanted`; or NULL */

  NornSubject *selection;
  NornSubject *last_quest;       /* the last selection that had a quest */
  char *ruleset;                 /* the key of the selected storyline's, or NULL at first */
  GHashTable *chosen_storylines; /* from a ruleset's key to a storyline's name */
  guint32 storyline;
  gboolean has_new_storyline; /* and views have yet to hear of it */

  NornOrder order;
  NornAwaited proposal;
  gboolean has_grown; /* and views have yet to hear of it */
  NornStatus stuck;   /* NORN_OK, or why no step can follow the playhead; that has been told */
  gboolean cannot_settle;
  guint play_source, order_source, settle_source;

  NornSearchJob *search;  /* the one that is lent out, or NULL */
  NornSearchWatch *watch; /* of that or of the replay, or NULL */
  guint planning_source, progress_source;
  gboolean shows_progress;
};

static inline gboolean
norn_order_repeats (const NornOrder *order)
{
  return order->kind == NORN_ORDER_DRAW || order->kind == NORN_ORDER_FOLLOW
         || order->kind == NORN_ORDER_ROUND;
}

static inline void
norn_playback_forget_fault (NornPlayback *self)
{
  self->stuck = NORN_OK;
  self->cannot_settle = FALSE;
}

/* playback.c. The first sets the rules, the quests and the order going, and then tells the views.
 * They hear of it again if any of those takes longer than a moment. */
void norn_playback_emit_changed (NornPlayback *self);
/* Views are not told yet. */
NornStatus norn_playback_go_to (NornPlayback *self, NornPlace place);
void norn_playback_stop_running (NornPlayback *self);

/* playback-renames.c. The first adds to `renamings`, and the second renames the selection. */
void norn_playback_gather_renames (NornPlayback *self);
void norn_playback_follow_renames (NornPlayback *self, const GPtrArray *renamings);

/* playback-replay.c */
void norn_playback_notice_growth (NornPlayback *self);

/* playback-settling.c. The first works until `deadline`, and says whether the rules have settled.
 */
gboolean norn_playback_settle (NornPlayback *self, gint64 deadline);
void norn_playback_keep_settling (NornPlayback *self);
/* NORN_OK if the step was taken, and NORN_BUDGET_SPENT if it was dropped. */
void norn_playback_end_proposal (NornPlayback *self, NornStatus status);
/* Stops playing, and tells why the world gave `status`. */
void norn_playback_refuse (NornPlayback *self, NornStatus status, gboolean of_statement);

/* playback-selection.c. The first is called before `program` takes over. */
void norn_playback_follow_selection (NornPlayback *self, const NornProgram *program);
void norn_playback_keep_init (NornPlayback *self, const NornProgram *program, const NornMove *init);
/* False if `program` is to start in its own way. */
gboolean norn_playback_find_init (NornPlayback *self, const NornProgram *program,
                                  NornMove *out_init);

/* playback-storyline.c. Views hear of the first two only from the last. */
void norn_playback_keep_storyline (NornPlayback *self, const char *ruleset, const char *name);
void norn_playback_find_storyline (NornPlayback *self);
void norn_playback_tell_storyline (NornPlayback *self);

/* playback-planning.c. The first is called whenever the world may have come to wait for plans. */
void norn_playback_keep_planning (NornPlayback *self);
/* One slice of that work, unless a worker has it. */
NornStatus norn_playback_plan (NornPlayback *self);
/* Asks the worker to hand its search back. */
void norn_playback_recall_search (NornPlayback *self);
/* Takes `watch`, which may be NULL, and reports its progress from now on. */
void norn_playback_watch (NornPlayback *self, NornSearchWatch *watch);

/* playback-steps.c */
void norn_playback_play_on (NornPlayback *self);

/* playback-time.c. The first takes the next turn with fresh luck, unless that is the clock's. */
NornStatus norn_playback_draw_afresh (NornPlayback *self);
/* Counts the round that the last turn ended, if it did, and takes the next turn if one is due. */
NornStatus norn_playback_pass_turn (NornPlayback *self, gboolean *out_is_new);
/* False if the round has no draw. The playhead has then gone back all the same. */
gboolean norn_playback_reroll_round (NornPlayback *self);

/* playback-orders.c. The first takes the order's texts, and gives what came of its first step:
 * NORN_UNSETTLED if that is yet to be seen. */
NornStatus norn_playback_give_order (NornPlayback *self, NornOrder order);
gboolean norn_playback_has_caught_up (NornPlayback *self);
void norn_playback_resume_order (NornPlayback *self);
void norn_playback_drop_order (NornPlayback *self);
