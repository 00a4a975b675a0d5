#include "desk.h"

#include <string.h>

#include "compiler/project.h"

Desk
desk_open (GPtrArray *sources)
{
  Desk desk = { norn_compile (sources), .toggled = g_hash_table_new (g_str_hash, g_str_equal) };
  guint file = 0;

  g_ptr_array_unref (sources);
  while (norn_language_of (norn_source_path (sources->pdata[file])) != NORN_LANGUAGE_QUEST)
    file++;
  desk_go_to (&desk, file, NORN_NONE);
  return desk;
}

void
desk_close (Desk *desk)
{
  norn_form_free (desk->form);
  norn_compilation_unref (desk->compilation);
  g_hash_table_unref (desk->toggled);
}

NornSource *
desk_source_new (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  return norn_source_new (path, bytes);
}

const char *
desk_text (const Desk *desk)
{
  return norn_source_text (norn_compilation_source (desk->compilation, desk->file));
}

void
desk_go_to (Desk *desk, guint file, guint cursor)
{
  desk->file = file;
  desk->cursor = cursor;
  g_clear_pointer (&desk->form, norn_form_free);
  desk->form = norn_form_describe (
      &(NornFormScene){ norn_compilation_source (desk->compilation, file), cursor, desk->toggled,
                        .latest = desk->compilation,
                        .good = desk->compilation->program != NULL ? desk->compilation : NULL });
}

static guint
move_cursor (const NornFilePatch *file, guint cursor)
{
  for (guint i = file != NULL && cursor != NORN_NONE ? file->splices->len : 0; i-- > 0;)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      if (splice->start <= cursor)
        cursor = MAX (cursor, splice->end) - (splice->end - splice->start) + strlen (splice->text);
    }
  return cursor;
}

void
desk_apply (Desk *desk, const NornPatch *patch)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  guint file = desk->file;
  guint cursor = move_cursor (norn_patch_find (patch, norn_source_path (desk->form->scene.source)),
                              desk->cursor);

  for (guint i = 0; i < desk->compilation->sources->len; i++)
    {
      const NornSource *source = norn_compilation_source (desk->compilation, i);

      g_ptr_array_add (sources, norn_patch_apply (patch, source));
      if (g_strcmp0 (patch->goal.path, norn_source_path (source)) == 0)
        {
          file = i;
          cursor = patch->goal.byte;
        }
    }
  norn_compilation_unref (desk->compilation);
  desk->compilation = norn_compile (sources);
  desk_go_to (desk, file, cursor);
}
