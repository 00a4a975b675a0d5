#include "app/start/start-window.h"

#include "app/editor/drafts.h"
#include "app/start/projects.h"

#define MAX_RECENT 6

struct _NornStartWindow
{
  AdwApplicationWindow parent_instance;
  AdwPreferencesGroup *drafts, *recent;
};

G_DEFINE_FINAL_TYPE (NornStartWindow, norn_start_window, ADW_TYPE_APPLICATION_WINDOW)

static void
list_paths (AdwPreferencesGroup *group, char **paths)
{
  gtk_widget_set_visible (GTK_WIDGET (group), *paths != NULL);
  for (; *paths != NULL; paths++)
    {
      g_autofree char *name = g_filename_display_basename (*paths),
                      *place = norn_projects_describe_place (*paths);
      g_autofree char *title = g_markup_escape_text (name, -1),
                      *subtitle = g_markup_escape_text (place, -1);
      AdwActionRow *row =
          g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "title-lines", 1,
                        "subtitle-lines", 1, "activatable", TRUE, NULL);

      adw_action_row_add_prefix (
          row, gtk_image_new_from_icon_name (g_file_test (*paths, G_FILE_TEST_IS_DIR)
                                                 ? "folder-symbolic"
                                                 : "text-x-generic-symbolic"));
      gtk_actionable_set_action_target_value (GTK_ACTIONABLE (row),
                                              g_variant_new_bytestring (*paths));
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "app.open-path");
      adw_preferences_group_add (group, GTK_WIDGET (row));
    }
}

static void
norn_start_window_class_init (NornStartWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/start/start-window.ui");
  gtk_widget_class_bind_template_child (widget_class, NornStartWindow, drafts);
  gtk_widget_class_bind_template_child (widget_class, NornStartWindow, recent);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
}

static void
norn_start_window_init (NornStartWindow *self)
{
  g_auto (GStrv) drafts = norn_drafts_list (), recent = norn_projects_list_recent (MAX_RECENT);
  g_auto (GStrv) unsaved = norn_projects_holding (drafts);

  gtk_widget_init_template (GTK_WIDGET (self));
  list_paths (self->drafts, unsaved);
  list_paths (self->recent, recent);
}

GtkWindow *
norn_start_window_new (GtkApplication *application)
{
  return g_object_new (NORN_TYPE_START_WINDOW, "application", application, NULL);
}
