#include "compiler/quests/reader.h"

#include <glib/gi18n-lib.h>

#include "compiler/build.h"
#include "compiler/names.h"
#include "compiler/nearest.h"

#define ZERO_WIDTH_NON_JOINER 0x200c
#define ZERO_WIDTH_JOINER 0x200d

#define push(self, array, item)                                                                    \
  norn_need_memory (norn_array_push ((self)->sink.allocator, &(self)->syntax->array, item))

/* What other languages and keyboards put in place of this one's signs. */
static const char *
repair_stranger (const char *at)
{
  if (*at == '!')
    return _ ("Write ~ for “not”.");
  if (*at == ';' || *at == '&')
    return _ ("Put each on a line of its own, or part them with commas.");
  if (g_str_has_prefix (at, "//") || g_str_has_prefix (at, "/*"))
    return _ ("Start a comment with #.");
  if (*at != '\0' && g_utf8_strchr ("（），、：", -1, g_utf8_get_char (at)) != NULL)
    return _ ("Write brackets, commas and colons in their plain, half-width forms.");
  return NULL;
}

static gboolean
continues_name (gunichar character)
{
  return g_unichar_isalnum (character) || g_unichar_ismark (character)
         || character == ZERO_WIDTH_NON_JOINER || character == ZERO_WIDTH_JOINER;
}

static inline gboolean
is_letter (char byte)
{
  return (guint) ((byte | 0x20) - 'a') < 26;
}

static inline gboolean
is_digit (char byte)
{
  return (guint) (byte - '0') < 10;
}

static inline gboolean
is_foreign (char byte)
{
  return (guchar) byte >= 0x80;
}

static inline const char *
skip_space (const char *at)
{
  for (;;)
    if (*at == ' ' || *at == '\t')
      at++;
    else if (is_foreign (*at)
             && (g_unichar_isspace (g_utf8_get_char (at))
                 || g_unichar_type (g_utf8_get_char (at)) == G_UNICODE_FORMAT))
      at = g_utf8_next_char (at);
    else
      return at;
}

static inline const char *
skip_name (const char *at, gboolean *is_ascii)
{
  for (;;)
    if (is_letter (*at) || is_digit (*at) || *at == '_')
      at++;
    else if (is_foreign (*at) && continues_name (g_utf8_get_char (at)))
      {
        at = g_utf8_next_char (at);
        *is_ascii = FALSE;
      }
    else
      return at;
}

static inline NornSign
scan (const char *text, guint from)
{
  const char *at = skip_space (text + from);
  NornSign token = { *at, at - text, .is_ascii = TRUE };

  if (is_letter (*at) || (is_foreign (*at) && g_unichar_isalpha (g_utf8_get_char (at))))
    {
      token.kind = NORN_SIGN_NAME;
      at = skip_name (at, &token.is_ascii);
    }
  else if (is_digit (*at))
    for (token.kind = NORN_SIGN_NUMBER; is_digit (*at);)
      at++;
  else if (*at == '\n' || *at == '\r' || *at == '#' || *at == '\0')
    token.kind = NORN_SIGN_END;
  else if (is_foreign (*at))
    {
      token.kind = NORN_SIGN_FOREIGN;
      at = g_utf8_next_char (at);
    }
  else
    at++;
  token.end = at - text;
  return token;
}

void
norn_reader_init (NornLineReader *reader, const NornSource *source, guint file, NornQuestSink sink)
{
  *reader = (NornLineReader){ sink, g_new0 (NornQuestSyntax, 1), norn_source_text (source), file };
  reader->syntax->allocator = sink.allocator;
  if (norn_report_source_fault (sink.diagnostics, source, file))
    reader->text = "";
}

void
norn_quest_syntax_free (NornQuestSyntax *syntax)
{
  if (syntax == NULL)
    return;
  norn_array_free (syntax->allocator, &syntax->entries);
  norn_array_free (syntax->allocator, &syntax->items);
  norn_array_free (syntax->allocator, &syntax->words);
  norn_array_free (syntax->allocator, &syntax->headings);
  g_free (syntax);
}

gboolean
norn_reader_next_line (NornLineReader *reader)
{
  const char *text = reader->text;

  do
    {
      guint at = reader->token.end;

      if (reader->line++ > 0)
        {
          if (text[at] != '\n')
            at += strcspn (text + at, "\r\n");
          if (text[at] == '\0')
            return FALSE;
          at += text[at] == '\r' && text[at + 1] == '\n' ? 2 : 1;
        }
      reader->token = scan (text, at);
      reader->indent = reader->token.start - at;
    }
  while (reader->token.kind == NORN_SIGN_END);
  reader->taken = reader->token.start;
  return reader->sink.diagnostics->errors < NORN_MAX_DIAGNOSTICS;
}

void
norn_reader_advance (NornLineReader *reader)
{
  reader->taken = reader->token.end;
  reader->token = scan (reader->text, reader->token.end);
}

NornSign
norn_reader_peek (const NornLineReader *reader, NornSign token)
{
  return scan (reader->text, token.end);
}

/* What is missing at the end of a line belongs straight after its last token. */
static NornSpan
blame (const NornLineReader *self)
{
  return self->token.kind == NORN_SIGN_END
             ? (NornSpan){ self->file, self->line, self->taken, self->taken }
             : norn_reader_span (self);
}

gboolean
norn_reader_fail (NornLineReader *reader, const char *message, const char *repair)
{
  const char *better = repair_stranger (reader->text + reader->token.start);

  norn_error (reader->sink.diagnostics, blame (reader), better != NULL ? better : repair, "%s",
              message);
  return FALSE;
}

static char *
copy_token (const NornLineReader *self)
{
  return g_strndup (self->text + self->token.start, self->token.end - self->token.start);
}

G_NO_INLINE static gboolean
fail_unlike (NornLineReader *self, const char *format, const char *subject, const char *example)
{
  g_autofree char *message = g_strdup_printf (format, subject);
  g_autofree char *repair = g_strdup_printf (_ ("Write it like “%s”."), example);

  return norn_reader_fail (self, message, repair);
}

G_NO_INLINE static gboolean
fail_to_find (NornLineReader *self, const char *if_missing, const char *if_other,
              const char *example)
{
  g_autofree char *found = copy_token (self);

  return self->token.kind == NORN_SIGN_END ? fail_unlike (self, "%s", if_missing, example)
                                           : fail_unlike (self, if_other, found, example);
}

gboolean
norn_reader_expect (NornLineReader *reader, char sign, const char *example)
{
  const char text[] = { sign, '\0' };

  if (norn_reader_take (reader, sign))
    return TRUE;
  fail_unlike (reader, _ ("A “%s” is missing here"), text, example);
  if (reader->token.kind == NORN_SIGN_END && sign != '(')
    norn_diagnostics_offer_fix (reader->sink.diagnostics, blame (reader), text);
  return FALSE;
}

gboolean
norn_reader_expect_end (NornLineReader *reader, const char *example)
{
  return reader->token.kind == NORN_SIGN_END
         || fail_to_find (reader, NULL, _ ("The line should end before “%s”"), example);
}

void
norn_reader_add_word (NornLineReader *reader, guint32 value, guint start, guint end)
{
  push (reader, words, ((NornWord){ value, start, end }));
}

static void
take_word (NornLineReader *self, guint32 value)
{
  norn_reader_add_word (self, value, self->token.start, self->token.end);
  norn_reader_advance (self);
}

static NornSymbol
intern (NornLineReader *self, const char *text, gsize length)
{
  NornSymbol symbol = norn_catalog_add_text (self->sink.allocator, self->sink.names, text, length);

  norn_need_memory (symbol != NORN_NONE);
  return symbol;
}

gboolean
norn_reader_name (NornLineReader *reader, const char *example)
{
  const char *text = reader->text + reader->token.start;
  guint length = reader->token.end - reader->token.start;

  if (reader->token.kind != NORN_SIGN_NAME)
    return fail_to_find (reader, _ ("A name is missing here"),
                         _ ("A name should start here, with a letter and not with “%s”"), example);
  if (reader->token.is_ascii)
    take_word (reader, intern (reader, text, length));
  else
    {
      g_autofree char *name = norn_name_normalize (text, length);

      take_word (reader, intern (reader, name, strlen (name)));
    }
  return TRUE;
}

gboolean
norn_reader_number (NornLineReader *reader, const char *example)
{
  guint64 number;

  if (reader->token.kind != NORN_SIGN_NUMBER)
    return fail_to_find (reader, _ ("A number is missing here"),
                         _ ("A whole number should be here, not “%s”"), example);
  number = g_ascii_strtoull (reader->text + reader->token.start, NULL, 10);
  take_word (reader, MIN (number, NORN_NONE - 1));
  return TRUE;
}

void
norn_reader_rest_of_line (NornLineReader *reader)
{
  guint start = reader->token.start, end = start + strcspn (reader->text + start, "#\r\n");

  while (end > start && g_ascii_isspace (reader->text[end - 1]))
    end--;
  reader->token.end = end;
  take_word (reader, intern (reader, reader->text + start, end - start));
}

gboolean
norn_reader_arguments (NornLineReader *reader, const char *example)
{
  if (!norn_reader_expect (reader, '(', example))
    return FALSE;
  while (reader->token.kind != ')' && reader->token.kind != NORN_SIGN_END)
    {
      if (!norn_reader_name (reader, example))
        return FALSE;
      if (reader->token.kind == NORN_SIGN_NAME)
        return norn_reader_expect (reader, ',', example);
      if (!norn_reader_take (reader, ','))
        break;
    }
  return norn_reader_expect (reader, ')', example);
}

void
norn_reader_version (NornLineReader *reader)
{
  const char *example = "version 1 0";
  const NornWord *numbers;
  NornSpan span;

  norn_reader_advance (reader);
  span = norn_reader_span (reader);
  for (guint i = 0; i < 2; i++)
    if (!norn_reader_number (reader, example))
      return;
  numbers = &reader->syntax->words.at[reader->syntax->words.count - 2];
  span.end = reader->taken;
  if (norn_reader_expect_end (reader, example) && (numbers[0].value != 1 || numbers[1].value != 0))
    {
      norn_error (
          reader->sink.diagnostics, span, _ ("The files of LibMozok 1.3 start with “version 1 0”."),
          _ ("Version %u %u of this format is not supported"), numbers[0].value, numbers[1].value);
      norn_diagnostics_offer_fix (reader->sink.diagnostics, span, "1 0");
    }
}

int
norn_reader_find (const NornLineReader *reader, const char *const *keywords)
{
  for (int i = 0; keywords[i] != NULL; i++)
    if (norn_reader_is (reader, keywords[i]))
      return i;
  return -1;
}

int
norn_reader_guess (const NornLineReader *reader, const char *const *keywords)
{
  g_autofree char *found = copy_token (reader);
  NornNearest nearest;
  int best = -1;

  norn_nearest_init (&nearest, found, NULL);
  for (int i = 0; keywords[i] != NULL; i++)
    if (norn_nearest_offer (&nearest, keywords[i]) && nearest.best == keywords[i])
      best = i;
  return best;
}

int
norn_reader_choose (NornLineReader *reader, const char *const *keywords, const char *message)
{
  int choice = norn_reader_find (reader, keywords);

  if (choice < 0)
    {
      g_autofree char *found = copy_token (reader), *all = g_strjoinv (", ", (char **) keywords);
      g_autofree char *said = g_strdup_printf (message, found), *repair = NULL;

      choice = norn_reader_guess (reader, keywords);
      repair = choice >= 0 ? g_strdup_printf (_ ("Did you mean “%s”?"), keywords[choice])
                           : g_strdup_printf (_ ("Write one of these: %s."), all);
      norn_reader_fail (reader, *found != '\0' ? said : _ ("A word is missing here"), repair);
      if (choice < 0)
        return -1;
      norn_diagnostics_offer_fix (reader->sink.diagnostics, blame (reader), keywords[choice]);
    }
  norn_reader_advance (reader);
  return choice;
}

NornItem
norn_reader_begin_item (const NornLineReader *reader, NornItemKind part)
{
  return (NornItem){ part, .words = { reader->syntax->words.count },
                     .span = norn_reader_span (reader) };
}

void
norn_reader_add_item (NornLineReader *reader, NornItem item)
{
  item.words.end = reader->syntax->words.count;
  item.span.end = reader->taken;
  push (reader, items, item);
}

NornEntry
norn_reader_begin_entry (const NornLineReader *reader, NornEntryKind kind)
{
  guint32 items = reader->syntax->items.count;

  return (NornEntry){ kind, .words = { reader->syntax->words.count }, .items = { items, items },
                      .span = norn_reader_span (reader) };
}

void
norn_reader_add_entry (NornLineReader *reader, NornEntry entry)
{
  entry.words.end = reader->syntax->words.count;
  entry.span.end = reader->taken;
  push (reader, entries, entry);
}

void
norn_reader_extend_entry (NornLineReader *reader)
{
  NornEntry *entry = &reader->syntax->entries.at[reader->syntax->entries.count - 1];

  entry->items.end = reader->syntax->items.count;
  entry->span.end = reader->token.kind == NORN_SIGN_END ? reader->taken : reader->token.end;
}
