#include "support/xdotool.h"

#include "support/driver.h"

static void
on_input_sent (GObject *process, GAsyncResult *result, gpointer done)
{
  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *(gboolean *) done = TRUE;
}

/* The window must go on answering the display while the input arrives. */
void
test_run_xdotool (const char *const *arguments)
{
  /* With this flag GLib need not fork the whole application. */
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (arguments, G_SUBPROCESS_FLAGS_INHERIT_FDS, NULL);
  gboolean done = FALSE;

  g_assert_nonnull (process);
  g_subprocess_wait_check_async (process, NULL, on_input_sent, &done);
  test_wait_for (done);
  gdk_display_sync (gdk_display_get_default ());
  while (g_main_context_iteration (NULL, FALSE))
    continue;
}

void
test_xdotool (const char *format, ...)
{
  g_autofree char *line = NULL, *command = NULL;
  g_auto (GStrv) arguments = NULL;
  va_list values;

  va_start (values, format);
  line = g_strdup_vprintf (format, values);
  va_end (values);
  command = g_strconcat ("xdotool ", line, NULL);
  arguments = g_strsplit (command, " ", -1);
  test_run_xdotool ((const char *const *) arguments);
}
