#include "app/timeline/lanes-text.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/model/step-changes.h"
#include "app/model/step-text.h"
#include "app/widgets/drawing.h"

#define MAX_TOLD 8

/* Takes `line`, which may be NULL. */
static void
add_line (GString *text, char *line)
{
  if (line != NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
  g_free (line);
}

static char *
tell_verdict (const NornSimulatedTimeline *timeline)
{
  g_autofree char *name = norn_shorten (timeline->name),
                  *reason = norn_shorten (timeline->failure.text);

  return reason != NULL ? g_strdup_printf (_ ("%s failed at step %u: %s"), name,
                                           timeline->failure.step, reason)
                        : g_strdup_printf (_ ("%s ended ok at step %u"), name, timeline->end.step);
}

/* What follows a step's title. */
static void
add_details (GString *text, const NornWorld *world, NornPlace place)
{
  if (place.step > 0)
    {
      add_line (text, norn_step_cast_text (world, place));
      add_line (text, norn_step_note (norn_world_step_info (world, place)));
      add_line (text, norn_step_changes_text (world, place, MAX_TOLD));
    }
  add_line (text, norn_step_autos_text (world, place, MAX_TOLD));
  add_line (text, norn_step_news_text (world, place, MAX_TOLD));
}

/* `played` may be NULL. */
static void
add_difference (GString *text, const NornWorld *played, NornPlace place)
{
  g_autofree char *title = NULL;

  g_string_append_c (text, '\n');
  if (played == NULL || place.step > norn_world_branch (played, place.branch).length)
    {
      add_line (text, g_strdup (_ ("The first step that differs from what you last played")));
      return;
    }
  title = norn_step_title (played, norn_world_step_info (played, place));
  /* Translators: %s is the step's earlier title. Its earlier changes follow. */
  add_line (text, g_strdup_printf (_ ("The first step that differs. It was: %s"), title));
  add_details (text, played, place);
}

char *
norn_describe_step (NornSession *session, NornPlace place)
{
  NornPlayback *playback = norn_session_get_playback (session);
  const NornWorld *world = norn_playback_get_world (playback);
  const NornSimulatedTimeline *failed =
      norn_simulator_find_failure (norn_session_get_simulator (session), place);
  GString *text = g_string_new (place.step == 0 ? _ ("Start") : "");

  if (place.step > 0)
    {
      g_autofree char *title = norn_step_title (world, norn_world_step_info (world, place));

      g_string_printf (text, _ ("Step %u: %s"), place.step, title);
    }
  add_details (text, world, place);
  if (failed != NULL)
    add_line (text, tell_verdict (failed));
  if (place.step == norn_playback_get_first_difference (playback, place.branch))
    add_difference (text, norn_playback_get_played_world (playback), place);
  return g_string_free (text, FALSE);
}

char *
norn_describe_shortfall (NornPlayback *playback, guint32 branch)
{
  const NornWorld *played = norn_playback_get_played_world (playback);
  guint32 length = played != NULL ? norn_world_branch (played, branch).length : 0;

  return norn_world_branch (norn_playback_get_world (playback), branch).length < length
             ? g_strdup_printf (_ ("Cut short of step %u"), length)
             : NULL;
}

char *
norn_describe_branch (NornSession *session, guint32 branch)
{
  NornSimulator *simulator = norn_session_get_simulator (session);
  const GPtrArray *lane = norn_simulator_get_lane (simulator, branch);
  GString *text;

  if (lane == NULL)
    return norn_simulator_name_branch (simulator, branch);
  text = g_string_new (NULL);
  for (guint i = 0; i < MIN (lane->len, MAX_TOLD); i++)
    add_line (text, tell_verdict (g_ptr_array_index (lane, i)));
  if (lane->len > MAX_TOLD)
    add_line (text, g_strdup_printf (_ ("and %u more"), lane->len - MAX_TOLD));
  return g_string_free (text, FALSE);
}
