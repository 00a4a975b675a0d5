#include <glib/gi18n.h>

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
print_json (const NornContext *context)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_diagnostics (builder, context->compilation);
  if (count_verdicts (context) > 0)
    {
      norn_add_int (builder, "seed", (gint64) norn_world_config (context->world).seed);
      add_verdicts (builder, context, "claims", TRUE);
      add_verdicts (builder, context, "answers", FALSE);
    }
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
print_report (const NornContext *context)
{
  g_autofree char *summary = norn_compilation_summarize (context->compilation);
  guint claims = 0, holding = 0;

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
  puts (summary);
}

NornExit
norn_command_check (NornContext *context)
{
  NornExit result = context->can_run ? norn_take_steps (context, 0) : NORN_EXIT_CONTENT;

  (context->options->json ? print_json : print_report) (context);
  return result;
}
