/* Each case is a source, and all that is said about it. */
#include <string.h>

#include "support/plain.h"
#include "support/worlds.h"

typedef struct
{
  const char *name, *source, *expected;
} Case;

#define EVENT(keys) "{'events': [{'name': 'e', " keys "}]}"

static const Case cases[] = {
  { "comments-and-trailing-commas", "// a\n{/* b\n*/'events': [{'name': 'a // b',},],} // c", "" },
  { "empty-file", " \n", "1:1 error The file is empty" },
  { "missing-commas", "{'events': [\n {'name': 'a'\n  'weight': 1}\n {'name': 'b'}]}",
    "2:14 error A comma is missing here|3:15 error A comma is missing here" },
  { "extra-comma", "{'events': [,{'name': 'a'}]}", "1:13 error This comma has nothing before it" },
  { "missing-colon", EVENT ("'weight' 1"), "1:35 error A colon is missing after this key" },
  { "missing-value", EVENT ("'weight': "), "1:36 error A value is missing here" },
  { "unclosed-string", "{'events': [\n {'name': 'a},\n {'name': 3}]}",
    "2:11 error This text has no closing quotation mark|3:11 error Expected text in quotation marks, but this is a number" },
  { "curly-quotes", "{'events': [{“name”: 'a'}]}",
    "1:14 error JSON does not use curly quotation marks" },
  { "bare-words", "{events: [{'name': First landing}]}",
    "1:2 error This text is not in quotation marks|1:20 error This text is not in quotation marks" },
  { "python-literal", EVENT ("'unique': True"),
    "1:37 error JSON writes true, false and null in lower case" },
  { "decimal-comma", EVENT ("'weight': 1,5"),
    "1:37 error This is not a number as JSON writes them" },
  { "leading-plus", EVENT ("'weight': +1"), "1:37 error This is not a number as JSON writes them" },
  { "huge-number", EVENT ("'weight': 1e999"), "1:37 error This number is beyond ±1e100" },
  { "bad-escapes",
    "{'events': [{'name': 'C:\\qa'}, {'name': 'a\\u0000'}, {'name': '\\ud83d'}, {'name': '\\ud83d\\ude00'}]}",
    "1:25 error This backslash starts no escape that JSON has|1:43 error This escape is not a character that text can hold|"
    "1:63 error This escape is not a character that text can hold" },
  { "hash-comment", "# notes\n{'events': []}", "1:1 error A comment cannot start with #" },
  { "unclosed-comment", "{'events': []} /* a", "1:16 error This comment is never closed" },
  { "second-root", "{'events': []} {}",
    "1:16 error The file goes on after its outermost bracket has closed" },
  { "wrong-bracket", "{'events': [\n  {'name': 'a', 'effects': {'t': 'x']},\n  {'name': 'b'}\n]}",
    "2:37 error This bracket does not match the one that it closes" },
  { "missing-inner-brace",
    "{\n 'events': [\n  {\n   'preconditions': {'t': 'x',\n   'effects': {'t': 'x'},\n   'name': 'a'\n  },\n  {'name': 'b', 'weight': 'c'}\n ]\n}",
    "4:30 error The { on line 4 is never closed|8:27 error Expected a number, but this is text in quotation marks" },
  { "missing-list-bracket",
    "{\n 'events':\n  {'name': 'a'},\n  {'name': 'b'},\n  {'name': 'c'}\n ]\n}",
    "3:3 error This object and the next are not inside [ ]" },
  { "cut-short", "{'events': [{'name': 'a'", "1:25 error The { on line 1 is never closed" },
  { "list-for-a-ruleset", "[{'name': 'a'}]",
    "1:1 error Expected an object in { }, but this is a list in [ ]" },
  { "no-events", "{'evnets': []}",
    "1:1 error This ruleset has no events|1:2 warning The key “evnets” is unknown, so it is ignored" },
  { "no-name", "{'events': [{}, {'name': ''}, 3]}",
    "1:13 error This event has no name|1:26 error This event’s name is empty|1:31 error Expected an object in { }, but this is a number" },
  { "repeated-name", "{'events': [{'name': 'é'},\n{'name': 'e\\u0301'}]}",
    "2:10 error There is already an event named “é”, on line 1" },
  { "repeated-key", EVENT ("'effects': {'t': 'x',\n't': 'y'}"),
    "2:1 error The key “t” is already used on line 1" },
  { "wrong-kinds", EVENT ("'preconditions': {'t': ['x']}, 'effects': null, 'influences': {'t': 1}"),
    "1:50 error Expected text in quotation marks, but this is a list in [ ]|1:69 error Expected an object in { }, but this is null|"
    "1:95 error Expected an object in { }, but this is a number" },
  { "empty-phrases", EVENT ("'preconditions': {'t': ''}, 'effects': {'t': 'x; +'}"),
    "1:50 error This condition is empty|1:76 error The label is missing after “+”" },
  { "columns-count-characters", "{'events': [{'name': '日本語', 'weight': 'x'}]}",
    "1:39 error Expected a number, but this is text in quotation marks" },
  { "unset-label",
    "{'starting_state': {'t': 'x'}, 'events': [{'name': 'e', 'influences': {'t': {'x; !y': 1}, 'u': {'*': 1}}}]}",
    "1:82 warning The label “y” of “t” is never set|1:98 warning The tag “u” is never set" },
  { "impossible-chain",
    "{'events': [{'name': 'a', 'preconditions': {'t': 'x'}, 'effects': {'u': 'y'}},\n{'name': 'b', 'preconditions': {'u': 'y'}, 'effects': {'t': 'x'}}]}",
    "1:22 warning The event “a” can never occur|2:10 warning The event “b” can never occur" },
  { "twin-labels", EVENT ("'effects': {'t': 'Unified', 'u': 'unified'}"),
    "1:61 warning The labels “unified” and “Unified” differ only in case or spacing, but are two labels" },
  { "condition-as-effect", EVENT ("'effects': {'t': '!x'}"),
    "1:45 warning This effect sets a label named “!x”, since ! and * only work in conditions" },
  { "lower-case-end", EVENT ("'effects': {'<end>': ''}"),
    "1:39 warning “<end>” is an ordinary tag|1:48 warning The tag “<end>” is never set" },
  { "bare-end", EVENT ("'effects': {'END': 'x', 'end': 'x'}"),
    "1:39 warning “END” is an ordinary tag|1:51 warning The tags “end” and “END” differ only in case or spacing, but are two tags" },
  { "comma-for-semicolon", EVENT ("'effects': {'t': '+a, +b'}"),
    "1:45 warning “a, +b” is one label, with a comma in it" },
  { "control-characters", EVENT ("'a\\n\\u001b': 1"),
    "1:27 warning The key “a\\n\\u001b” is unknown, so it is ignored" },
};

static char *
list_diagnostics (const NornCompilation *compilation, gboolean as_repairs)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *diagnostic =
          &g_array_index (compilation->diagnostics, NornDiagnostic, i);
      NornPosition position =
          norn_source_position (norn_compilation_source (compilation, 0), diagnostic->span.start);

      g_assert_cmpuint (position.line, ==, diagnostic->span.line);
      g_assert_cmpuint (diagnostic->span.start, <=, diagnostic->span.end);
      g_assert_cmpuint (diagnostic->span.end, <=,
                        norn_source_length (norn_compilation_source (compilation, 0)));
      g_assert_cmpstr (diagnostic->repair, !=, "");
      g_string_append (text, i > 0 ? "|" : "");
      if (as_repairs)
        g_string_append (text, diagnostic->repair);
      else
        g_string_append_printf (text, "%u:%u %s %s", position.line, position.column,
                                diagnostic->severity == NORN_SEVERITY_ERROR ? "error" : "warning",
                                diagnostic->message);
    }
  return g_string_free (text, FALSE);
}

static void
test_case (gconstpointer data)
{
  const Case *tried = data;
  g_autoptr (NornCompilation) compilation = test_compile (tried->source);

  test_assert_text (list_diagnostics (compilation, FALSE), tried->expected);
  g_assert_cmpint (compilation->program == NULL, ==, strstr (tried->expected, " error ") != NULL);
}

static void
test_repairs_name_the_nearest (void)
{
  g_autoptr (NornCompilation) compilation = test_compile (
      "{'stabilty': 1, 'starting_state': {'season': 'winter'}, 'events': [{'name': 'e', 'weights': 1,"
      "'influences': {'season': {'wintre': 1, '+winter': 1}, 'seasons': {'winter': 1}}}]}");

  test_assert_text (
      list_diagnostics (compilation, TRUE),
      "Did you mean “stability”?|Did you mean “weight”?|Did you mean “winter”?|"
      "+ and - only work in effects. A condition is \"label\" or \"!label\".|Did you mean the tag “season”?");
}

/* Makes one slip in the first event. It must get one error there, and hide nothing in the last. */
static void
test_one_slip_is_one_error (void)
{
  static const char *const slips[][2] = {
    { "'x'},", "'x'}}," },
    { "'y'}\n", "'y'}}\n" },
    { "'x'},", "'x'," },
    { ": {'t'", ": 't'" },
    { "  {\n", "" },
    { "  },", "  ," },
    { "'preconditions'", "preconditions'" },
    { "'preconditions'", "'preconditions" },
    { "'preconditions':", "'preconditions' =" },
    { "'a',", "'a," },
    { "'a',", "a'," },
    { "'a',", "" },
    { "'a',", "'a'" },
    { "'x'", "'x" },
    { "'x'", "x'" },
    { "'x'}", "'x']" },
    { ": {'t'", ": ['t'" },
    { "'effects':", "'effects'," },
  };

  for (guint i = 0; i < G_N_ELEMENTS (slips); i++)
    {
      g_autoptr (GString) text = g_string_new (
          "{\n 'events': [\n  {\n   'name': 'a',\n   'preconditions': {'t': 'x'},\n   'effects': {'t': 'y'}\n  },\n"
          "  {\n   'name': 'b'\n  },\n  {\n   'name': 'c',\n   'weight': 'high'\n  }\n ]\n}\n");
      g_autoptr (NornCompilation) compilation = NULL;
      g_autofree char *listed = NULL;

      g_assert_cmpuint (g_string_replace (text, slips[i][0], slips[i][1], 1), ==, 1);
      compilation = test_compile (text->str);
      listed = list_diagnostics (compilation, FALSE);
      g_test_message ("%s to %s: %s", slips[i][0], slips[i][1], listed);
      g_assert_cmpuint (compilation->diagnostics->len, ==, 2);
      g_assert_cmpuint (g_array_index (compilation->diagnostics, NornDiagnostic, 0).span.line, <=,
                        7);
      g_assert_true (
          g_str_has_suffix (listed, "Expected a number, but this is text in quotation marks"));
    }
}

static void
test_single_quotes (void)
{
  g_autoptr (NornCompilation) compilation =
      norn_compile_text ("test.json", "{\"events\": [{\"name\": 'a'}]}");

  test_assert_text (list_diagnostics (compilation, FALSE),
                    "1:22 error JSON does not use single quotation marks");
}

static void
test_nesting_has_a_limit (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autoptr (NornCompilation) compilation = test_compile (brackets);

  test_assert_text (list_diagnostics (compilation, FALSE),
                    "1:257 error Brackets are nested more than 256 deep");
}

static void
test_errors_have_a_limit (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (NornCompilation) compilation = NULL;

  for (int i = 0; i < 2 * NORN_MAX_DIAGNOSTICS; i++)
    g_string_append (text, "oops, 1, ");
  compilation = test_compile (text->str);
  g_assert_cmpuint (compilation->errors, ==, NORN_MAX_DIAGNOSTICS);
}

/* As a designer's slips would: a character dropped, changed or added, or the end cut off. */
static void
test_damaged_sources_get_located_errors (void)
{
  static const char *const slips[] = { "",   "",   "{",  "}",  "[",  "]", ",", ":", "\"",
                                       "\\", "\n", "\r", "/*", "//", "x", "“", "1", "#" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint rejected = 0;

  for (int round = 0; round < 5000; round++)
    {
      g_autoptr (PlainRuleset) ruleset = plain_ruleset_new (rand, 3, 2, 1);
      g_autofree char *json = plain_ruleset_to_json (ruleset);
      g_autoptr (GString) text = g_string_new (json);
      g_autoptr (NornCompilation) compilation = NULL;

      for (int slip = 0; slip <= round % 3; slip++)
        {
          gssize at = g_rand_int_range (rand, 0, (gint32) text->len);

          g_string_insert (g_string_erase (text, at, g_rand_boolean (rand)), at,
                           slips[g_rand_int (rand) % G_N_ELEMENTS (slips)]);
        }
      if (round % 10 == 0)
        g_string_truncate (text, g_rand_int (rand) % text->len);
      compilation = norn_compile_text ("test.json", text->str);
      g_free (list_diagnostics (compilation, FALSE));
      g_assert_cmpint (compilation->program == NULL, ==, compilation->errors > 0);
      rejected += compilation->errors > 0;
    }
  g_assert_cmpuint (rejected, >, 2500);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/diagnostics/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/diagnostics/repairs-name-the-nearest", test_repairs_name_the_nearest);
  g_test_add_func ("/diagnostics/one-slip-is-one-error", test_one_slip_is_one_error);
  g_test_add_func ("/diagnostics/single-quotes", test_single_quotes);
  g_test_add_func ("/diagnostics/nesting-has-a-limit", test_nesting_has_a_limit);
  g_test_add_func ("/diagnostics/errors-have-a-limit", test_errors_have_a_limit);
  g_test_add_func ("/diagnostics/damaged-sources-get-located-errors",
                   test_damaged_sources_get_located_errors);
  return g_test_run ();
}
