#include "compiler/events/each.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/clause.h"
#include "compiler/events/watches.h"
#include "compiler/names.h"

G_STATIC_ASSERT (NORN_MAX_BINDING == 8);

static gboolean
is_taken (const NornProgram *program, NornSymbol name)
{
  for (guint32 i = 0; i < program->rulesets.count; i++)
    if (program->rulesets.at[i].name == name)
      return TRUE;
  return FALSE;
}

/* A second `colony.json` is `colony_2`. */
static NornSymbol
name_ruleset (NornBuild *build, guint file)
{
  g_autofree char *base = g_path_get_basename (norn_source_name (norn_build_source (build, file)));
  g_autofree char *valid = g_utf8_make_valid (base, -1);
  const char *suffix = strrchr (valid, '.');
  g_autofree char *stem = norn_name_normalize (valid, suffix > valid ? suffix - valid : -1);
  NornSymbol name = norn_build_symbol (build, stem);

  for (guint number = 2; is_taken (build->program, name); number++)
    {
      g_autofree char *numbered = g_strdup_printf ("%s_%u", stem, number);

      name = norn_build_symbol (build, numbered);
    }
  return name;
}

/* Gives its phrase, or NORN_NONE. */
static guint32
read_binding (NornBuild *build, const NornJson *each, GArray *names)
{
  guint32 phrase = norn_json_expect (build, each, NORN_JSON_STRING, "\"colony(c)\"")
                       ? norn_read_casting_clause (build, each, &(NornGivenCast){ names })
                       : NORN_NONE;

  if (phrase == NORN_NONE || (names->len > 0 && names->len <= NORN_MAX_BINDING))
    return phrase;
  if (names->len == 0)
    norn_error (&build->diagnostics, each->span,
                _ ("Write a variable, which begins in lower case, as in \"colony(c)\"."),
                _ ("This “each” binds no variable"));
  else
    norn_error (&build->diagnostics, each->span, _ ("Write ? for a field that it does not need."),
                _ ("An “each” can bind at most 8 variables"));
  return NORN_NONE;
}

void
norn_read_each (NornBuild *build, const NornJson *each)
{
  NornProgram *program = build->program;
  NornRuleset ruleset = { .variables = { program->variables.count }, .clause = NORN_NONE };
  g_autoptr (GArray) names = NULL;
  guint32 phrase;

  build->ruleset = each != NULL ? program->rulesets.count : 0;
  if (each == NULL)
    return;
  names = g_array_new (FALSE, FALSE, sizeof (NornValue));
  phrase = read_binding (build, each, names);
  build->lacks_binding |= phrase == NORN_NONE;
  for (guint i = 0; phrase != NORN_NONE && i < names->len; i++)
    norn_build_add (build, variables, g_array_index (names, NornValue, i));
  ruleset.variables.end = program->variables.count;
  build->bindings[each->span.file] = norn_range_length (ruleset.variables);
  ruleset.name = name_ruleset (build, each->span.file);
  ruleset.span = each->span;
  if (phrase != NORN_NONE)
    ruleset.clause = norn_add_watch (build, phrase, names->len);
  norn_build_add (build, rulesets, ruleset);
}
