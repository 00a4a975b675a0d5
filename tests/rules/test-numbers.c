/* Exact numbers against the compiler's own 128-bit integers, and dice against throwing them in
 * every possible way. */
#include <math.h>
#include <string.h>

#include "runtime/rules/number.h"
#include "support/rules.h"
#include "support/scratch.h"

#define BILLION 1000000000
#define MAX_THROWS 3
#define MAX_DICE 4

__extension__ typedef __int128 Big;

typedef struct
{
  Big numerator, denominator;
} Fraction;

static Fraction
reduce (Big numerator, Big denominator)
{
  Big a = numerator < 0 ? -numerator : numerator, b = denominator < 0 ? -denominator : denominator;

  while (a != 0)
    {
      Big rest = b % a;

      b = a;
      a = rest;
    }
  b = denominator < 0 ? -b : b;
  return (Fraction){ numerator / b, denominator / b };
}

static gboolean
fits (Fraction fraction)
{
  return fraction.numerator <= G_MAXINT64 && fraction.numerator >= -G_MAXINT64
         && fraction.denominator <= G_MAXINT64;
}

static gint64
random_bits (GRand *rand)
{
  guint64 high = g_rand_int (rand), bits = high << 32 | g_rand_int (rand);

  return (gint64) (bits >> g_rand_int_range (rand, 1, 64));
}

static NornNumber
random_number (GRand *rand)
{
  gint64 numerator = random_bits (rand),
         denominator = g_rand_boolean (rand) ? random_bits (rand) : 1;

  return norn_number_reduce (g_rand_boolean (rand) ? numerator : -numerator, MAX (denominator, 1));
}

static Fraction
calculate (NornOp op, NornNumber a, NornNumber b)
{
  Big left = (Big) a.numerator * b.denominator, right = (Big) b.numerator * a.denominator;
  Big below = (Big) a.denominator * b.denominator;

  if (op == NORN_OP_MULTIPLY || op == NORN_OP_DIVIDE)
    return op == NORN_OP_DIVIDE ? reduce (left, right)
                                : reduce ((Big) a.numerator * b.numerator, below);
  if (op == NORN_OP_MOD)
    return reduce ((left % right + right) % right, below);
  if (op == NORN_OP_MIN)
    return reduce (MIN (left, right), below);
  return reduce (op == NORN_OP_ADD ? left + right : left - right, below);
}

static void
test_arithmetic_is_exact_or_rounded (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 60000; i++)
    {
      NornNumber a = random_number (rand), b = random_number (rand), result;
      NornOp op = i % (NORN_OP_MIN + 1);
      NornFaultKind fault = norn_number_apply (op, a, b, &result);
      Fraction exact;
      long double size;

      if (b.numerator == 0 && (op == NORN_OP_DIVIDE || op == NORN_OP_MOD))
        {
          g_assert_cmpint (fault, ==, NORN_FAULT_DIVISION);
          continue;
        }
      exact = calculate (op, a, b);
      size = (long double) exact.numerator / (long double) exact.denominator;
      if (fits (exact))
        g_assert_true (fault == NORN_FAULT_NONE && result.numerator == exact.numerator
                       && result.denominator == exact.denominator);
      else if (fault == NORN_FAULT_NONE)
        g_assert_true (BILLION % result.denominator == 0
                       && fabsl ((long double) result.numerator / result.denominator - size)
                              <= 5e-10L + fabsl (size) * 1e-18L);
      else
        g_assert_true (fault == NORN_FAULT_OVERFLOW && fabsl (size) > 9e9);
    }
}

/* A root of r billionths is right if (2r - 1)² ≤ 4 × 10¹⁸ × the number < (2r + 1)². */
static void
test_roots_are_exact_or_rounded (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 20000; i++)
    {
      NornNumber a = random_number (rand), root;
      Big square, twice;

      a.numerator = ABS (a.numerator);
      g_assert_cmpint (norn_number_apply (NORN_OP_SQRT, a, a, &root), ==, NORN_FAULT_NONE);
      if ((Big) root.numerator * root.numerator == a.numerator
          && (Big) root.denominator * root.denominator == a.denominator)
        continue;
      square = (Big) a.numerator * 4 * BILLION * BILLION / a.denominator;
      twice = (Big) 2 * root.numerator * BILLION / root.denominator;
      g_assert_true ((twice == 0 || (twice - 1) * (twice - 1) <= square)
                     && square < (twice + 1) * (twice + 1));
    }
}

static void
test_numbers_read_back_as_they_print (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);

  for (guint i = 0; i < 200; i++)
    {
      NornNumber number =
          i < 63 ? norn_number_reduce (random_bits (rand), (gint64) 1 << i) : random_number (rand);
      g_autofree char *text = g_strdup_printf ("p(%" G_GINT64_FORMAT " / %" G_GINT64_FORMAT ").",
                                               number.numerator, number.denominator);
      g_auto (TestRules) rules = test_rules (text, 1);
      g_autofree char *printed = test_query (rules.world, "p");

      test_assert_text (test_query (rules.world, printed), printed);
    }
}

typedef struct
{
  int count, sides, kept, target; /* no sides for Fudge dice; `kept` is negative for the lowest */
  int faces[MAX_DICE];
} Throw;

/* Formulas of the variables a, b and c, and what they come to, times 2. */
static const char *const formulas[] = { "a + b - c",
                                        "2 * a - b / 2",
                                        "Max(a, b) + a",
                                        "a * a - b * c",
                                        "Floor((a + b) / 2) + Min(c, 2)",
                                        "Abs(a - b) + Mod(c, 3) - c" };

static int
work_out (guint formula, int a, int b, int c)
{
  const int doubled[] = { 2 * (a + b - c),
                          4 * a - b,
                          2 * (MAX (a, b) + a),
                          2 * (a * a - b * c),
                          2 * ((int) floor ((a + b) / 2.0) + MIN (c, 2)),
                          2 * (ABS (a - b) + (c % 3 + 3) % 3 - c) };

  return doubled[formula];
}

static Throw
random_throw (GRand *rand, GString *text)
{
  Throw dice = { g_rand_int_range (rand, 1, MAX_DICE + 1) };
  gboolean drops = g_rand_boolean (rand);

  dice.sides = g_rand_int_range (rand, 0, dice.count > 2 ? 4 : 7);
  dice.kept = g_rand_boolean (rand) ? dice.count : g_rand_int_range (rand, -dice.count, dice.count);
  dice.target = g_rand_int_range (rand, -6, 4);
  g_string_append_printf (text, dice.sides > 0 ? "%dd%d" : "%ddF", dice.count, dice.sides);
  if (dice.kept != dice.count)
    g_string_append_printf (text, "%c%c%d", drops ? 'd' : 'k',
                            (dice.kept >= 0) != drops ? 'h' : 'l',
                            drops ? dice.count - ABS (dice.kept) : ABS (dice.kept));
  if (dice.target >= 0)
    g_string_append_printf (text, "cs>=%d", dice.target);
  return dice;
}

static int
compare_ints (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

static int
score (Throw dice)
{
  int total = 0;

  qsort (dice.faces, dice.count, sizeof (int), compare_ints);
  for (int i = 0; i < ABS (dice.kept); i++)
    {
      int face = dice.faces[dice.kept < 0 ? i : dice.count - 1 - i] + (dice.sides > 0 ? 1 : -1);

      total += dice.target >= 0 ? face >= dice.target : face;
    }
  return total;
}

static gboolean
throw_again (Throw *throws)
{
  for (Throw *dice = throws; dice < throws + MAX_THROWS; dice++)
    for (int i = 0; i < dice->count; i++)
      if ((dice->faces[i] = (dice->faces[i] + 1) % (dice->sides > 0 ? dice->sides : 3)) > 0)
        return TRUE;
  return FALSE;
}

static void
test_chances_match_every_way_to_throw (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (guint i = 0; i < 150; i++)
    {
      g_autoptr (GString) text = g_string_new ("d(");
      guint formula = i % G_N_ELEMENTS (formulas), ways = 0, hits = 0;
      int limit = g_rand_int_range (rand, -2, 12), sum = 0;
      g_auto (TestRules) rules = { 0 };
      Throw throws[MAX_THROWS];

      for (guint j = 0; j < MAX_THROWS; j++)
        {
          throws[j] = random_throw (rand, text);
          g_string_append (text, j + 1 < MAX_THROWS ? ", " : ").\n");
        }
      do
        {
          int result = work_out (formula, score (throws[0]), score (throws[1]), score (throws[2]));

          ways++;
          hits += result >= limit;
          sum += result;
        }
      while (throw_again (throws));
      g_string_append_printf (
          text,
          "p(Pr(%s >= %d / 2), %s) :- d(a, b, c).\nergo p(%u / %u, x) & x = %d / %u / 2.\n"
          "roll p(?, ?) | d(?).\nq(%s) :- d(a, b, c).",
          formulas[formula], limit, formulas[formula], hits, ways, sum, ways, formulas[formula]);
      g_test_message ("%s", text->str);
      rules = test_rules (text->str, i);
      g_assert_true (norn_world_verdict (rules.world, 0).holds);
    }
}

/* One die's chances, by total, with a plain loop for its explosions. */
static void
add_die (double *chances, guint size, guint sides, gboolean explodes)
{
  for (guint total = size; total-- > 0;)
    {
      double chance = chances[total];

      chances[total] = 0;
      for (guint blasts = 0; blasts <= (explodes ? 20U : 0U) && chance > 0;
           blasts++, chance /= sides)
        for (guint face = 1; face <= sides; face++)
          if (face < sides || !explodes || blasts == 20)
            chances[total + blasts * sides + face] += chance / sides;
    }
}

static void
test_many_dice_match_adding_them_one_by_one (void)
{
  const guint cases[][3] = {
    { 1, 1000, 0 }, { 300, 6, 0 }, { 60, 100, 0 }, { 900, 2, 0 }, { 3, 4, 1 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      guint count = cases[i][0], sides = cases[i][1],
            size = count * sides * (cases[i][2] ? 21 : 1) + 1;
      g_autofree char *text = g_strdup_printf ("%ud%u%s", count, sides, cases[i][2] ? "!" : "");
      g_autoptr (NornDistribution) distribution = norn_distribution_new (text, NULL);
      g_autofree double *chances = g_new0 (double, size);
      double total = 0;

      chances[0] = 1;
      for (guint die = 0; die < count; die++)
        add_die (chances, size, sides, cases[i][2] > 0);
      for (guint j = 0; j < distribution->outcomes->len; j++)
        {
          NornOutcome outcome = g_array_index (distribution->outcomes, NornOutcome, j);

          g_assert_cmpfloat_with_epsilon (outcome.probability / chances[(guint) outcome.value], 1,
                                          1e-11);
          total += chances[(guint) outcome.value];
        }
      g_assert_cmpfloat_with_epsilon (total, 1, 1e-12);
    }
}

static void
test_the_most_dice_keep_their_variance (void)
{
  g_autoptr (NornDistribution) distribution = norn_distribution_new ("10000d100", NULL);
  double variance = 0;

  for (guint i = 0; i < distribution->outcomes->len; i++)
    {
      NornOutcome outcome = g_array_index (distribution->outcomes, NornOutcome, i);

      variance += pow (outcome.value - 505000, 2) * outcome.probability;
    }
  g_assert_cmpstr (distribution->exact_mean, ==, "505000");
  g_assert_cmpfloat_with_epsilon (variance / (10000 * (100.0 * 100 - 1) / 12), 1, 1e-10);
}

static void
test_rolls_follow_the_odds (void)
{
  const char *dice[] = { "4d6kh3", "2d4!", "5d10cs>=8", "4dF", "Max(1d6, 1d6) * 2 - 1d2" };
  const guint rolls = 20000;

  for (guint i = 0; i < G_N_ELEMENTS (dice); i++)
    {
      g_autoptr (NornDistribution) distribution = norn_distribution_new (dice[i], NULL);
      g_autofree char *text = g_strdup_printf (
          "n(1). n(x + 1) :- n(x) & x < %u. d(x, %s) :- n(x). roll d.", rolls, dice[i]);
      g_auto (TestRules) rules = test_rules (text, i);

      for (guint j = 0; j < distribution->outcomes->len; j++)
        {
          NornOutcome outcome = g_array_index (distribution->outcomes, NornOutcome, j);
          g_autofree char *pattern = g_strdup_printf ("d(?, %d)", (int) outcome.value);
          g_autoptr (NornRequest) clause = test_clause (pattern);
          guint32 count;

          g_assert_cmpint (norn_world_count (rules.world, clause, NORN_UNLIMITED, &count), ==,
                           NORN_OK);
          g_assert_cmpfloat_with_epsilon (count, rolls * outcome.probability,
                                          2 + 4 * sqrt (rolls * outcome.probability));
        }
    }
}

static void
test_dice_are_found_under_the_pointer (void)
{
  const char *line = "p(2d6 + 3, 9 - 1d4+1, 1d8+2*x). // 1d6";
  const char *expected[] = {
    [2] = "2d6 + 3", [8] = "2d6 + 3", [16] = "1d4", [23] = "1d8", [38] = NULL
  };
  const guint places[] = { 0, 2, 8, 11, 16, 19, 23, 36 };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      guint start, end;

      test_assert_text (norn_find_dice (line, places[i], &start, &end)
                            ? g_strndup (line + start, end - start)
                            : NULL,
                        expected[places[i]]);
    }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/numbers/arithmetic-is-exact-or-rounded", test_arithmetic_is_exact_or_rounded);
  g_test_add_func ("/numbers/roots-are-exact-or-rounded", test_roots_are_exact_or_rounded);
  g_test_add_func ("/numbers/read-back-as-they-print", test_numbers_read_back_as_they_print);
  g_test_add_func ("/dice/chances-match-every-way-to-throw", test_chances_match_every_way_to_throw);
  g_test_add_func ("/dice/many-match-adding-them-one-by-one",
                   test_many_dice_match_adding_them_one_by_one);
  g_test_add_func ("/dice/the-most-keep-their-variance", test_the_most_dice_keep_their_variance);
  g_test_add_func ("/dice/rolls-follow-the-odds", test_rolls_follow_the_odds);
  g_test_add_func ("/dice/are-found-under-the-pointer", test_dice_are_found_under_the_pointer);
  return g_test_run ();
}
