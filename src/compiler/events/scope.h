/* Whose tag a name is, in the ruleset that is being read.
 *
 * A tag is its ruleset's own, and its facts start with that one's binding. But a variable that only
 * the main rulesets declare is theirs wherever it is used. */
#pragma once

#include "compiler/json-members.h"

/* Of a binding; 0 for the main ruleset. */
static inline guint
norn_binding_length (const NornProgram *program, guint32 ruleset)
{
  return norn_range_length (program->rulesets.at[ruleset].variables);
}

static inline const NornValue *
norn_binding_names (const NornProgram *program, guint32 ruleset)
{
  if (norn_binding_length (program, ruleset) == 0)
    return NULL;
  return program->variables.at + program->rulesets.at[ruleset].variables.start;
}

/* The length for the ruleset that has a test or an effect. */
static inline guint
norn_binding_at (const NornBuild *build, NornSpan span)
{
  return build->bindings[span.file];
}

/* Which field of the longest facts of a tie's tag is the label; 0 without a tag. */
static inline guint
norn_tie_label_field (const NornTie *tie)
{
  return g_bit_storage (tie->bindings) - 1;
}

static inline NornTagUse
norn_tag_use (const NornBuild *build, NornTerm tag)
{
  return tag < build->tags->len ? g_array_index (build->tags, NornTagUse, tag) : (NornTagUse){ 0 };
}

static inline gboolean
norn_is_variable (const NornBuild *build, NornTerm tag)
{
  return norn_tag_use (build, tag).declared != 0;
}

/* It moves when that of another tag is asked for. */
NornTagUse *norn_edit_tag_use (NornBuild *build, NornTerm tag);
/* The tag that a key names, which the ruleset in hand thereby uses. */
NornTerm norn_read_tag (NornBuild *build, const NornJson *key);
/* The same as a variable that it declares, or NORN_NONE if it has done so already. Those of all
 * rulesets come before any other use of a tag. */
NornTerm norn_declare_variable (NornBuild *build, const NornJson *key, gboolean may_repeat);
/* How many fields come before the label in that ruleset's facts of a tag. */
guint norn_tag_binding (const NornBuild *build, NornTerm tag);
/* Gives a new term the place where it is first named. */
NornTerm norn_mention (NornBuild *build, NornTerm term, NornSpan span);
