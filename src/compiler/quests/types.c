/* Types, and all that has them: objects, the fields of relations, and parameters. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/linker.h"

/* Adds the types that the words after the first name. FALSE if any is unknown or broken. */
static gboolean
add_types (NornLinker *self, const NornDefinition *owner, NornRange words, NornSpan line,
           NornRange *out_types)
{
  gboolean is_whole = TRUE;

  out_types->start = self->book->indices.count;
  for (guint32 i = words.start + 1; i < words.end; i++)
    {
      guint32 type =
          norn_linker_need (self, NORN_ENTRY_TYPE, owner->realm, &owner->syntax->words.at[i], line);

      is_whole &= type != NORN_NONE && !self->definitions[NORN_ENTRY_TYPE].at[type].is_broken;
      if (type != NORN_NONE)
        norn_linker_push (self, &self->book->indices, type);
    }
  out_types->end = self->book->indices.count;
  return is_whole;
}

static gboolean
add_ancestry (NornLinker *self, guint32 type, NornSpan span)
{
  NornRange ancestry = self->ancestry[type];

  if (!norn_linker_spend (self, norn_range_length (ancestry), span))
    return FALSE;
  for (guint32 i = ancestry.start; i < ancestry.end; i++)
    {
      guint32 ancestor = self->book->indices.at[i];

      norn_linker_push (self, &self->book->indices, ancestor);
    }
  return TRUE;
}

/* `types` and all that they inherit. It is empty if there was no room. */
static NornRange
inherit (NornLinker *self, NornRange types, NornSpan span)
{
  guint32 start = self->book->indices.count;

  if (norn_range_length (types) == 1)
    return self->ancestry[self->book->indices.at[types.start]];
  for (guint32 i = types.start; i < types.end; i++)
    if (!add_ancestry (self, self->book->indices.at[i], span))
      return (NornRange){ 0 };
  return norn_linker_make_set (self, start);
}

static void
find_parents (NornLinker *self, NornMembership *parents)
{
  NornIndices pairs = { 0 };

  for (guint32 type = 0; type < self->definitions[NORN_ENTRY_TYPE].count; type++)
    {
      NornDefinition *definition = &self->definitions[NORN_ENTRY_TYPE].at[type];
      NornRange types;

      if (!add_types (self, definition, definition->entry->words, definition->entry->span, &types))
        definition->is_broken = TRUE;
      for (guint32 i = types.start; i < types.end; i++)
        {
          norn_linker_push (self, &pairs, type);
          norn_linker_push (self, &pairs, self->book->indices.at[i]);
        }
      self->book->indices.count = types.start;
      norn_linker_push (self, &self->book->types, norn_linker_declaration (definition));
    }
  norn_membership_fill (self, parents, self->book->types.count, &pairs);
  norn_array_free (self->allocator, &pairs);
}

static void
link_ancestry (NornLinker *self)
{
  NornMembership parents = { 0 };
  g_autofree guint32 *order = NULL;

  find_parents (self, &parents);
  order = norn_linker_order (self, NORN_ENTRY_TYPE, &parents);
  self->ancestry = g_new0 (NornRange, self->book->types.count + 1);
  for (guint32 i = 0; i < self->book->types.count; i++)
    {
      NornDefinition *definition = &self->definitions[NORN_ENTRY_TYPE].at[order[i]];
      NornRange range = norn_membership_range (&parents, order[i]);
      guint32 start = self->book->indices.count;

      for (guint32 j = range.start; j < range.end && !definition->is_broken; j++)
        definition->is_broken =
            !add_ancestry (self, parents.members.at[j], definition->entry->span);
      norn_linker_push (self, &self->book->indices, order[i]);
      self->ancestry[order[i]] = norn_linker_make_set (self, start);
    }
  norn_membership_clear (self, &parents);
}

static void
link_objects (NornLinker *self)
{
  NornIndices pairs = { 0 };

  for (guint32 index = 0; index < self->definitions[NORN_ENTRY_OBJECT].count; index++)
    {
      NornDefinition *definition = &self->definitions[NORN_ENTRY_OBJECT].at[index];
      NornObject object = { norn_linker_declaration (definition) };
      NornSpan span = object.declared.span;
      NornRange types;

      if (add_types (self, definition, definition->entry->words, span, &types)
          && !definition->is_broken)
        object.types = inherit (self, types, span);
      if (!norn_linker_spend (self, 3 * (guint64) norn_range_length (object.types), span))
        object.types = (NornRange){ 0 };
      for (guint32 i = object.types.start; i < object.types.end; i++)
        {
          norn_linker_push (self, &pairs, self->book->indices.at[i]);
          norn_linker_push (self, &pairs, index);
        }
      norn_linker_push (self, &self->book->objects, object);
    }
  norn_membership_fill (self, &self->type_members, self->book->types.count, &pairs);
  norn_array_free (self->allocator, &pairs);
}

static void
report_too_many (NornLinker *self, NornDefinition *owner, NornSpan span)
{
  norn_linker_error (
      self, span, _ ("Split it into smaller ones."), _ ("“%s” has more than %u parameters"),
      norn_linker_text (self, norn_definition_words (owner)->value), NORN_MAX_PARAMETERS);
  owner->is_broken = TRUE;
}

void
norn_link_types (NornLinker *linker)
{
  link_ancestry (linker);
  link_objects (linker);
  for (guint32 index = 0; index < linker->definitions[NORN_ENTRY_RELATION].count; index++)
    {
      NornDefinition *definition = &linker->definitions[NORN_ENTRY_RELATION].at[index];
      NornQuestRelation relation = { norn_linker_declaration (definition) };

      if (!add_types (linker, definition, definition->entry->words, definition->entry->span,
                      &relation.fields))
        definition->is_broken = TRUE;
      if (norn_range_length (relation.fields) > NORN_MAX_PARAMETERS)
        report_too_many (linker, definition, relation.declared.span);
      norn_linker_push (linker, &linker->book->relations, relation);
    }
}

/* The later of two with one name hides the earlier. */
static guint32
find_local (const NornScope *scope, NornSymbol name)
{
  for (guint i = scope->count; i-- > 0;)
    if (scope->locals[i].name == name)
      return i;
  return NORN_NONE;
}

static void
warn_of_hiding (NornLinker *self, const NornScope *scope, NornSymbol name, NornSpan span)
{
  guint32 object = norn_linker_find (self, NORN_ENTRY_OBJECT, scope->owner->realm, name);
  const char *repair = _ ("Give this parameter another name.");

  if (find_local (scope, name) != NORN_NONE)
    norn_linker_warning (self, span, repair,
                         _ ("Two parameters are called “%s”, and only the last can be used"),
                         norn_linker_text (self, name));
  else if (object != NORN_NONE
           && self->definitions[NORN_ENTRY_OBJECT].at[object].order < scope->owner->order)
    norn_linker_warning (self, span, repair, _ ("The parameter “%s” hides the object of that name"),
                         norn_linker_text (self, name));
}

NornScope
norn_link_parameters (NornLinker *linker, NornDefinition *owner,
                      NornLocal locals[NORN_MAX_PARAMETERS])
{
  NornScope scope = { owner, locals };

  for (guint32 i = owner->entry->items.start; i < owner->entry->items.end; i++)
    {
      const NornItem *item = &owner->syntax->items.at[i];
      const NornWord *name = &owner->syntax->words.at[item->words.start];
      NornLocal local = { 0 };

      if (item->kind != NORN_ITEM_PARAMETER)
        continue;
      if (scope.count == NORN_MAX_PARAMETERS)
        {
          report_too_many (linker, owner, item->span);
          break;
        }
      local.name = name->value;
      warn_of_hiding (linker, &scope, local.name, norn_word_span (name, item->span));
      if (add_types (linker, owner, item->words, item->span, &local.types) && !item->is_broken)
        local.ancestry = inherit (linker, local.types, item->span);
      else
        local.types.end = local.types.start;
      locals[scope.count++] = local;
    }
  return scope;
}

void
norn_linker_write_types (const NornLinker *linker, NornRange types, GString *text)
{
  for (guint32 i = types.start; i < types.end; i++)
    g_string_append_printf (
        text, "%s%s", i > types.start ? ", " : "",
        norn_linker_name (linker, NORN_ENTRY_TYPE, linker->book->indices.at[i]));
}

static gboolean
has_type (const NornQuestbook *book, NornRange ancestry, guint32 type)
{
  while (norn_range_length (ancestry) > 1)
    {
      guint32 middle = ancestry.start + norn_range_length (ancestry) / 2;

      *(book->indices.at[middle] <= type ? &ancestry.start : &ancestry.end) = middle;
    }
  return book->indices.at[ancestry.start] == type;
}

G_NO_INLINE static void
report_misfit (NornLinker *self, const NornScope *scope, guint32 argument, NornSpan span,
               guint32 wanted, NornSymbol user)
{
  const char *type = norn_linker_name (self, NORN_ENTRY_TYPE, wanted), *name;
  g_autoptr (GString) types = g_string_new (NULL);
  g_autofree char *repair = NULL;

  if (argument & NORN_PARAMETER)
    {
      name = norn_linker_text (self, scope->locals[argument & ~NORN_PARAMETER].name);
      norn_linker_write_types (self, scope->locals[argument & ~NORN_PARAMETER].types, types);
    }
  else
    {
      const NornDefinition *object = &self->definitions[NORN_ENTRY_OBJECT].at[argument];

      name = norn_linker_name (self, NORN_ENTRY_OBJECT, argument);
      for (guint32 i = 1; i < norn_range_length (object->entry->words); i++)
        g_string_append_printf (types, "%s%s", i > 1 ? ", " : "",
                                norn_linker_text (self, norn_definition_words (object)[i].value));
    }
  repair = g_strdup_printf (_ ("Check the order of the arguments, or declare “%s : %s, %s”."), name,
                            types->str, type);
  norn_linker_error (self, span, repair,
                     _ ("“%s” needs the type %s here, but “%s” has the type %s"),
                     norn_linker_text (self, user), type, name, types->str);
}

guint32
norn_link_argument (NornLinker *linker, const NornScope *scope, const NornWord *word, NornSpan line,
                    NornRange wanted, NornSymbol user)
{
  const NornQuestbook *book = linker->book;
  guint32 realm = scope->owner->realm, argument = find_local (scope, word->value);
  NornRange ancestry;

  if (argument != NORN_NONE)
    {
      ancestry = scope->locals[argument].ancestry;
      argument |= NORN_PARAMETER;
    }
  else if ((argument = norn_linker_find (linker, NORN_ENTRY_OBJECT, realm, word->value))
           != NORN_NONE)
    ancestry = book->objects.at[argument].types;
  else
    {
      /* It may be a parameter that was lost. */
      if (!scope->owner->is_broken || scope->owner->entry->kind == NORN_ENTRY_QUEST)
        norn_linker_report_unknown (linker, NORN_ENTRY_OBJECT, NORN_ENTRY_OBJECT, realm, scope,
                                    word->value, norn_word_span (word, line));
      return NORN_NONE;
    }
  for (guint32 i = wanted.start; i < wanted.end && norn_range_length (ancestry) > 0; i++)
    if (!has_type (book, ancestry, book->indices.at[i]))
      {
        report_misfit (linker, scope, argument, norn_word_span (word, line), book->indices.at[i],
                       user);
        return NORN_NONE;
      }
  return argument;
}
