#include "app/sidebar/files.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/widgets/row-list.h"

struct _NornFiles
{
  AdwBin parent_instance;
  NornRowList *list;
  NornSession *session;
  NornEditor *editor;
  NornCompilation *compilation;
  guint console; /* the place among its sources of the one that is no file, or G_MAXUINT */
};

G_DEFINE_FINAL_TYPE (NornFiles, norn_files, ADW_TYPE_BIN)

static guint
file_at (NornFiles *self, guint position)
{
  return position + (position >= self->console);
}

static const char *
path_at (NornFiles *self, guint position)
{
  return norn_source_path (norn_compilation_source (self->compilation, file_at (self, position)));
}

static gboolean
has_errors (NornFiles *self, guint file)
{
  for (guint i = 0; self->compilation->errors > 0 && i < self->compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *diagnostic =
          &g_array_index (self->compilation->diagnostics, NornDiagnostic, i);

      if (diagnostic->span.file == file && diagnostic->severity == NORN_SEVERITY_ERROR)
        return TRUE;
    }
  return FALSE;
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornFiles *self = data;
  gboolean is_broken = has_errors (self, file_at (self, position));

  row->text = norn_session_name_file (self->session, path_at (self, position));
  row->tooltip = g_filename_display_name (path_at (self, position));
  row->icon = is_broken ? "dialog-error-symbolic" : "text-x-generic-symbolic";
  row->icon_label = is_broken ? _ ("Has errors") : NULL;
  row->style = is_broken ? "fails" : NULL;
}

static void
on_activated (NornFiles *self, guint position)
{
  norn_editor_open (self->editor, path_at (self, position));
}

static void
mark_current (NornFiles *self)
{
  guint position = norn_row_list_count (self->list);

  while (position-- > 0
         && g_strcmp0 (path_at (self, position), norn_editor_get_current_path (self->editor)) != 0)
    continue;
  norn_row_list_set_current (self->list, position);
}

static void
on_compiled (NornFiles *self)
{
  NornCompilation *compilation = norn_session_get_compilation (self->session);

  if (compilation == NULL || compilation == self->compilation)
    return;
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  self->compilation = norn_compilation_ref (compilation);
  self->console = compilation->sources->len;
  while (self->console-- > 0
         && !norn_is_console_path (
             norn_source_path (norn_compilation_source (compilation, self->console))))
    continue;
  norn_row_list_update (self->list, compilation->sources->len - (self->console != G_MAXUINT),
                        _ ("No source files"));
  mark_current (self);
}

static void
norn_files_finalize (GObject *object)
{
  NornFiles *self = NORN_FILES (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  G_OBJECT_CLASS (norn_files_parent_class)->finalize (object);
}

static void
norn_files_class_init (NornFilesClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_files_finalize;
}

static void
norn_files_init (NornFiles *self)
{
  self->list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("Files"), "fits", TRUE, NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

void
norn_files_set_session (NornFiles *self, NornSession *session, NornEditor *editor)
{
  self->session = g_object_ref (session);
  self->editor = editor;
  g_signal_connect_object (session, "compiled", G_CALLBACK (on_compiled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "notify::current-path", G_CALLBACK (mark_current), self,
                           G_CONNECT_SWAPPED);
}
