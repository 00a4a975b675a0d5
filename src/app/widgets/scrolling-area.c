#include "app/widgets/scrolling-area.h"

#define STEP_INCREMENT 44

typedef struct
{
  GtkAdjustment *adjustments[2]; /* by orientation */
} NornScrollingAreaPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_CODE (NornScrollingArea, norn_scrolling_area, GTK_TYPE_WIDGET,
                                  G_ADD_PRIVATE (NornScrollingArea)
                                      G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY
};

static guint view_changed_signal;

static GtkAdjustment **
adjustments_of (gpointer self)
{
  return ((NornScrollingAreaPrivate *) norn_scrolling_area_get_instance_private (self))
      ->adjustments;
}

static void
redraw (NornScrollingArea *self)
{
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, view_changed_signal, 0);
}

static void
norn_scrolling_area_finalize (GObject *object)
{
  g_clear_object (&adjustments_of (object)[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&adjustments_of (object)[GTK_ORIENTATION_VERTICAL]);
  G_OBJECT_CLASS (norn_scrolling_area_parent_class)->finalize (object);
}

static void
norn_scrolling_area_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, adjustments_of (object)[id - PROP_HADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
norn_scrolling_area_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GtkAdjustment *adjustment = id <= PROP_VADJUSTMENT ? g_value_get_object (value) : NULL;

  if (adjustment != NULL
      && g_set_object (&adjustments_of (object)[id - PROP_HADJUSTMENT], adjustment))
    g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (redraw), object,
                             G_CONNECT_SWAPPED);
}

static void
norn_scrolling_area_class_init (NornScrollingAreaClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->finalize = norn_scrolling_area_finalize;
  object_class->get_property = norn_scrolling_area_get_property;
  object_class->set_property = norn_scrolling_area_set_property;
  view_changed_signal = g_signal_new ("view-changed", NORN_TYPE_SCROLLING_AREA, G_SIGNAL_RUN_LAST,
                                      0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
norn_scrolling_area_init (NornScrollingArea *self)
{
}

GtkAdjustment *
norn_scrolling_area_get_adjustment (NornScrollingArea *self, GtkOrientation orientation)
{
  return adjustments_of (self)[orientation];
}

void
norn_scrolling_area_set_extent (NornScrollingArea *self, GtkOrientation orientation, double extent,
                                double page)
{
  GtkAdjustment *adjustment = adjustments_of (self)[orientation];

  page = MAX (1, page);
  gtk_adjustment_configure (adjustment, gtk_adjustment_get_value (adjustment), 0,
                            MAX (extent, page), STEP_INCREMENT, page * 0.9, page);
  redraw (self);
}
