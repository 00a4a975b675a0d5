/* Keeps a widget on screen though it asks for a new size while it is being given one. */
#pragma once

#include <gtk/gtk.h>

void norn_relayout_attach (GtkWidget *widget);
/* For its size_allocate. */
void norn_relayout_request (GtkWidget *widget);
