/* Random games. However they are sliced, read meanwhile, starved of memory or spread over threads,
 * each step reads as it did when it was the last step of an undisturbed game. */
#include <string.h>

#include "reader.h"
#include "support/heap.h"
#include "support/project.h"
#include "support/scratch.h"

#define THREADS 4

typedef struct
{
  NornCompilation *compilation;
  const char *const *patterns; /* to read */
  const char *const *changes;  /* to state or, after a ~, to withdraw */
  guint turns;
} Game;

typedef enum
{
  VIEW_FACTS, /* and all else that leaves the rules where they are */
  VIEW_WORDS,
  VIEW_MENU,
  N_VIEWS,
} View;

typedef struct
{
  const Game *game;
  guint64 seed;
  GPtrArray *views; /* of each step. A playing that is given them checks them */
  gint64 budget;
  View last_view; /* that it reads in the middle of a step */
  TestHeap heap;
} Playing;

static const char *const inn_patterns[] = { "gold",         "day",        "sky",      "noise",
                                            "size",         "size(Avon)", "owns",     "can_climb",
                                            "ratio",        "at",         "happened", "stat(?, 1)",
                                            "quest_status", NULL };
static const char *const inn_changes[] = {
  "gold(9)",      "~owns(?)",         "~noise(Owl)",        "sky(Hail)",
  "town(Cork)",   "size(Cork, City)", "stat(Bob, 1, Long)", "~stat(Bob)",
  "stat(Bob, 0)", "~size(?, ?)",      "door(yard, road)",   NULL
};
static const char *const showcase_patterns[] = {
  "purse",          "cargo",        "here", "heard_ask(Harrow)", "works", "untold",
  "happened(?, 3)", "quest_status", NULL
};
static const char *const showcase_changes[] = { "purse(90)", "~trouble(?, ?)", NULL };

static void
append (GString *text, char *more)
{
  g_string_append_printf (text, "%s\n", more);
  g_free (more);
}

static char *
read_view (const Game *game, NornWorld *world, guint32 step, View view)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; view == VIEW_FACTS && game->patterns[i] != NULL; i++)
    append (text, test_read_facts (world, step, game->patterns[i]));
  if (view == VIEW_FACTS)
    append (text, test_read_news (world, step));
  if (view == VIEW_WORDS)
    {
      append (text, test_read_story (world, step, 1));
      append (text, test_read_own_story (world, step));
      append (text, test_read_quest (world, step, 0));
      append (text, test_read_why (world, step, NORN_WHY_FACT, game->patterns[0]));
    }
  if (view == VIEW_MENU)
    append (text, test_read_menu (world, NULL, 0));
  if (view == VIEW_MENU)
    g_string_append_printf (text, "%d", norn_world_quest_status (world, 0));
  return g_string_free (text, FALSE);
}

static void
check_view (Playing *self, NornWorld *world, guint32 step, View view)
{
  guint index = (step != NORN_NOW ? step : norn_world_count_steps (world) - 1) * N_VIEWS + view;
  g_autofree char *text = read_view (self->game, world, step, view);

  if (index == self->views->len && self->budget == NORN_UNLIMITED)
    g_ptr_array_add (self->views, g_strdup (text));
  g_assert_cmpuint (index, <, self->views->len);
  g_assert_cmpstr (text, ==, self->views->pdata[index]);
}

static void
catch_up (Playing *self, NornWorld *world, GRand *glances)
{
  while (norn_world_catch_up (world, self->budget) != NORN_OK)
    if (self->budget != NORN_UNLIMITED && norn_world_count_steps (world) > 0)
      check_view (self, world, NORN_NOW, g_rand_int_range (glances, 0, (int) self->last_view + 1));
  for (View view = 0; view < N_VIEWS; view++)
    check_view (self, world, NORN_NOW, view);
}

static NornStatus
make_move (NornWorld *world, guint32 choice)
{
  NornMoveMenu *menu;
  NornStatus status = norn_world_list_moves (world, NULL, 0, &menu);

  if (status == NORN_OK && menu->count > 0)
    {
      const NornMoveInfo *move = &menu->at[choice % menu->count];

      status = move->argument_count == 1 && move->arguments[0].type == NORN_TYPE_BLANK
                   ? norn_world_make_move (world, "%s(%u)", move->name, choice % 3)
                   : norn_world_make_move (world, "%s", move->text);
      g_assert_true (status == NORN_OK || status == NORN_NO_MEMORY);
    }
  norn_free (menu);
  return status;
}

static NornStatus
take_turn (const Game *game, NornWorld *world, guint32 kind, guint32 choice)
{
  const char *change = game->changes[choice % g_strv_length ((GStrv) game->changes)];

  if (kind % 8 < 3)
    return norn_world_step (world);
  if (kind % 8 == 3)
    return norn_world_step_storyline (world, choice % 3);
  if (kind % 8 < 6)
    return make_move (world, choice);
  return *change == '~' ? norn_world_withdraw (world, "%s", change + 1)
                        : norn_world_state (world, "%s", change);
}

static gpointer
play (gpointer data)
{
  Playing *self = data;
  g_autoptr (GRand) turns = g_rand_new_with_seed (self->seed), glances = g_rand_new_with_seed (1);
  NornWorldConfig config = { test_heap_allocator (&self->heap), self->seed };
  NornWorld *world;

  while (norn_world_new (self->game->compilation->program, &config, &world) != NORN_OK)
    continue;
  catch_up (self, world, glances);
  for (guint i = 0; i < self->game->turns; i++)
    {
      guint32 kind = g_rand_int (turns), choice = g_rand_int (turns);

      while (take_turn (self->game, world, kind, choice) == NORN_NO_MEMORY)
        g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      catch_up (self, world, glances);
      check_view (self, world, choice % norn_world_count_steps (world), kind / 8 % VIEW_MENU);
    }
  g_assert_cmpuint ((guint64) norn_world_count_steps (world) * N_VIEWS, ==, self->views->len);
  norn_world_free (world);
  g_assert_cmpuint (self->heap.in_use, ==, 0);
  return NULL;
}

static Playing
play_undisturbed (const Game *game, guint32 seed)
{
  Playing playing = { game, seed, g_ptr_array_new_with_free_func (g_free), NORN_UNLIMITED };

  play (&playing);
  return playing;
}

static Game
open_inn (guint turns)
{
  return (Game){ test_project (TEST_INN_EVENTS, TEST_INN_RULES, TEST_INN_QUESTS), inn_patterns,
                 inn_changes, turns };
}

static Game
open_showcase (guint turns)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data/examples/old-news", NULL);

  return (Game){ test_load (path), showcase_patterns, showcase_changes, turns };
}

static void
play_in_slices (Game game, guint seeds, gint64 budget)
{
  for (guint32 seed = 1; seed <= seeds; seed++)
    {
      g_autoptr (GPtrArray) views = play_undisturbed (&game, seed).views;

      play (&(Playing){ &game, seed, views, budget * (1 + seed % 3), VIEW_FACTS });
      play (&(Playing){ &game, seed, views, budget * (1 + seed % 3), VIEW_MENU });
    }
  norn_compilation_unref (game.compilation);
}

static void
test_reads_see_the_last_settled_step (void)
{
  play_in_slices (open_inn (40), test_count_programs (30), 3);
  play_in_slices (open_showcase (60), test_count_programs (3), 300);
}

static void
test_any_allocation_may_fail (void)
{
  Game game = open_inn (9);

  for (guint32 seed = 1; seed <= 2; seed++)
    {
      Playing whole = play_undisturbed (&game, seed);

      for (guint request = 1; request <= whole.heap.requests; request++)
        play (&(Playing){ &game, seed, whole.views, NORN_UNLIMITED,
                          .heap = { .failing_request = request } });
      g_ptr_array_unref (whole.views);
    }
  norn_compilation_unref (game.compilation);
}

static void
test_threads_share_a_program (void)
{
  Game game = open_showcase (60);
  Playing playings[THREADS];
  GThread *threads[THREADS];

  for (guint i = 0; i < THREADS; i++)
    playings[i] = (Playing){ &game, i, play_undisturbed (&game, i).views, 5000, VIEW_MENU };
  for (guint i = 0; i < THREADS; i++)
    threads[i] = g_thread_new ("player", play, &playings[i]);
  for (guint i = 0; i < THREADS; i++)
    {
      g_thread_join (threads[i]);
      g_ptr_array_unref (playings[i].views);
    }
  norn_compilation_unref (game.compilation);
}

static void
assert_same_present (const Game *game, NornWorld *world, NornWorld *restored, gboolean has_stepped)
{
  for (View view = 0; view < N_VIEWS; view++)
    {
      g_autofree char *expected = read_view (game, world, NORN_NOW, view);

      /* The news of a start are its own, and reasons name steps by number. */
      if (view == VIEW_MENU || (view == VIEW_FACTS && has_stepped))
        test_assert_text (read_view (game, restored, NORN_NOW, view), expected);
    }
  if (has_stepped)
    {
      g_autofree char *story = test_read_own_story (world, NORN_NOW);

      test_assert_text (test_read_own_story (restored, NORN_NOW), story);
    }
}

static void
play_across_saves (Game game, guint seeds)
{
  for (guint32 seed = 1; seed <= seeds; seed++)
    {
      g_autoptr (NornWorld) world = test_world (game.compilation, seed), restored = NULL;
      g_autoptr (GRand) turns = g_rand_new_with_seed (seed);

      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      for (guint turn = 0; turn < game.turns; turn++)
        {
          guint32 kind = g_rand_int (turns), choice = g_rand_int (turns);
          NornSave save;

          if (turn % 7 == 0)
            {
              norn_world_free (restored);
              g_assert_cmpint (norn_world_save (world, &save), ==, NORN_OK);
              g_assert_cmpint (norn_world_restore (game.compilation->program, NULL, save.bytes,
                                                   save.size, &restored, NULL),
                               ==, NORN_OK);
              norn_save_free (&save);
              g_assert_cmpint (test_catch_up (restored, NORN_UNLIMITED), ==, NORN_OK);
            }
          g_assert_cmpint (take_turn (&game, restored, kind, choice), ==,
                           take_turn (&game, world, kind, choice));
          for (NornStatus status = NORN_REFUSED; status != NORN_OK;)
            g_assert_cmpint (test_catch_up (restored, NORN_UNLIMITED), ==,
                             status = test_catch_up (world, NORN_UNLIMITED));
          assert_same_present (&game, world, restored, norn_world_count_steps (restored) > 1);
        }
    }
  norn_compilation_unref (game.compilation);
}

static void
test_a_restored_game_reads_the_same (void)
{
  play_across_saves (open_inn (40), test_count_programs (30));
  play_across_saves (open_showcase (60), test_count_programs (3));
}

/* A corridor, whose few locks are among many that the rules have no index for. */
static NornCompilation *
open_corridor (void)
{
  g_autoptr (GString) rules = g_string_new ("shut(p) :- lock(p, k) & ~has(k). hum(Low).");
  g_autoptr (GString) quests = g_string_new ("type Place\ntype Thing\n");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (quests, "object r%u : Place\nobject k%u : Thing\n", i, i);
  g_string_append (quests, "rel At(Place)\nrel Road(Place, Place)\nrel Shut(Place)\n"
                           "rel Has(Thing)\nrel Sent()\naction Send:; add Sent()\n"
                           "action Init:; add At(r0)");
  for (guint i = 1; i < 30; i++)
    g_string_append_printf (quests, "; Road(r%u, r%u)", i - 1, i);
  g_string_append (quests, "\naction Walk:; a : Place; b : Place; pre At(a); Road(a, b); ~Shut(b)"
                           "; rem At(a); add At(b)\naction Take:; t : Thing; add Has(t)\n"
                           "main_quest Go:; preconditions:; Sent(); goal:; At(r29)"
                           "; actions:; Walk; Take; objects:; Place; Thing\n");
  for (guint i = 0; i < 15000; i++)
    if (i % 1000 == 999)
      g_string_append_printf (rules, " lock(R%u, K%u).", i / 500, i / 500);
    else
      g_string_append_printf (rules, " lock(Far%u, Key).", i);
  return test_project (NULL, rules->str, quests->str);
}

/* `failing` counts allocations from the move that opens the quest. */
static char *
plan_corridor (NornCompilation *compilation, gint64 budget, guint reading_at, guint failing)
{
  TestHeap heap = { 0 };
  g_autoptr (NornWorld) world = NULL;

  norn_world_new (compilation->program, &(NornWorldConfig){ test_heap_allocator (&heap) }, &world);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  g_assert_cmpint (norn_world_make_move (world, "Send"), ==, NORN_OK);
  heap.failing_request = failing > 0 ? heap.requests + failing : 0;
  for (guint frame = 1; norn_world_catch_up (world, budget) != NORN_OK; frame++)
    {
      g_assert_true (budget < NORN_UNLIMITED || failing > 0);
      if (frame == reading_at)
        g_free (test_read_why (world, 0, NORN_WHY_FACT, "hum"));
    }
  return test_read_quest (world, NORN_NOW, 0);
}

static void
test_a_search_indexes_large_tables_in_slices (void)
{
  g_autoptr (NornCompilation) compilation = open_corridor ();
  g_autofree char *plan = plan_corridor (compilation, NORN_UNLIMITED, 0, 0);

  for (guint room = 1; room < 30; room++)
    {
      g_autofree char *take = g_strdup_printf ("Take(k%u)", room);

      g_assert_cmpint (strstr (plan, take) != NULL, ==, room % 2);
    }
  for (guint frame = 0; frame < 16; frame++)
    test_assert_text (plan_corridor (compilation, 3000, frame, 0), plan);
  for (guint failing = 1; failing < 600; failing += 13)
    test_assert_text (plan_corridor (compilation, NORN_UNLIMITED, 0, failing), plan);
}

typedef enum
{
  SHRINKING_STAYS,
  SHRINKING_MOVES,
  SHRINKING_FAILS,
} Shrinking;

typedef struct
{
  Shrinking shrinking;
  gsize in_use, peak, given_back;
} Pantry;

static void *
resize_in_pantry (void *data, void *block, size_t old_size, size_t new_size)
{
  Pantry *self = data;
  gboolean shrinks = new_size > 0 && new_size < old_size;
  void *moved;

  if (shrinks && self->shrinking == SHRINKING_FAILS)
    return NULL;
  self->in_use += new_size - old_size;
  self->peak = MAX (self->peak, self->in_use);
  self->given_back += old_size - MIN (old_size, new_size);
  if (!shrinks)
    return g_realloc (block, new_size);
  if (self->shrinking == SHRINKING_STAYS)
    return block;
  moved = g_memdup2 (block, new_size);
  g_free (block);
  return moved;
}

/* Lamps are lit in pairs, and there is an odd one. */
static NornCompilation *
open_lamps (void)
{
  g_autoptr (GString) quests = g_string_new ("type Lamp\n");

  for (guint i = 0; i < 25; i++)
    g_string_append_printf (quests, "object l%u : Lamp\n", i);
  g_string_append (quests,
                   "rel Lit(Lamp)\n"
                   "action Light:; a : Lamp; b : Lamp; pre ~Lit(a); ~Lit(b); add Lit(a); Lit(b)\n"
                   "main_quest Shine:; options: spaceLimit 6000; goal:");
  for (guint i = 0; i < 25; i++)
    g_string_append_printf (quests, "; Lit(l%u)", i);
  g_string_append (quests, "; actions:; Light; objects:; Lamp\n");
  return test_project (NULL, NULL, quests->str);
}

static void
test_a_search_gives_memory_back_in_slices (void)
{
  g_autoptr (NornCompilation) compilation = open_lamps ();

  for (Shrinking shrinking = SHRINKING_STAYS; shrinking <= SHRINKING_FAILS; shrinking++)
    {
      Pantry pantry = { shrinking };
      NornWorldConfig config = { { resize_in_pantry, &pantry } };
      NornStatus status = NORN_BUDGET_SPENT;
      NornWorld *world;
      gsize most = 0;

      g_assert_cmpint (norn_world_new (compilation->program, &config, &world), ==, NORN_OK);
      while (status == NORN_BUDGET_SPENT)
        {
          pantry.given_back = 0;
          status = norn_world_catch_up (world, 2000);
          most = MAX (most, pantry.given_back);
        }
      g_test_message ("%zu bytes of %zu in one frame", most, pantry.peak);
      g_assert_cmpint (status, ==, NORN_OK);
      g_assert_cmpint (norn_world_quest_status (world, 0), ==, NORN_QUEST_UNKNOWN);
      g_assert_cmpuint (most, <, pantry.peak / (shrinking == SHRINKING_STAYS ? 4 : 2));
      g_assert_cmpuint (pantry.in_use, <, pantry.peak / 10);
      norn_world_free (world);
      g_assert_cmpuint (pantry.in_use, ==, 0);
    }
}

/* The rules' own search is the plain reading of what holds. */
static void
test_facts_agree_with_the_rules (void)
{
  Game game = open_inn (0);

  for (guint32 seed = 1; seed <= 30; seed++)
    {
      g_autoptr (NornWorld) world = test_world (game.compilation, seed);
      g_autoptr (GRand) turns = g_rand_new_with_seed (seed);

      for (guint turn = 0; turn < 40; turn++)
        {
          guint32 kind = g_rand_int (turns);

          while (test_catch_up (world, NORN_UNLIMITED) != NORN_OK)
            continue;
          for (const char *const *pattern = game.patterns; *pattern != NULL; pattern++)
            {
              g_autofree char *found = test_read_facts (world, NORN_NOW, *pattern);

              if (g_rand_boolean (turns))
                test_assert_text (test_query (world, *pattern), found);
            }
          take_turn (&game, world, kind, g_rand_int (turns));
        }
    }
  norn_compilation_unref (game.compilation);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/game/facts-agree-with-the-rules", test_facts_agree_with_the_rules);
  g_test_add_func ("/game/reads-see-the-last-settled-step", test_reads_see_the_last_settled_step);
  g_test_add_func ("/game/threads-share-a-program", test_threads_share_a_program);
  g_test_add_func ("/game/any-allocation-may-fail", test_any_allocation_may_fail);
  g_test_add_func ("/game/a-search-indexes-large-tables-in-slices",
                   test_a_search_indexes_large_tables_in_slices);
  g_test_add_func ("/game/a-search-gives-memory-back-in-slices",
                   test_a_search_gives_memory_back_in_slices);
  g_test_add_func ("/game/a-restored-game-reads-the-same", test_a_restored_game_reads_the_same);
  return g_test_run ();
}
