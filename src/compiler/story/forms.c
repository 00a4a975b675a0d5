/* Finds the forms that are asked for, and that no rule has. */
#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"
#include "compiler/story/checker.h"

static void
report_form (NornChecker *self, GHashTable *forms, const NornStoryNode *node)
{
  const char *name = norn_build_text (self->build, node->form - 1);
  g_autofree char *repair = NULL;
  NornNearest nearest;
  GHashTableIter iter;
  gpointer form;

  norn_nearest_init (&nearest, name, &self->build->diagnostics.suggestion_budget);
  for (g_hash_table_iter_init (&iter, forms);
       g_hash_table_iter_next (&iter, &form, NULL)
       && norn_nearest_offer (&nearest,
                              norn_build_text (self->build, GPOINTER_TO_UINT (form) - 1));)
    ;
  repair = norn_nearest_repair (
      &nearest,
      _ ("Give a rule one, as in {\"text\": \"ox\", \"forms\": {\"plural\": \"oxen\"}}."));
  norn_warning (&self->build->diagnostics, node->span, repair, _ ("No rule has the form “%s”"),
                name);
}

void
norn_check_forms (NornChecker *self)
{
  const NornGrammar *grammar = self->grammar;
  g_autoptr (GHashTable) forms = g_hash_table_new (NULL, NULL);

  for (guint32 rule = 0; rule < grammar->rules.count; rule++)
    for (guint32 node = grammar->rules.at[rule].first_form;
         self->text_of[rule] != NORN_NONE && node < grammar->rules.at[rule].nodes.end;
         node = grammar->nodes.at[node].end)
      g_hash_table_add (forms, GUINT_TO_POINTER (grammar->nodes.at[node].form));
  for (guint32 symbol = 0; symbol < grammar->symbols.count; symbol++)
    for (guint i = 0; i < norn_count_uses (self->mentions[symbol].uses); i++)
      {
        NornSymbolUse use = g_array_index (self->mentions[symbol].uses, NornSymbolUse, i);
        const NornStoryNode *node = &grammar->nodes.at[use.node];

        if (node->form > 0 && norn_checker_text_of (self, use.rule)->language == self->language
            && !g_hash_table_contains (forms, GUINT_TO_POINTER (node->form)))
          report_form (self, forms, node);
      }
}
