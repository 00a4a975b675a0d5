#include "runtime/rules/value.h"

#include <string.h>

#include "runtime/random.h"

NornValue
norn_values_add (NornValues *values, const uint32_t *words, uint32_t length)
{
  uint32_t entry = norn_pool_add (values->allocator, &values->pool, words, length);

  if (entry != NORN_NONE)
    return entry << 2 | (words[0] == NORN_VALUE_FAULT ? NORN_TAG_SPECIAL : NORN_TAG_POOLED);
  values->lacks_memory = true;
  return norn_small (0);
}

NornValue
norn_values_add_large (NornValues *values, NornNumber number)
{
  uint64_t numerator = (uint64_t) number.numerator, denominator = (uint64_t) number.denominator;
  uint32_t words[] = { NORN_VALUE_NUMBER, (uint32_t) numerator, (uint32_t) (numerator >> 32),
                       (uint32_t) denominator, (uint32_t) (denominator >> 32) };

  return norn_values_add (values, words, 5);
}

NornValue
norn_values_fail (NornValues *values, NornFaultKind fault)
{
  if (values->fault == NORN_FAULT_NONE)
    values->fault = fault;
  return norn_small (0);
}

NornValue
norn_values_add_name (NornValues *values, const char *text)
{
  NornSymbol symbol = norn_catalog_find_symbol (values->names, text);

  if (symbol != NORN_NONE)
    return norn_name (symbol);
  symbol = norn_catalog_add_symbol (values->allocator, &values->new_names, text);
  values->lacks_memory |= symbol == NORN_NONE;
  return symbol != NORN_NONE ? norn_name (values->names->symbols.count + symbol) : norn_small (0);
}

void
norn_values_quote (NornValues *values, NornValue name)
{
  norn_values_add (values, (uint32_t[]){ NORN_VALUE_NAME, name }, 2);
}

bool
norn_name_is_quoted (const NornValues *values, NornValue name)
{
  return norn_pool_find (&values->pool, (uint32_t[]){ NORN_VALUE_NAME, name }, 2) != NORN_NONE;
}

bool
norn_values_copy (NornValues *copy, const NornValues *values)
{
  return norn_catalog_copy (copy->allocator, &copy->new_names, &values->new_names)
         && norn_pool_copy (copy->allocator, &copy->pool, &values->pool);
}

void
norn_values_free (NornValues *values)
{
  norn_catalog_free (values->allocator, &values->new_names);
  norn_pool_free (values->allocator, &values->pool);
}

NornValue
norn_values_import (NornValues *values, const NornValues *from, NornValue value)
{
  NornIndices words = { 0 };

  if (norn_is_name (value))
    {
      NornValue name = norn_values_add_name (values, norn_name_text (from, value));

      if (norn_name_is_quoted (from, value))
        norn_values_quote (values, name);
      return name;
    }
  if ((value & 3) != NORN_TAG_POOLED)
    return value;
  if (norn_is_number (from, value))
    return norn_values_add_large (values, norn_value_number (from, value));
  if (!norn_array_append (values->allocator, &words, from->pool.words.at + (value >> 2),
                          norn_value_count_parts (from, value) + 1))
    {
      values->lacks_memory = true;
      return norn_small (0);
    }
  for (uint32_t i = 1; i < words.count; i++)
    words.at[i] = norn_values_import (values, from, words.at[i]);
  value = norn_values_add (values, words.at, words.count);
  norn_array_free (values->allocator, &words);
  return value;
}

int
norn_value_compare (const NornValues *values, NornValue a, NornValue b)
{
  NornValueKind kind = norn_value_kind (values, a), other = norn_value_kind (values, b);
  uint32_t parts, other_parts;

  if (a == b || kind != other || kind == NORN_VALUE_ABSENT)
    return (int) kind - (int) other;
  if (kind == NORN_VALUE_NUMBER)
    return norn_number_compare (norn_value_number (values, a), norn_value_number (values, b));
  if (kind == NORN_VALUE_NAME)
    return strcmp (norn_name_text (values, a), norn_name_text (values, b));

  parts = norn_value_count_parts (values, a);
  other_parts = norn_value_count_parts (values, b);
  for (uint32_t i = 0; i < norn_min (parts, other_parts); i++)
    {
      int order = norn_value_compare (values, norn_value_part (values, a, i),
                                      norn_value_part (values, b, i));

      if (order != 0)
        return order;
    }
  return (parts > other_parts) - (parts < other_parts);
}

int
norn_fields_compare (const NornValues *values, const NornValue *a, const NornValue *b,
                     uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return norn_value_compare (values, a[i], b[i]);
  return 0;
}

uint64_t
norn_value_hash (const NornValues *values, NornValue value)
{
  uint64_t hash;

  if (norn_is_name (value))
    return norn_hash_text (norn_name_text (values, value), strlen (norn_name_text (values, value)));
  if ((value & 3) != NORN_TAG_POOLED)
    return norn_mix (value);
  hash = norn_value_head (values, value);
  for (uint32_t i = 0; i < norn_value_count_parts (values, value); i++)
    {
      NornValue part = norn_value_part (values, value, i);

      hash = norn_mix (hash * 31
                       + (norn_is_number (values, value) ? part : norn_value_hash (values, part)));
    }
  return hash;
}
