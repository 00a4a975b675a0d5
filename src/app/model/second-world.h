/* A copy of the playback's world, on which a worker does one job at a time. The copy is kept until
 * the history changes, so its rules need only follow its seeks. */
#pragma once

#include "app/playback/playback.h"

typedef struct NornSecondWorld NornSecondWorld;

typedef struct
{
  /* The next job, or NULL. It is asked once the main loop is idle and the playback has a world. */
  gpointer (*draft) (gpointer owner);
  void (*work) (gpointer job, NornHeldWorld *copy, GCancellable *cancellable); /* on the worker */
  void (*finish) (gpointer owner, gpointer job); /* unless it was cancelled */
  GDestroyNotify free_job;
  /* Whether a copy that only lacks the latest steps will do for a job. NULL means never. */
  gboolean (*can_lag) (gpointer job, const NornWorld *copy);
} NornJobKind;

/* It asks for a job whenever the playback changes, and after each. A new edition cancels a job. */
NornSecondWorld *norn_second_world_new (NornPlayback *playback, const NornJobKind *kind,
                                        gpointer owner);
/* The owner hears no more. */
void norn_second_world_free (NornSecondWorld *self);

/* Asks for a job, once any in hand is done. */
void norn_second_world_wake (NornSecondWorld *self);
/* Cancels the job in hand, and asks for another. */
void norn_second_world_start_over (NornSecondWorld *self);
/* Whether it has a job, or has yet to ask for one. */
gboolean norn_second_world_is_busy (const NornSecondWorld *self);
/* Cancels the job in hand, and gives the copy's memory back. */
void norn_second_world_rest (NornSecondWorld *self);

/* What a result is true of. Planning adds to a step without a new revision. */
typedef struct
{
  guint edition, revision;
  gboolean is_planned;
} NornVersion;

NornVersion norn_version_of (NornPlayback *playback);
/* Whether a result of an earlier version still stands. */
gboolean norn_version_stands (NornVersion version, NornPlayback *playback);
