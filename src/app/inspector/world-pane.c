#include "app/inspector/world-pane.h"

#include <glib/gi18n.h>

#include "app/inspector/state-editor.h"
#include "app/model/step-text.h"
#include "app/widgets/row-list.h"

typedef enum
{
  LINE_STEP,
  LINE_CHANGE,
  LINE_REMARK,
  LINE_TAG,
  LINE_LABEL
} LineKind;

typedef struct
{
  LineKind kind;
  NornTally tally;
} Line;

struct _NornWorldPane
{
  GtkBox parent_instance;
  GtkEditable *filter;
  GtkMenuButton *edit_button;
  NornStateEditor *state_editor;
  NornRowList *list;

  NornPlayback *playback;
  GArray *lines; /* they borrow the world's names, so are renewed whenever it changes */
};

G_DEFINE_FINAL_TYPE (NornWorldPane, norn_world_pane, GTK_TYPE_BOX)

static const Line *
line_at (NornWorldPane *self, guint position)
{
  return &g_array_index (self->lines, Line, position);
}

static void
fill_step (const NornWorld *world, NornRow *row)
{
  NornPlace place = norn_world_place (world);
  NornStepInfo step = norn_world_step_info (world, place);
  g_autofree char *title = norn_step_title (world, step);

  row->text = g_strdup_printf (_ ("Step %u: %s"), place.step, title);
  row->detail = norn_step_note (step);
  row->style = "lead";
  row->is_heading = step.event == NORN_NONE;
}

static void
fill_label (const NornWorld *world, const NornTally *tally, NornRow *row)
{
  row->text = norn_tally_title (tally, FALSE);
  row->depth = 1;
  row->style = tally->step > 0 && tally->step == norn_world_place (world).step ? "fresh" : NULL;
  row->link =
      tally->step > 0 ? g_strdup_printf (_ ("step %u"), tally->step) : g_strdup (_ ("start"));
  row->link_tooltip = _ ("Go to the Step That Set It");
  if (norn_world_status (world) != NORN_ENDED)
    {
      row->button_icon = "list-remove-symbolic";
      row->button_label = _ ("Remove This Label");
    }
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornWorldPane *self = data;
  const NornWorld *world = norn_playback_get_world (self->playback);
  const Line *line = line_at (self, position);
  gboolean is_gain = line->tally.copies > 0;

  switch (line->kind)
    {
    case LINE_STEP:
      fill_step (world, row);
      break;
    case LINE_CHANGE:
      row->text = norn_tally_title (&line->tally, TRUE);
      row->icon = is_gain ? "list-add-symbolic" : "list-remove-symbolic";
      row->icon_label = is_gain ? _ ("Gained") : _ ("Lost");
      row->style = is_gain ? "holds" : "fails";
      break;
    case LINE_REMARK:
      *row = (NornRow){ .style = "quiet", .is_heading = TRUE };
      row->text = g_strdup (norn_world_status (world) == NORN_ENDED ? _ ("It ended the history.")
                                                                    : _ ("It changed nothing."));
      break;
    case LINE_TAG:
      *row = (NornRow){ .text = g_strdup (line->tally.tag), .style = "section" };
      break;
    case LINE_LABEL:
      fill_label (world, &line->tally, row);
      break;
    }
}

static void
add_line (NornWorldPane *self, LineKind kind, const NornTally *tally)
{
  Line line = { kind, tally != NULL ? *tally : (NornTally){ 0 } };

  g_array_append_val (self->lines, line);
}

static void
list_changes (NornWorldPane *self, const NornWorld *world)
{
  g_autoptr (GArray) changes = norn_tally_step (world, norn_world_place (world));

  add_line (self, LINE_STEP, NULL);
  for (guint i = 0; i < changes->len; i++)
    add_line (self, LINE_CHANGE, &g_array_index (changes, NornTally, i));
  if (changes->len == 0 || norn_world_status (world) == NORN_ENDED)
    add_line (self, LINE_REMARK, NULL);
}

static void
list_labels (NornWorldPane *self, const NornWorld *world, const char *search)
{
  g_autoptr (GArray) labels = norn_tally_world (world);
  const char *tag = NULL;

  for (guint i = 0; i < labels->len; i++)
    {
      const NornTally *tally = &g_array_index (labels, NornTally, i);

      if (!norn_search_matches (search, tally->tag) && !norn_search_matches (search, tally->label))
        continue;
      if (tally->tag != tag)
        add_line (self, LINE_TAG, tally);
      tag = tally->tag;
      add_line (self, LINE_LABEL, tally);
    }
}

static void
mark_selection (NornWorldPane *self)
{
  const char *tag, *label;
  guint position =
      norn_playback_get_selected_label (self->playback, &tag, &label) ? self->lines->len : 0;

  while (position-- > 0)
    {
      const Line *line = line_at (self, position);

      if (g_strcmp0 (line->tally.tag, tag) == 0
          && (label == NULL ? line->kind == LINE_TAG
                            : line->kind == LINE_LABEL && g_str_equal (line->tally.label, label)))
        break;
    }
  norn_row_list_set_current (self->list, position);
}

static void
update (NornWorldPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autofree char *search = norn_search_fold (gtk_editable_get_text (self->filter));
  gboolean is_wanted = world != NULL && gtk_widget_get_mapped (GTK_WIDGET (self));

  g_array_set_size (self->lines, 0);
  if (is_wanted && *search == '\0' && norn_world_place (world).step > 0)
    list_changes (self, world);
  if (is_wanted)
    list_labels (self, world, search);
  norn_row_list_update (self->list, self->lines->len,
                        *search != '\0'
                            ? _ ("No tag or label here has that in its name")
                            : _ ("No tag has a label yet. Events set them as the history runs."));
  mark_selection (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self->edit_button),
                            world != NULL && norn_world_status (world) != NORN_ENDED);
}

static void
on_activated (NornWorldPane *self, guint position)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  const Line *line = line_at (self, position);

  if (line->kind == LINE_STEP)
    norn_playback_select_event (self->playback,
                                norn_world_step_info (world, norn_world_place (world)).event);
  else
    norn_playback_select_label (self->playback, line->tally.tag,
                                line->kind == LINE_TAG ? NULL : line->tally.label);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
}

static void
on_link_clicked (NornWorldPane *self, guint position)
{
  NornPlace place = norn_world_place (norn_playback_get_world (self->playback));

  norn_playback_seek (self->playback,
                      (NornPlace){ place.branch, line_at (self, position)->tally.step });
}

static void
on_button_clicked (NornWorldPane *self, guint position)
{
  const NornTally *tally = &line_at (self, position)->tally;

  norn_playback_edit (self->playback, &(NornEdit){ NORN_EFFECT_REMOVE, tally->tag, tally->label });
}

static void
norn_world_pane_finalize (GObject *object)
{
  NornWorldPane *self = NORN_WORLD_PANE (object);

  g_clear_object (&self->playback);
  g_array_unref (self->lines);
  G_OBJECT_CLASS (norn_world_pane_parent_class)->finalize (object);
}

static void
norn_world_pane_class_init (NornWorldPaneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_world_pane_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  g_type_ensure (NORN_TYPE_STATE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/inspector/world-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, filter);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, edit_button);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, state_editor);
  gtk_widget_class_bind_template_child (widget_class, NornWorldPane, list);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_link_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_button_clicked);
}

static void
norn_world_pane_init (NornWorldPane *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_world_pane_set_playback (NornWorldPane *self, NornPlayback *playback)
{
  self->playback = g_object_ref (playback);
  norn_state_editor_set_playback (self->state_editor, playback);
  g_signal_connect_object (playback, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (playback, "selection-changed", G_CALLBACK (mark_selection), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (update), NULL);
}

void
norn_world_pane_edit (NornWorldPane *self)
{
  gtk_menu_button_popup (self->edit_button);
}
