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
    (kind), sizeof (((ROW *) 0)->member), offsetof (ROW, member), (bound)                          \
  }
#define NUMBER(member, most) COLUMN (NORN_COLUMN_NUMBER, member, most)
#define ANY(member) NUMBER (member, UINT32_MAX)
#define FLAG(member) NUMBER (member, 1)
#define INDEX(member, section) COLUMN (NORN_COLUMN_INDEX, member, NORN_SECTION_##section)
#define MAYBE(member, section) COLUMN (NORN_COLUMN_OPTIONAL, member, NORN_SECTION_##section)
#define PLUS_ONE(member, section) COLUMN (NORN_COLUMN_PLUS_ONE, member, NORN_SECTION_##section)
#define RANGE(member, section) COLUMN (NORN_COLUMN_RANGE, member, NORN_SECTION_##section)
#define NAME(member) COLUMN (NORN_COLUMN_NAME, member, 0)
#define WEIGHT(member) COLUMN (NORN_COLUMN_WEIGHT, member, 0)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define LINE(span) INDEX (span.file, FILES), ANY (span.line)
/* The rules put nodes in order by their bytes, and find the statement around one. */
#define SPAN(span)                                                                                 \
  LINE (span), COLUMN (NORN_COLUMN_OFFSET, span.start, offsetof (ROW, span.file)),                 \
      COLUMN (NORN_COLUMN_OFFSET, span.end, offsetof (ROW, span.file))
/* NOLINTEND(bugprone-macro-parentheses) */
#define DECLARED                                                                                   \
  INDEX (declared.name, SYMBOLS), INDEX (declared.realm, REALMS), LINE (declared.span)

/* For an array of plain words, or of ranges. */
#define ONLY(kind, type, bound)                                                                    \
  {                                                                                                \
    {                                                                                              \
      (kind), sizeof (type), 0, (bound)                                                            \
    }                                                                                              \
  }

static const NornColumn of_numbers[] = ONLY (NORN_COLUMN_NUMBER, uint32_t, UINT32_MAX);
static const NornColumn of_symbols[] = ONLY (NORN_COLUMN_INDEX, uint32_t, NORN_SECTION_SYMBOLS);
static const NornColumn of_names[] = ONLY (NORN_COLUMN_NAME, uint32_t, 0);

#define ROW NornRenamed
static const NornColumn of_renamed[] = {
  INDEX (before[0], SYMBOLS), INDEX (before[1], SYMBOLS), INDEX (before[2], SYMBOLS),
  INDEX (after[0], SYMBOLS),  INDEX (after[1], SYMBOLS),  INDEX (after[2], SYMBOLS),
};
#undef ROW

#define ROW NornSpelling
static const NornColumn of_spellings[] = { MAYBE (as_relation, SYMBOLS),
                                           MAYBE (as_constant, SYMBOLS) };
#undef ROW

/* ---- Events ---- */

#define ROW NornRuleset
static const NornColumn of_rulesets[] = {
  INDEX (name, SYMBOLS),        LINE (span),  RANGE (events, EVENTS),
  RANGE (variables, VARIABLES), ANY (clause), RANGE (rules, STATEMENTS),
};
#undef ROW

#define ROW NornEvent
static const NornColumn of_events[] = {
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
static const NornColumn of_tests[] = {
  NUMBER (kind, NORN_TEST_CLAUSE),
  MAYBE (tag, TERMS),
  MAYBE (fact, TERMS),
  ANY (clause),
  LINE (span),
};
#undef ROW

#define ROW NornInfluence
static const NornColumn of_influences[] = { RANGE (tests, TESTS), WEIGHT (weight), LINE (span) };
#undef ROW

#define ROW NornEffect
static const NornColumn of_effects[] = {
  NUMBER (kind, NORN_EFFECT_CLEAR), INDEX (tag, TERMS), MAYBE (fact, TERMS),
  INDEX (ruleset, RULESETS),        LINE (span),
};
#undef ROW

#define ROW NornEventOutcome
static const NornColumn of_outcomes[] = {
  INDEX (name, SYMBOLS),  FLAG (ends),
  WEIGHT (weight),        RANGE (effects, EFFECTS),
  RANGE (doings, DOINGS), RANGE (variables, VARIABLES),
  MAYBE (when, PHRASES),  LINE (span),
  LINE (name_span),
};
#undef ROW

#define ROW NornDoing
static const NornColumn of_doings[] = {
  NUMBER (kind, NORN_DOING_SUBTRACT),
  INDEX (relation, RELATIONS),
  INDEX (phrase, PHRASES),
  NUMBER (binding, NORN_MAX_BINDING),
  LINE (span),
};
#undef ROW

static const NornColumn of_rolls[] = ONLY (NORN_COLUMN_INDEX, uint32_t, NORN_SECTION_PHRASES);

/* ---- Rules ---- */

#define ROW NornRelation
static const NornColumn of_relations[] = {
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
      FLAG (is_lone), COLUMN (NORN_COLUMN_VALUE, value, 0), ANY (slot), MAYBE (first, nodes),      \
      MAYBE (next, nodes), SPAN (span)
static const NornColumn of_nodes[] = { NODE (NODES) }, of_phrase_nodes[] = { NODE (PHRASE_NODES) };
#undef ROW

#define ROW NornPart
#define PART(node_section, way_section)                                                            \
  NUMBER (kind, NORN_PART_GROUP), FLAG (is_negated), FLAG (binds), FLAG (is_key),                  \
      INDEX (node, node_section), NUMBER (slot, NORN_MAX_SLOTS - 1),                               \
      INDEX (expression, node_section), RANGE (ways, way_section)
static const NornColumn of_parts[] = { PART (NODES, WAYS) };
static const NornColumn of_phrase_parts[] = { PART (PHRASE_NODES, PHRASE_WAYS) };
#undef ROW

static const NornColumn of_ways[] = ONLY (NORN_COLUMN_RANGE, NornRange, NORN_SECTION_PARTS);
static const NornColumn of_phrase_ways[] =
    ONLY (NORN_COLUMN_RANGE, NornRange, NORN_SECTION_PHRASE_PARTS);

#define ROW NornStatement
#define STATEMENT(node_section, way_section, aggregate_section)                                    \
  NUMBER (kind, NORN_STATEMENT_ODDS), FLAG (is_strict), MAYBE (head, node_section),                \
      MAYBE (body, node_section), RANGE (ways, way_section), RANGE (checks, way_section),          \
      RANGE (aggregates, aggregate_section), NUMBER (slots, NORN_MAX_SLOTS), SPAN (span)
static const NornColumn of_statements[] = { STATEMENT (NODES, WAYS, AGGREGATES) };
static const NornColumn of_phrases[] = { STATEMENT (PHRASE_NODES, PHRASE_WAYS, PHRASE_AGGREGATES) };
#undef ROW

#define ROW NornTie
static const NornColumn of_ties[] = {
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
static const NornColumn of_clauses[] = { INDEX (phrase, PHRASES), INDEX (relation, RELATIONS),
                                         INDEX (ruleset, RULESETS) };
#undef ROW

/* ---- Quests ---- */

#define ROW NornDeclaration
static const NornColumn of_types[] = { INDEX (name, SYMBOLS), INDEX (realm, REALMS), LINE (span) };
#undef ROW

#define ROW NornObject
static const NornColumn of_objects[] = { DECLARED, RANGE (types, QUEST_INDICES) };
#undef ROW

#define ROW NornQuestRelation
static const NornColumn of_quest_relations[] = { DECLARED, RANGE (fields, QUEST_INDICES) };
#undef ROW

#define ROW NornAction
static const NornColumn of_actions[] = {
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
static const NornColumn of_quests[] = {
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
static const NornColumn of_parameters[] = { INDEX (name, SYMBOLS), RANGE (types, QUEST_INDICES) };
#undef ROW

#define ROW NornAtom
static const NornColumn of_atoms[] = {
  INDEX (relation, QUEST_RELATIONS),
  PLUS_ONE (arguments, QUEST_INDICES),
  FLAG (is_negated),
  LINE (span),
};
#undef ROW

#define ROW NornStatusCommand
static const NornColumn of_commands[] = {
  INDEX (quest, QUESTS),
  NUMBER (status, NORN_QUEST_UNKNOWN),
  ANY (goal),
  MAYBE (parent, QUESTS),
  ANY (parent_goal),
  LINE (span),
};
#undef ROW

#define ROW NornQuestGoal
static const NornColumn of_goals[] = { RANGE (atoms, ATOMS), LINE (span) };
#undef ROW

#define ROW NornInit
static const NornColumn of_inits[] = { INDEX (move.action, ACTIONS), LINE (span) };
#undef ROW

static const NornColumn of_init_objects[] =
    ONLY (NORN_COLUMN_INDEX, uint32_t, NORN_SECTION_OBJECTS);

/* ---- The story ---- */

#define ROW NornStoryNode
static const NornColumn of_story_nodes[] = {
  NUMBER (kind, NORN_STORY_LIST), PLUS_ONE (end, STORY_NODES), MAYBE (symbol, STORY_SYMBOLS),
  RANGE (words, WORDS),           PLUS_ONE (form, SYMBOLS),    LINE (span),
};
#undef ROW

#define ROW NornStoryRule
static const NornColumn of_story_rules[] = {
  RANGE (nodes, STORY_NODES),
  MAYBE (condition, CONDITIONS),
  ANY (first_form),
  LINE (span),
};
#undef ROW

#define ROW NornStoryText
static const NornColumn of_texts[] = {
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
static const NornColumn of_story_symbols[] = { INDEX (name, SYMBOLS), MAYBE (tag, TERMS) };
#undef ROW

#define ROW NornStoryCondition
static const NornColumn of_conditions[] = {
  INDEX (phrase, PHRASES),
  RANGE (variables, STORY_VARIABLES),
  RANGE (bound, STORY_VARIABLES),
  MAYBE (result, STORY_SYMBOLS),
};
#undef ROW

#define ROW NornStoryVariable
static const NornColumn of_story_variables[] = {
  INDEX (symbol, STORY_SYMBOLS),
  NUMBER (slot, NORN_MAX_SLOTS - 1),
  FLAG (is_needed),
  FLAG (is_told),
};
#undef ROW

static const NornColumn of_story_parameters[] =
    ONLY (NORN_COLUMN_INDEX, uint32_t, NORN_SECTION_STORY_SYMBOLS);
static const NornColumn of_origins[] =
    ONLY (NORN_COLUMN_PLUS_ONE, uint32_t, NORN_SECTION_STORY_SYMBOLS);
static const NornColumn of_tongue_texts[] =
    ONLY (NORN_COLUMN_PLUS_ONE, uint32_t, NORN_SECTION_TEXTS);

#define ROW NornTongue
static const NornColumn of_translations[] = {
  INDEX (code, SYMBOLS),   INDEX (name, SYMBOLS),         FLAG (is_model_made), FLAG (is_foreign),
  PLUS_ONE (comma, WORDS), PLUS_ONE (conjunction, WORDS), LINE (span),
};
#undef ROW

#define SECTION(name, columns, array)                                                              \
  [NORN_SECTION_##name] = { (columns), sizeof (columns) / sizeof *(columns),                       \
                            sizeof *((NornProgram *) 0)->array.at, offsetof (NornProgram, array) }

NornBundleSection
norn_bundle_section (NornSectionName name)
{
  static const NornBundleSection sections[NORN_N_SECTIONS] = {
    SECTION (RENAMED, of_renamed, settings.renamed),
    SECTION (SPELLINGS, of_spellings, spellings),
    SECTION (RULESETS, of_rulesets, rulesets),
    SECTION (EVENTS, of_events, events),
    SECTION (TESTS, of_tests, tests),
    SECTION (INFLUENCES, of_influences, influences),
    SECTION (EFFECTS, of_effects, effects),
    SECTION (STARTING_STATE, of_effects, starting_state),
    SECTION (OUTCOMES, of_outcomes, outcomes),
    SECTION (DOINGS, of_doings, doings),
    SECTION (VARIABLES, of_names, variables),
    SECTION (PARAMS, of_numbers, params),
    SECTION (ROLLS, of_rolls, rolls),

    SECTION (RELATIONS, of_relations, rulebook.relations.all),
    SECTION (NODES, of_nodes, rulebook.syntax.nodes),
    SECTION (PARTS, of_parts, rulebook.syntax.parts),
    SECTION (WAYS, of_ways, rulebook.syntax.ways),
    SECTION (AGGREGATES, of_numbers, rulebook.syntax.aggregates),
    SECTION (STATEMENTS, of_statements, rulebook.syntax.statements),
    SECTION (PHRASE_NODES, of_phrase_nodes, phrases.nodes),
    SECTION (PHRASE_PARTS, of_phrase_parts, phrases.parts),
    SECTION (PHRASE_WAYS, of_phrase_ways, phrases.ways),
    SECTION (PHRASE_AGGREGATES, of_numbers, phrases.aggregates),
    SECTION (PHRASES, of_phrases, phrases.statements),
    SECTION (TIES, of_ties, ties.all),
    SECTION (CLAUSES, of_clauses, ties.clauses),

    SECTION (REALMS, of_symbols, questbook.realms),
    SECTION (TYPES, of_types, questbook.types),
    SECTION (OBJECTS, of_objects, questbook.objects),
    SECTION (QUEST_RELATIONS, of_quest_relations, questbook.relations),
    SECTION (ACTIONS, of_actions, questbook.actions),
    SECTION (QUESTS, of_quests, questbook.quests),
    SECTION (PARAMETERS, of_parameters, questbook.parameters),
    SECTION (ATOMS, of_atoms, questbook.atoms),
    SECTION (COMMANDS, of_commands, questbook.commands),
    SECTION (GOALS, of_goals, questbook.goals),
    SECTION (INITS, of_inits, questbook.inits),
    SECTION (QUEST_INDICES, of_numbers, questbook.indices),

    SECTION (STORY_NODES, of_story_nodes, grammar.nodes),
    SECTION (STORY_RULES, of_story_rules, grammar.rules),
    SECTION (TEXTS, of_texts, grammar.texts),
    SECTION (STORY_SYMBOLS, of_story_symbols, grammar.symbols),
    SECTION (CONDITIONS, of_conditions, grammar.conditions),
    SECTION (STORY_VARIABLES, of_story_variables, grammar.variables),
    SECTION (STORY_PARAMETERS, of_story_parameters, grammar.parameters),
    SECTION (ORIGINS, of_origins, grammar.origins),
    SECTION (TRANSLATIONS, of_translations, grammar.translations),
  };

  return sections[name];
}

NornBundleSection
norn_bundle_tongue_texts (void)
{
  return (NornBundleSection){ of_tongue_texts, 1, sizeof (uint32_t) };
}

NornBundleSection
norn_bundle_init_objects (void)
{
  return (NornBundleSection){ of_init_objects, 1, sizeof (uint32_t) };
}
