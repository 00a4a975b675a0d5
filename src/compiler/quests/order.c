/* Rosters, sets, and the order of things that are made of one another. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "compiler/quests/linker.h"

#define MAX_LEVELS 256
/* The height of a definition that has been reached but not finished. */
#define ON_PATH NORN_NONE

void
norn_membership_fill (NornLinker *linker, NornMembership *membership, guint owners,
                      const NornIndices *pairs)
{
  guint32 total = 0;

  norn_need_memory (
      norn_array_append (linker->allocator, &membership->ends, NULL, owners)
      && norn_array_append (linker->allocator, &membership->members, NULL, pairs->count / 2));
  for (guint32 i = 0; i < pairs->count; i += 2)
    membership->ends.at[pairs->at[i]]++;
  for (guint32 owner = 0; owner < owners; owner++)
    {
      total += membership->ends.at[owner];
      membership->ends.at[owner] = total - membership->ends.at[owner];
    }
  for (guint32 i = 0; i < pairs->count; i += 2)
    membership->members.at[membership->ends.at[pairs->at[i]]++] = pairs->at[i + 1];
}

void
norn_membership_clear (NornLinker *linker, NornMembership *membership)
{
  norn_array_free (linker->allocator, &membership->ends);
  norn_array_free (linker->allocator, &membership->members);
}

static int
compare_indices (const void *a, const void *b)
{
  guint32 left = *(const guint32 *) a, right = *(const guint32 *) b;

  return (left > right) - (left < right);
}

NornRange
norn_linker_make_set (NornLinker *linker, guint32 start)
{
  NornIndices *indices = &linker->book->indices;
  guint32 end = start;

  for (guint32 i = start + 1; i < indices->count; i++)
    if (indices->at[i - 1] > indices->at[i])
      {
        qsort (indices->at + start, indices->count - start, sizeof (guint32), compare_indices);
        break;
      }
  for (guint32 i = start; i < indices->count; i++)
    if (end == start || indices->at[end - 1] != indices->at[i])
      indices->at[end++] = indices->at[i];
  indices->count = end;
  return (NornRange){ start, end };
}

static void
report_cycle (NornLinker *self, NornEntryKind kind, guint32 index, guint32 through)
{
  const char *name = norn_linker_name (self, kind, index);
  g_autofree char *repair =
      g_strdup_printf (_ ("Take “%s” out of “%s”."), norn_linker_name (self, kind, through), name);

  norn_linker_error (self, norn_linker_declaration (&self->definitions[kind].at[index]).span,
                     repair,
                     kind == NORN_ENTRY_TYPE   ? _ ("The type “%s” inherits from itself")
                     : kind == NORN_ENTRY_LIST ? _ ("The list “%s” contains itself")
                                               : _ ("The quest “%s” is a subquest of itself"),
                     name);
}

/* All that it needs is finished, or else on the path to it. */
static guint32
measure (NornLinker *self, NornEntryKind kind, const NornMembership *needs, const guint32 *heights,
         guint32 index)
{
  NornDefinition *all = self->definitions[kind].at;
  NornRange range = norn_membership_range (needs, index);
  guint32 height = 1;

  for (guint32 i = range.start; i < range.end; i++)
    {
      guint32 needed = needs->members.at[i];

      if (heights[needed] == ON_PATH)
        report_cycle (self, kind, index, needed);
      else
        height = MAX (height, heights[needed] + 1);
      all[index].is_broken |= heights[needed] == ON_PATH || all[needed].is_broken;
    }
  if (height > MAX_LEVELS && !all[index].is_broken)
    {
      norn_linker_error (self, norn_linker_declaration (&all[index]).span, _ ("Use fewer levels."),
                         _ ("“%s” is nested more than 256 levels deep"),
                         norn_linker_name (self, kind, index));
      all[index].is_broken = TRUE;
    }
  return height;
}

guint32 *
norn_linker_order (NornLinker *linker, NornEntryKind kind, const NornMembership *needs)
{
  guint32 count = linker->definitions[kind].count, placed = 0, depth = 0;
  guint32 *order = g_new0 (guint32, count + 1);
  g_autofree guint32 *heights = g_new0 (guint32, count + 1), *path = g_new (guint32, count + 1);
  g_autofree guint32 *followed = g_new0 (guint32, count + 1);

  for (guint32 root = 0; root < count; root++)
    {
      if (heights[root] == 0)
        path[depth++] = root;
      while (depth > 0)
        {
          guint32 index = path[depth - 1];
          NornRange range = norn_membership_range (needs, index);

          heights[index] = ON_PATH;
          if (followed[index] == norn_range_length (range))
            {
              heights[index] = measure (linker, kind, needs, heights, index);
              order[placed++] = path[--depth];
            }
          else if (heights[needs->members.at[range.start + followed[index]]] == 0)
            path[depth++] = needs->members.at[range.start + followed[index]];
          else
            followed[index]++;
        }
    }
  return order;
}
