#include "runtime/rules/chance.h"

#define MAX_GUESSES 100000
/* How far the double may be off, as a share of the scale. */
#define TOLERANCE 1e-11

typedef struct
{
  NornChance chance;
  double error;
  uint64_t limit; /* of a denominator whose numerator fits */
  const NornDenominator *denominator;
  uint32_t guesses;
  NornNumber found;
} Recovery;

NornChance
norn_chance_of (NornNumber number)
{
  NornChance chance = { norn_number_approximate (number), norn_residue_of (number.numerator) };

  if (number.denominator > 1)
    chance.residue = norn_residue_multiply (
        chance.residue,
        norn_chance_invert (norn_chance_of (norn_whole (number.denominator))).residue);
  return chance;
}

/* By Fermat's little theorem. */
NornChance
norn_chance_invert (NornChance chance)
{
  uint64_t inverse = 1, square = chance.residue;

  for (uint64_t power = NORN_MODULUS - 2; power > 0; power /= 2)
    {
      if (power % 2 == 1)
        inverse = norn_residue_multiply (inverse, square);
      square = norn_residue_multiply (square, square);
    }
  return (NornChance){ 1 / chance.roughly, inverse };
}

/* With more factors than there is room for, the fraction would not fit anyway. */
static void
add_factor (NornDenominator *denominator, uint64_t base, uint64_t power)
{
  uint32_t at = 0;

  while (at < denominator->count && denominator->factors[at].base != base)
    at++;
  if (at == NORN_MAX_FACTORS)
    return;
  denominator->count += at == denominator->count;
  denominator->factors[at].base = base;
  denominator->factors[at].power += power;
}

void
norn_denominator_add_dice (NornDenominator *denominator, uint32_t sides, uint64_t times)
{
  for (uint32_t prime = 2; sides > 1; prime = prime * prime < sides ? prime + 1 : sides)
    for (; sides % prime == 0; sides /= prime)
      add_factor (denominator, prime, times);
}

void
norn_denominator_include (NornDenominator *denominator, uint64_t divisor)
{
  if (divisor > 1)
    add_factor (denominator, divisor, 1);
}

/* A wrong denominator gives a numerator at random, which is almost never near the double. */
static bool
try_denominator (Recovery *self, uint64_t denominator)
{
  double expected = self->chance.roughly * (double) denominator;
  uint64_t residue = norn_residue_multiply (self->chance.residue, denominator % NORN_MODULUS);

  self->guesses++;
  for (int64_t turns = -4; turns < 4; turns++)
    {
      int64_t numerator = (int64_t) residue + turns * (int64_t) NORN_MODULUS;
      double miss = (double) numerator - expected;

      if ((miss < 0 ? -miss : miss) <= self->error * (double) denominator)
        {
          self->found = norn_number_reduce (numerator, (int64_t) denominator);
          return true;
        }
    }
  return false;
}

/* Tries the divisors of the known denominator that fit, largest powers first. Any multiple of the
 * true one serves, so the last factor is only tried at its largest power. */
static bool
guess (Recovery *self, uint32_t factor, uint64_t denominator)
{
  uint64_t base, power = 0;

  if (factor == self->denominator->count)
    return try_denominator (self, denominator);
  base = self->denominator->factors[factor].base;
  for (; power < self->denominator->factors[factor].power && denominator <= self->limit / base;
       power++)
    denominator *= base;
  for (; self->guesses < MAX_GUESSES; denominator /= base)
    {
      if (guess (self, factor + 1, denominator))
        return true;
      if (power-- == 0 || factor + 1 == self->denominator->count)
        break;
    }
  return false;
}

NornFaultKind
norn_chance_recover (NornChance chance, double scale, const NornDenominator *denominator,
                     NornNumber *out)
{
  double size = chance.roughly < 0 ? -chance.roughly : chance.roughly;
  Recovery self = { chance, scale * TOLERANCE, INT64_MAX, denominator };

  if (size > 1)
    self.limit = (uint64_t) (0x1p63 / size);
  if (!try_denominator (&self, 1) && !guess (&self, 0, 1))
    return norn_number_round (chance.roughly, out);
  *out = self.found;
  return NORN_FAULT_NONE;
}
