/* Tells why a fact holds, or why nothing matches a pattern. */
#include "runtime/rules/explain.h"
#include "runtime/rules/facts.h"

#define MISSES_PER_RULE 2
#define MAX_RULES 50
#define MAX_HIDDEN 5
#define MAX_LOOKALIKES 3
#define MAX_MATCHES 12
#define WORK_PER_ACT 2

typedef struct
{
  NornExplainer *explainer;
  NornReason *parent;
  bool is_override, is_found;
} Proof;

typedef struct
{
  uint32_t statement;
  NornNearness nearness;
} Candidate;

/* The step or the statement that last made some edit. */
typedef struct
{
  bool is_found;
  uint32_t step;
  NornSpan source;
  bool is_drawn;
  uint32_t entry;      /* in its log */
  const char *of_save; /* the sentence to tell, if the world's save made it */
} Origin;

static const NornSyntax *
syntax_of (const NornExplainer *self)
{
  return &self->world->program->rulebook.syntax;
}

static NornLayers
layers_of (const NornExplainer *self, const NornTopic *topic)
{
  return self->rules->net->layers.at[topic->relation];
}

/* Where it is in the log, or NORN_NONE. */
static uint32_t
find_edit (const NornIndices *log, NornRange edits, uint32_t flags, const NornTopic *topic)
{
  for (uint32_t at = edits.start; at < edits.end; at += norn_entry_size (log->at + at, true))
    {
      const uint32_t *entry = log->at + at;

      if (entry[NORN_ENTRY_FLAGS] == flags && entry[NORN_ENTRY_RELATION] == topic->relation
          && (flags == NORN_FLAG_WENT ? entry[NORN_ENTRY_COUNT] >= topic->count
                                      : entry[NORN_ENTRY_COUNT] == topic->count)
          && norn_fields_match (entry + NORN_ENTRY_FIELDS, topic->fields, topic->count))
        return at;
    }
  return NORN_NONE;
}

static Origin
find_origin (NornExplainer *self, uint32_t flags, const NornTopic *topic)
{
  const NornRules *rules = self->rules;

  for (uint32_t number = rules->applied; number > 0; number = rules->acts.at[number - 1].parent)
    {
      const NornAct *act = &rules->acts.at[number - 1];
      uint32_t entry = find_edit (&rules->log, act->edits, flags, topic);

      if (entry != NORN_NONE)
        return (Origin){ true, act->step, .is_drawn = act->is_draw, entry };
      if ((self->budget -= WORK_PER_ACT) <= 0 && self->status == NORN_OK)
        self->status = NORN_BUDGET_SPENT;
    }
  if (rules->script.has_save
      && find_edit (&rules->script.log, (NornRange){ rules->script.save, rules->script.log.count },
                    flags, topic)
             != NORN_NONE)
    return (Origin){ true, NORN_NONE,
                     .of_save = flags == NORN_FLAG_WENT   ? N_ ("Withdrawn before the save")
                                : flags == NORN_FLAG_ROLL ? N_ ("Rolled before the save")
                                                          : N_ ("It came from the save") };
  for (uint32_t i = rules->script.deeds.count; i-- > 0;)
    if (find_edit (&rules->script.log, rules->script.deeds.at[i].edits, flags, topic) != NORN_NONE)
      {
        const NornStatement *statement =
            &syntax_of (self)->statements.at[rules->script.deeds.at[i].statement];

        return (Origin){ true, NORN_NONE, statement->span, statement->kind == NORN_STATEMENT_DRAW };
      }
  return (Origin){ false, NORN_NONE };
}

/* The first sentence has the step for {1}. */
static void
tell_origin (NornExplainer *self, NornReason *parent, const Origin *origin, bool holds,
             const char *at_step, const char *in_source)
{
  NornReason *reason = norn_writer_say (&self->writer, parent, holds,
                                        origin->of_save != NULL     ? origin->of_save
                                        : origin->step != NORN_NONE ? at_step
                                                                    : in_source,
                                        { NORN_WORD_NUMBER, .number = origin->step });

  reason->kind = NORN_REASON_ORIGIN;
  reason->step = origin->step;
  reason->source = origin->source;
}

static NornSpan
locate_fact (const NornExplainer *self, uint32_t offset, NornValue name)
{
  const uint32_t *fact = self->world->program->rulebook.facts.at + offset;
  const NornStatement *statement = syntax_of (self)->statements.at;

  while (statement->kind != NORN_STATEMENT_FACTS || statement->facts.end <= offset)
    statement++;
  return (NornSpan){ statement->span.file, fact[NORN_FACT_LINE], fact[NORN_FACT_START],
                     fact[NORN_FACT_START]
                         + (uint32_t) strlen (norn_name_text (&self->rules->values, name)) };
}

/* Where the sources last state a fact, plus one, for a row that has lost track of it. */
static uint32_t
search_sources (const NornExplainer *self, const NornTopic *fact)
{
  const NornIndices *facts = &self->world->program->rulebook.facts;
  uint32_t found = 0;

  for (uint32_t at = 0; at < facts->count; at += NORN_FACT_FIELDS + facts->at[at] % 256)
    if (facts->at[at + NORN_FACT_HEAD] == fact->relation * 256 + fact->count
        && norn_words_equal (facts->at + at + NORN_FACT_FIELDS, fact->fields, fact->count))
      found = at + 1;
  return found;
}

static void
tell_statement (NornExplainer *self, NornReason *parent, const NornTopic *fact, uint32_t offset)
{
  Origin origin = offset == 0 ? find_origin (self, 0, fact) : (Origin){ false, NORN_NONE };

  /* Going back past its withdrawal states a fact of the sources anew. */
  if (offset == 0 && !origin.is_found)
    offset = search_sources (self, fact);
  if (offset > 0)
    origin.source = locate_fact (self, offset - 1, fact->name);
  else if ((origin.step != NORN_NONE || !origin.is_found)
           && norn_tell_author (self, parent, fact, origin.is_found ? origin.step : 0,
                                origin.is_found ? origin.entry : 0, true))
    return;
  if (origin.is_drawn)
    tell_origin (self, parent, &origin, true, N_ ("Drawn at step {1}"), N_ ("Drawn here"));
  else
    tell_origin (self, parent, &origin, true, N_ ("Stated at step {1}"), N_ ("Stated here"));
}

static void
tell_proof (NornSearch *search, NornMembers members, void *data)
{
  Proof *self = data;
  NornReason *rule =
      norn_tell_rule (self->explainer, self->parent, search, !self->is_override,
                      self->is_override ? N_ ("Overridden by {1}") : N_ ("By the rule {1}"));

  norn_tell_match (self->explainer, self->is_override ? rule : self->parent, search, members);
  search->is_stopped = self->is_found = true;
}

/* The next rule or override that has been read and whose head could be the topic, as a search that
 * is aimed at it; or NULL. */
static NornSearch *
next_rule (NornExplainer *self, NornStatementKind kind, const NornTopic *topic, uint32_t *next)
{
  const NornSyntax *syntax = syntax_of (self);

  while (*next < self->rules->script.statement)
    {
      const NornStatement *statement = &syntax->statements.at[(*next)++];
      NornSearch *search = NULL;

      if (statement->kind == kind && syntax->nodes.at[statement->head].value == topic->name)
        search = norn_explainer_search (self, syntax, statement);
      if (search != NULL && norn_search_aim (search, topic->fields, topic->count))
        return search;
      norn_explainer_end_search (self, search);
    }
  return NULL;
}

/* Only rows that are older than the fact's own may prove it, so no proof leads back to itself. */
static bool
prove (NornExplainer *self, NornReason *parent, NornStatementKind kind, NornTopic fact,
       uint32_t ceiling)
{
  Proof proof = { self, parent, kind == NORN_STATEMENT_OVERRIDE };
  NornSearch *search;

  fact.count = NORN_MAX_FIELDS;
  for (uint32_t next = 0;
       (!proof.is_found || proof.is_override) && (search = next_rule (self, kind, &fact, &next));)
    {
      search->stratum = norn_rules_table (self->rules, layers_of (self, &fact).stated)->stratum;
      search->ceiling = ceiling;
      norn_search_body (search, tell_proof, &proof);
      norn_explainer_end_search (self, search);
    }
  return proof.is_found;
}

static NornTopic
read_row (const NornExplainer *self, const NornTopic *like, const NornValue *row)
{
  return norn_topic_new (self->rules, like->name, row,
                         self->rules->relations.all.at[like->relation].width);
}

static void
tell_roll (NornExplainer *self, NornReason *parent, const NornTopic *fact, bool holds)
{
  Origin origin = find_origin (self, NORN_FLAG_ROLL, fact);

  tell_origin (self, parent, &origin, holds, N_ ("Rolled at step {1}"), N_ ("Rolled here"));
}

void
norn_tell_support (NornExplainer *explainer, NornReason *parent, const NornTopic *fact,
                   bool is_hidden)
{
  NornLayers layers = layers_of (explainer, fact);
  NornTable *stated = norn_rules_table (explainer->rules, layers.stated);
  uint32_t row = norn_table_find (&explainer->rules->values, stated, fact->fields),
           roll = NORN_NONE;
  const uint32_t *words;

  if (!is_hidden && row == NORN_NONE)
    roll = norn_rules_find_roll (explainer->rules, fact->relation, fact->fields);
  if (roll != NORN_NONE)
    {
      NornTopic dice =
          read_row (explainer, fact,
                    norn_rows_at (&norn_rules_table (explainer->rules, layers.rolls)->rows, roll));

      tell_roll (explainer, parent, &dice, true);
      norn_tell_topic (explainer, parent, NORN_REASON_HIDDEN, true, N_ ("It stands in for {1}"),
                       &dice);
    }
  if (row == NORN_NONE)
    return;
  words = norn_rows_at (&stated->rows, row);
  if ((words[stated->rows.width] & NORN_ROW_STATED) != 0)
    tell_statement (explainer, parent, fact, stated->origin != 0 ? words[stated->origin] : 0);
  else
    prove (explainer, parent, NORN_STATEMENT_RULE, *fact,
           stated->stamp != 0 ? words[stated->stamp] : 0);
}

/* The first few rows of a table that match, in order; or NULL. */
static NornFacts *
list_matches (NornExplainer *self, uint32_t table, const NornTopic *pattern, uint32_t most)
{
  NornTable *rows = norn_rules_table (self->rules, table);
  NornCursor cursor =
      norn_cursor_open (&self->rules->values, rows, pattern->fields, pattern->count);
  NornFacts *facts = norn_facts_new (self->rules);

  for (uint32_t row; most-- > 0 && (row = norn_cursor_next (&cursor, &self->budget)) != NORN_NONE;)
    norn_facts_add (facts, self->rules, pattern->relation, norn_rows_at (&rows->rows, row),
                    rows->rows.width, 0);
  self->writer.failed |= norn_facts_finish (facts, NORN_OK, &facts) != NORN_OK;
  return facts;
}

/* The fact that stands in for one with dice, if there is one. */
static bool
find_stand_in (NornExplainer *self, const NornTopic *fact, NornTopic *out)
{
  uint32_t width = self->rules->relations.all.at[fact->relation].width;
  NornValue room[2 * NORN_MAX_FIELDS];
  NornCursor cursor =
      norn_rules_open_rolls (self->rules, fact->relation, fact->fields, width, true, room);
  uint32_t row = norn_cursor_next (&cursor, &self->budget);

  if (row != NORN_NONE)
    *out = read_row (self, fact, norn_rows_at (&cursor.table->rows, row) + width);
  return row != NORN_NONE;
}

/* A fact that is stated or derived, or rolled, but does not hold. */
static void
tell_hidden (NornExplainer *self, NornReason *parent, const NornTopic *fact)
{
  NornTopic result;

  if (!prove (self, parent, NORN_STATEMENT_OVERRIDE, *fact, 0)
      && find_stand_in (self, fact, &result))
    {
      tell_roll (self, parent, fact, false);
      if (!prove (self, parent, NORN_STATEMENT_OVERRIDE, result, 0))
        norn_tell_topic (self, parent, NORN_REASON_FACT, true, N_ ("{1} stands in for it"),
                         &result);
    }
  norn_tell_topic (self, parent, NORN_REASON_HIDDEN, true, N_ ("Otherwise {1} would hold"), fact);
}

static bool
tell_all_hidden (NornExplainer *self, NornReason *parent, const NornTopic *pattern)
{
  NornFacts *facts = list_matches (self, layers_of (self, pattern).stated, pattern, MAX_HIDDEN);
  uint32_t count = facts != NULL ? facts->count : 0;

  for (uint32_t i = 0; i < count; i++)
    {
      NornTopic fact = read_row (self, pattern, norn_section_at (facts->sections.at, i));

      tell_hidden (self, parent, &fact);
    }
  norn_facts_free (facts);
  return count > 0
         || (norn_rules_find_roll (self->rules, pattern->relation, pattern->fields) != NORN_NONE
             && prove (self, parent, NORN_STATEMENT_OVERRIDE, *pattern, 0));
}

static int
compare_candidates (void *data, const void *a, const void *b)
{
  NornNearness one = ((const Candidate *) a)->nearness, other = ((const Candidate *) b)->nearness;

  if (one.misses != other.misses)
    return one.misses < other.misses ? -1 : 1;
  return (one.met < other.met) - (one.met > other.met);
}

/* The nearest first. Returns whether any rule could give it. */
static bool
tell_rules (NornExplainer *self, NornReason *parent, const NornTopic *pattern)
{
  const NornAllocator *allocator = self->rules->values.allocator;
  NORN_ARRAY (Candidate) candidates = { 0 };
  NornSearch *search;
  bool has_any;

  for (uint32_t next = 0; (search = next_rule (self, NORN_STATEMENT_RULE, pattern, &next));)
    {
      Candidate candidate = { next - 1, norn_measure_miss (search) };

      norn_net_push (self->rules->net, &candidates, candidate);
      norn_explainer_end_search (self, search);
    }
  self->writer.failed |= !norn_array_sort (allocator, &candidates, compare_candidates, NULL);
  for (uint32_t i = 0; i < norn_min (candidates.count, MAX_RULES); i++)
    if ((search = next_rule (self, NORN_STATEMENT_RULE, pattern, &candidates.at[i].statement)))
      {
        norn_tell_misses (self, parent, search, candidates.at[i].nearness, MISSES_PER_RULE,
                          N_ ("Not by the rule {1}"));
        norn_explainer_end_search (self, search);
      }
  has_any = candidates.count > 0;
  norn_array_free (allocator, &candidates);
  return has_any;
}

/* Facts that differ only in the last field that is known. */
static void
tell_lookalikes (NornExplainer *self, NornReason *parent, NornTopic pattern)
{
  uint32_t last = pattern.count, known = 0;
  NornFacts *facts;

  for (uint32_t i = 0; i < pattern.count; i++)
    if (pattern.fields[i] != NORN_UNBOUND)
      {
        last = i;
        known++;
      }
  if (known == 0 || (known == 1 && norn_is_name (pattern.fields[last])))
    return;
  pattern.fields[last] = NORN_UNBOUND;
  facts = list_matches (self, layers_of (self, &pattern).shown, &pattern, MAX_LOOKALIKES + 1);
  for (uint32_t i = 0; facts != NULL && facts->count <= MAX_LOOKALIKES && i < facts->count; i++)
    {
      NornTopic fact = read_row (self, &pattern, norn_section_at (facts->sections.at, i));

      norn_tell_topic (self, parent, NORN_REASON_FACT, true, N_ ("{1} holds instead"), &fact);
    }
  norn_facts_free (facts);
}

/* False if nothing that matches was ever withdrawn. */
static bool
tell_withdrawal (NornExplainer *self, NornReason *parent, const NornTopic *pattern)
{
  Origin origin = find_origin (self, NORN_FLAG_WENT, pattern);

  if (origin.step != NORN_NONE)
    {
      const uint32_t *entry = self->rules->log.at + origin.entry;
      NornTopic fact = norn_topic_new (self->rules, pattern->name, entry + NORN_ENTRY_FIELDS,
                                       entry[NORN_ENTRY_COUNT]);

      if (norn_tell_author (self, parent, &fact, origin.step, origin.entry, false))
        return true;
    }
  if (origin.is_found)
    tell_origin (self, parent, &origin, false, N_ ("Withdrawn at step {1}"), N_ ("Withdrawn here"));
  return origin.is_found;
}

void
norn_tell_absence (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern)
{
  bool is_known = pattern->relation != NORN_NONE, has_told;

  if (is_known && tell_all_hidden (explainer, parent, pattern))
    return;
  has_told = tell_withdrawal (explainer, parent, pattern);
  has_told |= tell_rules (explainer, parent, pattern);
  has_told |= norn_tell_staters (explainer, parent, pattern);
  if (!has_told)
    norn_writer_state (&explainer->writer, parent, false,
                       explainer->world->program->is_joined
                           ? N_ ("It is not stated, and no rule, event or action could give it")
                           : N_ ("It is not stated, and no rule could give it"));
  if (is_known)
    tell_lookalikes (explainer, parent, *pattern);
}

void
norn_tell_pattern (NornExplainer *explainer, NornReason *parent, const NornTopic *pattern)
{
  NornFacts *facts =
      list_matches (explainer, layers_of (explainer, pattern).shown, pattern, MAX_MATCHES + 1);
  uint32_t count = facts != NULL ? facts->count : 0;

  if (count == 0)
    norn_tell_absence (explainer, parent, pattern);
  for (uint32_t i = 0; i < norn_min (count, MAX_MATCHES); i++)
    {
      NornTopic fact = read_row (explainer, pattern, norn_section_at (facts->sections.at, i));

      if (count == 1 && norn_words_equal (fact.fields, pattern->fields, NORN_MAX_FIELDS))
        norn_tell_support (explainer, parent, &fact, false);
      else
        norn_tell_topic (explainer, parent, NORN_REASON_FACT, true, N_ ("{1} holds"), &fact);
    }
  if (count > MAX_MATCHES)
    norn_writer_state (&explainer->writer, parent, true, N_ ("And more"));
  norn_facts_free (facts);
}
