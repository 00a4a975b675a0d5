/* After an edit, the history is replayed from the *baseline*: the world as the designer last played
 * it. So the mark for the first difference survives further typing, and goes when the edit is
 * undone. Taking a step makes the present world the baseline.
 */
#include "app/model/playback.h"

#include <glib/gi18n.h>

#include "compiler/build.h"

#define PLAY_INTERVAL_MS 600
#define REPLAY_SLICE 4096
#define RUN_SLICE 256
#define RUN_SLICE_MICROSECONDS 8000
#define MAX_REROLL_TRIES 10000

/* A world that no longer changes, with the program that it needs. */
typedef struct
{
  NornCompilation *compilation;
  NornWorld *world;
} Snapshot;

struct _NornPlayback
{
  GObject parent_instance;

  NornCompilation *compilation;
  NornWorld *world;
  Snapshot *baseline; /* NULL while `world` is the baseline */
  Snapshot *discarded;
  gboolean shows_differences, is_restoring;

  NornCompilation *wanted; /* what `world` will be for, once `replay` is done */
  NornWorldConfig config;
  GCancellable *replay;

  char *selected_event, *selected_tag, *selected_label;
  guint play_source, run_source;
  guint32 steps_to_run;
};

G_DEFINE_FINAL_TYPE (NornPlayback, norn_playback, G_TYPE_OBJECT)

enum
{
  PROGRAM_CHANGED,
  CHANGED,
  SELECTION_CHANGED,
  REFUSED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

typedef struct
{
  Snapshot *baseline; /* NULL for the first program */
  NornCompilation *compilation;
  NornWorldConfig config;
} ReplayJob;

static void
clear_snapshot (gpointer data)
{
  Snapshot *snapshot = data;

  norn_world_free (snapshot->world);
  norn_compilation_unref (snapshot->compilation);
}

static void
release_snapshot (Snapshot *snapshot)
{
  g_atomic_rc_box_release_full (snapshot, clear_snapshot);
}

static Snapshot *
take_snapshot (NornPlayback *self)
{
  Snapshot *snapshot = g_atomic_rc_box_new0 (Snapshot);

  snapshot->compilation = norn_compilation_ref (self->compilation);
  norn_need_memory (norn_world_copy (self->world, &snapshot->world) == NORN_OK);
  return snapshot;
}

static void
free_job (gpointer data)
{
  ReplayJob *job = data;

  g_clear_pointer (&job->baseline, release_snapshot);
  norn_compilation_unref (job->compilation);
  g_free (job);
}

static NornStatus
replay_history (const ReplayJob *job, GCancellable *cancellable, NornWorld **out_world)
{
  NornReplay *replay;
  NornStatus status =
      norn_replay_new (job->baseline->world, job->compilation->program, &job->config, &replay);

  if (status != NORN_OK)
    return status;
  do
    status = norn_replay_run (replay, REPLAY_SLICE, out_world);
  while (status == NORN_BUDGET_SPENT && !g_cancellable_is_cancelled (cancellable));
  norn_replay_free (replay);
  return status;
}

static const char *
describe_refusal (NornStatus status)
{
  switch (status)
    {
    case NORN_ENDED:
      return _ ("The history has ended. Go back a step to try another way.");
    case NORN_STALLED:
      return _ ("No event is eligible. Edit the state or the rules to go on.");
    case NORN_NOT_ELIGIBLE:
      return _ ("That event cannot occur at the playhead.");
    case NORN_PAST_LIMIT:
      return _ ("The history is as long as it can be.");
    case NORN_NO_MEMORY:
      return _ ("There is not enough memory.");
    default:
      return _ ("That needs a tag and a label.");
    }
}

static void
replay_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const ReplayJob *job = data;
  NornWorld *world = NULL;
  NornStatus status = job->baseline != NULL
                          ? replay_history (job, cancellable, &world)
                          : norn_world_new (job->compilation->program, &job->config, &world);

  if (status == NORN_OK)
    g_task_return_pointer (task, world, (GDestroyNotify) norn_world_free);
  else
    g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", describe_refusal (status));
}

/* The selected event may be the one whose name is being typed. */
static void
follow_selection (NornPlayback *self, const NornProgram *program)
{
  guint32 event = norn_playback_get_selected_event (self);

  if (event != NORN_NONE)
    event = norn_program_follow_event (program, self->compilation->program, event);
  if (event == NORN_NONE)
    return;
  g_free (self->selected_event);
  self->selected_event = g_strdup (norn_program_event_name (program, event));
}

static void
on_replayed (GObject *source, GAsyncResult *result, gpointer data)
{
  NornPlayback *self = NORN_PLAYBACK (source);
  g_autoptr (GError) error = NULL;
  NornWorld *world = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (NornCompilation) old_compilation = NULL;
  g_autoptr (NornWorld) old_world = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->replay);
  if (world == NULL)
    {
      g_signal_emit (self, signals[REFUSED], 0, error->message);
      return;
    }

  follow_selection (self, self->wanted->program);
  old_compilation = self->compilation;
  old_world = self->world;
  self->compilation = norn_compilation_ref (self->wanted);
  self->world = world;
  self->shows_differences = TRUE;
  /* The playhead may have moved since the baseline was taken. */
  if (old_world != NULL && !self->is_restoring)
    norn_world_follow (world, old_world);
  self->is_restoring = FALSE;

  if (self->compilation != old_compilation)
    g_signal_emit (self, signals[PROGRAM_CHANGED], 0);
  g_signal_emit (self, signals[CHANGED], 0);
  if (self->compilation != old_compilation)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static void
start_replay (NornPlayback *self)
{
  g_autoptr (GTask) task = NULL;
  ReplayJob *job;

  if (self->wanted == NULL)
    return;
  if (self->baseline == NULL && self->world != NULL)
    self->baseline = take_snapshot (self);

  job = g_new (ReplayJob, 1);
  *job = (ReplayJob){
    .baseline = self->baseline != NULL ? g_atomic_rc_box_acquire (self->baseline) : NULL,
    .compilation = norn_compilation_ref (self->wanted),
    .config = self->config,
  };
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  self->replay = g_cancellable_new ();
  task = g_task_new (self, self->replay, on_replayed, NULL);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, replay_in_thread);
}

/* A replay that is under way does not know of the change, so it starts again. */
static void
replace_history (NornPlayback *self, Snapshot *discarded)
{
  g_clear_pointer (&self->baseline, release_snapshot);
  g_clear_pointer (&self->discarded, release_snapshot);
  self->discarded = discarded;
  self->is_restoring = FALSE;
  self->shows_differences = FALSE;
  if (self->replay != NULL)
    start_replay (self);
  g_signal_emit (self, signals[CHANGED], 0);
}

static void
history_changed (NornPlayback *self)
{
  replace_history (self, NULL);
}

static void
stop_running (NornPlayback *self)
{
  g_clear_handle_id (&self->play_source, g_source_remove);
  g_clear_handle_id (&self->run_source, g_source_remove);
}

static void
conclude (NornPlayback *self, NornStatus status)
{
  if (status == NORN_OK)
    history_changed (self);
  else
    {
      norn_playback_set_playing (self, FALSE);
      g_signal_emit (self, signals[REFUSED], 0, describe_refusal (status));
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
  return norn_playback_is_in_past (self) || norn_world_status (self->world) == NORN_OK;
}

static gboolean
on_play_tick (gpointer data)
{
  NornPlayback *self = data;
  NornPlace place = norn_world_place (self->world);

  if (norn_playback_is_in_past (self))
    {
      norn_world_seek (self->world, (NornPlace){ place.branch, place.step + 1 });
      g_signal_emit (self, signals[CHANGED], 0);
    }
  /* Drawing would restart a replay, perhaps for ever. */
  else if (self->replay == NULL)
    conclude (self, norn_world_step (self->world));
  if (!can_go_on (self))
    norn_playback_set_playing (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static gboolean
on_run_slice (gpointer data)
{
  NornPlayback *self = data;
  gint64 deadline = g_get_monotonic_time () + RUN_SLICE_MICROSECONDS;
  NornStatus status = NORN_OK;

  while (status == NORN_OK && self->steps_to_run > 0 && g_get_monotonic_time () < deadline)
    {
      guint32 taken;

      status = norn_world_run (self->world, MIN (self->steps_to_run, RUN_SLICE), &taken);
      self->steps_to_run -= taken;
    }
  if (status != NORN_OK || self->steps_to_run == 0)
    stop_running (self);
  history_changed (self);
  if (status == NORN_NO_MEMORY || status == NORN_PAST_LIMIT)
    conclude (self, status);
  return G_SOURCE_CONTINUE;
}

static void
set_selection (NornPlayback *self, const char *event, const char *tag, const char *label)
{
  g_autofree char *old_event = self->selected_event, *old_tag = self->selected_tag,
                  *old_label = self->selected_label;

  self->selected_event = g_strdup (event);
  self->selected_tag = g_strdup (tag);
  self->selected_label = g_strdup (label);
  if (g_strcmp0 (event, old_event) != 0 || g_strcmp0 (tag, old_tag) != 0
      || g_strcmp0 (label, old_label) != 0)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static void
norn_playback_dispose (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  stop_running (self);
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  G_OBJECT_CLASS (norn_playback_parent_class)->dispose (object);
}

static void
norn_playback_finalize (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  norn_world_free (self->world);
  g_clear_pointer (&self->baseline, release_snapshot);
  g_clear_pointer (&self->discarded, release_snapshot);
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  g_clear_pointer (&self->wanted, norn_compilation_unref);
  g_free (self->selected_event);
  g_free (self->selected_tag);
  g_free (self->selected_label);
  G_OBJECT_CLASS (norn_playback_parent_class)->finalize (object);
}

static void
norn_playback_class_init (NornPlaybackClass *class)
{
  static const char *const plain_signals[] = { "program-changed", "changed", "selection-changed" };

  G_OBJECT_CLASS (class)->dispose = norn_playback_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_playback_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    signals[i] = g_signal_new (plain_signals[i], NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new ("refused", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_playback_init (NornPlayback *self)
{
  self->config.seed = norn_fresh_seed ();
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
  start_replay (self);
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
  start_replay (self);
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
  start_replay (self);
}

guint32
norn_playback_get_selected_event (NornPlayback *self)
{
  return self->selected_event != NULL
             ? norn_program_find_event (self->compilation->program, self->selected_event)
             : NORN_NONE;
}

void
norn_playback_select_event (NornPlayback *self, guint32 event)
{
  set_selection (
      self, event != NORN_NONE ? norn_program_event_name (self->compilation->program, event) : NULL,
      NULL, NULL);
}

gboolean
norn_playback_get_selected_label (NornPlayback *self, const char **out_tag, const char **out_label)
{
  *out_tag = self->selected_tag;
  *out_label = self->selected_label;
  return self->selected_tag != NULL;
}

void
norn_playback_select_label (NornPlayback *self, const char *tag, const char *label)
{
  set_selection (self, NULL, tag, label);
}

void
norn_playback_seek (NornPlayback *self, NornPlace place)
{
  stop_running (self);
  if (self->world != NULL && norn_world_seek (self->world, place) == NORN_OK)
    g_signal_emit (self, signals[CHANGED], 0);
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
  stop_running (self);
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

void
norn_playback_reroll (NornPlayback *self)
{
  NornPlace place = self->world != NULL ? norn_world_place (self->world) : (NornPlace){ 0, 0 };
  guint32 replaced, luck = g_random_int () | 1;
  NornStatus status;

  if (place.step == 0)
    return;
  stop_running (self);
  replaced = norn_world_step_info (self->world, place).event;
  norn_world_seek (self->world, (NornPlace){ place.branch, place.step - 1 });
  for (guint tries = 0; tries < MAX_REROLL_TRIES && norn_world_peek (self->world, luck) == replaced;
       tries++)
    luck += 2;

  if (norn_world_peek (self->world, luck) == replaced)
    {
      norn_world_seek (self->world, place);
      g_signal_emit (self, signals[CHANGED], 0);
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
norn_playback_drop_branch (NornPlayback *self, guint32 branch)
{
  Snapshot *before;

  if (self->world == NULL || branch == 0)
    return;
  stop_running (self);
  before = take_snapshot (self);
  norn_world_drop_branch (self->world, branch);
  replace_history (self, before);
}

void
norn_playback_restart (NornPlayback *self)
{
  Snapshot *before;

  if (self->world == NULL)
    return;
  stop_running (self);
  before = take_snapshot (self);
  norn_world_restart (self->world, self->config.seed);
  replace_history (self, before);
}

gboolean
norn_playback_can_restore (NornPlayback *self)
{
  return self->discarded != NULL;
}

void
norn_playback_restore (NornPlayback *self)
{
  if (self->discarded == NULL)
    return;
  g_clear_pointer (&self->baseline, release_snapshot);
  self->baseline = g_steal_pointer (&self->discarded);
  self->is_restoring = TRUE;
  start_replay (self);
}

gboolean
norn_playback_get_playing (NornPlayback *self)
{
  return self->play_source != 0 || self->run_source != 0;
}

void
norn_playback_set_playing (NornPlayback *self, gboolean playing)
{
  if (self->world == NULL || playing == norn_playback_get_playing (self))
    return;
  stop_running (self);
  if (playing)
    {
      self->play_source = g_timeout_add (PLAY_INTERVAL_MS, on_play_tick, self);
      on_play_tick (self);
    }
  else
    g_signal_emit (self, signals[CHANGED], 0);
}

guint32
norn_playback_get_first_difference (NornPlayback *self, guint32 branch)
{
  return self->shows_differences ? norn_world_branch (self->world, branch).first_difference
                                 : NORN_NONE;
}
