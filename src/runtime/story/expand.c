/* Tracery's expansion, from left to right into one buffer. Whatever can choose is given a list to
 * add every choice to, or else NULL to pick one. */
#include <string.h>

#include "runtime/story/letters.h"
#include "runtime/story/modifiers.h"

#define MAX_LEVELS 256
#define MAX_LENGTH (1024 * 1024)
#define MAX_WORK 10000000
#define WORK_PER_PUSH 8
/* Past this many pieces, only whole texts get one. */
#define MAX_PIECES 65536

#define COMMA ", "

typedef struct
{
  NornRange modifiers; /* for each item */
  uint32_t items;      /* those that came to any words */
  NornMark last_item, next_item;
} List;

static void expand_nodes (NornTeller *self, NornRange nodes);

static void
end_item (NornTeller *self, List *list)
{
  if (list == NULL)
    return;
  norn_teller_modify (self, list->next_item, list->modifiers);
  norn_teller_spend (self, 1);
  if (self->prose.text.count == list->next_item.prose)
    return;
  norn_print (&self->prose, COMMA);
  list->items++;
  list->last_item = list->next_item;
  list->next_item = norn_teller_mark (self);
}

static void
end_list (NornTeller *self, const List *list)
{
  if (list->items == 0 || self->status != NORN_OK || self->prose.failed)
    return;
  self->prose.text.count -= (uint32_t) strlen (COMMA);
  if (list->items > 1)
    norn_teller_splice (self, list->last_item, (uint32_t) strlen (COMMA), " and ");
}

static NornRange
choose (NornTeller *self, NornRange things, const List *list)
{
  if (list != NULL || things.start == things.end)
    return things;
  things.start += norn_teller_pick (self, norn_range_length (things));
  return (NornRange){ things.start, things.start + 1 };
}

static bool
has_more (const NornTeller *self, NornRange chosen)
{
  return chosen.start < chosen.end && self->status == NORN_OK && self->work > 0
         && self->prose.text.count <= self->longest + strlen (COMMA);
}

static void
tell_value (NornTeller *self, NornValue value)
{
  const NornProgram *program = self->world->program;
  NornSymbol label = norn_grammar_find (&program->ties.labels, value >> 2);

  if (!norn_is_name (value))
    norn_print_value (&self->prose, value);
  else if (label != NORN_NONE)
    norn_print (&self->prose, norn_catalog_text (&program->catalog, label));
  else
    norn_print_as_words (&self->prose, norn_name_text (self->prose.values, value));
}

static void
tell_binding (NornTeller *self, const NornBinding *binding, List *list)
{
  if (list == NULL)
    tell_value (self, binding->value);
  else
    for (NornRange left = norn_teller_list_values (self, binding); has_more (self, left);
         left.start++)
      {
        tell_value (self, self->stack.at[left.start]);
        end_item (self, list);
      }
}

static void
tell_push (NornTeller *self, const NornPush *push, List *list)
{
  for (NornRange left = choose (self, push->options, list); has_more (self, left); left.start++)
    {
      NornRange option = self->options.at[left.start];

      if (option.start < option.end)
        norn_print_span (&self->prose, self->pushed.at + option.start, norn_range_length (option));
      norn_teller_spend (self, norn_range_length (option) / NORN_BYTES_PER_WORK);
      end_item (self, list);
    }
}

/* A label that no ruleset has, on a tag that rules can state, is a constant of theirs. */
static void
tell_tag (NornTeller *self, NornTerm tag, List *list)
{
  const NornProgram *program = self->world->program;

  for (NornRange left = choose (self, norn_teller_list_labels (self, tag), list);
       has_more (self, left); left.start++)
    {
      NornTerm fact = self->stack.at[left.start];
      NornSymbol label = norn_catalog_symbol (self->world->catalog, fact);
      bool is_written =
          fact < program->catalog.terms.count
          || norn_grammar_find (&program->ties.labels, norn_program_constant (program, label) >> 2)
                 == label
          || norn_ties_join_tag (&program->ties, tag) == NORN_NONE;

      (is_written ? norn_print : norn_print_as_words) (
          &self->prose, norn_catalog_text (self->world->catalog, label));
      end_item (self, list);
    }
}

static void
expand_rule (NornTeller *self, uint32_t index)
{
  const NornStoryRule *rule = &self->grammar->rules.at[index];
  NornMark mark = norn_teller_mark (self);
  bool has_piece = (mark.pieces < MAX_PIECES || self->depth == 0)
                   && norn_teller_push (self, pieces, ((NornPiece){ mark.prose, 0, rule->span }));

  norn_teller_spend (self, 1);
  expand_nodes (self, rule->nodes);
  if (self->prose.text.count == mark.prose)
    self->pieces.count = mark.pieces;
  else if (has_piece)
    self->pieces.at[mark.pieces].end = self->prose.text.count;
}

/* False if its condition has no match. */
static bool
expand_if_matched (NornTeller *self, uint32_t rule, List *list)
{
  const NornGrammar *grammar = self->grammar;
  uint32_t stacked = self->stack.count, bindings = self->bindings.count;
  NornMatches matches =
      norn_teller_match (self, &grammar->conditions.at[grammar->rules.at[rule].condition]);

  for (NornRange left = choose (self, (NornRange){ 0, matches.count }, list); has_more (self, left);
       left.start++)
    {
      norn_teller_bind_match (self, matches, left.start);
      expand_rule (self, rule);
      norn_teller_unbind (self, bindings);
      end_item (self, list);
    }
  self->stack.count = stacked;
  return matches.count > 0;
}

/* The first that holds in a shuffled order is an even choice among all that hold. */
static bool
expand_any_matched (NornTeller *self, NornRange rules)
{
  NornRange left = { self->stack.count, self->stack.count + norn_range_length (rules) };

  for (uint32_t rule = rules.start; rule < rules.end; rule++)
    norn_teller_push (self, stack, rule);
  norn_teller_spend (self, norn_range_length (rules));
  for (; has_more (self, left); left.start++)
    {
      uint32_t *picked = &self->stack.at[choose (self, left, NULL).start], rule = *picked;

      *picked = self->stack.at[left.start];
      if (expand_if_matched (self, rule, NULL))
        return true;
    }
  return false;
}

static void
expand_text (NornTeller *self, const NornStoryText *text, List *list)
{
  NornRange conditional = { text->rules.start, text->first_plain };
  NornRange plain = { text->first_plain, text->rules.end };
  bool is_matched = false;

  if (list == NULL && conditional.start < conditional.end)
    is_matched = expand_any_matched (self, conditional);
  for (; list != NULL && has_more (self, conditional); conditional.start++)
    is_matched |= expand_if_matched (self, conditional.start, list);
  if (is_matched)
    return;
  /* A preview shows what it was asked for, even where no condition holds. */
  if (plain.start == plain.end && self->is_preview && self->depth == 0)
    {
      plain = text->rules;
      self->has_stand_ins = true;
    }
  for (NornRange left = choose (self, plain, list); has_more (self, left); left.start++)
    {
      expand_rule (self, left.start);
      end_item (self, list);
    }
}

static void
tell_stand_in (NornTeller *self, const NornStoryNode *node, List *list)
{
  NornSymbol name = self->grammar->symbols.at[node->symbol].name;

  if (!self->is_preview)
    {
      self->mishap_name = name;
      norn_teller_fail (self, NORN_MISHAP_UNDEFINED, node->span);
      return;
    }
  self->has_stand_ins = true;
  norn_print (&self->prose, "‹");
  norn_print (&self->prose, norn_catalog_text (&self->world->program->catalog, name));
  norn_print (&self->prose, "›");
  end_item (self, list);
}

static void
tell_symbol (NornTeller *self, const NornStoryNode *node, List *list)
{
  const NornStorySymbol *symbol = &self->grammar->symbols.at[node->symbol];
  NornMeaning meaning = self->meanings.at[node->symbol];
  uint32_t stacked = self->stack.count;
  uint32_t bound_at = meaning.binding > 0 ? self->bindings.at[meaning.binding - 1].serial : 0;

  if (meaning.push > 0 && self->pushes.at[meaning.push - 1].serial > bound_at)
    tell_push (self, &self->pushes.at[meaning.push - 1], list);
  else if (meaning.binding > 0)
    tell_binding (self, &self->bindings.at[meaning.binding - 1], list);
  else if (symbol->text != NORN_NONE)
    expand_text (self, &self->grammar->texts.at[symbol->text], list);
  else if (symbol->tag != NORN_NONE
           && (!self->is_preview || list != NULL
               || norn_store_holds (&self->world->store, symbol->tag)))
    tell_tag (self, symbol->tag, list);
  else
    tell_stand_in (self, node, list);
  self->stack.count = stacked;
}

/* The modifiers before a `list` apply to each of its items, and those after it to the whole. */
static void
expand_symbol (NornTeller *self, const NornStoryNode *node, NornRange modifiers)
{
  NornMark mark = norn_teller_mark (self);
  List list = { { modifiers.start, modifiers.start }, .next_item = mark };

  while (list.modifiers.end < modifiers.end
         && self->grammar->nodes.at[list.modifiers.end].kind != NORN_STORY_LIST)
    list.modifiers.end++;
  tell_symbol (self, node, list.modifiers.end < modifiers.end ? &list : NULL);
  if (list.modifiers.end < modifiers.end)
    {
      end_list (self, &list);
      modifiers.start = list.modifiers.end + 1;
    }
  if (modifiers.start < modifiers.end)
    norn_teller_modify (self, mark, modifiers);
}

static void
go_back (NornTeller *self, NornMark mark)
{
  norn_teller_spend (self, (self->prose.text.count - mark.prose) / NORN_BYTES_PER_WORK);
  self->prose.text.count = mark.prose;
  self->pieces.count = mark.pieces;
}

/* Its options are expanded now, so the symbol reads the same each time. They may push too. */
static void
push (NornTeller *self, uint32_t symbol, NornRange options)
{
  const NornStoryNode *nodes = self->grammar->nodes.at;
  NornMark mark = norn_teller_mark (self);
  uint32_t stacked = self->stack.count, start;
  NornPush pushed = { symbol };

  for (; has_more (self, options); options.start = nodes[options.start].end)
    {
      expand_nodes (self, (NornRange){ options.start + 1, nodes[options.start].end });
      norn_teller_push (self, stack, self->prose.text.count - mark.prose);
    }
  start = self->pushed.count;
  pushed.options.start = self->options.count;
  for (uint32_t i = stacked; i < self->stack.count; i++)
    norn_teller_push (self, options,
                      ((NornRange){ start + (i > stacked ? self->stack.at[i - 1] : 0),
                                    start + self->stack.at[i] }));
  pushed.options.end = self->options.count;
  if (self->prose.text.count > mark.prose)
    norn_teller_need (self, norn_array_append (self->allocator, &self->pushed,
                                               self->prose.text.at + mark.prose,
                                               self->prose.text.count - mark.prose));
  pushed.previous = self->meanings.at[symbol].push;
  pushed.serial = ++self->serial;
  if (norn_teller_push (self, pushes, pushed))
    self->meanings.at[symbol].push = self->pushes.count;
  norn_teller_spend (self, WORK_PER_PUSH + norn_range_length (pushed.options));
  self->stack.count = stacked;
  go_back (self, mark);
}

static void
pop (NornTeller *self, uint32_t symbol)
{
  NornMeaning *meaning = &self->meanings.at[symbol];

  if (meaning->push > 0)
    meaning->push = self->pushes.at[meaning->push - 1].previous;
}

static void
expand_nested (NornTeller *self, const NornStoryNode *node, NornRange held)
{
  NornMark mark = norn_teller_mark (self);

  if (self->depth == MAX_LEVELS)
    {
      norn_teller_fail (self, NORN_MISHAP_DEPTH, node->span);
      return;
    }
  self->depth++;
  if (node->kind == NORN_STORY_SYMBOL)
    expand_symbol (self, node, held);
  else if (node->kind == NORN_STORY_PUSH)
    push (self, node->symbol, held);
  else
    {
      expand_nodes (self, held);
      go_back (self, mark);
    }
  self->depth--;
}

static void
expand_nodes (NornTeller *self, NornRange nodes)
{
  while (nodes.start < nodes.end)
    {
      const NornStoryNode *node = &self->grammar->nodes.at[nodes.start];

      if (node->kind == NORN_STORY_WORDS)
        norn_print_span (&self->prose, self->grammar->words.at + node->words.start,
                         norn_range_length (node->words));
      else if (node->kind == NORN_STORY_POP)
        pop (self, node->symbol);
      else
        expand_nested (self, node, (NornRange){ nodes.start + 1, node->end });
      norn_teller_spend (self, 1);
      if (!norn_teller_check (self, node->span))
        return;
      nodes.start = node->end;
    }
}

void
norn_teller_expand (NornTeller *self, NornWording wording)
{
  const NornStoryText *text = &self->grammar->texts.at[wording.text];
  NornMark mark = norn_teller_mark (self);

  self->is_written = true;
  self->work = MAX_WORK;
  self->longest = mark.prose + MAX_LENGTH;
  if (wording.rule == NORN_NONE)
    expand_text (self, text, NULL);
  else if (wording.rule >= text->first_plain)
    expand_rule (self, wording.rule);
  else if (!expand_if_matched (self, wording.rule, NULL))
    {
      self->has_stand_ins = true;
      expand_rule (self, wording.rule);
    }
  if (norn_teller_check (self, text->span) && mark.prose > 0 && self->prose.text.count > mark.prose
      && !strchr (" \n", self->prose.text.at[mark.prose - 1])
      && !strchr (" \n", self->prose.text.at[mark.prose]))
    norn_teller_splice (self, mark, 0, " ");
}
