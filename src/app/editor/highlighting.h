#pragma once

#include <gtksourceview/gtksource.h>

/* Gives a NornEditorBuffer the language of a file so named, once it is filled and unless it is very
 * long, and colours that follow light and dark. */
void norn_highlighting_attach (GtkSourceBuffer *buffer, const char *file_name);

/* How many spaces the later rows of a wrapped line hang by, in the buffer's language. */
int norn_highlighting_get_hang (GtkSourceBuffer *buffer, int indent_width);
/* Whether a place is in an Entish file, or in an `entish` fence. */
gboolean norn_highlighting_is_entish (const GtkTextIter *iter);
