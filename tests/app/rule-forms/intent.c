#include "intent.h"

#include "compiler/edits/entish/statement.h"

static const Typing typings[] = {
  { "Old Town", "Old Town", NULL, "old_town" },
  { "say \"hi\"", "say \"hi\"" },
  { "back\\slash\\", "back\\slash\\" },
  { "a#b; c", "a#b; c" },
  { "```", "```" },
  { "~~~", "~~~" },
  { "X // y", "X // y" },
  { "*/ X /*", "*/ X /*" },
  { "A). b(C", "A). b(C" },
  { "A, B", "A, B" },
  { "X & Y", "X & Y" },
  { "> Q", "> Q" },
  { "Jean-Luc", "Jean-Luc" },
  { "007", "007" },
  { "3-5", "3-5" },
  { "重さ", "重さ", NULL, "重さ" },
  { "Київ", "Київ", NULL, "київ" },
  { "ملح البحر", "ملح البحر", NULL, "ملح_البحر" },
  { "🐉", "🐉" },
  { "\"12\"", "12" },
  { "-3", NULL, "-3" },
  { "2.50", NULL, "2.5" },
  { "7/12", NULL, "7/12" },
  { "2d6+3", NULL, "2d6+3" },
  { "1d6!", NULL, "1d6!" },
  { "two\nlines!" },
};

const Typing *
choose_typing (GRand *random)
{
  return &typings[g_rand_int_range (random, 0, G_N_ELEMENTS (typings))];
}

Tree *
typing_as_value (const Typing *typing)
{
  Tree *name;

  if (typing->name == NULL)
    return typing->value != NULL ? tree_read_value (typing->value) : NULL;
  name = tree_new ("", NULL);
  tree_label (name, "n:", typing->name);
  return name;
}

/* For NULL, the statement itself. */
static Tree *
locate (const Tree *statement, const NornEntishTerm *term)
{
  if (term == NULL)
    return (Tree *) statement;
  return tree_child (locate (statement, term->parent),
                     term->parent != NULL ? term->index
                                          : term != term->statement->head && term->statement->head);
}

static Tree *
new_blank (void)
{
  return tree_read_value (NORN_BLANK_CONDITION);
}

static gboolean
is_blank (const Tree *tree)
{
  g_autoptr (Tree) blank = new_blank ();

  return tree_matches (blank, tree);
}

static gboolean
is_group (const Tree *tree)
{
  return tree_is (tree, "&") || tree_is (tree, "|") || tree_is (tree, "^");
}

static void
wrap (Tree *tree, const char *label, Tree *second)
{
  tree_become (tree, tree_new (label, tree_copy (tree), second, NULL));
}

static void
lift (Tree *outer, const Tree *inner)
{
  tree_become (outer, tree_copy (inner));
}

static void
remove_child (Tree *parent, guint index)
{
  g_ptr_array_remove_index (parent->children, index);
  if (parent->children->len == 1)
    lift (parent, tree_child (parent, 0));
}

static void
change_value (Tree *tree, const char *value, const Typing *typing)
{
  if (typing != NULL || *value != *NORN_DO)
    tree_become (tree, typing != NULL ? typing_as_value (typing) : tree_read_value (value));
  else if (g_str_equal (value, NORN_DO_LESSER) || g_str_equal (value, NORN_DO_GREATER))
    wrap (tree, g_str_equal (value, NORN_DO_LESSER) ? "Min" : "Max", tree_new ("_", NULL));
  else if (strchr ("+-*/", value[1]) != NULL)
    {
      gboolean adds = strchr ("+-", value[1]) != NULL;

      wrap (tree, adds ? "sum" : "product", tree_new (adds ? "v:1" : "v:2", NULL));
      tree_child (tree, 1)->is_inverse = strchr ("-/", value[1]) != NULL;
    }
  else
    wrap (tree, value + 1, g_str_equal (value + 1, "Mod") ? tree_new ("_", NULL) : NULL);
}

/* Values and signs in the order in which they read. */
static void
spell_out (GString *text, const Tree *tree, const Tree *changed, char sign)
{
  gboolean is_chain = tree_is (tree, "sum") || tree_is (tree, "product");

  g_string_append (text, is_chain ? "" : tree->label);
  for (guint i = 0; i < tree->children->len; i++)
    {
      const Tree *child = tree_child (tree, i);

      if (i > 0 && is_chain)
        g_string_append_c (text, child == changed        ? sign
                                 : tree_is (tree, "sum") ? "+-"[child->is_inverse]
                                                         : "*/"[child->is_inverse]);
      spell_out (text, child, changed, sign);
    }
}

static void
change_sign (Tree *statement, const NornEntishTerm *term, const char *value, const Tree *found)
{
  Tree *parent = locate (statement, term->parent), *operand = locate (statement, term);
  g_autoptr (GString) expected = g_string_new (NULL), spelt = g_string_new (NULL);

  if (g_str_equal (value, NORN_DO_REMOVE))
    remove_child (parent, term->index);
  else if (strchr ("+-*/", value[1]) == NULL)
    tree_label (parent, "", value + 1);
  else if (tree_is (parent, "sum") == (strchr ("+-", value[1]) != NULL))
    operand->is_inverse = strchr ("-/", value[1]) != NULL;
  else
    {
      /* A sign of another rank binds as the row then reads. */
      spell_out (expected, statement, operand, value[1]);
      spell_out (spelt, found, NULL, '\0');
      g_assert_cmpstr (spelt->str, ==, expected->str);
      lift (statement, found);
    }
}

static void
change_group (Tree *tree, Tree *parent, const char *value)
{
  gboolean is_negated = *value == '~';

  if (!is_group (tree) && g_str_equal (value, "&"))
    return;
  if (!is_group (tree))
    wrap (tree, "&", new_blank ());
  tree_label (tree, "", value + is_negated);
  if (is_negated && !tree_is (parent, "~"))
    wrap (tree, "~", NULL);
  else if (!is_negated && tree_is (parent, "~"))
    lift (parent, tree);
}

static Tree *
new_condition (const char *value, const Typing *typing)
{
  Tree *condition = tree_new ("_", tree_new ("…", NULL), NULL);

  if (typing != NULL || *value != *NORN_DO)
    tree_label (condition, "p:", typing != NULL ? typing->relation : value);
  else if (!g_ascii_isalpha (value[1]))
    {
      tree_become (condition, new_blank ());
      wrap (condition, value + 1 + (value[1] == '~'), new_blank ());
      if (value[1] == '~')
        wrap (condition, "~", NULL);
    }
  return condition;
}

static void
add_condition (Tree *statement, Tree *tree, Tree *condition)
{
  Tree *head = tree_child (statement, 0);

  if (head != tree && statement->children->len == 2 && head->children->len == 0
      && is_blank (tree_child (statement, 1)))
    g_ptr_array_add (head->children, tree_new ("…", NULL));
  for (guint i = 0; is_group (tree) && i < tree->children->len; i++)
    if (is_blank (tree_child (tree, i)))
      tree = tree_child (tree, i);
  if (is_blank (tree))
    tree_become (tree, condition);
  else if (is_group (tree))
    g_ptr_array_add (tree->children, condition);
  else
    wrap (tree, "&", condition);
}

static void
remove_condition (Tree *statement, const NornEntishTerm *term)
{
  Tree *group = locate (statement, term->parent), *around;

  if (term->parent == NULL)
    {
      tree_become (locate (statement, term), new_blank ());
      return;
    }
  around = locate (statement, term->parent->parent);
  remove_child (group, term->index);
  if (tree_is (around, "~") && (tree_is (group, "~") || is_blank (group)))
    lift (around, is_blank (group) ? group : tree_child (group, 0));
}

static void
change_condition (Tree *statement, const NornEntishTerm *term, const char *value)
{
  Tree *tree = locate (statement, term);
  Tree *test = tree_is (tree, "~") ? tree_child (tree, 0) : tree;
  Tree *pattern = tree_is (test, "was") ? tree_child (test, 1) : test;

  if (*value == '\0' || g_str_equal (value, NORN_DO_REMOVE))
    remove_condition (statement, term);
  else if (g_str_equal (value, NORN_DO_ADD_FIELD))
    g_ptr_array_add (pattern->children, tree_new ("_", NULL));
  else if (g_str_equal (value, NORN_DO_DROP_FIELD))
    g_ptr_array_set_size (pattern->children, (int) pattern->children->len - 1);
  else if (g_str_equal (value, NORN_DO "Was"))
    tree_become (test, test != pattern
                           ? tree_copy (pattern)
                           : tree_new ("was", tree_new ("?", NULL), tree_copy (pattern), NULL));
  else if (value[1] == '~' && test != tree)
    lift (tree, test);
  else
    wrap (tree, value + 1, value[1] == '|' ? new_blank () : NULL);
}

static void
rename_variable (Tree *tree, const char *old, const char *name)
{
  if (g_str_has_prefix (tree->label, "x:") && g_str_equal (tree->label + 2, old))
    tree_label (tree, "x:", name);
  for (guint i = 0; i < tree->children->len; i++)
    rename_variable (tree_child (tree, i), old, name);
}

static void
change_statement (Tree *file, guint index, const char *value)
{
  static const char *const titles[] = {
    [NORN_STATEMENT_RULE] = "Rule",           [NORN_STATEMENT_OVERRIDE] = "Override",
    [NORN_STATEMENT_WITHDRAW] = "Withdrawal", [NORN_STATEMENT_CLAIM] = "Claim",
    [NORN_STATEMENT_QUERY] = "Query",         [NORN_STATEMENT_STATE] = "Fact",
  };
  Tree *statement = tree_child (file, index);

  if (g_str_equal (value, NORN_DO_MAKE_RULE))
    {
      g_ptr_array_add (statement->children, new_blank ());
      value = "Rule";
    }
  for (guint kind = 0; kind < G_N_ELEMENTS (titles); kind++)
    if (g_strcmp0 (titles[kind], value) == 0)
      *statement->label = (char) ('A' + kind);
  if (g_str_equal (value, NORN_DO_DUPLICATE))
    g_ptr_array_insert (file->children, (int) index, tree_copy (statement));
  else if (g_str_equal (value, NORN_DO_REMOVE))
    g_ptr_array_remove_index (file->children, index);
}

void
intend (Tree *file, guint statement, const NornField *field, const char *value,
        const Typing *typing, const Tree *found)
{
  const NornEntishTerm *term = field->subject;
  Tree *whole = tree_child (file, statement), *tree = locate (whole, term);

  switch (field->part)
    {
    case NORN_RULE_PART_RELATION:
      tree_label (tree, "p:", typing != NULL ? typing->relation : value);
      g_ptr_array_set_size (
          tree->children, (int) MIN (tree->children->len,
                                     locate (tree_child (found, statement), term)->children->len));
      g_ptr_array_add (tree->children, tree_new ("…", NULL));
      break;
    case NORN_RULE_PART_VALUE:
      change_value (tree, value, typing);
      break;
    case NORN_RULE_PART_SIGN:
      change_sign (whole, term, value, tree_child (found, statement));
      break;
    case NORN_RULE_PART_FUNCTION:
      if (!g_str_equal (value, NORN_DO_REMOVE))
        tree_label (tree, "", value + 1);
      else if (tree->children->len == 0)
        tree_label (tree, "", "v:0");
      else
        lift (tree, tree_child (tree_is (tree, "Pr") ? tree_child (tree, 0) : tree, 0));
      break;
    case NORN_RULE_PART_GROUP:
      change_group (tree, locate (whole, term->parent), value);
      break;
    case NORN_RULE_PART_ADD:
    case NORN_RULE_PART_BLANK:
      add_condition (whole, tree, new_condition (value, typing));
      break;
    case NORN_RULE_PART_CONDITION:
      change_condition (whole, term, value);
      break;
    case NORN_RULE_PART_VARIABLE:
      rename_variable (whole, field->value, typing->relation);
      break;
    default:
      change_statement (file, statement, value);
    }
}
