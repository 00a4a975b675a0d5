/* Numbers for names, relations and facts. The catalog says what can be spoken of; the store says
 * what holds.
 *
 * Relations and facts are both "terms" and share one numbering, so that a condition can watch
 * "this tag has a label" and "it has that label" alike. A tag is a relation, and a tag with a label
 * is a fact with one field.
 */
#pragma once

#include "runtime/memory.h"

typedef uint32_t NornSymbol;
typedef uint32_t NornTerm;

typedef enum
{
  NORN_TERM_RELATION,
  NORN_TERM_FACT,
  NORN_TERM_BOOKKEEPING,    /* a relation that no source can name, such as what has occurred once */
  NORN_TERM_QUEST_RELATION, /* its second field is the name of its realm */
} NornTermKind;

typedef struct
{
  uint64_t hash; /* of the text alone, so it is the same in every program */
  uint32_t text;
} NornSymbolEntry;

typedef struct
{
  uint64_t hash; /* likewise */
  NornTermKind kind;
  NornTerm relation; /* a relation's own number, for a relation */
  NornRange fields;  /* a relation's one field is its name */
} NornTermEntry;

typedef struct
{
  NornChars text;
  NORN_ARRAY (NornSymbolEntry) symbols;
  NORN_ARRAY (NornTermEntry) terms;
  NornIndices fields;
  NornIndices symbol_index, term_index;
} NornCatalog;

/* A name that is not ended by a NUL, and what is found for it. */
typedef struct
{
  const char *start;
  uint32_t length;
  NornSymbol symbol;
  uint64_t hash;
} NornText;

bool norn_catalog_copy (const NornAllocator *allocator, NornCatalog *copy,
                        const NornCatalog *catalog);
void norn_catalog_free (const NornAllocator *allocator, NornCatalog *catalog);

uint64_t norn_hash_text (const char *text, size_t length);

/* These give NORN_NONE for what is not there, and accept it for any number. */
NornSymbol norn_catalog_find_symbol (const NornCatalog *catalog, const char *text);
NornTerm norn_catalog_find_relation (const NornCatalog *catalog, const char *name);
NornTerm norn_catalog_find_label (const NornCatalog *catalog, NornTerm tag, const char *label);
NornSymbol norn_catalog_find_text (const NornCatalog *catalog, const char *text, size_t length);
NornTerm norn_catalog_find_fact (const NornCatalog *catalog, NornTerm relation,
                                 const NornSymbol *fields, uint32_t count);

/* A storyline's copy of a relation has further fields after its name. */
NornTerm norn_catalog_find_copy (const NornCatalog *catalog, NornTermKind kind,
                                 const NornSymbol *fields, uint32_t count);

/* Makes room for so many symbols, with so many bytes in all. */
bool norn_catalog_reserve_symbols (const NornAllocator *allocator, NornCatalog *catalog,
                                   uint32_t symbols, uint32_t bytes);
/* So many terms, with so many fields in all, can then be added without fail. */
bool norn_catalog_reserve_terms (const NornAllocator *allocator, NornCatalog *catalog,
                                 uint32_t terms, uint32_t fields);

/* These find or add. They give NORN_NONE when memory runs out, or when they are given it. */
NornSymbol norn_catalog_add_symbol (const NornAllocator *allocator, NornCatalog *catalog,
                                    const char *text);
NornSymbol norn_catalog_add_text (const NornAllocator *allocator, NornCatalog *catalog,
                                  const char *text, size_t length);
/* Quicker for many at a time. False means no memory. */
bool norn_catalog_add_texts (const NornAllocator *allocator, NornCatalog *catalog, NornText *texts,
                             uint32_t count);
NornTerm norn_catalog_add_relation (const NornAllocator *allocator, NornCatalog *catalog,
                                    NornTermKind kind, NornSymbol name);
NornTerm norn_catalog_add_quest_relation (const NornAllocator *allocator, NornCatalog *catalog,
                                          NornSymbol name, NornSymbol realm);
NornTerm norn_catalog_add_copy (const NornAllocator *allocator, NornCatalog *catalog,
                                NornTermKind kind, const NornSymbol *fields, uint32_t count);
NornTerm norn_catalog_add_fact (const NornAllocator *allocator, NornCatalog *catalog,
                                NornTerm relation, const NornSymbol *fields, uint32_t count);

static inline const char *
norn_catalog_text (const NornCatalog *catalog, NornSymbol symbol)
{
  return catalog->text.at + catalog->symbols.at[symbol].text;
}

/* Texts are kept in the order of their symbols, each with a NUL, which gives their lengths. */
static inline uint32_t
norn_catalog_length (const NornCatalog *catalog, NornSymbol symbol)
{
  uint32_t end = symbol + 1 < catalog->symbols.count ? catalog->symbols.at[symbol + 1].text
                                                     : catalog->text.count;

  return end - catalog->symbols.at[symbol].text - 1;
}

static inline NornTerm
norn_catalog_relation (const NornCatalog *catalog, NornTerm term)
{
  return catalog->terms.at[term].relation;
}

/* A tag's name, or a fact's label. */
static inline NornSymbol
norn_catalog_symbol (const NornCatalog *catalog, NornTerm term)
{
  return catalog->fields.at[catalog->terms.at[term].fields.start];
}

static inline const char *
norn_catalog_name (const NornCatalog *catalog, NornTerm term)
{
  return norn_catalog_text (catalog, norn_catalog_symbol (catalog, term));
}

static inline bool
norn_catalog_is_tag (const NornCatalog *catalog, NornTerm term)
{
  return catalog->terms.at[term].kind == NORN_TERM_RELATION;
}

static inline bool
norn_catalog_is_label (const NornCatalog *catalog, NornTerm term)
{
  return catalog->terms.at[term].kind == NORN_TERM_FACT
         && norn_catalog_is_tag (catalog, norn_catalog_relation (catalog, term));
}
