/* The steps of a rename that have files of their own. */
#pragma once

#include "compiler/symbols/rename.h"

/* Before the patch is made. `name` is normalized. */
gboolean norn_rename_check_name (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                                 const char *name, GError **error);
/* Whether the patched sources mean what they did. */
gboolean norn_rename_check_result (NornSymbolIndex *index, const NornPatch *patch, const char *name,
                                   GError **error);
gboolean norn_rename_adds_no_error (GPtrArray *sources, const NornPatch *patch, GError **error);
/* Whether the files on disk have it too. If not, it was only just made. */
gboolean norn_symbol_is_saved (const NornSymbolIndex *index, const NornIndexedSymbol *symbol);
/* Makes `renamed` in the folder's norn.json lead to the new name. If the rename `is_recorded`, the
 * old name is added, and the file is made if need be. */
gboolean norn_rename_record (const NornSymbolIndex *index, const char *folder, const char *old_name,
                             const char *name, NornRename *rename, GError **error);
/* "rules.ent on line 4". */
char *norn_mention_locate (const NornSymbolIndex *index, const NornMention *mention);
