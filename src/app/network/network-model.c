/* Two stages: mapping is quick, and runs after every edit; Graphviz is slow, and runs only when
 * most nodes have no places yet. So typing neither moves the graph nor waits for it. */
#include "app/network/network-model.h"

#include "analysis/dependencies.h"
#include "app/canvas/canvas.h"
#include "app/model/worker.h"

typedef struct
{
  NornCompilation *compilation;
  char *tag;
  NornSubject *centre;
  guint32 ruleset;
  NornNetwork *network;
  NornNetworkMap *map;
  NornGraph *graph;
  GPtrArray *keys;
  char *view;
} Request;

struct _NornNetworkModel
{
  GObject parent_instance;

  Request *asked;  /* the latest, with nothing made yet */
  Request *mapped; /* waiting for its layout */
  Request *shown;
  NornNetwork *network;
  NornLayout *layout;
  NornArrangement *arrangement;
  gboolean is_tidying;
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
  g_clear_pointer (&request->keys, g_ptr_array_unref);
  g_free (request->view);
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

static NornBoard *
board_of (NornNetworkModel *self, const Request *request)
{
  return norn_arrangement_get_board (self->arrangement, request->view);
}

static void
adopt (NornNetworkModel *self, NornLayout *layout)
{
  norn_board_adopt (board_of (self, self->shown), layout, self->shown->keys);
  g_clear_pointer (&self->layout, norn_layout_unref);
  self->layout = norn_layout_ref (board_of (self, self->shown)->layout);
}

/* Graphviz would lay it out so again, unless it has groups. */
static void
keep_tidied (NornNetworkModel *self, gboolean has_groups)
{
  norn_board_keep (board_of (self, self->shown), has_groups ? self->shown->keys : NULL);
  if (self->shown->view != NULL)
    norn_arrangement_save_soon (self->arrangement);
}

static void
show_mapped (NornNetworkModel *self, NornLayout *layout, gboolean is_afresh)
{
  gboolean has_new_scope =
      is_afresh || !have_same_scope (self->mapped, self->shown) || self->indices->len == 0;

  stop (&self->laying_out);
  self->is_tidying = FALSE;
  g_clear_pointer (&self->failure, g_free);
  norn_free_on_worker (self->shown, (GDestroyNotify) request_free);
  self->shown = g_steal_pointer (&self->mapped);
  adopt (self, layout);
  match_nodes (self);
  g_signal_emit (self, changed_signal, 0, has_new_scope);
}

static void on_laid_out (GObject *source, GAsyncResult *result, gpointer data);

static void
run_graphviz (NornNetworkModel *self)
{
  g_autoptr (NornGraph) folded = norn_board_fold_groups (board_of (self, self->mapped),
                                                         self->mapped->graph, self->mapped->keys);

  norn_layout_new_async (folded, restart (&self->laying_out), on_laid_out, g_object_ref (self));
}

static void
show_fresh (NornNetworkModel *self, NornLayout *folded)
{
  g_autoptr (NornLayout) layout = norn_board_unfold_groups (
      board_of (self, self->mapped), self->mapped->graph, self->mapped->keys, folded);
  gboolean is_tidied = self->is_tidying;

  if (layout == NULL)
    {
      run_graphviz (self);
      return;
    }
  show_mapped (self, layout, is_tidied);
  if (is_tidied)
    keep_tidied (self, layout != folded);
}

static void
on_laid_out (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (NornNetworkModel) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (NornLayout) layout = norn_layout_new_finish (result, &error);

  if (layout != NULL)
    show_fresh (self, layout);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    {
      g_clear_object (&self->laying_out);
      self->is_tidying = FALSE;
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
  request->keys = norn_board_list_keys (request->map);
  request->view = norn_places_name_view (request->map);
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

/* The whole graph is another view once it has a second ruleset, but must not be reshuffled. */
static NornLayout *
lay_out_in_place (NornNetworkModel *self, const Request *request)
{
  NornBoard *board = board_of (self, request);
  NornLayout *layout;

  norn_board_follow_renamed (board, request->keys, request->compilation->manifest.renamed);
  layout = norn_board_lay_out (board, request->graph, request->keys);
  if (layout == NULL && have_same_scope (request, self->shown))
    layout = norn_board_lay_out (board_of (self, self->shown), request->graph, request->keys);
  return layout;
}

static void
on_mapped (GObject *source, GAsyncResult *result, gpointer data)
{
  NornNetworkModel *self = NORN_NETWORK_MODEL (source);
  Request *request = g_task_propagate_pointer (G_TASK (result), NULL);
  g_autoptr (NornLayout) layout = NULL;
  gboolean is_under_way;

  if (request == NULL)
    return;
  g_clear_object (&self->mapping);
  is_under_way = self->laying_out != NULL && have_same_scope (request, self->mapped)
                 && norn_graph_equal (request->graph, self->mapped->graph);
  if (self->network != NULL && self->network != request->network)
    norn_arrangement_follow_edit (self->arrangement, self->network->program,
                                  request->network->program);
  g_clear_pointer (&self->mapped, request_free);
  g_clear_pointer (&self->network, norn_network_unref);
  self->mapped = request;
  self->network = norn_network_ref (request->network);

  if (!have_same_scope (request, self->shown))
    {
      self->is_tidying = FALSE;
      norn_arrangement_forget_passing (self->arrangement);
    }
  if (!self->is_tidying && (layout = lay_out_in_place (self, request)) != NULL)
    {
      show_mapped (self, layout, FALSE);
      return;
    }
  g_clear_pointer (&self->failure, g_free);
  if (!is_under_way)
    run_graphviz (self);
  g_signal_emit (self, changed_signal, 0, FALSE);
}

static void
on_rearranged (NornNetworkModel *self)
{
  g_autoptr (NornLayout) layout = self->shown != NULL ? lay_out_in_place (self, self->shown) : NULL;

  if (layout == NULL)
    return;
  if (self->is_tidying)
    norn_network_model_retry (self);
  self->is_tidying = FALSE;
  adopt (self, layout);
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
  g_object_unref (self->arrangement);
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
norn_network_model_new (NornArrangement *arrangement)
{
  NornNetworkModel *self = g_object_new (NORN_TYPE_NETWORK_MODEL, NULL);

  self->arrangement = g_object_ref (arrangement);
  g_signal_connect_object (arrangement, "changed", G_CALLBACK (on_rearranged), self,
                           G_CONNECT_SWAPPED);
  return self;
}

/* A centre that changes with the program has been renamed, and its neighbourhood is the same. */
static void
follow_centre (NornNetworkModel *self, const Request *request)
{
  if (self->shown == NULL || !have_same_scope (self->shown, self->asked)
      || request->compilation == self->asked->compilation || self->asked->centre->event == NULL
      || request->centre->event == NULL)
    return;
  norn_subject_free (self->shown->centre);
  self->shown->centre = norn_subject_copy (request->centre);
}

void
norn_network_model_show (NornNetworkModel *self, NornCompilation *compilation, const char *tag,
                         const NornSubject *centre, guint32 ruleset)
{
  Request *request =
      request_new (compilation, tag, centre, norn_subject_is_empty (centre) ? ruleset : 0);
  gboolean is_same =
      have_same_scope (request, self->asked) && compilation == self->asked->compilation;

  follow_centre (self, request);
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
  norn_run_on_worker (task, map_in_thread);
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

NornBoard *
norn_network_model_get_board (NornNetworkModel *self)
{
  return board_of (self, self->shown);
}

const char *
norn_network_model_get_view (NornNetworkModel *self)
{
  return self->shown->view;
}

const GPtrArray *
norn_network_model_get_keys (NornNetworkModel *self)
{
  return self->shown->keys;
}

void
norn_network_model_arrange (NornNetworkModel *self, NornLayout *layout)
{
  adopt (self, layout);
  norn_board_keep (board_of (self, self->shown), self->shown->keys);
  g_signal_emit (self, changed_signal, 0, FALSE);
}

void
norn_network_model_tidy (NornNetworkModel *self)
{
  self->is_tidying = TRUE;
  norn_network_model_retry (self);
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
