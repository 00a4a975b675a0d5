/* Plays a project as a game would, with a budget of NORN_MILLISECOND in each frame, and prints
 * "name value" lines for frames.py. A frame begins a step if it may, catches up, and reads the news
 * and the story of a step that has settled. A step is the first quest's next move, or else a turn.
 *
 *   bench-frames PATH STEPS [INIT]
 */
#include <stdlib.h>
#include <time.h>

#include "runtime/world.h"
#include "support/stopwatch.h"
#include "support/worlds.h"

#define REPEATS 3
#define LATE_MS 2

typedef struct
{
  double time;
  bool is_loading; /* the rules had yet to read the program's facts */
  bool is_full;    /* it spent its budget */
} Frame;

static double
thread_milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static NornStatus
begin_step (NornWorld *world)
{
  NornMove move;

  return norn_world_next_move (world, NORN_NONE, &move, NULL) ? norn_world_move (world, &move)
                                                              : norn_world_step (world);
}

static void
read_step (NornWorld *world)
{
  NornNewsList *news;
  char *story;

  g_assert_cmpint (norn_world_list_news (world, NORN_NOW, &news), ==, NORN_OK);
  g_assert_cmpint (norn_world_tell_storyline (world, NORN_NOW, NORN_MAIN, 0, &story), ==, NORN_OK);
  norn_free (news);
  norn_free (story);
}

/* The frames are the same each time, so the least of each leaves out the machine's own pauses. */
static void
play (const NornProgram *program, const NornWorldConfig *config, guint32 steps, GArray *frames)
{
  g_autoptr (NornWorld) world = NULL;
  NornStatus status = NORN_BUDGET_SPENT;

  g_assert_cmpint (norn_world_new (program, config, &world), ==, NORN_OK);
  for (guint i = 0;; i++)
    {
      Frame frame = { -thread_milliseconds (), !world->rules.script.is_done };

      if (status == NORN_OK
          && (norn_world_count_steps (world) > steps || begin_step (world) != NORN_OK))
        return;
      status = norn_world_catch_up (world, NORN_MILLISECOND);
      frame.is_full = status == NORN_BUDGET_SPENT;
      g_assert_true (status == NORN_OK || frame.is_full);
      if (!frame.is_full)
        read_step (world);
      frame.time += thread_milliseconds ();
      if (i == frames->len)
        g_array_append_val (frames, frame);
      else if (frame.time < g_array_index (frames, Frame, i).time)
        g_array_index (frames, Frame, i) = frame;
    }
}

static void
report (const GArray *frames)
{
  g_autoptr (GArray) full = g_array_new (FALSE, FALSE, sizeof (double));
  double longest[2] = { 0 };
  guint late = 0;

  for (guint i = 0; i < frames->len; i++)
    {
      Frame frame = g_array_index (frames, Frame, i);

      longest[frame.is_loading] = MAX (longest[frame.is_loading], frame.time);
      late += frame.time > LATE_MS;
      if (frame.is_full)
        g_array_append_val (full, frame.time);
    }
  g_print ("frames %u\nlate %u\nlongest_ms %.3f\nlongest_loading_ms %.3f\n", frames->len, late,
           longest[false], longest[true]);
  if (full->len > 0)
    g_print ("full_ms %.3f\n", test_median (&g_array_index (full, double, 0), full->len));
}

int
main (int argc, char **argv)
{
  g_autoptr (NornCompilation) compilation = test_load (argv[1]);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  NornWorldConfig config = { .seed = 1, .has_init = argc > 3 };

  g_assert_true (argc == 3 || norn_program_read_move (compilation->program, argv[3], &config.init));
  for (guint repeat = 0; repeat < REPEATS; repeat++)
    play (compilation->program, &config, (guint32) strtoul (argv[2], NULL, 10), frames);
  report (frames);
  return 0;
}
