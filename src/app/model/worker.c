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

typedef struct
{
  gpointer data;
  GDestroyNotify free_func;
} Litter;

static void
free_in_thread (GTask *task, gpointer source, gpointer litter, GCancellable *cancellable)
{
  ((Litter *) litter)->free_func (((Litter *) litter)->data);
  g_task_return_boolean (task, TRUE);
}

void
norn_free_on_worker (gpointer data, GDestroyNotify free_func)
{
  g_autoptr (GTask) task = NULL;
  Litter litter = { data, free_func };

  if (data == NULL)
    return;
  task = g_task_new (NULL, NULL, NULL, NULL);
  g_task_set_task_data (task, g_memdup2 (&litter, sizeof litter), g_free);
  norn_run_on_worker (task, free_in_thread);
}

void
norn_share_heaps (void)
{
#ifdef M_ARENA_MAX
  mallopt (M_ARENA_MAX, HEAPS);
#endif
}
