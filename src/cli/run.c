#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/build.h"

#define DEFAULT_STEPS 20

static void
print_events (const NornWorld *world)
{
  for (guint32 step = 1, last = norn_world_place (world).step; step <= last; step++)
    norn_print_text (stdout, "", norn_name_step (world, step));
  fflush (stdout);
  if (norn_program_count_events (norn_world_program (world)) == 0
      && norn_program_count_quests (norn_world_program (world)) > 0)
    norn_print_note (_ ("There are no events to draw. “norn simulate” plays the quests."));
  else if (norn_world_status (world) == NORN_STALLED)
    norn_print_note (_ ("No event is eligible after step %u."), norn_world_place (world).step);
}

static void
add_state (JsonBuilder *builder, const NornWorld *world)
{
  NornLabels labels;

  norn_need_memory (norn_world_list_labels (world, &labels) == NORN_OK);
  json_builder_begin_object (json_builder_set_member_name (builder, "state"));
  for (size_t i = 0; i < labels.count;)
    {
      const char *tag = labels.at[i].tag;

      json_builder_begin_array (json_builder_set_member_name (builder, tag));
      for (; i < labels.count && g_str_equal (labels.at[i].tag, tag); i++)
        json_builder_add_string_value (builder, labels.at[i].label);
      json_builder_end_array (builder);
    }
  json_builder_end_object (builder);
  norn_world_free_labels (world, &labels);
}

static void
print_history (const NornWorld *world)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  json_builder_begin_array (json_builder_set_member_name (builder, "events"));
  for (guint32 step = 1, last = norn_world_place (world).step; step <= last; step++)
    json_builder_add_string_value (builder, norn_name_step (world, step));
  json_builder_end_array (builder);
  norn_add_boolean (builder, "ended", norn_world_status (world) == NORN_ENDED);
  norn_add_boolean (builder, "stalled", norn_world_status (world) == NORN_STALLED);
  add_state (builder, world);
  norn_print_json (builder);
}

/* After a refusal it still prints the history up to there. */
NornExit
norn_command_run (NornContext *context)
{
  NornExit result = norn_take_steps (context, DEFAULT_STEPS);

  (context->options->json ? print_history : print_events) (context->world);
  return result;
}
