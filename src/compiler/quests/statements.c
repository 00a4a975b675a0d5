/* Statements, and the lists that stand for several. A list is checked and measured once, so one
 * that would grow too large is refused before any of it is spelt out. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/linker.h"

#define MAX_LIST_STATEMENTS 10000000
#define COST_OF_AN_ATOM (sizeof (NornAtom) / sizeof (guint32))

/* A statement whose names have been found. Its `relation` may be a list. */
typedef struct
{
  NornAtom atom;
  bool is_list, has_parameters;
} Use;

typedef struct
{
  NornRange locals, uses;
  guint64 statements, cost; /* of spelling it out */
  gboolean has_negation;
} List;

struct NornLists
{
  List *at;
  NORN_ARRAY (NornLocal) locals;
  NORN_ARRAY (Use) uses;
};

static guint
arity_of (const NornLinker *self, const Use *use)
{
  return use->is_list ? norn_range_length (self->lists->at[use->atom.relation].locals)
                      : norn_relation_arity (self->book, use->atom.relation);
}

static NornRange
types_wanted (const NornLinker *self, const Use *use, guint place)
{
  guint32 field;

  if (use->is_list)
    return self->lists->locals.at[self->lists->at[use->atom.relation].locals.start + place].types;
  field = self->book->relations.at[use->atom.relation].fields.start + place;
  return (NornRange){ field, field + 1 };
}

/* Of a relation and a list with one name, the list is meant only until the relation is declared. */
static gboolean
find_target (NornLinker *self, const NornDefinition *owner, NornSymbol name, Use *use)
{
  guint32 latest_used = self->latest_used;
  guint32 relation = norn_linker_find (self, NORN_ENTRY_RELATION, owner->realm, name);
  guint32 list = norn_linker_find (self, NORN_ENTRY_LIST, owner->realm, name);

  use->is_list = relation == NORN_NONE;
  if (relation != NORN_NONE && list != NORN_NONE)
    {
      guint32 relation_order = self->definitions[NORN_ENTRY_RELATION].at[relation].order;
      guint32 list_order = self->definitions[NORN_ENTRY_LIST].at[list].order;

      use->is_list = list_order < owner->order && owner->order < relation_order;
      self->latest_used = MAX (latest_used, use->is_list ? list_order : relation_order);
    }
  use->atom.relation = use->is_list ? list : relation;
  return use->atom.relation != NORN_NONE;
}

G_NO_INLINE static void
report_arity (NornLinker *self, const Use *use, NornSymbol name, guint given)
{
  GString *signature = g_string_new (NULL);

  for (guint i = 0; i < arity_of (self, use); i++)
    {
      NornRange types = types_wanted (self, use, i);

      g_string_append (signature, i > 0 ? ", " : "");
      norn_linker_write_types (self, (NornRange){ types.start, MIN (types.end, types.start + 1) },
                               signature);
    }
  norn_linker_report_arity (self, use->atom.span, norn_linker_text (self, name),
                            arity_of (self, use), given, signature);
}

/* Its arguments go to the end of the book's `indices`. */
static gboolean
resolve (NornLinker *self, const NornScope *scope, const NornItem *item, Use *use)
{
  const NornWord *words = &scope->owner->syntax->words.at[item->words.start];
  guint given = norn_range_length (item->words) - 1;
  gboolean is_sound, is_whole = TRUE;

  *use = (Use){ { .arguments = self->book->indices.count, item->is_negated, item->span } };
  is_sound = find_target (self, scope->owner, words->value, use);
  if (!is_sound)
    norn_linker_report_unknown (self, NORN_ENTRY_RELATION, NORN_ENTRY_LIST, scope->owner->realm,
                                NULL, words->value, norn_word_span (words, item->span));
  else if (self->definitions[use->is_list ? NORN_ENTRY_LIST : NORN_ENTRY_RELATION]
               .at[use->atom.relation]
               .is_broken)
    is_sound = FALSE;
  else if (!(is_sound = given == arity_of (self, use)))
    report_arity (self, use, words->value, given);
  else if (!(is_whole = !use->is_list || !item->is_negated))
    norn_linker_error (self, item->span, _ ("Put ~ before the statements within the list."),
                       _ ("The list “%s” cannot be negated as a whole"),
                       norn_linker_text (self, words->value));

  for (guint i = 0; i < given; i++)
    {
      guint32 argument = norn_link_argument (
          self, scope, &words[i + 1], item->span,
          is_sound ? types_wanted (self, use, i) : (NornRange){ 0 }, words->value);

      is_whole &= argument != NORN_NONE;
      use->has_parameters |= (argument & NORN_PARAMETER) != 0;
      norn_linker_push (self, &self->book->indices, argument);
    }
  return is_sound && is_whole;
}

static void
resolve_list (NornLinker *self, guint32 index, NornMembership *needs)
{
  NornLists *lists = self->lists;
  const NornDefinition *definition = &self->definitions[NORN_ENTRY_LIST].at[index];
  List *list = &lists->at[index];
  NornScope scope = { definition, NULL, norn_range_length (list->locals) };

  if (scope.count > 0)
    scope.locals = &lists->locals.at[list->locals.start];
  list->uses.start = lists->uses.count;
  for (guint32 i = definition->entry->items.start; i < definition->entry->items.end; i++)
    {
      const NornItem *item = &definition->syntax->items.at[i];
      Use use;

      if (item->kind != NORN_ITEM_BODY || !resolve (self, &scope, item, &use))
        continue;
      norn_linker_push (self, &lists->uses, use);
      if (use.is_list)
        norn_linker_push (self, &needs->members, use.atom.relation);
    }
  list->uses.end = lists->uses.count;
  norn_linker_push (self, &needs->ends, needs->members.count);
}

static void
measure_list (NornLinker *self, guint32 index)
{
  NornDefinition *all = self->definitions[NORN_ENTRY_LIST].at;
  List *list = &self->lists->at[index];

  for (guint32 i = list->uses.start; i < list->uses.end && !all[index].is_broken; i++)
    {
      const Use *use = &self->lists->uses.at[i];
      List part = { .statements = 1, COST_OF_AN_ATOM, use->atom.is_negated };

      if (use->is_list)
        {
          part = self->lists->at[use->atom.relation];
          all[index].is_broken = all[use->atom.relation].is_broken;
        }
      list->statements += part.statements;
      list->cost += 1 + (part.statements > 0 ? part.cost + arity_of (self, use) : 0);
      list->cost = MIN (list->cost, G_MAXUINT32);
      list->has_negation |= part.has_negation;
    }
  if (list->statements > MAX_LIST_STATEMENTS && !all[index].is_broken)
    {
      norn_linker_error (self, norn_linker_declaration (&all[index]).span,
                         _ ("Each list within it counts in full, every time that it is named."),
                         _ ("The list “%s” comes to more than ten million statements"),
                         norn_linker_name (self, NORN_ENTRY_LIST, index));
      all[index].is_broken = TRUE;
    }
}

/* Counts each list that actions or quests name, before any is spelt out. */
static void
spend_on_lists (NornLinker *self, NornEntryKind kind)
{
  for (guint32 index = 0; index < self->definitions[kind].count; index++)
    {
      const NornDefinition *owner = &self->definitions[kind].at[index];

      for (guint32 i = owner->entry->items.start; i < owner->entry->items.end; i++)
        {
          const NornItem *item = &owner->syntax->items.at[i];
          Use use;

          if (item->kind >= NORN_ITEM_PRE && item->kind <= NORN_ITEM_GOAL
              && find_target (self, owner, owner->syntax->words.at[item->words.start].value, &use)
              && use.is_list && !self->definitions[NORN_ENTRY_LIST].at[use.atom.relation].is_broken)
            norn_linker_spend (self, self->lists->at[use.atom.relation].cost, item->span);
        }
    }
}

void
norn_link_lists (NornLinker *linker)
{
  guint32 count = linker->definitions[NORN_ENTRY_LIST].count;
  NornLists *lists = linker->lists = g_new0 (NornLists, 1);
  NornMembership needs = { 0 };
  g_autofree guint32 *order = NULL;

  lists->at = g_new0 (List, count + 1);
  for (guint32 i = 0; i < count; i++)
    {
      NornLocal locals[NORN_MAX_PARAMETERS];
      NornScope scope =
          norn_link_parameters (linker, &linker->definitions[NORN_ENTRY_LIST].at[i], locals);

      lists->at[i].locals = (NornRange){ lists->locals.count, lists->locals.count + scope.count };
      norn_need_memory (norn_array_append (linker->allocator, &lists->locals, locals, scope.count));
    }
  for (guint32 i = 0; i < count; i++)
    resolve_list (linker, i, &needs);
  order = norn_linker_order (linker, NORN_ENTRY_LIST, &needs);
  for (guint32 i = 0; i < count; i++)
    measure_list (linker, order[i]);
  norn_membership_clear (linker, &needs);
  for (NornEntryKind kind = NORN_ENTRY_ACTION; count > 0 && kind <= NORN_ENTRY_QUEST; kind++)
    spend_on_lists (linker, kind);
}

void
norn_lists_free (NornLinker *linker)
{
  norn_array_free (linker->allocator, &linker->lists->locals);
  norn_array_free (linker->allocator, &linker->lists->uses);
  g_free (linker->lists->at);
  g_clear_pointer (&linker->lists, g_free);
}

/* `given` are the arguments of the list that `use` is in, or NULL. An atom's span is that of the
 * innermost statement which takes no arguments from a list around it. */
static void
spell_out (NornLinker *self, const Use *use, const guint32 *given, NornSpan span)
{
  NornIndices *indices = &self->book->indices;
  gboolean is_bound = given != NULL && use->has_parameters;
  guint32 arguments[NORN_MAX_PARAMETERS];
  guint arity = arity_of (self, use);
  NornAtom atom = use->atom;

  if (use->is_list && self->lists->at[atom.relation].statements == 0)
    return;
  for (guint i = 0; i < arity; i++)
    {
      arguments[i] = indices->at[atom.arguments + i];
      if (is_bound && (arguments[i] & NORN_PARAMETER))
        arguments[i] = given[arguments[i] & ~NORN_PARAMETER];
    }
  if (is_bound)
    atom.span = span;
  if (use->is_list)
    {
      NornRange uses = self->lists->at[atom.relation].uses;

      for (guint32 i = uses.start; i < uses.end; i++)
        spell_out (self, &self->lists->uses.at[i], arguments, atom.span);
      return;
    }
  if (is_bound)
    {
      atom.arguments = indices->count;
      norn_need_memory (norn_array_append (self->allocator, indices, arguments, arity));
    }
  norn_linker_push (self, &self->book->atoms, atom);
}

static void
report_negation (NornLinker *self, const Use *use, NornItemKind part)
{
  if (use->is_list)
    norn_linker_error (self, use->atom.span, _ ("Move what it negates to a list of its own."),
                       _ ("The list “%s” has a statement with ~, so it can only be a condition"),
                       norn_linker_name (self, NORN_ENTRY_LIST, use->atom.relation));
  else if (part == NORN_ITEM_ASSUMED)
    norn_linker_error (self, use->atom.span,
                       _ ("Let a rule derive a statement from its absence, and assume that one."),
                       _ ("A plan can wait only for a statement to hold, so it cannot have a ~"));
  else
    norn_linker_error (self, use->atom.span,
                       part == NORN_ITEM_ADD
                           ? _ ("To make it false, list it under “rem” without the ~.")
                           : _ ("Leave out the ~: “rem” makes it false."),
                       _ ("Only a condition can have a ~"));
}

NornRange
norn_link_statements (NornLinker *linker, const NornScope *scope, NornRange items,
                      NornItemKind part)
{
  gboolean is_effect = part >= NORN_ITEM_REM && part <= NORN_ITEM_ASSUMED;
  guint32 start = linker->book->atoms.count;

  for (guint32 i = items.start; i < items.end; i++)
    {
      const NornItem *item = &scope->owner->syntax->items.at[i];
      Use use;

      if (item->kind != part || !resolve (linker, scope, item, &use))
        continue;
      if (is_effect
          && (use.is_list ? linker->lists->at[use.atom.relation].has_negation : item->is_negated))
        report_negation (linker, &use, part);
      else if (!use.is_list)
        norn_linker_push (linker, &linker->book->atoms, use.atom);
      else if (linker->build->diagnostics.errors == 0)
        spell_out (linker, &use, NULL, item->span);
    }
  return (NornRange){ start, linker->book->atoms.count };
}
