#include "app/audit/scout.h"

#include <glib/gi18n.h>

#include "analysis/audit/intended.h"
#include "app/audit/scout-job.h"
#include "app/model/subject.h"
#include "app/widgets/drawing.h"

#define PROGRESS_INTERVAL_MS 200

/* What an audit depends on. */
typedef struct
{
  NornCompilation *compilation;
  NornWorldConfig config;
} Start;

struct _NornScout
{
  GObject parent_instance;
  NornSession *session;
  NornPlayback *playback;

  GCancellable *running;
  NornScoutJob *job;
  guint revision; /* of the playback, when that began */
  guint progress_source;

  NornAudit *audit;
  Start audited, asked; /* the second is of the last audit to begin, while one is wanted */
  guint effort;
};

G_DEFINE_FINAL_TYPE (NornScout, norn_scout, G_TYPE_OBJECT)

static guint changed_signal, told_signal;

/* `held` may be NULL. */
static void
set_start (Start *start, const NornHeldWorld *held)
{
  g_clear_pointer (&start->compilation, norn_compilation_unref);
  if (held != NULL)
    *start = (Start){ norn_compilation_ref (held->compilation), norn_world_config (held->world) };
}

static gboolean
is_outdated (NornScout *self, const Start *start)
{
  NornWorldConfig now;

  if (start->compilation == NULL)
    return FALSE;
  now = norn_world_config (norn_playback_get_world (self->playback));
  return start->compilation != norn_playback_get_compilation (self->playback)
         || !norn_configs_agree (&start->config, &now);
}

static void
end_run (NornScout *self)
{
  g_cancellable_cancel (self->running);
  g_clear_object (&self->running);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  self->job = NULL;
}

/* Returns what to tell, or NULL. */
static const char *
take_result (NornScout *self, NornScoutJob *job)
{
  if (job->audit != NULL)
    {
      g_clear_pointer (&self->audit, norn_audit_free);
      self->audit = g_steal_pointer (&job->audit);
      set_start (&self->audited, job->held);
      return NULL;
    }
  if (self->revision != norn_playback_get_revision (self->playback)
      || (job->has_moved && !norn_playback_adopt (self->playback, job->held)))
    return _ ("The search was dropped, since the history has changed.");
  return job->verdict;
}

static void
on_playback_changed (NornScout *self)
{
  if (is_outdated (self, &self->asked) && (self->job == NULL || self->job->effort > 0))
    norn_scout_audit (self, self->effort);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  NornScout *self = NORN_SCOUT (source);
  g_autoptr (GError) error = NULL;
  gboolean has_result = g_task_propagate_boolean (G_TASK (result), &error);
  const char *message;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  end_run (self);
  message =
      has_result ? take_result (self, g_task_get_task_data (G_TASK (result))) : error->message;
  g_signal_emit (self, changed_signal, 0);
  if (message != NULL)
    g_signal_emit (self, told_signal, 0, message);
  on_playback_changed (self);
}

static gboolean
on_progress_due (gpointer self)
{
  g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

static void
start (NornScout *self, NornScoutJob job)
{
  end_run (self);
  job.held = norn_held_world_copy (norn_playback_get_held_world (self->playback));
  self->job = g_memdup2 (&job, sizeof job);
  self->revision = norn_playback_get_revision (self->playback);
  self->running = g_cancellable_new ();
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, on_progress_due, self);
  norn_scout_job_start (self->job, self, self->running, on_worked);
}

static void
norn_scout_dispose (GObject *object)
{
  NornScout *self = NORN_SCOUT (object);

  norn_scout_forget (self);
  g_clear_object (&self->playback);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_scout_parent_class)->dispose (object);
}

static void
norn_scout_class_init (NornScoutClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_scout_dispose;
  changed_signal = g_signal_new ("changed", NORN_TYPE_SCOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
  told_signal = g_signal_new ("told", NORN_TYPE_SCOUT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_scout_init (NornScout *self)
{
}

NornScout *
norn_scout_new (NornSession *session)
{
  NornScout *self = g_object_new (NORN_TYPE_SCOUT, NULL);

  self->session = g_object_ref (session);
  self->playback = g_object_ref (norn_session_get_playback (session));
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_playback_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

char *
norn_scout_name_selection (NornScout *self)
{
  g_autoptr (NornSubject) subject = norn_subject_new (self->playback);
  const char *texts[] = { subject->clause, subject->quest_fact, subject->quest, subject->play,
                          subject->event };

  if (subject->move != NULL)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    if (texts[i] != NULL)
      return g_strdup (texts[i]);
  return subject->label != NULL ? g_strdup_printf ("%s: %s", subject->tag, subject->label) : NULL;
}

void
norn_scout_reach (NornScout *self, const char *subject)
{
  start (self, (NornScoutJob){ .subject = g_strdup (subject) });
}

void
norn_scout_audit (NornScout *self, guint effort)
{
  self->effort = effort;
  set_start (&self->asked, norn_playback_get_held_world (self->playback));
  start (self, (NornScoutJob){ .effort = effort });
  g_signal_emit (self, changed_signal, 0);
}

void
norn_scout_stop (NornScout *self)
{
  end_run (self);
  if (self->audit == NULL)
    set_start (&self->asked, NULL);
  g_signal_emit (self, changed_signal, 0);
}

void
norn_scout_forget (NornScout *self)
{
  g_clear_pointer (&self->audit, norn_audit_free);
  set_start (&self->audited, NULL);
  norn_scout_stop (self);
}

char *
norn_scout_get_progress (NornScout *self)
{
  gint percent = self->job != NULL ? g_atomic_int_get (&self->job->percent) : 0;
  g_autofree char *subject = NULL;

  if (self->job == NULL)
    return NULL;
  if (self->job->route != NULL)
    return g_strdup (_ ("Taking the steps"));
  if (self->job->subject == NULL)
    return g_strdup_printf (_ ("Trying every move: %d%% of the budget"), percent);
  subject = norn_shorten (self->job->subject);
  return g_strdup_printf (_ ("Looking for a way to “%s”: %d%% of the budget"), subject, percent);
}

const NornAudit *
norn_scout_get_audit (NornScout *self)
{
  return self->audit;
}

const NornProgram *
norn_scout_get_program (NornScout *self)
{
  return self->audited.compilation->program;
}

guint
norn_scout_get_effort (NornScout *self)
{
  return self->effort;
}

gboolean
norn_scout_is_stale (NornScout *self)
{
  return is_outdated (self, &self->audited);
}

static gboolean
has_dead_end (const NornWorld *world, guint32 branch, const NornDeadEnd *dead_end)
{
  NornPlace place = { branch, dead_end->route->len };
  const NornQuestNews *news;
  gboolean is_lost = FALSE;
  guint32 count;

  if (norn_world_branch (world, branch).length < place.step)
    return FALSE;
  news = norn_world_quest_news (world, place, &count);
  for (guint32 i = 0; i < count; i++)
    is_lost |= news[i].quest == dead_end->quest && news[i].after.status == NORN_QUEST_UNREACHABLE;
  for (; is_lost && place.step > 0; place.step--)
    {
      g_autofree char *move = norn_route_step_text (
          norn_world_program (world), norn_route_step (dead_end->route, place.step - 1));

      is_lost = g_strcmp0 (move, norn_world_step_info (world, place).statement) == 0;
    }
  return is_lost;
}

void
norn_scout_open (NornScout *self, guint dead_end)
{
  const NornDeadEnd *found = norn_audit_dead_end (self->audit, dead_end);
  const NornWorld *world;

  if (norn_scout_is_stale (self))
    return;
  norn_playback_select_quest (self->playback, found->quest);
  world = norn_playback_get_world (self->playback);
  for (guint32 branch = 0; branch < norn_world_count_branches (world); branch++)
    if (has_dead_end (world, branch, found))
      {
        norn_playback_seek (self->playback, (NornPlace){ branch, found->route->len });
        return;
      }
  start (self, (NornScoutJob){ .route = g_array_ref (found->route) });
}

void
norn_scout_mark_intended (NornScout *self, guint dead_end)
{
  const NornDeadEnd *found = norn_audit_dead_end (self->audit, dead_end);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autoptr (GError) error = NULL;

  if (norn_scout_is_stale (self))
    return;
  if (!norn_session_is_folder (self->session))
    g_signal_emit (self, told_signal, 0,
                   _ ("Open the file’s folder as a project, so that norn.json can keep the mark."));
  else if (norn_mark_intended (
               norn_session_get_compilation (self->session)->sources,
               norn_session_get_path (self->session),
               norn_program_quest_name (norn_scout_get_program (self), found->quest), found->move,
               patch, &error))
    norn_session_apply (self->session, patch);
  else
    g_signal_emit (self, told_signal, 0, error->message);
}
