#include "app/assist/rename-dialog.h"

#include <glib/gi18n.h>

#include "app/model/worker.h"
#include "app/playback/playback-renames.h"
#include "app/widgets/row-list.h"
#include "compiler/edits/preview.h"
#include "compiler/symbols/facets.h"

typedef struct
{
  NornSymbolIndex *index;
  const NornMention *mention;
  char *name, *folder;
  NornRename *rename; /* this or the error is its result */
  GError *error;
  GArray *lines;
} Job;

/* A file's heading has the number of its lines. */
typedef struct
{
  guint line, count;
} Row;

struct _NornRenameDialog
{
  AdwMessageDialog parent_instance;
  GtkEditable *entry;
  GtkLabel *note;
  NornRowList *list;

  NornSession *session;
  NornSymbolIndex *index;
  const NornMention *mention;
  Job *shown;
  GArray *rows;
  gboolean is_working;  /* one job at a time, so that fast typing cannot pile them up */
  gboolean is_accepted; /* Enter came before the preview */
};

G_DEFINE_FINAL_TYPE (NornRenameDialog, norn_rename_dialog, ADW_TYPE_MESSAGE_DIALOG)

static void on_typed (NornRenameDialog *self);

static void
clear_job (gpointer data)
{
  Job *job = data;

  norn_symbol_index_unref (job->index);
  g_free (job->name);
  g_free (job->folder);
  g_clear_pointer (&job->rename, norn_rename_free);
  g_clear_pointer (&job->lines, g_array_unref);
  g_clear_error (&job->error);
}

static void
release_job (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornRenameDialog *self = data;
  Row at = g_array_index (self->rows, Row, position);
  const NornChangedLine *line = &g_array_index (self->shown->lines, NornChangedLine, at.line);

  if (at.count > 0)
    {
      row->text = norn_session_name_file (self->session, line->file->path);
      row->note = line->file->is_new ? g_strdup (_ ("new file")) : g_strdup_printf ("%u", at.count);
      row->style = "section";
      return;
    }
  row->text = g_strdup (line->after);
  row->tooltip = g_strdup_printf (_ ("Now: %s"), line->before);
  row->mark_start = line->mark_start;
  row->mark_end = line->mark_end;
  row->note = g_strdup_printf (_ ("line %u"), line->line);
  row->depth = 1;
}

static void
list_rows (NornRenameDialog *self, const GArray *lines)
{
  g_array_set_size (self->rows, 0);
  for (guint i = 0, heading = 0; lines != NULL && i < lines->len; i++)
    {
      const NornChangedLine *line = &g_array_index (lines, NornChangedLine, i);

      if (i == 0 || line->file != line[-1].file)
        {
          heading = self->rows->len;
          g_array_append_vals (self->rows, &(Row){ i }, 1);
        }
      g_array_index (self->rows, Row, heading).count++;
      g_array_append_vals (self->rows, &(Row){ i }, 1);
    }
  norn_row_list_update (self->list, self->rows->len, _ ("The lines that change are listed here."));
}

static void
show_result (NornRenameDialog *self)
{
  const Job *job = self->shown;
  guint count = norn_mention_symbol (self->index, self->mention)->count;
  gboolean complains =
      job->error != NULL && *job->name != '\0' && !g_str_equal (job->name, self->mention->name);
  g_autofree char *summary =
      g_strdup_printf (ngettext ("%u mention changes. Comments and prose stay as they are.",
                                 "%u mentions change. Comments and prose stay as they are.", count),
                       count);

  list_rows (self, job->lines);
  gtk_label_set_text (self->note, complains ? job->error->message : summary);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->note),
      (const char *[]){ "caption", complains ? "error" : "dim-label", NULL });
}

static void
rename_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->rename = norn_rename_new (job->index, job->mention, job->name, job->folder, &job->error);
  if (job->rename != NULL)
    job->lines = norn_patch_preview (job->rename->patch);
  g_task_return_boolean (task, TRUE);
}

static void
on_entered (NornRenameDialog *self)
{
  self->is_accepted = self->is_working;
  if (!self->is_working && self->shown->rename != NULL)
    adw_message_dialog_response (ADW_MESSAGE_DIALOG (self), "accept");
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  NornRenameDialog *self = NORN_RENAME_DIALOG (source);
  Job *job = g_task_get_task_data (G_TASK (result));
  gboolean is_accepted = self->is_accepted;

  self->is_working = FALSE;
  if (self->session == NULL)
    return;
  g_clear_pointer (&self->shown, release_job);
  self->shown = g_atomic_rc_box_acquire (job);
  show_result (self);
  if (!g_str_equal (job->name, gtk_editable_get_text (self->entry)))
    on_typed (self);
  else
    adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept",
                                             job->rename != NULL);
  if (is_accepted)
    on_entered (self);
}

static void
on_typed (NornRenameDialog *self)
{
  g_autoptr (GTask) task = NULL;
  Job *job;

  self->is_accepted = FALSE;
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept", FALSE);
  if (self->is_working)
    return;
  job = g_atomic_rc_box_new0 (Job);
  job->index = norn_symbol_index_ref (self->index);
  job->mention = self->mention;
  job->name = g_strdup (gtk_editable_get_text (self->entry));
  if (norn_session_is_folder (self->session))
    job->folder = g_strdup (norn_session_get_path (self->session));
  self->is_working = TRUE;
  task = g_task_new (self, NULL, on_worked, NULL);
  g_task_set_task_data (task, job, release_job);
  norn_run_on_worker (task, rename_in_thread);
}

static void
norn_rename_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  NornRenameDialog *self = NORN_RENAME_DIALOG (dialog);
  g_autoptr (NornSession) session = g_steal_pointer (&self->session);

  list_rows (self, NULL);
  if (session == NULL || !g_str_equal (response, "accept"))
    return;
  norn_session_apply_rename (session, self->shown->rename);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
norn_rename_dialog_dispose (GObject *object)
{
  g_clear_object (&NORN_RENAME_DIALOG (object)->session);
  G_OBJECT_CLASS (norn_rename_dialog_parent_class)->dispose (object);
}

static void
norn_rename_dialog_finalize (GObject *object)
{
  NornRenameDialog *self = NORN_RENAME_DIALOG (object);

  g_clear_pointer (&self->shown, release_job);
  norn_symbol_index_unref (self->index);
  g_array_unref (self->rows);
  G_OBJECT_CLASS (norn_rename_dialog_parent_class)->finalize (object);
}

static void
norn_rename_dialog_class_init (NornRenameDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_rename_dialog_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_rename_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (class)->response = norn_rename_dialog_response;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/assist/rename-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, NornRenameDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, NornRenameDialog, note);
  gtk_widget_class_bind_template_child (widget_class, NornRenameDialog, list);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
}

static void
norn_rename_dialog_init (NornRenameDialog *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

GtkWindow *
norn_rename_dialog_new (GtkWindow *parent, NornSession *session, NornSymbolIndex *index,
                        const NornMention *mention)
{
  NornRenameDialog *self = g_object_new (NORN_TYPE_RENAME_DIALOG, "transient-for", parent, NULL);

  self->session = g_object_ref (session);
  self->index = norn_symbol_index_ref (index);
  self->mention = mention;
  adw_message_dialog_format_heading (ADW_MESSAGE_DIALOG (self), _ ("Rename “%s”"), mention->name);
  adw_message_dialog_set_body (
      ADW_MESSAGE_DIALOG (self),
      norn_symbol_describe_kind (index, norn_mention_symbol (index, mention)));
  gtk_editable_set_text (self->entry, mention->name);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  return GTK_WINDOW (self);
}
