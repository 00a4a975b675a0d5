/* A condition's provider is the step since which it has been met. Every step that would undo the
 * condition must stay out from between the two, so it is put before the provider or after the user,
 * whichever the plan does. It is enough to link each such step to the nearest users before it and
 * the nearest provider after it: the links to the others follow from those.
 *
 * What rules derive may depend on any of the steps that write what they read, so those keep their
 * order. Each derived fact then comes and goes with the same step in every order, as an effect
 * does.
 */
#include "analysis/plans/plan-graph.h"

#include "analysis/plans/plan-trace.h"
#include "compiler/quests/lookup.h"

/* Of one condition: the steps that rely on its last provider, and those that undid it since. */
typedef struct
{
  GSList *users, *undoers;
} Reliance;

typedef struct
{
  NornPlanGraph *graph;
  NornPlanTrace *trace;
  guint32 quest, count;
  guint32 last_swaying; /* a step, or NORN_NONE */
  GArray *reliances;    /* two for each of the trace's facts */
  GArray *links;
  guint32 *link_between; /* in `links`, plus one; a row for each step */
  guint8 *is_opened;     /* by quest */
} Builder;

static void
clear_reliance (gpointer data)
{
  Reliance *reliance = data;

  g_clear_slist (&reliance->users, NULL);
  g_clear_slist (&reliance->undoers, NULL);
}

static Reliance *
find_reliance (Builder *self, const NornTracedFact *traced, gboolean is_negated)
{
  g_array_set_size (self->reliances, 2 * self->trace->facts->len);
  return &g_array_index (self->reliances, Reliance, 2 * traced->number + (is_negated != FALSE));
}

static gboolean
is_in_stretch (const Builder *self, guint32 step)
{
  return self->graph->steps.start <= step && step < self->graph->steps.end;
}

static void
add_link (Builder *self, NornPlanLink link)
{
  guint32 first = self->graph->steps.start, *known;

  if (!is_in_stretch (self, link.from) || !is_in_stretch (self, link.to) || link.from == link.to)
    return;
  known = &self->link_between[(gsize) (link.from - first) * self->count + link.to - first];
  if (*known == 0)
    *known = g_array_append_val (self->links, link)->len;
  else if (link.kind < g_array_index (self->links, NornPlanLink, *known - 1).kind)
    g_array_index (self->links, NornPlanLink, *known - 1) = link;
}

static void
add_needs (Builder *self, guint32 step, NornRange atoms, const guint32 *objects)
{
  for (guint32 i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &self->trace->book->atoms.at[i];
      const NornTracedFact *traced = norn_plan_trace_look_up (self->trace, atom, objects);
      NornPlanNeed need = { step,
                            traced->since,
                            { traced->fact, atom->is_negated, traced->is_derived } };
      Reliance *reliance = find_reliance (self, traced, atom->is_negated);

      for (const GSList *undoer = reliance->undoers; undoer != NULL; undoer = undoer->next)
        add_link (self, (NornPlanLink){ GPOINTER_TO_UINT (undoer->data), need.provider,
                                        NORN_LINK_UNDOES, need.condition });
      if (reliance->undoers != NULL)
        clear_reliance (reliance);
      if (!is_in_stretch (self, step))
        continue;
      reliance->users = g_slist_prepend (reliance->users, GUINT_TO_POINTER (step));
      add_link (self, (NornPlanLink){ need.provider, step, NORN_LINK_PROVIDES, need.condition });
      g_array_append_val (self->graph->needs, need);
    }
}

static void
add_threats (Builder *self, guint32 step)
{
  for (guint i = 0; i < self->trace->effects->len; i++)
    {
      const NornTracedFact *traced = g_ptr_array_index (self->trace->effects, i);
      NornCondition undone = { traced->fact, traced->holds };
      Reliance *reliance = find_reliance (self, traced, undone.is_negated);

      for (const GSList *user = reliance->users; user != NULL; user = user->next)
        add_link (self,
                  (NornPlanLink){ GPOINTER_TO_UINT (user->data), step, NORN_LINK_USES, undone });
      reliance->undoers = g_slist_prepend (reliance->undoers, GUINT_TO_POINTER (step));
    }
}

/* The subquests that the next step could open, or has. */
static GArray *
list_ready_subquests (Builder *self)
{
  const NornQuestbook *book = self->trace->book;
  GArray *ready = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (NornRange range = book->quests.at[self->quest].subquests; range.start < range.end;
       range.start++)
    {
      guint32 subquest = book->indices.at[range.start];
      NornQuestStatus status = norn_world_standing (self->trace->world, subquest).status;

      if (!self->is_opened[subquest] && status != NORN_QUEST_DONE
          && (status != NORN_QUEST_INACTIVE
              || norn_plan_trace_meets (self->trace, book->quests.at[subquest].preconditions,
                                        NULL)))
        g_array_append_val (ready, subquest);
    }
  return ready;
}

static void
take_step (Builder *self, guint32 step, const NornMove *move)
{
  const NornQuestbook *book = self->trace->book;
  g_autoptr (GArray) ready =
      norn_action_delegates (&book->actions.at[move->action]) ? list_ready_subquests (self) : NULL;

  norn_plan_trace_advance (self->trace);
  if (norn_plan_trace_sways (self->trace, move))
    {
      add_link (self, (NornPlanLink){ self->last_swaying, step, NORN_LINK_SWAYS });
      self->last_swaying = step;
    }
  for (guint i = 0; ready != NULL && i < ready->len; i++)
    {
      NornPlanSubquest opened = { step, g_array_index (ready, guint32, i) };
      NornRange goals = book->quests.at[opened.quest].goals;

      while (goals.start < goals.end
             && !norn_plan_trace_meets (self->trace, book->goals.at[goals.start].atoms, NULL))
        goals.start++;
      self->is_opened[opened.quest] = goals.start < goals.end;
      if (self->is_opened[opened.quest] && is_in_stretch (self, step))
        g_array_append_val (self->graph->subquests, opened);
    }
}

/* Links lead forward, so a later step's reach is whole before an earlier one needs it. */
static void
reduce (Builder *self)
{
  gsize count = self->count;
  g_autofree guint8 *reaches = g_new0 (guint8, count * count);

  for (gsize from = count; from-- > 0;)
    for (gsize to = from + 1; to < count; to++)
      {
        guint32 known = self->link_between[from * count + to];
        NornPlanLink *link =
            known > 0 ? &g_array_index (self->links, NornPlanLink, known - 1) : NULL;

        if (link == NULL)
          continue;
        link->is_implied = reaches[from * count + to];
        for (gsize later = to; later < count && !link->is_implied; later++)
          reaches[from * count + later] |= later == to || reaches[to * count + later];
      }
  for (gsize pair = 0; pair < count * count; pair++)
    if (self->link_between[pair] > 0)
      {
        NornPlanLink link = g_array_index (self->links, NornPlanLink, self->link_between[pair] - 1);

        if (!link.is_implied || link.kind == NORN_LINK_PROVIDES)
          g_array_append_val (self->graph->links, link);
      }
}

/* A step after the stretch may rely on one within it, and so force an order there. */
static void
follow_plan (Builder *self)
{
  const NornQuestbook *book = self->trace->book;
  NornStanding standing = norn_world_standing (self->trace->world, self->quest);

  for (guint32 step = 0; step < standing.plan.length; step++)
    {
      NornMove move = norn_world_plan_move (self->trace->world, standing.plan, step);

      if (step >= self->graph->steps.start)
        add_needs (self, step, book->actions.at[move.action].pre, move.objects);
      take_step (self, step, &move);
      if (is_in_stretch (self, step))
        add_threats (self, step);
    }
  add_needs (self, standing.plan.length,
             book->goals.at[book->quests.at[self->quest].goals.start + standing.goal].atoms, NULL);
}

NornPlanGraph *
norn_plan_graph_new (NornWorld *world, guint32 quest, NornRange steps)
{
  NornPlanGraph *graph = g_new (NornPlanGraph, 1);
  guint32 count = norn_range_length (steps);
  g_autoptr (NornPlanTrace) trace = norn_plan_trace_new (world, quest);
  g_autoptr (GArray) reliances = g_array_new (FALSE, TRUE, sizeof (Reliance));
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (NornPlanLink));
  g_autofree guint32 *link_between = g_new0 (guint32, (gsize) count * count);
  g_autofree guint8 *is_opened = g_new0 (guint8, trace->book->quests.count);
  Builder builder = { graph,     trace, quest,        count,    NORN_NONE,
                      reliances, links, link_between, is_opened };

  *graph = (NornPlanGraph){ steps, g_array_new (FALSE, FALSE, sizeof (NornPlanNeed)),
                            g_array_new (FALSE, FALSE, sizeof (NornPlanLink)),
                            g_array_new (FALSE, FALSE, sizeof (NornPlanSubquest)) };
  g_array_set_clear_func (reliances, clear_reliance);
  follow_plan (&builder);
  reduce (&builder);
  return graph;
}

void
norn_plan_graph_free (NornPlanGraph *self)
{
  g_array_unref (self->needs);
  g_array_unref (self->links);
  g_array_unref (self->subquests);
  g_free (self);
}

char *
norn_condition_text (const NornProgram *program, const NornCondition *condition)
{
  g_autofree char *fact = norn_quest_fact_text (program, &condition->fact);

  return g_strconcat (condition->is_negated ? "~" : "", fact, NULL);
}
