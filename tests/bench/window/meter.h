/* Times the main loop's work, which leaves out its waits. Each figure is taken by the clock and in
 * the thread's processor time, which other programs disturb far less. With G_MESSAGES_DEBUG=meter
 * it tells when each long turn was, for `perf record -k monotonic`. */
#pragma once

#include <gtk/gtk.h>

void meter_start (void);
/* Milliseconds since the start. */
double meter_now (void);

/* These print "NAME_ms" and, but for the first, "NAME_cpu_ms". */
void meter_print_median (const char *name, double *times, guint count);
/* The longest turn of the main loop since the last call. */
void meter_print_stall (const char *name);
/* Calls `move` before each of so many frames, and prints the work of the frame that nine in ten
 * stay within. */
void meter_print_frames (const char *name, GtkWidget *widget, guint count,
                         void (*move) (gpointer data, guint frame), gpointer data);

void meter_pause (guint milliseconds);
/* Lets the main loop run until the whole process has been nearly idle for a moment. */
void meter_rest (void);
/* The most that has been resident. */
void meter_print_megabytes (void);
