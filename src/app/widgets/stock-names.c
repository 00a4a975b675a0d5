#include "app/widgets/stock-names.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static gboolean
is_of_private_type (GtkWidget *widget, const char *name)
{
  return widget != NULL && g_str_equal (G_OBJECT_TYPE_NAME (widget), name);
}

static GtkWidget *
find_label (GtkWidget *widget)
{
  GtkWidget *label = GTK_IS_LABEL (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && label == NULL;
       child = gtk_widget_get_next_sibling (child))
    label = find_label (child);
  return label;
}

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
name_after (GtkWidget *widget, GtkWidget *other)
{
  if (other == NULL)
    return;
  gtk_accessible_reset_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  other, NULL, -1);
}

static gboolean
has_mnemonic (GtkWidget *widget)
{
  GtkWidget *label =
      GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) ? find_label (widget) : NULL;

  return label != NULL && gtk_label_get_mnemonic_keyval (GTK_LABEL (label)) != GDK_KEY_VoidSymbol;
}

static gboolean
is_in (GtkWidget *widget, GType type)
{
  return gtk_widget_get_ancestor (widget, type) != NULL;
}

static gboolean
is_stock_search (GtkWidget *widget)
{
  return (is_in (widget, GTK_TYPE_SHORTCUTS_WINDOW) || is_in (widget, ADW_TYPE_PREFERENCES_WINDOW))
         && (GTK_IS_SEARCH_ENTRY (widget)
             || (GTK_IS_TOGGLE_BUTTON (widget)
                 && g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (widget)), "edit-find-symbolic")
                        == 0));
}

static gboolean
is_choice (GtkWidget *widget)
{
  return is_of_private_type (widget, "GtkListItemWidget")
         && (is_in (widget, GTK_TYPE_DROP_DOWN) || is_in (widget, ADW_TYPE_COMBO_ROW));
}

static void
name_widget (GtkWidget *widget)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (has_mnemonic (widget))
    set_name (widget, gtk_label_get_text (GTK_LABEL (find_label (widget))));
  else if (GTK_IS_PANED (widget))
    set_name (widget, _ ("Border Between Panes"));
  else if (GTK_IS_MENU_BUTTON (widget) && is_in (widget, GTK_TYPE_SHORTCUTS_WINDOW))
    set_name (widget, _ ("Sections"));
  else if (is_stock_search (widget))
    set_name (widget, _ ("Search"));
  else if (GTK_IS_BUTTON (widget) && (GTK_IS_DROP_DOWN (parent) || GTK_IS_FONT_BUTTON (parent)))
    name_after (widget, parent);
  else if (GTK_IS_BUTTON (widget) && is_of_private_type (parent, "AdwTab")
           && gtk_widget_has_css_class (widget, "tab-close-button"))
    set_name (widget, _ ("Close Tab"));
  else if (is_of_private_type (widget, "AdwTab") && gtk_widget_get_focusable (parent))
    name_after (parent, find_label (widget));
  else if (is_choice (widget) || (GTK_IS_SCROLLED_WINDOW (widget) && ADW_IS_STATUS_PAGE (parent)))
    name_after (widget, find_label (widget));
}

/* A screen reader is also told of a stack's hidden pages. */
static void
name_with_hidden_parts (GtkWidget *widget)
{
  name_widget (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (!gtk_widget_get_mapped (child))
      name_with_hidden_parts (child);
}

static gboolean
on_mapped (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer data)
{
  name_with_hidden_parts (g_value_get_object (values));
  return TRUE;
}

void
norn_name_stock_widgets (void)
{
  g_autoptr (GTypeClass) class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, on_mapped, NULL, NULL);
}
