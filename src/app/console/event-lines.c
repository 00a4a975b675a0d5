#include "app/console/event-lines.h"

#include "app/console/quest-lines.h"
#include "compiler/lookup.h"

gboolean
norn_read_event_line (const NornWorld *world, const char *line, gboolean allows_any,
                      NornEventLine *out_line, GError **error)
{
  guint32 event = norn_look_up_called_event (world, line, error);

  *out_line = (NornEventLine){ NULL };
  if (event == NORN_NONE)
    return FALSE;
  if (norn_program_event_trigger (norn_world_program (world), event) != NORN_TRIGGER_PLAYER)
    return norn_look_up_occurrence (world, line, &out_line->occurrence, error);
  out_line->play = norn_look_up_play (world, line, allows_any, error);
  return out_line->play != NULL;
}

void
norn_event_line_clear (NornEventLine *line)
{
  g_clear_pointer (&line->play, g_free);
}

gboolean
norn_is_event_line (const NornWorld *world, const char *line)
{
  return world != NULL && !norn_could_be_entish (line)
         && norn_look_up_called_event (world, line, NULL) != NORN_NONE
         && !norn_look_up_quest_subject (norn_world_program (world), line, &(NornQuestSubject){ 0 },
                                         NULL);
}

char *
norn_event_line_text (const NornWorld *world, const NornEventLine *line)
{
  return line->play != NULL
             ? norn_play_text (norn_world_program (world), line->play)
             : norn_event_text (world, line->occurrence.storyline, line->occurrence.event);
}

void
norn_select_event_line (NornPlayback *playback, const NornEventLine *line)
{
  if (line->play != NULL)
    norn_playback_select_play (playback, line->play);
  else
    {
      norn_playback_set_storyline (playback, line->occurrence.storyline);
      norn_playback_select_event (playback, line->occurrence.event);
    }
}
