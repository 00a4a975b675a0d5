/* Two stages: mapping is quick, and runs after every edit; laying out is slow, and runs only for a
 * shape that has not been seen. So typing neither moves the graph nor restarts Graphviz. */
#include "app/network/network-model.h"

#include "analysis/dependencies.h"
#include "app/canvas/canvas.h"

typedef struct
{
  NornCompilation *compilation;
  char *tag;
  NornSubject *centre;
  guint32 ruleset;
  NornNetwork *network;
  NornNetworkMap *map;
  NornGraph *graph;
} Request;

struct _NornNetworkModel
{
  GObject parent_instance;

  Request *asked;  /* the latest, with nothing made yet */
  Request *mapped; /* waiting for its layout */
  Request *shown;
  NornNetwork *network;
  NornLayout *layout;
  NornLayout *whole_layout; /* the last one without a scope, to come back to */
  char *failure;

  GCancellable *mapping, *laying_out;
  GArray *indices; /* by the shown map's node: its event, quest or relation as last asked for */
};

G_DEFINE_FINAL_TYPE (NornNetworkModel, norn_network_model, G_TYPE_OBJECT)

static guint changed_signal;

static Request *
request_new (NornCompilation *compilation, const char *tag, const NornSubject *centre,
             guint32 ruleset)
{
  Request *request = g_new0 (Request, 1);

  *request = (Request){ norn_compilation_ref (compilation), g_strdup (tag),
                        norn_subject_copy (centre), ruleset };
  /* One node stands for an event in all its storylines, and for all its plays. */
  norn_subject_set_storyline (request->centre, NULL, NORN_NONE);
  g_clear_pointer (&request->centre->play, g_free);
  return request;
}

static void
request_free (Request *request)
{
  norn_compilation_unref (request->compilation);
  g_free (request->tag);
  norn_subject_free (request->centre);
  g_clear_pointer (&request->network, norn_network_unref);
  g_clear_pointer (&request->map, norn_network_map_free);
  g_clear_pointer (&request->graph, norn_graph_unref);
  g_free (request);
}

static gboolean
have_same_scope (const Request *request, const Request *other)
{
  return other != NULL && g_strcmp0 (request->tag, other->tag) == 0
         && request->ruleset == other->ruleset
         && norn_subject_equal (request->centre, other->centre);
}

static void
stop (GCancellable **work)
{
  g_cancellable_cancel (*work);
  g_clear_object (work);
}

static GCancellable *
restart (GCancellable **work)
{
  stop (work);
  return *work = g_cancellable_new ();
}

static guint32
find_namesake (const NornProgram *program, const NornNetwork *network, guint32 node)
{
  const char *name = norn_network_node_name (network, node);
  NornSymbol symbol;

  if (node < network->n_events)
    return norn_program_find_event (program, name);
  if (norn_network_node_is (network, node, NORN_JUNCTION_QUEST))
    return norn_program_find_quest (program, name);
  symbol = norn_catalog_find_symbol (&program->catalog, name);
  return symbol != NORN_NONE
             ? norn_relations_find (&program->rulebook.relations, norn_name (symbol))
             : NORN_NONE;
}

static void
match_nodes (NornNetworkModel *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self);

  g_array_set_size (self->indices, map != NULL ? map->nodes->len : 0);
  for (guint node = 0; map != NULL && node < map->nodes->len; node++)
    g_array_index (self->indices, guint32, node) = find_namesake (
        self->asked->compilation->program, map->network, norn_network_map_node (map, node));
}

static void
show_mapped (NornNetworkModel *self, NornLayout *layout)
{
  gboolean has_new_scope = !have_same_scope (self->mapped, self->shown) || self->indices->len == 0;

  norn_layout_ref (layout);
  g_clear_pointer (&self->layout, norn_layout_unref);
  self->layout = layout;
  if (self->mapped->tag == NULL && norn_subject_is_empty (self->mapped->centre))
    {
      g_clear_pointer (&self->whole_layout, norn_layout_unref);
      self->whole_layout = norn_layout_ref (layout);
    }

  stop (&self->laying_out);
  g_clear_pointer (&self->failure, g_free);
  g_clear_pointer (&self->shown, request_free);
  self->shown = g_steal_pointer (&self->mapped);
  match_nodes (self);
  g_signal_emit (self, changed_signal, 0, has_new_scope);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornNetworkModel) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornLayout) layout = norn_layout_new_finish (result, &error);

  if (layout != NULL)
    show_mapped (self, layout);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_clear_object (&self->laying_out);
      self->failure = g_strdup (error->message);
      g_signal_emit (self, changed_signal, 0, FALSE);
    }
}

static void
map_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  const NornProgram *program = request->compilation->program;
  NornNetworkScope scope = {
    request->tag != NULL ? norn_catalog_find_relation (&program->catalog, request->tag) : NORN_NONE,
    .ruleset = request->ruleset,
  };

  if (request->network == NULL)
    request->network = norn_network_new (request->compilation);
  scope.centre = norn_network_find_subject (request->network, request->centre);
  request->map = norn_network_map_new (request->network, scope);
  request->graph = norn_graph_new (request->map->direction);
  for (guint node = 0; node < request->map->nodes->len; node++)
    {
      guint32 number = norn_network_map_node (request->map, node);
      const char *name = norn_network_node_name (request->network, number);

      if (norn_network_node_is (request->network, number, NORN_JUNCTION_QUEST)
          || norn_network_node_is (request->network, number, NORN_JUNCTION_RULES))
        norn_canvas_add_wide_node (request->graph, name);
      else
        norn_canvas_add_node (request->graph, name,
                              norn_network_node_is (request->network, number, NORN_JUNCTION_HUB));
    }
  for (guint i = 0; i < request->map->edges->len; i++)
    {
      const NornMapEdge *edge = norn_network_map_edge (request->map, i);

      norn_graph_add_edge (request->graph,
                           (NornGraphEdge){ edge->from, edge->to, edge->role, edge->span });
    }
  g_task_return_pointer (task, request, (GDestroyNotify) request_free);
}

static void
on_mapped (GObject *source, GAsyncResult *result, gpointer data)
{
  NornNetworkModel *self = NORN_NETWORK_MODEL (source);
  Request *request = g_task_propagate_pointer (G_TASK (result), NULL);
  NornLayout *known[] = { self->layout, self->whole_layout };
  gboolean is_under_way;

  if (request == NULL)
    return;
  g_clear_object (&self->mapping);
  is_under_way = self->laying_out != NULL && norn_graph_equal (request->graph, self->mapped->graph);
  g_clear_pointer (&self->mapped, request_free);
  g_clear_pointer (&self->network, norn_network_unref);
  self->mapped = request;
  self->network = norn_network_ref (request->network);

  for (guint i = 0; i < G_N_ELEMENTS (known); i++)
    if (known[i] != NULL && norn_graph_equal (request->graph, known[i]->graph))
      {
        show_mapped (self, known[i]);
        return;
      }
  g_clear_pointer (&self->failure, g_free);
  if (!is_under_way)
    norn_layout_new_async (request->graph, restart (&self->laying_out), on_laid_out,
                           g_object_ref (self));
  g_signal_emit (self, changed_signal, 0, FALSE);
}

static void
norn_network_model_dispose (GObject *object)
{
  NornNetworkModel *self = NORN_NETWORK_MODEL (object);

  stop (&self->mapping);
  stop (&self->laying_out);
  G_OBJECT_CLASS (norn_network_model_parent_class)->dispose (object);
}

static void
norn_network_model_finalize (GObject *object)
{
  NornNetworkModel *self = NORN_NETWORK_MODEL (object);

  g_clear_pointer (&self->asked, request_free);
  g_clear_pointer (&self->mapped, request_free);
  g_clear_pointer (&self->shown, request_free);
  g_clear_pointer (&self->network, norn_network_unref);
  g_clear_pointer (&self->layout, norn_layout_unref);
  g_clear_pointer (&self->whole_layout, norn_layout_unref);
  g_free (self->failure);
  g_array_unref (self->indices);
  G_OBJECT_CLASS (norn_network_model_parent_class)->finalize (object);
}

static void
norn_network_model_class_init (NornNetworkModelClass *class)
{
  G_OBJECT_CLASS (class)->dispose = norn_network_model_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_network_model_finalize;
  changed_signal = g_signal_new ("changed", NORN_TYPE_NETWORK_MODEL, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void
norn_network_model_init (NornNetworkModel *self)
{
  self->indices = g_array_new (FALSE, FALSE, sizeof (guint32));
}

NornNetworkModel *
norn_network_model_new (void)
{
  return g_object_new (NORN_TYPE_NETWORK_MODEL, NULL);
}

void
norn_network_model_show (NornNetworkModel *self, NornCompilation *compilation, const char *tag,
                         const NornSubject *centre, guint32 ruleset)
{
  Request *request =
      request_new (compilation, tag, centre, norn_subject_is_empty (centre) ? ruleset : 0);
  gboolean is_same =
      have_same_scope (request, self->asked) && compilation == self->asked->compilation;

  g_clear_pointer (&self->asked, request_free);
  self->asked = request;
  if (is_same)
    return;
  match_nodes (self);
  norn_network_model_retry (self);
}

void
norn_network_model_retry (NornNetworkModel *self)
{
  g_autoptr (GTask) task = NULL;
  Request *request = request_new (self->asked->compilation, self->asked->tag, self->asked->centre,
                                  self->asked->ruleset);

  if (self->network != NULL && self->network->compilation == request->compilation)
    request->network = norn_network_ref (self->network);
  /* The worker hands the request back as its result. */
  task = g_task_new (self, restart (&self->mapping), on_mapped, NULL);
  g_task_set_task_data (task, request, NULL);
  g_task_run_in_thread (task, map_in_thread);
}

const NornNetwork *
norn_network_model_get_network (NornNetworkModel *self)
{
  return self->network;
}

const NornNetworkMap *
norn_network_model_get_map (NornNetworkModel *self)
{
  return self->shown != NULL ? self->shown->map : NULL;
}

NornLayout *
norn_network_model_get_layout (NornNetworkModel *self)
{
  return self->layout;
}

gboolean
norn_network_model_is_laying_out (NornNetworkModel *self)
{
  return self->laying_out != NULL || (self->mapping != NULL && self->shown == NULL);
}

const char *
norn_network_model_get_failure (NornNetworkModel *self)
{
  return self->failure;
}

guint32
norn_network_model_index_at (NornNetworkModel *self, guint node)
{
  return node < self->indices->len ? g_array_index (self->indices, guint32, node) : NORN_NONE;
}

guint32
norn_network_model_event_at (NornNetworkModel *self, guint node)
{
  const NornNetworkMap *map = norn_network_model_get_map (self);

  return node < self->indices->len && norn_network_map_node (map, node) < map->network->n_events
             ? norn_network_model_index_at (self, node)
             : NORN_NONE;
}

guint
norn_network_model_find_event (NornNetworkModel *self, guint32 event)
{
  for (guint node = 0; event != NORN_NONE && node < self->indices->len; node++)
    if (norn_network_model_event_at (self, node) == event)
      return node;
  return NORN_NONE;
}

guint32
norn_network_find_subject (const NornNetwork *network, const NornSubject *subject)
{
  g_autofree char *relation =
      subject->clause != NULL ? norn_clause_find_relation (subject->clause) : NULL;
  NornTerm tag = subject->tag != NULL
                     ? norn_catalog_find_relation (&network->program->catalog, subject->tag)
                     : NORN_NONE;

  if (subject->event != NULL)
    return norn_program_find_event (network->program, subject->event);
  for (guint32 node = network->n_events; node < network->n_nodes; node++)
    if ((tag != NORN_NONE && norn_network_junction (network, node)->tag == tag)
        || g_strcmp0 (norn_network_node_name (network, node),
                      norn_network_node_is (network, node, NORN_JUNCTION_QUEST) ? subject->quest
                                                                                : relation)
               == 0)
      return node;
  return NORN_NONE;
}
