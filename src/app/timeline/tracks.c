#include "app/timeline/tracks.h"

#include "app/model/quest-news.h"

static void
clear_track (gpointer track)
{
  g_array_unref (((NornTrack *) track)->stretches);
}

static void
add_stretch (NornTrack *track, NornStretch stretch)
{
  if (track->stretches->len > 0)
    g_array_index (track->stretches, NornStretch, track->stretches->len - 1).last =
        stretch.first - 1;
  g_array_append_val (track->stretches, stretch);
}

/* A node for each quest that opens, under the one that first opened it. */
static void
gather (const NornWorld *world, guint32 branch, GNode *root)
{
  guint32 length = norn_world_branch (world, branch).length;
  guint32 quests = norn_program_count_quests (norn_world_program (world));
  g_autoptr (GArray) told = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));
  g_autofree GNode **nodes = g_new0 (GNode *, quests);
  g_autoptr (GPtrArray) opened = g_ptr_array_new ();

  for (guint32 step = 0; quests > 0 && step <= length; step++)
    {
      norn_list_quest_news (world, (NornPlace){ branch, step }, told);
      for (guint i = 0; i < told->len; i++)
        {
          const NornQuestNews *news = &g_array_index (told, NornQuestNews, i);

          if (nodes[news->quest] == NULL)
            {
              NornTrack track = { news->quest, 0,
                                  g_array_new (FALSE, FALSE, sizeof (NornStretch)) };

              nodes[news->quest] = g_node_new (g_memdup2 (&track, sizeof track));
              g_ptr_array_add (opened, nodes[news->quest]);
            }
          add_stretch (nodes[news->quest]->data, (NornStretch){ step, length, *news });
        }
    }
  /* Backwards, since to prepend is quick. `status` commands can make a ring of parents. */
  for (guint i = opened->len; i-- > 0;)
    {
      GNode *node = g_ptr_array_index (opened, i);
      guint32 parent = norn_track_stretch (node->data, 0)->news.after.parent;

      g_node_prepend (parent != NORN_NONE && nodes[parent] != NULL
                              && g_node_get_root (nodes[parent]) != node
                          ? nodes[parent]
                          : root,
                      node);
    }
}

static gboolean
list_track (GNode *node, gpointer tracks)
{
  g_autofree NornTrack *track = node->data;

  if (track != NULL)
    {
      track->depth = g_node_depth (node) - 2;
      g_array_append_val (tracks, *track);
    }
  return FALSE;
}

GArray *
norn_tracks_new (const NornWorld *world, guint32 branch)
{
  GArray *tracks = g_array_new (FALSE, FALSE, sizeof (NornTrack));
  GNode *root = g_node_new (NULL);

  g_array_set_clear_func (tracks, clear_track);
  gather (world, branch, root);
  g_node_traverse (root, G_PRE_ORDER, G_TRAVERSE_ALL, -1, list_track, tracks);
  g_node_destroy (root);
  return tracks;
}

gboolean
norn_tracks_extend (GArray *tracks, const NornWorld *world, NornPlace from)
{
  guint32 length = norn_world_branch (world, from.branch).length;
  guint32 quests = norn_program_count_quests (norn_world_program (world));
  g_autoptr (GArray) told = g_array_new (FALSE, FALSE, sizeof (NornQuestNews));
  g_autofree NornTrack **by_quest = g_new0 (NornTrack *, quests);

  for (guint i = 0; i < tracks->len; i++)
    {
      NornTrack *track = &g_array_index (tracks, NornTrack, i);
      GArray *stretches = track->stretches;

      if (norn_track_stretch (track, 0)->first >= from.step)
        return FALSE;
      g_array_set_size (stretches, norn_track_find (track, from.step - 1) + 1);
      g_array_index (stretches, NornStretch, stretches->len - 1).last = length;
      by_quest[track->quest] = track;
    }
  for (; quests > 0 && from.step <= length; from.step++)
    {
      norn_list_quest_news (world, from, told);
      for (guint i = 0; i < told->len; i++)
        {
          const NornQuestNews *news = &g_array_index (told, NornQuestNews, i);

          if (by_quest[news->quest] == NULL)
            return FALSE;
          add_stretch (by_quest[news->quest], (NornStretch){ from.step, length, *news });
        }
    }
  return TRUE;
}

guint
norn_track_find (const NornTrack *track, guint32 step)
{
  guint low = 0, high = track->stretches->len;

  while (low < high)
    {
      guint middle = (low + high) / 2;

      if (norn_track_stretch (track, middle)->last < step)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const NornStretch *
norn_track_at (const NornTrack *track, guint32 step)
{
  guint index = norn_track_find (track, step);

  return index < track->stretches->len && norn_track_stretch (track, index)->first <= step
             ? norn_track_stretch (track, index)
             : NULL;
}
