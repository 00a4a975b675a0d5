/* Makes one world of the three languages, by the words of their names. */
#pragma once

#include "compiler/links/lexicon.h"

/* Fills the program's ties, and gives tags and the relations of quests their spellings. */
void norn_link_relations (NornLexicon *lexicon);
/* Then spells labels, objects, events and quests as constants, and reports clashes of names. */
void norn_link_constants (NornLexicon *lexicon);
