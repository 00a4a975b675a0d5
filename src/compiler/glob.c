#include "compiler/glob.h"

#include <string.h>

#include "compiler/names.h"
#include "compiler/project.h"

static char **
split_path (const char *path)
{
  g_autofree char *normal = norn_name_normalize (path, -1);

  return g_strsplit_set (normal, "/\\", -1);
}

NornGlob *
norn_glob_new (const NornSource *source, const char *pattern)
{
  NornGlob *glob = g_new (NornGlob, 1);
  gsize length = strcspn (pattern, "*?");
  g_autofree char *base = NULL;

  if (pattern[length] != '\0')
    while (length > 0 && strchr ("/\\", pattern[length - 1]) == NULL)
      length--;
  base = length > 0 ? g_strndup (pattern, length) : g_strdup (".");
  *glob = (NornGlob){ norn_project_locate (source, base), split_path (pattern + length) };
  return glob;
}

void
norn_glob_free (NornGlob *glob)
{
  g_free (glob->base);
  g_strfreev (glob->rest);
  g_free (glob);
}

/* After a mismatch, only the last `**` need take one more name. */
static gboolean
match_names (char **patterns, char **names)
{
  char **after_any = NULL, **taken = NULL;

  while (*patterns != NULL)
    if (**patterns == '\0')
      patterns++;
    else if (g_str_equal (*patterns, "**"))
      {
        after_any = ++patterns;
        taken = names;
      }
    else if (*names != NULL && g_pattern_match_simple (*patterns, *names))
      {
        patterns++;
        names++;
      }
    else if (taken != NULL && *taken != NULL)
      {
        patterns = after_any;
        names = ++taken;
      }
    else
      return FALSE;
  return TRUE;
}

gboolean
norn_glob_matches (const NornGlob *glob, const char *path)
{
  g_autoptr (GFile) base = g_file_new_for_path (glob->base), file = g_file_new_for_path (path);
  g_autofree char *below = g_file_get_relative_path (base, file), *text = NULL;
  g_auto (GStrv) names = NULL;

  if (below == NULL)
    return g_file_equal (base, file) && match_names (glob->rest, (char *[]){ NULL });
  text = g_filename_display_name (below);
  names = split_path (text);
  return match_names (glob->rest, names);
}
