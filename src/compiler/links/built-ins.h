/* The names within patterns of `happened` and `quest_status`, which are of kinds of their own. */
#pragma once

#include "compiler/links/lexicon.h"

/* How many of a node's first children name an event, a quest or a status. */
guint norn_count_built_in_names (const NornLexicon *lexicon, const NornNode *node);
/* Gives each such name the spelling that the world states, or warns that it names nothing. */
void norn_link_built_ins (NornLexicon *lexicon);
