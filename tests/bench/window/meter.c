/* The main loop works from the end of one poll to the start of the next. */
#include "meter.h"

#include <sys/resource.h>
#include <time.h>

#include "support/stopwatch.h"

#define LONG_TURN_MS 30
#define REST_MS 250
#define IDLE_CPU_MS 10
#define MAX_RESTS 2000

typedef struct
{
  double clock, cpu;
} MeterTime; /* in milliseconds */

static double start;
static MeterTime turn_start, work, stall;
static GPollFunc real_poll;

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  g_assert_no_errno (clock_gettime (clock, &now));
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static MeterTime
read_clocks (void)
{
  return (MeterTime){ read_clock (CLOCK_MONOTONIC), read_clock (CLOCK_THREAD_CPUTIME_ID) };
}

static MeterTime
subtract (MeterTime later, MeterTime earlier)
{
  return (MeterTime){ later.clock - earlier.clock, later.cpu - earlier.cpu };
}

static gint
poll_between_turns (GPollFD *files, guint count, gint timeout)
{
  MeterTime turn = subtract (read_clocks (), turn_start);
  gint result;

  work = (MeterTime){ work.clock + turn.clock, work.cpu + turn.cpu };
  stall = (MeterTime){ MAX (stall.clock, turn.clock), MAX (stall.cpu, turn.cpu) };
  if (turn.cpu > LONG_TURN_MS)
    g_log ("meter", G_LOG_LEVEL_DEBUG, "A turn of %.0f ms: perf report --time %.4f,%.4f", turn.cpu,
           turn_start.clock / 1000, (turn_start.clock + turn.clock) / 1000);
  result = real_poll (files, count, timeout);
  turn_start = read_clocks ();
  return result;
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* It sleeps within the poll, where test_wait_for() would seem to work. */
static void
run_until (const gboolean *flag)
{
  while (!*flag)
    g_main_context_iteration (NULL, TRUE);
}

void
meter_start (void)
{
  turn_start = read_clocks ();
  start = turn_start.clock;
  real_poll = g_main_context_get_poll_func (NULL);
  g_main_context_set_poll_func (NULL, poll_between_turns);
}

double
meter_now (void)
{
  return read_clock (CLOCK_MONOTONIC) - start;
}

void
meter_print_median (const char *name, double *times, guint count)
{
  g_print ("%s_ms %.1f\n", name, test_median (times, count));
}

void
meter_print_stall (const char *name)
{
  g_main_context_iteration (NULL, FALSE);
  g_print ("%s_stall_ms %.1f\n%s_stall_cpu_ms %.1f\n", name, stall.clock, name, stall.cpu);
  stall = (MeterTime){ 0, 0 };
}

void
meter_print_frames (const char *name, GtkWidget *widget, guint count,
                    void (*move) (gpointer data, guint frame), gpointer data)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  g_autofree double *times = g_new (double, count), *cpu_times = g_new (double, count);
  gboolean is_painted;
  gulong handler = g_signal_connect_data (clock, "after-paint", G_CALLBACK (set_flag), &is_painted,
                                          NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  g_main_context_iteration (NULL, FALSE);
  for (guint frame = 0; frame < count; frame++)
    {
      MeterTime before = work;

      is_painted = FALSE;
      move (data, frame);
      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
      run_until (&is_painted);
      g_main_context_iteration (NULL, FALSE);
      times[frame] = work.clock - before.clock;
      cpu_times[frame] = work.cpu - before.cpu;
    }
  g_signal_handler_disconnect (clock, handler);
  test_median (times, count);
  test_median (cpu_times, count);
  g_print ("%s_ms %.1f\n%s_cpu_ms %.1f\n", name, times[count * 9 / 10], name,
           cpu_times[count * 9 / 10]);
}

void
meter_pause (guint milliseconds)
{
  gboolean has_paused = FALSE;

  g_timeout_add_once (milliseconds, set_flag, &has_paused);
  run_until (&has_paused);
}

void
meter_rest (void)
{
  for (guint i = 0; i < MAX_RESTS; i++)
    {
      double before = read_clock (CLOCK_PROCESS_CPUTIME_ID);

      meter_pause (REST_MS);
      if (read_clock (CLOCK_PROCESS_CPUTIME_ID) - before < IDLE_CPU_MS)
        return;
    }
  g_error ("The window never comes to rest");
}

void
meter_print_megabytes (void)
{
  struct rusage usage;

  g_assert_no_errno (getrusage (RUSAGE_SELF, &usage));
  g_print ("megabytes %.0f\n", (double) usage.ru_maxrss / 1024);
}
