#include "app/network/name-popover.h"

#include "app/widgets/popup.h"

struct _NornNamePopover
{
  GtkPopover parent_instance;
  GtkLabel *title, *refusal;
  GtkEditable *name;
  GtkDropDown *file;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (NornNamePopover, norn_name_popover, GTK_TYPE_POPOVER)

static void
show_refusal (NornNamePopover *self, const char *refusal)
{
  g_object_set (self->refusal, "label", refusal != NULL ? refusal : "", "visible", refusal != NULL,
                NULL);
}

static void
on_confirmed (NornNamePopover *self)
{
  g_autofree char *refusal = NULL;

  g_signal_emit_by_name (self, "named", gtk_editable_get_text (self->name),
                         gtk_drop_down_get_selected (self->file), &refusal);
  show_refusal (self, refusal);
  if (refusal == NULL)
    gtk_popover_popdown (GTK_POPOVER (self));
}

static void
norn_name_popover_class_init (NornNamePopoverClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  g_signal_new ("named", NORN_TYPE_NAME_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_STRING, 2, G_TYPE_STRING, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/network/name-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, NornNamePopover, title);
  gtk_widget_class_bind_template_child (widget_class, NornNamePopover, refusal);
  gtk_widget_class_bind_template_child (widget_class, NornNamePopover, name);
  gtk_widget_class_bind_template_child (widget_class, NornNamePopover, file);
  gtk_widget_class_bind_template_child (widget_class, NornNamePopover, button);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
}

static void
norn_name_popover_init (NornNamePopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_name_popover_open (NornNamePopover *self, const char *title, const char *verb,
                        const char *name, GtkStringList *files, guint file)
{
  gtk_label_set_text (self->title, title);
  gtk_button_set_label (self->button, verb);
  gtk_editable_set_text (self->name, name);
  gtk_drop_down_set_model (self->file, G_LIST_MODEL (files));
  gtk_drop_down_set_selected (self->file, file);
  gtk_widget_set_visible (GTK_WIDGET (self->file),
                          files != NULL && g_list_model_get_n_items (G_LIST_MODEL (files)) > 1);
  show_refusal (self, NULL);
  norn_pop_up (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  gtk_editable_select_region (self->name, 0, -1);
}
