#include "app/model/move-list.h"

#include "app/model/name-filter.h"
#include "compiler/quests/lookup.h"

/* For all actions together on the main loop, and for each one on a worker. */
#define QUICK_BUDGET 100000
#define PATIENT_BUDGET 20000000

typedef struct
{
  NornHeldWorld *held;
  guint32 realm;
  char *search;
} Query;

typedef struct
{
  const NornQuestbook *book;
  NornNameFilter *filter;
  NornMoveList *list;
  guint room;
  GCancellable *cancellable;
} Lister;

static void
free_query (gpointer data)
{
  Query *query = data;

  norn_held_world_unref (query->held);
  g_free (query->search);
  g_free (query);
}

static bool
add_move (void *data, const NornMove *move)
{
  Lister *self = data;

  if (!norn_name_filter_passes (self->filter, self->book->actions.at[move->action].declared.name,
                                move->objects, norn_action_arity (self->book, move->action)))
    return !g_cancellable_is_cancelled (self->cancellable);
  if (self->room == 0)
    {
      self->list->is_whole = FALSE;
      return false;
    }
  self->room--;
  g_array_append_val (self->list->moves, *move);
  return true;
}

static gint
compare_moves (gconstpointer a, gconstpointer b, gpointer book)
{
  const NornMove *move = a, *other = b;

  return norn_compare_objects (move->objects, other->objects,
                               norn_action_arity (book, move->action));
}

static GArray *
order_actions (const NornProgram *program)
{
  g_autoptr (GArray) starters = norn_list_init_actions (program);
  GArray *actions = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 action = 0, next = 0; action < program->questbook.actions.count; action++)
    if (next < starters->len && g_array_index (starters, guint32, next) == action)
      next++;
    else
      g_array_append_val (actions, action);
  return g_array_append_vals (actions, starters->data, starters->len);
}

/* Without a cancellable it is in a hurry, and gives NULL for more than a moment's work. */
static NornMoveList *
list_moves (const Query *query, GCancellable *cancellable)
{
  const NornProgram *program = query->held->compilation->program;
  g_autoptr (NornNameFilter) filter = norn_name_filter_new (program, query->search);
  g_autoptr (GArray) actions = order_actions (program);
  g_autoptr (NornMoveList) list = g_new (NornMoveList, 1);
  Lister lister = { &program->questbook, filter, list, 0, cancellable };
  gint64 budget = QUICK_BUDGET;

  *list = (NornMoveList){ norn_compilation_ref (query->held->compilation),
                          g_array_new (FALSE, FALSE, sizeof (NornMove)), TRUE };
  for (guint i = 0; i < actions->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      guint32 action = g_array_index (actions, guint32, i);
      guint first = list->moves->len;
      NornStatus status;

      if (lister.book->actions.at[action].declared.realm != query->realm)
        continue;
      lister.room = NORN_MAX_LISTED_MOVES;
      budget = cancellable != NULL ? PATIENT_BUDGET : budget;
      status = norn_world_visit_moves (query->held->world, action, &budget, add_move, &lister);
      if (status != NORN_OK && cancellable == NULL)
        return NULL;
      list->is_whole &= status == NORN_OK;
      if (list->moves->len > first)
        g_qsort_with_data (&g_array_index (list->moves, NornMove, first),
                           (gint) (list->moves->len - first), sizeof (NornMove), compare_moves,
                           (gpointer) lister.book);
    }
  return g_steal_pointer (&list);
}

static void
list_in_thread (GTask *task, gpointer source, gpointer query, GCancellable *cancellable)
{
  g_task_return_pointer (task, list_moves (query, cancellable),
                         (GDestroyNotify) norn_move_list_free);
}

void
norn_list_moves_async (NornPlayback *playback, const char *search, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Query query = { norn_playback_get_held_world (playback), norn_playback_get_realm (playback),
                  (char *) search };
  NornMoveList *list = list_moves (&query, NULL);

  if (list != NULL)
    {
      g_task_return_pointer (task, list, (GDestroyNotify) norn_move_list_free);
      return;
    }
  query.held = norn_held_world_copy (query.held);
  query.search = g_strdup (search);
  g_task_set_task_data (task, g_memdup2 (&query, sizeof query), free_query);
  g_task_run_in_thread (task, list_in_thread);
}

NornMoveList *
norn_list_moves_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

void
norn_move_list_free (NornMoveList *list)
{
  norn_compilation_unref (list->compilation);
  g_array_unref (list->moves);
  g_free (list);
}
