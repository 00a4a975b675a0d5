#include "compiler/conflicts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean
is_at_mark (const NornSource *source, guint byte)
{
  static const char *const marks[] = { "<<<<<<<", "|||||||", "=======", ">>>>>>>" };
  guint start = norn_source_line_start (source, norn_source_line (source, byte));

  for (guint i = 0; i < G_N_ELEMENTS (marks); i++)
    if (strncmp (norn_source_text (source) + start, marks[i], strlen (marks[i])) == 0)
      return TRUE;
  return FALSE;
}

void
norn_explain_conflicts (NornDiagnostics *diagnostics, const GPtrArray *sources)
{
  for (guint i = 0; i < diagnostics->list->len; i++)
    {
      NornDiagnostic *problem = &g_array_index (diagnostics->list, NornDiagnostic, i);

      if (problem->severity != NORN_SEVERITY_ERROR || problem->span.file >= sources->len
          || !is_at_mark (g_ptr_array_index (sources, problem->span.file), problem->span.start))
        continue;
      g_free (problem->message);
      g_free (problem->repair);
      g_clear_pointer (&problem->fix, g_free);
      problem->message = g_strdup (_ ("A merge left a conflict here"));
      problem->repair =
          g_strdup (_ ("Keep one version, and remove the lines of <<<<<<<, ======= and >>>>>>>."));
    }
}
