#include "app/widgets/bar-plot.h"

#include <math.h>

#include "app/model/idle.h"
#include "app/widgets/bar-paint.h"
#include "app/widgets/direction.h"
#include "app/widgets/drawing.h"

#define MIN_BAR_WIDTH 4
#define MIN_BARS 8
#define PAGE_BARS 10

struct _NornBarPlot
{
  GtkWidget parent_instance;

  NornOutcome *outcomes;
  gsize count;
  guint limit; /* that the bars were cut for, or 0 if they are yet to be */
  NornBarScene scene;
  double pointer_x;
  guint announcement;
};

G_DEFINE_FINAL_TYPE (NornBarPlot, norn_bar_plot, GTK_TYPE_WIDGET)

static guint picked_signal;

static void
pick (NornBarPlot *self, int index)
{
  if (index == self->scene.picked)
    return;
  self->scene.picked = index;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, picked_signal, 0);
}

static gboolean
announce (gpointer data)
{
  NornBarPlot *self = data;

  self->announcement = 0;
  g_signal_emit (self, picked_signal, 0);
  return G_SOURCE_REMOVE;
}

static int
likeliest_bar (const NornBars *bars)
{
  guint best = 0;

  for (guint i = 1; i < bars->count; i++)
    if (bars->items[i].chances[NORN_ODDS_EXACTLY] > bars->items[best].chances[NORN_ODDS_EXACTLY])
      best = i;
  return bars->count > 0 ? (int) best : -1;
}

static void
point_at (NornBarPlot *self, double x)
{
  self->pointer_x = x;
  pick (self, norn_bar_scene_find (&self->scene, GTK_WIDGET (self), x));
}

/* GTK repeats the pointer's place after each layout, which would undo an arrow key. */
static void
on_motion (NornBarPlot *self, double x, double y)
{
  if (fabs (x - self->pointer_x) >= 1)
    point_at (self, x);
}

static void
on_pressed (NornBarPlot *self, int presses, double x, double y)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  point_at (self, x);
}

static void
on_left (NornBarPlot *self)
{
  self->pointer_x = -1;
  pick (self, -1);
}

/* The first arrow key picks the likeliest bar; Home and End go where they say. */
static gboolean
on_move_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  NornBarPlot *self = NORN_BAR_PLOT (widget);
  int distance = g_variant_get_int32 (arguments), count = (int) self->scene.bars.count;

  if (count == 0)
    return FALSE;
  if (self->scene.picked < 0 && ABS (distance) <= PAGE_BARS)
    pick (self, likeliest_bar (&self->scene.bars));
  else
    pick (self, CLAMP (self->scene.picked + distance, 0, count - 1));
  return TRUE;
}

static void
norn_bar_plot_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornBarPlot *self = NORN_BAR_PLOT (widget);
  guint limit = MAX (width / MIN_BAR_WIDTH, MIN_BARS);
  NornBars old = self->scene.bars;

  if (limit == self->limit)
    return;
  self->limit = limit;
  self->scene.bars = norn_bars_new (self->outcomes, self->count, limit);
  g_free (old.items);
  if (self->scene.picked < 0 || old.count == self->scene.bars.count)
    return;
  /* Listeners change labels, which must not be done while sizes are handed out. */
  self->scene.picked = -1;
  if (self->announcement == 0)
    self->announcement = norn_idle_add (announce, self);
}

static void
norn_bar_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  norn_bar_scene_paint (&NORN_BAR_PLOT (widget)->scene, widget, snapshot);
}

static void
norn_bar_plot_finalize (GObject *object)
{
  NornBarPlot *self = NORN_BAR_PLOT (object);

  g_clear_handle_id (&self->announcement, g_source_remove);
  g_free (self->outcomes);
  g_free (self->scene.bars.items);
  G_OBJECT_CLASS (norn_bar_plot_parent_class)->finalize (object);
}

static void
norn_bar_plot_class_init (NornBarPlotClass *klass)
{
  static const int moves[][2] = {
    { GDK_KEY_Left, -1 },
    { GDK_KEY_Right, 1 },
    { GDK_KEY_Page_Up, -PAGE_BARS },
    { GDK_KEY_Page_Down, PAGE_BARS },
    { GDK_KEY_Home, -G_MAXSHORT },
    { GDK_KEY_End, G_MAXSHORT },
  };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = norn_bar_plot_finalize;
  widget_class->size_allocate = norn_bar_plot_size_allocate;
  widget_class->snapshot = norn_bar_plot_snapshot;

  picked_signal = g_signal_new ("picked", NORN_TYPE_BAR_PLOT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);

  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    gtk_widget_class_add_binding (widget_class, moves[i][0], 0, on_move_key, "i", moves[i][1]);
  gtk_widget_class_set_css_name (widget_class, "nornbars");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SLIDER);
}

static void
norn_bar_plot_init (NornBarPlot *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gpointer motion = norn_add_controller (widget, gtk_event_controller_motion_new (), "motion",
                                         G_CALLBACK (on_motion));

  self->scene.picked = -1;
  gtk_widget_set_focusable (widget, TRUE);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_left), self);
  norn_add_controller (widget, gtk_event_controller_focus_new (), "leave", G_CALLBACK (on_left));
  norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  norn_run_left_to_right (GTK_WIDGET (self));
}

void
norn_bar_plot_set_outcomes (NornBarPlot *self, const NornOutcome *outcomes, gsize count)
{
  g_free (self->outcomes);
  self->outcomes = g_memdup2 (outcomes, count * sizeof *outcomes);
  self->count = count;
  self->limit = 0;
  pick (self, -1);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
norn_bar_plot_set_mode (NornBarPlot *self, NornOddsMode mode)
{
  self->scene.mode = mode;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const NornBar *
norn_bar_plot_get_picked (NornBarPlot *self)
{
  return self->scene.picked >= 0 ? &self->scene.bars.items[self->scene.picked] : NULL;
}
