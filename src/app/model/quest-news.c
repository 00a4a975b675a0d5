#include "app/model/quest-news.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/drawing.h"
#include "compiler/quests/lookup.h"
#include "runtime/program.h"

static gboolean
is_rest_of (const NornWorld *world, NornPlan rest, NornPlan plan)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;

  if (rest.length > plan.length)
    return FALSE;
  if (rest.start + rest.length == plan.start + plan.length)
    return TRUE;
  for (guint32 i = 0; i < rest.length; i++)
    {
      NornMove move = norn_world_plan_move (world, rest, i);
      NornMove other = norn_world_plan_move (world, plan, plan.length - rest.length + i);

      if (move.action != other.action
          || memcmp (move.objects, other.objects,
                     norn_action_arity (book, move.action) * sizeof *move.objects)
                 != 0)
        return FALSE;
    }
  return TRUE;
}

static gint
compare_quests (gconstpointer a, gconstpointer b)
{
  guint32 first = ((const NornQuestNews *) a)->quest, second = ((const NornQuestNews *) b)->quest;

  return (first > second) - (first < second);
}

void
norn_list_quest_news (const NornWorld *world, NornPlace place, GArray *out_news)
{
  guint32 count, kept = 0;
  const NornQuestNews *told = norn_world_quest_news (world, place, &count);
  NornQuestNews *all;

  g_array_set_size (out_news, 0);
  g_array_append_vals (out_news, told, count);
  /* The sort is stable, so each quest's news stay in order. */
  g_array_sort (out_news, compare_quests);
  all = (NornQuestNews *) out_news->data;
  for (guint32 i = 0; i < count; i++)
    {
      NornQuestNews news = all[i];

      while (i + 1 < count && all[i + 1].quest == news.quest)
        news.after = all[++i].after;
      if (news.before.status != news.after.status || news.before.goal != news.after.goal
          || !is_rest_of (world, news.after.plan, news.before.plan))
        all[kept++] = news;
    }
  g_array_set_size (out_news, kept);
}

gboolean
norn_news_is_replan (const NornQuestNews *news)
{
  return news->before.status == news->after.status && news->before.goal == news->after.goal;
}

NornQuestNews
norn_news_of_standing (guint32 quest, NornStanding standing)
{
  return (NornQuestNews){ quest, { .goal = NORN_NONE }, standing };
}

static char *
title_standing (const NornWorld *world, guint32 quest, NornStanding standing)
{
  const char *status = norn_quest_status_text (standing.status);
  guint32 goals = norn_range_length (norn_world_program (world)->questbook.quests.at[quest].goals);

  if (standing.grounds == NORN_GROUNDS_WAITING)
    return g_strdup (_ ("planning…"));
  if (goals == 1 || standing.status == NORN_QUEST_INACTIVE
      || standing.status == NORN_QUEST_UNREACHABLE)
    return g_strdup (status);
  /* Translators: a quest's status, such as "reachable". */
  return g_strdup_printf (_ ("%s, goal %u of %u"), status, standing.goal + 1, goals);
}

char *
norn_news_title (const NornWorld *world, const NornQuestNews *news)
{
  guint32 steps = news->after.plan.length;

  return norn_news_is_replan (news) ? g_strdup_printf (
             ngettext ("replanned, %u step", "replanned, %u steps", steps), steps)
                                    : title_standing (world, news->quest, news->after);
}

char *
norn_news_text (const NornWorld *world, const NornQuestNews *news)
{
  g_autofree char *title = norn_news_title (world, news);
  g_autofree char *whole = norn_quest_text (norn_world_program (world), news->quest);
  g_autofree char *name = norn_shorten (whole);

  /* Translators: a quest and what became of it. */
  return g_strdup_printf (C_ ("quest", "%s: %s"), name, title);
}

const char *
norn_quest_status_icon (NornQuestStatus status)
{
  static const char *const icons[] = {
    [NORN_QUEST_INACTIVE] = "radio-symbolic",
    [NORN_QUEST_REACHABLE] = "norn-ending-symbolic",
    [NORN_QUEST_DONE] = "norn-tick-symbolic",
    [NORN_QUEST_UNREACHABLE] = "norn-cross-symbolic",
    [NORN_QUEST_UNKNOWN] = "dialog-question-symbolic",
  };

  return icons[status];
}

void
norn_show_quest_status (NornRow *row, NornQuestStatus status)
{
  static const char *const styles[] = {
    [NORN_QUEST_INACTIVE] = "quiet", [NORN_QUEST_REACHABLE] = "open",
    [NORN_QUEST_DONE] = "holds",     [NORN_QUEST_UNREACHABLE] = "fails",
    [NORN_QUEST_UNKNOWN] = "warns",
  };

  row->icon = norn_quest_status_icon (status);
  row->icon_label = norn_quest_status_text (status);
  row->style = styles[status];
}

const char *
norn_news_icon (const NornQuestNews *news)
{
  return norn_news_is_replan (news) ? "view-refresh-symbolic"
                                    : norn_quest_status_icon (news->after.status);
}

char *
norn_step_news_text (const NornWorld *world, NornPlace place, guint most)
{
  g_autoptr (GArray) told = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));
  GString *text = g_string_new (NULL);

  norn_list_quest_news (world, place, told);
  for (guint i = 0; i < MIN (told->len, most); i++)
    {
      g_autofree char *line = norn_news_text (world, &g_array_index (told, NornQuestNews, i));

      g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "", line);
    }
  if (told->len > most)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"), told->len - most);
  return g_string_free (text, told->len == 0);
}
