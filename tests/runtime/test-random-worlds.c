/* Random rulesets, played at random through every call that moves a world, beside the plain
 * reading in support/plain.h. The plain side keeps a whole world for each step of each branch. */
#include "support/bundles.h"
#include "support/plain.h"
#include "support/worlds.h"

typedef struct
{
  GRand *rand;
  PlainRuleset *ruleset;
  NornCompilation *compilation;
  NornWorld *world;
  GPtrArray *branches; /* each an array of PlainWorld, by step */
} Game;

static guint
below (Game *game, guint limit)
{
  return g_rand_int_range (game->rand, 0, (gint32) limit);
}

static GPtrArray *
add_branch (Game *game)
{
  GPtrArray *steps = g_ptr_array_new_with_free_func ((GDestroyNotify) plain_world_free);

  g_ptr_array_add (game->branches, steps);
  return steps;
}

static PlainWorld *
plain_at (Game *game, NornPlace place)
{
  return g_ptr_array_index ((GPtrArray *) g_ptr_array_index (game->branches, place.branch),
                            place.step);
}

/* The plain world for a step taken at `from`, to which the step is yet to be applied. */
static PlainWorld *
go_on (Game *game, NornPlace from)
{
  GPtrArray *steps = g_ptr_array_index (game->branches, from.branch);

  if (from.step + 1 < steps->len)
    {
      steps = add_branch (game);
      for (guint step = 0; step <= from.step; step++)
        g_ptr_array_add (steps,
                         plain_world_copy (plain_at (game, (NornPlace){ from.branch, step })));
    }
  g_ptr_array_add (steps, plain_world_copy (plain_at (game, from)));
  return g_ptr_array_index (steps, steps->len - 1);
}

static void
check_present (Game *game)
{
  const PlainWorld *plain = plain_at (game, norn_world_place (game->world));
  g_autofree double *probabilities = plain_probabilities (plain);
  g_autofree char *state = plain_state (plain, TRUE);
  NornStatus status = plain->ended ? NORN_ENDED : NORN_STALLED;

  test_assert_text (test_state (game->world, TRUE), state);
  for (guint event = 0; event < game->ruleset->count; event++)
    {
      g_assert_cmpint (norn_world_is_eligible (game->world, NORN_MAIN, event), ==,
                       plain_is_eligible (plain, event));
      g_assert_cmpfloat_with_epsilon (norn_world_probability (game->world, NORN_MAIN, event),
                                      probabilities[event], 1e-10);
      if (plain_is_eligible (plain, event))
        status = NORN_OK;
    }
  g_assert_cmpint (norn_world_status (game->world), ==, status);
  g_assert_cmpuint (norn_world_count_branches (game->world), ==, game->branches->len);
}

static void
follow_event (Game *game, NornPlace from, NornStatus status)
{
  guint32 event;

  if (status != NORN_OK)
    return;
  event = norn_world_step_info (game->world, norn_world_place (game->world)).event;
  g_assert_true (plain_is_eligible (plain_at (game, from), event));
  plain_occur (go_on (game, from), event);
}

static void
edit (Game *game, NornPlace from)
{
  static const char signs[] = { [NORN_EFFECT_ADD] = '+',
                                [NORN_EFFECT_REMOVE] = '-',
                                [NORN_EFFECT_REPLACE] = ' ',
                                [NORN_EFFECT_CLEAR] = '0' };
  guint tag = below (game, game->ruleset->tags);
  g_autofree char *tag_name = g_strdup_printf ("t%u", tag);
  char label[] = { (char) ('a' + below (game, 8)), '\0' };
  NornEffectKind kind = below (game, G_N_ELEMENTS (signs));

  if (norn_world_edit (game->world, &(NornEdit){ kind, tag_name, label }) == NORN_OK)
    plain_edit (go_on (game, from), tag, (PlainPart){ signs[kind], label[0] });
}

static void
drop_branch (Game *game, guint32 dropped)
{
  for (guint32 branch = game->branches->len; branch-- > dropped;)
    {
      guint32 ancestor = branch;

      while (ancestor > dropped)
        ancestor = norn_world_branch (game->world, ancestor).parent;
      if (ancestor == dropped)
        g_ptr_array_remove_index (game->branches, branch);
    }
  g_assert_cmpint (norn_world_drop_branch (game->world, dropped), ==, NORN_OK);
}

/* What a world shows, to the last bit of its odds, must not depend on how it got there. */
static void
swap_for_twin (Game *game, gboolean by_replay)
{
  g_autofree char *portrait = test_portrait (game->world);
  NornWorld *twin = NULL;

  if (by_replay)
    twin = test_replay (game->world, game->compilation, 1 + below (game, 20));
  else
    g_assert_cmpint (norn_world_copy (game->world, &twin), ==, NORN_OK);
  test_assert_text (test_portrait (twin), portrait);
  for (guint32 branch = 0; branch < game->branches->len; branch++)
    g_assert_cmpuint (norn_world_branch (twin, branch).first_difference, ==, NORN_NONE);
  norn_world_free (game->world);
  game->world = twin;
}

static void
make_move (Game *game)
{
  NornPlace from = norn_world_place (game->world);
  guint32 branch = below (game, game->branches->len), luck = below (game, 3);
  guint32 foreseen = norn_world_peek (game->world, luck);
  guint move = below (game, 100);

  if (move < 55)
    follow_event (game, from, norn_world_step (game->world));
  else if (move < 62)
    {
      follow_event (game, from, norn_world_reroll (game->world, luck));
      if (foreseen != NORN_NONE)
        g_assert_cmpuint (norn_world_step_info (game->world, norn_world_place (game->world)).event,
                          ==, foreseen);
    }
  else if (move < 72)
    follow_event (game, from,
                  norn_world_force (game->world, NORN_MAIN, below (game, game->ruleset->count)));
  else if (move < 84)
    edit (game, from);
  else if (move < 95)
    g_assert_cmpint (
        norn_world_seek (
            game->world,
            (NornPlace){ branch,
                         below (game, norn_world_branch (game->world, branch).length + 1) }),
        ==, NORN_OK);
  else if (move < 99)
    swap_for_twin (game, move % 2 == 0);
  else if (branch > 0)
    drop_branch (game, branch);
}

static void
play (guint seed, guint events, guint tags, double weight_scale)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, events, tags, weight_scale);
  g_autofree char *json = plain_ruleset_to_json (ruleset);
  g_autoptr (NornCompilation) compilation = test_program (json);
  g_autoptr (GPtrArray) branches =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  NornWorldConfig config = { .seed = seed, .no_repeat = seed % 7 == 0 };
  Game game = { rand, ruleset, compilation, NULL, branches };

  g_assert_cmpint (norn_world_new (compilation->program, &config, &game.world), ==, NORN_OK);
  test_assert_bundles (compilation, seed, 10);
  for (int round = 0; round < 2; round++)
    {
      g_ptr_array_add (add_branch (&game), plain_world_new (ruleset, config.no_repeat));
      for (int move = 0; move < 150; move++)
        {
          check_present (&game);
          make_move (&game);
        }
      norn_world_restart (game.world, seed + 1);
      g_ptr_array_set_size (branches, 0);
    }
  norn_world_free (game.world);
}

static void
test_small_worlds (void)
{
  for (guint seed = 1; seed <= 300; seed++)
    play (seed, 1 + seed % 40, 1 + seed % 6, 1);
}

static void
test_extreme_weights (void)
{
  for (guint seed = 1; seed <= 100; seed++)
    play (seed, 1 + seed % 70, 1 + seed % 6, 500);
}

static void
test_large_worlds (void)
{
  for (guint seed = 1; seed <= 4; seed++)
    play (seed, 400 * seed, 60, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random-worlds/small", test_small_worlds);
  g_test_add_func ("/random-worlds/extreme-weights", test_extreme_weights);
  g_test_add_func ("/random-worlds/large", test_large_worlds);
  return g_test_run ();
}
