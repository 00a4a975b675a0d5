/* Saves under later versions of their sources, and of Norn. */
#include "saves/player.h"
#include "saves/sampler.h"
#include "support/plain.h"
#include "support/scratch.h"

#define WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Takes steps under the first sources, and restores under the second. Each is events, rules and
 * quests. */
static TestRules
carry_over (const char *const before[3], const char *const *steps, const char *const after[3])
{
  g_auto (TestRules) old = test_project_start (before[0], before[1], before[2]);
  TestRules new = { test_project (after[0], after[1], after[2]) };
  g_autoptr (GBytes) save = NULL;

  for (; *steps != NULL; steps++)
    g_assert_cmpint (test_play (old.world, *steps), ==, NORN_OK);
  save = test_save (old.world);
  new.world = test_restore (new.compilation, save);
  return new;
}

#define SOURCES(...) ((const char *const[3]){ __VA_ARGS__ })

static void
test_a_patched_start_reaches_what_the_game_left_alone (void)
{
#define EVENTS                                                                                     \
  " 'events': [{'name': 'Rain', 'effects': {'sky': 'grey', 'bag': '+mud', 'gold': '+= 1'}},"       \
  " {'name': 'Flood', 'effects': {'sea': 'high', 'age': '+= 1'}}]}"
  g_auto (TestRules) game =
      carry_over (SOURCES ("{'starting_state': {'sky': 'blue', 'sea': 'calm', 'bag': 'map'},"
                           " 'variables': {'gold': 1, 'age': 20}," EVENTS,
                           "town(Ash). town(Elm)."),
                  WORDS ("Rain", "~town(Ash)", "town(Oak)"),
                  SOURCES ("{'starting_state': {'sky': 'red', 'sea': 'low', 'bag': ['map', 'key']},"
                           " 'variables': {'gold': 50, 'age': 30}," EVENTS,
                           "town(Ash). town(Yew)."));

  test_assert_text (test_state (game.world, FALSE),
                    "age=30; bag=key,map,mud; gold=2; sea=low; sky=grey");
  test_assert_text (test_query (game.world, "town"), "town(Oak) town(Yew)");
  test_assert_text (test_drops (game.world), "");
#undef EVENTS
}

static void
test_labels_outlast_rules_that_come_and_go (void)
{
  static const char events[] =
      "{'starting_state': {'bag': 'map'}, 'events': [{'name': 'Dig', 'effects': {'bag': '+ore'}},"
      " {'name': 'Lose', 'effects': {'bag': '-map'}}]}";
  g_auto (TestRules) joined = carry_over (SOURCES (events), WORDS ("Dig", "Lose", "Dig"),
                                          SOURCES (events, "has(x) :- bag(x)."));
  g_auto (TestRules) loose = carry_over (SOURCES (events, "has(x) :- bag(x)."),
                                         WORDS ("Dig", "Lose", "Dig"), SOURCES (events));

  test_assert_text (test_state (joined.world, FALSE), "bag=ore,ore");
  test_assert_text (test_query (joined.world, "has"), "has(Ore)");
  test_assert_text (test_state (loose.world, FALSE), "bag=ore,ore");
  test_assert_text (test_drops (loose.world), "");
}

static void
test_events_that_a_patch_changes (void)
{
  g_auto (TestRules) game = carry_over (
      SOURCES ("{'events': [{'name': 'Dig'}, {'name': 'Rest'},"
               " {'name': 'Dawn', 'trigger': 'auto', 'effects': {'log': '+dawn'}}]}"),
      WORDS ("Dig"),
      SOURCES ("{'events': [{'name': 'Dig', 'unique': true}, {'name': 'Rest', 'unique': true},"
               " {'name': 'Gift', 'trigger': 'auto', 'effects': {'log': '+gift'}},"
               " {'name': 'Dawn', 'trigger': 'auto', 'effects': {'log': '+dawn'}}]}"));

  g_assert_false (norn_world_is_eligible (game.world, NORN_MAIN, test_event (game.world, "Dig")));
  g_assert_true (norn_world_is_eligible (game.world, NORN_MAIN, test_event (game.world, "Rest")));
  test_assert_text (test_state (game.world, FALSE), "log=dawn,gift");
}

static void
test_auto_events_occur_for_what_a_patch_makes_eligible (void)
{
#define EVENTS(greeting)                                                                           \
  "{'variables': {'gifts': 0}, 'events': ["                                                        \
  " {'name': 'Win', 'trigger': 'auto', 'when': 'has_won', 'effects': {'log': '+won'}},"            \
  " {'name': 'Greet', 'trigger': 'auto', 'when': '" greeting "', 'effects': {'gifts': '+= 1'}}]}"
  const char *const *old = SOURCES (EVENTS ("town(t)"), "town(Ash). has_won :- slain(Trol).");
  const char *const *steps = WORDS ("slain(Troll)", "town(Elm)");
  static const char rules[] = "town(Ash). town(Oak). tax(1). has_won :- slain(Troll).";
  g_auto (TestRules) mended = carry_over (old, steps, SOURCES (EVENTS ("town(t)"), rules));
  g_auto (TestRules) wider = carry_over (old, steps, SOURCES (EVENTS ("tax(n) & town(t)"), rules));
  g_auto (TestRules) other = carry_over (old, steps, SOURCES (EVENTS ("town(place)"), rules));

  test_assert_text (test_state (mended.world, FALSE), "gifts=3; log=won");
  test_assert_text (test_state (wider.world, FALSE), "gifts=3; log=won");
  test_assert_text (test_state (other.world, FALSE), "gifts=2; log=won");
#undef EVENTS
}

static void
test_an_old_name_may_go_to_another_event (void)
{
  const char *const *old = SOURCES ("{'events': [{'name': 'Storm', 'unique': true}]}");
  const char *const *new =
      SOURCES ("{'events': [{'name': 'Storm', 'unique': true}, {'name': 'Squall', 'unique': true}]}"
               "\n== norn.json\n{'renamed': {'Storm': 'Squall'}}");
  g_auto (TestRules) early = carry_over (old, WORDS ("Storm"), new);
  g_auto (TestRules) late = carry_over (new, WORDS ("Storm"), new);

  g_assert_true (norn_world_is_eligible (early.world, NORN_MAIN, 0));
  g_assert_false (norn_world_is_eligible (early.world, NORN_MAIN, 1));
  g_assert_false (norn_world_is_eligible (late.world, NORN_MAIN, 0));
  g_assert_true (norn_world_is_eligible (late.world, NORN_MAIN, 1));
}

static void
test_an_event_may_move_to_another_file (void)
{
#define FARM                                                                                       \
  "{'events': [{'name': 'Idle'}]}\n== farm.json\n{'each': 'farm(f)', 'events': [{'name': 'Sow'}"
#define DEED "{'name': 'Deed', 'trigger': 'auto', 'unique': true, 'do': '+owned(f)'}]}"
  g_auto (TestRules) game = carry_over (
      SOURCES (FARM ", " DEED, "farm(Ash)."), WORDS ("farm(Elm)", "~farm(Elm)", "~owned(?)"),
      SOURCES (FARM "]}\n== law.json\n{'each': 'farm(f)', 'events': [" DEED, "farm(Ash)."));
  g_autoptr (GBytes) save = test_save (game.world);
  g_autoptr (NornWorld) again = test_restore (game.compilation, save);

  test_assert_text (test_drops (game.world), "");
  g_assert_cmpint (test_play (again, "farm(Elm)"), ==, NORN_OK);
  g_assert_cmpint (test_play (again, "farm(Oak)"), ==, NORN_OK);
  test_assert_text (test_query (again, "owned"), "owned(Oak)");
#undef FARM
#undef DEED
}

static void
test_rolls_and_cards_stay_under_other_rules (void)
{
  static const char rules[] = "card(D, A). card(D, B). card(D, C). hp(100d100). roll hp. draw D.";
  g_autofree char *patched =
      g_strconcat ("luck(1d6). roll luck. card(D, E). card(D, F). ", rules, NULL);
  g_auto (TestRules) old = test_project_start (NULL, rules, NULL);
  g_auto (TestRules) new =
      carry_over (SOURCES (NULL, rules), WORDS ("seen(A)"), SOURCES (NULL, patched));
  g_autofree char *expected = test_query (old.world, "hp | drawn");

  test_assert_text (test_query (new.world, "hp | drawn"), expected);
}

static char *
tell_plan (NornWorld *world)
{
  g_autofree char *present = test_present (world);

  return g_strchomp (g_strdup (strrchr (present, ':') + 1));
}

static void
test_plans_are_checked_again (void)
{
#define QUESTS(roads, action)                                                                      \
  "type P\nobject a : P\nobject b : P\nobject c : P\nobject d : P\nrel At(P)\nrel Road(P, P)\n"    \
  "action Init:; add At(a); Road(a, b)" roads "\n"                                                 \
  "action " action ":; x : P; y : P; pre At(x); Road(x, y); rem At(x); add At(y)\n"                \
  "main_quest Trip:; goal:; At(d); actions:; " action "; objects:; P\n"
  const char *const *old = SOURCES (NULL, NULL, QUESTS ("; Road(b, d)", "Go"));
  g_auto (TestRules) detour = carry_over (
      old, WORDS ("Go(a, b)"), SOURCES (NULL, NULL, QUESTS ("; Road(b, c); Road(c, d)", "Go")));
  g_auto (TestRules) cut =
      carry_over (old, WORDS ("Go(a, b)"), SOURCES (NULL, NULL, QUESTS ("", "Go")));
  g_auto (TestRules) other =
      carry_over (old, WORDS ("Go(a, b)"), SOURCES (NULL, NULL, QUESTS ("; Road(b, d)", "Run")));

  test_assert_text (tell_plan (detour.world), " Go(b, c) Go(c, d) (shortest)");
  g_assert_cmpint (norn_world_standing (cut.world, 0).status, ==, NORN_QUEST_UNREACHABLE);
  test_assert_text (tell_plan (other.world), " Run(b, d) (shortest)");
  test_assert_text (test_drops (other.world),
                    "The action “Go” is gone, so its moves were dropped\n"
                    "The plan of “Trip” has a step that is gone, so it is planned anew");
#undef QUESTS
}

static void
test_what_is_dropped_is_named (void)
{
  g_auto (TestRules) game = carry_over (
      SOURCES ("{'events': [{'name': 'Rain', 'effects': {'sky': 'grey'}}, {'name': 'Idle'}]}"
               "\n== farm.json\n{'each': 'farm(f)', 'events': [{'name': 'Sow'}]}",
               "farm(Ash). debt(1).",
               "type T\nobject key : T\nobject gem : T\nrel Has(T)\nrel Met(T)\n"
               "action Take:; x : T; add Has(x)\naction Meet:; x : T; add Met(x)\n"
               "main_quest Loot:; goal:; Has(key); actions:; Take; objects:; T\n"),
      WORDS ("Rain", "debt(2)", "Take(gem)", "Take(key)", "Meet(key)"),
      SOURCES ("{'events': [{'name': 'Wait'}]}", "farm(Ash).",
               "type T\nobject key : T\nrel Has(T)\nrel Met(T, T)\n"));

  test_assert_text (test_drops (game.world),
                    "The ruleset “farm” is gone, so its storylines were dropped\n"
                    "The event “Rain” is gone, so its occurrences were dropped\n"
                    "The tag “sky” is gone, so its labels were dropped\n"
                    "The object “gem” is gone, so what quests had of it was dropped\n"
                    "“Met” has changed, so what no longer fits it was dropped\n"
                    "The relation “debt” is gone, so its facts were dropped\n"
                    "The quest “Loot” is gone, so its status was dropped");
  g_assert_cmpstr (norn_world_drop (game.world, 7).name, ==, "");
  g_assert_true (norn_world_has_quest_fact (game.world, &(NornQuestFact){ 0, { 0 } }));
}

/* After a patch, a plan is no longer known to be the shortest. */
static GString *
tell_present (NornWorld *world)
{
  g_autofree char *present = test_present (world);
  GString *text = g_string_new (present);

  g_string_replace (text, " (shortest)", "", 0);
  return text;
}

/* Each new name sorts as the old one does. */
static void
test_renamed_is_followed (void)
{
  const char *const *names =
      WORDS ("Storm", "Stormy", "Comet", "Cometa", "weather", "weathers", "grim", "grimy", "might",
             "mighty", "food", "foods", "Tarot", "Tarots", "hill", "hills", "Hill", "Hills", "Walk",
             "Walks", "Errand", "Errands", "Flour", "Flours", "credits", "creditsx");
  g_autoptr (GString) manifest = g_string_new ("{'renamed': {'x': 'y'");
  g_autoptr (NornCompilation) old = test_sampler (NULL, NULL), new = NULL;

  for (const char *const *name = names; *name != NULL; name += 2)
    g_string_append_printf (manifest, ", '%s': '%s'", name[0], name[1]);
  new = test_sampler (names, g_string_append (manifest, "}}")->str);
  for (guint32 seed = 0; seed < 12; seed++)
    {
      g_autoptr (NornWorld) world = test_sampler_play (old, seed, 10 * seed);
      g_autoptr (GBytes) save = test_save (world);
      g_autoptr (NornWorld) restored = test_restore (new, save);
      g_autoptr (GString) expected = NULL;

      test_assert_text (test_drops (restored), "");
      norn_world_run (world, seed % 2 * 20, NULL);
      norn_world_run (restored, seed % 2 * 20, NULL);
      expected = tell_present (world);
      for (const char *const *name = names; *name != NULL; name += 2)
        g_string_replace (expected, name[0], name[1], 0);
      test_assert_text (g_string_free (tell_present (restored), FALSE), expected->str);
    }
}

/* ---- Random rulesets. The first `removed` events go, and as many come after the rest. ---- */

typedef struct
{
  PlainRuleset *ruleset;
  guint removed;
  guint *origins; /* by its place in the new version */
} Revision;

static char *
name_anew (const Revision *self, guint origin)
{
  return g_strdup_printf (origin >= self->ruleset->count - self->removed ? "Added%u"
                          : origin % 3 == 0                              ? "Renamed%u"
                                                                         : "e%u",
                          origin);
}

static NornCompilation *
compile_version (const Revision *self, const guint *origins, gboolean is_new)
{
  PlainRuleset version = *self->ruleset;
  g_autofree PlainEvent *events = g_new (PlainEvent, version.count);
  g_autofree char *json = NULL;
  g_autoptr (GString) text = NULL, manifest = g_string_new ("\n== norn.json\n{'renamed': {");

  version.count -= self->removed;
  version.events = events;
  for (guint i = 0; i < version.count; i++)
    events[i] = self->ruleset->events[is_new ? origins[i] : i];
  json = plain_ruleset_to_json (&version);
  text = g_string_new (json);
  for (guint i = 0; is_new && i < version.count; i++)
    {
      g_autofree char *place = g_strdup_printf ("\"e%u\"", i), *name = name_anew (self, origins[i]);
      g_autofree char *quoted = g_strdup_printf ("'%s'", name);

      g_string_replace (text, place, quoted, 1);
      g_string_append_printf (manifest, "%s'%c%u': '%s'", i > 0 ? ", " : "",
                              *name == 'R' ? 'e' : 'x', origins[i], name);
    }
  if (is_new)
    g_string_append_printf (text, "%s}}", manifest->str);
  return test_project (text->str, NULL, NULL);
}

static void
compare_with_plain (const Revision *self, NornWorld *world, const PlainWorld *plain)
{
  g_autofree char *drops = test_drops (world);

  for (guint i = 0; i < self->ruleset->count - self->removed; i++)
    g_assert_cmpint (norn_world_is_eligible (world, NORN_MAIN, i), ==,
                     plain_is_eligible (plain, self->origins[i]));
  for (guint i = 0; i < self->ruleset->count; i++)
    {
      g_autofree char *name = g_strdup_printf ("“e%u”", i);

      g_assert_cmpint (strstr (drops, name) != NULL, ==, i < self->removed && plain->occurred[i]);
    }
}

static void
test_events_are_added_reordered_renamed_and_removed (void)
{
  for (guint32 seed = 0; seed < test_count_programs (200); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 8 + seed % 6, 1 + seed % 4, 1);
      g_autoptr (PlainWorld) plain = plain_world_new (ruleset, FALSE);
      g_autofree guint *origins = g_new0 (guint, ruleset->count);
      Revision revision = { ruleset, seed % 3, origins };
      g_auto (TestRules) old = { 0 }, new = { 0 };
      g_autoptr (GBytes) save = NULL;

      g_test_message ("Seed %u", seed);
      for (guint i = 0; i < ruleset->count - revision.removed; i++)
        {
          guint other = g_rand_int (rand) % (i + 1);

          origins[i] = origins[other];
          origins[other] = revision.removed + i;
        }
      old.compilation = compile_version (&revision, origins, FALSE);
      old.world = test_world (old.compilation, seed);
      for (guint i = 0; i < seed % 16 && norn_world_step (old.world) == NORN_OK; i++)
        plain_occur (plain, norn_world_step_info (old.world, norn_world_place (old.world)).event);
      g_assert_cmpint (test_catch_up (old.world, NORN_UNLIMITED), ==, NORN_OK);
      save = test_save (old.world);
      new.compilation = compile_version (&revision, origins, TRUE);
      new.world = test_restore (new.compilation, save);
      compare_with_plain (&revision, new.world, plain);
    }
}

/* ---- Stored saves ---- */

static GBytes *
read_stored (const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (g_getenv ("G_TEST_SRCDIR"), "tests", "saves",
                                                      "format-1", name, NULL);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

static void
test_format_1_is_read (void)
{
  g_autoptr (NornCompilation) compilation = test_sampler (NULL, NULL);
  g_autoptr (GBytes) save = read_stored ("sampler.nornsave"), present = read_stored ("sampler.txt");
  g_autoptr (NornWorld) world = test_restore (compilation, save);

  test_assert_text (test_drops (world), "");
  test_assert_text (test_present (world), g_bytes_get_data (present, NULL));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/saves/a-patched-start-reaches-what-the-game-left-alone",
                   test_a_patched_start_reaches_what_the_game_left_alone);
  g_test_add_func ("/saves/labels-outlast-rules-that-come-and-go",
                   test_labels_outlast_rules_that_come_and_go);
  g_test_add_func ("/saves/events-that-a-patch-changes", test_events_that_a_patch_changes);
  g_test_add_func ("/saves/auto-events-occur-for-what-a-patch-makes-eligible",
                   test_auto_events_occur_for_what_a_patch_makes_eligible);
  g_test_add_func ("/saves/an-old-name-may-go-to-another-event",
                   test_an_old_name_may_go_to_another_event);
  g_test_add_func ("/saves/an-event-may-move-to-another-file",
                   test_an_event_may_move_to_another_file);
  g_test_add_func ("/saves/rolls-and-cards-stay-under-other-rules",
                   test_rolls_and_cards_stay_under_other_rules);
  g_test_add_func ("/saves/plans-are-checked-again", test_plans_are_checked_again);
  g_test_add_func ("/saves/what-is-dropped-is-named", test_what_is_dropped_is_named);
  g_test_add_func ("/saves/renamed-is-followed", test_renamed_is_followed);
  g_test_add_func ("/saves/events-are-added-reordered-renamed-and-removed",
                   test_events_are_added_reordered_renamed_and_removed);
  g_test_add_func ("/saves/format-1-is-read", test_format_1_is_read);
  return g_test_run ();
}
