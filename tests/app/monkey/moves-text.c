/* Moves in the source, whose results are known beforehand. */
#include "app/commands.h"
#include "app/editor/editor-private.h"
#include "ledger.h"
#include "sight.h"
#include "support/driver.h"

#define MAX_SELECTION 12
#define MAX_RETRACED 6

/* NULL unless it has loaded. */
static NornDocument *
get_document (TestMonkey *self)
{
  NornEditor *editor = self->window->editor;
  const char *path = norn_editor_get_current_path (editor);

  return norn_editor_get_buffer (editor, path) != NULL
             ? document_of (norn_editor_find_tab (editor, path))
             : NULL;
}

static GtkTextBuffer *
get_buffer (NornDocument *document)
{
  return GTK_TEXT_BUFFER (norn_document_get_buffer (document));
}

static void
select_anywhere (TestMonkey *self, NornDocument *document, guint length, GtkTextIter *start,
                 GtkTextIter *end)
{
  guint offset =
      test_monkey_draw (self, gtk_text_buffer_get_char_count (get_buffer (document)) + 1);

  norn_editor_buffer_get_iter (norn_document_get_buffer (document), start, offset);
  norn_editor_buffer_get_iter (norn_document_get_buffer (document), end, offset + length);
}

/* Turns to another file, or to another place in this one. */
gboolean
test_monkey_visit (TestMonkey *self)
{
  GPtrArray *files = norn_session_get_files (self->window->session);
  NornDocument *document = get_document (self);
  GtkTextIter start, end;

  if (document != NULL && test_monkey_draw (self, 3) > 0)
    {
      select_anywhere (self, document, 0, &start, &end);
      test_monkey_log (self, "put the cursor at %d", gtk_text_iter_get_offset (&start));
      gtk_text_buffer_place_cursor (get_buffer (document), &start);
    }
  else if (files != NULL && files->len > 0)
    {
      const char *path = g_ptr_array_index (files, test_monkey_draw (self, files->len));

      test_monkey_log (self, "open %s", strrchr (path, '/') + 1);
      norn_editor_open (self->window->editor, path);
    }
  else
    return FALSE;
  return TRUE;
}

gboolean
test_monkey_type (TestMonkey *self)
{
  static const char *const words[] = { "a", "7", " ", "rain", "no way", "é", "語 🎲" };
  const char *word = test_monkey_pick (self, words), *old;
  NornDocument *document = get_document (self);
  g_autofree char *expected = NULL;
  GtkTextIter start, end;
  int from, to;

  if (document == NULL)
    return FALSE;
  /* What is being typed in a form goes in as the focus leaves it. */
  norn_activate_detailed (GTK_WIDGET (self->window), "win.focus::source", NULL);
  test_ledger_check ();
  test_wait_for_frame (GTK_WIDGET (self->window));
  if ((document = get_document (self)) == NULL
      || !gtk_widget_grab_focus (GTK_WIDGET (norn_editor_get_view (self->window->editor))))
    return FALSE;
  select_anywhere (self, document,
                   test_monkey_draw (self, 4) == 0 ? test_monkey_draw (self, MAX_SELECTION) : 0,
                   &start, &end);
  from = gtk_text_iter_get_offset (&start);
  to = gtk_text_iter_get_offset (&end);
  test_monkey_log (self, "type “%s” over %d–%d of %s", word, from, to,
                   norn_document_get_name (document));
  gtk_text_buffer_select_range (get_buffer (document), &start, &end);

  old = test_ledger_text (norn_document_get_path (document));
  expected = g_strdup_printf ("%.*s%s%s", (int) (g_utf8_offset_to_pointer (old, from) - old), old,
                              word, g_utf8_offset_to_pointer (old, to));
  test_ledger_expect_text (norn_document_get_path (document), expected);
  test_ledger_allow_input ();
  if (g_str_is_ascii (word))
    {
      test_type (word);
      /* A dialog or menu that an earlier command waited for has the keys. */
      test_monkey_look (self);
      if (!NORN_IS_WINDOW (self->scope))
        test_ledger_expect_nothing (norn_document_get_path (document));
    }
  else
    {
      gtk_text_buffer_begin_user_action (get_buffer (document));
      gtk_text_buffer_delete_selection (get_buffer (document), TRUE, TRUE);
      gtk_text_buffer_insert_interactive_at_cursor (get_buffer (document), word, -1, TRUE);
      gtk_text_buffer_end_user_action (get_buffer (document));
    }
  return TRUE;
}

gboolean
test_monkey_undo (TestMonkey *self)
{
  const char *action = test_monkey_draw (self, 3) > 0 ? "win.undo" : "win.redo";

  test_monkey_log (self, "command %s", action);
  norn_activate_detailed (GTK_WIDGET (self->window), action, NULL);
  return TRUE;
}

/* Undoes a few steps. As many redos must then pass through the same texts. */
gboolean
test_monkey_retrace (TestMonkey *self)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  NornDocument *document = get_document (self);
  guint steps = 1 + test_monkey_draw (self, MAX_RETRACED);
  const char *path;

  if (document == NULL || !gtk_text_buffer_get_can_undo (get_buffer (document)))
    return FALSE;
  path = norn_document_get_path (document);
  test_monkey_log (self, "undo and redo %u steps of %s", steps, norn_document_get_name (document));
  while (texts->len < steps && gtk_text_buffer_get_can_undo (get_buffer (document)))
    {
      g_autofree char *text = g_strdup (test_ledger_text (path));

      gtk_text_buffer_undo (get_buffer (document));
      test_ledger_check ();
      /* A step of several files may be refused, and one may have changed nothing. */
      if (g_str_equal (text, test_ledger_text (path)))
        return TRUE;
      g_ptr_array_add (texts, g_steal_pointer (&text));
    }
  for (guint i = texts->len; i-- > 0;)
    {
      test_ledger_expect_text (path, g_ptr_array_index (texts, i));
      gtk_text_buffer_redo (get_buffer (document));
      test_ledger_check ();
    }
  return TRUE;
}

/* Undoes in a file that has an error, or most of the walk would be in projects that cannot run. */
gboolean
test_monkey_mend (TestMonkey *self)
{
  const NornCompilation *latest = norn_session_get_compilation (self->window->session);

  for (guint i = 0;
       norn_session_is_unplayable (self->window->session) && i < latest->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (latest->diagnostics, NornDiagnostic, i);
      const char *path = norn_source_path (norn_compilation_source (latest, problem->span.file));
      GtkTextBuffer *buffer = norn_editor_get_buffer (self->window->editor, path);

      if (problem->severity == NORN_SEVERITY_ERROR && buffer != NULL
          && gtk_text_buffer_get_can_undo (buffer))
        {
          test_monkey_log (self, "undo in %s", strrchr (path, '/') + 1);
          gtk_text_buffer_undo (buffer);
          return TRUE;
        }
    }
  return FALSE;
}

gboolean
test_monkey_save (TestMonkey *self)
{
  g_autoptr (GPtrArray) documents = norn_editor_list_documents (self->window->editor);

  test_monkey_log (self, "command %s", "win.save");
  for (guint i = 0; i < documents->len; i++)
    test_ledger_expect_saved (g_ptr_array_index (documents, i));
  norn_activate_detailed (GTK_WIDGET (self->window), "win.save", NULL);
  return TRUE;
}

gboolean
test_monkey_draft (TestMonkey *self)
{
  NornDocument *document = get_document (self);

  if (document == NULL || !norn_document_get_status (document)->is_modified)
    return FALSE;
  test_monkey_log (self, "wait for the draft of %s", norn_document_get_name (document));
  test_ledger_check_draft (document);
  return TRUE;
}
