/* The program image. The compiler fills it in and seals it; from then on it is only read. */
#pragma once

#include "runtime/catalog.h"
#include "runtime/quests/questbook.h"
#include "runtime/rules/syntax.h"
#include "runtime/wiring.h"

typedef enum
{
  NORN_TEST_HAS,   /* "label" */
  NORN_TEST_LACKS, /* "!label": the tag has some label, but not this one */
  NORN_TEST_ANY,   /* "*" */
  NORN_TEST_NONE,  /* "!" */
} NornTestKind;

/* In tests and effects, `fact` is NORN_NONE where no label is named. */
typedef struct
{
  NornTestKind kind;
  NornTerm tag, fact;
  NornSpan span;
} NornTest;

typedef struct
{
  NornEffectKind kind;
  NornTerm tag, fact;
  NornSpan span;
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

typedef struct
{
  NornRange effects, preconditions, influences;
  NornRepeats repeats;
  NornTerm mark; /* set by sealing: the fact that holds once it has used up its one occurrence */
  bool ends;
  NornSymbol name;
  double weight, stability;
  NornSpan span, name_span, weight_span;
} NornEvent;

/* How Entish writes a symbol, or NORN_NONE where it must be quoted. */
typedef struct
{
  NornSymbol as_relation, as_constant;
} NornSpelling;

struct NornProgram
{
  NornAllocator allocator;
  NornCatalog catalog;
  NornIndices files; /* their names, as symbols */
  NORN_ARRAY (NornEvent) events;
  NORN_ARRAY (NornTest) tests;
  NORN_ARRAY (NornInfluence) influences;
  NORN_ARRAY (NornEffect) effects;
  NORN_ARRAY (NornEffect) starting_state; /* each adds one label */
  NORN_ARRAY (NornSpelling) spellings;    /* by symbol; it may stop short */

  NornRulebook rulebook;
  NornQuestbook questbook;

  /* Set by sealing. */
  NornIndices event_by_name; /* by symbol */
  NornWiring wiring;
};

/* An empty program, or NULL. `allocator` may be NULL. */
NornProgram *norn_program_new (const NornAllocator *allocator);
/* Readies a filled program to run. After a failure it can only be freed. */
NornStatus norn_program_seal (NornProgram *program);

/* A test is one or two demands that a term holds, or that it does not. */
typedef struct
{
  NornTerm term;
  bool holds;
} NornDemand;

static inline uint32_t
norn_test_demands (const NornTest *test, NornDemand demands[2])
{
  bool of_fact = test->kind == NORN_TEST_HAS;

  demands[0] = (NornDemand){ of_fact ? test->fact : test->tag, test->kind != NORN_TEST_NONE };
  demands[1] = (NornDemand){ test->fact, false };
  return test->kind == NORN_TEST_LACKS ? 2 : 1;
}

/* The plain meaning of tests and weights, which the wiring speeds up. */
bool norn_test_holds (const NornTest *test, const NornStore *store);
bool norn_tests_hold (const NornProgram *program, NornRange tests, const NornStore *store);
double norn_event_weight (const NornProgram *program, const NornEvent *event,
                          const NornStore *store);

static inline bool
norn_effect_states_fact (const NornEffect *effect)
{
  return effect->kind == NORN_EFFECT_ADD || effect->kind == NORN_EFFECT_REPLACE;
}
