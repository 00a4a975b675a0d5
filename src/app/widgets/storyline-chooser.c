#include "app/widgets/storyline-chooser.h"

#include <glib/gi18n.h>

#include "app/model/storylines.h"
#include "app/widgets/storyline-list.h"

struct _NornStorylineChooser
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkLabel *title;
  NornStorylineList *list;
  NornPlayback *playback;
};

G_DEFINE_FINAL_TYPE (NornStorylineChooser, norn_storyline_chooser, ADW_TYPE_BIN)

static gboolean
is_selected (gpointer playback, guint32 storyline)
{
  return storyline == norn_playback_get_storyline (playback);
}

static void
on_picked (NornStorylineChooser *self, guint storyline)
{
  gtk_menu_button_popdown (self->button);
  norn_playback_set_storyline (self->playback, storyline);
}

static void
update (NornStorylineChooser *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *title = NULL, *name = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), norn_has_storylines (world));
  if (!norn_has_storylines (world))
    return;
  title = norn_storyline_title (world, norn_playback_get_storyline (self->playback));
  name = g_strdup_printf (_ ("Storyline: %s"), title);
  gtk_label_set_text (self->title, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

static void
norn_storyline_chooser_finalize (GObject *object)
{
  g_clear_object (&NORN_STORYLINE_CHOOSER (object)->playback);
  G_OBJECT_CLASS (norn_storyline_chooser_parent_class)->finalize (object);
}

static void
norn_storyline_chooser_class_init (NornStorylineChooserClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_storyline_chooser_finalize;
  g_type_ensure (NORN_TYPE_STORYLINE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/widgets/storyline-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, NornStorylineChooser, button);
  gtk_widget_class_bind_template_child (widget_class, NornStorylineChooser, title);
  gtk_widget_class_bind_template_child (widget_class, NornStorylineChooser, list);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
}

static void
norn_storyline_chooser_init (NornStorylineChooser *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_storyline_chooser_set_playback (NornStorylineChooser *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  norn_storyline_list_set_up (self->list, playback, is_selected, playback);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  update (self);
}
