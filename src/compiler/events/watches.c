/* Clauses that are written alike are one clause. Those that differ only in their constants have one
 * *shape*, and share one rule, which finds the constants in a table:
 *
 *   matches(k, p, h) :- constants(k, town, least) & lives(p, town) & hp(p, h) & h > least.
 *
 * So a change to `hp` runs one join, however many events there are. In a ruleset with `each`, the
 * rule also reads the rows of that clause, which has a rule to itself.
 */
#include "compiler/events/watches.h"

#include "compiler/events/cues.h"
#include "compiler/events/hidden.h"
#include "compiler/events/scope.h"
#include "compiler/rules/rulebook.h"

/* A larger clause has a shape to itself, as one part more could take it past a limit. */
#define MAX_SHARED_SIZE 256

typedef struct
{
  guint32 cast, ruleset;
  gboolean is_each;
  guint32 first, last; /* of its clauses */
  guint count;         /* of the constants that each of those has */
  guint64 varying;     /* a bit for each that is not the same in all */
} Shape;

typedef struct
{
  guint32 constants; /* where they start */
  guint32 next;      /* of the same shape, or NORN_NONE */
} Member;

typedef struct
{
  NornBuild *build;
  const NornSyntax *phrases;
  NornPool outlines, wordings; /* their notes are a shape and a clause, plus one */
  GArray *shapes, *members;    /* the second is by clause */
  GArray *constants;           /* of NornValue */

  /* The phrase in hand. */
  GArray *outline, *wording; /* of words: all but its constants and names, and then those */
  GArray *openings;          /* the nodes of its constants, in the order of the text */
} Weaver;

guint32
norn_add_watch (NornBuild *build, guint32 phrase, guint cast)
{
  g_array_append_val (build->watches, ((NornTestedClause){ phrase, cast, build->ruleset }));
  return build->watches->len - 1;
}

guint32
norn_add_clause_test (NornBuild *build, guint32 phrase, guint cast, NornTerm tag)
{
  if (phrase == NORN_NONE)
    return NORN_NONE;
  norn_build_add (
      build, tests,
      ((NornTest){ NORN_TEST_CLAUSE, tag, NORN_NONE,
                   build->program->phrases.statements.at[phrase].span, build->watches->len }));
  return norn_add_watch (build, phrase, cast);
}

/* A group that binds would have to be multiplied out if its constants became variables. */
static guint
measure (const NornSyntax *syntax, NornRange ways)
{
  guint size = 0;

  for (guint32 way = ways.start; way < ways.end && size < MAX_SHARED_SIZE; way++)
    for (guint32 i = syntax->ways.at[way].start; i < syntax->ways.at[way].end; i++)
      size += syntax->parts.at[i].binds ? MAX_SHARED_SIZE
                                        : 1 + measure (syntax, syntax->parts.at[i].ways);
  return size;
}

/* How far below a node constants may be left open. Those within an equation's sides or a computed
 * field stay, since they decide whether it can be used to find facts. */
typedef enum
{
  SHUT,
  OPEN_HERE,
  OPEN_THROUGHOUT,
} Openness;

static Openness
find_openness (const NornNode *parent, Openness own)
{
  gboolean is_call = parent->kind == NORN_NODE_CALL;

  if (own == SHUT || (is_call && parent->op == NORN_OP_PR))
    return SHUT;
  if (parent->kind == NORN_NODE_PATTERN || (is_call && parent->op == NORN_OP_EQUAL))
    return OPEN_HERE;
  return own == OPEN_THROUGHOUT && parent->kind != NORN_NODE_AGGREGATE ? own : SHUT;
}

static void
describe (Weaver *self, guint32 node, Openness openness)
{
  const NornNode *at = &self->phrases->nodes.at[node];
  gboolean is_open = at->kind == NORN_NODE_VALUE && openness != SHUT
                     && !norn_is_dice (&self->build->program->rulebook.values, at->value)
                     && self->openings->len < NORN_MAX_FIELDS - 1;
  gboolean is_wording = is_open || at->kind == NORN_NODE_VARIABLE;
  guint32 words[] = { at->kind | at->op << 8 | at->joint << 16 | (at->first != NORN_NONE) << 24
                          | (at->next != NORN_NONE) << 25,
                      at->slot, is_wording ? NORN_UNBOUND : at->value };

  g_array_append_vals (self->outline, words, G_N_ELEMENTS (words));
  if (is_wording)
    g_array_append_val (self->wording, at->value);
  if (is_open)
    g_array_append_val (self->openings, node);
  norn_for_children (child, self->phrases, node)
    describe (self, child, find_openness (at, openness));
}

static void
take_in_hand (Weaver *self, guint32 phrase, const Shape *shape)
{
  const NornStatement *statement = &self->phrases->statements.at[phrase];
  guint size = statement->slots + measure (self->phrases, statement->ways)
               + measure (self->phrases, statement->checks);

  g_array_set_size (self->outline, 0);
  g_array_set_size (self->wording, 0);
  g_array_set_size (self->openings, 0);
  g_array_append_vals (self->outline, ((guint32[]){ shape->cast, shape->ruleset, shape->is_each }),
                       3);
  describe (self, statement->body, size < MAX_SHARED_SIZE ? OPEN_THROUGHOUT : SHUT);
}

static guint32 *
find_note (const Weaver *self, NornPool *pool, const GArray *words)
{
  guint32 entry =
      norn_pool_add (&self->build->program->allocator, pool, (guint32 *) words->data, words->len);

  norn_need_memory (entry != NORN_NONE);
  return norn_pool_note (pool, entry);
}

static Member *
member_at (const Weaver *self, guint32 clause)
{
  return &g_array_index (self->members, Member, clause);
}

static NornValue
constant_of (const Weaver *self, guint32 clause, guint index)
{
  return g_array_index (self->constants, NornValue, member_at (self, clause)->constants + index);
}

static guint32
add_clause (Weaver *self, Shape *shape, guint32 phrase)
{
  guint32 clause = self->members->len;

  g_array_append_val (self->members, ((Member){ self->constants->len, NORN_NONE }));
  for (guint i = 0; i < shape->count; i++)
    {
      NornValue value = self->phrases->nodes.at[g_array_index (self->openings, guint32, i)].value;

      g_array_append_val (self->constants, value);
      shape->varying |= (guint64) (value != constant_of (self, shape->first, i)) << i;
    }
  if (shape->last != clause)
    member_at (self, shape->last)->next = clause;
  shape->last = clause;
  norn_build_add (self->build, ties.clauses,
                  ((NornClause){ phrase, NORN_NONE, NORN_NONE, shape->ruleset }));
  return clause;
}

static guint32
find_clause (Weaver *self, guint32 index)
{
  NornTestedClause watch = g_array_index (self->build->watches, NornTestedClause, index);
  Shape fresh = { watch.cast, watch.ruleset,
                  self->build->program->rulesets.at[watch.ruleset].clause == index,
                  self->members->len, self->members->len };
  guint32 *note, shape;

  take_in_hand (self, watch.phrase, &fresh);
  fresh.count = self->openings->len;
  note = find_note (self, &self->outlines, self->outline);
  if (*note == 0)
    *note = g_array_append_val (self->shapes, fresh)->len;
  shape = *note - 1;
  note = find_note (self, &self->wordings, g_array_append_val (self->wording, shape));
  if (*note == 0)
    *note = add_clause (self, &g_array_index (self->shapes, Shape, shape), watch.phrase) + 1;
  return *note - 1;
}

/* ---- The rule of one shape ---- */

typedef struct
{
  Weaver *weaver;
  const Shape *shape;
  NornHiddenRule hidden;
  guint opening;                   /* the next to be met */
  NornValue cast[NORN_MAX_FIELDS]; /* the variables' names */
} Rule;

static guint32
copy_tree (Rule *self, guint32 node)
{
  const GArray *openings = self->weaver->openings;
  NornNode copy = self->weaver->phrases->nodes.at[node];
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (copy.kind == NORN_NODE_VARIABLE && copy.slot < self->shape->cast)
    self->cast[copy.slot] = copy.value;
  if (self->opening < openings->len && g_array_index (openings, guint32, self->opening) == node
      && (self->shape->varying >> self->opening++ & 1))
    {
      copy.kind = NORN_NODE_VARIABLE;
      copy.value = norn_hidden_name (self->weaver->build, "constant", self->opening);
    }
  norn_for_children (child, self->weaver->phrases, node)
    g_array_append_val (children, (guint32){ copy_tree (self, child) });
  return norn_parser_add_tree (&self->hidden.parser, copy, (guint32 *) children->data,
                               children->len);
}

/* States the constants that vary, and gives a pattern that reads them. */
static guint32
add_table (Rule *self, NornValue number)
{
  NornBuild *build = self->weaver->build;
  const Shape *shape = self->shape;
  NornPlainFact fact = { norn_hidden_name (build, "constants", shape->first),
                         .span = self->hidden.span };
  guint32 fields[NORN_MAX_FIELDS] = { norn_hidden_leaf (&self->hidden, NORN_NODE_VARIABLE,
                                                        number) },
          relation;
  guint places[NORN_MAX_FIELDS];

  fact.count = 1;
  for (guint i = 0; i < shape->count; i++)
    if (shape->varying >> i & 1)
      {
        places[fact.count] = i;
        fields[fact.count++] = norn_hidden_leaf (&self->hidden, NORN_NODE_VARIABLE,
                                                 norn_hidden_name (build, "constant", i + 1));
      }
  relation = norn_add_hidden_relation (build, fact.name, fact.count);
  for (guint32 clause = shape->first; clause != NORN_NONE;
       clause = member_at (self->weaver, clause)->next)
    {
      fact.fields[0] = norn_small ((gint32) clause);
      for (guint i = 1; i < fact.count; i++)
        fact.fields[i] = constant_of (self->weaver, clause, places[i]);
      norn_rulebook_add_fact (build, relation, &fact);
    }
  return norn_hidden_pattern (&self->hidden, fact.name, fields, fact.count);
}

static void
add_rule (Weaver *weaver, const Shape *shape)
{
  NornBuild *build = weaver->build;
  NornClause *clauses = build->program->ties.clauses.at;
  const NornStatement *phrase = &weaver->phrases->statements.at[clauses[shape->first].phrase];
  Rule self = { weaver, shape, norn_hidden_rule_begin (build, phrase->span) };
  guint32 relation = norn_add_hidden_relation (
      build, norn_hidden_name (build, "matches", shape->first), 1 + shape->cast);
  gboolean is_shared = shape->first != shape->last;
  NornValue number =
      is_shared ? norn_hidden_name (build, "constant", 0) : norn_small ((gint32) shape->first);
  guint32 parts[3], count = 0, body, first;

  take_in_hand (weaver, clauses[shape->first].phrase, shape);
  for (guint i = 0; i < norn_binding_length (build->program, shape->ruleset); i++)
    self.cast[i] = norn_binding_names (build->program, shape->ruleset)[i];
  if (is_shared)
    parts[count++] = add_table (&self, number);
  if (shape->ruleset > 0 && !shape->is_each)
    parts[count++] = norn_hidden_guard (&self.hidden, shape->ruleset);
  parts[count++] = copy_tree (&self, phrase->body);
  body = norn_hidden_call (&self.hidden, NORN_OP_ALL, parts, count);
  first = norn_hidden_leaf (&self.hidden, is_shared ? NORN_NODE_VARIABLE : NORN_NODE_VALUE, number);
  norn_hidden_rule_end (
      &self.hidden, norn_hidden_row (&self.hidden, relation, first, self.cast, shape->cast), body);
  for (guint32 clause = shape->first; clause != NORN_NONE;
       clause = member_at (weaver, clause)->next)
    clauses[clause].relation = relation;
}

static void
add_rules (Weaver *self, const Shape *shape)
{
  const NornSyntax *syntax = &self->build->program->rulebook.syntax;
  guint32 start = syntax->statements.count;

  add_rule (self, shape);
  if (!shape->is_each)
    return;
  norn_add_ruleset_cue (self->build, shape->ruleset);
  self->build->program->rulesets.at[shape->ruleset].rules =
      (NornRange){ start, syntax->statements.count };
}

/* From the numbers of watches to those of `clauses`. */
static void
renumber (NornProgram *program, const guint32 *clauses)
{
  for (guint i = 0; i < program->tests.count; i++)
    if (program->tests.at[i].kind == NORN_TEST_CLAUSE)
      program->tests.at[i].clause = clauses[program->tests.at[i].clause];
  for (guint i = 0; i < program->events.count; i++)
    if (program->events.at[i].clause != NORN_NONE)
      program->events.at[i].clause = clauses[program->events.at[i].clause];
  for (guint i = 1; i < program->rulesets.count; i++)
    program->rulesets.at[i].clause = clauses[program->rulesets.at[i].clause];
}

void
norn_add_hidden_rules (NornBuild *build)
{
  NornProgram *program = build->program;
  g_autoptr (GArray) shapes = g_array_new (FALSE, FALSE, sizeof (Shape));
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));
  g_autoptr (GArray) constants = g_array_new (FALSE, FALSE, sizeof (NornValue));
  g_autoptr (GArray) outline = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) wording = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) openings = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *clauses = g_new0 (guint32, build->watches->len + 1);
  Weaver self = { build,     &program->phrases, .shapes = shapes, members,
                  constants, outline,           wording,          openings };

  for (guint i = 0; i < build->watches->len; i++)
    clauses[i] = find_clause (&self, i);
  renumber (program, clauses);
  for (guint i = 0; i < shapes->len; i++)
    add_rules (&self, &g_array_index (shapes, Shape, i));
  for (guint i = 0; i < program->events.count; i++)
    if (program->events.at[i].trigger == NORN_TRIGGER_AUTO)
      norn_add_event_cue (build, i);
  norn_pool_free (&program->allocator, &self.outlines);
  norn_pool_free (&program->allocator, &self.wordings);
}
