#include "app/story/story-pane.h"

#include <glib/gi18n.h>

#include "app/story/sheet.h"
struct _NornStoryPane
{
  GtkBox parent_instance;
  NornStoryView *view;
  GtkScrollbar *scrollbar;
  GtkWidget *body;
  GtkLabel *placeholder;

  NornPlayback *playback;
  NornNarration *narration;
  GCancellable *copying;
};

G_DEFINE_FINAL_TYPE (NornStoryPane, norn_story_pane, GTK_TYPE_BOX)

static guint notice_signal;

static void
on_changed (NornStoryPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  gboolean has_text = world != NULL && norn_program_has_story (norn_world_program (world));
  gboolean has_story = has_text
                       && norn_world_branch (world, norn_world_place (world).branch).length
                              >= norn_sheet_find_first (world);

  gtk_label_set_text (self->placeholder,
                      has_text ? _ ("Press F7 to take a step, and it is told here.")
                               : _ ("To read the history as a story, give an event a text, such as "
                                    "\"text\": \"The rains came.\""));
  gtk_widget_set_visible (GTK_WIDGET (self->placeholder), !has_story);
  gtk_widget_set_visible (self->body, has_story);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "story.copy", has_story);
}

/* It stays in its place, so that the text does not wrap anew as it comes and goes. */
static void
on_extent_changed (NornStoryPane *self, GtkAdjustment *scroll)
{
  gboolean fits = gtk_adjustment_get_upper (scroll) - gtk_adjustment_get_page_size (scroll)
                  <= gtk_adjustment_get_lower (scroll);

  gtk_widget_set_opacity (GTK_WIDGET (self->scrollbar), fits ? 0 : 1);
}

static void
on_all_told (GObject *narration, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *story =
      norn_narration_tell_all_finish (NORN_NARRATION (narration), result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (story != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (data), story);
  g_signal_emit (data, notice_signal, 0, story != NULL ? _ ("Story copied") : error->message);
}

static void
stop_copying (NornStoryPane *self)
{
  g_cancellable_cancel (self->copying);
  g_clear_object (&self->copying);
}

static void
copy_story (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornStoryPane *self = NORN_STORY_PANE (widget);

  stop_copying (self);
  self->copying = g_cancellable_new ();
  norn_narration_tell_all_async (self->narration, self->copying, on_all_told, self);
}

static void
norn_story_pane_dispose (GObject *object)
{
  NornStoryPane *self = NORN_STORY_PANE (object);

  stop_copying (self);
  g_clear_object (&self->narration);
  G_OBJECT_CLASS (norn_story_pane_parent_class)->dispose (object);
}

static void
norn_story_pane_class_init (NornStoryPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_story_pane_dispose;
  notice_signal = g_signal_new ("notice", NORN_TYPE_STORY_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  g_type_ensure (NORN_TYPE_STORY_VIEW);
  gtk_widget_class_install_action (widget_class, "story.copy", NULL, copy_story);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "story.copy",
                                       NULL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/story/story-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornStoryPane, view);
  gtk_widget_class_bind_template_child (widget_class, NornStoryPane, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, NornStoryPane, body);
  gtk_widget_class_bind_template_child (widget_class, NornStoryPane, placeholder);
}

static void
norn_story_pane_init (NornStoryPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_scrollbar_set_adjustment (self->scrollbar, norn_story_view_get_adjustment (self->view));
  g_signal_connect_object (norn_story_view_get_adjustment (self->view), "changed",
                           G_CALLBACK (on_extent_changed), self, G_CONNECT_SWAPPED);
}

void
norn_story_pane_set_session (NornStoryPane *self, NornSession *session, NornNarration *narration)
{
  self->playback = norn_session_get_playback (session);
  self->narration = g_object_ref (narration);
  norn_story_view_set_session (self->view, session, narration);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  on_changed (self);
}

void
norn_story_pane_focus (NornStoryPane *self)
{
  if (gtk_widget_get_visible (self->body))
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
}
