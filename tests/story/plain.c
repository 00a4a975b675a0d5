#include "story/plain.h"

#include <string.h>

/* A push or a binding. */
typedef struct
{
  char symbol;
  char value;       /* of a binding, or NUL */
  GPtrArray *texts; /* a push's options, or the list of a binding */
  char pushed;      /* the value of a push that is one symbol, or NUL */
} Meaning;

typedef struct
{
  const PlainGrammar *grammar;
  NornStream stream;
  GList *meanings; /* newest first */
  gboolean is_in_translation;
  char told; /* the value of the last symbol, or NUL */
} Plain;

static char *expand (Plain *self, const char **at, const char *stops);

static guint
pick (Plain *self, guint count)
{
  return count > 1 ? norn_stream_pick (&self->stream, count) : 0;
}

static GPtrArray *
new_texts (void)
{
  return g_ptr_array_new_with_free_func (g_free);
}

static void
add_meaning (Plain *self, Meaning meaning)
{
  self->meanings = g_list_prepend (self->meanings, g_memdup2 (&meaning, sizeof meaning));
}

static Meaning *
find_meaning (const Plain *self, char symbol, gboolean pushed, gboolean bound)
{
  for (const GList *link = self->meanings; link != NULL; link = link->next)
    {
      Meaning *meaning = link->data;

      if (meaning->symbol == symbol && (meaning->value != '\0' ? bound : pushed))
        return meaning;
    }
  return NULL;
}

static void
drop_meaning (Plain *self, Meaning *meaning)
{
  if (meaning == NULL)
    return;
  self->meanings = g_list_remove (self->meanings, meaning);
  g_ptr_array_unref (meaning->texts);
  g_free (meaning);
}

static char
value_of (const Plain *self, char variable)
{
  const Meaning *binding = find_meaning (self, variable, FALSE, TRUE);
  const Meaning *newest = find_meaning (self, variable, TRUE, TRUE);

  if (newest != NULL && newest->pushed != '\0')
    return newest->pushed;
  return (char) (binding != NULL ? binding->value : '\0');
}

static char *
name_constant (const Plain *self, char constant)
{
  const char *name = self->grammar->names[constant - 'A'];

  return name != NULL ? g_strdup (name) : g_strndup (&constant, 1);
}

/* Two letters for each. */
static GString *
match (const Plain *self, const PlainRule *rule)
{
  char first = value_of (self, rule->first), second = value_of (self, rule->second);
  GString *matches = g_string_new (NULL);

  for (int a = 'A'; a < 'A' + PLAIN_CONSTANTS; a++)
    for (int b = 'A'; b < 'A' + PLAIN_CONSTANTS; b++)
      if (self->grammar->facts[a - 'A'][b - 'A'] && (first == '\0' || first == a)
          && (rule->test == PLAIN_LACKS || second == '\0' || second == b))
        g_string_append_printf (matches, "%c%c", a, b);
  if (rule->test == PLAIN_LACKS)
    g_string_assign (matches, matches->len == 0 ? "--" : "");
  if (rule->test == PLAIN_DIFFERS)
    g_string_assign (matches, first != '\0' && second != '\0' && first != second ? "--" : "");
  return matches;
}

static gboolean
tells_singly (const char *text, char symbol)
{
  g_autofree char *pattern = g_strdup_printf ("[#\\]]%c(?![^#]*list)[.#]", symbol);

  return g_regex_match_simple (pattern, text, 0, 0);
}

static char *
expand_rule (Plain *self, const PlainRule *rule, const char *matches, const char *chosen)
{
  const char variables[] = { rule->first, rule->second };
  Meaning *bindings[2] = { NULL, NULL };
  char *text;

  for (int i = 0; i < 2 && rule->test == PLAIN_HAS; i++)
    if (value_of (self, variables[i]) == '\0')
      {
        add_meaning (self, (Meaning){ variables[i], chosen[i], new_texts () });
        bindings[i] = self->meanings->data;
        for (int value = 'A'; value < 'A' + PLAIN_CONSTANTS; value++)
          for (const char *other = matches; *other != '\0'; other += 2)
            if (other[i] == value
                && (other[!i] == chosen[!i] || !tells_singly (rule->text, variables[!i])))
              {
                g_ptr_array_add (bindings[i]->texts, name_constant (self, (char) value));
                break;
              }
      }
  text = expand (self, &(const char *){ rule->text }, "");
  drop_meaning (self, bindings[0]);
  drop_meaning (self, bindings[1]);
  return text;
}

static void
expand_rules (Plain *self, const GArray *rules, gboolean all, GPtrArray *texts)
{
  g_autoptr (GPtrArray) conditional = g_ptr_array_new (), plain = g_ptr_array_new ();

  for (guint i = 0; i < rules->len; i++)
    g_ptr_array_add (g_array_index (rules, PlainRule, i).test == PLAIN_ALWAYS ? plain : conditional,
                     &g_array_index (rules, PlainRule, i));
  for (guint i = 0; i < conditional->len && (all || texts->len == 0); i++)
    {
      guint next = i + (all ? 0 : pick (self, conditional->len - i));
      const PlainRule *rule = conditional->pdata[next];
      g_autoptr (GString) matches = match (self, rule);
      gsize count = matches->len / 2;

      conditional->pdata[next] = conditional->pdata[i];
      for (gsize j = 0; j < (all ? count : MIN (count, 1)); j++)
        g_ptr_array_add (texts, expand_rule (self, rule, matches->str,
                                             matches->str + 2 * (all ? j : pick (self, count))));
    }
  if (texts->len > 0)
    return;
  for (guint i = 0; i < (all ? plain->len : MIN (plain->len, 1)); i++)
    g_ptr_array_add (
        texts, expand_rule (self, plain->pdata[all ? i : pick (self, plain->len)], NULL, NULL));
}

/* All that a symbol can be, or one of those. */
static GPtrArray *
expand_symbol (Plain *self, char symbol, gboolean all)
{
  const Meaning *meaning = find_meaning (self, symbol, TRUE, TRUE);
  const char *labels = self->grammar->labels[(int) symbol];
  GPtrArray *texts = new_texts ();
  gboolean is_tag = labels != NULL;
  gboolean was_in_translation = self->is_in_translation;

  self->is_in_translation = self->grammar->is_translated[(int) symbol];
  if (meaning != NULL && meaning->value != '\0' && !all)
    g_ptr_array_add (texts, name_constant (self, meaning->value));
  else if (meaning != NULL)
    for (guint i = 0; i < meaning->texts->len; i++)
      g_ptr_array_add (texts, g_strdup (meaning->texts->pdata[i]));
  else if (labels == NULL)
    expand_rules (self, self->grammar->rules[(int) symbol], all, texts);
  else
    for (; *labels != '\0'; labels++)
      g_ptr_array_add (texts, g_strndup (labels, 1));
  self->is_in_translation = was_in_translation;
  if (!all && texts->len > 1)
    {
      char *chosen = g_ptr_array_steal_index (texts, pick (self, texts->len));

      g_ptr_array_set_size (texts, 0);
      g_ptr_array_add (texts, chosen);
    }
  self->told = '\0';
  if (meaning != NULL)
    self->told = MAX (meaning->value, meaning->pushed);
  else if (is_tag)
    self->told = g_ascii_toupper (*(char *) texts->pdata[0]);
  return texts;
}

/* Takes `text`. */
static char *
modify (char *text, const char *modifier)
{
  GString *result = g_string_new (NULL);
  gboolean raises = g_str_has_prefix (modifier, "capitalize");

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar letter = g_utf8_get_char (at);

      g_string_append_unichar (result, raises ? g_unichar_totitle (letter) : letter);
      raises =
          g_unichar_isalpha (letter) ? FALSE : raises || g_str_equal (modifier, "capitalizeAll");
    }
  if (g_str_has_prefix (modifier, "replace"))
    {
      g_auto (GStrv) words = g_strsplit_set (modifier, "(,)", -1);

      g_string_replace (result, words[1], words[2], 0);
    }
  g_free (text);
  return g_string_free (result, FALSE);
}

static void
join (GPtrArray *texts, const char *conjunction)
{
  GString *list = g_string_new (NULL);

  for (guint i = texts->len; i-- > 0;)
    if (*(char *) texts->pdata[i] == '\0')
      g_ptr_array_remove_index (texts, i);
  for (guint i = 0; i < texts->len; i++)
    g_string_append_printf (list, "%s%s",
                            i == 0               ? ""
                            : i + 1 < texts->len ? ", "
                                                 : conjunction,
                            (char *) texts->pdata[i]);
  g_ptr_array_set_size (texts, 0);
  g_ptr_array_add (texts, g_string_free (list, FALSE));
}

/* Returns the symbol that it pushed, or NUL. */
static char
act (Plain *self, const char **at)
{
  char symbol = (char) ((*at)[2] == ':' ? (*at)[1] : '\0');
  gboolean has_value = g_regex_match_simple ("^\\[.:#.#]", *at, 0, 0);
  GPtrArray *options;

  if (symbol != '\0' && g_str_has_prefix (*at + 3, "POP]"))
    {
      drop_meaning (self, find_meaning (self, symbol, TRUE, FALSE));
      *at += strlen ("[x:POP]");
      return '\0';
    }
  options = new_texts ();
  for (*at += symbol != '\0' ? 2 : 0; *(*at)++ != ']';)
    g_ptr_array_add (options, expand (self, at, ",]"));
  if (symbol != '\0')
    add_meaning (self, (Meaning){ symbol, '\0', options, (char) (has_value ? self->told : '\0') });
  else
    g_ptr_array_unref (options);
  return symbol;
}

static void
expand_tag (Plain *self, const char **at, GString *out)
{
  g_autoptr (GString) pushed = g_string_new (NULL);
  g_autoptr (GPtrArray) texts = NULL;
  g_autofree char *tag = NULL;
  g_auto (GStrv) parts = NULL;

  for (++*at; **at == '[';)
    g_string_append_c (pushed, act (self, at));
  tag = g_strndup (*at, strcspn (*at, "#"));
  *at += strlen (tag) + 1;
  parts = g_strsplit (tag, ".", -1);
  texts = expand_symbol (self, *tag, strstr (tag, ".list") != NULL);
  for (char **modifier = parts + 1; *modifier != NULL; modifier++)
    if (g_str_equal (*modifier, "list"))
      join (texts, self->is_in_translation ? PLAIN_CONJUNCTION : " and ");
    else
      for (guint i = 0; i < texts->len; i++)
        texts->pdata[i] = modify (texts->pdata[i], *modifier);
  g_string_append (out, texts->len > 0 ? texts->pdata[0] : "");
  for (gsize i = 0; i < pushed->len; i++)
    drop_meaning (self, find_meaning (self, pushed->str[i], TRUE, FALSE));
}

static char *
expand (Plain *self, const char **at, const char *stops)
{
  GString *out = g_string_new (NULL);

  while (strchr (stops, **at) == NULL)
    if (**at == '#')
      expand_tag (self, at, out);
    else if (**at == '[')
      act (self, at);
    else
      {
        *at += **at == '\\';
        g_string_append_c (out, *(*at)++);
      }
  return g_string_free (out, FALSE);
}

char *
plain_expand (const PlainGrammar *grammar, char symbol, NornStream stream)
{
  Plain self = { grammar, stream };
  g_autofree char *rule = g_strdup_printf ("#%c#", symbol);
  char *text = expand (&self, &(const char *){ rule }, "");

  while (self.meanings != NULL)
    drop_meaning (&self, self.meanings->data);
  return text;
}
