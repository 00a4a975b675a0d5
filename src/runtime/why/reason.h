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
  NORN_WORD_TAG,    /* as Entish writes a relation, with any binding of `storyline` */
  NORN_WORD_FACT,   /* its `names` as `tag(label)`, or `tag(?)`; after that binding too */
  NORN_WORD_NUMBER, /* to `digits` significant digits */
  NORN_WORD_SIGNED,
  NORN_WORD_PERCENT,
  NORN_WORD_SUM, /* how `event` comes by its weight */
  NORN_WORD_VALUE,
  NORN_WORD_DRAFT, /* what has been printed to the writer's draft */
  NORN_WORD_QUEST_FACT,
  NORN_WORD_MOVE,
  NORN_WORD_PLAY,
  NORN_WORD_EVENT,      /* its name, with that of `storyline` */
  NORN_WORD_STEP,       /* the event, move, tick or edit that step `number` was */
  NORN_WORD_OCCURRENCE, /* the one at `index` in that step */
} NornWordKind;

typedef struct
{
  const char *tag, *label; /* the second may be NULL */
} NornLabelNames;

/* What takes the place of {1}, {2} and so on. It is small enough to be passed in registers. */
typedef struct
{
  NornWordKind kind;
  union
  {
    int digits;
    uint32_t storyline, index;
  };
  union
  {
    const char *text;
    double number;
    NornValue value;
    const NornLabelNames *names;
    const NornEvent *event;
    const NornQuestFact *fact;
    const NornMove *move;
    const NornPlay *play;
  };
} NornWord;

typedef enum
{
  NORN_LEAD_NONE,
  NORN_LEAD_TOPIC,      /* `index` is a relation's name, and `words` are fields */
  NORN_LEAD_LABEL,      /* of the joined tag `index`; any, if `label` is NULL */
  NORN_LEAD_QUEST_FACT, /* of the joined relation `index`; `words` are objects */
  NORN_LEAD_PHRASE,     /* `words` are the values of its first variables, if an event cast them */
  NORN_LEAD_EVENT,      /* likewise of its `when`; it has no `fact` */
} NornLeadKind;

/* What a reason that can be opened is about. */
typedef struct
{
  NornLeadKind kind;
  uint32_t index;
  const uint32_t *words;
  uint32_t count;
  const char *label;
  NornWord fact;      /* only for writing */
  uint32_t storyline; /* of a label or an event */
} NornLead;

typedef struct
{
  const NornWorld *world;
  NornTranslator translate;
  uint32_t as_of; /* the step that is told of */
  NornPrinter text, draft;
  bool failed;
  NornReason *root;
  NornLead lead;    /* for the next reason only */
  NornReason spare; /* stands in for a reason that could not be made */
} NornWriter;

NornWriter norn_writer_new (const NornWorld *world, NornTranslator translate);

/* Adds a last child to `parent`, or the root if that is NULL. Never returns NULL. */
NornReason *norn_writer_add (NornWriter *writer, NornReason *parent, bool holds,
                             const char *sentence, const NornWord *words, size_t count);
/* The same, for a sentence with no words to fill in. */
NornReason *norn_writer_state (NornWriter *writer, NornReason *parent, bool holds,
                               const char *sentence);
/* Says so if there are more than were shown. */
void norn_writer_tell_of_more (NornWriter *writer, NornReason *parent, uint32_t count,
                               uint32_t shown);
NornLead norn_reason_lead (const NornReason *reason);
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
double norn_reason_weight (const NornWorld *world, uint32_t storyline, const NornEvent *event);

static inline NornWord
norn_word_text (const char *text)
{
  return (NornWord){ NORN_WORD_TEXT, .text = text };
}

static inline NornWord
norn_word_step (uint32_t step)
{
  return (NornWord){ NORN_WORD_STEP, .number = step };
}

static inline NornWord
norn_word_occurrence (uint32_t step, uint32_t index)
{
  return (NornWord){ NORN_WORD_OCCURRENCE, .number = step, .index = index };
}

/* `storyline` may be NORN_NONE. */
static inline NornWord
norn_word_event (const NornProgram *program, uint32_t storyline, uint32_t event)
{
  return (NornWord){ NORN_WORD_EVENT, .text = norn_program_event_name (program, event),
                     .storyline = storyline != NORN_NONE ? storyline : NORN_MAIN };
}

static inline NornWord
norn_word_number (double number)
{
  return (NornWord){ NORN_WORD_NUMBER, .number = number };
}

static inline NornWord
norn_word_fact (const NornQuestFact *fact)
{
  return (NornWord){ NORN_WORD_QUEST_FACT, .fact = fact };
}

static inline NornWord
norn_word_move (const NornMove *move)
{
  return (NornWord){ NORN_WORD_MOVE, .move = move };
}

static NORN_APART_INLINE NornReason *
norn_reason_place (NornReason *reason, NornReasonKind kind, NornSpan source, uint32_t step)
{
  reason->kind = kind;
  reason->source = source;
  reason->step = step;
  return reason;
}

static inline NornReason *
norn_reason_name_event (NornReason *reason, uint32_t storyline, uint32_t event)
{
  if (NORN_FOR_TOOLS)
    {
      reason->storyline = storyline;
      reason->event = event;
    }
  return reason;
}

/* That of a step of the world's branch, if it has one of its own. */
static inline NornReason *
norn_reason_name_step (const NornWorld *world, NornReason *reason, uint32_t step)
{
  NornPlace place = norn_world_place_at (world, step);

  if (!NORN_FOR_TOOLS)
    return reason;
  return norn_reason_name_event (
      reason, step > 0 ? norn_world_step_info (world, place).storyline : NORN_MAIN,
      norn_history_changes (&world->history, place).event);
}
