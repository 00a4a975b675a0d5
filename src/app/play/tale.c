/* It goes back from the playhead until it has enough. So a move costs the telling of its own steps,
 * however many others lie between the passages on show. */
#include "app/play/tale.h"

#include "app/model/quest-news.h"
#include "app/model/step-text.h"
#include "app/play/quest-log.h"
#include "runtime/program.h"

#define MAX_LINES_OF_STEP 50

static void
clear_line (gpointer line)
{
  g_free (((NornLine *) line)->text);
}

static void
clear_passage (gpointer passage)
{
  g_array_unref (((NornTalePassage *) passage)->lines);
}

static void
unref_passage (gpointer passage)
{
  g_atomic_rc_box_release_full (passage, clear_passage);
}

/* Takes `text`. */
static void
add_line (GArray *lines, NornTaleLineKind kind, char *text)
{
  if (text != NULL && *text != '\0')
    g_array_append_val (lines, ((NornLine){ kind, text }));
  else
    g_free (text);
}

/* As its button read, which was before the step. */
static char *
name_move (NornVoice *voice, NornPlace place, NornStepInfo step)
{
  NornMove move;

  norn_voice_go_to (voice, (NornPlace){ place.branch, place.step - 1 });
  if (step.kind == NORN_STEP_PLAYED)
    {
      NornPlay play = norn_world_step_play (voice->world, place);

      return norn_voice_name_play (voice, &play);
    }
  return norn_program_read_move (voice->program, step.statement, &move)
             ? norn_voice_name_move (voice, &move)
             : g_strdup (step.statement);
}

static char *
word_aside (const NornWorld *world, NornStepInfo step)
{
  g_autofree char *title = norn_step_title (world, step), *note = norn_step_note (step);

  return note != NULL ? g_strdup_printf ("%s (%s)", title, note) : g_steal_pointer (&title);
}

/* In a game with texts, an event that has none is not meant for the player. */
static void
tell_occurrences (NornVoice *voice, const NornTaleQuery *query, NornPlace place, gboolean is_play,
                  GArray *lines)
{
  gboolean has_story = norn_program_has_story (voice->program);
  guint32 count = norn_world_count_occurrences (voice->world, place);

  for (guint32 i = 0; i < count && lines->len <= MAX_LINES_OF_STEP; i++)
    {
      gboolean is_players = is_play && i == 0;
      g_autoptr (NornTelling) telling = NULL;

      if (!query->tells_everyone && !is_players
          && norn_world_occurrence (voice->world, place, i).storyline != NORN_MAIN)
        continue;
      norn_voice_go_to (voice, place);
      telling = norn_voice_tell (voice, (NornAsking){ NORN_ASK_OCCURRENCE, .occurrence = i });
      if (telling == NULL || (telling->kind == NORN_TELLING_NAME && (has_story || is_players)))
        continue;
      if (lines->len == MAX_LINES_OF_STEP)
        add_line (lines, NORN_TALE_ASIDE, g_strdup ("…"));
      else
        add_line (lines,
                  telling->kind == NORN_TELLING_PROSE  ? NORN_TALE_PROSE
                  : telling->kind == NORN_TELLING_NAME ? NORN_TALE_ASIDE
                                                       : NORN_TALE_FAULT,
                  g_steal_pointer (&telling->text));
    }
}

/* A mark, since the window may speak another language than the game; NULL for what a player need
 * not hear. */
static const char *
get_news_mark (const NornQuestNews *news)
{
  NornQuestStatus before = news->before.status, after = news->after.status;

  if (after == NORN_QUEST_INACTIVE || (after == before && news->after.goal == news->before.goal))
    return NULL;
  if (after == NORN_QUEST_DONE)
    return "✓";
  if (after == NORN_QUEST_UNREACHABLE)
    return "✗";
  if (before == NORN_QUEST_INACTIVE)
    return "⚑";
  return before == NORN_QUEST_DONE || before == NORN_QUEST_UNREACHABLE
                 || news->after.goal != news->before.goal
             ? "↻"
             : NULL;
}

static void
tell_news (NornVoice *voice, guint32 realm, NornPlace place, GArray *lines)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));

  norn_list_quest_news (voice->world, place, all);
  for (guint i = 0; i < MIN (all->len, MAX_LINES_OF_STEP); i++)
    {
      const NornQuestNews *news = &g_array_index (all, NornQuestNews, i);
      const char *mark = get_news_mark (news);
      g_autofree char *name = NULL, *goal = NULL;

      if (mark == NULL || voice->program->questbook.quests.at[news->quest].declared.realm != realm)
        continue;
      norn_voice_go_to (voice, place);
      name = norn_voice_name_quest (voice, news->quest);
      if (g_str_equal (mark, "↻"))
        goal = norn_word_goal (voice, news->quest, news->after.goal);
      add_line (lines, NORN_TALE_NEWS,
                goal != NULL && *goal != '\0' ? g_strdup_printf ("%s %s: %s", mark, name, goal)
                                              : g_strdup_printf ("%s %s", mark, name));
    }
}

static gboolean
marks_time (const NornWorld *world, NornPlace place)
{
  return place.step == 0 || norn_world_step_info (world, place).kind == NORN_STEP_TICK;
}

/* NULL if there is nothing to tell. */
static NornTalePassage *
tell_step (NornVoice *voice, const NornTaleQuery *query, NornPlace place)
{
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (NornLine));
  NornStepInfo step = place.step > 0 ? norn_world_step_info (voice->world, place)
                                     : (NornStepInfo){ NORN_STEP_TICK };
  NornTalePassage *passage;

  g_array_set_clear_func (lines, clear_line);
  if (step.kind == NORN_STEP_TICK)
    {
      norn_voice_go_to (voice, place);
      add_line (lines, NORN_TALE_TIME, norn_voice_read_clock (voice));
    }
  else if (step.kind == NORN_STEP_PLAYED || step.kind == NORN_STEP_MOVED)
    add_line (lines, NORN_TALE_MOVE, name_move (voice, place, step));
  else if (step.event == NORN_NONE || step.kind == NORN_STEP_VOID_MOVE)
    add_line (lines, NORN_TALE_ASIDE, word_aside (voice->world, step));
  tell_occurrences (voice, query, place, step.kind == NORN_STEP_PLAYED, lines);
  tell_news (voice, query->realm, place, lines);
  if (lines->len == 0)
    return NULL;
  passage = g_atomic_rc_box_new (NornTalePassage);
  *passage = (NornTalePassage){ place.step, g_steal_pointer (&lines) };
  return passage;
}

static gboolean
opens_with_time (const NornTalePassage *passage)
{
  return passage != NULL && g_array_index (passage->lines, NornLine, 0).kind == NORN_TALE_TIME;
}

/* `*left` counts the told passages that have yet to be passed. */
static NornTalePassage *
find_told (const GPtrArray *told, guint *left, guint32 step)
{
  while (*left > 0 && ((NornTalePassage *) told->pdata[*left - 1])->step > step)
    --*left;
  return *left > 0 && ((NornTalePassage *) told->pdata[*left - 1])->step == step
             ? g_atomic_rc_box_acquire (told->pdata[*left - 1])
             : NULL;
}

NornTale
norn_write_tale (NornVoice *voice, NornTaleQuery query)
{
  NornPlace place = norn_world_place (voice->world);
  NornTale self = { g_ptr_array_new_with_free_func (unref_passage), place.step + 1,
                    place.step + 1 };
  g_autoptr (GPtrArray) newest_first = g_ptr_array_new ();
  guint left = query.told.passages != NULL ? query.told.passages->len : 0;
  const NornTalePassage *later = NULL;

  while (self.start > 0 && newest_first->len < query.most
         && !g_cancellable_is_cancelled (voice->cancellable))
    {
      gboolean is_told;
      NornTalePassage *passage;

      place.step = --self.start;
      is_told = query.told.start <= place.step && place.step < query.told.end;
      passage = is_told ? find_told (query.told.passages, &left, place.step) : NULL;
      /* Of years in which nothing is told only the last is kept, and now another may be last. */
      if (passage == NULL
          && (!is_told || (!opens_with_time (later) && marks_time (voice->world, place))))
        passage = tell_step (voice, &query, place);
      if (opens_with_time (passage) && passage->lines->len == 1 && opens_with_time (later))
        unref_passage (passage);
      else if (passage != NULL)
        {
          g_ptr_array_add (newest_first, passage);
          later = passage;
        }
    }
  for (guint i = newest_first->len; i > 0; i--)
    g_ptr_array_add (self.passages, newest_first->pdata[i - 1]);
  return self;
}

void
norn_tale_clear (NornTale *tale)
{
  g_clear_pointer (&tale->passages, g_ptr_array_unref);
}
