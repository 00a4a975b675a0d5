#include "saves/sampler.h"

#include "saves/player.h"

static const char events[] =
    "{'clock': 'year', 'starting_state': {'weather': 'calm', 'mood': ['glad', 'wry']},"
    " 'variables': {'year': 10, 'credits': 10}, 'events': [\n"
    "{'name': 'Storm', 'effects': {'weather': 'wild', 'mood': '+grim'},"
    " 'text': ['Rain.', 'Hail.', 'Sleet.']},\n"
    "{'name': 'Clearing', 'effects': {'weather': 'calm', 'mood': '-grim'}},\n"
    "{'name': 'Comet', 'unique': true, 'effects': {'omen': '+fire'}},\n"
    "{'name': 'Gamble', 'roll': {'n': '1d6'}, 'effects': {'credits': '+= n / 3'},"
    " 'outcomes': [{'name': 'Cheers'}, {'name': 'Jeers', 'effects': {'mood': '+wry'}}]},\n"
    "{'name': 'Fly', 'trigger': 'player', 'params': ['to'], 'do': ['-near(from)', '+near(to)'],"
    " 'when': 'near(from) & colony(to) & to != from'},\n"
    "{'name': 'Found', 'trigger': 'auto', 'when': 'year(12)', 'do': ['+colony(Vega)']},\n"
    "{'name': 'Hear', 'trigger': 'auto', 'when': 'news(c, Scarce)', 'do': ['+heard(c)']}]}\n"
    "== colony.json\n"
    "{'each': 'colony(c)', 'starting_state': {'size': 'camp', 'food': 'ample'},"
    " 'variables': {'folk': 3}, 'events': [\n"
    "{'name': 'Grow', 'preconditions': {'food': 'ample'}, 'effects': {'folk': '+= 1d2'}},\n"
    "{'name': 'Famine', 'preconditions': {'food': 'ample'}, 'effects': {'food': 'scarce'}},\n"
    "{'name': 'Harvest', 'weight': 1, 'effects': {'food': 'ample', 'store': '+grain'}},\n"
    "{'name': 'Boom', 'trigger': 'auto', 'preconditions': {'folk': '>= 6'},"
    " 'effects': {'size': 'city'}},\n"
    "{'name': 'Die', 'weight': -1, 'preconditions': {'food': 'scarce'},"
    " 'effects': {'<END>': ''}}]}";

static const char rules[] =
    "colony(Sol). colony(Tau). near(Sol). far(Tau, 2). far(Vega, 1).\n"
    "news(c, f) :- year(now) & far(c, d) & Was(now - d, food(c, f)).\n"
    "storms(Count()) :- happened(Storm, t).\n"
    "crossing(Ford). unsafe(place) :- crossing(place) & weather(Wild).\n"
    "card(Tarot, Sun). card(Tarot, Moon). card(Tarot, Star). card(Tarot, Tower). draw Tarot.\n"
    "might(Ann, 3d6). might(Bob, 2d6 + 1). roll might(Ann, ?).\n";

static const char quests[] =
    "type Place\nobject home : Place\nobject ford : Place\nobject hill : Place\n"
    "object mill : Place\nrel At(Place)\nrel Road(Place, Place)\nrel Unsafe(Place)\nrel Flour()\n"
    "action Init:; add At(home); Road(home, ford); Road(ford, mill); Road(home, hill);"
    " Road(hill, ford); Road(mill, home)\n"
    "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); ~Unsafe(b); rem At(a); add At(b)\n"
    "action Grind:; pre At(mill); add Flour()\n"
    "action N/A Fetch:; add Flour()\n"
    "main_quest Bake:; goal:; Flour(); actions:; Fetch; objects:; subquests:; Errand\n"
    "quest Errand:; goal:; Flour(); actions:; Walk; Grind; objects:; Place\n";

const char *const test_sampler_edits[] = {
  "draw Tarot",
  "shuffle Tarot",
  "roll might(Bob, ?)",
  "roll might(Ann, ?)",
  "~might(Ann, 3d6)",
  "might(Cy, 4d6kh3 * 2 - 1d4)",
  "note(\"salt road\", -7/12, 123456789012)",
  "~note",
  "colony(Ross)",
  "~colony(Tau)",
  "colony(Tau)",
  "~crossing(Ford)",
  NULL,
};

/* clang-format off */
const char *const test_sampler_patches[] = {
  "Storm", "Tempest",
  "hill", "ridge",
  "might", "brawn",
  "Comet", "Eclipse",
  "store", "barn",
  "Grind", "Pound",
  "'credits': 10", "'credits': 20",
  "crossing(Ford).", "crossing(Ford). gloomy(x) :- mood(x). card(Tarot, Fool).",
  NULL,
};
/* clang-format on */

static char *
patch (const char *source, const char *const *patches)
{
  GString *text = g_string_new (source);

  for (; patches != NULL && *patches != NULL; patches += 2)
    g_string_replace (text, patches[0], patches[1], 0);
  return g_string_free (text, FALSE);
}

NornCompilation *
test_sampler (const char *const *patches, const char *manifest)
{
  g_autofree char *new_events = patch (events, patches), *new_rules = patch (rules, patches),
                  *new_quests = patch (quests, patches);
  g_autofree char *all =
      g_strconcat (new_events, manifest != NULL ? "\n== norn.json\n" : NULL, manifest, NULL);

  return test_project (all, new_rules, new_quests);
}

NornWorld *
test_sampler_play (const NornCompilation *compilation, guint32 seed, guint steps)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  NornWorld *world = test_world (compilation, seed);

  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  while (steps-- > 0)
    test_roam (world, g_rand_int (rand), test_sampler_edits);
  return world;
}
