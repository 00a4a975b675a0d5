/* After an edit, the history is replayed from the *baseline*: the world as the designer last played
 * it. So the mark for the first difference survives further typing, and goes when the edit is
 * undone. Taking a step makes the present world the baseline.
 */
#include "app/playback/playback-private.h"
#include "app/playback/replay-job.h"

static void start_replay (NornPlayback *self, NornCompilation *compilation);

/* Takes `held`, and gives the world that it replaces. */
static NornHeldWorld *
swap_world (NornPlayback *self, NornHeldWorld *held)
{
  NornHeldWorld *old = self->held;

  norn_playback_recall_search (self);
  self->held = held;
  self->compilation = held->compilation;
  self->world = held->world;
  self->edition++;
  norn_playback_forget_fault (self);
  /* The same number may be another storyline's now. */
  self->has_new_storyline |= self->storyline != NORN_MAIN;
  norn_playback_find_storyline (self);
  return old;
}

/* Takes `held`. */
static void
adopt_world (NornPlayback *self, NornHeldWorld *held)
{
  g_autoptr (NornHeldWorld) old = NULL;
  gboolean is_new_program = held->compilation != self->compilation;
  g_autoptr (GPtrArray) renamings = is_new_program ? g_steal_pointer (&self->renamings) : NULL;

  norn_playback_follow_selection (self, held->compilation->program);
  if (renamings != NULL)
    norn_playback_follow_renames (self, renamings);
  old = swap_world (self, held);
  /* Its quest goes by number. */
  if (is_new_program && self->order.kind == NORN_ORDER_FOLLOW)
    norn_playback_drop_order (self);
  self->revision++;
  /* Steps are compared by their names, so a rename makes a new baseline. */
  self->shows_differences = renamings == NULL;
  if (renamings != NULL)
    g_clear_pointer (&self->baseline, norn_held_world_unref);
  /* The playhead may have moved since the baseline was taken. */
  if (old != NULL && !self->is_restoring)
    norn_world_follow (self->world, old->world);
  self->is_restoring = FALSE;
  norn_playback_end_proposal (self, NORN_BUDGET_SPENT);

  for (guint i = 0; renamings != NULL && i < renamings->len; i++)
    g_signal_emit_by_name (self, "renamed", g_ptr_array_index (renamings, i));
  if (is_new_program)
    g_signal_emit_by_name (self, "program-changed");
  norn_playback_emit_changed (self);
  if (is_new_program)
    g_signal_emit_by_name (self, "selection-changed");
}

static NornWorldConfig
config_for (NornPlayback *self, const NornCompilation *compilation)
{
  NornWorldConfig config = self->config;

  config.has_init = norn_playback_find_init (self, compilation->program, &config.init);
  return config;
}

/* Whether the world has yet to take up a new seed, setting or restored history. */
static gboolean
lags (NornPlayback *self)
{
  NornWorldConfig config = norn_world_config (self->world),
                  wanted = config_for (self, self->compilation);

  wanted.save_checksum = config.save_checksum;
  return self->is_restoring || !norn_configs_agree (&config, &wanted);
}

static void
on_replayed (GObject *source, GAsyncResult *result, gpointer data)
{
  NornPlayback *self = NORN_PLAYBACK (source);
  g_autoptr (GError) error = NULL;
  const NornSearchWatch *watch = self->watch;
  NornCompilation *review;
  NornHeldWorld *held = norn_replay_finish (result, &review, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->replay);
  if (held != NULL)
    adopt_world (self, held);
  else if (error == NULL && self->world != NULL && review->base != self->compilation && lags (self))
    start_replay (self, self->compilation);
  else if (self->world != NULL && !norn_world_is_planned (self->world))
    norn_playback_emit_changed (self);
  if (self->watch == watch)
    norn_playback_watch (self, NULL);
  if (error != NULL)
    g_signal_emit_by_name (self, "refused", error->message);
  else
    g_signal_emit_by_name (self, "reviewed", review);
}

static void
start_replay (NornPlayback *self, NornCompilation *compilation)
{
  NornWorldConfig config;

  if (compilation == NULL)
    return;
  config = config_for (self, compilation);
  norn_playback_recall_search (self);
  if (self->baseline == NULL && self->world != NULL)
    self->baseline = norn_held_world_copy (self->held);
  g_cancellable_cancel (self->replay);
  g_clear_object (&self->replay);
  self->replay = g_cancellable_new ();
  norn_playback_watch (self, norn_search_watch_new (compilation));
  norn_replay_async (self, self->baseline, compilation == self->wanted ? self->renamings : NULL,
                     &config, self->watch, self->replay, on_replayed);
}

/* A replay that is under way does not know of the change, so it starts again. */
static void
renew_history (NornPlayback *self, NornHeldWorld *discarded)
{
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  g_clear_pointer (&self->discarded, norn_held_world_unref);
  self->discarded = discarded;
  if (discarded != NULL)
    norn_playback_recall_search (self);
  self->revision++;
  self->is_restoring = FALSE;
  self->shows_differences = FALSE;
  if (self->replay != NULL)
    start_replay (self, self->wanted);
}

static void
replace_history (NornPlayback *self, NornHeldWorld *discarded)
{
  norn_playback_forget_fault (self);
  self->edition++;
  renew_history (self, discarded);
  norn_playback_emit_changed (self);
}

void
norn_playback_notice_growth (NornPlayback *self)
{
  if (self->has_grown)
    renew_history (self, NULL);
  self->has_grown = FALSE;
}

void
norn_playback_load (NornPlayback *self, NornCompilation *compilation)
{
  const NornManifest *manifest = &compilation->manifest;

  g_return_if_fail (compilation->program != NULL);

  /* A seed that the designer chose here gives way only to an edit of the project's. */
  if (manifest->has_seed
      && (self->wanted != NULL
              ? !self->wanted->manifest.has_seed || self->wanted->manifest.seed != manifest->seed
              : !self->has_chosen_seed))
    self->config.seed = manifest->seed;
  norn_compilation_ref (compilation);
  g_clear_pointer (&self->wanted, norn_compilation_unref);
  self->wanted = compilation;
  norn_playback_gather_renames (self);
  start_replay (self, self->wanted);
}

guint64
norn_playback_get_seed (NornPlayback *self)
{
  return self->config.seed;
}

void
norn_playback_set_seed (NornPlayback *self, guint64 seed)
{
  self->has_chosen_seed = TRUE;
  if (self->config.seed == seed)
    return;
  self->config.seed = seed;
  start_replay (self, self->wanted);
}

gboolean
norn_playback_get_no_repeat (NornPlayback *self)
{
  return self->config.no_repeat;
}

void
norn_playback_set_no_repeat (NornPlayback *self, gboolean no_repeat)
{
  if (self->config.no_repeat == (no_repeat != FALSE))
    return;
  self->config.no_repeat = no_repeat;
  start_replay (self, self->wanted);
}

void
norn_playback_set_init (NornPlayback *self, const NornMove *init)
{
  if (self->world == NULL)
    return;
  norn_playback_keep_init (self, self->compilation->program, init);
  if (norn_playback_get_save_name (self) != NULL)
    {
      norn_playback_close_save (self);
      return;
    }
  start_replay (self, self->wanted);
  norn_playback_restart (self);
}

void
norn_playback_plan_again (NornPlayback *self)
{
  start_replay (self, self->wanted);
  g_signal_emit_by_name (self, "planning");
}

void
norn_playback_drop_branch (NornPlayback *self, guint32 branch)
{
  NornHeldWorld *before;

  if (self->world == NULL || branch == 0)
    return;
  norn_playback_stop_running (self);
  before = norn_held_world_copy (self->held);
  norn_world_drop_branch (self->world, branch);
  replace_history (self, before);
}

void
norn_playback_restart (NornPlayback *self)
{
  NornHeldWorld *before;

  if (self->world == NULL)
    return;
  norn_playback_stop_running (self);
  before = norn_held_world_copy (self->held);
  norn_world_restart (self->world, self->config.seed);
  replace_history (self, before);
}

static void
take_settings (NornPlayback *self, const NornHeldWorld *held)
{
  NornWorldConfig config = norn_world_config (held->world);

  self->config.seed = config.seed;
  self->config.no_repeat = config.no_repeat;
  norn_playback_keep_init (self, held->compilation->program, config.has_init ? &config.init : NULL);
}

gboolean
norn_playback_adopt (NornPlayback *self, NornHeldWorld *held)
{
  NornHeldWorld *before;

  if (held->compilation != self->compilation)
    return FALSE;
  norn_playback_stop_running (self);
  norn_playback_drop_proposal (self);
  before = norn_held_world_copy (self->held);
  take_settings (self, held);
  norn_held_world_unref (swap_world (self, norn_held_world_ref (held)));
  replace_history (self, before);
  return TRUE;
}

gboolean
norn_playback_can_restore (NornPlayback *self)
{
  return self->discarded != NULL;
}

void
norn_playback_restore (NornPlayback *self)
{
  if (self->discarded == NULL)
    return;
  take_settings (self, self->discarded);
  g_clear_pointer (&self->baseline, norn_held_world_unref);
  self->baseline = g_steal_pointer (&self->discarded);
  self->is_restoring = TRUE;
  start_replay (self, self->wanted);
}

guint32
norn_playback_get_first_difference (NornPlayback *self, guint32 branch)
{
  return self->shows_differences ? norn_world_branch (self->world, branch).first_difference
                                 : NORN_NONE;
}

const NornWorld *
norn_playback_get_played_world (NornPlayback *self)
{
  return self->shows_differences && self->baseline != NULL && !self->is_restoring
                 && norn_world_count_branches (self->baseline->world)
                        == norn_world_count_branches (self->world)
             ? self->baseline->world
             : NULL;
}
