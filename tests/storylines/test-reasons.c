/* Explanations of storylines, plays and auto events must agree with what the world then does. Their
 * wording is tested through the command line. */
#include "game.h"
#include "support/colonies.h"
#include "support/heap.h"
#include "support/scratch.h"

static const char *const plays[] = {
  "Fly Sol",       "Fly Tau",       "Fly Vega",       "Pay 4",        "Pay 11",
  "Sell Food Sol", "Sell Food Tau", "Sell Food Vega", "Sell Ore Sol",
};

static const char *const clauses[] = {
  "size(Tau, City)", "size(Vega, Camp)", "food(Vega, ?)",          "year(13)",
  "heard(Tau)",      "folk(Sol, 5)",     "Was(11, size(Vega, ?))",
};

static NornCompilation *
compile_game (void)
{
  return test_game (TEST_FILES ("main.json", COLONIES_EVENTS, "colony.json", COLONIES_STORYLINE,
                                "rules.ent", COLONIES_RULES));
}

static NornStatus
ask_of_play (NornWorld *world, guint index, NornReason **out_reason)
{
  g_auto (GStrv) words = g_strsplit (plays[index], " ", -1);
  NornPlay play = { test_event (world, words[0]) };

  for (guint i = 1; words[i] != NULL; i++)
    play.arguments[i - 1] = words[i];
  return norn_why_play (world, &play, NORN_UNLIMITED, NULL, out_reason);
}

static NornStatus
ask_of_clause (NornWorld *world, guint index, NornReason **out_reason)
{
  g_autoptr (NornRequest) clause = test_clause (clauses[index]);

  return norn_why_clause (world, clause, NORN_UNLIMITED, NULL, out_reason);
}

/* It is summed up over its storylines. */
static NornStatus
ask_of_event (NornWorld *world, guint event, NornReason **out_reason)
{
  return norn_why_event (world, NORN_NONE, event, NULL, out_reason);
}

static void
write_reasons (GString *text, const NornReason *reason)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_assert_null (g_strrstr (reason->text, "{"));
      g_string_append_printf (text, "%d %s [", reason->holds, reason->text);
      write_reasons (text, reason->first_child);
      g_string_append_c (text, ']');
    }
}

/* Adds the whole tree to `text`, past any lack of memory, and returns whether its subject holds.
 * What does not hold must have a reason that does not. */
static gboolean
explain (NornWorld *world, NornStatus (*ask) (NornWorld *, guint, NornReason **), guint index,
         GString *text)
{
  for (;;)
    {
      NornReason *root = NULL;
      NornStatus status = ask (world, index, &root);
      gboolean holds, has_cause = FALSE;

      if (status == NORN_OK)
        status = norn_reason_trace (world, root, NORN_UNLIMITED, NULL);
      if (status == NORN_OK)
        write_reasons (text, root);
      holds = status == NORN_OK && root->holds;
      for (const NornReason *child = root != NULL ? root->first_child : NULL; child != NULL;
           child = child->next)
        has_cause |= !child->holds;
      norn_reason_free (world, root);
      if (status == NORN_OK)
        {
          g_assert_true (holds || has_cause || ask == ask_of_clause);
          return holds;
        }
      g_assert_cmpint (status, ==, NORN_NO_MEMORY);
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
    }
}

static gboolean
can_play (const NornWorld *world, const char *play)
{
  g_autoptr (NornWorld) copy = NULL;

  g_assert_cmpint (norn_world_copy (world, &copy), ==, NORN_OK);
  g_assert_cmpint (test_catch_up (copy, NORN_UNLIMITED), ==, NORN_OK);
  return test_act (copy, play) == NORN_OK;
}

static gboolean
is_eligible_anywhere (const NornWorld *world, guint32 event)
{
  for (guint32 storyline = 0; storyline < norn_world_count_storylines (world); storyline++)
    if (norn_world_is_eligible (world, storyline, event))
      return TRUE;
  return FALSE;
}

static void
check_verdicts (NornWorld *world)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *before = test_survey (world);

  for (guint i = 0; i < G_N_ELEMENTS (plays); i++)
    g_assert_cmpint (explain (world, ask_of_play, i, text), ==, can_play (world, plays[i]));
  for (guint i = 0; i < norn_program_count_events (norn_world_program (world)); i++)
    g_assert_cmpint (explain (world, ask_of_event, i, text), ==, is_eligible_anywhere (world, i));
  for (guint i = 0; i < G_N_ELEMENTS (clauses); i++)
    {
      g_autofree char *matches = test_query (world, clauses[i]);

      g_assert_cmpint (explain (world, ask_of_clause, i, text), ==, *matches != '\0');
    }
  test_assert_text (test_survey (world), before);
}

static void
test_verdicts_agree_with_the_world (void)
{
  g_autoptr (NornCompilation) compilation = compile_game ();

  for (guint seed = 1; seed <= test_count_programs (12); seed++)
    {
      g_autoptr (NornWorld) world = test_world (compilation, seed);
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);

      for (guint i = 0; i < 30; i++)
        {
          NornPlace place = norn_world_place (world);
          int kind = g_rand_int_range (rand, 0, 20);

          g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
          check_verdicts (world);
          if (kind < 11)
            test_turns (world, 2);
          else if (kind < 17)
            test_act (world, plays[g_rand_int_range (rand, 0, G_N_ELEMENTS (plays))]);
          else if (kind < 19)
            test_play (world, kind == 17 ? "~colony(Sol)" : "colony(Sol)");
          else
            norn_world_seek (world, (NornPlace){ place.branch, place.step / 2 });
        }
    }
}

/* The request that fails is counted from the first explanation. */
static char *
explain_all (const NornCompilation *compilation, guint failing, guint *out_requests)
{
  static const char *const acts[] = { "Tau:Grow", "Tau:Grow", "Tau:Famine", "Sell Food Sol" };
  GString *text = g_string_new (NULL);
  TestHeap heap = { 0 };
  NornWorld *world;
  guint start;

  g_assert_cmpint (norn_world_new (compilation->program,
                                   &(NornWorldConfig){ test_heap_allocator (&heap), 1 }, &world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  for (guint i = 0; i < G_N_ELEMENTS (acts); i++)
    g_assert_cmpint (test_act (world, acts[i]), ==, NORN_OK);
  start = heap.requests;
  heap.failing_request = failing > 0 ? start + failing : 0;
  for (guint i = 0; i < G_N_ELEMENTS (plays); i += 2)
    explain (world, ask_of_play, i, text);
  for (guint i = 0; i < norn_program_count_events (compilation->program); i++)
    explain (world, ask_of_event, i, text);
  for (guint i = 0; i < G_N_ELEMENTS (clauses); i++)
    explain (world, ask_of_clause, i, text);
  *out_requests = heap.requests - start;
  norn_world_free (world);
  g_assert_cmpuint (heap.in_use, ==, 0);
  return g_string_free (text, FALSE);
}

static void
test_any_allocation_may_fail (void)
{
  g_autoptr (NornCompilation) compilation = compile_game ();
  guint requests;
  g_autofree char *expected = explain_all (compilation, 0, &requests);

  for (guint failing = 1; failing <= requests; failing++)
    test_assert_text (explain_all (compilation, failing, &(guint){ 0 }), expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reasons/verdicts-agree-with-the-world", test_verdicts_agree_with_the_world);
  g_test_add_func ("/reasons/any-allocation-may-fail", test_any_allocation_may_fail);
  return g_test_run ();
}
