/* The save format, which docs/saves.md describes. These numbers are stored, so none may change. */
#pragma once

#include "runtime/program.h"
#include "runtime/wire.h"

#define NORN_SAVE_FORMAT (&(const NornFileFormat){ "NornSave", 1 })

/* With a history's own, the steps before it must still be a small number (value.h). */
#define NORN_MAX_SAVED_STEPS 400000000U

enum
{
  NORN_SAVE_NO_REPEAT = 1,
  NORN_SAVE_HAS_INIT = 2,
  NORN_SAVE_FLAGS = 3,
};

/* The low two bits of a value's first number. The rest is a name, a whole number, or a form. */
enum
{
  NORN_CODE_NAME,
  NORN_CODE_WHOLE,
  NORN_CODE_NEGATIVE,
  NORN_CODE_FORM,
};

/* These come before a name's text. */
enum
{
  NORN_SPELT_IN_QUOTES = 1,
  NORN_SPELT_AFTER_RENAMING = 2, /* `renamed` had it as an old name already */
  NORN_SPELT_FLAGS = 3,
};

/* The other forms are those of NornValueKind, from numbers to scopes. */
#define NORN_FORM_ANY 7

/* An item of most lists starts with these, and 0 ends the list. */
enum
{
  NORN_ITEM_PRESENT = 1,
  NORN_ITEM_HOLDS = 2,
  NORN_ITEM_IS_WRITTEN = 4, /* the sources had its tag or relation, so it goes if they lose it */
  NORN_ITEM_IS_JOINED = 8,
  NORN_ITEM_IS_ROLL = 16,
  NORN_ITEM_IS_WAIT = 32,
  NORN_ITEM_FLAGS = 63,
};

_Static_assert(NORN_VALUE_ABSENT == 0 && NORN_VALUE_NUMBER == 1 && NORN_VALUE_SCOPE == 6
                   && NORN_OP_EQUAL == 13 && NORN_OP_AT_LEAST == 18 && NORN_QUEST_UNKNOWN == 4
                   && NORN_GROUNDS_STOPPED == 7,
               "saves store these by number");

/* Of all that plans and the start depend on. It is the same on every machine, and whatever is done
 * to comments, texts and weights. */
uint64_t norn_program_fingerprint (const NornProgram *program);
