#include "compiler/histories/pin.h"

#include <glib/gi18n-lib.h>

#include "compiler/quests/lookup.h"

/* The room doubles whenever the count is a power of two. */
static gpointer
make_room (gpointer items, guint count, gsize size)
{
  return (count & (count - 1)) == 0 ? g_realloc_n (items, MAX (2 * (gsize) count, 1), size) : items;
}

NornPinStep *
norn_pin_add_step (NornPinSteps *steps, NornPinKind kind)
{
  steps->at = make_room (steps->at, steps->count, sizeof *steps->at);
  steps->at[steps->count] = (NornPinStep){ kind };
  return &steps->at[steps->count++];
}

void
norn_pin_add_pair (NornPinPairs *pairs, NornPinText name, NornPinText value)
{
  pairs->at = make_room (pairs->at, pairs->count, sizeof *pairs->at);
  pairs->at[pairs->count++] = (NornPinPair){ name, value };
}

static void
clear_pairs (NornPinPairs *pairs)
{
  for (guint i = 0; i < pairs->count; i++)
    {
      g_free (pairs->at[i].name.text);
      g_free (pairs->at[i].value.text);
    }
  g_free (pairs->at);
}

static void
clear_steps (NornPinSteps *steps)
{
  for (guint i = 0; i < steps->count; i++)
    norn_pin_step_clear (&steps->at[i]);
  g_free (steps->at);
}

void
norn_pin_step_clear (NornPinStep *step)
{
  g_free (step->what.text);
  g_free (step->storyline.text);
  g_free (step->outcome.text);
  g_free (step->label.text);
  clear_pairs (&step->arguments);
  clear_pairs (&step->cast);
  clear_pairs (&step->rolls);
  clear_steps (&step->autos);
}

static void
clear_expectation (gpointer data)
{
  g_free (((NornExpectation *) data)->what.text);
  g_free (((NornExpectation *) data)->outcome.text);
}

GArray *
norn_expectations_new (void)
{
  GArray *expectations = g_array_new (FALSE, FALSE, sizeof (NornExpectation));

  g_array_set_clear_func (expectations, clear_expectation);
  return expectations;
}

static gboolean
expectations_equal (const NornExpectation *one, const NornExpectation *other)
{
  return one->kind == other->kind && one->status == other->status
         && g_strcmp0 (one->what.text, other->what.text) == 0
         && g_strcmp0 (one->outcome.text, other->outcome.text) == 0;
}

guint
norn_expectations_add (GArray *expectations, const NornExpectation *expectation)
{
  NornExpectation copy = *expectation;

  for (guint i = 0; i < expectations->len; i++)
    if (expectations_equal (&g_array_index (expectations, NornExpectation, i), expectation))
      return i;
  copy.what.text = g_strdup (copy.what.text);
  copy.outcome.text = g_strdup (copy.outcome.text);
  g_array_append_val (expectations, copy);
  return expectations->len - 1;
}

char *
norn_expectation_describe (const NornExpectation *expectation)
{
  const char *what = expectation->what.text;

  if (expectation->kind == NORN_EXPECT_CLAUSE)
    return g_strdup (what);
  if (expectation->kind == NORN_EXPECT_QUEST)
    /* Translators: a quest and its status. */
    return g_strdup_printf (_ ("Quest %s: %s"), what, norn_quest_status_text (expectation->status));
  if (what == NULL)
    return g_strdup (_ ("The history has not ended"));
  if (expectation->outcome.text != NULL)
    return g_strdup_printf (_ ("It ends with %s (%s)"), what, expectation->outcome.text);
  return g_strdup_printf (_ ("It ends with %s"), what);
}

const char *
norn_pin_effect_key (NornEffectKind effect)
{
  static const char *const keys[] = {
    [NORN_EFFECT_ADD] = "add",
    [NORN_EFFECT_REMOVE] = "remove",
    [NORN_EFFECT_REPLACE] = "set",
    [NORN_EFFECT_CLEAR] = "clear",
  };

  return keys[effect];
}

NornPin *
norn_pin_new (void)
{
  NornPin *pin = g_new0 (NornPin, 1);

  pin->start.kind = NORN_PIN_START;
  pin->expectations = norn_expectations_new ();
  return pin;
}

void
norn_pin_free (NornPin *pin)
{
  g_free (pin->name);
  g_free (pin->init.text);
  norn_pin_step_clear (&pin->start);
  clear_steps (&pin->steps);
  g_array_unref (pin->expectations);
  g_free (pin);
}
