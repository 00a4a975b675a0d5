/* The texts and grammars of rulesets, which together are the program's one grammar. Each `value`
 * may be NULL. */
#pragma once

#include "compiler/json-members.h"

void norn_read_grammar (NornBuild *build, const NornJson *value);
void norn_read_names (NornBuild *build, const NornJson *value);
/* The text of an event, or of its outcome if that is not NORN_NONE. */
void norn_read_text (NornBuild *build, const NornJson *value, guint32 event, guint32 outcome);
/* The files of lang/, once all rulesets have been read. */
void norn_read_translations (NornBuild *build);
/* Once all rulesets have been read without errors, and their clauses have been numbered. */
void norn_finish_story (NornBuild *build);
/* Whether a file has a language's keys, and could be neither a ruleset nor a grammar by itself. */
gboolean norn_translation_recognize (const NornSource *source);
