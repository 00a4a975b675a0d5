#include "app/simulation/report.h"

#include <glib/gi18n.h>

#include "app/widgets/row-list.h"

typedef struct
{
  guint timeline;
  const NornRemark *remark; /* NULL for the timeline's own row */
} Line;

struct _NornReport
{
  GtkBox parent_instance;
  GtkLabel *summary, *progress;
  GtkWidget *work_bar, *stale_bar, *close_button;
  NornRowList *list;

  NornSession *session;
  NornPlayback *playback;
  NornSimulator *simulator;
  GArray *lines;
  guint open; /* the timeline whose prints are listed, or G_MAXUINT */
};

G_DEFINE_FINAL_TYPE (NornReport, norn_report, GTK_TYPE_BOX)

static guint
count_timelines (NornReport *self)
{
  const GArray *timelines = norn_simulator_get_timelines (self->simulator);

  return timelines != NULL ? timelines->len : 0;
}

static const NornSimulatedTimeline *
timeline_at (NornReport *self, guint index)
{
  return &g_array_index (norn_simulator_get_timelines (self->simulator), NornSimulatedTimeline,
                         index);
}

static void
fill_timeline (NornReport *self, guint index, NornRow *row)
{
  const NornSimulatedTimeline *timeline = timeline_at (self, index);
  gboolean is_ok = timeline->failure.text == NULL;
  gboolean is_there = norn_simulator_find_branch (self->simulator, index) != NORN_NONE;

  row->text = g_strdup (timeline->name);
  row->icon = is_ok ? "norn-tick-symbolic" : "norn-cross-symbolic";
  row->icon_label = is_ok ? _ ("Ok") : _ ("Failed");
  row->style = !is_there ? "quiet" : is_ok ? "holds" : "fails";
  row->note =
      g_strdup_printf (ngettext ("%u step", "%u steps", timeline->end.step), timeline->end.step);
  if (!is_there && !norn_simulator_is_stale (self->simulator))
    row->detail = g_strdup (_ ("No longer in the history"));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornReport *self = data;
  Line line = g_array_index (self->lines, Line, position);
  gboolean is_failure = line.remark == &timeline_at (self, line.timeline)->failure;

  if (line.remark == NULL)
    {
      fill_timeline (self, line.timeline, row);
      return;
    }
  row->text = g_strdup_printf (is_failure ? _ ("Failed at step %u: %s") : _ ("Step %u: %s"),
                               line.remark->step, line.remark->text);
  row->style = is_failure ? "failure" : "aside";
  row->depth = 1;
  row->always_wraps = is_failure;
  if (line.remark->source.line > 0)
    {
      g_autofree char *file = norn_session_name_file (
          self->session,
          norn_source_path (norn_compilation_source (
              norn_simulator_get_compilation (self->simulator), line.remark->source.file)));

      row->tooltip = g_strdup_printf (_ ("%s, line %u"), file, line.remark->source.line);
      row->link = g_strdup_printf (_ ("line %u"), line.remark->source.line);
      row->link_tooltip = _ ("Show in the Source");
    }
}

/* Returns the position of the open timeline's row. */
static guint
list_lines (NornReport *self)
{
  guint current = G_MAXUINT;

  g_array_set_size (self->lines, 0);
  for (guint i = 0; i < count_timelines (self); i++)
    {
      const NornSimulatedTimeline *timeline = timeline_at (self, i);

      current = i == self->open ? self->lines->len : current;
      g_array_append_val (self->lines, ((Line){ i, NULL }));
      if (timeline->failure.text != NULL)
        g_array_append_val (self->lines, ((Line){ i, &timeline->failure }));
      for (guint j = 0; i == self->open && j < timeline->printed->len; j++)
        g_array_append_val (self->lines,
                            ((Line){ i, &g_array_index (timeline->printed, NornRemark, j) }));
    }
  norn_row_list_update (self->list, self->lines->len, "");
  return current;
}

/* Of the timelines on the playhead's branch: the one that is open, else one that fails at the
 * playhead, else the first. */
static guint
find_open (NornReport *self)
{
  const NornSimulatedTimeline *timeline;
  const GPtrArray *lane;
  NornPlace place;

  if (count_timelines (self) == 0)
    return G_MAXUINT;
  place = norn_world_place (norn_playback_get_world (self->playback));
  if (self->open < count_timelines (self)
      && (norn_simulator_is_stale (self->simulator)
          || norn_simulator_find_branch (self->simulator, self->open) == place.branch))
    return self->open;
  if ((lane = norn_simulator_get_lane (self->simulator, place.branch)) == NULL)
    return G_MAXUINT;
  timeline = norn_simulator_find_failure (self->simulator, place);
  return (timeline != NULL ? timeline : (const NornSimulatedTimeline *) g_ptr_array_index (lane, 0))
         - timeline_at (self, 0);
}

static void
on_playhead_moved (NornReport *self)
{
  guint open = find_open (self);

  if (open == self->open)
    return;
  self->open = open;
  norn_row_list_set_current (self->list, list_lines (self));
}

static void
on_simulator_changed (NornReport *self)
{
  g_autofree char *progress = norn_simulator_get_progress (self->simulator);
  g_autofree char *summary =
      count_timelines (self) > 0 ? norn_simulator_summarize (self->simulator) : NULL;

  gtk_label_set_text (self->summary, progress != NULL ? _ ("Simulating…") : summary);
  gtk_label_set_text (self->progress, progress);
  gtk_widget_set_visible (self->work_bar, progress != NULL);
  gtk_widget_set_visible (self->close_button, progress == NULL);
  gtk_widget_set_visible (self->stale_bar,
                          progress == NULL && norn_simulator_is_stale (self->simulator));
  gtk_widget_set_visible (GTK_WIDGET (self), progress != NULL || summary != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->list), progress == NULL);
  self->open = progress == NULL ? find_open (self) : G_MAXUINT;
  norn_row_list_set_current (self->list, list_lines (self));
}

static void
on_activated (NornReport *self, guint position)
{
  Line line = g_array_index (self->lines, Line, position);
  NornPlace place = { norn_simulator_find_branch (self->simulator, line.timeline),
                      line.remark != NULL ? line.remark->step
                                          : timeline_at (self, line.timeline)->end.step };

  self->open = line.timeline;
  if (place.branch != NORN_NONE)
    norn_playback_seek (self->playback, place);
  norn_row_list_set_current (self->list, list_lines (self));
}

static void
on_link_clicked (NornReport *self, guint position)
{
  norn_session_reveal (self->session, norn_simulator_get_compilation (self->simulator),
                       g_array_index (self->lines, Line, position).remark->source, TRUE);
}

/* The button is about to be hidden, and the focus would be lost with it. */
static void
on_dismissed (NornReport *self, GtkWidget *button)
{
  gtk_widget_activate_action (button, "win.focus", "s", "timeline");
  (button == self->close_button ? norn_simulator_forget : norn_simulator_stop) (self->simulator);
}

static void
norn_report_finalize (GObject *object)
{
  NornReport *self = NORN_REPORT (object);

  g_clear_object (&self->session);
  g_array_unref (self->lines);
  G_OBJECT_CLASS (norn_report_parent_class)->finalize (object);
}

static void
norn_report_class_init (NornReportClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_report_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_css_name (widget_class, "nornreport");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/simulation/report.ui");
  gtk_widget_class_bind_template_child (widget_class, NornReport, summary);
  gtk_widget_class_bind_template_child (widget_class, NornReport, progress);
  gtk_widget_class_bind_template_child (widget_class, NornReport, work_bar);
  gtk_widget_class_bind_template_child (widget_class, NornReport, stale_bar);
  gtk_widget_class_bind_template_child (widget_class, NornReport, close_button);
  gtk_widget_class_bind_template_child (widget_class, NornReport, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_dismissed);
}

static void
norn_report_init (NornReport *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->open = G_MAXUINT;
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_report_set_session (NornReport *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  self->simulator = norn_session_get_simulator (session);
  g_signal_connect_object (self->simulator, "changed", G_CALLBACK (on_simulator_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_playhead_moved), self,
                           G_CONNECT_SWAPPED);
}
