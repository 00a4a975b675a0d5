#include "compiler/edits/patch.h"

#include <string.h>

#include "compiler/edits/text-style.h"

/* clang-format off */
G_DEFINE_QUARK (norn-edit-error, norn_edit_error)
/* clang-format on */

gboolean
norn_refuse_edit (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (NORN_EDIT_ERROR, 0, format, arguments));
  va_end (arguments);
  return FALSE;
}

static void
clear_splice (gpointer splice)
{
  g_free (((NornSplice *) splice)->text);
}

static void
free_file (gpointer data)
{
  NornFilePatch *file = data;

  g_free (file->path);
  g_bytes_unref (file->base);
  g_array_unref (file->splices);
  g_free (file);
}

NornPatch *
norn_patch_new (void)
{
  NornPatch *patch = g_atomic_rc_box_new0 (NornPatch);

  patch->files = g_ptr_array_new_with_free_func (free_file);
  return patch;
}

NornPatch *
norn_patch_ref (NornPatch *patch)
{
  return g_atomic_rc_box_acquire (patch);
}

static void
clear_patch (gpointer patch)
{
  g_ptr_array_unref (((NornPatch *) patch)->files);
  g_free (((NornPatch *) patch)->rename.name);
}

void
norn_patch_free (NornPatch *patch)
{
  g_atomic_rc_box_release_full (patch, clear_patch);
}

gboolean
norn_patch_is_empty (const NornPatch *patch)
{
  for (guint i = 0; i < patch->files->len; i++)
    if (((NornFilePatch *) g_ptr_array_index (patch->files, i))->splices->len > 0)
      return FALSE;
  return TRUE;
}

static NornFilePatch *
find_file (const NornPatch *patch, const char *path)
{
  for (guint i = patch->files->len; i-- > 0;)
    if (g_str_equal (((NornFilePatch *) g_ptr_array_index (patch->files, i))->path, path))
      return g_ptr_array_index (patch->files, i);
  return NULL;
}

const NornFilePatch *
norn_patch_find (const NornPatch *patch, const char *path)
{
  const NornFilePatch *file = find_file (patch, path);

  return file != NULL && file->splices->len > 0 ? file : NULL;
}

static NornFilePatch *
open_file (NornPatch *patch, const NornSource *source)
{
  NornFilePatch *file = find_file (patch, norn_source_path (source));
  guint length = norn_source_length (source);

  if (file != NULL)
    return file;
  file = g_new0 (NornFilePatch, 1);
  file->path = g_strdup (norn_source_path (source));
  file->base = g_bytes_new_take (g_memdup2 (norn_source_text (source), length + 1), length);
  file->line_end = norn_text_detect_style (file->base).line_end;
  file->splices = g_array_new (FALSE, FALSE, sizeof (NornSplice));
  g_array_set_clear_func (file->splices, clear_splice);
  g_ptr_array_add (patch->files, file);
  return file;
}

static NornSplice *
splice_at (const NornFilePatch *file, guint index)
{
  return &g_array_index (file->splices, NornSplice, index);
}

void
norn_patch_replace (NornPatch *patch, const NornSource *source, guint start, guint end,
                    const char *text)
{
  NornFilePatch *file = open_file (patch, source);
  g_autoptr (GString) converted = norn_text_convert_line_ends (text, strlen (text), file->line_end);
  NornSplice splice = { start, end };
  guint index = file->splices->len;

  g_assert (start <= end && end <= norn_source_length (source));
  if (converted->len == end - start
      && memcmp (converted->str, norn_source_text (source) + start, converted->len) == 0)
    return;
  while (index > 0 && splice_at (file, index - 1)->end > start)
    index--;
  g_assert (index == file->splices->len || end <= splice_at (file, index)->start);
  splice.text = g_string_free (g_steal_pointer (&converted), FALSE);
  g_array_insert_val (file->splices, index, splice);
}

void
norn_patch_mark_new (NornPatch *patch, const NornSource *source)
{
  open_file (patch, source)->is_new = TRUE;
}

/* How many bytes of `text` stand for so many with LF for their line ends. */
static guint
count_converted (const char *text, guint count)
{
  const char *at = text;

  for (; count > 0 && *at != '\0'; count--)
    at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
  return (guint) (at - text) + count;
}

void
norn_patch_go_to (NornPatch *patch, const NornSource *source, guint byte, guint further)
{
  const NornFilePatch *file = open_file (patch, source);
  gint64 shift = 0;

  for (guint i = 0; i < file->splices->len && splice_at (file, i)->start <= byte; i++)
    {
      const NornSplice *splice = splice_at (file, i);

      if (splice->start == byte || splice->end > byte)
        {
          byte = splice->start;
          further = count_converted (splice->text, further);
          break;
        }
      shift += (gint64) strlen (splice->text) - (splice->end - splice->start);
    }
  patch->goal.path = file->path;
  patch->goal.byte = (guint) (byte + shift) + further;
}

GBytes *
norn_file_patch_apply (const NornFilePatch *file)
{
  gsize length;
  const char *base = g_bytes_get_data (file->base, &length);
  GString *text = g_string_sized_new (length);
  guint copied = 0;

  for (guint i = 0; i < file->splices->len; i++)
    {
      g_string_append_len (text, base + copied, splice_at (file, i)->start - copied);
      g_string_append (text, splice_at (file, i)->text);
      copied = splice_at (file, i)->end;
    }
  g_string_append_len (text, base + copied, (gssize) (length - copied));
  return g_string_free_to_bytes (text);
}

NornSource *
norn_patch_apply (const NornPatch *patch, const NornSource *source)
{
  const NornFilePatch *file = find_file (patch, norn_source_path (source));
  g_autoptr (GBytes) text =
      file != NULL ? norn_file_patch_apply (file)
                   : g_bytes_new_static (norn_source_text (source), norn_source_length (source));
  NornSource *patched = norn_source_new (norn_source_path (source), text);

  if (norn_source_is_translation (source))
    norn_source_mark_translation (patched);
  return patched;
}

GPtrArray *
norn_patch_apply_to_all (const NornPatch *patch, const GPtrArray *sources)
{
  GPtrArray *patched = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);

  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add (patched, norn_patch_apply (patch, g_ptr_array_index (sources, i)));
  return patched;
}
