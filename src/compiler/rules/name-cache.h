/* Finds the names in many plain facts quickly. Most were met a moment ago. The others wait, and are
 * looked up together, so that their cache misses overlap. */
#pragma once

#include "compiler/rules/parser.h"

typedef struct NornNameCache NornNameCache;

NornNameCache *norn_name_cache_new (NornProgram *program);
/* Gives names to the fields that lack them, now or later. The fact must be the
 * rulebook's last, and `lexer` has read it. */
void norn_name_cache_fill (NornNameCache *cache, const NornLexer *lexer, const NornPlainFact *fact);
/* Fills the fields that still wait, and frees it. */
void norn_name_cache_finish (NornNameCache *cache);
