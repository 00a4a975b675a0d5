#include "analysis/forecast/chooser.h"

#include <math.h>

#include "compiler/build.h"
#include "runtime/rules/outcomes.h"

typedef struct
{
  NornStream key;
  guint32 taken, next; /* the latter is NORN_NONE after the last way */
  double probability;
} Choice;

static Choice *
choice_at (const NornChooser *self, guint index)
{
  return &g_array_index (self->choices, Choice, index);
}

static Choice *
reach (NornChooser *self, NornStream key)
{
  for (guint i = 0; i < self->reached; i++)
    if (choice_at (self, i)->key == key)
      return choice_at (self, i);
  if (self->reached == self->choices->len)
    g_array_set_size (self->choices, self->reached + 1);
  choice_at (self, self->reached)->key = key;
  return choice_at (self, self->reached++);
}

static guint32
find_open (const double *weights, guint32 count, guint32 way)
{
  while (way < count && weights != NULL && weights[way] <= NORN_CLOSED_WAY)
    way++;
  return way < count ? way : NORN_NONE;
}

static double
find_share (const double *weights, guint32 count, guint32 way)
{
  double total = 0;

  for (guint32 i = 0; i < count; i++)
    total += exp (weights[i] - weights[way]);
  return 1 / total;
}

static uint32_t
pick (void *data, NornStream key, uint32_t count, const double *weights)
{
  Choice *choice;

  if (count == 1)
    return 0;
  choice = reach (data, key);
  choice->taken = find_open (weights, count, choice->taken);
  choice->next = find_open (weights, count, choice->taken + 1);
  choice->probability = weights != NULL ? find_share (weights, count, choice->taken) : 1.0 / count;
  return choice->taken;
}

/* Empty if they cannot be listed. */
static const GArray *
find_outcomes (NornChooser *self, NornValue dice)
{
  NornValues *values = &self->world->rules.values;
  GArray *outcomes = g_hash_table_lookup (self->dice, GUINT_TO_POINTER (dice));
  NornResults results;

  if (outcomes != NULL)
    return outcomes;
  results = norn_count_outcomes (&(NornCounter){ values }, dice);
  norn_need_memory (!values->lacks_memory);
  outcomes = g_array_new (FALSE, FALSE, sizeof (NornResult));
  if (values->fault == NORN_FAULT_NONE)
    g_array_append_vals (outcomes, results.at, results.count);
  values->fault = NORN_FAULT_NONE;
  norn_array_free (values->allocator, &results);
  g_hash_table_insert (self->dice, GUINT_TO_POINTER (dice), outcomes);
  return outcomes;
}

static NornValue
roll (void *data, NornStream key, NornValue dice)
{
  NornChooser *self = data;
  const GArray *outcomes = find_outcomes (self, dice);
  Choice *choice = reach (self, key);
  NornResult result = { norn_whole (0) };

  self->is_beaten |= outcomes->len == 0;
  if (outcomes->len > 0)
    result = g_array_index (outcomes, NornResult, choice->taken);
  choice->next = find_open (NULL, outcomes->len, choice->taken + 1);
  choice->probability = result.chance.roughly;
  return norn_values_add_number (&self->world->rules.values, result.value);
}

void
norn_chooser_init (NornChooser *self, NornWorld *world)
{
  *self = (NornChooser){ world, g_array_new (FALSE, TRUE, sizeof (Choice)),
                         .dice = g_hash_table_new_full (NULL, NULL, NULL,
                                                        (GDestroyNotify) g_array_unref) };
  world->steering.pick = pick;
  world->steering.roll = roll;
  world->steering.data = self;
}

void
norn_chooser_clear (NornChooser *self)
{
  self->world->steering.pick = NULL;
  self->world->steering.roll = NULL;
  g_array_unref (self->choices);
  g_hash_table_unref (self->dice);
}

void
norn_chooser_follow (NornChooser *self, const guint32 *answers, guint count)
{
  g_array_set_size (self->choices, count);
  for (guint i = 0; i < count; i++)
    choice_at (self, i)->taken = answers[i];
  self->reached = 0;
}

double
norn_chooser_probability (const NornChooser *self)
{
  double probability = 1;

  for (guint i = 0; i < self->reached; i++)
    probability *= choice_at (self, i)->probability;
  return probability;
}

void
norn_chooser_list_answers (const NornChooser *self, GArray *answers)
{
  for (guint i = 0; i < self->reached; i++)
    g_array_append_val (answers, choice_at (self, i)->taken);
}

gboolean
norn_chooser_advance (NornChooser *self)
{
  guint count = self->reached;

  while (count > 0 && choice_at (self, count - 1)->next == NORN_NONE)
    count--;
  g_array_set_size (self->choices, count);
  if (count > 0)
    choice_at (self, count - 1)->taken = choice_at (self, count - 1)->next;
  self->reached = 0;
  return count > 0;
}
