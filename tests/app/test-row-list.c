/* A list by itself in a window, with rows of uneven heights. */
#include "app/widgets/row-column.h"
#include "support/driver.h"

#define MILLION 1000000

typedef struct
{
  GtkWindow *window;
  NornRowList *list;
  GtkWidget *column;
  GtkAdjustment *scroll;
  guint edition;
} Fixture;

static char *
word_row (const Fixture *fixture, guint position)
{
  return g_strdup_printf ("Row %u of edition %u", position, fixture->edition);
}

static void
fill_row (gpointer fixture, guint position, NornRow *row)
{
  row->text = word_row (fixture, position);
  row->detail = g_strdup (position % 7 < 3 ? "Taller" : NULL);
}

static void
set_up (Fixture *fixture, gconstpointer unused)
{
  test_application ();
  fixture->list = g_object_new (NORN_TYPE_ROW_LIST, NULL);
  norn_row_list_set_source (fixture->list, fill_row, fixture);
  norn_row_list_update (fixture->list, MILLION, NULL);
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "child", fixture->list, "default-width", 300,
                                  "default-height", 300, NULL);
  gtk_window_present (fixture->window);
  test_wait_for_frame (GTK_WIDGET (fixture->window));
  fixture->column = test_find (fixture->list, NORN_TYPE_ROW_COLUMN, NULL);
  fixture->scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (fixture->column));
}

static void
tear_down (Fixture *fixture, gconstpointer unused)
{
  gtk_window_destroy (fixture->window);
}

/* The page must be filled by the right rows, in order and without a gap. Returns whether all of
 * one row is on it. */
static gboolean
check_page (Fixture *fixture, guint position)
{
  guint count = norn_row_list_count (fixture->list), slots = 0;
  const NornRowSlot *last = NULL;
  gboolean shows = FALSE;
  int height;

  test_wait_for_frame (GTK_WIDGET (fixture->window));
  height = gtk_widget_get_height (fixture->column);
  for (GtkWidget *child = gtk_widget_get_first_child (fixture->column); child != NULL;
       child = gtk_widget_get_next_sibling (child), slots++)
    {
      const NornRowSlot *slot = NORN_ROW_SLOT (child);
      g_autofree char *text = word_row (fixture, slot->position);

      if (!gtk_widget_get_visible (child) || slot->top >= height || slot->top + slot->height <= 0)
        continue;
      g_assert_true (test_shows (child, text));
      g_assert_true (last != NULL ? slot->top == last->top + last->height
                                        && slot->position == last->position + 1
                                  : slot->top <= 0);
      shows |= slot->position == position && slot->top >= 0 && slot->top + slot->height <= height;
      last = slot;
    }
  g_assert_nonnull (last);
  g_assert_true (
      last->top + last->height >= height
      || (last->position == count - 1 && gtk_adjustment_get_value (fixture->scroll) == 0));
  g_assert_cmpuint (slots, <=, 2UL * NORN_SHORT_LIST);
  return shows;
}

static void
test_the_page_is_right_after_any_scroll_or_update (Fixture *fixture, gconstpointer unused)
{
  static const guint counts[] = { 3, 40, NORN_SHORT_LIST, NORN_SHORT_LIST + 1, 500, MILLION };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint turn = 0; turn < 180; turn++)
    {
      guint count = norn_row_list_count (fixture->list), row = g_rand_int (rand) % count;
      guint action = g_rand_int (rand) % 7;
      double upper = gtk_adjustment_get_upper (fixture->scroll);

      if (action == 0)
        {
          fixture->edition++;
          norn_row_list_update (fixture->list, counts[g_rand_int (rand) % G_N_ELEMENTS (counts)],
                                NULL);
        }
      else if (action == 1)
        gtk_adjustment_set_value (fixture->scroll, g_rand_double (rand) * upper);
      else if (action == 2)
        gtk_adjustment_set_value (fixture->scroll, gtk_adjustment_get_value (fixture->scroll)
                                                       + g_rand_int_range (rand, -90, 90));
      else if (action <= 4)
        {
          gtk_adjustment_set_value (fixture->scroll, action == 3 ? 0 : upper);
          row = action == 3 ? 0 : count - 1;
        }
      else
        {
          norn_row_list_mark (fixture->list, G_MAXUINT);
          (action == 5 ? norn_row_list_set_current : norn_row_list_focus) (fixture->list, row);
        }
      g_assert_true (check_page (fixture, row) || action < 3);
    }
}

static void
test_the_focus_outlasts_scrolling_away (Fixture *fixture, gconstpointer unused)
{
  norn_row_list_focus (fixture->list, 5);
  gtk_adjustment_set_value (fixture->scroll, 50000);
  g_assert_false (check_page (fixture, 5));
  g_assert_cmpuint (norn_row_list_get_focused (fixture->list), ==, 5);
  norn_row_list_update (fixture->list, 3, NULL);
  g_assert_cmpuint (norn_row_list_get_focused (fixture->list), ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/row-list/page", Fixture, NULL, set_up,
              test_the_page_is_right_after_any_scroll_or_update, tear_down);
  g_test_add ("/row-list/focus", Fixture, NULL, set_up, test_the_focus_outlasts_scrolling_away,
              tear_down);
  return g_test_run ();
}
