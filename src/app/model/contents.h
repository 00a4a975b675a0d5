/* What a project is made of, so that views can leave out what does not apply. */
#pragma once

#include "compiler/compilation.h"

/* The source that holds the console's rules. It is in no file. */
#define NORN_CONSOLE_FILE "<console>.ent"

gboolean norn_is_console_path (const char *path);
/* These two take NULL, for a project that has yet to load. */
gboolean norn_contains_rules (const NornCompilation *compilation);
gboolean norn_contains_only_rules (const NornCompilation *compilation);
