/* Reads the JSON trees of rulesets into the program. It goes on past every mistake, so what it
 * leaves is only fit to run if it reported no error. */
#include "compiler/events/ruleset.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/each.h"
#include "compiler/events/event.h"
#include "compiler/events/phrase.h"
#include "compiler/events/variables.h"
#include "compiler/project.h"
#include "compiler/story/story.h"

/* Those before EACH tell a ruleset from other JSON; the rest are common words. */
typedef enum
{
  EVENTS,
  STARTING_STATE,
  STABILITY,
  REPEATING_EVENTS,
  VARIABLES,
  GRAMMAR,
  EACH,
  CLOCK,
  NAMES,
  N_KEYS
} Key;
#define TELLING_KEYS                                                                               \
  "events", "starting_state", "stability", "repeating_events", "variables", "grammar"
static const char *const telling_keys[] = { TELLING_KEYS, NULL };
static const char *const ruleset_keys[] = { TELLING_KEYS, "each", "clock", "names", NULL };

typedef struct
{
  NornJsonDocument *document;
  const NornJson *values[N_KEYS];
  guint32 number; /* in the program */
} Ruleset;

/* starting_state = {tag: label | [label, ...], ...} */
static void
read_starting_state (NornBuild *build, const NornJson *state)
{
  if (!norn_json_expect (build, state, NORN_JSON_OBJECT, "{\"season\": [\"spring\"]}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (state, key)) != NULL;)
    {
      NornTerm tag = norn_read_tag (build, key);

      if (norn_is_variable (build, tag))
        norn_error (&build->diagnostics, key->span,
                    _ ("Remove this: it starts with the number under “variables”."),
                    _ ("“%s” is a variable, so it has no starting labels"),
                    norn_build_name (build, tag));
      else if (key[1].kind != NORN_JSON_STRING || *key[1].string != '\0')
        for (const NornJson *label = NULL;
             (label = norn_json_next_string (build, key + 1, label, "\"spring\"")) != NULL;)
          norn_read_starting_label (build, tag, label);
    }
}

/* Reads as far as its variables, which any other ruleset may use. */
static void
open_ruleset (NornBuild *build, guint file, Ruleset *ruleset)
{
  const NornSource *source = norn_build_source (build, file);
  const NornJson **values = ruleset->values, *root;

  if (build->is_taken[file] || norn_source_is_translation (source)
      || norn_has_rules (norn_source_path (source)) || norn_is_history (norn_source_path (source))
      || norn_report_source_fault (&build->diagnostics, source, file))
    return;
  ruleset->document = norn_json_read (source, file, &build->diagnostics);
  root = norn_json_root (ruleset->document);
  if (!norn_json_expect (build, root, NORN_JSON_OBJECT, "{\"events\": [ … ]}"))
    return;
  norn_json_sort_members (build, root, ruleset_keys, values);
  if (root->is_whole && values[EVENTS] == NULL && values[STARTING_STATE] == NULL
      && values[VARIABLES] == NULL && values[GRAMMAR] == NULL && values[CLOCK] == NULL
      && values[NAMES] == NULL)
    norn_error (&build->diagnostics, norn_json_opening (root),
                _ ("List them under the key \"events\": [ … ]."), _ ("This ruleset has no events"));
  norn_read_each (build, values[EACH]);
  ruleset->number = build->ruleset;
  norn_read_variables (build, values[VARIABLES]);
}

static void
read_clocks (NornBuild *build, const Ruleset *rulesets)
{
  const NornJson *first = NULL;

  for (guint file = 0; file < build->sources->len; file++)
    {
      build->ruleset = rulesets[file].number;
      norn_read_clock (build, rulesets[file].values[CLOCK], first);
      if (first == NULL && build->program->clock != NORN_NONE)
        first = rulesets[file].values[CLOCK];
    }
}

static void
read_ruleset (NornEventReader *reader, const NornJson *const *values)
{
  NornBuild *build = reader->build;
  const NornJson *events = values[EVENTS];
  NornEvent defaults = { .stability = norn_read_weight (build, values[STABILITY], 1),
                         .ruleset = build->ruleset };
  guint32 start = build->program->events.count;

  if (norn_json_expect (build, values[REPEATING_EVENTS], NORN_JSON_BOOLEAN, "false")
      && !values[REPEATING_EVENTS]->boolean)
    defaults.repeats = NORN_REPEATS_NEVER;
  read_starting_state (build, values[STARTING_STATE]);
  norn_read_grammar (build, values[GRAMMAR]);
  norn_read_names (build, values[NAMES]);
  if (norn_json_expect (build, events, NORN_JSON_ARRAY, "[{\"name\": \"Thaw\"}]"))
    for (const NornJson *event = norn_json_first (events); event != NULL;
         event = norn_json_next (events, event))
      norn_read_event (reader, event, defaults);
  if (build->ruleset > 0)
    build->program->rulesets.at[build->ruleset].events =
        (NornRange){ start, build->program->events.count };
}

static gboolean
is_list_of_rules (const NornJson *names)
{
  for (const NornJson *key = NULL; (key = norn_json_next_key (names, key)) != NULL;)
    if (key[1].kind != NORN_JSON_STRING && key[1].kind != NORN_JSON_ARRAY)
      return FALSE;
  return TRUE;
}

/* Other JSON may have `each`, `clock` or `names`, but hardly those alone and in a ruleset's form.
 */
static gboolean
is_like_a_ruleset (const NornJson *key)
{
  const NornJson *value = key + 1;

  if (g_str_equal (key->string, ruleset_keys[NAMES]))
    return value->kind == NORN_JSON_OBJECT && is_list_of_rules (value);
  if (value->kind != NORN_JSON_STRING)
    return FALSE;
  if (g_str_equal (key->string, ruleset_keys[EACH]))
    return strchr (value->string, '(') != NULL;
  return g_str_equal (key->string, ruleset_keys[CLOCK])
         && g_unichar_isalpha (g_utf8_get_char (value->string));
}

static gboolean
has_only_common_keys (const NornJson *root)
{
  if (root->kind != NORN_JSON_OBJECT)
    return FALSE;
  for (const NornJson *key = NULL; (key = norn_json_next_key (root, key)) != NULL;)
    if (!is_like_a_ruleset (key))
      return FALSE;
  return TRUE;
}

gboolean
norn_ruleset_recognize (const NornSource *source)
{
  const char *text = norn_source_text (source);
  g_auto (NornDiagnostics) diagnostics = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  gboolean may_be_broken, has_common_key;

  if (norn_source_fault (source, NULL) != NULL || norn_json_has_key (source, telling_keys))
    return TRUE;
  may_be_broken = strstr (text, ruleset_keys[EVENTS]) != NULL
                  || strstr (text, ruleset_keys[STARTING_STATE]) != NULL;
  has_common_key = norn_json_has_key (source, ruleset_keys + EACH);
  if (!may_be_broken && !has_common_key)
    return FALSE;
  norn_diagnostics_init (&diagnostics);
  document = norn_json_read (source, 0, &diagnostics);
  return diagnostics.errors > 0
             ? may_be_broken
             : has_common_key && has_only_common_keys (norn_json_root (document));
}

void
norn_ruleset_read_all (NornBuild *build)
{
  guint count = build->sources->len;
  g_autoptr (GHashTable) events_by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) cast = g_array_new (FALSE, FALSE, sizeof (NornValue));
  g_autofree Ruleset *rulesets = g_new0 (Ruleset, count + 1);
  NornEventReader reader = { build, events_by_name, { cast } };

  build->program->rulesets.at->name = norn_build_symbol (build, "main");
  build->program->rulesets.at->clause = NORN_NONE;
  for (guint file = 0; file < count; file++)
    open_ruleset (build, file, &rulesets[file]);
  read_clocks (build, rulesets);
  for (guint file = 0; file < count; file++)
    {
      build->ruleset = rulesets[file].number;
      read_ruleset (&reader, rulesets[file].values);
    }
  build->ruleset = 0;
  for (guint file = 0; file < count; file++)
    g_clear_pointer (&rulesets[file].document, norn_json_document_free);
}
