#include "app/rules/diagram-view.h"

#include <glib/gi18n.h>

#include "app/widgets/focus.h"

/* A layout that comes sooner than this goes unmentioned. */
#define PATIENCE_MS 250

struct _NornDiagramView
{
  GtkBox parent_instance;
  NornCanvas *canvas;
  NornCanvasBar *bar;
  AdwStatusPage *status;
  GtkWidget *busy, *footer;
  GtkLabel *hint;

  NornDiagram *shown, *waiting;
  NornLayout *layout;
  GCancellable *laying_out;
  guint patience_source;
  gboolean starts_afresh;
  char *selected;
};

G_DEFINE_FINAL_TYPE (NornDiagramView, norn_diagram_view, GTK_TYPE_BOX)

static guint selected_signal, activated_signal;

static void
stop_laying_out (NornDiagramView *self)
{
  g_cancellable_cancel (self->laying_out);
  g_clear_object (&self->laying_out);
  g_clear_pointer (&self->waiting, norn_diagram_free);
  g_clear_handle_id (&self->patience_source, g_source_remove);
}

static void
on_patience_ended (gpointer data)
{
  NornDiagramView *self = data;

  self->patience_source = 0;
  gtk_widget_set_visible (self->busy, TRUE);
}

/* Takes `diagram`. Without a layout it must be empty. */
static void
adopt (NornDiagramView *self, NornDiagram *diagram, NornLayout *layout)
{
  g_autoptr (NornDiagram) old = self->shown;
  g_autoptr (NornLayout) old_layout = self->layout;

  stop_laying_out (self);
  self->shown = diagram;
  self->layout = layout != NULL ? norn_layout_ref (layout) : NULL;
  norn_canvas_set_source (self->canvas, &norn_diagram_source, diagram);
  norn_canvas_set_layout (self->canvas, layout, self->starts_afresh || old_layout == NULL);
  norn_canvas_set_selected (self->canvas, norn_diagram_find (diagram, self->selected));
  if (layout != old_layout)
    norn_canvas_reveal (self->canvas, norn_canvas_get_selected (self->canvas), FALSE);
  self->starts_afresh = FALSE;
  gtk_widget_set_visible (self->busy, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->status), layout == NULL);
  gtk_widget_set_visible (self->footer, layout != NULL);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornDiagramView) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornLayout) layout = norn_layout_new_finish (result, &error);

  if (layout != NULL)
    adopt (self, g_steal_pointer (&self->waiting), layout);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    norn_diagram_view_show_message (self, _ ("Cannot Draw the Graph"), error->message);
}

static void
on_node_selected (NornDiagramView *self, guint number)
{
  NornDiagramNode *node =
      number != NORN_CANVAS_NO_NODE ? norn_diagram_node (self->shown, number) : NULL;

  g_free (self->selected);
  self->selected = node != NULL ? g_strdup (node->key) : NULL;
  norn_canvas_set_selected (self->canvas, number);
  g_signal_emit (self, selected_signal, 0, node);
}

static void
on_node_activated (NornDiagramView *self, guint number)
{
  g_signal_emit (self, activated_signal, 0, norn_diagram_node (self->shown, number));
}

static gboolean
norn_diagram_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (NORN_DIAGRAM_VIEW (widget)->canvas));
}

static void
norn_diagram_view_dispose (GObject *object)
{
  stop_laying_out (NORN_DIAGRAM_VIEW (object));
  G_OBJECT_CLASS (norn_diagram_view_parent_class)->dispose (object);
}

static void
norn_diagram_view_finalize (GObject *object)
{
  NornDiagramView *self = NORN_DIAGRAM_VIEW (object);

  norn_diagram_free (self->shown);
  g_clear_pointer (&self->layout, norn_layout_unref);
  g_free (self->selected);
  G_OBJECT_CLASS (norn_diagram_view_parent_class)->finalize (object);
}

static void
norn_diagram_view_class_init (NornDiagramViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_diagram_view_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_diagram_view_finalize;
  widget_class->grab_focus = norn_diagram_view_grab_focus;
  widget_class->focus = norn_focus_children;
  selected_signal = g_signal_new ("node-selected", NORN_TYPE_DIAGRAM_VIEW, G_SIGNAL_RUN_LAST, 0,
                                  NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  activated_signal = g_signal_new ("node-activated", NORN_TYPE_DIAGRAM_VIEW, G_SIGNAL_RUN_LAST, 0,
                                   NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  g_type_ensure (NORN_TYPE_CANVAS);
  g_type_ensure (NORN_TYPE_CANVAS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/rules/diagram-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, canvas);
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, bar);
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, status);
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, busy);
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, footer);
  gtk_widget_class_bind_template_child (widget_class, NornDiagramView, hint);
  gtk_widget_class_bind_template_callback (widget_class, on_node_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_node_activated);
}

static void
norn_diagram_view_init (NornDiagramView *self)
{
  self->shown = norn_diagram_new (NORN_GRAPH_DOWNWARD);
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_canvas_set_source (self->canvas, &norn_diagram_source, self->shown);
}

NornDiagramView *
norn_diagram_view_new (const char *name, const NornLegendEntry *legend, guint count)
{
  NornDiagramView *self = g_object_new (NORN_TYPE_DIAGRAM_VIEW, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  norn_canvas_bar_set_up (self->bar, self->canvas, legend, count);
  return self;
}

void
norn_diagram_view_show (NornDiagramView *self, NornDiagram *diagram, gboolean starts_afresh)
{
  self->starts_afresh |= starts_afresh;
  if (self->layout != NULL && norn_graph_equal (diagram->graph, self->layout->graph))
    {
      adopt (self, diagram, self->layout);
      return;
    }
  if (self->waiting == NULL || !norn_graph_equal (diagram->graph, self->waiting->graph))
    {
      stop_laying_out (self);
      self->laying_out = g_cancellable_new ();
      norn_layout_new_async (diagram->graph, self->laying_out, on_laid_out, g_object_ref (self));
      self->patience_source = g_timeout_add_once (PATIENCE_MS, on_patience_ended, self);
    }
  g_clear_pointer (&self->waiting, norn_diagram_free);
  self->waiting = diagram;
  gtk_widget_set_visible (GTK_WIDGET (self->status), FALSE);
}

void
norn_diagram_view_show_message (NornDiagramView *self, const char *title, const char *text)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, markup);
  adopt (self, norn_diagram_new (NORN_GRAPH_DOWNWARD), NULL);
}

void
norn_diagram_view_add_tool (NornDiagramView *self, GtkWidget *tool)
{
  gtk_box_append (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->hint))), tool);
}

void
norn_diagram_view_set_hint (NornDiagramView *self, const char *hint)
{
  gtk_label_set_text (self->hint, hint);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->hint), hint);
}

void
norn_diagram_view_select (NornDiagramView *self, const char *key)
{
  if (g_strcmp0 (key, self->selected) == 0)
    return;
  g_free (self->selected);
  self->selected = g_strdup (key);
  norn_canvas_set_selected (self->canvas, norn_diagram_find (self->shown, key));
  norn_canvas_reveal (self->canvas, norn_canvas_get_selected (self->canvas), TRUE);
}

const NornDiagram *
norn_diagram_view_get_diagram (NornDiagramView *self)
{
  return self->shown;
}

NornCanvas *
norn_diagram_view_get_canvas (NornDiagramView *self)
{
  return self->canvas;
}
