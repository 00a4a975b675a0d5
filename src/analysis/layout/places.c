#include "analysis/layout/places.h"

#include <math.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/edits/text-style.h"
#include "compiler/project.h"

#define SUFFIX ".places"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define HEADING "# Where Norn draws the event network. Nothing here changes what happens."
#define MAX_COORDINATE 999999

#define QUOTED "\"(?:[^\"\\\\]|\\\\.)*+\""
#define NUMBER "(-?[0-9]{1,6})"
/* format 1  |  view NAME  |  KIND "NAME" X Y [in "GROUP"] */
#define LINE                                                                                       \
  "^\\s*(?:format\\s+([0-9]+)|view\\s+(\\S.*?)|([a-z]+ " QUOTED ")\\s+" NUMBER "\\s+" NUMBER       \
  "(?:\\s+in\\s+(" QUOTED "))?)\\s*$"

enum
{
  FORMAT = 1,
  VIEW,
  KEY,
  X,
  Y,
  GROUP,
};

char *
norn_places_locate (const char *project)
{
  if (g_file_test (project, G_FILE_TEST_IS_DIR))
    return g_build_filename (project, "norn" SUFFIX, NULL);
  return g_strconcat (project, SUFFIX, NULL);
}

char *
norn_places_name_view (const NornNetworkMap *map)
{
  const NornProgram *program = map->network->program;
  g_autofree char *name = NULL;

  if (map->scope.tag != NORN_NONE || map->scope.centre != NORN_NONE)
    return NULL;
  if (map->scope.ruleset <= 1)
    return g_strdup (map->scope.ruleset == 0 && program->rulesets.count > 1 ? "all" : "main");
  name = norn_json_quote (
      norn_catalog_text (&program->catalog, program->rulesets.at[map->scope.ruleset - 1].name));
  return g_strconcat ("ruleset ", name, NULL);
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

NornPlaces *
norn_places_new (void)
{
  NornPlaces *places = g_new (NornPlaces, 1);

  *places = (NornPlaces){
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) norn_board_free),
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_string),
    "\n",
  };
  return places;
}

void
norn_places_free (NornPlaces *places)
{
  g_hash_table_unref (places->boards);
  g_hash_table_unref (places->unread);
  g_free (places);
}

NornBoard *
norn_places_board (NornPlaces *places, const char *view)
{
  if (!g_hash_table_contains (places->boards, view))
    g_hash_table_insert (places->boards, g_strdup (view), norn_board_new ());
  return g_hash_table_lookup (places->boards, view);
}

/* ---- Reading ---- */

static void
ungroup_if_kept (gpointer key, gpointer data, gpointer unused)
{
  NornSpot *spot = data;

  if (spot->is_kept)
    g_clear_pointer (&spot->group, g_free);
}

static void
forget_file (gpointer view, gpointer board, gpointer unused)
{
  g_hash_table_foreach (((NornBoard *) board)->spots, ungroup_if_kept, NULL);
  norn_board_keep (board, NULL);
}

static void
keep_unread (NornPlaces *places, const char *view, const char *line)
{
  if (!g_hash_table_contains (places->unread, view))
    g_hash_table_insert (places->unread, g_strdup (view), g_string_new (NULL));
  g_string_append_printf (g_hash_table_lookup (places->unread, view), "%s\n", line);
}

static void
read_spot (NornBoard *board, char **parts)
{
  NornSpot *spot = norn_board_spot (board, parts[KEY]);

  spot->seat.kind = NORN_SEAT_EXACT;
  spot->seat.centre = (NornPoint){ (float) g_ascii_strtod (parts[X], NULL),
                                   (float) g_ascii_strtod (parts[Y], NULL) };
  spot->is_kept = TRUE;
  g_clear_pointer (&spot->group, g_free);
  if (parts[GROUP] != NULL)
    {
      g_autofree char *inner = g_strndup (parts[GROUP] + 1, strlen (parts[GROUP]) - 2);
      g_autofree char *plain = g_strcompress (inner);

      spot->group = g_utf8_make_valid (plain, -1);
    }
}

static void
read_lines (NornPlaces *places, const char *text)
{
  g_autoptr (GRegex) syntax = g_regex_new (LINE, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, NULL);
  g_auto (GStrv) lines = g_strsplit_set (text, "\r\n", -1);
  g_autofree char *view = g_strdup ("");

  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (GMatchInfo) match = NULL;
      g_auto (GStrv) parts = NULL;

      if (**line == '\0' || g_str_equal (*line, HEADING))
        continue;
      if (g_utf8_validate (*line, -1, NULL) && g_regex_match (syntax, *line, 0, &match))
        parts = g_match_info_fetch_all (match);
      if (parts != NULL && *parts[FORMAT] != '\0')
        places->is_foreign |= g_ascii_strtod (parts[FORMAT], NULL) > NORN_PLACES_FORMAT;
      else if (parts != NULL && *parts[VIEW] != '\0')
        {
          g_free (view);
          view = g_strdup (parts[VIEW]);
          norn_places_board (places, view);
        }
      else if (parts != NULL && *view != '\0')
        read_spot (norn_places_board (places, view), parts);
      else
        keep_unread (places, view, *line);
    }
}

void
norn_places_read (NornPlaces *places, GBytes *file)
{
  gsize size = 0;
  const char *bytes = file != NULL ? g_bytes_get_data (file, &size) : NULL;
  g_autofree char *text = g_strndup (size > 0 ? bytes : "", size);

  g_hash_table_foreach (places->boards, forget_file, NULL);
  g_hash_table_remove_all (places->unread);
  places->line_end = strstr (text, "\r\n") != NULL ? "\r\n" : "\n";
  places->has_mark = g_str_has_prefix (text, BYTE_ORDER_MARK);
  places->is_foreign = strlen (text) < size;
  read_lines (places, text + (places->has_mark ? strlen (BYTE_ORDER_MARK) : 0));
}

/* ---- Writing ---- */

static GList *
sort_keys (GHashTable *table)
{
  return g_list_sort (g_hash_table_get_keys (table), (GCompareFunc) strcmp);
}

static long
round_coordinate (float coordinate)
{
  return lroundf (CLAMP (coordinate, -MAX_COORDINATE, MAX_COORDINATE));
}

static void
write_board (GString *text, const NornBoard *board)
{
  g_autoptr (GList) keys = sort_keys (board->spots);

  for (GList *key = keys; key != NULL; key = key->next)
    {
      const NornSpot *spot = g_hash_table_lookup (board->spots, key->data);
      g_autofree char *group = spot->group != NULL ? norn_json_quote (spot->group) : NULL;

      if (spot->is_kept)
        g_string_append_printf (text, "%s %ld %ld%s%s\n", (char *) key->data,
                                round_coordinate (spot->seat.centre.x),
                                round_coordinate (spot->seat.centre.y), group != NULL ? " in " : "",
                                group != NULL ? group : "");
    }
}

static const char *
find_unread (const NornPlaces *places, const char *view)
{
  const GString *lines = g_hash_table_lookup (places->unread, view);

  return lines != NULL ? lines->str : "";
}

GBytes *
norn_places_write (const NornPlaces *places)
{
  g_autoptr (GList) views = sort_keys (places->boards);
  g_autoptr (GString) text = g_string_new (places->has_mark ? BYTE_ORDER_MARK : "");
  gsize bare_length;

  g_string_append_printf (text, HEADING "\nformat %d\n", NORN_PLACES_FORMAT);
  bare_length = text->len;
  g_string_append (text, find_unread (places, ""));
  for (GList *view = views; view != NULL; view = view->next)
    {
      const NornBoard *board = g_hash_table_lookup (places->boards, view->data);
      const char *unread = find_unread (places, view->data);

      if (norn_board_is_kept (board) || *unread != '\0')
        g_string_append_printf (text, "\nview %s\n%s", (char *) view->data, unread);
      write_board (text, board);
    }
  if (text->len == bare_length)
    return NULL;
  return g_string_free_to_bytes (
      norn_text_convert_line_ends (text->str, text->len, places->line_end));
}
