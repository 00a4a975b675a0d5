/* The wording and place of what can be wrong with names and with a language's file. */
#include "story/telling.h"

/* `names` starts on line 2. */
static char *
review (const char *names, const char *language)
{
  g_autofree char *source = g_strdup_printf (
      "{'starting_state': {'crew': 'Ann'}, 'names': {\n%s},\n'events': ["
      "{'name': 'Hire', 'trigger': 'player', 'params': ['who'], 'when': 'crew(who)', 'text': '#news#',"
      " 'outcomes': [{'name': 'Glad', 'text': 'Good.'}, {'text': '#who#!'}]}],"
      "'grammar': {'news': '#who# came.', 'spare': 'unused'}}%s%s",
      names, language != NULL ? "\n== lang/de.json\n" : "", language != NULL ? language : "");

  return test_review (test_compile_project (source, NULL, NULL));
}

static void
test_names_are_checked (void)
{
  static const char *const cases[][2] = {
    { "'Ann': 'Anna', 'Hire(x)': 'Hire #x# or #who#'", "" },
    { "'Hirr': 'x'", "2:1: warning: This name is stale: nothing is named “Hirr” [\"Hire\"]" },
    { "'Ann(x)': 'x'",
      "2:1: warning: This name is stale: no event, action or relation of quests is named “Ann”" },
    { "'Hire(a, b)': 'x'", "2:1: error: “Hire” has 1 parameter, not 2" },
    { "'Ann': 'x', 'ann': 'y'",
      "2:13: warning: “Ann” already has a name, in events.json on line 2" },
    { "'Ann': 1", "2:8: error: Expected text in quotation marks, but this is a number" },
    { "'Hire': '#whom#'", "2:11: error: There is no symbol named “whom” [who]" },
    { "'Ann': {'forms': {}}", "2:8: error: This alternative has no “text”" },
    { "'Hire': '#who.form(dative)#'", "2:11: warning: No rule has the form “dative”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (review (cases[i][0], NULL), cases[i][1]);
}

static void
test_what_a_language_lacks_is_listed (void)
{
  test_assert_text (review ("'Ann': 'Anna', 'Hire(x)': 'Hire #x#'", "{}"),
                    "1:1: warning: The language “de” lacks 1 text: “Hire/Glad”\n"
                    "1:1: warning: The language “de” lacks 1 symbol: “news”\n"
                    "1:1: warning: The language “de” lacks 2 names: “Ann”, “Hire(x)”");
  test_assert_text (review ("", "{'text': {'Hire': 'Da.', 'Hire/Glad': 'Gut.', 'Hire/2': 'So.'}}"),
                    "");
  test_assert_text (review ("", "{'text': {'Hire': '#crew.list#', 'Hire/Glad': 'Gut.'}}"),
                    "1:1: warning: The language “de” lacks 1 symbol: “<and>”\n"
                    "1:1: warning: The language “de” lacks 1 name: “Ann”");
}

static void
test_whatever_a_language_tells_needs_a_name (void)
{
  /* The language's code, its text for Sell, and the names that it then lacks. */
  static const char *const cases[][3] = {
    { "de", "'So.'", NULL },
    { "de", "'#p# #gold#'", NULL },
    { "de", "'#good#'", "1 name: “Ore”" },
    { "en-GB", "'#good#'", NULL },
    { "de", "'#sky#'", "2 names: “Fog”, “Hail”" },
    { "de", "{'when': 'sold(x) | x = Gem', 'text': '#x#'}", "2 names: “Ore”, “Gem”" },
    { "de", "{'when': 'dear(x) & ~sold(x)', 'text': '#x#'}", "1 name: “Silk”" },
    { "de", "{'when': 'dear(x)', 'text': 'So.'}", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *source = g_strdup_printf (
          "{'variables': {'gold': 1}, 'starting_state': {'sky': 'Fog', 'hold': ['Ore', 'Tea']},"
          "'events': [{'name': 'Sell', 'when': 'hold(good) & price(good, p)',"
          " 'do': ['+sold(good)', '+sky(Hail)'], 'text': 'Sold.'}]}"
          "\n== lang/%s.json\n{'text': {'Sell': [%s, 'So.']}, 'names': {'Tea': 'Tee'}}",
          cases[i][0], cases[i][1]);
      g_autofree char *lack =
          cases[i][2] != NULL
              ? g_strconcat ("1:1: warning: The language “de” lacks ", cases[i][2], NULL)
              : g_strdup ("");

      test_assert_text (test_review (test_compile_project (
                            source,
                            "price(Ore, 1). price(Tea, 1). price(Silk, 9). rare(Silk). rare(Jade)."
                            "dear(x) :- rare(x) & price(x, ?).",
                            NULL)),
                        lack);
    }
}

static void
test_the_objects_of_a_move_need_names (void)
{
  test_assert_text (
      test_review (test_compile_project (
          "{'names': {}}\n== lang/de.json\n{'names': {'Walk(from, to)': '#to#', 'home': 'Heim'}}",
          NULL,
          "type Place\ntype Thing\nobject home : Place\nobject ford : Place\nobject key : Thing\n"
          "rel At(Place)\n"
          "action Walk:\n    a : Thing\n    b : Place\n    pre\n    rem\n    add At(b)\n")),
      "1:1: warning: The language “de” lacks 1 name: “Ford”");
}

static void
test_what_has_gone_stale_is_only_a_warning (void)
{
  /* More texts, more symbols, and the problems. */
  static const char *const cases[][3] = {
    { "'Hirr': 'x'", "",
      "2:1: warning: This text is stale: there is no event named “Hirr” [\"Hire\"]" },
    { "'Hire/Sad': 'x'", "",
      "2:1: warning: This text is stale: the event “Hire” has no outcome “Sad” [\"Hire/Glad\"]" },
    { "", "'old': 'x'", "3:1: warning: This symbol is stale: nothing tells “old”" },
    { "'Hire': '#boss#'", "", "2:11: warning: There is no symbol named “boss”" },
    { "'Hire': [{'when': 'pay > 1', 'text': 'x'}, 'y']", "",
      "2:20: warning: No cast or condition gives the variable “pay” a value" },
    { "'Hire': '#who.s#'", "",
      "2:15: warning: This modifier knows only English, so it does nothing here" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint is_windows = 0; is_windows < 2; is_windows++)
      {
        const char *end = is_windows ? "\r\n" : "\n";
        g_autofree char *language =
            g_strconcat (is_windows ? "\xef\xbb\xbf" : "", "{'text': {'Hire/Glad': 'Gut.',", end,
                         cases[i][0], "}, 'grammar': {'news': 'Da.',", end, cases[i][1],
                         "}, 'names': {'Ann': 'Anna'}}", NULL);

        test_assert_text (review ("", language), cases[i][2]);
      }
}

static void
test_a_malformed_language_is_an_error (void)
{
  static const char *const cases[][2] = {
    { "[]", "1:1: error: Expected an object in { }, but this is a list in [ ]" },
    { " ", "1:1: error: The file is empty" },
    { "{'text': 'caf\xe9'}", "1:14: error: The file is not UTF-8 text: it has the byte 0xE9 here" },
    { "{'text': {'Hire': '#who'}}", "1:20: error: This # is not closed after its symbol" },
    { "{'language': 1}", "1:14: error: Expected text in quotation marks, but this is a number" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (review ("", cases[i][0]), cases[i][1]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/languages/problems/names", test_names_are_checked);
  g_test_add_func ("/languages/problems/lacks", test_what_a_language_lacks_is_listed);
  g_test_add_func ("/languages/problems/told", test_whatever_a_language_tells_needs_a_name);
  g_test_add_func ("/languages/problems/objects", test_the_objects_of_a_move_need_names);
  g_test_add_func ("/languages/problems/stale", test_what_has_gone_stale_is_only_a_warning);
  g_test_add_func ("/languages/problems/malformed", test_a_malformed_language_is_an_error);
  return g_test_run ();
}
