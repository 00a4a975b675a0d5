#include "cli/command.h"
#include "cli/output.h"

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
    {
      g_autofree char *summary = norn_compilation_summarize (compilation);

      puts (summary);
    }
  return result;
}
