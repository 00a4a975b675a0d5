#include "app/inspector/fact-rows.h"

#include <glib/gi18n.h>

#include "app/model/step-text.h"
#include "app/model/storylines.h"
#include "compiler/quests/lookup.h"
#include "runtime/ties/overlap.h"

void
norn_fill_heading_row (NornRow *row, const char *name, gboolean is_open, guint matches, guint total)
{
  row->text = g_strdup (name);
  row->style = "section";
  row->icon = is_open ? "pan-down-symbolic" : "pan-end-symbolic";
  row->icon_label = is_open ? _ ("Expanded") : _ ("Collapsed");
  row->note = matches != G_MAXUINT ? g_strdup_printf (_ ("%u of %u"), matches, total)
                                   : g_strdup_printf ("%u", total);
}

void
norn_offer_watch (NornRow *row)
{
  row->aside_icon = "view-reveal-symbolic";
  row->aside_label = _ ("Watch This");
}

static void
mark_origin (NornRow *row, gboolean is_derived)
{
  row->icon = is_derived ? "norn-derived-symbolic" : "norn-stated-symbolic";
  row->icon_label = is_derived ? _ ("Derived by a rule") : _ ("Stated");
}

static gboolean
is_fresh_label (const NornWorld *world, const NornTally *tally)
{
  return tally->step > 0 && tally->step == norn_world_place (world).step;
}

void
norn_fill_step_row (NornRow *row, const NornWorld *world)
{
  NornPlace place = norn_world_place (world);
  NornStepInfo step = norn_world_step_info (world, place);
  g_autofree char *title = norn_step_title (world, step), *note = norn_step_note (step);
  g_autofree char *cast = norn_step_cast_text (world, place);

  row->text = g_strdup_printf (_ ("Step %u: %s"), place.step, title);
  if (step.kind == NORN_STEP_PROPOSED)
    row->detail = norn_step_count_text (world, place);
  else
    row->detail = cast != NULL ? g_strjoin ("\n", cast, note, NULL) : g_steal_pointer (&note);
  row->style = "lead";
  row->is_heading = step.event == NORN_NONE;
}

void
norn_fill_occurrence_row (NornRow *row, const NornWorld *world, guint32 index)
{
  row->text = norn_step_title (world, norn_occurrence_as_step (norn_world_occurrence (
                                          world, norn_world_place (world), index)));
  row->icon = "norn-auto-symbolic";
  row->icon_label = _ ("Followed by itself");
}

void
norn_fill_storyline_row (NornRow *row, const NornWorld *world, guint32 storyline)
{
  row->text = norn_storyline_title (world, storyline);
  row->note = g_strdup (storyline != NORN_MAIN ? norn_storyline_note (world, storyline) : NULL);
  row->style = "storyline";
  row->is_heading = TRUE;
}

void
norn_fill_label_row (NornRow *row, NornWorld *world, const NornTally *tally)
{
  gboolean is_derived =
      norn_overlap_derives_label (world, tally->storyline, tally->tag, tally->label);

  row->text = norn_tally_title (tally, FALSE);
  row->style = is_fresh_label (world, tally) ? "fresh" : NULL;
  if (norn_program_is_joined (norn_world_program (world)))
    mark_origin (row, is_derived);
  else
    row->depth = 1;
  row->link =
      tally->step > 0 ? g_strdup_printf (_ ("step %u"), tally->step) : g_strdup (_ ("start"));
  row->link_tooltip = _ ("Go to the Step That Set It");
  if (norn_world_status (world) != NORN_ENDED && !is_derived)
    {
      row->button_icon = "list-remove-symbolic";
      row->button_label = _ ("Remove This Label");
    }
}

void
norn_fill_variable_row (NornRow *row, const NornWorld *world, const NornTally *tally,
                        gboolean is_charted)
{
  row->text = g_strdup (tally->tag);
  row->note = g_strdup (tally->label);
  row->style = is_fresh_label (world, tally) ? "fresh-variable" : "variable";
  row->link = g_strdup (is_charted ? _ ("hide") : _ ("chart"));
  row->link_tooltip = is_charted ? _ ("Hide Its Chart") : _ ("Chart It Over Time");
  if (norn_world_status (world) != NORN_ENDED)
    {
      row->button_icon = "document-edit-symbolic";
      row->button_label = _ ("Set This Variable");
    }
}

void
norn_fill_label_change_row (NornRow *row, const NornWorld *world, const NornLabelChange *change)
{
  row->text = norn_add_storyline (norn_label_change_title (change), world, change->tally.storyline);
  if (change->before == NULL)
    norn_mark_change_row (row, change->tally.copies > 0);
  else
    {
      row->icon = "go-next-symbolic";
      row->icon_label = _ ("Changed");
      row->style = "open";
    }
}

void
norn_fill_group_row (NornRow *row, const NornFactGroup *group, gboolean is_searched)
{
  norn_fill_heading_row (row, group->name, group->is_open,
                         is_searched ? norn_fact_table_count (group->facts) : G_MAXUINT,
                         group->total);
  row->button_icon = "document-edit-symbolic";
  row->button_label = _ ("Edit Its Stated Facts as a Table");
}

void
norn_fill_quest_group_row (NornRow *row, const NornQuestFactGroup *group, gboolean is_searched)
{
  norn_fill_heading_row (row, group->name, group->is_open,
                         is_searched ? MIN (group->matches, group->total) : G_MAXUINT,
                         group->total);
}

void
norn_fill_quest_fact_row (NornRow *row, const NornWorld *world, const NornListedFact *listed,
                          gboolean is_preview)
{
  row->text = norn_quest_fact_text (norn_world_program (world), &listed->fact);
  mark_origin (row, norn_overlap_derives_quest_fact (world, &listed->fact));
  if (listed->fate == NORN_FACT_STAYS)
    return;
  if (is_preview)
    norn_mark_change_row (row, listed->fate == NORN_FACT_CAME);
  row->style = !is_preview ? "fresh" : listed->fate == NORN_FACT_CAME ? "comes" : "goes";
}

void
norn_fill_fact_row (NornRow *row, NornFact fact, gboolean is_fresh, gboolean can_step)
{
  g_autofree char *origin =
      fact.dice != NULL ? g_strdup_printf (_ ("Rolled from %s"), fact.dice) : NULL;

  row->text = g_strdup (fact.text);
  row->style = is_fresh ? "fresh" : NULL;
  if (fact.is_rolled)
    {
      row->icon = "norn-dice-symbolic";
      row->icon_label = _ ("Rolled");
    }
  else
    mark_origin (row, !fact.is_stated);
  row->tooltip = g_strjoin ("\n", fact.text, origin != NULL ? origin : row->icon_label,
                            is_fresh ? _ ("It came at this step") : NULL, NULL);
  if (can_step && (fact.has_dice || fact.is_rolled))
    {
      row->link = g_strdup (fact.is_rolled ? _ ("reroll") : _ ("roll"));
      row->link_tooltip = fact.is_rolled ? _ ("Roll Its Dice Again") : _ ("Roll Its Dice");
    }
  if (can_step && fact.is_stated)
    {
      row->button_icon = "list-remove-symbolic";
      row->button_label = _ ("Withdraw This Fact");
    }
}

void
norn_fill_deck_row (NornRow *row, const NornDeck *deck, gboolean can_step)
{
  guint left = deck->cards - MIN (deck->cards, deck->drawn);

  row->text = g_strdup (deck->name);
  row->icon = "norn-card-symbolic";
  row->icon_label = _ ("Deck");
  /* Translators: how many of a deck's cards have not been drawn. */
  row->note = g_strdup_printf (_ ("%u of %u left"), left, deck->cards);
  row->is_heading = TRUE;
  if (can_step && left > 0)
    {
      row->link = g_strdup (_ ("draw"));
      row->link_tooltip = _ ("Draw a Card");
    }
  if (can_step && deck->drawn > 0)
    {
      row->button_icon = "media-playlist-shuffle-symbolic";
      row->button_label = _ ("Shuffle the Drawn Cards Back In");
    }
}

void
norn_mark_change_row (NornRow *row, gboolean is_gain)
{
  row->icon = is_gain ? "list-add-symbolic" : "list-remove-symbolic";
  row->icon_label = is_gain ? _ ("Gained") : _ ("Lost");
  row->style = is_gain ? "holds" : "fails";
}
