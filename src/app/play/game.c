#include "app/play/game.h"

#include "app/model/second-world.h"
#include "runtime/program.h"

#define USUAL_PASSAGES 60

/* What a story depends on, besides its steps. */
typedef struct
{
  guint edition;
  guint32 language, realm;
  gboolean tells_everyone;
} Manner;

/* What a scene is of. */
typedef struct
{
  Manner manner;
  guint revision;
  NornPlace place;
  gboolean is_planned;
  guint wishes;
} Stamp;

typedef struct
{
  Stamp stamp;
  char *language, *search;
  NornScene *last; /* that the queries borrow from, or NULL */
  NornChoiceQuery choices;
  NornTaleQuery story;
  NornScene *scene;
} Job;

struct _NornGame
{
  GObject parent_instance;
  NornPlayback *playback;
  NornSecondWorld *worker; /* NULL once disposed */
  gboolean is_wanted, lists_unavailable;
  gboolean has_chosen_audience, tells_everyone;
  char *search;
  guint passages;
  guint wishes; /* rises when one of those changes */

  NornScene *scene;
  Stamp stamp;
  Stamp drafted; /* of the last job */
};

G_DEFINE_FINAL_TYPE (NornGame, norn_game, G_TYPE_OBJECT)

static guint changed_signal;

static Stamp
stamp_now (NornGame *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  return (Stamp){ { norn_playback_get_edition (self->playback),
                    norn_program_find_language (norn_world_program (world),
                                                norn_playback_get_language (self->playback)),
                    norn_playback_get_realm (self->playback), norn_game_get_tells_everyone (self) },
                  norn_playback_get_revision (self->playback),
                  norn_world_place (world),
                  norn_world_is_planned (world),
                  self->wishes };
}

static gboolean
is_current (NornGame *self, const Stamp *stamp)
{
  Stamp now = stamp_now (self);

  return memcmp (&now, stamp, sizeof now) == 0;
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_free (job->language);
  g_free (job->search);
  g_clear_pointer (&job->last, norn_scene_unref);
  g_clear_pointer (&job->scene, norn_scene_unref);
  g_free (job);
}

static void
make_scene (gpointer data, NornHeldWorld *copy, GCancellable *cancellable)
{
  Job *job = data;
  g_auto (NornVoice) voice = norn_voice_new (copy, job->language, cancellable);

  norn_voice_go_to (&voice, job->stamp.place);
  job->scene = norn_scene_new (&voice, job->choices, job->story);
}

static void
keep_scene (gpointer owner, gpointer data)
{
  NornGame *self = owner;
  Job *job = data;

  g_clear_pointer (&self->scene, norn_scene_unref);
  self->scene = g_steal_pointer (&job->scene);
  self->stamp = job->stamp;
  g_signal_emit (self, changed_signal, 0);
}

/* The last story stands as far as its steps do, but planning may add to the last of them. */
static void
reuse_last_scene (NornGame *self, Job *job)
{
  const NornScene *last = self->scene;
  guint32 shared;

  if (last == NULL || last->compilation != norn_playback_get_compilation (self->playback))
    return;
  job->last = norn_scene_ref (self->scene);
  job->choices.known = last->choices.known;
  if (memcmp (&self->stamp.manner, &job->stamp.manner, sizeof (Manner)) != 0)
    return;
  shared = norn_world_last_shared_step (norn_playback_get_world (self->playback),
                                        last->place.branch, job->stamp.place.branch);
  job->story.told = last->tale;
  job->story.told.end = MIN (last->tale.end - !last->is_planned, shared + 1);
}

static gpointer
draft (gpointer owner)
{
  NornGame *self = owner;
  Job *job;

  if (!self->is_wanted || norn_playback_is_stepping (self->playback)
      || norn_game_has_caught_up (self))
    return NULL;
  job = g_new0 (Job, 1);
  job->stamp = self->drafted = stamp_now (self);
  if (job->stamp.place.step != self->stamp.place.step)
    self->passages = USUAL_PASSAGES;
  job->language = g_strdup (norn_playback_get_language (self->playback));
  job->search = g_strdup (self->search != NULL ? self->search : "");
  job->choices = (NornChoiceQuery){ job->stamp.manner.realm, job->search, self->lists_unavailable };
  job->story =
      (NornTaleQuery){ self->passages, job->stamp.manner.tells_everyone, job->stamp.manner.realm };
  reuse_last_scene (self, job);
  return job;
}

/* While the history plays by itself a scene is let finish, or none might ever be seen. */
static void
on_history_changed (NornGame *self)
{
  if (self->worker != NULL && !norn_playback_get_playing (self->playback)
      && !is_current (self, &self->drafted))
    norn_second_world_start_over (self->worker);
}

static void
wish (NornGame *self)
{
  self->wishes++;
  if (self->worker != NULL)
    norn_second_world_start_over (self->worker);
}

static void
norn_game_dispose (GObject *object)
{
  NornGame *self = NORN_GAME (object);

  g_clear_pointer (&self->worker, norn_second_world_free);
  g_clear_object (&self->playback);
  g_clear_pointer (&self->scene, norn_scene_unref);
  g_clear_pointer (&self->search, g_free);
  G_OBJECT_CLASS (norn_game_parent_class)->dispose (object);
}

static void
norn_game_class_init (NornGameClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_game_dispose;
  changed_signal = g_signal_new ("changed", NORN_TYPE_GAME, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
norn_game_init (NornGame *self)
{
  self->passages = USUAL_PASSAGES;
}

NornGame *
norn_game_new (NornPlayback *playback)
{
  static const NornJobKind kind = { draft, make_scene, keep_scene, free_job };
  NornGame *self = g_object_new (NORN_TYPE_GAME, NULL);

  self->playback = g_object_ref (playback);
  self->worker = norn_second_world_new (playback, &kind, self);
  g_signal_connect_object (playback, "changed", G_CALLBACK (on_history_changed), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
norn_game_set_wanted (NornGame *self, gboolean is_wanted)
{
  self->is_wanted = is_wanted;
  (is_wanted ? norn_second_world_start_over : norn_second_world_rest) (self->worker);
}

NornScene *
norn_game_get_scene (NornGame *self)
{
  return self->scene;
}

gboolean
norn_game_has_caught_up (NornGame *self)
{
  return self->scene != NULL && !norn_playback_is_stepping (self->playback)
         && is_current (self, &self->stamp);
}

void
norn_game_set_search (NornGame *self, const char *search)
{
  g_free (self->search);
  self->search = g_strdup (search);
  wish (self);
}

void
norn_game_set_lists_unavailable (NornGame *self, gboolean lists_unavailable)
{
  self->lists_unavailable = lists_unavailable;
  wish (self);
}

static gboolean
has_text (const NornProgram *program, guint32 event)
{
  NornRange outcomes = program->events.at[event].outcomes;

  for (guint32 i = outcomes.start; i < outcomes.end; i++)
    if (norn_grammar_text (&program->grammar, 0, NORN_TEXT_OF_OUTCOME, i) != NORN_NONE)
      return TRUE;
  return norn_grammar_text (&program->grammar, 0, NORN_TEXT_OF_EVENT, event) != NORN_NONE;
}

gboolean
norn_game_get_tells_everyone (NornGame *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);

  if (self->has_chosen_audience || compilation == NULL)
    return self->tells_everyone;
  for (guint32 event = 0; event < norn_program_count_events (compilation->program); event++)
    if (norn_program_event_ruleset (compilation->program, event) == NORN_MAIN
        && has_text (compilation->program, event))
      return FALSE;
  return TRUE;
}

void
norn_game_set_tells_everyone (NornGame *self, gboolean tells_everyone)
{
  self->has_chosen_audience = TRUE;
  self->tells_everyone = tells_everyone != FALSE;
  wish (self);
}

void
norn_game_tell_earlier (NornGame *self)
{
  self->passages *= 2;
  wish (self);
}

/* For a moment after an edit, the numbers in a choice are those of the last program. */
static gboolean
has_present_program (NornGame *self)
{
  return self->scene->compilation == norn_playback_get_compilation (self->playback);
}

void
norn_game_choose (NornGame *self, const NornChoice *choice, const char *const *arguments)
{
  NornPlay play = { 0 };

  if (!has_present_program (self))
    return;
  if (choice->move != NULL)
    {
      norn_playback_apply_move (self->playback, choice->move);
      return;
    }
  play.event = choice->play->event;
  for (guint32 i = 0; i < norn_program_count_params (self->scene->compilation->program, play.event);
       i++)
    play.arguments[i] = choice->blanks != NULL ? arguments[i] : choice->play->arguments[i];
  norn_playback_apply_play (self->playback, &play);
}

void
norn_game_select (NornGame *self, const NornChoice *choice)
{
  if (!has_present_program (self))
    return;
  if (choice->move != NULL)
    norn_playback_select_move (self->playback, choice->move);
  else
    norn_playback_select_play (self->playback, choice->play);
}
