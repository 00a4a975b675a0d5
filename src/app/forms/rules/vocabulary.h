/* The relations of a project, and what their fields hold, for pickers and good guesses. It reads
 * the start of each text as it is now, and takes the rest from the last program. */
#pragma once

#include "compiler/compilation.h"

typedef struct
{
  const char *variable; /* what the rules call it, or NULL */
  GPtrArray *values;    /* some of its names, in Entish */
  GHashTable *set;      /* the same */
  gboolean has_amounts;
} NornKnownField;

typedef struct
{
  const char *name;
  GPtrArray *fields; /* of NornKnownField */
  guint mentions, facts;
  gboolean is_derived;
  const char *origin; /* "tag" and the like, if another language has it */
} NornKnownRelation;

typedef struct
{
  GPtrArray *relations; /* by name */
  GHashTable *by_name;
  GStringChunk *texts;
} NornVocabulary;

/* `source` stands in for its file among `sources`. Any may be NULL. */
NornVocabulary *norn_vocabulary_new (const NornSource *source, const GPtrArray *sources,
                                     const NornCompilation *good);
void norn_vocabulary_free (NornVocabulary *self);

/* These two give NULL for what is unknown. */
const NornKnownRelation *norn_vocabulary_find (const NornVocabulary *self, const char *relation);
const NornKnownField *norn_vocabulary_find_field (const NornVocabulary *self, const char *relation,
                                                  guint index);
/* How many names both hold. Either may be NULL. */
guint norn_known_fields_share (const NornKnownField *a, const NornKnownField *b);
/* A variable's name that says what a field holds, or NULL. The second always has one. */
const char *norn_vocabulary_find_name (const NornVocabulary *self, const char *relation,
                                       guint index);
const char *norn_vocabulary_name_field (const NornVocabulary *self, const char *relation,
                                        guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornVocabulary, norn_vocabulary_free)
