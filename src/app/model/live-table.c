#include "app/model/live-table.h"

#include <glib/gi18n.h>

#include "app/model/question.h"
#include "app/model/second-world.h"
#include "runtime/rules/bindings.h"

typedef struct
{
  GStrv clauses;
  char *shown;
  NornVersion version;
  NornPlace place;
  NornMatchTable table;
  GHashTable *summaries; /* by clause */
} Job;

struct NornLiveTable
{
  NornPlayback *playback;
  NornSecondWorld *worker;
  GDestroyNotify changed;
  gpointer data;

  GStrv clauses;
  char *shown;
  gboolean is_paused, has_new_clauses;
  Job *done; /* or NULL */
};

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_strfreev (job->clauses);
  g_free (job->shown);
  g_clear_pointer (&job->table.before, norn_grid_unref);
  g_clear_pointer (&job->table.now, norn_grid_unref);
  g_clear_pointer (&job->table.pairings, g_array_unref);
  g_free (job->table.problem);
  g_hash_table_unref (job->summaries);
}

static void
unref_job (gpointer job)
{
  g_rc_box_release_full (job, clear_job);
}

static gpointer
draft (gpointer owner)
{
  NornLiveTable *self = owner;
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));
  Job *job;

  if (self->is_paused || self->clauses == NULL || *self->clauses == NULL
      || (self->done != NULL && !self->has_new_clauses
          && norn_version_stands (self->done->version, self->playback)
          && self->done->place.branch == place.branch && self->done->place.step == place.step))
    return NULL;
  job = g_rc_box_new (Job);
  *job = (Job){ g_strdupv (self->clauses), g_strdup (self->shown), norn_version_of (self->playback),
                place, .summaries = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) };
  return job;
}

static void
fill_table (NornMatchTable *table, NornWorld *world, NornPlace place, const NornRequest *clause,
            GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  if (place.step > 0)
    table->before = norn_list_matches (world, (NornPlace){ place.branch, place.step - 1 }, clause,
                                       cancellable, NULL);
  table->now = norn_list_matches (world, place, clause, cancellable, &error);
  if (table->now == NULL)
    {
      table->problem = g_strdup (error->message);
      return;
    }
  norn_grid_sort (table->now);
  if (table->before != NULL)
    norn_grid_sort (table->before);
  else
    table->before = norn_grid_ref (table->now);
  table->pairings = norn_grid_align (table->before, table->now);
}

/* `first` is only read if there is one row of one column. */
static char *
write_summary (guint columns, guint rows, const char *first)
{
  if (columns == 0)
    return g_strdup (rows > 0 ? _ ("holds") : _ ("fails"));
  if (columns == 1 && rows == 1)
    return g_strdup (first);
  return rows > 0 ? g_strdup_printf (ngettext ("%u match", "%u matches", rows), rows)
                  : g_strdup (_ ("no match"));
}

/* NULL unless that is light work, so that no clause holds up the one on show. */
static char *
summarize (NornWorld *world, const NornRequest *clause)
{
  NornBindings bindings;
  char *summary = NULL;

  if (norn_world_bind (world, clause, NORN_MAX_ROWS, NORN_QUICK_BUDGET, &bindings) == NORN_OK)
    summary = write_summary (bindings.rows.width, bindings.rows.count,
                             bindings.rows.width > 0 && bindings.rows.count > 0
                                 ? norn_bindings_read (&bindings, 0, 0)
                                 : NULL);
  norn_bindings_clear (&bindings);
  return summary;
}

static void
work (gpointer data, NornHeldWorld *copy, GCancellable *cancellable)
{
  Job *job = data;
  NornWorld *world = copy->world;
  g_autoptr (NornRequest) shown =
      job->shown != NULL ? norn_request_parse_clause (job->shown, NULL) : NULL;
  const NornGrid *now;

  if (shown != NULL)
    fill_table (&job->table, world, job->place, shown, cancellable);
  now = job->table.now;
  if (now != NULL)
    g_hash_table_insert (
        job->summaries, job->shown,
        write_summary (now->columns, now->rows,
                       now->data->len > 0 ? norn_grid_at (now, 0, 0)->text : NULL));
  for (char **text = job->clauses;
       *text != NULL && norn_visit_place (world, job->place, cancellable, NULL); text++)
    {
      g_autoptr (NornRequest) clause = norn_request_parse_clause (*text, NULL);

      if (clause != NULL && g_strcmp0 (*text, job->shown) != 0)
        g_hash_table_insert (job->summaries, *text, summarize (world, clause));
    }
}

static void
finish (gpointer owner, gpointer job)
{
  NornLiveTable *self = owner;

  g_clear_pointer (&self->done, unref_job);
  self->done = g_rc_box_acquire (job);
  self->has_new_clauses = FALSE;
  self->changed (self->data);
}

NornLiveTable *
norn_live_table_new (NornPlayback *playback, GDestroyNotify changed, gpointer data)
{
  static const NornJobKind kind = { draft, work, finish, unref_job };
  NornLiveTable *self = g_new (NornLiveTable, 1);

  *self = (NornLiveTable){ playback, norn_second_world_new (playback, &kind, self), changed, data };
  return self;
}

void
norn_live_table_free (NornLiveTable *self)
{
  norn_second_world_free (self->worker);
  g_clear_pointer (&self->done, unref_job);
  g_strfreev (self->clauses);
  g_free (self->shown);
  g_free (self);
}

void
norn_live_table_set_clauses (NornLiveTable *self, const char *const *clauses, const char *shown)
{
  if (self->clauses != NULL && g_strv_equal (clauses, (const char *const *) self->clauses)
      && g_strcmp0 (shown, self->shown) == 0)
    return;
  g_strfreev (self->clauses);
  g_free (self->shown);
  self->clauses = g_strdupv ((GStrv) clauses);
  self->shown = g_strdup (shown);
  self->has_new_clauses = TRUE;
  if (*clauses == NULL)
    norn_second_world_rest (self->worker);
  else
    norn_second_world_start_over (self->worker);
}

void
norn_live_table_set_paused (NornLiveTable *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  norn_second_world_start_over (self->worker);
}

gboolean
norn_live_table_is_busy (const NornLiveTable *self)
{
  return norn_second_world_is_busy (self->worker);
}

const NornMatchTable *
norn_live_table_get (const NornLiveTable *self)
{
  return self->done != NULL && g_strcmp0 (self->done->shown, self->shown) == 0
                 && (self->done->table.now != NULL || self->done->table.problem != NULL)
             ? &self->done->table
             : NULL;
}

const char *
norn_live_table_get_summary (const NornLiveTable *self, const char *clause)
{
  return self->done != NULL ? g_hash_table_lookup (self->done->summaries, clause) : NULL;
}
