#include "app/model/second-world.h"

#include "app/model/idle.h"
#include "app/model/worker.h"

/* The worker has a reference, and touches only `job` and `copy`. */
struct NornSecondWorld
{
  const NornJobKind *kind;
  gpointer owner;
  NornPlayback *playback; /* NULL once it is freed */
  NornHeldWorld *copy;
  NornVersion copied;
  gboolean keeps_copy;
  gpointer job;
  GCancellable *working;
  guint start_source;
};

static void
clear (gpointer data)
{
  g_clear_pointer (&((NornSecondWorld *) data)->copy, norn_held_world_unref);
}

static void
work_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornSecondWorld *self = data;

  self->kind->work (self->job, self->copy, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  NornSecondWorld *self = data;
  g_autoptr (GCancellable) working = g_steal_pointer (&self->working);
  gpointer job = g_steal_pointer (&self->job);

  if (!self->keeps_copy)
    clear (self);
  norn_second_world_wake (self);
  if (!g_cancellable_is_cancelled (working))
    self->kind->finish (self->owner, job);
  self->kind->free_job (job);
  g_rc_box_release_full (self, clear);
}

static gboolean
copy_will_do (const NornSecondWorld *self)
{
  return self->copy != NULL
         && (norn_version_stands (self->copied, self->playback)
             || (self->copied.edition == norn_playback_get_edition (self->playback)
                 && self->kind->can_lag != NULL
                 && self->kind->can_lag (self->job, self->copy->world)));
}

static void
on_start (gpointer data)
{
  NornSecondWorld *self = data;
  g_autoptr (GTask) task = NULL;

  self->start_source = 0;
  if (norn_playback_get_world (self->playback) == NULL
      || (self->job = self->kind->draft (self->owner)) == NULL)
    return;
  if (!copy_will_do (self))
    {
      clear (self);
      self->copy = norn_held_world_copy (norn_playback_get_held_world (self->playback));
      self->copied = norn_version_of (self->playback);
    }
  self->keeps_copy = TRUE;
  self->working = g_cancellable_new ();
  task = g_task_new (NULL, self->working, on_worked, g_rc_box_acquire (self));
  g_task_set_task_data (task, self, NULL);
  norn_run_on_worker (task, work_in_thread);
}

void
norn_second_world_wake (NornSecondWorld *self)
{
  if (self->playback != NULL && self->working == NULL && self->start_source == 0)
    self->start_source = norn_idle_add_once (on_start, self);
}

static void
on_changed (NornSecondWorld *self)
{
  if (self->copied.edition != norn_playback_get_edition (self->playback))
    norn_second_world_rest (self);
  norn_second_world_wake (self);
}

NornSecondWorld *
norn_second_world_new (NornPlayback *playback, const NornJobKind *kind, gpointer owner)
{
  NornSecondWorld *self = g_rc_box_new (NornSecondWorld);

  *self = (NornSecondWorld){ kind, owner, g_object_ref (playback) };
  g_signal_connect_swapped (playback, "changed", G_CALLBACK (on_changed), self);
  return self;
}

void
norn_second_world_free (NornSecondWorld *self)
{
  norn_second_world_rest (self);
  g_clear_handle_id (&self->start_source, g_source_remove);
  g_signal_handlers_disconnect_by_data (self->playback, self);
  g_clear_object (&self->playback);
  g_rc_box_release_full (self, clear);
}

void
norn_second_world_start_over (NornSecondWorld *self)
{
  g_cancellable_cancel (self->working);
  norn_second_world_wake (self);
}

gboolean
norn_second_world_is_busy (const NornSecondWorld *self)
{
  return self->working != NULL || self->start_source != 0;
}

void
norn_second_world_rest (NornSecondWorld *self)
{
  g_cancellable_cancel (self->working);
  self->keeps_copy = FALSE;
  if (self->working == NULL)
    clear (self);
}

NornVersion
norn_version_of (NornPlayback *playback)
{
  return (NornVersion){ norn_playback_get_edition (playback), norn_playback_get_revision (playback),
                        norn_world_is_planned (norn_playback_get_world (playback)) };
}

gboolean
norn_version_stands (NornVersion version, NornPlayback *playback)
{
  NornVersion present = norn_version_of (playback);

  return version.edition == present.edition && version.revision == present.revision
         && (version.is_planned || !present.is_planned);
}
