#include "app/inspector/why-pane.h"

#include <glib/gi18n.h>

#include "app/widgets/row-list.h"
#include "compiler/language.h"

typedef struct
{
  char *text;
  gboolean holds, is_leaf;
  guint depth;
  NornSpan source;
  guint32 step, event;
} Line;

struct _NornWhyPane
{
  GtkBox parent_instance;
  NornRowList *list;
  GtkWidget *force_button;

  NornSession *session;
  NornPlayback *playback;
  GArray *lines;
  char *subject; /* the event or tag that they are about */
};

G_DEFINE_FINAL_TYPE (NornWhyPane, norn_why_pane, GTK_TYPE_BOX)

static void
clear_line (gpointer line)
{
  g_free (((Line *) line)->text);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornWhyPane *self = data;
  const Line *line = &g_array_index (self->lines, Line, position);

  row->text = g_strdup (line->text);
  row->depth = line->depth > 0 ? line->depth - 1 : 0;
  row->is_heading = line->source.line == 0;
  if (line->source.line > 0)
    row->tooltip = g_strdup_printf (_ ("Show line %u"), line->source.line);

  /* Evidence has no mark: a cross on "has not been set" would seem to deny it. */
  if (line->is_leaf && line->depth > 1)
    row->style = "evidence";
  else
    {
      row->icon = line->holds ? "norn-tick-symbolic" : "norn-cross-symbolic";
      row->icon_label = line->holds ? _ ("Holds") : _ ("Does not hold");
      row->style = line->depth > 0 ? (line->holds ? "holds" : "fails")
                                   : (line->holds ? "lead-holds" : "lead-fails");
    }
  if (position > 0 && (line->step != NORN_NONE || line->event != NORN_NONE))
    {
      row->button_icon = line->step != NORN_NONE ? "go-jump-symbolic" : "go-next-symbolic";
      row->button_label =
          line->step != NORN_NONE ? _ ("Go to That Step") : _ ("Explain That Event");
    }
}

static void
add_lines (NornWhyPane *self, const NornReason *reason, guint depth)
{
  for (; reason != NULL; reason = reason->next)
    {
      Line line = { g_strdup (reason->text),
                    reason->holds,
                    reason->first_child == NULL,
                    depth,
                    reason->source,
                    reason->step,
                    reason->event };

      g_array_append_val (self->lines, line);
      add_lines (self, reason->first_child, depth + 1);
    }
}

static void
update (NornWhyPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 event = norn_playback_get_selected_event (self->playback);
  const char *tag, *label;
  gboolean has_subject =
      norn_playback_get_selected_label (self->playback, &tag, &label) || event != NORN_NONE;
  const char *subject =
      event != NORN_NONE ? norn_program_event_name (norn_world_program (world), event) : tag;

  g_array_set_size (self->lines, 0);
  if (has_subject && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      NornReason *reason = norn_explain (world, event, tag, label);

      add_lines (self, reason, 0);
      norn_reason_free (world, reason);
    }
  norn_row_list_update (
      self->list, self->lines->len,
      _ ("Select an event to see its odds or what blocks it, or a label to see where it came from."));
  gtk_widget_set_visible (self->force_button, event != NORN_NONE);

  if (g_strcmp0 (subject, self->subject) != 0)
    norn_row_list_scroll_to_top (self->list);
  g_free (self->subject);
  self->subject = g_strdup (subject);
}

static void
on_activated (NornWhyPane *self, guint position)
{
  norn_session_reveal (self->session, norn_playback_get_compilation (self->playback),
                       g_array_index (self->lines, Line, position).source, FALSE);
}

static void
on_button_clicked (NornWhyPane *self, guint position)
{
  Line line = g_array_index (self->lines, Line, position);
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));

  if (line.step != NORN_NONE)
    norn_playback_seek (self->playback, (NornPlace){ place.branch, line.step });
  else
    norn_playback_select_event (self->playback, line.event);
}

static void
norn_why_pane_finalize (GObject *object)
{
  NornWhyPane *self = NORN_WHY_PANE (object);

  g_clear_object (&self->session);
  g_array_unref (self->lines);
  g_free (self->subject);
  G_OBJECT_CLASS (norn_why_pane_parent_class)->finalize (object);
}

static void
norn_why_pane_class_init (NornWhyPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_why_pane_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/why-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, list);
  gtk_widget_class_bind_template_child (widget_class, NornWhyPane, force_button);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_button_clicked);
}

static void
norn_why_pane_init (NornWhyPane *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  g_array_set_clear_func (self->lines, clear_line);
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_why_pane_set_session (NornWhyPane *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}
