#include "app/forms/form-line.h"

#include <glib/gi18n.h>

#include "app/forms/weight-field.h"
#include "app/widgets/wrap-box.h"

#define INDENT 12
#define MAX_DEPTH 10

typedef struct
{
  NornFieldKind kind;
  gboolean has_icon;
  GtkWidget *widget;
  char *look; /* all that it shows; NULL once the designer may have changed that */
} Slot;

struct _NornFormLine
{
  GtkBox parent_instance;

  GtkWidget *fold; /* its arrow, or NULL */
  GtkWidget *words, *tools, *problem;
  GArray *slots;
  char *key, *refusal;
};

G_DEFINE_FINAL_TYPE (NornFormLine, norn_form_line, GTK_TYPE_BOX)

enum
{
  EDITED,
  PREVIEWED,
  PICK,
  WANTS_OFFERS,
  TOGGLED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static Slot *
slot_at (NornFormLine *self, guint index)
{
  return &g_array_index (self->slots, Slot, index);
}

static guint
index_of (NornFormLine *self, GtkWidget *part)
{
  for (guint i = 0; part != NULL && i < self->slots->len; i++)
    if (part == slot_at (self, i)->widget
        || gtk_widget_is_ancestor (part, slot_at (self, i)->widget))
      return i;
  return G_MAXUINT;
}

static gboolean
on_committed (NornFormLine *self, const char *text, GtkWidget *widget)
{
  gboolean is_taken = FALSE;

  if (index_of (self, widget) == G_MAXUINT)
    return FALSE;
  g_clear_pointer (&slot_at (self, index_of (self, widget))->look, g_free);
  g_signal_emit (self, signals[EDITED], 0, index_of (self, widget), text, &is_taken);
  return is_taken;
}

static void
on_reverted (NornFormLine *self)
{
  norn_form_line_set_refusal (self, NULL);
}

static void
on_previewed (NornFormLine *self, const char *text, GtkWidget *widget)
{
  g_signal_emit (self, signals[PREVIEWED], 0, index_of (self, widget), text);
}

static gpointer
on_wants_offers (NornFormLine *self, GtkWidget *widget)
{
  gpointer offers = NULL;

  g_signal_emit (self, signals[WANTS_OFFERS], 0, index_of (self, widget), &offers);
  return offers;
}

static void
on_clicked (NornFormLine *self, GtkWidget *button)
{
  if (slot_at (self, index_of (self, button))->kind == NORN_FIELD_PICK)
    g_signal_emit (self, signals[PICK], 0, index_of (self, button));
  else
    on_committed (self, "", button);
}

static void
on_switched (NornFormLine *self, GtkCheckButton *button)
{
  on_committed (self, gtk_check_button_get_active (button) ? "true" : "false", GTK_WIDGET (button));
}

static void
on_fold_clicked (NornFormLine *self)
{
  g_signal_emit (self, signals[TOGGLED], 0);
}

static void
observe (NornFormLine *self, gpointer widget, const char *signal, GCallback callback)
{
  g_signal_connect_object (widget, signal, callback, self, G_CONNECT_SWAPPED);
}

static GtkWidget *
make_label (const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "css-classes", (const char *[]){ style, NULL }, NULL);
}

static GtkWidget *
make_button (const NornField *field)
{
  GtkWidget *button = gtk_button_new (), *box;

  if (field->icon != NULL)
    {
      gtk_widget_add_css_class (button, "flat");
      return button;
    }
  box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  if (field->kind == NORN_FIELD_PICK)
    gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name ("pan-down-symbolic"));
  gtk_widget_add_css_class (button, field->kind == NORN_FIELD_PICK ? "pick" : "act");
  gtk_button_set_child (GTK_BUTTON (button), box);
  return button;
}

static NornTypedField *
typed_part_of (GtkWidget *widget)
{
  if (NORN_IS_WEIGHT_FIELD (widget))
    return norn_weight_field_get_typed (NORN_WEIGHT_FIELD (widget));
  return NORN_IS_TYPED_FIELD (widget) ? NORN_TYPED_FIELD (widget) : NULL;
}

static GtkWidget *
make_field (NornFormLine *self, const NornField *field)
{
  GtkWidget *widget;

  switch (field->kind)
    {
    case NORN_FIELD_WORDS:
    case NORN_FIELD_ASIDE:
      return make_label (field->kind == NORN_FIELD_WORDS ? "words" : "aside");
    case NORN_FIELD_PICK:
    case NORN_FIELD_BUTTON:
      observe (self, widget = make_button (field), "clicked", G_CALLBACK (on_clicked));
      return widget;
    case NORN_FIELD_SWITCH:
      observe (self, widget = gtk_check_button_new (), "toggled", G_CALLBACK (on_switched));
      gtk_check_button_set_child (GTK_CHECK_BUTTON (widget), make_label ("words"));
      return widget;
    case NORN_FIELD_WEIGHT:
      observe (self, widget = norn_weight_field_new (), "previewed", G_CALLBACK (on_previewed));
      break;
    default:
      widget = norn_typed_field_new (field->kind);
    }
  observe (self, typed_part_of (widget), "committed", G_CALLBACK (on_committed));
  observe (self, typed_part_of (widget), "reverted", G_CALLBACK (on_reverted));
  observe (self, typed_part_of (widget), "wants-offers", G_CALLBACK (on_wants_offers));
  return widget;
}

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void
show_button (GtkWidget *button, const NornField *field)
{
  const char *name = field->name != NULL ? field->name : field->value;
  const char *text = *field->value != '\0' ? field->value
                     : field->hint != NULL ? field->hint
                                           : name;
  g_autofree char *both = g_strdup_printf (C_ ("field and value", "%s: %s"), name, text);
  GtkWidget *label;

  gtk_widget_set_tooltip_text (button, field->name);
  if (field->icon != NULL)
    gtk_button_set_icon_name (GTK_BUTTON (button), field->icon);
  else
    {
      label = gtk_widget_get_first_child (gtk_button_get_child (GTK_BUTTON (button)));
      gtk_label_set_text (GTK_LABEL (label), text);
      gtk_widget_set_opacity (label, text == field->hint ? 0.6 : 1);
      (field->is_strong ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (label, "strong");
    }
  set_name (button, field->icon != NULL || g_str_equal (name, text) ? name : both);
}

static void
show_field (NornFormLine *self, GtkWidget *widget, const NornField *field)
{
  if (GTK_IS_LABEL (widget))
    {
      gtk_label_set_text (GTK_LABEL (widget), field->value);
      gtk_widget_set_tooltip_text (widget, field->name);
    }
  else if (GTK_IS_BUTTON (widget))
    show_button (widget, field);
  else if (NORN_IS_WEIGHT_FIELD (widget))
    norn_weight_field_show (NORN_WEIGHT_FIELD (widget), field);
  else if (NORN_IS_TYPED_FIELD (widget))
    norn_typed_field_show (NORN_TYPED_FIELD (widget), field);
  else
    {
      g_signal_handlers_block_by_func (widget, on_switched, self);
      gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (GTK_CHECK_BUTTON (widget))),
                          field->name);
      gtk_check_button_set_active (GTK_CHECK_BUTTON (widget), g_str_equal (field->value, "true"));
      set_name (widget, field->name);
      g_signal_handlers_unblock_by_func (widget, on_switched, self);
    }
}

/* GTK lays a widget out and draws it again even when it is given what it has. */
static void
update_slot (NornFormLine *self, Slot *slot, const NornField *field)
{
  char *look = g_strdup_printf ("%d%d\n%s\n%s\n%s\n%s", field->is_strong, field->opener,
                                field->name != NULL ? field->name : "",
                                field->hint != NULL ? field->hint : "",
                                field->icon != NULL ? field->icon : "", field->value);

  if (g_strcmp0 (look, slot->look) != 0)
    show_field (self, slot->widget, field);
  g_free (slot->look);
  slot->look = look;
}

static void
clear_slot (gpointer slot)
{
  g_free (((Slot *) slot)->look);
}

static void
drop_fields (NornFormLine *self, guint from)
{
  while (self->slots->len > from)
    {
      GtkWidget *widget = slot_at (self, self->slots->len - 1)->widget;

      g_array_set_size (self->slots, self->slots->len - 1);
      gtk_widget_unparent (widget);
    }
}

static void
show_problem (NornFormLine *self, const char *text, gboolean is_error)
{
  if (text == NULL && !gtk_widget_get_visible (self->problem))
    return;
  gtk_label_set_text (GTK_LABEL (self->problem), text);
  gtk_widget_set_css_classes (self->problem,
                              (const char *[]){ "problem", is_error ? "error" : "warning", NULL });
  gtk_widget_set_visible (self->problem, text != NULL);
}

static void
norn_form_line_finalize (GObject *object)
{
  NornFormLine *self = NORN_FORM_LINE (object);

  g_array_unref (self->slots);
  g_free (self->key);
  g_free (self->refusal);
  G_OBJECT_CLASS (norn_form_line_parent_class)->finalize (object);
}

static guint
new_signal (const char *name, GType result, guint arguments)
{
  return g_signal_new (name, NORN_TYPE_FORM_LINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, result,
                       arguments, G_TYPE_UINT, G_TYPE_STRING);
}

static void
norn_form_line_class_init (NornFormLineClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_form_line_finalize;
  signals[EDITED] = new_signal ("edited", G_TYPE_BOOLEAN, 2);
  signals[PREVIEWED] = new_signal ("previewed", G_TYPE_NONE, 2);
  signals[PICK] = new_signal ("pick", G_TYPE_NONE, 1);
  signals[WANTS_OFFERS] = new_signal ("wants-offers", G_TYPE_POINTER, 1);
  signals[TOGGLED] = new_signal ("toggled", G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornformline");
}

static void
norn_form_line_init (NornFormLine *self)
{
  GtkWidget *top = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  g_array_set_clear_func (self->slots, clear_slot);
  self->words = norn_wrap_box_new ();
  gtk_widget_set_valign (self->words, GTK_ALIGN_CENTER);
  self->tools = g_object_new (GTK_TYPE_BOX, "valign", GTK_ALIGN_START, NULL);
  self->problem = make_label ("problem");
  gtk_box_append (GTK_BOX (top), self->words);
  gtk_box_append (GTK_BOX (top), self->tools);
  gtk_box_append (GTK_BOX (self), top);
  gtk_box_append (GTK_BOX (self), self->problem);
}

static void
add_fold (NornFormLine *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  self->fold = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (self->words)), self->fold);
  observe (self, self->fold, "clicked", G_CALLBACK (on_fold_clicked));
  observe (self, click, "released", G_CALLBACK (on_fold_clicked));
  gtk_widget_add_controller (self->words, GTK_EVENT_CONTROLLER (click));
}

GtkWidget *
norn_form_line_new (const NornFormRow *row)
{
  static const char *const styles[] = { "plain",   "form-title", "section",
                                        "section", "remark",     "kept" };
  NornFormLine *self =
      g_object_new (NORN_TYPE_FORM_LINE, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->key = g_strdup (row->key);
  gtk_widget_add_css_class (GTK_WIDGET (self), styles[row->kind]);
  if (row->kind == NORN_ROW_FOLD)
    add_fold (self);
  return GTK_WIDGET (self);
}

const char *
norn_form_line_get_key (NornFormLine *self)
{
  return self->key;
}

void
norn_form_line_show (NornFormLine *self, const NornFormRow *row)
{
  int indent = INDENT * (int) MIN (row->depth, MAX_DEPTH);
  const char *arrow = row->is_open ? "pan-down-symbolic" : "pan-end-symbolic";

  for (guint i = 0; i < row->fields->len; i++)
    {
      const NornField *field = g_ptr_array_index (row->fields, i);
      Slot slot = { field->kind, field->icon != NULL };

      if (i == self->slots->len || slot_at (self, i)->kind != slot.kind
          || slot_at (self, i)->has_icon != slot.has_icon)
        {
          drop_fields (self, i);
          slot.widget = make_field (self, field);
          gtk_widget_set_parent (slot.widget, slot.has_icon ? self->tools : self->words);
          g_array_append_val (self->slots, slot);
        }
      update_slot (self, slot_at (self, i), field);
    }
  drop_fields (self, row->fields->len);
  if (gtk_widget_get_margin_start (GTK_WIDGET (self)) != indent)
    gtk_widget_set_margin_start (GTK_WIDGET (self), indent);
  (row->depth > 0 ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self),
                                                                             "nested");
  if (self->refusal == NULL)
    show_problem (self, row->problem, row->is_error);
  if (self->fold == NULL)
    return;
  if (g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (self->fold)), arrow) != 0)
    gtk_button_set_icon_name (GTK_BUTTON (self->fold), arrow);
  set_name (self->fold, ((NornField *) g_ptr_array_index (row->fields, 0))->value);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->fold), GTK_ACCESSIBLE_STATE_EXPANDED,
                               row->is_open, -1);
}

void
norn_form_line_set_refusal (NornFormLine *self, const char *message)
{
  if (message != NULL || self->refusal != NULL)
    show_problem (self, message, TRUE);
  g_free (self->refusal);
  self->refusal = g_strdup (message);
}

GtkWidget *
norn_form_line_get_field (NornFormLine *self, guint index)
{
  return slot_at (self, index)->widget;
}

guint
norn_form_line_find_focus (NornFormLine *self)
{
  return index_of (self, gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self))));
}

static gboolean
focus_field (NornFormLine *self, guint index)
{
  GtkWidget *widget = slot_at (self, index)->widget;

  return !GTK_IS_LABEL (widget) && gtk_widget_grab_focus (widget);
}

gboolean
norn_form_line_focus (NornFormLine *self, guint index)
{
  for (guint i = index; i < self->slots->len; i++)
    if (focus_field (self, i))
      return TRUE;
  for (guint i = MIN (index, self->slots->len); i-- > 0;)
    if (focus_field (self, i))
      return TRUE;
  return self->fold != NULL && gtk_widget_grab_focus (self->fold);
}

const char *
norn_form_line_commit (NornFormLine *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    if (typed_part_of (slot_at (self, i)->widget) != NULL
        && !norn_typed_field_commit (typed_part_of (slot_at (self, i)->widget)))
      return self->refusal;
  return NULL;
}
