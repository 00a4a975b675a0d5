#include "app/play/move-board.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/idle.h"
#include "app/play/move-button.h"
#include "app/widgets/row-view.h"

struct _NornMoveBoard
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkToggleButton *unavailable_toggle;
  GtkScrolledWindow *scroller;
  GtkBox *list;
  GtkLabel *remark;
  GtkEventControllerMotion *motion;

  NornGame *game;
  NornScene *scene; /* on show */
  NornMenu *menu;
  const GArray *items;
  GHashTable *buttons; /* by their items' keys */
  double pointer_x, pointer_y;
  gboolean holds;       /* some items may be out of their own places */
  gboolean is_asked;    /* the next scene answers a search or a toggle, so nothing is held */
  gboolean picks_first; /* once it does */
  guint release_source;
};

G_DEFINE_FINAL_TYPE (NornMoveBoard, norn_move_board, GTK_TYPE_BOX)

enum
{
  CHOSEN,
  EXPLAINED,
  FOCUS_LOST,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void lay_out (NornMoveBoard *self, const char *held);

static NornMoveButton *
find_button_around (GtkWidget *widget)
{
  return widget != NULL ? (NornMoveButton *) gtk_widget_get_ancestor (widget, NORN_TYPE_MOVE_BUTTON)
                        : NULL;
}

static NornMoveButton *
find_focused (NornMoveBoard *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  return find_button_around (root != NULL ? gtk_root_get_focus (root) : NULL);
}

/* The one under the pointer. One that has gone is held only until the next step. */
static char *
find_held (NornMoveBoard *self, const NornScene *next)
{
  NornMoveButton *button =
      gtk_event_controller_motion_contains_pointer (self->motion)
          ? find_button_around (gtk_widget_pick (GTK_WIDGET (self->scroller), self->pointer_x,
                                                 self->pointer_y, GTK_PICK_DEFAULT))
          : NULL;
  const NornItem *item = button != NULL ? norn_move_button_get_item (button) : NULL;

  return item != NULL && (!item->is_gone || next->place.step == self->scene->place.step)
             ? g_strdup (item->key)
             : NULL;
}

static void
on_pressed (NornMoveBoard *self, NornMoveButton *button)
{
  const NornItem *item = norn_move_button_get_item (button);
  g_auto (GStrv) arguments = norn_move_button_read_blanks (button);

  if (item->choice == NULL)
    {
      /* More choices take the place of the button that asked for them. */
      const NornItem *kept = item->kind == NORN_ITEM_MORE ? item - 1 : item;
      g_autofree char *key = g_strdup (kept->key);
      gboolean passes_focus = kept != item && find_focused (self) == button;

      norn_menu_toggle (self->menu, item);
      lay_out (self, NULL);
      if (passes_focus && g_hash_table_contains (self->buttons, key))
        gtk_widget_child_focus (g_hash_table_lookup (self->buttons, key), GTK_DIR_TAB_FORWARD);
    }
  else if (item->kind == NORN_ITEM_UNAVAILABLE)
    {
      norn_game_select (self->game, item->choice);
      g_signal_emit (self, signals[EXPLAINED], 0);
    }
  else
    {
      g_signal_emit (self, signals[CHOSEN], 0);
      norn_game_choose (self->game, item->choice, (const char *const *) arguments);
    }
}

/* Takes it out of `spare`, or makes it. */
static NornMoveButton *
get_button (NornMoveBoard *self, GHashTable *spare, const NornItem *item)
{
  NornMoveButton *button = g_hash_table_lookup (spare, item->key);

  if (button != NULL && norn_move_button_can_show (button, item))
    {
      g_hash_table_remove (spare, item->key);
      return button;
    }
  button = norn_move_button_new (item);
  g_signal_connect_swapped (button, "pressed", G_CALLBACK (on_pressed), self);
  gtk_box_append (self->list, GTK_WIDGET (button));
  return button;
}

static gboolean
has_search (NornMoveBoard *self)
{
  return *gtk_editable_get_text (self->search) != '\0';
}

static const char *
get_remark (NornMoveBoard *self)
{
  if (!self->scene->choices.is_whole)
    return _ ("There are too many moves to list. Search, or type one in full.");
  if (self->items->len > 0)
    return NULL;
  if (has_search (self))
    return _ ("No move has that in it.");
  return gtk_toggle_button_get_active (self->unavailable_toggle)
             ? _ ("This game has no moves. Give an event \"trigger\": \"player\" to make it one.")
             : _ ("No move is open to you now. Let time pass, or press Unavailable to see why.");
}

static void
lay_out (NornMoveBoard *self, const char *held)
{
  g_autoptr (GHashTable) spare = self->buttons;
  NornMoveButton *focused = find_focused (self);
  gboolean loses_focus = FALSE;
  const char *remark;
  GHashTableIter iter;
  gpointer button;

  self->holds = held != NULL;
  self->items = norn_menu_lay_out (self->menu, self->scene->choices.groups, held);
  self->buttons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < self->items->len; i++)
    {
      const NornItem *item = &g_array_index (self->items, NornItem, i);

      button = get_button (self, spare, item);
      norn_move_button_show (button, item);
      g_hash_table_insert (self->buttons, g_strdup (item->key), button);
      gtk_widget_insert_before (button, GTK_WIDGET (self->list), NULL);
    }
  for (g_hash_table_iter_init (&iter, spare); g_hash_table_iter_next (&iter, NULL, &button);)
    loses_focus |= button == focused;
  if (loses_focus)
    g_signal_emit (self, signals[FOCUS_LOST], 0);
  for (g_hash_table_iter_init (&iter, spare); g_hash_table_iter_next (&iter, NULL, &button);)
    gtk_box_remove (self->list, button);
  remark = get_remark (self);
  gtk_label_set_text (self->remark, remark != NULL ? remark : "");
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
}

/* "Buy 6" means "Buy 6 for 18" rather than "Buy 2 for 6". */
static gboolean
is_preferred (NornMoveBoard *self, const NornChoice *choice)
{
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->search));
  g_autofree char *name = norn_search_fold (choice->name);

  return has_search (self) ? strstr (name, search) != NULL : choice->quest != NULL;
}

/* The one that has the search word for word, or without a search the one that a plan suggests. Or
 * else the first legal one, or else the first unavailable one. */
static NornMoveButton *
find_first (NornMoveBoard *self)
{
  const NornItem *best = NULL;
  int best_rank = 0;

  for (guint i = 0; self->items != NULL && i < self->items->len; i++)
    {
      const NornItem *item = &g_array_index (self->items, NornItem, i);
      int rank = item->choice == NULL || item->is_gone ? 0
                 : item->choice->refusal != NULL       ? 1
                 : !is_preferred (self, item->choice)  ? 2
                                                       : 3;

      if (rank > best_rank)
        {
          best = item;
          best_rank = rank;
        }
    }
  return best != NULL ? g_hash_table_lookup (self->buttons, best->key) : NULL;
}

static void
on_entered (NornMoveBoard *self)
{
  NornMoveButton *first = find_first (self);

  self->picks_first = has_search (self) && !norn_game_has_caught_up (self->game);
  if (self->picks_first || !has_search (self) || first == NULL)
    return;
  if (norn_move_button_get_item (first)->kind == NORN_ITEM_BLANKS)
    norn_move_board_focus (self);
  else
    {
      gboolean is_legal = norn_move_button_get_item (first)->kind != NORN_ITEM_UNAVAILABLE;

      on_pressed (self, first);
      /* Or it would hide the moves that this one opens. */
      if (is_legal)
        gtk_editable_set_text (self->search, "");
    }
}

static void
on_scene_changed (NornMoveBoard *self)
{
  NornScene *scene = norn_game_get_scene (self->game);
  g_autoptr (NornScene) last = self->scene;
  g_autofree char *held = !self->is_asked && last != NULL && last->compilation == scene->compilation
                              ? find_held (self, scene)
                              : NULL;

  self->scene = norn_scene_ref (scene);
  lay_out (self, held);
  if (self->is_asked)
    gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  self->is_asked = FALSE;
  if (self->picks_first)
    on_entered (self);
}

static void
on_search_changed (NornMoveBoard *self)
{
  self->is_asked = TRUE;
  self->picks_first = FALSE;
  norn_game_set_search (self->game, gtk_editable_get_text (self->search));
}

static void
on_search_stopped (NornMoveBoard *self)
{
  if (has_search (self))
    gtk_editable_set_text (self->search, "");
  else
    norn_move_board_focus (self);
}

static gboolean
on_search_key (NornMoveBoard *self, guint key)
{
  return key == GDK_KEY_Down && norn_move_board_focus (self);
}

static void
on_unavailable_toggled (NornMoveBoard *self)
{
  self->is_asked = TRUE;
  norn_game_set_lists_unavailable (self->game,
                                   gtk_toggle_button_get_active (self->unavailable_toggle));
}

static void
on_motion (NornMoveBoard *self, double x, double y)
{
  self->pointer_x = x;
  self->pointer_y = y;
}

static void
release (gpointer data)
{
  NornMoveBoard *self = data;

  self->release_source = 0;
  if (self->holds && !gtk_event_controller_motion_contains_pointer (self->motion))
    lay_out (self, NULL);
}

/* Not at once: GTK is still walking the widgets that the pointer crossed. */
static void
on_leave (NornMoveBoard *self)
{
  if (self->game != NULL && self->release_source == 0)
    self->release_source = norn_idle_add_once (release, self);
}

static void
norn_move_board_dispose (GObject *object)
{
  g_clear_object (&NORN_MOVE_BOARD (object)->game);
  g_clear_handle_id (&NORN_MOVE_BOARD (object)->release_source, g_source_remove);
  G_OBJECT_CLASS (norn_move_board_parent_class)->dispose (object);
}

static void
norn_move_board_finalize (GObject *object)
{
  NornMoveBoard *self = NORN_MOVE_BOARD (object);

  g_clear_pointer (&self->scene, norn_scene_unref);
  g_hash_table_unref (self->buttons);
  norn_menu_free (self->menu);
  G_OBJECT_CLASS (norn_move_board_parent_class)->finalize (object);
}

static void
norn_move_board_class_init (NornMoveBoardClass *class)
{
  static const char *const signal_names[] = { "chosen", "explained", "focus-lost" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_move_board_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_move_board_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (signal_names[i], NORN_TYPE_MOVE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/play/move-board.ui");
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, search);
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, unavailable_toggle);
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, list);
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, remark);
  gtk_widget_class_bind_template_child (widget_class, NornMoveBoard, motion);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_unavailable_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_motion);
  gtk_widget_class_bind_template_callback (widget_class, on_leave);
}

static void
norn_move_board_init (NornMoveBoard *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->menu = norn_menu_new ();
  self->buttons = g_hash_table_new (g_str_hash, g_str_equal);
}

void
norn_move_board_set_game (NornMoveBoard *self, NornGame *game)
{
  self->game = g_object_ref (game);
  g_signal_connect_object (game, "changed", G_CALLBACK (on_scene_changed), self, G_CONNECT_SWAPPED);
}

void
norn_move_board_search (NornMoveBoard *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  gtk_editable_select_region (self->search, 0, -1);
}

gboolean
norn_move_board_focus (NornMoveBoard *self)
{
  NornMoveButton *first = find_first (self);

  return first != NULL && gtk_widget_grab_focus (gtk_widget_get_first_child (GTK_WIDGET (first)));
}
