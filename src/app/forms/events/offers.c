#include "app/forms/events/offers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "compiler/edits/event-edits.h"
#include "compiler/edits/typed-values.h"
#include "compiler/rules/lexer.h"
#include "runtime/program.h"
#include "runtime/rules/print.h"

const NornProgram *
norn_form_program (const NornForm *form)
{
  if (form->scene.latest != NULL && form->scene.latest->program != NULL)
    return form->scene.latest->program;
  return form->scene.good != NULL ? form->scene.good->program : NULL;
}

static const char *
text_of (const NornProgram *program, NornSymbol symbol)
{
  return norn_catalog_text (&program->catalog, symbol);
}

static gint
compare_offers (gconstpointer a, gconstpointer b)
{
  const char *one = (*(NornOffer *const *) a)->value, *other = (*(NornOffer *const *) b)->value;
  int order = g_ascii_strcasecmp (one, other);

  return order != 0 ? order : strcmp (one, other);
}

/* Sorts them, and drops repeats. */
static void
tidy (GPtrArray *offers)
{
  guint kept = 0;

  g_ptr_array_sort (offers, compare_offers);
  for (guint i = 0; i < offers->len; i++)
    if (kept == 0 || compare_offers (&offers->pdata[kept - 1], &offers->pdata[i]) != 0)
      {
        gpointer repeat = offers->pdata[kept];

        offers->pdata[kept++] = offers->pdata[i];
        offers->pdata[i] = repeat;
      }
  g_ptr_array_set_size (offers, (gint) kept);
}

static gboolean
is_variable (const NornProgram *program, NornTerm tag)
{
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_tag, tag);

  return tie != NULL && tie->is_variable;
}

static void
offer_derived (const NornForm *form, const NornProgram *program, GPtrArray *offers)
{
  const NornRulesetText *text = form->reading;
  guint width = norn_json_get (text->root, "each") != NULL ? 2 : 1;

  for (guint32 i = 0; i < program->rulebook.relations.all.count; i++)
    {
      const NornRelation *relation = &program->rulebook.relations.all.at[i];
      const NornTie *tie = norn_ties_of (&program->ties, relation);

      if (!relation->is_hidden && relation->width == width
          && (tie == NULL || tie->tag == NORN_NONE))
        norn_offer (offers, text_of (program, relation->name >> 2), NULL, _ ("from the rules"));
    }
}

void
norn_offer_tags (const NornForm *form, NornTagOffers more, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (form);

  for (NornTerm term = 0; program != NULL && term < program->catalog.terms.count; term++)
    {
      const NornCatalog *catalog = &program->catalog;
      NornTerm tag = norn_catalog_relation (catalog, term);

      if (!norn_catalog_is_tag (catalog, tag))
        continue;
      if (tag == term && (!is_variable (program, tag) || (more & NORN_OFFER_VARIABLES)))
        norn_offer (offers, norn_catalog_name (catalog, tag), NULL,
                    is_variable (program, tag) ? _ ("number") : NULL);
      else if (!is_variable (program, tag) && (more & NORN_OFFER_PAIRS))
        {
          g_autofree char *pair = g_strconcat (norn_catalog_name (catalog, tag), ": ",
                                               norn_catalog_name (catalog, term), NULL);

          norn_offer (offers, pair, NULL, NULL);
        }
    }
  if (program != NULL && (more & NORN_OFFER_DERIVED))
    offer_derived (form, program, offers);
  tidy (offers);
}

static void
offer_constants (const NornProgram *program, GPtrArray *offers)
{
  for (NornSymbol symbol = 0; symbol < program->catalog.symbols.count; symbol++)
    {
      NornValue constant = norn_program_constant (program, symbol);

      if (norn_is_name (constant) && norn_is_bare_constant (text_of (program, constant >> 2)))
        norn_offer (offers, text_of (program, constant >> 2), NULL, NULL);
    }
}

static gboolean
is_of_rules (const NornProgram *program, NornTerm tag)
{
  return norn_ties_join_tag (&program->ties, tag) != NORN_NONE && !is_variable (program, tag);
}

/* One that has no labels of its own may get any constant from the rules. */
void
norn_offer_labels (const NornForm *form, const char *tag, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (form);
  NornTerm relation =
      program != NULL ? norn_catalog_find_relation (&program->catalog, tag) : NORN_NONE;

  for (NornTerm term = 0; relation != NORN_NONE && term < program->catalog.terms.count; term++)
    if (term != relation && norn_catalog_relation (&program->catalog, term) == relation)
      norn_offer (offers, norn_catalog_name (&program->catalog, term), NULL, NULL);
  if (relation == NORN_NONE || offers->len > 0 || !is_of_rules (program, relation))
    return;
  offer_constants (program, offers);
  tidy (offers);
}

static gboolean
is_tag (const NornForm *form, const char *text, gsize length)
{
  const NornProgram *program = norn_form_program (form);
  g_autofree char *name = g_strndup (text, length);

  return program != NULL && norn_catalog_find_relation (&program->catalog, name) != NORN_NONE;
}

/* A tag may have a colon of its own. */
char *
norn_split_pair (const NornForm *form, const char *pair, char **out_label)
{
  const char *colon = strchr (pair, ':');
  g_autofree char *tag = NULL;

  *out_label = NULL;
  if (is_tag (form, pair, strlen (pair)))
    return g_strdup (pair);
  while (colon != NULL && !is_tag (form, pair, colon - pair))
    colon = strchr (colon + 1, ':');
  if (colon == NULL && (colon = strchr (pair, ':')) == NULL)
    return norn_typed_trim (pair);
  if (!norn_typed_is_blank (colon + 1))
    *out_label = norn_typed_trim (colon + 1);
  tag = g_strndup (pair, colon - pair);
  return is_tag (form, tag, strlen (tag)) ? g_steal_pointer (&tag) : norn_typed_trim (tag);
}

/* The variables of the event at the cursor, and of its outcomes. */
static void
offer_cast (const NornForm *form, const NornProgram *program, GPtrArray *offers)
{
  const NornJson *object = norn_ruleset_text_event_at (form->reading, form->scene.cursor);
  const char *name = norn_json_get_string (object, "name");
  guint32 event = name != NULL ? norn_program_find_event (program, name) : NORN_NONE;
  NornRange cast = event != NORN_NONE ? program->events.at[event].variables : (NornRange){ 0 };

  if (event != NORN_NONE && norn_range_length (program->events.at[event].outcomes) > 0)
    cast.end = program->outcomes.at[program->events.at[event].outcomes.end - 1].variables.end;
  for (; cast.start < cast.end; cast.start++)
    norn_offer (offers, text_of (program, program->variables.at[cast.start] >> 2), NULL, NULL);
}

void
norn_offer_entish (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  for (NornOp op = 0; op <= NORN_OP_WAS; op++)
    if (g_ascii_isalpha (*norn_op_text (op)))
      norn_offer (offers, norn_op_text (op), NULL, NULL);
  if (program == NULL)
    return;
  for (guint32 i = 0; i < program->rulebook.relations.all.count; i++)
    if (!program->rulebook.relations.all.at[i].is_hidden)
      norn_offer (offers, text_of (program, program->rulebook.relations.all.at[i].name >> 2), NULL,
                  NULL);
  for (guint32 i = 0; i < program->ties.all.count; i++)
    norn_offer (offers, text_of (program, program->ties.all.at[i].name), NULL, NULL);
  offer_constants (program, offers);
  offer_cast (field->form, program, offers);
  tidy (offers);
}

void
norn_offer_symbols (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  if (program == NULL)
    return;
  for (guint32 i = 0; i < program->grammar.texts.count; i++)
    if (program->grammar.texts.at[i].symbol != NORN_NONE)
      norn_offer (
          offers,
          text_of (program, program->grammar.symbols.at[program->grammar.texts.at[i].symbol].name),
          NULL, NULL);
  offer_cast (field->form, program, offers);
  norn_offer_tags (field->form, NORN_OFFER_VARIABLES, offers);
}

void
norn_offer_events (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  for (guint32 i = 0; program != NULL && i < program->events.count; i++)
    {
      const char *name = norn_program_event_name (program, i);

      norn_offer (offers, name, NULL, NULL);
      for (NornRange left = program->events.at[i].outcomes; left.start < left.end; left.start++)
        {
          g_autofree char *key = g_strconcat (
              name, "/", text_of (program, program->outcomes.at[left.start].name), NULL);

          norn_offer (offers, key, NULL, NULL);
        }
    }
}

void
norn_offer_named_things (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  if (program != NULL)
    offer_constants (program, offers);
  tidy (offers);
}

void
norn_offer_actions (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  for (guint32 i = 0; program != NULL && i < program->questbook.actions.count; i++)
    norn_offer (offers, text_of (program, program->questbook.actions.at[i].declared.name), NULL,
                NULL);
}

void
norn_offer_variables (const NornField *field, GPtrArray *offers)
{
  const NornProgram *program = norn_form_program (field->form);

  for (NornTerm term = 0; program != NULL && term < program->catalog.terms.count; term++)
    if (is_variable (program, term))
      norn_offer (offers, norn_catalog_name (&program->catalog, term), NULL, NULL);
}
