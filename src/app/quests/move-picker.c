#include "app/quests/move-picker.h"

#include <glib/gi18n.h>

#include "app/model/move-list.h"
#include "app/model/subject.h"
#include "app/widgets/row-list.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"

struct _NornMovePicker
{
  GtkPopover parent_instance;
  GtkEditable *search;
  NornRowList *list;
  GtkLabel *remark;

  NornPlayback *playback;
  NornMoveList *moves;
  char *next; /* the plan's move, as text; or NULL */
  GCancellable *listing;
  gboolean picks_first; /* once the moves are listed */
};

G_DEFINE_FINAL_TYPE (NornMovePicker, norn_move_picker, GTK_TYPE_POPOVER)

/* The plays come after the moves. NULL for a move. */
static const NornPlay *
find_play (NornMovePicker *self, guint position)
{
  return position >= self->moves->moves->len
             ? &g_array_index (self->moves->plays, NornPlay, position - self->moves->moves->len)
             : NULL;
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornMovePicker *self = data;

  if (find_play (self, position) != NULL)
    {
      row->text = norn_play_text (self->moves->compilation->program, find_play (self, position));
      return;
    }
  row->text = norn_move_text (self->moves->compilation->program,
                              &g_array_index (self->moves->moves, NornMove, position));
  if (g_strcmp0 (row->text, self->next) == 0)
    {
      row->note = g_strdup (_ ("next in the plan"));
      row->style = "fresh";
    }
}

/* One that is not legal is selected, so that the Why pane explains it. */
static void
pick (NornMovePicker *self, NornMove move)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  if (norn_playback_apply_move (self->playback, &move) == NORN_NOT_ELIGIBLE)
    norn_playback_select_move (self->playback, &move);
}

/* One with an open parameter is begun in the search, to be typed to its end. */
static void
pick_play (NornMovePicker *self, const NornPlay *play)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;
  g_autofree NornPlay *copy = norn_play_copy (program, play);

  if (norn_program_count_params (program, play->event) > 0 && play->arguments[0] == NULL)
    {
      g_autofree char *start =
          g_strconcat (norn_program_event_name (program, play->event), "(", NULL);

      gtk_widget_grab_focus (GTK_WIDGET (self->search));
      gtk_editable_set_text (self->search, start);
      gtk_editable_set_position (self->search, -1);
      return;
    }
  gtk_popover_popdown (GTK_POPOVER (self));
  if (norn_playback_apply_play (self->playback, copy) == NORN_NOT_ELIGIBLE)
    norn_playback_select_play (self->playback, copy);
}

static void
on_activated (NornMovePicker *self, guint position)
{
  if (self->moves->compilation != norn_playback_get_compilation (self->playback))
    return;
  if (find_play (self, position) != NULL)
    pick_play (self, find_play (self, position));
  else
    pick (self, g_array_index (self->moves->moves, NornMove, position));
}

/* For g_free(); or NULL. */
static NornPlay *
read_typed_play (NornMovePicker *self)
{
  return norn_look_up_play (norn_playback_get_world (self->playback),
                            gtk_editable_get_text (self->search), FALSE, NULL);
}

/* It is of the world on show, as the listed ones are, unless it names another. */
static gboolean
read_typed_move (NornMovePicker *self, NornMove *out_move)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;
  const char *typed = gtk_editable_get_text (self->search);
  g_autofree char *text =
      program->questbook.realms.count > 1 && *typed != '[' ? g_strdup_printf (
          "[%s] %s", norn_realm_name (program, norn_playback_get_realm (self->playback)), typed)
                                                           : g_strdup (typed);

  return norn_look_up_move (program, text, out_move, NULL);
}

static const char *
get_placeholder (NornMovePicker *self)
{
  g_autofree NornPlay *play = read_typed_play (self);
  NornMove move;

  if (play != NULL)
    return _ ("Press Enter to try that move.");
  if (read_typed_move (self, &move))
    return _ ("That move is not legal here. Press Enter to see why.");
  if (!self->moves->is_whole)
    return _ ("There are too many moves to search. Type a whole one.");
  return *gtk_editable_get_text (self->search) != '\0' ? _ ("No legal move has that in it")
                                                       : _ ("No move is legal here");
}

static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornMovePicker) self = data;
  NornMoveList *moves = norn_list_moves_finish (result);
  guint count;

  if (moves == NULL)
    return;
  g_clear_object (&self->listing);
  g_clear_pointer (&self->moves, norn_move_list_free);
  self->moves = moves;
  count = moves->moves->len + moves->plays->len;
  norn_row_list_update (self->list, count, count == 0 ? get_placeholder (self) : NULL);
  norn_row_list_scroll_to_top (self->list);
  norn_row_list_set_current (self->list, 0);
  gtk_label_set_text (self->remark, moves->is_whole
                                        ? _ ("Enter applies the marked move.")
                                        : _ ("There are more. Type more words to find them."));
  if (self->picks_first && count > 0)
    on_activated (self, 0);
  self->picks_first = FALSE;
}

static void
stop_listing (NornMovePicker *self)
{
  g_cancellable_cancel (self->listing);
  g_clear_object (&self->listing);
  self->picks_first = FALSE;
}

static void
list_moves (NornMovePicker *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornMove next;

  stop_listing (self);
  if (world == NULL || !gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  g_clear_pointer (&self->next, g_free);
  if (norn_world_next_move (world, norn_playback_get_shown_quest (self->playback), &next, NULL))
    self->next = norn_move_text (norn_world_program (world), &next);
  gtk_label_set_text (self->remark, _ ("Looking for moves…"));
  self->listing = g_cancellable_new ();
  norn_list_moves_async (self->playback, gtk_editable_get_text (self->search), self->listing,
                         on_listed, g_object_ref (self));
}

static void
on_entered (NornMovePicker *self)
{
  g_autofree NornPlay *play = read_typed_play (self);
  NornMove move;

  if (read_typed_move (self, &move))
    pick (self, move);
  else if (play != NULL)
    pick_play (self, play);
  else if (self->listing != NULL)
    self->picks_first = TRUE;
  else if (norn_row_list_count (self->list) > 0)
    on_activated (self, 0);
}

static gboolean
on_search_key (NornMovePicker *self, guint key)
{
  if (key != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  norn_row_list_set_current (self->list, G_MAXUINT);
  norn_row_list_focus (self->list, 0);
  return GDK_EVENT_STOP;
}

static void
on_shown (NornMovePicker *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
  list_moves (self);
}

static void
norn_move_picker_dispose (GObject *object)
{
  stop_listing (NORN_MOVE_PICKER (object));
  G_OBJECT_CLASS (norn_move_picker_parent_class)->dispose (object);
}

static void
norn_move_picker_finalize (GObject *object)
{
  NornMovePicker *self = NORN_MOVE_PICKER (object);

  g_clear_pointer (&self->moves, norn_move_list_free);
  g_clear_object (&self->playback);
  g_free (self->next);
  G_OBJECT_CLASS (norn_move_picker_parent_class)->finalize (object);
}

static void
norn_move_picker_class_init (NornMovePickerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_move_picker_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_move_picker_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/quests/move-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, NornMovePicker, search);
  gtk_widget_class_bind_template_child (widget_class, NornMovePicker, list);
  gtk_widget_class_bind_template_child (widget_class, NornMovePicker, remark);
  gtk_widget_class_bind_template_callback (widget_class, list_moves);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
norn_move_picker_init (NornMovePicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_move_picker_set_playback (NornMovePicker *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_after (self, "show", G_CALLBACK (on_shown), NULL);
  g_signal_connect (self, "closed", G_CALLBACK (stop_listing), NULL);
  g_signal_connect_object (playback, "changed", G_CALLBACK (list_moves), self, G_CONNECT_SWAPPED);
}
