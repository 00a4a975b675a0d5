#include "app/play/quest-log.h"

#include <glib/gi18n.h>

#include "runtime/program.h"

#define MAX_GOAL_FACTS 4
#define MAX_STEPS 3
#define MAX_DEPTH 8

typedef struct
{
  NornVoice *voice;
  const NornQuestbook *book;
  GArray *lines;
  guint8 *is_listed;
  NornLogLine line; /* what the lines of the present quest share */
} Log;

static void
clear_line (gpointer line)
{
  g_free (((NornLogLine *) line)->text);
}

/* Takes `text`. */
static void
add (Log *self, NornLogKind kind, char *text)
{
  self->line.kind = kind;
  self->line.text = text;
  g_array_append_val (self->lines, self->line);
}

/* `format` has a %s for `words`, which it takes. */
static void
add_phrase (Log *self, NornLogKind kind, const char *format, char *words)
{
  add (self, kind, g_strdup_printf (format, words));
  g_free (words);
}

static char *
word_goal (Log *self, NornRange atoms)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = atoms.start; i < MIN (atoms.end, atoms.start + MAX_GOAL_FACTS); i++)
    {
      g_autofree char *name = NULL;
      NornQuestFact fact;

      norn_atom_bind (self->book, &self->book->atoms.at[i], NULL, &fact);
      name = norn_voice_name_fact (self->voice, &fact);
      g_string_append (text, i > atoms.start ? "; " : "");
      /* Translators: a fact that must not hold. */
      g_string_append_printf (text, self->book->atoms.at[i].is_negated ? _ ("Not: %s") : "%s",
                              name);
    }
  if (norn_range_length (atoms) > MAX_GOAL_FACTS)
    g_string_append (text, "; …");
  return g_string_free (text, FALSE);
}

static void
add_plan (Log *self, NornPlan plan)
{
  guint32 rest = plan.length - MIN (plan.length, MAX_STEPS);

  for (guint32 i = 0; i < plan.length - rest; i++)
    {
      NornMove move = norn_world_plan_move (self->voice->world, plan, i);
      NornQuestFact awaited;

      if (norn_program_move_awaits (self->voice->program, &move, &awaited))
        add_phrase (self, NORN_LOG_WAIT, i == 0 ? _ ("Waiting for: %s") : _ ("Then wait for: %s"),
                    norn_voice_name_fact (self->voice, &awaited));
      else
        add_phrase (self, NORN_LOG_STEP, i == 0 ? _ ("Next: %s") : _ ("Then: %s"),
                    norn_voice_name_move (self->voice, &move));
    }
  if (rest > 0)
    add (self, NORN_LOG_REMARK,
         g_strdup_printf (ngettext ("and %u more step", "and %u more steps", rest), rest));
}

static gboolean
is_open (NornQuestStatus status)
{
  return status == NORN_QUEST_REACHABLE || status == NORN_QUEST_UNKNOWN;
}

static void
add_prospects (Log *self, const NornQuest *quest, NornStanding standing)
{
  NornRange atoms = self->book->goals.at[quest->goals.start + standing.goal].atoms;

  if (atoms.start < atoms.end)
    add_phrase (self, NORN_LOG_GOAL, standing.goal > 0 ? _ ("Goal, instead: %s") : _ ("Goal: %s"),
                word_goal (self, atoms));
  if (norn_world_quest_waits (self->voice->world, self->line.quest)
      || standing.grounds == NORN_GROUNDS_WAITING)
    add (self, NORN_LOG_REMARK, g_strdup (_ ("Looking for a way…")));
  else if (standing.status == NORN_QUEST_UNKNOWN)
    add (self, NORN_LOG_REMARK, g_strdup (_ ("No way there is known.")));
  else
    add_plan (self, standing.plan);
}

static void
add_quest (Log *self, guint32 index, guint depth)
{
  const NornQuest *quest = &self->book->quests.at[index];
  NornStanding standing = norn_world_standing (self->voice->world, index);

  if (self->is_listed[index] || standing.status == NORN_QUEST_INACTIVE)
    return;
  self->is_listed[index] = TRUE;
  self->line = (NornLogLine){ .quest = index, .status = standing.status, .depth = depth };
  add (self, NORN_LOG_QUEST, norn_voice_name_quest (self->voice, index));
  if (is_open (standing.status))
    add_prospects (self, quest, standing);
  for (guint32 i = quest->subquests.start; i < quest->subquests.end && depth < MAX_DEPTH; i++)
    if (norn_world_standing (self->voice->world, self->book->indices.at[i]).parent == index)
      add_quest (self, self->book->indices.at[i], depth + 1);
}

GArray *
norn_write_quest_log (NornVoice *voice, guint32 realm)
{
  const NornQuestbook *book = &voice->program->questbook;
  g_autofree guint8 *is_listed = g_new0 (guint8, book->quests.count);
  Log self = { voice, book, g_array_new (FALSE, FALSE, sizeof (NornLogLine)), is_listed };
  enum
  {
    OPEN,
    CLOSED,
    STRAYS, /* which a `status` command gave a parent that does not list them */
  };

  g_array_set_clear_func (self.lines, clear_line);
  for (int pass = OPEN; pass <= STRAYS; pass++)
    for (guint32 quest = 0; quest < book->quests.count; quest++)
      {
        NornStanding standing = norn_world_standing (voice->world, quest);

        if (book->quests.at[quest].declared.realm == realm
            && (pass == STRAYS
                || (standing.parent == NORN_NONE && is_open (standing.status) == (pass == OPEN))))
          add_quest (&self, quest, 0);
      }
  return self.lines;
}

const char *
norn_quest_progress_text (NornQuestStatus status)
{
  if (status == NORN_QUEST_DONE)
    return _ ("done");
  if (status == NORN_QUEST_UNREACHABLE)
    return _ ("failed");
  return status == NORN_QUEST_UNKNOWN ? _ ("uncertain") : _ ("under way");
}
