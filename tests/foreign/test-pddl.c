#include <string.h>

#include "exporting.h"
#include "quests/plain.h"
#include "quests/play.h"
#include "strips.h"
#include "support/scratch.h"

#define FORMAT "pddl"

static GStrv
solve (const NornOutput *output, const char *quest, const char *file)
{
  g_autofree char *domain_path = g_strconcat (quest, "/domain.pddl", NULL);
  g_autofree char *problem_path = g_strconcat (quest, "/", file, NULL);
  g_autofree char *domain = test_output_text (output, domain_path);
  g_autofree char *problem = test_output_text (output, problem_path);

  return strips_solve (domain, problem);
}

static char *
spell_plan (const NornOutput *output, const char *quest, const char *file)
{
  g_auto (GStrv) plan = solve (output, quest, file);

  return plan != NULL ? g_strjoinv (" ", plan) : g_strdup ("none");
}

static guint
measure (const NornOutput *output, const char *quest, const char *file)
{
  g_auto (GStrv) plan = solve (output, quest, file);

  return plan != NULL ? g_strv_length (plan) : NORN_NONE;
}

static void
test_names_stay_distinct (void)
{
  g_autoptr (NornCompilation) source = test_project (
      NULL, NULL,
      "type Object\ntype OBJECT\nobject aB : Object\nobject ab : Object\nobject and : Object\n"
      "object café : Object\nobject cafe : Object\nobject 森 : Object, OBJECT\n"
      "object u68ee : Object\nrel Not(Object)\nrel NOT(Object, Object)\n"
      "action Init:; pre; rem; add Not(aB); NOT(aB, ab); NOT(ab, and); NOT(and, café)"
      "; NOT(café, cafe); NOT(cafe, u68ee)\n"
      "action Ab:; xY : Object; xy : Object; pre Not(xY); NOT(xY, xy); rem Not(xY); add Not(xy)\n"
      "action Іди:; я : OBJECT, Object; pre Not(u68ee); rem; add Not(я)\n"
      "main_quest Шлях:; preconditions:; goal:; Not(森); actions:; Ab; Іди; objects:; Object\n"
      "main_quest ШЛЯХ:; preconditions:; goal:; Not(ab); actions:; Ab; objects:; Object\n");
  g_autoptr (NornOutput) output = test_export (FORMAT, source);
  g_autofree char *domain = test_output_text (output, "Шлях/domain.pddl");
  g_autofree char *other =
      g_path_get_dirname (g_array_index (output->files, NornOutputFile, 2).path);

  test_assert_text (spell_plan (output, "Шлях", "problem.pddl"),
                    "(ab-3 ab ab-2) (ab-3 ab-2 and-2) (ab-3 and-2 cafe) (ab-3 cafe cafe-2) "
                    "(ab-3 cafe-2 u68ee-2) (u0406u0434u0438 u68ee)");
  g_assert_nonnull (strstr (domain, "; cafe = café\n; cafe-2 = cafe\n; u68ee = 森\n"));
  g_assert_cmpstr (other, !=, "ШЛЯХ");
  g_assert_cmpuint (measure (output, other, "problem.pddl"), ==, 1);
}

static void
test_it_starts_from_the_world (void)
{
  g_auto (Play) play = play_start (PLAY_VALLEY PLAY_QUEST ("main_quest Fetch:; preconditions:",
                                                           "goal:; Has(key); goal:; Has(coin)"));
  g_autoptr (NornOutput) before = test_export_world (FORMAT, play.compilation, play.world);
  g_autoptr (NornOutput) after = NULL;

  test_assert_text (spell_plan (before, "Fetch", "problem.pddl"),
                    "(walk home ford) (walk ford mill) (take key mill)");
  play_moves (play.world, "Walk(home,ford) Steal(key,mill)");
  after = test_export_world (FORMAT, play.compilation, play.world);
  test_assert_text (spell_plan (after, "Fetch", "problem.pddl"), "(take coin ford)");
  test_assert_text (spell_plan (after, "Fetch", "goal-0.pddl"), "none");
  test_assert_text (spell_plan (after, "Fetch", "goal-1.pddl"), "(take coin ford)");
}

static void
test_only_fixed_rules_are_held (void)
{
  g_autoptr (NornCompilation) fixed =
      test_project (NULL, "road(Home, Mill).", PLAY_VALLEY PLAY_FETCH);
  g_autoptr (NornOutput) output = test_export (FORMAT, fixed);

  g_assert_cmpuint (measure (output, "Fetch", "problem.pddl"), ==, 4);
  test_assert_text (
      test_refusals (FORMAT,
                     test_project (NULL, "road(Home, Mill) :- has(Coin).", PLAY_VALLEY PLAY_FETCH)),
      "error: The actions of “Fetch” work through rules, which this export cannot hold [Fetch]\n");
  test_assert_text (test_refusals (FORMAT, test_project (NULL, "aa(B).", NULL)),
                    "error: The project has no quests to export []\n");
}

static void
test_sample (gconstpointer name)
{
  g_autoptr (NornCompilation) source = test_load_sample (name);
  g_autoptr (NornWorld) world = source != NULL ? test_world (source, 1) : NULL;
  g_autoptr (NornOutput) output = NULL;
  guint planned = 0;

  if (source == NULL)
    return;
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  output = test_export_world (FORMAT, source, world);
  for (guint32 i = 0; i < norn_program_count_quests (source->program); i++)
    if (norn_world_standing (world, i).is_shortest)
      {
        g_assert_cmpuint (
            measure (output, norn_program_quest_name (source->program, i), "problem.pddl"), ==,
            norn_world_standing (world, i).plan.length);
        planned++;
      }
  g_assert_cmpuint (planned, >, 0);
}

static void
test_random_worlds (void)
{
  guint solved = 0, unsolved = 0;

  for (guint seed = 0; seed < test_count_programs (60); seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      PlainWorld world = plain_world_new (rand);
      g_autofree char *quests = NULL;
      g_autoptr (NornCompilation) source = NULL;
      g_autoptr (NornOutput) output = NULL;

      if (seed % 3 == 0)
        plain_world_add_assumptions (&world, rand);
      quests = plain_world_write (&world);
      source = play_compile (quests);
      output = test_export (FORMAT, source);
      for (guint i = 0; i < PLAIN_QUESTS; i++)
        for (guint goal = 0; goal < world.quests[i].goal_count; goal++)
          {
            const PlainQuest *quest = &world.quests[i];
            g_autofree char *file = g_strdup_printf ("goal-%u.pddl", goal);
            guint length = measure (output, norn_program_quest_name (source->program, i),
                                    quest->goal_count > 1 ? file : "problem.pddl");

            g_assert_cmpuint (length, ==,
                              plain_measure (&world, quest, world.start, goal, quest->assumed));
            solved += length > 0 && length != NORN_NONE;
            unsolved += length == NORN_NONE;
          }
    }
  g_test_message ("%u goals with a plan, and %u without", solved, unsolved);
  g_assert_true (solved > 0 && unsolved > 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/pddl/names", test_names_stay_distinct);
  g_test_add_func ("/pddl/world", test_it_starts_from_the_world);
  g_test_add_func ("/pddl/rules", test_only_fixed_rules_are_held);
  g_test_add_data_func ("/pddl/stones", "quests/stepping-stones.quest", test_sample);
  g_test_add_data_func ("/pddl/cake", "quests/wedding-cake/main.qsf", test_sample);
  g_test_add_data_func ("/pddl/princess", "corpus/mozok/quests/save_princess.quest", test_sample);
  g_test_add_data_func ("/pddl/river", "corpus/mozok/puzzles/wolf_goat_cabbage.quest", test_sample);
  g_test_add_func ("/pddl/random", test_random_worlds);
  return g_test_run ();
}
