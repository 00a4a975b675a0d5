#include "runtime/planner/matcher.h"

/* Twins are looked for by comparing each atom with each. */
#define MAX_ATOMS_FOR_TWINS 64

bool
norn_quest_sees_atom (const NornQuestbook *book, const NornQuest *quest, const NornAtom *atom)
{
  uint32_t arity;
  const uint32_t *arguments = norn_atom_arguments (book, atom, &arity);

  for (uint32_t i = 0; i < arity; i++)
    if (!(arguments[i] & NORN_PARAMETER) && !norn_quest_lists_object (book, quest, arguments[i]))
      return false;
  return true;
}

static uint32_t
parameters_of (const NornQuestbook *book, const NornAtom *atom)
{
  uint32_t arity, parameters = 0;
  const uint32_t *arguments = norn_atom_arguments (book, atom, &arity);

  for (uint32_t i = 0; i < arity; i++)
    if (arguments[i] & NORN_PARAMETER)
      parameters |= 1U << (arguments[i] & ~NORN_PARAMETER);
  return parameters;
}

/* Whether swapping arguments `a` and `b` turns one atom into the other. */
static bool
mirrors (const NornQuestbook *book, const NornAtom *atom, const NornAtom *other, uint32_t a,
         uint32_t b)
{
  if (atom->relation != other->relation || atom->is_negated != other->is_negated)
    return false;
  for (uint32_t i = 0; i < norn_relation_arity (book, atom->relation); i++)
    {
      uint32_t argument = book->indices.at[atom->arguments + i];

      if (book->indices.at[other->arguments + i]
          != (argument == a   ? b
              : argument == b ? a
                              : argument))
        return false;
    }
  return true;
}

static bool
is_symmetric (const NornQuestbook *book, NornRange atoms, uint32_t a, uint32_t b)
{
  if (norn_range_length (atoms) > MAX_ATOMS_FOR_TWINS)
    return false;
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    {
      uint32_t j = atoms.start;

      while (j < atoms.end
             && !mirrors (book, &book->atoms.at[i], &book->atoms.at[j], a | NORN_PARAMETER,
                          b | NORN_PARAMETER))
        j++;
      if (j == atoms.end)
        return false;
    }
  return true;
}

static bool
are_twins (const NornQuestbook *book, const NornAction *action, uint32_t a, uint32_t b)
{
  NornRange types = book->parameters.at[action->parameters.start + a].types;
  NornRange others = book->parameters.at[action->parameters.start + b].types;

  if (a == b || norn_range_length (types) != norn_range_length (others))
    return false;
  for (uint32_t i = 0; i < norn_range_length (types); i++)
    if (book->indices.at[types.start + i] != book->indices.at[others.start + i])
      return false;
  return is_symmetric (book, action->pre, a, b) && is_symmetric (book, action->rem, a, b)
         && is_symmetric (book, action->add, a, b);
}

static NornSchema
read_schema (const NornMatcher *matcher, uint32_t number)
{
  const NornQuestbook *book = matcher->index->book;
  const NornAction *action = &book->actions.at[number];
  NornSchema schema = { number, .is_usable = true, .details = matcher->parameters.count };

  for (uint32_t i = action->pre.start; i < action->pre.end; i++)
    {
      const NornAtom *atom = &book->atoms.at[i];

      schema.is_usable &= norn_quest_sees_atom (book, matcher->quest, atom);
      schema.mentioned |= parameters_of (book, atom);
      schema.matched |= atom->is_negated ? 0 : parameters_of (book, atom);
    }
  for (uint32_t i = action->rem.start; i < action->rem.end; i++)
    schema.mentioned |= parameters_of (book, &book->atoms.at[i]);
  for (uint32_t i = action->add.start; i < action->add.end; i++)
    schema.mentioned |= parameters_of (book, &book->atoms.at[i]);
  return schema;
}

bool
norn_matcher_add_schema (NornMatcher *matcher, uint32_t action, NornEffort *effort)
{
  const NornQuestbook *book = matcher->index->book;
  const NornAction *source = &book->actions.at[action];
  NornRange objects = matcher->quest->objects;
  NornIndices *candidates = &matcher->candidates;
  NornSchema schema = read_schema (matcher, action);
  uint32_t arity = norn_action_arity (book, action), unmatched = 0;

  for (uint32_t i = 0; i < arity; i++)
    unmatched += !(schema.matched >> i & 1);
  if (!norn_array_reserve (&effort->allocator, &matcher->parameters, arity)
      || !norn_array_reserve (&effort->allocator, candidates,
                              (size_t) unmatched * norn_range_length (objects))
      || !norn_array_push (&effort->allocator, &matcher->schemas, schema))
    return false;

  for (uint32_t i = 0; i < arity; i++)
    {
      NornSchemaParameter parameter = { .objects.start = candidates->count };

      for (uint32_t j = 0; j < arity; j++)
        parameter.twins |= (uint32_t) are_twins (book, source, i, j) << j;
      for (uint32_t j = objects.start; j < objects.end && !(schema.matched >> i & 1); j++)
        if (norn_parameter_accepts (book, &book->parameters.at[source->parameters.start + i],
                                    book->indices.at[j]))
          candidates->at[candidates->count++] = book->indices.at[j];
      parameter.objects.end = candidates->count;
      matcher->parameters.at[matcher->parameters.count++] = parameter;
    }
  effort->spent += (int64_t) unmatched * norn_range_length (objects) + (int64_t) arity * arity
                   + norn_range_length (source->pre);
  return true;
}

void
norn_matcher_free (NornMatcher *matcher, NornEffort *effort)
{
  norn_arrays_free (&effort->allocator, NornMatcher, matcher, schemas, parameters, candidates);
}

/* Parameters take distinct objects, and twins take them in ascending order. */
static bool
bind (NornMatcher *matcher, uint32_t parameter, uint32_t object)
{
  uint32_t twins = matcher->parameters.at[matcher->schema->details + parameter].twins;

  for (uint32_t other = 0, rest = matcher->bound; rest != 0; other++, rest >>= 1)
    if ((rest & 1)
        && (matcher->objects[other] == object
            || ((twins >> other & 1) && (other < parameter) != (matcher->objects[other] < object))))
      return false;
  matcher->objects[parameter] = object;
  matcher->bound |= 1U << parameter;
  return true;
}

/* An atom before the trigger must not match its fact, or the move would be found twice. */
static bool
may_match (const NornMatcher *matcher, uint32_t atom, uint32_t fact)
{
  return fact < matcher->known - (matcher->trigger != NORN_NONE && atom < matcher->trigger);
}

static bool
unify (NornMatcher *matcher, uint32_t atom, uint32_t fact)
{
  const NornQuestbook *book = matcher->index->book;
  uint32_t arity, first = book->actions.at[matcher->schema->action].parameters.start;
  const uint32_t *arguments = norn_atom_arguments (book, &book->atoms.at[atom], &arity);
  const uint32_t *objects = norn_row_set_at (&matcher->index->facts, fact) + 1;

  for (uint32_t i = 0; i < arity; i++)
    {
      uint32_t parameter = arguments[i] & ~NORN_PARAMETER;

      if (!(arguments[i] & NORN_PARAMETER) ? objects[i] != arguments[i]
          : matcher->bound >> parameter & 1
              ? objects[i] != matcher->objects[parameter]
              : !bind (matcher, parameter, objects[i])
                    || !norn_parameter_accepts (book, &book->parameters.at[first + parameter],
                                                objects[i]))
        return false;
    }
  return true;
}

void
norn_matcher_begin (NornMatcher *matcher, uint32_t schema, uint32_t trigger, uint32_t known)
{
  matcher->schema = &matcher->schemas.at[schema];
  matcher->trigger = trigger;
  matcher->known = known;
  matcher->bound = matcher->depth = 0;
  matcher->has_chosen =
      matcher->schema->is_usable && (trigger == NORN_NONE || unify (matcher, trigger, known - 1));
}

/* A `~` fails here only if its fact holds at the start, and no action or rule takes its kind. */
static bool
can_hold (const NornMatcher *matcher, uint32_t number)
{
  const NornFactIndex *index = matcher->index;
  const NornAtom *atom = &index->book->atoms.at[number];
  uint32_t fact = norn_fact_index_find (index, atom, matcher->objects);

  if (!atom->is_negated)
    return may_match (matcher, number, fact);
  return matcher->ignores_negation || fact >= index->n_initial
         || norn_quest_derives (index->book, matcher->quest, atom->relation)
         || norn_fact_index_chain (index, atom->relation, 0, atom->relation)->is_removed;
}

/* Makes `best` run through one of the atom's chains, if that is shorter. */
static void
offer_chains (const NornMatcher *matcher, uint32_t number, NornMatcherChoice *best)
{
  const NornAtom *atom = &matcher->index->book->atoms.at[number];
  uint32_t arity;
  const uint32_t *arguments = norn_atom_arguments (matcher->index->book, atom, &arity);
  bool is_narrowed = false;

  for (uint32_t place = arity + 1; place-- > is_narrowed;)
    {
      uint32_t word = place > 0 ? arguments[place - 1] : atom->relation;
      const NornChain *chain;

      if (word & NORN_PARAMETER)
        {
          if (!(matcher->bound >> (word & ~NORN_PARAMETER) & 1))
            continue;
          word = matcher->objects[word & ~NORN_PARAMETER];
        }
      is_narrowed = true;
      chain = norn_fact_index_chain (matcher->index, atom->relation, place, word);
      if (chain == NULL)
        best->left = 0;
      else if (chain->length < best->left)
        *best = (NornMatcherChoice){ number, place, chain->newest, chain->length, matcher->bound };
    }
}

/* The first parameter that is not bound, preferring one that is mentioned. */
static NornMatcherChoice
choose_parameter (const NornMatcher *matcher)
{
  uint32_t wanted = matcher->schema->mentioned & ~matcher->bound, parameter = 0;
  NornRange objects;

  while (!((wanted != 0 ? wanted : ~matcher->bound) >> parameter & 1))
    parameter++;
  objects = matcher->parameters.at[matcher->schema->details + parameter].objects;
  return (NornMatcherChoice){ NORN_NONE, parameter, objects.start, norn_range_length (objects),
                              matcher->bound };
}

/* Tests the atoms that the last choice completed, and opens the next choice. True if none is left.
 */
static bool
go_deeper (NornMatcher *matcher, NornEffort *effort)
{
  const NornQuestbook *book = matcher->index->book;
  NornRange pre = book->actions.at[matcher->schema->action].pre;
  const NornMatcherChoice *last = matcher->depth > 0 ? &matcher->choices[matcher->depth - 1] : NULL;
  NornMatcherChoice best = { .left = UINT32_MAX };

  for (uint32_t i = pre.start; i < pre.end && best.left > 0; i++)
    {
      uint32_t parameters = parameters_of (book, &book->atoms.at[i]);

      effort->spent += 2;
      if (parameters & ~matcher->bound)
        {
          if (!book->atoms.at[i].is_negated)
            offer_chains (matcher, i, &best);
        }
      else if ((last == NULL ? i != matcher->trigger : i != last->atom && parameters & ~last->bound)
               && !can_hold (matcher, i))
        return false;
    }
  if (matcher->bound == (1ULL << norn_action_arity (book, matcher->schema->action)) - 1)
    return true;
  if (best.left > 0)
    matcher->choices[matcher->depth++] =
        best.left != UINT32_MAX ? best : choose_parameter (matcher);
  return false;
}

static bool
take_candidate (NornMatcher *matcher, NornMatcherChoice *choice)
{
  uint32_t candidate = choice->next;

  choice->left--;
  matcher->bound = choice->bound;
  if (choice->atom == NORN_NONE)
    return bind (matcher, choice->place, matcher->candidates.at[choice->next++]);
  choice->next = norn_row_set_extra (&matcher->index->facts, candidate)[choice->place];
  return may_match (matcher, choice->atom, candidate) && unify (matcher, choice->atom, candidate);
}

NornStatus
norn_matcher_next (NornMatcher *matcher, NornEffort *effort)
{
  while (matcher->has_chosen || matcher->depth > 0)
    {
      if (norn_effort_is_spent (effort))
        return NORN_BUDGET_SPENT;
      effort->spent += 2;
      if (matcher->has_chosen)
        {
          matcher->has_chosen = false;
          if (!go_deeper (matcher, effort))
            continue;
          while (matcher->depth > 0
                 && !(matcher->schema->mentioned & ~matcher->choices[matcher->depth - 1].bound))
            matcher->depth--;
          return NORN_OK;
        }
      if (matcher->choices[matcher->depth - 1].left == 0)
        matcher->depth--;
      else
        matcher->has_chosen = take_candidate (matcher, &matcher->choices[matcher->depth - 1]);
    }
  return NORN_ENDED;
}
