/* What the rules call a label, an object or a status, and back. */
#include "runtime/rules/print.h"
#include "runtime/ties/mirror.h"

#define MAX_DIGITS 18

bool
norn_label_read_number (const char *text, NornNumber *out_number)
{
  int64_t parts[2] = { 0, 0 }, scale = 1, *part = parts;
  char printed[NORN_NUMBER_TEXT];
  bool has_point = false;
  int digits = 0;

  for (const char *at = text + (*text == '-'); *at != '\0'; at++)
    if (*at >= '0' && *at <= '9' && ++digits <= MAX_DIGITS)
      {
        *part = *part * 10 + (*at - '0');
        scale *= has_point ? 10 : 1;
      }
    else if (*at == '.' && part == parts)
      has_point = true;
    else if (*at == '/' && part == parts && !has_point)
      {
        part++;
        digits = 0;
      }
    else
      return false;
  *out_number =
      norn_number_reduce (*text == '-' ? -parts[0] : parts[0], parts[1] > 0 ? parts[1] : scale);
  norn_number_format (*out_number, printed);
  return strcmp (printed, text) == 0;
}

bool
norn_label_is_plain_constant (const char *text)
{
  static const char characters[] =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";

  return *text >= 'A' && *text <= 'Z' && text[strspn (text, characters)] == '\0';
}

/* `label` is NORN_NONE if the text is no symbol. */
static NornValue
read_label (NornWorld *world, const char *text, NornSymbol label)
{
  NornValues *values = &world->rules.values;
  uint32_t known = values->new_names.symbols.count;
  NornNumber number;
  NornValue name;

  if (norn_label_read_number (text, &number))
    return norn_values_add_number (values, number);
  if (label < world->program->catalog.symbols.count)
    return norn_program_constant (world->program, label);
  name = norn_values_add_name (values, text);
  if (values->new_names.symbols.count > known && !norn_label_is_plain_constant (text))
    norn_values_quote (values, name);
  return name;
}

NornValue
norn_mirror_label_value (NornWorld *world, NornSymbol label)
{
  return read_label (world, norn_catalog_text (world->catalog, label), label);
}

NornValue
norn_mirror_text_value (NornWorld *world, const char *label)
{
  return read_label (world, label, norn_catalog_find_symbol (world->catalog, label));
}

uint32_t
norn_mirror_fact_values (const NornProgram *program, const NornQuestFact *fact,
                         NornValue *out_fields)
{
  const NornQuestbook *book = &program->questbook;
  uint32_t arity = norn_relation_arity (book, fact->relation);

  for (uint32_t i = 0; i < arity; i++)
    out_fields[i] =
        norn_program_constant (program, book->objects.at[fact->objects[i]].declared.name);
  return arity;
}

bool
norn_mirror_status_values (NornWorld *world, uint32_t quest, NornQuestStatus status,
                           NornValue out_fields[2])
{
  static const char names[][12] = { "Inactive", "Reachable", "Done", "Unreachable", "Unknown" };
  const NornDeclaration *declared = &world->program->questbook.quests.at[quest].declared;

  out_fields[0] = norn_program_constant (world->program, declared->name);
  out_fields[1] = norn_values_add_name (&world->rules.values, names[status]);
  return declared->realm == 0;
}

static NornSymbol
find_text (NornWorld *world, const char *text, bool adds)
{
  NornSymbol symbol = NORN_NONE;

  if (text != NULL)
    symbol =
        adds ? norn_world_intern (world, text) : norn_catalog_find_symbol (world->catalog, text);
  norn_net_need (world->rules.net, text != NULL && (symbol != NORN_NONE || !adds));
  return symbol;
}

/* The name "10" must not pass for the label of the number. */
static NornSymbol
look_up_name (const NornWorld *world, NornValue name)
{
  const NornProgram *program = world->program;
  const NornIndices *labels = &program->ties.labels;
  NornSymbol symbol = name >> 2;

  if (symbol < labels->count && labels->at[symbol] > 0)
    symbol = labels->at[symbol] - 1;
  else if (symbol >= program->catalog.symbols.count)
    symbol = norn_catalog_find_symbol (world->catalog, norn_name_text (&world->rules.values, name));
  if (symbol == NORN_NONE
      || norn_label_read_number (norn_catalog_text (world->catalog, symbol), &(NornNumber){ 0 }))
    return NORN_NONE;
  return symbol >= program->catalog.symbols.count || norn_program_constant (program, symbol) == name
             ? symbol
             : NORN_NONE;
}

static NornSymbol
find_symbol (NornWorld *world, NornValue value, bool adds)
{
  NornPrinter printer = { &world->rules.values };
  NornSymbol symbol;

  if (norn_is_name (value))
    {
      if (adds && value >> 2 >= world->program->catalog.symbols.count)
        find_text (world, norn_name_text (printer.values, value), true);
      return look_up_name (world, value);
    }
  norn_print_value (&printer, value);
  symbol = find_text (world, norn_printer_take (&printer), adds);
  norn_printer_free (&printer);
  return symbol;
}

NornTerm
norn_mirror_find_label (NornWorld *world, NornTerm tag, NornValue value, bool adds)
{
  NornSymbol label = value != NORN_ABSENT ? find_symbol (world, value, adds) : NORN_NONE;
  NornTerm term = norn_catalog_find_fact (world->catalog, tag, &label, 1);

  if (term == NORN_NONE && adds && label != NORN_NONE)
    norn_net_need (world->rules.net,
                   (term = norn_world_intern_fact (world, tag, &label, 1)) != NORN_NONE);
  return term;
}

NornTerm
norn_mirror_look_up_label (const NornWorld *world, NornTerm tag, NornValue value)
{
  const NornValues *values = &world->rules.values;
  char text[NORN_NUMBER_TEXT];
  NornSymbol label = NORN_NONE;

  if (value == NORN_ABSENT)
    return NORN_NONE;
  if (norn_is_name (value))
    label = look_up_name (world, value);
  else if (norn_is_number (values, value))
    {
      norn_number_format (norn_value_number (values, value), text);
      label = norn_catalog_find_symbol (world->catalog, text);
    }
  return norn_catalog_find_fact (world->catalog, tag, &label, 1);
}

bool
norn_mirror_read_fact (const NornProgram *program, uint32_t relation, const NornValue *fields,
                       NornQuestFact *out_fact)
{
  const NornQuestbook *book = &program->questbook;
  NornRange types = book->relations.at[relation].fields;

  out_fact->relation = relation;
  for (uint32_t i = 0; i < norn_range_length (types); i++)
    if ((out_fact->objects[i] = norn_program_object (program, fields[i])) == NORN_NONE
        || !norn_object_has_type (book, out_fact->objects[i], book->indices.at[types.start + i]))
      return false;
  return true;
}
