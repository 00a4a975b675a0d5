/* Tracery's expansion, from left to right into one buffer. Whatever can choose is given a list to
 * add every choice to, or else NULL to pick one. */
#include <string.h>

#include "runtime/story/modifiers.h"

#define MAX_LEVELS 256
#define MAX_LENGTH (1024 * 1024)
#define MAX_WORK 10000000
/* Past this many pieces, only whole texts get one. */
#define MAX_PIECES 65536

typedef struct
{
  NornRange modifiers; /* for each item */
  uint32_t items;      /* those that came to any words */
  NornMark last_item, next_item;
  const char *comma, *conjunction;
} List;

static void
choose_joints (const NornTeller *self, NornRange own, List *list)
{
  const NornTongue *tongue = self->speaker;
  const char *words = self->grammar->words.at;

  list->comma = tongue->comma > 0 ? words + tongue->comma - 1 : ", ";
  list->conjunction = tongue->conjunction > 0 ? words + tongue->conjunction - 1
                      : tongue->is_foreign    ? list->comma
                                              : " and ";
  if (own.start < own.end)
    list->comma = list->conjunction = words + own.start;
}

static void
end_item (NornTeller *self, List *list)
{
  if (list == NULL)
    return;
  norn_teller_modify (self, list->next_item, list->modifiers);
  norn_teller_spend (self, 1);
  if (self->prose.text.count == list->next_item.prose)
    return;
  norn_print (&self->prose, list->comma);
  list->items++;
  list->last_item = list->next_item;
  list->next_item = norn_teller_mark (self);
}

static void
end_list (NornTeller *self, const List *list)
{
  if (list->items == 0 || self->status != NORN_OK || self->prose.failed)
    return;
  self->prose.text.count -= (uint32_t) strlen (list->comma);
  if (list->items > 1)
    norn_teller_splice (self, list->last_item, (uint32_t) strlen (list->comma), list->conjunction);
}

static NornRange
choose (NornTeller *self, NornRange things, const List *list)
{
  if (list != NULL || things.start == things.end)
    return things;
  things.start += norn_teller_pick (self, norn_range_length (things));
  return (NornRange){ things.start, things.start + 1 };
}

static void
tell_binding (NornTeller *self, const NornBinding *binding, List *list)
{
  if (list == NULL)
    norn_teller_tell_value (self, binding->value);
  else
    for (NornRange left = norn_teller_list_values (self, binding);
         norn_teller_has_more (self, left); left.start++)
      {
        norn_teller_tell_value (self, self->stack.at[left.start]);
        end_item (self, list);
      }
}

/* Its stream makes the same choices again, and it sees the symbol as it was before the push. */
static void
tell_option_anew (NornTeller *self, const NornPush *push, NornOption option)
{
  NornMeaning *meaning = &self->meanings.at[push->symbol];
  uint32_t newest = meaning->push;
  NornStream stream = self->stream;

  meaning->push = push->previous;
  self->stream = option.stream;
  norn_teller_expand_nodes (
      self, (NornRange){ option.node + 1, self->grammar->nodes.at[option.node].end });
  self->stream = stream;
  meaning->push = newest;
}

static void
tell_push (NornTeller *self, NornPush push, List *list)
{
  for (NornRange left = choose (self, push.options, list); norn_teller_has_more (self, left);
       left.start++)
    {
      NornOption option = self->options.at[left.start];
      uint32_t length = norn_range_length (option.words);

      if (self->form > 0 && push.value != NORN_UNBOUND)
        norn_teller_tell_value (self, push.value);
      else if (self->form > 0)
        tell_option_anew (self, &push, option);
      else if (length > 0)
        norn_print_span (&self->prose, self->pushed.at + option.words.start, length);
      self->foreign_rules += push.is_foreign;
      norn_teller_spend (self, length / NORN_BYTES_PER_WORK);
      end_item (self, list);
    }
  self->told = push.value;
}

static void
tell_tag (NornTeller *self, NornTerm tag, NornTerm copy, List *list)
{
  self->told = NORN_UNBOUND;
  for (NornRange left = choose (self, norn_teller_list_labels (self, copy), list);
       norn_teller_has_more (self, left); left.start++)
    {
      self->told = norn_teller_tell_label (self, tag, self->stack.at[left.start]);
      end_item (self, list);
    }
}

/* A rule that has no forms asks its symbols for the one that is wanted. */
static void
expand_rule (NornTeller *self, uint32_t index)
{
  const NornStoryRule *rule = &self->grammar->rules.at[index];
  const NornStoryNode *nodes = self->grammar->nodes.at;
  NornRange told = { rule->nodes.start, rule->first_form };
  NornMark mark = norn_teller_mark (self);
  NornPiece piece = { mark.prose, 0, rule->span };
  uint32_t form = self->form;
  bool has_piece;

  for (uint32_t node = rule->first_form; node < rule->nodes.end; node = nodes[node].end)
    {
      self->form = 0;
      if (nodes[node].form != form)
        continue;
      told = (NornRange){ node + 1, nodes[node].end };
      piece.source = nodes[node].span;
    }
  has_piece =
      (mark.pieces < MAX_PIECES || self->depth == 0) && norn_teller_push (self, pieces, piece);
  norn_teller_spend (self, 1);
  if (NORN_FOR_TOOLS && self->is_told != NULL)
    self->is_told[index] = true;
  self->foreign_rules += self->speaker->is_foreign;
  norn_teller_expand_nodes (self, told);
  self->form = form;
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

  for (NornRange left = choose (self, (NornRange){ 0, matches.count }, list);
       norn_teller_has_more (self, left); left.start++)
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
  for (; norn_teller_has_more (self, left); left.start++)
    {
      uint32_t *picked = &self->stack.at[choose (self, left, NULL).start], rule = *picked;

      *picked = self->stack.at[left.start];
      if (expand_if_matched (self, rule, NULL))
        return true;
    }
  return false;
}

/* False if none of them holds. */
static bool
expand_rules (NornTeller *self, const NornStoryText *text, List *list)
{
  NornRange conditional = { text->rules.start, text->first_plain };
  NornRange plain = { text->first_plain, text->rules.end };
  bool is_matched = false;

  if (list == NULL && conditional.start < conditional.end)
    is_matched = expand_any_matched (self, conditional);
  for (; list != NULL && norn_teller_has_more (self, conditional); conditional.start++)
    is_matched |= expand_if_matched (self, conditional.start, list);
  if (is_matched)
    return true;
  /* A preview shows what it was asked for, even where no condition holds. */
  if (plain.start == plain.end && norn_teller_is_preview (self) && self->depth == 0)
    {
      plain = text->rules;
      self->has_stand_ins = true;
    }
  for (NornRange left = choose (self, plain, list); norn_teller_has_more (self, left); left.start++)
    {
      expand_rule (self, left.start);
      end_item (self, list);
    }
  return plain.start < plain.end;
}

static void
enter_text (NornTeller *self, const NornStoryText *text)
{
  self->speaker = norn_grammar_tongue (self->grammar, text->language);
  self->ruleset = text->ruleset != NORN_NONE ? text->ruleset : self->ruleset;
}

static bool
expand_text (NornTeller *self, uint32_t text, List *list)
{
  const NornTongue *speaker = self->speaker;
  uint32_t ruleset = self->ruleset;
  bool holds;

  enter_text (self, &self->grammar->texts.at[text]);
  holds = expand_rules (self, &self->grammar->texts.at[text], list);
  self->speaker = speaker;
  self->ruleset = ruleset;
  self->told = NORN_UNBOUND;
  return holds;
}

bool
norn_teller_expand_within (NornTeller *self, uint32_t text)
{
  uint32_t stacked = self->stack.count;
  bool holds = expand_text (self, text, NULL);

  self->stack.count = stacked;
  return holds;
}

static void
tell_stand_in (NornTeller *self, const NornStoryNode *node, List *list)
{
  NornSymbol name = self->grammar->symbols.at[node->symbol].name;

  self->told = NORN_UNBOUND;
  if (norn_teller_is_preview (self))
    {
      self->has_stand_ins = true;
      norn_print (&self->prose, "‹");
      norn_print (&self->prose, norn_catalog_text (&self->world->program->catalog, name));
      norn_print (&self->prose, "›");
    }
  else if (self->is_naming)
    norn_teller_tell_value (self, NORN_UNBOUND);
  else
    {
      self->mishap_name = name;
      norn_teller_fail (self,
                        self->grammar->symbols.at[node->symbol].tag != NORN_NONE
                            ? NORN_MISHAP_NO_STORYLINE
                            : NORN_MISHAP_UNDEFINED,
                        node->span);
    }
  end_item (self, list);
}

static void
tell_symbol (NornTeller *self, const NornStoryNode *node, List *list)
{
  const NornPush *push = norn_teller_find_push (self, node->symbol);
  uint32_t binding = self->meanings.at[node->symbol].binding, stacked = self->stack.count, text;
  NornTerm tag = self->grammar->symbols.at[node->symbol].tag, copy;

  if (push != NULL)
    tell_push (self, *push, list);
  else if (binding > 0)
    tell_binding (self, &self->bindings.at[binding - 1], list);
  else if ((text = norn_teller_find_text (self, NORN_TEXT_OF_SYMBOL, node->symbol)) != NORN_NONE)
    expand_text (self, text, list);
  else if (tag != NORN_NONE && (copy = norn_teller_find_tag (self, tag)) != NORN_NONE
           && (!norn_teller_is_preview (self) || list != NULL
               || norn_store_holds (&self->world->store, copy)))
    tell_tag (self, tag, copy, list);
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
  uint32_t form = self->form;

  while (list.modifiers.end < modifiers.end
         && self->grammar->nodes.at[list.modifiers.end].kind != NORN_STORY_LIST)
    list.modifiers.end++;
  if (list.modifiers.end < modifiers.end)
    choose_joints (self, self->grammar->nodes.at[list.modifiers.end].words, &list);
  self->form = node->form > 0 ? node->form : form;
  tell_symbol (self, node, list.modifiers.end < modifiers.end ? &list : NULL);
  self->form = form;
  if (list.modifiers.end < modifiers.end)
    {
      end_list (self, &list);
      modifiers.start = list.modifiers.end + 1;
    }
  if (modifiers.start < modifiers.end)
    norn_teller_modify (self, mark, modifiers);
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
    norn_teller_push_options (self, node->symbol, held);
  else
    {
      norn_teller_expand_nodes (self, held);
      norn_teller_go_back (self, mark);
    }
  self->depth--;
}

void
norn_teller_expand_nodes (NornTeller *self, NornRange nodes)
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
norn_teller_allow (NornTeller *self)
{
  self->work = MAX_WORK;
  self->longest = self->prose.text.count + MAX_LENGTH;
}

void
norn_teller_expand (NornTeller *self, NornWording wording)
{
  const NornStoryText *text = &self->grammar->texts.at[wording.text];
  NornMark mark = norn_teller_mark (self);

  self->is_written = true;
  norn_teller_allow (self);
  enter_text (self, text);
  if (wording.rule == NORN_NONE)
    expand_rules (self, text, NULL);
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
