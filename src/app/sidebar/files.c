#include "app/sidebar/files.h"

#include <glib/gi18n.h>

#include "app/widgets/popup.h"
#include "app/widgets/row-list.h"

typedef struct
{
  const char *path; /* a folder's row has its first file's */
  gboolean is_folder, is_nested;
} Entry;

struct _NornFiles
{
  GtkBox parent_instance;
  NornRowList *list;
  GtkPopover *menu;
  GtkWidget *new_button;

  NornSession *session;
  NornEditor *editor;
  GPtrArray *paths;
  GArray *entries;
  GHashTable *closed; /* a set of folders' names */
  GHashTable *broken; /* a set of paths */
  char *menu_path;    /* of the file that the menu was last opened for */
  gboolean is_menu_acting;
};

G_DEFINE_FINAL_TYPE (NornFiles, norn_files, GTK_TYPE_BOX)

static const Entry *
entry_at (NornFiles *self, guint position)
{
  return &g_array_index (self->entries, Entry, position);
}

/* "." for the project's own. */
static char *
name_folder (NornFiles *self, const char *path)
{
  g_autofree char *name = norn_session_name_file (self->session, path);

  return g_path_get_dirname (name);
}

static void
fill_folder (NornFiles *self, const Entry *entry, NornRow *row)
{
  gboolean is_closed;

  row->text = name_folder (self, entry->path);
  is_closed = g_hash_table_contains (self->closed, row->text);
  row->icon = is_closed ? "folder-symbolic" : "folder-open-symbolic";
  row->icon_label = is_closed ? _ ("Collapsed") : _ ("Expanded");
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornFiles *self = data;
  const Entry *entry = entry_at (self, position);
  g_autofree char *place = g_filename_display_name (entry->path);
  gboolean is_broken = g_hash_table_contains (self->broken, entry->path);
  gboolean is_read = norn_session_reads (self->session, entry->path);

  if (entry->is_folder)
    {
      fill_folder (self, entry, row);
      return;
    }
  row->text = g_filename_display_basename (entry->path);
  row->depth = entry->is_nested;
  row->tooltip =
      g_strjoin ("\n", place, is_read ? NULL : _ ("It is not among the project’s sources"), NULL);
  row->note = is_read ? NULL : g_strdup (_ ("unused"));
  row->icon = is_broken ? "dialog-error-symbolic" : "text-x-generic-symbolic";
  row->icon_label = is_broken ? _ ("Has errors") : NULL;
  row->style = is_broken ? "fails" : is_read ? NULL : "quiet";
}

static void
mark_current (NornFiles *self)
{
  const char *current = norn_editor_get_current_path (self->editor);
  guint position = self->entries->len;

  while (position-- > 0
         && (entry_at (self, position)->is_folder
             || g_strcmp0 (entry_at (self, position)->path, current) != 0))
    continue;
  norn_row_list_set_current (self->list, position);
}

static void
list_entries (NornFiles *self)
{
  g_autofree char *last_folder = g_strdup (".");

  g_array_set_size (self->entries, 0);
  for (guint i = 0; i < self->paths->len; i++)
    {
      const char *path = g_ptr_array_index (self->paths, i);
      char *folder = name_folder (self, path);
      gboolean is_nested = !g_str_equal (folder, ".");

      if (is_nested && !g_str_equal (folder, last_folder))
        g_array_append_vals (self->entries, &(Entry){ path, TRUE }, 1);
      if (!g_hash_table_contains (self->closed, folder))
        g_array_append_vals (self->entries, &(Entry){ path, FALSE, is_nested }, 1);
      g_free (last_folder);
      last_folder = folder;
    }
  norn_row_list_update (self->list, self->entries->len, _ ("No files yet"));
  mark_current (self);
}

static void
on_listed (NornFiles *self)
{
  const NornCompilation *compilation = norn_session_get_compilation (self->session);
  g_autoptr (GPtrArray) old = self->paths;

  self->paths = g_ptr_array_ref (norn_session_get_files (self->session));
  g_hash_table_remove_all (self->broken);
  for (guint i = 0; compilation != NULL && i < compilation->diagnostics->len; i++)
    {
      const NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);

      if (problem->severity == NORN_SEVERITY_ERROR)
        g_hash_table_add (self->broken, g_strdup (norn_source_path (norn_compilation_source (
                                            compilation, problem->span.file))));
    }
  list_entries (self);
}

static void
on_activated (NornFiles *self, guint position)
{
  const Entry *entry = entry_at (self, position);
  g_autofree char *folder = name_folder (self, entry->path);

  if (!entry->is_folder)
    {
      norn_editor_open (self->editor, entry->path);
      g_signal_emit_by_name (self, "opened");
    }
  else
    {
      if (!g_hash_table_remove (self->closed, folder))
        g_hash_table_add (self->closed, g_steal_pointer (&folder));
      list_entries (self);
    }
}

static const char *
get_focused_file (NornFiles *self)
{
  guint position = norn_row_list_get_focused (self->list);

  return position < self->entries->len && !entry_at (self, position)->is_folder
             ? entry_at (self, position)->path
             : NULL;
}

static void
show_menu (NornFiles *self, int x, int y)
{
  if (get_focused_file (self) == NULL || !norn_session_is_folder (self->session))
    return;
  g_free (self->menu_path);
  self->menu_path = g_strdup (get_focused_file (self));
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ x, y, 1, 1 });
  norn_pop_up (self->menu);
}

static void
on_secondary_press (NornFiles *self, int presses, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  GtkWidget *row = picked != NULL ? gtk_widget_get_ancestor (picked, NORN_TYPE_ROW_VIEW) : NULL;

  if (row != NULL && gtk_widget_grab_focus (gtk_widget_get_parent (row)))
    show_menu (self, (int) x, (int) y);
}

static gboolean
on_menu_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  graphene_rect_t row;

  if (gtk_widget_compute_bounds (gtk_root_get_focus (gtk_widget_get_root (widget)), widget, &row))
    show_menu (NORN_FILES (widget), (int) row.size.width / 2,
               (int) (row.origin.y + row.size.height));
  return TRUE;
}

/* The focus may be anywhere once the menu has closed. */
static void
act_on_menu_file (GtkWidget *widget, const char *name, GVariant *action)
{
  NornFiles *self = NORN_FILES (widget);

  self->is_menu_acting = TRUE;
  gtk_widget_activate_action (widget, g_variant_get_string (action, NULL), NULL);
  self->is_menu_acting = FALSE;
}

static gboolean
on_delete_key (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  return get_focused_file (NORN_FILES (widget)) != NULL
         && gtk_widget_activate_action (widget, "win.trash-file", NULL);
}

static void
norn_files_finalize (GObject *object)
{
  NornFiles *self = NORN_FILES (object);

  g_clear_object (&self->session);
  g_ptr_array_unref (self->paths);
  g_array_unref (self->entries);
  g_hash_table_unref (self->closed);
  g_hash_table_unref (self->broken);
  g_free (self->menu_path);
  G_OBJECT_CLASS (norn_files_parent_class)->finalize (object);
}

static void
norn_files_class_init (NornFilesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_files_finalize;
  g_signal_new ("opened", NORN_TYPE_FILES, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/sidebar/files.ui");
  gtk_widget_class_bind_template_child (widget_class, NornFiles, list);
  gtk_widget_class_bind_template_child (widget_class, NornFiles, menu);
  gtk_widget_class_bind_template_child (widget_class, NornFiles, new_button);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_press);
  gtk_widget_class_install_action (widget_class, "files.act", "s", act_on_menu_file);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Delete, 0, on_delete_key, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, on_menu_key, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, on_menu_key, NULL);
}

static void
norn_files_init (NornFiles *self)
{
  self->paths = g_ptr_array_new ();
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->closed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->broken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_files_set_session (NornFiles *self, NornSession *session, NornEditor *editor)
{
  self->session = g_object_ref (session);
  self->editor = editor;
  gtk_widget_set_visible (self->new_button, norn_session_is_folder (session));
  g_signal_connect_object (session, "listed", G_CALLBACK (on_listed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "compiled", G_CALLBACK (on_listed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (editor, "notify::current-path", G_CALLBACK (mark_current), self,
                           G_CONNECT_SWAPPED);
}

const char *
norn_files_get_chosen (NornFiles *self)
{
  const char *focused = self->is_menu_acting ? self->menu_path : get_focused_file (self);

  return focused != NULL ? focused : norn_editor_get_current_path (self->editor);
}
