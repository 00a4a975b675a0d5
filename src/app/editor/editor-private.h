/* What editor.c and editor-saving.c share. */
#pragma once

#include "app/editor/editor.h"
#include "app/editor/page.h"

struct _NornEditor
{
  AdwBin parent_instance;

  GtkStack *stack;
  AdwTabView *tabs;

  GHashTable *problems; /* from path to NornProblemSet */
  GHashTable *results;  /* from path to NornResultSet */
  NornEditorHoverFunc hover_func;
  gpointer hover_data;
  gboolean is_modified;
  gboolean asks_nothing;
};

static inline NornEditorPage *
page_of (AdwTabPage *tab)
{
  return NORN_EDITOR_PAGE (adw_tab_page_get_child (tab));
}

static inline NornDocument *
document_of (AdwTabPage *tab)
{
  return norn_editor_page_get_document (page_of (tab));
}

static inline gboolean
needs_attention (const NornDocumentStatus *status)
{
  return status->save_error != NULL || status->disk != NORN_DISK_AS_KNOWN;
}

/* In the order of their tabs. */
GPtrArray *norn_editor_list_documents (NornEditor *self);
AdwTabPage *norn_editor_find_tab (NornEditor *self, const char *path);
/* The editor, of any window, that has the file's tab; or NULL. */
NornEditor *norn_editor_find_holder (const char *path);
/* Once its tab has gone. */
void norn_editor_let_go (NornEditor *self, NornDocument *document);

gboolean norn_editor_on_close_page (NornEditor *self, AdwTabPage *tab);
