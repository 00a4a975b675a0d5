#include "app/sidebar/rule-outline.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/contents.h"
#include "compiler/project.h"
#include "compiler/review.h"

/* On one line, without the last period. */
static char *
quote (const NornCompilation *review, NornSpan span)
{
  const char *source = norn_source_text (norn_compilation_source (review, span.file));
  GString *text = g_string_new (NULL);

  for (guint at = span.start; at < span.end; at++)
    if (!g_ascii_isspace (source[at]))
      g_string_append_c (text, source[at]);
    else if (text->len > 0 && text->str[text->len - 1] != ' ')
      g_string_append_c (text, ' ');
  if (g_str_has_suffix (text->str, "."))
    g_string_truncate (text, text->len - 1);
  return g_string_free (text, FALSE);
}

static gboolean
is_listed (const NornCompilation *review, NornSpan span, const char *folded)
{
  const char *path = norn_source_path (norn_compilation_source (review, span.file));
  g_autofree char *text = *folded != '\0' ? quote (review, span) : NULL;

  /* A ruleset's clauses become hidden rules. */
  return norn_has_rules (path) && !norn_is_console_path (path)
         && (text == NULL || norn_search_matches (folded, text));
}

static gint
compare_headings (gconstpointer a, gconstpointer b)
{
  return strcmp (((const NornRuleEntry *) a)->heading, ((const NornRuleEntry *) b)->heading);
}

/* Each entry has the heading that it belongs under. */
static GArray *
gather (const NornCompilation *review, const char *folded)
{
  const NornRulebook *rulebook = &review->program->rulebook;
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (NornRuleEntry));

  for (guint32 i = 0; i < rulebook->syntax.statements.count; i++)
    {
      const NornStatement *rule = &rulebook->syntax.statements.at[i];

      if ((rule->kind == NORN_STATEMENT_RULE || rule->kind == NORN_STATEMENT_OVERRIDE)
          && is_listed (review, rule->span, folded))
        g_array_append_val (
            entries, ((NornRuleEntry){ norn_name_text (&rulebook->values,
                                                       rulebook->syntax.nodes.at[rule->head].value),
                                       rule->span, NORN_NONE }));
    }
  g_array_sort (entries, compare_headings);
  for (guint32 verdict = 0; verdict < review->findings->len; verdict++)
    {
      const NornFinding *claim = &g_array_index (review->findings, NornFinding, verdict);

      if (claim->kind == NORN_VERDICT_CLAIM && !claim->is_recheck
          && is_listed (review, claim->span, folded))
        g_array_append_val (entries, ((NornRuleEntry){ _ ("Claims"), claim->span, verdict }));
    }
  return entries;
}

GArray *
norn_outline_rules (const NornCompilation *review, const char *folded)
{
  g_autoptr (GArray) gathered = gather (review, folded);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (NornRuleEntry));
  const char *heading = NULL;

  for (guint i = 0; i < gathered->len; i++)
    {
      NornRuleEntry entry = g_array_index (gathered, NornRuleEntry, i);

      if (entry.heading != heading)
        g_array_append_val (entries, ((NornRuleEntry){ entry.heading, entry.span, NORN_NONE }));
      heading = g_steal_pointer (&entry.heading);
      g_array_append_val (entries, entry);
    }
  return entries;
}

/* The heading says what a rule is about, so its conditions get the little room there is. */
static char *
abridge_rule (const char *rule)
{
  const char *body = strstr (rule, ":-");

  if (body == NULL)
    return g_strdup (rule);
  body += 2 + (body[2] == ' ');
  return g_strdup_printf (*rule == '~' ? _ ("not if %s") : _ ("if %s"), body);
}

void
norn_fill_rule_row (NornRow *row, const NornCompilation *review, const NornRuleEntry *entry)
{
  gboolean holds;

  if (entry->heading != NULL)
    {
      *row = (NornRow){ .text = g_strdup (entry->heading), .style = "section" };
      return;
    }
  row->tooltip = quote (review, entry->span);
  if (entry->verdict == NORN_NONE)
    {
      row->text = abridge_rule (row->tooltip);
      return;
    }
  holds = g_array_index (review->findings, NornFinding, entry->verdict).holds;
  row->text = g_strchug (g_strdup (g_str_has_prefix (row->tooltip, "ergo")
                                       ? row->tooltip + strlen ("ergo")
                                       : g_utf8_next_char (row->tooltip)));
  row->icon = holds ? "norn-tick-symbolic" : "norn-cross-symbolic";
  row->icon_label = holds ? _ ("Holds") : _ ("Fails");
  row->style = holds ? "holds" : "fails";
}
