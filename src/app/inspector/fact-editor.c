#include "app/inspector/fact-editor.h"

#include <glib/gi18n.h>

#include "app/model/hand-edit.h"
#include "compiler/rules/request.h"

struct _NornFactEditor
{
  GtkPopover parent_instance;
  GtkEditable *entry;
  GtkLabel *complaint;

  NornPlayback *playback;
  gboolean has_warned; /* of the text as it stands */
  gboolean awaits_step;
};

G_DEFINE_FINAL_TYPE (NornFactEditor, norn_fact_editor, GTK_TYPE_POPOVER)

static void
complain (NornFactEditor *self, const char *text)
{
  gtk_label_set_text (self->complaint, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->complaint), text != NULL);
}

static void
on_typed (NornFactEditor *self)
{
  self->has_warned = FALSE;
  complain (self, NULL);
}

/* A refusal stays beside the text, so that it can be mended. */
static gboolean
on_proposal_ended (NornFactEditor *self, const char *refusal)
{
  gboolean is_ours = self->awaits_step;

  self->awaits_step = FALSE;
  if (is_ours && refusal != NULL)
    complain (self, refusal);
  return is_ours;
}

/* False if it should be looked at again. */
static gboolean
check_spelling (NornFactEditor *self, const NornRequest *request)
{
  g_autofree char *warning =
      norn_request_check_relations (request, norn_playback_get_world (self->playback));
  g_autofree char *text = NULL;

  if (warning == NULL || self->has_warned)
    return TRUE;
  self->has_warned = TRUE;
  text = g_strjoin ("\n", warning, _ ("Press Enter again to go ahead."), NULL);
  complain (self, text);
  return FALSE;
}

static void
finish (NornFactEditor *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
  gtk_editable_set_text (self->entry, "");
}

static void
propose (NornFactEditor *self, const char *statement)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse (statement, &error);

  if (request == NULL)
    complain (self, error->message);
  else if (norn_request_kind (request) != NORN_REQUEST_STEP)
    complain (
        self,
        _ ("That is not a step. A fact’s names begin with a capital. The console takes rules and questions."));
  else if (check_spelling (self, request))
    {
      complain (self, NULL);
      self->awaits_step = !norn_playback_has_proposal (self->playback);
      norn_playback_propose (self->playback, request);
      self->awaits_step = FALSE;
      if (!gtk_widget_get_visible (GTK_WIDGET (self->complaint)))
        finish (self);
    }
}

static void
submit (NornFactEditor *self)
{
  const char *text = gtk_editable_get_text (self->entry);
  g_auto (NornHandEdit) edit = { 0 };
  g_autoptr (GError) error = NULL;

  if (norn_read_fact_edit (norn_playback_get_world (self->playback),
                           norn_playback_get_storyline (self->playback), text, &edit, &error)
      && edit.statement == NULL)
    {
      finish (self);
      norn_hand_edit_apply (&edit, self->playback);
    }
  else if (error != NULL)
    complain (self, error->message);
  else
    propose (self, edit.statement != NULL ? edit.statement : text);
}

static void
norn_fact_editor_finalize (GObject *object)
{
  g_clear_object (&NORN_FACT_EDITOR (object)->playback);
  G_OBJECT_CLASS (norn_fact_editor_parent_class)->finalize (object);
}

static void
norn_fact_editor_class_init (NornFactEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_fact_editor_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/fact-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, NornFactEditor, entry);
  gtk_widget_class_bind_template_child (widget_class, NornFactEditor, complaint);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  gtk_widget_class_bind_template_callback (widget_class, submit);
}

static void
norn_fact_editor_init (NornFactEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_fact_editor_set_playback (NornFactEditor *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (playback, "proposal-ended", G_CALLBACK (on_proposal_ended), self,
                           G_CONNECT_SWAPPED);
}
