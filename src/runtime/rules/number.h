/* Exact numbers: fractions of 64-bit integers. A result with no such form is rounded to nine
 * decimals, halves away from zero. */
#pragma once

#include "runtime/memory.h"

/* In lowest terms, with a positive denominator. The numerator is never INT64_MIN. */
typedef struct
{
  int64_t numerator, denominator;
} NornNumber;

typedef enum
{
  NORN_OP_ADD,
  NORN_OP_SUBTRACT,
  NORN_OP_MULTIPLY,
  NORN_OP_DIVIDE,
  NORN_OP_MOD,
  NORN_OP_MIN,
  NORN_OP_MAX,
  /* Of one operand. */
  NORN_OP_NEGATE,
  NORN_OP_FLOOR,
  NORN_OP_CEIL,
  NORN_OP_ROUND,
  NORN_OP_ABS,
  NORN_OP_SQRT,
  /* These give 1 or 0. */
  NORN_OP_EQUAL,
  NORN_OP_UNEQUAL,
  NORN_OP_LESS,
  NORN_OP_AT_MOST,
  NORN_OP_GREATER,
  NORN_OP_AT_LEAST,
  /* These are not for norn_number_apply(). */
  NORN_OP_ALL,
  NORN_OP_ANY,
  NORN_OP_ONE,
  NORN_OP_NOT,
  NORN_OP_PR,
  NORN_OP_SUM,
  NORN_OP_COUNT,
  NORN_OP_WAS,
} NornOp;

/* What can go wrong in rules that are well written. */
typedef enum
{
  NORN_FAULT_NONE,
  NORN_FAULT_DIVISION,
  NORN_FAULT_OVERFLOW,
  NORN_FAULT_ROOT,
  NORN_FAULT_NOT_A_NUMBER,
  NORN_FAULT_MANY_DICE,
  NORN_FAULT_MANY_OUTCOMES,
  NORN_FAULT_PARADOX,
  NORN_FAULT_RUNAWAY,
  NORN_FAULT_UNBOUNDED,
  NORN_FAULT_MANY_FACTS,
  NORN_FAULT_EMPTY_DECK,
  NORN_FAULT_NO_DECK,
  NORN_FAULT_NO_DICE,
  NORN_FAULT_NOT_STATED,
  NORN_FAULT_STATED_ALREADY,
  NORN_FAULT_KEPT,
  NORN_FAULT_MANY_AUTOS,
  NORN_FAULT_MANY_STORYLINES,
  NORN_FAULT_LONG_PAST,
  NORN_FAULT_NO_TIME,
  NORN_FAULT_NOTHING_DRAWN,
} NornFaultKind;

/* Room for any number's text, which can have 62 decimals. */
#define NORN_NUMBER_TEXT 96

/* `b` is not read by an operation of one operand. */
NornFaultKind norn_number_apply (NornOp op, NornNumber a, NornNumber b, NornNumber *out);
int norn_number_compare (NornNumber a, NornNumber b);
/* `denominator` is positive. */
NornNumber norn_number_reduce (int64_t numerator, int64_t denominator);
NornFaultKind norn_number_round (double value, NornNumber *out);
/* As a decimal where that is exact, else as 7/12. */
void norn_number_format (NornNumber number, char text[NORN_NUMBER_TEXT]);

static inline NornNumber
norn_whole (int64_t value)
{
  return (NornNumber){ value, 1 };
}

static inline double
norn_number_approximate (NornNumber number)
{
  return (double) number.numerator / (double) number.denominator;
}

static inline bool
norn_op_compares (NornOp op)
{
  return op >= NORN_OP_EQUAL && op <= NORN_OP_AT_LEAST;
}

/* Whether a comparison holds of two things whose `order` is below, at or above zero. */
static inline bool
norn_op_accepts (NornOp op, int order)
{
  static const uint8_t accepted[] = { 2, 5, 1, 3, 4, 6 };

  return accepted[op - NORN_OP_EQUAL] >> ((order >= 0) + (order > 0)) & 1;
}
