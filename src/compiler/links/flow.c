/* Facts, labels and objects fill the fields first. Rules and `do` then pass names on, until none
 * is new. */
#include "compiler/links/flow.h"

#include "compiler/events/scope.h"
#include "compiler/links/uses.h"

struct NornFlow
{
  const NornProgram *program;
  gsize words;                 /* of a set */
  GHashTable *fields, *labels; /* of NornNameSet; the second is by tag */
  gboolean has_grown;
};

/* The clauses that bind the variables of a head. */
typedef struct
{
  const NornSyntax *syntax;
  const guint32 *statements;
  guint count;
} Premises;

/* ---- Sets ---- */

static void
add_name (const NornFlow *self, NornNameSet *set, NornValue value)
{
  if (!norn_is_name (value))
    return;
  if (set->bits == NULL)
    set->bits = g_new0 (guint64, self->words);
  set->bits[(value >> 2) / 64] |= (guint64) 1 << (value >> 2) % 64;
}

/* `other` may be NULL. Returns whether the set grew. */
static gboolean
unite (const NornFlow *self, NornNameSet *set, const NornNameSet *other)
{
  gboolean grows = other != NULL && other->is_open && !set->is_open;

  set->is_open |= grows;
  if (other == NULL || other->bits == NULL)
    return grows;
  if (set->bits == NULL)
    set->bits = g_new0 (guint64, self->words);
  for (gsize i = 0; i < self->words; i++)
    {
      grows |= (other->bits[i] & ~set->bits[i]) != 0;
      set->bits[i] |= other->bits[i];
    }
  return grows;
}

static void
intersect (const NornFlow *self, NornNameSet *set, const NornNameSet *other)
{
  if (set->is_open && !other->is_open)
    {
      norn_name_set_clear (set);
      set->is_open = FALSE;
      unite (self, set, other);
    }
  else if (set->is_open)
    unite (self, set, other);
  else if (!other->is_open)
    for (gsize i = 0; set->bits != NULL && i < self->words; i++)
      set->bits[i] &= other->bits != NULL ? other->bits[i] : 0;
}

static void
free_set (gpointer set)
{
  norn_name_set_clear (set);
  g_free (set);
}

static NornNameSet *
get_set (GHashTable *sets, guint key)
{
  if (!g_hash_table_contains (sets, GUINT_TO_POINTER (key)))
    g_hash_table_insert (sets, GUINT_TO_POINTER (key), g_new0 (NornNameSet, 1));
  return g_hash_table_lookup (sets, GUINT_TO_POINTER (key));
}

static NornNameSet *
get_field (const NornFlow *self, guint32 relation, guint field)
{
  return get_set (self->fields, relation * NORN_MAX_FIELDS + field);
}

/* ---- Variables ---- */

static gboolean
is_variable (const NornNode *node, NornValue variable)
{
  return node->kind == NORN_NODE_VARIABLE && node->value == variable;
}

static guint32
relation_of (const NornFlow *self, const NornNode *pattern)
{
  return norn_relations_find (&self->program->rulebook.relations, pattern->value);
}

/* These three narrow a set to what a node lets a variable be, and return whether it binds that. */
static gboolean
narrow_by_pattern (const NornFlow *self, NornNameSet *set, const NornSyntax *syntax, guint32 node,
                   NornValue variable)
{
  guint32 relation = relation_of (self, &syntax->nodes.at[node]), field = 0;
  gboolean binds = FALSE;

  norn_for_children (child, syntax, node)
    {
      if (relation != NORN_NONE && is_variable (&syntax->nodes.at[child], variable))
        {
          intersect (self, set, get_field (self, relation, field));
          binds = TRUE;
        }
      field++;
    }
  return binds;
}

static gboolean
narrow_by_equation (const NornFlow *self, NornNameSet *set, const NornSyntax *syntax, guint32 node,
                    NornValue variable)
{
  g_auto (NornNameSet) sides = { .is_open = TRUE };
  gboolean binds = FALSE;

  norn_for_children (child, syntax, node)
    if (syntax->nodes.at[child].kind == NORN_NODE_VALUE)
      {
        add_name (self, &sides, syntax->nodes.at[child].value);
        sides.is_open = FALSE;
      }
    else
      binds |= is_variable (&syntax->nodes.at[child], variable);
  if (binds)
    intersect (self, set, &sides);
  return binds;
}

static gboolean
narrow (const NornFlow *self, NornNameSet *set, const NornSyntax *syntax, guint32 node,
        NornValue variable)
{
  const NornNode *at = &syntax->nodes.at[node];
  g_auto (NornNameSet) either = { 0 };
  gboolean binds = FALSE;

  if (at->kind == NORN_NODE_PATTERN)
    return narrow_by_pattern (self, set, syntax, node, variable);
  if (at->kind == NORN_NODE_CALL && at->op == NORN_OP_EQUAL)
    return narrow_by_equation (self, set, syntax, node, variable);
  if (at->kind != NORN_NODE_CALL
      || (at->op != NORN_OP_ALL && at->op != NORN_OP_ANY && at->op != NORN_OP_ONE))
    return FALSE;
  norn_for_children (child, syntax, node)
    {
      g_auto (NornNameSet) one = { .is_open = TRUE };

      binds |= narrow (self, at->op == NORN_OP_ALL ? set : &one, syntax, child, variable);
      unite (self, &either, &one);
    }
  intersect (self, set, &either);
  return binds;
}

static gboolean
narrow_by_all (const NornFlow *self, NornNameSet *set, Premises premises, NornValue variable)
{
  gboolean binds = FALSE;

  for (guint i = 0; i < premises.count; i++)
    {
      guint32 statement = premises.statements[i];

      if (statement != NORN_NONE && premises.syntax->statements.at[statement].body != NORN_NONE)
        binds |= narrow (self, set, premises.syntax, premises.syntax->statements.at[statement].body,
                         variable);
    }
  return binds;
}

gboolean
norn_flow_add_variable (const NornFlow *self, NornNameSet *set, NornSymbol variable,
                        const guint32 *phrases, guint count)
{
  g_auto (NornNameSet) names = { .is_open = TRUE };
  gboolean binds = narrow_by_all (
      self, &names, (Premises){ &self->program->phrases, phrases, count }, norn_name (variable));

  unite (self, set, &names);
  return binds;
}

void
norn_flow_add_labels (const NornFlow *self, NornNameSet *set, NornTerm tag)
{
  unite (self, set, g_hash_table_lookup (self->labels, GUINT_TO_POINTER (tag)));
}

void
norn_flow_add_objects (const NornFlow *self, NornNameSet *set, NornRange types)
{
  const NornQuestbook *book = &self->program->questbook;

  for (guint32 i = 0; i < book->objects.count; i++)
    if (norn_parameter_accepts (book, &(NornParameter){ .types = types }, i))
      add_name (self, set,
                norn_program_constant (self->program, book->objects.at[i].declared.name));
}

/* ---- What is given outright ---- */

static void
give_constants (void *data, const NornUse *use)
{
  for (guint i = 0; (use->kind == NORN_USE_STATE || use->kind == NORN_USE_DERIVE) && i < use->count;
       i++)
    if (norn_is_name (use->fields[i]))
      add_name (data, get_field (data, use->relation, i), use->fields[i]);
}

static void
give_labels (const NornFlow *self, const NornEffect *effects, guint count)
{
  for (guint i = 0; i < count; i++)
    if (norn_effect_states_fact (&effects[i]))
      add_name (self, get_set (self->labels, effects[i].tag),
                norn_program_constant (
                    self->program, norn_catalog_symbol (&self->program->catalog, effects[i].fact)));
}

static void
give_tie (const NornFlow *self, const NornTie *tie)
{
  const NornQuestbook *book = &self->program->questbook;
  NornRange types = tie->quest_relation != NORN_NONE
                        ? book->relations.at[tie->quest_relation].fields
                        : (NornRange){ 0 };
  guint unknown = tie->kind != NORN_TIE_STATED ? 2 + NORN_MAX_BINDING : norn_tie_label_field (tie);

  for (guint i = 0; i < norn_range_length (types); i++)
    norn_flow_add_objects (self, get_field (self, tie->relation, i),
                           (NornRange){ types.start + i, types.start + i + 1 });
  for (guint i = 0; i < unknown; i++)
    get_field (self, tie->relation, i)->is_open = TRUE;
  if (tie->tag != NORN_NONE)
    unite (self, get_field (self, tie->relation, norn_tie_label_field (tie)),
           get_set (self->labels, tie->tag));
}

/* ---- What is passed on ---- */

static void
pass_to_head (NornFlow *self, guint32 statement, Premises premises)
{
  const NornSyntax *syntax = premises.syntax;
  guint32 head = syntax->statements.at[statement].head, field = 0;
  guint32 relation = relation_of (self, &syntax->nodes.at[head]);

  norn_for_children (child, syntax, head)
    {
      g_auto (NornNameSet) names = { .is_open = TRUE };

      if (syntax->nodes.at[child].kind == NORN_NODE_VARIABLE)
        {
          narrow_by_all (self, &names, premises, syntax->nodes.at[child].value);
          self->has_grown |= unite (self, get_field (self, relation, field), &names);
        }
      field++;
    }
}

static guint32
phrase_of_clause (const NornProgram *program, guint32 clause)
{
  return clause != NORN_NONE ? program->ties.clauses.at[clause].phrase : NORN_NONE;
}

static void
pass_to_doings (NornFlow *self, const NornEvent *event, guint32 outcome_when, NornRange doings)
{
  const NornProgram *program = self->program;
  guint32 each =
      event->ruleset != NORN_MAIN ? program->rulesets.at[event->ruleset].clause : NORN_NONE;
  guint32 phrases[] = {
    phrase_of_clause (program, each),
    event->open_params > 0 ? event->open_when : phrase_of_clause (program, event->clause),
    outcome_when,
  };

  for (guint32 i = doings.start; i < doings.end; i++)
    if (program->doings.at[i].kind == NORN_DOING_STATE)
      pass_to_head (self, program->doings.at[i].phrase,
                    (Premises){ &program->phrases, phrases, G_N_ELEMENTS (phrases) });
}

static void
pass_names_on (NornFlow *self)
{
  const NornProgram *program = self->program;
  const NornSyntax *rules = &program->rulebook.syntax;

  for (guint32 i = 0; i < rules->statements.count; i++)
    if (rules->statements.at[i].kind == NORN_STATEMENT_RULE)
      pass_to_head (self, i, (Premises){ rules, &i, 1 });
  for (guint32 i = 0; i < program->events.count; i++)
    {
      const NornEvent *event = &program->events.at[i];

      pass_to_doings (self, event, NORN_NONE, event->doings);
      for (guint32 j = event->outcomes.start; j < event->outcomes.end; j++)
        pass_to_doings (self, event, program->outcomes.at[j].when, program->outcomes.at[j].doings);
    }
}

NornFlow *
norn_flow_new (NornBuild *build)
{
  const NornProgram *program = build->program;
  const NornTies *ties = &program->ties;
  NornFlow *self = g_new (NornFlow, 1);

  *self = (NornFlow){ program, program->catalog.symbols.count / 64 + 1,
                      g_hash_table_new_full (NULL, NULL, NULL, free_set),
                      g_hash_table_new_full (NULL, NULL, NULL, free_set), TRUE };
  norn_visit_uses (build, give_constants, self);
  give_labels (self, program->starting_state.at, program->starting_state.count);
  give_labels (self, program->effects.at, program->effects.count);
  for (guint32 i = 0; i < ties->all.count; i++)
    if (ties->all.at[i].relation != NORN_NONE)
      give_tie (self, &ties->all.at[i]);
  while (self->has_grown)
    {
      self->has_grown = FALSE;
      pass_names_on (self);
    }
  for (const NornTie *tie = ties->all.at; tie != NULL && tie < ties->all.at + ties->all.count;
       tie++)
    if (tie->relation != NORN_NONE && tie->tag != NORN_NONE)
      unite (self, get_set (self->labels, tie->tag),
             get_field (self, tie->relation, norn_tie_label_field (tie)));
  return self;
}

void
norn_flow_free (NornFlow *self)
{
  g_hash_table_unref (self->fields);
  g_hash_table_unref (self->labels);
  g_free (self);
}
