#include "app/network/network-view-private.h"

#include <glib/gi18n.h>

#include "app/model/storylines.h"
#include "app/widgets/focus.h"
#include "app/widgets/popup.h"

G_DEFINE_FINAL_TYPE (NornNetworkView, norn_network_view, GTK_TYPE_BOX)

static const NornLegendEntry legend[] = {
  { NORN_STROKE_PLAIN, N_ ("Enables") },
  { NORN_STROKE_BAR, N_ ("Blocks") },
  { NORN_STROKE_RAISES, N_ ("Likelier") },
  { NORN_STROKE_LOWERS, N_ ("Less likely") },
};

static const char *
get_tag (NornNetworkView *self)
{
  guint position = gtk_drop_down_get_selected (self->tag_chooser);

  return position > 0 && position != GTK_INVALID_LIST_POSITION ? self->tags[position - 1] : NULL;
}

static gboolean
passes_filter (NornNetworkView *self, guint32 event)
{
  const NornNetwork *network = norn_network_model_get_network (self->model);

  return get_tag (self) == NULL
         || network->compilation != norn_playback_get_compilation (self->playback)
         || norn_network_node_uses_tag (
             network, event,
             norn_catalog_find_relation (&network->program->catalog, get_tag (self)));
}

/* Plus one, or 0 for all. It is the selected storyline's, unless the selected event has none. */
static guint32
get_ruleset (NornNetworkView *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 event = norn_playback_get_selected_event (self->playback);

  if (!norn_has_storylines (world) || gtk_toggle_button_get_active (self->all_rulesets)
      || norn_world_count_storylines (world) == 1)
    return 0;
  if (event != NORN_NONE && norn_playback_get_storyline_of_selection (self->playback) == NORN_NONE)
    return norn_program_event_ruleset (norn_world_program (world), event) + 1;
  return norn_world_storyline (world, norn_playback_get_storyline (self->playback)).ruleset + 1;
}

static void
ask_for_map (NornNetworkView *self)
{
  NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  const NornNetwork *network = norn_network_model_get_network (self->model);
  g_autoptr (NornSubject) selection = norn_subject_new (self->playback);
  guint32 node = network != NULL ? norn_network_find_subject (network, selection) : NORN_NONE;
  gboolean has_centre = gtk_toggle_button_get_active (self->neighbours)
                        && (selection->event != NULL
                            || (node != NORN_NONE && norn_network_node_mediates (network, node)));

  if (compilation != NULL && !self->is_listing_tags)
    norn_network_model_show (self->model, compilation, get_tag (self),
                             has_centre ? selection : &NORN_NO_SUBJECT, get_ruleset (self));
}

static void
choose_tag (NornNetworkView *self, const char *tag)
{
  guint position = g_strv_length (self->tags);

  while (position > 0 && g_strcmp0 (self->tags[position - 1], tag) != 0)
    position--;
  gtk_drop_down_set_selected (self->tag_chooser, position);
}

/* Only what differs, since the drop-down makes a widget anew for each row that is replaced. */
static void
replace_tags (GtkStringList *list, GStrv old, const char **names)
{
  guint head = 0, old_end = g_strv_length (old), end = g_strv_length ((GStrv) names);
  g_autofree const char **added = NULL;

  while (head < MIN (old_end, end) && g_str_equal (old[head], names[head]))
    head++;
  for (; head < MIN (old_end, end) && g_str_equal (old[old_end - 1], names[end - 1]); end--)
    old_end--;
  added = g_memdup2 (names + head, (end - head + 1) * sizeof *names);
  added[end - head] = NULL;
  gtk_string_list_splice (list, 1 + head, old_end - head, added);
}

static void
list_tags (NornNetworkView *self, const NornNetwork *network)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (self->tag_chooser));
  g_autofree const char **names = g_new0 (const char *, network->tags->len + 1);
  g_autofree char *chosen = g_strdup (get_tag (self));

  for (guint i = 0; i < network->tags->len; i++)
    names[i] =
        norn_catalog_name (&network->program->catalog, g_array_index (network->tags, NornTerm, i));
  if (g_strv_equal (names, (const char *const *) self->tags))
    return;

  self->is_listing_tags = TRUE;
  replace_tags (list, self->tags, names);
  g_strfreev (self->tags);
  self->tags = g_strdupv ((char **) names);
  choose_tag (self, chosen);
  self->is_listing_tags = FALSE;
  ask_for_map (self);
}

static guint
find_selection (NornNetworkView *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  g_autoptr (NornSubject) selection = norn_subject_new (self->playback);
  guint32 node = map != NULL ? norn_network_find_subject (map->network, selection) : NORN_NONE;

  return node != NORN_NONE ? map->numbers[node] : NORN_CANVAS_NO_NODE;
}

static gboolean
shows_rules_or_quests (NornNetworkView *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  for (guint node = 0; map != NULL && node < map->nodes->len; node++)
    if (norn_network_node_is (map->network, norn_network_map_node (map, node), NORN_JUNCTION_RULES)
        || norn_network_node_is (map->network, norn_network_map_node (map, node),
                                 NORN_JUNCTION_QUEST))
      return TRUE;
  return FALSE;
}

static char *
word_hint (NornNetworkView *self)
{
  const NornLayout *layout = norn_network_model_get_layout (self->model);
  const NornWorld *world = norn_playback_get_world (self->playback);
  guint32 storyline = norn_playback_get_storyline (self->playback);
  guint matches = 0;
  char *gestures;

  for (guint i = 0; i < self->look.matches->len; i++)
    matches += g_array_index (self->look.matches, gboolean, i);
  if (self->look.matches->len > 0 && matches == 0)
    return g_strdup (_ ("No event has that in its name."));
  if (matches > 0)
    return g_strdup_printf (ngettext ("%u event matches. Enter selects it.",
                                      "%u events match. Enter selects each in turn.", matches),
                            matches);
  if (get_tag (self) != NULL && norn_playback_get_selected_event (self->playback) != NORN_NONE
      && !passes_filter (self, norn_playback_get_selected_event (self->playback)))
    return g_strdup_printf (_ ("The selected event does not use “%s”."), get_tag (self));
  if (storyline != NORN_MAIN && norn_storyline_note (world, storyline) != NULL)
    {
      g_autofree char *title = norn_storyline_title (world, storyline);

      /* Translators: a storyline, and "ended", "paused" or "not begun". */
      return g_strdup_printf (_ ("%s takes no turns at the playhead: %s."), title,
                              norn_storyline_note (world, storyline));
    }
  if ((gestures = norn_network_view_word_gestures (self)) != NULL)
    return gestures;
  return g_strdup (layout != NULL && layout->has_clutter
                       ? _ ("Point at an event to see all of its links.")
                   : shows_rules_or_quests (self)
                       ? _ ("Hexagons are rules, and banners quests. Double-click to add an event.")
                       : _ ("Double-click an event to force it, or empty space to add one."));
}

static void
update_hint (NornNetworkView *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  guint32 event = norn_playback_get_selected_event (self->playback);
  guint node = find_selection (self);
  const char *selected =
      event != NORN_NONE ? norn_program_event_name (compilation->program, event)
      : node != NORN_CANVAS_NO_NODE
          ? norn_network_node_name (map->network, norn_network_map_node (map, node))
          : NULL;
  g_autofree char *hint = word_hint (self);
  g_autofree char *name = selected != NULL ? g_strdup_printf (_ ("Event Network: %s"), selected)
                                           : g_strdup (_ ("Event Network"));

  gtk_label_set_text (self->hint, hint);
  norn_network_view_enable_actions (self);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

static void
update_status (NornNetworkView *self)
{
  const char *failure = norn_network_model_get_failure (self->model);
  gboolean is_busy = norn_network_model_is_laying_out (self->model);

  gtk_widget_set_visible (self->busy, is_busy);
  update_hint (self);
  gtk_widget_set_visible (self->retry_button, failure != NULL);
  gtk_widget_set_visible (self->add_button, failure == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->status),
                          failure != NULL
                              || (!is_busy && norn_network_view_count_nodes (self) == 0));
  if (gtk_widget_get_visible (GTK_WIDGET (self->status)))
    {
      g_autofree char *markup = g_markup_escape_text (
          failure != NULL ? failure : _ ("Add one here, or write one in the source."), -1);

      adw_status_page_set_title (self->status, failure != NULL ? _ ("Cannot Draw the Network")
                                                               : _ ("No Events Yet"));
      adw_status_page_set_description (self->status, markup);
    }
}

static void
on_model_changed (NornNetworkView *self, gboolean has_new_scope)
{
  const NornNetwork *network = norn_network_model_get_network (self->model);
  gboolean is_large = network->n_nodes > NORN_LAYOUT_MAX_RANKED_NODES;

  norn_network_look_follow_playhead (&self->look);
  norn_canvas_set_layout (self->canvas, norn_network_model_get_layout (self->model), has_new_scope);
  if (norn_network_model_get_map (self->model) != NULL)
    {
      g_autoptr (GPtrArray) groups = norn_board_list_groups (
          norn_network_model_get_board (self->model), norn_network_model_get_keys (self->model));

      norn_canvas_set_groups (self->canvas, groups);
    }
  norn_canvas_set_selected (self->canvas, find_selection (self));
  update_status (self);
  list_tags (self, network);
  /* An overview cannot show what an event is linked to. */
  if (is_large && !self->is_large)
    gtk_toggle_button_set_active (self->neighbours, TRUE);
  self->is_large = is_large;
}

static void
on_history_changed (NornNetworkView *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  NornPlace place = norn_world_place (world);

  norn_network_look_follow_playhead (&self->look);
  norn_canvas_update (self->canvas);
  if (norn_has_storylines (world))
    update_hint (self);
  /* It follows single steps, but not a scrub, nor a step taken on the canvas itself. */
  if (place.step > 0 && ABS ((gint64) place.step - self->shown_step) == 1 && !self->is_selecting
      && norn_world_step_info (world, place).storyline
             == norn_playback_get_storyline (self->playback))
    norn_canvas_reveal (
        self->canvas,
        norn_network_model_find_event (self->model, norn_world_step_info (world, place).event),
        FALSE);
  self->shown_step = place.step;
}

static void
on_selection_changed (NornNetworkView *self)
{
  guint node = find_selection (self);

  ask_for_map (self);
  if (!self->is_selecting && node != norn_canvas_get_selected (self->canvas))
    norn_canvas_reveal (self->canvas, node, TRUE);
  norn_canvas_set_selected (self->canvas, node);
  update_status (self);
}

static void
on_storyline_changed (NornNetworkView *self)
{
  ask_for_map (self);
  on_history_changed (self);
}

static void
select_junction (NornNetworkView *self, const NornNetworkMap *map, guint node)
{
  const NornNetwork *network = map->network;
  const NornJunction *junction = norn_network_junction (network, norn_network_map_node (map, node));
  const char *name = norn_network_node_name (network, norn_network_map_node (map, node));

  if (junction->kind == NORN_JUNCTION_QUEST)
    norn_playback_select_quest (self->playback, norn_network_model_index_at (self->model, node));
  else if (junction->kind == NORN_JUNCTION_BEGINNING)
    norn_playback_select_event (self->playback, NORN_NONE);
  else if (junction->kind != NORN_JUNCTION_RULES && junction->tag != NORN_NONE)
    norn_playback_select_label (self->playback, name, NULL);
  else
    norn_playback_select_clause (self->playback, name);
  if (junction->kind == NORN_JUNCTION_RULES || junction->kind == NORN_JUNCTION_BEGINNING)
    norn_session_reveal (self->session, network->compilation, junction->source, FALSE);
}

static void
on_node_selected (NornNetworkView *self, guint node)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  if (map == NULL)
    return;
  self->is_selecting = TRUE;
  if (node != NORN_CANVAS_NO_NODE && norn_network_map_node (map, node) >= map->network->n_events)
    select_junction (self, map, node);
  else
    norn_session_choose_event (self->session, norn_network_model_event_at (self->model, node));
  self->is_selecting = FALSE;
}

static void
on_node_activated (NornNetworkView *self, guint node)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);
  guint32 number = norn_network_map_node (map, node),
          event = norn_network_model_event_at (self->model, node);

  self->is_selecting = TRUE;
  if (norn_network_node_mediates (map->network, number))
    gtk_toggle_button_set_active (self->neighbours, TRUE);
  else if (number >= map->network->n_events)
    choose_tag (self, norn_network_node_name (map->network, number));
  else if (norn_network_node_trigger (map->network, number) != NORN_TRIGGER_CHANCE)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
  else if (event != NORN_NONE)
    norn_playback_force (self->playback, event);
  self->is_selecting = FALSE;
}

static void
on_menu_wanted (NornNetworkView *self, int x, int y)
{
  self->menu_point = GRAPHENE_POINT_INIT (x, y);
  self->has_menu_point = norn_canvas_get_selected (self->canvas) == NORN_CANVAS_NO_NODE;
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ x, y, 1, 1 });
  norn_pop_up (self->menu);
}

/* The first match after an event, going round, among those that the tag filter lets through. */
static guint32
find_match (NornNetworkView *self, guint32 after)
{
  guint count = self->look.matches->len;

  for (guint i = 1; i <= count; i++)
    {
      guint32 event = (after + i) % count;

      if (g_array_index (self->look.matches, gboolean, event) && passes_filter (self, event))
        return event;
    }
  return NORN_NONE;
}

static void
update_matches (NornNetworkView *self)
{
  const char *text = gtk_editable_get_text (self->search);

  if (norn_playback_get_world (self->playback) == NULL)
    return;
  norn_network_look_search (&self->look, text);
  update_hint (self);
  norn_canvas_update (self->canvas);
  if (*text != '\0' && find_match (self, NORN_NONE) == NORN_NONE)
    gtk_widget_add_css_class (GTK_WIDGET (self->search), "error");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->search), "error");
}

static void
on_search_changed (NornNetworkView *self)
{
  update_matches (self);
  norn_canvas_reveal (self->canvas,
                      norn_network_model_find_event (self->model, find_match (self, NORN_NONE)),
                      TRUE);
}

static void
on_next_match (NornNetworkView *self)
{
  guint32 event;

  update_matches (self);
  event = find_match (self, norn_playback_get_selected_event (self->playback));
  if (event != NORN_NONE)
    norn_playback_select_event (self->playback, event);
}

static void
on_stop_search (NornNetworkView *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
}

static void
on_program_changed (NornNetworkView *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->all_rulesets),
                          norn_has_storylines (norn_playback_get_world (self->playback)));
  ask_for_map (self);
  update_matches (self);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornNetworkView *self = NORN_NETWORK_VIEW (widget);

  if (g_str_equal (action, "network.retry"))
    norn_network_model_retry (self->model);
  else
    gtk_toggle_button_set_active (self->neighbours, TRUE);
}

static gboolean
norn_network_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (NORN_NETWORK_VIEW (widget)->canvas));
}

/* The view may outlive its window, but its actions must not, and its places are saved now. */
static void
norn_network_view_unroot (GtkWidget *widget)
{
  NornNetworkView *self = NORN_NETWORK_VIEW (widget);

  g_ptr_array_set_size (self->actions, 0);
  if (self->model != NULL)
    {
      g_object_run_dispose (G_OBJECT (self->model));
      g_object_run_dispose (G_OBJECT (self->arrangement));
    }
  GTK_WIDGET_CLASS (norn_network_view_parent_class)->unroot (widget);
}

static void
norn_network_view_finalize (GObject *object)
{
  NornNetworkView *self = NORN_NETWORK_VIEW (object);

  norn_network_look_clear (&self->look);
  g_clear_object (&self->session);
  g_clear_object (&self->model);
  g_clear_object (&self->arrangement);
  g_ptr_array_unref (self->actions);
  g_ptr_array_unref (self->rulesets);
  g_strfreev (self->tags);
  G_OBJECT_CLASS (norn_network_view_parent_class)->finalize (object);
}

static void
norn_network_view_class_init (NornNetworkViewClass *class)
{
  static const char *const actions[] = { "network.retry", "network.neighbours" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_network_view_finalize;
  widget_class->unroot = norn_network_view_unroot;
  widget_class->grab_focus = norn_network_view_grab_focus;
  widget_class->focus = norn_focus_children;
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);

  g_signal_new ("notice", NORN_TYPE_NETWORK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_signal_new ("removal", NORN_TYPE_NETWORK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_STRING);
  g_signal_new ("wanted", NORN_TYPE_NETWORK_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);

  g_type_ensure (NORN_TYPE_LINK_POPOVER);
  g_type_ensure (NORN_TYPE_NAME_POPOVER);
  g_type_ensure (NORN_TYPE_PICKER);
  g_type_ensure (NORN_TYPE_CANVAS);
  g_type_ensure (NORN_TYPE_CANVAS_BAR);
  g_type_ensure (NORN_TYPE_STORYLINE_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/network/network-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, search);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, tag_chooser);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, storyline_chooser);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, all_rulesets);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, neighbours);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, canvas);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, menu);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, name_popover);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, link_popover);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, picker);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, add_button);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, status);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, retry_button);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, busy);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, hint);
  gtk_widget_class_bind_template_child (widget_class, NornNetworkView, bar);
  gtk_widget_class_bind_template_callback (widget_class, ask_for_map);
  gtk_widget_class_bind_template_callback (widget_class, update_hint);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_next_match);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, on_node_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_node_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_menu_wanted);
}

static void
norn_network_view_init (NornNetworkView *self)
{
  GtkExpression *name = gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  g_autoptr (GtkStringList) tags = gtk_string_list_new ((const char *[]){ _ ("All tags"), NULL });

  self->actions = g_ptr_array_new_with_free_func (g_object_unref);
  self->rulesets = g_ptr_array_new_with_free_func (g_free);
  self->tags = g_new0 (char *, 1);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drop_down_set_model (self->tag_chooser, G_LIST_MODEL (tags));
  gtk_drop_down_set_expression (self->tag_chooser, name);
  gtk_expression_unref (name);
  norn_canvas_bar_set_up (self->bar, self->canvas, legend, G_N_ELEMENTS (legend));
}

void
norn_network_view_set_session (NornNetworkView *self, NornSession *session)
{
  NornPlayback *playback = norn_session_get_playback (session);

  self->session = g_object_ref (session);
  self->playback = playback;
  self->arrangement = norn_arrangement_new (norn_session_get_path (session));
  self->model = norn_network_model_new (self->arrangement);
  norn_network_look_init (&self->look, session, self->model);
  norn_storyline_chooser_set_playback (self->storyline_chooser, playback);
  norn_canvas_set_source (self->canvas, &norn_network_look_source, &self->look);
  g_signal_connect_object (self->model, "changed", G_CALLBACK (on_model_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->tag_chooser, "notify::selected", G_CALLBACK (ask_for_map), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "program-changed", G_CALLBACK (on_program_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_chronicle (session), "changed",
                           G_CALLBACK (on_history_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "storyline-changed", G_CALLBACK (on_storyline_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "renamed", G_CALLBACK (norn_arrangement_follow_renaming),
                           self->arrangement, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (on_selection_changed), self,
                           G_CONNECT_SWAPPED);
}

void
norn_network_view_search (NornNetworkView *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

guint
norn_network_view_count_nodes (NornNetworkView *self)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  return map != NULL ? map->nodes->len : 0;
}

gboolean
norn_network_view_shows (NornNetworkView *self, const NornCompilation *compilation)
{
  const NornNetworkMap *map = norn_network_model_get_map (self->model);

  return map != NULL && map->network->compilation == compilation;
}

void
norn_network_view_show_coverage (NornNetworkView *self, const NornForecast *forecast)
{
  const NornProgram *program = forecast != NULL ? forecast->compilation->program : NULL;

  g_array_set_size (g_array_set_size (self->look.unused, 0),
                    program != NULL ? program->events.count : 0);
  for (guint i = 0; program != NULL && i < forecast->unused->len; i++)
    {
      const NornUnused *unused = &g_array_index (forecast->unused, NornUnused, i);
      guint32 event = unused->kind == NORN_UNUSED_EVENT
                          ? norn_program_find_event (program, unused->name)
                          : NORN_NONE;

      if (event != NORN_NONE)
        g_array_index (self->look.unused, gboolean, event) = TRUE;
    }
  norn_canvas_update (self->canvas);
}
