/* Finds the names in scripts' init actions and handlers. */
#include "compiler/quests/script.h"

#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/quests/linker.h"

/* The words of one line that follow its world. */
typedef struct
{
  NornLinker *linker;
  guint32 realm;
  const NornWord *words;
  guint count;
  NornSpan span;
} Line;

typedef enum
{
  ANY_QUEST,
  MAIN_QUEST,
  SUBQUEST,
} QuestRank;

static void
clear_cue (gpointer data)
{
  g_free (((NornCue *) data)->text);
}

static void
clear_block (gpointer data)
{
  g_free (((NornCueBlock *) data)->name);
  g_array_unref (((NornCueBlock *) data)->cues);
}

static void
clear_handler (gpointer data)
{
  g_array_unref (((NornHandler *) data)->blocks);
}

static GArray *
new_array (guint item_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, item_size);

  g_array_set_clear_func (array, clear);
  return array;
}

static gboolean
open_line (NornLinker *linker, const NornQuestSyntax *syntax, NornRange words, NornSpan span,
           Line *out_line)
{
  const NornWord *world = &syntax->words.at[words.start];

  *out_line = (Line){ linker, norn_need_realm (linker, world, span), world + 1,
                      norn_range_length (words) - 1, span };
  return out_line->realm != NORN_NONE;
}

static guint32
link_quest (const Line *line, guint place, QuestRank rank)
{
  NornLinker *linker = line->linker;
  const NornWord *word = &line->words[place];
  guint32 quest = word->value == NORN_NONE
                      ? NORN_NONE
                      : norn_linker_need (linker, NORN_ENTRY_QUEST, line->realm, word, line->span);

  if (quest == NORN_NONE || rank == ANY_QUEST
      || linker->book->quests.at[quest].is_main == (rank == MAIN_QUEST))
    return quest;
  norn_linker_error (linker, norn_word_span (word, line->span),
                     _ ("onNewMainQuest is for a main quest, and onNewSubQuest for a subquest."),
                     rank == MAIN_QUEST ? _ ("“%s” is not a main quest")
                                        : _ ("“%s” is not a subquest"),
                     norn_linker_text (linker, word->value));
  return quest;
}

static guint32
link_goal (const Line *line, guint place, guint32 quest)
{
  norn_check_goal (line->linker, NORN_SEVERITY_WARNING, quest, &line->words[place], line->span);
  return line->words[place].value;
}

static void
report_arity (const Line *line, const NornAction *action)
{
  NornLinker *linker = line->linker;
  GString *signature = g_string_new (NULL);

  for (guint32 i = action->parameters.start; i < action->parameters.end; i++)
    g_string_append_printf (signature, "%s%s", signature->len > 0 ? ", " : "",
                            norn_linker_text (linker, linker->book->parameters.at[i].name));
  norn_linker_report_arity (linker, norn_word_span (line->words, line->span),
                            norn_linker_text (linker, action->declared.name),
                            norn_range_length (action->parameters), line->count - 1, signature);
}

static NornMove
link_move (const Line *line)
{
  NornLinker *linker = line->linker;
  const NornQuestbook *book = linker->book;
  NornMove move = { norn_linker_need (linker, NORN_ENTRY_ACTION, line->realm, line->words,
                                      line->span) };
  NornDefinition outside = { .realm = line->realm };
  const NornAction *action;

  if (move.action == NORN_NONE || linker->definitions[NORN_ENTRY_ACTION].at[move.action].is_broken)
    return move;
  action = &book->actions.at[move.action];
  if (line->count - 1 != norn_range_length (action->parameters))
    report_arity (line, action);
  else
    for (guint i = 0; i + 1 < line->count; i++)
      move.objects[i] = norn_link_argument (
          linker, &(NornScope){ &outside }, &line->words[i + 1], line->span,
          book->parameters.at[action->parameters.start + i].types, action->declared.name);
  return move;
}

static NornMove
link_real_move (const Line *line, NornSeverity severity)
{
  NornMove move = link_move (line);

  if (move.action != NORN_NONE && line->linker->book->actions.at[move.action].is_abstract)
    norn_linker_report (line->linker, severity, norn_word_span (line->words, line->span), NULL,
                        _ ("Name an action that is not marked N/A."),
                        _ ("“%s” is an N/A action, which is never applied"),
                        norn_linker_text (line->linker, line->words->value));
  return move;
}

static NornCue
link_cue (NornLinker *linker, const NornQuestSyntax *syntax, const NornItem *item)
{
  NornCue cue = { item->variant, { NORN_NONE }, NORN_NONE, NORN_NONE,
                  NORN_NONE,     NORN_NONE,     NULL,      item->span };
  Line line;

  if (cue.kind == NORN_CUE_PRINT || cue.kind == NORN_CUE_EXIT)
    cue.text = g_strdup (norn_linker_text (linker, syntax->words.at[item->words.start].value));
  else if (!open_line (linker, syntax, item->words, item->span, &line))
    return cue;
  else if (cue.kind == NORN_CUE_PUSH)
    cue.move = link_real_move (&line, NORN_SEVERITY_WARNING);
  else if (cue.kind == NORN_CUE_EXPECT_SUBQUEST)
    {
      cue.quest = link_quest (&line, 0, SUBQUEST);
      cue.parent = link_quest (&line, 1, ANY_QUEST);
      cue.goal = link_goal (&line, 2, cue.parent);
    }
  else
    {
      cue.quest = link_quest (&line, 0, ANY_QUEST);
      if (cue.kind == NORN_CUE_EXPECT_GOAL_CHANGE)
        {
          cue.from_goal = link_goal (&line, 1, cue.quest);
          cue.goal = link_goal (&line, 2, cue.quest);
        }
    }
  return cue;
}

static void
link_trigger (const Line *line, NornHandler *handler)
{
  handler->realm = line->realm;
  switch (handler->kind)
    {
    case NORN_ON_ACTION:
      handler->move = link_real_move (line, NORN_SEVERITY_ERROR);
      break;
    case NORN_ON_PRE:
      handler->move = link_move (line);
      break;
    case NORN_ON_NEW_SUBQUEST:
      handler->quest = link_quest (line, 0, SUBQUEST);
      handler->parent = link_quest (line, 1, ANY_QUEST);
      handler->goal = link_goal (line, 2, handler->parent);
      break;
    default:
      handler->quest =
          link_quest (line, 0, handler->kind == NORN_ON_NEW_MAIN_QUEST ? MAIN_QUEST : ANY_QUEST);
      if (handler->kind == NORN_ON_NEW_STATUS)
        handler->status = line->words[1].value;
    }
}

static NornHandler
link_handler (NornLinker *linker, const NornQuestSyntax *syntax, const NornEntry *entry)
{
  NornHandler handler = { entry->variant,
                          NORN_NONE,
                          NORN_NONE,
                          NORN_NONE,
                          NORN_NONE,
                          .move = { NORN_NONE },
                          .blocks = new_array (sizeof (NornCueBlock), clear_block),
                          .span = entry->span };
  GArray *cues = NULL;
  Line line;

  if (handler.kind != NORN_ON_INIT && !entry->is_broken
      && open_line (linker, syntax, (NornRange){ entry->words.start + 1, entry->words.end },
                    entry->span, &line))
    link_trigger (&line, &handler);
  for (guint32 i = entry->items.start; i < entry->items.end; i++)
    {
      const NornItem *item = &syntax->items.at[i];

      if (item->kind == NORN_ITEM_BLOCK)
        {
          const NornWord *name = &syntax->words.at[item->words.start];
          NornCueBlock block = { g_strdup (norn_linker_text (linker, name->value)),
                                 new_array (sizeof (NornCue), clear_cue),
                                 norn_word_span (name, item->span) };

          cues = block.cues;
          handler.block_kind = item->variant;
          g_array_append_val (handler.blocks, block);
        }
      else
        {
          NornCue cue = link_cue (linker, syntax, item);

          g_array_append_val (cues, cue);
        }
    }
  return handler;
}

static void
warn_of_missing_split (NornLinker *linker, const NornCueBlock *block, GPtrArray *splits)
{
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, block->name, &linker->build->diagnostics.suggestion_budget);
  for (guint i = 0; i < splits->len; i++)
    if (!norn_nearest_offer (&nearest, g_ptr_array_index (splits, i)))
      break;
  repair = norn_nearest_repair (&nearest, _ ("Give it the name of a SPLIT block, or write ACT."));
  norn_linker_report (linker, NORN_SEVERITY_WARNING, block->span, nearest.best, repair,
                      _ ("This block never runs: there is no split “%s”"), block->name);
}

static void
warn_of_missing_splits (NornLinker *linker, const GArray *handlers)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) splits = g_ptr_array_new ();

  for (guint i = 0; i < handlers->len; i++)
    {
      const NornHandler *handler = &g_array_index (handlers, NornHandler, i);

      for (guint j = 0; handler->block_kind == NORN_BLOCK_SPLIT && j < handler->blocks->len; j++)
        if (g_hash_table_add (known, g_array_index (handler->blocks, NornCueBlock, j).name))
          g_ptr_array_add (splits, g_array_index (handler->blocks, NornCueBlock, j).name);
    }
  for (guint i = 0; i < handlers->len; i++)
    {
      const NornHandler *handler = &g_array_index (handlers, NornHandler, i);
      const NornCueBlock *block = (const NornCueBlock *) handler->blocks->data;

      if (handler->block_kind == NORN_BLOCK_ACT_IF && !g_hash_table_contains (known, block->name))
        warn_of_missing_split (linker, block, splits);
    }
}

static void
link_inits (NornLinker *linker, const NornQuestSyntax *syntax)
{
  for (guint32 i = 0; i < syntax->items.count; i++)
    {
      const NornItem *item = &syntax->items.at[i];
      Line line;

      if (item->kind == NORN_ITEM_INIT
          && open_line (linker, syntax, item->words, item->span, &line))
        {
          NornInit init = { link_real_move (&line, NORN_SEVERITY_ERROR), item->span };

          norn_linker_push (linker, &linker->book->inits, init);
        }
    }
}

static void
find_default_init (NornLinker *linker)
{
  NornQuestbook *book = linker->book;
  NornSymbol name = norn_catalog_find_symbol (&linker->build->program->catalog, "Init");
  guint32 init = name != NORN_NONE ? norn_linker_find (linker, NORN_ENTRY_ACTION, 0, name) : name;

  if (init != NORN_NONE && norn_action_arity (book, init) == 0
      && !book->actions.at[init].is_abstract)
    norn_linker_push (linker, &book->inits,
                      ((NornInit){ { init }, book->actions.at[init].declared.span }));
}

GArray *
norn_link_scripts (NornLinker *linker)
{
  GArray *handlers = new_array (sizeof (NornHandler), clear_handler);

  if (linker->scripts.count == 0)
    find_default_init (linker);
  for (guint32 i = 0; i < linker->scripts.count; i++)
    {
      const NornQuestSyntax *syntax = linker->syntaxes[linker->handler_order.at[i]];

      link_inits (linker, linker->syntaxes[linker->scripts.at[i]]);
      for (guint32 j = 0; j < syntax->entries.count; j++)
        {
          NornHandler handler = link_handler (linker, syntax, &syntax->entries.at[j]);

          g_array_append_val (handlers, handler);
        }
    }
  if (linker->build->diagnostics.errors == 0)
    warn_of_missing_splits (linker, handlers);
  return handlers;
}
