/* Spells a clause out as its ways, and finds what binds each variable in each.
 *
 * Ways multiply, so where there would be many, an alternative stays whole as a group if that cannot
 * change what binds what: if it is made of patterns that all bind the same, or binds nothing new.
 */
#include <glib/gi18n-lib.h>

#include "compiler/rules/resolve.h"
#include "runtime/rules/evaluate.h"

#define FEW_WAYS 16
#define MAX_WAYS 4096
#define MAX_PARTS 1024
#define MAX_ALL_PARTS 500000

/* A way is a GArray of NornPart, whose kinds are still rough: a pattern, a test or a group. */
typedef GPtrArray Ways;

typedef struct
{
  NornParser *parser;
  NornSyntax *syntax;
  const NornStatement *statement;
  const guint *uses;
  NornSlots matched; /* the variables that are given, or are fields of patterns outside negations */
  guint64 parts;
} Speller;

static Ways *expand (Speller *self, uint32_t node, const NornSlots *given);

static NornNode *
node_at (const Speller *self, uint32_t node)
{
  return &self->syntax->nodes.at[node];
}

static gboolean
is_call (const Speller *self, uint32_t node, NornOp op)
{
  return node_at (self, node)->kind == NORN_NODE_CALL && node_at (self, node)->op == op;
}

static gboolean
is_computed (const NornNode *field)
{
  return field->kind == NORN_NODE_CHAIN || field->kind == NORN_NODE_CALL;
}

static gboolean
contains (const Speller *self, uint32_t node, NornNodeKind kind)
{
  if (node_at (self, node)->kind == kind)
    return TRUE;
  norn_for_children (child, self->syntax, node)
    if (contains (self, child, kind))
      return TRUE;
  return FALSE;
}

/* Whether a pattern may need what the rest of its way binds, to be worked out or to stay small. */
static gboolean
needs_context (const Speller *self, uint32_t pattern)
{
  norn_for_children (field, self->syntax, pattern)
    if (is_computed (node_at (self, field)))
      return TRUE;
  return norn_node_is_past (node_at (self, pattern));
}

static void
add_fields (const Speller *self, uint32_t pattern, NornSlots *slots)
{
  norn_part_find_bound (self->syntax, &(NornPart){ NORN_PART_PATTERN, .node = pattern }, slots);
}

static void
find_matched (const Speller *self, uint32_t node, NornSlots *slots)
{
  if (node_at (self, node)->kind == NORN_NODE_PATTERN)
    add_fields (self, node, slots);
  else if (!is_call (self, node, NORN_OP_NOT))
    norn_for_children (child, self->syntax, node)
      find_matched (self, child, slots);
}

/* The side of an equation that is a variable outside `bound`, the first after `after`; or none. */
static uint32_t
find_target (const Speller *self, uint32_t equation, uint32_t after, const NornSlots *bound)
{
  if (is_call (self, equation, NORN_OP_EQUAL))
    norn_for_children (side, self->syntax, equation)
      if ((after == NORN_NONE || side > after) && node_at (self, side)->kind == NORN_NODE_VARIABLE
          && !norn_slots_have (bound, node_at (self, side)->slot))
        return side;
  return NORN_NONE;
}

static uint32_t
other_side (const Speller *self, uint32_t equation, uint32_t side)
{
  uint32_t left = node_at (self, equation)->first;

  return side == left ? node_at (self, left)->next : left;
}

/* Whether a clause only compares what is bound elsewhere, so that it can be worked out in one go.
 */
static gboolean
only_compares (const Speller *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);

  if (at->kind == NORN_NODE_PATTERN)
    return FALSE;
  if (norn_op_compares (at->op))
    return find_target (self, node, NORN_NONE, &self->matched) == NORN_NONE;
  norn_for_children (child, self->syntax, node)
    if (!only_compares (self, child))
      return FALSE;
  return TRUE;
}

static guint
count_ways (const Speller *self, uint32_t node)
{
  gboolean multiplies = is_call (self, node, NORN_OP_ALL);
  guint count = multiplies;

  if (!multiplies
      && ((!is_call (self, node, NORN_OP_ANY) && !is_call (self, node, NORN_OP_ONE))
          || only_compares (self, node)))
    return 1;
  norn_for_children (child, self->syntax, node)
    {
      guint ways = count_ways (self, child);

      count = MIN (multiplies ? count * ways : count + ways, MAX_WAYS);
    }
  return count;
}

static void
count_uses (const Speller *self, uint32_t node, guint *uses)
{
  if (node_at (self, node)->kind == NORN_NODE_VARIABLE)
    uses[node_at (self, node)->slot]++;
  norn_for_children (child, self->syntax, node)
    count_uses (self, child, uses);
}

/* The variables of a node that the rest of the statement has too. */
static NornSlots
find_shared (const Speller *self, uint32_t node)
{
  g_autofree guint *uses = g_new0 (guint, self->statement->slots);
  NornSlots shared = { 0 };

  count_uses (self, node, uses);
  for (uint32_t slot = 0; slot < self->statement->slots; slot++)
    if (uses[slot] > 0 && uses[slot] < self->uses[slot])
      norn_slots_add (&shared, slot);
  return shared;
}

/* What a clause of plain patterns, & and | always binds. False if it has anything else. */
static gboolean
find_certain (const Speller *self, uint32_t node, NornSlots *out)
{
  *out = (NornSlots){ 0 };
  if (node_at (self, node)->kind == NORN_NODE_PATTERN)
    {
      add_fields (self, node, out);
      return !needs_context (self, node);
    }
  if (!is_call (self, node, NORN_OP_ALL) && !is_call (self, node, NORN_OP_ANY))
    return FALSE;
  norn_for_children (child, self->syntax, node)
    {
      NornSlots certain;

      if (!find_certain (self, child, &certain))
        return FALSE;
      if (child == node_at (self, node)->first || is_call (self, node, NORN_OP_ALL))
        norn_slots_add_all (out, &certain);
      else
        norn_slots_keep (out, &certain);
    }
  return TRUE;
}

static gboolean
binds_alike (const Speller *self, uint32_t node, NornSlots *bound)
{
  NornSlots certain, shared = find_shared (self, node);

  if (!find_certain (self, node, &certain) || !norn_slots_cover (&certain, &shared))
    return FALSE;
  norn_slots_add_all (bound, &certain);
  return TRUE;
}

static Ways *
new_ways (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
}

/* One way, of one part or none. */
static Ways *
one_way (const NornPart *part)
{
  Ways *ways = new_ways ();

  g_ptr_array_add (
      ways, g_array_append_vals (g_array_new (FALSE, FALSE, sizeof *part), part, part != NULL));
  return ways;
}

static gboolean
has_room (Speller *self, guint64 ways, guint64 parts)
{
  if (ways > MAX_WAYS || parts > MAX_PARTS || self->parts > MAX_ALL_PARTS)
    norn_parser_fail (self->parser, node_at (self, self->statement->body)->span,
                      _ ("Give some of its parts rules of their own."),
                      _ ("This clause has too many parts or alternatives"));
  return !self->parser->failed;
}

/* Each of `ways` with each of `others`. It frees both. */
static Ways *
multiply (Speller *self, Ways *ways, Ways *others)
{
  Ways *product = new_ways ();

  for (guint i = 0; i < ways->len; i++)
    for (guint j = 0; j < others->len; j++)
      {
        GArray *way = g_ptr_array_index (ways, i), *other = g_ptr_array_index (others, j);

        if (!has_room (self, (guint64) ways->len * others->len, way->len + other->len))
          break;
        way = j + 1 < others->len ? g_array_copy (way) : g_array_ref (way);
        self->parts += other->len + (j + 1 < others->len ? way->len : 0);
        g_ptr_array_add (product, g_array_append_vals (way, other->data, other->len));
      }
  g_ptr_array_unref (ways);
  g_ptr_array_unref (others);
  return product;
}

static Ways *
negate (const Speller *self, uint32_t node)
{
  NornPart part = { NORN_PART_GROUP, TRUE, .node = node };

  if (node_at (self, node)->kind == NORN_NODE_PATTERN && !needs_context (self, node))
    part.kind = NORN_PART_PATTERN;
  else if (only_compares (self, node))
    part.kind = NORN_PART_TEST;
  return one_way (&part);
}

static void
list_conjuncts (const Speller *self, uint32_t node, GArray *conjuncts)
{
  if (!is_call (self, node, NORN_OP_ALL))
    g_array_append_val (conjuncts, node);
  else
    norn_for_children (child, self->syntax, node)
      list_conjuncts (self, child, conjuncts);
}

static Ways *
expand_all (Speller *self, const uint32_t *conjuncts, guint count, const NornSlots *given)
{
  Ways *ways = one_way (NULL);
  NornSlots bound = *given;
  guint product = 1;

  for (guint i = 0; i < count; i++)
    {
      product = MIN (product * count_ways (self, conjuncts[i]), MAX_WAYS);
      if (node_at (self, conjuncts[i])->kind == NORN_NODE_PATTERN)
        add_fields (self, conjuncts[i], &bound);
    }
  for (guint i = 0; i < count && product > FEW_WAYS; i++)
    if (count_ways (self, conjuncts[i]) > 1)
      binds_alike (self, conjuncts[i], &bound);
  for (guint i = 0; i < count && !self->parser->failed; i++)
    {
      NornPart group = { NORN_PART_GROUP, .node = conjuncts[i] };
      gboolean is_kept = count > 1 && product > FEW_WAYS && count_ways (self, conjuncts[i]) > 1;

      if (is_kept)
        {
          NornSlots shared = find_shared (self, conjuncts[i]);

          group.binds = binds_alike (self, conjuncts[i], &bound);
          is_kept = norn_slots_cover (&bound, &shared);
        }
      ways =
          multiply (self, ways, is_kept ? one_way (&group) : expand (self, conjuncts[i], &bound));
    }
  return ways;
}

static Ways *
expand (Speller *self, uint32_t node, const NornSlots *given)
{
  const NornNode *at = node_at (self, node);
  Ways *ways;

  if (at->kind == NORN_NODE_PATTERN)
    return one_way (&(NornPart){ NORN_PART_PATTERN, .node = node });
  if (at->op == NORN_OP_NOT)
    return negate (self, at->first);
  if (at->op == NORN_OP_ALL)
    {
      g_autoptr (GArray) conjuncts = g_array_new (FALSE, FALSE, sizeof (uint32_t));

      list_conjuncts (self, node, conjuncts);
      return expand_all (self, (uint32_t *) conjuncts->data, conjuncts->len, given);
    }
  if (norn_op_compares (at->op) || only_compares (self, node))
    return one_way (&(NornPart){ NORN_PART_TEST, .node = node });

  ways = new_ways ();
  norn_for_children (child, self->syntax, node)
    if (has_room (self, ways->len, 0))
      {
        Ways *branch = expand (self, child, given);

        norn_for_children (other, self->syntax, node)
          if (at->op == NORN_OP_ONE && other != child)
            branch = multiply (self, branch, negate (self, other));
        g_ptr_array_extend_and_steal (ways, branch);
      }
  return ways;
}

static const char *
suggest_binding (const NornParser *parser, const char *name)
{
  if (name[0] == 'd' && g_ascii_isdigit (name[1]))
    return _ ("If it is a die, write its count first, as in 1d20.");
  if (parser->binding_repair != NULL)
    return parser->binding_repair;
  return _ ("Match it in a fact that is not negated, on each side of any |, or give it a value "
            "with =. If it is a name, begin it with a capital.");
}

gboolean
norn_require_bound (NornParser *parser, uint32_t node, const NornSlots *bound)
{
  const NornNode *at = norn_parser_node (parser, node);
  gboolean is_unbound = at->kind == NORN_NODE_VARIABLE && !parser->failed
                        && (bound == NULL || !norn_slots_have (bound, at->slot));

  if (is_unbound && parser->is_open && !norn_slots_have (&parser->given, at->slot))
    {
      norn_slots_add (&parser->given, at->slot);
      parser->failed = TRUE;
    }
  else if (is_unbound)
    norn_parser_fail (parser, at->span,
                      suggest_binding (parser, norn_name_text (parser->values, at->value)),
                      _ ("The variable “%s” is unbound: nothing gives it a value"),
                      norn_name_text (parser->values, at->value));
  if (at->kind != NORN_NODE_AGGREGATE)
    norn_for_children (child, parser->syntax, node)
      norn_require_bound (parser, child, bound);
  return !parser->failed;
}

/* Whether the worst that an expression can do is to have no value that a fact could hold. */
static gboolean
is_harmless (const Speller *self, uint32_t node)
{
  const NornNode *at = node_at (self, node);

  if (is_call (self, node, NORN_OP_SQRT) || is_call (self, node, NORN_OP_PR))
    return FALSE;
  norn_for_children (child, self->syntax, node)
    {
      const NornNode *operand = node_at (self, child);
      gboolean divides = child != at->first
                         && (at->kind == NORN_NODE_CHAIN ? operand->joint == NORN_OP_DIVIDE
                                                         : at->op == NORN_OP_MOD);

      if (divides ? operand->kind != NORN_NODE_VALUE || !norn_is_small (operand->value)
                        || operand->value == norn_small (0)
                  : !is_harmless (self, child))
        return FALSE;
    }
  return TRUE;
}

/* Whether one side is a field of a pattern, give or take a number. A time is always looked up, or
 * the whole past would be tried. */
static gboolean
is_key (const Speller *self, const NornPart *test, const NornSlots *fields, const NornSlots *times)
{
  NornPart keyed = *test;

  keyed.is_key = TRUE;
  if (test->is_negated || !is_call (self, test->node, NORN_OP_EQUAL))
    return FALSE;
  if (!is_harmless (self, test->node))
    fields = times;
  for (uint32_t slot = 0; slot < self->statement->slots; slot++)
    if (norn_slots_have (fields, slot))
      {
        NornSlots others = norn_node_slots (self->syntax, test->node);

        norn_slots_remove (&others, slot);
        if (norn_part_solve (self->syntax, &keyed, &others, &(NornSolution){ 0 }))
          return TRUE;
      }
  return FALSE;
}

static gboolean
try_binding (const Speller *self, NornPart *part, NornSlots *bound)
{
  for (uint32_t side = NORN_NONE;
       part->kind == NORN_PART_TEST && !part->is_negated
       && (side = find_target (self, part->node, side, bound)) != NORN_NONE;)
    {
      uint32_t expression = other_side (self, part->node, side);
      NornSlots needs = norn_node_slots (self->syntax, expression);

      if (norn_slots_cover (bound, &needs))
        {
          *part = (NornPart){ NORN_PART_BIND, .node = part->node,
                              .slot = node_at (self, side)->slot, .expression = expression };
          norn_slots_add (bound, part->slot);
          return TRUE;
        }
    }
  return FALSE;
}

static void
add_matches (const Speller *self, GArray *way, uint32_t pattern, NornSlots *times)
{
  uint32_t time = norn_pattern_find_time (self->syntax, pattern);

  if (time != NORN_NONE && node_at (self, time)->kind == NORN_NODE_VARIABLE)
    norn_slots_add (times, node_at (self, time)->slot);
  norn_for_children (field, self->syntax, pattern)
    if (is_computed (node_at (self, field)))
      g_array_append_val (
          way,
          ((NornPart){ NORN_PART_MATCH, .is_key = field == time || is_harmless (self, field),
                       .node = field, .slot = node_at (self, field)->slot, .expression = field }));
}

static NornRange store (Speller *self, Ways *ways, const NornSlots *given, uint32_t head);

/* Gives each part its true kind. Returns what the way binds. */
static NornSlots
cast (Speller *self, GArray *way, const NornSlots *given)
{
  NornSlots fields = { 0 }, times = { 0 }, bound = *given;

  for (guint i = 0, count = way->len; i < count; i++)
    {
      NornPart part = g_array_index (way, NornPart, i);

      if (part.binds)
        binds_alike (self, part.node, &fields);
      if (part.kind != NORN_PART_PATTERN || part.is_negated)
        continue;
      add_fields (self, part.node, &fields);
      add_matches (self, way, part.node, &times);
    }
  norn_slots_add_all (&bound, &fields);
  for (gboolean has_grown = TRUE; has_grown;)
    {
      has_grown = FALSE;
      for (guint i = 0; i < way->len; i++)
        has_grown |= try_binding (self, &g_array_index (way, NornPart, i), &bound);
    }
  for (guint i = 0; i < way->len && !self->parser->failed; i++)
    {
      NornPart *part = &g_array_index (way, NornPart, i);
      const NornSlots *inherited = part->binds ? &(NornSlots){ 0 } : &bound;

      if (part->kind == NORN_PART_GROUP)
        part->ways = store (self, expand (self, part->node, inherited), inherited, NORN_NONE);
      else if (part->kind == NORN_PART_TEST || part->kind == NORN_PART_MATCH)
        norn_require_bound (self->parser, part->node, &bound);
      if (part->kind == NORN_PART_TEST)
        part->is_key = is_key (self, part, &fields, &times);
    }
  return bound;
}

/* Frees `ways`. Each of them must bind all of `head`, if there is one. */
static NornRange
store (Speller *self, Ways *ways, const NornSlots *given, uint32_t head)
{
  NornRange range;

  for (guint i = 0; i < ways->len && has_room (self, ways->len, 0); i++)
    {
      NornSlots bound = cast (self, g_ptr_array_index (ways, i), given);

      self->parts += ((GArray *) g_ptr_array_index (ways, i))->len;
      if (head != NORN_NONE)
        norn_require_bound (self->parser, head, &bound);
    }
  range.start = self->syntax->ways.count;
  for (guint i = 0; i < ways->len; i++)
    {
      const GArray *way = g_ptr_array_index (ways, i);
      NornRange parts = { self->syntax->parts.count, self->syntax->parts.count + way->len };

      for (guint j = 0; j < way->len; j++)
        norn_parser_add (self->parser, parts, g_array_index (way, NornPart, j));
      norn_parser_add (self->parser, ways, parts);
    }
  range.end = self->syntax->ways.count;
  g_ptr_array_unref (ways);
  return range;
}

/* Moves to `checks` the parts that use an aggregate, or a variable that such a part defines. */
static void
split_checks (const Speller *self, GArray *conjuncts, GArray *checks)
{
  NornSlots late = { 0 };

  for (guint i = 0; i < conjuncts->len;)
    {
      uint32_t node = g_array_index (conjuncts, uint32_t, i++);
      uint32_t target = find_target (self, node, NORN_NONE, &self->matched);
      NornSlots used = norn_node_slots (self->syntax, node);

      norn_slots_keep (&used, &late);
      if (!contains (self, node, NORN_NODE_AGGREGATE)
          && norn_slots_cover (&(NornSlots){ 0 }, &used))
        continue;
      for (; target != NORN_NONE; target = find_target (self, node, target, &self->matched))
        norn_slots_add (&late, node_at (self, target)->slot);
      g_array_append_val (checks, node);
      g_array_remove_index (conjuncts, i - 1);
      i = 0;
    }
}

void
norn_spell_out_ways (NornParser *parser, NornStatement *statement, const guint *uses)
{
  Speller self = { parser, parser->syntax, statement, uses, parser->given };
  g_autoptr (GArray) conjuncts = g_array_new (FALSE, FALSE, sizeof (uint32_t));
  g_autoptr (GArray) checks = g_array_new (FALSE, FALSE, sizeof (uint32_t));
  gboolean aggregates = norn_range_length (statement->aggregates) > 0;
  NornSlots bound = parser->given;

  find_matched (&self, statement->body, &self.matched);
  list_conjuncts (&self, statement->body, conjuncts);
  if (!has_room (&self, 0, conjuncts->len))
    return;
  if (aggregates)
    split_checks (&self, conjuncts, checks);
  statement->ways =
      store (&self, expand_all (&self, (uint32_t *) conjuncts->data, conjuncts->len, &bound),
             &bound, aggregates ? NORN_NONE : statement->head);

  if (!aggregates || parser->failed)
    return;

  norn_ways_find_bound (self.syntax, statement->ways, &bound);
  for (uint32_t i = statement->aggregates.start; i < statement->aggregates.end; i++)
    norn_for_children (argument, self.syntax, self.syntax->aggregates.at[i])
      norn_require_bound (parser, argument, &bound);
  for (uint32_t i = statement->aggregates.start; i < statement->aggregates.end; i++)
    norn_slots_add (&bound, node_at (&self, self.syntax->aggregates.at[i])->slot);
  statement->checks =
      store (&self, expand_all (&self, (uint32_t *) checks->data, checks->len, &bound), &bound,
             statement->head);
}
