#include "app/search/search-view.h"

#include <glib/gi18n.h>

#include "app/model/symbols.h"
#include "app/model/text-search.h"
#include "app/model/worker.h"
#include "app/widgets/row-list.h"
#include "compiler/symbols/rename.h"

/* A file's heading has the number of its matches, and leads to the first. */
typedef struct
{
  guint match, count;
} Row;

/* The symbol whose usages are sought, if `index` is not NULL. */
typedef struct
{
  NornSymbolIndex *index;
  const NornMention *mention;
} Sought;

typedef struct
{
  GPtrArray *paths;
  GHashTable *unsaved;
  char *text;
  Sought sought;
  GPtrArray *sources; /* for that */
  GArray *matches;
} Job;

struct _NornSearchView
{
  GtkBox parent_instance;
  GtkEditable *entry;
  GtkLabel *count_label;
  NornRowList *list;

  NornSession *session;
  NornEditor *editor;
  GCancellable *searching; /* one at a time, so that fast typing cannot pile them up */
  Sought sought;
  Job *found; /* the last that ended */
  GArray *rows;
  guint next; /* the row that Enter goes to */
};

G_DEFINE_FINAL_TYPE (NornSearchView, norn_search_view, GTK_TYPE_BOX)

static void search (NornSearchView *self);

static void
set_sought (Sought *sought, NornSymbolIndex *index, const NornMention *mention)
{
  g_autoptr (NornSymbolIndex) old = sought->index;

  *sought = (Sought){ index != NULL ? norn_symbol_index_ref (index) : NULL, mention };
}

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_ptr_array_unref (job->paths);
  g_hash_table_unref (job->unsaved);
  g_clear_pointer (&job->matches, g_array_unref);
  g_clear_pointer (&job->sources, g_ptr_array_unref);
  set_sought (&job->sought, NULL, NULL);
  g_free (job->text);
}

static void
release_job (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static const NornMatch *
match_at (NornSearchView *self, guint position, const char **out_path)
{
  const Job *job = self->found;
  const NornMatch *match =
      &g_array_index (job->matches, NornMatch, g_array_index (self->rows, Row, position).match);

  *out_path = g_ptr_array_index (job->paths, match->file);
  return match;
}

static void
fill_row (gpointer data, guint position, NornRow *row)
{
  NornSearchView *self = data;
  guint count = g_array_index (self->rows, Row, position).count;
  const char *path;
  const NornMatch *match = match_at (self, position, &path);

  if (count > 0)
    {
      row->text = norn_session_name_file (self->session, path);
      row->note = g_strdup_printf ("%u", count);
      row->style = "section";
      return;
    }
  row->text = g_strdup (match->excerpt);
  row->mark_start = match->mark_start;
  row->mark_end = match->mark_end;
  row->note = match->role != NULL ? g_strdup_printf (_ ("%s · line %u"), match->role, match->line)
                                  : g_strdup_printf (_ ("line %u"), match->line);
  row->depth = 1;
}

static void
show_matches (NornSearchView *self, const Job *job)
{
  guint count = job->matches->len;
  g_autofree char *summary =
      count == NORN_MAX_MATCHES
          ? g_strdup_printf (_ ("The first %u"), count)
          : g_strdup_printf (job->sought.index != NULL ? ngettext ("%u usage", "%u usages", count)
                                                       : ngettext ("%u match", "%u matches", count),
                             count);

  g_array_set_size (self->rows, 0);
  for (guint i = 0, heading = 0; i < count; i++)
    {
      const NornMatch *match = &g_array_index (job->matches, NornMatch, i);

      if (i == 0 || match->file != match[-1].file)
        {
          heading = self->rows->len;
          g_array_append_vals (self->rows, &(Row){ i }, 1);
        }
      g_array_index (self->rows, Row, heading).count++;
      g_array_append_vals (self->rows, &(Row){ i }, 1);
    }
  gtk_label_set_text (self->count_label, summary);
  gtk_widget_set_visible (GTK_WIDGET (self->count_label), count > 0);
  norn_row_list_update (self->list, self->rows->len,
                        *job->text != '\0' ? _ ("No file has that in it")
                                           : _ ("Unsaved text is searched too."));
}

/* The symbol is found again where its mention has moved to. */
static void
find_usages (Job *job)
{
  g_autoptr (NornSymbolIndex) index = norn_sources_equal (job->sources, job->sought.index->sources)
                                          ? norn_symbol_index_ref (job->sought.index)
                                          : norn_symbol_index_new (job->sources);
  const NornSource *old = norn_mention_source (job->sought.index, job->sought.mention);
  guint file = norn_sources_find (job->sources, norn_source_path (old));
  const NornMention *mention =
      file != NORN_NONE ? norn_symbol_index_at (
          index, file, norn_source_map (old, job->sources->pdata[file], job->sought.mention->start))
                        : NULL;

  if (mention == NULL || !g_str_equal (mention->name, job->text))
    {
      g_autoptr (GPtrArray) namesakes =
          norn_symbol_index_look_up (index, job->text, job->sought.mention->kind);

      mention = namesakes->len == 1 ? g_ptr_array_index (namesakes, 0) : NULL;
    }
  if (mention != NULL)
    set_sought (&job->sought, index, mention);
  job->matches =
      norn_list_usages (index, mention != NULL ? norn_mention_symbol (index, mention) : NULL);
  g_ptr_array_unref (job->paths);
  job->paths = g_ptr_array_new ();
  for (guint i = 0; i < job->sources->len; i++)
    g_ptr_array_add (job->paths, (gpointer) norn_source_path (job->sources->pdata[i]));
}

static void
search_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  if (job->sought.index != NULL)
    find_usages (job);
  else
    job->matches = norn_search_files (job->paths, job->unsaved, job->text, cancellable);
  g_task_return_boolean (task, TRUE);
}

static void
on_searched (GObject *source, GAsyncResult *result, gpointer data)
{
  NornSearchView *self = NORN_SEARCH_VIEW (source);

  g_clear_object (&self->searching);
  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    search (self);
  else
    {
      g_clear_pointer (&self->found, release_job);
      self->found = g_atomic_rc_box_acquire (g_task_get_task_data (G_TASK (result)));
      if (self->sought.index != NULL)
        set_sought (&self->sought, self->found->sought.index, self->found->sought.mention);
      show_matches (self, self->found);
    }
}

static void
search (NornSearchView *self)
{
  g_autoptr (GTask) task = NULL;
  Job *job;

  g_cancellable_cancel (self->searching);
  if (self->searching != NULL || self->session == NULL
      || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  job = g_atomic_rc_box_new (Job);
  *job =
      (Job){ g_ptr_array_ref (norn_session_get_files (self->session)),
             norn_editor_snapshot (self->editor), g_strdup (gtk_editable_get_text (self->entry)) };
  if (self->sought.index != NULL && g_str_equal (job->text, self->sought.mention->name))
    {
      set_sought (&job->sought, self->sought.index, self->sought.mention);
      job->sources = norn_session_read_sources (self->session);
    }
  self->searching = g_cancellable_new ();
  task = g_task_new (self, self->searching, on_searched, NULL);
  g_task_set_task_data (task, job, release_job);
  norn_run_on_worker (task, search_in_thread);
}

static void
on_search_changed (NornSearchView *self)
{
  self->next = 0;
  norn_row_list_set_current (self->list, G_MAXUINT);
  norn_row_list_scroll_to_top (self->list);
  search (self);
}

static void
go_to (NornSearchView *self, guint position, gboolean take_focus)
{
  const char *path;
  const NornMatch *match = match_at (self, position, &path);

  position += g_array_index (self->rows, Row, position).count > 0;
  self->next = position + 1;
  norn_row_list_set_current (self->list, position);
  norn_editor_reveal (self->editor, path, match->start, match->end, take_focus);
}

static void
on_activated (NornSearchView *self, guint position)
{
  go_to (self, position, TRUE);
}

static void
on_entry_activated (NornSearchView *self)
{
  if (self->rows->len > 0)
    go_to (self, self->next % self->rows->len, FALSE);
}

static void
on_stopped (NornSearchView *self)
{
  norn_editor_focus (self->editor);
}

static void
norn_search_view_dispose (GObject *object)
{
  NornSearchView *self = NORN_SEARCH_VIEW (object);

  g_cancellable_cancel (self->searching);
  g_clear_object (&self->session);
  G_OBJECT_CLASS (norn_search_view_parent_class)->dispose (object);
}

static void
norn_search_view_finalize (GObject *object)
{
  g_clear_pointer (&NORN_SEARCH_VIEW (object)->found, release_job);
  set_sought (&NORN_SEARCH_VIEW (object)->sought, NULL, NULL);
  g_array_unref (NORN_SEARCH_VIEW (object)->rows);
  G_OBJECT_CLASS (norn_search_view_parent_class)->finalize (object);
}

static void
norn_search_view_class_init (NornSearchViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = norn_search_view_dispose;
  G_OBJECT_CLASS (class)->finalize = norn_search_view_finalize;
  g_type_ensure (NORN_TYPE_ROW_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/norn/Norn/ui/search/search-view.ui");
  gtk_widget_class_bind_template_child (widget_class, NornSearchView, entry);
  gtk_widget_class_bind_template_child (widget_class, NornSearchView, count_label);
  gtk_widget_class_bind_template_child (widget_class, NornSearchView, list);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_entry_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
norn_search_view_init (NornSearchView *self)
{
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gtk_widget_init_template (GTK_WIDGET (self));
  norn_row_list_set_source (self->list, fill_row, self);
}

void
norn_search_view_set_session (NornSearchView *self, NornSession *session, NornEditor *editor)
{
  self->session = g_object_ref (session);
  self->editor = editor;
  g_signal_connect_object (session, "listed", G_CALLBACK (search), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (search), NULL);
}

void
norn_search_view_begin (NornSearchView *self, const char *text)
{
  if (self->sought.index != NULL)
    {
      set_sought (&self->sought, NULL, NULL);
      search (self);
    }
  if (text != NULL)
    gtk_editable_set_text (self->entry, text);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (self->entry, 0, -1);
}

void
norn_search_view_list_usages (NornSearchView *self, NornSymbolIndex *index,
                              const NornMention *mention)
{
  norn_search_view_begin (self, mention->name);
  set_sought (&self->sought, index, mention);
  on_search_changed (self);
}
