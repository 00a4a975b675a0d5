/* Reads lang/CODE.json into a tongue of the grammar. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/story/story.h"
#include "compiler/story/writing.h"

typedef enum
{
  TEXT,
  GRAMMAR,
  NAMES,
  LANGUAGE,
  MODEL_MADE,
  N_KEYS
} Key;
static const char *const keys[] = { "text", "grammar", "names", "language", "model_made", NULL };

/* An event, or one of its outcomes. */
typedef struct
{
  char *key;
  guint32 event, outcome;
} Subject;

typedef struct
{
  NornBuild *build;
  GPtrArray *subjects; /* in source order */
  GHashTable *by_key;
} Reader;

char *
norn_story_name_text (const NornBuild *build, guint32 event, guint32 outcome)
{
  const NornEvent *at = &build->program->events.at[event];
  const char *name = norn_build_text (build, at->name);
  NornSymbol own;

  if (outcome == NORN_NONE)
    return g_strdup (name);
  own = build->program->outcomes.at[outcome].name;
  return own != NORN_NONE ? g_strconcat (name, "/", norn_build_text (build, own), NULL)
                          : g_strdup_printf ("%s/%u", name, outcome - at->outcomes.start + 1);
}

static void
free_subject (gpointer subject)
{
  g_free (((Subject *) subject)->key);
  g_free (subject);
}

static void
add_subject (Reader *self, guint32 event, guint32 outcome)
{
  Subject *subject = g_new (Subject, 1);

  *subject = (Subject){ norn_story_name_text (self->build, event, outcome), event, outcome };
  g_ptr_array_add (self->subjects, subject);
  if (outcome == NORN_NONE || !g_hash_table_contains (self->by_key, subject->key))
    g_hash_table_replace (self->by_key, subject->key, subject);
}

static void
list_subjects (Reader *self)
{
  const NornProgram *program = self->build->program;

  for (guint32 event = 0; event < program->events.count; event++)
    if (program->events.at[event].name != NORN_NONE)
      {
        add_subject (self, event, NORN_NONE);
        for (NornRange left = program->events.at[event].outcomes; left.start < left.end;
             left.start++)
          add_subject (self, event, left.start);
      }
}

static void
report_stale (Reader *self, const NornJson *key, const char *name)
{
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  const char *slash = strrchr (name, '/');
  g_autofree char *event = slash != NULL ? g_strndup (name, slash - name) : g_strdup (name);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, &diagnostics->suggestion_budget);
  for (guint i = 0; i < self->subjects->len; i++)
    if (!norn_nearest_offer (&nearest, ((Subject *) g_ptr_array_index (self->subjects, i))->key))
      break;
  repair = norn_nearest_repair (&nearest, _ ("Remove it, or give it the new name."));
  if (slash != NULL && g_hash_table_contains (self->by_key, event))
    norn_warning (diagnostics, key->span, repair,
                  _ ("This text is stale: the event “%s” has no outcome “%s”"), event, slash + 1);
  else
    norn_warning (diagnostics, key->span, repair,
                  _ ("This text is stale: there is no event named “%s”"), event);
  norn_story_offer_key (self->build, key->span, nearest.best);
}

/* text = {"Event" | "Event/outcome": alternative | [alternative, ...], ...} */
static void
read_texts (Reader *self, const NornJson *texts, guint32 language, gboolean are_events_whole)
{
  if (!norn_json_expect (self->build, texts, NORN_JSON_OBJECT, "{\"Thaw\": \"The ice broke.\"}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (texts, key)) != NULL;)
    {
      g_autofree char *name = norn_name_normalize (key->string, -1);
      const Subject *subject = g_hash_table_lookup (self->by_key, name);

      if (subject != NULL)
        norn_story_read_happening (self->build, key + 1, language, subject->event,
                                   subject->outcome);
      else if (are_events_whole)
        report_stale (self, key, name);
    }
}

static gboolean
is_english (const char *code)
{
  return g_ascii_strncasecmp (code, "en", 2) == 0 && !g_ascii_isalpha (code[2]);
}

static guint32
add_tongue (NornBuild *build, guint file, const NornJson *root, const NornJson *const *values)
{
  g_autofree char *base = g_path_get_basename (norn_source_name (norn_build_source (build, file)));
  const char *suffix = strrchr (base, '.');
  g_autofree char *code = norn_name_normalize (base, suffix != NULL ? suffix - base : -1);
  NornTongue tongue = { norn_build_symbol (build, code), .is_foreign = !is_english (code),
                        .span = norn_json_opening (root) };

  tongue.name = norn_json_expect (build, values[LANGUAGE], NORN_JSON_STRING, "\"Español\"")
                        && *values[LANGUAGE]->string != '\0'
                    ? norn_build_symbol (build, values[LANGUAGE]->string)
                    : tongue.code;
  tongue.is_model_made = norn_json_expect (build, values[MODEL_MADE], NORN_JSON_BOOLEAN, "true")
                         && values[MODEL_MADE]->boolean;
  norn_story_add (build, translations, tongue);
  return build->program->grammar.translations.count;
}

static void
read_translation (Reader *self, guint file, gboolean are_events_whole)
{
  NornBuild *build = self->build;
  const NornSource *source = norn_build_source (build, file);
  g_autoptr (NornJsonDocument) document = NULL;
  const NornJson *values[N_KEYS] = { 0 }, *root;
  guint32 language;

  if (norn_report_source_fault (&build->diagnostics, source, file))
    return;
  document = norn_json_read (source, file, &build->diagnostics);
  root = norn_json_root (document);
  if (!norn_json_expect (build, root, NORN_JSON_OBJECT, "{\"text\": { … }}"))
    return;
  norn_json_sort_members (build, root, keys, values);
  language = add_tongue (build, file, root, values);
  if (self->subjects->len == 0)
    list_subjects (self);
  read_texts (self, values[TEXT], language, are_events_whole);
  norn_story_read_grammar (build, values[GRAMMAR], language);
  norn_story_read_names (build, values[NAMES], language);
}

gboolean
norn_translation_recognize (const NornSource *source)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  const NornJson *root;
  gboolean has_own_key = FALSE;

  if (norn_source_fault (source, NULL) != NULL)
    return FALSE;
  norn_diagnostics_init (&ignored);
  document = norn_json_read (source, 0, &ignored);
  root = norn_json_root (document);
  if (root == NULL || root->kind != NORN_JSON_OBJECT)
    return FALSE;
  for (const NornJson *key = NULL; (key = norn_json_next_key (root, key)) != NULL;)
    if (g_str_equal (key->string, "events"))
      return FALSE;
    else if (g_strv_contains (keys, key->string) && !g_str_equal (key->string, keys[GRAMMAR]))
      has_own_key = TRUE;
  return has_own_key;
}

void
norn_read_translations (NornBuild *build)
{
  g_autoptr (GPtrArray) subjects = g_ptr_array_new_with_free_func (free_subject);
  g_autoptr (GHashTable) by_key = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean are_events_whole = build->diagnostics.errors == 0;

  for (guint file = 0; file < build->sources->len; file++)
    if (norn_source_is_translation (norn_build_source (build, file)))
      read_translation (&(Reader){ build, subjects, by_key }, file, are_events_whole);
}
