#include "app/timeline/transport.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/timeline/seed-menu.h"
#include "app/widgets/direction.h"

struct _NornTransport
{
  GtkBox parent_instance;
  GtkWidget *seek_buttons;
  GtkButton *play_button;
  GtkWidget *step_button, *event_buttons, *round_buttons, *state_button, *seed_button,
      *reroll_button;
  GtkStack *step_label;
  GtkLabel *seed_label;
  GtkImage *repeat_icon;
  NornSeedMenu *seed_menu;
};

G_DEFINE_FINAL_TYPE (NornTransport, norn_transport, GTK_TYPE_BOX)

static void
describe (GtkWidget *button, const char *name, const char *tooltip)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (button), tooltip) == 0)
    return;
  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
on_changed (NornTransport *self, NornPlayback *playback)
{
  gboolean is_playing = norn_playback_get_playing (playback),
           by_plan = norn_playback_steps_by_plan (playback),
           branches = !by_plan && norn_playback_is_in_past (playback),
           has_events = !norn_lacks_events (norn_playback_get_compilation (playback)),
           has_chance = !norn_contains_only_quests (norn_playback_get_compilation (playback));
  const NornWorld *world = norn_playback_get_world (playback);
  gboolean has_rounds =
      world != NULL && norn_world_program (world)->has_rounds && norn_playback_has_time (playback);
  g_autofree char *number =
      g_strdup_printf ("%" G_GUINT64_FORMAT, norn_playback_get_seed (playback));
  g_autofree char *seed = g_strdup_printf (_ ("Seed %s"), number);
  const char *icon = is_playing ? "media-playback-pause-symbolic" : "media-playback-start-symbolic";

  if (g_strcmp0 (gtk_button_get_icon_name (self->play_button), icon) != 0)
    gtk_button_set_icon_name (self->play_button, icon);
  describe (GTK_WIDGET (self->play_button), is_playing ? _ ("Pause") : _ ("Play"),
            is_playing   ? _ ("Pause (F5)")
            : by_plan    ? _ ("Play the Plans (F5)")
            : has_events ? _ ("Play (F5)")
                         : _ ("Replay the Steps After the Playhead (F5)"));
  describe (self->seed_button, has_events ? _ ("Seed and Repeats") : _ ("Seed"),
            has_events ? _ ("Seed and Repeats") : _ ("Seed for Dice and Decks"));
  gtk_widget_set_visible (self->event_buttons, has_events || by_plan);
  gtk_widget_set_visible (self->round_buttons, has_rounds);
  gtk_widget_set_visible (self->reroll_button, has_chance);
  gtk_widget_set_visible (self->seed_button, has_chance);
  gtk_widget_set_visible (GTK_WIDGET (self->repeat_icon), has_events);
  gtk_widget_set_visible (self->state_button, !has_events && !by_plan);
  gtk_stack_set_visible_child_name (self->step_label, branches ? "branch" : "step");
  describe (self->step_button, branches ? _ ("Branch") : _ ("Step"),
            by_plan      ? _ ("Apply the Next Step of the First Quest That Has One (F7)")
            : branches   ? _ ("Draw an Event Here, on a New Branch (F7)")
            : has_rounds ? _ ("Take the Next Turn of the Round (F7)")
                         : _ ("Draw the Next Event (F7)"));
  gtk_label_set_text (self->seed_label, seed);
  gtk_image_set_from_icon_name (self->repeat_icon, norn_playback_get_no_repeat (playback)
                                                       ? "media-playlist-consecutive-symbolic"
                                                       : "media-playlist-repeat-symbolic");
}

static void
norn_transport_class_init (NornTransportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_type_ensure (NORN_TYPE_SEED_MENU);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/transport.ui");
  gtk_widget_class_bind_template_child (widget_class, NornTransport, seek_buttons);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, play_button);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, step_button);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, event_buttons);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, round_buttons);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, state_button);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, seed_button);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, reroll_button);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, step_label);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, seed_label);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, repeat_icon);
  gtk_widget_class_bind_template_child (widget_class, NornTransport, seed_menu);
}

static void
norn_transport_init (NornTransport *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_run_left_to_right (self->seek_buttons);
}

void
norn_transport_set_playback (NornTransport *self, NornPlayback *playback)
{
  norn_seed_menu_set_playback (self->seed_menu, playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  on_changed (self, playback);
}
