#include "app/watch/watch-pane.h"

#include <glib/gi18n.h>

#include "app/console/completion.h"
#include "app/watch/chart.h"
#include "app/watch/match-view.h"
#include "app/widgets/prompt.h"
#include "app/widgets/row-list.h"
#include "compiler/symbols/renaming.h"

#define ROW_HEIGHT 23
#define MAX_LISTED 4

struct _NornWatchPane
{
  GtkBox parent_instance;
  NornPrompt *prompt;
  GtkLabel *remark;
  GtkMenuButton *chart_button;
  NornRowList *list;
  NornChart *chart;
  NornMatchView *matches;

  NornPlayback *playback;
  NornWatchList *watches;
  NornLiveTable *table;
  GSimpleAction *chart_action;
  guint chosen, edited; /* the second is G_MAXUINT unless the entry holds a watch */
};

G_DEFINE_FINAL_TYPE (NornWatchPane, norn_watch_pane, GTK_TYPE_BOX)

static NornWatched *
get_chosen (NornWatchPane *self)
{
  return norn_watch_list_at (self->watches, self->chosen);
}

/* Either may be NULL. */
static void
remark (NornWatchPane *self, const char *text, const char *style)
{
  gtk_label_set_text (self->remark, text != NULL ? text : "");
  gtk_widget_set_css_classes (GTK_WIDGET (self->remark),
                              (const char *[]){ "why-caption", style, NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->remark), text != NULL);
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornWatchPane *self = data;
  const NornWatched *watched = norn_watch_list_at (self->watches, position);

  *row = (NornRow){ g_strdup (watched->text), .aside_icon = "document-edit-symbolic",
                    .aside_label = _ ("Edit This Watch"), .button_icon = "list-remove-symbolic",
                    .button_label = _ ("Stop Watching This") };
  if (watched->problem == NULL)
    {
      const char *summary = norn_live_table_get_summary (self->table, watched->text);

      /* A note is never cut short. */
      row->note = summary != NULL
                      ? g_utf8_substring (summary, 0, MIN (g_utf8_strlen (summary, -1), 20))
                      : NULL;
      return;
    }
  row->icon = "dialog-warning-symbolic";
  row->icon_label = _ ("Warning");
  row->style = "warns";
  row->tooltip = g_strjoin ("\n", watched->text, watched->problem, NULL);
}

static void
show_answers (gpointer data)
{
  NornWatchPane *self = data;
  const NornWatched *chosen = get_chosen (self);
  const char *placeholder = _ ("Asking…");
  guint count = self->watches->all->len;

  if (chosen == NULL)
    placeholder =
        _ ("Type a clause, such as price(town, Salt, p), to see its matches at the playhead "
           "and its numbers over time.");
  else if (chosen->problem != NULL)
    placeholder = chosen->problem;
  else if (norn_playback_get_world (self->playback) == NULL)
    placeholder = _ ("There is no world yet. Mend the errors in the text.");
  norn_match_view_show (
      self->matches, chosen,
      chosen != NULL && chosen->problem == NULL ? norn_live_table_get (self->table) : NULL,
      placeholder);
  norn_row_list_update (self->list, count, NULL);
  norn_row_list_set_current (self->list, chosen != NULL ? self->chosen : G_MAXUINT);
  gtk_widget_set_visible (GTK_WIDGET (self->list), count > 0);
  gtk_widget_set_size_request (GTK_WIDGET (self->list), -1,
                               (int) MIN (count, MAX_LISTED) * ROW_HEIGHT + 4);
}

static void
offer_chart (GMenu *menu, const char *label, guint column)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "watch.chart", "u", column);
  g_menu_append_item (menu, item);
}

static void
fill_chart_menu (GtkMenuButton *button, gpointer data)
{
  const NornWatched *chosen = get_chosen (data);
  g_autoptr (GMenu) menu = g_menu_new ();

  offer_chart (menu, _ ("Chart the _Last Number"), NORN_CHART_LAST_NUMBER);
  for (guint column = 0; chosen != NULL && chosen->columns[column] != NULL; column++)
    {
      g_autoptr (GString) name = g_string_new (chosen->columns[column]);
      g_autofree char *label = NULL;

      g_string_replace (name, "_", "__", 0);
      label = g_strdup_printf (_ ("Chart “%s”"), name->str);
      offer_chart (menu, label, column);
    }
  offer_chart (menu, _ ("Chart How _Many Match"), NORN_CHART_COUNT);
  offer_chart (menu, _ ("_No Chart"), NORN_CHART_NOTHING);
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
update (NornWatchPane *self)
{
  const NornWorld *world = norn_playback_get_world (self->playback);
  g_autoptr (GPtrArray) clauses = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  const NornWatched *chosen = get_chosen (self);
  gboolean is_sound;

  norn_watch_list_check (self->watches, world);
  is_sound = chosen != NULL && chosen->problem == NULL && world != NULL;
  for (guint i = 0; i < self->watches->all->len; i++)
    if (norn_watch_list_at (self->watches, i)->problem == NULL)
      g_ptr_array_add (clauses, norn_watch_list_at (self->watches, i)->text);
  norn_live_table_set_clauses (self->table, (const char *const *) clauses->pdata,
                               is_sound ? chosen->text : NULL);
  norn_chart_show (self->chart,
                   is_sound && chosen->charted != NORN_CHART_NOTHING ? chosen->text : NULL,
                   is_sound ? chosen->charted : 0, NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->chart_button), is_sound);
  if (is_sound)
    g_simple_action_set_state (self->chart_action, g_variant_new_uint32 (chosen->charted));
  show_answers (self);
}

/* A step may bring in a relation, so a watch that lacks one is looked at again. */
static void
on_changed (NornWatchPane *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    update (self);
}

static void
on_shown_or_hidden (NornWatchPane *self)
{
  if (self->table == NULL)
    return;
  norn_live_table_set_paused (self->table, !gtk_widget_get_mapped (GTK_WIDGET (self)));
  on_changed (self);
}

static void
save (NornWatchPane *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  if (!norn_watch_list_save (self->watches, &error))
    {
      text = g_strdup_printf (_ ("The watches cannot be kept for next time. %s"), error->message);
      remark (self, text, "warning");
    }
  update (self);
}

static void
end_editing (NornWatchPane *self)
{
  self->edited = G_MAXUINT;
  norn_prompt_set_text (self->prompt, "");
  remark (self, NULL, NULL);
}

static void
on_submitted (NornWatchPane *self, const char *text)
{
  g_autoptr (GError) error = NULL;
  NornSpan fault;
  guint index = norn_watch_list_put (self->watches, self->edited, text, &fault, &error);

  if (index == G_MAXUINT)
    {
      norn_prompt_set_text (self->prompt, text);
      norn_prompt_select (self->prompt, fault.start, fault.end);
      remark (self, error->message, "error");
      return;
    }
  end_editing (self);
  self->chosen = index;
  save (self);
}

static void
on_activated (NornWatchPane *self, guint position)
{
  self->chosen = position;
  update (self);
}

static void
on_edit_clicked (NornWatchPane *self, guint position)
{
  self->edited = position;
  norn_prompt_set_text (self->prompt, norn_watch_list_at (self->watches, position)->text);
  remark (self, _ ("Enter changes the watch, and Escape leaves it."), "dim-label");
  gtk_widget_grab_focus (GTK_WIDGET (self->prompt));
}

static void
on_remove_clicked (NornWatchPane *self, guint position)
{
  gboolean is_last = position + 1 == self->watches->all->len;

  if (self->edited != G_MAXUINT)
    end_editing (self);
  if (is_last)
    gtk_widget_grab_focus (GTK_WIDGET (self->prompt));
  norn_match_view_show (self->matches, NULL, NULL, NULL);
  g_ptr_array_remove_index (self->watches->all, position);
  if (self->chosen > 0 && (self->chosen > position || (is_last && self->chosen == position)))
    self->chosen--;
  save (self);
}

static gboolean
on_key (GtkWidget *widget, GVariant *key, gpointer data)
{
  NornWatchPane *self = NORN_WATCH_PANE (widget);
  guint focused = norn_row_list_get_focused (self->list);

  if (g_variant_get_uint32 (key) == GDK_KEY_Escape)
    end_editing (self);
  else if (focused == G_MAXUINT)
    return FALSE;
  else
    on_remove_clicked (self, focused);
  return TRUE;
}

static void
on_chart_chosen (NornWatchPane *self, GVariant *column)
{
  get_chosen (self)->charted = g_variant_get_uint32 (column);
  save (self);
}

static void
on_match_chosen (NornWatchPane *self, const char *clause)
{
  norn_playback_select_clause (self->playback, clause);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
}

static GStrv
complete (gpointer self, const char *prefix)
{
  return norn_complete_word (norn_playback_get_world (NORN_WATCH_PANE (self)->playback), prefix);
}

static void
norn_watch_pane_dispose (GObject *object)
{
  G_OBJECT_CLASS (norn_watch_pane_parent_class)->dispose (object);
  g_clear_pointer (&NORN_WATCH_PANE (object)->table, norn_live_table_free);
}

static void
norn_watch_pane_finalize (GObject *object)
{
  NornWatchPane *self = NORN_WATCH_PANE (object);

  g_clear_pointer (&self->watches, norn_watch_list_free);
  g_clear_object (&self->playback);
  g_object_unref (self->chart_action);
  G_OBJECT_CLASS (norn_watch_pane_parent_class)->finalize (object);
}

static void
norn_watch_pane_class_init (NornWatchPaneClass *class)
{
  static const guint keys[] = { GDK_KEY_Escape, GDK_KEY_Delete };
  GType parts[] = { NORN_TYPE_CHART, NORN_TYPE_MATCH_VIEW, NORN_TYPE_PROMPT, NORN_TYPE_ROW_LIST };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_watch_pane_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_watch_pane_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    g_type_ensure (parts[i]);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_widget_class_add_binding (widget_class, keys[i], 0, on_key, "u", keys[i]);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/watch/watch-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, prompt);
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, remark);
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, chart_button);
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, list);
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, chart);
  gtk_widget_class_bind_template_child (widget_class, NornWatchPane, matches);
  gtk_widget_class_bind_template_callback (widget_class, on_submitted);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_edit_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_remove_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_match_chosen);
}

static void
norn_watch_pane_init (NornWatchPane *self)
{
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  self->edited = G_MAXUINT;
  self->chart_action =
      g_simple_action_new_stateful ("chart", G_VARIANT_TYPE_UINT32, g_variant_new_uint32 (0));
  g_signal_connect_swapped (self->chart_action, "change-state", G_CALLBACK (on_chart_chosen), self);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (self->chart_action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "watch", G_ACTION_GROUP (actions));
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_menu_button_set_create_popup_func (self->chart_button, fill_chart_menu, self, NULL);
  norn_prompt_set_heading (self->prompt, _ ("Watch a clause"));
  norn_prompt_set_placeholder (self->prompt, _ ("Watch a clause"));
  norn_prompt_set_complete_func (self->prompt, complete, self);
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_after (self, "map", G_CALLBACK (on_shown_or_hidden), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (on_shown_or_hidden), NULL);
}

static void
on_renamed (NornWatchPane *self, const NornRenaming *renaming)
{
  for (guint i = self->watches->all->len; i-- > 0;)
    {
      g_autofree char *text = g_strdup (norn_watch_list_at (self->watches, i)->text);

      norn_renaming_follow (renaming, NORN_KEPT_STATEMENT, &text);
      norn_watch_list_put (self->watches, i, text, &(NornSpan){ 0 }, NULL);
    }
  if (self->watches->all->len > 0)
    save (self);
}

void
norn_watch_pane_set_session (NornWatchPane *self, NornSession *session)
{
  self->playback = g_object_ref (norn_session_get_playback (session));
  self->watches = norn_watch_list_load (norn_session_get_path (session));
  self->table = norn_live_table_new (self->playback, show_answers, self);
  norn_chart_set_playback (self->chart, self->playback);
  g_signal_connect_object (self->playback, "renamed", G_CALLBACK (on_renamed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  on_shown_or_hidden (self);
}

void
norn_watch_pane_add (NornWatchPane *self, const char *clause)
{
  end_editing (self);
  on_submitted (self, clause);
}
