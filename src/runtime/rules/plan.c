/* Chooses a join's order. Checks come as soon as they can. The next loop is always the one that is
 * likely to give the fewest rows, going by a sample of its table. With nothing to start from, each
 * start is tried, and the cheapest taken. The order never changes what a join finds. */
#include "runtime/rules/plan.h"

#include "runtime/rules/sample.h"

#define MAX_STARTS 8
/* Over smaller tables, pricing each start would cost more than it saves. */
#define MIN_PRICED_ROWS 128
/* Beside one turn of a loop. */
#define COST_TO_INDEX 5
#define COST_TO_ENTER 2
/* Any other start must be this much cheaper, since it takes further indexes. */
#define BIAS_TO_BATCH 3
#define WORK_TO_ORDER 30 /* a literal */
#define INDEX_TURNS 4096

typedef struct
{
  uint32_t literal;
  uint64_t columns;
  double rows;
} Estimate;

typedef struct
{
  NornNet *net;
  const NornJoin *join;
  uint32_t trigger, bulk;
  NornJoinPlan *plan; /* NULL while an order is only being priced */
  NORN_ARRAY (bool) is_done;
  NORN_ARRAY (Estimate) estimates;
  double matches, cost;
  NornSlots bound, defined; /* of the statement's own slots; the latter by bindings still to come */
} Planner;

static const NornLiteral *
literal_at (const Planner *self, uint32_t index)
{
  return &self->net->literals.at[self->join->literals.start + index];
}

static uint32_t
operand_at (const Planner *self, const NornLiteral *literal, uint32_t column)
{
  return self->net->operands.at[literal->operands.start + column];
}

static bool
is_bound (const Planner *self, uint32_t slot)
{
  return self->net->marks.at[slot] >= self->net->last_mark;
}

static void
bind (Planner *self, uint32_t slot)
{
  if (!is_bound (self, slot))
    self->net->marks.at[slot] = self->net->last_mark;
  if (slot - self->join->frame < NORN_MAX_SLOTS)
    norn_slots_add (&self->bound, slot - self->join->frame);
}

static bool
are_bound (const Planner *self, const NornLiteral *literal)
{
  for (uint32_t i = 0; i < norn_range_length (literal->operands); i++)
    if (!is_bound (self, operand_at (self, literal, i)))
      return false;
  return true;
}

static uint64_t
find_key (const Planner *self, const NornLiteral *literal)
{
  uint64_t columns = 0;

  for (uint32_t i = 0; i < norn_min (norn_range_length (literal->operands), 64); i++)
    columns |= (uint64_t) is_bound (self, operand_at (self, literal, i)) << i;
  return columns;
}

static double
estimate_all (Planner *self, uint32_t index)
{
  const NornLiteral *literal = literal_at (self, index);
  Estimate fresh = { index, find_key (self, literal),
                     self->net->tables.at[literal->table].holding };

  if (fresh.columns == 0)
    return fresh.rows;
  for (uint32_t i = self->estimates.count; i-- > 0;)
    if (self->estimates.at[i].literal == index && self->estimates.at[i].columns == fresh.columns)
      return self->estimates.at[i].rows;
  fresh.rows = norn_sample_bucket (self->net, literal, fresh.columns);
  norn_net_push (self->net, &self->estimates, fresh);
  return fresh.rows;
}

static double
estimate (Planner *self, uint32_t index)
{
  uint32_t holding = self->net->tables.at[literal_at (self, index)->table].holding;

  return estimate_all (self, index) * (index == self->trigger ? (double) self->bulk / holding : 1);
}

/* A join that reads the batch's table twice sees the change on one side of the trigger only. */
static NornStage
begin_stage (const Planner *self, NornStageKind kind, uint32_t index)
{
  const NornLiteral *literal = literal_at (self, index);
  const NornTable *tables = self->net->tables.at;
  NornStage stage = { kind, literal->is_negated && kind == NORN_STAGE_LOOKUP, .literal = literal };

  if (literal->kind != NORN_LITERAL_ATOM)
    return stage;
  stage.is_of_batch = index == self->trigger;
  if (self->trigger != NORN_NONE && index != self->trigger
      && literal->table == literal_at (self, self->trigger)->table)
    stage.hides_batch = index > self->trigger ? 1 : -1;
  if (tables[literal->table].stratum == tables[self->join->head].stratum)
    stage.stamp = tables[literal->table].stamp;
  return stage;
}

static void
add_stage (Planner *self, const NornStage *stage)
{
  if (self->plan != NULL)
    norn_net_push (self->net, &self->plan->stages, *stage);
}

static NornRange
add_key (Planner *self, const NornLiteral *literal, uint64_t columns, bool is_whole)
{
  NornRange key = { self->plan->keys.count };

  for (uint32_t i = 0; i < norn_range_length (literal->operands); i++)
    if (is_whole || norn_columns_have (columns, i))
      norn_net_push (self->net, &self->plan->keys, operand_at (self, literal, i));
  key.end = self->plan->keys.count;
  return key;
}

/* The columns outside the key: those that bind a slot, or else the others. */
static NornRange
add_moves (Planner *self, const NornLiteral *literal, const NornIndex *index, bool takes)
{
  NornRange moves = { self->plan->moves.count };

  for (uint32_t i = 0; i < norn_range_length (literal->operands); i++)
    {
      NornTransfer move = { index != NULL ? norn_index_offset (index, i) : i,
                            operand_at (self, literal, i) };
      bool is_new = !is_bound (self, move.slot);

      for (uint32_t earlier = 0; earlier < i; earlier++)
        is_new &= operand_at (self, literal, earlier) != move.slot;
      if (is_new == takes && (index == NULL || !norn_columns_have (index->columns, i)))
        norn_net_push (self->net, &self->plan->moves, move);
    }
  moves.end = self->plan->moves.count;
  return moves;
}

static void
add_loop (Planner *self, NornStageKind kind, uint32_t at)
{
  NornStage stage = begin_stage (self, kind, at);
  const NornLiteral *literal = stage.literal;
  NornTable *table = &self->net->tables.at[literal->table];
  const NornIndex *index = NULL;

  if (self->plan != NULL && kind == NORN_STAGE_BUCKET)
    {
      stage.index = norn_table_want_index (self->net->values, table, find_key (self, literal));
      index = stage.index != NORN_NONE ? &table->indexes.at[stage.index] : NULL;
      stage.key = add_key (self, literal, find_key (self, literal), false);
      if (index != NULL && stage.stamp != 0)
        stage.stamp = index->entry_size - 1;
    }
  if (self->plan != NULL)
    {
      stage.takes = add_moves (self, literal, index, true);
      stage.compares = add_moves (self, literal, index, false);
    }
  add_stage (self, &stage);
  for (uint32_t i = 0; i < norn_range_length (literal->operands); i++)
    bind (self, operand_at (self, literal, i));
  self->is_done.at[at] = true;
}

/* A variable that is defined by dice is read through its definition, so it has to wait for that. */
static bool
is_ready (const Planner *self, const NornLiteral *literal)
{
  NornSlots needs, waiting = self->defined;

  if (literal->kind != NORN_LITERAL_PART)
    return are_bound (self, literal);
  needs = norn_part_find_needs (self->net->syntax, &literal->part);
  norn_slots_keep (&waiting, &needs);
  return norn_slots_cover (&self->bound, &needs) && norn_slots_cover (&(NornSlots){ 0 }, &waiting);
}

static void
add_check (Planner *self, uint32_t index)
{
  static const NornStageKind kinds[] = { NORN_STAGE_LOOKUP, NORN_STAGE_PART, NORN_STAGE_PRESENT,
                                         NORN_STAGE_PLACE };
  NornStage stage = begin_stage (self, kinds[literal_at (self, index)->kind], index);
  const NornLiteral *literal = stage.literal;
  uint32_t slot = literal->slot;

  if (literal->kind == NORN_LITERAL_ATOM)
    {
      if (self->plan != NULL)
        stage.key = add_key (self, literal, 0, true);
      self->cost += self->matches;
    }
  else if (literal->kind != NORN_LITERAL_PART || literal->part.kind == NORN_PART_BIND)
    {
      if (literal->kind == NORN_LITERAL_PART)
        {
          slot = self->join->frame + literal->part.slot;
          norn_slots_remove (&self->defined, literal->part.slot);
        }
      stage.binds = !is_bound (self, slot);
      bind (self, slot);
    }
  self->matches *= stage.binds ? 1 : 0.5;
  add_stage (self, &stage);
  self->is_done.at[index] = true;
}

/* The cheapest first: comparisons, then rows that must be there, then rows that must not. */
static uint32_t
find_check (const Planner *self, bool takes_outputs)
{
  uint32_t best = NORN_NONE, best_price = NORN_NONE;

  for (uint32_t i = 0; i < self->is_done.count && best_price > 0; i++)
    {
      const NornLiteral *literal = literal_at (self, i);
      uint32_t price =
          literal->is_output ? 3 : (literal->kind == NORN_LITERAL_ATOM) + literal->is_negated;

      if (!self->is_done.at[i] && price < best_price && (takes_outputs || !literal->is_output)
          && is_ready (self, literal))
        {
          best = i;
          best_price = price;
        }
    }
  return best;
}

static bool
is_loop (const Planner *self, uint32_t index)
{
  return !self->is_done.at[index] && literal_at (self, index)->kind == NORN_LITERAL_ATOM
         && !literal_at (self, index)->is_negated;
}

/* Whether a table without dice is to give a slot its value. */
static bool
can_look_for (const Planner *self, uint32_t slot)
{
  for (uint32_t i = 0; i < self->is_done.count; i++)
    {
      const NornLiteral *literal = literal_at (self, i);

      for (uint32_t j = 0; is_loop (self, i) && j < norn_range_length (literal->operands); j++)
        if (operand_at (self, literal, j) == slot && !self->net->tables.at[literal->table].has_dice)
          return true;
    }
  return false;
}

static bool
add_solution (Planner *self)
{
  for (uint32_t i = 0; i < self->is_done.count; i++)
    {
      NornStage stage = { NORN_STAGE_SOLVE, .literal = literal_at (self, i) };
      NornSlots known = self->bound;

      if (self->is_done.at[i] || stage.literal->kind != NORN_LITERAL_PART)
        continue;
      if (stage.literal->part.kind != NORN_PART_BIND)
        norn_slots_remove_all (&known, &self->defined);
      if (norn_part_solve (self->net->syntax, &stage.literal->part, &known, &stage.solution)
          && !is_bound (self, self->join->frame + stage.solution.slot)
          && can_look_for (self, self->join->frame + stage.solution.slot))
        {
          bind (self, self->join->frame + stage.solution.slot);
          add_stage (self, &stage);
          return true;
        }
    }
  return false;
}

static uint32_t
count_loops (const Planner *self, uint32_t *out_last)
{
  uint32_t count = 0;

  for (uint32_t i = 0; i < self->is_done.count; i++)
    if (is_loop (self, i))
      {
        *out_last = i;
        count++;
      }
  return count;
}

static double
price_loop (Planner *self, uint32_t index)
{
  const NornLiteral *atom = literal_at (self, index);
  bool waits =
      atom->time != 0 && !is_bound (self, operand_at (self, atom, 0))
      && (self->trigger == NORN_NONE || literal_at (self, self->trigger)->time != atom->time);

  return estimate (self, index) + (waits ? NORN_COST_OF_ALL_TIMES : 0);
}

static uint32_t
choose_loop (Planner *self)
{
  uint32_t best = NORN_NONE;

  if (count_loops (self, &best) > 1)
    for (uint32_t i = best; i-- > 0;)
      if (is_loop (self, i) && price_loop (self, i) <= price_loop (self, best))
        best = i;
  return best;
}

static void
add_best_loop (Planner *self, uint32_t index, bool is_outermost)
{
  NornTable *table = &self->net->tables.at[literal_at (self, index)->table];
  uint64_t columns = find_key (self, literal_at (self, index));
  bool has_index =
      norn_table_find_index (table, columns) != NORN_NONE || norn_table_deserves_index (table);
  bool scans = columns == 0 || (is_outermost && (!has_index || index == self->trigger));

  if (self->plan == NULL)
    {
      double rows = estimate (self, index);
      double read = !scans ? rows : index == self->trigger ? self->bulk : table->holding;

      self->cost += NORN_ROUNDED (self->matches * (COST_TO_ENTER + read));
      /* A trigger's index serves many batches, but must take in each. */
      if (!scans && !has_index)
        self->cost +=
            NORN_ROUNDED ((double) COST_TO_INDEX
                          * (self->trigger != NORN_NONE ? norn_min (self->bulk, table->holding)
                                                        : table->holding));
      self->matches *= rows;
    }
  else if (scans && columns != 0 && index != self->trigger)
    table->scanned += table->holding;
  add_loop (self,
            !scans                   ? NORN_STAGE_BUCKET
            : index == self->trigger ? NORN_STAGE_BATCH
                                     : NORN_STAGE_SCAN,
            index);
}

/* `start` is the first loop of a plan that may choose it, or NORN_NONE for the most promising. */
static void
order (Planner *self, uint32_t start)
{
  bool is_outermost = self->trigger == NORN_NONE || self->bulk > 0;

  self->net->is_worn_out |= ++self->net->last_mark > INT32_MAX;
  self->net->values->work += (uint64_t) WORK_TO_ORDER * self->is_done.count;
  self->bound = self->defined = (NornSlots){ 0 };
  self->matches = 1;
  self->cost = 0;
  for (uint32_t i = 0; i < self->is_done.count; i++)
    {
      self->is_done.at[i] = false;
      if (literal_at (self, i)->kind == NORN_LITERAL_PART
          && literal_at (self, i)->part.kind == NORN_PART_BIND)
        norn_slots_add (&self->defined, literal_at (self, i)->part.slot);
    }
  if (is_outermost)
    add_stage (self, &(NornStage){ NORN_STAGE_ONCE });
  else
    add_loop (self, NORN_STAGE_BATCH, self->trigger);

  for (uint32_t next;;)
    if ((next = find_check (self, false)) != NORN_NONE)
      add_check (self, next);
    else if (!add_solution (self))
      {
        next = start != NORN_NONE && is_loop (self, start) ? start : choose_loop (self);
        if (next == NORN_NONE)
          break;
        add_best_loop (self, next, is_outermost);
        is_outermost = false;
      }
  for (uint32_t next; (next = find_check (self, true)) != NORN_NONE;)
    add_check (self, next);
  add_stage (self, &(NornStage){ NORN_STAGE_HEAD });
}

static uint32_t
choose_start (Planner *self)
{
  uint32_t best = NORN_NONE, loops = count_loops (self, &best);
  double least = 0;

  if (loops < (self->trigger != NORN_NONE ? 3 : 2) || loops > MAX_STARTS
      || norn_join_count_rows (self->net, self->join, NORN_NONE) < MIN_PRICED_ROWS)
    return self->trigger;
  best = NORN_NONE;
  for (uint32_t i = 0; i < self->is_done.count; i++)
    if (literal_at (self, i)->kind == NORN_LITERAL_ATOM && !literal_at (self, i)->is_negated)
      {
        order (self, i);
        self->cost /= i == self->trigger ? BIAS_TO_BATCH : 1;
        if (best == NORN_NONE || self->cost < least)
          {
            best = i;
            least = self->cost;
          }
      }
  return best;
}

static int
compare_literals (void *data, const void *a, const void *b)
{
  const NornStage *stages = data;
  const NornLiteral *one = stages[*(const uint32_t *) a].literal;
  const NornLiteral *other = stages[*(const uint32_t *) b].literal;

  return (one > other) - (one < other);
}

static void
finish (NornNet *net, NornJoinPlan *plan)
{
  const NornAllocator *allocator = net->values->allocator;

  NornStage *loop = NULL;

  for (uint32_t i = 0; i < plan->stages.count; i++)
    {
      NornStage *stage = &plan->stages.at[i];

      stage->outer = loop;
      loop = stage->kind <= NORN_STAGE_BUCKET ? stage : loop;
      if (stage->stamp != 0)
        norn_net_push (net, &plan->ranked, i);
      if (stage->kind == NORN_STAGE_PART)
        norn_net_push (net, &plan->fallible, i);
      if ((stage->kind == NORN_STAGE_BATCH && i > 0) || stage->kind == NORN_STAGE_SCAN
          || stage->kind == NORN_STAGE_BUCKET || stage->kind == NORN_STAGE_LOOKUP)
        {
          const NornTable *table = &net->tables.at[stage->literal->table];

          norn_net_push (net, &plan->premises,
                         ((NornPremise){ stage->literal->table, table->holding, table->has_dice }));
        }
    }
  norn_net_need (net,
                 norn_array_sort (allocator, &plan->fallible, compare_literals, plan->stages.at)
                     && norn_array_append (allocator, &plan->key, NULL, plan->keys.count + 1));
}

uint32_t
norn_join_count_rows (const NornNet *net, const NornJoin *join, uint32_t except)
{
  uint32_t most = 0;

  for (uint32_t i = join->literals.start; i < join->literals.end; i++)
    if (i != except && net->literals.at[i].kind == NORN_LITERAL_ATOM)
      most = norn_max (most, net->tables.at[net->literals.at[i].table].holding);
  return most;
}

NornJoinPlan *
norn_join_plan_new (NornNet *net, const NornJoin *join, uint32_t trigger, uint32_t bulk)
{
  const NornAllocator *allocator = net->values->allocator;
  NornJoinPlan *plan = norn_allocate (allocator, sizeof *plan);
  Planner self = { net, join, trigger != NORN_NONE ? trigger - join->literals.start : NORN_NONE,
                   bulk };

  if (norn_net_need (net, plan != NULL
                              && norn_array_reserve (allocator, &plan->stages,
                                                     norn_range_length (join->literals) + 2)
                              && norn_array_append (allocator, &self.is_done, NULL,
                                                    norn_range_length (join->literals))))
    {
      uint32_t start = trigger == NORN_NONE || bulk > 0 ? choose_start (&self) : NORN_NONE;

      self.plan = plan;
      plan->join = join;
      plan->bulk = bulk;
      order (&self, start);
      finish (net, plan);
    }
  norn_array_free (allocator, &self.is_done);
  norn_array_free (allocator, &self.estimates);
  if (!net->values->lacks_memory)
    return plan;
  norn_join_plan_free (allocator, plan);
  return NULL;
}

static bool
build_indexes (NornNet *net, const NornJoinPlan *plan)
{
  for (const NornStage *stage = plan->stages.at; stage->kind != NORN_STAGE_HEAD; stage++)
    {
      const NornStage *lookup = stage->sieve.lookup;

      if (stage->kind == NORN_STAGE_BUCKET
          && !norn_table_build_index (
              net->values, &net->tables.at[(lookup != NULL ? lookup : stage)->literal->table],
              lookup != NULL ? stage->sieve.index : stage->index, INDEX_TURNS))
        return false;
    }
  return true;
}

/* The loops' indexes tell which shortcuts pay, and a sieve then wants one of its own. */
bool
norn_join_plan_equip (NornNet *net, NornJoinPlan *plan)
{
  while (!plan->is_equipped && !net->values->lacks_memory && build_indexes (net, plan))
    {
      plan->is_equipped = plan->has_shortcuts;
      if (!plan->has_shortcuts)
        norn_join_plan_find_shortcuts (net, plan);
      plan->has_shortcuts = true;
    }
  return plan->is_equipped;
}

static bool
are_alike (uint32_t rows, uint32_t other)
{
  return rows <= 2 * other + 8 && other <= 2 * rows + 8;
}

bool
norn_join_plan_is_fresh (const NornNet *net, const NornJoinPlan *plan, uint32_t bulk)
{
  for (uint32_t i = 0; i < plan->premises.count; i++)
    {
      const NornPremise *premise = &plan->premises.at[i];
      const NornTable *table = &net->tables.at[premise->table];

      if (table->has_dice != premise->has_dice || !are_alike (table->holding, premise->holding))
        return false;
    }
  return are_alike (bulk, plan->bulk);
}

void
norn_join_plan_free (const NornAllocator *allocator, NornJoinPlan *plan)
{
  if (plan == NULL)
    return;
  for (uint32_t i = 0; i < plan->stages.count; i++)
    norn_release (allocator, plan->stages.at[i].sieve.holes, sizeof (NornSieve));
  norn_arrays_free (allocator, NornJoinPlan, plan, stages, moves, premises, keys, ranked, fallible,
                    key, sorted);
  norn_release (allocator, plan, sizeof *plan);
}
