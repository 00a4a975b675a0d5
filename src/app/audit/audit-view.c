#include "app/audit/audit-view.h"

#include <glib/gi18n.h>

#include "app/forecast/outlook-text.h"
#include "app/forecast/topics.h"
#include "app/widgets/row-list.h"
#include "compiler/quests/lookup.h"

#define EFFORT_FACTOR 4
#define MAX_EFFORT 16

typedef enum
{
  LINE_LOST_ALREADY,
  LINE_CAUSE,
  LINE_DEAD_END,
  LINE_BROKEN_QUEST,
  LINE_BREAK,
} LineKind;

typedef struct
{
  LineKind kind;
  guint index; /* of a dead end, a quest that is lost already, or a figure of the forecast */
} Line;

struct _NornAuditView
{
  GtkBox parent_instance;
  GtkLabel *summary, *progress, *gaps;
  GtkWidget *work_bar, *gap_bar, *close_button, *further_button;
  NornRowList *list;

  NornScout *scout;
  NornForecaster *forecaster;
  NornForecast *forecast; /* that is listed, or NULL */
  GArray *lines;
};

G_DEFINE_FINAL_TYPE (NornAuditView, norn_audit_view, GTK_TYPE_BOX)

static void
fill_dead_end (NornAuditView *self, const NornDeadEnd *dead_end, NornRow *row)
{
  gboolean is_stale = norn_scout_is_stale (self->scout);

  row->text = g_strdup (dead_end->move);
  row->note = g_strdup_printf (dead_end->is_intended ? _ ("intended, move %u") : _ ("move %u"),
                               dead_end->route->len);
  row->icon = dead_end->is_intended ? "norn-tick-symbolic" : "norn-cross-symbolic";
  row->icon_label = dead_end->is_intended ? _ ("Intended") : _ ("Dead end");
  row->style = is_stale ? "quiet" : dead_end->is_intended ? "holds" : "fails";
  if (dead_end->is_intended || is_stale)
    return;
  row->link = g_strdup (_ ("Intend"));
  row->link_tooltip = _ ("Mark as Intended, in norn.json");
}

static void
fill_from_forecast (NornAuditView *self, Line line, NornRow *row)
{
  const NornFigure *figure = norn_forecast_figure (self->forecast, line.index);

  row->tooltip = norn_forecast_caption (self->forecast);
  if (line.kind == LINE_BROKEN_QUEST)
    {
      row->is_heading = row->always_wraps = TRUE;
      row->style = "lead";
      row->text = g_strdup_printf (_ ("%s: broken in the forecast by"), figure->name);
      return;
    }
  row->text = g_strdup (*figure->detail != '\0' ? figure->detail : _ ("The passing of time"));
  row->note = norn_write_chance (figure->probability);
  row->icon = "norn-branch-symbolic";
  row->icon_label = _ ("Open Such a History");
  row->style = norn_forecaster_is_current (self->forecaster) ? NULL : "quiet";
}

static void
fill_from_audit (NornAuditView *self, Line line, NornRow *row)
{
  const NornDeadEnd *dead_end =
      line.kind != LINE_LOST_ALREADY
          ? norn_audit_dead_end (norn_scout_get_audit (self->scout), line.index)
          : NULL;
  g_autofree char *quest = norn_quest_text (norn_scout_get_program (self->scout),
                                            dead_end != NULL ? dead_end->quest : line.index);

  if (dead_end != NULL && line.kind == LINE_DEAD_END)
    {
      fill_dead_end (self, dead_end, row);
      return;
    }
  row->is_heading = row->always_wraps = TRUE;
  row->style = "lead";
  row->text = dead_end != NULL ? g_strdup_printf ("%s: %s", quest, dead_end->cause)
                               : g_strdup_printf (_ ("%s is unreachable before any move."), quest);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornAuditView *self = data;
  Line line = g_array_index (self->lines, Line, position);

  (line.kind >= LINE_BROKEN_QUEST ? fill_from_forecast : fill_from_audit) (self, line, row);
}

static gint
compare_breaks (gconstpointer a, gconstpointer b, gpointer data)
{
  const NornForecast *forecast = data;
  const NornFigure *one = norn_forecast_figure (forecast, *(const guint *) a),
                   *other = norn_forecast_figure (forecast, *(const guint *) b);
  guint32 quests[] = { norn_program_find_quest (forecast->compilation->program, one->name),
                       norn_program_find_quest (forecast->compilation->program, other->name) };

  if (quests[0] != quests[1])
    return quests[0] < quests[1] ? -1 : 1;
  return (one->probability.value < other->probability.value)
         - (one->probability.value > other->probability.value);
}

/* By quest, and the likeliest first. */
static void
list_breaks (NornAuditView *self)
{
  g_autoptr (GArray) breaks = g_array_new (FALSE, FALSE, sizeof (guint));
  const char *quest = NULL;

  for (guint i = 0; i < self->forecast->figures->len; i++)
    if (norn_forecast_figure (self->forecast, i)->kind == NORN_FIGURE_BREAK)
      g_array_append_val (breaks, i);
  g_array_sort_with_data (breaks, compare_breaks, self->forecast);
  for (guint i = 0; i < breaks->len; i++)
    {
      guint index = g_array_index (breaks, guint, i);

      if (g_strcmp0 (quest, norn_forecast_figure (self->forecast, index)->name) != 0)
        g_array_append_val (self->lines, ((Line){ LINE_BROKEN_QUEST, index }));
      g_array_append_val (self->lines, ((Line){ LINE_BREAK, index }));
      quest = norn_forecast_figure (self->forecast, index)->name;
    }
}

static void
list_lines (NornAuditView *self)
{
  const NornAudit *audit = norn_scout_get_audit (self->scout);
  NornForecast *forecast = norn_forecaster_get (self->forecaster);

  g_clear_pointer (&self->forecast, norn_forecast_unref);
  if (audit != NULL && forecast != NULL)
    self->forecast = norn_forecast_ref (forecast);
  g_array_set_size (self->lines, 0);
  for (guint i = 0; audit != NULL && i < audit->lost_already->len; i++)
    g_array_append_val (self->lines, ((Line){ LINE_LOST_ALREADY,
                                              g_array_index (audit->lost_already, guint32, i) }));
  for (guint i = 0; audit != NULL && i < audit->dead_ends->len; i++)
    {
      if (norn_audit_begins_group (audit, i))
        g_array_append_val (self->lines, ((Line){ LINE_CAUSE, i }));
      g_array_append_val (self->lines, ((Line){ LINE_DEAD_END, i }));
    }
  if (self->forecast != NULL)
    list_breaks (self);
  norn_row_list_update (self->list, self->lines->len,
                        audit != NULL && audit->gaps == 0
                            ? _ ("No move of the player’s makes a quest unwinnable.")
                            : "");
}

static void
on_scout_changed (NornAuditView *self)
{
  const NornAudit *audit = norn_scout_get_audit (self->scout);
  g_autofree char *progress = norn_scout_get_progress (self->scout);
  g_autofree char *summary = audit != NULL ? norn_audit_summarize (audit) : NULL;
  g_auto (GStrv) sentences = audit != NULL ? norn_audit_describe_gaps (audit) : g_new0 (char *, 1);
  g_autofree char *gaps = g_strjoinv (" ", sentences);

  gtk_label_set_text (self->summary, summary != NULL ? summary : _ ("Searching…"));
  gtk_label_set_text (self->progress, progress);
  gtk_label_set_text (self->gaps, gaps);
  gtk_widget_set_visible (self->work_bar, progress != NULL);
  gtk_widget_set_visible (self->gap_bar, progress == NULL && *gaps != '\0');
  gtk_widget_set_visible (self->further_button,
                          audit != NULL && (audit->gaps & NORN_GAP_BUDGET) != 0
                              && norn_scout_get_effort (self->scout) < MAX_EFFORT);
  gtk_widget_set_visible (self->close_button, audit != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), progress != NULL || audit != NULL);
  list_lines (self);
  norn_forecaster_set_wanted (
      self->forecaster, NORN_READER_AUDIT,
      audit != NULL && norn_program_count_events (norn_scout_get_program (self->scout)) > 0);
}

static void
on_activated (NornAuditView *self, guint position)
{
  Line line = g_array_index (self->lines, Line, position);

  if (line.kind == LINE_BREAK)
    norn_forecaster_open (self->forecaster,
                          norn_forecast_figure (self->forecast, line.index)->example);
  else
    norn_scout_open (self->scout, line.index);
  norn_row_list_set_current (self->list, position);
}

static void
on_link_clicked (NornAuditView *self, guint position)
{
  norn_scout_mark_intended (self->scout, g_array_index (self->lines, Line, position).index);
}

/* Each button is about to be hidden, and the focus would be lost with it. */
static void
on_clicked (NornAuditView *self, GtkWidget *button)
{
  gtk_widget_activate_action (button, "win.focus", "s", "timeline");
  if (button == self->further_button)
    norn_scout_audit (self->scout, EFFORT_FACTOR * norn_scout_get_effort (self->scout));
  else
    (button == self->close_button ? norn_scout_forget : norn_scout_stop) (self->scout);
}

static void
norn_audit_view_finalize (GObject *object)
{
  NornAuditView *self = NORN_AUDIT_VIEW (object);

  g_clear_object (&self->scout);
  g_clear_object (&self->forecaster);
  g_clear_pointer (&self->forecast, norn_forecast_unref);
  g_array_unref (self->lines);
  G_OBJECT_CLASS (norn_audit_view_parent_class)->finalize (object);
}

static void
norn_audit_view_class_init (NornAuditViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_audit_view_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_css_name (widget_class, "nornreport");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/audit/audit-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, summary);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, progress);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, gaps);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, work_bar);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, gap_bar);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, close_button);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, further_button);
  gtk_widget_class_bind_template_child (widget_class, NornAuditView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_clicked);
}

static void
norn_audit_view_init (NornAuditView *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

GtkWidget *
norn_audit_view_new (NornScout *scout, NornForecaster *forecaster)
{
  NornAuditView *self = g_object_new (NORN_TYPE_AUDIT_VIEW, NULL);

  self->scout = g_object_ref (scout);
  self->forecaster = g_object_ref (forecaster);
  g_signal_connect_object (forecaster, "changed", G_CALLBACK (list_lines), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (scout, "changed", G_CALLBACK (on_scout_changed), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
