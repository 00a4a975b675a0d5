#include "app/play/journal.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/widgets/focus.h"
#include "app/widgets/row-list.h"

#define MAX_PRESENT_ROWS 30
/* Of the height, when the two lists do not both fit. */
#define PRESENT_SHARE 0.6

struct _NornJournal
{
  GtkWidget parent_instance;
  NornRowList *present_list, *log_list;
  NornPlayback *playback;
  NornScene *scene;
  GPtrArray *present; /* its paragraphs */
};

G_DEFINE_FINAL_TYPE (NornJournal, norn_journal, GTK_TYPE_WIDGET)

static guint explained_signal;

static void
fill_heading (NornRow *row, const char *text)
{
  row->text = g_strdup (text);
  row->style = "section";
}

static void
fill_present_row (gpointer data, guint position, NornRow *row)
{
  NornJournal *self = data;

  row->is_heading = row->always_wraps = row->is_whole = TRUE;
  if (position == 0)
    fill_heading (row, _ ("Now"));
  else
    {
      row->text = g_strdup (g_ptr_array_index (self->present, position - 1));
      row->style = self->scene->present->kind == NORN_TELLING_FAULT ? "error" : "present";
    }
}

static void
fill_quest_row (const NornLogLine *line, NornRow *row)
{
  static const struct
  {
    const char *style, *icon, *label;
  } looks[] = {
    [NORN_LOG_GOAL] = { "log-line", "find-location-symbolic", N_ ("Goal") },
    [NORN_LOG_FALLBACK] = { "log-line", "view-refresh-symbolic",
                            N_ ("Goal, instead of the first") },
    [NORN_LOG_WAIT] = { "log-wait", "norn-clock-symbolic", N_ ("The plan waits for this") },
    [NORN_LOG_STEP] = { "log-line", "go-next-symbolic", N_ ("A step of the plan") },
    [NORN_LOG_REMARK] = { "log-remark" },
  };

  row->text = g_strdup (line->text);
  row->depth = line->depth;
  row->is_heading = line->kind != NORN_LOG_QUEST;
  row->style = looks[line->kind].style;
  row->icon = looks[line->kind].icon;
  if (row->icon != NULL)
    row->icon_label = _ (looks[line->kind].label);
  if (line->kind == NORN_LOG_QUEST)
    norn_show_quest_status (row, line->status);
  row->tooltip =
      g_strdup (row->is_heading ? row->icon_label : _ ("Explain This Quest in the Why Pane"));
  if (line->unlisted > 0)
    row->note = g_strdup_printf ("… +%u", line->unlisted);
}

static void
fill_log_row (gpointer data, guint position, NornRow *row)
{
  const GArray *log = NORN_JOURNAL (data)->scene->quest_log;

  row->is_heading = row->always_wraps = TRUE;
  if (position == 0)
    fill_heading (row, _ ("Quests"));
  else if (log->len > 0)
    fill_quest_row (&g_array_index (log, NornLogLine, position - 1), row);
  else
    {
      row->text = g_strdup (_ ("No quest has opened yet."));
      row->style = "quiet";
    }
}

static void
on_activated (NornJournal *self, guint position)
{
  if (self->scene->compilation != norn_playback_get_compilation (self->playback))
    return;
  norn_playback_select_quest (
      self->playback, g_array_index (self->scene->quest_log, NornLogLine, position - 1).quest);
  g_signal_emit (self, explained_signal, 0);
}

static void
on_scene_changed (NornJournal *self, NornGame *game)
{
  g_autoptr (NornScene) last = self->scene;
  NornScene *scene = self->scene = norn_scene_ref (norn_game_get_scene (game));
  g_auto (GStrv) paragraphs =
      g_strsplit (scene->present != NULL ? scene->present->text : "", "\n", MAX_PRESENT_ROWS);
  gboolean has_quests = norn_program_count_quests (scene->compilation->program) > 0;

  g_ptr_array_set_size (self->present, 0);
  for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
    if (**paragraph != '\0')
      g_ptr_array_add (self->present, g_strdup (*paragraph));
  norn_row_list_update (self->present_list, self->present->len + 1, NULL);
  norn_row_list_update (self->log_list, MAX (scene->quest_log->len, 1) + 1, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->present_list), self->present->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->log_list), has_quests);
  gtk_widget_set_visible (GTK_WIDGET (self), has_quests || scene->present != NULL);
}

/* It is 0 for a hidden list. */
static int
measure_least (NornRowList *list, GtkOrientation orientation)
{
  int least;

  gtk_widget_measure (GTK_WIDGET (list), orientation, -1, &least, NULL, NULL, NULL);
  return least;
}

static void
norn_journal_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  int present = measure_least (NORN_JOURNAL (widget)->present_list, orientation);
  int log = measure_least (NORN_JOURNAL (widget)->log_list, orientation);

  *minimum = *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? present + log : MAX (present, log);
}

/* Each list scrolls by itself, so a long description never pushes the quests out of sight. */
static void
norn_journal_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  NornJournal *self = NORN_JOURNAL (widget);
  int room = MAX (height - norn_row_list_measure_rows (self->log_list, width),
                  (int) (height * PRESENT_SHARE));
  int split = MIN (norn_row_list_measure_rows (self->present_list, width), room);

  split = CLAMP (split, measure_least (self->present_list, GTK_ORIENTATION_VERTICAL),
                 height - measure_least (self->log_list, GTK_ORIENTATION_VERTICAL));
  gtk_widget_size_allocate (GTK_WIDGET (self->present_list), &(GtkAllocation){ 0, 0, width, split },
                            -1);
  gtk_widget_size_allocate (GTK_WIDGET (self->log_list),
                            &(GtkAllocation){ 0, split, width, height - split }, -1);
}

static void
norn_journal_dispose (GObject *object)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (object)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (object)));
  G_OBJECT_CLASS (norn_journal_parent_class)->dispose (object);
}

static void
norn_journal_finalize (GObject *object)
{
  NornJournal *self = NORN_JOURNAL (object);

  g_clear_pointer (&self->scene, norn_scene_unref);
  g_clear_object (&self->playback);
  g_ptr_array_unref (self->present);
  G_OBJECT_CLASS (norn_journal_parent_class)->finalize (object);
}

static void
norn_journal_class_init (NornJournalClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_journal_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_journal_finalize;
  GTK_WIDGET_CLASS (class)->measure = norn_journal_measure;
  GTK_WIDGET_CLASS (class)->size_allocate = norn_journal_size_allocate;
  GTK_WIDGET_CLASS (class)->focus = norn_focus_children;
  explained_signal = g_signal_new ("explained", NORN_TYPE_JOURNAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornjournal");
}

static void
norn_journal_init (NornJournal *self)
{
  self->present = g_ptr_array_new_with_free_func (g_free);
  self->present_list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("The Present"), NULL);
  self->log_list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("The Quest Log"), NULL);
  norn_row_list_set_source (self->present_list, fill_present_row, self);
  norn_row_list_set_source (self->log_list, fill_log_row, self);
  g_signal_connect_swapped (self->log_list, "activated", G_CALLBACK (on_activated), self);
  gtk_widget_set_parent (GTK_WIDGET (self->present_list), GTK_WIDGET (self));
  gtk_widget_set_parent (GTK_WIDGET (self->log_list), GTK_WIDGET (self));
}

void
norn_journal_set_game (NornJournal *self, NornGame *game, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (game, "changed", G_CALLBACK (on_scene_changed), self, G_CONNECT_SWAPPED);
}
