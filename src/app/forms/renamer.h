/* Carries the name that a field has changed through the project; in a large one, on a worker. */
#pragma once

#include "app/model/session.h"

typedef struct NornRenamer NornRenamer;

/* After a worker's rename has been applied, or with the reason why not. */
typedef void (*NornRenamedFunc) (gpointer data, const char *refusal);

NornRenamer *norn_renamer_new (NornSession *session, NornRenamedFunc done, gpointer data);
/* A rename that is under way is dropped. */
void norn_renamer_free (NornRenamer *self);

/* Takes a patch that has a `rename`. FALSE if that is refused at once. */
gboolean norn_renamer_start (NornRenamer *self, NornPatch *patch, GError **error);
gboolean norn_renamer_is_busy (const NornRenamer *self);
/* Waits for the worker, if there is one, and applies its rename. */
void norn_renamer_finish (NornRenamer *self);
