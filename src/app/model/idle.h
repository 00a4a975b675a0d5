/* Work that waits for the frame in hand.
 *
 * A text view measures every line of a file before GLib's usual idle work gets a turn, which with a
 * large file takes many seconds. This takes turns with it. */
#pragma once

#include <gtk/gtk.h>

static inline guint
norn_idle_add (GSourceFunc work, gpointer data)
{
  return g_idle_add_full (GTK_TEXT_VIEW_PRIORITY_VALIDATE, work, data, NULL);
}

static inline guint
norn_idle_add_once (GSourceOnceFunc work, gpointer data)
{
  guint id = g_idle_add_once (work, data);

  g_source_set_priority (g_main_context_find_source_by_id (NULL, id),
                         GTK_TEXT_VIEW_PRIORITY_VALIDATE);
  return id;
}
