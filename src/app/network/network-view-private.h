#pragma once

#include "app/canvas/canvas-bar.h"
#include "app/canvas/canvas-editing.h"
#include "app/network/link-popover.h"
#include "app/network/name-popover.h"
#include "app/network/network-look.h"
#include "app/network/network-view.h"
#include "app/widgets/picker.h"
#include "app/widgets/storyline-chooser.h"

struct _NornNetworkView
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkDropDown *tag_chooser;
  NornStorylineChooser *storyline_chooser;
  GtkToggleButton *all_rulesets, *neighbours;
  NornCanvas *canvas;
  GtkPopover *menu;
  NornNamePopover *name_popover;
  NornLinkPopover *link_popover;
  NornPicker *picker;
  AdwStatusPage *status;
  GtkWidget *retry_button, *add_button, *busy;
  GtkLabel *hint;
  NornCanvasBar *bar;

  NornSession *session;
  NornPlayback *playback;
  NornNetworkModel *model;
  NornNetworkLook look;
  GStrv tags; /* as in the chooser, after its first entry */
  guint32 shown_step;
  gboolean is_large, is_selecting, is_listing_tags;

  NornArrangement *arrangement;
  GPtrArray *actions;
  /* For the name that is being asked for. It returns why that is refused, or NULL. */
  char *(*take_name) (NornNetworkView *self, const char *name, guint file);
  GPtrArray *rulesets; /* the paths that a new event may go to */
  NornSeat new_seat;
  NornSketch sketch;           /* of the link that is being asked about */
  graphene_point_t menu_point; /* where the menu was opened on empty space */
  gboolean has_menu_point;
};

void norn_network_view_tell (NornNetworkView *self, const char *message);
/* False, with a notice, while the graph is not that of the text. */
gboolean norn_network_view_check_text (NornNetworkView *self);
/* Tells the error if there is no patch. One with an `account` is a removal. */
void norn_network_view_apply (NornNetworkView *self, NornPatch *patch, const char *account,
                              const GError *error);
/* Brings the view into sight, and points a popover at a point of the canvas. */
void norn_network_view_aim (NornNetworkView *self, gpointer popover, graphene_point_t point);
void norn_network_view_enable_actions (NornNetworkView *self);
/* What can be done with the canvas's choice, or NULL. */
char *norn_network_view_word_gestures (NornNetworkView *self);

void norn_network_view_add_event (NornNetworkView *self);
void norn_network_view_add_event_at (NornNetworkView *self, graphene_point_t point,
                                     gboolean is_exact);
void norn_network_view_duplicate (NornNetworkView *self);
void norn_network_view_delete_events (NornNetworkView *self);

void norn_network_view_move (NornNetworkView *self, NornLayout *layout, gboolean by_keyboard);
void norn_network_view_tidy (NornNetworkView *self);
void norn_network_view_group (NornNetworkView *self);
void norn_network_view_rename_group (NornNetworkView *self);
void norn_network_view_ungroup (NornNetworkView *self);
