#include "app/play/journal.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/widgets/row-list.h"

#define MAX_PRESENT_ROWS 30

struct _NornJournal
{
  AdwBin parent_instance;
  NornRowList *list;
  NornPlayback *playback;
  NornScene *scene;
  GPtrArray *present; /* its paragraphs */
};

G_DEFINE_FINAL_TYPE (NornJournal, norn_journal, ADW_TYPE_BIN)

static guint explained_signal;

/* With its heading. */
static guint
count_present_rows (NornJournal *self)
{
  return self->present->len + (self->present->len > 0);
}

static void
fill_quest_row (const NornLogLine *line, NornRow *row)
{
  static const char *const styles[] = {
    [NORN_LOG_GOAL] = "log-line",
    [NORN_LOG_WAIT] = "log-wait",
    [NORN_LOG_STEP] = "log-line",
    [NORN_LOG_REMARK] = "log-remark",
  };

  row->text = g_strdup (line->text);
  row->depth = line->depth;
  row->is_heading = line->kind != NORN_LOG_QUEST;
  row->style = styles[line->kind];
  if (line->kind != NORN_LOG_QUEST)
    return;
  norn_show_quest_status (row, line->status);
  row->note = g_strdup (norn_quest_progress_text (line->status));
  row->tooltip = g_strdup (_ ("Explain This Quest in the Why Pane"));
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornJournal *self = data;
  guint before = count_present_rows (self);

  row->is_heading = row->always_wraps = TRUE;
  if (position == 0 || position == before)
    {
      row->text = g_strdup (position == before ? _ ("Quests") : _ ("Now"));
      row->style = "section";
    }
  else if (position < before)
    {
      row->text = g_strdup (g_ptr_array_index (self->present, position - 1));
      row->is_whole = TRUE;
      row->style = self->scene->present->kind == NORN_TELLING_FAULT ? "error" : "present";
    }
  else if (self->scene->quest_log->len > 0)
    fill_quest_row (&g_array_index (self->scene->quest_log, NornLogLine, position - before - 1),
                    row);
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
      self->playback,
      g_array_index (self->scene->quest_log, NornLogLine, position - count_present_rows (self) - 1)
          .quest);
  g_signal_emit (self, explained_signal, 0);
}

static void
on_scene_changed (NornJournal *self, NornGame *game)
{
  g_autoptr (NornScene) last = self->scene;
  NornScene *scene = self->scene = norn_scene_ref (norn_game_get_scene (game));
  g_auto (GStrv) paragraphs =
      g_strsplit (scene->present != NULL ? scene->present->text : "", "\n", MAX_PRESENT_ROWS);
  guint count;

  g_ptr_array_set_size (self->present, 0);
  for (char **paragraph = paragraphs; *paragraph != NULL; paragraph++)
    if (**paragraph != '\0')
      g_ptr_array_add (self->present, g_strdup (*paragraph));
  count = count_present_rows (self);
  if (norn_program_count_quests (scene->compilation->program) > 0)
    count += 1 + MAX (scene->quest_log->len, 1);
  norn_row_list_update (self->list, count, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), count > 0 || scene->present != NULL);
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
  G_OBJECT_CLASS (class)->finalize = norn_journal_finalize;
  explained_signal = g_signal_new ("explained", NORN_TYPE_JOURNAL, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                   NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (class), "nornjournal");
}

static void
norn_journal_init (NornJournal *self)
{
  self->present = g_ptr_array_new_with_free_func (g_free);
  self->list =
      g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("The Present and the Quest Log"), NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

void
norn_journal_set_game (NornJournal *self, NornGame *game, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  g_signal_connect_object (game, "changed", G_CALLBACK (on_scene_changed), self, G_CONNECT_SWAPPED);
}
