#include "app/model/hindsight.h"

#include "app/model/second-world.h"
#include "app/model/step-text.h"
#include "app/widgets/row-view.h"

typedef struct
{
  NornVersion version;
  guint32 realm;
  gboolean only_differences;
  char *folded;
  GArray *inventories[2]; /* of then and now. Those that the last job had are not taken again */
  NornComparison result;
} Job;

struct NornHindsight
{
  NornPlayback *playback;
  NornSecondWorld *worker;
  GDestroyNotify changed;
  gpointer data;

  NornHindsightWish wish;
  char *folded; /* the wish's, or NULL while it rests */
  Job *done;    /* or NULL */
};

static void
clear_job (gpointer data)
{
  Job *job = data;

  for (guint i = 0; i < G_N_ELEMENTS (job->inventories); i++)
    g_clear_pointer (&job->inventories[i], g_array_unref);
  g_clear_pointer (&job->result.pairs, g_array_unref);
  g_free (job->result.problem);
  g_free (job->folded);
}

static void
unref_job (gpointer job)
{
  g_rc_box_release_full (job, clear_job);
}

static guint32
find_then (const NornHindsightWish *wish, const NornWorld *world, NornPlace now)
{
  if (wish->kind == NORN_THEN_STEP)
    return (guint32) CLAMP (wish->number, 0, now.step);
  return norn_find_step_at_time (
      world, now,
      wish->kind == NORN_THEN_TIME ? wish->number : norn_world_time (world, now) - wish->number);
}

static gboolean
is_same_place (NornPlace a, NornPlace b)
{
  return a.branch == b.branch && a.step == b.step;
}

/* NULL if that job has none of the place. */
static GArray *
find_inventory (const Job *job, NornPlace place)
{
  GArray *found = is_same_place (place, job->result.then)  ? job->inventories[0]
                  : is_same_place (place, job->result.now) ? job->inventories[1]
                                                           : NULL;

  return found != NULL ? g_array_ref (found) : NULL;
}

static gpointer
draft (gpointer owner)
{
  NornHindsight *self = owner;
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace now = norn_world_place (world);
  NornPlace then = { now.branch, find_then (&self->wish, world, now) };
  guint32 storyline = norn_playback_get_storyline (self->playback);
  guint32 realm = norn_playback_get_realm (self->playback);
  const Job *done = self->done;
  gboolean stands = done != NULL && norn_version_stands (done->version, self->playback)
                    && done->result.storyline == storyline && done->realm == realm;
  Job *job;

  if (self->folded == NULL
      || (stands && is_same_place (done->result.then, then) && is_same_place (done->result.now, now)
          && done->only_differences == self->wish.only_differences
          && g_str_equal (done->folded, self->folded)))
    return NULL;
  job = g_rc_box_new (Job);
  *job = (Job){
    norn_version_of (self->playback), realm, self->wish.only_differences, g_strdup (self->folded),
    .result = { then, now, norn_world_time (world, then), norn_world_time (world, now), storyline }
  };
  if (stands)
    {
      job->version = done->version;
      job->inventories[0] = find_inventory (done, then);
      job->inventories[1] = find_inventory (done, now);
    }
  return job;
}

static gboolean
answers (const NornStockPair *pair, const NornGrid *grid, guint row, const char *folded)
{
  g_autofree char *text = row != G_MAXUINT ? norn_stock_write_fact (pair, grid, row) : NULL;

  return text != NULL && norn_search_matches (folded, text);
}

static void
sift (const Job *job, NornStockPair *pair)
{
  gboolean all_answer = norn_search_matches (job->folded, pair->name);
  guint kept = 0;

  for (guint i = 0; i < pair->pairings->len; i++)
    {
      NornPairing pairing = g_array_index (pair->pairings, NornPairing, i);

      if ((pairing.fate != NORN_FATE_STAYED || !job->only_differences)
          && (all_answer || answers (pair, pair->now, pairing.now, job->folded)
              || (pairing.fate != NORN_FATE_STAYED
                  && answers (pair, pair->then, pairing.then, job->folded))))
        g_array_index (pair->pairings, NornPairing, kept++) = pairing;
    }
  g_array_set_size (pair->pairings, kept);
}

static void
work (gpointer data, NornHeldWorld *copy, GCancellable *cancellable)
{
  Job *job = data;
  NornComparison *result = &job->result;
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (job->inventories) && error == NULL; i++)
    if (job->inventories[i] == NULL)
      job->inventories[i] =
          norn_take_inventory (copy->world, i == 0 ? result->then : result->now, result->storyline,
                               job->realm, cancellable, &error);
  if (error != NULL)
    {
      result->problem = g_strdup (error->message);
      return;
    }
  result->pairs = norn_compare_inventories (job->inventories[0], job->inventories[1]);
  for (guint i = result->pairs->len; i-- > 0;)
    {
      sift (job, &g_array_index (result->pairs, NornStockPair, i));
      if (g_array_index (result->pairs, NornStockPair, i).pairings->len == 0)
        g_array_remove_index (result->pairs, i);
    }
}

static void
finish (gpointer owner, gpointer job)
{
  NornHindsight *self = owner;

  g_clear_pointer (&self->done, unref_job);
  self->done = g_rc_box_acquire (job);
  self->changed (self->data);
}

NornHindsight *
norn_hindsight_new (NornPlayback *playback, GDestroyNotify changed, gpointer data)
{
  static const NornJobKind kind = { draft, work, finish, unref_job };
  NornHindsight *self = g_new (NornHindsight, 1);

  *self = (NornHindsight){ playback, norn_second_world_new (playback, &kind, self), changed, data };
  return self;
}

void
norn_hindsight_free (NornHindsight *self)
{
  norn_second_world_free (self->worker);
  g_clear_pointer (&self->done, unref_job);
  g_free (self->folded);
  g_free (self);
}

void
norn_hindsight_wish (NornHindsight *self, const NornHindsightWish *wish)
{
  g_clear_pointer (&self->folded, g_free);
  if (wish == NULL)
    {
      norn_second_world_rest (self->worker);
      g_clear_pointer (&self->done, unref_job);
      return;
    }
  self->wish = *wish;
  self->wish.folded = self->folded = g_strdup (wish->folded);
  norn_second_world_start_over (self->worker);
}

const NornComparison *
norn_hindsight_get (const NornHindsight *self)
{
  return self->done != NULL ? &self->done->result : NULL;
}

gboolean
norn_hindsight_is_busy (const NornHindsight *self)
{
  return norn_second_world_is_busy (self->worker);
}

char *
norn_stock_write_row (const NornStockPair *pair, const NornGrid *grid, guint row)
{
  if (pair->kind > NORN_STOCK_MAIN)
    return norn_grid_write_row (grid, row, TRUE, G_MAXUINT);
  return norn_tally_title (&(NornTally){ norn_grid_at (grid, row, 0)->text,
                                         norn_grid_at (grid, row, 1)->text,
                                         (gint64) norn_grid_at (grid, row, 2)->number },
                           TRUE);
}

char *
norn_stock_write_fact (const NornStockPair *pair, const NornGrid *grid, guint row)
{
  g_autofree char *text = norn_stock_write_row (pair, grid, row);

  return pair->kind > NORN_STOCK_MAIN ? g_strdup_printf ("%s(%s)", pair->name, text)
                                      : g_steal_pointer (&text);
}
