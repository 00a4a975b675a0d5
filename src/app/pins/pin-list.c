#include "app/pins/pin-list.h"

#include <glib/gi18n.h>

#include "app/widgets/row-list.h"

struct _NornPinList
{
  GtkBox parent_instance;
  NornRowList *list;
  NornPinboard *pinboard;
};

G_DEFINE_FINAL_TYPE (NornPinList, norn_pin_list, GTK_TYPE_BOX)

static char *
describe_verdict (const NornPinResult *result)
{
  if (result->verdict == NORN_PIN_BREAKS && result->step > 0)
    return g_strdup_printf (_ ("Breaks at step %u"), result->step);
  return g_strdup (result->verdict == NORN_PIN_PASSES   ? _ ("Passes")
                   : result->verdict == NORN_PIN_BREAKS ? _ ("Breaks at its start")
                   : result->verdict == NORN_PIN_MISSES ? _ ("Ends differently")
                                                        : _ ("Cannot be read"));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  const NornPinList *self = data;
  const NornPinResult *result = norn_pinboard_get_results (self->pinboard)->pdata[position];
  gboolean passes = result->verdict == NORN_PIN_PASSES;

  row->icon = passes ? "norn-tick-symbolic" : "norn-cross-symbolic";
  row->icon_label = passes ? _ ("Passes") : _ ("Fails");
  row->style = passes ? "holds" : "fails";
  row->text = g_strdup (result->name);
  row->detail = passes ? NULL : describe_verdict (result);
  row->tooltip = g_strdup (result->message);
  row->button_icon = "view-refresh-symbolic";
  row->button_label = _ ("Pin Again, With the Steps on the Timeline");
  row->aside_icon = "user-trash-symbolic";
  row->aside_label = _ ("Unpin");
}

static void
on_activated (GtkWidget *self, guint position)
{
  gtk_widget_activate_action (self, "win.open-pin", "u", position);
}

static void
on_repin_clicked (GtkWidget *self, guint position)
{
  gtk_widget_activate_action (self, "win.repin", "u", position);
}

static void
on_unpin_clicked (GtkWidget *self, guint position)
{
  gtk_widget_activate_action (self, "win.unpin", "u", position);
}

static void
on_checked (NornPinList *self)
{
  guint count = norn_pinboard_get_results (self->pinboard)->len;

  norn_row_list_update (self->list, count, "");
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
}

static void
norn_pin_list_finalize (GObject *object)
{
  g_clear_object (&NORN_PIN_LIST (object)->pinboard);
  G_OBJECT_CLASS (norn_pin_list_parent_class)->finalize (object);
}

static void
norn_pin_list_class_init (NornPinListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_pin_list_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/pins/pin-list.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPinList, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_repin_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_unpin_clicked);
}

static void
norn_pin_list_init (NornPinList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_pin_list_set_pinboard (NornPinList *self, NornPinboard *pinboard)
{
  self->pinboard = g_object_ref (pinboard);
  g_signal_connect_object (pinboard, "checked", G_CALLBACK (on_checked), self, G_CONNECT_SWAPPED);
}

void
norn_pin_list_focus (NornPinList *self)
{
  const GPtrArray *results = norn_pinboard_get_results (self->pinboard);
  guint position = 0;

  while (position < results->len
         && ((const NornPinResult *) results->pdata[position])->verdict == NORN_PIN_PASSES)
    position++;
  if (results->len > 0)
    norn_row_list_focus (self->list, position % results->len);
}
