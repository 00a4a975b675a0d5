#include "app/model/hand-edit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/fact-steps.h"
#include "compiler/names.h"
#include "compiler/rules/lexer.h"
#include "runtime/events/storylines.h"
#include "runtime/ties/overlap.h"

#define NUMBER "^[-+]?[0-9]{1,15}(\\.[0-9]+|/0*[1-9][0-9]{0,14})?$"
/* A sign, a name, and fields with no quotes or brackets within them. */
#define PLAIN_FACT                                                                                 \
  "^\\s*(~?)\\s*([^():\"]+?)\\s*(?|\\(([^()\"]*)\\)|:(?!-)([^()\",]+?))\\s*\\.?\\s*$"

/* Finds the best of the names that it is offered. */
typedef struct
{
  const char *typed;
  char *key;
  const char *found;
  guint rank;
} Finder;

/* True if `name` is the best so far. Among equals the higher `rank`, and then the first, wins. */
static gboolean
offer (Finder *self, const char *name, guint rank)
{
  g_autofree char *key = NULL;

  if (g_str_equal (name, self->typed))
    rank += 2;
  /* Most names can be told apart without working out their keys. */
  else if ((g_ascii_isalnum (*name) && g_ascii_isalnum (*self->typed)
            && g_ascii_tolower (*name) != g_ascii_tolower (*self->typed))
           || !g_str_equal (key = norn_name_key (name), self->key))
    return FALSE;
  if (self->found != NULL && rank <= self->rank)
    return FALSE;
  self->found = name;
  self->rank = rank;
  return TRUE;
}

/* As the rules write it, or NULL. `out_tie` gets its tie, if it has one. */
static const char *
find_relation (const NornWorld *world, const char *typed, const NornTie **out_tie)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree char *key = norn_name_key (typed);
  Finder finder = { typed, key };

  *out_tie = NULL;
  for (guint32 i = 0; i < program->ties.all.count; i++)
    {
      const NornTie *tie = &program->ties.all.at[i];

      if (offer (&finder, norn_catalog_text (&program->catalog, tie->name), 1)
          | (tie->tag != NORN_NONE
             && offer (&finder, norn_catalog_name (&program->catalog, tie->tag), 1)))
        *out_tie = tie;
    }
  if (*out_tie != NULL)
    return norn_catalog_text (&program->catalog, (*out_tie)->name);
  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    if (!norn_world_relation (world, i).is_hidden)
      offer (&finder, norn_world_relation (world, i).name, 0);
  return finder.found;
}

/* A label of the tag, which may be NORN_NONE; else any label, object or constant; else NULL. */
static const char *
find_name (const NornProgram *program, NornTerm tag, const char *typed)
{
  const NornCatalog *catalog = &program->catalog;
  const NornValues *values = &program->rulebook.values;
  g_autofree char *key = norn_name_key (typed);
  Finder finder = { typed, key };

  if (g_regex_match_simple (NUMBER, typed, 0, 0))
    return NULL;
  for (NornTerm term = 0; term < catalog->terms.count; term++)
    if (norn_catalog_is_label (catalog, term))
      offer (&finder, norn_catalog_name (catalog, term),
             norn_catalog_relation (catalog, term) == tag ? 6 : 3);
  for (NornSymbol symbol = 0;
       finder.rank < 3 && symbol < catalog->symbols.count + values->new_names.symbols.count;
       symbol++)
    {
      const char *name = norn_name_text (values, norn_name (symbol));

      if (norn_program_object (program, norn_name (symbol)) != NORN_NONE
          || norn_is_bare_constant (name) || norn_name_is_quoted (values, norn_name (symbol)))
        offer (&finder, name, 0);
    }
  return finder.found;
}

static void
append_constant (GString *text, const NornProgram *program, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);
  g_autoptr (GString) escaped = NULL;

  if (symbol != NORN_NONE)
    name = norn_catalog_text (&program->catalog, norn_program_constant (program, symbol) >> 2);
  if (norn_is_bare_constant (name) || g_regex_match_simple (NUMBER, name, 0, 0))
    {
      g_string_append (text, name);
      return;
    }
  escaped = g_string_new (name);
  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_replace (escaped, "\"", "\\\"", 0);
  g_string_append_printf (text, "\"%s\"", escaped->str);
}

/* As Entish prints it, since only such a label stands for a number. NULL if it is none. */
static char *
spell_number (const char *typed)
{
  const char *slash = strchr (typed, '/');
  char text[NORN_NUMBER_TEXT];
  NornNumber number;

  if (!g_regex_match_simple (NUMBER, typed, 0, 0))
    return NULL;
  if (slash != NULL)
    number = norn_number_reduce (g_ascii_strtoll (typed, NULL, 10),
                                 g_ascii_strtoll (slash + 1, NULL, 10));
  else if (strchr (typed, '.') == NULL)
    number = norn_whole (g_ascii_strtoll (typed, NULL, 10));
  else if (norn_number_round (g_ascii_strtod (typed, NULL), &number) != NORN_FAULT_NONE)
    return NULL;
  norn_number_format (number, text);
  return g_strdup (text);
}

static gboolean
set_variable (NornHandEdit *self, const char *typed, GError **error)
{
  self->is_of_variable = TRUE;
  if (self->kind == NORN_EFFECT_ADD || self->kind == NORN_EFFECT_REPLACE)
    self->label = spell_number (typed);
  self->kind = NORN_EFFECT_REPLACE;
  if (self->label == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” is a variable, which always holds one number, such as 12 or 2.5."),
                 self->tag);
  return self->label != NULL;
}

static guint
count_fields (const NornWorld *world, const char *relation, const NornTie *tie)
{
  if (tie != NULL && tie->quest_relation != NORN_NONE)
    return norn_relation_arity (&norn_world_program (world)->questbook, tie->quest_relation);
  for (guint32 i = 0; i < norn_world_count_relations (world); i++)
    if (g_str_equal (norn_world_relation (world, i).name, relation))
      return norn_world_relation (world, i).fields;
  return 0;
}

guint32
norn_find_tag_owner (const NornWorld *world, guint32 storyline, const char *tag)
{
  const NornTie *tie = norn_overlap_find_tag (norn_world_program (world), tag);

  if (tie == NULL)
    return NORN_MAIN;
  if (storyline != NORN_MAIN && norn_storyline_term (world, storyline, tie->tag) != NORN_NONE)
    return storyline;
  return norn_tie_has_binding (tie, 0) ? NORN_MAIN : NORN_NONE;
}

static gboolean
find_owner (NornHandEdit *self, const NornWorld *world, guint32 storyline, GError **error)
{
  self->storyline = norn_find_tag_owner (world, storyline, self->tag);
  if (self->storyline == NORN_NONE)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("“%s” belongs to storylines. Choose one that has it first."), self->tag);
  else if (!norn_world_storyline (world, self->storyline).has_begun)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                 _ ("The storyline of %s has not begun at this step."),
                 norn_world_storyline (world, self->storyline).name);
  else
    return TRUE;
  return FALSE;
}

gboolean
norn_read_tag_edit (const NornWorld *world, const NornEdit *typed, NornHandEdit *out_edit,
                    GError **error)
{
  const NornProgram *program = norn_world_program (world);
  const NornTie *tie;
  const char *relation = find_relation (world, typed->tag, &tie), *label;
  NornTerm tag = tie != NULL ? tie->tag : NORN_NONE;
  GString *statement;

  *out_edit = (NornHandEdit){
    typed->kind,
    g_strdup (tag != NORN_NONE ? norn_catalog_name (&program->catalog, tag) : typed->tag)
  };
  if (!find_owner (out_edit, world, typed->storyline, error))
    return FALSE;
  if (tie != NULL && tie->is_variable)
    return set_variable (out_edit, typed->label, error);
  label = norn_world_count_label (world, out_edit->storyline, out_edit->tag, typed->label) == 0
              ? find_name (program, tag, typed->label)
              : NULL;
  out_edit->label = g_strdup (label != NULL ? label : typed->label);
  if (relation == NULL || tag != NORN_NONE)
    return TRUE;

  if (typed->kind > NORN_EFFECT_REMOVE || count_fields (world, relation, tie) != 1)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _ ("“%s” is a relation, not a tag. State or withdraw its facts one at a time."),
                   relation);
      return FALSE;
    }
  statement = g_string_new (typed->kind == NORN_EFFECT_REMOVE ? "~" : "");
  g_string_append_printf (statement, "%s(", relation);
  append_constant (statement, program, out_edit->label);
  out_edit->statement = g_string_free (g_string_append_c (statement, ')'), FALSE);
  return TRUE;
}

/* A field that is no name of the project stays as it was typed. */
static char *
respell_fact (const NornProgram *program, const char *relation, NornTerm tag, char **fields)
{
  GString *text = g_string_new (relation);

  for (guint i = 0; fields[i] != NULL; i++)
    {
      const char *name = find_name (program, tag, g_strstrip (fields[i]));

      g_string_append (text, i == 0 ? "(" : ", ");
      if (name != NULL && *fields[i] != '?')
        append_constant (text, program, name);
      else
        g_string_append (text, fields[i]);
    }
  return g_string_free (g_string_append (text, *fields != NULL ? ")" : "()"), FALSE);
}

/* The storyline that has the tag, and whose binding the fields are; or NORN_NONE. */
static guint32
find_storyline (const NornWorld *world, const NornTie *tie, char **fields)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree char *bracketed = respell_fact (program, "", NORN_NONE, fields);

  bracketed[strlen (bracketed) - 1] = '\0';
  for (guint32 ruleset = 1; ruleset < norn_program_count_rulesets (program); ruleset++)
    {
      guint32 storyline = norn_world_find_storyline (world, ruleset, bracketed + 1);

      if (storyline != NORN_NONE && norn_storyline_term (world, storyline, tie->tag) != NORN_NONE)
        return storyline;
    }
  return NORN_NONE;
}

/* All but the last of its fields name a storyline. */
static gboolean
read_bound_variable (const NornWorld *world, const NornTie *tie, NornEdit edit, char **fields,
                     NornHandEdit *out_edit, GError **error)
{
  g_autofree char *number = g_steal_pointer (&fields[g_strv_length (fields) - 1]);

  edit.label = g_strstrip (number);
  edit.storyline = find_storyline (world, tie, fields);
  return edit.storyline != NORN_NONE && norn_read_tag_edit (world, &edit, out_edit, error);
}

gboolean
norn_read_fact_edit (const NornWorld *world, guint32 storyline, const char *text,
                     NornHandEdit *out_edit, GError **error)
{
  g_autoptr (GRegex) pattern = g_regex_new (PLAIN_FACT, 0, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (pattern, text, 0);
  g_auto (GStrv) fields = NULL;
  g_autofree char *fact = NULL;
  const char *relation;
  const NornTie *tie;
  NornEdit edit;

  *out_edit = (NornHandEdit){ 0 };
  if (g_strv_length (parts) < 4 || (relation = find_relation (world, parts[2], &tie)) == NULL)
    return FALSE;
  fields = g_strsplit (parts[3], ",", -1);
  edit = (NornEdit){ *parts[1] == '~' ? NORN_EFFECT_REMOVE : NORN_EFFECT_ADD, parts[2],
                     g_strstrip (parts[3]), storyline };
  if (tie != NULL && tie->is_variable && tie->bindings > 1 && g_strv_length (fields) > 1)
    return read_bound_variable (world, tie, edit, fields, out_edit, error);
  if (tie != NULL && (tie->is_variable || (tie->tag != NORN_NONE && strchr (text, '(') == NULL)))
    return norn_read_tag_edit (world, &edit, out_edit, error);
  fact = respell_fact (norn_world_program (world), relation, tie != NULL ? tie->tag : NORN_NONE,
                       fields);
  out_edit->statement = g_strconcat (parts[1], fact, NULL);
  return TRUE;
}

void
norn_hand_edit_apply (const NornHandEdit *self, NornPlayback *playback)
{
  if (self->statement != NULL)
    norn_propose_text (playback, "", self->statement);
  else
    norn_playback_edit (playback,
                        &(NornEdit){ self->kind, self->tag, self->label, self->storyline });
}

void
norn_hand_edit_clear (NornHandEdit *self)
{
  g_free (self->tag);
  g_free (self->label);
  g_free (self->statement);
}
