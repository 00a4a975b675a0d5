#include "compiler/lookup.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"
#include "compiler/nearest.h"

static GPtrArray *
list_events (const NornProgram *program)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < program->events.count; i++)
    g_ptr_array_add (names, (gpointer) norn_program_event_name (program, i));
  return names;
}

/* The labels of a tag, or all tags for NORN_NONE. */
static GPtrArray *
list_terms (const NornProgram *program, NornTerm tag)
{
  const NornCatalog *catalog = &program->catalog;
  GPtrArray *names = g_ptr_array_new ();

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (tag == NORN_NONE ? norn_catalog_is_tag (catalog, term)
                         : term != tag && norn_catalog_relation (catalog, term) == tag)
      g_ptr_array_add (names, (gpointer) norn_catalog_name (catalog, term));
  return names;
}

static char *
trim_name (const char *text, gssize length)
{
  return g_strstrip (norn_name_normalize (text, length));
}

/* The one of `names` that `text` means. NULL comes with an error only if it could mean two. */
static const char *
match (GPtrArray *names, const char *text, GError **error)
{
  g_autofree char *quoted = norn_name_unquote (text);
  g_autofree char *key = norn_name_key (quoted != NULL ? quoted : text);
  const char *found = NULL;
  guint index;

  if (g_ptr_array_find_with_equal_func (names, quoted != NULL ? quoted : text, g_str_equal, &index))
    return g_ptr_array_index (names, index);
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);
      g_autofree char *name_key = norn_name_key (name);

      if (!g_str_equal (key, name_key))
        continue;
      if (found != NULL)
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                       _ ("“%s” could mean “%s” or “%s”. Write one of those exactly."), text, found,
                       name);
          return NULL;
        }
      found = name;
    }
  return found;
}

/* `format` is a sentence with one %s. */
static void
report_unknown (GPtrArray *names, const char *text, const char *format, GError **error)
{
  g_autofree char *message = g_strdup_printf (format, text), *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, text, NULL);
  for (guint i = 0; i < names->len; i++)
    norn_nearest_offer (&nearest, g_ptr_array_index (names, i));
  repair = norn_nearest_repair (&nearest, _ ("Check its spelling."));
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "%s %s", message, repair);
}

const char *
norn_require_name (GPtrArray *names, const char *text, const char *format, GError **error)
{
  GError *ambiguity = NULL;
  const char *name = match (names, text, &ambiguity);

  if (ambiguity != NULL)
    g_propagate_error (error, ambiguity);
  else if (name == NULL)
    report_unknown (names, text, format, error);
  return name;
}

guint32
norn_look_up_event (const NornProgram *program, const char *text, GError **error)
{
  g_autoptr (GPtrArray) events = NULL;
  g_autofree char *exact = norn_name_normalize (text, -1);
  g_autofree char *name =
      trim_name (text, g_str_has_suffix (text, "()") ? (gssize) strlen (text) - 2 : -1);
  guint32 event = norn_program_find_event (program, exact);
  const char *found;

  if (event != NORN_NONE)
    return event;
  events = list_events (program);
  found = norn_require_name (events, name, _ ("There is no event named “%s”."), error);
  return found != NULL ? norn_program_find_event (program, found) : NORN_NONE;
}

/* Rules can give a tag a label that no ruleset names, under the spelling of any constant. */
static GPtrArray *
list_constants (const NornProgram *program)
{
  GPtrArray *names = g_ptr_array_new ();

  for (NornSymbol symbol = 0; symbol < program->catalog.symbols.count; symbol++)
    if (g_unichar_isupper (g_utf8_get_char (norn_catalog_text (&program->catalog, symbol)))
        && norn_program_constant (program, symbol) == norn_name (symbol))
      g_ptr_array_add (names, (gpointer) norn_catalog_text (&program->catalog, symbol));
  return names;
}

/* A label that the program never names is still a fair subject: it does not hold. */
static gboolean
find_fact (const NornProgram *program, const char *tag_text, const char *label_text,
           NornEventOrLabel *subject, GError **error)
{
  g_autoptr (GPtrArray) tags = list_terms (program, NORN_NONE), labels = NULL, constants = NULL;
  const char *tag = norn_require_name (tags, tag_text, _ ("There is no tag named “%s”."), error),
             *label;
  GError *ambiguity = NULL;

  if (tag == NULL)
    return FALSE;
  subject->tag = g_strdup (tag);
  if (*label_text == '\0' || g_str_equal (label_text, "?"))
    return TRUE;

  labels = list_terms (program, norn_catalog_find_relation (&program->catalog, tag));
  label = match (labels, label_text, &ambiguity);
  if (ambiguity != NULL)
    {
      g_propagate_error (error, ambiguity);
      return FALSE;
    }
  if (label == NULL
      && norn_ties_join_tag (&program->ties, norn_catalog_find_relation (&program->catalog, tag))
             != NORN_NONE)
    {
      constants = list_constants (program);
      label = match (constants, label_text, NULL);
    }
  subject->label = label != NULL ? g_strdup (label) : norn_name_unquote (label_text);
  if (subject->label == NULL)
    subject->label = g_strdup (label_text);
  return TRUE;
}

/* Where the tag ends in `tag(Label)` or `tag: label`, or NULL. */
static const char *
find_divider (const char *text)
{
  const char *close = *text == '"' ? strchr (text + 1, '"') : NULL;

  return strpbrk (close != NULL ? close : text, "(:");
}

gboolean
norn_look_up_subject (const NornProgram *program, const char *text, NornEventOrLabel *out_subject,
                      GError **error)
{
  g_autoptr (GError) no_event = NULL;
  g_autofree char *subject = trim_name (text, -1), *tag = NULL, *label = NULL;
  const char *divider = find_divider (subject), *end;

  /* A tag as it is spelt comes before an event as it is not. */
  *out_subject = (NornEventOrLabel){ .event = NORN_NONE };
  if (norn_program_find_event (program, subject) != NORN_NONE
      || norn_catalog_find_relation (&program->catalog, subject) == NORN_NONE)
    out_subject->event = norn_look_up_event (program, text, &no_event);
  if (out_subject->event != NORN_NONE
      || (!g_error_matches (no_event, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT)
          && find_fact (program, subject, "", out_subject, NULL)))
    return TRUE;
  if (divider == NULL)
    {
      g_propagate_error (error, g_steal_pointer (&no_event));
      return FALSE;
    }

  end = *divider == '(' ? strrchr (divider, ')') : NULL;
  tag = trim_name (subject, divider - subject);
  label = trim_name (divider + 1, end != NULL ? end - divider - 1 : -1);
  return find_fact (program, tag, label, out_subject, error);
}

void
norn_event_or_label_clear (NornEventOrLabel *subject)
{
  g_clear_pointer (&subject->tag, g_free);
  g_clear_pointer (&subject->label, g_free);
}

guint32
norn_event_at (const NornProgram *program, guint file, guint byte)
{
  for (guint32 event = 0; event < program->events.count; event++)
    {
      NornSpan span = program->events.at[event].span;

      if (span.file == file && span.start <= byte && byte <= span.end)
        return event;
    }
  return NORN_NONE;
}
