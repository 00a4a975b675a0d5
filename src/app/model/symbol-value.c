#include "app/model/symbol-value.h"

#include <glib/gi18n.h>

#include "app/model/question.h"
#include "compiler/symbols/facets.h"

#define MAX_FACTS 5

static char *
tell_facts (NornFacts *facts)
{
  guint count = norn_facts_count (facts);
  GString *text;

  if (count == 0)
    return g_strdup (_ ("No such fact holds now."));
  text = g_string_new (_ ("Holds now:"));
  for (guint i = 0; i < MIN (count, MAX_FACTS); i++)
    g_string_append_printf (text, "\n%s", norn_facts_read (facts, i).text);
  if (count > MAX_FACTS)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"), count - MAX_FACTS);
  return g_string_free (text, FALSE);
}

static void
on_answered (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  g_autoptr (NornAnswer) answer = norn_ask_finish (result);

  g_task_return_pointer (
      task, answer != NULL && answer->facts != NULL ? tell_facts (answer->facts) : NULL, g_free);
}

static char *
tell_event (NornPlayback *playback, const NornWorld *world, const char *name)
{
  guint32 event = norn_program_find_event (norn_world_program (world), name);
  guint32 storyline =
      event != NORN_NONE ? norn_playback_find_storyline_for (playback, event) : event;

  if (storyline == NORN_NONE)
    return NULL;
  if (!norn_world_is_eligible (world, storyline, event))
    return g_strdup (_ ("It is blocked now."));
  if (norn_program_event_trigger (norn_world_program (world), event) != NORN_TRIGGER_CHANCE)
    return g_strdup (_ ("Its conditions hold now."));
  return g_strdup_printf (_ ("Its chance at the next draw is %.3g%%."),
                          100 * norn_world_probability (world, storyline, event));
}

static char *
tell_quest (const NornWorld *world, const char *name)
{
  guint32 quest = norn_look_up_quest (norn_world_program (world), name, NULL);

  return quest != NORN_NONE && norn_world_is_planned (world)
             ? g_strdup_printf (_ ("Status now: %s"),
                                norn_quest_status_text (norn_world_standing (world, quest).status))
             : NULL;
}

void
norn_tell_symbol_async (NornPlayback *playback, const NornSymbolIndex *index,
                        const NornMention *mention, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, NULL, callback, data);
  const NornWorld *world = norn_playback_get_world (playback);
  const NornIndexedSymbol *symbol = norn_mention_symbol (index, mention);
  g_autofree char *pattern = world != NULL ? norn_mention_write_pattern (index, mention) : NULL;
  NornRequest *clause = pattern != NULL ? norn_request_parse_clause (pattern, NULL) : NULL;

  if (clause != NULL)
    norn_ask_async (playback, NORN_QUESTION_FACTS, clause, NULL, on_answered,
                    g_steal_pointer (&task));
  else
    g_task_return_pointer (task,
                           world == NULL ? NULL
                           : symbol->kind == NORN_KIND_EVENT
                               ? tell_event (playback, world, symbol->name)
                           : symbol->kind == NORN_KIND_QUEST ? tell_quest (world, symbol->name)
                                                             : NULL,
                           g_free);
}

char *
norn_tell_symbol_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
