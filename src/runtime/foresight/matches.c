/* Matches the joins of a survey, one literal at a time. A match that comes to an atom demands it,
 * and waits there for good, so that it goes on with each answer whenever that comes. */
#include "runtime/foresight/survey.h"

/* A member as large as this might make its sum overflow. */
#define HUGE_MEMBER ((int64_t) 1 << 40)
/* What moves are taken to add to a table. */
#define FEW_ROWS 16
#define PRICE_OF_UNLINKED 8

/* A match is these words; then for each literal its node or demand, or NORN_NONE until it is done;
 * and then the values of its crisp slots. */
enum
{
  JOIN,
  FLAGS,
  ATOM, /* the literal at which it waits */
  LITERALS,
};

enum
{
  STIRRED = 1,
  FAULTY = 2,
};

static const NornJoin *
join_of (const NornSurvey *self, const uint32_t *match)
{
  return &self->scope.draft.joins.at[match[JOIN]];
}

static uint32_t
size_of (const NornSurvey *self, uint32_t join)
{
  return LITERALS + norn_range_length (self->scope.draft.joins.at[join].literals)
         + norn_range_length (self->scope.joins.at[join].slots);
}

static NornValue *
values_of (const NornSurvey *self, uint32_t *match)
{
  return match + LITERALS + norn_range_length (join_of (self, match)->literals);
}

/* NULL for a slot that is vague or constant. */
static NornValue *
find_slot (const NornSurvey *self, uint32_t *match, uint32_t slot)
{
  NornRange slots = self->scope.joins.at[match[JOIN]].slots;

  for (uint32_t i = slots.start; i < slots.end; i++)
    if (self->scope.slots.at[i] == slot)
      return values_of (self, match) + (i - slots.start);
  return NULL;
}

static NornValue
read_slot (const NornSurvey *self, uint32_t *match, uint32_t slot)
{
  const NornValue *value;

  if (norn_scope_is_constant (&self->scope, slot))
    return self->scope.draft.slots.at[slot];
  value = find_slot (self, match, slot);
  return value != NULL ? *value : NORN_UNBOUND;
}

/* Only the first 64, since no other is crisp. */
static void
read_operands (const NornSurvey *self, uint32_t *match, NornRange operands, NornValue out_row[64])
{
  for (uint32_t i = 0; i < norn_min (norn_range_length (operands), 64); i++)
    out_row[i] = read_slot (self, match, self->scope.draft.operands.at[operands.start + i]);
}

static bool
unify_slot (const NornSurvey *self, uint32_t *match, uint32_t slot, NornValue wanted)
{
  NornValue *value = find_slot (self, match, slot);

  if (value == NULL)
    return !norn_scope_is_constant (&self->scope, slot)
           || self->scope.draft.slots.at[slot] == wanted;
  if (*value == NORN_UNBOUND)
    *value = wanted;
  return *value == wanted;
}

/* The ready matches are a stack, each under its size. This one is not on it yet. */
static uint32_t *
make_room (NornSurvey *self, uint32_t join)
{
  return norn_net_need (
             &self->scope.draft,
             norn_array_reserve (&self->effort->allocator, &self->ready, size_of (self, join) + 1))
             ? self->ready.at + self->ready.count
             : NULL;
}

static void
push_if_it_fits (NornSurvey *self, uint32_t *match, NornRange operands, const NornValue *row)
{
  uint32_t size = size_of (self, match[JOIN]);

  self->effort->spent += 3;
  for (uint32_t i = 0; i < norn_min (norn_range_length (operands), 64); i++)
    if (row[i] != NORN_UNBOUND
        && !unify_slot (self, match, self->scope.draft.operands.at[operands.start + i], row[i]))
      return;
  match[size] = size;
  self->ready.count += size + 1;
}

static void
begin_match (NornSurvey *self, uint32_t join, uint32_t flags, NornRange operands,
             const NornValue *row)
{
  NornRange literals = self->scope.draft.joins.at[join].literals;
  uint32_t *match = make_room (self, join);

  if (match == NULL)
    return;
  match[JOIN] = join;
  match[FLAGS] = flags;
  for (uint32_t i = literals.start; i < literals.end; i++)
    match[LITERALS + i - literals.start] =
        self->scope.literals.at[i].is_vague
                && self->scope.draft.literals.at[i].kind != NORN_LITERAL_ATOM
            ? 0
            : NORN_NONE;
  for (uint32_t i = 0; i < norn_range_length (self->scope.joins.at[join].slots); i++)
    values_of (self, match)[i] = NORN_UNBOUND;
  push_if_it_fits (self, match, operands, row);
}

void
norn_survey_ask_joins (NornSurvey *survey, uint32_t table, const NornValue *pattern)
{
  const NornScope *scope = &survey->scope;

  for (uint32_t link = scope->tables.at[table].first_writer; link > 0;
       link = scope->joins.at[link - 1].next_writer)
    begin_match (survey, link - 1, 0, scope->draft.joins.at[link - 1].operands, pattern);
}

void
norn_survey_stir (NornSurvey *survey, uint32_t node)
{
  const NornScope *scope = &survey->scope;
  const uint32_t *key = norn_survey_node_key (survey, node);

  if (survey->nodes.at[node].is_stirred)
    return;
  survey->nodes.at[node].is_stirred = true;
  for (uint32_t link = scope->tables.at[key[0]].first_reader; link > 0;
       link = scope->literals.at[link - 1].next_reader)
    if (scope->joins.at[scope->literals.at[link - 1].join].leads_to_fault)
      begin_match (survey, scope->literals.at[link - 1].join, STIRRED,
                   scope->draft.literals.at[link - 1].operands, key + 1);
}

static void
answer (NornSurvey *self, const uint32_t *waiter, uint32_t node)
{
  uint32_t *match = make_room (self, waiter[JOIN]);
  const NornLiteral *atom =
      &self->scope.draft.literals.at[join_of (self, waiter)->literals.start + waiter[ATOM]];

  if (match == NULL)
    return;
  memcpy (match, waiter, size_of (self, waiter[JOIN]) * sizeof *match);
  match[LITERALS + match[ATOM]] = node;
  push_if_it_fits (self, match, atom->operands, norn_survey_node_key (self, node) + 1);
}

void
norn_survey_answer (NornSurvey *survey, uint32_t waiter, uint32_t node)
{
  answer (survey, survey->waiting.at + waiter, node);
}

/* ---- Choosing the next literal ---- */

/* Whether all its rows come at once, and stay. */
static bool
is_fixed (const NornScopeTable *table)
{
  return table->source != NORN_SOURCE_NONE && table->source != NORN_SOURCE_STATED
         && table->quest_relation == NORN_NONE;
}

/* A known column is taken to leave about the square root. Nothing is taken from the world's
 * indexes, since those depend on its past. */
static uint64_t
price_atom (const NornSurvey *self, uint32_t *match, const NornLiteral *atom)
{
  const NornScopeTable *table = &self->scope.tables.at[atom->table];
  uint64_t rows = (uint64_t) table->size + (is_fixed (table) ? 1 : FEW_ROWS);
  bool is_linked = false, is_open = false;

  for (uint32_t i = 0; i < norn_range_length (atom->operands); i++)
    {
      uint32_t slot = self->scope.draft.operands.at[atom->operands.start + i];

      if (!norn_columns_have (table->crisp, i))
        continue;
      if (read_slot (self, match, slot) == NORN_UNBOUND)
        {
          is_open = true;
          continue;
        }
      is_linked |= !norn_scope_is_constant (&self->scope, slot);
      for (uint64_t rest = rows; rest > 3; rest /= 4)
        rows /= 2;
    }
  if (atom->time != 0
      && read_slot (self, match, self->scope.draft.operands.at[atom->operands.start])
             == NORN_UNBOUND)
    rows += (uint64_t) NORN_COST_OF_ALL_TIMES;
  if (!is_open)
    return is_fixed (table) ? 1 : 2;
  return 4 + rows * (is_linked ? 1 : PRICE_OF_UNLINKED);
}

/* UINT64_MAX if it is not ready. A negation that cannot fail here comes last. */
static uint64_t
price (const NornSurvey *self, uint32_t *match, uint32_t index)
{
  const NornLiteral *literal = &self->scope.draft.literals.at[index];
  const NornScopeLiteral *about = &self->scope.literals.at[index];

  if (norn_literal_is_match (literal))
    return price_atom (self, match, literal);
  for (uint32_t i = about->needs.start; i < about->needs.end; i++)
    if (read_slot (self, match, self->scope.slots.at[i]) == NORN_UNBOUND)
      return UINT64_MAX;
  if (literal->kind != NORN_LITERAL_ATOM)
    return 0;
  return is_fixed (&self->scope.tables.at[literal->table]) && !about->is_vague ? 1 : UINT64_MAX - 1;
}

/* NORN_NONE if all are done. */
static uint32_t
choose_literal (const NornSurvey *self, uint32_t *match)
{
  NornRange literals = join_of (self, match)->literals;
  uint64_t least = UINT64_MAX;
  uint32_t best = NORN_NONE;

  for (uint32_t i = 0; i < norn_range_length (literals) && least > 0; i++)
    {
      uint64_t cost =
          match[LITERALS + i] == NORN_NONE ? price (self, match, literals.start + i) : UINT64_MAX;

      if (cost < least)
        {
          least = cost;
          best = i;
        }
    }
  return best;
}

/* ---- Literals ---- */

static bool
check_part (NornSurvey *self, uint32_t *match, uint32_t index)
{
  NornNet *net = &self->scope.draft;
  const NornScopeLiteral *about = &self->scope.literals.at[index];
  NornDefining defining = { net, join_of (self, match), &net->literals.at[index] };
  NornFrame frame = { net->values, net->syntax, net->slots.at + defining.join->frame,
                      norn_join_find_definition, &defining };
  NornValue *given = about->binds != NORN_NONE ? find_slot (self, match, about->binds) : NULL;
  NornValue result;

  for (uint32_t i = about->needs.start; i < about->needs.end; i++)
    net->slots.at[self->scope.slots.at[i]] = read_slot (self, match, self->scope.slots.at[i]);
  result = norn_evaluate_part (&frame, &defining.literal->part, given != NULL);
  match[FLAGS] |= norn_is_fault (result) ? FAULTY : 0;
  if (given != NULL && *given == NORN_UNBOUND)
    *given = net->slots.at[about->binds];
  return norn_is_fault (result)
         || (result != NORN_FALSE && (given == NULL || *given == net->slots.at[about->binds]));
}

static void
await_atom (NornSurvey *self, uint32_t *match, uint32_t demand, bool has_all_answers)
{
  uint32_t waiter = self->waiting.count;

  if (!has_all_answers
      && norn_net_need (&self->scope.draft,
                        norn_array_append (&self->effort->allocator, &self->waiting, match,
                                           size_of (self, match[JOIN]))))
    norn_survey_link (self, &self->demands.at[demand].first_waiter, waiter);
  for (uint32_t link = self->demands.at[demand].first_answer; link > 0;
       link = self->links.at[link - 1].next)
    answer (self, match, self->links.at[link - 1].item);
}

/* Whether the match in hand goes on. */
static bool
take_literal (NornSurvey *self, uint32_t *match, uint32_t next)
{
  uint32_t index = join_of (self, match)->literals.start + next, demand;
  const NornLiteral *literal = &self->scope.draft.literals.at[index];
  bool has_all_answers = is_fixed (&self->scope.tables.at[literal->table]);
  NornValue row[64] = { 0 };

  match[LITERALS + next] = 0;
  if (literal->kind == NORN_LITERAL_PART)
    return check_part (self, match, index);
  read_operands (self, match, literal->operands, row);
  if (literal->kind == NORN_LITERAL_PRESENT)
    return unify_slot (self, match, literal->slot, norn_small (row[0] != NORN_ABSENT));
  demand = norn_survey_demand (self, literal->table, row);
  if (demand == NORN_NONE)
    return false;
  match[LITERALS + next] = demand;
  if (literal->is_negated)
    return !has_all_answers || self->scope.literals.at[index].is_vague
           || self->demands.at[demand].first_answer == 0;
  match[ATOM] = next;
  await_atom (self, match, demand, has_all_answers);
  return false;
}

/* ---- Whole matches ---- */

static uint32_t
count_aggregates (const NornSurvey *self, const uint32_t *match)
{
  return self->scope.draft.tables.at[join_of (self, match)->head].aggregates;
}

/* What it gives one of its rule's aggregates. */
static NornValue
read_member (const NornSurvey *self, uint32_t *match, uint32_t aggregate)
{
  const NornJoin *join = join_of (self, match);
  const NornTable *groups = &self->scope.draft.tables.at[join->head];
  uint32_t operand = join->operands.start + groups->rows.width + aggregate;

  return groups[NORN_GROUPS_TALLIES + aggregate].op != NORN_OP_COUNT
             ? read_slot (self, match, self->scope.draft.operands.at[operand])
             : norn_small (1);
}

static bool
has_doubtful_member (const NornSurvey *self, uint32_t *match)
{
  for (uint32_t i = 0; i < count_aggregates (self, match); i++)
    {
      NornValue member = read_member (self, match, i);
      NornNumber number;

      if (!norn_is_number (&self->scope.values, member))
        return true;
      number = norn_value_number (&self->scope.values, member);
      if (number.numerator / number.denominator / HUGE_MEMBER != 0)
        return true;
    }
  return false;
}

static void
add_instance (NornSurvey *self, uint32_t *match, uint32_t node)
{
  const NornAllocator *allocator = &self->effort->allocator;
  uint32_t literals = norn_range_length (join_of (self, match)->literals);
  uint32_t known = self->instance_keys.count, key = NORN_NONE, start = self->terms.count;
  NornIndices *words = &self->scratch;

  words->count = 0;
  if (norn_array_append (allocator, words, ((uint32_t[]){ match[JOIN], node }), 2)
      && norn_array_append (allocator, words, values_of (self, match),
                            self->scope.joins.at[match[JOIN]].n_matched))
    key = norn_pool_add (allocator, &self->instance_keys, words->at, words->count);
  if (norn_net_need (&self->scope.draft, key != NORN_NONE) && self->instance_keys.count > known
      && norn_net_need (&self->scope.draft,
                        norn_array_append (allocator, &self->terms, match + LITERALS, literals)))
    norn_survey_add_instance (self, node,
                              (NornInstance){ match[JOIN],
                                              key,
                                              0,
                                              { start, self->terms.count },
                                              count_aggregates (self, match) > 0
                                                  ? read_member (self, match, 0)
                                                  : NORN_UNBOUND });
}

/* All faulty matches give one node, of the table of faults. A hazard must be known in full. */
static void
conclude (NornSurvey *self, uint32_t *match)
{
  const NornScopeJoin *about = &self->scope.joins.at[match[JOIN]];
  bool is_faulty = match[FLAGS] & FAULTY;
  bool is_hazard = is_faulty || about->is_risky || has_doubtful_member (self, match);
  uint32_t table = is_faulty ? NORN_FAULTS_TABLE : about->head, node;
  NornValue row[64] = { 0 };

  if (!is_faulty)
    read_operands (self, match, join_of (self, match)->operands, row);
  node = norn_survey_add_node (self, table, row);
  if (node == NORN_NONE)
    return;
  add_instance (self, match, node);
  self->nodes.at[node].is_hazard |= is_hazard;
  self->nodes.at[node].is_in_knot |= about->is_in_knot;
  if (is_hazard || about->is_in_knot)
    norn_survey_demand (self, table, row);
  if (match[FLAGS] & STIRRED)
    norn_survey_stir (self, node);
}

void
norn_survey_advance (NornSurvey *survey)
{
  NornIndices *ready = &survey->ready, *hand = &survey->hand;
  uint32_t size = ready->at[ready->count - 1], next;

  ready->count -= size + 1;
  hand->count = 0;
  if (!norn_net_need (&survey->scope.draft, norn_array_append (&survey->effort->allocator, hand,
                                                               ready->at + ready->count, size)))
    return;
  do
    {
      survey->effort->spent += size;
      next = choose_literal (survey, hand->at);
    }
  while (next != NORN_NONE && take_literal (survey, hand->at, next));
  if (next == NORN_NONE)
    conclude (survey, hand->at);
}
