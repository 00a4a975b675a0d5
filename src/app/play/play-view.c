#include "app/play/play-view.h"

#include <glib/gi18n.h>

#include "app/play/journal.h"
#include "app/play/move-board.h"
#include "app/play/spread.h"
#include "app/play/tale-view.h"
#include "app/widgets/focus.h"

struct _NornPlayView
{
  AdwBin parent_instance;
  GtkLabel *clock, *ending, *refusal_text;
  GtkDropDown *audience, *language;
  NornTaleView *tale;
  NornMoveBoard *board;
  NornJournal *journal;
  GtkStack *pages;
  GtkWidget *refusal, *wait_buttons, *wait_button, *again_button;

  NornPlayback *playback;
  NornGame *game;
  guint32 refused_step;
  gboolean is_updating;
  gboolean awaits_focus; /* it was given the focus before it had any moves to put it on */
};

G_DEFINE_FINAL_TYPE (NornPlayView, norn_play_view, ADW_TYPE_BIN)

static guint explained_signal;

static const NornProgram *
program_of (NornPlayView *self)
{
  return norn_playback_get_compilation (self->playback)->program;
}

static gboolean
has_focus_in (gpointer widget)
{
  return (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;
}

static void
focus_first (NornPlayView *self)
{
  if (!gtk_widget_get_child_visible (GTK_WIDGET (self->board)))
    gtk_widget_grab_focus (self->again_button);
  else if (!norn_move_board_focus (self->board)
           && !(gtk_widget_get_visible (self->wait_buttons)
                && gtk_widget_grab_focus (self->wait_button)))
    norn_move_board_search (self->board);
}

static void
dismiss_refusal (NornPlayView *self)
{
  gtk_widget_set_visible (self->refusal, FALSE);
}

static void
on_scene_changed (NornPlayView *self)
{
  const NornScene *scene = norn_game_get_scene (self->game);
  g_autofree char *step = g_strdup_printf (_ ("Step %u"), scene->place.step);
  const char *page = scene->ending != NULL ? "ending" : "moves";
  gboolean turns_page = !g_str_equal (gtk_stack_get_visible_child_name (self->pages), page);
  gboolean takes_focus =
      (turns_page && has_focus_in (self->pages)) || (self->awaits_focus && has_focus_in (self));

  gtk_label_set_text (self->clock, scene->clock != NULL ? scene->clock : step);
  gtk_label_set_text (self->ending, scene->ending != NULL ? scene->ending : "");
  gtk_stack_set_visible_child_name (self->pages, page);
  if (takes_focus)
    focus_first (self);
  self->awaits_focus = FALSE;
}

static char *
name_language (const NornProgram *program, guint32 language)
{
  const char *name = norn_program_language_name (program, language);

  if (language == 0 && *name == '\0')
    return g_strdup (_ ("Original"));
  return g_strdup_printf (
      norn_program_language_is_model_made (program, language) ? _ ("%s (model-made)") : "%s", name);
}

static void
show_language (NornPlayView *self)
{
  guint32 language =
      norn_program_find_language (program_of (self), norn_playback_get_language (self->playback));

  self->is_updating = TRUE;
  gtk_drop_down_set_selected (self->language, language != NORN_NONE ? language : 0);
  self->is_updating = FALSE;
}

static void
on_program_changed (NornPlayView *self)
{
  const NornProgram *program = program_of (self);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint32 language = 0; language < norn_program_count_languages (program); language++)
    gtk_string_list_take (names, name_language (program, language));
  self->is_updating = TRUE;
  gtk_drop_down_set_model (self->language, G_LIST_MODEL (names));
  gtk_drop_down_set_selected (self->audience, norn_game_get_tells_everyone (self->game));
  self->is_updating = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->language), norn_program_count_languages (program) > 1);
  gtk_widget_set_visible (GTK_WIDGET (self->audience), norn_program_count_rulesets (program) > 1);
  gtk_widget_set_visible (self->wait_buttons, norn_playback_has_time (self->playback));
  dismiss_refusal (self);
}

static void
on_history_changed (NornPlayView *self)
{
  const char *label =
      norn_playback_is_waiting (self->playback) ? _ ("Time Passes…") : _ ("Let Time Pass");

  show_language (self);
  if (!g_str_equal (gtk_button_get_label (GTK_BUTTON (self->wait_button)), label))
    gtk_button_set_label (GTK_BUTTON (self->wait_button), label);
  if (norn_world_place (norn_playback_get_world (self->playback)).step != self->refused_step)
    dismiss_refusal (self);
}

static void
on_language_chosen (NornPlayView *self)
{
  guint chosen = gtk_drop_down_get_selected (self->language);

  if (!self->is_updating && chosen != GTK_INVALID_LIST_POSITION)
    norn_playback_set_language (self->playback,
                                norn_program_language_code (program_of (self), chosen));
}

static void
on_audience_chosen (NornPlayView *self)
{
  if (!self->is_updating && self->game != NULL)
    norn_game_set_tells_everyone (self->game, gtk_drop_down_get_selected (self->audience) == 1);
}

static void
on_explained (NornPlayView *self)
{
  g_signal_emit (self, explained_signal, 0);
}

static void
on_shown_or_hidden (NornPlayView *self)
{
  if (self->game != NULL)
    norn_game_set_wanted (self->game, gtk_widget_get_mapped (GTK_WIDGET (self)));
}

static gboolean
norn_play_view_grab_focus (GtkWidget *widget)
{
  NornPlayView *self = NORN_PLAY_VIEW (widget);

  self->awaits_focus = !norn_game_has_caught_up (self->game);
  focus_first (self);
  return TRUE;
}

static void
norn_play_view_dispose (GObject *object)
{
  NornPlayView *self = NORN_PLAY_VIEW (object);

  self->is_updating = TRUE;
  if (self->game != NULL)
    g_object_run_dispose (G_OBJECT (self->game));
  g_clear_object (&self->game);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (norn_play_view_parent_class)->dispose (object);
}

static void
norn_play_view_class_init (NornPlayViewClass *class)
{
  GType parts[] = { NORN_TYPE_JOURNAL, NORN_TYPE_MOVE_BOARD, NORN_TYPE_SPREAD,
                    NORN_TYPE_TALE_VIEW };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_play_view_dispose;
  widget_class->grab_focus = norn_play_view_grab_focus;
  widget_class->focus = norn_focus_children;
  explained_signal = g_signal_new ("explained", NORN_TYPE_PLAY_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.take-back",
                                       NULL);
  gtk_widget_class_set_css_name (widget_class, "nornplay");
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/play/play-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, clock);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, ending);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, refusal_text);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, audience);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, language);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, tale);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, board);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, journal);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, pages);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, refusal);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, wait_buttons);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, wait_button);
  gtk_widget_class_bind_template_child (widget_class, NornPlayView, again_button);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_refusal);
  gtk_widget_class_bind_template_callback (widget_class, focus_first);
  gtk_widget_class_bind_template_callback (widget_class, on_audience_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_explained);
  gtk_widget_class_bind_template_callback (widget_class, on_language_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_shown_or_hidden);
}

static void
norn_play_view_init (NornPlayView *self)
{
  self->is_updating = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->is_updating = FALSE;
}

void
norn_play_view_set_playback (NornPlayView *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  self->game = norn_game_new (playback);
  norn_tale_view_set_game (self->tale, self->game);
  norn_move_board_set_game (self->board, self->game);
  norn_journal_set_game (self->journal, self->game, playback);
  g_signal_connect_object (self->game, "changed", G_CALLBACK (on_scene_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
}

NornGame *
norn_play_view_get_game (NornPlayView *self)
{
  return self->game;
}

void
norn_play_view_search (NornPlayView *self)
{
  self->awaits_focus = FALSE;
  norn_move_board_search (self->board);
}

void
norn_play_view_refuse (NornPlayView *self, const char *message)
{
  self->refused_step = norn_world_place (norn_playback_get_world (self->playback)).step;
  gtk_label_set_text (self->refusal_text, message);
  gtk_widget_set_visible (self->refusal, TRUE);
}
