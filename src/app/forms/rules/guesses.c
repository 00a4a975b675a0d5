/* Guesses a new pattern's fields. A field takes the variable that is matched where most of the same
 * names are, so that the condition is about what the rule is about; else it gets a new one. */
#include "app/forms/rules/builder.h"

typedef struct
{
  const NornVocabulary *vocabulary;
  const NornEntishStatement *statement; /* or NULL */
  const NornEntishTerm *place;
  const char *relation;
  GPtrArray *fields; /* so far */
} Guesser;

static const NornEntishTerm *
find_variable (const NornEntishStatement *statement, const char *name)
{
  for (guint i = 0; statement != NULL && i < statement->terms->len; i++)
    if (norn_entish_term (statement, i)->kind == NORN_ENTISH_VARIABLE
        && g_str_equal (norn_entish_term (statement, i)->name, name))
      return norn_entish_term (statement, i);
  return NULL;
}

gboolean
norn_has_variable (const NornEntishStatement *statement, const char *name)
{
  return find_variable (statement, name) != NULL;
}

GPtrArray *
norn_list_variables (const NornEntishStatement *statement)
{
  GPtrArray *variables = g_ptr_array_new ();

  for (guint i = 0; i < statement->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (statement, i);

      if (term->kind == NORN_ENTISH_VARIABLE && find_variable (statement, term->name) == term)
        g_ptr_array_add (variables, (gpointer) term);
    }
  return variables;
}

static gboolean
is_listed (GPtrArray *names, const char *name)
{
  return names != NULL && g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

static char *
find_free_name (const NornEntishStatement *statement, GPtrArray *taken, const char *like)
{
  char *name = g_strdup (like);

  for (guint number = 2; norn_has_variable (statement, name) || is_listed (taken, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s%u", like, number);
    }
  return name;
}

char *
norn_guess_new_variable (const NornEntishStatement *statement, const char *like)
{
  return find_free_name (statement, NULL, like);
}

static const NornKnownField *
field_of (const NornVocabulary *vocabulary, const NornEntishTerm *term)
{
  return term->parent != NULL && term->parent->kind == NORN_ENTISH_PATTERN
             ? norn_vocabulary_find_field (vocabulary, term->parent->name, term->index)
             : NULL;
}

static gboolean
is_negated (const NornEntishTerm *term)
{
  while (term != NULL && term->kind != NORN_ENTISH_NOT)
    term = term->parent;
  return term != NULL;
}

static gboolean
body_has (const NornEntishStatement *statement, const char *name)
{
  for (guint i = 0; i < statement->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (statement, i);

      if (term->kind == NORN_ENTISH_VARIABLE && g_str_equal (term->name, name)
          && norn_entish_is_within (term, statement->body))
        return TRUE;
    }
  return FALSE;
}

const char *
norn_guess_amount (const NornForm *form)
{
  const NornEntishStatement *statement = norn_rule_reading (form)->statement;

  for (guint i = statement->terms->len; i-- > 0;)
    {
      const NornEntishTerm *term = norn_entish_term (statement, i);
      const NornKnownField *field = field_of (norn_rule_vocabulary (form), term);

      if (term->kind == NORN_ENTISH_VARIABLE && norn_entish_is_within (term, statement->body)
          && !is_negated (term) && field != NULL && field->has_amounts)
        return term->name;
    }
  return NULL;
}

static gboolean
is_taken (const Guesser *self, const char *name)
{
  for (guint i = 0; self->place->kind == NORN_ENTISH_PATTERN && i < self->place->count; i++)
    if (g_strcmp0 (self->place->children[i]->name, name) == 0)
      return TRUE;
  return FALSE;
}

/* 0 if the variable will not do. */
static guint
rate (const Guesser *self, const NornEntishTerm *use, guint index, gboolean extends)
{
  const NornKnownField *there = field_of (self->vocabulary, use);
  const NornKnownField *here = norn_vocabulary_find_field (self->vocabulary, self->relation, index);
  gboolean is_amount = here != NULL && here->has_amounts;
  gboolean is_wanted = !body_has (self->statement, use->name);
  gboolean is_alike =
      g_str_equal (use->name, norn_vocabulary_name_field (self->vocabulary, self->relation, index));

  if (is_listed (self->fields, use->name) || (extends && is_taken (self, use->name)))
    return 0;
  if (extends && self->place == self->statement->head)
    return is_negated (use) ? 0 : 1 + is_alike + norn_known_fields_share (here, there);
  if (is_wanted && (there != NULL && there->has_amounts) == is_amount)
    return 1 + 2 * norn_known_fields_share (here, there) + is_alike;
  if (is_amount || is_negated (use) || (here == there && index > 0)
      || (there != NULL && there->has_amounts))
    return 0;
  /* Nothing is known of a new relation, but it is likely to be about the same thing. */
  if (here == NULL || here->values->len == 0)
    return (index == 0) + is_alike;
  return 2 * norn_known_fields_share (here, there) + is_alike;
}

static char *
guess_field (const Guesser *self, guint index, gboolean extends)
{
  const NornEntishStatement *statement = self->statement;
  const char *best = NULL;
  guint best_rating = 0;

  for (guint i = 0; statement != NULL && i < statement->terms->len; i++)
    {
      const NornEntishTerm *use = norn_entish_term (statement, i);
      guint rating = use->kind == NORN_ENTISH_VARIABLE ? rate (self, use, index, extends) : 0;

      best = rating > best_rating ? use->name : best;
      best_rating = MAX (best_rating, rating);
    }
  if (best != NULL)
    return g_strdup (best);
  if (statement != NULL && self->place == statement->head
      && statement->kind == NORN_STATEMENT_STATE)
    return g_strdup ("0");
  if (statement != NULL
      && (self->place == statement->head ? statement->kind != NORN_STATEMENT_RULE
                                         : is_negated (self->place->parent)))
    return g_strdup ("?");
  return find_free_name (statement, self->fields,
                         norn_vocabulary_name_field (self->vocabulary, self->relation, index));
}

GStrv
norn_guess_fields (const NornForm *form, const char *relation, guint first, guint end,
                   const NornEntishTerm *place)
{
  Guesser self = { norn_rule_vocabulary (form), place != NULL ? place->statement : NULL, place,
                   relation, g_ptr_array_new () };
  gboolean extends = place != NULL && (first > 0 || place == place->statement->head);

  for (guint index = first; index < end; index++)
    g_ptr_array_add (self.fields, guess_field (&self, index, extends));
  g_ptr_array_add (self.fields, NULL);
  return (GStrv) g_ptr_array_free (self.fields, FALSE);
}
