#include "runtime/rules/dice.h"

#include <string.h>

/* After its kind, a head has: whether it holds a shared roll outside any scope; its depth; and
 * the number of its dice. */
#define OPEN (1U << NORN_VALUE_KIND_BITS)
#define DEPTH_SHIFT (NORN_VALUE_KIND_BITS + 1)
#define DEPTH_MASK 0x1ff
#define DICE_SHIFT (DEPTH_SHIFT + 9)

#define ZERO norn_small (0)
#define ONE norn_small (1)

/* A sum under construction: a head, a constant, then pairs of a factor and a term, in order. */
typedef NornIndices Sum;

/* The shared rolls of an expression that is being closed. */
typedef struct
{
  NornValue roll;
  uint32_t uses, id;
} Share;

typedef struct
{
  NORN_ARRAY (Share) shares;
  uint32_t next_id;
} Closing;

static bool
is_open (const NornValues *values, NornValue value)
{
  return norn_is_dice (values, value) && (norn_value_head (values, value) & OPEN) != 0;
}

/* Fills in the head, which is `words[0]`, from the parts. */
static NornValue
make (NornValues *values, NornValueKind kind, uint32_t *words, uint32_t length)
{
  uint32_t open = kind == NORN_VALUE_SHARED ? OPEN : 0, depth = 0, dice = 0;

  for (uint32_t i = 1; i < length; i++)
    if (norn_is_dice (values, words[i]))
      {
        uint32_t head = norn_value_head (values, words[i]);

        open |= kind != NORN_VALUE_SCOPE ? head & OPEN : 0;
        if (depth <= (head >> DEPTH_SHIFT & DEPTH_MASK))
          depth = (head >> DEPTH_SHIFT & DEPTH_MASK) + 1;
        dice += head >> DICE_SHIFT;
      }
  if (kind == NORN_VALUE_THROW)
    dice = (uint32_t) norn_small_number (words[2]);
  if (depth > NORN_MAX_DEPTH || dice > NORN_MAX_DICE)
    return norn_values_fail (values, NORN_FAULT_MANY_DICE);
  words[0] = kind | open | depth << DEPTH_SHIFT | dice << DICE_SHIFT;
  return norn_values_add (values, words, length);
}

static NornValue
calculate (NornValues *values, NornOp op, NornValue a, NornValue b)
{
  NornNumber result;
  NornFaultKind fault =
      norn_number_apply (op, norn_value_number (values, a), norn_value_number (values, b), &result);

  return fault == NORN_FAULT_NONE ? norn_values_add_number (values, result)
                                  : norn_values_fail (values, fault);
}

/* Whether two throws are the same but for their counts, which may then be added. */
static bool
are_alike (const NornValues *values, NornValue a, NornValue b)
{
  NornThrow one, other;

  if (norn_value_kind (values, a) != NORN_VALUE_THROW
      || norn_value_kind (values, b) != NORN_VALUE_THROW)
    return false;
  one = norn_dice_read_throw (values, a);
  other = norn_dice_read_throw (values, b);
  return one.keep == NORN_KEEP_ALL && other.keep == NORN_KEEP_ALL && one.sides == other.sides
         && one.explodes == other.explodes && one.success == other.success
         && one.target == other.target;
}

/* Larger factors first, so that a sum starts without a minus; then larger dice. */
static bool
comes_before (const NornValues *values, const NornValue *pair, const NornValue *other)
{
  int order = norn_value_compare (values, pair[0], other[0]);

  return (order != 0 ? order : norn_value_compare (values, pair[1], other[1])) > 0;
}

static void
add_term (NornValues *values, Sum *sum, NornValue factor, NornValue term)
{
  NornValue pair[2] = { factor, term };
  uint32_t at;

  for (at = 2; at < sum->count; at += 2)
    {
      if (sum->at[at + 1] == term && norn_value_kind (values, term) == NORN_VALUE_SHARED)
        pair[0] = calculate (values, NORN_OP_ADD, factor, sum->at[at]);
      else if (sum->at[at] == factor && are_alike (values, sum->at[at + 1], term))
        {
          NornThrow both = norn_dice_read_throw (values, term);

          both.count += norn_dice_read_throw (values, sum->at[at + 1]).count;
          pair[1] = norn_dice_throw (values, both);
        }
      else
        continue;
      sum->count -= 2;
      memmove (sum->at + at, sum->at + at + 2, (sum->count - at) * sizeof *sum->at);
      break;
    }
  if (pair[0] == ZERO || !norn_is_dice (values, pair[1]))
    return;
  if (!norn_array_append (values->allocator, sum, NULL, 2))
    {
      values->lacks_memory = true;
      return;
    }
  for (at = sum->count - 2; at > 2 && comes_before (values, pair, sum->at + at - 2); at -= 2)
    memcpy (sum->at + at, sum->at + at - 2, sizeof pair);
  memcpy (sum->at + at, pair, sizeof pair);
}

static void
add_to_sum (NornValues *values, Sum *sum, NornValue factor, NornValue value)
{
  if (sum->count == 0 && !norn_array_append (values->allocator, sum, ((NornValue[]){ 0, ZERO }), 2))
    values->lacks_memory = true;
  else if (norn_is_number (values, value))
    sum->at[1] = calculate (values, NORN_OP_ADD, sum->at[1],
                            calculate (values, NORN_OP_MULTIPLY, factor, value));
  else if (norn_value_kind (values, value) != NORN_VALUE_SUM)
    add_term (values, sum, factor, value);
  else
    {
      add_to_sum (values, sum, factor, norn_value_part (values, value, 0));
      for (uint32_t i = 1; i < norn_value_count_parts (values, value); i += 2)
        add_term (values, sum,
                  calculate (values, NORN_OP_MULTIPLY, factor, norn_value_part (values, value, i)),
                  norn_value_part (values, value, i + 1));
    }
}

static NornValue
finish_sum (NornValues *values, Sum *sum)
{
  NornValue value;

  if (sum->count <= 2)
    value = sum->count > 0 ? sum->at[1] : ZERO;
  else if (sum->count == 4 && sum->at[1] == ZERO && sum->at[2] == ONE)
    value = sum->at[3];
  else
    value = make (values, NORN_VALUE_SUM, sum->at, sum->count);
  values->work += sum->count;
  norn_array_free (values->allocator, sum);
  return value;
}

/* `a` + `factor` × `b` */
static NornValue
combine (NornValues *values, NornValue a, NornValue factor, NornValue b)
{
  Sum sum = { 0 };

  add_to_sum (values, &sum, ONE, a);
  add_to_sum (values, &sum, factor, b);
  return finish_sum (values, &sum);
}

NornValue
norn_dice_throw (NornValues *values, NornThrow dice)
{
  uint32_t words[8];

  if (dice.keep == NORN_KEEP_ALL || dice.kept >= dice.count)
    {
      dice.keep = NORN_KEEP_ALL;
      dice.kept = dice.count;
    }
  if (dice.kept <= 0)
    return ZERO;
  words[1] = norn_small (dice.sides);
  words[2] = norn_small (dice.count);
  words[3] = norn_small (dice.explodes);
  words[4] = norn_small (dice.keep);
  words[5] = norn_small (dice.kept);
  words[6] = norn_small (dice.success);
  words[7] = norn_small (dice.target);
  return make (values, NORN_VALUE_THROW, words, 8);
}

NornThrow
norn_dice_read_throw (const NornValues *values, NornValue value)
{
  return (NornThrow){
    norn_value_small_part (values, value, 0), norn_value_small_part (values, value, 1),
    norn_value_small_part (values, value, 2), norn_value_small_part (values, value, 3),
    norn_value_small_part (values, value, 4), norn_value_small_part (values, value, 5),
    norn_value_small_part (values, value, 6),
  };
}

NornValue
norn_dice_apply (NornValues *values, NornOp op, NornValue a, NornValue b)
{
  uint32_t words[] = { 0, norn_small (op), a, b };

  if (!norn_is_dice (values, a) && !norn_is_dice (values, b))
    return calculate (values, op, a, b);
  if (op == NORN_OP_ADD || op == NORN_OP_SUBTRACT)
    return combine (values, a, op == NORN_OP_ADD ? ONE : norn_small (-1), b);
  if (op == NORN_OP_NEGATE)
    return combine (values, ZERO, norn_small (-1), a);
  if (op == NORN_OP_MULTIPLY && !norn_is_dice (values, a))
    return combine (values, ZERO, a, b);
  if ((op == NORN_OP_MULTIPLY || op == NORN_OP_DIVIDE) && !norn_is_dice (values, b))
    return combine (values, ZERO, calculate (values, op, ONE, b), a);
  if (op == NORN_OP_MOD && b == ZERO)
    return norn_values_fail (values, NORN_FAULT_DIVISION);

  /* A difference is quicker to count than all pairs, and lets a shared roll cancel. */
  if (norn_op_compares (op))
    {
      words[2] = combine (values, a, norn_small (-1), b);
      words[3] = ZERO;
      if (!norn_is_dice (values, words[2]))
        return calculate (values, op, words[2], ZERO);
    }
  return make (values, NORN_VALUE_APPLY, words, 4);
}

NornValue
norn_dice_repeat (NornValues *values, NornValue value, int64_t times)
{
  NornValue sum = ZERO;

  for (; times > 0 && values->fault == NORN_FAULT_NONE; times /= 2)
    {
      if (times % 2 == 1)
        sum = combine (values, sum, ONE, value);
      if (times > 1)
        value = combine (values, value, ONE, value);
    }
  return sum;
}

NornValue
norn_dice_share (NornValues *values, uint32_t id, NornValue value)
{
  uint32_t words[] = { 0, norn_small ((int32_t) id), value };

  return norn_is_dice (values, value) ? make (values, NORN_VALUE_SHARED, words, 3) : value;
}

static Share *
find_share (Closing *closing, NornValue roll)
{
  for (uint32_t i = 0; i < closing->shares.count; i++)
    if (closing->shares.at[i].roll == roll)
      return &closing->shares.at[i];
  return NULL;
}

static void
count_uses (NornValues *values, Closing *closing, NornValue value)
{
  if (!is_open (values, value))
    return;
  if (norn_value_kind (values, value) == NORN_VALUE_SHARED)
    {
      Share *known = find_share (closing, value);

      if (known != NULL)
        {
          known->uses++;
          return;
        }
      if (!norn_array_push (values->allocator, &closing->shares, ((Share){ value, 1, NORN_NONE })))
        values->lacks_memory = true;
    }
  for (uint32_t i = 0; i < norn_value_count_parts (values, value); i++)
    count_uses (values, closing, norn_value_part (values, value, i));
}

/* A roll that is used once needs no sharing. The others are numbered from 0, inner ones first. */
static NornValue
renumber (NornValues *values, Closing *closing, NornValue value)
{
  Sum sum = { 0 };

  if (!is_open (values, value))
    return value;
  if (norn_value_kind (values, value) == NORN_VALUE_SHARED)
    {
      NornValue inner = renumber (values, closing, norn_value_part (values, value, 1));
      Share *share = find_share (closing, value);

      if (share == NULL || share->uses == 1)
        return inner;
      if (share->id == NORN_NONE)
        share->id = closing->next_id++;
      return norn_dice_share (values, share->id, inner);
    }
  if (norn_value_kind (values, value) == NORN_VALUE_APPLY)
    {
      NornValue first = renumber (values, closing, norn_value_part (values, value, 1));

      return norn_dice_apply (values, norn_value_small_part (values, value, 0), first,
                              renumber (values, closing, norn_value_part (values, value, 2)));
    }
  add_to_sum (values, &sum, ONE, norn_value_part (values, value, 0));
  for (uint32_t i = 1; i < norn_value_count_parts (values, value); i += 2)
    add_to_sum (values, &sum, norn_value_part (values, value, i),
                renumber (values, closing, norn_value_part (values, value, i + 1)));
  return finish_sum (values, &sum);
}

NornValue
norn_dice_close (NornValues *values, NornValue value)
{
  Closing closing = { 0 };
  uint32_t words[2] = { 0 };

  count_uses (values, &closing, value);
  words[1] = renumber (values, &closing, value);
  norn_array_free (values->allocator, &closing.shares);
  if (closing.next_id > NORN_MAX_SHARED)
    return norn_values_fail (values, NORN_FAULT_MANY_OUTCOMES);
  return is_open (values, words[1]) ? make (values, NORN_VALUE_SCOPE, words, 2) : words[1];
}

static bool
is_within (NornValue value, int32_t least, int32_t most)
{
  return norn_is_small (value) && norn_small_number (value) >= least
         && norn_small_number (value) <= most;
}

/* In the order of NornThrow. */
static bool
is_throw (const NornValue parts[7])
{
  int32_t count = norn_small_number (parts[1]);

  return is_within (parts[0], 0, NORN_MAX_SIDES) && is_within (parts[1], 1, NORN_MAX_DICE)
         && is_within (parts[2], 0, parts[0] != ZERO)
         && (parts[3] == norn_small (NORN_KEEP_ALL)
                 ? parts[4] == parts[1]
                 : is_within (parts[3], NORN_KEEP_HIGHEST, NORN_KEEP_LOWEST)
                       && is_within (parts[4], 1, count - 1))
         && (parts[5] == norn_small (NORN_OP_ADD)
             || is_within (parts[5], NORN_OP_EQUAL, NORN_OP_AT_LEAST))
         && norn_is_small (parts[6]);
}

static bool
is_sum (const NornValues *values, const NornValue *parts, uint32_t count)
{
  bool is_sound = count >= 3 && count % 2 == 1 && norn_is_number (values, parts[0]);

  for (uint32_t i = 1; i < count && is_sound; i += 2)
    is_sound = norn_is_number (values, parts[i]) && parts[i] != ZERO
               && norn_is_dice (values, parts[i + 1])
               && norn_value_kind (values, parts[i + 1]) != NORN_VALUE_SUM;
  return is_sound;
}

static bool
is_application (const NornValues *values, const NornValue parts[3])
{
  return is_within (parts[0], NORN_OP_MULTIPLY, NORN_OP_AT_LEAST) && !norn_is_name (parts[1])
         && !norn_is_name (parts[2])
         && (norn_is_dice (values, parts[1]) || norn_is_dice (values, parts[2]));
}

NornValue
norn_dice_restore (NornValues *values, NornValueKind kind, uint32_t *words, uint32_t length)
{
  bool is_sound = kind == NORN_VALUE_THROW ? length == 8 && is_throw (words + 1)
                  : kind == NORN_VALUE_SUM ? is_sum (values, words + 1, length - 1)
                                           : length == 4 && is_application (values, words + 1);

  return is_sound ? make (values, kind, words, length) : ZERO;
}

static int
compare_faces (void *data, const void *a, const void *b)
{
  return (*(const int64_t *) a > *(const int64_t *) b)
         - (*(const int64_t *) a < *(const int64_t *) b);
}

static int64_t
roll_die (const NornThrow *dice, NornStream *stream)
{
  int64_t total = 0, face;
  int explosions = 0;

  if (dice->sides == 0)
    return (int64_t) norn_stream_pick (stream, 3) - 1;
  do
    total += face = (int64_t) norn_stream_pick (stream, (uint32_t) dice->sides) + 1;
  while (dice->explodes && face == dice->sides && explosions++ < NORN_MAX_EXPLOSIONS);
  return total;
}

static NornValue
roll_throw (NornValues *values, NornThrow dice, NornStream *stream)
{
  NORN_ARRAY (int64_t) faces = { 0 };
  int32_t first = dice.keep == NORN_KEEP_HIGHEST ? dice.count - dice.kept : 0;
  int64_t total = 0;
  bool ok = norn_array_append (values->allocator, &faces, NULL, (size_t) dice.count);

  for (uint32_t i = 0; i < faces.count; i++)
    faces.at[i] = roll_die (&dice, stream);
  ok = ok && norn_array_sort (values->allocator, &faces, compare_faces, NULL);
  for (int32_t i = first; ok && i < first + dice.kept; i++)
    total += norn_throw_score (&dice, faces.at[i]);
  values->lacks_memory |= !ok;
  norn_array_free (values->allocator, &faces);
  return norn_values_add_number (values, norn_whole (total));
}

/* `shared` has the results of the scope's shared rolls so far, and 0 for the others. */
static NornValue
roll (NornValues *values, NornValue value, NornStream *stream, NornValue *shared)
{
  NornValue result;

  switch (norn_value_kind (values, value))
    {
    case NORN_VALUE_THROW:
      return roll_throw (values, norn_dice_read_throw (values, value), stream);
    case NORN_VALUE_SUM:
      result = norn_value_part (values, value, 0);
      for (uint32_t i = 1; i < norn_value_count_parts (values, value); i += 2)
        {
          NornValue term = roll (values, norn_value_part (values, value, i + 1), stream, shared);

          result = calculate (
              values, NORN_OP_ADD, result,
              calculate (values, NORN_OP_MULTIPLY, norn_value_part (values, value, i), term));
        }
      return result;
    case NORN_VALUE_APPLY:
      result = roll (values, norn_value_part (values, value, 1), stream, shared);
      return calculate (values, norn_value_small_part (values, value, 0), result,
                        roll (values, norn_value_part (values, value, 2), stream, shared));
    case NORN_VALUE_SHARED:
      {
        NornValue *known = &shared[norn_value_small_part (values, value, 0)];

        if (*known == 0)
          *known = roll (values, norn_value_part (values, value, 1), stream, shared);
        return *known;
      }
    case NORN_VALUE_SCOPE:
      return norn_dice_roll (values, norn_value_part (values, value, 0), stream);
    default:
      return value;
    }
}

NornValue
norn_dice_roll (NornValues *values, NornValue value, NornStream *stream)
{
  NornValue shared[NORN_MAX_SHARED] = { 0 };

  return roll (values, value, stream, shared);
}
