#include "app/problems/problem-row.h"

#include <glib/gi18n.h>

static char *
word_detail (NornSession *session, const NornCompilation *compilation,
             const NornDiagnostic *diagnostic)
{
  g_autofree char *file = NULL;

  if (diagnostic->span.line == 0)
    return g_strdup (diagnostic->repair);
  if (compilation->sources->len == 1)
    return g_strdup_printf (_ ("Line %u. %s"), diagnostic->span.line, diagnostic->repair);
  file = norn_session_name_file (
      session, norn_source_path (norn_compilation_source (compilation, diagnostic->span.file)));
  /* Translators: a file, a line number and a suggested repair. */
  return g_strdup_printf (_ ("%s, line %u. %s"), file, diagnostic->span.line, diagnostic->repair);
}

void
norn_problem_fill_row (NornSession *session, const NornCompilation *compilation,
                       const NornDiagnostic *diagnostic, NornRow *row)
{
  gboolean is_error = diagnostic->severity == NORN_SEVERITY_ERROR;

  row->icon = is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic";
  row->icon_label = is_error ? _ ("Error") : _ ("Warning");
  row->style = is_error ? "fails" : "warns";
  row->text = g_strdup (diagnostic->message);
  row->detail = word_detail (session, compilation, diagnostic);
}
