/* Starting a world as the options say, and reporting what stops it. */
#include <glib/gi18n.h>

#include "cli/command.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "compiler/build.h"
#include "compiler/language.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"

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

NornStatus
norn_settle_rules (NornWorld *world)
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
  if (book->inits.count > 0 || context->options->init != NULL || context->options->from != NULL
      || context->options->orders->len > 0)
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

NornExit
norn_start_world (NornContext *context)
{
  const NornOptions *options = context->options;
  NornCompilation *compiled = context->compilation;
  NornWorldConfig config = { .seed = options->has_seed ? options->seed
                                                       : norn_compilation_seed (compiled),
                             .no_repeat = options->no_repeat,
                             .is_read_only = TRUE,
                             .translate = norn_translate };
  g_autoptr (GError) error = NULL;
  NornStatus status = NORN_INVALID;

  if (compiled->program != NULL && options->init != NULL)
    config.has_init = norn_look_up_move (compiled->program, options->init, &config.init, &error);
  if (compiled->program != NULL && options->from != NULL)
    context->world = norn_restore_as_asked (context, config, &error);
  else if (compiled->program != NULL && error == NULL)
    status = norn_world_new (compiled->program, &config, &context->world);
  if (context->world != NULL)
    {
      status = norn_settle_rules (context->world);
      context->compilation = norn_compilation_review (compiled, context->world, status);
      norn_compilation_unref (compiled);
    }
  norn_print_diagnostics (context->compilation);
  context->can_run = status == NORN_OK && norn_world_refused_init (context->world) == NORN_NONE;
  if (error != NULL)
    {
      norn_fail (error);
      return options->from != NULL && error->code != G_IO_ERROR_INVALID_DATA ? NORN_EXIT_USAGE
                                                                             : NORN_EXIT_CONTENT;
    }
  return context->compilation->errors > 0 ? NORN_EXIT_CONTENT
                                          : norn_conclude (context->world, status);
}

gboolean
norn_seed_is_fresh (const NornContext *context)
{
  return !context->options->has_seed && context->options->from == NULL
         && !context->compilation->manifest.has_seed;
}

gboolean
norn_choose_language (NornContext *context)
{
  const NornProgram *program = context->compilation->program;
  const char *code = context->options->language;
  g_autoptr (GString) codes = g_string_new (NULL);

  context->language = code != NULL ? norn_program_find_language (program, code) : 0;
  if (context->language != NORN_NONE)
    return TRUE;
  for (guint32 language = 1; language < norn_program_count_languages (program); language++)
    g_string_append_printf (codes, "%s%s", language > 1 ? ", " : "",
                            norn_program_language_code (program, language));
  norn_print_note (_ ("There is no language “%s”, since the project has no file lang/%s.json."),
                   code, code);
  if (codes->len > 0)
    norn_print_note (_ ("It has: %s. Without --lang, it is told in the sources’ own words."),
                     codes->str);
  return FALSE;
}

NornTeller *
norn_make_teller (const NornContext *context)
{
  NornTeller *teller;

  norn_need_memory (norn_teller_new (context->world, &teller) == NORN_OK);
  norn_teller_set_language (teller, context->language);
  return teller;
}

NornExit
norn_conclude_telling (const NornContext *context, const NornTeller *teller, NornStatus status)
{
  g_auto (NornDiagnostics) problems = { 0 };

  if (status != NORN_FAULT)
    return norn_conclude (context->world, status);
  norn_diagnostics_init (&problems);
  norn_report_story_fault (&problems, context->world, teller);
  fflush (stdout);
  norn_print_note (_ ("Step %u cannot be told:"), norn_world_place (context->world).step);
  norn_print_diagnostic (context->compilation, &g_array_index (problems.list, NornDiagnostic, 0));
  return NORN_EXIT_CONTENT;
}
