/* Dice as values: arithmetic on them, rolling them, and their exact odds.
 *
 * Dice are a tree whose leaves are throws, each independent of all others. Sums are kept in one
 * form, so that 1d6 + 2 + 1d6 is the same value as 2d6+2. To use one roll twice, an expression
 * shares it first, and closes the result when it is done.
 *
 * All these take numbers too. They report failures through NornValues.
 */
#pragma once

#include "runtime/random.h"
#include "runtime/rules/value.h"

#define NORN_MAX_DICE 10000
#define NORN_MAX_SIDES 100000000
#define NORN_MAX_EXPLOSIONS 20
#define NORN_MAX_DEPTH 256
/* In one expression, the rolls that count more than once, other than in a plain sum. */
#define NORN_MAX_SHARED 16

typedef enum
{
  NORN_KEEP_ALL,
  NORN_KEEP_HIGHEST,
  NORN_KEEP_LOWEST,
} NornKeep;

/* Each die explodes first, if it may. Then some are kept, and those are added up or counted. */
typedef struct
{
  int32_t sides; /* 0 for Fudge dice, which show -1, 0 or 1 */
  int32_t count;
  bool explodes;
  NornKeep keep;
  int32_t kept;
  NornOp success; /* a comparison with `target`, or NORN_OP_ADD */
  int32_t target;
} NornThrow;

NornValue norn_dice_throw (NornValues *values, NornThrow dice);
NornThrow norn_dice_read_throw (const NornValues *values, NornValue value);

/* `op` is one for norn_number_apply(). `b` is 0 if it takes one operand. */
NornValue norn_dice_apply (NornValues *values, NornOp op, NornValue a, NornValue b);
/* The sum of `times` independent rolls. */
NornValue norn_dice_repeat (NornValues *values, NornValue value, int64_t times);
NornValue norn_dice_share (NornValues *values, uint32_t id, NornValue value);
NornValue norn_dice_close (NornValues *values, NornValue value);
/* A throw, a sum or an operation from its stored parts, which follow `words[0]`. Gives a number if
 * they are not those of such dice. */
NornValue norn_dice_restore (NornValues *values, NornValueKind kind, uint32_t *words,
                             uint32_t length);

NornValue norn_dice_roll (NornValues *values, NornValue value, NornStream *stream);

/* What one die of a throw adds when it shows `face`. */
static inline int64_t
norn_throw_score (const NornThrow *dice, int64_t face)
{
  if (dice->success == NORN_OP_ADD)
    return face;
  return norn_op_accepts (dice->success, (face > dice->target) - (face < dice->target));
}
