/* The one number that a clause stands for. */
#include "analysis/forecast/clause-value.h"

#include <math.h>

#include "analysis/asking.h"

gboolean
norn_clause_value_read (NornWorld *world, const NornRequest *clause, NornClauseValue *out_value,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (NornGrid) matches =
      norn_list_matches (world, norn_world_place (world), clause, cancellable, error);

  if (matches == NULL)
    return FALSE;
  *out_value = (NornClauseValue){ matches->rows > 0, NAN };
  for (guint column = matches->columns; column-- > 0 && isnan (out_value->number);)
    for (guint row = 0; row < matches->rows; row++)
      out_value->number = fmax (out_value->number, norn_grid_at (matches, row, column)->number);
  return TRUE;
}
