#include "app/watch/fate-rows.h"

#include <glib/gi18n.h>

NornRowCell
norn_fate_cell (NornFate fate)
{
  static const char *const looks[][2] = {
    [NORN_FATE_STAYED] = { NULL, NULL },
    [NORN_FATE_CAME] = { "+", "success_color" },
    [NORN_FATE_WENT] = { "−", "error_color" },
    [NORN_FATE_CHANGED] = { "→", "accent_color" },
  };

  return (NornRowCell){ g_strdup (looks[fate][0]), 0, NORN_CELL_NEW, .colour = looks[fate][1] };
}

void
norn_tell_fate (NornRow *row, NornFate fate, const char *then, const char *now)
{
  if (fate == NORN_FATE_STAYED)
    row->text = g_strdup (now);
  else if (fate == NORN_FATE_CAME)
    row->text = g_strdup_printf (_ ("Came: %s"), now);
  else if (fate == NORN_FATE_WENT)
    row->text = g_strdup_printf (_ ("Went: %s"), then);
  else
    row->text = g_strdup_printf (_ ("Changed: %s → %s"), then, now);
}
