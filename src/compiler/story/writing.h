/* What the files of this folder share while a program's grammar is being written. */
#pragma once

#include "compiler/json-members.h"

#define norn_story_add(build, array, item) norn_build_add ((build), grammar.array, item)

/* ---- symbols.c ---- */

/* These two find or add a symbol. */
guint32 norn_story_symbol (NornBuild *build, NornSymbol name);
guint32 norn_story_symbol_named (NornBuild *build, const char *name, gsize length);
const char *norn_story_symbol_name (const NornBuild *build, guint32 symbol);
/* Sets an entry of one of the grammar's indices. */
void norn_story_file_under (NornBuild *build, NornIndices *index, guint32 key, guint32 item);
/* Gives each symbol the tag that has its name, or else the only one that has its words. */
void norn_story_link_tags (NornBuild *build);

/* ---- tracery.c ---- */

/* Adds the nodes of a rule. It reports the first mistake, and keeps what came before it. */
NornRange norn_tracery_read (NornBuild *build, const NornJson *string);

/* ---- casting.c ---- */

/* Gives each text the event that tells it or leads to it, and what casts that. */
void norn_story_cast_texts (NornBuild *build);

/* ---- check.c ---- */

/* Reports the symbols that have no meaning where they are used, or that never end. */
void norn_story_check (NornBuild *build);
