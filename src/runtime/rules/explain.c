#include "runtime/rules/explain.h"

#include "runtime/rules/ask.h"

#define MAX_MATCHES 1000

typedef struct
{
  NornExplainer *explainer;
  NornReason *root;
  bool is_found;
} Telling;

NornExplainer
norn_explainer_begin (NornWorld *world, int64_t budget, NornTranslator translate)
{
  return (NornExplainer){ world, &world->rules, budget,
                          .writer = norn_writer_new (world, translate) };
}

NornStatus
norn_explainer_end (NornExplainer *explainer)
{
  if (!norn_writer_end (&explainer->writer) || explainer->rules->values.lacks_memory)
    return NORN_NO_MEMORY;
  return explainer->status;
}

NornStatus
norn_explainer_finish (NornExplainer *explainer, NornReason **out_reason)
{
  NornStatus status = norn_explainer_end (explainer);

  *out_reason = status == NORN_OK ? explainer->writer.root : NULL;
  if (status != NORN_OK)
    norn_reason_free (explainer->world, explainer->writer.root);
  return status;
}

NornSearch *
norn_explainer_search (NornExplainer *explainer, const NornSyntax *syntax,
                       const NornStatement *statement)
{
  return explainer->status == NORN_OK
             ? norn_search_new (explainer->rules, syntax, statement, explainer->budget)
             : NULL;
}

void
norn_explainer_end_search (NornExplainer *explainer, NornSearch *search)
{
  if (search == NULL)
    return;
  explainer->budget = search->budget;
  if (explainer->status == NORN_OK)
    explainer->status = norn_search_status (search);
  norn_search_free (search);
}

NornTopic
norn_topic_new (const NornRules *rules, NornValue name, const NornValue *fields, uint32_t count)
{
  NornTopic topic = { name, norn_relations_find (&rules->relations, name),
                      norn_count_fields (fields, count) };

  if (topic.relation >= rules->net->layers.count)
    topic.relation = NORN_NONE;
  norn_pad_fields (topic.fields, NORN_MAX_FIELDS, fields, count);
  return topic;
}

NornReason *
norn_tell_topic (NornExplainer *explainer, NornReason *parent, NornReasonKind kind, bool holds,
                 const char *sentence, const NornTopic *topic)
{
  NornReason *reason;

  norn_print_fact (&explainer->writer.draft, topic->name, topic->fields, topic->count);
  explainer->writer.lead = (NornLead){ NORN_LEAD_TOPIC, topic->name, topic->fields, topic->count,
                                       .fact = { NORN_WORD_DRAFT } };
  reason = norn_writer_say (&explainer->writer, parent, holds, sentence, { NORN_WORD_DRAFT });
  reason->kind = kind;
  return reason;
}

void
norn_tell_grounds (NornExplainer *explainer, NornReason *reason)
{
  NornLead lead = norn_reason_lead (reason);
  NornTopic topic = norn_topic_new (explainer->rules, lead.index, lead.words, lead.count);

  if (norn_tell_kept (explainer, reason, &topic, reason->kind != NORN_REASON_ABSENCE))
    return;
  if (reason->kind == NORN_REASON_NOTE)
    norn_tell_pattern (explainer, reason, &topic);
  else if (reason->kind == NORN_REASON_ABSENCE)
    norn_tell_absence (explainer, reason, &topic);
  else
    norn_tell_support (explainer, reason, &topic, reason->kind == NORN_REASON_HIDDEN);
}

/* A fact by itself, or else all that match. */
static void
tell_matches (NornExplainer *self, const NornTopic *pattern, const NornFacts *facts)
{
  const NornSection *section = facts->sections.at;
  NornReason *root = NULL;

  if (facts->count > 1)
    {
      norn_print_fact (&self->writer.draft, pattern->name, pattern->fields, pattern->count);
      root = norn_writer_say (&self->writer, NULL, true, N_ ("{2} facts match {1}"),
                              { NORN_WORD_DRAFT }, { NORN_WORD_NUMBER, .number = facts->count });
    }
  for (uint32_t i = 0; i < norn_min (facts->count, MAX_MATCHES); i++)
    {
      NornTopic fact =
          norn_topic_new (self->rules, pattern->name, norn_section_at (section, i), section->width);

      norn_tell_topic (self, root, NORN_REASON_FACT, true, N_ ("{1} holds"), &fact);
    }
  if (facts->count > MAX_MATCHES)
    norn_writer_say (&self->writer, root, true, N_ ("And {1} more"),
                     { NORN_WORD_NUMBER, .number = facts->count - MAX_MATCHES });
}

static void
tell_pattern (NornExplainer *self, NornSearch *search)
{
  const NornSyntax *syntax = search->frame.syntax;
  uint32_t node = search->statement->body, count;
  NornValue fields[NORN_MAX_FIELDS];
  NornTopic pattern = norn_topic_new (self->rules, syntax->nodes.at[node].value, fields,
                                      norn_search_read_pattern (search, node, fields));
  NornFacts *facts;

  self->status =
      norn_ask_query (self->rules, syntax, search->statement, &search->budget, &facts, &count);
  self->budget = search->budget;
  if (self->status != NORN_OK)
    return;
  if (count > 0)
    tell_matches (self, &pattern, facts);
  else
    norn_tell_topic (self, NULL, NORN_REASON_ABSENCE, false, N_ ("{1} does not hold"), &pattern);
  norn_facts_free (facts);
  if (self->writer.failed)
    return;
  if (self->writer.root->can_open)
    norn_tell_grounds (self, self->writer.root);
  self->writer.root->can_open = false;
  if (count == 1 && self->writer.root->first_child != NULL)
    self->writer.root->source = self->writer.root->first_child->source;
  search->budget = self->budget;
}

static void
tell_first_match (NornSearch *search, NornMembers members, void *data)
{
  Telling *self = data;

  if (self->root == NULL)
    self->root = norn_tell_rule (self->explainer, NULL, search, true, N_ ("{1} holds"));
  norn_tell_match (self->explainer, self->root, search, members);
  search->is_stopped = self->is_found = true;
}

/* Its parts go under `parent` or, if that is NULL, under a new root. */
static void
tell_clause (NornExplainer *self, NornReason *parent, NornSearch *search)
{
  Telling telling = { self, parent };

  norn_search_body (search, tell_first_match, &telling);
  if (telling.is_found || norn_search_status (search) != NORN_OK)
    return;
  if (parent == NULL)
    parent = norn_tell_rule (self, NULL, search, false, N_ ("{1} does not hold"));
  norn_tell_misses (self, parent, search, norn_measure_miss (search), 1, NULL);
}

void
norn_tell_claim (NornExplainer *explainer, NornReason *parent, const NornLead *lead)
{
  const NornSyntax *phrases = &explainer->world->program->phrases;
  NornSearch *search =
      norn_explainer_search (explainer, phrases, &phrases->statements.at[lead->index]);

  for (uint32_t slot = 0; search != NULL && slot < lead->count; slot++)
    search->slots[slot] = lead->words[slot];
  if (search != NULL)
    tell_clause (explainer, parent, search);
  norn_explainer_end_search (explainer, search);
}

NornStatus
norn_explain_clause (NornWorld *world, const NornSyntax *syntax, const NornStatement *statement,
                     int64_t budget, NornTranslator translate, NornReason **out_reason)
{
  NornExplainer self = norn_explainer_begin (world, budget, translate);
  NornSearch *search = norn_explainer_search (&self, syntax, statement);

  if (search != NULL && norn_pattern_is_plain (syntax, statement->body))
    tell_pattern (&self, search);
  else if (search != NULL)
    tell_clause (&self, NULL, search);
  norn_explainer_end_search (&self, search);
  return norn_explainer_finish (&self, out_reason);
}

NornStatus
norn_why_clause (NornWorld *world, const NornRequest *clause, int64_t budget,
                 NornTranslator translate, NornReason **out_reason)
{
  NornSyntax syntax;
  NornStatus status = norn_ask_import (world, clause, &budget, &syntax);

  *out_reason = NULL;
  if (status == NORN_OK)
    status =
        norn_explain_clause (world, &syntax, syntax.statements.at, budget, translate, out_reason);
  norn_ask_release (world, &syntax);
  return status;
}

NornStatus
norn_why_verdict (NornWorld *world, int64_t budget, NornTranslator translate,
                  NornReason **out_reason)
{
  const NornSyntax *syntax = &world->program->rulebook.syntax;
  NornStatus status = norn_rules_check_settled (&world->rules);

  *out_reason = NULL;
  if (status != NORN_OK || !world->rules.script.has_stopped)
    return status != NORN_OK ? status : NORN_INVALID;
  return norn_explain_clause (world, syntax, &syntax->statements.at[world->rules.script.last_asked],
                              budget, translate, out_reason);
}
