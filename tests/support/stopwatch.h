/* Times for the benchmarks. */
#pragma once

#include <glib.h>

double test_microseconds (void);
/* Of processor time. */
double test_thread_microseconds (void);
/* It sorts them. */
double test_median (double *times, guint count);
