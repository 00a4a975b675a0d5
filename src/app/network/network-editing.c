/* The actions that edit the network, and the making and removing of links. */
#include <glib/gi18n.h>

#include "app/network/network-view-private.h"

/* A popover points at this much around a point, so that it leaves a node there in sight. */
#define AIM_WIDTH 110
#define AIM_HEIGHT 44

static guint32
selected_event (NornNetworkView *self)
{
  return norn_network_model_event_at (self->model, norn_canvas_get_selected (self->canvas));
}

void
norn_network_view_tell (NornNetworkView *self, const char *message)
{
  g_signal_emit_by_name (self, "notice", message);
}

gboolean
norn_network_view_check_text (NornNetworkView *self)
{
  gboolean has_errors = norn_session_is_unplayable (self->session);

  if (has_errors)
    norn_network_view_tell (self, _ ("The text has errors. Mend or undo them, and try again."));
  return !has_errors;
}

void
norn_network_view_apply (NornNetworkView *self, NornPatch *patch, const char *account,
                         const GError *error)
{
  if (patch == NULL)
    norn_network_view_tell (self, error->message);
  else if (account != NULL)
    g_signal_emit_by_name (self, "removal", patch, account);
  else
    norn_session_apply (self->session, patch);
}

void
norn_network_view_aim (NornNetworkView *self, gpointer popover, graphene_point_t point)
{
  g_signal_emit_by_name (self, "wanted");
  gtk_popover_set_pointing_to (popover, &(GdkRectangle){ (int) point.x - AIM_WIDTH / 2,
                                                         (int) point.y - AIM_HEIGHT / 2, AIM_WIDTH,
                                                         AIM_HEIGHT });
}

/* ---- Links ---- */

static void
on_kind_changed (NornNetworkView *self, NornLinkKind kind)
{
  self->sketch.stroke = norn_link_stroke (kind);
  norn_canvas_set_sketch (self->canvas, self->sketch);
}

static void
offer_link (NornNetworkView *self, guint32 from, guint32 to)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  graphene_point_t point = norn_canvas_locate_choice (self->canvas);

  if (!norn_network_view_check_text (self))
    return;
  self->sketch = (NornSketch){ NORN_SKETCH_NOTHING };
  if (map->numbers[from] != NORN_NONE && map->numbers[to] != NORN_NONE)
    {
      graphene_rect_t place = norn_canvas_locate (self->canvas, map->numbers[to]);
      graphene_point_t centre;

      graphene_rect_get_center (&place, &centre);
      gtk_popover_set_position (GTK_POPOVER (self->link_popover),
                                norn_canvas_locate (self->canvas, map->numbers[from]).origin.x
                                        > place.origin.x
                                    ? GTK_POS_LEFT
                                    : GTK_POS_RIGHT);
      if (gtk_widget_contains (GTK_WIDGET (self->canvas), centre.x, centre.y))
        point = centre;
      self->sketch =
          (NornSketch){ NORN_SKETCH_LINK, .from = map->numbers[from], .to = map->numbers[to] };
    }
  norn_network_view_aim (self, self->link_popover, point);
  norn_link_popover_open (self->link_popover, map->network, from, to);
}

static void
on_link_wanted (NornNetworkView *self, guint from, guint to)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  offer_link (self, norn_network_map_node (map, from), norn_network_map_node (map, to));
}

static void
on_target_picked (NornNetworkView *self, const char *name)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  guint32 to = norn_program_find_event (map->network->program, name);

  if (to != NORN_NONE && selected_event (self) != NORN_NONE)
    offer_link (self, norn_network_map_node (map, norn_canvas_get_selected (self->canvas)), to);
}

static void
pick_target (NornNetworkView *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  GPtrArray *offers = norn_offers_new ();

  for (guint32 event = 0; event < map->network->n_events; event++)
    if (map->numbers[event] != norn_canvas_get_selected (self->canvas))
      norn_offer (offers, norn_network_node_name (map->network, event), NULL, NULL);
  norn_network_view_aim (self, self->picker, norn_canvas_locate_choice (self->canvas));
  norn_picker_open (self->picker, _ ("Event to Link To"), offers, "", FALSE);
}

static void
on_wished (NornNetworkView *self, const NornNetwork *network, const NornLinkWish *wish)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (NornPatch) patch =
      norn_make_link (network, *wish, (NornReadFunc) norn_session_read, self->session, &error);

  norn_network_view_apply (self, patch, NULL, error);
}

static void
show_link_source (NornNetworkView *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  norn_session_reveal (self->session, map->network->compilation,
                       norn_locate_link (map, norn_canvas_get_selected_edge (self->canvas)), FALSE);
}

static void
remove_link (NornNetworkView *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *account = NULL;
  g_autoptr (NornPatch) patch = norn_break_link (
      norn_network_model_get_map (self->model), norn_canvas_get_selected_edge (self->canvas),
      (NornReadFunc) norn_session_read, self->session, &account, &error);

  if (patch == NULL)
    show_link_source (self);
  norn_network_view_apply (self, patch, account, error);
}

static void
select_next_link (NornNetworkView *self)
{
  norn_canvas_step_to_edge (self->canvas, TRUE);
}

static void
select_previous_link (NornNetworkView *self)
{
  norn_canvas_step_to_edge (self->canvas, FALSE);
}

/* ---- Actions ---- */

enum
{
  HAS_GRAPH = 1 << 0,
  HAS_NODE = 1 << 1,   /* one is selected */
  HAS_EVENT = 1 << 2,  /* that is an event, and no edge is selected */
  HAS_EVENTS = 1 << 3, /* among the chosen nodes */
  HAS_EDGE = 1 << 4,
  CAN_GROUP = 1 << 5,
  HAS_GROUP = 1 << 6,
  EDITS_TEXT = 1 << 7,
};

static const struct
{
  const char *name, *keys;
  void (*run) (NornNetworkView *self);
  guint needs;
} actions[] = {
  { "add-event", "Insert|n", norn_network_view_add_event, 0 },
  { "duplicate-event", "<Control>d", norn_network_view_duplicate, HAS_EVENT | EDITS_TEXT },
  { "delete-events", "Delete", norn_network_view_delete_events, HAS_EVENTS | EDITS_TEXT },
  { "link-event", "l", pick_target, HAS_EVENT | EDITS_TEXT },
  { "next-link", "e", select_next_link, HAS_NODE },
  { "previous-link", "<Shift>e", select_previous_link, HAS_NODE },
  { "remove-link", "Delete", remove_link, HAS_EDGE | EDITS_TEXT },
  { "show-link", NULL, show_link_source, HAS_EDGE },
  { "group", "<Control>g", norn_network_view_group, CAN_GROUP },
  { "rename-group", "r", norn_network_view_rename_group, HAS_GROUP },
  { "ungroup", "<Control><Shift>g", norn_network_view_ungroup, HAS_GROUP },
  { "tidy-up", "t", norn_network_view_tidy, HAS_GRAPH },
};

static guint
survey_choice (NornNetworkView *self)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self->canvas);
  guint has = EDITS_TEXT | HAS_GRAPH;

  if (norn_network_view_count_nodes (self) == 0)
    return 0;
  for (guint i = 0; i < nodes->len; i++)
    if (norn_network_model_event_at (self->model, g_array_index (nodes, guint, i)) != NORN_NONE)
      has |= HAS_EVENTS;
  return has | (norn_canvas_get_selected (self->canvas) != NORN_CANVAS_NO_NODE ? HAS_NODE : 0)
         | (nodes->len > 0 && selected_event (self) != NORN_NONE ? HAS_EVENT : 0)
         | (norn_canvas_get_selected_edge (self->canvas) != NORN_CANVAS_NO_NODE ? HAS_EDGE : 0)
         | (nodes->len > 0 && norn_network_model_get_view (self->model) != NULL ? CAN_GROUP : 0)
         | (norn_canvas_get_chosen_group (self->canvas, NULL) != NULL ? HAS_GROUP : 0);
}

static void
on_action (NornNetworkView *self, GVariant *parameter, GAction *action)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    if (g_str_equal (actions[i].name, g_action_get_name (action))
        && (actions[i].needs & ~survey_choice (self)) == 0
        && (!(actions[i].needs & EDITS_TEXT) || norn_network_view_check_text (self)))
      actions[i].run (self);
}

void
norn_network_view_enable_actions (NornNetworkView *self)
{
  guint has = survey_choice (self);

  for (guint i = 0; i < self->actions->len; i++)
    g_simple_action_set_enabled (g_ptr_array_index (self->actions, i),
                                 (actions[i].needs & ~has) == 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "network.neighbours",
                                 (has & (HAS_NODE | HAS_EDGE)) == HAS_NODE);
}

static void
on_activated (NornNetworkView *self, int x, int y)
{
  if (survey_choice (self) & HAS_EDGE)
    show_link_source (self);
  else if (norn_canvas_has_title_at (self->canvas, x, y) && (survey_choice (self) & HAS_GROUP))
    norn_network_view_rename_group (self);
  else
    norn_network_view_add_event_at (self, GRAPHENE_POINT_INIT (x, y), TRUE);
}

static char *
on_named (NornNetworkView *self, const char *name, guint file)
{
  return self->take_name (self, name, file);
}

static void
on_popover_closed (NornNetworkView *self)
{
  norn_canvas_set_sketch (self->canvas, (NornSketch){ NORN_SKETCH_NOTHING });
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

/* A menu closes before its item acts. */
static gboolean
forget_menu_point (gpointer data)
{
  NORN_NETWORK_VIEW (data)->has_menu_point = FALSE;
  return G_SOURCE_REMOVE;
}

static void
on_menu_closed (NornNetworkView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  g_idle_add_full (G_PRIORITY_DEFAULT_IDLE, forget_menu_point, g_object_ref (self), g_object_unref);
}

static void
observe (NornNetworkView *self, gpointer instance, const char *signal, GCallback callback)
{
  g_signal_connect_object (instance, signal, callback, self, G_CONNECT_SWAPPED);
}

void
norn_network_view_add_actions (NornNetworkView *self, GActionMap *window)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      GSimpleAction *action = g_simple_action_new (actions[i].name, NULL);
      g_autofree char *name = g_strconcat ("win.", actions[i].name, NULL);

      g_ptr_array_add (self->actions, action);
      g_action_map_add_action (window, G_ACTION (action));
      observe (self, action, "activate", G_CALLBACK (on_action));
      if (actions[i].keys != NULL)
        gtk_shortcut_controller_add_shortcut (
            GTK_SHORTCUT_CONTROLLER (keys),
            gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i].keys),
                              gtk_named_action_new (name)));
    }
  gtk_widget_add_controller (GTK_WIDGET (self->canvas), keys);
  norn_canvas_make_editable (self->canvas);
  observe (self, self->canvas, "activated", G_CALLBACK (on_activated));
  observe (self, self->canvas, "moved", G_CALLBACK (norn_network_view_move));
  observe (self, self->canvas, "link-wanted", G_CALLBACK (on_link_wanted));
  observe (self, self->arrangement, "failed", G_CALLBACK (norn_network_view_tell));
  observe (self, self->picker, "picked", G_CALLBACK (on_target_picked));
  observe (self, self->link_popover, "kind-changed", G_CALLBACK (on_kind_changed));
  observe (self, self->link_popover, "wished", G_CALLBACK (on_wished));
  observe (self, self->name_popover, "named", G_CALLBACK (on_named));
  observe (self, self->picker, "closed", G_CALLBACK (on_popover_closed));
  observe (self, self->link_popover, "closed", G_CALLBACK (on_popover_closed));
  observe (self, self->name_popover, "closed", G_CALLBACK (on_popover_closed));
  observe (self, self->menu, "closed", G_CALLBACK (on_menu_closed));
  norn_network_view_enable_actions (self);
}

char *
norn_network_view_word_gestures (NornNetworkView *self)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self->canvas);
  guint has = survey_choice (self);

  if (has & HAS_EDGE)
    return g_strdup (_ ("Delete removes this link. Enter shows its source."));
  if (nodes->len > 1)
    return g_strdup_printf (
        ngettext ("%u is selected.", "%u are selected. Ctrl+G groups them.", nodes->len),
        nodes->len);
  return has & HAS_EVENT ? g_strdup (_ ("Drag its handle or press L to link it. Enter forces it."))
                         : NULL;
}
