#include "app/play/quest-log.h"

#include <glib/gi18n.h>

#include "runtime/program.h"

#define MAX_GOAL_FACTS 4
#define MAX_STEPS 3
#define MAX_DEPTH 8

/* The passes over a list of quests. */
enum
{
  OPEN,
  CLOSED,
  STRAYS, /* which a `status` command gave a parent that does not list them */
};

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

char *
norn_word_goal (NornVoice *voice, guint32 quest, guint32 goal)
{
  const NornQuestbook *book = &voice->program->questbook;
  NornRange atoms = book->goals.at[book->quests.at[quest].goals.start + goal].atoms;
  GString *text = g_string_new (NULL);

  for (guint32 i = atoms.start; i < MIN (atoms.end, atoms.start + MAX_GOAL_FACTS); i++)
    {
      g_autofree char *name = NULL;
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], NULL, &fact);
      name = norn_voice_name_fact (voice, &fact);
      g_string_append (text, i > atoms.start ? "; " : "");
      /* Translators: a fact that must not hold. */
      g_string_append_printf (text, book->atoms.at[i].is_negated ? _ ("Not: %s") : "%s", name);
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

      self->line.unlisted = i + 1 == MAX_STEPS ? rest : 0;
      if (norn_program_move_awaits (self->voice->program, &move, &awaited))
        add (self, NORN_LOG_WAIT, norn_voice_name_fact (self->voice, &awaited));
      else
        add (self, NORN_LOG_STEP, norn_voice_name_move (self->voice, &move));
    }
}

static gboolean
is_open (NornQuestStatus status)
{
  return status == NORN_QUEST_REACHABLE || status == NORN_QUEST_UNKNOWN;
}

static void
add_prospects (Log *self, NornStanding standing)
{
  g_autofree char *goal = norn_word_goal (self->voice, self->line.quest, standing.goal);

  if (*goal != '\0')
    add (self, standing.goal > 0 ? NORN_LOG_FALLBACK : NORN_LOG_GOAL, g_steal_pointer (&goal));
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
    add_prospects (self, standing);
  for (int pass = OPEN; pass <= CLOSED && depth < MAX_DEPTH; pass++)
    for (guint32 i = quest->subquests.start; i < quest->subquests.end; i++)
      {
        NornStanding child = norn_world_standing (self->voice->world, self->book->indices.at[i]);

        if (child.parent == index && is_open (child.status) == (pass == OPEN))
          add_quest (self, self->book->indices.at[i], depth + 1);
      }
}

GArray *
norn_write_quest_log (NornVoice *voice, guint32 realm)
{
  const NornQuestbook *book = &voice->program->questbook;
  g_autofree guint8 *is_listed = g_new0 (guint8, book->quests.count);
  Log self = { voice, book, g_array_new (FALSE, FALSE, sizeof (NornLogLine)), is_listed };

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
