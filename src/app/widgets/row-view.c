#include "app/widgets/row-view.h"

#include <string.h>

#define INDENT 14

/* A list makes some two hundred rows at once, so each part is made only when first needed. */
typedef enum
{
  ICON,
  TEXT,
  NOTE,
  LINK,
  BUTTON,
  N_PARTS
} Part;

struct _NornRowView
{
  GtkBox parent_instance;
  GtkWidget *parts[N_PARTS];
  GtkWidget *text, *detail;
  const char *style;
  gboolean wraps;
};

G_DEFINE_FINAL_TYPE (NornRowView, norn_row_view, GTK_TYPE_BOX)

enum
{
  LINK_CLICKED,
  BUTTON_CLICKED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
on_clicked (NornRowView *self, GtkWidget *button)
{
  g_signal_emit (self, signals[button == self->parts[LINK] ? LINK_CLICKED : BUTTON_CLICKED], 0);
}

static GtkWidget *
make_label (NornRowView *self, const char *style)
{
  GtkLabel *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap", self->wraps, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "single-line-mode", !self->wraps, NULL);

  gtk_label_set_ellipsize (label, self->wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  gtk_widget_add_css_class (GTK_WIDGET (label), style);
  return GTK_WIDGET (label);
}

static GtkWidget *
make_part (NornRowView *self, Part part)
{
  GtkWidget *button;

  if (part == ICON)
    return gtk_image_new ();
  if (part == NOTE)
    return g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "note", NULL }, NULL);
  button = gtk_button_new ();
  gtk_widget_add_css_class (button, "flat");
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_clicked), self);
  return button;
}

/* The part if it is to be shown, else NULL. */
static GtkWidget *
show_part (NornRowView *self, Part part, gboolean shown)
{
  if (self->parts[part] == NULL && shown)
    {
      GtkWidget *before = NULL;

      for (Part earlier = 0; earlier < part; earlier++)
        before = self->parts[earlier] != NULL ? self->parts[earlier] : before;
      self->parts[part] = make_part (self, part);
      gtk_widget_set_valign (self->parts[part], self->wraps ? GTK_ALIGN_START : GTK_ALIGN_CENTER);
      gtk_box_insert_child_after (GTK_BOX (self), self->parts[part], before);
    }
  if (self->parts[part] != NULL)
    gtk_widget_set_visible (self->parts[part], shown);
  return shown ? self->parts[part] : NULL;
}

/* Setting text that is there already would still lay the label out again. */
static void
set_text (GtkWidget *label, const char *text)
{
  if (label != NULL && g_strcmp0 (gtk_label_get_text (GTK_LABEL (label)), text) != 0)
    gtk_label_set_text (GTK_LABEL (label), text);
}

static void
set_tooltip (GtkWidget *widget, const char *text)
{
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) != 0)
    gtk_widget_set_tooltip_text (widget, text);
}

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name != NULL ? name : "", -1);
}

static void
show_buttons (NornRowView *self, const NornRow *row)
{
  GtkWidget *link = show_part (self, LINK, row->link != NULL),
            *button = show_part (self, BUTTON, row->button_icon != NULL);

  if (link != NULL && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (link)), row->link) != 0)
    gtk_button_set_label (GTK_BUTTON (link), row->link);
  if (link != NULL)
    set_tooltip (link, row->link_tooltip);
  if (button != NULL && g_strcmp0 (gtk_widget_get_tooltip_text (button), row->button_label) != 0)
    {
      gtk_button_set_icon_name (GTK_BUTTON (button), row->button_icon);
      set_tooltip (button, row->button_label);
      set_name (button, row->button_label);
    }
}

static void
norn_row_view_class_init (NornRowViewClass *class)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornrow");
  signals[LINK_CLICKED] = g_signal_new ("link-clicked", NORN_TYPE_ROW_VIEW, G_SIGNAL_RUN_LAST, 0,
                                        NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[BUTTON_CLICKED] = g_signal_new ("button-clicked", NORN_TYPE_ROW_VIEW, G_SIGNAL_RUN_LAST,
                                          0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
norn_row_view_init (NornRowView *self)
{
  self->parts[TEXT] = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_box_append (GTK_BOX (self), self->parts[TEXT]);
}

GtkWidget *
norn_row_view_new (gboolean wraps)
{
  NornRowView *self = g_object_new (NORN_TYPE_ROW_VIEW, "spacing", 6, NULL);

  self->wraps = wraps;
  self->text = make_label (self, "text");
  gtk_box_append (GTK_BOX (self->parts[TEXT]), self->text);
  return GTK_WIDGET (self);
}

void
norn_row_view_show (NornRowView *self, const NornRow *row)
{
  GtkWidget *widget = GTK_WIDGET (self), *icon = show_part (self, ICON, row->icon != NULL);

  if (icon != NULL && g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (icon)), row->icon) != 0)
    {
      gtk_image_set_from_icon_name (GTK_IMAGE (icon), row->icon);
      set_name (icon, row->icon_label);
    }
  set_text (self->text, row->text);
  if (self->detail == NULL && row->detail != NULL)
    gtk_box_append (GTK_BOX (self->parts[TEXT]), self->detail = make_label (self, "detail"));
  if (self->detail != NULL)
    gtk_widget_set_visible (self->detail, row->detail != NULL);
  set_text (row->detail != NULL ? self->detail : NULL, row->detail);
  set_text (show_part (self, NOTE, row->note != NULL), row->note);
  show_buttons (self, row);

  set_tooltip (widget, row->tooltip);
  gtk_widget_set_margin_start (widget, (int) row->depth * INDENT);
  if (g_strcmp0 (self->style, row->style) != 0)
    gtk_widget_set_css_classes (widget, (const char *[]){ row->style, NULL });
  self->style = row->style;
}

void
norn_row_clear (NornRow *row)
{
  g_free (row->text);
  g_free (row->detail);
  g_free (row->note);
  g_free (row->tooltip);
  g_free (row->link);
}

char *
norn_search_fold (const char *text)
{
  g_autofree char *composed = NULL;

  if (g_str_is_ascii (text))
    return g_ascii_strdown (text, -1);
  composed = g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE);
  return g_utf8_casefold (composed, -1);
}

gboolean
norn_search_matches (const char *folded, const char *text)
{
  g_autofree char *folded_text = *folded != '\0' ? norn_search_fold (text) : NULL;

  return folded_text == NULL || strstr (folded_text, folded) != NULL;
}
