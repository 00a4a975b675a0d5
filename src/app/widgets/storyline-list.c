#include "app/widgets/storyline-list.h"

#include <glib/gi18n.h>

#include "app/model/storylines.h"
#include "app/widgets/row-list.h"

struct _NornStorylineList
{
  GtkBox parent_instance;
  GtkEditable *search;
  NornRowList *list;

  NornPlayback *playback;
  NornStorylineTest is_ticked;
  gpointer data;
  GArray *found;
  guint edition;
  guint32 known; /* how many storylines were searched */
};

G_DEFINE_FINAL_TYPE (NornStorylineList, norn_storyline_list, GTK_TYPE_BOX)

static guint picked_signal;

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornStorylineList *self = data;
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 storyline = g_array_index (self->found, guint32, position);
  gboolean is_ticked = self->is_ticked (self->data, storyline);

  row->text = norn_storyline_title (world, storyline);
  row->note = g_strdup (norn_storyline_note (world, storyline));
  row->icon = "norn-tick-symbolic";
  row->icon_label = is_ticked ? _ ("Chosen") : _ ("Not chosen");
  row->style = is_ticked ? "fresh" : "unticked";
}

static void
search (NornStorylineList *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  if (world == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  g_array_unref (self->found);
  self->found = norn_list_storylines (world, gtk_editable_get_text (self->search));
  self->edition = norn_playback_get_edition (self->playback);
  self->known = norn_world_count_storylines (world);
  norn_storyline_list_update (self);
}

static void
on_search_changed (NornStorylineList *self)
{
  search (self);
  norn_row_list_scroll_to_top (self->list);
}

static void
on_history_changed (NornStorylineList *self)
{
  if (self->edition != norn_playback_get_edition (self->playback)
      || self->known != norn_world_count_storylines (norn_playback_get_world (self->playback)))
    search (self);
  else if (self->found->len > 0)
    norn_storyline_list_update (self);
}

static void
on_activated (NornStorylineList *self, guint position)
{
  g_signal_emit (self, picked_signal, 0, g_array_index (self->found, guint32, position));
}

static void
on_entered (NornStorylineList *self)
{
  if (self->found->len > 0)
    on_activated (self, 0);
}

static gboolean
on_search_key (NornStorylineList *self, guint key)
{
  if (key == GDK_KEY_Down)
    norn_row_list_focus (self->list, 0);
  return key == GDK_KEY_Down;
}

static void
on_stop_search (NornStorylineList *self)
{
  gtk_popover_popdown (GTK_POPOVER (gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER)));
}

static void
norn_storyline_list_map (GtkWidget *widget)
{
  NornStorylineList *self = NORN_STORYLINE_LIST (widget);

  gtk_editable_set_text (self->search, "");
  GTK_WIDGET_CLASS (norn_storyline_list_parent_class)->map (widget);
  on_search_changed (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

/* The numbers would not outlast the world. */
static void
norn_storyline_list_unmap (GtkWidget *widget)
{
  NornStorylineList *self = NORN_STORYLINE_LIST (widget);

  GTK_WIDGET_CLASS (norn_storyline_list_parent_class)->unmap (widget);
  g_array_set_size (self->found, 0);
  norn_storyline_list_update (self);
}

static void
norn_storyline_list_finalize (GObject *object)
{
  NornStorylineList *self = NORN_STORYLINE_LIST (object);

  g_clear_object (&self->playback);
  g_array_unref (self->found);
  G_OBJECT_CLASS (norn_storyline_list_parent_class)->finalize (object);
}

static void
norn_storyline_list_class_init (NornStorylineListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_storyline_list_finalize;
  widget_class->map = norn_storyline_list_map;
  widget_class->unmap = norn_storyline_list_unmap;
  picked_signal = g_signal_new ("picked", NORN_TYPE_STORYLINE_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/widgets/storyline-list.ui");
  gtk_widget_class_bind_template_child (widget_class, NornStorylineList, search);
  gtk_widget_class_bind_template_child (widget_class, NornStorylineList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_search_key);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
norn_storyline_list_init (NornStorylineList *self)
{
  self->found = g_array_new (FALSE, FALSE, sizeof (guint32));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_storyline_list_set_up (NornStorylineList *self, NornPlayback *playback,
                            NornStorylineTest is_ticked, gpointer data)
{
  self->playback = g_object_ref (playback);
  self->is_ticked = is_ticked;
  self->data = data;
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
}

void
norn_storyline_list_update (NornStorylineList *self)
{
  norn_row_list_update (self->list, self->found->len, _ ("No storyline has that in its name"));
}

const GArray *
norn_storyline_list_get_found (NornStorylineList *self)
{
  return self->found;
}
