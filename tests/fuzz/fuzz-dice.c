/* Reads the input as dice, as `norn odds` does. */
#include "compiler/rules/request.h"
#include "fuzz/fuzz.h"

/* Large dice may rightly take seconds, which would leave the fuzzer little time. */
static gboolean
is_slow (const char *text)
{
  return g_regex_match_simple ("[0-9]{3}|[0-9]{2}[dD]", text, 0, 0);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *text = g_utf8_make_valid ((const char *) data, (gssize) size);
  g_autoptr (NornRequest) request = norn_request_parse (text, NULL);
  g_autoptr (NornDistribution) odds = is_slow (text) ? NULL : norn_distribution_new (text, NULL);
  double sum = 0;
  guint start, end;

  if (request != NULL)
    g_assert_true (g_utf8_validate (norn_request_text (request), -1, NULL));
  if (norn_find_dice (text, (guint) strlen (text) / 2, &start, &end))
    g_assert_true (start < end && end <= strlen (text));
  if (odds == NULL)
    return 0;
  for (guint i = 0; i < odds->outcomes->len; i++)
    sum += g_array_index (odds->outcomes, NornOutcome, i).probability;
  g_assert_cmpfloat_with_epsilon (sum, 1, 1e-6);
  return 0;
}
