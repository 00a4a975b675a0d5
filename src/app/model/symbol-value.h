/* How what a name stands for is at the playhead: a relation's facts, an event's odds, a quest's
 * status. */
#pragma once

#include "app/playback/playback.h"
#include "compiler/symbols/index.h"

void norn_tell_symbol_async (NornPlayback *playback, const NornSymbolIndex *index,
                             const NornMention *mention, GAsyncReadyCallback callback,
                             gpointer data);
/* A few lines, or NULL if there is nothing to tell. */
char *norn_tell_symbol_finish (GAsyncResult *result);
