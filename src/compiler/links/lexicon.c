#include "compiler/links/lexicon.h"

#include <glib/gi18n-lib.h>

#include "compiler/links/uses.h"
#include "compiler/names.h"

static const NornAllocator *
allocator_of (const NornLexicon *self)
{
  return &self->build->program->allocator;
}

static NornSense *
sense_of (NornLexicon *self, NornSymbol symbol)
{
  guint32 lacking = self->build->program->catalog.symbols.count - self->senses.count;

  if (symbol >= self->senses.count)
    norn_need_memory (norn_array_append (allocator_of (self), &self->senses, NULL, lacking));
  return &self->senses.at[symbol];
}

static guint32
add_family (NornLexicon *self, NornSymbol symbol)
{
  g_autofree char *key = norn_name_key (norn_build_text (self->build, symbol));
  guint32 family = norn_catalog_add_symbol (allocator_of (self), &self->keys, key);

  norn_need_memory (family != NORN_NONE);
  if (family == self->families.count)
    norn_need_memory (norn_array_push (allocator_of (self), &self->families, (NornFamily){ 0 }));
  return family;
}

static void
warn_of_twins (const NornLexicon *self, NornRole role, const NornName *name, const NornName *twin)
{
  static const char *const messages[NORN_N_ROLES] = {
    [NORN_ROLE_TAG] =
        N_ ("The tags “%s” and “%s” differ only in case or spacing, but are two tags"),
    [NORN_ROLE_LABEL] =
        N_ ("The labels “%s” and “%s” differ only in case or spacing, but are two labels"),
    [NORN_ROLE_EVENT] = N_ ("The events “%s” and “%s” differ only in case or spacing"),
  };

  if (messages[role] != NULL)
    norn_warning (&self->build->diagnostics, name->span,
                  role == NORN_ROLE_EVENT ? _ ("Give one of them another name.")
                                          : _ ("If they are meant to be one, spell them alike."),
                  _ (messages[role]), norn_build_text (self->build, name->symbol),
                  norn_build_text (self->build, twin->symbol));
}

void
norn_lexicon_add (NornLexicon *lexicon, NornRole role, NornSymbol symbol, guint32 index,
                  NornSpan span)
{
  NornSense *sense = sense_of (lexicon, symbol);
  NornName name = { symbol, index, 0, span };
  guint32 *link;

  if (sense->roles >> role & 1)
    return;
  sense->roles |= 1 << role;
  if (sense->family == 0 || sense->family == NORN_NONE)
    sense->family = add_family (lexicon, symbol) + 1;
  link = &lexicon->families.at[sense->family - 1].first[role];
  if (*link > 0)
    {
      warn_of_twins (lexicon, role, &name, &lexicon->names.at[*link - 1]);
      link = &lexicon->names.at[*link - 1].twin;
    }
  name.twin = *link;
  *link = lexicon->names.count + 1;
  norn_need_memory (norn_array_push (allocator_of (lexicon), &lexicon->names, name));
}

static guint32
find_key (const NornLexicon *lexicon, const char *key)
{
  return norn_catalog_find_symbol (&lexicon->keys, key);
}

guint32
norn_lexicon_find (NornLexicon *lexicon, NornSymbol symbol)
{
  NornSense *sense = sense_of (lexicon, symbol);

  if (sense->family == 0)
    {
      g_autofree char *key = norn_name_key (norn_build_text (lexicon->build, symbol));
      guint32 family = find_key (lexicon, key);

      sense->family = family != NORN_NONE ? family + 1 : NORN_NONE;
    }
  return sense->family != NORN_NONE ? sense->family - 1 : NORN_NONE;
}

static void
add_declared (NornLexicon *self, const NornDeclaration *declared, guint32 index, NornRole role,
              NornRole far_role)
{
  norn_lexicon_add (self, declared->realm == 0 ? role : far_role, declared->name, index,
                    declared->span);
}

NornLexicon *
norn_lexicon_new (NornBuild *build)
{
  const NornProgram *program = build->program;
  const NornCatalog *catalog = &program->catalog;
  const NornQuestbook *book = &program->questbook;
  NornLexicon *self = g_new (NornLexicon, 1);

  *self = (NornLexicon){ build, .quest_status = NORN_UNBOUND, .happened = NORN_UNBOUND };
  for (NornTerm term = 0; term < catalog->terms.count; term++)
    norn_lexicon_add (self, norn_catalog_is_tag (catalog, term) ? NORN_ROLE_TAG : NORN_ROLE_LABEL,
                      norn_catalog_symbol (catalog, term), term,
                      g_array_index (build->mentions, NornSpan, term));
  for (guint32 i = 0; i < program->events.count; i++)
    norn_lexicon_add (self, NORN_ROLE_EVENT, program->events.at[i].name, i,
                      program->events.at[i].name_span);
  for (guint32 i = 0; i < book->relations.count; i++)
    add_declared (self, &book->relations.at[i].declared, i, NORN_ROLE_QUEST_RELATION,
                  NORN_ROLE_FAR_RELATION);
  for (guint32 i = 0; i < book->objects.count; i++)
    add_declared (self, &book->objects.at[i].declared, i, NORN_ROLE_OBJECT, NORN_ROLE_FAR_OBJECT);
  for (guint32 i = 0; i < book->quests.count; i++)
    add_declared (self, &book->quests.at[i].declared, i, NORN_ROLE_QUEST, NORN_ROLE_QUEST);
  for (guint32 i = 0; i < book->actions.count && program->events.count > 0; i++)
    if (book->actions.at[i].declared.realm == 0 && !book->actions.at[i].is_wait)
      add_declared (self, &book->actions.at[i].declared, i, NORN_ROLE_ACTION, NORN_ROLE_ACTION);
  return self;
}

void
norn_lexicon_free (NornLexicon *lexicon)
{
  norn_catalog_free (allocator_of (lexicon), &lexicon->keys);
  norn_array_free (allocator_of (lexicon), &lexicon->families);
  norn_array_free (allocator_of (lexicon), &lexicon->names);
  norn_array_free (allocator_of (lexicon), &lexicon->senses);
  g_free (lexicon);
}

NornSymbol
norn_lexicon_spell (const NornLexicon *lexicon, guint32 family, const NornName *name,
                    gboolean as_relation)
{
  g_autofree char *text =
      name != NULL ? norn_name_spell (norn_build_text (lexicon->build, name->symbol),
                                      norn_catalog_text (&lexicon->keys, family), as_relation)
                   : NULL;

  return text != NULL ? norn_build_symbol (lexicon->build, text) : NORN_NONE;
}

NornSpelling *
norn_lexicon_spelling (const NornLexicon *lexicon, NornSymbol symbol)
{
  while (lexicon->build->program->spellings.count <= symbol)
    norn_build_add (lexicon->build, spellings, ((NornSpelling){ NORN_NONE, NORN_NONE }));
  return &lexicon->build->program->spellings.at[symbol];
}

static void
report_ambiguity (const NornLexicon *lexicon, guint32 family, NornRole twins, NornSymbol symbol,
                  NornSpan span, gboolean can_quote)
{
  static const char *const messages[NORN_N_ROLES] = {
    [NORN_ROLE_TAG] = N_ ("“%s” could mean the tag “%s” or “%s”"),
    [NORN_ROLE_QUEST_RELATION] = N_ ("“%s” could mean the quests' relation “%s” or “%s”"),
    [NORN_ROLE_RELATION] = N_ ("“%s” could mean the rules' relation “%s” or “%s”"),
    [NORN_ROLE_LABEL] = N_ ("“%s” could mean the label “%s” or “%s”"),
    [NORN_ROLE_OBJECT] = N_ ("“%s” could mean the object “%s” or “%s”"),
    [NORN_ROLE_CONSTANT] = N_ ("“%s” could mean the rules' name “%s” or “%s”"),
    [NORN_ROLE_EVENT] = N_ ("“%s” could mean the event “%s” or “%s”"),
    [NORN_ROLE_QUEST] = N_ ("“%s” could mean the quest “%s” or “%s”"),
  };
  const NornName *one = norn_lexicon_first (lexicon, family, twins);
  NornBuild *build = lexicon->build;

  norn_error (
      &build->diagnostics, span,
      can_quote ? _ ("Write the one that you mean exactly and in quotes, or spell those two alike.")
                : _ ("Spell those two alike, or give one of them another name."),
      _ (messages[twins]), norn_build_text (build, symbol), norn_build_text (build, one->symbol),
      norn_build_text (build, norn_lexicon_twin (lexicon, one)->symbol));
}

gboolean
norn_lexicon_is_clear (const NornLexicon *lexicon, guint32 family, NornRole role,
                       NornSymbol constant, NornSpan span)
{
  if (!norn_lexicon_has_twins (lexicon, family, role)
      || (norn_lexicon_has_role (lexicon, constant, role)
          && norn_is_quoted_at (lexicon->build, span)))
    return TRUE;
  report_ambiguity (lexicon, family, role, constant, span, TRUE);
  return FALSE;
}

/* A ruleset's names are in quotes, so one that is exactly one of the twins means that one. */
static gboolean
refers_clearly (const NornLexicon *self, guint32 family, NornRole role, NornRole target)
{
  gboolean is_quoted = role == NORN_ROLE_TAG || role == NORN_ROLE_LABEL, is_clear = TRUE;

  if (!norn_lexicon_has_twins (self, family, target))
    return TRUE;
  norn_for_names (name, self, family, role)
    if (!is_quoted || !norn_lexicon_has_role (self, name->symbol, target))
      {
        report_ambiguity (self, family, target, name->symbol, name->span, is_quoted);
        is_clear = FALSE;
      }
  return is_clear;
}

static void
warn_of_passed_over (const NornLexicon *self, guint32 family, NornRole role, NornSymbol linked)
{
  norn_for_names (name, self, family, role)
    if (name->symbol != linked)
      norn_warning (
          &self->build->diagnostics, name->span,
          _ ("If they are meant to be one, spell them alike."),
          _ ("“%s” is not what the rulesets call “%s”, since Entish has that exact name too"),
          norn_build_text (self->build, name->symbol), norn_build_text (self->build, linked));
}

gboolean
norn_lexicon_match (const NornLexicon *lexicon, guint32 family, gboolean of_relations,
                    NornSymbol *out_written)
{
  NornRole first = of_relations ? NORN_ROLE_TAG : NORN_ROLE_LABEL;
  NornRole of_quests = first + 1, of_rules = first + 2;
  const NornName *own = norn_lexicon_first (lexicon, family, first);
  const NornName *written = norn_lexicon_first (lexicon, family, of_rules);

  *out_written = NORN_NONE;
  if (!refers_clearly (lexicon, family, of_quests, first)
      || !refers_clearly (lexicon, family, first, of_quests))
    return FALSE;
  /* Each use of a constant has been checked for its quotes. */
  if (norn_lexicon_has_twins (lexicon, family, first)
      || norn_lexicon_has_twins (lexicon, family, of_quests))
    return !of_relations
           || (refers_clearly (lexicon, family, of_rules, first)
               && refers_clearly (lexicon, family, of_rules, of_quests));
  if (!refers_clearly (lexicon, family, of_quests, of_rules)
      || !refers_clearly (lexicon, family, first, of_rules))
    return FALSE;
  if (own != NULL && norn_lexicon_twin (lexicon, written) != NULL)
    warn_of_passed_over (lexicon, family, of_rules, (written = own)->symbol);
  if (written != NULL)
    *out_written = written->symbol;
  return TRUE;
}
