/* A seeded walk through the real window, which fails at a crash, a warning or lost text. */
#include <glib/gstdio.h>

#include "ledger.h"
#include "sight.h"
#include "support/driver.h"
#include "support/footprint.h"

#define ACTIONS_PER_REPORT 250

typedef struct
{
  const char *name;
  gboolean (*make) (TestMonkey *self);
  guint weight, weight_in_dialog;
} Move;

static const Move moves[] = {
  { "command", test_monkey_command, 300 }, { "click", test_monkey_click, 160, 25 },
  { "key", test_monkey_key, 90, 20 },      { "fill", test_monkey_fill, 30, 30 },
  { "form", test_monkey_form, 90 },        { "drag", test_monkey_drag, 20, 2 },
  { "scrub", test_monkey_scrub, 25 },      { "scroll", test_monkey_scroll, 15, 3 },
  { "select", test_monkey_select, 30 },    { "answer", test_monkey_answer, 0, 60 },
  { "leave", test_monkey_leave, 0, 25 },   { "visit", test_monkey_visit, 50 },
  { "type", test_monkey_type, 45 },        { "undo", test_monkey_undo, 35 },
  { "retrace", test_monkey_retrace, 15 },  { "mend", test_monkey_mend, 250 },
  { "save", test_monkey_save, 10 },        { "draft", test_monkey_draft, 3 },
  { "checkout", test_monkey_checkout, 3 }, { "switch", test_monkey_switch, 5 },
  { "close", test_monkey_close, 2 },       { "interrupt", test_monkey_interrupt, 3 },
};

static int seed = 1, length = 200;
static gboolean is_hasty;
static char *sample, **only;

void
test_monkey_log (TestMonkey *self, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list values;

  va_start (values, format);
  line = g_strdup_vprintf (format, values);
  va_end (values);
  g_test_message ("%u %s", self->action, line);
}

static guint
weigh (TestMonkey *self, const Move *move)
{
  if (!NORN_IS_WINDOW (self->scope))
    return move->weight_in_dialog;
  return only == NULL || g_strv_contains ((const char *const *) only, move->name) ? move->weight
                                                                                  : 0;
}

static gboolean
make_move (TestMonkey *self)
{
  const Move *move = moves;
  guint total = 0;

  test_monkey_look (self);
  if (self->scope == NULL)
    return test_monkey_switch (self);
  for (guint i = 0; i < G_N_ELEMENTS (moves); i++)
    total += weigh (self, &moves[i]);
  for (guint lot = test_monkey_draw (self, total); lot >= weigh (self, move); move++)
    lot -= weigh (self, move);
  return move->make (self);
}

static gboolean
has_caught_up (TestMonkey *self)
{
  return self->window == NULL || self->window->session == NULL
         || norn_session_has_caught_up (self->window->session);
}

static void
wait_for_window (TestMonkey *self)
{
  g_autoptr (GtkWidget) front = NULL;
  g_autoptr (GdkFrameClock) clock = NULL;
  gint64 frame;

  test_wait_for (has_caught_up (self));
  test_monkey_look (self);
  if (self->scope == NULL)
    return;
  front = g_object_ref (self->scope);
  clock = g_object_ref (gtk_widget_get_frame_clock (front));
  frame = gdk_frame_clock_get_frame_counter (clock);
  gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  test_wait_for (!gtk_widget_get_mapped (front)
                 || gdk_frame_clock_get_frame_counter (clock) > frame);
}

static void
report_memory (guint actions)
{
  TestFootprint footprint = test_measure_footprint ();

  g_test_message ("Memory after %u actions: %.1f MB resident, %.1f MB allocated", actions,
                  footprint.resident, footprint.allocated);
}

static void
test_a_walk_loses_no_text (void)
{
  static TestMonkey self;
  g_autofree char *summary = NULL, *undone = NULL, *unseen = NULL;

  self = (TestMonkey){ g_rand_new_with_seed (seed), .sample = sample,
                       .done = g_hash_table_new (g_str_hash, g_str_equal) };
  test_application ();
  test_ledger_start ();
  test_monkey_copy_samples (&self);
  g_assert_no_errno (g_chdir (g_get_home_dir ()));
  for (self.action = 1; self.action <= (guint) length; self.action++)
    {
      /* Each action has a stream of its own, so one that goes otherwise does not shift the rest. */
      g_rand_set_seed_array (self.rand, (guint32[]){ seed, self.action }, 2);
      if (!is_hasty || test_monkey_draw (&self, 4) == 0)
        wait_for_window (&self);
      while (!make_move (&self))
        continue;
      test_ledger_check ();
      if (self.action % ACTIONS_PER_REPORT == 0 || self.action == (guint) length)
        report_memory (self.action);
    }
  summary = test_ledger_summarize ();
  undone = test_monkey_list_undone (&self);
  unseen = test_list_unseen_views ();
  g_test_message ("%d actions ran clean, with %s", length, summary);
  g_test_message ("Commands not run:%s", undone);
  g_test_message ("Views not seen:%s", unseen);
}

int
main (int argc, char **argv)
{
  static const GOptionEntry options[] = {
    { "seed", 0, 0, G_OPTION_ARG_INT, &seed, "Which walk to take", "N" },
    { "actions", 0, 0, G_OPTION_ARG_INT, &length, "How long it is", "N" },
    { "hasty", 0, 0, G_OPTION_ARG_NONE, &is_hasty, "Seldom wait for the window to catch up" },
    { "sample", 0, 0, G_OPTION_ARG_STRING, &sample, "Open only this sample", "PATH" },
    { "only", 0, 0, G_OPTION_ARG_STRING_ARRAY, &only, "Make only these moves", "MOVE" },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (context, options, NULL);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  g_option_context_parse (context, &argc, &argv, &error);
  g_assert_no_error (error);
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/monkey/a-walk-loses-no-text", test_a_walk_loses_no_text);
  return g_test_run ();
}
