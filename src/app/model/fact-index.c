/* Listing a relation sorts it, which cannot be sliced. So an update lists what fits in a frame, and
 * leaves the rest to a worker. The worker has a *mirror*: a copy of the world, which is kept until
 * the history changes, so that scrubbing need not settle a new one.
 */
#include "app/model/fact-index.h"

#include <string.h>

#include "app/model/worker.h"
#include "runtime/ties/overlap.h"

/* A relation with more facts than this starts closed. */
#define MAX_OPEN_FACTS 200

typedef enum
{
  CHOICE_NONE,
  CHOICE_OPEN,
  CHOICE_CLOSED,
} Choice;

typedef struct
{
  NornFactGroup group;
  guint32 relation; /* NORN_NONE for the step's changes */
  Choice choice;
  gboolean is_in_use;
  NornFactTable *all;
  guint listed, searched; /* the moment of `all`, and the search of `group.facts` */
} Shelf;

/* The worker touches only the last three. */
typedef struct
{
  Shelf *shelf;
  guint32 relation;
  NornFactTable *all, *found;
} Order;

typedef struct
{
  NornHeldWorld *mirror; /* NULL if there is only searching to do */
  guint revision, moment, search;
  NornPlace place;
  guint32 storyline;
  char *folded;
  GArray *orders;
} Job;

struct _NornFactIndex
{
  GObject parent_instance;
  NornPlayback *playback;
  GHashTable *shelves; /* by name. None is ever removed */
  GPtrArray *in_use;
  Shelf changes;

  guint revision;
  NornPlace place;
  guint32 storyline;
  char *folded;
  /* The first rises when the facts may differ, and the second also when the search does. */
  guint moment, search;

  NornHeldWorld *mirror;
  GCancellable *working; /* one job at a time, since it borrows the mirror */
};

G_DEFINE_FINAL_TYPE (NornFactIndex, norn_fact_index, G_TYPE_OBJECT)

static guint changed_signal;

static void catch_up (NornFactIndex *self);

static void
empty_shelf (Shelf *shelf)
{
  g_clear_pointer (&shelf->all, norn_fact_table_unref);
  g_clear_pointer (&shelf->group.facts, norn_fact_table_unref);
  shelf->listed = shelf->searched = 0;
}

static void
free_shelf (gpointer data)
{
  empty_shelf (data);
  g_free (((Shelf *) data)->group.name);
  g_free (data);
}

static Shelf *
find_shelf (NornFactIndex *self, const char *name)
{
  Shelf *shelf = g_hash_table_lookup (self->shelves, name);

  if (shelf == NULL)
    {
      shelf = g_new0 (Shelf, 1);
      shelf->group.name = g_strdup (name);
      g_hash_table_insert (self->shelves, shelf->group.name, shelf);
    }
  return shelf;
}

static void
clear_order (gpointer data)
{
  Order *order = data;

  g_clear_pointer (&order->all, norn_fact_table_unref);
  g_clear_pointer (&order->found, norn_fact_table_unref);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->mirror, norn_held_world_unref);
  g_array_unref (job->orders);
  g_free (job->folded);
  g_free (job);
}

static void
fill_order (Order *order, const NornHeldWorld *held, guint32 storyline, const char *folded)
{
  g_assert (order->all != NULL || held != NULL);

  if (order->all == NULL)
    order->all = order->relation != NORN_NONE
                     ? norn_fact_table_list (held->world, order->relation, storyline)
                     : norn_fact_table_list_changes (held->world, norn_world_place (held->world));
  order->found = *folded != '\0' && order->relation != NORN_NONE
                     ? norn_fact_table_search (order->all, folded)
                     : norn_fact_table_ref (order->all);
}

static void
deliver (const Order *order, guint moment, guint search)
{
  empty_shelf (order->shelf);
  order->shelf->all = norn_fact_table_ref (order->all);
  order->shelf->group.facts = norn_fact_table_ref (order->found);
  order->shelf->listed = moment;
  order->shelf->searched = search;
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->mirror != NULL)
    {
      norn_world_seek (job->mirror->world, job->place);
      norn_settle_until_cancelled (job->mirror->world, cancellable);
    }
  for (guint i = 0; i < job->orders->len && !g_cancellable_is_cancelled (cancellable); i++)
    fill_order (&g_array_index (job->orders, Order, i), job->mirror, job->storyline, job->folded);
  g_task_return_boolean (task, TRUE);
}

/* A job that was cancelled by a keystroke may still have listed what the next search needs. */
static void
on_listed (GObject *source, GAsyncResult *result, gpointer data)
{
  NornFactIndex *self = NORN_FACT_INDEX (source);
  Job *job = g_task_get_task_data (G_TASK (result));

  g_clear_object (&self->working);
  if (self->playback == NULL)
    return;
  if (job->mirror != NULL && job->revision == self->revision)
    self->mirror = g_steal_pointer (&job->mirror);
  for (guint i = 0; i < job->orders->len && job->moment == self->moment; i++)
    if (g_array_index (job->orders, Order, i).found != NULL)
      deliver (&g_array_index (job->orders, Order, i), job->moment, job->search);
  catch_up (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
start_job (NornFactIndex *self, GArray *orders)
{
  g_autoptr (GTask) task = NULL;
  Job *job = g_new (Job, 1);

  *job = (Job){ NULL,
                self->revision,
                self->moment,
                self->search,
                self->place,
                self->storyline,
                g_strdup (self->folded),
                g_array_ref (orders) };
  for (guint i = 0; i < orders->len && job->mirror == NULL; i++)
    if (g_array_index (orders, Order, i).all == NULL)
      job->mirror = self->mirror != NULL
                        ? g_steal_pointer (&self->mirror)
                        : norn_held_world_copy (norn_playback_get_held_world (self->playback));
  self->working = g_cancellable_new ();
  task = g_task_new (self, self->working, on_listed, NULL);
  g_task_set_task_data (task, job, free_job);
  norn_run_on_worker (task, list_in_thread);
}

/* Brings a shelf up to date if `allowance` covers it, or else adds to `orders`. */
static void
stock (NornFactIndex *self, Shelf *shelf, guint *allowance, GArray *orders)
{
  Order order = { shelf, shelf->relation };

  if (shelf->searched == self->search)
    return;
  if (shelf->listed == self->moment)
    order.all = norn_fact_table_ref (shelf->all);
  if (order.all == NULL || *self->folded != '\0')
    {
      if (shelf->group.total > *allowance)
        {
          g_array_append_val (orders, order);
          return;
        }
      *allowance -= shelf->group.total;
    }
  fill_order (&order, norn_playback_get_held_world (self->playback), self->storyline, self->folded);
  deliver (&order, self->moment, self->search);
  clear_order (&order);
}

static gint
compare_shelves (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Shelf *const *) a)->group.name, (*(Shelf *const *) b)->group.name);
}

static void
stock_relations (NornFactIndex *self, const NornWorld *world, guint *allowance, GArray *orders)
{
  gboolean is_searching = *self->folded != '\0';

  for (guint i = 0; i < self->in_use->len; i++)
    ((Shelf *) g_ptr_array_index (self->in_use, i))->is_in_use = FALSE;
  g_ptr_array_set_size (self->in_use, 0);
  for (guint32 relation = 0; relation < norn_world_count_relations (world); relation++)
    {
      NornRelationInfo info = norn_world_relation (world, relation);
      Shelf *shelf;

      if (info.is_hidden)
        continue;
      shelf = find_shelf (self, info.name);
      shelf->relation = relation;
      shelf->group.total = norn_overlap_count_facts (world, relation, self->storyline);
      shelf->group.fields = info.fields;
      shelf->is_in_use = shelf->group.total > 0;
      shelf->group.is_open = shelf->choice != CHOICE_NONE
                                 ? shelf->choice == CHOICE_OPEN
                                 : is_searching || shelf->group.total <= MAX_OPEN_FACTS;
      if (shelf->is_in_use)
        g_ptr_array_add (self->in_use, shelf);
      if (shelf->is_in_use
          && (shelf->group.is_open || is_searching || g_str_equal (info.name, "card")
              || g_str_equal (info.name, "drawn")))
        stock (self, shelf, allowance, orders);
      else if (shelf->listed != self->moment)
        empty_shelf (shelf);
      else if (shelf->searched != self->search)
        g_clear_pointer (&shelf->group.facts, norn_fact_table_unref);
    }
  g_ptr_array_sort (self->in_use, compare_shelves);
}

static void
notice_moment (NornFactIndex *self, NornPlace place)
{
  guint revision = norn_playback_get_revision (self->playback);
  guint32 storyline = norn_playback_get_storyline (self->playback);

  if (revision != self->revision)
    g_clear_pointer (&self->mirror, norn_held_world_unref);
  else if (place.branch == self->place.branch && place.step == self->place.step
           && storyline == self->storyline)
    return;
  self->revision = revision;
  self->place = place;
  self->storyline = storyline;
  self->moment++;
  self->search++;
  empty_shelf (&self->changes);
  g_cancellable_cancel (self->working);
}

static void
catch_up (NornFactIndex *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autoptr (GArray) orders = g_array_new (FALSE, FALSE, sizeof (Order));
  guint allowance = NORN_QUICK_FACTS;
  guint32 came, went;

  g_array_set_clear_func (orders, clear_order);
  notice_moment (self, norn_world_place (world));
  norn_overlap_count_changes (world, self->place, &came, &went);
  self->changes.group.total = came + went;
  stock (self, &self->changes, &allowance, orders);
  if (!norn_world_is_settled (world))
    return;
  stock_relations (self, world, &allowance, orders);
  if (orders->len > 0 && self->working == NULL)
    start_job (self, orders);
}

static void
norn_fact_index_dispose (GObject *object)
{
  NornFactIndex *self = NORN_FACT_INDEX (object);

  g_cancellable_cancel (self->working);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (norn_fact_index_parent_class)->dispose (object);
}

static void
norn_fact_index_finalize (GObject *object)
{
  NornFactIndex *self = NORN_FACT_INDEX (object);

  g_clear_pointer (&self->mirror, norn_held_world_unref);
  empty_shelf (&self->changes);
  g_ptr_array_unref (self->in_use);
  g_hash_table_unref (self->shelves);
  g_free (self->folded);
  G_OBJECT_CLASS (norn_fact_index_parent_class)->finalize (object);
}

static void
norn_fact_index_class_init (NornFactIndexClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_fact_index_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_fact_index_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_FACT_INDEX, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
norn_fact_index_init (NornFactIndex *self)
{
  self->shelves = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, free_shelf);
  self->in_use = g_ptr_array_new ();
  self->changes.relation = NORN_NONE;
  self->folded = g_strdup ("");
  self->moment = self->search = 1;
}

NornFactIndex *
norn_fact_index_new (NornPlayback *playback)
{
  NornFactIndex *self = g_object_new (NORN_TYPE_FACT_INDEX, NULL);

  self->playback = g_object_ref (playback);
  return self;
}

void
norn_fact_index_update (NornFactIndex *self, const char *folded)
{
  if (!g_str_equal (folded, self->folded))
    {
      g_free (self->folded);
      self->folded = g_strdup (folded);
      self->search++;
      g_cancellable_cancel (self->working);
    }
  catch_up (self);
}

void
norn_fact_index_set_open (NornFactIndex *self, const char *relation, gboolean is_open)
{
  Shelf *shelf = find_shelf (self, relation);

  shelf->choice = is_open ? CHOICE_OPEN : CHOICE_CLOSED;
  shelf->group.is_open = is_open;
}

gboolean
norn_fact_index_is_working (NornFactIndex *self)
{
  return self->working != NULL;
}

guint
norn_fact_index_count_groups (NornFactIndex *self)
{
  return self->in_use->len;
}

const NornFactGroup *
norn_fact_index_get_group (NornFactIndex *self, guint index)
{
  return &((const Shelf *) g_ptr_array_index (self->in_use, index))->group;
}

gboolean
norn_fact_index_has_group (NornFactIndex *self, const char *relation)
{
  const Shelf *shelf = g_hash_table_lookup (self->shelves, relation);

  return shelf != NULL && shelf->is_in_use;
}

const NornFactTable *
norn_fact_index_get_changes (NornFactIndex *self)
{
  return self->changes.all;
}

const NornFactTable *
norn_fact_index_get_cards (NornFactIndex *self, gboolean drawn)
{
  Shelf *shelf = find_shelf (self, drawn ? "drawn" : "card");

  return shelf->is_in_use ? shelf->all : NULL;
}
