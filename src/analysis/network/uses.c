#include "analysis/network/uses.h"

#include "compiler/build.h"
#include "compiler/quests/lookup.h"
#include "runtime/rules/print.h"

typedef struct
{
  NornNetwork *network;
  const NornProgram *program;
  NornUses *uses;
  NornPrinter printer;
} Finder;

/* A body that is being read. */
typedef struct
{
  const NornSyntax *syntax;
  guint32 root;
  NornRead read; /* all but what its patterns tell */
} Body;

static NornUse
use_any (guint32 node, guint32 channel)
{
  NornUse use = { node, channel, .bindings = G_MAXUINT32 };

  for (guint i = 0; i < NORN_USE_FIELDS; i++)
    use.fields[i] = NORN_UNBOUND;
  return use;
}

static NornUse
use_label (const Finder *self, guint32 node, guint binding, NornTerm tag, NornTerm fact)
{
  const NornCatalog *catalog = &self->program->catalog;
  NornUse use = use_any (node, self->uses->by_tag[tag] - 1);
  gint64 number;

  use.bindings = 1U << binding;
  if (fact != NORN_NONE && binding < NORN_USE_FIELDS)
    use.fields[binding] =
        g_ascii_string_to_signed (norn_catalog_name (catalog, fact), 10, -NORN_SMALL_LIMIT,
                                  NORN_SMALL_LIMIT - 1, &number, NULL)
            ? norn_small ((gint32) number)
            : norn_program_constant (self->program, norn_catalog_symbol (catalog, fact));
  return use;
}

static const NornTie *
find_tie (const Finder *self, guint32 relation)
{
  return relation != NORN_NONE ? norn_ties_of (&self->program->ties,
                                               &self->program->rulebook.relations.all.at[relation])
                               : NULL;
}

/* Whether a pattern has just the fields of some ruleset's facts of a tag. */
static gboolean
ends_in_label (const Finder *self, guint32 relation, guint fields)
{
  const NornTie *tie = find_tie (self, relation);

  return tie != NULL && fields > 0 && fields <= NORN_MAX_BINDING + 1
         && (tie->bindings >> (fields - 1) & 1);
}

static guint32
last_child (const NornSyntax *syntax, guint32 node)
{
  guint32 last = NORN_NONE;

  norn_for_children (child, syntax, node)
    last = child;
  return last;
}

/* Labels cannot be compared with pooled values here, so those count as unknown. */
static NornValue
constant_of (const NornNode *node)
{
  return node->kind == NORN_NODE_VALUE
                 && (norn_is_name (node->value) || norn_is_small (node->value))
             ? node->value
             : NORN_UNBOUND;
}

/* Unless it `is_whole`, it meets longer facts too. */
static NornUse
use_pattern (const Finder *self, guint32 node, const NornSyntax *syntax, guint32 pattern,
             gboolean is_whole)
{
  NornUse use = use_any (node, norn_relations_find (&self->program->rulebook.relations,
                                                    syntax->nodes.at[pattern].value));
  guint count = 0;

  norn_for_children (field, syntax, pattern)
    if (field != norn_pattern_find_time (syntax, pattern) && count++ < NORN_USE_FIELDS)
      use.fields[count - 1] = constant_of (&syntax->nodes.at[field]);
  if (count > 0 && ends_in_label (self, use.channel, count))
    use.bindings = (is_whole ? 1 : G_MAXUINT32) << (count - 1);
  return use;
}

static NornUse
use_atom (const Finder *self, guint32 node, const NornAtom *atom, NornQuestFact *out_fact)
{
  const NornQuestbook *book = &self->program->questbook;
  NornUse use =
      use_any (node, norn_ties_join_quest_relation (&self->program->ties, atom->relation));

  norn_atom_bind (book, atom, norn_move_unbound (0).objects, out_fact);
  for (guint i = 0; i < MIN (norn_relation_arity (book, atom->relation), NORN_USE_FIELDS); i++)
    if (out_fact->objects[i] != NORN_NONE)
      use.fields[i] = norn_program_constant (self->program,
                                             book->objects.at[out_fact->objects[i]].declared.name);
  return use;
}

static void
add_write (Finder *self, NornWrite write)
{
  if (write.use.channel != NORN_NONE)
    g_array_append_val (self->uses->writes, write);
}

static void
add_read (Finder *self, NornRead read)
{
  if (read.use.channel != NORN_NONE)
    g_array_append_val (self->uses->reads, read);
}

/* What has been printed, and then a node. */
static const char *
keep_text (Finder *self, const NornSyntax *syntax, guint32 node)
{
  const char *text;

  norn_print_node (&self->printer, syntax, NULL, node);
  text = norn_printer_take (&self->printer);
  norn_need_memory (text != NULL);
  return g_string_chunk_insert_const (self->network->texts, text);
}

static NornOp
mirror (NornOp op)
{
  return op <= NORN_OP_UNEQUAL ? op : op <= NORN_OP_AT_MOST ? op + 2 : op - 2;
}

/* Counts the comparisons of a slot that all must hold, and gives the last with its other side. */
static guint
find_comparisons (const NornSyntax *syntax, guint32 node, guint32 slot, NornOp *out_op,
                  guint32 *out_side)
{
  const NornNode *at = &syntax->nodes.at[node];
  guint count = 0;

  if (at->kind != NORN_NODE_CALL || (at->op != NORN_OP_ALL && !norn_op_compares (at->op)))
    return 0;
  norn_for_children (child, syntax, node)
    {
      const NornNode *side = &syntax->nodes.at[child];

      if (at->op == NORN_OP_ALL)
        count += find_comparisons (syntax, child, slot, out_op, out_side);
      else if (side->kind == NORN_NODE_VARIABLE && side->slot == slot)
        {
          *out_op = child == at->first ? at->op : mirror (at->op);
          *out_side = child == at->first ? side->next : at->first;
          count++;
        }
    }
  return count;
}

/* Whether a pattern's last field is a variable's number. */
static gboolean
ends_in_number (const Finder *self, guint32 relation, const NornSyntax *syntax, guint32 pattern)
{
  return ends_in_label (self, relation, norn_node_count_children (syntax, pattern))
         && find_tie (self, relation)->is_variable;
}

static void
read_pattern (Finder *self, const Body *body, guint32 pattern, gboolean is_negated)
{
  const NornSyntax *syntax = body->syntax;
  guint32 field = last_child (syntax, pattern), told = pattern, side = NORN_NONE;
  NornOp op = NORN_OP_EQUAL;
  NornRead read = body->read;
  /* Such a test negates a pattern only to leave out other rulesets' facts. */
  gboolean tests_variable =
      read.test != NORN_NONE && self->program->tests.at[read.test].tag != NORN_NONE;
  gboolean has_number;

  read.use = use_pattern (self, read.use.node, syntax, pattern, tests_variable);
  if (read.use.channel == NORN_NONE || (tests_variable && is_negated))
    return;
  has_number = !norn_node_is_past (&syntax->nodes.at[pattern])
               && ends_in_number (self, read.use.channel, syntax, pattern);
  read.reading.is_negated = is_negated;
  read.comparison = NORN_OP_EQUAL;
  read.bound = has_number ? constant_of (&syntax->nodes.at[field]) : NORN_UNBOUND;
  if (read.use.channel == self->program->ties.quest_status && norn_is_name (read.use.fields[1]))
    read.reading.label = norn_name_text (&self->program->rulebook.values, read.use.fields[1]);
  norn_print (&self->printer, is_negated ? "~" : "");
  if (has_number && !is_negated
      && find_comparisons (syntax, body->root, syntax->nodes.at[field].slot, &op, &side) == 1)
    {
      g_autofree char *start = g_strdup_printf (
          "%s %s ", norn_name_text (self->printer.values, syntax->nodes.at[pattern].value),
          norn_op_text (op));

      read.comparison = op;
      read.bound = constant_of (&syntax->nodes.at[told = side]);
      norn_print (&self->printer, start);
    }
  read.reading.text = keep_text (self, syntax, told);
  add_read (self, read);
}

static void
read_clause (Finder *self, const Body *body, guint32 node, gboolean is_negated, gboolean is_either)
{
  const NornNode *at = &body->syntax->nodes.at[node];

  if (at->kind == NORN_NODE_PATTERN)
    {
      read_pattern (self, body, node, is_negated);
      if (is_either)
        read_pattern (self, body, node, !is_negated);
    }
  else if (at->kind == NORN_NODE_CALL)
    norn_for_children (child, body->syntax, node)
      read_clause (self, body, child, is_negated != (at->op == NORN_OP_NOT),
                   is_either || at->op == NORN_OP_ONE);
}

static void
read_phrase (Finder *self, guint32 phrase, NornRead read)
{
  const NornSyntax *syntax = &self->program->phrases;
  Body body = { syntax, syntax->statements.at[phrase].body, read };

  read_clause (self, &body, body.root, FALSE, FALSE);
}

static NornRead
new_read (guint32 node, NornLinkKind when_true, NornLinkKind when_false)
{
  return (NornRead){ { node }, when_true, when_false, NORN_NONE, .reading.outcome = NORN_NONE };
}

static void
read_tests (Finder *self, NornRange tests, NornRead read)
{
  for (read.test = tests.start; read.test < tests.end; read.test++)
    {
      const NornTest *test = &self->program->tests.at[read.test];
      NornRead of_tag = read;

      if (test->kind == NORN_TEST_CLAUSE)
        {
          read_phrase (self, self->program->ties.clauses.at[test->clause].phrase, read);
          continue;
        }
      of_tag.use =
          use_label (self, read.use.node, norn_network_event_binding (self->network, read.use.node),
                     test->tag, test->fact);
      of_tag.reading.is_negated = test->kind == NORN_TEST_LACKS || test->kind == NORN_TEST_NONE;
      add_read (self, of_tag);
    }
}

static void
write_effects (Finder *self, guint32 event, NornRange effects, gboolean are_own)
{
  static const NornWriteKind kinds[] = {
    [NORN_EFFECT_ADD] = NORN_WRITE_STATES,
    [NORN_EFFECT_REMOVE] = NORN_WRITE_WITHDRAWS,
    [NORN_EFFECT_REPLACE] = NORN_WRITE_REPLACES,
    [NORN_EFFECT_CLEAR] = NORN_WRITE_WITHDRAWS,
  };

  for (; effects.start < effects.end; effects.start++)
    {
      const NornEffect *effect = &self->program->effects.at[effects.start];

      add_write (self, (NornWrite){ use_label (self, event,
                                               norn_network_event_binding (self->network, event),
                                               effect->tag, effect->fact),
                                    kinds[effect->kind], are_own });
    }
}

/* An amount that is not a plain number is taken to be positive. */
static void
write_doing (Finder *self, guint32 event, const NornDoing *doing)
{
  const NornSyntax *syntax = &self->program->phrases;
  guint32 head = syntax->statements.at[doing->phrase].head;
  NornValue amount = constant_of (&syntax->nodes.at[head]);
  gboolean is_negative = norn_is_small (amount) && norn_small_number (amount) < 0;
  NornWrite write = { use_any (event, doing->relation), NORN_WRITE_REPLACES, .number = amount };

  write.use.bindings = 1U << doing->binding;
  if (doing->kind <= NORN_DOING_WITHDRAW)
    write.use = use_pattern (self, event, syntax, head, doing->kind == NORN_DOING_STATE);
  if (doing->kind == NORN_DOING_WITHDRAW)
    write.kind = NORN_WRITE_WITHDRAWS;
  else if (doing->kind == NORN_DOING_STATE && ends_in_number (self, doing->relation, syntax, head))
    write.number = constant_of (&syntax->nodes.at[last_child (syntax, head)]);
  else if (doing->kind == NORN_DOING_STATE)
    write.kind = NORN_WRITE_STATES;
  else if (doing->kind != NORN_DOING_SET)
    write.kind =
        (doing->kind == NORN_DOING_ADD) != is_negative ? NORN_WRITE_RAISES : NORN_WRITE_LOWERS;
  add_write (self, write);
}

static void
write_doings (Finder *self, guint32 event, NornRange doings)
{
  for (; doings.start < doings.end; doings.start++)
    write_doing (self, event, &self->program->doings.at[doings.start]);
}

/* `quest_status` or `happened`, whose first field is a name. */
static void
write_name (Finder *self, guint32 node, guint32 relation, NornSymbol name)
{
  NornWrite write = { use_any (node, relation) };

  write.use.fields[0] = norn_program_constant (self->program, name);
  add_write (self, write);
}

static void
note_event (Finder *self, guint32 number)
{
  const NornProgram *program = self->program;
  const NornEvent *event = &program->events.at[number];
  gboolean is_main = event->ruleset == 0;
  NornRead allows = new_read (number, NORN_LINK_ENABLES, NORN_LINK_BLOCKS);
  NornRead raises = new_read (number, NORN_LINK_LIKELIER, NORN_LINK_LESS_LIKELY);
  NornRead lowers = new_read (number, NORN_LINK_LESS_LIKELY, NORN_LINK_LIKELIER);

  read_tests (self, event->preconditions, allows);
  if (event->open_when != NORN_NONE)
    read_phrase (self, event->open_when, allows);
  for (guint32 i = event->influences.start; i < event->influences.end; i++)
    {
      double pull = norn_network_pull (event, &program->influences.at[i]);

      if (pull != 0)
        read_tests (self, program->influences.at[i].tests, pull > 0 ? raises : lowers);
    }
  for (guint32 i = event->outcomes.start; i < event->outcomes.end; i++)
    {
      const NornEventOutcome *outcome = &program->outcomes.at[i];

      raises.reading.outcome = i;
      if (outcome->when != NORN_NONE)
        read_phrase (self, outcome->when, raises);
      if (is_main && (event->ends || outcome->ends))
        continue;
      write_effects (self, number, outcome->effects, FALSE);
      write_doings (self, number, outcome->doings);
    }
  if (is_main && event->ends)
    return;
  write_effects (self, number, event->effects, TRUE);
  write_doings (self, number, event->doings);
  write_name (self, number, program->ties.happened, event->name);
}

static void
note_clock (Finder *self)
{
  guint32 relation = norn_ties_join_tag (&self->program->ties, self->program->clock);
  guint32 node = norn_network_add_junction (
      self->network, (NornJunction){ NORN_JUNCTION_TICK, relation, self->program->clock });
  NornWrite write = { use_any (node, relation), NORN_WRITE_RAISES };

  write.use.bindings = 1;
  add_write (self, write);
}

/* Its starting labels are news to others; its own events are linked by openings.c. */
static void
note_each (Finder *self, guint32 number)
{
  const NornProgram *program = self->program;
  const NornRuleset *ruleset = &program->rulesets.at[number];
  guint32 node =
      norn_network_add_junction (self->network, (NornJunction){ NORN_JUNCTION_BEGINNING, NORN_NONE,
                                                                NORN_NONE, ruleset->span, number });

  read_phrase (self, program->ties.clauses.at[ruleset->clause].phrase,
               new_read (node, NORN_LINK_ENABLES, NORN_LINK_BLOCKS));
  for (guint32 i = ruleset->starting_state.start; i < ruleset->starting_state.end; i++)
    {
      const NornEffect *start = &program->starting_state.at[i];

      if (!norn_ties_find (&program->ties, &program->ties.by_tag, start->tag)->is_variable)
        add_write (self, (NornWrite){ use_label (self, node, norn_range_length (ruleset->variables),
                                                 start->tag, start->fact) });
    }
}

static void
note_rule (Finder *self, const NornStatement *statement)
{
  const NornRulebook *rulebook = &self->program->rulebook;
  guint32 head =
      norn_relations_find (&rulebook->relations, rulebook->syntax.nodes.at[statement->head].value);
  gboolean overrides = statement->kind == NORN_STATEMENT_OVERRIDE;
  guint32 *node = &self->uses->nodes[head];
  Body body = { &rulebook->syntax, statement->body };

  if (rulebook->relations.all.at[head].is_hidden || statement->body == NORN_NONE)
    return;
  if (*node == 0)
    *node = norn_network_add_junction (
        self->network,
        (NornJunction){ NORN_JUNCTION_RULES, head, self->uses->tags[head], statement->span });
  body.read = new_read (*node, overrides ? NORN_LINK_BLOCKS : NORN_LINK_ENABLES,
                        overrides ? NORN_LINK_ENABLES : NORN_LINK_BLOCKS);
  /* A new member of an aggregate may as well take its fact away. */
  read_clause (self, &body, body.root, FALSE, norn_range_length (statement->aggregates) > 0);
}

static void
read_atoms (Finder *self, guint32 node, NornRange atoms)
{
  for (; atoms.start < atoms.end; atoms.start++)
    {
      const NornAtom *atom = &self->program->questbook.atoms.at[atoms.start];
      NornRead read = new_read (node, NORN_LINK_ENABLES, NORN_LINK_BLOCKS);
      g_autofree char *written = NULL, *text = NULL;
      NornQuestFact fact;

      read.use = use_atom (self, node, atom, &fact);
      if (read.use.channel == NORN_NONE)
        continue;
      written = norn_quest_fact_text (self->program, &fact);
      text = g_strconcat (atom->is_negated ? "~" : "", written, NULL);
      read.reading.text = g_string_chunk_insert_const (self->network->texts, text);
      read.reading.is_negated = atom->is_negated;
      add_read (self, read);
    }
}

static void
write_atoms (Finder *self, guint32 node, NornRange atoms, NornWriteKind kind)
{
  NornQuestFact fact;

  for (; atoms.start < atoms.end; atoms.start++)
    add_write (self, (NornWrite){ use_atom (self, node,
                                            &self->program->questbook.atoms.at[atoms.start], &fact),
                                  kind, .is_action = TRUE });
}

static void
note_quest (Finder *self, guint32 number)
{
  const NornQuestbook *book = &self->program->questbook;
  const NornQuest *quest = &book->quests.at[number];
  guint32 node =
      norn_network_add_junction (self->network, (NornJunction){ NORN_JUNCTION_QUEST, number,
                                                                NORN_NONE, quest->declared.span });

  read_atoms (self, node, quest->preconditions);
  for (guint32 goal = quest->goals.start; goal < quest->goals.end; goal++)
    read_atoms (self, node, book->goals.at[goal].atoms);
  for (guint32 i = quest->actions.start; i < quest->actions.end; i++)
    {
      const NornAction *action = &book->actions.at[book->indices.at[i]];

      read_atoms (self, node, action->pre);
      if (action->is_abstract)
        continue;
      write_atoms (self, node, action->add, NORN_WRITE_STATES);
      write_atoms (self, node, action->rem, NORN_WRITE_WITHDRAWS);
    }
  for (guint32 wait = quest->waits.start; wait < quest->waits.end; wait++)
    read_atoms (self, node, book->actions.at[wait].add);
  write_name (self, node, self->program->ties.quest_status, quest->declared.name);
}

static void
find_channels (NornUses *self, const NornProgram *program)
{
  self->n_channels = program->rulebook.relations.all.count;
  self->tags = g_new (NornTerm, self->n_channels + program->effects.count);
  self->by_tag = g_new0 (guint32, program->catalog.terms.count);
  for (guint32 relation = 0; relation < self->n_channels; relation++)
    {
      guint32 tie = program->rulebook.relations.all.at[relation].tie;

      self->tags[relation] = tie > 0 ? program->ties.all.at[tie - 1].tag : NORN_NONE;
      if (self->tags[relation] != NORN_NONE)
        self->by_tag[self->tags[relation]] = relation + 1;
    }
  for (guint32 outcome = 0; outcome < program->outcomes.count; outcome++)
    for (NornRange range = program->outcomes.at[outcome].effects; range.start < range.end;
         range.start++)
      if (self->by_tag[program->effects.at[range.start].tag] == 0)
        {
          self->tags[self->n_channels++] = program->effects.at[range.start].tag;
          self->by_tag[program->effects.at[range.start].tag] = self->n_channels;
        }
  self->nodes = g_new0 (guint32, self->n_channels);
}

NornUses *
norn_uses_new (NornNetwork *network)
{
  const NornProgram *program = network->program;
  const NornSyntax *rules = &program->rulebook.syntax;
  NornUses *self = g_new0 (NornUses, 1);
  Finder finder = { network, program, self, { &program->rulebook.values } };

  self->writes = g_array_new (FALSE, FALSE, sizeof (NornWrite));
  self->reads = g_array_new (FALSE, FALSE, sizeof (NornRead));
  find_channels (self, program);
  if (!program->is_joined || program->events.count == 0)
    return self;
  for (guint32 event = 0; event < program->events.count; event++)
    note_event (&finder, event);
  if (program->clock != NORN_NONE)
    note_clock (&finder);
  for (guint32 ruleset = 1; ruleset < program->rulesets.count; ruleset++)
    note_each (&finder, ruleset);
  for (guint32 i = 0; i < rules->statements.count; i++)
    if (rules->statements.at[i].kind == NORN_STATEMENT_RULE
        || rules->statements.at[i].kind == NORN_STATEMENT_OVERRIDE)
      note_rule (&finder, &rules->statements.at[i]);
  for (guint32 quest = 0; quest < program->questbook.quests.count; quest++)
    if (program->questbook.quests.at[quest].declared.realm == 0)
      note_quest (&finder, quest);
  norn_printer_free (&finder.printer);
  return self;
}

void
norn_uses_free (NornUses *uses)
{
  g_array_unref (uses->writes);
  g_array_unref (uses->reads);
  g_free (uses->nodes);
  g_free (uses->tags);
  g_free (uses->by_tag);
  g_free (uses);
}
