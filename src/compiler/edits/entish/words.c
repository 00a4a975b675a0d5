#include "compiler/edits/entish/words.h"

#include <glib/gi18n-lib.h>

#include "compiler/edits/patch.h"
#include "compiler/names.h"

#define DIGITS "0123456789"
#define GROUP_DIGITS 3

static char *
trim (const char *text)
{
  return g_strstrip (g_strdup (text));
}

/* NORN_LEXEME_MISTAKE unless it is one token. */
static NornLexemeKind
kind_of_token (const char *text)
{
  NornLexer lexer;

  norn_lexer_init_at (&lexer, text, strlen (text), (NornSpan){ 0 });
  return lexer.token.span.start == 0 && text[lexer.token.span.end] == '\0' ? lexer.token.kind
                                                                           : NORN_LEXEME_MISTAKE;
}

static gboolean
is_relation_name (const char *name)
{
  return norn_is_variable_name (name)
         || (norn_is_bare_constant (name) && !g_unichar_isupper (g_utf8_get_char (name)));
}

/* NULL unless one of its spellings will do. */
static char *
spell (const char *typed, gboolean (*will_do) (const char *name))
{
  g_autofree char *trimmed = trim (typed), *name = norn_name_normalize (trimmed, -1);
  g_autofree char *joined = norn_name_as_relation (name);

  if (!will_do (name) && joined != NULL)
    return g_steal_pointer (&joined);
  return will_do (g_strdelimit (name, " ", '_')) ? g_steal_pointer (&name) : NULL;
}

char *
norn_entish_write_relation (const char *typed, GError **error)
{
  g_autofree char *name = spell (typed, is_relation_name);

  if (name == NULL)
    norn_refuse_edit (error, _ ("A relation's name begins with a letter, and has only letters, "
                                "digits and spaces, as in “trade route”."));
  else if (g_str_equal (name, "ergo"))
    norn_refuse_edit (error, _ ("“ergo” begins a claim, so it cannot name a relation."));
  else
    return g_steal_pointer (&name);
  return NULL;
}

char *
norn_entish_write_variable (const char *typed, GError **error)
{
  char *name = spell (typed, norn_is_variable_name);

  if (name == NULL)
    norn_refuse_edit (error, _ ("A variable's name begins with a small letter, and has only "
                                "letters, digits and spaces, as in “who”."));
  return name;
}

static gboolean
check_characters (const char *name, GError **error)
{
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if ((g_unichar_iscntrl (character) && character != '\t') || character == 0x2028
          || character == 0x2029)
        return norn_refuse_edit (error,
                                 _ ("A name cannot have a line break or a control character."));
    }
  return TRUE;
}

static char *
quote (const char *name)
{
  GString *quoted = g_string_new ("\"");

  for (const char *at = name; *at != '\0'; at++)
    {
      if (*at == '"' || *at == '\\')
        g_string_append_c (quoted, '\\');
      g_string_append_c (quoted, *at);
    }
  return g_string_free (g_string_append_c (quoted, '"'), FALSE);
}

char *
norn_entish_write_name (const char *name, GError **error)
{
  if (!check_characters (name, error))
    return NULL;
  return norn_is_bare_constant (name) ? g_strdup (name) : quote (name);
}

/* The number as Entish writes it, if `text` is one with those marks. A leading zero makes it a code
 * rather than a number. */
static char *
read_number (const char *text, char group, char point)
{
  gboolean is_negative = *text == '-' || g_str_has_prefix (text, "−");
  const char *at = is_negative || *text == '+' ? g_utf8_next_char (text) : text;
  gsize lead = strspn (at, DIGITS);
  gboolean may_group = lead > 0 && lead <= GROUP_DIGITS && *at != '0' && group != '\0';
  g_autoptr (GString) number = NULL;

  if ((lead == 0 && (*at != '.' || point != '.')) || (lead > 1 && *at == '0'))
    return NULL;
  number = g_string_new (lead == 0 ? "0" : "");
  g_string_append_len (number, at, (gssize) lead);
  for (at += lead; may_group && *at == group && strspn (at + 1, DIGITS) == GROUP_DIGITS;
       at += 1 + GROUP_DIGITS)
    g_string_append_len (number, at + 1, GROUP_DIGITS);
  if (*at == point && at[1 + strspn (at + 1, DIGITS)] == '\0')
    g_string_append_printf (number, ".%s", at + 1);
  else if (*at != '\0')
    return NULL;
  return kind_of_token (number->str) == NORN_LEXEME_NUMBER
             ? g_strconcat (is_negative ? "-" : "", number->str, NULL)
             : NULL;
}

/* Whether it is made only of numbers and dice. */
static gboolean
is_amount (const NornEntishTerm *term)
{
  for (guint i = 0; i < term->count; i++)
    if (!is_amount (term->children[i]))
      return FALSE;
  return !term->is_aggregate && term->kind != NORN_ENTISH_NAME && term->kind != NORN_ENTISH_VARIABLE
         && term->kind != NORN_ENTISH_ANY && term->kind != NORN_ENTISH_PATTERN
         && (term->kind < NORN_ENTISH_PATTERN || term->parent != NULL);
}

static gboolean
is_fraction (const char *text)
{
  const char *top = text + (*text == '-'), *stroke = top + strspn (top, DIGITS);

  return *top > '0' && *stroke == '/' && stroke[1] > '0'
         && stroke[1 + strspn (stroke + 1, DIGITS)] == '\0';
}

/* A fraction, dice or a calculation; or NULL. */
static char *
read_amount (const char *cell)
{
  const char *text = cell + (*cell == '=');
  gboolean is_meant = *cell == '=' || is_fraction (cell);
  g_autoptr (NornEntishStatement) fragment = NULL;

  if (is_meant || (strchr ("-(" DIGITS, *cell) != NULL && strchr (cell, 'd') != NULL))
    fragment = norn_entish_read_fragment (text);
  if (fragment == NULL || !is_amount (fragment->head))
    return NULL;
  for (guint i = 0; i < fragment->terms->len; i++)
    is_meant |= norn_entish_term (fragment, i)->kind == NORN_ENTISH_DICE;
  return is_meant ? trim (text) : NULL;
}

void
norn_column_habit_add (NornColumnHabit *habit, const char *cell)
{
  g_autofree char *text = trim (cell);
  g_autofree char *with_point = read_number (text, ',', '.');
  g_autofree char *with_comma = read_number (text, '.', ',');

  habit->numbers += with_point != NULL || with_comma != NULL;
  habit->names += with_point == NULL && with_comma == NULL && *text != '\0';
  habit->has_decimal_point |= with_point != NULL && with_comma == NULL;
  habit->has_decimal_comma |=
      with_comma != NULL && with_point == NULL && strchr (text, ',') != NULL;
}

static char *
write_marked_number (const char *text, const NornColumnHabit *habit, GError **error)
{
  g_autofree char *with_point = read_number (text, ',', '.');
  g_autofree char *with_comma = read_number (text, '.', ',');
  gboolean is_sure = habit->has_decimal_comma != habit->has_decimal_point;

  if (with_comma != NULL && habit->has_decimal_comma && (is_sure || with_point == NULL))
    return g_steal_pointer (&with_comma);
  if (with_point == NULL)
    return norn_entish_write_name (text, error);
  if (with_comma == NULL || is_sure || strchr (text, ',') == NULL)
    return g_steal_pointer (&with_point);
  norn_refuse_edit (error, _ ("“%s” could mean %s or %s. Write one of those, or put it in quotes."),
                    text, with_point, with_comma);
  return NULL;
}

char *
norn_entish_write_cell (const char *cell, const NornColumnHabit *habit, GError **error)
{
  g_autofree char *text = trim (cell);
  char *written;

  if (!check_characters (text, error))
    return NULL;
  if (*text == '"' && kind_of_token (text) == NORN_LEXEME_STRING)
    return g_steal_pointer (&text);
  if ((written = read_amount (text)) != NULL)
    return written;
  if (habit->numbers > habit->names)
    return write_marked_number (text, habit, error);
  written = read_number (text, '\0', '.');
  return written != NULL ? written : norn_entish_write_name (text, error);
}

static gboolean
reads_as_name (const char *name)
{
  NornColumnHabit habit = { 0 };
  g_autofree char *amount = read_amount (name);

  norn_column_habit_add (&habit, name);
  return habit.names > 0 && amount == NULL && kind_of_token (name) != NORN_LEXEME_STRING
         && !g_ascii_isspace (*name) && !g_ascii_isspace (name[strlen (name) - 1]);
}

char *
norn_entish_show_cell (const NornEntishTerm *field)
{
  g_autofree char *text = NULL, *amount = NULL;

  if (field->kind == NORN_ENTISH_NAME)
    return reads_as_name (field->name) ? g_strdup (field->name) : quote (field->name);
  text = norn_entish_write (field);
  amount = field->kind == NORN_ENTISH_NUMBER ? read_number (text, '\0', '.') : read_amount (text);
  return amount != NULL ? g_steal_pointer (&text) : g_strconcat ("=", text, NULL);
}
