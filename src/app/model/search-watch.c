#include "app/model/search-watch.h"

struct NornSearchWatch
{
  NornCompilation *compilation;
  GMutex lock;
  NornPlanningProgress progress;
  int is_stopped;
};

static void
clear_watch (gpointer data)
{
  NornSearchWatch *self = data;

  g_mutex_clear (&self->lock);
  norn_compilation_unref (self->compilation);
}

NornSearchWatch *
norn_search_watch_new (NornCompilation *compilation)
{
  NornSearchWatch *self = g_atomic_rc_box_new0 (NornSearchWatch);

  self->compilation = norn_compilation_ref (compilation);
  self->progress.quest = NORN_NONE;
  g_mutex_init (&self->lock);
  return self;
}

NornSearchWatch *
norn_search_watch_ref (NornSearchWatch *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
norn_search_watch_unref (NornSearchWatch *self)
{
  g_atomic_rc_box_release_full (self, clear_watch);
}

NornCompilation *
norn_search_watch_get_compilation (NornSearchWatch *self)
{
  return self->compilation;
}

void
norn_search_watch_report (NornSearchWatch *self, NornPlanningProgress progress)
{
  g_mutex_lock (&self->lock);
  self->progress = progress;
  g_mutex_unlock (&self->lock);
}

NornPlanningProgress
norn_search_watch_read (NornSearchWatch *self)
{
  NornPlanningProgress progress;

  g_mutex_lock (&self->lock);
  progress = self->progress;
  g_mutex_unlock (&self->lock);
  return progress;
}

void
norn_search_watch_stop (NornSearchWatch *self)
{
  g_atomic_int_set (&self->is_stopped, TRUE);
}

gboolean
norn_search_watch_is_stopped (NornSearchWatch *self)
{
  return g_atomic_int_get (&self->is_stopped);
}
