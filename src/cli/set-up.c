#include <glib/gi18n.h>
#include <unistd.h>

#include "analysis/chance.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "compiler/heap.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"

#define SLICE 4096
/* Steps that are taken singly, between two looks at the clock. */
#define CLOCK_STEPS 16
#define MAX_NAMED_INITS 12

/* Work on rules or quests, between two looks at the clock. */
#define WORK_SLICE 20000000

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
      NornSpan span = norn_locate_fault (world);

      if (span.line > 0)
        norn_print_note (_ ("%s (%s, line %u)"), fault,
                         norn_program_file_name (norn_world_program (world), span.file), span.line);
      else
        norn_print_note ("%s", fault);
    }
  else
    return NORN_EXIT_SUCCESS;
  return NORN_EXIT_CONTENT;
}

static NornStatus
settle (NornWorld *world)
{
  NornProgress progress = norn_progress_begin ();
  NornStatus status;

  while ((status = norn_world_settle (world, WORK_SLICE)) == NORN_BUDGET_SPENT)
    if (norn_progress_is_due (&progress))
      fprintf (stderr, _ ("Working out the rules, %u s"),
               (guint) ((progress.last_shown - progress.start) / G_USEC_PER_SEC));
  norn_progress_end (&progress);
  return status;
}

NornExit
norn_plan_quests (NornWorld *world)
{
  NornProgress progress = norn_progress_begin ();
  NornStatus status;

  while ((status = norn_world_plan (world, WORK_SLICE)) == NORN_BUDGET_SPENT)
    {
      NornPlanningProgress search = norn_world_planning_progress (world);

      if (search.quest != NORN_NONE && norn_progress_is_due (&progress))
        fprintf (stderr, _ ("Planning %s, %.0f%% of its limit"),
                 norn_program_quest_name (norn_world_program (world), search.quest),
                 search.share * 100);
    }
  norn_progress_end (&progress);
  if (status == NORN_FAULT)
    norn_print_note (_ ("The rules fail on a quest's new status at step %u:"),
                     norn_world_place (world).step);
  return norn_conclude (world, status);
}

void
norn_note_idle_quests (const NornContext *context)
{
  const NornProgram *program = context->compilation->program;
  const NornQuestbook *book = &program->questbook;
  g_autoptr (GArray) actions = NULL;
  g_autoptr (GString) names = g_string_new (NULL);

  if (book->quests.count == 0)
    norn_print_note (_ ("There are no quests."));
  if (book->inits.count > 0 || context->options->init != NULL || context->options->orders->len > 0)
    return;
  actions = norn_list_init_actions (program);
  for (guint i = 0; i < MIN (actions->len, MAX_NAMED_INITS); i++)
    g_string_append_printf (
        names, "%s%s", i > 0 ? ", " : "",
        norn_catalog_text (&program->catalog,
                           book->actions.at[g_array_index (actions, guint32, i)].declared.name));
  if (actions->len > 0)
    norn_print_note (
        _ ("No action is named Init, so the world starts empty. --init takes one of: %s"),
        names->str);
}

const char *
norn_name_step (const NornWorld *world, guint32 step)
{
  NornStepInfo info =
      norn_world_step_info (world, (NornPlace){ norn_world_place (world).branch, step });

  return info.event != NORN_NONE ? norn_program_event_name (norn_world_program (world), info.event)
                                 : info.statement;
}

/* Sees a step through, if the world only proposed it. `status` is what asking for it gave. */
static NornExit
finish_step (NornWorld *world, NornStatus status)
{
  if (status != NORN_OK || !norn_program_is_joined (norn_world_program (world)))
    return norn_conclude (world, status);
  status = settle (world);
  if (status == NORN_OK)
    return norn_plan_quests (world);
  norn_print_note (_ ("Step %u cannot be taken:"), norn_world_place (world).step + 1);
  norn_conclude (world, status);
  if (status == NORN_REFUSED)
    settle (world);
  return NORN_EXIT_CONTENT;
}

static NornExit
announce_step (const NornContext *context, NornExit result)
{
  return result == NORN_EXIT_SUCCESS && context->after_step != NULL
             ? context->after_step (context->listener)
             : result;
}

static NornExit
draw_events (const NornContext *context, guint32 steps)
{
  NornWorld *world = context->world;
  gboolean goes_singly =
      norn_program_is_joined (norn_world_program (world)) || context->after_step != NULL;
  gboolean shows_steps =
      context->after_step != NULL && !context->options->json && isatty (STDOUT_FILENO);
  NornProgress progress = norn_progress_begin ();
  NornExit result = NORN_EXIT_SUCCESS;
  NornStatus status = NORN_OK;

  for (guint32 done = 0, taken = 1;
       done < steps && status == NORN_OK && result == NORN_EXIT_SUCCESS; done += taken)
    {
      status = goes_singly ? norn_world_step (world)
                           : norn_world_run (world, MIN (steps - done, SLICE), &taken);
      result = finish_step (world, status);
      if (status == NORN_OK)
        result = announce_step (context, result);
      if (!shows_steps && (done % CLOCK_STEPS == 0 || !goes_singly)
          && norn_progress_is_due (&progress))
        fprintf (stderr, _ ("Step %u of %u"), done, steps);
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
  if (status == NORN_OK && (status = settle (world)) == NORN_OK)
    return finish_step (world, status);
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
force_event (NornWorld *world, guint32 event)
{
  NornStatus status = norn_world_force (world, NORN_MAIN, event);

  return status == NORN_NOT_ELIGIBLE || status == NORN_ENDED
             ? refuse (world, norn_explain (world, event, NULL, NULL))
             : finish_step (world, status);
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

/* An event, a move or a statement. */
static NornExit
take_order (NornWorld *world, const char *text)
{
  const NornProgram *program = norn_world_program (world);
  g_autoptr (GError) no_event = NULL, no_move = NULL;
  guint32 event = norn_look_up_event (program, text, &no_event);
  NornMove move;

  if (event != NORN_NONE)
    return force_event (world, event);
  if (norn_look_up_move (program, text, &move, &no_move))
    return make_move (world, &move);
  if (move.action == NORN_NONE && is_statement (world, text))
    return take_statement (world, text);
  if (move.action != NORN_NONE)
    return norn_fail (no_move);
  /* A bare name may have been meant for either. */
  if (program->questbook.actions.count == 0
      || (program->events.count > 0 && strchr (text, '(') == NULL))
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
  guint32 event = norn_look_up_event (program, order, NULL);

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
  gboolean has_events = norn_program_count_events (context->compilation->program) > 0;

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
norn_start_world (NornContext *context)
{
  const NornOptions *options = context->options;
  NornCompilation *compiled = context->compilation;
  NornWorldConfig config = { .allocator = norn_system_allocator (),
                             .seed = options->has_seed ? options->seed
                                                       : norn_compilation_seed (compiled),
                             .no_repeat = options->no_repeat,
                             .is_read_only = TRUE,
                             .translate = norn_translate };
  g_autoptr (GError) error = NULL;
  NornStatus status = NORN_INVALID;

  if (compiled->program != NULL && options->init != NULL)
    config.has_init = norn_look_up_move (compiled->program, options->init, &config.init, &error);
  if (compiled->program != NULL && error == NULL
      && (status = norn_world_new (compiled->program, &config, &context->world)) == NORN_OK)
    {
      status = settle (context->world);
      context->compilation = norn_compilation_review (compiled, context->world, status);
      norn_compilation_unref (compiled);
    }
  norn_print_diagnostics (context->compilation);
  context->can_run = status == NORN_OK && norn_world_refused_init (context->world) == NORN_NONE;
  if (error != NULL)
    return norn_fail (error);
  return context->compilation->errors > 0 ? NORN_EXIT_CONTENT
                                          : norn_conclude (context->world, status);
}

NornExit
norn_take_steps (NornContext *context, guint32 default_steps)
{
  const NornOptions *options = context->options;
  NornExit result = NORN_EXIT_SUCCESS;

  if (!options->has_seed && !context->compilation->manifest.has_seed
      && uses_chance (context, default_steps))
    norn_print_note (_ ("To see this history again, add --seed %u"),
                     (guint) norn_world_config (context->world).seed);
  if (norn_program_is_joined (context->compilation->program))
    result = norn_plan_quests (context->world);
  if (options->orders->len == 0 && result == NORN_EXIT_SUCCESS)
    result = draw_events (context, default_steps);
  for (guint i = 0; i < options->orders->len && result == NORN_EXIT_SUCCESS; i++)
    {
      const NornOrder *order = &g_array_index (options->orders, NornOrder, i);

      result = order->event != NULL
                   ? announce_step (context, take_order (context->world, order->event))
                   : draw_events (context, order->steps);
    }
  return result;
}
