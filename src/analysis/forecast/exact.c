/* Exact figures: probability is poured through the states, a step at a time.
 *
 * Once gives the mean counts, the stops and the clauses. The chance of a matter's first occurrence
 * takes a pouring of its own, from which a history is drained as soon as it has the matter. Several
 * such *lanes* go side by side.
 */
#include "analysis/forecast/exact.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "analysis/forecast/states.h"

#define LANES 8
/* Passages, over all steps and pourings. */
#define MAX_WORK 1e9

typedef struct
{
  double lanes[LANES];
} Mass;

/* The probability of being in each state after a step. */
typedef struct
{
  Mass *masses;
  gboolean *is_live;
  guint32 *live, live_count;
} Layer;

typedef struct
{
  const NornStates *found;
  NornTotals *exact;
  GCancellable *cancellable;
  Layer now, next;
  double work;

  double *rest;      /* by state: the probability of having stopped there */
  GPtrArray *orders; /* by clause: the states, by their numbers */
  guint8 *drains;    /* by list: a bit for each lane whose matter it has */
  NornSums firsts[LANES];
} Pourer;

static Layer
make_layer (guint32 states)
{
  return (Layer){ g_new0 (Mass, states), g_new0 (gboolean, states), g_new (guint32, states) };
}

static void
free_layer (Layer *layer)
{
  g_free (layer->masses);
  g_free (layer->is_live);
  g_free (layer->live);
}

static inline Mass *
enter (Layer *layer, guint32 state)
{
  if (!layer->is_live[state])
    {
      layer->is_live[state] = TRUE;
      layer->live[layer->live_count++] = state;
    }
  return &layer->masses[state];
}

static void
turn_layers (Pourer *self)
{
  Layer spent = self->now;

  for (; spent.live_count > 0; spent.live_count--)
    {
      spent.masses[spent.live[spent.live_count - 1]] = (Mass){ 0 };
      spent.is_live[spent.live[spent.live_count - 1]] = FALSE;
    }
  self->now = self->next;
  self->next = spent;
}

static const NornPassage *
passage_at (const Pourer *self, guint32 index)
{
  return &g_array_index (self->found->passages, NornPassage, index);
}

/* A stop's matters occur only once. */
static void
count_list (Pourer *self, guint32 list, double mass, guint32 step, gboolean is_stop)
{
  const guint32 *matters = norn_states_list (self->found, list);

  for (guint32 i = 1; i <= matters[0]; i++)
    {
      NornSums *sums = norn_totals_sums (self->exact, matters[i]);

      sums->counts += mass;
      sums->histories += is_stop ? mass : 0;
      sums->firsts += is_stop ? mass * step : 0;
    }
}

static NornClauseValue
read_value (const Pourer *self, guint32 state, guint clause)
{
  return g_array_index (self->found->values, NornClauseValue,
                        (gsize) state * self->exact->study->clauses->len + clause);
}

static void
record_clauses (Pourer *self, guint32 moment)
{
  guint clauses = self->exact->study->clauses->len;

  for (guint clause = 0; clause < clauses; clause++)
    for (guint i = 0; i < self->found->states->len; i++)
      {
        guint32 state = g_array_index ((GArray *) self->orders->pdata[clause], guint32, i);
        double mass = self->now.masses[state].lanes[0] + self->rest[state];

        if (mass > 0)
          norn_digest_add (&self->exact->digests[moment * clauses + clause],
                           read_value (self, state, clause), mass, (NornExample){ NORN_NONE });
      }
}

static void
pour_state (Pourer *self, guint32 index, guint32 step)
{
  const NornState *state = norn_states_at (self->found, index);
  double mass = self->now.masses[index].lanes[0];

  count_list (self, state->held, mass, step, FALSE);
  if (step == self->exact->study->request.steps)
    {
      count_list (self, state->close, mass, step, TRUE);
      return;
    }
  self->work += norn_range_length (state->passages);
  for (guint32 i = state->passages.start; i < state->passages.end; i++)
    {
      const NornPassage *passage = passage_at (self, i);

      count_list (self, passage->matters, mass * passage->probability, step,
                  passage->to == NORN_NONE);
      *(passage->to != NORN_NONE ? enter (&self->next, passage->to)->lanes : &self->rest[index]) +=
          mass * passage->probability;
    }
}

static gboolean
may_go_on (const Pourer *self)
{
  return self->now.live_count > 0 && self->work <= MAX_WORK
         && !g_cancellable_is_cancelled (self->cancellable);
}

static void
pour_all (Pourer *self)
{
  const NornStudy *study = self->exact->study;
  guint32 moment = 0;

  enter (&self->now, 0)->lanes[0] = 1;
  count_list (self, self->found->opening, 1, 0, FALSE);
  for (guint32 step = 0; may_go_on (self); step++)
    {
      if (step == norn_study_step_at (study, moment))
        record_clauses (self, moment++);
      for (guint32 i = 0; i < self->now.live_count; i++)
        pour_state (self, self->now.live[i], step);
      turn_layers (self);
    }
  while (moment < study->moments)
    record_clauses (self, moment++);
}

/* Into a state of the next layer, by a step that has some lanes' matters. */
static inline void
arrive (Pourer *self, const Mass *from, const NornPassage *passage, guint32 step)
{
  guint drains = self->drains[passage->matters]
                 | self->drains[norn_states_at (self->found, passage->to)->held];
  Mass *to = enter (&self->next, passage->to);

  for (guint lane = 0; lane < LANES; lane++)
    {
      double mass = from->lanes[lane] * passage->probability;

      if ((drains >> lane & 1) == 0)
        to->lanes[lane] += mass;
      else
        {
          self->firsts[lane].histories += mass;
          self->firsts[lane].firsts += mass * step;
        }
    }
}

static void
mark_drains (Pourer *self, const GArray *lists, const guint32 *matters, guint count)
{
  for (guint i = 0; i < lists->len; i++)
    {
      guint32 list = g_array_index (lists, guint32, i);
      const guint32 *own = norn_states_list (self->found, list);

      self->drains[list] = 0;
      for (guint32 at = 1; at <= own[0]; at++)
        for (guint lane = 0; lane < count; lane++)
          self->drains[list] |= (own[at] == matters[lane]) << lane;
    }
}

static void
pour_lanes (Pourer *self, const guint32 *matters, guint count)
{
  guint32 steps = self->exact->study->request.steps;
  Mass whole;

  for (guint lane = 0; lane < LANES; lane++)
    {
      whole.lanes[lane] = 1;
      self->firsts[lane] = (NornSums){ 0 };
    }
  arrive (self, &whole, &(NornPassage){ 0, self->found->opening, 1 }, 0);
  turn_layers (self);
  for (guint32 step = 1; may_go_on (self); step++)
    {
      for (guint32 i = 0; step <= steps && i < self->now.live_count; i++)
        for (NornRange own = norn_states_at (self->found, self->now.live[i])->passages;
             own.start < own.end; own.start++)
          if (passage_at (self, own.start)->to != NORN_NONE)
            arrive (self, &self->now.masses[self->now.live[i]], passage_at (self, own.start), step);
      turn_layers (self);
    }
  for (guint lane = 0; lane < count; lane++)
    {
      norn_totals_sums (self->exact, matters[lane])->histories = self->firsts[lane].histories;
      norn_totals_sums (self->exact, matters[lane])->firsts = self->firsts[lane].firsts;
    }
}

static void
add_list (Pourer *self, GArray *lists, guint32 list)
{
  if (self->drains[list] == 0)
    g_array_append_val (lists, list);
  self->drains[list] = 1;
}

/* The matters that the first pouring counted, but not at a stop, may come more than once. */
static void
pour_firsts (Pourer *self)
{
  const NornStates *found = self->found;
  g_autoptr (GArray) matters = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) lists = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 matter = 0; matter < self->exact->sums->len; matter++)
    if (norn_totals_sums (self->exact, matter)->counts > 0
        && norn_totals_sums (self->exact, matter)->histories == 0)
      g_array_append_val (matters, matter);
  add_list (self, lists, found->opening);
  for (guint i = 0; i < found->states->len; i++)
    add_list (self, lists, norn_states_at (found, i)->held);
  for (guint i = 0; i < found->passages->len; i++)
    add_list (self, lists, passage_at (self, i)->matters);
  self->work *= 1 + ceil ((double) matters->len / LANES);
  for (guint first = 0; first < matters->len && self->work <= MAX_WORK
                        && !g_cancellable_is_cancelled (self->cancellable);
       first += LANES)
    {
      const guint32 *own = &g_array_index (matters, guint32, first);

      mark_drains (self, lists, own, MIN (matters->len - first, LANES));
      pour_lanes (self, own, MIN (matters->len - first, LANES));
    }
}

static gint
compare_numbers (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *numbers = data;
  double one = numbers[*(const guint32 *) a], other = numbers[*(const guint32 *) b];

  return (one > other) - (one < other);
}

/* In this order, a digest only ever grows at its end. */
static GArray *
order_states (const Pourer *self, guint clause)
{
  guint32 count = self->found->states->len;
  g_autofree double *numbers = g_new (double, count);
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), count);

  for (guint32 state = 0; state < count; state++)
    {
      numbers[state] = fmin (read_value (self, state, clause).number, INFINITY);
      g_array_append_val (order, state);
    }
  g_array_sort_with_data (order, compare_numbers, numbers);
  return order;
}

static gboolean
pour (const NornStates *found, NornTotals *exact, GCancellable *cancellable, GError **error)
{
  guint32 states = found->states->len;
  g_autofree double *rest = g_new0 (double, states);
  g_autofree guint8 *drains = g_new0 (guint8, found->lists.words.count);
  g_autoptr (GPtrArray) orders = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Pourer self = { found, exact,  cancellable, make_layer (states), make_layer (states), 0,
                  rest,  orders, drains };

  for (guint i = 0; i < exact->study->clauses->len; i++)
    g_ptr_array_add (orders, order_states (&self, i));
  pour_all (&self);
  pour_firsts (&self);
  free_layer (&self.now);
  free_layer (&self.next);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (self.work > MAX_WORK)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("There are too many steps to follow through %u states."), states);
  return self.work <= MAX_WORK;
}

static void
prepend_step (const NornStates *found, GArray *script, NornRange answers)
{
  guint32 count = norn_range_length (answers);

  g_array_prepend_vals (script, &g_array_index (found->answers, guint32, answers.start), count);
  g_array_prepend_val (script, count);
}

/* For a matter that no sampled history had. */
static NornExample
script_example (const NornStates *found, NornTotals *totals, guint32 matter)
{
  const NornForecastRequest *request = &totals->study->request;
  const NornSighting *sighting = matter < found->sightings->len
                                     ? &g_array_index (found->sightings, NornSighting, matter)
                                     : NULL;
  GArray *script;

  if (sighting == NULL || sighting->state == NORN_NONE || request->reseeds)
    return (NornExample){ NORN_NONE };
  script = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (sighting->has_step)
    prepend_step (found, script, sighting->answers);
  for (guint32 state = sighting->state; state != 0; state = norn_states_at (found, state)->parent)
    prepend_step (found, script, norn_states_at (found, state)->answers);
  g_ptr_array_add (totals->scripts, script);
  return (NornExample){ request->runs + totals->scripts->len - 1,
                        norn_states_at (found, sighting->state)->depth + sighting->has_step };
}

static void
adopt (NornTotals *totals, NornTotals *exact, const NornStates *found)
{
  GArray *sampled_sums = totals->sums;
  NornDigest *sampled_digests = totals->digests;

  for (guint32 matter = 0; matter < exact->sums->len; matter++)
    {
      NornSums *sums = norn_totals_sums (exact, matter);

      sums->example = norn_totals_sums (totals, matter)->example;
      if (sums->example.run == NORN_NONE && sums->histories > 0)
        sums->example = script_example (found, totals, matter);
    }
  for (guint i = 0; i < norn_study_count_digests (totals->study); i++)
    norn_digest_borrow_examples (&exact->digests[i], &totals->digests[i]);
  totals->sums = exact->sums;
  totals->digests = exact->digests;
  totals->is_exact = TRUE;
  exact->sums = sampled_sums;
  exact->digests = sampled_digests;
}

gboolean
norn_totals_make_exact (NornTotals *totals, NornHerald *herald, GCancellable *cancellable,
                        GError **error)
{
  NornStudy *study = totals->study;
  g_autoptr (NornTotals) exact = norn_totals_new (study);
  g_autoptr (NornStates) found = NULL;
  g_autoptr (GError) failure = NULL;

  if (study->request.reseeds && study->world->rules.starts_by_chance)
    {
      totals->why_inexact =
          g_strdup (_ ("The start itself is left to chance, and those rolls cannot be listed."));
      return TRUE;
    }
  found = norn_states_find (totals, herald, cancellable, &failure);
  if (found != NULL && pour (found, exact, cancellable, &failure))
    adopt (totals, exact, found);
  else if (g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    totals->why_inexact = g_strdup (failure->message);
  else
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return TRUE;
}
