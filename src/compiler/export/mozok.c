/* The quests as one file that LibMozok 1.3 reads: lists and groups spelt out, one name to a line,
 * and everything declared before it is used. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/export/foreign.h"
#include "compiler/export/systems.h"
#include "compiler/project.h"
#include "compiler/quests/script.h"
#include "compiler/quests/syntax.h"

#define SYSTEM "LibMozok"
#define INDENT "    "
#define N_KINDS (NORN_DECLARED_QUEST + 1)

typedef enum
{
  UNWRITTEN,
  OPEN,
  WRITTEN,
} Progress;

/* A declaration as it was written, for what the questbook does not keep: the parents of types, the
 * types that an object was given, and the options of quests. */
typedef struct
{
  const NornQuestSyntax *syntax;
  const NornEntry *entry;
  Progress progress;
} Original;

typedef struct
{
  const NornCompilation *compilation;
  const NornProgram *program;
  const NornQuestbook *book;
  NornDiagnostics *problems;
  GString *text;
  guint8 *givers;

  NornCatalog names; /* of the originals */
  Original *originals[N_KINDS];
  gboolean *is_planned; /* by action: some quest lists it */
  guint32 last_main;    /* the last main quest so far */
} Writer;

static const NornAllocator allocator = { 0 };

static void write_quest (Writer *self, guint32 index, NornSpan user);

static const char *
text_of (const Writer *self, NornSymbol symbol)
{
  return norn_catalog_text (&self->program->catalog, symbol);
}

static gboolean
is_legal (const char *name, gboolean is_capital)
{
  return (is_capital ? g_ascii_isupper (*name) : g_ascii_islower (*name)) && g_str_is_ascii (name);
}

/* A game knows these names, so they cannot be changed for it. */
static const char *
declare (const Writer *self, const NornDeclaration *declared, gboolean is_capital)
{
  const char *name = text_of (self, declared->name);

  if (!is_legal (name, is_capital))
    norn_refuse_word (self->problems, declared->span, SYSTEM, name,
                      is_capital ? _ ("Rename it in the letters A to Z, beginning with a capital.")
                                 : _ ("Rename it in the letters A to Z, beginning in lower case."));
  return name;
}

static guint32
find_word (const Writer *self, NornDeclaredKind kind, const NornWord *word)
{
  const char *name = norn_catalog_text (&self->names, word->value);

  return norn_questbook_find (self->book, kind, 0,
                              norn_catalog_find_symbol (&self->program->catalog, name));
}

static void
read_originals (Writer *self, const NornDeclaration *declared, NornQuestSyntax **syntaxes)
{
  guint file = declared->span.file;
  g_auto (NornDiagnostics) ignored = { 0 };
  NornQuestSyntax *syntax;

  if (syntaxes[file] != NULL)
    return;
  norn_diagnostics_init (&ignored);
  syntax = syntaxes[file] =
      norn_parse_quests (norn_compilation_source (self->compilation, file), file,
                         (NornQuestSink){ &allocator, &self->names, &ignored });
  for (guint32 i = 0; i < syntax->entries.count; i++)
    {
      const NornEntry *entry = &syntax->entries.at[i];
      NornDeclaredKind kind = entry->kind == NORN_ENTRY_TYPE     ? NORN_DECLARED_TYPE
                              : entry->kind == NORN_ENTRY_OBJECT ? NORN_DECLARED_OBJECT
                                                                 : NORN_DECLARED_QUEST;

      if (kind != NORN_DECLARED_QUEST || entry->kind == NORN_ENTRY_QUEST)
        self->originals[kind][find_word (self, kind, &syntax->words.at[entry->words.start])] =
            (Original){ syntax, entry };
    }
}

/* Ends the line of a type or an object. */
static void
write_given_types (const Writer *self, const Original *original)
{
  NornRange words = original->entry->words;

  for (guint32 i = words.start + 1; i < words.end; i++)
    g_string_append_printf (self->text, "%s%s", i == words.start + 1 ? " : " : ", ",
                            norn_catalog_text (&self->names, original->syntax->words.at[i].value));
  g_string_append_c (self->text, '\n');
}

static void
write_type (const Writer *self, guint32 type)
{
  Original *original = &self->originals[NORN_DECLARED_TYPE][type];

  if (original->progress == WRITTEN)
    return;
  original->progress = WRITTEN;
  for (guint32 i = original->entry->words.start + 1; i < original->entry->words.end; i++)
    write_type (self, find_word (self, NORN_DECLARED_TYPE, &original->syntax->words.at[i]));
  g_string_append_printf (self->text, "type %s", declare (self, &self->book->types.at[type], TRUE));
  write_given_types (self, original);
}

static void
write_type_list (const Writer *self, NornRange types)
{
  for (guint32 i = types.start; i < types.end; i++)
    g_string_append_printf (self->text, "%s%s", i > types.start ? ", " : "",
                            text_of (self, self->book->types.at[self->book->indices.at[i]].name));
}

static void
write_vocabulary (const Writer *self)
{
  const NornQuestbook *book = self->book;
  const NornTies *ties = &self->program->ties;

  for (guint32 i = 0; i < book->types.count; i++)
    write_type (self, i);
  g_string_append_c (self->text, '\n');
  for (guint32 i = 0; i < book->objects.count; i++)
    {
      g_string_append_printf (self->text, "object %s",
                              declare (self, &book->objects.at[i].declared, FALSE));
      write_given_types (self, &self->originals[NORN_DECLARED_OBJECT][i]);
    }
  g_string_append_c (self->text, '\n');
  for (guint32 i = 0; i < book->relations.count; i++)
    {
      const NornDeclaration *declared = &book->relations.at[i].declared;
      const char *name = declare (self, declared, TRUE);

      norn_refuse_if_given (self->program, self->givers,
                            norn_ties_find (ties, &ties->by_quest_relation, i), NORN_PART_OF_QUESTS,
                            name, declared->span, self->problems);
      g_string_append_printf (self->text, "rel %s(", name);
      write_type_list (self, book->relations.at[i].fields);
      g_string_append (self->text, ")\n");
    }
}

/* `parameters` has what stands for each, and may be NULL outside an action. */
static char *
spell_atom (const Writer *self, const NornAtom *atom, const char *const *parameters)
{
  const NornQuestbook *book = self->book;
  GString *text = g_string_new (text_of (self, book->relations.at[atom->relation].declared.name));

  g_string_append_c (text, '(');
  for (guint32 i = 0; i < norn_relation_arity (book, atom->relation); i++)
    {
      guint32 argument = book->indices.at[atom->arguments + i];

      g_string_append (text, i > 0 ? ", " : "");
      g_string_append (text, parameters != NULL && (argument & NORN_PARAMETER)
                                 ? parameters[argument & ~NORN_PARAMETER]
                                 : text_of (self, book->objects.at[argument].declared.name));
    }
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

static void
write_atoms (const Writer *self, const char *heading, NornRange atoms,
             const char *const *parameters)
{
  g_string_append_printf (self->text, INDENT "%s\n", heading);
  for (guint32 i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &self->book->atoms.at[i];
      g_autofree char *text = spell_atom (self, atom, parameters);

      if (atom->is_negated)
        norn_refuse_word (self->problems, atom->span, SYSTEM, "~",
                          _ ("Keep the opposite as a relation of its own, and test that."));
      g_string_append_printf (self->text, INDENT INDENT "%s\n", text);
    }
}

/* Each fact of a quest's action must be about its parameters, and nothing else. */
static void
refuse_global_atoms (const Writer *self, NornRange atoms)
{
  const NornQuestbook *book = self->book;

  for (const NornAtom *atom = book->atoms.at + atoms.start; atom < book->atoms.at + atoms.end;
       atom++)
    {
      gboolean is_local = norn_relation_arity (book, atom->relation) > 0;

      for (guint32 i = 0; i < norn_relation_arity (book, atom->relation); i++)
        is_local &= (book->indices.at[atom->arguments + i] & NORN_PARAMETER) != 0;
      if (!is_local)
        norn_error (self->problems, atom->span,
                    _ ("Give the statement at least one argument, and make each a parameter."),
                    _ ("In LibMozok, a quest's action can speak only of its parameters"));
    }
}

/* No caller knows a parameter's name, so one that LibMozok would refuse is changed. */
static char *
name_parameter (const Writer *self, NornSymbol symbol, GHashTable *taken)
{
  g_autofree char *wanted = norn_name_to_ascii (text_of (self, symbol));
  char *name = NULL;

  *wanted = g_ascii_tolower (*wanted);
  do
    {
      g_free (name);
      name = norn_namespace_take (taken, wanted, '_');
      symbol = norn_catalog_find_symbol (&self->program->catalog, name);
    }
  while (norn_questbook_find (self->book, NORN_DECLARED_OBJECT, 0, symbol) != NORN_NONE);
  return name;
}

static void
write_commands (const Writer *self, NornRange commands)
{
  static const char *const words[] = { [NORN_QUEST_INACTIVE] = "INACTIVE",
                                       [NORN_QUEST_DONE] = "DONE",
                                       [NORN_QUEST_UNREACHABLE] = "UNREACHABLE",
                                       [NORN_QUEST_UNKNOWN] = "ACTIVE" };
  const NornQuest *quests = self->book->quests.at;

  for (guint32 i = commands.start; i < commands.end; i++)
    {
      const NornStatusCommand *command = &self->book->commands.at[i];

      g_string_append_printf (self->text, INDENT "status %s %s",
                              text_of (self, quests[command->quest].declared.name),
                              words[command->status]);
      if (command->status == NORN_QUEST_DONE || command->status == NORN_QUEST_UNKNOWN)
        g_string_append_printf (self->text, " %u", command->goal);
      if (command->parent != NORN_NONE)
        g_string_append_printf (self->text, " PARENT %s %u",
                                text_of (self, quests[command->parent].declared.name),
                                command->parent_goal);
      g_string_append_c (self->text, '\n');
    }
}

/* Whether a declaration has yet to be written. `user` is what needs it. */
static gboolean
begin (const Writer *self, Original *original, const NornDeclaration *declared, NornSpan user)
{
  if (original->progress == OPEN)
    norn_error (self->problems, user,
                _ ("Move the “status” line to an action that the quest does not list."),
                _ ("LibMozok needs “%s” declared both before and after this"),
                text_of (self, declared->name));
  if (original->progress != UNWRITTEN)
    return FALSE;
  original->progress = OPEN;
  return TRUE;
}

static void
write_action (Writer *self, guint32 index, NornSpan user)
{
  const NornAction *action = &self->book->actions.at[index];
  Original *original = &self->originals[NORN_DECLARED_ACTION][index];
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = norn_namespace_new ();
  const NornRange parts[] = { action->pre, action->rem, action->add };

  if (!begin (self, original, &action->declared, user))
    return;
  for (guint32 i = action->commands.start; i < action->commands.end; i++)
    {
      const NornStatusCommand *command = &self->book->commands.at[i];

      write_quest (self, command->quest, command->span);
      if (command->parent != NORN_NONE)
        write_quest (self, command->parent, command->span);
    }
  original->progress = WRITTEN;

  g_string_append_printf (self->text, "\naction %s%s:\n", action->is_abstract ? "N/A " : "",
                          declare (self, &action->declared, TRUE));
  for (guint32 i = action->parameters.start; i < action->parameters.end; i++)
    {
      char *name = name_parameter (self, self->book->parameters.at[i].name, taken);

      g_ptr_array_add (names, name);
      g_string_append_printf (self->text, INDENT "%s : ", name);
      write_type_list (self, self->book->parameters.at[i].types);
      g_string_append_c (self->text, '\n');
    }
  write_commands (self, action->commands);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      write_atoms (self, (const char *[]){ "pre", "rem", "add" }[i], parts[i],
                   (const char *const *) names->pdata);
      if (self->is_planned[index])
        refuse_global_atoms (self, parts[i]);
    }
}

/* The limits are always written, since LibMozok's own are far lower than Norn's. */
static void
write_options (const Writer *self, const NornQuest *quest, const Original *original)
{
  g_string_append_printf (
      self->text, INDENT "options:\n" INDENT INDENT "%s %u\n" INDENT INDENT "%s %u\n",
      norn_quest_options[NORN_OPTION_SEARCH_LIMIT], quest->max_expanded / NORN_STATES_PER_LIMIT,
      norn_quest_options[NORN_OPTION_SPACE_LIMIT], quest->max_stored / NORN_STATES_PER_LIMIT);
  for (guint32 i = original->entry->items.start; i < original->entry->items.end; i++)
    {
      const NornItem *item = &original->syntax->items.at[i];
      const NornSource *source = norn_compilation_source (self->compilation, item->span.file);

      if (item->kind != NORN_ITEM_OPTION || item->variant < NORN_OPTION_REOPENS)
        continue;
      if (item->variant == NORN_OPTION_REOPENS)
        norn_refuse_word (self->problems, item->span, SYSTEM, norn_quest_options[item->variant],
                          NULL);
      g_string_append_printf (self->text, INDENT INDENT "%.*s\n",
                              (int) (item->span.end - item->span.start),
                              norn_source_text (source) + item->span.start);
    }
}

static void
write_names (const Writer *self, const char *heading, NornRange range, NornDeclaredKind kind)
{
  const NornQuestbook *book = self->book;

  g_string_append_printf (self->text, INDENT "%s\n", heading);
  for (guint32 i = range.start; i < range.end; i++)
    {
      guint32 index = book->indices.at[i];
      NornSymbol name = kind == NORN_DECLARED_ACTION   ? book->actions.at[index].declared.name
                        : kind == NORN_DECLARED_OBJECT ? book->objects.at[index].declared.name
                                                       : book->quests.at[index].declared.name;

      g_string_append_printf (self->text, INDENT INDENT "%s\n", text_of (self, name));
    }
}

/* Main quests are played in their order, so that must stay. */
static void
keep_order (Writer *self, guint32 index)
{
  const NornQuest *quests = self->book->quests.at;

  if (self->last_main > index)
    norn_error (self->problems, quests[index].declared.span, _ ("Swap the two quests."),
                _ ("LibMozok needs “%s” declared before this, because of a “status” line"),
                text_of (self, quests[self->last_main].declared.name));
  self->last_main = index;
}

static void
write_quest (Writer *self, guint32 index, NornSpan user)
{
  const NornQuestbook *book = self->book;
  const NornQuest *quest = &book->quests.at[index];
  Original *original = &self->originals[NORN_DECLARED_QUEST][index];

  if (!begin (self, original, &quest->declared, user))
    return;
  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    write_action (self, book->indices.at[i], quest->declared.span);
  for (guint32 i = quest->subquests.start; i < quest->subquests.end; i++)
    write_quest (self, book->indices.at[i], quest->declared.span);
  original->progress = WRITTEN;
  if (quest->is_main)
    keep_order (self, index);
  for (guint32 i = quest->waits.start; i < quest->waits.end; i++)
    norn_refuse_word (self->problems, book->actions.at[i].declared.span, SYSTEM, "assumes", NULL);

  g_string_append_printf (self->text, "\n%s %s:\n", quest->is_main ? "main_quest" : "quest",
                          declare (self, &quest->declared, TRUE));
  write_options (self, quest, original);
  write_atoms (self, "preconditions:", quest->preconditions, NULL);
  for (guint32 i = quest->goals.start; i < quest->goals.end; i++)
    write_atoms (self, "goal:", book->goals.at[i].atoms, NULL);
  write_names (self, "actions:", quest->actions, NORN_DECLARED_ACTION);
  write_names (self, "objects:", quest->objects, NORN_DECLARED_OBJECT);
  write_names (self, "subquests:", quest->subquests, NORN_DECLARED_QUEST);
}

/* `facts` keeps their order, and `held` those that still hold. */
static void
apply_init (const Writer *self, const NornMove *move, GPtrArray *facts, GHashTable *held)
{
  const NornQuestbook *book = self->book;
  const NornAction *action = &book->actions.at[move->action];
  const char *objects[NORN_MAX_PARAMETERS] = { 0 };

  for (guint32 i = 0; i < norn_action_arity (book, move->action); i++)
    objects[i] = text_of (self, book->objects.at[move->objects[i]].declared.name);
  write_commands (self, action->commands);
  for (guint32 i = action->rem.start; i < action->rem.end; i++)
    {
      g_autofree char *fact = spell_atom (self, &book->atoms.at[i], objects);

      g_hash_table_remove (held, fact);
    }
  for (guint32 i = action->add.start; i < action->add.end; i++)
    {
      g_ptr_array_add (facts, spell_atom (self, &book->atoms.at[i], objects));
      g_hash_table_add (held, g_ptr_array_index (facts, facts->len - 1));
    }
}

/* A .quest file has no list of init actions, so they become one action. */
static void
write_start (const Writer *self)
{
  const NornInit *inits = self->book->inits.at;
  guint count = self->book->inits.count;
  const NornCatalog *catalog = &self->program->catalog;
  g_autoptr (GPtrArray) facts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) held = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *name = g_strdup ("Init");
  guint32 init = norn_questbook_find (self->book, NORN_DECLARED_ACTION, 0,
                                      norn_catalog_find_symbol (catalog, name));

  if (count == 0
      || (count == 1 && inits->move.action == init && norn_action_arity (self->book, init) == 0))
    return;
  for (guint n = 2; norn_questbook_find (self->book, NORN_DECLARED_ACTION, 0,
                                         norn_catalog_find_symbol (catalog, name))
                    != NORN_NONE;
       n++)
    {
      g_free (name);
      name = g_strdup_printf ("Init_%u", n);
    }
  if (init != NORN_NONE)
    norn_warning (
        self->problems, self->book->actions.at[init].declared.span,
        _ ("Have the game apply that first."),
        _ ("The project does not start with “Init” alone, so the export starts with “%s”"), name);
  g_string_append_printf (self->text, "\naction %s:\n", name);
  for (guint i = 0; i < count; i++)
    apply_init (self, &inits[i].move, facts, held);
  g_string_append (self->text, INDENT "pre\n" INDENT "rem\n" INDENT "add\n");
  for (guint i = 0; i < facts->len; i++)
    if (g_hash_table_remove (held, g_ptr_array_index (facts, i)))
      g_string_append_printf (self->text, INDENT INDENT "%s\n",
                              (char *) g_ptr_array_index (facts, i));
}

/* An action with a `status` line must follow those quests, and any other keeps its place. */
static void
write_actions_and_quests (Writer *self)
{
  const NornQuestbook *book = self->book;

  for (guint32 i = 0; i < book->quests.count; i++)
    for (NornRange actions = book->quests.at[i].actions; actions.start < actions.end;)
      self->is_planned[book->indices.at[actions.start++]] = TRUE;
  for (guint32 i = 0; i < book->actions.count && !book->actions.at[i].is_wait; i++)
    if (norn_range_length (book->actions.at[i].commands) == 0)
      write_action (self, i, book->actions.at[i].declared.span);
  for (guint32 i = 0; i < book->quests.count; i++)
    write_quest (self, i, book->quests.at[i].declared.span);
  for (guint32 i = 0; i < book->actions.count && !book->actions.at[i].is_wait; i++)
    write_action (self, i, book->actions.at[i].declared.span);
}

static void
write_world (Writer *self)
{
  const NornQuestbook *book = self->book;
  const guint counts[N_KINDS] = { book->types.count, book->objects.count, 0, book->actions.count,
                                  book->quests.count };
  guint files = self->compilation->sources->len;
  g_autofree NornQuestSyntax **syntaxes = g_new0 (NornQuestSyntax *, files);

  for (guint kind = 0; kind < N_KINDS; kind++)
    self->originals[kind] = g_new0 (Original, counts[kind] + 1);
  for (guint32 i = 0; i < book->types.count; i++)
    read_originals (self, &book->types.at[i], syntaxes);
  for (guint32 i = 0; i < book->objects.count; i++)
    read_originals (self, &book->objects.at[i].declared, syntaxes);
  for (guint32 i = 0; i < book->quests.count; i++)
    read_originals (self, &book->quests.at[i].declared, syntaxes);

  write_vocabulary (self);
  write_actions_and_quests (self);
  write_start (self);

  for (guint file = 0; file < files; file++)
    norn_quest_syntax_free (syntaxes[file]);
  for (guint kind = 0; kind < N_KINDS; kind++)
    g_free (self->originals[kind]);
}

/* The questbook has no places for its worlds, so the script is read again. */
static void
refuse_later_worlds (Writer *self)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornQuestSyntax) syntax = NULL;
  guint script = 0, worlds = 0;

  while (norn_language_of (norn_source_path (norn_compilation_source (self->compilation, script)))
         != NORN_LANGUAGE_SCRIPT)
    script++;
  norn_diagnostics_init (&ignored);
  syntax = norn_parse_script (norn_compilation_source (self->compilation, script), script,
                              (NornQuestSink){ &allocator, &self->names, &ignored });
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      const NornItem *item = &syntax->items.at[i];

      if (item->kind == NORN_ITEM_WORLD && worlds++ > 0)
        norn_error (self->problems, item->span,
                    _ ("Give each world a script of its own, and export those."),
                    _ ("A .quest file holds one world, and “%s” is another"),
                    norn_catalog_text (&self->names, syntax->words.at[item->words.start].value));
    }
}

gboolean
norn_export_quest (const NornExportRequest *request, NornOutput *output, GError **error)
{
  const NornCompilation *compilation = request->compilation;
  NornDiagnostics *problems = &output->refusals;
  const NornProgram *program = compilation->program;
  g_autofree guint8 *givers = norn_find_givers (compilation);
  g_autofree gboolean *is_planned = g_new0 (gboolean, program->questbook.actions.count + 1);
  Writer self = { compilation, program, &program->questbook,     problems,
                  NULL,        givers,  .is_planned = is_planned };

  if (!norn_keep_part (compilation, NORN_PART_OF_QUESTS, SYSTEM, problems))
    return TRUE;
  if (compilation->handlers->len > 0)
    norn_warning (problems, g_array_index (compilation->handlers, NornHandler, 0).span,
                  _ ("Only a simulation reads them, so a game loses nothing."),
                  _ ("The script's handlers are left out"));
  self.text = g_string_new ("version 1 0\nproject quests\n\n");
  if (self.book->realms.count > 1)
    refuse_later_worlds (&self);
  else
    write_world (&self);
  norn_catalog_free (&allocator, &self.names);
  norn_output_add_text (output, NULL, self.text);
  return TRUE;
}
