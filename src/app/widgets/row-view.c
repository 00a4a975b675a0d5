#include "app/widgets/row-view.h"

#include <string.h>

#include "app/widgets/drawing.h"

#define INDENT 14
/* A tree's first few levels are indented well, and the rest only just. */
#define WIDE_LEVELS 4
#define WIDE_INDENT 10
#define NARROW_INDENT 4
#define ARROW_SIZE 10
#define TOOLTIP_KEY "norn-tooltip"

/* A list makes many rows at once, so each part is made only when first needed. */
typedef enum
{
  ARROW,
  ICON,
  TEXT,
  NOTE,
  ASIDE,
  LINK,
  BUTTON,
  N_PARTS
} Part;

struct _NornRowView
{
  GtkBox parent_instance;
  GtkWidget *parts[N_PARTS];
  GtkWidget *text, *detail, *cells;
  const char *style;
  guint guides; /* one line for each level of a tree above it */
};

G_DEFINE_FINAL_TYPE (NornRowView, norn_row_view, GTK_TYPE_BOX)

enum
{
  LINK_CLICKED,
  BUTTON_CLICKED,
  ASIDE_CLICKED,
  N_SIGNALS
};
static guint signals[N_SIGNALS];

static void
on_clicked (NornRowView *self, GtkWidget *button)
{
  g_signal_emit (self,
                 signals[button == self->parts[LINK]    ? LINK_CLICKED
                         : button == self->parts[ASIDE] ? ASIDE_CLICKED
                                                        : BUTTON_CLICKED],
                 0);
}

static GtkWidget *
make_label (const char *style)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

static GtkWidget *
make_part (NornRowView *self, Part part)
{
  GtkWidget *button;

  if (part == ARROW)
    return g_object_new (GTK_TYPE_IMAGE, "pixel-size", ARROW_SIZE, "css-classes",
                         (const char *[]){ "arrow", NULL }, "accessible-role",
                         GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  if (part == ICON)
    return gtk_image_new ();
  if (part == NOTE)
    return g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "note", NULL }, NULL);
  button = gtk_button_new ();
  gtk_widget_add_css_class (button, "flat");
  if (part == ASIDE)
    gtk_widget_add_css_class (button, "aside");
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
      gtk_widget_set_valign (self->parts[part], GTK_ALIGN_START);
      gtk_box_insert_child_after (GTK_BOX (self), self->parts[part], before);
    }
  if (self->parts[part] != NULL)
    gtk_widget_set_visible (self->parts[part], shown);
  return shown ? self->parts[part] : NULL;
}

/* Setting text that is there already would still lay the label out again. */
static void
set_whole_text (GtkWidget *label, const char *text)
{
  if (label != NULL && g_strcmp0 (gtk_label_get_text (GTK_LABEL (label)), text) != 0)
    gtk_label_set_text (GTK_LABEL (label), text);
}

static void
set_text (GtkWidget *label, const char *whole)
{
  g_autofree char *text = norn_shorten (whole);

  set_whole_text (label, text);
}

static void
set_mark (GtkWidget *label, guint start, guint end)
{
  g_autoptr (PangoAttrList) marks = start < end ? pango_attr_list_new () : NULL;

  if (marks != NULL)
    {
      PangoAttribute *bold = pango_attr_weight_new (PANGO_WEIGHT_ULTRABOLD);

      bold->start_index = start;
      bold->end_index = end;
      pango_attr_list_insert (marks, bold);
    }
  if (marks != NULL || gtk_label_get_attributes (GTK_LABEL (label)) != NULL)
    gtk_label_set_attributes (GTK_LABEL (label), marks);
}

static void
set_wrapping (GtkWidget *label, gboolean wraps)
{
  gtk_label_set_wrap (GTK_LABEL (label), wraps);
  gtk_label_set_width_chars (GTK_LABEL (label), wraps ? NORN_MIN_WRAPPED_CHARS : -1);
  gtk_label_set_single_line_mode (GTK_LABEL (label), !wraps);
  gtk_label_set_ellipsize (GTK_LABEL (label), wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
}

static gboolean
on_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const char *text = g_object_get_data (G_OBJECT (widget), TOOLTIP_KEY);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

/* gtk_widget_set_tooltip_text() asks the display where the pointer is, each time. */
static void
set_tooltip (GtkWidget *widget, const char *text)
{
  gboolean is_new = g_strcmp0 (g_object_get_data (G_OBJECT (widget), TOOLTIP_KEY), text) != 0;

  if (text != NULL && !gtk_widget_get_has_tooltip (widget))
    {
      gtk_widget_set_has_tooltip (widget, TRUE);
      g_signal_connect (widget, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
    }
  g_object_set_data_full (G_OBJECT (widget), TOOLTIP_KEY, norn_shorten (text), g_free);
  if (is_new && (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_PRELIGHT) != 0)
    gtk_widget_trigger_tooltip_query (widget);
}

static void
set_name (GtkWidget *widget, const char *name)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name != NULL ? name : "", -1);
}

static void
show_icon_button (NornRowView *self, Part part, const char *icon, const char *label)
{
  GtkWidget *button = show_part (self, part, icon != NULL);

  if (button != NULL && g_strcmp0 (gtk_button_get_icon_name (GTK_BUTTON (button)), icon) != 0)
    {
      gtk_button_set_icon_name (GTK_BUTTON (button), icon);
      set_tooltip (button, label);
      set_name (button, label);
    }
}

static void
show_buttons (NornRowView *self, const NornRow *row)
{
  GtkWidget *link = show_part (self, LINK, row->link != NULL);

  if (link != NULL && g_strcmp0 (gtk_button_get_label (GTK_BUTTON (link)), row->link) != 0)
    gtk_button_set_label (GTK_BUTTON (link), row->link);
  if (link != NULL)
    set_tooltip (link, row->link_tooltip);
  show_icon_button (self, ASIDE, row->aside_icon, row->aside_label);
  show_icon_button (self, BUTTON, row->button_icon, row->button_label);
}

static void
show_cells (NornRowView *self, GArray *cells)
{
  if (self->cells == NULL && cells != NULL)
    gtk_box_prepend (GTK_BOX (self->parts[TEXT]),
                     self->cells = g_object_new (NORN_TYPE_CELLS, NULL));
  if (self->cells != NULL)
    gtk_widget_set_visible (self->cells, cells != NULL);
  if (cells != NULL)
    norn_cells_show (NORN_CELLS (self->cells), cells);
  gtk_widget_set_visible (self->text, cells == NULL);
}

static int
indent_in_tree (guint depth)
{
  guint wide = MIN (depth, WIDE_LEVELS);

  return (int) (wide * WIDE_INDENT + (MIN (depth, NORN_ROW_MAX_DEPTH) - wide) * NARROW_INDENT);
}

static void
show_twig (NornRowView *self, const NornRow *row)
{
  GtkWidget *arrow = show_part (self, ARROW, row->twig != NORN_TWIG_NONE);
  const char *icon = row->twig == NORN_TWIG_OPEN     ? "pan-down-symbolic"
                     : row->twig == NORN_TWIG_CLOSED ? "pan-end-symbolic"
                                                     : NULL;

  if (arrow != NULL && g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (arrow)), icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (arrow), icon);
  self->guides = arrow != NULL ? MIN (row->depth, NORN_ROW_MAX_DEPTH) : 0;
  gtk_widget_set_margin_start (GTK_WIDGET (self), arrow != NULL ? indent_in_tree (row->depth)
                                                                : (int) row->depth * INDENT);
}

/* The guides hang from the arrows above, in the row's margin. */
static void
norn_row_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  NornRowView *self = NORN_ROW_VIEW (widget);
  graphene_rect_t bounds;

  if (self->guides > 0 && gtk_widget_compute_bounds (widget, widget, &bounds))
    {
      GdkRGBA colour = norn_fade (norn_theme_colour (widget, "window_fg_color"), 0.2F);

      for (guint level = 0; level < self->guides; level++)
        {
          int x = indent_in_tree (level) - indent_in_tree (self->guides) - 1;

          if (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL)
            x = gtk_widget_get_width (widget) - x - 1;
          gtk_snapshot_append_color (
              snapshot, &colour, &GRAPHENE_RECT_INIT (x, bounds.origin.y, 1, bounds.size.height));
        }
    }
  GTK_WIDGET_CLASS (norn_row_view_parent_class)->snapshot (widget, snapshot);
}

static void
norn_row_view_class_init (NornRowViewClass *class)
{
  static const char *const signal_names[] = { "link-clicked", "button-clicked", "aside-clicked" };

  GTK_WIDGET_CLASS (class)->snapshot = norn_row_view_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornrow");
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (signal_names[i], NORN_TYPE_ROW_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                               NULL, NULL, G_TYPE_NONE, 0);
}

static void
norn_row_view_init (NornRowView *self)
{
  self->parts[TEXT] = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  self->text = make_label ("text");
  gtk_box_append (GTK_BOX (self->parts[TEXT]), self->text);
  gtk_box_append (GTK_BOX (self), self->parts[TEXT]);
}

GtkWidget *
norn_row_view_new (void)
{
  return g_object_new (NORN_TYPE_ROW_VIEW, "spacing", 6, NULL);
}

void
norn_row_view_show (NornRowView *self, const NornRow *row, gboolean wraps)
{
  GtkWidget *widget = GTK_WIDGET (self), *icon = show_part (self, ICON, row->icon != NULL);
  g_autofree char *whole = g_strjoin ("\n", row->text, row->detail, NULL);

  if (icon != NULL && g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (icon)), row->icon) != 0)
    {
      gtk_image_set_from_icon_name (GTK_IMAGE (icon), row->icon);
      set_name (icon, row->icon_label);
    }
  (row->is_whole ? set_whole_text : set_text) (self->text, row->text);
  set_mark (self->text, row->mark_start, row->mark_end);
  set_wrapping (self->text, wraps);
  show_cells (self, row->cells);
  if (self->detail == NULL && row->detail != NULL)
    gtk_box_append (GTK_BOX (self->parts[TEXT]), self->detail = make_label ("detail"));
  if (self->detail != NULL)
    gtk_widget_set_visible (self->detail, row->detail != NULL);
  if (row->detail != NULL)
    {
      set_text (self->detail, row->detail);
      set_wrapping (self->detail, wraps);
    }
  set_text (show_part (self, NOTE, row->note != NULL), row->note);
  show_buttons (self, row);

  set_tooltip (widget, row->tooltip != NULL || wraps ? row->tooltip : whole);
  show_twig (self, row);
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
  g_clear_pointer (&row->cells, g_array_unref);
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
