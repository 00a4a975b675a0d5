/* A name as each place writes it. */
#pragma once

#include "compiler/symbols/index.h"

/* The rules that a name must keep to. */
typedef enum
{
  NORN_SPELL_FREELY,
  NORN_SPELL_LABEL,
  NORN_SPELL_RELATION, /* these three are Entish */
  NORN_SPELL_CONSTANT,
  NORN_SPELL_VARIABLE,
  NORN_SPELL_CAPITAL, /* and these are of quests */
  NORN_SPELL_SMALL,
  NORN_SPELL_WORD,
} NornSpellingRule;

NornSpellingRule norn_spelling_rule (NornSymbolKind kind, NornNotation notation);
gboolean norn_spelling_allows (NornSpellingRule rule, const char *name);
/* The words of `name` as the rule allows, or NULL if it cannot hold them. They are joined and
 * capitalized as in `model`, if that is not NULL and shows how. */
char *norn_spell (NornSpellingRule rule, const char *name, const char *model);
/* What stands for a name in the place of a mention, with the quotes and escapes that it needs. */
char *norn_mention_write (const NornMention *place, const char *name);
