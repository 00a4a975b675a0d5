/* What an index can tell of a symbol, from the mentions that belong to its own. */
#pragma once

#include "compiler/symbols/index.h"

/* Where a quest file or a script declares it, or NULL. */
const NornMention *norn_symbol_find_declaration (const NornSymbolIndex *index,
                                                 const NornIndexedSymbol *symbol);
/* Its symbol's definition. From one of several, it is the next. A label's is under its own tag. */
const NornMention *norn_mention_find_definition (const NornSymbolIndex *index,
                                                 const NornMention *mention);
/* What it does there, in the user's language: "sets". */
const char *norn_mention_describe_role (const NornMention *mention);
/* The first of a mention's fields, labels, types or parameters after `part`, which may be NULL. */
const NornMention *norn_mention_next_part (const NornSymbolIndex *index, const NornMention *whole,
                                           const NornMention *part);
/* The mention of the type that the place of an argument asks for, or NULL. */
const NornMention *norn_mention_find_wanted_type (const NornSymbolIndex *index,
                                                  const NornMention *argument);
/* Whether an object, a parameter or a type has that type or inherits it. */
gboolean norn_symbol_has_type (const NornSymbolIndex *index, guint32 symbol, guint32 type);

/* What follows its name: "(Place, Place)", "(who, place)" or " : Place"; or else "". */
char *norn_symbol_write_shape (const NornSymbolIndex *index, const NornIndexedSymbol *symbol);
/* Its kind in the user's language, which for a local name says whose it is. */
const char *norn_symbol_describe_kind (const NornSymbolIndex *index,
                                       const NornIndexedSymbol *symbol);
/* Its name in a place of that kind and notation, or NULL if it can have none there. */
char *norn_symbol_spell (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                         NornSymbolKind kind, NornNotation notation);
/* A clause for the facts that a mention is about, such as `at(?, Town)`; or NULL. */
char *norn_mention_write_pattern (const NornSymbolIndex *index, const NornMention *mention);

static inline const NornMention *
norn_mention_owner (const NornSymbolIndex *index, const NornMention *mention)
{
  return mention->owner != NORN_NONE ? &index->mentions[mention->owner] : NULL;
}
