#include "runtime/why/reason.h"

#include <stdio.h>
#include <string.h>

#include "runtime/ties/mirror.h"

#define WEIGHT_DIGITS 12

/* After it come its lead's words, its text, its fact and its lead's label. */
typedef struct
{
  NornReason reason;
  NornReason *last_child;
  size_t size;
  NornLeadKind lead;
  uint32_t index, count, storyline;
  const char *label;
  uint32_t words[];
} Node;

static void put_sentence (NornWriter *writer, const char *sentence, const NornWord *words,
                          size_t count);

static void
put (NornWriter *writer, const char *text, size_t length)
{
  norn_print_span (&writer->text, text, length);
}

static void
put_text (NornWriter *writer, const char *text)
{
  norn_print (&writer->text, text);
}

/* With a point, whatever the locale's own decimal mark is. */
static void
put_number (NornWriter *writer, double number, int digits)
{
  const char *plain = "0123456789+-e";
  char text[64];
  size_t whole;

  snprintf (text, sizeof text, "%.*g", digits > 0 ? digits : WEIGHT_DIGITS, number + 0.0);
  whole = strspn (text, plain);
  put (writer, text, whole);
  if (text[whole] != '\0')
    {
      put_text (writer, ".");
      put_text (writer, text + whole + strcspn (text + whole, plain));
    }
}

static void
put_name (NornWriter *writer, const char *name, bool as_relation)
{
  const NornProgram *program = writer->world->program;
  NornSymbol symbol = norn_catalog_find_symbol (&program->catalog, name);
  NornSymbol spelling = NORN_NONE;

  if (!as_relation && norn_label_read_number (name, &(NornNumber){ 0 }))
    {
      put_text (writer, name);
      return;
    }
  if (symbol < program->spellings.count)
    spelling = as_relation ? program->spellings.at[symbol].as_relation
                           : program->spellings.at[symbol].as_constant;
  if (spelling != NORN_NONE)
    name = norn_catalog_text (&program->catalog, spelling);
  if (spelling != NORN_NONE
          ? as_relation || !norn_name_is_quoted (&program->rulebook.values, norn_name (spelling))
          : !as_relation && norn_label_is_plain_constant (name))
    put_text (writer, name);
  else
    norn_print_quoted (&writer->text, name);
}

/* "-2 + 1.5 - 1 = -1.5", or the weight alone if no influence applies. */
static void
put_sum (NornWriter *writer, uint32_t storyline, const NornEvent *event)
{
  const NornWorld *world = writer->world;
  bool is_sum = false;

  put_number (writer, event->weight, 0);
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &world->program->influences.at[i];

      if (!norn_tests_hold (world->program, influence->tests, &world->store,
                            norn_storyline_lens (world, storyline)))
        continue;
      put_text (writer, influence->weight < 0 ? " - " : " + ");
      put_number (writer, influence->weight < 0 ? -influence->weight : influence->weight, 0);
      is_sum = true;
    }
  if (is_sum)
    {
      put_text (writer, " = ");
      put_number (writer, norn_reason_weight (world, storyline, event), 0);
    }
}

static void
put_quest_fact (NornWriter *writer, const NornQuestFact *fact)
{
  const NornCatalog *catalog = &writer->world->program->catalog;
  const NornQuestbook *book = &writer->world->program->questbook;

  put_name (writer, norn_catalog_text (catalog, book->relations.at[fact->relation].declared.name),
            true);
  put_text (writer, "(");
  for (uint32_t i = 0; i < norn_relation_arity (book, fact->relation); i++)
    {
      put_text (writer, i > 0 ? ", " : "");
      if (fact->objects[i] == NORN_NONE)
        put_text (writer, "?");
      else
        put_name (writer,
                  norn_catalog_text (catalog, book->objects.at[fact->objects[i]].declared.name),
                  false);
    }
  put_text (writer, ")");
}

/* Adds `length` bytes to the text, with room for a NUL after them. NULL means no memory. */
static char *
take_room (NornWriter *writer, size_t length)
{
  NornChars *text = &writer->text.text;

  if (!norn_array_reserve (&writer->world->config.allocator, text, length + 1))
    {
      writer->failed = true;
      return NULL;
    }
  text->count += (uint32_t) length;
  return text->at + text->count - length;
}

static void
put_move (NornWriter *writer, const NornMove *move)
{
  size_t length = norn_program_write_move (writer->world->program, move, NULL, 0);
  char *room = take_room (writer, length);

  if (room != NULL)
    norn_program_write_move (writer->world->program, move, room, length + 1);
}

static void
put_play (NornWriter *writer, const NornPlay *play)
{
  size_t length = norn_program_write_play (writer->world->program, play, NULL, 0);
  char *room = take_room (writer, length);

  if (room != NULL)
    norn_program_write_play (writer->world->program, play, room, length + 1);
}

/* Nothing for the main storyline. */
static void
put_binding (NornWriter *writer, const char *before, uint32_t storyline, const char *after)
{
  if (storyline == NORN_MAIN)
    return;
  put_text (writer, before);
  put_text (writer, norn_world_storyline (writer->world, storyline).name);
  put_text (writer, after);
}

static void
put_occurrence (NornWriter *writer, uint32_t step, uint32_t index)
{
  const NornWorld *world = writer->world;
  NornPlace place = norn_world_place_at (world, step);
  NornOccurrence occurrence = norn_world_occurrence (world, place, index);

  put_sentence (
      writer, occurrence.outcome != NULL ? N_ ("“{1}” (outcome “{2}”)") : N_ ("“{1}”"),
      (NornWord[]){ norn_program_event_trigger (world->program, occurrence.event)
                            == NORN_TRIGGER_PLAYER
                        ? norn_word_text (norn_world_step_info (world, place).statement)
                        : norn_word_event (world->program, occurrence.storyline, occurrence.event),
                    norn_word_text (occurrence.outcome) },
      1 + (occurrence.outcome != NULL));
}

static void
put_step (NornWriter *writer, uint32_t step)
{
  const NornWorld *world = writer->world;
  NornStepInfo info = norn_world_step_info (world, norn_world_place_at (world, step));
  bool is_first = writer->text.text.count == 0;

  if (info.event != NORN_NONE)
    put_occurrence (writer, step, 0);
  else if (info.kind == NORN_STEP_MOVED)
    put_text (writer, info.statement);
  else if (info.kind == NORN_STEP_TICK)
    put_sentence (writer, is_first ? N_ ("A tick of the clock") : N_ ("a tick of the clock"), NULL,
                  0);
  else
    put_sentence (writer, is_first ? N_ ("An edit by hand") : N_ ("an edit by hand"), NULL, 0);
}

static void
put_word (NornWriter *writer, const NornWord *word)
{
  switch (word->kind)
    {
    case NORN_WORD_TEXT:
      put_text (writer, word->text);
      break;
    case NORN_WORD_TAG:
      put_name (writer, word->text, true);
      put_binding (writer, "(", word->storyline, ")");
      break;
    case NORN_WORD_EVENT:
      put_text (writer, word->text);
      put_binding (writer, " (", word->storyline, ")");
      break;
    case NORN_WORD_FACT:
      put_name (writer, word->names->tag, true);
      put_text (writer, "(");
      put_binding (writer, "", word->storyline, ", ");
      put_text (writer, word->names->label != NULL ? "" : "?");
      if (word->names->label != NULL)
        put_name (writer, word->names->label, false);
      put_text (writer, ")");
      break;
    case NORN_WORD_SIGNED:
      put_text (writer, word->number < 0 ? "" : "+");
      put_number (writer, word->number, word->digits);
      break;
    case NORN_WORD_NUMBER:
      put_number (writer, word->number, word->digits);
      break;
    case NORN_WORD_PERCENT:
      put_number (writer, word->number * 100, word->digits);
      put_text (writer, "%");
      break;
    case NORN_WORD_SUM:
      put_sum (writer, word->storyline, word->event);
      break;
    case NORN_WORD_VALUE:
      norn_print_value (&writer->text, word->value);
      break;
    case NORN_WORD_QUEST_FACT:
      put_quest_fact (writer, word->fact);
      break;
    case NORN_WORD_MOVE:
      put_move (writer, word->move);
      break;
    case NORN_WORD_PLAY:
      put_play (writer, word->play);
      break;
    case NORN_WORD_OCCURRENCE:
      put_occurrence (writer, (uint32_t) word->number, word->index);
      break;
    case NORN_WORD_STEP:
      if (word->number > 0)
        put_step (writer, (uint32_t) word->number);
      break;
    case NORN_WORD_DRAFT:
      put (writer, writer->draft.text.at, writer->draft.text.count);
      break;
    }
}

static void
put_sentence (NornWriter *writer, const char *sentence, const NornWord *words, size_t count)
{
  if (writer->translate != NULL)
    sentence = writer->translate (sentence);
  while (*sentence != '\0')
    if (sentence[0] == '{' && sentence[1] >= '1' && (size_t) (sentence[1] - '1') < count
        && sentence[2] == '}')
      {
        put_word (writer, &words[sentence[1] - '1']);
        sentence += 3;
      }
    else
      put (writer, sentence++, 1);
}

double
norn_reason_weight (const NornWorld *world, uint32_t storyline, const NornEvent *event)
{
  double weight = norn_event_weight (world->program, event, &world->store,
                                     norn_storyline_lens (world, storyline));

  return weight > -1e-12 && weight < 1e-12 ? 0 : weight;
}

NORN_APART NornWriter
norn_writer_new (const NornWorld *world, NornTranslator translate)
{
  return (NornWriter){ world, translate, world->place.step, .text = { &world->rules.values },
                       .draft = { &world->rules.values } };
}

/* Of the text that has been put, in which the fact and the label start at these. */
static Node *
new_node (NornWriter *writer, const NornLead *lead, uint32_t fact, uint32_t label)
{
  const NornChars *text = &writer->text.text;
  size_t size = sizeof (Node) + lead->count * sizeof *lead->words + text->count;
  Node *node = NULL;

  if (!writer->failed && !writer->text.failed && !writer->draft.failed)
    node = norn_allocate (&writer->world->config.allocator, size);
  if (node == NULL)
    return NULL;
  node->size = size;
  node->reason = (NornReason){
    .can_open = lead->kind != NORN_LEAD_NONE,
    .text = memcpy (node->words + lead->count, text->at, text->count),
    .step = NORN_NONE,
    .event = NORN_NONE,
    .quest = NORN_NONE,
    .as_of = writer->as_of,
  };
  node->reason.fact = text->at[fact] != '\0' ? node->reason.text + fact : NULL;
  node->label = lead->label != NULL ? node->reason.text + label : NULL;
  node->lead = lead->kind;
  node->index = lead->index;
  node->storyline = lead->storyline;
  for (; node->count < lead->count; node->count++)
    node->words[node->count] = lead->words[node->count];
  return node;
}

NornReason *
norn_writer_add (NornWriter *writer, NornReason *parent, bool holds, const char *sentence,
                 const NornWord *words, size_t count)
{
  Node *node, *above = (Node *) parent;
  NornLead lead = writer->lead;
  uint32_t fact, label;

  writer->text.text.count = 0;
  put_sentence (writer, sentence, words, count);
  put (writer, "", 1);
  fact = writer->text.text.count;
  if (lead.kind != NORN_LEAD_NONE && lead.kind != NORN_LEAD_EVENT)
    put_word (writer, &lead.fact);
  put (writer, "", 1);
  label = writer->text.text.count;
  if (lead.label != NULL)
    put (writer, lead.label, strlen (lead.label) + 1);
  writer->draft.text.count = 0;
  writer->lead = (NornLead){ NORN_LEAD_NONE };
  node = new_node (writer, &lead, fact, label);
  if (node == NULL)
    {
      writer->failed = true;
      return &writer->spare;
    }

  node->reason.holds = holds;
  if (above == NULL)
    writer->root = &node->reason;
  else
    {
      *(above->last_child != NULL ? &above->last_child->next : &parent->first_child) =
          &node->reason;
      above->last_child = &node->reason;
    }
  return &node->reason;
}

NORN_APART NornReason *
norn_writer_state (NornWriter *writer, NornReason *parent, bool holds, const char *sentence)
{
  return norn_writer_add (writer, parent, holds, sentence, NULL, 0);
}

void
norn_writer_tell_of_more (NornWriter *writer, NornReason *parent, uint32_t count, uint32_t shown)
{
  if (count > shown)
    norn_writer_say (writer, parent, true, N_ ("and {1} more"), norn_word_number (count - shown));
}

NornLead
norn_reason_lead (const NornReason *reason)
{
  const Node *node = (const Node *) reason;

  return (NornLead){ node->lead,  node->index, node->words,
                     node->count, node->label, .storyline = node->storyline };
}

bool
norn_writer_end (NornWriter *writer)
{
  norn_printer_free (&writer->text);
  norn_printer_free (&writer->draft);
  return !writer->failed;
}

NornStatus
norn_writer_finish (NornWriter *writer, NornReason **out_reason)
{
  *out_reason = norn_writer_end (writer) ? writer->root : NULL;
  if (!writer->failed)
    return NORN_OK;
  norn_reason_free (writer->world, writer->root);
  return NORN_NO_MEMORY;
}

void
norn_reason_close (const NornWorld *world, NornReason *reason)
{
  norn_reason_free (world, reason->first_child);
  reason->first_child = ((Node *) reason)->last_child = NULL;
}

/* Children are put in their parent's place, since a proof can be deeper than the stack. */
void
norn_reason_free (const NornWorld *world, NornReason *reason)
{
  while (reason != NULL)
    {
      Node *node = (Node *) reason;

      if (node->last_child != NULL)
        node->last_child->next = reason->next;
      reason = node->last_child != NULL ? reason->first_child : reason->next;
      norn_release (&world->config.allocator, node, node->size);
    }
}
