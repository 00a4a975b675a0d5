#include <glib/gi18n.h>
#include <math.h>

#include "analysis/forecast/export.h"
#include "cli/forecast-report.h"
#include "cli/output.h"

/* A longer name does not push all the figures aside. */
#define MAX_ALIGNED_COLUMNS 56
#define MAX_COLUMNS 8
#define MAX_TREND_ROWS 11
#define MAX_IMPACT_ROWS 20

static char *
name_interval (void)
{
  /* xgettext:no-c-format */
  return g_strdup (_ ("95% interval"));
}

/* A table is an array of rows, the headings first. Only its first column is aligned to the left. */
static GPtrArray *
make_table (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
}

/* Takes the cells, which are ended by NULL. */
#define add_row(table, ...)                                                                        \
  g_ptr_array_add ((table), g_memdup2 ((char *[]){ __VA_ARGS__, NULL },                            \
                                       sizeof ((char *[]){ __VA_ARGS__, NULL })))

/* It leaves out a column that has only its heading, and a table that has only those. */
static void
print_table (const GPtrArray *table)
{
  guint widths[MAX_COLUMNS] = { 0 };

  if (table->len < 2)
    return;
  for (guint row = table->len; row-- > 0;)
    for (char **cells = table->pdata[row], **at = cells; *at != NULL; at++)
      if (row > 0 || widths[at - cells] > 0)
        widths[at - cells] =
            MAX (widths[at - cells], MIN (norn_count_columns (*at), MAX_ALIGNED_COLUMNS));
  putchar ('\n');
  for (guint row = 0; row < table->len; row++)
    {
      g_autoptr (GString) line = g_string_new (NULL);
      char **cells = table->pdata[row];

      for (guint i = 0; cells[i] != NULL; i++)
        {
          int gap = (int) (widths[i] - MIN (widths[i], norn_count_columns (cells[i])));

          if (i == 0)
            g_string_append_printf (line, "%s%*s", cells[i], gap, "");
          else if (widths[i] > 0)
            g_string_append_printf (line, "  %*s%s", gap, "", cells[i]);
        }
      norn_print_text (stdout, "", g_strchomp (line->str));
    }
}

static char *
write_chance (const NornForecast *forecast, NornEstimate share)
{
  return forecast->is_exact ? g_strdup_printf ("%.6g%%", 100 * share.value)
                            : norn_write_share (share.value);
}

static char *
write_interval (NornEstimate share)
{
  g_autofree char *low = norn_write_share (share.low), *high = norn_write_share (share.high);

  return share.low < share.high ? g_strconcat (low, "–", high, NULL) : g_strdup ("");
}

static char *
write_mean (NornEstimate mean, int decimals)
{
  double margin = fmax (mean.high - mean.value, mean.value - mean.low);
  double unit = pow (10, -decimals);

  if (isnan (mean.value))
    return g_strdup ("");
  return margin > 0 ? g_strdup_printf ("%.*f ± %.*f", decimals, mean.value, decimals,
                                       ceil (margin / unit) * unit)
                    : g_strdup_printf ("%.*f", decimals, mean.value);
}

/* A small one keeps two digits. */
static char *
write_count (NornEstimate count)
{
  return count.value > 0 ? write_mean (count, (int) CLAMP (1 - floor (log10 (count.value)), 2, 9))
                         : g_strdup ("");
}

static char *
write_number (double number)
{
  return isnan (number) ? g_strdup ("") : g_strdup_printf ("%.10g", number);
}

static void
add_figure (GPtrArray *table, const NornForecast *forecast, const NornFigure *figure)
{
  gboolean is_part = figure->kind == NORN_FIGURE_OUTCOME || figure->kind == NORN_FIGURE_STORYLINE;
  gboolean repeats = figure->kind < NORN_FIGURE_ENDING || figure->kind == NORN_FIGURE_CLAUSE;
  g_autofree char *label = norn_figure_label (figure);

  if (figure->probability.value == 0 && figure->kind != NORN_FIGURE_EVENT
      && figure->kind != NORN_FIGURE_ENDING && figure->kind != NORN_FIGURE_CLAUSE)
    return;
  add_row (
      table, g_strconcat (is_part ? "  " : "", label, NULL),
      write_chance (forecast, figure->probability), write_interval (figure->probability),
      repeats ? write_count (figure->count) : g_strdup (""), write_mean (figure->first_step, 1),
      norn_example_has_seed (forecast, figure->example)
          ? g_strdup_printf ("%u", (guint) norn_forecast_example_seed (forecast, figure->example))
          : g_strdup (""));
}

/* An event's outcomes and storylines come under it, and a quest's breaks under that. */
static gint
compare_figures (gconstpointer a, gconstpointer b, gpointer ranks)
{
  int one = GPOINTER_TO_INT (g_hash_table_lookup (ranks, (*(NornFigure *const *) a)->name));
  int other = GPOINTER_TO_INT (g_hash_table_lookup (ranks, (*(NornFigure *const *) b)->name));

  return one - other;
}

static void
print_figures (const NornForecast *forecast, NornForecastSheet sheet, const char *heading)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) figures = g_ptr_array_new (), table = make_table ();

  for (guint i = 0; i < forecast->figures->len; i++)
    {
      NornFigure *figure = &g_array_index (forecast->figures, NornFigure, i);

      if (norn_figure_sheet (figure) != sheet)
        continue;
      if (!g_hash_table_contains (ranks, figure->name))
        g_hash_table_insert (ranks, (gpointer) figure->name, GUINT_TO_POINTER (i));
      g_ptr_array_add (figures, figure);
    }
  g_ptr_array_sort_with_data (figures, compare_figures, ranks);
  add_row (table, g_strdup (heading), g_strdup (_ ("Chance")), name_interval (),
           g_strdup (_ ("Mean count")),
           g_strdup (sheet == NORN_SHEET_ENDINGS ? _ ("Length") : _ ("First step")),
           g_strdup (_ ("Example seed")));
  for (guint i = 0; i < figures->len; i++)
    add_figure (table, forecast, figures->pdata[i]);
  print_table (table);
}

static void
print_trend (const NornForecast *forecast, const NornTrend *trend)
{
  g_autoptr (GPtrArray) table = make_table ();
  guint rows = MIN (trend->point_count, MAX_TREND_ROWS);

  add_row (table, g_strdup (trend->clause), g_strdup (_ ("Holds")), name_interval (),
           g_strdup (_ ("Mean")), g_strdup ("5%"), g_strdup (_ ("Median")), g_strdup ("95%"));
  for (guint row = 0; row < rows; row++)
    {
      const NornTrendPoint *at = &trend->points[row * (trend->point_count - 1) / MAX (rows - 1, 1)];

      add_row (table, g_strdup_printf (_ ("Step %u"), at->step), write_chance (forecast, at->holds),
               write_interval (at->holds), write_mean (at->mean, 2), write_number (at->p5),
               write_number (at->median), write_number (at->p95));
    }
  print_table (table);
}

/* What is left of its change, beyond its margin. */
static double
find_strength (const NornImpact *impact)
{
  return fabs (impact->after - impact->otherwise) - impact->margin;
}

static gint
compare_impacts (gconstpointer a, gconstpointer b)
{
  double one = find_strength (*(NornImpact *const *) a);
  double other = find_strength (*(NornImpact *const *) b);

  return (one < other) - (one > other);
}

static void
print_impacts (const NornForecast *forecast)
{
  g_autoptr (GPtrArray) clear = g_ptr_array_new (), table = make_table ();
  const GPtrArray *events = forecast->impact_events;

  for (guint i = 0; i < forecast->impacts->len; i++)
    if (i / events->len != i % events->len
        && find_strength (&g_array_index (forecast->impacts, NornImpact, i)) > 0)
      g_ptr_array_add (clear, &g_array_index (forecast->impacts, NornImpact, i));
  g_ptr_array_sort (clear, compare_impacts);
  add_row (table, g_strdup (_ ("The strongest impacts")), g_strdup (_ ("Afterwards")),
           g_strdup (_ ("Otherwise")));
  for (guint i = 0; i < MIN (clear->len, MAX_IMPACT_ROWS); i++)
    {
      const NornImpact *impact = clear->pdata[i];
      guint pair = impact - norn_forecast_impact (forecast, 0, 0);

      add_row (table,
               g_strconcat (events->pdata[pair / events->len], " → ",
                            events->pdata[pair % events->len], NULL),
               norn_write_share (impact->after), norn_write_share (impact->otherwise));
    }
  print_table (table);
  if (clear->len == 0)
    norn_print_note (_ ("No event clearly changes the odds of another."));
  if (forecast->is_exact || forecast->impact_runs < forecast->runs)
    {
      g_autofree char *sample = norn_describe_sample (forecast->impact_runs, forecast->steps);

      /* Translators: %s is "1000 histories of up to 20 steps". */
      norn_print_line (stdout, _ ("The impacts are sampled, from %s."), sample);
    }
}

static void
print_unused (const NornForecast *forecast)
{
  const char *const kinds[] = { _ ("event"), _ ("outcome"), _ ("rule"), _ ("text") };

  putchar ('\n');
  norn_print_text (stdout, "",
                   forecast->unused->len > 0
                       ? _ ("Never occurred:")
                       : _ ("Every event, outcome, rule and text has occurred."));
  for (guint i = 0; i < forecast->unused->len; i++)
    {
      const NornUnused *unused = &g_array_index (forecast->unused, NornUnused, i);

      norn_print_line (stdout, "%s:%u: %s: %s", norn_unused_file (forecast, unused),
                       unused->source.line, kinds[unused->kind], unused->name);
    }
}

void
norn_print_forecast (const NornForecast *forecast, gboolean with_impacts)
{
  g_autofree char *basis = norn_forecast_describe (forecast);

  norn_print_text (stdout, "", basis);
  print_figures (forecast, NORN_SHEET_EVENTS, _ ("Event"));
  print_figures (forecast, NORN_SHEET_ENDINGS, _ ("Ending"));
  print_figures (forecast, NORN_SHEET_QUESTS, _ ("Quest"));
  print_figures (forecast, NORN_SHEET_TRENDS, _ ("Holds at some step"));
  for (guint i = 0; i < forecast->trends->len; i++)
    print_trend (forecast, &g_array_index (forecast->trends, NornTrend, i));
  if (with_impacts)
    print_impacts (forecast);
  if (forecast->covers_words)
    print_unused (forecast);
}
