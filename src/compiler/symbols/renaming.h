/* What a rename did to a name, for following it in what is kept outside the sources: a history, a
 * selection, a watched clause. */
#pragma once

#include "compiler/symbols/index.h"
#include "runtime/history/replay.h"

typedef struct
{
  NornSymbolKind group;
  char *before[NORN_N_DIALECTS], *after[NORN_N_DIALECTS];
  gboolean is_by_words; /* the old name may have had any spelling */
} NornRenaming;

NornRenaming *norn_renaming_copy (const NornRenaming *renaming, gboolean reversed);
void norn_renaming_free (NornRenaming *renaming);

/* Replaces `*text`, which may be NULL, if it has the name. */
void norn_renaming_follow (const NornRenaming *renaming, NornKeptText what, char **text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornRenaming, norn_renaming_free)
