/* Tells what the views of the story show, and no more, on a worker with its own copy of the world.
 * What it gives may be out of date, or NULL, until it emits "told". */
#pragma once

#include "app/playback/playback.h"
#include "app/story/telling.h"

#define NORN_VARIANTS 10

#define NORN_TYPE_NARRATION (norn_narration_get_type ())
G_DECLARE_FINAL_TYPE (NornNarration, norn_narration, NORN, NARRATION, GObject)

NornNarration *norn_narration_new (NornPlayback *playback);
/* The playback's, or the sources' own while the program lacks that. There must be a program. */
guint32 norn_narration_get_language (NornNarration *self);
/* Whether all that is wanted is up to date. */
gboolean norn_narration_has_caught_up (NornNarration *self);

/* Steps of the playhead's branch. Those far from the range are forgotten. */
void norn_narration_want_steps (NornNarration *self, NornRange steps);
const NornTelling *norn_narration_get_step (NornNarration *self, guint32 step);

/* The world at the playhead; or the selected storyline, if that has an `origin`. */
void norn_narration_want_present (NornNarration *self, gboolean is_wanted);
const NornTelling *norn_narration_get_present (NornNarration *self);

/* Ten at the playhead from `first`, or fewer if the last is a fault; or none, for a `text` of
 * NORN_NONE. A new program drops the wish. */
void norn_narration_want_variants (NornNarration *self, NornWording wording, guint32 first);
const NornTelling *norn_narration_get_variant (NornNarration *self, guint index);

/* The whole of the playhead's branch, a line for each step that has words. */
void norn_narration_tell_all_async (NornNarration *self, GCancellable *cancellable,
                                    GAsyncReadyCallback callback, gpointer data);
char *norn_narration_tell_all_finish (NornNarration *self, GAsyncResult *result, GError **error);
