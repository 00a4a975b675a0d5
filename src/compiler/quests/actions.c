/* Actions, with their `status` lines. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/linker.h"

static void
link_command (NornLinker *self, const NornDefinition *action, const NornItem *item)
{
  const NornWord *words = &action->syntax->words.at[item->words.start];
  NornStatusCommand command = {
    norn_linker_need (self, NORN_ENTRY_QUEST, action->realm, &words[0], item->span),
    item->variant,
    words[1].value,
    NORN_NONE,
    .span = item->span,
  };

  norn_check_goal (self, NORN_SEVERITY_ERROR, command.quest, &words[1], item->span);
  if (norn_range_length (item->words) > 2)
    {
      command.parent =
          norn_linker_need (self, NORN_ENTRY_QUEST, action->realm, &words[2], item->span);
      command.parent_goal = words[3].value;
      norn_check_goal (self, NORN_SEVERITY_ERROR, command.parent, &words[3], item->span);
      if (command.quest != NORN_NONE && self->book->quests.at[command.quest].is_main)
        norn_linker_error (self, norn_word_span (&words[2], item->span),
                           _ ("End the line before “PARENT”."),
                           _ ("The main quest “%s” cannot have a parent"),
                           norn_linker_text (self, words[0].value));
    }
  norn_linker_push (self, &self->book->commands, command);
}

static void
link_action (NornLinker *self, NornDefinition *definition)
{
  NornQuestbook *book = self->book;
  NornRange items = definition->entry->items;
  NornLocal locals[NORN_MAX_PARAMETERS];
  NornScope scope = norn_link_parameters (self, definition, locals);
  NornAction action = { norn_linker_declaration (definition),
                        definition->entry->variant,
                        { book->parameters.count, book->parameters.count + scope.count },
                        { book->commands.count } };

  for (guint i = 0; i < scope.count; i++)
    norn_linker_push (self, &book->parameters,
                      ((NornParameter){ locals[i].name, locals[i].types }));
  for (guint32 i = items.start; i < items.end; i++)
    if (definition->syntax->items.at[i].kind == NORN_ITEM_STATUS)
      link_command (self, definition, &definition->syntax->items.at[i]);
  action.commands.end = book->commands.count;
  action.pre = norn_link_statements (self, &scope, items, NORN_ITEM_PRE);
  action.rem = norn_link_statements (self, &scope, items, NORN_ITEM_REM);
  action.add = norn_link_statements (self, &scope, items, NORN_ITEM_ADD);
  norn_linker_push (self, &book->actions, action);
}

void
norn_link_actions (NornLinker *linker)
{
  for (guint32 i = 0; i < linker->definitions[NORN_ENTRY_ACTION].count; i++)
    link_action (linker, &linker->definitions[NORN_ENTRY_ACTION].at[i]);
}
