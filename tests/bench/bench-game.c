/* Times each call of norn.h on a project of dynasty.py, and prints "name value" lines for
 * features.py. A time is the median of the thread's own, in microseconds.
 *
 *   bench-game PATH
 */
#include "support/bundles.h"
#include "support/stopwatch.h"
#include "support/worlds.h"

#define STEPS 1000
#define SLOW_RUNS 7
#define QUICK_RUNS 201

#define REQUIRE(call) g_assert_cmpint ((call), ==, NORN_OK)

typedef struct
{
  GBytes *bundle;
  NornProgram *program;
  NornWorld *world;
  NornSave save;
  guint run;
  char person[16], kin[16]; /* the second is a descendant of P0 */
} Game;

static void
load (Game *game)
{
  NornProgram *program;

  REQUIRE (norn_program_load (g_bytes_get_data (game->bundle, NULL),
                              g_bytes_get_size (game->bundle), NULL, &program, NULL));
  if (game->program == NULL)
    game->program = program;
  else
    norn_program_free (program);
}

static void
start (Game *game)
{
  norn_world_free (game->world);
  REQUIRE (norn_world_new (game->program, &(NornWorldConfig){ .seed = 1 }, &game->world));
  REQUIRE (norn_world_catch_up (game->world, NORN_UNLIMITED));
}

static void
step (Game *game)
{
  REQUIRE (norn_world_step (game->world));
  REQUIRE (norn_world_catch_up (game->world, NORN_UNLIMITED));
}

static void
list_news (Game *game)
{
  NornNewsList *news;

  REQUIRE (norn_world_list_news (game->world, NORN_NOW, &news));
  norn_free (news);
}

static void
tell (Game *game)
{
  char *text;

  REQUIRE (norn_world_tell (game->world, NORN_NOW, 0, &text));
  norn_free (text);
}

static void
state (Game *game)
{
  REQUIRE (norn_world_state (game->world, "parent(%s, Foundling)", game->person));
  REQUIRE (norn_world_catch_up (game->world, NORN_UNLIMITED));
}

static void
find_descendants (Game *game, guint32 step)
{
  NornFactList *facts;

  REQUIRE (norn_world_find_facts (game->world, step, &facts, "ancestor(%s, ?)", game->person));
  norn_free (facts);
}

static void
query (Game *game)
{
  find_descendants (game, NORN_NOW);
}

static void
query_past (Game *game)
{
  find_descendants (game, norn_world_count_steps (game->world) - 100);
}

static void
list_moves (Game *game)
{
  NornMoveMenu *menu;

  REQUIRE (norn_world_list_moves (game->world, NULL, 0, &menu));
  norn_free (menu);
}

static void
read_quest (Game *game)
{
  NornQuestInfo *quest;

  REQUIRE (norn_world_read_quest (
      game->world, NORN_NOW, game->run % norn_program_count_quests (game->program), 0, &quest));
  norn_free (quest);
}

static void
ask_why (Game *game)
{
  NornWhy *why;

  REQUIRE (
      norn_world_why (game->world, NORN_NOW, NORN_WHY_FACT, &why, "ancestor(P0, %s)", game->kin));
  norn_free (why);
}

static void
copy (Game *game)
{
  g_autoptr (NornWorld) twin = NULL;

  REQUIRE (norn_world_copy (game->world, &twin));
}

static void
save (Game *game)
{
  norn_save_free (&game->save);
  REQUIRE (norn_world_save (game->world, &game->save));
}

static void
restore (Game *game)
{
  g_autoptr (NornWorld) world = NULL;

  REQUIRE (
      norn_world_restore (game->program, NULL, game->save.bytes, game->save.size, &world, NULL));
  REQUIRE (norn_world_catch_up (world, NORN_UNLIMITED));
}

/* Each needs those before it. */
static const struct
{
  const char *name;
  void (*call) (Game *game);
  guint runs;
} calls[] = {
  { "load", load, SLOW_RUNS },
  { "start", start, SLOW_RUNS },
  { "step", step, STEPS },
  { "news", list_news, QUICK_RUNS },
  { "tell", tell, QUICK_RUNS },
  { "state", state, QUICK_RUNS },
  { "query", query, QUICK_RUNS },
  { "past", query_past, QUICK_RUNS },
  { "moves", list_moves, SLOW_RUNS },
  { "quest", read_quest, QUICK_RUNS },
  { "why", ask_why, QUICK_RUNS },
  { "copy", copy, SLOW_RUNS },
  { "save", save, SLOW_RUNS },
  { "restore", restore, SLOW_RUNS },
};

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (GBytes) bundle = test_bundle (compilation);
  Game game = { bundle };
  double times[STEPS];

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      for (game.run = 0; game.run < calls[i].runs; game.run++)
        {
          double before;

          g_snprintf (game.person, sizeof game.person, "P%u", game.run);
          g_snprintf (game.kin, sizeof game.kin, "P%u", 1 + game.run % 24);
          before = test_thread_microseconds ();
          calls[i].call (&game);
          times[game.run] = test_thread_microseconds () - before;
        }
      g_print ("%s %.2f\n", calls[i].name, test_median (times, calls[i].runs));
    }
  norn_save_free (&game.save);
  norn_world_free (game.world);
  norn_program_free (game.program);
  return 0;
}
