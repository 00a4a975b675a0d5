#include "app/editor/notice-bar.h"

#include <glib/gi18n.h>

typedef enum
{
  RETRY,
  SAVE,
  RELOAD,
  OVERWRITE,
  DISCARD,
  KEEP,
  SAVE_COPY,
  N_BUTTONS
} Button;

#define OFFER(button) (1U << (button))

static const char *const button_ids[N_BUTTONS] = { "retry",   "save", "reload",   "overwrite",
                                                   "discard", "keep", "save_copy" };

struct _NornEditorNoticeBar
{
  AdwBin parent_instance;

  GtkRevealer *revealer;
  GtkWidget *box;
  GtkLabel *title_label;
  GtkLabel *detail_label;
  GtkLabel *copy_label;

  NornDocument *document;
  GtkFileChooserNative *chooser;
};

G_DEFINE_FINAL_TYPE (NornEditorNoticeBar, norn_editor_notice_bar, ADW_TYPE_BIN)

static void
show_notice (NornEditorNoticeBar *self, const char *style, const char *title, const char *detail,
             guint offers)
{
  gtk_widget_set_css_classes (self->box, (const char *[]){ "editor-notice", style, NULL });
  gtk_label_set_text (self->title_label, title);
  gtk_label_set_text (self->detail_label, detail);
  for (guint i = 0; i < N_BUTTONS; i++)
    {
      GObject *button = gtk_widget_get_template_child (GTK_WIDGET (self),
                                                       NORN_TYPE_EDITOR_NOTICE_BAR, button_ids[i]);

      gtk_widget_set_visible (GTK_WIDGET (button), (offers & OFFER (i)) != 0);
    }
  gtk_revealer_set_reveal_child (self->revealer, TRUE);
}

static void
update (NornEditorNoticeBar *self)
{
  const NornDocumentStatus *status = norn_document_get_status (self->document);
  guint conflict_offers = OFFER (RELOAD) | OFFER (OVERWRITE) | OFFER (SAVE_COPY);
  gboolean has_conflict = status->disk == NORN_DISK_CHANGED;

  if (status->save_error != NULL)
    {
      g_autofree char *detail
          /* Translators: %s is a sentence that gives the reason. */
          = g_strdup_printf (_ ("%s Your text is still here."), status->save_error->message);

      show_notice (self, "failure", _ ("Could Not Save"), detail,
                   has_conflict ? conflict_offers : OFFER (RETRY) | OFFER (SAVE_COPY));
    }
  else if (has_conflict && status->is_restored)
    show_notice (self, "caution", _ ("Draft Restored, but the File Has Changed"),
                 _ ("Reload to take the newer file, or overwrite it with your draft."),
                 conflict_offers);
  else if (has_conflict)
    show_notice (self, "caution", _ ("Another Program Changed This File"),
                 _ ("Reload to take its version, or overwrite that with yours."), conflict_offers);
  else if (status->disk == NORN_DISK_DELETED)
    show_notice (self, "caution", _ ("This File Was Moved or Deleted"),
                 _ ("Your text is still here. Save to make the file again."),
                 OFFER (SAVE) | OFFER (SAVE_COPY));
  else if (status->draft_error != NULL)
    show_notice (self, "caution", _ ("Unsaved Changes Would Not Survive a Crash"),
                 status->draft_error->message, OFFER (SAVE));
  else if (status->is_restored)
    show_notice (self, "news", _ ("Draft Restored"),
                 _ ("These changes were not saved when Norn last closed."),
                 OFFER (DISCARD) | OFFER (KEEP));
  else
    {
      gtk_revealer_set_reveal_child (self->revealer, FALSE);
      gtk_widget_set_visible (GTK_WIDGET (self->copy_label), FALSE);
    }
}

static void
on_copy_saved (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GtkLabel) label = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornTextFile) file = norn_text_file_finish (result, &error);
  g_autofree char *text =
      file != NULL ? g_strdup (_ ("The copy was saved."))
                   /* Translators: %s is a sentence that gives the reason. */
                   : g_strdup_printf (_ ("The copy could not be saved. %s"), error->message);

  gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), TRUE);
}

static void
on_chooser_response (NornEditorNoticeBar *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser));

  if (response == GTK_RESPONSE_ACCEPT && file != NULL && g_file_peek_path (file) != NULL)
    norn_document_save_copy_async (self->document, g_file_peek_path (file), on_copy_saved,
                                   g_object_ref (self->copy_label));
}

static void
on_save_copy (NornEditorNoticeBar *self)
{
  /* Translators: %s is a file's name, with its extension. */
  g_autofree char *name =
      g_strdup_printf (_ ("Copy of %s"), norn_document_get_name (self->document));

  if (self->chooser != NULL)
    return;
  self->chooser = gtk_file_chooser_native_new (_ ("Save a Copy"),
                                               GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                               GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser), name);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_chooser_response), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
on_save (NornEditorNoticeBar *self)
{
  norn_document_save_async (self->document, FALSE, NULL, NULL);
}

static void
on_overwrite (NornEditorNoticeBar *self)
{
  norn_document_save_async (self->document, TRUE, NULL, NULL);
}

static void
on_revert (NornEditorNoticeBar *self)
{
  norn_document_revert (self->document);
}

static void
on_keep (NornEditorNoticeBar *self)
{
  norn_document_dismiss_restored (self->document);
}

static void
norn_editor_notice_bar_dispose (GObject *object)
{
  NornEditorNoticeBar *self = NORN_EDITOR_NOTICE_BAR (object);

  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (norn_editor_notice_bar_parent_class)->dispose (object);
}

static void
norn_editor_notice_bar_class_init (NornEditorNoticeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = norn_editor_notice_bar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/editor/notice-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, NornEditorNoticeBar, revealer);
  gtk_widget_class_bind_template_child (widget_class, NornEditorNoticeBar, box);
  gtk_widget_class_bind_template_child (widget_class, NornEditorNoticeBar, title_label);
  gtk_widget_class_bind_template_child (widget_class, NornEditorNoticeBar, detail_label);
  gtk_widget_class_bind_template_child (widget_class, NornEditorNoticeBar, copy_label);
  for (guint i = 0; i < N_BUTTONS; i++)
    gtk_widget_class_bind_template_child_full (widget_class, button_ids[i], FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, on_save_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_overwrite);
  gtk_widget_class_bind_template_callback (widget_class, on_revert);
  gtk_widget_class_bind_template_callback (widget_class, on_keep);
}

static void
norn_editor_notice_bar_init (NornEditorNoticeBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_editor_notice_bar_set_document (NornEditorNoticeBar *self, NornDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "status-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
}
