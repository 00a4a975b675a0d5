/* Scrolls and filters the facts of the World pane, and scrolls and edits the table of facts. */
#include "app/inspector/world-private.h"
#include "app/table/table-private.h"
#include "scenes.h"

#define SCROLL_FRAMES 60
#define WHEEL_PIXELS 60
#define PASTED_ROWS 100000

static void
turn_wheel (gpointer scroll, guint frame)
{
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + WHEEL_PIXELS);
}

static void
drag_slider (gpointer scroll, guint frame)
{
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_upper (scroll) * frame / SCROLL_FRAMES);
}

static void
time_scrolling (const char *name, gpointer view)
{
  GtkWidget *scroller = test_find (view, GTK_TYPE_SCROLLED_WINDOW, NULL);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  g_autofree char *wheel = g_strconcat (name, "_wheel", NULL);
  g_autofree char *slider = g_strconcat (name, "_slider", NULL);

  meter_print_frames (wheel, scroller, SCROLL_FRAMES, turn_wheel, scroll);
  meter_print_frames (slider, scroller, SCROLL_FRAMES, drag_slider, scroll);
}

/* From the filter's signal, which follows a pause in typing, to the frame with its results. */
static void
time_filtering (NornWorldPane *pane)
{
  static const char *const texts[] = { "p",      "po",    "por",   "port", "port1",
                                       "port12", "port1", "good7", "99" };
  double times[G_N_ELEMENTS (texts)];

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      double start = meter_now ();

      gtk_editable_set_text (pane->filter, texts[i]);
      g_signal_emit_by_name (pane->filter, "search-changed");
      test_wait_for (!norn_fact_index_is_working (pane->index));
      test_wait_for_frame (GTK_WIDGET (pane));
      times[i] = meter_now () - start;
      meter_rest ();
    }
  meter_print_median ("filter", times, G_N_ELEMENTS (texts));
  gtk_editable_set_text (pane->filter, "");
}

void
scene_facts (NornWindow *window)
{
  NornWorldPane *pane = window->world_pane;
  double time = -meter_now ();

  norn_fact_index_set_open (pane->index, "sale", TRUE);
  g_signal_emit_by_name (pane->filter, "search-changed");
  test_wait_for (!norn_fact_index_is_working (pane->index));
  test_wait_for_frame (GTK_WIDGET (pane));
  time += meter_now ();
  meter_print_median ("listing", &time, 1);
  meter_rest ();
  time_scrolling ("facts", pane->list);
  time_filtering (pane);
  meter_rest ();
  meter_print_stall ("facts");
}

static void
finish (const char *name)
{
  meter_rest ();
  meter_print_stall (name);
}

static char *
write_rows (guint count)
{
  GString *text = g_string_new (NULL);

  for (guint row = 0; row < count; row++)
    g_string_append_printf (text, "%u\tPort%u\tGood%u\t%u\n", row, row % 7, row % 11, row % 13);
  return g_string_free (text, FALSE);
}

void
scene_table (NornWindow *window)
{
  NornTableView *table = window->table_view;
  g_autofree char *rows = write_rows (PASTED_ROWS);

  gtk_widget_activate_action (GTK_WIDGET (window), "win.edit-facts", "s", "sale");
  test_wait_for (norn_live_sheet_get (table->live) != NULL);
  meter_rest ();
  time_scrolling ("table", table);
  finish ("table");

  norn_sheet_grid_select (table->grid, (NornSheetArea){ 1, 3, 1, 1 });
  g_assert_true (norn_table_view_write_cell (table, "77"));
  finish ("cell");
  norn_sheet_grid_select (table->grid, (NornSheetArea){ 0, 0, 1, 1 });
  norn_table_view_paste (table, rows);
  finish ("paste");
  gtk_widget_activate_action (GTK_WIDGET (window), "win.undo", NULL);
  finish ("undo");
  norn_sheet_grid_select (table->grid, (NornSheetArea){ 0, 3, 1, 1 });
  gtk_widget_activate_action (GTK_WIDGET (table), "table.remove-columns", NULL);
  finish ("column");
}
