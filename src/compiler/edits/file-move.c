#include "compiler/edits/file-move.h"

#include "compiler/edits/json-edit.h"
#include "compiler/manifest.h"
#include "compiler/project.h"
#include "compiler/references.h"

typedef struct
{
  const GPtrArray *sources;
  const char *old_path, *new_path;
  NornPatch *patch;
  const NornSource *before, *after; /* the source at hand, under its old path and its new */
} Move;

/* The path that leads from a source's folder to `target`. */
static char *
write_way (const NornSource *source, const char *target)
{
  g_autofree char *start = g_path_get_dirname (norn_source_path (source)), *down = NULL;
  g_autoptr (GFile) folder = g_file_new_for_path (start), file = g_file_new_for_path (target);
  GString *way = g_string_new (NULL);

  while (!g_file_equal (folder, file) && (down = g_file_get_relative_path (folder, file)) == NULL)
    {
      g_autoptr (GFile) child = folder;

      folder = g_file_get_parent (child);
      g_string_append (way, "../");
    }
  return g_string_free (g_string_append (way, down != NULL ? down : "."), FALSE);
}

/* What `name`, which led to `target`, must become; or NULL if it is still right. */
static char *
respell (const Move *self, const char *name, const char *target)
{
  const char *goal = g_str_equal (target, self->old_path) ? self->new_path : target;
  g_autofree char *reached = norn_project_locate (self->after, name);
  g_autofree char *way = NULL;

  if (g_str_equal (reached, goal) || (goal == target && self->before == self->after))
    return NULL;
  way = write_way (self->after, goal);
  return g_utf8_validate (way, -1, NULL) ? g_steal_pointer (&way) : NULL;
}

static void
follow_quoted (const Move *self, const char *name, guint start, guint end)
{
  g_autofree char *target = norn_project_locate (self->before, name);
  g_autofree char *way = respell (self, name, target);
  g_autofree char *quoted = way != NULL ? norn_json_quote (way) : NULL;

  if (quoted != NULL)
    norn_patch_replace (self->patch, self->after, start, end, quoted);
}

static void
follow_loads (const Move *self)
{
  g_autoptr (GArray) loads = norn_list_loads (self->before);

  for (guint i = 0; i < loads->len; i++)
    {
      const NornFileReference *load = &g_array_index (loads, NornFileReference, i);

      follow_quoted (self, load->name, load->start, load->end);
    }
}

static void
follow_manifest (const Move *self)
{
  g_auto (NornDiagnostics) ignored = { 0 };
  g_autoptr (NornJsonDocument) document = NULL;
  const NornJson *list;

  norn_diagnostics_init (&ignored);
  document = norn_json_read (self->before, 0, &ignored);
  list = norn_json_get (norn_json_root (document), "sources");
  for (const NornJson *value = list; list != NULL && value < list + list->size; value++)
    if (value->kind == NORN_JSON_STRING)
      follow_quoted (self, value->string, value->span.start, value->span.end);
}

/* A path in a script starts from that script or, failing that, from the one that leads to it. */
static char *
find_script_file (const Move *self, const char *name)
{
  for (guint i = 0; i <= self->sources->len; i++)
    {
      const NornSource *base = i == 0 ? self->before : g_ptr_array_index (self->sources, i - 1);
      g_autofree char *path = norn_project_locate (base, name);

      if (norn_language_of (norn_source_path (base)) == NORN_LANGUAGE_SCRIPT
          && norn_sources_find (self->sources, path) != NORN_NONE)
        return g_steal_pointer (&path);
    }
  return NULL;
}

static void
follow_script (const Move *self)
{
  g_autoptr (GArray) files = norn_list_script_files (self->before);

  for (guint i = 0; i < files->len; i++)
    {
      const NornFileReference *file = &g_array_index (files, NornFileReference, i);
      g_autofree char *target = find_script_file (self, file->name);
      g_autofree char *way = target != NULL ? respell (self, file->name, target) : NULL;

      if (way != NULL)
        norn_patch_replace (self->patch, self->after, file->start, file->end, way);
    }
}

NornPatch *
norn_patch_for_move (const GPtrArray *sources, const char *old_path, const char *new_path)
{
  NornPatch *patch = norn_patch_new ();

  for (guint file = 0; file < sources->len; file++)
    {
      const NornSource *source = g_ptr_array_index (sources, file);
      const char *path = norn_source_path (source);
      g_autoptr (GBytes) text =
          g_bytes_new_static (norn_source_text (source), norn_source_length (source));
      g_autoptr (NornSource) moved =
          g_str_equal (path, old_path) ? norn_source_new (new_path, text) : NULL;
      Move move = { sources, old_path, new_path, patch, source, moved != NULL ? moved : source };

      if (norn_has_rules (path))
        follow_loads (&move);
      else if (norn_language_of (path) == NORN_LANGUAGE_SCRIPT)
        follow_script (&move);
      else if (norn_is_manifest (path) && moved == NULL)
        follow_manifest (&move);
    }
  return patch;
}
