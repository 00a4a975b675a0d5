#include "app/sidebar/name-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/model/project-files.h"

static const struct
{
  const char *button, *stem, *hint;
} kinds[] = {
  [NORN_LANGUAGE_JSON] = { "events", "events", N_ ("Events make the world’s history.") },
  [NORN_LANGUAGE_ENTISH] = { "rules", "rules", N_ ("Rules say what is true now.") },
  [NORN_LANGUAGE_MARKDOWN] = { "rulebook", "rulebook",
                               N_ ("A rulebook is prose, with rules in its code blocks.") },
  [NORN_LANGUAGE_QUEST] = { "quests", "quests", N_ ("Quests plan what must happen next.") },
};

struct _NornNameDialog
{
  AdwMessageDialog parent_instance;
  GtkWidget *kind_buttons;
  GtkEditable *entry;
  GtkLabel *note;

  NornEditor *editor;
  char *folder;
  char *old_name; /* NULL for a new file */
  NornLanguage language;
};

G_DEFINE_FINAL_TYPE (NornNameDialog, norn_name_dialog, ADW_TYPE_MESSAGE_DIALOG)

static guint named_signal;

static GtkToggleButton *
get_button (NornNameDialog *self, NornLanguage language)
{
  return GTK_TOGGLE_BUTTON (gtk_widget_get_template_child (GTK_WIDGET (self), NORN_TYPE_NAME_DIALOG,
                                                           kinds[language].button));
}

/* A whole name that is typed over the selected stem leaves the offered suffix behind it. */
static char *
read_name (NornNameDialog *self)
{
  const char *text = gtk_editable_get_text (self->entry), *period = strrchr (text, '.');
  g_autofree char *stem = g_strndup (text, period != NULL ? (gsize) (period - text) : 0);

  return g_strdup (norn_language_of (text) != NORN_LANGUAGE_OTHER
                           && norn_language_of (stem) != NORN_LANGUAGE_OTHER
                       ? stem
                       : text);
}

static char *
locate (NornNameDialog *self, GError **error)
{
  g_autofree char *name = read_name (self);
  g_autofree char *path = norn_locate_new_file (self->folder, name, self->language, error);

  if (path != NULL && self->old_name != NULL && norn_language_of (path) != self->language)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                 _ ("Keep the ending “%s”, which says how the file is read."),
                 norn_language_suffix (self->language));
  else if (path != NULL && norn_editor_is_open (self->editor, path))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("A tab still has the text of a file of that name."));
  else
    return g_steal_pointer (&path);
  return NULL;
}

static void
on_typed (NornNameDialog *self)
{
  g_autofree char *name = read_name (self);
  NornLanguage typed = norn_language_of (name);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = locate (self, &error);
  gboolean complains = error != NULL && *name != '\0' && g_strcmp0 (name, self->old_name) != 0;

  if (self->old_name == NULL && typed != NORN_LANGUAGE_OTHER && typed < G_N_ELEMENTS (kinds))
    {
      self->language = typed;
      gtk_toggle_button_set_active (get_button (self, typed), TRUE);
      adw_message_dialog_set_body (ADW_MESSAGE_DIALOG (self), _ (kinds[typed].hint));
    }
  gtk_label_set_text (self->note, complains ? error->message
                                            : _ ("A name such as town/market makes a folder."));
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->note),
      (const char *[]){ "caption", complains ? "error" : "dim-label", NULL });
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept", path != NULL);
}

/* The file's own name is selected, without its folder or suffix. */
static void
offer (NornNameDialog *self, const char *name)
{
  const char *slash = strrchr (name, '/'), *period = strrchr (name, '.');

  gtk_editable_set_text (self->entry, name);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry,
                              slash != NULL ? (int) g_utf8_pointer_to_offset (name, slash + 1) : 0,
                              period != NULL ? (int) g_utf8_pointer_to_offset (name, period) : -1);
}

static void
offer_unused_name (NornNameDialog *self)
{
  const char *stem = kinds[self->language].stem, *suffix = norn_language_suffix (self->language);

  for (guint number = 1;; number++)
    {
      g_autofree char *name = number == 1 ? g_strconcat (stem, suffix, NULL)
                                          : g_strdup_printf ("%s-%u%s", stem, number, suffix);
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS))
        {
          offer (self, name);
          return;
        }
    }
}

/* A name that the designer has typed only gets the new suffix. */
static void
on_kind_toggled (NornNameDialog *self, GtkToggleButton *button)
{
  g_autofree char *stem = read_name (self), *name = NULL;
  NornLanguage old = self->language;

  for (NornLanguage language = NORN_LANGUAGE_JSON; language < G_N_ELEMENTS (kinds); language++)
    if (gtk_toggle_button_get_active (button) && button == get_button (self, language))
      self->language = language;
  if (self->language == old)
    return;
  if (norn_language_of (stem) != NORN_LANGUAGE_OTHER)
    *strrchr (stem, '.') = '\0';
  name = g_strconcat (stem, norn_language_suffix (self->language), NULL);
  if (*stem == '\0' || (g_str_has_prefix (stem, kinds[old].stem) && strchr (stem, '/') == NULL))
    offer_unused_name (self);
  else
    offer (self, name);
}

static void
norn_name_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  g_autofree char *path =
      g_str_equal (response, "accept") ? locate (NORN_NAME_DIALOG (dialog), NULL) : NULL;

  if (path != NULL)
    g_signal_emit (dialog, named_signal, 0, path);
}

static void
norn_name_dialog_finalize (GObject *object)
{
  g_free (NORN_NAME_DIALOG (object)->folder);
  g_free (NORN_NAME_DIALOG (object)->old_name);
  G_OBJECT_CLASS (norn_name_dialog_parent_class)->finalize (object);
}

static void
norn_name_dialog_class_init (NornNameDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_name_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (class)->response = norn_name_dialog_response;
  named_signal = g_signal_new ("named", NORN_TYPE_NAME_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/sidebar/name-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, NornNameDialog, kind_buttons);
  gtk_widget_class_bind_template_child (widget_class, NornNameDialog, entry);
  gtk_widget_class_bind_template_child (widget_class, NornNameDialog, note);
  for (NornLanguage language = NORN_LANGUAGE_JSON; language < G_N_ELEMENTS (kinds); language++)
    gtk_widget_class_bind_template_child_full (widget_class, kinds[language].button, FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
}

static void
norn_name_dialog_init (NornNameDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static NornNameDialog *
make (NornEditor *editor, const char *folder, NornLanguage language)
{
  NornNameDialog *self = g_object_new (NORN_TYPE_NAME_DIALOG, "transient-for",
                                       gtk_widget_get_root (GTK_WIDGET (editor)), NULL);

  self->editor = editor;
  self->folder = g_strdup (folder);
  self->language = language;
  return self;
}

GtkWindow *
norn_name_dialog_new (NornEditor *editor, const char *folder, NornLanguage language)
{
  NornNameDialog *self = make (editor, folder, language);

  offer_unused_name (self);
  return GTK_WINDOW (self);
}

GtkWindow *
norn_name_dialog_new_to_rename (NornEditor *editor, const char *folder, const char *path)
{
  NornNameDialog *self = make (editor, folder, norn_language_of (path));

  self->old_name = g_filename_display_name (path + strlen (folder) + 1);
  gtk_widget_set_visible (self->kind_buttons, FALSE);
  adw_message_dialog_set_heading (ADW_MESSAGE_DIALOG (self), _ ("Rename File"));
  adw_message_dialog_set_response_label (ADW_MESSAGE_DIALOG (self), "accept", _ ("_Rename"));
  offer (self, self->old_name);
  return GTK_WINDOW (self);
}
