#include "app/network/network-look.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/widgets/row-view.h"
#include "compiler/quests/lookup.h"

/* The path is read from this many steps before the playhead, so that scrubbing stays quick. */
#define MAX_PATH_STEPS 100000
/* Its glow fades over this many, and its edges are lit for as long. */
#define RECENT_STEPS 16

static const NornWorld *
get_world (const NornNetworkLook *look)
{
  return norn_playback_get_world (look->playback);
}

static guint32
last_step_of (const NornNetworkLook *look, guint node)
{
  guint32 event = norn_network_model_event_at (look->model, node);

  return event < look->last_steps->len ? g_array_index (look->last_steps, guint32, event) : 0;
}

static guint32
age_of (const NornNetworkLook *look, guint32 step)
{
  return norn_world_place (get_world (look)).step - step;
}

static gboolean
node_is (const NornNetworkLook *look, guint node, NornJunctionKind kind)
{
  const NornNetworkMap *map = norn_network_model_get_map (look->model);

  return norn_network_node_is (map->network, norn_network_map_node (map, node), kind);
}

static NornQuestStatus
status_of (const NornNetworkLook *look, guint node)
{
  guint32 quest = norn_network_model_index_at (look->model, node);

  return quest != NORN_NONE ? norn_world_standing (get_world (look), quest).status
                            : NORN_QUEST_INACTIVE;
}

static guint32
count_facts (const NornNetworkLook *look, guint node)
{
  guint32 relation = norn_network_model_index_at (look->model, node);

  return relation != NORN_NONE ? norn_world_relation (get_world (look), relation).facts : 0;
}

static NornNodeLook
node_look (gpointer data, guint node)
{
  const NornNetworkLook *self = data;
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  guint32 number = norn_network_map_node (map, node),
          event = norn_network_model_event_at (self->model, node);
  guint32 step = last_step_of (self, node);
  NornNodeLook look = {
    .title = norn_network_node_name (map->network, number),
    .state = norn_world_is_eligible (get_world (self), NORN_MAIN, event) ? NORN_NODE_LIVE
                                                                         : NORN_NODE_DIM,
    .is_final = event != NORN_NONE && norn_world_program (get_world (self))->events.at[event].ends,
    .is_faded = self->matches->len > 0
                && (event == NORN_NONE || !g_array_index (self->matches, gboolean, event)),
  };

  if (node_is (self, node, NORN_JUNCTION_HUB))
    look.state = NORN_NODE_HUB;
  else if (node_is (self, node, NORN_JUNCTION_RULES))
    {
      look.shape = NORN_SHAPE_HEXAGON;
      look.state = count_facts (self, node) > 0 ? NORN_NODE_LIVE : NORN_NODE_DIM;
    }
  else if (node_is (self, node, NORN_JUNCTION_QUEST))
    {
      look.shape = NORN_SHAPE_BANNER;
      look.subtitle = norn_quest_status_text (status_of (self, node));
      look.state = status_of (self, node) == NORN_QUEST_REACHABLE ? NORN_NODE_LIVE : NORN_NODE_DIM;
      look.fails = status_of (self, node) == NORN_QUEST_UNREACHABLE;
    }
  if (step > 0)
    look.glow = age_of (self, step) == 0
                    ? 1
                    : 0.3F - 0.18F * (float) MIN (age_of (self, step), RECENT_STEPS) / RECENT_STEPS;
  return look;
}

static NornEdgeLook
edge_look (gpointer data, guint index)
{
  static const NornStroke strokes[] = {
    [NORN_LINK_ENABLES] = NORN_STROKE_PLAIN,      [NORN_LINK_CHANGES] = NORN_STROKE_PLAIN,
    [NORN_LINK_BLOCKS] = NORN_STROKE_BAR,         [NORN_LINK_LIKELIER] = NORN_STROKE_RAISES,
    [NORN_LINK_LESS_LIKELY] = NORN_STROKE_LOWERS,
  };
  const NornNetworkLook *self = data;
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  const NornMapEdge *edge = norn_network_map_edge (map, index);

  return (NornEdgeLook){ strokes[edge->kind],
                         g_array_index (self->causes, guint, edge->to) == index + 1,
                         norn_network_map_label_edge (map, index) };
}

/* NULL unless it is a relation of rules, and those have settled. */
static char *
word_count (const NornNetworkLook *self, guint node)
{
  return node_is (self, node, NORN_JUNCTION_RULES) && norn_world_is_settled (get_world (self))
             ? g_strdup_printf ("%u", count_facts (self, node))
             : NULL;
}

static char *
describe_junction (const NornNetworkLook *self, guint node)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  guint32 number = norn_network_map_node (map, node);
  g_autofree char *title = norn_shorten (norn_network_node_name (map->network, number));
  g_autofree char *count = word_count (self, node);

  if (node_is (self, node, NORN_JUNCTION_QUEST))
    return g_strdup_printf (_ ("The quest “%s”: %s"), title,
                            norn_quest_status_text (status_of (self, node)));
  if (node_is (self, node, NORN_JUNCTION_RULES))
    return g_strdup_printf (_ ("The relation “%s”, which rules decide\nFacts at the playhead: %s"),
                            title, count != NULL ? count : "…");
  return g_strdup_printf (norn_network_junction (map->network, number)->tag != NORN_NONE
                              ? _ ("The tag “%s”, which many events share")
                              : _ ("The relation “%s”, which many events share"),
                          title);
}

static char *
describe_node (const NornNetworkLook *self, guint node)
{
  const NornWorld *world = get_world (self);
  guint32 event = norn_network_model_event_at (self->model, node);
  NornNodeLook look = node_look ((gpointer) self, node);
  g_autofree char *chance = norn_chance_text (norn_world_probability (world, NORN_MAIN, event));
  g_autofree char *loops =
      norn_network_map_describe_loops (norn_network_model_get_map (self->model), node);
  g_autofree char *title = norn_shorten (look.title);
  GString *text;

  text = g_string_append_c (g_string_new (title), '\n');
  if (look.state == NORN_NODE_LIVE)
    g_string_append_printf (text, _ ("Can occur next: %s"), chance);
  else
    g_string_append (text, _ ("Cannot occur next"));
  if (last_step_of (self, node) > 0)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Last occurred at step %u"),
                            last_step_of (self, node));
  if (look.is_final)
    g_string_append_printf (text, "\n%s", _ ("Ends the history"));
  if (*loops != '\0')
    g_string_append_printf (text, "\n%s", loops);
  return g_string_free (text, FALSE);
}

static char *
node_text (gpointer data, guint node, NornNodeText text)
{
  const NornNetworkLook *self = data;
  guint32 event = norn_network_model_event_at (self->model, node);
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  if (norn_network_map_node (map, node) >= map->network->n_events)
    return text == NORN_TEXT_DESCRIPTION   ? describe_junction (self, node)
           : text == NORN_TEXT_RIGHT_BADGE ? word_count (self, node)
                                           : NULL;
  if (text == NORN_TEXT_LEFT_BADGE)
    return last_step_of (self, node) > 0 ? g_strdup_printf ("%u", last_step_of (self, node)) : NULL;
  if (text == NORN_TEXT_RIGHT_BADGE)
    return norn_world_is_eligible (get_world (self), NORN_MAIN, event)
               ? norn_chance_text (norn_world_probability (get_world (self), NORN_MAIN, event))
               : NULL;
  return describe_node (self, node);
}

static char *
edge_text (gpointer data, guint edge)
{
  return norn_network_map_describe_edge (
      norn_network_model_get_map (((const NornNetworkLook *) data)->model), edge);
}

/* An event's cause is the last of those that enable it to have come before it. */
static void
find_causes (NornNetworkLook *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  g_array_set_size (g_array_set_size (self->causes, 0), map != NULL ? map->nodes->len : 0);
  for (guint i = 0; map != NULL && i < map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (map, i);
      guint32 effect = edge->kind == NORN_LINK_ENABLES ? last_step_of (self, edge->to) : 0;
      guint *cause = &g_array_index (self->causes, guint, edge->to);

      if (effect > 0 && age_of (self, effect) < RECENT_STEPS
          && last_step_of (self, edge->from) < effect
          && last_step_of (self, edge->from)
                 > (*cause > 0 ? last_step_of (self, norn_network_map_edge (map, *cause - 1)->from)
                               : 0))
        *cause = i + 1;
    }
}

const NornCanvasSource norn_network_look_source = { node_look, edge_look, node_text, edge_text };

void
norn_network_look_init (NornNetworkLook *look, NornPlayback *playback, NornNetworkModel *model)
{
  *look = (NornNetworkLook){ g_object_ref (playback), g_object_ref (model),
                             g_array_new (FALSE, TRUE, sizeof (guint32)),
                             g_array_new (FALSE, TRUE, sizeof (guint)),
                             g_array_new (FALSE, TRUE, sizeof (gboolean)) };
}

void
norn_network_look_clear (NornNetworkLook *look)
{
  g_clear_object (&look->playback);
  g_clear_object (&look->model);
  g_clear_pointer (&look->last_steps, g_array_unref);
  g_clear_pointer (&look->causes, g_array_unref);
  g_clear_pointer (&look->matches, g_array_unref);
}

void
norn_network_look_follow_playhead (NornNetworkLook *look)
{
  const NornWorld *world = get_world (look);
  NornPlace place = norn_world_place (world);
  guint32 unseen = norn_program_count_events (norn_world_program (world));

  g_array_set_size (g_array_set_size (look->last_steps, 0), unseen);
  for (guint32 left = MAX_PATH_STEPS; left > 0 && place.step > 0 && unseen > 0;
       left--, place.step--)
    {
      guint32 event = norn_world_step_info (world, place).event;

      if (event != NORN_NONE && g_array_index (look->last_steps, guint32, event) == 0)
        {
          g_array_index (look->last_steps, guint32, event) = place.step;
          unseen--;
        }
    }
  find_causes (look);
}

void
norn_network_look_search (NornNetworkLook *look, const char *text)
{
  const NornProgram *program = norn_world_program (get_world (look));
  g_autofree char *folded = norn_search_fold (text);

  g_array_set_size (look->matches, *text != '\0' ? program->events.count : 0);
  for (guint32 event = 0; event < look->matches->len; event++)
    g_array_index (look->matches, gboolean, event) =
        norn_search_matches (folded, norn_program_event_name (program, event));
}
