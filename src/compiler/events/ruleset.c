/* Reads the JSON trees of rulesets into the program. It goes on past every mistake, so what it
 * leaves is only fit to run if it reported no error. */
#include "compiler/events/ruleset.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/event.h"
#include "compiler/events/phrase.h"
#include "compiler/events/variables.h"
#include "compiler/project.h"
#include "compiler/story/story.h"

/* Those before EACH tell a ruleset from other JSON. */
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

  if (build->is_taken[file] || norn_has_rules (norn_source_path (source))
      || norn_report_source_fault (&build->diagnostics, source, file))
    return;
  ruleset->document = norn_json_read (source, file, &build->diagnostics);
  root = norn_json_root (ruleset->document);
  if (!norn_json_expect (build, root, NORN_JSON_OBJECT, "{\"events\": [ … ]}"))
    return;
  norn_json_sort_members (build, root, ruleset_keys, values);
  if (root->is_whole && values[EVENTS] == NULL && values[STARTING_STATE] == NULL
      && values[VARIABLES] == NULL && values[GRAMMAR] == NULL)
    norn_error (&build->diagnostics, norn_json_opening (root),
                _ ("List them under the key \"events\": [ … ]."), _ ("This ruleset has no events"));
  norn_refuse_key (build, NORN_SEVERITY_ERROR, values[EACH]);
  norn_refuse_key (build, NORN_SEVERITY_ERROR, values[CLOCK]);
  norn_refuse_key (build, NORN_SEVERITY_WARNING, values[NAMES]);
  norn_read_variables (build, values[VARIABLES]);
}

static void
read_ruleset (NornEventReader *reader, const NornJson *const *values)
{
  NornBuild *build = reader->build;
  const NornJson *events = values[EVENTS];
  NornEvent defaults = { .stability = norn_read_weight (build, values[STABILITY], 1) };

  if (norn_json_expect (build, values[REPEATING_EVENTS], NORN_JSON_BOOLEAN, "false")
      && !values[REPEATING_EVENTS]->boolean)
    defaults.repeats = NORN_REPEATS_NEVER;
  read_starting_state (build, values[STARTING_STATE]);
  norn_read_grammar (build, values[GRAMMAR]);
  if (norn_json_expect (build, events, NORN_JSON_ARRAY, "[{\"name\": \"Thaw\"}]"))
    for (const NornJson *event = norn_json_first (events); event != NULL;
         event = norn_json_next (events, event))
      norn_read_event (reader, event, defaults);
}

gboolean
norn_ruleset_recognize (const NornSource *source)
{
  const char *text = norn_source_text (source);
  g_auto (NornDiagnostics) diagnostics = { 0 };

  if (norn_source_fault (source, NULL) != NULL || norn_json_has_key (source, telling_keys))
    return TRUE;
  if (strstr (text, ruleset_keys[EVENTS]) == NULL
      && strstr (text, ruleset_keys[STARTING_STATE]) == NULL)
    return FALSE;
  norn_diagnostics_init (&diagnostics);
  norn_json_document_free (norn_json_read (source, 0, &diagnostics));
  return diagnostics.errors > 0;
}

void
norn_ruleset_read_all (NornBuild *build)
{
  guint count = build->sources->len;
  g_autoptr (GHashTable) events_by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) cast = g_array_new (FALSE, FALSE, sizeof (NornValue));
  g_autofree Ruleset *rulesets = g_new0 (Ruleset, count + 1);
  NornEventReader reader = { build, events_by_name, { cast } };

  for (guint file = 0; file < count; file++)
    open_ruleset (build, file, &rulesets[file]);
  for (guint file = 0; file < count; file++)
    read_ruleset (&reader, rulesets[file].values);
  for (guint file = 0; file < count; file++)
    g_clear_pointer (&rulesets[file].document, norn_json_document_free);
}
