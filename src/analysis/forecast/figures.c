/* A forecast as a value: making one, and finding its figures by name. */
#include "analysis/forecast/figures.h"

#include <glib/gi18n-lib.h>

#include "compiler/quests/lookup.h"

static guint
hash_figure (gconstpointer data)
{
  const NornFigure *figure = data;

  return (g_str_hash (figure->name) * 31 + g_str_hash (figure->detail)) * 31 + figure->kind;
}

static gboolean
are_namesakes (gconstpointer a, gconstpointer b)
{
  const NornFigure *one = a, *other = b;

  return one->kind == other->kind && g_str_equal (one->name, other->name)
         && g_str_equal (one->detail, other->detail);
}

static void
clear_trend (gpointer data)
{
  NornTrend *trend = data;

  for (guint i = 0; i < trend->point_count; i++)
    g_free ((gpointer) trend->points[i].bars);
  g_free (trend->points);
}

NornForecast *
norn_forecast_new (const NornForecastRequest *request)
{
  NornForecast *self = g_atomic_rc_box_new (NornForecast);

  *self = (NornForecast){
    .compilation = norn_compilation_ref (request->compilation),
    .start = norn_world_place (request->world),
    .seed = request->seed,
    .world_seed = norn_world_config (request->world).seed,
    .steps = request->steps,
    .wanted_runs = request->runs,
    .player = request->player,
    .reseeds = request->reseeds,
    .covers_words = request->covers_words,
    .figures = g_array_new (FALSE, FALSE, sizeof (NornFigure)),
    .trends = g_array_new (FALSE, FALSE, sizeof (NornTrend)),
    .unused = g_array_new (FALSE, FALSE, sizeof (NornUnused)),
    .impact_events = g_ptr_array_new (),
    .branch_number =
        norn_world_branch (request->world, norn_world_place (request->world).branch).number,
    .by_name = g_hash_table_new (hash_figure, are_namesakes),
    .texts = g_string_chunk_new (1024)
  };
  g_array_set_clear_func (self->trends, clear_trend);
  return self;
}

void
norn_forecast_index (NornForecast *self)
{
  for (guint i = self->figures->len; i-- > 0;)
    g_hash_table_add (self->by_name, &g_array_index (self->figures, NornFigure, i));
}

NornForecast *
norn_forecast_ref (NornForecast *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_forecast (gpointer data)
{
  NornForecast *self = data;

  g_free (self->why_inexact);
  g_free (self->fault);
  g_hash_table_unref (self->by_name);
  g_array_unref (self->figures);
  g_array_unref (self->trends);
  g_array_unref (self->unused);
  g_ptr_array_unref (self->impact_events);
  g_array_unref (self->impacts);
  g_clear_pointer (&self->scripts, g_ptr_array_unref);
  g_string_chunk_free (self->texts);
  norn_compilation_unref (self->compilation);
}

void
norn_forecast_unref (NornForecast *self)
{
  g_atomic_rc_box_release_full (self, clear_forecast);
}

const NornFigure *
norn_forecast_find (const NornForecast *self, NornFigureKind kind, const char *name,
                    const char *detail)
{
  return g_hash_table_lookup (self->by_name,
                              &(NornFigure){ kind, name, detail != NULL ? detail : "" });
}

const NornTrend *
norn_forecast_find_trend (const NornForecast *self, const char *clause)
{
  for (guint i = 0; i < self->trends->len; i++)
    if (g_str_equal (g_array_index (self->trends, NornTrend, i).clause, clause))
      return &g_array_index (self->trends, NornTrend, i);
  return NULL;
}

static const char *
describe_stop (const char *name)
{
  if (g_str_equal (name, "unfinished"))
    return _ ("Still going");
  return g_str_equal (name, "stalled") ? _ ("Nothing can happen") : _ ("Stopped by a fault");
}

char *
norn_figure_label (const NornFigure *figure)
{
  gboolean has_detail = *figure->detail != '\0';

  switch (figure->kind)
    {
    case NORN_FIGURE_STOP:
      return g_strdup (describe_stop (figure->name));
    case NORN_FIGURE_STORYLINE:
      return g_strdup_printf ("%s(%s)", figure->name, figure->detail);
    case NORN_FIGURE_QUEST:
      return g_strdup_printf ("%s: %s", figure->name, _ (figure->detail));
    case NORN_FIGURE_BREAK:
      /* Translators: a quest, and an event or an action. */
      return has_detail ? g_strdup_printf (_ ("%s, broken by %s"), figure->name, figure->detail)
                        : g_strdup_printf (_ ("%s, broken as the clock ticks"), figure->name);
    default:
      return g_strconcat (figure->name, has_detail ? "/" : "", figure->detail, NULL);
    }
}

const char *
norn_figure_kind_key (NornFigureKind kind)
{
  static const char *const keys[NORN_N_FIGURE_KINDS] = {
    "event", "outcome", "storyline", "ending", "stop", "quest", "break", "clause"
  };

  return keys[kind];
}

const char *
norn_unused_kind_key (NornUnusedKind kind)
{
  static const char *const keys[NORN_N_UNUSED_KINDS] = { "event", "outcome", "rule", "text" };

  return keys[kind];
}
