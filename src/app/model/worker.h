/* Work on another thread, whose objects still end on the main one. */
#pragma once

#include <gio/gio.h>

/* With g_task_run_in_thread(), the worker may hold the last reference to the task. It would then
 * dispose of the task's object, which may be a whole window. */
void norn_run_on_worker (GTask *task, GTaskThreadFunc work);
/* For something large that holds no object. `data` may be NULL. */
void norn_free_on_worker (gpointer data, GDestroyNotify free_func);

/* Before any thread starts. Else glibc gives each a heap, which stays as large as its largest job.
 */
void norn_share_heaps (void);
