/* After an edit, the history is replayed from the *baseline*: the world as the designer last played
 * it. So the mark for the first difference survives further typing, and goes when the edit is
 * undone. Taking a step makes the present world the baseline.
 */
#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/playback-private.h"
#include "app/model/replay-job.h"
#include "app/model/step-text.h"
#include "compiler/language.h"
#include "compiler/review.h"
#include "compiler/rules/request.h"

/* A half-typed rule must not take the gigabytes that the runtime would allow. */
#define MAX_FACTS 25000000
#define PLAY_INTERVAL_MS 600
#define RUN_SLICE 256
/* Work on the rules, between two looks at the clock. */
#define SETTLE_SLICE 50000
#define MAX_REROLL_TRIES 10000

G_DEFINE_FINAL_TYPE (NornPlayback, norn_playback, G_TYPE_OBJECT)

enum
{
  PROGRAM_CHANGED,
  CHANGED,
  SELECTION_CHANGED,
  PLANNING,
  REFUSED,
  REVIEWED,
  PROPOSAL_ENDED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static NornHeldWorld *
take_snapshot (NornPlayback *self)
{
  return norn_held_world_copy (self->held);
}

static void start_replay (NornPlayback *self, NornCompilation *compilation);

/* `refusal` is NULL if the step was taken. */
static void
end_proposal (NornPlayback *self, const char *refusal)
{
  gboolean was_told = FALSE;

  if (!self->awaits_proposal)
    return;
  self->awaits_proposal = FALSE;
  if (refusal == NULL)
    norn_playback_history_changed (self);
  g_signal_emit (self, signals[PROPOSAL_ENDED], 0, refusal, &was_told);
  if (refusal != NULL && !was_told)
    g_signal_emit (self, signals[REFUSED], 0, refusal);
}

/* Works on the rules for part of a frame. False once there is no more to do. */
static gboolean
settle_a_while (NornPlayback *self)
{
  gint64 deadline = g_get_monotonic_time () + NORN_FRAME_SHARE_MICROSECONDS;
  g_autofree char *refusal = NULL;
  NornStatus status;

  if (!norn_world_has_proposal (self->world))
    end_proposal (self, norn_refusal_text (NORN_BUDGET_SPENT));
  do
    status = norn_world_settle (self->world, SETTLE_SLICE);
  while (status == NORN_BUDGET_SPENT && g_get_monotonic_time () < deadline);
  if (status == NORN_BUDGET_SPENT)
    return TRUE;
  if (status != NORN_OK)
    refusal = status == NORN_REFUSED || status == NORN_FAULT
                  ? norn_describe_fault (self->world)
                  : g_strdup (norn_refusal_text (status));
  if (refusal != NULL && !self->awaits_proposal)
    g_signal_emit (self, signals[REFUSED], 0, refusal);
  end_proposal (self, refusal);
  /* A handler may have proposed another step, or moved the playhead. */
  return status == NORN_REFUSED || (status == NORN_OK && !norn_world_is_settled (self->world));
}

static gboolean
on_settle_slice (gpointer data)
{
  NornPlayback *self = data;

  if (settle_a_while (self))
    return G_SOURCE_CONTINUE;
  self->settle_source = 0;
  g_signal_emit (self, signals[CHANGED], 0);
  return G_SOURCE_REMOVE;
}

/* Views hear of it again if the rules take longer than a moment to catch up. */
void
norn_playback_emit_changed (NornPlayback *self)
{
  if (self->settle_source == 0 && !norn_world_is_settled (self->world) && settle_a_while (self)
      && self->settle_source == 0)
    self->settle_source = g_idle_add (on_settle_slice, self);
  norn_playback_keep_planning (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

/* Takes `held`, and gives the world that it replaces. */
static NornHeldWorld *
swap_world (NornPlayback *self, NornHeldWorld *held)
{
  NornHeldWorld *old = self->held;

  norn_playback_recall_search (self);
  self->held = held;
  self->compilation = held->compilation;
  self->world = held->world;
  return old;
}

/* Takes `held`. */
static void
adopt_world (NornPlayback *self, NornHeldWorld *held)
{
  g_autoptr (NornHeldWorld) old = NULL;
  gboolean is_new_program = held->compilation != self->compilation;

  norn_playback_follow_selection (self, held->compilation->program);
  old = swap_world (self, held);
  if (is_new_program)
    self->moves_to_make = 0;
  self->revision++;
  self->shows_differences = TRUE;
  /* The playhead may have moved since the baseline was taken. */
  if (old != NULL && !self->is_restoring)
    norn_world_follow (self->world, old->world);
  self->is_restoring = FALSE;
  end_proposal (self, norn_refusal_text (NORN_BUDGET_SPENT));

  if (is_new_program)
    g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
  norn_playback_emit_changed (self);
  if (is_new_program)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static NornWorldConfig
config_for (NornPlayback *self, const NornCompilation *compilation)
{
  NornWorldConfig config = self->config;

  config.has_init = norn_playback_find_init (self, compilation->program, &config.init);
  return config;
}

/* Whether the world has yet to take up a new seed, setting or restored history. */
static gboolean
lags (NornPlayback *self)
{
  NornWorldConfig config = norn_world_config (self->world),
                  wanted = config_for (self, self->compilation);

  return self->is_restoring || config.seed != wanted.seed || config.no_repeat != wanted.no_repeat
         || config.has_init != wanted.has_init || config.init.action != wanted.init.action;
}

static void
on_replayed (GObject *source, GAsyncResult *result, gpointer data)
{
  NornPlayback *self = NORN_PLAYBACK (source);
  g_autoptr (GError) error = NULL;
  const NornSearchWatch *watch = self->watch;
  NornCompilation *review;
  NornHeldWorld *held = norn_replay_finish (result, &review, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->replay);
  if (held != NULL)
    adopt_world (self, held);
  else if (error == NULL && self->world != NULL && review->base != self->compilation && lags (self))
    start_replay (self, self->compilation);
  else if (self->world != NULL && !norn_world_is_planned (self->world))
    norn_playback_emit_changed (self);
  if (self->watch == watch)
    norn_playback_watch (self, NULL);
  if (error != NULL)
    g_signal_emit (self, signals[REFUSED], 0, error->message);
  else
    g_signal_emit (self, signals[REVIEWED], 0, review);
}

static void
start_replay (NornPlayback *self, NornCompilation *compilation)
{
  NornWorldConfig config;

  if (compilation == NULL)
    return;
  config = config_for (self, compilation);
  norn_playback_recall_search (self);
  if (self->baseline == NULL && self->world != NULL)
    self->baseline = take_snapshot (self);
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  self->replay = g_cancellable_new ();
  norn_playback_watch (self, norn_search_watch_new (compilation));
  norn_replay_async (self, self->baseline, &config, self->watch, self->replay, on_replayed);
}

/* A replay that is under way does not know of the change, so it starts again. */
static void
replace_history (NornPlayback *self, NornHeldWorld *discarded)
{
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  g_clear_pointer (&self->discarded, norn_held_world_unref);
  self->discarded = discarded;
  if (discarded != NULL)
    norn_playback_recall_search (self);
  self->revision++;
  self->is_restoring = FALSE;
  self->shows_differences = FALSE;
  if (self->replay != NULL)
    start_replay (self, self->wanted);
  norn_playback_emit_changed (self);
}

void
norn_playback_history_changed (NornPlayback *self)
{
  replace_history (self, NULL);
}

void
norn_playback_stop_running (NornPlayback *self)
{
  g_clear_handle_id (&self->play_source, g_source_remove);
  g_clear_handle_id (&self->run_source, g_source_remove);
  norn_playback_drop_moves (self);
}

static void
conclude (NornPlayback *self, NornStatus status)
{
  if (status == NORN_OK)
    norn_playback_history_changed (self);
  else
    {
      norn_playback_set_playing (self, FALSE);
      g_signal_emit (
          self, signals[REFUSED], 0,
          status == NORN_STALLED && norn_contains_only_rules (self->compilation)
              ? _ ("There is nothing more to play. State a fact, roll dice or draw a card.")
              : norn_refusal_text (status));
    }
}

/* In the past, the stream as it is would only give the same future again. */
static NornStatus
draw (NornPlayback *self)
{
  return norn_playback_is_in_past (self) ? norn_world_reroll (self->world, g_random_int () | 1)
                                         : norn_world_step (self->world);
}

static gboolean
can_go_on (NornPlayback *self)
{
  return norn_playback_is_in_past (self) || norn_playback_can_step (self);
}

static gboolean
on_play_tick (gpointer data)
{
  NornPlayback *self = data;
  NornPlace place = norn_world_place (self->world);

  if (norn_playback_is_in_past (self))
    {
      norn_world_seek (self->world, (NornPlace){ place.branch, place.step + 1 });
      norn_playback_emit_changed (self);
    }
  /* Stepping would restart a replay, perhaps for ever. */
  else if (self->replay == NULL && !norn_playback_steps_by_plan (self))
    conclude (self, norn_world_step (self->world));
  else if (self->replay == NULL && norn_world_is_planned (self->world))
    norn_playback_make_planned_move (self);
  if (!can_go_on (self))
    norn_playback_set_playing (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_run_slice (gpointer data)
{
  NornPlayback *self = data;
  gint64 deadline = g_get_monotonic_time () + NORN_FRAME_SHARE_MICROSECONDS;
  NornStatus status = NORN_OK;

  while (status == NORN_OK && self->steps_to_run > 0 && g_get_monotonic_time () < deadline)
    {
      guint32 taken;

      status = norn_world_run (self->world, MIN (self->steps_to_run, RUN_SLICE), &taken);
      self->steps_to_run -= taken;
    }
  if (status != NORN_OK || self->steps_to_run == 0)
    norn_playback_stop_running (self);
  norn_playback_history_changed (self);
  if (status == NORN_NO_MEMORY || status == NORN_PAST_LIMIT)
    conclude (self, status);
  return G_SOURCE_CONTINUE;
}

static void
norn_playback_dispose (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  g_clear_pointer (&self->waiting_move, g_free);
  norn_playback_stop_running (self);
  norn_playback_recall_search (self);
  norn_playback_watch (self, NULL);
  self->is_disposed = TRUE;
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  G_OBJECT_CLASS (norn_playback_parent_class)->dispose (object);
}

static void
norn_playback_finalize (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  g_clear_pointer (&self->held, norn_held_world_unref);
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  g_clear_pointer (&self->discarded, norn_held_world_unref);

  g_clear_pointer (&self->wanted, norn_compilation_unref);
  norn_subject_free (self->selection);
  norn_subject_free (self->last_quest);
  g_free (self->init);
  g_free (self->realm);
  G_OBJECT_CLASS (norn_playback_parent_class)->finalize (object);
}

static void
norn_playback_class_init (NornPlaybackClass *class)
{
  static const char *const plain_signals[] = { "program-changed", "changed", "selection-changed",
                                               "planning" };

  G_OBJECT_CLASS (class)->dispose = norn_playback_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_playback_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    signals[i] = g_signal_new (plain_signals[i], NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new ("refused", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[REVIEWED] = g_signal_new ("reviewed", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[PROPOSAL_ENDED] = g_signal_new ("proposal-ended", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST,
                                          0, g_signal_accumulator_true_handled, NULL, NULL,
                                          G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}

static void
norn_playback_init (NornPlayback *self)
{
  self->config = (NornWorldConfig){ .seed = norn_fresh_seed (),
                                    .max_facts = MAX_FACTS,
                                    .translate = norn_translate };
  self->selection = norn_subject_copy (&NORN_NO_SUBJECT);
  self->last_quest = norn_subject_copy (&NORN_NO_SUBJECT);
}

NornPlayback *
norn_playback_new (void)
{
  return g_object_new (NORN_TYPE_PLAYBACK, NULL);
}

void
norn_playback_load (NornPlayback *self, NornCompilation *compilation)
{
  g_return_if_fail (compilation->program != NULL);

  norn_compilation_ref (compilation);
  g_clear_pointer (&self->wanted, norn_compilation_unref);
  self->wanted = compilation;
  start_replay (self, self->wanted);
}

NornCompilation *
norn_playback_get_compilation (NornPlayback *self)
{
  return self->compilation;
}

const NornWorld *
norn_playback_get_world (NornPlayback *self)
{
  return self->world;
}

NornHeldWorld *
norn_playback_get_held_world (NornPlayback *self)
{
  return self->held;
}

guint
norn_playback_get_revision (NornPlayback *self)
{
  return self->revision;
}

guint64
norn_playback_get_seed (NornPlayback *self)
{
  return self->config.seed;
}

void
norn_playback_set_seed (NornPlayback *self, guint64 seed)
{
  if (self->config.seed == seed)
    return;
  self->config.seed = seed;
  start_replay (self, self->wanted);
}

gboolean
norn_playback_get_no_repeat (NornPlayback *self)
{
  return self->config.no_repeat;
}

void
norn_playback_set_no_repeat (NornPlayback *self, gboolean no_repeat)
{
  if (self->config.no_repeat == (no_repeat != FALSE))
    return;
  self->config.no_repeat = no_repeat;
  start_replay (self, self->wanted);
}

void
norn_playback_set_init (NornPlayback *self, const NornMove *init)
{
  if (self->world == NULL)
    return;
  norn_playback_keep_init (self, self->compilation->program, init);
  start_replay (self, self->wanted);
  norn_playback_restart (self);
}

void
norn_playback_plan_again (NornPlayback *self)
{
  start_replay (self, self->wanted);
  g_signal_emit (self, signals[PLANNING], 0);
}

void
norn_playback_seek (NornPlayback *self, NornPlace place)
{
  norn_playback_stop_running (self);
  if (self->world != NULL && norn_world_seek (self->world, place) == NORN_OK)
    norn_playback_emit_changed (self);
}

void
norn_playback_move (NornPlayback *self, gint64 steps)
{
  NornPlace place;

  if (self->world == NULL)
    return;
  place = norn_world_place (self->world);
  place.step =
      CLAMP (place.step + steps, 0, (gint64) norn_world_branch (self->world, place.branch).length);
  norn_playback_seek (self, place);
}

gboolean
norn_playback_is_in_past (NornPlayback *self)
{
  NornPlace place;

  if (self->world == NULL)
    return FALSE;
  place = norn_world_place (self->world);
  return place.step < norn_world_branch (self->world, place.branch).length;
}

void
norn_playback_run (NornPlayback *self, guint32 steps)
{
  NornStatus status;

  if (self->world == NULL || steps == 0)
    return;
  if (norn_playback_steps_by_plan (self))
    {
      norn_playback_follow_plan (self, NORN_NONE, steps);
      return;
    }
  norn_playback_stop_running (self);
  status = draw (self);
  self->steps_to_run = steps - 1;
  if (status == NORN_OK && steps > 1)
    self->run_source = g_idle_add (on_run_slice, self);
  conclude (self, status);
}

void
norn_playback_force (NornPlayback *self, guint32 event)
{
  if (self->world != NULL)
    conclude (self, norn_world_force (self->world, event));
}

void
norn_playback_edit (NornPlayback *self, const NornEdit *edit)
{
  if (self->world != NULL)
    conclude (self, norn_world_edit (self->world, edit));
}

/* In the past, the same luck would only give the same dice again. */
void
norn_playback_propose (NornPlayback *self, const NornRequest *request)
{
  NornStatus status;

  if (self->world == NULL)
    return;
  norn_playback_stop_running (self);
  end_proposal (self, norn_refusal_text (NORN_BUDGET_SPENT));
  status = norn_world_propose (self->world, request,
                               norn_playback_is_in_past (self) ? g_random_int () : 0);
  self->awaits_proposal = TRUE;
  if (status == NORN_OK)
    norn_playback_emit_changed (self);
  else
    end_proposal (self, norn_refusal_text (status));
}

gboolean
norn_playback_has_proposal (NornPlayback *self)
{
  return self->awaits_proposal;
}

void
norn_playback_drop_proposal (NornPlayback *self)
{
  if (self->awaits_proposal)
    norn_playback_move (self, 0);
}

gboolean
norn_playback_can_reroll (NornPlayback *self)
{
  NornPlace place = self->world != NULL ? norn_world_place (self->world) : (NornPlace){ 0, 0 };

  return place.step > 0 && norn_step_is_by_chance (norn_world_step_info (self->world, place));
}

static void
propose_again (NornPlayback *self, NornPlace place)
{
  g_autoptr (NornRequest) request =
      norn_request_parse (norn_world_step_info (self->world, place).statement, NULL);

  norn_world_seek (self->world, (NornPlace){ place.branch, place.step - 1 });
  norn_playback_propose (self, request);
}

static void
draw_another_event (NornPlayback *self, NornPlace place)
{
  guint32 replaced = norn_world_step_info (self->world, place).event, luck = g_random_int () | 1;
  NornStatus status;

  norn_playback_stop_running (self);
  norn_world_seek (self->world, (NornPlace){ place.branch, place.step - 1 });
  for (guint tries = 0; tries < MAX_REROLL_TRIES && norn_world_peek (self->world, luck) == replaced;
       tries++)
    luck += 2;

  if (norn_world_peek (self->world, luck) == replaced)
    {
      norn_world_seek (self->world, place);
      norn_playback_emit_changed (self);
      g_signal_emit (self, signals[REFUSED], 0,
                     _ ("No other event has a real chance at this step."));
      return;
    }
  status = norn_world_reroll (self->world, luck);
  if (status != NORN_OK)
    norn_world_seek (self->world, place);
  conclude (self, status);
}

void
norn_playback_reroll (NornPlayback *self)
{
  NornPlace place;

  if (!norn_playback_can_reroll (self))
    return;
  place = norn_world_place (self->world);
  if (norn_world_step_info (self->world, place).kind == NORN_STEP_PROPOSED)
    propose_again (self, place);
  else
    draw_another_event (self, place);
}

void
norn_playback_drop_branch (NornPlayback *self, guint32 branch)
{
  NornHeldWorld *before;

  if (self->world == NULL || branch == 0)
    return;
  norn_playback_stop_running (self);
  before = take_snapshot (self);
  norn_world_drop_branch (self->world, branch);
  replace_history (self, before);
}

void
norn_playback_restart (NornPlayback *self)
{
  NornHeldWorld *before;

  if (self->world == NULL)
    return;
  norn_playback_stop_running (self);
  before = take_snapshot (self);
  norn_world_restart (self->world, self->config.seed);
  replace_history (self, before);
}

gboolean
norn_playback_adopt (NornPlayback *self, NornHeldWorld *held)
{
  NornHeldWorld *before;

  if (held->compilation != self->compilation)
    return FALSE;
  norn_playback_stop_running (self);
  norn_playback_drop_proposal (self);
  before = take_snapshot (self);
  norn_held_world_unref (swap_world (self, norn_held_world_ref (held)));
  replace_history (self, before);
  return TRUE;
}

gboolean
norn_playback_can_restore (NornPlayback *self)
{
  return self->discarded != NULL;
}

void
norn_playback_restore (NornPlayback *self)
{
  NornWorldConfig config;

  if (self->discarded == NULL)
    return;
  config = norn_world_config (self->discarded->world);
  norn_playback_keep_init (self, self->discarded->compilation->program,
                           config.has_init ? &config.init : NULL);
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  self->baseline = g_steal_pointer (&self->discarded);
  self->is_restoring = TRUE;
  start_replay (self, self->wanted);
}

gboolean
norn_playback_get_playing (NornPlayback *self)
{
  return self->play_source != 0 || self->run_source != 0 || self->moves_to_make > 0;
}

void
norn_playback_set_playing (NornPlayback *self, gboolean playing)
{
  if (self->world == NULL || playing == norn_playback_get_playing (self))
    return;
  norn_playback_stop_running (self);
  if (playing)
    {
      self->play_source = g_timeout_add (PLAY_INTERVAL_MS, on_play_tick, self);
      on_play_tick (self);
    }
  else
    norn_playback_emit_changed (self);
}

guint32
norn_playback_get_first_difference (NornPlayback *self, guint32 branch)
{
  return self->shows_differences ? norn_world_branch (self->world, branch).first_difference
                                 : NORN_NONE;
}
