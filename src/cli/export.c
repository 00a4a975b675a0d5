#include <glib/gi18n.h>

#include "analysis/export/formats.h"
#include "cli/command.h"
#include "cli/output.h"
#include "compiler/export/destination.h"

static gboolean
is_to_stdout (const NornOptions *options)
{
  return g_str_equal (options->output, "-");
}

gboolean
norn_check_export_options (const NornOptions *options)
{
  const NornExportFormat *format = norn_export_find_format (options->format);
  g_autofree char *names = norn_export_list_formats ();

  if (format == NULL)
    norn_print_note (_ ("“export” needs --to with one of these: %s"), names);
  else if (options->output == NULL || *options->output == '\0')
    norn_print_note (format->suffix != NULL ? _ ("“export” needs -o with the file to write.")
                                            : _ ("“export” needs -o with the folder to write."));
  else if (is_to_stdout (options) && (format->suffix == NULL || options->json))
    norn_print_note (_ ("“-o -” prints one file, so it is not for a folder, nor with --json."));
  else
    return TRUE;
  return FALSE;
}

static void
print_refusals (const NornCompilation *compilation, const NornDiagnostics *refusals)
{
  guint hidden = norn_print_first_diagnostics (compilation, refusals);

  if (hidden > 0)
    norn_print_note (ngettext ("%u more is not shown; --json lists all.",
                               "%u more are not shown; --json lists all.", hidden),
                     hidden);
}

static char *
name_file (const NornOptions *options, const NornOutput *output, guint i)
{
  g_autofree char *path = g_build_filename (
      options->output, g_array_index (output->files, NornOutputFile, i).path, NULL);

  return g_filename_display_name (path);
}

static void
print_json (const NornContext *context, const NornOutput *output, const GError *error)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_boolean (builder, "exported", error == NULL);
  norn_add_string (builder, "format", context->options->format);
  json_builder_begin_array (json_builder_set_member_name (builder, "files"));
  for (guint i = 0; error == NULL && i < output->files->len; i++)
    {
      g_autofree char *name = name_file (context->options, output, i);

      json_builder_add_string_value (builder, name);
    }
  json_builder_end_array (builder);
  norn_add_some_diagnostics (builder, "refusals", context->compilation,
                             output != NULL ? output->refusals.list : NULL);
  norn_add_diagnostics (builder, context->compilation);
  if (error != NULL)
    norn_add_string (builder, "error", error->message);
  norn_print_json (builder);
}

static void
print_text (const NornOptions *options, const NornOutput *output)
{
  for (guint i = 0; i < output->files->len; i++)
    {
      GBytes *bytes = g_array_index (output->files, NornOutputFile, i).bytes;
      g_autofree char *name = name_file (options, output, i);

      if (!is_to_stdout (options))
        norn_print_text (stdout, "", name);
      else if (g_bytes_get_size (bytes) > 0)
        fwrite (g_bytes_get_data (bytes, NULL), 1, g_bytes_get_size (bytes), stdout);
    }
}

/* A joined world can still meet a fault when its quests first take their statuses. */
static NornExit
start_world (NornContext *context, const NornExportFormat *format)
{
  if (format->starts_from_world)
    return norn_take_steps (context, 0);
  return norn_program_is_joined (context->compilation->program) ? norn_plan_quests (context->world)
                                                                : NORN_EXIT_SUCCESS;
}

static NornOutput *
make_output (NornContext *context, const NornExportFormat *format, GError **error)
{
  const NornOptions *options = context->options;
  g_autofree char *name = norn_export_name_project (context->compilation, context->path);

  if (!context->can_run || context->compilation->errors > 0
      || start_world (context, format) != NORN_EXIT_SUCCESS)
    {
      g_set_error_literal (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_FAILED,
                           _ ("Nothing was exported, because of the errors."));
      return NULL;
    }
  if (!format->starts_from_world
      && (options->init != NULL || options->from != NULL || options->orders->len > 0))
    norn_print_note (_ ("--init, --from, --steps and --do do not change an export to %s."),
                     format->name);
  return norn_export_make (
      format, &(NornExportRequest){ context->compilation, context->world, name }, error);
}

NornExit
norn_command_export (NornContext *context)
{
  const NornOptions *options = context->options;
  const NornExportFormat *format = norn_export_find_format (options->format);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornOutput) output = make_output (context, format, &error);

  if (output != NULL)
    print_refusals (context->compilation, &output->refusals);
  if (output != NULL && output->refusals.errors > 0)
    g_set_error (&error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_FAILED,
                 _ ("Nothing was exported, since the format %s cannot hold this project."),
                 format->name);
  else if (output != NULL && !is_to_stdout (options))
    norn_output_write (output, options->output, context->path, context->compilation->sources,
                       &error);

  g_assert (output != NULL || error != NULL);
  if (options->json)
    print_json (context, output, error);
  if (error != NULL)
    {
      norn_print_note ("%s", error->message);
      return g_error_matches (error, NORN_EXPORT_ERROR, NORN_EXPORT_ERROR_PLACE)
                 ? NORN_EXIT_USAGE
                 : NORN_EXIT_CONTENT;
    }
  if (!options->json)
    print_text (options, output);
  return NORN_EXIT_SUCCESS;
}
