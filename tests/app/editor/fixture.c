#include "fixture.h"

#include <glib/gstdio.h>
#include <gtksourceview/gtksource.h>
#include <string.h>

#define PATIENCE_SECONDS 60

static void
count (guint *counter)
{
  ++*counter;
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->folder = g_dir_make_tmp ("norn-editor-XXXXXX", NULL);
  f->path = g_build_filename (f->folder, "world.json", NULL);
  show_editor (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_autoptr (GDir) dir = g_dir_open (f->folder, 0, NULL);
  const char *name;

  g_object_add_weak_pointer (G_OBJECT (f->editor), (gpointer *) &f->editor);
  gtk_window_destroy (f->window);
  WAIT_UNTIL (f->editor == NULL);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (f->folder, name, NULL);

      g_remove (path);
    }
  g_rmdir (f->folder);
  g_free (f->folder);
  g_free (f->path);
}

static gboolean
has_text (GtkWidget *widget, const char *text)
{
  const char *own = NULL;

  if (GTK_IS_LABEL (widget))
    own = gtk_label_get_text (GTK_LABEL (widget));
  else if (GTK_IS_BUTTON (widget))
    own = gtk_button_get_label (GTK_BUTTON (widget));
  else if (GTK_IS_CHECK_BUTTON (widget))
    own = gtk_check_button_get_label (GTK_CHECK_BUTTON (widget));
  else if (GTK_IS_ENTRY (widget))
    own = gtk_entry_get_placeholder_text (GTK_ENTRY (widget));
  return text == NULL || (own != NULL && strstr (own, text) != NULL);
}

static GtkWidget *
find_within (GtkWidget *widget, GType type, const char *text)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (g_type_is_a (G_OBJECT_TYPE (widget), type) && has_text (widget, text))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_within (child, type, text);
  return found;
}

static gboolean
can_press (const char *label)
{
  GtkWidget *button = find_widget (GTK_TYPE_BUTTON, label);

  return button != NULL && gtk_widget_is_sensitive (button);
}

static void
on_closed (GObject *editor, GAsyncResult *result, gpointer data)
{
  Closing *closing = data;

  *closing =
      norn_editor_close_all_finish (NORN_EDITOR (editor), result) ? CLOSING_DONE : CLOSING_REFUSED;
}

static gboolean
wake_up (gpointer data)
{
  return G_SOURCE_CONTINUE;
}

void
run_main_loop_once (gint64 since, const char *condition)
{
  if (g_get_monotonic_time () - since > PATIENCE_SECONDS * G_TIME_SPAN_SECOND)
    g_error ("Waited in vain for: %s", condition);
  g_main_context_iteration (NULL, TRUE);
}

void
init_tests (int *argc, char ***argv)
{
  g_test_init (argc, argv, NULL);
  adw_init ();
  /* A change on disk need not wake the main loop. */
  g_timeout_add (10, wake_up, NULL);
}

void
add_test (const char *name, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (name, Fixture, NULL, set_up, test, tear_down);
}

void
show_editor (Fixture *f)
{
  f->window = GTK_WINDOW (gtk_window_new ());
  f->editor = NORN_EDITOR (norn_editor_new ());
  g_signal_connect_swapped (f->editor, "text-changed", G_CALLBACK (count), &f->text_changes);
  g_signal_connect_swapped (f->editor, "saved", G_CALLBACK (count), &f->saves);
  g_signal_connect_swapped (f->editor, "cursor-moved", G_CALLBACK (count), &f->cursor_moves);
  gtk_window_set_child (f->window, GTK_WIDGET (f->editor));
  gtk_window_set_default_size (f->window, 380, 500);
  gtk_window_present (f->window);
}

void
write_file (const char *path, const char *contents)
{
  g_assert_true (
      g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, NULL));
}

gboolean
file_holds (const char *path, const char *contents)
{
  g_autofree char *actual = NULL;
  gsize length;

  return g_file_get_contents (path, &actual, &length, NULL) && length == strlen (contents)
         && g_str_equal (actual, contents);
}

gboolean
has_draft (const char *path)
{
  g_auto (GStrv) paths = norn_drafts_list ();

  return g_strv_contains ((const char *const *) paths, path);
}

GtkTextBuffer *
open_text (Fixture *f, const char *contents)
{
  write_file (f->path, contents);
  norn_editor_open (f->editor, f->path);
  WAIT_UNTIL (norn_editor_get_buffer (f->editor, f->path) != NULL);
  return norn_editor_get_buffer (f->editor, f->path);
}

/* In both the snapshot and the buffer, which must never drift apart. */
gboolean
text_is (Fixture *f, const char *text)
{
  g_autoptr (GHashTable) snapshot = norn_editor_snapshot (f->editor);
  g_autoptr (GBytes) expected = g_bytes_new_static (text, strlen (text));
  GBytes *actual = g_hash_table_lookup (snapshot, f->path);
  g_autofree char *shown = NULL;

  if (actual == NULL || !g_bytes_equal (actual, expected))
    return FALSE;
  g_object_get (norn_editor_get_buffer (f->editor, f->path), "text", &shown, NULL);
  return g_str_equal (shown, text);
}

int
cursor_offset (GtkTextBuffer *buffer)
{
  int offset;

  g_object_get (buffer, "cursor-position", &offset, NULL);
  return offset;
}

void
type_at (GtkTextBuffer *buffer, int offset, const char *text)
{
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_offset (buffer, &iter, offset);
  gtk_text_buffer_insert_interactive (buffer, &iter, text, -1, TRUE);
}

void
save_and_wait (Fixture *f)
{
  guint before = f->saves;

  norn_editor_save_all (f->editor);
  WAIT_UNTIL (f->saves > before);
}

void
close_all (Fixture *f, Closing *closing)
{
  *closing = CLOSING_UNDECIDED;
  norn_editor_close_all_async (f->editor, on_closed, closing);
}

GtkWidget *
find_widget (GType type, const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  GtkWidget *found = NULL;

  for (GList *window = windows; window != NULL && found == NULL; window = window->next)
    found = find_within (window->data, type, text);
  return found;
}

gboolean
shows (const char *text)
{
  return find_widget (GTK_TYPE_LABEL, text) != NULL;
}

void
press (const char *label)
{
  WAIT_UNTIL (can_press (label));
  g_signal_emit_by_name (find_widget (GTK_TYPE_BUTTON, label), "clicked");
}

GtkTextBuffer *
open_named (Fixture *f, const char *name, const char *text)
{
  g_free (f->path);
  f->path = g_build_filename (f->folder, name, NULL);
  return open_text (f, text);
}

static gboolean
look_alike (GtkTextTag *a, GtkTextTag *b)
{
  g_autoptr (GdkRGBA) colour_a = NULL, colour_b = NULL;
  int weight_a, weight_b, slant_a, slant_b;

  g_object_get (a, "foreground-rgba", &colour_a, "weight", &weight_a, "style", &slant_a, NULL);
  g_object_get (b, "foreground-rgba", &colour_b, "weight", &weight_b, "style", &slant_b, NULL);
  if (colour_a == NULL || colour_b == NULL ? colour_a != colour_b
                                           : !gdk_rgba_equal (colour_a, colour_b))
    return FALSE;
  return weight_a == weight_b && slant_a == slant_b;
}

void
assert_styled (GtkTextBuffer *buffer, const char *style, const char *expected)
{
  GtkSourceStyleScheme *scheme = gtk_source_buffer_get_style_scheme (GTK_SOURCE_BUFFER (buffer));
  g_autoptr (GtkTextTag) model = gtk_text_tag_new (NULL);
  g_autoptr (GString) found = g_string_new (NULL);
  gboolean was_styled = FALSE;
  GtkTextIter iter, end;

  gtk_source_style_apply (gtk_source_style_scheme_get_style (scheme, style), model);
  gtk_text_buffer_get_bounds (buffer, &iter, &end);
  gtk_source_buffer_ensure_highlight (GTK_SOURCE_BUFFER (buffer), &iter, &end);
  for (; !gtk_text_iter_is_end (&iter); gtk_text_iter_forward_char (&iter))
    {
      g_autoptr (GSList) tags = gtk_text_iter_get_tags (&iter);
      gboolean is_styled = FALSE;

      for (GSList *tag = tags; tag != NULL; tag = tag->next)
        is_styled |= look_alike (tag->data, model);
      if (is_styled && !was_styled && found->len > 0)
        g_string_append_c (found, ' ');
      if (is_styled)
        g_string_append_unichar (found, gtk_text_iter_get_char (&iter));
      was_styled = is_styled;
    }
  g_assert_cmpstr (found->str, ==, expected);
}
