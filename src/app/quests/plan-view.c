#include "app/quests/plan-view.h"

#include <glib/gi18n.h>

#include "app/quests/plan-diagram.h"
#include "app/quests/plan-words.h"
#include "app/rules/diagram-view.h"
#include "app/widgets/focus.h"
#include "app/widgets/row-list.h"
#include "compiler/quests/lookup.h"

/* The graph shows so many steps at a time. */
#define PAGE 60

struct _NornPlanView
{
  GtkBox parent_instance;
  GtkWidget *news_bar;
  GtkLabel *news;
  GtkStack *forms;
  NornRowList *list;
  NornDiagramView *diagram;

  NornSession *session;
  NornPlayback *playback;
  /* What is on show. The playback may be ahead of it, while a search is young. */
  NornHeldWorld *held;
  NornPlace place;
  guint32 quest;
  NornPlan plan;
  NornPlanGraph *graph;
  NornPlanChanges *changes;
  gboolean has_goal_selected;
};

G_DEFINE_FINAL_TYPE (NornPlanView, norn_plan_view, GTK_TYPE_BOX)

static const NornLegendEntry legend[] = {
  { NORN_STROKE_PLAIN, N_ ("Provides") },
  { NORN_STROKE_LOWERS, N_ ("Must come first") },
};

static gboolean
is_current (NornPlanView *self)
{
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));

  return self->held == norn_playback_get_held_world (self->playback)
         && place.branch == self->place.branch && place.step == self->place.step
         && norn_world_standing (self->held->world, self->quest).plan.length == self->plan.length;
}

/* The goal is never on a page by itself. */
static NornRange
page_of (NornPlanView *self, guint32 step)
{
  guint32 first = MIN (step, self->plan.length - 1) / PAGE * PAGE;

  return (NornRange){ first,
                      first + PAGE < self->plan.length ? first + PAGE : self->plan.length + 1 };
}

static guint
count_dropped (NornPlanView *self)
{
  return self->changes != NULL ? self->changes->dropped->len : 0;
}

static void
fill_step (NornPlanView *self, guint32 step, NornRow *row)
{
  NornMove move = norn_world_plan_move (self->held->world, self->plan, step);
  const NornProgram *program = self->held->compilation->program;
  g_autofree char *text = norn_move_text (program, &move);
  gboolean is_new = norn_plan_step_is_new (self->changes, step);

  row->text = g_strdup_printf ("%u.  %s", step + 1, text);
  row->style = step == 0 ? "fresh" : is_new ? "comes" : NULL;
  if (step == 0 || is_new)
    row->note = g_strdup (!is_new ? _ ("next") : step == 0 ? _ ("next, new") : _ ("new"));
  if (norn_program_move_awaits (program, &move, NULL))
    {
      row->link = g_strdup (_ ("waits"));
      row->link_tooltip = _ ("Show Why It Does Not Hold");
    }
  else if (program->questbook.actions.at[move.action].is_abstract)
    {
      row->link = g_strdup (_ ("subquest"));
      row->link_tooltip = _ ("Show Its Subquest");
    }
  else if (norn_world_allows_move (self->held->world, &move))
    {
      row->link = g_strdup (_ ("apply"));
      row->link_tooltip = _ ("Apply This Step Now");
    }
}

/* The steps that the last replan dropped come after the plan. */
static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornPlanView *self = data;

  if (position < self->plan.length)
    {
      fill_step (self, position, row);
      return;
    }
  row->text = norn_move_text (
      self->held->compilation->program,
      &g_array_index (self->changes->dropped, NornMove, position - self->plan.length));
  row->note = g_strdup (_ ("dropped"));
  row->style = "goes";
}

static void
select_step (NornPlanView *self, guint32 step)
{
  const NornQuestbook *book;

  if (!is_current (self))
    return;
  book = &self->held->compilation->program->questbook;
  self->has_goal_selected = step == self->plan.length;
  if (step < self->plan.length
      || norn_playback_get_selected_plan_step (self->playback) != NORN_NONE)
    norn_playback_select_plan_step (self->playback, self->quest, step);
  if (step == self->plan.length)
    norn_session_reveal (self->session, self->held->compilation,
                         book->goals
                             .at[book->quests.at[self->quest].goals.start
                                 + norn_world_standing (self->held->world, self->quest).goal]
                             .span,
                         FALSE);
}

/* Opens an N/A step, explains a wait, and applies any other. */
static void
enter_step (NornPlanView *self, guint32 step)
{
  g_autoptr (NornPlanGraph) graph = NULL;
  NornQuestFact awaited;
  guint32 subquest;
  NornMove move;

  if (!is_current (self) || step >= self->plan.length)
    return;
  graph = norn_plan_graph_new (self->held->world, self->quest, (NornRange){ step, step + 1 });
  subquest = norn_plan_find_subquest (graph, step);
  move = norn_world_plan_move (self->held->world, self->plan, step);
  if (subquest != NORN_NONE)
    norn_playback_select_quest (self->playback, subquest);
  else if (norn_program_move_awaits (self->held->compilation->program, &move, &awaited))
    norn_playback_select_quest_fact (self->playback, &awaited);
  else if (self->held->compilation->program->questbook.actions.at[move.action].is_abstract)
    g_signal_emit_by_name (self->playback, "refused",
                           _ ("No subquest has a goal that this N/A step meets."));
  else
    norn_playback_apply_move (self->playback, &move);
}

static void
on_row_activated (NornPlanView *self, guint position)
{
  NornMove move;

  if (position < self->plan.length)
    select_step (self, position);
  else if (is_current (self))
    {
      move = g_array_index (self->changes->dropped, NornMove, position - self->plan.length);
      norn_playback_select_move (self->playback, &move);
    }
}

static guint32
step_of (const NornDiagramNode *node)
{
  return node != NULL ? (guint32) g_ascii_strtoull (node->key, NULL, 10) : NORN_NONE;
}

static void
on_node_selected (NornPlanView *self, const NornDiagramNode *node)
{
  select_step (self, step_of (node));
}

static void
on_node_activated (NornPlanView *self, const NornDiagramNode *node)
{
  enter_step (self, step_of (node));
}

static void
show_news (NornPlanView *self)
{
  g_autofree char *text = NULL;

  g_clear_pointer (&self->changes, norn_plan_changes_free);
  self->changes = norn_plan_changes_new (self->held->world, self->quest);
  if (self->changes != NULL)
    text = norn_describe_plan_changes (self->held->world, self->quest, self->changes);
  gtk_label_set_text (self->news, text != NULL ? text : "");
  gtk_widget_set_tooltip_text (self->news_bar, text);
  gtk_widget_set_visible (self->news_bar, text != NULL);
}

static void
show_list (NornPlanView *self, guint32 selected, gboolean starts_afresh)
{
  g_clear_pointer (&self->graph, norn_plan_graph_free);
  norn_row_list_update (self->list, self->plan.length + count_dropped (self), NULL);
  if (starts_afresh)
    norn_row_list_scroll_to_top (self->list);
  norn_row_list_set_current (self->list, selected);
}

static void
show_graph (NornPlanView *self, guint32 selected, gboolean starts_afresh)
{
  g_autofree char *key = selected != NORN_NONE ? g_strdup_printf ("%u", selected) : NULL;
  NornRange page = page_of (self, selected != NORN_NONE ? selected
                                  : starts_afresh       ? 0
                                                        : self->graph->steps.start);

  starts_afresh = starts_afresh || page.start != self->graph->steps.start;
  g_clear_pointer (&self->graph, norn_plan_graph_free);
  self->graph = norn_plan_graph_new (self->held->world, self->quest, page);
  norn_diagram_view_show (self->diagram,
                          norn_plan_diagram_new (norn_diagram_view_get_canvas (self->diagram),
                                                 self->held->world, self->quest, self->graph,
                                                 self->changes),
                          starts_afresh);
  /* The goal is selected only on the canvas, where the arrow keys go on from it. */
  if (selected != NORN_NONE || starts_afresh || !self->has_goal_selected)
    norn_diagram_view_select (self->diagram, key);
  norn_diagram_view_set_hint (
      self->diagram, self->graph->subquests->len > 0
                         ? _ ("Click a step to preview it. Double-click to open its subquest.")
                         : _ ("Click a step to preview it. Double-click to apply it."));
}

static gboolean
norn_plan_view_grab_focus (GtkWidget *widget)
{
  NornPlanView *self = NORN_PLAN_VIEW (widget);

  if (!gtk_widget_get_mapped (GTK_WIDGET (self->list)))
    return gtk_widget_grab_focus (GTK_WIDGET (self->diagram));
  norn_row_list_focus (self->list, 0);
  return TRUE;
}

static void
norn_plan_view_finalize (GObject *object)
{
  NornPlanView *self = NORN_PLAN_VIEW (object);

  g_clear_pointer (&self->held, norn_held_world_unref);
  g_clear_pointer (&self->graph, norn_plan_graph_free);
  g_clear_pointer (&self->changes, norn_plan_changes_free);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_plan_view_parent_class)->finalize (object);
}

static void
norn_plan_view_class_init (NornPlanViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_plan_view_finalize;
  widget_class->grab_focus = norn_plan_view_grab_focus;
  widget_class->focus = norn_focus_children;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/quests/plan-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornPlanView, news_bar);
  gtk_widget_class_bind_template_child (widget_class, NornPlanView, news);
  gtk_widget_class_bind_template_child (widget_class, NornPlanView, forms);
  gtk_widget_class_bind_template_child (widget_class, NornPlanView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, enter_step);
}

static void
norn_plan_view_init (NornPlanView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
  self->diagram = norn_diagram_view_new (_ ("Plan"), legend, G_N_ELEMENTS (legend));
  g_signal_connect_swapped (self->diagram, "node-selected", G_CALLBACK (on_node_selected), self);
  g_signal_connect_swapped (self->diagram, "node-activated", G_CALLBACK (on_node_activated), self);
  gtk_stack_add_named (self->forms, GTK_WIDGET (self->diagram), "graph");
  gtk_stack_set_visible_child_name (self->forms, "graph");
}

void
norn_plan_view_set_session (NornPlanView *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
}

void
norn_plan_view_show (NornPlanView *self, guint32 quest)
{
  g_autoptr (NornHeldWorld) old = self->held;
  NornHeldWorld *held = norn_playback_get_held_world (self->playback);
  NornPlace place = norn_world_place (held->world);
  NornPlan plan = norn_world_standing (held->world, quest).plan;
  guint32 selected = norn_playback_get_selected_plan_step (self->playback);
  /* After an edit that leaves the plan as long as it was, the view stays where it is. */
  gboolean starts_afresh = old == NULL || quest != self->quest || plan.length != self->plan.length
                           || (old == held && plan.start != self->plan.start);

  self->held = norn_held_world_ref (held);
  self->place = place;
  self->quest = quest;
  self->plan = plan;
  show_news (self);
  if (gtk_stack_get_visible_child (self->forms) == GTK_WIDGET (self->diagram))
    show_graph (self, selected, starts_afresh || self->graph == NULL);
  else
    show_list (self, selected, starts_afresh);
}

void
norn_plan_view_clear (NornPlanView *self)
{
  norn_row_list_update (self->list, 0, NULL);
  norn_diagram_view_show (self->diagram, norn_diagram_new (NORN_GRAPH_STEPWISE), TRUE);
  g_clear_pointer (&self->held, norn_held_world_unref);
}

void
norn_plan_view_set_listed (NornPlanView *self, gboolean is_listed)
{
  /* Even a hidden list keeps its rows up to date. */
  norn_row_list_update (self->list, 0, NULL);
  norn_row_list_set_current (self->list, G_MAXUINT);
  gtk_stack_set_visible_child_name (self->forms, is_listed ? "list" : "graph");
}
