#include "app/model/move-list.h"

#include "app/model/name-filter.h"
#include "app/model/worker.h"
#include "compiler/quests/lookup.h"

/* For all events and actions together on the main loop, and for each one on a worker. */
#define QUICK_BUDGET 100000
#define PATIENT_BUDGET 20000000
#define MAX_DIGESTED_MOVES 2000

typedef struct
{
  NornHeldWorld *held;
  NornMoveQuery query;
} Job;

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  NornMoveQuery query;
  NornNameFilter *filter;
  NornMoveList *list;
  guint room, spare;
  gint64 budget;
  gboolean has_run_out;
  GCancellable *cancellable;
} Lister;

static void
free_job (gpointer data)
{
  Job *job = data;

  norn_held_world_unref (job->held);
  g_free ((char *) job->query.search);
  g_free (job);
}

static void
begin_group (Lister *self)
{
  self->room = self->query.most;
  self->spare = self->query.spare;
  if (self->cancellable != NULL)
    self->budget = PATIENT_BUDGET;
}

static gboolean
admit (Lister *self, gboolean answers, bool *out_goes_on)
{
  guint *room = answers ? &self->room : &self->spare;

  *out_goes_on = !(answers && *room == 0) && !g_cancellable_is_cancelled (self->cancellable);
  if (*room > 0)
    {
      --*room;
      return TRUE;
    }
  if (answers || self->query.spare > 0)
    self->list->is_whole = FALSE;
  return FALSE;
}

static bool
add_move (void *data, const NornMove *move)
{
  Lister *self = data;
  const NornQuestbook *book = &self->program->questbook;
  bool goes_on;

  if (admit (self,
             norn_name_filter_passes (self->filter, book->actions.at[move->action].declared.name,
                                      move->objects, norn_action_arity (book, move->action)),
             &goes_on))
    g_array_append_val (self->list->moves, *move);
  return goes_on;
}

static bool
add_play (void *data, const NornPlay *play)
{
  Lister *self = data;
  NornPlay kept = { play->event };
  bool goes_on;

  if (!admit (self, norn_name_filter_passes_play (self->filter, play), &goes_on))
    return goes_on;
  for (guint32 i = 0; i < norn_program_count_params (self->program, play->event); i++)
    if (play->arguments[i] != NULL)
      kept.arguments[i] = g_string_chunk_insert_const (self->list->arguments, play->arguments[i]);
  g_array_append_val (self->list->plays, kept);
  return goes_on;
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

static void
list_actions (Lister *self)
{
  const NornQuestbook *book = &self->program->questbook;
  g_autoptr (GArray) actions = order_actions (self->program);
  GArray *moves = self->list->moves;

  for (guint i = 0; i < actions->len && !g_cancellable_is_cancelled (self->cancellable); i++)
    {
      guint32 action = g_array_index (actions, guint32, i);
      guint first = moves->len;

      if (book->actions.at[action].declared.realm != self->query.realm)
        continue;
      begin_group (self);
      self->has_run_out |=
          norn_world_visit_moves (self->world, action, &self->budget, add_move, self) != NORN_OK;
      if (moves->len > first)
        g_qsort_with_data (&g_array_index (moves, NornMove, first), (gint) (moves->len - first),
                           sizeof (NornMove), compare_moves, (gpointer) book);
    }
}

static void
list_events (Lister *self)
{
  for (guint32 event = 0; event < norn_program_count_events (self->program); event++)
    if (norn_program_event_trigger (self->program, event) == NORN_TRIGGER_PLAYER
        && !g_cancellable_is_cancelled (self->cancellable))
      {
        NornStatus status;

        begin_group (self);
        status = norn_world_visit_plays (self->world, event, &self->budget, add_play, self);
        self->has_run_out |= status != NORN_OK && status != NORN_ENDED;
      }
}

static NornMoveList *
list_moves (NornHeldWorld *held, NornMoveQuery query, GCancellable *cancellable,
            gboolean *out_has_run_out)
{
  const NornProgram *program = held->compilation->program;
  g_autoptr (NornNameFilter) filter = norn_name_filter_new (program, query.search);
  NornMoveList *list = g_new (NornMoveList, 1);
  Lister lister = {
    held->world, program, query, filter, list, .budget = QUICK_BUDGET, .cancellable = cancellable
  };

  *list = (NornMoveList){ norn_compilation_ref (held->compilation),
                          g_array_new (FALSE, FALSE, sizeof (NornMove)),
                          g_array_new (FALSE, FALSE, sizeof (NornPlay)), g_string_chunk_new (256),
                          TRUE };
  list_events (&lister);
  list_actions (&lister);
  list->is_whole &= !lister.has_run_out;
  *out_has_run_out = lister.has_run_out;
  return list;
}

NornMoveList *
norn_move_list_new (NornHeldWorld *held, NornMoveQuery query, GCancellable *cancellable)
{
  gboolean has_run_out;
  g_autoptr (NornMoveList) list = list_moves (held, query, cancellable, &has_run_out);

  return has_run_out && cancellable == NULL ? NULL : g_steal_pointer (&list);
}

void
norn_move_list_free (NornMoveList *list)
{
  norn_compilation_unref (list->compilation);
  g_array_unref (list->moves);
  g_array_unref (list->plays);
  g_string_chunk_free (list->arguments);
  g_free (list);
}

static void
list_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  g_autoptr (GCancellable) patient =
      cancellable != NULL ? g_object_ref (cancellable) : g_cancellable_new ();

  if (job->held->compilation->program->has_rounds)
    norn_settle_until_cancelled (job->held->world, patient);
  g_task_return_pointer (task, norn_move_list_new (job->held, job->query, patient),
                         (GDestroyNotify) norn_move_list_free);
}

void
norn_list_moves_async (NornPlayback *playback, const char *search, GCancellable *cancellable,
                       GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, data);
  Job job = { norn_playback_get_held_world (playback),
              { norn_playback_get_realm (playback), search, NORN_MAX_LISTED_MOVES } };
  NornMoveList *list = norn_move_list_new (job.held, job.query, NULL);

  if (list != NULL)
    {
      g_task_return_pointer (task, list, (GDestroyNotify) norn_move_list_free);
      return;
    }
  job.held = norn_held_world_copy (job.held);
  job.query.search = g_strdup (search);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  norn_run_on_worker (task, list_in_thread);
}

NornMoveList *
norn_list_moves_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}

static guint64
mix (guint64 digest, guint64 number)
{
  return (digest ^ number) * G_GUINT64_CONSTANT (0x100000001b3);
}

guint64
norn_digest_prospects (NornHeldWorld *held, guint32 realm)
{
  const NornProgram *program = held->compilation->program;
  g_autoptr (NornMoveList) list =
      list_moves (held, (NornMoveQuery){ realm, "", MAX_DIGESTED_MOVES }, NULL, &(gboolean){ 0 });
  guint64 digest = 1;

  for (guint i = 0; i < list->plays->len; i++)
    {
      const NornPlay *play = &g_array_index (list->plays, NornPlay, i);

      digest = mix (digest, play->event);
      for (guint k = 0; k < NORN_MAX_PARAMETERS && play->arguments[k] != NULL; k++)
        digest = mix (digest, g_str_hash (play->arguments[k]));
    }
  for (guint i = 0; i < list->moves->len; i++)
    {
      const NornMove *move = &g_array_index (list->moves, NornMove, i);

      digest = mix (digest, ~move->action);
      for (guint32 k = 0; k < norn_action_arity (&program->questbook, move->action); k++)
        digest = mix (digest, move->objects[k]);
    }
  for (guint32 quest = 0; quest < norn_program_count_quests (program); quest++)
    {
      NornStanding standing = norn_world_standing (held->world, quest);

      digest = mix (mix (digest, standing.status), standing.goal);
    }
  return digest;
}
