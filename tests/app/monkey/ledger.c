#include "ledger.h"

#include "app/editor/editor-private.h"
#include "app/editor/notice-bar.h"
#include "app/editor/scribe.h"
#include "app/sidebar/name-dialog.h"
#include "support/driver.h"

#define BOM "\xEF\xBB\xBF"

typedef struct
{
  char *text, *disk; /* without the BOM */
  gboolean has_bom, is_gone;
  GHashTable *past;    /* the checksums of all its texts */
  GPtrArray *promised; /* the texts that it is yet to have */
  gboolean must_be_saved;
} Entry;

static GHashTable *entries; /* by path */

/* What the designer has done since the last check. */
static struct
{
  gboolean input, replay, reload, discard, trash;
  char *new_name;
  gint64 paste_deadline; /* a paste comes later, or from an empty clipboard never */
} asked;

static struct
{
  guint foretold, replayed, entered, saved, discarded;
} counts;

static char *
checksum (const char *text)
{
  return g_compute_checksum_for_string (G_CHECKSUM_MD5, text, -1);
}

static void
replace (char **place, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*place);
  *place = copy;
}

static void
set_text (Entry *entry, const char *text)
{
  replace (&entry->text, text);
  g_hash_table_add (entry->past, checksum (entry->text));
}

static gboolean
once_had (const Entry *entry, const char *text)
{
  g_autofree char *sum = checksum (text);

  return g_hash_table_contains (entry->past, sum);
}

static void
promise (Entry *entry, const char *text)
{
  if (!g_str_equal (entry->text, text))
    g_ptr_array_add (entry->promised, g_strdup (text));
}

/* NULL if there is no file. */
static char *
read_disk (const char *path, gboolean has_bom)
{
  g_autofree char *contents = NULL;

  if (!g_file_get_contents (path, &contents, NULL, NULL))
    return NULL;
  g_assert_cmpint (g_str_has_prefix (contents, BOM), ==, has_bom);
  return g_strdup (contents + (has_bom ? strlen (BOM) : 0));
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->text);
  g_free (entry->disk);
  g_hash_table_unref (entry->past);
  g_ptr_array_unref (entry->promised);
  g_free (entry);
}

static Entry *
add_entry (const char *path, const char *text, gboolean has_bom)
{
  Entry *entry = g_new0 (Entry, 1);

  entry->disk = g_strdup (text);
  entry->has_bom = has_bom;
  entry->past = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  entry->promised = g_ptr_array_new_with_free_func (g_free);
  set_text (entry, text);
  g_hash_table_insert (entries, g_strdup (path), entry);
  return entry;
}

/* A file that has gone must be under its new name, or have been sent to the trash. */
static void
follow_removals (void)
{
  g_autoptr (GList) paths = g_hash_table_get_keys (entries);

  for (const GList *link = paths; link != NULL; link = link->next)
    {
      Entry *entry = g_hash_table_lookup (entries, link->data);

      if (entry->is_gone || g_file_test (link->data, G_FILE_TEST_EXISTS))
        continue;
      if (asked.new_name != NULL)
        {
          g_hash_table_steal (entries, link->data);
          g_free (link->data);
          g_hash_table_insert (entries, g_steal_pointer (&asked.new_name), entry);
          return;
        }
      entry->is_gone = asked.trash;
      asked.trash = FALSE;
    }
}

/* A file that the application has made, or has a tab for, is taken as it is found. */
static Entry *
get_entry (const char *path)
{
  g_autofree char *text = NULL;
  Entry *entry;

  if (!g_hash_table_contains (entries, path))
    follow_removals ();
  if (g_hash_table_contains (entries, path))
    return g_hash_table_lookup (entries, path);
  text = read_disk (path, FALSE);
  entry = add_entry (path, text != NULL ? text : "", FALSE);
  entry->is_gone = text == NULL;
  return entry;
}

static NornDocument *
find_document (const char *path)
{
  NornEditor *holder = norn_editor_find_holder (path);

  return holder != NULL ? document_of (norn_editor_find_tab (holder, path)) : NULL;
}

/* From the widget's own buffer, and not from the copy that is saved. */
static char *
read_tab (NornDocument *document)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (norn_document_get_buffer (document));
  GtkTextIter start, end;

  gtk_text_buffer_get_bounds (buffer, &start, &end);
  return gtk_text_buffer_get_text (buffer, &start, &end, TRUE);
}

static char *
contrast (const char *problem, const char *actual, const char *expected)
{
  gsize same = 0;

  while (actual[same] != '\0' && actual[same] == expected[same])
    same++;
  return g_strdup_printf ("%s: byte %zu has “%.60s” for “%.60s”", problem, same, actual + same,
                          expected + same);
}

static gboolean
has_input (const char *path)
{
  GtkWidget *editor = GTK_WIDGET (norn_editor_find_holder (path));
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (editor));

  return asked.input && focus != NULL && gtk_widget_is_ancestor (focus, editor);
}

static void
on_text_changed (const GValue *values)
{
  NornDocument *document = g_value_get_object (values);
  const char *path = norn_document_get_path (document);
  g_autofree char *text = read_tab (document);
  Entry *entry;
  guint index;

  if (find_document (path) != document || !norn_document_get_status (document)->is_loaded)
    return;
  entry = get_entry (path);
  if (g_str_equal (text, entry->text))
    return;
  if (g_ptr_array_find_with_equal_func (entry->promised, text, g_str_equal, &index))
    {
      g_ptr_array_remove_index (entry->promised, index);
      counts.foretold++;
    }
  else if (asked.replay && once_had (entry, text))
    counts.replayed++;
  else if (!asked.replay && has_input (path))
    counts.entered++;
  else if (!asked.reload || !g_str_equal (text, entry->disk))
    g_error ("%s %s", path, contrast ("changed for no reason", text, entry->text));
  set_text (entry, text);
}

static void
on_saved (const GValue *values)
{
  const char *path = norn_document_get_path (g_value_get_object (values));
  Entry *entry = get_entry (path);
  g_autofree char *disk = read_disk (path, entry->has_bom);

  g_assert_nonnull (disk);
  if (!once_had (entry, disk))
    g_error ("%s %s", path, contrast ("was saved wrongly", disk, entry->text));
  replace (&entry->disk, disk);
  entry->is_gone = FALSE;
  counts.saved++;
}

static void
on_patch (const GValue *values)
{
  const NornPatch *patch = g_value_peek_pointer (&values[1]);

  for (guint i = 0; i < patch->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (patch->files, i);
      gsize length;
      const char *base = g_bytes_get_data (file->base, &length);
      g_autoptr (GString) text = g_string_new_len (base, (gssize) length);
      Entry *entry = file->is_new && !g_file_test (file->path, G_FILE_TEST_EXISTS)
                         ? add_entry (file->path, text->str, FALSE)
                         : get_entry (file->path);

      if (!g_str_equal (text->str, entry->text))
        continue;
      for (guint j = file->splices->len; j-- > 0;)
        {
          const NornSplice *splice = &g_array_index (file->splices, NornSplice, j);

          g_string_erase (text, splice->start, splice->end - splice->start);
          g_string_insert (text, splice->start, splice->text);
        }
      promise (entry, text->str);
    }
}

static void
on_refused (const GValue *values)
{
  GHashTableIter iter;
  Entry *entry;

  g_test_message ("  refused: %s", g_value_get_string (&values[1]));
  g_hash_table_iter_init (&iter, entries);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &entry))
    g_ptr_array_set_size (entry->promised, 0);
}

static void
on_replay (const GValue *values)
{
  asked.replay |= NORN_IS_EDITOR_BUFFER (g_value_get_object (values));
}

static void
on_paste (const GValue *values)
{
  asked.paste_deadline = g_get_monotonic_time () + G_USEC_PER_SEC;
}

static void
on_pasted (const GValue *values)
{
  asked.paste_deadline = 0;
}

static void
on_clicked (const GValue *values)
{
  asked.reload |=
      gtk_widget_get_ancestor (g_value_get_object (values), NORN_TYPE_EDITOR_NOTICE_BAR) != NULL;
}

static void
on_response (const GValue *values)
{
  asked.discard |= g_str_equal (g_value_get_string (&values[1]), "discard");
  asked.trash |= g_str_equal (g_value_get_string (&values[1]), "trash");
}

static void
on_named (const GValue *values)
{
  replace (&asked.new_name, g_value_get_string (&values[1]));
}

typedef struct
{
  GType (*get_type) (void);
  const char *signal;
  void (*note) (const GValue *values);
} Hook;

static gboolean
call_hook (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer hook)
{
  ((const Hook *) hook)->note (values);
  return TRUE;
}

static char *
find_tab_fault (const Entry *entry, NornDocument *document)
{
  const NornDocumentStatus *status = norn_document_get_status (document);
  g_autofree char *text = read_tab (document);
  gboolean is_saved = g_str_equal (entry->text, entry->disk);

  if (!norn_document_can_move (document))
    return g_strdup ("is still being loaded or saved");
  if (!status->is_loaded)
    return is_saved ? NULL : g_strdup ("has lost its unsaved text");
  if (!g_str_equal (text, entry->text))
    return contrast ("is wrong in its tab", text, entry->text);
  if (!g_str_equal (g_bytes_get_data (norn_document_get_text (document), NULL), text))
    return g_strdup ("would be saved otherwise than it is shown");
  if (status->disk == NORN_DISK_AS_KNOWN && status->is_modified == is_saved)
    return g_strdup (is_saved ? "is marked as unsaved" : "is marked as saved");
  return NULL;
}

static char *
find_fault (const char *path, Entry *entry)
{
  NornDocument *document = find_document (path);
  g_autofree char *disk = read_disk (path, entry->has_bom);

  if (!entry->is_gone && g_strcmp0 (disk, entry->disk) != 0)
    return disk != NULL ? contrast ("is wrong on disk", disk, entry->disk) : g_strdup ("has gone");
  if (entry->promised->len > 0)
    return contrast ("lacks an edit", entry->text, g_ptr_array_index (entry->promised, 0));
  if (entry->must_be_saved && !g_str_equal (entry->text, entry->disk))
    return contrast ("was not saved", entry->disk, entry->text);
  entry->must_be_saved = FALSE;
  if (document != NULL)
    return find_tab_fault (entry, document);
  if (g_str_equal (entry->text, entry->disk))
    return NULL;
  if (!asked.discard)
    return contrast ("was closed unsaved", entry->disk, entry->text);
  set_text (entry, entry->disk);
  counts.discarded++;
  return NULL;
}

static char *
find_first_fault (void)
{
  GHashTableIter iter;
  const char *path;
  Entry *entry;

  follow_removals ();
  g_hash_table_iter_init (&iter, entries);
  while (g_hash_table_iter_next (&iter, (gpointer *) &path, (gpointer *) &entry))
    {
      g_autofree char *fault = find_fault (path, entry);

      if (fault != NULL)
        return g_strdup_printf ("no fault, but %s %s", path, fault);
      if (entry->is_gone && find_document (path) == NULL)
        g_hash_table_iter_remove (&iter);
    }
  return NULL;
}

void
test_ledger_start (void)
{
  static const Hook hooks[] = {
    { norn_document_get_type, "text-changed", on_text_changed },
    { norn_document_get_type, "saved", on_saved },
    { norn_session_get_type, "patch", on_patch },
    { norn_scribe_get_type, "refused", on_refused },
    { gtk_text_buffer_get_type, "undo", on_replay },
    { gtk_text_buffer_get_type, "redo", on_replay },
    { gtk_text_view_get_type, "paste-clipboard", on_paste },
    { gtk_text_buffer_get_type, "paste-done", on_pasted },
    { gtk_button_get_type, "clicked", on_clicked },
    { adw_message_dialog_get_type, "response", on_response },
    { norn_name_dialog_get_type, "named", on_named },
  };

  entries = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_entry);
  for (guint i = 0; i < G_N_ELEMENTS (hooks); i++)
    {
      g_type_class_ref (hooks[i].get_type ());
      g_signal_add_emission_hook (g_signal_lookup (hooks[i].signal, hooks[i].get_type ()), 0,
                                  call_hook, (gpointer) &hooks[i], NULL);
    }
}

void
test_ledger_write (const char *path, const char *text, gboolean has_bom)
{
  Entry *entry = g_hash_table_lookup (entries, path);
  NornDocument *document = find_document (path);
  g_autofree char *contents = NULL;

  if (entry == NULL)
    entry = add_entry (path, text, has_bom);
  else if (document == NULL || !norn_document_get_status (document)->is_loaded)
    set_text (entry, text);
  else if (!norn_document_has_edits (document))
    promise (entry, text);
  replace (&entry->disk, text);
  entry->is_gone = FALSE;
  contents = g_strconcat (entry->has_bom ? BOM : "", text, NULL);
  g_assert_true (
      g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
  if (document != NULL)
    norn_document_check_disk (document);
}

const char *
test_ledger_text (const char *path)
{
  const Entry *entry = g_hash_table_lookup (entries, path);

  return entry != NULL ? entry->text : NULL;
}

void
test_ledger_allow_input (void)
{
  asked.input = TRUE;
}

void
test_ledger_expect_text (const char *path, const char *text)
{
  promise (get_entry (path), text);
}

void
test_ledger_expect_nothing (const char *path)
{
  g_ptr_array_set_size (get_entry (path)->promised, 0);
}

void
test_ledger_expect_saved (NornDocument *document)
{
  /* Another program's change is replaced only by Overwrite. */
  get_entry (norn_document_get_path (document))->must_be_saved =
      norn_document_get_status (document)->disk != NORN_DISK_CHANGED;
}

static gboolean
is_at_rest (void)
{
  for (const GList *link = gtk_application_get_windows (GTK_APPLICATION (test_application ()));
       link != NULL; link = link->next)
    if (NORN_IS_WINDOW (link->data))
      {
        g_autoptr (GPtrArray) documents =
            norn_editor_list_documents (norn_window_get_editor (link->data));

        for (guint i = 0; i < documents->len; i++)
          if (!norn_document_can_move (g_ptr_array_index (documents, i)))
            return FALSE;
      }
  return g_get_monotonic_time () >= asked.paste_deadline;
}

static void
set_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

/* What a dialog's answer sets off comes by way of idle callbacks, which are above this one. */
static void
let_answers_arrive (void)
{
  gboolean is_done = FALSE;

  g_source_set_priority (
      g_main_context_find_source_by_id (NULL, g_idle_add_once (set_flag, &is_done)),
      G_PRIORITY_DEFAULT + 1);
  test_wait_for (is_done);
}

void
test_ledger_check (void)
{
  gint64 limit = g_get_monotonic_time () + TEST_PATIENCE;

  for (;;)
    {
      g_autofree char *fault = NULL;

      test_wait_for (is_at_rest ());
      let_answers_arrive ();
      if ((fault = find_first_fault ()) == NULL && !asked.trash)
        break;
      test_turn (limit, fault != NULL ? fault : "a file to go to the trash");
      g_usleep (2000);
    }
  g_free (asked.new_name);
  memset (&asked, 0, sizeof asked);
}

static void
on_draft_read (GObject *source, GAsyncResult *result, gpointer out_text)
{
  g_autoptr (NornDraft) draft = norn_drafts_read_finish (result);

  *(GBytes **) out_text = draft != NULL ? g_bytes_ref (draft->text) : g_bytes_new (NULL, 0);
}

static gboolean
is_safe (NornDocument *document)
{
  g_autoptr (GBytes) draft = NULL;

  g_usleep (20000);
  norn_drafts_read_async (norn_document_get_path (document), on_draft_read, &draft);
  test_wait_for (draft != NULL);
  return !norn_document_get_status (document)->is_modified
         || g_bytes_equal (draft, norn_document_get_text (document));
}

void
test_ledger_check_draft (NornDocument *document)
{
  test_wait_for (is_safe (document));
}

char *
test_ledger_summarize (void)
{
  return g_strdup_printf (
      "%u foretold edits, %u others, %u undone or redone, %u saves, %u discards", counts.foretold,
      counts.entered, counts.replayed, counts.saved, counts.discarded);
}
