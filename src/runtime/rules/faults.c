#include "runtime/rules/faults.h"

#include "runtime/rules/groups.h"
#include "runtime/rules/levels.h"
#include "runtime/why/reason.h"

#define MAX_LINKS 50

NornFaultWords
norn_fault_words (NornFaultKind kind)
{
  switch (kind)
    {
    case NORN_FAULT_DIVISION:
      return (NornFaultWords){ N_ ("This divides by zero"),
                               N_ ("Add a part such as “& n != 0” to leave that case out.") };
    case NORN_FAULT_OVERFLOW:
      return (NornFaultWords){
        N_ ("This overflows: the result is too large to keep"),
        N_ ("Whole numbers reach about 9 quintillion. Bound it with a comparison, or round it.")
      };
    case NORN_FAULT_ROOT:
      return (NornFaultWords){ N_ ("This takes the root of a negative number"),
                               N_ ("Add a part such as “& n >= 0” to leave that case out.") };
    case NORN_FAULT_NOT_A_NUMBER:
      return (NornFaultWords){ N_ ("This does arithmetic on {1}, which is a name, not a number"),
                               N_ ("Check the order of the fields in the facts that it reads.") };
    case NORN_FAULT_MANY_DICE:
      return (NornFaultWords){ N_ ("This comes to more than 10,000 dice, or nests them too deeply"),
                               N_ ("Use fewer dice, or roll some of them first.") };
    case NORN_FAULT_MANY_OUTCOMES:
      return (NornFaultWords){ N_ ("These dice have too many outcomes to count exactly"),
                               N_ ("Use fewer dice, or dice with fewer sides.") };
    case NORN_FAULT_PARADOX:
      return (NornFaultWords){
        N_ ("This is a paradox: a fact depends on itself through a negation, an override or an "
            "aggregate"),
        N_ ("Break the cycle: narrow one of its rules, or give one step a relation of its own.")
      };
    case NORN_FAULT_RUNAWAY:
      return (NornFaultWords){
        N_ ("The rule for {1} never settles: it still makes new numbers after 100,000 rounds"),
        N_ ("Bound it with a comparison, such as “& n < 100”.")
      };
    case NORN_FAULT_UNBOUNDED:
      return (NornFaultWords){
        N_ ("The rule for {1} never settles: it keeps making new numbers from its own"),
        N_ ("Bound it with a comparison, such as “& n < 100”.")
      };
    case NORN_FAULT_MANY_FACTS:
      return (NornFaultWords){
        N_ ("The rules give more than the limit of {1} facts, and may never settle"),
        N_ ("Bound this rule with a comparison, or join its parts by a shared variable.")
      };
    case NORN_FAULT_EMPTY_DECK:
      return (NornFaultWords){ N_ ("Every card of the deck {1} has been drawn"),
                               N_ ("Shuffle it to return the cards.") };
    case NORN_FAULT_NO_DECK:
      return (NornFaultWords){ N_ ("There is no deck named {1}"),
                               N_ ("State its cards first, as in “card(Tarot, Fool).”") };
    case NORN_FAULT_NO_DICE:
      return (NornFaultWords){ N_ ("There is nothing to roll: no fact with dice matches this"),
                               N_ ("Write ? in place of the dice, as in “roll damage(Axe, ?).”") };
    case NORN_FAULT_NOT_STATED:
      return (NornFaultWords){
        N_ ("There is nothing to withdraw: no stated fact matches this"),
        N_ ("To cancel a derived fact, write an override: “~fact :- condition.”")
      };
    case NORN_FAULT_STATED_ALREADY:
      return (NornFaultWords){ N_ ("That fact is stated already"),
                               N_ ("To withdraw it, put ~ before it.") };
    case NORN_FAULT_KEPT:
      return (NornFaultWords){
        N_ ("The facts of {1} follow from the history, so no step can change them"),
        N_ ("Make the event occur, or play the quest.")
      };
    case NORN_FAULT_MANY_AUTOS:
      return (NornFaultWords){
        N_ ("This step has more than 10,000 auto events, and {1} is still occurring"),
        N_ ("Break the cycle in which they make each other eligible, or make one of them unique.")
      };
    case NORN_FAULT_MANY_STORYLINES:
      return (NornFaultWords){
        N_ ("This gives too many storylines: the limits are a million, with 100 million labels between them"),
        N_ ("Narrow the clause, and see that a storyline's starting state does not make another.")
      };
    case NORN_FAULT_LONG_PAST:
      return (NornFaultWords){ N_ ("Was reads {1}, so its facts can have at most 63 fields"),
                               N_ ("Split it into several facts.") };
    case NORN_FAULT_NO_TIME:
      return (NornFaultWords){ N_ ("This sets the clock to {1}, which is not a number"),
                               N_ ("Give it a number, such as 2310 or -1/2.") };
    default:
      return (NornFaultWords){ N_ ("No card of the deck {1} has been drawn"),
                               N_ ("There is no need to shuffle it.") };
    }
}

static bool
is_fact (const NornNet *net, uint32_t link)
{
  const NornTable *table = norn_place_table (net, net->paradox.at[link % net->paradox.count].place);

  return table->relation != NORN_NONE || table->shadowed > 0;
}

static void
draft_fact (NornWriter *writer, uint32_t link)
{
  const NornRules *rules = &writer->world->rules;
  uint32_t place = rules->net->paradox.at[link % rules->net->paradox.count].place;
  const NornTable *table = norn_place_table (rules->net, place);
  uint32_t relation = table->shadowed > 0 ? table->shadowed - 1 : table->relation;
  NornValue fields[NORN_MAX_FIELDS];

  for (uint32_t i = 0; i < table->rows.width; i++)
    {
      fields[i] = rules->net->places.words.at[place + 1 + i];
      fields[i] = table->shadowed > 0 && fields[i] == NORN_ABSENT ? NORN_UNBOUND : fields[i];
    }
  norn_print_fact (&writer->draft, rules->relations.all.at[relation].name, fields,
                   table->rows.width);
}

/* Tells how the fact at one link depends on the next fact, and returns the link of that. */
static uint32_t
tell_link (NornWriter *writer, NornReason *root, uint32_t link)
{
  const NornNet *net = writer->world->rules.net;
  const NornStatement *rule = NULL;
  const char *sentence = N_ ("{1} follows from {2}");
  uint32_t next = link, second;
  NornReason *reason;

  do
    {
      NornLink step = net->paradox.at[next++ % net->paradox.count];
      const NornTable *table = norn_place_table (net, step.place);

      if (step.statement != NORN_NONE)
        rule = &net->syntax->statements.at[step.statement];
      if (table->kind == NORN_TABLE_GROUPS)
        sentence = table[NORN_GROUPS_TALLIES].node != NORN_NONE
                       ? N_ ("{1} is an aggregate over {2}")
                       : N_ ("{1} depends on the absence of {2}");
    }
  while (!is_fact (net, next));
  if (rule != NULL && rule->kind == NORN_STATEMENT_OVERRIDE)
    sentence = N_ ("{1} has an override that depends on {2}");

  draft_fact (writer, link);
  norn_print_span (&writer->draft, "", 1);
  second = writer->draft.text.count;
  draft_fact (writer, next);
  norn_print_span (&writer->draft, "", 1);
  if (writer->draft.failed)
    return next;
  reason = norn_writer_say (writer, root, false, sentence,
                            { NORN_WORD_TEXT, .text = writer->draft.text.at },
                            { NORN_WORD_TEXT, .text = writer->draft.text.at + second });
  reason->kind = NORN_REASON_RULE;
  reason->source = rule != NULL ? rule->span : (NornSpan){ 0 };
  if (root->source.line == 0)
    root->source = reason->source;
  return next;
}

/* From the fact that depends on the cycle's first group, which is its first link. */
static void
tell_cycle (NornWriter *writer, NornReason *root)
{
  const NornNet *net = writer->world->rules.net;
  uint32_t first = net != NULL ? net->paradox.count : 0, link;

  while (first > 0 && !is_fact (net, first - 1))
    first--;
  if (first == 0)
    return;
  link = first - 1;
  for (uint32_t told = 0; link < first - 1 + net->paradox.count; told++)
    if (told < MAX_LINKS)
      link = tell_link (writer, root, link);
    else
      {
        norn_writer_state (writer, root, false, N_ ("And so on, back to the first"));
        break;
      }
}

NornStatus
norn_why_fault (const NornWorld *world, NornTranslator translate, NornReason **out_reason)
{
  const NornRules *rules = &world->rules;
  NornWriter writer = norn_writer_new (world, translate);
  NornFaultKind kind;
  NornReason *root;

  *out_reason = NULL;
  if (rules->fault == 0)
    return NORN_INVALID;
  kind = norn_fault_kind (&rules->values, rules->fault);
  root = norn_writer_say (
      &writer, NULL, false, norn_fault_words (kind).message,
      { NORN_WORD_VALUE, .value = norn_value_part (&rules->values, rules->fault, 2) });
  root->source = rules->fault_span;
  if (kind == NORN_FAULT_PARADOX)
    tell_cycle (&writer, root);
  norn_writer_state (&writer, root, true, norn_fault_words (kind).repair);
  return norn_writer_finish (&writer, out_reason);
}
