#include <glib/gi18n.h>
#include <math.h>

#include "cli/command.h"
#include "cli/output.h"

#define BAR_COLUMNS 30

static void
print_json (const NornDistribution *distribution)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_string (builder, "dice", distribution->dice);
  norn_add_number (builder, "mean", distribution->mean);
  norn_add_string (builder, "exact_mean", distribution->exact_mean);
  json_builder_begin_array (json_builder_set_member_name (builder, "outcomes"));
  for (guint i = 0; i < distribution->outcomes->len; i++)
    {
      NornOutcome outcome = g_array_index (distribution->outcomes, NornOutcome, i);

      norn_add_number (json_builder_begin_object (builder), "value", outcome.value);
      norn_add_number (builder, "probability", outcome.probability);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  norn_print_json (builder);
}

static void
print_percent (double probability)
{
  printf (probability >= 0.00005 ? " %9.2f%%" : " %9.2g%%", MIN (probability, 1) * 100);
}

/* Each tail is summed from its own end, where subtracting from 1 would lose it. */
/* printf() would pad by bytes. */
static void
print_headings (void)
{
  const char *headings[] = { _ ("value"), _ ("exactly"), _ ("at least"), _ ("at most") };

  for (guint i = 0; i < G_N_ELEMENTS (headings); i++)
    printf ("%*s%s", (i > 0) + MAX (0, 10 - (int) norn_count_columns (headings[i])), "",
            headings[i]);
  putchar ('\n');
}

static void
print_table (const NornDistribution *distribution)
{
  const NornOutcome *outcomes = (NornOutcome *) distribution->outcomes->data;
  guint count = distribution->outcomes->len;
  g_autofree double *at_least = g_new0 (double, count + 1);
  double at_most = 0, highest = 0;

  for (guint i = count; i-- > 0;)
    {
      at_least[i] = at_least[i + 1] + outcomes[i].probability;
      highest = MAX (highest, outcomes[i].probability);
    }
  norn_print_line (stdout, _ ("%s has a mean of %s"), distribution->dice, distribution->exact_mean);
  print_headings ();
  for (guint i = 0; i < count; i++)
    {
      long bar = lround (outcomes[i].probability / highest * BAR_COLUMNS);

      printf ("%10.15g", outcomes[i].value);
      print_percent (outcomes[i].probability);
      print_percent (at_least[i]);
      print_percent (at_most += outcomes[i].probability);
      for (long column = 0; column < bar; column++)
        fputs (column == 0 ? "  █" : "█", stdout);
      putchar ('\n');
    }
}

NornExit
norn_command_odds (NornContext *context)
{
  g_autofree char *text = norn_argument_text (context->options->operands[1]);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornDistribution) distribution = norn_distribution_new (text, &error);

  if (distribution == NULL)
    return norn_fail (error);
  (context->options->json ? print_json : print_table) (distribution);
  return NORN_EXIT_SUCCESS;
}
