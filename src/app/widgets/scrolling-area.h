/* A widget that draws its own scrolling, in a GtkScrolledWindow.
 *
 * Signal: "view-changed", when it has scrolled or its extent has been set
 */
#pragma once

#include <gtk/gtk.h>

#define NORN_TYPE_SCROLLING_AREA (norn_scrolling_area_get_type ())
G_DECLARE_DERIVABLE_TYPE (NornScrollingArea, norn_scrolling_area, NORN, SCROLLING_AREA, GtkWidget)

struct _NornScrollingAreaClass
{
  GtkWidgetClass parent_class;
};

GtkAdjustment *norn_scrolling_area_get_adjustment (NornScrollingArea *self,
                                                   GtkOrientation orientation);
void norn_scrolling_area_set_extent (NornScrollingArea *self, GtkOrientation orientation,
                                     double extent, double page);
