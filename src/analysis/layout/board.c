#include "analysis/layout/board.h"

#include <math.h>

#include "compiler/edits/json-edit.h"

/* So many new nodes are a small edit, however small the graph. */
#define FEW_NODES 3

#define EVENT_KIND "event"

static const char *const kinds[] = {
  [NORN_JUNCTION_HUB] = "tag",
  [NORN_JUNCTION_RULES] = "rules",
  [NORN_JUNCTION_QUEST] = "quest",
  [NORN_JUNCTION_TICK] = "clock",
  [NORN_JUNCTION_BEGINNING] = "storyline",
  EVENT_KIND,
};

static char *
make_key (const char *kind, const char *name)
{
  g_autofree char *quoted = norn_json_quote (name);

  return g_strconcat (kind, " ", quoted, NULL);
}

char *
norn_board_event_key (const char *name)
{
  return make_key (EVENT_KIND, name);
}

GPtrArray *
norn_board_list_keys (const NornNetworkMap *map)
{
  GPtrArray *keys = g_ptr_array_new_full (map->nodes->len, g_free);
  g_autoptr (GHashTable) junctions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint node = 0; node < map->nodes->len; node++)
    {
      guint32 number = norn_network_map_node (map, node);
      const NornJunction *junction = norn_network_junction (map->network, number);
      const char *name = norn_network_node_name (map->network, number);
      char *key = make_key (junction != NULL ? kinds[junction->kind] : EVENT_KIND, name);

      /* A tag has a hub for each length of binding. */
      for (guint twin = 2; junction != NULL && g_hash_table_contains (junctions, key); twin++)
        {
          g_autofree char *numbered = g_strdup_printf ("%s (%u)", name, twin);

          g_free (key);
          key = make_key (kinds[junction->kind], numbered);
        }
      if (junction != NULL)
        g_hash_table_add (junctions, key);
      g_ptr_array_add (keys, key);
    }
  return keys;
}

static void
free_spot (gpointer spot)
{
  g_free (((NornSpot *) spot)->group);
  g_free (spot);
}

NornBoard *
norn_board_new (void)
{
  NornBoard *board = g_new0 (NornBoard, 1);

  board->spots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_spot);
  return board;
}

static void
copy_spot (gpointer key, gpointer spot, gpointer board)
{
  NornSpot *copy = norn_board_spot (board, key);

  *copy = *(NornSpot *) spot;
  copy->group = g_strdup (copy->group);
}

NornBoard *
norn_board_copy (const NornBoard *board)
{
  NornBoard *copy = norn_board_new ();

  g_hash_table_foreach (board->spots, copy_spot, copy);
  copy->layout = board->layout != NULL ? norn_layout_ref (board->layout) : NULL;
  return copy;
}

void
norn_board_free (NornBoard *board)
{
  g_hash_table_unref (board->spots);
  g_clear_pointer (&board->layout, norn_layout_unref);
  g_free (board);
}

NornSpot *
norn_board_spot (NornBoard *board, const char *key)
{
  NornSpot *spot = g_hash_table_lookup (board->spots, key);

  if (spot == NULL)
    {
      spot = g_new0 (NornSpot, 1);
      spot->seat.earlier = NORN_NO_SEAT;
      g_hash_table_insert (board->spots, g_strdup (key), spot);
    }
  return spot;
}

static const NornSpot *
find_spot (const NornBoard *board, const GPtrArray *keys, guint node)
{
  static const NornSpot none = { { .earlier = NORN_NO_SEAT } };
  const NornSpot *spot = g_hash_table_lookup (board->spots, g_ptr_array_index (keys, node));

  return spot != NULL ? spot : &none;
}

static gboolean
spot_is_kept (gpointer key, gpointer spot, gpointer data)
{
  return ((NornSpot *) spot)->is_kept;
}

gboolean
norn_board_is_kept (const NornBoard *board)
{
  return g_hash_table_find (board->spots, spot_is_kept, NULL) != NULL;
}

static void
let_go (gpointer key, gpointer spot, gpointer data)
{
  ((NornSpot *) spot)->is_kept = FALSE;
}

void
norn_board_keep (NornBoard *board, const GPtrArray *keys)
{
  g_hash_table_foreach (board->spots, let_go, NULL);
  for (guint node = 0; keys != NULL && node < keys->len; node++)
    norn_board_spot (board, g_ptr_array_index (keys, node))->is_kept = TRUE;
}

GPtrArray *
norn_board_list_groups (const NornBoard *board, const GPtrArray *keys)
{
  GPtrArray *groups = g_ptr_array_sized_new (keys->len);

  for (guint node = 0; node < keys->len; node++)
    g_ptr_array_add (groups, find_spot (board, keys, node)->group);
  return groups;
}

/* ---- Renames ---- */

static gboolean
move_spot (NornBoard *board, const char *key, const char *new_key)
{
  g_autofree gpointer old_key = NULL;
  gpointer spot;

  if (!g_hash_table_steal_extended (board->spots, key, &old_key, &spot))
    return FALSE;
  g_hash_table_insert (board->spots, g_strdup (new_key), spot);
  return ((NornSpot *) spot)->is_kept;
}

gboolean
norn_board_follow_edit (NornBoard *board, const NornProgram *before, const NornProgram *after)
{
  gboolean has_changed = FALSE;

  for (guint32 event = 0; event < before->events.count; event++)
    {
      const char *name = norn_program_event_name (before, event);
      guint32 heir = norn_program_find_event (after, name) == NORN_NONE
                         ? norn_program_follow_event (after, before, event)
                         : NORN_NONE;

      if (heir != NORN_NONE)
        {
          g_autofree char *key = norn_board_event_key (name);
          g_autofree char *new_key = norn_board_event_key (norn_program_event_name (after, heir));

          has_changed |= move_spot (board, key, new_key);
        }
    }
  return has_changed;
}

gboolean
norn_board_follow_renaming (NornBoard *board, const NornRenaming *renaming)
{
  gboolean has_changed = FALSE;

  for (NornJunctionKind kind = 0; kind <= NORN_JUNCTION_BEGINNING; kind++)
    for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
      if (renaming->before[i] != NULL
          && renaming->group
                 == norn_symbol_kind_group (kind == NORN_JUNCTION_QUEST ? NORN_KIND_QUEST
                                                                        : NORN_KIND_TAG))
        {
          g_autofree char *key = make_key (kinds[kind], renaming->before[i]);
          g_autofree char *new_key = make_key (kinds[kind], renaming->after[i]);

          has_changed |= move_spot (board, key, new_key);
        }
  return has_changed;
}

/* A name may have been changed more than once, and even back. */
static gboolean
follow_name (NornBoard *board, GHashTable *present, GHashTable *renamed, const char *kind,
             const char *name)
{
  g_autofree char *key = make_key (kind, name);

  if (!g_hash_table_contains (board->spots, key) || g_hash_table_contains (present, key))
    return FALSE;
  for (guint left = g_hash_table_size (renamed);
       left > 0 && (name = g_hash_table_lookup (renamed, name)) != NULL; left--)
    {
      g_autofree char *new_key = make_key (kind, name);

      if (g_hash_table_contains (present, new_key))
        return !g_hash_table_contains (board->spots, new_key) && move_spot (board, key, new_key);
    }
  return FALSE;
}

gboolean
norn_board_follow_renamed (NornBoard *board, const GPtrArray *keys, GHashTable *renamed)
{
  g_autoptr (GHashTable) present = NULL;
  g_autofree const char **names = NULL;
  gboolean has_changed = FALSE;

  if (renamed == NULL)
    return FALSE;
  present = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint node = 0; node < keys->len; node++)
    g_hash_table_add (present, g_ptr_array_index (keys, node));
  names = (const char **) g_hash_table_get_keys_as_array (renamed, NULL);
  for (const char **name = names; *name != NULL; name++)
    for (guint kind = 0; kind < G_N_ELEMENTS (kinds); kind++)
      has_changed |= follow_name (board, present, renamed, kinds[kind], *name);
  return has_changed;
}

/* ---- Layouts ---- */

static gboolean
has_stayed (const NornSeat *seat, const NornLayout *layout, guint node)
{
  NornPoint centre = norn_box_centre (&layout->boxes[node]);

  return seat->kind == NORN_SEAT_EXACT && seat->earlier == node
         && fabsf (centre.x - seat->centre.x) + fabsf (centre.y - seat->centre.y) < 1;
}

NornLayout *
norn_board_lay_out (const NornBoard *board, NornGraph *graph, const GPtrArray *keys)
{
  g_autofree NornSeat *seats = g_new (NornSeat, keys->len);
  gboolean is_same = board->layout != NULL && norn_graph_equal (graph, board->layout->graph);
  gboolean is_kept = FALSE;
  guint known = 0;

  for (guint node = 0; node < keys->len; node++)
    {
      const NornSpot *spot = find_spot (board, keys, node);

      seats[node] = spot->seat;
      known += spot->seat.kind != NORN_SEAT_ANYWHERE;
      is_kept |= spot->is_kept;
      is_same = is_same && has_stayed (&spot->seat, board->layout, node);
    }
  if (is_same)
    return norn_layout_ref (board->layout);
  if (known == 0 || (!is_kept && keys->len - known > MAX (known, FEW_NODES)))
    return NULL;
  return norn_layout_new_seated (graph, seats, board->layout);
}

static void
unseat (gpointer key, gpointer spot, gpointer data)
{
  ((NornSpot *) spot)->seat.earlier = NORN_NO_SEAT;
}

void
norn_board_adopt (NornBoard *board, NornLayout *layout, const GPtrArray *keys)
{
  norn_layout_ref (layout);
  g_clear_pointer (&board->layout, norn_layout_unref);
  board->layout = layout;
  g_hash_table_foreach (board->spots, unseat, NULL);
  for (guint node = 0; node < keys->len; node++)
    norn_board_spot (board, g_ptr_array_index (keys, node))->seat =
        (NornSeat){ NORN_SEAT_EXACT, norn_box_centre (&layout->boxes[node]), node };
}

/* Gives each node its number in the folded graph, and returns the box that each of those covers. */
static GArray *
fold (const NornBoard *board, const NornGraph *graph, const GPtrArray *keys, guint *numbers)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (g_str_hash, g_str_equal);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (NornBox));

  for (guint node = 0; node < keys->len; node++)
    {
      const NornSpot *spot = find_spot (board, keys, node);
      NornBox box = norn_box_around (spot->seat.centre, norn_graph_node (graph, node));
      const guint *first = spot->group != NULL ? g_hash_table_lookup (firsts, spot->group) : NULL;

      if (spot->group != NULL)
        {
          box = norn_box_grow (&box, NORN_FRAME_MARGIN);
          box.top -= NORN_FRAME_TITLE;
          g_hash_table_insert (firsts, spot->group, &numbers[node]);
        }
      numbers[node] = first != NULL ? *first : boxes->len;
      if (first != NULL)
        norn_box_include (&g_array_index (boxes, NornBox, *first), box);
      else
        g_array_append_val (boxes, box);
    }
  return boxes;
}

static gboolean
has_groups (const NornBoard *board, const GPtrArray *keys)
{
  for (guint node = 0; node < keys->len; node++)
    if (find_spot (board, keys, node)->group != NULL)
      return TRUE;
  return FALSE;
}

NornGraph *
norn_board_fold_groups (const NornBoard *board, NornGraph *graph, const GPtrArray *keys)
{
  g_autofree guint *numbers = g_new (guint, keys->len);
  g_autoptr (GArray) boxes = NULL;
  NornGraph *folded;

  if (!has_groups (board, keys))
    return norn_graph_ref (graph);
  boxes = fold (board, graph, keys, numbers);
  folded = norn_graph_new (graph->direction);
  for (guint i = 0; i < boxes->len; i++)
    {
      const NornBox *box = &g_array_index (boxes, NornBox, i);

      norn_graph_add_node (folded, lroundf (box->right - box->left),
                           lroundf (box->bottom - box->top));
    }
  for (guint i = 0; i < graph->edges->len; i++)
    {
      const NornGraphEdge *edge = norn_graph_edge (graph, i);

      if (numbers[edge->from] != numbers[edge->to])
        norn_graph_add_edge (
            folded, (NornGraphEdge){ numbers[edge->from], numbers[edge->to], edge->role, 1 });
    }
  return folded;
}

NornLayout *
norn_board_unfold_groups (const NornBoard *board, NornGraph *graph, const GPtrArray *keys,
                          NornLayout *folded)
{
  g_autofree guint *numbers = g_new (guint, keys->len);
  g_autofree NornSeat *seats = g_new (NornSeat, keys->len);
  g_autoptr (GArray) boxes = NULL;

  if (norn_graph_equal (graph, folded->graph))
    return norn_layout_ref (folded);
  boxes = fold (board, graph, keys, numbers);
  if (boxes->len != folded->graph->nodes->len)
    return NULL;
  for (guint node = 0; node < keys->len; node++)
    {
      NornPoint was = norn_box_centre (&g_array_index (boxes, NornBox, numbers[node])),
                is = norn_box_centre (&folded->boxes[numbers[node]]),
                centre = find_spot (board, keys, node)->seat.centre;

      seats[node] = (NornSeat){ NORN_SEAT_EXACT,
                                { centre.x + is.x - was.x, centre.y + is.y - was.y },
                                NORN_NO_SEAT };
    }
  return norn_layout_new_seated (graph, seats, NULL);
}
