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

static Wide
widen (uint64_t value)
{
  return (Wide){ { (uint32_t) value, (uint32_t) (value >> 32) } };
}

/* Whether it fits a numerator. */
static bool
narrow (Wide wide, int64_t *out)
{
  uint32_t excess = wide.limbs[1] >> 31;

  for (int i = 2; i < LIMBS; i++)
    excess |= wide.limbs[i];
  *out = (int64_t) (wide.limbs[1] & INT32_MAX) << 32 | wide.limbs[0];
  return excess == 0;
}

static int
wide_compare (Wide a, Wide b)
{
  for (int i = LIMBS; i-- > 0;)
    if (a.limbs[i] != b.limbs[i])
      return a.limbs[i] < b.limbs[i] ? -1 : 1;
  return 0;
}

/* `sign` is 1 or -1, and the result is not negative. */
static Wide
wide_add (Wide a, Wide b, int sign)
{
  uint64_t carry = sign < 0;

  for (int i = 0; i < LIMBS; i++)
    {
      carry += (uint64_t) a.limbs[i] + (sign < 0 ? ~b.limbs[i] : b.limbs[i]);
      a.limbs[i] = (uint32_t) carry;
      carry >>= 32;
    }
  return a;
}

static Wide
wide_times (Wide a, uint64_t factor)
{
  Wide product = { 0 };

  for (int half = 0; half < 2; half++, factor >>= 32)
    {
      uint64_t carry = 0;

      for (int i = 0; i + half < LIMBS; i++)
        {
          carry += a.limbs[i] * (factor & UINT32_MAX) + product.limbs[i + half];
          product.limbs[i + half] = (uint32_t) carry;
          carry >>= 32;
        }
    }
  return product;
}

/* Returns the quotient, and leaves the remainder in `dividend`. */
static Wide
wide_divide (Wide *dividend, Wide divisor)
{
  Wide quotient = { 0 }, rest = { 0 };
  int top = LIMBS;

  while (top > 0 && dividend->limbs[top - 1] == 0)
    top--;
  for (int bit = top * 32; bit-- > 0;)
    {
      rest = wide_add (rest, rest, 1);
      rest.limbs[0] |= dividend->limbs[bit / 32] >> bit % 32 & 1;
      if (wide_compare (rest, divisor) >= 0)
        {
          rest = wide_add (rest, divisor, -1);
          quotient.limbs[bit / 32] |= 1U << bit % 32;
        }
    }
  *dividend = rest;
  return quotient;
}

static int64_t
magnitude (int64_t value)
{
  return value < 0 ? -value : value;
}

static Wide
product (int64_t a, int64_t b)
{
  return wide_times (widen ((uint64_t) magnitude (a)), (uint64_t) magnitude (b));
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
fit (bool is_negative, Wide numerator, Wide denominator, NornNumber *out)
{
  if (!narrow (numerator, &out->numerator) || !narrow (denominator, &out->denominator))
    {
      Wide twice = wide_add (wide_times (numerator, 2 * (uint64_t) BILLION), denominator, 1);
      Wide billionths = wide_divide (&twice, wide_times (denominator, 2)), rest = billionths;
      int64_t divisor;

      wide_divide (&rest, widen (BILLION));
      divisor = common_divisor (rest.limbs[0], BILLION);
      out->denominator = BILLION / divisor;
      if (!narrow (wide_divide (&billionths, widen ((uint64_t) divisor)), &out->numerator))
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
  Wide left, right, sum, rest;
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
  is_left_larger = wide_compare (left, right) >= 0;
  rest = sum = wide_add (is_left_larger ? left : right, is_left_larger ? right : left,
                         (a.numerator < 0) == (b.numerator < 0) ? 1 : -1);
  cancelled = 1;
  if (shared > 1)
    {
      wide_divide (&rest, widen ((uint64_t) shared));
      narrow (rest, &cancelled);
      cancelled = common_divisor (cancelled, shared);
      sum = wide_divide (&sum, widen ((uint64_t) cancelled));
    }
  return fit ((is_left_larger ? a : b).numerator < 0, sum,
              product (a.denominator / shared, b.denominator / cancelled), out);
}

static NornFaultKind
multiply (NornNumber a, NornNumber b, NornNumber *out)
{
  int64_t first, second;

  if (are_short (a, b))
    {
      *out = norn_number_reduce (a.numerator * b.numerator, a.denominator * b.denominator);
      return NORN_FAULT_NONE;
    }
  first = common_divisor (a.numerator, b.denominator);
  second = common_divisor (b.numerator, a.denominator);
  return fit ((a.numerator < 0) != (b.numerator < 0),
              product (a.numerator / first, b.numerator / second),
              product (a.denominator / second, b.denominator / first), out);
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
  wide_divide (&rest, divisor);
  if (differ && wide_compare (rest, widen (0)) != 0)
    rest = wide_add (divisor, rest, -1);
  common = denominator = product (a.denominator, b.denominator);
  for (Wide other = rest; wide_compare (other, widen (0)) != 0;)
    {
      Wide smaller = common;

      wide_divide (&smaller, other);
      common = other;
      other = smaller;
    }
  return fit (b.numerator < 0, wide_divide (&rest, common), wide_divide (&denominator, common),
              out);
}

/* By Newton's method. It is within 1, and one part in 2⁴⁸, of the root of `limit` / `scale`. */
static int64_t
estimate_root (Wide limit, int64_t scale)
{
  double square = 0, root = 1;

  for (int i = LIMBS; i-- > 0;)
    square = NORN_ROUNDED (square * 0x1p32) + limit.limbs[i];
  square /= (double) scale;
  while (root * root < square)
    root *= 2;
  for (int i = 0; i < 7; i++)
    root = (root + square / root) / 2;
  return (int64_t) root;
}

/* The largest x for which x × x × `scale` is at most `limit`. */
static int64_t
search_root (Wide limit, int64_t scale)
{
  int64_t estimate = estimate_root (limit, scale), slack = (estimate >> 48) + 2;
  int64_t low = estimate > slack ? estimate - slack : 0, high = estimate + slack;

  while (high - low > 1)
    {
      int64_t middle = low + (high - low) / 2;

      if (wide_compare (wide_times (product (middle, middle), (uint64_t) scale), limit) <= 0)
        low = middle;
      else
        high = middle;
    }
  return low;
}

static NornNumber
square_root (NornNumber a)
{
  NornNumber root = { search_root (widen ((uint64_t) a.numerator), 1),
                      search_root (widen ((uint64_t) a.denominator), 1) };

  if (root.numerator * root.numerator == a.numerator
      && root.denominator * root.denominator == a.denominator)
    return root;
  return norn_number_reduce (
      (search_root (product (a.numerator, INT64_C (4) * BILLION * BILLION), a.denominator) + 1) / 2,
      BILLION);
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
        return (a.numerator < 0 ? -1 : 1)
               * wide_compare (product (a.numerator, b.denominator),
                               product (b.numerator, a.denominator));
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
