#include "compiler/rules/past.h"

#include <glib/gi18n-lib.h>

#include "compiler/rules/rulebook.h"

static NornRelation *
relation_at (const NornBuild *build, guint32 relation)
{
  return &build->program->rulebook.relations.all.at[relation];
}

/* Its brackets keep it apart from any name in a source. */
static NornRelation *
add_hidden (NornBuild *build, const char *word, const char *subject, guint fields)
{
  g_autofree char *name = g_strconcat ("(", word, subject, ")", NULL);
  NornRelation *relation =
      relation_at (build, norn_rulebook_add_relation (
                              build, norn_name (norn_build_symbol (build, name)), fields, TRUE));

  relation->is_hidden = relation->is_of_past = TRUE;
  return relation;
}

static void
add_spans (NornBuild *build, const NornNode *pattern)
{
  NornRelations *relations = &build->program->rulebook.relations;
  guint32 index = norn_relations_find (relations, pattern->value);
  NornRelation shape = *relation_at (build, index), *spans;

  if (shape.spans != 0)
    return;
  if (shape.width == NORN_MAX_FIELDS)
    {
      norn_error (&build->diagnostics, pattern->span, _ ("Split it into several facts."),
                  _ ("Was cannot read a relation that has a fact of 64 fields"));
      return;
    }
  if (!norn_relations_have_past (relations))
    {
      relations->past.times = add_hidden (build, "times", "", 2)->name;
      relations->past.blocks = add_hidden (build, "blocks", "", 2)->name;
      relations->past.ends = add_hidden (build, "ends", "", 2)->name;
      relations->past.present = add_hidden (build, "present", "", 4)->name;
    }
  spans =
      add_hidden (build, "spans of ", norn_build_text (build, shape.name >> 2), 1 + shape.width);
  spans->is_spans = TRUE;
  spans->subject = shape.name;
  relation_at (build, index)->spans = spans->name;
}

static void
add_all_spans (NornBuild *build, const NornSyntax *syntax)
{
  for (guint32 node = 0; node < syntax->nodes.count; node++)
    if (norn_node_is_past (&syntax->nodes.at[node]))
      add_spans (build, &syntax->nodes.at[node]);
}

void
norn_add_past_relations (NornBuild *build)
{
  add_all_spans (build, &build->program->phrases);
  add_all_spans (build, &build->program->rulebook.syntax);
}
