/* Tells of one match of a body, or of the nearest thing to one, part by part. */
#include "runtime/rules/explain.h"
#include "runtime/rules/outcomes.h"

#define MAX_MEMBERS 100000
/* The search for the nearest miss looks at this many that miss equally little. */
#define MAX_CANDIDATES 200
/* It allows one miss, then two and so on up to this, and then any number. */
#define MAX_LEEWAY 3
/* And it makes do with what it has found after this much work on each. */
#define MAX_MISS_WORK 500000

typedef struct
{
  NornExplainer *explainer;
  NornReason *parent;
  uint32_t first_goal;
} Telling;

typedef struct
{
  NornExplainer *explainer;
  NornReason *parent;
  const char *sentence;
  NornNearness nearness;
  uint32_t left;
} Missing;

static void tell_goals (NornSearch *search, void *data);

static const NornNode *
node_at (const NornSearch *search, uint32_t node)
{
  return &search->frame.syntax->nodes.at[node];
}

static NornWord
value_word (NornValue value)
{
  return (NornWord){ NORN_WORD_VALUE, .value = value };
}

static void
draft (NornExplainer *self, const NornSearch *search, const NornValue *slots, uint32_t node)
{
  norn_print_node (&self->writer.draft, search->frame.syntax, slots, node);
}

static NornReason *
mark (NornReason *reason, NornReasonKind kind, NornSpan source)
{
  reason->kind = kind;
  reason->source = source;
  return reason;
}

NornReason *
norn_tell_rule (NornExplainer *explainer, NornReason *parent, NornSearch *search, bool holds,
                const char *sentence)
{
  const NornStatement *statement = search->statement;
  NornSlots group = norn_statement_find_group (search->frame.syntax, statement);
  bool aggregates = norn_range_length (statement->aggregates) > 0;
  NornValue slots[NORN_MAX_SLOTS];

  for (uint32_t slot = 0; slot < statement->slots; slot++)
    slots[slot] =
        !aggregates || norn_slots_have (&group, slot) ? search->slots[slot] : NORN_UNBOUND;
  if (statement->head != NORN_NONE)
    {
      norn_print (&explainer->writer.draft, statement->kind == NORN_STATEMENT_OVERRIDE ? "~" : "");
      draft (explainer, search, slots, statement->head);
      norn_print (&explainer->writer.draft, " :- ");
    }
  draft (explainer, search, slots, statement->body);
  return mark (norn_writer_say (&explainer->writer, parent, holds, sentence, { NORN_WORD_DRAFT }),
               NORN_REASON_RULE, statement->span);
}

static void
tell_pattern (NornExplainer *self, NornReason *parent, NornSearch *search, const NornGoal *goal)
{
  bool is_met = goal->state == NORN_GOAL_MET, is_negated = goal->part.is_negated;
  const NornNode *pattern = node_at (search, goal->part.node);
  NornValue fields[NORN_MAX_FIELDS];
  uint32_t count = norn_search_read_pattern (search, goal->part.node, fields);
  const NornValue *shown = fields;
  NornTopic topic;

  if (is_met != is_negated)
    {
      const NornRows *rows =
          &norn_rules_table (self->rules, self->rules->net->layers.at[goal->relation].shown)->rows;

      shown = norn_rows_at (rows, goal->row);
      count = rows->width;
    }
  topic = norn_topic_new (self->rules, pattern->value, shown, count);
  norn_tell_topic (
      self, parent, is_met != is_negated ? NORN_REASON_FACT : NORN_REASON_ABSENCE, is_met,
      is_negated ? is_met ? N_ ("{1} does not hold, as required") : N_ ("{1} holds, but must not")
      : is_met ? N_ ("{1} holds")
                 : N_ ("{1} does not hold"),
      &topic)
      ->source = pattern->span;
}

static void
tell_mean (NornExplainer *self, NornReason *parent, NornValue dice)
{
  NornValues *values = &self->rules->values;

  if (norn_is_dice (values, dice))
    norn_writer_say (&self->writer, parent, true,
                     N_ ("{1} has not been rolled, so it compares by its mean, {2}"),
                     value_word (dice),
                     value_word (norn_fault_catch (values, 0, norn_dice_mean (values, dice))));
}

static void
tell_comparison (NornExplainer *self, NornReason *parent, NornSearch *search, const NornGoal *goal)
{
  static const char sentences[][2][32] = {
    { N_ ("{1}: {2} is not {3}"), N_ ("{1}: {2} is {3}") },
    { N_ ("{1}: {2} is {3}"), N_ ("{1}: {2} is not {3}") },
    { N_ ("{1}: {2} is not below {3}"), N_ ("{1}: {2} is below {3}") },
    { N_ ("{1}: {2} is above {3}"), N_ ("{1}: {2} is at most {3}") },
    { N_ ("{1}: {2} is not above {3}"), N_ ("{1}: {2} is above {3}") },
    { N_ ("{1}: {2} is below {3}"), N_ ("{1}: {2} is at least {3}") },
  };
  const NornNode *test = node_at (search, goal->part.node);
  NornValue left = norn_evaluate (&search->frame, test->first);
  NornValue right = norn_evaluate (&search->frame, node_at (search, test->first)->next);
  bool is_met = goal->state == NORN_GOAL_MET;
  bool is_unordered = test->op > NORN_OP_UNEQUAL && norn_is_name (left) != norn_is_name (right);
  NornReason *reason;

  norn_print_part (&self->writer.draft, search->frame.syntax, NULL, &goal->part);
  reason = norn_writer_say (
      &self->writer, parent, is_met,
      norn_is_fault (left) || norn_is_fault (right) ? N_ ("{1} has no value")
      : is_unordered                                ? N_ ("{1}: {2} and {3} cannot be compared")
                     : sentences[test->op - NORN_OP_EQUAL][is_met != goal->part.is_negated],
      { NORN_WORD_DRAFT }, value_word (left), value_word (right));
  mark (reason, NORN_REASON_TEST, test->span);
  if (!norn_is_name (left) && !norn_is_name (right))
    {
      tell_mean (self, reason, left);
      tell_mean (self, reason, right);
    }
}

static void
tell_calculation (NornExplainer *self, NornReason *parent, NornSearch *search, const NornGoal *goal)
{
  const NornNode *expression = node_at (search, goal->part.expression);
  NornValue value = norn_evaluate (&search->frame, goal->part.expression);
  bool is_met = goal->state == NORN_GOAL_MET;

  if (is_met && (goal->part.kind == NORN_PART_MATCH || expression->first == NORN_NONE))
    return;
  draft (self, search, search->slots, goal->part.expression);
  mark (norn_writer_say (&self->writer, parent, is_met,
                         is_met                  ? N_ ("{1} comes to {2}")
                         : norn_is_fault (value) ? N_ ("{1} has no value")
                                                 : N_ ("{1} comes to {2}, not {3}"),
                         { NORN_WORD_DRAFT }, value_word (value),
                         value_word (search->slots[goal->part.slot])),
        NORN_REASON_TEST, expression->span);
}

static void
tell_goals_once (NornSearch *search, void *data)
{
  if (search->misses != search->leeway)
    return;
  tell_goals (search, data);
  search->is_stopped = true;
}

/* A group, with the match that it has or else a miss; or several comparisons as one. */
static void
tell_compound (NornExplainer *self, NornReason *parent, NornSearch *search, NornGoal goal)
{
  uint32_t leeway = search->leeway, misses = search->misses, ceiling = search->ceiling;
  bool is_met = goal.state == NORN_GOAL_MET;
  Telling telling = { self, parent, search->goals.count };

  if (goal.part.kind == NORN_PART_TEST || goal.part.is_negated || !is_met)
    {
      norn_print_part (&self->writer.draft, search->frame.syntax, search->slots, &goal.part);
      telling.parent = norn_writer_say (&self->writer, parent, is_met,
                                        is_met ? N_ ("{1} holds") : N_ ("{1} does not hold"),
                                        { NORN_WORD_DRAFT });
      mark (telling.parent, NORN_REASON_TEST, node_at (search, goal.part.node)->span);
      search->ceiling = 0;
    }
  search->misses = 0;
  for (search->leeway = is_met == goal.part.is_negated;
       search->leeway <= MAX_LEEWAY && !search->is_stopped; search->leeway++)
    norn_search_ways (search, goal.part.ways, telling.first_goal, tell_goals_once, &telling);
  search->is_stopped = false;
  search->leeway = leeway;
  search->misses = misses;
  search->ceiling = ceiling;
}

/* Such a pattern cannot be told as a fact with `?` in it. */
static bool
repeats_unbound (const NornSearch *search, uint32_t pattern)
{
  NornSlots seen = { 0 };

  norn_for_children (child, search->frame.syntax, pattern)
    {
      uint32_t slot = node_at (search, child)->slot;

      if (slot == NORN_NONE || search->slots[slot] != NORN_UNBOUND)
        continue;
      if (norn_slots_have (&seen, slot))
        return true;
      norn_slots_add (&seen, slot);
    }
  return false;
}

static void
tell_goal (NornExplainer *self, NornReason *parent, NornSearch *search, NornGoal goal)
{
  if (goal.state != NORN_GOAL_MET && goal.state != NORN_GOAL_MISSED)
    return;
  if (goal.part.kind == NORN_PART_PATTERN && norn_node_is_past (node_at (search, goal.part.node)))
    norn_tell_past (self, parent, search, &goal,
                    goal.state == NORN_GOAL_MET || !repeats_unbound (search, goal.part.node));
  else if (goal.part.kind == NORN_PART_PATTERN
           && ((goal.state == NORN_GOAL_MET) != goal.part.is_negated
               || !repeats_unbound (search, goal.part.node)))
    tell_pattern (self, parent, search, &goal);
  else if (goal.part.kind == NORN_PART_BIND || goal.part.kind == NORN_PART_MATCH)
    tell_calculation (self, parent, search, &goal);
  else if (goal.part.kind == NORN_PART_TEST
           && norn_op_compares (node_at (search, goal.part.node)->op))
    tell_comparison (self, parent, search, &goal);
  else
    tell_compound (self, parent, search, goal);
}

/* In the order of the text, but with the head last. */
static void
tell_goals (NornSearch *search, void *data)
{
  const Telling *self = data;

  for (uint64_t after = 0;;)
    {
      uint64_t next = UINT64_MAX;

      for (uint32_t i = self->first_goal; i < search->goals.count; i++)
        {
          const NornGoal *goal = &search->goals.at[i];
          uint32_t start =
              goal->is_of_head ? INT32_MAX : node_at (search, goal->part.node)->span.start;
          uint64_t key = (uint64_t) (start + 1) << 32 | i;

          next = key > after && key < next ? key : next;
        }
      if (next == UINT64_MAX)
        return;
      tell_goal (self->explainer, self->parent, search, search->goals.at[(uint32_t) next]);
      after = next;
    }
}

/* The variables under a node that tell a member from the others: "gear = FullPlate". */
static void
draft_binding (NornExplainer *self, const NornSearch *search, uint32_t node, NornSlots *told)
{
  const NornNode *at = node_at (search, node);
  NornPrinter *printer = &self->writer.draft;

  if (at->kind == NORN_NODE_VARIABLE && !norn_slots_have (told, at->slot)
      && search->slots[at->slot] != NORN_UNBOUND)
    {
      norn_slots_add (told, at->slot);
      norn_print (printer, printer->text.count > 0 ? ", " : "");
      draft (self, search, NULL, node);
      norn_print (printer, " = ");
      norn_print_value (printer, search->slots[at->slot]);
    }
  norn_for_children (child, search->frame.syntax, node)
    draft_binding (self, search, child, told);
}

static void
tell_member (NornSearch *search, void *data)
{
  Telling self = *(Telling *) data;
  NornSlots told = norn_statement_find_group (search->frame.syntax, search->statement);
  NornExplainer *explainer = self.explainer;

  draft_binding (explainer, search, search->statement->body, &told);
  self.parent =
      norn_writer_say (&explainer->writer, self.parent, true,
                       explainer->writer.draft.text.count > 0 ? N_ ("Member: {1}") : N_ ("Member"),
                       { NORN_WORD_DRAFT });
  self.parent->kind = NORN_REASON_MEMBER;
  tell_goals (search, &self);
}

static void
tell_aggregates (NornExplainer *self, NornReason *parent, NornSearch *search, NornMembers members)
{
  NornRange aggregates = search->statement->aggregates;

  for (uint32_t i = aggregates.start; i < aggregates.end; i++)
    {
      uint32_t node = search->frame.syntax->aggregates.at[i], slot = node_at (search, node)->slot;
      bool fits = members.aimed[slot] == NORN_UNBOUND || members.aimed[slot] == search->slots[slot];

      draft (self, search, NULL, node);
      mark (norn_writer_say (&self->writer, parent, fits,
                             fits ? N_ ("{1} comes to {2}") : N_ ("{1} comes to {2}, not {3}"),
                             { NORN_WORD_DRAFT }, value_word (search->slots[slot]),
                             value_word (members.aimed[slot])),
            NORN_REASON_TEST, node_at (search, node)->span);
    }
  for (uint32_t i = 0; i < norn_min (members.count, MAX_MEMBERS); i++)
    norn_search_member (search, members.bindings[i], tell_member,
                        &(Telling){ self, parent, search->goals.count });
  if (members.count > MAX_MEMBERS)
    norn_writer_say (&self->writer, parent, true, N_ ("And {1} more"),
                     { NORN_WORD_NUMBER, .number = members.count - MAX_MEMBERS });
}

void
norn_tell_match (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                 NornMembers members)
{
  if (members.count > 0)
    tell_aggregates (explainer, parent, search, members);
  tell_goals (search, &(Telling){ explainer, parent, 0 });
}

static NornNearness
measure (const NornSearch *search, NornMembers members)
{
  NornNearness nearness = { search->misses, members.count > 0 ? NORN_MAX_SLOTS : 0 };

  for (uint32_t i = 0; i < search->goals.count; i++)
    nearness.met += search->goals.at[i].state == NORN_GOAL_MET && !search->goals.at[i].is_of_head;
  return nearness;
}

static void
weigh_miss (NornSearch *search, NornMembers members, void *data)
{
  Missing *self = data;
  NornNearness nearness = measure (search, members);

  if (nearness.misses > 0
      && (nearness.misses < self->nearness.misses
          || (nearness.misses == self->nearness.misses && nearness.met > self->nearness.met)))
    self->nearness = nearness;
  self->nearness.ties +=
      nearness.misses == self->nearness.misses && nearness.met == self->nearness.met;
  search->is_stopped = --self->left == 0;
}

typedef struct
{
  NornBodyVisitor visit;
  Missing *missing;
} Memberless;

static void
visit_memberless (NornSearch *search, void *data)
{
  const Memberless *self = data;

  self->visit (search, (NornMembers){ 0 }, self->missing);
}

/* An aggregate with no members misses by what its members would have to match. */
static void
search_misses (NornSearch *search, bool with_members, NornBodyVisitor visit, Missing *missing)
{
  if (with_members)
    norn_search_body (search, visit, missing);
  else
    norn_search_ways (search, search->statement->ways,
                      norn_range_length (search->statement->aggregates) > 0 ? search->goals.count
                                                                            : 0,
                      visit_memberless, &(Memberless){ visit, missing });
  search->is_stopped = false;
}

NornNearness
norn_measure_miss (NornSearch *search)
{
  Missing self = { .nearness = { NORN_NONE } };

  for (int with_members = norn_range_length (search->statement->aggregates) > 0; with_members >= 0;
       with_members--)
    for (uint32_t leeway = 1; leeway <= MAX_LEEWAY + 1 && self.nearness.misses == NORN_NONE;
         leeway++)
      {
        int64_t spared =
            !with_members && search->budget > MAX_MISS_WORK ? search->budget - MAX_MISS_WORK : 0;

        search->leeway = leeway <= MAX_LEEWAY ? leeway : NORN_MAX_SLOTS;

        self.left = MAX_CANDIDATES;
        search->budget -= spared;
        search_misses (search, with_members, weigh_miss, &self);
        search->budget = (search->budget > 0 ? search->budget : 0) + spared;
      }
  search->leeway = 0;
  return self.nearness;
}

static void
tell_miss (NornSearch *search, NornMembers members, void *data)
{
  Missing *self = data;
  NornNearness nearness = measure (search, members);
  NornReason *parent = self->parent;

  if (nearness.misses != self->nearness.misses || nearness.met < self->nearness.met)
    return;
  if (self->sentence != NULL)
    parent = norn_tell_rule (self->explainer, parent, search, false, self->sentence);
  norn_tell_match (self->explainer, parent, search, members);
  search->is_stopped = --self->left == 0 || members.count > 0;
}

NORN_APART void
norn_tell_misses (NornExplainer *explainer, NornReason *parent, NornSearch *search,
                  NornNearness nearness, uint32_t most, const char *sentence)
{
  if (nearness.misses == NORN_NONE)
    {
      if (sentence != NULL)
        norn_tell_rule (explainer, parent, search, false, sentence);
      return;
    }
  search->leeway = nearness.misses;
  search_misses (
      search, nearness.met >= NORN_MAX_SLOTS, tell_miss,
      &(Missing){ explainer, parent, sentence, nearness, norn_min (most, nearness.ties) });
  search->leeway = 0;
}
