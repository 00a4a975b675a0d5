/* "Can never occur" must never be said of an event that can. */
#include "support/plain.h"
#include "support/worlds.h"

#define MAX_STATES 400

static gboolean
is_called_impossible (const NornCompilation *compilation, const char *name)
{
  g_autofree char *message = g_strdup_printf ("The event “%s” can never occur", name);

  for (guint i = 0; i < compilation->diagnostics->len; i++)
    if (g_str_equal (g_array_index (compilation->diagnostics, NornDiagnostic, i).message, message))
      return TRUE;
  return FALSE;
}

/* Breadth first, with every event free to repeat. Returns whether it saw every state. */
static gboolean
search (PlainRuleset *ruleset, gboolean *can_occur)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) worlds = g_ptr_array_new_with_free_func ((GDestroyNotify) plain_world_free);

  g_ptr_array_add (worlds, plain_world_new (ruleset, FALSE));
  for (guint i = 0; i < worlds->len && i < MAX_STATES; i++)
    for (guint event = 0; event < ruleset->count; event++)
      if (plain_is_eligible (g_ptr_array_index (worlds, i), event))
        {
          g_autoptr (PlainWorld) next = plain_world_copy (g_ptr_array_index (worlds, i));

          can_occur[event] = TRUE;
          plain_occur (next, event);
          next->occurred[event] = FALSE;
          if (!next->ended && g_hash_table_add (seen, plain_state (next, FALSE)))
            g_ptr_array_add (worlds, g_steal_pointer (&next));
        }
  return worlds->len <= MAX_STATES;
}

static void
test_agrees_with_exhaustive_search (void)
{
  guint impossible = 0, found = 0;

  for (guint seed = 1; seed <= 1500; seed++)
    {
      g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 1 + seed % 7, 1 + seed % 3, 1);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (NornCompilation) compilation = test_program (json);
      gboolean can_occur[8] = { FALSE };
      gboolean is_complete = search (ruleset, can_occur);

      for (guint event = 0; event < ruleset->count; event++)
        {
          gboolean warned = is_called_impossible (
              compilation, norn_program_event_name (compilation->program, event));

          g_assert_false (warned && can_occur[event]);
          impossible += is_complete && !can_occur[event];
          found += is_complete && warned;
        }
    }
  g_test_message ("It found %u of %u impossible events", found, impossible);
  g_assert_cmpuint (found, >, impossible * 9 / 10);
}

static gboolean
warns (const char *start, const char *other_effects, const char *condition)
{
  g_autofree char *text = g_strdup_printf (
      "{'starting_state': {'t': [%s]}, 'events': [{'name': 'other', 'effects': {%s}},"
      "{'name': 'e', 'preconditions': {'t': '%s'}}]}",
      start, other_effects, condition);
  g_autoptr (NornCompilation) compilation = test_program (text);

  return is_called_impossible (compilation, "e");
}

static void
test_each_kind_of_impossibility (void)
{
  g_assert_true (warns ("", "'t': '+x'", "x; !x"));
  g_assert_true (warns ("", "'t': '+x'", "!; x"));
  g_assert_true (warns ("", "'t': '+x'", "!x"));
  g_assert_true (warns ("'x'", "'t': '+y'", "!x"));
  g_assert_true (warns ("'x'", "'t': 'y'", "!"));
  g_assert_true (warns ("'x'", "'t': 'y'", "x; y"));
  g_assert_true (warns ("", "'t': 'x', '<END>': ''", "x"));
  g_assert_false (warns ("'x'", "'t': '+y'", "x; y"));
  g_assert_false (warns ("'x'", "'t': 'y'", "!x"));
  g_assert_false (warns ("'x'", "'t': '-x'", "!"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/reach/agrees-with-exhaustive-search", test_agrees_with_exhaustive_search);
  g_test_add_func ("/reach/each-kind-of-impossibility", test_each_kind_of_impossibility);
  return g_test_run ();
}
