#include "app/assist/fix-menu.h"

#include <glib/gi18n.h>

#include "app/model/symbols.h"
#include "app/model/worker.h"
#include "app/widgets/popup.h"
#include "app/window/window-private.h"
#include "compiler/symbols/fixes.h"

#define FIXES_KEY "norn-fixes"

typedef struct
{
  char *path;
  guint offset;
  NornSymbolIndex *index;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  g_free (job->path);
  norn_symbol_index_unref (job->index);
  g_free (job);
}

/* The session's own problems may be of a text that has changed since. */
static void
find_in_thread (GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GPtrArray *sources = job->index->sources;
  guint file = norn_sources_find (sources, job->path);
  g_autoptr (NornCompilation) compilation = NULL;

  if (file == NORN_NONE)
    {
      g_task_return_pointer (task, NULL, NULL);
      return;
    }
  compilation = norn_compile (sources);
  g_task_return_pointer (
      task,
      norn_list_fixes (job->index, compilation->diagnostics, file,
                       norn_source_byte_at_offset (sources->pdata[file], job->offset)),
      (GDestroyNotify) g_array_unref);
}

static void
on_chosen (GSimpleAction *action, GVariant *number, gpointer menu)
{
  const GArray *fixes = g_object_get_data (menu, FIXES_KEY);

  norn_session_apply (norn_window_get_session (NORN_WINDOW (gtk_widget_get_root (menu))),
                      g_array_index (fixes, NornFix, g_variant_get_uint32 (number)).patch);
}

static gboolean
remove_menu (gpointer menu)
{
  if (gtk_widget_get_parent (menu) != NULL)
    gtk_widget_unparent (menu);
  return G_SOURCE_REMOVE;
}

/* Its item is activated only after this. */
static void
on_closed (GtkWidget *menu)
{
  norn_editor_focus (NORN_EDITOR (gtk_widget_get_parent (menu)));
  g_idle_add_full (G_PRIORITY_DEFAULT, remove_menu, g_object_ref (menu), g_object_unref);
}

static GMenuModel *
list_titles (const GArray *fixes)
{
  GMenu *model = g_menu_new ();

  for (guint i = 0; i < fixes->len; i++)
    {
      g_autoptr (GString) label = g_string_new (g_array_index (fixes, NornFix, i).title);
      g_autofree char *action = g_strdup_printf ("fix.apply(uint32 %u)", i);

      g_string_replace (label, "_", "__", 0);
      g_menu_append (model, label->str, action);
    }
  return G_MENU_MODEL (model);
}

static GdkRectangle
locate_cursor (GtkTextView *view, GtkWidget *within)
{
  graphene_point_t corner;
  GdkRectangle area;

  gtk_text_view_get_cursor_locations (view, NULL, &area, NULL);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, area.x, area.y, &area.x,
                                         &area.y);
  if (gtk_widget_compute_point (GTK_WIDGET (view), within,
                                &GRAPHENE_POINT_INIT ((float) area.x, (float) area.y), &corner))
    area = (GdkRectangle){ (int) corner.x, (int) corner.y, 1, area.height };
  return area;
}

static void
show_menu (NornEditor *editor, GtkTextView *view, GArray *fixes)
{
  static const GActionEntry entries[] = { { "apply", on_chosen, "u" } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenuModel) model = list_titles (fixes);
  GtkWidget *menu = gtk_popover_menu_new_from_model (model);
  GdkRectangle cursor = locate_cursor (view, GTK_WIDGET (editor));

  g_object_set_data_full (G_OBJECT (menu), FIXES_KEY, g_array_ref (fixes),
                          (GDestroyNotify) g_array_unref);
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), menu);
  gtk_widget_insert_action_group (menu, "fix", G_ACTION_GROUP (actions));
  gtk_accessible_update_property (GTK_ACCESSIBLE (menu), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Quick Fixes"), -1);
  /* The cursor may be scrolled out of view, and GTK 4.8 warns of a menu that points off screen. */
  cursor.y =
      CLAMP (cursor.y, 0, MAX (gtk_widget_get_height (GTK_WIDGET (editor)) - cursor.height, 0));
  gtk_widget_set_parent (menu, GTK_WIDGET (editor));
  gtk_popover_set_pointing_to (GTK_POPOVER (menu), &cursor);
  g_signal_connect (menu, "closed", G_CALLBACK (on_closed), NULL);
  g_signal_connect_object (editor, "destroy", G_CALLBACK (remove_menu), menu, G_CONNECT_SWAPPED);
  norn_pop_up (GTK_POPOVER (menu));
}

static void
on_found (GObject *source, GAsyncResult *result, gpointer data)
{
  NornWindow *window = NORN_WINDOW (source);
  g_autoptr (GArray) fixes = g_task_propagate_pointer (G_TASK (result), NULL);
  GtkTextView *view = window->session != NULL ? norn_editor_get_view (window->editor) : NULL;

  if (view == NULL || !gtk_widget_get_mapped (GTK_WIDGET (view)))
    return;
  if (fixes != NULL && fixes->len > 0)
    show_menu (window->editor, view, fixes);
  else
    norn_window_tell (window, _ ("There is no quick fix on this line"));
}

static void
on_indexed (GObject *session, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) task = data;
  Job *job = g_task_get_task_data (task);

  job->index = norn_session_index_finish (result);
  norn_run_on_worker (task, find_in_thread);
}

void
norn_offer_fixes (NornWindow *window)
{
  Job job = { g_strdup (norn_editor_get_current_path (window->editor)),
              norn_editor_get_cursor (window->editor) };
  GTask *task;

  if (job.path == NULL)
    return;
  task = g_task_new (window, NULL, on_found, NULL);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  norn_session_index_async (window->session, NULL, on_indexed, task);
}
