/* Every file of format 1 must stay readable: tests/histories/format-1 keeps one. */
#include <glib/gi18n-lib.h>

#include "compiler/histories/pin.h"
#include "compiler/json-members.h"
#include "compiler/names.h"
#include "compiler/quests/lookup.h"

#define STEP_EXAMPLE "{\"event\": \"Storm\"}"
#define EXPECTATION_EXAMPLE "{\"holds\": \"gold(5)\"}"

typedef struct
{
  NornBuild build;
  const NornSource *source;
} Reader;

/* The first keys of a step are in the order of NornPinKind, and the edits in that of theirs. */
enum
{
  STORYLINE = NORN_PIN_START,
  WITH,
  CAST,
  ROLLS,
  OUTCOME,
  CARD,
  THEN,
  FIRST_EFFECT,
  N_STEP_KEYS = FIRST_EFFECT + NORN_EFFECT_CLEAR + 1
};

static const char *const step_keys[] = { "event", "play", "move",   "tick",  "tag",     "do",
                                         "in",    "with", "cast",   "rolls", "outcome", "card",
                                         "then",  "add",  "remove", "set",   "clear",   NULL };

static void read_steps (Reader *self, const NornJson *list, NornPinSteps *steps, gboolean of_autos);

static NornPinText
read_text (Reader *self, const NornJson *value)
{
  if (value == NULL || !norn_json_expect (&self->build, value, NORN_JSON_STRING, "\"Storm\""))
    return (NornPinText){ NULL };
  return (NornPinText){ norn_name_normalize (value->string, -1), value->span };
}

/* A number is taken as it is written, since a double would round it. */
static NornPinText
read_value (Reader *self, const NornJson *value)
{
  if (value == NULL || value->kind != NORN_JSON_NUMBER)
    return read_text (self, value);
  return (NornPinText){ g_strndup (norn_source_text (self->source) + value->span.start,
                                   value->span.end - value->span.start),
                        value->span };
}

/* One value, or a list of them. */
static void
read_values (Reader *self, const NornJson *key, const NornJson *list, NornPinPairs *pairs)
{
  if (list->kind != NORN_JSON_ARRAY)
    norn_pin_add_pair (pairs, read_text (self, key), read_value (self, list));
  else
    for (const NornJson *item = norn_json_first (list); item != NULL;
         item = norn_json_next (list, item))
      norn_pin_add_pair (pairs, read_text (self, key), read_value (self, item));
}

static void
read_pairs (Reader *self, const NornJson *object, NornPinPairs *pairs)
{
  if (norn_json_expect (&self->build, object, NORN_JSON_OBJECT, "{\"hurt\": 4}"))
    for (const NornJson *key = NULL; (key = norn_json_next_key (object, key)) != NULL;)
      read_values (self, key, key + 1, pairs);
}

/* The only one of `count` keys that an object has. Else it reports that, and gives `count`. */
static guint
choose_key (Reader *self, const NornJson *object, const char *const *keys, const NornJson **values,
            guint count)
{
  g_autoptr (GString) list = NULL;
  guint chosen = count, found = 0;

  for (guint i = 0; i < count; i++)
    if (values[i] != NULL)
      {
        chosen = i;
        found++;
      }
  if (found == 1)
    return chosen;
  list = g_string_new (NULL);
  for (guint i = 0; i < count; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", keys[i]);
  if (object->is_whole)
    norn_error (&self->build.diagnostics, norn_json_opening (object),
                _ ("Mend it, or pin the history again."),
                _ ("This needs exactly one of these keys: %s"), list->str);
  return count;
}

static void
read_edit (Reader *self, const NornJson *object, const NornJson **values, NornPinStep *step)
{
  guint effect = choose_key (self, object, step_keys + FIRST_EFFECT, values + FIRST_EFFECT,
                             N_STEP_KEYS - FIRST_EFFECT);

  step->effect = MIN (effect, NORN_EFFECT_CLEAR);
  if (step->effect != NORN_EFFECT_CLEAR)
    step->label = read_value (self, values[FIRST_EFFECT + effect]);
}

static void
read_step (Reader *self, const NornJson *object, NornPinSteps *steps, gboolean is_auto)
{
  const NornJson *values[N_STEP_KEYS] = { NULL };
  guint kinds = is_auto ? 1 : NORN_PIN_START, kind;
  NornPinStep *step;

  norn_json_sort_members (&self->build, object, step_keys, values);
  if ((kind = choose_key (self, object, step_keys, values, kinds)) == kinds)
    return;
  step = norn_pin_add_step (steps, kind);
  step->span = object->span;
  if (kind != NORN_PIN_TICK)
    step->what = read_text (self, values[kind]);
  step->storyline = read_value (self, values[STORYLINE]);
  step->outcome = read_value (self, values[OUTCOME]);
  if (kind == NORN_PIN_EDIT)
    read_edit (self, object, values, step);
  else
    step->label = read_value (self, values[CARD]);
  if (values[WITH] != NULL)
    read_values (self, NULL, values[WITH], &step->arguments);
  read_pairs (self, values[CAST], &step->cast);
  read_pairs (self, values[ROLLS], &step->rolls);
  if (is_auto && values[THEN] != NULL)
    norn_error (&self->build.diagnostics, norn_json_opening (values[THEN]),
                _ ("List all the auto events of a step under its own “then”."),
                _ ("An auto event cannot have a “then”"));
  else
    read_steps (self, values[THEN], &step->autos, TRUE);
}

static void
read_steps (Reader *self, const NornJson *list, NornPinSteps *steps, gboolean of_autos)
{
  if (norn_json_expect (&self->build, list, NORN_JSON_ARRAY, "[" STEP_EXAMPLE "]"))
    for (const NornJson *item = norn_json_first (list); item != NULL;
         item = norn_json_next (list, item))
      if (norn_json_expect (&self->build, item, NORN_JSON_OBJECT, STEP_EXAMPLE))
        read_step (self, item, steps, of_autos);
}

static NornQuestStatus
read_status (Reader *self, const NornJson *object, const NornJson *value)
{
  for (NornQuestStatus status = NORN_QUEST_INACTIVE; status <= NORN_QUEST_UNKNOWN; status++)
    if (value != NULL && value->kind == NORN_JSON_STRING
        && g_str_equal (value->string, norn_quest_status_key (status)))
      return status;
  norn_error (&self->build.diagnostics, value != NULL ? value->span : norn_json_opening (object),
              _ ("It is one of inactive, reachable, done, unreachable and unknown."),
              _ ("This quest needs a “status”"));
  return NORN_QUEST_INACTIVE;
}

static void
read_expectation (Reader *self, const NornJson *object, GArray *expectations)
{
  enum
  {
    STATUS = NORN_EXPECT_ENDING + 1,
    ENDING_OUTCOME,
    N_KEYS
  };
  static const char *const keys[] = { "holds", "quest", "ending", "status", "outcome", NULL };
  const NornJson *values[N_KEYS] = { NULL };
  NornExpectation expectation = { .span = object->span };
  guint kind;

  norn_json_sort_members (&self->build, object, keys, values);
  if ((kind = choose_key (self, object, keys, values, STATUS)) == STATUS)
    return;
  expectation.kind = kind;
  if (kind != NORN_EXPECT_ENDING || values[kind]->kind != NORN_JSON_NULL)
    expectation.what = read_text (self, values[kind]);
  expectation.outcome = read_value (self, values[ENDING_OUTCOME]);
  if (kind == NORN_EXPECT_QUEST)
    expectation.status = read_status (self, object, values[STATUS]);
  g_array_append_val (expectations, expectation);
}

static gboolean
read_whole (Reader *self, const NornJson *value, guint64 *out_number)
{
  g_autofree char *text =
      value != NULL && value->kind == NORN_JSON_NUMBER ? read_value (self, value).text : NULL;

  return text != NULL && g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT64, out_number, NULL);
}

/* It comes first, since nothing else of a newer format can be judged. */
static gboolean
check_format (Reader *self, const NornJson *root)
{
  const NornJson *value = NULL;
  guint64 format = 0;

  for (const NornJson *key = NULL; (key = norn_json_next_key (root, key)) != NULL;)
    if (g_str_equal (key->string, "format"))
      value = key + 1;
  if (!read_whole (self, value, &format) || format == 0)
    norn_error (&self->build.diagnostics, value != NULL ? value->span : norn_json_opening (root),
                _ ("Begin it with \"format\": 1."), _ ("A pinned history needs a format"));
  else if (format > NORN_PIN_FORMAT)
    norn_error (&self->build.diagnostics, value->span, _ ("Update Norn to check it."),
                _ ("This history was pinned by a newer Norn: this one reads format %d"),
                NORN_PIN_FORMAT);
  return self->build.diagnostics.errors == 0;
}

static void
read_root (Reader *self, const NornJson *root, NornPin *pin)
{
  enum
  {
    NAME,
    SEED,
    STEPS,
    FORMAT,
    NO_REPEAT,
    INIT,
    START,
    EXPECT,
    N_KEYS
  };
  static const char *const keys[] = { "name", "seed",  "steps",  "format", "no_repeat",
                                      "init", "start", "expect", NULL };
  const NornJson *values[N_KEYS] = { NULL };

  norn_json_sort_members (&self->build, root, keys, values);
  for (guint i = NAME; i <= STEPS; i++)
    if (values[i] == NULL)
      norn_error (&self->build.diagnostics, norn_json_opening (root),
                  _ ("Mend it, or pin the history again."),
                  _ ("A pinned history needs the key “%s”"), keys[i]);
  pin->name = read_text (self, values[NAME]).text;
  if (values[SEED] != NULL && !read_whole (self, values[SEED], &pin->seed))
    norn_error (&self->build.diagnostics, values[SEED]->span,
                _ ("Mend it, or pin the history again."), _ ("A seed is a whole number from 0"));
  pin->no_repeat = norn_json_expect (&self->build, values[NO_REPEAT], NORN_JSON_BOOLEAN, "true")
                   && values[NO_REPEAT]->boolean;
  pin->init = read_text (self, values[INIT]);
  pin->start.span = norn_json_opening (values[START] != NULL ? values[START] : root);
  read_steps (self, values[START], &pin->start.autos, TRUE);
  read_steps (self, values[STEPS], &pin->steps, FALSE);
  if (norn_json_expect (&self->build, values[EXPECT], NORN_JSON_ARRAY, "[" EXPECTATION_EXAMPLE "]"))
    for (const NornJson *item = norn_json_first (values[EXPECT]); item != NULL;
         item = norn_json_next (values[EXPECT], item))
      if (norn_json_expect (&self->build, item, NORN_JSON_OBJECT, EXPECTATION_EXAMPLE))
        read_expectation (self, item, pin->expectations);
}

NornPin *
norn_pin_read (const NornSource *source, guint file, NornDiagnostics *diagnostics)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (NornJsonDocument) document = NULL;
  g_autoptr (NornPin) pin = norn_pin_new ();
  Reader self = { { .keys = keys }, source };
  NornDiagnostics *own = &self.build.diagnostics;
  gboolean is_sound;

  norn_diagnostics_init (own);
  if (!norn_report_source_fault (own, source, file))
    document = norn_json_read (source, file, own);
  if (own->errors == 0
      && norn_json_expect (&self.build, norn_json_root (document), NORN_JSON_OBJECT,
                           "{\"format\": 1, \"steps\": [ … ]}")
      && check_format (&self, norn_json_root (document)))
    read_root (&self, norn_json_root (document), pin);
  is_sound = own->errors == 0;
  norn_diagnostics_move (diagnostics, own);
  norn_diagnostics_clear (own);
  return is_sound ? g_steal_pointer (&pin) : NULL;
}
