/* The facts of a storyline's tag start with its binding, which a pattern easily forgets. */
#include <glib/gi18n-lib.h>

#include "compiler/events/scope.h"
#include "compiler/links/lint.h"
#include "compiler/links/uses.h"

/* As in `settlement(c, …)`, by the names of the first ruleset with a binding that long. */
static char *
write_example (const NornCensus *census, guint32 relation, guint binding)
{
  const NornProgram *program = census->build->program;
  GString *text = g_string_append_c (g_string_new (norn_census_name (census, relation)), '(');
  guint32 ruleset = 1;

  while (norn_binding_length (program, ruleset) != binding)
    ruleset++;
  for (guint i = 0; i < binding; i++)
    g_string_append_printf (
        text, "%s, ",
        norn_build_text (census->build, norn_binding_names (program, ruleset)[i] >> 2));
  return g_string_free (g_string_append (text, "…)"), FALSE);
}

/* One that the compiler wrote for a test of a variable is all at one span. */
static gboolean
is_written (const NornUse *use)
{
  return use->syntax->nodes.at[use->syntax->nodes.at[use->node].first].span.start
         != use->span.start;
}

/* Whether its last field, where a binding stands, seems meant for the label. */
static gboolean
ends_in_label (const NornCensus *census, const NornUse *use, const NornTie *tie, guint binding)
{
  NornValue last = use->fields[use->count - 1];

  if (tie->is_variable)
    return use->kind == NORN_USE_READ;
  return norn_is_name (last)
         && (norn_census_find_field (census, use->relation, binding, last) & NORN_GIVER_EFFECTS);
}

static void
check_use (void *data, const NornUse *use)
{
  const NornCensus *census = data;
  const NornTie *tie = census->entries[use->relation].tie;
  g_autofree char *example = NULL, *repair = NULL;
  guint binding;

  if (tie == NULL || use->count == 0 || use->count > NORN_MAX_BINDING
      || tie->bindings >> use->count == 0 || use->kind == NORN_USE_STATE
      || use->kind == NORN_USE_DERIVE || !is_written (use))
    return;
  binding = g_bit_nth_lsf (tie->bindings, (gint) use->count - 1);
  example = write_example (census, use->relation, binding);
  if (tie->bindings >> (use->count - 1) & 1)
    {
      if (tie->is_variable && use->fields[use->count - 1] == NORN_UNBOUND)
        norn_warning (&census->build->diagnostics, use->span,
                      _ ("Give one of the two variables another name."),
                      _ ("This also matches the start of each storyline's “%s”"), example);
    }
  else if (ends_in_label (census, use, tie, binding))
    {
      repair = g_strdup_printf (_ ("Write it as in “%s”. For any storyline, write ?."), example);
      norn_warning (&census->build->diagnostics, use->span, repair,
                    _ ("This lacks the binding: each storyline has its own “%s”"),
                    norn_census_name (census, use->relation));
    }
}

void
norn_warn_of_bindings (const NornCensus *census)
{
  if (census->build->program->rulesets.count > 1)
    norn_visit_patterns (census->build, check_use, (gpointer) census);
}
