/* Tells the thread sanitizer what GLib does between threads, which it cannot see: the system's GLib
 * is not instrumented, and its locks are futexes. Each function here takes the place of GLib's
 * own in Norn's code alone, and declares only the order that GLib promises. */
#include <gio/gio.h>

#include "sanitizers/real.h"

void __tsan_acquire (void *address);
void __tsan_release (void *address);
void __tsan_read1 (const void *address);
void __tsan_write1 (const void *address);

/* Locks */

void
g_mutex_lock (GMutex *mutex)
{
  REAL (g_mutex_lock) (mutex);
  __tsan_acquire (mutex);
}

void
g_mutex_unlock (GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_mutex_unlock) (mutex);
}

void
g_cond_wait (GCond *cond, GMutex *mutex)
{
  __tsan_release (mutex);
  REAL (g_cond_wait) (cond, mutex);
  __tsan_acquire (mutex);
}

gboolean (g_once_init_enter) (volatile void *location)
{
  gboolean is_first = REAL (g_once_init_enter) (location);

  __tsan_acquire ((void *) location);
  return is_first;
}

void (g_once_init_leave) (volatile void *location, gsize result)
{
  __tsan_release ((void *) location);
  REAL (g_once_init_leave) (location, result);
}

/* Counted references and cancellables. Threads take turns at each, so that the declared order is
 * the true one. A turn may run Norn's code, so one lock for all could deadlock. */

typedef struct
{
  gpointer object;
  GThread *thread;
} Turn;

static GMutex turns_lock;
static GList *turns;

static gboolean
try_turn (Turn *turn)
{
  gboolean is_free = TRUE;

  REAL (g_mutex_lock) (&turns_lock);
  for (const GList *link = turns; link != NULL; link = link->next)
    {
      const Turn *other = link->data;

      is_free &= other->object != turn->object || other->thread == turn->thread;
    }
  if (is_free)
    turns = g_list_prepend (turns, turn);
  REAL (g_mutex_unlock) (&turns_lock);
  return is_free;
}

static void
begin_turn (Turn *turn)
{
  while (!try_turn (turn))
    g_thread_yield ();
  __tsan_acquire (turn->object);
  __tsan_release (turn->object);
}

static void
end_turn (Turn *turn)
{
  REAL (g_mutex_lock) (&turns_lock);
  turns = g_list_remove (turns, turn);
  REAL (g_mutex_unlock) (&turns_lock);
}

#define IN_TURN(object, statement)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Turn turn = { object, g_thread_self () };                                                      \
    begin_turn (&turn);                                                                            \
    statement;                                                                                     \
    end_turn (&turn);                                                                              \
  }                                                                                                \
  G_STMT_END

void
g_atomic_rc_box_release_full (gpointer mem_block, GDestroyNotify clear_func)
{
  IN_TURN (mem_block, REAL (g_atomic_rc_box_release_full) (mem_block, clear_func));
}

void
g_object_unref (gpointer object)
{
  IN_TURN (object, REAL (g_object_unref) (object));
}

void
g_ptr_array_unref (GPtrArray *array)
{
  IN_TURN (array, REAL (g_ptr_array_unref) (array));
}

void
g_array_unref (GArray *array)
{
  IN_TURN (array, REAL (g_array_unref) (array));
}

void
g_hash_table_unref (GHashTable *hash_table)
{
  IN_TURN (hash_table, REAL (g_hash_table_unref) (hash_table));
}

void
g_cancellable_cancel (GCancellable *cancellable)
{
  if (cancellable != NULL)
    IN_TURN (cancellable, REAL (g_cancellable_cancel) (cancellable); __tsan_release (cancellable));
}

gulong
g_cancellable_connect (GCancellable *cancellable, GCallback callback, gpointer data,
                       GDestroyNotify data_destroy_func)
{
  gulong handler;

  IN_TURN (cancellable,
           handler = REAL (g_cancellable_connect) (cancellable, callback, data, data_destroy_func));
  return handler;
}

void
g_cancellable_disconnect (GCancellable *cancellable, gulong handler_id)
{
  if (cancellable != NULL)
    IN_TURN (cancellable, REAL (g_cancellable_disconnect) (cancellable, handler_id));
}

/* Tasks and pools */

static void
finish_task (GObject *object, GAsyncResult *task, gpointer data)
{
  GAsyncReadyCallback callback = g_object_get_data (G_OBJECT (task), "order-callback");

  __tsan_acquire (task);
  if (callback != NULL)
    callback (object, task, data);
  __tsan_release (task);
}

/* Either thread may be the one that frees the task's data. */
static void
end_task (gpointer data, GObject *task)
{
  __tsan_acquire (task);
}

GTask *
g_task_new (gpointer source_object, GCancellable *cancellable, GAsyncReadyCallback callback,
            gpointer callback_data)
{
  GTask *task = REAL (g_task_new) (source_object, cancellable, finish_task, callback_data);

  g_object_set_data (G_OBJECT (task), "order-callback", callback);
  g_object_weak_ref (G_OBJECT (task), end_task, NULL);
  return task;
}

static void
run_task (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GTaskThreadFunc work = g_object_get_data (G_OBJECT (task), "order-work");

  __tsan_acquire (task);
  work (task, object, data, cancellable);
  __tsan_release (task);
}

void (g_task_run_in_thread) (GTask *task, GTaskThreadFunc task_func)
{
  g_object_set_data (G_OBJECT (task), "order-work", task_func);
  __tsan_release (task);
  REAL (g_task_run_in_thread) (task, run_task);
}

void
g_task_return_boolean (GTask *task, gboolean result)
{
  __tsan_release (task);
  REAL (g_task_return_boolean) (task, result);
}

void
g_task_return_pointer (GTask *task, gpointer result, GDestroyNotify result_destroy)
{
  __tsan_release (task);
  REAL (g_task_return_pointer) (task, result, result_destroy);
}

void
g_task_return_error (GTask *task, GError *error)
{
  __tsan_release (task);
  REAL (g_task_return_error) (task, error);
}

/* Norn's pools have no data of their own, so the function travels in its place. */
static void
run_item (gpointer item, gpointer work)
{
  __tsan_acquire (item);
  ((GFunc) work) (item, NULL);
}

GThreadPool *
g_thread_pool_new (GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                   GError **error)
{
  g_assert_null (user_data);
  return REAL (g_thread_pool_new) (run_item, func, max_threads, exclusive, error);
}

gboolean
g_thread_pool_push (GThreadPool *pool, gpointer data, GError **error)
{
  __tsan_release (data);
  return REAL (g_thread_pool_push) (pool, data, error);
}

/* Containers, whose changes count as writes and whose look-ups as reads */

gboolean
g_hash_table_insert (GHashTable *hash_table, gpointer key, gpointer value)
{
  __tsan_write1 (hash_table);
  return REAL (g_hash_table_insert) (hash_table, key, value);
}

gboolean
g_hash_table_add (GHashTable *hash_table, gpointer key)
{
  __tsan_write1 (hash_table);
  return REAL (g_hash_table_add) (hash_table, key);
}

gboolean
g_hash_table_remove (GHashTable *hash_table, gconstpointer key)
{
  __tsan_write1 (hash_table);
  return REAL (g_hash_table_remove) (hash_table, key);
}

gpointer
g_hash_table_lookup (GHashTable *hash_table, gconstpointer key)
{
  __tsan_read1 (hash_table);
  return REAL (g_hash_table_lookup) (hash_table, key);
}

gboolean
g_hash_table_contains (GHashTable *hash_table, gconstpointer key)
{
  __tsan_read1 (hash_table);
  return REAL (g_hash_table_contains) (hash_table, key);
}

void
g_ptr_array_add (GPtrArray *array, gpointer data)
{
  __tsan_write1 (&array->len);
  REAL (g_ptr_array_add) (array, data);
}

GArray *
g_array_append_vals (GArray *array, gconstpointer data, guint len)
{
  __tsan_write1 (&array->len);
  return REAL (g_array_append_vals) (array, data, len);
}
