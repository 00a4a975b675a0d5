/* Storylines as views list and name them. */
#pragma once

#include <glib.h>

#include "runtime/studio.h"

/* Whether the program has any but the main one. `world` may be NULL. */
gboolean norn_has_storylines (const NornWorld *world);
/* norn_storyline_text(), cut to a length that can be drawn. */
char *norn_storyline_title (const NornWorld *world, guint32 storyline);
/* Takes `title`, and gives "title (Tau)"; or the same, for the main storyline. */
char *norn_add_storyline (char *title, const NornWorld *world, guint32 storyline);
/* Why it takes no turns at present, in a word or two; or NULL if it does. */
const char *norn_storyline_note (const NornWorld *world, guint32 storyline);
/* An array of guint32, in the order of a round: those whose titles answer a search. */
GArray *norn_list_storylines (const NornWorld *world, const char *search);

/* A ruleset's name for finding it in another program. The main one's is empty. */
const char *norn_ruleset_key (const NornProgram *program, guint32 ruleset);
/* NORN_NONE if the program lacks it. */
guint32 norn_find_ruleset (const NornProgram *program, const char *key);
