#include "app/forecast/topics.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/forecast/intervals.h"
#include "compiler/quests/lookup.h"

typedef struct
{
  const NornForecast *forecast;
  const NornForecast *other; /* the one that it is compared with, or NULL */
  const NornProgram *program;
  const NornTrend *trend; /* or NULL */
  NornOutlook *outlook;
} Reader;

/* Takes `name`. */
static NornProspect *
add_figure (const Reader *self, const NornFigure *figure, char *name)
{
  NornProspect *row = norn_outlook_add (
      self->outlook, g_strdup_printf ("%u\n%s\n%s", figure->kind, figure->name, figure->detail),
      name);

  row->now = figure->probability;
  row->source = figure->source;
  row->example = figure->example;
  if (self->outlook->shape == NORN_OUTLOOK_EVENTS)
    {
      row->mean_count = figure->count.value;
      row->first_step = figure->first_step.value;
    }
  if (figure->kind < NORN_FIGURE_STOP)
    row->event = norn_program_find_event (self->program, figure->name);
  return row;
}

static const NornFigure *
find_same (const NornForecast *forecast, const NornFigure *figure)
{
  return forecast != NULL
             ? norn_forecast_find (forecast, figure->kind, figure->name, figure->detail)
             : NULL;
}

/* What an edit has done away with keeps its row. */
static gboolean
comes_about (const Reader *self, const NornFigure *figure)
{
  const NornFigure *other = find_same (self->other, figure);

  return figure->probability.value > 0 || (other != NULL && other->probability.value > 0);
}

static void
add_kind (const Reader *self, NornFigureKind kind)
{
  for (guint i = 0; i < self->forecast->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (self->forecast, i);

      if (figure->kind == kind && (kind != NORN_FIGURE_STOP || comes_about (self, figure)))
        add_figure (self, figure, norn_figure_label (figure));
    }
}

static void
read_events (const Reader *self)
{
  add_kind (self, NORN_FIGURE_EVENT);
}

static void
read_outcomes (const Reader *self)
{
  const char *event = NULL;

  for (guint i = 0; i < self->forecast->figures->len; i++)
    {
      const NornFigure *figure = norn_forecast_figure (self->forecast, i);

      if (figure->kind != NORN_FIGURE_OUTCOME)
        continue;
      if (g_strcmp0 (event, figure->name) != 0)
        norn_outlook_add_heading (self->outlook, g_strdup (event = figure->name));
      add_figure (self, figure, g_strdup (figure->detail));
    }
}

static void
read_endings (const Reader *self)
{
  add_kind (self, NORN_FIGURE_ENDING);
  add_kind (self, NORN_FIGURE_STOP);
}

/* A forecast lists only the breaks that it met, so the other's are added with no chance. */
static GArray *
list_breaks (const Reader *self)
{
  const NornForecast *both[] = { self->forecast, self->other };
  GArray *breaks = g_array_new (FALSE, FALSE, sizeof (NornFigure));

  for (guint side = 0; side < 2 && both[side] != NULL; side++)
    for (guint i = 0; i < both[side]->figures->len; i++)
      {
        NornFigure figure = *norn_forecast_figure (both[side], i);

        if (figure.kind != NORN_FIGURE_BREAK
            || (side > 0 && find_same (self->forecast, &figure) != NULL))
          continue;
        if (side > 0)
          figure = (NornFigure){ figure.kind, figure.name, figure.detail,
                                 .probability = norn_estimate_share (
                                     0, self->forecast->is_exact ? 0 : self->forecast->runs),
                                 .example = { NORN_NONE } };
        g_array_append_val (breaks, figure);
      }
  return breaks;
}

static void
add_breaks (const Reader *self, const char *quest, const GArray *breaks)
{
  for (guint i = 0; i < breaks->len; i++)
    {
      const NornFigure *figure = &g_array_index (breaks, NornFigure, i);

      if (g_str_equal (figure->name, quest))
        add_figure (self, figure,
                    *figure->detail != '\0' ? g_strdup_printf (_ ("Broken by “%s”"), figure->detail)
                                            : g_strdup (_ ("Broken as time passed")))
            ->event = norn_program_find_event (self->program, figure->detail);
    }
}

/* Whether a quest is done is always of interest, and any other status only if it comes about. */
static void
read_quests (const Reader *self)
{
  static const NornQuestStatus statuses[] = { NORN_QUEST_DONE, NORN_QUEST_REACHABLE,
                                              NORN_QUEST_INACTIVE, NORN_QUEST_UNKNOWN,
                                              NORN_QUEST_UNREACHABLE };
  g_autoptr (GArray) breaks = list_breaks (self);

  for (guint32 quest = 0; quest < norn_program_count_quests (self->program); quest++)
    {
      const char *name = norn_program_quest_name (self->program, quest);

      if (norn_program_find_quest (self->program, name) != quest)
        continue;
      norn_outlook_add_heading (self->outlook, g_strdup (name))->quest = quest;
      for (guint i = 0; i < G_N_ELEMENTS (statuses); i++)
        {
          const NornFigure *figure = norn_forecast_find (self->forecast, NORN_FIGURE_QUEST, name,
                                                         norn_quest_status_key (statuses[i]));
          NornProspect *row;

          if (figure == NULL || (statuses[i] != NORN_QUEST_DONE && !comes_about (self, figure)))
            continue;
          /* Translators: a quest's status, such as “done”, when the history closes. */
          row = add_figure (
              self, figure,
              g_strdup_printf (_ ("Is %s at the end"), norn_quest_status_text (statuses[i])));
          row->quest = quest;
          row->is_unsorted = TRUE;
        }
      add_breaks (self, name, breaks);
    }
}

static void
read_trend (const Reader *self)
{
  gboolean is_odds = self->outlook->shape == NORN_OUTLOOK_ODDS;

  if (self->trend == NULL || (!is_odds && !self->trend->has_numbers))
    return;
  for (guint i = 0; i < self->trend->point_count; i++)
    {
      const NornTrendPoint *point = &self->trend->points[i];
      guint32 step = self->forecast->start.step + point->step;
      NornProspect *row = norn_outlook_add (self->outlook, g_strdup_printf ("%u", step),
                                            g_strdup_printf (_ ("Step %u"), step));

      row->now =
          is_odds ? point->holds : (NornEstimate){ point->mean.value, point->p5, point->p95 };
      row->example = point->example;
    }
}

static void
read_spread (const Reader *self)
{
  const NornTrendPoint *last = self->trend != NULL && self->trend->point_count > 0
                                   ? &self->trend->points[self->trend->point_count - 1]
                                   : NULL;

  for (guint i = 0; last != NULL && i < last->bar_count; i++)
    {
      const NornRangeBar *bar = &last->bars[i];
      char *name = bar->least < bar->most
                       ? g_strdup_printf (_ ("%.9g to %.9g"), bar->least, bar->most)
                       : g_strdup_printf ("%.9g", bar->least);
      NornProspect *row = norn_outlook_add (self->outlook, g_strdup (name), name);

      row->now = bar->share;
      row->example = bar->example;
      row->is_unsorted = TRUE;
    }
}

static gint
compare_strengths (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *strengths = data;
  double one = strengths[*(const guint *) a], other = strengths[*(const guint *) b];

  return (one < other) - (one > other);
}

/* Only a corner of a large map is in sight, so those with the most beyond luck come first. */
static void
order_impact_events (const NornForecast *forecast, guint *order)
{
  guint count = forecast->impact_events->len;
  double strengths[NORN_MAX_IMPACT_EVENTS] = { 0 };

  for (guint cause = 0; cause < count; cause++)
    {
      order[cause] = cause;
      for (guint effect = 0; effect < count; effect++)
        {
          const NornImpact *impact = norn_forecast_impact (forecast, cause, effect);
          double strength =
              cause != effect ? fmax (fabs (impact->after - impact->otherwise) - impact->margin, 0)
                              : 0;

          strengths[cause] += strength;
          strengths[effect] += strength;
        }
    }
  g_qsort_with_data (order, (gint) count, sizeof *order, compare_strengths, strengths);
}

static void
read_impacts (const Reader *self)
{
  const GPtrArray *events = self->forecast->impact_events;
  guint order[NORN_MAX_IMPACT_EVENTS];

  if (self->forecast->impacts == NULL)
    return;
  order_impact_events (self->forecast, order);
  for (guint i = 0; i < events->len; i++)
    {
      g_ptr_array_add (self->outlook->labels, g_strdup (events->pdata[order[i]]));
      for (guint j = 0; j < events->len; j++)
        {
          guint cause = order[i], effect = order[j];
          const NornImpact *impact = norn_forecast_impact (self->forecast, cause, effect);
          NornProspect *row = norn_outlook_add (
              self->outlook, g_strjoin ("\n", events->pdata[cause], events->pdata[effect], NULL),
              g_strdup (events->pdata[effect]));

          row->now = (NornEstimate){ impact->after, fmax (impact->after - impact->margin, 0),
                                     fmin (impact->after + impact->margin, 1) };
          row->otherwise = impact->otherwise;
          row->example = impact->example;
          row->event = norn_program_find_event (self->program, row->name);
        }
    }
}

static void
read_unused (const Reader *self)
{
  static const char *const headings[] = {
    [NORN_UNUSED_EVENT] = N_ ("Events that never occurred: %u of %u"),
    [NORN_UNUSED_OUTCOME] = N_ ("Outcomes that never occurred: %u of %u"),
    [NORN_UNUSED_RULE] = N_ ("Rules that never matched: %u of %u"),
    [NORN_UNUSED_TEXT] = N_ ("Texts that were never told: %u of %u"),
  };
  const GArray *all = self->forecast->unused;
  guint counts[NORN_N_UNUSED_KINDS] = { 0 };

  for (guint i = 0; i < all->len; i++)
    counts[g_array_index (all, NornUnused, i).kind]++;
  for (guint i = 0; i < all->len; i++)
    {
      const NornUnused *unused = &g_array_index (all, NornUnused, i);
      g_autofree char *file = NULL;
      NornProspect *row;

      if (i == 0 || unused[-1].kind != unused->kind)
        norn_outlook_add_heading (self->outlook,
                                  g_strdup_printf (_ (headings[unused->kind]), counts[unused->kind],
                                                   self->forecast->usable[unused->kind]));
      if (unused->kind >= NORN_UNUSED_RULE && unused->source.line > 0)
        file = g_filename_display_basename (
            norn_program_file_name (self->program, unused->source.file));
      row = norn_outlook_add (
          self->outlook, NULL,
          file != NULL ? g_strdup_printf ("%s (%s:%u)", unused->name, file, unused->source.line)
                       : g_strdup (unused->name));
      row->source = unused->source;
      row->is_unsorted = TRUE;
      if (unused->kind == NORN_UNUSED_EVENT)
        row->event = norn_program_find_event (self->program, unused->name);
    }
}

#define NEEDS_NUMBER N_ ("Type a clause with a number in it, such as gold(n), and press Enter.")

static const struct
{
  const char *title, *placeholder;
  NornOutlookShape shape;
  NornForecastSheet sheet;
  void (*read) (const Reader *self);
} topics[] = {
  [NORN_TOPIC_EVENTS] = { N_ ("Events"), N_ ("Write an event to see how often it occurs."),
                          NORN_OUTLOOK_EVENTS, NORN_SHEET_EVENTS, read_events },
  [NORN_TOPIC_OUTCOMES] = { N_ ("Outcomes"),
                            N_ ("Give an event outcomes to see how often each comes about."),
                            NORN_OUTLOOK_EVENTS, NORN_SHEET_EVENTS, read_outcomes },
  [NORN_TOPIC_ENDINGS] = { N_ ("Endings"), N_ ("No history has closed yet."), NORN_OUTLOOK_CHANCES,
                           NORN_SHEET_ENDINGS, read_endings },
  [NORN_TOPIC_QUESTS] = { N_ ("Quests"),
                          N_ ("Write a quest to see how often it is done, and what breaks it."),
                          NORN_OUTLOOK_CHANCES, NORN_SHEET_QUESTS, read_quests },
  [NORN_TOPIC_ODDS] = { N_ ("Odds over Time"),
                        N_ ("Type a clause, such as weather(Storm), and press Enter."),
                        NORN_OUTLOOK_ODDS, NORN_SHEET_TRENDS, read_trend },
  [NORN_TOPIC_NUMBER] = { N_ ("Number over Time"), NEEDS_NUMBER, NORN_OUTLOOK_NUMBERS,
                          NORN_SHEET_TRENDS, read_trend },
  [NORN_TOPIC_SPREAD] = { N_ ("Number at the End"), NEEDS_NUMBER, NORN_OUTLOOK_CHANCES,
                          NORN_SHEET_TRENDS, read_spread },
  [NORN_TOPIC_IMPACTS] = { N_ ("Cross-Impact"),
                           N_ ("Once events occur, this shows how each changes the odds of the others."),
                           NORN_OUTLOOK_MATRIX, NORN_SHEET_IMPACTS, read_impacts },
  [NORN_TOPIC_UNUSED] = { N_ ("Never Occurred"), N_ ("Everything occurred in some history."),
                          NORN_OUTLOOK_NAMES, NORN_SHEET_UNUSED, read_unused },
};

const char *
norn_topic_title (NornTopic topic)
{
  return _ (topics[topic].title);
}

NornForecastSheet
norn_topic_sheet (NornTopic topic)
{
  return topics[topic].sheet;
}

const char *
norn_topic_placeholder (NornTopic topic)
{
  return _ (topics[topic].placeholder);
}

NornOutlook *
norn_topic_read (NornTopic topic, const NornForecast *forecast, const NornForecast *before,
                 const char *clause)
{
  gboolean has_clause = norn_topic_needs_clause (topic) && clause != NULL;
  g_autofree char *title = has_clause
                               ? g_strdup_printf (_ ("%s: %s"), norn_topic_title (topic), clause)
                               : g_strdup (norn_topic_title (topic));
  const NornForecast *both[] = { forecast, before };
  NornOutlook *outlooks[2] = { NULL };

  for (guint i = 0; i < 2 && both[i] != NULL; i++)
    {
      outlooks[i] = norn_outlook_new (topics[topic].shape, title);
      topics[topic].read (&(Reader){ both[i], both[1 - i], both[i]->compilation->program,
                                     has_clause ? norn_forecast_find_trend (both[i], clause) : NULL,
                                     outlooks[i] });
    }
  if (outlooks[1] != NULL)
    {
      norn_outlook_compare (outlooks[0], outlooks[1]);
      norn_outlook_free (outlooks[1]);
    }
  return outlooks[0];
}

char *
norn_forecast_caption (const NornForecast *forecast)
{
  static const char *const players[] = {
    [NORN_PLAYER_IDLE] = N_ ("idle player"),
    [NORN_PLAYER_RANDOM] = N_ ("random player"),
    [NORN_PLAYER_PLANS] = N_ ("player follows the plans"),
  };
  g_autofree char *runs =
      forecast->is_exact ? g_strdup (_ ("Exact"))
      : forecast->runs < forecast->wanted_runs
          ? g_strdup_printf (_ ("%'u of %'u histories"), forecast->runs, forecast->wanted_runs)
          : g_strdup_printf (ngettext ("%'u history", "%'u histories", forecast->runs),
                             forecast->runs);
  g_autofree char *steps =
      forecast->start.step == 0
          ? g_strdup_printf (
              ngettext ("%u step from the start", "%u steps from the start", forecast->steps),
              forecast->steps)
          : g_strdup_printf (
              ngettext ("%u step from step %u", "%u steps from step %u", forecast->steps),
              forecast->steps, forecast->start.step);

  return g_strjoin (" · ", runs, steps, _ (players[forecast->player]), NULL);
}
