#include "app/editor/file-watch.h"

#include "app/editor/text-file.h"
#include "compiler/edits/files.h"

/* Long enough for a program that deletes or empties a file to write it again. */
#define QUIET_MS 100

struct NornFileWatch
{
  GPtrArray *monitors;
  void (*changed) (gpointer);
  gpointer data;
  guint timer;
};

static void
on_quiet (gpointer data)
{
  NornFileWatch *self = data;

  self->timer = 0;
  self->changed (self->data);
}

static void
on_monitor_changed (NornFileWatch *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  self->timer = g_timeout_add_once (QUIET_MS, on_quiet, self);
}

static void
add_monitor (NornFileWatch *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_monitor_changed), self);
  g_ptr_array_add (self->monitors, monitor);
}

NornFileWatch *
norn_file_watch_new (const char *path, void (*changed) (gpointer), gpointer data)
{
  NornFileWatch *self = g_new (NornFileWatch, 1);
  g_autofree char *target = norn_follow_links (path);

  *self = (NornFileWatch){ g_ptr_array_new_with_free_func (g_object_unref), changed, data };
  add_monitor (self, path);
  if (!g_str_equal (target, path))
    add_monitor (self, target);
  return self;
}

void
norn_file_watch_free (NornFileWatch *self)
{
  for (guint i = 0; i < self->monitors->len; i++)
    g_signal_handlers_disconnect_by_data (g_ptr_array_index (self->monitors, i), self);
  g_ptr_array_unref (self->monitors);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_free (self);
}
