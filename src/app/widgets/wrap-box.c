#include "app/widgets/wrap-box.h"

#define GAP_X 4
#define GAP_Y 2

struct _NornWrapBox
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (NornWrapBox, norn_wrap_box, GTK_TYPE_WIDGET)

typedef struct
{
  GtkWidget *first, *end;
  int spare, expanding;
} Line;

static int
wanted_width (GtkWidget *child, int room)
{
  int least, natural;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least, &natural, NULL, NULL);
  return MAX (least, gtk_widget_has_css_class (child, "whole-line") ? room : MIN (natural, room));
}

static Line
fill_line (GtkWidget *first, int room)
{
  Line line = { first, first, room + GAP_X };

  for (; line.end != NULL; line.end = gtk_widget_get_next_sibling (line.end))
    {
      int width = gtk_widget_should_layout (line.end) ? wanted_width (line.end, room) + GAP_X : 0;

      if (width > line.spare && line.end != first)
        break;
      line.spare -= width;
      line.expanding += width > 0 && gtk_widget_get_hexpand (line.end);
    }
  return line;
}

static int
width_in (const Line *line, GtkWidget *child, int room)
{
  return wanted_width (child, room)
         + (gtk_widget_get_hexpand (child) ? MAX (line->spare, 0) / MAX (line->expanding, 1) : 0);
}

static int
measure_line (const Line *line, int room)
{
  int tallest = 0, height;

  for (GtkWidget *child = line->first; child != line->end;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width_in (line, child, room), NULL,
                            &height, NULL, NULL);
        tallest = MAX (tallest, height);
      }
  return tallest;
}

static void
place_line (GtkWidget *box, const Line *line, GtkAllocation whole)
{
  gboolean is_mirrored = gtk_widget_get_direction (box) == GTK_TEXT_DIR_RTL;
  int x = 0;

  for (GtkWidget *child = line->first; child != line->end;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        int width = width_in (line, child, whole.width);

        gtk_widget_size_allocate (child,
                                  &(GtkAllocation){ is_mirrored ? whole.width - x - width : x,
                                                    whole.y, width, whole.height },
                                  -1);
        x += width + GAP_X;
      }
}

/* Returns the height. */
static int
lay_out (GtkWidget *box, int room, gboolean places)
{
  int y = 0;

  for (GtkWidget *first = gtk_widget_get_first_child (box); first != NULL;)
    {
      Line line = fill_line (first, room);
      int height = measure_line (&line, room);

      if (places)
        place_line (box, &line, (GtkAllocation){ 0, y, room, height });
      y += height + GAP_Y;
      first = line.end;
    }
  return MAX (y - GAP_Y, 0);
}

static void
norn_wrap_box_measure (GtkWidget *box, GtkOrientation orientation, int for_size, int *least,
                       int *natural, int *least_baseline, int *natural_baseline)
{
  *least = *natural = 0;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *least = *natural = lay_out (box, for_size >= 0 ? for_size : G_MAXSHORT, FALSE);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      *least = *natural = MAX (*least, wanted_width (child, 0));
}

static void
norn_wrap_box_size_allocate (GtkWidget *box, int width, int height, int baseline)
{
  lay_out (box, width, TRUE);
}

static GtkSizeRequestMode
norn_wrap_box_get_request_mode (GtkWidget *box)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
norn_wrap_box_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (norn_wrap_box_parent_class)->dispose (object);
}

static void
norn_wrap_box_class_init (NornWrapBoxClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_wrap_box_dispose;
  widget_class->measure = norn_wrap_box_measure;
  widget_class->size_allocate = norn_wrap_box_size_allocate;
  widget_class->get_request_mode = norn_wrap_box_get_request_mode;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
norn_wrap_box_init (NornWrapBox *self)
{
}

GtkWidget *
norn_wrap_box_new (void)
{
  return g_object_new (NORN_TYPE_WRAP_BOX, "hexpand", TRUE, NULL);
}
