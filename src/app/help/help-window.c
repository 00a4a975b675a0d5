#include "app/help/help-window.h"

#include <string.h>

#include "app/help/manual-view.h"

#define MAX_RESULTS 60
#define EXCERPT_LEAD 20
#define EXCERPT_CHARS 120

struct _NornHelpWindow
{
  AdwWindow parent_instance;
  AdwWindowTitle *heading;
  GtkEditable *search;
  GtkListBox *list;
  NornManualView *view;
  GPtrArray *manual;
  GStrv words;
  GArray *listed; /* of NornManualPlace, by row */
  GArray *trail;  /* of NornManualPlace: where the reader has been */
  guint at;       /* in the trail */
};

G_DEFINE_FINAL_TYPE (NornHelpWindow, norn_help_window, ADW_TYPE_WINDOW)

static NornManualPlace *
get_place (NornHelpWindow *self)
{
  return &g_array_index (self->trail, NornManualPlace, self->at);
}

static void
show_place (NornHelpWindow *self)
{
  const NornManualPlace *place = get_place (self);
  const NornManualPage *page = self->manual->pdata[place->page];

  adw_window_title_set_subtitle (self->heading, page->title);
  norn_manual_view_show (self->view, page, place->block, self->words);
  if (self->words[0] == NULL)
    gtk_list_box_select_row (self->list,
                             gtk_list_box_get_row_at_index (self->list, (int) place->page));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.back", self->at > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "help.forward",
                                 self->at + 1 < self->trail->len);
}

static void
go_to (NornHelpWindow *self, NornManualPlace place)
{
  get_place (self)->block = norn_manual_view_get_block (self->view);
  g_array_set_size (self->trail, ++self->at);
  g_array_append_val (self->trail, place);
  show_place (self);
}

static void
on_retrace (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornHelpWindow *self = NORN_HELP_WINDOW (widget);

  get_place (self)->block = norn_manual_view_get_block (self->view);
  self->at = g_str_equal (action, "help.back") ? self->at - 1 : self->at + 1;
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  show_place (self);
}

static void
on_followed (NornHelpWindow *self, const char *link)
{
  NornManualPlace place;

  gtk_widget_grab_focus (GTK_WIDGET (self->view));
  if (norn_manual_follow (self->manual, link, &place))
    go_to (self, place);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "app.open-sample", "s", link);
}

static void
on_row_activated (NornHelpWindow *self, GtkListBoxRow *row)
{
  gtk_list_box_select_row (self->list, row);
  go_to (self, g_array_index (self->listed, NornManualPlace, gtk_list_box_row_get_index (row)));
}

/* From a word or two before the first that was searched for. */
static char *
make_excerpt (const char *text, const char *word)
{
  g_autofree char *lower = g_ascii_strdown (text, -1), *part = NULL;
  const char *found = text + (strstr (lower, word) - lower), *start = found;

  while (start > text && (found - start < EXCERPT_LEAD || !g_ascii_isspace (start[-1])))
    start--;
  part = g_utf8_substring (start, 0, MIN (g_utf8_strlen (start, -1), EXCERPT_CHARS));
  return g_strconcat (start > text ? "…" : "", g_strdelimit (part, "\n", ' '), NULL);
}

static GtkWidget *
add_line (GtkWidget *box, const char *text, int lines, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", lines > 1,
                                   "lines", lines, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                   (const char *[]){ style, NULL }, NULL);

  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
add_row (NornHelpWindow *self, NornManualPlace place)
{
  const NornManualPage *page = self->manual->pdata[place.page];
  const NornManualBlock *block = page->blocks->pdata[place.block];
  const NornManualBlock *heading = norn_manual_find_heading (page, place.block);
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2,
                    "margin-top", 6, "margin-bottom", 6, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  if (heading->level > 1)
    gtk_widget_add_css_class (add_line (box, page->title, 1, "caption"), "dim-label");
  add_line (box, heading->text->str, 1, self->words[0] != NULL ? "heading" : NULL);
  if (block != heading && self->words[0] != NULL)
    {
      g_autofree char *excerpt = make_excerpt (block->text->str, self->words[0]);

      norn_mark_words (GTK_LABEL (add_line (box, excerpt, 2, "caption")), self->words);
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  heading->text->str, -1);
  gtk_list_box_append (self->list, row);
  g_array_append_val (self->listed, place);
}

static void
fill_list (NornHelpWindow *self)
{
  g_autoptr (GArray) found = NULL;

  g_strfreev (self->words);
  self->words = norn_manual_split_query (gtk_editable_get_text (self->search));
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL;)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_array_set_size (self->listed, 0);
  if (self->words[0] != NULL)
    found = norn_manual_search (self->manual, self->words);
  for (guint i = 0; i < (found != NULL ? MIN (found->len, MAX_RESULTS) : self->manual->len); i++)
    add_row (self,
             found != NULL ? g_array_index (found, NornManualPlace, i) : (NornManualPlace){ i, 0 });
}

static void
on_search_changed (NornHelpWindow *self)
{
  g_auto (GStrv) words = norn_manual_split_query (gtk_editable_get_text (self->search));

  if (g_strv_equal ((const char *const *) words, (const char *const *) self->words))
    return;
  fill_list (self);
  get_place (self)->block = norn_manual_view_get_block (self->view);
  show_place (self);
}

/* Each Enter goes to the next result. */
static void
on_search_activated (NornHelpWindow *self)
{
  GtkListBoxRow *row;
  guint next;

  on_search_changed (self);
  if (self->listed->len == 0)
    return;
  row = gtk_list_box_get_selected_row (self->list);
  next = row != NULL ? (gtk_list_box_row_get_index (row) + 1) % self->listed->len : 0;
  on_row_activated (self, gtk_list_box_get_row_at_index (self->list, (int) next));
}

static void
on_search_stopped (NornHelpWindow *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static void
on_find (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (NORN_HELP_WINDOW (widget)->search));
  gtk_editable_select_region (NORN_HELP_WINDOW (widget)->search, 0, -1);
}

static void
norn_help_window_finalize (GObject *object)
{
  NornHelpWindow *self = NORN_HELP_WINDOW (object);

  g_ptr_array_unref (self->manual);
  g_strfreev (self->words);
  g_array_unref (self->listed);
  g_array_unref (self->trail);
  G_OBJECT_CLASS (norn_help_window_parent_class)->finalize (object);
}

static void
norn_help_window_class_init (NornHelpWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_help_window_finalize;
  g_type_ensure (NORN_TYPE_MANUAL_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/help/help-window.ui");
  gtk_widget_class_bind_template_child (widget_class, NornHelpWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, NornHelpWindow, search);
  gtk_widget_class_bind_template_child (widget_class, NornHelpWindow, list);
  gtk_widget_class_bind_template_child (widget_class, NornHelpWindow, view);
  gtk_widget_class_bind_template_callback (widget_class, on_followed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_install_action (widget_class, "help.back", NULL, on_retrace);
  gtk_widget_class_install_action (widget_class, "help.forward", NULL, on_retrace);
  gtk_widget_class_install_action (widget_class, "help.find", NULL, on_find);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "help.back", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, GDK_ALT_MASK, "help.forward",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "help.find",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                       NULL);
}

static void
norn_help_window_init (NornHelpWindow *self)
{
  self->manual = norn_manual_load ();
  self->listed = g_array_new (FALSE, FALSE, sizeof (NornManualPlace));
  self->trail = g_array_new (FALSE, TRUE, sizeof (NornManualPlace));
  g_array_set_size (self->trail, 1);
  gtk_widget_init_template (GTK_WIDGET (self));
  fill_list (self);
  show_place (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

GtkWindow *
norn_help_window_new (GtkApplication *application)
{
  GtkWindow *window = g_object_new (NORN_TYPE_HELP_WINDOW, "application", application, NULL);
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  /* So it can be read while a dialog is open. */
  gtk_window_group_add_window (group, window);
  return window;
}
