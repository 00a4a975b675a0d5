/* How a world tends to go on: figures over many histories from one place. docs/forecasts.md says
 * what each means.
 *
 * A forecast never changes, so threads may share it. Its figures go by name, so those of one
 * program can be set beside another's. They depend on the request alone, and not on its threads.
 * Steps are counted from the start of the forecast, which is step 0.
 */
#pragma once

#include "compiler/compilation.h"

#define NORN_MAX_RUNS 2000000000U
#define NORN_MAX_STATES 100000000U
#define NORN_MAX_THREADS 256U
#define NORN_MAX_FOLLOWED 16U
#define NORN_MAX_IMPACT_EVENTS 40U

typedef enum
{
  NORN_PLAYER_IDLE,
  NORN_PLAYER_RANDOM,
  NORN_PLAYER_PLANS,
} NornPlayer;

/* Nothing that it points to is kept. */
typedef struct
{
  NornCompilation *compilation;
  const NornWorld *world; /* of that compilation. The histories go on from where it stands */
  guint32 steps;          /* in each history, the player's too */
  guint32 runs;           /* at least 1. An exact forecast has them too, for its examples */
  guint64 seed;
  guint threads; /* 0 for one on each processor */
  NornPlayer player;
  gboolean is_exact;
  guint32 max_states; /* for that; 0 for the default */
  /* Each history is a new world with a seed of its own, so the rule files roll their dice anew.
   * The world must stand at step 0, and examples are then seeds, not branches. */
  gboolean reseeds;
  gboolean covers_words;            /* find the unused rules and texts too, which takes longer */
  const char *const *clauses;       /* to follow over time; ended by NULL, or NULL */
  const char *const *impact_events; /* likewise. Without any, the least certain are taken */
} NornForecastRequest;

/* With its 95% confidence interval, which has no width if it is exact. All NAN if there is none. */
typedef struct
{
  double value, low, high;
} NornEstimate;

/* One of the histories, and the step at which it shows something. An exact forecast has one for
 * each event, ending, break and clause that can occur, but for its other figures only if a run had
 * them. */
typedef struct
{
  guint32 run; /* NORN_NONE if there is none */
  guint32 step;
} NornExample;

/* With a figure's `name` and `detail`. The latter is "" where none is given. */
typedef enum
{
  NORN_FIGURE_EVENT,     /* an event, in any storyline */
  NORN_FIGURE_OUTCOME,   /* an event; its outcome */
  NORN_FIGURE_STORYLINE, /* an event; one of the first few storylines that had begun at the start */
  NORN_FIGURE_ENDING,    /* the event that ended the history; its outcome, if that did */
  NORN_FIGURE_STOP,      /* any other close: "unfinished", "stalled" or "fault" */
  NORN_FIGURE_QUEST,     /* a quest; norn_quest_status_key() of its status at the close */
  NORN_FIGURE_BREAK,     /* a quest; the event or action that cost it a goal. "" is a tick */
  NORN_FIGURE_CLAUSE,    /* a followed clause, which occurs at each step at which it holds */
  NORN_N_FIGURE_KINDS
} NornFigureKind;

typedef struct
{
  NornFigureKind kind;
  const char *name, *detail;
  NornSpan source;
  NornEstimate probability; /* of at least once in a history */
  NornEstimate count;       /* the mean over all histories */
  NornEstimate first_step;  /* the mean over those that have it */
  NornExample example;
} NornFigure;

/* The histories in which a number is from `least` to `most`. */
typedef struct
{
  double least, most;
  NornEstimate share; /* of all histories */
  NornExample example;
} NornRangeBar;

/* A clause after a step. A history that has stopped stays as it was. The clause's number is the
 * last in a match, and of several matches the greatest. */
typedef struct
{
  guint32 step;
  NornEstimate holds;
  NornExample example, counterexample;
  /* Over the histories in which it has a number; else NAN, and no bars. */
  NornEstimate mean;
  double least, p5, p25, median, p75, p95, most;
  const NornRangeBar *bars; /* at most 40, the least first */
  guint bar_count;
} NornTrendPoint;

typedef struct
{
  const char *clause;
  gboolean has_numbers;
  NornTrendPoint *points; /* from step 0 to the last, at most 101 */
  guint point_count;
} NornTrend;

/* All NAN if the cause never occurred where it might not have. */
typedef struct
{
  double after;        /* the chance of the effect after the cause's first occurrence */
  double otherwise;    /* after the same steps, in histories that had not had the cause by then */
  double margin;       /* `after - otherwise` is within this of the truth, at 95% */
  NornExample example; /* of the one after the other */
} NornImpact;

typedef enum
{
  NORN_UNUSED_EVENT,
  NORN_UNUSED_OUTCOME,
  NORN_UNUSED_RULE,
  NORN_UNUSED_TEXT,
  NORN_N_UNUSED_KINDS
} NornUnusedKind;

/* What occurred in no history. */
typedef struct
{
  NornUnusedKind kind;
  const char *name; /* "Event", "Event/outcome", a rule's relation, or what a text belongs to */
  NornSpan source;
} NornUnused;

typedef struct
{
  NornCompilation *compilation;
  NornPlace start;
  guint64 seed, world_seed;
  guint32 steps, wanted_runs;
  NornPlayer player;
  gboolean reseeds, covers_words;

  guint32 runs; /* so far */
  guint64 steps_taken;
  gboolean is_whole; /* no later one will follow */
  gboolean is_exact; /* but for the impacts, the unused texts and the examples */
  guint32 states;    /* that an exact forecast has found */
  char *why_inexact; /* a sentence or two if it was to be exact and cannot be; else NULL */
  char *fault;       /* what the "fault" stop's example met, or NULL */
  NornSpan fault_source;

  GArray *figures; /* of NornFigure, by kind and then in source order. Breaks are never 0 */
  GArray *trends;  /* of NornTrend, as the request's clauses */
  GArray *unused;  /* of NornUnused, by kind and then in source order */
  guint usable[NORN_N_UNUSED_KINDS]; /* how many of each kind were looked for */

  GPtrArray *impact_events; /* of names */
  GArray *impacts;          /* of NornImpact; see norn_forecast_impact() */
  guint32 impact_runs;      /* they are from the first so many histories */

  /* Private. */
  guint32 branch_number; /* the start's, which stays when other branches are dropped */
  GHashTable *by_name;
  GStringChunk *texts;
  GPtrArray *scripts; /* see totals.h */
} NornForecast;

/* So many histories of 20 steps take about a second at most. */
guint32 norn_forecast_usual_runs (const NornProgram *program);

/* Is given the forecast so far: within some tens of milliseconds, and then about ten times a
 * second. It takes a reference if it keeps it. */
typedef void (*NornForecastWatcher) (NornForecast *so_far, gpointer data);

/* Waits for the whole forecast, and calls `watch`, which may be NULL, on this thread. It fails if
 * it is cancelled, or if a clause or the start has a fault. One that cannot be exact is sampled. */
NornForecast *norn_forecast_run (const NornForecastRequest *request, NornForecastWatcher watch,
                                 gpointer data, GCancellable *cancellable, GError **error);
/* The same, but it returns once it has copied the world. Both functions get `data` in the caller's
 * main context. `watch` is not called after a cancellation, or after `callback`. */
void norn_forecast_run_async (const NornForecastRequest *request, NornForecastWatcher watch,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer data);
NornForecast *norn_forecast_run_finish (GAsyncResult *result, GError **error);

NornForecast *norn_forecast_ref (NornForecast *self);
void norn_forecast_unref (NornForecast *self);

/* These two give NULL if there is none. `detail` may be NULL for "". */
const NornFigure *norn_forecast_find (const NornForecast *self, NornFigureKind kind,
                                      const char *name, const char *detail);
const NornTrend *norn_forecast_find_trend (const NornForecast *self, const char *clause);
/* "Raid", "Raid/repelled", "Famine(Tau)" or "Rescue: done", in the user's language. */
char *norn_figure_label (const NornFigure *figure);
/* As JSON and CSV have it: "event", "outcome" and so on. */
const char *norn_figure_kind_key (NornFigureKind kind);
const char *norn_unused_kind_key (NornUnusedKind kind);

/* Plays an example's whole history as a new branch, and leaves the world at the example's step,
 * where it has yet to settle. The world must have the forecast's program and seed, and the steps up
 * to its start. A failure leaves the history as it was. If the forecast `reseeds`, the world is
 * restarted instead, and loses its history. */
gboolean norn_forecast_play (const NornForecast *self, NornExample example, NornWorld *world,
                             GCancellable *cancellable, GError **error);
/* The seed of an example's world, if the forecast `reseeds`. */
guint64 norn_forecast_example_seed (const NornForecast *self, NornExample example);

static inline const NornFigure *
norn_forecast_figure (const NornForecast *self, guint index)
{
  return &g_array_index (self->figures, NornFigure, index);
}

static inline const char *
norn_unused_file (const NornForecast *self, const NornUnused *unused)
{
  return norn_source_name (norn_compilation_source (self->compilation, unused->source.file));
}

/* Both are indices into `impact_events`. */
static inline const NornImpact *
norn_forecast_impact (const NornForecast *self, guint cause, guint effect)
{
  return &g_array_index (self->impacts, NornImpact, cause * self->impact_events->len + effect);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornForecast, norn_forecast_unref)
