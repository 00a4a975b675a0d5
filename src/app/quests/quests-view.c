#include "app/quests/quests-view.h"

#include <glib/gi18n.h>

#include "app/inspector/why-pane.h"
#include "app/model/contents.h"
#include "app/quests/move-picker.h"
#include "app/quests/plan-view.h"
#include "app/quests/quest-tree.h"
#include "app/quests/setup-bar.h"
#include "app/widgets/focus.h"
#include "compiler/quests/lookup.h"

#define ROW_HEIGHT 23
#define TREE_PADDING 6
/* It ends in half a row, which shows that there are more. */
#define MAX_TREE_HEIGHT 130
/* Each new graph starts Graphviz, so scrubbing shows no more than one in this time. */
#define SCRUB_INTERVAL_MS 120

struct _NornQuestsView
{
  GtkBox parent_instance;
  NornSetupBar *setup_bar;
  GtkPaned *panes;
  NornQuestTree *tree;
  GtkLabel *next_label;
  GtkMenuButton *move_button;
  NornMovePicker *picker;
  GtkToggleButton *list_button;
  GtkStack *pages;
  NornPlanView *plan;
  NornWhyPane *reasons;
  AdwStatusPage *status;

  NornPlayback *playback;
  int tree_height; /* the last that its rows asked for */
  gboolean was_planning, is_behind;
  guint revision, rest_source;
  NornHeldWorld *shown; /* only to compare */
};

G_DEFINE_FINAL_TYPE (NornQuestsView, norn_quests_view, GTK_TYPE_BOX)

static void
show_page (NornQuestsView *self, gpointer page)
{
  if (page != self->plan && gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->plan))
    norn_plan_view_clear (self->plan);
  gtk_stack_set_visible_child (self->pages, page);
  gtk_widget_set_sensitive (GTK_WIDGET (self->list_button), page == self->plan);
}

static void
show_message (NornQuestsView *self, const char *title, const char *text)
{
  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, text);
  show_page (self, self->status);
}

static void
show_tree (NornQuestsView *self, const NornWorld *world)
{
  guint rows = world != NULL ? norn_quest_tree_show (self->tree, self->playback) : 0;
  int height = MIN ((int) rows * ROW_HEIGHT + TREE_PADDING, MAX_TREE_HEIGHT);

  gtk_widget_set_visible (GTK_WIDGET (self->tree), rows > 0);
  if (height != self->tree_height)
    gtk_paned_set_position (self->panes, height);
  self->tree_height = height;
}

/* For a reachable quest without a move. */
static char *
word_standstill (const NornWorld *world, guint32 quest)
{
  const NornProgram *program = norn_world_program (world);
  g_autofree char *text = NULL;
  NornQuestFact awaited;
  guint32 owner;
  NornMove wait;

  if (!norn_world_next_plan_step (world, quest, &wait, &owner)
      || !norn_program_move_awaits (program, &wait, &awaited))
    return g_strdup (_ ("Stalled: step 1 is N/A, and no subquest has a move for it."));
  text = norn_quest_fact_text (program, &awaited);
  return owner == quest ? g_strdup_printf (_ ("Waiting for %s"), text)
                        : g_strdup_printf (_ ("Waiting for %s, in %s"), text,
                                           norn_program_quest_name (program, owner));
}

/* The graph marks the next step too, but not one that is in a subquest. */
static void
show_next_move (NornQuestsView *self, const NornWorld *world, guint32 quest)
{
  g_autofree char *text = NULL, *next = NULL;
  guint32 owner;
  NornMove move;

  if (quest == NORN_NONE || !norn_world_is_planned (world)
      || norn_world_standing (world, quest).status != NORN_QUEST_REACHABLE)
    text = NULL;
  else if (!norn_world_next_move (world, quest, &move, &owner))
    text = word_standstill (world, quest);
  else if (owner != quest)
    {
      next = norn_move_text (norn_world_program (world), &move);
      text = g_strdup_printf (_ ("Next: %s, in %s"), next,
                              norn_program_quest_name (norn_world_program (world), owner));
    }
  gtk_label_set_text (self->next_label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (self->next_label), text != NULL);
}

static void
show_quest (NornQuestsView *self, const NornWorld *world, guint32 quest)
{
  g_autoptr (NornSubject) subject = norn_subject_new_for_quest (norn_world_program (world), quest);

  if (norn_world_quest_waits (world, quest))
    show_message (self, _ ("Planning…"), _ ("You can go on typing and scrubbing meanwhile."));
  else if (norn_world_standing (world, quest).status == NORN_QUEST_REACHABLE)
    {
      norn_plan_view_show (self->plan, quest);
      show_page (self, self->plan);
    }
  else
    {
      norn_why_pane_pin (self->reasons, subject);
      show_page (self, self->reasons);
    }
}

/* A search that has only just begun mostly ends too soon to be worth showing. */
static gboolean
can_wait (NornQuestsView *self)
{
  NornHeldWorld *held = norn_playback_get_held_world (self->playback);

  return held != NULL && held == self->shown && !norn_world_is_planned (held->world)
         && !norn_playback_get_planning (self->playback, NULL, NULL);
}

static void
update (NornQuestsView *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 quest = norn_playback_get_shown_quest (self->playback);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || can_wait (self))
    return;
  self->revision = norn_playback_get_revision (self->playback);
  self->is_behind = FALSE;
  self->shown = norn_playback_get_held_world (self->playback);
  gtk_widget_set_sensitive (GTK_WIDGET (self->move_button),
                            norn_contains_quests (norn_playback_get_compilation (self->playback)));
  show_tree (self, world);
  show_next_move (self, world, quest);
  if (quest != NORN_NONE)
    show_quest (self, world, quest);
  else if (world != NULL)
    show_message (self, _ ("No Quests Yet"),
                  _ ("Add a quest in the Edit pane, and its plan appears here."));
  else
    show_message (self, "", "");
}

static gboolean
on_rested (gpointer data)
{
  NornQuestsView *self = data;

  if (self->is_behind)
    {
      self->is_behind = FALSE;
      update (self);
      return G_SOURCE_CONTINUE;
    }
  self->rest_source = 0;
  return G_SOURCE_REMOVE;
}

static void
on_changed (NornQuestsView *self)
{
  self->is_behind =
      self->rest_source != 0 && self->revision == norn_playback_get_revision (self->playback);
  if (!self->is_behind)
    update (self);
  if (self->rest_source == 0)
    self->rest_source = g_timeout_add (SCRUB_INTERVAL_MS, on_rested, self);
}

/* Nothing here shows the progress itself. */
static void
on_planning (NornQuestsView *self)
{
  gboolean is_planning = norn_playback_get_planning (self->playback, NULL, NULL);

  if (is_planning != self->was_planning)
    update (self);
  self->was_planning = is_planning;
}

static void
on_list_toggled (NornQuestsView *self)
{
  norn_plan_view_set_listed (self->plan, gtk_toggle_button_get_active (self->list_button));
  update (self);
}

static gboolean
norn_quests_view_grab_focus (GtkWidget *widget)
{
  NornQuestsView *self = NORN_QUESTS_VIEW (widget);

  return gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->plan)
             ? gtk_widget_grab_focus (GTK_WIDGET (self->plan))
             : gtk_widget_child_focus (GTK_WIDGET (self->panes), GTK_DIR_TAB_FORWARD);
}

static void
norn_quests_view_dispose (GObject *object)
{
  g_clear_handle_id (&NORN_QUESTS_VIEW (object)->rest_source, g_source_remove);
  G_OBJECT_CLASS (norn_quests_view_parent_class)->dispose (object);
}

static void
norn_quests_view_finalize (GObject *object)
{
  g_clear_object (&NORN_QUESTS_VIEW (object)->playback);
  G_OBJECT_CLASS (norn_quests_view_parent_class)->finalize (object);
}

static void
norn_quests_view_class_init (NornQuestsViewClass *class)
{
  GType parts[] = { NORN_TYPE_MOVE_PICKER, NORN_TYPE_PLAN_VIEW, NORN_TYPE_QUEST_TREE,
                    NORN_TYPE_SETUP_BAR, NORN_TYPE_WHY_PANE };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_quests_view_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_quests_view_finalize;
  widget_class->grab_focus = norn_quests_view_grab_focus;
  widget_class->focus = norn_focus_children;
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/quests/quests-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, setup_bar);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, panes);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, tree);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, next_label);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, move_button);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, picker);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, list_button);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, pages);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, plan);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, reasons);
  gtk_widget_class_bind_template_child (widget_class, NornQuestsView, status);
  gtk_widget_class_bind_template_callback (widget_class, on_list_toggled);
}

static void
norn_quests_view_init (NornQuestsView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_quests_view_set_session (NornQuestsView *self, NornSession *session)
{
  self->playback = g_object_ref (norn_session_get_playback (session));
  norn_setup_bar_set_playback (self->setup_bar, self->playback);
  norn_move_picker_set_playback (self->picker, self->playback);
  norn_plan_view_set_session (self->plan, session);
  norn_why_pane_set_session (self->reasons, session);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "planning", G_CALLBACK (on_planning), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}

void
norn_quests_view_pick_move (NornQuestsView *self)
{
  gtk_menu_button_popup (self->move_button);
}
