#include "app/console/console-view.h"

#include <glib/gi18n.h>

#include "app/console/completion.h"
#include "app/console/console.h"
#include "app/console/event-lines.h"
#include "app/console/quest-lines.h"
#include "app/model/contents.h"
#include "app/widgets/focus.h"
#include "app/widgets/histogram.h"
#include "app/widgets/popup.h"
#include "app/widgets/prompt.h"
#include "app/widgets/row-view.h"

#define MAX_ROWS 200
#define MAX_COPIED_OUTCOMES 10000
#define CLAUSE_KEY "norn-clause"
#define SUBJECT_KEY "norn-subject"
#define TAG_KEY "norn-tag"
#define LABEL_KEY "norn-label"
#define TEXT_KEY "norn-text"
#define SIGN_KEY "norn-sign"
/* Quicker work than this shows no spinner. */
#define PATIENCE_MS 200

struct _NornConsoleView
{
  GtkBox parent_instance;
  GtkAdjustment *scroll;
  GtkListBox *list;
  NornPrompt *prompt;
  GtkLabel *invitation;
  GtkWidget *stop_button;
  GtkPopover *menu;

  NornPlayback *playback;
  NornConsole *console;
  GtkListBoxRow *menu_row; /* weak */
  guint rows, patience_source, scroll_source;
  char *shown_rule; /* if it is the last row */
};

G_DEFINE_FINAL_TYPE (NornConsoleView, norn_console_view, GTK_TYPE_BOX)

static GtkWidget *
make_histogram (const NornPrinted *line)
{
  GtkWidget *histogram = norn_histogram_new ();

  norn_histogram_set_distribution (NORN_HISTOGRAM (histogram), line->text,
                                   (const NornOutcome *) line->odds->outcomes->data,
                                   line->odds->outcomes->len);
  return histogram;
}

static GtkWidget *
make_text (const NornPrinted *line)
{
  static const struct
  {
    const char *style, *icon, *label;
  } looks[] = {
    [NORN_PRINT_INPUT] = { "input", "go-next-symbolic", N_ ("Typed") },
    [NORN_PRINT_NOTE] = { "remark" },
    [NORN_PRINT_ANSWER] = { "answer" },
    [NORN_PRINT_CAME] = { "holds", "list-add-symbolic", N_ ("Gained") },
    [NORN_PRINT_WENT] = { "fails", "list-remove-symbolic", N_ ("Lost") },
    [NORN_PRINT_HOLDS] = { "holds", "norn-tick-symbolic", N_ ("Holds") },
    [NORN_PRINT_FAILS] = { "fails", "norn-cross-symbolic", N_ ("Fails") },
    [NORN_PRINT_WARNING] = { "warns", "dialog-warning-symbolic", N_ ("Warning") },
    [NORN_PRINT_ERROR] = { "fails", "dialog-error-symbolic", N_ ("Error") },
  };
  GtkWidget *view = norn_row_view_new ();
  g_auto (NornRow) row = {
    .text = g_strdup (line->text),
    .detail = g_strdup (line->detail),
    .style = looks[line->kind].style,
    .icon = looks[line->kind].icon,
    .icon_label = looks[line->kind].label != NULL ? _ (looks[line->kind].label) : NULL,
  };

  norn_row_view_show (NORN_ROW_VIEW (view), &row, TRUE);
  return view;
}

/* Odds come as a table that a spreadsheet can read, unless it would be vast. */
static char *
write_plainly (const NornPrinted *line)
{
  GString *text = g_string_new (line->text);
  guint outcomes = line->kind == NORN_PRINT_ODDS ? line->odds->outcomes->len : 0;

  if (line->detail != NULL)
    g_string_append_printf (text, "\n%s", line->detail);
  for (guint i = 0; outcomes <= MAX_COPIED_OUTCOMES && i < outcomes; i++)
    {
      NornOutcome outcome = g_array_index (line->odds->outcomes, NornOutcome, i);

      g_string_append_printf (text, "\n%.15g\t%.9g", outcome.value, outcome.probability);
    }
  return g_string_free (text, FALSE);
}

static void
keep_rows (NornConsoleView *self, guint most)
{
  for (; self->rows > most; self->rows--)
    gtk_list_box_remove (self->list, GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
}

static gboolean
on_scroll_due (gpointer data)
{
  NornConsoleView *self = data;

  self->scroll_source = 0;
  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_upper (self->scroll));
  return G_SOURCE_REMOVE;
}

/* A viewport ignores a scroll that is made while it is being laid out. */
static void
scroll_to_end (NornConsoleView *self)
{
  if (self->scroll_source == 0 && self->console != NULL)
    self->scroll_source = g_idle_add_full (GDK_PRIORITY_REDRAW + 1, on_scroll_due, self, NULL);
}

static void
print (gpointer data, const NornPrinted *line)
{
  NornConsoleView *self = data;
  GtkWidget *row;

  g_clear_pointer (&self->shown_rule, g_free);
  keep_rows (self, line->kind == NORN_PRINT_CLEAR ? 0 : MAX_ROWS - 1);
  if (line->kind == NORN_PRINT_CLEAR)
    return;
  row =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable",
                    line->clause != NULL || line->subject != NULL || line->tag != NULL, "child",
                    line->kind == NORN_PRINT_ODDS ? make_histogram (line) : make_text (line), NULL);
  g_object_set_data_full (G_OBJECT (row), CLAUSE_KEY, g_strdup (line->clause), g_free);
  g_object_set_data_full (G_OBJECT (row), SUBJECT_KEY, g_strdup (line->subject), g_free);
  g_object_set_data_full (G_OBJECT (row), TAG_KEY, g_strdup (line->tag), g_free);
  g_object_set_data_full (G_OBJECT (row), LABEL_KEY, g_strdup (line->label), g_free);
  g_object_set_data_full (G_OBJECT (row), TEXT_KEY, write_plainly (line), g_free);
  g_object_set_data (G_OBJECT (row), SIGN_KEY,
                     line->kind == NORN_PRINT_INPUT  ? "> "
                     : line->kind == NORN_PRINT_CAME ? "+ "
                     : line->kind == NORN_PRINT_WENT ? "− "
                                                     : "");
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, line->text,
                                  -1);
  gtk_list_box_append (self->list, row);
  self->rows++;
  scroll_to_end (self);
}

/* Without taking the focus from the next line. */
static void
show_watch (NornConsoleView *self, const char *clause)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.watch", "s", clause);
}

static void
show_why (NornConsoleView *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean is_typing = focus != NULL && GTK_IS_TEXT (focus);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.inspect", "s", "why");
  if (is_typing)
    gtk_text_grab_focus_without_selecting (GTK_TEXT (focus));
  else if (focus != NULL)
    gtk_widget_grab_focus (focus);
}

static void
on_row_activated (NornConsoleView *self, GObject *row)
{
  const char *text = g_object_get_data (row, SUBJECT_KEY);
  g_auto (NornEventLine) event = { NULL };
  NornQuestSubject subject;

  if (g_object_get_data (row, TAG_KEY) != NULL)
    norn_playback_select_label (self->playback, g_object_get_data (row, TAG_KEY),
                                g_object_get_data (row, LABEL_KEY));
  else if (text == NULL)
    norn_playback_select_clause (self->playback, g_object_get_data (row, CLAUSE_KEY));
  else if (norn_look_up_quest_subject (norn_playback_get_compilation (self->playback)->program,
                                       text, &subject, NULL))
    norn_select_quest_subject (self->playback, &subject);
  else if (norn_read_event_line (norn_playback_get_world (self->playback), text, TRUE, &event,
                                 NULL))
    norn_select_event_line (self->playback, &event);
  else
    {
      gtk_widget_error_bell (GTK_WIDGET (self));
      return;
    }
  show_why (self);
}

static void
on_submitted (NornConsoleView *self, const char *line)
{
  norn_console_submit (self->console, line);
}

static void
on_patience_ended (gpointer data)
{
  NornConsoleView *self = data;

  self->patience_source = 0;
  gtk_widget_set_visible (self->stop_button, TRUE);
}

static void
on_busy_changed (NornConsoleView *self)
{
  if (!norn_console_is_busy (self->console))
    {
      g_clear_handle_id (&self->patience_source, g_source_remove);
      gtk_widget_set_visible (self->stop_button, FALSE);
    }
  else if (self->patience_source == 0)
    self->patience_source = g_timeout_add_once (PATIENCE_MS, on_patience_ended, self);
}

static void
stop (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (widget);
  norn_console_stop (NORN_CONSOLE_VIEW (widget)->console);
}

static void
copy_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornConsoleView *self = NORN_CONSOLE_VIEW (widget);
  gpointer row = gtk_widget_get_focus_child (GTK_WIDGET (self->list));

  if (row == NULL)
    row = self->menu_row;
  if (row != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), g_object_get_data (row, TEXT_KEY));
}

/* Signs stand in for the icons. */
static void
copy_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  NornConsoleView *self = NORN_CONSOLE_VIEW (widget);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->rows; i++)
    {
      gpointer row = gtk_list_box_get_row_at_index (self->list, (int) i);

      g_string_append_printf (text, "%s%s\n", (const char *) g_object_get_data (row, SIGN_KEY),
                              (const char *) g_object_get_data (row, TEXT_KEY));
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);
}

static void
on_secondary_press (NornConsoleView *self, int presses, double x, double y)
{
  g_set_weak_pointer (&self->menu_row, gtk_list_box_get_row_at_y (self->list, (int) y));
  if (self->menu_row == NULL)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self->menu_row));
  gtk_widget_translate_coordinates (GTK_WIDGET (self->list), GTK_WIDGET (self), x, y, &x, &y);
  gtk_popover_set_pointing_to (self->menu, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  norn_pop_up (self->menu);
}

static GStrv
complete (gpointer data, const char *prefix)
{
  return norn_complete_word (norn_playback_get_world (NORN_CONSOLE_VIEW (data)->playback), prefix);
}

static void
invite (NornConsoleView *self)
{
  const NornCompilation *compilation = norn_playback_get_compilation (self->playback);
  gboolean is_of_quests =
      norn_contains_quests (compilation) && norn_contains_only_quests (compilation);

  norn_prompt_set_placeholder (self->prompt, is_of_quests ? _ ("A move, a quest, or “help”")
                                                          : _ ("A fact, a question, or “help”"));
  gtk_label_set_text (
      self->invitation,
      is_of_quests
          ? _ (
              "Type a move to apply it at the playhead, or “why” and a quest. Tab completes names.")
          : _ ("State a fact, ask a question or try a rule, at the playhead. Or type “odds 2d6”."));
}

static gboolean
norn_console_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (NORN_CONSOLE_VIEW (widget)->prompt));
}

static void
norn_console_view_dispose (GObject *object)
{
  NornConsoleView *self = NORN_CONSOLE_VIEW (object);

  g_clear_object (&self->console);
  g_clear_weak_pointer (&self->menu_row);
  g_clear_handle_id (&self->patience_source, g_source_remove);
  g_clear_handle_id (&self->scroll_source, g_source_remove);
  g_clear_pointer (&self->shown_rule, g_free);
  G_OBJECT_CLASS (norn_console_view_parent_class)->dispose (object);
}

static void
norn_console_view_class_init (NornConsoleViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_console_view_dispose;
  widget_class->grab_focus = norn_console_view_grab_focus;
  widget_class->focus = norn_focus_children;
  g_type_ensure (NORN_TYPE_PROMPT);
  gtk_widget_class_set_css_name (widget_class, "nornconsole");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/console/console-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, scroll);
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, list);
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, prompt);
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, invitation);
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, stop_button);
  gtk_widget_class_bind_template_child (widget_class, NornConsoleView, menu);
  gtk_widget_class_bind_template_callback (widget_class, scroll_to_end);
  gtk_widget_class_bind_template_callback (widget_class, on_secondary_press);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_submitted);
  gtk_widget_class_install_action (widget_class, "console.stop", NULL, stop);
  gtk_widget_class_install_action (widget_class, "console.copy", NULL, copy_row);
  gtk_widget_class_install_action (widget_class, "console.copy-all", NULL, copy_all);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "console.copy",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "console.copy-all", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "console.stop", NULL);
}

static void
norn_console_view_init (NornConsoleView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
norn_console_view_set_session (NornConsoleView *self, NornSession *session)
{
  self->playback = norn_session_get_playback (session);
  self->console = norn_console_new (session, (NornTranscript){ print, self });
  norn_prompt_set_complete_func (self->prompt, complete, self);
  g_signal_connect_object (self->console, "busy-changed", G_CALLBACK (on_busy_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->console, "watched", G_CALLBACK (show_watch), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->console, "explained", G_CALLBACK (show_why), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->playback, "program-changed", G_CALLBACK (invite), self,
                           G_CONNECT_SWAPPED);
  invite (self);
}

void
norn_console_view_show_rule (NornConsoleView *self, const char *statement)
{
  if (g_strcmp0 (statement, self->shown_rule) == 0)
    return;
  print (self, &(NornPrinted){ NORN_PRINT_ANSWER, statement,
                               _ ("This was typed here, and is in no file.") });
  self->shown_rule = g_strdup (statement);
}
