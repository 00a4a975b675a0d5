/* Plays the bundle on standard input through norn.h alone, with a player who is a function of the
 * seed, and prints all that a game can see. Every build must print the same bytes. */
#include "norn.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEPS 60
#define SLICE 5000
#define STEPS_A_SAVE 15
#define MAX_BUNDLE (16 << 20)

typedef struct
{
  NornWorld *world;
  uint64_t whim;
  uint32_t seen;
} Player;

static bool
succeeds (const char *what, NornStatus status)
{
  if (status != NORN_OK)
    printf ("%s: %s\n", what, norn_status_text (status));
  return status == NORN_OK;
}

static void
require (const char *what, NornStatus status)
{
  if (!succeeds (what, status))
    exit (EXIT_FAILURE);
}

static uint32_t
choose (Player *self, uint32_t count)
{
  self->whim = self->whim * UINT64_C (6364136223846793005) + 1;
  return (uint32_t) (self->whim >> 33) % count;
}

/* The count of slices shows that work is counted alike too. */
static void
catch_up (Player *self)
{
  NornStatus status;
  uint32_t slices = 0;

  do
    {
      status = norn_world_catch_up (self->world, SLICE);
      slices++;
    }
  while (status == NORN_BUDGET_SPENT || (status == NORN_REFUSED && !succeeds ("step", status)));
  require ("catch up", status);
  printf ("%" PRIu32 " slices\n", slices);
}

static void
print_values (const NornValueInfo *values, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    {
      uint64_t bits;

      memcpy (&bits, &values[i].number, sizeof bits);
      printf (" %s=%s", values[i].variable, values[i].text);
      if (values[i].type == NORN_TYPE_NUMBER)
        printf ("[%" PRIx64 "]", bits);
    }
  putchar ('\n');
}

static void
print_why (const NornWhy *why, int depth)
{
  printf ("%*s%d %s\n", depth, "", why->holds, why->text);
  for (uint32_t i = 0; i < why->because_count; i++)
    print_why (&why->because[i], depth + 1);
}

static void
explain (Player *self, uint32_t step, NornWhyKind kind, const char *subject)
{
  NornWhy *why;

  if (succeeds ("why", norn_world_why (self->world, step, kind, &why, "%s", subject)))
    print_why (why, 1);
  norn_free (why);
}

static void
print_news (Player *self, uint32_t step)
{
  NornNewsList *news;

  require ("news", norn_world_list_news (self->world, step, &news));
  for (uint32_t i = 0; i < news->count; i++)
    {
      const NornNewsInfo *item = &news->at[i];

      printf ("news %d %s/%s %" PRIu32 " %d", (int) item->kind, item->name, item->outcome,
              item->storyline, (int) item->status);
      print_values (item->values, item->value_count);
      if (item->kind == NORN_NEWS_QUEST)
        explain (self, step, NORN_WHY_QUEST, item->name);
      else if (choose (self, 8) == 0 && item->kind != NORN_NEWS_ACTION)
        explain (self, step, item->kind == NORN_NEWS_EVENT ? NORN_WHY_EVENT : NORN_WHY_FACT,
                 item->name);
    }
  norn_free (news);
}

static void
print_step (Player *self, uint32_t step)
{
  const NornProgram *program = norn_world_program (self->world);

  printf ("step %" PRIu32 "\n", step);
  print_news (self, step);
  for (uint32_t language = 0; language < norn_program_count_languages (program); language++)
    {
      char *text;

      if (succeeds ("tell", norn_world_tell (self->world, step, language, &text)))
        printf ("prose %s\n", text);
      norn_free (text);
    }
  for (uint32_t number = 0; number < norn_program_count_quests (program); number++)
    {
      NornQuestInfo *quest;

      require ("quest", norn_world_read_quest (self->world, step, number, 0, &quest));
      printf ("plan %s %d %" PRIu32, quest->title, (int) quest->status, quest->goal);
      for (uint32_t i = 0; i < quest->plan_length; i++)
        printf (" %s", quest->plan[i].text);
      putchar ('\n');
      norn_free (quest);
    }
}

static void
take_turn (Player *self)
{
  NornMoveMenu *menu;

  require ("moves", norn_world_list_moves (self->world, NULL, 0, &menu));
  if (menu->count > 0 && choose (self, 3) > 0)
    {
      const NornMoveInfo *move = &menu->at[choose (self, menu->count)];

      printf ("move %s, %s, of %" PRIu32 "\n", move->text, move->title, menu->count);
      succeeds ("move", norn_world_make_move (self->world, "%s", move->text));
    }
  else
    succeeds ("step", norn_world_step (self->world));
  norn_free (menu);
}

/* The restored world plays on, so its step 0 is new to the player. */
static void
save_and_restore (Player *self)
{
  const NornProgram *program = norn_world_program (self->world);
  NornSave save;

  require ("save", norn_world_save (self->world, &save));
  for (size_t i = 0; i < save.size; i++)
    printf ("%02x", ((const unsigned char *) save.bytes)[i]);
  putchar ('\n');
  norn_world_free (self->world);
  require ("restore",
           norn_world_restore (program, NULL, save.bytes, save.size, &self->world, NULL));
  norn_save_free (&save);
  self->seen = 0;
  catch_up (self);
}

static void
play (const NornProgram *program, uint64_t seed)
{
  Player player = { .whim = seed };

  require ("new", norn_world_new (program, &(NornWorldConfig){ .seed = seed }, &player.world));
  for (int turn = 1; turn <= STEPS; turn++)
    {
      catch_up (&player);
      while (player.seen < norn_world_count_steps (player.world))
        print_step (&player, player.seen++);
      if (turn % STEPS_A_SAVE == 0)
        save_and_restore (&player);
      take_turn (&player);
    }
  norn_world_free (player.world);
}

int
main (void)
{
  static unsigned char bundle[MAX_BUNDLE];
  size_t size = fread (bundle, 1, sizeof bundle, stdin);
  NornProgram *program;

  require ("load", norn_program_load (bundle, size, NULL, &program, NULL));
  play (program, 1);
  play (program, 2);
  play (program, UINT64_C (0x7edcba9876543210));
  norn_program_free (program);
  return EXIT_SUCCESS;
}
