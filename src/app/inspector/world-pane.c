#include <glib/gi18n.h>

#include "analysis/fact-text.h"
#include "app/inspector/world-private.h"
#include "app/model/contents.h"
#include "app/model/hand-edit.h"
#include "app/model/step-text.h"
#include "app/model/storylines.h"

#define ROW_HEIGHT 23
#define MAX_STEP_ROWS 7
/* A chart takes the room of this many, and so do the lanes of storylines. */
#define YIELDED_STEP_ROWS 3

G_DEFINE_FINAL_TYPE (NornWorldPane, norn_world_pane, GTK_TYPE_BOX)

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
  gtk_widget_set_visible (self->preview_bar,
                          norn_world_pane_is_previewing (self)
                              && !gtk_toggle_button_get_active (self->then_button));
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
update_chart (NornWorldPane *self, const NornWorld *world)
{
  g_autofree char *clause = NULL, *title = NULL;

  if (world != NULL && self->charted != NULL
      && norn_is_variable (norn_world_program (world), self->charted))
    {
      guint32 storyline = norn_find_tag_owner (
          world, self->charts_storyline ? norn_playback_get_storyline (self->playback) : NORN_MAIN,
          self->charted);

      if (storyline != NORN_NONE && self->charts_storyline == (storyline != NORN_MAIN))
        {
          clause = norn_pattern_of_tag (world, storyline, self->charted);
          title = norn_add_storyline (g_strdup (self->charted), world, storyline);
        }
    }
  norn_chart_show (self->chart, clause, 0, title);
}

static void
update (NornWorldPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->filter));
  gboolean compares = gtk_toggle_button_get_active (self->then_button);
  guint most_rows = MAX_STEP_ROWS;

  update_chart (self, compares ? NULL : world);
  most_rows -= gtk_widget_get_visible (GTK_WIDGET (self->chart)) ? YIELDED_STEP_ROWS : 0;
  most_rows -= norn_has_storylines (world) ? YIELDED_STEP_ROWS : 0;
  self->is_searched = *search != '\0';
  norn_world_lines_clear (&self->lines);
  norn_world_lines_clear (&self->step_lines);
  if (world != NULL && !compares && gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      norn_fact_index_update (self->index, search);
      norn_quest_facts_update (self->quest_facts, self->playback, search);
      if (norn_world_pane_is_previewing (self))
        norn_world_lines_add_preview (&self->step_lines, self->quest_facts);
      else if (norn_world_place (world).step > 0 && (has_facts (self) || !self->is_searched))
        norn_world_lines_add_step (has_facts (self) ? &self->step_lines : &self->lines, world,
                                   self->index, self->quest_facts);
      norn_world_lines_add_state (&self->lines, world, norn_playback_get_storyline (self->playback),
                                  self->index, self->quest_facts, search);
    }
  update_tools (self, world);
  update_preview_bar (self);
  norn_row_list_update (self->list, self->lines.rows, get_placeholder (self));
  gtk_widget_set_visible (GTK_WIDGET (self->list), !compares);
  gtk_widget_set_visible (GTK_WIDGET (self->then_and_now), compares);
  norn_row_list_update (self->step_list, self->step_lines.rows, NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->step_list), self->step_lines.rows > 0);
  g_object_set (self->step_list, "fits", most_rows == MAX_STEP_ROWS, "vexpand", FALSE, NULL);
  /* By itself, the list asks for too little height. */
  gtk_widget_set_size_request (GTK_WIDGET (self->step_list), -1,
                               (int) MIN (self->step_lines.rows + 1, most_rows) * ROW_HEIGHT);
  mark_selection (self);
}

static void
on_selection_changed (NornWorldPane *self)
{
  if (norn_world_pane_is_previewing (self)
      || norn_playback_get_selected_plan_step (self->playback) != NORN_NONE)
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
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->filter));

  norn_then_and_now_search (self->then_and_now, search);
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
      fact = norn_world_pane_quest_fact_at (self, line, position)->fact;
      norn_playback_select_quest_fact (self->playback, &fact);
      break;
    case NORN_LINE_NEWS:
      norn_playback_select_quest (self->playback,
                                  norn_world_pane_news_at (self, line, position)->quest);
      break;
    case NORN_LINE_STEP:
      norn_playback_select_occurrence (self->playback, norn_world_place (world), 0);
      break;
    case NORN_LINE_AUTO_EVENTS:
      norn_playback_select_occurrence (self->playback, norn_world_place (world),
                                       norn_step_first_auto (world, norn_world_place (world))
                                           + position - line->first);
      break;
    case NORN_LINE_FACTS:
    case NORN_LINE_FACT_CHANGES:
      norn_playback_select_clause (self->playback,
                                   norn_world_pane_fact_at (self, line, position).text);
      break;
    default:
      norn_playback_select_label_of (self->playback, line->tally.storyline, line->tally.tag,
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
    norn_roll_fact (self->playback, norn_world_pane_fact_at (self, line, position));
  else if (line->kind == NORN_LINE_DECKS)
    norn_draw_card (self->playback, norn_world_pane_deck_at (self, position)->name);
  else if (line->kind == NORN_LINE_VARIABLE)
    {
      gboolean was_charted = norn_world_pane_charts (self, line);

      g_free (self->charted);
      self->charted = was_charted ? NULL : g_strdup (line->tally.tag);
      self->charts_storyline = line->tally.storyline != NORN_MAIN;
      update (self);
    }
  else
    norn_playback_seek (self->playback, (NornPlace){ place.branch, line->tally.step });
}

static void
on_button_clicked (NornWorldPane *self, guint position)
{
  const NornWorldLine *line = norn_world_lines_at (&self->lines, position);

  if (line->kind == NORN_LINE_GROUP)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.edit-facts", "s", line->group->name);
  else if (line->kind == NORN_LINE_FACTS)
    norn_withdraw_fact (self->playback, norn_world_pane_fact_at (self, line, position));
  else if (line->kind == NORN_LINE_DECKS)
    norn_shuffle_deck (self->playback, norn_world_pane_deck_at (self, position)->name);
  else if (line->kind == NORN_LINE_VARIABLE)
    {
      gtk_menu_button_popup (self->edit_button);
      norn_state_editor_offer (self->state_editor, &line->tally);
    }
  else
    norn_playback_edit (self->playback, &(NornEdit){ NORN_EFFECT_REMOVE, line->tally.tag,
                                                     line->tally.label, line->tally.storyline });
}

static void
on_watch_clicked (NornWorldPane *self, guint position)
{
  g_autofree char *pattern = norn_world_pane_write_pattern (self, position);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.watch", "s", pattern);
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
  g_free (self->charted);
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
  g_type_ensure (NORN_TYPE_CHART);
  g_type_ensure (NORN_TYPE_STORYLINE_CHOOSER);
  g_type_ensure (NORN_TYPE_THEN_AND_NOW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/world-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, filter);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, edit_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, state_editor);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, list);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, step_list);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, chart);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, chooser);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, then_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, then_and_now);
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
  gtk_widget_class_bind_template_callback (widget_class, on_watch_clicked);
  gtk_widget_class_bind_template_callback (widget_class, update);
}

static void
norn_world_pane_init (NornWorldPane *self)
{
  self->quest_facts = norn_quest_facts_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, norn_world_pane_fill_row, self);
  norn_row_list_set_source (self->step_list, norn_world_pane_fill_step_row, self);
}

void
norn_world_pane_set_playback (NornWorldPane *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  self->index = norn_fact_index_new (playback);
  norn_state_editor_set_playback (self->state_editor, playback);
  norn_fact_editor_set_playback (self->fact_editor, playback);
  norn_chart_set_playback (self->chart, playback);
  norn_storyline_chooser_set_playback (self->chooser, playback);
  norn_then_and_now_set_playback (self->then_and_now, playback);
  g_signal_connect_object (self->index, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}

void
norn_world_pane_edit (NornWorldPane *self)
{
  gtk_menu_button_popup (has_tags (self) ? self->edit_button : self->state_button);
}
