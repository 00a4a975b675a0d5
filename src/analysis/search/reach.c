/* A breadth-first search has the first share of the budget, since only it can prove that a history
 * is shortest, or that there is none. The rest goes to roaming. */
#include "analysis/search/reach.h"

#include <glib/gi18n-lib.h>

#include "analysis/search/roam.h"

/* These are fractions of the budget. */
#define FIRST_SWEEP 100
#define LAST_SWEEP 5
#define SHORTENING 20

typedef struct
{
  NornExplorer *explorer;
  const NornTarget *target;
  GArray *route;
} Sweep;

static gboolean
on_arrival (gpointer data, const NornState *from, const NornRouteStep *step, const NornState *to,
            gboolean is_new)
{
  Sweep *self = data;

  if ((is_new || self->target->kind == NORN_TARGET_EVENT)
      && norn_explorer_has_reached (self->explorer, self->target))
    self->route = norn_explorer_trace (self->explorer, from, step);
  return self->route == NULL;
}

/* Lets it spend so much more, within its limits. */
static void
allow (NornExplorer *explorer, gint64 work)
{
  explorer->allowed = MIN (explorer->limits.budget, explorer->spent + work);
  explorer->gaps &= ~(guint) NORN_GAP_BUDGET;
}

/* Goes on from the state `*done`. */
static void
sweep (NornExplorer *explorer, const NornTarget *target, guint *done, NornWay *way)
{
  Sweep self = { explorer, target };

  while (
      *done < explorer->states->len
      && norn_explorer_expand (explorer, norn_explorer_state (explorer, *done), on_arrival, &self))
    ++*done;
  way->states = explorer->states->len;
  way->gaps = explorer->gaps;
  way->route = self.route;
  way->is_shortest = way->route != NULL && (way->gaps & ~(guint) NORN_GAP_BUDGET) == 0;
}

static void
roam (NornExplorer *explorer, const NornTarget *target, NornWay *way)
{
  gint64 budget = explorer->limits.budget;
  const NornState *end;

  allow (explorer, budget - explorer->spent - budget / LAST_SWEEP);
  if ((end = norn_roam (explorer, target)) == NULL)
    return;
  allow (explorer, budget / SHORTENING);
  way->route = norn_shorten (explorer, target, end);
}

static gboolean
is_undecided (const NornWay *way)
{
  return way->route == NULL && (way->gaps & NORN_GAP_BUDGET) != 0;
}

static void
search (NornExplorer *explorer, const NornTarget *target, NornWay *way)
{
  guint done = 0, swept;

  explorer->merges = target->kind != NORN_TARGET_CLAUSE
                     || !norn_clause_reads_history (explorer->program, target->clause);
  if ((target->kind != NORN_TARGET_EVENT || norn_world_place (explorer->world).step == 0)
      && norn_explorer_has_reached (explorer, target))
    {
      *way = (NornWay){ .route = norn_route_new (), .is_shortest = TRUE, .states = 1 };
      return;
    }
  allow (explorer, explorer->limits.budget / FIRST_SWEEP);
  sweep (explorer, target, &done, way);
  swept = explorer->states->len;
  if (is_undecided (way))
    roam (explorer, target, way);
  if (!is_undecided (way))
    return;
  /* The states of walks are in no order of depth. */
  g_ptr_array_set_size (explorer->states, (gint) swept);
  allow (explorer, explorer->limits.budget - explorer->spent);
  sweep (explorer, target, &done, way);
}

NornWay *
norn_find_way (const NornWorld *world, const NornTarget *target, const NornSearchLimits *limits,
               GError **error)
{
  g_autoptr (NornExplorer) explorer = norn_explorer_new (world, TRUE, limits);
  g_autoptr (NornWay) way = g_new0 (NornWay, 1);

  way->gaps = explorer->gaps;
  if (explorer->states->len > 0)
    search (explorer, target, way);
  way->verdict = way->route != NULL ? NORN_WAY_FOUND
                 : way->gaps == 0   ? NORN_WAY_IMPOSSIBLE
                                    : NORN_WAY_UNKNOWN;
  return norn_explorer_check (explorer, error) ? g_steal_pointer (&way) : NULL;
}

void
norn_way_free (NornWay *way)
{
  g_clear_pointer (&way->route, g_array_unref);
  g_free (way);
}

char *
norn_way_describe (const NornWay *way)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  guint steps = way->route != NULL ? way->route->len : 0;

  if (way->verdict == NORN_WAY_FOUND && steps == 0)
    return g_strdup (_ ("The world is there already."));
  if (way->verdict == NORN_WAY_FOUND)
    return g_strdup_printf (way->is_shortest
                                ? ngettext ("Reached in %u step, the fewest.",
                                            "Reached in %u steps, the fewest.", steps)
                                : ngettext ("Reached in %u step.", "Reached in %u steps.", steps),
                            steps);
  if (way->verdict == NORN_WAY_IMPOSSIBLE)
    return g_strdup (_ ("No history leads there from here."));
  g_ptr_array_add (lines, g_strdup (_ ("The search gave up, so there may still be a way.")));
  norn_gaps_describe (way->gaps, lines);
  g_ptr_array_add (lines, NULL);
  return g_strjoinv (" ", (GStrv) lines->pdata);
}
