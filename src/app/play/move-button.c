#include "app/play/move-button.h"

#include <glib/gi18n.h>

#include "app/widgets/row-view.h"

#define BLANK_CHARS 6

struct _NornMoveButton
{
  GtkBox parent_instance;
  GtkWidget *button, *icon;
  GtkLabel *text, *detail, *note;
  GPtrArray *entries;
  GStrv blanks;
  const NornItem *item;
};

G_DEFINE_FINAL_TYPE (NornMoveButton, norn_move_button, GTK_TYPE_BOX)

static guint pressed_signal;

static char *
read_entry (GtkEditable *entry)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (entry)));
}

static void
on_pressed (NornMoveButton *self)
{
  for (guint i = 0; i < self->entries->len; i++)
    {
      g_autofree char *text = read_entry (g_ptr_array_index (self->entries, i));

      if (*text == '\0')
        {
          gtk_widget_grab_focus (g_ptr_array_index (self->entries, i));
          return;
        }
    }
  g_signal_emit (self, pressed_signal, 0);
}

/* Setting a tooltip asks the display where the pointer is. */
static gboolean
on_query_tooltip (NornMoveButton *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const NornChoice *choice = self->item->choice;
  g_autofree char *text = NULL;

  if (choice == NULL)
    return FALSE;
  if (self->item->is_gone)
    text = g_strdup (_ ("This is no longer on offer"));
  else if (choice->refusal != NULL)
    text = g_strdup_printf (_ ("Explain %s in the Why Pane"), choice->key);
  else if (choice->quest != NULL)
    text = g_strdup_printf (_ ("Next in “%s”"), choice->quest);
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static GtkLabel *
add_label (GtkWidget *box, const char *style)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "width-chars", NORN_MIN_WRAPPED_CHARS,
                                  "css-classes", (const char *[]){ style, NULL }, NULL);

  gtk_box_append (GTK_BOX (box), GTK_WIDGET (label));
  return label;
}

static void
add_blank (NornMoveButton *self, const char *name)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", name, "width-chars", 1,
                                   "max-width-chars", BLANK_CHARS, "hexpand", TRUE, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (entry), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (on_pressed), self);
  gtk_box_append (GTK_BOX (self), entry);
  g_ptr_array_add (self->entries, entry);
}

static void
norn_move_button_finalize (GObject *object)
{
  g_ptr_array_unref (NORN_MOVE_BUTTON (object)->entries);
  g_strfreev (NORN_MOVE_BUTTON (object)->blanks);
  G_OBJECT_CLASS (norn_move_button_parent_class)->finalize (object);
}

static void
norn_move_button_class_init (NornMoveButtonClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_move_button_finalize;
  pressed_signal = g_signal_new ("pressed", NORN_TYPE_MOVE_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornmove");
}

static void
norn_move_button_init (NornMoveButton *self)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *words = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand",
                                   TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  self->entries = g_ptr_array_new ();
  self->icon =
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  gtk_box_append (GTK_BOX (row), self->icon);
  gtk_box_append (GTK_BOX (row), words);
  self->text = add_label (words, "text");
  self->detail = add_label (words, "detail");
  self->note = add_label (row, "note");
  g_object_set (self->note, "wrap", FALSE, "width-chars", -1, NULL);
  self->button = g_object_new (GTK_TYPE_BUTTON, "child", row, "hexpand", TRUE, "has-tooltip", TRUE,
                               "focus-on-click", FALSE, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (self->button, "query-tooltip", G_CALLBACK (on_query_tooltip), self);
}

NornMoveButton *
norn_move_button_new (const NornItem *item)
{
  static const char *const styles[] = {
    [NORN_ITEM_HEADING] = "group",           [NORN_ITEM_CHOICE] = "choice",
    [NORN_ITEM_BLANKS] = "choice",           [NORN_ITEM_MORE] = "more",
    [NORN_ITEM_UNAVAILABLE] = "unavailable",
  };
  NornMoveButton *self = g_object_new (NORN_TYPE_MOVE_BUTTON, "spacing", 4, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self), styles[item->kind]);
  gtk_button_set_has_frame (GTK_BUTTON (self->button),
                            item->kind == NORN_ITEM_CHOICE || item->kind == NORN_ITEM_BLANKS);
  if (item->kind == NORN_ITEM_BLANKS)
    self->blanks = g_strdupv (item->choice->blanks);
  for (char **name = self->blanks; name != NULL && *name != NULL; name++)
    add_blank (self, *name);
  gtk_box_append (GTK_BOX (self), self->button);
  return self;
}

gboolean
norn_move_button_can_show (NornMoveButton *self, const NornItem *item)
{
  return self->blanks == NULL
         || g_strv_equal ((const char *const *) self->blanks,
                          (const char *const *) item->choice->blanks);
}

static void
set_text (GtkLabel *label, const char *text)
{
  if (text != NULL && !g_str_equal (gtk_label_get_text (label), text))
    gtk_label_set_text (label, text);
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static void
set_style (NornMoveButton *self, const char *style, gboolean is_set)
{
  (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), style);
}

static char *
word_item (const NornItem *item)
{
  guint hidden = item->hidden;

  if (item->choice != NULL)
    return g_strdup (item->choice->name);
  if (item->kind == NORN_ITEM_HEADING)
    return g_strdup (item->group->title != NULL ? item->group->title : _ ("Moves"));
  if (item->is_folded)
    return g_strdup_printf (ngettext ("Search to find %u more", "Search to find %u more", hidden),
                            hidden);
  return g_strdup_printf (
      item->group != NULL ? ngettext ("%u more…", "%u more…", hidden)
                          : ngettext ("%u more kind of move…", "%u more kinds of move…", hidden),
      hidden);
}

static const char *
get_icon (const NornItem *item)
{
  if (item->kind == NORN_ITEM_HEADING)
    return item->is_folded ? "pan-end-symbolic" : "pan-down-symbolic";
  if (item->kind == NORN_ITEM_UNAVAILABLE)
    return "changes-prevent-symbolic";
  return item->choice != NULL && item->choice->quest != NULL ? "starred-symbolic" : NULL;
}

static void
describe (NornMoveButton *self, const char *text)
{
  const NornItem *item = self->item;
  const NornChoice *choice = item->choice;
  g_autofree char *description =
      choice == NULL            ? g_strdup ("")
      : choice->refusal != NULL ? g_strdup_printf (_ ("Unavailable: %s"), choice->refusal)
      : choice->quest != NULL   ? g_strdup_printf (_ ("Next in “%s”"), choice->quest)
                                : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  text, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_STATE_DISABLED,
                               item->is_gone, -1);
  if (item->kind == NORN_ITEM_HEADING)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_STATE_EXPANDED,
                                 !item->is_folded, -1);
}

void
norn_move_button_show (NornMoveButton *self, const NornItem *item)
{
  g_autofree char *text = word_item (item);
  g_autofree char *count = item->kind == NORN_ITEM_HEADING && item->is_folded
                               ? g_strdup_printf ("%u", item->group->legal)
                               : NULL;
  const char *icon = get_icon (item);

  self->item = item;
  gtk_widget_set_visible (self->button, !item->is_bare);
  set_text (self->text, text);
  set_text (self->detail, item->choice != NULL ? item->choice->refusal : NULL);
  set_text (self->note, item->kind == NORN_ITEM_UNAVAILABLE ? _ ("Why?") : count);
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (self->icon)), icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), icon);
  gtk_widget_set_visible (self->icon, icon != NULL);
  set_style (self, "suggested", item->choice != NULL && item->choice->quest != NULL);
  set_style (self, "gone", item->is_gone);
  describe (self, text);
}

const NornItem *
norn_move_button_get_item (NornMoveButton *self)
{
  return self->item;
}

GStrv
norn_move_button_read_blanks (NornMoveButton *self)
{
  GStrv texts = self->blanks != NULL ? g_new0 (char *, self->entries->len + 1) : NULL;

  for (guint i = 0; texts != NULL && i < self->entries->len; i++)
    texts[i] = read_entry (g_ptr_array_index (self->entries, i));
  return texts;
}
