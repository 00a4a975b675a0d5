/* The Facts page: the facts that the rule files state of one relation, edited as a table. */
#pragma once

#include "app/editor/editor.h"
#include "app/model/session.h"

#define NORN_TYPE_TABLE_VIEW (norn_table_view_get_type ())
G_DECLARE_FINAL_TYPE (NornTableView, norn_table_view, NORN, TABLE_VIEW, GtkBox)

void norn_table_view_set_session (NornTableView *self, NornSession *session, NornEditor *editor);
/* Writes a cell that is being typed in. */
void norn_table_view_commit (NornTableView *self);
/* The name is as a designer types it, and may be new. For "" it stays with the relation that it
 * has, or else asks for one. */
gboolean norn_table_view_open (NornTableView *self, const char *relation, GError **error);
