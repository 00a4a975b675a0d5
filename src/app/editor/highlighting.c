#include "app/editor/highlighting.h"

#include <adwaita.h>

#include "app/preferences/preferences.h"
#include "compiler/project.h"

#define SEARCH_PATH "resource:///dev/norn/Norn/data/highlighting"
/* A wrapped line of a ruleset hangs just past an event's keys, which are this many levels in. */
#define RULESET_LEVELS 3
#define RULES_HANG 4
#define LANGUAGE_KEY "norn-language"
/* At each edit GtkSourceView visits every token after it. A ruleset has far fewer than most. */
#define MAX_HIGHLIGHTED_CHARS 1500000
#define MAX_HIGHLIGHTED_RULESET_CHARS 4000000

static GtkSourceLanguage *
find_language (const char *file_name)
{
  static GtkSourceLanguageManager *manager;
  NornLanguage language = norn_language_of (file_name);

  if (manager == NULL)
    {
      manager = gtk_source_language_manager_new ();
      gtk_source_language_manager_append_search_path (manager, SEARCH_PATH);
    }
  /* The stock JSON language would mark every comment as an error. */
  if (language == NORN_LANGUAGE_JSON)
    return gtk_source_language_manager_get_language (manager, "norn-ruleset");
  if (language == NORN_LANGUAGE_ENTISH)
    return gtk_source_language_manager_get_language (manager, "norn-entish");
  if (language == NORN_LANGUAGE_MARKDOWN)
    return gtk_source_language_manager_get_language (manager, "norn-rulebook");
  if (language == NORN_LANGUAGE_QUEST)
    return gtk_source_language_manager_get_language (manager, "norn-quest");
  if (language == NORN_LANGUAGE_SCRIPT)
    return gtk_source_language_manager_get_language (manager, "norn-script");
  return gtk_source_language_manager_guess_language (manager, file_name, NULL);
}

static void
update_scheme (GtkSourceBuffer *buffer)
{
  gtk_source_buffer_set_style_scheme (buffer,
                                      norn_preferences_get_scheme (norn_preferences_get ()));
}

static GtkSourceLanguage *
get_language (GtkSourceBuffer *buffer)
{
  return g_object_get_data (G_OBJECT (buffer), LANGUAGE_KEY);
}

/* Not before, or each slice of a file that is loading would wait for its colours. */
static void
on_filled (GtkSourceBuffer *buffer)
{
  GtkSourceLanguage *language = get_language (buffer);
  int most = language != NULL && g_str_equal (gtk_source_language_get_id (language), "norn-ruleset")
                 ? MAX_HIGHLIGHTED_RULESET_CHARS
                 : MAX_HIGHLIGHTED_CHARS;

  gtk_source_buffer_set_language (
      buffer, gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (buffer)) <= most ? language : NULL);
}

void
norn_highlighting_attach (GtkSourceBuffer *buffer, const char *file_name)
{
  g_object_set_data (G_OBJECT (buffer), LANGUAGE_KEY, find_language (file_name));
  g_signal_connect (buffer, "filled", G_CALLBACK (on_filled), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (update_scheme), buffer, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_preferences_get (), "notify::colors", G_CALLBACK (update_scheme),
                           buffer, G_CONNECT_SWAPPED);
  update_scheme (buffer);
}

gboolean
norn_highlighting_is_entish (const GtkTextIter *iter)
{
  GtkSourceBuffer *buffer = GTK_SOURCE_BUFFER (gtk_text_iter_get_buffer (iter));
  GtkSourceLanguage *language = get_language (buffer);

  return (language != NULL && g_str_equal (gtk_source_language_get_id (language), "norn-entish"))
         || gtk_source_buffer_iter_has_context_class (buffer, iter, "entish");
}

int
norn_highlighting_get_hang (GtkSourceBuffer *buffer, int indent_width)
{
  GtkSourceLanguage *language = get_language (buffer);
  const char *id = language != NULL ? gtk_source_language_get_id (language) : "";

  if (g_str_equal (id, "norn-ruleset"))
    return RULESET_LEVELS * indent_width + 2;
  return g_str_equal (id, "norn-rulebook") ? 0 : RULES_HANG;
}
