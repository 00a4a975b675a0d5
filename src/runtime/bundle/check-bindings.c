/* Each way gives a value to every variable that it reads. */
#include "runtime/bundle/check.h"

static bool binds_ways (const NornSyntax *syntax, NornRange ways, const NornSlots *given,
                        const NornSlots *wanted);

static bool
is_known (const NornSyntax *syntax, uint32_t node, const NornSlots *bound)
{
  NornSlots needs = norn_node_slots (syntax, node);

  return norn_slots_cover (bound, &needs);
}

/* Equations bind in whatever order they can. */
static NornSlots
find_bound (const NornSyntax *syntax, NornRange way, NornSlots bound)
{
  const NornPart *parts = syntax->parts.at;

  for (uint32_t i = way.start; i < way.end; i++)
    if (parts[i].kind != NORN_PART_BIND)
      norn_part_find_bound (syntax, &parts[i], &bound);
  for (bool has_grown = true; has_grown;)
    {
      has_grown = false;
      for (uint32_t i = way.start; i < way.end; i++)
        if (parts[i].kind == NORN_PART_BIND && !norn_slots_have (&bound, parts[i].slot)
            && is_known (syntax, parts[i].expression, &bound))
          {
            norn_slots_add (&bound, parts[i].slot);
            has_grown = true;
          }
    }
  return bound;
}

static bool
can_work_out (const NornSyntax *syntax, const NornPart *part, const NornSlots *bound)
{
  const NornSlots none = { 0 };

  if (part->kind == NORN_PART_GROUP)
    return binds_ways (syntax, part->ways, part->binds ? &none : bound, &none);
  return part->kind == NORN_PART_PATTERN
         || (is_known (syntax, part->node, bound)
             && (part->kind == NORN_PART_TEST || norn_slots_have (bound, part->slot)));
}

static bool
binds_ways (const NornSyntax *syntax, NornRange ways, const NornSlots *given,
            const NornSlots *wanted)
{
  for (uint32_t way = ways.start; way < ways.end; way++)
    {
      NornRange parts = syntax->ways.at[way];
      NornSlots bound = find_bound (syntax, parts, *given);

      if (!norn_slots_cover (&bound, wanted))
        return false;
      for (uint32_t i = parts.start; i < parts.end; i++)
        if (!can_work_out (syntax, &syntax->parts.at[i], &bound))
          return false;
    }
  return true;
}

bool
norn_statement_binds (const NornSyntax *syntax, const NornStatement *statement,
                      const NornSlots *given, const NornSlots *wanted)
{
  NornSlots needs = *wanted, arguments = { 0 }, bound = *given;

  if (statement->head != NORN_NONE)
    norn_node_find_slots (syntax, statement->head, &needs);
  if (statement->body == NORN_NONE)
    return norn_slots_cover (given, &needs);
  if (norn_range_length (statement->aggregates) == 0)
    return binds_ways (syntax, statement->ways, given, &needs);

  norn_ways_find_bound (syntax, statement->ways, &bound);
  for (uint32_t i = statement->aggregates.start; i < statement->aggregates.end; i++)
    {
      uint32_t node = syntax->aggregates.at[i];

      norn_for_children (argument, syntax, node)
        norn_node_find_slots (syntax, argument, &arguments);
      norn_slots_add (&bound, syntax->nodes.at[node].slot);
    }
  return binds_ways (syntax, statement->ways, given, &arguments)
         && binds_ways (syntax, statement->checks, &bound, &needs);
}
