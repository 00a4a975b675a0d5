/* When events last occurred, against reading the whole history each time. */
#include "app/network/trail.h"
#include "support/worlds.h"

#define EVENTS 40

static NornCompilation *
make_program (void)
{
  g_autoptr (GString) text = g_string_new ("{'events': [{'name': 'e0'}");

  for (int event = 1; event < EVENTS; event++)
    g_string_append_printf (text, ", {'name': 'e%d', 'weight': -%d.%d}", event, event / 4,
                            event % 4);
  return test_program (g_string_append (text, "]}")->str);
}

static void
check (NornTrail *trail, const NornWorld *world, guint edition, NornPlace place)
{
  g_autoptr (GArray) found = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), EVENTS);
  guint32 expected[EVENTS] = { 0 };

  for (guint32 step = 1; step <= place.step; step++)
    expected[norn_world_step_info (world, (NornPlace){ place.branch, step }).event] = step;
  norn_trail_follow (trail, world, edition, place, G_MAXUINT32, found);
  g_assert_cmpmem (found->data, sizeof expected, expected, sizeof expected);
}

static void
test_it_agrees_with_the_history_as_that_grows_and_branches (void)
{
  g_autoptr (NornCompilation) compilation = make_program ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  NornTrail trail = { 0 };

  for (guint edition = 0; edition < 3; edition++)
    {
      NornWorld *world = test_world (compilation, edition);

      for (guint turn = 0; turn < 40; turn++)
        {
          NornPlace place;

          norn_world_run (world, g_rand_int (rand) % 1500, &(guint32){ 0 });
          place = norn_world_place (world);
          check (&trail, world, edition, place);
          place.step = g_rand_int (rand) % (place.step + 1);
          check (&trail, world, edition, place);
          check (&trail, world, edition, (NornPlace){ place.branch, place.step / 1024 * 1024 });
          if (turn % 10 == 9)
            {
              norn_world_seek (world, place);
              test_force (world, "e39");
            }
        }
      norn_world_free (world);
    }
  norn_trail_clear (&trail);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/trail/plain", test_it_agrees_with_the_history_as_that_grows_and_branches);
  return g_test_run ();
}
