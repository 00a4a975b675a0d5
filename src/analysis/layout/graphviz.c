#include "analysis/layout/graphviz.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#define MAX_COMPLAINT_CHARS 300

static void
keep_result (GObject *source, GAsyncResult *result, gpointer out_result)
{
  *(GAsyncResult **) out_result = g_object_ref (result);
}

static gboolean
cancel_wait (gpointer wait)
{
  g_cancellable_cancel (wait);
  return G_SOURCE_REMOVE;
}

static gboolean
forward_cancellation (GCancellable *cancellable, gpointer wait)
{
  return cancel_wait (wait);
}

/* The input is a nameless file: writing to the pipe of a Graphviz that has died raises SIGPIPE. */
static GSubprocess *
start (const char *program, const char *dot_text, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autofree char *path = NULL;
  int input = g_file_open_tmp ("norn-XXXXXX.dot", &path, error);
  gboolean written;

  if (input < 0)
    return NULL;
  g_subprocess_launcher_take_stdin_fd (launcher, input);
  written = g_file_set_contents_full (path, dot_text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
  g_unlink (path);
  if (!written)
    return NULL;

  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  return g_subprocess_launcher_spawn (launcher, error, program, "-Tplain", NULL);
}

/* Fails with G_IO_ERROR_CANCELLED both when cancelled and when patience runs out. */
static gboolean
collect (GSubprocess *process, guint patience_ms, GCancellable *cancellable, char **out_output,
         char **out_complaint, GError **error)
{
  g_autoptr (GMainContext) context = g_main_context_new ();
  g_autoptr (GCancellable) wait = g_cancellable_new ();
  g_autoptr (GSource) timeout = g_timeout_source_new (patience_ms);
  g_autoptr (GSource) cancellation = g_cancellable_source_new (cancellable);
  g_autoptr (GAsyncResult) result = NULL;

  g_source_set_callback (timeout, cancel_wait, wait, NULL);
  g_source_set_callback (cancellation, G_SOURCE_FUNC (forward_cancellation), wait, NULL);
  g_source_attach (timeout, context);
  g_source_attach (cancellation, context);

  g_main_context_push_thread_default (context);
  g_subprocess_communicate_utf8_async (process, NULL, wait, keep_result, &result);
  while (result == NULL)
    g_main_context_iteration (context, TRUE);

  /* Let the reads that were cut short finish too, or they would keep the pipes open. */
  g_subprocess_force_exit (process);
  g_subprocess_wait (process, NULL, NULL);
  while (g_main_context_pending (context))
    g_main_context_iteration (context, FALSE);
  g_main_context_pop_thread_default (context);

  return g_subprocess_communicate_utf8_finish (process, result, out_output, out_complaint, error);
}

static void
explain_failure (const char *program, const GError *cause, char *complaint, GError **error)
{
  if (g_error_matches (cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    g_set_error (error, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_MISSING,
                 _ ("Graphviz’s “%s” program was not found. Install the graphviz package."),
                 program);
  else if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_set_error (error, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_TIMED_OUT,
                 _ ("Graphviz’s “%s” program took too long and was stopped."), program);
  else
    {
      gboolean complained = complaint != NULL && *g_strstrip (complaint) != '\0';
      g_autofree char *reason = g_utf8_make_valid (complained ? complaint : cause->message, -1);

      if (g_utf8_strlen (reason, -1) > MAX_COMPLAINT_CHARS)
        *g_utf8_offset_to_pointer (reason, MAX_COMPLAINT_CHARS) = '\0';
      g_set_error (error, NORN_LAYOUT_ERROR, NORN_LAYOUT_ERROR_FAILED,
                   _ ("Graphviz’s “%s” program failed: %s"), program, reason);
    }
}

char *
norn_graphviz_run (const char *program, const char *dot_text, guint patience_ms,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *output = NULL;
  g_autofree char *complaint = NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  process = start (program, dot_text, &cause);
  if (process != NULL && collect (process, patience_ms, cancellable, &output, &complaint, &cause)
      && g_subprocess_wait_check (process, NULL, &cause))
    return g_steal_pointer (&output);

  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    explain_failure (program, cause, complaint, error);
  return NULL;
}
