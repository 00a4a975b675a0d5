#include "compiler/export/entish-pen.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/export/foreign.h"
#include "runtime/rules/dice.h"
#include "runtime/rules/print.h"

#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
/* Its numbers are doubles. */
#define MAX_EXACT (G_GINT64_CONSTANT (1) << 53)

typedef struct
{
  const NornEntishPen *pen;
  const NornSyntax *syntax;
  const NornValues *values;
  GString *text;
  const NornStatement *statement; /* NULL for a fact, as are the next two */
  GHashTable *variables;          /* from a name to what it is called here */
  GHashTable *taken;
} Writer;

/* What a part of a conjunction is made of. */
enum
{
  PATTERNS = 1,
  COMPARISONS = 2,
};

static void write_expression (const Writer *self, guint32 node, gboolean is_operand);
static void write_clause (const Writer *self, guint32 node, gboolean is_part);

void
norn_entish_warn (const NornEntishPen *pen, NornSpan span, const char *message)
{
  norn_warning (pen->problems, span,
                _ ("It is written as it is, so check what your game makes of it."), "%s", message);
}

static const NornNode *
node_at (const Writer *self, guint32 node)
{
  return &self->syntax->nodes.at[node];
}

static void
refuse (const Writer *self, NornSpan span, const char *word, const char *repair)
{
  norn_refuse_word (self->pen->problems, span, NORN_ENTISH, word, repair);
}

static void
refuse_name (const Writer *self, NornSpan span, NornValue name, const char *repair)
{
  if (g_hash_table_add (self->pen->reported, GUINT_TO_POINTER (name)))
    refuse (self, span, norn_name_text (self->values, name), repair);
}

static void
refuse_node (const Writer *self, guint32 node, const char *repair)
{
  NornPrinter printer = { self->values };

  norn_print_node (&printer, self->syntax, NULL, node);
  refuse (self, node_at (self, node)->span, norn_printer_take (&printer), repair);
  norn_printer_free (&printer);
}

static gboolean
is_made_of (const char *name, const char *first, const char *rest)
{
  return strspn (name, first) > 0 && name[strspn (name, rest)] == '\0';
}

static void
write_constant (const Writer *self, NornValue value, NornSpan span)
{
  const char *name = norn_name_text (self->values, value);

  if (*name == '\0' || strpbrk (name, "\"\\") != NULL)
    refuse_name (self, span, value, _ ("Give it another name."));
  g_string_append_printf (self->text, is_made_of (name, UPPER, UPPER LOWER "_") ? "%s" : "\"%s\"",
                          name);
}

static void
check_modifier (const Writer *self, NornValue modifier, NornSpan span)
{
  if (ABS (norn_small_number (modifier)) > 9)
    norn_entish_warn (self->pen, span, _ ("Entish reads only the first digit of this modifier"));
}

/* Dice are a plain throw, and perhaps a whole modifier. */
static gboolean
can_hold_dice (const Writer *self, NornValue value, NornSpan span)
{
  const NornValues *values = self->values;
  gboolean has_modifier = norn_value_kind (values, value) == NORN_VALUE_SUM;
  NornThrow dice;

  if (has_modifier
      && (norn_value_count_parts (values, value) != 3
          || !norn_is_small (norn_value_part (values, value, 0))
          || norn_value_part (values, value, 1) != norn_small (1)))
    return FALSE;
  if (has_modifier)
    check_modifier (self, norn_value_part (values, value, 0), span);
  value = has_modifier ? norn_value_part (values, value, 2) : value;
  if (norn_value_kind (values, value) != NORN_VALUE_THROW)
    return FALSE;
  dice = norn_dice_read_throw (values, value);
  if (dice.sides == 0 || dice.explodes || dice.keep != NORN_KEEP_ALL || dice.success != NORN_OP_ADD)
    return FALSE;
  if (dice.count > 1)
    norn_entish_warn (self->pen, span,
                      _ ("Entish adds a modifier to each die, and gives the odds of only one"));
  return TRUE;
}

/* A fraction can only be written as a division, which a pattern's field cannot be. */
static void
write_value (const Writer *self, NornValue value, NornSpan span, gboolean can_divide)
{
  NornPrinter printer = { self->values };
  gboolean is_fraction, is_held;
  const char *text;

  if (norn_is_name (value))
    {
      write_constant (self, value, span);
      return;
    }
  norn_print_value (&printer, value);
  text = norn_printer_take (&printer);
  is_fraction = strchr (text, '/') != NULL;
  is_held = norn_is_number (self->values, value)
                ? (can_divide || !is_fraction)
                      && ABS (norn_value_number (self->values, value).numerator) <= MAX_EXACT
                : can_hold_dice (self, value, span);
  if (!is_held)
    refuse (self, span, text, NULL);
  g_string_append_printf (self->text, is_fraction ? "(%s)" : "%s", text);
  norn_printer_free (&printer);
}

/* No caller knows a variable's name, so one that Entish would refuse is changed. */
static void
write_variable (const Writer *self, NornValue value)
{
  char *name = g_hash_table_lookup (self->variables, GUINT_TO_POINTER (value));

  if (name == NULL)
    {
      g_autofree char *ascii = norn_name_to_ascii (norn_name_text (self->values, value));
      g_autofree char *wanted = g_ascii_strdown (ascii, -1);

      name = norn_namespace_take (self->taken, wanted, '_');
      g_hash_table_insert (self->variables, GUINT_TO_POINTER (value), name);
    }
  g_string_append (self->text, name);
}

static void
begin_fact (const Writer *self, NornValue relation, guint fields, NornSpan span)
{
  const char *name = norn_name_text (self->values, relation);

  if (!is_made_of (name, LOWER, LOWER "_") || name[1] == '\0')
    refuse_name (self, span, relation,
                 _ ("Rename it with two or more of the letters a to z and _, and no others."));
  else if (fields == 0)
    refuse_name (self, span, relation, _ ("Give it a field."));
  g_string_append_printf (self->text, "%s(", name);
}

static void
write_arguments (const Writer *self, guint32 node)
{
  norn_for_children (child, self->syntax, node)
    {
      g_string_append (self->text, child != node_at (self, node)->first ? ", " : "");
      write_expression (self, child, FALSE);
    }
  g_string_append_c (self->text, ')');
}

static void
write_pattern (const Writer *self, guint32 node, gboolean can_compute)
{
  const NornNode *at = node_at (self, node);
  gboolean repeats = FALSE;
  NornSlots seen = { 0 };

  if (norn_node_is_past (at))
    refuse (self, at->span, norn_op_text (NORN_OP_WAS), NULL);
  begin_fact (self, at->value, norn_node_count_children (self->syntax, node), at->span);
  if (can_compute)
    {
      write_arguments (self, node);
      return;
    }
  norn_for_children (child, self->syntax, node)
    {
      const NornNode *field = node_at (self, child);

      g_string_append (self->text, child != at->first ? ", " : "");
      if (field->kind == NORN_NODE_VALUE)
        write_value (self, field->value, field->span, FALSE);
      else if (field->kind != NORN_NODE_VARIABLE && field->kind != NORN_NODE_ANY)
        refuse_node (self, child, _ ("Match a variable here, and compare that."));
      else
        {
          repeats |= norn_slots_have (&seen, field->slot);
          norn_slots_add (&seen, field->slot);
          write_expression (self, child, FALSE);
        }
    }
  g_string_append_c (self->text, ')');
  if (repeats)
    norn_entish_warn (self->pen, at->span,
                      _ ("Entish lets a variable take two values within one pattern"));
}

static gboolean
is_dice (const Writer *self, guint32 node)
{
  return node_at (self, node)->kind == NORN_NODE_VALUE
         && norn_is_dice (self->values, node_at (self, node)->value);
}

/* Outside a field, `1d20+2` is still a chain. Any other arithmetic on dice is Norn's own. */
static gboolean
is_modified_throw (const Writer *self, const NornNode *chain)
{
  const NornNode *modifier = node_at (self, node_at (self, chain->first)->next);

  return is_dice (self, chain->first) && chain->op == NORN_OP_ADD && modifier->next == NORN_NONE
         && modifier->kind == NORN_NODE_VALUE && norn_is_small (modifier->value)
         && norn_small_number (modifier->value) >= 0;
}

/* Its parser allows no space before a chain's second operator. */
static void
write_chain (const Writer *self, guint32 node)
{
  const NornNode *at = node_at (self, node);
  gboolean is_throw = is_modified_throw (self, at), has_dice = FALSE;
  gboolean is_tight = is_throw || norn_node_count_children (self->syntax, node) > 2;

  norn_for_children (child, self->syntax, node)
    {
      const NornNode *operand = node_at (self, child);

      has_dice |= is_dice (self, child);
      if (child != at->first)
        g_string_append_printf (self->text, is_tight ? "%s" : " %s ",
                                norn_op_text (operand->joint));
      write_expression (self, child, TRUE);
    }
  if (is_throw)
    check_modifier (self, node_at (self, node_at (self, at->first)->next)->value, at->span);
  else if (has_dice)
    refuse_node (self, node, NULL);
}

static void
write_aggregate (const Writer *self, guint32 node)
{
  const NornNode *at = node_at (self, node);

  if (at->op == NORN_OP_SUM && node_at (self, at->first)->kind != NORN_NODE_VARIABLE)
    refuse_node (self, node, _ ("Work that out in a rule of its own, and use its field here."));
  g_string_append_printf (self->text, "%s(%s", norn_op_text (at->op),
                          at->first == NORN_NONE ? "?" : "");
  write_arguments (self, node);
}

/* Entish has no minus before a value, and its Ceil rounds down. */
static void
write_call (const Writer *self, guint32 node)
{
  const NornNode *at = node_at (self, node);
  const NornNode *first = node_at (self, at->first);

  if (at->op == NORN_OP_NEGATE || at->op == NORN_OP_CEIL)
    {
      if (is_dice (self, at->first))
        refuse_node (self, node, NULL);
      g_string_append (self->text, at->op == NORN_OP_CEIL ? "(0 - Floor(0 - " : "(0 - ");
      write_expression (self, at->first, TRUE);
      g_string_append (self->text, at->op == NORN_OP_CEIL ? "))" : ")");
      return;
    }
  if (at->op == NORN_OP_PR && !norn_op_compares (first->op))
    refuse_node (self, node, NULL);
  else if (at->op != NORN_OP_PR && at->op != NORN_OP_FLOOR && at->op != NORN_OP_MIN
           && at->op != NORN_OP_MAX)
    refuse (self, at->span, norn_op_text (at->op), NULL);
  g_string_append_printf (self->text, "%s(", norn_op_text (at->op));
  if (at->op != NORN_OP_PR)
    write_arguments (self, node);
  else
    {
      write_clause (self, at->first, FALSE);
      g_string_append_c (self->text, ')');
    }
}

static void
write_expression (const Writer *self, guint32 node, gboolean is_operand)
{
  const NornNode *at = node_at (self, node);

  if ((at->kind == NORN_NODE_CALL || at->kind == NORN_NODE_AGGREGATE)
      && (at->op == NORN_OP_MIN || at->op == NORN_OP_MAX || at->op == NORN_OP_COUNT))
    norn_entish_warn (self->pen, at->span,
                      _ ("Entish reads Count, Min and Max, but fails to work them out"));
  if (at->kind == NORN_NODE_VALUE)
    write_value (self, at->value, at->span, TRUE);
  else if (at->kind == NORN_NODE_VARIABLE)
    write_variable (self, at->value);
  else if (at->kind == NORN_NODE_ANY)
    g_string_append_c (self->text, '?');
  else if (at->kind == NORN_NODE_AGGREGATE)
    write_aggregate (self, node);
  else if (at->kind == NORN_NODE_CALL)
    write_call (self, node);
  else
    {
      g_string_append (self->text, is_operand ? "(" : "");
      write_chain (self, node);
      g_string_append (self->text, is_operand ? ")" : "");
    }
}

static gboolean
is_call (const Writer *self, guint32 node, NornOp op)
{
  return node_at (self, node)->kind == NORN_NODE_CALL && node_at (self, node)->op == op;
}

static guint
find_makeup (const Writer *self, guint32 node)
{
  guint makeup = 0;

  if (node_at (self, node)->kind == NORN_NODE_PATTERN)
    return PATTERNS;
  if (norn_op_compares (node_at (self, node)->op))
    return COMPARISONS;
  norn_for_children (child, self->syntax, node)
    makeup |= find_makeup (self, child);
  return makeup;
}

static void
gather_parts (const Writer *self, guint32 node, GArray *binders, GArray *tests)
{
  if (is_call (self, node, NORN_OP_ALL))
    norn_for_children (child, self->syntax, node)
      gather_parts (self, child, binders, tests);
  else
    g_array_append_val (find_makeup (self, node) & COMPARISONS ? tests : binders, node);
}

/* Entish tries a comparison with what has been bound before it, and takes all that follows a
 * bracket as a conjunction by itself. So comparisons come last, and after a bracket each follows
 * all the rest as one. */
static void
write_conjunction (const Writer *self, guint32 node)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) tests = g_array_new (FALSE, FALSE, sizeof (guint32));
  gsize start = self->text->len;
  gboolean has_bracket = FALSE;
  guint binders;

  gather_parts (self, node, parts, tests);
  binders = parts->len;
  g_array_append_vals (parts, tests->data, tests->len);
  for (guint i = 0; i < parts->len; i++)
    {
      guint32 part = g_array_index (parts, guint32, i);
      const NornNode *at = node_at (self, part);

      if (find_makeup (self, part) == (PATTERNS | COMPARISONS))
        norn_entish_warn (self->pen, at->span,
                          _ ("Entish compares only the variables that these brackets bind"));
      if (has_bracket && i >= binders && i > 1)
        g_string_append_c (g_string_insert_c (self->text, (gssize) start, '('), ')');
      has_bracket |= at->kind == NORN_NODE_CALL && at->op >= NORN_OP_ALL;
      g_string_append (self->text, i > 0 ? " & " : "");
      write_clause (self, part, TRUE);
    }
}

static void
write_negation (const Writer *self, guint32 node)
{
  const NornNode *at = node_at (self, node);
  gboolean is_plain = node_at (self, at->first)->kind == NORN_NODE_PATTERN;

  if (!is_plain || self->statement->kind != NORN_STATEMENT_CLAIM || self->statement->body != node)
    norn_entish_warn (self->pen, at->span,
                      _ ("Entish heeds “~” only in a claim about a single fact"));
  g_string_append (self->text, is_plain ? "~" : "~(");
  write_clause (self, at->first, FALSE);
  g_string_append (self->text, is_plain ? "" : ")");
}

static void
write_clause (const Writer *self, guint32 node, gboolean is_part)
{
  const NornNode *at = node_at (self, node);
  gboolean brackets =
      is_part && at->kind == NORN_NODE_CALL && at->op >= NORN_OP_ALL && at->op != NORN_OP_NOT;

  if (is_call (self, node, NORN_OP_ONE) && self->statement->kind != NORN_STATEMENT_CLAIM)
    norn_entish_warn (self->pen, at->span,
                      _ ("Entish takes “^” to mean one match in all, not one for each binding"));
  if (is_call (self, node, NORN_OP_ANY) && norn_range_length (self->statement->aggregates) > 0)
    norn_entish_warn (self->pen, at->span, _ ("Entish sums twice what both sides of “|” match"));
  g_string_append (self->text, brackets ? "(" : "");
  if (at->kind == NORN_NODE_PATTERN)
    write_pattern (self, node, FALSE);
  else if (at->op == NORN_OP_ALL)
    write_conjunction (self, node);
  else if (at->op == NORN_OP_NOT)
    write_negation (self, node);
  else
    norn_for_children (child, self->syntax, node)
      {
        if (child != at->first)
          g_string_append_printf (self->text, " %s ", norn_op_text (at->op));
        if (norn_op_compares (at->op))
          write_expression (self, child, FALSE);
        else
          write_clause (self, child, TRUE);
      }
  g_string_append (self->text, brackets ? ")" : "");
}

/* A part may be in many ways, so `refused` has those that are done. */
static void
refuse_bindings (const Writer *self, NornRange ways, GHashTable *refused)
{
  for (guint32 way = ways.start; way < ways.end; way++)
    for (NornRange parts = self->syntax->ways.at[way]; parts.start < parts.end; parts.start++)
      {
        const NornPart *part = &self->syntax->parts.at[parts.start];

        if (part->kind == NORN_PART_GROUP)
          refuse_bindings (self, part->ways, refused);
        else if (part->kind == NORN_PART_BIND
                 && g_hash_table_add (refused, GUINT_TO_POINTER (part->node)))
          refuse_node (self, part->node,
                       _ ("There, = only compares. Write the value in place of the variable."));
      }
}

static void
refuse_aggregates (const Writer *self, guint32 node)
{
  if (node_at (self, node)->kind == NORN_NODE_AGGREGATE)
    refuse_node (self, node, _ ("Work that out in a rule of its own, and use its field here."));
  else
    norn_for_children (child, self->syntax, node)
      refuse_aggregates (self, child);
}

static void
write_body (const Writer *self)
{
  g_autoptr (GHashTable) refused = g_hash_table_new (NULL, NULL);

  refuse_bindings (self, self->statement->ways, refused);
  refuse_aggregates (self, self->statement->body);
  write_clause (self, self->statement->body, FALSE);
}

void
norn_entish_write_fact (const NornEntishPen *pen, const guint32 *words, NornSpan span)
{
  static const char *const commands[] = { "load", "get", "set", "verify", NULL };
  Writer self = { pen, &pen->rulebook->syntax, &pen->rulebook->values, pen->text };
  NornValue name = pen->rulebook->relations.all.at[words[NORN_FACT_HEAD] / 256].name;
  guint fields = words[NORN_FACT_HEAD] % 256;

  if (g_strv_contains (commands, norn_name_text (self.values, name)))
    refuse_name (&self, span, name, _ ("There, this fact is a command. Rename the relation."));
  begin_fact (&self, name, fields, span);
  for (guint i = 0; i < fields; i++)
    {
      g_string_append (pen->text, i > 0 ? ", " : "");
      write_value (&self, words[NORN_FACT_FIELDS + i], span, FALSE);
    }
  g_string_append (pen->text, ").\n");
}

void
norn_entish_write_statement (const NornEntishPen *pen, const NornStatement *statement)
{
  static const char *const openings[] = {
    [NORN_STATEMENT_RULE] = "",         [NORN_STATEMENT_OVERRIDE] = "~",
    [NORN_STATEMENT_WITHDRAW] = "~",    [NORN_STATEMENT_CLAIM] = "ergo ",
    [NORN_STATEMENT_QUERY] = "? ",      [NORN_STATEMENT_ROLL] = "roll ",
    [NORN_STATEMENT_DRAW] = "draw",     [NORN_STATEMENT_SHUFFLE] = "shuffle",
    [NORN_STATEMENT_VERIFY] = "verify",
  };
  g_autoptr (GHashTable) variables = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) taken = norn_namespace_new ();
  Writer self = {
    pen, &pen->rulebook->syntax, &pen->rulebook->values, pen->text, statement, variables, taken
  };
  NornStatementKind kind = statement->kind;

  if (kind == NORN_STATEMENT_DRAW || kind == NORN_STATEMENT_SHUFFLE)
    {
      refuse (&self, statement->span, openings[kind], NULL);
      return;
    }
  if (kind == NORN_STATEMENT_OVERRIDE || kind == NORN_STATEMENT_WITHDRAW)
    {
      norn_entish_warn (
          pen, statement->span,
          _ ("Entish removes every fact of this relation, not only those that match"));
      norn_for_children (field, self.syntax, statement->head)
        if (node_at (&self, field)->kind == NORN_NODE_ANY)
          refuse_node (&self, field, NULL);
    }
  if (kind == NORN_STATEMENT_ROLL)
    norn_entish_warn (pen, statement->span, _ ("Entish keeps the dice beside what they rolled"));

  g_string_append (pen->text, openings[kind]);
  if (statement->head != NORN_NONE)
    write_pattern (&self, statement->head, statement->body != NORN_NONE);
  if (statement->head != NORN_NONE && statement->body != NORN_NONE)
    g_string_append (pen->text, " :- ");
  if (statement->body != NORN_NONE)
    write_body (&self);
  g_string_append (pen->text, ".\n");
}
