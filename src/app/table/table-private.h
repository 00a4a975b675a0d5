#pragma once

#include "app/table/live-sheet.h"
#include "app/table/sheet-grid.h"
#include "app/table/table-view.h"

struct _NornTableView
{
  GtkBox parent_instance;

  GtkWidget *chooser, *picker, *menu;
  GtkLabel *relation_label, *count, *status;
  GtkStack *stack;
  NornSheetGrid *grid;
  GMenuModel *actions;

  NornSession *session;
  NornEditor *editor;
  NornLiveSheet *live;
  guint refresh;
  gboolean is_working; /* a large edit is being worked out */
};

/* In place of the line that says where the cursor's fact is, until the cursor moves. */
void norn_table_view_refuse (NornTableView *self, const char *reason);

/* Likewise, but it is no error. */
void norn_table_view_tell (NornTableView *self, const char *text);

/* table-actions.c */
void norn_table_view_install_actions (GtkWidgetClass *class);
void norn_table_view_add_shortcuts (NornTableView *self);
gboolean norn_table_view_write_cell (NornTableView *self, const char *text);
void norn_table_view_paste (NornTableView *self, const char *text);
