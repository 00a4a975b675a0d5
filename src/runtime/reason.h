/* Writes the sentences of an explanation, and links them into a tree. Running out of memory is
 * remembered and reported at the end, so that the callers read as plain prose. */
#pragma once

#include "runtime/world.h"

/* Marks a sentence for the translators. */
#define N_(sentence) sentence

typedef enum
{
  NORN_WORD_TEXT,
  NORN_WORD_TAG,    /* as Entish writes a relation */
  NORN_WORD_FACT,   /* `text(label)`, or `text(?)` without a label */
  NORN_WORD_NUMBER, /* to `digits` significant digits */
  NORN_WORD_SIGNED,
  NORN_WORD_PERCENT,
  NORN_WORD_SUM, /* how `event` comes by its weight */
} NornWordKind;

/* What takes the place of {1}, {2} and so on. */
typedef struct
{
  NornWordKind kind;
  const char *text, *label;
  double number;
  int digits;
  const NornEvent *event;
} NornWord;

typedef struct
{
  const NornWorld *world;
  NornTranslator translate;
  NornReason *root;
  NornReason spare; /* stands in for a reason that could not be made */
  NornChars text;
  bool failed;
} NornWriter;

/* Adds a last child to `parent`, or the root if that is NULL. Never returns NULL. */
NornReason *norn_writer_add (NornWriter *writer, NornReason *parent, bool holds,
                             const char *sentence, const NornWord *words, size_t count);
NornStatus norn_writer_finish (NornWriter *writer, NornReason **out_reason);

#define norn_writer_say(writer, parent, holds, sentence, ...)                                      \
  norn_writer_add ((writer), (parent), (holds), (sentence), (const NornWord[]){ __VA_ARGS__ },     \
                   sizeof ((const NornWord[]){ __VA_ARGS__ }) / sizeof (NornWord))

/* An event's weight for display, where 0.3 - 0.1 - 0.2 is 0. */
double norn_reason_weight (const NornWorld *world, const NornEvent *event);
