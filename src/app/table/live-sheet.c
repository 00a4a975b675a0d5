#include "app/table/live-sheet.h"

#include <glib/gi18n.h>

#include "app/model/contents.h"
#include "app/model/worker.h"
#include "compiler/project.h"

/* So much can be read within a frame. */
#define QUICK_BYTES (256 * 1024)

struct NornLiveSheet
{
  NornSession *session;
  GDestroyNotify changed;
  gpointer data;
  char *relation;
  NornSheet *sheet;
  GCancellable *reading;
};

typedef struct
{
  GPtrArray *sources;
  char *relation;
} Order;

static void
free_order (gpointer data)
{
  Order *order = data;

  g_ptr_array_unref (order->sources);
  g_free (order->relation);
  g_free (order);
}

static void
stop_reading (NornLiveSheet *self)
{
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
}

static GPtrArray *
read_sources (const NornLiveSheet *self, gsize *out_bytes)
{
  const NornCompilation *latest = norn_session_get_compilation (self->session);
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  *out_bytes = 0;
  for (guint file = 0; latest != NULL && file < latest->sources->len; file++)
    {
      const char *path = norn_source_path (norn_compilation_source (latest, file));
      NornSource *source = norn_has_rules (path) && !norn_is_console_path (path)
                               ? norn_session_read (self->session, path)
                               : NULL;

      if (source == NULL)
        continue;
      *out_bytes += norn_source_length (source);
      g_ptr_array_add (sources, source);
    }
  return sources;
}

static gboolean
is_of (const NornSheet *sheet, const char *relation, const GPtrArray *sources)
{
  return sheet != NULL && g_str_equal (sheet->relation, relation)
         && norn_sources_equal (sheet->sources, sources);
}

static void
take (NornLiveSheet *self, NornSheet *sheet)
{
  g_autoptr (NornSheet) old = self->sheet;

  self->sheet = sheet;
  self->changed (self->data);
}

static void
read_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Order *order = data;

  if (!g_task_return_error_if_cancelled (task))
    g_task_return_pointer (task, norn_sheet_new (order->sources, order->relation),
                           (GDestroyNotify) norn_sheet_free);
}

/* Once it is cancelled, `data` may be gone. */
static void
on_read (GObject *source, GAsyncResult *result, gpointer data)
{
  NornSheet *sheet = g_task_propagate_pointer (G_TASK (result), NULL);

  if (sheet != NULL)
    take (data, sheet);
}

static void
read_text (NornLiveSheet *self, gboolean must_wait)
{
  gsize bytes;
  g_autoptr (GPtrArray) sources = read_sources (self, &bytes);
  g_autoptr (GTask) task = NULL;
  Order order;

  stop_reading (self);
  if (is_of (self->sheet, self->relation, sources))
    return;
  if (must_wait || bytes <= (gsize) QUICK_BYTES)
    {
      take (self, norn_sheet_new (sources, self->relation));
      return;
    }
  order = (Order){ g_steal_pointer (&sources), g_strdup (self->relation) };
  self->reading = g_cancellable_new ();
  task = g_task_new (NULL, self->reading, on_read, self);
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), free_order);
  norn_run_on_worker (task, read_in_thread);
}

NornLiveSheet *
norn_live_sheet_new (NornSession *session, GDestroyNotify changed, gpointer data)
{
  NornLiveSheet self = { g_object_ref (session), changed, data, g_strdup ("") };

  return g_memdup2 (&self, sizeof self);
}

void
norn_live_sheet_free (NornLiveSheet *self)
{
  stop_reading (self);
  g_clear_pointer (&self->sheet, norn_sheet_free);
  g_object_unref (self->session);
  g_free (self->relation);
  g_free (self);
}

void
norn_live_sheet_set_relation (NornLiveSheet *self, const char *relation)
{
  g_autofree char *old = self->relation;

  self->relation = g_strdup (relation);
  read_text (self, FALSE);
}

void
norn_live_sheet_refresh (NornLiveSheet *self)
{
  read_text (self, FALSE);
}

const NornSheet *
norn_live_sheet_catch_up (NornLiveSheet *self)
{
  read_text (self, TRUE);
  return self->sheet;
}

void
norn_live_sheet_expect (NornLiveSheet *self, const NornSheet *sheet)
{
  gsize bytes;
  g_autoptr (GPtrArray) sources = read_sources (self, &bytes);

  if (!is_of (sheet, self->relation, sources))
    return;
  stop_reading (self);
  take (self, norn_sheet_ref (sheet));
}

const NornSheet *
norn_live_sheet_get (const NornLiveSheet *self)
{
  return self->sheet;
}

static gboolean
is_known_elsewhere (const NornProgram *program, const char *relation, guint column)
{
  NornSymbol name = norn_catalog_find_symbol (&program->catalog, relation);
  const NornSyntax *phrases = &program->phrases;

  for (guint32 node = 0; name != NORN_NONE && node < phrases->nodes.count; node++)
    if (phrases->nodes.at[node].kind == NORN_NODE_PATTERN
        && phrases->nodes.at[node].value == norn_name (name)
        && norn_pattern_count_fields (phrases, node) > column)
      return TRUE;
  return norn_ties_find (&program->ties, &program->ties.by_name, name) != NULL;
}

gboolean
norn_live_sheet_can_move (const NornLiveSheet *self, guint column, GError **error)
{
  const NornCompilation *good =
      norn_playback_get_compilation (norn_session_get_playback (self->session));

  return good == NULL || !is_known_elsewhere (good->program, self->relation, column)
         || norn_refuse_edit (error,
                              _ ("Events or quests use these fields of “%s” too, and would read "
                                 "the wrong ones. Change those first."),
                              self->relation);
}
