/* The bars and axis of a NornHistogram. The pointer or the arrow keys pick out one bar.
 *
 * Signals:
 *   "picked"  norn_bar_plot_get_picked() has a new answer
 */
#pragma once

#include <gtk/gtk.h>

#include "app/widgets/bars.h"

#define NORN_TYPE_BAR_PLOT (norn_bar_plot_get_type ())
G_DECLARE_FINAL_TYPE (NornBarPlot, norn_bar_plot, NORN, BAR_PLOT, GtkWidget)

/* Copies the outcomes. */
void norn_bar_plot_set_outcomes (NornBarPlot *self, const NornOutcome *outcomes, gsize count);
void norn_bar_plot_set_mode (NornBarPlot *self, NornOddsMode mode);

/* NULL if none is. */
const NornBar *norn_bar_plot_get_picked (NornBarPlot *self);
