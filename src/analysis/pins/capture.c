#include "analysis/pins/capture.h"

#include <glib/gi18n-lib.h>

#include "analysis/pins/capture-parts.h"
#include "compiler/build.h"
#include "compiler/edits/patch.h"
#include "compiler/names.h"
#include "compiler/quests/lookup.h"
#include "runtime/history/dictation.h"
#include "runtime/rules/print.h"

static NornPinText
copy (const char *text)
{
  return (NornPinText){ g_strdup (text) };
}

static char *
take_print (NornPrinter *printer)
{
  char *text = g_strdup (norn_printer_take (printer));

  norn_need_memory (text != NULL);
  norn_printer_free (printer);
  return text;
}

char *
norn_capture_value (const NornWorld *world, NornValue value)
{
  NornPrinter printer = { &world->rules.values };

  if (norn_is_name (value))
    return g_strdup (norn_name_text (&world->rules.values, value));
  norn_print_value (&printer, value);
  return take_print (&printer);
}

char *
norn_capture_fact (const NornWorld *world, uint32_t relation, const NornValue *fields,
                   uint32_t count)
{
  NornPrinter printer = { &world->rules.values };

  norn_print_fact (&printer, world->rules.relations.all.at[relation].name, fields, count);
  return take_print (&printer);
}

static void
add_pair (const NornWorld *world, NornPinPairs *pairs, NornValue name, NornValue value)
{
  norn_pin_add_pair (pairs, (NornPinText){ norn_capture_value (world, name) },
                     (NornPinText){ norn_capture_value (world, value) });
}

static NornPinText
name_storyline (const NornWorld *world, guint32 storyline)
{
  return copy (storyline != NORN_MAIN ? norn_world_storyline (world, storyline).name : NULL);
}

/* Parameters and rolls are written by themselves. */
static gboolean
is_drawn (const NornProgram *program, const NornEvent *event, guint32 place)
{
  for (guint32 i = event->params.start; i < event->params.end; i++)
    if (program->params.at[i] == place)
      return FALSE;
  return place < norn_event_count_bound (event) || place >= norn_range_length (event->variables);
}

void
norn_capture_beat (const NornWorld *world, NornBeat beat, NornPinStep *step)
{
  const NornProgram *program = world->program;

  step->what = copy (norn_program_event_name (program, beat.event));
  step->storyline = name_storyline (world, beat.storyline);
  if (beat.outcome != NULL)
    step->outcome = copy (norn_catalog_text (world->catalog, beat.outcome->name));
  for (guint32 i = norn_storyline_binding (world, beat.storyline).count; i < beat.cast.count; i++)
    if (is_drawn (program, &program->events.at[beat.event], i))
      add_pair (world, &step->cast, beat.cast.names[i], beat.cast.values[i]);
}

static void
capture_occurrence (const NornWorld *world, NornPlace place, guint32 index, NornPinStep *step)
{
  norn_capture_beat (world, norn_step_beat (world, place, index), step);
  for (const NornValue *roll = norn_step_throws (world, place, index); *roll != NORN_ABSENT;
       roll += 2)
    add_pair (world, &step->rolls, roll[0], roll[1]);
}

static void
capture_rolled_fact (const NornWorld *world, const guint32 *entry, NornPinStep *step)
{
  const NornValue *fields = entry + NORN_ENTRY_FIELDS;
  guint32 count = entry[NORN_ENTRY_COUNT];

  for (guint32 i = 0; i < count; i++)
    if (norn_is_dice (&world->rules.values, fields[i]))
      norn_pin_add_pair (
          &step->rolls,
          (NornPinText){ norn_capture_fact (world, entry[NORN_ENTRY_RELATION], fields, count) },
          (NornPinText){ norn_capture_value (world, fields[count + i]) });
}

/* A statement's own edits begin the first act of its step. */
static void
capture_luck (const NornWorld *world, NornPlace place, NornPinStep *step)
{
  const NornRules *rules = &world->rules;
  const NornAct *act = norn_rules_find_act (world, place);

  while (act != NULL && norn_rules_previous_act (rules, act) != NULL)
    act = norn_rules_previous_act (rules, act);
  if (act == NULL)
    return;
  if (act->is_draw)
    step->label.text =
        norn_capture_value (world, rules->log.at[act->edits.start + NORN_ENTRY_FIELDS + 1]);
  for (guint32 at = act->edits.start; at < act->edits.end;
       at += norn_entry_size (rules->log.at + at, true))
    if (rules->log.at[at + NORN_ENTRY_FLAGS] == NORN_FLAG_ROLL)
      capture_rolled_fact (world, rules->log.at + at, step);
}

static void
capture_arguments (const NornWorld *world, NornPlace place, NornPinStep *step)
{
  NornPlay play = norn_world_step_play (world, place);

  for (guint32 i = 0; i < norn_program_count_params (world->program, play.event); i++)
    norn_pin_add_pair (&step->arguments, copy (NULL), copy (play.arguments[i]));
}

static void
capture_own (const NornWorld *world, NornPlace place, NornStepInfo info, NornPinStep *step)
{
  step->kind = info.kind == NORN_STEP_PLAYED     ? NORN_PIN_PLAY
               : info.event != NORN_NONE         ? NORN_PIN_EVENT
               : info.kind == NORN_STEP_MOVED    ? NORN_PIN_MOVE
               : info.kind == NORN_STEP_EDITED   ? NORN_PIN_EDIT
               : info.kind == NORN_STEP_PROPOSED ? NORN_PIN_STATEMENT
                                                 : NORN_PIN_TICK;
  if (info.event != NORN_NONE)
    capture_occurrence (world, place, 0, step);
  else
    step->what = copy (step->kind == NORN_PIN_EDIT ? info.edit.tag : info.statement);
  if (step->kind == NORN_PIN_PLAY)
    capture_arguments (world, place, step);
  if (step->kind == NORN_PIN_STATEMENT)
    capture_luck (world, place, step);
  if (step->kind == NORN_PIN_EDIT)
    {
      step->storyline = name_storyline (world, info.storyline);
      step->effect = info.edit.kind;
      step->label = copy (info.edit.label);
    }
}

gboolean
norn_capture_step (const NornWorld *world, NornPlace place, NornPinStep *step)
{
  NornStepInfo info =
      place.step > 0 ? norn_world_step_info (world, place) : (NornStepInfo){ .event = NORN_NONE };

  if (info.kind == NORN_STEP_VOID || info.kind == NORN_STEP_VOID_MOVE)
    return FALSE;
  if (place.step > 0)
    capture_own (world, place, info, step);
  else
    step->kind = NORN_PIN_START;
  for (guint32 i = info.event != NORN_NONE; i < norn_world_count_occurrences (world, place); i++)
    capture_occurrence (world, place, i, norn_pin_add_step (&step->autos, NORN_PIN_EVENT));
  return TRUE;
}

NornPin *
norn_pin_capture (const NornWorld *world, const char *name, GError **error)
{
  g_autoptr (NornPin) pin = norn_pin_new ();
  NornPlace end = norn_world_place (world);
  NornWorldConfig config = norn_world_config (world);

  pin->name = g_strstrip (norn_name_normalize (name, -1));
  if (*pin->name == '\0')
    norn_refuse_edit (error, _ ("Give the history a name."));
  else if (end.step > NORN_MAX_PINNED_STEPS)
    norn_refuse_edit (error, _ ("A pinned history has at most 100,000 steps."));
  else if (config.save != NULL)
    norn_refuse_edit (
        error, _ ("A pinned history begins at the start, so it cannot go on from a saved game."));
  if (*pin->name == '\0' || end.step > NORN_MAX_PINNED_STEPS || config.save != NULL)
    return NULL;
  pin->seed = config.seed;
  pin->no_repeat = config.no_repeat;
  if (config.has_init)
    pin->init.text = norn_move_text (world->program, &config.init);
  norn_capture_step (world, (NornPlace){ end.branch, 0 }, &pin->start);
  for (NornPlace place = { end.branch, 1 }; place.step <= end.step; place.step++)
    if (!norn_capture_step (world, place, norn_pin_add_step (&pin->steps, NORN_PIN_TICK)))
      pin->steps.count--;
  return g_steal_pointer (&pin);
}
