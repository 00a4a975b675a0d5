#pragma once

#include "app/inspector/fact-editor.h"
#include "app/inspector/state-editor.h"
#include "app/inspector/then-and-now.h"
#include "app/inspector/world-lines.h"
#include "app/inspector/world-pane.h"
#include "app/watch/chart.h"
#include "app/widgets/row-list.h"
#include "app/widgets/storyline-chooser.h"

struct _NornWorldPane
{
  GtkBox parent_instance;
  GtkEditable *filter;
  GtkMenuButton *edit_button, *state_button;
  NornStateEditor *state_editor;
  NornFactEditor *fact_editor;
  NornRowList *list, *step_list;
  NornChart *chart;
  NornStorylineChooser *chooser;
  GtkToggleButton *then_button;
  NornThenAndNow *then_and_now;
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
  char *charted;             /* a variable, or NULL */
  gboolean charts_storyline; /* that of whichever is selected, and not the main one's */
};

/* world-rows.c */
NornFact norn_world_pane_fact_at (NornWorldPane *self, const NornWorldLine *line, guint position);
const NornListedFact *norn_world_pane_quest_fact_at (NornWorldPane *self, const NornWorldLine *line,
                                                     guint position);
const NornQuestNews *norn_world_pane_news_at (NornWorldPane *self, const NornWorldLine *line,
                                              guint position);
const NornDeck *norn_world_pane_deck_at (NornWorldPane *self, guint position);
gboolean norn_world_pane_is_previewing (NornWorldPane *self);
gboolean norn_world_pane_charts (NornWorldPane *self, const NornWorldLine *line);
void norn_world_pane_fill_row (gpointer self, guint position, NornRow *row);
void norn_world_pane_fill_step_row (gpointer self, guint position, NornRow *row);
/* The clause that watches a row of the main list, or NULL. */
char *norn_world_pane_write_pattern (NornWorldPane *self, guint position);
