/* Small random quests, and a plain reading of them to check the planner against. */
#pragma once

#include <glib.h>

#include "runtime/quests/solver.h"

#define SKETCH_MAX_OBJECTS 6
#define SKETCH_MAX_RELATIONS 7

/* A flag for each relation and pair of objects. */
typedef struct
{
  guint64 words[SKETCH_MAX_RELATIONS];
} SketchState;

/* A book with one quest of one goal, which does not hold at the start. */
typedef struct
{
  NornQuestbook book;
  SketchState start;
  GArray *moves; /* of NornMove: all that a plan may use, in source order */
} Sketch;

Sketch *sketch_new_random (guint32 seed);
void sketch_free (Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Sketch, sketch_free)

/* As a solver takes them. `shuffler` may be NULL; with one, some are repeated too. */
NornIndices sketch_list_facts (const Sketch *sketch, const SketchState *state,
                               const NornAllocator *allocator, GRand *shuffler);
gboolean sketch_holds (const Sketch *sketch, const SketchState *state, const uint32_t *fact);
gboolean sketch_is_goal (const Sketch *sketch, const SketchState *state);
/* FALSE, with the state unchanged, if the move does not apply. */
gboolean sketch_apply (const Sketch *sketch, SketchState *state, const NornMove *move);
/* The facts that can come to hold if nothing is removed and every `~` is met. */
SketchState sketch_relax (const Sketch *sketch);

/* What breadth-first search finds. */
typedef struct
{
  GArray *states; /* all that can be reached, unless there are more than were asked for */
  GArray *plan;   /* the first shortest one in source order, or NULL */
  gboolean is_complete;
} SketchSurvey;

SketchSurvey *sketch_survey (const Sketch *sketch, const SketchState *start, guint max_states);
void sketch_survey_free (SketchSurvey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SketchSurvey, sketch_survey_free)

GArray *sketch_read_plan (const Sketch *sketch, NornVerdictOnGoal verdict);
/* Whether the goal is reached without step `left_out` and all that do not apply. */
gboolean sketch_works_without (const Sketch *sketch, SketchState state, GArray *plan,
                               guint left_out);
/* Each move is one that a plan may use and applies, the goal is reached, and no step is needless.
 */
void sketch_assert_good_plan (const Sketch *sketch, SketchState state, GArray *plan);
