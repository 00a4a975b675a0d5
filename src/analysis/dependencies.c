#include "analysis/dependencies.h"

#include <string.h>

#include "compiler/rules/request.h"

static const NornRulebook *
rulebook_of (const NornDependencies *self)
{
  return &self->compilation->program->rulebook;
}

static guint32
relation_of (const NornDependencies *self, guint32 pattern)
{
  const NornRulebook *rulebook = rulebook_of (self);

  return norn_relations_find (&rulebook->relations, rulebook->syntax.nodes.at[pattern].value);
}

static void
note_facts (NornDependencies *self, const NornStatement *statement)
{
  const uint32_t *facts = rulebook_of (self)->facts.at;

  for (uint32_t at = statement->facts.start; at < statement->facts.end;
       at += NORN_FACT_FIELDS + facts[at + NORN_FACT_HEAD] % 256)
    {
      NornDependent *relation = norn_dependencies_relation (self, facts[at + NORN_FACT_HEAD] / 256);
      uint32_t start = facts[at + NORN_FACT_START];

      if (!relation->is_stated && !relation->is_derived)
        relation->source = (NornSpan){ statement->span.file, facts[at + NORN_FACT_LINE], start,
                                       start + strlen (relation->name) };
      relation->is_stated = TRUE;
    }
}

/* `link` lacks only its `from`. Whatever an override reads, it reads to override. */
static void
note_reads (NornDependencies *self, guint32 node, NornDependency link, gboolean is_negated)
{
  const NornSyntax *syntax = &rulebook_of (self)->syntax;
  const NornNode *at = &syntax->nodes.at[node];

  if (at->kind == NORN_NODE_PATTERN)
    {
      link.from = relation_of (self, node);
      link.is_past = norn_node_is_past (at);
      if (is_negated && link.kind != NORN_DEPENDENCY_OVERRIDING)
        link.kind = NORN_DEPENDENCY_NEGATED;
      g_array_append_val (self->links, link);
    }
  else if (at->kind == NORN_NODE_CALL)
    norn_for_children (child, syntax, node)
      note_reads (self, child, link, is_negated || at->op == NORN_OP_NOT);
}

static void
note_rule (NornDependencies *self, const NornStatement *statement)
{
  NornDependency link = { .to = relation_of (self, statement->head), .source = statement->span };
  NornDependent *head = norn_dependencies_relation (self, link.to);

  if (rulebook_of (self)->relations.all.at[link.to].is_hidden)
    return;
  if (statement->kind == NORN_STATEMENT_OVERRIDE)
    link.kind = NORN_DEPENDENCY_OVERRIDING;
  else if (norn_range_length (statement->aggregates) > 0)
    link.kind = NORN_DEPENDENCY_AGGREGATED;
  if (statement->kind == NORN_STATEMENT_RULE && !head->is_derived)
    {
      head->is_derived = TRUE;
      head->source = statement->span;
    }
  if (statement->body != NORN_NONE)
    note_reads (self, statement->body, link, FALSE);
}

static void
place_the_rest (NornDependencies *self)
{
  const NornSyntax *syntax = &rulebook_of (self)->syntax;

  for (guint32 node = 0; node < syntax->nodes.count; node++)
    if (syntax->nodes.at[node].kind == NORN_NODE_PATTERN)
      {
        guint32 relation = relation_of (self, node);

        if (relation != NORN_NONE && norn_dependencies_relation (self, relation)->source.line == 0)
          norn_dependencies_relation (self, relation)->source = syntax->nodes.at[node].span;
      }
}

static gint
compare_links (gconstpointer a, gconstpointer b)
{
  const NornDependency *one = a, *other = b;

  if (one->to != other->to)
    return one->to < other->to ? -1 : 1;
  if (one->from != other->from)
    return one->from < other->from ? -1 : 1;
  return (int) one->kind - (int) other->kind;
}

/* The sort is stable, so the first rule of each stays. */
static void
drop_repeats (GArray *links)
{
  guint kept = 0;

  g_array_sort (links, compare_links);
  for (guint i = 0; i < links->len; i++)
    if (kept == 0
        || compare_links (&g_array_index (links, NornDependency, kept - 1),
                          &g_array_index (links, NornDependency, i))
               != 0)
      g_array_index (links, NornDependency, kept++) = g_array_index (links, NornDependency, i);
    else
      g_array_index (links, NornDependency, kept - 1).is_past &=
          g_array_index (links, NornDependency, i).is_past;
  g_array_set_size (links, kept);
}

NornDependencies *
norn_dependencies_new (NornCompilation *compilation)
{
  NornDependencies *self = g_new (NornDependencies, 1);
  const NornRulebook *rulebook = &compilation->program->rulebook;

  *self = (NornDependencies){ norn_compilation_ref (compilation),
                              g_array_new (FALSE, TRUE, sizeof (NornDependent)),
                              g_array_new (FALSE, FALSE, sizeof (NornDependency)) };
  g_array_set_size (self->relations, rulebook->relations.all.count);
  for (guint i = 0; i < self->relations->len; i++)
    *norn_dependencies_relation (self, i) =
        (NornDependent){ norn_name_text (&rulebook->values, rulebook->relations.all.at[i].name),
                         .is_hidden = rulebook->relations.all.at[i].is_hidden };
  for (guint i = 0; i < rulebook->syntax.statements.count; i++)
    {
      const NornStatement *statement = &rulebook->syntax.statements.at[i];

      if (statement->kind == NORN_STATEMENT_FACTS)
        note_facts (self, statement);
      else if (statement->kind == NORN_STATEMENT_RULE || statement->kind == NORN_STATEMENT_OVERRIDE)
        note_rule (self, statement);
    }
  place_the_rest (self);
  drop_repeats (self->links);
  return self;
}

void
norn_dependencies_free (NornDependencies *self)
{
  norn_compilation_unref (self->compilation);
  g_array_unref (self->relations);
  g_array_unref (self->links);
  g_free (self);
}

char *
norn_clause_find_relation (const char *clause)
{
  g_autoptr (NornRequest) request = norn_request_parse_clause (clause, NULL);

  for (guint32 node = 0; request != NULL && node < request->syntax.nodes.count; node++)
    if (request->syntax.nodes.at[node].kind == NORN_NODE_PATTERN)
      return g_strdup (norn_name_text (&request->values, request->syntax.nodes.at[node].value));
  return NULL;
}

guint32
norn_dependencies_find (const NornDependencies *self, const char *clause)
{
  g_autofree char *name = norn_clause_find_relation (clause);

  for (guint32 i = 0; name != NULL && i < self->relations->len; i++)
    if (g_str_equal (norn_dependencies_relation (self, i)->name, name))
      return i;
  return NORN_NONE;
}
