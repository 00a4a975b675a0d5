#include "app/timeline/mark-text.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/model/storylines.h"
#include "app/timeline/lanes-text.h"

#define MAX_TOLD 8

static const struct
{
  const char *title, *icon;
} milestones[] = {
  [NORN_MARK_BEGINS] = { N_ ("Begins"), "media-playback-start-symbolic" },
  [NORN_MARK_PAUSES] = { N_ ("Pauses"), "media-playback-pause-symbolic" },
  [NORN_MARK_RESUMES] = { N_ ("Goes on"), "media-playback-start-symbolic" },
  [NORN_MARK_ENDS] = { N_ ("Ends"), "norn-ending-symbolic" },
};

char *
norn_mark_title (NornMark mark, const NornWorld *world, guint32 branch)
{
  NornPlace place = { branch, mark.step };

  if (mark.kind == NORN_MARK_AUTO)
    return norn_step_bare_title (
        world, norn_occurrence_as_step (norn_world_occurrence (world, place, mark.occurrence)));
  if (mark.kind == NORN_MARK_STEP || mark.kind == NORN_MARK_TOUCHED)
    return norn_step_bare_title (world, norn_world_step_info (world, place));
  return g_strdup (_ (milestones[mark.kind].title));
}

const char *
norn_mark_icon (NornMark mark, const NornWorld *world, guint32 branch)
{
  if (mark.kind == NORN_MARK_AUTO)
    return "norn-auto-symbolic";
  if (mark.kind == NORN_MARK_TOUCHED)
    return "norn-player-symbolic";
  if (mark.kind == NORN_MARK_STEP)
    return norn_step_icon (norn_world_step_info (world, (NornPlace){ branch, mark.step }));
  return milestones[mark.kind].icon;
}

static char *
tell_mark (NornSession *session, NornMark mark)
{
  const NornWorld *world = norn_playback_get_world (norn_session_get_playback (session));
  NornPlace place = { norn_world_place (world).branch, mark.step };
  g_autofree char *title = norn_mark_title (mark, world, place.branch);

  if (mark.kind == NORN_MARK_STEP)
    return norn_describe_step (session, place);
  if (mark.kind == NORN_MARK_AUTO)
    return g_strdup_printf (_ ("Set off in step %u: %s"), mark.step, title);
  if (mark.kind == NORN_MARK_TOUCHED)
    return g_strdup_printf (_ ("Changed by step %u: %s"), mark.step, title);
  /* Translators: "Begins", "Pauses", "Goes on" or "Ends", of a storyline. */
  return g_strdup_printf (_ ("%s at step %u"), title, mark.step);
}

/* Takes `heading`. */
static char *
tell_marks (NornSession *session, char *heading, NornMarkRun run)
{
  GString *text = g_string_new (heading);

  g_free (heading);
  for (guint i = 0; i < MIN (run.count, MAX_TOLD); i++)
    {
      g_autofree char *line = tell_mark (session, run.at[i]);

      g_string_append (g_string_append_c (text, '\n'), line);
    }
  if (run.count > MAX_TOLD)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"),
                            run.count - MAX_TOLD);
  return g_string_free (text, FALSE);
}

char *
norn_describe_cell (NornSession *session, guint32 storyline, guint column)
{
  const NornWorld *world = norn_playback_get_world (norn_session_get_playback (session));
  NornChronicle *chronicle = norn_session_get_chronicle (session);
  guint32 branch = norn_world_place (world).branch;
  NornColumn steps = norn_columns_get (norn_chronicle_get_columns (chronicle, branch), column);
  NornMarkRun run =
      norn_marks_get (norn_chronicle_get_marks (chronicle), storyline, steps.first, steps.last);
  g_autofree char *name = norn_storyline_title (world, storyline),
                  *time = norn_time_text (world, (NornPlace){ branch, steps.last });
  /* Translators: a storyline and a time, as in "Tau, year 12". */
  g_autofree char *heading =
      time != NULL ? g_strdup_printf (_ ("%s, %s"), name, time) : g_strdup (name);

  return run.count > 0 ? tell_marks (session, g_steal_pointer (&heading), run)
                       : g_strdup_printf ("%s\n%s", heading, _ ("Nothing occurs"));
}

char *
norn_describe_storyline (NornSession *session, guint32 storyline)
{
  return tell_marks (
      session,
      norn_storyline_title (norn_playback_get_world (norn_session_get_playback (session)),
                            storyline),
      norn_marks_get_milestones (norn_chronicle_get_marks (norn_session_get_chronicle (session)),
                                 storyline));
}
