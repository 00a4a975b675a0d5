#include "compiler/manifest.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/compilation.h"
#include "compiler/glob.h"
#include "compiler/names.h"
#include "compiler/project.h"
#include "compiler/quests/lookup.h"

typedef enum
{
  FORMAT,
  NAME,
  SOURCES,
  INIT,
  SEED,
  RENAMED,
  INTENDED,
  N_KEYS
} Key;
static const char *const keys[] = { "format", "name",    "sources",  "init",
                                    "seed",   "renamed", "intended", NULL };

gboolean
norn_is_manifest (const char *path)
{
  const char *separator = strrchr (path, G_DIR_SEPARATOR);
  const char *name = separator != NULL ? separator + 1 : path;

  /* The extension may be in any case, but “Norn.json” is a fair name for a ruleset. */
  return g_str_has_prefix (name, "norn.") && g_ascii_strcasecmp (name, NORN_MANIFEST_NAME) == 0;
}

static const NornJson *
find_value (const NornJson *root, Key wanted)
{
  for (const NornJson *key = NULL;
       root->kind == NORN_JSON_OBJECT && (key = norn_json_next_key (root, key)) != NULL;)
    if (g_str_equal (key->string, keys[wanted]))
      return key + 1;
  return NULL;
}

static gboolean
is_newer (const NornJson *format)
{
  return format != NULL && format->kind == NORN_JSON_NUMBER
         && format->number >= NORN_PROJECT_FORMAT + 1;
}

GPtrArray *
norn_manifest_list_sources (const NornSource *source)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  const NornJson *list;
  GPtrArray *patterns;

  norn_diagnostics_init (&ignored);
  document = norn_json_read (source, 0, &ignored);
  list = find_value (norn_json_root (document), SOURCES);
  if (is_newer (find_value (norn_json_root (document), FORMAT)))
    return g_ptr_array_new ();
  if (list == NULL || (list->kind != NORN_JSON_ARRAY && list->kind != NORN_JSON_STRING))
    return NULL;
  patterns = g_ptr_array_new_with_free_func (g_free);
  for (const NornJson *value = list; value < list + list->size; value++)
    if (value->kind == NORN_JSON_STRING && *value->string != '\0')
      g_ptr_array_add (patterns, g_strdup (value->string));
  return patterns;
}

static char *
copy_text (const NornBuild *build, NornSpan span)
{
  return g_strndup (norn_source_text (norn_build_source (build, span.file)) + span.start,
                    span.end - span.start);
}

/* Whether this version can read the rest. */
static gboolean
read_format (NornBuild *build, const NornJson *format)
{
  g_autofree char *text = NULL;

  if (!norn_json_expect (build, format, NORN_JSON_NUMBER, "1")
      || format->number == NORN_PROJECT_FORMAT)
    return TRUE;
  text = copy_text (build, format->span);
  if (is_newer (format))
    norn_error (&build->diagnostics, format->span, _ ("Open it with a newer version of Norn."),
                _ ("This project has the format %s, and this version of Norn reads only format %d"),
                text, NORN_PROJECT_FORMAT);
  else
    norn_error (&build->diagnostics, format->span, _ ("Write \"format\": 1."),
                _ ("There is no format %s"), text);
  return !is_newer (format);
}

static void
read_seed (NornBuild *build, const NornJson *seed, NornManifest *manifest)
{
  g_autofree char *text = NULL;
  char *point;

  if (!norn_json_expect (build, seed, NORN_JSON_NUMBER, "7"))
    return;
  text = copy_text (build, seed->span);
  if ((point = strchr (text, '.')) != NULL && point[strspn (point, ".0")] == '\0')
    *point = '\0';
  manifest->has_seed =
      g_ascii_string_to_unsigned (text, 10, 0, NORN_MAX_SEED, &manifest->seed, NULL);
  if (!manifest->has_seed)
    norn_error (&build->diagnostics, seed->span,
                _ ("Write a whole number from 0 to about 9 quintillion, in plain digits."),
                _ ("This cannot be a seed"));
}

/* renamed = {old: new, ...} */
static GHashTable *
read_renamed (NornBuild *build, const NornJson *renamed)
{
  GHashTable *names;

  if (!norn_json_expect (build, renamed, NORN_JSON_OBJECT, "{\"Tempest\": \"Storm\"}"))
    return NULL;
  names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (const NornJson *key = NULL; (key = norn_json_next_key (renamed, key)) != NULL;)
    if (norn_json_expect (build, key + 1, NORN_JSON_STRING, "\"Storm\""))
      g_hash_table_insert (names, norn_name_normalize (key->string, -1),
                           norn_name_normalize (key[1].string, -1));
  return names;
}

/* intended = {quest: [move, ...], ...} */
static void
check_intended (NornBuild *build, const NornJson *intended)
{
  if (!norn_json_expect (build, intended, NORN_JSON_OBJECT, "{\"Rescue\": [\"Burn(bridge)\"]}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (intended, key)) != NULL;)
    for (const NornJson *move = NULL;
         (move = norn_json_next_string (build, key + 1, move, "\"Burn(bridge)\"")) != NULL;)
      continue;
}

/* Languages and pinned histories are read whatever `sources` says. */
static gboolean
is_content (const NornBuild *build, guint file, guint manifest)
{
  const NornSource *source = norn_build_source (build, file);

  return file != manifest && !norn_source_is_translation (source)
         && !norn_is_history (norn_source_path (source));
}

/* `paths` has those of the project's other sources. */
static void
check_pattern (NornBuild *build, const NornJson *pattern, GHashTable *paths)
{
  const NornSource *source = norn_build_source (build, pattern->span.file);
  g_autoptr (NornGlob) glob = norn_glob_new (source, pattern->string);
  g_autofree char *base = g_canonicalize_filename (glob->base, NULL);
  gboolean is_matched = glob->rest[0] == NULL && g_hash_table_contains (paths, base);

  for (guint file = 0; file < build->sources->len && !is_matched; file++)
    is_matched = is_content (build, file, pattern->span.file)
                 && norn_glob_matches (glob, norn_source_path (norn_build_source (build, file)));
  if (*pattern->string == '\0')
    norn_error (&build->diagnostics, pattern->span,
                _ ("Remove it, or write \".\" for the whole folder."),
                _ ("The name of a file is missing here"));
  else if (!is_matched && glob->rest[0] == NULL && !g_file_test (base, G_FILE_TEST_EXISTS))
    norn_error (&build->diagnostics, pattern->span,
                _ ("Its path starts from the folder of this file."),
                _ ("There is no file or folder “%s”"), pattern->string);
  else if (!is_matched)
    norn_warning (&build->diagnostics, pattern->span,
                  _ ("Its path starts from the folder of this file. * stays within a folder, and "
                     "** goes below it."),
                  _ ("“%s” has no rulesets, rules or quests"), pattern->string);
}

static void
check_sources (NornBuild *build, const NornJson *root, const NornJson *list)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint file = 0; file < build->sources->len; file++)
    if (is_content (build, file, root->span.file))
      g_hash_table_add (paths, g_canonicalize_filename (
                                   norn_source_path (norn_build_source (build, file)), NULL));
  for (const NornJson *pattern = NULL;
       (pattern = norn_json_next_string (build, list, pattern, "\"rules/*.ent\"")) != NULL;)
    check_pattern (build, pattern, paths);
  if (g_hash_table_size (paths) == 0
      && (list == NULL || (list->kind == NORN_JSON_ARRAY && list->size == 1)))
    norn_warning (
        &build->diagnostics, list != NULL ? list->span : norn_json_opening (root),
        list != NULL
            ? _ ("List them here, or remove “sources” to read the whole folder.")
            : _ ("Add a .json file with the key \"events\", an .ent file or a .quest file."),
        _ ("This project has no rulesets, rules or quests"));
}

static void
read_root (NornBuild *build, const NornJson *root, NornManifest *manifest)
{
  const NornJson *values[N_KEYS] = { 0 };

  if (!norn_json_expect (build, root, NORN_JSON_OBJECT, "{\"format\": 1, \"name\": \"My world\"}")
      || !read_format (build, find_value (root, FORMAT)))
    return;
  norn_json_sort_members (build, root, keys, values);
  if (norn_json_expect (build, values[NAME], NORN_JSON_STRING, "\"My world\"")
      && *values[NAME]->string != '\0')
    manifest->name = norn_name_normalize (values[NAME]->string, -1);
  read_seed (build, values[SEED], manifest);
  manifest->renamed = read_renamed (build, values[RENAMED]);
  check_intended (build, values[INTENDED]);
  check_sources (build, root, values[SOURCES]);
}

NornJsonDocument *
norn_manifest_read (NornBuild *build, NornManifest *out_manifest)
{
  NornJsonDocument *document;
  guint file = 0;

  while (file < build->sources->len
         && !norn_is_manifest (norn_source_path (norn_build_source (build, file))))
    file++;
  *out_manifest = (NornManifest){ file < build->sources->len ? file : NORN_NONE };
  if (out_manifest->file == NORN_NONE)
    return NULL;
  build->is_taken[file] = TRUE;
  if (norn_report_source_fault (&build->diagnostics, norn_build_source (build, file), file))
    return NULL;
  document = norn_json_read (norn_build_source (build, file), file, &build->diagnostics);
  read_root (build, norn_json_root (document), out_manifest);
  return document;
}

static void
spell (NornBuild *build, const char *name, NornSymbol spellings[NORN_N_SPELLINGS])
{
  g_autofree char *relation = norn_name_as_relation (name);
  g_autofree char *constant = norn_name_as_constant (name);

  spellings[NORN_AS_WRITTEN] = norn_build_symbol (build, name);
  spellings[NORN_AS_RELATION] = norn_build_symbol (build, relation != NULL ? relation : name);
  spellings[NORN_AS_CONSTANT] = norn_build_symbol (build, constant != NULL ? constant : name);
}

void
norn_manifest_add_settings (NornBuild *build, const NornManifest *manifest)
{
  NornSettings *settings = &build->program->settings;
  g_autoptr (GList) old_names = NULL;

  if (manifest->name != NULL)
    settings->name = norn_build_symbol (build, manifest->name);
  settings->has_seed = manifest->has_seed;
  settings->seed = manifest->seed;
  if (manifest->renamed != NULL)
    old_names = g_list_sort (g_hash_table_get_keys (manifest->renamed), (GCompareFunc) strcmp);
  for (const GList *old_name = old_names; old_name != NULL; old_name = old_name->next)
    {
      NornRenamed entry;

      spell (build, old_name->data, entry.before);
      spell (build, g_hash_table_lookup (manifest->renamed, old_name->data), entry.after);
      norn_build_add (build, settings.renamed, entry);
    }
}

/* The look-up's last sentence is its repair, if it has two. */
static void
report_unknown_init (NornBuild *build, const NornJson *text, char *problem)
{
  char *end = g_strrstr (problem, ". ");
  const char *repair =
      end != NULL ? end + 2 : _ ("Write it as in \"Init\" or \"Arrive(knight, town)\".");

  if (end == NULL && g_str_has_suffix (problem, "."))
    end = strrchr (problem, '.');
  if (end != NULL)
    *end = '\0';
  norn_error (&build->diagnostics, text->span, repair, "%s", problem);
}

static gboolean
find_init (NornBuild *build, const NornJson *text, NornInit *out_init)
{
  const NornQuestbook *book = &build->program->questbook;
  g_autoptr (GError) error = NULL;

  *out_init = (NornInit){ .span = text->span };
  if (!norn_look_up_move (build->program, text->string, &out_init->move, &error))
    {
      report_unknown_init (build, text, error->message);
      return FALSE;
    }
  if (book->actions.at[out_init->move.action].is_abstract)
    norn_error (&build->diagnostics, text->span, _ ("Name an action that is not marked N/A."),
                _ ("“%s” is an N/A action, which is never applied"),
                norn_build_text (build, book->actions.at[out_init->move.action].declared.name));
  return TRUE;
}

void
norn_manifest_link_inits (NornBuild *build, const NornJsonDocument *document)
{
  NornQuestbook *book = &build->program->questbook;
  const NornJson *list = find_value (norn_json_root (document), INIT);
  g_autofree gboolean *is_replaced = g_new0 (gboolean, book->realms.count + 1);
  guint32 earlier = book->inits.count, kept = 0;
  NornInit init;

  is_replaced[0] = list != NULL && list->kind == NORN_JSON_ARRAY && list->size == 1;
  for (const NornJson *text = NULL;
       (text = norn_json_next_string (build, list, text, "\"Init\"")) != NULL;)
    if (find_init (build, text, &init))
      {
        is_replaced[book->actions.at[init.move.action].declared.realm] = TRUE;
        norn_build_add (build, questbook.inits, init);
      }
  for (guint32 i = 0; i < book->inits.count; i++)
    if (i >= earlier
        || !is_replaced[book->actions.at[book->inits.at[i].move.action].declared.realm])
      book->inits.at[kept++] = book->inits.at[i];
  book->inits.count = kept;
}

void
norn_manifest_clear (NornManifest *manifest)
{
  g_clear_pointer (&manifest->name, g_free);
  g_clear_pointer (&manifest->renamed, g_hash_table_unref);
}
