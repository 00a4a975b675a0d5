/* The steps that --steps, --until and --do ask for. */
#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/chance.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"

/* Steps between two looks at the wall clock: where they need no rules, and where they may. */
#define SLICE 4096
#define JOINED_SLICE 64

static NornExit
report_failed_step (NornWorld *world, NornStatus status)
{
  if (status != NORN_REFUSED && status != NORN_FAULT)
    return norn_conclude (world, status);
  norn_print_note (_ ("Step %u cannot be taken:"), norn_world_place (world).step + 1);
  norn_conclude (world, status);
  if (status == NORN_REFUSED)
    norn_settle_rules (world);
  return NORN_EXIT_CONTENT;
}

/* Sees a step through, if the world only proposed it. `status` is what asking for it gave. */
static NornExit
finish_step (NornWorld *world, NornStatus status)
{
  if (status != NORN_OK || !norn_program_is_joined (norn_world_program (world)))
    return norn_conclude (world, status);
  status = norn_settle_rules (world);
  return status == NORN_OK ? norn_plan_quests (world) : report_failed_step (world, status);
}

static NornExit
announce_step (const NornContext *context, NornExit result)
{
  return result == NORN_EXIT_SUCCESS && context->after_step != NULL
             ? context->after_step (context->listener)
             : result;
}

/* Any step may set the clock, so it is read after each. */
static gboolean
wants_more (const NornWorld *world, const NornOrder *order, guint32 done)
{
  return done < order->steps
         && (!order->has_time || norn_world_time (world, norn_world_place (world)) < order->time);
}

/* A search for a plan may take long enough to need its own progress shown. */
static gboolean
goes_singly (const NornContext *context)
{
  const NornProgram *program = context->compilation->program;

  return context->after_step != NULL
         || (program->is_joined && (!program->has_rounds || program->questbook.quests.count > 0));
}

static NornExit
take_turns (const NornContext *context, const NornOrder *order)
{
  NornWorld *world = context->world;
  gboolean is_single = goes_singly (context);
  gboolean shows_steps =
      context->after_step != NULL && !context->options->json && isatty (STDOUT_FILENO);
  guint32 slice = is_single || context->compilation->program->is_joined ? JOINED_SLICE : SLICE;
  NornProgress progress = norn_progress_begin ();
  NornExit result = NORN_EXIT_SUCCESS;
  NornStatus status = NORN_OK;

  for (guint32 done = 0, taken = 1;
       status == NORN_OK && result == NORN_EXIT_SUCCESS && wants_more (world, order, done);
       done += taken)
    {
      if (is_single)
        result = finish_step (world, status = norn_world_step (world));
      else if ((status = norn_world_run (
                    world, order->has_time ? 1 : MIN (order->steps - done, slice), &taken))
               != NORN_OK)
        result = report_failed_step (world, status);
      if (status == NORN_OK)
        result = announce_step (context, result);
      if (shows_steps || done % slice != 0 || !norn_progress_is_due (&progress))
        continue;
      if (order->has_time)
        fprintf (stderr, _ ("Time %g of %g"), norn_world_time (world, norn_world_place (world)),
                 order->time);
      else
        fprintf (stderr, _ ("Step %u of %u"), done, order->steps);
    }
  norn_progress_end (&progress);
  return result;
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
  if (status == NORN_UNSETTLED && norn_plan_quests (world) == NORN_EXIT_SUCCESS)
    status = norn_world_propose (world, request, 0);
  if (status == NORN_OK && (status = norn_settle_rules (world)) == NORN_OK)
    return finish_step (world, status);
  norn_print_note (_ ("--do was refused after step %u:"), norn_world_place (world).step);
  if (status == NORN_INVALID || status == NORN_ENDED)
    norn_print_note (status == NORN_ENDED
                         ? _ ("The history has ended.")
                         : _ ("A step states or withdraws a fact, rolls, draws or shuffles."));
  norn_conclude (world, status);
  if (status == NORN_REFUSED)
    norn_settle_rules (world);
  return NORN_EXIT_CONTENT;
}

/* Whether a text that names no event is meant for the rules. */
static gboolean
is_statement (const NornWorld *world, const char *text)
{
  const NornProgram *program = norn_world_program (world);
  gboolean has_rules = program->rulebook.syntax.statements.count > 0;
  g_autoptr (NornRequest) request = norn_request_parse (text, NULL);
  g_autofree char *unknown = request != NULL ? norn_request_check_relations (request, world) : NULL;

  if (has_rules && program->events.count == 0)
    return TRUE;
  if (request == NULL || (!has_rules && norn_request_kind (request) != NORN_REQUEST_STEP))
    return FALSE;
  /* A bare word is more likely a mistyped event than a new fact. */
  return strpbrk (text, "( ~.") != NULL
         || (norn_request_kind (request) == NORN_REQUEST_STEP && unknown == NULL);
}

/* Takes `reason`. */
static NornExit
refuse (NornWorld *world, NornReason *reason)
{
  norn_reason_trace (world, reason, NORN_UNLIMITED, norn_translate);
  norn_print_note (_ ("--do was refused after step %u:"), norn_world_place (world).step);
  norn_print_reason (stderr, norn_world_program (world), reason);
  norn_reason_free (world, reason);
  return NORN_EXIT_CONTENT;
}

static NornExit
force_event (NornWorld *world, const char *text)
{
  g_autoptr (GError) error = NULL;
  NornOccurrence wanted;
  NornReason *reason;
  NornStatus status;

  if (norn_look_up_occurrence (world, text, &wanted, &error))
    {
      status = norn_world_force (world, wanted.storyline, wanted.event);
      if (status != NORN_NOT_ELIGIBLE && status != NORN_ENDED)
        return finish_step (world, status);
      status = norn_why_event (world, wanted.storyline, wanted.event, norn_translate, &reason);
    }
  else if ((status = norn_explain_missing_storyline (world, text, &reason)) == NORN_INVALID)
    return norn_fail (error);
  return status == NORN_OK ? refuse (world, reason) : norn_conclude (world, status);
}

static NornExit
make_play (NornWorld *world, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autofree NornPlay *play = norn_look_up_play (world, text, FALSE, &error);
  NornReason *reason;
  NornStatus status;

  if (play == NULL)
    return norn_fail (error);
  status = norn_world_play (world, play, 0);
  if (status != NORN_NOT_ELIGIBLE && status != NORN_ENDED)
    return finish_step (world, status);
  status = norn_why_play (world, play, NORN_UNLIMITED, norn_translate, &reason);
  return status == NORN_OK ? refuse (world, reason) : norn_conclude (world, status);
}

static NornExit
take_event (NornWorld *world, guint32 event, const char *text)
{
  const NornProgram *program = norn_world_program (world);

  if (norn_program_event_trigger (program, event) == NORN_TRIGGER_PLAYER)
    return make_play (world, text);
  if (norn_program_event_trigger (program, event) == NORN_TRIGGER_CHANCE)
    return force_event (world, text);
  norn_print_note (
      _ ("“%s” is an auto event, so it occurs only in the step that makes it eligible."),
      norn_program_event_name (program, event));
  return NORN_EXIT_CONTENT;
}

static NornExit
make_move (NornWorld *world, const NornMove *move)
{
  NornReason *reason;
  NornStatus status;

  if (norn_world_allows_move (world, move))
    return norn_plan_quests (world) == NORN_EXIT_SUCCESS
               ? finish_step (world, norn_world_move (world, move))
               : NORN_EXIT_CONTENT;
  status = norn_why_move (world, move, norn_translate, &reason);
  return status == NORN_OK ? refuse (world, reason) : norn_conclude (world, status);
}

/* For what may be a fact in the spelling of a ruleset or of quests. */
static void
suggest_entish (const char *text)
{
  if (strpbrk (text, "(:=") != NULL)
    norn_print_note (
        _ ("A fact is written as in the rules, such as weather(Storm), gold(5) or ~at(Mill)."));
}

/* An event, a play, a move or a statement. */
static NornExit
take_order (NornWorld *world, const char *text)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GError) no_event = NULL, no_move = NULL;
  guint32 event = norn_look_up_called_event (world, text, &no_event);
  NornMove move;

  if (event != NORN_NONE)
    return take_event (world, event, text);
  if (norn_look_up_move (program, text, &move, &no_move))
    return make_move (world, &move);
  if (move.action == NORN_NONE && is_statement (world, text))
    return take_statement (world, text);
  if (move.action != NORN_NONE)
    return norn_fail (no_move);
  /* A bare name may have been meant for either. */
  if (program->questbook.actions.count == 0
      || (program->events.count > 0 && (program->has_rounds || strchr (text, '(') == NULL)))
    norn_fail (no_event);
  if (program->questbook.actions.count > 0)
    norn_fail (no_move);
  suggest_entish (text);
  return NORN_EXIT_CONTENT;
}

static gboolean
takes_chance (const NornContext *context, const char *order)
{
  const NornProgram *program = context->compilation->program;
  guint32 event = norn_look_up_called_event (context->world, order, NULL);

  if (event == NORN_NONE)
    return g_regex_match_simple ("^\\s*(roll|draw)\\s", order, 0, 0);
  return norn_event_has_own_chance (program, event)
         || (context->options->narrate && norn_program_has_story (program));
}

/* Whether the seed will matter, or has in the rule files. */
static gboolean
uses_chance (const NornContext *context, guint32 default_steps)
{
  const GArray *orders = context->options->orders;
  const NornProgram *program = context->compilation->program;
  gboolean has_events = norn_program_count_events (program) > 0;
  gboolean may_set_off = orders->len > 0 || default_steps > 0
                         || norn_world_count_occurrences (context->world, (NornPlace){ 0 }) > 0;

  for (guint32 event = 0; may_set_off && event < norn_program_count_events (program); event++)
    if (norn_program_event_trigger (program, event) == NORN_TRIGGER_AUTO
        && norn_event_has_own_chance (program, event))
      return TRUE;
  for (guint i = 0; i < orders->len; i++)
    {
      const NornOrder *order = &g_array_index (orders, NornOrder, i);

      if (order->event != NULL ? takes_chance (context, order->event)
                               : order->steps > 0 && has_events)
        return TRUE;
    }
  for (guint i = 0; i < norn_world_count_verdicts (context->world); i++)
    if (norn_world_verdict (context->world, i).kind == NORN_VERDICT_CHANGE
        && norn_world_verdict (context->world, i).holds)
      return TRUE;
  return orders->len == 0 && default_steps > 0 && has_events;
}

NornExit
norn_take_steps (NornContext *context, guint32 default_steps)
{
  const NornOptions *options = context->options;
  NornExit result = NORN_EXIT_SUCCESS;

  if (norn_program_is_joined (context->compilation->program))
    result = norn_plan_quests (context->world);
  if (norn_seed_is_fresh (context) && uses_chance (context, default_steps))
    norn_print_note (_ ("To see this history again, add --seed %u"),
                     (guint) norn_world_config (context->world).seed);
  result = announce_step (context, result);
  if (options->orders->len == 0 && result == NORN_EXIT_SUCCESS)
    result = take_turns (context, &(NornOrder){ default_steps });
  for (guint i = 0; i < options->orders->len && result == NORN_EXIT_SUCCESS; i++)
    {
      const NornOrder *order = &g_array_index (options->orders, NornOrder, i);

      result = order->event != NULL
                   ? announce_step (context, take_order (context->world, order->event))
                   : take_turns (context, order);
    }
  return result;
}
