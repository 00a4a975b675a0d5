/* Random rulesets run for several towns: against each town's plain world (support/plain.h), and
 * against the same ruleset run alone. */
#include <string.h>

#include "game.h"
#include "runtime/world.h"
#include "support/bundles.h"
#include "support/plain.h"

#define GAMES 150
#define STEPS 80
#define TOWNS 4
#define MAX_EVENTS 12

static const char *const names[TOWNS] = { "A", "B", "C", "D" };

typedef struct
{
  PlainWorld *world; /* NULL until it begins */
  gboolean is_active;
  gboolean was_eligible[MAX_EVENTS], is_queued[MAX_EVENTS];
} Town;

typedef struct
{
  GRand *rand;
  PlainRuleset *ruleset;
  gboolean is_auto[MAX_EVENTS], has_clock;
  Town towns[TOWNS];
  int last_drawer;
  GArray *occurrences; /* of the step in hand: an event times TOWNS, plus a town */
  TestRules project;
} Game;

static guint
below (Game *self, guint limit)
{
  return g_rand_int_range (self->rand, 0, (gint32) limit);
}

static char *
write_each (const Game *self)
{
  g_autofree char *plain = plain_ruleset_to_json (self->ruleset);
  GString *json = g_string_insert (g_string_new (plain), 1, "'each': 'town(t)', ");

  for (guint i = 0; i < self->ruleset->count; i++)
    {
      g_autofree char *name = g_strdup_printf ("\"e%u\"", i);
      g_autofree char *marked = g_strconcat (name, ", 'trigger': 'auto'", NULL);

      if (self->is_auto[i])
        g_string_replace (json, name, marked, 1);
    }
  return g_string_free (json, FALSE);
}

/* Some tags are joined, which must make no difference. */
static void
start_game (Game *self, guint seed, guint auto_odds, const char *towns)
{
  g_autoptr (GString) rules = g_string_new (towns);
  g_autofree char *each = NULL;

  *self = (Game){ g_rand_new_with_seed (seed), .last_drawer = -1 };
  self->ruleset = plain_ruleset_new (self->rand, 2 + below (self, MAX_EVENTS - 1),
                                     1 + below (self, 4), below (self, 8) > 0 ? 1 : 300);
  self->has_clock = below (self, 2) == 1;
  self->occurrences = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < self->ruleset->count; i++)
    self->is_auto[i] = below (self, 10) < auto_odds;
  for (guint tag = 0; tag < self->ruleset->tags; tag++)
    if (below (self, 3) == 0)
      g_string_append_printf (rules, " seen(t, x) :- t%u(t, x).", tag);
  if (below (self, 5) == 0)
    g_string_append (rules, " old(t) :- happened(?, ?, t).");
  each = write_each (self);
  self->project = test_game_start (TEST_FILES (
      "main.json", self->has_clock ? "{'clock': 'year', 'events': []}" : "{'events': []}",
      "town.json", each, "r.ent", rules->str));
  test_assert_bundles (self->project.compilation, 1, 10);
}

static void
end_game (Game *self)
{
  for (guint i = 0; i < TOWNS; i++)
    g_clear_pointer (&self->towns[i].world, plain_world_free);
  test_rules_clear (&self->project);
  g_array_unref (self->occurrences);
  plain_ruleset_free (self->ruleset);
  g_rand_free (self->rand);
}

static gboolean
is_eligible (const Town *town, guint event)
{
  return town->is_active && plain_is_eligible (town->world, event);
}

static int
find_drawer (const Game *self, int first)
{
  for (int town = first; town < TOWNS; town++)
    for (guint i = 0; i < self->ruleset->count; i++)
      if (!self->is_auto[i] && is_eligible (&self->towns[town], i))
        return town;
  return first > 0 && !self->has_clock ? find_drawer (self, 0) : -1;
}

static void
occur (Game *self, guint event, guint town)
{
  g_array_append_val (self->occurrences, (guint){ event * TOWNS + town });
  plain_occur (self->towns[town].world, event);
}

/* Tests everything again after each one. FALSE if they never end. */
static gboolean
follow_up (Game *self)
{
  g_auto (GQueue) queue = G_QUEUE_INIT;

  for (guint autos = 0; autos <= NORN_MAX_AUTO_EVENTS;)
    {
      guint call;

      for (call = 0; call < self->ruleset->count * TOWNS; call++)
        {
          Town *town = &self->towns[call % TOWNS];
          guint event = call / TOWNS;
          gboolean is_now = self->is_auto[event] && is_eligible (town, event);

          if (is_now && !town->was_eligible[event] && !town->is_queued[event])
            g_queue_push_tail (&queue, GUINT_TO_POINTER (call));
          town->is_queued[event] |= is_now && !town->was_eligible[event];
          town->was_eligible[event] = is_now;
        }
      if (queue.length == 0)
        return TRUE;
      call = GPOINTER_TO_UINT (g_queue_pop_head (&queue));
      self->towns[call % TOWNS].is_queued[call / TOWNS] = FALSE;
      if (is_eligible (&self->towns[call % TOWNS], call / TOWNS))
        {
          occur (self, call / TOWNS, call % TOWNS);
          autos++;
        }
    }
  return FALSE;
}

static NornStatus
toggle_town (Game *self, guint index)
{
  Town *town = &self->towns[index];
  g_autofree char *statement =
      g_strdup_printf ("%stown(%s).", town->is_active ? "~" : "", names[index]);

  town->is_active = !town->is_active;
  if (town->world == NULL)
    town->world = plain_world_new (self->ruleset, FALSE);
  return test_play (self->project.world, statement);
}

static NornStatus
take_turn (Game *self)
{
  NornWorld *world = self->project.world;
  int town = find_drawer (self, self->last_drawer + 1);

  g_assert_cmpuint (norn_world_next_storyline (world), ==,
                    town >= 0 ? test_storyline (world, names[town]) : NORN_NONE);
  if (town >= 0 || self->has_clock)
    self->last_drawer = town;
  if (town >= 0)
    occur (self, norn_world_peek (world, 0), (guint) town);
  return test_turns (world, 1);
}

static void
compare_town (const Game *self, const Town *town, guint32 storyline)
{
  const NornWorld *world = self->project.world;
  g_autofree double *shares = plain_probabilities (town->world);
  double total = 0;

  for (guint i = 0; i < self->ruleset->count; i++)
    total += self->is_auto[i] ? 0 : shares[i];
  for (guint i = 0; i < self->ruleset->count; i++)
    {
      g_assert_cmpint (norn_world_is_eligible (world, storyline, i), ==, is_eligible (town, i));
      if (town->is_active && total > 1e-6)
        g_assert_cmpfloat_with_epsilon (norn_world_probability (world, storyline, i),
                                        self->is_auto[i] ? 0 : shares[i] / total, 1e-8);
    }
  for (guint tag = 0; tag < self->ruleset->tags; tag++)
    for (char label[2] = "a"; label[0] < (char) ('a' + self->ruleset->labels); label[0]++)
      {
        g_autofree char *name = g_strdup_printf ("t%u", tag);
        guint copies = 0;

        for (const char *at = town->world->lists[tag]->str; *at != '\0'; at++)
          copies += *at == label[0];
        g_assert_cmpuint (norn_world_count_label (world, storyline, name, label), ==, copies);
      }
}

static void
compare_step (const Game *self)
{
  const NornWorld *world = self->project.world;
  NornPlace place = norn_world_place (world);

  g_assert_cmpuint (norn_world_count_occurrences (world, place), ==, self->occurrences->len);
  for (guint i = 0; i < self->occurrences->len; i++)
    {
      NornOccurrence actual = norn_world_occurrence (world, place, i);
      guint expected = g_array_index (self->occurrences, guint, i);

      g_assert_cmpuint (actual.event, ==, expected / TOWNS);
      g_assert_cmpstr (norn_world_storyline (world, actual.storyline).name, ==,
                       names[expected % TOWNS]);
    }
  for (guint i = 0; i < TOWNS; i++)
    if (self->towns[i].world != NULL)
      compare_town (self, &self->towns[i], test_storyline (world, names[i]));
}

/* Returns a survey of each step. */
static GPtrArray *
play (Game *self, guint *autos)
{
  GPtrArray *surveys = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (surveys, test_survey (self->project.world));
  for (guint i = 0; i < STEPS; i++)
    {
      NornStatus status = i < 2 || below (self, 8) == 0 ? toggle_town (self, below (self, TOWNS))
                                                        : take_turn (self);
      guint own = self->occurrences->len;

      if (status == NORN_STALLED)
        continue;
      g_assert_cmpint (status, ==, follow_up (self) ? NORN_OK : NORN_REFUSED);
      if (status == NORN_REFUSED)
        break;
      compare_step (self);
      *autos += self->occurrences->len - own;
      g_array_set_size (self->occurrences, 0);
      g_ptr_array_add (surveys, test_survey (self->project.world));
    }
  return surveys;
}

/* From any step, a copy and a replay stand as the world did, and go on as it did. */
static void
revisit (Game *self, const GPtrArray *surveys)
{
  g_autoptr (NornWorld) replayed = test_replay (self->project.world, self->project.compilation, 7);
  g_autoptr (NornWorld) copy = NULL;

  g_assert_cmpint (norn_world_copy (self->project.world, &copy), ==, NORN_OK);
  g_assert_cmpuint (norn_world_branch (replayed, 0).first_difference, ==, NORN_NONE);
  for (guint i = 0; i < 12; i++)
    {
      NornWorld *world = i % 3 == 0 ? self->project.world : i % 3 == 1 ? copy : replayed;
      NornPlace next = { 0, 1 + below (self, surveys->len) };

      norn_world_seek (world, (NornPlace){ 0, next.step - 1 });
      g_assert_cmpint (test_catch_up (world, 50), ==, NORN_OK);
      test_assert_text (test_survey (world), surveys->pdata[next.step - 1]);
      if (next.step == surveys->len
          || norn_world_step_info (world, next).kind == NORN_STEP_PROPOSED)
        continue;
      g_assert_cmpint (test_turns (world, 1), ==, NORN_OK);
      test_assert_text (test_survey (world), surveys->pdata[next.step]);
    }
}

static void
test_towns_agree_with_plain_worlds (void)
{
  guint autos = 0;

  for (guint seed = 0; seed < GAMES; seed++)
    {
      g_autoptr (GPtrArray) surveys = NULL;
      Game game;

      start_game (&game, seed, seed % 4, "");
      surveys = play (&game, &autos);
      revisit (&game, surveys);
      end_game (&game);
    }
  g_assert_cmpuint (autos, >, GAMES);
}

/* Returns how many events were compared. */
static guint
compare_with_alone (const Game *self, const NornCompilation *ruleset, guint32 storyline)
{
  const NornWorld *world = self->project.world;
  g_autoptr (NornWorld) alone = test_world (ruleset, norn_world_config (world).seed);

  g_assert (world != NULL);
  alone->stream += world->storylines.all.at[storyline].salt;
  for (NornPlace place = { 0, 1 }; place.step <= norn_world_place (world).step; place.step++)
    if (norn_world_step_info (world, place).storyline == storyline)
      {
        g_assert_cmpuint (norn_world_step_info (world, place).event, ==,
                          norn_world_peek (alone, 0));
        g_assert_cmpint (norn_world_step (alone), ==, NORN_OK);
      }
  g_assert_cmpint (norn_world_storyline (world, storyline).has_ended, ==,
                   norn_world_status (alone) == NORN_ENDED);
  return norn_world_place (alone).step;
}

static void
test_towns_agree_with_their_ruleset_alone (void)
{
  guint compared = 0;

  for (guint seed = 0; seed < GAMES; seed++)
    {
      g_autoptr (NornCompilation) ruleset = NULL;
      g_autofree char *json = NULL;
      Game game;

      start_game (&game, seed, 0, "town(C). town(A). town(B).");
      json = plain_ruleset_to_json (game.ruleset);
      ruleset = test_program (json);
      norn_world_restart (game.project.world, seed);
      norn_world_run (game.project.world, 3 * STEPS, NULL);
      for (guint32 storyline = 1; storyline <= 3; storyline++)
        compared += compare_with_alone (&game, ruleset, storyline);
      end_game (&game);
    }
  g_assert_cmpuint (compared, >, (guint64) GAMES * STEPS);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/random-storylines/towns-agree-with-plain-worlds",
                   test_towns_agree_with_plain_worlds);
  g_test_add_func ("/random-storylines/towns-agree-with-their-ruleset-alone",
                   test_towns_agree_with_their_ruleset_alone);
  return g_test_run ();
}
