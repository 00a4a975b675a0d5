#include "analysis/saves.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "compiler/build.h"
#include "compiler/export/destination.h"
#include "compiler/language.h"

#define MAX_SAVE_BYTES (G_GOFFSET_CONSTANT (1) << 30)

static gpointer
refuse (GError **error, GIOErrorEnum code, const char *path, const char *cause)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_IO_ERROR, code, _ ("“%s” cannot be opened as a saved game. %s."), name,
               cause);
  return NULL;
}

static gpointer
refuse_for_flaw (GError **error, const char *path, NornFlaw flaw)
{
  char cause[512];

  norn_write_flaw (flaw, norn_translate, cause, sizeof cause);
  return refuse (error, G_IO_ERROR_INVALID_DATA, path, cause);
}

GBytes *
norn_save_file_read (const char *path, NornWorldConfig *config, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) save = NULL;
  GStatBuf status;
  NornFlaw flaw;

  if (g_stat (path, &status) != 0)
    return refuse (error, G_IO_ERROR_NOT_FOUND, path, g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    return refuse (error, G_IO_ERROR_NOT_REGULAR_FILE, path, _ ("It is not a file"));
  if (status.st_size > MAX_SAVE_BYTES)
    return refuse (error, G_IO_ERROR_INVALID_DATA, path, _ ("It is larger than 1 GiB"));
  if ((save = g_file_load_bytes (file, NULL, NULL, &failure)) == NULL)
    return refuse (error, G_IO_ERROR_FAILED, path, failure->message);
  return norn_save_configure (g_bytes_get_data (save, NULL), g_bytes_get_size (save), config, &flaw)
                 == NORN_OK
             ? g_steal_pointer (&save)
             : refuse_for_flaw (error, path, flaw);
}

NornWorld *
norn_save_file_start (const char *path, const NornProgram *program, const NornWorldConfig *config,
                      GError **error)
{
  NornWorld *world;
  NornStatus status = norn_world_new (program, config, &world);

  norn_need_memory (status != NORN_NO_MEMORY);
  return status == NORN_OK ? world : refuse_for_flaw (error, path, (NornFlaw){ NORN_FLAW_DAMAGED });
}

GBytes *
norn_save_make (NornWorld *world, GError **error)
{
  NornSave save;
  NornStatus status = norn_world_save (world, &save);
  GBytes *bytes = status == NORN_OK ? g_bytes_new (save.bytes, save.size) : NULL;

  norn_need_memory (status != NORN_NO_MEMORY);
  norn_save_free (&save);
  if (bytes == NULL)
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_FAILED,
        status == NORN_PAST_LIMIT ? _ ("A saved game has at most 400 million steps.")
        : status == NORN_INVALID  ? _ ("The game cannot be saved, since a label is not UTF-8.")
                                  : _ ("The game can be saved only once its rules and quests have "
                                        "been worked out."));
  return bytes;
}

gboolean
norn_save_file_write (GBytes *save, const char *path, const char *project, const GPtrArray *sources,
                      GError **error)
{
  g_autoptr (NornOutput) output = norn_output_new ();

  norn_output_add (output, NULL, g_bytes_ref (save));
  return norn_output_write (output, path, project, sources, error);
}

GStrv
norn_list_drops (const NornWorld *world)
{
  guint32 count = norn_world_count_drops (world);
  GStrv sentences = g_new0 (char *, count + 1);

  for (guint32 i = 0; i < count; i++)
    {
      NornDrop drop = norn_world_drop (world, i);
      gsize size = norn_write_drop (drop, norn_translate, NULL, 0) + 1;

      sentences[i] = g_malloc (size);
      norn_write_drop (drop, norn_translate, sentences[i], size);
    }
  return sentences;
}
