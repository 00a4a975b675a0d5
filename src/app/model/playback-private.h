#pragma once

#include "app/model/search-watch.h"
#include "app/model/subject.h"

/* What one piece of work may take of a frame. */
#define NORN_FRAME_SHARE_MICROSECONDS 8000

typedef struct NornSearchJob NornSearchJob;

struct _NornPlayback
{
  GObject parent_instance;

  NornHeldWorld *held;
  NornCompilation *compilation; /* these two are its */
  NornWorld *world;
  NornHeldWorld *baseline; /* NULL while `world` is the baseline */
  NornHeldWorld *discarded;
  gboolean shows_differences, is_restoring, is_disposed;
  guint revision;

  NornCompilation *wanted; /* what `world` will be for, once `replay` is done */
  NornWorldConfig config;  /* but for its init action */
  char *init, *realm;      /* as the designer chose them, or NULL */
  GCancellable *replay;

  NornSubject *selection;
  NornSubject *last_quest; /* the last selection that had a quest */
  guint play_source, run_source, settle_source;
  gboolean awaits_proposal;
  guint32 steps_to_run;

  NornSearchJob *search;  /* the one that is lent out, or NULL */
  NornSearchWatch *watch; /* of that or of the replay, or NULL */
  guint planning_source, progress_source;
  gboolean shows_progress;

  char *waiting_move;
  guint32 moves_to_make, followed_quest;
  gboolean has_followed; /* it has made one of those moves */
  guint move_source;
};

/* playback.c */
void norn_playback_emit_changed (NornPlayback *self);
void norn_playback_history_changed (NornPlayback *self);
void norn_playback_stop_running (NornPlayback *self);

/* playback-selection.c. The first is called before `program` takes over. */
void norn_playback_follow_selection (NornPlayback *self, const NornProgram *program);
void norn_playback_keep_init (NornPlayback *self, const NornProgram *program, const NornMove *init);
/* False if `program` is to start in its own way. */
gboolean norn_playback_find_init (NornPlayback *self, const NornProgram *program,
                                  NornMove *out_init);

/* playback-planning.c. The first is called whenever the world may have come to wait for plans. */
void norn_playback_keep_planning (NornPlayback *self);
/* Asks the worker to hand its search back. */
void norn_playback_recall_search (NornPlayback *self);
/* Takes `watch`, which may be NULL, and reports its progress from now on. */
void norn_playback_watch (NornPlayback *self, NornSearchWatch *watch);

/* playback-moves.c. The first two need a planned world. */
void norn_playback_resume_moves (NornPlayback *self);
void norn_playback_make_planned_move (NornPlayback *self);
void norn_playback_drop_moves (NornPlayback *self);
