/* The clauses that the designer watches in a project. They are kept in the app's own state, as
 * norn/watches/<SHA-256 of the project's path>.ini. */
#pragma once

#include "analysis/series.h"

/* In place of a column, as are those of series.h. */
#define NORN_CHART_NOTHING G_MAXUINT

typedef struct
{
  char *text;
  NornRequest *clause; /* NULL if it does not parse */
  char *problem;       /* why not; or the relation that the world lacks; or NULL */
  GStrv columns;       /* their names */
  guint charted;
} NornWatched;

typedef struct
{
  char *project, *path;
  GPtrArray *all; /* of NornWatched */
} NornWatchList;

NornWatchList *norn_watch_list_load (const char *project);
gboolean norn_watch_list_save (const NornWatchList *self, GError **error);
void norn_watch_list_free (NornWatchList *self);

/* Puts a clause in the place of one, or last for G_MAXUINT. None comes twice. Returns its place, or
 * G_MAXUINT and the bytes at fault if it does not parse. */
guint norn_watch_list_put (NornWatchList *self, guint index, const char *text, NornSpan *out_span,
                           GError **error);
/* Renews their problems. `world` may be NULL. */
void norn_watch_list_check (NornWatchList *self, const NornWorld *world);

static inline NornWatched *
norn_watch_list_at (const NornWatchList *self, guint index)
{
  return index < self->all->len ? g_ptr_array_index (self->all, index) : NULL;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornWatchList, norn_watch_list_free)
