#include "runtime/rules/growth.h"

#define MIN_ROUNDS 8
#define MAX_SELF_FED_WORK 20000000
/* Any other unbounded join may yet come to an end, as sums along ways that have no loop do. It is
 * given up only if most of its work is wasted, on ever more numbers for the same other fields. */
#define MAX_WORK 60000000
#define WORK_PER_ROW 100
#define MAX_NUMBERS_PER_KEY 500

static bool
is_polynomial (const NornSyntax *syntax, uint32_t node)
{
  norn_for_children (child, syntax, node)
    if (syntax->nodes.at[node].kind != NORN_NODE_CHAIN
        || syntax->nodes.at[child].joint == NORN_OP_DIVIDE || !is_polynomial (syntax, child))
      return false;
  return true;
}

static uint32_t
count_uses (const NornNet *net, const NornJoin *join, uint32_t slot)
{
  uint32_t uses = 0;

  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    for (uint32_t j = net->literals.at[i].operands.start; j < net->literals.at[i].operands.end; j++)
      uses += net->operands.at[j] == slot;
  return uses;
}

/* As `x != y` and `x > 0` do not. */
static bool
may_limit (const NornSyntax *syntax, const NornPart *part)
{
  const NornNode *test = &syntax->nodes.at[part->node], *left, *right;

  if (part->kind == NORN_PART_BIND)
    return !is_polynomial (syntax, part->expression);
  if (part->kind != NORN_PART_TEST || part->is_negated || !norn_op_compares (test->op))
    return true;
  left = &syntax->nodes.at[test->first];
  right = &syntax->nodes.at[left->next];
  if (test->op <= NORN_OP_UNEQUAL)
    return test->op == NORN_OP_EQUAL;
  if (test->op <= NORN_OP_AT_MOST)
    right = left;
  return right->kind != NORN_NODE_VALUE || !norn_is_small (right->value)
         || norn_small_number (right->value) < 0 || norn_small_number (right->value) > 1;
}

static bool
matches_anything (const NornNet *net, const NornJoin *join, const NornLiteral *atom)
{
  for (uint32_t i = atom->operands.start; i < atom->operands.end; i++)
    if (net->marks.at[net->operands.at[i]] == NORN_NONE
        || count_uses (net, join, net->operands.at[i]) > 1)
      return false;
  return true;
}

void
norn_judge_growth (const NornNet *net, NornJoin *join)
{
  bool reads_head = false, is_free = true;

  join->computes = false;
  join->is_unbounded = true;
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    {
      const NornLiteral *literal = &net->literals.at[i];
      bool is_part = literal->kind == NORN_LITERAL_PART;
      bool binds = is_part && literal->part.kind == NORN_PART_BIND;
      bool is_of_head = literal->kind == NORN_LITERAL_ATOM && literal->table == join->head;

      join->computes |= binds && net->syntax->nodes.at[literal->part.expression].first != NORN_NONE;
      join->is_unbounded &=
          !literal->is_negated && !(is_part && may_limit (net->syntax, &literal->part));
      reads_head |= is_of_head;
      is_free &= is_of_head ? matches_anything (net, join, literal)
                            : binds || literal->kind == NORN_LITERAL_ATOM;
    }
  join->feeds_itself = join->is_unbounded && reads_head && is_free;
}

static bool
is_computed (const NornNet *net, const NornJoin *join, uint32_t slot)
{
  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    if (net->literals.at[i].kind == NORN_LITERAL_PART
        && net->literals.at[i].part.kind == NORN_PART_BIND
        && join->frame + net->literals.at[i].part.slot == slot)
      return true;
  return false;
}

/* How many of the head's rows differ in the fields that the join does not compute. */
static uint32_t
count_keys (NornNet *net, const NornJoin *join)
{
  const NornTable *head = &net->tables.at[join->head];
  NornRows keys = norn_rows_new (head->rows.width, 0);
  NornIndices key = { 0 };
  uint32_t count;

  norn_net_need (net, norn_array_append (net->values->allocator, &key, NULL, head->rows.width));
  for (uint32_t row = 0; row < head->rows.words.count && !net->values->lacks_memory; row++)
    {
      for (uint32_t i = 0; i < key.count; i++)
        key.at[i] = is_computed (net, join, net->operands.at[join->operands.start + i])
                        ? 0
                        : norn_rows_at (&head->rows, row)[i];
      norn_net_need (net, norn_rows_add (net->values->allocator, &keys, key.at) != NORN_NONE);
    }
  count = keys.count;
  norn_rows_free (net->values->allocator, &keys);
  norn_array_free (net->values->allocator, &key);
  return count;
}

bool
norn_grows_without_end (NornNet *net, NornTrigger *trigger)
{
  const NornJoin *join = &net->joins.at[trigger->join];
  uint64_t rows = net->tables.at[join->head].rows.count;

  if (!join->is_unbounded || trigger->rounds <= MIN_ROUNDS)
    return false;
  if (join->feeds_itself)
    return trigger->work > MAX_SELF_FED_WORK;
  if (trigger->work <= MAX_WORK + WORK_PER_ROW * rows || trigger->work / 2 < trigger->work_at_check)
    return false;
  trigger->work_at_check = trigger->work;
  return rows > (uint64_t) MAX_NUMBERS_PER_KEY * count_keys (net, join);
}
