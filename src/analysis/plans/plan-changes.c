/* A replan mostly changes the head of a plan, so equal moves are paired from the end. */
#include "analysis/plans/plan-changes.h"

#include "compiler/quests/lookup.h"

typedef struct
{
  const NornWorld *world;
  NornPlan plan;
  GPtrArray *moves; /* as text */
} Listing;

static Listing
list_plan (const NornWorld *world, NornPlan plan)
{
  Listing listing = { world, plan, g_ptr_array_new_full (plan.length, g_free) };

  for (guint32 i = 0; i < plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, plan, i);

      g_ptr_array_add (listing.moves, norn_move_text (norn_world_program (world), &move));
    }
  return listing;
}

/* Of an N/A action or a wait. */
static gboolean
is_fulfilled (const NornWorld *world, NornMove head)
{
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  const NornAction *action = &book->actions.at[head.action];
  gboolean is_done = action->is_abstract;

  for (guint32 i = action->add.start; i < action->add.end && is_done; i++)
    {
      NornQuestFact fact;

      norn_atom_bind (book, &book->atoms.at[i], head.objects, &fact);
      is_done = norn_world_has_quest_fact (world, &fact);
    }
  return is_done;
}

/* The steps of `own` that have no partner in `other`, in order. */
static GArray *
list_unpaired (const Listing *own, const Listing *other)
{
  g_autoptr (GHashTable) spare = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *unpaired = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < other->moves->len; i++)
    {
      char *move = g_ptr_array_index (other->moves, i);

      g_hash_table_insert (
          spare, move, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (spare, move)) + 1));
    }
  for (guint32 i = own->moves->len; i-- > 0;)
    {
      char *move = g_ptr_array_index (own->moves, i);
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (spare, move));

      if (count > 0)
        g_hash_table_insert (spare, move, GUINT_TO_POINTER (count - 1));
      else
        g_array_append_val (unpaired, i);
    }
  for (guint i = 0; i < unpaired->len / 2; i++)
    {
      guint32 *steps = &g_array_index (unpaired, guint32, 0), early = steps[i];

      steps[i] = steps[unpaired->len - 1 - i];
      steps[unpaired->len - 1 - i] = early;
    }
  return unpaired;
}

/* Whether `after` is `before` without its spent steps. */
static gboolean
is_rest_of (const Listing *after, const Listing *before, const gboolean *is_spent)
{
  guint32 kept = 0;

  for (guint32 i = 0; i < before->moves->len; i++)
    if (!is_spent[i]
        && (kept == after->moves->len
            || !g_str_equal (g_ptr_array_index (after->moves, kept++),
                             g_ptr_array_index (before->moves, i))))
      return FALSE;
  return kept == after->moves->len;
}

static NornPlanChanges *
compare (const Listing *before, const Listing *after, NornStanding old, gboolean has_new_goal)
{
  const NornWorld *world = before->world;
  const char *made = norn_world_step_info (world, norn_world_place (world)).statement;
  g_autoptr (GArray) lost = list_unpaired (before, after);
  g_autoptr (NornPlanChanges) changes = g_new (NornPlanChanges, 1);
  g_autofree gboolean *is_spent = g_new0 (gboolean, before->moves->len);
  gboolean has_spent = FALSE;

  *changes = (NornPlanChanges){ old.goal, list_unpaired (after, before),
                                g_array_new (FALSE, FALSE, sizeof (NornMove)) };
  for (guint i = 0; i < lost->len; i++)
    {
      guint32 step = g_array_index (lost, guint32, i);
      NornMove move = norn_world_plan_move (world, before->plan, step);

      if (norn_program_move_awaits (norn_world_program (world), &move, NULL)
          && is_fulfilled (world, move))
        is_spent[step] = TRUE;
      else if (!has_spent
               && (g_strcmp0 (g_ptr_array_index (before->moves, step), made) == 0
                   || (step == 0 && is_fulfilled (world, move))))
        has_spent = is_spent[step] = TRUE;
      else
        g_array_append_val (changes->dropped, move);
    }
  return has_new_goal || !is_rest_of (after, before, is_spent) ? g_steal_pointer (&changes) : NULL;
}

NornPlanChanges *
norn_plan_changes_new (const NornWorld *world, guint32 quest)
{
  NornStanding now = norn_world_standing (world, quest), old = now;
  NornPlanChanges *changes;
  Listing before, after;
  guint32 count;
  const NornQuestNews *news = norn_world_quest_news (world, norn_world_place (world), &count);

  while (count-- > 0)
    if (news[count].quest == quest)
      old = news[count].before;
  if (old.status != NORN_QUEST_REACHABLE || now.status != NORN_QUEST_REACHABLE
      || old.plan.start + old.plan.length == now.plan.start + now.plan.length)
    return NULL;
  before = list_plan (world, old.plan);
  after = list_plan (world, now.plan);
  changes = compare (&before, &after, old, old.goal != now.goal);
  g_ptr_array_unref (before.moves);
  g_ptr_array_unref (after.moves);
  return changes;
}

void
norn_plan_changes_free (NornPlanChanges *self)
{
  g_array_unref (self->added);
  g_array_unref (self->dropped);
  g_free (self);
}
