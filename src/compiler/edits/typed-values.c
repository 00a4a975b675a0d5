#include "compiler/edits/typed-values.h"

#include <glib/gi18n-lib.h>
#include <locale.h>
#include <math.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/events/phrase.h"
#include "compiler/rules/lexer.h"

#define MAX_NUMBER 1e100

char *
norn_typed_trim (const char *typed)
{
  NornRange range = norn_trim_piece (typed, (NornRange){ 0, strlen (typed) });

  return g_strndup (typed + range.start, range.end - range.start);
}

gboolean
norn_typed_is_blank (const char *typed)
{
  g_autofree char *trimmed = norn_typed_trim (typed);

  return *trimmed == '\0';
}

/* ---- Tracery. These give what follows the thing at `at`, or NULL if it is not that. ---- */

static const char *
skip_escape (const char *at)
{
  return at[0] == '\\' && at[1] != '\0' && strchr ("\\#[],:.()", at[1]) != NULL ? at + 2 : NULL;
}

static const char *
skip_action (const char *at)
{
  const char *name_end = at + 1 + (*at == '[' ? strcspn (at + 1, ":#[]\\") : 0);
  guint depth = 0;

  if (*at != '[' || (at[1] != '#' && (name_end == at + 1 || *name_end != ':')))
    return NULL;
  for (; *at != '\0'; at += skip_escape (at) != NULL ? 2 : 1)
    if ((depth += (*at == '[') - (*at == ']')) == 0)
      return at + 1;
  return NULL;
}

/* In "#1 and #2", or "C# and F#", a space shows that no symbol is meant. */
static const char *
skip_symbol (const char *at)
{
  const char *name = at + 1, *end;

  if (*at != '#')
    return NULL;
  while (skip_action (name) != NULL)
    name = skip_action (name);
  for (end = name; strchr ("#[]\n", *end) == NULL;)
    end += skip_escape (end) != NULL ? 2 : 1;
  if (*end != '#' || end == at + 1 || *name == ' ' || *name == '.' || end[-1] == ' ')
    return NULL;
  return end + 1;
}

static char *
spell_rule (const char *typed)
{
  GString *rule = g_string_new (NULL);

  for (const char *at = typed, *end; *at != '\0'; at = end)
    {
      end = *at == '#' ? skip_symbol (at) : *at == '[' ? skip_action (at) : skip_escape (at);
      if (end == NULL && strchr ("\\#[]", *at) != NULL)
        g_string_append_c (rule, '\\');
      end = end != NULL ? end : at + 1;
      g_string_append_len (rule, at, end - at);
    }
  return g_string_free (rule, FALSE);
}

/* ---- Numbers. The digits stay as they were typed, since a double may not hold them. ---- */

static char *
spell_number (const char *typed, GError **error)
{
  g_autoptr (GString) text = g_string_new (typed);
  g_auto (GStrv) parts = NULL;

  g_string_replace (text, "−", "-", 1);
  g_string_replace (text, localeconv ()->decimal_point, ".", 1);
  parts = g_regex_split_simple (
      "\\A(?:\\+|(-))?(?=\\.?[0-9])0*([0-9]*)(?:(\\.[0-9]+)|\\.)?([eE][+-]?[0-9]+|)\\z", text->str,
      0, 0);
  if (g_strv_length (parts) < 5)
    norn_refuse_edit (error, _ ("Write a number, such as 2 or -0.5."));
  else if (fabs (g_ascii_strtod (text->str, NULL)) > MAX_NUMBER)
    norn_refuse_edit (error, _ ("That number is too large."));
  else
    return g_strconcat (parts[1], *parts[2] != '\0' ? parts[2] : "0", parts[3], parts[4], NULL);
  return NULL;
}

static char *
spell_whole_number (const char *typed, GError **error)
{
  guint64 number;

  if (g_ascii_string_to_unsigned (typed, 10, 0, G_MAXINT64, &number, NULL))
    return g_strdup_printf ("%" G_GUINT64_FORMAT, number);
  norn_refuse_edit (error, _ ("Write a whole number, such as 7."));
  return NULL;
}

/* ---- Names ---- */

static const char *
find_fault_in_label (const char *text)
{
  if (strchr (text, ';') != NULL)
    return _ ("A label cannot have a semicolon, since that joins conditions and effects.");
  if (strchr ("!+-", *text) != NULL)
    return _ ("A label cannot begin with !, + or -, since those test, add and remove labels.");
  return g_str_equal (text, "*") ? _ ("A label cannot be *, since that stands for any label.")
                                 : NULL;
}

static const char *
find_fault (NornTypedKind kind, const char *text)
{
  if (*text == '\0')
    return _ ("This cannot be empty.");
  for (const char *at = text; *at != '\0' && kind <= NORN_TYPED_LABEL; at++)
    if (g_ascii_iscntrl (*at))
      return _ ("A name cannot have a line break or a tab in it.");
  if (kind == NORN_TYPED_LABEL)
    return find_fault_in_label (text);
  if (kind == NORN_TYPED_TAG && g_str_equal (text, "<END>"))
    return _ ("“<END>” cannot be a tag, since it ends the history.");
  if (kind == NORN_TYPED_AMOUNT && (strchr (text, ';') != NULL || strchr ("=<>!", *text) != NULL))
    return _ ("Write only the amount, such as 5 or 2d6.");
  if (kind == NORN_TYPED_LOCAL && !norn_is_variable_name (text))
    return _ ("Write one word that begins in lower case, such as “hurt”.");
  if (kind == NORN_TYPED_CHANGE && *text != '+' && *text != '-')
    return _ ("Begin with + to state a fact, or with - to withdraw one.");
  return NULL;
}

char *
norn_typed_spell (NornTypedKind kind, const char *typed, GError **error)
{
  g_autofree char *text = norn_typed_trim (typed);
  const char *fault = find_fault (kind, text);

  if (kind == NORN_TYPED_RULE)
    return spell_rule (typed);
  if (kind == NORN_TYPED_NUMBER)
    return spell_number (text, error);
  if (kind == NORN_TYPED_WHOLE_NUMBER)
    return spell_whole_number (text, error);
  if (kind == NORN_TYPED_BOOLEAN)
    return g_strdup (g_str_equal (text, "true") ? "true" : "false");
  if (fault == NULL)
    return g_steal_pointer (&text);
  norn_refuse_edit (error, "%s", fault);
  return NULL;
}

char *
norn_typed_to_json (NornTypedKind kind, const char *typed, GError **error)
{
  g_autofree char *text = norn_typed_spell (kind, typed, error);

  return text == NULL || kind >= NORN_TYPED_NUMBER ? g_steal_pointer (&text)
                                                   : norn_json_quote (text);
}
