/* Writes the sentences of an explanation, and links them into a tree. Running out of memory is
 * remembered and reported at the end, so that the callers read as plain prose. */
#pragma once

#include "runtime/rules/print.h"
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
  NORN_WORD_VALUE,
  NORN_WORD_DRAFT, /* what has been printed to the writer's draft */
  NORN_WORD_QUEST_FACT,
  NORN_WORD_MOVE,
} NornWordKind;

/* What takes the place of {1}, {2} and so on. */
typedef struct
{
  NornWordKind kind;
  const char *text, *label;
  double number;
  int digits;
  const NornEvent *event;
  NornValue value;
  const NornQuestFact *fact;
  const NornMove *move;
} NornWord;

typedef struct
{
  const NornWorld *world;
  NornTranslator translate;
  NornReason *root;
  NornReason spare; /* stands in for a reason that could not be made */
  NornPrinter text, draft;
  bool failed;
} NornWriter;

/* What a reason that can be opened is about: a relation's name, and then fields. */
typedef struct
{
  const NornValue *words;
  uint32_t count;
} NornSubjectWords;

NornWriter norn_writer_new (const NornWorld *world, NornTranslator translate);

/* Adds a last child to `parent`, or the root if that is NULL. Never returns NULL. */
NornReason *norn_writer_add (NornWriter *writer, NornReason *parent, bool holds,
                             const char *sentence, const NornWord *words, size_t count);
/* The same, for a reason about the fact in the draft, which can be opened. */
NornReason *norn_writer_add_fact (NornWriter *writer, NornReason *parent, bool holds,
                                  const char *sentence, NornSubjectWords subject);
NornSubjectWords norn_reason_subject (const NornReason *reason);
/* Frees a reason's children. */
void norn_reason_close (const NornWorld *world, NornReason *reason);
/* Both of these end the writer. The first leaves the tree to the caller, and tells if it is whole.
 */
bool norn_writer_end (NornWriter *writer);
NornStatus norn_writer_finish (NornWriter *writer, NornReason **out_reason);

#define norn_writer_say(writer, parent, holds, sentence, ...)                                      \
  norn_writer_add ((writer), (parent), (holds), (sentence), (const NornWord[]){ __VA_ARGS__ },     \
                   sizeof ((const NornWord[]){ __VA_ARGS__ }) / sizeof (NornWord))

/* An event's weight for display, where 0.3 - 0.1 - 0.2 is 0. */
double norn_reason_weight (const NornWorld *world, const NornEvent *event);
