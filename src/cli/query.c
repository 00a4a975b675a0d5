#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"

static void
print_facts (NornFacts *facts)
{
  for (guint i = 0; i < norn_facts_count (facts); i++)
    norn_print_text (stdout, "", norn_facts_read (facts, i).text);
  for (guint i = 0; norn_facts_count (facts) == 0 && i < norn_facts_count_results (facts); i++)
    norn_print_text (stdout, "", norn_facts_read_result (facts, i));
}

NornRequest *
norn_read_clause (const NornContext *context, const char *text, GError **error)
{
  NornRequest *request = norn_request_parse_clause (text, error);
  g_autofree char *warning =
      request != NULL ? norn_request_check_relations (request, context->world) : NULL;

  if (warning != NULL)
    norn_print_note ("%s", warning);
  /* Planning can take long, so other questions go without. */
  if (request != NULL && norn_request_reads_statuses (request, context->compilation->program))
    norn_plan_quests (context->world);
  return request;
}

NornExit
norn_command_query (NornContext *context)
{
  g_autofree char *text = norn_argument_text (context->options->operands[2]);
  g_autoptr (NornRequest) clause = NULL;
  g_autoptr (NornFacts) facts = NULL;
  g_autoptr (GError) error = NULL;
  NornExit result = norn_take_steps (context, 0);
  guint32 count = 0;

  if (result != NORN_EXIT_SUCCESS)
    return result;
  clause = norn_read_clause (context, text, &error);
  if (clause == NULL)
    return norn_fail (error);
  result = norn_conclude (context->world,
                          context->options->count
                              ? norn_world_count (context->world, clause, NORN_UNLIMITED, &count)
                              : norn_world_query (context->world, clause, NORN_UNLIMITED, &facts));
  if (result != NORN_EXIT_SUCCESS)
    return result;

  if (context->options->json)
    {
      g_autoptr (JsonBuilder) builder = norn_begin_json ();

      norn_add_int (builder, "seed", (gint64) norn_world_config (context->world).seed);
      norn_add_answers (builder, facts != NULL ? norn_facts_count (facts) : count, facts);
      norn_add_diagnostics (builder, context->compilation);
      norn_print_json (builder);
    }
  else if (facts != NULL)
    print_facts (facts);
  else
    printf ("%u\n", count);
  return NORN_EXIT_SUCCESS;
}
