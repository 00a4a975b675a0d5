/* A join counts every match, so variables that the head does not need would multiply its work.
 * Where one atom has all the variables of the literals that use such a variable, those literals go
 * into a helper without it. The helper has no more rows than that atom. */
#include "runtime/rules/weave.h"

typedef struct
{
  NornNet *net;
  NornJoin like;
  NornRange head;
  NornBody *body;
  uint32_t first;
} Reduction;

static bool
is_variable (const NornNet *net, uint32_t slot)
{
  return slot < net->marks.count && net->marks.at[slot] != NORN_NONE;
}

static bool
is_generator (const NornLiteral *literal)
{
  return literal->kind == NORN_LITERAL_ATOM && !literal->is_negated;
}

static bool
uses (const Reduction *self, const NornLiteral *literal, uint32_t slot)
{
  uint32_t own = slot - self->like.frame;
  NornSlots needs;

  if (literal->kind != NORN_LITERAL_PART)
    return norn_weave_has_operand (self->net, literal->operands, slot);
  needs = norn_part_find_needs (self->net->syntax, &literal->part);
  return own < NORN_MAX_SLOTS && norn_slots_have (&needs, own);
}

/* A calculation must stay, since its fault counts only if the whole body holds. */
static bool
fits_within (const Reduction *self, const NornLiteral *literal, NornRange guard)
{
  const NornNet *net = self->net;

  for (uint32_t i = literal->operands.start; i < literal->operands.end; i++)
    if (is_variable (net, net->operands.at[i])
        && !norn_weave_has_operand (net, guard, net->operands.at[i]))
      return false;
  if (literal->kind != NORN_LITERAL_PART)
    return literal->kind == NORN_LITERAL_ATOM || !is_variable (net, literal->slot);
  if (literal->part.kind != NORN_PART_TEST)
    return false;
  norn_for_children (child, net->syntax, literal->part.node)
    {
      const NornNode *side = &net->syntax->nodes.at[child];

      if (side->kind != NORN_NODE_VALUE
          && (side->kind != NORN_NODE_VARIABLE
              || !norn_weave_has_operand (net, guard, self->like.frame + side->slot)))
        return false;
    }
  return true;
}

static bool
can_hide (const Reduction *self, NornRange guard, uint32_t slot)
{
  if (!is_variable (self->net, slot) || norn_weave_has_operand (self->net, self->head, slot))
    return false;
  for (uint32_t i = self->first; i < self->body->count; i++)
    if (uses (self, &self->body->at[i], slot) && !fits_within (self, &self->body->at[i], guard))
      return false;
  return true;
}

static bool
uses_any (const Reduction *self, const NornLiteral *literal, NornRange slots)
{
  for (uint32_t i = slots.start; i < slots.end; i++)
    if (uses (self, literal, self->net->operands.at[i]))
      return true;
  return false;
}

/* The variables of an atom that can be hidden, or else the others. */
static NornRange
list_variables (const Reduction *self, NornRange guard, bool hidden)
{
  NornRange slots = { 0 };

  for (uint32_t i = guard.start; i < guard.end; i++)
    {
      uint32_t slot = self->net->operands.at[i];

      if (is_variable (self->net, slot) && can_hide (self, guard, slot) == hidden
          && !norn_weave_has_operand (self->net, slots, slot))
        slots = norn_weave_operand (self->net, slots, slot);
    }
  return slots;
}

/* False if there is nothing to hide, or no other atom to be multiplied by. */
static bool
split_off (Reduction *self, NornRange guard)
{
  NornNet *net = self->net;
  NornBody *body = self->body, moved = { 0 };
  NornRange hidden = list_variables (self, guard, true);
  uint32_t kept = self->first, others = 0;
  NornLiteral helper;

  for (uint32_t i = self->first; i < body->count && hidden.end > 0; i++)
    others += is_generator (&body->at[i]) && !uses_any (self, &body->at[i], hidden);
  if (others == 0)
    return false;
  helper = norn_atom (0, list_variables (self, guard, false));
  helper.table = norn_weave_table (net, NORN_TABLE_PLAIN, norn_range_length (helper.operands));
  helper.is_context = true;
  for (uint32_t i = self->first; i < body->count; i++)
    if (!uses_any (self, &body->at[i], hidden))
      body->at[kept++] = body->at[i];
    else
      {
        helper.is_context &= body->at[i].is_context;
        helper.time = helper.operands.end > 0 ? norn_max (helper.time, body->at[i].time) : 0;
        norn_net_push (net, &moved, body->at[i]);
      }
  body->at[kept] = helper;
  body->count = kept + 1;
  norn_weave_join (net, self->like, helper.table, helper.operands, &moved, 0);
  norn_array_free (net->values->allocator, &moved);
  return true;
}

void
norn_reduce_body (NornNet *net, const NornJoin *like, NornRange head, NornBody *body,
                  uint32_t first)
{
  Reduction self = { net, *like, head, body, first };

  for (uint32_t i = first; i < body->count && !net->values->lacks_memory;)
    i = is_generator (&body->at[i]) && split_off (&self, body->at[i].operands) ? first : i + 1;
}
