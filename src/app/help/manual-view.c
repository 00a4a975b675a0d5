#include "app/help/manual-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/widgets/direction.h"

#define PAGE_WIDTH 760
#define BLOCK_GAP 12
#define LIST_INDENT 28

struct _NornManualView
{
  AdwBin parent_instance;
  const NornManualPage *page;
  GtkWidget *scroller, *column;
  GPtrArray *starts; /* by block: its first widget */
  GPtrArray *labels;
  guint goal, scroll_tick;
};

G_DEFINE_FINAL_TYPE (NornManualView, norn_manual_view, ADW_TYPE_BIN)

static gboolean
on_link (NornManualView *self, const char *link)
{
  if (g_uri_peek_scheme (link) != NULL)
    return FALSE;
  g_signal_emit_by_name (self, "followed", link);
  return TRUE;
}

static GtkWidget *
make_label (NornManualView *self, const char *markup, GtkAccessibleRole role)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "accessible-role", role, "wrap", TRUE, "wrap-mode",
                    PANGO_WRAP_WORD_CHAR, "xalign", 0.0F, "yalign", 0.0F, "selectable", TRUE, NULL);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  g_signal_connect_swapped (label, "activate-link", G_CALLBACK (on_link), self);
  g_ptr_array_add (self->labels, label);
  return label;
}

static GtkWidget *
make_heading (NornManualView *self, const NornManualBlock *block)
{
  static const char *const styles[] = { "title-1", "title-3", "heading" };
  GtkWidget *label = make_label (self, block->markup->pdata[0], GTK_ACCESSIBLE_ROLE_HEADING);

  gtk_widget_add_css_class (label, styles[MIN (block->level, G_N_ELEMENTS (styles)) - 1]);
  gtk_widget_set_margin_top (label, block->level > 1 ? BLOCK_GAP : 0);
  return label;
}

static GtkWidget *
make_item (NornManualView *self, const NornManualBlock *block)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *label = make_label (self, block->markup->pdata[0], GTK_ACCESSIBLE_ROLE_LABEL);

  gtk_widget_set_hexpand (label, TRUE);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", block->detail, "yalign",
                                               0.0F, "width-request", LIST_INDENT, NULL));
  gtk_box_append (GTK_BOX (box), label);
  return box;
}

static void
copy_code (GtkWidget *button, GtkLabel *label)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (button), gtk_label_get_text (label));
}

static GtkWidget *
make_code (NornManualView *self, const NornManualBlock *block)
{
  g_autofree char *markup = g_markup_escape_text (block->text->str, -1);
  GtkWidget *label = make_label (self, markup, GTK_ACCESSIBLE_ROLE_LABEL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-copy-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_START, "tooltip-text", _ ("Copy"), NULL);

  gtk_label_set_wrap (GTK_LABEL (label), FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Copy"), -1);
  g_signal_connect (button, "clicked", G_CALLBACK (copy_code), label);
  gtk_widget_add_css_class (box, "code");
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hexpand",
                                               TRUE, "vscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_box_append (GTK_BOX (box), button);
  return box;
}

/* A clamp keeps it from growing past its own size, and makes its height follow its width. */
static GtkWidget *
make_picture (const NornManualBlock *block)
{
  g_autofree char *resource = g_strconcat (NORN_RESOURCES, block->detail, NULL);
  g_autoptr (GdkTexture) texture = gdk_texture_new_from_resource (resource);
  int width = gdk_texture_get_width (texture);

  return g_object_new (
      ADW_TYPE_CLAMP, "maximum-size", width, "tightening-threshold", width, "child",
      g_object_new (GTK_TYPE_PICTURE, "paintable", texture, "css-classes",
                    (const char *[]){ "frame", NULL }, "alternative-text", block->text->str, NULL),
      NULL);
}

static GtkWidget *
make_block (NornManualView *self, const NornManualBlock *block)
{
  GtkWidget *widget;

  if (block->kind == NORN_BLOCK_HEADING)
    return make_heading (self, block);
  if (block->kind == NORN_BLOCK_ROW)
    return g_object_new (GTK_TYPE_GRID, "css-classes", (const char *[]){ "table", NULL }, NULL);
  if (block->kind == NORN_BLOCK_ITEM)
    widget = make_item (self, block);
  else if (block->kind == NORN_BLOCK_CODE)
    widget = make_code (self, block);
  else if (block->kind == NORN_BLOCK_PICTURE && block->detail != NULL)
    widget = make_picture (block);
  else
    widget = make_label (self, block->markup->len > 0 ? block->markup->pdata[0] : "",
                         GTK_ACCESSIBLE_ROLE_LABEL);
  gtk_widget_set_margin_start (widget, (int) block->level * LIST_INDENT);
  return widget;
}

/* Gives its first cell. */
static GtkWidget *
add_row (NornManualView *self, GtkGrid *table, const NornManualBlock *row)
{
  for (guint i = 0; i < row->markup->len; i++)
    {
      GtkWidget *cell = make_label (self, row->markup->pdata[i], GTK_ACCESSIBLE_ROLE_LABEL);

      gtk_widget_add_css_class (cell, row->level == 0 ? "heading" : "cell");
      gtk_widget_set_hexpand (cell, i + 1 == row->markup->len);
      gtk_grid_attach (table, cell, (int) i, (int) row->level, 1, 1);
    }
  return gtk_grid_get_child_at (table, 0, (int) row->level);
}

static void
lay_out (NornManualView *self, const NornManualPage *page)
{
  GtkWidget *last = NULL, *clamp;

  self->page = page;
  self->column = gtk_box_new (GTK_ORIENTATION_VERTICAL, BLOCK_GAP);
  g_ptr_array_set_size (self->starts, 0);
  g_ptr_array_set_size (self->labels, 0);
  for (guint i = 0; i < page->blocks->len; i++)
    {
      const NornManualBlock *block = page->blocks->pdata[i];
      gboolean is_row = block->kind == NORN_BLOCK_ROW;

      if (!is_row || block->level == 0)
        gtk_box_append (GTK_BOX (self->column), last = make_block (self, block));
      g_ptr_array_add (self->starts, is_row ? add_row (self, GTK_GRID (last), block) : last);
    }
  gtk_widget_add_css_class (self->column, "manual");
  /* The manual is in English, whatever the language of the window. */
  norn_run_left_to_right (self->column);
  clamp = g_object_new (ADW_TYPE_CLAMP, "maximum-size", PAGE_WIDTH, "tightening-threshold",
                        PAGE_WIDTH, "child", self->column, NULL);
  /* Pictures can shrink to nothing, so the page must get its natural height. */
  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->scroller),
                                 g_object_new (GTK_TYPE_VIEWPORT, "vscroll-policy",
                                               GTK_SCROLL_NATURAL, "scroll-to-focus", TRUE, "child",
                                               clamp, NULL));
}

/* Where a block begins, below the top of the view. */
static double
find_top (NornManualView *self, guint block)
{
  graphene_rect_t bounds = { 0 };

  return gtk_widget_compute_bounds (self->starts->pdata[block], self->scroller, &bounds)
             ? bounds.origin.y
             : 0;
}

/* A new page has no size until its first frame. */
static gboolean
scroll_to_goal (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  NornManualView *self = NORN_MANUAL_VIEW (widget);
  GtkAdjustment *scroll =
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller));
  double top;

  if (gtk_widget_get_height (self->column) == 0)
    return G_SOURCE_CONTINUE;
  top = find_top (self, self->goal) - find_top (self, 0);
  gtk_adjustment_set_value (scroll, top);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
norn_manual_view_finalize (GObject *object)
{
  g_ptr_array_unref (NORN_MANUAL_VIEW (object)->starts);
  g_ptr_array_unref (NORN_MANUAL_VIEW (object)->labels);
  G_OBJECT_CLASS (norn_manual_view_parent_class)->finalize (object);
}

static gboolean
norn_manual_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (NORN_MANUAL_VIEW (widget)->scroller);
}

static void
norn_manual_view_class_init (NornManualViewClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_manual_view_finalize;
  GTK_WIDGET_CLASS (class)->grab_focus = norn_manual_view_grab_focus;
  g_signal_new ("followed", NORN_TYPE_MANUAL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
norn_manual_view_init (NornManualView *self)
{
  self->starts = g_ptr_array_new ();
  self->labels = g_ptr_array_new ();
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  adw_bin_set_child (ADW_BIN (self), self->scroller);
}

void
norn_manual_view_show (NornManualView *self, const NornManualPage *page, guint block, char **words)
{
  if (page != self->page)
    lay_out (self, page);
  for (guint i = 0; i < self->labels->len; i++)
    norn_mark_words (self->labels->pdata[i], words);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->scroller), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  page->title, -1);
  self->goal = block;
  if (self->scroll_tick == 0)
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_goal, NULL, NULL);
}

guint
norn_manual_view_get_block (NornManualView *self)
{
  guint block = 0;

  if (self->scroll_tick != 0)
    return self->goal;
  while (block + 1 < self->starts->len && find_top (self, block) < 0)
    block++;
  return block;
}

void
norn_mark_words (GtkLabel *label, char **words)
{
  g_autofree char *text = g_ascii_strdown (gtk_label_get_text (label), -1);
  g_autoptr (PangoAttrList) marks = NULL;

  for (; *words != NULL; words++)
    for (const char *at = text; (at = strstr (at, *words)) != NULL; at += strlen (*words))
      {
        PangoAttribute *looks[] = { pango_attr_background_new (0xf6f6, 0xd3d3, 0x2d2d),
                                    pango_attr_background_alpha_new (0x8000) };

        if (marks == NULL)
          marks = pango_attr_list_new ();
        for (guint i = 0; i < G_N_ELEMENTS (looks); i++)
          {
            looks[i]->start_index = at - text;
            looks[i]->end_index = at - text + strlen (*words);
            pango_attr_list_insert (marks, looks[i]);
          }
      }
  if (marks != NULL || gtk_label_get_attributes (label) != NULL)
    gtk_label_set_attributes (label, marks);
}
