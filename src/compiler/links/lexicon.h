/* The names of all three languages, in *families* whose words are equal. Two names of one family
 * that have the same role are *twins*: their own language tells them apart, and no other can. */
#pragma once

#include "compiler/build.h"

typedef enum
{
  NORN_ROLE_TAG,
  NORN_ROLE_QUEST_RELATION,
  NORN_ROLE_RELATION,
  NORN_ROLE_LABEL,
  NORN_ROLE_OBJECT,
  NORN_ROLE_CONSTANT,
  NORN_ROLE_EVENT,
  NORN_ROLE_ACTION,
  NORN_ROLE_QUEST,
  NORN_ROLE_FAR_RELATION, /* these two are of a script's later worlds, which join nothing */
  NORN_ROLE_FAR_OBJECT,
  NORN_N_ROLES
} NornRole;

typedef struct
{
  NornSymbol symbol;
  guint32 index; /* its term, or its number in its book */
  guint32 twin;  /* the next, plus one */
  NornSpan span; /* where it is declared, or first used */
} NornName;

typedef struct
{
  guint32 first[NORN_N_ROLES]; /* each plus one */
} NornFamily;

/* What is known of one symbol. */
typedef struct
{
  guint32 family; /* plus one; 0 if it has not been looked for, and NORN_NONE if there is none */
  guint16 roles;
} NornSense;

typedef struct
{
  NornBuild *build;
  NornCatalog keys; /* a key's symbol is the number of its family */
  NORN_ARRAY (NornFamily) families;
  NORN_ARRAY (NornName) names;
  NORN_ARRAY (NornSense) senses;    /* by symbol; it may stop short */
  NornValue quest_status, happened; /* the names of those ties, or NORN_UNBOUND */
} NornLexicon;

/* Has the names of rulesets and quests, and warns of twins among the former. */
NornLexicon *norn_lexicon_new (NornBuild *build);
void norn_lexicon_free (NornLexicon *lexicon);

/* Unless its symbol has that role already. */
void norn_lexicon_add (NornLexicon *lexicon, NornRole role, NornSymbol symbol, guint32 index,
                       NornSpan span);
/* The family of a name, or NORN_NONE. Look for none before all families have been added. */
guint32 norn_lexicon_find (NornLexicon *lexicon, NornSymbol symbol);

/* How Entish would write a name of a family without quotes, or NORN_NONE if it cannot. */
NornSymbol norn_lexicon_spell (const NornLexicon *lexicon, guint32 family, const NornName *name,
                               gboolean as_relation);
/* The program's spelling of a symbol. It moves when that of another is asked for. */
NornSpelling *norn_lexicon_spelling (const NornLexicon *lexicon, NornSymbol symbol);

/* Whether a constant at `span` can mean only one of its family's names in a role: there are no
 * twins, or it quotes one. If not, it is reported. */
gboolean norn_lexicon_is_clear (const NornLexicon *lexicon, guint32 family, NornRole role,
                                NornSymbol constant, NornSpan span);
/* Whether a family's relations, or else its constants, link without doubt; if not, it is reported.
 * `out_written` is what the rules call it, or NORN_NONE. */
gboolean norn_lexicon_match (const NornLexicon *lexicon, guint32 family, gboolean of_relations,
                             NornSymbol *out_written);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (NornLexicon, norn_lexicon_free)

/* These two give NULL if there is none. `family` may be NORN_NONE. */
static inline const NornName *
norn_lexicon_first (const NornLexicon *lexicon, guint32 family, NornRole role)
{
  guint32 first = family != NORN_NONE ? lexicon->families.at[family].first[role] : 0;

  return first > 0 ? &lexicon->names.at[first - 1] : NULL;
}

static inline const NornName *
norn_lexicon_twin (const NornLexicon *lexicon, const NornName *name)
{
  return name != NULL && name->twin > 0 ? &lexicon->names.at[name->twin - 1] : NULL;
}

static inline gboolean
norn_lexicon_has_twins (const NornLexicon *lexicon, guint32 family, NornRole role)
{
  return norn_lexicon_twin (lexicon, norn_lexicon_first (lexicon, family, role)) != NULL;
}

static inline gboolean
norn_lexicon_has_role (const NornLexicon *lexicon, NornSymbol symbol, NornRole role)
{
  return symbol < lexicon->senses.count && (lexicon->senses.at[symbol].roles >> role & 1);
}

#define norn_for_names(name, lexicon, family, role)                                                \
  for (const NornName *(name) = norn_lexicon_first (lexicon, family, role); (name) != NULL;        \
       (name) = norn_lexicon_twin (lexicon, name))
