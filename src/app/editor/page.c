#include "app/editor/page.h"

#include <glib/gi18n.h>

#include "app/editor/highlighting.h"
#include "app/editor/notice-bar.h"
#include "app/editor/quest-indenter.h"
#include "app/editor/search-bar.h"
#include "app/editor/view.h"
#include "app/widgets/focus.h"
#include "compiler/project.h"

struct _NornEditorPage
{
  AdwBin parent_instance;

  GtkStack *stack;
  NornEditorNoticeBar *notice_bar;
  NornEditorSearchBar *search_bar;
  GtkScrolledWindow *scroller;
  AdwStatusPage *refusal;
  GtkWidget *retry_button;
  GtkWidget *break_button;

  NornDocument *document;
  NornEditorView *view;
  gboolean has_pending_reveal;
  guint reveal_start, reveal_end;
};

G_DEFINE_FINAL_TYPE (NornEditorPage, norn_editor_page, ADW_TYPE_BIN)

static void
reveal_if_ready (NornEditorPage *self)
{
  if (!self->has_pending_reveal || !norn_document_get_status (self->document)->is_loaded
      || norn_editor_buffer_is_filling (norn_document_get_buffer (self->document)))
    return;
  self->has_pending_reveal = FALSE;
  norn_editor_view_reveal (self->view, self->reveal_start, self->reveal_end);
}

static void
explain_refusal (NornEditorPage *self, const GError *error)
{
  gboolean can_break =
      g_error_matches (error, NORN_TEXT_FILE_ERROR, NORN_TEXT_FILE_ERROR_LONG_LINES)
      && norn_language_of (norn_document_get_name (self->document)) == NORN_LANGUAGE_JSON;
  g_autofree char *markup = g_markup_escape_text (
      can_break ? _ (
          "Its lines are too long to edit. Norn can break them without changing what they mean; the file stays as it is until you save.")
                : error->message,
      -1);

  adw_status_page_set_description (self->refusal, markup);
  gtk_widget_set_visible (self->break_button, can_break);
  gtk_widget_set_visible (self->retry_button, !can_break);
}

static void
update_editable (NornEditorPage *self)
{
  NornEditorBuffer *buffer = norn_document_get_buffer (self->document);
  gboolean is_editable = norn_document_get_status (self->document)->is_loaded
                         && !norn_editor_buffer_is_filling (buffer);

  if (is_editable == gtk_text_view_get_editable (GTK_TEXT_VIEW (self->view)))
    return;
  gtk_text_view_set_editable (GTK_TEXT_VIEW (self->view), is_editable);
  /* The view enables its undo and redo actions only on hearing of these. */
  g_object_notify (G_OBJECT (buffer), "can-undo");
  g_object_notify (G_OBJECT (buffer), "can-redo");
}

static void
on_status_changed (NornEditorPage *self)
{
  const GError *error = norn_document_get_status (self->document)->load_error;
  const char *child = error != NULL ? "refusal" : "text";
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL;

  if (error != NULL)
    explain_refusal (self, error);
  update_editable (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  norn_document_get_name (self->document), -1);
  if (g_str_equal (gtk_stack_get_visible_child_name (self->stack), child))
    return;
  gtk_stack_set_visible_child_name (self->stack, child);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
check_disk (NornEditorPage *self)
{
  norn_document_check_disk (self->document);
}

static void
break_lines (NornEditorPage *self)
{
  norn_document_break_lines (self->document);
}

static gboolean
on_escape (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  return norn_editor_search_bar_close (NORN_EDITOR_PAGE (widget)->search_bar);
}

static gboolean
on_find_again (GtkWidget *widget, GVariant *forward, gpointer data)
{
  return norn_editor_search_bar_move (NORN_EDITOR_PAGE (widget)->search_bar,
                                      g_variant_get_boolean (forward));
}

static gboolean
norn_editor_page_grab_focus (GtkWidget *widget)
{
  NornEditorPage *self = NORN_EDITOR_PAGE (widget);

  if (norn_document_get_status (self->document)->load_error == NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (self->view));
  return gtk_widget_grab_focus (gtk_widget_get_visible (self->break_button) ? self->break_button
                                                                            : self->retry_button);
}

static void
norn_editor_page_finalize (GObject *object)
{
  g_object_unref (NORN_EDITOR_PAGE (object)->document);
  G_OBJECT_CLASS (norn_editor_page_parent_class)->finalize (object);
}

static void
norn_editor_page_class_init (NornEditorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = norn_editor_page_finalize;
  widget_class->grab_focus = norn_editor_page_grab_focus;
  widget_class->focus = norn_focus_children;

  g_type_ensure (NORN_TYPE_EDITOR_NOTICE_BAR);
  g_type_ensure (NORN_TYPE_EDITOR_SEARCH_BAR);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/editor/page.ui");
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, stack);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, search_bar);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, refusal);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, retry_button);
  gtk_widget_class_bind_template_child (widget_class, NornEditorPage, break_button);
  gtk_widget_class_bind_template_callback (widget_class, check_disk);
  gtk_widget_class_bind_template_callback (widget_class, break_lines);

  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, on_escape, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_g, GDK_CONTROL_MASK, on_find_again, "b",
                                TRUE);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_g, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                on_find_again, "b", FALSE);
}

static void
norn_editor_page_init (NornEditorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

NornEditorPage *
norn_editor_page_new (const char *path)
{
  NornEditorPage *self = g_object_new (NORN_TYPE_EDITOR_PAGE, NULL);
  NornDocument *document = norn_document_new (path);
  NornEditorBuffer *buffer = norn_document_get_buffer (document);

  self->document = document;
  norn_highlighting_attach (GTK_SOURCE_BUFFER (buffer), norn_document_get_name (document));
  self->view = norn_editor_view_new (buffer);
  if (norn_has_quests (path))
    {
      g_autoptr (GtkSourceIndenter) indenter = g_object_new (NORN_TYPE_QUEST_INDENTER, NULL);

      gtk_source_view_set_indenter (GTK_SOURCE_VIEW (self->view), indenter);
    }
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (self->view));
  norn_editor_notice_bar_set_document (self->notice_bar, document);

  g_signal_connect_object (document, "status-changed", G_CALLBACK (on_status_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "filling", G_CALLBACK (update_editable), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (buffer, "filled", G_CALLBACK (reveal_if_ready), self, G_CONNECT_SWAPPED);
  on_status_changed (self);
  return self;
}

NornDocument *
norn_editor_page_get_document (NornEditorPage *self)
{
  return self->document;
}

GtkTextView *
norn_editor_page_get_view (NornEditorPage *self)
{
  return GTK_TEXT_VIEW (self->view);
}

void
norn_editor_page_set_problems (NornEditorPage *self, NornProblemSet *problems)
{
  norn_editor_view_set_problems (self->view, problems);
}

void
norn_editor_page_set_results (NornEditorPage *self, NornResultSet *results)
{
  norn_editor_view_set_results (self->view, results);
}

void
norn_editor_page_set_hover_func (NornEditorPage *self, NornEditorHoverFunc func, gpointer data)
{
  const char *path = norn_document_get_path (self->document);

  norn_editor_view_set_hover (self->view, func != NULL ? norn_hover_new (func, data, path) : NULL);
}

void
norn_editor_page_find (NornEditorPage *self, gboolean with_replace)
{
  if (norn_document_get_status (self->document)->load_error == NULL)
    norn_editor_search_bar_open (self->search_bar, self->view, with_replace);
}

void
norn_editor_page_reveal (NornEditorPage *self, guint start, guint end)
{
  self->has_pending_reveal = TRUE;
  self->reveal_start = start;
  self->reveal_end = end;
  reveal_if_ready (self);
}

void
norn_editor_page_activate (NornEditorPage *self, const char *action_name)
{
  if (gtk_text_view_get_editable (GTK_TEXT_VIEW (self->view)))
    gtk_widget_activate_action (GTK_WIDGET (self->view), action_name, NULL);
}
