#include "compiler/rules/rulebook.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/project.h"
#include "compiler/references.h"
#include "compiler/rules/name-cache.h"
#include "compiler/rules/resolve.h"

#define RECENT_RELATIONS 64

typedef struct
{
  NornBuild *build;
  NornRulebook *rulebook;
  GPtrArray *sources;
  GPtrArray *keys; /* by file: its canonical path */
  gboolean *is_read;
  gboolean is_strict;
  guint depth;
  uint32_t recent[RECENT_RELATIONS]; /* by the low bits of a name: a guess at its relation */
  NornNameCache *names;
} Reader;

static void read_source (Reader *self, guint file);

static inline void
widen (NornRelation *relation, guint fields, gboolean is_given)
{
  relation->width = MAX (relation->width, fields);
  if (is_given)
    relation->least_width = MIN (relation->least_width, fields);
}

uint32_t
norn_rulebook_add_relation (NornBuild *build, NornValue name, guint fields, gboolean is_given)
{
  NornRelations *relations = &build->program->rulebook.relations;
  uint32_t index = norn_relations_add (&build->program->allocator, relations, name);

  norn_need_memory (index != NORN_NONE);
  widen (&relations->all.at[index], fields, is_given);
  return index;
}

static uint32_t
add_relation (Reader *self, NornValue name, guint fields, gboolean is_given)
{
  NornRelations *relations = &self->rulebook->relations;
  uint32_t *index = &self->recent[(name >> 2) % RECENT_RELATIONS];

  if (*index < relations->all.count && relations->all.at[*index].name == name)
    widen (&relations->all.at[*index], fields, is_given);
  else
    *index = norn_rulebook_add_relation (self->build, name, fields, is_given);
  return *index;
}

void
norn_rulebook_add_fact (NornBuild *build, uint32_t relation, const NornPlainFact *fact)
{
  NornRulebook *rulebook = &build->program->rulebook;
  NornSyntax *syntax = &rulebook->syntax;
  uint32_t *words;
  NornStatement *last =
      syntax->statements.count > 0 ? &syntax->statements.at[syntax->statements.count - 1] : NULL;

  if (last == NULL || last->kind != NORN_STATEMENT_FACTS || last->span.file != fact->span.file)
    {
      norn_need_memory (
          norn_array_append (&build->program->allocator, &syntax->statements, NULL, 1));
      last = &syntax->statements.at[syntax->statements.count - 1];
      *last = (NornStatement){ NORN_STATEMENT_FACTS, .head = NORN_NONE, .body = NORN_NONE,
                               .facts = { rulebook->facts.count }, .span = fact->span };
    }
  norn_need_memory (norn_array_reserve (&build->program->allocator, &rulebook->facts,
                                        NORN_FACT_FIELDS + fact->count));
  words = rulebook->facts.at + rulebook->facts.count;
  words[NORN_FACT_HEAD] = relation * 256 + fact->count;
  words[NORN_FACT_LINE] = fact->span.line;
  words[NORN_FACT_START] = fact->span.start;
  for (guint i = 0; i < fact->count; i++)
    words[NORN_FACT_FIELDS + i] = fact->fields[i];
  last->facts.end = rulebook->facts.count += NORN_FACT_FIELDS + fact->count;
  rulebook->relations.all.at[relation].facts++;
}

static void
add_fact (Reader *self, const NornPlainFact *fact)
{
  norn_rulebook_add_fact (self->build, add_relation (self, fact->name, fact->count, TRUE), fact);
}

/* Its nodes are of no further use. */
static void
add_parsed_fact (Reader *self, const NornParser *parser, uint32_t head)
{
  NornPlainFact fact = { norn_parser_node (parser, head)->value,
                         .span = norn_parser_node (parser, head)->span };

  norn_for_children (field, parser->syntax, head)
    fact.fields[fact.count++] = norn_parser_node (parser, field)->value;
  parser->syntax->nodes.count = parser->first_node;
  add_fact (self, &fact);
}

static void
add_statement (Reader *self, const NornParser *parser, NornStatement statement)
{
  const NornSyntax *syntax = parser->syntax;

  for (uint32_t node = parser->first_node; node < syntax->nodes.count; node++)
    if (syntax->nodes.at[node].kind == NORN_NODE_PATTERN)
      {
        gboolean is_head = node == statement.head;
        uint32_t index = add_relation (self, syntax->nodes.at[node].value,
                                       norn_pattern_count_fields (syntax, node),
                                       is_head && statement.kind == NORN_STATEMENT_RULE);
        NornRelation *relation = &self->rulebook->relations.all.at[index];

        relation->is_overridden |= is_head && statement.kind == NORN_STATEMENT_OVERRIDE;
        relation->is_rolled |= statement.kind == NORN_STATEMENT_ROLL;
      }
  if (statement.kind == NORN_STATEMENT_DRAW || statement.kind == NORN_STATEMENT_SHUFFLE)
    add_relation (self, norn_name (norn_build_symbol (self->build, "drawn")), 3, TRUE);
  statement.is_strict = self->is_strict;
  norn_build_add (self->build, rulebook.syntax.statements, statement);
}

static gint
compare_files (gconstpointer a, gconstpointer b, gpointer keys)
{
  return strcmp (g_ptr_array_index ((GPtrArray *) keys, *(const guint *) a),
                 g_ptr_array_index ((GPtrArray *) keys, *(const guint *) b));
}

/* The rule files at or below a path, in the order of their names. */
static GArray *
find_files (const Reader *self, const char *path)
{
  g_autofree char *key = g_canonicalize_filename (path, NULL);
  GArray *files = g_array_new (FALSE, FALSE, sizeof (guint));
  gsize length = strlen (key);

  for (guint file = 0; file < self->keys->len; file++)
    {
      const char *other = g_ptr_array_index (self->keys, file);

      if (strncmp (other, key, length) == 0 && strchr (G_DIR_SEPARATOR_S, other[length]) != NULL
          && norn_has_rules (other))
        g_array_append_val (files, file);
    }
  g_array_sort_with_data (files, compare_files, self->keys);
  return files;
}

static void
load (Reader *self, const NornSource *source, const NornCommand *command)
{
  g_autofree char *path = norn_project_locate (source, command->path);
  g_autoptr (GArray) files = find_files (self, path);
  NornDiagnostics *diagnostics = &self->build->diagnostics;

  if (self->depth > NORN_MAX_DEPTH)
    norn_error (diagnostics, command->span, _ ("Load their folder instead."),
                _ ("Files load each other more than 256 levels deep"));
  else if (files->len == 0 && !g_file_test (path, G_FILE_TEST_EXISTS))
    norn_error (diagnostics, command->span, _ ("Its path starts from the folder of this file."),
                _ ("There is no file or folder “%s” to load"), command->path);
  else if (files->len == 0)
    norn_report (
        diagnostics,
        g_file_test (path, G_FILE_TEST_IS_DIR) ? NORN_SEVERITY_WARNING : NORN_SEVERITY_ERROR,
        command->span, _ ("Rules are in .ent files, and in fences marked entish in .md files."),
        _ ("“%s” has no rules to load"), command->path);
  else
    for (guint i = 0; i < files->len; i++)
      read_source (self, g_array_index (files, guint, i));
}

static void
read_statement (Reader *self, NornParser *parser, const NornSource *source)
{
  NornCommand command = norn_parse_command (&parser->lexer, FALSE);
  NornStatement statement;
  NornPlainFact fact;

  if (command.kind == NORN_COMMAND_LOAD)
    {
      load (self, source, &command);
      g_free (command.path);
    }
  else if (command.kind != NORN_COMMAND_NONE)
    self->is_strict = command.kind == NORN_COMMAND_STRICT;
  else if (norn_parse_plain_fact (parser, &fact))
    {
      add_fact (self, &fact);
      norn_name_cache_fill (self->names, &parser->lexer, &fact);
    }
  else if (!norn_parse_statement (parser, &statement) || !norn_resolve (parser, &statement))
    parser->syntax->nodes.count = parser->first_node;
  else if (statement.kind == NORN_STATEMENT_STATE)
    add_parsed_fact (self, parser, statement.head);
  else
    add_statement (self, parser, statement);
}

static void
read_source (Reader *self, guint file)
{
  const NornSource *source = g_ptr_array_index (self->sources, file);
  NornParser parser = norn_build_parser (self->build, &self->rulebook->syntax);
  g_autoptr (GArray) passages = NULL;

  if (self->is_read[file])
    return;
  self->is_read[file] = TRUE;
  if (norn_report_source_fault (parser.diagnostics, source, file))
    return;
  passages = norn_find_passages (source);
  self->depth++;
  for (guint i = 0; i < passages->len; i++)
    for (norn_lexer_init (&parser.lexer, source, file, g_array_index (passages, NornPassage, i));
         parser.lexer.token.kind != NORN_LEXEME_END
         && parser.diagnostics->errors < NORN_MAX_DIAGNOSTICS;)
      read_statement (self, &parser, source);
  self->depth--;
}

GPtrArray *
norn_rulebook_find_loads (const NornSource *source)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) loads = norn_list_loads (source);

  for (guint i = 0; i < loads->len; i++)
    g_ptr_array_add (
        paths, norn_project_locate (source, g_array_index (loads, NornFileReference, i).name));
  return paths;
}

static void
mark_loaded (const Reader *self, guint loader, gboolean *is_loaded)
{
  g_autoptr (GPtrArray) paths =
      norn_rulebook_find_loads (g_ptr_array_index (self->sources, loader));

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GArray) files = find_files (self, g_ptr_array_index (paths, i));

      for (guint j = 0; j < files->len; j++)
        is_loaded[g_array_index (files, guint, j)] |= g_array_index (files, guint, j) != loader;
    }
}

void
norn_rulebook_read_all (NornBuild *build)
{
  GPtrArray *sources = build->sources;
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  g_autofree gboolean *is_read = g_new0 (gboolean, sources->len);
  g_autofree gboolean *is_loaded = g_new0 (gboolean, sources->len);
  Reader self = { build,
                  &build->program->rulebook,
                  sources,
                  keys,
                  is_read,
                  TRUE,
                  .names = norn_name_cache_new (build->program) };

  for (guint file = 0; file < sources->len; file++)
    {
      const char *path = norn_source_path (g_ptr_array_index (sources, file));

      g_ptr_array_add (keys, g_canonicalize_filename (path, NULL));
      is_read[file] = !norn_has_rules (path);
    }
  for (guint file = 0; file < sources->len && sources->len > 1; file++)
    mark_loaded (&self, file, is_loaded);
  for (guint file = 0; file < sources->len; file++)
    if (!is_loaded[file])
      read_source (&self, file);
  /* These load each other in a ring. */
  for (guint file = 0; file < sources->len; file++)
    read_source (&self, file);
  norn_name_cache_finish (self.names);
  norn_need_memory (!self.rulebook->values.lacks_memory);
}
