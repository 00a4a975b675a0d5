/* The listing of legal moves, against trying every choice of objects. */
#include "play.h"

#define THINGS 7

static const char *const arguments[] = { "a", "b", "c", "a", "b", "c", "t0" };

static const char *
pick_argument (GRand *rand)
{
  return arguments[g_rand_int_range (rand, 0, G_N_ELEMENTS (arguments))];
}

/* Its first action is Act. */
static char *
write_random_world (GRand *rand)
{
  GString *text = g_string_new ("type Thing\n rel R0(Thing, Thing)\n rel R1(Thing, Thing)\n");

  for (guint i = 0; i < THINGS; i++)
    g_string_append_printf (text, "object t%u : Thing\n", i);
  g_string_append (text, "action Act:; a : Thing; b : Thing; c : Thing; pre");
  for (int atoms = g_rand_int_range (rand, 1, 5); atoms > 0; atoms--)
    {
      g_string_append_printf (text, "; %s", g_rand_int_range (rand, 0, 5) == 0 ? "~" : "");
      g_string_append_printf (text, "R%d(", g_rand_int_range (rand, 0, 2));
      g_string_append_printf (text, "%s, ", pick_argument (rand));
      g_string_append_printf (text, "%s)", pick_argument (rand));
    }
  g_string_append (text, "\naction Init:; add R0(t0, t1)");
  for (guint fact = 0; fact < 2 * THINGS * THINGS; fact++)
    if (g_rand_int_range (rand, 0, 3) == 0)
      g_string_append_printf (text, "; R%u(t%u, t%u)", fact % 2, fact / 2 % THINGS,
                              fact / 2 / THINGS);
  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static bool
tally_move (void *data, const NornMove *move)
{
  guint *visits = data;

  visits[(move->objects[2] * THINGS + move->objects[1]) * THINGS + move->objects[0]]++;
  return true;
}

static void
test_each_legal_move_is_visited_once (void)
{
  guint legal = 0;

  for (guint32 seed = 0; seed < 300; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autofree char *text = write_random_world (rand);
      g_auto (Play) play = play_start (text);
      guint visits[THINGS * THINGS * THINGS] = { 0 };

      g_assert_cmpint (
          norn_world_visit_moves (play.world, 0, &(gint64){ NORN_UNLIMITED }, tally_move, visits),
          ==, NORN_OK);
      for (guint32 i = 0; i < G_N_ELEMENTS (visits); i++)
        {
          NornMove move = { 0, { i % THINGS, i / THINGS % THINGS, i / THINGS / THINGS } };

          g_assert_cmpuint (visits[i], ==, norn_world_allows_move (play.world, &move));
          legal += visits[i];
        }
    }
  g_assert_cmpuint (legal, >, 0);
}

static bool
count_move (void *data, const NornMove *move)
{
  ++*(guint *) data;
  return true;
}

static void
test_the_work_grows_with_the_moves (void)
{
  const guint places = 2000;
  g_autoptr (GString) text = g_string_new ("type Place\n rel At(Place)\n rel Road(Place, Place)\n");
  g_auto (Play) play = { 0 };
  gint64 budget = 100 * (gint64) places;
  guint moves = 0;

  for (guint i = 0; i < places; i++)
    g_string_append_printf (text, "object p%u : Place\n", i);
  g_string_append (text, "action Walk:; a : Place; b : Place; pre At(a); Road(a, b); rem At(a)"
                         "; add At(b)\naction Init:; add");
  for (guint i = 0; i < places; i++)
    g_string_append_printf (text, "; At(p%u); Road(p%u, p%u)", i, i, (i + 1) % places);
  play = play_start (g_string_append_c (text, '\n')->str);
  g_assert_cmpint (norn_world_visit_moves (play.world, 0, &budget, count_move, &moves), ==,
                   NORN_OK);
  g_assert_cmpuint (moves, ==, places);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/legal-moves/each-once", test_each_legal_move_is_visited_once);
  g_test_add_func ("/legal-moves/work", test_the_work_grows_with_the_moves);
  return g_test_run ();
}
