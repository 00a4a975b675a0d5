#include "app/model/series.h"

#include <math.h>

#include "analysis/tally.h"

#define STEPS_BETWEEN_LOOKS 1024

typedef struct
{
  const char *variable;
  const char *gained, *lost; /* the last and the first */
} Reading;

/* "2.5" or "7/12". */
static double
read_number (const char *label)
{
  char *end;
  double number = label != NULL ? g_ascii_strtod (label, &end) : NAN;

  if (label != NULL && *end == '/')
    number /= g_ascii_strtod (end + 1, &end);
  return label != NULL && *end == '\0' && isfinite (number) ? number : NAN;
}

static void
note_change (void *data, uint32_t storyline, const char *tag, const char *label, int32_t copies)
{
  Reading *reading = data;

  if (!g_str_equal (tag, reading->variable))
    return;
  if (copies > 0)
    reading->gained = label;
  else if (label == reading->gained)
    reading->gained = NULL;
  else if (reading->lost == NULL)
    reading->lost = label;
}

/* A variable that never changes has the playhead's number throughout. */
static double
read_present (const NornWorld *world, const char *variable)
{
  g_autoptr (GArray) labels = norn_tally_world (world, NORN_MAIN);

  for (guint i = 0; i < labels->len; i++)
    if (g_str_equal (g_array_index (labels, NornTally, i).tag, variable))
      return read_number (g_array_index (labels, NornTally, i).label);
  return NAN;
}

static void
read_step (NornSeries *self, const NornWorld *world, guint32 step)
{
  Reading reading = { self->variable };

  norn_world_visit_changes (world, (NornPlace){ self->branch, step }, note_change, &reading);
  if (reading.gained == NULL && reading.lost == NULL)
    return;
  if (self->points->len == 1)
    g_array_index (self->points, NornPoint, 0).value = read_number (reading.lost);
  g_array_append_vals (self->points, &(NornPoint){ step, read_number (reading.gained) }, 1);
}

NornSeries *
norn_series_new (const char *variable)
{
  NornSeries *self = g_new (NornSeries, 1);

  *self = (NornSeries){ g_strdup (variable), g_array_new (FALSE, FALSE, sizeof (NornPoint)),
                        .branch = NORN_NONE };
  return self;
}

void
norn_series_free (NornSeries *self)
{
  g_free (self->variable);
  g_array_unref (self->points);
  g_free (self);
}

gboolean
norn_series_update (NornSeries *self, NornPlayback *playback, gint64 deadline)
{
  const NornWorld *world = norn_playback_get_world (playback);
  guint32 branch = norn_world_place (world).branch;

  if (branch != self->branch || self->edition != norn_playback_get_edition (playback))
    {
      g_array_set_size (self->points, 0);
      g_array_append_vals (self->points, &(NornPoint){ 0, read_present (world, self->variable) },
                           1);
      self->read = 0;
    }
  /* Planning may have added to the last step since it was read. */
  else if (self->read > 0)
    g_array_set_size (self->points, norn_series_find (self, --self->read) + 1);
  self->branch = branch;
  self->edition = norn_playback_get_edition (playback);
  self->length = norn_world_branch (world, branch).length;
  for (guint steps = 1; self->read < self->length
                        && (steps % STEPS_BETWEEN_LOOKS != 0 || g_get_monotonic_time () < deadline);
       steps++)
    read_step (self, world, ++self->read);
  return self->read == self->length;
}

guint
norn_series_find (const NornSeries *self, guint32 step)
{
  guint index = 0;

  for (guint count = self->points->len; count > 1; count -= count / 2)
    if (g_array_index (self->points, NornPoint, index + count / 2).step <= step)
      index += count / 2;
  return index;
}
