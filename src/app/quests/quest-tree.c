#include "app/quests/quest-tree.h"

#include <glib/gi18n.h>

#include "app/model/quest-news.h"
#include "app/widgets/row-list.h"
#include "compiler/quests/lookup.h"

typedef struct
{
  guint32 quest;
  guint depth;
  NornStanding standing;
  gboolean waits;
} Line;

struct _NornQuestTree
{
  AdwBin parent_instance;
  NornRowList *list;

  NornPlayback *playback;
  NornHeldWorld *held; /* that the lines are of */
  GArray *lines;
};

G_DEFINE_FINAL_TYPE (NornQuestTree, norn_quest_tree, ADW_TYPE_BIN)

static char *
word_standing (const NornWorld *world, const Line *line)
{
  NornQuestNews news = norn_news_of_standing (line->quest, line->standing);
  g_autofree char *title = norn_news_title (world, &news);
  guint32 steps = line->standing.plan.length;
  NornMove head;

  if (line->standing.status != NORN_QUEST_REACHABLE)
    return g_steal_pointer (&title);
  head = norn_world_plan_move (world, line->standing.plan, 0);
  if (norn_program_move_awaits (norn_world_program (world), &head, NULL))
    /* Translators: a quest's status, and the length of a plan that begins by waiting. */
    return g_strdup_printf (ngettext ("%s · waits · %u step", "%s · waits · %u steps", steps),
                            title, steps);
  /* Translators: a quest's status, and the length of its plan. */
  return g_strdup_printf (ngettext ("%s · %u step", "%s · %u steps", steps), title, steps);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornQuestTree *self = data;
  const Line *line = &g_array_index (self->lines, Line, position);
  NornQuestStatus status = line->waits ? NORN_QUEST_UNKNOWN : line->standing.status;

  row->text = g_strdup (norn_program_quest_name (self->held->compilation->program, line->quest));
  row->note = line->waits ? g_strdup (_ ("planning…")) : word_standing (self->held->world, line);
  row->tooltip = g_strjoin ("\n", row->text, row->note,
                            line->waits ? NULL : norn_grounds_text (line->standing.grounds), NULL);
  norn_show_quest_status (row, status);
  row->depth = MIN (line->depth, NORN_ROW_MAX_DEPTH);
}

/* By quest: the one that opened it, else the first to list it, else NORN_NONE. */
static guint32 *
find_parents (const NornWorld *world, const NornQuestbook *book)
{
  guint32 *parents = g_new (guint32, book->quests.count);

  for (guint32 quest = 0; quest < book->quests.count; quest++)
    parents[quest] = norn_world_standing (world, quest).parent;
  for (guint32 quest = 0; quest < book->quests.count; quest++)
    for (NornRange range = book->quests.at[quest].subquests; range.start < range.end; range.start++)
      {
        guint32 subquest = book->indices.at[range.start];

        if (parents[subquest] == NORN_NONE && !book->quests.at[subquest].is_main)
          parents[subquest] = quest;
      }
  return parents;
}

static void
add_family (NornQuestTree *self, guint32 root, const guint32 *parents, guint8 *is_listed)
{
  const NornWorld *world = self->held->world;
  const NornQuestbook *book = &norn_world_program (world)->questbook;
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Line));

  for (g_array_append_vals (waiting, &(Line){ root }, 1); waiting->len > 0;)
    {
      Line line = g_array_index (waiting, Line, waiting->len - 1);

      g_array_set_size (waiting, waiting->len - 1);
      if (is_listed[line.quest])
        continue;
      is_listed[line.quest] = TRUE;
      line.standing = norn_world_standing (world, line.quest);
      line.waits = norn_world_quest_waits (world, line.quest);
      g_array_append_val (self->lines, line);
      for (NornRange range = book->quests.at[line.quest].subquests; range.end-- > range.start;)
        if (parents[book->indices.at[range.end]] == line.quest)
          g_array_append_vals (waiting, (&(Line){ book->indices.at[range.end], line.depth + 1 }),
                               1);
    }
}

static void
on_activated (NornQuestTree *self, guint position)
{
  if (self->held->compilation == norn_playback_get_compilation (self->playback))
    norn_playback_select_quest (self->playback, g_array_index (self->lines, Line, position).quest);
}

static void
norn_quest_tree_finalize (GObject *object)
{
  NornQuestTree *self = NORN_QUEST_TREE (object);

  g_array_unref (self->lines);
  g_clear_pointer (&self->held, norn_held_world_unref);
  G_OBJECT_CLASS (norn_quest_tree_parent_class)->finalize (object);
}

static void
norn_quest_tree_class_init (NornQuestTreeClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_quest_tree_finalize;
}

static void
norn_quest_tree_init (NornQuestTree *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->list = g_object_new (NORN_TYPE_ROW_LIST, "label", _ ("Quests"), NULL);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_swapped (self->list, "activated", G_CALLBACK (on_activated), self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "quest-tree");
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->list));
}

guint
norn_quest_tree_show (NornQuestTree *self, NornPlayback *playback)
{
  G_GNUC_UNUSED g_autoptr (NornHeldWorld) old = self->held;
  NornHeldWorld *held = norn_playback_get_held_world (playback);
  const NornQuestbook *book = &held->compilation->program->questbook;
  g_autofree guint32 *parents = find_parents (held->world, book);
  g_autofree guint8 *is_listed = g_new0 (guint8, book->quests.count);
  guint32 realm = norn_playback_get_realm (playback),
          shown = norn_playback_get_shown_quest (playback);
  guint current = 0;

  self->playback = playback;
  self->held = norn_held_world_ref (held);
  g_array_set_size (self->lines, 0);
  /* The second pass is for quests that list one another, or whose parent does not list them. */
  for (int pass = 0; pass < 2; pass++)
    for (guint32 quest = 0; quest < book->quests.count; quest++)
      if (book->quests.at[quest].declared.realm == realm && !is_listed[quest]
          && (pass > 0 || parents[quest] == NORN_NONE))
        add_family (self, quest, parents, is_listed);
  while (current < self->lines->len && g_array_index (self->lines, Line, current).quest != shown)
    current++;
  norn_row_list_update (self->list, self->lines->len, NULL);
  norn_row_list_set_current (self->list, current);
  return self->lines->len;
}
