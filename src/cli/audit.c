#include "analysis/audit/audit.h"

#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/search.h"
#include "compiler/quests/lookup.h"

static void
show_progress (gpointer progress, guint states, double share)
{
  if (norn_progress_is_due (progress))
    fprintf (stderr, _ ("Searching, %.0f%% of the budget"), share * 100);
}

NornSearchLimits
norn_limit_search (const NornOptions *options, gint64 budget, NornProgress *progress)
{
  return (NornSearchLimits){ budget * (gint64) MAX (options->effort, 1), NULL, show_progress,
                             progress };
}

static void
add_strings (JsonBuilder *builder, const char *key, GStrv strings)
{
  json_builder_begin_array (json_builder_set_member_name (builder, key));
  for (; *strings != NULL; strings++)
    json_builder_add_string_value (builder, *strings);
  json_builder_end_array (builder);
}

static GStrv
list_actions (const NornProgram *program, const GArray *route)
{
  GStrv actions = g_new0 (char *, route->len + 1);

  for (guint i = 0; i < route->len; i++)
    actions[i] = norn_route_step_text (program, norn_route_step (route, i));
  return actions;
}

static void
add_dead_ends (JsonBuilder *builder, const NornProgram *program, const NornAudit *audit,
               gboolean is_intended)
{
  json_builder_begin_array (
      json_builder_set_member_name (builder, is_intended ? "intended" : "dead_ends"));
  for (guint i = 0; i < audit->dead_ends->len; i++)
    {
      const NornDeadEnd *dead_end = norn_audit_dead_end (audit, i);
      g_auto (GStrv) actions = list_actions (program, dead_end->route);

      if (dead_end->is_intended != is_intended)
        continue;
      json_builder_begin_object (builder);
      norn_add_string (builder, "quest", norn_program_quest_name (program, dead_end->quest));
      add_strings (builder, "actions", actions);
      add_strings (builder, "lost", dead_end->lost);
      norn_add_string (builder, "cause", dead_end->cause);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
print_json (const NornProgram *program, const NornAudit *audit)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();
  g_auto (GStrv) gaps = norn_audit_describe_gaps (audit);

  norn_add_boolean (builder, "complete", audit->gaps == 0);
  add_dead_ends (builder, program, audit, FALSE);
  add_dead_ends (builder, program, audit, TRUE);
  json_builder_begin_array (json_builder_set_member_name (builder, "lost_already"));
  for (guint i = 0; i < audit->lost_already->len; i++)
    json_builder_add_string_value (
        builder,
        norn_program_quest_name (program, g_array_index (audit->lost_already, guint32, i)));
  json_builder_end_array (builder);
  norn_add_int (builder, "states", audit->states);
  add_strings (builder, "unexplored", gaps);
  norn_print_json (builder);
}

static void
print_dead_end (const NornProgram *program, const NornDeadEnd *dead_end, gboolean begins_group)
{
  g_autofree char *quest = norn_quest_text (program, dead_end->quest), *way = NULL;
  g_auto (GStrv) actions = list_actions (program, dead_end->route);

  if (begins_group)
    norn_print_line (stdout, "%s: %s", quest, dead_end->cause);
  norn_print_line (stdout, dead_end->is_intended ? _ ("  ✓ %s, as intended") : "  ✗ %s",
                   dead_end->move);
  g_clear_pointer (&actions[dead_end->route->len - 1], g_free);
  way = g_strjoinv (", ", actions);
  if (dead_end->route->len > 1)
    norn_print_line (stdout, _ ("      after %s"), way);
}

static void
print_text (const NornProgram *program, const NornAudit *audit)
{
  g_autofree char *summary = norn_audit_summarize (audit);
  g_auto (GStrv) gaps = norn_audit_describe_gaps (audit);

  for (guint i = 0; i < audit->lost_already->len; i++)
    norn_print_line (
        stdout, _ ("%s is unreachable before any move."),
        norn_program_quest_name (program, g_array_index (audit->lost_already, guint32, i)));
  for (guint i = 0; i < audit->dead_ends->len; i++)
    print_dead_end (program, norn_audit_dead_end (audit, i), norn_audit_begins_group (audit, i));
  norn_print_text (stdout, "", summary);
  for (guint i = 0; gaps[i] != NULL; i++)
    norn_print_text (stdout, "  ", gaps[i]);
  if (audit->gaps & NORN_GAP_BUDGET)
    norn_print_text (stdout, "  ", _ ("--effort N allows N times the work."));
}

NornExit
norn_command_audit (NornContext *context)
{
  NornExit result = norn_take_steps (context, 0);
  NornProgress progress = norn_progress_begin ();
  NornSearchLimits limits = norn_limit_search (context->options, NORN_AUDIT_BUDGET, &progress);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornAudit) audit = NULL;

  if (result != NORN_EXIT_SUCCESS)
    return result;
  norn_note_idle_quests (context);
  audit = norn_audit (context->compilation, context->world, &limits, &error);
  norn_progress_end (&progress);
  if (audit == NULL)
    return norn_fail (error);
  (context->options->json ? print_json : print_text) (context->compilation->program, audit);
  return norn_audit_count_failures (audit) > 0 ? NORN_EXIT_CONTENT : NORN_EXIT_SUCCESS;
}
