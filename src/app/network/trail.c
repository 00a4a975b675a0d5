#include "app/network/trail.h"

/* Block n has the steps after n × this. */
#define BLOCK_STEPS 1024

typedef struct
{
  guint32 event, step;
} Sighting;

/* The last occurrence of each event after step `start`, up to `place`. */
static GArray *
digest (const NornWorld *world, guint32 start, NornPlace place, guint32 events)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (Sighting));
  g_autofree guint8 *is_seen = g_new0 (guint8, events);

  for (; place.step > start && sightings->len < events; place.step--)
    for (guint32 i = norn_world_count_occurrences (world, place); i-- > 0;)
      {
        Sighting sighting = { norn_world_occurrence (world, place, i).event, place.step };

        if (!is_seen[sighting.event])
          g_array_append_val (sightings, sighting);
        is_seen[sighting.event] = TRUE;
      }
  return sightings;
}

/* Returns how many were new. */
static guint
note (const GArray *sightings, guint32 *last_steps)
{
  guint count = 0;

  for (guint i = 0; i < sightings->len; i++)
    {
      Sighting sighting = g_array_index (sightings, Sighting, i);

      count += last_steps[sighting.event] == 0;
      last_steps[sighting.event] = MAX (last_steps[sighting.event], sighting.step);
    }
  return count;
}

void
norn_trail_follow (NornTrail *trail, const NornWorld *world, guint edition, NornPlace place,
                   guint32 reach, GArray *last_steps)
{
  guint32 block = place.step / BLOCK_STEPS, events = last_steps->len;
  guint32 first = (place.step - MIN (place.step, reach)) / BLOCK_STEPS;
  g_autoptr (GArray) latest = digest (world, block * BLOCK_STEPS, place, events);
  guint seen = note (latest, (guint32 *) last_steps->data);

  if (trail->digests == NULL || edition != trail->edition || place.branch != trail->branch)
    {
      norn_trail_clear (trail);
      *trail =
          (NornTrail){ edition, place.branch,
                       g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref) };
    }
  while (block-- > first && seen < events)
    {
      GArray *sightings = g_hash_table_lookup (trail->digests, GUINT_TO_POINTER (block));

      if (sightings == NULL)
        {
          sightings = digest (world, block * BLOCK_STEPS,
                              (NornPlace){ place.branch, (block + 1) * BLOCK_STEPS }, events);
          g_hash_table_insert (trail->digests, GUINT_TO_POINTER (block), sightings);
        }
      seen += note (sightings, (guint32 *) last_steps->data);
    }
}

void
norn_trail_clear (NornTrail *trail)
{
  g_clear_pointer (&trail->digests, g_hash_table_unref);
}
