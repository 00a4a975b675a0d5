/* Watches, then and now, and a storyline's tags, below the widgets. */
#include "app/model/hand-edit.h"
#include "app/model/hindsight.h"
#include "app/model/live-table.h"
#include "app/model/step-changes.h"
#include "app/model/watch-list.h"
#include "support/driver.h"
#include "support/isles.h"

typedef struct
{
  NornPlayback *playback;
  guint results;
} Fixture;

static const NornWorld *
world_of (Fixture *f)
{
  return norn_playback_get_world (f->playback);
}

static void
wait_until_idle (Fixture *f)
{
  test_wait_for (world_of (f) != NULL && !norn_playback_get_playing (f->playback)
                 && !norn_playback_has_proposal (f->playback)
                 && norn_world_is_settled (world_of (f)));
}

static void
load (Fixture *f, const char *rules)
{
  g_autofree char *folder = test_write_isles ("isles", rules, TEST_ISLES_EVENTS);
  g_autoptr (NornCompilation) compilation = test_load (folder);

  norn_playback_load (f->playback, compilation);
  test_wait_for (norn_playback_get_compilation (f->playback) == compilation);
  wait_until_idle (f);
}

static void
run (Fixture *f, guint32 steps)
{
  norn_playback_run (f->playback, steps);
  wait_until_idle (f);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->playback = norn_playback_new ();
  load (f, TEST_ISLES_RULES);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_run_dispose (G_OBJECT (f->playback));
  g_object_unref (f->playback);
}

static void
count_result (gpointer f)
{
  ((Fixture *) f)->results++;
}

static guint32
isle (Fixture *f, const char *name)
{
  return norn_world_find_storyline (world_of (f), 1, name);
}

static char *
tell_table (NornLiveTable *live)
{
  GString *text = g_string_new (NULL);
  const NornMatchTable *table;

  test_wait_for (!norn_live_table_is_busy (live));
  table = norn_live_table_get (live);
  for (guint i = 0; i < table->pairings->len; i++)
    {
      NornPairing pairing = g_array_index (table->pairings, NornPairing, i);
      g_autofree char *row =
          pairing.fate == NORN_FATE_WENT
              ? norn_grid_write_row (table->before, pairing.then, TRUE, G_MAXUINT)
              : norn_grid_write_row (table->now, pairing.now, TRUE, G_MAXUINT);

      g_string_append_printf (text, "[%c%s]", "=+-~"[pairing.fate], row);
    }
  return g_string_free (text, FALSE);
}

static void
test_a_table_follows_the_playhead (Fixture *f, gconstpointer data)
{
  const char *clauses[] = { "price(i, g, p)", "mood(i, m)", "year(y)", "isle(Cay)", "((", NULL };
  g_autoptr (NornLiveTable) live = norn_live_table_new (f->playback, count_result, f);
  guint results;

  norn_live_table_set_clauses (live, clauses, clauses[0]);
  test_assert_text (tell_table (live), "[=Aro, Fish, 100][=Bel, Fish, 100]");
  run (f, 4);
  test_assert_text (tell_table (live), "[~Aro, Fish, 96][=Bel, Fish, 98]");
  g_assert_cmpstr (norn_live_table_get_summary (live, "mood(i, m)"), ==, "2 matches");
  g_assert_cmpstr (norn_live_table_get_summary (live, "year(y)"), ==, "11");
  g_assert_cmpstr (norn_live_table_get_summary (live, "isle(Cay)"), ==, "fails");
  g_assert_null (norn_live_table_get_summary (live, "(("));
  norn_live_table_set_clauses (live, clauses, clauses[1]);
  g_assert_null (norn_live_table_get (live));
  test_assert_text (tell_table (live), "[-Aro, Calm][+Aro, Merry][=Bel, Calm]");
  norn_playback_move (f->playback, -1);
  test_assert_text (tell_table (live), "[=Aro, Calm][=Bel, Calm]");

  norn_live_table_set_paused (live, TRUE);
  results = f->results;
  load (f, "isle(Cay).");
  test_wait_for (!norn_live_table_is_busy (live));
  g_assert_cmpuint (f->results, ==, results);
  norn_live_table_set_paused (live, FALSE);
  test_assert_text (tell_table (live), "[-Cay, Calm][+Cay, Merry]");
}

static void
test_watches_are_remembered (Fixture *f, gconstpointer data)
{
  g_autoptr (NornWatchList) list = norn_watch_list_load ("/a b/é"), other = NULL, again = NULL;
  g_autoptr (GError) error = NULL;
  NornSpan fault;

  g_assert_cmpuint (norn_watch_list_put (list, G_MAXUINT, "? fish(i, n).", &fault, NULL), ==, 0);
  g_assert_cmpuint (norn_watch_list_put (list, G_MAXUINT, "prise(\"a;\\\\b\")", &fault, NULL), ==,
                    1);
  g_assert_cmpuint (norn_watch_list_put (list, G_MAXUINT, "fish(i, n)", &fault, NULL), ==, 0);
  g_assert_cmpuint (norn_watch_list_put (list, 0, "fish(i, n) & n > ?", &fault, &error), ==,
                    G_MAXUINT);
  g_assert_cmpuint (fault.start, ==, 17);
  norn_watch_list_at (list, 0)->charted = 1;
  g_assert_cmpuint (norn_watch_list_put (list, 0, "year(y) & fish(i, n)", &fault, NULL), ==, 0);
  g_ptr_array_add (list->all, g_new0 (NornWatched, 1));
  *norn_watch_list_at (list, 2) =
      (NornWatched){ g_strdup ("fish(("), .charted = NORN_CHART_NOTHING };
  g_assert_true (norn_watch_list_save (list, NULL));

  other = norn_watch_list_load ("/a b");
  again = norn_watch_list_load ("/a b/é");
  norn_watch_list_check (again, world_of (f));
  g_assert_cmpuint (other->all->len, ==, 0);
  g_assert_cmpuint (again->all->len, ==, 3);
  g_assert_null (norn_watch_list_at (again, 0)->problem);
  g_assert_cmpuint (norn_watch_list_at (again, 0)->charted, ==, 2);
  g_assert_cmpstr (norn_watch_list_at (again, 1)->text, ==, "prise(\"a;\\\\b\")");
  g_assert_nonnull (strstr (norn_watch_list_at (again, 1)->problem, "“price”"));
  g_assert_nonnull (norn_watch_list_at (again, 2)->problem);
  /* Edited into another, it gives way to that. */
  g_assert_cmpuint (norn_watch_list_put (again, 0, "prise(\"a;\\\\b\")", &fault, NULL), ==, 0);
  g_assert_cmpuint (again->all->len, ==, 2);
}

static char *
compare (NornHindsight *hindsight, const NornHindsightWish *wish)
{
  const NornComparison *result;
  GString *text = g_string_new (NULL);

  if (wish != NULL)
    norn_hindsight_wish (hindsight, wish);
  test_wait_for (!norn_hindsight_is_busy (hindsight));
  result = norn_hindsight_get (hindsight);
  g_string_printf (text, "%u:", result->then.step);
  for (guint i = 0; i < result->pairs->len; i++)
    {
      const NornStockPair *pair = &g_array_index (result->pairs, NornStockPair, i);

      for (guint j = 0; j < pair->pairings->len; j++)
        {
          NornPairing pairing = g_array_index (pair->pairings, NornPairing, j);
          g_autofree char *fact = pairing.fate == NORN_FATE_CAME
                                      ? norn_stock_write_fact (pair, pair->now, pairing.now)
                                      : norn_stock_write_fact (pair, pair->then, pairing.then);

          g_string_append_printf (text, " %c%s", "=+-~"[pairing.fate], fact);
        }
    }
  return g_string_free (text, FALSE);
}

static void
test_then_stands_beside_now (Fixture *f, gconstpointer data)
{
  g_autoptr (NornHindsight) hindsight = norn_hindsight_new (f->playback, count_result, f);

  run (f, 4);
  norn_playback_set_storyline (f->playback, isle (f, "Aro"));
  test_assert_text (
      compare (hindsight, &(NornHindsightWish){ NORN_THEN_BEFORE, 1, FALSE, "" }),
      "2: ~fish: 2 ~mood: calm =sea: open ~year: 10 =fish(Bel, 2) =isle(Aro) =isle(Bel)"
      " =mood(Bel, Calm) ~price(Aro, Fish, 98) =price(Bel, Fish, 98)");
  test_assert_text (
      compare (hindsight, &(NornHindsightWish){ NORN_THEN_BEFORE, 1, TRUE, "price(" }),
      "2: ~price(Aro, Fish, 98)");
  run (f, 3);
  test_assert_text (compare (hindsight, NULL), "5: ~price(Aro, Fish, 96)");
  /* Either side may answer a search. */
  test_assert_text (compare (hindsight, &(NornHindsightWish){ NORN_THEN_STEP, 0, TRUE, "merry" }),
                    "0: ~mood: calm +mood(Bel, Merry)");
  test_assert_text (compare (hindsight, &(NornHindsightWish){ NORN_THEN_TIME, 10, TRUE, "calm" }),
                    "2: ~mood: calm -mood(Bel, Calm)");
  test_assert_text (compare (hindsight, &(NornHindsightWish){ NORN_THEN_TIME, 99, TRUE, "" }),
                    "7:");
  test_assert_text (compare (hindsight, &(NornHindsightWish){ NORN_THEN_BEFORE, 99, TRUE, "year" }),
                    "0: ~year: 10");
}

static char *
edit_by_hand (Fixture *f, guint32 storyline, const char *text)
{
  g_auto (NornHandEdit) edit = { 0 };
  g_autoptr (GError) error = NULL;

  if (!norn_read_fact_edit (world_of (f), storyline, text, &edit, &error))
    return g_strdup (error->message);
  norn_hand_edit_apply (&edit, f->playback);
  wait_until_idle (f);
  return norn_step_changes_text (world_of (f), norn_world_place (world_of (f)), 10);
}

static void
test_a_storyline_is_edited_by_hand (Fixture *f, gconstpointer data)
{
  test_assert_text (edit_by_hand (f, NORN_MAIN, "fish: 3"),
                    "“fish” belongs to storylines. Choose one that has it first.");
  test_assert_text (edit_by_hand (f, isle (f, "Bel"), "FISH: 3"),
                    "fish: 0 → 3 (Bel)\n+ price(Bel, Fish, 97)\n− price(Bel, Fish, 100)");
  test_assert_text (edit_by_hand (f, isle (f, "Bel"), "fish(aro, 1)"),
                    "fish: 0 → 1 (Aro)\n+ price(Aro, Fish, 99)\n− price(Aro, Fish, 100)");
  test_assert_text (edit_by_hand (f, isle (f, "Bel"), "mood: Merry"), "+ mood: merry (Bel)");
  test_assert_text (edit_by_hand (f, isle (f, "Bel"), "sea: shut"), "+ sea: shut");
  /* No storyline has it for a label. */
  test_assert_text (edit_by_hand (f, NORN_MAIN, "mood(Zed, Calm)"), "+ mood(Zed, Calm)");
}

static void
add_test (const char *path, void (*test) (Fixture *f, gconstpointer data))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  add_test ("/watch/a-table-follows-the-playhead", test_a_table_follows_the_playhead);
  add_test ("/watch/watches-are-remembered", test_watches_are_remembered);
  add_test ("/watch/then-stands-beside-now", test_then_stands_beside_now);
  add_test ("/watch/a-storyline-is-edited-by-hand", test_a_storyline_is_edited_by_hand);
  return g_test_run ();
}
