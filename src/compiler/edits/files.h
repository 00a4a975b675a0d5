/* Replacing files as their owners left them. Errors are sentences for a user. */
#pragma once

#include <glib/gstdio.h>

#include "compiler/edits/patch.h"

#define NORN_BOM "\xEF\xBB\xBF"

/* The file that a chain of symbolic links leads to, whether or not it exists. */
char *norn_follow_links (const char *path);
/* The absolute path without any link, whether or not all of it exists. */
char *norn_resolve_path (const char *path);
/* Why a file that exists must not be replaced, or NULL. */
const char *norn_explain_unwritable (const char *path, const GStatBuf *status);
/* Writes it whole or not at all, with the owner and permissions of `like` unless that is NULL.
 * Gives why it could not, or NULL. */
char *norn_write_file (const char *path, const GString *contents, const GStatBuf *like);

/* Changes all of its files on disk, or none. */
gboolean norn_patch_write (const NornPatch *patch, GError **error);
