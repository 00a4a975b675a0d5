/* Draws a figure over time as a line within a band, and a matrix as a heat map. */
#pragma once

#include <gtk/gtk.h>

#include "app/forecast/outlook.h"

typedef struct
{
  const NornOutlook *outlook;
  const PangoFontDescription *font;
  double width, height;
  GdkRGBA ink, accent, contrast;
} NornPlotScene;

/* The least room that it needs. */
graphene_size_t norn_plot_measure (const NornOutlook *outlook);
/* The width of the names at its left and the height of those at its top, which should not scroll.
 */
graphene_size_t norn_plot_measure_names (const NornOutlook *outlook);
void norn_plot_paint (const NornPlotScene *scene, cairo_t *cairo);
/* Where a row is drawn, and the row at a point or G_MAXUINT. */
graphene_rect_t norn_plot_locate (const NornPlotScene *scene, guint row);
guint norn_plot_find (const NornPlotScene *scene, double x, double y);
