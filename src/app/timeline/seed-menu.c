#include "app/timeline/seed-menu.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"

struct _NornSeedMenu
{
  GtkPopover parent_instance;
  GtkEditable *seed;
  GtkWidget *complaint;
  GtkCheckButton *no_repeat;
  GtkLabel *hint;
  NornPlayback *playback;
};

G_DEFINE_FINAL_TYPE (NornSeedMenu, norn_seed_menu, GTK_TYPE_POPOVER)

static void
on_seed_typed (NornSeedMenu *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->seed)));
  guint64 seed;
  gboolean is_seed = g_ascii_string_to_unsigned (text, 10, 0, NORN_MAX_SEED, &seed, NULL);

  gtk_widget_set_visible (self->complaint, !is_seed && *text != '\0');
  if (is_seed)
    norn_playback_set_seed (self->playback, seed);
}

static void
show_seed (NornSeedMenu *self, guint64 seed)
{
  g_autofree char *text = g_strdup_printf ("%" G_GUINT64_FORMAT, seed);

  gtk_editable_set_text (self->seed, text);
}

static void
on_new_seed (NornSeedMenu *self)
{
  show_seed (self, norn_fresh_seed ());
}

static void
on_no_repeat_toggled (NornSeedMenu *self)
{
  norn_playback_set_no_repeat (self->playback, gtk_check_button_get_active (self->no_repeat));
}

static void
on_show (NornSeedMenu *self)
{
  gboolean has_events = !norn_contains_only_rules (norn_playback_get_compilation (self->playback));

  gtk_widget_set_visible (GTK_WIDGET (self->no_repeat), has_events);
  gtk_label_set_text (
      self->hint,
      has_events
          ? _ ("Changing either plays the history again, keeping your own choices.")
          : _ ("The seed decides every roll and draw, in the rule files and in your steps."));
  show_seed (self, norn_playback_get_seed (self->playback));
  gtk_editable_select_region (self->seed, 0, -1);
  gtk_check_button_set_active (self->no_repeat, norn_playback_get_no_repeat (self->playback));
}

static void
close_menu (NornSeedMenu *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
on_seed_entered (NornSeedMenu *self)
{
  if (!gtk_widget_get_visible (self->complaint))
    close_menu (self);
}

static void
norn_seed_menu_finalize (GObject *object)
{
  g_clear_object (&NORN_SEED_MENU (object)->playback);
  G_OBJECT_CLASS (norn_seed_menu_parent_class)->finalize (object);
}

static void
norn_seed_menu_class_init (NornSeedMenuClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_seed_menu_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/seed-menu.ui");
  gtk_widget_class_bind_template_child (widget_class, NornSeedMenu, seed);
  gtk_widget_class_bind_template_child (widget_class, NornSeedMenu, complaint);
  gtk_widget_class_bind_template_child (widget_class, NornSeedMenu, no_repeat);
  gtk_widget_class_bind_template_child (widget_class, NornSeedMenu, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_seed_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_seed_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_new_seed);
  gtk_widget_class_bind_template_callback (widget_class, on_no_repeat_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_show);
  gtk_widget_class_bind_template_callback (widget_class, close_menu);
}

static void
norn_seed_menu_init (NornSeedMenu *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_seed_menu_set_playback (NornSeedMenu *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
}
