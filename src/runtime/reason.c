#include "runtime/reason.h"

#include <stdio.h>
#include <string.h>

#define WEIGHT_DIGITS 12

/* After it come its subject's words, its text, and its fact. */
typedef struct
{
  NornReason reason;
  NornReason *last_child;
  size_t size;
  uint32_t subject_count;
  NornValue subject[];
} Node;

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

  if (symbol < program->spellings.count)
    spelling = as_relation ? program->spellings.at[symbol].as_relation
                           : program->spellings.at[symbol].as_constant;
  if (spelling != NORN_NONE)
    name = norn_catalog_text (&program->catalog, spelling);
  if (spelling != NORN_NONE
      && (as_relation || !norn_name_is_quoted (&program->rulebook.values, norn_name (spelling))))
    put_text (writer, name);
  else
    norn_print_quoted (&writer->text, name);
}

/* "-2 + 1.5 - 1 = -1.5", or the weight alone if no influence applies. */
static void
put_sum (NornWriter *writer, const NornEvent *event)
{
  const NornWorld *world = writer->world;
  bool is_sum = false;

  put_number (writer, event->weight, 0);
  for (uint32_t i = event->influences.start; i < event->influences.end; i++)
    {
      const NornInfluence *influence = &world->program->influences.at[i];

      if (!norn_tests_hold (world->program, influence->tests, &world->store))
        continue;
      put_text (writer, influence->weight < 0 ? " - " : " + ");
      put_number (writer, influence->weight < 0 ? -influence->weight : influence->weight, 0);
      is_sum = true;
    }
  if (is_sum)
    {
      put_text (writer, " = ");
      put_number (writer, norn_reason_weight (world, event), 0);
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

static void
put_move (NornWriter *writer, const NornMove *move)
{
  const NornWorld *world = writer->world;
  NornChars *text = &writer->text.text;
  size_t size = norn_program_write_move (world->program, move, NULL, 0) + 1;

  if (norn_array_reserve (&world->config.allocator, text, size))
    text->count +=
        (uint32_t) norn_program_write_move (world->program, move, text->at + text->count, size);
  else
    writer->failed = true;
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
      break;
    case NORN_WORD_FACT:
      put_name (writer, word->text, true);
      put_text (writer, word->label != NULL ? "(" : "(?");
      if (word->label != NULL)
        put_name (writer, word->label, false);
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
      put_sum (writer, word->event);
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
    case NORN_WORD_DRAFT:
      put (writer, writer->draft.text.at, writer->draft.text.count);
      break;
    }
}

static void
put_sentence (NornWriter *writer, const char *sentence, const NornWord *words, size_t count)
{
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
norn_reason_weight (const NornWorld *world, const NornEvent *event)
{
  double weight = norn_event_weight (world->program, event, &world->store);

  return weight > -1e-12 && weight < 1e-12 ? 0 : weight;
}

NornWriter
norn_writer_new (const NornWorld *world, NornTranslator translate)
{
  return (NornWriter){ world, translate, .text = { &world->rules.values },
                       .draft = { &world->rules.values } };
}

static NornReason *
add (NornWriter *writer, NornReason *parent, bool holds, const char *sentence,
     const NornWord *words, size_t count, NornSubjectWords subject)
{
  Node *node = NULL, *above = (Node *) parent;
  NornChars *text = &writer->text.text;
  uint32_t fact;
  size_t size;

  text->count = 0;
  put_sentence (writer, writer->translate != NULL ? writer->translate (sentence) : sentence, words,
                count);
  put (writer, "", 1);
  fact = text->count;
  if (subject.count > 0)
    put_word (writer, &words[0]);
  put (writer, "", 1);
  writer->draft.text.count = 0;
  size = sizeof *node + subject.count * sizeof (NornValue) + text->count;
  if (!writer->failed && !writer->text.failed && !writer->draft.failed)
    node = norn_allocate (&writer->world->config.allocator, size);
  if (node == NULL)
    {
      writer->failed = true;
      return &writer->spare;
    }

  node->size = size;
  node->reason = (NornReason){
    .holds = holds,
    .can_open = subject.count > 0,
    .text = memcpy (node->subject + subject.count, text->at, text->count),
    .step = NORN_NONE,
    .event = NORN_NONE,
  };
  node->reason.fact = subject.count > 0 ? node->reason.text + fact : NULL;
  for (; node->subject_count < subject.count; node->subject_count++)
    node->subject[node->subject_count] = subject.words[node->subject_count];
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

NornReason *
norn_writer_add (NornWriter *writer, NornReason *parent, bool holds, const char *sentence,
                 const NornWord *words, size_t count)
{
  return add (writer, parent, holds, sentence, words, count, (NornSubjectWords){ 0 });
}

NornReason *
norn_writer_add_fact (NornWriter *writer, NornReason *parent, bool holds, const char *sentence,
                      NornSubjectWords subject)
{
  return add (writer, parent, holds, sentence, &(NornWord){ NORN_WORD_DRAFT }, 1, subject);
}

NornSubjectWords
norn_reason_subject (const NornReason *reason)
{
  const Node *node = (const Node *) reason;

  return (NornSubjectWords){ node->subject, node->subject_count };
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
