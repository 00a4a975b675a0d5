#include "hands.h"

#include "app/canvas/canvas.h"
#include "app/forms/form-line.h"
#include "app/network/link-popover.h"
#include "app/network/name-popover.h"
#include "app/widgets/picker.h"
#include "support/driver.h"

#define MAX_TABS 200

static gpointer
await (gpointer root, GType type, const char *text)
{
  gpointer found;

  g_test_message ("Looking for %s", text != NULL ? text : g_type_name (type));
  test_wait_for ((found = test_find (root, type, text)) != NULL);
  return found;
}

static GtkWidget *
await_control (gpointer root, const char *name)
{
  GtkWidget *widget = await (root, GTK_TYPE_WIDGET, name);

  while (GTK_IS_LABEL (widget) || !(gtk_widget_get_focusable (widget) || GTK_IS_EDITABLE (widget)))
    widget = NORN_IS_FORM_LINE (widget) ? test_find (widget, GTK_TYPE_BUTTON, NULL) /* a fold's */
                                        : gtk_widget_get_parent (widget);
  test_wait_for (gtk_widget_is_sensitive (widget));
  test_wait_for_frame (widget);
  return widget;
}

static graphene_rect_t
locate (gpointer widget, gpointer within)
{
  graphene_rect_t bounds;

  g_assert_true (gtk_widget_compute_bounds (widget, within, &bounds));
  return bounds;
}

static gboolean
has_focus (GtkWidget *widget)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (widget));

  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

static void
tab_to (GtkWidget *control)
{
  GtkRoot *root = gtk_widget_get_root (control);
  GtkWidget *focus = gtk_root_get_focus (root);
  gboolean goes_back = focus != NULL && gtk_widget_get_mapped (focus)
                       && locate (control, root).origin.y < locate (focus, root).origin.y;

  for (guint tabs = 0; !has_focus (control); tabs++)
    {
      g_assert_cmpuint (tabs, <, MAX_TABS);
      focus = gtk_root_get_focus (root);
      test_keys (goes_back ? "shift+Tab" : "Tab");
      test_wait_for (gtk_root_get_focus (root) != focus);
    }
}

/* The wheel turns in the margin, where no slider takes it. */
static void
scroll_to (GtkWidget *control)
{
  GtkWidget *scroller =
      gtk_widget_get_ancestor (gtk_widget_get_parent (control), GTK_TYPE_SCROLLED_WINDOW);

  while (scroller != NULL)
    {
      graphene_rect_t place = locate (control, scroller);
      float middle = place.origin.y + place.size.height / 2;

      if (middle > 0 && middle < (float) gtk_widget_get_height (scroller))
        return;
      test_point (scroller, 2, 2);
      test_turn_wheel (middle > 0);
      test_wait_for (locate (control, scroller).origin.y != place.origin.y);
    }
}

static void
operate (const TestHands *self, GtkWidget *control, const char *key)
{
  if (self->has_mouse)
    {
      scroll_to (control);
      test_press (control);
      return;
    }
  tab_to (control);
  if (key != NULL)
    test_keys (key);
}

/* All the project's text: as the tabs have it, or else as it is being played. */
static char *
read_all (NornWindow *window, gboolean as_played)
{
  const NornCompilation *compilation = as_played ? norn_playback_get_compilation (window->playback)
                                                 : norn_session_get_compilation (window->session);
  GString *text = g_string_new (NULL);

  for (guint file = 0; compilation != NULL && file < compilation->sources->len; file++)
    {
      const NornSource *played = norn_compilation_source (compilation, file);
      g_autoptr (NornSource) present =
          norn_session_read (window->session, norn_source_path (played));

      g_string_append (text, norn_source_text (as_played || present == NULL ? played : present));
    }
  return g_string_free (text, FALSE);
}

/* So no edit on the way may leave an error. */
static gboolean
has_played_edit (NornWindow *window, const char *before)
{
  g_autofree char *present = read_all (window, FALSE), *played = read_all (window, TRUE);

  return !g_str_equal (present, before) && g_str_equal (present, played)
         && norn_session_has_caught_up (window->session)
         && norn_world_is_planned (norn_playback_get_world (window->playback));
}

static void
await_edit (const TestHands *self, const char *before)
{
  test_wait_for (has_played_edit (self->window, before));
  test_wait_for_frame (GTK_WIDGET (self->window));
}

void
test_hands_press (const TestHands *self, gpointer root, const char *name)
{
  operate (self, await_control (root, name), "space");
}

void
test_hands_command (const TestHands *self, gpointer root, const char *name, const char *keys)
{
  GtkWidget *control = await_control (root, name);

  if (self->has_mouse)
    operate (self, control, NULL);
  else
    test_keys (keys);
}

void
test_hands_fill (const TestHands *self, const char *name, const char *text)
{
  GtkWidget *field = await_control (self->window->edit_pane, name);
  g_autofree char *before = read_all (self->window, FALSE);

  operate (self, field, NULL);
  test_wait_for (has_focus (field));
  test_enter (text);
  await_edit (self, before);
}

static void
choose (const TestHands *self, const char *offer)
{
  GtkWidget *picker = await (self->window, NORN_TYPE_PICKER, NULL), *row;

  test_wait_for_frame (picker);
  if (self->has_mouse && (row = test_find (picker, GTK_TYPE_LABEL, offer)) != NULL)
    operate (self, row, NULL);
  else
    test_enter (offer);
}

void
test_hands_pick (const TestHands *self, const char *name, const char *offer)
{
  GtkWidget *button = await_control (self->window->edit_pane, name);
  g_autofree char *before = read_all (self->window, FALSE);

  operate (self, button, "space");
  choose (self, offer);
  await_edit (self, before);
}

void
test_hands_toggle (const TestHands *self, const char *name)
{
  g_autofree char *before = read_all (self->window, FALSE);

  test_hands_press (self, self->window->edit_pane, name);
  await_edit (self, before);
}

static NornCanvas *
await_canvas (const TestHands *self)
{
  test_wait_for (norn_network_view_shows (self->window->network,
                                          norn_playback_get_compilation (self->window->playback)));
  test_wait_for_frame (GTK_WIDGET (self->window->network));
  return await (self->window->network, NORN_TYPE_CANVAS, NULL);
}

/* While the graph has events alone, these are also its nodes. */
static guint32
find_event (const TestHands *self, const char *name)
{
  return norn_program_find_event (norn_playback_get_compilation (self->window->playback)->program,
                                  name);
}

static gboolean
is_selected (const TestHands *self, const char *name)
{
  return norn_playback_get_selected_event (self->window->playback) == find_event (self, name);
}

static graphene_point_t
centre_of (const TestHands *self, NornCanvas *canvas, const char *name)
{
  graphene_rect_t box = norn_canvas_locate (canvas, find_event (self, name));
  graphene_point_t centre;

  graphene_rect_get_center (&box, &centre);
  return centre;
}

void
test_hands_name_event (const TestHands *self, const char *name)
{
  GtkWidget *popover = await (self->window, NORN_TYPE_NAME_POPOVER, NULL);
  g_autofree char *before = read_all (self->window, FALSE);

  test_wait_for_frame (popover);
  test_type (name);
  test_hands_command (self, popover, "Add", "Return");
  await_edit (self, before);
  test_wait_for (is_selected (self, name));
  await_canvas (self);
}

/* Each new event lies below the last. */
void
test_hands_select_event (const TestHands *self, const char *name)
{
  NornCanvas *canvas = await_canvas (self);
  graphene_point_t centre = centre_of (self, canvas, name);

  if (self->has_mouse)
    test_click (GTK_WIDGET (canvas), centre.x, centre.y);
  while (!self->has_mouse && !is_selected (self, name))
    {
      guint node = norn_canvas_get_selected (canvas);

      test_keys (node > find_event (self, name) ? "Up" : "Down");
      test_wait_for (norn_canvas_get_selected (canvas) != node);
    }
  test_wait_for (is_selected (self, name));
}

void
test_hands_link_events (const TestHands *self, const char *from, const char *to)
{
  g_autofree char *before = read_all (self->window, FALSE);
  NornCanvas *canvas = await_canvas (self);

  test_hands_select_event (self, from);
  if (self->has_mouse)
    {
      graphene_rect_t box = norn_canvas_locate (canvas, find_event (self, from));
      graphene_point_t end = centre_of (self, canvas, to);

      test_hold (GTK_WIDGET (canvas), box.origin.x + box.size.width,
                 box.origin.y + box.size.height / 2);
      test_point (GTK_WIDGET (canvas), end.x, end.y);
      test_release ();
    }
  else
    {
      test_keys ("l");
      choose (self, to);
    }
  test_hands_command (self, await (self->window, NORN_TYPE_LINK_POPOVER, NULL), "Link", "Return");
  await_edit (self, before);
}
