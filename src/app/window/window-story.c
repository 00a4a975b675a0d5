/* The three views of the story, which stay out of the way of a project without texts. */
#include <glib/gi18n.h>

#include "app/window/window-private.h"

/* The timeline's bar grows with the numbers in it. */
#define SPARE_WIDTH 100

/* The timeline's children after the first are reports: an audit's or a simulation's. */
static GtkWidget *
first_report (NornWindow *self)
{
  return gtk_widget_get_next_sibling (gtk_widget_get_first_child (GTK_WIDGET (self->timeline)));
}

static gboolean
is_crowded_out (NornWindow *self)
{
  gboolean has_report = FALSE;
  int timeline, story;

  for (GtkWidget *report = first_report (self); report != NULL;
       report = gtk_widget_get_next_sibling (report))
    has_report |= gtk_widget_get_visible (report);
  if (!has_report)
    return FALSE;
  gtk_widget_measure (GTK_WIDGET (self->timeline), GTK_ORIENTATION_HORIZONTAL, -1, &timeline, NULL,
                      NULL, NULL);
  gtk_widget_get_size_request (GTK_WIDGET (self->story_pane), &story, NULL);
  return timeline + story + SPARE_WIDTH > gtk_widget_get_width (GTK_WIDGET (self));
}

/* The story waits while a report has its room, since the window would otherwise grow. */
static void
share_bottom (NornWindow *self)
{
  GtkWidget *seat = gtk_widget_get_parent (GTK_WIDGET (self->story_pane));

  gtk_widget_set_visible (seat, gtk_widget_get_visible (GTK_WIDGET (self->story_pane))
                                    && !is_crowded_out (self));
  gtk_widget_set_visible (gtk_widget_get_parent (seat),
                          gtk_widget_get_visible (GTK_WIDGET (self->timeline))
                              || gtk_widget_get_visible (seat));
}

static GtkStackPage *
get_variants_page (NornWindow *self)
{
  return gtk_stack_get_page (self->inspector_stack, GTK_WIDGET (self->variants_pane));
}

/* The designer's own choice to show or hide the story stands until texts come or go. */
static void
on_program_changed (NornWindow *self)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;

  if (self->has_story != norn_program_has_story (program) && !norn_window_shows_play (self))
    gtk_widget_set_visible (GTK_WIDGET (self->story_pane), !self->has_story);
  self->has_story = norn_program_has_story (program);
  if (program->grammar.texts.count > 0)
    gtk_stack_page_set_visible (get_variants_page (self), TRUE);
}

static void
on_read_story (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  gtk_widget_set_visible (GTK_WIDGET (self->story_pane), TRUE);
  if (is_crowded_out (self))
    norn_window_tell (self, _ ("Close the list beside the timeline to make room for the story."));
  else
    norn_story_pane_focus (self->story_pane);
}

/* The focus stays in the text, which can be reworded meanwhile. */
static void
on_preview_text (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  NornWindow *self = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->variants_pane)))
    norn_variants_pane_renew (self->variants_pane);
  gtk_stack_page_set_visible (get_variants_page (self), TRUE);
  gtk_stack_set_visible_child (self->inspector_stack, GTK_WIDGET (self->variants_pane));
  gtk_widget_set_visible (self->inspector, TRUE);
}

void
norn_window_add_story (NornWindow *self)
{
  static const GActionEntry actions[] = {
    { "read-story", on_read_story },
    { "preview-text", on_preview_text },
  };
  g_autoptr (GPropertyAction) toggle =
      g_property_action_new ("show-story", self->story_pane, "visible");

  self->narration = norn_narration_new (self->playback);
  norn_story_pane_set_session (self->story_pane, self->session, self->narration);
  norn_description_set_session (self->description, self->session, self->narration);
  norn_variants_pane_set_session (self->variants_pane, self->session, self->narration,
                                  self->editor);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (toggle));
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->story_pane, "notice", G_CALLBACK (norn_window_tell), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->story_pane, "notify::visible", G_CALLBACK (share_bottom), self,
                           G_CONNECT_SWAPPED);
  for (GtkWidget *report = first_report (self); report != NULL;
       report = gtk_widget_get_next_sibling (report))
    g_signal_connect_object (report, "notify::visible", G_CALLBACK (share_bottom), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (self->timeline, "notify::visible", G_CALLBACK (share_bottom), self,
                           G_CONNECT_SWAPPED);
}
