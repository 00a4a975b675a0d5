/* Labels, and the tests that read them. Those of a joined tag lead on to the rules. */
#include "runtime/why/why.h"

/* How many of a tag's labels are listed as evidence for a test. */
#define MAX_EVIDENCE 12

/* These two take terms of the store. */
static NornWord
tag_name (const NornWitness *self, NornTerm term)
{
  NornOriginal original = norn_term_find_original (self->world, term);

  return (NornWord){ NORN_WORD_TAG, .text = norn_catalog_name (self->world->catalog, original.tag),
                     .storyline = original.storyline };
}

/* A fact, or the pattern that matches any fact of a tag. It lasts as long as `names`. */
static NornWord
pattern_in (const NornWitness *self, NornTerm term, NornLabelNames *names)
{
  const NornCatalog *catalog = self->world->catalog;
  NornWord word = tag_name (self, term);

  names->tag = word.text;
  names->label = norn_catalog_is_tag (catalog, term) ? NULL : norn_catalog_name (catalog, term);
  return (NornWord){ NORN_WORD_FACT, .storyline = word.storyline, .names = names };
}

#define pattern(self, term) pattern_in ((self), (term), &(NornLabelNames){ 0 })

/* The storyline's copy of a term of the sources, or of NORN_NONE. */
static NornTerm
own (const NornWitness *self, NornTerm term)
{
  return term != NORN_NONE ? norn_lens_term (norn_witness_lens (self), term) : NORN_NONE;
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
  for (uint32_t i = 0;
       !self->writer->failed && i < self->program->rulesets.at[NORN_MAIN].starting_state.end; i++)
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
  norn_arrays_free (&witness->world->config.allocator, NornWitness, witness, since, next_label,
                    in_start);
}

uint32_t
norn_witness_since (NornWitness *witness, NornTerm term)
{
  return trace (witness) ? witness->since.at[term] : 0;
}

/* Whether an `auto` event of the start took the label, or one of the tag's. */
static bool
was_lost_at_start (const NornWorld *world, NornTerm term)
{
  const NornChanges *changes = &world->history.start_changes;

  for (uint32_t i = 0; i < changes->count; i++)
    if (changes->at[i].copies < 0
        && (changes->at[i].fact == term
            || norn_catalog_relation (world->catalog, changes->at[i].fact) == term))
      return true;
  return false;
}

static NornAuthor
find_author (NornWitness *self, NornTerm term, bool present)
{
  const NornWorld *world = self->world;
  NornAliases fact =
      norn_aliases_of_label (world, norn_catalog_relation (world->catalog, term), term);
  uint32_t step = self->since.at[term], entry = self->in_start.at[term];

  if (step == 0 && !present && !was_lost_at_start (world, term))
    return (NornAuthor){ .step = NORN_NONE, .event = NORN_NONE };
  if (step == 0 && present && entry > 0)
    return (NornAuthor){ world->program->starting_state.at[entry - 1].span, .event = NORN_NONE };
  return norn_find_author (world, step, NORN_NONE, &fact, present);
}

static const char *
word_origin (const NornAuthor *author, bool is_tag, bool present)
{
  bool is_by_hand = author->kind == NORN_AUTHOR_STEP;

  if (author->step == NORN_NONE)
    return is_tag ? N_ ("{4} has had no label yet") : N_ ("{1} has not been set");
  if (is_tag)
    return is_by_hand ? N_ ("{4} was emptied by hand at step {2}")
                      : N_ ("{4} was emptied at step {2} by {3}");
  if (author->step == 0 && author->kind != NORN_AUTHOR_OCCURRENCE)
    return N_ ("{1} is in the starting state");
  if (author->kind == NORN_AUTHOR_BEGINNING)
    return N_ ("{1} is in the starting state of {3}, which began at step {2}");
  if (is_by_hand)
    return present ? N_ ("{1} was set by hand at step {2}")
                   : N_ ("{1} was removed by hand at step {2}");
  return present ? N_ ("{1} was set at step {2} by {3}")
                 : N_ ("{1} was removed at step {2} by {3}");
}

void
norn_tell_label_origin (NornWitness *witness, NornReason *parent, NornTerm term)
{
  bool present = holds (witness, term);
  NornAuthor author;

  if (!trace (witness))
    return;
  if (witness->world->origin.is_save && witness->since.at[term] == 0
      && (!present || norn_origin_has_set (witness->world, term)))
    {
      norn_tell_of_save (witness->writer, parent, present,
                         norn_catalog_is_tag (witness->world->catalog, term)
                             ? N_ ("{2} had no label in the save")
                         : present ? N_ ("{1} came from the save")
                                   : N_ ("{1} did not hold in the save"),
                         pattern (witness, term), tag_name (witness, term));
      return;
    }
  author = find_author (witness, term, present);
  norn_reason_credit (
      norn_writer_say (
          witness->writer, parent, present,
          word_origin (&author, norn_catalog_is_tag (witness->world->catalog, term), present),
          pattern (witness, term), norn_word_number (author.step),
          norn_word_author (witness->world, &author), tag_name (witness, term)),
      &author);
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
  NornTerm tag = own (self, test->tag), fact = own (self, test->fact);
  bool is_settled_by_fact = holds (self, fact);

  if (is_settled_by_fact || test->kind == NORN_TEST_HAS)
    norn_tell_label_origin (self, parent, fact);
  else if (!holds (self, tag))
    norn_tell_label_origin (self, parent, tag);
  if (!is_settled_by_fact)
    tell_labels (self, parent, tag, MAX_EVIDENCE);
}

/* For a joined tag of the sources, the next reason opens into what the rules say of `fact`. */
static bool
lead_to_rules (NornWitness *self, NornTerm tag, NornWord fact)
{
  if (norn_ties_join_tag (&self->program->ties, tag) == NORN_NONE)
    return false;
  self->writer->lead = (NornLead){ NORN_LEAD_LABEL, tag, .label = fact.names->label, .fact = fact,
                                   .storyline = fact.storyline };
  return true;
}

static void
draft_node (NornWitness *self, uint32_t phrase, uint32_t node)
{
  const NornSyntax *phrases = &self->program->phrases;
  NornBound shown = self->shows_cast ? (NornBound){ self->cast, self->cast_count }
                                     : norn_storyline_binding (self->world, self->storyline);
  NornValue slots[NORN_MAX_SLOTS];

  for (uint32_t slot = 0; slot < phrases->statements.at[phrase].slots; slot++)
    slots[slot] = slot < shown.count ? shown.values[slot] : NORN_UNBOUND;
  norn_print_node (&self->writer->draft, phrases, shown.count > 0 ? slots : NULL, node);
}

NornReason *
norn_tell_phrase (NornWitness *witness, NornReason *parent, bool holds, const char *sentence,
                  uint32_t phrase)
{
  const NornStatement *statement = &witness->program->phrases.statements.at[phrase];
  NornBound given = witness->cast_count > 0
                        ? (NornBound){ witness->cast, witness->cast_count }
                        : norn_storyline_binding (witness->world, witness->storyline);
  NornReason *reason;

  draft_node (witness, phrase, statement->body);
  witness->writer->lead = (NornLead){ NORN_LEAD_PHRASE, phrase, given.values, given.count,
                                      .fact = { NORN_WORD_DRAFT } };
  reason = norn_writer_say (witness->writer, parent, holds, sentence, { NORN_WORD_DRAFT });
  reason->source = statement->span;
  return reason;
}

/* Its phrase is `gold(number) & number >= 5`, which reads better as it was written. A variable of
 * the main rulesets has no binding before its number. */
static NornReason *
tell_comparison (NornWitness *self, NornReason *parent, bool passes, NornTerm variable,
                 uint32_t phrase)
{
  const NornNode *nodes = self->program->phrases.nodes.at;
  const NornNode *reading = &nodes[nodes[self->program->phrases.statements.at[phrase].body].first];
  const NornNode *comparison = &nodes[reading->next];
  NornWord name = tag_name (self, variable), fact = pattern (self, variable);

  name.storyline = fact.storyline =
      nodes[reading->first].next != NORN_NONE ? self->storyline : NORN_MAIN;
  draft_node (self, phrase, nodes[comparison->first].next);
  lead_to_rules (self, variable, fact);
  return norn_writer_say (self->writer, parent, passes, N_ ("It needs {1} {2} {3}"), name,
                          norn_word_text (norn_op_text (comparison->op)), { NORN_WORD_DRAFT });
}

static NornReason *
tell_label_test (NornWitness *self, NornReason *parent, const NornTest *test, bool with_evidence)
{
  static const char *const sentences[] = {
    [NORN_TEST_HAS] = N_ ("It needs {2}"),
    [NORN_TEST_LACKS] = N_ ("It needs {1} to have some label, but not {2}"),
    [NORN_TEST_ANY] = N_ ("It needs {1} to have a label"),
    [NORN_TEST_NONE] = N_ ("It needs {1} to be empty"),
  };
  NornTerm tag = own (self, test->tag), fact = own (self, test->fact);
  bool is_of_label = test->kind == NORN_TEST_HAS || holds (self, fact);
  bool is_joined = lead_to_rules (self, test->tag, pattern (self, is_of_label ? fact : tag));
  NornReason *reason = norn_writer_say (self->writer, parent, norn_witness_passes (self, test),
                                        sentences[test->kind], tag_name (self, tag),
                                        pattern (self, fact != NORN_NONE ? fact : tag));

  if (with_evidence && !is_joined)
    tell_evidence (self, reason, test);
  return reason;
}

void
norn_tell_test (NornWitness *witness, NornReason *parent, const NornTest *test, bool with_evidence)
{
  bool passes = norn_witness_passes (witness, test);
  NornReason *reason;

  if (test->kind == NORN_TEST_CLAUSE)
    {
      uint32_t phrase = witness->program->ties.clauses.at[test->clause].phrase;

      reason = test->tag != NORN_NONE
                   ? tell_comparison (witness, parent, passes, test->tag, phrase)
                   : norn_tell_phrase (witness, parent, passes, N_ ("It needs {1}"), phrase);
    }
  else
    reason = tell_label_test (witness, parent, test, with_evidence);
  reason->source = test->span;
}

/* A tag of the sources and a label, as they were asked about. */
typedef struct
{
  NornTerm tag;
  const char *tag_text, *label;
} Subject;

/* The storyline's term for the label, or for the tag if there is no label; or NORN_NONE. */
static NornTerm
find_term (const NornWitness *self, const Subject *subject)
{
  NornTerm tag = norn_storyline_term (self->world, self->storyline, subject->tag);

  return subject->label != NULL
             ? norn_catalog_find_label (self->world->catalog, tag, subject->label)
             : tag;
}

static void
tell_label (NornWitness *self, NornReason *parent, const Subject *subject)
{
  NornTerm tag = norn_storyline_term (self->world, self->storyline, subject->tag);
  NornTerm term = find_term (self, subject);
  uint32_t count = holds (self, term) ? self->world->store.at[term].count : 0;
  const char *sentence = count > 0 ? N_ ("{1} holds") : N_ ("{1} does not hold");
  NornWord fact = { NORN_WORD_FACT, .names = &(NornLabelNames){ subject->tag_text, subject->label },
                    .storyline = self->storyline };
  NornAliases aliases = norn_aliases_of_label (self->world, tag, term);
  bool is_joined = lead_to_rules (self, subject->tag, fact);
  NornReason *root;

  if (count > 1 && subject->label != NULL)
    sentence = N_ ("{1} holds (copies: {2})");
  root =
      norn_writer_say (self->writer, parent, count > 0, sentence, fact, norn_word_number (count));
  if (is_joined)
    return;
  if (count > 0 && subject->label == NULL)
    tell_labels (self, root, tag, count);
  else if (term != NORN_NONE)
    norn_tell_label_origin (self, root, term);
  if (count == 0 && norn_tell_setters (self, root, &aliases) == 0)
    norn_writer_state (self->writer, root, false, N_ ("No event sets it"));
}

/* Goes through the owners of the tag that have the label, or that lack it, and tells of the first
 * `most`. Returns how many there are. */
static uint32_t
tell_owners (NornWitness *self, NornReason *parent, const Subject *subject, bool having,
             uint32_t most)
{
  const NornWorld *world = self->world;
  uint32_t count = 0;

  for (uint32_t rank = 1; rank < norn_world_count_storylines (world); rank++)
    {
      NornTerm tag;

      self->storyline = norn_world_storyline_at (world, rank);
      tag = norn_storyline_term (world, self->storyline, subject->tag);
      if (tag != NORN_NONE && norn_term_find_original (world, tag).storyline == self->storyline
          && (having || norn_world_storyline (world, self->storyline).has_begun)
          && holds (self, find_term (self, subject)) == having && count++ < most)
        tell_label (self, parent, subject);
    }
  return count;
}

static void
sum_up_label (NornWitness *self, const Subject *subject)
{
  uint32_t having = tell_owners (self, NULL, subject, true, 0);
  uint32_t all = having + tell_owners (self, NULL, subject, false, 0);
  NornReason *root = norn_writer_say (self->writer, NULL, having > 0,
                                      subject->label != NULL
                                          ? N_ ("{1} has the label “{2}” for {3} of {4} bindings")
                                          : N_ ("{1} has a label for {3} of {4} bindings"),
                                      { NORN_WORD_TAG, .text = subject->tag_text },
                                      norn_word_text (subject->label != NULL ? subject->label : ""),
                                      norn_word_number (having), norn_word_number (all));

  norn_writer_tell_of_more (self->writer, root,
                            tell_owners (self, root, subject, having > 0, MAX_EVIDENCE),
                            MAX_EVIDENCE);
}

NornStatus
norn_why_label (const NornWorld *world, uint32_t storyline, const char *tag, const char *label,
                NornTranslator translate, NornReason **out_reason)
{
  const NornTies *ties = &world->program->ties;
  Subject subject = { norn_catalog_find_relation (world->catalog, tag), tag, label };
  const NornTie *tie = norn_ties_find (ties, &ties->by_tag, subject.tag);
  NornWriter writer = norn_writer_new (world, translate);
  NornWitness witness = norn_witness_new (&writer);

  *out_reason = NULL;
  if (storyline != NORN_NONE && storyline >= norn_world_count_storylines (world))
    return NORN_INVALID;
  if (storyline != NORN_NONE && norn_storyline_term (world, storyline, subject.tag) != NORN_NONE)
    witness.storyline = storyline;
  if (witness.storyline == NORN_MAIN && tie != NULL && !norn_tie_has_binding (tie, 0))
    sum_up_label (&witness, &subject);
  else
    tell_label (&witness, NULL, &subject);
  norn_witness_free (&witness);
  return norn_writer_finish (&writer, out_reason);
}
