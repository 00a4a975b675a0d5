/* In a sandbox, files are reached through the document portal, as RUNTIME_FOLDER/doc/ID/NAME.
 *
 * A folder comes with all that is in it. A file comes alone: nothing is beside it, and whatever is
 * written beside it seems to succeed but is not kept.
 */
#pragma once

#include <glib.h>

gboolean norn_portal_is_needed (void);
/* Whether the portal gave this very path, and not a folder above it. */
gboolean norn_portal_gave (const char *path);
/* The same, if it is not a folder. */
gboolean norn_portal_is_alone (const char *path);
/* Where the user knows it to be, or NULL if the portal does not say. */
char *norn_portal_find_origin (const char *path);
/* A path in Norn's own data, beside which to keep what cannot be kept beside a file that is alone.
 */
char *norn_portal_make_shadow (const char *path);
