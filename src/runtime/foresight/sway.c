#include "runtime/program.h"

bool
norn_node_can_fail (const NornSyntax *syntax, uint32_t node)
{
  const NornNode *at = &syntax->nodes.at[node];

  if (at->kind == NORN_NODE_CHAIN || (at->kind == NORN_NODE_AGGREGATE && at->op != NORN_OP_COUNT)
      || (at->kind == NORN_NODE_CALL && (at->op < NORN_OP_EQUAL || at->op == NORN_OP_PR)))
    return true;
  norn_for_children (child, syntax, node)
    if (norn_node_can_fail (syntax, child))
      return true;
  return false;
}

static bool
negates (const NornSyntax *syntax, uint32_t node)
{
  const NornNode *at = &syntax->nodes.at[node];

  if (at->kind == NORN_NODE_CALL && (at->op == NORN_OP_NOT || at->op == NORN_OP_ONE))
    return true;
  norn_for_children (child, syntax, node)
    if (negates (syntax, child))
      return true;
  return false;
}

static bool
is_rule (const NornStatement *statement)
{
  return statement->kind == NORN_STATEMENT_RULE || statement->kind == NORN_STATEMENT_OVERRIDE;
}

static uint32_t
relation_of (const NornRulebook *rulebook, uint32_t pattern)
{
  return norn_relations_find (&rulebook->relations, rulebook->syntax.nodes.at[pattern].value);
}

/* No action leads to these, so the past stays as it is while a quest is planned. */
static bool
add_past_reads (NornProgram *program, NornArcs *arcs, uint32_t pattern, uint32_t rule)
{
  const NornRelations *relations = &program->rulebook.relations;
  NornValue names[] = { relations->past.times, relations->past.blocks,
                        relations->all.at[relation_of (&program->rulebook, pattern)].spans };

  for (uint32_t i = 0; i < sizeof names / sizeof *names; i++)
    if (!norn_array_push (&program->allocator, arcs,
                          ((NornArc){ norn_relations_find (relations, names[i]), rule })))
      return false;
  return true;
}

static bool
add_reads (NornProgram *program, NornArcs *arcs, uint32_t node, uint32_t rule)
{
  const NornRulebook *rulebook = &program->rulebook;

  if (norn_node_is_past (&rulebook->syntax.nodes.at[node])
      && !add_past_reads (program, arcs, node, rule))
    return false;
  if (rulebook->syntax.nodes.at[node].kind == NORN_NODE_PATTERN)
    return norn_array_push (&program->allocator, arcs,
                            ((NornArc){ relation_of (rulebook, node), rule }));
  norn_for_children (child, &rulebook->syntax, node)
    if (!add_reads (program, arcs, child, rule))
      return false;
  return true;
}

static bool
draw_graphs (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  const NornRulebook *rulebook = &program->rulebook;
  uint32_t first = rulebook->relations.all.count, nodes = first + rulebook->syntax.statements.count;
  NornArcs arcs = { 0 };
  bool ok = true;

  for (uint32_t rule = first; ok && rule < nodes; rule++)
    {
      const NornStatement *statement = &rulebook->syntax.statements.at[rule - first];

      if (is_rule (statement))
        ok = add_reads (program, &arcs, statement->body, rule)
             && norn_array_push (allocator, &arcs,
                                 ((NornArc){ rule, relation_of (rulebook, statement->head) }));
    }
  ok = ok && norn_components_find (allocator, nodes, &arcs, &program->sway.onward);
  for (uint32_t i = 0; i < arcs.count; i++)
    arcs.at[i] = (NornArc){ arcs.at[i].to, arcs.at[i].from };
  ok = ok && norn_components_find (allocator, nodes, &arcs, &program->sway.back);
  norn_array_free (allocator, &arcs);
  return ok;
}

/* By its arithmetic, or by a paradox. */
static bool
rule_can_fail (const NornProgram *program, uint32_t index)
{
  const NornRulebook *rulebook = &program->rulebook;
  const NornStatement *rule = &rulebook->syntax.statements.at[index];
  const uint32_t *component = program->sway.onward.component.at;

  if (norn_node_can_fail (&rulebook->syntax, rule->head)
      || norn_node_can_fail (&rulebook->syntax, rule->body))
    return true;
  return component[rulebook->relations.all.count + index]
             == component[relation_of (rulebook, rule->head)]
         && (rule->kind == NORN_STATEMENT_OVERRIDE || norn_range_length (rule->aggregates) > 0
             || negates (&rulebook->syntax, rule->body));
}

static bool
reach (const NornAllocator *allocator, uint32_t node, uint8_t mark, uint8_t *marks,
       NornIndices *nodes)
{
  bool is_new = node != NORN_NONE && marks[node] == 0;

  if (node != NORN_NONE)
    marks[node] = mark;
  return !is_new || norn_array_push (allocator, nodes, node);
}

static bool
reach_effects (const NornAllocator *allocator, const NornProgram *program, NornRange atoms,
               uint8_t mark, uint8_t *marks, NornIndices *nodes)
{
  for (uint32_t i = atoms.start; i < atoms.end; i++)
    if (!reach (
            allocator,
            norn_ties_join_quest_relation (&program->ties, program->questbook.atoms.at[i].relation),
            mark, marks, nodes))
      return false;
  return true;
}

bool
norn_sway_spread (const NornAllocator *allocator, const NornProgram *program, uint32_t quest,
                  uint8_t *marks, NornIndices *out_nodes)
{
  const NornQuestbook *book = &program->questbook;
  const NornComponents *onward = &program->sway.onward;

  for (NornRange waits = book->quests.at[quest].waits; waits.start < waits.end; waits.start++)
    if (!reach_effects (allocator, program, book->actions.at[waits.start].add, NORN_SWAY_AWAITED,
                        marks, out_nodes))
      return false;
  for (NornRange range = book->quests.at[quest].actions; range.start < range.end; range.start++)
    {
      const NornAction *action = &book->actions.at[book->indices.at[range.start]];

      if (!reach_effects (allocator, program, action->rem, NORN_SWAY_AFFECTED, marks, out_nodes)
          || !reach_effects (allocator, program, action->add, NORN_SWAY_AFFECTED, marks, out_nodes))
        return false;
    }
  for (uint32_t i = 0; i < out_nodes->count; i++)
    for (NornRange arcs = norn_sway_arcs (onward, out_nodes->at[i]); arcs.start < arcs.end;
         arcs.start++)
      if (!reach (allocator, onward->targets.at[arcs.start], NORN_SWAY_AFFECTED, marks, out_nodes))
        return false;
  return true;
}

/* The relation of quests that a node is, if any rule has it for a head. Else NORN_NONE. */
static uint32_t
find_derived (const NornProgram *program, uint32_t node)
{
  const NornRelations *relations = &program->rulebook.relations;

  return node < relations->all.count && relations->all.at[node].tie > 0
                 && norn_range_length (norn_sway_arcs (&program->sway.back, node)) > 0
             ? program->ties.all.at[relations->all.at[node].tie - 1].quest_relation
             : NORN_NONE;
}

static bool
judge_quest (NornProgram *program, uint32_t index, const uint8_t *marks, const NornIndices *nodes)
{
  NornQuestbook *book = &program->questbook;
  NornQuest *quest = &book->quests.at[index];
  uint32_t first_rule = program->rulebook.relations.all.count, start = book->indices.count;

  for (uint32_t i = 0; i < nodes->count; i++)
    {
      uint32_t node = nodes->at[i], derived = find_derived (program, node);

      quest->is_ruled |= node >= first_rule && program->sway.can_fail.at[node - first_rule];
      if (derived == NORN_NONE || marks[node] == NORN_SWAY_AWAITED)
        continue;
      quest->is_ruled |= norn_questbook_lists (book, book->readers.at[derived], index);
      if (!norn_array_push (&program->allocator, &book->indices, derived))
        return false;
    }
  quest->derives = (NornRange){ start, book->indices.count };
  return norn_range_length (quest->derives) < 2
         || norn_sort (&program->allocator, book->indices.at + start,
                       norn_range_length (quest->derives), sizeof (uint32_t), norn_compare_indices,
                       NULL);
}

static bool
judge_quests (NornProgram *program)
{
  const NornAllocator *allocator = &program->allocator;
  size_t size = program->sway.onward.component.count;
  uint8_t *marks = norn_allocate (allocator, size);
  NornIndices nodes = { 0 };
  bool ok = marks != NULL;

  for (uint32_t quest = 0; ok && quest < program->questbook.quests.count; quest++)
    {
      ok = norn_sway_spread (allocator, program, quest, marks, &nodes)
           && judge_quest (program, quest, marks, &nodes);
      while (nodes.count > 0)
        marks[nodes.at[--nodes.count]] = 0;
    }
  norn_array_free (allocator, &nodes);
  norn_release (allocator, marks, size);
  return ok;
}

bool
norn_sway_seal (NornProgram *program)
{
  const NornRulebook *rulebook = &program->rulebook;
  const NornStatement *statements = rulebook->syntax.statements.at;
  NornSway *sway = &program->sway;
  bool joins_quests = false;

  for (uint32_t i = 0; i < program->questbook.relations.count; i++)
    joins_quests |= norn_ties_join_quest_relation (&program->ties, i) != NORN_NONE;
  if (!joins_quests)
    return true;
  sway->values = (NornValues){ &program->allocator, &program->catalog };
  if (!draw_graphs (program)
      || !norn_array_append (&program->allocator, &sway->can_fail, NULL,
                             rulebook->syntax.statements.count))
    return false;
  for (uint32_t i = 0; i < sway->can_fail.count; i++)
    sway->can_fail.at[i] = is_rule (&statements[i]) && rule_can_fail (program, i);
  return judge_quests (program)
         && norn_syntax_import (&sway->values, &sway->syntax, &rulebook->values, &rulebook->syntax);
}

void
norn_sway_free (const NornAllocator *allocator, NornSway *sway)
{
  norn_components_free (allocator, &sway->onward);
  norn_components_free (allocator, &sway->back);
  norn_array_free (allocator, &sway->can_fail);
  norn_syntax_free (allocator, &sway->syntax);
  if (sway->values.allocator != NULL)
    norn_values_free (&sway->values);
}
