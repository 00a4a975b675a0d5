/* Keys and the pointer, as in a spreadsheet. */
#include "app/table/grid-private.h"
#include "app/widgets/drawing.h"

static gboolean
is_enter (guint key)
{
  return key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;
}

/* Tab goes on typing along the row, and Enter returns to where that began, a row down. */
static gboolean
on_typing_key (NornSheetGrid *self, guint key)
{
  int across = (key == GDK_KEY_Tab) - (key == GDK_KEY_ISO_Left_Tab);
  int down = (is_enter (key) || key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (key == GDK_KEY_Escape)
    norn_sheet_grid_cancel (self);
  else if (across == 0 && down == 0)
    return FALSE;
  else if (norn_sheet_grid_commit (self))
    {
      norn_grid_move_cursor (
          self, (gint64) self->cursor.row + down,
          is_enter (key) ? self->first_tabbed : (gint64) self->cursor.column + across, FALSE);
      if (across != 0)
        norn_sheet_grid_edit (self, NULL);
    }
  return TRUE;
}

static void
on_text_inserted (NornSheetGrid *self, const char *text, int length, int *position,
                  GtkEditable *editable)
{
  g_autofree char *inserted = g_strndup (text, length < 0 ? strlen (text) : (gsize) length);

  if (self->opened_with == NULL || strpbrk (inserted, "\t\r\n") == NULL)
    return;
  g_signal_stop_emission_by_name (editable, "insert-text");
  norn_sheet_grid_cancel (self);
  g_signal_emit_by_name (self, "pasted", inserted);
}

static gboolean
move_by_key (NornSheetGrid *self, guint key, GdkModifierType modifiers)
{
  gboolean is_far = (modifiers & GDK_CONTROL_MASK) != 0;
  gint64 row = self->cursor.row, column = self->cursor.column;
  gint64 last_row = (gint64) norn_grid_count_rows (self) - 2;
  gint64 last_column = (gint64) norn_grid_count_columns (self) - 2;
  int page = MAX (gtk_widget_get_height (GTK_WIDGET (self)) / self->row_height - 2, 1);

  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_Down:
      row = key == GDK_KEY_Up ? (is_far ? 0 : row - 1) : is_far ? last_row : row + 1;
      break;
    case GDK_KEY_Left:
    case GDK_KEY_Right:
      column = key == GDK_KEY_Left ? (is_far ? 0 : column - 1) : is_far ? last_column : column + 1;
      break;
    case GDK_KEY_Page_Up:
    case GDK_KEY_Page_Down:
      row += key == GDK_KEY_Page_Up ? -page : page;
      break;
    case GDK_KEY_Home:
    case GDK_KEY_End:
      column = key == GDK_KEY_Home ? 0 : last_column;
      row = !is_far ? row : key == GDK_KEY_Home ? 0 : last_row;
      break;
    default:
      return FALSE;
    }
  norn_grid_move_cursor (self, row, column, (modifiers & GDK_SHIFT_MASK) != 0);
  self->first_tabbed = self->cursor.column;
  return TRUE;
}

static void
ask_for_menu (NornSheetGrid *self, GdkRectangle place)
{
  g_signal_emit_by_name (self, "menu", &place);
}

static gboolean
on_key_pressed (NornSheetGrid *self, guint key, guint code, GdkModifierType modifiers)
{
  gunichar character = gdk_keyval_to_unicode (key);
  gboolean is_plain = (modifiers & GDK_CONTROL_MASK) == 0;
  char typed[8] = "";

  if (self->opened_with != NULL || (modifiers & GDK_ALT_MASK) != 0)
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (modifiers & GDK_SHIFT_MASK) != 0))
    ask_for_menu (self, norn_grid_locate (self, self->cursor));
  else if (move_by_key (self, key, modifiers))
    return TRUE;
  else if (is_plain && (is_enter (key) || key == GDK_KEY_F2))
    norn_sheet_grid_edit (self, NULL);
  else if (is_plain && g_unichar_isprint (character) && g_unichar_to_utf8 (character, typed) > 0)
    norn_sheet_grid_edit (self, typed);
  else
    return FALSE;
  return TRUE;
}

static NornCellPlace
find_cell (NornSheetGrid *self, double x, double y)
{
  NornCellPlace place = { 0 };

  x += gtk_adjustment_get_value (norn_grid_adjustment (self, GTK_ORIENTATION_HORIZONTAL));
  y += gtk_adjustment_get_value (norn_grid_adjustment (self, GTK_ORIENTATION_VERTICAL));
  place.row = (guint) MAX (y / self->row_height - 1, 0);
  while (place.column + 1 < norn_grid_count_columns (self)
         && self->gutter + self->edges[place.column + 1] <= x)
    place.column++;
  return place;
}

static gboolean
is_selected (NornSheetGrid *self, NornCellPlace place)
{
  NornSheetArea area = norn_sheet_grid_get_selection (self);

  return place.row - area.row < area.rows && place.column - area.column < area.columns;
}

static gboolean
is_on_entry (NornSheetGrid *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

/* A title selects its column, and a number its row. */
static void
on_pressed (NornSheetGrid *self, int presses, double x, double y, GtkGestureSingle *click)
{
  NornCellPlace place = find_cell (self, x, y);
  gboolean is_for_menu = gtk_gesture_single_get_current_button (click) == GDK_BUTTON_SECONDARY;
  gboolean on_title = y < self->row_height, on_number = x < self->gutter;

  if (is_on_entry (self, x, y) || !norn_sheet_grid_commit (self))
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (click)) & GDK_SHIFT_MASK)
    norn_grid_move_cursor (self, place.row, on_number ? 0 : place.column, TRUE);
  else if (!is_for_menu || !is_selected (self, place))
    norn_sheet_grid_select (self,
                            (NornSheetArea){ on_title ? 0 : place.row, on_number ? 0 : place.column,
                                             on_title ? norn_grid_count_rows (self) - 1 : 1,
                                             on_number ? norn_grid_count_columns (self) - 1 : 1 });
  if (is_for_menu)
    ask_for_menu (self, (GdkRectangle){ (int) x, (int) y, 1, 1 });
  else if (presses == 2 && !on_title && !on_number)
    norn_sheet_grid_edit (self, NULL);
}

static void
on_dragged (NornSheetGrid *self, double across, double down, GtkGestureDrag *drag)
{
  NornCellPlace place;
  double x, y;

  gtk_gesture_drag_get_start_point (drag, &x, &y);
  place = find_cell (self, x + across, y + down);
  if (self->opened_with == NULL && y >= self->row_height)
    norn_grid_move_cursor (self, place.row, x < self->gutter ? 0 : place.column, TRUE);
}

/* Another window or the entry's own menu may take the focus for a while. */
static void
on_entry_left (NornSheetGrid *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (self->opened_with != NULL && root != NULL && gtk_window_is_active (GTK_WINDOW (root))
      && gtk_widget_get_focus_child (GTK_WIDGET (self)) == NULL)
    norn_sheet_grid_commit (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static gboolean
on_focus_settled (gpointer self)
{
  if (NORN_SHEET_GRID (self)->entry != NULL)
    on_entry_left (self);
  return G_SOURCE_REMOVE;
}

static void
on_focus_moved (NornSheetGrid *self)
{
  g_idle_add_full (G_PRIORITY_HIGH, on_focus_settled, g_object_ref (self), g_object_unref);
}

void
norn_grid_take_input (NornSheetGrid *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *typing = gtk_event_controller_key_new (), *focus;

  gtk_event_controller_set_propagation_phase (typing, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (typing, "key-pressed", G_CALLBACK (on_typing_key), self);
  gtk_widget_add_controller (self->entry, typing);
  g_signal_connect_swapped (gtk_editable_get_delegate (GTK_EDITABLE (self->entry)), "insert-text",
                            G_CALLBACK (on_text_inserted), self);
  norn_add_controller (widget, gtk_event_controller_key_new (), "key-pressed",
                       G_CALLBACK (on_key_pressed));
  gtk_gesture_single_set_button (
      norn_add_controller (widget, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed)),
      0);
  norn_add_controller (widget, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_dragged));
  focus = norn_add_controller (widget, gtk_event_controller_focus_new (), "leave",
                               G_CALLBACK (on_focus_moved));
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (gtk_widget_queue_draw), self);
}
