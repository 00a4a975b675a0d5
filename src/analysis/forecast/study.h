/* What the workers of one forecast share: its request, and the *matters* that they count.
 *
 * A matter is what a figure is about. Events are the first, by their own numbers, and outcomes
 * follow. Only breaks are added on the way, so only their numbers depend on the threads.
 */
#pragma once

#include "analysis/forecast/forecast.h"
#include "runtime/world.h"

typedef struct
{
  NornFigureKind kind;
  guint32 subject, detail; /* as the figure's, but by number. The latter may be NORN_NONE */
} NornMatter;

typedef struct
{
  NornForecastRequest request; /* with its own world, which has caught up once it is opened */
  NornWorld *world;
  const NornProgram *program;
  GStrv clause_texts, impact_events;
  GPtrArray *clauses;      /* of NornRequest */
  guint32 stride, moments; /* clauses are recorded at every so many steps, and at the last */

  /* The first matter of a kind. A quest has one for each status. */
  guint32 first_stop, first_quest, first_clause;
  GArray *endings;    /* by the matter of an event or outcome: that of its ending, or NORN_NONE */
  GArray *storylines; /* by storyline: the matter of its ruleset's first event, or NORN_NONE */

  GMutex lock; /* for the rest */
  GArray *matters;
  GHashTable *breaks;
} NornStudy;

#define NORN_N_QUEST_STATUSES (NORN_QUEST_UNKNOWN + 1)

/* This is quick. */
NornStudy *norn_study_new (const NornForecastRequest *request);
void norn_study_free (NornStudy *self);
gboolean norn_study_open (NornStudy *self, GCancellable *cancellable, GError **error);
NornWorld *norn_study_copy_world (const NornStudy *self);
/* `deed` is as the pilot has it. */
guint32 norn_study_find_break (NornStudy *self, guint32 quest, guint32 deed);
/* A copy, for g_array_unref(). */
GArray *norn_study_list_matters (NornStudy *self);

static inline guint32
norn_study_step_at (const NornStudy *self, guint32 moment)
{
  return MIN (moment * self->stride, self->request.steps);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornStudy, norn_study_free)
