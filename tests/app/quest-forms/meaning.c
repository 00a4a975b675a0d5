#include "meaning.h"

#include <string.h>

#include "compiler/project.h"
#include "runtime/program.h"

typedef struct
{
  const NornProgram *program;
  const NornQuestbook *book;
  GPtrArray *lines;
  const NornAction *action;
  char *owner;
} Teller;

static const char *
text_of (const Teller *self, NornSymbol symbol)
{
  return norn_catalog_text (&self->program->catalog, symbol);
}

G_GNUC_PRINTF (2, 3)
static void
tell (Teller *self, const char *format, ...)
{
  g_autofree char *rest = NULL;
  va_list arguments;

  va_start (arguments, format);
  rest = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->lines, g_strconcat (self->owner, " ", rest, NULL));
}

static void
begin (Teller *self, const char *kind, NornDeclaration declared)
{
  g_free (self->owner);
  self->owner = g_strjoin (" ", kind, text_of (self, declared.name), NULL);
  tell (self, "exists");
}

static void
tell_atoms (Teller *self, const char *section, NornRange atoms)
{
  const NornQuestbook *book = self->book;

  for (const NornAtom *atom; atoms.start < atoms.end; atoms.start++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      atom = &book->atoms.at[atoms.start];
      for (guint i = 0; i < norn_relation_arity (book, atom->relation); i++)
        {
          guint32 argument = book->indices.at[atom->arguments + i];
          NornSymbol name =
              argument & NORN_PARAMETER
                  ? book->parameters.at[self->action->parameters.start + argument - NORN_PARAMETER]
                        .name
                  : book->objects.at[argument].declared.name;

          g_string_append_printf (text, "%s ", text_of (self, name));
        }
      tell (self, "%s %s%s %s", section, atom->is_negated ? "not " : "",
            text_of (self, book->relations.at[atom->relation].declared.name), text->str);
    }
}

static void
tell_types (Teller *self, const char *what, NornRange types)
{
  for (guint32 i = types.start; i < types.end; i++)
    tell (self, "%s %s ", what,
          text_of (self, self->book->types.at[self->book->indices.at[i]].name));
}

static void
tell_action (Teller *self, const NornAction *action)
{
  const NornQuestbook *book = self->book;

  self->action = action;
  begin (self, "Action", action->declared);
  tell (self, "abstract %s", action->is_abstract ? "true" : "false");
  for (guint32 i = action->parameters.start; i < action->parameters.end; i++)
    tell_types (self, "parameters", book->parameters.at[i].types);
  for (guint32 i = action->commands.start; i < action->commands.end; i++)
    tell (self, "commands %s %d",
          text_of (self, book->quests.at[book->commands.at[i].quest].declared.name),
          book->commands.at[i].status);
  tell_atoms (self, "pre", action->pre);
  tell_atoms (self, "rem", action->rem);
  tell_atoms (self, "add", action->add);
}

static void
tell_quest (Teller *self, const NornQuest *quest)
{
  const NornQuestbook *book = self->book;
  const guint32 *indices = book->indices.at;

  begin (self, "Quest", quest->declared);
  tell (self, "main %s", quest->is_main ? "true" : "false");
  tell (self, "options %u %u %d", quest->max_expanded, quest->max_stored, quest->reopens);
  tell_atoms (self, "pre", quest->preconditions);
  for (guint32 i = quest->goals.start; i < quest->goals.end; i++)
    {
      g_autofree char *section = g_strdup_printf ("goal%u", i - quest->goals.start);

      tell_atoms (self, section, book->goals.at[i].atoms);
    }
  for (guint32 i = quest->waits.start; i < quest->waits.end; i++)
    tell_atoms (self, "assumes", book->actions.at[i].add);
  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    tell (self, "list0 %s ", text_of (self, book->actions.at[indices[i]].declared.name));
  for (guint32 i = quest->objects.start; i < quest->objects.end; i++)
    tell (self, "list1 %s ", text_of (self, book->objects.at[indices[i]].declared.name));
  for (guint32 i = quest->subquests.start; i < quest->subquests.end; i++)
    tell (self, "list2 %s ", text_of (self, book->quests.at[indices[i]].declared.name));
}

GPtrArray *
tell_all (const NornProgram *program)
{
  const NornQuestbook *book = &program->questbook;
  Teller self = { program, book, g_ptr_array_new_with_free_func (g_free) };

  for (guint32 i = 0; i < book->types.count; i++)
    begin (&self, "Type", book->types.at[i]);
  for (guint32 i = 0; i < book->objects.count; i++)
    {
      begin (&self, "Object", book->objects.at[i].declared);
      tell_types (&self, "words", book->objects.at[i].types);
    }
  for (guint32 i = 0; i < book->relations.count; i++)
    {
      begin (&self, "Relation", book->relations.at[i].declared);
      tell_types (&self, "words", book->relations.at[i].fields);
    }
  for (guint32 i = 0; i < book->actions.count; i++)
    if (!book->actions.at[i].is_wait)
      tell_action (&self, &book->actions.at[i]);
  for (guint32 i = 0; i < book->quests.count; i++)
    tell_quest (&self, &book->quests.at[i]);
  g_free (self.owner);
  g_ptr_array_sort (self.lines, norn_compare_paths);
  return self.lines;
}

GPtrArray *
subtract (const GPtrArray *lines, const GPtrArray *others)
{
  GPtrArray *rest = g_ptr_array_new ();

  for (guint i = 0, j = 0; i < lines->len; i++)
    {
      while (j < others->len && strcmp (others->pdata[j], lines->pdata[i]) < 0)
        j++;
      if (j < others->len && g_str_equal (others->pdata[j], lines->pdata[i]))
        j++;
      else
        g_ptr_array_add (rest, lines->pdata[i]);
    }
  return rest;
}
