#include "app/widgets/candidates.h"

#include "app/widgets/popup.h"

struct _NornCandidates
{
  GtkPopover parent_instance;

  GtkWidget *list;
  GtkSingleSelection *selection;
  GtkStringList *words;
};

G_DEFINE_FINAL_TYPE (NornCandidates, norn_candidates, GTK_TYPE_POPOVER)

static guint accepted_signal;

static void
choose (NornCandidates *self, guint position)
{
  gtk_single_selection_set_selected (self->selection, position);
  gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
}

static void
accept_word (NornCandidates *self, guint position)
{
  g_autofree char *word = g_strdup (gtk_string_list_get_string (self->words, position));

  gtk_widget_hide (GTK_WIDGET (self));
  if (word != NULL)
    g_signal_emit (self, accepted_signal, 0, word);
}

static void
norn_candidates_class_init (NornCandidatesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  accepted_signal = g_signal_new ("accepted", NORN_TYPE_CANDIDATES, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/widgets/candidates.ui");
  gtk_widget_class_bind_template_child (widget_class, NornCandidates, list);
  gtk_widget_class_bind_template_child (widget_class, NornCandidates, selection);
  gtk_widget_class_bind_template_child (widget_class, NornCandidates, words);
  gtk_widget_class_bind_template_callback (widget_class, accept_word);
}

static void
norn_candidates_init (NornCandidates *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_candidates_open (NornCandidates *self, const char *const *words, const GdkRectangle *place,
                      gboolean chooses_first)
{
  gtk_string_list_splice (self->words, 0, g_list_model_get_n_items (G_LIST_MODEL (self->words)),
                          words);
  gtk_popover_set_pointing_to (GTK_POPOVER (self), place);
  norn_pop_up (GTK_POPOVER (self));
  choose (self, 0);
  if (!chooses_first)
    gtk_single_selection_set_selected (self->selection, GTK_INVALID_LIST_POSITION);
}

gboolean
norn_candidates_handle_key (NornCandidates *self, guint key)
{
  guint count = g_list_model_get_n_items (G_LIST_MODEL (self->words));
  guint chosen = gtk_single_selection_get_selected (self->selection);

  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    return FALSE;
  switch (key)
    {
    case GDK_KEY_Up:
    case GDK_KEY_KP_Up:
      choose (self, chosen > 0 && chosen < count ? chosen - 1 : count - 1);
      return TRUE;
    case GDK_KEY_Down:
    case GDK_KEY_KP_Down:
      choose (self, chosen < count - 1 ? chosen + 1 : 0);
      return TRUE;
    case GDK_KEY_Tab:
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      accept_word (self, chosen);
      return chosen < count;
    case GDK_KEY_Escape:
      gtk_widget_hide (GTK_WIDGET (self));
      return TRUE;
    default:
      return FALSE;
    }
}
