#include <glib/gi18n.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/language.h"
#include "compiler/lookup.h"

#define SLICE 4096
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 2)

static NornExit
conclude (NornStatus status)
{
  if (status == NORN_NO_MEMORY)
    norn_print_note (_ ("There is not enough memory."));
  else if (status == NORN_PAST_LIMIT)
    norn_print_note (
        _ ("The history is past the limit of 100 million steps, or copies of a label."));
  else
    return NORN_EXIT_SUCCESS;
  return NORN_EXIT_CONTENT;
}

static NornExit
draw_events (NornWorld *world, guint32 steps)
{
  gint64 start = g_get_monotonic_time (), last_shown = start;
  gboolean is_watched = isatty (STDERR_FILENO);
  NornStatus status = NORN_OK;

  for (guint32 done = 0, taken; done < steps && status == NORN_OK; done += taken)
    {
      status = norn_world_run (world, MIN (steps - done, SLICE), &taken);
      if (is_watched && g_get_monotonic_time () - last_shown > PROGRESS_INTERVAL)
        {
          fputc ('\r', stderr);
          fprintf (stderr, _ ("Step %u of %u"), done, steps);
          last_shown = g_get_monotonic_time ();
        }
    }
  if (last_shown != start)
    fputs ("\r\033[K", stderr);
  return conclude (status);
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
    {
      norn_print_note ("%s", error->message);
      return NORN_EXIT_CONTENT;
    }
  status = norn_world_force (world, event);
  if (status != NORN_NOT_ELIGIBLE && status != NORN_ENDED)
    return conclude (status);

  norn_print_note (_ ("--do was refused after step %u:"), norn_world_place (world).step);
  reason = norn_explain (world, event, NULL, NULL);
  norn_print_reason (stderr, program, reason);
  norn_reason_free (world, reason);
  return NORN_EXIT_CONTENT;
}

static gboolean
draws_events (const NornOptions *options, guint32 default_steps)
{
  for (guint i = 0; i < options->orders->len; i++)
    if (g_array_index (options->orders, NornOrder, i).steps > 0)
      return TRUE;
  return options->orders->len == 0 && default_steps > 0;
}

NornExit
norn_set_up_world (NornContext *context, guint32 default_steps)
{
  const NornOptions *options = context->options;
  NornWorldConfig config = { .seed = options->has_seed ? options->seed : norn_fresh_seed (),
                             .no_repeat = options->no_repeat };
  NornExit result =
      conclude (norn_world_new (context->compilation->program, &config, &context->world));

  if (!options->has_seed && draws_events (options, default_steps))
    norn_print_note (_ ("To see this history again, add --seed %u"), (guint) config.seed);
  if (result == NORN_EXIT_SUCCESS && options->orders->len == 0)
    result = draw_events (context->world, default_steps);
  for (guint i = 0; i < options->orders->len && result == NORN_EXIT_SUCCESS; i++)
    {
      const NornOrder *order = &g_array_index (options->orders, NornOrder, i);

      result = order->event != NULL ? force_event (context->world, order->event)
                                    : draw_events (context->world, order->steps);
    }
  return result;
}
