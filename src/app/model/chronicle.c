#include "app/model/chronicle.h"

#include "app/model/idle.h"
#include "app/model/storylines.h"

#define SLICE_STEPS 1024
#define FRAME_SHARE_MICROSECONDS 5000
/* To redraw after each share of a frame would make the reading take several times as long. */
#define TELLING_MICROSECONDS 100000

struct _NornChronicle
{
  GObject parent_instance;
  NornPlayback *playback;

  guint edition;
  GArray *ranks;       /* by storyline */
  GPtrArray *branches; /* of NornColumns, as far as they have been begun */
  NornColumns *unread; /* what stands for the others */
  NornMarks *marks;
  guint32 marked_branch;
  guint read_source;
  gint64 last_told;
};

G_DEFINE_FINAL_TYPE (NornChronicle, norn_chronicle, G_TYPE_OBJECT)

static guint changed_signal;

static const NornWorld *
get_world (NornChronicle *self)
{
  return norn_playback_get_world (self->playback);
}

static NornPlace
end_of_slice (NornChronicle *self, guint32 branch, guint32 step)
{
  return (NornPlace){ branch, MIN (step + SLICE_STEPS,
                                   norn_world_branch (get_world (self), branch).length) };
}

/* These two are false if time ran out. */
static gboolean
read_columns (NornChronicle *self, guint32 branch, gint64 deadline)
{
  NornBranchInfo info = norn_world_branch (get_world (self), branch);
  NornColumns *columns;

  if (branch == self->branches->len)
    g_ptr_array_add (
        self->branches,
        norn_columns_new (branch > 0 ? self->branches->pdata[info.parent] : NULL, info.fork));
  columns = self->branches->pdata[branch];
  while (norn_columns_length (columns) < info.length)
    {
      norn_columns_extend (columns, get_world (self),
                           end_of_slice (self, branch, norn_columns_length (columns)),
                           (const guint32 *) self->ranks->data);
      if (norn_columns_length (columns) < info.length && g_get_monotonic_time () >= deadline)
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_marks (NornChronicle *self, gint64 deadline)
{
  guint32 length = norn_world_branch (get_world (self), self->marked_branch).length;

  do
    norn_marks_extend (
        self->marks, get_world (self),
        end_of_slice (self, self->marked_branch, norn_marks_next_step (self->marks)));
  while (norn_marks_next_step (self->marks) <= length && g_get_monotonic_time () < deadline);
  return norn_marks_next_step (self->marks) > length;
}

static gboolean
read_on (NornChronicle *self)
{
  gint64 deadline = g_get_monotonic_time () + FRAME_SHARE_MICROSECONDS;

  for (guint32 branch = 0; branch < norn_world_count_branches (get_world (self)); branch++)
    if (!read_columns (self, branch, deadline))
      return FALSE;
  return read_marks (self, deadline);
}

static void
tell (NornChronicle *self)
{
  self->last_told = g_get_monotonic_time ();
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
on_read_due (gpointer data)
{
  NornChronicle *self = data;
  gboolean is_done = read_on (self);

  if (is_done)
    self->read_source = 0;
  if (is_done || g_get_monotonic_time () > self->last_told + TELLING_MICROSECONDS)
    tell (self);
  return !is_done;
}

static void
rank_storylines (NornChronicle *self)
{
  guint32 count = norn_world_count_storylines (get_world (self));

  if (self->ranks->len == count)
    return;
  g_array_set_size (self->ranks, count);
  for (guint32 rank = 0; rank < count; rank++)
    g_array_index (self->ranks, guint32, norn_world_storyline_at (get_world (self), rank)) = rank;
}

static void
forget_what_changed (NornChronicle *self)
{
  guint32 branch = norn_world_place (get_world (self)).branch;

  if (self->edition != norn_playback_get_edition (self->playback))
    {
      g_array_set_size (self->ranks, 0);
      g_ptr_array_set_size (self->branches, 0);
      norn_marks_forget (self->marks, 0);
    }
  else if (branch != self->marked_branch)
    norn_marks_forget (self->marks,
                       norn_world_last_shared_step (get_world (self), branch, self->marked_branch));
  /* A quest's new status may have added to the last step that was read. */
  else if (norn_marks_next_step (self->marks) > 0)
    norn_marks_forget (self->marks, norn_marks_next_step (self->marks) - 1);
  self->edition = norn_playback_get_edition (self->playback);
  self->marked_branch = branch;
}

static void
on_history_changed (NornChronicle *self)
{
  g_clear_handle_id (&self->read_source, g_source_remove);
  forget_what_changed (self);
  rank_storylines (self);
  if (norn_has_storylines (get_world (self)) && !read_on (self))
    self->read_source = norn_idle_add (on_read_due, self);
  tell (self);
}

static void
norn_chronicle_dispose (GObject *object)
{
  g_clear_handle_id (&NORN_CHRONICLE (object)->read_source, g_source_remove);
  G_OBJECT_CLASS (norn_chronicle_parent_class)->dispose (object);
}

static void
norn_chronicle_finalize (GObject *object)
{
  NornChronicle *self = NORN_CHRONICLE (object);

  g_array_unref (self->ranks);
  g_ptr_array_unref (self->branches);
  norn_columns_free (self->unread);
  norn_marks_free (self->marks);
  g_object_unref (self->playback);
  G_OBJECT_CLASS (norn_chronicle_parent_class)->finalize (object);
}

static void
norn_chronicle_class_init (NornChronicleClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_chronicle_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_chronicle_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_CHRONICLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
norn_chronicle_init (NornChronicle *self)
{
  self->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->branches = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_columns_free);
  self->unread = norn_columns_new (NULL, 0);
  self->marks = norn_marks_new ();
}

NornChronicle *
norn_chronicle_new (NornPlayback *playback)
{
  NornChronicle *self = g_object_new (NORN_TYPE_CHRONICLE, NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
norn_chronicle_is_reading (NornChronicle *self)
{
  return self->read_source != 0;
}

const NornColumns *
norn_chronicle_get_columns (NornChronicle *self, guint32 branch)
{
  if (!norn_has_storylines (get_world (self)))
    return NULL;
  return branch < self->branches->len ? self->branches->pdata[branch] : self->unread;
}

const NornMarks *
norn_chronicle_get_marks (NornChronicle *self)
{
  return self->marks;
}

guint32
norn_chronicle_rank (NornChronicle *self, guint32 storyline)
{
  return storyline < self->ranks->len ? g_array_index (self->ranks, guint32, storyline) : NORN_NONE;
}
