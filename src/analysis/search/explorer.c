#include "analysis/search/explorer.h"

#include <glib/gi18n-lib.h>

#include "compiler/build.h"
#include "compiler/review.h"
#include "runtime/history/bookmark.h"
#include "runtime/world.h"

#define SLICE 500
#define STEP_COST 200
/* It stands for memory more than for time. */
#define STATE_COST 500
#define REPORT_SPACING 1000000
#define MAX_OPTIONS 1000

/* ---- Work ---- */

gboolean
norn_explorer_spend (NornExplorer *self, gint64 work)
{
  self->spent += work;
  if (self->spent >= self->next_report && self->limits.watch != NULL)
    {
      self->next_report = self->spent + REPORT_SPACING;
      self->limits.watch (self->limits.data, self->states->len,
                          MIN (1, (double) self->spent / (double) self->limits.budget));
    }
  if (self->spent > self->allowed || g_cancellable_is_cancelled (self->limits.cancellable))
    self->gaps |= NORN_GAP_BUDGET;
  return (self->gaps & NORN_GAP_BUDGET) == 0;
}

static NornStatus
settle (NornExplorer *self)
{
  NornStatus status;
  gint64 budget;

  do
    {
      budget = SLICE;
      status = norn_rules_catch_up (self->world, &budget);
      norn_need_memory (status != NORN_NO_MEMORY);
      if (!norn_explorer_spend (self, SLICE - budget))
        return NORN_BUDGET_SPENT;
    }
  while (status == NORN_BUDGET_SPENT);
  return status;
}

NornStatus
norn_explorer_catch_up (NornExplorer *self)
{
  NornStatus status = settle (self);

  if (status != NORN_OK)
    return status;
  do
    status = norn_world_plan (self->world, SLICE);
  while (status == NORN_BUDGET_SPENT && norn_explorer_spend (self, SLICE));
  norn_need_memory (status != NORN_NO_MEMORY);
  return status;
}

gboolean
norn_explorer_go_to (NornExplorer *self, const NornState *state)
{
  NornPlace now = self->world->place;

  if (now.branch != state->place.branch || now.step != state->place.step)
    norn_world_seek (self->world, state->place);
  if (norn_explorer_catch_up (self) != NORN_OK)
    self->gaps |= NORN_GAP_BUDGET;
  return (self->gaps & NORN_GAP_BUDGET) == 0;
}

/* ---- Telling states apart ---- */

/* Which subquests open depends on the plan, and the plan on the way that led here. */
static gboolean
plan_matters (const NornExplorer *self, guint32 quest)
{
  const NornQuestbook *book = &self->program->questbook;
  const NornStanding *standings = self->world->saga.standings.at;

  for (NornRange own = book->quests.at[quest].subquests;
       own.start < own.end && standings[quest].plan.length > 0; own.start++)
    {
      guint32 subquest = book->indices.at[own.start];

      if (standings[subquest].status == NORN_QUEST_INACTIVE || self->can_close[subquest])
        return TRUE;
    }
  return FALSE;
}

static guint64
make_key (const NornExplorer *self, NornFingerprint facts)
{
  const NornWorld *world = self->world;
  guint64 key = norn_mix (facts.halves[1] + 2ULL * world->last_drawer + world->ended);

  for (guint32 quest = 0; quest < world->saga.standings.count; quest++)
    {
      NornStanding standing = world->saga.standings.at[quest];

      key = norn_mix (key + 16ULL * standing.goal + 2ULL * standing.status
                      + (standing.grounds == NORN_GROUNDS_COMMAND));
      if (plan_matters (self, quest))
        key = norn_mix (key + norn_plan_hash (world, standing.plan));
    }
  return self->counts_steps ? norn_mix (key + world->place.step) : key;
}

static const NornState *
find_state (const NornExplorer *self, const NornState *from)
{
  guint64 key = make_key (self, norn_fact_summer_follow (self->summer, self->world, from->facts));

  return self->merges ? g_hash_table_lookup (self->known, &key) : NULL;
}

/* If the quests have stood so with these very facts, planning would only leave them so. */
static gboolean
may_skip_planning (const NornExplorer *self, const NornRouteStep *step)
{
  const NornQuestbook *book = &self->program->questbook;

  for (guint32 quest = 0; quest < book->quests.count; quest++)
    {
      NornStanding standing = norn_world_standing (self->world, quest);

      if (plan_matters (self, quest)
          || (standing.grounds == NORN_GROUNDS_COMMAND
              && norn_standing_can_change (&book->quests.at[quest], &standing)))
        return FALSE;
    }
  return step->kind != NORN_STEP_MOVED
         || norn_range_length (book->actions.at[step->move.action].commands) == 0;
}

static const NornState *
keep_state (NornExplorer *self, const NornState *from, const NornRouteStep *step)
{
  NornState *state = g_new0 (NornState, 1);

  if (from != NULL)
    *state = (NornState){ .facts = norn_fact_summer_follow (self->summer, self->world, from->facts),
                          .parent = from,
                          .depth = from->depth + 1,
                          .step = norn_route_step_copy (self->program, step) };
  state->key = make_key (self, state->facts);
  state->index = self->states->len;
  state->place = self->world->place;
  g_ptr_array_add (self->states, state);
  self->spent += STATE_COST;
  return state;
}

static void
free_state (gpointer state)
{
  norn_route_step_clear (&((NornState *) state)->step);
  g_free (state);
}

/* Without a clock, `Was` and `happened` tell the time by the step. */
static gboolean
counts_steps (const NornProgram *program, gboolean has_time)
{
  gboolean has_events = has_time;

  for (guint32 event = 0; event < program->events.count; event++)
    has_events |= program->events.at[event].trigger != NORN_TRIGGER_CHANCE;
  return norn_program_counts_steps (program)
         || (program->clock == NORN_NONE && program->ties.happened != NORN_NONE && has_events);
}

static void
read_actions (NornExplorer *self)
{
  const NornQuestbook *book = &self->program->questbook;

  self->is_init = g_new (guint8, book->actions.count);
  self->can_close = g_new0 (guint8, book->quests.count);
  for (guint32 action = 0; action < book->actions.count; action++)
    {
      self->is_init[action] = norn_action_is_init (self->world, action);
      for (NornRange own = book->actions.at[action].commands;
           own.start < own.end && !self->is_init[action]; own.start++)
        if (book->commands.at[own.start].status == NORN_QUEST_INACTIVE)
          self->can_close[book->commands.at[own.start].quest] = TRUE;
    }
}

NornExplorer *
norn_explorer_new (const NornWorld *world, gboolean has_time, const NornSearchLimits *limits)
{
  NornExplorer *self = g_new0 (NornExplorer, 1);

  norn_need_memory (norn_world_copy (world, &self->world) == NORN_OK);
  norn_world_seek (self->world, world->place);
  self->program = world->program;
  self->limits = *limits;
  self->allowed = limits->budget;
  self->states = g_ptr_array_new_with_free_func (free_state);
  self->known = g_hash_table_new (g_int64_hash, g_int64_equal);
  self->has_time = has_time;
  self->counts_steps = counts_steps (self->program, has_time);
  self->merges = TRUE;
  self->summer = norn_fact_summer_new (self->program);
  read_actions (self);
  if (norn_explorer_catch_up (self) == NORN_OK)
    g_hash_table_add (self->known, (gpointer) keep_state (self, NULL, NULL));
  self->world->forks.is_watched = true;
  return self;
}

gboolean
norn_explorer_check (const NornExplorer *self, GError **error)
{
  g_autofree char *fault = NULL;

  if (g_cancellable_set_error_if_cancelled (self->limits.cancellable, error))
    return FALSE;
  if (self->states->len > 0 || self->gaps != 0)
    return TRUE;
  fault = norn_describe_fault (self->world);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, fault);
  return FALSE;
}

void
norn_explorer_free (NornExplorer *self)
{
  g_hash_table_unref (self->known);
  g_ptr_array_unref (self->states);
  norn_world_free (self->world);
  norn_fact_summer_free (self->summer);
  g_free (self->is_init);
  g_free (self->can_close);
  g_free (self);
}

/* ---- Taking steps ---- */

/* The same step, with a wish for each of the first `count` forks that the world has just passed. */
static NornRouteStep
repeat_forks (const NornExplorer *self, NornRouteStep step, guint count)
{
  step.n_wishes = 0;
  step = norn_route_step_copy (self->program, &step);
  step.wishes = g_new (guint64, count);
  for (; step.n_wishes < count; step.n_wishes++)
    step.wishes[step.n_wishes] = self->world->forks.all.at[step.n_wishes].taken;
  return step;
}

static NornStatus
take (NornExplorer *self, const NornRouteStep *step)
{
  NornStatus status;

  norn_forks_clear (&self->world->forks);
  status = norn_route_step_ask (step, self->world);
  norn_need_memory (status != NORN_NO_MEMORY);
  if (status == NORN_OK)
    status = settle (self);
  self->spent += STEP_COST + self->world->forks.options.count;
  return status;
}

/* Each fork that had no wish leads to a step for every option that it did not take. */
static void
list_alternatives (NornExplorer *self, const NornRouteStep *step, GArray *steps)
{
  const NornForks *forks = &self->world->forks;

  for (guint i = step->n_wishes; i < forks->all.count; i++)
    {
      NornRange options = forks->all.at[i].options;
      guint64 count = norn_range_length (options), tried = MIN (count, MAX_OPTIONS);

      if (tried < count)
        self->gaps |= NORN_GAP_CHANCES;
      for (guint64 j = 0; j < tried && tried > 1; j++)
        {
          guint64 key = forks->options.at[options.start + j * (count - 1) / (tried - 1)];
          NornRouteStep other;

          if (key == forks->all.at[i].taken)
            continue;
          other = repeat_forks (self, *step, i + 1);
          other.wishes[i] = key;
          g_array_append_val (steps, other);
          self->spent += STEP_COST;
        }
    }
}

static gboolean
try_step (NornExplorer *self, const NornState *from, const NornRouteStep *step, GArray *steps,
          NornArrivalVisitor visit, gpointer data)
{
  NornBookmark bookmark = norn_world_bookmark (self->world);
  NornStatus status = take (self, step);
  g_auto (NornRouteStep) taken = repeat_forks (self, *step, self->world->forks.all.count);
  const NornState *to = NULL;
  gboolean is_new = FALSE, goes_on = TRUE;

  if (status == NORN_OK && may_skip_planning (self, step))
    to = find_state (self, from);
  if (status == NORN_OK && to == NULL && (status = norn_explorer_catch_up (self)) == NORN_OK
      && (is_new = (to = find_state (self, from)) == NULL))
    g_hash_table_add (self->known, (gpointer) (to = keep_state (self, from, &taken)));
  if (self->world->forks.is_partial)
    self->gaps |= NORN_GAP_CHANCES;
  list_alternatives (self, step, steps);
  if (status == NORN_OK)
    goes_on = visit (data, from, &taken, to, is_new);
  if (!is_new)
    norn_world_return (self->world, &bookmark);
  return goes_on;
}

gboolean
norn_explorer_expand (NornExplorer *self, const NornState *state, NornArrivalVisitor visit,
                      gpointer data)
{
  g_autoptr (GArray) steps = norn_route_new ();

  if (!norn_explorer_go_to (self, state))
    return FALSE;
  norn_explorer_list_turns (self, steps);
  norn_explorer_list_moves (self, steps);
  for (guint i = 0; i < steps->len; i++)
    {
      /* Trying it may move the array. */
      NornRouteStep step = *norn_route_step (steps, i);

      if (!norn_explorer_go_to (self, state) || !try_step (self, state, &step, steps, visit, data))
        return FALSE;
    }
  return (self->gaps & NORN_GAP_BUDGET) == 0;
}

/* False if every fork went that way already. */
static gboolean
lean_forks (const NornForks *forks, NornRouteStep *step, int lean)
{
  gboolean differs = FALSE;

  for (guint i = 0; i < step->n_wishes; i++)
    {
      NornRange options = forks->all.at[i].options;

      step->wishes[i] = forks->options.at[lean > 0 ? options.end - 1 : options.start];
      differs |= step->wishes[i] != forks->all.at[i].taken;
    }
  return differs;
}

const NornState *
norn_explorer_advance (NornExplorer *self, const NornState *from, const NornRouteStep *step,
                       int lean)
{
  g_auto (NornRouteStep) taken = { 0 };
  NornBookmark bookmark;
  NornStatus status;

  if (!norn_explorer_go_to (self, from))
    return NULL;
  bookmark = norn_world_bookmark (self->world);
  status = take (self, step);
  taken = repeat_forks (self, *step, self->world->forks.all.count);
  if (status == NORN_OK && lean != 0 && lean_forks (&self->world->forks, &taken, lean))
    {
      norn_world_return (self->world, &bookmark);
      return norn_explorer_advance (self, from, &taken, 0);
    }
  if (status == NORN_OK && norn_explorer_catch_up (self) == NORN_OK)
    return keep_state (self, from, &taken);
  norn_world_return (self->world, &bookmark);
  return NULL;
}

GArray *
norn_explorer_trace (const NornExplorer *self, const NornState *state, const NornRouteStep *last)
{
  GArray *route = g_array_set_size (norn_route_new (), state->depth + (last != NULL));

  if (last != NULL)
    g_array_index (route, NornRouteStep, state->depth) = norn_route_step_copy (self->program, last);
  for (; state->parent != NULL; state = state->parent)
    g_array_index (route, NornRouteStep, state->depth - 1) =
        norn_route_step_copy (self->program, &state->step);
  return route;
}

static const char *
describe_gap (guint gap)
{
  switch (gap)
    {
    case NORN_GAP_BUDGET:
      return _ ("The budget ran out.");
    case NORN_GAP_OPEN_PLAYS:
      return _ ("A player’s event was not tried, since its “when” does not bind all its “params”.");
    case NORN_GAP_CHANCES:
      return _ ("Some casts, rolls or outcomes were not tried.");
    case NORN_GAP_QUESTIONS:
      return _ ("The clause was too much work to test at some steps.");
    default:
      return _ ("A quest’s status was unknown at some steps, since its search met a limit.");
    }
}

void
norn_gaps_describe (guint gaps, GPtrArray *sentences)
{
  for (guint gap = 1; gap <= gaps; gap *= 2)
    if (gaps & gap)
      g_ptr_array_add (sentences, g_strdup (describe_gap (gap)));
}
