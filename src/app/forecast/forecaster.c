#include "app/forecast/forecaster.h"

#include <glib/gi18n.h>

#include "app/forecast/example-job.h"
#include "app/forecast/same-game.h"
#include "app/model/step-text.h"
#include "app/widgets/row-view.h"

/* A playhead that is being dragged starts no forecast. */
#define PLAYHEAD_REST_MS 120

/* What the figures depend on, beside the settings. */
typedef struct
{
  NornCompilation *compilation;
  NornWorldConfig config;
  NornPlace place;
  guint edition;
} Start;

struct _NornForecaster
{
  GObject parent_instance;
  NornPlayback *playback;

  NornForecastSettings settings;
  gboolean has_chosen_settings, covers_words;
  guint wanted_by; /* of NornForecastReader */
  char *clause, *impact_searches;
  Start start;
  guint32 example_branch; /* the number of the one that was last opened, or 0 */

  NornForecast *forecast, *before;
  char *failure;
  gboolean is_current, is_due, is_adopting;
  guint start_source;
  GCancellable *running, *opening;
};

G_DEFINE_FINAL_TYPE (NornForecaster, norn_forecaster, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static void
cancel (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

/* As after an undo or a new comment. A number may differ where no event does. */
static gboolean
has_same_figures (const NornForecast *one, const NornForecast *other)
{
  if (one->runs != other->runs || one->figures->len != other->figures->len || one->trends->len > 0)
    return FALSE;
  for (guint i = 0; i < one->figures->len; i++)
    {
      const NornFigure *now = norn_forecast_figure (one, i),
                       *then = norn_forecast_figure (other, i);

      if (now->probability.value != then->probability.value
          || now->count.value != then->count.value)
        return FALSE;
    }
  return TRUE;
}

static void
on_figures (NornForecast *so_far, gpointer data)
{
  NornForecaster *self = data;

  g_clear_pointer (&self->forecast, norn_forecast_unref);
  self->forecast = norn_forecast_ref (so_far);
  self->is_current = TRUE;
  if (so_far->is_whole && self->before != NULL && has_same_figures (so_far, self->before))
    g_clear_pointer (&self->before, norn_forecast_unref);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_finished (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornForecaster) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornForecast) forecast = norn_forecast_run_finish (result, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->running);
  if (forecast != NULL)
    on_figures (forecast, self);
  else
    {
      self->failure = g_strdup (error->message);
      g_signal_emit (self, changed_signal, 0);
    }
}

static GPtrArray *
list_impact_events (NornForecaster *self)
{
  const NornProgram *program = self->start.compilation->program;
  g_autofree char *folded = norn_search_fold (self->impact_searches);
  g_auto (GStrv) searches = g_strsplit (folded, ",", -1);
  GPtrArray *names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint32 event = 0; event < norn_program_count_events (program); event++)
    for (char **search = searches; *search != NULL && names->len < NORN_MAX_IMPACT_EVENTS; search++)
      if (*g_strstrip (*search) != '\0'
          && norn_search_matches (*search, norn_program_event_name (program, event)))
        {
          g_ptr_array_add (names, (gpointer) norn_program_event_name (program, event));
          break;
        }
  return names;
}

/* A new world spares copying a long history only to rewind it. */
static NornStatus
make_start (NornForecaster *self, NornWorld **out_world)
{
  NornWorldConfig config = norn_world_config (norn_playback_get_world (self->playback));
  NornStatus status;

  if (self->start.place.step == 0)
    return norn_world_new (self->start.compilation->program, &config, out_world);
  status = norn_world_copy (norn_playback_get_world (self->playback), out_world);
  return status == NORN_OK ? norn_world_seek (*out_world, self->start.place) : status;
}

static gboolean
on_start (gpointer data)
{
  NornForecaster *self = data;
  g_autoptr (NornWorld) world = NULL;
  g_autoptr (GPtrArray) impact_events = list_impact_events (self);
  NornStatus status = make_start (self, &world);
  const char *clauses[] = { self->clause, NULL };
  NornForecastRequest request = {
    .compilation = self->start.compilation,
    .world = world,
    .steps = self->settings.steps,
    .runs = self->settings.runs,
    .seed = self->start.config.seed,
    .player = self->settings.player,
    .is_exact = self->settings.is_exact,
    .covers_words = self->covers_words,
    .clauses = clauses,
    .impact_events = impact_events->len > 0 ? (const char *const *) impact_events->pdata : NULL,
  };

  self->start_source = 0;
  self->is_due = FALSE;
  if (status == NORN_OK)
    {
      self->running = g_cancellable_new ();
      norn_forecast_run_async (&request, on_figures, self->running, on_finished,
                               g_object_ref (self));
    }
  else
    {
      self->failure = g_strdup (norn_refusal_text (status));
      g_signal_emit (self, changed_signal, 0);
    }
  return G_SOURCE_REMOVE;
}

static void
halt (NornForecaster *self)
{
  cancel (&self->running);
  g_clear_handle_id (&self->start_source, g_source_remove);
}

static void
run_after (NornForecaster *self, guint milliseconds)
{
  halt (self);
  self->is_due = TRUE;
  g_clear_pointer (&self->failure, g_free);
  if (self->wanted_by != 0 && self->start.compilation != NULL)
    self->start_source = g_timeout_add (milliseconds, on_start, self);
  g_signal_emit (self, changed_signal, 0);
}

static void
outdate (NornForecaster *self, gboolean is_edit, guint milliseconds)
{
  if (!is_edit)
    g_clear_pointer (&self->before, norn_forecast_unref);
  else if (self->before == NULL && self->is_current)
    self->before = norn_forecast_ref (self->forecast);
  self->is_current = FALSE;
  cancel (&self->opening);
  run_after (self, milliseconds);
}

static NornPlace
find_start_place (NornForecaster *self, const NornWorld *world)
{
  NornPlace place = norn_world_place (world);

  if (norn_world_branch (world, place.branch).number != self->example_branch
      || place.step < self->start.place.step)
    self->example_branch = 0;
  if (self->example_branch != 0)
    place.step = self->start.place.step;
  return self->settings.from_playhead && place.step > 0 ? place : (NornPlace){ 0, 0 };
}

static gboolean
is_same_config (const NornWorldConfig *one, const NornWorldConfig *other)
{
  return one->seed == other->seed && one->no_repeat == other->no_repeat
         && one->has_init == other->has_init && one->save_checksum == other->save_checksum;
}

/* For two of the same program. */
static gboolean
is_same_start (const Start *one, const Start *other, const NornWorld *world)
{
  if (!is_same_config (&one->config, &other->config) || one->place.step != other->place.step
      || (one->config.has_init
          && memcmp (&one->config.init, &other->config.init, sizeof (NornMove)) != 0))
    return FALSE;
  return one->place.step == 0
         || (one->edition == other->edition
             && norn_world_last_shared_step (world, one->place.branch, other->place.branch)
                    >= one->place.step);
}

/* A round of storylines is many steps. */
static void
suit_settings (NornForecaster *self, const NornProgram *program)
{
  gboolean has_storylines = norn_program_count_rulesets (program) > 1;

  self->settings.steps = has_storylines ? 400 : 20;
  self->settings.runs = norn_forecast_usual_runs (program) / (has_storylines ? 5 : 1);
  self->settings.player =
      norn_playback_steps_by_plan (self->playback) ? NORN_PLAYER_PLANS : NORN_PLAYER_IDLE;
}

static void
follow_playback (NornForecaster *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  Start old = self->start;

  if (world == NULL)
    return;
  self->start = (Start){ norn_compilation_ref (norn_playback_get_compilation (self->playback)),
                         norn_world_config (world), find_start_place (self, world),
                         norn_playback_get_edition (self->playback) };
  if (!self->has_chosen_settings && self->forecast == NULL)
    suit_settings (self, self->start.compilation->program);
  /* A pin has the history played again, but to the same end. */
  if (old.compilation != self->start.compilation)
    old.edition = self->start.edition;
  if (old.compilation == NULL
      || (old.compilation != self->start.compilation
          && !norn_is_same_game (old.compilation, self->start.compilation)))
    outdate (self,
             is_same_config (&old.config, &self->start.config)
                 && old.place.step == self->start.place.step,
             0);
  else if (!self->is_adopting && !is_same_start (&old, &self->start, world))
    outdate (self, FALSE, PLAYHEAD_REST_MS);
  g_clear_pointer (&old.compilation, norn_compilation_unref);
}

static void
on_opened (GObject *source, GAsyncResult *result, gpointer data)
{
  NornForecaster *self = NORN_FORECASTER (source);
  g_autoptr (GError) error = NULL;
  NornExample example;
  NornHeldWorld *held = norn_example_play_finish (result, self->playback, &example, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (error != NULL)
    g_signal_emit (self, refused_signal, 0, error->message);
  else if (held == NULL)
    norn_forecaster_open (self, example);
  else
    {
      self->example_branch =
          norn_world_branch (held->world, norn_world_place (held->world).branch).number;
      self->is_adopting = TRUE;
      norn_playback_adopt (self->playback, held);
      self->is_adopting = FALSE;
    }
}

static void
norn_forecaster_dispose (GObject *object)
{
  NornForecaster *self = NORN_FORECASTER (object);

  self->wanted_by = 0;
  halt (self);
  cancel (&self->opening);
  g_signal_handlers_disconnect_by_data (self->playback, self);
  G_OBJECT_CLASS (norn_forecaster_parent_class)->dispose (object);
}

static void
norn_forecaster_finalize (GObject *object)
{
  NornForecaster *self = NORN_FORECASTER (object);

  g_clear_pointer (&self->forecast, norn_forecast_unref);
  g_clear_pointer (&self->before, norn_forecast_unref);
  g_clear_pointer (&self->start.compilation, norn_compilation_unref);
  g_object_unref (self->playback);
  g_free (self->clause);
  g_free (self->impact_searches);
  g_free (self->failure);
  G_OBJECT_CLASS (norn_forecaster_parent_class)->finalize (object);
}

static void
norn_forecaster_class_init (NornForecasterClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_forecaster_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_forecaster_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_FORECASTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  refused_signal = g_signal_new ("refused", NORN_TYPE_FORECASTER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_forecaster_init (NornForecaster *self)
{
  self->impact_searches = g_strdup ("");
  self->settings = (NornForecastSettings){ .steps = 1, .runs = 1 };
}

NornForecaster *
norn_forecaster_new (NornPlayback *playback)
{
  NornForecaster *self = g_object_new (NORN_TYPE_FORECASTER, NULL);

  self->playback = g_object_ref (playback);
  g_signal_connect_swapped (playback, "changed", G_CALLBACK (follow_playback), self);
  follow_playback (self);
  return self;
}

NornForecastSettings
norn_forecaster_get_settings (NornForecaster *self)
{
  return self->settings;
}

void
norn_forecaster_set_settings (NornForecaster *self, NornForecastSettings settings)
{
  self->settings = settings;
  self->has_chosen_settings = TRUE;
  self->example_branch = 0;
  follow_playback (self);
  outdate (self, FALSE, 0);
}

void
norn_forecaster_follow (NornForecaster *self, const char *clause)
{
  char *old = self->clause;

  self->clause = g_strdup (clause);
  if (g_strcmp0 (old, clause) != 0)
    run_after (self, 0);
  g_free (old);
}

const char *
norn_forecaster_get_clause (NornForecaster *self)
{
  return self->clause;
}

void
norn_forecaster_cover_words (NornForecaster *self, gboolean covers)
{
  gboolean is_new = covers && !self->covers_words;

  self->covers_words = covers;
  if (is_new
      && (norn_forecaster_is_busy (self) || !self->is_current || !self->forecast->covers_words))
    run_after (self, 0);
}

void
norn_forecaster_choose_impacts (NornForecaster *self, const char *searches)
{
  if (g_str_equal (searches, self->impact_searches))
    return;
  g_free (self->impact_searches);
  self->impact_searches = g_strdup (searches);
  run_after (self, 0);
}

void
norn_forecaster_set_wanted (NornForecaster *self, NornForecastReader reader, gboolean is_wanted)
{
  guint before = self->wanted_by;

  self->wanted_by = is_wanted ? before | reader : before & ~(guint) reader;
  if (self->wanted_by == before)
    return;
  if (norn_forecaster_is_busy (self) ? self->wanted_by == 0 : self->is_due && is_wanted)
    run_after (self, 0);
}

void
norn_forecaster_stop (NornForecaster *self)
{
  halt (self);
  self->is_due = !self->is_current;
  g_signal_emit (self, changed_signal, 0);
}

void
norn_forecaster_run_again (NornForecaster *self)
{
  self->example_branch = 0;
  follow_playback (self);
  run_after (self, 0);
}

gboolean
norn_forecaster_is_busy (NornForecaster *self)
{
  return self->running != NULL || self->start_source != 0;
}

NornForecast *
norn_forecaster_get (NornForecaster *self)
{
  return self->forecast;
}

NornForecast *
norn_forecaster_get_before (NornForecaster *self)
{
  return self->before;
}

const char *
norn_forecaster_get_failure (NornForecaster *self)
{
  return self->failure;
}

gboolean
norn_forecaster_is_current (NornForecaster *self)
{
  return self->is_current;
}

void
norn_forecaster_forget_before (NornForecaster *self)
{
  g_clear_pointer (&self->before, norn_forecast_unref);
  g_signal_emit (self, changed_signal, 0);
}

void
norn_forecaster_open (NornForecaster *self, NornExample example)
{
  if (!self->is_current)
    {
      g_signal_emit (self, refused_signal, 0, _ ("These figures are out of date."));
      return;
    }
  norn_playback_set_playing (self->playback, FALSE);
  cancel (&self->opening);
  self->opening = g_cancellable_new ();
  norn_example_play_async (self, self->playback, self->forecast, example, self->opening, on_opened);
}
