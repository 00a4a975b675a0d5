#include "app/export/export-dialog.h"

#include <glib/gi18n.h>

#include "app/export/export-job.h"
#include "app/preferences/preferences.h"
#include "app/problems/problem-row.h"
#include "app/widgets/row-list.h"

#define FORMAT_KEY "export-format"

struct _NornExportDialog
{
  AdwWindow parent_instance;
  GtkButton *cancel, *accept;
  GtkWidget *back, *spinner;
  GtkStack *pages;
  GtkListBox *formats;
  GtkLabel *heading, *body;
  NornRowList *list;

  NornSession *session;
  const NornExportFormat *format;
  GCancellable *cancellable;
  GtkFileChooserNative *chooser;
  NornExport *export;  /* the last that was made, or NULL */
  GPtrArray *problems; /* its diagnostics that are listed */
  GFile *destination;
};

G_DEFINE_FINAL_TYPE (NornExportDialog, norn_export_dialog, ADW_TYPE_WINDOW)

static guint told_signal;

static void
set_busy (NornExportDialog *self, gboolean is_busy)
{
  gtk_widget_set_visible (self->spinner, is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self->accept), !is_busy);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pages), !is_busy);
  gtk_widget_set_sensitive (self->back, !is_busy);
  if (!is_busy)
    gtk_widget_grab_focus (GTK_WIDGET (self->accept));
}

static void
show_formats (NornExportDialog *self)
{
  gtk_stack_set_visible_child_name (self->pages, "formats");
  gtk_widget_set_visible (self->back, FALSE);
  gtk_button_set_label (self->cancel, _ ("_Cancel"));
  gtk_button_set_label (self->accept, _ ("_Export…"));
  gtk_widget_grab_focus (GTK_WIDGET (
      gtk_list_box_get_row_at_index (self->formats, (int) (self->format - norn_export_formats))));
}

/* Errors come first. `diagnostics` may be NULL. */
static void
list_problems (NornExportDialog *self, const GArray *diagnostics, NornSeverity mildest)
{
  g_ptr_array_set_size (self->problems, 0);
  for (NornSeverity severity = NORN_SEVERITY_ERROR; severity <= mildest; severity++)
    for (guint i = 0; diagnostics != NULL && i < diagnostics->len; i++)
      if (g_array_index (diagnostics, NornDiagnostic, i).severity == severity)
        g_ptr_array_add (self->problems, &g_array_index (diagnostics, NornDiagnostic, i));
  norn_row_list_update (self->list, self->problems->len, "");
  gtk_widget_set_visible (GTK_WIDGET (self->list), self->problems->len > 0);
}

static void
report (NornExportDialog *self, const char *heading, const char *body)
{
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->body, body);
  gtk_stack_set_visible_child_name (self->pages, "report");
  gtk_widget_set_visible (self->back, TRUE);
  gtk_button_set_label (self->cancel, _ ("_Close"));
  gtk_button_set_label (self->accept, _ ("_Export Again…"));
}

static void
report_error (NornExportDialog *self, const GError *error)
{
  list_problems (self, NULL, NORN_SEVERITY_ERROR);
  report (self, _ ("Nothing Was Exported"), error->message);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornExportDialog *self = data;

  if (position < self->problems->len)
    norn_problem_fill_row (self->session, self->export->compilation,
                           g_ptr_array_index (self->problems, position), row);
  row->always_wraps = TRUE;
}

static void
on_problem_activated (NornExportDialog *self, guint position)
{
  const NornDiagnostic *problem = g_ptr_array_index (self->problems, position);

  if (problem->span.line == 0)
    return;
  norn_session_reveal (self->session, self->export->compilation, problem->span, TRUE);
  gtk_window_present (gtk_window_get_transient_for (GTK_WINDOW (self)));
}

/* Each project has a last place of its own for each format. */
static char *
make_place_key (NornExportDialog *self)
{
  g_autofree char *project =
      g_compute_checksum_for_string (G_CHECKSUM_MD5, norn_session_get_path (self->session), -1);

  return g_strjoin ("-", "export", self->format->name, project, NULL);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornExportDialog) self = data;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = g_filename_display_basename (g_file_peek_path (self->destination));
  g_autofree char *message = g_strdup_printf (_ ("Exported to “%s”"), name);
  g_autofree char *key = make_place_key (self), *uri = g_file_get_uri (self->destination);

  if (g_task_propagate_boolean (G_TASK (result), &error))
    norn_preferences_remember (norn_preferences_get (), key, uri);
  if (error == NULL || g_cancellable_is_cancelled (self->cancellable))
    g_signal_emit (self, told_signal, 0, error == NULL ? message : error->message);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  set_busy (self, FALSE);
  if (error != NULL)
    report_error (self, error);
  else if (self->export->output->refusals.warnings == 0)
    gtk_window_close (GTK_WINDOW (self));
  else
    {
      list_problems (self, self->export->output->refusals.list, NORN_SEVERITY_WARNING);
      report (self, _ ("Exported, with Warnings"), _ ("Choose one to see it in the source."));
    }
}

static void
on_chosen (NornExportDialog *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  const char *path = file != NULL ? g_file_peek_path (file) : NULL;
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  if (file == NULL)
    return;
  /* In a sandbox, a folder that is out of sight would be made anew where the user cannot see it. */
  if (path == NULL || !g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      report (self, _ ("Nothing Was Exported"),
              path == NULL ? _ ("Choose a place on this computer.")
                           : _ ("Norn cannot see that folder."));
      return;
    }
  g_set_object (&self->destination, file);
  set_busy (self, TRUE);
  norn_export_write_async (self->export, path, on_written, g_object_ref (self));
}

/* At first it is beside the project, which would read some formats as its own sources. */
static void
suggest_place (NornExportDialog *self, GtkFileChooser *chooser)
{
  g_autofree char *key = make_place_key (self);
  g_autofree char *uri = norn_preferences_recall (norn_preferences_get (), key);
  g_autoptr (GFile) last = uri != NULL ? g_file_new_for_uri (uri) : NULL;
  g_autoptr (GFile) project = g_file_new_for_path (self->export->project);
  gboolean has_last = last != NULL && g_file_peek_path (last) != NULL
                      && g_file_test (g_file_peek_path (last), G_FILE_TEST_EXISTS);
  g_autoptr (GFile) folder = has_last && self->format->suffix == NULL
                                 ? g_object_ref (last)
                                 : g_file_get_parent (has_last ? last : project);
  g_autofree char *name = has_last ? g_filename_display_basename (g_file_peek_path (last))
                                   : g_strdup (self->export->file_name);

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  if (self->format->suffix != NULL)
    gtk_file_chooser_set_current_name (chooser, name);
}

static void
choose_place (NornExportDialog *self)
{
  gboolean is_folder = self->format->suffix == NULL;

  self->chooser = gtk_file_chooser_native_new (
      is_folder ? _ ("Export into a Folder") : _ ("Export to a File"), GTK_WINDOW (self),
      is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_SAVE,
      _ ("_Export"), NULL);
  suggest_place (self, GTK_FILE_CHOOSER (self->chooser));
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chosen), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
on_made (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornExportDialog) self = data;
  g_autoptr (GError) error = NULL;
  NornExport *export = norn_export_make_finish (result, &error);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  set_busy (self, FALSE);
  list_problems (self, NULL, NORN_SEVERITY_ERROR);
  g_clear_pointer (&self->export, norn_export_unref);
  self->export = export;
  if (export == NULL)
    report_error (self, error);
  else if (norn_export_can_be_written (export))
    {
      show_formats (self);
      choose_place (self);
    }
  else if (export->output == NULL)
    {
      list_problems (self, export->compilation->diagnostics, NORN_SEVERITY_ERROR);
      report (self, _ ("The Project Has Errors"),
              _ ("Nothing was exported. Choose an error to see it in the source."));
    }
  else
    {
      list_problems (self, export->output->refusals.list, NORN_SEVERITY_WARNING);
      report (self, _ ("This Format Cannot Hold the Project"),
              _ ("Nothing was exported. Choose a line to see it in the source, or go back for "
                 "another format."));
    }
}

static void
start_export (NornExportDialog *self)
{
  if (self->chooser != NULL)
    return;
  norn_preferences_remember (norn_preferences_get (), FORMAT_KEY, self->format->name);
  gtk_button_set_label (self->cancel, _ ("_Cancel"));
  set_busy (self, TRUE);
  norn_export_make_async (self->session, self->format, self->cancellable, on_made,
                          g_object_ref (self));
}

static void
on_format_toggled (NornExportDialog *self, GtkCheckButton *button)
{
  GtkWidget *row = gtk_widget_get_ancestor (GTK_WIDGET (button), GTK_TYPE_LIST_BOX_ROW);

  if (gtk_check_button_get_active (button))
    self->format = &norn_export_formats[gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row))];
}

static GtkCheckButton *
add_format (NornExportDialog *self, const NornExportFormat *format, GtkCheckButton *group)
{
  g_autofree char *title = g_markup_escape_text (_ (format->title), -1);
  g_autofree char *description = g_markup_escape_text (_ (format->description), -1);
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "group", group, "valign", GTK_ALIGN_CENTER, "can-focus",
                    FALSE, "active", format == self->format, NULL);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", description,
                                    "activatable-widget", button, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (format->title), -1);
  adw_action_row_add_prefix (row, button);
  adw_action_row_add_suffix (
      row,
      g_object_new (GTK_TYPE_LABEL, "label", format->suffix != NULL ? format->suffix : _ ("folder"),
                    "css-classes", (const char *[]){ "dim-label", "caption", NULL }, NULL));
  gtk_list_box_append (self->formats, GTK_WIDGET (row));
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_format_toggled), self);
  return GTK_CHECK_BUTTON (button);
}

/* A worker may keep it alive long after it is closed. */
static void
norn_export_dialog_unrealize (GtkWidget *widget)
{
  NornExportDialog *self = NORN_EXPORT_DIALOG (widget);

  g_cancellable_cancel (self->cancellable);
  if (self->chooser != NULL)
    gtk_native_dialog_hide (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  GTK_WIDGET_CLASS (norn_export_dialog_parent_class)->unrealize (widget);
}

static void
norn_export_dialog_finalize (GObject *object)
{
  NornExportDialog *self = NORN_EXPORT_DIALOG (object);

  g_object_unref (self->session);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->problems);
  g_clear_object (&self->destination);
  g_clear_pointer (&self->export, norn_export_unref);
  G_OBJECT_CLASS (norn_export_dialog_parent_class)->finalize (object);
}

static void
norn_export_dialog_class_init (NornExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_export_dialog_finalize;
  widget_class->unrealize = norn_export_dialog_unrealize;
  told_signal = g_signal_new ("told", NORN_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/export/export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, cancel);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, back);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, spinner);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, formats);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, body);
  gtk_widget_class_bind_template_child (widget_class, NornExportDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, show_formats);
  gtk_widget_class_bind_template_callback (widget_class, start_export);
  gtk_widget_class_bind_template_callback (widget_class, on_problem_activated);
}

static void
norn_export_dialog_init (NornExportDialog *self)
{
  g_autofree char *last = norn_preferences_recall (norn_preferences_get (), FORMAT_KEY);
  GtkCheckButton *group = NULL;

  self->cancellable = g_cancellable_new ();
  self->problems = g_ptr_array_new ();
  self->format = norn_export_find_format (last);
  if (self->format == NULL)
    self->format = norn_export_formats;
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
  for (const NornExportFormat *format = norn_export_formats; format->name != NULL; format++)
    group = add_format (self, format, group);
  show_formats (self);
}

GtkWindow *
norn_export_dialog_new (GtkWindow *parent, NornSession *session)
{
  NornExportDialog *self = g_object_new (NORN_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  return GTK_WINDOW (self);
}
