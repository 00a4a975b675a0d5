#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/heap.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/review.h"

#define SLICE 4096
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 2)

/* Work on the rules, between two looks at the clock. */
#define WORK_SLICE 20000000

/* A line on a terminal, once the work has taken a while. */
typedef struct
{
  gint64 start, last_shown;
} Progress;

static Progress
begin_progress (void)
{
  gint64 now = g_get_monotonic_time ();

  return (Progress){ now, now };
}

static gboolean
is_progress_due (Progress *progress)
{
  if (g_get_monotonic_time () - progress->last_shown <= PROGRESS_INTERVAL)
    return FALSE;
  progress->last_shown = g_get_monotonic_time ();
  return isatty (STDERR_FILENO) && fputc ('\r', stderr) != EOF;
}

static void
end_progress (const Progress *progress)
{
  if (progress->last_shown != progress->start && isatty (STDERR_FILENO))
    fputs ("\r\033[K", stderr);
}

NornExit
norn_fail (const GError *error)
{
  norn_print_note ("%s", error->message);
  return NORN_EXIT_CONTENT;
}

NornExit
norn_conclude (const NornWorld *world, NornStatus status)
{
  if (status == NORN_NO_MEMORY)
    norn_print_note (_ ("There is not enough memory."));
  else if (status == NORN_PAST_LIMIT)
    norn_print_note (
        _ ("The history is past the limit of 100 million steps, or copies of a label."));
  else if (status == NORN_FAULT || status == NORN_REFUSED)
    {
      g_autofree char *fault = norn_describe_fault (world);

      norn_print_note ("%s", fault);
    }
  else
    return NORN_EXIT_SUCCESS;
  return NORN_EXIT_CONTENT;
}

static NornStatus
settle (NornWorld *world)
{
  Progress progress = begin_progress ();
  NornStatus status;

  while ((status = norn_world_settle (world, WORK_SLICE)) == NORN_BUDGET_SPENT)
    if (is_progress_due (&progress))
      fprintf (stderr, _ ("Working out the rules, %u s"),
               (guint) ((progress.last_shown - progress.start) / G_USEC_PER_SEC));
  end_progress (&progress);
  return status;
}

static NornExit
draw_events (NornWorld *world, guint32 steps)
{
  Progress progress = begin_progress ();
  NornStatus status = NORN_OK;

  for (guint32 done = 0, taken; done < steps && status == NORN_OK; done += taken)
    {
      status = norn_world_run (world, MIN (steps - done, SLICE), &taken);
      if (is_progress_due (&progress))
        fprintf (stderr, _ ("Step %u of %u"), done, steps);
    }
  end_progress (&progress);
  return norn_conclude (world, status);
}

static NornExit
take_statement (NornWorld *world, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse (text, &error);
  g_autofree char *warning = NULL;
  NornStatus status;

  if (request == NULL)
    return norn_fail (error);
  warning = norn_request_check_relations (request, world);
  if (warning != NULL)
    norn_print_note ("%s", warning);
  status = norn_world_propose (world, request, 0);
  if (status == NORN_OK && (status = settle (world)) == NORN_OK)
    return NORN_EXIT_SUCCESS;
  norn_print_note (_ ("--do was refused after step %u:"), norn_world_place (world).step);
  if (status == NORN_INVALID || status == NORN_ENDED)
    norn_print_note (status == NORN_ENDED
                         ? _ ("The history has ended.")
                         : _ ("A step states or withdraws a fact, rolls, draws or shuffles."));
  norn_conclude (world, status);
  if (status == NORN_REFUSED)
    settle (world);
  return NORN_EXIT_CONTENT;
}

/* Whether a text that names no event is meant for the rules. */
static gboolean
is_statement (const NornWorld *world, const char *text)
{
  g_autoptr (NornRequest) request = norn_request_parse (text, NULL);

  if (norn_world_count_relations (world) == 0)
    return FALSE;
  return norn_program_count_events (norn_world_program (world)) == 0
         || (request != NULL && strpbrk (text, "( ") != NULL);
}

static NornExit
force_event (NornWorld *world, const char *name)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GError) error = NULL;
  guint32 event = norn_look_up_event (program, name, &error);
  NornReason *reason;
  NornStatus status;

  if (event == NORN_NONE)
    return is_statement (world, name) ? take_statement (world, name) : norn_fail (error);
  status = norn_world_force (world, event);
  if (status != NORN_NOT_ELIGIBLE && status != NORN_ENDED)
    return norn_conclude (world, status);

  norn_print_note (_ ("--do was refused after step %u:"), norn_world_place (world).step);
  reason = norn_explain (world, event, NULL, NULL);
  norn_print_reason (stderr, program, reason);
  norn_reason_free (world, reason);
  return NORN_EXIT_CONTENT;
}

/* Whether the seed will matter, or has in the rule files. */
static gboolean
uses_chance (const NornContext *context, guint32 default_steps)
{
  const GArray *orders = context->options->orders;

  for (guint i = 0; i < orders->len; i++)
    {
      const NornOrder *order = &g_array_index (orders, NornOrder, i);

      if (order->event != NULL ? g_regex_match_simple ("^\\s*(roll|draw)\\s", order->event, 0, 0)
                               : order->steps > 0)
        return TRUE;
    }
  for (guint i = 0; i < norn_world_count_verdicts (context->world); i++)
    if (norn_world_verdict (context->world, i).kind == NORN_VERDICT_CHANGE
        && norn_world_verdict (context->world, i).holds)
      return TRUE;
  return orders->len == 0 && default_steps > 0;
}

NornExit
norn_start_world (NornContext *context)
{
  const NornOptions *options = context->options;
  NornCompilation *compiled = context->compilation;
  NornWorldConfig config = { .allocator = norn_system_allocator (),
                             .seed = options->has_seed ? options->seed : norn_fresh_seed (),
                             .no_repeat = options->no_repeat,
                             .is_read_only = TRUE,
                             .translate = norn_translate };
  NornStatus status = NORN_INVALID;

  if (compiled->program != NULL
      && (status = norn_world_new (compiled->program, &config, &context->world)) == NORN_OK)
    {
      status = settle (context->world);
      context->compilation = norn_compilation_review (compiled, context->world, status);
      norn_compilation_unref (compiled);
    }
  norn_print_diagnostics (context->compilation);
  context->can_run = status == NORN_OK;
  return context->compilation->errors > 0 ? NORN_EXIT_CONTENT
                                          : norn_conclude (context->world, status);
}

NornExit
norn_take_steps (NornContext *context, guint32 default_steps)
{
  const NornOptions *options = context->options;
  NornExit result = NORN_EXIT_SUCCESS;

  if (!options->has_seed && uses_chance (context, default_steps))
    norn_print_note (_ ("To see this history again, add --seed %u"),
                     (guint) norn_world_config (context->world).seed);
  if (options->orders->len == 0)
    result = draw_events (context->world, default_steps);
  for (guint i = 0; i < options->orders->len && result == NORN_EXIT_SUCCESS; i++)
    {
      const NornOrder *order = &g_array_index (options->orders, NornOrder, i);

      result = order->event != NULL ? force_event (context->world, order->event)
                                    : draw_events (context->world, order->steps);
    }
  return result;
}
