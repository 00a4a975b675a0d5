#include "app/inspector/world-pane.h"

#include <glib/gi18n.h>

#include "app/inspector/fact-editor.h"
#include "app/inspector/fact-rows.h"
#include "app/inspector/state-editor.h"
#include "app/inspector/variable-chart.h"
#include "app/inspector/world-lines.h"
#include "app/model/contents.h"
#include "app/model/quest-news.h"
#include "app/widgets/row-list.h"
#include "compiler/quests/lookup.h"

#define ROW_HEIGHT 23
#define MAX_STEP_ROWS 7
#define MAX_STEP_ROWS_BY_CHART 4

struct _NornWorldPane
{
  GtkBox parent_instance;
  GtkEditable *filter;
  GtkMenuButton *edit_button, *state_button;
  NornStateEditor *state_editor;
  NornFactEditor *fact_editor;
  NornRowList *list, *step_list;
  NornVariableChart *chart;
  GtkWidget *work_bar, *drop_button;
  GtkLabel *work_label, *preview_label;
  GtkWidget *preview_bar;

  NornPlayback *playback;
  NornFactIndex *index;
  NornQuestFacts *quest_facts;
  NornWorldLines lines;
  /* Among facts, the step has a list of its own. It stays in sight however far they are scrolled,
   * and does not push them away from under the pointer. */
  NornWorldLines step_lines;
  gboolean is_searched;
};

G_DEFINE_FINAL_TYPE (NornWorldPane, norn_world_pane, GTK_TYPE_BOX)

/* Of a row that shows a fact, or a change to one. */
static NornFact
fact_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  return norn_fact_table_read (line->kind == NORN_LINE_FACTS
                                   ? line->group->facts
                                   : norn_fact_index_get_changes (self->index),
                               position - line->first);
}

static const NornListedFact *
quest_fact_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  GArray *facts =
      line->kind == NORN_LINE_QUEST_FACTS ? line->quest_group->facts : self->quest_facts->changes;

  return &g_array_index (facts, NornListedFact, position - line->first);
}

static gboolean
is_previewing (NornWorldPane *self)
{
  return self->quest_facts->previewed_step != NORN_NONE;
}

static const NornQuestNews *
news_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  return &g_array_index (self->step_lines.news, NornQuestNews, position - line->first);
}

static gboolean
is_charted (NornWorldPane *self, const NornWorldLine *line)
{
  return g_strcmp0 (norn_variable_chart_get_variable (self->chart), line->tally.tag) == 0;
}

static const NornDeck *
deck_at (NornWorldPane *self, guint position)
{
  return &g_array_index (self->lines.decks, NornDeck,
                         position - norn_world_lines_at (&self->lines, position)->first);
}

static void
fill_previewed_step (NornWorldPane *self, const NornProgram *program, NornRow *row)
{
  g_autofree char *text = NULL;
  NornMove move;

  if (!norn_playback_get_selected_move (self->playback, &move))
    return;
  text = norn_move_text (program, &move);
  row->text = g_strdup_printf (_ ("Plan step %u: %s"), self->quest_facts->previewed_step + 1, text);
  row->style = "lead";
  row->is_heading = TRUE;
}

static void
fill_line (NornWorldPane *self, const NornWorldLine *line, guint position, NornRow *row)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  const NornFactTable *changes = norn_fact_index_get_changes (self->index);
  gboolean has_ended = norn_world_status (world) == NORN_ENDED;

  switch (line->kind)
    {
    case NORN_LINE_STEP:
      norn_fill_step_row (row, world);
      break;
    case NORN_LINE_LABEL_CHANGE:
      norn_fill_label_change_row (row, &(NornLabelChange){ line->tally, line->before });
      break;
    case NORN_LINE_NEWS:
      norn_show_quest_status (row, news_at (self, line, position)->after.status);
      row->text = norn_news_text (world, news_at (self, line, position));
      break;
    case NORN_LINE_VARIABLE_HEADING:
      *row =
          (NornRow){ .text = g_strdup (_ ("Variables")), .style = "section", .is_heading = TRUE };
      break;
    case NORN_LINE_VARIABLE:
      norn_fill_variable_row (row, world, &line->tally, is_charted (self, line));
      break;
    case NORN_LINE_FACT_CHANGES:
      row->text = g_strdup (fact_at (self, line, position).text);
      norn_mark_change_row (row, !fact_at (self, line, position).went);
      break;
    case NORN_LINE_REMARK:
      *row = (NornRow){ .style = "quiet", .is_heading = TRUE };
      row->text = g_strdup (has_ended ? _ ("It ended the history.") : _ ("It changed nothing."));
      break;
    case NORN_LINE_TAG:
      *row = (NornRow){ .text = g_strdup (line->tally.tag), .style = "section" };
      break;
    case NORN_LINE_LABEL:
      norn_fill_label_row (row, norn_playback_get_held_world (self->playback)->world, &line->tally);
      break;
    case NORN_LINE_DECK_HEADING:
      *row = (NornRow){ .text = g_strdup (_ ("Decks")), .style = "section", .is_heading = TRUE };
      break;
    case NORN_LINE_DECKS:
      norn_fill_deck_row (row, deck_at (self, position), !has_ended);
      break;
    case NORN_LINE_GROUP:
      norn_fill_group_row (row, line->group, self->is_searched);
      break;
    case NORN_LINE_FACTS:
      norn_fill_fact_row (row, fact_at (self, line, position),
                          norn_fact_table_has_gain (changes, fact_at (self, line, position).text),
                          !has_ended);
      break;
    case NORN_LINE_PREVIEWED_STEP:
      fill_previewed_step (self, norn_world_program (world), row);
      break;
    case NORN_LINE_QUEST_CHANGES:
      row->text = norn_quest_fact_text (norn_world_program (world),
                                        &quest_fact_at (self, line, position)->fact);
      norn_mark_change_row (row, quest_fact_at (self, line, position)->fate == NORN_FACT_CAME);
      break;
    case NORN_LINE_QUEST_GROUP:
      norn_fill_quest_group_row (row, line->quest_group, self->is_searched);
      break;
    case NORN_LINE_QUEST_FACTS:
      norn_fill_quest_fact_row (row, world, quest_fact_at (self, line, position),
                                is_previewing (self));
      break;
    case NORN_LINE_UNLISTED:
      *row = (NornRow){ .style = "quiet", .is_heading = TRUE };
      row->text = g_strdup (_ ("Filter to see the others."));
      break;
    }
}

static void
fill_row (gpointer self, guint position, NornRow *row)
{
  fill_line (self, norn_world_lines_at (&NORN_WORLD_PANE (self)->lines, position), position, row);
}

static void
fill_step_row (gpointer self, guint position, NornRow *row)
{
  fill_line (self, norn_world_lines_at (&NORN_WORLD_PANE (self)->step_lines, position), position,
             row);
}

static void
mark_selection (NornWorldPane *self)
{
  norn_row_list_set_current (self->list,
                             norn_world_lines_find_selection (&self->lines, self->playback));
}

static gboolean
has_rules (NornWorldPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);

  for (guint32 i = 0; world != NULL && i < norn_world_count_relations (world); i++)
    if (!norn_world_relation (world, i).is_hidden)
      return TRUE;
  return norn_contains_rules (norn_playback_get_compilation (self->playback));
}

static gboolean
has_tags (NornWorldPane *self)
{
  return !norn_lacks_events (norn_playback_get_compilation (self->playback));
}

static gboolean
has_quests (NornWorldPane *self)
{
  return norn_contains_quests (norn_playback_get_compilation (self->playback));
}

static gboolean
has_facts (NornWorldPane *self)
{
  return has_rules (self) || has_quests (self);
}

static const char *
get_placeholder (NornWorldPane *self)
{
  if (gtk_widget_get_visible (self->work_bar) || norn_playback_get_world (self->playback) == NULL)
    return NULL;
  if (self->is_searched)
    return has_facts (self) ? _ ("Nothing that holds here has that in it")
                            : _ ("No tag or label here has that in its name");
  if (has_quests (self))
    return _ ("No fact holds yet. An action named Init adds those that the world starts with.");
  return has_tags (self) ? _ ("No tag has a label yet. Events set them as the history runs.")
                         : _ ("No fact holds yet. Write one in the text, or state one here.");
}

static void
update_tools (NornWorldPane *self, const NornWorld *world)
{
  gboolean can_step = world != NULL && norn_world_status (world) != NORN_ENDED;
  gboolean is_settling =
      world != NULL && (has_rules (self) || norn_program_is_joined (norn_world_program (world)))
      && !norn_world_is_settled (world);

  g_object_set (self->edit_button, "sensitive", can_step, "visible", has_tags (self), NULL);
  g_object_set (self->state_button, "sensitive", can_step, "visible",
                has_rules (self) || (has_tags (self) && has_quests (self)), NULL);
  gtk_widget_set_visible (self->work_bar, is_settling || norn_fact_index_is_working (self->index));
  gtk_widget_set_visible (self->drop_button, norn_playback_has_proposal (self->playback));
  gtk_label_set_text (self->work_label,
                      is_settling ? _ ("Applying the rules…") : _ ("Listing facts…"));
}

static void
update_preview_bar (NornWorldPane *self)
{
  g_autofree char *text = g_strdup_printf (_ ("Preview: after step %u of the plan"),
                                           self->quest_facts->previewed_step + 1);

  gtk_label_set_text (self->preview_label, text);
  gtk_widget_set_visible (self->preview_bar, is_previewing (self));
}

static void
on_program_changed (NornWorldPane *self)
{
  const char *hint = has_facts (self) ? _ ("Filter facts") : _ ("Filter labels");

  g_object_set (self->filter, "placeholder-text", hint, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->filter), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  hint, -1);
}

static void
update (NornWorldPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->filter));
  gboolean has_chart = gtk_widget_get_visible (GTK_WIDGET (self->chart));

  self->is_searched = *search != '\0';
  norn_world_lines_clear (&self->lines);
  norn_world_lines_clear (&self->step_lines);
  if (world != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      norn_fact_index_update (self->index, search);
      norn_quest_facts_update (self->quest_facts, self->playback, search);
      if (is_previewing (self))
        norn_world_lines_add_preview (&self->step_lines, self->quest_facts);
      else if (norn_world_place (world).step > 0 && (has_facts (self) || !self->is_searched))
        norn_world_lines_add_step (has_facts (self) ? &self->step_lines : &self->lines, world,
                                   self->index, self->quest_facts);
      norn_world_lines_add_state (&self->lines, world, self->index, self->quest_facts, search);
    }
  update_tools (self, world);
  update_preview_bar (self);
  norn_row_list_update (self->list, self->lines.rows, get_placeholder (self));
  norn_row_list_update (self->step_list, self->step_lines.rows, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->step_list), self->step_lines.rows > 0);
  g_object_set (self->step_list, "fits", !has_chart, "vexpand", FALSE, NULL);
  /* By itself, the list asks for too little height. */
  gtk_widget_set_size_request (
      GTK_WIDGET (self->step_list), -1,
      (int) MIN (self->step_lines.rows + 1, has_chart ? MAX_STEP_ROWS_BY_CHART : MAX_STEP_ROWS)
          * ROW_HEIGHT);
  mark_selection (self);
}

static void
on_selection_changed (NornWorldPane *self)
{
  if (is_previewing (self) || norn_playback_get_selected_plan_step (self->playback) != NORN_NONE)
    update (self);
  else
    mark_selection (self);
}

static void
on_preview_closed (NornWorldPane *self)
{
  norn_playback_select_quest (self->playback, norn_playback_get_selected_quest (self->playback));
}

static void
on_search_changed (NornWorldPane *self)
{
  update (self);
  norn_row_list_scroll_to_top (self->list);
}

static void
on_activated (NornWorldPane *self, guint position, NornRowList *list)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  const NornWorldLine *line =
      norn_world_lines_at (list == self->list ? &self->lines : &self->step_lines, position);
  NornQuestFact fact;

  switch (line->kind)
    {
    case NORN_LINE_GROUP:
      norn_fact_index_set_open (self->index, line->group->name, !line->group->is_open);
      update (self);
      return;
    case NORN_LINE_QUEST_GROUP:
      norn_quest_facts_set_open (self->quest_facts, line->quest_group->name,
                                 !line->quest_group->is_open);
      update (self);
      return;
    case NORN_LINE_QUEST_FACTS:
    case NORN_LINE_QUEST_CHANGES:
      fact = quest_fact_at (self, line, position)->fact;
      norn_playback_select_quest_fact (self->playback, &fact);
      break;
    case NORN_LINE_NEWS:
      norn_playback_select_quest (self->playback, news_at (self, line, position)->quest);
      break;
    case NORN_LINE_STEP:
      norn_playback_select_event (self->playback,
                                  norn_world_step_info (world, norn_world_place (world)).event);
      break;
    case NORN_LINE_FACTS:
    case NORN_LINE_FACT_CHANGES:
      norn_playback_select_clause (self->playback, fact_at (self, line, position).text);
      break;
    default:
      norn_playback_select_label (self->playback, line->tally.tag,
                                  line->kind == NORN_LINE_TAG ? NULL : line->tally.label);
    }
  gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
}

static void
on_link_clicked (NornWorldPane *self, guint position)
{
  const NornWorldLine *line = norn_world_lines_at (&self->lines, position);
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));

  if (line->kind == NORN_LINE_FACTS)
    norn_roll_fact (self->playback, fact_at (self, line, position));
  else if (line->kind == NORN_LINE_DECKS)
    norn_draw_card (self->playback, deck_at (self, position)->name);
  else if (line->kind == NORN_LINE_VARIABLE)
    {
      norn_variable_chart_set_variable (self->chart,
                                        is_charted (self, line) ? NULL : line->tally.tag);
      update (self);
    }
  else
    norn_playback_seek (self->playback, (NornPlace){ place.branch, line->tally.step });
}

static void
on_button_clicked (NornWorldPane *self, guint position)
{
  const NornWorldLine *line = norn_world_lines_at (&self->lines, position);

  if (line->kind == NORN_LINE_FACTS)
    norn_withdraw_fact (self->playback, fact_at (self, line, position));
  else if (line->kind == NORN_LINE_DECKS)
    norn_shuffle_deck (self->playback, deck_at (self, position)->name);
  else if (line->kind == NORN_LINE_VARIABLE)
    {
      gtk_menu_button_popup (self->edit_button);
      norn_state_editor_offer (self->state_editor, line->tally.tag, line->tally.label);
    }
  else
    norn_playback_edit (self->playback,
                        &(NornEdit){ NORN_EFFECT_REMOVE, line->tally.tag, line->tally.label });
}

static void
on_drop_clicked (NornWorldPane *self)
{
  norn_playback_drop_proposal (self->playback);
}

static void
norn_world_pane_dispose (GObject *object)
{
  NornWorldPane *self = NORN_WORLD_PANE (object);

  if (self->index != NULL)
    g_object_run_dispose (G_OBJECT (self->index));
  G_OBJECT_CLASS (norn_world_pane_parent_class)->dispose (object);
}

static void
norn_world_pane_finalize (GObject *object)
{
  NornWorldPane *self = NORN_WORLD_PANE (object);

  g_clear_object (&self->playback);
  g_clear_object (&self->index);
  norn_quest_facts_free (self->quest_facts);
  norn_world_lines_clear (&self->step_lines);
  norn_world_lines_clear (&self->lines);
  G_OBJECT_CLASS (norn_world_pane_parent_class)->finalize (object);
}

static void
norn_world_pane_class_init (NornWorldPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_world_pane_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_world_pane_finalize;
  g_type_ensure (NORN_TYPE_FACT_EDITOR);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  g_type_ensure (NORN_TYPE_STATE_EDITOR);
  g_type_ensure (NORN_TYPE_VARIABLE_CHART);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/world-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, filter);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, edit_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, state_editor);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, list);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, step_list);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, chart);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, state_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, fact_editor);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, work_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, work_label);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, drop_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, preview_bar);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, preview_label);
  gtk_widget_class_bind_template_callback (widget_class, on_preview_closed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_drop_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_button_clicked);
}

static void
norn_world_pane_init (NornWorldPane *self)
{
  self->quest_facts = norn_quest_facts_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
  norn_row_list_set_source (self->step_list, fill_step_row, self);
}

void
norn_world_pane_set_playback (NornWorldPane *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  self->index = norn_fact_index_new (playback);
  norn_state_editor_set_playback (self->state_editor, playback);
  norn_fact_editor_set_playback (self->fact_editor, playback);
  norn_variable_chart_set_playback (self->chart, playback);
  g_signal_connect_object (self->index, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}

void
norn_world_pane_edit (NornWorldPane *self)
{
  gtk_menu_button_popup (has_tags (self) ? self->edit_button : self->state_button);
}
