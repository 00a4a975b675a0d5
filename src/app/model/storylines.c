#include "app/model/storylines.h"

#include <glib/gi18n.h>

#include "app/widgets/drawing.h"
#include "app/widgets/row-view.h"
#include "compiler/lookup.h"
#include "runtime/ties/overlap.h"

gboolean
norn_has_storylines (const NornWorld *world)
{
  return world != NULL && norn_program_count_rulesets (norn_world_program (world)) > 1;
}

char *
norn_storyline_title (const NornWorld *world, guint32 storyline)
{
  g_autofree char *whole = norn_storyline_text (world, storyline);

  return norn_shorten (whole);
}

char *
norn_add_storyline (char *title, const NornWorld *world, guint32 storyline)
{
  g_autofree char *bare = title, *name = NULL;

  if (storyline == NORN_MAIN)
    return g_steal_pointer (&bare);
  name = norn_storyline_title (world, norn_overlap_find_live_storyline (world, storyline));
  /* Translators: an edit or a label, and its storyline. */
  return g_strdup_printf (_ ("%s (%s)"), bare, name);
}

const char *
norn_storyline_note (const NornWorld *world, guint32 storyline)
{
  NornStorylineInfo info = norn_world_storyline (world, storyline);

  if (info.has_ended)
    return _ ("ended");
  if (!info.has_begun)
    return _ ("not begun");
  return info.is_active ? NULL : _ ("paused");
}

GArray *
norn_list_storylines (const NornWorld *world, const char *search)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree char *folded = norn_search_fold (search);

  for (guint32 rank = 0; rank < norn_world_count_storylines (world); rank++)
    {
      guint32 storyline = norn_world_storyline_at (world, rank);
      g_autofree char *title = *folded != '\0' ? norn_storyline_title (world, storyline) : NULL;

      if (norn_overlap_find_live_storyline (world, storyline) == storyline
          && (title == NULL || norn_search_matches (folded, title)))
        g_array_append_val (found, storyline);
    }
  return found;
}

const char *
norn_ruleset_key (const NornProgram *program, guint32 ruleset)
{
  return ruleset == NORN_MAIN ? "" : norn_program_ruleset_name (program, ruleset);
}

guint32
norn_find_ruleset (const NornProgram *program, const char *key)
{
  for (guint32 ruleset = 0; ruleset < norn_program_count_rulesets (program); ruleset++)
    if (g_str_equal (norn_ruleset_key (program, ruleset), key))
      return ruleset;
  return NORN_NONE;
}
