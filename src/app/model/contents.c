#include "app/model/contents.h"

#include <glib/gi18n.h>

#include "compiler/project.h"

const NornSourceKind *
norn_source_kinds (void)
{
  static const NornSourceKind kinds[] = {
    { "events", "events.json", norn_is_for_events, N_ ("Events"), N_ ("Add Events") },
    { "rules", "rules.ent", norn_has_rules, N_ ("Rules"), N_ ("Add Rules") },
    { "quests", "quests.quest", norn_has_quests, N_ ("Quests"), N_ ("Add Quests") },
    { NULL },
  };

  return kinds;
}

const char *
norn_find_source (const NornCompilation *compilation, gboolean (*is_wanted) (const char *path))
{
  for (guint file = 0; compilation != NULL && file < compilation->sources->len; file++)
    {
      const char *path = norn_source_path (norn_compilation_source (compilation, file));

      if (is_wanted (path) && !norn_is_console_path (path))
        return path;
    }
  return NULL;
}

static gboolean
has_file (const NornCompilation *compilation, gboolean (*is_wanted) (const char *path))
{
  for (guint file = 0; compilation != NULL && file < compilation->sources->len; file++)
    if (is_wanted (norn_source_path (norn_compilation_source (compilation, file))))
      return TRUE;
  return FALSE;
}

gboolean
norn_is_console_path (const char *path)
{
  return g_str_has_suffix (path, G_DIR_SEPARATOR_S NORN_CONSOLE_FILE);
}

gboolean
norn_contains_event_files (const NornCompilation *compilation)
{
  return has_file (compilation, norn_is_for_events);
}

gboolean
norn_contains_plays (const NornCompilation *compilation)
{
  const NornProgram *program = compilation != NULL ? compilation->program : NULL;

  for (guint32 event = 0; program != NULL && event < norn_program_count_events (program); event++)
    if (norn_program_event_trigger (program, event) == NORN_TRIGGER_PLAYER)
      return TRUE;
  return FALSE;
}

gboolean
norn_contains_rules (const NornCompilation *compilation)
{
  return has_file (compilation, norn_has_rules);
}

gboolean
norn_contains_only_rules (const NornCompilation *compilation)
{
  return norn_lacks_events (compilation) && !norn_contains_quest_files (compilation);
}

gboolean
norn_contains_quests (const NornCompilation *compilation)
{
  return compilation != NULL && compilation->program != NULL
         && compilation->program->questbook.realms.count > 0;
}

gboolean
norn_contains_quest_files (const NornCompilation *compilation)
{
  return has_file (compilation, norn_has_quests);
}

gboolean
norn_contains_only_quests (const NornCompilation *compilation)
{
  return norn_lacks_events (compilation) && !norn_contains_rules (compilation);
}

gboolean
norn_is_empty (const NornCompilation *compilation)
{
  return !norn_contains_event_files (compilation) && !norn_contains_rules (compilation)
         && !norn_contains_quest_files (compilation);
}

gboolean
norn_lacks_events (const NornCompilation *compilation)
{
  return !norn_is_empty (compilation) && !norn_contains_event_files (compilation);
}

gboolean
norn_is_for_events (const char *path)
{
  NornLanguage language = norn_language_of (path);

  return (language == NORN_LANGUAGE_JSON && !norn_is_manifest (path) && !norn_is_history (path))
         || language == NORN_LANGUAGE_OTHER;
}

guint32
norn_quest_at (const NornProgram *program, guint file, guint byte)
{
  const NornQuestbook *book = &program->questbook;

  for (guint32 quest = 0; quest < book->quests.count; quest++)
    {
      NornSpan name = book->quests.at[quest].declared.span;
      const NornQuestGoal *last = &book->goals.at[book->quests.at[quest].goals.end - 1];
      guint end = last->span.end;

      if (last->atoms.start < last->atoms.end
          && book->atoms.at[last->atoms.end - 1].span.file == file)
        end = MAX (end, book->atoms.at[last->atoms.end - 1].span.end);
      if (name.file == file && name.start <= byte && byte <= end)
        return quest;
    }
  return NORN_NONE;
}
