/* Draws a series: a title, the plot with its axes, and a legend. Each line has a colour and a shape
 * of its own. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/series.h"

typedef struct
{
  const NornSeries *series; /* or NULL */
  const char *title;
  const char *clock;          /* its name, if the series is timed */
  const char *note;           /* or NULL */
  const NornSample *readings; /* for the legend */
  guint32 playhead, pointed;  /* the second may be NORN_NONE */
} NornChartScene;

char *norn_chart_write_number (double number);
/* One line without a name needs none. */
guint norn_chart_count_legend (const NornSeries *series);
int norn_chart_measure (GtkWidget *widget, const NornChartScene *scene);
/* Returns where the plot is. */
graphene_rect_t norn_chart_paint (GtkWidget *widget, GtkSnapshot *snapshot,
                                  const NornChartScene *scene);
