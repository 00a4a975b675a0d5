/* A recursive-descent reader that goes on after a mistake.
 *
 * A missing bracket is noticed far from where it belongs. So a file with mistakes is read a second
 * time, closing each bracket where the indentation says that it ended, and the better reading is
 * kept.
 */
#include "compiler/json.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/json-scanner.h"

/* After an error, this many tokens must pass before another is believed. */
#define QUIET_TOKENS 2
/* So many items are read even by a skim, to show the file's style. */
#define UNSKIMMED_ITEMS 50

struct NornJsonDocument
{
  GArray *values;
  GStringChunk *strings;
};

typedef struct
{
  NornScanner scanner;
  NornJsonDocument *document;
  NornDiagnostics diagnostics;
  NornSpan previous; /* the token before the scanner's */
  int previous_kind;
  guint quiet, mistakes, open_objects, open_arrays;
  gboolean trusts_indentation, stopped_short, gave_up;
  gboolean skims;
  guint spared, items;
} Reader;

static void read_value (Reader *self, gboolean in_array);
static gboolean open_container (Reader *self, const NornToken *opener);
static void close_container (Reader *self, guint index, const NornToken *opener, gboolean in_array);

static void
complain (Reader *self, NornSpan span, const char *message, const char *repair)
{
  if (self->quiet == 0 && !self->gave_up)
    norn_error (&self->diagnostics, span, repair, "%s", message);
  self->quiet = QUIET_TOKENS;
  self->mistakes++;
  if (self->diagnostics.errors == NORN_MAX_DIAGNOSTICS)
    self->gave_up = TRUE;
}

/* The same, with the text that mends it in place of `span`. */
static void
complain_and_fix (Reader *self, NornSpan span, const char *message, const char *repair,
                  const char *fix)
{
  guint errors = self->diagnostics.errors;

  complain (self, span, message, repair);
  if (self->diagnostics.errors > errors)
    norn_diagnostics_offer_fix (&self->diagnostics, span, fix);
}

static int
peek (const Reader *self)
{
  return self->gave_up ? NORN_TOKEN_END : self->scanner.token.kind;
}

static void
report_token_faults (Reader *self)
{
  for (const NornToken *token = &self->scanner.token; token->fault != NULL && !self->gave_up;
       norn_scanner_next (&self->scanner))
    {
      complain (self, token->fault_span, token->fault, token->repair);
      if (token->kind != NORN_TOKEN_NOISE)
        break;
    }
}

static void
advance (Reader *self)
{
  self->previous = self->scanner.token.span;
  self->previous_kind = self->scanner.token.kind;
  self->quiet -= self->quiet > 0;
  norn_scanner_next (&self->scanner);
  report_token_faults (self);
}

static NornSpan
after_previous (const Reader *self)
{
  return (NornSpan){ self->previous.file, self->previous.line, self->previous.end,
                     self->previous.end };
}

static guint
add_value (Reader *self, NornJsonKind kind, NornSpan span)
{
  NornJson value = { kind, 1, span };

  g_array_append_val (self->document->values, value);
  return self->document->values->len - 1;
}

static NornJson *
value_at (const Reader *self, guint index)
{
  return &g_array_index (self->document->values, NornJson, index);
}

/* scalar = string | number | "true" | "false" | "null" */
static void
read_scalar (Reader *self)
{
  const NornToken *token = &self->scanner.token;
  NornJson *value = value_at (self, add_value (self, NORN_JSON_NULL, token->span));

  if (token->fault != NULL)
    value->kind = NORN_JSON_BROKEN;
  else if (token->kind == NORN_TOKEN_STRING)
    {
      value->kind = NORN_JSON_STRING;
      value->string = g_string_chunk_insert_len (self->document->strings, self->scanner.string->str,
                                                 (gssize) self->scanner.string->len);
    }
  else if (token->kind == NORN_TOKEN_NUMBER)
    {
      value->kind = NORN_JSON_NUMBER;
      value->number = token->number;
    }
  else if (token->kind != NORN_TOKEN_NULL)
    {
      value->kind = NORN_JSON_BOOLEAN;
      value->boolean = token->kind == NORN_TOKEN_TRUE;
    }
  advance (self);
}

static void
report_missing_value (Reader *self)
{
  complain (self, after_previous (self), _ ("A value is missing here"),
            _ ("Write text in quotation marks, a number, { } or [ ]."));
  add_value (self, NORN_JSON_BROKEN, after_previous (self));
}

/* Whether the next token is a string with a colon after it. */
static gboolean
is_at_key (const Reader *self)
{
  const char *after = self->scanner.text + self->scanner.token.span.end;

  return peek (self) == NORN_TOKEN_STRING && after[strspn (after, " \t")] == ':';
}

/* Reads on to the closer of an `opener` that was never written, as one broken value at `index`. */
static void
read_unopened (Reader *self, guint index, NornToken opener, gboolean in_array)
{
  if (open_container (self, &opener))
    close_container (self, index, &opener, in_array);
  value_at (self, index)->kind = NORN_JSON_BROKEN;
}

/* A key where a value belongs. `indent` is that of the line where the value should have begun. */
static void
read_unopened_object (Reader *self, guint indent, gboolean in_array)
{
  NornSpan span = self->scanner.token.span;

  complain (self, span, _ ("This key is not inside { }"),
            in_array ? _ ("Look just before it for a missing { or an extra }.")
                     : _ ("Add the missing { before it."));
  read_unopened (self, add_value (self, NORN_JSON_BROKEN, span), (NornToken){ '{', span, indent },
                 in_array);
}

/* member = string ":" value */
static void
read_member (Reader *self)
{
  guint key = self->document->values->len, mistakes = self->mistakes,
        indent = self->scanner.token.indent;

  if (peek (self) != NORN_TOKEN_STRING)
    complain (self, self->scanner.token.span, _ ("A key is missing here"),
              _ ("Inside { }, write a key in quotation marks, a colon and then its value."));
  if (peek (self) >= NORN_TOKEN_STRING)
    {
      read_scalar (self);
      if (peek (self) != ':')
        complain_and_fix (self, after_previous (self), _ ("A colon is missing after this key"),
                          _ ("Write : and then the value."), ":");
    }
  else
    add_value (self, NORN_JSON_BROKEN, self->scanner.token.span);

  if (value_at (self, key)->kind != NORN_JSON_STRING
      || (peek (self) != ':' && self->mistakes != mistakes))
    value_at (self, key)->kind = NORN_JSON_BROKEN;
  if (peek (self) == ':' || peek (self) == ',')
    advance (self);

  if (!is_at_key (self))
    read_value (self, FALSE);
  else if (self->scanner.token.starts_line && self->scanner.token.indent <= indent)
    report_missing_value (self);
  else
    read_unopened_object (self, indent, FALSE);
}

/* A second object after the one that is the value of `key`: the two were meant as a list. */
static void
read_unopened_array (Reader *self, guint key, guint indent)
{
  NornSpan span = value_at (self, key + 1)->span;

  span.end = span.start + 1;
  complain (self, span, _ ("This object and the next are not inside [ ]"),
            _ ("Add the missing [ before it."));
  read_unopened (self, key + 1, (NornToken){ '[', span, indent }, FALSE);
}

static gboolean
skim_item (Reader *self)
{
  NornSpan span = self->scanner.token.span;

  if (!self->skims || peek (self) != '{' || self->open_objects != 1 || self->open_arrays != 1
      || self->items++ < UNSKIMMED_ITEMS
      || !norn_scanner_skip_object (&self->scanner, self->spared))
    return FALSE;
  span.end = self->scanner.token.span.end;
  add_value (self, NORN_JSON_OBJECT, span);
  advance (self);
  return TRUE;
}

static void
read_item (Reader *self, const NornToken *opener)
{
  const NornToken *token = &self->scanner.token;

  if (is_at_key (self))
    read_unopened_object (self,
                          token->starts_line && token->indent > opener->indent ? token->indent - 1
                                                                               : token->indent,
                          TRUE);
  else if (peek (self) == ':')
    {
      complain (self, token->span, _ ("A list in [ ] holds values, not keys"),
                _ ("Remove the colon, or put { } around the key and its value."));
      advance (self);
    }
  else if (!skim_item (self))
    read_value (self, TRUE);
}

static gboolean
is_outdented (const NornToken *token, const NornToken *opener)
{
  gboolean closes = token->kind == '}' || token->kind == ']';

  return token->starts_line && token->indent + closes <= opener->indent;
}

/* Whether the next token lies beyond the end of a container that has not been closed. */
static gboolean
has_run_out (const Reader *self, const NornToken *opener, gboolean in_array)
{
  const NornToken *token = &self->scanner.token;
  gboolean is_object = opener->kind == '{';

  if (peek (self) == NORN_TOKEN_END || (self->trusts_indentation && is_outdented (token, opener)))
    return TRUE;
  if (token->kind == (is_object ? ']' : '}'))
    return (is_object ? self->open_arrays : self->open_objects) > 0
           && token->indent < opener->indent;
  return is_object && in_array && token->kind == '{'
         && (token->starts_line || self->previous_kind == ',');
}

static void
report_unclosed (Reader *self, const NornToken *opener, NornSpan end)
{
  int closer = opener->kind == '{' ? '}' : ']';
  g_autofree char *message =
      g_strdup_printf (_ ("The %c on line %u is never closed"), opener->kind, opener->span.line);
  g_autofree char *repair = g_strdup_printf (_ ("Add the missing %c, probably here."), closer);

  complain_and_fix (self, end, message, repair, closer == '}' ? "}" : "]");
}

/* Takes a closing bracket. Returns FALSE for a stray one, which closes nothing. */
static gboolean
read_closer (Reader *self, const NornToken *opener)
{
  const NornToken *token = &self->scanner.token;
  gboolean matches = token->kind == (opener->kind == '{' ? '}' : ']'),
           is_stray = !matches && token->indent > opener->indent;

  if (is_stray)
    complain (self, token->span, _ ("This bracket has nothing to close"),
              _ ("Remove it, or look just before it for one too many."));
  else if (!matches)
    complain_and_fix (self, token->span, _ ("This bracket does not match the one that it closes"),
                      opener->kind == '{' ? _ ("Change it to }.") : _ ("Change it to ]."),
                      opener->kind == '{' ? "}" : "]");
  advance (self);
  return !is_stray;
}

/* object = "{" [member {"," member} [","]] "}"     array = "[" [value {"," value} [","]] "]" */
static void
read_contents (Reader *self, const NornToken *opener, gboolean in_array)
{
  NornSpan end = after_previous (self);
  guint last_key = 0, last_indent = 0;
  gboolean wants_comma = FALSE;

  while (!has_run_out (self, opener, in_array))
    {
      if (peek (self) == '}' || peek (self) == ']')
        {
          if (read_closer (self, opener))
            return;
          continue;
        }
      if (peek (self) == ',')
        {
          if (!wants_comma)
            complain_and_fix (self, self->scanner.token.span,
                              _ ("This comma has nothing before it"), _ ("Remove it."), "");
          wants_comma = FALSE;
          advance (self);
          continue;
        }

      if (wants_comma)
        complain_and_fix (self, end, _ ("A comma is missing here"), _ ("Add a comma."), ",");
      if (opener->kind == '[')
        read_item (self, opener);
      else if (peek (self) == '{' && last_key > 0
               && value_at (self, last_key + 1)->kind == NORN_JSON_OBJECT)
        read_unopened_array (self, last_key, last_indent);
      else
        {
          last_key = self->document->values->len;
          last_indent = self->scanner.token.indent;
          read_member (self);
        }
      wants_comma = TRUE;
      end = after_previous (self);
    }
  report_unclosed (self, opener, end);
}

static gboolean
open_container (Reader *self, const NornToken *opener)
{
  if (self->open_objects + self->open_arrays == NORN_MAX_NESTING)
    {
      self->quiet = 0;
      complain (self, opener->span, _ ("Brackets are nested more than 256 deep"),
                _ ("Look before this for brackets that were never closed."));
      self->gave_up = TRUE;
      return FALSE;
    }
  ++*(opener->kind == '{' ? &self->open_objects : &self->open_arrays);
  return TRUE;
}

/* Reads the rest of the container that is the value at `index`. */
static void
close_container (Reader *self, guint index, const NornToken *opener, gboolean in_array)
{
  read_contents (self, opener, in_array);
  --*(opener->kind == '{' ? &self->open_objects : &self->open_arrays);
  value_at (self, index)->size = self->document->values->len - index;
  value_at (self, index)->span.end = MAX (self->previous.end, opener->span.end);
}

static void
read_container (Reader *self, gboolean in_array)
{
  NornToken opener = self->scanner.token;
  guint index =
            add_value (self, opener.kind == '{' ? NORN_JSON_OBJECT : NORN_JSON_ARRAY, opener.span),
        mistakes = self->mistakes;

  advance (self);
  if (opener.kind == '[' && is_at_key (self) && !self->scanner.token.starts_line)
    {
      complain (self, opener.span, _ ("Keys go inside { }, not [ ]"), _ ("Change this to {."));
      read_unopened (self, index, (NornToken){ '{', opener.span, opener.indent }, in_array);
      return;
    }
  if (!open_container (self, &opener))
    return;
  close_container (self, index, &opener, in_array);
  value_at (self, index)->is_whole = self->mistakes == mistakes;
}

/* value = object | array | scalar */
static void
read_value (Reader *self, gboolean in_array)
{
  if (peek (self) == '{' || peek (self) == '[')
    read_container (self, in_array);
  else if (peek (self) >= NORN_TOKEN_STRING)
    read_scalar (self);
  else
    report_missing_value (self);
}

static void
read_document (Reader *self, const NornSource *source, guint file)
{
  norn_diagnostics_init (&self->diagnostics);
  self->document = g_new (NornJsonDocument, 1);
  self->document->values = g_array_new (FALSE, FALSE, sizeof (NornJson));
  self->document->strings = g_string_chunk_new (4096);
  self->previous = (NornSpan){ file, 1, 0, 0 };

  norn_scanner_init (&self->scanner, source, file);
  report_token_faults (self);
  if (peek (self) == NORN_TOKEN_END)
    complain (self, self->previous, _ ("The file is empty"),
              _ ("A ruleset starts as {\"events\": []}, and a norn.json as {}."));
  if (is_at_key (self))
    read_unopened_object (self, 0, FALSE);
  else
    read_value (self, FALSE);
  self->stopped_short = peek (self) != NORN_TOKEN_END;
  if (self->stopped_short)
    complain (self, self->scanner.token.span,
              _ ("The file goes on after its outermost bracket has closed"),
              _ ("Look before this for an extra } or ], or remove the rest."));
  norn_scanner_clear (&self->scanner);
}

/* A reading that stops short has hidden whatever else is wrong. */
static guint64
count_harm (const Reader *self)
{
  return self->mistakes + (self->stopped_short || self->gave_up ? G_MAXUINT : (guint64) 0);
}

static NornJsonDocument *
read_best (Reader plain, const NornSource *source, guint file, NornDiagnostics *diagnostics)
{
  Reader indented = { .trusts_indentation = TRUE };
  Reader *best = &plain;

  read_document (&plain, source, file);
  if (plain.mistakes > 0 && !plain.gave_up)
    {
      Reader *other;

      read_document (&indented, source, file);
      best = count_harm (&indented) <= count_harm (&plain) ? &indented : &plain;
      other = best == &plain ? &indented : &plain;
      norn_json_document_free (other->document);
      norn_diagnostics_clear (&other->diagnostics);
    }
  if (best->gave_up)
    value_at (best, 0)->kind = NORN_JSON_BROKEN;
  norn_diagnostics_move (diagnostics, &best->diagnostics);
  norn_diagnostics_clear (&best->diagnostics);
  return best->document;
}

NornJsonDocument *
norn_json_read (const NornSource *source, guint file, NornDiagnostics *diagnostics)
{
  return read_best ((Reader){ 0 }, source, file, diagnostics);
}

NornJsonDocument *
norn_json_skim (const NornSource *source, guint byte, NornDiagnostics *diagnostics)
{
  return read_best ((Reader){ .skims = TRUE, .spared = byte }, source, 0, diagnostics);
}

const NornJson *
norn_json_root (const NornJsonDocument *document)
{
  return &g_array_index (document->values, NornJson, 0);
}

void
norn_json_document_free (NornJsonDocument *document)
{
  g_array_unref (document->values);
  g_string_chunk_free (document->strings);
  g_free (document);
}

static gboolean
is_among (const char *key, const char *const *keys)
{
  while (*keys != NULL && g_ascii_strcasecmp (*keys, key) != 0)
    keys++;
  return *keys != NULL;
}

gboolean
norn_json_has_key (const NornSource *source, const char *const *keys)
{
  g_auto (NornScanner) scanner;
  gboolean is_wanted = FALSE;
  int depth = 0;

  for (norn_scanner_init (&scanner, source, 0); scanner.token.kind != NORN_TOKEN_END;
       norn_scanner_next (&scanner))
    {
      int kind = scanner.token.kind;

      if (is_wanted && kind == ':')
        return TRUE;
      depth += (kind == '{' || kind == '[') - (kind == '}' || kind == ']');
      is_wanted = depth <= 1 && kind == NORN_TOKEN_STRING && is_among (scanner.string->str, keys);
    }
  return FALSE;
}
