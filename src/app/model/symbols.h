/* The symbol index of a session's text as it is now. It is made on a worker when it is asked for,
 * and kept until the text changes. The console's rules are left out. */
#pragma once

#include "app/model/session.h"
#include "compiler/symbols/index.h"

/* New sources, with what has been typed since they were compiled. */
GPtrArray *norn_session_read_sources (NornSession *session);

void norn_session_index_async (NornSession *session, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer data);
/* NULL only if it was cancelled. */
NornSymbolIndex *norn_session_index_finish (GAsyncResult *result);
