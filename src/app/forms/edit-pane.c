#include "app/forms/edit-pane.h"

#include <glib/gi18n.h>

#include "app/forms/form-view.h"
#include "app/forms/kind-bar.h"
#include "app/forms/rules/match-counter.h"

struct _NornEditPane
{
  GtkBox parent_instance;

  GtkStack *stack;
  NornFormView *view;
  GtkWidget *up;
  GtkLabel *file_name;

  NornSession *session;
  NornEditor *editor;
  GHashTable *toggled;
  NornMatchCounter *counter;
  guint refresh;
  gboolean shows_file;  /* and not what is at the cursor */
  gboolean has_moved;   /* the designer has gone somewhere since the last form */
  gboolean is_refilled; /* from disk, say, so the cursor may be in another thing */
  gboolean wants_focus;
};

G_DEFINE_FINAL_TYPE (NornEditPane, norn_edit_pane, GTK_TYPE_BOX)

static guint notice_signal;

static void
cancel_refresh (NornEditPane *self)
{
  if (self->refresh != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->refresh);
  self->refresh = 0;
}

static void
on_filled (NornEditPane *self)
{
  self->is_refilled = TRUE;
}

/* NULL while there is no text to edit. */
static NornForm *
describe (NornEditPane *self)
{
  const char *path = norn_editor_get_current_path (self->editor);
  GtkTextBuffer *buffer = path != NULL ? norn_editor_get_buffer (self->editor, path) : NULL;
  g_autoptr (NornSource) source = buffer != NULL ? norn_session_read (self->session, path) : NULL;
  NornPlayback *playback = norn_session_get_playback (self->session);
  int offset;

  if (source == NULL)
    return NULL;
  g_signal_handlers_disconnect_by_func (buffer, on_filled, self);
  g_signal_connect_object (buffer, "filled", G_CALLBACK (on_filled), self, G_CONNECT_SWAPPED);
  g_object_get (buffer, "cursor-position", &offset, NULL);
  return norn_form_describe (&(NornFormScene){
      .source = source,
      .cursor = self->shows_file ? NORN_NONE : norn_source_byte_at_offset (source, offset),
      .toggled = self->toggled,
      .latest = norn_session_get_compilation (self->session),
      .good = norn_playback_get_compilation (playback),
      .playback = playback,
      .counter = self->counter });
}

static char *
read_title (const NornForm *form)
{
  GString *title = g_string_new (NULL);
  const NornFormRow *row = g_ptr_array_index (form->rows, 0);

  for (guint i = 0; i < row->fields->len; i++)
    if (((NornField *) g_ptr_array_index (row->fields, i))->kind != NORN_FIELD_ASIDE)
      g_string_append (title, ((NornField *) g_ptr_array_index (row->fields, i))->value);
  return g_string_free (title, FALSE);
}

static gboolean
is_of_another (NornEditPane *self, const NornForm *form, const NornForm *old)
{
  g_autofree char *title = NULL, *old_title = NULL;

  if (form == NULL || old == NULL || form->is_of_file != old->is_of_file
      || !g_str_equal (norn_source_path (form->scene.source), norn_source_path (old->scene.source)))
    return TRUE;
  title = read_title (form);
  old_title = read_title (old);
  return (self->has_moved || self->is_refilled) && !g_str_equal (title, old_title);
}

static void
show (NornEditPane *self)
{
  g_autoptr (NornForm) form = describe (self);
  gboolean has_rows = form != NULL && form->rows->len > 0;
  NornForm *shown = has_rows ? g_steal_pointer (&form) : NULL;

  cancel_refresh (self);
  if (!has_rows || !shown->is_live)
    norn_match_counter_ask (self->counter, NULL);
  gtk_stack_set_visible_child_name (self->stack, has_rows ? "form" : "empty");
  gtk_widget_set_visible (self->up, has_rows && !shown->is_of_file);
  if (has_rows)
    {
      g_autofree char *name =
          norn_session_name_file (self->session, norn_source_path (shown->scene.source));

      gtk_label_set_text (self->file_name, name);
    }
  norn_form_view_show (self->view, shown,
                       is_of_another (self, shown, norn_form_view_get_form (self->view)));
  self->has_moved = self->is_refilled = FALSE;
  if (self->wants_focus && has_rows)
    self->wants_focus = !norn_form_view_focus (self->view);
}

/* A patch brings its file to the front, but the designer has just chosen the one that is there. */
static void
commit_behind (NornEditPane *self)
{
  g_autofree char *path = g_strdup (norn_editor_get_current_path (self->editor));
  gboolean shows_file = self->shows_file;

  norn_edit_pane_commit (self);
  if (path != NULL)
    norn_editor_open (self->editor, path);
  self->shows_file = shows_file;
}

static gboolean
on_refresh_due (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  NornEditPane *self = NORN_EDIT_PANE (widget);

  self->refresh = 0;
  if (self->has_moved && self->session != NULL)
    commit_behind (self);
  if (self->session != NULL && (self->has_moved || !norn_form_view_is_busy (self->view)))
    show (self);
  /* Later, it would take the focus from wherever the designer is typing by then. */
  else if (self->wants_focus)
    self->wants_focus = !norn_form_view_focus (self->view);
  return G_SOURCE_REMOVE;
}

/* What was typed belongs to the form that it was typed in, wherever the designer has gone since. */
static void
on_wants_fresh (NornEditPane *self)
{
  if (self->refresh != 0 && !self->has_moved && self->session != NULL)
    show (self);
}

static void
on_moved (NornEditPane *self)
{
  self->has_moved = TRUE;
  self->shows_file = FALSE;
  norn_edit_pane_refresh (self);
}

static void
on_world_changed (NornEditPane *self)
{
  const NornForm *form = norn_form_view_get_form (self->view);

  if (form != NULL && form->is_live)
    norn_edit_pane_refresh (self);
}

static void
on_refused (NornEditPane *self, const char *refusal)
{
  g_signal_emit (self, notice_signal, 0, refusal);
}

static void
on_toggled (NornEditPane *self, const char *key)
{
  if (!g_hash_table_remove (self->toggled, key))
    g_hash_table_add (self->toggled, g_strdup (key));
  norn_edit_pane_refresh (self);
}

static void
show_text (GtkWidget *widget, const char *name, GVariant *byte)
{
  NornEditPane *self = NORN_EDIT_PANE (widget);
  const NornSource *source = norn_form_view_get_form (self->view)->scene.source;
  guint offset = norn_source_position (source, g_variant_get_uint32 (byte)).offset;

  g_signal_emit_by_name (self->session, "reveal", norn_source_path (source), offset, offset, TRUE);
}

static void
go_up (GtkWidget *widget, const char *name, GVariant *parameter)
{
  norn_edit_pane_show_file (NORN_EDIT_PANE (widget));
  norn_edit_pane_focus (NORN_EDIT_PANE (widget));
}

static void
norn_edit_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (norn_edit_pane_parent_class)->map (widget);
  NORN_EDIT_PANE (widget)->has_moved = TRUE;
  norn_edit_pane_refresh (NORN_EDIT_PANE (widget));
}

static void
norn_edit_pane_unmap (GtkWidget *widget)
{
  NornEditPane *self = NORN_EDIT_PANE (widget);

  norn_edit_pane_commit (self);
  self->wants_focus = FALSE;
  if (self->counter != NULL)
    norn_match_counter_ask (self->counter, NULL);
  GTK_WIDGET_CLASS (norn_edit_pane_parent_class)->unmap (widget);
  cancel_refresh (self);
}

static void
norn_edit_pane_dispose (GObject *object)
{
  NornEditPane *self = NORN_EDIT_PANE (object);

  cancel_refresh (self);
  g_clear_weak_pointer (&self->session);
  g_clear_pointer (&self->counter, norn_match_counter_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), NORN_TYPE_EDIT_PANE);
  g_clear_pointer (&self->toggled, g_hash_table_unref);
  G_OBJECT_CLASS (norn_edit_pane_parent_class)->dispose (object);
}

static void
norn_edit_pane_class_init (NornEditPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_edit_pane_dispose;
  widget_class->map = norn_edit_pane_map;
  widget_class->unmap = norn_edit_pane_unmap;
  notice_signal = g_signal_new ("notice", NORN_TYPE_EDIT_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_install_action (widget_class, "form.show-text", "u", show_text);
  gtk_widget_class_install_action (widget_class, "form.up", NULL, go_up);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "form.up", NULL);

  g_type_ensure (NORN_TYPE_FORM_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/forms/edit-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornEditPane, stack);
  gtk_widget_class_bind_template_child (widget_class, NornEditPane, view);
  gtk_widget_class_bind_template_child (widget_class, NornEditPane, up);
  gtk_widget_class_bind_template_child (widget_class, NornEditPane, file_name);
  gtk_widget_class_bind_template_callback (widget_class, norn_edit_pane_refresh);
  gtk_widget_class_bind_template_callback (widget_class, on_refused);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_wants_fresh);
}

static void
norn_edit_pane_init (NornEditPane *self)
{
  self->toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_edit_pane_set_session (NornEditPane *self, NornSession *session, NornEditor *editor)
{
  NornPlayback *playback = norn_session_get_playback (session);
  const struct
  {
    gpointer source;
    const char *signal;
    void (*handle) (NornEditPane *);
  } links[] = {
    { editor, "notify::current-path", on_moved },
    { editor, "cursor-moved", on_moved },
    { editor, "text-changed", norn_edit_pane_refresh },
    { session, "reveal", on_moved },
    { session, "compiled", norn_edit_pane_refresh },
    { playback, "program-changed", norn_edit_pane_refresh },
    { playback, "changed", on_world_changed },
    { playback, "storyline-changed", on_world_changed },
  };

  g_set_weak_pointer (&self->session, session);
  self->editor = editor;
  self->counter = norn_match_counter_new (playback, (GDestroyNotify) norn_edit_pane_refresh, self);
  norn_form_view_set_session (self->view, session);
  gtk_box_prepend (GTK_BOX (self), norn_kind_bar_new (session, editor));
  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    g_signal_connect_object (links[i].source, links[i].signal, G_CALLBACK (links[i].handle), self,
                             G_CONNECT_SWAPPED);
}

void
norn_edit_pane_refresh (NornEditPane *self)
{
  if (self->refresh == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->refresh = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_refresh_due, NULL, NULL);
}

void
norn_edit_pane_commit (NornEditPane *self)
{
  g_autofree char *refusal = self->session != NULL ? norn_form_view_commit (self->view) : NULL;

  if (refusal != NULL)
    on_refused (self, refusal);
}

void
norn_edit_pane_focus (NornEditPane *self)
{
  self->wants_focus = TRUE;
  norn_edit_pane_refresh (self);
}

void
norn_edit_pane_show_file (NornEditPane *self)
{
  on_moved (self);
  self->shows_file = TRUE;
}
