/* A quest as a classical planning task, from where a world stands.
 *
 * An object may have several types, which PDDL's cannot, so a type is a predicate. Parameters are
 * told apart by equality. The quest sees only its own objects: a condition about any other is
 * never met, and an effect on one is never read.
 *
 * Every name is taken from one namespace without case, in which PDDL's own words are taken first.
 */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/build.h"
#include "compiler/export/foreign.h"
#include "compiler/export/systems.h"
#include "compiler/project.h"
#include "runtime/quests/facts.h"

/* A goal that can never be met. */
#define NEVER "never-holds"
#define PLANNING_SLICE 1000000

typedef struct
{
  const NornWorld *world;
  const NornProgram *program;
  const NornQuestbook *book;
  const NornQuest *quest;
  char *title;

  GHashTable *taken;
  GHashTable *names;     /* from a NornDeclaration to what it is called here */
  GString *legend;       /* comments on the names that had to change */
  GArray *actions;       /* of guint32: those that a plan can use */
  GArray *relations;     /* likewise, that they or the goals name */
  GArray *types;         /* likewise, of their parameters */
  GHashTable *constants; /* the objects that those actions name */

  NornOutput *output;
  const char *folder;
  GString *text; /* of the file in hand */
} Writer;

static const char *const keywords[] = {
  "all",    "always", "and",   "assign",     "decrease", "define",   "domain", "either",
  "exists", "forall", "imply", "increase",   "maximize", "minimize", "not",    "number",
  "object", "oneof",  "or",    "preference", "problem",  "sometime", "when",   "within",
};

static const char *
text_of (const Writer *self, NornSymbol symbol)
{
  return norn_catalog_text (&self->program->catalog, symbol);
}

/* Whether it had no name yet. A hyphen is in no name of the project's. */
static gboolean
give_name (const Writer *self, const NornDeclaration *declared, const char *prefix)
{
  const char *original = text_of (self, declared->name);
  g_autofree char *ascii = NULL, *wanted = NULL;
  char *name;

  if (g_hash_table_contains (self->names, declared))
    return FALSE;
  ascii = norn_name_to_ascii (original);
  wanted = g_strconcat (prefix, ascii, NULL);
  name = norn_namespace_take (self->taken, wanted, '-');
  if (!g_str_equal (name + strlen (prefix), original))
    g_string_append_printf (self->legend, "; %s = %s\n", name, original);
  g_hash_table_insert (self->names, (gpointer) declared, name);
  return TRUE;
}

static const char *
name_of (const Writer *self, const NornDeclaration *declared)
{
  return g_hash_table_lookup (self->names, declared);
}

static const char *
object_name (const Writer *self, guint32 object)
{
  return name_of (self, &self->book->objects.at[object].declared);
}

static gboolean
sees (const Writer *self, const NornAtom *atom)
{
  for (guint32 i = 0; i < norn_relation_arity (self->book, atom->relation); i++)
    {
      guint32 argument = self->book->indices.at[atom->arguments + i];

      if (!(argument & NORN_PARAMETER)
          && !norn_quest_lists_object (self->book, self->quest, argument))
        return FALSE;
    }
  return TRUE;
}

static gboolean
sees_all (const Writer *self, NornRange atoms)
{
  for (guint32 i = atoms.start; i < atoms.end; i++)
    if (!sees (self, &self->book->atoms.at[i]))
      return FALSE;
  return TRUE;
}

static void
gather_atoms (const Writer *self, NornRange atoms, gboolean in_action)
{
  const NornQuestbook *book = self->book;

  for (const NornAtom *atom = book->atoms.at + atoms.start; atom < book->atoms.at + atoms.end;
       atom++)
    {
      if (!sees (self, atom))
        continue;
      if (give_name (self, &book->relations.at[atom->relation].declared, ""))
        g_array_append_val (self->relations, atom->relation);
      for (guint32 i = 0; in_action && i < norn_relation_arity (book, atom->relation); i++)
        if (!(book->indices.at[atom->arguments + i] & NORN_PARAMETER))
          g_hash_table_add (self->constants,
                            GUINT_TO_POINTER (book->indices.at[atom->arguments + i]));
    }
}

static void
gather_action (const Writer *self, guint32 index)
{
  if (!sees_all (self, self->book->actions.at[index].pre))
    return;
  give_name (self, &self->book->actions.at[index].declared, "");
  g_array_append_val (self->actions, index);
}

/* Objects and actions are named first, since plans are made of them. */
static void
gather (const Writer *self)
{
  const NornQuestbook *book = self->book;
  const NornQuest *quest = self->quest;

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    g_free (norn_namespace_take (self->taken, keywords[i], '-'));
  for (guint32 i = quest->objects.start; i < quest->objects.end; i++)
    give_name (self, &book->objects.at[book->indices.at[i]].declared, "");
  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    gather_action (self, book->indices.at[i]);
  for (guint32 i = quest->waits.start; i < quest->waits.end; i++)
    gather_action (self, i);
  for (guint i = 0; i < self->actions->len; i++)
    {
      const NornAction *action = &book->actions.at[g_array_index (self->actions, guint32, i)];

      gather_atoms (self, action->pre, TRUE);
      gather_atoms (self, action->rem, TRUE);
      gather_atoms (self, action->add, TRUE);
      for (guint32 j = action->parameters.start; j < action->parameters.end; j++)
        for (NornRange types = book->parameters.at[j].types; types.start < types.end; types.start++)
          if (give_name (self, &book->types.at[book->indices.at[types.start]], "is-"))
            g_array_append_val (self->types, book->indices.at[types.start]);
    }
  for (guint32 i = quest->goals.start; i < quest->goals.end; i++)
    gather_atoms (self, book->goals.at[i].atoms, FALSE);
}

/* `parameters` may be NULL outside an action. */
static void
write_atoms (const Writer *self, NornRange atoms, char *const *parameters, gboolean are_removed)
{
  const NornQuestbook *book = self->book;

  for (const NornAtom *atom = book->atoms.at + atoms.start; atom < book->atoms.at + atoms.end;
       atom++)
    {
      gboolean is_negated = atom->is_negated || are_removed;

      if (!sees (self, atom))
        continue;
      g_string_append_printf (self->text, "\n      %s(%s", is_negated ? "(not " : "",
                              name_of (self, &book->relations.at[atom->relation].declared));
      for (guint32 i = 0; i < norn_relation_arity (book, atom->relation); i++)
        {
          guint32 argument = book->indices.at[atom->arguments + i];

          if (parameters != NULL && (argument & NORN_PARAMETER))
            g_string_append_printf (self->text, " ?%s", parameters[argument & ~NORN_PARAMETER]);
          else
            g_string_append_printf (self->text, " %s", object_name (self, argument));
        }
      g_string_append (self->text, is_negated ? "))" : ")");
    }
}

static void
write_action (const Writer *self, const NornAction *action)
{
  const NornQuestbook *book = self->book;
  const NornParameter *parameters = book->parameters.at + action->parameters.start;
  guint count = norn_range_length (action->parameters);
  g_autoptr (GHashTable) taken = norn_namespace_new ();
  g_auto (GStrv) names = g_new0 (char *, count + 1);

  g_string_append_printf (self->text, "\n\n  (:action %s\n    :parameters (",
                          name_of (self, &action->declared));
  for (guint i = 0; i < count; i++)
    {
      g_autofree char *wanted = norn_name_to_ascii (text_of (self, parameters[i].name));

      names[i] = norn_namespace_take (taken, wanted, '-');
      g_string_append_printf (self->text, "%s?%s", i > 0 ? " " : "", names[i]);
    }
  g_string_append (self->text, ")\n    :precondition (and");
  for (guint i = 0; i < count; i++)
    {
      g_string_append (self->text, "\n     ");
      for (guint32 j = parameters[i].types.start; j < parameters[i].types.end; j++)
        g_string_append_printf (self->text, " (%s ?%s)",
                                name_of (self, &book->types.at[book->indices.at[j]]), names[i]);
      for (guint j = 0; j < i; j++)
        g_string_append_printf (self->text, " (not (= ?%s ?%s))", names[i], names[j]);
    }
  write_atoms (self, action->pre, names, FALSE);
  g_string_append (self->text, ")\n    :effect (and");
  write_atoms (self, action->rem, names, TRUE);
  write_atoms (self, action->add, names, FALSE);
  g_string_append (self->text, "))");
}

/* An empty section is left out, since some planners refuse one. */
static void
write_objects (const Writer *self, gboolean are_constants)
{
  gsize start = self->text->len;

  for (guint32 i = self->quest->objects.start; i < self->quest->objects.end; i++)
    if (g_hash_table_contains (self->constants, GUINT_TO_POINTER (self->book->indices.at[i]))
        == are_constants)
      {
        if (self->text->len == start)
          g_string_append (self->text, are_constants ? "\n  (:constants" : "\n  (:objects");
        g_string_append_printf (self->text, "\n    %s",
                                object_name (self, self->book->indices.at[i]));
      }
  g_string_append (self->text, self->text->len > start ? ")" : "");
}

static void
finish_file (Writer *self, const char *name)
{
  g_autofree char *path = g_strconcat (self->folder, "/", name, NULL);

  norn_output_add_text (self->output, path, g_string_append (g_steal_pointer (&self->text), ")\n"));
}

static void
write_domain (Writer *self)
{
  const NornQuestbook *book = self->book;

  self->text = g_string_new (self->legend->str);
  g_string_append_printf (self->text,
                          "(define (domain %s)\n"
                          "  (:requirements :strips :equality :negative-preconditions)",
                          self->title);
  write_objects (self, TRUE);
  g_string_append (self->text, "\n  (:predicates\n    (" NEVER ")");
  for (guint i = 0; i < self->types->len; i++)
    g_string_append_printf (
        self->text, "\n    (%s ?x)",
        name_of (self, &book->types.at[g_array_index (self->types, guint32, i)]));
  for (guint i = 0; i < self->relations->len; i++)
    {
      guint32 relation = g_array_index (self->relations, guint32, i);

      g_string_append_printf (self->text, "\n    (%s",
                              name_of (self, &book->relations.at[relation].declared));
      for (guint32 j = 0; j < norn_relation_arity (book, relation); j++)
        g_string_append_printf (self->text, " ?x%u", j + 1);
      g_string_append_c (self->text, ')');
    }
  g_string_append_c (self->text, ')');
  for (guint i = 0; i < self->actions->len; i++)
    write_action (self, &book->actions.at[g_array_index (self->actions, guint32, i)]);
  finish_file (self, "domain.pddl");
}

typedef struct
{
  const Writer *writer;
  GPtrArray *lines;
} Listing;

static void
list_fact (void *data, const NornQuestFact *fact, bool holds)
{
  const Listing *listing = data;
  const Writer *self = listing->writer;
  GString *line;

  if (norn_quest_find_stranger (self->book, self->quest, fact) != NORN_NONE)
    return;
  line = g_string_new (name_of (self, &self->book->relations.at[fact->relation].declared));
  for (guint32 i = 0; i < norn_relation_arity (self->book, fact->relation); i++)
    g_string_append_printf (line, " %s", object_name (self, fact->objects[i]));
  g_ptr_array_add (listing->lines, g_string_free (line, FALSE));
}

static void
write_init (const Writer *self)
{
  const NornQuestbook *book = self->book;
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);

  for (guint32 i = self->quest->objects.start; i < self->quest->objects.end; i++)
    for (NornRange types = book->objects.at[book->indices.at[i]].types; types.start < types.end;
         types.start++)
      {
        const char *type = name_of (self, &book->types.at[book->indices.at[types.start]]);

        if (type != NULL)
          g_ptr_array_add (lines,
                           g_strconcat (type, " ", object_name (self, book->indices.at[i]), NULL));
      }
  for (guint i = 0; i < self->relations->len; i++)
    norn_world_visit_quest_facts (self->world, g_array_index (self->relations, guint32, i),
                                  list_fact, &(Listing){ self, lines });
  g_ptr_array_sort (lines, norn_compare_paths);
  g_string_append (self->text, "\n  (:init");
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (self->text, "\n    (%s)", (char *) g_ptr_array_index (lines, i));
  g_string_append_c (self->text, ')');
}

static void
write_problem (Writer *self, guint32 goal, const char *file)
{
  NornRange atoms = self->book->goals.at[self->quest->goals.start + goal].atoms;

  self->text = g_string_new (NULL);
  g_string_append_printf (self->text, "(define (problem %s-goal-%u)\n  (:domain %s)", self->title,
                          goal, self->title);
  write_objects (self, FALSE);
  write_init (self);
  g_string_append (self->text, "\n  (:goal\n    (and");
  write_atoms (self, atoms, NULL, FALSE);
  g_string_append (self->text, sees_all (self, atoms) ? "))" : "\n      (" NEVER ")))");
  finish_file (self, file);
}

static void
write_task (const NornWorld *world, guint32 index, NornOutput *output)
{
  const NornProgram *program = norn_world_program (world);
  const NornQuest *quest = &program->questbook.quests.at[index];
  guint32 goals = norn_range_length (quest->goals);
  g_autofree char *name = norn_name_to_ascii (norn_program_quest_name (program, index));
  g_autofree char *folder =
      norn_output_make_name (output, norn_program_quest_name (program, index));
  g_autofree char *title = g_strconcat ("quest-", name, NULL);
  g_autoptr (GHashTable) taken = norn_namespace_new ();
  g_autoptr (GHashTable) names = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) constants = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) legend = g_string_new (NULL);
  g_autoptr (GArray) actions = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) relations = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (guint32));
  Writer self = { world,  program, &program->questbook, quest, title,     taken,  names,
                  legend, actions, relations,           types, constants, output, folder };

  gather (&self);
  write_domain (&self);
  write_problem (&self, norn_world_standing (world, index).goal, "problem.pddl");
  for (guint32 goal = 0; goals > 1 && goal < goals; goal++)
    {
      g_autofree char *file = g_strdup_printf ("goal-%u.pddl", goal);

      write_problem (&self, goal, file);
    }
}

/* Only planning tells which of its goals a quest is after. */
static gboolean
find_goals (const NornExportRequest *request, GError **error)
{
  const NornQuestbook *book = &request->compilation->program->questbook;
  NornStatus status = book->goals.count > book->quests.count ? NORN_BUDGET_SPENT : NORN_OK;

  while (status == NORN_BUDGET_SPENT)
    if (g_cancellable_set_error_if_cancelled (request->cancellable, error))
      return FALSE;
    else
      status = norn_world_catch_up (request->world, PLANNING_SLICE);
  norn_need_memory (status != NORN_NO_MEMORY);
  return TRUE;
}

gboolean
norn_export_pddl (const NornExportRequest *request, NornOutput *output, GError **error)
{
  const NornProgram *program = request->compilation->program;
  const NornQuestbook *book = &program->questbook;

  if (book->quests.count == 0)
    norn_refuse_nothing (&output->refusals, NORN_PART_OF_QUESTS);
  for (guint32 i = 0; i < book->quests.count; i++)
    if (book->quests.at[i].is_ruled)
      norn_output_refuse (
          output, book->quests.at[i].declared.span, _ ("A bundle holds the whole project."),
          _ ("The actions of “%s” work through rules, which this export cannot hold"),
          norn_program_quest_name (program, i));
  if (output->refusals.errors > 0)
    return TRUE;
  if (!find_goals (request, error))
    return FALSE;
  for (guint32 i = 0; i < book->quests.count; i++)
    write_task (request->world, i, output);
  return TRUE;
}
