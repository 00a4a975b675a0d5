/* What the exports to other systems share. Each system has one of the three languages, so such an
 * export holds that part of a project, provided that the part stands by itself. */
#pragma once

#include "compiler/compilation.h"

typedef enum
{
  NORN_PART_OF_EVENTS = 1 << 0,
  NORN_PART_OF_RULES = 1 << 1,
  NORN_PART_OF_QUESTS = 1 << 2,
  NORN_PART_OF_NORN = 1 << 3, /* `happened` and `quest_status`, which the world itself states */
} NornProjectPart;

/* The part that a file belongs to, or 0 for a norn.json, a translation or a pinned history. */
NornProjectPart norn_source_part (const NornSource *source);
/* Warns of each file of another part. FALSE, after an error, if there is none of this one. */
gboolean norn_keep_part (const NornCompilation *compilation, NornProjectPart kept,
                         const char *system, NornDiagnostics *problems);
void norn_refuse_nothing (NornDiagnostics *problems, NornProjectPart part);

/* The parts that can change each tie's facts, by tie. */
guint8 *norn_find_givers (const NornCompilation *compilation);
/* Refuses a relation that another part changes, the first time that it is asked to. `tie` may be
 * NULL. */
void norn_refuse_if_given (const NornProgram *program, guint8 *givers, const NornTie *tie,
                           NornProjectPart kept, const char *name, NornSpan span,
                           NornDiagnostics *problems);

/* "Entish cannot hold “Sqrt”". `repair` may be NULL, to suggest a bundle. */
void norn_refuse_word (NornDiagnostics *problems, NornSpan span, const char *system,
                       const char *word, const char *repair);

/* Names that differ even without their case. */
GHashTable *norn_namespace_new (void);
/* Takes `wanted`, or else that with `joint` and the first number that makes it new. */
char *norn_namespace_take (GHashTable *names, const char *wanted, char joint);
/* A name in the letters, digits and underscores of ASCII, beginning with a letter. Accents are
 * dropped, and any other character becomes `u` and its code. */
char *norn_name_to_ascii (const char *name);
