#include "app/model/worker.h"

#include <malloc.h>

/* Fewer would make a forecast's threads wait for one another. */
#define HEAPS 4

static void on_toggled (gpointer data, GObject *task, gboolean is_last);

static gboolean
release (gpointer task)
{
  g_object_remove_toggle_ref (task, on_toggled, NULL);
  return G_SOURCE_REMOVE;
}

static void
on_toggled (gpointer data, GObject *task, gboolean is_last)
{
  if (is_last)
    g_idle_add_full (G_PRIORITY_DEFAULT, release, task, NULL);
}

void
norn_run_on_worker (GTask *task, GTaskThreadFunc work)
{
  g_object_add_toggle_ref (G_OBJECT (task), on_toggled, NULL);
  g_task_run_in_thread (task, work);
}

void
norn_share_heaps (void)
{
#ifdef M_ARENA_MAX
  mallopt (M_ARENA_MAX, HEAPS);
#endif
}
