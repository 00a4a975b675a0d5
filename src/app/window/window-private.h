#pragma once

#include "app/audit/scout.h"
#include "app/editor/scribe.h"
#include "app/forecast/forecast-view.h"
#include "app/forms/edit-pane.h"
#include "app/inspector/why-pane.h"
#include "app/inspector/world-pane.h"
#include "app/network/network-view.h"
#include "app/pins/pin-list.h"
#include "app/play/play-view.h"
#include "app/problems/problems.h"
#include "app/quests/planning-bar.h"
#include "app/quests/quests-view.h"
#include "app/rules/proof-view.h"
#include "app/rules/rules-view.h"
#include "app/saves/save-bar.h"
#include "app/sidebar/files.h"
#include "app/sidebar/outline.h"
#include "app/story/description.h"
#include "app/story/story-pane.h"
#include "app/story/variants-pane.h"
#include "app/table/table-view.h"
#include "app/timeline/timeline.h"
#include "app/timeline/transport.h"
#include "app/watch/watch-pane.h"
#include "app/window/window.h"

struct _NornWindow
{
  AdwApplicationWindow parent_instance;

  AdwToastOverlay *toasts;
  GtkLabel *title;
  GtkWidget *stale_mark;
  GtkButton *save_button;
  GtkMenuButton *menu_button;
  NornTransport *transport;
  GtkWidget *sidebar, *source_pane, *network_pane, *inspector;
  NornFiles *files;
  NornPinList *pin_list;
  NornOutline *outline;
  NornEditor *editor;
  NornProblems *problems;
  GtkWidget *notice;
  GtkLabel *notice_text;
  GtkWidget *first_steps, *palette;
  GtkWidget *graph_bar;
  GtkStack *graphs;
  NornNetworkView *network;
  NornRulesView *rules_view;
  NornProofView *proof_view;
  NornTableView *table_view;
  NornQuestsView *quests_view;
  NornPlayView *play_view;
  NornForecastView *forecast_view;
  NornPlanningBar *planning_bar;
  NornSaveBar *save_bar;
  GtkStack *inspector_stack;
  NornWorldPane *world_pane;
  NornWhyPane *why_pane;
  NornEditPane *edit_pane;
  NornWatchPane *watch_pane;
  NornTimeline *timeline;
  NornStoryPane *story_pane;
  NornDescription *description;
  NornVariantsPane *variants_pane;

  NornSession *session;
  NornPlayback *playback;
  NornNarration *narration;
  NornScribe *scribe;
  NornScout *scout;
  GtkFileChooserNative *game_chooser;
  GBytes *game;               /* the save that waits for its file, or NULL */
  const char *waiting_action; /* for the scribe to be done */
  NornForecast *coverage;     /* the one whose unused things are marked, or NULL */
  NornCompilation *review;    /* the last whose findings the editor was given */
  GtkWindow *export_dialog;   /* or NULL */
  AdwToast *toast;            /* the one on show */
  gboolean toast_is_of_fault; /* which an edit may have mended */
  char *expected_source;      /* a file that has just been made or renamed, or NULL */
  const char *awaited_graph;  /* the page to turn to once it is offered, or NULL */
  guint slow_source;
  guint panes_set_aside;  /* for the Play page: a bit for each */
  gboolean opens_on_text; /* it was no game, or had errors, when it was opened */
  gboolean has_compiled, has_story, wants_to_play, is_closing;
  gboolean keeps_source_still; /* the selection comes from the text, or is only being renewed */
};

void norn_window_add_actions (NornWindow *self);
void norn_window_add_audit (NornWindow *self);
void norn_window_add_edit (NornWindow *self);
void norn_window_add_export (NornWindow *self);
void norn_window_add_files (NornWindow *self);
void norn_window_add_forecast (NornWindow *self);
void norn_window_add_graphs (NornWindow *self);
void norn_window_add_network (NornWindow *self);
void norn_window_add_palette (NornWindow *self);
void norn_window_add_pins (NornWindow *self);
void norn_window_add_play (NornWindow *self);
void norn_window_add_quests (NornWindow *self);
void norn_window_add_results (NornWindow *self);
void norn_window_add_saves (NornWindow *self);
void norn_window_add_simulation (NornWindow *self);
void norn_window_add_story (NornWindow *self);
void norn_window_add_symbols (NornWindow *self);
void norn_window_add_table (NornWindow *self);
void norn_window_add_watch (NornWindow *self);
/* Writes what is being typed in a form or a table into the text. */
void norn_window_commit_typing (NornWindow *self);
/* The same. FALSE if files must load first; then `action`, a literal, is activated afterwards. */
gboolean norn_window_commit_before (NornWindow *self, const char *action);
void norn_window_ask_to_trash (NornWindow *self, const char *path);
void norn_window_enable (NornWindow *self, const char *action, gboolean enabled);
/* Gives the editor its results again, with what the forecast never met. */
void norn_window_show_results (NornWindow *self);
/* Selects the event or quest at a character of a file, and leaves the text where it is. */
void norn_window_select_at (NornWindow *self, const char *path, guint offset);
/* Turns the inspector to a page for a new selection, unless the designer is editing. */
void norn_window_inspect_selection (NornWindow *self, const char *page);
/* Reveals the source of a selected quest or move, and turns to the inspector's page for it. */
void norn_window_show_quest_selection (NornWindow *self);
/* Whether the project is for events, though it may have none yet. */
gboolean norn_window_has_events (NornWindow *self);
/* `name` is a page of the graphs, or NULL for the one on show. */
void norn_window_focus_graph (NornWindow *self, const char *name);
/* Turns to a page, now or once the project has something for it. `name` is not copied. */
void norn_window_await_graph (NornWindow *self, const char *name);
/* False if it is an edit of the text that is to be undone or redone. */
gboolean norn_window_replay_arranging (NornWindow *self, gboolean is_undo);
gboolean norn_window_shows_play (NornWindow *self);
/* Replaces the last message. Returns the toast, which the overlay owns. */
AdwToast *norn_window_tell (NornWindow *self, const char *message);
