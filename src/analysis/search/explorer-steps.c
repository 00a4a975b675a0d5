/* Listing the steps that can be taken, in an order that depends only on the facts. */
#include "analysis/search/explorer.h"
#include "compiler/build.h"
#include "compiler/lookup.h"

typedef struct
{
  const NornProgram *program;
  GArray *steps;
  guint *gaps;
} Menu;

void
norn_explorer_list_turns (NornExplorer *self, GArray *steps)
{
  guint32 storyline = norn_world_next_storyline (self->world);
  NornStorylineInfo info;
  NornRange events;

  if (!self->has_time || norn_world_status (self->world) != NORN_OK)
    return;
  if (storyline == NORN_NONE)
    {
      g_array_append_val (steps, ((NornRouteStep){ NORN_STEP_TICK, NORN_NONE }));
      return;
    }
  info = norn_world_storyline (self->world, storyline);
  events = self->program->rulesets.at[info.ruleset].events;
  self->spent += norn_range_length (events);
  for (guint32 event = events.start; event < events.end; event++)
    if (self->program->events.at[event].trigger == NORN_TRIGGER_CHANCE
        && norn_world_is_eligible (self->world, storyline, event))
      g_array_append_val (steps,
                          ((NornRouteStep){ NORN_STEP_FORCED, event, g_strdup (info.name) }));
}

static bool
add_play (void *data, const NornPlay *play)
{
  Menu *self = data;

  if (norn_program_count_params (self->program, play->event) > 0 && play->arguments[0] == NULL)
    *self->gaps |= NORN_GAP_OPEN_PLAYS;
  else
    g_array_append_val (self->steps,
                        ((NornRouteStep){ NORN_STEP_PLAYED, play->event,
                                          .play = norn_play_copy (self->program, play) }));
  return true;
}

static bool
add_move (void *data, const NornMove *move)
{
  g_array_append_val (((Menu *) data)->steps,
                      ((NornRouteStep){ NORN_STEP_MOVED, NORN_NONE, .move = *move }));
  return true;
}

static gint
compare_moves (gconstpointer a, gconstpointer b, gpointer data)
{
  const NornMove *one = &((const NornRouteStep *) a)->move,
                 *other = &((const NornRouteStep *) b)->move;

  for (guint32 i = 0; i < norn_action_arity (data, one->action); i++)
    if (one->objects[i] != other->objects[i])
      return one->objects[i] < other->objects[i] ? -1 : 1;
  return 0;
}

void
norn_explorer_list_moves (NornExplorer *self, GArray *steps)
{
  const NornQuestbook *book = &self->program->questbook;
  Menu menu = { self->program, steps, &self->gaps };
  /* Each move that is listed takes memory, and would take a step to try. */
  gint64 allowance = self->limits.budget / 64, budget = allowance;
  NornStatus status = NORN_OK;

  for (guint32 event = 0; event < self->program->events.count && status == NORN_OK; event++)
    if (self->program->events.at[event].trigger == NORN_TRIGGER_PLAYER)
      status = norn_world_visit_plays (self->world, event, &budget, add_play, &menu);
  for (guint32 action = 0; action < book->actions.count && status == NORN_OK; action++)
    {
      guint first = steps->len;

      if (!self->is_init[action])
        status = norn_world_visit_moves (self->world, action, &budget, add_move, &menu);
      if (steps->len > first)
        g_qsort_with_data (&g_array_index (steps, NornRouteStep, first),
                           (gint) (steps->len - first), sizeof (NornRouteStep), compare_moves,
                           (gpointer) book);
    }
  norn_need_memory (status != NORN_NO_MEMORY);
  self->spent += allowance - budget;
  if (status != NORN_OK)
    self->gaps |= NORN_GAP_BUDGET;
}
