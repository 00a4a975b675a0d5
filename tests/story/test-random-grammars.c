/* Seeded random grammars, told by the teller and by plain.c. A symbol uses only later ones. */
#include <string.h>

#include "story/plain.h"
#include "story/telling.h"
#include "support/bundles.h"
#include "support/heap.h"
#include "support/scratch.h"

#define SYMBOLS "abcdexyz"
#define TAG 't'
#define VARIANTS 12

static void write_rule (GRand *rand, const char *usable, guint depth, GString *out);

#define one_of(rand, things) (things)[g_rand_int_range ((rand), 0, G_N_ELEMENTS (things))]

static char
any_letter (GRand *rand, const char *letters)
{
  return letters[g_rand_int_range (rand, 0, (gint32) strlen (letters))];
}

static void
write_action (GRand *rand, const char *usable, guint depth, GString *out)
{
  int kind = g_rand_int_range (rand, 0, 6);

  if (kind == 0)
    g_string_append_printf (out, "[#%c#", any_letter (rand, usable));
  else
    g_string_append_printf (out, "[%c:%s", any_letter (rand, SYMBOLS "t"), kind == 1 ? "POP" : "");
  for (int options = kind < 2 ? 0 : kind < 5 ? 1 : 3; options > 0; options--)
    {
      write_rule (rand, usable, depth + 1, out);
      g_string_append (out, options > 1 ? "," : "");
    }
  g_string_append_c (out, ']');
}

static void
write_tag (GRand *rand, const char *usable, guint depth, GString *out)
{
  static const char *const modifiers[] = { ".capitalize",
                                           ".capitalizeAll",
                                           ".replace(o,ww)",
                                           ".replace(ⱥ,)",
                                           ".replace(ж,з)",
                                           "",
                                           "",
                                           "",
                                           "",
                                           "" };

  g_string_append_c (out, '#');
  while (depth < 2 && g_rand_int_range (rand, 0, 5) == 0)
    write_action (rand, usable, depth, out);
  g_string_append_printf (out, "%c%s", any_letter (rand, usable), one_of (rand, modifiers));
  if (g_rand_int_range (rand, 0, 4) == 0)
    g_string_append_printf (out, ".list%s", one_of (rand, modifiers));
  g_string_append_c (out, '#');
}

static void
write_rule (GRand *rand, const char *usable, guint depth, GString *out)
{
  static const char *const words[] = { "o", "on ", " ", "жук", "ⱥ", "\\#", "\\,\\]", "m-m" };

  for (int parts = g_rand_int_range (rand, depth == 0 ? 2 : 0, 6 - 2 * (int) depth); parts > 0;
       parts--)
    {
      int kind = g_rand_int_range (rand, 0, 8);

      if (kind < 4)
        write_tag (rand, usable, depth, out);
      else if (kind == 4 && depth < 2)
        write_action (rand, usable, depth, out);
      else
        g_string_append (out, one_of (rand, words));
    }
}

static void
add_rule (GRand *rand, const char *symbol, GArray *rules, GString *json)
{
  static const char *const clauses[] = { NULL, "r(%c, %c)", "~r(%c, ?)", "%c != %c" };
  static const PlainTest tests[] = { PLAIN_ALWAYS, PLAIN_ALWAYS, PLAIN_ALWAYS, PLAIN_HAS,
                                     PLAIN_HAS,    PLAIN_LACKS,  PLAIN_DIFFERS };
  static const char *const pairs[] = { "xy", "yx", "yz", "xz" };
  const char *pair = one_of (rand, pairs);
  g_autofree char *usable = g_strdup_printf ("%s%c", symbol + 1, TAG);
  g_autoptr (GString) text = g_string_new (NULL);
  PlainRule rule = { one_of (rand, tests), pair[0], pair[1] };

  write_rule (rand, usable, 0, text);
  rule.text = g_strdup (text->str);
  g_array_append_val (rules, rule);
  g_string_replace (text, "\\", "\\\\", 0);
  if (rule.test != PLAIN_ALWAYS)
    {
      g_string_append (json, "{'when': '");
      g_string_append_printf (json, clauses[rule.test], rule.first, rule.second);
      /* A second part takes it from the shortcut to the search. */
      g_string_append (json, g_rand_boolean (rand) ? " & 1 < 2" : "");
      g_string_append (json, "', 'text': ");
    }
  g_string_append_printf (json, "'%s'%s, ", text->str, rule.test != PLAIN_ALWAYS ? "}" : "");
}

static void
clear_rule (gpointer rule)
{
  g_free (((PlainRule *) rule)->text);
}

static void
add_symbol (GRand *rand, const char *symbol, PlainGrammar *grammar, GString *json)
{
  GArray **rules = &grammar->rules[(int) *symbol];

  g_clear_pointer (rules, g_array_unref);
  *rules = g_array_new (FALSE, FALSE, sizeof (PlainRule));
  g_array_set_clear_func (*rules, clear_rule);
  g_string_append_printf (json, "'%c': [", *symbol);
  for (int count = g_rand_int_range (rand, 1, 5); count > 0; count--)
    add_rule (rand, symbol, *rules, json);
  g_string_append (json, "],\n");
}

/* Ends the grammar and its file. */
static void
add_names (GRand *rand, PlainGrammar *grammar, GString *json)
{
  static const char *const names[] = { "old Ann", "ⱥo", "жук-о", "", "Bo" };

  g_string_append (json, "}, 'names': {");
  for (int i = 0; i < PLAIN_CONSTANTS; i++)
    if (g_rand_int_range (rand, 0, 3) == 0)
      g_string_append_printf (json, "'%c': '%s', ", 'A' + i,
                              grammar->names[i] = one_of (rand, names));
  g_string_append (json, "}}");
}

/* What it has takes the place of the sources' in the plain grammar. */
static void
add_translation (GRand *rand, PlainGrammar *grammar, GString *json)
{
  g_string_append (json, "\n== lang/uk.json\n{'grammar': {'<and>': '" PLAIN_CONJUNCTION "',\n");
  for (const char *symbol = SYMBOLS; *symbol != '\0'; symbol++)
    if ((grammar->is_translated[(int) *symbol] = g_rand_boolean (rand)))
      add_symbol (rand, symbol, grammar, json);
  add_names (rand, grammar, json);
}

/* Every other one has a translation, and is told in that. */
static NornCompilation *
invent (guint32 seed, PlainGrammar *out)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GString) facts = g_string_new (NULL);
  g_autoptr (GString) json =
      g_string_new ("{'starting_state': {'t': ['q', 'k', 'p', 'k']}, 'grammar': {'origin': '#a#',"
                    "'binder': {'when': 'r(x, y) & r(y, z)', 'text': ''},\n");

  *out = (PlainGrammar){ .labels[TAG] = "kpq" };
  for (const char *symbol = SYMBOLS; *symbol != '\0'; symbol++)
    add_symbol (rand, symbol, out, json);
  for (int a = PLAIN_CONSTANTS; a-- > 0;)
    for (int b = PLAIN_CONSTANTS; b-- > 0;)
      if ((out->facts[a][b] = g_rand_int_range (rand, 0, 4) == 0))
        g_string_append_printf (facts, "r(%c, %c).\n", 'A' + a, 'A' + b);
  add_names (rand, out, json);
  if (seed % 2 == 0)
    add_translation (rand, out, json);
  return test_project (json->str, facts->str, NULL);
}

static void
speak_last_language (NornTeller *teller, const NornCompilation *compilation)
{
  g_assert_cmpint (
      norn_teller_set_language (teller, norn_program_count_languages (compilation->program) - 1),
      ==, NORN_OK);
}

static void
clear_grammar (PlainGrammar *grammar)
{
  for (const char *symbol = SYMBOLS; *symbol != '\0'; symbol++)
    g_array_unref (grammar->rules[(int) *symbol]);
}

static void
test_teller_agrees_with_plain_expansion (void)
{
  guint32 programs = test_count_programs (600);
  gsize told = 0;

  for (guint32 seed = 1; seed <= programs; seed++)
    {
      PlainGrammar grammar;
      g_autoptr (NornCompilation) compilation = invent (seed, &grammar);
      g_autoptr (NornWorld) world = test_world (compilation, seed);
      g_autoptr (NornTeller) teller = test_teller (world);

      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      speak_last_language (teller, compilation);
      test_assert_bundles (compilation, seed, 2);
      for (guint32 variant = 0; variant < VARIANTS; variant++)
        {
          NornStream stream =
              norn_stream_turn (norn_stream_new (seed, NORN_STREAM_STORY), (guint64) variant * 2);
          g_autofree char *expected = plain_expand (&grammar, 'a', stream);
          NornProse prose;

          g_assert_cmpint (norn_teller_describe (teller, variant, NORN_UNLIMITED, &prose), ==,
                           NORN_OK);
          for (guint i = 0; !g_str_equal (prose.text, expected) && i < compilation->sources->len;
               i++)
            g_test_message ("%s", norn_source_text (norn_compilation_source (compilation, i)));
          g_assert_cmpstr (prose.text, ==, expected);
          test_assert_pieces (&prose);
          g_assert_true (prose.length == 0
                         || (prose.pieces[0].start == 0 && prose.pieces[0].end == prose.length));
          told += prose.length;
        }
      clear_grammar (&grammar);
    }
  g_assert_cmpuint (told, >, (gsize) programs * VARIANTS * 10);
}

/* Returns whether the allocation that was to fail did. */
static gboolean
tell_with_failure (const NornCompilation *compilation, guint failure, const char *expected)
{
  TestHeap heap = { 0 };
  NornWorld *world;
  NornTeller *teller;
  NornProse prose;
  NornStatus status;
  gboolean has_failed;

  g_assert_cmpint (norn_world_new (compilation->program,
                                   &(NornWorldConfig){ test_heap_allocator (&heap), 1 }, &world),
                   ==, NORN_OK);
  g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
  heap.failing_request = heap.requests + failure;
  if (norn_teller_new (world, &teller) != NORN_OK)
    teller = test_teller (world);
  speak_last_language (teller, compilation);
  status = norn_teller_describe (teller, 0, NORN_UNLIMITED, &prose);
  has_failed = heap.requests >= heap.failing_request;
  if (status != NORN_OK)
    {
      g_assert_cmpint (status, ==, NORN_NO_MEMORY);
      g_assert_cmpstr (prose.text, ==, "");
      g_assert_cmpint (test_catch_up (world, NORN_UNLIMITED), ==, NORN_OK);
      g_assert_cmpint (norn_teller_describe (teller, 0, NORN_UNLIMITED, &prose), ==, NORN_OK);
    }
  g_assert_cmpstr (prose.text, ==, expected);
  norn_teller_free (teller);
  norn_world_free (world);
  g_assert_cmpuint (heap.in_use, ==, 0);
  return has_failed;
}

static void
test_any_allocation_may_fail (void)
{
  guint failures = 0;

  for (guint32 seed = 1; seed <= 60; seed++)
    {
      PlainGrammar grammar;
      g_autoptr (NornCompilation) compilation = invent (seed, &grammar);
      g_autofree char *expected =
          plain_expand (&grammar, 'a', norn_stream_new (1, NORN_STREAM_STORY));

      for (guint failure = 1; tell_with_failure (compilation, failure, expected); failure++)
        failures++;
      clear_grammar (&grammar);
    }
  g_assert_cmpuint (failures, >, 600);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/story/random/plain", test_teller_agrees_with_plain_expansion);
  g_test_add_func ("/story/random/memory", test_any_allocation_may_fail);
  return g_test_run ();
}
