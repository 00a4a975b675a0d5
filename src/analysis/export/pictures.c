#include "analysis/export/pictures.h"

#include <glib/gi18n-lib.h>

#include "analysis/catch-up.h"
#include "analysis/dependencies.h"
#include "analysis/network/map.h"
#include "analysis/plans/plan-graph.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"

#define MAX_PLAN_STEPS 200

const char *
norn_arrow_colour (NornArrowKind kind)
{
  static const char *const colours[NORN_N_ARROWS] = { "#3d3846", "#c01c28", "#1b7a4d", "#9c6e03" };

  return colours[kind];
}

static void
clear_node (gpointer data)
{
  g_free (((NornPictureNode *) data)->title);
  g_free (((NornPictureNode *) data)->note);
}

static void
clear_arrow (gpointer data)
{
  g_free (((NornPictureArrow *) data)->label);
}

static void
free_picture (gpointer data)
{
  NornPicture *picture = data;

  g_free (picture->title);
  g_array_unref (picture->nodes);
  g_array_unref (picture->arrows);
  g_free (picture);
}

static NornPicture *
add_picture (GPtrArray *pictures, const char *title, NornGraphDirection direction)
{
  NornPicture *picture = g_new (NornPicture, 1);

  *picture = (NornPicture){ g_strdup (title), direction,
                            .nodes = g_array_new (FALSE, FALSE, sizeof (NornPictureNode)),
                            .arrows = g_array_new (FALSE, FALSE, sizeof (NornPictureArrow)) };
  g_array_set_clear_func (picture->nodes, clear_node);
  g_array_set_clear_func (picture->arrows, clear_arrow);
  g_ptr_array_add (pictures, picture);
  return picture;
}

static void
add_node (NornPicture *picture, NornOutlineKind outline, const char *title, const char *note)
{
  NornPictureNode node = { g_strdup (title), g_strdup (note), outline };

  g_array_append_val (picture->nodes, node);
}

typedef struct
{
  NornArrowKind kind;
  const char *meaning; /* not yet translated */
} Sense;

static void
add_arrow (NornPicture *picture, NornGraphEdge ends, Sense sense, const char *label)
{
  NornPictureArrow arrow = { ends, sense.kind, g_strdup (label) };

  picture->legend[sense.kind] = _ (sense.meaning);
  g_array_append_val (picture->arrows, arrow);
}

static void
add_network_node (NornPicture *picture, const NornNetwork *network, guint32 node)
{
  static const struct
  {
    NornOutlineKind outline;
    const char *note;
  } junctions[] = {
    [NORN_JUNCTION_HUB] = { NORN_OUTLINE_QUIET },
    [NORN_JUNCTION_RULES] = { NORN_OUTLINE_RULES },
    [NORN_JUNCTION_QUEST] = { NORN_OUTLINE_QUEST, N_ ("quest") },
    [NORN_JUNCTION_TICK] = { NORN_OUTLINE_QUIET, N_ ("clock") },
    [NORN_JUNCTION_BEGINNING] = { NORN_OUTLINE_QUIET, N_ ("storyline") },
  };
  const NornJunction *junction = norn_network_junction (network, node);
  const char *name = norn_network_node_name (network, node);
  NornEventTrigger trigger = norn_network_node_trigger (network, node);

  if (junction != NULL)
    add_node (picture, junctions[junction->kind].outline, name,
              junctions[junction->kind].note != NULL ? _ (junctions[junction->kind].note) : NULL);
  else
    add_node (picture,
              network->program->events.at[node].ends ? NORN_OUTLINE_FINAL : NORN_OUTLINE_BOX, name,
              trigger == NORN_TRIGGER_PLAYER ? _ ("player")
              : trigger == NORN_TRIGGER_AUTO ? _ ("auto")
                                             : NULL);
}

static void
draw_events (GPtrArray *pictures, NornCompilation *compilation)
{
  static const Sense senses[] = {
    [NORN_LINK_ENABLES] = { NORN_ARROW_PLAIN, N_ ("Enables") },
    [NORN_LINK_CHANGES] = { NORN_ARROW_PLAIN, N_ ("Enables") },
    [NORN_LINK_BLOCKS] = { NORN_ARROW_BAR, N_ ("Blocks") },
    [NORN_LINK_LIKELIER] = { NORN_ARROW_DASHED, N_ ("Likelier") },
    [NORN_LINK_LESS_LIKELY] = { NORN_ARROW_DOTTED, N_ ("Less likely") },
  };
  g_autoptr (NornNetwork) network = norn_network_new (compilation);
  g_autoptr (NornNetworkMap) map =
      norn_network_map_new (network, (NornNetworkScope){ NORN_NONE, NORN_NONE });
  NornPicture *picture = add_picture (pictures, _ ("Events"), map->direction);

  for (guint i = 0; i < map->nodes->len; i++)
    add_network_node (picture, network, norn_network_map_node (map, i));
  for (guint i = 0; i < map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (map, i);

      add_arrow (picture, (NornGraphEdge){ edge->from, edge->to, edge->role, edge->span },
                 senses[edge->kind], norn_network_map_label_edge (map, i));
    }
}

static void
draw_rules (GPtrArray *pictures, NornCompilation *compilation)
{
  static const Sense senses[NORN_N_DEPENDENCY_KINDS] = {
    [NORN_DEPENDENCY_PLAIN] = { NORN_ARROW_PLAIN, N_ ("Plain") },
    [NORN_DEPENDENCY_NEGATED] = { NORN_ARROW_DOTTED, N_ ("Negated") },
    [NORN_DEPENDENCY_AGGREGATED] = { NORN_ARROW_DASHED, N_ ("Aggregated") },
    [NORN_DEPENDENCY_OVERRIDING] = { NORN_ARROW_BAR, N_ ("Overrides") },
  };
  g_autoptr (NornDependencies) dependencies = norn_dependencies_new (compilation);
  g_autofree guint *nodes = g_new0 (guint, dependencies->relations->len);
  g_autofree bool *is_read = g_new0 (bool, dependencies->relations->len);
  NornPicture *picture = NULL;

  for (guint i = 0; i < dependencies->links->len; i++)
    is_read[g_array_index (dependencies->links, NornDependency, i).from] = true;
  for (guint i = 0; i < dependencies->relations->len; i++)
    {
      const NornDependent *relation = norn_dependencies_relation (dependencies, i);

      if (relation->is_hidden
          || (!relation->is_derived && !is_read[i] && dependencies->links->len > 0))
        continue;
      if (picture == NULL)
        picture = add_picture (pictures, _ ("Rules"), NORN_GRAPH_RIGHTWARD);
      nodes[i] = picture->nodes->len;
      add_node (picture, relation->is_derived ? NORN_OUTLINE_RULES : NORN_OUTLINE_QUIET,
                relation->name, NULL);
    }
  for (guint i = 0; picture != NULL && i < dependencies->links->len; i++)
    {
      const NornDependency *link = &g_array_index (dependencies->links, NornDependency, i);

      add_arrow (picture, (NornGraphEdge){ nodes[link->from], nodes[link->to] }, senses[link->kind],
                 NULL);
    }
}

static void
draw_quests (GPtrArray *pictures, const NornWorld *world)
{
  const NornProgram *program = norn_world_program (world);
  const NornQuestbook *book = &program->questbook;
  NornPicture *picture = add_picture (pictures, _ ("Quests"), NORN_GRAPH_RIGHTWARD);

  for (guint32 quest = 0; quest < book->quests.count; quest++)
    {
      g_autofree char *name = norn_quest_text (program, quest);
      NornRange subquests = book->quests.at[quest].subquests;

      add_node (picture, NORN_OUTLINE_QUEST, name,
                norn_quest_status_text (norn_world_standing (world, quest).status));
      for (guint32 i = subquests.start; i < subquests.end; i++)
        add_arrow (picture, (NornGraphEdge){ quest, book->indices.at[i] },
                   (Sense){ NORN_ARROW_PLAIN, N_ ("Subquest") }, NULL);
    }
}

static void
add_step (NornPicture *picture, const NornWorld *world, NornPlan plan, guint32 step)
{
  const NornProgram *program = norn_world_program (world);
  NornMove move = norn_world_plan_move (world, plan, step);
  g_autofree char *text = norn_move_text (program, &move);
  g_autofree char *title = g_strdup_printf ("%u. %s", step + 1, text);

  add_node (picture,
            program->questbook.actions.at[move.action].is_abstract ? NORN_OUTLINE_QUIET
                                                                   : NORN_OUTLINE_BOX,
            title, NULL);
}

static void
draw_plan (GPtrArray *pictures, NornWorld *world, guint32 quest)
{
  static const Sense provides = { NORN_ARROW_PLAIN, N_ ("Provides") },
                     precedes = { NORN_ARROW_DOTTED, N_ ("Must come before") };
  const NornProgram *program = norn_world_program (world);
  NornPlan plan = norn_world_standing (world, quest).plan;
  gboolean is_whole = plan.length <= MAX_PLAN_STEPS;
  NornRange steps = { 0, is_whole ? plan.length + 1 : MAX_PLAN_STEPS };
  g_autoptr (NornPlanGraph) graph = norn_plan_graph_new (world, quest, steps);
  g_autofree char *name = norn_quest_text (program, quest);
  g_autofree char *title = is_whole ? g_strdup_printf (_ ("The plan of %s"), name)
                                    : g_strdup_printf (_ ("The plan of %s: steps 1 to %u of %u"),
                                                       name, steps.end, plan.length);
  NornPicture *picture = add_picture (pictures, title, NORN_GRAPH_DOWNWARD);

  for (guint32 step = 0; step < steps.end; step++)
    if (step < plan.length)
      add_step (picture, world, plan, step);
    else
      add_node (picture, NORN_OUTLINE_FINAL, _ ("Goal"), NULL);
  for (guint i = 0; i < graph->links->len; i++)
    {
      const NornPlanLink *link = &g_array_index (graph->links, NornPlanLink, i);
      gboolean is_provided = link->kind == NORN_LINK_PROVIDES;
      g_autofree char *label = is_provided ? norn_condition_text (program, &link->condition) : NULL;

      if (!link->is_implied)
        add_arrow (picture, (NornGraphEdge){ link->from, link->to },
                   is_provided ? provides : precedes, label);
    }
}

static gboolean
plan_quests (const NornExportRequest *request, NornOutput *output)
{
  NornStatus status = norn_catch_up_until_cancelled (request->world, request->cancellable);
  gboolean is_fault = status == NORN_FAULT || status == NORN_REFUSED;
  g_autofree char *fault = is_fault ? norn_describe_fault (request->world) : NULL;

  if (status != NORN_OK)
    norn_output_refuse (output, is_fault ? norn_locate_fault (request->world) : (NornSpan){ 0 },
                        is_fault ? fault : _ ("There is not enough memory."), "%s",
                        _ ("The quests cannot be planned"));
  return status == NORN_OK;
}

GPtrArray *
norn_draw_pictures (const NornExportRequest *request, NornOutput *output)
{
  GPtrArray *pictures = g_ptr_array_new_with_free_func (free_picture);
  const NornProgram *program = request->compilation->program;
  guint32 quests = norn_program_count_quests (program);

  if (program->events.count > 0)
    draw_events (pictures, request->compilation);
  draw_rules (pictures, request->compilation);
  if (quests > 0 && plan_quests (request, output))
    {
      draw_quests (pictures, request->world);
      for (guint32 quest = 0; quest < quests; quest++)
        if (norn_world_standing (request->world, quest).plan.length > 0)
          draw_plan (pictures, request->world, quest);
    }
  if (pictures->len == 0 && quests == 0)
    norn_output_refuse (output, (NornSpan){ 0 }, _ ("Add an event, a rule or a quest."), "%s",
                        _ ("There is nothing to draw"));
  return pictures;
}
