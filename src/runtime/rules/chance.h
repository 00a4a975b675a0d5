/* A probability, kept twice: as a double, and exactly as a residue modulo a prime. Residues add
 * and multiply as the fractions do but never grow, and at the end the two together give back the
 * fraction, if it fits a number. */
#pragma once

#include "runtime/rules/number.h"

#define NORN_MODULUS ((UINT64_C (1) << 61) - 1)
#define NORN_MAX_FACTORS 24

typedef struct
{
  double roughly;
  uint64_t residue;
} NornChance;

/* A multiple of the denominator of every chance in a calculation, as powers of its factors. */
typedef struct
{
  struct
  {
    uint64_t base, power;
  } factors[NORN_MAX_FACTORS];
  uint32_t count;
} NornDenominator;

NornChance norn_chance_of (NornNumber number);
NornChance norn_chance_invert (NornChance chance);

/* Multiplies by `sides` to the power of `times`. */
void norn_denominator_add_dice (NornDenominator *denominator, uint32_t sides, uint64_t times);
/* Multiplies by `divisor`. */
void norn_denominator_include (NornDenominator *denominator, uint64_t divisor);
/* The fraction that a sum of chances is, or else that sum to nine decimals. `scale` is the sum of
 * its terms without their signs, which bounds its error. */
NornFaultKind norn_chance_recover (NornChance chance, double scale,
                                   const NornDenominator *denominator, NornNumber *out);

static inline uint64_t
norn_residue_add (uint64_t a, uint64_t b)
{
  return a + b >= NORN_MODULUS ? a + b - NORN_MODULUS : a + b;
}

/* 2^61 is 1, so high bits fold onto low ones. */
static inline uint64_t
norn_residue_multiply (uint64_t a, uint64_t b)
{
  uint64_t a_low = a & UINT32_MAX, a_high = a >> 32, b_low = b & UINT32_MAX, b_high = b >> 32;
  uint64_t low = a_low * b_low, middle = a_low * b_high + a_high * b_low;
  uint64_t sum = (a_high * b_high << 3) + (middle >> 29) + (middle << 35 >> 3) + (low >> 61)
                 + (low & NORN_MODULUS);

  return norn_residue_add (sum & NORN_MODULUS, sum >> 61);
}

static inline uint64_t
norn_residue_of (int64_t whole)
{
  int64_t rest = whole % (int64_t) NORN_MODULUS;

  return (uint64_t) (rest < 0 ? rest + (int64_t) NORN_MODULUS : rest);
}

static inline NornChance
norn_chance_add (NornChance a, NornChance b)
{
  return (NornChance){ a.roughly + b.roughly, norn_residue_add (a.residue, b.residue) };
}

static inline NornChance
norn_chance_multiply (NornChance a, NornChance b)
{
  return (NornChance){ NORN_ROUNDED (a.roughly * b.roughly),
                       norn_residue_multiply (a.residue, b.residue) };
}

/* A double can underflow, but a residue is 0 only for what cannot happen. */
static inline bool
norn_chance_is_nil (NornChance chance)
{
  return chance.residue == 0 && chance.roughly == 0;
}
