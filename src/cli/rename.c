#include <glib/gi18n.h>
#include <string.h>

#include "cli/command.h"
#include "cli/output.h"
#include "compiler/edits/files.h"
#include "compiler/edits/preview.h"
#include "compiler/nearest.h"
#include "compiler/symbols/rename.h"

#define MAX_CHOICES 20

/* NORN_N_KINDS without the option. */
static gboolean
read_kind (const char *option, NornSymbolKind *out_kind)
{
  g_autoptr (GString) all = g_string_new (NULL);

  for (*out_kind = 0; *out_kind < NORN_N_KINDS; ++*out_kind)
    {
      if (g_strcmp0 (option, norn_symbol_kind_key (*out_kind)) == 0)
        return TRUE;
      g_string_append_printf (all, "%s%s", all->len > 0 ? ", " : "",
                              norn_symbol_kind_key (*out_kind));
    }
  if (option != NULL)
    norn_print_note (_ ("--kind takes one of these: %s"), all->str);
  return option == NULL;
}

static char *
locate (const NornSymbolIndex *index, const NornMention *mention)
{
  return g_strdup_printf ("%s:%u", norn_source_path (norn_mention_source (index, mention)),
                          norn_mention_span (index, mention).line);
}

/* `place` may leave out the folders at the start of its path. */
static gboolean
is_mentioned_at (const NornSymbolIndex *index, const NornIndexedSymbol *symbol, const char *place)
{
  g_autofree char *ending = g_strconcat (G_DIR_SEPARATOR_S, place, NULL);

  for (guint i = 0; i < symbol->count; i++)
    {
      g_autofree char *here = locate (index, &index->mentions[symbol->mentions[i]]);

      if (g_str_equal (here, place) || g_str_has_suffix (here, ending))
        return TRUE;
    }
  return FALSE;
}

static void
refuse_unknown (const NornSymbolIndex *index, const char *name, gboolean is_narrowed,
                GError **error)
{
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, NULL);
  for (guint i = 0; i < index->n_symbols; i++)
    norn_nearest_offer (&nearest, index->symbols[i].name);
  repair = norn_nearest_repair (&nearest, _ ("Check its spelling."));
  if (is_narrowed)
    norn_refuse_edit (error, _ ("Nothing of that kind or in that place is named “%s”."), name);
  else
    norn_refuse_edit (error, _ ("Nothing is named “%s”. %s"), name, repair);
}

static void
list_choices (const NornSymbolIndex *index, const GPtrArray *choices)
{
  for (guint i = 0; i < MIN (choices->len, MAX_CHOICES); i++)
    {
      const NornIndexedSymbol *symbol = norn_mention_symbol (index, g_ptr_array_index (choices, i));
      g_autofree char *place = locate (index, &index->mentions[symbol->definition]);
      g_autofree char *shown = g_filename_display_name (place);

      norn_print_line (stderr, "  --kind %s --at %s", norn_symbol_kind_key (symbol->kind), shown);
    }
}

static void
print_lines (const GArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    {
      const NornChangedLine *line = &g_array_index (lines, NornChangedLine, i);
      g_autofree char *name = g_filename_display_name (line->file->path);

      norn_print_line (stdout, "%s:%u", name, line->line);
      norn_print_text (stdout, "  - ", line->before);
      norn_print_text (stdout, "  + ", line->after);
    }
}

static void
print_summary (const NornOptions *options, const NornIndexedSymbol *symbol, const NornPatch *patch)
{
  guint files = patch->files->len;
  g_autofree char *count = g_strdup_printf (ngettext ("%u file", "%u files", files), files);

  norn_print_line (stdout,
                   options->dry_run
                       ? ngettext ("Would rename %u mention of “%s”, changing %s",
                                   "Would rename %u mentions of “%s”, changing %s", symbol->count)
                       : ngettext ("Renamed %u mention of “%s”, changing %s",
                                   "Renamed %u mentions of “%s”, changing %s", symbol->count),
                   symbol->count, symbol->name, count);
}

static void
print_json (const NornOptions *options, const NornIndexedSymbol *symbol, const NornRename *rename,
            const GArray *lines)
{
  g_autoptr (JsonBuilder) builder = norn_begin_json ();

  norn_add_boolean (builder, "applied", !options->dry_run);
  norn_add_string (builder, "kind", norn_symbol_kind_key (symbol->kind));
  norn_add_int (builder, "mentions", symbol->count);
  norn_add_boolean (builder, "recorded", rename->is_recorded);
  json_builder_begin_array (json_builder_set_member_name (builder, "changes"));
  for (guint i = 0; i < lines->len; i++)
    {
      const NornChangedLine *line = &g_array_index (lines, NornChangedLine, i);
      g_autofree char *name = g_filename_display_name (line->file->path);

      json_builder_begin_object (builder);
      norn_add_string (builder, "file", name);
      norn_add_int (builder, "line", line->line);
      norn_add_string (builder, "before", line->before);
      norn_add_string (builder, "after", line->after);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  norn_print_json (builder);
}

/* A file that is given alone may itself be a link to anywhere. */
static gboolean
write_patch (const NornPatch *patch, const char *path, const char *folder, GError **error)
{
  g_autofree char *real = norn_resolve_path (path), *parent = g_path_get_dirname (real);

  return norn_patch_write (patch, folder != NULL ? folder : parent, error);
}

static gboolean
rename_mention (const NornOptions *options, NornSymbolIndex *index, const NornMention *mention,
                const char *folder, GError **error)
{
  g_autofree char *name = norn_argument_text (options->operands[3]);
  g_autoptr (NornRename) rename = norn_rename_new (index, mention, name, folder, error);
  g_autoptr (GArray) lines = NULL;

  if (rename == NULL
      || (!options->dry_run && !write_patch (rename->patch, options->operands[1], folder, error)))
    return FALSE;
  lines = norn_patch_preview (rename->patch);
  if (options->json)
    print_json (options, norn_mention_symbol (index, mention), rename, lines);
  else
    {
      if (options->dry_run)
        print_lines (lines);
      print_summary (options, norn_mention_symbol (index, mention), rename->patch);
    }
  if (folder == NULL)
    norn_print_note (_ ("Only this file and those that it loads were read. To reach a whole "
                        "project, and to keep the old name for saves, give its folder."));
  return TRUE;
}

NornExit
norn_command_rename (const NornOptions *options, GPtrArray *sources, const char *folder)
{
  g_autoptr (NornSymbolIndex) index = norn_symbol_index_new (sources);
  g_autofree char *name = norn_argument_text (options->operands[2]);
  g_autoptr (GPtrArray) choices = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonBuilder) builder = NULL;
  NornSymbolKind kind;

  if (!read_kind (options->kind, &kind))
    return NORN_EXIT_USAGE;
  choices = norn_symbol_index_look_up (index, name, kind);
  for (guint i = choices->len; options->at != NULL && i-- > 0;)
    if (!is_mentioned_at (index, norn_mention_symbol (index, choices->pdata[i]), options->at))
      g_ptr_array_remove_index (choices, i);
  if (choices->len == 0)
    refuse_unknown (index, name, options->kind != NULL || options->at != NULL, &error);
  else if (choices->len > 1)
    norn_refuse_edit (&error, _ ("Several things are named “%s”. Say which, with --kind or --at."),
                      name);
  else if (rename_mention (options, index, choices->pdata[0], folder, &error))
    return NORN_EXIT_SUCCESS;

  norn_print_note ("%s", error->message);
  if (choices->len > 1)
    list_choices (index, choices);
  if (options->json)
    {
      norn_add_boolean (builder = norn_begin_json (), "applied", FALSE);
      norn_add_string (builder, "error", error->message);
      norn_print_json (builder);
    }
  return NORN_EXIT_CONTENT;
}
