#include "runtime/game/phrasing.h"

#include <string.h>

#include "runtime/wire.h"

/* NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the callers start the list */

#define SPACES " \t\r\n"
/* Doubles from here on have no whole number of 64 bits. */
#define MAX_REAL 9e18

typedef struct
{
  NornPhrasing *phrasing;
  const char *at;
  va_list *arguments; /* NULL if `%` is an ordinary character */
  bool lacks_memory;
} Reader;

static void
put (Reader *self, const char *text, size_t length)
{
  self->lacks_memory |= !norn_array_append (&self->phrasing->world->config.allocator,
                                            &self->phrasing->text, text, length);
}

/* Takes the next so many bytes as one text, without the spaces at their end. */
static void
take_text (Reader *self, size_t length)
{
  const char *start = self->at;

  self->at += length;
  while (length > 0 && strchr (SPACES, start[length - 1]) != NULL)
    length--;
  put (self, start, length);
  put (self, "", 1);
}

static bool
skip (Reader *self, const char *mark)
{
  self->at += strspn (self->at, SPACES);
  if (strncmp (self->at, mark, strlen (mark)) != 0)
    return false;
  self->at += strlen (mark);
  return true;
}

static bool
read_given_text (Reader *self)
{
  const char *text = va_arg (*self->arguments, const char *);

  if (text != NULL)
    put (self, text, strlen (text) + 1);
  return text != NULL;
}

static bool
read_given_number (Reader *self)
{
  char text[NORN_NUMBER_TEXT];
  NornNumber number = { 0, 1 };

  if (skip (self, "%f") || skip (self, "%g"))
    {
      double real = va_arg (*self->arguments, double);

      if (!(real > -MAX_REAL && real < MAX_REAL)
          || norn_number_round (real, &number) != NORN_FAULT_NONE)
        return false;
    }
  else /* NOLINTBEGIN(bugprone-branch-clone): it takes no heed of the types */
    number.numerator = skip (self, "%d")     ? (int64_t) va_arg (*self->arguments, int)
                       : skip (self, "%u")   ? (int64_t) va_arg (*self->arguments, unsigned)
                       : skip (self, "%ld")  ? (int64_t) va_arg (*self->arguments, long)
                       : skip (self, "%lld") ? (int64_t) va_arg (*self->arguments, long long)
                                             : INT64_MIN; /* NOLINTEND(bugprone-branch-clone) */
  if (number.numerator == INT64_MIN)
    return false;
  norn_number_format (number, text);
  put (self, text, strlen (text) + 1);
  return true;
}

static bool
read_quoted (Reader *self)
{
  for (; *self->at != '"'; self->at++)
    {
      self->at += *self->at == '\\';
      if (*self->at == '\0')
        return false;
      put (self, self->at, 1);
    }
  put (self, "", 1);
  self->at++;
  return true;
}

/* field: "?" | '"' TEXT '"' | "%" FORMAT | TEXT */
static bool
read_field (Reader *self, NornGivenKind *out_kind)
{
  size_t length;

  *out_kind = NORN_GIVEN_BLANK;
  if (skip (self, "?"))
    return true;
  *out_kind = NORN_GIVEN_NAME;
  if (skip (self, "\""))
    return read_quoted (self);
  if (self->arguments != NULL && skip (self, "%s"))
    return read_given_text (self);
  *out_kind = NORN_GIVEN_BARE;
  if (self->arguments != NULL && *self->at == '%')
    return read_given_number (self);
  length = strcspn (self->at, ",()");
  take_text (self, length);
  return length > 0;
}

/* The longest beginning that is an event's name, or else all before the first bracket. */
static size_t
measure_event (const NornProgram *program, const char *text)
{
  size_t length = strcspn (text, "(");

  for (size_t end = length; text[end] != '\0';)
    {
      NornSymbol name;

      end += 1 + strcspn (text + end + 1, "(");
      name = norn_catalog_find_text (&program->catalog, text, end);
      if (name != NORN_NONE
          && norn_program_find_event (program, norn_catalog_text (&program->catalog, name))
                 != NORN_NONE)
        length = end;
    }
  return length;
}

/* pattern: ("%s" | TEXT) ("(" (field ("," field)*)? ")")? */
static bool
read_pattern (Reader *self, bool names_event)
{
  NornPhrasing *phrasing = self->phrasing;

  self->at += strspn (self->at, SPACES);
  if (self->arguments == NULL || !skip (self, "%s"))
    take_text (self, names_event ? measure_event (phrasing->world->program, self->at)
                                 : strcspn (self->at, "("));
  else if (!read_given_text (self))
    return false;
  for (bool has_more = skip (self, "(") && !skip (self, ")"); has_more; phrasing->count++)
    {
      if (phrasing->count == NORN_MAX_FIELDS)
        return false;
      phrasing->fields[phrasing->count].start = phrasing->text.count;
      if (!read_field (self, &phrasing->fields[phrasing->count].kind))
        return false;
      has_more = skip (self, ",");
      if (!has_more && !skip (self, ")"))
        return false;
    }
  return self->at[strspn (self->at, SPACES)] == '\0';
}

NornStatus
norn_phrasing_read (NornPhrasing *self, NornWorld *world, bool names_event, const char *pattern,
                    va_list *arguments)
{
  Reader reader = { self, pattern, arguments };
  bool is_sound;

  *self = (NornPhrasing){ world };
  if (pattern != NULL && strcmp (pattern, "%s") == 0)
    reader = (Reader){ self, va_arg (*arguments, const char *) };
  is_sound = reader.at != NULL && read_pattern (&reader, names_event);
  if (reader.lacks_memory)
    return NORN_NO_MEMORY;
  /* No save could hold other text. */
  return is_sound && norn_is_utf8 (self->text.at, self->text.count) ? NORN_OK : NORN_INVALID;
}

void
norn_phrasing_free (NornPhrasing *self)
{
  norn_array_free (&self->world->config.allocator, &self->text);
}

/* NOLINTEND(clang-analyzer-valist.Uninitialized) */
