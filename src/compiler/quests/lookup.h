/* Quests, moves and the facts of quests, as users type and read them. A name may be spelt in any
 * way that fits only one, and may follow `[world]`; else the first world that has it is meant. */
#pragma once

#include <gio/gio.h>

#include "runtime/program.h"

/* If it is the first name that is unknown, the error is G_IO_ERROR_NOT_FOUND. */
guint32 norn_look_up_quest (const NornProgram *program, const char *text, GError **error);
/* `Walk(town, forest)`. An action without parameters needs no brackets. */
gboolean norn_look_up_move (const NornProgram *program, const char *text, NornMove *out_move,
                            GError **error);
/* `At(knight, town)`, or as Entish writes it. */
gboolean norn_look_up_quest_fact (const NornProgram *program, const char *text,
                                  NornQuestFact *out_fact, GError **error);

typedef struct
{
  NornDeclaredKind kind; /* a quest, an action or a relation */
  guint32 quest;
  NornMove move;
  NornQuestFact fact;
} NornQuestSubject;

/* Any of those three, in that order; with brackets, not a quest. */
gboolean norn_look_up_quest_subject (const NornProgram *program, const char *text,
                                     NornQuestSubject *out_subject, GError **error);
NornStatus norn_why_quest_subject (const NornWorld *world, const NornQuestSubject *subject,
                                   gint64 budget, NornReason **out_reason);

/* In one sentence, without a full stop. */
char *norn_describe_refusal (const NornWorld *world, const NornMove *move);

char *norn_move_text (const NornProgram *program, const NornMove *move);
char *norn_quest_fact_text (const NornProgram *program, const NornQuestFact *fact);
/* With `[world]` before it in a script's later worlds. */
char *norn_quest_text (const NornProgram *program, guint32 quest);
/* As JSON has it, and in the user's language. */
const char *norn_quest_status_key (NornQuestStatus status);
const char *norn_quest_status_text (NornQuestStatus status);
/* A few words on why a status is unknown, or was set; else NULL. */
const char *norn_grounds_text (NornGrounds grounds);

/* Of guint32: the actions that could start a world. They add facts to an empty one, take no
 * objects, and are in no quest. */
GArray *norn_list_init_actions (const NornProgram *program);
