#include "styles.h"

#include <json-glib/json-glib.h>
#include <string.h>

#define STRING "\"(?:[^\"\\\\]|\\\\.)*+\""
#define COMMENT "//[^\\r\\n]*|/\\*[\\s\\S]*?\\*/"

static char *
replace (const char *text, const char *pattern, const char *replacement)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);

  return g_regex_replace (regex, text, -1, 0, replacement, 0, NULL);
}

static JsonNode *
parse (const char *json)
{
  g_autofree char *bare = replace (json, "(" STRING ")|" COMMENT, "\\1");
  g_autofree char *strict = replace (bare, "(" STRING ")|,(?=\\s*[]}])", "\\1");
  g_autoptr (GError) error = NULL;
  JsonNode *root = json_from_string (strict, &error);

  g_assert_no_error (error);
  return root;
}

static char *
add_comments (const char *pretty)
{
  g_autofree char *commas = replace (pretty, "([^,[{])\\n", "\\1,\n");
  g_auto (GStrv) lines = g_strsplit (commas, "\n", -1);
  GString *text = g_string_new (NULL);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      int indent = (int) strspn (lines[i], " ");

      if (i % 7 == 3)
        g_string_append_printf (text, "%*s// above %u\n", indent, "", i);
      g_string_append (text, lines[i]);
      if (i % 3 == 1)
        g_string_append_printf (text, i % 2 == 0 ? " // \"beside\" %u }" : " /* %u, ] */", i);
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

char *
test_restyle (const char *json, TestStyle style)
{
  g_autoptr (JsonNode) root = parse (json);
  g_autofree char *written = json_to_string (root, style != TEST_STYLE_MINIFIED);

  switch (style)
    {
    case TEST_STYLE_CRLF:
      return replace (json, "\\r?\\n", "\r\n");
    case TEST_STYLE_TABS:
      return replace (written, "(?:^|\\G(?<=  ))  ", "\t");
    case TEST_STYLE_MINIFIED:
      return g_steal_pointer (&written);
    case TEST_STYLE_COMMENTED:
      return add_comments (written);
    default:
      return g_strdup (json);
    }
}

void
test_assert_style (const char *json, TestStyle style)
{
  g_autofree char *bare = replace (json, STRING "|" COMMENT, "0");

  if (style == TEST_STYLE_CRLF)
    g_assert_false (g_regex_match_simple ("[^\\r]\\n|\\r[^\\n]", json, 0, 0));
  if (style == TEST_STYLE_TABS)
    g_assert_false (g_regex_match_simple ("\\n\\t* |[\\t ]\\n|\\n\\n|0: ", bare, 0, 0));
  if (style == TEST_STYLE_MINIFIED)
    g_assert_null (strpbrk (bare, " \t\n"));
}

GPtrArray *
test_list_comments (const char *json)
{
  g_autoptr (GRegex) regex = g_regex_new (STRING "|(" COMMENT ")", G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GPtrArray *comments = g_ptr_array_new_with_free_func (g_free);

  for (g_regex_match (regex, json, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    if (g_match_info_get_match_count (match) > 1)
      g_ptr_array_add (comments, g_match_info_fetch (match, 1));
  return comments;
}

static void
flatten (JsonNode *node, const char *path, GPtrArray *lines)
{
  guint count = lines->len;
  g_autoptr (GList) keys =
      JSON_NODE_HOLDS_OBJECT (node) ? json_object_get_members (json_node_get_object (node)) : NULL;
  g_autofree char *value = NULL;

  for (GList *key = keys; key != NULL; key = key->next)
    {
      g_autofree char *inner = g_strconcat (path, "/", key->data, NULL);

      flatten (json_object_get_member (json_node_get_object (node), key->data), inner, lines);
    }
  for (guint i = 0;
       JSON_NODE_HOLDS_ARRAY (node) && i < json_array_get_length (json_node_get_array (node)); i++)
    {
      g_autofree char *inner = g_strdup_printf ("%s/%u", path, i);

      flatten (json_array_get_element (json_node_get_array (node), i), inner, lines);
    }
  if (lines->len > count)
    return;
  value = json_node_get_value_type (node) == G_TYPE_STRING ? json_node_dup_string (node)
                                                           : json_to_string (node, FALSE);
  g_ptr_array_add (lines, g_strconcat (path, "/=", value, NULL));
}

GPtrArray *
test_flatten (const char *json)
{
  g_autoptr (JsonNode) root = parse (json);
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);

  flatten (root, "", lines);
  return lines;
}
