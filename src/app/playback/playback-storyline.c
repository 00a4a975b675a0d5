/* The selected storyline. Each ruleset remembers which of its storylines was last chosen, by name,
 * so that a look at a main event does not lose the designer's place among the colonies. */
#include "app/playback/playback-private.h"
#include "runtime/events/storylines.h"

static const NornProgram *
program_of (NornPlayback *self)
{
  return self->compilation->program;
}

/* The first that has begun, or else the first; or NORN_NONE. */
static guint32
find_first (const NornWorld *world, guint32 ruleset)
{
  guint32 first = NORN_NONE;

  for (guint32 rank = 0; rank < norn_world_count_storylines (world); rank++)
    {
      guint32 storyline = norn_world_storyline_at (world, rank);
      NornStorylineInfo info = norn_world_storyline (world, storyline);

      if (info.ruleset == ruleset && info.has_begun)
        return storyline;
      if (info.ruleset == ruleset && first == NORN_NONE)
        first = storyline;
    }
  return first;
}

guint32
norn_playback_find_storyline_in (NornPlayback *self, guint32 ruleset)
{
  const char *name;
  guint32 storyline;

  if (ruleset == NORN_MAIN || ruleset == NORN_NONE)
    return ruleset;
  name = g_hash_table_lookup (self->chosen_storylines,
                              norn_program_ruleset_name (program_of (self), ruleset));
  storyline = name != NULL ? norn_world_find_storyline (self->world, ruleset, name) : NORN_NONE;
  return storyline != NORN_NONE ? storyline : find_first (self->world, ruleset);
}

/* Until one is chosen, it is the ruleset of the first event that has odds to show. */
static guint32
find_shown_ruleset (NornPlayback *self)
{
  const NornProgram *program = program_of (self);
  guint32 ruleset = self->ruleset != NULL ? norn_find_ruleset (program, self->ruleset) : NORN_NONE;

  if (ruleset != NORN_NONE)
    return ruleset;
  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    if (norn_program_event_trigger (program, event) == NORN_TRIGGER_CHANCE)
      return norn_program_event_ruleset (program, event);
  return NORN_MAIN;
}

void
norn_playback_find_storyline (NornPlayback *self)
{
  guint32 storyline = self->world != NULL && norn_program_count_rulesets (program_of (self)) > 1
                          ? norn_playback_find_storyline_in (self, find_shown_ruleset (self))
                          : NORN_NONE;

  storyline = storyline != NORN_NONE ? storyline : NORN_MAIN;
  self->has_new_storyline |= storyline != self->storyline;
  self->storyline = storyline;
}

void
norn_playback_tell_storyline (NornPlayback *self)
{
  gboolean is_new = self->has_new_storyline;

  self->has_new_storyline = FALSE;
  if (is_new)
    g_signal_emit_by_name (self, "storyline-changed");
}

void
norn_playback_keep_storyline (NornPlayback *self, const char *ruleset, const char *name)
{
  g_free (self->ruleset);
  self->ruleset = g_strdup (ruleset);
  g_hash_table_insert (self->chosen_storylines, g_strdup (ruleset), g_strdup (name));
  norn_playback_find_storyline (self);
}

guint32
norn_playback_get_storyline (NornPlayback *self)
{
  return self->storyline;
}

void
norn_playback_set_storyline (NornPlayback *self, guint32 storyline)
{
  NornStorylineInfo info;
  const char *ruleset;

  if (self->world == NULL || storyline >= norn_world_count_storylines (self->world))
    return;
  info = norn_world_storyline (self->world, storyline);
  ruleset = norn_ruleset_key (program_of (self), info.ruleset);
  norn_playback_keep_storyline (self, ruleset, info.name);
  if (g_strcmp0 (self->selection->ruleset, ruleset) == 0)
    norn_subject_set_storyline (self->selection, self->world, storyline);
  norn_playback_tell_storyline (self);
}

guint32
norn_playback_find_storyline_for (NornPlayback *self, guint32 event)
{
  return self->world != NULL && event < norn_program_count_events (program_of (self))
             ? norn_playback_find_storyline_in (
                 self, norn_program_event_ruleset (program_of (self), event))
             : NORN_NONE;
}

guint32
norn_playback_find_storyline_with (NornPlayback *self, const char *tag)
{
  NornTerm term = self->storyline != NORN_MAIN && tag != NULL
                      ? norn_catalog_find_relation (&program_of (self)->catalog, tag)
                      : NORN_NONE;

  return term != NORN_NONE && norn_storyline_term (self->world, self->storyline, term) != NORN_NONE
             ? self->storyline
             : NORN_MAIN;
}
