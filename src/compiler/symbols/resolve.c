/* Finds which mentions are of one symbol, as links/lexicon.h does: those of a group of kinds whose
 * words are equal, unless one language spells them in two ways. Then each spelling is a symbol. */
#include <string.h>

#include "compiler/symbols/scan.h"

typedef struct
{
  guint32 first;
  const char *spellings[NORN_N_DIALECTS];
  gboolean has_twins;
} Family;

typedef struct
{
  NornScan *scan;
  /* By group. Names lead to their first mention plus one, and keys to a Family. */
  GHashTable *names[NORN_N_KINDS], *families[NORN_N_KINDS];
  GHashTable *declared[NORN_N_KINDS]; /* sets of the names that quests declare */
  GHashTable *given;                  /* the keys of the relations that something gives facts */
} Resolver;

static guint32
find_root (NornScan *scan, guint32 mention)
{
  for (NornMention *at; (at = norn_scan_mention (scan, mention))->symbol != mention;)
    mention = at->symbol = norn_scan_mention (scan, at->symbol)->symbol;
  return mention;
}

void
norn_join_mentions (NornScan *scan, guint32 one, guint32 other)
{
  one = find_root (scan, one);
  other = find_root (scan, other);
  norn_scan_mention (scan, MAX (one, other))->symbol = MIN (one, other);
}

static void
note_declarations (Resolver *self)
{
  for (guint32 i = 0; i < self->scan->mentions->len; i++)
    {
      const NornMention *at = norn_scan_mention (self->scan, i);
      guint kind = at->kind == NORN_KIND_RELATION_OR_LIST ? NORN_KIND_LIST : at->kind;

      if (at->notation == NORN_NOTATION_QUEST && at->role == NORN_MENTION_DEFINES)
        g_hash_table_add (self->declared[kind], (gpointer) at->name);
      if (kind <= NORN_KIND_TAG || (kind == NORN_KIND_RELATION && at->role <= NORN_MENTION_SETS))
        g_hash_table_add (self->given, (gpointer) norn_scan_key (self->scan, at->name));
    }
}

static guint
choose_declared (const Resolver *self, const char *name, guint usual, guint other)
{
  return g_hash_table_contains (self->declared[other], name)
                 && !g_hash_table_contains (self->declared[usual], name)
             ? other
             : usual;
}

/* The kind that the first field of a built-in relation names, or NORN_KIND_CONSTANT. */
static guint
find_subject_kind (const Resolver *self, const NornMention *field)
{
  const char *key;

  if (field->notation != NORN_NOTATION_ENTISH || field->owner == NORN_NONE)
    return NORN_KIND_CONSTANT;
  key = norn_scan_key (self->scan, norn_scan_mention (self->scan, field->owner)->name);
  return g_hash_table_contains (self->given, key) ? NORN_KIND_CONSTANT
         : g_str_equal (key, "happened")          ? NORN_KIND_EVENT
         : g_str_equal (key, "quest status")      ? NORN_KIND_QUEST
                                                  : NORN_KIND_CONSTANT;
}

/* Gives the kinds whose names the rules can get into a variable, as bits. */
static guint
settle_kinds (Resolver *self)
{
  guint loose = 0;

  for (guint32 i = 0; i < self->scan->mentions->len; i++)
    {
      NornMention *at = norn_scan_mention (self->scan, i);

      if (at->kind == NORN_KIND_RELATION_OR_LIST)
        at->kind = choose_declared (self, at->name, NORN_KIND_RELATION, NORN_KIND_LIST);
      else if (at->kind == NORN_KIND_ACTION_OR_GROUP)
        at->kind = choose_declared (self, at->name, NORN_KIND_ACTION, NORN_KIND_GROUP);
      else if (at->kind == NORN_KIND_OBJECT_OR_TYPE)
        at->kind = choose_declared (self, at->name, NORN_KIND_OBJECT, NORN_KIND_TYPE);
      else if (at->kind == NORN_KIND_CONSTANT && at->field == 0)
        at->kind = find_subject_kind (self, at);
      else if (at->kind == NORN_KIND_LOCAL && at->field == 0)
        loose |= 1U << find_subject_kind (self, at);
    }
  return loose;
}

/* Whether it may be spelt in any way that has the right words. */
static gboolean
is_lenient (const NornMention *mention)
{
  return mention->notation == NORN_NOTATION_MOVE || mention->notation == NORN_NOTATION_NAME_KEY
         || (mention->notation == NORN_NOTATION_ENTISH
             && (mention->kind == NORN_KIND_EVENT || mention->kind == NORN_KIND_QUEST));
}

/* What must be equal in two mentions of a kind that no other language knows. */
static const char *
identify (Resolver *self, const NornMention *mention)
{
  g_autofree char *path = NULL;

  if (mention->kind != NORN_KIND_OUTCOME || mention->owner == NORN_NONE)
    return mention->name;
  path =
      g_strconcat (norn_scan_mention (self->scan, mention->owner)->name, "\n", mention->name, NULL);
  return norn_scan_name (self->scan, path, -1);
}

static Family *
find_family (Resolver *self, guint kind, const char *name)
{
  return g_hash_table_lookup (self->families[norn_symbol_kind_group (kind)],
                              norn_scan_key (self->scan, name));
}

static guint32
find_exactly (const Resolver *self, guint kind, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->names[norn_symbol_kind_group (kind)], name))
         - 1;
}

static guint32
find_leniently (Resolver *self, guint kind, const char *name)
{
  guint32 exact = find_exactly (self, kind, name);
  const Family *family = find_family (self, kind, name);

  return exact != NORN_NONE || family == NULL ? exact : family->first;
}

static void
add_exactly (Resolver *self, guint32 mention)
{
  const NornMention *at = norn_scan_mention (self->scan, mention);
  NornSymbolKind group = norn_symbol_kind_group (at->kind);
  const char *name = identify (self, at);
  guint32 first = find_exactly (self, group, name);
  NornDialect language = norn_mention_dialect (at);
  Family *family;

  if (first != NORN_NONE)
    norn_join_mentions (self->scan, first, mention);
  else
    g_hash_table_insert (self->names[group], (gpointer) name, GUINT_TO_POINTER (mention + 1));
  if (group > NORN_KIND_QUEST)
    return;
  if ((family = find_family (self, group, name)) == NULL)
    {
      family = g_memdup2 (&(Family){ mention }, sizeof (Family));
      g_hash_table_insert (self->families[group], (gpointer) norn_scan_key (self->scan, name),
                           family);
    }
  family->has_twins |= family->spellings[language] != NULL && family->spellings[language] != name;
  family->spellings[language] = name;
}

static void
join_families (Resolver *self, NornSymbolKind group)
{
  GHashTableIter names;
  gpointer name, first;

  g_hash_table_iter_init (&names, self->names[group]);
  while (g_hash_table_iter_next (&names, &name, &first))
    {
      const Family *family = find_family (self, group, name);

      if (!family->has_twins)
        norn_join_mentions (self->scan, family->first, GPOINTER_TO_UINT (first) - 1);
    }
}

static void
attach (Resolver *self, guint32 mention, guint32 known)
{
  norn_scan_mention (self->scan, mention)->kind = norn_scan_mention (self->scan, known)->kind;
  norn_join_mentions (self->scan, mention, known);
}

/* A constant that no label or object has can be an event or a quest, as in `grim(Famine)`. */
static void
link_constant (Resolver *self, guint32 mention, guint loose)
{
  const char *name = norn_scan_mention (self->scan, mention)->name;
  const Family *family = find_family (self, NORN_KIND_CONSTANT, name);

  if (family->spellings[NORN_IN_RULESETS] != NULL || family->spellings[NORN_IN_QUESTS] != NULL)
    return;
  for (guint kind = NORN_KIND_EVENT; kind <= NORN_KIND_QUEST; kind++)
    {
      guint32 known = loose >> kind & 1 ? find_leniently (self, kind, name) : NORN_NONE;

      if (known != NORN_NONE && norn_scan_mention (self->scan, known)->kind == kind)
        {
          attach (self, mention, known);
          return;
        }
    }
}

/* Of the relations, those of quests can, and the clock. */
static gboolean
has_display_name (const Resolver *self, const Family *family)
{
  return family->spellings[NORN_IN_QUESTS] != NULL
         || (self->scan->clock != NULL && family->spellings[NORN_IN_RULESETS] == self->scan->clock);
}

/* As story/names.c chooses: by spelling and then by words, among those that brackets allow and that
 * no key with brackets has taken. */
static guint32
find_named (Resolver *self, const NornMention *key, GHashTable *taken)
{
  static const NornSymbolKind groups[] = { NORN_KIND_EVENT, NORN_KIND_QUEST, NORN_KIND_OBJECT,
                                           NORN_KIND_RELATION };
  guint32 by_words = NORN_NONE, last_resort = NORN_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      guint32 known = find_leniently (self, groups[i], key->name);

      if (known == NORN_NONE
          || (key->has_brackets && (groups[i] == NORN_KIND_QUEST || groups[i] == NORN_KIND_OBJECT))
          || (groups[i] == NORN_KIND_RELATION
              && !has_display_name (self, find_family (self, groups[i], key->name))))
        continue;
      if (!key->has_brackets
          && g_hash_table_contains (taken, GUINT_TO_POINTER (find_root (self->scan, known))))
        last_resort = MIN (last_resort, known);
      else if (norn_scan_mention (self->scan, known)->name == key->name)
        return known;
      else if (by_words == NORN_NONE)
        by_words = known;
    }
  return by_words != NORN_NONE ? by_words : last_resort;
}

static void
link_names (Resolver *self)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (int has_brackets = 1; has_brackets >= 0; has_brackets--)
    for (guint32 i = 0; i < self->scan->mentions->len; i++)
      {
        NornMention *at = norn_scan_mention (self->scan, i);
        guint32 known;

        if (at->kind != NORN_KIND_NAMED || at->has_brackets != has_brackets)
          continue;
        at->kind = has_brackets ? NORN_KIND_ACTION : NORN_KIND_CONSTANT;
        if ((known = find_named (self, at, taken)) == NORN_NONE)
          continue;
        attach (self, i, known);
        if (has_brackets)
          g_hash_table_add (taken, GUINT_TO_POINTER (find_root (self->scan, known)));
      }
}

/* A symbol in a text that the grammar lacks may be a tag. */
static void
link_told_tags (Resolver *self)
{
  g_autoptr (GHashTable) defined = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < self->scan->mentions->len; i++)
    if (norn_scan_mention (self->scan, i)->kind == NORN_KIND_GRAMMAR
        && norn_scan_mention (self->scan, i)->role == NORN_MENTION_DEFINES)
      g_hash_table_add (defined, (gpointer) norn_scan_mention (self->scan, i)->name);
  for (guint32 i = 0; i < self->scan->mentions->len; i++)
    {
      const NornMention *at = norn_scan_mention (self->scan, i);
      const Family *family =
          at->kind == NORN_KIND_GRAMMAR && !g_hash_table_contains (defined, at->name)
              ? find_family (self, NORN_KIND_TAG, at->name)
              : NULL;

      if (family != NULL && family->spellings[NORN_IN_RULESETS] != NULL)
        attach (self, i, find_leniently (self, NORN_KIND_TAG, at->name));
    }
}

static void
link_lenient (Resolver *self, guint loose)
{
  for (guint32 i = 0; i < self->scan->mentions->len; i++)
    {
      const NornMention *at = norn_scan_mention (self->scan, i);
      guint32 known;

      if (at->kind == NORN_KIND_CONSTANT)
        link_constant (self, i, loose);
      else if (at->kind != NORN_KIND_NAMED && is_lenient (at)
               && (known = find_leniently (self, at->kind, at->name)) != NORN_NONE)
        norn_join_mentions (self->scan, i, known);
    }
}

void
norn_resolve_mentions (NornScan *scan)
{
  g_autoptr (GHashTable) given = g_hash_table_new (NULL, NULL);
  Resolver self = { scan, .given = given };
  guint loose;

  for (guint kind = 0; kind < NORN_N_KINDS; kind++)
    {
      self.names[kind] = g_hash_table_new (NULL, NULL);
      self.families[kind] = g_hash_table_new_full (NULL, NULL, NULL, g_free);
      self.declared[kind] = g_hash_table_new (NULL, NULL);
    }
  note_declarations (&self);
  loose = settle_kinds (&self);
  norn_resolve_locals (scan);
  for (guint32 i = 0; i < scan->mentions->len; i++)
    if (norn_scan_mention (scan, i)->kind != NORN_KIND_LOCAL
        && !is_lenient (norn_scan_mention (scan, i)))
      add_exactly (&self, i);
  for (NornSymbolKind group = 0; group <= NORN_KIND_QUEST; group++)
    join_families (&self, group);
  link_lenient (&self, loose);
  link_names (&self);
  link_told_tags (&self);
  for (guint32 i = 0; i < scan->mentions->len; i++)
    norn_scan_mention (scan, i)->symbol = find_root (scan, i);
  for (guint kind = 0; kind < NORN_N_KINDS; kind++)
    {
      g_hash_table_unref (self.names[kind]);
      g_hash_table_unref (self.families[kind]);
      g_hash_table_unref (self.declared[kind]);
    }
}
