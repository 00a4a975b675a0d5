#include "app/editor/dice-hover.h"

#include <glib/gi18n.h>

#include "app/widgets/histogram.h"
#include "compiler/rules/request.h"

/* It has its full size from the start, so that the tooltip does not jump. */
#define WIDTH 260
#define HEIGHT 130
#define MESSAGE_CHARS 30

static void
show_message (AdwBin *bin, const char *text)
{
  adw_bin_set_child (bin,
                     g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                   PANGO_WRAP_WORD_CHAR, "max-width-chars", MESSAGE_CHARS, NULL));
}

static void
count_in_thread (GTask *task, gpointer source, gpointer dice, GCancellable *cancellable)
{
  GError *error = NULL;
  NornDistribution *distribution = norn_distribution_new (dice, &error);

  if (distribution != NULL)
    g_task_return_pointer (task, distribution, (GDestroyNotify) norn_distribution_free);
  else
    g_task_return_error (task, error);
}

static void
on_counted (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (AdwBin) bin = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornDistribution) distribution = g_task_propagate_pointer (G_TASK (result), &error);
  NornHistogram *histogram;

  if (distribution == NULL)
    {
      show_message (bin, error->message);
      return;
    }
  histogram = NORN_HISTOGRAM (norn_histogram_new ());
  norn_histogram_set_show_modes (histogram, FALSE);
  norn_histogram_set_distribution (histogram, distribution->dice,
                                   (NornOutcome *) distribution->outcomes->data,
                                   distribution->outcomes->len);
  adw_bin_set_child (bin, GTK_WIDGET (histogram));
}

GtkWidget *
norn_dice_hover (gpointer data, const char *path, const char *line, guint index, guint *start,
                 guint *end)
{
  g_autoptr (GTask) task = NULL;
  GtkWidget *bin;

  if (!norn_find_dice (line, index, start, end))
    return NULL;
  bin = g_object_new (ADW_TYPE_BIN, "width-request", WIDTH, "height-request", HEIGHT, NULL);
  show_message (ADW_BIN (bin), _ ("Working out the odds…"));
  task = g_task_new (NULL, NULL, on_counted, g_object_ref (bin));
  g_task_set_task_data (task, g_strndup (line + *start, *end - *start), g_free);
  g_task_run_in_thread (task, count_in_thread);
  return bin;
}
