/* A breadth-first search in one world. A state is kept only as its fingerprint and the way from its
 * parent, so the world gets to the next by going back to the ancestor that they share and taking
 * those steps again. States are found in the order of their parents, so that is seldom far. */
#include "analysis/forecast/states.h"

#include <glib/gi18n-lib.h>

#include "analysis/forecast/chooser.h"
#include "analysis/forecast/fingerprint.h"
#include "compiler/build.h"
#include "runtime/history/bookmark.h"

#define DEFAULT_MAX_STATES 1000000U
/* A step costs far more where it needs the rules. */
#define DEFAULT_MAX_RULED_STATES 100000U
#define PASSAGES_PER_STATE 10U
#define STATES_PER_TELLING 64

/* A state on the way to where the world stands. */
typedef struct
{
  guint32 state;
  NornBookmark bookmark;
  NornFingerprint facts;
  gboolean has_moved;
} Waypoint;

typedef struct
{
  NornStates *found;
  NornTotals *totals;
  guint32 max_states;
  NornObserver observer;
  NornChooser chooser;
  NornFingerprinter *fingerprinter;
  NornRows prints; /* by state */
  GArray *way, *ahead;
} Explorer;

static const NornAllocator heap;

void
norn_states_free (NornStates *self)
{
  g_array_unref (self->states);
  g_array_unref (self->passages);
  g_array_unref (self->values);
  g_array_unref (self->answers);
  g_array_unref (self->sightings);
  norn_pool_free (&heap, &self->lists);
  g_free (self);
}

static NornRange
keep_answers (Explorer *self)
{
  GArray *answers = self->found->answers;
  guint32 start = answers->len;

  norn_chooser_list_answers (&self->chooser, answers);
  return (NornRange){ start, answers->len };
}

/* What the observer has found, as a list. It was seen in a state, or in a step from there. */
static guint32
take_list (Explorer *self, guint32 state, gboolean has_step)
{
  GArray *matters = self->observer.matters, *sightings = self->found->sightings;
  guint32 count = matters->len, list;

  for (guint i = 0; i < count && state != NORN_NONE; i++)
    {
      guint32 matter = g_array_index (matters, guint32, i);

      while (sightings->len <= matter)
        g_array_append_vals (sightings, &(NornSighting){ NORN_NONE }, 1);
      if (g_array_index (sightings, NornSighting, matter).state == NORN_NONE)
        g_array_index (sightings, NornSighting, matter) =
            (NornSighting){ state, has_step, has_step ? keep_answers (self) : (NornRange){ 0 } };
    }
  g_array_prepend_val (matters, count);
  list =
      norn_pool_add (&heap, &self->found->lists, &g_array_index (matters, guint32, 0), count + 1);
  norn_need_memory (list != NORN_NONE);
  g_array_set_size (matters, 0);
  return list;
}

/* Finds or adds the one in which the world stands. NORN_NONE if a clause cannot be read. */
static guint32
find_state (Explorer *self, NornFingerprint facts, guint32 parent)
{
  NornObserver *observer = &self->observer;
  NornStates *found = self->found;
  NornFingerprint print = norn_fingerprinter_finish (self->fingerprinter, facts);
  NornState state = { .parent = parent, .depth = self->way->len };
  guint32 words[sizeof print / sizeof (guint32)], index;
  NornCourse course;
  gboolean is_last;

  /* Two endings may leave the same facts. */
  if (observer->pilot.world->ended)
    {
      norn_observer_read_close (observer, NORN_COURSE_ENDED);
      norn_fingerprint_mix (&print, take_list (self, NORN_NONE, FALSE));
    }
  memcpy (words, &print, sizeof print);
  norn_need_memory ((index = norn_rows_add (&heap, &self->prints, words)) != NORN_NONE);
  if (index < found->states->len)
    return index;
  if (!norn_observer_read_clauses (observer))
    return NORN_NONE;
  g_array_append_vals (found->values, observer->values, observer->study->clauses->len);
  state.held = take_list (self, index, FALSE);
  norn_observer_read_close (observer, course = norn_pilot_look (&observer->pilot));
  is_last = course != NORN_COURSE_OPEN || state.depth == observer->study->request.steps;
  state.close = take_list (self, is_last ? index : NORN_NONE, FALSE);
  state.answers = keep_answers (self);
  g_array_append_val (found->states, state);
  return index;
}

static Waypoint *
last_waypoint (const Explorer *self)
{
  return &g_array_index (self->way, Waypoint, self->way->len - 1);
}

static void
add_waypoint (Explorer *self, guint32 state, NornFingerprint facts)
{
  const NornPilot *pilot = &self->observer.pilot;

  g_array_append_vals (
      self->way, &(Waypoint){ state, norn_world_bookmark (pilot->world), facts, pilot->has_moved },
      1);
}

/* From the last waypoint. */
static NornCourse
take_step (Explorer *self)
{
  NornPilot *pilot = &self->observer.pilot;
  NornCourse course;

  norn_world_return (pilot->world, &last_waypoint (self)->bookmark);
  pilot->has_moved = last_waypoint (self)->has_moved;
  course = norn_pilot_catch_up (pilot);
  return course == NORN_COURSE_OPEN ? norn_pilot_step (pilot) : course;
}

/* Makes a state the last waypoint. False if it is cancelled. */
static gboolean
go_to (Explorer *self, guint32 state)
{
  const NornStates *found = self->found;
  const NornState *at;

  for (; (at = norn_states_at (found, state))->depth >= self->way->len
         || g_array_index (self->way, Waypoint, at->depth).state != state;
       state = at->parent)
    g_array_append_val (self->ahead, state);
  g_array_set_size (self->way, at->depth + 1);
  for (; self->ahead->len > 0; g_array_set_size (self->ahead, self->ahead->len - 1))
    {
      state = g_array_index (self->ahead, guint32, self->ahead->len - 1);
      at = norn_states_at (found, state);
      norn_chooser_follow (&self->chooser,
                           &g_array_index (found->answers, guint32, at->answers.start),
                           norn_range_length (at->answers));
      if (take_step (self) != NORN_COURSE_OPEN)
        return FALSE;
      add_waypoint (self, state,
                    norn_fingerprinter_follow (self->fingerprinter, last_waypoint (self)->facts));
    }
  return TRUE;
}

/* False if it is cancelled, or a clause has a fault. */
static gboolean
add_passage (Explorer *self, guint32 from)
{
  NornObserver *observer = &self->observer;
  NornCourse course = take_step (self);
  NornPassage passage = { NORN_NONE, .probability = norn_chooser_probability (&self->chooser) };

  if (course == NORN_COURSE_CANCELLED)
    return FALSE;
  if (course == NORN_COURSE_FAULT && self->totals->fault == NULL && !self->chooser.is_beaten)
    {
      self->totals->fault = g_strdup (observer->pilot.fault);
      self->totals->fault_source = observer->pilot.fault_source;
    }
  if (course == NORN_COURSE_OPEN)
    norn_observer_read_step (observer, FALSE);
  else
    norn_observer_read_close (observer, course);
  passage.matters = take_list (self, from, course == NORN_COURSE_OPEN);
  if (course == NORN_COURSE_OPEN)
    passage.to = find_state (
        self, norn_fingerprinter_follow (self->fingerprinter, last_waypoint (self)->facts), from);
  g_array_append_val (self->found->passages, passage);
  return course != NORN_COURSE_OPEN || passage.to != NORN_NONE;
}

static gboolean
check_limits (const Explorer *self, guint32 depth, GError **error)
{
  const NornStates *found = self->found;

  if (self->chooser.is_beaten)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Step %u rolls dice whose outcomes cannot be listed: they are too many, or "
                    "one of them is a fault."),
                 depth + 1);
  else if (found->states->len > self->max_states)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("There are too many states: over %u by step %u."), self->max_states, depth + 1);
  else if (found->passages->len / PASSAGES_PER_STATE > self->max_states)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("There are too many ways from state to state: over %u by step %u."),
                 self->max_states * PASSAGES_PER_STATE, depth + 1);
  else
    return TRUE;
  return FALSE;
}

static gboolean
give_up (Explorer *self, GError **error)
{
  if (!g_cancellable_set_error_if_cancelled (self->observer.pilot.cancellable, error))
    g_propagate_error (error, g_steal_pointer (&self->observer.error));
  return FALSE;
}

static gboolean
expand (Explorer *self, guint32 state, GError **error)
{
  guint32 first = self->found->passages->len;

  if (!go_to (self, state))
    return give_up (self, error);
  norn_chooser_follow (&self->chooser, NULL, 0);
  do
    {
      if (!add_passage (self, state))
        return give_up (self, error);
      if (!check_limits (self, self->way->len - 1, error))
        return FALSE;
    }
  while (norn_chooser_advance (&self->chooser));
  norn_states_at (self->found, state)->passages = (NornRange){ first, self->found->passages->len };
  return TRUE;
}

static gboolean
explore (Explorer *self, NornHerald *herald, GError **error)
{
  NornStates *found = self->found;
  guint32 steps = self->totals->study->request.steps;

  if (norn_pilot_catch_up (&self->observer.pilot) != NORN_COURSE_OPEN)
    return give_up (self, error);
  norn_chooser_follow (&self->chooser, NULL, 0);
  norn_observer_read_step (&self->observer, TRUE);
  found->opening = take_list (self, 0, FALSE);
  if (find_state (self, (NornFingerprint){ 0 }, NORN_NONE) == NORN_NONE)
    return give_up (self, error);
  add_waypoint (self, 0, (NornFingerprint){ 0 });
  for (guint32 state = 0;
       state < found->states->len && norn_states_at (found, state)->depth < steps; state++)
    {
      if (!expand (self, state, error))
        return FALSE;
      self->totals->states = found->states->len;
      if (state % STATES_PER_TELLING == 0)
        norn_herald_tell (herald, self->totals);
    }
  self->totals->states = found->states->len;
  return TRUE;
}

static guint32
choose_max_states (const NornStudy *study)
{
  if (study->request.max_states > 0)
    return MIN (study->request.max_states, NORN_MAX_STATES);
  return study->program->is_joined ? DEFAULT_MAX_RULED_STATES : DEFAULT_MAX_STATES;
}

static NornStates *
make_states (void)
{
  NornStates *self = g_new0 (NornStates, 1);

  self->states = g_array_new (FALSE, FALSE, sizeof (NornState));
  self->passages = g_array_new (FALSE, FALSE, sizeof (NornPassage));
  self->values = g_array_new (FALSE, FALSE, sizeof (NornClauseValue));
  self->answers = g_array_sized_new (FALSE, FALSE, sizeof (guint32), 1);
  self->sightings = g_array_new (FALSE, FALSE, sizeof (NornSighting));
  return self;
}

NornStates *
norn_states_find (NornTotals *totals, NornHerald *herald, GCancellable *cancellable, GError **error)
{
  g_autoptr (NornStates) found = make_states ();
  g_autoptr (GArray) way = g_array_new (FALSE, FALSE, sizeof (Waypoint));
  g_autoptr (GArray) ahead = g_array_new (FALSE, FALSE, sizeof (guint32));
  Explorer self = { found,
                    totals,
                    choose_max_states (totals->study),
                    .prints = norn_rows_new (sizeof (NornFingerprint) / sizeof (guint32), 0),
                    .way = way,
                    .ahead = ahead };
  gboolean is_whole;

  norn_observer_init (&self.observer, totals->study, cancellable);
  norn_chooser_init (&self.chooser, self.observer.pilot.world);
  self.fingerprinter = norn_fingerprinter_new (totals->study, &self.observer.pilot);
  is_whole = explore (&self, herald, error);
  if (is_whole && totals->coverage != NULL)
    norn_coverage_merge (totals->coverage, self.observer.coverage);
  norn_fingerprinter_free (self.fingerprinter);
  norn_chooser_clear (&self.chooser);
  norn_observer_clear (&self.observer);
  norn_rows_free (&heap, &self.prints);
  return is_whole ? g_steal_pointer (&found) : NULL;
}
