/* Steps are only ever added to a world's branch, so while the playback keeps one world, a timeline
 * is there until its branch goes or is cut short. Another world is compared with it step by step.
 */
#include "app/model/simulator.h"

#include <glib/gi18n.h>

#include "app/model/simulation-job.h"
#include "app/model/step-text.h"
#include "app/widgets/drawing.h"
#include "compiler/quests/lookup.h"

#define PROGRESS_INTERVAL_MS 200

struct _NornSimulator
{
  GObject parent_instance;
  NornPlayback *playback;

  GCancellable *running;
  NornSimulationJob *job;
  NornHeldWorld *origin; /* the playback's world when that began */
  guint progress_source;

  NornSimulation *result;
  NornHeldWorld *simulated; /* its world, which never changes */
  guint32 *branches;        /* by timeline */
  GHashTable *lanes;        /* from a branch to a GPtrArray of its timelines */
  NornHeldWorld *followed;  /* with `revision`, what those two are for */
  guint revision;
};

G_DEFINE_FINAL_TYPE (NornSimulator, norn_simulator, G_TYPE_OBJECT)

static guint changed_signal, laid_out_signal, failed_signal;

static NornSimulatedTimeline *
timeline_at (NornSimulator *self, guint index)
{
  return &g_array_index (self->result->timelines, NornSimulatedTimeline, index);
}

static char *
write_init (const NornHeldWorld *held)
{
  NornWorldConfig config = norn_world_config (held->world);

  return config.has_init ? norn_move_text (held->compilation->program, &config.init) : NULL;
}

static gboolean
starts_as_playback (NornSimulator *self, const NornHeldWorld *held)
{
  const NornHeldWorld *played = norn_playback_get_held_world (self->playback);
  g_autofree char *init = write_init (held), *played_init = write_init (played);

  return held->compilation == played->compilation && g_strcmp0 (init, played_init) == 0
         && norn_world_config (held->world).save_checksum
                == norn_world_config (played->world).save_checksum;
}

static gboolean
has_same_steps (NornSimulator *self, NornPlace end, guint32 branch)
{
  for (; end.step > 0; end.step--)
    {
      NornStepInfo simulated = norn_world_step_info (self->simulated->world, end);
      NornStepInfo played = norn_world_step_info (norn_playback_get_world (self->playback),
                                                  (NornPlace){ branch, end.step });

      if (simulated.kind != played.kind || g_strcmp0 (simulated.statement, played.statement) != 0)
        return FALSE;
    }
  return TRUE;
}

static void
add_to_lane (NornSimulator *self, guint32 branch, NornSimulatedTimeline *timeline)
{
  GPtrArray *lane = g_hash_table_lookup (self->lanes, GUINT_TO_POINTER (branch));
  const NornSimulatedTimeline *first = lane != NULL ? g_ptr_array_index (lane, 0) : timeline;
  gboolean leads = timeline->end.step > first->end.step
                   || (timeline->end.step == first->end.step && timeline->failure.text != NULL
                       && first->failure.text == NULL);

  if (lane == NULL)
    g_hash_table_insert (self->lanes, GUINT_TO_POINTER (branch), lane = g_ptr_array_new ());
  g_ptr_array_insert (lane, leads ? 0 : -1, timeline);
}

/* A branch keeps its number when others are dropped. */
static void
find_timelines (NornSimulator *self, gboolean is_new_world)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 count = norn_simulator_is_stale (self) ? 0 : norn_world_count_branches (world);
  g_autoptr (GHashTable) numbered = g_hash_table_new (NULL, NULL);

  for (guint32 branch = 0; branch < count; branch++)
    g_hash_table_insert (numbered, GUINT_TO_POINTER (norn_world_branch (world, branch).number),
                         GUINT_TO_POINTER (branch));
  g_hash_table_remove_all (self->lanes);
  for (guint i = 0; i < self->result->timelines->len; i++)
    {
      NornPlace end = timeline_at (self, i)->end;
      guint32 number = norn_world_branch (self->simulated->world, end.branch).number;
      gpointer branch;
      gboolean is_there =
          g_hash_table_lookup_extended (numbered, GUINT_TO_POINTER (number), NULL, &branch)
          && norn_world_branch (world, GPOINTER_TO_UINT (branch)).length >= end.step
          && (is_new_world ? has_same_steps (self, end, GPOINTER_TO_UINT (branch))
                           : self->branches[i] != NORN_NONE);

      self->branches[i] = is_there ? GPOINTER_TO_UINT (branch) : NORN_NONE;
      if (is_there)
        add_to_lane (self, self->branches[i], timeline_at (self, i));
    }
}

static void
end_run (NornSimulator *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_pointer (&self->origin, norn_held_world_unref);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  self->job = NULL;
}

static void
on_history_changed (NornSimulator *self)
{
  g_autoptr (NornHeldWorld) old = NULL;

  if (self->running != NULL && !starts_as_playback (self, self->origin))
    {
      norn_simulator_stop (self);
      g_signal_emit (self, failed_signal, 0,
                     _ ("The simulation was dropped, since the world has changed."));
    }
  if (self->result == NULL
      || (self->followed != NULL && self->revision == norn_playback_get_revision (self->playback)))
    return;
  old = self->followed;
  self->followed = norn_held_world_ref (norn_playback_get_held_world (self->playback));
  self->revision = norn_playback_get_revision (self->playback);
  find_timelines (self, self->followed != old);
  g_signal_emit (self, changed_signal, 0);
}

static void
clear_result (NornSimulator *self)
{
  g_hash_table_remove_all (self->lanes);
  g_clear_pointer (&self->result, norn_simulation_free);
  g_clear_pointer (&self->simulated, norn_held_world_unref);
  g_clear_pointer (&self->followed, norn_held_world_unref);
  g_clear_pointer (&self->branches, g_free);
}

/* The first failure, or else the end of the timeline that took no split. */
static NornPlace
find_most_telling_place (NornSimulator *self)
{
  for (guint i = 0; i < self->result->timelines->len; i++)
    if (timeline_at (self, i)->failure.text != NULL)
      return (NornPlace){ timeline_at (self, i)->end.branch, timeline_at (self, i)->failure.step };
  return timeline_at (self, 0)->end;
}

/* Takes `simulation`. */
static void
lay_out (NornSimulator *self, NornSimulation *simulation)
{
  const NornHeldWorld *played = norn_playback_get_held_world (self->playback);
  gboolean had_steps = norn_world_count_branches (played->world) > 1
                       || norn_world_branch (played->world, 0).length > 0;
  g_autoptr (NornHeldWorld) copy = NULL;

  clear_result (self);
  self->result = simulation;
  self->simulated = norn_held_world_new (played->compilation, g_steal_pointer (&simulation->world));
  self->branches = g_new (guint32, simulation->timelines->len);
  copy = norn_held_world_copy (self->simulated);
  norn_world_seek (copy->world, find_most_telling_place (self));
  norn_playback_adopt (self->playback, copy);
  g_signal_emit (self, laid_out_signal, 0, had_steps);
}

static void
on_simulated (GObject *source, GAsyncResult *result, gpointer data)
{
  NornSimulator *self = NORN_SIMULATOR (source);
  g_autoptr (GError) error = NULL;
  NornSimulation *simulation = norn_simulate_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  end_run (self);
  if (simulation != NULL)
    {
      lay_out (self, simulation);
      return;
    }
  g_signal_emit (self, changed_signal, 0);
  g_signal_emit (self, failed_signal, 0, error->message);
}

static gboolean
on_progress_due (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
norn_simulator_dispose (GObject *object)
{
  end_run (NORN_SIMULATOR (object));
  G_OBJECT_CLASS (norn_simulator_parent_class)->dispose (object);
}

static void
norn_simulator_finalize (GObject *object)
{
  NornSimulator *self = NORN_SIMULATOR (object);

  clear_result (self);
  g_hash_table_unref (self->lanes);
  g_object_unref (self->playback);
  G_OBJECT_CLASS (norn_simulator_parent_class)->finalize (object);
}

static void
norn_simulator_class_init (NornSimulatorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_simulator_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_simulator_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_SIMULATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  laid_out_signal = g_signal_new ("laid-out", NORN_TYPE_SIMULATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
  failed_signal = g_signal_new ("failed", NORN_TYPE_SIMULATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_simulator_init (NornSimulator *self)
{
  self->lanes = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

NornSimulator *
norn_simulator_new (NornPlayback *playback)
{
  NornSimulator *self = g_object_new (NORN_TYPE_SIMULATOR, NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
norn_simulator_start (NornSimulator *self)
{
  end_run (self);
  self->origin = norn_held_world_ref (norn_playback_get_held_world (self->playback));
  self->running = g_cancellable_new ();
  self->job = norn_simulate_async (self, self->origin, self->running, on_simulated);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_due, self);
  g_signal_emit (self, changed_signal, 0);
}

void
norn_simulator_stop (NornSimulator *self)
{
  end_run (self);
  g_signal_emit (self, changed_signal, 0);
}

char *
norn_simulator_get_progress (NornSimulator *self)
{
  return self->job != NULL ? norn_simulation_job_describe (self->job) : NULL;
}

const GArray *
norn_simulator_get_timelines (NornSimulator *self)
{
  return self->result != NULL ? self->result->timelines : NULL;
}

const NornCompilation *
norn_simulator_get_compilation (NornSimulator *self)
{
  return self->result != NULL ? self->simulated->compilation : NULL;
}

char *
norn_simulator_summarize (NornSimulator *self)
{
  guint count = self->result->timelines->len, failed = 0;

  for (guint i = 0; i < count; i++)
    failed += timeline_at (self, i)->failure.text != NULL;
  if (count == 1)
    return g_strdup (failed > 0 ? _ ("The timeline failed") : _ ("The timeline is ok"));
  if (failed == 0)
    return g_strdup_printf (ngettext ("All %u timeline is ok", "All %u timelines are ok", count),
                            count);
  return g_strdup_printf (ngettext ("%u of %u timeline failed", "%u of %u timelines failed", count),
                          failed, count);
}

gboolean
norn_simulator_is_stale (NornSimulator *self)
{
  return self->result != NULL && !starts_as_playback (self, self->simulated);
}

guint32
norn_simulator_find_branch (NornSimulator *self, guint timeline)
{
  return self->followed != NULL ? self->branches[timeline] : NORN_NONE;
}

void
norn_simulator_forget (NornSimulator *self)
{
  clear_result (self);
  g_signal_emit (self, changed_signal, 0);
}

const GPtrArray *
norn_simulator_get_lane (NornSimulator *self, guint32 branch)
{
  return g_hash_table_lookup (self->lanes, GUINT_TO_POINTER (branch));
}

const NornSimulatedTimeline *
norn_simulator_find_failure (NornSimulator *self, NornPlace place)
{
  const GPtrArray *lane = norn_simulator_get_lane (self, place.branch);

  for (guint i = 0; lane != NULL && i < lane->len; i++)
    {
      const NornSimulatedTimeline *timeline = g_ptr_array_index (lane, i);

      if (timeline->failure.text != NULL && timeline->failure.step == place.step)
        return timeline;
    }
  return NULL;
}

char *
norn_simulator_name_branch (NornSimulator *self, guint32 branch)
{
  const GPtrArray *lane = norn_simulator_get_lane (self, branch);

  return lane != NULL
             ? norn_shorten (((const NornSimulatedTimeline *) g_ptr_array_index (lane, 0))->name)
             : norn_branch_title (norn_playback_get_world (self->playback), branch);
}
