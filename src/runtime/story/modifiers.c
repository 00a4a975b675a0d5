/* A modifier writes its text anew. The pieces within are then moved as if it had made one edit. */
#include "runtime/story/modifiers.h"

#include <string.h>

#include "runtime/story/english.h"
#include "runtime/story/letters.h"

#define WORK_PER_MODIFIER 4

static void
print_replaced (NornTeller *self, const char *text, const char *wanted)
{
  size_t length = strlen (wanted);

  for (const char *found; self->prose.text.count <= self->longest && !self->prose.failed
                          && (found = strstr (text, wanted)) != NULL;
       text = found + length)
    {
      norn_print_span (&self->prose, text, (size_t) (found - text));
      norn_print (&self->prose, wanted + length + 1);
    }
  norn_print (&self->prose, text);
}

static void
print_modified (NornTeller *self, const NornStoryNode *modifier, const char *text)
{
  switch (modifier->kind)
    {
    case NORN_STORY_CAPITALIZE:
    case NORN_STORY_CAPITALIZE_ALL:
      norn_print_capitalized (&self->prose, text, modifier->kind == NORN_STORY_CAPITALIZE_ALL);
      break;
    case NORN_STORY_ARTICLE:
      norn_print_with_article (&self->prose, text);
      break;
    case NORN_STORY_PLURAL:
    case NORN_STORY_FIRST_PLURAL:
      norn_print_plural (&self->prose, text, modifier->kind == NORN_STORY_FIRST_PLURAL);
      break;
    case NORN_STORY_PAST:
      norn_print_past (&self->prose, text);
      break;
    default:
      print_replaced (self, text, self->grammar->words.at + modifier->words.start);
    }
}

static bool
continues_character (char byte)
{
  return (byte & 0xc0) == 0x80;
}

/* A piece that touches the edit grows to hold all of it. */
static void
move_pieces (NornTeller *self, NornMark mark)
{
  const char *before = self->unmodified.at, *after = self->prose.text.at + mark.prose;
  uint32_t old_length = self->unmodified.count - 1, length = self->prose.text.count - mark.prose;
  uint32_t common = norn_min (old_length, length), head = 0, tail = 0;

  while (head < common && before[head] == after[head])
    head++;
  while (head > 0 && continues_character (before[head]))
    head--;
  while (head + tail < common && before[old_length - tail - 1] == after[length - tail - 1])
    tail++;
  while (continues_character (before[old_length - tail]))
    tail--;
  for (NornPiece *piece = self->pieces.at + mark.pieces;
       piece < self->pieces.at + self->pieces.count; piece++)
    {
      if (piece->start > mark.prose + head)
        piece->start = piece->start >= mark.prose + old_length - tail
                           ? piece->start + length - old_length
                           : mark.prose + head;
      if (piece->end > mark.prose + head || piece->end == mark.prose + old_length)
        piece->end = norn_max (piece->end, mark.prose + old_length - tail) + length - old_length;
    }
}

/* Moves the prose after a mark to `unmodified`. False if there is none, or no memory. */
static bool
take_back (NornTeller *self, NornMark mark)
{
  uint32_t length = self->prose.text.count - mark.prose;

  self->unmodified.count = 0;
  if (length == 0 || self->status != NORN_OK
      || !norn_teller_need (self,
                            norn_array_reserve (self->allocator, &self->unmodified, length + 1)))
    return false;
  memcpy (self->unmodified.at, self->prose.text.at + mark.prose, length);
  self->unmodified.at[length] = '\0';
  self->unmodified.count = length + 1;
  self->prose.text.count = mark.prose;
  return true;
}

void
norn_teller_modify (NornTeller *self, NornMark mark, NornRange modifiers)
{
  bool is_foreign = self->speaker->is_foreign || self->foreign_rules != mark.foreign_rules;

  for (uint32_t i = modifiers.start; i < modifiers.end; i++)
    {
      const NornStoryNode *modifier = &self->grammar->nodes.at[i];

      if (is_foreign && norn_modifier_is_english (modifier->kind))
        continue;
      if (!take_back (self, mark))
        return;
      print_modified (self, modifier, self->unmodified.at);
      norn_teller_spend (self, WORK_PER_MODIFIER + self->unmodified.count / NORN_BYTES_PER_WORK);
      if (self->prose.text.count == mark.prose)
        self->pieces.count = mark.pieces;
      if (!norn_teller_check (self, modifier->span) || self->pieces.count <= mark.pieces)
        continue;
      if (NORN_FOR_TOOLS)
        move_pieces (self, mark);
      norn_teller_spend (self, self->pieces.count - mark.pieces);
    }
}

void
norn_teller_splice (NornTeller *self, NornMark mark, uint32_t dropped, const char *words)
{
  uint32_t length = (uint32_t) strlen (words);

  if (!take_back (self, mark))
    return;
  self->prose.text.count -= dropped;
  norn_print_span (&self->prose, words, length);
  norn_print_span (&self->prose, self->unmodified.at, self->unmodified.count - 1);
  for (uint32_t i = mark.pieces; NORN_FOR_TOOLS && i < self->pieces.count; i++)
    {
      self->pieces.at[i].start += length - dropped;
      self->pieces.at[i].end += length - dropped;
    }
}
