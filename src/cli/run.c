#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/build.h"
#include "compiler/review.h"

#define DEFAULT_STEPS 20

typedef struct
{
  const NornContext *context;
  NornTeller *teller;
  JsonArray *story; /* NULL if each step is printed as it is taken */
} Narration;

static void
print_lines (const char *text)
{
  for (const char *end; (end = strchr (text, '\n')) != NULL; text = end + 1)
    {
      g_autofree char *line = g_strndup (text, (gsize) (end - text));

      norn_print_text (stdout, "", line);
    }
  norn_print_text (stdout, "", text);
}

static NornExit
report_fault (const Narration *self)
{
  g_auto (NornDiagnostics) problems = { 0 };

  norn_diagnostics_init (&problems);
  norn_report_story_fault (&problems, self->context->world, self->teller);
  fflush (stdout);
  norn_print_note (_ ("Step %u cannot be told:"), norn_world_place (self->context->world).step);
  norn_print_diagnostic (self->context->compilation,
                         &g_array_index (problems.list, NornDiagnostic, 0));
  return NORN_EXIT_CONTENT;
}

/* A step without a text goes by its name, so that only an empty text leaves one out. */
static NornExit
tell_step (gpointer data)
{
  const Narration *self = data;
  const NornWorld *world = self->context->world;
  NornProse prose;
  NornStatus status = norn_teller_tell (self->teller, 0, NORN_UNLIMITED, &prose);

  if (status != NORN_OK)
    return status == NORN_FAULT ? report_fault (self) : norn_conclude (world, status);
  if (!prose.is_written)
    prose.text = norn_name_step (world, norn_world_place (world).step);
  if (self->story != NULL)
    json_array_add_string_element (self->story, prose.text);
  else if (*prose.text != '\0')
    print_lines (prose.text);
  return NORN_EXIT_SUCCESS;
}

static void
print_events (const NornWorld *world)
{
  for (guint32 step = 1, last = norn_world_place (world).step; step <= last; step++)
    norn_print_text (stdout, "", norn_name_step (world, step));
}

static void
note_ending (const NornWorld *world, gboolean narrates)
{
  fflush (stdout);
  if (norn_program_count_events (norn_world_program (world)) == 0
      && norn_program_count_quests (norn_world_program (world)) > 0)
    norn_print_note (_ ("There are no events to draw. “norn simulate” plays the quests."));
  else if (norn_world_status (world) == NORN_STALLED)
    norn_print_note (_ ("No event is eligible after step %u."), norn_world_place (world).step);
  if (narrates && norn_program_count_events (norn_world_program (world)) > 0
      && !norn_program_has_story (norn_world_program (world)))
    norn_print_note (_ ("No event has a \"text\", so the story has only their names."));
}

static void
add_state (JsonBuilder *builder, const NornWorld *world)
{
  NornLabels labels;

  norn_need_memory (norn_world_list_labels (world, NORN_MAIN, &labels) == NORN_OK);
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

/* `story` may be NULL. */
static void
print_history (const NornWorld *world, JsonArray *story)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  json_builder_begin_array (json_builder_set_member_name (builder, "events"));
  for (guint32 step = 1, last = norn_world_place (world).step; step <= last; step++)
    json_builder_add_string_value (builder, norn_name_step (world, step));
  json_builder_end_array (builder);
  if (story != NULL)
    json_builder_add_value (json_builder_set_member_name (builder, "story"),
                            json_node_init_array (json_node_alloc (), story));
  norn_add_boolean (builder, "ended", norn_world_status (world) == NORN_ENDED);
  norn_add_boolean (builder, "stalled", norn_world_status (world) == NORN_STALLED);
  add_state (builder, world);
  norn_print_json (builder);
}

/* After a refusal it still prints the history up to there. */
NornExit
norn_command_run (NornContext *context)
{
  static char output_buffer[65536];
  const NornOptions *options = context->options;
  g_autoptr (JsonArray) story = options->narrate && options->json ? json_array_new () : NULL;
  Narration narration = { context, .story = story };
  NornExit result;

  /* Each write to a pipe wakes its reader, which costs as much as telling dozens of steps. */
  if (!isatty (STDOUT_FILENO))
    setvbuf (stdout, output_buffer, _IOFBF, sizeof output_buffer);
  if (options->narrate)
    norn_need_memory (norn_teller_new (context->world, &narration.teller) == NORN_OK);
  context->after_step = options->narrate ? tell_step : NULL;
  context->listener = &narration;
  result = norn_take_steps (context, DEFAULT_STEPS);
  context->after_step = NULL;
  context->listener = NULL;
  norn_teller_free (narration.teller);
  if (options->json)
    print_history (context->world, story);
  else if (!options->narrate)
    print_events (context->world);
  if (!options->json)
    note_ending (context->world, options->narrate);
  return result;
}
