#include "app/quests/planning-bar.h"

#include <glib/gi18n.h>

struct _NornPlanningBar
{
  GtkBox parent_instance;
  GtkLabel *title, *detail;
  GtkProgressBar *progress;
  GtkWidget *stop_button, *again_button;
};

G_DEFINE_FINAL_TYPE (NornPlanningBar, norn_planning_bar, GTK_TYPE_BOX)

static void
show_progress (NornPlanningBar *self, NornPlanningProgress progress, const char *quest,
               const char *waiting_move)
{
  g_autofree char *title =
      quest != NULL ? g_strdup_printf (_ ("Planning %s…"), quest) : g_strdup (_ ("Planning…"));
  g_autofree char *detail = waiting_move != NULL
                                ? g_strdup_printf (_ ("%s waits for it"), waiting_move)
                                : g_strdup_printf (_ ("%'u states tried"), progress.expanded);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->detail, detail);
  gtk_progress_bar_set_fraction (self->progress, progress.share);
}

static void
update (NornPlanningBar *self, NornPlayback *playback)
{
  NornPlanningProgress progress;
  const char *quest;
  gboolean is_planning = norn_playback_get_planning (playback, &progress, &quest);

  if (is_planning)
    show_progress (self, progress, quest, norn_playback_get_waiting_step (playback));
  else
    gtk_label_set_text (self->title, _ ("The search was stopped."));
  gtk_widget_set_visible (GTK_WIDGET (self->detail), is_planning);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_planning);
  gtk_widget_set_visible (self->stop_button, is_planning);
  gtk_widget_set_visible (self->again_button, !is_planning);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          is_planning || norn_playback_can_plan_again (playback));
}

static void
norn_planning_bar_class_init (NornPlanningBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/quests/planning-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPlanningBar, title);
  gtk_widget_class_bind_template_child (widget_class, NornPlanningBar, detail);
  gtk_widget_class_bind_template_child (widget_class, NornPlanningBar, progress);
  gtk_widget_class_bind_template_child (widget_class, NornPlanningBar, stop_button);
  gtk_widget_class_bind_template_child (widget_class, NornPlanningBar, again_button);
}

static void
norn_planning_bar_init (NornPlanningBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_planning_bar_set_playback (NornPlanningBar *self, NornPlayback *playback)
{
  g_signal_connect_object (playback, "planning", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
