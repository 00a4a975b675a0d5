#include "compiler/compilation.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/conflicts.h"
#include "compiler/events/lint.h"
#include "compiler/events/ruleset.h"
#include "compiler/events/watches.h"
#include "compiler/links/links.h"
#include "compiler/links/lint.h"
#include "compiler/quests/questbook.h"
#include "compiler/quests/script.h"
#include "compiler/rules/lint.h"
#include "compiler/rules/past.h"
#include "compiler/rules/rulebook.h"
#include "compiler/story/story.h"

static void
clear_compilation (gpointer data)
{
  NornCompilation *self = data;

  g_ptr_array_unref (self->sources);
  g_array_unref (self->diagnostics);
  g_array_unref (self->handlers);
  g_clear_pointer (&self->findings, g_array_unref);
  if (self->base != NULL)
    norn_compilation_unref (self->base);
  else
    {
      norn_program_free (self->program);
      norn_manifest_clear (&self->manifest);
    }
}

/* After an error these passes would only echo it: what they miss may be in the part that was not
 * read. */
static void
link_and_lint (NornBuild *build, NornLinker *quests)
{
  g_autoptr (NornLexicon) lexicon = norn_lexicon_new (build);
  g_autoptr (NornCensus) census = NULL;

  norn_link_relations (lexicon);
  norn_link_constants (lexicon);
  if (build->diagnostics.errors > 0)
    return;
  census = norn_census_new (lexicon);
  norn_warn_of_unset_labels (census);
  norn_warn_of_impossible_events (census);
  norn_warn_of_casts (census);
  norn_warn_of_relations (census);
  norn_warn_of_quests (quests, census);
  norn_warn_of_links (census);
  norn_warn_of_bindings (census);
  norn_warn_of_near_names (census);
  norn_add_hidden_rules (build);
  norn_finish_story (build);
  norn_add_past_relations (build);
}

static void
finish_program (NornBuild *build)
{
  for (guint file = 0; file < build->sources->len; file++)
    norn_need_memory (
        norn_program_add_file (build->program, norn_source_name (norn_build_source (build, file))));
  norn_need_memory (!build->program->rulebook.values.lacks_memory
                    && norn_program_seal (build->program) == NORN_OK);
}

static void
read_sources (NornBuild *build, NornCompilation *compilation)
{
  g_autoptr (NornLinker) quests = norn_questbook_read_all (build, &compilation->handlers);
  g_autoptr (NornJsonDocument) manifest = norn_manifest_read (build, &compilation->manifest);

  norn_rulebook_read_all (build);
  norn_ruleset_read_all (build);
  norn_read_translations (build);
  if (build->diagnostics.errors == 0)
    link_and_lint (build, quests);
  if (build->diagnostics.errors > 0)
    return;
  norn_manifest_add_settings (build, &compilation->manifest);
  finish_program (build);
  if (manifest != NULL)
    norn_manifest_link_inits (build, manifest);
}

NornCompilation *
norn_compile (GPtrArray *sources)
{
  NornCompilation *self = g_atomic_rc_box_new0 (NornCompilation);
  g_autoptr (GArray) mentions = g_array_new (FALSE, FALSE, sizeof (NornSpan));
  g_autoptr (GArray) tags = g_array_new (FALSE, TRUE, sizeof (NornTagUse));
  g_autoptr (GArray) param_spans = g_array_new (FALSE, FALSE, sizeof (NornSpan));
  g_autoptr (GHashTable) declarations =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  g_autoptr (GArray) watches = g_array_new (FALSE, FALSE, sizeof (NornTestedClause));
  g_autoptr (GHashTable) keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *is_taken = g_new0 (gboolean, sources->len);
  g_autofree guint8 *bindings = g_new0 (guint8, sources->len);
  NornAllocator allocator = { 0 };
  NornBuild build = { sources,
                      norn_program_new (&allocator),
                      .mentions = mentions,
                      .is_taken = is_taken,
                      .tags = tags,
                      .watches = watches,
                      .keys = keys,
                      .declarations = declarations,
                      .bindings = bindings,
                      .param_spans = param_spans };

  norn_need_memory (build.program != NULL);
  norn_diagnostics_init (&build.diagnostics);
  read_sources (&build, self);
  if (build.diagnostics.errors > 0)
    g_clear_pointer (&build.program, norn_program_free);
  norn_explain_conflicts (&build.diagnostics, sources);
  norn_diagnostics_sort (&build.diagnostics);

  self->sources = g_ptr_array_ref (sources);
  self->diagnostics = build.diagnostics.list;
  self->errors = build.diagnostics.errors;
  self->warnings = build.diagnostics.warnings;
  self->program = build.program;
  return self;
}

NornCompilation *
norn_compile_text (const char *path, const char *text)
{
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));

  g_ptr_array_add (sources, norn_source_new (path, bytes));
  return norn_compile (sources);
}

NornCompilation *
norn_compilation_adopt (NornProgram *program)
{
  NornCompilation *self = g_atomic_rc_box_new0 (NornCompilation);
  g_autoptr (GBytes) nothing = g_bytes_new_static ("", 0);
  NornDiagnostics none;

  norn_diagnostics_init (&none);
  *self = (NornCompilation){ g_ptr_array_new_with_free_func ((GDestroyNotify) norn_source_free),
                             none.list, .program = program,
                             g_array_new (FALSE, FALSE, sizeof (NornHandler)),
                             .manifest = { NORN_NONE, g_strdup (norn_program_name (program)) } };
  self->manifest.has_seed = norn_program_seed (program, &self->manifest.seed);
  for (guint32 file = 0; file < program->files.count; file++)
    g_ptr_array_add (self->sources,
                     norn_source_new (norn_program_file_name (program, file), nothing));
  return self;
}

NornCompilation *
norn_compilation_extend (NornCompilation *compilation, NornDiagnostics *more)
{
  NornCompilation *self = g_atomic_rc_box_new0 (NornCompilation);

  norn_diagnostics_copy (more, compilation->diagnostics);
  norn_diagnostics_sort (more);
  *self =
      (NornCompilation){ g_ptr_array_ref (compilation->sources),
                         g_steal_pointer (&more->list),
                         more->errors,
                         more->warnings,
                         compilation->program,
                         g_array_ref (compilation->handlers),
                         compilation->findings != NULL ? g_array_ref (compilation->findings) : NULL,
                         .base = norn_compilation_ref (compilation),
                         compilation->manifest };
  return self;
}

NornCompilation *
norn_compilation_ref (NornCompilation *compilation)
{
  return g_atomic_rc_box_acquire (compilation);
}

void
norn_compilation_unref (NornCompilation *compilation)
{
  g_atomic_rc_box_release_full (compilation, clear_compilation);
}

char *
norn_compilation_summarize (const NornCompilation *compilation)
{
  guint errors = compilation->errors, warnings = compilation->warnings;
  g_autofree char *error_count =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u error", "%u errors", errors), errors);
  g_autofree char *warning_count = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u warning", "%u warnings", warnings), warnings);

  if (errors > 0 && warnings > 0)
    /* Translators: “2 errors, 1 warning”. */
    return g_strdup_printf (_ ("%s, %s"), error_count, warning_count);
  return g_strdup (errors > 0 ? error_count : warnings > 0 ? warning_count : _ ("No problems"));
}
