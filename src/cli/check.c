#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"

static void
print_summary (const NornCompilation *compilation)
{
  guint errors = compilation->errors, warnings = compilation->warnings;
  g_autofree char *error_count =
      g_strdup_printf (ngettext ("%u error", "%u errors", errors), errors);
  g_autofree char *warning_count =
      g_strdup_printf (ngettext ("%u warning", "%u warnings", warnings), warnings);

  if (errors + warnings == 0)
    norn_print_line (stdout, _("No problems"));
  else
    /* Translators: “2 errors, 1 warning”. */
    norn_print_line (stdout, _("%s, %s"), error_count, warning_count);
}

NornExit
norn_command_check (NornContext *context)
{
  const NornCompilation *compilation = context->compilation;
  NornExit result = compilation->errors > 0 ? NORN_EXIT_CONTENT : norn_set_up_world (context, 0);

  if (context->options->json)
    {
      g_autoptr (JsonBuilder) builder = norn_begin_json ();

      norn_add_diagnostics (builder, compilation);
      norn_print_json (builder);
    }
  else
    print_summary (compilation);
  return result;
}
