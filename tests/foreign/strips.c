#include "strips.h"

#include <string.h>

/* A GNode with a word, or a list with none. */
#define word_of(node) ((const char *) (node)->data)
#define for_rest(item, list)                                                                       \
  for (GNode * (item) = (list)->children->next; (item); (item) = (item)->next)

typedef struct
{
  GStringChunk *words;
  GHashTable *declared; /* every name; for a predicate, with its arity plus one */
  GPtrArray *objects, *actions;
  GNode *init, *goal;

  GHashTable *plans; /* from a state, as its sorted lines, to the way there */
  GQueue frontier;
  GHashTable *state, *binding;
  const char *plan;
} Task;

static GNode *
read_tree (Task *task, const char *text)
{
  GNode *root = g_node_new (NULL), *open = root;

  for (gsize length; *text != '\0'; text += length)
    {
      length = *text == ';' ? strcspn (text, "\n") : MAX (strcspn (text, "(); \n"), 1);
      if (*text == '(')
        open = g_node_append_data (open, NULL);
      else if (*text == ')')
        open = open->parent;
      else if (strchr ("; \n", *text) == NULL)
        {
          g_autofree char *word = g_ascii_strdown (text, (gssize) length);
          const char *name = word + (*word == '?' || *word == ':');

          g_assert_true (g_str_equal (word, "=") || g_ascii_isalpha (*name));
          g_assert_cmpstr (name + strspn (name, "abcdefghijklmnopqrstuvwxyz0123456789-_="), ==, "");
          g_node_append_data (open, g_string_chunk_insert_const (task->words, word));
        }
      g_assert_nonnull (open);
    }
  g_assert_true (open == root && g_node_n_children (root) == 1);
  return root;
}

static gboolean
begins (GNode *list, const char *word)
{
  return g_strcmp0 (word_of (list->children), word) == 0;
}

static void
declare (Task *task, GNode *name, guint arity)
{
  g_assert_true (g_hash_table_insert (task->declared, name->data, GUINT_TO_POINTER (arity)));
}

static void
read_sections (Task *task, GNode *define)
{
  g_assert_true (begins (define, "define"));
  for_rest (section, define)
    if (begins (section, ":objects") || begins (section, ":constants"))
      for_rest (object, section)
        {
          declare (task, object, 0);
          g_ptr_array_add (task->objects, object->data);
        }
    else if (begins (section, ":predicates"))
      for_rest (predicate, section)
        declare (task, predicate->children, g_node_n_children (predicate));
    else if (begins (section, ":action"))
      {
        declare (task, section->children->next, 0);
        g_ptr_array_add (task->actions, section);
      }
    else if (begins (section, ":init"))
      task->init = section;
    else if (begins (section, ":goal"))
      task->goal = section->children->next;
}

static const char *
value_of (const Task *task, GNode *term)
{
  g_assert_true (*word_of (term) == '?' || g_ptr_array_find (task->objects, term->data, NULL));
  return *word_of (term) == '?' ? g_hash_table_lookup (task->binding, term->data) : term->data;
}

/* NULL while a variable has no value. */
static char *
ground (const Task *task, GNode *atom)
{
  g_autoptr (GString) text = g_string_new (word_of (atom->children));

  g_assert_cmpuint (GPOINTER_TO_UINT (g_hash_table_lookup (task->declared, text->str)), ==,
                    g_node_n_children (atom));
  for_rest (term, atom)
    {
      if (value_of (task, term) == NULL)
        return NULL;
      g_string_append (g_string_append_c (text, ' '), value_of (task, term));
    }
  return g_strdup (text->str);
}

/* Whether a literal of a conjunction is false, as far as its variables have values. */
static gboolean
fails (const Task *task, GNode *conjunction)
{
  g_assert_true (begins (conjunction, "and"));
  for_rest (literal, conjunction)
    {
      GNode *atom = begins (literal, "not") ? literal->children->next : literal;
      g_autofree char *fact = ground (task, atom);
      gboolean holds = fact != NULL
                       && (begins (atom, "=") ? value_of (task, atom->children->next)
                                                    == value_of (task, atom->children->next->next)
                                              : g_hash_table_contains (task->state, fact));

      if (fact != NULL && holds != (atom == literal))
        return TRUE;
    }
  return FALSE;
}

static gint
compare_facts (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

/* Takes `plan`. */
static void
reach (Task *task, GHashTable *facts, char *plan)
{
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (facts), compare_facts);
  g_autoptr (GString) state = g_string_new (NULL);

  for (GList *fact = sorted; fact != NULL; fact = fact->next)
    g_string_append (g_string_append (state, fact != sorted ? "\n" : ""), fact->data);
  if (g_hash_table_contains (task->plans, state->str))
    {
      g_free (plan);
      return;
    }
  g_queue_push_tail (&task->frontier, g_strdup (state->str));
  g_hash_table_insert (task->plans, g_queue_peek_tail (&task->frontier), plan);
}

static GHashTable *
new_facts (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* action = (:action name :parameters list :precondition list :effect list) */
static void
apply (Task *task, GNode *action)
{
  g_autoptr (GHashTable) facts = new_facts ();
  g_autoptr (GList) before = g_hash_table_get_keys (task->state);
  GString *plan = g_string_new (task->plan);

  for (GList *fact = before; fact != NULL; fact = fact->next)
    g_hash_table_add (facts, g_strdup (fact->data));
  for_rest (literal, g_node_last_child (action))
    if (begins (literal, "not"))
      {
        g_autofree char *fact = ground (task, literal->children->next);

        g_hash_table_remove (facts, fact);
      }
  for_rest (literal, g_node_last_child (action))
    if (!begins (literal, "not"))
      g_hash_table_add (facts, ground (task, literal));
  g_string_append_printf (plan, "%s(%s", plan->len > 0 ? "\n" : "",
                          word_of (action->children->next));
  for (GNode *variable = g_node_nth_child (action, 3)->children; variable != NULL;
       variable = variable->next)
    g_string_append_printf (plan, " %s", value_of (task, variable));
  reach (task, facts, g_string_free (g_string_append_c (plan, ')'), FALSE));
}

static void
bind (Task *task, GNode *action, GNode *variable)
{
  if (fails (task, g_node_nth_child (action, 5)))
    return;
  if (variable == NULL)
    {
      apply (task, action);
      return;
    }
  g_assert_false (g_hash_table_contains (task->binding, variable->data));
  for (guint i = 0; i < task->objects->len; i++)
    {
      g_hash_table_insert (task->binding, variable->data, g_ptr_array_index (task->objects, i));
      bind (task, action, variable->next);
    }
  g_hash_table_remove (task->binding, variable->data);
}

static GStrv
search (Task *task)
{
  for_rest (atom, task->init)
    g_hash_table_add (task->state, ground (task, atom));
  reach (task, task->state, g_strdup (""));
  for (const char *state; (state = g_queue_pop_head (&task->frontier)) != NULL;)
    {
      g_autofree char **facts = g_strsplit (state, "\n", 0);

      g_hash_table_remove_all (task->state);
      for (char **fact = facts; *fact != NULL; fact++)
        g_hash_table_add (task->state, *fact);
      task->plan = g_hash_table_lookup (task->plans, state);
      if (!fails (task, task->goal))
        return g_strsplit (task->plan, "\n", 0);
      for (guint i = 0; i < task->actions->len; i++)
        bind (task, g_ptr_array_index (task->actions, i),
              g_node_nth_child (g_ptr_array_index (task->actions, i), 3)->children);
    }
  return NULL;
}

GStrv
strips_solve (const char *domain, const char *problem)
{
  static const char *const keywords[] = { "and", "not", "or", "when", "forall", "object" };
  g_autoptr (GStringChunk) words = g_string_chunk_new (1024);
  g_autoptr (GHashTable) declared = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) plans = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) state = new_facts (), binding = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) objects = g_ptr_array_new (), actions = g_ptr_array_new ();
  Task task = { words,          declared,       objects,           actions,
                .plans = plans, .state = state, .binding = binding };
  g_autoptr (GNode) first = read_tree (&task, domain), second = read_tree (&task, problem);
  GStrv plan;

  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    g_hash_table_insert (declared, (gpointer) keywords[i], NULL);
  g_hash_table_insert (declared, (gpointer) "=", GUINT_TO_POINTER (3));
  read_sections (&task, first->children);
  read_sections (&task, second->children);
  plan = search (&task);
  g_queue_clear (&task.frontier);
  return plan;
}
