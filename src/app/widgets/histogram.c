#include "app/widgets/histogram.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/widgets/bar-plot.h"
#include "app/widgets/drawing.h"

struct _NornHistogram
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkWidget *modes;
  GtkToggleButton *exactly, *at_least, *at_most;
  NornBarPlot *plot;
  GtkLabel *readout;

  gboolean has_outcomes;
  double mean, lowest, highest;
};

G_DEFINE_FINAL_TYPE (NornHistogram, norn_histogram, ADW_TYPE_BIN)

static char *
describe_whole (NornHistogram *self)
{
  g_autofree char *mean = norn_value_text (self->mean);
  g_autofree char *lowest = norn_value_text (self->lowest);
  g_autofree char *highest = norn_value_text (self->highest);

  if (!self->has_outcomes)
    return g_strdup (_ ("No outcomes"));
  if (self->lowest == self->highest)
    return g_strdup_printf (_ ("Always %s"), lowest);
  return g_strdup_printf (_ ("Mean %s · from %s to %s"), mean, lowest, highest);
}

static char *
describe_bar (const NornBar *bar)
{
  double chance = bar->chances[NORN_ODDS_EXACTLY];
  g_autofree char *low = norn_value_text (bar->low), *high = norn_value_text (bar->high);
  g_autofree char *exactly =
      chance > 0 ? norn_chance_text (chance) : g_strdup_printf (_ ("%.0f%%"), 0.0);
  g_autofree char *at_least = norn_chance_text (bar->chances[NORN_ODDS_AT_LEAST]);
  g_autofree char *at_most = norn_chance_text (bar->chances[NORN_ODDS_AT_MOST]);

  if (bar->low == bar->high)
    /* Translators: a value that dice may roll, then three percentages. */
    return g_strdup_printf (_ ("%s: exactly %s · at least %s · at most %s"), low, exactly, at_least,
                            at_most);
  /* Translators: a range of values that dice may roll, then three percentages. */
  return g_strdup_printf (_ ("%s to %s: %s · at least %s · at most %s"), low, high, exactly,
                          at_least, at_most);
}

static void
update_readout (NornHistogram *self)
{
  const NornBar *bar = norn_bar_plot_get_picked (self->plot);
  g_autofree char *text = bar != NULL ? describe_bar (bar) : describe_whole (self);

  gtk_label_set_text (self->readout, text);
  /* GTK 4.8 does not pass the value's text on to screen readers, but it does the description. */
  gtk_accessible_update_property (
      GTK_ACCESSIBLE (self->plot), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN, self->lowest,
      GTK_ACCESSIBLE_PROPERTY_VALUE_MAX, self->highest, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
      bar != NULL ? bar->low : self->mean, GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text,
      GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
on_mode_toggled (NornHistogram *self)
{
  norn_bar_plot_set_mode (self->plot, norn_histogram_get_mode (self));
}

static void
norn_histogram_class_init (NornHistogramClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (NORN_TYPE_BAR_PLOT);
  gtk_widget_class_set_css_name (widget_class, "nornhistogram");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/widgets/histogram.ui");
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, title);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, modes);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, exactly);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, at_least);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, at_most);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, plot);
  gtk_widget_class_bind_template_child (widget_class, NornHistogram, readout);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_toggled);
  gtk_widget_class_bind_template_callback (widget_class, update_readout);
}

static void
norn_histogram_init (NornHistogram *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  update_readout (self);
}

GtkWidget *
norn_histogram_new (void)
{
  return g_object_new (NORN_TYPE_HISTOGRAM, NULL);
}

void
norn_histogram_set_distribution (NornHistogram *self, const char *title,
                                 const NornOutcome *outcomes, gsize count)
{
  g_autofree char *shown = norn_shorten (title);
  /* Translators: the name of a chart, for screen readers. %s is dice, such as 2d6+3. */
  g_autofree char *name = g_strdup_printf (_ ("Odds of %s"), shown);

  self->has_outcomes = count > 0;
  self->lowest = count > 0 ? outcomes[0].value : 0;
  self->highest = count > 0 ? outcomes[count - 1].value : 0;
  self->mean = 0;
  for (gsize i = 0; i < count; i++)
    self->mean += outcomes[i].value * outcomes[i].probability;

  gtk_label_set_text (self->title, shown);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->plot), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  norn_bar_plot_set_outcomes (self->plot, outcomes, count);
  update_readout (self);
}

NornOddsMode
norn_histogram_get_mode (NornHistogram *self)
{
  if (gtk_toggle_button_get_active (self->at_least))
    return NORN_ODDS_AT_LEAST;
  return gtk_toggle_button_get_active (self->at_most) ? NORN_ODDS_AT_MOST : NORN_ODDS_EXACTLY;
}

void
norn_histogram_set_show_modes (NornHistogram *self, gboolean show)
{
  gtk_widget_set_visible (self->modes, show);
}
