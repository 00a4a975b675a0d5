/* What each row of the World pane shows. */
#include <glib/gi18n.h>

#include "app/inspector/fact-rows.h"
#include "app/inspector/world-private.h"
#include "app/model/quest-news.h"
#include "app/model/step-text.h"
#include "compiler/quests/lookup.h"

/* Of a row that shows a fact, or a change to one. */
NornFact
norn_world_pane_fact_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  return norn_fact_table_read (line->kind == NORN_LINE_FACTS
                                   ? line->group->facts
                                   : norn_fact_index_get_changes (self->index),
                               position - line->first);
}

const NornListedFact *
norn_world_pane_quest_fact_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  GArray *facts =
      line->kind == NORN_LINE_QUEST_FACTS ? line->quest_group->facts : self->quest_facts->changes;

  return &g_array_index (facts, NornListedFact, position - line->first);
}

gboolean
norn_world_pane_is_previewing (NornWorldPane *self)
{
  return self->quest_facts->previewed_step != NORN_NONE;
}

const NornQuestNews *
norn_world_pane_news_at (NornWorldPane *self, const NornWorldLine *line, guint position)
{
  return &g_array_index (self->step_lines.news, NornQuestNews, position - line->first);
}

gboolean
norn_world_pane_charts (NornWorldPane *self, const NornWorldLine *line)
{
  return g_strcmp0 (self->charted, line->tally.tag) == 0
         && self->charts_storyline == (line->tally.storyline != NORN_MAIN);
}

const NornDeck *
norn_world_pane_deck_at (NornWorldPane *self, guint position)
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
    case NORN_LINE_AUTO_EVENTS:
      norn_fill_occurrence_row (row, world,
                                norn_step_first_auto (world, norn_world_place (world)) + position
                                    - line->first);
      break;
    case NORN_LINE_STORYLINE:
      norn_fill_storyline_row (row, world, line->tally.storyline);
      break;
    case NORN_LINE_LABEL_CHANGE:
      norn_fill_label_change_row (row, world, &(NornLabelChange){ line->tally, line->before });
      break;
    case NORN_LINE_NEWS:
      norn_show_quest_status (row, norn_world_pane_news_at (self, line, position)->after.status);
      row->text = norn_news_text (world, norn_world_pane_news_at (self, line, position));
      break;
    case NORN_LINE_VARIABLE_HEADING:
      *row =
          (NornRow){ .text = g_strdup (_ ("Variables")), .style = "section", .is_heading = TRUE };
      break;
    case NORN_LINE_VARIABLE:
      norn_fill_variable_row (row, world, &line->tally, norn_world_pane_charts (self, line));
      break;
    case NORN_LINE_FACT_CHANGES:
      row->text = g_strdup (norn_world_pane_fact_at (self, line, position).text);
      norn_mark_change_row (row, !norn_world_pane_fact_at (self, line, position).went);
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
      norn_fill_deck_row (row, norn_world_pane_deck_at (self, position), !has_ended);
      break;
    case NORN_LINE_GROUP:
      norn_fill_group_row (row, line->group, self->is_searched);
      break;
    case NORN_LINE_FACTS:
      norn_fill_fact_row (
          row, norn_world_pane_fact_at (self, line, position),
          norn_fact_table_has_gain (changes, norn_world_pane_fact_at (self, line, position).text),
          !has_ended);
      break;
    case NORN_LINE_PREVIEWED_STEP:
      fill_previewed_step (self, norn_world_program (world), row);
      break;
    case NORN_LINE_QUEST_CHANGES:
      row->text = norn_quest_fact_text (
          norn_world_program (world), &norn_world_pane_quest_fact_at (self, line, position)->fact);
      norn_mark_change_row (row, norn_world_pane_quest_fact_at (self, line, position)->fate
                                     == NORN_FACT_CAME);
      break;
    case NORN_LINE_QUEST_GROUP:
      norn_fill_quest_group_row (row, line->quest_group, self->is_searched);
      break;
    case NORN_LINE_QUEST_FACTS:
      norn_fill_quest_fact_row (row, world, norn_world_pane_quest_fact_at (self, line, position),
                                norn_world_pane_is_previewing (self));
      break;
    case NORN_LINE_UNLISTED:
      *row = (NornRow){ .style = "quiet", .is_heading = TRUE };
      row->text = g_strdup (_ ("Filter to see the others."));
      break;
    }
}

void
norn_world_pane_fill_row (gpointer self, guint position, NornRow *row)
{
  g_autofree char *pattern = norn_world_pane_write_pattern (self, position);

  fill_line (self, norn_world_lines_at (&NORN_WORLD_PANE (self)->lines, position), position, row);
  if (pattern != NULL)
    norn_offer_watch (row);
}

void
norn_world_pane_fill_step_row (gpointer self, guint position, NornRow *row)
{
  fill_line (self, norn_world_lines_at (&NORN_WORLD_PANE (self)->step_lines, position), position,
             row);
}

char *
norn_world_pane_write_pattern (NornWorldPane *self, guint position)
{
  const NornWorldLine *line = norn_world_lines_at (&self->lines, position);

  return norn_world_line_write_pattern (
      line, norn_playback_get_world (self->playback),
      line->kind == NORN_LINE_FACTS ? norn_world_pane_fact_at (self, line, position).text : NULL);
}
