#pragma once

#include <gtksourceview/gtksource.h>

/* Gives the buffer the language of a file so named, and colours that follow light and dark. */
void norn_highlighting_attach (GtkSourceBuffer *buffer, const char *file_name);
