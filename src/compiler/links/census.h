/* What in the whole project can make a fact of each of the rules' relations, as far as one field
 * tells: its first, or the one that a ruleset with `each` takes for the label. A "no" is certain.
 */
#pragma once

#include "compiler/links/lexicon.h"

typedef enum
{
  NORN_GIVER_EFFECTS = 1 << 0, /* and the starting state */
  NORN_GIVER_ACTIONS = 1 << 1,
  NORN_GIVER_ENTISH = 1 << 2, /* a fact, a draw or a `do` */
  NORN_GIVER_RULES = 1 << 3,
  NORN_GIVER_WORLD = 1 << 4,
} NornGivers;

typedef struct
{
  guint field;
  NornValue name;
} NornGivenName;

typedef struct
{
  const NornTie *tie; /* or NULL */
  guint givers;
  /* For a tie, by field: the givers of any value, and those whose value may be anything, or for
   * actions any object. A binding is not counted. */
  guint8 filling[NORN_MAX_BINDING + 1], open[NORN_MAX_BINDING + 1];
  GArray *names;   /* of NornGivenName, for a tie: what the other givers give; or NULL */
  guint longest;   /* of its facts and heads */
  NornSpan stated; /* the start of its first fact in a rule file */
  gboolean is_read;
} NornCensusEntry;

typedef struct
{
  NornBuild *build;
  NornLexicon *lexicon;
  NornCensusEntry *entries; /* by relation */
  guint32 count;
  guint32 *by_tag, *by_quest_relation; /* the relation, or NORN_NONE if it is not joined */
  NornPool names; /* of a relation, a field and a name; the note has its givers */
} NornCensus;

/* After linking, and before hidden rules are added. */
NornCensus *norn_census_new (NornLexicon *lexicon);
void norn_census_free (NornCensus *census);

/* The givers of a relation's facts with this first field, or with any if that is no name.
 * `relation` may be NORN_NONE. */
guint norn_census_find (const NornCensus *census, guint32 relation, NornValue first);
/* The same for a tie's facts in which a binding of that length comes before the value. */
guint norn_census_find_field (const NornCensus *census, guint32 relation, guint binding,
                              NornValue value);
/* The same of a tag, or of its label unless that is NORN_NONE; and of an atom of quests. */
guint norn_census_find_label (const NornCensus *census, guint binding, NornTerm tag,
                              NornTerm label);
guint norn_census_find_atom (const NornCensus *census, const NornAtom *atom);
/* Whether a name is the constant of an object. */
gboolean norn_census_is_object (const NornCensus *census, NornValue name);

/* These give the nearest to a name by its words, as Entish writes it; or NULL. For a tag, the first
 * leaves out other tags. */
const char *norn_census_suggest_relation (const NornCensus *census, const char *name,
                                          gboolean is_tag);
const char *norn_census_suggest_field (const NornCensus *census, guint32 relation, guint field,
                                       const char *name);
const char *norn_census_suggest_object (const NornCensus *census, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornCensus, norn_census_free)

static inline const char *
norn_census_name (const NornCensus *census, guint32 relation)
{
  return norn_build_text (census->build,
                          census->build->program->rulebook.relations.all.at[relation].name >> 2);
}
