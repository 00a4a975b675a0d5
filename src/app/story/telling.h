/* Prose that a worker has told, kept with the compilation that its sources are in. */
#pragma once

#include "app/model/held-world.h"

typedef enum
{
  NORN_TELLING_PROSE,
  NORN_TELLING_NAME,  /* nothing in it has a text, so these are names */
  NORN_TELLING_FAULT, /* this is what is wrong with the text */
} NornTellingKind;

typedef struct
{
  NornTellingKind kind;
  char *text;
  GArray *pieces; /* of NornPiece */
  gboolean has_stand_ins;
  NornCompilation *compilation;
} NornTelling;

/* What to tell where a world stands. */
typedef struct
{
  enum
  {
    NORN_ASK_STEP,
    NORN_ASK_PRESENT,
    NORN_ASK_VARIANT,
    NORN_ASK_OCCURRENCE,
  } kind;
  NornWording wording;
  guint32 variant;
  gboolean is_whole; /* else a very long text is cut short */
  guint32 occurrence;
} NornAsking;

/* For a worker. NULL if the world has not caught up by `deadline`; ask again. */
NornTelling *norn_telling_new (NornHeldWorld *held, NornTeller *teller, NornAsking asking,
                               gint64 deadline);
void norn_telling_free (NornTelling *telling);
/* The innermost rule that wrote all of some bytes, or else the first of them. */
NornSpan norn_telling_find_source (const NornTelling *telling, guint start, guint end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornTelling, norn_telling_free)
