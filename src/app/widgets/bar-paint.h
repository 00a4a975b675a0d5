/* Draws bars across a widget, in its own text colour so that they also suit a tooltip. */
#pragma once

#include <gtk/gtk.h>

#include "app/widgets/bars.h"

typedef struct
{
  NornBars bars;
  NornOddsMode mode;
  int picked; /* -1 for none */
} NornBarScene;

void norn_bar_scene_paint (const NornBarScene *scene, GtkWidget *widget, GtkSnapshot *snapshot);

/* The bar in whose column `x` lies, or -1. */
int norn_bar_scene_find (const NornBarScene *scene, GtkWidget *widget, double x);
