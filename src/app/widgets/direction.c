#include "app/widgets/direction.h"

void
norn_run_left_to_right (GtkWidget *widget)
{
  gtk_widget_set_direction (widget, GTK_TEXT_DIR_LTR);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    norn_run_left_to_right (child);
}

void
norn_align_on_screen (PangoLayout *layout, PangoAlignment side)
{
  PangoDirection base = pango_context_get_base_dir (pango_layout_get_context (layout));
  PangoLayoutLine *line;

  pango_layout_set_alignment (layout, side);
  line = pango_layout_get_line_readonly (layout, 0);
  if (side != PANGO_ALIGN_CENTER && pango_layout_line_get_resolved_direction (line) != base)
    pango_layout_set_alignment (layout,
                                side == PANGO_ALIGN_LEFT ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
}
