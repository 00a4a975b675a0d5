/* All rulesets as one, in the strict JSON that MainSequence reads.
 *
 * MainSequence skips the effects that follow <END>, so that comes last. It has no `unique`, so an
 * event that occurs once tests and sets a tag of its own. It has one `stability`, so where files
 * differ, each is multiplied into its events' weights.
 */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/edits/json-edit.h"
#include "compiler/export/foreign.h"
#include "compiler/export/systems.h"

#define SYSTEM "MainSequence"
/* It takes exp() of each weight and adds those up, all in doubles. */
#define MAX_EXPONENT 690
/* Python strips these from a label, and Norn does not. */
#define PYTHON_BLANKS "\x0b\x1c\x1d\x1e\x1f\xc2\x85"

typedef struct
{
  const NornProgram *program;
  NornDiagnostics *problems;
  guint8 *givers;
  GString *json;
  GString *once;    /* begins the tag of an event that occurs once, and no other tag */
  double stability; /* the file's */
  gboolean no_repeat, folds_stability;
} Writer;

static const char *const ruleset_extensions[] = { "variables", "grammar", "names",
                                                  "each",      "clock",   NULL };
static const char *const event_extensions[] = { "when",     "roll", "do",      "modifiers",
                                                "outcomes", "text", "trigger", NULL };

static gboolean
says_nothing (const NornJson *key)
{
  const NornJson *value = key + 1;

  if (value->kind == NORN_JSON_STRING)
    return g_str_equal (key->string, "trigger") && g_str_equal (value->string, "chance");
  return value->size == 1;
}

static void
refuse_keys (const NornJson *object, const char *const *keys, NornDiagnostics *problems)
{
  for (const NornJson *key = NULL; (key = norn_json_next_key (object, key)) != NULL;)
    if (g_strv_contains (keys, key->string) && !says_nothing (key))
      norn_refuse_word (problems, key->span, SYSTEM, key->string, NULL);
}

/* The program no longer knows where its keys were, so the file is read again. */
static void
refuse_extensions (const NornSource *source, guint file, NornDiagnostics *problems)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  const NornJson *root;

  norn_diagnostics_init (&ignored);
  document = norn_json_read (source, file, &ignored);
  root = norn_json_root (document);
  if (root->kind != NORN_JSON_OBJECT)
    return;
  refuse_keys (root, ruleset_extensions, problems);
  for (const NornJson *key = NULL; (key = norn_json_next_key (root, key)) != NULL;)
    if (g_str_equal (key->string, "events"))
      for (const NornJson *event = norn_json_first (key + 1); event != NULL;
           event = norn_json_next (key + 1, event))
        refuse_keys (event, event_extensions, problems);
}

static const char *
name_of (const Writer *self, NornTerm term)
{
  return norn_catalog_name (&self->program->catalog, term);
}

/* In ASCII, since MainSequence reads a file in the encoding of its player's locale. */
static void
write_string (const Writer *self, const char *text)
{
  g_autofree char *quoted = norn_json_quote (text);
  g_autofree gunichar2 *units = g_utf8_to_utf16 (quoted, -1, NULL, NULL, NULL);

  for (const gunichar2 *unit = units; *unit != 0; unit++)
    if (*unit < 0x80)
      g_string_append_c (self->json, (char) *unit);
    else
      g_string_append_printf (self->json, "\\u%04x", *unit);
}

/* With the fewest digits that read back as it. */
static void
write_number (const Writer *self, double number)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], number), NULL) == number)
      break;
  g_string_append (self->json, text);
}

/* Within an object on one line. */
static void
write_key (const Writer *self, const char *key)
{
  if (self->json->str[self->json->len - 1] != '{')
    g_string_append (self->json, ", ");
  write_string (self, key);
  g_string_append (self->json, ": ");
}

static void
write_member (const Writer *self, const char *key, const char *value)
{
  write_key (self, key);
  write_string (self, value);
}

static void
check_tag (const Writer *self, NornTerm tag, NornSpan span)
{
  const NornTies *ties = &self->program->ties;

  norn_refuse_if_given (self->program, self->givers, norn_ties_find (ties, &ties->by_tag, tag),
                        NORN_PART_OF_EVENTS, name_of (self, tag), span, self->problems);
}

static gboolean
is_python_blank (const char *character)
{
  return g_utf8_strchr (PYTHON_BLANKS, -1, g_utf8_get_char (character)) != NULL;
}

/* `fact` may be NORN_NONE. */
static void
add_piece (const Writer *self, GString *pieces, const char *sign, NornTerm fact, NornSpan span)
{
  const char *label = fact != NORN_NONE ? name_of (self, fact) : "";

  if (*label != '\0'
      && (is_python_blank (label) || is_python_blank (g_utf8_prev_char (strchr (label, '\0')))))
    {
      g_autofree char *escaped = norn_escape_controls (label);

      norn_refuse_word (self->problems, span, SYSTEM, escaped, _ ("Give it another name."));
    }
  g_string_append_printf (pieces, "%s%s%s", pieces->len > 0 ? "; " : "", sign, label);
}

/* Takes the leading tests that are of one tag. */
static char *
take_tests (const Writer *self, NornRange *tests)
{
  static const char *const signs[] = {
    [NORN_TEST_HAS] = "", [NORN_TEST_LACKS] = "!", [NORN_TEST_ANY] = "*", [NORN_TEST_NONE] = "!"
  };
  const NornTest *all = self->program->tests.at, *first = &all[tests->start];
  GString *pieces = g_string_new (NULL);

  check_tag (self, first->tag, first->span);
  for (; tests->start < tests->end && all[tests->start].tag == first->tag; tests->start++)
    {
      const NornTest *test = &all[tests->start];

      if (test->kind == NORN_TEST_HAS && g_utf8_strlen (name_of (self, test->fact), -1) == 1)
        norn_error (self->problems, test->span, _ ("Give it another name."),
                    _ ("MainSequence cannot test “%s”, a label of one character"),
                    name_of (self, test->fact));
      add_piece (self, pieces, signs[test->kind], test->fact, test->span);
    }
  return g_string_free (pieces, FALSE);
}

/* Whether any test is of a clause or a variable, whose key has been refused. */
static gboolean
has_clause (const Writer *self, NornRange tests)
{
  for (guint32 i = tests.start; i < tests.end; i++)
    if (self->program->tests.at[i].kind == NORN_TEST_CLAUSE)
      return TRUE;
  return FALSE;
}

static void
write_preconditions (const Writer *self, NornRange tests)
{
  if (has_clause (self, tests))
    return;
  while (tests.start < tests.end)
    {
      NornTerm tag = self->program->tests.at[tests.start].tag;
      g_autofree char *pieces = take_tests (self, &tests);

      write_member (self, name_of (self, tag), pieces);
    }
}

static void
write_effects (const Writer *self, NornRange effects)
{
  static const char *const signs[] = { [NORN_EFFECT_ADD] = "+",
                                       [NORN_EFFECT_REMOVE] = "-",
                                       [NORN_EFFECT_REPLACE] = "",
                                       [NORN_EFFECT_CLEAR] = "" };
  const NornEffect *all = self->program->effects.at;

  for (guint32 i = effects.start; i < effects.end;)
    {
      g_autoptr (GString) pieces = g_string_new (NULL);
      NornTerm tag = all[i].tag;

      for (; i < effects.end && all[i].tag == tag; i++)
        add_piece (self, pieces, signs[all[i].kind], all[i].fact, all[i].span);
      write_member (self, name_of (self, tag), pieces->str);
    }
}

static void
write_influences (const Writer *self, NornRange influences, double scale)
{
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  NornTerm open = NORN_NONE;

  g_string_append (self->json, ",\n      \"influences\": {");
  for (guint32 i = influences.start; i < influences.end; i++)
    {
      NornRange tests = self->program->influences.at[i].tests;
      NornTerm tag = self->program->tests.at[tests.start].tag;
      g_autofree char *pieces = has_clause (self, tests) ? NULL : take_tests (self, &tests);
      GString *key;

      if (pieces == NULL)
        continue;
      if (tag != open)
        {
          g_string_append (self->json, open != NORN_NONE ? "}" : "");
          write_key (self, name_of (self, open = tag));
          g_string_append_c (self->json, '{');
          g_hash_table_remove_all (keys);
        }
      /* Keys that differed only in their spaces must still differ. */
      for (key = g_string_new (pieces); g_hash_table_contains (keys, key->str);)
        g_string_append_c (key, ' ');
      write_key (self, key->str);
      write_number (self, scale * self->program->influences.at[i].weight);
      g_hash_table_add (keys, g_string_free (key, FALSE));
    }
  g_string_append (self->json, "}}");
}

static void
check_odds (const Writer *self, const NornEvent *event)
{
  double least = event->stability * event->weight, most = least;

  for (guint32 i = event->influences.start; i < event->influences.end; i++)
    {
      double weight = event->stability * self->program->influences.at[i].weight;

      *(weight < 0 ? &least : &most) += weight;
    }
  if (least < -MAX_EXPONENT || most > MAX_EXPONENT)
    norn_error (self->problems, event->weight_span.line > 0 ? event->weight_span : event->name_span,
                _ ("Keep its weight and influences, times the stability, within ±690."),
                _ ("The odds of “%s” are too extreme for MainSequence"),
                norn_catalog_text (&self->program->catalog, event->name));
}

static void
write_event (const Writer *self, const NornEvent *event)
{
  const char *name = norn_catalog_text (&self->program->catalog, event->name);
  g_autofree char *mark = norn_event_occurs_once (event, self->no_repeat)
                              ? g_strconcat (self->once->str, " ", name, NULL)
                              : NULL;
  double scale = self->folds_stability ? event->stability : 1;

  check_odds (self, event);
  g_string_append (self->json, "\n    {\n      \"name\": ");
  write_string (self, name);
  g_string_append (self->json, ",\n      \"preconditions\": {");
  write_preconditions (self, event->preconditions);
  if (mark != NULL)
    write_member (self, mark, "!");
  g_string_append (self->json, "},\n      \"effects\": {");
  write_effects (self, event->effects);
  if (mark != NULL)
    write_member (self, mark, "occurred");
  if (event->ends)
    write_member (self, "<END>", "");
  g_string_append_c (self->json, '}');
  if (event->weight != 0)
    {
      g_string_append (self->json, ",\n      \"weight\": ");
      write_number (self, scale * event->weight);
    }
  if (norn_range_length (event->influences) > 0)
    write_influences (self, event->influences, scale);
  g_string_append (self->json, "\n    }");
}

static gint
compare_tags (gconstpointer a, gconstpointer b)
{
  NornTerm left = ((const NornEffect *) a)->tag, right = ((const NornEffect *) b)->tag;

  return (left > right) - (left < right);
}

/* Several files may give a tag its labels. The sort is stable. */
static void
write_starting_state (const Writer *self)
{
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (NornEffect));

  g_array_append_vals (labels, self->program->starting_state.at,
                       self->program->starting_state.count);
  g_array_sort (labels, compare_tags);
  g_string_append (self->json, ",\n  \"starting_state\": {");
  for (guint i = 0; i < labels->len; i++)
    {
      const NornEffect *label = &g_array_index (labels, NornEffect, i);

      if (i > 0 && label[-1].tag == label->tag)
        g_string_append (self->json, ", ");
      else
        {
          g_string_append (self->json, i > 0 ? "],\n    " : "\n    ");
          write_string (self, name_of (self, label->tag));
          g_string_append (self->json, ": [");
        }
      write_string (self, name_of (self, label->fact));
    }
  g_string_append (self->json, labels->len > 0 ? "]\n  }" : "}");
}

static void
choose_once (const Writer *self)
{
  const NornCatalog *catalog = &self->program->catalog;

  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_tag (catalog, term)
        && g_str_has_prefix (name_of (self, term), self->once->str))
      g_string_append_c (self->once, name_of (self, term)[self->once->len] == '>' ? '.' : '>');
}

gboolean
norn_export_mainsequence (const NornExportRequest *request, NornOutput *output, GError **error)
{
  const NornCompilation *compilation = request->compilation;
  NornDiagnostics *problems = &output->refusals;
  const NornProgram *program = compilation->program;
  g_autofree guint8 *givers = norn_find_givers (compilation);
  g_autoptr (GString) once = g_string_new ("<once>");
  Writer self = {
    program, problems, givers, NULL, once, 1, norn_world_config (request->world).no_repeat
  };

  if (!norn_keep_part (compilation, NORN_PART_OF_EVENTS, SYSTEM, problems))
    return TRUE;
  for (guint file = 0; file < compilation->sources->len; file++)
    if (norn_source_part (norn_compilation_source (compilation, file)) == NORN_PART_OF_EVENTS)
      refuse_extensions (norn_compilation_source (compilation, file), file, problems);
  for (guint32 i = 0; i < program->events.count; i++)
    self.folds_stability |= program->events.at[i].stability != program->events.at->stability;
  if (program->events.count > 0 && !self.folds_stability)
    self.stability = program->events.at->stability;
  choose_once (&self);

  self.json = g_string_new ("{\n  \"stability\": ");
  write_number (&self, self.stability);
  write_starting_state (&self);
  g_string_append (self.json, ",\n  \"events\": [");
  for (guint32 i = 0; i < program->events.count; i++)
    {
      g_string_append (self.json, i > 0 ? "," : "");
      write_event (&self, &program->events.at[i]);
    }
  norn_output_add_text (output, NULL, g_string_append (self.json, "\n  ]\n}\n"));
  return TRUE;
}
