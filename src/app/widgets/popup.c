#include "app/widgets/popup.h"

void
norn_pop_up (GtkPopover *popover)
{
  GtkWidget *parent = gtk_widget_get_parent (GTK_WIDGET (popover));
  graphene_rect_t bounds;
  GdkRectangle place;

  gtk_popover_get_pointing_to (popover, &place);
  if (gtk_widget_compute_bounds (GTK_WIDGET (gtk_widget_get_root (parent)), parent, &bounds))
    {
      int left = (int) bounds.origin.x, right = left + (int) bounds.size.width - 1;
      int top = (int) bounds.origin.y, bottom = top + (int) bounds.size.height - 1;

      if (place.x > right || place.x + place.width < left || place.y > bottom
          || place.y + place.height < top)
        gtk_popover_set_pointing_to (
            popover,
            &(GdkRectangle){ CLAMP (place.x, left, right), CLAMP (place.y, top, bottom), 1, 1 });
    }
  gtk_popover_popup (popover);
}
