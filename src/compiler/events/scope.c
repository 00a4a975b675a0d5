#include "compiler/events/scope.h"

#include <glib/gi18n-lib.h>

#include "compiler/names.h"

/* The key of a declaration, and its place. */
typedef struct
{
  guint64 ruleset_and_tag;
  NornSpan span;
} Declaration;

NornTerm
norn_mention (NornBuild *build, NornTerm term, NornSpan span)
{
  norn_need_memory (term != NORN_NONE);
  if (term == build->mentions->len)
    g_array_append_val (build->mentions, span);
  return term;
}

NornTagUse *
norn_edit_tag_use (NornBuild *build, NornTerm tag)
{
  g_array_set_size (build->tags, MAX (build->tags->len, tag + 1));
  return &g_array_index (build->tags, NornTagUse, tag);
}

static NornTerm
add_tag (NornBuild *build, const NornJson *key)
{
  NornProgram *program = build->program;
  g_autofree char *name = norn_name_normalize (key->string, -1);

  return norn_mention (build,
                       norn_catalog_add_relation (&program->allocator, &program->catalog,
                                                  NORN_TERM_RELATION,
                                                  norn_build_symbol (build, name)),
                       key->span);
}

static guint64
key_of (const NornBuild *build, NornTerm tag)
{
  return (guint64) build->ruleset << 32 | tag;
}

static const Declaration *
find_declaration (const NornBuild *build, NornTerm tag)
{
  return g_hash_table_lookup (build->declarations, &(guint64){ key_of (build, tag) });
}

guint
norn_tag_binding (const NornBuild *build, NornTerm tag)
{
  return (norn_tag_use (build, tag).declared & 1) && find_declaration (build, tag) == NULL
             ? 0
             : norn_binding_length (build->program, build->ruleset);
}

static void
report_undeclared (NornBuild *build, NornTerm tag, NornSpan span)
{
  NornSpan first = g_array_index (build->mentions, NornSpan, tag);

  norn_error (&build->diagnostics, span,
              _ ("List it under “variables” here too, or give one of them another name."),
              _ ("“%s” is a plain tag here, but a variable in %s on line %u"),
              norn_build_name (build, tag),
              norn_source_name (norn_build_source (build, first.file)), first.line);
}

NornTerm
norn_read_tag (NornBuild *build, const NornJson *key)
{
  NornTerm tag = add_tag (build, key);
  guint bit = 1U << norn_tag_binding (build, tag);
  NornTagUse *use = norn_edit_tag_use (build, tag);

  if (use->declared != 0 && (use->bindings & bit) == 0 && !build->lacks_binding)
    report_undeclared (build, tag, key->span);
  use->bindings |= bit;
  return tag;
}

NornTerm
norn_declare_variable (NornBuild *build, const NornJson *key, gboolean may_repeat)
{
  NornTerm tag = add_tag (build, key);
  const Declaration *earlier = find_declaration (build, tag);
  guint bit = 1U << norn_binding_length (build->program, build->ruleset);
  NornTagUse *use = norn_edit_tag_use (build, tag);

  /* A key that one file repeats has been reported. */
  if (earlier != NULL && !may_repeat && earlier->span.file != key->span.file)
    norn_error (&build->diagnostics, key->span,
                _ ("Keep one of them: all rulesets without “each” share their variables."),
                _ ("There is already a variable named “%s”, in %s on line %u"),
                norn_build_name (build, tag),
                norn_source_name (norn_build_source (build, earlier->span.file)),
                earlier->span.line);
  if (earlier != NULL)
    return NORN_NONE;
  g_hash_table_add (
      build->declarations,
      g_memdup2 (&(Declaration){ key_of (build, tag), key->span }, sizeof (Declaration)));
  use->declared |= bit;
  use->bindings |= bit;
  return tag;
}
