#include "analysis/forecast/totals.h"

#include <math.h>

#include "analysis/forecast/figures.h"
#include "analysis/forecast/intervals.h"
#include "compiler/quests/lookup.h"

/* Fewer do not show how often a matter can come in one, so that may be at every step. */
#define FEW_HISTORIES 20

NornTotals *
norn_totals_new (NornStudy *study)
{
  NornTotals *self = g_new0 (NornTotals, 1);

  self->study = study;
  self->sums = g_array_new (FALSE, FALSE, sizeof (NornSums));
  self->digests = g_new (NornDigest, norn_study_count_digests (study));
  for (guint i = 0; i < norn_study_count_digests (study); i++)
    norn_digest_init (&self->digests[i]);
  self->coverage = study->request.covers_words ? norn_coverage_new (study->program) : NULL;
  self->scripts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->extents = g_array_new (FALSE, FALSE, sizeof (NornExtent));
  return self;
}

void
norn_totals_free (NornTotals *self)
{
  for (guint i = 0; i < norn_study_count_digests (self->study); i++)
    norn_digest_clear (&self->digests[i]);
  g_free (self->digests);
  g_array_unref (self->sums);
  g_clear_pointer (&self->coverage, norn_coverage_free);
  g_free (self->why_inexact);
  g_free (self->fault);
  g_ptr_array_unref (self->scripts);
  g_array_unref (self->extents);
  g_clear_pointer (&self->impact_events, g_array_unref);
  g_clear_pointer (&self->impacts, g_array_unref);
  g_free (self);
}

NornSums *
norn_totals_sums (NornTotals *self, guint32 matter)
{
  while (self->sums->len <= matter)
    g_array_append_vals (self->sums, &(NornSums){ .example = { NORN_NONE } }, 1);
  return &g_array_index (self->sums, NornSums, matter);
}

static void
name_break (const NornProgram *program, guint32 deed, NornFigure *figure)
{
  if (deed < program->events.count)
    {
      figure->detail = norn_program_event_name (program, deed);
      figure->source = program->events.at[deed].name_span;
    }
  else if (deed != NORN_NONE)
    {
      NornDeclaration action = program->questbook.actions.at[deed - program->events.count].declared;

      figure->detail = norn_catalog_text (&program->catalog, action.name);
      figure->source = action.span;
    }
}

static NornFigure
name_figure (const NornStudy *study, NornMatter matter, GStringChunk *texts)
{
  static const char *const stops[] = { "unfinished", "stalled", "fault" };
  const NornProgram *program = study->program;
  NornFigure figure = { matter.kind, .detail = "" };

  if (matter.kind == NORN_FIGURE_STOP)
    figure.name = stops[matter.subject];
  else if (matter.kind == NORN_FIGURE_CLAUSE)
    figure.name = g_string_chunk_insert_const (texts, study->clause_texts[matter.subject]);
  else if (matter.kind >= NORN_FIGURE_QUEST)
    {
      figure.name = norn_program_quest_name (program, matter.subject);
      figure.source = program->questbook.quests.at[matter.subject].declared.span;
      if (matter.kind == NORN_FIGURE_QUEST)
        figure.detail = norn_quest_status_key (matter.detail);
      else
        name_break (program, matter.detail, &figure);
    }
  else
    {
      figure.name = norn_program_event_name (program, matter.subject);
      figure.source = program->events.at[matter.subject].name_span;
      if (matter.kind == NORN_FIGURE_STORYLINE)
        figure.detail = g_string_chunk_insert_const (
            texts, norn_world_storyline (study->world, matter.detail).name);
      else if (matter.detail != NORN_NONE)
        {
          figure.detail =
              norn_catalog_text (&program->catalog, program->outcomes.at[matter.detail].name);
          figure.source = program->outcomes.at[matter.detail].name_span;
        }
    }
  return figure;
}

static void
estimate (const NornTotals *self, const NornSums *sums, NornFigure *figure)
{
  double runs = self->is_exact ? 0 : self->runs, all = fmax (runs, 1);
  double count = sums->counts / all, steps = self->study->request.steps;

  figure->probability = norn_estimate_share (sums->histories / all, runs);
  figure->count = figure->probability;
  if (figure->kind < NORN_FIGURE_ENDING || figure->kind > NORN_FIGURE_QUEST)
    figure->count = norn_estimate_mean (
        count, sums->count_squares / all - count * count, runs,
        fmax (sums->greatest_count, sums->histories < FEW_HISTORIES ? steps : 1), 0, INFINITY);
  figure->first_step = NORN_NO_ESTIMATE;
  if (sums->histories > 0 && figure->kind != NORN_FIGURE_QUEST)
    {
      double first = sums->firsts / sums->histories;

      figure->first_step =
          norn_estimate_mean (first, sums->first_squares / sums->histories - first * first,
                              self->is_exact ? 0 : sums->histories, steps, 0, steps);
    }
  figure->example = sums->example;
}

/* Ties keep their order, which for storylines is that of a round. */
static gint
compare_matters (gconstpointer a, gconstpointer b, gpointer data)
{
  const NornMatter *one = (NornMatter *) data + *(const guint32 *) a;
  const NornMatter *other = (NornMatter *) data + *(const guint32 *) b;

  if (one->kind != other->kind)
    return one->kind < other->kind ? -1 : 1;
  if (one->subject != other->subject)
    return one->subject < other->subject ? -1 : 1;
  return one->kind == NORN_FIGURE_BREAK ? norn_compare_indices (NULL, &one->detail, &other->detail)
                                        : 0;
}

static void
note_use (NornForecast *forecast, const NornFigure *figure)
{
  g_autofree char *label = NULL;
  NornUnused unused = { figure->kind == NORN_FIGURE_EVENT ? NORN_UNUSED_EVENT : NORN_UNUSED_OUTCOME,
                        .source = figure->source };

  forecast->usable[unused.kind]++;
  if (figure->probability.value > 0)
    return;
  label = norn_figure_label (figure);
  unused.name = g_string_chunk_insert (forecast->texts, label);
  g_array_append_val (forecast->unused, unused);
}

static void
add_figures (NornTotals *self, NornForecast *forecast)
{
  g_autoptr (GArray) matters = norn_study_list_matters (self->study);
  g_autoptr (GArray) order = g_array_sized_new (FALSE, FALSE, sizeof (guint32), matters->len);

  for (guint32 i = 0; i < matters->len; i++)
    if (g_array_index (matters, NornMatter, i).kind != NORN_FIGURE_BREAK
        || norn_totals_sums (self, i)->histories > 0)
      g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_matters, matters->data);
  for (guint i = 0; i < order->len; i++)
    {
      guint32 matter = g_array_index (order, guint32, i);
      NornFigure figure =
          name_figure (self->study, g_array_index (matters, NornMatter, matter), forecast->texts);

      estimate (self, norn_totals_sums (self, matter), &figure);
      g_array_append_val (forecast->figures, figure);
      if (figure.kind <= NORN_FIGURE_OUTCOME)
        note_use (forecast, &figure);
    }
  norn_forecast_index (forecast);
}

static void
add_trend (const NornTotals *self, guint clause, NornForecast *forecast)
{
  const NornStudy *study = self->study;
  NornTrend trend = { g_string_chunk_insert_const (forecast->texts, study->clause_texts[clause]),
                      FALSE, g_new (NornTrendPoint, study->moments), study->moments };

  for (guint32 i = 0; i < study->moments; i++)
    {
      trend.points[i] =
          norn_digest_read (&self->digests[i * study->clauses->len + clause],
                            norn_study_step_at (study, i), self->is_exact ? 0 : self->runs);
      trend.has_numbers |= trend.points[i].bar_count > 0;
    }
  g_array_append_val (forecast->trends, trend);
}

/* They are measured again only once their histories have doubled, and at the end. */
static void
add_impacts (NornTotals *self, NornForecast *forecast)
{
  if (self->impacts == NULL || self->extent_runs > 2 * self->measured_runs
      || (self->extent_runs > self->measured_runs
          && (forecast->is_whole || self->extent_runs < self->runs)))
    {
      g_clear_pointer (&self->impact_events, g_array_unref);
      g_clear_pointer (&self->impacts, g_array_unref);
      self->impact_events = norn_impacts_choose (self->study, self->extents);
      self->impacts = norn_impacts_measure (self->study, self->extents, self->impact_events);
      self->measured_runs = self->extent_runs;
    }
  for (guint i = 0; i < self->impact_events->len; i++)
    g_ptr_array_add (forecast->impact_events,
                     (gpointer) norn_program_event_name (
                         self->study->program, g_array_index (self->impact_events, guint32, i)));
  forecast->impacts = g_array_ref (self->impacts);
  forecast->impact_runs = self->measured_runs;
}

NornForecast *
norn_totals_publish (NornTotals *self, gboolean is_whole)
{
  NornForecast *forecast = norn_forecast_new (&self->study->request);

  forecast->runs = self->runs;
  forecast->steps_taken = self->steps_taken;
  forecast->is_whole = is_whole;
  forecast->is_exact = self->is_exact;
  forecast->states = self->states;
  forecast->why_inexact = g_strdup (self->why_inexact);
  forecast->fault = g_strdup (self->fault);
  forecast->fault_source = self->fault_source;
  forecast->scripts = is_whole ? g_ptr_array_ref (self->scripts) : NULL;
  add_figures (self, forecast);
  for (guint i = 0; i < self->study->clauses->len; i++)
    add_trend (self, i, forecast);
  if (self->coverage != NULL)
    norn_coverage_report (self->coverage, forecast);
  add_impacts (self, forecast);
  return forecast;
}
