#include "app/timeline/lane-filter.h"

#include <glib/gi18n.h>

#include "app/widgets/storyline-list.h"

struct _NornLaneFilter
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  NornStorylineList *list;
  GtkWidget *clear_button;
  NornShownLanes *shown;
};

G_DEFINE_FINAL_TYPE (NornLaneFilter, norn_lane_filter, ADW_TYPE_BIN)

static gboolean
is_chosen (gpointer shown, guint32 storyline)
{
  return norn_shown_lanes_is_chosen (shown, storyline);
}

static void
on_picked (NornLaneFilter *self, guint storyline)
{
  norn_shown_lanes_choose (self->shown, &storyline, 1, !is_chosen (self->shown, storyline));
  norn_storyline_list_update (self->list);
}

static void
choose_found (NornLaneFilter *self)
{
  const GArray *found = norn_storyline_list_get_found (self->list);

  norn_shown_lanes_choose (self->shown, (const guint32 *) found->data, found->len, TRUE);
  norn_storyline_list_update (self->list);
}

static void
show_all (NornLaneFilter *self)
{
  gtk_menu_button_popdown (self->button);
  norn_shown_lanes_clear_filter (self->shown);
}

static void
update (NornLaneFilter *self)
{
  guint all = norn_shown_lanes_count_all (self->shown);
  gboolean is_filtered = norn_shown_lanes_is_filtered (self->shown);
  g_autofree char *label =
      is_filtered ? g_strdup_printf (ngettext ("%u of %u Storyline", "%u of %u Storylines", all),
                                     norn_shown_lanes_count (self->shown), all)
                  : g_strdup (_ ("All Storylines"));

  gtk_widget_set_visible (GTK_WIDGET (self), all > 0);
  gtk_widget_set_sensitive (self->clear_button, is_filtered);
  if (g_strcmp0 (label, gtk_menu_button_get_label (self->button)) != 0)
    gtk_menu_button_set_label (self->button, label);
}

static void
norn_lane_filter_finalize (GObject *object)
{
  g_clear_object (&NORN_LANE_FILTER (object)->shown);
  G_OBJECT_CLASS (norn_lane_filter_parent_class)->finalize (object);
}

static void
norn_lane_filter_class_init (NornLaneFilterClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_lane_filter_finalize;
  g_type_ensure (NORN_TYPE_STORYLINE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/timeline/lane-filter.ui");
  gtk_widget_class_bind_template_child (widget_class, NornLaneFilter, button);
  gtk_widget_class_bind_template_child (widget_class, NornLaneFilter, list);
  gtk_widget_class_bind_template_child (widget_class, NornLaneFilter, clear_button);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, choose_found);
  gtk_widget_class_bind_template_callback (widget_class, show_all);
}

static void
norn_lane_filter_init (NornLaneFilter *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_lane_filter_set_up (NornLaneFilter *self, NornPlayback *playback, NornShownLanes *shown)
{
  self->shown = g_object_ref (shown);
  norn_storyline_list_set_up (self->list, playback, is_chosen, shown);
  g_signal_connect_object (shown, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}
