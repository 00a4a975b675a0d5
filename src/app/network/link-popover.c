#include "app/network/link-popover.h"

#include <glib/gi18n.h>

#include "app/network/network-look.h"
#include "app/widgets/popup.h"

#define N_KINDS 4

struct _NornLinkPopover
{
  GtkPopover parent_instance;
  GtkLabel *title, *sentence;
  GtkGrid *kinds;
  GtkEditable *tag, *label;
  GtkWidget *button;
  GtkCheckButton *choices[N_KINDS];

  NornNetwork *network;
  NornLinkWish wish;
  gboolean is_proposing, is_typed;
};

G_DEFINE_FINAL_TYPE (NornLinkPopover, norn_link_popover, GTK_TYPE_POPOVER)

static const struct
{
  NornLinkKind kind;
  const char *name;
} offers[N_KINDS] = {
  { NORN_LINK_ENABLES, N_ ("_Enables") },
  { NORN_LINK_BLOCKS, N_ ("_Blocks") },
  { NORN_LINK_LIKELIER, N_ ("_Makes likelier") },
  { NORN_LINK_LESS_LIKELY, N_ ("Makes le_ss likely") },
};

static NornLinkWish
read_wish (NornLinkPopover *self)
{
  return (NornLinkWish){ self->wish.from, self->wish.to, self->wish.kind,
                         gtk_editable_get_text (self->tag), gtk_editable_get_text (self->label) };
}

static void
describe (NornLinkPopover *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *sentence = norn_describe_link (self->network, read_wish (self), &error);
  g_autofree char *text = norn_shorten (sentence != NULL ? sentence : error->message);

  g_object_set (self->sentence, "label", text, "css-classes",
                (const char *[]){ sentence == NULL ? "error" : NULL, NULL }, NULL);
  gtk_widget_set_sensitive (self->button, sentence != NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text, -1);
}

static void
on_typed (NornLinkPopover *self)
{
  self->is_typed |= !self->is_proposing;
  if (!self->is_proposing)
    describe (self);
}

static void
on_kind_chosen (NornLinkPopover *self)
{
  g_autofree char *tag = NULL, *label = NULL;

  for (guint i = 0; i < N_KINDS; i++)
    if (gtk_check_button_get_active (self->choices[i]))
      self->wish.kind = offers[i].kind;
  if (!self->is_typed)
    {
      norn_propose_link (self->network, self->wish, &tag, &label);
      self->is_proposing = TRUE;
      gtk_editable_set_text (self->tag, tag);
      gtk_editable_set_text (self->label, label);
      self->is_proposing = FALSE;
    }
  describe (self);
  g_signal_emit_by_name (self, "kind-changed", self->wish.kind);
}

static void
on_confirmed (NornLinkPopover *self)
{
  NornLinkWish wish = read_wish (self);

  if (!gtk_widget_get_sensitive (self->button))
    return;
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit_by_name (self, "wished", self->network, &wish);
}

/* Enter confirms from a radio button too. */
static gboolean
on_key_pressed (NornLinkPopover *self, guint key)
{
  if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;
  on_confirmed (self);
  return GDK_EVENT_STOP;
}

static void
norn_link_popover_finalize (GObject *object)
{
  g_clear_pointer (&NORN_LINK_POPOVER (object)->network, norn_network_unref);
  G_OBJECT_CLASS (norn_link_popover_parent_class)->finalize (object);
}

static void
norn_link_popover_class_init (NornLinkPopoverClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_link_popover_finalize;
  g_signal_new ("kind-changed", NORN_TYPE_LINK_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_INT);
  g_signal_new ("wished", NORN_TYPE_LINK_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/network/link-popover.ui");
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, title);
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, sentence);
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, kinds);
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, tag);
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, label);
  gtk_widget_class_bind_template_child (widget_class, NornLinkPopover, button);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_confirmed);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
norn_link_popover_init (NornLinkPopover *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < N_KINDS; i++)
    {
      GtkWidget *choice = gtk_check_button_new_with_mnemonic (_ (offers[i].name));

      self->choices[i] = GTK_CHECK_BUTTON (choice);
      gtk_check_button_set_group (self->choices[i], i > 0 ? self->choices[0] : NULL);
      gtk_widget_set_hexpand (choice, TRUE);
      gtk_grid_attach (self->kinds, choice, 0, i, 1, 1);
      gtk_grid_attach (self->kinds, norn_stroke_sample_new (norn_link_stroke (offers[i].kind)), 1,
                       i, 1, 1);
      g_signal_connect_swapped (choice, "toggled", G_CALLBACK (on_kind_chosen), self);
    }
}

void
norn_link_popover_open (NornLinkPopover *self, NornNetwork *network, guint32 from, guint32 to)
{
  g_autofree char *title = g_strdup_printf ("%s → %s", norn_network_node_name (network, from),
                                            norn_network_node_name (network, to));

  g_clear_pointer (&self->network, norn_network_unref);
  self->network = norn_network_ref (network);
  self->wish = (NornLinkWish){ from, to };
  self->is_typed = FALSE;
  gtk_label_set_text (self->title, title);
  gtk_check_button_set_active (self->choices[0], TRUE);
  on_kind_chosen (self);
  norn_pop_up (GTK_POPOVER (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->choices[0]));
}
