#include "analysis/pins/replay.h"

#include <glib/gi18n-lib.h>

#include "analysis/catch-up.h"
#include "analysis/pins/capture-parts.h"
#include "analysis/pins/director.h"
#include "compiler/language.h"
#include "compiler/lookup.h"
#include "compiler/quests/lookup.h"
#include "compiler/review.h"
#include "compiler/rules/request.h"

#define REASON_BUDGET 100000000

typedef struct
{
  NornWorld *world;
  const NornProgram *program;
  GCancellable *cancellable;
  char *loss;   /* what cannot be done, without a full stop */
  char *reason; /* whole sentences, or NULL */
  NornSpan span;
} Replay;

/* These give NORN_NOT_ELIGIBLE, and the second takes `reason`. */
static NornStatus
lose (Replay *self, const char *format, const char *name)
{
  self->loss = g_strdup_printf (format, name);
  return NORN_NOT_ELIGIBLE;
}

static NornStatus
block (Replay *self, const char *name, NornReason *reason)
{
  if (reason != NULL)
    self->reason = norn_describe_crux (self->world, reason);
  norn_reason_free (self->world, reason);
  return lose (self, _ ("“%s” is blocked"), name);
}

static NornStatus
lose_storyline (Replay *self, const NornPinStep *step)
{
  self->loss = g_strdup_printf (_ ("“%s” is not of the storyline “%s”, or that has not begun"),
                                step->what.text,
                                step->storyline.text != NULL ? step->storyline.text : _ ("Main"));
  return NORN_NOT_ELIGIBLE;
}

static NornStatus
find_event (Replay *self, const NornPinStep *step, NornPinDirector *director)
{
  gboolean is_play = step->kind == NORN_PIN_PLAY;
  guint32 event = norn_program_find_event (self->program, step->what.text);

  if (event == NORN_NONE)
    {
      self->reason = g_strdup (_ ("If it has a new name, list it under “renamed” in norn.json."));
      return lose (self, _ ("there is no event “%s”"), step->what.text);
    }
  if (norn_program_event_trigger (self->program, event)
      != (is_play ? NORN_TRIGGER_PLAYER : NORN_TRIGGER_CHANCE))
    return lose (self, _ ("“%s” has another trigger"), step->what.text);
  director->event = event;
  director->storyline =
      norn_world_find_storyline (self->world, norn_program_event_ruleset (self->program, event),
                                 step->storyline.text != NULL ? step->storyline.text : "");
  return director->storyline != NORN_NONE ? NORN_OK : lose_storyline (self, step);
}

static NornStatus
force (Replay *self, const NornPinStep *step, const NornPinDirector *director)
{
  NornStatus status = norn_world_force (self->world, director->storyline, director->event);
  NornReason *reason = NULL;

  if (status != NORN_NOT_ELIGIBLE)
    return status;
  norn_why_event (self->world, director->storyline, director->event, norn_translate, &reason);
  return block (self, step->what.text, reason);
}

static NornStatus
play (Replay *self, const NornPinStep *step, guint32 event)
{
  NornPlay wanted = { event };
  NornReason *reason = NULL;
  g_autofree char *text = NULL;
  NornStatus status;

  if (step->arguments.count != norn_program_count_params (self->program, event))
    return lose (self, _ ("“%s” has other parameters"), step->what.text);
  for (guint i = 0; i < step->arguments.count; i++)
    wanted.arguments[i] = step->arguments.at[i].value.text;
  if ((status = norn_world_play (self->world, &wanted, 0)) != NORN_NOT_ELIGIBLE)
    return status;
  norn_why_play (self->world, &wanted, REASON_BUDGET, norn_translate, &reason);
  text = norn_play_text (self->program, &wanted);
  return block (self, text, reason);
}

/* A simulation grants what a plan awaits, and that is kept as a move too. */
static NornStatus
move (Replay *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  NornReason *reason = NULL;
  NornMove wanted;
  NornStatus status;

  if (!norn_program_read_move (self->program, text, &wanted)
      && !norn_look_up_move (self->program, text, &wanted, &error))
    {
      self->reason = g_strdup (error->message);
      return lose (self, _ ("there is no move “%s”"), text);
    }
  if (norn_program_move_awaits (self->program, &wanted, NULL))
    return (status = norn_world_grant (self->world, &wanted)) == NORN_NOT_ELIGIBLE
               ? lose (self, _ ("there is no need for “%s”"), text)
               : status;
  if ((status = norn_world_move (self->world, &wanted)) != NORN_NOT_ELIGIBLE)
    return status;
  norn_why_move (self->world, &wanted, norn_translate, &reason);
  return block (self, text, reason);
}

/* Any storyline of the binding will do, since the tag says which is meant. */
static NornStatus
edit (Replay *self, const NornPinStep *step)
{
  const char *name = step->storyline.text;
  NornEdit wanted = { step->effect, step->what.text, step->label.text,
                      name != NULL ? NORN_NONE : NORN_MAIN };
  NornStatus status;

  for (guint32 i = 1; wanted.storyline == NORN_NONE && i < self->program->rulesets.count; i++)
    wanted.storyline = norn_world_find_storyline (self->world, i, name);
  status = norn_world_edit (self->world, &wanted);
  return name != NULL && (status == NORN_INVALID || status == NORN_NOT_ELIGIBLE)
             ? lose_storyline (self, step)
             : status;
}

static NornStatus
propose (Replay *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse (text, &error);

  if (request != NULL)
    return norn_world_propose (self->world, request, 0);
  self->reason = g_strdup (error->message);
  return NORN_INVALID;
}

static NornStatus
ask (Replay *self, const NornPinStep *step, NornPinDirector *director)
{
  NornStatus status;

  switch (step->kind)
    {
    case NORN_PIN_START:
      return NORN_OK;
    case NORN_PIN_MOVE:
      return move (self, step->what.text);
    case NORN_PIN_EDIT:
      return edit (self, step);
    case NORN_PIN_STATEMENT:
      return propose (self, step->what.text);
    case NORN_PIN_TICK:
      if ((status = norn_world_tick (self->world)) == NORN_NOT_ELIGIBLE)
        self->loss = g_strdup (_ ("there is no clock"));
      return status;
    default:
      if ((status = find_event (self, step, director)) != NORN_OK)
        return status;
      return step->kind == NORN_PIN_PLAY ? play (self, step, director->event)
                                         : force (self, step, director);
    }
}

static NornStatus
catch_up (Replay *self)
{
  return norn_catch_up_until_cancelled (self->world, self->cancellable);
}

static void
explain (Replay *self, NornStatus status)
{
  norn_need_memory (status != NORN_NO_MEMORY);
  if (status == NORN_FAULT || status == NORN_REFUSED)
    self->reason = norn_describe_fault (self->world);
  self->loss = g_strdup (status == NORN_ENDED        ? _ ("the history has ended before it")
                         : status == NORN_INVALID    ? _ ("it is not a step")
                         : status == NORN_PAST_LIMIT ? _ ("it is past a limit")
                                                     : _ ("the rules refuse it"));
}

static gboolean
take_step (Replay *self, const NornPinStep *step)
{
  g_auto (NornPinDirector) director;
  g_auto (NornPinStep) taken = { 0 };
  NornStatus status;

  norn_pin_director_init (&director, self->world, step);
  self->span = step->span;
  if ((status = ask (self, step, &director)) == NORN_OK && (status = catch_up (self)) == NORN_OK)
    {
      norn_need_memory (norn_world_keep_direction (self->world));
      norn_capture_step (self->world, norn_world_place (self->world), &taken);
      self->loss = norn_pin_step_compare (step, &taken, &self->span);
    }
  else if (self->loss == NULL)
    explain (self, status);
  return self->loss == NULL;
}

/* Steps on, if a branch goes on from here with that very step. The world's own comes first. */
static gboolean
follow_step (Replay *self, const NornPinStep *step)
{
  NornPlace here = norn_world_place (self->world);
  guint32 branches = norn_world_count_branches (self->world);

  for (guint32 i = 0; i < branches; i++)
    {
      NornPlace next = { (here.branch + i) % branches, here.step + 1 };
      g_auto (NornPinStep) taken = { 0 };
      g_autofree char *wanted = NULL, *found = NULL;

      if (norn_world_branch (self->world, next.branch).length < next.step
          || norn_world_last_shared_step (self->world, here.branch, next.branch) < here.step
          || !norn_capture_step (self->world, next, &taken))
        continue;
      wanted = norn_pin_write_step (step);
      found = norn_pin_write_step (&taken);
      if (g_str_equal (wanted, found))
        return norn_world_seek (self->world, next) == NORN_OK && catch_up (self) == NORN_OK;
    }
  return FALSE;
}

static void
report (const Replay *self, const NornPin *pin, guint32 step, NornDiagnostics *diagnostics)
{
  const char *repair =
      self->reason != NULL ? self->reason : _ ("Undo the edit, or pin the history again.");

  if (step == 0)
    norn_error (diagnostics, self->span, repair, _ ("“%s” breaks at its start: %s"), pin->name,
                self->loss);
  else
    /* Translators: a pinned history's name, a number, and a reason such as “there is no clock”. */
    norn_error (diagnostics, self->span, repair, _ ("“%s” breaks at step %u: %s"), pin->name, step,
                self->loss);
}

guint32
norn_pin_replay (const NornPin *pin, NornWorld *world, NornDiagnostics *diagnostics,
                 GCancellable *cancellable)
{
  Replay self = { world, norn_world_program (world), cancellable };
  guint32 step = 0;
  gboolean goes_on;

  if (norn_world_place (world).step > 0)
    norn_world_seek (world, (NornPlace){ norn_world_place (world).branch, 0 });
  goes_on = take_step (&self, &pin->start);
  for (; goes_on && step < pin->steps.count && !g_cancellable_is_cancelled (cancellable); step++)
    goes_on = follow_step (&self, &pin->steps.at[step])
              || (norn_world_place (world).step == step && take_step (&self, &pin->steps.at[step]));
  if (!goes_on && self.loss == NULL)
    explain (&self, NORN_UNSETTLED);
  if (!goes_on && !g_cancellable_is_cancelled (cancellable))
    report (&self, pin, step, diagnostics);
  if (!goes_on && step > 0)
    norn_world_seek (world, (NornPlace){ norn_world_place (world).branch, step - 1 });
  g_free (self.loss);
  g_free (self.reason);
  return goes_on ? NORN_NONE : step;
}

NornWorld *
norn_pin_make_world (const NornPin *pin, const NornProgram *program, NornDiagnostics *diagnostics)
{
  NornWorldConfig config = { .seed = pin->seed,
                             .no_repeat = pin->no_repeat,
                             .translate = norn_translate,
                             .has_init = pin->init.text != NULL };
  g_autoptr (GError) error = NULL;
  NornWorld *world;

  if (config.has_init && !norn_look_up_move (program, pin->init.text, &config.init, &error))
    {
      norn_error (diagnostics, pin->init.span, error->message,
                  _ ("“%s” cannot start with the action “%s”"), pin->name, pin->init.text);
      return NULL;
    }
  norn_need_memory (norn_world_new (program, &config, &world) == NORN_OK);
  return world;
}

/* Pinned steps bring their own luck, so another seed matters only if the start takes chances. */
gboolean
norn_worlds_start_alike (const NornWorld *one, const NornWorld *other)
{
  NornWorldConfig first = norn_world_config (one), second = norn_world_config (other);

  return (first.seed == second.seed || !one->rules.starts_by_chance)
         && first.save_checksum == second.save_checksum && first.no_repeat == second.no_repeat
         && first.has_init == second.has_init
         && memcmp (&first.init, &second.init, sizeof first.init) == 0;
}
