/* Reads a save's names and values, and finds what they are in the present program. */
#include "runtime/rules/dice.h"
#include "runtime/saves/reader.h"

/* Sums and scopes take two levels here for each of their own. */
#define MAX_NESTING (2 * NORN_MAX_DEPTH)

static uint32_t
find_or_spell (NornSaveReader *self, uint64_t code)
{
  NornSavedName name = { .constant = NORN_UNBOUND };

  if (code > 0)
    return norn_decoder_require (&self->in,
                                 code % 4 == NORN_CODE_NAME && code / 4 < self->names.count)
               ? (uint32_t) (code / 4)
               : 0;
  name.flags = norn_save_get (self, NORN_SPELT_FLAGS);
  name.text = norn_decode_text (&self->in);
  name.symbol = norn_catalog_find_symbol (&self->program->catalog, name.text);
  return !self->in.failed
                 && norn_save_has_memory (self,
                                          norn_array_push (self->allocator, &self->names, name))
             ? self->names.count - 1
             : 0;
}

uint32_t
norn_save_get_name (NornSaveReader *self)
{
  return find_or_spell (self, norn_decode_number (&self->in));
}

uint32_t
norn_save_find (NornSaveReader *self, uint32_t name, NornSpellingKind spelling, NornNameFinder find,
                uint32_t context)
{
  const NornProgram *program = self->program;
  const char *text = self->names.at[name].text;
  NornSymbol symbol = self->names.at[name].symbol;

  for (uint32_t hops = self->origin->is_stale ? program->settings.renamed.count : 0;; hops--)
    {
      uint32_t found = symbol != NORN_NONE ? find (program, symbol, context) : NORN_NONE;

      if (found != NORN_NONE || hops == 0
          || (text = norn_program_follow_name (program, text, spelling)) == NULL)
        return found;
      symbol = norn_catalog_find_symbol (&program->catalog, text);
    }
}

/* `renamed` does not say of what kind a name is, so only the very spelling counts here. */
uint32_t
norn_save_find_bearer (NornSaveReader *self, uint32_t name, NornNameFinder find, uint32_t context)
{
  const NornSettings *settings = &self->program->settings;
  const NornSavedName *saved = &self->names.at[name];
  uint32_t found = NORN_NONE;

  for (uint32_t i = 0; i < settings->renamed.count && !(saved->flags & NORN_SPELT_AFTER_RENAMING);
       i++)
    if (settings->renamed.at[i].before[NORN_AS_WRITTEN] == saved->symbol)
      found = find (self->program, settings->renamed.at[i].after[NORN_AS_WRITTEN], context);
  return found != NORN_NONE ? found : norn_save_find (self, name, NORN_AS_WRITTEN, find, context);
}

uint32_t
norn_save_drop (NornSaveReader *self, NornDropKind kind, uint32_t name)
{
  NornSavedName *dropped = &self->names.at[name];

  if (name > 0 && (dropped->dropped >> kind & 1) == 0)
    norn_save_keep (
        self, NORN_SAVED_DROPS,
        (uint32_t[]){ kind, (uint32_t) (dropped->text - (const char *) self->world->config.save) },
        2);
  dropped->dropped |= 1U << kind;
  return NORN_NONE;
}

static uint32_t
find_relation (const NornProgram *program, NornSymbol name, uint32_t context)
{
  return norn_relations_find (&program->rulebook.relations, norn_name (name));
}

uint32_t
norn_save_find_relation (NornSaveReader *self, uint32_t name)
{
  return norn_save_find (self, name, NORN_AS_RELATION, find_relation, 0);
}

/* ---- Constants. They need no declaration, so one that has gone is kept. ---- */

static bool
has_constant (const NornSyntax *syntax, NornValue constant)
{
  for (uint32_t i = 0; i < syntax->nodes.count; i++)
    if (syntax->nodes.at[i].kind == NORN_NODE_VALUE && syntax->nodes.at[i].value == constant)
      return true;
  return false;
}

static uint32_t
find_constant (const NornProgram *program, NornSymbol name, uint32_t context)
{
  const NornIndices *facts = &program->rulebook.facts;
  NornValue constant = norn_name (name);
  bool is_used = (name < program->ties.labels.count && program->ties.labels.at[name] > 0)
                 || norn_program_object (program, constant) != NORN_NONE
                 || has_constant (&program->rulebook.syntax, constant)
                 || has_constant (&program->phrases, constant);

  for (uint32_t i = 0; i < program->events.count; i++)
    is_used |= norn_program_constant (program, program->events.at[i].name) == constant;
  for (uint32_t i = 0; i < program->questbook.quests.count; i++)
    is_used |=
        norn_program_constant (program, program->questbook.quests.at[i].declared.name) == constant;
  for (uint32_t at = 0; at < facts->count; at += NORN_FACT_FIELDS + facts->at[at] % 256)
    for (uint32_t i = 0; i < facts->at[at] % 256; i++)
      is_used |= facts->at[at + NORN_FACT_FIELDS + i] == constant;
  return is_used ? name : NORN_NONE;
}

NornValue
norn_save_intern (NornSaveReader *self, uint32_t name)
{
  NornValue value = norn_values_add_name (self->values, self->names.at[name].text);

  if (self->names.at[name].flags & NORN_SPELT_IN_QUOTES)
    norn_values_quote (self->values, value);
  return value;
}

static NornValue
get_constant (NornSaveReader *self, uint32_t index)
{
  NornSavedName *name = &self->names.at[index];

  if (name->constant == NORN_UNBOUND)
    {
      NornSymbol renamed = norn_program_follow_name (self->program, name->text, NORN_AS_CONSTANT)
                               ? norn_save_find (self, index, NORN_AS_CONSTANT, find_constant, 0)
                               : NORN_NONE;

      name->constant = renamed != NORN_NONE ? norn_name (renamed) : norn_save_intern (self, index);
    }
  return name->constant;
}

/* ---- Numbers and dice. Dice are built as arithmetic builds them, so they are well formed. ---- */

static NornValue get_value (NornSaveReader *self, NornValue special, uint32_t depth);

static NornValue
get_operand (NornSaveReader *self, uint32_t depth)
{
  NornValue value = get_value (self, 0, depth + 1);

  return norn_decoder_require (&self->in, !norn_is_name (value)) ? value : norn_small (0);
}

static int32_t
get_whole (NornSaveReader *self, int32_t least, int32_t most)
{
  NornValue value = get_value (self, 0, MAX_NESTING);
  int32_t number = norn_small_number (value);

  return norn_decoder_require (&self->in,
                               norn_is_small (value) && number >= least && number <= most)
             ? number
             : least;
}

static NornValue
get_throw (NornSaveReader *self)
{
  NornThrow dice = { get_whole (self, 0, NORN_MAX_SIDES) };

  dice.count = get_whole (self, 1, NORN_MAX_DICE);
  dice.explodes = get_whole (self, 0, dice.sides > 0);
  dice.keep = get_whole (self, NORN_KEEP_ALL, NORN_KEEP_LOWEST);
  dice.kept = get_whole (self, 1, dice.count);
  dice.success = get_whole (self, NORN_OP_ADD, NORN_OP_AT_LEAST);
  dice.target = get_whole (self, -NORN_SMALL_LIMIT, NORN_SMALL_LIMIT);
  return norn_decoder_require (&self->in,
                               dice.success == NORN_OP_ADD || norn_op_compares (dice.success))
             ? norn_dice_throw (self->values, dice)
             : norn_small (0);
}

static NornValue
get_dice (NornSaveReader *self, NornValueKind kind, uint32_t depth)
{
  static const uint8_t part_counts[] = {
    [NORN_VALUE_THROW] = 7, [NORN_VALUE_APPLY] = 3, [NORN_VALUE_SHARED] = 2, [NORN_VALUE_SCOPE] = 1
  };
  NornValues *values = self->values;
  uint32_t count = norn_decode_count (&self->in), number = 0;
  NornValue value;

  norn_decoder_require (&self->in,
                        kind == NORN_VALUE_SUM ? count % 2 == 1 : count == part_counts[kind]);
  if (kind == NORN_VALUE_THROW)
    return get_throw (self);
  if (kind == NORN_VALUE_APPLY || kind == NORN_VALUE_SHARED)
    number = (uint32_t) get_whole (
        self, 0, kind == NORN_VALUE_APPLY ? NORN_OP_AT_LEAST : NORN_MAX_SHARED - 1);
  value = get_operand (self, depth);
  if (kind == NORN_VALUE_APPLY)
    return norn_dice_apply (values, number, value, get_operand (self, depth));
  if (kind != NORN_VALUE_SUM)
    return kind == NORN_VALUE_SHARED ? norn_dice_share (values, number, value)
                                     : norn_dice_close (values, value);
  for (; count > 1 && !self->in.failed; count -= 2)
    {
      NornValue factor = get_operand (self, depth), term = get_operand (self, depth);

      value = norn_dice_apply (values, NORN_OP_ADD, value,
                               norn_dice_apply (values, NORN_OP_MULTIPLY, factor, term));
      norn_decoder_require (&self->in, values->fault == NORN_FAULT_NONE);
    }
  return value;
}

static NornValue
get_fraction (NornSaveReader *self)
{
  int64_t numerator = (int64_t) norn_decode_word (&self->in);
  int64_t denominator = (int64_t) norn_decode_number (&self->in);

  return norn_decoder_require (&self->in, numerator != INT64_MIN && denominator > 0)
             ? norn_values_add_number (self->values, norn_number_reduce (numerator, denominator))
             : norn_small (0);
}

static NornValue
get_value (NornSaveReader *self, NornValue special, uint32_t depth)
{
  uint32_t code = norn_decode_at_most (&self->in, INT32_MAX), rest = code >> 2;
  NornValue value;

  if (self->in.failed)
    return norn_small (0);
  if (code % 4 == NORN_CODE_NAME)
    return get_constant (self, find_or_spell (self, code));
  if (code % 4 != NORN_CODE_FORM)
    return norn_small (code % 4 == NORN_CODE_WHOLE ? (int32_t) rest : -1 - (int32_t) rest);
  if (special != 0 && rest == (special == NORN_ABSENT ? NORN_VALUE_ABSENT : NORN_FORM_ANY))
    return special;
  if (!norn_decoder_require (&self->in, rest >= NORN_VALUE_NUMBER && rest <= NORN_VALUE_SCOPE
                                            && depth < MAX_NESTING))
    return norn_small (0);
  value = rest == NORN_VALUE_NUMBER ? get_fraction (self) : get_dice (self, rest, depth);
  value = depth == 0 ? norn_dice_close (self->values, value) : value;
  return norn_decoder_require (&self->in, self->values->fault == NORN_FAULT_NONE) ? value
                                                                                  : norn_small (0);
}

NornValue
norn_save_get_value (NornSaveReader *self, NornValue special)
{
  return get_value (self, special, 0);
}

uint32_t
norn_save_get_values (NornSaveReader *self, NornValue special,
                      NornValue out_values[NORN_MAX_FIELDS])
{
  uint32_t count = norn_save_get (self, NORN_MAX_FIELDS);

  for (uint32_t i = 0; i < count; i++)
    out_values[i] = get_value (self, special, 0);
  return count;
}
