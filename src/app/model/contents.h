/* What a project is made of, so that views can leave out what does not apply. */
#pragma once

#include "compiler/compilation.h"

/* The source that holds the console's rules. It is in no file. */
#define NORN_CONSOLE_FILE "<console>.ent"

gboolean norn_is_console_path (const char *path);
/* These take NULL, for a project that has yet to load. They go by its files, so the hidden rules
 * that events bring do not count. */
gboolean norn_is_empty (const NornCompilation *compilation);
gboolean norn_contains_event_files (const NornCompilation *compilation);
/* Whether any event is the player's. */
gboolean norn_contains_plays (const NornCompilation *compilation);
gboolean norn_contains_rules (const NornCompilation *compilation);
gboolean norn_contains_only_rules (const NornCompilation *compilation);
gboolean norn_contains_quests (const NornCompilation *compilation);
/* Even if they are empty, or have errors. */
gboolean norn_contains_quest_files (const NornCompilation *compilation);
gboolean norn_contains_only_quests (const NornCompilation *compilation);
/* Whether it has sources, and none of them is for events. */
gboolean norn_lacks_events (const NornCompilation *compilation);
/* The quest that has a byte of a file between its name and the end of its last goal; or NORN_NONE.
 */
guint32 norn_quest_at (const NornProgram *program, guint file, guint byte);
/* Whether a file is read as a ruleset of events. */
gboolean norn_is_for_events (const char *path);

/* Events, rules or quests. */
typedef struct
{
  const char *name; /* also of its graph's page */
  const char *first_file;
  gboolean (*has_file) (const char *path);
  const char *title, *offer; /* untranslated: for when the project has some, and none */
} NornSourceKind;

/* The last has no name. */
const NornSourceKind *norn_source_kinds (void);
/* The first such file, or NULL. The console's text is no file. */
const char *norn_find_source (const NornCompilation *compilation,
                              gboolean (*is_wanted) (const char *path));
