#include "compiler/lookup.h"
#include "compiler/names.h"
#include "support/worlds.h"

static void
test_words (void)
{
  test_assert_text (norn_name_key ("TradeRoute"), "trade route");
  test_assert_text (norn_name_key (" trade__route "), "trade route");
  test_assert_text (norn_name_key ("Troll12b"), "troll 12 b");
  test_assert_text (norn_name_key ("HTTPServer"), "http server");
  test_assert_text (norn_name_key ("НовийКиїв"), "новий київ");
}

static void
test_entish_spellings (void)
{
  test_assert_text (norn_name_as_relation ("Trade Route"), "trade_route");
  test_assert_text (norn_name_as_constant ("salt road"), "SaltRoad");
  test_assert_text (norn_name_as_constant ("école 2"), "École2");
  test_assert_text (norn_name_as_constant ("plan a b"), "Plan_A_B");
  test_assert_text (norn_name_as_constant ("塩 の道"), "塩_の道");
  test_assert_text (norn_name_as_constant ("city-states"), NULL);
  test_assert_text (norn_name_as_constant ("3 moons"), NULL);
  test_assert_text (norn_name_as_relation (""), NULL);
}

static char *
look_up (const char *text)
{
  g_autoptr (NornCompilation) compilation = test_program (
      "{'starting_state': {'trade route': ['salt road', 'a (b)'], 'rule': ['Unified', 'unified'], 'pop (m)': 'x'},"
      "'events': [{'name': 'First landing'}, {'name': 'War: part (2)'}, {'name': 'Rule'}]}");
  g_auto (NornEventOrLabel) subject = { 0 };
  g_autoptr (GError) error = NULL;

  if (!norn_look_up_subject (compilation->program, text, &subject, &error))
    return g_strdup (error->message);
  if (subject.event != NORN_NONE)
    return g_strdup_printf ("event %u", subject.event);
  return g_strdup_printf ("%s/%s", subject.tag, subject.label != NULL ? subject.label : "*");
}

static void
test_subjects (void)
{
  test_assert_text (look_up ("First landing"), "event 0");
  test_assert_text (look_up ("FirstLanding()"), "event 0");
  test_assert_text (look_up ("War: part (2)"), "event 1");
  test_assert_text (look_up ("trade_route(SaltRoad)"), "trade route/salt road");
  test_assert_text (look_up ("trade_route(SaltRoad)."), "trade route/salt road");
  test_assert_text (look_up ("trade route: salt road"), "trade route/salt road");
  test_assert_text (look_up ("trade_route(\"a (b)\")"), "trade route/a (b)");
  test_assert_text (look_up ("trade_route(Sea)"), "trade route/Sea");
  test_assert_text (look_up ("trade_route(?)"), "trade route/*");
  test_assert_text (look_up ("rule"), "rule/*");
  test_assert_text (look_up ("Rule"), "event 2");
  test_assert_text (look_up ("pop (m)"), "pop (m)/*");
  test_assert_text (look_up ("TradeRoute"), "trade route/*");
  test_assert_text (look_up ("rule(\"unified\")"), "rule/unified");
  test_assert_text (look_up ("rule(UNIFIED)"),
                    "“UNIFIED” could mean “Unified” or “unified”. Write one of those exactly.");
  test_assert_text (look_up ("Frist landing"),
                    "There is no event named “Frist landing”. Did you mean “First landing”?");
  test_assert_text (look_up ("rules(X)"), "There is no tag named “rules”. Did you mean “rule”?");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/names/words", test_words);
  g_test_add_func ("/names/entish-spellings", test_entish_spellings);
  g_test_add_func ("/names/subjects", test_subjects);
  return g_test_run ();
}
