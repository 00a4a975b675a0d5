#include "runtime/world.h"
#include "support/heap.h"
#include "support/worlds.h"

#define SEASONS                                                                                    \
  "{'starting_state': {'season': 'spring'}, 'events': ["                                           \
  "{'name': 'summer', 'preconditions': {'season': 'spring'}, 'effects': {'season': 'summer'}},"    \
  "{'name': 'winter', 'preconditions': {'season': 'summer'}, 'effects': {'season': 'winter'}},"    \
  "{'name': 'spring', 'preconditions': {'season': 'winter'}, 'effects': {'season': 'spring'}},"    \
  "{'name': 'sow', 'effects': {'barn': '+grain'}},"                                                \
  "{'name': 'eat', 'preconditions': {'barn': '*'}, 'effects': {'barn': '-grain'}},"                \
  "{'name': 'fire', 'weight': -2, 'effects': {'barn': ''}}]}"

static void
test_going_on_from_the_past_branches (void)
{
  g_autoptr (NornCompilation) compilation = test_program (SEASONS);
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  NornBranchInfo branch;

  test_force (world, "summer");
  test_force (world, "sow");
  test_force (world, "eat");
  norn_world_seek (world, (NornPlace){ 0, 1 });
  g_assert_cmpint (norn_world_force (world, NORN_MAIN, test_event (world, "eat")), ==,
                   NORN_NOT_ELIGIBLE);
  g_assert_cmpuint (norn_world_count_branches (world), ==, 1);
  test_force (world, "winter");

  test_assert_text (test_story (world, 0), "summer, sow, eat");
  test_assert_text (test_story (world, 1), "summer, winter");
  branch = norn_world_branch (world, 1);
  g_assert_cmpuint (branch.number, ==, 2);
  g_assert_cmpuint (branch.parent, ==, 0);
  g_assert_cmpuint (branch.fork, ==, 1);
  g_assert_cmpuint (norn_world_last_shared_step (world, 0, 1), ==, 1);
  g_assert_cmpint (norn_world_seek (world, (NornPlace){ 1, 3 }), ==, NORN_INVALID);
  g_assert_cmpint (norn_world_drop_branch (world, 0), ==, NORN_INVALID);
}

static void
test_slicing_a_run_changes_nothing (void)
{
  g_autoptr (NornCompilation) compilation = test_program (SEASONS);
  g_autoptr (NornWorld) whole = test_world (compilation, 5), sliced = test_world (compilation, 4);
  g_autofree char *portrait = NULL;

  norn_world_run (whole, 200, NULL);
  portrait = test_portrait (whole);
  norn_world_run (sliced, 50, NULL);
  norn_world_restart (sliced, 5);
  for (int i = 0; i < 50; i++)
    {
      norn_world_step (sliced);
      norn_world_run (sliced, 3, NULL);
    }
  test_assert_text (test_portrait (sliced), portrait);
}

static void
test_an_edit_that_nothing_reads_leaves_the_future_alone (void)
{
  g_autoptr (NornCompilation) compilation = test_program (SEASONS);
  g_autoptr (NornWorld) world = test_world (compilation, 9);
  g_autofree char *story = NULL, *expected = NULL;

  norn_world_run (world, 30, NULL);
  norn_world_seek (world, (NornPlace){ 0, 0 });
  norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "note", "hello" });
  norn_world_run (world, 30, NULL);
  story = test_story (world, 0);
  expected = g_strconcat ("(note), ", story, NULL);
  test_assert_text (test_story (world, 1), expected);
}

static char *
describe_present (const NornWorld *world)
{
  g_autofree char *state = test_state (world, TRUE);

  return g_strdup_printf ("%s, next %u at %a", state, norn_world_peek (world, 0),
                          norn_world_probability (world, NORN_MAIN, 4));
}

static void
test_checkpoints_lead_to_the_same_world (void)
{
  g_autoptr (NornCompilation) compilation = test_program (SEASONS);
  g_autoptr (NornWorld) world = test_world (compilation, 3);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (NornPlace));
  g_autoptr (GPtrArray) seen = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < 90; i++)
    {
      NornPlace place;

      if (i % 30 == 29)
        {
          norn_world_seek (world, g_array_index (places, NornPlace, i - 12));
          norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "barn", i < 40 ? "mice" : "owl" });
        }
      norn_world_run (world, g_rand_int_range (rand, 1, 2000), NULL);
      place = norn_world_place (world);
      g_array_append_val (places, place);
      g_ptr_array_add (seen, describe_present (world));
    }
  for (guint branch = 0; branch < 3; branch++)
    g_assert_cmpuint (world->history.branches.at[branch].checkpoints.count, >, 1);

  for (int i = 0; i < 300; i++)
    {
      guint index = g_rand_int_range (rand, 0, (gint32) places->len);

      norn_world_seek (world, g_array_index (places, NornPlace, index));
      test_assert_text (describe_present (world), g_ptr_array_index (seen, index));
    }
}

static void
test_a_long_history_is_small_and_seeking_never_allocates (void)
{
  g_autoptr (NornCompilation) compilation = test_program (SEASONS);
  TestHeap heap = { 0 };
  g_autoptr (NornWorld) world = NULL;
  guint requests;

  norn_world_new (compilation->program, &(NornWorldConfig){ test_heap_allocator (&heap) }, &world);
  g_assert_cmpint (norn_world_run (world, 100000, NULL), ==, NORN_OK);
  g_assert_cmpuint (heap.peak, <, 6000000);

  requests = heap.requests;
  norn_world_seek (world, (NornPlace){ 0, 31337 });
  norn_world_restart (world, 1);
  g_assert_cmpuint (heap.requests, ==, requests);
}

static void
append_change (void *data, uint32_t storyline, const char *tag, const char *label, int32_t copies)
{
  g_string_append_printf (data, "%+d %s:%s ", copies, tag, label);
}

static void
test_a_step_lists_its_changes (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'starting_state': {'t': ['x', 'x']}, 'events': [{'name': 'e', 'unique': true, 'effects': {'t': 'y', 'u': '-z'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);
  g_autoptr (GString) changes = g_string_new (NULL);

  norn_world_step (world);
  norn_world_visit_changes (world, norn_world_place (world), append_change, changes);
  g_assert_cmpstr (changes->str, ==, "+1 t:y -2 t:x ");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/history/going-on-from-the-past-branches",
                   test_going_on_from_the_past_branches);
  g_test_add_func ("/history/slicing-a-run-changes-nothing", test_slicing_a_run_changes_nothing);
  g_test_add_func ("/history/an-edit-that-nothing-reads-leaves-the-future-alone",
                   test_an_edit_that_nothing_reads_leaves_the_future_alone);
  g_test_add_func ("/history/checkpoints-lead-to-the-same-world",
                   test_checkpoints_lead_to_the_same_world);
  g_test_add_func ("/history/a-long-history-is-small-and-seeking-never-allocates",
                   test_a_long_history_is_small_and_seeking_never_allocates);
  g_test_add_func ("/history/a-step-lists-its-changes", test_a_step_lists_its_changes);
  return g_test_run ();
}
