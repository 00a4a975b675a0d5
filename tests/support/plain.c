#include "support/plain.h"

#include <math.h>
#include <string.h>

static guint
below (GRand *rand, guint limit)
{
  return g_rand_int_range (rand, 0, (gint32) limit);
}

/* Phrases on different tags, since a key may not be repeated. */
static GArray *
make_phrases (GRand *rand, const PlainRuleset *ruleset, guint most, const char *signs,
              double weight_scale)
{
  GArray *phrases = g_array_new (FALSE, FALSE, sizeof (PlainPhrase));
  guint first = below (rand, ruleset->tags), count = below (rand, MIN (most, ruleset->tags) + 1);

  for (guint i = 0; i < count; i++)
    {
      PlainPhrase phrase = { first + i < ruleset->tags ? first + i : first + i - ruleset->tags,
                             below (rand, 4) > 0 ? 1 : 2 + below (rand, 2) };

      phrase.weight = g_rand_int_range (rand, -6, 7) * weight_scale / 4;
      for (guint j = 0; j < phrase.count; j++)
        phrase.parts[j] = (PlainPart){ signs[below (rand, strlen (signs))],
                                       (char) ('a' + below (rand, ruleset->labels)) };
      g_array_append_val (phrases, phrase);
    }
  return phrases;
}

/* "" clears a tag only when it stands alone. */
static void
isolate_clears (GArray *effects)
{
  for (guint i = 0; i < effects->len; i++)
    {
      PlainPhrase *phrase = &g_array_index (effects, PlainPhrase, i);

      for (guint j = 0; j < phrase->count; j++)
        if (phrase->parts[j].sign == '0')
          *phrase = (PlainPhrase){ phrase->tag, 1, { { '0' } } };
    }
}

PlainRuleset *
plain_ruleset_new (GRand *rand, guint events, guint tags, double weight_scale)
{
  static const double stabilities[] = { 1, 1, 1, 0, 0.5, 2, -1 };
  PlainRuleset *self = g_new0 (PlainRuleset, 1);

  *self = (PlainRuleset){ tags, 2 + below (rand, 3), events, g_new0 (PlainEvent, events) };
  self->stability = stabilities[below (rand, G_N_ELEMENTS (stabilities))];
  self->repeating = below (rand, 5) > 0;
  self->start = g_new0 (char *, tags + 1);
  for (guint tag = 0; tag < tags; tag++)
    {
      self->start[tag] = g_strnfill (below (rand, 3), 'a');
      for (char *label = self->start[tag]; *label != '\0'; label++)
        *label = (char) ('a' + below (rand, self->labels));
    }
  for (guint i = 0; i < events; i++)
    {
      PlainEvent *event = &self->events[i];

      event->preconditions = make_phrases (rand, self, 2, "   !!*0", 0);
      event->effects = make_phrases (rand, self, 3, "   ++--0", 0);
      event->influences = make_phrases (rand, self, 4, "   !!*0", weight_scale);
      event->weight = g_rand_int_range (rand, -8, 9) * weight_scale / 4;
      event->unique = below (rand, 4) == 0 ? (int) below (rand, 2) : -1;
      event->ends = below (rand, 10 * events) == 0;
      isolate_clears (event->effects);
    }
  return self;
}

void
plain_ruleset_free (PlainRuleset *ruleset)
{
  for (guint i = 0; i < ruleset->count; i++)
    {
      g_array_unref (ruleset->events[i].preconditions);
      g_array_unref (ruleset->events[i].effects);
      g_array_unref (ruleset->events[i].influences);
    }
  g_strfreev (ruleset->start);
  g_free (ruleset->events);
  g_free (ruleset);
}

typedef enum
{
  TESTS,
  EFFECTS,
  INFLUENCES
} PhraseKind;

static void
write_phrases (GString *json, const GArray *phrases, PhraseKind kind)
{
  for (guint i = 0; i < phrases->len; i++)
    {
      const PlainPhrase *phrase = &g_array_index (phrases, PlainPhrase, i);

      g_string_append_printf (json, "\"t%u\": %s\"", phrase->tag, kind == INFLUENCES ? "{" : "");
      for (guint j = 0; j < phrase->count; j++)
        {
          PlainPart part = phrase->parts[j];

          g_string_append (json, j > 0 ? ";" : "");
          if (part.sign == '0')
            g_string_append (json, kind == EFFECTS ? "" : "!");
          else
            g_string_append_printf (json, "%c%c", part.sign, part.sign == '*' ? ' ' : part.label);
        }
      if (kind == INFLUENCES)
        g_string_append_printf (json, "\": %g}, ", phrase->weight);
      else
        g_string_append (json, "\", ");
    }
}

char *
plain_ruleset_to_json (const PlainRuleset *ruleset)
{
  GString *json = g_string_new (NULL);

  g_string_printf (json, "{\"stability\": %g, \"repeating_events\": %s,\n \"starting_state\": {",
                   ruleset->stability, ruleset->repeating ? "true" : "false");
  for (guint tag = 0; tag < ruleset->tags; tag++)
    {
      g_string_append_printf (json, "\"t%u\": [", tag);
      for (const char *label = ruleset->start[tag]; *label != '\0'; label++)
        g_string_append_printf (json, "\"%c\", ", *label);
      g_string_append (json, "], ");
    }
  g_string_append (json, "},\n \"events\": [\n");
  for (guint i = 0; i < ruleset->count; i++)
    {
      const PlainEvent *event = &ruleset->events[i];

      g_string_append_printf (json, "  {\"name\": \"e%u\", \"weight\": %g, ", i, event->weight);
      if (event->unique >= 0)
        g_string_append_printf (json, "\"unique\": %s, ", event->unique ? "true" : "false");
      g_string_append (json, "\"preconditions\": {");
      write_phrases (json, event->preconditions, TESTS);
      g_string_append_printf (json, "}, \"effects\": {%s", event->ends ? "\"<END>\": \"\", " : "");
      write_phrases (json, event->effects, EFFECTS);
      g_string_append (json, "}, \"influences\": {");
      write_phrases (json, event->influences, INFLUENCES);
      g_string_append (json, "}},\n");
    }
  return g_string_free (g_string_append (json, "]}\n"), FALSE);
}

PlainWorld *
plain_world_new (const PlainRuleset *ruleset, gboolean no_repeat)
{
  PlainWorld *self = g_new0 (PlainWorld, 1);

  *self = (PlainWorld){ ruleset,
                        g_new0 (GString *, ruleset->tags),
                        g_new0 (GArray *, ruleset->tags),
                        g_new0 (gboolean, ruleset->count),
                        FALSE,
                        no_repeat };
  for (guint tag = 0; tag < ruleset->tags; tag++)
    {
      self->lists[tag] = g_string_new (ruleset->start[tag]);
      self->steps[tag] =
          g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), self->lists[tag]->len);
    }
  return self;
}

PlainWorld *
plain_world_copy (const PlainWorld *world)
{
  PlainWorld *copy = plain_world_new (world->ruleset, world->no_repeat);

  for (guint tag = 0; tag < world->ruleset->tags; tag++)
    {
      g_string_assign (copy->lists[tag], world->lists[tag]->str);
      g_array_append_vals (g_array_set_size (copy->steps[tag], 0), world->steps[tag]->data,
                           world->steps[tag]->len);
    }
  memcpy (copy->occurred, world->occurred, world->ruleset->count * sizeof *world->occurred);
  copy->ended = world->ended;
  copy->step = world->step;
  return copy;
}

void
plain_world_free (PlainWorld *world)
{
  for (guint tag = 0; tag < world->ruleset->tags; tag++)
    {
      g_string_free (world->lists[tag], TRUE);
      g_array_unref (world->steps[tag]);
    }
  g_free (world->lists);
  g_free (world->steps);
  g_free (world->occurred);
  g_free (world);
}

static gboolean
holds (const PlainWorld *world, const PlainPhrase *phrase)
{
  const GString *list = world->lists[phrase->tag];

  for (guint i = 0; i < phrase->count; i++)
    {
      char sign = phrase->parts[i].sign;
      gboolean has = strchr (list->str, phrase->parts[i].label) != NULL, any = list->len > 0;

      if ((sign == ' ' && !has) || (sign == '!' && (has || !any)) || (sign == '*' && !any)
          || (sign == '0' && any))
        return FALSE;
    }
  return TRUE;
}

gboolean
plain_is_eligible (const PlainWorld *world, guint index)
{
  const PlainEvent *event = &world->ruleset->events[index];
  gboolean once =
      event->unique >= 0 ? event->unique : world->no_repeat || !world->ruleset->repeating;

  for (guint i = 0; i < event->preconditions->len; i++)
    if (!holds (world, &g_array_index (event->preconditions, PlainPhrase, i)))
      return FALSE;
  return !world->ended && !(once && world->occurred[index]);
}

double *
plain_probabilities (const PlainWorld *world)
{
  guint count = world->ruleset->count;
  double *odds = g_new0 (double, count), highest = -INFINITY, total = 0;

  for (guint i = 0; i < count; i++)
    {
      const PlainEvent *event = &world->ruleset->events[i];
      double weight = event->weight;

      for (guint j = 0; j < event->influences->len; j++)
        if (holds (world, &g_array_index (event->influences, PlainPhrase, j)))
          weight += g_array_index (event->influences, PlainPhrase, j).weight;
      odds[i] = plain_is_eligible (world, i) ? world->ruleset->stability * weight : -INFINITY;
      highest = MAX (highest, odds[i]);
    }
  for (guint i = 0; i < count; i++)
    total += odds[i] = isinf (odds[i]) ? 0 : exp (odds[i] - highest);
  for (guint i = 0; i < count && total > 0; i++)
    odds[i] /= total;
  return odds;
}

static void
apply (PlainWorld *world, guint tag, PlainPart effect)
{
  GString *list = world->lists[tag];
  GArray *steps = world->steps[tag];
  const char *first = strchr (list->str, effect.label), *last = strrchr (list->str, effect.label);
  /* A label that replaces a list that already has it keeps its newest step. */
  guint step = effect.sign == ' ' && last != NULL ? g_array_index (steps, guint, last - list->str)
                                                  : world->step;

  if (effect.sign == '-' && first != NULL)
    {
      g_array_remove_index (steps, first - list->str);
      g_string_erase (list, first - list->str, 1);
    }
  if (effect.sign == ' ' || effect.sign == '0')
    {
      g_string_truncate (list, 0);
      g_array_set_size (steps, 0);
    }
  if (effect.sign == ' ' || effect.sign == '+')
    {
      g_string_append_c (list, effect.label);
      g_array_append_val (steps, step);
    }
}

void
plain_occur (PlainWorld *world, guint index)
{
  const PlainEvent *event = &world->ruleset->events[index];

  world->step++;
  for (guint i = 0; i < event->effects->len; i++)
    {
      const PlainPhrase *phrase = &g_array_index (event->effects, PlainPhrase, i);

      for (guint j = 0; j < phrase->count; j++)
        apply (world, phrase->tag, phrase->parts[j]);
    }
  world->occurred[index] = TRUE;
  world->ended = event->ends;
}

void
plain_edit (PlainWorld *world, guint tag, PlainPart effect)
{
  world->step++;
  apply (world, tag, effect);
}

static gint
compare_as_text (gconstpointer a, gconstpointer b, gpointer unused)
{
  char left[16], right[16];

  g_snprintf (left, sizeof left, "%u", *(const guint *) a);
  g_snprintf (right, sizeof right, "%u", *(const guint *) b);
  return strcmp (left, right);
}

char *
plain_state (const PlainWorld *world, gboolean steps)
{
  g_autofree guint *order = g_new (guint, world->ruleset->tags);
  GString *text = g_string_new (NULL);

  for (guint tag = 0; tag < world->ruleset->tags; tag++)
    order[tag] = tag;
  g_qsort_with_data (order, (gint) world->ruleset->tags, sizeof *order, compare_as_text, NULL);
  for (guint i = 0; i < world->ruleset->tags; i++)
    for (guint tag = order[i], j = 0; j < world->lists[tag]->len; j++)
      {
        if (j == 0)
          g_string_append_printf (text, "%st%u=", text->len > 0 ? "; " : "", tag);
        g_string_append_printf (text, "%s%c", j > 0 ? "," : "", world->lists[tag]->str[j]);
        if (steps)
          g_string_append_printf (text, "@%u", g_array_index (world->steps[tag], guint, j));
      }
  return g_string_free (text, FALSE);
}
