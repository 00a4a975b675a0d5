/* These columns are format 1, and never change. To store more takes a new format, whose further
 * columns the loader passes over in a file of this one. */
#include "runtime/bundle/layout.h"

#include "runtime/rules/dice.h"

/* These enums are stored as their numbers, so they may only grow at their ends. */
_Static_assert(NORN_TEST_CLAUSE == 4 && NORN_EFFECT_CLEAR == 3 && NORN_REPEATS_ALWAYS == 2
                   && NORN_TRIGGER_AUTO == 2 && NORN_DOING_SUBTRACT == 4 && NORN_NODE_PATTERN == 6
                   && NORN_OP_EQUAL == 13 && NORN_OP_WAS == 26 && NORN_KEEP_LOWEST == 2
                   && NORN_PART_GROUP == 4 && NORN_STATEMENT_ODDS == 11 && NORN_TIE_HAPPENED == 2
                   && NORN_QUEST_UNKNOWN == 4 && NORN_STORY_LIST == 14 && NORN_NAME_OF_WAIT == 8,
               "An enum that bundles store has changed");

/* Each of these is about the type `ROW`. */
#define COLUMN(kind, member, bound)                                                                \
  {                                                                                                \
    NORN_COLUMN_##kind, sizeof (((ROW *) 0)->member), offsetof (ROW, member), (bound)              \
  }
#define NUMBER(member, most) COLUMN (NUMBER, member, most)
#define ANY(member) NUMBER (member, UINT32_MAX)
#define FLAG(member) NUMBER (member, 1)
#define INDEX(member, section) COLUMN (INDEX, member, NORN_SECTION_##section)
#define MAYBE(member, section) COLUMN (OPTIONAL, member, NORN_SECTION_##section)
#define PLUS_ONE(member, section) COLUMN (PLUS_ONE, member, NORN_SECTION_##section)
#define RANGE(member, section) COLUMN (RANGE, member, NORN_SECTION_##section)
#define NAME(member) COLUMN (NAME, member, 0)
#define WEIGHT(member) COLUMN (WEIGHT, member, 0)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LINE(span) INDEX (span.file, FILES), ANY (span.line)
/* The rules put nodes in order by their bytes, and find the statement around one. */
#define SPAN(span)                                                                                 \
  LINE (span), COLUMN (OFFSET, span.start, offsetof (ROW, span.file)),                             \
      COLUMN (OFFSET, span.end, offsetof (ROW, span.file))
/* NOLINTEND(bugprone-macro-parentheses) */
#define DECLARED                                                                                   \
  INDEX (declared.name, SYMBOLS), INDEX (declared.realm, REALMS), LINE (declared.span)

/* For an array of plain words, or of ranges. */
#define ONLY(kind, type, bound)                                                                    \
  {                                                                                                \
    {                                                                                              \
      NORN_COLUMN_##kind, sizeof (type), 0, (bound)                                                \
    }                                                                                              \
  }

static const NornColumn numbers[] = ONLY (NUMBER, uint32_t, UINT32_MAX);
static const NornColumn symbols[] = ONLY (INDEX, uint32_t, NORN_SECTION_SYMBOLS);
static const NornColumn names[] = ONLY (NAME, uint32_t, 0);

#define ROW NornRenamed
static const NornColumn renamed[] = {
  INDEX (before[0], SYMBOLS), INDEX (before[1], SYMBOLS), INDEX (before[2], SYMBOLS),
  INDEX (after[0], SYMBOLS),  INDEX (after[1], SYMBOLS),  INDEX (after[2], SYMBOLS),
};
#undef ROW

#define ROW NornSpelling
static const NornColumn spellings[] = { MAYBE (as_relation, SYMBOLS),
                                        MAYBE (as_constant, SYMBOLS) };
#undef ROW

/* ---- Events ---- */

#define ROW NornRuleset
static const NornColumn rulesets[] = {
  INDEX (name, SYMBOLS),
  LINE (span),
  RANGE (events, EVENTS),
  RANGE (variables, VARIABLES),
  ANY (clause),
  RANGE (rules, STATEMENTS),
};
#undef ROW

#define ROW NornEvent
static const NornColumn events[] = {
  INDEX (name, SYMBOLS),
  INDEX (ruleset, RULESETS),
  NUMBER (trigger, NORN_TRIGGER_AUTO),
  NUMBER (repeats, NORN_REPEATS_ALWAYS),
  FLAG (ends),
  WEIGHT (weight),
  WEIGHT (stability),
  RANGE (effects, EFFECTS),
  RANGE (preconditions, TESTS),
  RANGE (influences, INFLUENCES),
  RANGE (variables, VARIABLES),
  MAYBE (clause, CLAUSES),
  RANGE (rolls, ROLLS),
  RANGE (doings, DOINGS),
  RANGE (outcomes, OUTCOMES),
  RANGE (params, PARAMS),
  NUMBER (open_params, NORN_MAX_PARAMETERS),
  MAYBE (open_when, PHRASES),
  LINE (span),
  LINE (name_span),
  LINE (weight_span),
};
#undef ROW

#define ROW NornTest
static const NornColumn tests[] = {
  NUMBER (kind, NORN_TEST_CLAUSE),
  MAYBE (tag, TERMS),
  MAYBE (fact, TERMS),
  ANY (clause),
  LINE (span),
};
#undef ROW

#define ROW NornInfluence
static const NornColumn influences[] = { RANGE (tests, TESTS), WEIGHT (weight), LINE (span) };
#undef ROW

#define ROW NornEffect
static const NornColumn effects[] = {
  NUMBER (kind, NORN_EFFECT_CLEAR), INDEX (tag, TERMS), MAYBE (fact, TERMS),
  INDEX (ruleset, RULESETS),        LINE (span),
};
#undef ROW

#define ROW NornEventOutcome
static const NornColumn outcomes[] = {
  INDEX (name, SYMBOLS),  FLAG (ends),
  WEIGHT (weight),        RANGE (effects, EFFECTS),
  RANGE (doings, DOINGS), RANGE (variables, VARIABLES),
  MAYBE (when, PHRASES),  LINE (span),
  LINE (name_span),
};
#undef ROW

#define ROW NornDoing
static const NornColumn doings[] = {
  NUMBER (kind, NORN_DOING_SUBTRACT),
  INDEX (relation, RELATIONS),
  INDEX (phrase, PHRASES),
  NUMBER (binding, NORN_MAX_BINDING),
  LINE (span),
};
#undef ROW

static const NornColumn rolls[] = ONLY (INDEX, uint32_t, NORN_SECTION_PHRASES);

/* ---- Rules ---- */

#define ROW NornRelation
static const NornColumn relations[] = {
  NAME (name),
  NUMBER (width, NORN_MAX_FIELDS),
  NUMBER (least_width, NORN_MAX_FIELDS),
  FLAG (is_overridden),
  FLAG (is_rolled),
  FLAG (is_hidden),
  FLAG (is_cue),
  FLAG (is_of_past),
  FLAG (is_spans),
  NAME (spans),
  NAME (subject),
};
#undef ROW

#define ROW NornNode
#define NODE(nodes)                                                                                \
  NUMBER (kind, NORN_NODE_PATTERN), NUMBER (op, NORN_OP_WAS), NUMBER (joint, NORN_OP_DIVIDE),      \
      FLAG (is_lone), COLUMN (VALUE, value, 0), ANY (slot), MAYBE (first, nodes),                  \
      MAYBE (next, nodes), SPAN (span)
static const NornColumn nodes[] = { NODE (NODES) }, phrase_nodes[] = { NODE (PHRASE_NODES) };
#undef ROW

#define ROW NornPart
#define PART(of_nodes, of_ways)                                                                    \
  NUMBER (kind, NORN_PART_GROUP), FLAG (is_negated), FLAG (binds), FLAG (is_key),                  \
      INDEX (node, of_nodes), NUMBER (slot, NORN_MAX_SLOTS - 1), INDEX (expression, of_nodes),     \
      RANGE (ways, of_ways)
static const NornColumn parts[] = { PART (NODES, WAYS) };
static const NornColumn phrase_parts[] = { PART (PHRASE_NODES, PHRASE_WAYS) };
#undef ROW

static const NornColumn ways[] = ONLY (RANGE, NornRange, NORN_SECTION_PARTS);
static const NornColumn phrase_ways[] = ONLY (RANGE, NornRange, NORN_SECTION_PHRASE_PARTS);

#define ROW NornStatement
#define STATEMENT(of_nodes, of_ways, of_aggregates)                                                \
  NUMBER (kind, NORN_STATEMENT_ODDS), FLAG (is_strict), MAYBE (head, of_nodes),                    \
      MAYBE (body, of_nodes), RANGE (ways, of_ways), RANGE (checks, of_ways),                      \
      RANGE (aggregates, of_aggregates), NUMBER (slots, NORN_MAX_SLOTS), SPAN (span)
static const NornColumn statements[] = { STATEMENT (NODES, WAYS, AGGREGATES) };
static const NornColumn phrases[] = { STATEMENT (PHRASE_NODES, PHRASE_WAYS, PHRASE_AGGREGATES) };
#undef ROW

#define ROW NornTie
static const NornColumn ties[] = {
  NUMBER (kind, NORN_TIE_HAPPENED),
  INDEX (name, SYMBOLS),
  MAYBE (tag, TERMS),
  MAYBE (quest_relation, QUEST_RELATIONS),
  MAYBE (relation, RELATIONS),
  FLAG (is_variable),
  NUMBER (bindings, (2 << NORN_MAX_BINDING) - 1),
};
#undef ROW

#define ROW NornClause
static const NornColumn clauses[] = { INDEX (phrase, PHRASES), INDEX (relation, RELATIONS),
                                      INDEX (ruleset, RULESETS) };
#undef ROW

/* ---- Quests ---- */

#define ROW NornDeclaration
static const NornColumn types[] = { INDEX (name, SYMBOLS), INDEX (realm, REALMS), LINE (span) };
#undef ROW

#define ROW NornObject
static const NornColumn objects[] = { DECLARED, RANGE (types, QUEST_INDICES) };
#undef ROW

#define ROW NornQuestRelation
static const NornColumn quest_relations[] = { DECLARED, RANGE (fields, QUEST_INDICES) };
#undef ROW

#define ROW NornAction
static const NornColumn actions[] = {
  DECLARED,
  FLAG (is_abstract),
  FLAG (is_wait),
  RANGE (parameters, PARAMETERS),
  RANGE (commands, COMMANDS),
  RANGE (pre, ATOMS),
  RANGE (rem, ATOMS),
  RANGE (add, ATOMS),
};
#undef ROW

#define ROW NornQuest
static const NornColumn quests[] = {
  DECLARED,
  FLAG (is_main),
  FLAG (reopens),
  RANGE (preconditions, ATOMS),
  RANGE (goals, GOALS),
  RANGE (actions, QUEST_INDICES),
  RANGE (subquests, QUEST_INDICES),
  RANGE (objects, QUEST_INDICES),
  ANY (max_expanded),
  ANY (max_stored),
  RANGE (waits, ACTIONS),
};
#undef ROW

#define ROW NornParameter
static const NornColumn parameters[] = { INDEX (name, SYMBOLS), RANGE (types, QUEST_INDICES) };
#undef ROW

#define ROW NornAtom
static const NornColumn atoms[] = {
  INDEX (relation, QUEST_RELATIONS),
  PLUS_ONE (arguments, QUEST_INDICES),
  FLAG (is_negated),
  LINE (span),
};
#undef ROW

#define ROW NornStatusCommand
static const NornColumn commands[] = {
  INDEX (quest, QUESTS),
  NUMBER (status, NORN_QUEST_UNKNOWN),
  ANY (goal),
  MAYBE (parent, QUESTS),
  ANY (parent_goal),
  LINE (span),
};
#undef ROW

#define ROW NornQuestGoal
static const NornColumn goals[] = { RANGE (atoms, ATOMS), LINE (span) };
#undef ROW

#define ROW NornInit
static const NornColumn inits[] = { INDEX (move.action, ACTIONS), LINE (span) };
#undef ROW

static const NornColumn init_objects[] = ONLY (INDEX, uint32_t, NORN_SECTION_OBJECTS);

/* ---- The story ---- */

#define ROW NornStoryNode
static const NornColumn story_nodes[] = {
  NUMBER (kind, NORN_STORY_LIST), PLUS_ONE (end, STORY_NODES), MAYBE (symbol, STORY_SYMBOLS),
  RANGE (words, WORDS),           PLUS_ONE (form, SYMBOLS),    LINE (span),
};
#undef ROW

#define ROW NornStoryRule
static const NornColumn story_rules[] = {
  RANGE (nodes, STORY_NODES),
  MAYBE (condition, CONDITIONS),
  ANY (first_form),
  LINE (span),
};
#undef ROW

#define ROW NornStoryText
static const NornColumn texts[] = {
  RANGE (rules, STORY_RULES),
  ANY (first_plain),
  NUMBER (role, NORN_NAME_OF_WAIT),
  ANY (of),
  PLUS_ONE (language, TRANSLATIONS),
  MAYBE (symbol, STORY_SYMBOLS),
  RANGE (parameters, STORY_PARAMETERS),
  MAYBE (ruleset, RULESETS),
  MAYBE (event, EVENTS),
  MAYBE (outcome, OUTCOMES),
  RANGE (casting, CONDITIONS),
  LINE (span),
};
#undef ROW

#define ROW NornStorySymbol
static const NornColumn story_symbols[] = { INDEX (name, SYMBOLS), MAYBE (tag, TERMS) };
#undef ROW

#define ROW NornStoryCondition
static const NornColumn conditions[] = {
  INDEX (phrase, PHRASES),
  RANGE (variables, STORY_VARIABLES),
  RANGE (bound, STORY_VARIABLES),
  MAYBE (result, STORY_SYMBOLS),
};
#undef ROW

#define ROW NornStoryVariable
static const NornColumn story_variables[] = {
  INDEX (symbol, STORY_SYMBOLS),
  NUMBER (slot, NORN_MAX_SLOTS - 1),
  FLAG (is_needed),
  FLAG (is_told),
};
#undef ROW

static const NornColumn story_parameters[] = ONLY (INDEX, uint32_t, NORN_SECTION_STORY_SYMBOLS);
static const NornColumn origins[] = ONLY (PLUS_ONE, uint32_t, NORN_SECTION_STORY_SYMBOLS);
static const NornColumn tongue_texts[] = ONLY (PLUS_ONE, uint32_t, NORN_SECTION_TEXTS);

#define ROW NornTongue
static const NornColumn translations[] = {
  INDEX (code, SYMBOLS),   INDEX (name, SYMBOLS),         FLAG (is_model_made), FLAG (is_foreign),
  PLUS_ONE (comma, WORDS), PLUS_ONE (conjunction, WORDS), LINE (span),
};
#undef ROW

#define SECTION(name, columns, array)                                                              \
  [NORN_SECTION_##name] = { (columns), sizeof (columns) / sizeof *(columns),                       \
                            sizeof *((NornProgram *) 0)->array.at, offsetof (NornProgram, array) }

NornSection
norn_bundle_section (NornSectionName name)
{
  static const NornSection sections[NORN_N_SECTIONS] = {
    SECTION (RENAMED, renamed, settings.renamed),
    SECTION (SPELLINGS, spellings, spellings),
    SECTION (RULESETS, rulesets, rulesets),
    SECTION (EVENTS, events, events),
    SECTION (TESTS, tests, tests),
    SECTION (INFLUENCES, influences, influences),
    SECTION (EFFECTS, effects, effects),
    SECTION (STARTING_STATE, effects, starting_state),
    SECTION (OUTCOMES, outcomes, outcomes),
    SECTION (DOINGS, doings, doings),
    SECTION (VARIABLES, names, variables),
    SECTION (PARAMS, numbers, params),
    SECTION (ROLLS, rolls, rolls),

    SECTION (RELATIONS, relations, rulebook.relations.all),
    SECTION (NODES, nodes, rulebook.syntax.nodes),
    SECTION (PARTS, parts, rulebook.syntax.parts),
    SECTION (WAYS, ways, rulebook.syntax.ways),
    SECTION (AGGREGATES, numbers, rulebook.syntax.aggregates),
    SECTION (STATEMENTS, statements, rulebook.syntax.statements),
    SECTION (PHRASE_NODES, phrase_nodes, phrases.nodes),
    SECTION (PHRASE_PARTS, phrase_parts, phrases.parts),
    SECTION (PHRASE_WAYS, phrase_ways, phrases.ways),
    SECTION (PHRASE_AGGREGATES, numbers, phrases.aggregates),
    SECTION (PHRASES, phrases, phrases.statements),
    SECTION (TIES, ties, ties.all),
    SECTION (CLAUSES, clauses, ties.clauses),

    SECTION (REALMS, symbols, questbook.realms),
    SECTION (TYPES, types, questbook.types),
    SECTION (OBJECTS, objects, questbook.objects),
    SECTION (QUEST_RELATIONS, quest_relations, questbook.relations),
    SECTION (ACTIONS, actions, questbook.actions),
    SECTION (QUESTS, quests, questbook.quests),
    SECTION (PARAMETERS, parameters, questbook.parameters),
    SECTION (ATOMS, atoms, questbook.atoms),
    SECTION (COMMANDS, commands, questbook.commands),
    SECTION (GOALS, goals, questbook.goals),
    SECTION (INITS, inits, questbook.inits),
    SECTION (QUEST_INDICES, numbers, questbook.indices),

    SECTION (STORY_NODES, story_nodes, grammar.nodes),
    SECTION (STORY_RULES, story_rules, grammar.rules),
    SECTION (TEXTS, texts, grammar.texts),
    SECTION (STORY_SYMBOLS, story_symbols, grammar.symbols),
    SECTION (CONDITIONS, conditions, grammar.conditions),
    SECTION (STORY_VARIABLES, story_variables, grammar.variables),
    SECTION (STORY_PARAMETERS, story_parameters, grammar.parameters),
    SECTION (ORIGINS, origins, grammar.origins),
    SECTION (TRANSLATIONS, translations, grammar.translations),
  };

  return sections[name];
}

NornSection
norn_bundle_tongue_texts (void)
{
  return (NornSection){ tongue_texts, 1, sizeof (uint32_t) };
}

NornSection
norn_bundle_init_objects (void)
{
  return (NornSection){ init_objects, 1, sizeof (uint32_t) };
}
