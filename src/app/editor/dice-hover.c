#include "app/editor/dice-hover.h"

#include <glib/gi18n.h>

#include "app/model/question.h"
#include "app/widgets/histogram.h"
#include "compiler/project.h"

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
on_counted (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (AdwBin) bin = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornDistribution) distribution = norn_ask_odds_finish (result, &error);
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
  g_autofree char *dice = NULL, *entish = g_strdup (line);
  GtkWidget *bin;

  /* In a ruleset, the Entish is what lies within the quotes. */
  if (norn_language_of (path) == NORN_LANGUAGE_JSON)
    g_strdelimit (entish, "\"", ',');
  if (!norn_find_dice (entish, index, start, end))
    return NULL;
  bin = g_object_new (ADW_TYPE_BIN, "width-request", WIDTH, "height-request", HEIGHT, NULL);
  show_message (ADW_BIN (bin), _ ("Working out the odds…"));
  dice = g_strndup (line + *start, *end - *start);
  norn_ask_odds_async (dice, NULL, on_counted, g_object_ref (bin));
  return bin;
}
