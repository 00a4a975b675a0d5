#include "app/play/spread.h"

#include "app/widgets/focus.h"

#define THREE_COLUMNS_WIDTH 960
#define TWO_COLUMNS_WIDTH 620
#define MAX_MOVES_WIDTH 480
#define MAX_JOURNAL_WIDTH 420

enum
{
  STORY,
  MOVES,
  JOURNAL,
  N_PARTS
};

struct _NornSpread
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (NornSpread, norn_spread, GTK_TYPE_WIDGET)

static int
measure_least (GtkWidget *child, GtkOrientation orientation, int for_size)
{
  int least;

  gtk_widget_measure (child, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

/* What the narrowest layout needs. */
static void
norn_spread_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int least = measure_least (child, orientation, -1);

      *minimum = orientation == GTK_ORIENTATION_VERTICAL ? *minimum + least : MAX (*minimum, least);
    }
  *natural = *minimum;
}

/* Gives the end of `rest` to a child, or as much more as that needs. */
static GdkRectangle
cut_column (GdkRectangle *rest, GtkWidget *child, int width)
{
  width = gtk_widget_get_visible (child)
              ? MAX (width, measure_least (child, GTK_ORIENTATION_HORIZONTAL, -1))
              : 0;
  rest->width -= width;
  return (GdkRectangle){ rest->x + rest->width, rest->y, width, rest->height };
}

/* Likewise, with a share of the height that it and the others above it do not need. */
static GdkRectangle
cut_row (GdkRectangle *rest, GtkWidget *child, int needed_above, double share)
{
  int least = measure_least (child, GTK_ORIENTATION_VERTICAL, rest->width);
  int height = gtk_widget_get_visible (child)
                   ? least + (int) (MAX (rest->height - needed_above - least, 0) * share)
                   : 0;

  rest->height -= height;
  return (GdkRectangle){ rest->x, rest->y + rest->height, rest->width, height };
}

static void
norn_spread_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *story = gtk_widget_get_first_child (widget);
  GtkWidget *parts[N_PARTS] = { story, gtk_widget_get_next_sibling (story),
                                gtk_widget_get_last_child (widget) };
  GdkRectangle areas[N_PARTS] = { { 0, 0, width, height } }, *rest = &areas[STORY];
  int needed = measure_least (story, GTK_ORIENTATION_VERTICAL, -1);
  int pair = measure_least (story, GTK_ORIENTATION_HORIZONTAL, -1)
             + measure_least (parts[MOVES], GTK_ORIENTATION_HORIZONTAL, -1);

  if (width >= MAX (THREE_COLUMNS_WIDTH, pair * 3 / 2))
    {
      areas[JOURNAL] = cut_column (rest, parts[JOURNAL], MIN (width * 7 / 25, MAX_JOURNAL_WIDTH));
      areas[MOVES] = cut_column (rest, parts[MOVES], MIN (width * 3 / 10, MAX_MOVES_WIDTH));
    }
  else if (width >= MAX (TWO_COLUMNS_WIDTH, pair * 9 / 8))
    {
      areas[MOVES] = cut_column (rest, parts[MOVES], width * 2 / 5);
      areas[JOURNAL] = cut_row (rest, parts[JOURNAL], needed, 0.35);
    }
  else
    {
      areas[JOURNAL] =
          cut_row (rest, parts[JOURNAL],
                   needed + measure_least (parts[MOVES], GTK_ORIENTATION_VERTICAL, width), 0.15);
      areas[MOVES] = cut_row (rest, parts[MOVES], needed, 0.5);
    }
  for (guint i = 0; i < N_PARTS; i++)
    {
      if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
        areas[i].x = width - areas[i].x - areas[i].width;
      if (gtk_widget_get_visible (parts[i]))
        gtk_widget_size_allocate (parts[i], &areas[i], -1);
    }
}

static void
norn_spread_dispose (GObject *object)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL;)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (norn_spread_parent_class)->dispose (object);
}

static void
norn_spread_class_init (NornSpreadClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_spread_dispose;
  GTK_WIDGET_CLASS (class)->measure = norn_spread_measure;
  GTK_WIDGET_CLASS (class)->size_allocate = norn_spread_size_allocate;
  GTK_WIDGET_CLASS (class)->focus = norn_focus_children;
}

static void
norn_spread_init (NornSpread *self)
{
}
