#include "app/inspector/then-and-now.h"

#include <glib/gi18n.h>

#include "app/console/quest-lines.h"
#include "app/inspector/fact-rows.h"
#include "app/model/hindsight.h"
#include "app/watch/fate-rows.h"
#include "app/widgets/row-list.h"

/* A relation with more rows than this starts closed. */
#define MAX_OPEN_ROWS 200
#define MAX_TIME 1e15

struct _NornThenAndNow
{
  GtkBox parent_instance;
  GtkDropDown *kind;
  GtkStringList *kinds;
  GtkSpinButton *number;
  GtkToggleButton *differences;
  NornRowView *header;
  NornRowList *list;

  NornPlayback *playback;
  NornHindsight *hindsight;
  char *folded, *clock;
  GArray *starts;      /* by pair of stocks: the row of its heading */
  GHashTable *choices; /* from a heading to whether it is open */
};

G_DEFINE_FINAL_TYPE (NornThenAndNow, norn_then_and_now, GTK_TYPE_BOX)

static const char *
get_title (const NornStockPair *pair)
{
  return pair->kind != NORN_STOCK_MAIN ? pair->name : _ ("Tags and variables");
}

static gboolean
is_open (NornThenAndNow *self, const NornStockPair *pair)
{
  gpointer choice;

  return g_hash_table_lookup_extended (self->choices, get_title (pair), NULL, &choice)
             ? GPOINTER_TO_INT (choice)
             : *self->folded != '\0' || pair->pairings->len <= MAX_OPEN_ROWS;
}

/* `out_pairing` is NULL for a heading. */
static const NornStockPair *
find_row (NornThenAndNow *self, guint position, const NornPairing **out_pairing)
{
  const NornStockPair *pair;
  guint index = 0;

  for (guint count = self->starts->len; count > 1; count -= count / 2)
    if (g_array_index (self->starts, guint, index + count / 2) <= position)
      index += count / 2;
  pair = &g_array_index (norn_hindsight_get (self->hindsight)->pairs, NornStockPair, index);
  position -= g_array_index (self->starts, guint, index);
  *out_pairing = position > 0 ? &g_array_index (pair->pairings, NornPairing, position - 1) : NULL;
  return pair;
}

/* Takes both texts. */
static GArray *
make_cells (NornFate fate, char *then, char *now)
{
  NornRowCell cells[] = {
    { then, 1, fate == NORN_FATE_WENT ? NORN_CELL_GONE : NORN_CELL_PLAIN },
    norn_fate_cell (fate),
    { now, 1, fate != NORN_FATE_STAYED ? NORN_CELL_NEW : NORN_CELL_PLAIN },
  };

  return g_array_append_vals (norn_row_cells_new (), cells, G_N_ELEMENTS (cells));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  const NornPairing *pairing;
  const NornStockPair *pair = find_row (data, position, &pairing);
  char *then, *now;

  if (pairing == NULL)
    {
      norn_fill_heading_row (row, get_title (pair), is_open (data, pair), G_MAXUINT,
                             pair->pairings->len);
      return;
    }
  then = pairing->then != G_MAXUINT ? norn_stock_write_row (pair, pair->then, pairing->then) : NULL;
  now = pairing->now != G_MAXUINT ? norn_stock_write_row (pair, pair->now, pairing->now) : NULL;
  norn_tell_fate (row, pairing->fate, then, now);
  row->cells = make_cells (pairing->fate, then, now);
}

static char *
write_time (NornThenAndNow *self, NornPlace place, double time)
{
  /* Translators: a clock and its reading, such as “year 12”; and a step. */
  return self->clock != NULL
             ? g_strdup_printf (_ ("%s %.9g, step %u"), self->clock, time, place.step)
             : g_strdup_printf (_ ("step %u"), place.step);
}

static void
show_header (NornThenAndNow *self, const NornComparison *result)
{
  char *then = write_time (self, result->then, result->then_time);
  char *now = write_time (self, result->now, result->now_time);
  g_auto (NornRow) row = { g_strdup_printf (_ ("Then: %s. Now: %s."), then, now),
                           .style = "table-head",
                           .cells = make_cells (NORN_FATE_STAYED, then, now) };

  norn_row_view_show (self->header, &row, FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->header), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  row.text, -1);
}

static const char *
get_placeholder (NornThenAndNow *self, const NornComparison *result)
{
  if (result == NULL)
    return norn_playback_get_world (self->playback) != NULL ? _ ("Listing facts…") : NULL;
  if (result->problem != NULL)
    return result->problem;
  if (*self->folded != '\0')
    return _ ("Nothing at either time has that in it");
  return gtk_toggle_button_get_active (self->differences)
             ? _ ("Nothing differs. Choose an earlier time, or move the playhead on.")
             : _ ("Nothing holds at either time");
}

static void
show (gpointer data)
{
  NornThenAndNow *self = data;
  const NornComparison *result = norn_hindsight_get (self->hindsight);
  guint rows = 0;

  g_array_set_size (self->starts, 0);
  for (guint i = 0; result != NULL && result->pairs != NULL && i < result->pairs->len; i++)
    {
      const NornStockPair *pair = &g_array_index (result->pairs, NornStockPair, i);

      g_array_append_val (self->starts, rows);
      rows += 1 + (is_open (self, pair) ? pair->pairings->len : 0);
    }
  if (result != NULL)
    show_header (self, result);
  gtk_widget_set_visible (GTK_WIDGET (self->header), result != NULL);
  norn_row_list_update (self->list, rows, get_placeholder (self, result));
}

static void
wish (NornThenAndNow *self)
{
  NornHindsightWish wish = { gtk_drop_down_get_selected (self->kind),
                             gtk_spin_button_get_value (self->number),
                             gtk_toggle_button_get_active (self->differences), self->folded };

  if (self->hindsight == NULL)
    return;
  norn_hindsight_wish (self->hindsight, gtk_widget_get_mapped (GTK_WIDGET (self)) ? &wish : NULL);
  show (self);
}

/* The time stays the same, and is told in the new way. */
static void
on_kind_chosen (NornThenAndNow *self)
{
  const NornComparison *result =
      self->hindsight != NULL ? norn_hindsight_get (self->hindsight) : NULL;
  NornThenKind kind = gtk_drop_down_get_selected (self->kind);

  gtk_spin_button_set_range (self->number, kind == NORN_THEN_TIME ? -MAX_TIME : 0, MAX_TIME);
  if (result != NULL)
    gtk_spin_button_set_value (self->number, kind == NORN_THEN_STEP ? result->then.step
                                             : kind == NORN_THEN_TIME
                                                 ? result->then_time
                                                 : result->now_time - result->then_time);
  wish (self);
}

static void
offer_kinds (NornThenAndNow *self, const char *clock)
{
  /* Translators: a clock's name, such as “year”. A number follows. */
  g_autofree char *at_time = clock != NULL ? g_strdup_printf (_ ("At %s"), clock) : NULL;
  const char *kinds[] = { [NORN_THEN_BEFORE] = _ ("Earlier by"),
                          [NORN_THEN_STEP] = _ ("At step"),
                          [NORN_THEN_TIME] = at_time,
                          NULL };

  g_free (self->clock);
  self->clock = g_strdup (clock);
  gtk_string_list_splice (self->kinds, 0, g_list_model_get_n_items (G_LIST_MODEL (self->kinds)),
                          kinds);
  gtk_drop_down_set_selected (self->kind, NORN_THEN_BEFORE);
}

static void
on_program_changed (NornThenAndNow *self)
{
  const char *clock = norn_program_clock (norn_playback_get_compilation (self->playback)->program);

  if (g_strcmp0 (clock, self->clock) != 0)
    offer_kinds (self, clock);
}

/* Why explains the playhead, so what went is explained as absent. */
static void
on_activated (NornThenAndNow *self, guint position)
{
  const NornPairing *pairing;
  const NornStockPair *pair = find_row (self, position, &pairing);
  gboolean went = pairing != NULL && pairing->fate == NORN_FATE_WENT;
  g_autoptr (NornGrid) grid =
      pairing != NULL ? norn_grid_ref (went ? pair->then : pair->now) : NULL;
  guint row;

  if (pairing == NULL)
    {
      g_hash_table_insert (self->choices, g_strdup (get_title (pair)),
                           GINT_TO_POINTER (!is_open (self, pair)));
      show (self);
      return;
    }
  row = went ? pairing->then : pairing->now;
  if (pair->kind <= NORN_STOCK_MAIN)
    norn_playback_select_label_of (
        self->playback,
        pair->kind == NORN_STOCK_MAIN ? NORN_MAIN : norn_playback_get_storyline (self->playback),
        norn_grid_at (grid, row, 0)->text, norn_grid_at (grid, row, 1)->text);
  else
    {
      g_autofree char *fact = norn_stock_write_fact (pair, grid, row);
      NornQuestSubject subject;

      if (pair->kind == NORN_STOCK_RULES)
        norn_playback_select_clause (self->playback, fact);
      else if (norn_read_quest_line (self->playback, fact, &subject, NULL))
        norn_select_quest_subject (self->playback, &subject);
    }
  gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
}

static void
norn_then_and_now_dispose (GObject *object)
{
  G_OBJECT_CLASS (norn_then_and_now_parent_class)->dispose (object);
  g_clear_pointer (&NORN_THEN_AND_NOW (object)->hindsight, norn_hindsight_free);
}

static void
norn_then_and_now_finalize (GObject *object)
{
  NornThenAndNow *self = NORN_THEN_AND_NOW (object);

  g_clear_object (&self->playback);
  g_free (self->folded);
  g_free (self->clock);
  g_array_unref (self->starts);
  g_hash_table_unref (self->choices);
  G_OBJECT_CLASS (norn_then_and_now_parent_class)->finalize (object);
}

static void
norn_then_and_now_class_init (NornThenAndNowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_then_and_now_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_then_and_now_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  g_type_ensure (NORN_TYPE_ROW_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/then-and-now.ui");
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, kind);
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, kinds);
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, number);
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, differences);
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, header);
  gtk_widget_class_bind_template_child (widget_class, NornThenAndNow, list);
  gtk_widget_class_bind_template_callback (widget_class, wish);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
norn_then_and_now_init (NornThenAndNow *self)
{
  self->folded = g_strdup ("");
  self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  self->choices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  offer_kinds (self, NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_after (self, "map", G_CALLBACK (wish), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (wish), NULL);
}

void
norn_then_and_now_set_playback (NornThenAndNow *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  self->hindsight = norn_hindsight_new (playback, show, self);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (wish), self,
                           G_CONNECT_SWAPPED);
}

void
norn_then_and_now_search (NornThenAndNow *self, const char *folded)
{
  g_free (self->folded);
  self->folded = g_strdup (folded);
  wish (self);
  norn_row_list_scroll_to_top (self->list);
}
