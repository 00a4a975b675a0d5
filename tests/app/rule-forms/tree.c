#include "tree.h"

#include "compiler/edits/entish/scan.h"
#include "runtime/rules/print.h"

Tree *
tree_new (const char *label, ...)
{
  Tree *tree = g_new (Tree, 1);
  va_list children;

  *tree = (Tree){ g_strdup (label), FALSE,
                  g_ptr_array_new_with_free_func ((GDestroyNotify) tree_free) };
  va_start (children, label);
  for (Tree *child; (child = va_arg (children, Tree *)) != NULL;)
    g_ptr_array_add (tree->children, child);
  va_end (children);
  return tree;
}

Tree *
tree_copy (const Tree *tree)
{
  Tree *copy = tree_new (tree->label, NULL);

  for (guint i = 0; i < tree->children->len; i++)
    {
      g_ptr_array_add (copy->children, tree_copy (tree_child (tree, i)));
      tree_child (copy, i)->is_inverse = tree_child (tree, i)->is_inverse;
    }
  return copy;
}

void
tree_free (Tree *tree)
{
  g_free (tree->label);
  g_ptr_array_unref (tree->children);
  g_free (tree);
}

void
tree_label (Tree *tree, const char *prefix, const char *label)
{
  g_autofree char *old = tree->label;

  tree->label = g_strconcat (prefix, label, NULL);
}

void
tree_become (Tree *tree, Tree *other)
{
  GPtrArray *children = tree->children;

  tree_label (tree, "", other->label);
  tree->children = other->children;
  other->children = children;
  tree_free (other);
}

static void
label_node (Tree *tree, const NornParser *parser, const NornNode *node, gboolean is_clause)
{
  NornPrinter printer = { parser->values };

  if (node->kind == NORN_NODE_VALUE && !norn_is_name (node->value))
    {
      norn_print_value (&printer, node->value);
      tree_label (tree, "v:", norn_printer_take (&printer));
      norn_printer_free (&printer);
    }
  else if (norn_is_name (node->value))
    tree_label (tree,
                node->kind == NORN_NODE_VALUE                  ? "n:"
                : node->kind == NORN_NODE_PATTERN || is_clause ? "p:"
                                                               : "x:",
                norn_name_text (parser->values, node->value));
  else if (node->kind == NORN_NODE_CHAIN)
    tree_label (tree, "", node->op == NORN_OP_ADD ? "sum" : "product");
  else if (node->kind != NORN_NODE_ANY)
    tree_label (tree, "", node->op == NORN_OP_NEGATE ? "neg" : norn_op_text (node->op));
}

static Tree *
read_node (const NornParser *parser, uint32_t node, gboolean is_clause)
{
  const NornNode *at = norn_parser_node (parser, node);
  Tree *tree = tree_new ("?", NULL);

  label_node (tree, parser, at, is_clause);
  norn_for_children (child, parser->syntax, node)
    g_ptr_array_add (tree->children,
                     read_node (parser, child, at->op >= NORN_OP_ALL && at->op <= NORN_OP_NOT));
  if (norn_node_is_past (at))
    tree = tree_new ("was", g_ptr_array_steal_index (tree->children, tree->children->len - 1), tree,
                     NULL);
  tree->is_inverse = at->joint == NORN_OP_SUBTRACT || at->joint == NORN_OP_DIVIDE;
  return tree;
}

static Tree *
read_statement (NornParser *parser)
{
  guint start = parser->lexer.token.span.start;
  NornCommand command = norn_parse_command (&parser->lexer, FALSE);
  NornStatement statement = { NORN_STATEMENT_VERIFY, .head = NORN_NONE, .body = NORN_NONE };
  Tree *tree;

  g_free (command.path);
  if (command.kind == NORN_COMMAND_NONE && !norn_parse_statement (parser, &statement))
    g_error ("This does not parse: %.300s", parser->lexer.text + start);
  tree = tree_new ((char[]){ (char) ('A' + statement.kind), '\0' }, NULL);
  if (statement.head != NORN_NONE)
    g_ptr_array_add (tree->children, read_node (parser, statement.head, TRUE));
  if (statement.body != NORN_NONE)
    g_ptr_array_add (tree->children, read_node (parser, statement.body, TRUE));
  tree->start = start;
  tree->end = parser->lexer.previous.end;
  return tree;
}

Tree *
tree_read (const NornSource *source)
{
  g_autoptr (GArray) passages = norn_find_passages (source);
  Tree *file = tree_new ("file", NULL);
  g_auto (NornEntishReader) reader;

  norn_entish_reader_init (&reader, "", (NornPassage){ 0 }, 0);
  for (guint i = 0; i < passages->len; i++)
    for (norn_lexer_init (&reader.parser.lexer, source, 0,
                          g_array_index (passages, NornPassage, i));
         reader.parser.lexer.token.kind != NORN_LEXEME_END;)
      g_ptr_array_add (file->children, read_statement (&reader.parser));
  return file;
}

Tree *
tree_read_value (const char *text)
{
  g_auto (NornEntishReader) reader;
  NornStatement statement;

  norn_entish_reader_init (&reader, text, (NornPassage){ 0, strlen (text) }, 0);
  g_assert_true (norn_parse_phrase (&reader.parser, NORN_STATEMENT_ODDS, &statement));
  return read_node (&reader.parser, statement.head, FALSE);
}

char *
tree_print (const Tree *tree)
{
  GString *text = g_string_new (tree->is_inverse ? "¬" : "");

  g_string_append (text, tree->label);
  for (guint i = 0; i < tree->children->len; i++)
    {
      g_autofree char *child = tree_print (tree_child (tree, i));

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "[", child);
    }
  return g_string_free (g_string_append (text, tree->children->len > 0 ? "]" : ""), FALSE);
}

static void
flatten (Tree *tree)
{
  for (guint i = tree->children->len; i-- > 0;)
    {
      Tree *child = tree_child (tree, i);

      flatten (child);
      if (!tree_is (child, tree->label) || child->is_inverse
          || !(tree_is (tree, "sum") || tree_is (tree, "product")))
        continue;
      while (child->children->len > 0)
        g_ptr_array_insert (tree->children, (int) i + 1,
                            g_ptr_array_steal_index (child->children, child->children->len - 1));
      g_ptr_array_remove_index (tree->children, i);
    }
  /* -5 is one number, and -(5) is not. */
  if (g_str_has_prefix (tree->label, "v:-"))
    tree_become (tree, tree_new ("neg", tree_read_value (tree->label + strlen ("v:-")), NULL));
  if (tree_is (tree, "neg") && tree_is (tree_child (tree, 0), "v:0"))
    tree_become (tree, tree_new ("v:0", NULL));
}

static gboolean
matches (const Tree *expected, const Tree *found)
{
  if (tree_is (expected, "_"))
    return TRUE;
  if (!tree_is (expected, found->label) || expected->is_inverse != found->is_inverse)
    return FALSE;
  for (guint i = 0; i < expected->children->len; i++)
    {
      if (tree_is (tree_child (expected, i), "…"))
        return TRUE;
      if (i == found->children->len || !matches (tree_child (expected, i), tree_child (found, i)))
        return FALSE;
    }
  return expected->children->len == found->children->len;
}

gboolean
tree_matches (const Tree *expected, const Tree *found)
{
  g_autoptr (Tree) a = tree_copy (expected), b = tree_copy (found);

  flatten (a);
  flatten (b);
  return matches (a, b);
}
