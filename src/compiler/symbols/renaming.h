/* What a rename did to a name, for following it in what is kept outside the sources: a history, a
 * selection, a watched clause. */
#pragma once

#include "compiler/symbols/index.h"

typedef struct
{
  NornSymbolKind group;
  char *before[NORN_N_DIALECTS], *after[NORN_N_DIALECTS];
} NornRenaming;

NornRenaming *norn_renaming_copy (const NornRenaming *renaming, gboolean reversed);
void norn_renaming_free (NornRenaming *renaming);

/* These replace `*text` if it has the name. It may be NULL. */

/* One name. */
void norn_renaming_follow (const NornRenaming *renaming, NornSymbolKind kind, NornDialect dialect,
                           char **text);
/* `Walk(town, forest)`, whose head is of that kind; or `Tau, Ann`, which has none. */
void norn_renaming_follow_call (const NornRenaming *renaming, NornSymbolKind kind,
                                NornDialect dialect, char **text);
void norn_renaming_follow_entish (const NornRenaming *renaming, char **text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornRenaming, norn_renaming_free)
