#include "app/forecast/outlook-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/forecast/export.h"

char *
norn_write_percent (double chance)
{
  return isnan (chance) ? NULL : norn_write_share (chance);
}

char *
norn_write_chance (NornEstimate chance)
{
  g_autofree char *percent = norn_write_percent (chance.value);
  double margin = 100 * fmax (chance.high - chance.value, chance.value - chance.low);

  if (!(margin > 0))
    return g_steal_pointer (&percent);
  return g_strdup_printf ("%s ±%.*f", percent, margin < 0.095 ? 2 : margin < 9.95,
                          fmax (margin, 0.01));
}

/* To three figures, or whole. NULL for NAN. */
static char *
write_amount (double amount)
{
  if (isnan (amount))
    return NULL;
  return g_strdup_printf (fabs (amount) >= 100 && fabs (amount) < 1e7 ? "%.0f" : "%.3g", amount);
}

char *
norn_write_decimals (double amount, int decimals)
{
  return isnan (amount) ? NULL : g_strdup_printf ("%.*f", amount < 100 ? decimals : 0, amount);
}

static char *
describe_estimate (const NornOutlook *self, NornEstimate estimate)
{
  char *(*write) (double) = self->shape == NORN_OUTLOOK_NUMBERS ? write_amount : norn_write_percent;
  g_autofree char *value = write (estimate.value), *low = write (estimate.low),
                  *high = write (estimate.high);

  if (value == NULL)
    return g_strdup (_ ("no figure"));
  if (!(estimate.low < estimate.high) || g_str_equal (low, high))
    return g_steal_pointer (&value);
  /* Translators: a figure, and the two ends of the range around it. */
  return g_strdup_printf (_ ("%s (%s to %s)"), value, low, high);
}

static char *
describe_pair (const NornOutlook *self, guint index, const char *figure)
{
  const char *cause = g_ptr_array_index (self->labels, index / self->labels->len);
  const char *effect = g_ptr_array_index (self->labels, index % self->labels->len);
  g_autofree char *otherwise = norn_write_percent (norn_outlook_at (self, index)->otherwise);

  if (otherwise == NULL || isnan (norn_outlook_at (self, index)->now.value))
    return g_strdup_printf (_ ("“%s” after “%s”: there is nothing to compare"), effect, cause);
  return g_strdup_printf (_ ("“%s” after “%s”: %s, and otherwise %s"), effect, cause, figure,
                          otherwise);
}

/* Takes `part`, which may be NULL. `format` has one %s. */
static void G_GNUC_PRINTF (2, 0) append_part (GString *text, const char *format, char *part)
{
  if (part != NULL)
    g_string_append_printf (g_string_append (text, " · "), format, part);
  g_free (part);
}

char *
norn_outlook_describe (const NornOutlook *self, guint index)
{
  const NornProspect *row = norn_outlook_at (self, index);
  g_autofree char *figure = NULL, *head = NULL;
  GString *text;

  if (row->is_heading || self->shape == NORN_OUTLOOK_NAMES)
    return g_strdup (row->name);
  figure = describe_estimate (self, row->now);
  head = self->shape == NORN_OUTLOOK_MATRIX ? describe_pair (self, index, figure)
                                            : g_strdup_printf (_ ("%s: %s"), row->name, figure);
  text = g_string_new (head);
  append_part (text, _ ("before the edit %s"),
               isnan (row->before.value) ? NULL : describe_estimate (self, row->before));
  append_part (text, _ ("mean count %s"), write_amount (row->mean_count));
  append_part (text, _ ("first at step %s on average"), write_amount (row->first_step));
  return g_string_free (text, FALSE);
}
