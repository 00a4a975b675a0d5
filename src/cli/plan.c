#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/quests/lookup.h"

static void
add_quest (JsonBuilder *builder, const NornWorld *world, guint32 quest)
{
  const NornProgram *program = norn_world_program (world);
  const NornQuestbook *book = &program->questbook;
  NornStanding standing = norn_world_standing (world, quest);
  const char *realm =
      norn_catalog_text (&program->catalog, book->realms.at[book->quests.at[quest].declared.realm]);

  json_builder_begin_object (builder);
  norn_add_string (builder, "name", norn_program_quest_name (program, quest));
  if (*realm != '\0')
    norn_add_string (builder, "world", realm);
  norn_add_string (builder, "status", norn_quest_status_key (standing.status));
  norn_add_int (builder, "goal", standing.goal);
  norn_add_string (builder, "parent",
                   standing.parent != NORN_NONE ? norn_program_quest_name (program, standing.parent)
                                                : NULL);
  json_builder_begin_array (json_builder_set_member_name (builder, "plan"));
  for (guint32 i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, standing.plan, i);
      g_autofree char *text = norn_move_text (program, &move);

      json_builder_add_string_value (builder, text);
    }
  json_builder_end_array (builder);
  norn_add_boolean (builder, "shortest", standing.is_shortest);
  json_builder_end_object (builder);
}

static void
print_json (const NornWorld *world)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  json_builder_begin_array (json_builder_set_member_name (builder, "quests"));
  for (guint32 quest = 0; quest < norn_program_count_quests (norn_world_program (world)); quest++)
    add_quest (builder, world, quest);
  json_builder_end_array (builder);
  norn_print_json (builder);
}

static void
print_heading (const NornProgram *program, guint32 quest, NornStanding standing)
{
  guint goals = norn_range_length (program->questbook.quests.at[quest].goals);
  g_autofree char *name = norn_quest_text (program, quest);
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "%s: %s", name, norn_quest_status_text (standing.status));
  if (standing.status != NORN_QUEST_INACTIVE && norn_grounds_text (standing.grounds) != NULL)
    g_string_append_printf (line, ", %s", norn_grounds_text (standing.grounds));
  if (standing.plan.length > 0)
    g_string_append_printf (
        g_string_append (line, ", "),
        standing.is_shortest
            ? ngettext ("%u step, the fewest", "%u steps, the fewest", standing.plan.length)
            : ngettext ("%u step", "%u steps", standing.plan.length),
        standing.plan.length);
  if (goals > 1 && standing.status != NORN_QUEST_INACTIVE)
    g_string_append_printf (g_string_append (line, ", "), _ ("goal %u of %u"), standing.goal + 1,
                            goals);
  if (standing.parent != NORN_NONE)
    g_string_append_printf (g_string_append (line, ", "), _ ("for %s"),
                            norn_program_quest_name (program, standing.parent));
  norn_print_text (stdout, "", line->str);
}

static void
print_quest (const NornWorld *world, guint32 quest)
{
  const NornProgram *program = norn_world_program (world);
  NornStanding standing = norn_world_standing (world, quest);
  int digits = snprintf (NULL, 0, "%u", standing.plan.length);

  print_heading (program, quest, standing);
  for (guint32 i = 0; i < standing.plan.length; i++)
    {
      NornMove move = norn_world_plan_move (world, standing.plan, i);
      g_autofree char *text = norn_move_text (program, &move);

      norn_print_line (stdout, "  %*u. %s%s", digits, i + 1, text,
                       norn_action_delegates (&program->questbook.actions.at[move.action]) ? "  N/A"
                                                                                           : "");
    }
}

/* After a refusal it still prints the plans as they stood then. */
NornExit
norn_command_plan (NornContext *context)
{
  NornExit result = norn_take_steps (context, 0);

  /* A joined world is planned with each step, and its fault has been told. */
  if (norn_program_is_joined (context->compilation->program)
          ? !norn_world_is_planned (context->world)
          : norn_plan_quests (context->world) != NORN_EXIT_SUCCESS)
    return NORN_EXIT_CONTENT;
  norn_note_idle_quests (context);
  if (context->options->json)
    print_json (context->world);
  else
    for (guint32 quest = 0; quest < norn_program_count_quests (context->compilation->program);
         quest++)
      print_quest (context->world, quest);
  return result;
}
