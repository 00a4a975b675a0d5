/* Opening and closing scratch copies of the samples, and changing them from outside. */
#include "app/commands.h"
#include "app/model/project-files.h"
#include "ledger.h"
#include "monkey.h"
#include "support/driver.h"

#define MAX_WINDOWS 2

/* The joined ones have the most views. */
static const char *const samples[] = {
  "data/examples/piano",          "data/examples/piano",       "data/examples/piano",
  "data/examples/old-news",       "data/examples/old-news",    "quests/lighthouse.quest",
  "quests/stepping-stones.quest", "quests/wedding-cake",       "rulesets/lamplighters.md",
  "rulesets/saltmarsh.json",      "rulesets/winter-pass.json",
};

static GHashTable *originals; /* from path to text */

static char *
locate_copy (const char *sample)
{
  return g_build_filename (g_get_user_cache_dir (), sample, NULL);
}

/* One file in four is as Windows saves it. */
static void
copy_sample (TestMonkey *self, const char *name)
{
  g_autofree char *resource = g_strconcat ("/dev/norn/Norn/", name, NULL);
  g_autofree char *path = locate_copy (name), *folder = g_path_get_dirname (path);
  g_auto (GStrv) children = g_resources_enumerate_children (resource, 0, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, 0, NULL);
  gboolean is_of_windows = test_monkey_draw (self, 4) == 0;
  GString *text;

  for (guint i = 0; children != NULL && children[i] != NULL; i++)
    {
      g_autofree char *child = g_build_filename (name, children[i], NULL);

      copy_sample (self, child);
    }
  if (children != NULL)
    return;
  text = g_string_new (g_bytes_get_data (bytes, NULL));
  if (is_of_windows)
    g_string_replace (text, "\n", "\r\n", 0);
  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  test_ledger_write (path, text->str, is_of_windows);
  g_hash_table_insert (originals, g_steal_pointer (&path), g_string_free (text, FALSE));
}

void
test_monkey_copy_samples (TestMonkey *self)
{
  originals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    if (i == 0 || !g_str_equal (samples[i], samples[i - 1]))
      copy_sample (self, samples[i]);
}

/* Another program puts a project back as it first was, whatever its tabs hold. */
static void
check_out (const char *project)
{
  GHashTableIter iter;
  const char *path, *text;

  g_hash_table_iter_init (&iter, originals);
  while (g_hash_table_iter_next (&iter, (gpointer *) &path, (gpointer *) &text))
    if (norn_project_contains (project, path))
      test_ledger_write (path, text, FALSE);
}

gboolean
test_monkey_checkout (TestMonkey *self)
{
  test_monkey_log (self, "%s", "check the project out afresh");
  check_out (norn_session_get_path (self->window->session));
  return TRUE;
}

static guint
count_windows (void)
{
  guint count = 0;

  for (const GList *link = gtk_application_get_windows (GTK_APPLICATION (test_application ()));
       link != NULL; link = link->next)
    count += NORN_IS_WINDOW (link->data);
  return count;
}

gboolean
test_monkey_switch (TestMonkey *self)
{
  const char *sample = self->sample != NULL ? self->sample : test_monkey_pick (self, samples);
  g_autofree char *path = locate_copy (sample);
  gboolean is_fresh = g_rand_boolean (self->rand) || !g_file_test (path, G_FILE_TEST_EXISTS);

  if (count_windows () >= MAX_WINDOWS)
    return test_monkey_close (self);
  test_monkey_log (self, "open the project %s%s", sample, is_fresh ? ", checked out afresh" : "");
  if (is_fresh)
    check_out (path);
  g_set_weak_pointer (&self->window, norn_application_open (test_application (), path));
  return TRUE;
}

gboolean
test_monkey_close (TestMonkey *self)
{
  test_monkey_log (self, "%s", "close the window");
  gtk_window_close (GTK_WINDOW (self->window));
  return TRUE;
}

/* Saves first, so that no question gives the search time to end. */
gboolean
test_monkey_interrupt (TestMonkey *self)
{
  static const char *const searches[] = { "win.audit",           "win.simulate",
                                          "win.take-me-there",   "win.plan-again",
                                          "win.graph::forecast", "win.run(uint32 100)",
                                          "win.whole-plan",      "win.wait",
                                          "win.tidy-up" };
  const char *search = test_monkey_pick (self, searches);
  guint turns = test_monkey_draw (self, 20);

  test_monkey_log (self, "save, and close the window %u turns into %s", turns, search);
  norn_activate_detailed (GTK_WIDGET (self->window), "win.save", NULL);
  test_ledger_check ();
  norn_activate_detailed (GTK_WIDGET (self->window), search, NULL);
  while (turns-- > 0)
    g_main_context_iteration (NULL, FALSE);
  gtk_window_close (GTK_WINDOW (self->window));
  return TRUE;
}
