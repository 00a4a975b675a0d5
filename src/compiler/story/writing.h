/* What the files of this folder share while a program's grammar is being written. */
#pragma once

#include "compiler/json-members.h"
#include "compiler/links/flow.h"

#define norn_story_add(build, array, item) norn_build_add ((build), grammar.array, item)

/* The symbols that join a list. */
#define NORN_COMMA "<comma>"
#define NORN_CONJUNCTION "<and>"

static inline NornTongue *
norn_story_tongue (NornBuild *build, guint32 language)
{
  return (NornTongue *) norn_grammar_tongue (&build->program->grammar, language);
}

/* A translation that has gone stale must not keep the game from running. */
static inline NornSeverity
norn_story_severity (guint32 language)
{
  return language > 0 ? NORN_SEVERITY_WARNING : NORN_SEVERITY_ERROR;
}

/* Whether telling starts there. Of the symbols, only an `origin` has a ruleset. */
static inline gboolean
norn_story_is_root (const NornStoryText *text)
{
  return text->role != NORN_TEXT_OF_SYMBOL || text->ruleset != NORN_NONE;
}

/* ---- story.c ---- */

/* The nodes of all its rules. */
NornRange norn_story_nodes (const NornGrammar *grammar, const NornStoryText *text);
/* Of its key. */
NornSpan norn_story_locate_key (const NornBuild *build, const NornStoryText *text);
/* Offers a key, which may be NULL, as the fix for the problem just reported at `span`. */
void norn_story_offer_key (NornBuild *build, NornSpan span, const char *key);

/* Adds the text that is a key's value, and files it unless `of` is NORN_NONE. */
NornStoryText *norn_story_read_text (NornBuild *build, const NornJson *value, guint32 language,
                                     NornTextRole role, guint32 of);
/* The same for the text of an event, or of its outcome if that is not NORN_NONE. */
void norn_story_read_happening (NornBuild *build, const NornJson *value, guint32 language,
                                guint32 event, guint32 outcome);
void norn_story_read_grammar (NornBuild *build, const NornJson *value, guint32 language);

/* ---- symbols.c ---- */

/* These two find or add a symbol. */
guint32 norn_story_symbol (NornBuild *build, NornSymbol name);
guint32 norn_story_symbol_named (NornBuild *build, const char *name, gsize length);
const char *norn_story_symbol_name (const NornBuild *build, guint32 symbol);
/* Sets an entry of one of the grammar's indices. */
void norn_story_file_under (NornBuild *build, NornIndices *index, guint32 key, guint32 item);
/* Gives each symbol the tag that has its name, or else the only one that has its words. */
void norn_story_link_tags (NornBuild *build);
/* The name of a ruleset's `origin`, as in "colonies/origin". */
char *norn_story_name_origin (const NornBuild *build, guint32 ruleset);
/* Finds the symbols that the runtime knows: each ruleset's `origin`, and the joints of lists. */
void norn_story_link_built_ins (NornBuild *build);

/* ---- tracery.c ---- */

/* Adds the nodes of a rule. It reports the first mistake, and keeps what came before it. */
NornRange norn_tracery_read (NornBuild *build, const NornJson *string);

/* ---- names.c ---- */

/* The names within a key's last brackets, or NULL if those hold anything else. */
char **norn_story_split_parameters (const char *key, const char *opening);
void norn_story_read_names (NornBuild *build, const NornJson *value, guint32 language);
/* Files each under what it names. */
void norn_story_link_names (NornBuild *build);

/* ---- translation.c, told-names.c and coverage.c ---- */

/* The key of an event's or an outcome's text in a translation. */
char *norn_story_name_text (const NornBuild *build, guint32 event, guint32 outcome);
NornNameSet norn_story_find_told_names (NornBuild *build, const NornFlow *flow, guint32 language,
                                        const gboolean *is_told);
/* Warns of what a translation lacks, and of what it has in vain. `is_told` is by text. */
void norn_story_check_coverage (NornBuild *build, const NornFlow *flow, guint32 language,
                                const gboolean *is_told);

/* ---- casting.c ---- */

/* Gives each of a language's texts the event that tells it or leads to it, and what casts that.
 * Returns which texts telling that language can reach, be they its own or the sources'. */
gboolean *norn_story_cast_texts (NornBuild *build, guint32 language);

/* ---- check.c ---- */

/* Reports the symbols that have no meaning where they are used, or that never end. */
void norn_story_check (NornBuild *build, guint32 language, const gboolean *is_told);
