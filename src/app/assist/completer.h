/* Offers what could be typed in the editor. It works for the window that the view is in. */
#pragma once

#include <gtksourceview/gtksource.h>

void norn_completer_attach (GtkSourceView *view);
