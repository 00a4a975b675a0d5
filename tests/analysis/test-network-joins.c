/* The rules and quests that lie between events. */
#include <string.h>

#include "analysis/network/map.h"
#include "support/project.h"
#include "support/storm.h"

static guint32
find_node (const NornNetwork *network, const char *name)
{
  for (guint32 node = 0; node < network->n_nodes; node++)
    if (g_strcmp0 (norn_network_node_name (network, node), name) == 0)
      return node;
  return NORN_NONE;
}

/* Each edge on a line. `centre` may be NULL, and `ruleset` is as in a scope. */
static char *
describe_part (const char *events, const char *rules, const char *quests, const char *centre,
               guint32 ruleset)
{
  g_autoptr (NornCompilation) compilation = test_project (events, rules, quests);
  g_autoptr (NornNetwork) network = norn_network_new (compilation);
  g_autoptr (NornNetworkMap) map = norn_network_map_new (
      network, (NornNetworkScope){ NORN_NONE, find_node (network, centre), ruleset });
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%u nodes\n", map->nodes->len);
  for (guint i = 0; i < map->edges->len; i++)
    {
      g_autofree char *edge = g_strdelimit (norn_network_map_describe_edge (map, i), "\n", ' ');

      g_string_append_printf (text, "%s\n", edge);
    }
  return g_string_free (text, FALSE);
}

static char *
describe (const char *events, const char *rules, const char *quests, const char *centre)
{
  return describe_part (events, rules, quests, centre, 0);
}

#define CHAIN                                                                                      \
  "“Storm” can make “unsafe” hold by making “weather(Storm)” true\n"                   \
  "“Clearing” can keep “unsafe” from holding by making “weather(Storm)” false\n"       \
  "“unsafe” hinders the quest “Deliver” by making “~Unsafe(?)” false\n"                \
  "“Deliver” enables “Rescue” by making “quest_status(Deliver, Unreachable)” true\n"

static void
test_a_neighbourhood_reaches_through_rules_and_quests (void)
{
  test_assert_text (describe (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""), "Rescue"),
                    "5 nodes\n" CHAIN);
  test_assert_text (describe (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""), "Deliver"),
                    "5 nodes\n" CHAIN);
}

static void
test_what_connects_no_event_is_left_out (void)
{
  g_autofree char *whole = describe (STORM_EVENTS, STORM_RULES, STORM_QUESTS ("", ""), NULL);

  test_assert_text (
      describe (STORM_EVENTS, STORM_RULES "wet(p) :- unsafe(p). deep(p) :- crossing(p).",
                STORM_QUESTS ("", "") "main_quest Rest:; goal:; At(home); objects:; Place\n", NULL),
      whole);
}

static void
test_each_link_has_its_sense (void)
{
  test_assert_text (
      describe (
          "{'variables': {'gold': 0}, 'events': ["
          "{'name': 'Earn', 'effects': {'gold': '+= 1d6'}},"
          "{'name': 'Tax', 'effects': {'gold': '= 0'}, 'do': ['+cross(Troll)', '-cross(Elf)']},"
          "{'name': 'Buy', 'preconditions': {'gold': '>= 5'},"
          " 'modifiers': [{'when': '~cross(Troll)', 'weight': 1}, {'when': 'cross(Orc)', 'weight': 1}],"
          " 'outcomes': [{'name': 'duel', 'when': 'cross(Elf)', 'effects': {'scar': '+deep'}}]},"
          "{'name': 'Heal', 'preconditions': {'scar': 'deep'}, 'when': '~happened(Earn)'}]}",
          NULL, NULL, NULL),
      "4 nodes\n"
      "“Earn” enables “Buy” by making “gold >= 5” true\n"
      "“Earn” blocks “Heal” by making “~happened(Earn)” false\n"
      "“Tax” makes “Buy” less likely by making “~cross(Troll)” false rules out “duel” by making “cross(Elf)” false\n"
      "“Tax” blocks “Buy” by making “gold >= 5” false\n"
      "“Buy” enables “Heal” by making “scar: deep” true\n");
}

#define BOTH_SCOPES                                                                                \
  "{'variables': {'hp': 1, 'gold': 0}, 'events': ["                                                \
  "{'name': 'Cheer', 'effects': {'mood': '+glad', 'hp': '+= 1'}},"                                 \
  "{'name': 'Sing', 'preconditions': {'mood': 'glad', 'hp': '> 2', 'gold': '> 3'}}]}"              \
  "\n== town.json\n{'each': 'town(t)', 'variables': {'hp': 1}, 'events': ["                        \
  "{'name': 'Feast', 'effects': {'mood': '+glad', 'gold': '+= 1'}, 'do': '+hp(t, 9)'},"            \
  "{'name': 'Dance', 'preconditions': {'mood': 'glad', 'hp': '> 5'}}]}"

static void
test_a_tag_links_only_within_its_scope (void)
{
  const char *expected =
      "4 nodes\n"
      "“Cheer” enables “Sing” by making “mood: glad” true by making “hp > 2” true\n"
      "“Feast” enables “Sing” by making “gold > 3” true\n"
      "“Feast” enables “Dance” by making “mood: glad” true by making “hp > 5” true\n";
  g_autofree char *joined = describe (BOTH_SCOPES, "town(Ash). ? mood(t, Glad).", NULL, NULL);

  test_assert_text (describe (BOTH_SCOPES, "town(Ash).", NULL, NULL), expected);
  g_assert_cmpuint (strlen (joined), ==, strlen (expected));
  g_assert_null (strstr (joined, "“Cheer” enables “Dance”"));
}

#define COLONIES                                                                                     \
  "{'clock': 'year', 'events': ["                                                                    \
  "{'name': 'Found', 'trigger': 'player', 'params': ['c', 'n'], 'when': '~ruin(c) & n > 0',"         \
  " 'do': '+colony(c)'},"                                                                            \
  "{'name': 'Mourn', 'trigger': 'auto', 'when': 'size(?, Gone)'}]}"                                  \
  "\n== colony.json\n{'each': 'colony(c)', 'starting_state': {'size': 'camp'}, 'events': ["          \
  "{'name': 'Grow', 'preconditions': {'size': 'camp', 'year': '> 9'}, 'effects': {'size': 'city'}}," \
  "{'name': 'Fall', 'preconditions': {'size': 'city'}, 'effects': {'size': 'gone', '<END>': ''},"    \
  " 'do': '+ruin(c)'}]}"

static void
test_storylines_plays_and_the_clock_are_causes (void)
{
  test_assert_text (describe (COLONIES, NULL, NULL, NULL),
                    "6 nodes\n"
                    "“Found” can begin a storyline of “colony” by making “colony(c)” true\n"
                    "“Grow” blocks “Mourn” by making “size(?, Gone)” false\n"
                    "“Grow” enables “Fall” by making “size: city” true\n"
                    "“Fall” blocks “Found” by making “~ruin(c)” false\n"
                    "“Fall” can set off “Mourn” by making “size(?, Gone)” true\n"
                    "“year” enables “Grow” by making “year > 9” true\n"
                    "“colony” enables “Grow”\n");
}

static void
test_a_map_can_keep_to_one_ruleset (void)
{
  test_assert_text (describe_part (COLONIES, NULL, NULL, NULL, 1), "2 nodes\n");
  test_assert_text (describe_part (COLONIES, NULL, NULL, NULL, 2),
                    "4 nodes\n"
                    "“Grow” enables “Fall” by making “size: city” true\n"
                    "“year” enables “Grow” by making “year > 9” true\n"
                    "“colony” enables “Grow”\n");
}

/* Each event raises its own flag, and hoards gold as all others do. */
static void
test_a_large_project_has_few_links (void)
{
  const guint n_events = 5000, n_rules = 500, n_quests = 200;
  g_autoptr (GString) events = g_string_new ("{'variables': {'gold': 0}, 'events': ["),
                      rules = g_string_new (NULL), quests = g_string_new ("rel Won()\n");
  g_autoptr (NornCompilation) compilation = NULL;
  g_autoptr (NornNetwork) network = NULL;
  g_autoptr (NornNetworkMap) map = NULL;

  for (guint i = 0; i < n_events; i++)
    g_string_append_printf (
        events,
        "{'name': 'E%u', 'when': 'flag(F%u) | quest_status(Q%u, Done)', 'do': ['+flag(F%u)'],"
        " 'preconditions': {'gold': '< 9'}, 'effects': {'gold': '-= 1'}},",
        i, (i + 1) % n_events, i % n_quests, i);
  for (guint i = 0; i < n_rules; i++)
    g_string_append_printf (rules, i < n_quests ? "d_%u() :- d_%u().\n" : "d_%u() :- flag(F%u).\n",
                            i, i + n_quests);
  for (guint i = 0; i < n_quests; i++)
    g_string_append_printf (quests, "rel D%u()\nmain_quest Q%u:; goal:; D%u()\n", i, i, i);
  compilation = test_project (g_string_append (events, "]}")->str, rules->str, quests->str);
  g_test_timer_start ();
  network = norn_network_new (compilation);
  map = norn_network_map_new (network, (NornNetworkScope){ NORN_NONE, 400 });
  g_test_message ("%u links in %.0f ms", network->links->len, g_test_timer_elapsed () * 1000);
  g_assert_cmpuint (network->n_nodes, ==, n_events + 3 * n_quests + 1);
  g_assert_cmpuint (network->links->len, ==, 4 * n_events + 3 * n_quests);
  g_assert_cmpuint (map->numbers[find_node (network, "Q0")], !=, NORN_NONE);
  g_assert_cmpuint (map->nodes->len, <, 60);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/network-joins/a-neighbourhood-reaches-through-rules-and-quests",
                   test_a_neighbourhood_reaches_through_rules_and_quests);
  g_test_add_func ("/network-joins/what-connects-no-event-is-left-out",
                   test_what_connects_no_event_is_left_out);
  g_test_add_func ("/network-joins/each-link-has-its-sense", test_each_link_has_its_sense);
  g_test_add_func ("/network-joins/a-tag-links-only-within-its-scope",
                   test_a_tag_links_only_within_its_scope);
  g_test_add_func ("/network-joins/storylines-plays-and-the-clock-are-causes",
                   test_storylines_plays_and_the_clock_are_causes);
  g_test_add_func ("/network-joins/a-map-can-keep-to-one-ruleset",
                   test_a_map_can_keep_to_one_ruleset);
  g_test_add_func ("/network-joins/a-large-project-has-few-links",
                   test_a_large_project_has_few_links);
  return g_test_run ();
}
