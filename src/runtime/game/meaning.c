/* What a game's pattern means in a world; see phrasing.h. */
#include <string.h>

#include "runtime/game/phrasing.h"
#include "runtime/rules/dice-text.h"
#include "runtime/rules/print.h"
#include "runtime/ties/mirror.h"

static bool
is_digit (char character)
{
  return character >= '0' && character <= '9';
}

/* number: "-"? DIGITS ("." DIGITS | "/" DIGITS)? */
static bool
read_number (const char *text, NornNumber *out_number)
{
  const char *at = text + (*text == '-');
  int64_t whole = norn_read_digits (&at), divisor = 1;
  NornNumber fraction = norn_whole (0);

  if (*at == '/')
    {
      at++;
      divisor = norn_read_digits (&at);
    }
  else if (*at == '.' && is_digit (at[1]))
    {
      const char *first = ++at;

      while (is_digit (*at))
        at++;
      for (const char *digit = at; digit-- > first;)
        if (norn_number_apply (NORN_OP_ADD, fraction, norn_whole (*digit - '0'), &fraction)
            || norn_number_apply (NORN_OP_DIVIDE, fraction, norn_whole (10), &fraction))
          return false;
    }
  if (whole < 0 || divisor <= 0 || *at != '\0'
      || norn_number_apply (NORN_OP_ADD, norn_number_reduce (whole, divisor), fraction, out_number))
    return false;
  out_number->numerator *= *text == '-' ? -1 : 1;
  return true;
}

/* As far as ASCII tells. */
static bool
needs_quotes (const char *name)
{
  for (const char *at = name; *at != '\0'; at++)
    if ((unsigned char) *at < 0x80 && *at != '_' && !(*at >= 'A' && *at <= 'Z')
        && (at == name || !(is_digit (*at) || (*at >= 'a' && *at <= 'z'))))
      return true;
  return *name == '\0';
}

static bool
is_label_or_object (const NornProgram *program, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);
  NornValue constant = symbol != NORN_NONE ? norn_program_constant (program, symbol) : NORN_UNBOUND;

  return symbol != NORN_NONE
         && (constant != norn_name (symbol) || norn_program_object (program, constant) != NORN_NONE
             || norn_grammar_find (&program->ties.labels, symbol) != NORN_NONE);
}

static NornValue
read_name (NornWorld *world, const char *name)
{
  NornValues *values = &world->rules.values;
  NornValue value;

  if (!norn_label_read_number (name, &(NornNumber){ 0 }))
    return norn_mirror_text_value (world, name);
  value = norn_values_add_name (values, name);
  if (norn_is_name (value))
    norn_values_quote (values, value);
  return value;
}

/* NORN_ABSENT for what the rules would take for a variable or a calculation. */
static NornValue
read_bare (NornWorld *world, const char *text)
{
  NornNumber number;
  NornValue dice;

  if (read_number (text, &number))
    return norn_values_add_number (&world->rules.values, number);
  if ((dice = norn_dice_read (&world->rules.values, text)) != NORN_UNBOUND)
    return dice;
  return !needs_quotes (text) || is_label_or_object (world->program, text) ? read_name (world, text)
                                                                           : NORN_ABSENT;
}

NornStatus
norn_phrasing_as_values (const NornPhrasing *self, NornValue *out_values)
{
  NornStatus status = NORN_OK;

  for (uint32_t i = 0; i < self->count; i++)
    {
      const char *text = norn_phrasing_field (self, i);

      out_values[i] = text == NULL                              ? NORN_UNBOUND
                      : self->fields[i].kind == NORN_GIVEN_NAME ? read_name (self->world, text)
                                                                : read_bare (self->world, text);
      if (out_values[i] == NORN_ABSENT)
        status = NORN_INVALID;
    }
  return self->world->rules.values.lacks_memory ? NORN_NO_MEMORY : status;
}

static const NornTie *
find_tie_by_other_name (const NornProgram *program, const char *name)
{
  const NornTies *ties = &program->ties;
  const NornTie *tie =
      norn_ties_find (ties, &ties->by_tag, norn_catalog_find_relation (&program->catalog, name));

  return tie != NULL ? tie
                     : norn_ties_find (
                         ties, &ties->by_quest_relation,
                         norn_questbook_find (&program->questbook, NORN_DECLARED_RELATION, 0,
                                              norn_catalog_find_symbol (&program->catalog, name)));
}

NornStatus
norn_phrasing_as_fact (const NornPhrasing *self, NornFactPattern *out_pattern)
{
  const NornProgram *program = self->world->program;
  const NornRelations *relations = &program->rulebook.relations;
  NornSymbol name = norn_catalog_find_symbol (&program->catalog, norn_phrasing_head (self));
  const NornTie *tie = norn_ties_find (&program->ties, &program->ties.by_name, name);
  uint32_t relation = name != NORN_NONE ? norn_relations_find (relations, norn_name (name)) : name;

  if (tie == NULL && (relation == NORN_NONE || relations->all.at[relation].is_hidden)
      && (tie = find_tie_by_other_name (program, norn_phrasing_head (self))) == NULL)
    return NORN_INVALID;
  *out_pattern = (NornFactPattern){ norn_name (tie != NULL ? tie->name : name), tie, self->count };
  return norn_phrasing_as_values (self, out_pattern->fields);
}

bool
norn_phrasing_as_play (const NornPhrasing *self, NornPlay *out_play)
{
  const NornProgram *program = self->world->program;
  uint32_t event = norn_program_find_event (program, norn_phrasing_head (self));

  if (event == NORN_NONE || program->events.at[event].trigger != NORN_TRIGGER_PLAYER
      || norn_program_count_params (program, event) != self->count)
    return false;
  *out_play = (NornPlay){ event };
  for (uint32_t i = 0; i < self->count; i++)
    out_play->arguments[i] = norn_phrasing_field (self, i);
  return true;
}

/* `[world] Walk`, or just `Walk`. */
static uint32_t
find_action (const NornProgram *program, const char *head)
{
  const NornQuestbook *book = &program->questbook;
  const char *close = *head == '[' ? strchr (head, ']') : NULL;
  uint32_t realm = 0;

  if (close != NULL)
    {
      NornSymbol name =
          norn_catalog_find_text (&program->catalog, head + 1, (size_t) (close - head - 1));

      while (realm < book->realms.count && book->realms.at[realm] != name)
        realm++;
      head = close + 1 + strspn (close + 1, " ");
    }
  return norn_questbook_find (book, NORN_DECLARED_ACTION, realm,
                              norn_catalog_find_symbol (&program->catalog, head));
}

/* By its own name, or by what the rules call it. */
static uint32_t
find_object (const NornProgram *program, uint32_t realm, const char *name)
{
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);
  uint32_t object = norn_questbook_find (&program->questbook, NORN_DECLARED_OBJECT, realm, symbol);

  return object == NORN_NONE && symbol != NORN_NONE && realm == 0
             ? norn_program_object (program, norn_program_constant (program, symbol))
             : object;
}

bool
norn_phrasing_as_move (const NornPhrasing *self, NornMove *out_move)
{
  const NornProgram *program = self->world->program;
  const NornQuestbook *book = &program->questbook;
  uint32_t index = find_action (program, norn_phrasing_head (self));
  const NornAction *action;

  if (index == NORN_NONE || norn_action_arity (book, index) != self->count)
    return false;
  action = &book->actions.at[index];
  *out_move = (NornMove){ index };
  for (uint32_t i = 0; i < self->count; i++)
    {
      const char *name = norn_phrasing_field (self, i);

      if (name == NULL
          || (out_move->objects[i] = find_object (program, action->declared.realm, name))
                 == NORN_NONE
          || !norn_parameter_accepts (book, &book->parameters.at[action->parameters.start + i],
                                      out_move->objects[i]))
        return false;
    }
  return true;
}

/* ---- As a request ---- */

static bool
add_nodes (NornRequest *request, const NornValues *from, const NornFactPattern *pattern,
           uint32_t *out_slots)
{
  NornValues *values = &request->values;
  NornNode *nodes;

  if (!norn_array_append (values->allocator, &request->syntax.nodes, NULL, 1 + pattern->count)
      || !norn_array_reserve (values->allocator, &request->spellings, 1 + pattern->count))
    return false;
  nodes = request->syntax.nodes.at;
  *out_slots = 1;
  nodes[0] = (NornNode){ NORN_NODE_PATTERN, .value = pattern->name,
                         .first = pattern->count > 0 ? 1 : NORN_NONE, .next = NORN_NONE };
  for (uint32_t i = 1; i <= pattern->count; i++)
    {
      NornValue value = pattern->fields[i - 1];

      nodes[i] = (NornNode){ .slot = NORN_NONE,
                             .first = NORN_NONE,
                             .next = i < pattern->count ? i + 1 : NORN_NONE };
      nodes[i].kind = value == NORN_UNBOUND ? NORN_NODE_ANY : NORN_NODE_VALUE;
      if (value == NORN_UNBOUND)
        nodes[i].slot = (*out_slots)++;
      else
        nodes[i].value = norn_values_import (values, from, value);
      if (norn_is_name (value) && norn_is_name (nodes[i].value)
          && needs_quotes (norn_name_text (from, value)))
        norn_values_quote (values, nodes[i].value);
    }
  while (request->spellings.count <= pattern->count)
    request->spellings.at[request->spellings.count++] = NORN_NONE;
  return true;
}

static bool
add_statement (NornRequest *request, NornStatementKind kind, uint32_t slots)
{
  const NornAllocator *allocator = &request->allocator;
  NornSyntax *syntax = &request->syntax;
  NornStatement statement = { kind, .head = 0, .body = NORN_NONE, .slots = slots };
  NornPart part = { NORN_PART_PATTERN, .node = 0, .slot = NORN_NONE, .expression = NORN_NONE };

  if (kind == NORN_STATEMENT_QUERY)
    statement = (NornStatement){ kind, .head = NORN_NONE, .ways = { 0, 1 }, .slots = slots };
  return norn_array_push (allocator, &syntax->statements, statement)
         && (kind != NORN_STATEMENT_QUERY
             || (norn_array_push (allocator, &syntax->parts, part)
                 && norn_array_push (allocator, &syntax->ways, statement.ways)));
}

static bool
add_text (NornRequest *request, NornStatementKind kind)
{
  NornPrinter printer = { &request->values };
  const char *text;

  norn_print (&printer, kind == NORN_STATEMENT_WITHDRAW ? "~" : "");
  norn_print_node (&printer, &request->syntax, NULL, 0);
  if ((text = norn_printer_take (&printer)) != NULL)
    request->text = norn_values_add_name (&request->values, text);
  norn_printer_free (&printer);
  return text != NULL;
}

NornRequest *
norn_request_from_pattern (const NornWorld *world, NornStatementKind kind,
                           const NornFactPattern *pattern)
{
  NornRequest *request = norn_allocate (&world->config.allocator, sizeof *request);
  uint32_t slots;

  if (request == NULL)
    return NULL;
  request->allocator = world->config.allocator;
  request->values = (NornValues){ &request->allocator, &world->program->catalog };
  if (add_nodes (request, &world->rules.values, pattern, &slots) && !request->values.lacks_memory
      && add_statement (request, kind, slots) && add_text (request, kind)
      && !request->values.lacks_memory)
    return request;
  norn_request_free (request);
  return NULL;
}
