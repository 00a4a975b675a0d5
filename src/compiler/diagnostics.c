#include "compiler/diagnostics.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define SUGGESTION_BUDGET 200000
#define MAX_MESSAGE_CHARACTERS 400

static void
clear_diagnostic (gpointer data)
{
  NornDiagnostic *diagnostic = data;

  g_free (diagnostic->message);
  g_free (diagnostic->repair);
  g_free (diagnostic->fix);
}

static gint
compare_places (gconstpointer a, gconstpointer b)
{
  NornSpan left = ((const NornDiagnostic *) a)->span, right = ((const NornDiagnostic *) b)->span;

  if (left.file != right.file)
    return left.file < right.file ? -1 : 1;
  return (left.start > right.start) - (left.start < right.start);
}

/* A message quotes the user's names, which may be of any length and hold anything. */
static char *
tidy (const char *text)
{
  glong length = g_utf8_strlen (text, -1);
  g_autofree char *head = NULL, *shortened = NULL;

  if (length <= MAX_MESSAGE_CHARACTERS)
    return norn_escape_controls (text);
  head = g_utf8_substring (text, 0, MAX_MESSAGE_CHARACTERS / 2);
  shortened = g_strconcat (
      head, "…", g_utf8_offset_to_pointer (text, length - MAX_MESSAGE_CHARACTERS / 2), NULL);
  return norn_escape_controls (shortened);
}

static void
add (NornDiagnostics *self, NornSeverity severity, NornSpan span, const char *message,
     const char *repair)
{
  guint *count = severity == NORN_SEVERITY_ERROR ? &self->errors : &self->warnings;
  NornDiagnostic diagnostic = { severity, span };

  if (*count == NORN_MAX_DIAGNOSTICS)
    return;
  if (++*count == NORN_MAX_DIAGNOSTICS)
    {
      message = _ ("There are too many problems to list");
      repair = _ ("Mend those so far, and check again.");
    }
  diagnostic.message = tidy (message);
  diagnostic.repair = tidy (repair);
  g_array_append_val (self->list, diagnostic);
}

void
norn_diagnostics_init (NornDiagnostics *diagnostics)
{
  *diagnostics = (NornDiagnostics){
    .list = g_array_new (FALSE, FALSE, sizeof (NornDiagnostic)),
    .suggestion_budget = SUGGESTION_BUDGET,
  };
  g_array_set_clear_func (diagnostics->list, clear_diagnostic);
}

void
norn_diagnostics_clear (NornDiagnostics *diagnostics)
{
  g_clear_pointer (&diagnostics->list, g_array_unref);
}

void
norn_diagnostics_copy (NornDiagnostics *diagnostics, const GArray *from)
{
  for (guint i = 0; i < from->len; i++)
    {
      const NornDiagnostic *copied = &g_array_index (from, NornDiagnostic, i);

      add (diagnostics, copied->severity, copied->span, copied->message, copied->repair);
      norn_diagnostics_offer_fix (diagnostics, copied->span, copied->fix);
    }
}

void
norn_diagnostics_offer_fix (NornDiagnostics *diagnostics, NornSpan span, const char *fix)
{
  NornDiagnostic *last =
      &g_array_index (diagnostics->list, NornDiagnostic, diagnostics->list->len - 1);

  if (last->fix == NULL && memcmp (&last->span, &span, sizeof span) == 0)
    last->fix = g_strdup (fix);
}

gboolean
norn_report_source_fault (NornDiagnostics *diagnostics, const NornSource *source, guint file)
{
  const char *repair, *fault = norn_source_fault (source, &repair);
  guint end = norn_source_length (source);

  if (fault != NULL)
    norn_error (diagnostics, (NornSpan){ file, norn_source_line (source, end), end, end }, repair,
                "%s", fault);
  return fault != NULL;
}

void
norn_diagnostics_move (NornDiagnostics *diagnostics, NornDiagnostics *from)
{
  norn_diagnostics_copy (diagnostics, from->list);
  g_array_set_size (from->list, 0);
  from->errors = from->warnings = 0;
}

void
norn_diagnostics_sort (NornDiagnostics *diagnostics)
{
  g_array_sort (diagnostics->list, compare_places);
}

void
norn_report (NornDiagnostics *diagnostics, NornSeverity severity, NornSpan span, const char *repair,
             const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  add (diagnostics, severity, span, message, repair);
}

char *
norn_escape_controls (const char *text)
{
  GString *escaped = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (character == '\n')
        g_string_append (escaped, "\\n");
      else if (g_unichar_iscntrl (character))
        g_string_append_printf (escaped, "\\u%04x", character);
      else
        g_string_append_unichar (escaped, character);
    }
  return g_string_free (escaped, FALSE);
}
