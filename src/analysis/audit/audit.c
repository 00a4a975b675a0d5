/* A breadth-first search of the player's moves, in which the quests are planned as in a game. A
 * move after which a quest is unreachable is fatal. For a quest that reopens, it is so only once
 * all the states beyond it have been explored, and the quest comes back in none. */
#include "analysis/audit/audit.h"

#include <glib/gi18n-lib.h>

#include "analysis/audit/intended.h"
#include "analysis/audit/losses.h"
#include "runtime/quests/saga.h"

typedef struct
{
  const NornState *from, *to;
  NornRouteStep step;
  NornDeadEnd dead_end; /* without its route */
} Loss;

typedef struct
{
  guint32 from, to;
} Edge;

typedef struct
{
  NornExplorer *explorer;
  const NornQuestbook *book;
  NornStanding *before; /* by quest, in the state that is being expanded */
  GByteArray *statuses; /* by state, and then by quest */
  GArray *losses;
  GHashTable *reported; /* quests and moves */
  GArray *edges;        /* NULL unless a quest reopens */
} Auditor;

/* Whether it is the first of that quest and move. */
static gboolean
report_once (Auditor *self, guint32 quest, const char *move)
{
  return g_hash_table_add (self->reported, g_strdup_printf ("%u %s", quest, move));
}

static void
note_loss (Auditor *self, guint32 quest, const NornState *from, const NornRouteStep *step,
           const NornState *to)
{
  const NornProgram *program = self->explorer->program;
  g_autofree char *move = norn_route_step_text (program, step);
  Loss loss = { from, to };

  if (!self->book->quests.at[quest].reopens && !report_once (self, quest, move))
    return;
  loss.step = norn_route_step_copy (program, step);
  loss.dead_end =
      (NornDeadEnd){ quest, NULL, g_steal_pointer (&move),
                     norn_list_losses (self->explorer->world, quest, self->before[quest]) };
  loss.dead_end.cause =
      norn_describe_losses (self->explorer->world, quest, self->before[quest], loss.dead_end.lost);
  g_array_append_val (self->losses, loss);
}

static void
note_statuses (Auditor *self)
{
  for (guint32 quest = 0; quest < self->book->quests.count; quest++)
    {
      guint8 status = norn_world_standing (self->explorer->world, quest).status;

      g_byte_array_append (self->statuses, &status, 1);
      if (status == NORN_QUEST_UNKNOWN)
        self->explorer->gaps |= NORN_GAP_PLANS;
    }
}

static NornQuestStatus
status_in (const Auditor *self, guint32 state, guint32 quest)
{
  return self->statuses->data[(gsize) state * self->book->quests.count + quest];
}

/* A quest whose status was unknown may have been lost before. */
static gboolean
on_arrival (gpointer data, const NornState *from, const NornRouteStep *step, const NornState *to,
            gboolean is_new)
{
  Auditor *self = data;

  if (is_new)
    note_statuses (self);
  if (self->edges != NULL && from != to)
    g_array_append_val (self->edges, ((Edge){ from->index, to->index }));
  for (guint32 quest = 0; quest < self->book->quests.count; quest++)
    if (status_in (self, to->index, quest) == NORN_QUEST_UNREACHABLE
        && self->before[quest].status != NORN_QUEST_UNREACHABLE
        && self->before[quest].status != NORN_QUEST_UNKNOWN)
      note_loss (self, quest, from, step, to);
  return TRUE;
}

/* Whether any quest can still change. A subquest opens only under a parent that can. */
static gboolean
is_open (const Auditor *self, guint32 state)
{
  for (guint32 quest = 0; quest < self->book->quests.count; quest++)
    {
      const NornQuest *subject = &self->book->quests.at[quest];
      NornStanding standing = { status_in (self, state, quest) };

      if (norn_standing_can_change (subject, &standing)
          || (standing.status == NORN_QUEST_INACTIVE && subject->is_main))
        return TRUE;
    }
  return self->book->commands.count > 0;
}

/* Returns how many states it is done with. */
static guint
explore (Auditor *self)
{
  NornExplorer *explorer = self->explorer;
  guint done = 0;

  for (; done < explorer->states->len; done++)
    {
      const NornState *state = norn_explorer_state (explorer, done);

      if (!is_open (self, done))
        continue;
      if (!norn_explorer_go_to (explorer, state))
        break;
      for (guint32 quest = 0; quest < self->book->quests.count; quest++)
        self->before[quest] = norn_world_standing (explorer->world, quest);
      if (!norn_explorer_expand (explorer, state, on_arrival, self))
        break;
    }
  return done;
}

static gint
compare_edges (gconstpointer a, gconstpointer b)
{
  return norn_compare_indices (NULL, &((const Edge *) a)->to, &((const Edge *) b)->to);
}

/* By state: whether moves may lead from it to one in which the quest is not unreachable. The edges
 * must be sorted. */
static guint8 *
find_hopes (const Auditor *self, guint32 quest, guint explored)
{
  guint states = self->explorer->states->len, count = 0, edge = 0;
  guint8 *has_hope = g_new0 (guint8, states);
  g_autofree guint32 *queue = g_new (guint32, states), *firsts = g_new (guint32, states + 1);
  const Edge *edges = (const Edge *) (gconstpointer) self->edges->data;

  for (guint state = 0; state < states; state++)
    {
      if (state >= explored || status_in (self, state, quest) != NORN_QUEST_UNREACHABLE)
        has_hope[queue[count++] = state] = TRUE;
      firsts[state] = edge;
      while (edge < self->edges->len && edges[edge].to == state)
        edge++;
    }
  firsts[states] = edge;
  for (guint next = 0; next < count; next++)
    for (edge = firsts[queue[next]]; edge < firsts[queue[next] + 1]; edge++)
      if (!has_hope[edges[edge].from])
        has_hope[queue[count++] = edges[edge].from] = TRUE;
  return has_hope;
}

/* A cause takes the place of its shortest dead end. */
static void
add_to_group (GArray *dead_ends, const NornDeadEnd *added)
{
  guint place = dead_ends->len;

  for (guint i = place;
       i > 0 && g_array_index (dead_ends, NornDeadEnd, i - 1).quest == added->quest; i--)
    if (g_str_equal (g_array_index (dead_ends, NornDeadEnd, i - 1).cause, added->cause))
      {
        place = i;
        break;
      }
  g_array_insert_vals (dead_ends, place, added, 1);
}

static void
list_dead_ends (Auditor *self, const NornJsonDocument *manifest, guint32 quest, guint explored,
                GArray *dead_ends)
{
  g_autofree guint8 *has_hope =
      self->book->quests.at[quest].reopens ? find_hopes (self, quest, explored) : NULL;

  for (guint i = 0; i < self->losses->len; i++)
    {
      Loss *loss = &g_array_index (self->losses, Loss, i);
      NornDeadEnd found = loss->dead_end;

      if (found.quest != quest
          || (has_hope != NULL
              && (has_hope[loss->to->index] || !report_once (self, quest, found.move))))
        continue;
      loss->dead_end = (NornDeadEnd){ NORN_NONE };
      found.route = norn_explorer_trace (self->explorer, loss->from, &loss->step);
      found.is_intended = norn_is_intended (
          manifest, norn_program_quest_name (self->explorer->program, quest), found.move);
      add_to_group (dead_ends, &found);
    }
}

static void
clear_dead_end (gpointer data)
{
  NornDeadEnd *dead_end = data;

  g_clear_pointer (&dead_end->route, g_array_unref);
  g_free (dead_end->move);
  g_strfreev (dead_end->lost);
  g_free (dead_end->cause);
}

static void
clear_loss (gpointer data)
{
  Loss *loss = data;

  norn_route_step_clear (&loss->step);
  clear_dead_end (&loss->dead_end);
}

static void
run (NornExplorer *explorer, const NornJsonDocument *manifest, NornAudit *audit)
{
  const NornQuestbook *book = &explorer->program->questbook;
  g_autofree NornStanding *before = g_new0 (NornStanding, book->quests.count);
  g_autoptr (GByteArray) statuses = g_byte_array_new ();
  g_autoptr (GArray) losses = g_array_new (FALSE, FALSE, sizeof (Loss));
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  g_autoptr (GHashTable) reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Auditor self = { explorer, book, before, statuses, losses, reported };
  guint explored;

  g_array_set_clear_func (losses, clear_loss);
  note_statuses (&self);
  for (guint32 quest = 0; quest < book->quests.count; quest++)
    {
      if (book->quests.at[quest].reopens)
        self.edges = edges;
      if (status_in (&self, 0, quest) == NORN_QUEST_UNREACHABLE)
        g_array_append_val (audit->lost_already, quest);
    }
  explored = explore (&self);
  g_array_sort (edges, compare_edges);
  for (guint32 quest = 0; quest < book->quests.count; quest++)
    list_dead_ends (&self, manifest, quest, explored, audit->dead_ends);
  audit->states = explorer->states->len;
  audit->unexplored = audit->states - explored;
  audit->depth = norn_explorer_state (explorer, MIN (explored, audit->states - 1))->depth;
}

NornAudit *
norn_audit (const NornCompilation *compilation, const NornWorld *world,
            const NornSearchLimits *limits, GError **error)
{
  g_autoptr (NornExplorer) explorer = norn_explorer_new (world, FALSE, limits);
  g_autoptr (NornJsonDocument) manifest = norn_read_intentions (compilation);
  g_autoptr (NornAudit) audit = g_new0 (NornAudit, 1);

  audit->dead_ends = g_array_new (FALSE, FALSE, sizeof (NornDeadEnd));
  audit->lost_already = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_set_clear_func (audit->dead_ends, clear_dead_end);
  if (explorer->states->len > 0)
    run (explorer, manifest, audit);
  audit->gaps = explorer->gaps;
  return norn_explorer_check (explorer, error) ? g_steal_pointer (&audit) : NULL;
}

void
norn_audit_free (NornAudit *audit)
{
  g_array_unref (audit->dead_ends);
  g_array_unref (audit->lost_already);
  g_free (audit);
}

gboolean
norn_audit_begins_group (const NornAudit *audit, guint index)
{
  const NornDeadEnd *found = norn_audit_dead_end (audit, index);

  return index == 0 || found[-1].quest != found->quest
         || !g_str_equal (found[-1].cause, found->cause);
}

guint
norn_audit_count_failures (const NornAudit *audit)
{
  guint count = 0;

  for (guint i = 0; i < audit->dead_ends->len; i++)
    count += !norn_audit_dead_end (audit, i)->is_intended;
  return count;
}

char *
norn_audit_summarize (const NornAudit *audit)
{
  guint failures = norn_audit_count_failures (audit);

  if (audit->gaps != 0 && failures == 0)
    return g_strdup (_ ("No dead ends so far, but the audit is incomplete."));
  if (audit->gaps != 0)
    return g_strdup_printf (ngettext ("%u dead end so far. The audit is incomplete.",
                                      "%u dead ends so far. The audit is incomplete.", failures),
                            failures);
  if (failures > 0)
    return g_strdup_printf (ngettext ("%u dead end.", "%u dead ends.", failures), failures);
  return g_strdup (audit->dead_ends->len > 0 ? _ ("Every dead end is intended.")
                                             : _ ("No dead ends."));
}

GStrv
norn_audit_describe_gaps (const NornAudit *audit)
{
  GPtrArray *lines = g_ptr_array_new ();

  norn_gaps_describe (audit->gaps, lines);
  if (audit->unexplored > 0 && audit->depth > 0)
    g_ptr_array_add (
        lines,
        g_strdup_printf (ngettext ("Every sequence of %u move was tried.",
                                   "Every sequence of up to %u moves was tried.", audit->depth),
                         audit->depth));
  if (audit->unexplored > 0)
    g_ptr_array_add (
        lines,
        g_strdup_printf (ngettext ("%u state is unexplored, with all that lies beyond it.",
                                   "%u states are unexplored, with all that lies beyond them.",
                                   audit->unexplored),
                         audit->unexplored));
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}
