#include "runtime/rules/print.h"

#include <string.h>

#include "runtime/rules/dice.h"

/* How tightly something is bound together. What is looser than its place needs gets brackets. */
typedef enum
{
  CLAUSE,
  COMPARISON,
  SUM,
  PRODUCT,
  SIGNED,
  ATOM,
} Grip;

typedef struct
{
  NornPrinter *printer;
  const NornSyntax *syntax;
  const NornValue *slots;
} Scene;

static void print_value (NornPrinter *self, NornValue value, Grip needed);
static void print_node (const Scene *self, uint32_t node, Grip needed);

const char *
norn_op_text (NornOp op)
{
  static const char texts[][6] = {
    "+",  "-", "*",  "/", "Mod", "Min", "Max", "-", "Floor", "Ceil", "Round", "Abs",   "Sqrt", "=",
    "!=", "<", "<=", ">", ">=",  "&",   "|",   "^", "~",     "Pr",   "Sum",   "Count", "Was",
  };

  return texts[op];
}

static Grip
grip_of_op (NornOp op)
{
  if (op <= NORN_OP_DIVIDE)
    return op <= NORN_OP_SUBTRACT ? SUM : PRODUCT;
  if (op >= NORN_OP_ALL && op <= NORN_OP_ONE)
    return CLAUSE;
  if (op == NORN_OP_NEGATE || op == NORN_OP_NOT)
    return SIGNED;
  return norn_op_compares (op) ? COMPARISON : ATOM;
}

void
norn_print_span (NornPrinter *printer, const char *text, size_t length)
{
  if (length == 0)
    return;
  if (!norn_array_reserve (printer->values->allocator, &printer->text, length))
    {
      printer->failed = true;
      return;
    }
  memcpy (printer->text.at + printer->text.count, text, length);
  printer->text.count += (uint32_t) length;
}

void
norn_print (NornPrinter *printer, const char *text)
{
  norn_print_span (printer, text, strlen (text));
}

void
norn_print_quoted (NornPrinter *printer, const char *text)
{
  norn_print (printer, "\"");
  for (; *text != '\0'; text++)
    {
      if (*text == '"' || *text == '\\')
        norn_print (printer, "\\");
      norn_print_span (printer, text, 1);
    }
  norn_print (printer, "\"");
}

static void
print_number (NornPrinter *self, NornNumber number, Grip needed)
{
  char text[NORN_NUMBER_TEXT];
  bool brackets;

  norn_number_format (number, text);
  brackets = (needed > PRODUCT && strchr (text, '/') != NULL) || (needed > SIGNED && *text == '-');
  norn_print (self, brackets ? "(" : "");
  norn_print (self, text);
  norn_print (self, brackets ? ")" : "");
}

static void
print_whole (NornPrinter *self, const char *before, int32_t number)
{
  norn_print (self, before);
  print_number (self, norn_whole (number), CLAUSE);
}

static void
print_throw (NornPrinter *self, NornThrow dice)
{
  print_whole (self, "", dice.count);
  if (dice.sides > 0)
    print_whole (self, "d", dice.sides);
  else
    norn_print (self, "dF");
  norn_print (self, dice.explodes ? "!" : "");
  if (dice.keep != NORN_KEEP_ALL)
    print_whole (self, dice.keep == NORN_KEEP_HIGHEST ? "kh" : "kl", dice.kept);
  if (dice.success != NORN_OP_ADD)
    {
      norn_print (self, "cs");
      print_whole (self, norn_op_text (dice.success), dice.target);
    }
}

/* Returns the number without its sign. */
static NornNumber
print_sign (NornPrinter *self, NornValue value, bool is_first)
{
  NornNumber number = norn_value_number (self->values, value);

  norn_print (self, number.numerator < 0 ? "-" : is_first ? "" : "+");
  number.numerator *= number.numerator < 0 ? -1 : 1;
  return number;
}

static void
print_sum (NornPrinter *self, NornValue sum)
{
  const NornValues *values = self->values;

  for (uint32_t i = 1; i < norn_value_count_parts (values, sum); i += 2)
    {
      NornNumber factor = print_sign (self, norn_value_part (values, sum, i), i == 1);

      if (factor.numerator != 1)
        {
          print_number (self, norn_whole (factor.numerator), SIGNED);
          norn_print (self, "*");
        }
      print_value (self, norn_value_part (values, sum, i + 1), SIGNED);
      if (factor.denominator != 1)
        {
          norn_print (self, "/");
          print_number (self, norn_whole (factor.denominator), SIGNED);
        }
    }
  if (norn_value_part (values, sum, 0) != norn_small (0))
    print_number (self, print_sign (self, norn_value_part (values, sum, 0), false), PRODUCT);
}

static void
print_application (NornPrinter *self, NornValue value)
{
  NornOp op = norn_value_small_part (self->values, value, 0);
  Grip grip = grip_of_op (op);

  norn_print (self, grip == ATOM ? norn_op_text (op) : "");
  norn_print (self, grip == ATOM ? "(" : "");
  print_value (self, norn_value_part (self->values, value, 1), grip == ATOM ? CLAUSE : grip);
  if (op <= NORN_OP_MAX || grip != ATOM)
    {
      norn_print (self, grip == ATOM ? ", " : grip == COMPARISON ? " " : "");
      norn_print (self, grip == ATOM ? "" : norn_op_text (op));
      norn_print (self, grip == COMPARISON ? " " : "");
      print_value (self, norn_value_part (self->values, value, 2), (grip + 1) % (ATOM + 1));
    }
  norn_print (self, grip == ATOM ? ")" : "");
}

/* Entish has no way to write one roll twice but by a variable, so that is shown as 1d6[a]. */
static void
print_dice (NornPrinter *self, NornValue dice, Grip needed)
{
  const NornValues *values = self->values;
  NornValueKind kind = norn_value_kind (values, dice);
  Grip grip = kind == NORN_VALUE_APPLY ? grip_of_op (norn_value_small_part (values, dice, 0))
              : kind == NORN_VALUE_SUM ? SUM
                                       : ATOM;

  norn_print (self, grip < needed ? "(" : "");
  if (kind == NORN_VALUE_THROW)
    print_throw (self, norn_dice_read_throw (values, dice));
  else if (kind == NORN_VALUE_SUM)
    print_sum (self, dice);
  else if (kind == NORN_VALUE_APPLY)
    print_application (self, dice);
  else if (kind == NORN_VALUE_SCOPE)
    print_value (self, norn_value_part (values, dice, 0), needed);
  else
    {
      char mark[] = { '[', (char) ('a' + norn_value_small_part (values, dice, 0)), ']', '\0' };

      print_value (self, norn_value_part (values, dice, 1), ATOM);
      norn_print (self, mark);
    }
  norn_print (self, grip < needed ? ")" : "");
}

static void
print_value (NornPrinter *self, NornValue value, Grip needed)
{
  if (norn_is_name (value))
    (norn_name_is_quoted (self->values, value) ? norn_print_quoted : norn_print) (
        self, norn_name_text (self->values, value));
  else if (norn_is_number (self->values, value))
    print_number (self, norn_value_number (self->values, value), needed);
  else if (norn_is_dice (self->values, value))
    print_dice (self, value, needed);
  else
    norn_print (self, "?");
}

void
norn_print_value (NornPrinter *printer, NornValue value)
{
  print_value (printer, value, CLAUSE);
}

void
norn_print_fact (NornPrinter *printer, NornValue relation, const NornValue *fields, uint32_t count)
{
  norn_print (printer, norn_name_text (printer->values, relation));
  norn_print (printer, "(");
  for (uint32_t i = 0; i < count && fields[i] != NORN_ABSENT; i++)
    {
      norn_print (printer, i > 0 ? ", " : "");
      print_value (printer, fields[i], CLAUSE);
    }
  norn_print (printer, ")");
}

void
norn_print_past_fact (NornPrinter *printer, NornValue time, NornValue relation,
                      const NornValue *fields, uint32_t count)
{
  norn_print (printer, "Was(");
  norn_print_value (printer, time);
  norn_print (printer, ", ");
  norn_print_fact (printer, relation, fields, count);
  norn_print (printer, ")");
}

static bool
is_filled (const Scene *self, const NornNode *node)
{
  return self->slots != NULL && node->slot != NORN_NONE
         && (self->slots[node->slot] & 3) != NORN_TAG_SPECIAL;
}

static void
print_call (const Scene *self, uint32_t node, const char *name)
{
  norn_print (self->printer, name);
  norn_print (self->printer, "(");
  for (uint32_t child = self->syntax->nodes.at[node].first,
                end = norn_pattern_find_time (self->syntax, node);
       child != end; child = self->syntax->nodes.at[child].next)
    {
      norn_print (self->printer, child != self->syntax->nodes.at[node].first ? ", " : "");
      print_node (self, child, CLAUSE);
    }
  norn_print (self->printer, ")");
}

static void
print_past (const Scene *self, uint32_t node)
{
  norn_print (self->printer, "Was(");
  print_node (self, norn_pattern_find_time (self->syntax, node), CLAUSE);
  norn_print (self->printer, ", ");
  print_call (self, node,
              norn_name_text (self->printer->values, self->syntax->nodes.at[node].value));
  norn_print (self->printer, ")");
}

static void
print_operation (const Scene *self, uint32_t node, Grip needed)
{
  const NornNode *nodes = self->syntax->nodes.at, *at = &nodes[node];
  bool is_chain = at->kind == NORN_NODE_CHAIN;
  Grip grip = grip_of_op (is_chain ? nodes[nodes[at->first].next].joint : at->op);

  if (grip == ATOM)
    {
      print_call (self, node, norn_op_text (at->op));
      return;
    }
  norn_print (self->printer, grip < needed ? "(" : "");
  norn_for_children (child, self->syntax, node)
    {
      if (child != at->first || grip == SIGNED)
        {
          norn_print (self->printer, grip != SIGNED ? " " : "");
          norn_print (self->printer, norn_op_text (is_chain ? nodes[child].joint : at->op));
          norn_print (self->printer, grip != SIGNED ? " " : "");
        }
      print_node (self, child, is_chain && child == at->first ? grip : grip + 1);
    }
  norn_print (self->printer, grip < needed ? ")" : "");
}

static void
print_node (const Scene *self, uint32_t node, Grip needed)
{
  const NornNode *at = &self->syntax->nodes.at[node];
  const NornValues *values = self->printer->values;

  if (norn_node_is_past (at))
    print_past (self, node);
  else if (at->kind == NORN_NODE_PATTERN)
    print_call (self, node, norn_name_text (values, at->value));
  else if (at->kind == NORN_NODE_VALUE)
    print_value (self->printer, at->value, needed);
  else if (at->kind == NORN_NODE_CHAIN || at->kind == NORN_NODE_CALL)
    print_operation (self, node, needed);
  else if (is_filled (self, at))
    print_value (self->printer, self->slots[at->slot], needed);
  else if (at->kind == NORN_NODE_AGGREGATE)
    print_call (self, node, norn_op_text (at->op));
  else
    norn_print (self->printer,
                at->kind == NORN_NODE_ANY ? "?" : norn_name_text (values, at->value));
}

void
norn_print_node (NornPrinter *printer, const NornSyntax *syntax, const NornValue *slots,
                 uint32_t node)
{
  print_node (&(Scene){ printer, syntax, slots }, node, CLAUSE);
}

void
norn_print_part (NornPrinter *printer, const NornSyntax *syntax, const NornValue *slots,
                 const NornPart *part)
{
  norn_print (printer, part->is_negated ? "~" : "");
  print_node (&(Scene){ printer, syntax, slots }, part->node, part->is_negated ? ATOM : COMPARISON);
}

const char *
norn_printer_take (NornPrinter *printer)
{
  bool failed;

  norn_print_span (printer, "", 1);
  failed = printer->failed;
  printer->failed = false;
  printer->text.count = 0;
  return failed ? NULL : printer->text.at;
}

void
norn_printer_free (NornPrinter *printer)
{
  norn_array_free (printer->values->allocator, &printer->text);
}
