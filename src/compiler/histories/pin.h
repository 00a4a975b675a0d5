/* A pinned history as its file has it (docs/histories.md): names, and where each is written. */
#pragma once

#include "compiler/diagnostics.h"

#define NORN_PIN_FORMAT 1

/* `text` is NULL if it is left out. The span is that of its JSON value, if it was read. */
typedef struct
{
  char *text;
  NornSpan span;
} NornPinText;

/* A value is written as a play's argument is: `salt road`, `12` or `7/12`. */
typedef struct
{
  NornPinText name, value;
} NornPinPair;

typedef struct
{
  NornPinPair *at;
  guint count;
} NornPinPairs;

typedef enum
{
  NORN_PIN_EVENT,
  NORN_PIN_PLAY,
  NORN_PIN_MOVE,
  NORN_PIN_TICK,
  NORN_PIN_EDIT,
  NORN_PIN_STATEMENT,
  NORN_PIN_START,
} NornPinKind;

typedef struct NornPinStep NornPinStep;

typedef struct
{
  NornPinStep *at;
  guint count;
} NornPinSteps;

/* A step, or an `auto` event within one. */
struct NornPinStep
{
  NornPinKind kind;
  NornSpan span;
  NornPinText what; /* the event, the move, the tag or the statement */
  NornPinText storyline, outcome;
  NornEffectKind effect;
  NornPinText label;      /* of an edit; or the card that was drawn */
  NornPinPairs arguments; /* without names */
  NornPinPairs cast;
  NornPinPairs rolls; /* by a roll's or a variable's name; for a statement, by the fact with dice */
  NornPinSteps autos;
};

typedef enum
{
  NORN_EXPECT_CLAUSE,
  NORN_EXPECT_QUEST,
  NORN_EXPECT_ENDING,
} NornExpectationKind;

typedef struct
{
  NornExpectationKind kind;
  NornSpan span;
  NornPinText what;    /* the clause, the quest, or the event that ends it: none if it goes on */
  NornPinText outcome; /* of that event, if it matters */
  NornQuestStatus status;
} NornExpectation;

typedef struct
{
  char *name;
  guint64 seed;
  gboolean no_repeat;
  NornPinText init;
  NornPinStep start;
  NornPinSteps steps;
  GArray *expectations; /* of NornExpectation */
} NornPin;

NornPin *norn_pin_new (void);
void norn_pin_free (NornPin *pin);
/* Gives the new step, which lasts until the next is added. */
NornPinStep *norn_pin_add_step (NornPinSteps *steps, NornPinKind kind);
void norn_pin_step_clear (NornPinStep *step);
/* Takes both texts. */
void norn_pin_add_pair (NornPinPairs *pairs, NornPinText name, NornPinText value);

GArray *norn_expectations_new (void);
/* Adds a copy, unless the same is there, and gives its index. */
guint norn_expectations_add (GArray *expectations, const NornExpectation *expectation);
/* In the user's language. */
char *norn_expectation_describe (const NornExpectation *expectation);

/* The key of each kind of edit. */
const char *norn_pin_effect_key (NornEffectKind effect);

/* ---- pin-read.c ---- */

/* NULL after an error. */
NornPin *norn_pin_read (const NornSource *source, guint file, NornDiagnostics *diagnostics);

/* ---- pin-write.c ---- */

char *norn_pin_write (const NornPin *pin);
/* Equal for equal steps. */
char *norn_pin_write_step (const NornPinStep *step);
/* The file for a history of that name, in a project's folder. */
char *norn_pin_locate (const char *folder, const char *name);
/* It never replaces a file unless it is told to. */
gboolean norn_pin_save (const NornPin *pin, const char *path, gboolean replaces, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornPin, norn_pin_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NornPinStep, norn_pin_step_clear)
