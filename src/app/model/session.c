#include "app/model/session.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/contents.h"
#include "app/model/project-files.h"
#include "app/model/worker.h"
#include "app/playback/playback-renames.h"
#include "compiler/edits/files.h"
#include "compiler/project.h"

/* Another program may save in several steps. */
#define DISK_DELAY_MS 40
/* The compiler's problems wait this long for the claims', so that those do not flicker. */
#define REVIEW_PATIENCE_MS 200

struct _NornSession
{
  GObject parent_instance;

  char *path;
  gboolean is_folder;
  NornUnsavedFunc get_unsaved;
  gpointer unsaved_data;
  char *console_path, *console_text;
  NornPatch *preview;
  GBytes *read_text; /* of the tab that was last read, and what came of it */
  NornSource *read_source;

  NornPlayback *playback;
  NornSimulator *simulator;
  NornChronicle *chronicle;
  NornPinboard *pinboard;
  NornCompilation *compilation; /* as reviewed, once it has been */
  char *failure;
  GPtrArray *files;

  guint refresh_source, patience_source;
  gboolean is_behind;      /* the text has changed since the last compilation began */
  GCancellable *compiling; /* one at a time, so that fast typing cannot pile them up */
  GHashTable *monitors;    /* by folder */
};

G_DEFINE_FINAL_TYPE (NornSession, norn_session, G_TYPE_OBJECT)

enum
{
  COMPILED,
  LISTED,
  REVEAL,
  REVEAL_CONSOLE,
  PATCH,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void start_compiling (NornSession *self);
static void compile_after (NornSession *self, guint milliseconds);

/* A view that a worker holds may outlive the window, and still ask. */
static GHashTable *
read_unsaved (NornSession *self)
{
  return self->get_unsaved != NULL ? self->get_unsaved (self->unsaved_data)
                                   : g_hash_table_new (g_str_hash, g_str_equal);
}

static void
compile_in_thread (GTask *task, gpointer source, gpointer job, GCancellable *cancellable)
{
  GError *error = NULL;
  NornCompilation *compilation = norn_compile_job_run (job, cancellable, &error);

  if (compilation == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, compilation, (GDestroyNotify) norn_compilation_unref);
}

static void
on_folder_changed (NornSession *self, GFile *file)
{
  const char *path = g_file_peek_path (file);

  if (self->is_folder || g_strcmp0 (path, self->path) == 0
      || (norn_contains_rules (self->compilation) && norn_has_rules (path))
      || (norn_has_quests (self->path) && norn_has_quests (path)))
    compile_after (self, DISK_DELAY_MS);
}

static void
watch_folder (NornSession *self, const char *path)
{
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  GFileMonitor *monitor;

  if (g_hash_table_contains (self->monitors, path))
    return;
  monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (monitor == NULL)
    return;
  g_signal_connect_object (monitor, "changed", G_CALLBACK (on_folder_changed), self,
                           G_CONNECT_SWAPPED);
  g_hash_table_insert (self->monitors, g_strdup (path), monitor);
}

/* What the compiler gave, without any review. */
static NornCompilation *
get_unreviewed (NornSession *self)
{
  return self->compilation != NULL && self->compilation->base != NULL ? self->compilation->base
                                                                      : self->compilation;
}

static void
emit_compiled (NornSession *self)
{
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_signal_emit (self, signals[COMPILED], 0);
}

static void
on_patience_ended (gpointer data)
{
  NornSession *self = data;

  self->patience_source = 0;
  emit_compiled (self);
}

static void
on_reviewed (NornSession *self, NornCompilation *review)
{
  if (review->base != get_unreviewed (self))
    return;
  norn_compilation_ref (review);
  norn_compilation_unref (self->compilation);
  self->compilation = review;
  emit_compiled (self);
}

static void
notice_text (gpointer path, gpointer text, gpointer playback)
{
  norn_playback_notice_text (playback, path, text);
}

/* A file whose tab was closed unsaved is back to what the disk has. */
static void
notice_sources (NornSession *self)
{
  for (guint file = 0; file < self->compilation->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (self->compilation, file);
      g_autoptr (GBytes) text =
          g_bytes_new_static (norn_source_text (source), norn_source_length (source));

      norn_playback_notice_text (self->playback, norn_source_path (source), text);
    }
}

/* Takes `compilation`. */
static void
adopt (NornSession *self, NornCompilation *compilation)
{
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  self->compilation = compilation;
  notice_sources (self);
  if (compilation->program != NULL)
    norn_playback_load (self->playback, compilation);
}

static void
adopt_files (NornSession *self, GPtrArray *files)
{
  g_ptr_array_unref (self->files);
  self->files = g_ptr_array_ref (files);
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *folder = g_path_get_dirname (g_ptr_array_index (files, i));
      g_autofree char *target = norn_follow_links (g_ptr_array_index (files, i));
      g_autofree char *target_folder = g_path_get_dirname (target);

      watch_folder (self, folder);
      watch_folder (self, target_folder);
    }
}

static void
on_compiled (GObject *source, GAsyncResult *result, gpointer data)
{
  NornSession *self = NORN_SESSION (source);
  g_autoptr (GError) error = NULL;
  g_autoptr (NornCompilation) compilation = g_task_propagate_pointer (G_TASK (result), &error);
  const NornCompileJob *job = g_task_get_task_data (G_TASK (result));
  g_autofree char *old_failure = NULL;
  gboolean is_new;

  g_clear_object (&self->compiling);
  if (self->is_behind)
    compile_after (self, 0);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  old_failure = g_steal_pointer (&self->failure);
  is_new = compilation == NULL || compilation != get_unreviewed (self);
  if (compilation == NULL)
    self->failure = g_strdup (error->message);
  else
    {
      adopt_files (self, job->files);
      if (is_new)
        adopt (self, g_steal_pointer (&compilation));
    }
  g_signal_emit (self, signals[LISTED], 0);
  if (!is_new && old_failure == NULL)
    return;
  if (self->failure != NULL || self->compilation->findings != NULL
      || self->compilation->program == NULL
      || self->compilation->program->rulebook.syntax.statements.count == 0)
    emit_compiled (self);
  else if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (REVIEW_PATIENCE_MS, on_patience_ended, self);
}

static void
add_preview (NornSession *self, GHashTable *texts)
{
  for (guint i = 0; self->preview != NULL && i < self->preview->files->len; i++)
    {
      const NornFilePatch *file = g_ptr_array_index (self->preview->files, i);
      GBytes *text = g_hash_table_lookup (texts, file->path);

      if (text == NULL || g_bytes_equal (text, file->base))
        g_hash_table_insert (texts, g_strdup (file->path), norn_file_patch_apply (file));
    }
}

static void
start_compiling (NornSession *self)
{
  g_autoptr (GTask) task = NULL;
  NornCompileJob *job;

  if (self->compiling != NULL || self->get_unsaved == NULL)
    return;
  self->is_behind = FALSE;
  job = norn_session_make_job (self);
  add_preview (self, job->unsaved);
  if (*self->console_text != '\0')
    {
      g_autoptr (GBytes) bytes = g_bytes_new (self->console_text, strlen (self->console_text));

      job->console = norn_source_new (self->console_path, bytes);
    }
  self->compiling = g_cancellable_new ();
  task = g_task_new (self, self->compiling, on_compiled, NULL);
  g_task_set_task_data (task, job, (GDestroyNotify) norn_compile_job_free);
  norn_run_on_worker (task, compile_in_thread);
}

static void
on_refresh_due (gpointer data)
{
  NornSession *self = data;

  self->refresh_source = 0;
  start_compiling (self);
}

/* Before the next frame, so that the worker compiles while that is drawn. */
static void
compile_after (NornSession *self, guint milliseconds)
{
  self->is_behind = TRUE;
  if (milliseconds == 0)
    g_clear_handle_id (&self->refresh_source, g_source_remove);
  if (self->refresh_source == 0 && self->get_unsaved != NULL)
    self->refresh_source = g_timeout_add_once (milliseconds, on_refresh_due, self);
}

static void
norn_session_dispose (GObject *object)
{
  NornSession *self = NORN_SESSION (object);

  self->get_unsaved = NULL;
  g_clear_handle_id (&self->refresh_source, g_source_remove);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_cancellable_cancel (self->compiling);
  g_hash_table_remove_all (self->monitors);
  g_object_run_dispose (G_OBJECT (self->simulator));
  g_object_run_dispose (G_OBJECT (self->chronicle));
  g_object_run_dispose (G_OBJECT (self->pinboard));
  g_object_run_dispose (G_OBJECT (self->playback));
  G_OBJECT_CLASS (norn_session_parent_class)->dispose (object);
}

static void
norn_session_finalize (GObject *object)
{
  NornSession *self = NORN_SESSION (object);

  g_free (self->path);
  g_free (self->console_path);
  g_free (self->console_text);
  g_free (self->failure);
  g_bytes_unref (self->read_text);
  g_clear_pointer (&self->read_source, norn_source_free);
  g_clear_pointer (&self->preview, norn_patch_free);
  g_ptr_array_unref (self->files);
  g_object_unref (self->simulator);
  g_object_unref (self->chronicle);
  g_object_unref (self->pinboard);
  g_object_unref (self->playback);
  g_hash_table_unref (self->monitors);
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  G_OBJECT_CLASS (norn_session_parent_class)->finalize (object);
}

static void
norn_session_class_init (NornSessionClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_session_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_session_finalize;
  signals[COMPILED] = g_signal_new ("compiled", NORN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                    NULL, G_TYPE_NONE, 0);
  signals[LISTED] = g_signal_new ("listed", NORN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  signals[REVEAL] =
      g_signal_new ("reveal", NORN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 4, G_TYPE_STRING, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_BOOLEAN);
  signals[PATCH] = g_signal_new ("patch", NORN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[REVEAL_CONSOLE] =
      g_signal_new ("reveal-console", NORN_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void
norn_session_init (NornSession *self)
{
  self->files = g_ptr_array_new ();
  self->playback = norn_playback_new ();
  /* Before any view, so that none draws a mark that has ceased to be true. */
  self->chronicle = norn_chronicle_new (self->playback);
  self->simulator = norn_simulator_new (self->playback);
  self->pinboard = norn_pinboard_new (self->playback);
  g_signal_connect_object (self->playback, "reviewed", G_CALLBACK (on_reviewed), self,
                           G_CONNECT_SWAPPED);
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
}

NornSession *
norn_session_new (const char *path, NornUnsavedFunc get_unsaved, gpointer data)
{
  NornSession *self = g_object_new (NORN_TYPE_SESSION, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  self->path = g_strdup (path);
  self->is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);
  self->console_path = g_build_filename (self->is_folder ? path : parent, NORN_CONSOLE_FILE, NULL);
  self->console_text = g_strdup ("");
  self->get_unsaved = get_unsaved;
  self->unsaved_data = data;
  if (self->is_folder)
    watch_folder (self, path);
  start_compiling (self);
  return self;
}

const char *
norn_session_get_path (NornSession *self)
{
  return self->path;
}

gboolean
norn_session_is_folder (NornSession *self)
{
  return self->is_folder;
}

GPtrArray *
norn_session_get_files (NornSession *self)
{
  return self->files;
}

gboolean
norn_session_reads (NornSession *self, const char *path)
{
  return norn_compilation_find_file (self->compilation, path) != NORN_NONE;
}

NornPlayback *
norn_session_get_playback (NornSession *self)
{
  return self->playback;
}

NornSimulator *
norn_session_get_simulator (NornSession *self)
{
  return self->simulator;
}

NornPinboard *
norn_session_get_pinboard (NornSession *self)
{
  return self->pinboard;
}

NornChronicle *
norn_session_get_chronicle (NornSession *self)
{
  return self->chronicle;
}

void
norn_session_refresh (NornSession *self)
{
  g_autoptr (GHashTable) texts = read_unsaved (self);

  g_hash_table_foreach (texts, notice_text, self->playback);
  /* What is being compiled is stale now. */
  g_cancellable_cancel (self->compiling);
  compile_after (self, 0);
}

NornCompileJob *
norn_session_make_job (NornSession *self)
{
  NornCompileJob job = { g_strdup (self->path), read_unsaved (self),
                         self->compilation != NULL ? norn_compilation_ref (get_unreviewed (self))
                                                   : NULL,
                         .is_folder = self->is_folder };

  return g_memdup2 (&job, sizeof job);
}

/* Several views read a text after each edit, and it may be long. */
static NornSource *
read_tab (NornSession *self, const char *path, GBytes *text)
{
  if (text != self->read_text || !g_str_equal (path, norn_source_path (self->read_source)))
    {
      g_bytes_unref (self->read_text);
      g_clear_pointer (&self->read_source, norn_source_free);
      self->read_text = g_bytes_ref (text);
      self->read_source = norn_source_new (path, text);
    }
  return norn_source_fault (self->read_source, NULL) == NULL ? norn_source_copy (self->read_source)
                                                             : norn_source_new (path, text);
}

NornSource *
norn_session_read (NornSession *self, const char *path)
{
  g_autoptr (GHashTable) texts = read_unsaved (self);
  guint file = norn_compilation_find_file (self->compilation, path);
  const NornSource *compiled =
      file != NORN_NONE ? norn_compilation_source (self->compilation, file) : NULL;
  NornSource *source;

  if (!g_hash_table_contains (texts, path))
    return compiled != NULL ? norn_source_copy (compiled) : NULL;
  source = read_tab (self, path, g_hash_table_lookup (texts, path));
  if (compiled != NULL && norn_source_is_translation (compiled))
    norn_source_mark_translation (source);
  return source;
}

void
norn_session_apply (NornSession *self, NornPatch *patch)
{
  norn_session_preview (self, NULL);
  g_signal_emit (self, signals[PATCH], 0, patch);
}

void
norn_session_preview (NornSession *self, NornPatch *patch)
{
  if (patch == self->preview)
    return;
  g_clear_pointer (&self->preview, norn_patch_free);
  self->preview = patch != NULL ? norn_patch_ref (patch) : NULL;
  /* A drag would never be seen if each move cancelled the last. */
  compile_after (self, 0);
}

void
norn_session_set_console_text (NornSession *self, const char *text)
{
  g_free (self->console_text);
  self->console_text = g_strdup (text);
  norn_session_refresh (self);
}

gboolean
norn_session_has_caught_up (NornSession *self)
{
  guint file = norn_compilation_find_file (self->compilation, self->console_path);

  if (self->failure != NULL || self->compilation == NULL)
    return self->failure != NULL;
  return (self->compilation->program == NULL || self->compilation->findings != NULL)
         && g_str_equal (self->console_text, file != NORN_NONE ? norn_source_text (
                                                 norn_compilation_source (self->compilation, file))
                                                               : "");
}

NornCompilation *
norn_session_get_compilation (NornSession *self)
{
  return self->compilation;
}

gboolean
norn_session_is_unplayable (NornSession *self)
{
  return self->compilation != NULL && self->compilation->errors > 0
         && get_unreviewed (self) != norn_playback_get_compilation (self->playback);
}

const char *
norn_session_get_failure (NornSession *self)
{
  return self->failure;
}

char *
norn_session_name_file (NornSession *self, const char *path)
{
  g_autofree char *folder =
      self->is_folder ? g_strdup (self->path) : g_path_get_dirname (self->path);
  g_autoptr (GFile) project = g_file_new_for_path (folder), file = g_file_new_for_path (path);
  g_autofree char *relative = g_file_get_relative_path (project, file);

  if (norn_is_console_path (path))
    return g_strdup (_ ("Console"));
  return relative != NULL ? g_filename_display_name (relative) : g_filename_display_basename (path);
}
