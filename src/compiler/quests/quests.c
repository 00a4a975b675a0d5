/* Quests, and the groups of actions that they list.
 *
 * In LibMozok a type or a group stands for the members declared above the quest, and games rely on
 * that. A quest that names anything declared below it is none of theirs, and has all the members.
 */
#include <glib/gi18n-lib.h>

#include "compiler/quests/linker.h"

#define DEFAULT_LIMIT 2000000

/* A name in one of a quest's three lists. */
typedef struct
{
  const NornItem *item;
  NornEntryKind kind;
  guint32 index;
} Choice;

typedef struct
{
  NornLinker *linker;
  NORN_ARRAY (Choice) choices;
  guint32 *places;      /* by action or quest: where in `indices` it was last listed */
  guint32 horizon;      /* members count if their `order` is less */
  NornItemKind misread; /* a list that has run on into the next section */
  NornMembership subquests;
} QuestLinker;

static void
gather_groups (NornLinker *linker)
{
  NornIndices pairs = { 0 };

  for (guint32 action = 0; action < linker->definitions[NORN_ENTRY_ACTION].count; action++)
    {
      const NornDefinition *definition = &linker->definitions[NORN_ENTRY_ACTION].at[action];

      for (guint32 i = 1; i < norn_range_length (definition->entry->words); i++)
        {
          guint32 group =
              norn_linker_need (linker, NORN_ENTRY_GROUP, definition->realm,
                                &norn_definition_words (definition)[i], definition->entry->span);

          if (group == NORN_NONE)
            continue;
          norn_linker_push (linker, &pairs, group);
          norn_linker_push (linker, &pairs, action);
        }
    }
  norn_membership_fill (linker, &linker->group_members, linker->definitions[NORN_ENTRY_GROUP].count,
                        &pairs);
  norn_array_free (linker->allocator, &pairs);
}

static void
choose (QuestLinker *self, const NornDefinition *quest, const NornItem *item)
{
  NornLinker *linker = self->linker;
  const NornWord *word = &quest->syntax->words.at[item->words.start];
  const char *name = norn_linker_text (linker, word->value);
  NornEntryKind one = NORN_ENTRY_QUEST, many = NORN_ENTRY_QUEST;
  guint32 single, several = NORN_NONE;

  if (item->kind != NORN_ITEM_SUBQUESTS)
    {
      one = item->kind == NORN_ITEM_ACTIONS ? NORN_ENTRY_ACTION : NORN_ENTRY_OBJECT;
      many = item->kind == NORN_ITEM_ACTIONS ? NORN_ENTRY_GROUP : NORN_ENTRY_TYPE;
      several = norn_linker_find (linker, many, quest->realm, word->value);
    }
  single = norn_linker_find (linker, one, quest->realm, word->value);

  if (single == NORN_NONE && several == NORN_NONE && g_strv_contains (norn_quest_sections, name))
    {
      norn_linker_report (linker, NORN_SEVERITY_ERROR,
                          (NornSpan){ item->span.file, item->span.line, word->end, word->end }, ":",
                          _ ("End the heading with a colon."), _ ("A “%s” is missing here"), ":");
      self->misread = item->kind;
    }
  else if (single == NORN_NONE && several == NORN_NONE)
    {
      gboolean is_capital = g_unichar_isupper (g_utf8_get_char (name));
      gboolean means_many = is_capital == (many == NORN_ENTRY_TYPE);

      norn_linker_report_unknown (linker, means_many ? many : one, means_many ? one : many,
                                  quest->realm, NULL, word->value,
                                  norn_word_span (word, item->span));
    }
  else if (single != NORN_NONE && several != NORN_NONE)
    norn_linker_error (linker, item->span, _ ("Give one of them another name."),
                       one == NORN_ENTRY_ACTION ? _ ("“%s” is both an action and a group")
                                                : _ ("“%s” is both an object and a type"),
                       name);
  else if (one == NORN_ENTRY_QUEST && linker->definitions[one].at[single].entry->variant)
    norn_linker_error (linker, item->span, _ ("Declare it with “quest” instead of “main_quest”."),
                       _ ("The main quest “%s” cannot be a subquest"), name);
  else
    norn_linker_push (
        linker, &self->choices,
        (single != NORN_NONE ? (Choice){ item, one, single } : (Choice){ item, many, several }));
}

/* Objects are made a set afterwards. An excluded action leaves a gap. */
static void
list_one (QuestLinker *self, const NornItem *item, guint32 start, guint32 index)
{
  NornIndices *indices = &self->linker->book->indices;

  if (item->kind != NORN_ITEM_OBJECTS)
    {
      guint32 place = self->places[index];
      gboolean is_listed = place >= start && place < indices->count && indices->at[place] == index;

      if (is_listed && item->is_negated)
        indices->at[place] = NORN_NONE;
      if (is_listed || item->is_negated)
        return;
      self->places[index] = indices->count;
    }
  norn_linker_push (self->linker, indices, index);
}

static void
list_members (QuestLinker *self, const Choice *choice, guint32 start)
{
  NornLinker *linker = self->linker;
  gboolean is_type = choice->kind == NORN_ENTRY_TYPE;
  const NornMembership *membership = is_type ? &linker->type_members : &linker->group_members;
  const NornDefinition *all =
      linker->definitions[is_type ? NORN_ENTRY_OBJECT : NORN_ENTRY_ACTION].at;
  NornRange range = norn_membership_range (membership, choice->index);
  guint32 i = range.start;

  if (!norn_linker_spend (linker, norn_range_length (range), choice->item->span))
    return;
  for (; i < range.end && all[membership->members.at[i]].order < self->horizon; i++)
    list_one (self, choice->item, start, membership->members.at[i]);
  if (i == range.start && i < range.end)
    norn_linker_warning (
        linker, choice->item->span, _ ("Move the quest below them."),
        _ ("“%s” stands for nothing here: its members are declared after the quest"),
        norn_linker_name (linker, choice->kind, choice->index));
}

static NornRange
list_part (QuestLinker *self, NornItemKind part)
{
  NornLinker *linker = self->linker;
  NornIndices *indices = &linker->book->indices;
  NornRange range = { indices->count, indices->count };

  for (guint32 i = 0; i < self->choices.count; i++)
    {
      const Choice *choice = &self->choices.at[i];

      if (choice->item->kind != part)
        continue;
      if (choice->kind == NORN_ENTRY_TYPE || choice->kind == NORN_ENTRY_GROUP)
        list_members (self, choice, range.start);
      else
        list_one (self, choice->item, range.start, choice->index);
    }
  if (part == NORN_ITEM_OBJECTS)
    return norn_linker_make_set (linker, range.start);

  for (guint32 i = 0; i < self->choices.count; i++)
    {
      const Choice *choice = &self->choices.at[i];

      if (choice->item->kind == part && choice->kind != NORN_ENTRY_GROUP
          && !choice->item->is_negated && indices->at[self->places[choice->index]] != NORN_NONE)
        norn_linker_push (
            linker, &linker->listings,
            ((NornListing){ part, linker->book->quests.count, choice->index, choice->item->span }));
    }
  for (guint32 i = range.start; i < indices->count; i++)
    if (indices->at[i] != NORN_NONE)
      indices->at[range.end++] = indices->at[i];
  indices->count = range.end;
  return range;
}

static void
set_option (NornQuest *quest, const NornQuestSyntax *syntax, const NornItem *item)
{
  if (item->variant == NORN_OPTION_REOPENS)
    quest->reopens = true;
  else if (item->variant <= NORN_OPTION_SPACE_LIMIT)
    *(item->variant == NORN_OPTION_SEARCH_LIMIT ? &quest->max_expanded : &quest->max_stored) = MIN (
        (guint64) syntax->words.at[item->words.start].value * NORN_STATES_PER_LIMIT, G_MAXUINT32);
}

/* Its statements follow its heading. */
static void
link_goal (NornLinker *linker, const NornScope *scope, guint32 heading)
{
  const NornItem *items = scope->owner->syntax->items.at;
  NornRange range = { heading + 1, heading + 1 };
  NornQuestGoal goal = { .span = items[heading].span };

  while (range.end < scope->owner->entry->items.end && items[range.end].kind == NORN_ITEM_GOAL)
    range.end++;
  goal.atoms = norn_link_statements (linker, scope, range, NORN_ITEM_GOAL);
  norn_linker_push (linker, &linker->book->goals, goal);
}

static void
link_quest (QuestLinker *self, const NornDefinition *definition)
{
  NornLinker *linker = self->linker;
  NornQuestbook *book = linker->book;
  NornScope scope = { definition };
  NornQuest quest = { norn_linker_declaration (definition), definition->entry->variant,
                      .goals = { book->goals.count }, .max_expanded = DEFAULT_LIMIT,
                      .max_stored = DEFAULT_LIMIT };
  NornRange assumed;

  linker->latest_used = 0;
  self->choices.count = 0;
  self->misread = NORN_ITEM_NONE;
  quest.preconditions =
      norn_link_statements (linker, &scope, definition->entry->items, NORN_ITEM_PRE);
  for (guint32 i = definition->entry->items.start; i < definition->entry->items.end; i++)
    {
      const NornItem *item = &definition->syntax->items.at[i];

      if (item->kind == NORN_ITEM_NEW_GOAL)
        link_goal (linker, &scope, i);
      else if (item->kind == NORN_ITEM_OPTION)
        set_option (&quest, definition->syntax, item);
      else if (item->kind >= NORN_ITEM_ACTIONS && item->kind != self->misread)
        choose (self, definition, item);
    }
  quest.goals.end = book->goals.count;
  assumed = norn_link_statements (linker, &scope, definition->entry->items, NORN_ITEM_ASSUMED);
  norn_linker_push (linker, &linker->assumed, assumed);
  if (norn_range_length (quest.goals) == 0 && !definition->is_broken)
    norn_linker_error (linker, quest.declared.span,
                       _ ("Add “goal:”, and below it the statements that must come to hold."),
                       _ ("The quest “%s” has no goal"),
                       norn_linker_text (linker, quest.declared.name));

  self->horizon = linker->latest_used > definition->order ? NORN_NONE : definition->order;
  quest.actions = list_part (self, NORN_ITEM_ACTIONS);
  quest.objects = list_part (self, NORN_ITEM_OBJECTS);
  quest.subquests = list_part (self, NORN_ITEM_SUBQUESTS);
  for (guint32 i = quest.subquests.start; i < quest.subquests.end; i++)
    norn_linker_push (linker, &self->subquests.members, book->indices.at[i]);
  norn_linker_push (linker, &self->subquests.ends, self->subquests.members.count);
  norn_linker_push (linker, &book->quests, quest);
}

void
norn_link_quests (NornLinker *linker)
{
  guint32 count = linker->definitions[NORN_ENTRY_QUEST].count;
  g_autofree guint32 *places =
      g_new0 (guint32, MAX (count, linker->definitions[NORN_ENTRY_ACTION].count));
  QuestLinker self = { linker, .places = places };

  gather_groups (linker);
  for (guint32 i = 0; i < count; i++)
    link_quest (&self, &linker->definitions[NORN_ENTRY_QUEST].at[i]);
  g_free (norn_linker_order (linker, NORN_ENTRY_QUEST, &self.subquests));
  norn_membership_clear (linker, &self.subquests);
  norn_array_free (linker->allocator, &self.choices);
}

void
norn_check_goal (NornLinker *linker, NornSeverity severity, guint32 quest, const NornWord *goal,
                 NornSpan line)
{
  guint32 count = quest != NORN_NONE ? norn_range_length (linker->book->quests.at[quest].goals) : 0;
  g_autofree char *repair = NULL;

  if (count == 0 || goal->value == NORN_NONE || goal->value < count)
    return;
  repair = g_strdup_printf (_ ("Goals are counted from 0, so its last is %u."), count - 1);
  norn_linker_report (linker, severity, norn_word_span (goal, line), NULL, repair,
                      _ ("The quest “%s” has no goal %u"),
                      norn_linker_name (linker, NORN_ENTRY_QUEST, quest), goal->value);
}
