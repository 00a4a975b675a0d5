/* A worker finds all that fits the place when a word is begun, and each further key only filters
 * that. No offer is chosen until the designer moves to it, so Enter stays Enter. */
#include "app/assist/completer.h"

#include <string.h>

#include "app/model/symbols.h"
#include "app/model/worker.h"
#include "app/window/window.h"
#include "compiler/symbols/complete.h"

#define MAX_OFFERS 60
/* Shorter names are quicker to type than to pick. */
#define MIN_TYPED 2
#define JOB_KEY "norn-completion"

#define NORN_TYPE_PROPOSAL (norn_proposal_get_type ())
G_DECLARE_FINAL_TYPE (NornProposal, norn_proposal, NORN, PROPOSAL, GObject)

struct _NornProposal
{
  GObject parent_instance;
  NornOffer offer; /* a copy */
  guint start, extra;
};

G_DEFINE_FINAL_TYPE_WITH_CODE (NornProposal, norn_proposal, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROPOSAL, NULL))

static void
norn_proposal_finalize (GObject *object)
{
  norn_offer_clear (&NORN_PROPOSAL (object)->offer);
  G_OBJECT_CLASS (norn_proposal_parent_class)->finalize (object);
}

static void
norn_proposal_class_init (NornProposalClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_proposal_finalize;
}

static void
norn_proposal_init (NornProposal *self)
{
}

#define NORN_TYPE_COMPLETER (norn_completer_get_type ())
G_DECLARE_FINAL_TYPE (NornCompleter, norn_completer, NORN, COMPLETER, GObject)

struct _NornCompleter
{
  GObject parent_instance;
  NornProposal *first; /* of those on show, or NULL */
};

static void init_provider (GtkSourceCompletionProviderInterface *provider);

G_DEFINE_FINAL_TYPE_WITH_CODE (NornCompleter, norn_completer, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (GTK_SOURCE_TYPE_COMPLETION_PROVIDER,
                                                      init_provider))

typedef struct
{
  GPtrArray *sources;
  guint file, offset;
  NornCompletion *completion;
  guint start; /* its own, in characters */
} Job;

static void
clear_job (gpointer data)
{
  Job *job = data;

  g_ptr_array_unref (job->sources);
  g_clear_pointer (&job->completion, norn_completion_free);
}

static void
release_job (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static GtkTextIter
get_cursor (GtkTextBuffer *buffer)
{
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return cursor;
}

/* GTK 4.8 warns of a list that points off the screen. */
static gboolean
is_in_view (GtkTextView *view, const GtkTextIter *cursor)
{
  GdkRectangle area, place;

  gtk_text_view_get_visible_rect (view, &area);
  gtk_text_view_get_iter_location (view, cursor, &place);
  return place.y + place.height > area.y && place.y < area.y + area.height;
}

static void
refilter (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GListModel *model)
{
  const Job *job = g_object_get_data (G_OBJECT (model), JOB_KEY);
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context));
  gboolean was_asked = gtk_source_completion_context_get_activation (context)
                       == GTK_SOURCE_COMPLETION_ACTIVATION_USER_REQUESTED;
  g_autoptr (GPtrArray) offers = NULL, proposals = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *typed = NULL;
  GtkTextIter start, cursor;
  gboolean is_wanted;

  if (buffer == NULL || job == NULL)
    return;
  cursor = get_cursor (buffer);
  gtk_text_buffer_get_iter_at_offset (buffer, &start, (int) job->start);
  typed = gtk_text_iter_get_slice (&start, &cursor);
  offers = norn_completion_match (job->completion, typed, MAX_OFFERS);
  is_wanted =
      (was_asked || g_utf8_strlen (typed, -1) >= MIN_TYPED)
      && is_in_view (GTK_TEXT_VIEW (gtk_source_completion_context_get_view (context)), &cursor);
  for (guint i = 0; i < offers->len && !was_asked; i++)
    is_wanted &= !g_str_equal (((NornOffer *) offers->pdata[i])->name, typed);
  for (guint i = 0; is_wanted && gtk_text_iter_compare (&start, &cursor) <= 0 && i < offers->len;
       i++)
    {
      NornProposal *proposal = g_object_new (NORN_TYPE_PROPOSAL, NULL);

      proposal->offer = norn_offer_copy (offers->pdata[i]);
      proposal->start = job->start;
      proposal->extra = job->completion->extra;
      g_ptr_array_add (proposals, proposal);
    }
  g_set_object (&NORN_COMPLETER (provider)->first,
                (proposals->len > 0 ? proposals->pdata[0] : NULL));
  g_list_store_splice (G_LIST_STORE (model), 0, g_list_model_get_n_items (model), proposals->pdata,
                       proposals->len);
}

static void
complete_in_thread (GTask *task, gpointer context, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  const NornSource *source = g_ptr_array_index (job->sources, job->file);

  if (g_task_return_error_if_cancelled (task))
    return;
  job->completion = norn_completion_new (job->sources, job->file,
                                         norn_source_byte_at_offset (source, job->offset));
  job->start = norn_source_position (source, job->completion->start).offset;
  g_task_return_boolean (task, TRUE);
}

static void
on_completed (GObject *context, GAsyncResult *result, gpointer data)
{
  g_autoptr (GTask) request = data;
  GListStore *store = g_list_store_new (NORN_TYPE_PROPOSAL);

  if (g_task_propagate_boolean (G_TASK (result), NULL))
    g_object_set_data_full (G_OBJECT (store), JOB_KEY,
                            g_atomic_rc_box_acquire (g_task_get_task_data (G_TASK (result))),
                            release_job);
  refilter (g_task_get_source_object (request), GTK_SOURCE_COMPLETION_CONTEXT (context),
            G_LIST_MODEL (store));
  g_task_return_pointer (request, store, g_object_unref);
}

static void
populate_async (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer data)
{
  g_autoptr (GTask) request = g_task_new (provider, cancellable, callback, data), task = NULL;
  GtkWidget *view = GTK_WIDGET (gtk_source_completion_context_get_view (context));
  NornWindow *window = NORN_WINDOW (gtk_widget_get_root (view));
  GtkTextIter cursor = get_cursor (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)));
  Job job = { .offset = gtk_text_iter_get_offset (&cursor), .file = NORN_NONE };

  g_clear_object (&NORN_COMPLETER (provider)->first);
  if (window != NULL && gtk_widget_is_focus (view))
    {
      job.sources = norn_session_read_sources (norn_window_get_session (window));
      job.file = norn_sources_find (job.sources,
                                    norn_editor_get_current_path (norn_window_get_editor (window)));
    }
  if (job.file == NORN_NONE)
    {
      g_clear_pointer (&job.sources, g_ptr_array_unref);
      g_task_return_pointer (request, g_list_store_new (NORN_TYPE_PROPOSAL), g_object_unref);
      return;
    }
  task = g_task_new (context, cancellable, on_completed, g_steal_pointer (&request));
  g_task_set_task_data (task, g_atomic_rc_box_dup (sizeof job, &job), release_job);
  norn_run_on_worker (task, complete_in_thread);
}

static GListModel *
populate_finish (GtkSourceCompletionProvider *provider, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
display (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
         GtkSourceCompletionProposal *proposal, GtkSourceCompletionCell *cell)
{
  const NornOffer *offer = &NORN_PROPOSAL (proposal)->offer;
  GtkSourceCompletionColumn column = gtk_source_completion_cell_get_column (cell);
  g_autofree char *markup = NULL;

  if (column == GTK_SOURCE_COMPLETION_COLUMN_TYPED_TEXT)
    markup = g_markup_printf_escaped ("%s<span alpha='60%%'>%s</span>", offer->name, offer->shape);
  else if (column == GTK_SOURCE_COMPLETION_COLUMN_AFTER)
    markup = g_markup_printf_escaped ("  <span alpha='60%%' size='small'>%s</span>", offer->kind);
  if (markup != NULL)
    gtk_source_completion_cell_set_markup (cell, markup);
  else
    gtk_source_completion_cell_set_text (cell, NULL);
}

static void
write_proposal (GtkTextBuffer *buffer, const NornProposal *proposal)
{
  GtkTextIter start, end = get_cursor (buffer);

  gtk_text_buffer_get_iter_at_offset (buffer, &start, (int) proposal->start);
  gtk_text_iter_forward_chars (&end, (int) proposal->extra);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, proposal->offer.text, -1);
  gtk_text_iter_backward_chars (&start, (int) proposal->offer.back);
  gtk_text_buffer_place_cursor (buffer, &start);
  gtk_text_buffer_end_user_action (buffer);
}

static void
activate (GtkSourceCompletionProvider *provider, GtkSourceCompletionContext *context,
          GtkSourceCompletionProposal *chosen)
{
  write_proposal (GTK_TEXT_BUFFER (gtk_source_completion_context_get_buffer (context)),
                  NORN_PROPOSAL (chosen));
}

static void
on_hidden (NornCompleter *self)
{
  g_clear_object (&self->first);
}

/* The list takes Tab itself only once an offer is chosen. */
static gboolean
take_first (GtkWidget *view, GVariant *arguments, gpointer data)
{
  g_autoptr (NornProposal) first = g_steal_pointer (&NORN_COMPLETER (data)->first);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (GTK_SOURCE_VIEW (view));

  if (first == NULL)
    return FALSE;
  gtk_source_completion_hide (completion);
  gtk_source_completion_block_interactive (completion);
  write_proposal (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), first);
  gtk_source_completion_unblock_interactive (completion);
  return TRUE;
}

static void
init_provider (GtkSourceCompletionProviderInterface *provider)
{
  provider->populate_async = populate_async;
  provider->populate_finish = populate_finish;
  provider->refilter = refilter;
  provider->display = display;
  provider->activate = activate;
}

static void
norn_completer_finalize (GObject *object)
{
  on_hidden (NORN_COMPLETER (object));
  G_OBJECT_CLASS (norn_completer_parent_class)->finalize (object);
}

static void
norn_completer_class_init (NornCompleterClass *class)
{
  G_OBJECT_CLASS (class)->finalize = norn_completer_finalize;
}

static void
norn_completer_init (NornCompleter *self)
{
}

void
norn_completer_attach (GtkSourceView *view)
{
  g_autoptr (NornCompleter) self = g_object_new (NORN_TYPE_COMPLETER, NULL);
  GtkSourceCompletion *completion = gtk_source_view_get_completion (view);
  GtkEventController *keys =
      g_object_new (GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_Tab, 0),
                        gtk_callback_action_new (take_first, g_object_ref (self), g_object_unref)));
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
  g_signal_connect_object (completion, "hide", G_CALLBACK (on_hidden), self, G_CONNECT_SWAPPED);
  g_object_set (completion, "show-icons", FALSE, "page-size", 7, NULL);
  gtk_source_completion_add_provider (completion, GTK_SOURCE_COMPLETION_PROVIDER (self));
}
