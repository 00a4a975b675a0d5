#include "app/preferences/preferences.h"

#include <adwaita.h>

#define GROUP "Look"
#define CHOICES_GROUP "Last Choices"

struct _NornPreferences
{
  GObject parent_instance;

  GKeyFile *file; /* it keeps what a later version has written */
  GtkCssProvider *style;
};

G_DEFINE_FINAL_TYPE (NornPreferences, norn_preferences, G_TYPE_OBJECT)

enum
{
  PROP_0,
  PROP_APPEARANCE,
  PROP_COLORS,
  PROP_FONT,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static const char *const appearances[] = { "system", "light", "dark", NULL };
static const char *const light_schemes[] = { "Adwaita", "classic",         "cobalt-light",
                                             "kate",    "solarized-light", NULL };
static const char *const dark_schemes[] = { "Adwaita-dark", "classic-dark", "cobalt", "kate-dark",
                                            "solarized-dark" };

static const char *const *
choices_of (guint id)
{
  return id == PROP_APPEARANCE ? appearances : light_schemes;
}

static char *
read_text (NornPreferences *self, guint id)
{
  return g_key_file_get_string (self->file, GROUP, properties[id]->name, NULL);
}

static guint
read_choice (NornPreferences *self, guint id)
{
  g_autofree char *name = read_text (self, id);

  for (guint i = 0; choices_of (id)[i] != NULL; i++)
    if (g_strcmp0 (choices_of (id)[i], name) == 0)
      return i;
  return 0;
}

static char *
write_font_style (const char *name)
{
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (name);
  const char *family = pango_font_description_get_family (font);
  GString *css = g_string_new (".editor-text { ");

  if (family != NULL)
    {
      g_string_append (css, "font-family: \"");
      for (; *family != '\0'; family = g_utf8_next_char (family))
        g_string_append_printf (css, "\\%06x", g_utf8_get_char (family));
      g_string_append_printf (
          css, "\"; font-weight: %d; ",
          CLAMP ((int) pango_font_description_get_weight (font) / 100 * 100, 100, 900));
    }
  if (pango_font_description_get_size (font) > 0)
    g_string_append_printf (
        css, "font-size: %de-1pt; ",
        CLAMP (pango_font_description_get_size (font) / (PANGO_SCALE / 10), 40, 720));
  return g_string_free (g_string_append_c (css, '}'), FALSE);
}

static void
apply (NornPreferences *self)
{
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };
  g_autofree char *font = read_text (self, PROP_FONT);
  g_autofree char *css = write_font_style (font != NULL ? font : "");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[read_choice (self, PROP_APPEARANCE)]);
  gtk_css_provider_load_from_data (self->style, css, -1);
}

static char *
locate_file (void)
{
  return g_build_filename (g_get_user_config_dir (), "norn", "preferences.ini", NULL);
}

static void
save (NornPreferences *self)
{
  g_autofree char *path = locate_file (), *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_mkdir_with_parents (folder, 0700);
  if (!g_key_file_save_to_file (self->file, path, &error))
    g_message ("%s", error->message);
}

static void
norn_preferences_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  NornPreferences *self = NORN_PREFERENCES (object);
  g_autofree char *text = read_text (self, id);

  if (id == PROP_FONT)
    g_value_set_string (value, text != NULL ? text : "");
  else
    g_value_set_uint (value, read_choice (self, id));
}

static void
norn_preferences_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  NornPreferences *self = NORN_PREFERENCES (object);

  g_key_file_set_string (self->file, GROUP, pspec->name,
                         id == PROP_FONT ? g_value_get_string (value)
                                         : choices_of (id)[g_value_get_uint (value)]);
  apply (self);
  save (self);
}

static void
norn_preferences_class_init (NornPreferencesClass *class)
{
  GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (class)->get_property = norn_preferences_get_property;
  G_OBJECT_CLASS (class)->set_property = norn_preferences_set_property;
  properties[PROP_APPEARANCE] = g_param_spec_uint ("appearance", NULL, NULL, 0, 2, 0, flags);
  properties[PROP_COLORS] =
      g_param_spec_uint ("colors", NULL, NULL, 0, G_N_ELEMENTS (dark_schemes) - 1, 0, flags);
  properties[PROP_FONT] = g_param_spec_string ("font", NULL, NULL, "", flags);
  g_object_class_install_properties (G_OBJECT_CLASS (class), N_PROPS, properties);
}

static void
norn_preferences_init (NornPreferences *self)
{
  self->file = g_key_file_new ();
  self->style = gtk_css_provider_new ();
}

NornPreferences *
norn_preferences_get (void)
{
  static NornPreferences *self;

  if (self == NULL)
    self = g_object_new (NORN_TYPE_PREFERENCES, NULL);
  return self;
}

void
norn_preferences_load (NornPreferences *self)
{
  g_autofree char *path = locate_file ();

  g_key_file_load_from_file (self->file, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (self->style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
  apply (self);
}

GtkSourceStyleScheme *
norn_preferences_get_scheme (NornPreferences *self)
{
  gboolean is_dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  return gtk_source_style_scheme_manager_get_scheme (
      gtk_source_style_scheme_manager_get_default (),
      (is_dark ? dark_schemes : light_schemes)[read_choice (self, PROP_COLORS)]);
}

char *
norn_preferences_recall (NornPreferences *self, const char *key)
{
  return g_key_file_get_string (self->file, CHOICES_GROUP, key, NULL);
}

void
norn_preferences_remember (NornPreferences *self, const char *key, const char *value)
{
  g_key_file_set_string (self->file, CHOICES_GROUP, key, value);
  save (self);
}
