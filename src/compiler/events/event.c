#include "compiler/events/event.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "compiler/events/phrase.h"
#include "compiler/events/scope.h"
#include "compiler/events/triggers.h"
#include "compiler/events/watches.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "compiler/story/story.h"

#define END_KEY "<END>"
#define MAX_WEIGHT 1e100

/* An outcome has the keys before PRECONDITIONS. */
typedef enum
{
  NAME,
  WEIGHT,
  WHEN,
  EFFECTS,
  DO,
  TEXT,
  PRECONDITIONS,
  INFLUENCES,
  UNIQUE,
  ROLL,
  MODIFIERS,
  OUTCOMES,
  TRIGGER,
  PARAMS,
  N_KEYS
} Key;
#define OUTCOME_KEYS "name", "weight", "when", "effects", "do", "text"
static const char *const outcome_keys[] = { OUTCOME_KEYS, NULL };
static const char *const event_keys[] = { OUTCOME_KEYS, "preconditions", "influences",
                                          "unique",     "roll",          "modifiers",
                                          "outcomes",   "trigger",       "params",
                                          NULL };

double
norn_read_weight (NornBuild *build, const NornJson *value, double otherwise)
{
  if (!norn_json_expect (build, value, NORN_JSON_NUMBER, "-1.5"))
    return otherwise;
  if (fabs (value->number) > MAX_WEIGHT)
    norn_error (&build->diagnostics, value->span,
                _ ("A weight of 1000 already outweighs all else."),
                _ ("This number is beyond ±1e100"));
  return value->number;
}

/* preconditions = {tag: tests, ...} */
static void
read_preconditions (NornEventReader *self, const NornJson *preconditions)
{
  if (norn_json_expect (self->build, preconditions, NORN_JSON_OBJECT, "{\"season\": \"spring\"}"))
    for (const NornJson *key = NULL; (key = norn_json_next_key (preconditions, key)) != NULL;)
      norn_read_tests (self->build, norn_read_tag (self->build, key), key + 1);
}

/* "<end>", "END" or "<END> ", but not "end", which is a fair name for a tag. */
static gboolean
resembles_end (const char *key)
{
  g_autofree char *word = g_strstrip (g_strdelimit (g_strdup (key), "<>", ' '));

  return g_ascii_strcasecmp (word, "END") == 0
         && (strchr (key, '<') != NULL || g_str_equal (word, "END"));
}

/* effects = {tag: effects | "<END>": anything, ...} */
static void
read_effects (NornEventReader *self, const NornJson *effects, NornEventOutcome *result)
{
  if (norn_json_expect (self->build, effects, NORN_JSON_OBJECT, "{\"season\": \"summer\"}"))
    for (const NornJson *key = NULL; (key = norn_json_next_key (effects, key)) != NULL;)
      {
        gboolean ends = g_str_equal (key->string, END_KEY);

        result->ends |= ends;
        if (ends && key[1].kind == NORN_JSON_BOOLEAN && !key[1].boolean)
          norn_warning (&self->build->diagnostics, key[1].span,
                        _ ("Remove the key to let the history go on."),
                        _ ("“<END>” ends the history whatever its value is"));
        if (!ends && resembles_end (key->string))
          norn_warning (&self->build->diagnostics, key->span,
                        _ ("To end the history, write exactly <END>."),
                        _ ("“%s” is an ordinary tag"), key->string);
        if (!ends)
          norn_read_effects (self->build, norn_read_tag (self->build, key), key + 1, &self->cast);
      }
}

static void
read_influences_of_tag (NornEventReader *self, NornTerm tag, const NornJson *weights)
{
  const NornProgram *program = self->build->program;

  for (const NornJson *key = NULL; (key = norn_json_next_key (weights, key)) != NULL;)
    {
      NornInfluence influence = { .tests.start = program->tests.count,
                                  .weight = norn_read_weight (self->build, key + 1, 0),
                                  .span = key->span };

      norn_read_tests (self->build, tag, key);
      influence.tests.end = program->tests.count;
      influence.span.end = key[1].span.end;
      norn_build_add (self->build, influences, influence);
    }
}

/* influences = {tag: {tests: number, ...}, ...} */
static void
read_influences (NornEventReader *self, const NornJson *influences)
{
  if (norn_json_expect (self->build, influences, NORN_JSON_OBJECT,
                        "{\"season\": {\"winter\": -1}}"))
    for (const NornJson *key = NULL; (key = norn_json_next_key (influences, key)) != NULL;)
      if (norn_json_expect (self->build, key + 1, NORN_JSON_OBJECT, "{\"winter\": -1}"))
        read_influences_of_tag (self, norn_read_tag (self->build, key), key + 1);
}

static void
report_repeated_name (NornEventReader *self, const NornEvent *event, const NornEvent *earlier,
                      const char *name)
{
  const char *repair = _ ("Give one of them another name.");

  if (earlier->name_span.file == event->name_span.file)
    norn_error (&self->build->diagnostics, event->name_span, repair,
                _ ("There is already an event named “%s”, on line %u"), name,
                earlier->name_span.line);
  else
    norn_error (&self->build->diagnostics, event->name_span, repair,
                _ ("There is already an event named “%s”, in %s on line %u"), name,
                norn_source_name (norn_build_source (self->build, earlier->name_span.file)),
                earlier->name_span.line);
}

/* Whether the event has a name of its own. */
static gboolean
read_name (NornEventReader *self, const NornJson *object, const NornJson *value, NornEvent *event)
{
  const NornProgram *program = self->build->program;
  g_autofree char *name = NULL;
  guint earlier;

  if (value == NULL && object->is_whole)
    norn_error (&self->build->diagnostics, norn_json_opening (object),
                _ ("Add one, such as \"name\": \"First landing\"."), _ ("This event has no name"));
  if (value == NULL
      || !norn_json_expect (self->build, value, NORN_JSON_STRING, "\"First landing\""))
    return FALSE;
  if (*value->string == '\0')
    norn_error (&self->build->diagnostics, value->span,
                _ ("Write a name between the quotation marks."), _ ("This event’s name is empty"));

  name = norn_name_normalize (value->string, -1);
  event->name = norn_build_symbol (self->build, name);
  event->name_span = value->span;
  earlier = GPOINTER_TO_UINT (
      g_hash_table_lookup (self->events_by_name, GUINT_TO_POINTER (event->name + 1)));
  if (earlier > 0)
    report_repeated_name (self, event, &program->events.at[earlier - 1], name);
  else
    g_hash_table_insert (self->events_by_name, GUINT_TO_POINTER (event->name + 1),
                         GUINT_TO_POINTER (program->events.count + 1));
  return earlier == 0;
}

/* Its variables join the cast. NORN_NONE if there is no `when`, or it is at fault. */
static guint32
read_when (NornEventReader *self, const NornJson *when)
{
  if (when != NULL
      && norn_json_expect (self->build, when, NORN_JSON_STRING, "\"hp(who, n) & n > 0\""))
    return norn_read_casting_clause (self->build, when, &self->cast);
  self->cast.is_broken |= when != NULL;
  return NORN_NONE;
}

static void
cut_cast (NornEventReader *self, guint count, gboolean is_broken)
{
  if (self->cast.names->len > count)
    g_array_set_size (self->cast.names, count);
  self->cast.is_broken = is_broken;
}

/* It starts with the binding. */
static void
begin_cast (NornEventReader *self)
{
  const NornBuild *build = self->build;
  guint length = norn_binding_length (build->program, build->ruleset);

  cut_cast (self, 0, build->ruleset > 0 && length == 0);
  g_array_append_vals (self->cast.names, norn_binding_names (build->program, build->ruleset),
                       length);
}

static NornRange
keep_cast (NornEventReader *self)
{
  guint start = self->build->program->variables.count;

  for (guint i = 0; i < self->cast.names->len; i++)
    norn_build_add (self->build, variables, g_array_index (self->cast.names, NornValue, i));
  return (NornRange){ start, self->build->program->variables.count };
}

static gboolean
has_room_in_cast (NornEventReader *self, guint extra, NornSpan span)
{
  if (self->cast.names->len + extra <= NORN_MAX_CAST)
    return TRUE;
  norn_error (&self->build->diagnostics, span, _ ("Write ? for a field that it does not need."),
              _ ("An event can have at most 63 variables and rolls"));
  cut_cast (self, 0, TRUE);
  return FALSE;
}

static void
name_roll (NornEventReader *self, const NornJson *key)
{
  g_autofree char *text = norn_name_normalize (key->string, -1);
  NornValue name = norn_name (norn_build_symbol (self->build, text));

  if (!norn_is_variable_name (text))
    {
      norn_error (&self->build->diagnostics, key->span,
                  _ ("Write one word that begins in lower case, such as “hurt”."),
                  _ ("“%s” cannot name a roll, since Entish would not read it as a variable"),
                  text);
      self->cast.is_broken = TRUE;
    }
  if (!self->cast.is_broken && norn_find_in_cast (&self->cast, name) != NORN_NONE)
    norn_error (&self->build->diagnostics, key->span, _ ("Give the roll another name."),
                _ ("The variable “%s” already has a value"), text);
  if (has_room_in_cast (self, 1, key->span))
    g_array_append_val (self->cast.names, name);
}

/* roll = {variable: expression, ...} */
static void
read_rolls (NornEventReader *self, const NornJson *rolls)
{
  if (!norn_json_expect (self->build, rolls, NORN_JSON_OBJECT, "{\"hurt\": \"1d6 + 1\"}"))
    {
      self->cast.is_broken |= rolls != NULL;
      return;
    }
  for (const NornJson *key = NULL; (key = norn_json_next_key (rolls, key)) != NULL;)
    {
      if (norn_json_expect (self->build, key + 1, NORN_JSON_STRING, "\"1d6 + 1\""))
        {
          g_auto (NornJsonText) text = norn_json_text (self->build, key + 1);
          guint32 phrase =
              norn_read_expression (self->build, &text, (NornRange){ 0, text.length }, &self->cast);

          norn_build_add (self->build, rolls, phrase);
        }
      name_roll (self, key);
    }
}

/* modifier = {"when": clause, "weight": number} */
static void
read_modifier (NornEventReader *self, const NornJson *object)
{
  static const char *const keys[] = { "when", "weight", NULL };
  const char *example = "{\"when\": \"at_war(?)\", \"weight\": 1}";
  NornInfluence influence = { .tests.start = self->build->program->tests.count,
                              .span = object->span };
  const NornJson *values[2] = { 0 };
  g_autofree char *repair = NULL;

  if (!norn_json_expect (self->build, object, NORN_JSON_OBJECT, example))
    return;
  norn_json_sort_members (self->build, object, keys, values);
  if (object->is_whole && (values[0] == NULL || values[1] == NULL))
    {
      repair = g_strdup_printf (_ ("Write it like this: %s"), example);
      norn_error (&self->build->diagnostics, norn_json_opening (object), repair,
                  _ ("This modifier has no “%s”"), keys[values[0] != NULL]);
    }
  begin_cast (self);
  norn_add_clause_test (self->build, read_when (self, values[0]),
                        norn_binding_length (self->build->program, self->build->ruleset),
                        NORN_NONE);
  influence.tests.end = self->build->program->tests.count;
  influence.weight = norn_read_weight (self->build, values[1], 0);
  norn_build_add (self->build, influences, influence);
}

/* Of the cast, these see only the binding. */
static NornRange
read_odds (NornEventReader *self, const NornJson *const *values, NornEventTrigger trigger)
{
  const NornJson *modifiers = values[MODIFIERS];
  guint start = self->build->program->influences.count;

  norn_warn_of_idle_odds (self->build, trigger, values[WEIGHT]);
  norn_warn_of_idle_odds (self->build, trigger, values[INFLUENCES]);
  norn_warn_of_idle_odds (self->build, trigger, modifiers);
  read_influences (self, values[INFLUENCES]);
  if (norn_json_expect (self->build, modifiers, NORN_JSON_ARRAY,
                        "[{\"when\": \"at_war(?)\", \"weight\": 1}]"))
    for (const NornJson *modifier = norn_json_first (modifiers); modifier != NULL;
         modifier = norn_json_next (modifiers, modifier))
      read_modifier (self, modifier);
  return (NornRange){ start, self->build->program->influences.count };
}

/* What an event and an outcome both have, once the cast is known. */
static NornEventOutcome
read_result (NornEventReader *self, const NornJson *const *values)
{
  const NornProgram *program = self->build->program;
  NornEventOutcome result = { { program->effects.count },
                              { program->doings.count },
                              keep_cast (self),
                              .weight = norn_read_weight (self->build, values[WEIGHT], 0) };

  read_effects (self, values[EFFECTS], &result);
  for (const NornJson *change = NULL;
       (change = norn_json_next_string (self->build, values[DO], change, "\"+hp(who, 10)\""))
       != NULL;)
    norn_read_change (self->build, change, &self->cast);
  result.effects.end = program->effects.count;
  result.doings.end = program->doings.count;
  return result;
}

/* One without a name is known by its number. `names` has those of the event's earlier outcomes. */
static void
name_outcome (NornEventReader *self, const NornJson *value, NornEventOutcome *outcome,
              GHashTable *names)
{
  gboolean is_named = norn_json_expect (self->build, value, NORN_JSON_STRING, "\"Victory\"");
  g_autofree char *name = is_named && *value->string != '\0'
                              ? norn_name_normalize (value->string, -1)
                              : g_strdup_printf ("%u", g_hash_table_size (names) + 1);

  outcome->name = norn_build_symbol (self->build, name);
  if (is_named)
    outcome->name_span = value->span;
  if (!g_hash_table_add (names, GUINT_TO_POINTER (outcome->name)))
    norn_error (&self->build->diagnostics, outcome->name_span, _ ("Give one of them another name."),
                _ ("This event already has an outcome named “%s”"), name);
}

static void
read_outcome (NornEventReader *self, const NornJson *object, GHashTable *names)
{
  const NornJson *values[N_KEYS] = { 0 };
  guint cast = self->cast.names->len;
  gboolean is_broken = self->cast.is_broken;
  NornEventOutcome outcome;
  guint32 when;

  if (!norn_json_expect (self->build, object, NORN_JSON_OBJECT, "{\"name\": \"Victory\"}"))
    return;
  norn_json_sort_members (self->build, object, outcome_keys, values);
  when = read_when (self, values[WHEN]);
  if (when != NORN_NONE && !has_room_in_cast (self, 0, values[WHEN]->span))
    return;
  outcome = read_result (self, values);
  outcome.when = when;
  outcome.span = object->span;
  outcome.name_span = norn_json_opening (object);
  name_outcome (self, values[NAME], &outcome, names);
  norn_build_add (self->build, outcomes, outcome);
  norn_read_text (self->build, values[TEXT], self->build->program->events.count,
                  self->build->program->outcomes.count - 1);
  cut_cast (self, cast, is_broken);
}

/* outcomes = [outcome, ...] */
static NornRange
read_outcomes (NornEventReader *self, const NornJson *outcomes)
{
  guint start = self->build->program->outcomes.count;

  if (norn_json_expect (self->build, outcomes, NORN_JSON_ARRAY, "[{\"name\": \"Victory\"}]"))
    {
      g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);

      for (const NornJson *outcome = norn_json_first (outcomes); outcome != NULL;
           outcome = norn_json_next (outcomes, outcome))
        read_outcome (self, outcome, names);
    }
  return (NornRange){ start, self->build->program->outcomes.count };
}

/* Its `params` and `when`, which make the cast but for the rolls. */
static void
read_cast (NornEventReader *self, const NornJson *const *values, NornEvent *event)
{
  guint binding = self->cast.names->len;
  NornParams params;
  guint32 when;

  self->cast.is_broken |=
      !norn_read_params (self->build, values[PARAMS], values[TRIGGER], values[ROLL], &params);
  event->open_params = norn_cast_open_params (self->build, &params, values[WHEN], &self->cast);
  event->clause = event->open_when = NORN_NONE;
  when = read_when (self, values[WHEN]);
  event->params = norn_place_params (self->build, &params, &self->cast);
  if (when == NORN_NONE || !has_room_in_cast (self, 0, values[WHEN]->span))
    return;
  if (event->open_params > 0)
    event->open_when = when;
  else
    event->clause = norn_add_clause_test (self->build, when, self->cast.names->len, NORN_NONE);
  if (self->cast.names->len == binding)
    event->clause = NORN_NONE;
}

static void
read_conditions (NornEventReader *self, const NornJson *const *values, NornEvent *event)
{
  const NornProgram *program = self->build->program;

  event->preconditions.start = program->tests.count;
  read_preconditions (self, values[PRECONDITIONS]);
  for (guint32 i = event->preconditions.start;
       event->trigger == NORN_TRIGGER_AUTO && i < program->tests.count; i++)
    norn_edit_tag_use (self->build, program->tests.at[i].tag)->is_cued = TRUE;
  begin_cast (self);
  read_cast (self, values, event);
  event->preconditions.end = program->tests.count;
}

void
norn_read_event (NornEventReader *reader, const NornJson *object, NornEvent event)
{
  NornBuild *build = reader->build;
  const NornJson *values[N_KEYS] = { 0 };
  NornEventOutcome result;

  if (!norn_json_expect (build, object, NORN_JSON_OBJECT,
                         "{\"name\": \"Thaw\", \"effects\": {\"season\": \"spring\"}}"))
    return;
  norn_json_sort_members (build, object, event_keys, values);
  event.trigger = norn_read_trigger (build, values[TRIGGER]);
  event.span = object->span;
  read_conditions (reader, values, &event);
  event.rolls.start = build->program->rolls.count;
  read_rolls (reader, values[ROLL]);
  event.rolls.end = build->program->rolls.count;
  result = read_result (reader, values);
  event.effects = result.effects;
  event.doings = result.doings;
  event.variables = result.variables;
  event.ends = result.ends;
  event.weight = result.weight;
  norn_read_text (build, values[TEXT], build->program->events.count, NORN_NONE);
  event.outcomes = read_outcomes (reader, values[OUTCOMES]);

  event.influences = read_odds (reader, values, event.trigger);
  if (values[WEIGHT] != NULL)
    event.weight_span = values[WEIGHT]->span;
  if (norn_json_expect (build, values[UNIQUE], NORN_JSON_BOOLEAN, "true"))
    event.repeats = values[UNIQUE]->boolean ? NORN_REPEATS_NEVER : NORN_REPEATS_ALWAYS;
  if (read_name (reader, object, values[NAME], &event))
    norn_build_add (build, events, event);
}
