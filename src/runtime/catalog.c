/* Both indexes are open-addressed tables, at most half full, of entry numbers plus one. The bits of
 * a slot that this does not need hold more of the hash. */
#include "runtime/catalog.h"

#include <string.h>

#include "runtime/random.h"

#define LOOKAHEAD 16

typedef uint64_t (*EntryHash) (const NornCatalog *catalog, uint32_t entry);

static uint64_t
symbol_hash (const NornCatalog *catalog, NornSymbol symbol)
{
  return catalog->symbols.at[symbol].hash;
}

static uint64_t
term_hash (const NornCatalog *catalog, NornTerm term)
{
  return catalog->terms.at[term].hash;
}

static void
index_insert (NornIndices *index, uint64_t hash, uint32_t entry)
{
  uint32_t mask = index->count - 1, probe = (uint32_t) hash;

  while (index->at[probe & mask] != 0)
    probe++;
  index->at[probe & mask] = ((uint32_t) hash & ~mask) | (entry + 1);
}

static bool
index_grow (const NornAllocator *allocator, const NornCatalog *catalog, NornIndices *index,
            uint32_t entries, uint32_t extra, EntryHash hash)
{
  NornIndices larger = { 0 };
  size_t size = norn_max (index->count, 64);

  while (entries + extra > size / 2)
    size *= 2;
  if (!norn_array_append (allocator, &larger, NULL, size))
    return false;
  for (uint32_t entry = 0; entry < entries; entry++)
    {
      if (entry + LOOKAHEAD < entries)
        NORN_PREFETCH (&larger.at[hash (catalog, entry + LOOKAHEAD) & (larger.count - 1)]);
      index_insert (&larger, hash (catalog, entry), entry);
    }
  norn_array_free (allocator, index);
  *index = larger;
  return true;
}

/* Makes room for `extra` more than `entries`. */
static NORN_INLINE bool
index_reserve (const NornAllocator *allocator, const NornCatalog *catalog, NornIndices *index,
               uint32_t entries, uint32_t extra, EntryHash hash)
{
  return entries + extra <= index->count / 2
         || index_grow (allocator, catalog, index, entries, extra, hash);
}

/* The next entry from `*probe` that may have a hash; NORN_NONE ends a search. */
static uint32_t
index_read (const NornIndices *index, uint64_t hash, uint32_t *probe)
{
  uint32_t mask = index->count - 1, slot;

  if (index->count == 0)
    return NORN_NONE;
  do
    slot = index->at[(*probe)++ & mask];
  while (slot != 0 && (slot ^ (uint32_t) hash) > mask);
  return (slot & mask) - 1;
}

/* The same in any byte order. Compilers make one load of it. */
static uint64_t
read_four (const char *text)
{
  const unsigned char *bytes = (const unsigned char *) text;

  return bytes[0] | (uint32_t) bytes[1] << 8 | (uint32_t) bytes[2] << 16
         | (uint32_t) bytes[3] << 24;
}

/* Eight bytes at a time. The last two fours may overlap each other, or those before. */
static NORN_INLINE uint64_t
hash_text (const char *text, size_t length)
{
  uint64_t hash = length, word = 0;

  for (size_t at = 0; at + 8 < length; at += 8)
    hash = norn_mix (hash ^ (read_four (text + at) | read_four (text + at + 4) << 32));
  if (length >= 4)
    word = read_four (text + (length >= 8 ? length - 8 : 0)) | read_four (text + length - 4) << 32;
  for (size_t at = 0; at < length && length < 4; at++)
    word = word << 8 | (unsigned char) text[at];
  return norn_mix (hash * UINT64_C (0x9e3779b97f4a7c15) ^ word);
}

uint64_t
norn_hash_text (const char *text, size_t length)
{
  return hash_text (text, length);
}

static inline bool
symbol_is (const NornCatalog *catalog, NornSymbol symbol, const char *text, size_t length)
{
  const char *known = norn_catalog_text (catalog, symbol);

  if (norn_catalog_length (catalog, symbol) != length)
    return false;
  for (size_t at = 0; at + 4 < length; at += 4)
    if (read_four (known + at) != read_four (text + at))
      return false;
  return length >= 4 ? read_four (known + length - 4) == read_four (text + length - 4)
                     : memcmp (known, text, length) == 0;
}

static inline NornSymbol
find_symbol (const NornCatalog *catalog, const char *text, size_t length, uint64_t hash)
{
  for (uint32_t probe = (uint32_t) hash;;)
    {
      NornSymbol symbol = index_read (&catalog->symbol_index, hash, &probe);

      if (symbol == NORN_NONE
          || (symbol_hash (catalog, symbol) == hash && symbol_is (catalog, symbol, text, length)))
        return symbol;
    }
}

typedef struct
{
  NornTermKind kind;
  NornTerm relation; /* of a fact */
  const NornSymbol *fields;
  uint32_t count;
} TermKey;

static bool
key_is_whole (const TermKey *key)
{
  for (uint32_t i = 0; i < key->count; i++)
    if (key->fields[i] == NORN_NONE)
      return false;
  return key->kind != NORN_TERM_FACT || key->relation != NORN_NONE;
}

static uint64_t
hash_key (const NornCatalog *catalog, const TermKey *key)
{
  uint64_t hash = key->kind == NORN_TERM_FACT ? term_hash (catalog, key->relation) : key->kind;

  for (uint32_t i = 0; i < key->count; i++)
    hash = norn_mix (hash * 31 + symbol_hash (catalog, key->fields[i]));
  return hash;
}

static bool
term_matches (const NornCatalog *catalog, NornTerm term, const TermKey *key)
{
  const NornTermEntry *entry = &catalog->terms.at[term];

  return entry->kind == key->kind
         && (key->kind != NORN_TERM_FACT || entry->relation == key->relation)
         && entry->fields.end - entry->fields.start == key->count
         && memcmp (catalog->fields.at + entry->fields.start, key->fields,
                    key->count * sizeof *key->fields)
                == 0;
}

static NornTerm
find_hashed_term (const NornCatalog *catalog, const TermKey *key, uint64_t hash)
{
  for (uint32_t probe = (uint32_t) hash;;)
    {
      NornTerm term = index_read (&catalog->term_index, hash, &probe);

      if (term == NORN_NONE || term_matches (catalog, term, key))
        return term;
    }
}

static NornTerm
find_term (const NornCatalog *catalog, const TermKey *key)
{
  return key_is_whole (key) ? find_hashed_term (catalog, key, hash_key (catalog, key)) : NORN_NONE;
}

static NornTerm
add_term (const NornAllocator *allocator, NornCatalog *catalog, const TermKey *key)
{
  uint32_t first_field = catalog->fields.count;
  NornTerm term;
  uint64_t hash;

  if (!key_is_whole (key))
    return NORN_NONE;
  hash = hash_key (catalog, key);
  if ((term = find_hashed_term (catalog, key, hash)) != NORN_NONE)
    return term;
  if (!index_reserve (allocator, catalog, &catalog->term_index, catalog->terms.count, 1, term_hash)
      || !norn_array_reserve (allocator, &catalog->terms, 1)
      || !norn_array_reserve (allocator, &catalog->fields, key->count))
    return NORN_NONE;

  for (uint32_t i = 0; i < key->count; i++)
    catalog->fields.at[catalog->fields.count++] = key->fields[i];
  term = catalog->terms.count++;
  catalog->terms.at[term] = (NornTermEntry){
    .hash = hash,
    .kind = key->kind,
    .relation = key->kind == NORN_TERM_FACT ? key->relation : term,
    .fields = { first_field, catalog->fields.count },
  };
  index_insert (&catalog->term_index, hash, term);
  return term;
}

bool
norn_catalog_copy (const NornAllocator *allocator, NornCatalog *copy, const NornCatalog *catalog)
{
  if (norn_array_copy (allocator, &copy->text, &catalog->text)
      && norn_array_copy (allocator, &copy->symbols, &catalog->symbols)
      && norn_array_copy (allocator, &copy->terms, &catalog->terms)
      && norn_array_copy (allocator, &copy->fields, &catalog->fields)
      && norn_array_copy (allocator, &copy->symbol_index, &catalog->symbol_index)
      && norn_array_copy (allocator, &copy->term_index, &catalog->term_index))
    return true;
  norn_catalog_free (allocator, copy);
  return false;
}

void
norn_catalog_free (const NornAllocator *allocator, NornCatalog *catalog)
{
  norn_arrays_free (allocator, NornCatalog, catalog, text, symbols, terms, fields, symbol_index,
                    term_index);
}

NornSymbol
norn_catalog_find_symbol (const NornCatalog *catalog, const char *text)
{
  return norn_catalog_find_text (catalog, text, strlen (text));
}

NornSymbol
norn_catalog_find_text (const NornCatalog *catalog, const char *text, size_t length)
{
  return find_symbol (catalog, text, length, norn_hash_text (text, length));
}

NornTerm
norn_catalog_find_relation (const NornCatalog *catalog, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (catalog, name);

  return find_term (catalog, &(TermKey){ NORN_TERM_RELATION, NORN_NONE, &symbol, 1 });
}

NornTerm
norn_catalog_find_label (const NornCatalog *catalog, NornTerm tag, const char *label)
{
  NornSymbol symbol = norn_catalog_find_symbol (catalog, label);

  return norn_catalog_find_fact (catalog, tag, &symbol, 1);
}

NornTerm
norn_catalog_find_fact (const NornCatalog *catalog, NornTerm relation, const NornSymbol *fields,
                        uint32_t count)
{
  return find_term (catalog, &(TermKey){ NORN_TERM_FACT, relation, fields, count });
}

static NornSymbol
add_symbol (const NornAllocator *allocator, NornCatalog *catalog, const char *text, size_t length,
            uint64_t hash)
{
  NornSymbolEntry entry = { hash, catalog->text.count };
  NornSymbol symbol = find_symbol (catalog, text, length, hash);

  if (symbol != NORN_NONE)
    return symbol;
  if (!index_reserve (allocator, catalog, &catalog->symbol_index, catalog->symbols.count, 1,
                      symbol_hash)
      || !norn_array_reserve (allocator, &catalog->symbols, 1)
      || !norn_array_reserve (allocator, &catalog->text, length + 1))
    return NORN_NONE;

  if (length > 0)
    memcpy (catalog->text.at + catalog->text.count, text, length);
  catalog->text.count += (uint32_t) length;
  catalog->text.at[catalog->text.count++] = '\0';

  symbol = catalog->symbols.count++;
  catalog->symbols.at[symbol] = entry;
  index_insert (&catalog->symbol_index, entry.hash, symbol);
  return symbol;
}

NornSymbol
norn_catalog_add_symbol (const NornAllocator *allocator, NornCatalog *catalog, const char *text)
{
  return norn_catalog_add_text (allocator, catalog, text, strlen (text));
}

NornSymbol
norn_catalog_add_text (const NornAllocator *allocator, NornCatalog *catalog, const char *text,
                       size_t length)
{
  return add_symbol (allocator, catalog, text, length, norn_hash_text (text, length));
}

/* A lookup misses the cache for its slot, its entry and its text. Each pass starts one of those. */
bool
norn_catalog_add_texts (const NornAllocator *allocator, NornCatalog *catalog, NornText *texts,
                        uint32_t count)
{
  const NornIndices *index = &catalog->symbol_index;

  for (NornText *text = texts; text < texts + count; text++)
    {
      text->hash = hash_text (text->start, text->length);
      if (index->count > 0)
        NORN_PREFETCH (&index->at[text->hash & (index->count - 1)]);
    }
  for (NornText *text = texts; text < texts + count; text++)
    if ((text->symbol = index_read (index, text->hash, &(uint32_t){ (uint32_t) text->hash }))
        != NORN_NONE)
      NORN_PREFETCH (&catalog->symbols.at[text->symbol]);
  for (NornText *text = texts; text < texts + count; text++)
    if (text->symbol != NORN_NONE)
      NORN_PREFETCH (norn_catalog_text (catalog, text->symbol));
  for (NornText *text = texts; text < texts + count; text++)
    if ((text->symbol == NORN_NONE || !symbol_is (catalog, text->symbol, text->start, text->length))
        && (text->symbol = add_symbol (allocator, catalog, text->start, text->length, text->hash))
               == NORN_NONE)
      return false;
  return true;
}

NornTerm
norn_catalog_add_relation (const NornAllocator *allocator, NornCatalog *catalog, NornTermKind kind,
                           NornSymbol name)
{
  return add_term (allocator, catalog, &(TermKey){ kind, NORN_NONE, &name, 1 });
}

NornTerm
norn_catalog_add_quest_relation (const NornAllocator *allocator, NornCatalog *catalog,
                                 NornSymbol name, NornSymbol realm)
{
  return add_term (
      allocator, catalog,
      &(TermKey){ NORN_TERM_QUEST_RELATION, NORN_NONE, (NornSymbol[]){ name, realm }, 2 });
}

NornTerm
norn_catalog_add_fact (const NornAllocator *allocator, NornCatalog *catalog, NornTerm relation,
                       const NornSymbol *fields, uint32_t count)
{
  return add_term (allocator, catalog, &(TermKey){ NORN_TERM_FACT, relation, fields, count });
}

NornTerm
norn_catalog_find_copy (const NornCatalog *catalog, NornTermKind kind, const NornSymbol *fields,
                        uint32_t count)
{
  return find_term (catalog, &(TermKey){ kind, NORN_NONE, fields, count });
}

NornTerm
norn_catalog_add_copy (const NornAllocator *allocator, NornCatalog *catalog, NornTermKind kind,
                       const NornSymbol *fields, uint32_t count)
{
  return add_term (allocator, catalog, &(TermKey){ kind, NORN_NONE, fields, count });
}

bool
norn_catalog_reserve_symbols (const NornAllocator *allocator, NornCatalog *catalog,
                              uint32_t symbols, uint32_t bytes)
{
  return index_reserve (allocator, catalog, &catalog->symbol_index, catalog->symbols.count, symbols,
                        symbol_hash)
         && norn_array_reserve (allocator, &catalog->symbols, symbols)
         && norn_array_reserve (allocator, &catalog->text, bytes);
}

bool
norn_catalog_reserve_terms (const NornAllocator *allocator, NornCatalog *catalog, uint32_t terms,
                            uint32_t fields)
{
  return index_reserve (allocator, catalog, &catalog->term_index, catalog->terms.count, terms,
                        term_hash)
         && norn_array_reserve (allocator, &catalog->terms, terms)
         && norn_array_reserve (allocator, &catalog->fields, fields);
}
