/* Each sanitizer, as it is set up here, stops a program that has a fault of its kind. */
#include <gio/gio.h>

#include "support/scratch.h"

typedef struct
{
  const char *sanitizer, *name;
  void (*commit) (void);
  const char *report;
} Fault;

static volatile int number;
static char *volatile block;

static void
overrun (void)
{
  block = g_strdup ("four");
  block[5] = 0;
}

static void
leak (void)
{
  for (guint i = 0; i < 10; i++)
    block = g_strdup ("lost");
}

static void
overflow (void)
{
  number = G_MAXINT;
  number++;
}

static gpointer
count (gpointer lock)
{
  g_mutex_lock (lock);
  number++;
  g_mutex_unlock (lock);
  return NULL;
}

static void
take_other_lock (void)
{
  static GMutex locks[2];
  GThread *thread = g_thread_new ("other", count, &locks[0]);

  count (&locks[1]);
  g_thread_join (thread);
}

static void
add (GTask *task, gpointer object, gpointer table, GCancellable *cancellable)
{
  g_hash_table_add (table, task);
  g_task_return_boolean (task, TRUE);
}

static void
share_table_with_task (void)
{
  g_autoptr (GHashTable) table = g_hash_table_new (NULL, NULL);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, NULL, NULL);

  g_task_set_task_data (task, table, NULL);
  g_task_run_in_thread (task, add);
  /* So that the two only lack an order, and do not truly meet. */
  while (g_hash_table_size (table) == 0)
    g_usleep (1000);
  number = g_hash_table_contains (table, task);
}

static const Fault faults[] = {
  { "address", "overrun", overrun, "*heap-buffer-overflow*" },
  { "address", "leak", leak, "*detected memory leaks*" },
  { "undefined", "overflow", overflow, "*signed integer overflow*" },
  { "thread", "other-lock", take_other_lock, "*data race*" },
  { "thread", "table-shared-with-task", share_table_with_task, "*data race*" },
};

static void
test_is_stopped (gconstpointer data)
{
  const Fault *fault = data;

  if (g_test_subprocess ())
    {
      fault->commit ();
      return;
    }
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_test_trap_assert_failed ();
  g_test_trap_assert_stderr (fault->report);
}

/* NORN_SANITIZERS names those that it was built with. */
int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    if (strstr (g_getenv ("NORN_SANITIZERS"), faults[i].sanitizer) != NULL)
      {
        g_autofree char *path = g_strconcat ("/alarms/", faults[i].name, NULL);

        g_test_add_data_func (path, &faults[i], test_is_stopped);
      }
  return g_test_run ();
}
