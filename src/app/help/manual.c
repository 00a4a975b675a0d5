#include "app/help/manual.h"

#include <gio/gio.h>
#include <string.h>

#include "compiler/project.h"

#define CONTENTS_PAGE "README.md"
#define CONTENTS_HEADING "## Manual\n"
#define PAGES_FOLDER "docs/"

static gboolean
is_carried (const char *path)
{
  g_autofree char *resource = g_strconcat (NORN_RESOURCES, path, NULL);
  g_auto (GStrv) children = g_resources_enumerate_children (resource, 0, NULL);

  return children != NULL || g_resources_get_info (resource, 0, NULL, NULL, NULL);
}

static char *
locate (const char *target, gconstpointer page)
{
  const char *anchor = target + strcspn (target, "#");
  g_autofree char *file = g_strndup (target, anchor - target);
  g_autofree char *rooted = g_strconcat ("/", page, NULL), *folder = g_path_get_dirname (rooted);
  g_autofree char *path = g_canonicalize_filename (anchor > target ? file : rooted, folder);

  if (g_uri_peek_scheme (target) != NULL)
    return g_strdup (target);
  return is_carried (path + 1) ? g_strconcat (path + 1, anchor, NULL) : NULL;
}

static char *
read_resource (const char *path)
{
  g_autofree char *resource = g_strconcat (NORN_RESOURCES, path, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, NULL);

  return g_strdup (g_bytes_get_data (bytes, NULL));
}

static void
free_page (gpointer data)
{
  NornManualPage *page = data;

  g_free (page->path);
  g_ptr_array_unref (page->blocks);
  g_free (page);
}

static void
add_page (GPtrArray *manual, const char *path, const char *text)
{
  NornManualPage *page = g_new (NornManualPage, 1);

  page->path = g_strdup (path);
  page->blocks = norn_markdown_read (text, locate, path);
  page->title = ((NornManualBlock *) page->blocks->pdata[0])->text->str;
  g_ptr_array_add (manual, page);
}

/* A page that the contents leave out comes last. */
static gint
compare_mentions (gconstpointer a, gconstpointer b, gpointer contents)
{
  const char *first = strstr (contents, *(char *const *) a);
  const char *second = strstr (contents, *(char *const *) b);

  if (first != NULL && second != NULL)
    return (first > second) - (first < second);
  return first != second ? (first == NULL) - (second == NULL) : norn_compare_paths (a, b);
}

GPtrArray *
norn_manual_load (void)
{
  GPtrArray *manual = g_ptr_array_new_with_free_func (free_page);
  g_autofree char *readme = read_resource (CONTENTS_PAGE);
  /* With one # fewer, it is a page's heading. */
  char *contents = strstr (readme, CONTENTS_HEADING) + 1;
  g_auto (GStrv) names = g_resources_enumerate_children (NORN_RESOURCES PAGES_FOLDER, 0, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  add_page (manual, CONTENTS_PAGE, contents);
  for (char **name = names; *name != NULL; name++)
    if (g_str_has_suffix (*name, ".md"))
      g_ptr_array_add (paths, g_strconcat (PAGES_FOLDER, *name, NULL));
  g_ptr_array_sort_with_data (paths, compare_mentions, contents);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *text = read_resource (paths->pdata[i]);

      add_page (manual, paths->pdata[i], text);
    }
  return manual;
}

gboolean
norn_manual_follow (const GPtrArray *manual, const char *link, NornManualPlace *out_place)
{
  g_auto (GStrv) parts = g_strsplit (link, "#", 2);

  for (guint i = 0; i < manual->len; i++)
    {
      const NornManualPage *page = manual->pdata[i];

      for (guint j = 0; g_strcmp0 (page->path, parts[0]) == 0 && j < page->blocks->len; j++)
        {
          const NornManualBlock *block = page->blocks->pdata[j];

          if (block->kind == NORN_BLOCK_HEADING
              && (parts[1] == NULL || g_str_equal (block->detail, parts[1])))
            {
              *out_place = (NornManualPlace){ i, j };
              return TRUE;
            }
        }
    }
  return FALSE;
}

const NornManualBlock *
norn_manual_find_heading (const NornManualPage *page, guint block)
{
  while (block > 0 && ((NornManualBlock *) page->blocks->pdata[block])->kind != NORN_BLOCK_HEADING)
    block--;
  return page->blocks->pdata[block];
}

GStrv
norn_manual_split_query (const char *query)
{
  g_autofree char *lower = g_ascii_strdown (query, -1);

  return g_regex_split_simple ("\\s+", g_strstrip (lower), 0, 0);
}

static gboolean
has_words (const NornManualBlock *block, char **words)
{
  g_autofree char *text = g_ascii_strdown (block->text->str, -1);

  while (*words != NULL && strstr (text, *words) != NULL)
    words++;
  return *words == NULL;
}

GArray *
norn_manual_search (const GPtrArray *manual, char **words)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (NornManualPlace));
  guint headings = 0;

  for (NornManualPlace place = { 1, 0 }; place.page < manual->len; place.page++)
    {
      const NornManualPage *page = manual->pdata[place.page];
      gboolean is_found = FALSE;

      for (place.block = 0; place.block < page->blocks->len; place.block++)
        {
          const NornManualBlock *block = page->blocks->pdata[place.block];
          gboolean is_heading = block->kind == NORN_BLOCK_HEADING;

          if (is_found && !is_heading)
            continue;
          if ((is_found = has_words (block, words)))
            g_array_insert_val (places, is_heading ? headings++ : places->len, place);
        }
    }
  return places;
}
