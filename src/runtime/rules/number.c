/* Operands of up to 31 bits are worked in 64. Larger ones go through a slow, wide integer, since
 * C has no portable one. */
#include "runtime/rules/number.h"

#include <stdio.h>

#define LIMBS 7
#define BILLION 1000000000

typedef struct
{
  uint32_t limbs[LIMBS]; /* the least significant first */
} Wide;

static int64_t
magnitude (int64_t value)
{
  return value < 0 ? -value : value;
}

/* Whether it fits a numerator. */
static bool
narrow (const Wide *wide, int64_t *out)
{
  uint32_t excess = wide->limbs[1] >> 31;

  for (int i = 2; i < LIMBS; i++)
    excess |= wide->limbs[i];
  *out = (int64_t) (wide->limbs[1] & INT32_MAX) << 32 | wide->limbs[0];
  return excess == 0;
}

static int
wide_compare (const Wide *a, const Wide *b)
{
  for (int i = LIMBS; i-- > 0;)
    if (a->limbs[i] != b->limbs[i])
      return a->limbs[i] < b->limbs[i] ? -1 : 1;
  return 0;
}

static bool
wide_is_zero (const Wide *wide)
{
  return wide_compare (wide, &(Wide){ 0 }) == 0;
}

/* `sign` is 1 or -1, and the result is not negative. */
static void
wide_add (Wide *sum, const Wide *term, int sign)
{
  uint64_t carry = sign < 0;

  for (int i = 0; i < LIMBS; i++)
    {
      carry += (uint64_t) sum->limbs[i] + (sign < 0 ? ~term->limbs[i] : term->limbs[i]);
      sum->limbs[i] = (uint32_t) carry;
      carry >>= 32;
    }
}

static Wide
wide_times (const Wide *a, uint64_t factor)
{
  Wide product = { 0 };

  for (int half = 0; half < 2; half++, factor >>= 32)
    {
      uint64_t carry = 0;

      for (int i = 0; i + half < LIMBS; i++)
        {
          carry += a->limbs[i] * (factor & UINT32_MAX) + product.limbs[i + half];
          product.limbs[i + half] = (uint32_t) carry;
          carry >>= 32;
        }
    }
  return product;
}

/* Returns the quotient, and leaves the remainder in `dividend`. */
static Wide
wide_divide (Wide *dividend, const Wide *divisor)
{
  Wide quotient = { 0 }, rest = { 0 };
  int top = LIMBS;

  while (top > 0 && dividend->limbs[top - 1] == 0)
    top--;
  for (int bit = top * 32; bit-- > 0;)
    {
      wide_add (&rest, &rest, 1);
      rest.limbs[0] |= dividend->limbs[bit / 32] >> bit % 32 & 1;
      if (wide_compare (&rest, divisor) >= 0)
        {
          wide_add (&rest, divisor, -1);
          quotient.limbs[bit / 32] |= 1U << bit % 32;
        }
    }
  *dividend = rest;
  return quotient;
}

static Wide
product (int64_t a, int64_t b)
{
  uint64_t size = (uint64_t) magnitude (a);

  return wide_times (&(Wide){ { (uint32_t) size, (uint32_t) (size >> 32) } },
                     (uint64_t) magnitude (b));
}

/* Leaves the quotient, and returns the remainder. `divisor` is positive. */
static int64_t
wide_shrink (Wide *wide, int64_t divisor)
{
  Wide rest = *wide, by = product (divisor, 1);
  int64_t remainder;

  *wide = wide_divide (&rest, &by);
  narrow (&rest, &remainder);
  return remainder;
}

/* `b` is positive. */
static int64_t
common_divisor (int64_t a, int64_t b)
{
  /* A power of two, as most denominators are, needs no division. */
  if ((b & (b - 1)) == 0)
    return (a | b) & -(a | b);
  for (a = magnitude (a); a != 0;)
    {
      int64_t rest = b % a;

      b = a;
      a = rest;
    }
  return b;
}

static bool
are_short (NornNumber a, NornNumber b)
{
  return (magnitude (a.numerator) | a.denominator | magnitude (b.numerator) | b.denominator)
         <= INT32_MAX;
}

/* Makes a number of a fraction in lowest terms. */
static NornFaultKind
fit (bool is_negative, const Wide *numerator, const Wide *denominator, NornNumber *out)
{
  if (!narrow (numerator, &out->numerator) || !narrow (denominator, &out->denominator))
    {
      Wide twice = wide_times (numerator, 2 * (uint64_t) BILLION), by = wide_times (denominator, 2);
      Wide billionths, whole;
      int64_t divisor;

      wide_add (&twice, denominator, 1);
      whole = billionths = wide_divide (&twice, &by);
      divisor = common_divisor (wide_shrink (&whole, BILLION), BILLION);
      out->denominator = BILLION / divisor;
      wide_shrink (&billionths, divisor);
      if (!narrow (&billionths, &out->numerator))
        return NORN_FAULT_OVERFLOW;
    }
  if (is_negative)
    out->numerator = -out->numerator;
  return NORN_FAULT_NONE;
}

/* Only a divisor of both denominators can cancel (Knuth, TAOCP 4.5.1). */
static NornFaultKind
add (NornNumber a, NornNumber b, NornNumber *out)
{
  int64_t shared, cancelled;
  Wide left, right, *sum, denominator;
  bool is_left_larger;

  if (are_short (a, b))
    {
      *out = norn_number_reduce (a.numerator * b.denominator + b.numerator * a.denominator,
                                 a.denominator * b.denominator);
      return NORN_FAULT_NONE;
    }
  shared = common_divisor (a.denominator, b.denominator);
  left = product (a.numerator, b.denominator / shared);
  right = product (b.numerator, a.denominator / shared);
  is_left_larger = wide_compare (&left, &right) >= 0;
  sum = is_left_larger ? &left : &right;
  wide_add (sum, is_left_larger ? &right : &left, (a.numerator < 0) == (b.numerator < 0) ? 1 : -1);
  cancelled = 1;
  if (shared > 1)
    {
      Wide quotient = *sum;

      cancelled = common_divisor (wide_shrink (&quotient, shared), shared);
      wide_shrink (sum, cancelled);
    }
  denominator = product (a.denominator / shared, b.denominator / cancelled);
  return fit ((is_left_larger ? a : b).numerator < 0, sum, &denominator, out);
}

static NornFaultKind
multiply (NornNumber a, NornNumber b, NornNumber *out)
{
  int64_t first, second;
  Wide numerator, denominator;

  if (are_short (a, b))
    {
      *out = norn_number_reduce (a.numerator * b.numerator, a.denominator * b.denominator);
      return NORN_FAULT_NONE;
    }
  first = common_divisor (a.numerator, b.denominator);
  second = common_divisor (b.numerator, a.denominator);
  numerator = product (a.numerator / first, b.numerator / second);
  denominator = product (a.denominator / second, b.denominator / first);
  return fit ((a.numerator < 0) != (b.numerator < 0), &numerator, &denominator, out);
}

static NornNumber
negate (NornNumber a)
{
  return (NornNumber){ -a.numerator, a.denominator };
}

static int64_t
round_down (NornNumber a)
{
  return a.numerator / a.denominator - (a.numerator % a.denominator < 0);
}

static int64_t
round_off (NornNumber a)
{
  int64_t rest = magnitude (a.numerator) % a.denominator;
  int64_t whole = magnitude (a.numerator) / a.denominator + (rest >= a.denominator - rest);

  return a.numerator < 0 ? -whole : whole;
}

/* It has the sign of `b`, so that Mod(-1, 12) is 11. */
static NornFaultKind
modulo (NornNumber a, NornNumber b, NornNumber *out)
{
  bool differ = (a.numerator < 0) != (b.numerator < 0);
  Wide rest, divisor, denominator, common;

  if (are_short (a, b))
    {
      int64_t whole = b.numerator * a.denominator, part = a.numerator * b.denominator % whole;

      *out = norn_number_reduce (differ && part != 0 ? part + whole : part,
                                 a.denominator * b.denominator);
      return NORN_FAULT_NONE;
    }
  rest = product (a.numerator, b.denominator);
  divisor = product (b.numerator, a.denominator);
  wide_divide (&rest, &divisor);
  if (differ && !wide_is_zero (&rest))
    {
      wide_add (&divisor, &rest, -1);
      rest = divisor;
    }
  common = denominator = product (a.denominator, b.denominator);
  for (Wide other = rest; !wide_is_zero (&other);)
    {
      Wide smaller = common;

      wide_divide (&smaller, &other);
      common = other;
      other = smaller;
    }
  rest = wide_divide (&rest, &common);
  denominator = wide_divide (&denominator, &common);
  return fit (b.numerator < 0, &rest, &denominator, out);
}

/* By Newton's method. It is within 1, and one part in 2⁴⁸, of the root of `limit` / `scale`. */
static int64_t
estimate_root (const Wide *limit, int64_t scale)
{
  double square = 0, root = 1;

  for (int i = LIMBS; i-- > 0;)
    square = NORN_ROUNDED (square * 0x1p32) + limit->limbs[i];
  square /= (double) scale;
  while (root * root < square)
    root *= 2;
  for (int i = 0; i < 7; i++)
    root = (root + square / root) / 2;
  return (int64_t) root;
}

/* The largest x for which x × x × `scale` is at most `a` × `b`. */
static int64_t
search_root (int64_t a, int64_t b, int64_t scale)
{
  Wide limit = product (a, b);
  int64_t estimate = estimate_root (&limit, scale), slack = (estimate >> 48) + 2;
  int64_t low = estimate > slack ? estimate - slack : 0, high = estimate + slack;

  while (high - low > 1)
    {
      int64_t middle = low + (high - low) / 2;
      Wide square = product (middle, middle), scaled = wide_times (&square, (uint64_t) scale);

      if (wide_compare (&scaled, &limit) <= 0)
        low = middle;
      else
        high = middle;
    }
  return low;
}

static NornNumber
square_root (NornNumber a)
{
  NornNumber root = { search_root (a.numerator, 1, 1), search_root (a.denominator, 1, 1) };

  if (root.numerator * root.numerator == a.numerator
      && root.denominator * root.denominator == a.denominator)
    return root;
  return norn_number_reduce (
      (search_root (a.numerator, INT64_C (4) * BILLION * BILLION, a.denominator) + 1) / 2, BILLION);
}

NornFaultKind
norn_number_apply (NornOp op, NornNumber a, NornNumber b, NornNumber *out)
{
  switch (op)
    {
    case NORN_OP_ADD:
      return add (a, b, out);
    case NORN_OP_SUBTRACT:
      return add (a, negate (b), out);
    case NORN_OP_MULTIPLY:
      return multiply (a, b, out);
    case NORN_OP_DIVIDE:
      if (b.numerator == 0)
        return NORN_FAULT_DIVISION;
      return multiply (b.numerator < 0 ? negate (a) : a,
                       (NornNumber){ b.denominator, magnitude (b.numerator) }, out);
    case NORN_OP_MOD:
      return b.numerator != 0 ? modulo (a, b, out) : NORN_FAULT_DIVISION;
    case NORN_OP_MIN:
    case NORN_OP_MAX:
      *out = (norn_number_compare (a, b) < 0) == (op == NORN_OP_MIN) ? a : b;
      break;
    case NORN_OP_NEGATE:
      *out = negate (a);
      break;
    case NORN_OP_FLOOR:
      *out = norn_whole (round_down (a));
      break;
    case NORN_OP_CEIL:
      *out = norn_whole (-round_down (negate (a)));
      break;
    case NORN_OP_ROUND:
      *out = norn_whole (round_off (a));
      break;
    case NORN_OP_ABS:
      *out = a.numerator < 0 ? negate (a) : a;
      break;
    case NORN_OP_SQRT:
      if (a.numerator < 0)
        return NORN_FAULT_ROOT;
      *out = square_root (a);
      break;
    default:
      *out = norn_whole (norn_op_accepts (op, norn_number_compare (a, b)));
    }
  return NORN_FAULT_NONE;
}

int
norn_number_compare (NornNumber a, NornNumber b)
{
  if (a.denominator != b.denominator && (a.numerator < 0) == (b.numerator < 0))
    {
      if (!are_short (a, b))
        {
          Wide left = product (a.numerator, b.denominator),
               right = product (b.numerator, a.denominator);

          return (a.numerator < 0 ? -1 : 1) * wide_compare (&left, &right);
        }
      a.numerator *= b.denominator;
      b.numerator *= a.denominator;
    }
  return (a.numerator > b.numerator) - (a.numerator < b.numerator);
}

NornNumber
norn_number_reduce (int64_t numerator, int64_t denominator)
{
  int64_t divisor = denominator > 1 ? common_divisor (numerator, denominator) : 1;

  return divisor > 1 ? (NornNumber){ numerator / divisor, denominator / divisor }
                     : (NornNumber){ numerator, denominator };
}

NornFaultKind
norn_number_round (double value, NornNumber *out)
{
  double billionths = NORN_ROUNDED (value * BILLION) + (value < 0 ? -0.5 : 0.5);

  if (billionths >= 0x1p63 || billionths <= -0x1p63)
    return NORN_FAULT_OVERFLOW;
  *out = norn_number_reduce ((int64_t) billionths, BILLION);
  return NORN_FAULT_NONE;
}

void
norn_number_format (NornNumber number, char text[NORN_NUMBER_TEXT])
{
  uint64_t denominator = (uint64_t) number.denominator, odd = denominator;
  uint64_t rest = (uint64_t) magnitude (number.numerator) % denominator;

  while (odd % 2 == 0 || odd % 5 == 0)
    odd /= odd % 2 == 0 ? 2 : 5;
  if (odd > 1)
    {
      snprintf (text, NORN_NUMBER_TEXT, "%lld/%lld", (long long) number.numerator,
                (long long) number.denominator);
      return;
    }

  text += snprintf (text, NORN_NUMBER_TEXT, "%s%lld%s", number.numerator < 0 ? "-" : "",
                    (long long) (magnitude (number.numerator) / number.denominator),
                    rest > 0 ? "." : "");
  while (rest > 0)
    {
      uint64_t tenfold = 0;

      /* Ten additions, since ten times the rest may not fit. */
      *text = '0';
      for (int i = 0; i < 10; i++)
        if ((tenfold += rest) >= denominator)
          {
            tenfold -= denominator;
            ++*text;
          }
      rest = tenfold;
      *++text = '\0';
    }
}
