/* A push is told into the prose, and then moved aside. */
#include <string.h>

#include "runtime/story/modifiers.h"
#include "runtime/ties/mirror.h"

#define WORK_PER_PUSH 8

void
norn_teller_go_back (NornTeller *self, NornMark mark)
{
  norn_teller_spend (self, (self->prose.text.count - mark.prose) / NORN_BYTES_PER_WORK);
  self->prose.text.count = mark.prose;
  self->pieces.count = mark.pieces;
  self->foreign_rules = mark.foreign_rules;
}

/* What conditions will see of a push with one option, which has been told from `start` on: the
 * value of its one symbol, or the number that it spells. */
static NornValue
find_pushed_value (NornTeller *self, uint32_t option, uint32_t start)
{
  const NornStoryNode *nodes = self->grammar->nodes.at;
  uint32_t length = self->prose.text.count - start;
  char digits[NORN_NUMBER_TEXT] = "";
  NornValues *values = &self->world->rules.values;
  NornNumber number;
  NornValue value;

  if (nodes[option].end == option + 2 && nodes[option + 1].kind == NORN_STORY_SYMBOL
      && nodes[option + 1].form == 0 && self->told != NORN_UNBOUND)
    return self->told;
  if (length == 0 || length >= sizeof digits
      || !norn_label_read_number (memcpy (digits, self->prose.text.at + start, length), &number))
    return NORN_UNBOUND;
  value = norn_values_add_number (values, number);
  return norn_teller_need (self, !values->lacks_memory) ? value : NORN_UNBOUND;
}

/* Each option leaves where it ends in the prose, its node and its stream on the stack. */
enum
{
  OPTION_END,
  OPTION_NODE,
  OPTION_LOW,
  OPTION_HIGH,
  OPTION_WORDS
};

static NornRange
keep_options (NornTeller *self, NornMark mark, uint32_t stacked)
{
  uint32_t first = self->options.count, start = self->pushed.count, offset = 0;

  for (; self->status == NORN_OK && stacked < self->stack.count; stacked += OPTION_WORDS)
    {
      const uint32_t *at = self->stack.at + stacked;
      NornOption option = { { start + offset, start + at[OPTION_END] },
                            at[OPTION_NODE],
                            (NornStream) at[OPTION_HIGH] << 32 | at[OPTION_LOW] };

      offset = at[OPTION_END];
      norn_teller_push (self, options, option);
    }
  if (self->prose.text.count > mark.prose)
    norn_teller_need (self, norn_array_append (self->allocator, &self->pushed,
                                               self->prose.text.at + mark.prose,
                                               self->prose.text.count - mark.prose));
  return (NornRange){ first, self->options.count };
}

/* Its options are expanded now, so the symbol reads the same each time. They may push too. */
void
norn_teller_push_options (NornTeller *self, uint32_t symbol, NornRange options)
{
  const NornStoryNode *nodes = self->grammar->nodes.at;
  NornMark mark = norn_teller_mark (self);
  uint32_t stacked = self->stack.count, form = self->form, first = options.start;
  NornPush pushed = { symbol, .value = NORN_UNBOUND };

  self->form = 0;
  for (; norn_teller_has_more (self, options); options.start = nodes[options.start].end)
    {
      uint32_t option[OPTION_WORDS] = { 0, options.start, (uint32_t) self->stream,
                                        (uint32_t) (self->stream >> 32) };

      norn_teller_expand_nodes (self, (NornRange){ options.start + 1, nodes[options.start].end });
      option[OPTION_END] = self->prose.text.count - mark.prose;
      norn_teller_need (self,
                        norn_array_append (self->allocator, &self->stack, option, OPTION_WORDS));
    }
  self->form = form;
  pushed.options = keep_options (self, mark, stacked);
  if (norn_range_length (pushed.options) == 1)
    pushed.value = find_pushed_value (self, first, mark.prose);
  pushed.is_foreign = self->speaker->is_foreign || self->foreign_rules != mark.foreign_rules;
  pushed.previous = self->meanings.at[symbol].push;
  pushed.serial = ++self->serial;
  if (norn_teller_push (self, pushes, pushed))
    self->meanings.at[symbol].push = self->pushes.count;
  norn_teller_spend (self, WORK_PER_PUSH + norn_range_length (pushed.options));
  self->stack.count = stacked;
  norn_teller_go_back (self, mark);
}
