#include "app/quests/plan-diagram.h"

#include <glib/gi18n.h>

#include "app/quests/plan-words.h"
#include "compiler/quests/lookup.h"

/* In pixels. The steps of a row share its room. */
#define ROW_ROOM 380
#define MIN_ROOM 104
#define MIN_WIDTH 116
#define MAX_LINES 4
#define MAX_GOAL_FACTS 2

typedef struct
{
  const NornWorld *world;
  NornStanding standing;
  guint32 quest;
  const NornPlanGraph *graph;
  const NornPlanChanges *changes;
  NornCanvas *canvas;
  NornDiagram *diagram;
  guint *ranks, *widths; /* by node: its row; and by row, how many nodes it has */
} Drafter;

/* A step that has its row to itself gets one long line, so that more of a plan is in sight. A
 * zero-width space lets a line break after the action's name. */
static void
add_node (Drafter *self, NornDiagramNode node, guint in_row)
{
  guint room = MAX (ROW_ROOM / in_row, MIN_ROOM), lines;
  guint width = norn_canvas_measure_title (self->canvas, node.title, room, &lines);

  if (lines > 1 || width > room)
    {
      GString *title = g_string_new (node.title);

      g_string_replace (title, "(", "\u200b(", 0);
      g_free (node.title);
      node.title = g_string_free (title, FALSE);
      width = norn_canvas_measure_title (self->canvas, node.title, room, &lines);
    }
  norn_diagram_add_node (self->diagram, node, CLAMP (width, MIN_WIDTH, ROW_ROOM + MIN_ROOM),
                         MIN (lines, MAX_LINES));
}

static char *
word_goal (const Drafter *self)
{
  const NornProgram *program = norn_world_program (self->world);
  const NornQuestbook *book = &program->questbook;
  NornRange atoms =
      book->goals.at[book->quests.at[self->quest].goals.start + self->standing.goal].atoms;
  guint32 count = norn_range_length (atoms);
  GString *text = g_string_new (NULL);

  if (count > MAX_GOAL_FACTS)
    g_string_printf (text, ngettext ("%u fact", "%u facts", count), count);
  for (guint32 i = 0; i < count && count <= MAX_GOAL_FACTS; i++)
    {
      NornCondition condition = { .is_negated = book->atoms.at[atoms.start + i].is_negated };
      g_autofree char *fact = NULL;

      norn_atom_bind (book, &book->atoms.at[atoms.start + i], NULL, &condition.fact);
      fact = norn_condition_text (program, &condition);
      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", fact);
    }
  return g_string_free (text, FALSE);
}

static void
add_step (Drafter *self, guint32 step)
{
  const NornProgram *program = norn_world_program (self->world);
  NornPlan plan = self->standing.plan;
  guint rank = self->ranks[step - self->graph->steps.start];
  guint32 subquest = norn_plan_find_subquest (self->graph, step);
  gboolean is_new = norn_plan_step_is_new (self->changes, step);
  NornDiagramNode node = {
    .key = g_strdup_printf ("%u", step),
    .description = norn_describe_plan_step (self->world, plan, self->graph, step),
    .look = { .state = NORN_NODE_LIVE, .is_final = step == plan.length },
  };

  if (step == plan.length)
    {
      node.title = word_goal (self);
      node.right_badge = g_strdup (_ ("goal"));
    }
  else
    {
      NornMove move = norn_world_plan_move (self->world, plan, step);
      const char *kind = subquest != NORN_NONE                                    ? _ ("+ subquest")
                         : norn_program_move_awaits (program, &move, NULL)        ? _ ("waits")
                         : program->questbook.actions.at[move.action].is_abstract ? "N/A"
                                                                                  : NULL;

      node.title = norn_move_text (program, &move);
      node.left_badge = step == 0 ? g_strdup (_ ("1 · next")) : g_strdup_printf ("%u", step + 1);
      node.right_badge = g_strdup (kind != NULL ? kind : is_new ? _ ("new") : NULL);
      node.look.state = kind != NULL ? NORN_NODE_HUB : NORN_NODE_LIVE;
      node.look.glow = step == 0 ? 1 : is_new ? 0.2F : 0;
    }
  add_node (self, node, self->widths[rank]);
}

/* It lies beyond every step that has no link on that side. */
static void
add_stand_in (Drafter *self, guint32 nearest, char *title, gboolean is_before)
{
  guint count = norn_range_length (self->graph->steps), own = self->diagram->nodes->len;
  g_autofree guint8 *is_linked = g_new0 (guint8, count);

  add_node (self,
            (NornDiagramNode){ g_strdup_printf ("%u", nearest), title, .left_badge = g_strdup ("+"),
                               .description = g_strdup (title), .look.state = NORN_NODE_HUB },
            1);
  for (guint i = 0; i < self->graph->links->len; i++)
    {
      const NornPlanLink *link = &g_array_index (self->graph->links, NornPlanLink, i);

      is_linked[(is_before ? link->to : link->from) - self->graph->steps.start] = TRUE;
    }
  for (guint node = 0; node < count; node++)
    if (!is_linked[node])
      norn_diagram_add_edge (self->diagram,
                             (NornGraphEdge){ is_before ? own : node, is_before ? node : own },
                             NORN_STROKE_LOWERS, NULL);
}

static void
add_link (Drafter *self, const NornPlanLink *link)
{
  const NornProgram *program = norn_world_program (self->world);
  guint32 first = self->graph->steps.start;

  norn_diagram_add_edge (self->diagram,
                         (NornGraphEdge){ link->from - first, link->to - first,
                                          link->is_implied ? NORN_EDGE_LOOSE : NORN_EDGE_FORWARD },
                         link->kind == NORN_LINK_PROVIDES ? NORN_STROKE_PLAIN : NORN_STROKE_LOWERS,
                         norn_describe_plan_link (program, self->standing.plan, link));
  if (link->kind == NORN_LINK_PROVIDES && !link->is_implied)
    norn_diagram_label_last_edge (self->diagram, norn_condition_text (program, &link->condition));
}

NornDiagram *
norn_plan_diagram_new (NornCanvas *canvas, const NornWorld *world, guint32 quest,
                       const NornPlanGraph *graph, const NornPlanChanges *changes)
{
  NornRange steps = graph->steps;
  guint count = norn_range_length (steps);
  g_autofree guint *ranks = g_new0 (guint, count), *widths = g_new0 (guint, count);
  Drafter self = { world,  norn_world_standing (world, quest),     quest, graph, changes,
                   canvas, norn_diagram_new (NORN_GRAPH_STEPWISE), ranks, widths };

  for (guint i = 0; i < graph->links->len; i++)
    {
      const NornPlanLink *link = &g_array_index (graph->links, NornPlanLink, i);

      ranks[link->to - steps.start] =
          MAX (ranks[link->to - steps.start], ranks[link->from - steps.start] + 1);
    }
  for (guint node = 0; node < count; node++)
    widths[ranks[node]]++;
  for (guint32 step = steps.start; step < steps.end; step++)
    add_step (&self, step);
  for (guint i = 0; i < graph->links->len; i++)
    add_link (&self, &g_array_index (graph->links, NornPlanLink, i));
  if (steps.start > 0)
    add_stand_in (&self, steps.start - 1, g_strdup_printf (_ ("Steps 1 to %u"), steps.start), TRUE);
  if (steps.end <= self.standing.plan.length)
    add_stand_in (
        &self, steps.end,
        g_strdup_printf (_ ("On from step %u of %u"), steps.end + 1, self.standing.plan.length),
        FALSE);
  return self.diagram;
}

guint32
norn_plan_find_subquest (const NornPlanGraph *graph, guint32 step)
{
  for (guint i = 0; i < graph->subquests->len; i++)
    if (g_array_index (graph->subquests, NornPlanSubquest, i).step == step)
      return g_array_index (graph->subquests, NornPlanSubquest, i).quest;
  return NORN_NONE;
}

static gint
compare_steps (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *) a > *(const guint32 *) b)
         - (*(const guint32 *) a < *(const guint32 *) b);
}

gboolean
norn_plan_step_is_new (const NornPlanChanges *changes, guint32 step)
{
  return changes != NULL && g_array_binary_search (changes->added, &step, compare_steps, NULL);
}
