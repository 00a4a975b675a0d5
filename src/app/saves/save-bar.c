#include "app/saves/save-bar.h"

#include <glib/gi18n.h>

#include "analysis/saves.h"

#define MAX_LISTED_DROPS 200

struct _NornSaveBar
{
  GtkBox parent_instance;
  GtkLabel *title, *drop_count, *drops;
  GtkWidget *drops_button;
  guint edition;
};

G_DEFINE_FINAL_TYPE (NornSaveBar, norn_save_bar, GTK_TYPE_BOX)

static void
show_drops (NornSaveBar *self, const NornWorld *world)
{
  g_auto (GStrv) drops = norn_list_drops (world);
  guint count = g_strv_length (drops);
  g_autofree char *summary =
      g_strdup_printf (ngettext ("%u thing dropped", "%u things dropped", count), count);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < MIN (count, MAX_LISTED_DROPS); i++)
    g_string_append_printf (list, "%s%s.", i > 0 ? "\n" : "", drops[i]);
  g_string_append (list, count > MAX_LISTED_DROPS ? "\n…" : "");
  gtk_label_set_text (self->drop_count, summary);
  gtk_label_set_text (self->drops, list->str);
  gtk_widget_set_visible (self->drops_button, count > 0);
}

static void
update (NornSaveBar *self, NornPlayback *playback)
{
  const char *name = norn_playback_get_save_name (playback);
  const NornWorld *world = norn_playback_get_world (playback);
  g_autofree char *title = NULL;
  guint32 steps;

  gtk_widget_set_visible (GTK_WIDGET (self), name != NULL);
  if (name == NULL || self->edition == norn_playback_get_edition (playback))
    return;
  self->edition = norn_playback_get_edition (playback);
  steps = norn_world_count_earlier_steps (world);
  title = g_strdup_printf (ngettext ("The history starts from “%s”, saved after %'u step",
                                     "The history starts from “%s”, saved after %'u steps", steps),
                           name, steps);
  gtk_label_set_text (self->title, title);
  show_drops (self, world);
}

static void
norn_save_bar_class_init (NornSaveBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/saves/save-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornSaveBar, title);
  gtk_widget_class_bind_template_child (widget_class, NornSaveBar, drop_count);
  gtk_widget_class_bind_template_child (widget_class, NornSaveBar, drops);
  gtk_widget_class_bind_template_child (widget_class, NornSaveBar, drops_button);
}

static void
norn_save_bar_init (NornSaveBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_save_bar_set_playback (NornSaveBar *self, NornPlayback *playback)
{
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
