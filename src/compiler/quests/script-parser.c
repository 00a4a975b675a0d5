/* Reads a .qsf script: a header of sections, and then handlers with their blocks. */
#include <glib/gi18n-lib.h>

#include "compiler/quests/reader.h"
#include "compiler/quests/script.h"

/* A letter for each thing that follows a keyword: a world, a name, a goal, a status, a move or a
 * text. In a capital's place, `_` may stand. */
typedef struct
{
  const char *pattern, *example;
} Form;

const char *const norn_script_sections[] = { "worlds", "projects", "init", "debug", NULL };

/* In the order of NornHandlerKind. */
const char *const norn_script_handlers[] = { "onInit",
                                             "onNewMainQuest",
                                             "onNewSubQuest",
                                             "onNewQuestStatus",
                                             "onSearchLimitReached",
                                             "onSpaceLimitReached",
                                             "onAction",
                                             "onPre",
                                             NULL };
static const Form handler_forms[] = {
  { "", "onInit:" },
  { "wn", "onNewMainQuest [game] Escape:" },
  { "wnNG", "onNewSubQuest [game] FindKey Escape _:" },
  { "wns", "onNewQuestStatus [game] FindKey DONE:" },
  { "wN", "onSearchLimitReached [game] _:" },
  { "wN", "onSpaceLimitReached [game] _:" },
  { "wm", "onAction [game] Walk(town, forest):" },
  { "wm", "onPre [game] Walk(town, forest):" },
};

/* In the order of NornCueBlockKind. */
const char *const norn_script_blocks[] = { "ACT", "ACT_IF", "SPLIT", "ALWAYS", NULL };

const char *const norn_script_commands[] = { "push", "expect", "print", "pause", "exit", NULL };
static const NornCueKind command_cues[] = { NORN_CUE_PUSH, NORN_CUE_EXPECT_UNREACHABLE,
                                            NORN_CUE_PRINT, NORN_CUE_PRINT, NORN_CUE_EXIT };
static const char *const expectations[] = { "UNREACHABLE", "GOAL_CHANGE", "SUBQUEST", NULL };
static const Form cue_forms[] = {
  [NORN_CUE_PUSH] = { "wm", "push [game] Walk(town, forest)" },
  [NORN_CUE_EXPECT_UNREACHABLE] = { "wn", "expect UNREACHABLE [game] FindKey" },
  [NORN_CUE_EXPECT_GOAL_CHANGE] = { "wnGG", "expect GOAL_CHANGE [game] Escape 0 1" },
  [NORN_CUE_EXPECT_SUBQUEST] = { "wnNG", "expect SUBQUEST [game] FindKey Escape _" },
  [NORN_CUE_PRINT] = { "t" },
  [NORN_CUE_EXIT] = { "t" },
};

typedef struct
{
  NornLineReader reader;
  NornItemKind section; /* NORN_ITEM_BLOCK from a handler's heading, NORN_ITEM_CUE from a block's */
  gboolean is_skipping; /* the lines belong to a heading that could not be read */
  int block;            /* the kind of the handler's first block */
} Parser;

/* world: [ "[" NAME "]" ] */
static gboolean
parse_world (NornLineReader *reader, const char *example)
{
  if (norn_reader_take (reader, '['))
    return norn_reader_name (reader, example) && norn_reader_expect (reader, ']', example);
  norn_reader_add_word (reader, NORN_NONE, reader->token.start, reader->token.end);
  return TRUE;
}

static gboolean
parse_status (NornLineReader *reader)
{
  gboolean is_done = norn_reader_is (reader, "DONE");

  if (!is_done && !norn_reader_is (reader, "UNREACHABLE"))
    return norn_reader_fail (reader, _ ("A handler can wait only for a quest's end"),
                             _ ("Write DONE or UNREACHABLE."));
  norn_reader_add_word (reader, is_done ? NORN_QUEST_DONE : NORN_QUEST_UNREACHABLE,
                        reader->token.start, reader->token.end);
  norn_reader_advance (reader);
  return TRUE;
}

static gboolean
parse_field (NornLineReader *reader, char letter, const char *example)
{
  if (reader->token.kind == '_' && (letter == 'N' || letter == 'G'))
    {
      norn_reader_add_word (reader, NORN_NONE, reader->token.start, reader->token.end);
      norn_reader_advance (reader);
      return TRUE;
    }
  switch (g_ascii_tolower (letter))
    {
    case 'w':
      return parse_world (reader, example);
    case 'n':
      return norn_reader_name (reader, example);
    case 'g':
      return norn_reader_number (reader, example);
    case 's':
      return parse_status (reader);
    case 'm':
      return norn_reader_name (reader, example) && norn_reader_arguments (reader, example);
    default:
      norn_reader_rest_of_line (reader);
      return TRUE;
    }
}

static gboolean
parse_form (NornLineReader *reader, Form form)
{
  for (const char *letter = form.pattern; *letter != '\0'; letter++)
    if (!parse_field (reader, *letter, form.example))
      return FALSE;
  return TRUE;
}

static void
parse_item (NornLineReader *reader, NornItem item, Form form)
{
  if (parse_form (reader, form) && norn_reader_expect_end (reader, form.example))
    norn_reader_add_item (reader, item);
}

static void
parse_worlds (NornLineReader *reader)
{
  do
    {
      NornItem item = norn_reader_begin_item (reader, NORN_ITEM_WORLD);

      if (!norn_reader_name (reader, "game"))
        return;
      norn_reader_add_item (reader, item);
    }
  while (norn_reader_take (reader, ',') && reader->token.kind != NORN_SIGN_END);
  norn_reader_expect_end (reader, "game");
}

/* cue: "push" world move | "expect" EXPECTATION world … | ( "print" | "pause" | "exit" ) TEXT */
static void
parse_cue (NornLineReader *reader)
{
  NornItem item = norn_reader_begin_item (reader, NORN_ITEM_CUE);
  int command = norn_reader_choose (reader, norn_script_commands, _ ("“%s” is not a command")),
      expectation = 0;

  if (command >= 0 && command_cues[command] == NORN_CUE_EXPECT_UNREACHABLE)
    expectation = norn_reader_choose (reader, expectations, _ ("“%s” cannot be expected"));
  if (command < 0 || expectation < 0)
    return;
  item.variant = command_cues[command] + expectation;
  parse_item (reader, item, cue_forms[item.variant]);
}

static void
parse_section_line (Parser *self)
{
  NornLineReader *reader = &self->reader;
  NornItem item = norn_reader_begin_item (reader, self->section);

  if (self->is_skipping || reader->token.kind == NORN_SIGN_END)
    return;
  if (self->section == NORN_ITEM_WORLD)
    parse_worlds (reader);
  else if (self->section == NORN_ITEM_PROJECT)
    parse_item (reader, item, (Form){ "wt", "[game] story.quest" });
  else if (self->section == NORN_ITEM_INIT)
    parse_item (reader, item, (Form){ "wm", "[game] Init()" });
  else if (self->section == NORN_ITEM_DEBUG)
    parse_item (reader, item, (Form){ "t" });
  else if (self->section == NORN_ITEM_CUE)
    parse_cue (reader);
  else
    {
      if (self->section == NORN_ITEM_BLOCK)
        norn_reader_fail (reader, _ ("This command is in no block"),
                          _ ("Put a heading such as “ACT GREETING:” above it."));
      else
        norn_reader_fail (reader, _ ("This line is in no section"),
                          _ ("Put a heading such as “worlds:” or “projects:” above it."));
      self->is_skipping = TRUE;
    }
}

static void
close_handler (Parser *self)
{
  const NornQuestSyntax *syntax = self->reader.syntax;

  if (self->section == NORN_ITEM_BLOCK && !self->is_skipping)
    norn_error (self->reader.sink.diagnostics, syntax->entries.at[syntax->entries.count - 1].span,
                _ ("Put a heading such as “ACT GREETING:” below it, and then its commands."),
                _ ("This handler has no block"));
}

/* handler: HANDLER [ world … ] ":" */
static void
parse_handler (Parser *self)
{
  NornLineReader *reader = &self->reader;
  NornEntry entry = norn_reader_begin_entry (reader, NORN_ENTRY_HANDLER);
  int kind;

  close_handler (self);
  kind = norn_reader_choose (reader, norn_script_handlers, _ ("“%s” is not a handler"));
  self->is_skipping = kind < 0;
  self->section = kind < 0 ? NORN_ITEM_NONE : NORN_ITEM_BLOCK;
  if (kind < 0)
    return;
  norn_reader_add_word (reader, NORN_NONE, entry.span.start, entry.span.end);
  entry.variant = kind;
  entry.is_broken = !parse_form (reader, handler_forms[kind]);
  reader->syntax->words.at[entry.words.start].end = reader->taken;
  if (!entry.is_broken && norn_reader_expect (reader, ':', handler_forms[kind].example))
    norn_reader_expect_end (reader, handler_forms[kind].example);
  norn_reader_add_entry (reader, entry);
}

/* block: ( "ACT" | "ACT_IF" | "SPLIT" | "ALWAYS" ) NAME ":" */
static void
parse_block (Parser *self)
{
  NornLineReader *reader = &self->reader;
  const char *example = "SPLIT BRIDGE_FALLS:";
  NornItem item = norn_reader_begin_item (reader, NORN_ITEM_BLOCK);
  int kind;

  if (self->section < NORN_ITEM_BLOCK)
    {
      if (!self->is_skipping)
        norn_reader_fail (reader, _ ("This block has no handler"),
                          _ ("Put a heading such as “onInit:” above it."));
      self->is_skipping = TRUE;
      return;
    }
  kind = norn_reader_choose (reader, norn_script_blocks, _ ("“%s” is not a kind of block"));
  self->is_skipping = kind < 0 || !norn_reader_name (reader, example);
  if (self->is_skipping)
    return;
  if (self->section == NORN_ITEM_BLOCK)
    self->block = kind;
  else if (kind != NORN_BLOCK_SPLIT || self->block != NORN_BLOCK_SPLIT)
    norn_error (reader->sink.diagnostics, item.span,
                _ ("Repeat the handler's heading above this block."),
                _ ("Only SPLIT blocks can share a handler"));
  self->section = NORN_ITEM_CUE;
  item.variant = kind;
  norn_reader_add_item (reader, item);
  if (norn_reader_expect (reader, ':', example))
    norn_reader_expect_end (reader, example);
}

static void
parse_section (Parser *self)
{
  int section;

  close_handler (self);
  section = norn_reader_choose (&self->reader, norn_script_sections,
                                _ ("“%s” is not a section of a script"));
  self->is_skipping = section < 0;
  self->section = section < 0 ? NORN_ITEM_NONE : NORN_ITEM_WORLD + section;
  if (section >= 0 && norn_reader_expect (&self->reader, ':', "worlds:"))
    parse_section_line (self);
}

static gboolean
ends_in_colon (const NornLineReader *reader)
{
  int last = NORN_SIGN_END;

  for (NornSign token = reader->token; token.kind != NORN_SIGN_END;
       token = norn_reader_peek (reader, token))
    last = token.kind;
  return last == ':';
}

/* A heading is known by its colon, or else by its keyword at the margin. */
static void
parse_line (Parser *self)
{
  NornLineReader *reader = &self->reader;
  NornSign second = norn_reader_peek (reader, reader->token);
  gboolean has_colon = ends_in_colon (reader), is_flush = reader->indent == 0;
  gboolean is_first = self->section == NORN_ITEM_NONE;

  if (is_first && norn_reader_is (reader, "version"))
    norn_reader_version (reader);
  else if (is_first && norn_reader_is (reader, "script"))
    {
      norn_reader_advance (reader);
      if (norn_reader_name (reader, "script main"))
        norn_reader_expect_end (reader, "script main");
    }
  else if (reader->token.kind != NORN_SIGN_NAME
           || (self->section >= NORN_ITEM_BLOCK
               && norn_reader_find (reader, norn_script_commands) >= 0))
    parse_section_line (self);
  else if (norn_reader_find (reader, norn_script_sections) >= 0
           && (second.kind == ':' || (is_flush && second.kind == NORN_SIGN_END)))
    parse_section (self);
  else if ((has_colon && g_str_has_prefix (reader->text + reader->token.start, "on"))
           || ((has_colon || is_flush) && norn_reader_find (reader, norn_script_handlers) >= 0))
    parse_handler (self);
  else if ((has_colon && second.kind != ':')
           || ((has_colon || is_flush) && norn_reader_find (reader, norn_script_blocks) >= 0))
    parse_block (self);
  else
    (has_colon ? parse_section : parse_section_line) (self);
}

NornQuestSyntax *
norn_parse_script (const NornSource *source, guint file, NornQuestSink sink)
{
  Parser self = { 0 };

  for (norn_reader_init (&self.reader, source, file, sink); norn_reader_next_line (&self.reader);)
    {
      parse_line (&self);
      if (self.section >= NORN_ITEM_BLOCK)
        norn_reader_extend_entry (&self.reader);
    }
  close_handler (&self);
  return self.reader.syntax;
}
