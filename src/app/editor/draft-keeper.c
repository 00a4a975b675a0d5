#include "app/editor/draft-keeper.h"

#define DELAY_MS 300

struct NornDraftKeeper
{
  char *path;
  NornDraftSource source;
  NornDraftWritten written; /* NULL once freed */
  gpointer data;
  guint timer;
  gboolean has_draft;
  gboolean is_stale;
  gboolean is_writing;
};

static void schedule (NornDraftKeeper *self);

static void
clear_keeper (gpointer data)
{
  NornDraftKeeper *self = data;

  g_free (self->path);
}

static void
on_written (GObject *source, GAsyncResult *result, gpointer data)
{
  NornDraftKeeper *self = data;
  g_autoptr (GError) error = NULL;

  norn_drafts_write_finish (result, &error);
  self->is_writing = FALSE;
  schedule (self);
  if (self->written != NULL)
    self->written (error, self->data);
  g_rc_box_release_full (self, clear_keeper);
}

static void
write_draft (gpointer data)
{
  NornDraftKeeper *self = data;
  NornDraft draft = self->source (self->data);

  self->timer = 0;
  self->is_stale = FALSE;
  self->is_writing = TRUE;
  norn_drafts_write_async (self->path, &draft, on_written, g_rc_box_acquire (self));
}

/* A running timer is never put back, or steady typing would never be written; and writes never
 * queue up behind a slow disk. */
static void
schedule (NornDraftKeeper *self)
{
  if (self->is_stale && self->timer == 0 && !self->is_writing)
    self->timer = g_timeout_add_once (DELAY_MS, write_draft, self);
}

NornDraftKeeper *
norn_draft_keeper_new (const char *path, NornDraftSource source, NornDraftWritten written,
                       gpointer data)
{
  NornDraftKeeper *self = g_rc_box_new0 (NornDraftKeeper);

  *self = (NornDraftKeeper){ g_strdup (path), source, written, data };
  return self;
}

void
norn_draft_keeper_free (NornDraftKeeper *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->is_stale)
    write_draft (self);
  self->written = NULL;
  g_rc_box_release_full (self, clear_keeper);
}

void
norn_draft_keeper_move (NornDraftKeeper *self, const char *path)
{
  g_autofree char *old_path = self->path;

  self->path = g_strdup (path);
  if (!self->has_draft)
    return;
  g_clear_handle_id (&self->timer, g_source_remove);
  write_draft (self);
  norn_drafts_remove (old_path);
}

void
norn_draft_keeper_update (NornDraftKeeper *self)
{
  self->has_draft = TRUE;
  self->is_stale = TRUE;
  schedule (self);
}

void
norn_draft_keeper_drop (NornDraftKeeper *self)
{
  g_clear_handle_id (&self->timer, g_source_remove);
  if (self->has_draft)
    norn_drafts_remove (self->path);
  self->has_draft = FALSE;
  self->is_stale = FALSE;
}
