/* Adding, duplicating and deleting events on the canvas. */
#include <glib/gi18n.h>
#include <string.h>

#include "app/model/contents.h"
#include "app/network/network-view-private.h"
#include "compiler/edits/typed-values.h"
#include "compiler/names.h"

/* A new event goes this far below the selected one, which leaves room for a link. */
#define ROW_PITCH 90
#define EMPTY_RULESET "{\n  \"starting_state\": {},\n  \"events\": []\n}\n"

static const NornProgram *
get_program (NornNetworkView *self)
{
  const NornCompilation *played = norn_playback_get_compilation (self->playback);

  return played != NULL ? played->program : NULL;
}

/* Where the event of that name is to appear. */
static void
reserve (NornNetworkView *self, const char *name, NornSeat seat, const char *group,
         gboolean is_kept)
{
  g_autofree char *normal = norn_name_normalize (name, -1), *key = norn_board_event_key (normal);
  g_autofree char *own_group = g_strdup (group);
  NornBoard *board = norn_network_model_get_board (self->model);
  NornSpot *spot = norn_board_spot (board, key);

  is_kept |= norn_board_is_kept (board);
  if (is_kept)
    norn_board_keep (board, norn_network_model_get_keys (self->model));
  g_free (spot->group);
  *spot = (NornSpot){ seat, g_steal_pointer (&own_group), is_kept };
  if (is_kept && norn_network_model_get_view (self->model) != NULL)
    norn_arrangement_save_soon (self->arrangement);
  gtk_drop_down_set_selected (self->tag_chooser, 0);
}

/* The file of the selected event, or else of the last on show; NORN_NONE without any. */
static guint
guess_file (NornNetworkView *self)
{
  guint32 event = norn_playback_get_selected_event (self->playback);

  for (guint node = norn_network_view_count_nodes (self); event == NORN_NONE && node-- > 0;)
    event = norn_network_model_event_at (self->model, node);
  return event != NORN_NONE ? get_program (self)->events.at[event].span.file : NORN_NONE;
}

static char *
locate_new_ruleset (const char *folder)
{
  for (guint number = 1;; number++)
    {
      g_autofree char *name =
          number > 1 ? g_strdup_printf ("events-%u.json", number) : g_strdup ("events.json");
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return g_steal_pointer (&path);
    }
}

/* Fills in `rulesets`, and gives the likeliest of them. */
static guint
list_rulesets (NornNetworkView *self, GtkStringList *names)
{
  const NornCompilation *played = norn_playback_get_compilation (self->playback);
  guint guess = guess_file (self), likeliest = 0;

  g_ptr_array_set_size (self->rulesets, 0);
  for (guint file = 0; played != NULL && file < played->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (played, file);

      if (!norn_is_for_events (norn_source_path (source)) || norn_source_is_translation (source))
        continue;
      likeliest = file == guess ? self->rulesets->len : likeliest;
      g_ptr_array_add (self->rulesets, g_strdup (norn_source_path (source)));
      gtk_string_list_take (names,
                            norn_session_name_file (self->session, norn_source_path (source)));
    }
  if (self->rulesets->len == 0 && norn_session_is_folder (self->session))
    g_ptr_array_add (self->rulesets, locate_new_ruleset (norn_session_get_path (self->session)));
  return likeliest;
}

static NornSource *
read_ruleset (NornNetworkView *self, guint file, gboolean *out_is_new)
{
  const char *path = g_ptr_array_index (self->rulesets, file < self->rulesets->len ? file : 0);
  g_autoptr (GBytes) empty = g_bytes_new_static (EMPTY_RULESET, strlen (EMPTY_RULESET));
  NornSource *source = norn_session_read (self->session, path);

  *out_is_new = source == NULL;
  return source != NULL ? source : norn_source_new (path, empty);
}

static char *
add_named (NornNetworkView *self, const char *typed, guint file)
{
  gboolean is_new;
  g_autoptr (NornSource) source = read_ruleset (self, file, &is_new);
  g_autoptr (NornRulesetText) text = norn_ruleset_text_read (source, get_program (self));
  g_autoptr (NornJsonEditor) editor = norn_ruleset_text_edit (text);
  g_autoptr (NornPatch) patch = norn_patch_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *name = norn_typed_trim (typed);

  if (!norn_add_event (text, editor, name, &error)
      || !norn_json_editor_finish (editor, patch, &error))
    return g_strdup (error->message);
  if (is_new)
    norn_patch_mark_new (patch, source);
  if (norn_network_view_count_nodes (self) > 0)
    reserve (self, name, self->new_seat, NULL, self->new_seat.kind == NORN_SEAT_EXACT);
  norn_session_apply (self->session, patch);
  return NULL;
}

void
norn_network_view_add_event_at (NornNetworkView *self, graphene_point_t point, gboolean is_exact)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  g_autoptr (NornSource) source = NULL;
  g_autoptr (NornRulesetText) text = NULL;
  g_autofree char *name = NULL;
  gboolean is_new;
  guint file;

  if (!norn_network_view_check_text (self))
    return;
  file = list_rulesets (self, names);
  if (self->rulesets->len == 0)
    {
      norn_network_view_tell (self, _ ("Open the project’s folder to add events to it."));
      return;
    }
  source = read_ruleset (self, file, &is_new);
  text = norn_ruleset_text_skim (source, get_program (self), 0);
  name = norn_make_event_name (text, _ ("New event"));
  self->take_name = add_named;
  self->new_seat =
      (NornSeat){ is_exact ? NORN_SEAT_EXACT : NORN_SEAT_NEAR,
                  norn_canvas_to_layout (self->canvas, point.x, point.y), NORN_NO_SEAT };
  if (!is_exact && norn_canvas_get_selected (self->canvas) != NORN_CANVAS_NO_NODE)
    self->new_seat.centre.y += ROW_PITCH;
  if (is_exact)
    norn_canvas_set_sketch (self->canvas, (NornSketch){ NORN_SKETCH_NODE, self->new_seat.centre });
  norn_network_view_aim (self, self->name_popover, point);
  norn_name_popover_open (self->name_popover, _ ("New Event"), _ ("_Add"), name, names, file);
}

void
norn_network_view_add_event (NornNetworkView *self)
{
  norn_network_view_add_event_at (
      self, self->has_menu_point ? self->menu_point : norn_canvas_locate_choice (self->canvas),
      self->has_menu_point);
}

static NornEventBatch *
new_batch (NornNetworkView *self)
{
  return norn_event_batch_new (norn_playback_get_compilation (self->playback),
                               (NornReadFunc) norn_session_read, self->session);
}

void
norn_network_view_duplicate (NornNetworkView *self)
{
  guint node = norn_canvas_get_selected (self->canvas);
  guint32 event = norn_network_model_event_at (self->model, node);
  const NornSpot *spot =
      norn_board_spot (norn_network_model_get_board (self->model),
                       g_ptr_array_index (norn_network_model_get_keys (self->model), node));
  g_autoptr (NornEventBatch) batch = new_batch (self);
  g_autoptr (NornPatch) patch = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;
  NornOpenEvent open;

  if (!norn_network_view_check_text (self))
    return;
  if (norn_event_batch_open (batch, event, &open, &error)
      && norn_duplicate_event (open.text, open.editor, open.event,
                               name = norn_make_copy_name (open.text, open.event), &error))
    patch = norn_event_batch_finish (batch, &error);
  if (patch != NULL)
    reserve (self, name, (NornSeat){ NORN_SEAT_NEAR, spot->seat.centre, NORN_NO_SEAT }, spot->group,
             FALSE);
  norn_network_view_apply (self, patch, NULL, error);
}

void
norn_network_view_delete_events (NornNetworkView *self)
{
  g_autoptr (GArray) nodes = norn_canvas_list_chosen (self->canvas);
  g_autoptr (NornEventBatch) batch = new_batch (self);
  g_autoptr (NornPatch) patch = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *account = NULL;
  const char *name = NULL;
  guint count = 0;

  for (guint i = 0; i < nodes->len && error == NULL; i++)
    {
      guint32 event = norn_network_model_event_at (self->model, g_array_index (nodes, guint, i));
      NornOpenEvent open;

      if (event == NORN_NONE || !norn_event_batch_open (batch, event, &open, &error))
        continue;
      norn_delete_event (open.text, open.editor, open.event);
      name = norn_program_event_name (get_program (self), event);
      count++;
    }
  account = count == 1 ? g_strdup_printf (_ ("Deleted “%s”"), name)
                       : g_strdup_printf (ngettext ("Deleted %u event", "Deleted %u events", count),
                                          count);
  if (error == NULL)
    patch = norn_event_batch_finish (batch, &error);
  norn_network_view_apply (self, patch, account, error);
}
