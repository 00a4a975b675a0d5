#include "compiler/rules/lint.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/nearest.h"

/* A shorter name, or one that is stated more often, is probably meant as it is. */
#define MIN_SUSPECT_LENGTH 5
#define MAX_SUSPECT_FACTS 2

typedef struct
{
  gboolean is_given, is_read, is_reported;
  guint longest;  /* of its facts and heads */
  NornSpan first; /* its first fact */
} Usage;

typedef struct
{
  NornBuild *build;
  const NornRulebook *rulebook;
  Usage *usages;
} Linter;

static const char *
name_of (const Linter *self, uint32_t relation)
{
  return norn_name_text (&self->rulebook->values, self->rulebook->relations.all.at[relation].name);
}

static void
give (Usage *usage, guint fields)
{
  usage->is_given = TRUE;
  usage->longest = MAX (usage->longest, fields);
}

static Usage *
find_usage (const Linter *self, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&self->build->program->catalog, name);
  uint32_t relation = symbol != NORN_NONE
                          ? norn_relations_find (&self->rulebook->relations, norn_name (symbol))
                          : NORN_NONE;

  return relation != NORN_NONE ? &self->usages[relation] : NULL;
}

static void
note_given (Linter *self, const NornStatement *statement)
{
  const NornSyntax *syntax = &self->rulebook->syntax;
  const uint32_t *facts = self->rulebook->facts.at;

  for (uint32_t at = statement->facts.start; at < statement->facts.end;
       at += NORN_FACT_FIELDS + facts[at] % 256)
    {
      Usage *usage = &self->usages[facts[at] / 256];

      if (usage->first.line == 0)
        usage->first = (NornSpan){ statement->span.file, facts[at + NORN_FACT_LINE],
                                   facts[at + NORN_FACT_START] };
      give (usage, facts[at] % 256);
    }
  if (statement->kind == NORN_STATEMENT_RULE)
    give (&self->usages[norn_relations_find (&self->rulebook->relations,
                                             syntax->nodes.at[statement->head].value)],
          norn_node_count_children (syntax, statement->head));
}

/* Among the relations that are given, and that are read too if `among_read`. */
static void
find_nearest (Linter *self, uint32_t relation, gboolean among_read, NornNearest *nearest)
{
  norn_nearest_init (nearest, name_of (self, relation),
                     &self->build->diagnostics.suggestion_budget);
  for (uint32_t other = 0; other < self->rulebook->relations.all.count; other++)
    if (other != relation
        && (among_read ? self->usages[other].is_read : self->usages[other].is_given)
        && !norn_nearest_offer (nearest, name_of (self, other)))
      break;
}

static NornSpan
name_span (const Linter *self, NornSpan span, uint32_t relation)
{
  span.end = span.start + strlen (name_of (self, relation));
  return span;
}

static void
check_pattern (Linter *self, uint32_t node)
{
  const NornNode *pattern = &self->rulebook->syntax.nodes.at[node];
  uint32_t relation = norn_relations_find (&self->rulebook->relations, pattern->value);
  guint fields = norn_node_count_children (&self->rulebook->syntax, node);
  NornDiagnostics *diagnostics = &self->build->diagnostics;
  Usage *usage = &self->usages[relation];

  usage->is_read = TRUE;
  if (usage->is_given && fields > usage->longest)
    norn_warning (
        diagnostics, pattern->span, _ ("Check its fields against those facts."),
        g_dngettext (GETTEXT_PACKAGE, "This never matches: no “%s” fact has more than %u field",
                     "This never matches: no “%s” fact has more than %u fields", usage->longest),
        name_of (self, relation), usage->longest);
  if (!usage->is_given && !usage->is_reported)
    {
      NornSpan span = name_span (self, pattern->span, relation);
      g_autofree char *repair = NULL;
      NornNearest nearest;

      usage->is_reported = TRUE;
      find_nearest (self, relation, FALSE, &nearest);
      repair = norn_nearest_repair (&nearest, _ ("Check its spelling, or state a fact of it."));
      norn_warning (diagnostics, span, repair, _ ("Nothing states or derives “%s”, so it is empty"),
                    name_of (self, relation));
      if (nearest.best != NULL)
        norn_diagnostics_offer_fix (diagnostics, span, nearest.best);
    }
}

/* Names that differ by a digit are a series. */
static void
check_unread (Linter *self, uint32_t relation)
{
  const char *name = name_of (self, relation);
  const Usage *usage = &self->usages[relation];
  g_autofree char *repair = NULL;
  NornNearest nearest;

  if (usage->is_read || usage->first.line == 0 || g_utf8_strlen (name, -1) < MIN_SUSPECT_LENGTH
      || strpbrk (name, "0123456789") != NULL
      || self->rulebook->relations.all.at[relation].facts > MAX_SUSPECT_FACTS)
    return;
  find_nearest (self, relation, TRUE, &nearest);
  if (nearest.best == NULL || nearest.distance > 1 || !find_usage (self, nearest.best)->is_given
      || strpbrk (nearest.best, "0123456789") != NULL)
    return;
  repair = norn_nearest_repair (&nearest, "");
  norn_warning (&self->build->diagnostics, name_span (self, usage->first, relation), repair,
                _ ("Nothing reads “%s”"), name);
  norn_diagnostics_offer_fix (&self->build->diagnostics, name_span (self, usage->first, relation),
                              nearest.best);
}

void
norn_warn_of_relations (NornBuild *build)
{
  const NornRulebook *rulebook = &build->program->rulebook;
  const NornSyntax *syntax = &rulebook->syntax;
  g_autofree Usage *usages = g_new0 (Usage, rulebook->relations.all.count + 1);
  g_autofree gboolean *is_head = g_new0 (gboolean, syntax->nodes.count);
  Linter self = { build, rulebook, usages };
  Usage *cards = find_usage (&self, "card"), *drawn = find_usage (&self, "drawn");

  for (uint32_t i = 0; i < syntax->statements.count; i++)
    {
      note_given (&self, &syntax->statements.at[i]);
      if (syntax->statements.at[i].kind == NORN_STATEMENT_RULE)
        is_head[syntax->statements.at[i].head] = TRUE;
    }
  if (cards != NULL && drawn != NULL)
    give (drawn, 3);
  for (uint32_t node = 0; node < syntax->nodes.count; node++)
    if (syntax->nodes.at[node].kind == NORN_NODE_PATTERN && !is_head[node])
      check_pattern (&self, node);
  for (uint32_t relation = 0; relation < rulebook->relations.all.count; relation++)
    check_unread (&self, relation);
}
