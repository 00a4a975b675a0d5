/* From places in a compilation to those in the latest text, and back. */
#include <string.h>

#include "app/model/contents.h"
#include "app/model/session.h"
#include "compiler/lookup.h"

void
norn_session_reveal (NornSession *self, const NornCompilation *compilation, NornSpan span,
                     gboolean take_focus)
{
  const NornSource *source = norn_compilation_source (compilation, span.file), *latest;
  guint file =
      norn_compilation_find_file (norn_session_get_compilation (self), norn_source_path (source));

  if (span.line > 0 && norn_is_console_path (norn_source_path (source)))
    {
      const char *line = norn_source_text (source) + norn_source_line_start (source, span.line);
      g_autofree char *statement = g_strndup (line, strcspn (line, "\n"));

      g_signal_emit_by_name (self, "reveal-console", statement, take_focus);
      return;
    }
  if (span.line == 0 || file == NORN_NONE)
    return;
  latest = norn_compilation_source (norn_session_get_compilation (self), file);
  g_signal_emit_by_name (
      self, "reveal", norn_source_path (latest),
      norn_source_position (latest, norn_source_map (source, latest, span.start)).offset,
      norn_source_position (latest, norn_source_map (source, latest, span.end)).offset, take_focus);
}

gboolean
norn_session_locate (NornSession *self, const char *path, guint offset, guint *out_file,
                     guint *out_byte)
{
  const NornCompilation *played = norn_playback_get_compilation (norn_session_get_playback (self));
  guint file = norn_compilation_find_file (played, path),
        latest_file = norn_compilation_find_file (norn_session_get_compilation (self), path);
  const NornSource *latest;

  if (file == NORN_NONE || latest_file == NORN_NONE)
    return FALSE;
  latest = norn_compilation_source (norn_session_get_compilation (self), latest_file);
  *out_file = file;
  *out_byte = norn_source_map (latest, norn_compilation_source (played, file),
                               norn_source_byte_at_offset (latest, offset));
  return TRUE;
}

static guint32
find_at (NornSession *self, const char *path, guint offset,
         guint32 (*find) (const NornProgram *program, guint file, guint byte))
{
  guint file, byte;

  return norn_session_locate (self, path, offset, &file, &byte) ? find (
             norn_playback_get_compilation (norn_session_get_playback (self))->program, file, byte)
                                                                : NORN_NONE;
}

guint32
norn_session_event_at (NornSession *self, const char *path, guint offset)
{
  return find_at (self, path, offset, norn_event_at);
}

guint32
norn_session_quest_at (NornSession *self, const char *path, guint offset)
{
  return find_at (self, path, offset, norn_quest_at);
}

void
norn_session_choose_event (NornSession *self, guint32 event)
{
  const NornCompilation *played = norn_playback_get_compilation (norn_session_get_playback (self));

  if (event != NORN_NONE
      && event == norn_playback_get_selected_event (norn_session_get_playback (self)))
    norn_session_reveal (self, played, played->program->events.at[event].span, FALSE);
  else
    norn_playback_select_event (norn_session_get_playback (self), event);
}
