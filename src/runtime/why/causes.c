/* What brought an `auto` event about. No seek reaches the middle of a step, so this reads the log:
 * the edits before the event's own that its conditions ask for, directly or through rules. */
#include "runtime/ties/mirror.h"
#include "runtime/why/why.h"

#define MAX_CAUSES 12
#define MAX_DEPTH 6
#define MAX_PATTERNS 200

/* The edits that would help a condition to hold. */
enum
{
  STATING = 1,
  WITHDRAWING = 2,
};

typedef struct
{
  uint32_t entry;
  NornValue through; /* the relation that rules derive from it, or NORN_ABSENT */
} Cause;

typedef struct
{
  const NornWorld *world;
  const NornAct *last_act;
  uint32_t end; /* of the edits before the event */
  Cause causes[MAX_CAUSES];
  uint32_t count, patterns, depth;
  NornValue through;
} Sleuth;

static void read_clause (Sleuth *self, const NornSyntax *syntax, const NornValue *slots,
                         uint32_t node, uint32_t helps);

static uint32_t
reverse (uint32_t helps)
{
  return (helps & STATING ? WITHDRAWING : 0) | (helps & WITHDRAWING ? STATING : 0);
}

/* They are kept in the order of the log. */
static void
add_cause (Sleuth *self, uint32_t entry)
{
  uint32_t place = 0;

  while (place < self->count && self->causes[place].entry < entry)
    place++;
  if (place < self->count && self->causes[place].entry == entry && self->depth == 0)
    self->causes[place].through = NORN_ABSENT;
  if (self->count == MAX_CAUSES || (place < self->count && self->causes[place].entry == entry))
    return;
  for (uint32_t i = self->count++; i > place; i--)
    self->causes[i] = self->causes[i - 1];
  self->causes[place] = (Cause){ entry, self->depth > 0 ? self->through : NORN_ABSENT };
}

static void
match_edits (Sleuth *self, NornValue name, NornBound pattern, uint32_t helps)
{
  const NornRules *rules = &self->world->rules;
  uint32_t relation = norn_relations_find (&rules->relations, name);

  for (const NornAct *act = self->last_act; act != NULL; act = norn_rules_previous_act (rules, act))
    for (uint32_t at = act->edits.start; at < norn_min (act->edits.end, self->end);
         at += norn_entry_size (rules->log.at + at, true))
      {
        const uint32_t *entry = rules->log.at + at;

        if (entry[NORN_ENTRY_RELATION] == relation && entry[NORN_ENTRY_FLAGS] <= NORN_FLAG_WENT
            && (helps & (entry[NORN_ENTRY_FLAGS] == NORN_FLAG_WENT ? WITHDRAWING : STATING))
            && entry[NORN_ENTRY_COUNT] >= pattern.count
            && norn_fields_match (entry + NORN_ENTRY_FIELDS, pattern.values, pattern.count))
          add_cause (self, at);
      }
}

/* False if the head cannot match. */
static bool
aim_rule (const NornSyntax *syntax, const NornStatement *rule, NornBound pattern,
          NornValue *out_slots)
{
  uint32_t column = 0;

  for (uint32_t slot = 0; slot < rule->slots; slot++)
    out_slots[slot] = NORN_UNBOUND;
  norn_for_children (child, syntax, rule->head)
    {
      const NornNode *field = &syntax->nodes.at[child];
      NornValue wanted = column < pattern.count ? pattern.values[column] : NORN_UNBOUND;

      column++;
      if (field->kind == NORN_NODE_VALUE && wanted != NORN_UNBOUND && wanted != field->value)
        return false;
      if (field->kind == NORN_NODE_VARIABLE && wanted != NORN_UNBOUND)
        out_slots[field->slot] = wanted;
    }
  return column >= pattern.count || rule->kind == NORN_STATEMENT_OVERRIDE;
}

/* Any change to its members may help an aggregate. */
static uint32_t
widen (const NornStatement *statement, uint32_t helps)
{
  return norn_range_length (statement->aggregates) > 0 ? STATING | WITHDRAWING : helps;
}

static void
read_pattern (Sleuth *self, NornValue name, NornBound pattern, uint32_t helps)
{
  const NornSyntax *syntax = &self->world->program->rulebook.syntax;
  NornValue slots[NORN_MAX_SLOTS];

  if (self->depth > 0 && self->patterns++ >= MAX_PATTERNS)
    return;
  match_edits (self, name, pattern, helps);
  self->through = self->depth == 0 ? name : self->through;
  self->depth++;
  for (uint32_t i = 0; i < syntax->statements.count && self->depth <= MAX_DEPTH; i++)
    {
      const NornStatement *rule = &syntax->statements.at[i];

      if ((rule->kind == NORN_STATEMENT_RULE || rule->kind == NORN_STATEMENT_OVERRIDE)
          && syntax->nodes.at[rule->head].value == name && aim_rule (syntax, rule, pattern, slots))
        read_clause (self, syntax, slots, rule->body,
                     widen (rule, rule->kind == NORN_STATEMENT_RULE ? helps : reverse (helps)));
    }
  self->depth--;
}

static void
read_clause (Sleuth *self, const NornSyntax *syntax, const NornValue *slots, uint32_t node,
             uint32_t helps)
{
  const NornNode *at = &syntax->nodes.at[node];
  NornValue fields[NORN_MAX_FIELDS + 1];
  uint32_t count = 0;

  /* The step's edits are not yet in the past. What moves a `Was` on is the clause that binds its
   * time. */
  if (norn_node_is_past (at))
    return;
  if (at->kind == NORN_NODE_CALL && at->op == NORN_OP_NOT)
    helps = reverse (helps);
  else if (at->kind == NORN_NODE_CALL && at->op == NORN_OP_ONE)
    helps = STATING | WITHDRAWING;
  norn_for_children (child, syntax, node)
    {
      const NornNode *field = &syntax->nodes.at[child];

      if (at->kind != NORN_NODE_PATTERN)
        read_clause (self, syntax, slots, child, helps);
      else
        fields[count++] = field->kind == NORN_NODE_VALUE      ? field->value
                          : field->kind == NORN_NODE_VARIABLE ? slots[field->slot]
                                                              : NORN_UNBOUND;
    }
  if (at->kind == NORN_NODE_PATTERN)
    read_pattern (self, at->value, (NornBound){ fields, count }, helps);
}

static void
read_phrase (Sleuth *self, uint32_t clause, NornBound cast)
{
  const NornProgram *program = self->world->program;
  const NornStatement *phrase =
      &program->phrases.statements.at[program->ties.clauses.at[clause].phrase];
  NornValue slots[NORN_MAX_SLOTS];

  for (uint32_t slot = 0; slot < phrase->slots; slot++)
    slots[slot] = slot < cast.count ? cast.values[slot] : NORN_UNBOUND;
  read_clause (self, &program->phrases, slots, phrase->body, widen (phrase, STATING));
}

/* A label that is a number is taken for any. */
static void
read_label_test (Sleuth *self, const NornTest *test, NornBound bound)
{
  const NornWorld *world = self->world;
  const NornTies *ties = &world->program->ties;
  NornValue name = norn_name (norn_ties_find (ties, &ties->by_tag, test->tag)->name);
  NornValue fields[NORN_MAX_BINDING + 1];
  NornDemand demands[2];

  for (uint32_t i = 0; i < bound.count; i++)
    fields[i] = bound.values[i];
  for (uint32_t i = 0, count = norn_test_demands (test, demands); i < count; i++)
    {
      NornSymbol label = norn_catalog_symbol (world->catalog, demands[i].term);
      NornNumber number;

      fields[bound.count] =
          demands[i].term == test->tag
                  || norn_label_read_number (norn_catalog_text (world->catalog, label), &number)
              ? NORN_UNBOUND
              : norn_program_constant (world->program, label);
      read_pattern (self, name, (NornBound){ fields, bound.count + 1 },
                    demands[i].holds ? STATING : WITHDRAWING);
    }
}

static void
tell_cause (NornWriter *writer, NornReason *parent, uint32_t step, Cause cause)
{
  static const char *const sentences[2][3] = {
    { N_ ("It came of {1}, which {2} stated"), N_ ("It came of the end of {1}, which {2} withdrew"),
      N_ ("It came of {1}, which is in the starting state of {2}") },
    { N_ ("{2} stated {1}, which bears on {3}"), N_ ("{2} withdrew {1}, which bears on {3}"),
      N_ ("The starting state of {2} has {1}, which bears on {3}") },
  };
  const NornWorld *world = writer->world;
  const uint32_t *entry = world->rules.log.at + cause.entry;
  const NornRelation *relation = &world->rules.relations.all.at[entry[NORN_ENTRY_RELATION]];
  const NornTie *tie = norn_ties_of (&world->program->ties, relation);
  bool went = entry[NORN_ENTRY_FLAGS] == NORN_FLAG_WENT, is_direct = cause.through == NORN_ABSENT;
  NornValue fields[NORN_MAX_FIELDS];
  NornAliases fact;
  NornAuthor author;

  norn_pad_fields (fields, NORN_MAX_FIELDS, entry + NORN_ENTRY_FIELDS, entry[NORN_ENTRY_COUNT]);
  norn_print_fact (&writer->draft, relation->name, fields, entry[NORN_ENTRY_COUNT]);
  if (tie != NULL && tie->kind != NORN_TIE_STATED)
    {
      norn_writer_say (writer, parent, true,
                       went ? N_ ("{1} had ceased to hold in that step")
                            : N_ ("{1} had come to hold in that step"),
                       { NORN_WORD_DRAFT });
      return;
    }
  fact = norn_aliases_of_fact (world, relation->name, fields, entry[NORN_ENTRY_COUNT]);
  author = norn_find_author (world, step, cause.entry, &fact, !went);
  norn_reason_credit (
      norn_writer_say (
          writer, parent, true,
          sentences[!is_direct][author.kind == NORN_AUTHOR_BEGINNING ? 2 : went],
          { NORN_WORD_DRAFT }, norn_word_author (world, &author),
          norn_word_text (is_direct ? "" : norn_name_text (&world->rules.values, cause.through))),
      &author);
}

void
norn_tell_causes (NornWriter *writer, NornReason *parent, NornMoment moment)
{
  const NornWorld *world = writer->world;
  const NornProgram *program = world->program;
  NornPlace place = norn_world_place_at (world, moment.step);
  NornBeat beat = norn_step_beat (world, place, moment.index);
  const NornEvent *event = &program->events.at[beat.event];
  NornBound bound = norn_storyline_binding (world, beat.storyline);
  Sleuth self = { world, norn_rules_find_act (world, place),
                  norn_step_happening (world, place, moment.index).edits };

  if (event->ruleset != NORN_MAIN)
    read_phrase (&self, program->rulesets.at[event->ruleset].clause, bound);
  for (uint32_t i = event->preconditions.start; i < event->preconditions.end; i++)
    {
      const NornTest *test = &program->tests.at[i];

      if (test->kind != NORN_TEST_CLAUSE)
        read_label_test (&self, test, bound);
      else
        read_phrase (&self, test->clause,
                     test->clause == event->clause
                         ? (NornBound){ beat.cast.values, norn_event_count_bound (event) }
                         : bound);
    }
  for (uint32_t i = 0; i < self.count; i++)
    tell_cause (writer, parent, moment.step, self.causes[i]);
  if (self.count == 0)
    norn_writer_say (writer, parent, true,
                     moment.step == 0 ? N_ ("Its conditions held from the start")
                                      : N_ ("Its conditions came to hold after {1}"),
                     norn_word_step (moment.step));
}
