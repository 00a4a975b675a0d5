/* The place and the words of each problem in rule files, and how files are read. */
#include <string.h>

#include "compiler/project.h"
#include "support/rules.h"
#include "support/scratch.h"

#define PARADOX                                                                                    \
  "error: This is a paradox: a fact depends on itself through a negation, an override or an "      \
  "aggregate. "

static const char *const cases[][2] = {
  { "p(A)\nq(B).\nr(C D).\ns(1, ).\n",
    "1:5: error: This statement does not end with a period [.]\n"
    "3:5: error: Expected a comma or “)”, not “D”\n4:6: error: Expected a fact, a name or a number, not “)”" },
  { "p(A) :- q(A), r(A).", "1:13: error: Expected a period, not “,”" },
  { "p(“A”).\nq(\"A).\nr(2nd).\n/* s.",
    "1:3: error: ““” is not Entish\n2:3: error: This name's quotes are never closed\n"
    "3:3: error: “2nd” is neither a number nor dice\n4:1: error: This comment is never closed" },
  { "p(1d0).\np(10001d6).\np(6000d6 + 6000d4).\np(5d10cs).",
    "1:3: error: “1d0” is a die without sides\n2:3: error: “10001d6” is more than 10,000 dice\n"
    "3:3: error: This comes to more than 10,000 dice, or nests them too deeply\n"
    "4:3: error: “5d10cs” does not say what counts as a success" },
  { "p(Flor(1)).\np(Mod(1)).\np(Pr(1d6)).\np(Sum(1)).\nP(A).",
    "1:3: error: There is no function named “Flor” [Floor]\n2:3: error: Mod takes two values\n"
    "3:6: error: Pr takes a comparison\n4:3: error: An aggregate needs a rule's body to range over\n"
    "5:1: error: There is no function named “P”" },
  { "q(1).\np(x).\np(x) :- q(y).\np(x) :- ~q(x).\np(x) :- q(x) | q(y).\np(x) :- q(x) & y > 1.\np(x) :- q(x + 1).",
    "2:3: error: The variable “x” is unbound: nothing gives it a value\n"
    "3:3: error: The variable “x” is unbound: nothing gives it a value\n"
    "4:3: error: The variable “x” is unbound: nothing gives it a value\n"
    "5:3: error: The variable “x” is unbound: nothing gives it a value\n"
    "6:16: error: The variable “y” is unbound: nothing gives it a value\n"
    "7:11: error: The variable “x” is unbound: nothing gives it a value" },
  { "p(1 / 0).\np(9223372036854775807 + 1).\np(9223372036854775808).\np(Sqrt(-1)).\np(A + 1).",
    "1:3: error: This divides by zero\n2:3: error: This overflows: the result is too large to keep\n"
    "3:3: error: This number overflows: it is too large to keep\n"
    "4:3: error: This takes the root of a negative number\n"
    "5:3: error: This does arithmetic on A, which is a name, not a number" },
  { "n(0). m(1).\np(x) :- n(y) & m(x) & x = 1 / y.", "2:27: error: This divides by zero" },
  { "n(0).\nergo n(x) & 1 / x > 0.", "2:13: error: This divides by zero" },
  { "n(1).\nn(x * 2) :- n(x).", "2:3: error: This overflows: the result is too large to keep" },
  { "n(Axe).\nt(Sum(x)) :- n(x).",
    "2:3: error: This does arithmetic on Axe, which is a name, not a number" },
  { "n(0).\nn(x + 1) :- n(x).",
    "2:1: error: The rule for n never settles: it still makes new numbers after 100,000 rounds" },
  { "n(0).\nn(x + 1) :- n(x) & x < 100000.\nergo n(100000).", "" },
  { "n(0, 0).\nn(x + 1, y) :- n(x, y).\nn(x, y + 1) :- n(x, y).",
    "2:1: error: The rules give more than the limit of 1000000 facts, and may never settle" },
  { "n(1).\nn(x + y) :- n(x) & n(y).",
    "2:1: error: The rule for n never settles: it keeps making new numbers from its own" },
  { "n(1, 0).\nn(x * 1000000, y) :- n(x, y).\nn(x, y + 1) :- n(x, y).",
    "2:3: error: This overflows: the result is too large to keep" },
  { "d(A, B, 1). d(B, A, 2).\nd(x, z, m + n) :- d(x, y, m) & d(y, z, n) & m > 0.",
    "2:1: error: The rule for d never settles: it keeps making new numbers from its own" },
  { "q(A).\np(x) :- q(x) & ~p(x).", "2:1: " PARADOX "p(A) depends on the absence of p(A)" },
  { "q(A).\na(x) :- q(x) & ~b(x).\nergo a(A).\nb(x) :- c(x).\nc(x) :- q(x) & ~a(x).",
    "2:1: " PARADOX
    "a(A) depends on the absence of b(A); b(A) follows from c(A); c(A) depends on the absence of a(A)" },
  { "t(A).\n~t(x) :- t(x).", "2:1: " PARADOX "t(A) has an override that depends on t(A)" },
  { "w(A, 1). in(A, A).\nw(x, Sum(n)) :- in(y, x) & w(y, n).",
    "2:1: " PARADOX "w(A, 1) is an aggregate over w(A, 1)" },
  { "q(C). q(D).\nt(Count(x)) :- q(x).\nq(A) :- ~t(2).",
    "2:1: " PARADOX "t(?) is an aggregate over q(A); q(A) depends on the absence of t(?)" },
  { "g(C). g(D). g(E).\nt(Count(x)) :- g(x).\nfew :- t(n) & n < 3.\ng(B) :- ~few.",
    "2:1: " PARADOX
    "t(?) is an aggregate over g(B); g(B) depends on the absence of few(); few() follows from t(?)" },
  { "in(A, B). in(B, D). in(E, D). w(A, 12). w(E, 1).\nw(b, Sum(n)) :- in(i, b) & w(i, n) & ~drop(i).\ndrop(i) :- w(i, n) & n > 10.\nergo w(D, 1).",
    "" },
  { "wearing(A, B).\np(x) :- waering(x, ?).\nq(x) :- wearing(x, y, z).\nwearng(A, C).",
    "2:9: warning: Nothing states or derives “waering”, so it is empty [wearing]\n"
    "3:9: warning: This never matches: no “wearing” fact has more than 2 fields\n"
    "4:1: warning: Nothing reads “wearng” [wearing]" },
  { "a(1).\nergo a(1) & a(2) | a(1).",
    "2:13: warning: & and | are mixed without brackets, so this part is taken as one group [(a(2) | a(1))]" },
  { "a(1).\nergo a(2).\nset(strict, false).\nergo a(3).\nset(strict, true).\nergo a(4).",
    "2:1: error: This claim fails\n4:1: warning: This claim fails\n6:1: error: This claim fails" },
  { "a(1).\nergo a(1).\nverify.\n~a(1).\nverify.",
    "2:1: error: This claim fails at the “verify” on line 5" },
  { "a(1).\n~a(2).\nroll a(?).",
    "2:2: warning: There is nothing to withdraw: no stated fact matches this\n"
    "3:6: warning: There is nothing to roll: no fact with dice matches this" },
  { "card(T, A).\nshuffle T.\ndraw T.\ndraw T.",
    "4:6: error: Every card of the deck T has been drawn" },
  { "card(T, A).\ndraw U.", "2:6: error: There is no deck named U" },
  { "\xef\xbb\xbfp(A).\r\nergo\xc2\xa0p(A).\r\n\r\nergo p(B).\r\n",
    "4:1: error: This claim fails" },
};

static void
test_cases (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    test_assert_text (test_review (norn_compile_text ("w.ent", cases[i][0])), cases[i][1]);
}

static void
test_nesting_has_a_limit_and_length_has_none (void)
{
  g_autofree char *opening = g_strnfill (100000, '('), *deep = g_strconcat ("ergo ", opening, NULL);
  g_autoptr (GString) flat = g_string_new ("p(0");

  test_assert_text (test_review (norn_compile_text ("w.ent", deep)),
                    "1:262: error: This is nested more than 256 levels deep");
  for (guint i = 0; i < 100000; i++)
    g_string_append (flat, " + 1");
  g_string_append (flat, "). ergo p(100000).");
  test_assert_text (test_review (norn_compile_text ("w.ent", flat->str)), "");
}

static void
test_only_fences_marked_entish_are_read (void)
{
  const char *text =
      "# p(Prose). ```\n```text\n> ```\n- ```\n```\n```entish\np(A).\n```\n```js\np(B).\n```\n"
      "````md\n```entish\np(C).\n```\n````\n<!--\n```entish\np(D).\n```\n-->\n"
      "1. A list\n   ~~~ Entish title\n   p(E).\n   ~~~\n> ```entish\n> p(F). ergo 2\n> > 1.\n> ```\n"
      "```entish\r\nergo p(x) & Count(x) = 3.\r\nergo p(A) & p(E) & p(F).\r\nergo p(B).";

  test_assert_text (test_review (norn_compile_text ("w.md", text)),
                    "33:1: error: This claim fails");
}

static char *
review_path (const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GPtrArray) sources = norn_project_load (path, NULL, NULL, NULL);

  return test_review (norn_compile (sources));
}

static void
test_a_file_is_read_once_where_it_is_loaded (void)
{
  g_free (test_write ("my game/z.ent",
                      "n(0). load(\"parts\"). load(\"parts/a.ent\"). ergo n(2) & ~n(1).", -1));
  g_free (test_write ("my game/parts/a.ent", "ergo n(0). n(1). load(\"../z.ent\").", -1));
  g_free (test_write ("my game/parts/b.md", "```entish\n~n(1). n(2).\n```", -1));
  g_free (test_write ("my game/parts/notes.txt", "Not Entish", -1));
  test_assert_text (review_path ("my game/z.ent"), "");

  g_free (test_write ("my game/parts/a.ent", "ergo n(0). n(1).", -1));
  g_free (test_write ("my game/README.md", "Caf\xe9", -1));
  test_assert_text (review_path ("my game"), "");

  g_free (test_write ("my game/z.ent", "load(\"part\").\nload(\"parts/notes.txt\").", -1));
  test_assert_text (review_path ("my game/z.ent"),
                    "1:6: error: There is no file or folder “part” to load\n"
                    "2:6: error: “parts/notes.txt” has no rules to load");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/problems/cases", test_cases);
  g_test_add_func ("/problems/nesting-has-a-limit-and-length-has-none",
                   test_nesting_has_a_limit_and_length_has_none);
  g_test_add_func ("/files/only-fences-marked-entish-are-read",
                   test_only_fences_marked_entish_are_read);
  g_test_add_func ("/files/a-file-is-read-once-where-it-is-loaded",
                   test_a_file_is_read_once_where_it_is_loaded);
  return g_test_run ();
}
