#include "app/canvas/canvas-bar.h"

#include <glib/gi18n.h>

#include "app/widgets/wrap-box.h"

#define STROKE_KEY "norn-stroke"

struct _NornCanvasBar
{
  GtkBox parent_instance;
  GtkWidget *legend;
  NornCanvas *canvas;
};

G_DEFINE_FINAL_TYPE (NornCanvasBar, norn_canvas_bar, GTK_TYPE_BOX)

static void
on_entry_toggled (NornCanvasBar *self, GtkToggleButton *entry)
{
  norn_canvas_hide_stroke (self->canvas,
                           GPOINTER_TO_INT (g_object_get_data (G_OBJECT (entry), STROKE_KEY)),
                           !gtk_toggle_button_get_active (entry));
}

static void
add_entry (NornCanvasBar *self, NornStroke stroke, const char *name)
{
  g_autofree char *tooltip = g_strdup_printf (_ ("%s: Show or Hide These Links"), name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *entry = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "active", TRUE,
                                   "has-frame", FALSE, "tooltip-text", tooltip, NULL);

  gtk_box_append (GTK_BOX (box), norn_stroke_sample_new (stroke));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", name, "ellipsize",
                                               PANGO_ELLIPSIZE_END, NULL));
  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_object_set_data (G_OBJECT (entry), STROKE_KEY, GINT_TO_POINTER (stroke));
  g_signal_connect_swapped (entry, "toggled", G_CALLBACK (on_entry_toggled), self);
  gtk_widget_set_parent (entry, self->legend);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornCanvas *canvas = NORN_CANVAS_BAR (widget)->canvas;

  if (g_str_equal (action, "canvas.fit"))
    norn_canvas_fit (canvas);
  else
    norn_canvas_zoom (canvas, g_str_equal (action, "canvas.zoom-in") ? NORN_CANVAS_ZOOM_STEP
                                                                     : 1 / NORN_CANVAS_ZOOM_STEP);
}

static void
norn_canvas_bar_class_init (NornCanvasBarClass *class)
{
  static const char *const actions[] = { "canvas.fit", "canvas.zoom-in", "canvas.zoom-out" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
  g_type_ensure (NORN_TYPE_WRAP_BOX);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/canvas/canvas-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornCanvasBar, legend);
}

static void
norn_canvas_bar_init (NornCanvasBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_canvas_bar_set_up (NornCanvasBar *self, NornCanvas *canvas, const NornLegendEntry *legend,
                        guint count)
{
  self->canvas = canvas;
  for (guint i = 0; i < count; i++)
    add_entry (self, legend[i].stroke, _ (legend[i].name));
}
