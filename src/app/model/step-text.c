#include "app/model/step-text.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/storylines.h"
#include "app/widgets/drawing.h"
#include "compiler/build.h"
#include "compiler/review.h"
#include "compiler/rules/request.h"
#include "runtime/events/occurrence.h"
#include "runtime/rules/syntax.h"

static NornStatementKind
classify (const char *statement)
{
  g_autoptr (NornRequest) request = norn_request_parse (statement, NULL);

  return request != NULL ? request->syntax.statements.at[0].kind : NORN_STATEMENT_STATE;
}

static char *
title_statement (const char *statement)
{
  NornStatementKind kind = classify (statement);
  g_autofree char *text = norn_shorten (statement);
  const char *subject = text + (*text == '~');

  while (kind != NORN_STATEMENT_WITHDRAW && g_ascii_islower (*subject))
    subject++;
  while (*subject == ' ')
    subject++;
  switch (kind)
    {
    case NORN_STATEMENT_WITHDRAW:
      return g_strdup_printf (_ ("Withdraw %s"), subject);
    case NORN_STATEMENT_ROLL:
      return g_strdup_printf (_ ("Roll %s"), subject);
    case NORN_STATEMENT_DRAW:
      return g_strdup_printf (_ ("Draw from %s"), subject);
    case NORN_STATEMENT_SHUFFLE:
      return g_strdup_printf (_ ("Shuffle %s"), subject);
    default:
      /* Translators: a verb; to state a fact. */
      return g_strdup_printf (_ ("State %s"), text);
    }
}

char *
norn_edit_title (const NornEdit *edit)
{
  switch (edit->kind)
    {
    case NORN_EFFECT_ADD:
      return g_strdup_printf (_ ("Add “%s” to %s"), edit->label, edit->tag);
    case NORN_EFFECT_REMOVE:
      return g_strdup_printf (_ ("Remove “%s” from %s"), edit->label, edit->tag);
    case NORN_EFFECT_REPLACE:
      return g_strdup_printf (_ ("Set %s to “%s”"), edit->tag, edit->label);
    default:
      return g_strdup_printf (_ ("Clear %s"), edit->tag);
    }
}

/* A step that a replay refused has only a name left of its event. */
static gboolean
is_void_event (const NornWorld *world, NornStepInfo step)
{
  return step.kind == NORN_STEP_VOID && step.edit.tag == NULL
         && norn_program_find_event (norn_world_program (world), step.statement) != NORN_NONE;
}

/* Without its storyline and outcome. */
static char *
name_step (const NornWorld *world, NornStepInfo step)
{
  if (step.kind == NORN_STEP_TICK)
    return g_strdup (_ ("The clock ticks"));
  if (norn_step_is_move (step) || step.kind == NORN_STEP_PLAYED || is_void_event (world, step))
    return norn_shorten (step.statement);
  if (step.statement != NULL && step.edit.tag == NULL)
    return title_statement (step.statement);
  if (step.event == NORN_NONE)
    return norn_edit_title (&step.edit);
  return norn_shorten (norn_program_event_name (norn_world_program (world), step.event));
}

static char *
title_step (const NornWorld *world, NornStepInfo step, guint32 storyline)
{
  g_autofree char *name = norn_add_storyline (name_step (world, step), world, storyline);
  g_autofree char *whole = NULL;

  if (step.outcome == NULL)
    return g_steal_pointer (&name);
  /* Translators: an event and its outcome. */
  whole = g_strdup_printf (_ ("%s → %s"), name, step.outcome);
  return norn_shorten (whole);
}

char *
norn_step_title (const NornWorld *world, NornStepInfo step)
{
  return title_step (world, step, step.kind == NORN_STEP_PLAYED ? NORN_MAIN : step.storyline);
}

char *
norn_step_bare_title (const NornWorld *world, NornStepInfo step)
{
  return title_step (world, step, NORN_MAIN);
}

NornStepInfo
norn_occurrence_as_step (NornOccurrence occurrence)
{
  return (NornStepInfo){ NORN_STEP_DRAWN, occurrence.event, .outcome = occurrence.outcome,
                         .storyline = occurrence.storyline };
}

guint32
norn_step_first_auto (const NornWorld *world, NornPlace place)
{
  return place.step > 0 && norn_world_step_info (world, place).event != NORN_NONE;
}

char *
norn_step_autos_text (const NornWorld *world, NornPlace place, guint most)
{
  guint32 first = norn_step_first_auto (world, place),
          end = norn_world_count_occurrences (world, place);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = first; i < MIN (end, first + most); i++)
    {
      g_autofree char *title = norn_step_title (
          world, norn_occurrence_as_step (norn_world_occurrence (world, place, i)));

      /* Translators: an event that occurs by itself, within a step. */
      g_string_append_printf (g_string_append (text, i > first ? "\n" : ""), _ ("Sets off: %s"),
                              title);
    }
  if (end > first + most)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("and %u more"), end - first - most);
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

gboolean
norn_step_ends_history (const NornWorld *world, NornPlace place)
{
  for (guint32 i = 0; i < norn_world_count_occurrences (world, place); i++)
    {
      NornBeat beat = norn_step_beat (world, place, i);

      if (beat.storyline == NORN_MAIN
          && (norn_world_program (world)->events.at[beat.event].ends
              || (beat.outcome != NULL && beat.outcome->ends)))
        return TRUE;
    }
  return FALSE;
}

char *
norn_time_text (const NornWorld *world, NornPlace place)
{
  const char *clock = norn_program_clock (norn_world_program (world));

  /* Translators: the name of a game's clock and its reading, as in "year 12". */
  return clock != NULL ? g_strdup_printf (_ ("%s %.12g"), clock, norn_world_time (world, place))
                       : NULL;
}

char *
norn_step_note (NornStepInfo step)
{
  switch (step.kind)
    {
    case NORN_STEP_REROLLED:
      return g_strdup (_ ("Drawn afresh"));
    case NORN_STEP_FORCED:
      return g_strdup (_ ("Forced by you"));
    case NORN_STEP_EDITED:
      return g_strdup (_ ("Edited by hand"));
    case NORN_STEP_REFUSED:
      return g_strdup_printf (
          _ ("Drawn in place of “%s”, which you forced but which cannot occur here now"),
          step.refused);
    case NORN_STEP_VOID:
    case NORN_STEP_VOID_MOVE:
      return g_strdup (_ ("This can no longer be done here, so it changes nothing"));
    default:
      return NULL;
    }
}

const char *
norn_step_icon (NornStepInfo step)
{
  static const char *const icons[] = {
    [NORN_STEP_REROLLED] = "norn-dice-symbolic",
    [NORN_STEP_FORCED] = "view-pin-symbolic",
    [NORN_STEP_EDITED] = "document-edit-symbolic",
    [NORN_STEP_REFUSED] = "dialog-warning-symbolic",
    [NORN_STEP_VOID] = "dialog-warning-symbolic",
    [NORN_STEP_VOID_MOVE] = "dialog-warning-symbolic",
    [NORN_STEP_PLAYED] = "norn-player-symbolic",
    [NORN_STEP_TICK] = "norn-clock-symbolic",
  };
  static const char *const statement_icons[NORN_STATEMENT_ODDS + 1] = {
    [NORN_STATEMENT_STATE] = "list-add-symbolic",
    [NORN_STATEMENT_WITHDRAW] = "list-remove-symbolic",
    [NORN_STATEMENT_ROLL] = "norn-dice-symbolic",
    [NORN_STATEMENT_DRAW] = "norn-card-symbolic",
    [NORN_STATEMENT_SHUFFLE] = "media-playlist-shuffle-symbolic",
  };

  return step.kind == NORN_STEP_PROPOSED ? statement_icons[classify (step.statement)]
                                         : icons[step.kind];
}

gboolean
norn_step_is_by_chance (NornStepInfo step)
{
  NornStatementKind kind;

  if (step.kind != NORN_STEP_PROPOSED)
    return step.event != NORN_NONE;
  kind = classify (step.statement);
  return kind == NORN_STATEMENT_ROLL || kind == NORN_STATEMENT_DRAW;
}

const char *
norn_refusal_text (NornStatus status)
{
  switch (status)
    {
    case NORN_ENDED:
      return _ ("The history has ended. Go back a step to try another way.");
    case NORN_STALLED:
      return _ ("No event is eligible. Edit the state or the rules to go on.");
    case NORN_NOT_ELIGIBLE:
      return _ ("That event cannot occur at the playhead.");
    case NORN_PAST_LIMIT:
      return _ ("The history is as long as it can be.");
    case NORN_BUDGET_SPENT:
      return _ ("That step was dropped before the rules had settled on it.");
    case NORN_NO_MEMORY:
      return _ ("There is not enough memory.");
    default:
      return _ ("That needs a tag and a label.");
    }
}

char *
norn_fault_text (const NornWorld *world, NornSpan *out_place)
{
  g_autofree char *reason = norn_describe_fault (world), *file = NULL;
  const char *path;

  *out_place = norn_locate_fault (world);
  if (out_place->line == 0)
    return g_steal_pointer (&reason);
  path = norn_program_file_name (norn_world_program (world), out_place->file);
  file = norn_is_console_path (path) ? g_strdup (_ ("Console")) : g_path_get_basename (path);
  /* Translators: a sentence or two on a fault, and then its file and line. */
  return g_strdup_printf (_ ("%s (%s, line %u)"), reason, file, out_place->line);
}

char *
norn_branch_title (const NornWorld *world, guint32 branch)
{
  return g_strdup_printf (_ ("Branch %u"), norn_world_branch (world, branch).number);
}

char *
norn_tally_title (const NornTally *tally, gboolean with_tag)
{
  /* Translators: a tag and one of its labels. */
  g_autofree char *name =
      with_tag ? g_strdup_printf (_ ("%s: %s"), tally->tag, tally->label) : g_strdup (tally->label);
  guint copies = ABS (tally->copies);

  return copies == 1 ? g_steal_pointer (&name) : g_strdup_printf ("%s ×%u", name, copies);
}

char *
norn_chance_text (double probability)
{
  double percent = probability * 100;

  if (percent < 0.1)
    return g_strdup_printf (_ ("<%.1f%%"), 0.1);
  if (percent > 99 && probability < 1)
    return g_strdup_printf (_ (">%.0f%%"), 99.0);
  return g_strdup_printf (percent < 9.95 ? _ ("%.1f%%") : _ ("%.0f%%"), percent);
}
