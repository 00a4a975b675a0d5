/* The ways to mend a problem: the compiler's own `fix`, a name that is near, or a declaration. */
#pragma once

#include "compiler/diagnostics.h"
#include "compiler/edits/patch.h"
#include "compiler/symbols/index.h"

typedef struct
{
  char *title;
  NornPatch *patch;
} NornFix;

/* Of NornFix, for the problems at a byte, or else for those on its line. `diagnostics` must be of
 * the index's sources. */
GArray *norn_list_fixes (const NornSymbolIndex *index, const GArray *diagnostics, guint file,
                         guint byte);

/* ---- fixes-declare.c ---- */

/* Adds what would give a mention the meaning that it lacks. Gives the fix's title, or NULL. */
char *norn_declare_mention (const NornSymbolIndex *index, const NornMention *mention,
                            NornPatch *patch);
