#include "runtime/foresight/abstraction.h"

#include "runtime/foresight/bounds.h"
#include "runtime/program.h"

typedef struct
{
  NornAbstraction *out;
  NornSurvey *survey;
  NornAxioms *axioms;
  const NornFactIndex *index;
  bool guides;
  uint32_t truth;     /* a literal that always holds */
  uint32_t *meanings; /* by node: its literal */
  bool *matters;      /* by node */
  NornIndices mattering, body, failures;
  NornComponents graph;
  NornBounds bounds;
} Abstracter;

#define push(self, array, item) norn_survey_push ((self)->survey, (array), (item))

/* Its literal. For lack of memory, that of the first fact. */
static uint32_t
add_fact (Abstracter *self, NornFactRole role, uint32_t subject, bool starts)
{
  uint32_t literal = 2 * self->axioms->facts.count;

  return push (self, &self->axioms->facts,
               ((NornAxiomFact){ role, subject, .starts = starts, .shown = literal }))
             ? literal
             : 0;
}

static uint32_t
imagine (Abstracter *self)
{
  return add_fact (self, NORN_ROLE_IMAGINED, NORN_NONE, false);
}

void
norn_abstraction_conclude (NornAbstraction *abstraction, uint32_t start, uint32_t slack,
                           uint32_t literal)
{
  NornAxioms *axioms = &abstraction->axioms;

  norn_survey_push (abstraction->oracle->survey, &axioms->all,
                    ((NornAxiom){ { start, axioms->words.count }, slack, literal }));
}

static void
add_axiom (Abstracter *self, const uint32_t *needs, uint32_t count, uint32_t literal)
{
  uint32_t start = self->axioms->words.count;

  for (uint32_t i = 0; i < count; i++)
    push (self, &self->axioms->words, needs[i]);
  norn_abstraction_conclude (self->out, start, 0, literal);
}

/* ---- The grounder's facts ---- */

static void
take_facts (Abstracter *self)
{
  const NornFactIndex *index = self->index;

  for (uint32_t fact = 0; fact < index->facts.count; fact++)
    add_fact (self, NORN_ROLE_STATED, NORN_NONE, fact < index->n_initial);
  self->truth = add_fact (self, NORN_ROLE_STATED, NORN_NONE, true);
  self->axioms->last_resort = imagine (self);
  for (uint32_t fact = 0; fact < index->facts.count && !norn_survey_lacks_memory (self->survey);
       fact++)
    if (norn_scope_find_view (&self->survey->scope, *norn_row_set_at (&index->facts, fact))
        != NORN_NONE)
      self->axioms->facts.at[fact].shown = self->truth ^ 1;
}

static void
take_input (Abstracter *self, uint32_t input)
{
  NornAxiomFact *facts;
  NornQuestFact stated;
  bool is_longer;
  uint32_t fact, own;

  norn_survey_read_input (self->survey, input, &stated, &is_longer);
  fact = own = norn_fact_index_find_fact (self->index, &stated);
  if (is_longer)
    own = add_fact (self, NORN_ROLE_STATED, input, true) / 2;
  facts = self->axioms->facts.at;
  if (is_longer)
    {
      facts[own].next_longer = facts[fact].next_longer;
      facts[fact].next_longer = own + 1;
      self->axioms->n_longer++;
    }
  facts[own].subject = input;
  facts[own].starts = norn_survey_input_starts (self->survey, input);
  facts[own].matters = !self->guides;
  self->out->inputs[input] = own;
}

/* ---- Instances ---- */

static uint32_t
input_of (const Abstracter *self, const NornInstance *instance)
{
  return instance->join == NORN_NONE ? self->survey->rows.at[instance->key].input - 1 : NORN_NONE;
}

static bool
draw_graph (Abstracter *self)
{
  const NornSurvey *survey = self->survey;
  NornArcs arcs = { 0 };
  bool ok;

  for (uint32_t i = 0; i < survey->needed.count; i++)
    norn_for_instances (instance, survey, survey->needed.at[i])
      for (uint32_t term = instance->body.start; term < instance->body.end; term++)
        push (self, &arcs, ((NornArc){ survey->terms.at[term] / 4, survey->needed.at[i] }));
  ok = norn_components_find (&survey->effort->allocator, survey->nodes.count, &arcs, &self->graph);
  norn_array_free (&survey->effort->allocator, &arcs);
  return ok;
}

/* Lists in `body` the literals that it needs, but for constants. False if it can never hold. */
static bool
read_body (Abstracter *self, const NornInstance *instance)
{
  self->body.count = 0;
  if (input_of (self, instance) != NORN_NONE)
    push (self, &self->body, 2 * self->out->inputs[input_of (self, instance)]);
  for (uint32_t i = instance->body.start; i < instance->body.end; i++)
    {
      uint32_t term = self->survey->terms.at[i];
      uint32_t literal = self->meanings[term / 4] ^ (term % 4 == NORN_USE_NEGATION);

      if (term % 4 == NORN_USE_VAGUE_NEGATION || literal == self->truth)
        continue;
      if (literal == (self->truth ^ 1))
        return false;
      push (self, &self->body, literal);
    }
  return !norn_bounds_rule_out (&self->bounds, instance);
}

/* ---- Nodes ---- */

static void
make_matter (Abstracter *self, uint32_t node)
{
  if (!self->matters[node])
    self->matters[node] = push (self, &self->mattering, node);
}

/* The literal that a node outside any cycle comes to, or NORN_NONE if it needs its own. */
static uint32_t
simplify (Abstracter *self, uint32_t node)
{
  uint32_t literal = self->truth ^ 1;

  norn_for_instances (instance, self->survey, node)
    {
      bool is_exact = norn_instance_is_exact (self->survey, instance);

      if (!read_body (self, instance))
        continue;
      if (is_exact && self->body.count == 0)
        return self->truth;
      literal = is_exact && self->body.count == 1
                        && (literal == (self->truth ^ 1) || literal == *self->body.at)
                    ? *self->body.at
                    : NORN_NONE;
    }
  return literal;
}

/* The oracle tells of a fact through a node that means one of its literals. */
static void
observe (Abstracter *self, uint32_t node)
{
  NornAxiomFact *fact = &self->axioms->facts.at[self->meanings[node] / 2];

  if (fact->role != NORN_ROLE_IMAGINED)
    return;
  fact->role = NORN_ROLE_DERIVED;
  fact->subject = node;
  fact->is_reversed = self->meanings[node] & 1;
  fact->starts = self->out->oracle->starts[node] != fact->is_reversed;
}

/* NORN_NONE if all its instances are exact. */
static uint32_t
add_hope (Abstracter *self, uint32_t node)
{
  norn_for_instances (instance, self->survey, node)
    if (!norn_instance_is_exact (self->survey, instance))
      {
        uint32_t hope = imagine (self);

        observe (self, node);
        make_matter (self, node);
        push (self, &self->out->hopes, ((NornHope){ node, hope / 2 }));
        return hope;
      }
  return NORN_NONE;
}

/* A literal for "the instance in `body` fails". */
static uint32_t
add_failure (Abstracter *self)
{
  uint32_t failure = self->body.count == 1 ? *self->body.at ^ 1 : imagine (self);

  for (uint32_t i = 0; i < self->body.count && self->body.count > 1; i++)
    add_axiom (self, &(uint32_t){ self->body.at[i] ^ 1 }, 1, failure);
  return failure;
}

/* Rows of a cycle can all go at once, though none can go first. */
static void
add_axioms (Abstracter *self, uint32_t node, bool is_in_cycle)
{
  uint32_t literal = self->meanings[node], hope = add_hope (self, node);

  self->failures.count = 0;
  norn_for_instances (instance, self->survey, node)
    if (read_body (self, instance))
      {
        if (!norn_instance_is_exact (self->survey, instance))
          push (self, &self->body, hope);
        add_axiom (self, self->body.at, self->body.count, literal);
        push (self, &self->failures, add_failure (self));
      }
  add_axiom (self, self->failures.at, self->failures.count, literal ^ 1);
  if (is_in_cycle)
    add_axiom (self, &self->axioms->last_resort, 1, literal ^ 1);
}

static void
take_component (Abstracter *self, const uint32_t *nodes, uint32_t count)
{
  const NornSurvey *survey = self->survey;
  bool varies = false, is_cycle = count > 1;

  for (uint32_t i = 0; i < count; i++)
    norn_for_instances (instance, survey, nodes[i])
      {
        varies |= input_of (self, instance) != NORN_NONE;
        for (uint32_t term = instance->body.start; term < instance->body.end; term++)
          {
            varies |= self->out->varies[survey->terms.at[term] / 4];
            is_cycle |= survey->terms.at[term] / 4 == nodes[i];
          }
      }
  if (!is_cycle)
    norn_bounds_take (&self->bounds, *nodes);
  for (uint32_t i = 0; i < count; i++)
    {
      const NornSurveyNode *node = &survey->nodes.at[nodes[i]];
      uint32_t *meaning = &self->meanings[nodes[i]];

      self->out->varies[nodes[i]] = varies;
      *meaning = !varies    ? self->truth ^ !self->out->oracle->starts[nodes[i]]
                 : is_cycle ? NORN_NONE
                            : simplify (self, nodes[i]);
      if (varies && (node->is_hazard || (node->is_in_knot && is_cycle)))
        {
          self->axioms->can_fail = true;
          make_matter (self, nodes[i]);
        }
    }
  if (self->meanings[*nodes] != NORN_NONE)
    return;
  for (uint32_t i = 0; i < count; i++)
    self->meanings[nodes[i]] = imagine (self);
  for (uint32_t i = 0; i < count && self->guides; i++)
    add_axioms (self, nodes[i], is_cycle);
}

static void
take_nodes (Abstracter *self)
{
  const uint32_t *order = self->graph.order.at, *component = self->graph.component.at;

  for (uint32_t start = 0, end = 0;
       start < self->graph.order.count && !norn_survey_lacks_memory (self->survey); start = end)
    {
      while (end < self->graph.order.count && component[order[end]] == component[order[start]])
        end++;
      if (self->survey->nodes.at[order[start]].is_needed)
        take_component (self, order + start, end - start);
    }
}

static void
show_sighted (Abstracter *self)
{
  for (uint32_t i = 0; i < self->survey->sighted.count; i++)
    {
      uint32_t node = self->survey->sighted.at[i], found;
      NornQuestFact fact;

      if (!norn_survey_read_node (self->survey, node, &fact)
          || (found = norn_fact_index_find_fact (self->index, &fact)) == NORN_NONE)
        continue;
      self->axioms->facts.at[found].shown = self->meanings[node];
      observe (self, node);
    }
}

/* Any change beneath a hazard or a hope may help. */
static void
spread_mattering (Abstracter *self)
{
  for (uint32_t i = 0; i < self->mattering.count; i++)
    norn_for_instances (instance, self->survey, self->mattering.at[i])
      {
        if (input_of (self, instance) != NORN_NONE)
          self->axioms->facts.at[self->out->inputs[input_of (self, instance)]].matters = true;
        for (uint32_t term = instance->body.start; term < instance->body.end; term++)
          make_matter (self, self->survey->terms.at[term] / 4);
      }
}

static bool
run (Abstracter *self)
{
  NornSurvey *survey = self->survey;
  NornArena *arena = &self->out->arena;

  norn_arena_take (arena, survey->effort, self->out->varies, survey->nodes.count);
  norn_arena_take (arena, survey->effort, self->out->inputs, survey->inputs.count);
  norn_arena_take (arena, survey->effort, self->meanings, survey->nodes.count);
  norn_arena_take (arena, survey->effort, self->matters, survey->nodes.count);
  if (norn_arena_check (arena) == NORN_NO_MEMORY || !draw_graph (self)
      || !norn_bounds_init (&self->bounds, survey))
    return false;
  take_facts (self);
  for (uint32_t input = 0; input < survey->inputs.count && !norn_survey_lacks_memory (survey);
       input++)
    take_input (self, input);
  take_nodes (self);
  if (norn_survey_lacks_memory (survey))
    return false;
  show_sighted (self);
  spread_mattering (self);
  survey->effort->spent += 3 * ((int64_t) survey->nodes.count + survey->terms.count);
  return !norn_survey_lacks_memory (survey);
}

bool
norn_abstraction_init (NornAbstraction *abstraction, NornOracle *oracle, const NornFactIndex *index,
                       bool guides)
{
  const NornAllocator *allocator = &oracle->survey->effort->allocator;
  Abstracter self = { abstraction, oracle->survey, &abstraction->axioms, index, guides };
  bool ok;

  *abstraction = (NornAbstraction){ oracle };
  ok = run (&self);
  norn_bounds_free (&self.bounds);
  norn_components_free (allocator, &self.graph);
  norn_arrays_free (allocator, Abstracter, &self, mattering, body, failures);
  return ok;
}

void
norn_abstraction_free (NornAbstraction *abstraction)
{
  NornEffort *effort = abstraction->oracle->survey->effort;

  norn_axioms_free (&abstraction->axioms, &effort->allocator);
  norn_array_free (&effort->allocator, &abstraction->hopes);
  norn_arena_free (&abstraction->arena, effort);
}
