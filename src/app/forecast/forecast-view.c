#include "app/forecast/forecast-view.h"

#include <glib/gi18n.h>

#include "app/console/completion.h"
#include "app/forecast/outlook-list.h"
#include "app/forecast/plot.h"
#include "app/forecast/settings-menu.h"
#include "app/widgets/focus.h"
#include "app/widgets/prompt.h"
#include "compiler/export/destination.h"

struct _NornForecastView
{
  GtkBox parent_instance;
  GtkDropDown *topics;
  GtkEditable *search;
  NornPrompt *prompt;
  NornForecastMenu *menu;
  GtkLabel *caption, *remark, *reading;
  GtkProgressBar *progress;
  GtkWidget *stop_button, *again_button, *forget_button;
  GtkStack *pages;
  NornOutlookList *list;
  NornPlot *plot;

  NornSession *session;
  NornPlayback *playback;
  NornForecaster *forecaster;
  NornTopic topic;
  NornForecast *shown; /* these two are NULL together */
  NornOutlook *outlook;
  char *clause_problem;
  GtkFileChooserNative *chooser;
  GBytes *export; /* what the chooser is for */
};

G_DEFINE_FINAL_TYPE (NornForecastView, norn_forecast_view, GTK_TYPE_BOX)

static guint told_signal;

static void
tell (NornForecastView *self, const char *message)
{
  g_signal_emit (self, told_signal, 0, message);
}

static const char *
find_remark (NornForecastView *self)
{
  if (self->clause_problem != NULL && norn_topic_needs_clause (self->topic))
    return self->clause_problem;
  if (norn_forecaster_get_failure (self->forecaster) != NULL)
    return norn_forecaster_get_failure (self->forecaster);
  if (self->shown == NULL)
    return NULL;
  return self->shown->fault != NULL ? self->shown->fault : self->shown->why_inexact;
}

/* Impacts are never exact, and may be of fewer histories than the rest. */
static char *
make_caption (NornForecastView *self)
{
  NornForecast basis = *self->shown;

  if (self->topic == NORN_TOPIC_IMPACTS && basis.is_whole)
    {
      basis.is_exact = FALSE;
      basis.runs = basis.wanted_runs = basis.impact_runs;
    }
  return norn_forecast_caption (&basis);
}

static void
show_status (NornForecastView *self)
{
  gboolean is_busy = norn_forecaster_is_busy (self->forecaster);
  gboolean is_current = self->shown != NULL && norn_forecaster_is_current (self->forecaster);
  gboolean has_rows = self->outlook != NULL && self->outlook->rows->len > 0;
  gboolean had_focus = gtk_widget_has_focus (is_busy ? self->again_button : self->stop_button);
  g_autofree char *caption = is_current ? make_caption (self) : NULL;
  const char *remark = find_remark (self);

  gtk_label_set_text (self->caption, caption != NULL ? caption
                                     : is_busy       ? _ ("Forecasting…")
                                                     : _ ("The forecast has stopped"));
  gtk_label_set_text (self->remark, remark != NULL ? remark : "");
  gtk_widget_set_visible (GTK_WIDGET (self->remark), remark != NULL);
  gtk_progress_bar_set_fraction (self->progress,
                                 is_busy && is_current && !self->shown->is_whole
                                     ? (double) self->shown->runs / self->shown->wanted_runs
                                     : 0);
  gtk_widget_set_opacity (GTK_WIDGET (self->pages), is_current || !has_rows ? 1 : 0.5);
  gtk_widget_set_visible (self->stop_button, is_busy);
  gtk_widget_set_visible (self->again_button, !is_busy);
  if (had_focus)
    gtk_widget_grab_focus (is_busy ? self->stop_button : self->again_button);
  gtk_widget_set_visible (self->forget_button,
                          norn_forecaster_get_before (self->forecaster) != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "forecast.export-table", has_rows);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "forecast.export-chart",
                                 has_rows && self->outlook->shape != NORN_OUTLOOK_NAMES);
}

/* Whether the topic's figures are yet to come. */
static gboolean
is_awaited (NornForecastView *self)
{
  const char *clause = norn_forecaster_get_clause (self->forecaster);

  if (!norn_forecaster_is_busy (self->forecaster))
    return FALSE;
  if (norn_topic_needs_clause (self->topic))
    return clause != NULL
           && (self->shown == NULL || norn_forecast_find_trend (self->shown, clause) == NULL);
  return self->shown == NULL || self->topic >= NORN_TOPIC_IMPACTS;
}

static void
on_selection_changed (NornForecastView *self)
{
  guint32 event = norn_playback_get_selected_event (self->playback);

  norn_outlook_list_mark_event (
      self->list, event != NORN_NONE && self->shown != NULL ? norn_program_follow_event (
                      self->shown->compilation->program,
                      norn_playback_get_compilation (self->playback)->program, event)
                                                            : NORN_NONE);
}

static gboolean
has_only_quests (const NornProgram *program)
{
  return norn_program_count_events (program) == 0 && norn_program_count_quests (program) > 0;
}

static void
update (NornForecastView *self)
{
  NornOutlook *old = self->outlook;
  g_autoptr (NornForecast) old_forecast = NULL;
  NornForecast *forecast, *before;
  gboolean is_plotted;

  if (self->forecaster == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->outlook = NULL;
  old_forecast = g_steal_pointer (&self->shown);
  forecast = norn_forecaster_get (self->forecaster);
  before = norn_forecaster_get_before (self->forecaster);
  if (forecast != NULL)
    {
      self->shown = norn_forecast_ref (forecast);
      self->outlook = norn_topic_read (self->topic, forecast, before != forecast ? before : NULL,
                                       norn_forecaster_get_clause (self->forecaster));
    }
  is_plotted = self->outlook != NULL && !norn_outlook_is_list (self->outlook)
               && self->outlook->rows->len > 0;
  norn_plot_show (self->plot, is_plotted ? self->outlook : NULL);
  norn_outlook_list_show (
      self->list, is_plotted ? NULL : self->outlook,
      norn_topic_needs_clause (self->topic) ? "" : gtk_editable_get_text (self->search),
      is_awaited (self)  ? _ ("Forecasting…")
      : forecast == NULL ? _ ("There are no figures yet.")
                         : norn_topic_placeholder (self->topic));
  g_clear_pointer (&old, norn_outlook_free);
  gtk_stack_set_visible_child_name (self->pages, is_plotted ? "plot" : "list");
  show_status (self);
  if (forecast != NULL
      && (old_forecast == NULL || old_forecast->compilation != forecast->compilation))
    on_selection_changed (self);
  if (forecast != NULL && old_forecast == NULL && self->topic == NORN_TOPIC_EVENTS
      && has_only_quests (forecast->compilation->program))
    norn_forecast_view_show_topic (self, NORN_TOPIC_QUESTS);
}

static void
on_search_changed (NornForecastView *self)
{
  if (self->forecaster != NULL && self->topic == NORN_TOPIC_IMPACTS)
    norn_forecaster_choose_impacts (self->forecaster, gtk_editable_get_text (self->search));
  update (self);
}

static void
on_topic_chosen (NornForecastView *self)
{
  if (self->forecaster == NULL)
    return;
  self->topic = gtk_drop_down_get_selected (self->topics);
  gtk_widget_set_visible (GTK_WIDGET (self->prompt), norn_topic_needs_clause (self->topic));
  gtk_widget_set_visible (GTK_WIDGET (self->search), !norn_topic_needs_clause (self->topic));
  g_object_set (self->search, "placeholder-text",
                self->topic == NORN_TOPIC_IMPACTS ? _ ("Events, with commas") : _ ("Filter"), NULL);
  gtk_editable_set_text (self->search, "");
  /* A clause with a fault must not keep the other topics empty. */
  if (norn_forecaster_get_failure (self->forecaster) != NULL
      && !norn_topic_needs_clause (self->topic))
    norn_forecaster_follow (self->forecaster, NULL);
  norn_forecaster_cover_words (self->forecaster, self->topic == NORN_TOPIC_UNUSED);
  on_search_changed (self);
  norn_outlook_list_scroll_to_top (self->list);
}

static void
on_clause_submitted (NornForecastView *self, const char *text)
{
  g_autofree char *clause = g_strstrip (g_strdup (text));
  g_autoptr (GError) error = NULL;
  g_autoptr (NornRequest) request = norn_request_parse_clause (clause, &error);

  norn_prompt_set_text (self->prompt, clause);
  g_free (self->clause_problem);
  self->clause_problem = request == NULL ? g_strdup (error->message) : NULL;
  if (request != NULL)
    norn_forecaster_follow (self->forecaster, clause);
  update (self);
}

static GStrv
complete (gpointer self, const char *prefix)
{
  return norn_complete_word (norn_playback_get_world (NORN_FORECAST_VIEW (self)->playback), prefix);
}

static void
on_chosen (NornForecastView *self, const NornProspect *row)
{
  const NornProgram *program = norn_playback_get_compilation (self->playback)->program;
  const NornProgram *earlier = self->shown->compilation->program;

  if (row->event != NORN_NONE)
    norn_playback_select_event (self->playback,
                                norn_program_follow_event (program, earlier, row->event));
  else if (row->quest != NORN_NONE)
    norn_playback_select_quest (
        self->playback,
        norn_program_find_quest (program, norn_program_quest_name (earlier, row->quest)));
  else if (row->source.line > 0)
    norn_session_reveal (self->session, self->shown->compilation, row->source, FALSE);
}

static void
on_opened (NornForecastView *self, const NornProspect *row)
{
  NornExample example = row->example;

  on_chosen (self, row);
  if (example.run != NORN_NONE)
    norn_forecaster_open (self->forecaster, example);
  else
    tell (self, _ ("That happened in none of the histories."));
}

static void
on_picked (NornForecastView *self, const char *reading)
{
  gtk_label_set_text (
      self->reading,
      reading != NULL ? reading
      : self->topic == NORN_TOPIC_IMPACTS
          ? _ (
              "Each cell is the points of chance that its row’s event adds to its column’s. Click one to open such a history.")
          : _ ("Point at a step to read it, and click to open such a history."));
}

static void
on_shown_or_hidden (NornForecastView *self)
{
  if (self->forecaster == NULL)
    return;
  norn_forecaster_set_wanted (self->forecaster, NORN_READER_PAGE,
                              gtk_widget_get_mapped (GTK_WIDGET (self)));
  update (self);
}

static void
write_export (NornForecastView *self, const char *path, GBytes *contents)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *message = g_strdup_printf (_ ("Exported to “%s”"), name);
  g_autoptr (NornOutput) output = norn_output_new ();
  g_autoptr (GError) error = NULL;

  norn_output_add (output, NULL, g_bytes_ref (contents));
  tell (self, norn_output_write (output, path, norn_session_get_path (self->session),
                                 norn_session_get_compilation (self->session)->sources, &error)
                  ? message
                  : error->message);
}

static void
on_export_chosen (NornForecastView *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GBytes) contents = g_steal_pointer (&self->export);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;

  if (file != NULL && g_file_peek_path (file) == NULL)
    tell (self, _ ("Choose a file on this computer."));
  else if (file != NULL)
    write_export (self, g_file_peek_path (file), contents);
}

/* It writes the figures as they were when it was asked for. */
static void
on_export (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornForecastView *self = NORN_FORECAST_VIEW (widget);
  gboolean is_table = g_str_equal (action, "forecast.export-table");
  NornForecastSheet sheet = norn_topic_sheet (self->topic);
  g_autofree char *name =
      g_strconcat (norn_forecast_sheet_key (sheet), is_table ? ".csv" : ".svg", NULL);
  NornForecast *before = norn_forecaster_get_before (self->forecaster);
  char *text;

  if (self->chooser != NULL)
    return;
  text = (is_table ? norn_forecast_write_csv : norn_forecast_write_svg) (
      self->shown, before != self->shown ? before : NULL, sheet);
  self->export = g_bytes_new_take (text, strlen (text));
  self->chooser = gtk_file_chooser_native_new (
      is_table ? _ ("Export the Table") : _ ("Export the Chart"),
      GTK_WINDOW (gtk_widget_get_root (widget)), GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser), name);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_export_chosen), self);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static gboolean
norn_forecast_view_grab_focus (GtkWidget *widget)
{
  NornForecastView *self = NORN_FORECAST_VIEW (widget);

  return gtk_widget_grab_focus (norn_topic_needs_clause (self->topic) ? GTK_WIDGET (self->prompt)
                                                                      : GTK_WIDGET (self->search));
}

static void
norn_forecast_view_dispose (GObject *object)
{
  NornForecastView *self = NORN_FORECAST_VIEW (object);

  if (self->forecaster != NULL)
    {
      norn_forecast_menu_set_forecaster (self->menu, NULL);
      g_object_run_dispose (G_OBJECT (self->forecaster));
    }
  g_clear_object (&self->forecaster);
  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  G_OBJECT_CLASS (norn_forecast_view_parent_class)->dispose (object);
}

static void
norn_forecast_view_finalize (GObject *object)
{
  NornForecastView *self = NORN_FORECAST_VIEW (object);

  g_clear_pointer (&self->outlook, norn_outlook_free);
  g_clear_pointer (&self->shown, norn_forecast_unref);
  g_clear_pointer (&self->export, g_bytes_unref);
  g_clear_object (&self->playback);
  g_clear_object (&self->session);
  g_free (self->clause_problem);
  G_OBJECT_CLASS (norn_forecast_view_parent_class)->finalize (object);
}

static void
norn_forecast_view_class_init (NornForecastViewClass *class)
{
  GType parts[] = { NORN_TYPE_FORECAST_MENU, NORN_TYPE_OUTLOOK_LIST, NORN_TYPE_PLOT,
                    NORN_TYPE_PROMPT };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_forecast_view_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_forecast_view_finalize;
  widget_class->grab_focus = norn_forecast_view_grab_focus;
  widget_class->focus = norn_focus_children;
  told_signal = g_signal_new ("told", NORN_TYPE_FORECAST_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                              NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  gtk_widget_class_install_action (widget_class, "forecast.export-table", NULL, on_export);
  gtk_widget_class_install_action (widget_class, "forecast.export-chart", NULL, on_export);
  gtk_widget_class_set_css_name (widget_class, "nornforecast");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/forecast/forecast-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, topics);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, search);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, prompt);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, menu);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, caption);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, remark);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, reading);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, progress);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, again_button);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, forget_button);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, pages);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, list);
  gtk_widget_class_bind_template_child (widget_class, NornForecastView, plot);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_clause_submitted);
  gtk_widget_class_bind_template_callback (widget_class, on_opened);
  gtk_widget_class_bind_template_callback (widget_class, on_picked);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_topic_chosen);
}

static void
norn_forecast_view_init (NornForecastView *self)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);

  gtk_widget_init_template (GTK_WIDGET (self));
  for (NornTopic topic = 0; topic < NORN_N_TOPICS; topic++)
    gtk_string_list_append (titles, norn_topic_title (topic));
  gtk_drop_down_set_model (self->topics, G_LIST_MODEL (titles));
  norn_prompt_set_heading (self->prompt, _ ("Forecast a clause"));
  norn_prompt_set_placeholder (self->prompt, _ ("Forecast a clause"));
  norn_prompt_set_complete_func (self->prompt, complete, self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_shown_or_hidden), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_shown_or_hidden), NULL);
}

void
norn_forecast_view_set_session (NornForecastView *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = g_object_ref (norn_session_get_playback (session));
  self->forecaster = norn_forecaster_new (self->playback);
  norn_forecast_menu_set_forecaster (self->menu, self->forecaster);
  g_signal_connect_swapped (self->forecaster, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->forecaster, "refused", G_CALLBACK (tell), self);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->stop_button, "clicked", G_CALLBACK (norn_forecaster_stop),
                           self->forecaster, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->again_button, "clicked", G_CALLBACK (norn_forecaster_run_again),
                           self->forecaster, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->forget_button, "clicked",
                           G_CALLBACK (norn_forecaster_forget_before), self->forecaster,
                           G_CONNECT_SWAPPED);
}

NornForecaster *
norn_forecast_view_get_forecaster (NornForecastView *self)
{
  return self->forecaster;
}

void
norn_forecast_view_show_topic (NornForecastView *self, NornTopic topic)
{
  gtk_drop_down_set_selected (self->topics, topic);
}
