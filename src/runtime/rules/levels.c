/* A few new links raise a few levels, each of which may raise the next. If that goes on for long,
 * all that lies beyond them is put in order at once, which also finds any cycle. */
#include "runtime/rules/levels.h"

#include "runtime/rules/components.h"

#define WORK_PER_LINK 16
#define MIN_WORK 256

/* The places that some lead to, numbered from 0, with their links. */
typedef struct
{
  NornRows places;
  NornArcs arcs;
  NornIndices statements; /* by arc */
  NornComponents components;
} Cone;

static bool
is_group (const NornNet *net, uint32_t place)
{
  return norn_place_table (net, place)->kind == NORN_TABLE_GROUPS;
}

static bool
raise_level (NornNet *net, uint32_t from, uint32_t to)
{
  uint32_t least = *norn_pool_note (&net->places, from) + is_group (net, to);

  if (*norn_pool_note (&net->places, to) >= least)
    return false;
  *norn_pool_note (&net->places, to) = least;
  net->is_worn_out |= least > INT32_MAX;
  return true;
}

/* Each entry has a link's row, its target and its statement. */
static NornRange
find_links (const NornIndex *index, uint32_t from)
{
  NornValue link[3] = { norn_place_value (from) };

  return norn_index_find (index, link);
}

static bool
find_cone (NornNet *net, const NornTable *table, Cone *cone)
{
  const NornIndex *index = &table->indexes.at[0];
  const NornAllocator *allocator = net->values->allocator;

  for (uint32_t i = 0; i < table->raised.count; i++)
    norn_net_need (net,
                   norn_rows_add (allocator, &cone->places, &table->raised.at[i]) != NORN_NONE);
  for (uint32_t from = 0; from < cone->places.count && !net->values->lacks_memory; from++)
    for (NornRange links = find_links (index, *norn_rows_at (&cone->places, from));
         links.start < links.end; links.start += index->entry_size)
      {
        const uint32_t *entry = index->entries.at + links.start;
        uint32_t place = entry[1] >> 2, to = norn_rows_add (allocator, &cone->places, &place);

        norn_net_need (net, to != NORN_NONE);
        norn_net_push (net, &cone->arcs, ((NornArc){ from, to }));
        norn_net_push (net, &cone->statements, (uint32_t) norn_small_number (entry[2]));
      }
  net->values->work += cone->arcs.count;
  return !net->values->lacks_memory
         && norn_net_need (net, norn_components_find (allocator, cone->places.count, &cone->arcs,
                                                      &cone->components));
}

/* The shortest way from a group back to itself. The cone's arcs are in the order of their sources,
 * so they have the same numbers in its components. */
static void
trace_paradox (NornNet *net, const Cone *cone, uint32_t group)
{
  const NornComponents *graph = &cone->components;
  NornIndices queue = { 0 }, reached_by = { 0 };

  if (norn_net_need (
          net, norn_array_append (net->values->allocator, &reached_by, NULL, cone->places.count)))
    norn_net_push (net, &queue, group);
  for (uint32_t i = 0; i < queue.count && reached_by.at[group] == 0; i++)
    for (uint32_t arc = graph->first_arc.at[queue.at[i]];
         arc < graph->first_arc.at[queue.at[i] + 1]; arc++)
      if (reached_by.at[graph->targets.at[arc]] == 0)
        {
          reached_by.at[graph->targets.at[arc]] = arc + 1;
          norn_net_push (net, &queue, graph->targets.at[arc]);
        }
  net->paradox.count = 0;
  for (uint32_t at = group; !net->values->lacks_memory && (at != group || net->paradox.count == 0);)
    {
      uint32_t arc = reached_by.at[at] - 1;

      norn_net_push (net, &net->paradox,
                     ((NornLink){ *norn_rows_at (&cone->places, at), cone->statements.at[arc] }));
      at = cone->arcs.at[arc].from;
    }
  norn_array_free (net->values->allocator, &queue);
  norn_array_free (net->values->allocator, &reached_by);
}

static void
order_cone (NornNet *net, const Cone *cone)
{
  const NornComponents *graph = &cone->components;
  const uint32_t *order = graph->order.at, *places = cone->places.words.at;

  for (uint32_t start = 0, end; start < cone->places.count; start = end)
    {
      uint32_t highest = order[start];

      for (end = start; end < cone->places.count
                        && graph->component.at[order[end]] == graph->component.at[order[start]];
           end++)
        if (*norn_pool_note (&net->places, places[order[end]])
            > *norn_pool_note (&net->places, places[highest]))
          highest = order[end];
      for (uint32_t i = start; i < end; i++)
        for (uint32_t arc = graph->first_arc.at[order[i]]; arc < graph->first_arc.at[order[i] + 1];
             arc++)
          raise_level (net, places[highest], places[graph->targets.at[arc]]);
    }
}

static bool
mend_cone (NornNet *net, NornTable *links)
{
  const NornAllocator *allocator = net->values->allocator;
  Cone cone = { norn_rows_new (1, 0) };
  bool is_sound = true;

  if (find_cone (net, links, &cone))
    for (uint32_t i = 0; i < cone.arcs.count && is_sound; i++)
      {
        NornArc arc = cone.arcs.at[i];

        is_sound = cone.components.component.at[arc.from] != cone.components.component.at[arc.to]
                   || !is_group (net, *norn_rows_at (&cone.places, arc.to));
        if (!is_sound)
          trace_paradox (net, &cone, arc.to);
      }
  if (is_sound && !net->values->lacks_memory)
    {
      order_cone (net, &cone);
      links->raised.count = 0;
    }
  norn_rows_free (allocator, &cone.places);
  norn_array_free (allocator, &cone.arcs);
  norn_array_free (allocator, &cone.statements);
  norn_components_free (allocator, &cone.components);
  return is_sound;
}

uint32_t
norn_place_of (NornNet *net, uint32_t table, const NornValue *values, const uint32_t *operands)
{
  uint32_t width = net->tables.at[table].rows.width, place;

  if (!norn_net_need (net, norn_array_reserve (net->values->allocator, &net->scratch, width + 1)))
    return NORN_NONE;
  net->scratch.at[0] = table;
  for (uint32_t i = 0; i < width; i++)
    net->scratch.at[i + 1] = values[operands != NULL ? operands[i] : i];
  place = norn_pool_add (net->values->allocator, &net->places, net->scratch.at, width + 1);
  norn_net_need (net, place != NORN_NONE);
  return place;
}

void
norn_levels_link (NornNet *net, NornTable *links, const NornValue *link)
{
  if (raise_level (net, link[0] >> 2, link[1] >> 2))
    norn_net_push (net, &links->raised, link[1] >> 2);
}

bool
norn_levels_mend (NornNet *net, NornTable *links)
{
  const NornIndex *index = &links->indexes.at[0];
  NornIndices *raised = &links->raised;
  uint64_t until = net->values->work + (uint64_t) raised->count * WORK_PER_LINK + MIN_WORK;

  for (; raised->count > 0; net->values->work++)
    {
      uint32_t from;

      if (net->values->work >= until)
        return mend_cone (net, links);
      from = raised->at[--raised->count];
      for (NornRange found = find_links (index, from); found.start < found.end;
           found.start += index->entry_size)
        {
          NornValue link[] = { norn_place_value (from), index->entries.at[found.start + 1] };

          norn_levels_link (net, links, link);
          net->values->work++;
        }
    }
  return true;
}
