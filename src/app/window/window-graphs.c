/* Which graphs the centre pane offers: only those of the languages that the project uses. */
#include "app/model/contents.h"
#include "app/window/window-private.h"
#include "compiler/project.h"

/* The notice goes below the event network's search bar, and clear of the quests' buttons. */
#define SEARCH_BAR_HEIGHT 47

/* In GTK 4.8 the stack heeds only the widget's visibility, and its switcher only the page's. */
static void
offer (NornWindow *self, gpointer view, gboolean is_offered)
{
  gtk_widget_set_visible (view, is_offered);
  gtk_stack_page_set_visible (gtk_stack_get_page (self->graphs, view), is_offered);
}

/* By the latest sources or, without any, by the project's own name. */
static gboolean
has_file (NornWindow *self, gboolean (*is_wanted) (const char *path))
{
  const NornCompilation *latest = norn_session_get_compilation (self->session);

  if (norn_is_empty (latest))
    return is_wanted (norn_session_get_path (self->session));
  for (guint file = 0; file < latest->sources->len; file++)
    if (is_wanted (norn_source_path (norn_compilation_source (latest, file))))
      return TRUE;
  return FALSE;
}

/* Whether a player would have something to do, or to read. */
static gboolean
is_game (const NornCompilation *played)
{
  return played != NULL
         && (played->program->has_rounds || played->program->questbook.actions.count > 0
             || norn_program_has_story (played->program));
}

static void
show_awaited_page (NornWindow *self)
{
  GtkWidget *view = self->awaited_graph != NULL
                        ? gtk_stack_get_child_by_name (self->graphs, self->awaited_graph)
                        : NULL;

  if (view == NULL || !gtk_widget_get_visible (view))
    return;
  gtk_stack_set_visible_child (self->graphs, view);
  self->awaited_graph = NULL;
}

static void
update_pages (NornWindow *self)
{
  const NornCompilation *played = norn_playback_get_compilation (self->playback);
  gboolean has_events = norn_window_has_events (self),
           has_quests = has_file (self, norn_has_quests);
  gboolean has_rules =
      (!has_events && !has_quests)
      || (norn_contains_rules (played) && played->program->rulebook.syntax.statements.count > 0);
  gboolean has_game = (has_events || has_quests) && is_game (played);

  /* When the page on show goes, the stack turns to the first that is left, which is not to be Play
   * or Forecast. */
  if (!has_events && !has_quests)
    offer (self, self->forecast_view, FALSE);
  if (!has_game)
    offer (self, self->play_view, FALSE);
  offer (self, self->quests_view, has_quests);
  offer (self, self->rules_view, has_rules);
  offer (self, self->proof_view, has_rules);
  offer (self, self->network, has_events);
  offer (self, self->play_view, has_game);
  offer (self, self->forecast_view, has_events || has_quests);
  norn_window_enable (self, "find-event", has_events);
  show_awaited_page (self);
}

static void
place_notice (NornWindow *self)
{
  gboolean shows_events = gtk_stack_get_visible_child (self->graphs) == GTK_WIDGET (self->network);
  gboolean shows_quests =
      gtk_stack_get_visible_child (self->graphs) == GTK_WIDGET (self->quests_view);
  gboolean shows_play = gtk_stack_get_visible_child (self->graphs) == GTK_WIDGET (self->play_view);
  gboolean shows_forecast =
      gtk_stack_get_visible_child (self->graphs) == GTK_WIDGET (self->forecast_view);

  /* In Play it lies over the oldest lines of the story, and leaves the moves free. */
  gtk_widget_set_halign (self->notice, shows_play ? GTK_ALIGN_START : GTK_ALIGN_FILL);
  gtk_widget_set_margin_top (self->notice,
                             shows_events || shows_play || shows_forecast ? SEARCH_BAR_HEIGHT : 0);
  gtk_widget_set_valign (self->notice, shows_quests ? GTK_ALIGN_END : GTK_ALIGN_START);
}

gboolean
norn_window_has_events (NornWindow *self)
{
  return has_file (self, norn_is_for_events);
}

void
norn_window_await_graph (NornWindow *self, const char *name)
{
  self->awaited_graph = name;
  show_awaited_page (self);
}

void
norn_window_focus_graph (NornWindow *self, const char *name)
{
  GtkWidget *view = name != NULL ? gtk_stack_get_child_by_name (self->graphs, name) : NULL;

  gtk_widget_set_visible (self->network_pane, TRUE);
  if (view != NULL && gtk_widget_get_visible (view))
    gtk_stack_set_visible_child (self->graphs, view);
  gtk_widget_grab_focus (gtk_stack_get_visible_child (self->graphs));
}

static void
show_network (NornWindow *self)
{
  offer (self, self->network, TRUE);
  norn_window_focus_graph (self, "events");
}

void
norn_window_add_graphs (NornWindow *self)
{
  norn_window_add_network (self);
  g_signal_connect_object (self->network, "wanted", G_CALLBACK (show_network), self,
                           G_CONNECT_SWAPPED);
  norn_rules_view_set_session (self->rules_view, self->session);
  norn_proof_view_set_session (self->proof_view, self->session);
  g_signal_connect_object (self->session, "compiled", G_CALLBACK (update_pages), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (update_pages), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graphs, "notify::visible-child", G_CALLBACK (place_notice), self,
                           G_CONNECT_SWAPPED);
  update_pages (self);
  place_notice (self);
}
