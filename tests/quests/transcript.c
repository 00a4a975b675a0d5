#include "quests/transcript.h"

#include "compiler/quests/script.h"

typedef struct
{
  const NornProgram *program;
  const NornQuestbook *book;
  GString *text;
} Writer;

static const char *const statuses[] = { "inactive", "reachable", "done", "unreachable", "active" };

static void
put_name (Writer *self, const char *before, NornSymbol name)
{
  g_string_append_printf (self->text, "%s%s", before,
                          norn_catalog_text (&self->program->catalog, name));
}

static void
put_declared (Writer *self, const char *before, NornDeclaredKind kind, guint32 index)
{
  const NornQuestbook *book = self->book;

  if (index == NORN_NONE)
    g_string_append_printf (self->text, "%s_", before);
  else
    put_name (self, before,
              kind == NORN_DECLARED_TYPE     ? book->types.at[index].name
              : kind == NORN_DECLARED_OBJECT ? book->objects.at[index].declared.name
              : kind == NORN_DECLARED_ACTION ? book->actions.at[index].declared.name
                                             : book->quests.at[index].declared.name);
}

static void
put_list (Writer *self, const char *heading, NornDeclaredKind kind, NornRange range)
{
  for (guint32 i = range.start; i < range.end; i++)
    put_declared (self, i == range.start ? heading : " ", kind, self->book->indices.at[i]);
}

static void
put_goal (Writer *self, guint32 goal)
{
  g_string_append_printf (self->text, goal == NORN_NONE ? " _" : " %u", goal);
}

/* A parameter is written as its number. */
static void
put_atoms (Writer *self, const char *heading, NornRange atoms)
{
  for (guint32 i = atoms.start; i < atoms.end; i++)
    {
      const NornAtom *atom = &self->book->atoms.at[i];

      g_string_append (self->text, i == atoms.start ? heading : "");
      put_name (self, atom->is_negated ? " ~" : " ",
                self->book->relations.at[atom->relation].declared.name);
      g_string_append_c (self->text, '(');
      for (guint j = 0; j < norn_relation_arity (self->book, atom->relation); j++)
        {
          guint32 argument = self->book->indices.at[atom->arguments + j];

          g_string_append (self->text, j > 0 ? "," : "");
          if (argument & NORN_PARAMETER)
            g_string_append_printf (self->text, "%u", argument & ~NORN_PARAMETER);
          else
            put_declared (self, "", NORN_DECLARED_OBJECT, argument);
        }
      g_string_append_c (self->text, ')');
    }
}

static void
put_move (Writer *self, const NornMove *move)
{
  char text[256];

  norn_program_write_move (self->program, move, text, sizeof text);
  g_string_append_printf (self->text, " %s", text);
}

static void
put_action (Writer *self, const NornAction *action)
{
  put_name (self, action->is_abstract ? "N/A " : "action ", action->declared.name);
  for (guint32 i = action->parameters.start; i < action->parameters.end; i++)
    {
      put_name (self, " ", self->book->parameters.at[i].name);
      put_list (self, ":", NORN_DECLARED_TYPE, self->book->parameters.at[i].types);
    }
  for (guint32 i = action->commands.start; i < action->commands.end; i++)
    {
      const NornStatusCommand *command = &self->book->commands.at[i];

      put_declared (self, "; status ", NORN_DECLARED_QUEST, command->quest);
      g_string_append_printf (self->text, " %s %u", statuses[command->status], command->goal);
      put_declared (self, " ", NORN_DECLARED_QUEST, command->parent);
      put_goal (self, command->parent_goal);
    }
  put_atoms (self, "; pre", action->pre);
  put_atoms (self, "; rem", action->rem);
  put_atoms (self, "; add", action->add);
  g_string_append_c (self->text, '\n');
}

static void
put_quest (Writer *self, const NornQuest *quest)
{
  put_name (self, quest->is_main ? "main " : "quest ", quest->declared.name);
  put_atoms (self, "; pre", quest->preconditions);
  for (guint32 i = quest->goals.start; i < quest->goals.end; i++)
    {
      g_string_append (self->text, "; goal");
      put_atoms (self, "", self->book->goals.at[i].atoms);
    }
  put_list (self, "; actions ", NORN_DECLARED_ACTION, quest->actions);
  put_list (self, "; objects ", NORN_DECLARED_OBJECT, quest->objects);
  put_list (self, "; subquests ", NORN_DECLARED_QUEST, quest->subquests);
  g_string_append_c (self->text, '\n');
}

char *
test_questbook (NornCompilation *compilation)
{
  g_autoptr (NornCompilation) taken = compilation;
  Writer self = { taken->program, .text = g_string_new (NULL) };

  for (guint i = 0; taken->program == NULL && i < taken->diagnostics->len; i++)
    g_string_append_printf (self.text, "line %u: %s\n",
                            g_array_index (taken->diagnostics, NornDiagnostic, i).span.line,
                            g_array_index (taken->diagnostics, NornDiagnostic, i).message);
  if (taken->program == NULL)
    return g_string_free (self.text, FALSE);
  self.book = &taken->program->questbook;
  for (guint32 i = 0; i < self.book->actions.count; i++)
    put_action (&self, &self.book->actions.at[i]);
  for (guint32 i = 0; i < self.book->quests.count; i++)
    put_quest (&self, &self.book->quests.at[i]);
  for (guint32 i = 0; i < self.book->inits.count; i++)
    {
      g_string_append (self.text, "init");
      put_move (&self, &self.book->inits.at[i].move);
      g_string_append_c (self.text, '\n');
    }
  return g_string_free (self.text, FALSE);
}

static void
put_cue (Writer *self, const NornCue *cue)
{
  static const char *const kinds[] = { "push",     "unreachable", "goal-change",
                                       "subquest", "print",       "exit" };

  g_string_append_printf (self->text, "; %s", kinds[cue->kind]);
  if (cue->kind == NORN_CUE_PUSH)
    put_move (self, &cue->move);
  else if (cue->kind >= NORN_CUE_PRINT)
    g_string_append_printf (self->text, " <%s>", cue->text);
  else
    put_declared (self, " ", NORN_DECLARED_QUEST, cue->quest);
  if (cue->kind == NORN_CUE_EXPECT_SUBQUEST)
    put_declared (self, " ", NORN_DECLARED_QUEST, cue->parent);
  if (cue->kind == NORN_CUE_EXPECT_GOAL_CHANGE)
    put_goal (self, cue->from_goal);
  if (cue->kind == NORN_CUE_EXPECT_SUBQUEST || cue->kind == NORN_CUE_EXPECT_GOAL_CHANGE)
    put_goal (self, cue->goal);
}

static void
put_trigger (Writer *self, const NornHandler *handler)
{
  static const char *const kinds[] = { "init",   "main",  "subquest", "status",
                                       "search", "space", "action",   "pre" };

  g_string_append (self->text, kinds[handler->kind]);
  if (handler->kind >= NORN_ON_ACTION)
    put_move (self, &handler->move);
  else if (handler->kind != NORN_ON_INIT)
    {
      put_name (self, " ", self->book->realms.at[handler->realm]);
      put_declared (self, " ", NORN_DECLARED_QUEST, handler->quest);
    }
  if (handler->kind == NORN_ON_NEW_STATUS)
    g_string_append_printf (self->text, " %s", statuses[handler->status]);
  if (handler->kind == NORN_ON_NEW_SUBQUEST)
    {
      put_declared (self, " ", NORN_DECLARED_QUEST, handler->parent);
      put_goal (self, handler->goal);
    }
}

char *
test_handlers (const NornCompilation *compilation)
{
  static const char *const blocks[] = { "ACT", "ACT_IF", "SPLIT", "ALWAYS" };
  Writer self = { compilation->program, &compilation->program->questbook, g_string_new (NULL) };

  for (guint i = 0; i < compilation->handlers->len; i++)
    {
      const NornHandler *handler = &g_array_index (compilation->handlers, NornHandler, i);

      put_trigger (&self, handler);
      for (guint j = 0; j < handler->blocks->len; j++)
        {
          const NornCueBlock *block = &g_array_index (handler->blocks, NornCueBlock, j);

          g_string_append_printf (self.text, " | %s %s", blocks[handler->block_kind], block->name);
          for (guint k = 0; k < block->cues->len; k++)
            put_cue (&self, &g_array_index (block->cues, NornCue, k));
        }
      g_string_append_c (self.text, '\n');
    }
  return g_string_free (self.text, FALSE);
}
