/* Tracery read straight from its strings, with no thought for speed, to check the teller against.
 * Symbols are single letters, and the only facts are r(a, b) over the constants A to D. */
#pragma once

#include <glib.h>

#include "runtime/random.h"

#define PLAIN_CONSTANTS 4
#define PLAIN_CONJUNCTION " і "

typedef enum
{
  PLAIN_ALWAYS,
  PLAIN_HAS,     /* r(first, second) */
  PLAIN_LACKS,   /* ~r(first, ?) */
  PLAIN_DIFFERS, /* first != second */
} PlainTest;

typedef struct
{
  PlainTest test;
  char first, second;
  char *text;
} PlainRule;

typedef struct
{
  GArray *rules[128];      /* of PlainRule, by symbol; or NULL */
  const char *labels[128]; /* of a tag: a letter each, in order */
  gboolean facts[PLAIN_CONSTANTS][PLAIN_CONSTANTS];
  gboolean is_translated[128];        /* by symbol. Its lists end with PLAIN_CONJUNCTION */
  const char *names[PLAIN_CONSTANTS]; /* or NULL */
} PlainGrammar;

char *plain_expand (const PlainGrammar *grammar, char symbol, NornStream stream);
