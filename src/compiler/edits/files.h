/* Replacing files as their owners left them. Errors are sentences for a user. */
#pragma once

#include <glib/gstdio.h>

#include "compiler/edits/patch.h"

#define NORN_BOM "\xEF\xBB\xBF"

/* The file that a chain of symbolic links leads to, whether or not it exists. */
char *norn_follow_links (const char *path);
/* The absolute path without any link, whether or not all of it exists. */
char *norn_resolve_path (const char *path);
/* Why `path` must not be written for a user who named `folder`, or NULL. A project can name any
 * file, and have links to any. */
const char *norn_explain_outside (const char *path, const char *folder);
/* The same, as an error that names the file. */
gboolean norn_check_inside (const char *path, const char *folder, GError **error);
/* Why a file that exists must not be replaced, or NULL. */
const char *norn_explain_unwritable (const char *path, const GStatBuf *status);
/* Writes it whole or not at all, with the owner and permissions of `like` unless that is NULL.
 * Gives why it could not, or NULL. */
char *norn_write_file (const char *path, const GString *contents, const GStatBuf *like);

/* Changes all of its files on disk, or none. They must be within `folder`. */
gboolean norn_patch_write (const NornPatch *patch, const char *folder, GError **error);
/* Where that keeps a file's new text until all are written. Only a kill leaves it behind. */
char *norn_locate_patched (const char *path);
