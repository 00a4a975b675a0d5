/* Gives each tag and each relation of quests its tie, and joins those that need the rules. */
#include "compiler/events/scope.h"
#include "compiler/links/links.h"
#include "compiler/links/uses.h"
#include "compiler/rules/rulebook.h"

#define BUILT_IN_FIELDS 2

static void
add_used (void *data, const NornUse *use)
{
  NornLexicon *lexicon = data;
  NornSymbol symbol = lexicon->build->program->rulebook.relations.all.at[use->relation].name >> 2;

  if (!norn_lexicon_has_role (lexicon, symbol, NORN_ROLE_RELATION))
    norn_lexicon_add (lexicon, NORN_ROLE_RELATION, symbol, use->relation,
                      norn_use_locate_name (lexicon->build, use));
}

/* A `draw` names `drawn` without a pattern. */
static void
add_rules_names (NornLexicon *lexicon)
{
  const NornRulebook *rulebook = &lexicon->build->program->rulebook;

  norn_visit_uses (lexicon->build, add_used, lexicon);
  for (guint32 i = 0; i < rulebook->relations.all.count; i++)
    norn_lexicon_add (lexicon, NORN_ROLE_RELATION, rulebook->relations.all.at[i].name >> 2, i,
                      (NornSpan){ .line = 1 });
}

static void
add_tie (const NornLexicon *lexicon, NornSymbol name, const NornName *tag, const NornName *declared)
{
  NornTagUse use = norn_tag_use (lexicon->build, tag != NULL ? tag->index : NORN_NONE);

  norn_build_add (lexicon->build, ties.all,
                  ((NornTie){ NORN_TIE_STATED, name, tag != NULL ? tag->index : NORN_NONE,
                              declared != NULL ? declared->index : NORN_NONE, NORN_NONE,
                              use.declared != 0, use.bindings }));
}

/* Each keeps its own name. */
static void
tie_twins (const NornLexicon *lexicon, guint32 family)
{
  const NornName *tag = norn_lexicon_first (lexicon, family, NORN_ROLE_TAG);

  if (norn_lexicon_has_twins (lexicon, family, NORN_ROLE_TAG))
    norn_for_names (twin, lexicon, family, NORN_ROLE_TAG)
      add_tie (lexicon, twin->symbol, twin, NULL);
  norn_for_names (twin, lexicon, family, NORN_ROLE_QUEST_RELATION)
    add_tie (lexicon, twin->symbol, tag != NULL && tag->symbol == twin->symbol ? tag : NULL, twin);
}

static void
tie_family (const NornLexicon *lexicon, guint32 family)
{
  const NornName *tag = norn_lexicon_first (lexicon, family, NORN_ROLE_TAG);
  const NornName *declared = norn_lexicon_first (lexicon, family, NORN_ROLE_QUEST_RELATION);
  NornSymbol spelling;

  if ((tag == NULL && declared == NULL) || !norn_lexicon_match (lexicon, family, TRUE, &spelling))
    return;
  if (norn_lexicon_twin (lexicon, tag) != NULL || norn_lexicon_twin (lexicon, declared) != NULL)
    {
      tie_twins (lexicon, family);
      return;
    }
  if (spelling == NORN_NONE)
    spelling = norn_lexicon_spell (lexicon, family, tag, TRUE);
  if (spelling == NORN_NONE)
    spelling = norn_lexicon_spell (lexicon, family, declared, TRUE);
  if (tag != NULL)
    norn_lexicon_spelling (lexicon, tag->symbol)->as_relation = spelling;
  if (declared != NULL)
    norn_lexicon_spelling (lexicon, declared->symbol)->as_relation = spelling;
  add_tie (lexicon, spelling != NORN_NONE ? spelling : (tag != NULL ? tag : declared)->symbol, tag,
           declared);
}

static void
spell_far_relation (const NornLexicon *lexicon, guint32 family)
{
  const NornName *name = norn_lexicon_first (lexicon, family, NORN_ROLE_FAR_RELATION);
  NornSymbol spelling;

  if (name == NULL || name->twin > 0 || norn_lexicon_has_role (lexicon, name->symbol, NORN_ROLE_TAG)
      || norn_lexicon_has_role (lexicon, name->symbol, NORN_ROLE_QUEST_RELATION))
    return;
  spelling = norn_lexicon_spell (lexicon, family, name, TRUE);
  norn_lexicon_spelling (lexicon, name->symbol)->as_relation = spelling;
}

/* Whether an effect or an action changes it. */
static gboolean
is_changed (const NornProgram *program, const NornTie *tie)
{
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < program->starting_state.count; i++)
    if (program->starting_state.at[i].tag == tie->tag)
      return TRUE;
  for (guint32 i = 0; i < program->effects.count; i++)
    if (program->effects.at[i].tag == tie->tag)
      return TRUE;
  for (guint32 i = 0; i < book->actions.count && !book->actions.at[i].is_wait; i++)
    for (guint part = 0; part < 2; part++)
      {
        NornRange atoms = part == 0 ? book->actions.at[i].rem : book->actions.at[i].add;

        for (guint32 atom = atoms.start; atom < atoms.end; atom++)
          if (book->atoms.at[atom].relation == tie->quest_relation)
            return TRUE;
      }
  return FALSE;
}

/* It comes after the other ties, and takes over one of its name that is only read. */
static void
tie_built_in (NornLexicon *lexicon, NornTieKind kind, const char *text)
{
  NornProgram *program = lexicon->build->program;
  NornSymbol name = norn_build_symbol (lexicon->build, text);
  guint32 family = norn_lexicon_find (lexicon, name);
  const NornName *written = norn_lexicon_first (lexicon, family, NORN_ROLE_RELATION);
  NornTie *tie = NULL;

  norn_for_names (twin, lexicon, family, NORN_ROLE_RELATION)
    if (program->rulebook.relations.all.at[twin->index].least_width < NORN_MAX_FIELDS)
      return;
  if (norn_lexicon_has_twins (lexicon, family, NORN_ROLE_TAG)
      || norn_lexicon_has_twins (lexicon, family, NORN_ROLE_QUEST_RELATION))
    return;
  for (guint32 i = 0; i < program->ties.all.count && family != NORN_NONE; i++)
    if (norn_lexicon_find (lexicon, program->ties.all.at[i].name) == family)
      tie = &program->ties.all.at[i];
  if (written != NULL && !norn_lexicon_has_role (lexicon, name, NORN_ROLE_RELATION))
    name = written->symbol;
  if (tie == NULL)
    norn_build_add (lexicon->build, ties.all,
                    ((NornTie){ kind, name, NORN_NONE, NORN_NONE, NORN_NONE }));
  else if (!is_changed (program, tie))
    tie->kind = kind;
}

static void
join (NornBuild *build, NornTie *tie, guint fields)
{
  tie->relation = norn_rulebook_add_relation (build, norn_name (tie->name), fields, TRUE);
}

static void
join_if_shared (NornBuild *build, NornTie *tie)
{
  const NornProgram *program = build->program;
  guint languages =
      (tie->tag != NORN_NONE) + (tie->quest_relation != NORN_NONE) + (tie->kind != NORN_TIE_STATED);

  if (languages > 1 || tie->is_variable || norn_tag_use (build, tie->tag).is_cued
      || norn_relations_find (&program->rulebook.relations, norn_name (tie->name)) != NORN_NONE)
    {
      for (guint length = 0; length <= NORN_MAX_BINDING; length++)
        if (tie->bindings >> length & 1)
          join (build, tie, length + 1);
      if (tie->quest_relation != NORN_NONE)
        join (build, tie, norn_relation_arity (&program->questbook, tie->quest_relation));
      if (tie->kind == NORN_TIE_QUEST_STATUS)
        join (build, tie, BUILT_IN_FIELDS);
      for (guint32 i = 0; tie->kind == NORN_TIE_HAPPENED && i < program->rulesets.count; i++)
        join (build, tie, BUILT_IN_FIELDS + norn_binding_length (program, i));
    }
  if (tie->tag != NORN_NONE)
    norn_edit_tag_use (build, tie->tag)->relation = tie->relation;
}

static void
name_patterns (NornSyntax *syntax, guint32 node, NornValue name)
{
  if (syntax->nodes.at[node].kind == NORN_NODE_PATTERN)
    syntax->nodes.at[node].value = name;
  norn_for_children (child, syntax, node)
    name_patterns (syntax, child, name);
}

/* Tests and changes of variables were read before their relations had names. */
static void
name_variables (NornBuild *build)
{
  NornProgram *program = build->program;

  for (guint32 i = 0; i < program->doings.count; i++)
    if (program->doings.at[i].kind >= NORN_DOING_SET)
      program->doings.at[i].relation =
          norn_tag_use (build, program->doings.at[i].relation).relation;
  for (guint32 i = 0; i < program->tests.count; i++)
    {
      const NornTest *test = &program->tests.at[i];
      guint32 phrase;

      if (test->kind != NORN_TEST_CLAUSE || test->tag == NORN_NONE)
        continue;
      phrase = g_array_index (build->watches, NornTestedClause, test->clause).phrase;
      name_patterns (
          &program->phrases, program->phrases.statements.at[phrase].body,
          program->rulebook.relations.all.at[norn_tag_use (build, test->tag).relation].name);
    }
}

/* A variable holds one number, so `+gold(n)` in a `do` is `= n`. With a binding, which number it
 * replaces is left to the runtime. */
static void
make_assignments (NornBuild *build)
{
  NornProgram *program = build->program;
  g_autofree gboolean *is_variable = g_new0 (gboolean, program->rulebook.relations.all.count);

  for (guint32 i = 0; i < program->ties.all.count; i++)
    if (program->ties.all.at[i].is_variable && (program->ties.all.at[i].bindings & 1))
      is_variable[program->ties.all.at[i].relation] = TRUE;
  for (guint32 i = 0; i < program->doings.count; i++)
    {
      NornDoing *doing = &program->doings.at[i];
      NornStatement value = program->phrases.statements.at[doing->phrase];

      if (doing->kind != NORN_DOING_STATE || !is_variable[doing->relation])
        continue;
      value.kind = NORN_STATEMENT_ODDS;
      value.head = program->phrases.nodes.at[value.head].first;
      if (value.head == NORN_NONE || program->phrases.nodes.at[value.head].next != NORN_NONE)
        continue;
      doing->kind = NORN_DOING_SET;
      doing->phrase = program->phrases.statements.count;
      norn_build_add (build, phrases.statements, value);
    }
}

void
norn_link_relations (NornLexicon *lexicon)
{
  NornBuild *build = lexicon->build;
  NornProgram *program = build->program;
  guint32 families = lexicon->families.count;

  if (families == 0)
    return;
  add_rules_names (lexicon);
  for (guint32 family = 0; family < families; family++)
    {
      tie_family (lexicon, family);
      spell_far_relation (lexicon, family);
    }
  if (program->questbook.quests.count > 0)
    tie_built_in (lexicon, NORN_TIE_QUEST_STATUS, "quest_status");
  if (program->events.count > 0)
    tie_built_in (lexicon, NORN_TIE_HAPPENED, "happened");
  for (guint32 i = 0; i < program->ties.all.count; i++)
    {
      NornTie *tie = &program->ties.all.at[i];

      join_if_shared (build, tie);
      if (tie->kind != NORN_TIE_STATED)
        *(tie->kind == NORN_TIE_HAPPENED ? &lexicon->happened : &lexicon->quest_status) =
            norn_name (tie->name);
    }
  if (build->diagnostics.errors > 0 || g_hash_table_size (build->declarations) == 0)
    return;
  name_variables (build);
  make_assignments (build);
}
