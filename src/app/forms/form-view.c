#include "app/forms/form-view.h"

#include "app/commands.h"
#include "app/forms/form-line.h"
#include "app/forms/renamer.h"
#include "app/widgets/picker.h"

struct _NornFormView
{
  AdwBin parent_instance;

  GtkWidget *scroller, *lines, *picker;
  NornSession *session;
  NornRenamer *renamer;
  NornForm *form;

  NornFormLine *picking; /* while the picker is open */
  guint picked_field;
  char *picked_from; /* that field's name and value when it opened */

  gboolean has_edited; /* since the last form, so the focus may go to what that added */
  gboolean is_showing, is_previewing;
};

G_DEFINE_FINAL_TYPE (NornFormView, norn_form_view, ADW_TYPE_BIN)

static guint wants_fresh_signal, edited_signal, refused_signal, toggled_signal;

static const NornField *
find_field (NornFormView *self, NornFormLine *line, guint index)
{
  const NornFormRow *row = gtk_widget_get_parent (GTK_WIDGET (line)) != NULL && self->form != NULL
                               ? norn_form_find_row (self->form, norn_form_line_get_key (line))
                               : NULL;

  return row != NULL && index < row->fields->len ? g_ptr_array_index (row->fields, index) : NULL;
}

static char *
identify (const NornField *field)
{
  return field != NULL ? g_strjoin ("\n", field->value, field->name, NULL) : NULL;
}

/* NULL if the text has changed under the field, so that it is no longer what the designer saw. */
static const NornField *
find_fresh_field (NornFormView *self, NornFormLine *line, guint index, const char *seen)
{
  g_autofree char *identity = NULL;

  if (self->renamer != NULL)
    norn_renamer_finish (self->renamer);
  g_signal_emit (self, wants_fresh_signal, 0);
  identity = identify (find_field (self, line, index));
  return identity != NULL && g_strcmp0 (identity, seen) == 0 ? find_field (self, line, index)
                                                             : NULL;
}

static gboolean
edit (NornFormView *self, NornFormLine *line, const NornField *field, const char *value)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornPatch) patch = NULL;

  if (field == NULL)
    return FALSE;
  if (field->action != NULL)
    norn_activate_detailed (GTK_WIDGET (self), field->action,
                            field->kind != NORN_FIELD_BUTTON ? value : NULL);
  else
    patch = norn_field_edit (field, value, &error);
  self->is_previewing = FALSE;
  self->has_edited =
      patch != NULL && (field->kind == NORN_FIELD_PICK || field->kind == NORN_FIELD_BUTTON);
  if (patch != NULL && patch->rename.name != NULL)
    norn_renamer_start (self->renamer, patch, &error);
  else if (patch != NULL)
    norn_session_apply (self->session, patch);
  norn_form_line_set_refusal (line, error != NULL ? error->message : NULL);
  g_signal_emit (self, edited_signal, 0);
  return error == NULL;
}

static void
on_renamed (gpointer self, const char *refusal)
{
  if (refusal != NULL)
    g_signal_emit (self, refused_signal, 0, refusal);
  g_signal_emit (self, edited_signal, 0);
}

static gboolean
on_edited (NornFormView *self, guint index, const char *value, NornFormLine *line)
{
  g_autoptr (NornFormLine) held = g_object_ref (line);
  g_autofree char *seen = identify (find_field (self, line, index));

  return !self->is_showing && edit (self, held, find_fresh_field (self, line, index, seen), value);
}

static void
on_previewed (NornFormView *self, guint index, const char *value, NornFormLine *line)
{
  const NornField *field = value != NULL ? find_field (self, line, index) : NULL;
  g_autoptr (NornPatch) patch = field != NULL ? norn_field_edit (field, value, NULL) : NULL;

  self->is_previewing = value != NULL;
  if (self->session != NULL)
    norn_session_preview (self->session, patch);
}

static gpointer
on_wants_offers (NornFormView *self, guint index, NornFormLine *line)
{
  const NornField *field = find_field (self, line, index);

  return field != NULL ? norn_field_list_offers (field) : NULL;
}

static void
on_pick (NornFormView *self, guint index, NornFormLine *line)
{
  g_autoptr (NornFormLine) held = g_object_ref (line);
  g_autofree char *seen = identify (find_field (self, line, index));
  const NornField *field = find_fresh_field (self, line, index, seen);
  graphene_rect_t place;

  if (field == NULL
      || !gtk_widget_compute_bounds (norn_form_line_get_field (line, index), GTK_WIDGET (self),
                                     &place))
    return;
  g_set_object (&self->picking, held);
  self->picked_field = index;
  g_free (self->picked_from);
  self->picked_from = g_steal_pointer (&seen);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->picker),
                               &(GdkRectangle){ (int) place.origin.x, (int) place.origin.y,
                                                (int) place.size.width, (int) place.size.height });
  norn_picker_open (NORN_PICKER (self->picker), field->name, norn_field_list_offers (field),
                    field->value, field->takes_new);
}

static void
on_picker_closed (NornFormView *self)
{
  if (self->picking != NULL && gtk_widget_get_mapped (GTK_WIDGET (self->picking)))
    norn_form_line_focus (self->picking, self->picked_field);
}

static void
on_picked (NornFormView *self, const char *value)
{
  g_autoptr (NornFormLine) line = g_steal_pointer (&self->picking);

  edit (self, line, find_fresh_field (self, line, self->picked_field, self->picked_from), value);
}

static void
on_state_changed (NornFormView *self, GtkStateFlags old)
{
  if ((old & ~gtk_widget_get_state_flags (self->lines) & GTK_STATE_FLAG_ACTIVE) != 0)
    g_signal_emit (self, edited_signal, 0);
}

static void
on_toggled (NornFormView *self, NornFormLine *line)
{
  g_signal_emit (self, toggled_signal, 0, norn_form_line_get_key (line));
}

static GtkWidget *
make_line (NornFormView *self, const NornFormRow *row)
{
  return g_object_connect (norn_form_line_new (row), "swapped-signal::edited", on_edited, self,
                           "swapped-signal::previewed", on_previewed, self, "swapped-signal::pick",
                           on_pick, self, "swapped-signal::wants-offers", on_wants_offers, self,
                           "swapped-signal::toggled", on_toggled, self, NULL);
}

/* Takes away the lines that do not stay. Gives the rest by key. */
static GHashTable *
prune (NornFormView *self, const NornForm *form, gboolean is_of_another)
{
  GHashTable *staying = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWidget *next;

  for (GtkWidget *line = gtk_widget_get_first_child (self->lines); line != NULL; line = next)
    {
      const char *key = norn_form_line_get_key (NORN_FORM_LINE (line));
      const NornFormRow *row =
          form != NULL && !is_of_another ? norn_form_find_row (form, key) : NULL;

      next = gtk_widget_get_next_sibling (line);
      if (row != NULL && row->kind == norn_form_find_row (self->form, key)->kind
          && !g_hash_table_contains (staying, key))
        g_hash_table_insert (staying, (gpointer) key, line);
      else
        gtk_box_remove (GTK_BOX (self->lines), line);
    }
  return staying;
}

/* Returns the first line that is new and has something to edit, or NULL. */
static NornFormLine *
fill (NornFormView *self, GHashTable *staying)
{
  GtkWidget *last = NULL;
  NornFormLine *added = NULL, *awaited = NULL;

  for (guint i = 0; self->form != NULL && i < self->form->rows->len; i++)
    {
      const NornFormRow *row = g_ptr_array_index (self->form->rows, i);
      gpointer line;

      if (!g_hash_table_steal_extended (staying, row->key, NULL, &line))
        {
          line = make_line (self, row);
          added = added == NULL && row->kind != NORN_ROW_NOTE ? line : added;
          awaited = awaited == NULL && row->is_awaited ? line : awaited;
        }
      if (gtk_widget_get_parent (line) == NULL || gtk_widget_get_prev_sibling (line) != last)
        gtk_widget_insert_after (line, self->lines, last);
      norn_form_line_show (line, row);
      last = line;
    }
  return awaited != NULL ? awaited : added;
}

/* The line at a position, or else the nearest before it that takes the focus. */
static gboolean
focus_near (NornFormView *self, guint position, guint field)
{
  GtkWidget *line = gtk_widget_get_first_child (self->lines);

  while (line != NULL && position-- > 0 && gtk_widget_get_next_sibling (line) != NULL)
    line = gtk_widget_get_next_sibling (line);
  for (; line != NULL; line = gtk_widget_get_prev_sibling (line))
    if (norn_form_line_focus (NORN_FORM_LINE (line), field))
      return TRUE;
  return norn_form_view_focus (self);
}

static guint
count_controls (const NornForm *form, const char *key)
{
  const NornFormRow *row = norn_form_find_row (form, key);
  guint count = 0;

  for (guint i = 0; row != NULL && i < row->fields->len; i++)
    count += ((const NornField *) g_ptr_array_index (row->fields, i))->kind > NORN_FIELD_ASIDE;
  return count;
}

/* An edit that adds to its own row is about that, whatever other rows come with it. */
static gboolean
draws_focus (NornFormView *self, const NornForm *old, guint position, NornFormLine *added)
{
  const char *key = ((const NornFormRow *) g_ptr_array_index (old->rows, position))->key;

  return norn_form_find_row (self->form, norn_form_line_get_key (added))->is_awaited
         || count_controls (self->form, key) <= count_controls (old, key);
}

static void
norn_form_view_dispose (GObject *object)
{
  NornFormView *self = NORN_FORM_VIEW (object);

  self->is_showing = TRUE;
  g_clear_weak_pointer (&self->session);
  g_clear_pointer (&self->renamer, norn_renamer_free);
  g_clear_object (&self->picking);
  g_clear_pointer (&self->picked_from, g_free);
  g_clear_pointer (&self->picker, gtk_widget_unparent);
  G_OBJECT_CLASS (norn_form_view_parent_class)->dispose (object);
  g_clear_pointer (&self->form, norn_form_free);
}

static void
norn_form_view_class_init (NornFormViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_form_view_dispose;
  wants_fresh_signal = g_signal_new ("wants-fresh", NORN_TYPE_FORM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  edited_signal = g_signal_new ("edited", NORN_TYPE_FORM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  refused_signal = g_signal_new ("refused", NORN_TYPE_FORM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  toggled_signal = g_signal_new ("toggled", NORN_TYPE_FORM_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornform");
}

static void
norn_form_view_init (NornFormView *self)
{
  self->lines = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  /* A scrollbar that lay over the rows would take the clicks on their last buttons. */
  self->scroller = g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
      "vexpand", TRUE, "child",
      g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", self->lines, NULL), NULL);
  adw_bin_set_child (ADW_BIN (self), self->scroller);
  g_signal_connect_object (self->lines, "state-flags-changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  self->picker = norn_picker_new ();
  gtk_widget_set_parent (self->picker, GTK_WIDGET (self));
  g_signal_connect_swapped (self->picker, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (self->picker, "closed", G_CALLBACK (on_picker_closed), self);
}

void
norn_form_view_set_session (NornFormView *self, NornSession *session)
{
  g_set_weak_pointer (&self->session, session);
  self->renamer = norn_renamer_new (session, on_renamed, self);
}

gboolean
norn_form_view_is_busy (NornFormView *self)
{
  gboolean is_pressed = (gtk_widget_get_state_flags (self->lines) & GTK_STATE_FLAG_ACTIVE) != 0;

  return (is_pressed && !self->is_previewing) || norn_renamer_is_busy (self->renamer);
}

void
norn_form_view_show (NornFormView *self, NornForm *form, gboolean is_of_another)
{
  g_autoptr (NornForm) old = self->form;
  g_autoptr (GHashTable) staying = NULL;
  g_autoptr (GtkWidget) focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  guint position = 0, field = G_MAXUINT;
  NornFormLine *added;

  if (focus != NULL)
    g_object_ref (focus);
  for (GtkWidget *line = gtk_widget_get_first_child (self->lines);
       line != NULL && (field = norn_form_line_find_focus (NORN_FORM_LINE (line))) == G_MAXUINT;
       line = gtk_widget_get_next_sibling (line))
    position++;
  self->is_showing = TRUE;
  staying = prune (self, form, is_of_another);
  self->form = form;
  added = fill (self, staying);
  self->is_showing = FALSE;
  if (is_of_another)
    {
      gtk_popover_popdown (GTK_POPOVER (self->picker));
      gtk_adjustment_set_value (
          gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
    }
  if (field != G_MAXUINT
      && !(self->has_edited && added != NULL
           && (is_of_another || draws_focus (self, old, position, added))
           && norn_form_line_focus (added, 0))
      && gtk_widget_get_root (focus) == NULL)
    focus_near (self, is_of_another ? 0 : position, is_of_another ? 0 : field);
  self->has_edited = FALSE;
}

const NornForm *
norn_form_view_get_form (NornFormView *self)
{
  return self->form;
}

char *
norn_form_view_commit (NornFormView *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_object_unref);
  const char *refusal = NULL;

  for (GtkWidget *line = gtk_widget_get_first_child (self->lines); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    g_ptr_array_add (lines, g_object_ref (line));
  for (guint i = 0; i < lines->len && refusal == NULL; i++)
    refusal = norn_form_line_commit (g_ptr_array_index (lines, i));
  norn_renamer_finish (self->renamer);
  return g_strdup (refusal);
}

gboolean
norn_form_view_focus (NornFormView *self)
{
  for (GtkWidget *line = gtk_widget_get_first_child (self->lines); line != NULL;
       line = gtk_widget_get_next_sibling (line))
    if (norn_form_line_focus (NORN_FORM_LINE (line), 0))
      return TRUE;
  return FALSE;
}
