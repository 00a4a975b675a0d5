#include "analysis/forecast/study.h"

#include <glib/gi18n-lib.h>

#include "analysis/forecast/pilot.h"
#include "compiler/build.h"
#include "compiler/rules/request.h"

#define MAX_STRIDES 100
#define MAX_NAMED_STORYLINES 32

static GStrv
copy_texts (const char *const *texts)
{
  return texts != NULL ? g_strdupv ((char **) texts) : g_new0 (char *, 1);
}

NornStudy *
norn_study_new (const NornForecastRequest *request)
{
  NornStudy *self = g_new0 (NornStudy, 1);

  self->request = *request;
  self->program = request->compilation->program;
  norn_compilation_ref (request->compilation);
  norn_need_memory (norn_world_copy (request->world, &self->world) == NORN_OK);
  self->request.world = self->world;
  self->request.clauses = self->request.impact_events = NULL;
  self->clause_texts = copy_texts (request->clauses);
  self->impact_events = copy_texts (request->impact_events);
  self->clauses = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_request_free);
  self->stride = MAX ((request->steps + MAX_STRIDES - 1) / MAX_STRIDES, 1);
  self->moments = (request->steps + self->stride - 1) / self->stride + 1;
  self->endings = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->storylines = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_mutex_init (&self->lock);
  self->matters = g_array_new (FALSE, FALSE, sizeof (NornMatter));
  self->breaks = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
norn_study_free (NornStudy *self)
{
  norn_world_free (self->world);
  norn_compilation_unref (self->request.compilation);
  g_strfreev (self->clause_texts);
  g_strfreev (self->impact_events);
  g_ptr_array_unref (self->clauses);
  g_array_unref (self->endings);
  g_array_unref (self->storylines);
  g_mutex_clear (&self->lock);
  g_array_unref (self->matters);
  g_hash_table_unref (self->breaks);
  g_free (self);
}

static guint32
add_matter (NornStudy *self, NornFigureKind kind, guint32 subject, guint32 detail)
{
  return g_array_append_vals (self->matters, &(NornMatter){ kind, subject, detail }, 1)->len - 1;
}

static void
add_events (NornStudy *self)
{
  const NornProgram *program = self->program;

  for (guint32 event = 0; event < program->events.count; event++)
    add_matter (self, NORN_FIGURE_EVENT, event, NORN_NONE);
  for (guint32 outcome = 0; outcome < program->outcomes.count; outcome++)
    add_matter (self, NORN_FIGURE_OUTCOME, NORN_NONE, outcome);
  for (guint32 event = 0; event < program->events.count; event++)
    for (NornRange own = program->events.at[event].outcomes; own.start < own.end; own.start++)
      g_array_index (self->matters, NornMatter, program->events.count + own.start).subject = event;
  for (guint32 i = 0; i < program->events.count + program->outcomes.count; i++)
    {
      NornMatter matter = g_array_index (self->matters, NornMatter, i);
      const NornEvent *event = &program->events.at[matter.subject];
      gboolean ends = matter.detail == NORN_NONE
                          ? event->ends
                          : !event->ends && program->outcomes.at[matter.detail].ends;
      guint32 ending = ends && event->ruleset == NORN_MAIN
                           ? add_matter (self, NORN_FIGURE_ENDING, matter.subject, matter.detail)
                           : NORN_NONE;

      g_array_append_val (self->endings, ending);
    }
}

static void
add_storylines (NornStudy *self)
{
  guint32 count = norn_world_count_storylines (self->world), named = 0;

  g_array_set_size (self->storylines, count);
  for (guint32 rank = 0; rank < count; rank++)
    {
      guint32 storyline = norn_world_storyline_at (self->world, rank);
      NornStorylineInfo info = norn_world_storyline (self->world, storyline);
      NornRange events = self->program->rulesets.at[info.ruleset].events;
      gboolean is_named =
          storyline != NORN_MAIN && info.has_begun && named++ < MAX_NAMED_STORYLINES;

      g_array_index (self->storylines, guint32, storyline) =
          is_named ? self->matters->len : NORN_NONE;
      for (; is_named && events.start < events.end; events.start++)
        add_matter (self, NORN_FIGURE_STORYLINE, events.start, storyline);
    }
}

static void
add_matters (NornStudy *self)
{
  add_events (self);
  add_storylines (self);
  self->first_stop = self->matters->len;
  for (NornCourse course = NORN_COURSE_OPEN; course <= NORN_COURSE_FAULT; course++)
    add_matter (self, NORN_FIGURE_STOP, course, NORN_NONE);
  self->first_quest = self->matters->len;
  for (guint32 quest = 0; quest < norn_program_count_quests (self->program); quest++)
    for (guint32 status = 0; status < NORN_N_QUEST_STATUSES; status++)
      add_matter (self, NORN_FIGURE_QUEST, quest, status);
  self->first_clause = self->matters->len;
  for (guint32 clause = 0; clause < self->clauses->len; clause++)
    add_matter (self, NORN_FIGURE_CLAUSE, clause, NORN_NONE);
}

static gboolean
read_clauses (NornStudy *self, GError **error)
{
  if (g_strv_length (self->clause_texts) > NORN_MAX_FOLLOWED)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("A forecast follows at most %u clauses."), NORN_MAX_FOLLOWED);
      return FALSE;
    }
  for (char **text = self->clause_texts; *text != NULL; text++)
    {
      NornRequest *clause = norn_request_parse_clause (*text, error);

      if (clause == NULL)
        return FALSE;
      g_ptr_array_add (self->clauses, clause);
    }
  return TRUE;
}

gboolean
norn_study_open (NornStudy *self, GCancellable *cancellable, GError **error)
{
  NornPilot pilot;
  NornCourse course;

  if (!read_clauses (self, error))
    return FALSE;
  norn_pilot_init (&pilot, self->world, NORN_PLAYER_IDLE, cancellable);
  course = norn_pilot_catch_up (&pilot);
  if (course == NORN_COURSE_FAULT)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, pilot.fault);
  norn_pilot_clear (&pilot);
  if (course == NORN_COURSE_FAULT || g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  add_matters (self);
  return TRUE;
}

NornWorld *
norn_study_copy_world (const NornStudy *self)
{
  NornWorld *world;

  norn_need_memory (norn_world_copy (self->world, &world) == NORN_OK);
  return world;
}

guint32
norn_study_find_break (NornStudy *self, guint32 quest, guint32 deed)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  guint64 key = (guint64) quest << 32 | deed;
  guint32 matter = GPOINTER_TO_UINT (g_hash_table_lookup (self->breaks, &key));

  if (matter == 0)
    {
      matter = add_matter (self, NORN_FIGURE_BREAK, quest, deed);
      g_hash_table_insert (self->breaks, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (matter));
    }
  return matter;
}

GArray *
norn_study_list_matters (NornStudy *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  return g_array_copy (self->matters);
}
