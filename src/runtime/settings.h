/* What a project's norn.json says of its worlds and saves. Its `init` is in the questbook. */
#pragma once

#include "runtime/catalog.h"

typedef enum
{
  NORN_AS_WRITTEN,  /* an event, outcome, tag, label, action, object or quest */
  NORN_AS_RELATION, /* in the rules, and so in a tie */
  NORN_AS_CONSTANT, /* likewise */
  NORN_N_SPELLINGS
} NornSpellingKind;

/* An entry of `renamed`. Only the compiler can spell a name, since that takes Unicode's tables. */
typedef struct
{
  NornSymbol before[NORN_N_SPELLINGS], after[NORN_N_SPELLINGS];
} NornRenamed;

typedef struct
{
  NornSymbol name; /* or NORN_NONE */
  bool has_seed;
  uint64_t seed;
  NORN_ARRAY (NornRenamed) renamed; /* in byte order of the old names */
} NornSettings;

/* What `renamed` calls an old name now, or NULL. The old one may be in any language's spelling, and
 * the new one may have been renamed in turn, even in a ring. Ask only about a name that the program
 * lacks. */
const char *norn_program_follow_name (const NornProgram *program, const char *name,
                                      NornSpellingKind spelling);
