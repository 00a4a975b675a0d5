#include "app/timeline/shown-lanes.h"

#include "app/model/storylines.h"

struct _NornShownLanes
{
  GObject parent_instance;
  NornPlayback *playback;
  NornChronicle *chronicle;

  GHashTable *filter; /* a set of keys */
  GArray *is_chosen;  /* by storyline, as far as they have been looked up in `edition` */
  guint edition;
  GArray *lanes; /* of storylines */
  guint unfiltered;
};

G_DEFINE_FINAL_TYPE (NornShownLanes, norn_shown_lanes, G_TYPE_OBJECT)

static guint changed_signal;

static const NornWorld *
get_world (NornShownLanes *self)
{
  return norn_playback_get_world (self->playback);
}

static char *
new_key (NornShownLanes *self, guint32 storyline)
{
  NornStorylineInfo info = norn_world_storyline (get_world (self), storyline);

  return g_strconcat (norn_ruleset_key (norn_world_program (get_world (self)), info.ruleset), "\n",
                      info.name, NULL);
}

static void
look_up_filter (NornShownLanes *self)
{
  if (self->edition != norn_playback_get_edition (self->playback))
    g_array_set_size (self->is_chosen, 0);
  self->edition = norn_playback_get_edition (self->playback);
  while (self->is_chosen->len < norn_world_count_storylines (get_world (self)))
    {
      g_autofree char *key =
          norn_shown_lanes_is_filtered (self) ? new_key (self, self->is_chosen->len) : NULL;
      gboolean is_chosen = key != NULL && g_hash_table_contains (self->filter, key);

      g_array_append_val (self->is_chosen, is_chosen);
    }
}

static void
update (NornShownLanes *self)
{
  const NornWorld *world = get_world (self);
  const NornMarks *marks = norn_chronicle_get_marks (self->chronicle);
  guint32 count = norn_has_storylines (world) ? norn_world_count_storylines (world) : 0;

  look_up_filter (self);
  g_array_set_size (self->lanes, 0);
  self->unfiltered = 0;
  for (guint32 rank = 0; rank < count; rank++)
    {
      guint32 storyline = norn_world_storyline_at (world, rank);

      /* The lanes of the present do not wait for the chronicle, so the pane keeps its size. */
      if (storyline != NORN_MAIN && !norn_world_storyline (world, storyline).has_begun
          && norn_marks_get_milestones (marks, storyline).count == 0)
        continue;
      self->unfiltered++;
      if (!norn_shown_lanes_is_filtered (self) || norn_shown_lanes_is_chosen (self, storyline))
        g_array_append_val (self->lanes, storyline);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
norn_shown_lanes_finalize (GObject *object)
{
  NornShownLanes *self = NORN_SHOWN_LANES (object);

  g_hash_table_unref (self->filter);
  g_array_unref (self->is_chosen);
  g_array_unref (self->lanes);
  g_object_unref (self->chronicle);
  G_OBJECT_CLASS (norn_shown_lanes_parent_class)->finalize (object);
}

static void
norn_shown_lanes_class_init (NornShownLanesClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_shown_lanes_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_SHOWN_LANES, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
norn_shown_lanes_init (NornShownLanes *self)
{
  self->filter = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->is_chosen = g_array_new (FALSE, FALSE, sizeof (gboolean));
  self->lanes = g_array_new (FALSE, FALSE, sizeof (guint32));
}

NornShownLanes *
norn_shown_lanes_new (NornPlayback *playback, NornChronicle *chronicle)
{
  NornShownLanes *self = g_object_new (NORN_TYPE_SHOWN_LANES, NULL);

  self->playback = playback;
  self->chronicle = g_object_ref (chronicle);
  g_signal_connect_object (chronicle, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  return self;
}

guint
norn_shown_lanes_count (NornShownLanes *self)
{
  return self->lanes->len;
}

guint32
norn_shown_lanes_get (NornShownLanes *self, guint lane)
{
  return g_array_index (self->lanes, guint32, lane);
}

guint
norn_shown_lanes_find (NornShownLanes *self, guint32 storyline)
{
  guint lane = self->lanes->len;

  while (lane-- > 0 && norn_shown_lanes_get (self, lane) != storyline)
    continue;
  return lane;
}

guint
norn_shown_lanes_count_all (NornShownLanes *self)
{
  return self->unfiltered;
}

guint32
norn_shown_lanes_find_step (NornShownLanes *self, guint32 step, gboolean goes_forward)
{
  const NornWorld *world = get_world (self);
  guint32 nearest =
      goes_forward ? norn_world_branch (world, norn_world_place (world).branch).length : 0;

  for (guint lane = 0; lane < self->lanes->len; lane++)
    {
      guint32 found =
          norn_marks_find_neighbour (norn_chronicle_get_marks (self->chronicle),
                                     norn_shown_lanes_get (self, lane), step, goes_forward);

      if (found != NORN_NONE)
        nearest = goes_forward ? MIN (nearest, found) : MAX (nearest, found);
    }
  return nearest;
}

gboolean
norn_shown_lanes_is_filtered (NornShownLanes *self)
{
  return g_hash_table_size (self->filter) > 0 && norn_has_storylines (get_world (self));
}

gboolean
norn_shown_lanes_is_chosen (NornShownLanes *self, guint32 storyline)
{
  return storyline < self->is_chosen->len && g_array_index (self->is_chosen, gboolean, storyline);
}

void
norn_shown_lanes_choose (NornShownLanes *self, const guint32 *storylines, guint count,
                         gboolean is_chosen)
{
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *key = new_key (self, storylines[i]);

      if (is_chosen)
        g_hash_table_add (self->filter, g_steal_pointer (&key));
      else
        g_hash_table_remove (self->filter, key);
    }
  g_array_set_size (self->is_chosen, 0);
  update (self);
}

void
norn_shown_lanes_clear_filter (NornShownLanes *self)
{
  g_hash_table_remove_all (self->filter);
  g_array_set_size (self->is_chosen, 0);
  update (self);
}
