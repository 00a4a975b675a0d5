/* What a console prints. Lines go straight to whoever shows them. */
#pragma once

#include "app/model/question.h"
#include "compiler/rules/request.h"

#define NORN_TRANSCRIPT_MAX_LINES 20

typedef enum
{
  NORN_PRINT_INPUT,
  NORN_PRINT_NOTE,
  NORN_PRINT_ANSWER,
  NORN_PRINT_CAME,
  NORN_PRINT_WENT,
  NORN_PRINT_HOLDS,
  NORN_PRINT_FAILS,
  NORN_PRINT_WARNING,
  NORN_PRINT_ERROR,
  NORN_PRINT_ODDS,
  NORN_PRINT_CLEAR, /* all before it is to go */
} NornPrintKind;

/* All of it is borrowed, and all but the first two may be NULL. */
typedef struct
{
  NornPrintKind kind;
  const char *text, *detail;
  const char *clause; /* to select when the line is activated */
  const NornDistribution *odds;
  const char *subject;     /* an event, a quest, a move or a fact of quests, in place of `clause` */
  const char *tag, *label; /* likewise */
} NornPrinted;

typedef struct
{
  void (*print) (gpointer data, const NornPrinted *line);
  gpointer data;
} NornTranscript;

void norn_transcribe (const NornTranscript *self, NornPrinted line);
void norn_transcribe_text (const NornTranscript *self, NornPrintKind kind, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* Ends a list of `count` lines, if it was cut short. */
void norn_transcribe_rest (const NornTranscript *self, guint count);
/* The step at the playhead, with its cast, and what came and went. */
void norn_transcribe_step (const NornTranscript *self, const NornWorld *world);
void norn_transcribe_facts (const NornTranscript *self, NornFacts *facts);
/* `compilation` may be NULL. */
void norn_transcribe_help (const NornTranscript *self, const NornCompilation *compilation);
