/* A distribution as bars, under a title. The line below gives its mean, or the chances of the bar
 * that the pointer or the arrow keys have picked. It needs about 260 by 130 pixels. */
#pragma once

#include <adwaita.h>

#include "app/widgets/bars.h"

#define NORN_TYPE_HISTOGRAM (norn_histogram_get_type ())
G_DECLARE_FINAL_TYPE (NornHistogram, norn_histogram, NORN, HISTOGRAM, AdwBin)

GtkWidget *norn_histogram_new (void);

/* Copies the plain `title`, and the outcomes, which are as norn_bars_new() takes them. */
void norn_histogram_set_distribution (NornHistogram *self, const char *title,
                                      const NornOutcome *outcomes, gsize count);

NornOddsMode norn_histogram_get_mode (NornHistogram *self);

/* Whether the buttons that choose the mode are shown, as they are at first. */
void norn_histogram_set_show_modes (NornHistogram *self, gboolean show);
