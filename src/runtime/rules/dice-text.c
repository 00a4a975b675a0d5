#include "runtime/rules/dice-text.h"

#include <string.h>

static bool
take (const char **at, const char *text)
{
  bool is_there = strncmp (*at, text, strlen (text)) == 0;

  *at += is_there ? strlen (text) : 0;
  return is_there;
}

static bool
is_digit (char character)
{
  return character >= '0' && character <= '9';
}

int64_t
norn_read_digits (const char **at)
{
  int64_t number = is_digit (**at) ? 0 : -1;

  for (; is_digit (**at); ++*at)
    number =
        number >= 0 && number <= (INT64_MAX - (**at - '0')) / 10 ? number * 10 + (**at - '0') : -1;
  return number;
}

static void
read_keeping (const char **at, NornThrow *dice)
{
  const char *start = *at;
  bool drops = start[0] == 'd';
  int64_t count;

  if ((start[0] != 'k' && !drops) || (start[1] != 'h' && start[1] != 'l'))
    return;
  *at += 2;
  count = is_digit (**at) ? norn_read_digits (at) : 1;
  count = count < 0 || count > dice->count ? dice->count : count;
  dice->keep = (start[1] == 'h') != drops ? NORN_KEEP_HIGHEST : NORN_KEEP_LOWEST;
  dice->kept = (int32_t) (drops ? dice->count - count : count);
}

static bool
read_successes (const char **at, NornThrow *dice)
{
  bool is_negative;
  int64_t target;

  if (!take (at, "cs"))
    return true;
  dice->success = take (at, "!=")   ? NORN_OP_UNEQUAL
                  : take (at, "<=") ? NORN_OP_AT_MOST
                  : take (at, ">=") ? NORN_OP_AT_LEAST
                  : take (at, "=")  ? NORN_OP_EQUAL
                  : take (at, "<")  ? NORN_OP_LESS
                  : take (at, ">")  ? NORN_OP_GREATER
                                    : NORN_OP_ADD;
  is_negative = take (at, "-");
  target = norn_read_digits (at);
  dice->target = (int32_t) (is_negative ? -target : target);
  return dice->success != NORN_OP_ADD && target >= 0 && norn_fits_small (target);
}

static int32_t
clamp (int64_t number, int32_t most)
{
  return number < 0 ? 0 : number > most ? most : (int32_t) number;
}

/* throw: COUNT "d" (SIDES "!"? | "F") (("kh" | "kl" | "dh" | "dl") N?)? ("cs" COMPARISON N)? */
NornThrowFlaw
norn_throw_read (const char **at, int64_t count, NornThrow *out_dice)
{
  bool is_fudge = take (at, "dF");
  int64_t sides = !is_fudge && take (at, "d") ? norn_read_digits (at) : 0;

  *out_dice = (NornThrow){ clamp (sides, NORN_MAX_SIDES), clamp (count, NORN_MAX_DICE),
                           .success = NORN_OP_ADD };
  out_dice->explodes = !is_fudge && strncmp (*at, "!=", 2) != 0 && take (at, "!");
  read_keeping (at, out_dice);
  if (!read_successes (at, out_dice))
    return NORN_THROW_NO_SUCCESS;
  if (out_dice->count != count)
    return NORN_THROW_MANY_DICE;
  if (sides == 0 && !is_fudge)
    return NORN_THROW_NO_SIDES;
  return out_dice->sides != sides ? NORN_THROW_MANY_SIDES : NORN_THROW_SOUND;
}

/* factor: throw | DIGITS */
static NornValue
read_factor (NornValues *values, const char **at)
{
  NornValue value;
  NornThrow dice;
  int64_t count;

  *at += strspn (*at, " ");
  if ((count = norn_read_digits (at)) < 0)
    return NORN_UNBOUND;
  if (!norn_throw_follows (*at))
    value = norn_values_add_number (values, norn_whole (count));
  else if (norn_throw_read (at, count, &dice) == NORN_THROW_SOUND)
    value = norn_dice_throw (values, dice);
  else
    return NORN_UNBOUND;
  *at += strspn (*at, " ");
  return value;
}

static NornValue
apply (NornValues *values, NornOp op, NornValue a, NornValue b)
{
  return a != NORN_UNBOUND && b != NORN_UNBOUND ? norn_dice_apply (values, op, a, b) : NORN_UNBOUND;
}

/* product: factor ("*" factor)* */
static NornValue
read_product (NornValues *values, const char **at)
{
  NornValue product = read_factor (values, at);

  while (take (at, "*"))
    product = apply (values, NORN_OP_MULTIPLY, product, read_factor (values, at));
  return product;
}

/* sum: "-"? product (("+" | "-") product)* */
NornValue
norn_dice_read (NornValues *values, const char *text)
{
  NornFaultKind earlier = values->fault;
  NornValue sum = *text == '-' ? norn_small (0) : NORN_UNBOUND;

  values->fault = NORN_FAULT_NONE;
  if (sum == NORN_UNBOUND)
    sum = read_product (values, &text);
  while (*text == '+' || *text == '-')
    {
      NornOp op = *text++ == '+' ? NORN_OP_ADD : NORN_OP_SUBTRACT;

      sum = apply (values, op, sum, read_product (values, &text));
    }
  if (*text != '\0' || values->fault != NORN_FAULT_NONE || !norn_is_dice (values, sum))
    sum = NORN_UNBOUND;
  values->fault = earlier;
  return sum;
}
