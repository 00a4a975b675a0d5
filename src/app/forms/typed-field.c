#include "app/forms/typed-field.h"

#include <string.h>

#include "app/model/idle.h"
#include "app/widgets/candidates.h"
#include "app/widgets/focus.h"
#include "app/widgets/prompt-text.h"
#include "app/widgets/row-view.h"

#define MAX_CANDIDATES 50

struct _NornTypedField
{
  GtkWidget parent_instance;

  GtkWidget *input; /* an entry, or for prose a text view */
  GtkWidget *hint;  /* for that, which has no placeholder */
  GtkWidget *ghost; /* an unseen copy of its text, since it does not ask for room to wrap in */
  GtkWidget *candidates;

  char *value;
  char opener;
  GPtrArray *offers; /* while it has the focus, once they are needed */
  gboolean is_number, is_setting, is_composing;
  guint refresh;
};

G_DEFINE_FINAL_TYPE (NornTypedField, norn_typed_field, GTK_TYPE_WIDGET)

static guint committed_signal, reverted_signal, wants_offers_signal;

/* Either has the properties "text" and "cursor-position". */
static gpointer
get_store (NornTypedField *self)
{
  return self->hint != NULL ? (gpointer) gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->input))
                            : self->input;
}

static char *
read_text (NornTypedField *self, int *out_cursor)
{
  char *text;

  g_object_get (get_store (self), "text", &text, out_cursor != NULL ? "cursor-position" : NULL,
                out_cursor, NULL);
  return text;
}

static gboolean
is_dirty (NornTypedField *self)
{
  g_autofree char *text = read_text (self, NULL);

  return g_strcmp0 (text, self->value) != 0;
}

static void
close_list (NornTypedField *self)
{
  g_clear_handle_id (&self->refresh, g_source_remove);
  if (self->candidates != NULL)
    gtk_widget_hide (self->candidates);
}

static void
replace_word (NornTypedField *self, const char *text)
{
  int cursor;
  g_autofree char *whole = read_text (self, &cursor);
  NornWord word = norn_word_at (whole, cursor);
  GtkTextIter start, end;

  if (self->hint == NULL)
    {
      gtk_editable_delete_text (GTK_EDITABLE (self->input), word.start, word.end);
      gtk_editable_insert_text (GTK_EDITABLE (self->input), text, -1, &word.start);
      gtk_editable_set_position (GTK_EDITABLE (self->input), word.start);
    }
  else
    {
      gtk_text_buffer_get_iter_at_offset (get_store (self), &start, word.start);
      gtk_text_buffer_get_iter_at_offset (get_store (self), &end, word.end);
      gtk_text_buffer_delete (get_store (self), &start, &end);
      gtk_text_buffer_insert (get_store (self), &start, text, -1);
    }
  close_list (self);
}

static GPtrArray *
find_candidates (NornTypedField *self)
{
  int cursor;
  g_autofree char *text = read_text (self, &cursor);
  int start = norn_word_at (text, cursor).start;
  g_autofree char *typed = g_utf8_substring (text, start, cursor);
  g_autofree char *prefix = norn_search_fold (typed);
  GPtrArray *words = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (self->opener != '\0'
      && (start == 0 || g_utf8_offset_to_pointer (text, start)[-1] != self->opener))
    return words;
  if (self->offers == NULL)
    g_signal_emit (self, wants_offers_signal, 0, &self->offers);
  for (guint i = 0; *prefix != '\0' && self->offers != NULL && i < self->offers->len
                    && words->len < MAX_CANDIDATES;
       i++)
    {
      const NornOffer *offer = g_ptr_array_index (self->offers, i);
      g_autofree char *folded = norn_search_fold (offer->value);

      if (g_str_has_prefix (folded, prefix) && !g_str_equal (offer->value, typed))
        g_ptr_array_add (words, offer->value);
    }
  return words;
}

static void
refresh_list (gpointer data)
{
  NornTypedField *self = data;
  g_autoptr (GPtrArray) words = find_candidates (self);

  self->refresh = 0;
  if (words->len == 0)
    {
      close_list (self);
      return;
    }
  if (self->candidates == NULL)
    {
      self->candidates = g_object_new (NORN_TYPE_CANDIDATES, NULL);
      gtk_widget_set_parent (self->candidates, GTK_WIDGET (self));
      g_signal_connect_swapped (self->candidates, "accepted", G_CALLBACK (replace_word), self);
    }
  norn_candidates_open (NORN_CANDIDATES (self->candidates), (const char *const *) words->pdata,
                        &(GdkRectangle){ 0, 0, 1, gtk_widget_get_height (GTK_WIDGET (self)) },
                        FALSE);
}

static void
on_changed (NornTypedField *self)
{
  g_autofree char *text = read_text (self, NULL);

  if (self->hint != NULL)
    {
      gtk_widget_set_visible (self->hint, *text == '\0');
      gtk_label_set_text (GTK_LABEL (self->ghost), text);
    }
  if (!self->is_setting && self->refresh == 0)
    self->refresh = norn_idle_add_once (refresh_list, self);
}

static gboolean
commit_if_there (gpointer self)
{
  if (gtk_widget_get_root (self) != NULL)
    norn_typed_field_commit (self);
  return G_SOURCE_REMOVE;
}

/* A commit may show a form without this field, and GTK cannot have widgets go while it moves the
 * focus. So it waits for that, but comes before any more input. */
static void
on_left (NornTypedField *self)
{
  g_clear_pointer (&self->offers, g_ptr_array_unref);
  g_idle_add_full (G_PRIORITY_HIGH, commit_if_there, g_object_ref (self), g_object_unref);
}

static gboolean
undo (NornTypedField *self, gboolean redoes)
{
  if (!is_dirty (self))
    return gtk_widget_activate_action (GTK_WIDGET (self), redoes ? "win.redo" : "win.undo", NULL);
  return FALSE;
}

static void
revert (NornTypedField *self)
{
  norn_typed_field_set_text (self, self->value);
  g_signal_emit (self, reverted_signal, 0);
}

static gboolean
on_key_pressed (NornTypedField *self, guint key, guint code, GdkModifierType state)
{
  state &= gtk_accelerator_get_default_mod_mask ();
  if (self->is_composing)
    return FALSE;
  if ((state & ~GDK_SHIFT_MASK) == GDK_CONTROL_MASK && gdk_keyval_to_lower (key) == GDK_KEY_z)
    return undo (self, (state & GDK_SHIFT_MASK) != 0);
  if (state != 0)
    return FALSE;
  if (self->candidates != NULL
      && norn_candidates_handle_key (NORN_CANDIDATES (self->candidates), key))
    return TRUE;
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    norn_typed_field_commit (self);
  else if (key == GDK_KEY_Escape && is_dirty (self))
    revert (self);
  else
    return FALSE;
  return TRUE;
}

static void
on_preedit_changed (NornTypedField *self, const char *preedit)
{
  self->is_composing = *preedit != '\0';
}

static gboolean
norn_typed_field_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (NORN_TYPED_FIELD (widget)->input);
}

static void
norn_typed_field_dispose (GObject *object)
{
  NornTypedField *self = NORN_TYPED_FIELD (object);

  close_list (self);
  g_clear_pointer (&self->candidates, gtk_widget_unparent);
  g_clear_pointer (&self->input, gtk_widget_unparent);
  g_clear_pointer (&self->hint, gtk_widget_unparent);
  g_clear_pointer (&self->ghost, gtk_widget_unparent);
  g_clear_pointer (&self->offers, g_ptr_array_unref);
  g_clear_pointer (&self->value, g_free);
  G_OBJECT_CLASS (norn_typed_field_parent_class)->dispose (object);
}

static void
norn_typed_field_class_init (NornTypedFieldClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_typed_field_dispose;
  widget_class->grab_focus = norn_typed_field_grab_focus;
  widget_class->focus = norn_focus_children;
  committed_signal = g_signal_new ("committed", NORN_TYPE_TYPED_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
  reverted_signal = g_signal_new ("reverted", NORN_TYPE_TYPED_FIELD, G_SIGNAL_RUN_LAST, 0, NULL,
                                  NULL, NULL, G_TYPE_NONE, 0);
  wants_offers_signal = g_signal_new ("wants-offers", NORN_TYPE_TYPED_FIELD, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_POINTER, 0);
  gtk_widget_class_set_css_name (widget_class, "norntyped");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
}

static void
norn_typed_field_init (NornTypedField *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_left), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

GtkWidget *
norn_typed_field_new (NornFieldKind kind)
{
  NornTypedField *self =
      g_object_new (NORN_TYPE_TYPED_FIELD, "hexpand", kind == NORN_FIELD_LINE, NULL);

  self->is_number = kind != NORN_FIELD_LINE;
  self->input =
      kind == NORN_FIELD_PROSE
          ? g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                          NULL)
          : g_object_new (GTK_TYPE_ENTRY, "width-chars", 4, "truncate-multiline", FALSE, NULL);
  gtk_widget_set_parent (self->input, GTK_WIDGET (self));
  if (kind == NORN_FIELD_PROSE)
    {
      self->hint = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "can-target", FALSE, NULL);
      self->ghost = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                  "opacity", 0.0, "can-target", FALSE, "accessible-role",
                                  GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_widget_set_parent (self->hint, GTK_WIDGET (self));
      gtk_widget_set_parent (self->ghost, GTK_WIDGET (self));
      gtk_widget_add_css_class (GTK_WIDGET (self), "whole-line");
    }
  g_signal_connect_object (get_store (self), "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->hint != NULL
                                ? (gpointer) self->input
                                : gtk_editable_get_delegate (GTK_EDITABLE (self->input)),
                            "preedit-changed", G_CALLBACK (on_preedit_changed), self);
  return GTK_WIDGET (self);
}

void
norn_typed_field_show (NornTypedField *self, const NornField *field)
{
  int length = (int) g_utf8_strlen (field->value, 200);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  field->name, -1);
  gtk_widget_set_tooltip_text (self->input, field->name);
  self->opener = field->opener;
  if (self->hint != NULL)
    gtk_label_set_text (GTK_LABEL (self->hint), field->hint);
  else
    g_object_set (self->input, "placeholder-text", field->hint, "max-width-chars",
                  MAX (length + 1, self->is_number ? 5 : 10), NULL);
  if (g_strcmp0 (field->value, self->value) == 0)
    return;
  g_free (self->value);
  self->value = g_strdup (field->value);
  norn_typed_field_set_text (self, self->value);
}

void
norn_typed_field_set_text (NornTypedField *self, const char *text)
{
  g_autofree char *present = read_text (self, NULL);

  close_list (self);
  if (g_str_equal (present, text))
    return;
  self->is_setting = TRUE;
  g_object_set (get_store (self), "text", text, NULL);
  self->is_setting = FALSE;
}

/* The form may then show the text in its own spelling, or as it was. */
gboolean
norn_typed_field_commit (NornTypedField *self)
{
  g_autoptr (NornTypedField) held = g_object_ref (self);
  g_autofree char *text = self->value != NULL ? read_text (self, NULL) : NULL;
  char *old = self->value;
  gboolean is_taken = FALSE;

  close_list (held);
  if (g_strcmp0 (text, old) == 0)
    return TRUE;
  self->value = g_strdup (text);
  g_signal_emit (self, committed_signal, 0, text, &is_taken);
  if (!is_taken)
    {
      g_free (self->value);
      self->value = g_steal_pointer (&old);
    }
  g_free (old);
  return is_taken;
}
