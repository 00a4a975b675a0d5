/* The program image. The compiler fills it in and seals it; from then on it is only read. */
#pragma once

#include "runtime/catalog.h"
#include "runtime/events/rulesets.h"
#include "runtime/foresight/sway.h"
#include "runtime/quests/questbook.h"
#include "runtime/rules/syntax.h"
#include "runtime/settings.h"
#include "runtime/story/grammar.h"
#include "runtime/ties/ties.h"

typedef enum
{
  NORN_TEST_HAS,    /* "label" */
  NORN_TEST_LACKS,  /* "!label": the tag has some label, but not this one */
  NORN_TEST_ANY,    /* "*" */
  NORN_TEST_NONE,   /* "!" */
  NORN_TEST_CLAUSE, /* it has a match. `tag` is the variable that it tests, or NORN_NONE */
} NornTestKind;

/* In tests and effects, `fact` is NORN_NONE where no label is named. */
typedef struct
{
  NornTestKind kind;
  NornTerm tag, fact;
  NornSpan span;
  uint32_t clause;
} NornTest;

typedef struct
{
  NornEffectKind kind;
  NornTerm tag, fact;
  NornSpan span;
  uint32_t ruleset; /* only in the starting state */
} NornEffect;

typedef struct
{
  NornRange tests; /* all must hold */
  double weight;
  NornSpan span;
} NornInfluence;

typedef enum
{
  NORN_REPEATS_BY_DEFAULT, /* unless the world is set to no-repeat */
  NORN_REPEATS_NEVER,
  NORN_REPEATS_ALWAYS,
} NornRepeats;

/* An event's *cast* is its storyline's binding; then any *open* parameters, which only the player
 * can give; then the variables that its `when` binds; and then its rolls. An outcome's goes on from
 * there with the variables of its own `when`. A *phrase* is a statement of the program's `phrases`,
 * whose first slots are given the cast as far as it is known. */

typedef enum
{
  NORN_DOING_STATE, /* these two are `do`: the phrase's head is a pattern */
  NORN_DOING_WITHDRAW,
  NORN_DOING_SET, /* these three change a variable: it is an expression, whose dice are rolled */
  NORN_DOING_ADD,
  NORN_DOING_SUBTRACT,
} NornDoingKind;

typedef struct
{
  NornDoingKind kind;
  uint32_t relation; /* the rulebook's */
  uint32_t phrase;
  NornSpan span;
  uint32_t binding; /* how many of the cast lead a variable's fact: 0 for a main one */
} NornDoing;

typedef struct
{
  NornRange effects, doings;
  NornRange variables; /* the event's, and then its own */
  uint32_t when;       /* a phrase that is a claim, or NORN_NONE */
  bool ends;
  NornSymbol name;
  double weight;
  NornSpan span, name_span;
} NornEventOutcome;

typedef struct
{
  NornRange effects, preconditions, influences;
  NornRepeats repeats;
  NornTerm mark; /* set by sealing: the fact that holds once it has used up its one occurrence */
  bool ends;
  NornSymbol name;
  double weight, stability;

  NornRange variables; /* the names of its cast */
  uint32_t clause;     /* its `when`, if that binds variables. It is among the preconditions too */
  NornRange rolls, doings, outcomes;

  uint32_t ruleset;
  NornEventTrigger trigger;
  NornRange params; /* in `params` */
  /* How many are open. Its `when` is then no precondition, but this phrase, or NORN_NONE. */
  uint32_t open_params, open_when;
  bool is_loose; /* set by sealing: it can occur without the rules */

  NornSpan span, name_span, weight_span;
} NornEvent;

/* How the rules write a symbol, or NORN_NONE where it stays as it is, in quotes. A label that is a
 * number as Entish prints it stands for that number. */
typedef struct
{
  NornSymbol as_relation, as_constant;
} NornSpelling;

struct NornProgram
{
  NornAllocator allocator;
  NORN_ARRAY (NornRuleset) rulesets; /* a new program has the main one */
  NORN_ARRAY (NornEvent) events;
  NornTerm clock;  /* a variable's tag; NORN_NONE in a new program */
  bool is_joined;  /* its steps need the rules */
  bool has_rounds; /* it has `each`, a clock or a trigger, and is joined */
  NornCatalog catalog;
  NornIndices files; /* their names, as symbols */
  NORN_ARRAY (NornTest) tests;
  NORN_ARRAY (NornInfluence) influences;
  NORN_ARRAY (NornEffect) effects;
  NORN_ARRAY (NornEffect) starting_state; /* each adds one label. Sealing sorts them by ruleset */
  NORN_ARRAY (NornSpelling) spellings;    /* by symbol; it may stop short */

  NORN_ARRAY (NornEventOutcome) outcomes;
  NORN_ARRAY (NornDoing) doings;
  NornIndices variables; /* names, as values of the rulebook */
  NornIndices params;    /* places in a cast */
  NornIndices rolls;     /* phrases whose heads are expressions */
  NornSyntax phrases;    /* with the rulebook's values */

  NornRulebook rulebook; /* the rules for the ties' clauses come last */
  NornQuestbook questbook;
  NornTies ties;
  NornGrammar grammar;
  NornSettings settings;
  /* How much of these there was before the files' names and sealing, which a bundle leaves out. */
  struct
  {
    uint32_t symbols, terms, quest_indices;
  } stated;

  /* Set by sealing. */
  NornIndices event_by_name; /* by symbol */
  NORN_ARRAY (NornMould) moulds;
  NornSway sway;
};

/* An empty program, or NULL. `allocator` may be NULL. */
NornProgram *norn_program_new (const NornAllocator *allocator);
/* Once all else is filled in, the files are named, in order. False means no memory. */
bool norn_program_add_file (NornProgram *program, const char *name);
/* Readies a filled program to run. After a failure it can only be freed. */
NornStatus norn_program_seal (NornProgram *program);

/* Whether its rules must hear of every step, since that is the time for `Was`. */
static inline bool
norn_program_counts_steps (const NornProgram *program)
{
  return program->clock == NORN_NONE && norn_relations_have_past (&program->rulebook.relations);
}

/* A test is one or two demands that a term holds, or that it does not. */
typedef struct
{
  NornTerm term;
  bool holds;
} NornDemand;

static inline uint32_t
norn_test_demands (const NornTest *test, NornDemand demands[2])
{
  bool of_fact = test->kind == NORN_TEST_HAS || test->kind == NORN_TEST_CLAUSE;

  demands[0] = (NornDemand){ of_fact ? test->fact : test->tag, test->kind != NORN_TEST_NONE };
  demands[1] = (NornDemand){ test->fact, false };
  return test->kind == NORN_TEST_LACKS ? 2 : 1;
}

/* The plain meaning of tests and weights, which the wiring speeds up. */
bool norn_test_holds (const NornTest *test, const NornStore *store, NornLens lens);
bool norn_tests_hold (const NornProgram *program, NornRange tests, const NornStore *store,
                      NornLens lens);
double norn_event_weight (const NornProgram *program, const NornEvent *event,
                          const NornStore *store, NornLens lens);

static inline bool
norn_effect_states_fact (const NornEffect *effect)
{
  return effect->kind == NORN_EFFECT_ADD || effect->kind == NORN_EFFECT_REPLACE;
}

static inline bool
norn_event_occurs_once (const NornEvent *event, bool no_repeat)
{
  return event->repeats == NORN_REPEATS_NEVER
         || (event->repeats == NORN_REPEATS_BY_DEFAULT && no_repeat);
}

/* The length of its cast before the rolls. */
static inline uint32_t
norn_event_count_bound (const NornEvent *event)
{
  return norn_range_length (event->variables) - norn_range_length (event->rolls);
}

/* Either may be NORN_NONE. */
static inline bool
norn_event_ends (const NornProgram *program, uint32_t event, uint32_t outcome)
{
  return (event != NORN_NONE && program->events.at[event].ends)
         || (outcome != NORN_NONE && program->outcomes.at[outcome].ends);
}
