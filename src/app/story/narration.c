/* One short job runs at a time, and the next asks for whatever is then still wanted. So a wish that
 * is soon replaced costs little, and the world is copied only once the worker is free. */
#include "app/story/narration.h"

#include "app/model/second-world.h"
#include "app/model/worker.h"
#include "compiler/build.h"

#define JOB_MICROSECONDS 30000
#define KEPT_STEPS 256

/* What a telling was true of. */
typedef struct
{
  guint revision;
  guint32 language;
  NornPlace place;
  guint32 storyline;
  NornWording wording;
  guint32 first_variant;
} Stamp;

typedef struct
{
  Stamp stamp;
  NornTelling *telling;
} Entry;

typedef struct
{
  GArray *askings; /* of NornAsking */
  GArray *entries; /* of Entry, one for each. It has no telling if the time ran out */
} Job;

struct _NornNarration
{
  GObject parent_instance;
  NornPlayback *playback;
  NornSecondWorld *worker; /* NULL once disposed */

  NornRange wanted_steps;
  gboolean wants_present;
  NornWording wording;
  guint32 first_variant;

  GHashTable *steps; /* to Entry */
  Entry present, variants[NORN_VARIANTS];
};

G_DEFINE_FINAL_TYPE (NornNarration, norn_narration, G_TYPE_OBJECT)

static guint told_signal;

static void
clear_entry (gpointer entry)
{
  g_clear_pointer (&((Entry *) entry)->telling, norn_telling_free);
}

static void
free_entry (gpointer entry)
{
  clear_entry (entry);
  g_free (entry);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_array_unref (job->askings);
  g_array_unref (job->entries);
  g_free (job);
}

static void
ask_if_stale (Job *job, const Entry *entry, Stamp stamp, NornAsking asking)
{
  if (entry != NULL && entry->telling != NULL && memcmp (&entry->stamp, &stamp, sizeof stamp) == 0)
    return;
  g_array_append_val (job->askings, asking);
  g_array_append_val (job->entries, ((Entry){ stamp }));
}

guint32
norn_narration_get_language (NornNarration *self)
{
  guint32 language =
      norn_program_find_language (norn_playback_get_compilation (self->playback)->program,
                                  norn_playback_get_language (self->playback));

  return language != NORN_NONE ? language : 0;
}

/* The selected storyline if its ruleset has an `origin`, and else the main one. */
static guint32
find_described (const NornWorld *world, guint32 storyline)
{
  const NornGrammar *grammar = &norn_world_program (world)->grammar;
  guint32 origin =
      norn_grammar_find (&grammar->origins, norn_world_storyline (world, storyline).ruleset);

  return norn_grammar_text (grammar, 0, NORN_TEXT_OF_SYMBOL, origin) != NORN_NONE ? storyline
                                                                                  : NORN_MAIN;
}

static void
list_stale (NornNarration *self, const NornWorld *world, Job *job)
{
  Stamp stamp = { norn_playback_get_revision (self->playback), norn_narration_get_language (self),
                  norn_world_place (world) };
  guint32 storyline = norn_playback_get_storyline (self->playback);
  Stamp of_present = { stamp.revision, stamp.language, stamp.place,
                       find_described (world, storyline) };
  Stamp of_variants = { stamp.revision, stamp.language, stamp.place,
                        storyline,      self->wording,  self->first_variant };
  guint32 end =
      MIN (self->wanted_steps.end, norn_world_branch (world, stamp.place.branch).length + 1);

  if (self->wants_present)
    ask_if_stale (job, &self->present, of_present, (NornAsking){ NORN_ASK_PRESENT });
  for (guint i = 0; i < NORN_VARIANTS && self->wording.text != NORN_NONE; i++)
    {
      const Entry *entry = &self->variants[i];
      guint before = job->askings->len;

      ask_if_stale (job, entry, of_variants,
                    (NornAsking){ NORN_ASK_VARIANT, self->wording, self->first_variant + i });
      if (job->askings->len == before && entry->telling->kind == NORN_TELLING_FAULT)
        break;
    }
  for (stamp.place.step = self->wanted_steps.start; stamp.place.step < end; stamp.place.step++)
    ask_if_stale (job, g_hash_table_lookup (self->steps, GUINT_TO_POINTER (stamp.place.step)),
                  stamp, (NornAsking){ NORN_ASK_STEP });
}

/* NULL if there is nothing to do. */
static gpointer
draft_job (gpointer owner)
{
  NornNarration *self = owner;
  Job *job = g_new0 (Job, 1);

  job->askings = g_array_new (FALSE, FALSE, sizeof (NornAsking));
  job->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (job->entries, clear_entry);
  list_stale (self, norn_playback_get_world (self->playback), job);
  if (job->askings->len == 0)
    g_clear_pointer (&job, free_job);
  return job;
}

static void
tell (gpointer data, NornHeldWorld *copy, GCancellable *cancellable)
{
  Job *job = data;
  gint64 deadline = g_get_monotonic_time () + JOB_MICROSECONDS;
  NornTeller *teller;

  norn_need_memory (norn_teller_new (copy->world, &teller) == NORN_OK);
  for (guint i = 0; i < job->askings->len && (i == 0 || g_get_monotonic_time () < deadline); i++)
    {
      Entry *entry = &g_array_index (job->entries, Entry, i);

      norn_go_to_place (copy->world, entry->stamp.place);
      norn_teller_set_language (teller, entry->stamp.language);
      if (norn_teller_set_storyline (teller, entry->stamp.storyline) != NORN_OK)
        norn_teller_set_storyline (teller, NORN_MAIN);
      entry->telling =
          norn_telling_new (copy, teller, g_array_index (job->askings, NornAsking, i), deadline);
    }
  norn_teller_free (teller);
}

static Entry *
find_entry (NornNarration *self, NornAsking asking, Stamp stamp)
{
  gpointer step = GUINT_TO_POINTER (stamp.place.step);

  if (asking.kind == NORN_ASK_PRESENT)
    return &self->present;
  if (asking.kind == NORN_ASK_VARIANT)
    return &self->variants[asking.variant - stamp.first_variant];
  if (!g_hash_table_contains (self->steps, step))
    g_hash_table_insert (self->steps, step, g_new0 (Entry, 1));
  return g_hash_table_lookup (self->steps, step);
}

static gboolean
is_far (gpointer step, gpointer entry, gpointer data)
{
  const NornRange *wanted = data;

  return GPOINTER_TO_UINT (step) + KEPT_STEPS < wanted->start
         || GPOINTER_TO_UINT (step) > wanted->end + KEPT_STEPS;
}

static void
keep_tellings (gpointer owner, gpointer data)
{
  NornNarration *self = owner;
  const Job *job = data;

  for (guint i = 0; i < job->entries->len; i++)
    {
      Entry *told = &g_array_index (job->entries, Entry, i), *kept;

      if (told->telling == NULL)
        continue;
      kept = find_entry (self, g_array_index (job->askings, NornAsking, i), told->stamp);
      clear_entry (kept);
      *kept = (Entry){ told->stamp, g_steal_pointer (&told->telling) };
    }
  g_hash_table_foreach_remove (self->steps, is_far, &self->wanted_steps);
  g_signal_emit (self, told_signal, 0);
}

/* Not at once, since each view may have a wish to change first. */
static void
schedule (NornNarration *self)
{
  if (self->worker != NULL)
    norn_second_world_wake (self->worker);
}

static void
on_program_changed (NornNarration *self)
{
  self->wording.text = NORN_NONE;
}

static void
norn_narration_dispose (GObject *object)
{
  NornNarration *self = NORN_NARRATION (object);

  g_clear_pointer (&self->worker, norn_second_world_free);
  g_clear_object (&self->playback);
  G_OBJECT_CLASS (norn_narration_parent_class)->dispose (object);
}

static void
norn_narration_finalize (GObject *object)
{
  NornNarration *self = NORN_NARRATION (object);

  g_hash_table_unref (self->steps);
  clear_entry (&self->present);
  for (guint i = 0; i < NORN_VARIANTS; i++)
    clear_entry (&self->variants[i]);
  G_OBJECT_CLASS (norn_narration_parent_class)->finalize (object);
}

static void
norn_narration_class_init (NornNarrationClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_narration_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_narration_finalize;
  told_signal = g_signal_new ("told", NORN_TYPE_NARRATION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
norn_narration_init (NornNarration *self)
{
  self->steps = g_hash_table_new_full (NULL, NULL, NULL, free_entry);
  self->wording.text = NORN_NONE;
}

NornNarration *
norn_narration_new (NornPlayback *playback)
{
  static const NornJobKind kind = { draft_job, tell, keep_tellings, free_job };
  NornNarration *self = g_object_new (NORN_TYPE_NARRATION, NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  self->worker = norn_second_world_new (playback, &kind, self);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (schedule), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gboolean
norn_narration_has_caught_up (NornNarration *self)
{
  return !norn_second_world_is_busy (self->worker);
}

void
norn_narration_want_steps (NornNarration *self, NornRange steps)
{
  if (steps.start != self->wanted_steps.start || steps.end != self->wanted_steps.end)
    schedule (self);
  self->wanted_steps = steps;
}

const NornTelling *
norn_narration_get_step (NornNarration *self, guint32 step)
{
  const Entry *entry = g_hash_table_lookup (self->steps, GUINT_TO_POINTER (step));

  return entry != NULL ? entry->telling : NULL;
}

void
norn_narration_want_present (NornNarration *self, gboolean is_wanted)
{
  self->wants_present = is_wanted;
  schedule (self);
}

const NornTelling *
norn_narration_get_present (NornNarration *self)
{
  return self->present.telling;
}

void
norn_narration_want_variants (NornNarration *self, NornWording wording, guint32 first)
{
  self->wording = wording;
  self->first_variant = first;
  schedule (self);
}

const NornTelling *
norn_narration_get_variant (NornNarration *self, guint index)
{
  for (guint i = 0; i < index; i++)
    if (self->variants[i].telling == NULL || self->variants[i].telling->kind == NORN_TELLING_FAULT)
      return NULL;
  return self->variants[index].telling;
}

typedef struct
{
  NornHeldWorld *held;
  guint32 language;
} WholeJob;

static void
free_whole_job (gpointer job)
{
  norn_held_world_unref (((WholeJob *) job)->held);
  g_free (job);
}

static void
tell_all_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const WholeJob *job = data;
  NornHeldWorld *held = job->held;
  NornPlace place = { norn_world_place (held->world).branch, 0 };
  guint32 last = norn_world_branch (held->world, place.branch).length;
  g_autoptr (GString) story = g_string_new (NULL);
  gboolean has_failed = FALSE;
  NornTeller *teller;

  norn_need_memory (norn_teller_new (held->world, &teller) == NORN_OK);
  norn_teller_set_language (teller, job->language);
  while (place.step <= last && !has_failed && !g_cancellable_is_cancelled (cancellable))
    {
      g_autoptr (NornTelling) telling = NULL;

      norn_go_to_place (held->world, place);
      telling = norn_telling_new (held, teller, (NornAsking){ NORN_ASK_STEP, .is_whole = TRUE }, 0);
      if (telling == NULL)
        continue;
      if ((has_failed = telling->kind == NORN_TELLING_FAULT))
        g_task_return_new_error (task, G_IO_ERROR, G_IO_ERROR_FAILED, "%s", telling->text);
      else if (*telling->text != '\0')
        g_string_append_c (g_string_append (story, telling->text), '\n');
      place.step++;
    }
  norn_teller_free (teller);
  if (!has_failed)
    g_task_return_pointer (task, g_string_free (g_steal_pointer (&story), FALSE), g_free);
}

void
norn_narration_tell_all_async (NornNarration *self, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) task = g_task_new (self, cancellable, callback, data);
  WholeJob job = { norn_held_world_copy (norn_playback_get_held_world (self->playback)),
                   norn_narration_get_language (self) };

  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_whole_job);
  norn_run_on_worker (task, tell_all_in_thread);
}

char *
norn_narration_tell_all_finish (NornNarration *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
