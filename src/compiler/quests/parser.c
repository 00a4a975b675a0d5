/* Reads a .quest file. No word is reserved and indentation is free, so the first few tokens of a
 * line say what it is: `goal:` opens a section, `goal : Place` is a parameter, and `goal` alone is
 * an object in a list. */
#include <glib/gi18n-lib.h>

#include "compiler/build.h"
#include "compiler/quests/reader.h"

typedef enum
{
  KEYWORD_MAIN_QUEST = NORN_ENTRY_QUEST + 1,
  KEYWORD_VERSION,
  KEYWORD_PROJECT,
} Keyword;

/* In the order of NornEntryKind, and then of Keyword. */
const char *const norn_quest_keywords[] = { "type",    "object",  "rel",   "rlist",
                                            "agroup",  "action",  "quest", "main_quest",
                                            "version", "project", NULL };
static const char *const examples[] = {
  "type Cave : Place", "object town : Place",   "rel Road(Place, Place)", "rlist Map:",
  "agroup travel",     "action Walk {travel}:", "quest GoHome:"
};

const char *const norn_action_sections[] = { "pre", "rem", "add", NULL };
const char *const norn_quest_sections[] = { "options", "preconditions", "goal",    "actions",
                                            "objects", "subquests",     "assumes", NULL };
const char *const norn_quest_options[] = { "searchLimit", "spaceLimit", "reopens",   "omega",
                                           "heuristic",   "strategy",   "use_atree", NULL };
static const NornItemKind quest_parts[] = { NORN_ITEM_OPTION,  NORN_ITEM_PRE,
                                            NORN_ITEM_GOAL,    NORN_ITEM_ACTIONS,
                                            NORN_ITEM_OBJECTS, NORN_ITEM_SUBQUESTS,
                                            NORN_ITEM_ASSUMED };

typedef struct
{
  NornLineReader reader;
  gboolean is_open;     /* lines belong to the last entry */
  gboolean is_skipping; /* they belong to a heading that could not be read */
  NornItemKind section;
} Parser;

static NornEntry *
last_entry (Parser *self)
{
  return &self->reader.syntax->entries.at[self->reader.syntax->entries.count - 1];
}

/* A script without capitals has no wrong case. Georgian has some, but starts no word with one. */
static void
check_case (NornLineReader *reader, gboolean wants_capital)
{
  const char *name = reader->text + reader->token.start;
  gunichar first = g_utf8_get_char (name);
  gunichar right = wants_capital ? g_unichar_totitle (first) : g_unichar_tolower (first);
  g_autoptr (GString) mended = NULL;
  g_autofree char *repair = NULL;

  if (right == first || reader->token.kind != NORN_SIGN_NAME
      || g_unichar_get_script (first) == G_UNICODE_SCRIPT_GEORGIAN)
    return;
  mended = g_string_new_len (name, reader->token.end - reader->token.start);
  g_string_erase (mended, 0, g_utf8_next_char (name) - name);
  g_string_prepend_unichar (mended, right);
  repair = g_strdup_printf (_ ("Write “%s”."), mended->str);
  norn_reader_fail (reader,
                    wants_capital
                        ? _ ("A type, relation, list, action or quest must start with a capital")
                        : _ ("An object, parameter or group must start with a small letter"),
                    repair);
  norn_diagnostics_offer_fix (reader->sink.diagnostics, norn_reader_span (reader), mended->str);
}

/* names: NAME { "," NAME }. It stops before a name that has a colon, which is the next parameter.
 */
static gboolean
parse_names (NornLineReader *reader, const char *example)
{
  while (norn_reader_name (reader, example))
    {
      NornSign next = norn_reader_peek (reader, reader->token);

      if (reader->token.kind != ',' || next.kind == NORN_SIGN_END
          || norn_reader_peek (reader, next).kind == ':')
        return TRUE;
      norn_reader_advance (reader);
    }
  return FALSE;
}

/* heading: "type" NAME [ ":" names ] | "object" NAME ":" names | "rel" NAME arguments
 *        | "agroup" NAME | "action" [ "N/A" ] NAME [ "{" names "}" ] ":"
 *        | ( "rlist" | "quest" | "main_quest" ) NAME ":" */
static gboolean
parse_after_name (NornLineReader *reader, NornEntryKind kind)
{
  const char *example = examples[kind];

  if (kind <= NORN_ENTRY_OBJECT && reader->token.kind == ',')
    return norn_reader_fail (reader, _ ("A declaration has only one name"),
                             _ ("Declare each on a line of its own."));
  if (kind == NORN_ENTRY_GROUP
      || (kind == NORN_ENTRY_TYPE && reader->token.kind != ':'
          && reader->token.kind != NORN_SIGN_NAME))
    return TRUE;
  if (kind == NORN_ENTRY_RELATION)
    return norn_reader_arguments (reader, example);
  if (kind == NORN_ENTRY_ACTION && reader->token.kind == '(')
    return norn_reader_fail (reader, _ ("An action's parameters do not go in brackets"),
                             _ ("End this line with a colon, and put each below it like “from : "
                                "Place”."));
  if (kind == NORN_ENTRY_ACTION && norn_reader_take (reader, '{')
      && !(parse_names (reader, example) && norn_reader_expect (reader, '}', example)))
    return FALSE;
  return norn_reader_expect (reader, ':', example)
         && (kind > NORN_ENTRY_OBJECT || parse_names (reader, example));
}

static gboolean
take_abstract_mark (NornLineReader *reader)
{
  if (strncmp (reader->text + reader->token.start, "N/A", 3) != 0)
    return FALSE;
  reader->token.end = reader->token.start + 3;
  norn_reader_advance (reader);
  return TRUE;
}

static void
parse_entry (Parser *self, int keyword, NornSpan start)
{
  NornLineReader *reader = &self->reader;
  NornEntryKind kind = MIN (keyword, NORN_ENTRY_QUEST);
  NornEntry entry = norn_reader_begin_entry (reader, kind);

  entry.span = start;
  entry.variant =
      keyword == KEYWORD_MAIN_QUEST || (kind == NORN_ENTRY_ACTION && take_abstract_mark (reader));
  check_case (reader, kind != NORN_ENTRY_OBJECT && kind != NORN_ENTRY_GROUP);
  self->is_skipping = !norn_reader_name (reader, examples[kind]);
  if (self->is_skipping)
    return;
  entry.is_broken =
      !parse_after_name (reader, kind) || !norn_reader_expect_end (reader, examples[kind]);
  norn_reader_add_entry (reader, entry);
  self->is_open = kind == NORN_ENTRY_LIST || kind >= NORN_ENTRY_ACTION;
  self->section = kind == NORN_ENTRY_LIST ? NORN_ITEM_BODY : NORN_ITEM_NONE;
}

static void
parse_declaration (Parser *self)
{
  NornLineReader *reader = &self->reader;
  NornSpan start = norn_reader_span (reader);
  int keyword;

  self->is_open = self->is_skipping = FALSE;
  if (norn_reader_is (reader, "version"))
    norn_reader_version (reader);
  else if (norn_reader_is (reader, "include"))
    norn_reader_fail (reader, _ ("A quest file cannot include another"),
                      _ ("Put the files in one folder, or list them in a .qsf script."));
  else if ((keyword = norn_reader_choose (reader, norn_quest_keywords,
                                          _ ("“%s” does not start a declaration")))
           < 0)
    self->is_skipping = TRUE;
  else if (keyword <= KEYWORD_MAIN_QUEST)
    parse_entry (self, keyword, start);
  else if (keyword == KEYWORD_PROJECT && norn_reader_name (reader, "project my_game"))
    norn_reader_expect_end (reader, "project my_game");
}

/* A comma may end a line too. */
static gboolean
has_more (NornLineReader *reader, const char *example)
{
  if (!norn_reader_take (reader, ','))
    {
      norn_reader_expect_end (reader, example);
      return FALSE;
    }
  return reader->token.kind != NORN_SIGN_END;
}

/* statement: [ "~" ] NAME "(" [ names ] ")" */
static void
parse_statements (NornLineReader *reader, NornItemKind part)
{
  const char *example = "Road(town, forest)";

  do
    {
      NornItem item = norn_reader_begin_item (reader, part);

      item.is_negated = norn_reader_take (reader, '~');
      if (!norn_reader_name (reader, example) || !norn_reader_arguments (reader, example))
        return;
      norn_reader_add_item (reader, item);
    }
  while (has_more (reader, example));
}

/* parameter: NAME ":" names */
static void
parse_parameters (Parser *self)
{
  NornLineReader *reader = &self->reader;
  const char *example = "from : Place";
  NornItem item;

  do
    {
      item = norn_reader_begin_item (reader, NORN_ITEM_PARAMETER);
      check_case (reader, FALSE);
      if (!norn_reader_name (reader, example))
        return;
      item.is_broken = !norn_reader_expect (reader, ':', example) || !parse_names (reader, example);
      norn_reader_add_item (reader, item);
    }
  while (!item.is_broken && has_more (reader, example));
}

/* status: "status" NAME STATUS [ NUMBER ] [ "PARENT" NAME NUMBER ] */
static void
parse_status (NornLineReader *reader)
{
  static const char *const names[] = { "INACTIVE", "ACTIVE", "DONE", "UNREACHABLE", NULL };
  static const NornQuestStatus statuses[] = { NORN_QUEST_INACTIVE, NORN_QUEST_UNKNOWN,
                                              NORN_QUEST_DONE, NORN_QUEST_UNREACHABLE };
  const char *example = "status FindKey ACTIVE 0 PARENT Escape 0";
  NornItem item = norn_reader_begin_item (reader, NORN_ITEM_STATUS);
  int status;

  norn_reader_advance (reader);
  if (!norn_reader_name (reader, example)
      || (status = norn_reader_choose (reader, names, _ ("“%s” is not a status"))) < 0)
    return;
  item.variant = statuses[status];
  if (reader->token.kind == NORN_SIGN_NUMBER)
    norn_reader_number (reader, example);
  else
    norn_reader_add_word (reader, 0, reader->taken, reader->taken);
  if (norn_reader_is (reader, "PARENT"))
    {
      norn_reader_advance (reader);
      if (!norn_reader_name (reader, example) || !norn_reader_number (reader, example))
        return;
    }
  norn_reader_add_item (reader, item);
  norn_reader_expect_end (reader, example);
}

/* option: ( "searchLimit" | "spaceLimit" | "omega" ) NUMBER | "reopens" | "use_atree"
 *       | "heuristic" ( "SIMPLE" | "HSP" ) | "strategy" ( "ASTAR" | "DFS" ) */
static gboolean
parse_option (NornLineReader *reader, const char *example)
{
  static const char *const heuristics[] = { "SIMPLE", "HSP", NULL };
  static const char *const strategies[] = { "ASTAR", "DFS", NULL };
  NornItem item = norn_reader_begin_item (reader, NORN_ITEM_OPTION);
  int option = norn_reader_choose (reader, norn_quest_options, _ ("“%s” is not an option"));
  gboolean is_whole = option >= 0;

  if (option == NORN_OPTION_HEURISTIC)
    is_whole = norn_reader_choose (reader, heuristics, _ ("“%s” is not a heuristic")) >= 0;
  else if (option == NORN_OPTION_STRATEGY)
    is_whole = norn_reader_choose (reader, strategies, _ ("“%s” is not a strategy")) >= 0;
  else if (is_whole && option != NORN_OPTION_REOPENS && option != NORN_OPTION_USE_ATREE)
    is_whole = norn_reader_number (reader, example);
  if (!is_whole)
    return FALSE;
  item.variant = option;
  norn_reader_add_item (reader, item);
  return TRUE;
}

/* listing: [ "-" ] NAME */
static void
parse_listings (NornLineReader *reader, NornItemKind part)
{
  const char *example = part == NORN_ITEM_ACTIONS   ? "Walk, Take"
                        : part == NORN_ITEM_OBJECTS ? "town, forest"
                                                    : "FindKey, OpenGate";

  do
    {
      NornItem item = norn_reader_begin_item (reader, part);

      item.is_negated = part == NORN_ITEM_ACTIONS && norn_reader_take (reader, '-');
      if (!norn_reader_name (reader, example))
        return;
      norn_reader_add_item (reader, item);
    }
  while (has_more (reader, example));
}

static void
parse_section_items (Parser *self)
{
  NornLineReader *reader = &self->reader;

  if (reader->token.kind == NORN_SIGN_END || self->is_skipping)
    return;
  if (self->section == NORN_ITEM_NONE)
    {
      norn_reader_fail (reader, _ ("This line is in no section"),
                        last_entry (self)->kind == NORN_ENTRY_ACTION
                            ? _ ("Put “pre”, “rem” or “add” before it.")
                            : _ ("Put a heading such as “goal:” or “actions:” above it."));
      self->is_skipping = TRUE;
    }
  else if (self->section == NORN_ITEM_OPTION)
    while (parse_option (reader, "searchLimit 1000") && has_more (reader, "searchLimit 1000"))
      continue;
  else if (self->section >= NORN_ITEM_ACTIONS)
    parse_listings (reader, self->section);
  else
    parse_statements (reader, self->section);
}

/* It runs from `start` to the last token taken. */
static void
add_heading (Parser *self, NornSpan start)
{
  NornLineReader *reader = &self->reader;
  NornItem heading = { self->section, .span = start };

  heading.span.end = reader->taken;
  if (!self->is_skipping)
    norn_need_memory (norn_array_push (reader->sink.allocator, &reader->syntax->headings, heading));
}

/* Whether the line starts `word : Type`, and not `word:` or `word: Statement(…)`. */
static gboolean
starts_parameter (const NornLineReader *reader, NornSign second)
{
  NornSign third;

  if (second.kind != ':')
    return FALSE;
  third = norn_reader_peek (reader, second);
  return third.kind == NORN_SIGN_NAME && norn_reader_peek (reader, third).kind != '(';
}

/* Whether the line starts with `pre`, `rem` or `add`, or with something in their place. */
static gboolean
starts_action_section (const NornLineReader *reader, NornSign second)
{
  return second.kind == '~' || norn_reader_peek (reader, second).kind == '('
         || norn_reader_find (reader, norn_action_sections) >= 0
         || (second.kind != NORN_SIGN_NAME
             && norn_reader_guess (reader, norn_action_sections) >= 0);
}

/* line: parameters | status | [ "pre" | "rem" | "add" ] statements */
static void
parse_action_line (Parser *self, NornSign second)
{
  NornLineReader *reader = &self->reader;
  gboolean may_have_keyword =
      last_entry (self)->kind == NORN_ENTRY_ACTION && !starts_parameter (reader, second);

  if (may_have_keyword && norn_reader_is (reader, "status"))
    parse_status (reader);
  else if (may_have_keyword && starts_action_section (reader, second))
    {
      NornSpan start = norn_reader_span (reader);
      int section = norn_reader_choose (reader, norn_action_sections,
                                        _ ("“%s” is not a section of an action"));

      self->is_skipping = section < 0;
      self->section = NORN_ITEM_PRE + section;
      norn_reader_take (reader, ':');
      add_heading (self, start);
      parse_section_items (self);
    }
  else if (second.kind == ':' || second.kind == NORN_SIGN_NAME
           || (second.kind == ',' && self->section == NORN_ITEM_NONE))
    parse_parameters (self);
  else
    parse_section_items (self);
}

/* Among names, a heading without its colon could be one of them. */
static gboolean
starts_section (const Parser *self, NornSign second)
{
  gboolean is_among_names =
      self->section == NORN_ITEM_ACTIONS || self->section == NORN_ITEM_OBJECTS;

  return second.kind == ':'
         || (second.kind == NORN_SIGN_END && !is_among_names
             && norn_reader_find (&self->reader, norn_quest_sections) >= 0);
}

/* line: [ SECTION ":" ] ( options | statements | listings ) */
static void
parse_quest_line (Parser *self, NornSign second)
{
  NornLineReader *reader = &self->reader;
  NornItem goal = norn_reader_begin_item (reader, NORN_ITEM_NEW_GOAL);

  if (starts_section (self, second))
    {
      int section =
          norn_reader_choose (reader, norn_quest_sections, _ ("“%s” is not a section of a quest"));

      self->is_skipping = section < 0;
      last_entry (self)->is_broken |= self->is_skipping;
      if (self->is_skipping)
        return;
      self->section = quest_parts[section];
      if (self->section == NORN_ITEM_GOAL)
        norn_reader_add_item (reader, goal);
      norn_reader_expect (reader, ':', "goal:");
      add_heading (self, goal.span);
    }
  parse_section_items (self);
}

static gboolean
starts_declaration (const Parser *self, NornSign second)
{
  const NornLineReader *reader = &self->reader;
  gboolean has_name = second.kind == NORN_SIGN_NAME || second.kind == NORN_SIGN_NUMBER;

  if (has_name && norn_reader_find (reader, norn_quest_keywords) >= 0)
    return TRUE;
  if (!self->is_open)
    return !self->is_skipping || reader->indent == 0;
  if (reader->indent > 0 || starts_parameter (reader, second))
    return FALSE;
  /* A slip for a keyword, or a declaration without its name. */
  if (has_name)
    return norn_reader_is (reader, "include")
           || (norn_reader_find (reader, norn_action_sections) < 0
               && !norn_reader_is (reader, "status") && self->section != NORN_ITEM_OPTION);
  return norn_reader_find (reader, norn_quest_keywords) >= 0;
}

NornQuestSyntax *
norn_parse_quests (const NornSource *source, guint file, NornQuestSink sink)
{
  Parser self = { 0 };
  NornLineReader *reader = &self.reader;

  for (norn_reader_init (reader, source, file, sink); norn_reader_next_line (reader);)
    {
      NornSign second = norn_reader_peek (reader, reader->token);
      gboolean has_word = reader->token.kind == NORN_SIGN_NAME && second.kind != '(';

      if (has_word ? starts_declaration (&self, second) : !self.is_open && !self.is_skipping)
        parse_declaration (&self);
      else if (self.is_open)
        {
          if (!has_word)
            parse_section_items (&self);
          else if (last_entry (&self)->kind == NORN_ENTRY_QUEST)
            parse_quest_line (&self, second);
          else
            parse_action_line (&self, second);
          norn_reader_extend_entry (reader);
        }
    }
  return reader->syntax;
}
