#include "runtime/events/plays.h"

#include "runtime/events/casting.h"
#include "runtime/rules/cursor.h"
#include "runtime/rules/dice-text.h"
#include "runtime/rules/print.h"
#include "runtime/ties/mirror.h"

#define WORK_PER_BINDING 10

/* The bindings of one event, which fit a play if there is one. */
typedef struct
{
  NornWorld *world;
  uint32_t index;
  const NornEvent *event;
  const uint32_t *places; /* of its parameters, in its cast */
  uint32_t params, width;
  int64_t *budget;

  const NornPlay *play;
  NornValue arguments[NORN_MAX_PARAMETERS];
  NornPrinter printer;

  NornIndices bindings; /* for a play they are whole, and else only their parameters */
  uint32_t count;
} Listing;

static Listing
begin_listing (NornWorld *world, uint32_t index, int64_t *budget)
{
  const NornEvent *event = &world->program->events.at[index];
  uint32_t params = norn_range_length (event->params);

  return (Listing){ world,  index,
                    event,  params > 0 ? world->program->params.at + event->params.start : NULL,
                    params, norn_event_count_bound (event),
                    budget, .printer = { &world->rules.values } };
}

static NornStatus
end_listing (Listing *self, NornStatus status)
{
  NornValues *values = &self->world->rules.values;

  values->lacks_memory |= self->printer.failed;
  norn_printer_free (&self->printer);
  norn_array_free (values->allocator, &self->bindings);
  return values->lacks_memory ? NORN_NO_MEMORY : status;
}

static void
print_argument (NornPrinter *printer, NornValue value)
{
  if (norn_is_name (value))
    norn_print (printer, norn_name_text (printer->values, value));
  else
    norn_print_value (printer, value);
}

NornValue
norn_play_read_argument (NornWorld *world, const char *argument)
{
  NornValue dice = norn_dice_read (&world->rules.values, argument);

  return dice != NORN_UNBOUND ? dice : norn_mirror_text_value (world, argument);
}

/* Intricate dice, and a name that looks like a number or dice, go by their text. */
static bool
is_argument (Listing *self, uint32_t param, NornValue value)
{
  const char *text;

  if (value == self->arguments[param] || norn_is_number (self->printer.values, value))
    return value == self->arguments[param];
  if (norn_is_name (value))
    return strcmp (norn_name_text (self->printer.values, value), self->play->arguments[param]) == 0;
  print_argument (&self->printer, value);
  text = norn_printer_take (&self->printer);
  return text != NULL && strcmp (text, self->play->arguments[param]) == 0;
}

static void
add_binding (Listing *self, const NornValue *binding)
{
  NornNet *net = self->world->rules.net;

  *self->budget -= WORK_PER_BINDING;
  for (uint32_t i = 0; i < self->params; i++)
    if (self->play == NULL)
      norn_net_push (net, &self->bindings, binding[self->places[i]]);
    else if (!is_argument (self, i, binding[self->places[i]]))
      return;
  if (self->play != NULL)
    norn_net_need (
        net, norn_array_append (net->values->allocator, &self->bindings, binding, self->width));
  self->count++;
}

/* The rules keep track of these. */
static void
add_matches (Listing *self)
{
  NornWorld *world = self->world;
  NornRules *rules = &world->rules;
  uint32_t relation = world->program->ties.clauses.at[self->event->clause].relation;
  NornTable *table = norn_rules_table (rules, rules->net->layers.at[relation].shown);
  NornValue number = norn_small ((int32_t) self->event->clause);
  NornCursor cursor = norn_cursor_open (&rules->values, table, &number, 1);

  for (uint32_t row;
       *self->budget > 0 && (row = norn_cursor_next (&cursor, self->budget)) != NORN_NONE;)
    {
      const NornValue *binding = norn_rows_at (&table->rows, row) + 1;

      if (norn_world_is_eligible (world, norn_storyline_find (world, self->event->ruleset, binding),
                                  self->index))
        add_binding (self, binding);
    }
}

/* Those of one storyline, where its binding and the arguments are all that is known. */
static NornStatus
add_given (Listing *self, uint32_t storyline)
{
  NornBound bound = norn_storyline_binding (self->world, storyline);
  NornValue binding[NORN_MAX_FIELDS] = { 0 };
  uint32_t given = bound.count + self->event->open_params;
  NornRows rest = { 0 };
  NornStatus status;

  for (uint32_t i = 0; self->play != NULL && i < self->params; i++)
    binding[self->places[i]] = self->arguments[i];
  for (uint32_t i = 0; i < bound.count; i++)
    binding[i] = bound.values[i];
  if (self->play == NULL || self->event->open_params == 0 || self->event->open_when == NORN_NONE)
    {
      add_binding (self, binding);
      return NORN_OK;
    }
  status = norn_cast_match (self->world, self->event->open_when, (NornBound){ binding, given },
                            (NornRange){ self->event->variables.start + given,
                                         self->event->variables.start + self->width },
                            self->budget, &rest);
  for (uint32_t row = 0; row < rest.count && status == NORN_OK; row++)
    {
      memcpy (binding + given, norn_rows_at (&rest, row), rest.width * sizeof *binding);
      add_binding (self, binding);
    }
  norn_rows_free (&self->world->config.allocator, &rest);
  return status;
}

static NornStatus
list_bindings (Listing *self)
{
  const NornWorld *world = self->world;
  uint32_t storylines = self->event->ruleset != NORN_MAIN ? world->storylines.all.count : 1;
  NornStatus status = NORN_OK;

  if (self->event->clause != NORN_NONE)
    add_matches (self);
  for (uint32_t i = 0; self->event->clause == NORN_NONE && i < storylines && status == NORN_OK; i++)
    if (norn_world_is_eligible (world, i, self->index))
      status = add_given (self, i);
  if (world->rules.values.lacks_memory)
    return NORN_NO_MEMORY;
  return status == NORN_OK && *self->budget <= 0 ? NORN_BUDGET_SPENT : status;
}

NornStatus
norn_play_cast (NornWorld *world, const NornPlay *play, NornStream stream, int64_t *budget)
{
  Listing self = begin_listing (world, play->event, budget);
  NornStatus status;

  self.play = play;
  for (uint32_t i = 0; i < self.params; i++)
    self.arguments[i] = norn_play_read_argument (world, play->arguments[i]);
  status = list_bindings (&self);
  world->cast.count = 0;
  if (status == NORN_OK && self.count == 0)
    status = NORN_NOT_ELIGIBLE;
  if (status == NORN_OK && self.width > 0)
    norn_cast_pick (world, self.bindings.at, self.count, self.width, stream);
  return end_listing (&self, status);
}

/* Whether to go on. */
static bool
visit_row (Listing *self, const NornValue *row, NornPlayVisitor visit, void *data)
{
  NornPlay play = { self->index };
  uint32_t starts[NORN_MAX_PARAMETERS];

  self->printer.text.count = 0;
  for (uint32_t i = 0; i < self->params; i++)
    {
      starts[i] = self->printer.text.count;
      print_argument (&self->printer, row[i]);
      norn_print_span (&self->printer, "", 1);
    }
  if (self->printer.failed)
    return false;
  for (uint32_t i = 0; i < self->params; i++)
    play.arguments[i] = self->printer.text.at + starts[i];
  return visit (data, &play);
}

static void
visit_distinct (Listing *self, NornPlayVisitor visit, void *data)
{
  NornValues *values = &self->world->rules.values;
  const NornValue *row = self->bindings.at;

  norn_bindings_sort (values, self->bindings.at, self->count, self->params);
  for (uint32_t i = 0; i < self->count && !values->lacks_memory; i++, row += self->params)
    if ((i == 0 || !norn_words_equal (row, row - self->params, self->params))
        && !visit_row (self, row, visit, data))
      return;
}

NORN_APART NornStatus
norn_world_visit_plays (NornWorld *world, uint32_t event, int64_t *budget, NornPlayVisitor visit,
                        void *data)
{
  NornStatus status = norn_rules_check_settled (&world->rules);
  Listing self;

  if (event >= world->program->events.count
      || world->program->events.at[event].trigger != NORN_TRIGGER_PLAYER)
    return NORN_INVALID;
  if (status != NORN_OK)
    return status;
  self = begin_listing (world, event, budget);
  status = list_bindings (&self);
  if (status != NORN_OK || self.count == 0)
    return end_listing (&self, status);
  if (self.params == 0 || self.event->open_params > 0)
    visit (data, &(NornPlay){ event });
  else
    visit_distinct (&self, visit, data);
  return end_listing (&self, NORN_OK);
}

/* ---- As text ---- */

typedef struct
{
  char *text;
  size_t size, length;
} Page;

static void
put (Page *page, char character)
{
  if (++page->length < page->size)
    page->text[page->length - 1] = character;
}

static void
put_text (Page *page, const char *text, bool quotes)
{
  if (quotes)
    put (page, '"');
  for (; *text != '\0'; text++)
    {
      if (quotes && (*text == '"' || *text == '\\'))
        put (page, '\\');
      put (page, *text);
    }
  if (quotes)
    put (page, '"');
}

size_t
norn_program_write_play (const NornProgram *program, const NornPlay *play, char *text, size_t size)
{
  uint32_t count = norn_program_count_params (program, play->event);
  Page page = { text, size };

  put_text (&page, norn_program_event_name (program, play->event), false);
  for (uint32_t i = 0; i < count; i++)
    {
      const char *argument = play->arguments[i];

      put_text (&page, i == 0 ? "(" : ", ", false);
      put_text (&page, argument != NULL ? argument : "?",
                argument != NULL && (*argument == '\0' || strpbrk (argument, " ,()\"\\?") != NULL));
    }
  put_text (&page, count > 0 ? ")" : "", false);
  if (size > 0)
    text[page.length < size ? page.length : size - 1] = '\0';
  return page.length;
}

/* The arguments may lie in the world's own text, which adding to moves. */
bool
norn_play_keep (NornWorld *world, const NornPlay *play, NornChoice *choice)
{
  const NornAllocator *allocator = &world->config.allocator;
  size_t size = norn_program_write_play (world->program, play, NULL, 0) + 1;
  NornChars text = { 0 };
  bool ok = norn_array_append (allocator, &text, NULL, size);

  if (ok)
    norn_program_write_play (world->program, play, text.at, size);
  for (uint32_t i = 0; ok && i < norn_program_count_params (world->program, play->event); i++)
    ok = norn_array_append (allocator, &text, play->arguments[i], strlen (play->arguments[i]) + 1);
  choice->name = world->program->events.at[play->event].name;
  ok = ok && (choice->request = norn_world_intern (world, text.at)) != NORN_NONE
       && (choice->label = norn_world_intern_text (world, text.at + size, text.count - size))
              != NORN_NONE;
  norn_array_free (allocator, &text);
  return ok;
}

bool
norn_play_read (const NornWorld *world, const NornChoice *choice, NornPlay *out_play)
{
  const NornProgram *program = world->program;
  const char *argument = norn_catalog_text (world->catalog, choice->label);
  const char *end = argument + norn_catalog_length (world->catalog, choice->label);
  uint32_t count = 0;

  *out_play = (NornPlay){ norn_program_find_event (
      program, norn_catalog_text (world->catalog, choice->name)) };
  for (; argument < end && count < NORN_MAX_PARAMETERS; argument += strlen (argument) + 1)
    out_play->arguments[count++] = argument;
  return out_play->event != NORN_NONE
         && program->events.at[out_play->event].trigger == NORN_TRIGGER_PLAYER
         && norn_program_count_params (program, out_play->event) == count;
}

NornPlay
norn_world_step_play (const NornWorld *world, NornPlace place)
{
  NornPlay play;

  norn_play_read (world, norn_history_choice (&world->history, place), &play);
  return play;
}
