/* A rename is known to be done, or undone, by the text of one of its files. That is noticed at each
 * edit, since the text may change again before it is compiled. */
#include "app/playback/playback-renames.h"

#include "app/playback/playback-private.h"

typedef struct
{
  NornRenaming *renaming;
  char *path;
  GBytes *before, *after;
  gboolean is_done;     /* in the text */
  gboolean is_followed; /* in the program that is wanted */
} Expected;

static void
free_expected (gpointer data)
{
  Expected *expected = data;

  norn_renaming_free (expected->renaming);
  g_free (expected->path);
  g_bytes_unref (expected->before);
  g_bytes_unref (expected->after);
  g_free (expected);
}

static void
expect_rename (NornPlayback *self, const NornRename *rename)
{
  const NornFilePatch *file = g_ptr_array_index (rename->patch->files, 0);
  Expected expected = { norn_renaming_copy (rename->renaming, FALSE), g_strdup (file->path),
                        g_bytes_ref (file->base), norn_file_patch_apply (file) };

  if (self->expected_renames == NULL)
    self->expected_renames = g_ptr_array_new_with_free_func (free_expected);
  g_ptr_array_add (self->expected_renames, g_memdup2 (&expected, sizeof expected));
}

void
norn_session_apply_rename (NornSession *session, const NornRename *rename)
{
  if (rename->renaming != NULL)
    expect_rename (norn_session_get_playback (session), rename);
  norn_session_apply (session, rename->patch);
}

/* A worker may be reading the old array. */
static void
add_renaming (NornPlayback *self, NornRenaming *renaming)
{
  g_autoptr (GPtrArray) old = self->renamings;

  self->renamings = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_renaming_free);
  for (guint i = 0; old != NULL && i < old->len; i++)
    g_ptr_array_add (self->renamings, norn_renaming_copy (old->pdata[i], FALSE));
  g_ptr_array_add (self->renamings, renaming);
  norn_renaming_follow (renaming, NORN_KEPT_MOVE, &self->init);
}

void
norn_playback_notice_text (NornPlayback *self, const char *path, GBytes *text)
{
  for (guint i = 0; self->expected_renames != NULL && i < self->expected_renames->len; i++)
    {
      Expected *at = g_ptr_array_index (self->expected_renames, i);
      g_autoptr (NornRenaming) renaming = NULL;

      if (!g_str_equal (path, at->path)
          || !g_bytes_equal (text, at->is_done ? at->before : at->after))
        continue;
      renaming = norn_renaming_copy (at->renaming, at->is_done);
      at->is_done = !at->is_done;
      g_signal_emit_by_name (self, "text-renamed", renaming);
    }
}

static void
follow_if (NornPlayback *self, Expected *expected, gboolean is_done)
{
  if (expected->is_done != is_done || expected->is_followed == is_done)
    return;
  expected->is_followed = is_done;
  add_renaming (self, norn_renaming_copy (expected->renaming, !is_done));
}

/* Renames are undone from the last, and done from the first. */
void
norn_playback_gather_renames (NornPlayback *self)
{
  guint count = self->expected_renames != NULL ? self->expected_renames->len : 0;

  for (guint i = count; i-- > 0;)
    follow_if (self, g_ptr_array_index (self->expected_renames, i), FALSE);
  for (guint i = 0; i < count; i++)
    follow_if (self, g_ptr_array_index (self->expected_renames, i), TRUE);
}

static void
follow_subject (const NornRenaming *renaming, NornSubject *subject)
{
  norn_renaming_follow (renaming, NORN_KEPT_EVENT, &subject->event);
  norn_renaming_follow (renaming, NORN_KEPT_TAG, &subject->tag);
  norn_renaming_follow (renaming, NORN_KEPT_LABEL, &subject->label);
  norn_renaming_follow (renaming, NORN_KEPT_STATEMENT, &subject->clause);
  norn_renaming_follow (renaming, NORN_KEPT_STORYLINE, &subject->storyline);
  norn_renaming_follow (renaming, NORN_KEPT_PLAY, &subject->play);
  for (guint i = 0; i < NORN_MAX_PARAMETERS; i++)
    norn_renaming_follow (renaming, NORN_KEPT_CONSTANT, &subject->arguments[i]);
  norn_renaming_follow (renaming, NORN_KEPT_QUEST, &subject->quest);
  norn_renaming_follow (renaming, NORN_KEPT_WORLD, &subject->realm);
  norn_renaming_follow (renaming, NORN_KEPT_MOVE, &subject->move);
  norn_renaming_follow (renaming, NORN_KEPT_QUEST_FACT, &subject->quest_fact);
}

void
norn_playback_follow_renames (NornPlayback *self, const GPtrArray *renamings)
{
  for (guint i = 0; i < renamings->len; i++)
    {
      const NornRenaming *renaming = g_ptr_array_index (renamings, i);
      GHashTableIter storylines;
      gpointer old;

      follow_subject (renaming, self->selection);
      follow_subject (renaming, self->last_quest);
      norn_renaming_follow (renaming, NORN_KEPT_WORLD, &self->realm);
      g_hash_table_iter_init (&storylines, self->chosen_storylines);
      while (g_hash_table_iter_next (&storylines, NULL, &old))
        {
          char *name = g_strdup (old);

          norn_renaming_follow (renaming, NORN_KEPT_STORYLINE, &name);
          g_hash_table_iter_replace (&storylines, name);
        }
    }
}
