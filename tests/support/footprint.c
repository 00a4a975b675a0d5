#include "support/footprint.h"

#include <glib.h>
#include <malloc.h>
#include <unistd.h>

TestFootprint
test_measure_footprint (void)
{
  g_autofree char *line = NULL;
  g_auto (GStrv) pages = NULL;
  struct mallinfo2 heap = mallinfo2 ();
  double page = (double) sysconf (_SC_PAGESIZE) / 1e6, resident;

  g_assert_true (g_file_get_contents ("/proc/self/statm", &line, NULL, NULL));
  pages = g_strsplit (line, " ", -1);
  resident = g_ascii_strtod (pages[1], NULL) * page;
  return (TestFootprint){ resident, resident - g_ascii_strtod (pages[2], NULL) * page,
                          (double) (heap.uordblks + heap.hblkhd) / 1e6 };
}
