/* The steps of a rename that have files of their own. */
#pragma once

#include "compiler/symbols/rename.h"

/* Before the patch is made. `name` is normalized. */
gboolean norn_rename_check_name (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                                 const char *name, GError **error);
/* Whether the patched sources mean what they did. */
gboolean norn_rename_check_result (NornSymbolIndex *index, const NornPatch *patch, const char *name,
                                   GError **error);
/* Adds to `renamed` in the folder's norn.json, which is made if need be. */
gboolean norn_rename_record (const NornSymbolIndex *index, const char *folder, const char *old_name,
                             const char *name, NornPatch *patch, GError **error);
/* "rules.ent on line 4". */
char *norn_mention_locate (const NornSymbolIndex *index, const NornMention *mention);
