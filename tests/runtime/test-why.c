#include "support/worlds.h"

#define RULESET                                                                                             \
  "{'starting_state': {'tech level': ['geo engineering'], 'sea': 'calm'}, 'events': [\n"                    \
  "{'name': 'Terraform', 'unique': true, 'effects': {'terraforming': 'oceans', 'sea': ''}},\n"              \
  "{'name': 'Quake', 'weight': -2, 'preconditions': {'terraforming': '*'},\n"                               \
  " 'influences': {'terraforming': {'oceans': 1.5}, 'tech level': {'geo engineering': -1, '!': 3}}},\n"     \
  "{'name': 'Sail', 'preconditions': {'sea': 'calm', 'tech level': '!steam'}, 'effects': {'<END>': ''}},\n" \
  "{'name': 'Lull', 'preconditions': {'terraforming': '!'}, 'effects': {'sea': 'calm'}},\n"                 \
  "{'name': 'Invent', 'effects': {'tech level': '+steam; +steam'}}]}"

static void
write_reasons (GString *text, const NornReason *reason, int depth)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_string_append_printf (text, "%*s%c %s", depth, "", reason->holds ? '+' : '-', reason->text);
      if (reason->source.line > 0)
        g_string_append_printf (text, " :%u", reason->source.line);
      g_string_append_c (text, '\n');
      write_reasons (text, reason->first_child, depth + 1);
    }
}

static char *
outline (const NornWorld *world, NornReason *reason)
{
  GString *text = g_string_new (NULL);

  write_reasons (text, reason, 0);
  norn_reason_free (world, reason);
  return g_string_free (text, FALSE);
}

static char *
why_event (const NornWorld *world, const char *name)
{
  NornReason *reason;

  g_assert_cmpint (norn_why_event (world, NORN_MAIN, test_event (world, name), NULL, &reason), ==,
                   NORN_OK);
  return outline (world, reason);
}

static char *
why_label (const NornWorld *world, const char *tag, const char *label, NornTranslator translate)
{
  NornReason *reason;

  g_assert_cmpint (norn_why_label (world, NORN_MAIN, tag, label, translate, &reason), ==, NORN_OK);
  return outline (world, reason);
}

static void
test_the_sum_behind_the_odds (void)
{
  g_autoptr (NornCompilation) compilation = test_program (RULESET);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  test_force (world, "Terraform");
  test_assert_text (
      why_event (world, "Quake"),
      "+ “Quake” can occur next, with probability 18.2% :3\n"
      " + It needs terraforming to have a label :3\n"
      "  + terraforming(Oceans) was set at step 1 by “Terraform” :2\n"
      " + Its weight is -2 + 1.5 - 1 = -1.5 :3\n"
      "  + Its own weight is -2 :3\n"
      "  + An influence of +1.5 applies :4\n"
      "   + It needs terraforming(Oceans) :4\n"
      "    + terraforming(Oceans) was set at step 1 by “Terraform” :2\n"
      "  + An influence of -1 applies :4\n"
      "   + It needs tech_level(GeoEngineering) :4\n"
      "    + tech_level(GeoEngineering) is in the starting state :1\n"
      "  - An influence of +3 does not apply :4\n"
      "   - It needs tech_level to be empty :4\n"
      "    + tech_level(GeoEngineering) is in the starting state :1\n"
      " + Its odds are exp(1 × -1.5) = 0.2231, out of 1.223 for all eligible events\n");
}

static void
test_what_blocks_an_event (void)
{
  g_autoptr (NornCompilation) compilation = test_program (RULESET);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  test_force (world, "Invent");
  test_force (world, "Terraform");
  test_assert_text (why_event (world, "Sail"),
                    "- “Sail” cannot occur next :5\n"
                    " - It needs sea(Calm) :5\n"
                    "  - sea(Calm) was removed at step 2 by “Terraform” :2\n"
                    " - It needs tech_level to have some label, but not tech_level(Steam) :5\n"
                    "  + tech_level(Steam) was set at step 1 by “Invent” :7\n");
  test_assert_text (why_event (world, "Terraform"), "- “Terraform” cannot occur next :2\n"
                                                    " - It occurs only once, and did at step 2\n");

  norn_world_seek (world, (NornPlace){ 0, 0 });
  test_force (world, "Sail");
  test_assert_text (why_event (world, "Invent"), "- “Invent” cannot occur next :7\n"
                                                 " - The history ended at step 1 with “Sail” :5\n");
}

static void
test_where_a_label_came_from_or_went (void)
{
  g_autoptr (NornCompilation) compilation = test_program (RULESET);
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  test_force (world, "Invent");
  test_force (world, "Terraform");
  norn_world_edit (world, &(NornEdit){ NORN_EFFECT_ADD, "tech level", "a \"wheel\"" });
  test_assert_text (why_label (world, "tech level", "steam", NULL),
                    "+ tech_level(Steam) holds (copies: 2)\n"
                    " + tech_level(Steam) was set at step 1 by “Invent” :7\n");
  test_assert_text (why_label (world, "tech level", NULL, NULL),
                    "+ tech_level(?) holds\n"
                    " + tech_level(GeoEngineering) is in the starting state :1\n"
                    " + tech_level(Steam) was set at step 1 by “Invent” :7\n"
                    " + tech_level(\"a \\\"wheel\\\"\") was set by hand at step 3\n");
  test_assert_text (why_label (world, "sea", "calm", NULL),
                    "- sea(Calm) does not hold\n"
                    " - sea(Calm) was removed at step 2 by “Terraform” :2\n"
                    " - “Lull” would set it, but cannot occur next :6\n"
                    "  - It needs terraforming to be empty :6\n");
  test_assert_text (why_label (world, "moon", "full", NULL), "- \"moon\"(\"full\") does not hold\n"
                                                             " - No event sets it\n");
}

static void
test_an_effect_that_is_undone_sets_nothing (void)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'events': [{'name': 'a', 'effects': {'t': '+y; z'}}, {'name': 'b', 'effects': {'t': '+y; -y'}},"
      "{'name': 'c', 'effects': {'t': 'z; +y; +y; -y'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  test_assert_text (
      why_label (world, "t", "y", NULL),
      "- t(Y) does not hold\n - t(Y) has not been set\n + “c” would set it, and can occur next :1\n");
}

static const char *
reorder (const char *sentence)
{
  return g_str_has_prefix (sentence, "{1} was set at") ? "{3}, {2}: {1} {9}" : sentence;
}

static void
test_a_translation_may_reorder_words_and_names_stay_text (void)
{
  g_autoptr (NornCompilation) compilation =
      test_program ("{'events': [{'name': '{1} %s', 'effects': {'t': 'x'}}]}");
  g_autoptr (NornWorld) world = test_world (compilation, 1);

  norn_world_step (world);
  test_assert_text (why_label (world, "t", "x", reorder),
                    "+ t(X) holds\n + “{1} %s”, 1: t(X) {9} :1\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/why/the-sum-behind-the-odds", test_the_sum_behind_the_odds);
  g_test_add_func ("/why/an-effect-that-is-undone-sets-nothing",
                   test_an_effect_that_is_undone_sets_nothing);
  g_test_add_func ("/why/what-blocks-an-event", test_what_blocks_an_event);
  g_test_add_func ("/why/where-a-label-came-from-or-went", test_where_a_label_came_from_or_went);
  g_test_add_func ("/why/a-translation-may-reorder-words-and-names-stay-text",
                   test_a_translation_may_reorder_words_and_names_stay_text);
  return g_test_run ();
}
