/* It has a copy of the world, which only its one worker at a time touches. */
#include "app/pins/pin-dialog.h"

#include <glib/gi18n.h>

#include "analysis/catch-up.h"
#include "analysis/pins/capture.h"
#include "analysis/pins/expectations.h"
#include "app/model/worker.h"
#include "app/widgets/drawing.h"

struct _NornPinDialog
{
  AdwMessageDialog parent_instance;
  GtkEditable *name, *clause;
  GtkScrolledWindow *scroller;
  GtkBox *choices;
  GtkLabel *note;

  char *folder, *old_path; /* the second is NULL for a new one */
  GCancellable *cancellable;
  gboolean is_busy;
  GPtrArray *buttons; /* by offer */

  /* The worker's while it is busy. */
  NornHeldWorld *held;
  NornPin *pin;
  GArray *offers;    /* of NornExpectation */
  GPtrArray *losses; /* for the first of those, which were pinned: why it fails now, or NULL */
  char *typed;
  guint typed_offer;
};

G_DEFINE_FINAL_TYPE (NornPinDialog, norn_pin_dialog, ADW_TYPE_MESSAGE_DIALOG)

static guint accepted_signal;

static char *
read_entry (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
show_note (NornPinDialog *self, const char *text, gboolean is_error)
{
  g_autofree char *shortened = norn_shorten (text);

  gtk_label_set_text (self->note, shortened);
  gtk_widget_set_css_classes (
      GTK_WIDGET (self->note),
      (const char *[]){ "caption", is_error ? "error" : "dim-label", NULL });
}

static char *
locate (NornPinDialog *self, const char *name)
{
  return self->old_path != NULL ? g_strdup (self->old_path) : norn_pin_locate (self->folder, name);
}

static gboolean
is_taken (NornPinDialog *self, const char *name)
{
  g_autofree char *path = locate (self, name);

  return self->old_path == NULL && g_file_test (path, G_FILE_TEST_EXISTS);
}

/* A clause that has been typed but not added would be lost. */
static void
update (NornPinDialog *self)
{
  g_autofree char *name = read_entry (self->name), *clause = read_entry (self->clause);
  gboolean clashes = *name != '\0' && is_taken (self, name);

  show_note (self,
             clashes         ? _ ("A history of that name is pinned already.")
             : self->is_busy ? _ ("Looking at what holds…")
             : *clause != '\0'
                 ? _ ("Press Enter to add the clause.")
                 : _ ("It fails once a step is impossible, or a ticked line is false."),
             clashes);
  adw_message_dialog_set_response_enabled (ADW_MESSAGE_DIALOG (self), "accept",
                                           !self->is_busy && self->pin != NULL && *name != '\0'
                                               && *clause == '\0' && !clashes);
}

static void
add_button (NornPinDialog *self, guint offer)
{
  const NornExpectation *expectation = &g_array_index (self->offers, NornExpectation, offer);
  const char *loss = offer < self->losses->len ? self->losses->pdata[offer] : NULL;
  g_autofree char *text = norn_expectation_describe (expectation);
  g_autofree char *words =
      loss != NULL ? g_strdup_printf (_ ("No longer holds: %s"), text) : g_strdup (text);
  gboolean is_result =
      expectation->kind == NORN_EXPECT_QUEST
          ? expectation->status == NORN_QUEST_DONE
          : expectation->kind == NORN_EXPECT_ENDING && expectation->what.text != NULL;
  GtkWidget *button = g_object_new (
      GTK_TYPE_CHECK_BUTTON, "child",
      g_object_new (GTK_TYPE_LABEL, "label", words, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 40, "margin-start", 4, NULL),
      "active", offer < self->losses->len ? loss == NULL : is_result && self->old_path == NULL,
      "tooltip-text", loss, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                  -1);
  if (loss != NULL)
    gtk_widget_add_css_class (button, "error");
  gtk_box_append (self->choices, button);
  g_ptr_array_add (self->buttons, button);
}

static void
on_worked (GObject *source, GAsyncResult *result, gpointer data)
{
  NornPinDialog *self = NORN_PIN_DIALOG (source);
  g_autoptr (GError) error = NULL;

  g_task_propagate_boolean (G_TASK (result), &error);
  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  self->is_busy = FALSE;
  while (error == NULL && self->buttons->len < self->offers->len)
    add_button (self, self->buttons->len);
  if (error == NULL && self->typed != NULL)
    {
      GtkWidget *button = g_ptr_array_index (self->buttons, self->typed_offer);

      gtk_check_button_set_active (GTK_CHECK_BUTTON (button), TRUE);
      gtk_box_reorder_child_after (self->choices, button, NULL);
      gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
      gtk_editable_set_text (self->clause, "");
    }
  gtk_editable_set_editable (self->clause, self->pin != NULL);
  update (self);
  if (error != NULL)
    show_note (self, error->message, TRUE);
}

static void
work (NornPinDialog *self, GTaskThreadFunc function)
{
  g_autoptr (GTask) task = g_task_new (self, self->cancellable, on_worked, NULL);

  self->is_busy = TRUE;
  gtk_editable_set_editable (self->clause, FALSE);
  update (self);
  norn_run_on_worker (task, function);
}

static void
prepare_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornPinDialog *self = source;
  NornWorld *world = self->held->world;
  GError *error = NULL;

  if (norn_catch_up_until_cancelled (world, cancellable) != NORN_OK)
    norn_refuse_edit (&error, _ ("The rules fail here, so this history cannot be pinned."));
  else if ((self->pin = norn_pin_capture (world, "-", &error)) != NULL)
    {
      for (guint i = 0; i < self->offers->len; i++)
        g_ptr_array_add (
            self->losses,
            norn_expectation_judge (&g_array_index (self->offers, NornExpectation, i), world));
      norn_expectations_offer (self->offers, world);
    }
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
add_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  NornPinDialog *self = source;
  g_autoptr (GArray) typed = norn_expectations_new ();
  GError *error = NULL;

  if (!norn_expectations_add_typed (typed, self->typed, self->held->world, &error))
    {
      g_task_return_error (task, error);
      return;
    }
  self->typed_offer = norn_expectations_add (self->offers, (NornExpectation *) typed->data);
  g_task_return_boolean (task, TRUE);
}

static void
add_clause (NornPinDialog *self)
{
  g_autofree char *clause = read_entry (self->clause);

  if (*clause == '\0')
    gtk_widget_activate_default (GTK_WIDGET (self->clause));
  else if (!self->is_busy && self->pin != NULL)
    {
      g_free (self->typed);
      self->typed = g_steal_pointer (&clause);
      work (self, add_in_thread);
    }
}

static void
norn_pin_dialog_response (AdwMessageDialog *dialog, const char *response)
{
  NornPinDialog *self = NORN_PIN_DIALOG (dialog);
  g_autofree char *path = NULL;

  g_cancellable_cancel (self->cancellable);
  if (!g_str_equal (response, "accept") || self->is_busy || self->pin == NULL)
    return;
  g_free (self->pin->name);
  self->pin->name = read_entry (self->name);
  for (guint i = 0; i < self->buttons->len; i++)
    if (gtk_check_button_get_active (g_ptr_array_index (self->buttons, i)))
      norn_expectations_add (self->pin->expectations,
                             &g_array_index (self->offers, NornExpectation, i));
  path = locate (self, self->pin->name);
  g_signal_emit (self, accepted_signal, 0, self->pin, path);
}

static void
norn_pin_dialog_dispose (GObject *object)
{
  g_cancellable_cancel (NORN_PIN_DIALOG (object)->cancellable);
  G_OBJECT_CLASS (norn_pin_dialog_parent_class)->dispose (object);
}

static void
norn_pin_dialog_finalize (GObject *object)
{
  NornPinDialog *self = NORN_PIN_DIALOG (object);

  g_free (self->folder);
  g_free (self->old_path);
  g_free (self->typed);
  g_object_unref (self->cancellable);
  g_ptr_array_unref (self->buttons);
  g_ptr_array_unref (self->losses);
  g_array_unref (self->offers);
  g_clear_pointer (&self->pin, norn_pin_free);
  g_clear_pointer (&self->held, norn_held_world_unref);
  G_OBJECT_CLASS (norn_pin_dialog_parent_class)->finalize (object);
}

static void
norn_pin_dialog_class_init (NornPinDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_pin_dialog_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_pin_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS (class)->response = norn_pin_dialog_response;
  accepted_signal = g_signal_new ("accepted", NORN_TYPE_PIN_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/pins/pin-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPinDialog, name);
  gtk_widget_class_bind_template_child (widget_class, NornPinDialog, clause);
  gtk_widget_class_bind_template_child (widget_class, NornPinDialog, scroller);
  gtk_widget_class_bind_template_child (widget_class, NornPinDialog, choices);
  gtk_widget_class_bind_template_child (widget_class, NornPinDialog, note);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, add_clause);
}

static void
norn_pin_dialog_init (NornPinDialog *self)
{
  self->cancellable = g_cancellable_new ();
  self->buttons = g_ptr_array_new ();
  self->offers = norn_expectations_new ();
  self->losses = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
take_over (NornPinDialog *self, NornPinboard *pinboard, const NornPinResult *old)
{
  self->old_path = g_strdup (norn_pinboard_get_path (pinboard, old));
  for (guint i = 0; old->pin != NULL && i < old->pin->expectations->len; i++)
    norn_expectations_add (self->offers,
                           &g_array_index (old->pin->expectations, NornExpectation, i));
  gtk_editable_set_text (self->name, old->name);
  adw_message_dialog_set_heading (ADW_MESSAGE_DIALOG (self), _ ("Pin This History Again"));
  adw_message_dialog_set_response_label (ADW_MESSAGE_DIALOG (self), "accept", _ ("_Replace"));
}

GtkWindow *
norn_pin_dialog_new (GtkWindow *parent, NornSession *session, const NornPinResult *old)
{
  NornPinDialog *self = g_object_new (NORN_TYPE_PIN_DIALOG, "transient-for", parent, NULL);
  NornHeldWorld *held = norn_playback_get_held_world (norn_session_get_playback (session));
  guint32 steps = norn_world_place (held->world).step;

  self->folder = g_strdup (norn_session_get_path (session));
  self->held = norn_held_world_copy (held);
  norn_go_to_place (self->held->world, norn_world_place (held->world));
  adw_message_dialog_format_body (
      ADW_MESSAGE_DIALOG (self),
      old != NULL
          ? ngettext ("The %u step up to the playhead replaces those that were pinned.",
                      "The %u steps up to the playhead replace those that were pinned.", steps)
          : ngettext ("The %u step up to the playhead becomes a test of every edit.",
                      "The %u steps up to the playhead become a test of every edit.", steps),
      steps);
  if (old != NULL)
    take_over (self, norn_session_get_pinboard (session), old);
  gtk_widget_grab_focus (GTK_WIDGET (self->name));
  work (self, prepare_in_thread);
  return GTK_WINDOW (self);
}
