/* Gives a symbol a new name at each of its mentions, in that language's own spelling. */
#pragma once

#include "compiler/edits/patch.h"
#include "compiler/symbols/renaming.h"

typedef struct
{
  NornPatch *patch;
  NornRenaming *renaming; /* NULL if only norn_rename_from_patch()'s own patch applies */
  gboolean is_recorded;   /* under `renamed` */
} NornRename;

/* `name` is spelt as `mention` should be, and the other mentions follow in their own styles.
 * `folder` is the project's, whose norn.json gets the old name if its saved files have that; a
 * single file has none.
 *
 * It refuses a name that is taken or that a language cannot spell, and any change of meaning. To
 * know that, it compiles the result, so a window calls it on a worker. */
NornRename *norn_rename_new (NornSymbolIndex *index, const NornMention *mention, const char *name,
                             const char *folder, GError **error);
/* For a patch that has a `rename`. A name without other mentions may also change by that patch
 * alone, if it adds no error: to take up a name that is only used so far, or in a broken file. */
NornRename *norn_rename_from_patch (GPtrArray *sources, NornPatch *patch, const char *folder,
                                    GError **error);
void norn_rename_free (NornRename *rename);

/* FALSE for a name that Norn itself gives a meaning. */
gboolean norn_symbol_can_rename (const NornIndexedSymbol *symbol, GError **error);

/* Of NornMention: one of each symbol that a user could mean by a name, with that spelling if it has
 * it. Local names count only if there is no other. `kind` is NORN_N_KINDS for any. */
GPtrArray *norn_symbol_index_look_up (const NornSymbolIndex *index, const char *name,
                                      NornSymbolKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornRename, norn_rename_free)
