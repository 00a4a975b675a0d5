#include "app/network/network-look.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/step-text.h"
#include "app/model/storylines.h"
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

/* For a node that has a last step. */
static guint32
age_of (const NornNetworkLook *look, guint node)
{
  return g_array_index (look->ages, guint32, norn_network_model_event_at (look->model, node));
}

static guint32
storyline_of (const NornNetworkLook *look, guint32 event)
{
  guint32 ruleset = event != NORN_NONE
                        ? norn_program_event_ruleset (norn_world_program (get_world (look)), event)
                        : NORN_NONE;

  return ruleset < look->storylines->len ? g_array_index (look->storylines, guint32, ruleset)
                                         : NORN_NONE;
}

static NornEventTrigger
trigger_of (const NornNetworkLook *look, guint32 event)
{
  return event != NORN_NONE
             ? norn_program_event_trigger (norn_world_program (get_world (look)), event)
             : NORN_TRIGGER_CHANCE;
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

static gboolean
is_unused (const NornNetworkLook *look, guint32 event)
{
  return event < look->unused->len && g_array_index (look->unused, gboolean, event);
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
    .state = norn_world_is_eligible (get_world (self), storyline_of (self, event), event)
                 ? NORN_NODE_LIVE
                 : NORN_NODE_DIM,
    .is_final = event != NORN_NONE && norn_world_program (get_world (self))->events.at[event].ends,
    .can_link = event != NORN_NONE,
    .is_faded = self->matches->len > 0
                && (event == NORN_NONE || !g_array_index (self->matches, gboolean, event)),
  };

  if (node_is (self, node, NORN_JUNCTION_RULES))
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
  else if (number >= map->network->n_events)
    look.state = NORN_NODE_HUB;
  if (step > 0)
    look.glow = age_of (self, node) == 0
                    ? 1
                    : 0.3F - 0.18F * (float) MIN (age_of (self, node), RECENT_STEPS) / RECENT_STEPS;
  return look;
}

NornStroke
norn_link_stroke (NornLinkKind kind)
{
  static const NornStroke strokes[] = {
    [NORN_LINK_ENABLES] = NORN_STROKE_PLAIN,      [NORN_LINK_CHANGES] = NORN_STROKE_PLAIN,
    [NORN_LINK_BLOCKS] = NORN_STROKE_BAR,         [NORN_LINK_LIKELIER] = NORN_STROKE_RAISES,
    [NORN_LINK_LESS_LIKELY] = NORN_STROKE_LOWERS,
  };

  return strokes[kind];
}

static NornEdgeLook
edge_look (gpointer data, guint index)
{
  const NornNetworkLook *self = data;
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  const NornMapEdge *edge = norn_network_map_edge (map, index);
  gboolean may_have_label = norn_contains_quests (map->network->compilation);

  return (NornEdgeLook){ norn_link_stroke (edge->kind),
                         g_array_index (self->causes, guint, edge->to) == index + 1,
                         may_have_label ? norn_network_map_label_edge (map, index) : NULL };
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
  if (node_is (self, node, NORN_JUNCTION_TICK))
    return g_strdup_printf (_ ("The clock “%s”, which rises after each round"), title);
  if (node_is (self, node, NORN_JUNCTION_BEGINNING))
    return g_strdup_printf (_ ("A storyline of “%s” begins"), title);
  return g_strdup_printf (norn_network_junction (map->network, number)->tag != NORN_NONE
                              ? _ ("The tag “%s”, which many events share")
                              : _ ("The relation “%s”, which many events share"),
                          title);
}

static char *
word_prospect (const NornNetworkLook *self, guint32 event, gboolean is_eligible)
{
  g_autofree char *chance = NULL;

  if (trigger_of (self, event) == NORN_TRIGGER_PLAYER)
    return g_strdup (is_eligible ? _ ("The player can choose this now")
                                 : _ ("The player cannot choose this now"));
  if (trigger_of (self, event) == NORN_TRIGGER_AUTO)
    return g_strdup (_ ("Occurs by itself, in the step that makes it eligible"));
  if (!is_eligible)
    return g_strdup (_ ("Cannot occur next"));
  chance = norn_chance_text (
      norn_world_probability (get_world (self), storyline_of (self, event), event));
  return g_strdup_printf (_ ("Can occur next: %s"), chance);
}

/* Only the selected storyline's odds are shown, so that they add up. */
static char *
word_badge (const NornNetworkLook *self, guint32 event)
{
  guint32 storyline = norn_playback_get_storyline (self->playback);

  if (trigger_of (self, event) != NORN_TRIGGER_CHANCE)
    /* Translators: short badges for the triggers "player" and "auto". */
    return g_strdup (trigger_of (self, event) == NORN_TRIGGER_PLAYER ? _ ("player") : _ ("auto"));
  return norn_world_is_eligible (get_world (self), storyline, event)
             ? norn_chance_text (norn_world_probability (get_world (self), storyline, event))
             : NULL;
}

static char *
describe_node (const NornNetworkLook *self, guint node)
{
  const NornWorld *world = get_world (self);
  guint32 event = norn_network_model_event_at (self->model, node);
  NornNodeLook look = node_look ((gpointer) self, node);
  guint32 storyline = storyline_of (self, event);
  g_autofree char *prospect = word_prospect (self, event, look.state == NORN_NODE_LIVE);
  g_autofree char *loops =
      norn_network_map_describe_loops (norn_network_model_get_map (self->model), node);
  g_autofree char *title = norn_add_storyline (norn_shorten (look.title), world,
                                               storyline != NORN_NONE ? storyline : NORN_MAIN);
  GString *text = g_string_new (title);

  g_string_append_printf (text, "\n%s", prospect);
  if (last_step_of (self, node) > 0)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Last occurred at step %u"),
                            last_step_of (self, node));
  if (is_unused (self, event))
    g_string_append_printf (text, "\n%s", _ ("Occurred in no history of the forecast"));
  if (look.is_final)
    g_string_append_printf (
        text, "\n%s", storyline == NORN_MAIN ? _ ("Ends the history") : _ ("Ends its storyline"));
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
  if (text == NORN_TEXT_LEFT_BADGE && last_step_of (self, node) == 0 && is_unused (self, event))
    /* Translators: a short badge for an event that no history of the forecast had. */
    return g_strdup (_ ("never"));
  if (text == NORN_TEXT_LEFT_BADGE)
    return last_step_of (self, node) > 0 ? g_strdup_printf ("%u", last_step_of (self, node)) : NULL;
  if (text == NORN_TEXT_RIGHT_BADGE)
    return word_badge (self, event);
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
  guint count = map != NULL ? map->nodes->len : 0;
  g_autofree guint8 *is_recent = g_new0 (guint8, count + 1);

  for (guint node = 0; node < count; node++)
    is_recent[node] = last_step_of (self, node) > 0 && age_of (self, node) < RECENT_STEPS;
  g_array_set_size (g_array_set_size (self->causes, 0), count);
  for (guint i = 0; map != NULL && i < map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (map, i);
      guint32 effect = edge->kind == NORN_LINK_ENABLES && is_recent[edge->to]
                           ? last_step_of (self, edge->to)
                           : 0;
      guint *cause = &g_array_index (self->causes, guint, edge->to);

      if (effect > 0 && last_step_of (self, edge->from) < effect
          && last_step_of (self, edge->from)
                 > (*cause > 0 ? last_step_of (self, norn_network_map_edge (map, *cause - 1)->from)
                               : 0))
        *cause = i + 1;
    }
}

const NornCanvasSource norn_network_look_source = { node_look, edge_look, node_text, edge_text };

void
norn_network_look_init (NornNetworkLook *look, NornSession *session, NornNetworkModel *model)
{
  *look = (NornNetworkLook){ g_object_ref (norn_session_get_playback (session)),
                             g_object_ref (norn_session_get_chronicle (session)),
                             g_object_ref (model),
                             g_array_new (FALSE, TRUE, sizeof (guint32)),
                             g_array_new (FALSE, TRUE, sizeof (guint32)),
                             g_array_new (FALSE, TRUE, sizeof (guint32)),
                             g_array_new (FALSE, TRUE, sizeof (guint)),
                             g_array_new (FALSE, TRUE, sizeof (gboolean)),
                             g_array_new (FALSE, TRUE, sizeof (gboolean)) };
}

void
norn_network_look_clear (NornNetworkLook *look)
{
  g_clear_object (&look->playback);
  g_clear_object (&look->chronicle);
  g_clear_object (&look->model);
  g_clear_pointer (&look->storylines, g_array_unref);
  g_clear_pointer (&look->ages, g_array_unref);
  g_clear_pointer (&look->last_steps, g_array_unref);
  g_clear_pointer (&look->causes, g_array_unref);
  g_clear_pointer (&look->matches, g_array_unref);
  g_clear_pointer (&look->unused, g_array_unref);
  norn_trail_clear (&look->trail);
}

/* Unless the event has a later one. */
static void
note_occurrence (NornNetworkLook *self, NornPlace place, guint32 index, guint32 age)
{
  guint32 event = norn_world_occurrence (get_world (self), place, index).event;

  if (g_array_index (self->last_steps, guint32, event) != 0)
    return;
  g_array_index (self->last_steps, guint32, event) = place.step;
  g_array_index (self->ages, guint32, event) = age;
}

static void
follow_history (NornNetworkLook *self)
{
  NornPlace place = norn_world_place (get_world (self));

  norn_trail_follow (&self->trail, get_world (self), norn_playback_get_edition (self->playback),
                     place, MAX_PATH_STEPS, self->last_steps);
  for (guint event = 0; event < self->last_steps->len; event++)
    g_array_index (self->ages, guint32, event) =
        place.step - g_array_index (self->last_steps, guint32, event);
}

static void
follow_storyline (NornNetworkLook *self, guint32 storyline)
{
  NornPlace place = norn_world_place (get_world (self));
  NornMarkRun run =
      norn_marks_get (norn_chronicle_get_marks (self->chronicle), storyline, 1, place.step);
  guint32 age = 0;

  for (guint i = run.count; i-- > 0 && age < MAX_PATH_STEPS;)
    {
      guint32 index = norn_mark_find_occurrence (run.at[i], get_world (self), place.branch);

      age += i + 1 < run.count && run.at[i].step != run.at[i + 1].step;
      if (index != NORN_NONE && run.at[i].kind != NORN_MARK_TOUCHED)
        note_occurrence (self, (NornPlace){ place.branch, run.at[i].step }, index, age);
    }
}

void
norn_network_look_follow_playhead (NornNetworkLook *look)
{
  const NornProgram *program = norn_world_program (get_world (look));

  g_array_set_size (g_array_set_size (look->last_steps, 0), norn_program_count_events (program));
  g_array_set_size (look->ages, look->last_steps->len);
  g_array_set_size (look->storylines, 0);
  for (guint32 ruleset = 0; ruleset < norn_program_count_rulesets (program); ruleset++)
    {
      guint32 storyline = norn_playback_find_storyline_in (look->playback, ruleset);

      g_array_append_val (look->storylines, storyline);
      if (!norn_has_storylines (get_world (look)))
        follow_history (look);
      else if (storyline != NORN_NONE)
        follow_storyline (look, storyline);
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
