#include "app/editor/editor.h"

#include <glib/gi18n.h>

#include "app/editor/editor-private.h"
#include "app/model/project-files.h"

G_DEFINE_FINAL_TYPE (NornEditor, norn_editor, ADW_TYPE_BIN)

enum
{
  PROP_0,
  PROP_CURRENT_PATH,
  PROP_MODIFIED,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

enum
{
  TEXT_CHANGED,
  SAVED,
  SAVE_FAILED,
  TAB_TAKEN,
  CURSOR_MOVED,
  RESULT_ACTIVATED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

/* A file has one tab among them all, since it has one draft. */
static GSList *editors;

GPtrArray *
norn_editor_list_documents (NornEditor *self)
{
  GPtrArray *documents = g_ptr_array_new_with_free_func (g_object_unref);

  for (int i = 0; self->tabs != NULL && i < adw_tab_view_get_n_pages (self->tabs); i++)
    g_ptr_array_add (documents,
                     g_object_ref (document_of (adw_tab_view_get_nth_page (self->tabs, i))));
  return documents;
}

AdwTabPage *
norn_editor_find_tab (NornEditor *self, const char *path)
{
  for (int i = 0; self->tabs != NULL && i < adw_tab_view_get_n_pages (self->tabs); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

      if (g_strcmp0 (norn_document_get_path (document_of (tab)), path) == 0)
        return tab;
    }
  return NULL;
}

NornEditor *
norn_editor_find_holder (const char *path)
{
  for (const GSList *link = editors; link != NULL; link = link->next)
    if (norn_editor_find_tab (link->data, path) != NULL)
      return link->data;
  return NULL;
}

static AdwTabPage *
current_tab (NornEditor *self)
{
  return self->tabs != NULL ? adw_tab_view_get_selected_page (self->tabs) : NULL;
}

static void
update_modified (NornEditor *self)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);
  gboolean is_modified = FALSE;

  for (guint i = 0; i < documents->len; i++)
    is_modified |= norn_document_get_status (g_ptr_array_index (documents, i))->is_modified;
  if (is_modified == self->is_modified)
    return;
  self->is_modified = is_modified;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_MODIFIED]);
}

static void
on_status_changed (NornEditor *self, NornDocument *document)
{
  AdwTabPage *tab = norn_editor_find_tab (self, norn_document_get_path (document));
  const NornDocumentStatus *status = norn_document_get_status (document);
  const char *name = norn_document_get_name (document);
  /* Translators: the tab of a file with unsaved changes. */
  g_autofree char *title =
      status->is_modified ? g_strdup_printf (_ ("• %s"), name) : g_strdup (name);
  g_autoptr (GIcon) icon = NULL;

  if (tab == NULL)
    return;
  if (needs_attention (status))
    icon = g_themed_icon_new ("dialog-warning-symbolic");
  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_icon (tab, icon);
  adw_tab_page_set_loading (tab, !status->is_loaded && status->load_error == NULL);
  update_modified (self);
}

static void
on_text_changed (NornEditor *self, NornDocument *document)
{
  g_signal_emit (self, signals[TEXT_CHANGED], 0, norn_document_get_path (document));
}

static void
on_saved (NornEditor *self, NornDocument *document)
{
  g_signal_emit (self, signals[SAVED], 0, norn_document_get_path (document));
}

static void
on_cursor_placed (NornEditor *self, NornEditorBuffer *buffer)
{
  AdwTabPage *tab = current_tab (self);
  int offset;

  if (tab == NULL || norn_document_get_buffer (document_of (tab)) != buffer)
    return;
  g_object_get (buffer, "cursor-position", &offset, NULL);
  g_signal_emit (self, signals[CURSOR_MOVED], 0, norn_document_get_path (document_of (tab)),
                 (guint) offset);
}

static void
activate_result (GtkWidget *widget, const char *name, GVariant *index)
{
  const char *path = norn_editor_get_current_path (NORN_EDITOR (widget));

  if (path != NULL)
    g_signal_emit (widget, signals[RESULT_ACTIVATED], 0, path, g_variant_get_uint32 (index));
}

static void
show_path (AdwTabPage *tab)
{
  g_autofree char *path = g_filename_display_name (norn_document_get_path (document_of (tab)));
  g_autofree char *markup = g_markup_escape_text (path, -1);

  adw_tab_page_set_tooltip (tab, markup);
}

static void
adopt_tab (NornEditor *self, AdwTabPage *tab)
{
  NornEditorPage *page = page_of (tab);
  NornDocument *document = document_of (tab);
  const char *path = norn_document_get_path (document);
  NornProblemSet *problems = g_hash_table_lookup (self->problems, path);
  NornResultSet *results = g_hash_table_lookup (self->results, path);

  if (problems != NULL)
    norn_editor_page_set_problems (page, problems);
  if (results != NULL)
    norn_editor_page_set_results (page, results);
  norn_editor_page_set_hover_func (page, self->hover_func, self->hover_data);
  g_signal_connect_object (document, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "text-changed", G_CALLBACK (on_text_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "saved", G_CALLBACK (on_saved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_document_get_buffer (document), "cursor-placed",
                           G_CALLBACK (on_cursor_placed), self, G_CONNECT_SWAPPED);

  show_path (tab);
  on_status_changed (self, document);
}

void
norn_editor_let_go (NornEditor *self, NornDocument *document)
{
  g_signal_handlers_disconnect_by_data (document, self);
  g_signal_handlers_disconnect_by_data (norn_document_get_buffer (document), self);
  if (adw_tab_view_get_n_pages (self->tabs) == 0)
    gtk_stack_set_visible_child_name (self->stack, "empty");
  update_modified (self);
  if (norn_document_get_status (document)->is_modified)
    on_text_changed (self, document);
}

static AdwTabPage *
add_tab (NornEditor *self, const char *path)
{
  NornEditor *holder = norn_editor_find_holder (path);
  AdwTabPage *tab;

  gtk_stack_set_visible_child_name (self->stack, "tabs");
  if (holder == NULL)
    {
      tab = adw_tab_view_append (self->tabs, GTK_WIDGET (norn_editor_page_new (path)));
      adopt_tab (self, tab);
      return tab;
    }
  tab = norn_editor_find_tab (holder, path);
  /* A window cannot cope with its focus going to another. */
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (holder)), NULL);
  adw_tab_view_transfer_page (holder->tabs, tab, self->tabs, adw_tab_view_get_n_pages (self->tabs));
  adopt_tab (self, tab);
  norn_editor_let_go (holder, document_of (tab));
  g_signal_emit (holder, signals[TAB_TAKEN], 0, norn_document_get_name (document_of (tab)));
  on_text_changed (self, document_of (tab));
  return tab;
}

static void
on_selected_page_changed (NornEditor *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CURRENT_PATH]);
}

static void
load_style_sheet (void)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (provider, "/dev/norn/Norn/ui/editor/editor.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
norn_editor_dispose (GObject *object)
{
  NornEditor *self = NORN_EDITOR (object);

  editors = g_slist_remove (editors, self);
  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  G_OBJECT_CLASS (norn_editor_parent_class)->dispose (object);
}

static void
norn_editor_finalize (GObject *object)
{
  g_hash_table_unref (NORN_EDITOR (object)->problems);
  g_hash_table_unref (NORN_EDITOR (object)->results);
  G_OBJECT_CLASS (norn_editor_parent_class)->finalize (object);
}

static void
norn_editor_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  NornEditor *self = NORN_EDITOR (object);

  switch (id)
    {
    case PROP_CURRENT_PATH:
      g_value_set_string (value, norn_editor_get_current_path (self));
      break;
    case PROP_MODIFIED:
      g_value_set_boolean (value, self->is_modified);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
norn_editor_class_init (NornEditorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = norn_editor_dispose;
  object_class->finalize = norn_editor_finalize;
  object_class->get_property = norn_editor_get_property;

  properties[PROP_CURRENT_PATH] = g_param_spec_string ("current-path", NULL, NULL, NULL,
                                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_MODIFIED] = g_param_spec_boolean ("modified", NULL, NULL, FALSE,
                                                    G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  signals[TEXT_CHANGED] = g_signal_new ("text-changed", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[SAVED] = g_signal_new ("saved", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[SAVE_FAILED] = g_signal_new ("save-failed", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[TAB_TAKEN] = g_signal_new ("tab-taken", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  signals[CURSOR_MOVED] =
      g_signal_new ("cursor-moved", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_UINT);
  signals[RESULT_ACTIVATED] =
      g_signal_new ("result-activated", NORN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_UINT);

  gtk_widget_class_install_action (widget_class, "editor.activate-result", "u", activate_result);

  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/editor/editor.ui");
  gtk_widget_class_bind_template_child (widget_class, NornEditor, stack);
  gtk_widget_class_bind_template_child (widget_class, NornEditor, tabs);
  gtk_widget_class_bind_template_callback_full (widget_class, "on_close_page",
                                                G_CALLBACK (norn_editor_on_close_page));
  gtk_widget_class_bind_template_callback (widget_class, on_selected_page_changed);
}

static void
norn_editor_init (NornEditor *self)
{
  static gboolean is_first = TRUE;

  /* Not in class_init, which may run before there is a display. */
  if (is_first)
    {
      is_first = FALSE;
      gtk_source_init ();
      load_style_sheet ();
    }
  self->problems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                          (GDestroyNotify) norn_problem_set_unref);
  self->results = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) norn_result_set_unref);
  gtk_widget_init_template (GTK_WIDGET (self));
  editors = g_slist_prepend (editors, self);
}

GtkWidget *
norn_editor_new (void)
{
  return g_object_new (NORN_TYPE_EDITOR, NULL);
}

void
norn_editor_open (NornEditor *self, const char *path)
{
  AdwTabPage *tab;

  g_return_if_fail (g_path_is_absolute (path));

  tab = norn_editor_find_tab (self, path);
  adw_tab_view_set_selected_page (self->tabs, tab != NULL ? tab : add_tab (self, path));
}

NornDocument *
norn_editor_open_behind (NornEditor *self, const char *path)
{
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  return document_of (tab != NULL ? tab : add_tab (self, path));
}

void
norn_editor_reveal (NornEditor *self, const char *path, guint start, guint end, gboolean take_focus)
{
  g_return_if_fail (g_path_is_absolute (path));

  norn_editor_open (self, path);
  norn_editor_page_reveal (page_of (norn_editor_find_tab (self, path)), start, end);
  if (take_focus)
    norn_editor_focus (self);
}

void
norn_editor_restore_drafts (NornEditor *self, const char *project_path)
{
  g_auto (GStrv) paths = norn_drafts_list ();

  for (guint i = 0; paths[i] != NULL; i++)
    if (norn_project_contains (project_path, paths[i]))
      norn_editor_open (self, paths[i]);
}

const char *
norn_editor_get_current_path (NornEditor *self)
{
  AdwTabPage *tab = current_tab (self);

  return tab != NULL ? norn_document_get_path (document_of (tab)) : NULL;
}

GtkTextView *
norn_editor_get_view (NornEditor *self)
{
  return current_tab (self) != NULL ? norn_editor_page_get_view (page_of (current_tab (self)))
                                    : NULL;
}

guint
norn_editor_get_cursor (NornEditor *self)
{
  GtkTextView *view = norn_editor_get_view (self);
  int offset = 0;

  if (view != NULL)
    g_object_get (gtk_text_view_get_buffer (view), "cursor-position", &offset, NULL);
  return offset;
}

gboolean
norn_editor_is_open (NornEditor *self, const char *path)
{
  return norn_editor_find_tab (self, path) != NULL;
}

gboolean
norn_editor_is_modified (NornEditor *self, const char *path)
{
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  return tab != NULL && norn_document_get_status (document_of (tab))->is_modified;
}

GtkTextBuffer *
norn_editor_get_buffer (NornEditor *self, const char *path)
{
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  if (tab == NULL || !norn_document_get_status (document_of (tab))->is_loaded)
    return NULL;
  return GTK_TEXT_BUFFER (norn_document_get_buffer (document_of (tab)));
}

GHashTable *
norn_editor_snapshot (NornEditor *self)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);
  GHashTable *texts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < documents->len; i++)
    {
      NornDocument *document = g_ptr_array_index (documents, i);
      GBytes *text = norn_document_get_text (document);

      if (text != NULL)
        g_hash_table_insert (texts, g_strdup (norn_document_get_path (document)),
                             g_bytes_ref (text));
    }
  return texts;
}

void
norn_editor_set_problems (NornEditor *self, const char *path, const NornEditorProblem *problems,
                          guint count)
{
  NornProblemSet *set = norn_problem_set_new (problems, count);
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  g_hash_table_insert (self->problems, g_strdup (path), set);
  if (tab != NULL)
    norn_editor_page_set_problems (page_of (tab), set);
}

void
norn_editor_set_results (NornEditor *self, const char *path, const NornEditorResult *results,
                         guint count)
{
  NornResultSet *set = norn_result_set_new (results, count);
  AdwTabPage *tab = norn_editor_find_tab (self, path);

  g_hash_table_insert (self->results, g_strdup (path), set);
  if (tab != NULL)
    norn_editor_page_set_results (page_of (tab), set);
}

void
norn_editor_set_hover_func (NornEditor *self, NornEditorHoverFunc func, gpointer data)
{
  self->hover_func = func;
  self->hover_data = data;
  for (int i = 0; self->tabs != NULL && i < adw_tab_view_get_n_pages (self->tabs); i++)
    norn_editor_page_set_hover_func (page_of (adw_tab_view_get_nth_page (self->tabs, i)), func,
                                     data);
}

void
norn_editor_find (NornEditor *self, gboolean with_replace)
{
  if (current_tab (self) != NULL)
    norn_editor_page_find (page_of (current_tab (self)), with_replace);
}

void
norn_editor_undo (NornEditor *self)
{
  if (current_tab (self) != NULL)
    norn_editor_page_activate (page_of (current_tab (self)), "text.undo");
}

void
norn_editor_redo (NornEditor *self)
{
  if (current_tab (self) != NULL)
    norn_editor_page_activate (page_of (current_tab (self)), "text.redo");
}

void
norn_editor_focus (NornEditor *self)
{
  if (current_tab (self) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (page_of (current_tab (self))));
}

void
norn_editor_close_current (NornEditor *self)
{
  if (current_tab (self) != NULL)
    adw_tab_view_close_page (self->tabs, current_tab (self));
}

gboolean
norn_editor_rename (NornEditor *self, const char *path, const char *new_path, GError **error)
{
  NornEditor *holder = norn_editor_find_holder (path);
  AdwTabPage *tab = holder != NULL ? norn_editor_find_tab (holder, path) : NULL;

  if (tab != NULL && !norn_document_can_move (document_of (tab)))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY,
                           _ ("It is being loaded or saved. Try again in a moment."));
      return FALSE;
    }
  if (!norn_move_file (path, new_path, error))
    return FALSE;
  if (tab != NULL)
    {
      norn_document_move (document_of (tab), new_path);
      show_path (tab);
      on_selected_page_changed (holder);
    }
  return TRUE;
}

void
norn_editor_check_disk (NornEditor *self)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self);

  for (guint i = 0; i < documents->len; i++)
    norn_document_check_disk (g_ptr_array_index (documents, i));
}
