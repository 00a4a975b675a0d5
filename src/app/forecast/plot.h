/* The chart of an outlook that is no list. The pointer or the arrow keys pick out one figure.
 *
 * Signals:
 *   "picked" (const char *reading)  that figure in words, or NULL if none is picked
 *   "opened" (const NornProspect *)  by a click or Enter
 */
#pragma once

#include <gtk/gtk.h>

#include "app/forecast/outlook.h"

#define NORN_TYPE_PLOT (norn_plot_get_type ())
G_DECLARE_FINAL_TYPE (NornPlot, norn_plot, NORN, PLOT, GtkWidget)

/* It borrows the outlook, which may be NULL, until the next call. */
void norn_plot_show (NornPlot *self, const NornOutlook *outlook);
