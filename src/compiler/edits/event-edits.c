#include "compiler/edits/event-edits.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/typed-values.h"
#include "compiler/names.h"
#include "runtime/program.h"

static NornRulesetText *
read_text (const NornSource *source, const NornProgram *program, gboolean skims, guint byte)
{
  NornRulesetText *text = g_new (NornRulesetText, 1);
  g_auto (NornDiagnostics) ignored;

  norn_diagnostics_init (&ignored);
  *text = (NornRulesetText){ source, program,
                             skims ? norn_json_skim (source, byte, &ignored)
                                   : norn_json_read (source, 0, &ignored) };
  text->root = norn_json_root (text->document);
  if (norn_json_is (norn_json_get (text->root, "events"), NORN_JSON_ARRAY))
    text->events = norn_json_get (text->root, "events");
  return text;
}

NornRulesetText *
norn_ruleset_text_read (const NornSource *source, const NornProgram *program)
{
  return read_text (source, program, FALSE, 0);
}

NornRulesetText *
norn_ruleset_text_skim (const NornSource *source, const NornProgram *program, guint byte)
{
  return read_text (source, program, TRUE, byte);
}

void
norn_ruleset_text_free (NornRulesetText *text)
{
  norn_json_document_free (text->document);
  g_free (text);
}

NornJsonEditor *
norn_ruleset_text_edit (const NornRulesetText *text)
{
  return norn_json_editor_new (text->source, text->root);
}

const NornJson *
norn_ruleset_text_find_event (const NornRulesetText *text, const char *name)
{
  for (const NornJson *event = NULL; (event = norn_json_next_item (text->events, event)) != NULL;)
    {
      const char *written = norn_json_get_string (event, "name");
      g_autofree char *own = written != NULL ? norn_name_normalize (written, -1) : NULL;

      if (g_strcmp0 (own, name) == 0 || g_strcmp0 (written, name) == 0)
        return event;
    }
  return NULL;
}

const NornJson *
norn_ruleset_text_event_at (const NornRulesetText *text, guint byte)
{
  for (const NornJson *event = NULL; (event = norn_json_next_item (text->events, event)) != NULL;)
    if (event->kind == NORN_JSON_OBJECT && event->span.start <= byte && byte <= event->span.end)
      return event;
  return NULL;
}

gboolean
norn_ruleset_text_has_variable (const NornRulesetText *text, const char *tag)
{
  const NornProgram *program = text->program;
  g_autofree char *name = norn_name_normalize (tag, -1);
  const NornTie *tie = program != NULL
                           ? norn_ties_find (&program->ties, &program->ties.by_tag,
                                             norn_catalog_find_relation (&program->catalog, name))
                           : NULL;

  return (tie != NULL && tie->is_variable)
         || norn_json_get (norn_json_get (text->root, "variables"), tag) != NULL
         || g_strcmp0 (norn_json_get_string (text->root, "clock"), tag) == 0;
}

static char *
make_key (const char *name)
{
  g_autofree char *normal = norn_name_normalize (name, -1);

  return norn_name_key (normal);
}

/* From the key of each to its name. Of this file's events, the program may know an older list. */
static GHashTable *
list_taken_names (const NornRulesetText *text, const NornJson *except)
{
  GHashTable *names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const NornProgram *program = text->program;
  const char *name;

  for (const NornJson *event = NULL; (event = norn_json_next_item (text->events, event)) != NULL;)
    if (event != except && (name = norn_json_get_string (event, "name")) != NULL)
      g_hash_table_insert (names, make_key (name), (gpointer) name);
  for (guint32 i = 0; program != NULL && i < program->events.count; i++)
    if (!g_str_equal (norn_program_file_name (program, program->events.at[i].span.file),
                      norn_source_name (text->source)))
      {
        name = norn_program_event_name (program, i);
        g_hash_table_insert (names, make_key (name), (gpointer) name);
      }
  for (guint32 i = 0; program != NULL && i < program->questbook.actions.count; i++)
    {
      name = norn_catalog_text (&program->catalog, program->questbook.actions.at[i].declared.name);
      g_hash_table_insert (names, make_key (name), (gpointer) name);
    }
  return names;
}

char *
norn_make_event_name (const NornRulesetText *text, const char *stem)
{
  g_autoptr (GHashTable) taken = list_taken_names (text, NULL);

  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("%s %u", stem, number) : g_strdup (stem);
      g_autofree char *key = make_key (name);

      if (!g_hash_table_contains (taken, key))
        return g_steal_pointer (&name);
    }
}

gboolean
norn_check_event_name (const NornRulesetText *text, const NornJson *event, const char *name,
                       GError **error)
{
  g_autoptr (GHashTable) taken = list_taken_names (text, event);
  g_autofree char *key = make_key (name);
  const char *holder = g_hash_table_lookup (taken, key);

  return holder == NULL
         || norn_refuse_edit (error, _ ("There is already an event or an action named “%s”."),
                              holder);
}

/* As JSON. */
static char *
choose_name (const NornRulesetText *text, const char *typed, const char *stem, GError **error)
{
  g_autofree char *name = typed != NULL ? norn_typed_spell (NORN_TYPED_NAME, typed, error)
                                        : norn_make_event_name (text, stem);

  if (name == NULL || (typed != NULL && !norn_check_event_name (text, NULL, name, error)))
    return NULL;
  return norn_json_quote (name);
}

gboolean
norn_add_event (const NornRulesetText *text, NornJsonEditor *editor, const char *name,
                GError **error)
{
  const NornJson *events = norn_json_get (text->root, "events");
  g_autofree char *quoted = choose_name (text, name, _ ("New event"), error), *event = NULL;

  if (quoted == NULL)
    return FALSE;
  event = g_strdup_printf ("{\"name\": %s, \"preconditions\": {}, \"effects\": {}}", quoted);
  if (events != NULL)
    norn_json_insert (editor, events, NULL, NULL, event);
  else
    norn_json_add_to_list (editor, text->root, "events", event);
  norn_json_follow (editor);
  return TRUE;
}

char *
norn_make_copy_name (const NornRulesetText *text, const NornJson *event)
{
  g_autofree char *stem = g_strdup (norn_json_get_string (event, "name"));
  char *space = strrchr (stem, ' ');

  if (space != NULL && space[1 + strspn (space + 1, "0123456789")] == '\0')
    *space = '\0';
  return norn_make_event_name (text, stem);
}

gboolean
norn_duplicate_event (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *event,
                      const char *name, GError **error)
{
  g_autofree char *stem = NULL, *quoted = NULL;

  if (norn_json_get_string (event, "name") == NULL)
    return norn_refuse_edit (error, _ ("Give the event a name first."));
  stem = norn_make_copy_name (text, event);
  if ((quoted = choose_name (text, name, stem, error)) == NULL)
    return FALSE;
  norn_json_duplicate (editor, text->events, event, norn_json_get (event, "name"), quoted);
  norn_json_follow (editor);
  return TRUE;
}

void
norn_delete_event (const NornRulesetText *text, NornJsonEditor *editor, const NornJson *event)
{
  norn_json_remove (editor, text->events, event);
}
