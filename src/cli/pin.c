/* `run --pin` and `--repin`. */
#include <glib/gi18n.h>

#include "analysis/pins/capture.h"
#include "analysis/pins/check.h"
#include "analysis/pins/expectations.h"
#include "cli/command.h"
#include "cli/output.h"
#include "compiler/edits/files.h"
#include "compiler/project.h"

/* Takes over its file and its expectations. */
static gboolean
inherit (const NornCompilation *compilation, NornPin *pin, char **out_path, GError **error)
{
  g_auto (NornDiagnostics) problems = { 0 };
  g_autoptr (GPtrArray) results = NULL;

  norn_diagnostics_init (&problems);
  results = norn_check_pins (compilation, &problems, NULL);
  for (guint i = 0; i < results->len; i++)
    {
      const NornPinResult *old = g_ptr_array_index (results, i);

      if (old->pin == NULL || !g_str_equal (old->name, pin->name))
        continue;
      for (guint j = 0; j < old->pin->expectations->len; j++)
        norn_expectations_add (pin->expectations,
                               &g_array_index (old->pin->expectations, NornExpectation, j));
      *out_path = g_strdup (norn_source_path (norn_compilation_source (compilation, old->file)));
      return TRUE;
    }
  return norn_refuse_edit (error, _ ("No pinned history that can be read is named “%s”."),
                           pin->name);
}

static gboolean
pin_history (const NornContext *context, GError **error)
{
  const NornOptions *options = context->options;
  g_autofree char *name =
      norn_argument_text (options->repin != NULL ? options->repin : options->pin);
  g_autoptr (NornPin) pin = norn_pin_capture (context->world, name, error);
  g_autofree char *path = NULL, *shown = NULL;

  if (pin == NULL || (options->repin != NULL && !inherit (context->compilation, pin, &path, error)))
    return FALSE;
  if (path == NULL)
    path = norn_pin_locate (context->folder, pin->name);
  for (char **argument = options->expected; argument != NULL && *argument != NULL; argument++)
    {
      g_autofree char *text = norn_argument_text (*argument);

      if (!norn_expectations_add_typed (pin->expectations, text, context->world, error))
        return FALSE;
    }
  if (!norn_pin_verify (pin, context->compilation->program, error)
      || !norn_check_inside (path, context->folder, error)
      || !norn_pin_save (pin, path, options->repin != NULL, error))
    return FALSE;
  shown = g_filename_display_name (path);
  norn_print_note (_ ("Pinned as %s"), shown);
  return TRUE;
}

gboolean
norn_check_pin_place (const NornContext *context)
{
  if (context->folder != NULL || (context->options->pin == NULL && context->options->repin == NULL))
    return TRUE;
  norn_print_note (_ ("A pinned history belongs to a project, so give its folder as PATH."));
  return FALSE;
}

NornExit
norn_pin_as_asked (const NornContext *context)
{
  g_autoptr (GError) error = NULL;

  if (context->options->pin == NULL && context->options->repin == NULL)
    return NORN_EXIT_SUCCESS;
  fflush (stdout);
  if (norn_plan_quests (context->world) == NORN_EXIT_SUCCESS && pin_history (context, &error))
    return NORN_EXIT_SUCCESS;
  norn_print_note (_ ("Nothing was pinned. %s"), error != NULL ? error->message : "");
  return NORN_EXIT_CONTENT;
}
