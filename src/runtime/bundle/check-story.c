/* Story nodes nest as grammar.h says, words are whole characters, and conditions can be matched. */
#include <string.h>

#include "runtime/bundle/check.h"

/* An action and its option are two levels, and the compiler allows 256 actions. */
#define MAX_LEVELS 520

enum
{
  PROSE = 1 << NORN_STORY_WORDS | 1 << NORN_STORY_SYMBOL | 1 << NORN_STORY_PUSH
          | 1 << NORN_STORY_POP | 1 << NORN_STORY_SILENCE,
  MODIFIERS = (2 << NORN_STORY_LIST) - (1 << NORN_STORY_CAPITALIZE),
};

static bool
starts_character (const NornGrammar *grammar, uint32_t at)
{
  return at == grammar->words.count || (grammar->words.at[at] & 0xc0) != 0x80;
}

/* Whether some words are so many texts with their NULs; or with 0, one without. */
static bool
check_words (const NornGrammar *grammar, NornRange words, uint32_t texts)
{
  uint32_t ends = 0;

  for (uint32_t i = words.start; i < words.end; i++)
    ends += grammar->words.at[i] == '\0';
  return ends == texts && starts_character (grammar, words.start)
         && starts_character (grammar, words.end)
         && (texts == 0
             || (grammar->words.at[words.start] != '\0'
                 && grammar->words.at[words.end - 1] == '\0'));
}

static bool
check_node (const NornGrammar *grammar, const NornStoryNode *node)
{
  switch (node->kind)
    {
    case NORN_STORY_WORDS:
      return node->words.start < node->words.end && check_words (grammar, node->words, 0);
    case NORN_STORY_REPLACE:
      return check_words (grammar, node->words, 2);
    case NORN_STORY_LIST:
      return check_words (grammar, node->words, node->words.start < node->words.end);
    case NORN_STORY_SYMBOL:
    case NORN_STORY_PUSH:
    case NORN_STORY_POP:
      return node->symbol != NORN_NONE;
    default:
      return true;
    }
}

/* `kinds` has a bit for each that may be among them. */
static bool
check_nodes (const NornGrammar *grammar, NornRange nodes, uint32_t kinds, uint32_t level)
{
  static const uint16_t held[NORN_STORY_LIST + 1] = {
    [NORN_STORY_SYMBOL] = MODIFIERS, [NORN_STORY_PUSH] = 1 << NORN_STORY_OPTION,
    [NORN_STORY_OPTION] = PROSE,     [NORN_STORY_SILENCE] = PROSE,
    [NORN_STORY_FORM] = PROSE,
  };

  while (nodes.start < nodes.end)
    {
      const NornStoryNode *node = &grammar->nodes.at[nodes.start++];

      if (level > MAX_LEVELS || !(kinds >> node->kind & 1) || node->end > nodes.end
          || node->end < nodes.start + (node->kind == NORN_STORY_PUSH)
          || !check_node (grammar, node)
          || !check_nodes (grammar, (NornRange){ nodes.start, node->end }, held[node->kind],
                           level + 1))
        return false;
      if (node->kind == NORN_STORY_LIST)
        kinds &= ~(1U << NORN_STORY_LIST);
      nodes.start = node->end;
    }
  return true;
}

static bool
check_rule (const NornGrammar *grammar, const NornStoryRule *rule)
{
  return rule->nodes.start <= rule->first_form && rule->first_form <= rule->nodes.end
         && check_nodes (grammar, (NornRange){ rule->nodes.start, rule->first_form }, PROSE, 0)
         && check_nodes (grammar, (NornRange){ rule->first_form, rule->nodes.end },
                         1 << NORN_STORY_FORM, 0)
         && (rule->condition == NORN_NONE
             || grammar->conditions.at[rule->condition].result == NORN_NONE);
}

static bool
check_condition (const NornProgram *program, const NornStoryCondition *condition)
{
  const NornStatement *phrase = &program->phrases.statements.at[condition->phrase];
  NornSlots given = { 0 }, wanted = { 0 };

  if (condition->bound.start < condition->variables.start
      || condition->bound.end > condition->variables.end
      || (condition->result == NORN_NONE
              ? phrase->kind != NORN_STATEMENT_CLAIM
              : phrase->kind != NORN_STATEMENT_ODDS || norn_range_length (condition->bound) > 0))
    return false;
  for (uint32_t i = condition->variables.start; i < condition->variables.end; i++)
    {
      const NornStoryVariable *variable = &program->grammar.variables.at[i];

      if (variable->slot >= phrase->slots || variable->slot != i - condition->variables.start)
        return false;
      if (variable->is_needed)
        norn_slots_add (&given, variable->slot);
      if (norn_range_has (condition->bound, i))
        norn_slots_add (&wanted, variable->slot);
    }
  return norn_statement_binds (&program->phrases, phrase, &given, &wanted);
}

/* How many things can have a text in a role. */
static uint32_t
count_owners (const NornProgram *program, NornTextRole role)
{
  const NornQuestbook *book = &program->questbook;
  const uint32_t counts[NORN_N_TEXT_ROLES] = {
    [NORN_TEXT_OF_SYMBOL] = program->grammar.symbols.count,
    [NORN_TEXT_OF_EVENT] = program->events.count,
    [NORN_TEXT_OF_OUTCOME] = program->outcomes.count,
    [NORN_NAME_OF_CONSTANT] = program->stated.symbols,
    [NORN_NAME_OF_EVENT] = program->events.count,
    [NORN_NAME_OF_ACTION] = book->actions.count,
    [NORN_NAME_OF_QUEST] = book->quests.count,
    [NORN_NAME_OF_RELATION] = book->relations.count,
    [NORN_NAME_OF_WAIT] = 1,
  };

  return counts[role];
}

static bool
check_text (const NornProgram *program, const NornStoryText *text)
{
  if (text->first_plain < text->rules.start || text->first_plain > text->rules.end
      || (text->event == NORN_NONE
              ? text->outcome != NORN_NONE
              : text->outcome != NORN_NONE
                    && !norn_range_has (program->events.at[text->event].outcomes, text->outcome)))
    return false;
  for (uint32_t i = text->rules.start; i < text->first_plain; i++)
    if (program->grammar.rules.at[i].condition == NORN_NONE)
      return false;
  return true;
}

static bool
check_joint (const NornGrammar *grammar, uint32_t joint)
{
  return joint == 0
         || (starts_character (grammar, joint - 1)
             && memchr (grammar->words.at + joint - 1, '\0', grammar->words.count - joint + 1)
                    != NULL);
}

static bool
check_tongue (const NornProgram *program, const NornTongue *tongue)
{
  for (NornTextRole role = 0; role < NORN_N_TEXT_ROLES; role++)
    if (tongue->texts[role].count > count_owners (program, role))
      return false;
  return check_joint (&program->grammar, tongue->comma)
         && check_joint (&program->grammar, tongue->conjunction);
}

bool
norn_check_story (const NornProgram *program)
{
  const NornGrammar *grammar = &program->grammar;
  bool is_sound = true;

  for (uint32_t i = 0; i < grammar->symbols.count && is_sound; i++)
    is_sound = grammar->symbols.at[i].tag == NORN_NONE
               || norn_catalog_is_tag (&program->catalog, grammar->symbols.at[i].tag);
  for (uint32_t i = 0; i < grammar->conditions.count && is_sound; i++)
    is_sound = check_condition (program, &grammar->conditions.at[i]);
  for (uint32_t i = 0; i < grammar->rules.count && is_sound; i++)
    is_sound = check_rule (grammar, &grammar->rules.at[i]);
  for (uint32_t i = 0; i < grammar->texts.count && is_sound; i++)
    is_sound = check_text (program, &grammar->texts.at[i]);
  for (uint32_t i = 0; i <= grammar->translations.count && is_sound; i++)
    is_sound = check_tongue (program, norn_grammar_tongue (grammar, i));
  return is_sound;
}
