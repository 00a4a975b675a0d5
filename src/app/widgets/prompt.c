#include "app/widgets/prompt.h"

#include "app/widgets/candidates.h"
#include "app/widgets/focus.h"
#include "app/widgets/prompt-text.h"

struct _NornPrompt
{
  GtkWidget parent_instance;

  GtkEditable *entry;
  GtkWidget *popover;

  NornPromptHistory *history;
  NornPromptCompleteFunc complete_func;
  gpointer complete_data;
  gboolean is_composing; /* an input method needs the keys */
  guint refresh;
};

G_DEFINE_FINAL_TYPE (NornPrompt, norn_prompt, GTK_TYPE_WIDGET)

static guint submitted_signal;

static NornWord
current_word (NornPrompt *self)
{
  return norn_word_at (norn_prompt_get_text (self), gtk_editable_get_position (self->entry));
}

/* NULL if there are none, or if the only one is already written. */
static GStrv
find_candidates (NornPrompt *self)
{
  NornWord word = current_word (self);
  g_autofree char *whole = gtk_editable_get_chars (self->entry, word.start, word.end);
  g_autofree char *prefix =
      gtk_editable_get_chars (self->entry, word.start, gtk_editable_get_position (self->entry));
  g_auto (GStrv) words = NULL;

  if (self->complete_func == NULL || *prefix == '\0')
    return NULL;
  words = self->complete_func (self->complete_data, prefix);
  if (words == NULL || words[0] == NULL || (words[1] == NULL && g_str_equal (words[0], whole)))
    return NULL;
  return g_steal_pointer (&words);
}

static void
replace_word (NornPrompt *self, const char *text)
{
  NornWord word = current_word (self);

  gtk_editable_delete_text (self->entry, word.start, word.end);
  gtk_editable_insert_text (self->entry, text, -1, &word.start);
  gtk_editable_set_position (self->entry, word.start);
}

static void
close_list (NornPrompt *self)
{
  g_clear_handle_id (&self->refresh, g_source_remove);
  if (self->popover != NULL)
    gtk_widget_hide (self->popover);
}

static void
open_list (NornPrompt *self, GStrv words)
{
  GtkWidget *text = GTK_WIDGET (gtk_editable_get_delegate (self->entry));
  graphene_point_t corner;
  graphene_rect_t place;

  gtk_text_compute_cursor_extents (GTK_TEXT (text), current_word (self).start, &place, NULL);
  place.origin.x = MAX (place.origin.x, 0);
  if (gtk_widget_compute_point (text, GTK_WIDGET (self), &place.origin, &corner))
    norn_candidates_open (
        NORN_CANDIDATES (self->popover), (const char *const *) words,
        &(GdkRectangle){ (int) corner.x, 0, 1, gtk_widget_get_height (GTK_WIDGET (self)) }, TRUE);
}

static gboolean
refresh_list (gpointer data)
{
  NornPrompt *self = data;
  g_auto (GStrv) words = find_candidates (self);

  g_clear_handle_id (&self->refresh, g_source_remove);
  if (words != NULL && gtk_widget_get_visible (self->popover))
    open_list (self, words);
  else
    close_list (self);
  return G_SOURCE_REMOVE;
}

/* An edit changes the text and moves the cursor in two steps, so the list waits for both. */
static void
on_line_changed (NornPrompt *self)
{
  if (self->popover != NULL && gtk_widget_get_visible (self->popover) && self->refresh == 0)
    self->refresh = g_idle_add_full (G_PRIORITY_HIGH, refresh_list, self, NULL);
}

static gboolean
complete (NornPrompt *self)
{
  g_auto (GStrv) words = NULL;
  g_autofree char *common = NULL;
  NornWord word = current_word (self);

  /* Tabbing into an entry selects its text, and the next Tab should go on. */
  if (!gtk_editable_get_selection_bounds (self->entry, NULL, NULL))
    words = find_candidates (self);
  if (words == NULL)
    return FALSE;
  common = norn_common_prefix ((const char *const *) words);
  if (words[1] == NULL || g_utf8_strlen (common, -1) > word.end - word.start)
    replace_word (self, common);
  if (words[1] != NULL)
    open_list (self, words);
  return TRUE;
}

static gboolean
handle_line_key (NornPrompt *self, guint key)
{
  const char *line;

  if (key == GDK_KEY_Tab)
    return complete (self);
  if (key == GDK_KEY_Up || key == GDK_KEY_KP_Up)
    line = norn_prompt_history_older (self->history, norn_prompt_get_text (self));
  else if (key == GDK_KEY_Down || key == GDK_KEY_KP_Down)
    line = norn_prompt_history_newer (self->history);
  else
    return FALSE;
  if (line != NULL)
    norn_prompt_set_text (self, line);
  return TRUE;
}

static gboolean
on_key_pressed (NornPrompt *self, guint key, guint code, GdkModifierType state)
{
  if (self->is_composing || (state & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  return gtk_widget_get_visible (self->popover)
             ? norn_candidates_handle_key (NORN_CANDIDATES (self->popover), key)
             : handle_line_key (self, key);
}

static void
on_preedit_changed (NornPrompt *self, const char *preedit)
{
  self->is_composing = *preedit != '\0';
}

static void
submit (NornPrompt *self)
{
  g_autofree char *line = g_strstrip (g_strdup (norn_prompt_get_text (self)));

  if (*line == '\0')
    return;
  norn_prompt_history_add (self->history, line);
  norn_prompt_set_text (self, "");
  g_signal_emit (self, submitted_signal, 0, line);
}

static gboolean
norn_prompt_grab_focus (GtkWidget *widget)
{
  return gtk_entry_grab_focus_without_selecting (GTK_ENTRY (NORN_PROMPT (widget)->entry));
}

static void
norn_prompt_dispose (GObject *object)
{
  NornPrompt *self = NORN_PROMPT (object);

  close_list (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), NORN_TYPE_PROMPT);
  G_OBJECT_CLASS (norn_prompt_parent_class)->dispose (object);
}

static void
norn_prompt_finalize (GObject *object)
{
  norn_prompt_history_free (NORN_PROMPT (object)->history);
  G_OBJECT_CLASS (norn_prompt_parent_class)->finalize (object);
}

static void
norn_prompt_class_init (NornPromptClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = norn_prompt_dispose;
  G_OBJECT_CLASS (klass)->finalize = norn_prompt_finalize;
  widget_class->grab_focus = norn_prompt_grab_focus;
  widget_class->focus = norn_focus_children;

  submitted_signal = g_signal_new ("submitted", NORN_TYPE_PROMPT, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (NORN_TYPE_CANDIDATES);
  gtk_widget_class_set_css_name (widget_class, "nornprompt");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/norn/Norn/ui/widgets/prompt.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPrompt, entry);
  gtk_widget_class_bind_template_child (widget_class, NornPrompt, popover);
  gtk_widget_class_bind_template_callback (widget_class, replace_word);
  gtk_widget_class_bind_template_callback (widget_class, close_list);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_line_changed);
  gtk_widget_class_bind_template_callback (widget_class, submit);
}

static void
norn_prompt_init (NornPrompt *self)
{
  self->history = norn_prompt_history_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_editable_get_delegate (self->entry), "preedit-changed",
                           G_CALLBACK (on_preedit_changed), self, G_CONNECT_SWAPPED);
}

GtkWidget *
norn_prompt_new (void)
{
  return g_object_new (NORN_TYPE_PROMPT, NULL);
}

void
norn_prompt_set_complete_func (NornPrompt *self, NornPromptCompleteFunc func, gpointer data)
{
  self->complete_func = func;
  self->complete_data = data;
  close_list (self);
}

void
norn_prompt_set_placeholder (NornPrompt *self, const char *text)
{
  gtk_entry_set_placeholder_text (GTK_ENTRY (self->entry), text);
}

const char *
norn_prompt_get_text (NornPrompt *self)
{
  return gtk_editable_get_text (self->entry);
}

void
norn_prompt_set_text (NornPrompt *self, const char *text)
{
  close_list (self);
  gtk_editable_set_text (self->entry, text);
  gtk_editable_set_position (self->entry, -1);
}

void
norn_prompt_select (NornPrompt *self, guint start, guint end)
{
  const char *text = norn_prompt_get_text (self);

  gtk_editable_select_region (self->entry, (int) g_utf8_strlen (text, start),
                              (int) g_utf8_strlen (text, end));
}

void
norn_prompt_set_heading (NornPrompt *self, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  gtk_popover_set_position (GTK_POPOVER (self->popover), GTK_POS_BOTTOM);
}
