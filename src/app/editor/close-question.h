/* Asks what to do with unsaved work before documents close, and saves it if told to. */
#pragma once

#include <adwaita.h>

#include "app/editor/document.h"

/* Asks nothing if none of the documents is modified. */
void norn_close_question_ask_async (GtkWidget *parent, GPtrArray *documents,
                                    GAsyncReadyCallback callback, gpointer data);

/* TRUE if all the work was saved or given up. */
gboolean norn_close_question_ask_finish (GAsyncResult *result);
