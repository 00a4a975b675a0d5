/* Reads the JSON tree of a ruleset into the program. It goes on past every mistake, so what it
 * leaves is only fit to run if it reported no error. */
#include "compiler/events/ruleset.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "compiler/events/phrase.h"
#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/project.h"

#define END_KEY "<END>"
#define MAX_WEIGHT 1e100

typedef enum
{
  EVENTS,
  STARTING_STATE,
  STABILITY,
  REPEATING_EVENTS,
  N_RULESET_KEYS
} RulesetKey;
static const char *const ruleset_keys[] = { "events", "starting_state", "stability",
                                            "repeating_events", NULL };

typedef enum
{
  NAME,
  PRECONDITIONS,
  EFFECTS,
  WEIGHT,
  INFLUENCES,
  UNIQUE,
  N_EVENT_KEYS
} EventKey;
static const char *const event_keys[] = { "name",       "preconditions", "effects", "weight",
                                          "influences", "unique",        NULL };

typedef struct
{
  NornBuild *build;
  NornDiagnostics *diagnostics;
  GPtrArray *sources;
  GHashTable *events_by_name; /* symbol to event, each plus one */
  GHashTable *keys;           /* scratch for one object: normalized key to its NornJson */
} Reader;

static const char *
describe (NornJsonKind kind)
{
  switch (kind)
    {
    case NORN_JSON_OBJECT:
      return _ ("an object in { }");
    case NORN_JSON_ARRAY:
      return _ ("a list in [ ]");
    case NORN_JSON_STRING:
      return _ ("text in quotation marks");
    case NORN_JSON_NUMBER:
      return _ ("a number");
    case NORN_JSON_BOOLEAN:
      return _ ("true or false");
    default:
      return "null";
    }
}

static void
report_repeated_keys (Reader *self, const NornJson *object)
{
  if (object->size <= 3)
    return;
  for (const NornJson *key = norn_json_first (object); key != NULL;
       key = norn_json_next (object, key))
    if (key->kind == NORN_JSON_STRING)
      {
        char *name = norn_name_normalize (key->string, -1);
        const NornJson *earlier = g_hash_table_lookup (self->keys, name);

        if (earlier != NULL)
          norn_error (
              self->diagnostics, key->span,
              _ ("Keep one of them. Conditions or effects on one tag can be joined with a semicolon."),
              _ ("The key “%s” is already used on line %u"), name, earlier->span.line);
        g_hash_table_insert (self->keys, name, (gpointer) (earlier != NULL ? earlier : key));
      }
  g_hash_table_remove_all (self->keys);
}

/* Whether a value is there and of the right kind. `example` shows one that is. */
static gboolean
expect (Reader *self, const NornJson *value, NornJsonKind kind, const char *example)
{
  g_autofree char *repair = NULL;

  if (value == NULL || value->kind == NORN_JSON_BROKEN)
    return FALSE;
  if (value->kind == kind)
    {
      if (kind == NORN_JSON_OBJECT)
        report_repeated_keys (self, value);
      return TRUE;
    }
  repair = g_strdup_printf (_ ("Write it like this: %s"), example);
  /* Translators: each %s is a phrase such as “a number” or “a list in [ ]”. */
  norn_error (self->diagnostics, value->span, repair, _ ("Expected %s, but this is %s"),
              describe (kind), describe (value->kind));
  return FALSE;
}

/* The first key of an object that is whole, or the next after `key`. */
static const NornJson *
next_key (const NornJson *object, const NornJson *key)
{
  do
    key = key == NULL ? norn_json_first (object) : norn_json_next (object, key);
  while (key != NULL && key->kind != NORN_JSON_STRING);
  return key;
}

static void
report_unknown_key (Reader *self, const NornJson *key, const char *const *known)
{
  g_autofree char *list = g_strjoinv (", ", (char **) known);
  g_autofree char *fallback = g_strdup_printf (_ ("The keys that belong here are %s."), list);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, key->string, NULL);
  for (; *known != NULL; known++)
    norn_nearest_offer (&nearest, *known);
  repair = norn_nearest_repair (&nearest, fallback);
  norn_warning (self->diagnostics, key->span, repair,
                _ ("The key “%s” is unknown, so it is ignored"), key->string);
}

/* Puts the value of each known key at that key's index. */
static void
sort_members (Reader *self, const NornJson *object, const char *const *known,
              const NornJson **values)
{
  for (const NornJson *key = NULL; (key = next_key (object, key)) != NULL;)
    {
      guint index = 0;

      while (known[index] != NULL && !g_str_equal (known[index], key->string))
        index++;
      if (known[index] != NULL)
        values[index] = key + 1;
      else if (self->diagnostics->warnings < NORN_MAX_DIAGNOSTICS)
        report_unknown_key (self, key, known);
    }
}

static double
read_number (Reader *self, const NornJson *value, double otherwise)
{
  if (value == NULL || !expect (self, value, NORN_JSON_NUMBER, "-1.5"))
    return otherwise;
  if (fabs (value->number) > MAX_WEIGHT)
    norn_error (self->diagnostics, value->span, _ ("A weight of 1000 already outweighs all else."),
                _ ("This number is beyond ±1e100"));
  return value->number;
}

/* starting_state = {tag: label | [label, ...], ...} */
static void
read_starting_state (Reader *self, const NornJson *state)
{
  if (!expect (self, state, NORN_JSON_OBJECT, "{\"season\": [\"spring\"]}"))
    return;
  for (const NornJson *key = NULL; (key = next_key (state, key)) != NULL;)
    {
      NornTerm tag = norn_read_tag (self->build, key);
      const NornJson *labels = key + 1;

      if (labels->kind == NORN_JSON_STRING)
        {
          if (*labels->string != '\0')
            norn_read_starting_label (self->build, tag, labels);
        }
      else if (expect (self, labels, NORN_JSON_ARRAY, "[\"spring\"]"))
        for (const NornJson *label = norn_json_first (labels); label != NULL;
             label = norn_json_next (labels, label))
          if (expect (self, label, NORN_JSON_STRING, "\"spring\""))
            norn_read_starting_label (self->build, tag, label);
    }
}

/* preconditions = {tag: tests, ...} */
static NornRange
read_preconditions (Reader *self, const NornJson *preconditions)
{
  guint start = self->build->program->tests.count;

  if (expect (self, preconditions, NORN_JSON_OBJECT, "{\"season\": \"spring\"}"))
    for (const NornJson *key = NULL; (key = next_key (preconditions, key)) != NULL;)
      if (expect (self, key + 1, NORN_JSON_STRING, "\"town; !ruins\""))
        norn_read_tests (self->build, norn_read_tag (self->build, key), key + 1);
  return (NornRange){ start, self->build->program->tests.count };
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
read_effects (Reader *self, const NornJson *effects, NornEvent *event)
{
  event->effects.start = self->build->program->effects.count;
  if (expect (self, effects, NORN_JSON_OBJECT, "{\"season\": \"summer\"}"))
    for (const NornJson *key = NULL; (key = next_key (effects, key)) != NULL;)
      {
        gboolean ends = g_str_equal (key->string, END_KEY);

        event->ends |= ends;
        if (ends && key[1].kind == NORN_JSON_BOOLEAN && !key[1].boolean)
          norn_warning (self->diagnostics, key[1].span,
                        _ ("Remove the key to let the history go on."),
                        _ ("“<END>” ends the history whatever its value is"));
        if (!ends && resembles_end (key->string))
          norn_warning (self->diagnostics, key->span,
                        _ ("To end the history, write exactly <END>."),
                        _ ("“%s” is an ordinary tag"), key->string);
        if (!ends && expect (self, key + 1, NORN_JSON_STRING, "\"-village; +town\""))
          norn_read_effects (self->build, norn_read_tag (self->build, key), key + 1);
      }
  event->effects.end = self->build->program->effects.count;
}

static void
read_influences_of_tag (Reader *self, NornTerm tag, const NornJson *weights)
{
  const NornProgram *program = self->build->program;

  for (const NornJson *key = NULL; (key = next_key (weights, key)) != NULL;)
    {
      NornInfluence influence = { .tests.start = program->tests.count,
                                  .weight = read_number (self, key + 1, 0),
                                  .span = key->span };

      norn_read_tests (self->build, tag, key);
      influence.tests.end = program->tests.count;
      influence.span.end = key[1].span.end;
      norn_build_add (self->build, influences, influence);
    }
}

/* influences = {tag: {tests: number, ...}, ...} */
static NornRange
read_influences (Reader *self, const NornJson *influences)
{
  guint start = self->build->program->influences.count;

  if (expect (self, influences, NORN_JSON_OBJECT, "{\"season\": {\"winter\": -1}}"))
    for (const NornJson *key = NULL; (key = next_key (influences, key)) != NULL;)
      if (expect (self, key + 1, NORN_JSON_OBJECT, "{\"winter\": -1}"))
        read_influences_of_tag (self, norn_read_tag (self->build, key), key + 1);
  return (NornRange){ start, self->build->program->influences.count };
}

static void
report_repeated_name (Reader *self, const NornEvent *event, const NornEvent *earlier,
                      const char *name)
{
  const char *repair = _ ("Give one of them another name.");

  if (earlier->name_span.file == event->name_span.file)
    norn_error (self->diagnostics, event->name_span, repair,
                _ ("There is already an event named “%s”, on line %u"), name,
                earlier->name_span.line);
  else
    norn_error (self->diagnostics, event->name_span, repair,
                _ ("There is already an event named “%s”, in %s on line %u"), name,
                norn_source_name (g_ptr_array_index (self->sources, earlier->name_span.file)),
                earlier->name_span.line);
}

/* Whether the event has a name of its own. */
static gboolean
read_name (Reader *self, const NornJson *object, const NornJson *value, NornEvent *event)
{
  const NornProgram *program = self->build->program;
  g_autofree char *name = NULL;
  guint earlier;

  if (value == NULL && object->is_whole)
    norn_error (self->diagnostics,
                (NornSpan){ object->span.file, object->span.line, object->span.start,
                            object->span.start + 1 },
                _ ("Add one, such as \"name\": \"First landing\"."), _ ("This event has no name"));
  if (value == NULL || !expect (self, value, NORN_JSON_STRING, "\"First landing\""))
    return FALSE;
  if (*value->string == '\0')
    norn_error (self->diagnostics, value->span, _ ("Write a name between the quotation marks."),
                _ ("This event’s name is empty"));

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

/* `event` comes with what its file says for all events. */
static void
read_event (Reader *self, const NornJson *object, NornEvent event)
{
  const NornJson *values[N_EVENT_KEYS] = { 0 };

  if (!expect (self, object, NORN_JSON_OBJECT,
               "{\"name\": \"Thaw\", \"effects\": {\"season\": \"spring\"}}"))
    return;
  sort_members (self, object, event_keys, values);

  event.span = object->span;
  event.preconditions = read_preconditions (self, values[PRECONDITIONS]);
  read_effects (self, values[EFFECTS], &event);
  event.influences = read_influences (self, values[INFLUENCES]);
  event.weight = read_number (self, values[WEIGHT], 0);
  if (values[WEIGHT] != NULL)
    event.weight_span = values[WEIGHT]->span;
  if (expect (self, values[UNIQUE], NORN_JSON_BOOLEAN, "true"))
    event.repeats = values[UNIQUE]->boolean ? NORN_REPEATS_NEVER : NORN_REPEATS_ALWAYS;
  if (read_name (self, object, values[NAME], &event))
    norn_build_add (self->build, events, event);
}

static void
read_ruleset (Reader *self, const NornJson *root)
{
  const NornJson *values[N_RULESET_KEYS] = { 0 };
  const NornJson *events;
  NornEvent defaults = { 0 };

  if (!expect (self, root, NORN_JSON_OBJECT, "{\"events\": [ … ]}"))
    return;
  sort_members (self, root, ruleset_keys, values);
  if (root->is_whole && values[EVENTS] == NULL && values[STARTING_STATE] == NULL)
    norn_error (
        self->diagnostics,
        (NornSpan){ root->span.file, root->span.line, root->span.start, root->span.start + 1 },
        _ ("List them under the key \"events\": [ … ]."), _ ("This ruleset has no events"));

  defaults.stability = read_number (self, values[STABILITY], 1);
  if (expect (self, values[REPEATING_EVENTS], NORN_JSON_BOOLEAN, "false")
      && !values[REPEATING_EVENTS]->boolean)
    defaults.repeats = NORN_REPEATS_NEVER;
  read_starting_state (self, values[STARTING_STATE]);

  events = values[EVENTS];
  if (expect (self, events, NORN_JSON_ARRAY, "[{\"name\": \"Thaw\"}]"))
    for (const NornJson *event = norn_json_first (events); event != NULL;
         event = norn_json_next (events, event))
      read_event (self, event, defaults);
}

static void
read_source (Reader *self, guint file)
{
  const NornSource *source = g_ptr_array_index (self->sources, file);
  g_autoptr (NornJsonDocument) document = NULL;

  if (self->build->is_taken[file] || norn_has_rules (norn_source_path (source))
      || norn_report_source_fault (self->diagnostics, source, file))
    return;
  document = norn_json_read (source, file, self->diagnostics);
  read_ruleset (self, norn_json_root (document));
}

gboolean
norn_ruleset_recognize (const NornSource *source)
{
  const char *text = norn_source_text (source);
  g_auto (NornDiagnostics) diagnostics = { 0 };

  if (norn_source_fault (source, NULL) != NULL || norn_json_has_key (source, ruleset_keys))
    return TRUE;
  if (strstr (text, ruleset_keys[EVENTS]) == NULL
      && strstr (text, ruleset_keys[STARTING_STATE]) == NULL)
    return FALSE;
  norn_diagnostics_init (&diagnostics);
  norn_json_document_free (norn_json_read (source, 0, &diagnostics));
  return diagnostics.errors > 0;
}

void
norn_ruleset_read_all (NornBuild *build, GPtrArray *sources)
{
  g_autoptr (GHashTable) events_by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Reader self = { build, &build->diagnostics, sources, events_by_name, keys };

  for (guint file = 0; file < sources->len; file++)
    read_source (&self, file);
}
