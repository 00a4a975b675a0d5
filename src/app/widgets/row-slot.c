#include "app/widgets/row-slot.h"

#include "app/widgets/drawing.h"

G_DEFINE_FINAL_TYPE (NornRowSlot, norn_row_slot, GTK_TYPE_WIDGET)

static guint activated_signal;

static void
on_pressed (GtkWidget *self)
{
  gtk_widget_grab_focus (self);
}

static void
on_released (GtkWidget *self, int presses)
{
  if (presses == 1)
    g_signal_emit (self, activated_signal, 0);
}

static void
norn_row_slot_dispose (GObject *object)
{
  GtkWidget *view = gtk_widget_get_first_child (GTK_WIDGET (object));

  g_clear_pointer (&view, gtk_widget_unparent);
  G_OBJECT_CLASS (norn_row_slot_parent_class)->dispose (object);
}

static void
norn_row_slot_class_init (NornRowSlotClass *class)
{
  static const guint keys[] = { GDK_KEY_Return, GDK_KEY_ISO_Enter, GDK_KEY_KP_Enter };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_row_slot_dispose;
  activated_signal =
      g_signal_new ("activated", NORN_TYPE_ROW_SLOT, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, 0, NULL,
                    NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_activate_signal (widget_class, activated_signal);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding_signal (widget_class, keys[i], 0, "activated", NULL);
  gtk_widget_class_set_css_name (widget_class, "row");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
}

static void
norn_row_slot_init (NornRowSlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->view = NORN_ROW_VIEW (norn_row_view_new ());
  gtk_widget_set_parent (GTK_WIDGET (self->view), widget);
  gtk_widget_set_focusable (widget, TRUE);
  g_signal_connect_swapped (
      norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed)),
      "released", G_CALLBACK (on_released), self);
}

void
norn_row_slot_show (NornRowSlot *self, const NornRow *row, guint count, gboolean wraps)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (self);

  self->is_stale = FALSE;
  norn_row_view_show (self->view, row, wraps);
  (row->is_heading ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (GTK_WIDGET (self),
                                                                              "activatable");
  gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, row->text, -1);
  gtk_accessible_update_relation (accessible, GTK_ACCESSIBLE_RELATION_POS_IN_SET,
                                  (int) self->position + 1, GTK_ACCESSIBLE_RELATION_SET_SIZE,
                                  (int) count, -1);
  if (row->twig != NORN_TWIG_NONE)
    gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) row->depth + 1,
                                    -1);
  if (row->twig == NORN_TWIG_OPEN || row->twig == NORN_TWIG_CLOSED)
    gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED,
                                 row->twig == NORN_TWIG_OPEN, -1);
  else
    gtk_accessible_reset_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED);
}
