/* Moving and grouping the network's nodes, and undoing that. */
#include <glib/gi18n.h>

#include "app/network/network-view-private.h"
#include "compiler/edits/typed-values.h"

static guint
stamp_text (NornNetworkView *self)
{
  const NornCompilation *latest = norn_session_get_compilation (self->session);
  guint stamp = 0;

  for (guint file = 0; latest != NULL && file < latest->sources->len; file++)
    {
      g_autoptr (NornSource) source = norn_session_read (
          self->session, norn_source_path (norn_compilation_source (latest, file)));

      stamp = stamp * 31 + (source != NULL ? g_str_hash (norn_source_text (source)) : 0);
    }
  return stamp;
}

static void
begin_step (NornNetworkView *self, gboolean goes_on)
{
  norn_arrangement_begin_step (self->arrangement, norn_network_model_get_view (self->model),
                               stamp_text (self), goes_on);
}

void
norn_network_view_move (NornNetworkView *self, NornLayout *layout, gboolean by_keyboard)
{
  begin_step (self, by_keyboard);
  norn_network_model_arrange (self->model, layout);
}

void
norn_network_view_tidy (NornNetworkView *self)
{
  begin_step (self, FALSE);
  norn_network_model_tidy (self->model);
}

/* The chosen nodes or, if `of_whole_group`, all in their group. `title` may be NULL. */
static void
regroup (NornNetworkView *self, gboolean of_whole_group, const char *title)
{
  const GPtrArray *keys = norn_network_model_get_keys (self->model);
  NornBoard *board = norn_network_model_get_board (self->model);
  const char *group = norn_canvas_get_chosen_group (self->canvas, NULL);
  g_autoptr (GArray) chosen = norn_canvas_list_chosen (self->canvas);

  begin_step (self, FALSE);
  for (guint i = 0; i < (of_whole_group ? keys->len : chosen->len); i++)
    {
      NornSpot *spot = norn_board_spot (
          board, g_ptr_array_index (keys, of_whole_group ? i : g_array_index (chosen, guint, i)));

      if (of_whole_group && (group == NULL || g_strcmp0 (spot->group, group) != 0))
        continue;
      g_free (spot->group);
      spot->group = g_strdup (title);
    }
  norn_network_model_arrange (self->model, norn_network_model_get_layout (self->model));
}

static char *
name_group (NornNetworkView *self, const char *typed, gboolean renames)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *title = norn_typed_spell (NORN_TYPED_NAME, typed, &error);

  if (title == NULL)
    return g_strdup (error->message);
  regroup (self, renames, title);
  return NULL;
}

static char *
make_group (NornNetworkView *self, const char *typed, guint file)
{
  return name_group (self, typed, FALSE);
}

static char *
rename_group (NornNetworkView *self, const char *typed, guint file)
{
  return name_group (self, typed, TRUE);
}

void
norn_network_view_group (NornNetworkView *self)
{
  g_autoptr (GPtrArray) groups = norn_board_list_groups (norn_network_model_get_board (self->model),
                                                         norn_network_model_get_keys (self->model));
  g_autofree char *title = NULL;
  guint number = 0;

  while (g_ptr_array_remove_fast (groups, NULL))
    continue;
  while (title == NULL || g_ptr_array_find_with_equal_func (groups, title, g_str_equal, NULL))
    {
      g_free (title);
      title = g_strdup_printf (_ ("Group %u"), ++number);
    }
  self->take_name = make_group;
  norn_network_view_aim (self, self->name_popover, norn_canvas_locate_choice (self->canvas));
  norn_name_popover_open (self->name_popover, _ ("Group"), _ ("_Group"), title, NULL, 0);
}

void
norn_network_view_rename_group (NornNetworkView *self)
{
  self->take_name = rename_group;
  norn_network_view_aim (self, self->name_popover, norn_canvas_locate_choice (self->canvas));
  norn_name_popover_open (self->name_popover, _ ("Rename Group"), _ ("_Rename"),
                          norn_canvas_get_chosen_group (self->canvas, NULL), NULL, 0);
}

void
norn_network_view_ungroup (NornNetworkView *self)
{
  regroup (self, FALSE, NULL);
}

gboolean
norn_network_view_replay (NornNetworkView *self, gboolean is_undo, gboolean is_forced)
{
  return norn_arrangement_replay (self->arrangement, is_undo, stamp_text (self), is_forced);
}

void
norn_network_view_follow_save (NornNetworkView *self)
{
  norn_arrangement_follow_save (self->arrangement);
}
