/* A game that is saved, restored and made to forget at random goes on exactly as one that never is.
 * NORN_TEST_PROGRAMS sets how many of each kind are tried. */
#include "past/projects.h"
#include "runtime/history/bookmark.h"
#include "runtime/world.h"
#include "saves/player.h"
#include "saves/sampler.h"
#include "support/plain.h"
#include "support/scratch.h"
#include "world/plain.h"

typedef struct
{
  GRand *rand;
  const NornCompilation *compilation;
  NornWorld *unbroken, *broken;
} Trial;

static guint32
below (const Trial *self, guint32 limit)
{
  return g_rand_int (self->rand) % limit;
}

static void
compare (const Trial *self, char *(*write) (NornWorld *world))
{
  g_autofree char *expected = write (self->unbroken);

  test_assert_text (write (self->broken), expected);
}

static void
replace (Trial *self, NornWorld *world)
{
  norn_world_free (self->broken);
  self->broken = world;
}

static void
interrupt (Trial *self)
{
  guint32 kind = below (self, 8), step = norn_world_place (self->broken).step;
  g_autoptr (GBytes) save = NULL;
  NornWorld *copy;

  if (kind < 4)
    {
      save = test_save (kind == 0 ? self->unbroken : self->broken);
      replace (self, test_restore (self->compilation, save));
      test_assert_text (test_drops (self->broken), "");
    }
  else if (kind < 6)
    g_assert_cmpint (norn_world_forget (self->broken, below (self, step + 1)), ==, NORN_OK);
  else if (kind == 6 && norn_world_copy (self->broken, &copy) == NORN_OK)
    replace (self, copy);
  else
    {
      replace (self, test_replay (self->broken, self->compilation, 7));
      /* A replay knows only the fortunes of steps. */
      norn_world_set_fortune (self->broken, self->unbroken->fortune);
    }
  g_assert_cmpint (test_catch_up (self->broken, 1 + below (self, 3000)), ==, NORN_OK);
  g_assert_cmpuint (norn_world_count_earlier_steps (self->broken)
                        + norn_world_place (self->broken).step,
                    ==, norn_world_place (self->unbroken).step);
  compare (self, test_present);
}

/* A step of the past is saved as it was. */
static void
check_rewinding (const Trial *self)
{
  NornPlace place = norn_world_place (self->broken);
  g_autoptr (NornWorld) restored = NULL;
  g_autoptr (GBytes) save = NULL;
  g_autofree char *expected = NULL;

  place.step = below (self, place.step + 1);
  norn_world_seek (self->broken, place);
  g_assert_cmpint (test_catch_up (self->broken, NORN_UNLIMITED), ==, NORN_OK);
  expected = test_present (self->broken);
  save = test_save (self->broken);
  restored = test_restore (self->compilation, save);
  test_assert_text (test_present (restored), expected);
}

static void
check_restart (Trial *self)
{
  g_autoptr (GBytes) save = test_save (self->broken);

  replace (self, test_restore (self->compilation, save));
  norn_world_run (self->broken, 5, NULL);
  norn_world_restart (self->broken, norn_world_config (self->broken).seed);
  g_assert_cmpint (test_catch_up (self->broken, NORN_UNLIMITED), ==, NORN_OK);
  compare (self, test_present);
}

/* Gives the number of steps that were taken. */
static guint
try_game (const NornCompilation *compilation, guint32 seed, guint steps, const char *const *edits)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  NornWorldConfig config = { .seed = seed,
                             .no_repeat = seed % 7 == 6,
                             .is_read_only = seed % 5 == 4 };
  Trial self = { rand, compilation };
  guint taken = 0;

  g_test_message ("Seed %u", seed);
  g_assert_cmpint (norn_world_new (compilation->program, &config, &self.unbroken), ==, NORN_OK);
  g_assert_cmpint (norn_world_copy (self.unbroken, &self.broken), ==, NORN_OK);
  if (test_catch_up (self.unbroken, NORN_UNLIMITED) != NORN_OK
      || test_catch_up (self.broken, NORN_UNLIMITED) != NORN_OK)
    steps = 0;
  for (guint i = 0; i < steps; i++)
    {
      guint32 luck = g_rand_int (rand);
      NornStatus status;

      if (below (&self, 40) == 0 && compilation->program->has_rounds)
        {
          norn_world_set_fortune (self.unbroken, luck);
          norn_world_set_fortune (self.broken, luck);
        }
      if (below (&self, 6) == 0)
        interrupt (&self);
      status = test_roam (self.unbroken, luck, edits);
      g_assert_cmpint (test_roam (self.broken, luck, edits), ==, status);
      if (status == NORN_OK)
        compare (&self, test_last_step);
      taken += status == NORN_OK;
    }
  if (steps > 0)
    {
      check_restart (&self);
      replace (&self, g_steal_pointer (&self.unbroken));
      check_rewinding (&self);
    }
  norn_world_free (self.unbroken);
  norn_world_free (self.broken);
  return taken;
}

static void
try_projects (gconstpointer data)
{
  guint (*try_one) (GRand * rand, guint32 seed) = *(guint (*const *) (GRand *, guint32)) data;
  guint count = test_count_programs (40), taken = 0;

  for (guint32 seed = 0; seed < count; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

      taken += try_one (rand, seed);
    }
  g_assert_cmpuint (taken, >, (guint64) 10 * count);
}

static guint
try_ruleset (GRand *rand, guint32 seed)
{
  g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 3 + seed % 9, 1 + seed % 4, 1);
  g_autofree char *json = plain_ruleset_to_json (ruleset);
  g_autoptr (NornCompilation) compilation = test_program (json);

  return try_game (compilation, seed, 80, (const char *const[]){ "e0", "e1", "odd(A)", NULL });
}

static guint
try_storylines (GRand *rand, guint32 seed)
{
  static const char *const edits[] = { "town(A)",  "town(B)",  "town(C)",   "~town(A)",
                                       "~town(B)", "t0(C, A)", "~t1(A, ?)", NULL };
  g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 3 + seed % 9, 2 + seed % 3, 1);
  g_autofree char *json = plain_ruleset_to_json (ruleset);
  g_autoptr (GString) events = g_string_new (json + 1), rules = g_string_new ("town(A).");
  g_autoptr (NornCompilation) compilation = NULL;

  g_string_prepend (events, "'events': []}\n== town.json\n{'each': 'town(t)', ");
  g_string_prepend (events, seed % 2 == 0 ? "{'clock': 'year', " : "{");
  if (seed % 3 > 0)
    g_string_replace (events, "\"e1\"", "'e1', 'trigger': 'auto'", 1);
  for (guint tag = 0; tag < ruleset->tags; tag++)
    if (g_rand_boolean (rand))
      g_string_append_printf (rules, " seen(t, x) :- t%u(t, x).", tag);
  if (seed % 5 == 0)
    g_string_append (rules, " old(t) :- happened(?, ?, t).");
  compilation = test_project (events->str, rules->str, NULL);
  return try_game (compilation, seed, 80, edits);
}

static guint
try_three_languages (GRand *rand, guint32 seed)
{
  static const char *const edits[] = { "t0(A)", "t1(B)", "~t0(B)", "~t1(A)", "s0(A, C)", NULL };
  g_autoptr (PlainProject) project = plain_project_new (rand);
  g_autoptr (NornCompilation) compilation =
      test_project (project->events_text, project->rules_text, project->quests_text);

  return try_game (compilation, seed, 50, edits);
}

static guint
try_past (GRand *rand, guint32 seed)
{
  PastProject project;
  g_autoptr (NornCompilation) compilation = past_project_compile (rand, &project);

  return try_game (compilation, seed, 60, past_edits);
}

static guint
try_sampler (GRand *rand, guint32 seed)
{
  g_autoptr (NornCompilation) compilation = test_sampler (NULL, NULL);

  return try_game (compilation, seed, 80, test_sampler_edits);
}

static guint
try_rules (GRand *rand, guint32 seed)
{
  g_autoptr (NornCompilation) compilation = test_project (
      NULL,
      "card(Tarot, Sun). card(Tarot, Moon). draw Tarot. colony(Tau). crossing(Ford).\n"
      "might(Ann, 3d6). might(Bob, 2d6 + 1). roll might(Ann, ?). ~crossing(Ford).\n"
      "might(c, 1d4) :- colony(c). strong(x) :- might(x, n) & n > 3.",
      NULL);

  return try_game (compilation, seed, 200, test_sampler_edits);
}

static void
test_old_news_goes_on (void)
{
  g_autoptr (NornCompilation) compilation = test_old_news ();

  for (guint32 seed = 0; seed <= test_count_programs (40) / 20; seed++)
    g_assert_cmpuint (try_game (compilation, seed, 300, NULL), >, 30);
}

int
main (int argc, char **argv)
{
  static guint (*const kinds[]) (GRand *, guint32) = { try_ruleset,         try_storylines,
                                                       try_three_languages, try_past,
                                                       try_sampler,         try_rules };

  test_init (&argc, &argv);
  g_test_add_data_func ("/saves/rulesets-go-on", &kinds[0], try_projects);
  g_test_add_data_func ("/saves/storylines-go-on", &kinds[1], try_projects);
  g_test_add_data_func ("/saves/three-languages-go-on", &kinds[2], try_projects);
  g_test_add_data_func ("/saves/the-past-goes-on", &kinds[3], try_projects);
  g_test_add_data_func ("/saves/dice-and-decks-go-on", &kinds[4], try_projects);
  g_test_add_data_func ("/saves/rules-alone-go-on", &kinds[5], try_projects);
  g_test_add_func ("/saves/old-news-goes-on", test_old_news_goes_on);
  return g_test_run ();
}
