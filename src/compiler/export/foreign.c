#include "compiler/export/foreign.h"

#include <glib/gi18n-lib.h>

#include "compiler/project.h"

NornProjectPart
norn_source_part (const NornSource *source)
{
  const char *path = norn_source_path (source);

  if (norn_source_is_translation (source) || norn_is_manifest (path) || norn_is_history (path))
    return 0;
  if (norn_has_rules (path))
    return NORN_PART_OF_RULES;
  return norn_has_quests (path) ? NORN_PART_OF_QUESTS : NORN_PART_OF_EVENTS;
}

void
norn_refuse_nothing (NornDiagnostics *problems, NornProjectPart part)
{
  norn_error (problems, (NornSpan){ 0 }, _ ("Choose another format."), "%s",
              part == NORN_PART_OF_EVENTS  ? _ ("The project has no events to export")
              : part == NORN_PART_OF_RULES ? _ ("The project has no rules to export")
                                           : _ ("The project has no quests to export"));
}

gboolean
norn_keep_part (const NornCompilation *compilation, NornProjectPart kept, const char *system,
                NornDiagnostics *problems)
{
  guint parts = 0;

  for (guint file = 0; file < compilation->sources->len; file++)
    parts |= norn_source_part (norn_compilation_source (compilation, file));
  if ((parts & kept) == 0)
    {
      norn_refuse_nothing (problems, kept);
      return FALSE;
    }
  for (guint file = 0; file < compilation->sources->len; file++)
    {
      const NornSource *source = norn_compilation_source (compilation, file);

      if ((norn_source_part (source) & ~kept) != 0 || norn_source_is_translation (source))
        norn_warning (problems, ((NornSpan){ file, 1 }), _ ("A bundle holds the whole project."),
                      _ ("This file is left out, since %s does not read its language"), system);
    }
  return TRUE;
}

typedef struct
{
  const NornProgram *program;
  guint8 *givers;
} Survey;

static void
note_tie (const Survey *self, const NornTie *tie, NornProjectPart part)
{
  if (tie != NULL)
    self->givers[tie - self->program->ties.all.at] |= part;
}

static void
note_relation (const Survey *self, guint32 relation, NornProjectPart part)
{
  const NornProgram *program = self->program;

  if (relation != NORN_NONE)
    note_tie (self, norn_ties_of (&program->ties, &program->rulebook.relations.all.at[relation]),
              part);
}

static void
survey_events (const Survey *self)
{
  const NornProgram *program = self->program;
  const NornTies *ties = &program->ties;

  for (guint32 i = 0; i < program->starting_state.count; i++)
    note_tie (self, norn_ties_find (ties, &ties->by_tag, program->starting_state.at[i].tag),
              NORN_PART_OF_EVENTS);
  for (guint32 i = 0; i < program->effects.count; i++)
    note_tie (self, norn_ties_find (ties, &ties->by_tag, program->effects.at[i].tag),
              NORN_PART_OF_EVENTS);
  for (guint32 i = 0; i < program->doings.count; i++)
    note_relation (self, program->doings.at[i].relation, NORN_PART_OF_EVENTS);
}

static void
survey_atoms (const Survey *self, NornRange atoms)
{
  const NornTies *ties = &self->program->ties;

  for (guint32 i = atoms.start; i < atoms.end; i++)
    note_tie (self,
              norn_ties_find (ties, &ties->by_quest_relation,
                              self->program->questbook.atoms.at[i].relation),
              NORN_PART_OF_QUESTS);
}

static void
survey_statement (const Survey *self, const NornStatement *statement)
{
  const NornRulebook *rulebook = &self->program->rulebook;
  NornValue name;

  for (guint32 at = statement->facts.start; at < statement->facts.end;
       at += NORN_FACT_FIELDS + rulebook->facts.at[at + NORN_FACT_HEAD] % 256)
    note_relation (self, rulebook->facts.at[at + NORN_FACT_HEAD] / 256, NORN_PART_OF_RULES);
  if (statement->head == NORN_NONE)
    return;
  name = statement->kind == NORN_STATEMENT_DRAW || statement->kind == NORN_STATEMENT_SHUFFLE
             ? norn_name (norn_catalog_find_symbol (&self->program->catalog, "drawn"))
             : rulebook->syntax.nodes.at[statement->head].value;
  note_relation (self, norn_relations_find (&rulebook->relations, name), NORN_PART_OF_RULES);
}

guint8 *
norn_find_givers (const NornCompilation *compilation)
{
  const NornProgram *program = compilation->program;
  const NornQuestbook *book = &program->questbook;
  const NornSyntax *syntax = &program->rulebook.syntax;
  Survey self = { program, g_new0 (guint8, program->ties.all.count + 1) };

  for (guint32 i = 0; i < program->ties.all.count; i++)
    if (program->ties.all.at[i].kind != NORN_TIE_STATED)
      self.givers[i] = NORN_PART_OF_NORN;
    else if (program->ties.all.at[i].is_variable)
      self.givers[i] = NORN_PART_OF_EVENTS;
  survey_events (&self);
  for (guint32 i = 0; i < book->actions.count && !book->actions.at[i].is_wait; i++)
    {
      survey_atoms (&self, book->actions.at[i].rem);
      survey_atoms (&self, book->actions.at[i].add);
    }
  for (guint32 i = 0; i < syntax->statements.count; i++)
    if (norn_source_part (norn_compilation_source (compilation, syntax->statements.at[i].span.file))
        == NORN_PART_OF_RULES)
      survey_statement (&self, &syntax->statements.at[i]);
  return self.givers;
}

void
norn_refuse_if_given (const NornProgram *program, guint8 *givers, const NornTie *tie,
                      NornProjectPart kept, const char *name, NornSpan span,
                      NornDiagnostics *problems)
{
  guint others = tie != NULL ? givers[tie - program->ties.all.at] & ~kept : 0;

  if (others == 0)
    return;
  givers[tie - program->ties.all.at] = 0;
  norn_error (problems, span, _ ("A bundle holds the whole project."),
              others & NORN_PART_OF_NORN     ? _ ("Only Norn itself states “%s”")
              : others & NORN_PART_OF_EVENTS ? _ ("“%s” depends on events, which are left out")
              : others & NORN_PART_OF_RULES  ? _ ("“%s” depends on rules, which are left out")
                                             : _ ("“%s” depends on quests, which are left out"),
              name);
}

void
norn_refuse_word (NornDiagnostics *problems, NornSpan span, const char *system, const char *word,
                  const char *repair)
{
  norn_error (problems, span, repair != NULL ? repair : _ ("Do without it, or export a bundle."),
              /* Translators: “Entish cannot hold “Sqrt””. */
              _ ("%s cannot hold “%s”"), system, word);
}

/* From a name in lower case to the last number that was tried after it. */
GHashTable *
norn_namespace_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

char *
norn_namespace_take (GHashTable *names, const char *wanted, char joint)
{
  char *name = g_strdup (wanted), *first = g_utf8_casefold (wanted, -1), *key = g_strdup (first);
  guint number = MAX (GPOINTER_TO_UINT (g_hash_table_lookup (names, first)), 1);

  while (g_hash_table_contains (names, key))
    {
      g_free (name);
      g_free (key);
      name = g_strdup_printf ("%s%c%u", wanted, joint, ++number);
      key = g_utf8_casefold (name, -1);
    }
  g_hash_table_insert (names, key, NULL);
  g_hash_table_insert (names, first, GUINT_TO_POINTER (number));
  return name;
}

char *
norn_name_to_ascii (const char *name)
{
  GString *ascii = g_string_new (NULL);

  for (const char *at = name; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];

      g_unichar_fully_decompose (g_utf8_get_char (at), FALSE, parts, G_N_ELEMENTS (parts));
      if (parts[0] == '_' || (parts[0] < 0x80 && g_ascii_isalnum (parts[0])))
        g_string_append_c (ascii, (char) parts[0]);
      else
        g_string_append_printf (ascii, "u%04x", g_utf8_get_char (at));
    }
  if (!g_ascii_isalpha (*ascii->str))
    g_string_prepend_c (ascii, 'x');
  return g_string_free (ascii, FALSE);
}
