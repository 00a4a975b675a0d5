#include "app/quests/plan-words.h"

#include <glib/gi18n.h>

#include "compiler/quests/lookup.h"

#define MAX_LINES 7
#define MAX_NAMED_MOVES 3

static char *
name_step (NornPlan plan, guint32 step)
{
  return step < plan.length ? g_strdup_printf (_ ("step %u"), step + 1) : g_strdup (_ ("the goal"));
}

/* A move as text, or "Goal". */
static char *
write_step (const NornWorld *world, NornPlan plan, guint32 step)
{
  NornMove move;

  if (step >= plan.length)
    return g_strdup (_ ("Goal"));
  move = norn_world_plan_move (world, plan, step);
  return norn_move_text (norn_world_program (world), &move);
}

char *
norn_describe_plan_step (const NornWorld *world, NornPlan plan, const NornPlanGraph *graph,
                         guint32 step)
{
  g_autofree char *title = write_step (world, plan, step);
  GString *text = g_string_new (title);
  guint lines = 0;

  for (guint i = 0; i < graph->needs->len; i++)
    {
      const NornPlanNeed *need = &g_array_index (graph->needs, NornPlanNeed, i);
      g_autofree char *condition = NULL, *other = NULL;

      if (need->provider == NORN_NONE || (need->step != step && need->provider != step)
          || lines++ >= MAX_LINES)
        continue;
      condition = norn_condition_text (norn_world_program (world), &need->condition);
      other = name_step (plan, need->step == step ? need->provider : need->step);
      g_string_append_c (text, '\n');
      g_string_append_printf (
          text, need->step == step ? _ ("Needs %s from %s") : _ ("Provides %s for %s"), condition,
          other);
    }
  if (lines > MAX_LINES)
    g_string_append (text, "\n…");
  return g_string_free (text, FALSE);
}

char *
norn_describe_plan_link (const NornProgram *program, NornPlan plan, const NornPlanLink *link)
{
  g_autofree char *target = name_step (plan, link->to), *condition = NULL;

  if (link->kind == NORN_LINK_SWAYS)
    return g_strdup_printf (_ ("Step %u comes before %s, since both change what rules read"),
                            link->from + 1, target);
  condition = norn_condition_text (program, &link->condition);
  if (link->kind == NORN_LINK_PROVIDES && link->condition.is_derived)
    return g_strdup_printf (_ ("Through rules, step %u provides %s for %s"), link->from + 1,
                            condition, target);
  return g_strdup_printf (link->kind == NORN_LINK_PROVIDES ? _ ("Step %u provides %s for %s")
                          : link->kind == NORN_LINK_USES
                              ? _ ("Step %u needs %s, which %s undoes")
                              : _ ("Step %u undoes %s, which %s brings back"),
                          link->from + 1, condition, target);
}

/* Takes `move`. False once enough of `count` have been named. */
static gboolean
name_move (GString *text, char *move, guint index, guint count)
{
  g_string_append (text, index > 0 ? ", " : " ");
  g_string_append (text, move);
  g_free (move);
  if (index + 1 == MAX_NAMED_MOVES && count > MAX_NAMED_MOVES)
    g_string_append (text, ", …");
  return index + 1 < MIN (count, MAX_NAMED_MOVES);
}

char *
norn_describe_plan_changes (const NornWorld *world, guint32 quest, const NornPlanChanges *changes)
{
  NornStanding standing = norn_world_standing (world, quest);
  guint added = changes->added->len, dropped = changes->dropped->len;
  GString *text = g_string_new (NULL);

  if (changes->old_goal != standing.goal)
    g_string_printf (text, _ ("Replanned for goal %u in place of goal %u."), standing.goal + 1,
                     changes->old_goal + 1);
  else
    g_string_assign (text, added + dropped > 0 ? _ ("Replanned.")
                                               : _ ("Replanned: the same steps in another order."));
  if (added > 0)
    g_string_append_printf (g_string_append_c (text, ' '),
                            ngettext ("%u step added:", "%u steps added:", added), added);
  for (guint i = 0;
       added > 0
       && name_move (text,
                     write_step (world, standing.plan, g_array_index (changes->added, guint32, i)),
                     i, added);)
    i++;
  if (dropped > 0)
    g_string_append_printf (g_string_append_c (text, added > 0 ? '\n' : ' '),
                            ngettext ("%u step dropped:", "%u steps dropped:", dropped), dropped);
  for (guint i = 0; dropped > 0
                    && name_move (text,
                                  norn_move_text (norn_world_program (world),
                                                  &g_array_index (changes->dropped, NornMove, i)),
                                  i, dropped);)
    i++;
  return g_string_free (text, FALSE);
}
