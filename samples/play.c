/* A game loop that plays any bundle in a terminal. It is C and C++, and needs only norn.h.
 *
 *   norn export data/examples/old-news --to bundle -o old-news.bundle
 *   cc samples/play.c $(pkg-config --cflags --libs norn-runtime) -o play
 *   ./play old-news.bundle [SEED [LANGUAGE]]
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "norn.h"

#define HELP                                                                                       \
  "Type a move's number, or the move as in Sell(Grain). Enter lets time pass.\n"                   \
  "Or: save [FILE], load [FILE], facts PATTERN, why FACT, quit.\n"
#define SAVE_FILE "game.nornsave"
#define MAX_LINE 1024
/* With no move to make, time passes by itself for so many rounds. */
#define MAX_IDLE_ROUNDS 100

typedef struct
{
  NornProgram *program;
  NornWorld *world;
  uint32_t language;
  uint32_t told; /* how many steps the player has read */
  uint32_t idle_rounds;
  bool is_passing_time; /* until the round is over */
  bool has_quit;
} Game;

static bool
check (NornStatus status)
{
  if (status != NORN_OK)
    printf ("(%s)\n", norn_status_text (status));
  return status == NORN_OK;
}

/* ---- Files. The runtime touches none itself. ---- */

static char *
read_file (const char *path, size_t *out_size)
{
  FILE *file = fopen (path, "rb");
  char *bytes = NULL;
  bool ok = file != NULL;

  *out_size = 0;
  for (size_t room = 65536; ok && !feof (file); room *= 2)
    {
      char *grown = (char *) realloc (bytes, room);

      if (grown != NULL)
        {
          bytes = grown;
          *out_size += fread (bytes + *out_size, 1, room - *out_size, file);
        }
      ok = grown != NULL && !ferror (file);
    }
  if (!ok)
    {
      perror (path);
      free (bytes);
    }
  if (file != NULL)
    fclose (file);
  return ok ? bytes : NULL;
}

/* The old file stays whole until the new one is. */
static bool
write_file (const char *path, const void *bytes, size_t size)
{
  char draft[MAX_LINE + sizeof ".new"];
  FILE *file;
  bool ok;

  snprintf (draft, sizeof draft, "%s.new", path);
  file = fopen (draft, "wb");
  ok = file != NULL && fwrite (bytes, 1, size, file) == size;
  ok = file != NULL && fclose (file) == 0 && ok;
#ifdef _WIN32
  if (ok)
    remove (path); /* Windows does not rename over a file */
#endif
  if (ok && rename (draft, path) == 0)
    return true;
  perror (path);
  remove (draft);
  return false;
}

static bool
check_file (const char *path, NornStatus status, const NornFlaw *flaw)
{
  char sentence[200];

  if (status != NORN_UNREADABLE)
    return check (status);
  norn_write_flaw (*flaw, NULL, sentence, sizeof sentence);
  fprintf (stderr, "%s: %s\n", path, sentence);
  return false;
}

static bool
load_bundle (Game *game, const char *path)
{
  size_t size;
  char *bytes = read_file (path, &size);
  NornFlaw flaw;
  bool ok =
      bytes != NULL
      && check_file (path, norn_program_load (bytes, size, NULL, &game->program, &flaw), &flaw);

  free (bytes);
  return ok;
}

static void
save_game (Game *game, const char *path)
{
  NornSave save;

  if (!check (norn_world_save (game->world, &save)))
    return;
  if (write_file (path, save.bytes, save.size))
    printf ("Saved to %s.\n", path);
  norn_save_free (&save);
}

/* The game in hand goes on unless the saved one is sound. */
static void
load_game (Game *game, const char *path)
{
  size_t size;
  char *bytes = read_file (path, &size);
  NornWorld *world = NULL;
  NornFlaw flaw;

  if (bytes != NULL
      && check_file (path, norn_world_restore (game->program, NULL, bytes, size, &world, &flaw),
                     &flaw)
      && check (norn_world_catch_up (world, NORN_UNLIMITED)))
    {
      NornWorld *old = game->world;

      printf ("Loaded %s.\n", path);
      for (uint32_t i = 0; i < norn_world_count_drops (world); i++)
        {
          char sentence[200];

          norn_write_drop (norn_world_drop (world, i), NULL, sentence, sizeof sentence);
          printf ("(%s)\n", sentence);
        }
      game->world = world;
      game->told = 0;
      world = old;
    }
  norn_world_free (world);
  free (bytes);
}

/* ---- What the player reads ---- */

/* Frees the text. */
static void
print_paragraph (char *text)
{
  if (*text != '\0')
    printf ("\n%s\n", text);
  norn_free (text);
}

static void
tell_quest_news (Game *game, uint32_t step, const NornNewsInfo *news)
{
  const char *word = news->status == NORN_QUEST_DONE          ? "Done"
                     : news->status == NORN_QUEST_UNREACHABLE ? "Failed"
                                                              : "Quest";
  uint32_t number = norn_program_find_quest (game->program, news->name);
  NornQuestInfo *quest;

  if (news->status == NORN_QUEST_INACTIVE
      || !check (norn_world_read_quest (game->world, step, number, game->language, &quest)))
    return;
  printf ("[%s: %s]\n", word, quest->title);
  norn_free (quest);
}

static void
tell_step (Game *game, uint32_t step)
{
  NornNewsList *news;
  char *text;

  if (check (norn_world_tell_storyline (game->world, step, NORN_MAIN, game->language, &text)))
    print_paragraph (text);
  if (!check (norn_world_list_news (game->world, step, &news)))
    return;
  for (uint32_t i = 0; i < news->count; i++)
    if (news->at[i].kind == NORN_NEWS_QUEST)
      tell_quest_news (game, step, &news->at[i]);
  norn_free (news);
}

static void
show_scene (Game *game, const NornMoveMenu *menu)
{
  char *text;

  if (check (norn_world_describe (game->world, NORN_NOW, NORN_MAIN, game->language, &text)))
    print_paragraph (text);
  printf ("\n");
  for (uint32_t i = 0; i < norn_program_count_quests (game->program); i++)
    {
      NornQuestInfo *quest;

      if (norn_world_quest_status (game->world, i) != NORN_QUEST_REACHABLE
          || !check (norn_world_read_quest (game->world, NORN_NOW, i, game->language, &quest)))
        continue;
      if (quest->hint != NULL)
        printf ("  * %s (%s %s)\n", quest->title,
                quest->hint->kind == NORN_MOVE_WAIT ? "needs" : "next:", quest->hint->title);
      norn_free (quest);
    }
  for (uint32_t i = 0; i < menu->count; i++)
    printf ("%3u %s\n", (unsigned) i + 1, menu->at[i].title);
}

/* ---- A debug console ---- */

static void
show_facts (Game *game, const char *pattern)
{
  NornFactList *facts;

  if (!check (norn_world_find_facts (game->world, NORN_NOW, &facts, "%s", pattern)))
    return;
  for (uint32_t i = 0; i < facts->count; i++)
    printf ("%s\n", facts->at[i].text);
  norn_free (facts);
}

static void
print_reasons (const NornWhy *why, int indent)
{
  printf ("%*s%c %s\n", indent, "", why->holds ? '+' : '-', why->text);
  for (uint32_t i = 0; i < why->because_count; i++)
    print_reasons (&why->because[i], indent + 2);
}

/* With no fact, it tells why the rules refused a step. */
static void
explain (Game *game, const char *fact)
{
  NornWhy *why;

  if (check (fact != NULL ? norn_world_why (game->world, NORN_NOW, NORN_WHY_FACT, &why, "%s", fact)
                          : norn_world_why_fault (game->world, &why)))
    print_reasons (why, 0);
  norn_free (why);
}

/* ---- What the player types ---- */

/* What follows a command's word, or NULL if the line is another command. */
static const char *
match_command (const char *line, const char *word)
{
  size_t length = strlen (word);

  if (strncmp (line, word, length) != 0 || (line[length] != '\0' && line[length] != ' '))
    return NULL;
  return line + length + strspn (line + length, " ");
}

static bool
pass_time (Game *game)
{
  game->is_passing_time = norn_world_step (game->world) == NORN_OK;
  return game->is_passing_time;
}

static void
make_move (Game *game, const char *move)
{
  NornStatus status = norn_world_make_move (game->world, "%s", move);

  if (status == NORN_INVALID)
    printf ("There is no move %s%s\n" HELP, move,
            strchr (move, '?') != NULL ? ": put something in place of the ?" : "");
  else
    check (status);
}

static void
obey (Game *game, const char *line, const NornMoveMenu *menu)
{
  char *end;
  unsigned long number = strtoul (line, &end, 10);
  const char *rest;

  if (*line == '\0')
    printf ("%s", pass_time (game) ? "" : "Nothing happens.\n");
  else if (*end == '\0' && number >= 1 && number <= menu->count)
    make_move (game, menu->at[number - 1].text);
  else if ((rest = match_command (line, "save")) != NULL)
    save_game (game, *rest != '\0' ? rest : SAVE_FILE);
  else if ((rest = match_command (line, "load")) != NULL)
    load_game (game, *rest != '\0' ? rest : SAVE_FILE);
  else if ((rest = match_command (line, "facts")) != NULL)
    show_facts (game, rest);
  else if ((rest = match_command (line, "why")) != NULL)
    explain (game, rest);
  else if (match_command (line, "quit") != NULL)
    game->has_quit = true;
  else
    make_move (game, line);
}

static void
ask_player (Game *game, const NornMoveMenu *menu)
{
  char line[MAX_LINE] = "quit";
  size_t length;

  printf ("> ");
  fflush (stdout);
  game->has_quit = fgets (line, sizeof line, stdin) == NULL;
  if (game->has_quit)
    return;
  for (length = strlen (line); length > 0 && isspace ((unsigned char) line[length - 1]);)
    line[--length] = '\0';
  game->idle_rounds = 0;
  obey (game, line, menu);
}

/* ---- The loop ---- */

/* Begins the next step, if there is to be one. */
static bool
take_turn (Game *game, bool is_new_scene)
{
  NornMoveMenu *menu;

  if (game->is_passing_time && !norn_world_is_between_rounds (game->world) && pass_time (game))
    return true;
  game->is_passing_time = false;
  if (!check (norn_world_list_moves (game->world, NULL, game->language, &menu)))
    return false;
  if (menu->count > 0 || !is_new_scene || game->idle_rounds++ >= MAX_IDLE_ROUNDS
      || !pass_time (game))
    {
      if (norn_world_has_ended (game->world))
        printf ("%s", is_new_scene ? "\nThe end. You may load or quit.\n" : "");
      else if (is_new_scene)
        show_scene (game, menu);
      ask_player (game, menu);
    }
  norn_free (menu);
  return true;
}

/* A game with graphics calls this once a frame, and polls for input where this one waits. */
static bool
run_frame (Game *game)
{
  NornStatus status = norn_world_catch_up (game->world, NORN_MILLISECOND);
  uint32_t told_before = game->told;

  if (status == NORN_BUDGET_SPENT)
    return true;
  if (status == NORN_REFUSED || status == NORN_FAULT)
    {
      explain (game, NULL);
      return status == NORN_REFUSED;
    }
  if (!check (status))
    return false;
  for (; game->told < norn_world_count_steps (game->world); game->told++)
    tell_step (game, game->told);
  if (game->told == told_before)
    game->is_passing_time = false;
  return take_turn (game, game->told > told_before);
}

int
main (int argc, char **argv)
{
  Game game = { 0 };
  NornWorldConfig config = { 0 };
  bool ok;

  if (argc < 2 || argc > 4)
    {
      fprintf (stderr, "Usage: play BUNDLE [SEED [LANGUAGE]]\n");
      return 2;
    }
  if (!load_bundle (&game, argv[1]))
    return EXIT_FAILURE;
  config.seed = argc > 2 ? strtoull (argv[2], NULL, 10) : (uint64_t) time (NULL);
  if (argc > 3 && (game.language = norn_program_find_language (game.program, argv[3])) == NORN_NONE)
    printf ("There is no translation into %s.\n", argv[3]);
  printf ("Seed %llu.\n" HELP, (unsigned long long) config.seed);

  ok = check (norn_world_new (game.program, &config, &game.world));
  while (ok && !game.has_quit)
    ok = run_frame (&game);

  norn_world_free (game.world);
  norn_program_free (game.program);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
