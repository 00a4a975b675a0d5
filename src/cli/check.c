#include <glib/gi18n.h>

#include "analysis/pins/check.h"
#include "cli/command.h"
#include "cli/output.h"
#include "compiler/review.h"

static guint
count_verdicts (const NornContext *context)
{
  return context->world != NULL ? norn_world_count_verdicts (context->world) : 0;
}

static const char *
name_file (const NornContext *context, NornSpan span)
{
  return norn_source_name (norn_compilation_source (context->compilation, span.file));
}

/* Claims, or else queries, rolls and draws. */
static void
add_verdicts (JsonBuilder *builder, const NornContext *context, const char *key, gboolean of_claims)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
  for (guint i = 0; i < count_verdicts (context); i++)
    {
      NornVerdict verdict = norn_world_verdict (context->world, i);

      if (of_claims ? verdict.kind != NORN_VERDICT_CLAIM : verdict.facts == NULL)
        continue;
      json_builder_begin_object (builder);
      norn_add_string (builder, "file", name_file (context, verdict.source));
      norn_add_int (builder, "line", verdict.source.line);
      norn_add_boolean (builder, "holds", verdict.holds);
      if (!of_claims)
        norn_add_answers (builder, verdict.count, verdict.facts);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
add_histories (JsonBuilder *builder, const NornContext *context, const GPtrArray *pins)
{
  static const char *const verdicts[] = { "passes", "breaks", "misses", "damaged" };

  json_builder_begin_array (json_builder_set_member_name (builder, "histories"));
  for (guint i = 0; i < pins->len; i++)
    {
      const NornPinResult *result = g_ptr_array_index (pins, i);

      json_builder_begin_object (builder);
      norn_add_string (builder, "name", result->name);
      norn_add_string (builder, "file", name_file (context, (NornSpan){ result->file }));
      norn_add_boolean (builder, "ok", result->verdict == NORN_PIN_PASSES);
      norn_add_string (builder, "verdict", verdicts[result->verdict]);
      if (result->verdict == NORN_PIN_BREAKS)
        norn_add_int (builder, "step", result->step);
      norn_add_string (builder, "message", result->message);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
print_json (const NornContext *context, const GPtrArray *pins)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_diagnostics (builder, context->compilation);
  if (count_verdicts (context) > 0)
    {
      norn_add_int (builder, "seed", (gint64) norn_world_config (context->world).seed);
      add_verdicts (builder, context, "claims", TRUE);
      add_verdicts (builder, context, "answers", FALSE);
    }
  if (pins->len > 0)
    add_histories (builder, context, pins);
  norn_print_json (builder);
}

static void
print_answers (const NornContext *context, const NornFinding *finding)
{
  const char *text =
      norn_source_text (norn_compilation_source (context->compilation, finding->span.file));
  g_autofree char *statement =
      g_strndup (text + finding->span.start, finding->span.end - finding->span.start);
  g_auto (GStrv) lines =
      g_strsplit (finding->detail != NULL ? finding->detail : finding->summary, "\n", -1);

  norn_print_line (stdout, "%s:%u: %s", name_file (context, finding->span), finding->span.line,
                   g_strdelimit (statement, "\r\n\t", ' '));
  for (char **line = lines; *line != NULL; line++)
    norn_print_text (stdout, "  ", *line);
}

static void
print_report (const NornContext *context, const GPtrArray *pins)
{
  g_autofree char *summary = norn_compilation_summarize (context->compilation);
  guint claims = 0, holding = 0, passing = 0;

  for (guint i = 0; i < count_verdicts (context); i++)
    {
      NornVerdict verdict = norn_world_verdict (context->world, i);

      if (verdict.facts != NULL)
        print_answers (context, &g_array_index (context->compilation->findings, NornFinding, i));
      claims += verdict.kind == NORN_VERDICT_CLAIM;
      holding += verdict.kind == NORN_VERDICT_CLAIM && verdict.holds;
    }
  if (claims > 0)
    norn_print_line (stdout, ngettext ("%u of %u claim holds", "%u of %u claims hold", claims),
                     holding, claims);
  for (guint i = 0; i < pins->len; i++)
    passing += ((const NornPinResult *) g_ptr_array_index (pins, i))->verdict == NORN_PIN_PASSES;
  if (pins->len > 0)
    norn_print_line (
        stdout,
        ngettext ("%u of %u pinned history passes", "%u of %u pinned histories pass", pins->len),
        passing, pins->len);
  puts (summary);
}

/* Their problems are printed, and join the compilation's. */
static GPtrArray *
check_pins (NornContext *context)
{
  g_autoptr (NornCompilation) checked = context->compilation;
  NornDiagnostics problems;
  GPtrArray *pins;

  norn_diagnostics_init (&problems);
  pins = norn_check_pins (checked, &problems, NULL);
  norn_print_some_diagnostics (checked, &problems);
  context->compilation = norn_compilation_extend (checked, &problems);
  return pins;
}

NornExit
norn_command_check (NornContext *context)
{
  NornExit result = context->can_run ? norn_take_steps (context, 0) : NORN_EXIT_CONTENT;
  g_autoptr (GPtrArray) pins = context->can_run ? check_pins (context) : g_ptr_array_new ();

  (context->options->json ? print_json : print_report) (context, pins);
  return context->compilation->errors > 0 ? MAX (result, NORN_EXIT_CONTENT) : result;
}
