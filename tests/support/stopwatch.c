#include "support/stopwatch.h"

#include <stdlib.h>
#include <time.h>

double
test_microseconds (void)
{
  struct timespec now;

  g_assert_cmpint (timespec_get (&now, TIME_UTC), !=, 0);
  return (double) (now.tv_sec % 100000) * 1e6 + (double) now.tv_nsec / 1e3;
}

double
test_thread_microseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e6 + (double) now.tv_nsec / 1e3;
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
test_median (double *times, guint count)
{
  qsort (times, count, sizeof *times, compare_doubles);
  return times[count / 2];
}
