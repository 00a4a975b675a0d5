#include "analysis/search/reach.h"

#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/search.h"
#include "compiler/build.h"
#include "compiler/lookup.h"

/* "Duel/Victory: hurt = 4, who = Troll" */
static char *
describe_occurrence (const NornWorld *world, NornPlace place, guint32 index)
{
  const char *outcome = norn_world_occurrence (world, place, index).outcome;
  g_autofree char *name = norn_occurrence_text (world, place, index);
  GString *text = g_string_new (name);
  g_autoptr (NornFacts) cast = NULL;

  norn_need_memory (norn_world_list_cast (world, place, index, &cast) == NORN_OK);
  if (outcome != NULL)
    g_string_append_printf (text, "/%s", outcome);
  for (guint32 i = 0; i < norn_facts_count_results (cast); i++)
    g_string_append_printf (text, "%s%s", i > 0 ? ", " : ": ", norn_facts_read_result (cast, i));
  return g_string_free (text, FALSE);
}

static void
print_steps (const NornWorld *world, NornPlace place, guint count)
{
  int digits = snprintf (NULL, 0, "%u", place.step + count);

  for (; count > 0; count--)
    {
      NornStepInfo step = norn_world_step_info (world, (place.step++, place));

      if (step.kind == NORN_STEP_TICK)
        norn_print_line (stdout, "%*u. %s(%g)", digits, place.step,
                         norn_program_clock (norn_world_program (world)),
                         norn_world_time (world, place));
      else if (step.event == NORN_NONE)
        norn_print_line (stdout, "%*u. %s", digits, place.step, step.statement);
      for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
        {
          g_autofree char *text = describe_occurrence (world, place, i);

          if (i == 0 && step.event != NORN_NONE)
            norn_print_line (stdout, "%*u. %s", digits, place.step, text);
          else
            norn_print_line (stdout, "%*s  → %s", digits, "", text);
        }
    }
}

static void
add_step (JsonBuilder *builder, const NornWorld *world, NornPlace place, const NornRouteStep *step)
{
  g_autofree char *move = norn_route_step_text (norn_world_program (world), step);

  json_builder_begin_object (builder);
  norn_add_string (builder, "step", move);
  json_builder_begin_array (json_builder_set_member_name (builder, "events"));
  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      g_autofree char *text = describe_occurrence (world, place, i);

      json_builder_add_string_value (builder, text);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

static void
print_json (const NornWorld *world, NornPlace start, const NornWay *way)
{
  static const char *const verdicts[] = { "reachable", "unreachable", "unknown" };
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_string (builder, "status", verdicts[way->verdict]);
  norn_add_boolean (builder, "shortest", way->is_shortest);
  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  json_builder_begin_array (json_builder_set_member_name (builder, "steps"));
  for (guint i = 0; way->route != NULL && i < way->route->len; i++)
    add_step (builder, world, (NornPlace){ start.branch, start.step + 1 + i },
              norn_route_step (way->route, i));
  json_builder_end_array (builder);
  norn_print_json (builder);
}

NornExit
norn_command_reach (NornContext *context)
{
  NornExit result = norn_take_steps (context, 0);
  NornPlace start = norn_world_place (context->world);
  NornProgress progress = norn_progress_begin ();
  NornSearchLimits limits = norn_limit_search (context->options, NORN_REACH_BUDGET, &progress);
  g_autofree char *text = norn_argument_text (context->options->operands[2]), *verdict = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornTarget) target = NULL;
  g_autoptr (NornWay) way = NULL;

  if (result != NORN_EXIT_SUCCESS)
    return result;
  if ((target = norn_target_parse (context->world, text, &error)) != NULL)
    way = norn_find_way (context->world, target, &limits, &error);
  norn_progress_end (&progress);
  if (way == NULL)
    return norn_fail (error);
  if (way->route != NULL)
    result =
        norn_conclude (context->world, norn_route_play (way->route, context->world, FALSE, NULL));
  if (result != NORN_EXIT_SUCCESS)
    return result;
  if (context->options->json)
    print_json (context->world, start, way);
  else
    {
      print_steps (context->world, start, way->route != NULL ? way->route->len : 0);
      verdict = norn_way_describe (way);
      norn_print_text (stdout, "", verdict);
    }
  return way->route != NULL ? NORN_EXIT_SUCCESS : NORN_EXIT_CONTENT;
}
