#include "cli/output.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_SHOWN 20
#define MAX_COLUMNS 160
#define GUTTER "    "

char *
norn_make_printable (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return norn_escape_controls (valid);
}

void
norn_print_text (FILE *stream, const char *prefix, const char *text)
{
  const char *at = text;

  while (g_ascii_isprint (*at))
    at++;
  if (*prefix != '\0')
    fputs (prefix, stream);
  if (*at == '\0')
    fputs (text, stream);
  else
    {
      g_autofree char *line = norn_make_printable (text);

      fputs (line, stream);
    }
  putc ('\n', stream);
}

static void G_GNUC_PRINTF (3, 0)
    print_line (FILE *stream, const char *prefix, const char *format, va_list arguments)
{
  g_autofree char *text = g_strdup_vprintf (format, arguments);

  norn_print_text (stream, prefix, text);
}

static guint
measure (gunichar character)
{
  return g_unichar_iszerowidth (character) ? 0 : 1 + g_unichar_iswide (character);
}

guint
norn_count_columns (const char *text)
{
  guint columns = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    columns += measure (g_utf8_get_char (text));
  return columns;
}

/* Where to start showing a line so that `mark` has half the columns before it at most. */
static const char *
find_window (const char *line, const char *mark)
{
  const char *start = mark;

  for (guint columns = 0; start > line && columns < MAX_COLUMNS - 20;
       columns += MAX (1, measure (g_utf8_get_char (start))))
    start = g_utf8_prev_char (start);
  return start == line ? line
                       : g_utf8_offset_to_pointer (start, g_utf8_strlen (start, mark - start) / 2);
}

/* The source line, cut to fit, and a caret under the span. */
static void
print_excerpt (const NornSource *source, NornSpan span)
{
  const char *text = norn_source_text (source);
  const char *line = text + norn_source_line_start (source, norn_source_line (source, span.start));
  const char *at = find_window (line, text + span.start);
  g_autoptr (GString) shown = g_string_new (at > line ? GUTTER "…" : GUTTER);
  g_autoptr (GString) carets = g_string_new (at > line ? GUTTER " " : GUTTER);

  for (guint columns = carets->len; strchr ("\r\n", *at) == NULL; at = g_utf8_next_char (at))
    {
      gunichar character = g_unichar_iscntrl (g_utf8_get_char (at)) ? ' ' : g_utf8_get_char (at);

      columns += MAX (1, measure (character));
      if (columns >= MAX_COLUMNS)
        {
          g_string_append (shown, "…");
          break;
        }
      g_string_append_unichar (shown, character);
      if (at == text + span.start)
        g_string_append_c (carets, '^');
      for (guint i = at == text + span.start; i < measure (character) && at < text + span.end; i++)
        g_string_append_c (carets, at < text + span.start ? ' ' : '~');
    }
  if (strchr (carets->str, '^') == NULL)
    g_string_append_c (carets, '^');
  fprintf (stderr, "%s\n%s\n", shown->str, carets->str);
}

/* A bundle's sources have no text to count in. */
static NornPosition
locate (const NornSource *source, NornSpan span)
{
  return norn_source_length (source) > 0 ? norn_source_position (source, span.start)
                                         : (NornPosition){ MAX (span.line, 1), 1 };
}

void
norn_print_diagnostic (const NornCompilation *compilation, const NornDiagnostic *diagnostic)
{
  const NornSource *source = norn_compilation_source (compilation, diagnostic->span.file);
  NornPosition position = locate (source, diagnostic->span);

  norn_print_line (stderr, "%s:%u:%u: %s: %s", norn_source_name (source), position.line,
                   position.column,
                   diagnostic->severity == NORN_SEVERITY_ERROR ? _ ("error") : _ ("warning"),
                   diagnostic->message);
  if (norn_source_length (source) > 0)
    print_excerpt (source, diagnostic->span);
  norn_print_line (stderr, GUTTER "%s", diagnostic->repair);
}

static void
print_reasons (FILE *stream, const NornProgram *program, const NornReason *reason, int depth)
{
  for (; reason != NULL; reason = reason->next)
    {
      g_autofree char *place =
          reason->source.line > 0
              ? g_strdup_printf ("  (%s:%u)", norn_program_file_name (program, reason->source.file),
                                 reason->source.line)
              : g_strdup ("");

      norn_print_line (stream, "%*s%s %s%s%s", depth * 2, "", reason->holds ? "✓" : "✗",
                       reason->text, reason->can_open ? " …" : "", place);
      print_reasons (stream, program, reason->first_child, depth + 1);
    }
}

void
norn_print_line (FILE *stream, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_line (stream, "", format, arguments);
  va_end (arguments);
}

void
norn_print_note (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  print_line (stderr, "norn: ", format, arguments);
  va_end (arguments);
}

/* Errors take the places first, so that warnings never hide one. */
guint
norn_print_first_diagnostics (const NornCompilation *compilation, const NornDiagnostics *some)
{
  guint room[] = {
    [NORN_SEVERITY_ERROR] = MIN (some->errors, MAX_SHOWN),
    [NORN_SEVERITY_WARNING] = MAX_SHOWN - MIN (some->errors, MAX_SHOWN),
  };
  guint hidden = 0;

  for (guint i = 0; i < some->list->len; i++)
    {
      const NornDiagnostic *diagnostic = &g_array_index (some->list, NornDiagnostic, i);

      if (room[diagnostic->severity] == 0)
        hidden++;
      else
        {
          room[diagnostic->severity]--;
          norn_print_diagnostic (compilation, diagnostic);
        }
    }
  return hidden;
}

void
norn_print_some_diagnostics (const NornCompilation *compilation, const NornDiagnostics *some)
{
  guint hidden = norn_print_first_diagnostics (compilation, some);

  if (hidden > 0)
    norn_print_note (ngettext ("%u more problem is not shown; “norn check --json” lists all.",
                               "%u more problems are not shown; “norn check --json” lists all.",
                               hidden),
                     hidden);
}

void
norn_print_diagnostics (const NornCompilation *compilation)
{
  norn_print_some_diagnostics (compilation,
                               &(NornDiagnostics){ compilation->diagnostics, compilation->errors });
}

void
norn_print_reason (FILE *stream, const NornProgram *program, const NornReason *reason)
{
  print_reasons (stream, program, reason, 0);
}

JsonBuilder *
norn_begin_json (void)
{
  return json_builder_begin_object (json_builder_new ());
}

void
norn_print_json (JsonBuilder *builder)
{
  g_autoptr (JsonNode) root = json_builder_get_root (json_builder_end_object (builder));
  g_autofree char *text = json_to_string (root, TRUE);

  puts (text);
}

void
norn_add_string (JsonBuilder *builder, const char *key, const char *value)
{
  json_builder_set_member_name (builder, key);
  if (value != NULL)
    json_builder_add_string_value (builder, value);
  else
    json_builder_add_null_value (builder);
}

void
norn_add_int (JsonBuilder *builder, const char *key, gint64 value)
{
  json_builder_add_int_value (json_builder_set_member_name (builder, key), value);
}

void
norn_add_number (JsonBuilder *builder, const char *key, double value)
{
  json_builder_set_member_name (builder, key);
  if (value == floor (value) && fabs (value) < 0x1p53)
    json_builder_add_int_value (builder, (gint64) value);
  else
    json_builder_add_double_value (builder, value);
}

void
norn_add_boolean (JsonBuilder *builder, const char *key, gboolean value)
{
  json_builder_add_boolean_value (json_builder_set_member_name (builder, key), value);
}

void
norn_add_answers (JsonBuilder *builder, guint count, NornFacts *facts)
{
  norn_add_int (builder, "count", count);
  json_builder_begin_array (json_builder_set_member_name (builder, "facts"));
  for (guint i = 0; facts != NULL && i < norn_facts_count (facts); i++)
    json_builder_add_string_value (builder, norn_facts_read (facts, i).text);
  json_builder_end_array (builder);
  json_builder_begin_array (json_builder_set_member_name (builder, "results"));
  for (guint i = 0; facts != NULL && i < norn_facts_count_results (facts); i++)
    json_builder_add_string_value (builder, norn_facts_read_result (facts, i));
  json_builder_end_array (builder);
}

void
norn_add_some_diagnostics (JsonBuilder *builder, const char *key,
                           const NornCompilation *compilation, const GArray *list)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
  for (guint i = 0; list != NULL && i < list->len; i++)
    {
      const NornDiagnostic *diagnostic = &g_array_index (list, NornDiagnostic, i);
      const NornSource *source = norn_compilation_source (compilation, diagnostic->span.file);
      NornPosition position = locate (source, diagnostic->span);

      json_builder_begin_object (builder);
      norn_add_string (builder, "severity",
                       diagnostic->severity == NORN_SEVERITY_ERROR ? "error" : "warning");
      norn_add_string (builder, "file", norn_source_name (source));
      norn_add_int (builder, "line", position.line);
      norn_add_int (builder, "column", position.column);
      norn_add_string (builder, "message", diagnostic->message);
      norn_add_string (builder, "repair", diagnostic->repair);
      if (diagnostic->fix != NULL)
        norn_add_string (builder, "fix", diagnostic->fix);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

void
norn_add_diagnostics (JsonBuilder *builder, const NornCompilation *compilation)
{
  norn_add_some_diagnostics (builder, "diagnostics", compilation, compilation->diagnostics);
}
