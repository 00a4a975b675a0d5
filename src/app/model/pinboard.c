#include "app/model/pinboard.h"

#include "analysis/pins/replay.h"
#include "app/model/worker.h"
#include "compiler/project.h"

struct _NornPinboard
{
  GObject parent_instance;
  NornPlayback *playback;
  GPtrArray *results;
  NornCompilation *checked;
  GCancellable *checking, *opening;
  char *wanted; /* the path of the one that is to be opened, or NULL */
};

G_DEFINE_FINAL_TYPE (NornPinboard, norn_pinboard, G_TYPE_OBJECT)

static guint checked_signal, opened_signal;

typedef struct
{
  NornCompilation *compilation;
  GPtrArray *results;

  /* For opening one. */
  const NornPinResult *result;
  NornHeldWorld *held;
  guint revision;
  gboolean replaces;
} Job;

static void open_wanted (NornPinboard *self);

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->held, norn_held_world_unref);
  g_clear_pointer (&job->results, g_ptr_array_unref);
  norn_compilation_unref (job->compilation);
  g_free (job);
}

static void
cancel (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

static void
start (NornPinboard *self, Job job, GCancellable **cancellable, GTaskThreadFunc work,
       GAsyncReadyCallback done)
{
  g_autoptr (GTask) task = NULL;

  cancel (cancellable);
  task = g_task_new (self, *cancellable = g_cancellable_new (), done, NULL);
  job.compilation = norn_compilation_ref (norn_playback_get_compilation (self->playback));
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  norn_run_on_worker (task, work);
}

static void
check_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  NornDiagnostics problems;

  norn_diagnostics_init (&problems);
  job->results = norn_check_pins (job->compilation, &problems, cancellable);
  g_task_return_pointer (task, norn_compilation_extend (job->compilation, &problems),
                         (GDestroyNotify) norn_compilation_unref);
}

static void
on_checked (GObject *source, GAsyncResult *task, gpointer data)
{
  NornPinboard *self = NORN_PINBOARD (source);
  NornCompilation *checked = g_task_propagate_pointer (G_TASK (task), NULL);
  const Job *job = g_task_get_task_data (G_TASK (task));

  if (checked == NULL)
    return;
  g_clear_object (&self->checking);
  g_clear_pointer (&self->checked, norn_compilation_unref);
  g_ptr_array_unref (self->results);
  self->checked = checked;
  self->results = g_ptr_array_ref (job->results);
  g_signal_emit (self, checked_signal, 0);
  open_wanted (self);
}

static void
on_program_changed (NornPinboard *self)
{
  const GPtrArray *sources = norn_playback_get_compilation (self->playback)->sources;
  gboolean has_work = self->results->len > 0 || self->checking != NULL;

  for (guint file = 0; file < sources->len; file++)
    has_work |= norn_is_history (norn_source_path (g_ptr_array_index (sources, file)));
  cancel (&self->opening);
  if (has_work)
    start (self, (Job){ 0 }, &self->checking, check_in_thread, on_checked);
}

static void
open_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const NornPin *pin = job->result->pin;
  NornWorld *present = job->held->world;
  g_auto (NornDiagnostics) known = { 0 };
  g_autoptr (NornWorld) own = NULL;
  gboolean has_steps =
      norn_world_count_branches (present) > 1 || norn_world_branch (present, 0).length > 0;

  norn_diagnostics_init (&known);
  own = norn_pin_make_world (pin, job->compilation->program, &known);
  if (own != NULL
      && !(has_steps && norn_worlds_start_alike (present, own)
           && norn_pin_replay (pin, present, &known, cancellable) == job->result->step))
    {
      norn_pin_replay (pin, own, &known, cancellable);
      norn_held_world_unref (job->held);
      job->held = norn_held_world_new (job->compilation, g_steal_pointer (&own));
      job->replaces = has_steps;
    }
  g_task_return_boolean (task, TRUE);
}

static void
on_opened (GObject *source, GAsyncResult *task, gpointer data)
{
  NornPinboard *self = NORN_PINBOARD (source);
  const Job *job = g_task_get_task_data (G_TASK (task));

  if (!g_task_propagate_boolean (G_TASK (task), NULL))
    return;
  /* A step that was taken meanwhile must not be lost. */
  if (job->revision != norn_playback_get_revision (self->playback))
    open_wanted (self);
  else if (norn_playback_adopt (self->playback, job->held))
    {
      g_clear_pointer (&self->wanted, g_free);
      g_signal_emit (self, opened_signal, 0, job->result, job->replaces);
    }
}

/* It waits for results that are of the present program. */
static void
open_wanted (NornPinboard *self)
{
  if (self->wanted == NULL || self->checking != NULL)
    return;
  for (guint i = 0; i < self->results->len; i++)
    {
      const NornPinResult *result = g_ptr_array_index (self->results, i);

      if (result->pin == NULL || !g_str_equal (norn_pinboard_get_path (self, result), self->wanted))
        continue;
      norn_playback_set_playing (self->playback, FALSE);
      start (self,
             (Job){ .results = g_ptr_array_ref (self->results),
                    result,
                    norn_held_world_copy (norn_playback_get_held_world (self->playback)),
                    norn_playback_get_revision (self->playback) },
             &self->opening, open_in_thread, on_opened);
      return;
    }
  g_clear_pointer (&self->wanted, g_free);
}

static void
norn_pinboard_dispose (GObject *object)
{
  NornPinboard *self = NORN_PINBOARD (object);

  cancel (&self->checking);
  cancel (&self->opening);
  G_OBJECT_CLASS (norn_pinboard_parent_class)->dispose (object);
}

static void
norn_pinboard_finalize (GObject *object)
{
  NornPinboard *self = NORN_PINBOARD (object);

  g_ptr_array_unref (self->results);
  g_clear_pointer (&self->checked, norn_compilation_unref);
  g_free (self->wanted);
  G_OBJECT_CLASS (norn_pinboard_parent_class)->finalize (object);
}

static void
norn_pinboard_class_init (NornPinboardClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_pinboard_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_pinboard_finalize;
  checked_signal = g_signal_new ("checked", NORN_TYPE_PINBOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  opened_signal = g_signal_new ("opened", NORN_TYPE_PINBOARD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_BOOLEAN);
}

static void
norn_pinboard_init (NornPinboard *self)
{
  self->results = g_ptr_array_new ();
}

NornPinboard *
norn_pinboard_new (NornPlayback *playback)
{
  NornPinboard *self = g_object_new (NORN_TYPE_PINBOARD, NULL);

  self->playback = playback;
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

GPtrArray *
norn_pinboard_get_results (NornPinboard *self)
{
  return self->results;
}

NornCompilation *
norn_pinboard_get_compilation (NornPinboard *self)
{
  return self->checked;
}

const char *
norn_pinboard_get_path (NornPinboard *self, const NornPinResult *result)
{
  return norn_source_path (norn_compilation_source (self->checked, result->file));
}

void
norn_pinboard_open (NornPinboard *self, const NornPinResult *result)
{
  g_free (self->wanted);
  self->wanted = g_strdup (norn_pinboard_get_path (self, result));
  open_wanted (self);
}
