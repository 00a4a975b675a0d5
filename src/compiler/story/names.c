/* Reads `names`, and finds what each key names: whatever is spelt exactly so, or else has its
 * words. Where several kinds fit, it names the first of them that is still free. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/links/uses.h"
#include "compiler/names.h"
#include "compiler/nearest.h"
#include "compiler/rules/lexer.h"
#include "compiler/story/writing.h"

/* Something that can have a name. */
typedef struct
{
  NornTextRole role;
  guint32 of;
  NornSymbol spelling;
  guint32 arity;
  guint32 next; /* with the same words, plus one */
} Subject;

typedef struct
{
  NornBuild *build;
  GArray *subjects;     /* by kind, in the order in which keys go to them */
  GHashTable *by_words; /* the first, plus one */
  guint8 *is_listed;    /* by the symbol of a constant */
} Linker;

char **
norn_story_split_parameters (const char *key, const char *opening)
{
  g_autofree char *within = NULL;
  g_auto (GStrv) names = NULL;

  if (opening == NULL || opening == key || opening[-1] == ' ' || !g_str_has_suffix (key, ")"))
    return NULL;
  within = g_strstrip (g_strndup (opening + 1, strlen (opening) - 2));
  names = g_strsplit (within, ",", -1);
  for (char **name = names; *name != NULL; name++)
    if (!norn_is_variable_name (g_strstrip (*name)))
      return NULL;
  return g_steal_pointer (&names);
}

static void
add_parameter (NornBuild *build, NornStoryText *text, const char *name)
{
  guint32 symbol = norn_story_symbol_named (build, name, strlen (name));

  if (text->parameters.start == text->parameters.end)
    text->parameters.start = build->program->grammar.parameters.count;
  norn_story_add (build, parameters, symbol);
  text->parameters.end = build->program->grammar.parameters.count;
}

/* names = {name | name "(" parameters ")": alternative | [alternative, ...], ...} */
void
norn_story_read_names (NornBuild *build, const NornJson *value, guint32 language)
{
  if (!norn_json_expect (build, value, NORN_JSON_OBJECT, "{\"NewKyiv\": \"New Kyiv\"}"))
    return;
  for (const NornJson *key = NULL; (key = norn_json_next_key (value, key)) != NULL;)
    {
      g_autofree char *name = norn_name_normalize (key->string, -1);
      char *opening = strrchr (name, '(');
      g_auto (GStrv) parameters = norn_story_split_parameters (name, opening);
      NornStoryText *text =
          norn_story_read_text (build, key + 1, language, NORN_NAME_OF_CONSTANT, NORN_NONE);

      text->has_brackets = parameters != NULL;
      if (text->has_brackets)
        *opening = '\0';
      text->key = norn_build_symbol (build, name);
      for (guint i = 0; text->has_brackets && parameters[i] != NULL; i++)
        add_parameter (build, text, parameters[i]);
    }
}

static void
add_subject (Linker *self, NornTextRole role, guint32 of, NornSymbol spelling, guint32 arity)
{
  g_array_append_val (self->subjects, ((Subject){ role, of, spelling, arity }));
}

static void
add_constant (Linker *self, NornSymbol spelling)
{
  if (self->is_listed[spelling])
    return;
  self->is_listed[spelling] = TRUE;
  add_subject (self, NORN_NAME_OF_CONSTANT,
               norn_program_constant (self->build->program, spelling) >> 2, spelling, 0);
}

static void
add_fields (void *data, const NornUse *use)
{
  for (guint i = 0; i < use->count; i++)
    if (norn_is_name (use->fields[i]))
      add_constant (data, use->fields[i] >> 2);
}

static void
add_values (Linker *self, const NornSyntax *syntax)
{
  for (guint32 i = 0; i < syntax->nodes.count; i++)
    if (syntax->nodes.at[i].kind == NORN_NODE_VALUE && norn_is_name (syntax->nodes.at[i].value))
      add_constant (self, syntax->nodes.at[i].value >> 2);
}

static void
list_constants (Linker *self)
{
  const NornProgram *program = self->build->program;

  for (NornTerm term = 0; term < program->catalog.terms.count; term++)
    if (norn_catalog_is_label (&program->catalog, term))
      add_constant (self, norn_catalog_symbol (&program->catalog, term));
  for (guint32 i = 0; i < program->questbook.objects.count; i++)
    add_constant (self, program->questbook.objects.at[i].declared.name);
  /* The time is shown under the clock's name. */
  if (program->clock != NORN_NONE)
    add_constant (self, norn_catalog_symbol (&program->catalog, program->clock));
  norn_visit_uses (self->build, add_fields, self);
  add_values (self, &program->rulebook.syntax);
  add_values (self, &program->phrases);
}

static guint32
count_arguments (const NornProgram *program, const NornEvent *event)
{
  return norn_range_length (event->trigger == NORN_TRIGGER_PLAYER
                                ? event->params
                                : program->rulesets.at[event->ruleset].variables);
}

static void
list_subjects (Linker *self, NornSymbol wait)
{
  const NornProgram *program = self->build->program;
  const NornQuestbook *book = &program->questbook;

  for (guint32 i = 0; i < program->events.count; i++)
    add_subject (self, NORN_NAME_OF_EVENT, i, program->events.at[i].name,
                 count_arguments (program, &program->events.at[i]));
  for (guint32 i = 0; i < book->actions.count; i++)
    if (!book->actions.at[i].is_wait)
      add_subject (self, NORN_NAME_OF_ACTION, i, book->actions.at[i].declared.name,
                   norn_action_arity (book, i));
  for (guint32 i = 0; i < book->quests.count; i++)
    add_subject (self, NORN_NAME_OF_QUEST, i, book->quests.at[i].declared.name, 0);
  list_constants (self);
  for (guint32 i = 0; i < book->relations.count; i++)
    add_subject (self, NORN_NAME_OF_RELATION, i, book->relations.at[i].declared.name,
                 norn_relation_arity (book, i));
  add_subject (self, NORN_NAME_OF_WAIT, 0, wait, 1);
  for (guint i = self->subjects->len; i-- > 0;)
    {
      Subject *subject = &g_array_index (self->subjects, Subject, i);
      char *words = norn_name_key (norn_build_text (self->build, subject->spelling));

      subject->next = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_words, words));
      g_hash_table_insert (self->by_words, words, GUINT_TO_POINTER (i + 1));
    }
}

/* For a number plus one. NULL for 0. */
static const Subject *
get_subject (const Linker *self, guint32 number)
{
  return number > 0 ? &g_array_index (self->subjects, Subject, number - 1) : NULL;
}

/* Brackets tell a key for something with parameters from one for its namesake. */
static gboolean
can_name (const Linker *self, const NornStoryText *text, const Subject *subject)
{
  const NornGrammar *grammar = &self->build->program->grammar;
  guint32 holder = norn_grammar_text (grammar, text->language, subject->role, subject->of);

  if (text->has_brackets)
    return subject->role != NORN_NAME_OF_CONSTANT && subject->role != NORN_NAME_OF_QUEST;
  return holder == NORN_NONE || !grammar->texts.at[holder].has_brackets;
}

/* A translation may leave out brackets that the sources' key has. */
static const Subject *
choose_subject (const Linker *self, const NornStoryText *text, const Subject *first)
{
  const Subject *by_words = NULL, *taken = NULL;

  for (const Subject *subject = first; subject != NULL; subject = get_subject (self, subject->next))
    if (!can_name (self, text, subject))
      taken = taken == NULL && !text->has_brackets ? subject : taken;
    else if (subject->spelling == text->key)
      return subject;
    else if (by_words == NULL)
      by_words = subject;
  if (taken != NULL && by_words != NULL && text->language > 0
      && norn_grammar_text (&self->build->program->grammar, 0, by_words->role, by_words->of)
             == NORN_NONE)
    return taken;
  return by_words != NULL ? by_words : taken;
}

static void
report_stale (const Linker *self, const NornStoryText *text)
{
  NornBuild *build = self->build;
  const char *name = norn_build_text (build, text->key);
  NornSpan span = norn_story_locate_key (build, text);
  g_autofree char *repair = NULL;
  NornNearest nearest;

  norn_nearest_init (&nearest, name, &build->diagnostics.suggestion_budget);
  for (guint i = 1; i <= self->subjects->len; i++)
    if (can_name (self, text, get_subject (self, i))
        && !norn_nearest_offer (&nearest, norn_build_text (build, get_subject (self, i)->spelling)))
      break;
  repair = norn_nearest_repair (&nearest, _ ("Remove it, or give it the new name."));
  norn_warning (&build->diagnostics, span, repair,
                text->has_brackets
                    ? _ ("This name is stale: no event, action or relation of quests is named “%s”")
                    : _ ("This name is stale: nothing is named “%s”"),
                name);
  norn_story_offer_key (build, span, text->has_brackets ? NULL : nearest.best);
}

static void
check_key (NornBuild *build, const NornStoryText *text, const Subject *subject)
{
  const NornGrammar *grammar = &build->program->grammar;
  const char *name = norn_build_text (build, subject->spelling);
  guint32 count = norn_range_length (text->parameters);
  guint32 earlier = norn_grammar_find (
      &norn_grammar_tongue (grammar, text->language)->texts[subject->role], subject->of);

  if (earlier != NORN_NONE)
    norn_warning (
        &build->diagnostics, norn_story_locate_key (build, text), _ ("Keep one of them."),
        _ ("“%s” already has a name, in %s on line %u"), name,
        norn_source_name (norn_build_source (build, grammar->texts.at[earlier].span.file)),
        grammar->texts.at[earlier].span.line);
  if (count > 0 && count != subject->arity)
    norn_report (&build->diagnostics, norn_story_severity (text->language),
                 norn_story_locate_key (build, text), _ ("Name each of them, in order."),
                 g_dngettext (GETTEXT_PACKAGE, "“%s” has %u parameter, not %u",
                              "“%s” has %u parameters, not %u", subject->arity),
                 name, subject->arity, count);
}

/* Each world of a script may have its own of the same name. */
static void
file_name (Linker *self, guint32 index, const Subject *chosen)
{
  NornBuild *build = self->build;
  const NornGrammar *grammar = &build->program->grammar;
  NornStoryText *text = &grammar->texts.at[index];
  guint32 original = norn_grammar_text (grammar, 0, chosen->role, chosen->of);

  check_key (build, text, chosen);
  text->role = chosen->role;
  text->of = chosen->of;
  text->event = chosen->role == NORN_NAME_OF_EVENT ? chosen->of : NORN_NONE;
  if (!text->has_brackets && text->language > 0 && original != NORN_NONE)
    text->parameters = grammar->texts.at[original].parameters;
  if (chosen->role == NORN_NAME_OF_WAIT && text->parameters.start == text->parameters.end)
    add_parameter (build, text, NORN_AWAITED);
  for (const Subject *subject = chosen; subject != NULL;
       subject = get_subject (self, subject->next))
    if (subject->role == chosen->role && subject->spelling == chosen->spelling)
      norn_story_file_under (build, &norn_story_tongue (build, text->language)->texts[chosen->role],
                             subject->of, index);
}

static void
link_name (Linker *self, guint32 index)
{
  const NornStoryText *text = &self->build->program->grammar.texts.at[index];
  g_autofree char *words = norn_name_key (norn_build_text (self->build, text->key));
  const Subject *subject = choose_subject (
      self, text,
      get_subject (self, GPOINTER_TO_UINT (g_hash_table_lookup (self->by_words, words))));

  if (subject != NULL)
    file_name (self, index, subject);
  else
    report_stale (self, text);
}

static void
link_names (Linker *self, gboolean with_brackets, gboolean of_translations)
{
  const NornGrammar *grammar = &self->build->program->grammar;

  for (guint32 i = 0; i < grammar->texts.count; i++)
    if (grammar->texts.at[i].key != NORN_NONE && grammar->texts.at[i].has_brackets == with_brackets
        && (grammar->texts.at[i].language > 0) == of_translations)
      link_name (self, i);
}

void
norn_story_link_names (NornBuild *build)
{
  const NornProgram *program = build->program;
  g_autoptr (GArray) subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  g_autoptr (GHashTable) by_words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Linker self = { build, subjects, by_words };
  gboolean has_names = FALSE;
  NornSymbol wait;

  for (guint32 i = 0; i < program->grammar.texts.count; i++)
    has_names |= program->grammar.texts.at[i].key != NORN_NONE;
  if (!has_names)
    return;
  wait = norn_build_symbol (build, NORN_WAIT_NAME);
  self.is_listed = g_new0 (guint8, program->catalog.symbols.count);
  list_subjects (&self, wait);
  g_free (self.is_listed);
  for (int of_translations = 0; of_translations < 2; of_translations++)
    {
      link_names (&self, TRUE, of_translations);
      link_names (&self, FALSE, of_translations);
    }
}
