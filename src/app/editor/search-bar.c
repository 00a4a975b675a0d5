/* The query is literal, but is searched for as an escaped pattern, so that Replace All can find the
 * very same matches in the buffer's flat text. */
#include "app/editor/search-bar.h"

#include <glib/gi18n.h>
#include <string.h>

/* To number a match, GtkSourceView walks through all those before it. */
#define MAX_NUMBERED_MATCHES 5000

struct _NornEditorSearchBar
{
  AdwBin parent_instance;

  GtkRevealer *revealer;
  GtkEditable *search_entry;
  GtkEditable *replace_entry;
  GtkLabel *count_label;
  GtkToggleButton *replace_toggle;
  GtkSourceSearchSettings *settings;

  GtkTextView *view;
  GtkSourceSearchContext *context; /* only while open, since it rescans after every edit */
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (NornEditorSearchBar, norn_editor_search_bar, ADW_TYPE_BIN)

static GtkTextBuffer *
get_buffer (NornEditorSearchBar *self)
{
  return gtk_text_view_get_buffer (self->view);
}

static void
update_count (NornEditorSearchBar *self)
{
  gboolean has_query = gtk_source_search_settings_get_search_text (self->settings) != NULL;
  g_autofree char *text = NULL;
  GtkTextIter start, end;
  int count = 0, position = 0;

  if (self->context != NULL && has_query)
    {
      gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
      count = gtk_source_search_context_get_occurrences_count (self->context);
      if (count >= 0 && count <= MAX_NUMBERED_MATCHES)
        position = gtk_source_search_context_get_occurrence_position (self->context, &start, &end);
    }

  if (!has_query)
    text = g_strdup ("");
  else if (count < 0)
    text = g_strdup (_ ("Searching…"));
  else if (count == 0)
    text = g_strdup (_ ("No matches"));
  else if (position > 0)
    /* Translators: which match is selected, as in “3 of 12”. */
    text = g_strdup_printf (_ ("%1$d of %2$d"), position, count);
  else
    text = g_strdup_printf (ngettext ("%d match", "%d matches", count), count);
  gtk_label_set_text (self->count_label, text);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.next", count != 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.previous", count != 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.replace", count != 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "search.replace-all", count != 0);
}

static void
select_match (NornEditorSearchBar *self, const GtkTextIter *start, const GtkTextIter *end)
{
  gtk_text_buffer_select_range (get_buffer (self), start, end);
  norn_editor_view_show_cursor (NORN_EDITOR_VIEW (self->view));
  update_count (self);
}

static void
on_found_forward (GObject *context, GAsyncResult *result, gpointer data)
{
  GtkTextIter start, end;

  if (gtk_source_search_context_forward_finish (GTK_SOURCE_SEARCH_CONTEXT (context), result, &start,
                                                &end, NULL, NULL))
    select_match (data, &start, &end);
}

static void
on_found_backward (GObject *context, GAsyncResult *result, gpointer data)
{
  GtkTextIter start, end;

  if (gtk_source_search_context_backward_finish (GTK_SOURCE_SEARCH_CONTEXT (context), result,
                                                 &start, &end, NULL, NULL))
    select_match (data, &start, &end);
}

static void
cancel_search (NornEditorSearchBar *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
}

static void
search_from (NornEditorSearchBar *self, const GtkTextIter *iter, gboolean forward)
{
  cancel_search (self);
  self->cancellable = g_cancellable_new ();
  if (forward)
    gtk_source_search_context_forward_async (self->context, iter, self->cancellable,
                                             on_found_forward, self);
  else
    gtk_source_search_context_backward_async (self->context, iter, self->cancellable,
                                              on_found_backward, self);
}

static void
on_settings_changed (NornEditorSearchBar *self)
{
  GtkTextIter start;

  if (self->context == NULL)
    return;
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, NULL);
  search_from (self, &start, TRUE);
  update_count (self);
}

static void
on_query_changed (NornEditorSearchBar *self)
{
  g_autofree char *pattern = g_regex_escape_string (gtk_editable_get_text (self->search_entry), -1);

  gtk_source_search_settings_set_search_text (self->settings, pattern);
}

static gboolean
can_replace (NornEditorSearchBar *self)
{
  return self->context != NULL && gtk_text_view_get_editable (self->view)
         && gtk_source_search_settings_get_search_text (self->settings) != NULL;
}

/* If no match is selected, this only selects the next, so that it is seen before it changes. */
static void
replace_selected (NornEditorSearchBar *self)
{
  g_autoptr (GString) replacement = g_string_new (gtk_editable_get_text (self->replace_entry));
  GtkTextIter start, end;

  if (!can_replace (self))
    return;
  g_string_replace (replacement, "\\", "\\\\", 0);
  if (gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end)
      && gtk_source_search_context_replace (self->context, &start, &end, replacement->str, -1,
                                            NULL))
    start = end;
  search_from (self, &start, TRUE);
}

static GRegex *
compile_query (GtkSourceSearchSettings *settings)
{
  const char *edge = gtk_source_search_settings_get_at_word_boundaries (settings) ? "\\b" : "";
  g_autofree char *pattern =
      g_strconcat (edge, gtk_source_search_settings_get_search_text (settings), edge, NULL);

  return g_regex_new (pattern,
                      gtk_source_search_settings_get_case_sensitive (settings) ? G_REGEX_DEFAULT
                                                                               : G_REGEX_CASELESS,
                      G_REGEX_MATCH_DEFAULT, NULL);
}

/* A line at a time, since GRegex validates all the rest of its subject at each match. */
static GBytes *
replace_matches (GBytes *bytes, const GRegex *query, const char *replacement)
{
  gsize length;
  const char *text = g_bytes_get_data (bytes, &length);
  GString *result = g_string_sized_new (length);

  for (gsize start = 0, end; start < length; start = end)
    {
      const char *newline = memchr (text + start, '\n', length - start);
      g_autofree char *line = NULL;
      g_autofree char *replaced = NULL;

      end = newline != NULL ? (gsize) (newline + 1 - text) : length;
      line = g_strndup (text + start, end - start);
      replaced =
          g_regex_replace_literal (query, line, -1, 0, replacement, G_REGEX_MATCH_DEFAULT, NULL);
      g_string_append (result, replaced != NULL ? replaced : line);
    }
  return g_string_free_to_bytes (result);
}

/* As one fill: GtkSourceView's own way makes two edits a match, and for many thousands it takes
 * seconds to do and minutes to undo. */
static void
replace_all (NornEditorSearchBar *self)
{
  NornEditorBuffer *buffer = NORN_EDITOR_BUFFER (get_buffer (self));
  g_autoptr (GRegex) query = compile_query (self->settings);
  g_autoptr (GBytes) result = NULL;

  if (query == NULL)
    return;
  result = replace_matches (norn_editor_buffer_get_bytes (buffer), query,
                            gtk_editable_get_text (self->replace_entry));
  norn_editor_buffer_fill (buffer, result, TRUE);
}

static void
on_replace_all (GtkWidget *widget, const char *name, GVariant *parameter)
{
  NornEditorSearchBar *self = NORN_EDITOR_SEARCH_BAR (widget);

  if (!can_replace (self))
    return;
  cancel_search (self);
  /* The button is about to turn insensitive, which would drop the focus. */
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  replace_all (self);
}

static void
on_replace (GtkWidget *widget, const char *name, GVariant *parameter)
{
  replace_selected (NORN_EDITOR_SEARCH_BAR (widget));
}

static void
on_move (GtkWidget *widget, const char *name, GVariant *parameter)
{
  norn_editor_search_bar_move (NORN_EDITOR_SEARCH_BAR (widget), g_str_equal (name, "search.next"));
}

static void
on_close (GtkWidget *widget, const char *name, GVariant *parameter)
{
  norn_editor_search_bar_close (NORN_EDITOR_SEARCH_BAR (widget));
}

static void
select_next (NornEditorSearchBar *self)
{
  norn_editor_search_bar_move (self, TRUE);
}

static void
drop_context (NornEditorSearchBar *self)
{
  cancel_search (self);
  if (self->context == NULL)
    return;
  /* A cancelled search holds the context a little longer. */
  gtk_source_search_context_set_highlight (self->context, FALSE);
  g_signal_handlers_disconnect_by_data (self->context, self);
  g_clear_object (&self->context);
}

static void
norn_editor_search_bar_dispose (GObject *object)
{
  drop_context (NORN_EDITOR_SEARCH_BAR (object));
  G_OBJECT_CLASS (norn_editor_search_bar_parent_class)->dispose (object);
}

static void
norn_editor_search_bar_class_init (NornEditorSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = norn_editor_search_bar_dispose;

  g_type_ensure (GTK_SOURCE_TYPE_SEARCH_SETTINGS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/editor/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, revealer);
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, search_entry);
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, replace_entry);
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, count_label);
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, replace_toggle);
  gtk_widget_class_bind_template_child (widget_class, NornEditorSearchBar, settings);
  gtk_widget_class_bind_template_callback (widget_class, on_query_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_settings_changed);
  gtk_widget_class_bind_template_callback (widget_class, replace_selected);
  gtk_widget_class_bind_template_callback (widget_class, select_next);

  gtk_widget_class_install_action (widget_class, "search.next", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "search.previous", NULL, on_move);
  gtk_widget_class_install_action (widget_class, "search.replace", NULL, on_replace);
  gtk_widget_class_install_action (widget_class, "search.replace-all", NULL, on_replace_all);
  gtk_widget_class_install_action (widget_class, "search.close", NULL, on_close);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, GDK_SHIFT_MASK,
                                       "search.previous", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, GDK_SHIFT_MASK,
                                       "search.previous", NULL);
}

static void
norn_editor_search_bar_init (NornEditorSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_editor_search_bar_open (NornEditorSearchBar *self, NornEditorView *view, gboolean with_replace)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (view));
  GtkTextIter start, end;

  if (self->view == NULL)
    g_signal_connect_object (buffer, "cursor-moved", G_CALLBACK (update_count), self,
                             G_CONNECT_SWAPPED);
  self->view = GTK_TEXT_VIEW (view);
  if (gtk_text_buffer_get_selection_bounds (buffer, &start, &end)
      && gtk_text_iter_get_line (&start) == gtk_text_iter_get_line (&end))
    {
      g_autofree char *selected = gtk_text_iter_get_text (&start, &end);

      gtk_editable_set_text (self->search_entry, selected);
    }
  if (self->context == NULL)
    {
      self->context = gtk_source_search_context_new (GTK_SOURCE_BUFFER (buffer), self->settings);
      g_signal_connect_swapped (self->context, "notify::occurrences-count",
                                G_CALLBACK (update_count), self);
    }
  update_count (self);

  gtk_toggle_button_set_active (self->replace_toggle, with_replace);
  gtk_revealer_set_reveal_child (self->revealer, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->search_entry));
  gtk_editable_select_region (self->search_entry, 0, -1);
}

gboolean
norn_editor_search_bar_close (NornEditorSearchBar *self)
{
  if (self->context == NULL)
    return FALSE;
  drop_context (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  gtk_revealer_set_reveal_child (self->revealer, FALSE);
  return TRUE;
}

gboolean
norn_editor_search_bar_move (NornEditorSearchBar *self, gboolean forward)
{
  GtkTextIter start, end;

  if (self->context == NULL)
    return FALSE;
  gtk_text_buffer_get_selection_bounds (get_buffer (self), &start, &end);
  search_from (self, forward ? &end : &start, forward);
  return TRUE;
}
