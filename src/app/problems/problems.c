#include "app/problems/problems.h"

#include <glib/gi18n.h>

#include "app/console/console-view.h"
#include "app/model/contents.h"
#include "app/problems/problem-row.h"
#include "app/search/search-view.h"
#include "app/widgets/row-list.h"
#include "app/window/window.h"
#include "compiler/project.h"

struct _NornProblems
{
  GtkBox parent_instance;
  GtkLabel *summary;
  GtkToggleButton *toggle;
  GtkStack *stack;
  NornRowList *list;
  NornConsoleView *console;
  NornSearchView *search;

  NornSession *session;
  NornCompilation *compilation;
  NornCompilation *pinned; /* the one whose pinned histories were last checked, or NULL */
  GPtrArray *diagnostics;  /* errors first */
  guint next;
};

G_DEFINE_FINAL_TYPE (NornProblems, norn_problems, GTK_TYPE_BOX)

static const NornCompilation *
find_owner (const NornProblems *self, const NornDiagnostic *diagnostic)
{
  const GArray *own = self->compilation->diagnostics;
  guintptr offset = (guintptr) diagnostic - (guintptr) own->data;

  return offset < own->len * sizeof *diagnostic ? self->compilation : self->pinned;
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornProblems *self = data;
  const NornDiagnostic *diagnostic = g_ptr_array_index (self->diagnostics, position);
  const NornCompilation *owner = find_owner (self, diagnostic);
  const char *path = norn_source_path (norn_compilation_source (owner, diagnostic->span.file));

  norn_problem_fill_row (self->session, owner, diagnostic, row);
  if (diagnostic->fix != NULL && !norn_is_console_path (path) && !norn_is_history (path))
    {
      row->link = g_strdup (_ ("Fix"));
      row->link_tooltip = _ ("Make This Repair in the Text");
    }
}

static void
on_fix_clicked (NornProblems *self, guint position)
{
  const NornDiagnostic *problem = g_ptr_array_index (self->diagnostics, position);
  const NornSource *source = norn_compilation_source (self->compilation, problem->span.file);
  g_autoptr (NornPatch) patch = norn_patch_new ();

  norn_patch_replace (patch, source, problem->span.start, problem->span.end, problem->fix);
  norn_session_reveal (self->session, self->compilation, problem->span, TRUE);
  norn_session_apply (self->session, patch);
}

static void
on_page_changed (NornProblems *self)
{
  gtk_toggle_button_set_active (self->toggle, TRUE);
}

static void
show_console (NornProblems *self, gboolean take_focus)
{
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->console));
  gtk_toggle_button_set_active (self->toggle, TRUE);
  if (!take_focus)
    return;
  gtk_widget_activate_action (GTK_WIDGET (self), "win.focus", "s", "source");
  gtk_widget_grab_focus (GTK_WIDGET (self->console));
}

static void
on_reveal_console (NornProblems *self, const char *statement, gboolean take_focus)
{
  norn_console_view_show_rule (self->console, statement);
  show_console (self, take_focus);
}

static gboolean
on_console_key (GtkWidget *window, GVariant *arguments, gpointer self)
{
  show_console (self, TRUE);
  return TRUE;
}

static void
on_activated (NornProblems *self, guint position)
{
  const NornDiagnostic *problem = g_ptr_array_index (self->diagnostics, position);

  self->next = position + 1;
  norn_session_reveal (self->session, find_owner (self, problem), problem->span, TRUE);
}

/* Gives how many it has added. */
static guint
add_problems (NornProblems *self, const NornCompilation *compilation, NornSeverity severity,
              gboolean only_of_pins)
{
  guint before = self->diagnostics->len;

  for (guint i = 0; compilation != NULL && i < compilation->diagnostics->len; i++)
    {
      NornDiagnostic *problem = &g_array_index (compilation->diagnostics, NornDiagnostic, i);

      if (problem->severity == severity
          && (!only_of_pins
              || norn_is_history (
                  norn_source_path (norn_compilation_source (compilation, problem->span.file)))))
        g_ptr_array_add (self->diagnostics, problem);
    }
  return self->diagnostics->len - before;
}

static void
on_compiled (NornProblems *self)
{
  NornCompilation *compilation = norn_session_get_compilation (self->session);
  NornCompilation *pinned =
      norn_pinboard_get_compilation (norn_session_get_pinboard (self->session));
  NornCompilation totals;
  g_autofree char *summary = NULL;

  if (compilation == NULL || (compilation == self->compilation && pinned == self->pinned))
    return;
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  g_clear_pointer (&self->pinned, norn_compilation_unref);
  self->compilation = norn_compilation_ref (compilation);
  self->pinned = pinned != NULL ? norn_compilation_ref (pinned) : NULL;
  self->next = 0;

  g_ptr_array_set_size (self->diagnostics, 0);
  totals = *compilation;
  add_problems (self, compilation, NORN_SEVERITY_ERROR, FALSE);
  totals.errors += add_problems (self, pinned, NORN_SEVERITY_ERROR, TRUE);
  add_problems (self, compilation, NORN_SEVERITY_WARNING, FALSE);
  totals.warnings += add_problems (self, pinned, NORN_SEVERITY_WARNING, TRUE);

  summary = norn_compilation_summarize (&totals);
  gtk_label_set_text (self->summary, summary);
  norn_row_list_update (self->list, self->diagnostics->len,
                        _ ("Mistakes are listed here as you type."));
}

static void
norn_problems_finalize (GObject *object)
{
  NornProblems *self = NORN_PROBLEMS (object);

  g_clear_object (&self->session);
  g_clear_pointer (&self->compilation, norn_compilation_unref);
  g_clear_pointer (&self->pinned, norn_compilation_unref);
  g_ptr_array_unref (self->diagnostics);
  G_OBJECT_CLASS (norn_problems_parent_class)->finalize (object);
}

static void
norn_problems_class_init (NornProblemsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->finalize = norn_problems_finalize;
  g_type_ensure (NORN_TYPE_CONSOLE_VIEW);
  g_type_ensure (NORN_TYPE_ROW_LIST);
  g_type_ensure (NORN_TYPE_SEARCH_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/problems/problems.ui");
  gtk_widget_class_bind_template_child (widget_class, NornProblems, summary);
  gtk_widget_class_bind_template_child (widget_class, NornProblems, toggle);
  gtk_widget_class_bind_template_child (widget_class, NornProblems, list);
  gtk_widget_class_bind_template_child (widget_class, NornProblems, stack);
  gtk_widget_class_bind_template_child (widget_class, NornProblems, console);
  gtk_widget_class_bind_template_child (widget_class, NornProblems, search);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_fix_clicked);
}

static void
norn_problems_init (NornProblems *self)
{
  self->diagnostics = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (on_page_changed), self,
                           G_CONNECT_SWAPPED);
}

void
norn_problems_set_session (NornProblems *self, NornSession *session, NornEditor *editor)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  /* On the window, so that it also works while this pane is hidden. */
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_grave, GDK_CONTROL_MASK),
                        gtk_callback_action_new (on_console_key, self, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), keys);

  self->session = g_object_ref (session);
  norn_console_view_set_session (self->console, session);
  norn_search_view_set_session (self->search, session, editor);
  g_signal_connect_object (session, "reveal-console", G_CALLBACK (on_reveal_console), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "compiled", G_CALLBACK (on_compiled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (norn_session_get_pinboard (session), "checked", G_CALLBACK (on_compiled),
                           self, G_CONNECT_SWAPPED);
}

void
norn_problems_search (NornProblems *self, const char *text)
{
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->search));
  gtk_toggle_button_set_active (self->toggle, TRUE);
  norn_search_view_begin (self->search, text);
}

void
norn_problems_list_usages (NornProblems *self, NornSymbolIndex *index, const NornMention *mention)
{
  norn_problems_search (self, NULL);
  norn_search_view_list_usages (self->search, index, mention);
}

void
norn_problems_show_next (NornProblems *self)
{
  if (self->diagnostics->len > 0)
    on_activated (self, self->next % self->diagnostics->len);
}
