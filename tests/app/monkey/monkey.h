/* A monkey at the real window. Each action is one *move*, drawn by its weight. */
#pragma once

#include "app/window/window-private.h"

typedef struct
{
  GRand *rand;
  guint action;       /* counts from 1 */
  const char *sample; /* the only one to open, or NULL */
  NornWindow *window; /* the project in front */
  GtkWidget *scope;   /* what takes input: that window, or a dialog or popover over it */
  GHashTable *done;   /* the commands that were run while they were enabled */
} TestMonkey;

void test_monkey_log (TestMonkey *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

static inline guint
test_monkey_draw (TestMonkey *self, gsize count)
{
  return g_rand_int_range (self->rand, 0, (gint32) count);
}

#define test_monkey_pick(self, array) (array)[test_monkey_draw (self, G_N_ELEMENTS (array))]

/* A move gives FALSE, and does nothing, if there is nothing to make it on. */

/* moves-input.c */
gboolean test_monkey_command (TestMonkey *self);
gboolean test_monkey_click (TestMonkey *self);
gboolean test_monkey_drag (TestMonkey *self);
gboolean test_monkey_scroll (TestMonkey *self);
gboolean test_monkey_key (TestMonkey *self);
gboolean test_monkey_fill (TestMonkey *self);
gboolean test_monkey_form (TestMonkey *self);
gboolean test_monkey_scrub (TestMonkey *self);
gboolean test_monkey_select (TestMonkey *self);
gboolean test_monkey_answer (TestMonkey *self);
gboolean test_monkey_leave (TestMonkey *self);
/* The commands that it has yet to run. */
char *test_monkey_list_undone (TestMonkey *self);

/* moves-text.c */
gboolean test_monkey_visit (TestMonkey *self);
gboolean test_monkey_type (TestMonkey *self);
gboolean test_monkey_undo (TestMonkey *self);
gboolean test_monkey_retrace (TestMonkey *self);
gboolean test_monkey_mend (TestMonkey *self);
gboolean test_monkey_save (TestMonkey *self);
gboolean test_monkey_draft (TestMonkey *self);

/* moves-projects.c */
void test_monkey_copy_samples (TestMonkey *self);
gboolean test_monkey_switch (TestMonkey *self);
gboolean test_monkey_close (TestMonkey *self);
gboolean test_monkey_interrupt (TestMonkey *self);
gboolean test_monkey_checkout (TestMonkey *self);
