/* `auto` events occur in source order, so they are matched by their names and casts instead. */
#include "analysis/pins/director.h"

#include <glib/gi18n-lib.h>

#include "analysis/pins/capture-parts.h"
#include "runtime/ties/mirror.h"

/* The pair of that name, after so many others of it; or NULL. */
static const NornPinPair *
find_pair (const NornPinPairs *pairs, const char *name, guint earlier)
{
  for (guint i = 0; i < pairs->count; i++)
    if (g_str_equal (pairs->at[i].name.text, name) && earlier-- == 0)
      return &pairs->at[i];
  return NULL;
}

static gboolean
is_same_occurrence (const NornPinStep *pinned, const NornPinStep *taken)
{
  if (!g_str_equal (pinned->what.text, taken->what.text)
      || g_strcmp0 (pinned->storyline.text, taken->storyline.text) != 0)
    return FALSE;
  for (guint i = 0; i < taken->cast.count; i++)
    {
      const NornPinPair *pair = find_pair (&pinned->cast, taken->cast.at[i].name.text, 0);

      if (pair != NULL && !g_str_equal (pair->value.text, taken->cast.at[i].value.text))
        return FALSE;
    }
  return TRUE;
}

/* The first pinned `auto` event that is like one that occurred, and is not yet spoken for. */
static guint32
claim (const NornPinSteps *autos, guint8 *is_claimed, guint *first_unclaimed,
       const NornPinStep *taken)
{
  while (*first_unclaimed < autos->count && is_claimed[*first_unclaimed])
    ++*first_unclaimed;
  for (guint i = *first_unclaimed; i < autos->count; i++)
    if (!is_claimed[i] && is_same_occurrence (&autos->at[i], taken))
      {
        is_claimed[i] = TRUE;
        return i;
      }
  return NORN_NONE;
}

/* For when the rules make a step's edits again. */
static void
keep_claims (NornPinDirector *self, guint count)
{
  for (; self->claims->len > count; g_array_set_size (self->claims, self->claims->len - 1))
    {
      guint32 number = g_array_index (self->claims, guint32, self->claims->len - 1);

      if (number != NORN_NONE)
        self->is_claimed->data[number] = FALSE;
      self->first_unclaimed = MIN (self->first_unclaimed, number);
    }
}

static void
on_begin (NornDirector *director, const NornHappening *happening)
{
  NornPinDirector *self = (NornPinDirector *) director;
  const NornWorld *world = self->world;
  const NornEvent *event = &world->program->events.at[happening->event];
  NornBeat beat = { happening->event, happening->storyline };
  g_auto (NornPinStep) taken = { 0 };
  guint32 number;

  self->current = self->step;
  if (event->trigger != NORN_TRIGGER_AUTO)
    return;
  if (world->cast.count > 0)
    beat.cast = (NornCast){ world->program->variables.at + event->variables.start, world->cast.at,
                            world->cast.count };
  norn_capture_beat (world, beat, &taken);
  keep_claims (self, world->sequel.autos - 1);
  number = claim (&self->step->autos, self->is_claimed->data, &self->first_unclaimed, &taken);
  g_array_append_val (self->claims, number);
  self->current = number != NORN_NONE ? &self->step->autos.at[number] : NULL;
}

static gboolean
is_value (const NornWorld *world, NornValue value, const char *text)
{
  g_autofree char *own = norn_capture_value (world, value);

  return g_strcmp0 (own, text) == 0;
}

/* Before the step's event has begun, the cast is its own. After that, it is an outcome's. */
static bool
wants_cast (NornDirector *director, const NornValue *binding, uint32_t width)
{
  const NornPinDirector *self = (NornPinDirector *) director;
  const NornWorld *world = self->world;
  const NornProgram *program = world->program;
  const NornSequel *sequel = &world->sequel;
  guint32 outcome =
      sequel->owes_cast ? sequel->happenings.at[sequel->happenings.count - 1].outcome : NORN_NONE;
  const NornPinStep *pinned = outcome != NORN_NONE ? self->current : self->step;
  NornRange names;

  if (pinned == NULL || (outcome == NORN_NONE && self->event == NORN_NONE))
    return false;
  names = outcome != NORN_NONE ? program->outcomes.at[outcome].variables
                               : program->events.at[self->event].variables;
  if (outcome == NORN_NONE && pinned->kind == NORN_PIN_PLAY
      && norn_storyline_find (world, program->events.at[self->event].ruleset, binding)
             != self->storyline)
    return false;
  for (guint32 i = 0; i < width; i++)
    {
      NornValue name = program->variables.at[names.start + world->cast.count + i];
      const NornPinPair *pair =
          find_pair (&pinned->cast, norn_name_text (&world->rules.values, name), 0);

      if (pair != NULL && !is_value (world, binding[i], pair->value.text))
        return false;
    }
  return true;
}

static bool
wants_outcome (NornDirector *director, uint32_t outcome)
{
  const NornPinDirector *self = (NornPinDirector *) director;
  NornSymbol name = self->world->program->outcomes.at[outcome].name;

  return self->current != NULL
         && g_strcmp0 (self->current->outcome.text, norn_catalog_text (self->world->catalog, name))
                == 0;
}

static bool
wants_card (NornDirector *director, NornValue card)
{
  const NornPinDirector *self = (NornPinDirector *) director;

  return is_value (self->world, card, self->step->label.text);
}

static NornValue
read_roll (NornWorld *world, const NornPinStep *pinned, const char *name, guint earlier)
{
  const NornPinPair *pair = pinned != NULL ? find_pair (&pinned->rolls, name, earlier) : NULL;
  NornNumber number;

  return pair != NULL && norn_label_read_number (pair->value.text, &number)
             ? norn_values_add_number (&world->rules.values, number)
             : NORN_ABSENT;
}

static NornValue
roll (NornDirector *director, NornValue name, uint32_t earlier)
{
  const NornPinDirector *self = (NornPinDirector *) director;

  return read_roll (self->world, self->current, norn_name_text (&self->world->rules.values, name),
                    earlier);
}

static NornValue
roll_field (NornDirector *director, uint32_t relation, const NornValue *fields, uint32_t field)
{
  const NornPinDirector *self = (NornPinDirector *) director;
  const NornRules *rules = &self->world->rules;
  g_autofree char *fact =
      norn_capture_fact (self->world, relation, fields, rules->relations.all.at[relation].width);
  guint earlier = 0;

  for (guint32 i = 0; i < field; i++)
    earlier += norn_is_dice (&rules->values, fields[i]);
  return read_roll (self->world, self->step, fact, earlier);
}

void
norn_pin_director_init (NornPinDirector *self, NornWorld *world, const NornPinStep *step)
{
  *self = (NornPinDirector){
    { on_begin, wants_cast, wants_outcome, wants_card, roll, roll_field },
    world,
    step,
    .event = NORN_NONE,
    .claims = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .is_claimed = g_byte_array_new_take (g_malloc0 (step->autos.count), step->autos.count),
  };
  norn_world_direct (world, &self->hooks);
}

void
norn_pin_director_clear (NornPinDirector *self)
{
  norn_world_direct (self->world, NULL);
  g_array_unref (self->claims);
  g_byte_array_unref (self->is_claimed);
}

/* The first of `pinned` that `taken` lacks, or NULL. `out_instead` may be set to NULL. */
static const NornPinPair *
find_lost_pair (const NornPinPairs *pinned, const NornPinPairs *taken,
                const NornPinPair **out_instead)
{
  for (const NornPinPair *pair = pinned->at; pair != NULL && pair < pinned->at + pinned->count;
       pair++)
    {
      guint earlier = 0;

      while (find_pair (pinned, pair->name.text, earlier) != pair)
        earlier++;
      *out_instead = find_pair (taken, pair->name.text, earlier);
      if (*out_instead == NULL || !g_str_equal ((*out_instead)->value.text, pair->value.text))
        return pair;
    }
  return NULL;
}

/* A lost roll may have closed the outcome, and a lost outcome takes its cast and rolls along. */
static char *
compare_own (const NornPinStep *pinned, const NornPinStep *taken, NornSpan *out_span)
{
  const NornPinPair *other_cast = NULL, *other_roll = NULL;
  const NornPinPair *cast = find_lost_pair (&pinned->cast, &taken->cast, &other_cast);
  const NornPinPair *rolled = find_lost_pair (&pinned->rolls, &taken->rolls, &other_roll);
  const char *what = pinned->what.text, *outcome = pinned->outcome.text;

  if (pinned->kind == NORN_PIN_PLAY
      && g_strcmp0 (pinned->storyline.text, taken->storyline.text) != 0)
    return g_strdup_printf (_ ("“%s” cannot be played in that storyline"), what);
  if (outcome != NULL && g_strcmp0 (outcome, taken->outcome.text) != 0
      && (cast == NULL || other_cast == NULL) && (rolled == NULL || other_roll == NULL))
    {
      *out_span = pinned->outcome.span;
      return g_strdup_printf (_ ("“%s” cannot have the outcome “%s”"), what, outcome);
    }
  if (cast != NULL && (other_cast != NULL || rolled == NULL))
    {
      *out_span = cast->value.span;
      return other_cast != NULL
                 ? g_strdup_printf (_ ("“%s” cannot be cast with %s = %s"), what, cast->name.text,
                                    cast->value.text)
                 : g_strdup_printf (_ ("“%s” no longer casts “%s”"), what, cast->name.text);
    }
  if (rolled != NULL)
    {
      *out_span = rolled->value.span;
      return other_roll != NULL
                 ? g_strdup_printf (_ ("the dice for “%s” cannot give %s"), rolled->name.text,
                                    rolled->value.text)
                 : g_strdup_printf (_ ("“%s” no longer rolls “%s”"), what, rolled->name.text);
    }
  if (pinned->kind == NORN_PIN_STATEMENT && pinned->label.text != NULL
      && g_strcmp0 (pinned->label.text, taken->label.text) != 0)
    return g_strdup_printf (_ ("the card “%s” is not in the deck"), pinned->label.text);
  return NULL;
}

char *
norn_pin_step_compare (const NornPinStep *pinned, const NornPinStep *taken, NornSpan *out_span)
{
  g_autofree guint8 *is_claimed = g_malloc0 (pinned->autos.count);
  guint first_unclaimed = 0;
  char *loss;

  *out_span = pinned->span;
  loss = compare_own (pinned, taken, out_span);
  for (guint i = 0; loss == NULL && i < taken->autos.count; i++)
    {
      guint32 number = claim (&pinned->autos, is_claimed, &first_unclaimed, &taken->autos.at[i]);

      if (number != NORN_NONE)
        loss = compare_own (&pinned->autos.at[number], &taken->autos.at[i], out_span);
    }
  for (guint i = 0; loss == NULL && i < pinned->autos.count; i++)
    if (!is_claimed[i])
      {
        *out_span = pinned->autos.at[i].span;
        loss = g_strdup_printf (_ ("the auto event “%s” no longer follows as it did"),
                                pinned->autos.at[i].what.text);
      }
  return loss;
}
