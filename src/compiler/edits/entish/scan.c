#include "compiler/edits/entish/scan.h"

#define FIRST_REACH 512
#define MAX_SKIMMED 100

void
norn_entish_start_lexer (NornLexer *lexer, const char *text, NornPassage passage, guint start)
{
  if (start < passage.end && (start == 0 || norn_is_line_end (text[start - 1])))
    start = norn_skip_quotes (text + start, &(guint){ passage.quotes }) - text;
  *lexer = (NornLexer){ text, start, passage.end, 1, passage.quotes };
  lexer->token.span = (NornSpan){ 0, 1, start, start };
  norn_lexer_next (lexer);
}

void
norn_entish_reader_init (NornEntishReader *self, const char *text, NornPassage passage, guint start)
{
  *self = (NornEntishReader){ .store.values = { &self->store.allocator, &self->store.names },
                              .parser = { .diagnostics = &self->diagnostics,
                                          .names = &self->store.names,
                                          .values = &self->store.values,
                                          .syntax = &self->store.syntax } };
  norn_diagnostics_init (&self->diagnostics);
  norn_entish_start_lexer (&self->parser.lexer, text, passage, start);
}

void
norn_entish_reader_clear (NornEntishReader *self)
{
  norn_syntax_free (&self->store.allocator, &self->store.syntax);
  norn_values_free (&self->store.values);
  norn_catalog_free (&self->store.allocator, &self->store.names);
  norn_diagnostics_clear (&self->diagnostics);
}

static void
read_statement (NornParser *parser, NornEntishEntry *entry)
{
  NornStatement statement;
  const NornNode *head;

  entry->is_broken = !norn_parse_statement (parser, &statement);
  entry->kind = statement.kind;
  head = entry->is_broken || statement.head == NORN_NONE
             ? NULL
             : norn_parser_node (parser, statement.head);
  if (head != NULL && !norn_node_is_past (head)
      && (head->kind == NORN_NODE_PATTERN || head->kind == NORN_NODE_VARIABLE))
    {
      entry->relation = norn_name_text (parser->values, head->value);
      entry->fields = norn_node_count_children (parser->syntax, statement.head);
    }
  parser->syntax->nodes.count = 0;
}

static NornEntishEntry
read_entry (NornParser *parser, NornPassage passage)
{
  NornEntishEntry entry = { { parser->lexer.token.span.start, .passage = passage } };
  NornCommand command = norn_parse_command (&parser->lexer, FALSE);
  NornPlainFact fact;

  g_free (command.path);
  if (command.kind != NORN_COMMAND_NONE)
    entry.is_command = TRUE;
  else if (norn_parse_plain_fact (parser, &fact))
    {
      entry.kind = NORN_STATEMENT_STATE;
      entry.relation = norn_name_text (parser->values, fact.name);
      entry.fields = fact.count;
    }
  else
    read_statement (parser, &entry);
  entry.place.end = parser->lexer.previous.end;
  return entry;
}

static gboolean
walk_from (const char *text, NornPassage passage, guint start, NornEntishEntryFunc visit,
           gpointer data)
{
  g_auto (NornEntishReader) reader;

  norn_entish_reader_init (&reader, text, passage, start);
  while (reader.parser.lexer.token.kind != NORN_LEXEME_END)
    {
      NornEntishEntry entry = read_entry (&reader.parser, passage);

      if (!visit (&entry, data))
        return FALSE;
    }
  return TRUE;
}

gboolean
norn_entish_walk (const NornSource *source, NornEntishEntryFunc visit, gpointer data)
{
  g_autoptr (GArray) passages = norn_find_passages (source);

  for (guint i = 0; i < passages->len; i++)
    {
      NornPassage passage = g_array_index (passages, NornPassage, i);

      if (!walk_from (norn_source_text (source), passage, passage.start, visit, data))
        return FALSE;
    }
  return TRUE;
}

/* A place near `byte` at which a lexer can start. Only a block comment runs on past its line. */
static guint
find_footing (const char *text, NornPassage passage, guint byte)
{
  guint safe = passage.start, line = norn_line_start (text, byte);

  for (const char *mark; safe < line && (mark = memchr (text + safe, '*', line - safe)) != NULL;)
    {
      guint at = mark - text, from = at;
      NornLexer lexer;

      while (from > safe && !norn_is_line_end (text[from - 1]))
        from--;
      norn_entish_start_lexer (&lexer, text, passage, from);
      while (lexer.token.kind != NORN_LEXEME_END && lexer.token.span.start <= at)
        norn_lexer_next (&lexer);
      safe = MAX (lexer.token.span.start, at + 1);
    }
  return MAX (safe, line);
}

/* The end of a period before `byte`, or else the passage's start. */
static guint
find_boundary (const char *text, NornPassage passage, guint byte)
{
  for (guint reach = FIRST_REACH; reach < byte - passage.start; reach *= 4)
    {
      NornLexer lexer;

      for (norn_entish_start_lexer (&lexer, text, passage,
                                    find_footing (text, passage, byte - reach));
           lexer.token.kind != NORN_LEXEME_END && lexer.token.span.end < byte;
           norn_lexer_next (&lexer))
        if (lexer.token.kind == NORN_LEXEME_PERIOD)
          return lexer.token.span.end;
    }
  return passage.start;
}

typedef struct
{
  guint byte, line_start, line_end;
  gboolean is_found;
  NornEntishPlace *place;
} Search;

static gboolean
consider (const NornEntishEntry *entry, gpointer data)
{
  Search *search = data;

  if (entry->place.start > (search->is_found ? search->byte : search->line_end))
    return FALSE;
  if (entry->place.end > search->line_start)
    {
      search->is_found = TRUE;
      *search->place = entry->place;
    }
  return TRUE;
}

gboolean
norn_entish_find (const NornSource *source, guint byte, NornEntishPlace *out_place)
{
  g_autoptr (GArray) passages = norn_find_passages (source);
  const char *text = norn_source_text (source);

  for (guint i = 0; i < passages->len && byte <= norn_source_length (source); i++)
    {
      NornPassage passage = g_array_index (passages, NornPassage, i);
      Search search = { byte, .place = out_place };

      if (byte < passage.start || byte > passage.end)
        continue;
      search.line_start = norn_line_start (text, byte);
      search.line_end = byte + strcspn (text + byte, "\r\n");
      walk_from (text, passage, find_boundary (text, passage, byte), consider, &search);
      return search.is_found;
    }
  return FALSE;
}

typedef struct
{
  NornEntishEntryFunc visit;
  gpointer data;
  guint left, end;
} Skimmer;

static gboolean
visit_within_limit (const NornEntishEntry *entry, gpointer data)
{
  Skimmer *self = data;

  self->end = entry->place.end;
  return self->visit (entry, self->data) && --self->left > 0;
}

gboolean
norn_entish_skim (const NornSource *source, guint most, NornEntishEntryFunc visit, gpointer data)
{
  const char *text = norn_source_text (source), *sign;
  Skimmer self = { visit, data, most };
  NornEntishPlace place;

  if (norn_entish_walk (source, visit_within_limit, &self))
    return TRUE;
  for (guint i = 0; i < MAX_SKIMMED && (sign = strstr (text + self.end, ":-")) != NULL; i++)
    {
      self.end = sign + 2 - text;
      self.left = 1;
      if (norn_entish_find (source, self.end, &place) && place.start < self.end
          && self.end < place.end)
        walk_from (text, place.passage, place.start, visit_within_limit, &self);
    }
  return FALSE;
}
