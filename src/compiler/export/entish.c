/* All rule files as one, in the order that suits Entish's interpreter.
 *
 * That works as it reads and never takes a conclusion back, so a sum that comes before its members
 * leaves each partial sum behind. To Norn the order of facts and rules is nothing. So a rule waits
 * until a claim needs it, or until the end, and then follows the rules that it reads.
 */
#include <glib/gi18n-lib.h>

#include "compiler/export/entish-pen.h"
#include "compiler/export/foreign.h"
#include "compiler/export/systems.h"

typedef struct
{
  GArray *rules;      /* of guint32: the statements so far that have it as their head */
  guint written;      /* how many of those */
  guint visit;        /* the last that reached it */
  gboolean is_open;   /* that visit is still within it */
  gboolean is_summed; /* an aggregate that has been written depends on it */
} Relation;

typedef struct
{
  NornEntishPen pen;
  const NornProgram *program;
  const NornSyntax *syntax;
  guint8 *givers;
  Relation *relations;
  guint visit;
  gboolean is_strict, has_rolled;
} Writer;

static guint32
relation_of (const Writer *self, guint32 pattern)
{
  return norn_relations_find (&self->program->rulebook.relations,
                              self->syntax->nodes.at[pattern].value);
}

static void
list_patterns (const Writer *self, guint32 node, GArray *patterns)
{
  if (self->syntax->nodes.at[node].kind == NORN_NODE_PATTERN)
    g_array_append_val (patterns, node);
  else
    norn_for_children (child, self->syntax, node)
      list_patterns (self, child, patterns);
}

static void
add_premises (const Writer *self, const Relation *relation, GArray *patterns)
{
  for (guint i = 0; relation->rules != NULL && i < relation->rules->len; i++)
    list_patterns (self,
                   self->syntax->statements.at[g_array_index (relation->rules, guint32, i)].body,
                   patterns);
}

static void
mark_summed (const Writer *self, const NornStatement *rule)
{
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (guint32));

  list_patterns (self, rule->body, patterns);
  for (guint i = 0; i < patterns->len; i++)
    {
      Relation *relation =
          &self->relations[relation_of (self, g_array_index (patterns, guint32, i))];

      if (!relation->is_summed)
        add_premises (self, relation, patterns);
      relation->is_summed = TRUE;
    }
}

static void
note_change (const Writer *self, guint32 index, NornSpan span)
{
  if (self->relations[index].is_summed)
    norn_entish_warn (&self->pen, span,
                      _ ("Entish keeps a sum from before this beside the new one"));
  self->relations[index].is_summed = FALSE;
}

static void
check_relation (const Writer *self, guint32 index, NornSpan span)
{
  const NornRulebook *rulebook = &self->program->rulebook;
  const NornRelation *relation = &rulebook->relations.all.at[index];

  norn_refuse_if_given (self->program, self->givers, norn_ties_of (&self->program->ties, relation),
                        NORN_PART_OF_RULES, norn_name_text (&rulebook->values, relation->name),
                        span, self->pen.problems);
}

/* All that it reads has been written, or else is open. */
static void
write_statement (const Writer *self, const NornStatement *statement)
{
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean recurs = FALSE;

  if (statement->body != NORN_NONE)
    list_patterns (self, statement->body, patterns);
  for (guint i = 0; i < patterns->len; i++)
    {
      guint32 pattern = g_array_index (patterns, guint32, i);

      check_relation (self, relation_of (self, pattern), self->syntax->nodes.at[pattern].span);
      recurs |= self->relations[relation_of (self, pattern)].is_open;
    }
  if (recurs)
    norn_entish_warn (&self->pen, statement->span,
                      _ ("Entish does not apply a rule to what that rule has concluded"));
  norn_entish_write_statement (&self->pen, statement);
}

static void
write_rules (const Writer *self, guint32 index)
{
  Relation *relation = &self->relations[index];
  guint first = relation->written;

  for (; relation->rules != NULL && relation->written < relation->rules->len; relation->written++)
    {
      const NornStatement *rule =
          &self->syntax->statements.at[g_array_index (relation->rules, guint32, relation->written)];

      if (relation->written == first)
        note_change (self, index, rule->span);
      write_statement (self, rule);
      if (norn_range_length (rule->aggregates) > 0)
        mark_summed (self, rule);
    }
}

/* Writes the waiting rules that a relation depends on, depth first. The stack is its own, since a
 * chain of rules may be of any length. */
static void
write_needed (const Writer *self, guint32 root)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (g_array_append_val (stack, root); stack->len > 0;)
    {
      guint32 index = g_array_index (stack, guint32, stack->len - 1);
      Relation *relation = &self->relations[index];

      if (relation->visit == self->visit)
        {
          write_rules (self, index);
          relation->is_open = FALSE;
          g_array_set_size (stack, stack->len - 1);
          continue;
        }
      relation->visit = self->visit;
      relation->is_open = TRUE;
      add_premises (self, relation, g_array_set_size (patterns, 0));
      for (guint i = patterns->len; i-- > 0;)
        {
          guint32 premise = relation_of (self, g_array_index (patterns, guint32, i));

          if (self->relations[premise].visit != self->visit)
            g_array_append_val (stack, premise);
        }
    }
}

/* For a `body` of NORN_NONE, all of them. */
static void
write_waiting (Writer *self, guint32 body)
{
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (guint32));

  self->visit++;
  if (body != NORN_NONE)
    list_patterns (self, body, patterns);
  for (guint i = 0; i < patterns->len; i++)
    write_needed (self, relation_of (self, g_array_index (patterns, guint32, i)));
  for (guint32 i = 0; body == NORN_NONE && i < self->program->rulebook.relations.all.count; i++)
    write_needed (self, i);
}

static void
write_facts (const Writer *self, const NornStatement *statement)
{
  const guint32 *all = self->program->rulebook.facts.at;

  for (const guint32 *words = all + statement->facts.start; words < all + statement->facts.end;
       words += NORN_FACT_FIELDS + words[NORN_FACT_HEAD] % 256)
    {
      NornSpan span = { statement->span.file, words[NORN_FACT_LINE], words[NORN_FACT_START],
                        words[NORN_FACT_START] };

      note_change (self, words[NORN_FACT_HEAD] / 256, span);
      norn_entish_write_fact (&self->pen, words, span);
    }
}

static void
hold_rule (const Writer *self, guint32 index)
{
  Relation *relation =
      &self->relations[relation_of (self, self->syntax->statements.at[index].head)];

  if (relation->rules == NULL)
    relation->rules = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_val (relation->rules, index);
}

/* A roll lapses when its fact stops holding, which any rule may cause. So once there is one, no
 * rule waits past a statement that acts. */
static void
act (Writer *self, const NornStatement *statement)
{
  self->has_rolled |= statement->kind == NORN_STATEMENT_ROLL;
  if (statement->kind != NORN_STATEMENT_WITHDRAW || self->has_rolled)
    write_waiting (self, self->has_rolled ? NORN_NONE : statement->body);
  if (statement->is_strict != self->is_strict)
    g_string_append_printf (self->pen.text, "set(strict, %s).\n",
                            statement->is_strict ? "true" : "false");
  self->is_strict = statement->is_strict;
  write_statement (self, statement);
}

gboolean
norn_export_entish (const NornExportRequest *request, NornOutput *output, GError **error)
{
  const NornCompilation *compilation = request->compilation;
  const NornRulebook *rulebook = &compilation->program->rulebook;
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *givers = norn_find_givers (compilation);
  g_autofree Relation *relations = g_new0 (Relation, rulebook->relations.all.count + 1);
  Writer self = { { rulebook, &output->refusals, NULL, reported },
                  compilation->program,
                  &rulebook->syntax,
                  givers,
                  relations,
                  .is_strict = TRUE };

  if (!norn_keep_part (compilation, NORN_PART_OF_RULES, NORN_ENTISH, &output->refusals))
    return TRUE;
  /* Entish refuses an empty file. */
  self.pen.text = g_string_new ("// Exported by Norn.\n");
  for (guint32 i = 0; i < self.syntax->statements.count; i++)
    {
      const NornStatement *statement = &self.syntax->statements.at[i];

      if (norn_source_part (norn_compilation_source (compilation, statement->span.file))
          != NORN_PART_OF_RULES)
        continue;
      if (statement->kind == NORN_STATEMENT_FACTS)
        write_facts (&self, statement);
      else if (statement->kind == NORN_STATEMENT_RULE || statement->kind == NORN_STATEMENT_OVERRIDE)
        hold_rule (&self, i);
      else
        act (&self, statement);
    }
  write_waiting (&self, NORN_NONE);
  for (guint32 i = 0; i < rulebook->relations.all.count; i++)
    g_clear_pointer (&relations[i].rules, g_array_unref);
  norn_output_add_text (output, NULL, self.pen.text);
  return TRUE;
}
