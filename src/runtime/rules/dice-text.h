/* Reads dice as they are written: for the compiler, and for what a player types. */
#pragma once

#include "runtime/rules/dice.h"

typedef enum
{
  NORN_THROW_SOUND,
  NORN_THROW_NO_SUCCESS, /* it has "cs", but no comparison with a number */
  NORN_THROW_MANY_DICE,
  NORN_THROW_NO_SIDES,
  NORN_THROW_MANY_SIDES,
} NornThrowFlaw;

/* These two move `*at` past what they read. The first gives -1 if there are no digits, or they
 * overflow. The second starts after the count, where norn_throw_follows(). */
int64_t norn_read_digits (const char **at);
NornThrowFlaw norn_throw_read (const char **at, int64_t count, NornThrow *out_dice);

static inline bool
norn_throw_follows (const char *at)
{
  return at[0] == 'd' && ((at[1] >= '0' && at[1] <= '9') || at[1] == 'F');
}

/* A sum of products of throws and whole numbers, such as 2d6+3. Anything else, and a sum without
 * dice, gives NORN_UNBOUND. */
NornValue norn_dice_read (NornValues *values, const char *text);
