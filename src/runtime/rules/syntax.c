#include "runtime/rules/syntax.h"

bool
norn_syntax_import (NornValues *values, NornSyntax *copy, const NornValues *from,
                    const NornSyntax *syntax)
{
  const NornAllocator *allocator = values->allocator;

  if (!norn_array_copy (allocator, &copy->nodes, &syntax->nodes)
      || !norn_array_copy (allocator, &copy->parts, &syntax->parts)
      || !norn_array_copy (allocator, &copy->ways, &syntax->ways)
      || !norn_array_copy (allocator, &copy->aggregates, &syntax->aggregates)
      || !norn_array_copy (allocator, &copy->statements, &syntax->statements))
    return false;
  for (uint32_t i = 0; from != NULL && i < copy->nodes.count; i++)
    {
      copy->nodes.at[i].value = norn_values_import (values, from, copy->nodes.at[i].value);
      /* Its text is in none of the world's files. */
      copy->nodes.at[i].span.line = 0;
    }
  for (uint32_t i = 0; from != NULL && i < copy->statements.count; i++)
    copy->statements.at[i].span.line = 0;
  return !values->lacks_memory;
}

void
norn_syntax_free (const NornAllocator *allocator, NornSyntax *syntax)
{
  norn_arrays_free (allocator, NornSyntax, syntax, nodes, parts, ways, aggregates, statements);
}

void
norn_request_free (NornRequest *request)
{
  NornAllocator allocator;

  if (request == NULL)
    return;
  allocator = request->allocator;
  norn_syntax_free (&allocator, &request->syntax);
  norn_array_free (&allocator, &request->spellings);
  norn_values_free (&request->values);
  norn_catalog_free (&allocator, &request->names);
  norn_release (&allocator, request, sizeof *request);
}

uint32_t
norn_node_count_children (const NornSyntax *syntax, uint32_t node)
{
  uint32_t count = 0;

  norn_for_children (child, syntax, node)
    count++;
  return count;
}

uint32_t
norn_pattern_count_fields (const NornSyntax *syntax, uint32_t pattern)
{
  return norn_node_count_children (syntax, pattern)
         - norn_node_is_past (&syntax->nodes.at[pattern]);
}

uint32_t
norn_pattern_find_time (const NornSyntax *syntax, uint32_t pattern)
{
  uint32_t time = NORN_NONE;

  if (norn_node_is_past (&syntax->nodes.at[pattern]))
    norn_for_children (child, syntax, pattern)
      time = child;
  return time;
}

bool
norn_pattern_is_plain (const NornSyntax *syntax, uint32_t node)
{
  if (syntax->nodes.at[node].kind != NORN_NODE_PATTERN
      || norn_node_is_past (&syntax->nodes.at[node]))
    return false;
  norn_for_children (child, syntax, node)
    {
      const NornNode *field = &syntax->nodes.at[child];

      if (field->kind != NORN_NODE_VALUE && field->kind != NORN_NODE_ANY && !field->is_lone)
        return false;
    }
  return true;
}

uint32_t
norn_node_find_variable (const NornSyntax *syntax, uint32_t node, NornValue name)
{
  uint32_t slot = NORN_NONE;

  if (syntax->nodes.at[node].kind == NORN_NODE_VARIABLE && syntax->nodes.at[node].value == name)
    return syntax->nodes.at[node].slot;
  norn_for_children (child, syntax, node)
    slot = slot != NORN_NONE ? slot : norn_node_find_variable (syntax, child, name);
  return slot;
}

void
norn_node_find_slots (const NornSyntax *syntax, uint32_t node, NornSlots *slots)
{
  NornNodeKind kind = syntax->nodes.at[node].kind;

  if (kind == NORN_NODE_VARIABLE || kind == NORN_NODE_AGGREGATE)
    norn_slots_add (slots, syntax->nodes.at[node].slot);
  else
    norn_for_children (child, syntax, node)
      norn_node_find_slots (syntax, child, slots);
}

void
norn_part_find_bound (const NornSyntax *syntax, const NornPart *part, NornSlots *slots)
{
  if (part->kind == NORN_PART_BIND)
    norn_slots_add (slots, part->slot);
  else if (part->kind == NORN_PART_GROUP && part->binds)
    norn_ways_find_bound (syntax, part->ways, slots);
  else if (part->kind == NORN_PART_PATTERN && !part->is_negated)
    norn_for_children (field, syntax, part->node)
      if (syntax->nodes.at[field].kind != NORN_NODE_VALUE)
        norn_slots_add (slots, syntax->nodes.at[field].slot);
}

void
norn_ways_find_bound (const NornSyntax *syntax, NornRange ways, NornSlots *slots)
{
  NornSlots common = { 0 };

  for (uint32_t way = ways.start; way < ways.end; way++)
    {
      NornSlots bound = { 0 };

      for (uint32_t i = syntax->ways.at[way].start; i < syntax->ways.at[way].end; i++)
        norn_part_find_bound (syntax, &syntax->parts.at[i], &bound);
      if (way == ways.start)
        common = bound;
      norn_slots_keep (&common, &bound);
    }
  norn_slots_add_all (slots, &common);
}

static void
find_distinct (const NornSyntax *syntax, uint32_t node, NornSlots *slots)
{
  NornNodeKind kind = syntax->nodes.at[node].kind;

  if (kind == NORN_NODE_VARIABLE || kind == NORN_NODE_ANY || kind == NORN_NODE_PATTERN)
    norn_slots_add (slots, syntax->nodes.at[node].slot);
  norn_for_children (child, syntax, node)
    find_distinct (syntax, child, slots);
}

NornSlots
norn_body_find_distinct (const NornSyntax *syntax, const NornStatement *statement)
{
  NornSlots slots = { 0 };

  find_distinct (syntax, statement->body, &slots);
  return slots;
}

NornSlots
norn_statement_find_group (const NornSyntax *syntax, const NornStatement *statement)
{
  NornSlots group = { 0 }, bound = { 0 };

  if (statement->head != NORN_NONE)
    norn_node_find_slots (syntax, statement->head, &group);
  norn_ways_find_bound (syntax, statement->ways, &bound);
  norn_slots_keep (&group, &bound);
  return group;
}

uint32_t
norn_relations_find (const NornRelations *relations, NornValue name)
{
  uint32_t entry = norn_pool_find (&relations->by_name, &name, 1);

  return entry != NORN_NONE ? *norn_pool_note (&relations->by_name, entry) - 1 : NORN_NONE;
}

uint32_t
norn_relations_add (const NornAllocator *allocator, NornRelations *relations, NornValue name)
{
  uint32_t entry = norn_pool_add (allocator, &relations->by_name, &name, 1), *note;

  if (entry == NORN_NONE)
    return NORN_NONE;
  note = norn_pool_note (&relations->by_name, entry);
  if (*note == 0
      && norn_array_push (allocator, &relations->all,
                          ((NornRelation){ name, .least_width = NORN_MAX_FIELDS })))
    *note = relations->all.count;
  return *note - 1;
}

bool
norn_relations_copy (const NornAllocator *allocator, NornRelations *copy,
                     const NornRelations *relations)
{
  copy->past = relations->past;
  return norn_array_copy (allocator, &copy->all, &relations->all)
         && norn_pool_copy (allocator, &copy->by_name, &relations->by_name);
}

void
norn_relations_free (const NornAllocator *allocator, NornRelations *relations)
{
  norn_array_free (allocator, &relations->all);
  norn_pool_free (allocator, &relations->by_name);
}
