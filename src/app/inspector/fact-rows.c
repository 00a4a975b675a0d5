#include "app/inspector/fact-rows.h"

#include <glib/gi18n.h>

#include "compiler/quests/lookup.h"

static void
fill_heading (NornRow *row, const char *name, gboolean is_open, guint matches, guint total)
{
  row->text = g_strdup (name);
  row->style = "section";
  row->icon = is_open ? "pan-down-symbolic" : "pan-end-symbolic";
  row->icon_label = is_open ? _ ("Expanded") : _ ("Collapsed");
  row->note = matches != G_MAXUINT ? g_strdup_printf (_ ("%u of %u"), matches, total)
                                   : g_strdup_printf ("%u", total);
}

void
norn_fill_group_row (NornRow *row, const NornFactGroup *group, gboolean is_searched)
{
  fill_heading (row, group->name, group->is_open,
                is_searched ? norn_fact_table_count (group->facts) : G_MAXUINT, group->total);
}

void
norn_fill_quest_group_row (NornRow *row, const NornQuestFactGroup *group, gboolean is_searched)
{
  fill_heading (row, group->name, group->is_open,
                is_searched ? MIN (group->matches, group->total) : G_MAXUINT, group->total);
}

void
norn_fill_quest_fact_row (NornRow *row, const NornProgram *program, const NornListedFact *listed,
                          gboolean is_preview)
{
  row->text = norn_quest_fact_text (program, &listed->fact);
  row->icon = "norn-stated-symbolic";
  row->icon_label = _ ("Holds");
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
    {
      row->icon = fact.is_stated ? "norn-stated-symbolic" : "norn-derived-symbolic";
      row->icon_label = fact.is_stated ? _ ("Stated") : _ ("Derived by a rule");
    }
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
