#include "app/forms/weight-field.h"

#include <math.h>

/* Either way from 0. That is a factor of 150 in the odds. */
#define USUAL_RANGE 5.0
/* A run of arrow keys is one edit. */
#define REST_MS 500

struct _NornWeightField
{
  GtkBox parent_instance;

  NornTypedField *typed;
  GtkRange *slider;
  gboolean is_held, is_moving;
  guint rest;
};

G_DEFINE_FINAL_TYPE (NornWeightField, norn_weight_field, GTK_TYPE_BOX)

static guint previewed_signal;

static void
come_to_rest (gpointer data)
{
  g_autoptr (NornWeightField) self = g_object_ref (data);

  g_clear_handle_id (&self->rest, g_source_remove);
  if (!self->is_moving)
    return;
  self->is_moving = FALSE;
  norn_typed_field_commit (self->typed);
  g_signal_emit (self, previewed_signal, 0, NULL);
}

static gboolean
on_change_value (NornWeightField *self, GtkScrollType scroll, double value)
{
  double limit = gtk_adjustment_get_upper (gtk_range_get_adjustment (self->slider));
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  value = round (CLAMP (value, -limit, limit) * 10) / 10 + 0.0;
  if (value == gtk_range_get_value (self->slider))
    return TRUE;
  gtk_range_set_value (self->slider, value);
  norn_typed_field_set_text (self->typed, g_ascii_formatd (text, sizeof text, "%g", value));
  self->is_moving = TRUE;
  g_signal_emit (self, previewed_signal, 0, text);
  g_clear_handle_id (&self->rest, g_source_remove);
  if (!self->is_held)
    self->rest = g_timeout_add_once (REST_MS, come_to_rest, self);
  return TRUE;
}

/* The slider's own gestures claim its events, and it does not say when a drag ends. */
static gboolean
on_event (NornWeightField *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    self->is_held = TRUE;
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
    {
      self->is_held = FALSE;
      come_to_rest (self);
    }
  return GDK_EVENT_PROPAGATE;
}

/* Scrolling the form must not change a weight that passes under the pointer. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (controller),
                                                    GTK_PHASE_NONE);
    }
}

static void
norn_weight_field_unmap (GtkWidget *widget)
{
  NornWeightField *self = NORN_WEIGHT_FIELD (widget);

  g_clear_handle_id (&self->rest, g_source_remove);
  if (self->is_moving)
    g_signal_emit (self, previewed_signal, 0, NULL);
  self->is_moving = self->is_held = FALSE;
  GTK_WIDGET_CLASS (norn_weight_field_parent_class)->unmap (widget);
}

static void
norn_weight_field_class_init (NornWeightFieldClass *class)
{
  GTK_WIDGET_CLASS (class)->unmap = norn_weight_field_unmap;
  previewed_signal = g_signal_new ("previewed", NORN_TYPE_WEIGHT_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_weight_field_init (NornWeightField *self)
{
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, -1, 1, 0.1);
  GtkEventController *events = gtk_event_controller_legacy_new ();

  self->typed = NORN_TYPED_FIELD (norn_typed_field_new (NORN_FIELD_NUMBER));
  self->slider = GTK_RANGE (slider);
  g_object_set (slider, "hexpand", TRUE, "has-origin", FALSE, "width-request", 100, NULL);
  ignore_wheel (slider);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (on_event), self);
  g_signal_connect_swapped (slider, "change-value", G_CALLBACK (on_change_value), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->typed));
  gtk_box_append (GTK_BOX (self), slider);
}

GtkWidget *
norn_weight_field_new (void)
{
  return g_object_new (NORN_TYPE_WEIGHT_FIELD, "hexpand", TRUE, NULL);
}

NornTypedField *
norn_weight_field_get_typed (NornWeightField *self)
{
  return self->typed;
}

void
norn_weight_field_show (NornWeightField *self, const NornField *field)
{
  double value = g_ascii_strtod (field->value, NULL);
  double limit = USUAL_RANGE * MAX (ceil (MIN (fabs (value), 1e5) / USUAL_RANGE), 1);

  norn_typed_field_show (self->typed, field);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->slider), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  field->name, -1);
  if (self->is_moving)
    return;
  gtk_range_set_range (self->slider, -limit, limit);
  gtk_range_set_value (self->slider, value);
}
