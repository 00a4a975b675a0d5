#include <glib/gi18n.h>

#include "analysis/plans/simulation.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "compiler/quests/lookup.h"

static char *
locate (const NornProgram *program, NornSpan source)
{
  return g_strdup_printf ("%s:%u", norn_program_file_name (program, source.file), source.line);
}

static void
add_remark (JsonBuilder *builder, const NornProgram *program, const NornRemark *remark)
{
  g_autofree char *source = locate (program, remark->source);

  json_builder_begin_object (builder);
  norn_add_string (builder, "text", remark->text);
  norn_add_int (builder, "step", remark->step);
  norn_add_string (builder, "source", source);
  json_builder_end_object (builder);
}

/* The world stands at its end. */
static void
add_timeline (JsonBuilder *builder, const NornWorld *world, const NornSimulatedTimeline *timeline)
{
  const NornProgram *program = norn_world_program (world);

  json_builder_begin_object (builder);
  norn_add_string (builder, "name", timeline->name);
  norn_add_boolean (builder, "ok", timeline->failure.text == NULL);
  if (timeline->failure.text != NULL)
    add_remark (json_builder_set_member_name (builder, "failure"), program, &timeline->failure);

  json_builder_begin_array (json_builder_set_member_name (builder, "actions"));
  for (guint32 step = 1; step <= timeline->end.step; step++)
    json_builder_add_string_value (builder, norn_name_step (world, step));
  json_builder_end_array (builder);

  json_builder_begin_object (json_builder_set_member_name (builder, "quests"));
  for (guint32 quest = 0; quest < norn_program_count_quests (program); quest++)
    {
      const char *name = norn_program_quest_name (program, quest);
      g_autofree char *full_name = norn_quest_text (program, quest);

      norn_add_string (builder, norn_program_find_quest (program, name) == quest ? name : full_name,
                       norn_quest_status_key (norn_world_standing (world, quest).status));
    }
  json_builder_end_object (builder);

  json_builder_begin_array (json_builder_set_member_name (builder, "printed"));
  for (guint i = 0; i < timeline->printed->len; i++)
    add_remark (builder, program, &g_array_index (timeline->printed, NornRemark, i));
  json_builder_end_array (builder);
  json_builder_end_object (builder);
}

/* What a step changed of statuses and goals. */
static void
print_news (const NornWorld *world, NornPlace place, int indent)
{
  guint32 count;
  const NornQuestNews *news = norn_world_quest_news (world, place, &count);

  for (const NornQuestNews *item = news; item < news + count; item++)
    {
      g_autofree char *name = norn_quest_text (norn_world_program (world), item->quest);
      const char *status = norn_quest_status_text (item->after.status);
      gboolean was_waiting = item->before.grounds == NORN_GROUNDS_WAITING;

      /* It comes again once it has been planned. */
      if (item->after.grounds == NORN_GROUNDS_WAITING)
        continue;
      if (item->after.goal != (was_waiting ? 0 : item->before.goal))
        norn_print_line (stdout, _ ("%*s%s: %s, goal %u"), indent, "", name, status,
                         item->after.goal + 1);
      else if (item->after.status != item->before.status || was_waiting)
        norn_print_line (stdout, "%*s%s: %s", indent, "", name, status);
    }
}

static void
print_timeline (const NornWorld *world, const NornSimulatedTimeline *timeline)
{
  int digits = snprintf (NULL, 0, "%u", timeline->end.step), indent = digits + 6;
  const NornRemark *printed = (const NornRemark *) timeline->printed->data;
  guint shown = 0;

  norn_print_line (stdout, timeline->failure.text == NULL ? _ ("%s: ok") : _ ("%s: failed"),
                   timeline->name);
  for (guint32 step = 0; step <= timeline->end.step; step++)
    {
      if (step > 0)
        norn_print_line (stdout, "  %*u. %s", digits, step, norn_name_step (world, step));
      print_news (world, (NornPlace){ timeline->end.branch, step }, indent);
      for (; shown < timeline->printed->len && printed[shown].step == step; shown++)
        norn_print_line (stdout, "%*s> %s", indent, "", printed[shown].text);
    }
  if (timeline->failure.text != NULL)
    {
      g_autofree char *source = locate (norn_world_program (world), timeline->failure.source);

      norn_print_line (stdout, _ ("  ✗ At step %u: %s (%s)"), timeline->failure.step,
                       timeline->failure.text, source);
    }
  putchar ('\n');
}

static void
show_progress (gpointer data, guint timelines, NornPlanningProgress planning)
{
  if (norn_progress_is_due (data))
    fprintf (stderr, _ ("Simulating timeline %u"), timelines + 1);
}

NornExit
norn_command_simulate (NornContext *context)
{
  g_autoptr (NornSimulation) simulation = NULL;
  g_autoptr (JsonBuilder) builder = norn_begin_json ();
  g_autoptr (GError) error = NULL;
  NornExit result = norn_take_steps (context, 0);
  NornProgress progress = norn_progress_begin ();
  guint passed = 0;

  if (result != NORN_EXIT_SUCCESS)
    return result;
  norn_note_idle_quests (context);
  simulation = norn_simulate_from (context->compilation, g_steal_pointer (&context->world),
                                   show_progress, &progress, NULL, &error);
  norn_progress_end (&progress);
  if (simulation == NULL)
    return norn_fail (error);

  json_builder_begin_array (json_builder_set_member_name (builder, "timelines"));
  for (guint i = 0; i < simulation->timelines->len; i++)
    {
      const NornSimulatedTimeline *timeline =
          &g_array_index (simulation->timelines, NornSimulatedTimeline, i);

      passed += timeline->failure.text == NULL;
      norn_world_seek (simulation->world, timeline->end);
      if (context->options->json)
        add_timeline (builder, simulation->world, timeline);
      else
        print_timeline (simulation->world, timeline);
    }
  json_builder_end_array (builder);
  if (context->options->json)
    norn_print_json (builder);
  else
    norn_print_line (stdout,
                     ngettext ("%u of %u timeline is ok", "%u of %u timelines are ok",
                               simulation->timelines->len),
                     passed, simulation->timelines->len);
  return passed == simulation->timelines->len ? NORN_EXIT_SUCCESS : NORN_EXIT_CONTENT;
}
