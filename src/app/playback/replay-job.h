/* Plays a history again under other sources or settings, on a worker. */
#pragma once

#include "app/model/held-world.h"
#include "app/model/search-watch.h"

/* It plays the watch's compilation. `baseline` is NULL for an empty history, and else must stay
 * unchanged. So must `renamings`, of NornRenaming, which may be NULL too. A baseline keeps its
 * own save. */
void norn_replay_async (gpointer source, NornHeldWorld *baseline, GPtrArray *renamings,
                        const NornWorldConfig *config, NornSearchWatch *watch,
                        GCancellable *cancellable, GAsyncReadyCallback callback);
/* A settled world; or NULL, with an error unless the rule files have a fault. `out_review` is
 * borrowed from `result`. */
NornHeldWorld *norn_replay_finish (GAsyncResult *result, NornCompilation **out_review,
                                   GError **error);
