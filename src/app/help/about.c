#include "app/help/about.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>

#include "app/start/portal.h"

/* For a report of a fault, so it is not translated. */
static char *
describe_system (void)
{
  g_autofree char *system = g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME);
  g_autofree char *dot = g_find_program_in_path ("dot");

  return g_strdup_printf (
      "Norn " NORN_VERSION "%s\n%s\nGLib %u.%u.%u\nGTK %u.%u.%u, %s\nlibadwaita %u.%u.%u\n"
      "GtkSourceView %u.%u.%u\nGraphviz: %s\nLanguage: %s\n",
      norn_portal_is_needed () ? " (Flatpak)" : "", system != NULL ? system : "Unknown system",
      glib_major_version, glib_minor_version, glib_micro_version, gtk_get_major_version (),
      gtk_get_minor_version (), gtk_get_micro_version (),
      G_OBJECT_TYPE_NAME (gdk_display_get_default ()), adw_get_major_version (),
      adw_get_minor_version (), adw_get_micro_version (), gtk_source_get_major_version (),
      gtk_source_get_minor_version (), gtk_source_get_micro_version (),
      dot != NULL ? dot : "missing", g_get_language_names ()[0]);
}

void
norn_show_about (GtkWindow *parent)
{
  g_autofree char *system = describe_system ();

  adw_show_about_window (
      parent, "application-name", g_get_application_name (), "application-icon", NORN_APP_ID,
      "version", NORN_VERSION, "developer-name", _ ("The Norn contributors"), "license-type",
      GTK_LICENSE_MIT_X11, "copyright", _ ("© 2027 The Norn contributors"), "comments",
      _ ("Write a world and watch it run. Events make its history, rules say what is true, and "
         "quests plan what must happen next.\n\nNorn reads the files of MainSequence, Entish and "
         "LibMozok, and lays out its graphs with Graphviz."),
      /* Translators: say here who or what made the translation. */
      "translator-credits", _ ("translator-credits"), "debug-info", system, "debug-info-filename",
      "norn-system.txt", NULL);
}
