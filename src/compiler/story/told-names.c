/* Finds the constants, labels and objects that a translation's texts may tell. */
#include "compiler/story/writing.h"

/* No telling goes deeper. */
#define MAX_DEPTH 256

typedef struct
{
  const NornProgram *program;
  const NornGrammar *grammar;
  const NornFlow *flow;
  guint32 language;
  NornNameSet *names;

  guint32 root;
  guint32 *reached; /* by text: the last root that led to it, plus one */
  GArray *phrases;  /* that hold on the way from the root */
  guint depth;
} Walk;

static void walk_text (Walk *self, guint32 text);

static gboolean
add_variable (const Walk *self, NornSymbol variable)
{
  return norn_flow_add_variable (self->flow, self->names, variable,
                                 (const guint32 *) self->phrases->data, self->phrases->len);
}

/* Which of a name's parameters a symbol is, by its key or else by its action; or NORN_NONE. */
static guint32
find_parameter (const Walk *self, const NornStoryText *name, guint32 symbol)
{
  const NornQuestbook *book = &self->program->questbook;
  NornRange declared =
      name->role == NORN_NAME_OF_ACTION ? book->actions.at[name->of].parameters : (NornRange){ 0 };

  for (guint32 i = 0; i < norn_range_length (name->parameters); i++)
    if (self->grammar->parameters.at[name->parameters.start + i] == symbol)
      return i;
  for (guint32 i = 0; i < norn_range_length (declared); i++)
    if (book->parameters.at[declared.start + i].name == self->grammar->symbols.at[symbol].name)
      return i;
  return NORN_NONE;
}

static void
add_event_parameter (const Walk *self, const NornEvent *event, guint32 parameter)
{
  const NornProgram *program = self->program;
  gboolean is_play = event->trigger == NORN_TRIGGER_PLAYER;
  guint32 place = is_play && parameter < norn_range_length (event->params)
                      ? program->params.at[event->params.start + parameter]
                      : parameter;

  if (place < norn_range_length (event->variables))
    add_variable (self, program->variables.at[event->variables.start + place] >> 2);
}

/* A stale key may have too many. */
static void
add_parameter (const Walk *self, const NornStoryText *name, guint32 parameter)
{
  const NornQuestbook *book = &self->program->questbook;

  if (name->role == NORN_NAME_OF_EVENT)
    add_event_parameter (self, &self->program->events.at[name->of], parameter);
  else if (name->role == NORN_NAME_OF_ACTION && parameter < norn_action_arity (book, name->of))
    norn_flow_add_objects (
        self->flow, self->names,
        book->parameters.at[book->actions.at[name->of].parameters.start + parameter].types);
  else if (name->role == NORN_NAME_OF_RELATION && parameter < norn_relation_arity (book, name->of))
    {
      guint32 type = book->relations.at[name->of].fields.start + parameter;

      norn_flow_add_objects (self->flow, self->names, (NornRange){ type, type + 1 });
    }
}

static void
walk_symbol (Walk *self, guint32 symbol)
{
  const NornStoryText *root = &self->grammar->texts.at[self->root];
  const NornStorySymbol *at = &self->grammar->symbols.at[symbol];
  guint32 text = norn_grammar_text (self->grammar, self->language, NORN_TEXT_OF_SYMBOL, symbol);
  guint32 parameter = find_parameter (self, root, symbol);

  if (parameter != NORN_NONE)
    add_parameter (self, root, parameter);
  else if (add_variable (self, at->name))
    return;
  else if (text != NORN_NONE)
    walk_text (self, text);
  else if (at->tag != NORN_NONE)
    norn_flow_add_labels (self->flow, self->names, at->tag);
}

static void
walk_text (Walk *self, guint32 text)
{
  const NornGrammar *grammar = self->grammar;
  guint outer = self->phrases->len;

  if (self->reached[text] == self->root + 1 || self->depth == MAX_DEPTH)
    return;
  self->reached[text] = self->root + 1;
  self->depth++;
  for (NornRange left = grammar->texts.at[text].rules; left.start < left.end; left.start++)
    {
      const NornStoryRule *rule = &grammar->rules.at[left.start];

      if (rule->condition != NORN_NONE)
        g_array_append_val (self->phrases, grammar->conditions.at[rule->condition].phrase);
      for (guint32 node = rule->nodes.start; node < rule->nodes.end; node++)
        if (grammar->nodes.at[node].kind == NORN_STORY_SYMBOL)
          walk_symbol (self, grammar->nodes.at[node].symbol);
      g_array_set_size (self->phrases, outer);
    }
  self->depth--;
}

NornNameSet
norn_story_find_told_names (NornBuild *build, const NornFlow *flow, guint32 language,
                            const gboolean *is_told)
{
  const NornGrammar *grammar = &build->program->grammar;
  g_autofree guint32 *reached = g_new0 (guint32, grammar->texts.count);
  g_autoptr (GArray) phrases = g_array_new (FALSE, FALSE, sizeof (guint32));
  NornNameSet names = { 0 };
  Walk self = { build->program, grammar, flow, language, &names, 0, reached, phrases };

  for (; self.root < grammar->texts.count; self.root++)
    {
      const NornStoryText *text = &grammar->texts.at[self.root];

      if (text->language != language || !is_told[self.root] || !norn_story_is_root (text))
        continue;
      g_array_set_size (phrases, 0);
      for (guint32 i = text->casting.start; i < text->casting.end; i++)
        g_array_append_val (phrases, grammar->conditions.at[i].phrase);
      walk_text (&self, self.root);
    }
  return names;
}
