#include "sight.h"

#include "support/driver.h"

#define SEEN_KEY g_quark_from_static_string ("test-seen")

static void
collect (GtkWidget *widget, gboolean (*is_wanted) (GtkWidget *), GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (is_wanted (widget))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, is_wanted, found);
}

static gboolean
takes_input (GtkWidget *widget)
{
  g_type_set_qdata (G_OBJECT_TYPE (widget), SEEN_KEY, widget);
  return GTK_IS_POPOVER (widget) && gtk_popover_get_autohide (GTK_POPOVER (widget));
}

/* These two lead out of the scratch folder: to other files, and to a browser. */
static gboolean
is_forbidden (GtkWindow *window)
{
  return GTK_IS_FILE_CHOOSER (window) || ADW_IS_ABOUT_WINDOW (window);
}

static int
rank (TestMonkey *self, GtkWindow *window)
{
  if (!NORN_IS_WINDOW (window))
    return gtk_window_get_modal (window) ? 4 : 3;
  return window == (GtkWindow *) self->window ? 2 : 1;
}

static GtkWindow *
find_front (TestMonkey *self)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWindow *front = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_visible (GTK_WIDGET (window))
          && (front == NULL || rank (self, window) >= rank (self, front)))
        front = window;
    }
  return front;
}

/* One that is closing either asks a question or goes. */
static gboolean
is_steady (TestMonkey *self)
{
  GtkWindow *front = find_front (self);

  if (front == NULL)
    return TRUE;
  if (is_forbidden (front))
    {
      gtk_window_close (front);
      return FALSE;
    }
  for (const GList *link = gtk_application_get_windows (GTK_APPLICATION (test_application ()));
       link != NULL; link = link->next)
    if (NORN_IS_WINDOW (link->data) && NORN_WINDOW (link->data)->is_closing
        && !gtk_window_get_modal (front))
      return FALSE;
  return gtk_widget_get_mapped (GTK_WIDGET (front))
         && gtk_widget_get_width (GTK_WIDGET (front)) > 0;
}

void
test_monkey_look (TestMonkey *self)
{
  g_autoptr (GPtrArray) popovers = g_ptr_array_new ();
  GtkWindow *front;

  test_wait_for (is_steady (self));
  front = find_front (self);
  if (NORN_IS_WINDOW (front))
    g_set_weak_pointer (&self->window, NORN_WINDOW (front));
  self->scope = GTK_WIDGET (front);
  if (front == NULL)
    return;
  collect (GTK_WIDGET (front), takes_input, popovers);
  if (popovers->len > 0)
    self->scope = g_ptr_array_index (popovers, popovers->len - 1);
  else
    gdk_toplevel_focus (GDK_TOPLEVEL (gtk_native_get_surface (GTK_NATIVE (front))),
                        GDK_CURRENT_TIME);
  gdk_display_sync (gdk_display_get_default ());
}

GtkWidget *
test_monkey_spot (TestMonkey *self, gpointer root, gboolean (*is_wanted) (GtkWidget *))
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  if (root != NULL)
    collect (root, is_wanted, found);
  return found->len > 0 ? g_ptr_array_index (found, test_monkey_draw (self, found->len)) : NULL;
}

gboolean
test_is_view (GtkWidget *widget)
{
  return g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Norn");
}

/* With no window manager, every window is at the display's corner. */
gboolean
test_monkey_aim (TestMonkey *self, GtkWidget *widget, int *out_x, int *out_y)
{
  GtkNative *native = gtk_widget_get_native (widget);
  graphene_point_t point = { (float) (g_rand_double (self->rand) * gtk_widget_get_width (widget)),
                             (float) (g_rand_double (self->rand)
                                      * gtk_widget_get_height (widget)) };
  GtkWidget *hit;
  double left, top;

  if (!gtk_widget_compute_point (widget, GTK_WIDGET (native), &point, &point))
    return FALSE;
  hit = gtk_widget_pick (GTK_WIDGET (native), point.x, point.y, GTK_PICK_DEFAULT);
  if (hit == NULL || (hit != widget && !gtk_widget_is_ancestor (hit, widget)))
    return FALSE;
  gtk_native_get_surface_transform (native, &left, &top);
  *out_x = (int) (point.x + left);
  *out_y = (int) (point.y + top);
  for (GdkSurface *surface = gtk_native_get_surface (native); GDK_IS_POPUP (surface);
       surface = gdk_popup_get_parent (GDK_POPUP (surface)))
    {
      *out_x += gdk_popup_get_position_x (GDK_POPUP (surface));
      *out_y += gdk_popup_get_position_y (GDK_POPUP (surface));
    }
  return *out_x >= 0 && *out_y >= 0;
}

char *
test_describe_widget (GtkWidget *widget)
{
  GtkLabel *label = test_find (widget, GTK_TYPE_LABEL, NULL);
  const char *text = gtk_widget_get_tooltip_text (widget);
  GtkWidget *view = gtk_widget_get_parent (widget);
  g_autofree char *brief = NULL;

  while (view != NULL && !test_is_view (view) && !GTK_IS_WINDOW (view))
    view = gtk_widget_get_parent (view);
  if (text == NULL)
    text = label != NULL ? gtk_label_get_text (label) : "";
  brief = g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), 40));
  return g_strdup_printf ("%s “%s” in %s", G_OBJECT_TYPE_NAME (widget),
                          g_strdelimit (brief, "\n", ' '),
                          view != NULL ? G_OBJECT_TYPE_NAME (view) : "front");
}

static void
list_unseen (GType type, GString *names)
{
  g_autofree GType *children = g_type_children (type, NULL);

  if (*children == 0 && g_str_has_prefix (g_type_name (type), "Norn")
      && g_type_get_qdata (type, SEEN_KEY) == NULL)
    g_string_append_printf (names, " %s", g_type_name (type));
  for (const GType *child = children; *child != 0; child++)
    list_unseen (*child, names);
}

char *
test_list_unseen_views (void)
{
  GString *names = g_string_new (NULL);

  list_unseen (GTK_TYPE_WIDGET, names);
  return g_string_free (names, FALSE);
}
