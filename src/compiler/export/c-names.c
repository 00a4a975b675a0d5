/* Where names would have the same identifier, each gets a suffix made from its own text. So no edit
 * of a project can quietly hand one name's identifier to another. */
#include "compiler/export/c-names.h"

#include "compiler/export/c-text.h"
#include "runtime/ties/mirror.h"

#include <string.h>

typedef struct
{
  const char *word;    /* in its identifiers */
  const char *counted; /* in that of their number, or NULL for none */
  const char *heading;
} Kind;

static const Kind quests = { "QUEST", "QUESTS", "Quests" };
static const Kind rulesets = { "RULESET", NULL, "Rulesets with `each`. The rest are NORN_MAIN" };
static const Kind languages = { "LANGUAGE", NULL, "Translations. The sources' own language is 0" };
static const Kind events = { "EVENT", NULL, "Events" };
static const Kind actions = { "ACTION", NULL, "Actions of quests" };
static const Kind relations = { "RELATION", NULL, "Relations, tags and variables" };
static const Kind constants = { "NAME", NULL, "Names in facts: constants, labels and objects" };

typedef struct
{
  const Kind *kind;
  const char *text;
  const char *realm; /* the script's world that it is in, unless that is the first */
  guint32 number;    /* NORN_NONE for a name that calls take as text */
  char *identifier;
} Name;

typedef struct
{
  const NornProgram *program;
  GArray *names;    /* of Name, a kind at a time */
  GHashTable *seen; /* the texts of the last kind */
} Listing;

static void
clear_name (gpointer name)
{
  g_free (((Name *) name)->identifier);
}

static guint32
hash_name (const Name *name)
{
  g_autofree char *whole =
      g_strjoin ("\n", name->kind->word, name->text, name->realm, (char *) NULL);

  return (guint32) norn_hash_text (whole, strlen (whole));
}

static void
add (Listing *self, const Kind *kind, const char *realm, const char *text, guint32 number)
{
  g_autofree char *whole = realm != NULL ? g_strconcat (realm, " ", text, NULL) : g_strdup (text);
  g_autofree char *spelling = norn_c_spell (whole);
  Name name = { kind, text, realm, number };

  name.identifier = *spelling != '\0' ? g_strdup_printf ("%s_%s", kind->word, spelling)
                                      : g_strdup_printf ("%s_%08X", kind->word, hash_name (&name));
  g_array_append_val (self->names, name);
}

static void
list_numbered (Listing *self)
{
  const NornProgram *program = self->program;
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < book->quests.count; i++)
    {
      guint32 realm = book->quests.at[i].declared.realm;

      add (self, &quests,
           realm > 0 ? norn_catalog_text (&program->catalog, book->realms.at[realm]) : NULL,
           norn_program_quest_name (program, i), i);
    }
  for (guint32 i = 1; i < norn_program_count_rulesets (program); i++)
    add (self, &rulesets, NULL, norn_program_ruleset_name (program, i), i);
  for (guint32 i = 1; i < norn_program_count_languages (program); i++)
    add (self, &languages, NULL, norn_program_language_code (program, i), i);
}

static void
add_text (Listing *self, const Kind *kind, const char *text)
{
  if (self->names->len > 0 && g_array_index (self->names, Name, self->names->len - 1).kind != kind)
    g_hash_table_remove_all (self->seen);
  if (g_hash_table_add (self->seen, (gpointer) text))
    add (self, kind, NULL, text, NORN_NONE);
}

static void
add_value (Listing *self, const Kind *kind, NornValue value)
{
  if (norn_is_name (value))
    add_text (self, kind, norn_name_text (&self->program->rulebook.values, value));
}

static void
list_steps (Listing *self)
{
  const NornProgram *program = self->program;
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < norn_program_count_events (program); i++)
    add_text (self, &events, norn_program_event_name (program, i));
  for (guint32 i = 0; i < book->actions.count; i++)
    if (!book->actions.at[i].is_wait)
      add_value (self, &actions, norn_name (book->actions.at[i].declared.name));
}

/* These two spell a name as the rules do, since that is how norn.h gives it. */
static void
list_relations (Listing *self)
{
  const NornProgram *program = self->program;
  const NornRelations *ruled = &program->rulebook.relations;

  for (guint32 i = 0; i < ruled->all.count; i++)
    if (!ruled->all.at[i].is_hidden)
      add_value (self, &relations, ruled->all.at[i].name);
  for (guint32 i = 0; i < program->ties.all.count; i++)
    add_value (self, &relations, norn_name (program->ties.all.at[i].name));
}

static void
list_constants (Listing *self)
{
  const NornProgram *program = self->program;
  const NornCatalog *catalog = &program->catalog;
  const NornRulebook *rules = &program->rulebook;

  for (guint32 at = 0, end; at < rules->facts.count; at = end)
    {
      end = at + NORN_FACT_FIELDS + rules->facts.at[at + NORN_FACT_HEAD] % 256;
      for (guint32 field = at + NORN_FACT_FIELDS; field < end; field++)
        add_value (self, &constants, rules->facts.at[field]);
    }
  for (guint32 i = 0; i < rules->syntax.nodes.count; i++)
    if (rules->syntax.nodes.at[i].kind == NORN_NODE_VALUE)
      add_value (self, &constants, rules->syntax.nodes.at[i].value);
  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_label (catalog, term)
        && !norn_label_read_number (norn_catalog_name (catalog, term), &(NornNumber){ 0 }))
      add_value (self, &constants,
                 norn_program_constant (program, norn_catalog_symbol (catalog, term)));
  for (guint32 i = 0; i < program->questbook.objects.count; i++)
    {
      const NornDeclaration *object = &program->questbook.objects.at[i].declared;

      add_value (self, &constants,
                 object->realm == 0 ? norn_program_constant (program, object->name)
                                    : norn_name (object->name));
    }
}

/* Names whose suffixes are the same too are told apart by their order. */
static void
tell_apart (GArray *names)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) shared = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < names->len; i++)
    if (!g_hash_table_add (taken, g_strdup (g_array_index (names, Name, i).identifier)))
      g_hash_table_add (shared, g_strdup (g_array_index (names, Name, i).identifier));
  for (guint i = 0; i < names->len; i++)
    {
      Name *name = &g_array_index (names, Name, i);
      g_autofree char *marked = NULL;

      if (!g_hash_table_contains (shared, name->identifier))
        continue;
      marked = g_strdup_printf ("%s_%08X", name->identifier, hash_name (name));
      g_free (name->identifier);
      name->identifier = g_strdup (marked);
      for (guint order = 2; !g_hash_table_add (taken, g_strdup (name->identifier)); order++)
        {
          g_free (name->identifier);
          name->identifier = g_strdup_printf ("%s_%u", marked, order);
        }
    }
}

static void
append_name (GString *code, const char *prefix, const Name *name)
{
  if (name->number == NORN_NONE)
    {
      g_string_append_printf (code, "#define %s_%s ", prefix, name->identifier);
      norn_c_append_string (code, name->text);
    }
  else
    g_string_append_printf (code, "  %s_%s = %u,", prefix, name->identifier, name->number);
  if (!g_str_is_ascii (name->text))
    {
      g_string_append (code, " /* ");
      norn_c_append_quotation (code, name->text);
      g_string_append (code, " */");
    }
  g_string_append_c (code, '\n');
}

static void
append_kind (GString *code, const char *prefix, const Name *names, guint count)
{
  gboolean is_numbered = names->number != NORN_NONE;

  g_string_append_printf (code, "\n/* %s. */\n%s", names->kind->heading,
                          is_numbered ? "enum\n{\n" : "");
  for (guint i = 0; i < count; i++)
    append_name (code, prefix, &names[i]);
  if (names->kind->counted != NULL)
    g_string_append_printf (code, "  %s_N_%s = %u\n", prefix, names->kind->counted, count);
  if (is_numbered)
    g_string_append (code, "};\n");
}

void
norn_c_append_names (GString *code, const NornProgram *program, const char *prefix)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (Name));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  Listing listing = { program, names, seen };

  g_array_set_clear_func (names, clear_name);
  list_numbered (&listing);
  list_steps (&listing);
  list_relations (&listing);
  list_constants (&listing);
  tell_apart (names);

  for (guint start = 0, end = 0; start < names->len; start = end)
    {
      const Name *first = &g_array_index (names, Name, start);

      while (end < names->len && g_array_index (names, Name, end).kind == first->kind)
        end++;
      append_kind (code, prefix, first, end - start);
    }
}
