/* The object, its signals and its playhead. */
#include "app/playback/playback-private.h"
#include "compiler/language.h"

/* A half-typed rule must not take the gigabytes that the runtime would allow. */
#define MAX_FACTS 25000000
#define PLAY_INTERVAL_MS 600

G_DEFINE_FINAL_TYPE (NornPlayback, norn_playback, G_TYPE_OBJECT)

enum
{
  PROGRAM_CHANGED,
  CHANGED,
  SELECTION_CHANGED,
  STORYLINE_CHANGED,
  PLANNING,
  REFUSED,
  REVIEWED,
  PROPOSAL_ENDED,
  FAULTED,
  TEXT_RENAMED,
  RENAMED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];
static GParamSpec *language_property;

void
norn_playback_emit_changed (NornPlayback *self)
{
  norn_playback_keep_settling (self);
  norn_playback_notice_growth (self);
  norn_playback_keep_planning (self);
  /* A fault in planning leaves the rules to find their way back. */
  if (self->stuck != NORN_OK)
    norn_playback_keep_settling (self);
  norn_playback_resume_order (self);
  norn_playback_find_storyline (self);
  g_signal_emit (self, signals[CHANGED], 0);
  norn_playback_tell_storyline (self);
}

void
norn_playback_stop_running (NornPlayback *self)
{
  g_clear_handle_id (&self->play_source, g_source_remove);
  norn_playback_drop_order (self);
}

static gboolean
on_play_tick (gpointer data)
{
  NornPlayback *self = data;
  NornPlace place = norn_world_place (self->world);

  if (norn_playback_is_stepping (self))
    return G_SOURCE_CONTINUE;
  if (norn_playback_is_in_past (self))
    {
      norn_playback_go_to (self, (NornPlace){ place.branch, place.step + 1 });
      norn_playback_emit_changed (self);
    }
  /* Stepping would restart a replay, perhaps for ever. */
  else if (self->replay == NULL)
    norn_playback_play_on (self);
  if (!norn_playback_is_in_past (self) && !norn_playback_can_step (self))
    norn_playback_set_playing (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
norn_playback_dispose (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  self->order.count = 0;
  norn_playback_stop_running (self);
  norn_playback_recall_search (self);
  norn_playback_watch (self, NULL);
  self->is_disposed = TRUE;
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  G_OBJECT_CLASS (norn_playback_parent_class)->dispose (object);
}

static void
norn_playback_finalize (GObject *object)
{
  NornPlayback *self = NORN_PLAYBACK (object);

  g_clear_pointer (&self->held, norn_held_world_unref);
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  g_clear_pointer (&self->discarded, norn_held_world_unref);

  g_clear_pointer (&self->wanted, norn_compilation_unref);
  g_clear_pointer (&self->expected_renames, g_ptr_array_unref);
  g_clear_pointer (&self->renamings, g_ptr_array_unref);
  norn_subject_free (self->selection);
  norn_subject_free (self->last_quest);
  g_hash_table_unref (self->chosen_storylines);
  g_hash_table_unref (self->save_names);
  g_free (self->ruleset);
  g_free (self->init);
  g_free (self->realm);
  g_free (self->language);
  G_OBJECT_CLASS (norn_playback_parent_class)->finalize (object);
}

static void
norn_playback_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_string (value, norn_playback_get_language (NORN_PLAYBACK (object)));
}

static void
norn_playback_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  norn_playback_set_language (NORN_PLAYBACK (object), g_value_get_string (value));
}

static void
norn_playback_class_init (NornPlaybackClass *class)
{
  static const char *const plain_signals[] = { "program-changed", "changed", "selection-changed",
                                               "storyline-changed", "planning" };

  G_OBJECT_CLASS (class)->dispose = norn_playback_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_playback_finalize;
  G_OBJECT_CLASS (class)->get_property = norn_playback_get_property;
  G_OBJECT_CLASS (class)->set_property = norn_playback_set_property;
  language_property =
      g_param_spec_string ("language", NULL, NULL, "",
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (G_OBJECT_CLASS (class), 1, language_property);
  for (guint i = 0; i < G_N_ELEMENTS (plain_signals); i++)
    signals[i] = g_signal_new (plain_signals[i], NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
  signals[REFUSED] = g_signal_new ("refused", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[REVIEWED] = g_signal_new ("reviewed", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[TEXT_RENAMED] = g_signal_new ("text-renamed", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[RENAMED] = g_signal_new ("renamed", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[FAULTED] = g_signal_new ("faulted", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[PROPOSAL_ENDED] = g_signal_new ("proposal-ended", NORN_TYPE_PLAYBACK, G_SIGNAL_RUN_LAST,
                                          0, g_signal_accumulator_true_handled, NULL, NULL,
                                          G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}

static void
norn_playback_init (NornPlayback *self)
{
  self->config = (NornWorldConfig){ .seed = norn_fresh_seed (),
                                    .max_facts = MAX_FACTS,
                                    .translate = norn_translate };
  self->selection = norn_subject_copy (&NORN_NO_SUBJECT);
  self->last_quest = norn_subject_copy (&NORN_NO_SUBJECT);
  self->chosen_storylines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->save_names = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free);
}

NornPlayback *
norn_playback_new (void)
{
  return g_object_new (NORN_TYPE_PLAYBACK, NULL);
}

NornCompilation *
norn_playback_get_compilation (NornPlayback *self)
{
  return self->compilation;
}

const NornWorld *
norn_playback_get_world (NornPlayback *self)
{
  return self->world;
}

NornHeldWorld *
norn_playback_get_held_world (NornPlayback *self)
{
  return self->held;
}

guint
norn_playback_get_revision (NornPlayback *self)
{
  return self->revision;
}

guint
norn_playback_get_edition (NornPlayback *self)
{
  return self->edition;
}

const char *
norn_playback_get_language (NornPlayback *self)
{
  return self->language != NULL ? self->language : "";
}

void
norn_playback_set_language (NornPlayback *self, const char *code)
{
  if (g_str_equal (code != NULL ? code : "", norn_playback_get_language (self)))
    return;
  g_free (self->language);
  self->language = g_strdup (code);
  g_object_notify_by_pspec (G_OBJECT (self), language_property);
  if (self->world != NULL)
    norn_playback_emit_changed (self);
}

NornStatus
norn_playback_go_to (NornPlayback *self, NornPlace place)
{
  norn_playback_forget_fault (self);
  return norn_world_seek (self->world, place);
}

void
norn_playback_seek (NornPlayback *self, NornPlace place)
{
  norn_playback_stop_running (self);
  if (self->world != NULL && norn_playback_go_to (self, place) == NORN_OK)
    norn_playback_emit_changed (self);
}

void
norn_playback_move (NornPlayback *self, gint64 steps)
{
  NornPlace place;

  if (self->world == NULL)
    return;
  place = norn_world_place (self->world);
  place.step =
      CLAMP (place.step + steps, 0, (gint64) norn_world_branch (self->world, place.branch).length);
  norn_playback_seek (self, place);
}

gboolean
norn_playback_is_in_past (NornPlayback *self)
{
  NornPlace place;

  if (self->world == NULL)
    return FALSE;
  place = norn_world_place (self->world);
  return place.step < norn_world_branch (self->world, place.branch).length;
}

gboolean
norn_playback_get_playing (NornPlayback *self)
{
  return self->play_source != 0 || norn_order_repeats (&self->order);
}

void
norn_playback_set_playing (NornPlayback *self, gboolean playing)
{
  if (self->world == NULL || playing == norn_playback_get_playing (self))
    return;
  norn_playback_stop_running (self);
  if (playing)
    {
      self->play_source = g_timeout_add (PLAY_INTERVAL_MS, on_play_tick, self);
      on_play_tick (self);
    }
  else
    norn_playback_emit_changed (self);
}
