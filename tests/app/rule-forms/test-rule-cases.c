/* The rule builder, case by case: what a form reads, and the text after each pick. */
#include "app/forms/rules/match-counter.h"
#include "app/forms/rules/rule-form.h"
#include "compiler/edits/entish/scan.h"
#include "support/desk.h"
#include "support/driver.h"
#include "support/project.h"
#include "support/scratch.h"

#define WORLD                                                                                      \
  "hero(Odile). holds(Odile, Rope). holds(Odile, Tin). weight(Rope, 3). weight(Tin, 1).\n"

typedef struct
{
  NornSource *source;
  guint cursor;
} Page;

/* The cursor is at the text's @, or nowhere. */
static Page
open_page (const char *path, const char *marked)
{
  Page page;

  page.source = test_source_new_marked (path, marked, "@", &page.cursor);
  return page;
}

static NornForm *
describe (const Page *page)
{
  return norn_form_describe (&(NornFormScene){ page->source, page->cursor });
}

/* `step` is a row's key, a field's name or value, and what is picked, with : between them. */
static gboolean
pick (Page *page, const char *step)
{
  g_auto (GStrv) parts = g_strsplit (step, ":", 3);
  g_autoptr (NornForm) form = describe (page);
  const NornFormRow *row = norn_form_find_row (form, parts[0]);
  g_autoptr (NornPatch) patch = NULL;
  g_autoptr (NornSource) old = NULL;

  g_assert_nonnull (row);
  for (guint i = 0;; i++)
    {
      const NornField *field;

      g_assert_cmpuint (i, <, row->fields->len);
      field = g_ptr_array_index (row->fields, i);
      if (field->edit != NULL
          && (g_str_equal (field->value, parts[1]) || g_str_has_prefix (field->name, parts[1])))
        {
          patch = norn_field_edit (field, parts[2], NULL);
          break;
        }
    }
  if (patch == NULL)
    return FALSE;
  old = page->source;
  page->source = norn_patch_apply (patch, old);
  page->cursor = test_follow_cursor (patch, old, page->cursor);
  return TRUE;
}

/* `expected` is NULL if the last step is refused. */
static void
check_in (const char *path, const char *text, const char *steps, const char *expected)
{
  g_auto (GStrv) each = g_strsplit (steps, "; ", -1);
  Page page = open_page (path, text);

  for (char **step = each; *step != NULL; step++)
    g_assert_cmpint (pick (&page, *step), ==, expected != NULL || step[1] != NULL);
  if (expected != NULL)
    g_assert_cmpstr (norn_source_text (page.source), ==, expected);
  norn_source_free (page.source);
}

static void
check (const char *text, const char *steps, const char *expected)
{
  check_in ("rules.ent", text, steps, expected);
}

static void
check_words (const NornForm *form, const char *expected)
{
  g_autoptr (GString) words = g_string_new (NULL);

  for (guint i = 0; i < form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (form->rows, i);

      for (guint j = 0; j < row->fields->len && row->kind != NORN_ROW_FOLD; j++)
        if (*((const NornField *) row->fields->pdata[j])->value != '\0')
          g_string_append_printf (words, "%s ", ((const NornField *) row->fields->pdata[j])->value);
      g_string_append_printf (words, "%s| ", row->problem != NULL ? row->problem : "");
    }
  if (!g_pattern_match_simple (expected, words->str))
    g_assert_cmpstr (words->str, ==, expected);
}

static void
check_reading (const char *text, const char *expected)
{
  Page page = open_page ("rules.ent", text);
  g_autoptr (NornForm) form = describe (&page);

  check_words (form, expected);
  norn_source_free (page.source);
}

static void
count_change (gpointer changes)
{
  ++*(guint *) changes;
}

static void
check_matches (const char *rule, const char *expected)
{
  g_autofree char *marked = g_strconcat (WORLD "@", rule, NULL);
  Page page = open_page ("rules.ent", marked);
  g_autoptr (NornCompilation) compiled =
      test_project ("{'starting_state': {'clear sky': ['deep blue']}, 'events': []}",
                    norn_source_text (page.source), NULL);
  g_autoptr (NornPlayback) playback = norn_playback_new ();
  guint changes = 0;
  NornFormScene scene = { page.source,
                          page.cursor,
                          NULL,
                          compiled,
                          compiled,
                          playback,
                          norn_match_counter_new (playback, count_change, &changes) };
  g_autoptr (NornForm) form = NULL;

  norn_playback_load (playback, compiled);
  norn_form_free (norn_form_describe (&scene));
  test_wait_for (changes > 0);
  form = norn_form_describe (&scene);
  check_words (form, expected);
  norn_match_counter_free (scene.counter);
  g_object_run_dispose (G_OBJECT (playback));
  norn_source_free (page.source);
}

static void
test_matches_are_counted (void)
{
  check_matches (
      "a(it, w * 2) :- w > 1 & ~hero(it) & holds(?, it) & weight(it, w).",
      "*| w is more than 1 1 match | no hero it 2 matches | holds anything it 2 matches | weight it w 2 matches |* | a(Rope, 6) | ");
  check_matches (
      "a(it) :- weight(it, w) & (w = 1 | w > 5).",
      "*| any of these hold: 1 match | w is 1 1 match | w is more than 5 no match |* | a(Tin) | ");
  check_matches ("a(who, t) :- holds(who, it) & weight(it, w) & t = Sum(w) & t > 3.",
                 "*| t is the total of w | t is more than 3 |* | a(Odile, 4) | ");
  check_matches ("~holds(who, ?) :- hero(who).",
                 "*| Ruled Out at the Playhead | holds(Odile, ?) | ");
  check_matches ("? clear_sky(hue).", "*| clear_sky hue 1 match |* | hue = DeepBlue | ");
}

static void
test_forms_read_as_sentences (void)
{
  check_reading ("@~slow(who) :- load(who, l) & ~(a(?) | ~b) & l >= 6 + 2 * (l - 1).",
                 "Override | Rule out slow who | when all of these hold: | load who l | none of "
                 "these hold: | a anything | no b | l is at least 6 + 2 × ( l − 1 ) | | ");
  check_reading ("@ergo Was(3, p(x)) & Pr(2d6 > x) < Sum(x).",
                 "Claim | Check | that all of these hold: | p x at the time 3 | the chance that ( "
                 "2d6 is more than x ) is less than the total of x | | ");
  check_reading ("@a(x) :- b(y).", "Rule | Conclude a x Nothing says yet what “x” stands for.*");
  check_reading ("@a :- b & ~~c.", "*| b | ~~c The form cannot show this condition. | | ");
  check_reading ("a(1). @b :- . c.",
                 "Statement | b :- . A command, or a statement with a mistake*");
  check_reading ("a(1). // why@\nb(2).", "Fact | State a 1 |*");
  check_reading ("a(1).\n@\na(2). b(x) :- a(x). ? b.",
                 "Rules and Facts | Rules | b(x) from a | Facts | a 2 facts | Claims and Queries | "
                 "? b. | ");
}

static void
test_a_rule_is_made_in_a_few_picks (void)
{
  check (WORLD,
         "rules:Add:Weighed down; when/0:Condition:holds; when/group:Add:weight; "
         "when/group:Add:\tcompare; when/2:0:2",
         WORLD "weighed_down(hero) :- holds(hero, other) & weight(other, weight) & weight > 2.\n");
  check (WORLD "@load(who) :- holds(who, it) & weight(it, w).",
         "head:Change:\tadd-field; head:it:w; head:w:\tSum",
         WORLD "load(who, Sum(w)) :- holds(who, it) & weight(it, w).");
  check ("", "rules:Add:wet; when/0:Condition:outside", "wet(thing) :- outside(thing).\n");
  check ("", "rules:Add:wet; when/0:Condition:sky; when/0:thing:Rain", "wet() :- sky(Rain).\n");
  check ("@wet(x) :- sky(x). ? wet(?).", "when/0:x:Rain", "wet(x) :- sky(Rain). ? wet(?).");
  check ("∴ a.", "checks:Add:ergo", "∴ a.\n∴ 0 = 1.");
}

static void
test_brackets_follow_the_meaning (void)
{
  check ("@a :- b & c | d.", "when/group:Add:e", "a :- b & (c | d) & e(thing).");
  check ("@a :- b & c ^ d.", "when/group:all:^", "a :- b ^ (c ^ d).");
  check ("@a :- b | c.", "when/group:any:~|", "a :- ~(b | c).");
  check ("@a :- d & ~(b | c).", "when/1/group:none:|", "a :- d & (b | c).");
  check ("@a :- d & (b | c).", "when/1/0:Change:\tremove", "a :- d & c.");
  check ("@a :- ~(b | c).", "when/0:Change:\tremove", "a :- ~c.");
  check ("@a :- 1 > 2.", "when/0:Change:\t~", "a :- ~(1 > 2).");
  check ("@a(5 - x) :- b(x).", "head:x:\t+", "a(5 - (x + 1)) :- b(x).");
  check ("@a(5 + x) :- b(x).", "head:x:\t-", "a(5 + x - 1) :- b(x).");
  check ("@a(2 * Abs(x + 1)) :- b(x).", "head:Function:\tremove", "a(2 * (x + 1)) :- b(x).");
  check ("@ergo~a.", "when/0:Change:\t~", "ergo a.");
  check ("@?x=1.", "when/0:x:1d6!", "?1d6! =1.");
}

static void
test_new_text_follows_the_style (void)
{
  check ("p(A,B).\r\n@a(x):-b(x)&c(x).\r\n", "when/group:Add:p; title:More:\tduplicate",
         "p(A,B).\r\na(x):-b(x)&c(x)&p(thing,other).\r\na(x):-b(x)&c(x)&p(thing,other).\r\n");
  check ("@a :-\n\tb // why\n\t& c.", "when/group:Add:d", "a :-\n\tb // why\n\t& c\n\t& d(thing).");
  check ("@a :- b & /* why */ c & d.", "when/1:Change:\tremove", "a :- b /* why */  & d.");
  check ("z :- a ⊕ b. @a :- b & c.", "when/group:all:^", "z :- a ⊕ b. a :- b ⊕ c.");
  check ("a.\n  @b. \nc.", "title:More:\tremove", "a.\nc.");
  check_in ("a.md", "> ```entish\n> a.\n> ```\n", "rules:Add:b",
            "> ```entish\n> a.\n> b :- 0 = 1.\n> ```\n");
  check_in ("a.md", "# A\n", "rules:Add:b", "# A\n\n```entish\nb :- 0 = 1.\n```\n");
  check_in ("a.md", "```c\nint a;\n", "rules:Add:b", NULL);
}

static void
test_typing_is_escaped_or_refused (void)
{
  check ("@a(X).", "head:X:salt", "a(\"salt\").");
  check ("@a(X).", "head:X:C\\ \"x\" #;", "a(\"C\\\\ \\\"x\\\" #;\").");
  check ("@a(X).", "head:X:1,5", "a(1.5).");
  check ("@a(X) :- b(x).", "head:X:x*2", "a(x*2) :- b(x).");
  check ("@a(X) :- b(x).", "head:X:half-elf", "a(\"half-elf\") :- b(x).");
  check ("@a.", "head:a:重さ", "重さ().");
  check ("@a(X).", "head:X:1,500", NULL);
  check ("@a(X).", "head:a:ergo", NULL);
  check ("@a(X).", "head:a:3 wishes", NULL);
  check ("@load(X).", "head:X:a file", NULL);
  check ("@a.", "head:a:verify", NULL);
}

static gboolean
check_place (const NornEntishEntry *entry, gpointer source)
{
  NornEntishPlace place;

  g_assert_true (norn_entish_find (source, entry->place.start, &place));
  g_assert_cmpuint (place.start, ==, entry->place.start);
  g_assert_cmpuint (place.end, ==, entry->place.end);
  return TRUE;
}

static void
test_a_statement_is_found_from_nearby (void)
{
  static const char *const pieces[] = { "a(1.5).\n",  "/* b.\n c(X). */", "d(\"/*\"). ",
                                        "// /* e.\n", "f(2 * 3).\n",      "g :-\n h. ",
                                        "/** \"*/\n", "i(\". j(\").\n" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  Page page;

  for (guint i = 0; i < 1000; i++)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  page = open_page ("rules.ent", text->str);
  norn_entish_walk (page.source, check_place, page.source);
  norn_source_free (page.source);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/rules/read-as-sentences", test_forms_read_as_sentences);
  g_test_add_func ("/rules/made-in-a-few-picks", test_a_rule_is_made_in_a_few_picks);
  g_test_add_func ("/rules/matches", test_matches_are_counted);
  g_test_add_func ("/rules/brackets", test_brackets_follow_the_meaning);
  g_test_add_func ("/rules/style", test_new_text_follows_the_style);
  g_test_add_func ("/rules/typing", test_typing_is_escaped_or_refused);
  g_test_add_func ("/rules/found-from-nearby", test_a_statement_is_found_from_nearby);
  return g_test_run ();
}
