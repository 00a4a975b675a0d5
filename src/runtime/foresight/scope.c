#include "runtime/foresight/scope.h"

#include "runtime/rules/weave.h"
#include "runtime/world.h"

enum
{
  AFFECTED = NORN_SWAY_AFFECTED,
  AWAITED = NORN_SWAY_AWAITED,
  TAKEN = 4,
};

typedef struct
{
  NornScope *scope;
  const NornWorld *world;
  uint8_t *marks;      /* by node of the sway */
  NornIndices origins; /* by relation of the scope: the world's */
} Chooser;

static void
take_relation (Chooser *self, uint32_t origin)
{
  NornScope *scope = self->scope;
  NornRelation shape = self->world->rules.relations.all.at[origin];
  bool is_live = self->marks[origin] & AFFECTED;
  uint32_t relation;

  if (self->marks[origin] & TAKEN)
    return;
  self->marks[origin] |= TAKEN;
  relation = norn_relations_add (scope->values.allocator, &scope->relations, shape.name);
  if (!norn_net_need (&scope->draft, relation != NORN_NONE)
      || !norn_scope_push (scope, &self->origins, origin))
    return;
  shape.facts = 0;
  shape.is_overridden &= is_live;
  shape.is_rolled &= is_live;
  scope->relations.all.at[relation] = shape;
}

static void
take_rules_of (Chooser *self, uint32_t origin)
{
  NornScope *scope = self->scope;
  const NornSway *sway = &scope->program->sway;
  uint32_t first_rule = scope->program->rulebook.relations.all.count;

  for (NornRange rules = norn_sway_arcs (&sway->back, origin); rules.start < rules.end;
       rules.start++)
    {
      uint32_t rule = sway->back.targets.at[rules.start];

      norn_scope_push (scope, &scope->syntax.statements,
                       sway->syntax.statements.at[rule - first_rule]);
      for (NornRange reads = norn_sway_arcs (&sway->back, rule); reads.start < reads.end;
           reads.start++)
        take_relation (self, sway->back.targets.at[reads.start]);
    }
}

static void
choose_rules (Chooser *self, uint32_t quest, bool is_preview)
{
  NornScope *scope = self->scope;
  const NornProgram *program = scope->program;
  const NornQuestbook *book = &program->questbook;
  const NornComponents *onward = &program->sway.onward;
  uint32_t first_rule = program->rulebook.relations.all.count;
  NornIndices affected = { 0 };

  norn_net_need (&scope->draft, norn_sway_spread (scope->values.allocator, program, quest,
                                                  self->marks, &affected));
  for (uint32_t i = scope->quest->derives.start; i < scope->quest->derives.end; i++)
    if (is_preview || norn_questbook_lists (book, book->readers.at[book->indices.at[i]], quest))
      take_relation (self, norn_ties_join_quest_relation (&program->ties, book->indices.at[i]));
  for (uint32_t i = 0; i < affected.count && !is_preview; i++)
    if (affected.at[i] >= first_rule && program->sway.can_fail.at[affected.at[i] - first_rule])
      take_relation (self, onward->targets.at[onward->first_arc.at[affected.at[i]]]);
  for (uint32_t i = 0; i < self->origins.count; i++)
    if (self->marks[self->origins.at[i]] & AFFECTED)
      take_rules_of (self, self->origins.at[i]);
  norn_array_free (scope->values.allocator, &affected);
}

/* Describes the draft's new tables. */
static bool
cover_tables (NornScope *scope)
{
  while (scope->tables.count < scope->draft.tables.count && !scope->values.lacks_memory)
    norn_scope_push (scope, &scope->tables,
                     ((NornScopeTable){ .quest_relation = NORN_NONE, .viewed = NORN_NONE }));
  return !scope->values.lacks_memory;
}

static void
give_source (const Chooser *self, uint32_t table, NornRowSource source, uint32_t origin)
{
  const NornRules *rules = &self->world->rules;
  NornScopeTable *about = &self->scope->tables.at[table];

  about->source = source;
  about->relation = origin;
  about->size = norn_rules_table (rules, rules->net->layers.at[origin].shown)->holding;
}

static void
give_sources (const Chooser *self, uint32_t relation)
{
  NornScope *scope = self->scope;
  NornLayers layers = scope->draft.layers.at[relation];
  uint32_t origin = self->origins.at[relation], tie = scope->relations.all.at[relation].tie;
  /* The spans of the present follow from the plan's state. */
  bool is_live = self->marks[origin] & AFFECTED || scope->relations.all.at[relation].is_spans;

  give_source (self, layers.stated, is_live ? NORN_SOURCE_STATED : NORN_SOURCE_SHOWN, origin);
  if (layers.rolls != NORN_NONE)
    give_source (self, layers.rolls, NORN_SOURCE_ROLLS, origin);
  if (self->marks[origin] & (AFFECTED | AWAITED) && tie > 0)
    scope->tables.at[layers.stated].quest_relation =
        scope->program->ties.all.at[tie - 1].quest_relation;
}

/* A table of the leading fields of another's rows. Where those are vague, any object may be there.
 */
static uint32_t
add_view (NornScope *scope, uint32_t shown, uint32_t arity)
{
  NornNet *net = &scope->draft;
  NornRange fields = norn_weave_variables (net, norn_scope_width (scope, shown));
  uint32_t objects = norn_weave_table (net, NORN_TABLE_PLAIN, 1);
  uint32_t view = norn_weave_table (net, NORN_TABLE_PLAIN, arity);
  NornBody body = { 0 };

  if (!cover_tables (scope))
    return shown;
  scope->tables.at[objects].source = NORN_SOURCE_OBJECTS;
  scope->tables.at[objects].size = norn_range_length (scope->quest->objects);
  norn_body_add_atom (net, &body, shown, fields, false);
  for (uint32_t i = 0; i < arity; i++)
    if (!norn_columns_have (scope->tables.at[shown].crisp, i))
      norn_body_add_atom (net, &body, objects,
                          (NornRange){ fields.start + i, fields.start + i + 1 }, false);
  norn_weave_join (net, (NornJoin){ .statement = NORN_NONE }, view,
                   (NornRange){ fields.start, fields.start + arity }, &body, 0);
  norn_array_free (net->values->allocator, &body);
  return view;
}

/* A fact of quests holds while any row begins with its fields. */
static void
choose_view (NornScope *scope, uint32_t relation)
{
  const NornQuestbook *book = &scope->program->questbook;
  NornLayers layers = scope->draft.layers.at[relation];
  uint32_t viewed = scope->tables.at[layers.stated].quest_relation, view = layers.shown, arity;

  if (viewed == NORN_NONE)
    return;
  arity = norn_relation_arity (book, viewed);
  if (arity < norn_scope_width (scope, view)
      || scope->tables.at[view].crisp != norn_first_columns (arity))
    view = add_view (scope, view, arity);
  else if (!norn_quest_derives (book, scope->quest, viewed))
    return;
  scope->tables.at[view].viewed = viewed;
}

static void
make_draft (const Chooser *self)
{
  NornScope *scope = self->scope;
  uint32_t tables;

  if (!norn_net_lower (&scope->draft, &scope->values, &scope->syntax, &scope->relations,
                       NORN_MAX_FACTS)
      || !cover_tables (scope))
    return;
  tables = scope->tables.count;
  for (uint32_t relation = 0; relation < self->origins.count; relation++)
    give_sources (self, relation);
  norn_scope_judge_tables (scope);
  for (uint32_t relation = 0; relation < self->origins.count && !scope->values.lacks_memory;
       relation++)
    choose_view (scope, relation);
  if (scope->tables.count > tables && !scope->values.lacks_memory)
    norn_scope_judge_tables (scope);
  if (!scope->values.lacks_memory)
    norn_scope_judge_joins (scope);
}

bool
norn_scope_init (NornScope *scope, const NornAllocator *allocator, const NornWorld *world,
                 uint32_t quest, bool is_preview)
{
  const NornProgram *program = world->program;
  size_t nodes = program->sway.onward.component.count;
  Chooser self = { scope, world, norn_allocate (allocator, nodes) };

  *scope = (NornScope){ program, &program->questbook.quests.at[quest],
                        .values = { allocator, &program->catalog }, .syntax = program->sway.syntax,
                        .draft.values = &scope->values };
  scope->relations.past = program->rulebook.relations.past;
  memset (&scope->syntax.statements, 0, sizeof scope->syntax.statements);
  if (norn_net_need (&scope->draft,
                     self.marks != NULL
                         && norn_values_copy (&scope->values, &program->sway.values)))
    choose_rules (&self, quest, is_preview);
  if (!scope->values.lacks_memory)
    make_draft (&self);
  norn_array_free (allocator, &self.origins);
  norn_release (allocator, self.marks, nodes);
  return !scope->values.lacks_memory;
}

void
norn_scope_free (NornScope *scope)
{
  const NornAllocator *allocator = scope->values.allocator;

  norn_net_free (&scope->draft);
  norn_arrays_free (allocator, NornScope, scope, tables, joins, literals, slots, syntax.statements);
  norn_relations_free (allocator, &scope->relations);
  norn_values_free (&scope->values);
}

uint32_t
norn_scope_find_stated (const NornScope *scope, uint32_t quest_relation)
{
  for (uint32_t table = 0; table < scope->tables.count; table++)
    if (scope->tables.at[table].quest_relation == quest_relation)
      return table;
  return NORN_NONE;
}

uint32_t
norn_scope_find_view (const NornScope *scope, uint32_t quest_relation)
{
  for (uint32_t table = 0; table < scope->tables.count; table++)
    if (scope->tables.at[table].viewed == quest_relation)
      return table;
  return NORN_NONE;
}
