#include "compiler/quests/linker.h"

#include <glib/gi18n-lib.h>

#include "compiler/nearest.h"

/* In words of memory, roughly. Twenty million statements of two arguments come to this. */
#define MAX_SPENT 200000000
#define COST_OF_AN_ENTRY 24

static const struct
{
  const char *unknown, *repair, *twice, *is_one;
} wordings[NORN_N_NAMESPACES] = {
  { N_ ("There is no type “%s”"), N_ ("Declare it with “type %s”."),
    N_ ("The type “%s” is declared twice"), N_ ("“%s” is a type, which cannot stand here.") },
  { N_ ("There is no object “%s”"), N_ ("Declare it with “object %s : …”."),
    N_ ("The object “%s” is declared twice"), N_ ("“%s” is an object, which cannot stand here.") },
  { N_ ("There is no relation “%s”"), N_ ("Declare it with “rel %s(…)”."),
    N_ ("The relation “%s” is declared twice"),
    N_ ("“%s” is a relation, which cannot stand here.") },
  { N_ ("There is no list “%s”"), N_ ("Declare it with “rlist %s:”."),
    N_ ("The list “%s” is declared twice"),
    N_ ("“%s” is a list of statements, which cannot stand here.") },
  { N_ ("There is no group “%s”"), N_ ("Declare it with “agroup %s”."),
    N_ ("The group “%s” is declared twice"),
    N_ ("“%s” is a group of actions, which cannot stand here.") },
  { N_ ("There is no action “%s”"), N_ ("Declare it with “action %s:”."),
    N_ ("The action “%s” is declared twice"), N_ ("“%s” is an action, which cannot stand here.") },
  { N_ ("There is no quest “%s”"), N_ ("Declare it with “quest %s:”."),
    N_ ("The quest “%s” is declared twice"), N_ ("“%s” is a quest, which cannot stand here.") },
};

void
norn_linker_report (NornLinker *linker, NornSeverity severity, NornSpan span, const char *fix,
                    const char *repair, const char *format, ...)
{
  NornDiagnostics *diagnostics = &linker->build->diagnostics;
  g_autofree char *message = NULL;
  va_list arguments;

  if ((severity == NORN_SEVERITY_ERROR ? diagnostics->errors : diagnostics->warnings)
      >= NORN_MAX_DIAGNOSTICS)
    return;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (!g_hash_table_add (linker->reported,
                         g_strdup_printf ("%u %u %s", span.file, span.start, message)))
    return;
  norn_report (diagnostics, severity, span, repair, "%s", message);
  norn_diagnostics_offer_fix (diagnostics, span, fix);
}

gboolean
norn_linker_spend (NornLinker *linker, guint64 amount, NornSpan span)
{
  if (linker->spent > MAX_SPENT)
    return FALSE;
  linker->spent += MIN (amount, MAX_SPENT + 1);
  if (linker->spent > MAX_SPENT)
    norn_linker_error (linker, span, _ ("Use shorter lists, or use them in fewer places."),
                       _ ("With this, the quests are too large to spell out"));
  return linker->spent <= MAX_SPENT;
}

NornDeclaration
norn_linker_declaration (const NornDefinition *definition)
{
  const NornWord *name = norn_definition_words (definition);

  return (NornDeclaration){ name->value, definition->realm,
                            norn_word_span (name, definition->entry->span) };
}

guint32
norn_linker_find (NornLinker *linker, NornEntryKind kind, guint32 realm, NornSymbol name)
{
  for (guint32 next = linker->by_name[kind][name]; next > 0;)
    {
      const NornDefinition *definition = &linker->definitions[kind].at[next - 1];

      if (definition->realm < realm)
        break;
      if (definition->realm == realm)
        {
          linker->latest_used = MAX (linker->latest_used, definition->order);
          return next - 1;
        }
      next = definition->namesake;
    }
  return NORN_NONE;
}

static void
report_twin (NornLinker *self, const NornDefinition *second, const NornDefinition *first)
{
  NornDeclaration declared = norn_linker_declaration (second);
  NornSpan earlier = first->entry->span;
  g_autofree char *file =
      g_path_get_basename (norn_source_name (g_ptr_array_index (self->sources, earlier.file)));
  g_autofree char *repair =
      earlier.file == declared.span.file
          ? g_strdup_printf (_ ("Rename or remove this one, or the one on line %u."), earlier.line)
          : g_strdup_printf (_ ("Rename or remove this one, or the one on line %u of %s."),
                             earlier.line, file);

  if (first->entry->kind == second->entry->kind)
    norn_linker_error (self, declared.span, repair, _ (wordings[first->entry->kind].twice),
                       norn_linker_text (self, declared.name));
  else
    norn_linker_warning (self, declared.span, repair, _ ("“%s” is both a relation and a list"),
                         norn_linker_text (self, declared.name));
}

static void
define (NornLinker *self, NornDefinition definition)
{
  NornEntryKind kind = definition.entry->kind;
  NornSymbol name = norn_definition_words (&definition)->value;
  guint32 twin = norn_linker_find (self, kind, definition.realm, name);

  /* A second of one name is still checked, but nothing finds it. */
  if (twin != NORN_NONE)
    report_twin (self, &definition, &self->definitions[kind].at[twin]);
  else
    {
      definition.namesake = self->by_name[kind][name];
      self->by_name[kind][name] = self->definitions[kind].count + 1;
    }
  norn_linker_push (self, &self->definitions[kind], definition);

  if (kind == NORN_ENTRY_RELATION || kind == NORN_ENTRY_LIST)
    {
      kind = kind == NORN_ENTRY_LIST ? NORN_ENTRY_RELATION : NORN_ENTRY_LIST;
      if ((twin = norn_linker_find (self, kind, definition.realm, name)) != NORN_NONE)
        report_twin (self, &definition, &self->definitions[kind].at[twin]);
    }
}

void
norn_linker_define_all (NornLinker *linker)
{
  guint32 order = 0;

  for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
    linker->by_name[kind] = g_new0 (guint32, linker->build->program->catalog.symbols.count);
  for (guint32 index = 0; index < linker->realms.count; index++)
    {
      NornRealm *realm = &linker->realms.at[index];

      for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
        realm->definitions[kind].start = linker->definitions[kind].count;
      for (guint i = 0; i < realm->files->len; i++)
        {
          const NornQuestSyntax *syntax = linker->syntaxes[g_array_index (realm->files, guint, i)];

          realm->is_broken |= !norn_linker_spend (
              linker, (guint64) syntax->entries.count * COST_OF_AN_ENTRY + syntax->words.count,
              realm->span);
          for (guint j = 0; j < syntax->entries.count && linker->spent <= MAX_SPENT; j++)
            define (linker, (NornDefinition){ syntax, &syntax->entries.at[j], index, order++,
                                              .is_broken = syntax->entries.at[j].is_broken });
        }
      for (NornEntryKind kind = 0; kind < NORN_N_NAMESPACES; kind++)
        realm->definitions[kind].end = linker->definitions[kind].count;
    }
}

static void
offer_names (NornLinker *self, NornNearest *nearest, NornEntryKind kind, guint32 realm)
{
  NornRange range = self->realms.at[realm].definitions[kind];

  for (guint32 i = range.start; i < range.end; i++)
    if (!norn_nearest_offer (nearest, norn_linker_name (self, kind, i)))
      return;
}

/* What to say when no name is near. */
static char *
suggest_declaring (NornLinker *self, NornEntryKind kind, guint32 realm, const NornScope *scope,
                   NornSymbol name)
{
  const char *text = norn_linker_text (self, name);
  gboolean has_parameters =
      scope != NULL && scope->owner->entry != NULL && scope->owner->entry->kind != NORN_ENTRY_QUEST;

  for (NornEntryKind other = 0; other < NORN_N_NAMESPACES; other++)
    if (norn_linker_find (self, other, realm, name) != NORN_NONE)
      return g_strdup_printf (_ (wordings[other].is_one), text);
  return g_strdup_printf (has_parameters
                              ? _ ("Declare it as an object, or as a parameter: “%s : …”.")
                              : _ (wordings[kind].repair),
                          text);
}

void
norn_linker_report_unknown (NornLinker *linker, NornEntryKind kind, NornEntryKind other,
                            guint32 realm, const NornScope *scope, NornSymbol name, NornSpan span)
{
  const char *text = norn_linker_text (linker, name);
  g_autofree char *fallback = NULL, *repair = NULL;
  NornNearest nearest;

  if (linker->realms.at[realm].is_broken
      || linker->build->diagnostics.errors >= NORN_MAX_DIAGNOSTICS)
    return;
  norn_nearest_init (&nearest, text, &linker->build->diagnostics.suggestion_budget);
  for (guint i = 0; scope != NULL && i < scope->count; i++)
    norn_nearest_offer (&nearest, norn_linker_text (linker, scope->locals[i].name));
  offer_names (linker, &nearest, kind, realm);
  if (other != kind)
    offer_names (linker, &nearest, other, realm);
  fallback = suggest_declaring (linker, kind, realm, scope, name);
  repair = norn_nearest_repair (&nearest, fallback);
  norn_linker_report (linker, NORN_SEVERITY_ERROR, span, nearest.best, repair,
                      _ (wordings[kind].unknown), text);
}

guint32
norn_linker_need (NornLinker *linker, NornEntryKind kind, guint32 realm, const NornWord *word,
                  NornSpan line)
{
  guint32 found = norn_linker_find (linker, kind, realm, word->value);

  if (found == NORN_NONE)
    norn_linker_report_unknown (linker, kind, kind, realm, NULL, word->value,
                                norn_word_span (word, line));
  return found;
}

void
norn_linker_report_arity (NornLinker *linker, NornSpan span, const char *name, guint wanted,
                          guint given, GString *signature)
{
  g_autofree char *repair = g_strdup_printf (_ ("Write it as %s(%s)."), name, signature->str);

  norn_linker_error (linker, span, repair,
                     g_dngettext (GETTEXT_PACKAGE, "“%s” takes %u argument, not %u",
                                  "“%s” takes %u arguments, not %u", wanted),
                     name, wanted, given);
  g_string_free (signature, TRUE);
}
