#include "compiler/histories/pin-names.h"

#include "compiler/edits/json-edit.h"
#include "compiler/lookup.h"
#include "compiler/names.h"
#include "compiler/project.h"

typedef struct
{
  const NornRenaming *renaming;
  /* An outcome or a local name is renamed only in this event; and the second only with this
   * outcome, unless that is NULL. */
  const char *event, *outcome;
  /* NULL, or where the changes are to be written. */
  const NornSource *source;
  NornPatch *patch;
} Follower;

/* Takes `name`. */
static void
replace (const Follower *self, NornPinText *text, char *name)
{
  g_autofree char *old = text->text, *quoted = NULL;

  text->text = name;
  if (self->patch == NULL || g_strcmp0 (old, name) == 0)
    return;
  quoted = norn_json_quote (name);
  norn_patch_replace (self->patch, self->source, text->span.start, text->span.end, quoted);
}

static void
follow (const Follower *self, NornKeptText what, NornPinText *text)
{
  char *name = g_strdup (text->text);

  norn_renaming_follow (self->renaming, what, &name);
  replace (self, text, name);
}

/* A name that is an event's own. */
static void
follow_own (const Follower *self, NornSymbolKind kind, const char *event, NornPinText *text)
{
  for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
    if (self->renaming->group == kind && text->text != NULL && event != NULL
        && g_strcmp0 (event, self->event) == 0
        && g_strcmp0 (text->text, self->renaming->before[i]) == 0)
      {
        replace (self, text, g_strdup (self->renaming->after[i]));
        return;
      }
}

static void
follow_luck (const Follower *self, NornPinStep *step)
{
  gboolean is_in_scope =
      self->outcome == NULL || g_strcmp0 (self->outcome, step->outcome.text) == 0;
  const char *event = is_in_scope ? step->what.text : NULL;

  for (guint i = 0; i < step->cast.count; i++)
    {
      follow_own (self, NORN_KIND_LOCAL, event, &step->cast.at[i].name);
      follow (self, NORN_KEPT_CONSTANT, &step->cast.at[i].value);
    }
  for (guint i = 0; i < step->rolls.count; i++)
    {
      NornPinText *name = &step->rolls.at[i].name;
      /* The numbers of one list share their key, which is written only once. */
      gboolean is_written = i > 0 && step->rolls.at[i - 1].name.span.start == name->span.start;
      Follower once = *self;

      once.patch = is_written ? NULL : self->patch;
      follow_own (&once, NORN_KIND_LOCAL, event, name);
      follow (&once, step->kind == NORN_PIN_STATEMENT ? NORN_KEPT_STATEMENT : NORN_KEPT_RELATION,
              name);
    }
}

static void
follow_step (const Follower *self, NornPinStep *step)
{
  follow_luck (self, step);
  follow_own (self, NORN_KIND_OUTCOME, step->what.text, &step->outcome);
  follow (self,
          step->kind == NORN_PIN_MOVE        ? NORN_KEPT_MOVE
          : step->kind == NORN_PIN_EDIT      ? NORN_KEPT_TAG
          : step->kind == NORN_PIN_STATEMENT ? NORN_KEPT_STATEMENT
                                             : NORN_KEPT_EVENT,
          &step->what);
  follow (self, NORN_KEPT_STORYLINE, &step->storyline);
  follow (self, step->kind == NORN_PIN_EDIT ? NORN_KEPT_LABEL : NORN_KEPT_CONSTANT, &step->label);
  for (guint i = 0; i < step->arguments.count; i++)
    follow (self, NORN_KEPT_CONSTANT, &step->arguments.at[i].value);
  for (guint i = 0; i < step->autos.count; i++)
    follow_step (self, &step->autos.at[i]);
}

static void
follow_pin (const Follower *self, NornPin *pin)
{
  static const NornKeptText subjects[] = { NORN_KEPT_STATEMENT, NORN_KEPT_QUEST, NORN_KEPT_EVENT };

  follow (self, NORN_KEPT_MOVE, &pin->init);
  follow_step (self, &pin->start);
  for (guint i = 0; i < pin->steps.count; i++)
    follow_step (self, &pin->steps.at[i]);
  for (guint i = 0; i < pin->expectations->len; i++)
    {
      NornExpectation *expectation = &g_array_index (pin->expectations, NornExpectation, i);

      follow_own (self, NORN_KIND_OUTCOME, expectation->what.text, &expectation->outcome);
      follow (self, subjects[expectation->kind], &expectation->what);
    }
}

/* ---- By `renamed` ---- */

static const NornIndexedSymbol *
find_symbol (const NornSymbolIndex *index, NornSymbolKind group, const char *name)
{
  g_autofree char *key = norn_name_key (name);

  for (guint i = 0; i < index->n_symbols; i++)
    if (norn_symbol_kind_group (index->symbols[i].kind) == group
        && g_str_equal (index->symbols[i].key, key))
      return &index->symbols[i];
  return NULL;
}

static NornRenaming *
make_renaming (const NornSymbolIndex *index, const char *old_name, const NornIndexedSymbol *symbol)
{
  NornRenaming *renaming = g_new0 (NornRenaming, 1);

  renaming->group = norn_symbol_kind_group (symbol->kind);
  renaming->is_by_words = TRUE;
  for (guint i = 0; i < symbol->count; i++)
    {
      const NornMention *at = &index->mentions[symbol->mentions[i]];

      if (at->notation < NORN_NOTATION_TRACERY
          && renaming->after[norn_mention_dialect (at)] == NULL)
        renaming->after[norn_mention_dialect (at)] = g_strdup (at->name);
    }
  if (renaming->after[NORN_IN_RULES] == NULL)
    renaming->after[NORN_IN_RULES] = renaming->group == NORN_KIND_VARIABLE
                                         ? norn_name_as_relation (symbol->name)
                                         : norn_name_as_constant (symbol->name);
  for (NornDialect i = 0; i < NORN_N_DIALECTS; i++)
    {
      renaming->before[i] = g_strdup (old_name);
      if (renaming->after[i] == NULL)
        renaming->after[i] = g_strdup (symbol->name);
    }
  return renaming;
}

GPtrArray *
norn_list_renamed (const NornCompilation *compilation)
{
  static const NornSymbolKind groups[] = { NORN_KIND_VARIABLE, NORN_KIND_OBJECT, NORN_KIND_EVENT,
                                           NORN_KIND_QUEST, NORN_KIND_WORLD };
  GPtrArray *renamings = g_ptr_array_new_with_free_func ((GDestroyNotify) norn_renaming_free);
  g_autoptr (NornSymbolIndex) index = NULL;
  GHashTableIter entries;
  gpointer old_name, name;

  if (compilation->manifest.renamed == NULL)
    return renamings;
  index = norn_symbol_index_new (compilation->sources);
  g_hash_table_iter_init (&entries, compilation->manifest.renamed);
  while (g_hash_table_iter_next (&entries, &old_name, &name))
    for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
      {
        const NornIndexedSymbol *symbol = find_symbol (index, groups[i], name);
        const NornIndexedSymbol *old = find_symbol (index, groups[i], old_name);

        /* A name may have been given another spelling of the same words. */
        if (symbol != NULL && (old == NULL || old == symbol))
          g_ptr_array_add (renamings, make_renaming (index, old_name, symbol));
      }
  return renamings;
}

static void
follow_outcome (const NornCompilation *compilation, const char *event_name, NornPinText *outcome)
{
  const NornProgram *program = compilation->program;
  const char *name = outcome->text != NULL && event_name != NULL
                         ? g_hash_table_lookup (compilation->manifest.renamed, outcome->text)
                         : NULL;
  guint32 event = name != NULL ? norn_program_find_event (program, event_name) : NORN_NONE;

  if (event == NORN_NONE)
    return;
  for (guint32 i = program->events.at[event].outcomes.start;
       i < program->events.at[event].outcomes.end; i++)
    if (g_str_equal (norn_catalog_text (&program->catalog, program->outcomes.at[i].name),
                     outcome->text))
      return;
  replace (&(Follower){ NULL }, outcome, g_strdup (name));
}

static void
follow_outcomes (const NornCompilation *compilation, NornPinSteps *steps)
{
  for (guint i = 0; i < steps->count; i++)
    {
      follow_outcome (compilation, steps->at[i].what.text, &steps->at[i].outcome);
      follow_outcomes (compilation, &steps->at[i].autos);
    }
}

void
norn_pin_follow_renamed (NornPin *pin, const NornCompilation *compilation,
                         const GPtrArray *renamings)
{
  if (compilation->manifest.renamed == NULL)
    return;
  for (guint i = 0; i < renamings->len; i++)
    follow_pin (&(Follower){ g_ptr_array_index (renamings, i) }, pin);
  follow_outcomes (compilation, &pin->start.autos);
  follow_outcomes (compilation, &pin->steps);
  for (guint i = 0; i < pin->expectations->len; i++)
    follow_outcome (compilation, g_array_index (pin->expectations, NornExpectation, i).what.text,
                    &g_array_index (pin->expectations, NornExpectation, i).outcome);
}

/* ---- In their files ---- */

static void
find_scope (const NornProgram *program, const NornMention *definition, Follower *follower)
{
  guint32 event =
      program != NULL ? norn_event_at (program, definition->file, definition->start) : NORN_NONE;

  if (event == NORN_NONE)
    return;
  follower->event = norn_program_event_name (program, event);
  for (guint32 i = program->events.at[event].outcomes.start;
       i < program->events.at[event].outcomes.end; i++)
    if (program->outcomes.at[i].span.start <= definition->start
        && definition->start < program->outcomes.at[i].span.end)
      follower->outcome = norn_catalog_text (&program->catalog, program->outcomes.at[i].name);
}

void
norn_pins_rename (const NornSymbolIndex *index, const NornIndexedSymbol *symbol,
                  const NornRenaming *renaming, NornPatch *patch)
{
  gboolean is_own = symbol->kind == NORN_KIND_LOCAL || symbol->kind == NORN_KIND_OUTCOME;
  g_autoptr (NornCompilation) compilation = NULL;
  Follower follower = { renaming, .patch = patch };

  for (guint file = 0; file < index->sources->len; file++)
    {
      g_auto (NornDiagnostics) problems = { 0 };
      g_autoptr (NornPin) pin = NULL;

      follower.source = g_ptr_array_index (index->sources, file);
      norn_diagnostics_init (&problems);
      if (!norn_is_history (norn_source_path (follower.source))
          || (pin = norn_pin_read (follower.source, file, &problems)) == NULL)
        continue;
      if (is_own && compilation == NULL)
        find_scope ((compilation = norn_compile (index->sources))->program,
                    &index->mentions[symbol->definition], &follower);
      follow_pin (&follower, pin);
    }
}
