#include "compiler/json-members.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"

#define FEW_KEYS 12

static const char *
describe (NornJsonKind kind)
{
  switch (kind)
    {
    case NORN_JSON_OBJECT:
      return _ ("an object in { }");
    case NORN_JSON_ARRAY:
      return _ ("a list in [ ]");
    case NORN_JSON_STRING:
      return _ ("text in quotation marks");
    case NORN_JSON_NUMBER:
      return _ ("a number");
    case NORN_JSON_BOOLEAN:
      return _ ("true or false");
    default:
      return "null";
    }
}

/* Most objects have a few keys in ASCII, which are quicker to compare than to hash. */
static gboolean
are_plainly_distinct (const NornJson *object)
{
  const char *keys[FEW_KEYS];
  guint count = 0;

  for (const NornJson *key = NULL; (key = norn_json_next_key (object, key)) != NULL;)
    {
      if (count == FEW_KEYS || !g_str_is_ascii (key->string))
        return FALSE;
      for (guint i = 0; i < count; i++)
        if (g_str_equal (keys[i], key->string))
          return FALSE;
      keys[count++] = key->string;
    }
  return TRUE;
}

static void
report_repeated_keys (NornBuild *build, const NornJson *object)
{
  if (object->size <= 3 || are_plainly_distinct (object))
    return;
  for (const NornJson *key = norn_json_first (object); key != NULL;
       key = norn_json_next (object, key))
    if (key->kind == NORN_JSON_STRING)
      {
        char *name = norn_name_normalize (key->string, -1);
        const NornJson *earlier = g_hash_table_lookup (build->keys, name);

        if (earlier != NULL)
          norn_error (
              &build->diagnostics, key->span,
              _ ("Keep one of them. Conditions or effects on one tag can be joined with a semicolon."),
              _ ("The key “%s” is already used on line %u"), name, earlier->span.line);
        g_hash_table_insert (build->keys, name, (gpointer) (earlier != NULL ? earlier : key));
      }
  g_hash_table_remove_all (build->keys);
}

gboolean
norn_json_check_kind (NornBuild *build, const NornJson *value, NornJsonKind kind,
                      const char *example)
{
  g_autofree char *repair = NULL;

  if (value->kind == NORN_JSON_BROKEN)
    return FALSE;
  if (value->kind == kind)
    {
      if (kind == NORN_JSON_OBJECT)
        report_repeated_keys (build, value);
      return TRUE;
    }
  repair = g_strdup_printf (_ ("Write it like this: %s"), example);
  /* Translators: each %s is a phrase such as “a number” or “a list in [ ]”. */
  norn_error (&build->diagnostics, value->span, repair, _ ("Expected %s, but this is %s"),
              describe (kind), describe (value->kind));
  return FALSE;
}

const NornJson *
norn_json_next_key (const NornJson *object, const NornJson *key)
{
  do
    key = key == NULL ? norn_json_first (object) : norn_json_next (object, key);
  while (key != NULL && key->kind != NORN_JSON_STRING);
  return key;
}

static void
report_unknown_key (NornBuild *build, const NornJson *key, const char *const *known)
{
  g_autofree char *list = g_strjoinv (", ", (char **) known);
  g_autofree char *fallback = g_strdup_printf (_ ("The keys that belong here are %s."), list);
  g_autofree char *repair = NULL, *fix = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, key->string, NULL);
  for (; *known != NULL; known++)
    norn_nearest_offer (&nearest, *known);
  repair = norn_nearest_repair (&nearest, fallback);
  norn_warning (&build->diagnostics, key->span, repair,
                _ ("The key “%s” is unknown, so it is ignored"), key->string);
  fix = nearest.best != NULL ? g_strdup_printf ("\"%s\"", nearest.best) : NULL;
  if (fix != NULL)
    norn_diagnostics_offer_fix (&build->diagnostics, key->span, fix);
}

void
norn_json_sort_members (NornBuild *build, const NornJson *object, const char *const *known,
                        const NornJson **values)
{
  for (const NornJson *key = NULL; (key = norn_json_next_key (object, key)) != NULL;)
    {
      guint index = 0;

      while (known[index] != NULL && !g_str_equal (known[index], key->string))
        index++;
      if (known[index] != NULL)
        values[index] = key + 1;
      else if (build->diagnostics.warnings < NORN_MAX_DIAGNOSTICS)
        report_unknown_key (build, key, known);
    }
}

const NornJson *
norn_json_next_string (NornBuild *build, const NornJson *list, const NornJson *string,
                       const char *example)
{
  if (list == NULL || list->kind == NORN_JSON_STRING)
    return string == NULL ? list : NULL;
  if (list->kind != NORN_JSON_ARRAY)
    {
      g_autofree char *listed = g_strdup_printf ("[%s]", example);

      norn_json_expect (build, list, NORN_JSON_ARRAY, listed);
      return NULL;
    }
  do
    string = string == NULL ? norn_json_first (list) : norn_json_next (list, string);
  while (string != NULL && !norn_json_expect (build, string, NORN_JSON_STRING, example));
  return string;
}

NornJsonText
norn_json_text (const NornBuild *build, const NornJson *string)
{
  NornJsonText text = { string, strlen (string->string) };
  guint place = string->span.start + 1;
  const char *source;

  if (place + text.length + 1 == string->span.end)
    return text;
  source = norn_source_text (norn_build_source (build, string->span.file));
  text.places = g_new (guint, text.length + 1);
  for (guint at = 0; at < text.length;)
    {
      guint size = g_utf8_next_char (string->string + at) - (string->string + at);

      for (guint i = 0; i < size; i++)
        text.places[at++] = place;
      /* A character of four bytes is escaped as two halves. */
      place += source[place] != '\\' ? size : source[place + 1] != 'u' ? 2 : size < 4 ? 6 : 12;
    }
  text.places[text.length] = place;
  return text;
}

void
norn_json_text_clear (NornJsonText *text)
{
  g_clear_pointer (&text->places, g_free);
}

NornSpan
norn_json_text_span (const NornJsonText *text, guint start, guint end)
{
  NornSpan span = text->string->span;

  span.end = text->places != NULL ? text->places[end] : span.start + 1 + end;
  span.start = text->places != NULL ? text->places[start] : span.start + 1 + start;
  return span;
}
