/* Warns of actions that can never apply, goals that can never hold, and quests that never open. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/supply.h"

typedef struct
{
  NornLinker *linker;
  const NornQuestbook *book;
  const NornCensus *census;
  NornSupply *supply;
  gboolean *is_idle;      /* by action: it has had its warning */
  gboolean *is_commanded; /* by quest: a `status` line opens it */
} Linter;

static char *
write_pattern (const Linter *self, NornPattern pattern)
{
  const NornQuestbook *book = self->book;
  const NornAtom *atom = &book->atoms.at[pattern.atom];
  GString *text =
      g_string_new (norn_linker_name (self->linker, NORN_ENTRY_RELATION, atom->relation));

  g_string_append_c (text, '(');
  for (guint i = 0; i < norn_relation_arity (book, atom->relation); i++)
    {
      guint32 argument = book->indices.at[atom->arguments + i];
      NornSymbol name = argument & NORN_PARAMETER
                            ? book->parameters
                                  .at[book->actions.at[pattern.action].parameters.start
                                      + (argument & ~NORN_PARAMETER)]
                                  .name
                            : book->objects.at[argument].declared.name;

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "",
                              norn_linker_text (self->linker, name));
    }
  return g_string_free (g_string_append_c (text, ')'), FALSE);
}

/* `message` takes the name of what has the pattern, and the pattern. */
static void
warn_of_pattern (Linter *self, NornPattern pattern, const NornDeclaration *owner,
                 const char *message)
{
  g_autofree char *text = write_pattern (self, pattern);

  norn_linker_warning (self->linker, self->book->atoms.at[pattern.atom].span,
                       _ ("List it under “add” in an init action, or in one that can apply."),
                       message, norn_linker_text (self->linker, owner->name), text);
}

/* Of the first of `atoms` that must hold but that nothing adds. FALSE if there is none. */
static gboolean
warn_of_unadded (Linter *self, NornRange atoms, guint32 action, const NornDeclaration *owner,
                 const char *message)
{
  for (guint32 atom = atoms.start; atom < atoms.end; atom++)
    if (!self->book->atoms.at[atom].is_negated
        && !norn_supply_may_add (self->supply, (NornPattern){ atom, action }))
      {
        warn_of_pattern (self, (NornPattern){ atom, action }, owner, message);
        return TRUE;
      }
  return FALSE;
}

static gboolean
warn_of_unfit (Linter *self, guint32 index)
{
  const NornAction *action = &self->book->actions.at[index];
  guint32 unfit = norn_supply_find_unfit (self->supply, index);
  const NornParameter *parameter;
  g_autoptr (GString) types = NULL;
  g_autofree char *repair = NULL;

  if (unfit == NORN_NONE)
    return FALSE;
  parameter = &self->book->parameters.at[action->parameters.start + unfit];
  types = g_string_new (NULL);
  norn_linker_write_types (self->linker, parameter->types, types);
  repair = g_strdup_printf (_ ("Declare one with “object … : %s”."), types->str);
  norn_linker_warning (self->linker, action->declared.span, repair,
                       _ ("The action “%s” can never apply: no object fits its parameter “%s”"),
                       norn_linker_text (self->linker, action->declared.name),
                       norn_linker_text (self->linker, parameter->name));
  return TRUE;
}

/* Those that only wait for one another are told of when there is no plainer cause. */
static void
check_actions (Linter *self, NornRange actions)
{
  gboolean has_cause = FALSE;

  for (guint32 i = actions.start; i < actions.end; i++)
    {
      const NornAction *action = &self->book->actions.at[i];

      self->is_idle[i] =
          warn_of_unfit (self, i)
          || (norn_supply_find_unmet (self->supply, i) != NORN_NONE
              && warn_of_unadded (self, action->pre, i, &action->declared,
                                  _ ("The action “%s” can never apply: nothing adds %s")));
      has_cause |= self->is_idle[i];
    }
  for (guint32 i = actions.start; i < actions.end && !has_cause; i++)
    if (norn_supply_find_unmet (self->supply, i) != NORN_NONE)
      warn_of_pattern (self, (NornPattern){ norn_supply_find_unmet (self->supply, i), i },
                       &self->book->actions.at[i].declared,
                       _ ("The action “%s” can never apply: no action that can apply adds %s"));
}

/* The first object in the atoms that must hold which a quest does not list, or NORN_NONE. */
static guint32
find_unlisted (Linter *self, const NornQuest *quest, NornRange atoms, NornSpan *out_span)
{
  const NornQuestbook *book = self->book;

  for (guint32 i = atoms.start; i < atoms.end && norn_supply_afford (self->supply, 1); i++)
    {
      const NornAtom *atom = &book->atoms.at[i];

      for (guint j = 0; !atom->is_negated && j < norn_relation_arity (book, atom->relation); j++)
        {
          guint32 argument = book->indices.at[atom->arguments + j];

          if ((argument & NORN_PARAMETER) || norn_quest_lists_object (book, quest, argument))
            continue;
          *out_span = atom->span;
          return argument;
        }
    }
  return NORN_NONE;
}

static char *
suggest_listing (const char *object)
{
  return g_strdup_printf (_ ("A plan sees only the quest's own objects, so list “%s” under "
                             "“objects:”."),
                          object);
}

static void
check_goal (Linter *self, const NornQuest *quest, const NornQuestGoal *goal)
{
  NornSpan span;
  guint32 unlisted = find_unlisted (self, quest, goal->atoms, &span);
  g_autofree char *repair = NULL;
  const char *object;

  if (unlisted == NORN_NONE)
    {
      warn_of_unadded (self, goal->atoms, NORN_NONE, &quest->declared,
                       _ ("This goal of “%s” can never hold: nothing adds %s"));
      return;
    }
  object = norn_linker_name (self->linker, NORN_ENTRY_OBJECT, unlisted);
  repair = suggest_listing (object);
  norn_linker_warning (self->linker, span, repair,
                       _ ("This goal of “%s” can never hold: the quest does not list “%s”"),
                       norn_linker_text (self->linker, quest->declared.name), object);
}

/* A group is shared by many quests, so only an action that a quest names is held against it. */
static void
check_listed_action (Linter *self, const NornListing *listing)
{
  const NornQuest *quest = &self->book->quests.at[listing->quest];
  const char *action = norn_linker_name (self->linker, NORN_ENTRY_ACTION, listing->listed);
  guint32 unlisted =
      find_unlisted (self, quest, self->book->actions.at[listing->listed].pre, &(NornSpan){ 0 });

  if (unlisted != NORN_NONE)
    {
      const char *object = norn_linker_name (self->linker, NORN_ENTRY_OBJECT, unlisted);
      g_autofree char *repair = suggest_listing (object);

      norn_linker_warning (self->linker, listing->span, repair,
                           _ ("“%s” can never apply in this quest: it has a condition about “%s”, "
                              "which is not listed"),
                           action, object);
    }
  else if (!norn_supply_may_cast (self->supply, listing->listed, quest))
    norn_linker_warning (
        self->linker, listing->span,
        _ ("A plan gives each parameter a different object, so list more under “objects:”."),
        _ ("“%s” can never apply in this quest: too few of the listed objects fit its parameters"),
        action);
}

static gboolean
may_advance (Linter *self, guint32 action, NornRange goal)
{
  for (guint32 wanted = goal.start; wanted < goal.end; wanted++)
    {
      NornRange effects = self->book->atoms.at[wanted].is_negated
                              ? self->book->actions.at[action].rem
                              : self->book->actions.at[action].add;

      /* Through rules, it may lead to anything. */
      if (self->census->by_quest_relation[self->book->atoms.at[wanted].relation] != NORN_NONE)
        return TRUE;
      for (guint32 atom = effects.start; atom < effects.end; atom++)
        if (norn_supply_may_coincide (self->supply, (NornPattern){ wanted, NORN_NONE },
                                      (NornPattern){ atom, action }))
          return TRUE;
    }
  return goal.start == goal.end || !norn_supply_afford (self->supply, norn_range_length (goal));
}

static void
check_subquest (Linter *self, const NornListing *listing)
{
  const NornQuestbook *book = self->book;
  NornRange actions = book->quests.at[listing->quest].actions;
  NornRange goals = book->quests.at[listing->listed].goals;

  if (!norn_supply_afford (self->supply, norn_range_length (actions)))
    return;
  for (guint32 i = actions.start; i < actions.end; i++)
    for (guint32 goal = goals.start;
         goal < goals.end && book->actions.at[book->indices.at[i]].is_abstract; goal++)
      if (may_advance (self, book->indices.at[i], book->goals.at[goal].atoms))
        return;
  norn_linker_warning (self->linker, listing->span,
                       _ ("List an N/A action under “actions:” that adds one of its goals."),
                       _ ("No N/A action of this quest leads to a goal of the subquest “%s”"),
                       norn_linker_name (self->linker, NORN_ENTRY_QUEST, listing->listed));
}

static void
check_wait (Linter *self, const NornQuest *quest, const NornAction *wait)
{
  NornPattern pattern = { wait->add.start, NORN_NONE };
  NornSpan span = wait->declared.span;
  guint32 unlisted = find_unlisted (self, quest, wait->add, &span);
  const char *name = norn_linker_text (self->linker, quest->declared.name);
  g_autofree char *text = write_pattern (self, pattern);

  if (unlisted != NORN_NONE)
    {
      const char *object = norn_linker_name (self->linker, NORN_ENTRY_OBJECT, unlisted);
      g_autofree char *repair = suggest_listing (object);

      norn_linker_warning (self->linker, span, repair,
                           _ ("“%s” cannot wait for %s: the quest does not list “%s”"), name, text,
                           object);
    }
  else if (!norn_supply_may_provide (self->supply, pattern))
    norn_linker_warning (self->linker, span,
                         _ ("Let an event, a rule or an action outside the quest bring it about."),
                         _ ("“%s” would wait for ever: nothing adds %s"), name, text);
}

static void
check_quest (Linter *self, guint32 index)
{
  const NornQuest *quest = &self->book->quests.at[index];

  if (!self->is_commanded[index])
    warn_of_unadded (self, quest->preconditions, NORN_NONE, &quest->declared,
                     _ ("The quest “%s” can never open: nothing adds %s"));
  for (guint32 goal = quest->goals.start; goal < quest->goals.end; goal++)
    check_goal (self, quest, &self->book->goals.at[goal]);
  for (guint32 wait = quest->waits.start; wait < quest->waits.end; wait++)
    check_wait (self, quest, &self->book->actions.at[wait]);
}

void
norn_warn_of_quests (NornLinker *linker, const NornCensus *census)
{
  const NornQuestbook *book = linker->book;
  g_autoptr (NornSupply) supply = norn_supply_new (linker, census);
  g_autofree gboolean *is_idle = g_new0 (gboolean, book->actions.count + 1);
  g_autofree gboolean *is_commanded = g_new0 (gboolean, book->quests.count + 1);
  Linter self = { linker, book, census, supply, is_idle, is_commanded };

  for (guint32 i = 0; i < book->commands.count; i++)
    is_commanded[book->commands.at[i].quest] |= book->commands.at[i].status != NORN_QUEST_INACTIVE;
  for (guint32 i = 0; i < linker->realms.count; i++)
    check_actions (&self, linker->realms.at[i].definitions[NORN_ENTRY_ACTION]);
  for (guint32 i = 0; i < book->quests.count; i++)
    check_quest (&self, i);
  for (guint32 i = 0; i < linker->listings.count; i++)
    {
      const NornListing *listing = &linker->listings.at[i];

      if (listing->part == NORN_ITEM_ACTIONS && !is_idle[listing->listed])
        check_listed_action (&self, listing);
      else if (listing->part == NORN_ITEM_SUBQUESTS && !is_commanded[listing->listed])
        check_subquest (&self, listing);
    }
}
