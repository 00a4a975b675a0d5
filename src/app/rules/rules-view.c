#include "app/rules/rules-view.h"

#include <glib/gi18n.h>

#include "analysis/dependencies.h"
#include "app/model/worker.h"
#include "app/rules/diagram-view.h"

#define TINY_NODE 62
#define NARROW_NODE 84
#define WIDE_NODE 124
#define TINY_CHARACTERS 6
#define NARROW_CHARACTERS 9
#define WIDE_CHARACTERS 15

struct _NornRulesView
{
  AdwBin parent_instance;
  NornDiagramView *view;

  NornSession *session;
  NornPlayback *playback;
  NornDependencies *dependencies; /* of the playback's program, or NULL until they are found */
  GCancellable *finding;
};

G_DEFINE_FINAL_TYPE (NornRulesView, norn_rules_view, ADW_TYPE_BIN)

static const NornLegendEntry legend[NORN_N_DEPENDENCY_KINDS] = {
  [NORN_DEPENDENCY_PLAIN] = { NORN_STROKE_PLAIN, N_ ("Plain") },
  [NORN_DEPENDENCY_NEGATED] = { NORN_STROKE_LOWERS, N_ ("Negated") },
  [NORN_DEPENDENCY_AGGREGATED] = { NORN_STROKE_RAISES, N_ ("Aggregated") },
  [NORN_DEPENDENCY_OVERRIDING] = { NORN_STROKE_BAR, N_ ("Overrides") },
};

static const char *
word_nature (const NornDependent *relation, gboolean is_shared)
{
  if (relation->is_derived)
    return relation->is_stated ? _ ("Both stated and derived") : _ ("Derived by rules");
  if (is_shared)
    return _ ("Shared with events or quests");
  return relation->is_stated ? _ ("Only stated") : _ ("The text neither states nor derives it");
}

static void
add_relation (NornDiagram *diagram, const NornDependent *relation, const NornWorld *world,
              guint number)
{
  guint facts = norn_world_relation (world, number).facts;
  gboolean is_shared = norn_world_program (world)->rulebook.relations.all.at[number].tie > 0;
  gboolean is_known = norn_world_is_settled (world);
  glong length = g_utf8_strlen (relation->name, -1);
  g_autofree char *count = g_strdup_printf (
      ngettext ("%u fact at the playhead", "%u facts at the playhead", facts), facts);
  NornDiagramNode node = {
    .key = g_strdup (relation->name),
    .title = g_strdup (relation->name),
    .right_badge = is_known ? g_strdup_printf ("%u", facts) : g_strdup ("…"),
    .description = g_strjoin ("\n", relation->name, word_nature (relation, is_shared),
                              is_known ? count : NULL, NULL),
    .look.state = relation->is_derived ? NORN_NODE_LIVE : NORN_NODE_HUB,
  };

  norn_diagram_add_node (diagram, node,
                         length > NARROW_CHARACTERS ? WIDE_NODE
                         : length > TINY_CHARACTERS ? NARROW_NODE
                                                    : TINY_NODE,
                         length > WIDE_CHARACTERS ? 2 : 1);
}

static char *
describe_link (const NornDependency *link, const char *from, const char *to)
{
  if (link->is_past)
    return g_strdup_printf (_ ("“%s” depends on “%s” as it was (line %u)"), to, from,
                            link->source.line);
  switch (link->kind)
    {
    case NORN_DEPENDENCY_NEGATED:
      return g_strdup_printf (_ ("“%s” needs the absence of “%s” (line %u)"), to, from,
                              link->source.line);
    case NORN_DEPENDENCY_AGGREGATED:
      return g_strdup_printf (_ ("“%s” aggregates over “%s” (line %u)"), to, from,
                              link->source.line);
    case NORN_DEPENDENCY_OVERRIDING:
      return g_strdup_printf (_ ("“%s” can be overridden through “%s” (line %u)"), to, from,
                              link->source.line);
    default:
      return g_strdup_printf (_ ("“%s” follows from “%s” (line %u)"), to, from, link->source.line);
    }
}

static void
add_link (NornDiagram *diagram, const NornDependency *link, const guint *nodes)
{
  NornDiagramNode *to = norn_diagram_node (diagram, nodes[link->to]);
  g_autofree char *text =
      describe_link (link, norn_diagram_node (diagram, nodes[link->from])->title, to->title);

  if (link->from == link->to)
    {
      g_autofree char *description = to->description;

      to->look.loops |= 1U << legend[link->kind].stroke;
      to->description = g_strjoin ("\n", description, text, NULL);
    }
  else
    norn_diagram_add_edge (diagram,
                           (NornGraphEdge){ nodes[link->from], nodes[link->to], NORN_EDGE_FORWARD },
                           legend[link->kind].stroke, g_steal_pointer (&text));
}

static void
mark_selection (NornRulesView *self)
{
  const char *clause = norn_playback_get_selected_clause (self->playback);
  guint32 relation;

  if (self->dependencies == NULL)
    return;
  relation = clause != NULL ? norn_dependencies_find (self->dependencies, clause) : NORN_NONE;
  norn_diagram_view_select (self->view,
                            relation != NORN_NONE
                                ? norn_dependencies_relation (self->dependencies, relation)->name
                                : NULL);
}

static void
draw (NornRulesView *self)
{
  const NornDependencies *dependencies = self->dependencies;
  g_autofree guint *nodes = g_new0 (guint, dependencies->relations->len);
  NornDiagram *diagram;

  if (dependencies->relations->len == 0)
    {
      norn_diagram_view_show_message (
          self->view, _ ("No Rules Yet"),
          _ ("Write a fact or a rule in the source, and its relation appears here."));
      return;
    }
  diagram = norn_diagram_new (NORN_GRAPH_RIGHTWARD);
  for (guint i = 0; i < dependencies->relations->len; i++)
    if (!norn_dependencies_relation (dependencies, i)->is_hidden)
      {
        nodes[i] = diagram->nodes->len;
        add_relation (diagram, norn_dependencies_relation (dependencies, i),
                      norn_playback_get_world (self->playback), i);
      }
  for (guint i = 0; i < dependencies->links->len; i++)
    add_link (diagram, &g_array_index (dependencies->links, NornDependency, i), nodes);
  norn_diagram_view_show (self->view, diagram, FALSE);
}

static void
find_in_thread (GTask *task, gpointer source, gpointer compilation, GCancellable *cancellable)
{
  g_task_return_pointer (task, norn_dependencies_new (compilation),
                         (GDestroyNotify) norn_dependencies_free);
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornRulesView) self = data;
  NornDependencies *dependencies = g_task_propagate_pointer (G_TASK (result), NULL);

  if (dependencies == NULL)
    return;
  self->dependencies = dependencies;
  mark_selection (self);
  draw (self);
}

static void
update (NornRulesView *self)
{
  NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  g_autoptr (GTask) task = NULL;

  if (compilation == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (self->dependencies != NULL)
    draw (self);
  else if (self->finding == NULL)
    {
      self->finding = g_cancellable_new ();
      task = g_task_new (NULL, self->finding, on_found, g_object_ref (self));
      g_task_set_task_data (task, norn_compilation_ref (compilation),
                            (GDestroyNotify) norn_compilation_unref);
      norn_run_on_worker (task, find_in_thread);
    }
}

static void
forget (NornRulesView *self)
{
  g_cancellable_cancel (self->finding);
  g_clear_object (&self->finding);
  g_clear_pointer (&self->dependencies, norn_dependencies_free);
}

static void
on_node_selected (NornRulesView *self, const NornDiagramNode *node)
{
  norn_playback_select_clause (self->playback, node != NULL ? node->key : NULL);
}

static void
on_node_activated (NornRulesView *self, const NornDiagramNode *node)
{
  const NornDependencies *dependencies = self->dependencies;
  guint32 relation =
      dependencies != NULL ? norn_dependencies_find (dependencies, node->key) : NORN_NONE;

  if (relation != NORN_NONE)
    norn_session_reveal (self->session, dependencies->compilation,
                         norn_dependencies_relation (dependencies, relation)->source, FALSE);
}

static GtkWidget *
make_table_button (void)
{
  GtkWidget *button = gtk_button_new_with_label (_ ("Edit Facts"));

  gtk_widget_set_tooltip_text (button, _ ("Edit the Selected Relation's Facts as a Table"));
  gtk_widget_add_css_class (button, "hint-tool");
  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), "win.edit-facts('')");
  return button;
}

static void
norn_rules_view_dispose (GObject *object)
{
  NornRulesView *self = NORN_RULES_VIEW (object);

  forget (self);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_rules_view_parent_class)->dispose (object);
}

static void
norn_rules_view_class_init (NornRulesViewClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_rules_view_dispose;
}

static void
norn_rules_view_init (NornRulesView *self)
{
  self->view = norn_diagram_view_new (_ ("Relations"), legend, G_N_ELEMENTS (legend));
  norn_diagram_view_set_hint (
      self->view, _ ("Round relations are only stated, square ones derived. Numbers count facts."));
  g_signal_connect_swapped (self->view, "node-selected", G_CALLBACK (on_node_selected), self);
  g_signal_connect_swapped (self->view, "node-activated", G_CALLBACK (on_node_activated), self);
  norn_diagram_view_add_tool (self->view, make_table_button ());
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->view));
}

void
norn_rules_view_set_session (NornRulesView *self, NornSession *session)
{
  self->session = g_object_ref (session);
  self->playback = norn_session_get_playback (session);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (forget), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "selection-changed", G_CALLBACK (mark_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}
