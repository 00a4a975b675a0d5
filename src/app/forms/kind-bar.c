#include "app/forms/kind-bar.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"

#define KIND_KEY "norn-kind"

static void
on_compiled (NornSession *session, GtkButton *button)
{
  const NornSourceKind *kind = g_object_get_data (G_OBJECT (button), KIND_KEY);
  gboolean has_some =
      norn_find_source (norn_session_get_compilation (session), kind->has_file) != NULL;

  gtk_button_set_label (button, has_some ? _ (kind->title) : _ (kind->offer));
}

static void
on_tab_changed (NornEditor *editor, GParamSpec *spec, GtkWidget *button)
{
  const NornSourceKind *kind = g_object_get_data (G_OBJECT (button), KIND_KEY);
  const char *path = norn_editor_get_current_path (editor);

  (path != NULL && kind->has_file (path) ? gtk_widget_add_css_class
                                         : gtk_widget_remove_css_class) (button, "current");
}

GtkWidget *
norn_kind_bar_new (NornSession *session, NornEditor *editor)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_BOX, "visible", norn_session_is_folder (session), NULL);

  gtk_widget_add_css_class (bar, "kind-bar");
  for (const NornSourceKind *kind = norn_source_kinds (); kind->name != NULL; kind++)
    {
      GtkWidget *button = g_object_new (
          GTK_TYPE_BUTTON, "has-frame", FALSE, "label", _ (kind->offer), "action-target",
          g_variant_new_string (kind->name), "action-name", "win.edit-kind", NULL);

      g_object_set_data (G_OBJECT (button), KIND_KEY, (gpointer) kind);
      g_signal_connect_object (session, "compiled", G_CALLBACK (on_compiled), button, 0);
      g_signal_connect_object (editor, "notify::current-path", G_CALLBACK (on_tab_changed), button,
                               0);
      gtk_box_append (GTK_BOX (bar), button);
    }
  gtk_box_append (GTK_BOX (bar),
                  g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Source"), "tooltip-text",
                                _ ("Show the Text That the Forms Write"), "has-frame", FALSE,
                                "hexpand", TRUE, "halign", GTK_ALIGN_END, "action-name",
                                "win.show-source", NULL));
  return bar;
}
