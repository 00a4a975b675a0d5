/* Labels, and the tests that read them. Those of a joined tag lead on to the rules. */
#include "runtime/why.h"

/* How many of a tag's labels are listed as evidence for a test. */
#define MAX_EVIDENCE 12

static NornWord
tag_name (const NornWitness *self, NornTerm term)
{
  return (NornWord){ NORN_WORD_TAG,
                     norn_catalog_name (self->world->catalog,
                                        norn_catalog_relation (self->world->catalog, term)) };
}

/* A fact, or the pattern that matches any fact of a tag. */
static NornWord
pattern (const NornWitness *self, NornTerm term)
{
  const NornCatalog *catalog = self->world->catalog;

  return (NornWord){ NORN_WORD_FACT, tag_name (self, term).text,
                     norn_catalog_is_tag (catalog, term) ? NULL
                                                         : norn_catalog_name (catalog, term) };
}

static bool
holds (const NornWitness *self, NornTerm term)
{
  return norn_store_holds (&self->world->store, term);
}

/* False means no memory. */
static bool
trace (NornWitness *self)
{
  const NornWorld *world = self->world;

  if (self->has_traced || self->writer->failed)
    return !self->writer->failed;
  self->has_traced = true;
  self->writer->failed =
      !norn_world_trace (world, &self->since)
      || !norn_array_append (&world->config.allocator, &self->next_label, NULL, world->store.count)
      || !norn_array_append (&world->config.allocator, &self->in_start, NULL, world->store.count);
  for (uint32_t i = 0; !self->writer->failed && i < self->program->starting_state.count; i++)
    self->in_start.at[self->program->starting_state.at[i].fact] = i + 1;
  /* In the order of their numbers, since that of the store's rings is an accident. */
  for (NornTerm fact = world->store.count; !self->writer->failed && fact-- > 0;)
    if (holds (self, fact) && norn_catalog_is_label (world->catalog, fact))
      {
        NornTerm *first = &self->next_label.at[norn_catalog_relation (world->catalog, fact)];

        self->next_label.at[fact] = *first;
        *first = fact;
      }
  return !self->writer->failed;
}

NornWitness
norn_witness_new (NornWriter *writer)
{
  return (NornWitness){ writer, writer->world, writer->world->program };
}

void
norn_witness_free (NornWitness *witness)
{
  norn_array_free (&witness->world->config.allocator, &witness->since);
  norn_array_free (&witness->world->config.allocator, &witness->next_label);
  norn_array_free (&witness->world->config.allocator, &witness->in_start);
}

uint32_t
norn_witness_since (NornWitness *witness, NornTerm term)
{
  return trace (witness) ? witness->since.at[term] : 0;
}

void
norn_tell_label_origin (NornWitness *witness, NornReason *parent, NornTerm term)
{
  const NornWorld *world = witness->world;
  NornTerm tag = norn_catalog_relation (world->catalog, term);
  uint32_t step = norn_witness_since (witness, term), event = norn_reason_event_at (world, step);
  NornAliases fact = norn_aliases_of_label (tag, term);
  bool present = holds (witness, term);
  const char *sentence;
  NornReason *reason;

  if (witness->writer->failed)
    return;
  if (term == tag)
    sentence = step == 0            ? N_ ("{4} has had no label yet")
               : event == NORN_NONE ? N_ ("{4} was emptied by hand at step {2}")
                                    : N_ ("{4} was emptied at step {2} by “{3}”");
  else if (step == 0)
    sentence = present ? N_ ("{1} is in the starting state") : N_ ("{1} has not been set");
  else if (event == NORN_NONE)
    sentence = present ? N_ ("{1} was set by hand at step {2}")
                       : N_ ("{1} was removed by hand at step {2}");
  else
    sentence = present ? N_ ("{1} was set at step {2} by “{3}”")
                       : N_ ("{1} was removed at step {2} by “{3}”");
  reason = norn_writer_say (
      witness->writer, parent, present, sentence, pattern (witness, term), norn_word_number (step),
      norn_word_text (event != NORN_NONE ? norn_program_event_name (world->program, event) : ""),
      tag_name (witness, term));
  reason->kind = NORN_REASON_ORIGIN;
  reason->step = step > 0 || present ? step : NORN_NONE;
  reason->event = event;
  if (step > 0)
    reason->source = norn_find_author (world, step, &fact, present).source;
  else if (present)
    reason->source = world->program->starting_state.at[witness->in_start.at[term] - 1].span;
}

static void
tell_labels (NornWitness *self, NornReason *parent, NornTerm tag, uint32_t most)
{
  uint32_t count = self->world->store.at[tag].count;
  NornTerm fact = tag;

  for (uint32_t i = 0; i < norn_min (count, most) && trace (self); i++)
    {
      fact = self->next_label.at[fact];
      norn_tell_label_origin (self, parent, fact);
    }
  if (count > most)
    norn_writer_say (self->writer, parent, true, N_ ("Other labels of {1}: {2}"),
                     tag_name (self, tag), norn_word_number (count - most));
}

static void
tell_evidence (NornWitness *self, NornReason *parent, const NornTest *test)
{
  bool is_settled_by_fact = holds (self, test->fact);

  if (is_settled_by_fact || test->kind == NORN_TEST_HAS)
    norn_tell_label_origin (self, parent, test->fact);
  else if (!holds (self, test->tag))
    norn_tell_label_origin (self, parent, test->tag);
  if (!is_settled_by_fact)
    tell_labels (self, parent, test->tag, MAX_EVIDENCE);
}

/* For a joined tag, the next reason opens into what the rules say of `fact`. */
static bool
lead_to_rules (NornWitness *self, NornTerm tag, NornWord fact)
{
  if (norn_ties_join_tag (&self->program->ties, tag) == NORN_NONE)
    return false;
  self->writer->lead = (NornLead){ NORN_LEAD_LABEL, tag, .label = fact.label, .fact = fact };
  return true;
}

NornReason *
norn_tell_phrase (NornWitness *witness, NornReason *parent, bool holds, const char *sentence,
                  uint32_t phrase)
{
  const NornSyntax *phrases = &witness->program->phrases;
  NornWriter *writer = witness->writer;
  NornReason *reason;

  norn_print_node (&writer->draft, phrases, NULL, phrases->statements.at[phrase].body);
  writer->lead = (NornLead){ NORN_LEAD_PHRASE, phrase, witness->cast, witness->cast_count,
                             .fact = { NORN_WORD_DRAFT } };
  reason = norn_writer_say (writer, parent, holds, sentence, { NORN_WORD_DRAFT });
  reason->source = phrases->statements.at[phrase].span;
  return reason;
}

/* Its phrase is `gold(number) & number >= 5`, which reads better as it was written. */
static NornReason *
tell_comparison (NornWitness *self, NornReason *parent, bool passes, NornTerm variable,
                 uint32_t phrase)
{
  const NornSyntax *phrases = &self->program->phrases;
  const NornNode *nodes = phrases->nodes.at;
  const NornNode *comparison = &nodes[nodes[nodes[phrases->statements.at[phrase].body].first].next];

  norn_print_node (&self->writer->draft, phrases, NULL, nodes[comparison->first].next);
  lead_to_rules (self, variable, pattern (self, variable));
  return norn_writer_say (self->writer, parent, passes, N_ ("It needs {1} {2} {3}"),
                          tag_name (self, variable), norn_word_text (norn_op_text (comparison->op)),
                          { NORN_WORD_DRAFT });
}

void
norn_tell_test (NornWitness *witness, NornReason *parent, const NornTest *test, bool with_evidence)
{
  static const char *const sentences[] = {
    [NORN_TEST_HAS] = N_ ("It needs {2}"),
    [NORN_TEST_LACKS] = N_ ("It needs {1} to have some label, but not {2}"),
    [NORN_TEST_ANY] = N_ ("It needs {1} to have a label"),
    [NORN_TEST_NONE] = N_ ("It needs {1} to be empty"),
  };
  bool passes = norn_test_holds (test, &witness->world->store, NORN_MAIN_LENS);
  bool is_of_label = test->kind == NORN_TEST_HAS || holds (witness, test->fact), is_joined;
  NornReason *reason;

  if (test->kind == NORN_TEST_CLAUSE)
    {
      uint32_t phrase = witness->program->ties.clauses.at[test->clause].phrase;

      reason = test->tag != NORN_NONE
                   ? tell_comparison (witness, parent, passes, test->tag, phrase)
                   : norn_tell_phrase (witness, parent, passes, N_ ("It needs {1}"), phrase);
      reason->source = test->span;
      return;
    }
  is_joined =
      lead_to_rules (witness, test->tag, pattern (witness, is_of_label ? test->fact : test->tag));
  reason = norn_writer_say (witness->writer, parent, passes, sentences[test->kind],
                            tag_name (witness, test->tag),
                            pattern (witness, test->fact != NORN_NONE ? test->fact : test->tag));
  reason->source = test->span;
  if (with_evidence && !is_joined)
    tell_evidence (witness, reason, test);
}

static void
tell_label (NornWitness *self, const char *tag_text, const char *label)
{
  const NornCatalog *catalog = self->world->catalog;
  NornTerm tag = norn_catalog_find_relation (catalog, tag_text);
  NornTerm term = label != NULL ? norn_catalog_find_label (catalog, tag, label) : tag;
  uint32_t count = holds (self, term) ? self->world->store.at[term].count : 0;
  const char *sentence = count > 0 ? N_ ("{1} holds") : N_ ("{1} does not hold");
  NornWord fact = { NORN_WORD_FACT, tag_text, label };
  NornAliases aliases = norn_aliases_of_label (tag, term);
  bool is_joined = lead_to_rules (self, tag, fact);
  NornReason *root;

  if (count > 1 && label != NULL)
    sentence = N_ ("{1} holds (copies: {2})");
  root = norn_writer_say (self->writer, NULL, count > 0, sentence, fact, norn_word_number (count));
  if (is_joined)
    return;
  if (count > 0 && label == NULL)
    tell_labels (self, root, tag, count);
  else if (term != NORN_NONE)
    norn_tell_label_origin (self, root, term);
  if (count == 0 && norn_tell_setters (self, root, &aliases) == 0)
    norn_writer_add (self->writer, root, false, N_ ("No event sets it"), NULL, 0);
}

NornStatus
norn_why_label (const NornWorld *world, uint32_t storyline, const char *tag, const char *label,
                NornTranslator translate, NornReason **out_reason)
{
  NornWriter writer = norn_writer_new (world, translate);
  NornWitness witness = norn_witness_new (&writer);

  tell_label (&witness, tag, label);
  norn_witness_free (&witness);
  return norn_writer_finish (&writer, out_reason);
}
