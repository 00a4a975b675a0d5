/* A rename is known to be done, or undone, by the text of one of its files. */
#include "app/model/playback-renames.h"

#include "app/model/playback-private.h"

typedef struct
{
  NornRenaming *renaming;
  NornSource *before, *after;
  gboolean is_done;
} Expected;

static void
free_expected (gpointer data)
{
  Expected *expected = data;

  norn_renaming_free (expected->renaming);
  norn_source_free (expected->before);
  norn_source_free (expected->after);
  g_free (expected);
}

static void
expect_rename (NornPlayback *self, const NornRename *rename)
{
  const NornFilePatch *file = g_ptr_array_index (rename->patch->files, 0);
  g_autoptr (GBytes) after = norn_file_patch_apply (file);
  Expected expected = { norn_renaming_copy (rename->renaming, FALSE),
                        norn_source_new (file->path, file->base),
                        norn_source_new (file->path, after) };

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
norn_playback_notice_renames (NornPlayback *self, const NornCompilation *compilation)
{
  for (guint i = 0; self->expected_renames != NULL && i < self->expected_renames->len; i++)
    {
      Expected *at = g_ptr_array_index (self->expected_renames, i);
      guint file = norn_sources_find (compilation->sources, norn_source_path (at->before));

      if (file == NORN_NONE
          || !g_str_equal (norn_source_text (norn_compilation_source (compilation, file)),
                           norn_source_text (at->is_done ? at->before : at->after)))
        continue;
      add_renaming (self, norn_renaming_copy (at->renaming, at->is_done));
      at->is_done = !at->is_done;
    }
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
