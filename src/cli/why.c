#include "cli/command.h"
#include "cli/output.h"
#include "compiler/language.h"
#include "compiler/lookup.h"

static void
add_reason (JsonBuilder *builder, const NornProgram *program, const NornReason *reason)
{
  g_autofree char *source = NULL;

  if (reason->source.line > 0)
    source = g_strdup_printf ("%s:%u", norn_program_file_name (program, reason->source.file),
                              reason->source.line);
  norn_add_boolean (builder, "holds", reason->holds);
  norn_add_string (builder, "text", reason->text);
  if (source != NULL)
    norn_add_string (builder, "source", source);
  else
    json_builder_add_null_value (json_builder_set_member_name (builder, "source"));
  if (reason->step != NORN_NONE)
    norn_add_int (builder, "step", reason->step);

  json_builder_begin_array (json_builder_set_member_name (builder, "children"));
  for (const NornReason *child = reason->first_child; child != NULL; child = child->next)
    {
      add_reason (json_builder_begin_object (builder), program, child);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
}

static void
print_tree (const NornWorld *world, const NornSubject *subject, const NornReason *reason)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_int (builder, "seed", (gint64) norn_world_config (world).seed);
  if (subject->event != NORN_NONE)
    json_builder_add_double_value (json_builder_set_member_name (builder, "probability"),
                                   norn_world_probability (world, subject->event));
  add_reason (builder, norn_world_program (world), reason);
  norn_print_json (builder);
}

NornExit
norn_command_why (NornContext *context)
{
  const NornProgram *program = context->compilation->program;
  g_autofree char *text = norn_argument_text (context->options->operands[2]);
  g_auto (NornSubject) subject = { 0 };
  g_autoptr (GError) error = NULL;
  NornReason *reason;
  NornExit result;

  if (!norn_look_up_subject (program, text, &subject, &error))
    {
      norn_print_note ("%s", error->message);
      return NORN_EXIT_CONTENT;
    }
  result = norn_set_up_world (context, 0);
  if (result != NORN_EXIT_SUCCESS)
    return result;

  reason = norn_explain (context->world, subject.event, subject.tag, subject.label);
  if (context->options->json)
    print_tree (context->world, &subject, reason);
  else
    norn_print_reason (stdout, program, reason);
  norn_reason_free (context->world, reason);
  return NORN_EXIT_SUCCESS;
}
