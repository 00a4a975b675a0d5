#include "app/preferences/preferences-window.h"

struct _NornPreferencesWindow
{
  AdwPreferencesWindow parent_instance;

  GtkWidget *appearance, *colors;
  GtkSwitch *system_font;
  GtkFontChooser *font;
};

G_DEFINE_FINAL_TYPE (NornPreferencesWindow, norn_preferences_window, ADW_TYPE_PREFERENCES_WINDOW)

static void
on_font_changed (NornPreferencesWindow *self)
{
  g_autofree char *font = gtk_font_chooser_get_font (self->font);

  g_object_set (norn_preferences_get (), "font",
                gtk_switch_get_active (self->system_font) ? "" : font, NULL);
}

static void
norn_preferences_window_class_init (NornPreferencesWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/dev/norn/Norn/ui/preferences/preferences-window.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPreferencesWindow, appearance);
  gtk_widget_class_bind_template_child (widget_class, NornPreferencesWindow, colors);
  gtk_widget_class_bind_template_child (widget_class, NornPreferencesWindow, system_font);
  gtk_widget_class_bind_template_child (widget_class, NornPreferencesWindow, font);
}

static void
norn_preferences_window_init (NornPreferencesWindow *self)
{
  NornPreferences *preferences = norn_preferences_get ();
  GBindingFlags flags = G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE;
  g_autofree char *font = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_bind_property (preferences, "appearance", self->appearance, "selected", flags);
  g_object_bind_property (preferences, "colors", self->colors, "selected", flags);
  g_object_get (preferences, "font", &font, NULL);
  gtk_switch_set_active (self->system_font, *font == '\0');
  gtk_font_chooser_set_font (self->font, *font != '\0' ? font : "Monospace 10");
  g_signal_connect_swapped (self->system_font, "notify::active", G_CALLBACK (on_font_changed),
                            self);
  g_signal_connect_swapped (self->font, "font-set", G_CALLBACK (on_font_changed), self);
}

GtkWindow *
norn_preferences_window_new (GtkWindow *parent)
{
  return g_object_new (NORN_TYPE_PREFERENCES_WINDOW, "transient-for", parent, "destroy-with-parent",
                       TRUE, NULL);
}
