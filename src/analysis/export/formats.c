#include "analysis/export/formats.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "analysis/export/pictures.h"
#include "compiler/export/bundle.h"
#include "compiler/export/c.h"
#include "compiler/export/systems.h"
#include "compiler/project.h"

const NornExportFormat norn_export_formats[] = {
  /* For games that run Norn. */
  { "bundle", N_ ("Bundle"), N_ ("One file that a game loads with Norn’s runtime"),
    NORN_BUNDLE_SUFFIX, norn_export_bundle },
  { "c", N_ ("C Sources"), N_ ("The bundle, its names and the runtime, to add to any build"), NULL,
    norn_export_c },

  /* For other systems. */
  { "mainsequence", N_ ("MainSequence"), N_ ("The events, as one plain ruleset"), ".json",
    norn_export_mainsequence },
  { "entish", N_ ("Entish"), N_ ("The rules, as one plain file"), ".ent", norn_export_entish },
  { "quest", N_ ("LibMozok"), N_ ("The quests, as one plain file"), ".quest", norn_export_quest },
  { "pddl", N_ ("PDDL"), N_ ("A domain and a problem for each quest, for other planners"), NULL,
    norn_export_pddl, .starts_from_world = TRUE },

  /* For documents. */
  { "svg", N_ ("Picture"), N_ ("The graphs of the events, rules and quests, for a document"),
    ".svg", norn_export_svg, TRUE },
  { "dot", N_ ("Graphviz"), N_ ("The same graphs as text, to restyle or convert"), ".dot",
    norn_export_dot, TRUE },

  { NULL },
};

const NornExportFormat *
norn_export_find_format (const char *name)
{
  for (const NornExportFormat *format = norn_export_formats; format->name != NULL; format++)
    if (g_strcmp0 (format->name, name) == 0)
      return format;
  return NULL;
}

char *
norn_export_list_formats (void)
{
  GString *names = g_string_new (NULL);

  for (const NornExportFormat *format = norn_export_formats; format->name != NULL; format++)
    g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", format->name);
  return g_string_free (names, FALSE);
}

char *
norn_export_name_project (const NornCompilation *compilation, const char *path)
{
  g_autofree char *root = norn_project_root (path);
  g_autofree char *whole = g_canonicalize_filename (root, NULL);
  char *name, *suffix;

  if (compilation->manifest.name != NULL)
    return g_strdup (compilation->manifest.name);
  name = g_filename_display_basename (whole);
  suffix = strrchr (name, '.');
  if (suffix != NULL && suffix > name && !g_file_test (whole, G_FILE_TEST_IS_DIR))
    *suffix = '\0';
  return name;
}

/* One place can be refused many times, as where a list stands for several statements. */
static void
drop_repeats (NornDiagnostics *sorted)
{
  for (guint i = sorted->list->len; i-- > 1;)
    {
      const NornDiagnostic *later = &g_array_index (sorted->list, NornDiagnostic, i);

      if (memcmp (&later->span, &later[-1].span, sizeof later->span) != 0
          || !g_str_equal (later->message, later[-1].message))
        continue;
      *(later->severity == NORN_SEVERITY_ERROR ? &sorted->errors : &sorted->warnings) -= 1;
      g_array_remove_index (sorted->list, i);
    }
}

NornOutput *
norn_export_make (const NornExportFormat *format, const NornExportRequest *request, GError **error)
{
  g_autoptr (NornOutput) output = norn_output_new ();

  g_return_val_if_fail (request->compilation->errors == 0, NULL);

  if (!format->make (request, output, error)
      || g_cancellable_set_error_if_cancelled (request->cancellable, error))
    return NULL;
  norn_diagnostics_sort (&output->refusals);
  drop_repeats (&output->refusals);
  return g_steal_pointer (&output);
}
