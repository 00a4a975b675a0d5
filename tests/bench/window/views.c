/* Visits each view and dialog that the project has a use for, and prints its worst stall. */
#include <string.h>

#include "app/assist/rename-dialog.h"
#include "app/commands.h"
#include "app/widgets/prompt.h"
#include "scenes.h"

#define HISTORY 1000

typedef struct
{
  const char *name;
  const char *action;
  void (*visit) (NornWindow *window);
} Stop;

static void
act (NornWindow *window, const char *action)
{
  norn_activate_detailed (GTK_WIDGET (window), action, NULL);
  meter_rest ();
}

static void
step (NornWindow *window)
{
  act (window, "win.step");
  act (window, "win.back");
}

/* Where the window has its focus. */
static void
type (GtkWindow *window, const char *text)
{
  GtkEditable *entry = GTK_EDITABLE (gtk_window_get_focus (window));

  gtk_editable_set_text (entry, "");
  for (int length = 0; text[length] != '\0'; meter_rest ())
    gtk_editable_insert_text (entry, text + length, 1, &length);
}

static void
search (NornWindow *window)
{
  type (GTK_WINDOW (window), "e1");
}

static void
search_and_clear (NornWindow *window)
{
  search (window);
  type (GTK_WINDOW (window), "");
}

static void
use_palette (NornWindow *window)
{
  search (window);
  gtk_popover_popdown (GTK_POPOVER (window->palette));
}

static void
select_something (NornWindow *window)
{
  guint32 events =
      norn_program_count_events (norn_playback_get_compilation (window->playback)->program);

  if (events > 0)
    norn_playback_select_event (window->playback, events / 2);
  else
    norn_playback_select_clause (window->playback, "trade(Port1, ?)");
  meter_rest ();
  step (window);
}

static void
ask_console (NornWindow *window)
{
  g_signal_emit_by_name (window->session, "reveal-console", NULL, TRUE);
  meter_rest ();
  g_signal_emit_by_name (test_find (window->problems, NORN_TYPE_PROMPT, NULL), "submitted",
                         "? sale(?, ?, ?, ?)");
}

static void
scroll_outline (NornWindow *window)
{
  NornRowList *list = test_find (window->outline, NORN_TYPE_ROW_LIST, NULL);

  if (list != NULL)
    norn_row_list_set_current (list, norn_row_list_count (list) - 1);
}

static void
close_export (NornWindow *window)
{
  gtk_window_close (window->export_dialog);
}

/* A name that is used all over, which the first preconditions or facts have. */
static void
rename_symbol (NornWindow *window)
{
  const char *path = norn_editor_get_current_path (window->editor);
  g_autoptr (NornSource) source = norn_session_read (window->session, path);
  g_autoptr (GRegex) regex = g_regex_new ("(\"effects\":\\s*{\\s*\"|^sale\\(\\d+, )\\K\\w",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  GtkWindow *dialog;
  int byte;

  if (!g_regex_match (regex, norn_source_text (source), 0, &match))
    return;
  g_match_info_fetch_pos (match, 0, NULL, &byte);
  byte = (int) norn_source_position (source, byte).offset;
  g_signal_emit_by_name (window->session, "reveal", path, byte, byte, TRUE);
  act (window, "win.find-usages");
  act (window, "win.rename-at");
  test_wait_for ((dialog = test_find_window (NORN_TYPE_RENAME_DIALOG)) != NULL);
  type (dialog, "Zq");
  gtk_widget_activate_default (GTK_WIDGET (dialog));
}

void
scene_views (NornWindow *window)
{
  static const Stop stops[] = {
    { "why", "win.inspect::why", select_something },
    { "form", "win.edit", step },
    { "watch", "win.inspect::watch", step },
    { "world", "win.inspect::world", step },
    { "outline", NULL, scroll_outline },
    { "problems", "win.next-problem" },
    { "find", "win.find", search_and_clear },
    { "search", "win.search-files", search },
    { "console", NULL, ask_console },
    { "palette", "win.palette", use_palette },
    { "story", "win.read-story", step },
    { "quests", "win.graph::quests", step },
    { "rules", "win.graph::rules", step },
    { "proof", "win.graph::proof", step },
    { "play", "win.graph::play", step },
    { "forecast", "win.graph::forecast" },
    { "events", "win.graph::events", step },
    { "export", "win.export", close_export },
    { "rename", NULL, rename_symbol },
  };

  norn_playback_run (window->playback, HISTORY);
  meter_rest ();
  meter_print_stall ("view_history");
  for (guint i = 0; i < G_N_ELEMENTS (stops); i++)
    {
      g_autofree char *name = g_strconcat ("view_", stops[i].name, NULL);

      if (stops[i].action != NULL)
        act (window, stops[i].action);
      if (stops[i].visit != NULL)
        stops[i].visit (window);
      meter_rest ();
      meter_print_stall (name);
    }
}
