/* What a field of a fact holds, in one word. Two values are the same exactly when their words are.
 *
 * The low two bits say what the rest is: a name's symbol, a small whole number, or an entry of the
 * pool. Such an entry is a head (its kind, and for dice their measures) and then its parts. The
 * parts of a number are its bits, and those of all other kinds are values.
 */
#pragma once

#include "runtime/catalog.h"
#include "runtime/rules/number.h"
#include "runtime/rules/pool.h"

typedef uint32_t NornValue;

enum
{
  NORN_TAG_NAME,
  NORN_TAG_SMALL,
  NORN_TAG_POOLED,
  NORN_TAG_SPECIAL, /* the two below, or a fault */
};

/* Fills the fields that a fact lacks, where its relation has longer ones. */
#define NORN_ABSENT ((NornValue) NORN_TAG_SPECIAL)
#define NORN_UNBOUND ((NornValue) (1 << 2 | NORN_TAG_SPECIAL))

#define NORN_SMALL_LIMIT (1 << 29)

typedef enum
{
  NORN_VALUE_ABSENT,
  NORN_VALUE_NUMBER,
  NORN_VALUE_THROW,  /* dice as they are written; see dice.h for these five */
  NORN_VALUE_SUM,    /* a constant, then pairs of a factor and dice */
  NORN_VALUE_APPLY,  /* an operation and its operands */
  NORN_VALUE_SHARED, /* a number and dice: all with that number in a scope are one roll */
  NORN_VALUE_SCOPE,
  NORN_VALUE_NAME,
  NORN_VALUE_FAULT, /* its kind, its node and the operand at fault */
} NornValueKind;

#define NORN_VALUE_KIND_BITS 4

/* Failures are remembered here, and the call that failed gives the number 0. */
typedef struct
{
  const NornAllocator *allocator;
  const NornCatalog *names; /* the program's */
  bool lacks_memory;
  NornFaultKind fault; /* the first since it was last cleared */
  uint64_t work;       /* rises with the labour of counting outcomes */
  NornPool pool;
  NornCatalog new_names; /* numbered on from those */
} NornValues;

NornValue norn_values_add (NornValues *values, const uint32_t *words, uint32_t length);
NornValue norn_values_add_large (NornValues *values, NornNumber number);
/* Notes a fault, unless `fault` is none. Returns the number 0. */
NornValue norn_values_fail (NornValues *values, NornFaultKind fault);
NornValue norn_values_add_name (NornValues *values, const char *text);
/* Only the compiler knows which names Entish must quote, since that takes Unicode's tables. */
void norn_values_quote (NornValues *values, NornValue name);
bool norn_name_is_quoted (const NornValues *values, NornValue name);
/* `copy` has its allocator and names, and nothing else. After a failure it must still be freed. */
bool norn_values_copy (NornValues *copy, const NornValues *values);
void norn_values_free (NornValues *values);
NornValue norn_values_import (NornValues *values, const NornValues *from, NornValue value);

/* Numbers by size, then dice, then names in byte order. It does not depend on any numbering. */
int norn_value_compare (const NornValues *values, NornValue a, NornValue b);
int norn_fields_compare (const NornValues *values, const NornValue *a, const NornValue *b,
                         uint32_t count);
/* The same for equal values in any world. */
uint64_t norn_value_hash (const NornValues *values, NornValue value);

static inline NornValue
norn_name (NornSymbol symbol)
{
  return symbol << 2;
}

/* It lasts until the next name is added. */
static inline const char *
norn_name_text (const NornValues *values, NornValue name)
{
  uint32_t known = values->names->symbols.count;

  return name >> 2 < known ? norn_catalog_text (values->names, name >> 2)
                           : norn_catalog_text (&values->new_names, (name >> 2) - known);
}

static inline NornValue
norn_small (int32_t number)
{
  return (uint32_t) number << 2 | NORN_TAG_SMALL;
}

static inline bool
norn_is_name (NornValue value)
{
  return (value & 3) == NORN_TAG_NAME;
}

static inline bool
norn_is_small (NornValue value)
{
  return (value & 3) == NORN_TAG_SMALL;
}

static inline bool
norn_is_fault (NornValue value)
{
  return (value & 3) == NORN_TAG_SPECIAL && value > NORN_UNBOUND;
}

static inline bool
norn_fits_small (int64_t number)
{
  return number >= -NORN_SMALL_LIMIT && number < NORN_SMALL_LIMIT;
}

static inline int32_t
norn_small_number (NornValue value)
{
  return (int32_t) (value & ~3U) / 4;
}

static inline uint32_t
norn_value_head (const NornValues *values, NornValue value)
{
  return values->pool.words.at[value >> 2];
}

static inline uint32_t
norn_value_count_parts (const NornValues *values, NornValue value)
{
  return norn_pool_length (&values->pool, value >> 2) - 1;
}

static inline NornValue
norn_value_part (const NornValues *values, NornValue value, uint32_t part)
{
  return values->pool.words.at[(value >> 2) + 1 + part];
}

/* A part that is a small number. */
static inline int32_t
norn_value_small_part (const NornValues *values, NornValue value, uint32_t part)
{
  return norn_small_number (norn_value_part (values, value, part));
}

static inline NornValueKind
norn_value_kind (const NornValues *values, NornValue value)
{
  if ((value & 3) == NORN_TAG_POOLED)
    return norn_value_head (values, value) & ((1 << NORN_VALUE_KIND_BITS) - 1);
  if ((value & 3) == NORN_TAG_SPECIAL)
    return norn_is_fault (value) ? NORN_VALUE_FAULT : NORN_VALUE_ABSENT;
  return norn_is_name (value) ? NORN_VALUE_NAME : NORN_VALUE_NUMBER;
}

static inline bool
norn_is_number (const NornValues *values, NornValue value)
{
  return norn_value_kind (values, value) == NORN_VALUE_NUMBER;
}

static inline bool
norn_is_dice (const NornValues *values, NornValue value)
{
  return (value & 3) == NORN_TAG_POOLED && !norn_is_number (values, value);
}

static inline NornNumber
norn_value_number (const NornValues *values, NornValue value)
{
  const uint32_t *bits;

  if (norn_is_small (value))
    return norn_whole (norn_small_number (value));
  bits = values->pool.words.at + (value >> 2) + 1;
  return (NornNumber){ (int64_t) ((uint64_t) bits[1] << 32 | bits[0]),
                       (int64_t) ((uint64_t) bits[3] << 32 | bits[2]) };
}

static inline NornValue
norn_values_add_number (NornValues *values, NornNumber number)
{
  return number.denominator == 1 && norn_fits_small (number.numerator)
             ? norn_small ((int32_t) number.numerator)
             : norn_values_add_large (values, number);
}
